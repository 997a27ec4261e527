//! Whether two memory accesses can touch the same byte.

use super::bits::Facts;
use crate::cfg::Cfg;
use crate::entity::Table;
use crate::ir::{BinaryOp, Block, Definition, Function, Inst, Linkage, Module, Op, Slot, Space, Symbol, Value};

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

    /// Whether it is an object of its own, which no other name reaches.
    fn is_whole(self, module: &Module) -> bool {
        let Self::Global(symbol) = self else { return true };
        let data = &module.symbols[symbol];
        matches!(data.definition, Definition::Data(_)) && data.linkage != Linkage::Weak && data.section.is_none()
    }

    /// `None` unless it is an object of its own.
    pub(super) fn size(self, function: &Function, module: &Module) -> Option<u32> {
        match self {
            Self::Local(slot) => Some(function.slots[slot].size),
            Self::Global(symbol) => match &module.symbols[symbol].definition {
                Definition::Data(data) if self.is_whole(module) => Some(data.size()),
                _ => None,
            },
        }
    }
}

/// An object, and the lowest offset into it that a pointer may have.
pub(super) type Region = (Object, u16);

/// Where each value points, as far as that shows through additions and phis.
/// An index that cannot be negative stays out of the fields before its array.
pub(super) fn regions(
    function: &Function,
    module: &Module,
    cfg: &Cfg<Block>,
    facts: &Facts,
) -> Table<Value, Option<Region>> {
    const MAX_SWEEPS: usize = 6;
    let whole = |value: Value| Object::of(function, value).filter(|found| found.0.is_whole(module));
    let certain: Table<Value, Option<Region>> = function
        .insts
        .keys()
        .map(|value| whole(value).map(|(object, offset)| (object, offset.clamp(0, 0x7fff) as u16)))
        .collect();
    let mut regions = certain.clone();
    for sweep in 0..MAX_SWEEPS {
        let mut changed = sweep == 0;
        for (block, &value) in
            cfg.order.iter().flat_map(|&block| function.blocks[block].insts.iter().map(move |v| (block, v)))
        {
            let inst = &function.insts[value];
            let region = match (&inst.op, &inst.args[..]) {
                (Op::Binary(BinaryOp::Add), &[left, right]) => {
                    regions[left].xor(regions[right]).map(|(object, lowest)| {
                        let index = if regions[left].is_some() { right } else { left };
                        (object, if facts.get(index).is_non_negative() { lowest } else { 0 })
                    })
                }
                (Op::Phi(sources), args) => {
                    let seen = sources.iter().zip(args).filter(|edge| sweep > 0 || cfg.rank(*edge.0) < cfg.rank(block));
                    let merge = |a: Option<Region>, b: Option<Region>| {
                        a.zip(b).filter(|(a, b)| a.0 == b.0).map(|(a, b)| a.min(b))
                    };
                    seen.map(|edge| regions[*edge.1]).reduce(merge).flatten()
                }
                _ => None,
            };
            changed |= std::mem::replace(&mut regions[value], region) != region;
        }
        if !changed {
            return regions;
        }
    }
    certain
}

/// The bytes that a load or store touches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) space: Space,
    object: Option<Object>,
    /// What the offset counts from; `None` for the object's start.
    base: Option<Value>,
    offset: u16,
    pub(super) size: u32,
    /// The lowest offset into the object that it may start at.
    lowest: u16,
}

impl Place {
    pub(super) fn of(function: &Function, module: &Module, inst: &Inst) -> Option<Self> {
        let (space, width) = match inst.op {
            Op::Load(access) if !access.volatile => (access.space, inst.width),
            Op::Store(access) if !access.volatile => (access.space, function.width(inst.args[1])),
            _ => return None,
        };
        let (address, size) = (inst.args[0], width / 8);
        let is_whole = |(object, _): &(Object, i32)| object.is_whole(module);
        if let Some((object, offset)) = Object::of(function, address).filter(is_whole) {
            return Some(Self { space, object: Some(object), base: None, offset: offset as u16, size, lowest: 0 });
        }
        let (base, offset) = function.with_constant(address, BinaryOp::Add).unwrap_or((address, 0));
        let sums = std::iter::successors(function.as_binary(base, BinaryOp::Add), |&(left, _)| {
            function.as_binary(left, BinaryOp::Add)
        });
        let object = sums.take(MAX_DEPTH).find_map(|(_, right)| Object::of(function, right)).filter(is_whole);
        Some(Self {
            space,
            object: object.map(|found| found.0),
            base: Some(base),
            offset: offset as u16,
            size,
            lowest: 0,
        })
    }

    /// Takes in what [`regions`] found of the address.
    pub(super) fn located(self, region: Option<Region>) -> Self {
        match region.filter(|_| !self.is_fixed()) {
            Some((object, lowest)) => Self { object: Some(object), lowest, ..self },
            None => self,
        }
    }

    /// The byte at which this place starts within a larger one.
    pub(super) fn within(self, outer: Self) -> Option<u32> {
        let start = u32::from(self.offset.wrapping_sub(outer.offset));
        let is_alike = (self.space, self.object, self.base) == (outer.space, outer.object, outer.base);
        (is_alike && start + self.size <= outer.size).then_some(start)
    }

    /// Whether no other object file can name it.
    pub(super) fn is_private(self, module: &Module) -> bool {
        match self.object {
            Some(Object::Global(symbol)) => module.symbols[symbol].linkage == Linkage::Internal,
            object => object.is_some(),
        }
    }

    /// Whether it is at a constant address.
    pub(super) fn is_fixed(self) -> bool {
        self.base.is_none()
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
        let precedes = |a: Self, b: Self| a.is_fixed() && u32::from(a.offset) + a.size <= b.lowest.into();
        if self.base == other.base {
            starts_within(self, other) || starts_within(other, self)
        } else {
            !precedes(self, other) && !precedes(other, self)
        }
    }
}
