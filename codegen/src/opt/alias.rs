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

/// The object that each value points into, where that shows through additions and phis.
pub(super) fn objects(function: &Function, module: &Module, cfg: &Cfg<Block>) -> Table<Value, Option<Object>> {
    const MAX_SWEEPS: usize = 6;
    let whole =
        |value: Value| Object::of(function, value).map(|found| found.0).filter(|object| object.is_whole(module));
    let certain: Table<Value, Option<Object>> = function.insts.keys().map(whole).collect();
    let mut objects = certain.clone();
    for sweep in 0..MAX_SWEEPS {
        let mut changed = sweep == 0;
        for (block, &value) in
            cfg.order.iter().flat_map(|&block| function.blocks[block].insts.iter().map(move |v| (block, v)))
        {
            let inst = &function.insts[value];
            let object = match &inst.op {
                Op::Binary(BinaryOp::Add) => objects[inst.args[0]].xor(objects[inst.args[1]]),
                Op::Phi(sources) => {
                    let seen =
                        sources.iter().zip(&inst.args).filter(|edge| sweep > 0 || cfg.rank(*edge.0) < cfg.rank(block));
                    seen.map(|edge| objects[*edge.1]).reduce(|a, b| a.filter(|_| a == b)).flatten()
                }
                _ => None,
            };
            changed |= std::mem::replace(&mut objects[value], object) != object;
        }
        if !changed {
            return objects;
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

    /// Takes into account that an index which cannot be negative stays out of the fields before its array.
    pub(super) fn bounded(self, function: &Function, facts: &Facts) -> Self {
        let Some((index, array)) = self.base.and_then(|base| function.as_binary(base, BinaryOp::Add)) else {
            return self;
        };
        let Some((_, start)) = Object::of(function, array) else { return self };
        let fact = facts.at(function, index, function.entry());
        let lowest = i64::from(start) + i64::from(self.offset as i16) + fact.min as i64;
        if fact.is_non_negative() && (0..0x4000).contains(&lowest) {
            Self { lowest: lowest as u16, ..self }
        } else {
            self
        }
    }

    /// Takes in what [`objects`] found.
    pub(super) fn located(self, objects: &Table<Value, Option<Object>>) -> Self {
        Self { object: self.object.or_else(|| *objects.get(self.base?)?), ..self }
    }

    /// The byte at which this place starts within a larger one.
    pub(super) fn within(self, outer: Self) -> Option<u32> {
        let start = u32::from(self.offset.wrapping_sub(outer.offset));
        let is_alike = (self.space, self.object, self.base) == (outer.space, outer.object, outer.base);
        (is_alike && start + self.size <= outer.size).then_some(start)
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
