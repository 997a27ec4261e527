//! Makes routines of the code that the finished functions repeat.

use itertools::Itertools;

use super::backend::Code;
use super::function;
use super::text::Finished;
use crate::emit::Listing;
use crate::ir::{self, Linkage, Module, Symbol, SymbolData};
use crate::names::Names;
use crate::outline::{Routine, outline};
use crate::prices::Prices;
use crate::rules::Rule;
use crate::verify::{Stage, Verifier};
use crate::{Error, Level};

/// How the names of outlined routines start. Flags and the scratch register pass into and out of them.
pub const SHARED: &str = "__avrtakt_shared";

pub(super) fn run(module: &mut Module, code: &mut Code, prices: &Prices) -> Result<(), Error> {
    // The second time, a run may end with the call of a routine from the first.
    (0..2).try_for_each(|_| share_repeated_code(module, code, prices))
}

fn share_repeated_code(
    module: &mut Module,
    Code { functions, conventions, .. }: &mut Code,
    prices: &Prices,
) -> Result<(), Error> {
    let may_share = |symbol: Symbol| {
        let is_plain = |source: &ir::Function| {
            let ir::Attributes { naked, handler, is_tight, level, .. } = source.attributes;
            source.rules().allows(Rule::Outline) && !(naked || handler || is_tight) && level != Some(Level::Speed)
        };
        module.symbols[symbol].section.is_none() && module.function(symbol).is_some_and(is_plain)
    };
    let listings: Vec<_> = functions.iter_mut().map(|it| (it.symbol, &mut it.listing, may_share(it.symbol))).collect();
    let new_symbol = || {
        let name = format!("{SHARED}{}", module.symbols.len());
        module.symbols.push(SymbolData::new(name, Linkage::Internal, true))
    };
    let routines = outline(listings.into_iter(), prices, new_symbol);
    let mut routines = routines.into_iter().sorted_by_key(|routine| routine.after).peekable();
    let names = |function| Names { module, device: &prices.target.device, function };
    for (index, mut finished) in std::mem::take(functions).into_iter().enumerate() {
        finished.listing.restore_comparisons();
        finished.listing.relax_again(names(finished.symbol), prices)?;
        functions.push(finished);
        while let Some(Routine { symbol, function, .. }) = routines.next_if(|routine| routine.after == index) {
            let order = vec![function.entry()];
            let listing = Listing::new(function, order, names(symbol), prices)?;
            functions.push(Finished {
                symbol,
                listing,
                frame: None,
                frame_start: 0,
                contract: None,
                values: Default::default(),
                is_conventional: false,
            });
        }
    }
    let routines = functions.iter().filter(|it| it.contract.is_none()).map(|it| (it.symbol, &it.listing.function));
    let routines = &routines.map(|(symbol, code)| (symbol, &code.blocks[code.entry()])).collect();
    for Finished { symbol, listing, contract, .. } in functions.iter() {
        let Some(contract) = *contract else { continue };
        let verifier = Verifier { contract, stage: Stage::Framed, target: prices.target, conventions, routines };
        function::verify("outline", &listing.function, &listing.order, verifier, names(*symbol), prices)?;
    }
    Ok(())
}
