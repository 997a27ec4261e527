//! What IR will cost once it is selected, in the selector's own prices. Every trade of the optimiser is weighed here.

use avrtakt_hw_models::{Opcode, Outcome};

use crate::analysis::Frequencies;
use crate::ir::{BinaryOp, Block, Definition, Function, Inst, Module, Op, Predicate, Space, Terminator, Value};
use crate::prices::{Cost, Prices, Weight};
use crate::{Level, Target};

/// For speed, the estimated cycles of a run that a word of copied code must save. Selection asks far less of a word,
/// but its choices do not multiply, and inlining and unrolling do.
const CYCLES_PER_COPIED_WORD: f32 = 3.0;
/// The most that a full flash raises the price of a word. A program that then does not fit is built again, more thriftily.
const MAX_SCARCITY: f32 = 1024.0;
/// How often a byte that is passed on, to a call or along an edge, is not in the right register yet.
const MISPLACED: f32 = 0.6;
/// The registers that a call through a pointer has saved in vain, since neither side knows which the other uses.
const SAVED_BY_CONVENTION: f32 = 4.0;
/// The instructions that a routine of unknown body is taken to run.
const USUAL_ROUTINE: f32 = 64.0;
/// The steps that a shift by an unknown amount is taken to make.
const USUAL_STEPS: f32 = 4.0;
/// The bytes that a copy or fill of unknown length is taken to move.
pub(super) const USUAL_LENGTH: f32 = 16.0;
/// The end of the addresses that `in` and `out` reach, counted from the first I/O register.
const IO_END: u128 = 64;

pub(super) struct Estimates<'a> {
    prices: Prices<'a>,
    /// What a word of copied code has to save, when optimising for speed.
    copied_word: f32,

    /// The bytes that the allocator can keep in registers.
    pub(super) registers: u32,
}

impl<'a> Estimates<'a> {
    pub(super) fn new(target: &'a Target, level: Level) -> Self {
        let registers = 28 - u32::from(target.device.first_register());
        Self { prices: Prices::new(target, level), copied_word: CYCLES_PER_COPIED_WORD, registers }
    }

    /// How many times dearer a word is than in an empty flash. It grows steeply as the program nearly fills it.
    pub(super) fn scarcity(&self, module: &Module) -> f32 {
        /// Libraries and the estimate's error need the rest.
        const USABLE: f32 = 0.75;
        let words = module.symbols.values().map(|symbol| match &symbol.definition {
            Definition::Function(function) => {
                function.blocks.keys().map(|block| self.block(function, block).words).sum()
            }
            Definition::Data(data) if data.constant => data.size() as f32 / 2.0,
            _ => 0.0,
        });
        let free = 1.0 - 2.0 * words.sum::<f32>() / (USABLE * self.prices.target.device.flash_size as f32);
        free.max(1e-3).powi(-3).min(MAX_SCARCITY)
    }

    pub(super) fn allow_for_size(&mut self, module: &Module, thrift: f32) {
        let scarcity = self.scarcity(module) * thrift;
        self.copied_word = CYCLES_PER_COPIED_WORD * scarcity;
        self.prices.allow_for(scarcity);
    }

    pub(super) fn aim_at(&mut self, level: Level) {
        self.prices.level = level;
    }

    /// What a cycle and a word are worth in copied code that runs so often in a run of the program.
    pub(super) fn weight(&self, frequency: f32) -> Weight {
        let weight = self.prices.weight(frequency);
        match self.prices.level {
            // A guess at cycles may settle a tie, but no more: this much is a fifth of a word for a call.
            Level::Size => Weight { cycle: weight.cycle / 8.0, ..weight },
            _ => Weight { word: self.copied_word, ..weight },
        }
    }

    /// The same for a choice that copies nothing, and so is weighed as selection weighs it.
    pub(super) fn selecting_weight(&self, frequency: f32) -> Weight {
        self.prices.weight(frequency)
    }

    /// In words when optimising for size, else in cycles.
    pub(super) fn by_level(&self, cost: Cost) -> f32 {
        if self.prices.level == Level::Size { cost.words } else { cost.cycles }
    }

    /// One byte of arithmetic, [by level](Self::by_level).
    pub(super) fn alu(&self) -> f32 {
        self.by_level(self.arithmetic())
    }

    /// The share of some code's cycles that a copy of it must save, given the share for a core with even prices. Where
    /// one kind of instruction is dear it swells the whole, though a saved cycle is worth no less.
    pub(super) fn share(&self, even_share: f32) -> f32 {
        let kinds = [self.opcode(Opcode::LddZ), self.opcode(Opcode::StdZ), self.opcode(Opcode::Mul), self.branching()];
        let kinds = kinds.into_iter().chain([self.logic() * 2.0, self.prices.typical_copy * 2.0]);
        even_share / kinds.map(|kind| kind.cycles / (2.0 * self.arithmetic().cycles)).fold(1.0, f32::max)
    }

    pub(super) fn has_mul(&self) -> bool {
        self.prices.has(Opcode::Mul)
    }

    /// One that the target lacks has a substitute of about two instructions.
    fn opcode(&self, opcode: Opcode) -> Cost {
        if self.prices.has(opcode) { self.prices.opcode(opcode) } else { self.arithmetic() * 2.0 }
    }

    pub(super) fn arithmetic(&self) -> Cost {
        (self.prices.opcode(Opcode::Add) + self.prices.opcode(Opcode::Adc)) * 0.5
    }

    pub(super) fn product(&self) -> Cost {
        self.opcode(Opcode::Mul)
    }

    pub(super) fn logic(&self) -> Cost {
        self.opcode(Opcode::And)
    }

    /// A conditional branch, taken half of the time.
    pub(super) fn branching(&self) -> Cost {
        (self.prices.opcode(Opcode::Brbs) + self.taken_branch()) * 0.5
    }

    /// The same on a given condition. A single bit can be tested by a skip, which half of the time leads to a jump.
    pub(super) fn branching_on(&self, function: &Function, condition: Value) -> Cost {
        let is_bit = function.as_compare(condition).is_some_and(|(predicate, left, right)| {
            let is_masked = function.with_constant(left, BinaryOp::And).is_some_and(|it| it.1.is_power_of_two());
            function.as_constant(right) == Some(0)
                && (is_masked || matches!(predicate, Predicate::Slt | Predicate::Sge))
        });
        let skipping = (self.opcode(Opcode::Sbrc) + self.jumping()) * 0.5 + self.opcode(Opcode::Sbrc);
        if is_bit && skipping.cycles < self.branching().cycles { skipping } else { self.branching() }
    }

    pub(super) fn taken_branch(&self) -> Cost {
        self.prices.outcome(Opcode::Brbs, Outcome::Taken)
    }

    pub(super) fn jumping(&self) -> Cost {
        self.opcode(Opcode::Rjmp)
    }

    /// The words are those of the site; the cycles include the return.
    pub(super) fn calling(&self) -> Cost {
        self.opcode(Opcode::Rcall) + Cost { words: 0.0, ..self.opcode(Opcode::Ret) }
    }

    /// The work of a callee whose result depends on its arguments alone, which is most often floating point.
    pub(super) fn unknown_routine(&self) -> Cost {
        Cost { words: 0.0, ..self.arithmetic() * USUAL_ROUTINE }
    }

    /// Forming an entry's address, and jumping through a table.
    pub(super) fn indexed_jump(&self) -> Cost {
        self.arithmetic() * 4.0 + self.opcode(Opcode::Ijmp) + self.jumping()
    }

    /// Saving and restoring one register.
    pub(super) fn saving(&self) -> Cost {
        self.opcode(Opcode::Push) + self.opcode(Opcode::Pop)
    }

    /// Fetching a value of this width from the frame.
    pub(super) fn reloading(&self, width: u32) -> Cost {
        self.opcode(Opcode::LddY) * bytes(width)
    }

    /// Getting a value into the registers that a callee, a caller or a phi wants it in.
    pub(super) fn passing(&self, function: &Function, value: Value) -> Cost {
        let each = match function.insts[value].op {
            Op::Undef => Cost::default(),
            Op::Const(_) | Op::Address(..) => self.opcode(Opcode::Ldi),
            Op::Frame(..) => self.arithmetic(),
            _ => self.prices.typical_copy * MISPLACED,
        };
        each * bytes(function.width(value))
    }

    fn multiplying(&self, left: u32, right: u32, result: u32) -> Cost {
        let columns = (0..left.min(result)).flat_map(|i| i..(i + right).min(result));
        columns.map(|column| self.opcode(Opcode::Mul) + self.arithmetic() * (result - column).min(3) as f32).sum()
    }

    pub(super) fn has_signed_mul(&self) -> bool {
        self.has_mul() && self.prices.has(Opcode::Muls) && self.prices.has(Opcode::Mulsu)
    }

    /// The low `result` bytes of the product of numbers of so many bytes, in line; `None` without `mul`.
    pub(super) fn multiply(&self, left: u32, right: u32, result: u32) -> Option<f32> {
        self.has_mul().then(|| self.by_level(self.multiplying(left, right, result)))
    }

    pub(super) fn shifting(&self, bytes: u32, amount: u32) -> Cost {
        let steps = (amount % 8).min(9 - amount % 8);
        self.arithmetic() * (steps * bytes.saturating_sub(amount / 8)) as f32
    }

    /// A shift of so many bytes by a constant.
    pub(super) fn shift(&self, bytes: u32, amount: u32) -> f32 {
        self.by_level(self.shifting(bytes, amount))
    }

    /// Scaling a 16-bit index.
    pub(super) fn scale(&self, factor: i16) -> f32 {
        let factor = factor.unsigned_abs().max(1);
        let by_shifts = self.shift(2, factor.ilog2()) + 3.0 * self.alu() * (factor.count_ones() - 1) as f32;
        self.multiply(2, 1, 2).map_or(by_shifts, |product| by_shifts.min(product))
    }

    /// A call of a routine that takes so many cycles.
    fn routine(&self, function: &Function, args: &[Value], cycles: f32) -> Cost {
        let passed: Cost = args.iter().map(|&arg| self.passing(function, arg)).sum();
        self.calling() + passed + Cost { cycles, words: 0.0 }
    }

    fn accessing(&self, function: &Function, address: Value, space: Space, width: u32) -> Cost {
        let first_io = u128::from(self.prices.target.device.io_offset());
        let pointing = self.passing(function, address);
        match function.insts[address].op {
            _ if space != Space::Data => self.opcode(Opcode::LpmZ) * bytes(width) + pointing,
            Op::Const(number) if number.wrapping_sub(first_io) < IO_END => self.opcode(Opcode::In) * bytes(width),
            Op::Const(_) | Op::Address(..) => self.opcode(Opcode::Lds) * bytes(width),
            Op::Frame(..) => self.reloading(width),
            _ => self.opcode(Opcode::LddZ) * bytes(width) + pointing * 0.5,
        }
    }

    fn binary(&self, function: &Function, op: BinaryOp, inst: &Inst) -> Cost {
        use BinaryOp::*;
        let (size, alu) = (inst.width.div_ceil(8), self.arithmetic());
        let filled = |index: usize| filled_bytes(function, inst.args[index]);
        let looped = |trips: f32, each: f32| (alu.cycles * each + self.branching().cycles) * trips;
        match (op, function.as_constant(inst.args[1])) {
            // Most likely a displacement, or else one `adiw`.
            (Add, Some(..64)) if size == 2 => alu * 0.5,
            (Add | Sub, _) => alu * size as f32,
            (And | Or | Xor, Some(constant)) => {
                let changes = |&byte: &u8| byte != 0 && (byte != 0xff || op == Xor);
                self.logic() * constant.to_le_bytes().into_iter().filter(changes).count() as f32
            }
            (And | Or | Xor, None) => self.logic() * filled(0).min(filled(1)) as f32,
            (Shl | LShr | AShr, Some(amount)) => self.shifting(size, amount as u32),
            (Shl | LShr | AShr, None) => {
                Cost { cycles: looped(USUAL_STEPS, 1.0 + size as f32), words: (4 + size) as f32 }
            }
            (Mul, _) if self.has_mul() => {
                let in_line = self.multiplying(filled(0), filled(1), size);
                let called = self.routine(function, &inst.args, in_line.cycles);
                if function.attributes.helper { in_line } else { self.weight(1.0).cheaper(in_line, called) }
            }
            (UDiv | URem, Some(_)) if self.has_mul() && size <= 4 => {
                let in_line = self.multiplying(size, size, 2 * size);
                Cost { cycles: in_line.cycles, words: self.routine(function, &inst.args, 0.0).words }
            }
            (Mul | UDiv | URem, _) => self.routine(function, &inst.args, looped(inst.width as f32, 3.0 * size as f32)),
            (SDiv | SRem, _) => {
                self.routine(function, &inst.args, looped(inst.width as f32, 3.0 * size as f32))
                    + (alu * size as f32 + self.branching()) * 3.0
            }
        }
    }

    /// One instruction, without what its callee does.
    pub(super) fn inst(&self, function: &Function, inst: &Inst) -> Cost {
        let (size, alu) = (bytes(inst.width), self.arithmetic());
        let loading = |value: Value| match function.insts[value].op {
            Op::Const(0) => Cost::default(),
            ref op if op.is_fixed() => self.passing(function, value),
            _ => Cost::default(),
        };
        match &inst.op {
            Op::ZeroExtend | Op::Extract(_) | Op::Concat | Op::IsConstant | Op::Lifetime { .. } => Cost::default(),
            Op::Keep { .. } => Cost::default(),
            Op::Phi(_) => {
                // The inputs mostly arrive in place, but for constants.
                let each = |&arg: &Value| {
                    self.passing(function, arg) * if function.insts[arg].op.is_constant() { 1.0 } else { 0.5 }
                };
                let all: Cost = inst.args.iter().map(each).sum();
                Cost { cycles: all.cycles / inst.args.len().max(1) as f32, ..all }
            }
            &Op::Binary(op) => self.binary(function, op, inst),
            Op::SignExtend => alu * 2.0,
            Op::Compare(_) => alu * inst.args.iter().map(|&arg| filled_bytes(function, arg)).fold(1, u32::max) as f32,
            Op::Select => {
                self.branching_on(function, inst.args[0]) + self.passing(function, inst.args[1]) + loading(inst.args[2])
            }
            Op::FunnelLeft => match function.as_constant(inst.args[2]) {
                Some(amount) => self.shifting(size as u32 + 1, amount as u32 % 8),
                None => (alu * (2.0 + size) + self.branching()) * USUAL_STEPS,
            },
            Op::Unary(_) => self.routine(function, &inst.args, 4.0 * alu.cycles * inst.width as f32),
            Op::Load(access) => self.accessing(function, inst.args[0], access.space, inst.width),
            Op::Store(access) => {
                let width = function.width(inst.args[1]);
                self.accessing(function, inst.args[0], access.space, width) + loading(inst.args[1])
            }
            Op::Copy { .. } | Op::Fill(_) => {
                let length = function.as_constant(inst.args[2]).map_or(USUAL_LENGTH, |length| length as f32);
                self.routine(function, &inst.args, length * (self.reloading(16) + self.branching()).cycles)
            }
            Op::Call(call) => {
                let is_direct = matches!(function.insts[inst.args[0]].op, Op::Address(..));
                let stacked = inst.args[1..].iter().filter(|_| call.variadic).map(|&arg| bytes(function.width(arg)));
                self.routine(function, &inst.args[usize::from(is_direct)..], 0.0)
                    + self.prices.typical_copy * (size * MISPLACED)
                    + self.saving() * stacked.sum::<f32>()
                    + Cost { words: 0.0, ..self.saving() * if is_direct { 0.0 } else { SAVED_BY_CONVENTION } }
            }
            Op::Asm(asm) => alu * asm.operations().count() as f32,
            Op::Delay => match function.as_constant(inst.args[0]) {
                Some(cycles) => Cost { cycles: cycles as f32, words: (cycles as f32).min(6.0) },
                None => Cost { cycles: 0.0, words: 6.0 },
            },
            Op::ChangeBit { .. } => self.opcode(Opcode::Sbi),
            _ => alu * size.max(1.0),
        }
    }

    pub(super) fn terminator(&self, function: &Function, terminator: &Terminator) -> Cost {
        match terminator {
            Terminator::Unreachable => Cost::default(),
            // The return itself is part of the call's price.
            Terminator::Return(result) => result.map_or(Cost::default(), |result| self.passing(function, result) * 0.5),
            // Half of them fall through.
            Terminator::Jump(_) => self.jumping() * 0.5,
            Terminator::Branch(condition, ..) => self.branching_on(function, *condition),
            Terminator::Switch { value, cases, .. } => {
                let test = self.arithmetic() * filled_bytes(function, *value) as f32 + self.branching();
                Cost { cycles: test.cycles * (1.0 + cases.len() as f32).log2(), words: test.words * cases.len() as f32 }
            }
            Terminator::Table(_, targets) => self.indexed_jump() + Cost { cycles: 0.0, words: targets.len() as f32 },
            Terminator::Indirect(..) => self.opcode(Opcode::Ijmp),
        }
    }

    pub(super) fn insts(&self, function: &Function, values: impl IntoIterator<Item = Value>) -> Cost {
        values.into_iter().map(|value| self.inst(function, &function.insts[value])).sum()
    }

    pub(super) fn block(&self, function: &Function, block: Block) -> Cost {
        let data = &function.blocks[block];
        self.insts(function, data.insts.iter().copied()) + self.terminator(function, &data.terminator)
    }

    /// All the words of a function, and the cycles of one call of it.
    pub(super) fn body(&self, function: &Function) -> Cost {
        let frequencies = Frequencies::of(function, &function.cfg());
        let each = |block: Block| {
            let cost = self.block(function, block);
            Cost { cycles: cost.cycles * frequencies.block(block), ..cost }
        };
        function.blocks.keys().map(each).sum()
    }
}

fn bytes(width: u32) -> f32 {
    width.div_ceil(8) as f32
}

/// The low bytes of a value that are more than an extension.
fn filled_bytes(function: &Function, value: Value) -> u32 {
    let inst = &function.insts[value];
    match inst.op {
        Op::Const(constant) => constant.max(1).ilog2() / 8 + 1,
        Op::ZeroExtend | Op::SignExtend => function.width(inst.args[0]).div_ceil(8),
        _ => inst.width.div_ceil(8),
    }
}
