//! Inline assembly: settles a register or a text for each operand, and fills in the template.

use std::fmt::Write;

use avrtakt_hw_models::RegSet;

use super::call::{Input, inputs_from};
use super::{Bytes, Selector};
use crate::Error;
use crate::abi::{MULTIPLIER, UPPER, X, Y, Z, set_of};
use crate::entity::Entity;
use crate::ir::{self, AsmOperand, InlineAsm, Value};
use crate::mir::{Action, Address, Base};
use crate::names::{Names, symbol_name, with_offset};

#[derive(Clone, Copy)]
enum Placed {
    /// The lowest register.
    Register(u8),
    /// Memory behind this pointer.
    Memory(u8),
    Number(i128),
    Address(Address),
}

/// An operand that needs registers.
struct Request {
    index: usize,
    class: RegSet,
    size: usize,
    is_read: bool,
    is_written: bool,
}

/// The first registers to try: those that no function has to save, the pointers last.
const PREFERENCE: [u8; 32] = [
    24, 25, 22, 23, 20, 21, 18, 19, 26, 27, 30, 31, 16, 17, 14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 28, 29, 0,
    1,
];

/// The registers that a constraint allows.
fn class_of(constraint: &str) -> RegSet {
    if let Some(name) = constraint.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        let first = match name.to_ascii_lowercase().as_str() {
            "x" => Some(X),
            "y" => Some(Y),
            "z" => Some(Z),
            // A pair is spelt `r25r24`.
            name => name.rsplit('r').next().and_then(|number| number.parse().ok()).filter(|&number| number < 32),
        };
        return first.map_or(RegSet::NONE, RegSet::one);
    }
    let letter = |letter| match letter {
        'r' | 'g' | 'X' => RegSet(!3),
        'd' => UPPER,
        'a' => MULTIPLIER,
        'l' => !UPPER & RegSet(!3),
        'w' => set_of([24, X, Y, Z]),
        'e' => set_of([X, Y, Z]),
        'b' => set_of([Y, Z]),
        'x' => RegSet::one(X),
        'y' => RegSet::one(Y),
        'z' => RegSet::one(Z),
        _ => RegSet::NONE,
    };
    constraint.chars().map(letter).fold(RegSet::NONE, |all, class| all | class)
}

fn span(first: u8, size: usize) -> RegSet {
    RegSet((((1u64 << size.min(32)) - 1) << first) as u32)
}

impl Selector<'_> {
    pub(super) fn select_assembly(&mut self, value: Value, asm: &InlineAsm) -> Result<Bytes, Error> {
        let mut args = self.function.insts[value].args.iter().copied();
        let args: Vec<Option<Value>> = asm
            .operands
            .iter()
            .map(|operand| (!matches!(operand, AsmOperand::Output { .. })).then(|| args.next())?)
            .collect();
        let (placed, taken) = self.place_operands(asm, &args)?;

        // Y may be the frame pointer, so it is saved here and its operands travel in another pair.
        let free_pair = PREFERENCE
            .into_iter()
            .step_by(2)
            .find(|&pair| (self.context.abi.allocatable & !taken).contains(RegSet::pair(pair)));
        let borrows_y = taken.intersects(RegSet::pair(Y)) && !self.function.attributes.naked;
        let stand_in = if borrows_y {
            free_pair.ok_or_else(|| self.error("this assembly needs more registers than there are"))?
        } else {
            Y
        };
        let outside = |register: u8| if register & !1 == Y { stand_in + (register & 1) } else { register };

        let (mut inputs, mut outputs): (Vec<Input>, Vec<u8>) = (Vec::new(), Vec::new());
        for ((operand, arg), place) in asm.operands.iter().zip(args).zip(&placed) {
            let (Placed::Register(first) | Placed::Memory(first)) = *place else { continue };
            if let AsmOperand::Output { width, .. } = operand {
                outputs.extend((first..).take(*width as usize / 8).map(outside));
            } else if let Some(arg) = arg {
                inputs.extend(inputs_from(first, &self.read(arg)).map(|(register, byte)| (outside(register), byte)));
            }
        }
        let mut text = self.fill_template(value, &asm.template, &placed)?;
        let mut clobbers = taken & self.context.abi.allocatable & !RegSet::pair(Y);
        if borrows_y {
            let (low, high) = (stand_in, stand_in + 1);
            text = format!(
                "push r28\npush r29\nmov r28, r{low}\nmov r29, r{high}\n{text}\nmov r{low}, r28\nmov r{high}, r29\npop r29\npop r28"
            );
            clobbers |= RegSet::pair(stand_in);
        }
        clobbers |= RegSet::one(self.context.abi.scratch);
        Ok(self.fixed(Action::Assembly(text), &inputs, &outputs, clobbers, asm.has_effects))
    }

    /// Each operand's place, and all the registers that the statement takes.
    fn place_operands(&self, asm: &InlineAsm, args: &[Option<Value>]) -> Result<(Vec<Placed>, RegSet), Error> {
        let mut placed = vec![Placed::Number(0); asm.operands.len()];
        let mut requests = Vec::new();
        for (index, operand) in asm.operands.iter().enumerate() {
            let mut request =
                |class, size, is_read, is_written| requests.push(Request { index, class, size, is_read, is_written });
            match (operand, args[index]) {
                (AsmOperand::Output { constraint, width, early_clobber }, _) => {
                    let is_tied = asm.operands.contains(&AsmOperand::Tied(index));
                    request(class_of(constraint), *width as usize / 8, *early_clobber || is_tied, true);
                }
                (AsmOperand::Input { constraint }, Some(arg)) => {
                    match self.as_immediate(&asm.template, index, constraint, arg) {
                        Some(immediate) => placed[index] = immediate,
                        None if class_of(constraint).is_empty() => {
                            return Err(self.error(format!(
                                "operand {index} of this assembly does not satisfy the constraint `{constraint}`"
                            )));
                        }
                        None => request(class_of(constraint), self.size(arg), true, false),
                    }
                }
                (AsmOperand::Memory, Some(arg)) => match self.as_address(arg) {
                    Some(address) => placed[index] = Placed::Address(address),
                    None => request(set_of([X, Y, Z]), 2, true, false),
                },
                _ => {}
            }
        }
        requests.sort_by_key(|request| (request.class.0.count_ones(), usize::MAX - request.size));
        let (mut read, mut written) = (RegSet(asm.clobbers), RegSet(asm.clobbers));
        for request in requests {
            let first_outside = |busy: RegSet| {
                PREFERENCE.into_iter().find(|&first| {
                    let is_aligned = request.size == 1 || first % 2 == 0 || request.class.0.is_power_of_two();
                    request.class.contains(RegSet::one(first))
                        && is_aligned
                        && usize::from(first) + request.size <= 32
                        && (self.context.abi.allocatable & !busy).contains(span(first, request.size))
                })
            };
            let conflicts = if request.is_read { read } else { RegSet::NONE }
                | if request.is_written { written } else { RegSet::NONE };
            let first = first_outside(read | written).or_else(|| first_outside(conflicts));
            let first = first.ok_or_else(|| {
                self.error(format!("no register is left for operand {} of this assembly", request.index))
            })?;
            let registers = span(first, request.size);
            read |= if request.is_read { registers } else { RegSet::NONE };
            written |= if request.is_written { registers } else { RegSet::NONE };
            let is_memory = asm.operands[request.index] == AsmOperand::Memory;
            placed[request.index] = if is_memory { Placed::Memory(first) } else { Placed::Register(first) };
        }
        for (index, operand) in asm.operands.iter().enumerate() {
            if let AsmOperand::Tied(output) = *operand {
                placed[index] = placed[output];
            }
        }
        Ok((placed, read | written))
    }

    fn as_immediate(&self, template: &str, index: usize, constraint: &str, arg: Value) -> Option<Placed> {
        let allows =
            |letters: &str| !constraint.starts_with('{') && constraint.contains(|letter| letters.contains(letter));
        if let Some(number) = self.function.as_constant(arg) {
            let unsigned = allows("IM") && self.function.width(arg) == 8;
            let number = if unsigned { number as i128 } else { ir::signed(number, self.function.width(arg)) };
            return allows("inpgXIJKLMNOPRG").then_some(Placed::Number(number));
        }
        // avr-libc's `pgm_get_far_address` asks for a symbol in a way that reaches the IR as a register constraint.
        let is_named = allows("ispgX") || template.contains(&format!("8(${index})"));
        self.as_address(arg).filter(|_| is_named).map(Placed::Address)
    }

    fn fill_template(&self, value: Value, template: &str, placed: &[Placed]) -> Result<String, Error> {
        let mut text = String::new();
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('$') {
            text.push_str(before);
            let digits = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
            let reference;
            (reference, rest) = match after.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
                Some(braced) => braced,
                None if after.starts_with('$') => after.split_at(1),
                None => after.split_at(digits),
            };
            let (number, modifier) = reference.split_once(':').unwrap_or((reference, ""));
            let operand = number.parse().ok().and_then(|index: usize| placed.get(index));
            match operand.and_then(|&place| self.operand_text(place, modifier)) {
                Some(operand) => text.push_str(&operand),
                None if reference == "$" => text.push('$'),
                None if reference == ":uid" => {
                    _ = write!(text, "{}{:07}", self.context.symbol.index() + 1, value.index())
                }
                None => {
                    return Err(self.error(format!(
                        "`${{{reference}}}` in this assembly names no operand that can be written so"
                    )));
                }
            }
        }
        Ok(text + rest)
    }

    fn operand_text(&self, place: Placed, modifier: &str) -> Option<String> {
        let (module, device) = (self.context.module, &self.prices.target.device);
        let names = Names { module, device, function: self.context.symbol };
        let pointer = |first: u8| {
            [(X, "X"), (Y, "Y"), (Z, "Z")].iter().find(|name| name.0 == first).map(|name| name.1.to_owned())
        };
        Some(match (place, modifier.as_bytes()) {
            (Placed::Register(first), []) => format!("r{first}"),
            (Placed::Register(first), [letter @ b'A'..=b'H']) => format!("r{}", first + (letter - b'A')),
            (Placed::Register(first), b"a") | (Placed::Memory(first), [] | b"a" | b"A") => pointer(first)?,
            (Placed::Number(number), [] | b"c" | b"x" | b"a") => number.to_string(),
            (Placed::Number(number), b"n") => number.wrapping_neg().to_string(),
            (Placed::Number(number), b"i") => (number - i128::from(device.io_offset())).to_string(),
            (Placed::Number(number), [letter @ b'A'..=b'H']) => ((number >> (8 * (letter - b'A'))) & 0xff).to_string(),
            (Placed::Address(Address { base: Base::Symbol(symbol), offset }), b"x" | b"c") => {
                with_offset(&symbol_name(module, symbol), offset.into())
            }
            (Placed::Address(address), []) => names.address(address),
            (Placed::Address(address), [letter @ b'A'..=b'H']) => names.address(address.plus(i32::from(letter - b'A'))),
            _ => return None,
        })
    }
}
