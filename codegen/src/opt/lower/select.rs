//! Turns selects into diamonds, one for all that share a condition. Their arms are left empty, for sinking to fill.

use rustc_hash::FxHashSet;

use crate::Level;
use crate::ir::{Block, CONSTANT_BITS, Function, Inst, Op, Predicate, Terminator, Value};
use crate::opt::Context;

pub(in crate::opt) fn run(function: &mut Function, context: &mut Context) {
    if context.level != Level::Plain {
        branch_on_wide_equality(function, context);
    }
    for first in function.blocks.keys() {
        let mut block = first;
        let mut group: Vec<Value> = Vec::new();
        let mut members = FxHashSet::default();
        for value in std::mem::take(&mut function.blocks[first].insts) {
            let inst = &function.insts[value];
            let is_select = inst.op == Op::Select;
            // Whatever does not need the group's results goes before it.
            if let Some(&leader) = group.first()
                && (is_select && inst.args[0] != function.insts[leader].args[0]
                    || inst.op.has_effects()
                    || inst.args.iter().any(|arg| members.contains(arg)))
            {
                block = diamond(function, block, std::mem::take(&mut group));
                members.clear();
            }
            if is_select {
                group.push(value);
                members.insert(value);
            } else {
                function.blocks[block].insts.push(value);
            }
        }
        if !group.is_empty() {
            diamond(function, block, group);
        }
    }
}

/// Makes a select of an equality that is wanted as a number. Only a branch can read the zero flag, and to get the
/// answer into the carry takes a second instruction for each byte.
fn branch_on_wide_equality(function: &mut Function, context: &Context) {
    let (prices, mut counts) = (&context.prices, None);
    for value in function.blocks.values().flat_map(|block| block.insts.clone()).collect::<Vec<_>>() {
        let Inst { op: Op::ZeroExtend, width, location, ref args, .. } = function.insts[value] else { continue };
        let condition = args[0];
        let Some((Predicate::Eq | Predicate::Ne, left, right)) = function.as_compare(condition) else { continue };
        let bytes = function.width(left).div_ceil(8) as f32;
        if function.as_constant(right) != Some(0)
            && width <= CONSTANT_BITS
            && prices.by_level(prices.branching()) < bytes * prices.alu()
            && counts.get_or_insert_with(|| function.use_counts())[condition] == 1
        {
            let [one, zero] = [1, 0].map(|number| function.constant(number, width));
            function.insts[value] = Inst { location, ..Inst::new(Op::Select, width, &[condition, one, zero]) };
        }
    }
}

/// Gives the block where the arms meet, which takes over the terminator.
fn diamond(function: &mut Function, block: Block, selects: Vec<Value>) -> Block {
    let [if_true, if_false, join] = [(); 3].map(|_| function.block_like(block));
    function.move_terminator(block, join);
    let leader = &function.insts[selects[0]];
    function.blocks[block].terminator = Terminator::Branch(leader.args[0], if_true, if_false);
    function.blocks[block].location = leader.location;
    for arm in [if_true, if_false] {
        function.blocks[arm].terminator = Terminator::Jump(join);
    }
    for &select in &selects {
        function.insts[select].op = Op::Phi(vec![if_true, if_false]);
        function.insts[select].args.remove(0);
    }
    function.blocks[join].insts = selects;
    join
}
