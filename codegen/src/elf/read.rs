//! Reads ELF files, trusting nothing in them.

use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym};
use object::{LittleEndian as LE, SymbolIndex, elf};

use super::relocation::{Kind, Relocation};
use super::{Binding, Definition, MAX_SECTION_BYTES, Object, Section, Symbol};
use crate::Error;

pub(crate) type Header = elf::FileHeader32<LE>;

/// Why a file cannot be read.
pub(crate) struct Fault(String);

impl From<object::Error> for Fault {
    fn from(error: object::Error) -> Self {
        Self::damaged(error)
    }
}

impl Fault {
    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self(format!("damaged file: {cause}"))
    }

    pub fn in_file(self, name: &str) -> Error {
        Error::in_file(name, self.0)
    }
}

/// The header and the sections of an ELF file for AVR.
pub(crate) fn open(bytes: &[u8]) -> Result<(&Header, SectionTable<'_, Header>), Fault> {
    if !bytes.starts_with(&elf::ELFMAG) {
        return Err(Fault("not an ELF file".to_owned()));
    }
    // Both ELF classes keep the machine at the same offset.
    if let Some(&[low, high]) = bytes.get(18..20)
        && u16::from_le_bytes([low, high]) != elf::EM_AVR.0
    {
        let machine = u16::from_le_bytes([low, high]);
        let known = [(3, "x86"), (40, "ARM"), (62, "x86-64"), (94, "Xtensa"), (183, "AArch64"), (243, "RISC-V")];
        let name = known.iter().find(|row| row.0 == machine).map_or(format!("machine {machine}"), |row| row.1.into());
        return Err(Fault(format!("this ELF file is for {name}, not AVR")));
    }
    let header = Header::parse(bytes)?;
    Ok((header, header.sections(header.endian()?, bytes)?))
}

/// The contents of the section called `name`, if the file has one.
pub(crate) fn section_named<'a>(bytes: &'a [u8], name: &str) -> Result<Option<&'a [u8]>, Fault> {
    let (_, sections) = open(bytes)?;
    Ok(sections.section_by_name(LE, name.as_bytes()).map(|(_, section)| section.data(LE, bytes)).transpose()?)
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Reads a relocatable object. Every index and offset in the result is in range.
pub(crate) fn object(name: &str, bytes: &[u8]) -> Result<Object, Error> {
    parse(name, bytes).map_err(|fault| fault.in_file(name))
}

fn parse(name: &str, bytes: &[u8]) -> Result<Object, Fault> {
    let (header, table) = open(bytes)?;
    if header.e_type(LE) != elf::ET_REL {
        return Err(Fault("this is a linked program, not an object, and cannot be linked again".to_owned()));
    }
    let architecture = header.e_flags(LE).0 & elf::EF_AVR_ARCH;
    let mut object = Object { name: name.to_owned(), architecture, ..Object::default() };
    let mut kept = vec![None; table.len()];
    let mut room = bytes.len() + MAX_SECTION_BYTES as usize;
    for (index, header) in table.enumerate() {
        let tables = [elf::SHT_NULL, elf::SHT_SYMTAB, elf::SHT_RELA, elf::SHT_GROUP, elf::SHT_SYMTAB_SHNDX];
        let name = text(table.section_name(LE, header)?);
        let kind = header.sh_type(LE);
        if tables.contains(&kind) || (kind == elf::SHT_STRTAB && name != ".stabstr") {
            continue;
        }
        room = room.checked_sub(header.sh_size(LE) as usize).ok_or(Fault::damaged(format!("`{name}` is too large")))?;
        let mut section = Section::new(&name, kind, header.sh_flags(LE));
        section.align = alignment(header.sh_addralign(LE))?;
        section.entry_size = header.sh_entsize(LE);
        section.data = match kind {
            elf::SHT_REL => return Err(Fault("relocations without addends are not used on AVR".to_owned())),
            elf::SHT_NOBITS => vec![0; header.sh_size(LE) as usize],
            _ => header.data(LE, bytes)?.to_vec(),
        };
        kept[index.0] = Some(object.sections.len());
        object.sections.push(section);
    }
    let kept = |index: usize| kept.get(index).copied().flatten();

    let symbols = table.symbols(LE, bytes, elf::SHT_SYMTAB)?;
    for (index, symbol) in symbols.enumerate() {
        let value = symbol.st_value(LE);
        let definition = match symbols.symbol_section(LE, symbol, index)?.and_then(|section| kept(section.0)) {
            Some(section) => Definition::InSection { section, offset: value },
            None if symbol.st_shndx(LE) == elf::SHN_COMMON => Definition::Common { align: alignment(value)? },
            None if symbol.is_undefined(LE) && index.0 != 0 => Definition::Undefined,
            None => Definition::Absolute(value),
        };
        let binding = symbol.st_bind().into();
        let name = text(symbols.symbol_name(LE, symbol)?);
        object.symbols.push(Symbol { name, binding, kind: symbol.st_type(), definition, size: symbol.st_size(LE) });
    }

    for header in table.iter() {
        if let Some((entries, _)) = header.rela(LE, bytes)? {
            let target = kept(header.sh_info(LE) as usize).ok_or(Fault::damaged("relocations for no section"))?;
            for entry in entries.iter().filter(|entry| entry.r_type(LE) != elf::R_AVR_NONE) {
                let relocation = relocation(entry, &object.sections[target], object.symbols.len())?;
                object.sections[target].relocations.push(relocation);
            }
        } else if let Some((flags, members)) = header.group(LE, bytes)?
            && flags == elf::GRP_COMDAT
        {
            let index = header.sh_info(LE) as usize;
            symbols.symbol(SymbolIndex(index))?;
            let signature = match &object.symbols[index] {
                Symbol { kind: elf::STT_SECTION, definition: Definition::InSection { section, .. }, .. } => {
                    object.sections[*section].name.clone()
                }
                symbol => symbol.name.clone(),
            };
            for section in members.iter().filter_map(|member| kept(member.get(LE) as usize)) {
                object.sections[section].group = Some(signature.clone());
            }
        }
    }
    Ok(object)
}

impl From<elf::SymbolBind> for Binding {
    fn from(binding: elf::SymbolBind) -> Self {
        match binding {
            elf::STB_LOCAL => Self::Local,
            elf::STB_WEAK => Self::Weak,
            _ => Self::Global,
        }
    }
}

fn alignment(value: u32) -> Result<u32, Fault> {
    let align = value.max(1);
    if align.is_power_of_two() && align <= MAX_SECTION_BYTES {
        Ok(align)
    } else {
        Err(Fault::damaged(format!("{align} is no alignment")))
    }
}

fn relocation(entry: &elf::Rela32<LE>, section: &Section, symbols: usize) -> Result<Relocation, Fault> {
    let (offset, symbol, number) = (entry.r_offset.get(LE), entry.r_sym(LE) as usize, entry.r_type(LE));
    let place = || format!("`{}`+{offset:#x}", section.name);
    let kind =
        Kind::from_type(number).ok_or_else(|| Fault(format!("unknown relocation type {} at {}", number.0, place())))?;
    if symbol >= symbols || offset as usize + kind.field.size() > section.data.len() {
        return Err(Fault::damaged(format!("the relocation at {} points outside the object", place())));
    }
    Ok(Relocation { offset, kind, symbol, addend: entry.r_addend.get(LE) })
}
