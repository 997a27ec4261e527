//! The shape of a generated program. Addresses are data addresses.

/// A chip, and registers of it that read back what was written and start nothing.
pub struct Part {
    pub name: &'static str,
    /// Those that `sbi` reaches.
    pub low: &'static [u16],
    pub high: &'static [u16],
    /// A block of registers, as a base and offsets from it.
    pub block: (u16, [u16; 2]),
}

pub const PARTS: [Part; 3] = [
    Part { name: "atmega328p", low: &[0x24, 0x25, 0x2b, 0x3e], high: &[0x4a, 0x4b, 0xb3, 0xb4], block: (0xb0, [3, 4]) },
    Part { name: "atmega4809", low: &[0x1c, 0x1d, 0x1e], high: &[0x400, 0x404, 0x464], block: (0x400, [0, 4]) },
    Part { name: "attiny85", low: &[0x31, 0x32, 0x33, 0x38], high: &[0x48, 0x49], block: (0x40, [8, 9]) },
];

pub struct Program {
    pub part: &'static Part,
    /// What the volatile arrays hold, each entry cut to its array's width.
    pub inputs: Vec<u32>,
    /// Each calls only those before it.
    pub functions: Vec<Function>,
    /// The inputs that `main` calls the last function with.
    pub runs: Vec<usize>,
}

pub struct Function {
    pub specifiers: &'static str,
    /// The size of each variable in bytes. The first is the parameter; the rest start as the input of their number.
    pub variables: Vec<usize>,
    pub body: Vec<Statement>,
}

/// A byte.
#[derive(Clone)]
pub enum Value {
    Constant(u8),
    /// A variable, and which of its bytes.
    Byte(usize, usize),
    Binary(Operator, Box<[Value; 2]>),
    Choice(Box<(Condition, Value, Value)>),
}

#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Or,
    Xor,
    Multiply,
    /// By the low three bits.
    Shift,
    /// By the odd number at or above.
    Divide,
}

#[derive(Clone)]
pub enum Condition {
    Bit(Value, u8),
    Below(Value, Value),
}

#[derive(Clone, Copy)]
pub enum Register {
    Direct(u16),
    /// The first of the part's high registers, through a pointer that only the run knows.
    Pointed,
    /// At this offset in the part's block, through another such pointer.
    Field(u16),
}

#[derive(Clone)]
pub enum Access {
    Write(Register, Value),
    /// `|=`, with a mask of several bits.
    Set(Register, u8),
    Bit(BitChange),
    Delay(u32),
    /// `sei` and `sleep`.
    Sleep,
}

#[derive(Clone, Copy)]
pub struct BitChange {
    pub address: u16,
    pub bit: u8,
    pub set: bool,
    pub by_helper: bool,
}

#[derive(Clone)]
pub enum Statement {
    /// Adds a second variable and a byte to a variable.
    Add(usize, usize, Value),
    /// Adds what a function gives for a byte to a variable.
    Call(usize, usize, Value),
    /// Accesses that follow one another.
    Row(Vec<Access>),
    /// A helper that writes a key and then a value to a register.
    Unlock(u16, u8, Value),
    /// Reads a register once, and writes it twice with other bits set, as in moving the vectors.
    Rewrite(Register, [u8; 2]),
    /// A helper that sets or clears a bit, by a condition.
    WritePin(u16, u8, Condition),
    /// Sleeps if the condition holds, and enables interrupts either way.
    Wait(Condition),
    Assembly(AssemblyRow),
    If(Condition, Vec<Statement>, Vec<Statement>),
    /// On the low three bits; the values past the last arm take none.
    Switch(Value, Vec<Vec<Statement>>),
    /// Runs as often as the low two bits say.
    Repeat(Value, Vec<Statement>),
    ReturnIf(Condition, Value),
}

/// Statements that share a list of operands.
#[derive(Clone)]
pub struct AssemblyRow {
    pub operands: Vec<Operand>,
    pub steps: Vec<Step>,
    /// Where each step stores a byte.
    pub address: u16,
    /// Above 1, the last statement branches back to a label in the first.
    pub rounds: u8,
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub constraint: &'static str,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Changed(usize),
    Read(usize),
    Constant(u8),
}

/// An operand, and which of its bytes.
pub type OperandByte = (usize, usize);

#[derive(Clone, Copy)]
pub enum Step {
    Store(OperandByte),
    /// Adds the second to the first, and stores that.
    Add(OperandByte, OperandByte),
    /// Inverts a byte, in a statement that has no other operand.
    InvertAlone(OperandByte),
    /// A store of an operand's low byte, written in C.
    StoreInC(usize),
    Nop,
}

impl Part {
    pub fn address(&self, register: Register) -> u16 {
        match register {
            Register::Direct(address) => address,
            Register::Pointed => self.high[0],
            Register::Field(offset) => self.block.0 + offset,
        }
    }

    pub fn watches(&self, address: u32) -> bool {
        self.low.iter().chain(self.high).any(|&watched| u32::from(watched) == address)
    }
}
