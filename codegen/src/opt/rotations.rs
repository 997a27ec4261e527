//! Derives a rotation from an earlier one of the same value, where that takes fewer single steps.

use rustc_hash::FxHashMap;

use crate::ir::{Function, Op, Value};

/// How many earlier rotations of a value are tried.
const MAX_CANDIDATES: usize = 4;

/// Whole bytes are free.
fn steps(amount: u128) -> u128 {
    (amount % 8).min(8 - amount % 8)
}

pub(super) fn run(function: &mut Function) {
    for block in function.blocks.keys() {
        let mut families: FxHashMap<Value, Vec<(usize, Value, u128)>> = FxHashMap::default();
        for (position, &value) in function.blocks[block].insts.iter().enumerate() {
            let inst = &function.insts[value];
            if let (Op::FunnelLeft, &[high, low, amount]) = (&inst.op, &inst.args[..])
                && let Some(amount) = function.as_constant(amount).filter(|_| high == low)
            {
                families.entry(high).or_default().push((position, value, amount));
            }
        }
        let mut families: Vec<_> =
            families.into_values().filter(|family| (2..=MAX_CANDIDATES).contains(&family.len())).collect();
        families.sort();
        let mut places: Vec<(usize, usize, Value)> =
            function.blocks[block].insts.iter().enumerate().map(|(position, &value)| (position, 0, value)).collect();
        for mut family in families {
            family.sort_by_key(|member| steps(member.2));
            for (index, &(_, value, amount)) in family.iter().enumerate().skip(1) {
                let width = u128::from(function.width(value));
                let rest = |from: u128| (amount + width - from) % width;
                let nearest = family[..index].iter().min_by_key(|earlier| steps(rest(earlier.2)));
                let Some(&(_, source, from)) = nearest.filter(|earlier| steps(rest(earlier.2)) < steps(amount)) else {
                    continue;
                };
                let rest = function.constant(rest(from), 32);
                function.insts[value].args = [source, source, rest][..].into();
            }
            // Each moves up as far as any that may derive from it.
            let mut earliest = usize::MAX;
            for (index, &(position, value, _)) in family.iter().enumerate().rev() {
                earliest = earliest.min(position);
                places[position] = (earliest, index, value);
            }
        }
        places.sort();
        function.blocks[block].insts = places.into_iter().map(|place| place.2).collect();
    }
}
