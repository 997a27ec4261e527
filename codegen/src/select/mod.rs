//! Instruction selection: lowered IR in, machine SSA over bytes out.
//!
//! Each IR value becomes a list of bytes. A byte that is known is a constant, and one that nobody demands is left
//! undefined, so extensions, truncations and moves by whole bytes emit nothing. Where an operation has several equal
//! forms, each is emitted on trial and priced by the costs at the block's frequency.

mod arithmetic;
mod assembly;
mod call;
mod casts;
mod choice;
mod compare;
mod control;
mod logic;
mod memory;
mod multiply;
mod shift;
mod special;
mod stepping;
mod steps;
mod terms;
mod values;
mod window;

use avrtakt_hw_models::{Flags, Opcode, RegSet};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

pub(crate) use casts::extension_price;
pub(crate) use choice::{Choice, Notes};

use crate::Error;
use crate::abi::{Abi, Convention};
use crate::analysis::{Bits, Frequencies};
use crate::entity::{Entity, Table};
use crate::ir::{self, BinaryOp, Location, Module, Symbol, Value};
use crate::machine_ssa::{self, Address, Base, Byte, Imm, Instr, Op, Place, VReg};
use crate::prices::{Cost, Prices, Weight};
use crate::rules::Rule;

/// A value's bytes, the least significant first.
type Bytes = SmallVec<[Byte; 4]>;

/// What selection needs to know beyond the function itself.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) module: &'a Module,
    pub(crate) symbol: Symbol,
    pub(crate) prices: &'a Prices<'a>,
    pub(crate) abi: Abi,
    /// Those of the functions that are already compiled.
    pub(crate) conventions: &'a FxHashMap<Symbol, Convention>,
    /// The registers that its callers expect back.
    pub(crate) preserved: RegSet,
    /// Whether it may return its result where it likes.
    pub(crate) chooses_result: bool,
    /// Calls of this function in a run of the program.
    pub(crate) calls: f32,
    /// Whether its frame has a fixed place in RAM.
    pub(crate) fixed_frame: bool,
    /// Where to note each choice.
    pub(crate) notes: Option<&'a std::cell::RefCell<Notes>>,
}

/// What the flags are known to say.
#[derive(Clone, Default)]
struct FlagFacts {
    /// Z is set exactly if all these are zero.
    zero: Bytes,
    /// C equals this bit of this byte.
    carry: Option<(Byte, u8)>,
    /// The flags that the latest form exists to set.
    wanted: Flags,
}

/// Something already computed in this block from other bytes.
#[derive(Clone, PartialEq)]
enum Derived {
    Sign(Byte),
    /// The bytes rotated left by less than a byte.
    Rotation(Bytes, u32),
    Frame(Place, i32),
    Constant(Imm),
}

struct Selector<'a> {
    context: Context<'a>,
    prices: &'a Prices<'a>,
    function: &'a ir::Function,
    bits: Bits,
    use_counts: Table<Value, u32>,
    /// How many of the uses are as the address of a load or store.
    address_uses: Table<Value, u32>,
    homes: ir::Homes,
    bytes: Table<Value, Bytes>,
    /// For a value with one use, the price of everything that exists only to compute it.
    tree_prices: Table<Value, Cost>,
    out: machine_ssa::Function,
    /// Whether a byte has other readers, so that overwriting it takes a copy.
    shared: Table<VReg, bool>,
    /// Where a result that is too large for registers goes.
    result_pointer: Bytes,
    choices: Vec<Choice>,

    block: ir::Block,
    code: Vec<Instr>,
    weight: Weight,
    in_loop: bool,
    location: Location,
    flags: FlagFacts,
    remembered: Vec<(Derived, Bytes)>,
    steps: stepping::Plan,
    /// How many trials are under way.
    trials: u32,
    /// The tree prices of the operands that the current form has read.
    inherited: Cost,
}

/// How many derived values are searched for one to use again. Older ones would be held in registers too long.
const MEMORY: usize = 12;
/// The widest value that is priced for its user to absorb. C has none wider, and pricing takes time for each byte.
const MAX_FOLDED_BITS: u32 = 64;

pub(crate) fn select(function: &ir::Function, context: Context<'_>) -> Result<machine_ssa::Function, Error> {
    let cfg = function.cfg();
    let frequencies = Frequencies::of(function, &cfg);
    let count = function.insts.len();
    let mut selector = Selector {
        context,
        prices: context.prices,
        function,
        bits: Bits::of(function, &cfg),
        use_counts: function.use_counts(),
        address_uses: Table::filled(count, 0),
        homes: function.homes(),
        bytes: Table::filled(count, Bytes::new()),
        tree_prices: Table::filled(count, Cost::default()),
        out: machine_ssa::Function::default(),
        shared: Table::default(),
        result_pointer: Bytes::new(),
        choices: Vec::new(),
        block: function.entry(),
        code: Vec::new(),
        weight: Weight::default(),
        in_loop: false,
        location: function.location,
        flags: FlagFacts::default(),
        remembered: Vec::new(),
        steps: stepping::Plan::default(),
        trials: 0,
        inherited: Cost::default(),
    };
    selector.out.slots = function.slots.clone();
    for access in function.placed().filter(|inst| matches!(inst.op, ir::Op::Load(_) | ir::Op::Store(_))) {
        selector.address_uses[access.args[0]] += 1;
    }
    selector.declare_blocks(&frequencies);
    for &block in &cfg.order {
        selector.in_loop = cfg.loop_of(block).is_some();
        selector.select_block(block, &frequencies)?;
    }
    selector.out.clear_unreachable();
    if function.is_followed() {
        selector.out.values = selector.exact_bytes();
    }
    Ok(selector.out)
}

fn machine_block(block: ir::Block) -> machine_ssa::Block {
    machine_ssa::Block::new(block.index())
}

/// One byte of a mask that stands for a value of any width: past its end it repeats `beyond`.
fn mask_byte(mask: u128, index: usize, beyond: u8) -> u8 {
    if index < 16 { (mask >> (8 * index)) as u8 } else { beyond }
}

impl Selector<'_> {
    fn select_block(&mut self, block: ir::Block, frequencies: &Frequencies) -> Result<(), Error> {
        self.block = block;
        self.weight = self.prices.weight(self.out.blocks[machine_block(block)].frequency);
        self.flags = FlagFacts::default();
        self.remembered.clear();
        self.steps = self.plan_steps();
        if block == self.function.entry() {
            self.enter();
        }
        for &value in &self.function.blocks[block].insts {
            let inst = &self.function.insts[value];
            if matches!(inst.op, ir::Op::Phi(_)) || self.is_left_to_terminator(value) || self.steps.defines(value) {
                continue;
            }
            self.location = inst.location;
            self.inherited = Cost::default();
            let start = self.code.len();
            let bytes = self.select_value(value)?;
            self.define(value, bytes);
            self.note(Some(value), start);
            if self.is_foldable(value) && self.function.width(value) <= MAX_FOLDED_BITS {
                self.tree_prices[value] = self.price_since(start, &self.bytes[value]) + self.inherited;
            }
        }
        self.location = self.function.blocks[block].location;
        let start = self.code.len();
        self.terminate(frequencies)?;
        self.note(None, start);
        self.out.blocks[machine_block(block)].instrs = std::mem::take(&mut self.code);
        Ok(())
    }

    fn select_value(&mut self, value: Value) -> Result<Bytes, Error> {
        let inst = &self.function.insts[value];
        let args = &inst.args;
        if !inst.op.has_effects() && self.needed(value) == 0 && !matches!(inst.op, ir::Op::Load(_)) {
            return Ok(Bytes::new());
        }
        Ok(match &inst.op {
            ir::Op::Binary(BinaryOp::Add) if inst.width > 1 => self.select_add(value),
            ir::Op::Binary(BinaryOp::Sub) if inst.width > 1 => self.select_sub(value),
            ir::Op::Binary(BinaryOp::Mul) if inst.width > 1 => self.select_multiply(value),
            ir::Op::Binary(op @ (BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)) => self.select_logic(*op, value),
            ir::Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr) | ir::Op::FunnelLeft => {
                self.select_shift(value).ok_or_else(|| self.unlowered(value))?
            }
            ir::Op::Compare(_) => smallvec![self.select_boolean(value)],
            ir::Op::ZeroExtend => {
                let mut bytes = self.read(args[0]);
                bytes.resize(self.size(value), Byte::ZERO);
                bytes
            }
            ir::Op::SignExtend => self.select_sign_extension(value),
            ir::Op::Extract(offset) if inst.width == 1 => {
                let byte = self.read_range(args[0], *offset as usize, 1)[0];
                let is_boolean = self.may_be_set(args[0], *offset as usize) <= 1;
                smallvec![if is_boolean { byte } else { self.and_byte(byte, Byte::value(1)) }]
            }
            ir::Op::Extract(offset) => self.read_range(args[0], *offset as usize, self.size(value)),
            ir::Op::Concat => args.iter().flat_map(|&arg| self.read(arg)).collect(),
            ir::Op::Load(access) => self.select_load(value, *access)?,
            ir::Op::Store(access) => self.select_store(value, *access)?,
            ir::Op::Call(call) => self.select_call(value, *call),
            ir::Op::Asm(asm) => self.select_assembly(value, asm)?,
            ir::Op::Keep { .. } => self.select_keep(args.first().copied()),
            ir::Op::Delay => self.select_delay(args[0])?,
            &ir::Op::ChangeBit { address, bit, set } => {
                let address = (u32::from(address) - self.prices.target.device.io_offset()) as u8;
                self.emit(Op::WriteIoBit { address, bit, set }, 0, &[])
            }
            _ => self.select_special(value)?,
        })
    }

    fn unlowered(&self, value: Value) -> Error {
        self.error(format!("no instruction can be selected for {:?}", self.function.insts[value].op))
    }

    fn error(&self, message: impl Into<String>) -> Error {
        self.context.module.error_at(self.location, message)
    }

    /// Records a value's bytes, replacing those that are known or not demanded.
    fn define(&mut self, value: Value, mut bytes: Bytes) {
        bytes.resize(self.size(value), Byte::Undef);
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = self.settled(value, index).unwrap_or(*byte);
            if let Some(reg) = byte.as_reg() {
                self.shared[reg] |= self.use_counts[value] > 1;
            }
        }
        for pair in bytes.chunks(2) {
            if let [Byte::Reg(low), Byte::Reg(high)] = *pair
                && low != high
                && self.out.siblings[low].is_none()
                && self.out.siblings[high].is_none()
            {
                (self.out.siblings[low], self.out.siblings[high]) = (Some(high), Some(low));
            }
        }
        self.bytes[value] = bytes;
    }

    /// The byte, if it need not be computed.
    fn settled(&self, value: Value, index: usize) -> Option<Byte> {
        let ones = mask_byte(self.bits.known(value).ones, index, 0);
        if self.possible(value, index) == ones {
            Some(Byte::value(ones))
        } else {
            (self.demanded(value, index) == 0).then_some(Byte::Undef)
        }
    }

    fn size(&self, value: Value) -> usize {
        self.function.width(value).div_ceil(8) as usize
    }

    /// How many of the low bytes must be computed.
    fn needed(&self, value: Value) -> usize {
        (0..self.size(value)).rfind(|&index| self.settled(value, index).is_none()).map_or(0, |last| last + 1)
    }

    /// The bits of a byte that may be set. A boolean is a byte that holds 0 or 1.
    fn possible(&self, value: Value, index: usize) -> u8 {
        let all = if self.function.width(value) == 1 { 1 } else { 0xff };
        all & !mask_byte(self.bits.known(value).zeros, index, 0)
    }

    /// The bits that may be set in the byte as it is computed, where one that is not demanded is arbitrary.
    fn may_be_set(&self, value: Value, index: usize) -> u8 {
        match self.settled(value, index).and_then(Byte::as_value) {
            Some(constant) => constant,
            None => self.possible(value, index) | !self.demanded(value, index),
        }
    }

    fn demanded(&self, value: Value, index: usize) -> u8 {
        let demanded = mask_byte(self.bits.demanded(value), index, 0xff);
        if self.function.width(value) == 1 && demanded != 0 { 0xff } else { demanded }
    }

    /// Whether the value's only use may absorb it, so that it is not computed on its own.
    fn is_foldable(&self, value: Value) -> bool {
        self.use_counts[value] == 1 && self.homes[value] == Some(self.block)
    }

    /// An operand's bytes. The current form takes on the price of whatever exists only for it.
    fn read(&mut self, value: Value) -> Bytes {
        self.read_range(value, 0, self.size(value))
    }

    fn read_range(&mut self, value: Value, start: usize, count: usize) -> Bytes {
        let parts = start..start + count;
        match self.function.insts[value].op {
            ir::Op::Const(constant) => parts.map(|index| Byte::value(mask_byte(constant, index, 0))).collect(),
            ir::Op::Undef => smallvec![Byte::Undef; count],
            ir::Op::Frame(slot, offset) if !self.context.fixed_frame => {
                self.frame_address(Place::Slot(slot), offset)[parts].into()
            }
            ir::Op::Address(..) | ir::Op::Frame(..) => {
                parts.map(|part| self.address_byte(value, part, false)).collect()
            }
            _ => {
                if self.is_foldable(value) {
                    self.inherited += self.tree_prices[value];
                } else if self.homes[value] != Some(self.block) {
                    let regs = self.bytes[value][parts.clone()].iter().filter_map(|byte| byte.as_reg());
                    regs.for_each(|reg| self.shared[reg] = true);
                }
                self.bytes[value][parts].into()
            }
        }
    }

    /// The address that a value is, if the linker or the compiler knows it.
    fn as_address(&self, value: Value) -> Option<Address> {
        match self.function.insts[value].op {
            ir::Op::Const(constant) => Some(Address { base: Base::None, offset: constant as i32 }),
            ir::Op::Address(symbol, offset) => Some(Address { base: Base::Symbol(symbol), offset }),
            ir::Op::Frame(slot, offset) if self.context.fixed_frame => Some(Address { base: Base::Slot(slot), offset }),
            _ => None,
        }
    }

    fn address_byte(&self, value: Value, part: usize, negated: bool) -> Byte {
        let Some(mut address) = self.as_address(value) else { return Byte::Undef };
        if let Base::Symbol(symbol) = address.base
            && let ir::Definition::Data(data) = &self.context.module.symbols[symbol].definition
            && data.align >= 256
            && part == 0
        {
            address.base = Base::None;
        }
        address.byte(part as u8, negated)
    }

    fn new_reg(&mut self) -> VReg {
        self.shared.push(false);
        self.out.new_reg()
    }

    fn emit(&mut self, op: Op, results: usize, uses: &[Byte]) -> Bytes {
        if op.disturbs_flags() {
            self.flags = FlagFacts::default();
        }
        let defs: SmallVec<[VReg; 4]> = (0..results).map(|_| self.new_reg()).collect();
        let bytes = defs.iter().map(|&def| Byte::Reg(def)).collect();
        let keeps_undefined = matches!(op, Op::Fixed(_) | Op::Assembly(_));
        let uses = uses.iter().map(|&byte| if keeps_undefined { byte } else { byte.defined() }).collect();
        self.code.push(Instr { op, defs, uses, location: self.location });
        bytes
    }

    /// Emits an arithmetic or logic instruction, and notes what its flags say.
    fn alu(&mut self, opcode: Opcode, uses: &[Byte]) -> Byte {
        let mut zero = std::mem::take(&mut self.flags.zero);
        let result = self.emit(Op::Alu(opcode), 1, uses)[0];
        // Restoring the zero register after a product changes every flag but carry.
        let follows_product = uses.iter().any(|byte| matches!(byte, Byte::Product(_)));
        match opcode {
            Opcode::Swap => {}
            _ if follows_product => zero.clear(),
            Opcode::Sbc if zero.is_empty() => {}
            Opcode::Sbc => zero.push(result),
            _ => zero = smallvec![result],
        }
        self.flags.zero = zero;
        result
    }

    /// Computes something, unless this block has lately done so.
    fn derive(&mut self, key: Derived, compute: impl FnOnce(&mut Self) -> Bytes) -> Bytes {
        if let Some((_, bytes)) = self.remembered.iter().rev().take(MEMORY).find(|(known, _)| *known == key) {
            return bytes.clone();
        }
        let bytes = compute(self);
        bytes.iter().filter_map(|byte| byte.as_reg()).for_each(|reg| self.shared[reg] = true);
        self.remembered.push((key, bytes.clone()));
        bytes
    }

    /// A constant in a register of its own, for use while r1 holds a product. It must not be a value's result.
    fn in_register(&mut self, value: u8) -> Byte {
        let imm = Imm::Value(value);
        self.derive(Derived::Constant(imm), |s| s.emit(Op::Const(imm), 1, &[]))[0]
    }
}
