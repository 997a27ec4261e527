//! Compiles one function in several ways, and keeps the cheapest after allocation.

use std::sync::Arc;

use avrtakt_hw_models::{Opcode, RegSet};

use super::observer::Observer;
use super::passes::{PASSES, Pass, Work};
use crate::abi::{Abi, Convention, Places, Y, Z, result_register, set_of};
use crate::allocated::{self, MachineFunction, MachineInstr};
use crate::emit::{Listing, code_text, print};
use crate::frame::{Frame, Kind};
use crate::machine_ssa::{self, Action, Addressing, Block, Byte, Memory, Place, ValueBytes};
use crate::names::Names;
use crate::prices::Prices;
use crate::regalloc::{self, Allocation, Failure, Setting, Tolls};
use crate::rules::Rule;
use crate::select::{self, Context};
use crate::user_passes::{self, MachinePass};
use crate::verify::{Contract, Stage, Verifier};
use crate::{Error, Level, ir};

pub(super) struct Compiled {
    pub(super) listing: Listing,
    pub(super) frame: Frame,
    pub(super) contract: Contract,
    pub(super) values: ValueBytes,
    arrivals: Places,
    results: Option<Places>,
    pub(super) price: f32,
    /// The code after each pass that was asked for.
    dumps: Vec<(&'static str, String)>,
}

impl Compiled {
    /// The price of pushing and popping what it overwrites of the registers that avr-gcc's functions save.
    pub(super) fn price_of_saving(&self, Context { prices, abi, calls, .. }: Context<'_>) -> f32 {
        let count = (self.contract.clobbers & abi.callee_saved).0.count_ones() as f32;
        prices.weight(calls).of(prices.opcode(Opcode::Push) + prices.opcode(Opcode::Pop)) * count
    }

    /// Whether a debugger that goes by avr-gcc's convention could call it, and read its result. `returned` is that
    /// result's size.
    pub(super) fn is_conventional(&self, returned: usize, abi: Abi) -> bool {
        let stays = |places: &Places, usual: u8| places[usize::from(usual)].is_none_or(|place| place == usual);
        let is_whole = |places: &Places| {
            (result_register(returned)..).take(returned).all(|usual| places[usize::from(usual)] == Some(usual))
        };
        (0..32).all(|usual| stays(&self.arrivals, usual))
            && self.results.is_none_or(|places| abi.hidden_argument(returned, false).is_none() && is_whole(&places))
    }

    /// What its callers are told. `departs` is whether that may be more than what it overwrites.
    pub(super) fn convention(&self, departs: bool) -> Convention {
        // Assembly that changes an input without saying so gets away with it under avr-gcc, if the input dies there.
        let operands = self.listing.function.instrs().map(|instr| match instr.code {
            allocated::Code::Assembly { reads, .. } => reads,
            _ => RegSet::NONE,
        });
        let doubtful =
            operands.fold(RegSet::NONE, |all, reads| all | reads) & set_of(self.arrivals.into_iter().flatten());
        let (arrivals, results) = (departs.then_some(self.arrivals), self.results);
        Convention { clobbers: self.contract.clobbers | doubtful, arrivals, results }
    }
}

/// Rounds of improving the registers' homes. Most webs have come to rest long before the last.
const ROUNDS: usize = 6;
/// The registers that the second attempt at a crowded function leaves empty: a pair, to copy a pointer aside.
const SLACK: usize = 2;
/// A function of more instructions is allocated once, with the kind of frame that usually wins, to keep compile time
/// in proportion.
const LONGEST_COMPARED: usize = 8000;
/// The price for each instruction from which cycles outweigh words. A frame on the stack is then not tried against a
/// fixed one, since it takes Y and only saves words.
const HOT: f32 = 16.0;

/// So many `lds` and `sts` in one block may pay for a pointer that is kept free for them.
const DIRECT_ACCESSES_PER_BASE: usize = 12;

/// What an attempt keeps from the allocator.
#[derive(Clone, Copy, PartialEq)]
enum Spare {
    Nothing,
    Slack,
    /// Y, for neighbouring addresses to be reached through.
    Pointer,
}

/// `fixed_room` is how large a frame at a fixed place may be, if it may have one.
pub(super) fn compile(
    source: &ir::Function,
    context: Context<'_>,
    fixed_room: Option<u32>,
    tolls: Option<&Tolls>,
    observer: &dyn Observer,
) -> Result<Compiled, Error> {
    let fits = |size: u32| fixed_room.is_some_and(|room| size <= room);
    let attempt = |function: &machine_ssa::Function, kind, spare| {
        let compiled = attempt(source, function, context, kind, spare, tolls, observer)?;
        Ok::<_, Error>(compiled.filter(|compiled| kind != Kind::Fixed || fits(compiled.frame.size)))
    };
    let cheaper =
        |best: Compiled, other: Option<Compiled>| other.filter(|other| other.price < best.price).unwrap_or(best);
    let on_stack = to_machine_ssa(source, context)?;
    let places = || on_stack.instrs().filter_map(frame_place);
    let needs_stack = on_stack.dynamic_stack || places().any(|place| place == Place::Arguments);
    let has_slots = places().next().is_some();
    if !needs_stack
        && !has_slots
        && let Some(frameless) = attempt(&on_stack, Kind::None, Spare::Nothing)?
    {
        if wants_a_base(&frameless, context) {
            return Ok(cheaper(frameless, attempt(&on_stack, Kind::None, Spare::Pointer)?));
        }
        return Ok(frameless);
    }
    refuse_frame(source, context)?;

    let fixed = (fits(on_stack.slots.values().fold(0, |all, &size| size.saturating_add(all))) && !needs_stack)
        .then(|| to_machine_ssa(source, Context { fixed_frame: true, ..context }))
        .transpose()?;
    let length = on_stack.instrs().count();
    let by_fixed = fixed.as_ref().filter(|_| length <= LONGEST_COMPARED || context.prices.level == Level::Speed);
    let mut best = match by_fixed.map(|fixed| attempt(fixed, Kind::Fixed, Spare::Nothing)).transpose()?.flatten() {
        Some(compiled) if length > LONGEST_COMPARED || compiled.price > HOT * length as f32 => compiled,
        other => cheaper(attempt(&on_stack, Kind::Stack, Spare::Nothing)?.expect("a stack frame always serves"), other),
    };
    if length > LONGEST_COMPARED {
        return Ok(best);
    }
    if best.frame.has_spills() && context.prices.level != Level::Plain && !context.prices.target.device.reduced {
        let kind = best.frame.kind;
        best = cheaper(
            best,
            attempt(fixed.as_ref().filter(|_| kind == Kind::Fixed).unwrap_or(&on_stack), kind, Spare::Slack)?,
        );
    }
    Ok(best)
}

fn wants_a_base(compiled: &Compiled, context: Context<'_>) -> bool {
    let is_direct = |instr: &&MachineInstr| matches!(instr.opcode(), Some(Opcode::Lds | Opcode::Sts));
    // They may need Y, or every register.
    let has_operands = |instr: &MachineInstr| matches!(instr.code, allocated::Code::Assembly { reads, writes, .. } if (reads | writes).intersects(context.abi.allocatable));
    let mut blocks = compiled.listing.function.blocks.values();
    context.prices.level == Level::Size
        && context.abi.allocatable.contains(RegSet::pair(Y))
        && !context.module.function(context.symbol).is_some_and(|it| it.attributes.handler || it.attributes.naked)
        && !context.prices.target.device.reduced
        && compiled.listing.function.written().intersects(RegSet::pair(Y) | RegSet::pair(Z))
        && !compiled.listing.function.instrs().any(has_operands)
        && blocks.any(|block| block.instrs.iter().filter(is_direct).count() >= DIRECT_ACCESSES_PER_BASE)
}

fn to_machine_ssa(source: &ir::Function, context: Context<'_>) -> Result<machine_ssa::Function, Error> {
    let mut function = select::select(source, context)?;
    if context.chooses_result {
        machine_ssa::results::drop_zeros(&mut function);
    }
    machine_ssa::dead::run(&mut function);
    refuse_reserved_operands(&function, context)?;
    machine_ssa::io_bits::run(&mut function, &context.prices.target.device);
    if source.rules().allows(Rule::BranchOnCarry) && !source.attributes.is_for_debugging {
        machine_ssa::carries::run(&mut function);
    }
    machine_ssa::constants::run(&mut function, context.prices.level == Level::Speed);
    crate::profile::shake(&mut function, source.attributes.seed);
    Ok(function)
}

/// Fails if a function that needs a frame cannot have one.
fn refuse_frame(source: &ir::Function, context: Context<'_>) -> Result<(), Error> {
    let (message, help) = if source.attributes.naked {
        ("is naked", "move the C statements that keep variables in memory to an ordinary function, and call that")
    } else if !context.abi.allocatable.contains(RegSet::pair(Y)) {
        ("r28 or r29 holds a global register variable", "nothing needs r2 to r7")
    } else {
        return Ok(());
    };
    let message = format!("`{}` needs a stack frame, but {message}", context.module.symbols[context.symbol].name);
    Err(context.module.error_at(source.location, message).with_help(help))
}

/// Fails if a register that holds a global variable is one that an instruction cannot do without.
fn refuse_reserved_operands(function: &machine_ssa::Function, context: Context<'_>) -> Result<(), Error> {
    for instr in function.instrs() {
        let needed = match &instr.op {
            machine_ssa::Op::Fixed(fixed) => {
                let code = if let Action::Sequence(code) = &fixed.action { &code[..] } else { &[] };
                // A `mov` is how such a variable is written.
                let written = code.iter().filter(|it| it.opcode != Opcode::Mov).flat_map(|it| it.writes().iter());
                let written = written.filter(|&register| register > context.abi.zero);
                set_of(fixed.inputs.iter().chain(&fixed.outputs).copied().chain(written))
            }
            _ if instr.needs_z() => RegSet::pair(Z),
            _ => continue,
        };
        if let Some(register) = (needed & !context.abi.allocatable).iter().next() {
            let message = format!("r{register} is needed here, but holds a global register variable");
            return Err(context.module.error_at(instr.location, message).with_help("nothing needs r2 to r7"));
        }
    }
    Ok(())
}

fn frame_place(instr: &machine_ssa::Instr) -> Option<Place> {
    match (&instr.op, instr.op.memory()) {
        (&machine_ssa::Op::FrameAddress(place, _), _)
        | (_, Some(Memory { addressing: Addressing::Frame(place, _), .. })) => Some(place),
        _ => None,
    }
}

/// `None` if the function spills and has no frame to spill to.
fn attempt(
    source: &ir::Function,
    function: &machine_ssa::Function,
    context: Context<'_>,
    kind: Kind,
    spare: Spare,
    tolls: Option<&Tolls>,
    observer: &dyn Observer,
) -> Result<Option<Compiled>, Error> {
    let Context { module, symbol, prices, preserved, conventions, .. } = context;
    let ir::Attributes { naked: is_naked, handler: is_handler, nests, is_for_debugging, .. } = source.attributes;
    let frame_pointer = if kind == Kind::Stack { RegSet::pair(Y) } else { RegSet::NONE };
    let mut abi = context.abi;
    abi.allocatable = abi.allocatable & !frame_pointer;
    let rounds = if prices.level == Level::Plain { 1 } else { ROUNDS };
    let slack = if spare == Spare::Slack { SLACK } else { 0 };
    let mut lent = abi;
    lent.allocatable = if spare == Spare::Pointer { abi.allocatable & !RegSet::pair(Y) } else { abi.allocatable };
    let setting = Setting { prices, abi: lent, registers: lent.allocatable, preserved, slack, rounds, is_naked, tolls };
    let faulted = |failure| match failure {
        Failure::Crowded(location) => module
            .error_at(location, "the operands of this assembly do not fit the registers that their constraints allow"),
        Failure::Unproved(fault) => {
            let name = &module.symbols[symbol].name;
            let message = format!("internal error: the registers of `{name}` fail their check: {fault}");
            let help = format!("please report this, with the input; the function was\n{function}");
            module.error_at(source.location, message).with_help(help)
        }
    };
    let allocation = regalloc::allocate(function, setting, kind != Kind::None).map_err(faulted)?;
    let Some(Allocation { function: code, spill_bytes, arrivals, results }) = allocation else { return Ok(None) };
    let frame = Frame::new(kind, function, spill_bytes);
    if frame.size > u32::from(u16::MAX) / 2 {
        let message = format!("this function needs {} bytes of stack; the limit is 32767", frame.size);
        return Err(module.error_at(source.location, message));
    }

    let (arguments, clobbers) =
        (is_all_defined(function).then(|| set_of(arrivals.into_iter().flatten())), RegSet::NONE);
    let contract = Contract { abi: context.abi, frame_pointer, arguments, clobbers, is_naked, is_handler };
    let (rules, is_reentered) = (source.rules(), function.reentered);
    let context = allocated::Context {
        prices,
        abi,
        rules,
        preserved,
        is_naked,
        is_handler,
        nests,
        is_reentered,
        is_for_debugging,
    };
    let mut work = Work { code, order: Vec::new(), context, frame: &frame, contract };
    let (names, routines) = (Names { module, device: &prices.target.device, function: symbol }, &Default::default());
    let mut dumps = Vec::from_iter(observer.wants("select").then(|| ("select", function.to_string())));
    for &Pass(name, stage, run) in PASSES.iter().filter(|pass| !rules.is_disabled(pass.0)) {
        run(&mut work);
        dumps.extend(observer.wants(name).then(|| (name, print::blocks(&work.code, &work.order, names, prices))));
        let verifier = Verifier { contract: work.contract, stage, target: prices.target, conventions, routines };
        verify(name, &work.code, &work.order, verifier, names, prices)?;
    }
    let (contract, listing) = (work.contract, Listing::new(work.code, work.order, names, prices)?);
    Ok(Some(Compiled {
        price: listing.price(prices),
        listing,
        frame,
        contract,
        values: function.values.clone(),
        arrivals,
        results,
        dumps,
    }))
}

/// Whether a function neither reads nor passes on a byte that is undefined.
fn is_all_defined(function: &machine_ssa::Function) -> bool {
    let passed = function.blocks.values().flat_map(|block| &block.edges).flat_map(|edge| &edge.args);
    function.instrs().flat_map(|instr| &instr.uses).chain(passed).all(|&byte| byte != Byte::Undef)
}

/// Fails if a pass has broken a rule of machine code. It looks only where debug assertions are on.
pub(super) fn verify(
    pass: &str,
    code: &MachineFunction,
    order: &[Block],
    verifier: Verifier<'_>,
    names: Names<'_>,
    prices: &Prices,
) -> Result<(), Error> {
    let Some(Err((rule, block, index))) = cfg!(debug_assertions).then(|| verifier.check(code, order)) else {
        return Ok(());
    };
    let (data, name) = (&code.blocks[block], &names.module.symbols[names.function].name);
    let instr = index.map(|index| &data.instrs[index]);
    let text = instr.map_or("the exit".to_owned(), |instr| format!("`{}`", code_text(&instr.code, names, prices)));
    let message = format!("the pass `{pass}` broke `{name}` at {text} of {block}: {rule}");
    Err(names.module.error_at(instr.map_or(data.exit_location, |instr| instr.location), message))
}

/// Runs the user's passes on the winner, and shows it to the observer.
pub(super) fn finish(
    compiled: &mut Compiled,
    context: Context<'_>,
    passes: &[Arc<dyn MachinePass>],
    observer: &mut dyn Observer,
) -> Result<(), Error> {
    let Context { module, symbol, prices, abi, preserved, conventions, .. } = context;
    let (names, name) =
        (Names { module, device: &prices.target.device, function: symbol }, &module.symbols[symbol].name);
    let text_of = |listing: &Listing| {
        let mut text = format!("{name}:\n");
        listing.write(&mut text, names, prices, &[]);
        text
    };
    compiled.dumps.iter().for_each(|(pass, code)| observer.after(pass, &|| format!("{name}:\n{code}")));
    observer.after("layout", &|| text_of(&compiled.listing));
    for pass in passes {
        let mut function = user_passes::Function::new(&mut compiled.listing, names, prices, abi, preserved);
        pass.run(&mut function)?;
        compiled.contract.clobbers |= function.finish()?;
        let (Compiled { listing, contract, .. }, routines) = (&*compiled, &Default::default());
        let verifier =
            Verifier { contract: *contract, stage: Stage::Edited, target: prices.target, conventions, routines };
        verify(pass.name(), &listing.function, &listing.order, verifier, names, prices)?;
        observer.after(pass.name(), &|| text_of(&compiled.listing));
    }
    observer.finished(&compiled.listing, Context { fixed_frame: compiled.frame.kind == Kind::Fixed, ..context })
}
