//! Relocates the sections, and joins them into the executable.

use avrtakt_hw_models::{Instruction, Opcode};
use object::elf;
use rustc_hash::FxHashMap;

use super::Executable;
use super::layout::{Layout, Placed};
use super::relax::{RELATIVE_REACH, Trampolines, short_form};
use super::resolve::{Place, Program, Referent, SectionId};
use super::slot::{Output, Slot, is_reversed_table};
use crate::Error;
use crate::blocks::{self, BlockMap, Code, Label};
use crate::elf::marks::Mark;
use crate::elf::relocation::{Field, Kind, Relocation, Unit};
use crate::elf::write::{self, Addresses};
use crate::elf::{Binding, Definition, Object, Section, Symbol, device_note, is_temporary};

pub(super) fn write(
    program: &Program,
    layout: &Layout<'_>,
    trampolines: &Trampolines,
    marks: Vec<(Place, Mark)>,
) -> Result<Executable, Error> {
    let device = &layout.target.device;
    let always = [Output::Text, Output::Data, Output::Bss];
    let is_used = |output| layout.placed.iter().any(|placed| placed.slot.output() == Some(output));
    let outputs: Vec<Output> = Output::ALL.into_iter().filter(|&it| always.contains(&it) || is_used(it)).collect();
    let position = |output: Output| outputs.iter().position(|&it| it == output);
    let mut image = Object { architecture: device.arch.into(), ..Object::default() };
    let mut addresses = Vec::new();
    for &output in &outputs {
        image.sections.push(Section { data: vec![0; layout.size(output) as usize], ..output.empty_section() });
        addresses.push(Addresses { run: layout.extent(output).start as u32, load: layout.load_address(output) as u32 });
    }
    image.sections[0].align = 2;

    // For each placed section, its output section and that section's address.
    let mut homes = Vec::new();
    let mut passed_through = FxHashMap::default();
    for placed in &layout.placed {
        let input = program.section(placed.id);
        let home = placed.slot.output().and_then(position).unwrap_or_else(|| {
            *passed_through.entry(&input.name).or_insert_with(|| {
                let section = Section::new(&input.name, input.kind, elf::SectionFlags(0));
                image.sections.push(Section { entry_size: input.entry_size, ..section });
                image.sections.len() - 1
            })
        });
        let base = addresses.get(home).map_or(0, |at| i64::from(at.run));
        let bytes = Relocator { program, layout, trampolines, placed }.contents()?;
        let range = (placed.address - base) as usize..(placed.address - base + placed.size) as usize;
        let data = &mut image.sections[home].data;
        data.resize(data.len().max(range.end), 0);
        data[range].copy_from_slice(&bytes);
        homes.push((home, base));
    }
    for (&to, &trampoline) in trampolines {
        let (to, at) = (layout.address(to).unwrap_or(0), layout.address(trampoline).unwrap_or(0));
        let bytes = &mut image.sections[0].data[at as usize..];
        put_opcode(bytes, Opcode::Jmp);
        Kind::whole(Field::Jump).apply(bytes, to, at as u32).map_err(Error::new)?;
    }

    image.symbols = symbols(program, layout, &homes);
    let map = block_map(&image, layout, marks);
    for &(name, output, value) in layout.symbols.iter().filter(|symbol| !program.defines(symbol.0)) {
        let definition = output.and_then(position).map_or(Definition::Absolute(value as u32), |section| {
            Definition::InSection { section, offset: value as u32 - addresses[section].run }
        });
        let (binding, kind) = (Binding::Global, elf::STT_NOTYPE);
        image.symbols.push(Symbol { name: name.to_owned(), binding, kind, definition, size: 0 });
    }
    image.sections.push(device_note::write(device));
    let section = Section::new(blocks::SECTION, elf::SHT_PROGBITS, elf::SectionFlags(0));
    image.sections.push(Section { data: map.to_bytes(), ..section });

    let stored = [Output::Text, Output::Rodata, Output::Data].into_iter().filter_map(position);
    let flash = stored.flat_map(|index| &image.sections[index].data).copied().collect();
    let eeprom = position(Output::Eeprom).map(|index| image.sections[index].data.clone()).unwrap_or_default();
    Ok(Executable::new(write::executable(&image, &addresses)?, flash, eeprom, map))
}

fn put_opcode(bytes: &mut [u8], opcode: Opcode) {
    let words = Instruction::new(opcode, [0, 0]).encode().expect("a jump can encode 0");
    bytes[..2].copy_from_slice(&words[0].to_le_bytes());
}

/// The symbols of the objects, at their final addresses.
fn symbols(program: &Program, layout: &Layout<'_>, homes: &[(usize, i64)]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for (object, each) in program.objects.iter().enumerate() {
        for (index, symbol) in each.symbols.iter().enumerate() {
            if is_temporary(&symbol.name) || program.definition(object, index) != (object, index) {
                continue;
            }
            match symbol.definition {
                Definition::InSection { section, offset } if symbol.kind != elf::STT_SECTION => {
                    let Some(at) = layout.index_of(SectionId { object, section }) else { continue };
                    let start = layout.placed[at].address_of(offset.into());
                    let end = layout.placed[at].address_of(i64::from(offset) + i64::from(symbol.size));
                    let definition =
                        Definition::InSection { section: homes[at].0, offset: (start - homes[at].1) as u32 };
                    symbols.push(Symbol { definition, size: (end - start) as u32, ..symbol.clone() });
                }
                Definition::Absolute(_) if symbol.is_global() => symbols.push(symbol.clone()),
                _ => {}
            }
        }
    }
    symbols
}

fn block_map(image: &Object, layout: &Layout<'_>, marks: Vec<(Place, Mark)>) -> BlockMap {
    let has_code =
        |placed: &&Placed| placed.slot.is_code() || matches!(placed.slot, Slot::CompilerTables | Slot::JumpTables);
    let is_code = |id| layout.index_of(id).is_some_and(|index| layout.placed[index].slot.is_code());
    let label = |symbol: &Symbol| match symbol.definition {
        Definition::InSection { section: 0, offset } => Some(Label::new(symbol, offset)),
        _ => None,
    };
    let mark = |(place, mark): (Place, Mark)| match mark {
        Mark::Block(name) if is_code(place.0) => Some((layout.address(place)? as u32, name)),
        _ => None,
    };
    let range = |placed: &Placed| placed.address as u32..(placed.address + placed.size) as u32;
    let code = Code {
        flash: &image.sections[0].data,
        ranges: layout.placed.iter().filter(has_code).map(range).collect(),
        labels: image.symbols.iter().filter_map(label).collect(),
        marks: marks.into_iter().filter_map(mark).collect(),
    };
    BlockMap::of_code(&code, layout.target)
}

struct Relocator<'a> {
    program: &'a Program,
    layout: &'a Layout<'a>,
    trampolines: &'a Trampolines,
    placed: &'a Placed,
}

impl Relocator<'_> {
    /// The final bytes of one input section.
    fn contents(&self) -> Result<Vec<u8>, Error> {
        let id = self.placed.id;
        let section = self.program.section(id);
        let mut bytes = section.data.clone();
        for relocation in &section.relocations {
            self.apply(relocation, &mut bytes[relocation.offset as usize..]).map_err(|cause| {
                let target = match self.program.referent(id.object, relocation) {
                    Referent::Place(place) => self.program.describe(place),
                    Referent::Number(number) => format!("{number:#x}"),
                    Referent::Undefined(symbol) => format!("`{}`", symbol.name),
                };
                let place = self.program.describe((id, relocation.offset.into()));
                Error::in_file(
                    &self.program.objects[id.object].name,
                    format!("{place} cannot refer to {target}: {cause}"),
                )
            })?;
        }
        if is_reversed_table(section) {
            bytes = bytes.rchunks(2).flatten().copied().collect();
        }
        let mut kept = Vec::with_capacity(bytes.len());
        let mut from = 0;
        for &jump in &self.placed.shortened {
            kept.extend(&bytes[from..jump as usize + 2]);
            from = jump as usize + 4;
        }
        kept.extend(&bytes[from..]);
        Ok(kept)
    }

    fn apply(&self, relocation: &Relocation, bytes: &mut [u8]) -> Result<(), String> {
        let is_loaded = self.placed.slot != Slot::NotLoaded;
        let place = self.placed.address_of(relocation.offset.into());
        let mut referent = self.program.referent(self.placed.id.object, relocation);
        let mut kind = relocation.kind;
        if let Referent::Place(far) = &mut referent
            && kind.unit == Unit::Stub
        {
            *far = self.trampolines.get(far).copied().unwrap_or(*far);
        }
        let mut value = match self.layout.value(referent, relocation) {
            Some(value) => value,
            None if is_loaded => return Err("its section was dropped".to_owned()),
            // A pair of zeros would end a list of ranges early.
            None => i64::from(self.program.section(self.placed.id).name == ".debug_ranges"),
        };
        if let Field::Difference(size) = kind.field {
            let Referent::Place((section, end)) = referent else { return Ok(()) };
            let length = bytes[..size.into()].iter().rev().fold(0, |sum, &byte| sum << 8 | i64::from(byte));
            let Some(start) = self.layout.address((section, end - length)) else { return Ok(()) };
            value -= start;
        }
        if kind.field == Field::Jump
            && self.placed.shortened.binary_search(&relocation.offset.into()).is_ok()
            && let Some((_, short)) = short_form(self.layout.target, bytes)
        {
            put_opcode(bytes, short);
            kind = Kind::whole(Field::RelativeJump);
        }
        // In 8 KiB of flash, a relative jump reaches everything by wrapping round.
        if kind.field == Field::RelativeJump && i64::from(self.layout.target.device.flash_size) == 2 * RELATIVE_REACH {
            let lowest = place + 2 - RELATIVE_REACH;
            value = lowest + (value - lowest).rem_euclid(2 * RELATIVE_REACH);
        }
        kind.apply(bytes, value, place as u32)
    }
}
