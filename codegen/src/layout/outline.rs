//! Outlining, for `-Os`: a run of instructions that the program repeats becomes one routine and a call at each place.
//!
//! Runs of pushes and of pops are shared too, by a routine that sets its return address aside meanwhile. It runs after
//! branch relaxation and only ever shortens a block, so every branch still reaches. A routine takes in a row whole or
//! not at all.

use std::ops::Range;

use avrtakt_hw_models::{Flow, Instruction, Opcode, PcWidth};
use rustc_hash::FxHashMap;

use crate::abi::{SPH, SPL};
use crate::entity::Table;
use crate::ir::{Location, Symbol};
use crate::machine::liveness::State;
use crate::machine::{Adjacency, Code, Exit, Linked, MachineBasicBlock, MachineFunction, MachineInstr};
use crate::mir::{Base, Block, Callee, Imm};
use crate::prices::{Cost, Prices};
use crate::sequences::real;

/// The lengths of the runs that are looked for.
const LENGTHS: [usize; 16] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 24, 32, 48];
/// Fewer pushes or pops than this may be part of a copy, while r0 and r1 are in use.
const SHORTEST_SAVE: usize = 4;

/// A block's index, and a position in it.
type Site = (usize, usize);

/// The blocks of all functions, with equal instructions numbered alike. Those that cannot move have no number.
struct Program<'a> {
    blocks: Vec<&'a mut MachineBasicBlock>,
    /// For each block, whether a row runs on into its start, and out of its end.
    joins: Vec<[bool; 2]>,
    numbers: Vec<Vec<Option<u32>>>,
    prices: &'a Prices<'a>,
}

/// Gives the new routines, each under a symbol from `new_symbol`.
pub(crate) fn outline<'a>(
    functions: impl Iterator<Item = &'a mut MachineFunction>,
    prices: &'a Prices<'a>,
    mut new_symbol: impl FnMut() -> Symbol,
) -> Vec<(Symbol, MachineFunction)> {
    let (mut blocks, mut joins) = (Vec::new(), Vec::new());
    for function in functions {
        joins.extend(joins_of(function));
        blocks.extend(function.blocks.values_mut());
    }
    let mut known: FxHashMap<&Code, u32> = FxHashMap::default();
    let mut number = |code| {
        let next = known.len() as u32;
        can_move(code).then(|| *known.entry(code).or_insert(next))
    };
    let numbers = blocks.iter().map(|block| block.instrs.iter().map(|instr| number(&instr.code)).collect()).collect();
    let mut program = Program { blocks, joins, numbers, prices };

    let mut routines = Vec::new();
    let mut calls: Vec<(Site, usize, Symbol)> = Vec::new();
    for (length, sites) in program.candidates() {
        let Some((_, sites, mut instrs)) = program.evaluate(length, &sites) else { continue };
        // A routine belongs to no one line of the source.
        instrs.iter_mut().for_each(|instr| instr.location = Location::default());
        let symbol = new_symbol();
        let frequency = sites.iter().map(|site| program.blocks[site.0].frequency).sum();
        let body =
            MachineBasicBlock { frequency, instrs, exit: Exit::Return(Default::default()), ..Default::default() };
        routines.push((symbol, MachineFunction { blocks: [body].into_iter().collect() }));
        for (block, start) in sites {
            program.numbers[block][start..start + length].fill(None);
            calls.push(((block, start), length, symbol));
        }
    }
    calls.sort();
    for ((block, start), length, symbol) in calls.into_iter().rev() {
        let instrs = &mut program.blocks[block].instrs;
        let all = |of: fn(&Code) -> State| {
            instrs[start..start + length].iter().fold(State::default(), |all, instr| all | of(&instr.code)).registers
        };
        let call = Code::Call { callee: Callee::Direct(symbol), reads: all(Code::reads), writes: all(Code::writes) };
        let call = MachineInstr::new(call, instrs[start].location);
        instrs.splice(start..start + length, [call]);
    }
    routines
}

fn joins_of(function: &MachineFunction) -> Vec<[bool; 2]> {
    let mut joins: Table<Block, [bool; 2]> = Table::filled(function.blocks.len(), [false; 2]);
    for (from, data) in function.blocks.iter() {
        for to in data.exit.successors().into_iter().filter(|&to| function.row_spans(from, to)) {
            (joins[to][0], joins[from][1]) = (true, true);
        }
    }
    joins.values().copied().collect()
}

fn can_move(code: &Code) -> bool {
    match code {
        // These addresses are named within their function.
        Code::Real(_, Some(Linked::Address(address) | Linked::Immediate(Imm::Link { address, .. }))) => {
            matches!(address.base, Base::Symbol(_) | Base::None)
        }
        // A call moves the stack pointer.
        Code::Real(Instruction { opcode: Opcode::In, operands: [_, SPL | SPH] }, _)
        | Code::Real(Instruction { opcode: Opcode::Out, operands: [SPL | SPH, _] }, _) => false,
        Code::Real(instruction, _) => instruction.opcode.flow() == Flow::Next,
        _ => false,
    }
}

impl Program<'_> {
    fn spares_rows(&self, block: usize, run: Range<usize>) -> bool {
        let (data, [is_entered, is_left]) = (&self.blocks[block], self.joins[block]);
        let first_row = || data.instrs.iter().position(|instr| instr.adjacency != Adjacency::Free);
        let is_joined = (is_entered && Some(run.start) <= first_row()) || (is_left && run.end == data.instrs.len());
        data.may_part_at(run.start) && data.may_part_at(run.end) && !is_joined
    }

    /// The repeated runs, by length and sites, the most gainful first.
    fn candidates(&self) -> Vec<(usize, Vec<Site>)> {
        let mut runs: FxHashMap<&[Option<u32>], Vec<Site>> = FxHashMap::default();
        for (block, numbers) in self.numbers.iter().enumerate() {
            for (start, run) in LENGTHS.iter().flat_map(|&length| numbers.windows(length).enumerate()) {
                if run.iter().all(Option::is_some) && self.spares_rows(block, start..start + run.len()) {
                    runs.entry(run).or_default().push((block, start));
                }
            }
        }
        let repeated = runs.into_iter().filter(|(_, sites)| sites.len() > 1);
        let mut found: Vec<_> =
            repeated.filter_map(|(run, sites)| Some((self.evaluate(run.len(), &sites)?.0, run.len(), sites))).collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (a.1, &a.2).cmp(&(b.1, &b.2))));
        found.into_iter().map(|(_, length, sites)| (length, sites)).collect()
    }

    /// If a routine pays: its gain, the sites that are still free to call it, and its instructions.
    fn evaluate(&self, length: usize, sites: &[Site]) -> Option<(f32, Vec<Site>, Vec<MachineInstr>)> {
        let (prices, &(block, start)) = (self.prices, sites.first()?);
        let run = &self.blocks[block].instrs[start..start + length];
        let price = |instrs: &[MachineInstr]| instrs.iter().map(|instr| instr.code.cost(prices)).sum::<Cost>();
        let routine = self.routine_for(run)?;
        let (inline, called) = (price(run), price(&routine) + prices.opcode(Opcode::Ret));
        // The linker shortens the call where the routine is within reach.
        let call = prices.opcode(Opcode::Rcall);
        let mut gain = -called.words * prices.weight(0.0).word;
        let mut chosen: Vec<Site> = Vec::new();
        for &(block, start) in sites {
            let overlaps = chosen.last().is_some_and(|&(last, at)| last == block && at + length > start);
            let weight = prices.weight(self.blocks[block].frequency);
            let saved = weight.of(inline) - weight.of(call) - weight.cycle * called.cycles;
            if saved > 0.0 && !overlaps && self.numbers[block][start..start + length].iter().all(Option::is_some) {
                gain += saved;
                chosen.push((block, start));
            }
        }
        (gain > 0.0).then_some((gain, chosen, routine))
    }

    fn routine_for(&self, run: &[MachineInstr]) -> Option<Vec<MachineInstr>> {
        let count = |opcode| {
            run.iter()
                .filter_map(MachineInstr::plain)
                .filter(|saved| saved.opcode == opcode && saved.operands[0] > 1)
                .count()
        };
        let uses_stack = run
            .iter()
            .filter_map(MachineInstr::plain)
            .any(|instruction| matches!(instruction.opcode, Opcode::Push | Opcode::Pop));
        if !uses_stack {
            return Some(run.to_vec());
        }
        let device = &self.prices.target.device;
        let is_uniform = count(Opcode::Push).max(count(Opcode::Pop)) == run.len() && run.len() >= SHORTEST_SAVE;
        (is_uniform && device.pc_width() == PcWidth::Bits16 && !device.reduced).then_some(())?;
        let made = |instruction| MachineInstr::new(Code::from(instruction), run[0].location);
        let aside = [real(Opcode::Pop, 0, 0), real(Opcode::Pop, 1, 0)].map(made);
        let back = [real(Opcode::Push, 1, 0), real(Opcode::Push, 0, 0), real(Opcode::Eor, 1, 1)].map(made);
        Some([&aside, run, &back].concat())
    }
}
