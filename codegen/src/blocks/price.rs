//! Prices a block from its bytes.

use std::ops::Range;

use avrtakt_hw_models::{Access, Device, Flow, Instruction, Memory, Opcode, OperandKind, Outcome};

use super::{Block, Cycles, Exit, PricedInstruction};
use crate::Target;

/// The instruction at a byte address.
pub(super) fn decode(flash: &[u8], address: u32, device: &Device) -> Option<Instruction> {
    let word = |at: usize| Some(u16::from_le_bytes(*flash.get(at..)?.first_chunk()?));
    device.decode(word(address as usize)?, word(address as usize + 2).unwrap_or(0))
}

/// The byte address that a branch, jump or call leads to.
pub(super) fn destination(instruction: Instruction, address: u32, device: &Device) -> Option<u32> {
    let words = i64::from(device.flash_size.next_power_of_two() / 2).max(1);
    Some(2 * instruction.target(address / 2)?.rem_euclid(words) as u32)
}

/// The words that a skip ending at `end` passes over.
pub(super) fn skipped_words(flash: &[u8], end: u32, device: &Device) -> u32 {
    decode(flash, end, device).map_or(1, Instruction::words)
}

/// A nameless block of the instructions in `range`.
pub(super) fn block(flash: &[u8], range: Range<u32>, target: &Target) -> Block {
    let device = &target.device;
    let (mut instructions, mut exits) = (Vec::new(), Vec::new());
    let mut total = Cycles::default();
    let mut address = range.start;
    while address < range.end
        && let Some(instruction) = decode(flash, address, device)
    {
        let next = address + 2 * instruction.words();
        let after_des = (address.checked_sub(2).and_then(|before| decode(flash, before, device)))
            .is_some_and(|before| before.opcode == Opcode::Des && instruction.opcode == Opcode::Des);
        let cycles = match (after_des, address == range.start) {
            (false, _) => untaken(instruction, target),
            (true, false) => spread([price(instruction, Outcome::AfterDes, target)]),
            (true, true) => {
                spread([Outcome::Next, Outcome::AfterDes].map(|outcome| price(instruction, outcome, target)))
            }
        };
        let (taken, to) = match instruction.opcode.flow() {
            Flow::Branch => {
                let taken = spread([price(instruction, Outcome::Taken, target)]);
                (Some((taken, destination(instruction, address, device))), Some(next))
            }
            Flow::Skip => {
                let words = skipped_words(flash, next, device);
                let cycles = price(instruction, Outcome::skip(words), target);
                let taken = spread([cycles.or_else(|| price(instruction, Outcome::SkipOne, target))]);
                (Some((taken, Some(next + 2 * words))), Some(next))
            }
            Flow::Jump => (None, destination(instruction, address, device)),
            Flow::IndirectJump | Flow::Return => (None, None),
            Flow::Next | Flow::Call | Flow::IndirectCall => (None, Some(next)),
        };
        exits.clear();
        exits.push(Exit { taken: false, to, cycles: total + cycles });
        exits.extend(taken.map(|(cycles, to)| Exit { taken: true, to, cycles: total + cycles }));
        let form = instruction.form(Outcome::Next, device.pc_width());
        let opcode = if taken.is_some() { instruction.mnemonic() } else { form.name() }.to_owned();
        instructions.push(PricedInstruction { address, opcode, cycles, taken: taken.map(|(cycles, _)| cycles) });
        total = total + cycles;
        address = next;
    }
    let Range { start, end } = range;
    Block { function: String::new(), name: String::new(), ir_block: None, start, end, exits, instructions }
}

fn price(instruction: Instruction, outcome: Outcome, target: &Target) -> Option<u32> {
    target.costs.price(instruction, outcome, target.device.pc_width())
}

/// The price of an instruction that does not branch, over all the memories that it may reach.
pub(crate) fn untaken(instruction: Instruction, target: &Target) -> Cycles {
    let device = &target.device;
    if Access::of(instruction.opcode).is_none() {
        return spread([price(instruction, Outcome::Next, target)]);
    }
    let mut operands = instruction.opcode.operands().iter().zip(instruction.operands);
    let direct = operands.find(|(operand, _)| matches!(operand.kind, OperandKind::Data16 | OperandKind::Data7));
    let known = direct.and_then(|(_, address)| device.memory_at(address as u32));
    let maps_flash = device.mapped_flash.is_some() || device.mapped_eeprom().is_some();
    let reachable = |&memory: &Memory| known.map_or(memory != Memory::Flash || maps_flash, |known| known == memory);
    let price = |memory| target.costs.price_reaching(instruction, memory, device.pc_width());
    spread(Memory::ALL.into_iter().filter(reachable).map(price))
}

/// The range that holds all of `prices`.
pub(crate) fn spread(prices: impl IntoIterator<Item = Option<u32>>) -> Cycles {
    let each = prices.into_iter().flatten().map(|cycles| Cycles { least: cycles.into(), most: cycles.into() });
    each.reduce(|a, b| Cycles { least: a.least.min(b.least), most: a.most.max(b.most) }).unwrap_or_default()
}
