//! A local struct that ends in an array of variable length, as in `struct { Header head; char data[n]; } message;`.
//!
//! clang has no such type. The array becomes a flexible one, and the variable a pointer to enough bytes.

use super::complaints::Complaint;
use super::draft::Draft;
use super::syntax::declaration_start;
use crate::project::toolchain::tokens::{Kind, before};

pub(super) fn answer(draft: &mut Draft<'_>, complaints: &[Complaint<'_>]) {
    for complaint in complaints.iter().filter(|it| it.error.text.starts_with("fields must have a constant size")) {
        mend(draft, complaint.error.at);
    }
}

/// Any other form, or a use of the struct as a whole, keeps its error.
fn mend(draft: &mut Draft<'_>, field: usize) -> Option<()> {
    let (body, length) = (draft.parent(field)?, field + 2..draft.partner(field + 1));
    let variable = draft.past(body);
    let is_last = draft.is(field + 1, "[") && draft.is(length.end + 1, ";") && length.end + 3 == variable;
    let is_alone = draft.is(before(body), "struct") && declaration_start(draft, body) == before(body);
    (is_last && is_alone && draft.kind(variable) == Kind::Word && draft.is(variable + 1, ";")).then_some(())?;

    let (name, scope_end) = (draft.text(variable), draft.partner(draft.parent(variable)?));
    let (room, whole) = (format!("__avrtakt_room_{name}"), format!("(*{name})"));
    let is_use = |&at: &usize| draft.is(at, name) && !matches!(draft.text(before(at)), "." | "->");
    let spelling = |at: usize| match [at - 2, at - 1, at + 1].map(|near| draft.text(near)) {
        [_, _, "."] => Some((at, &whole)),
        ["sizeof", "(", ")"] | [_, "sizeof", _] => Some((at, &room)),
        [_, "&", ")" | "," | ";"] => Some((at, &whole)),
        _ => None,
    };
    let uses: Vec<_> = (variable + 1..scope_end).filter(is_use).map(spelling).collect::<Option<_>>()?;
    let element = format!(") * sizeof {name}->{}[0]]; {name} = (__typeof__({name})){room};", draft.text(field));
    let storage =
        [format!(" char {room}[sizeof *{name} + (").as_bytes(), &draft.spelling(length.clone()), element.as_bytes()]
            .concat();
    uses.into_iter().for_each(|(at, text)| draft.replace(at..at + 1, text));
    draft.replace(length, "");
    draft.insert_before(variable, "*");
    draft.insert_after(variable + 1, storage);
    Some(())
}
