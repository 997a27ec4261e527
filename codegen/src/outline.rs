//! Outlining, for `-Os`: a run of instructions that the program repeats becomes one routine and a call at each place.
//!
//! A run may end with a call, which the routine makes by a jump, or with its function's return, and is then reached by
//! a jump itself. Runs of pushes and of pops are shared by a routine that sets its return address aside meanwhile.
//! A lone call of something far away is a run too: its routine is one long jump that short calls can reach.
//! A routine takes in a row whole or not at all.

use std::collections::BinaryHeap;
use std::ops::Range;

use avrtakt_hw_models::{Flow, Instruction, Opcode, PcWidth};
use rustc_hash::FxHashMap;

use crate::abi::{SPH, SPL, holds};
use crate::allocated::liveness::State;
use crate::allocated::{
    Adjacency, Code, Condition, Exit, Linked, MachineBasicBlock, MachineFunction, MachineInstr, cost_of, real,
};
use crate::emit::Listing;
use crate::entity::{Set, Table};
use crate::ir::Symbol;
use crate::machine_ssa::{Base, Block, Callee, Imm};
use crate::prices::{Cost, Prices, WORDS_PER_BYTE};

/// The most instructions in a routine. A longer run becomes several, for a call and a return more each, while the search
/// takes time for every length.
const LONGEST_RUN: usize = 64;
/// Fewer pushes or pops than this may be part of a copy, while r0 and r1 are in use.
const SHORTEST_SAVE: usize = 4;
/// How far `rcall` reaches, in words.
const NEAR: u32 = 2048;
/// How far past the compiled code a library's routine is taken to lie, in words.
const LIBRARY_DEPTH: u32 = 512;

pub(crate) struct Routine {
    pub(crate) symbol: Symbol,
    pub(crate) function: MachineFunction,
    /// The listing that it had best follow, to be near its callers.
    pub(crate) after: usize,
}

/// A block's index, and a position in it. The exit has the position after the last instruction.
type Site = (usize, usize);

/// What makes two instructions or exits alike.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Code(&'a Code),
    /// A call or a tail call.
    Goes(Callee),
    Return,
}

struct Place<'a> {
    block: &'a mut MachineBasicBlock,
    /// Equal for equal keys. What cannot move, or is taken, has no number.
    numbers: Vec<Option<u32>>,
    /// Whether a row runs on into the block's start, and out of its end.
    joins: [bool; 2],
    listing: usize,
    /// Its function calls nothing, so that a call here deepens the stack.
    is_in_leaf: bool,
    /// A test of a bit jumps over it, and could skip it if it were one instruction.
    is_passed: bool,
    /// Roughly, in words.
    address: u32,
}

struct Program<'a> {
    places: Vec<Place<'a>>,
    /// The address of each function, and the one after the last.
    functions: FxHashMap<Symbol, u32>,
    end: u32,
    prices: &'a Prices<'a>,
}

/// A routine that pays.
struct Offer {
    gain: f32,
    sites: Vec<Site>,
    body: MachineBasicBlock,
    after: usize,
}

/// Shares code among the listings that may, which are given in the order of their addresses. Their branches have to be
/// chosen again afterwards.
pub(crate) fn outline<'a>(
    listings: impl Iterator<Item = (Symbol, &'a mut Listing, bool)>,
    prices: &'a Prices<'a>,
    mut new_symbol: impl FnMut() -> Symbol,
) -> Vec<Routine> {
    let mut program = Program::new(listings, prices);
    let candidates = program.candidates();
    // The bits of positive floats are in the floats' order.
    let rank = |offer: &Offer, index: usize| (offer.gain.to_bits(), index);
    let offer = |program: &Program, index: usize| program.offer(candidates[index].0, &candidates[index].1);
    let mut queue: BinaryHeap<_> =
        (0..candidates.len()).filter_map(|at| Some(rank(&offer(&program, at)?, at))).collect();

    let (mut routines, mut uses) = (Vec::new(), Vec::new());
    while let Some((_, index)) = queue.pop() {
        let (Some(offer), length) = (offer(&program, index), candidates[index].0) else { continue };
        // Others may have taken some of its sites since it was ranked.
        if queue.peek().is_some_and(|&next| rank(&offer, index) < next) {
            queue.push(rank(&offer, index));
            continue;
        }
        let symbol = new_symbol();
        for &(place, start) in &offer.sites {
            program.places[place].numbers[start..start + length].fill(None);
            let takes_exit = program.jumps_to(&offer.body, (place, start), length);
            uses.push((place, start, length, takes_exit, symbol));
        }
        let function = MachineFunction { blocks: [offer.body].into_iter().collect() };
        routines.push(Routine { symbol, function, after: offer.after });
        // The sites that were too far from this routine may have one of their own.
        queue.push((offer.gain.to_bits(), index));
    }
    uses.sort();
    for (place, start, length, takes_exit, symbol) in uses.into_iter().rev() {
        replace(program.places[place].block, start..start + length, takes_exit, Callee::Direct(symbol));
    }
    routines
}

fn replace(block: &mut MachineBasicBlock, run: Range<usize>, takes_exit: bool, callee: Callee) {
    let run = run.start..run.end.min(block.instrs.len());
    let instrs = &block.instrs[run.clone()];
    let all = |of: fn(&Code) -> State| instrs.iter().fold(State::default(), |all, it| all | of(&it.code)).registers;
    let (reads, writes) = (all(Code::reads), all(Code::writes));
    if takes_exit {
        block.exit_location = instrs.first().map_or(block.exit_location, |first| first.location);
        block.exit = Exit::TailCall(callee, reads | block.exit.reads().registers, writes);
        return block.instrs.truncate(run.start);
    }
    // A backtrace from a callee should name the line of its call. Work may have moved up past a store, which cannot.
    let is_store = |instr: &&MachineInstr| instr.opcode().is_some_and(Opcode::is_store);
    let last_call = instrs.last().filter(|last| matches!(last.code, Code::Call { .. }));
    let shown = last_call.or_else(|| instrs.iter().find(is_store)).unwrap_or(&instrs[0]);
    let mut call = MachineInstr::new(Code::Call { callee, reads, writes }, shown.location);
    // The source is not yet at that call's point while the stores before it are still to come.
    if last_call.is_some() && instrs.iter().filter(is_store).any(|it| it.location != shown.location) {
        call.location.point = 0;
    }
    for instr in instrs {
        call.labels.retain(|label| !holds(instr.code.writes().registers, label.0));
        call.labels.extend(instr.labels.iter().copied().filter(|label| holds(instr.code.writes().registers, label.0)));
    }
    block.instrs.splice(run, [call]);
}

fn joins_of(function: &MachineFunction) -> Table<Block, [bool; 2]> {
    let mut joins: Table<Block, [bool; 2]> = Table::filled(function.blocks.len(), [false; 2]);
    for (from, data) in function.blocks.iter() {
        for to in data.exit.successors().into_iter().filter(|&to| function.row_spans(from, to)) {
            (joins[to][0], joins[from][1]) = (true, true);
        }
    }
    joins
}

fn keys(block: &MachineBasicBlock) -> impl Iterator<Item = Option<Key<'_>>> {
    let exit = match block.exit {
        Exit::Return(_) => Some(Key::Return),
        Exit::TailCall(callee, ..) => Some(Key::Goes(callee)),
        _ => None,
    };
    let of_instrs = block.instrs.iter().map(|instr| match instr.code {
        Code::Call { callee, .. } => Some(Key::Goes(callee)),
        // Other addresses are named within their function.
        Code::Real(_, Some(Linked::Address(address) | Linked::Immediate(Imm::Link { address, .. }))) => {
            matches!(address.base, Base::Symbol(_) | Base::None).then_some(Key::Code(&instr.code))
        }
        Code::Real(instruction, _) => (instruction.opcode.flow() == Flow::Next).then_some(Key::Code(&instr.code)),
        Code::Sequence(_) => Some(Key::Code(&instr.code)),
        _ => None,
    });
    of_instrs.chain([exit])
}

/// The blocks that lie between a test of a bit and its target, and go on there.
fn passed_blocks(listing: &Listing) -> Set<Block> {
    let (blocks, mut found) = (&listing.function.blocks, Set::default());
    for &[test, passed, next] in listing.order.array_windows() {
        let tests_a_bit =
            matches!(blocks[test].exit, Exit::Branch { condition, .. } if !matches!(condition, Condition::Flag { .. }));
        let ways = blocks[test].exit.successors();
        if tests_a_bit && ways.contains(&passed) && ways.contains(&next) && blocks[passed].exit == Exit::Jump(next) {
            found.insert(passed);
        }
    }
    found
}

/// Whether a return address on top of the stack could be in its way.
fn minds_the_stack(instr: &MachineInstr) -> bool {
    match instr.code {
        Code::Real(Instruction { opcode, operands }, _) => matches!(
            (opcode, operands),
            (Opcode::Push | Opcode::Pop, _) | (Opcode::In, [_, SPL | SPH]) | (Opcode::Out, [SPL | SPH, _])
        ),
        _ => true,
    }
}

impl<'a> Program<'a> {
    fn new(listings: impl Iterator<Item = (Symbol, &'a mut Listing, bool)>, prices: &'a Prices<'a>) -> Self {
        let (mut places, mut functions, mut end) = (Vec::new(), FxHashMap::default(), 0);
        for (index, (symbol, listing, may_share)) in listings.enumerate() {
            functions.insert(symbol, end);
            let mut addresses: Table<Block, Option<u32>> = Table::filled(listing.function.blocks.len(), None);
            for &block in &listing.order {
                addresses[block] = Some(end).filter(|_| may_share);
                end += cost_of(&listing.function.blocks[block].instrs, prices).words as u32 + 1;
            }
            let joins = joins_of(&listing.function);
            let calls = |block: &MachineBasicBlock| block.instrs.iter().any(|it| matches!(it.code, Code::Call { .. }));
            let is_in_leaf = !listing.function.blocks.values().any(calls);
            let passed = passed_blocks(listing);
            let blocks = listing.function.blocks.keys().zip(listing.function.blocks.values_mut());
            places.extend(blocks.filter_map(|(key, block)| {
                let (joins, is_passed, address) = (joins[key], passed.contains(key), addresses[key]?);
                Some(Place { block, numbers: Vec::new(), joins, listing: index, is_in_leaf, is_passed, address })
            }));
        }
        places.sort_by_key(|place| place.address);
        let mut known: FxHashMap<Key, u32> = FxHashMap::default();
        let mut number = |key| {
            let next = known.len() as u32;
            *known.entry(key).or_insert(next)
        };
        let numbers: Vec<_> =
            places.iter().map(|place| keys(place.block).map(|key| key.map(&mut number)).collect()).collect();
        places.iter_mut().zip(numbers).for_each(|(place, numbers)| place.numbers = numbers);
        Self { places, functions, end, prices }
    }

    /// Every repeated run, by its length and its sites. Those of each length come from those that are one shorter.
    fn candidates(&self) -> Vec<(usize, Vec<Site>)> {
        let sites =
            self.places.iter().enumerate().flat_map(|(at, it)| (0..it.numbers.len()).map(move |start| (at, start)));
        let (mut groups, mut found) = (vec![sites.collect::<Vec<Site>>()], Vec::new());
        for length in 1..=LONGEST_RUN {
            let last = |&(place, start): &Site| self.places[place].numbers.get(start + length - 1).copied().flatten();
            for mut group in std::mem::take(&mut groups) {
                group.retain(|site| last(site).is_some());
                group.sort_by_key(last);
                let alike = group.chunk_by(|a, b| last(a) == last(b)).filter(|alike| alike.len() > 1);
                groups.extend(alike.map(<[Site]>::to_vec));
            }
            found.extend(
                groups.iter().filter(|sites| length > 1 || self.is_call(sites[0])).map(|sites| (length, sites.clone())),
            );
        }
        found
    }

    /// Whether a site gives up its block's exit to the routine: as part of the run, or as a return right after it.
    fn jumps_to(&self, body: &MachineBasicBlock, (place, start): Site, length: usize) -> bool {
        let Place { block, numbers, .. } = &self.places[place];
        let is_last = start + length == block.instrs.len() && matches!(block.exit, Exit::Return(_));
        let is_plain = || matches!(body.exit, Exit::Return(_)) && !body.instrs.iter().any(minds_the_stack);
        start + length == numbers.len() || (is_last && is_plain())
    }

    fn is_call(&self, (place, at): Site) -> bool {
        matches!(self.places[place].block.instrs.get(at), Some(MachineInstr { code: Code::Call { .. }, .. }))
    }

    /// What a call or a jump between two addresses costs, once the linker has shortened it where it can.
    fn way(&self, from: u32, to: u32, is_jump: bool) -> Cost {
        let is_near = from.abs_diff(to) < NEAR || !self.prices.has(Opcode::Call);
        let [short, long] = if is_jump { [Opcode::Rjmp, Opcode::Jmp] } else { [Opcode::Rcall, Opcode::Call] };
        self.prices.opcode(if is_near { short } else { long })
    }

    /// What it costs to leave by a routine's exit, from an address.
    fn leaving(&self, exit: &Exit, from: u32, is_jump: bool) -> Cost {
        match *exit {
            Exit::TailCall(Callee::Direct(callee), ..) => {
                self.way(from, self.functions.get(&callee).copied().unwrap_or(self.end + LIBRARY_DEPTH), is_jump)
            }
            Exit::TailCall(..) => self.way(from, from, is_jump),
            _ if is_jump => self.prices.opcode(Opcode::Ret),
            _ => Cost::default(),
        }
    }

    /// The site in the middle of the stretch within one routine's reach that has the most.
    fn centre(&self, sites: &[Site]) -> Option<Site> {
        let address = |site: &Site| self.places[site.0].address;
        let crowd = |site: &&Site| {
            let before = sites.partition_point(|other| address(other) + NEAR <= address(site));
            sites.partition_point(|other| address(other) < address(site) + NEAR) - before
        };
        let most = sites.iter().map(|site| crowd(&site)).max()?;
        let best: Vec<&Site> = sites.iter().filter(|site| crowd(site) == most).collect();
        Some(*best[best.len() / 2])
    }

    fn is_free(&self, (place, start): Site, length: usize) -> bool {
        let (Place { block, numbers, joins: [is_entered, is_left], .. }, end) = (&self.places[place], start + length);
        let first_row = || block.instrs.iter().position(|instr| instr.adjacency != Adjacency::Free);
        let is_joined = (*is_entered && Some(start) <= first_row()) || (*is_left && end == block.instrs.len());
        block.may_part_at(start)
            && block.may_part_at(end)
            && !is_joined
            && numbers[start..end].iter().all(Option::is_some)
    }

    fn offer(&self, length: usize, sites: &[Site]) -> Option<Offer> {
        let mut free: Vec<Site> = sites.iter().copied().filter(|&site| self.is_free(site, length)).collect();
        free.dedup_by(|later, earlier| later.0 == earlier.0 && later.1 < earlier.1 + length);
        let (prices, (middle, start)) = (self.prices, self.centre(&free)?);
        let home = &self.places[middle];
        let (mut body, inline) = self.body_for(home.block, start..start + length)?;
        let own = cost_of(&body.instrs, prices) + self.leaving(&body.exit, home.address, true);
        let saving = |&(place, start): &Site| {
            let Place { ref block, address, is_passed, .. } = self.places[place];
            let (weight, is_jump) = (prices.weight(block.frequency), self.jumps_to(&body, (place, start), length));
            let jump_over = if is_passed && length == block.instrs.len() { weight.word } else { 0.0 };
            let spared = weight.of(inline + self.leaving(&body.exit, address, is_jump)) + jump_over;
            spared - weight.of(self.way(address, home.address, is_jump)) - weight.cycle * own.cycles
        };
        free.retain(|site| saving(site) > 0.0);
        let deepens = free.iter().any(|&site| self.places[site.0].is_in_leaf && !self.jumps_to(&body, site, length));
        let stack = if deepens { WORDS_PER_BYTE * prices.target.device.pc_width().bytes() as f32 } else { 0.0 };
        let gain = free.iter().map(saving).sum::<f32>() - (own.words + stack) * prices.weight(0.0).word;
        body.frequency = free.iter().map(|site| self.places[site.0].block.frequency).sum();
        (gain > 0.0).then_some(Offer { gain, sites: free, body, after: home.listing })
    }

    /// The routine for a run, if there can be one, and what the run costs where it stands, but for a last call or exit.
    fn body_for(&self, block: &MachineBasicBlock, run: Range<usize>) -> Option<(MachineBasicBlock, Cost)> {
        let returns = Exit::Return(Default::default());
        let (before, last) = (&block.instrs[run.start..run.end - 1], block.instrs.get(run.end - 1));
        let goes_on = |exit: Exit| (!before.iter().any(minds_the_stack)).then(|| (before.to_vec(), exit, before));
        let (mut instrs, exit, inline) = match (last.map(|last| &last.code), &block.exit) {
            (None, Exit::Return(_)) => (before.to_vec(), returns, before),
            (None, tail_call) => goes_on(tail_call.clone())?,
            (Some(&Code::Call { callee, reads, writes }), _) => goes_on(Exit::TailCall(callee, reads, writes))?,
            _ => (self.called_form(&block.instrs[run.clone()])?, returns, &block.instrs[run]),
        };
        // A routine belongs to no one line of the source.
        instrs.iter_mut().for_each(|instr| (instr.location, instr.labels) = Default::default());
        Some((MachineBasicBlock { instrs, exit, ..Default::default() }, cost_of(inline, self.prices)))
    }

    /// The instructions that do a run's work with a return address on the stack.
    fn called_form(&self, run: &[MachineInstr]) -> Option<Vec<MachineInstr>> {
        if !run.iter().any(minds_the_stack) {
            return Some(run.to_vec());
        }
        let are_all = |opcode| {
            run.iter().all(|instr| instr.plain().is_some_and(|saved| saved.opcode == opcode && saved.operands[0] > 1))
        };
        let device = &self.prices.target.device;
        let is_uniform = (are_all(Opcode::Push) || are_all(Opcode::Pop)) && run.len() >= SHORTEST_SAVE;
        (is_uniform && device.pc_width() == PcWidth::Bits16 && !device.reduced).then_some(())?;
        let made = |instruction| MachineInstr::new(Code::from(instruction), run[0].location);
        let aside = [real(Opcode::Pop, 0, 0), real(Opcode::Pop, 1, 0)].map(made);
        let back = [real(Opcode::Push, 1, 0), real(Opcode::Push, 0, 0), real(Opcode::Eor, 1, 1)].map(made);
        Some([&aside, run, &back].concat())
    }
}
