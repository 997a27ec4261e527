//! `auto` as a parameter's type, which avr-g++ takes from C++14 on and clang only from C++20.

use std::collections::{BTreeMap, BTreeSet};

use super::complaints::Complaint;
use super::draft::Draft;
use super::syntax::declaration_start;

/// Spells out the template that each such function is.
pub(super) fn answer(draft: &mut Draft<'_>, complaints: &[Complaint<'_>]) {
    let mut functions: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for Complaint { error, .. } in complaints {
        if error.text == "'auto' not allowed in function prototype"
            && draft.is(error.at, "auto")
            && let Some(open) = draft.parent(error.at)
        {
            functions.entry(declaration_start(draft, open)).or_default().insert(error.at);
        }
    }
    // Where there is a head already, only C++'s rules of scope tell whether it is the function's or its class's.
    for (start, autos) in functions.into_iter().filter(|it| !draft.is(it.0, "template")).collect::<Vec<_>>() {
        let name = |number: usize| format!("__auto{number}");
        let parameters: Vec<String> = (0..autos.len()).map(|number| format!("class {}", name(number))).collect();
        draft.insert_before(start, format!(" template <{}> ", parameters.join(", ")));
        autos.into_iter().enumerate().for_each(|(number, at)| draft.replace(at..at + 1, name(number)));
    }
}
