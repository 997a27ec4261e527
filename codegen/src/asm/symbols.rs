//! The assembler's symbol table.

use std::ops::Range;

use object::elf;
use rustc_hash::FxHashMap;

use super::cursor::Outcome;
use super::expression::{Expression, SymbolId};
use crate::elf::Binding;
use crate::entity::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Location {
    pub section: usize,
    pub offset: u32,
}

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Undefined,
    Label(Location),
    Equate(Expression),
    Common { align: u32 },
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub name: String,
    pub meaning: Meaning,
    /// Set by a directive; otherwise it follows from whether the symbol gets defined.
    pub binding: Option<Binding>,
    pub kind: elf::SymbolType,
    pub size: Option<Expression>,
    /// Whether the object's symbol table may show it.
    pub listed: bool,
    /// Whether the assembler supplied it. Such a symbol is not listed either.
    pub predefined: bool,
    /// The last statement that gave it a value or a size.
    pub span: Range<usize>,
}

impl Entry {
    pub fn is_weak(&self) -> bool {
        self.binding == Some(Binding::Weak)
    }

    pub fn is_defined(&self) -> bool {
        !matches!(self.meaning, Meaning::Undefined)
    }
}

#[derive(Default, derive_more::Index, derive_more::IndexMut)]
pub(super) struct Symbols {
    #[index]
    #[index_mut]
    pub entries: Table<SymbolId, Entry>,
    by_name: FxHashMap<String, SymbolId>,
    last_local: FxHashMap<u32, SymbolId>,
    next_local: FxHashMap<u32, SymbolId>,
}

impl Symbols {
    fn add(&mut self, name: String, meaning: Meaning, listed: bool) -> SymbolId {
        let (kind, span) = (elf::STT_NOTYPE, 0..0);
        self.entries.push(Entry { name, meaning, binding: None, kind, size: None, listed, predefined: false, span })
    }

    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.by_name.get(name).copied()
    }

    /// The symbol that `name` means now, made if need be.
    pub fn named(&mut self, name: &str) -> SymbolId {
        self.find(name).unwrap_or_else(|| {
            let id = self.add(name.to_owned(), Meaning::Undefined, !crate::elf::is_temporary(name));
            self.by_name.insert(name.to_owned(), id);
            id
        })
    }

    pub fn anonymous(&mut self, location: Location) -> SymbolId {
        self.add(".".to_owned(), Meaning::Label(location), false)
    }

    /// Gives `name` a meaning. An equate may be set again; earlier uses keep the earlier value.
    pub fn define(&mut self, name: &str, meaning: Meaning) -> Outcome<SymbolId> {
        let mut id = self.named(name);
        match (&self[id].meaning, &meaning) {
            (Meaning::Undefined, _) | (Meaning::Common { .. }, Meaning::Common { .. }) => {}
            // GNU as lets a label be repeated in place, as when a naked function's assembly begins with its name.
            (Meaning::Label(old), Meaning::Label(new)) if old == new => {}
            (Meaning::Equate(_), Meaning::Equate(_) | Meaning::Label(_)) => {
                let fresh = self.entries.push(self[id].clone());
                (self[id].listed, self[id].binding) = (false, None);
                id = fresh;
                self.by_name.insert(name.to_owned(), id);
            }
            _ => return Err(format!("`{name}` is already defined")),
        }
        self[id].meaning = meaning;
        Ok(id)
    }

    /// The label that `Nf` means.
    pub fn next_local(&mut self, number: u32) -> SymbolId {
        self.next_local.get(&number).copied().unwrap_or_else(|| {
            let id = self.add(format!("{number}f"), Meaning::Undefined, false);
            self.next_local.insert(number, id);
            id
        })
    }

    /// The label that `Nb` means.
    pub fn last_local(&mut self, number: u32) -> SymbolId {
        self.last_local
            .get(&number)
            .copied()
            .unwrap_or_else(|| self.add(format!("{number}b"), Meaning::Undefined, false))
    }

    pub fn define_local(&mut self, number: u32, location: Location) {
        let id = self.next_local(number);
        self[id].meaning = Meaning::Label(location);
        self.next_local.remove(&number);
        self.last_local.insert(number, id);
    }

    pub fn location(&self, id: SymbolId) -> Option<Location> {
        match self[id].meaning {
            Meaning::Label(location) => Some(location),
            _ => None,
        }
    }
}
