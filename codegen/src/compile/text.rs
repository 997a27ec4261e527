//! Writes the compiled program as one assembly text.

use std::fmt::Write;

use avrtakt_hw_models::RegSet;

use crate::abi::{Abi, RESERVED_REGISTERS};
use crate::blocks::SPILLS;
use crate::dwarf::{self, Origin, Subject};
use crate::emit::Listing;
use crate::emit::data;
use crate::frame::{Frame, Kind};
use crate::ir::{Module, Symbol};
use crate::machine_ssa::ValueBytes;
use crate::names::{Names, symbol_name};
use crate::prices::Prices;
use crate::syntax::quote_symbol;
use crate::verify::Contract;

/// The RAM that all fixed frames share.
const FRAMES: &str = "__avrtakt_frames";

pub(super) struct Finished {
    pub(super) symbol: Symbol,
    pub(super) listing: Listing,
    /// `None` for a routine that outlining made, as is the contract.
    pub(super) frame: Option<Frame>,
    /// Where in the shared RAM a fixed frame starts.
    pub(super) frame_start: u32,
    pub(super) contract: Option<Contract>,
    pub(super) values: ValueBytes,
    /// Whether its parameters and its result are where avr-gcc has them.
    pub(super) is_conventional: bool,
}

impl Finished {
    fn fixed_frame(&self) -> Option<&Frame> {
        self.frame.as_ref().filter(|frame| frame.kind == Kind::Fixed)
    }

    fn subject(&self) -> Subject<'_> {
        let Self { symbol, ref listing, ref values, is_conventional, .. } = *self;
        let origin = self.frame.as_ref().zip(self.contract).map(|(frame, contract)| Origin {
            frame,
            contract,
            values,
            is_conventional,
        });
        Subject {
            symbol,
            code: &listing.function,
            order: &listing.order,
            exits_with_code: listing.exits_with_code(),
            origin,
        }
    }
}

pub(super) fn write(
    module: &Module,
    functions: &[Finished],
    frames_size: u32,
    reserved: RegSet,
    prices: &Prices,
    source_folder: &str,
) -> String {
    let Abi { scratch, zero, .. } = Abi::new(&prices.target.device, RegSet::NONE);
    let mut text =
        format!("__tmp_reg__ = {scratch}\n__zero_reg__ = {zero}\n__SREG__ = 0x3f\n__SP_H__ = 0x3e\n__SP_L__ = 0x3d\n");
    if !reserved.is_empty() {
        let _ = writeln!(text, "{RESERVED_REGISTERS} = {:#x}", reserved.0);
    }
    let subjects: Vec<Subject> = functions.iter().map(Finished::subject).collect();
    let (notes, debug_sections) = dwarf::describe(module, &prices.target.device, &subjects, source_folder);
    dwarf::write_files(&mut text, module);
    crate::asm::marks::verbatim(&mut text, &module.assembly);
    functions
        .iter()
        .zip(notes)
        .for_each(|(function, notes)| write_function(&mut text, module, function, &notes, prices));
    if let Some(routines) = crate::opt::float_assembly(module, prices.target) {
        crate::asm::marks::verbatim(&mut text, &routines);
    }
    data::write(&mut text, module);
    if functions.iter().any(|function| function.fixed_frame().is_some()) {
        let _ = writeln!(text, "\n\t.section .noinit,\"aw\",@nobits\n\t.type {FRAMES},@object");
        let _ = writeln!(text, "{FRAMES}:\n\t.zero {frames_size}\n\t.size {FRAMES},{frames_size}");
    }
    text + &debug_sections
}

fn write_function(text: &mut String, module: &Module, function: &Finished, notes: &[String], prices: &Prices) {
    let (&Finished { symbol, ref listing, frame_start, .. }, frame) = (function, function.fixed_frame());
    let names = Names { module, device: &prices.target.device, function: symbol };
    data::open_function(text, module, symbol);
    for (slot, offset) in frame.iter().flat_map(|frame| frame.offsets.iter()) {
        let _ = writeln!(text, "\t.set {}, {FRAMES}+{}", names.slot(slot), frame_start + offset);
    }
    if let Some(frame) = frame.filter(|frame| frame.has_spills()) {
        let name = format!("{SPILLS}{}", module.symbols[symbol].name);
        let name = quote_symbol(&name);
        let _ = writeln!(text, "\t.set {name}, {FRAMES}+{frame_start}\n\t.size {name},{}", frame.spill_bytes);
    }
    listing.write(text, names, prices, notes);
    // A label's address may be taken although nothing can jump to it.
    let placed: Vec<Symbol> = listing.function.blocks.values().filter_map(|block| block.label).collect();
    let labels =
        module.function(symbol).into_iter().flat_map(|source| source.blocks.values()).filter_map(|block| block.label);
    for label in labels.filter(|label| !placed.contains(label)) {
        let _ = writeln!(text, "{}:", symbol_name(module, label));
    }
    data::close(text, module, symbol);
    listing.write_address_tables(text, names);
}
