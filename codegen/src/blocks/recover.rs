//! Finds the code of a linked ELF file.

use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, Sym};
use object::{LittleEndian as LE, elf};

use super::{Block, BlockMap, Code, Label, price};
use crate::Target;
use crate::elf::read::{self, Fault};
use crate::elf::{Binding, DATA_SPACE, Definition, Symbol, is_temporary};

pub(super) fn from_elf(bytes: &[u8], stored: Option<BlockMap>, target: &Target) -> Result<BlockMap, Fault> {
    let (header, sections) = read::open(bytes)?;
    let mut flash = Vec::new();
    for segment in header.program_headers(LE, bytes)? {
        let start = segment.p_paddr(LE);
        if segment.p_type(LE) == elf::PT_LOAD && start < DATA_SPACE {
            let data = segment.data(LE, bytes).map_err(|_| Fault::damaged("a segment lies outside it"))?;
            flash.resize(flash.len().max(start as usize + data.len()), 0xff);
            flash[start as usize..][..data.len()].copy_from_slice(data);
        }
    }
    if let Some(stored) = stored {
        let reprice = |Block { function, name, ir_block, start, end, .. }| Block {
            function,
            name,
            ir_block,
            ..price::block(&flash, start..end, target)
        };
        return Ok(BlockMap::new(stored.blocks.into_iter().map(reprice).collect(), target));
    }

    let is_code = |section: &elf::SectionHeader32<LE>| section.sh_flags(LE).0 & elf::SHF_EXECINSTR.0 != 0;
    let mut ranges: Vec<_> = (sections.iter().filter(|section| is_code(section)))
        .map(|section| section.sh_addr(LE)..section.sh_addr(LE).saturating_add(section.sh_size(LE)))
        .collect();
    ranges.sort_by_key(|range| range.start);
    if ranges.is_empty() {
        ranges.push(0..flash.len() as u32);
    }
    let symbols = sections.symbols(LE, bytes, elf::SHT_SYMTAB)?;
    let mut labels = Vec::new();
    for (index, symbol) in symbols.enumerate() {
        let name = read::text(symbols.symbol_name(LE, symbol)?);
        let section = symbols.symbol_section(LE, symbol, index)?.and_then(|index| sections.section(index).ok());
        let is_boundary = ["__ctors_", "__dtors_", "__trampolines_"].iter().any(|prefix| name.starts_with(prefix));
        if section.is_some_and(is_code) && !is_temporary(&name) && !is_boundary {
            let (address, binding) = (symbol.st_value(LE), Binding::from(symbol.st_bind()));
            let definition = Definition::Absolute(address);
            let symbol = Symbol { name, binding, kind: symbol.st_type(), definition, size: symbol.st_size(LE) };
            labels.push(Label::new(&symbol, address));
        }
    }
    Ok(BlockMap::of_code(&Code { flash: &flash, ranges, labels, marks: Vec::new() }, target))
}
