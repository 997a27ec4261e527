//! Expressions that become host instructions only where they are needed.
//!
//! Most flags are overwritten unread, and most of the rest are needed only where a region is left early. So the
//! semantics build expressions here, and nothing is emitted until a store or a branch asks for one.

use std::cell::RefCell;
use std::collections::HashMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::FunctionBuilder;

use crate::semantics::{Binary, Repr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Constant(i64),
    Binary(Binary, Id, Id),
    /// A value that has been emitted already, such as a load.
    Given(Value),
}

struct Entry {
    node: Node,
    /// The greatest value, taken as unsigned.
    max: u64,
    /// The bits that may be set.
    ones: u64,
    /// Its value on the path being translated.
    emitted: Option<Value>,
}

#[derive(Default)]
pub(super) struct Graph {
    entries: Vec<Entry>,
    known: HashMap<Node, Id>,
    /// What has been emitted on the path being translated, in order.
    trail: Vec<Id>,
}

/// An expression with the graph that it can grow in.
#[derive(Clone, Copy)]
pub(super) struct Expr<'g>(pub(super) &'g RefCell<Graph>, pub(super) Id);

impl Repr for Expr<'_> {
    fn binary(self, operation: Binary, other: Self) -> Self {
        Self(self.0, self.0.borrow_mut().binary(operation, self.1, other.1))
    }

    fn constant(self, value: i64) -> Self {
        Self(self.0, self.0.borrow_mut().constant(value))
    }
}

/// All bits up to the highest of `value`.
fn smear(value: u64) -> u64 {
    u64::MAX.checked_shr(value.leading_zeros()).unwrap_or(0)
}

impl Graph {
    fn entry(&self, id: Id) -> &Entry {
        &self.entries[id.0 as usize]
    }

    fn add(&mut self, node: Node, max: u64, ones: u64) -> Id {
        *self.known.entry(node).or_insert_with(|| {
            self.entries.push(Entry { node, max: max.min(ones), ones: ones & smear(max), emitted: None });
            Id(self.entries.len() as u32 - 1)
        })
    }

    pub(super) fn constant(&mut self, value: i64) -> Id {
        self.add(Node::Constant(value), value as u64, value as u64)
    }

    pub(super) fn given(&mut self, value: Value, max: u64) -> Id {
        self.add(Node::Given(value), max, u64::MAX)
    }

    pub(super) fn as_constant(&self, id: Id) -> Option<i64> {
        if let Node::Constant(value) = self.entry(id).node { Some(value) } else { None }
    }

    /// The operands of `id`, if it is `operation` with a constant.
    fn as_with(&self, operation: Binary, id: Id) -> Option<(Id, i64)> {
        match self.entry(id).node {
            Node::Binary(found, a, b) if found == operation => Some((a, self.as_constant(b)?)),
            _ => None,
        }
    }

    /// `id` as a base and a constant added to it.
    pub(super) fn split_offset(&self, id: Id) -> (Id, i64) {
        self.as_with(Binary::Add, id).unwrap_or((id, 0))
    }

    /// An expression that agrees with `id` in the bits of `mask`.
    pub(super) fn unmasked(&self, id: Id, mask: i64) -> Id {
        self.as_with(Binary::And, id).filter(|&(_, kept)| kept & mask == mask).map_or(id, |(inner, _)| inner)
    }

    fn with(&mut self, operation: Binary, a: Id, constant: i64) -> Id {
        let b = self.constant(constant);
        self.binary(operation, a, b)
    }

    fn binary(&mut self, operation: Binary, a: Id, b: Id) -> Id {
        use Binary::*;
        let simpler = match (self.as_constant(a), self.as_constant(b), operation) {
            (Some(a), Some(b), _) => Some(self.constant(operation.apply(a, b))),
            (Some(_), None, Add | Mul | And | Or | Xor | Equal) => Some(self.binary(operation, b, a)),
            (None, Some(constant), _) => self.simplify_with_constant(operation, a, constant),
            (.., Sub | Xor) if a == b => Some(self.constant(0)),
            (.., And | Or) if a == b => Some(a),
            (.., Or) => self.rejoin(a, b),
            _ => None,
        };
        simpler.unwrap_or_else(|| {
            let (max, ones) = self.bounds(operation, a, b);
            self.add(Node::Binary(operation, a, b), max, ones)
        })
    }

    fn simplify_with_constant(&mut self, operation: Binary, a: Id, constant: i64) -> Option<Id> {
        use Binary::*;
        let ones = self.entry(a).ones as i64;
        Some(match (operation, constant, self.as_with(operation, a)) {
            (Add | Sub | Or | Xor | Shl | Shr, 0, _) => a,
            (Sub, ..) => self.with(Add, a, constant.wrapping_neg()),
            (And, ..) if ones & !constant == 0 => a,
            (And, ..) if ones & constant == 0 => self.constant(0),
            (Add | And | Or | Xor, _, Some((inner, first))) => {
                self.with(operation, inner, operation.apply(first, constant))
            }
            (Shr, ..) if ones >> constant == 0 => self.constant(0),
            (Shr, _, Some((inner, first))) => self.with(Shr, inner, (first + constant).min(63)),
            (SignExtend, ..) if ones >> (constant - 1) == 0 => a,
            (SignExtend, ..) => {
                let inner = self.unmasked(a, (1 << constant) - 1);
                return (inner != a).then(|| self.with(SignExtend, inner, constant));
            }
            _ => return None,
        })
    }

    /// Recognises a pair put together from the two bytes that it was just split into.
    fn rejoin(&mut self, low: Id, high: Id) -> Option<Id> {
        let (high, 8) = self.as_with(Binary::Shl, high)? else { return None };
        let (whole, 8) = self.as_with(Binary::Shr, self.unmasked(high, 0xff))? else { return None };
        let are_bytes = self.entry(low).ones | self.entry(high).ones <= 0xff;
        let is_same = self.unmasked(low, 0xff) == self.unmasked(whole, 0xff);
        (are_bytes && is_same).then(|| self.with(Binary::And, whole, 0xffff))
    }

    fn bounds(&self, operation: Binary, a: Id, b: Id) -> (u64, u64) {
        const ANY: u64 = u64::MAX;
        let (shift, a, b) = (self.as_constant(b), self.entry(a), self.entry(b));
        match (operation, shift) {
            (Binary::Add, _) => (a.max.saturating_add(b.max), ANY),
            (Binary::Mul, _) => (a.max.saturating_mul(b.max), ANY),
            (Binary::And, _) => (a.max.min(b.max), a.ones & b.ones),
            (Binary::Or | Binary::Xor, _) => (ANY, a.ones | b.ones),
            (Binary::Shl, Some(shift)) => (ANY, a.ones << shift),
            (Binary::Shr, Some(shift)) => (ANY, (a.ones as i64 >> shift) as u64),
            (Binary::Equal, _) => (1, 1),
            _ => (ANY, ANY),
        }
    }

    /// Where a path forks. [`rewind`](Self::rewind) to it before translating the other side.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn rewind(&mut self, mark: usize) {
        for id in self.trail.drain(mark..) {
            self.entries[id.0 as usize].emitted = None;
        }
    }

    /// The value of an expression, emitting whatever this path has not emitted yet.
    pub(super) fn emit(&mut self, builder: &mut FunctionBuilder<'_>, id: Id) -> Value {
        let value = match (self.entry(id).emitted, self.entry(id).node) {
            (Some(value), _) | (_, Node::Given(value)) => return value,
            // Made afresh for each use, so that it folds into its user and holds no register.
            (_, Node::Constant(value)) => return builder.ins().iconst(I64, value),
            (_, Node::Binary(operation, a, b)) => self.emit_binary(builder, operation, a, b),
        };
        self.entries[id.0 as usize].emitted = Some(value);
        self.trail.push(id);
        value
    }

    fn emit_binary(&mut self, builder: &mut FunctionBuilder<'_>, operation: Binary, a: Id, b: Id) -> Value {
        let a = self.emit(builder, a);
        match (operation, self.as_constant(b)) {
            (Binary::And, Some(mask @ (0xff | 0xffff))) => {
                let narrow = builder.ins().ireduce(if mask == 0xff { I8 } else { I16 }, a);
                return builder.ins().uextend(I64, narrow);
            }
            (Binary::SignExtend, bits) => {
                let narrow = builder.ins().ireduce(if bits == Some(8) { I8 } else { I16 }, a);
                return builder.ins().sextend(I64, narrow);
            }
            _ => {}
        }
        let b = self.emit(builder, b);
        match operation {
            Binary::Add => builder.ins().iadd(a, b),
            Binary::Sub => builder.ins().isub(a, b),
            Binary::Mul => builder.ins().imul(a, b),
            Binary::And => builder.ins().band(a, b),
            Binary::Or => builder.ins().bor(a, b),
            Binary::Xor => builder.ins().bxor(a, b),
            Binary::Shl => builder.ins().ishl(a, b),
            Binary::Shr => builder.ins().sshr(a, b),
            Binary::Equal | Binary::SignExtend => {
                let equal = builder.ins().icmp(IntCC::Equal, a, b);
                builder.ins().uextend(I64, equal)
            }
        }
    }

    /// A value to branch on, and whether it is zero exactly when `id` is not.
    pub(super) fn emit_test(&mut self, builder: &mut FunctionBuilder<'_>, id: Id) -> (Value, bool) {
        if let Some((inner, 0)) = self.as_with(Binary::Equal, id) {
            let (value, inverted) = self.emit_test(builder, inner);
            return (value, !inverted);
        }
        let Some((inner, mask)) = self.as_with(Binary::And, id).filter(|_| self.entry(id).emitted.is_none()) else {
            return (self.emit(builder, id), false);
        };
        if mask == 0xff {
            let whole = self.emit(builder, inner);
            return (builder.ins().ireduce(I8, whole), false);
        }
        let (inner, shift) =
            self.as_with(Binary::Shr, inner).filter(|&(_, by)| by < 31 && mask == 1).unwrap_or((inner, 0));
        let (whole, mask) = (self.emit(builder, inner), builder.ins().iconst(I64, mask << shift));
        let bits = builder.ins().band(whole, mask);
        (builder.ins().icmp_imm_s(IntCC::NotEqual, bits, 0), false)
    }
}
