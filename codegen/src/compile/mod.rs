//! The whole pipeline: LLVM IR in, assembly text out.

mod function;
mod reentry;

use std::fmt::Write;

use avrtakt_hw_models::RegSet;
use rustc_hash::FxHashMap;

use crate::abi::Abi;
use crate::ir::{Module, Op, Symbol};
use crate::layout::data;
use crate::layout::frame::Kind;
use crate::names::{Names, symbol_name};
use crate::opt::calls::CallGraph;
use crate::prices::Prices;
use crate::profile::origins::Origins;
use crate::select::Context;
use crate::{CompileOptions, Error, Source, Target, llvm, opt};

/// The RAM that all fixed frames share.
const FRAMES: &str = "__avrtakt_frames";

pub(crate) fn compile(sources: &[Source], target: &Target, options: &CompileOptions) -> Result<String, Error> {
    let mut module = llvm::parse(sources)?;
    let mut origins = Origins::of(&module);
    if let Some(profile) = &options.profile {
        crate::profile::apply(profile, &mut module);
    }
    crate::passes::prepare(&mut module, options)?;
    let mut recorder = crate::inspect::Recorder::new(options, &module)?;
    let print_after = recorder.wanted_passes();
    opt::run(&mut module, target, options, &mut |pass, module| recorder.after(pass, || module.to_string()))?;
    if options.source_folder.is_some() {
        module.debug.cover_plain_ir(sources);
    }
    let module = &module;

    let (prices, calls) = (Prices::new(target, options.level), CallGraph::of(module));
    let abi = Abi::new(&target.device, reserved_registers(module));
    let may_be_fixed = reentry::never_reentered(module, &calls, target, options);
    let mut text = format!(
        "__tmp_reg__ = {}\n__zero_reg__ = {}\n__SREG__ = 0x3f\n__SP_H__ = 0x3e\n__SP_L__ = 0x3d\n",
        abi.scratch, abi.zero
    );
    crate::dwarf::write_files(&mut text, module);
    crate::asm::marks::verbatim(&mut text, &module.assembly);

    // Callees come first, so that a call knows what it overwrites and a fixed frame can start where theirs end.
    let mut clobbers = FxHashMap::default();
    let mut frame_ends: FxHashMap<Symbol, u32> = FxHashMap::default();
    let mut frames_size = 0;
    for &symbol in calls.bottom_up() {
        let Some(source) = module.function(symbol) else { continue };
        let is_root = options.foreign_symbols.is_some() && reentry::is_called_only_at_start(module, &calls, symbol);
        let preserved = match source.attributes.handler {
            true => abi.allocatable,
            false if is_root => RegSet::NONE,
            // Its callers all know what it overwrites, and save only what they need. Y may be their frame pointer.
            false if reentry::has_only_known_callers(module, &calls, symbol) => RegSet::pair(crate::abi::Y),
            false => abi.callee_saved,
        };
        let context = Context {
            module,
            symbol,
            prices: &prices,
            abi,
            clobbers: &clobbers,
            preserved,
            calls: calls.frequency(symbol),
            fixed_frame: false,
            notes: None,
            print_after: &print_after,
        };
        let mut compiled = function::compile(source, context, may_be_fixed.contains(&symbol))?;
        function::finish(&mut compiled, context, options, &mut recorder)?;

        let names = Names { module, device: &target.device, function: symbol };
        let callees_end = calls
            .callees(symbol)
            .iter()
            .map(|callee| frame_ends.get(callee).copied().unwrap_or(frames_size))
            .max()
            .unwrap_or(0);
        let fixed_size = if compiled.frame.kind == Kind::Fixed { compiled.frame.size } else { 0 };
        frame_ends.insert(symbol, callees_end + fixed_size);
        frames_size = frames_size.max(callees_end + fixed_size);

        data::open_function(&mut text, module, symbol);
        for (slot, offset) in compiled.frame.offsets.iter().filter(|_| compiled.frame.kind == Kind::Fixed) {
            let _ = writeln!(text, "\t.set {}, {FRAMES}+{}", names.slot(slot), callees_end + offset);
        }
        compiled.listing.write(&mut text, names, &prices);
        // A label's address may be taken although nothing can jump to it.
        let placed: Vec<Symbol> = compiled.listing.function.blocks.values().filter_map(|block| block.label).collect();
        for label in source.blocks.values().filter_map(|block| block.label).filter(|label| !placed.contains(label)) {
            let _ = writeln!(text, "{}:", symbol_name(module, label));
        }
        origins.add(&module.symbols[symbol].name, source, &compiled.listing.function);
        data::close(&mut text, module, symbol);
        compiled.listing.write_address_tables(&mut text, names);
        if reentry::is_final(module, symbol) && !source.attributes.naked {
            clobbers.insert(symbol, compiled.clobbers);
        }
    }
    data::write(&mut text, module);
    if text.contains(FRAMES) {
        let _ = writeln!(
            text,
            "\n\t.section .noinit,\"aw\",@nobits\n\t.type {FRAMES},@object\n{FRAMES}:\n\t.zero {frames_size}\n\t.size {FRAMES},{frames_size}"
        );
    }
    crate::dwarf::write(&mut text, module, options.source_folder.as_deref().unwrap_or_default());
    origins.write(&mut text);
    Ok(text)
}

/// The registers that hold global variables.
fn reserved_registers(module: &Module) -> RegSet {
    let mut reserved = RegSet::NONE;
    for function in module.symbols.keys().filter_map(|symbol| module.function(symbol)) {
        for inst in function.insts.values() {
            if let Op::ReadRegister(first) | Op::WriteRegister(first) = inst.op {
                let width = inst.args.first().map_or(inst.width, |&arg| function.width(arg));
                reserved |= crate::abi::set_of((first..32).take(width as usize / 8));
            }
        }
    }
    reserved
}
