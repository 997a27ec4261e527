//! A program's symbols and what defines them.

use super::{Function, Location, Space};
use crate::entity::{Table, entity};
use crate::{Error, Source};

entity!(Symbol, "@");

/// All the IR of one program, linked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    pub(crate) sources: Vec<Source>,
    pub(crate) symbols: Table<Symbol, SymbolData>,
    pub(crate) constructors: Vec<Structor>,
    pub(crate) destructors: Vec<Structor>,
    /// Assembly that stands outside any function.
    pub(crate) assembly: String,
    /// One bit for each register that a global variable lives in, whether or not any code names the variable.
    pub(crate) reserved_registers: u32,
    pub(crate) debug: crate::dwarf::DebugInfo,
}

#[derive(Clone, Debug)]
pub(crate) struct SymbolData {
    /// Unique in the module.
    pub(crate) name: String,
    pub(crate) linkage: Linkage,
    /// A function or a block's label, whose address counts words.
    pub(crate) is_code: bool,
    pub(crate) section: Option<String>,
    /// It must be emitted under its name, whether or not the IR refers to it.
    pub(crate) keep: bool,
    pub(crate) definition: Definition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Linkage {
    /// Only this IR refers to it.
    Internal,
    External,
    /// Another object's definition may replace it. If undefined, its address may be zero.
    Weak,
    /// Other objects may hold equivalent definitions; it may be dropped if unused.
    Mergeable,
}

#[derive(Clone, Debug)]
pub(crate) enum Definition {
    /// Defined elsewhere, or dropped.
    Undefined,
    Function(Box<Function>),
    Data(Data),
    /// Another name for a symbol plus an offset.
    Alias(Symbol, i32),
    /// The address of the block that has this symbol as its label.
    Label,
}

#[derive(Clone, Debug)]
pub(crate) struct Data {
    pub(crate) contents: Vec<Piece>,
    pub(crate) constant: bool,
    pub(crate) space: Space,
    /// In bytes, a power of two.
    pub(crate) align: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Bytes(Vec<u8>),
    Zeros(u32),
    /// `symbol - minus + offset` in `size` bytes. An address is extended with zeros, and a difference by its sign.
    Address {
        symbol: Symbol,
        minus: Option<Symbol>,
        offset: i32,
        size: u32,
    },
}

/// A function that runs before or after `main`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Structor {
    pub(crate) priority: u32,
    pub(crate) function: Symbol,
}

impl Module {
    pub(crate) fn function(&self, symbol: Symbol) -> Option<&Function> {
        match &self.symbols[symbol].definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The functions that are defined.
    pub(crate) fn functions(&self) -> impl Iterator<Item = (Symbol, &Function)> {
        self.symbols.keys().filter_map(|symbol| Some((symbol, self.function(symbol)?)))
    }

    pub(crate) fn error_at(&self, location: Location, message: impl Into<String>) -> Error {
        match self.sources.get(location.source as usize) {
            Some(source) if location.line > 0 => Error::at_line(source, location.line as usize, message),
            _ => Error::new(message),
        }
    }
}

impl SymbolData {
    /// A symbol that nothing defines yet.
    pub(crate) fn new(name: String, linkage: Linkage, is_code: bool) -> Self {
        Self { name, linkage, is_code, section: None, keep: false, definition: Definition::Undefined }
    }
}

impl Data {
    pub(crate) fn size(&self) -> u32 {
        self.contents.iter().map(Piece::size).sum()
    }
}

impl Piece {
    pub(crate) fn size(&self) -> u32 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u32,
            Self::Zeros(size) | Self::Address { size, .. } => *size,
        }
    }
}
