//! States the choice of homes as a problem: nodes that each want a register, and terms that price the outcome.
//!
//! A node is one value's stay in a register within one block. Nodes 0 to 31 are the registers themselves.

use avrtakt_hw_models::{Flags, Opcode, RegSet};
use smallvec::{SmallVec, smallvec};

use super::Setting;
use super::handover::Handover;
use super::needs::{counts_by_one, live_flags, meaning, pointer_costs, takes_immediate};
use super::next_use::source_of;
use super::spill::{Plan, Step, find};
use super::webs::Span;
use crate::Level;
use crate::abi::{ANY, MULTIPLIER, UPPER, X, Y, Z, set_of};
use crate::cfg::Cfg;
use crate::entity::Table;
use crate::machine_ssa::{self, Action, Block, Byte, Function, Instr, Op, Operand, VReg, results};
use crate::prices::Weight;

/// The nodes that stand for the registers themselves, so that a copy to or from a settled register is a term too.
pub(super) const PINNED: usize = 32;

// What a broken wish is reckoned to cost, in copies.
/// A lower register takes a constant by way of an upper one: a copy, and a little for having to find that register.
const CONSTANT_IN_LOWER: f32 = 1.2;
/// A signed product's operand is copied into its class. That is narrow, so the copy often displaces something.
const FACTOR_OUT_OF_CLASS: f32 = 1.5;
/// A result that can be made only in some registers is copied there and back, as is a pointer that steps.
const THERE_AND_BACK: f32 = 2.0;
/// An access right after another through the same pointer mostly finds that one's copy still there.
const POINTER_AGAIN: f32 = 0.25;
/// The gain of uniting a result with one of two operands that both die. The other would serve too, so it is under half.
const EITHER_OPERAND: f32 = 0.45;

/// The share of a push and a pop that each value on the way to an early return pays for a saved register.
const EARLY_RETURN_SHARE: f32 = 0.25;
/// How many points apart two copies may be for `merge-pairs` to be counted on to make them one `movw`.
const PAIRING_REACH: u32 = 12;

/// Nodes that had best be one web, with the gain: the last with the first of the others that will do.
pub(super) type Union = (f32, [usize; 2], usize);

pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) terms: Vec<Term>,
    pub(super) unions: Vec<Union>,
    pub(super) unions_across_loops: Vec<Union>,
    /// Each block's first node and first point. Its nodes are its entry's, then each step's reloads and results.
    pub(super) starts: Table<Block, (usize, u32)>,
    pub(super) points: u32,
    /// The price of saving a register for the caller.
    pub(super) saving: f32,
    /// The parts of a result that may leave anywhere, each with its nodes at the busiest return that has any.
    pub(super) results: Vec<(Handover, Option<[usize; 2]>)>,
}

#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) span: Span,
    /// What the calls that it lives across overwrite.
    pub(super) forbidden: RegSet,
    /// The price of one copy where it lives.
    pub(super) heat: f32,
    /// Where the chain of results that overwrite one another, and end in this one, began.
    chain_start: u32,
}

#[derive(Clone)]
pub(super) enum Term {
    /// A copy from the cheaper of two nodes.
    Copy {
        from: [usize; 2],
        to: usize,
        weight: Weight,
    },
    CopyTwo {
        from: [usize; 2],
        to: [usize; 2],
        weight: Weight,
    },
    /// A price for being outside the class.
    Class {
        node: usize,
        class: RegSet,
        price: f32,
    },
    /// A price for not being an aligned pair.
    Pair {
        halves: [usize; 2],
        price: f32,
    },
    /// Parameters that may arrive anywhere, or a result that may leave anywhere.
    Handover {
        halves: [usize; 2],
        handover: Handover,
    },
    /// The price of an access through X, Y and Z, and how many copies it takes to get there from elsewhere.
    Pointer {
        halves: [usize; 2],
        access: [f32; 3],
        copies: f32,
        weight: Weight,
        point: u32,
    },
}

impl Term {
    pub(super) fn nodes_mut(&mut self) -> SmallVec<[&mut usize; 4]> {
        match self {
            Self::Copy { from: [a, b], to, .. } => smallvec![a, b, to],
            Self::CopyTwo { from: [a, b], to: [c, d], .. } => smallvec![a, b, c, d],
            Self::Class { node, .. } => smallvec![node],
            Self::Pair { halves, .. } | Self::Handover { halves, .. } | Self::Pointer { halves, .. } => {
                halves.iter_mut().collect()
            }
        }
    }
}

/// The point at which an instruction reads its operands; it writes its results at the next.
pub(super) fn reading_point(block_start: u32, index: usize) -> u32 {
    block_start + 1 + 2 * index as u32
}

struct Builder<'a> {
    graph: Graph,
    setting: Setting<'a>,
    plan: &'a Plan,
    current: Table<VReg, usize>,
    live: Vec<VReg>,
    weight: Weight,
    /// A copy that cannot be avoided, and may yet share a `movw` with the next: its point and its term.
    unpaired: Option<(u32, usize)>,
    /// The latest pointer, whose copy the next access can use too.
    last_pointer: Option<[usize; 2]>,
    /// Where the result may leave anywhere: each return's weight, and by usual register the nodes that it returns.
    returns: Vec<(Weight, [Option<usize>; 32])>,
}

pub(super) fn build(function: &Function, cfg: &Cfg<Block>, plan: &Plan, setting: Setting<'_>) -> Graph {
    let graph = Graph {
        nodes: vec![Node::default(); PINNED],
        terms: Vec::new(),
        unions: Vec::new(),
        unions_across_loops: Vec::new(),
        starts: Table::filled(function.blocks.len(), (0, 0)),
        points: 0,
        saving: setting.price_of_saving(function),
        results: Vec::new(),
    };
    let current = Table::filled(function.reg_count(), 0);
    let mut builder = Builder {
        graph,
        setting,
        plan,
        current,
        live: Vec::new(),
        weight: Weight::default(),
        unpaired: None,
        last_pointer: None,
        returns: Vec::new(),
    };
    let mut exits: Table<Block, Vec<usize>> = Table::filled(function.blocks.len(), Vec::new());
    for &block in &cfg.order {
        exits[block] = builder.add_block(block, &function.blocks[block]);
    }
    if setting.chooses_result() {
        builder.add_results(function);
    }
    // If the first blocks and the returns that they lead to keep out of the saved registers, those need no saving there.
    let early = if setting.prices.level == Level::Speed { early_blocks(function, cfg) } else { Vec::new() };
    let (class, price) = (!setting.preserved, EARLY_RETURN_SHARE * builder.graph.saving);
    for &block in &early {
        let (graph, next) = (&mut builder.graph, cfg.order.get(cfg.rank(block) as usize + 1));
        let nodes = graph.starts[block].0..next.map_or(graph.nodes.len(), |&next| graph.starts[next].0);
        graph.terms.extend(nodes.map(|node| Term::Class { node, class, price }));
    }
    for &block in &cfg.order {
        for edge in &function.blocks[block].edges {
            let is_apart = cfg.loop_of(block) != cfg.loop_of(edge.target)
                || early.contains(&block) != early.contains(&edge.target);
            builder.add_edge(function, block, edge, &exits[block], !is_apart);
        }
    }
    builder.graph
}

/// The run of blocks from the entry on that each may return at once, and the blocks that they return by.
fn early_blocks(function: &Function, cfg: &Cfg<Block>) -> Vec<Block> {
    let settled =
        |block: Block| function.blocks[block].instrs.iter().filter(|it| matches!(it.op, Op::Fixed(_))).count();
    let only_returns = |block: Block| function.blocks[block].edges.is_empty() && settled(block) == 1;
    let (mut early, mut next) = (Vec::new(), Some(function.entry()));
    while let Some(block) = next.take() {
        let targets = function.blocks[block].edges.iter().map(|edge| edge.target);
        let (returns, others): (Vec<Block>, Vec<Block>) = targets.partition(|&target| only_returns(target));
        if !returns.is_empty() {
            early.extend(returns.into_iter().chain([block]));
            next = others.first().copied().filter(|&it| cfg.predecessors[it].len() == 1 && settled(it) == 0);
        }
    }
    early.sort();
    early.dedup();
    early
}

impl Builder<'_> {
    fn heat(&self) -> f32 {
        self.weight.of(self.setting.prices.typical_copy)
    }

    fn open(&mut self, value: VReg, start: u32) -> usize {
        self.current[value] = self.graph.nodes.len();
        self.live.push(value);
        let (forbidden, heat) = (RegSet::NONE, self.heat());
        self.graph.nodes.push(Node { span: start..start + 1, forbidden, heat, chain_start: start });
        self.current[value]
    }

    fn close(&mut self, values: &[VReg], end: u32) {
        for value in self.live.extract_if(.., |value| values.contains(value)) {
            let span = &mut self.graph.nodes[self.current[value]].span;
            span.end = span.end.max(end);
        }
    }

    /// Returns the nodes of the values that are held at the block's end.
    fn add_block(&mut self, block: Block, data: &machine_ssa::BlockData) -> Vec<usize> {
        let (plan, start) = (&self.plan.blocks[block], self.graph.points);
        self.graph.starts[block] = (self.graph.nodes.len(), start);
        self.weight = self.setting.prices.weight(data.frequency);
        (self.unpaired, self.last_pointer) = (None, None);
        plan.entry.iter().for_each(|held| _ = self.open(held.value, start));
        let flags = live_flags(&data.instrs);
        for (index, (instr, step)) in data.instrs.iter().zip(&plan.steps).enumerate() {
            let point = reading_point(start, index);
            self.close(&step.dropped, point);
            for &value in &step.reloads {
                let node = self.open(value, point);
                // Zero too has a byte of its own only where the zero register cannot give it.
                if self.plan.constants[value].is_some() {
                    self.want(node, UPPER, CONSTANT_IN_LOWER);
                }
            }
            if !matches!(instr.op, Op::Const(_)) {
                self.add_instr(instr, step, flags[index], point);
            }
        }
        self.graph.points = reading_point(start, data.instrs.len());
        let held: Vec<VReg> = plan.exit.iter().map(|held| held.value).collect();
        self.close(&held, self.graph.points);
        held.iter().map(|&value| self.current[value]).collect()
    }

    fn want(&mut self, node: usize, class: RegSet, copies: f32) {
        self.graph.terms.push(Term::Class { node, class, price: copies * self.heat() });
    }

    /// Only an upper register can be loaded with a constant directly.
    fn want_loadable(&mut self, node: usize, source: Byte) {
        let constant = meaning(source, &self.plan.constants);
        if constant.is_imm() && constant != Byte::ZERO {
            self.want(node, UPPER, CONSTANT_IN_LOWER);
        }
    }

    fn add_instr(&mut self, instr: &Instr, step: &Step, flags: Flags, point: u32) {
        let node_of = |byte: &Byte| match *byte {
            Byte::Reg(value) => self.live.contains(&value).then(|| self.current[value]),
            Byte::Product(part) => Some(usize::from(part)),
            _ => None,
        };
        let uses: SmallVec<[Option<usize>; 6]> = instr.uses.iter().map(node_of).collect();
        let dies = |index: usize| instr.uses[index].as_reg().is_some_and(|value| step.dying.contains(&value));
        // What is still live after this outlasts the instruction, and cannot have a register that it overwrites.
        self.close(&step.dying, point + 1);
        if let Op::Fixed(fixed) = &instr.op {
            let taken = fixed.taken(&instr.uses, |_| false);
            for &value in &self.live {
                let is_input = instr.uses.contains(&Byte::Reg(value));
                self.graph.nodes[self.current[value]].forbidden |=
                    if is_input { fixed.taken(&instr.uses, |other| other == value) } else { taken };
            }
            self.last_pointer = None;
        }
        if let Op::Assembly(assembly) = &instr.op {
            for &value in &self.live {
                let is_read = |operand: &&Operand| instr.uses[operand.uses()].contains(&Byte::Reg(value));
                let others =
                    assembly.operands.iter().filter(|operand| operand.first_def.is_some() || !is_read(operand));
                let settled = others.filter(|operand| operand.class.0.is_power_of_two());
                let taken = settled.flat_map(|operand| (0..operand.size).map(|at| RegSet(operand.class.0 << at)));
                self.graph.nodes[self.current[value]].forbidden |= taken.fold(assembly.clobbers, |all, set| all | set);
            }
        }

        let mut defs: SmallVec<[usize; 6]> = SmallVec::new();
        for (index, &def) in instr.defs.iter().enumerate() {
            let tied = instr.tied_use(index);
            let candidates = tied.into_iter().chain(instr.may_swap().then_some(1));
            let mut freed: SmallVec<[usize; 2]> =
                candidates.filter(|&index| dies(index)).filter_map(|index| uses[index]).collect();
            // A result starts after the reads only where it is meant to take an operand's register. Any other overlaps
            // the operands, so that it cannot overwrite one that a later part of the instruction still reads.
            let is_late = !freed.is_empty() || matches!(instr.op, Op::Fixed(_));
            let node = self.open(def, point + u32::from(is_late));
            defs.push(node);
            // The older chain is likelier to be the value that a loop carries, and so is tried first.
            freed.sort_by_key(|&node| self.graph.nodes[node].chain_start);
            if let (Some(&first), Some(&last)) = (freed.first(), freed.last()) {
                self.graph.nodes[node].chain_start = self.graph.nodes[first].chain_start;
                self.graph.terms.push(Term::Copy { from: [first, last], to: node, weight: self.weight });
                let gain = self.heat() * if first == last { 1.0 } else { EITHER_OPERAND };
                self.graph.unions.push((gain, [first, last], node));
            } else if let Some(index) = tied {
                self.want_loadable(node, if uses[index].is_none() { instr.uses[index] } else { Byte::Undef });
                uses[index].into_iter().for_each(|from| self.add_copy(from, node, point));
            }
        }
        // These are the results that nothing reads.
        self.close(&step.dying, point + 2);

        match &instr.op {
            Op::Fixed(fixed) if fixed.action == Action::Enter && self.setting.tolls.is_some() => {
                let term = |handover: Handover| {
                    Some(Term::Handover { halves: handover.positions_in(&fixed.outputs)?.map(|at| defs[at]), handover })
                };
                self.graph.terms.extend(Handover::all(&fixed.outputs, self.weight, false).filter_map(term));
            }
            Op::Fixed(fixed) if fixed.action == Action::Return && self.setting.chooses_result() => {
                let mut nodes = [None; 32];
                fixed.inputs.iter().zip(&uses).for_each(|(&usual, &node)| nodes[usize::from(usual)] = node);
                self.returns.push((self.weight, nodes));
            }
            Op::Fixed(fixed) => {
                let inputs = uses.iter().zip(&fixed.inputs).filter_map(|(&node, &to)| Some((node?, usize::from(to))));
                self.add_copies(inputs.collect(), |a, b| a.1 ^ b.1 == 1);
                let outputs = fixed.outputs.iter().zip(&defs).map(|(&register, &node)| (usize::from(register), node));
                self.add_copies(outputs.collect(), |a, b| a.0 ^ b.0 == 1);
            }
            Op::Assembly(assembly) => {
                for operand in &assembly.operands {
                    let results = defs[operand.defs()].iter().copied().map(Some);
                    let nodes = results.chain(uses[operand.uses()].iter().copied()).take(operand.size);
                    self.add_operand(operand.class, &nodes.collect::<SmallVec<[_; 4]>>());
                }
            }
            Op::ReadGlobal(_) => self.add_operand(ANY, &defs.iter().copied().map(Some).collect::<Vec<_>>()),
            Op::WriteGlobal(_) => self.add_operand(ANY, &uses),
            Op::TakeProduct => self.add_copies(uses.iter().flatten().copied().zip(defs).collect(), |_, _| true),
            Op::Multiply(opcode @ (Opcode::Muls | Opcode::Mulsu)) => {
                let class = if *opcode == Opcode::Muls { UPPER } else { MULTIPLIER };
                uses.iter().flatten().for_each(|&node| self.want(node, class, FACTOR_OUT_OF_CLASS));
            }
            Op::FrameAddress(..) => {
                self.add_copies(vec![(usize::from(Y), defs[0]), (usize::from(Y) + 1, defs[1])], |_, _| true);
                defs.iter().for_each(|&node| self.want(node, UPPER, THERE_AND_BACK));
            }
            _ if instr.pointer().is_some() => self.add_pointer(instr, &uses, &defs, dies(0) && dies(1), point),
            _ if takes_immediate(instr) && counts_by_one(instr, flags).is_none() => {
                defs.first()
                    .copied()
                    .or(uses[0])
                    .into_iter()
                    .for_each(|node| self.want(node, UPPER, CONSTANT_IN_LOWER));
            }
            _ => {}
        }
    }

    /// The busiest return says where each part of the result leaves, and the others copy theirs there.
    fn add_results(&mut self, function: &Function) {
        let mut returns = std::mem::take(&mut self.returns);
        returns.sort_by(|a, b| b.0.cycle.total_cmp(&a.0.cycle));
        let usual: Vec<u8> = results::registers(function, |_| true).iter().collect();
        for handover in Handover::all(&usual, Weight::default(), true) {
            let [low, high] = handover.usual.map(usize::from);
            let mut found = returns.iter().filter_map(|(weight, nodes)| Some((*weight, [nodes[low]?, nodes[high]?])));
            let Some((weight, halves)) = found.next() else {
                self.graph.results.push((handover, None));
                continue;
            };
            let handover = Handover { weight, ..handover };
            self.graph.results.push((handover, Some(halves)));
            self.graph.terms.push(Term::Handover { halves, handover });
            self.graph.terms.extend(found.map(|(weight, from)| match handover.is_pair() {
                true => Term::CopyTwo { from, to: halves, weight },
                false => Term::Copy { from, to: halves[0], weight },
            }));
        }
    }

    /// An operand of assembly, whose bytes are copied to a place in its class unless they are there.
    fn add_operand(&mut self, class: RegSet, nodes: &[Option<usize>]) {
        let with_offsets = nodes.iter().zip(0..).filter_map(|(node, at)| Some(((*node)?, at)));
        if class.0.is_power_of_two() {
            let first = class.0.trailing_zeros() as usize;
            let copies = with_offsets.map(|(node, at)| (node, first + at)).filter(|copy| copy.1 < PINNED);
            return self.add_copies(copies.collect(), |a, b| a.1 ^ b.1 == 1);
        }
        with_offsets.for_each(|(node, at)| self.want(node, RegSet(class.0 << at), 1.0));
        for pair in nodes.chunks(2) {
            if let [Some(low), Some(high)] = *pair {
                self.graph.terms.push(Term::Pair { halves: [low, high], price: self.heat() });
            }
        }
    }

    fn add_pointer(&mut self, instr: &Instr, uses: &[Option<usize>], defs: &[usize], dies: bool, point: u32) {
        let steps = !matches!(instr.pointer(), Some(machine_ssa::Step::None(_)));
        let access = pointer_costs(instr, dies, self.setting, self.weight);
        let (halves, copies) = match *uses {
            _ if steps => ([defs[defs.len() - 2], defs[defs.len() - 1]], THERE_AND_BACK),
            [Some(low), Some(high), ..] => ([low, high], 1.0),
            [Some(low), None, ..] => return self.want(low, set_of([X, Y, Z]), 1.0),
            [None, Some(high), ..] => return self.want(high, set_of([X + 1, Y + 1, Z + 1]), 1.0),
            _ => return,
        };
        let is_repeated = self.last_pointer.replace(halves) == Some(halves);
        let copies = if is_repeated { POINTER_AGAIN } else { copies };
        self.graph.terms.push(Term::Pointer { halves, access, copies, weight: self.weight, point });
    }

    fn add_copy(&mut self, from: usize, to: usize, point: u32) {
        match self.unpaired.take().map(|(at, index)| (at, &mut self.graph.terms[index])) {
            Some((at, term @ &mut Term::Copy { from: [first, _], to: second, weight }))
                if point - at <= PAIRING_REACH && first != from =>
            {
                *term = Term::CopyTwo { from: [first, from], to: [second, to], weight };
            }
            _ => {
                self.unpaired = Some((point, self.graph.terms.len()));
                self.graph.terms.push(Term::Copy { from: [from; 2], to, weight: self.weight });
            }
        }
    }

    /// Adds copies that happen at once; neighbours in the list that go together may share a `movw`.
    fn add_copies(
        &mut self,
        copies: Vec<(usize, usize)>,
        go_together: impl Fn((usize, usize), (usize, usize)) -> bool,
    ) {
        let (mut copies, weight) = (copies.into_iter().peekable(), self.weight);
        while let Some(first) = copies.next() {
            self.graph.terms.push(match copies.next_if(|&second| go_together(first, second)) {
                Some(second) => Term::CopyTwo { from: [first.0, second.0], to: [first.1, second.1], weight },
                None => Term::Copy { from: [first.0; 2], to: first.1, weight },
            });
        }
    }

    /// Within one loop a value had best stay where it is. Between loops each side chooses, and pays for differing.
    fn add_edge(
        &mut self,
        function: &Function,
        block: Block,
        edge: &machine_ssa::Edge,
        exit: &[usize],
        is_within_loop: bool,
    ) {
        self.weight = self.setting.prices.weight(edge.frequency);
        let (before, after) = (&self.plan.blocks[block].exit, &self.plan.blocks[edge.target].entry);
        let first = self.graph.starts[edge.target].0;
        let mut copies = Vec::new();
        for (node, held) in (first..).zip(after) {
            let source = source_of(function, edge, held.value);
            match source.as_reg().filter(|&value| find(before, value).is_some()) {
                Some(value) => copies.push((exit[before.partition_point(|held| held.value < value)], node)),
                None => self.want_loadable(node, source),
            }
        }
        let gain = self.heat();
        let unions = if is_within_loop { &mut self.graph.unions } else { &mut self.graph.unions_across_loops };
        unions.extend(copies.iter().map(|&(from, to)| (gain, [from; 2], to)));
        self.add_copies(copies, |a, b| function.siblings[after[a.1 - first].value] == Some(after[b.1 - first].value));
    }
}
