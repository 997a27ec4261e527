//! Rewrites that rest on what is known of values, or on a value having one use.

use BinaryOp::*;
use Predicate::*;

use super::usage::Usage;
use crate::analysis::{Fact, Object};
use crate::ir::{BinaryOp, CONSTANT_BITS, Definition, Inst, Linkage, Op, Predicate, Value};
use crate::opt::build::matcher::{self, Knowledge};
use crate::opt::{Builder, Context};
use crate::rules::Rule;

/// `fact` tells of the instruction's operand with this index.
pub(super) fn apply(
    b: &mut Builder,
    context: &Context,
    inst: &Inst,
    fact: &dyn Fn(usize) -> Fact,
    usage: &Usage,
) -> Option<Value> {
    let knowledge = Knowledge { fact, is_single: &|value| usage.is_single(value) };
    matcher::apply(b, inst, Some(&knowledge)).or_else(|| match (&inst.op, &inst.args[..]) {
        (Op::Binary(Or), &[left, right]) => join_rotation(b, left, right),
        (&Op::Compare(predicate), &[left, right]) => compare_addresses(b, context, predicate, left, right),
        _ => None,
    })
}

/// `x << n | x >> width - n`, as C spells a rotation by a variable. For 0 both halves are all of `x`, so only `or` will do.
fn join_rotation(b: &mut Builder, left: Value, right: Value) -> Option<Value> {
    let width = b.width(left);
    ((8..=CONSTANT_BITS).contains(&width) && b.may(Rule::JoinRotation)).then_some(())?;
    let function = &*b.function;
    let shifts = |(up, down): (Value, Value)| function.as_binary(up, Shl).zip(function.as_binary(down, LShr));
    let ((x, up), (_, down)) =
        [(left, right), (right, left)].into_iter().filter_map(shifts).find(|(up, down)| up.0 == down.0)?;
    // An amount without its extensions, and without a mask that only keeps it below the width.
    let bare = |mut amount: Value| loop {
        let masked = function
            .with_constant(amount, And)
            .filter(|&(_, bits)| bits + 1 == width.into() && width.is_power_of_two());
        amount = match (masked, &function.insts[amount]) {
            (Some((inner, _)), _) => inner,
            (_, Inst { op: Op::ZeroExtend | Op::SignExtend, args, .. }) if function.width(args[0]) >= 8 => args[0],
            (_, Inst { op: Op::Extract(0), args, .. }) if width.is_power_of_two() => args[0],
            _ => break amount,
        }
    };
    let completes = |amount: Value, other: Value| {
        let whole = |minuend: Value| {
            function.as_constant(minuend).is_some_and(|all| all == width.into() || all == 0 && width.is_power_of_two())
        };
        function.as_binary(bare(other), Sub).is_some_and(|(all, taken)| whole(all) && bare(taken) == bare(amount))
    };
    (completes(up, down) || completes(down, up)).then(|| b.emit(Op::FunnelLeft, width, &[x, x, up]))
}

/// Whether two addresses are equal, or one is 0, where the linker has no say in that.
fn compare_addresses(b: &mut Builder, context: &Context, test: Predicate, left: Value, right: Value) -> Option<Value> {
    let (object, offset) =
        Object::of(b.function, left).filter(|_| matches!(test, Eq | Ne) && b.may(Rule::CompareAddresses))?;
    let is_inside = |(object, offset): (Object, i32)| match object {
        // A section may start at 0: EEPROM does, and flash.
        Object::Global(symbol) if context.module.symbols[symbol].section.is_some() => false,
        Object::Global(symbol) if let Definition::Function(_) = context.module.symbols[symbol].definition => {
            offset == 0 && context.module.symbols[symbol].linkage != Linkage::Weak
        }
        _ => object.size(b.function, context.module).is_some_and(|size| (0..size as i32).contains(&offset)),
    };
    let is_in_ram = |object: Object| match object {
        Object::Global(symbol) => {
            matches!(&context.module.symbols[symbol].definition, Definition::Data(data) if data.space == Default::default())
        }
        Object::Local(_) => true,
    };
    let differ = match Object::of(b.function, right) {
        // Slots may yet be shared, but not while both are in use.
        Some(other) => {
            object != other.0 && [(object, offset), other].into_iter().all(|it| is_inside(it) && is_in_ram(it.0))
        }
        None => {
            b.function.as_constant(right) == Some(0)
                && is_inside((object, offset))
                && context.target.device.ram.start > 0
        }
    };
    differ.then(|| b.constant((test == Ne).into(), 1))
}
