//! How explanations, dumps and cost reports see the stages of a compilation.

use crate::Error;
use crate::emit::Listing;
use crate::ir::Module;
use crate::select::Context;

/// Looks on while modules are compiled. `()` is nobody.
pub(crate) trait Observer: Sync {
    fn is_watching(&self) -> bool {
        true
    }

    /// A build may compile more than once, and each time starts here.
    fn start(&mut self, _parsed: &Module) -> Result<(), Error> {
        Ok(())
    }

    /// Whether to keep the text of the code after a pass, while it is open which way of compiling a function wins.
    fn wants(&self, _pass: &str) -> bool {
        false
    }

    fn after(&mut self, _pass: &str, _code: &dyn Fn() -> String) {}

    /// The context is the one that the function was selected in.
    fn finished(&mut self, _: &Listing, _: Context<'_>) -> Result<(), Error> {
        Ok(())
    }
}

impl Observer for () {
    fn is_watching(&self) -> bool {
        false
    }
}
