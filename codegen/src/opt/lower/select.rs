//! Turns selects into diamonds, one for all that share a condition. Their arms are left empty, for sinking to fill.

use rustc_hash::FxHashSet;

use crate::ir::{Block, Function, Op, Terminator, Value};

pub(in crate::opt) fn run(function: &mut Function) {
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
