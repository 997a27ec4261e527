//! For the variables whose every access is known: a part that never changes is a constant, and a store to a part that
//! nothing reads is dropped.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Object;
use crate::ir::{Definition, Function, Inst, Op, Piece, Symbol, Value};
use crate::opt::{Context, clean};

struct Access {
    owner: Symbol,
    value: Value,
    bytes: Range<i32>,
    /// The width of a load that may be replaced.
    loaded: Option<u32>,
    is_fixed: bool,
}

#[derive(Default)]
struct Accesses {
    reads: Vec<Access>,
    /// But for those that store what the variable starts out with.
    changes: Vec<Access>,
    restatements: Vec<Access>,
    is_volatile: bool,
}

/// The bytes that some accesses may touch, as sorted ranges that do not meet.
fn cover(accesses: &[Access]) -> Vec<Range<i32>> {
    let mut ranges: Vec<Range<i32>> = accesses.iter().map(|access| access.bytes.clone()).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, range| (next.start <= range.end).then(|| range.end = range.end.max(next.end)).is_some());
    ranges
}

fn meets(cover: &[Range<i32>], bytes: &Range<i32>) -> bool {
    cover.get(cover.partition_point(|range| range.end <= bytes.start)).is_some_and(|range| range.start < bytes.end)
}

pub(in crate::opt) fn run(context: &mut Context) {
    let mut all: FxHashMap<Symbol, Accesses> = FxHashMap::default();
    context.module.functions().for_each(|(owner, function)| note(context, owner, function, &mut all));
    let mut edits: FxHashMap<Symbol, Vec<(Value, Option<Op>)>> = FxHashMap::default();
    for (symbol, accesses) in all.into_iter().filter(|(_, accesses)| !accesses.is_volatile) {
        let (read, changed) = (cover(&accesses.reads), cover(&accesses.changes));
        let unread = accesses.changes.iter().filter(|store| !meets(&read, &store.bytes));
        let idle =
            accesses.restatements.iter().filter(|store| !meets(&changed, &store.bytes) || !meets(&read, &store.bytes));
        let unread: Vec<&Access> = unread.collect();
        let unwritten = unread.iter().map(|store| store.bytes.start.max(0) as u32..store.bytes.end.max(0) as u32);
        context.module.debug.unwritten.entry(symbol).or_default().extend(unwritten);
        unread
            .into_iter()
            .chain(idle)
            .for_each(|store| edits.entry(store.owner).or_default().push((store.value, None)));
        let Definition::Data(data) = &mut context.module.symbols[symbol].definition else { continue };
        data.constant |= changed.is_empty();
        // In a table that nothing ever fills, it does not matter which entry is read.
        let is_blank = data.contents.iter().all(|piece| matches!(piece, Piece::Zeros(_)));
        for load in accesses.reads.iter().filter(|load| (load.is_fixed || is_blank) && !meets(&changed, &load.bytes)) {
            let known =
                load.loaded.and_then(|width| data.initial(if load.is_fixed { load.bytes.start } else { 0 }, width));
            edits.entry(load.owner).or_default().extend(known.map(|known| (load.value, Some(known))));
        }
    }
    for symbol in context.module.symbols.keys() {
        let Some(edits) = edits.remove(&symbol).filter(|edits| !edits.is_empty()) else { continue };
        let gone: FxHashSet<Value> = edits.iter().map(|edit| edit.0).collect();
        context.revise(symbol, |function, context| {
            function.blocks.values_mut().for_each(|block| block.insts.retain(|value| !gone.contains(value)));
            for (load, known) in edits.into_iter().filter_map(|(value, known)| Some((value, known?))) {
                function.insts[load] = Inst::new(known, function.width(load), &[]);
            }
            clean::run(function, context);
        });
    }
}

fn note(context: &Context, owner: Symbol, function: &Function, all: &mut FxHashMap<Symbol, Accesses>) {
    let variable = |symbol: Symbol| match &context.module.symbols[context.survey.hidden(symbol)?] {
        entry if let Definition::Data(data) = &entry.definition => {
            Some(data).filter(|data| !data.constant && entry.section.is_none())
        }
        _ => None,
    };
    if !function.insts.values().any(|inst| matches!(inst.op, Op::Address(symbol, _) if variable(symbol).is_some())) {
        return;
    }
    let aliases = context.aliases(function, &function.cfg());
    for (block, value) in function.within(&Vec::from_iter(function.blocks.keys())) {
        let inst = &function.insts[value];
        let touch = aliases.touch(function, block, inst);
        for (place, is_read) in [(touch.read, true), (touch.written, false)] {
            let Some((Some(Object::Global(symbol)), place)) = place.map(|place| (place.object(), place)) else {
                continue;
            };
            let Some(data) = variable(symbol) else { continue };
            let is_plain = matches!(inst.op, Op::Load(_) | Op::Store(_)) && place.space == data.space;
            let (loaded, is_fixed) = ((is_plain && is_read).then_some(inst.width), place.is_fixed());
            let (accesses, access) =
                (all.entry(symbol).or_default(), Access { owner, value, bytes: place.extent(), loaded, is_fixed });
            accesses.is_volatile |= inst.op.is_observable();
            if is_read {
                accesses.reads.push(access);
            } else if is_plain
                && is_fixed
                && data.initial(place.offset, 8 * place.size).as_ref() == Some(&function.insts[inst.args[1]].op)
            {
                accesses.restatements.push(access);
            } else {
                accesses.changes.push(access);
            }
        }
    }
}
