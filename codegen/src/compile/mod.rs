//! The whole pipeline: LLVM IR in, assembly text out.

mod backend;
mod conventions;
mod fixed_frames;
mod function;
mod observer;
mod passes;
mod reentry;
mod rival;
mod saving;
mod sharing;
mod text;
mod waves;

use std::collections::BTreeSet;

use avrtakt_hw_models::RegSet;

pub(crate) use self::observer::Observer;
pub use self::sharing::SHARED;
use crate::fit::text::{Habits, fit};
use crate::ir::{Function, Module, Op};
use crate::prices::Prices;
use crate::profile::origins::Origins;
use crate::target::tables_hold_addresses;
use crate::{BuildOptions, Error, Level, Source, Target, llvm, opt};

/// What is known of the code that the compiled modules will be linked with.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    /// The symbols that it may refer to or define, where the output is linked at once. All others but `main` and the
    /// interrupt handlers become private. `None` keeps every public symbol, for an object file.
    pub(crate) foreign: Option<&'a BTreeSet<String>>,
    /// The registers that it keeps global variables in.
    pub(crate) reserved: RegSet,
}

/// What an observer is told of after the optimiser, in order. The user's passes follow.
pub(crate) fn machine_pass_names() -> impl Iterator<Item = &'static str> {
    ["select"].into_iter().chain(passes::PASSES.iter().map(|pass| pass.0)).chain(["layout"])
}

pub(crate) fn compile(
    sources: &[Source],
    target: &Target,
    options: &BuildOptions,
    surroundings: Surroundings<'_>,
    observer: &mut dyn Observer,
) -> Result<String, Error> {
    let module = llvm::parse(sources)?;
    let job = Job { sources, target, options, surroundings };
    let Some(usual) = rival::of(target, options, &module) else {
        return Ok(compile_module(module, job, None, observer)?.0);
    };
    let (own, price) = compile_module(module.clone(), job, None, observer)?;
    match compile_module(module.clone(), job, Some(&usual), &mut ()) {
        // The observer must see the build that is kept.
        Ok((_, less)) if rival::wins(less, price) && observer.is_watching() => {
            Ok(compile_module(module, job, Some(&usual), observer)?.0)
        }
        Ok((other, less)) if rival::wins(less, price) => Ok(other),
        _ => Ok(own),
    }
}

/// What all builds of one program share.
#[derive(Clone, Copy)]
struct Job<'a> {
    sources: &'a [Source],
    target: &'a Target,
    options: &'a BuildOptions,
    surroundings: Surroundings<'a>,
}

/// The assembly, and what it is expected to cost. With a [`rival`], the IR is optimised for that, and each function is
/// compiled for both targets.
fn compile_module(
    mut module: Module,
    Job { sources, target, options, surroundings: Surroundings { foreign, reserved } }: Job<'_>,
    rival: Option<&Target>,
    observer: &mut dyn Observer,
) -> Result<(String, f32), Error> {
    let mut origins = Origins::of(&module);
    prepare(&mut module, target, options)?;
    let options = &BuildOptions { level: options.level.aim(), ..options.clone() };
    observer.start(&module)?;
    observer.after("parse", &|| module.to_string());
    let aims = opt::Options {
        level: options.level,
        rules: options.rules,
        foreign_symbols: foreign,
        has_usual_start: foreign.is_some() && options.startup && !options.link.moves_code(),
        thrift: options.thrift,
    };
    opt::run(&mut module, rival.unwrap_or(target), aims, &mut |pass, module| {
        observer.after(pass, &|| module.to_string())
    })?;
    if options.source_folder.is_some() {
        module.debug.cover_plain_ir(sources);
    }
    let mut program = module;
    let module = &program;
    crate::user_passes::require_functions(module, &options.passes)?;

    let scarcity = opt::scarcity(module, target) * options.thrift;
    let prices = Prices::new(target, options.level).with_scarcity(scarcity);
    let reserved = reserved_registers(module) | reserved;
    let job = backend::Job { module, prices: &prices, scarcity, rival, options, is_whole: foreign.is_some(), reserved };
    let mut code = backend::run(job, &mut origins, observer)?;
    // A machine pass has had the last word on the code that it saw.
    if (options.level == Level::Size || options.thrift > 1.0) && options.passes.is_empty() {
        sharing::run(&mut program, &mut code, &prices)?;
    }
    let source_folder = options.source_folder.as_deref().unwrap_or_default();
    let text = text::write(&program, &code.functions, code.frames_size, reserved, &prices, source_folder);
    let is_timed = |name: &str| {
        program.functions().any(|(it, code)| code.attributes.has_machine_pass && program.symbols[it].name == name)
    };
    let habits = Habits { is_conventional: &|name| !name.starts_with(SHARED), is_timed: &is_timed, reserved };
    let mut text = fit(text, target, habits)?;
    origins.write(&mut text);
    Ok((text, code.functions.iter().map(|it| it.listing.price(&prices)).sum()))
}

/// Marks the functions with what the options ask of them.
fn prepare(module: &mut Module, target: &Target, options: &BuildOptions) -> Result<(), Error> {
    let is_tight = options.thrift > 1.0;
    for symbol in module.symbols.keys().filter(|_| options.level == Level::Debug) {
        module.function_mut(symbol).into_iter().for_each(|it| opt::mark_for_debugging(it, is_tight));
    }
    if options.records_inlining || options.source_folder.is_some() {
        module.note_shape();
    }
    if let Some(profile) = &options.profile {
        crate::profile::apply(profile, module);
    }
    for symbol in module.symbols.keys() {
        let Some(Function { attributes, .. }) = module.function_mut(symbol) else { continue };
        // A program that does not fit may not keep its files' wishes for speed.
        attributes.level.take_if(|level| is_tight && *level == Level::Speed);
        attributes.no_jump_tables |= options.link.moves_code() && tables_hold_addresses(&target.device);
    }
    crate::user_passes::prepare(module, &options.passes)
}

/// The registers that hold global variables.
fn reserved_registers(module: &Module) -> RegSet {
    let mut reserved = RegSet(module.reserved_registers);
    for (_, function) in module.functions() {
        for inst in function.insts.values() {
            if let Op::ReadRegister(first) | Op::WriteRegister(first) = inst.op {
                let width = inst.args.first().map_or(inst.width, |&arg| function.width(arg));
                reserved |= crate::abi::set_of((first..32).take(width as usize / 8));
            }
        }
    }
    reserved
}
