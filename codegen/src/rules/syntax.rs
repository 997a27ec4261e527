//! The text of a rewrite: `left => right if condition, condition`.
//!
//! Each side is a tree such as `sub(add(x, y), y)`. `add|sub` stands for one rewrite with `add` and one with `sub`, and
//! the alternatives within a rewrite go together by their position. `icmp` is short for all ten comparisons,
//! `opposite` for their negations, and `binary` for all arithmetic and logic. `add.i8` is `add` at that width alone.

const COMPARISONS: &str = "eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge";
const OPPOSITES: &str = "ne|eq|uge|ugt|ule|ult|sge|sgt|sle|slt";
const BINARIES: &str = "add|sub|mul|udiv|sdiv|urem|srem|and|or|xor|shl|lshr|ashr";

#[derive(Clone, Debug)]
pub(super) struct Tree<'a> {
    pub(super) name: &'a str,
    /// What follows the dot, if anything.
    pub(super) suffix: &'a str,
    /// Marked `!`: nothing else may use it, so that the rewrite leaves it dead.
    pub(super) is_single: bool,
    pub(super) operands: Vec<Tree<'a>>,
}

/// A rewrite's left side, its right side, and its conditions.
pub(super) fn sides(text: &str) -> (&str, &str, &str) {
    let (left, rest) = text.split_once(" => ").unwrap_or((text, ""));
    let (right, conditions) = rest.split_once(" if ").unwrap_or((rest, ""));
    (left, right, conditions)
}

/// The trees of a list with commas between them.
pub(super) fn trees(text: &str) -> Vec<Tree<'_>> {
    let mut open: Vec<Vec<Tree>> = vec![Vec::new()];
    for piece in text.split_inclusive(['(', ')', ',']) {
        let word = piece.trim_end_matches(['(', ')', ',']).trim();
        let siblings = open.last_mut().expect("the brackets match");
        if !word.is_empty() {
            let bare = word.trim_end_matches('!');
            let (name, suffix) = bare.split_once('.').unwrap_or((bare, ""));
            let name = match name {
                "binary" => BINARIES,
                "icmp" => COMPARISONS,
                "opposite" => OPPOSITES,
                name => name,
            };
            siblings.push(Tree { name, suffix, is_single: word.ends_with('!'), operands: Vec::new() });
        }
        if piece.ends_with('(') {
            open.push(Vec::new());
        } else if piece.ends_with(')') {
            let operands = open.pop().expect("the brackets match");
            open.last_mut().and_then(|siblings| siblings.last_mut()).expect("a name comes first").operands = operands;
        }
    }
    open.swap_remove(0)
}

impl Tree<'_> {
    /// How many trees it stands for.
    pub(super) fn alternatives(&self) -> usize {
        self.operands.iter().map(Self::alternatives).fold(self.name.split('|').count(), usize::max)
    }

    pub(super) fn alternative(&self, index: usize) -> Self {
        let name = if self.name.contains('|') { self.name.split('|').nth(index) } else { Some(self.name) };
        let operands = self.operands.iter().map(|operand| operand.alternative(index)).collect();
        Self { name: name.expect("all alternatives are equally many"), operands, ..*self }
    }

    /// Each `outer(inner)` within a tree without alternatives. Every comparison is called `icmp`.
    pub(super) fn shapes(&self) -> Vec<String> {
        let called =
            |tree: &Self| if COMPARISONS.split('|').any(|name| name == tree.name) { "icmp" } else { tree.name };
        // A window is the selector's own view of a shift, and no operation of the program.
        let inner = self.operands.iter().filter(|operand| !operand.operands.is_empty() && operand.name != "take");
        inner
            .flat_map(|inner| [vec![format!("{}({})", called(self), called(inner))], inner.shapes()].concat())
            .collect()
    }
}
