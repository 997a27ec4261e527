//! Works out what the hardware must see of a generated program, and what may come between.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::program::*;
use super::trace::{Event, Expected, Gap};

struct Model<'a> {
    program: &'a Program,
    registers: FxHashMap<u16, u8>,
    /// The current function's variables, and their sizes.
    variables: Vec<(u32, usize)>,
    expected: Vec<Expected>,
}

pub fn expected(program: &Program) -> Vec<Expected> {
    let mut model = Model { program, registers: FxHashMap::default(), variables: Vec::new(), expected: Vec::new() };
    for &input in &program.runs {
        let result = model.call(program.functions.len() - 1, program.inputs[input] as u8);
        model.write(Gap::Any, program.part.address(Register::Pointed), result);
    }
    model.expected
}

fn cut(value: u32, size: usize) -> u32 {
    value & u32::MAX >> (32 - 8 * size)
}

impl Model<'_> {
    fn call(&mut self, function: usize, argument: u8) -> u8 {
        let function = &self.program.functions[function];
        let starts = [u32::from(argument)].into_iter().chain(self.program.inputs[1..].iter().copied());
        let variables = starts.zip(&function.variables).map(|(start, &size)| (cut(start, size), size)).collect();
        let callers = std::mem::replace(&mut self.variables, variables);
        let returned = self.run(&function.body).break_value();
        let bytes = std::mem::replace(&mut self.variables, callers).into_iter().flat_map(|held| held.0.to_le_bytes());
        returned.unwrap_or(bytes.fold(0, |digest, byte| digest ^ byte))
    }

    fn value(&self, byte: &Value) -> u8 {
        match byte {
            &Value::Constant(constant) => constant,
            &Value::Byte(variable, part) => self.variables[variable].0.to_le_bytes()[part],
            Value::Binary(operator, operands) => {
                let [a, b] = operands.each_ref().map(|operand| self.value(operand));
                match operator {
                    Operator::Add => a.wrapping_add(b),
                    Operator::Or => a | b,
                    Operator::Xor => a ^ b,
                    Operator::Multiply => a.wrapping_mul(b),
                    Operator::Shift => a << (b & 7),
                    Operator::Divide => a / (b | 1),
                }
            }
            Value::Choice(choice) => self.value(if self.holds(&choice.0) { &choice.1 } else { &choice.2 }),
        }
    }

    fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Bit(byte, bit) => self.value(byte) >> bit & 1 == 1,
            Condition::Below(a, b) => self.value(a) < self.value(b),
        }
    }

    fn add(&mut self, variable: usize, amount: u32) {
        let (value, size) = &mut self.variables[variable];
        *value = cut(value.wrapping_add(amount), *size);
    }

    fn expect(&mut self, gap: Gap, event: Event) {
        self.expected.push(Expected { gap, event });
    }

    fn read(&mut self, gap: Gap, address: u16) -> u8 {
        self.expect(gap, Event::Read(address));
        *self.registers.entry(address).or_default()
    }

    fn write(&mut self, gap: Gap, address: u16, value: u8) {
        self.expect(gap, Event::Write(address, value));
        self.registers.insert(address, value);
    }

    fn change_bit(&mut self, gap: Gap, address: u16, bit: u8, set: bool) {
        self.expect(gap, Event::Bit(address, bit, set));
        let register = self.registers.entry(address).or_default();
        *register = *register & !(1 << bit) | u8::from(set) << bit;
    }

    fn enable_interrupts(&mut self, gap: Gap, sleeps: bool) {
        self.expect(gap, Event::Sei);
        if sleeps {
            self.expect(Gap::Instructions(0), Event::Sleep);
        }
    }

    /// Breaks with what the function returns.
    fn run(&mut self, body: &[Statement]) -> ControlFlow<u8> {
        for statement in body {
            match *statement {
                Statement::Add(variable, other, ref byte) => {
                    self.add(variable, self.variables[other].0.wrapping_add(self.value(byte).into()))
                }
                Statement::Call(variable, callee, ref byte) => {
                    let result = self.call(callee, self.value(byte));
                    self.add(variable, result.into());
                }
                Statement::Row(ref row) => self.run_row(row),
                Statement::Unlock(address, key, ref byte) => {
                    self.write(Gap::Any, address, key);
                    self.write(Gap::Adjacent { delay: 0 }, address, self.value(byte));
                }
                Statement::Rewrite(register, [first, second]) => {
                    let address = self.program.part.address(register);
                    let old = self.read(Gap::Any, address);
                    self.write(Gap::Any, address, old | first);
                    self.write(Gap::Adjacent { delay: 0 }, address, old | second);
                }
                Statement::WritePin(address, bit, ref test) => {
                    self.change_bit(Gap::Any, address, bit, self.holds(test))
                }
                Statement::Wait(ref test) => self.enable_interrupts(Gap::Any, self.holds(test)),
                Statement::Assembly(ref row) => self.run_assembly(row),
                Statement::If(ref test, ref then, ref otherwise) => {
                    self.run(if self.holds(test) { then } else { otherwise })?
                }
                Statement::Switch(ref byte, ref arms) => {
                    arms.get(usize::from(self.value(byte) & 7)).into_iter().try_for_each(|arm| self.run(arm))?
                }
                Statement::Repeat(ref times, ref body) => {
                    (0..self.value(times) & 3).try_for_each(|_| self.run(body))?
                }
                Statement::ReturnIf(ref test, ref byte) if self.holds(test) => {
                    return ControlFlow::Break(self.value(byte));
                }
                Statement::ReturnIf(..) => {}
            }
        }
        ControlFlow::Continue(())
    }

    fn run_row(&mut self, row: &[Access]) {
        let part = self.program.part;
        let mut next = Gap::Any;
        for access in row {
            let gap = std::mem::replace(&mut next, Gap::Adjacent { delay: 0 });
            match *access {
                Access::Write(register, ref byte) => self.write(gap, part.address(register), self.value(byte)),
                Access::Set(register, mask) => {
                    let old = self.read(gap, part.address(register));
                    self.write(next, part.address(register), old | mask);
                }
                Access::Bit(BitChange { address, bit, set, .. }) => self.change_bit(gap, address, bit, set),
                Access::Delay(delay) => next = Gap::Adjacent { delay },
                Access::Sleep => self.enable_interrupts(gap, true),
            }
        }
    }

    fn run_assembly(&mut self, row: &AssemblyRow) {
        let read = |model: &Self, (operand, part): OperandByte| match row.operands[operand].source {
            Source::Changed(variable) | Source::Read(variable) => model.value(&Value::Byte(variable, part)),
            Source::Constant(constant) => constant,
        };
        let change = |model: &mut Self, byte: OperandByte, new: u8| {
            let Source::Changed(variable) = row.operands[byte.0].source else { unreachable!("inputs stay") };
            model.variables[variable].0 ^= u32::from(read(model, byte) ^ new) << (8 * byte.1);
        };
        // The instructions that the statements themselves have run since the last store.
        let mut passed = None;
        for _ in 0..row.rounds {
            for &step in &row.steps {
                let (own, stored) = match step {
                    Step::Store(byte) => (0, Some(byte)),
                    Step::StoreInC(operand) => (0, Some((operand, 0))),
                    Step::Add(to, from) => {
                        change(self, to, read(self, to).wrapping_add(read(self, from)));
                        (1, Some(to))
                    }
                    Step::InvertAlone(byte) => {
                        change(self, byte, !read(self, byte));
                        (1, None)
                    }
                    Step::Nop => (1, None),
                };
                passed = passed.map(|count| count + own);
                if let Some(byte) = stored {
                    self.write(passed.replace(0).map_or(Gap::Any, Gap::Instructions), row.address, read(self, byte));
                }
            }
            // `dec` and `brne`.
            passed = Some(2);
        }
    }
}
