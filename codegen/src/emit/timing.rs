//! The cycles of a laid-out function's instructions, and of each way out of its blocks.

use avrtakt_hw_models::{ANYWHERE, Cycles, Instruction, Opcode, Outcome};

use super::Listing;
use super::relax::{Item, Reach};
use crate::Target;
use crate::allocated::{Code, Condition, Exit, Linked};
use crate::entity::Table;
use crate::ir::{Definition, Module};
use crate::machine_ssa::{Base, Block, Callee};

/// How a block ends.
#[derive(Clone, Default)]
pub(crate) struct Ending {
    /// Where each way out leads, if within the function, and the cycles of the branches and jumps on it.
    pub(crate) ways: Vec<(Option<Block>, Cycles)>,
    pub(crate) words: u32,
}

/// The range over those of the forms that the target has: the linker picks among the forms of a call or a long jump.
fn either(opcodes: &[Opcode], outcome: Outcome, target: &Target) -> Cycles {
    let present = opcodes.iter().filter(|&&opcode| target.has(opcode));
    let price = |&opcode| target.costs.cost(&target.device, Instruction::new(opcode, [0, 0]), &[outcome], ANYWHERE);
    present.filter_map(price).reduce(Cycles::hull).unwrap_or_default()
}

fn indirect(plain: Opcode, extended: Opcode, target: &Target) -> Cycles {
    either(&[if target.has(extended) { extended } else { plain }], Outcome::Next, target)
}

/// Each real instruction that some code stands for, or `None` for a call or assembly text, with its cycles.
pub(crate) fn instructions(code: &Code, module: &Module, target: &Target) -> Vec<(Option<Instruction>, Cycles)> {
    let price = |it| target.costs.cost(&target.device, it, &[Outcome::Next], ANYWHERE).unwrap_or_default();
    let priced = |instruction| (Some(instruction), price(instruction));
    match code {
        &Code::Real(instruction, Some(Linked::Address(address))) => {
            let is_constant =
                |symbol| matches!(&module.symbols[symbol].definition, Definition::Data(data) if data.constant);
            let mut placed = instruction;
            placed.operands[usize::from(instruction.opcode.is_load())] = match (address.base, target.rodata_in_flash())
            {
                (Base::None, _) => address.offset,
                (Base::Symbol(symbol), Some(window)) if is_constant(symbol) => window as i32,
                _ => target.device.ram.start as i32,
            };
            vec![(Some(instruction), price(placed))]
        }
        // It counts with its block's ending.
        &Code::Real(skip, _) if skip.opcode == Opcode::Cpse => vec![(Some(skip), Cycles::default())],
        Code::Real(instruction, _) => vec![priced(*instruction)],
        Code::Sequence(code) => code.iter().copied().map(priced).collect(),
        Code::Call { callee: Callee::Indirect, .. } => vec![(None, indirect(Opcode::Icall, Opcode::Eicall, target))],
        Code::Call { .. } => vec![(None, either(&[Opcode::Call, Opcode::Rcall], Outcome::Next, target))],
        Code::Assembly { text, .. } if text.trim().is_empty() => vec![(None, Cycles::default())],
        _ => vec![(None, Cycles { least: 0, most: u64::MAX })],
    }
}

impl Listing {
    pub(crate) fn endings(&self, target: &Target) -> Table<Block, Ending> {
        let mut endings = Table::filled(self.function.blocks.len(), Ending::default());
        let tails = self.items.split(|item| matches!(item, Item::Start(_))).skip(1);
        for (index, (&block, items)) in self.order.iter().zip(tails).enumerate() {
            let items: Vec<&Item> = items.iter().filter(|item| !matches!(item, Item::Body(..))).collect();
            let words = items.iter().map(|item| item.words()).sum();
            endings[block] = Ending { ways: self.ways(index, &items, target), words };
        }
        endings
    }

    fn ways(&self, index: usize, items: &[&Item], target: &Target) -> Vec<(Option<Block>, Cycles)> {
        let price = |opcodes: &[Opcode]| either(opcodes, Outcome::Next, target);
        let test = |condition: Condition, outcome| either(&[condition.instruction().opcode], outcome, target);
        let (near, far) = (price(&[Opcode::Rjmp]), price(&[Opcode::Rjmp, Opcode::Jmp]));
        let through_z = indirect(Opcode::Ijmp, Opcode::Eijmp, target);
        let exit = &self.function.blocks[self.order[index]].exit;
        match exit {
            Exit::Unreachable => return Vec::new(),
            Exit::Return(_) => {
                let is_handler = matches!(items, [Item::Text(text, _)] if text == "reti");
                return vec![(None, price(&[if is_handler { Opcode::Reti } else { Opcode::Ret }]))];
            }
            Exit::TailCall(callee, ..) => {
                return vec![(None, if *callee == Callee::Indirect { through_z } else { far })];
            }
            Exit::Indirect { targets, .. } => {
                let entry = match items.last() {
                    Some(Item::Table { is_far: true, .. }) => near + far,
                    Some(Item::Table { .. }) => near,
                    _ => Cycles::default(),
                };
                return targets.iter().map(|&to| (Some(to), through_z + entry)).collect();
            }
            Exit::Jump(_) | Exit::Branch { .. } => {}
        }
        let (mut ways, mut passed, mut items) = (Vec::new(), Cycles::default(), items);
        let skip_of_next = |opcode: Opcode| {
            let skip = |words| either(&[opcode], Outcome::skip(words), target);
            match self.function.blocks[self.order[index + 1]].instrs[0].code {
                Code::Real(skipped, _) => skip(skipped.words()),
                Code::Call { callee: Callee::Direct(_), .. } if target.has(Opcode::Call) => skip(1).hull(skip(2)),
                _ => skip(1),
            }
        };
        let last = self.function.blocks[self.order[index]].instrs.last().and_then(|instr| instr.plain());
        if last.is_some_and(|last| last.opcode == Opcode::Cpse) {
            let skip = |words| either(&[Opcode::Cpse], Outcome::skip(words), target);
            if let [&Item::Transfer { target: to, reach, .. }, ref rest @ ..] = *items {
                let (jump, words) = if reach == Reach::Absolute { (far, 2) } else { (near, 1) };
                ways.push((Some(to), price(&[Opcode::Cpse]) + jump));
                (passed, items) = (skip(words), rest);
            } else {
                ways.push((Some(self.order[index + 2]), skip_of_next(Opcode::Cpse)));
                passed = price(&[Opcode::Cpse]);
            }
        }
        for item in items {
            let (to, leaving, passing) = match (*item, exit) {
                (&Item::Transfer { condition, target: to, reach }, _) => {
                    let (jump, words) = if reach == Reach::Absolute { (far, 2) } else { (near, 1) };
                    let Some(condition) = condition else {
                        ways.push((Some(to), passed + jump));
                        return ways;
                    };
                    let over =
                        if matches!(condition, Condition::Flag { .. }) { Outcome::Taken } else { Outcome::skip(words) };
                    match reach {
                        Reach::Branch => (to, test(condition, Outcome::Taken), test(condition, Outcome::Next)),
                        _ => (to, test(condition.negated(), Outcome::Next) + jump, test(condition.negated(), over)),
                    }
                }
                // A skip over the next block's only instruction.
                (_, &Exit::Branch { condition, taken, .. }) => {
                    let to = self.order[index + 2];
                    let condition = if to == taken { condition } else { condition.negated() };
                    (to, skip_of_next(condition.instruction().opcode), test(condition, Outcome::Next))
                }
                _ => continue,
            };
            ways.push((Some(to), passed + leaving));
            passed = passed + passing;
        }
        ways.push((self.order.get(index + 1).copied(), passed));
        ways
    }
}
