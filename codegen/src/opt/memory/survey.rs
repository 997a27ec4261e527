//! What each function of the program may read and write, its callees included.
//!
//! A variable is *hidden* if nothing but this IR names it and its address never gets out of sight, so that every access
//! to it is known. All other memory is *exposed*, and is told of as one. A survey stays true while passes only move and
//! drop accesses, but not once one gives a variable another name.

use bitvec::vec::BitVec;

use super::roots::{Object, Roots};
use crate::entity::{Entity, Table};
use crate::ir::{Definition, Effects, Function, Inst, Linkage, Module, Op, Symbol, Value};
use crate::opt::calls::{CallGraph, direct_callee, for_each_reference};
use crate::opt::loops::induction::always_ends;

/// Some of the program's memory.
#[derive(Clone, Default, PartialEq)]
pub(in crate::opt) struct Reach {
    /// By symbol; no longer than its last member needs.
    hidden: BitVec,
    exposed: bool,
    /// All of it: code that is not known may call back.
    everything: bool,
}

#[derive(Clone, Default, PartialEq)]
pub(in crate::opt) struct Footprint {
    pub(in crate::opt) reads: Reach,
    pub(in crate::opt) writes: Reach,
    pub(in crate::opt) is_observable: bool,
    /// It is not known to return.
    pub(in crate::opt) may_hang: bool,
}

#[derive(Default)]
pub(in crate::opt) struct Survey {
    is_hidden: Table<Symbol, bool>,
    footprints: Table<Symbol, Option<Footprint>>,
    /// Of the interrupt handlers, as far as their direct calls lead.
    pub(in crate::opt) handlers: Footprint,
    /// Of all that may run between two instructions of another function.
    pub(in crate::opt) concurrent: Footprint,
}

impl Reach {
    /// Whether it is seen to hold this hidden variable.
    pub(in crate::opt) fn names(&self, symbol: Symbol) -> bool {
        self.hidden.get(symbol.index()).is_some_and(|bit| *bit)
    }

    /// Whether it may hold a hidden variable, or for `None` any exposed memory.
    pub(in crate::opt) fn holds(&self, hidden: Option<Symbol>) -> bool {
        self.everything || hidden.map_or(self.exposed, |symbol| self.names(symbol))
    }

    fn is_empty(&self) -> bool {
        !self.everything && !self.exposed && self.hidden.is_empty()
    }

    fn add(&mut self, hidden: Option<Symbol>) {
        let Some(symbol) = hidden else { return self.exposed = true };
        self.hidden.resize(self.hidden.len().max(symbol.index() + 1), false);
        self.hidden.set(symbol.index(), true);
    }

    fn include(&mut self, other: &Self) {
        self.hidden.resize(self.hidden.len().max(other.hidden.len()), false);
        self.hidden[..other.hidden.len()] |= &other.hidden[..];
        self.exposed |= other.exposed;
        self.everything |= other.everything;
    }
}

impl Footprint {
    fn include(&mut self, other: &Self) {
        self.reads.include(&other.reads);
        self.writes.include(&other.writes);
        self.is_observable |= other.is_observable;
        self.may_hang |= other.may_hang;
    }

    /// Takes in code of which no more is known than its effects.
    fn include_unknown(&mut self, effects: Effects) {
        self.reads.everything |= effects > Effects::None;
        self.writes.everything |= effects > Effects::Reads;
    }

    pub(in crate::opt) fn effects(&self) -> Effects {
        match self.reads.is_empty() {
            _ if self.is_observable || self.may_hang || !self.writes.is_empty() => Effects::Any,
            true => Effects::None,
            false => Effects::Reads,
        }
    }
}

/// An instruction's address operands: the one that it reads through, and the one that it writes through.
pub(in crate::opt) fn addresses(inst: &Inst) -> (Option<Value>, Option<Value>) {
    match inst.op {
        Op::Load(_) => (Some(inst.args[0]), None),
        Op::Store(_) | Op::Fill(_) | Op::Lifetime { .. } => (None, Some(inst.args[0])),
        Op::Copy { .. } => (Some(inst.args[1]), Some(inst.args[0])),
        _ => (None, None),
    }
}

impl Survey {
    pub(in crate::opt) fn of(module: &Module, graph: &CallGraph) -> Self {
        let is_own = |symbol: Symbol| {
            let data = &module.symbols[symbol];
            data.linkage == Linkage::Internal && !data.keep && Object::Global(symbol).is_whole(module)
        };
        let mut is_hidden: Table<Symbol, bool> = module.symbols.keys().map(is_own).collect();
        let mut all_roots = Vec::new();
        for (symbol, data) in module.symbols.iter() {
            let Definition::Function(function) = &data.definition else {
                for_each_reference(&data.definition, |target, _| is_hidden[target] = false);
                all_roots.push(None);
                continue;
            };
            let cfg = function.cfg();
            let roots = Roots::of(function, module, &cfg, None);
            for object in &roots.escaped {
                if let &Object::Global(escaped) = object {
                    is_hidden[escaped] = false;
                }
            }
            all_roots.push(Some((roots, !always_ends(function, &cfg) || graph.is_recursive(symbol))));
        }

        let mut this = Self { is_hidden, footprints: Table::filled(module.symbols.len(), None), ..Self::default() };
        for &symbol in graph.bottom_up() {
            let (Some(function), Some((roots, may_hang))) = (module.function(symbol), &all_roots[symbol.index()])
            else {
                continue;
            };
            // A callee that comes later lies on a cycle, and is taken for unknown.
            let footprint = Footprint { may_hang: *may_hang, ..this.walk(function, module, roots) };
            let footprint = graph.callees(symbol).iter().fold(footprint, |mut footprint, &callee| {
                footprint.may_hang |= this.footprint(callee).is_some_and(|callee| callee.may_hang);
                footprint
            });
            let data = &module.symbols[symbol];
            let is_public = data.linkage != Linkage::Internal || data.keep;
            if data.is_handler() {
                this.handlers.include(&footprint);
            }
            // A footprint leaves out what the later members of a cycle touch, so those all count.
            let is_reached_unseen = is_public && data.name != "main" || graph.address_escapes(symbol);
            if is_reached_unseen || data.is_handler() || graph.is_recursive(symbol) {
                // Whatever it may call back is one of these functions too.
                let seen = |reach: &Reach| Reach { everything: false, ..reach.clone() };
                let (reads, writes) = (seen(&footprint.reads), seen(&footprint.writes));
                this.concurrent.include(&Footprint { reads, writes, ..Footprint::default() });
            }
            this.footprints[symbol] = (data.linkage != Linkage::Weak && !data.is_borrowed).then_some(footprint);
        }
        // Exposed memory may also be the hardware's to read and write.
        (this.concurrent.reads.exposed, this.concurrent.writes.exposed) = (true, true);
        this
    }

    fn walk(&self, function: &Function, module: &Module, roots: &Roots) -> Footprint {
        let mut footprint = Footprint::default();
        if function.attributes.naked {
            footprint.include_unknown(Effects::Any);
        }
        for inst in function.placed() {
            footprint.is_observable |= inst.op.is_observable();
            let (read, written) = addresses(inst);
            for (address, reach) in [(read, &mut footprint.reads), (written, &mut footprint.writes)] {
                match address.map(|address| roots.get(address)) {
                    None | Some(Some((Object::Local(_), _))) => {}
                    Some(Some((Object::Global(symbol), _))) if self.is_constant(module, symbol) => {}
                    Some(Some((Object::Global(symbol), _))) => reach.add(self.hidden(symbol)),
                    Some(None) => reach.add(None),
                }
            }
            match &inst.op {
                Op::Call(call) => match direct_callee(function, inst).and_then(|callee| self.footprint(callee)) {
                    Some(callee) if call.effects == Effects::Any || callee.effects() < Effects::Any => {
                        footprint.include(callee)
                    }
                    // The source promises more than is seen, but a handler's variables must still be found.
                    Some(callee) => footprint.reads.include(&callee.reads),
                    None => footprint.include_unknown(call.effects),
                },
                Op::Asm(asm) if asm.has_effects => footprint.include_unknown(Effects::Any),
                Op::Allocate | Op::StackSave | Op::StackRestore => footprint.is_observable = true,
                Op::VariadicArguments => footprint.reads.add(None),
                _ => {}
            }
        }
        footprint
    }

    /// The symbol, if it is a hidden variable.
    pub(in crate::opt) fn hidden(&self, symbol: Symbol) -> Option<Symbol> {
        self.is_hidden.get(symbol).filter(|&&is_hidden| is_hidden).map(|_| symbol)
    }

    /// Whether nothing writes it. A table in flash whose address is passed around may be one that the program rewrites.
    pub(in crate::opt) fn is_constant(&self, module: &Module, symbol: Symbol) -> bool {
        let data = &module.symbols[symbol];
        matches!(&data.definition, Definition::Data(contents) if contents.constant)
            && data.linkage != Linkage::Weak
            && (data.section.is_none() || self.hidden(symbol).is_some())
    }

    pub(in crate::opt) fn footprint(&self, function: Symbol) -> Option<&Footprint> {
        self.footprints.get(function)?.as_ref()
    }
}
