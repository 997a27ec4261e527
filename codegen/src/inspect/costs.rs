//! What each instruction of the IR text costs.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::extent;
use crate::abi::Abi;
use crate::allocated::Code;
use crate::asm::fragment_size;
use crate::build::observed_assembly;
use crate::compile::Observer;
use crate::emit::Listing;
use crate::emit::timing;
use crate::ir::{Definition, Location, Module, Op, Symbol, Value};
use crate::prices::{Cost, Prices};
use crate::select::{Context, extension_price};
use crate::syntax::quote_symbol;
use crate::{BuildOptions, Error, Executable, Input, Source, Target, build, llvm};

fn is_cast(opcode: &str) -> bool {
    let casts = "trunc zext sext bitcast ptrtoint inttoptr addrspacecast fptrunc fpext fptoui fptosi uitofp sitofp";
    casts.split(' ').any(|cast| cast == opcode)
}

/// Time and space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Price {
    /// With each machine instruction run once, and without callees.
    pub cycles: u64,
    /// Of flash.
    pub bytes: u32,
}

/// An instruction of the IR text, and its price.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct InstructionCost {
    /// The function that it is written in.
    pub function: String,
    /// The name of its source.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// As it is written.
    pub text: String,
    /// For a cast, what [`cast_price`] says; else that of the machine code that was made from it.
    #[serde(flatten)]
    pub price: Price,
}

/// The prices of some IR.
#[derive(Debug)]
#[non_exhaustive]
pub struct Costs {
    /// In the order of the text.
    pub instructions: Vec<InstructionCost>,
    /// The functions that were compiled, which leaves out those that were inlined everywhere or never called.
    pub functions: BTreeSet<String>,
    /// The program, whose block map prices those functions. If the IR has no `main`, it only holds them and cannot run.
    pub executable: Executable,
}

/// The price of the code that was made from each line.
#[derive(Default)]
struct Lines {
    prices: FxHashMap<Location, Price>,
    functions: BTreeSet<String>,
}

impl Observer for Lines {
    fn start(&mut self, _: &Module) -> Result<(), Error> {
        *self = Self::default();
        Ok(())
    }

    /// A line that was inlined in several functions has the bytes of all, and the cycles of the dearest.
    fn finished(
        &mut self,
        listing: &Listing,
        Context { module, symbol, prices, .. }: Context<'_>,
    ) -> Result<(), Error> {
        let mut here: FxHashMap<Location, Price> = FxHashMap::default();
        let mut charge = |location: Location, cycles: u64, bytes: u32| {
            let price = here.entry(location.in_text()).or_default();
            (price.cycles, price.bytes) = (price.cycles + cycles, price.bytes + bytes);
        };
        let endings = listing.endings(prices.target);
        for &block in &listing.order {
            let data = &listing.function.blocks[block];
            for instr in &data.instrs {
                let cycles =
                    timing::instructions(&instr.code, module, prices.target).iter().map(|part| part.1.least).sum();
                let bytes = match &instr.code {
                    Code::Assembly { text, .. } => {
                        fragment_size(text, &module.assembly, prices.target).unwrap_or_default()
                    }
                    code => 2 * code.cost(prices).words as u32,
                };
                charge(instr.location, cycles, bytes);
            }
            let slowest = endings[block].ways.iter().map(|way| way.1.least).max().unwrap_or(0);
            charge(data.exit_location, slowest, 2 * endings[block].words);
        }
        for (location, price) in here {
            let all = self.prices.entry(location).or_default();
            (all.cycles, all.bytes) = (all.cycles.max(price.cycles), all.bytes + price.bytes);
        }
        self.functions.insert(module.symbols[symbol].name.clone());
        Ok(())
    }
}

/// Compiles the IR among `inputs`, and prices each of its instructions.
pub fn costs(inputs: &[Input], target: &Target, options: &BuildOptions) -> Result<Costs, Error> {
    let mut lines = Lines::default();
    let assembly = observed_assembly(inputs, target, options, &mut lines)?;
    let Lines { prices: made, functions } = lines;
    let modules =
        inputs.iter().filter_map(|input| if let Input::Ir(source) = input { Some(source.clone()) } else { None });
    let module = llvm::parse(&modules.collect::<Vec<_>>())?;
    let prices = Prices::new(target, options.level);
    let texts: Vec<Vec<&str>> = module.sources.iter().map(|source| source.text().lines().collect()).collect();

    let mut instructions = Vec::new();
    for symbol in module.symbols.keys() {
        let Some((source, lines)) = extent(&module, symbol).filter(|extent| *extent.1.start() > 0) else { continue };
        let casts = Casts::of(&module, symbol, &prices);
        for line in lines.skip(1) {
            let text = texts[source as usize].get(line as usize - 1).map_or("", |text| text.trim());
            let Some(opcode) = opcode_of(text) else { continue };
            let cast = is_cast(opcode).then(|| casts.price(line)).flatten();
            let price = cast.or(made.get(&Location::new(source, line)).copied()).unwrap_or_default();
            let (function, file) =
                (module.symbols[symbol].name.clone(), module.sources[source as usize].name().to_owned());
            instructions.push(((source, line), InstructionCost { function, file, line, text: text.to_owned(), price }));
        }
    }
    instructions.sort_by_key(|(place, _)| *place);
    let executable = match functions.contains("main") {
        true => build(inputs, target, options)?,
        false => build(&[Input::Assembly(with_roots(assembly, &module, &functions))], target, options)?,
    };
    Ok(Costs { instructions: instructions.into_iter().map(|(_, cost)| cost).collect(), functions, executable })
}

/// Assembly text that links by itself, with none of its functions dropped.
fn with_roots(mut assembly: String, module: &Module, functions: &BTreeSet<String>) -> Source {
    let undefined = module.symbols.values().filter(|symbol| matches!(symbol.definition, Definition::Undefined));
    undefined.for_each(|symbol| _ = writeln!(assembly, "\t.weak {}", quote_symbol(&symbol.name)));
    assembly.push_str("\t.section .text.main,\"ax\",@progbits\n\t.global main\nmain:\n");
    functions.iter().for_each(|name| _ = writeln!(assembly, "\tldi r16, lo8({})", quote_symbol(name)));
    Source::new("the compiled functions", assembly + "\tret\n")
}

/// The opcode of the instruction that a line of a function's body begins, if it begins one.
fn opcode_of(line: &str) -> Option<&str> {
    let operation = if line.starts_with('%') { line.split_once(" = ")?.1 } else { line };
    let word = operation.split_whitespace().next()?;
    word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_').then_some(word)
}

/// The price of the cast on a line of IR, in the context of its operand and its users.
///
/// A truncation is free. An extension costs what the selector would emit for its users with it, less what it would
/// without it. One whose bytes must all exist, or that has no users, is priced on its own. Any other cast, such as one
/// of floating point, has the price of the code that is made from it.
pub fn cast_price(source: &Source, line: u32, target: &Target) -> Result<Price, Error> {
    let no_cast = || Error::at_line(source, line as usize, "there is no cast on this line");
    let text = line.checked_sub(1).and_then(|index| source.text().lines().nth(index as usize));
    text.and_then(|text| opcode_of(text.trim())).filter(|opcode| is_cast(opcode)).ok_or_else(no_cast)?;
    let (module, options) = (llvm::parse(std::slice::from_ref(source))?, BuildOptions::default());
    let holds_line = |&symbol: &Symbol| extent(&module, symbol).is_some_and(|(_, lines)| lines.contains(&line));
    let symbol = module.symbols.keys().find(holds_line).ok_or_else(no_cast)?;
    if let Some(price) = Casts::of(&module, symbol, &Prices::new(target, options.level)).price(line) {
        return Ok(price);
    }
    let mut lines = Lines::default();
    observed_assembly(&[Input::Ir(source.clone())], target, &options, &mut lines)?;
    Ok(lines.prices.get(&Location::new(0, line)).copied().unwrap_or_default())
}

/// A parsed function, with its instructions by line.
struct Casts<'a> {
    module: &'a Module,
    symbol: Symbol,
    prices: &'a Prices<'a>,
    by_line: FxHashMap<u32, Vec<Value>>,
}

impl<'a> Casts<'a> {
    fn of(module: &'a Module, symbol: Symbol, prices: &'a Prices<'a>) -> Self {
        let mut by_line: FxHashMap<u32, Vec<Value>> = FxHashMap::default();
        if let Some(function) = module.function(symbol) {
            for &value in function.blocks.values().flat_map(|block| &block.insts) {
                by_line.entry(function.insts[value].location.line).or_default().push(value);
            }
        }
        Self { module, symbol, prices, by_line }
    }

    /// `None` if the line does more than extend and truncate.
    fn price(&self, line: u32) -> Option<Price> {
        let Self { module, symbol, prices, .. } = *self;
        let (function, conventions) = (module.function(symbol)?, FxHashMap::default());
        let abi = Abi::new(&prices.target.device, Default::default());
        let context = Context {
            module,
            symbol,
            prices,
            abi,
            conventions: &conventions,
            preserved: abi.callee_saved,
            chooses_result: false,
            calls: 1.0,
            fixed_frame: false,
            notes: None,
        };
        let price = |&value: &Value| match function.insts[value].op {
            Op::ZeroExtend | Op::SignExtend => Some(extension_price(function, value, context)),
            Op::Extract(_) => Some(Cost::default()),
            _ => None,
        };
        let cost: Cost = self.by_line.get(&line).into_iter().flatten().map(price).sum::<Option<_>>()?;
        // A copy counts as a fraction, for the chance that allocation avoids it.
        let whole = |amount: f32| (amount - 0.01).ceil().max(0.0);
        Some(Price { cycles: whole(cost.cycles) as u64, bytes: 2 * whole(cost.words) as u32 })
    }
}
