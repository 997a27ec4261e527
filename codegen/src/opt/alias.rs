//! Whether two memory accesses can touch the same byte.

use crate::ir::{BinaryOp, Definition, Function, Inst, Linkage, Module, Op, Slot, Space, Symbol, Value};

/// How many additions are looked through for the object that an address points into.
const MAX_DEPTH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Object {
    Global(Symbol),
    Local(Slot),
}

impl Object {
    /// The object that a floating address points into, and the offset.
    pub(super) fn of(function: &Function, value: Value) -> Option<(Self, i32)> {
        match function.insts[value].op {
            Op::Address(symbol, offset) => Some((Self::Global(symbol), offset)),
            Op::Frame(slot, offset) => Some((Self::Local(slot), offset)),
            _ => None,
        }
    }

    pub(super) fn address(self, offset: i32) -> Op {
        match self {
            Self::Global(symbol) => Op::Address(symbol, offset),
            Self::Local(slot) => Op::Frame(slot, offset),
        }
    }

    /// `None` unless it is a whole object of its own, which no other name reaches.
    pub(super) fn size(self, function: &Function, module: &Module) -> Option<u32> {
        match self {
            Self::Local(slot) => Some(function.slots[slot].size),
            Self::Global(symbol) => match &module.symbols[symbol] {
                data if data.linkage == Linkage::Weak || data.section.is_some() => None,
                data => {
                    if let Definition::Data(data) = &data.definition {
                        Some(data.size())
                    } else {
                        None
                    }
                }
            },
        }
    }
}

/// The bytes that a load or store touches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) space: Space,
    object: Option<Object>,
    /// What the offset counts from; `None` for the object's start.
    base: Option<Value>,
    offset: u16,
    size: u32,
}

impl Place {
    pub(super) fn of(function: &Function, module: &Module, inst: &Inst) -> Option<Self> {
        let (space, width) = match inst.op {
            Op::Load(access) if !access.volatile => (access.space, inst.width),
            Op::Store(access) if !access.volatile => (access.space, function.width(inst.args[1])),
            _ => return None,
        };
        let (address, size) = (inst.args[0], width / 8);
        let is_whole = |(object, _): &(Object, i32)| match *object {
            Object::Local(_) => true,
            Object::Global(symbol) => {
                let data = &module.symbols[symbol];
                matches!(data.definition, Definition::Data(_))
                    && data.linkage != Linkage::Weak
                    && data.section.is_none()
            }
        };
        if let Some((object, offset)) = Object::of(function, address).filter(is_whole) {
            return Some(Self { space, object: Some(object), base: None, offset: offset as u16, size });
        }
        let (base, offset) = function.with_constant(address, BinaryOp::Add).unwrap_or((address, 0));
        let sums = std::iter::successors(function.as_binary(base, BinaryOp::Add), |&(left, _)| {
            function.as_binary(left, BinaryOp::Add)
        });
        let object = sums.take(MAX_DEPTH).find_map(|(_, right)| Object::of(function, right)).filter(is_whole);
        Some(Self { space, object: object.map(|found| found.0), base: Some(base), offset: offset as u16, size })
    }

    /// Whether nothing ever writes it.
    pub(super) fn is_constant(self, module: &Module) -> bool {
        let Some(Object::Global(symbol)) = self.object else { return false };
        matches!(&module.symbols[symbol].definition, Definition::Data(data) if data.constant)
    }

    pub(super) fn may_overlap(self, other: Self) -> bool {
        if self.space != other.space || matches!((self.object, other.object), (Some(a), Some(b)) if a != b) {
            return false;
        }
        let starts_within = |a: Self, b: Self| u32::from(a.offset.wrapping_sub(b.offset)) < b.size;
        self.base != other.base || starts_within(self, other) || starts_within(other, self)
    }
}
