//! Makes a program from a seed.

use super::program::*;
use crate::random::Random;

const MOST_VARIABLES: usize = 18;
/// The bytes that a row's operands may take, in all and of the upper registers. Two are left for a frame pointer.
const OPERAND_BYTES: usize = 26;
const UPPER_BYTES: usize = 12;
const SPECIFIERS: [&str; 3] = ["__attribute__((noinline))", "inline", "inline __attribute__((always_inline))"];

struct Generator {
    random: Random,
    part: &'static Part,
    /// How many functions the current one may call.
    callees: usize,
    variables: Vec<usize>,
}

pub fn program(seed: u64) -> Program {
    let mut random = Random(seed);
    let part = &PARTS[random.pick(&[0, 0, 1, 2])];
    let inputs = (0..MOST_VARIABLES).map(|_| random.next() as u32).collect();
    let runs = (0..4).map(|_| random.below(MOST_VARIABLES)).collect();
    let count = 1 + random.below(3);
    let mut generator = Generator { random, part, callees: 0, variables: Vec::new() };
    let functions = (0..count).map(|index| generator.function(index, index + 1 == count)).collect();
    Program { part, inputs, functions, runs }
}

impl Generator {
    fn one_in(&mut self, count: usize) -> bool {
        self.random.below(count) == 0
    }

    fn several<T>(&mut self, least: usize, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..least + self.random.below(most - least + 1)).map(|_| make(self)).collect()
    }

    fn function(&mut self, index: usize, is_last: bool) -> Function {
        let count = if is_last && self.one_in(2) { MOST_VARIABLES } else { 2 + self.random.below(4) };
        self.variables = (0..count).map(|at| if at == 0 { 1 } else { self.random.pick(&[1, 1, 1, 2, 2, 4]) }).collect();
        self.callees = index;
        let depth = 1 + usize::from(is_last);
        let body = self.several(1, 2 * depth, |g| g.statement(depth));
        let specifiers = if is_last { SPECIFIERS[0] } else { self.random.pick(&SPECIFIERS) };
        Function { specifiers, variables: self.variables.clone(), body }
    }

    fn variable(&mut self) -> usize {
        self.random.below(self.variables.len())
    }

    fn constant(&mut self) -> u8 {
        self.random.number(8) as u8
    }

    fn bit(&mut self) -> u8 {
        self.random.below(8) as u8
    }

    fn mask(&mut self) -> u8 {
        3u8.rotate_left(self.bit().into())
    }

    fn byte(&mut self) -> Value {
        let variable = self.variable();
        Value::Byte(variable, self.random.below(self.variables[variable]))
    }

    fn plain_value(&mut self) -> Value {
        if self.one_in(2) { Value::Constant(self.constant()) } else { self.byte() }
    }

    fn value(&mut self) -> Value {
        use Operator::*;
        match self.random.below(8) {
            0 => Value::Choice(Box::new((self.condition(), self.plain_value(), self.plain_value()))),
            1 | 2 => {
                let operator = self.random.pick(&[Add, Or, Or, Xor, Multiply, Shift, Divide]);
                Value::Binary(operator, Box::new([self.plain_value(), self.byte()]))
            }
            _ => self.plain_value(),
        }
    }

    fn condition(&mut self) -> Condition {
        if self.one_in(2) {
            Condition::Bit(self.byte(), self.bit())
        } else {
            Condition::Below(self.byte(), self.byte())
        }
    }

    fn address(&mut self) -> u16 {
        let among = self.random.pick(&[self.part.low, self.part.high, self.part.high]);
        self.random.pick(among)
    }

    fn register(&mut self) -> Register {
        match self.random.below(5) {
            0 => Register::Pointed,
            1 => Register::Field(self.random.pick(&self.part.block.1)),
            _ => Register::Direct(self.address()),
        }
    }

    fn bit_change(&mut self) -> Access {
        let address = self.random.pick(self.part.low);
        Access::Bit(BitChange { address, bit: self.bit(), set: self.one_in(2), by_helper: self.one_in(2) })
    }

    fn access(&mut self) -> Access {
        match self.random.below(6) {
            0 => self.bit_change(),
            1 => Access::Set(self.register(), self.mask()),
            _ => Access::Write(self.register(), self.value()),
        }
    }

    fn row(&mut self) -> Vec<Access> {
        match self.random.below(8) {
            0 | 1 => self.several(1, 3, Self::bit_change),
            2 => {
                let cycles = self.random.pick(&[1, 2, 5, 16, 100, 800]);
                vec![self.bit_change(), Access::Delay(cycles), self.access()]
            }
            3 => vec![self.access(), Access::Sleep],
            4 | 5 => {
                let register = self.register();
                let key = if self.one_in(2) {
                    Access::Set(register, self.mask())
                } else {
                    Access::Write(register, Value::Constant(0x80))
                };
                vec![key, Access::Write(register, self.value())]
            }
            _ => self.several(2, 4, Self::access),
        }
    }

    /// The same row but for one access, so that merging the two is tempting.
    fn variant_of(&mut self, row: &[Access]) -> Vec<Access> {
        let mut variant = row.to_vec();
        match &mut variant[self.random.below(row.len())] {
            Access::Write(_, value) => *value = self.plain_value(),
            Access::Set(_, mask) => *mask = self.mask(),
            Access::Bit(change) if self.one_in(2) => change.set = !change.set,
            Access::Bit(change) => change.bit = self.bit(),
            Access::Delay(cycles) => *cycles += 7,
            sleep @ Access::Sleep => *sleep = self.bit_change(),
        }
        variant
    }

    fn arms(&mut self, count: usize, depth: usize) -> Vec<Vec<Statement>> {
        let ending = self.one_in(2).then(|| self.row());
        let arm = |g: &mut Self| {
            let mut body = g.several(usize::from(ending.is_none()), 2, |g| g.statement(depth - 1));
            body.truncate(if count > 2 { 1 } else { 2 });
            body.extend(ending.as_ref().map(|row| Statement::Row(g.variant_of(row))));
            body
        };
        self.several(count, count, arm)
    }

    fn statement(&mut self, depth: usize) -> Statement {
        match self.random.below(if depth == 0 { 14 } else { 24 }) {
            0 | 1 if self.callees > 0 => Statement::Call(self.variable(), self.random.below(self.callees), self.byte()),
            0..=3 => Statement::Add(self.variable(), self.variable(), self.value()),
            4 => Statement::Unlock(self.address(), self.constant(), self.value()),
            5 => Statement::Rewrite(self.register(), [self.mask(), self.mask()]),
            6 => Statement::WritePin(self.random.pick(self.part.low), self.bit(), self.condition()),
            7 => Statement::Wait(self.condition()),
            8 | 9 => Statement::Assembly(self.assembly_row()),
            10..=13 => Statement::Row(self.row()),
            14 => Statement::ReturnIf(self.condition(), self.plain_value()),
            15..=18 => {
                let mut arms = self.arms(2, depth);
                let otherwise = if self.one_in(4) { Vec::new() } else { arms.remove(1) };
                Statement::If(self.condition(), arms.remove(0), otherwise)
            }
            19 | 20 => {
                let count = 3 + self.random.below(4);
                Statement::Switch(self.byte(), self.arms(count, depth.min(1)))
            }
            _ => {
                let times = if self.one_in(2) { Value::Constant(self.random.pick(&[2, 3])) } else { self.byte() };
                Statement::Repeat(times, self.several(1, 3, |g| g.statement(depth - 1)))
            }
        }
    }

    fn operands(&mut self, most_bytes: usize) -> Vec<Operand> {
        let mut pointers = self.random.pick::<&[_]>(&[&["x", "z", "w"], &["e", "b"], &["z", "y"], &[]]).iter();
        let (mut operands, mut bytes, mut upper, mut middle, mut lower) = (Vec::new(), 0, 0, 0, 0);
        let first = self.variable();
        for variable in (0..self.variables.len()).map(|at| (first + at) % self.variables.len()).collect::<Vec<_>>() {
            let (source, size) = match self.random.below(8) {
                _ if operands.is_empty() => (Source::Changed(variable), self.variables[variable]),
                0 => (Source::Constant(self.constant()), 1),
                1..=3 => (Source::Changed(variable), self.variables[variable]),
                _ => (Source::Read(variable), self.variables[variable]),
            };
            bytes += size;
            if bytes > most_bytes {
                break;
            }
            let constraint = match self.random.below(6) {
                _ if size == 2 && upper + size <= UPPER_BYTES && pointers.len() > 0 => pointers.next().unwrap(),
                0 if upper + size <= UPPER_BYTES && middle + size <= 6 => "a",
                1 if upper + size <= UPPER_BYTES => "d",
                2 if lower + size <= 8 => "l",
                _ => "r",
            };
            upper += if matches!(constraint, "l" | "r") { 0 } else { size };
            middle += if constraint == "a" { size } else { 0 };
            lower += if constraint == "l" { size } else { 0 };
            operands.push(Operand { constraint, source });
        }
        operands
    }

    fn assembly_row(&mut self) -> AssemblyRow {
        let rounds = self.random.pick(&[1, 1, 2]);
        let most_bytes = self.random.pick(&[4, 8, OPERAND_BYTES]);
        let operands = self.operands(most_bytes.min(OPERAND_BYTES - usize::from(rounds > 1)));
        let byte_of = |g: &mut Self, is_changed: bool| {
            let fits = |&at: &usize| !is_changed || matches!(operands[at].source, Source::Changed(_));
            let operand = g.random.pick(&(0..operands.len()).filter(fits).collect::<Vec<_>>());
            match operands[operand].source {
                Source::Changed(variable) | Source::Read(variable) => (operand, g.random.below(g.variables[variable])),
                Source::Constant(_) => (operand, 0),
            }
        };
        // Y as an operand of a function with a frame is Y only while assembly runs, so C gets no say in that row.
        let has_y = operands.iter().any(|operand| matches!(operand.constraint, "y" | "b"));
        let mut steps = vec![Step::Store(byte_of(self, false))];
        steps.extend(self.several(1, 4, |g| match g.random.below(7) {
            0 => Step::Nop,
            1 if !has_y => Step::InvertAlone(byte_of(g, true)),
            2 if !has_y => Step::StoreInC(byte_of(g, false).0),
            3 => Step::Store(byte_of(g, false)),
            _ => Step::Add(byte_of(g, true), byte_of(g, false)),
        }));
        steps.push(Step::Store(byte_of(self, true)));
        AssemblyRow { address: self.address(), operands, steps, rounds }
    }
}
