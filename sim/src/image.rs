//! A program's bytes and symbols, from ELF or Intel HEX.

mod mmcu;

use goblin::elf::{Elf, header, program_header, section_header, sym};

pub use mmcu::{Mmcu, Traced};

/// AVR toolchains give each memory a range of one address space. Flash comes first, up to the data space.
const DATA_BASE: u64 = 0x80_0000;
const EEPROM: std::ops::Range<u64> = 0x81_0000..0x82_0000;
pub(crate) const ERASED: u8 = 0xff;

/// A program that cannot be read, or does not fit its device.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The ELF file is damaged, or is not an AVR executable.
    #[error("{0}")]
    Elf(String),
    /// A line of an Intel HEX file is damaged.
    #[error("line {line}: {message}")]
    Hex {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        message: String,
    },
    /// It holds no code.
    #[error("the file holds nothing for flash")]
    Empty,
    /// It is too large for the device.
    #[error("the program needs {needed} bytes of {memory}, and {device} has {size}")]
    TooLarge {
        /// `flash` or `EEPROM`.
        memory: &'static str,
        /// The bytes that the program spans.
        needed: usize,
        /// The device's name.
        device: String,
        /// The bytes that the device has.
        size: u32,
    },
}

/// A named place in the code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// Its byte address.
    pub address: u32,
    /// Its size in bytes; 0 for a plain label.
    pub size: u32,
}

/// What a programmer would write to a chip, and the names of its code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub(crate) flash: Vec<u8>,
    pub(crate) eeprom: Vec<u8>,
    /// By address.
    pub(crate) symbols: Vec<Symbol>,
    /// By data address.
    variables: Vec<Symbol>,
    /// The data address just past the variables.
    pub(crate) static_end: Option<u32>,
    pub(crate) mmcu: Option<Mmcu>,
}

impl Image {
    /// Reads an executable from any AVR toolchain.
    pub fn from_elf(bytes: &[u8]) -> Result<Self, LoadError> {
        let elf = Elf::parse(bytes).map_err(|error| LoadError::Elf(format!("not a readable ELF file: {error}")))?;
        if elf.header.e_machine != header::EM_AVR {
            let machine = header::machine_to_str(elf.header.e_machine);
            return Err(LoadError::Elf(format!("this ELF file is for {machine}, not for AVR")));
        }
        if elf.header.e_type != header::ET_EXEC {
            return Err(LoadError::Elf("this ELF file is not an executable; link it first".into()));
        }
        let mut image = Self::default();
        for (index, segment) in elf.program_headers.iter().enumerate() {
            if segment.p_type != program_header::PT_LOAD || segment.p_filesz == 0 {
                continue;
            }
            let contents =
                bytes.get(segment.p_offset as usize..).and_then(|rest| rest.get(..segment.p_filesz as usize));
            let cut_short = || LoadError::Elf(format!("segment {index} reaches past the end of the file"));
            // lld maps the file's own headers in a segment that holds no section.
            let holds = |section: &section_header::SectionHeader| {
                section.is_alloc() && section.sh_offset.wrapping_sub(segment.p_offset) < segment.p_filesz
            };
            if elf.section_headers.is_empty() || elf.section_headers.iter().any(holds) {
                image.place(segment.p_paddr, contents.ok_or_else(cut_short)?);
            }
        }
        let is_code = |symbol: &sym::Sym| {
            matches!(symbol.st_type(), sym::STT_FUNC | sym::STT_NOTYPE)
                && elf.section_headers.get(symbol.st_shndx).is_some_and(|section| section.is_executable())
        };
        let mut symbols: Vec<sym::Sym> = elf.syms.iter().filter(is_code).collect();
        // Of several names for one address, the last is the one to show.
        symbols.sort_by_key(|symbol| (symbol.st_value, symbol.st_size > 0, symbol.st_bind() == sym::STB_GLOBAL));
        image.symbols.extend(symbols.iter().filter_map(|symbol| {
            let name = elf.strtab.get_at(symbol.st_name).filter(|name| !name.is_empty() && !name.starts_with(".L"))?;
            Some(Symbol { name: name.to_owned(), address: symbol.st_value as u32, size: symbol.st_size as u32 })
        }));
        image.read_static_data(&elf);
        let is_mmcu =
            |section: &&section_header::SectionHeader| elf.shdr_strtab.get_at(section.sh_name) == Some(".mmcu");
        let mmcu = elf.section_headers.iter().find(is_mmcu);
        image.mmcu = mmcu.and_then(|section| bytes.get(section.file_range()?)).map(Mmcu::read);
        image.finish()
    }

    /// The linker's own marks are preferred. One above the stack's start is no bound: `.noinit` may have been put there.
    fn read_static_data(&mut self, elf: &Elf<'_>) {
        let data_address =
            |address: u64| (DATA_BASE..EEPROM.start).contains(&address).then(|| (address - DATA_BASE) as u32);
        let name = |symbol: &sym::Sym| elf.strtab.get_at(symbol.st_name).unwrap_or_default();
        let mark = |mark: &str| data_address(elf.syms.iter().find(|symbol| name(symbol) == mark)?.st_value);
        let objects = elf.syms.iter().filter(|symbol| symbol.st_type() == sym::STT_OBJECT && symbol.st_size > 0);
        self.variables.extend(objects.filter_map(|symbol| {
            Some(Symbol {
                name: name(&symbol).to_owned(),
                address: data_address(symbol.st_value)?,
                size: symbol.st_size as u32,
            })
        }));
        self.variables.sort_by_key(|variable| variable.address);
        let last_end = self.variables.last().map(|last| last.address.saturating_add(last.size));
        let stack = elf.syms.iter().find(|symbol| name(symbol) == "__stack").map_or(u16::MAX, |it| it.st_value as u16);
        let mut ends = ["_end", "__bss_end"].into_iter().filter_map(mark).chain(last_end);
        self.static_end = ends.find(|&end| end <= stack.into());
    }

    /// The last variable that starts below a data address.
    pub(crate) fn variable_below(&self, address: u32) -> Option<&Symbol> {
        self.variables.iter().rfind(|variable| variable.address < address)
    }

    /// What its `.mmcu` section says, if it has one.
    pub fn mmcu(&self) -> Option<&Mmcu> {
        self.mmcu.as_ref()
    }

    /// Reads Intel HEX.
    pub fn from_hex(text: &str) -> Result<Self, LoadError> {
        let mut image = Self::default();
        crate::hex::read(text)?.iter().for_each(|data| image.place(data.address, &data.bytes));
        image.finish()
    }

    /// An image of machine code alone, from address 0.
    pub fn from_words(words: &[u16]) -> Self {
        Self { flash: words.iter().flat_map(|word| word.to_le_bytes()).collect(), ..Self::default() }
    }

    /// Fuses, lock bits and signatures, which lie above the EEPROM, are passed over.
    fn place(&mut self, address: u64, bytes: &[u8]) {
        let (memory, start) = match address {
            ..DATA_BASE => (&mut self.flash, address as usize),
            _ if EEPROM.contains(&address) => (&mut self.eeprom, (address - EEPROM.start) as usize),
            _ => return,
        };
        memory.resize(memory.len().max(start + bytes.len()), ERASED);
        memory[start..][..bytes.len()].copy_from_slice(bytes);
    }

    fn finish(self) -> Result<Self, LoadError> {
        if self.flash.is_empty() { Err(LoadError::Empty) } else { Ok(self) }
    }

    /// Flash, from address 0 to the last byte loaded.
    pub fn flash(&self) -> &[u8] {
        &self.flash
    }

    /// Writes flash from a byte address on. A change drops the symbols, which may no longer be true.
    #[doc(hidden)]
    pub fn write_flash(&mut self, address: u32, bytes: &[u8]) {
        if !self.flash.get(address as usize..).is_some_and(|rest| rest.starts_with(bytes)) {
            self.symbols.clear();
            self.static_end = None;
            self.place(address.into(), bytes);
        }
    }

    /// The symbol of the code with this name.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// The function that holds a byte address, or failing that the nearest label before it.
    pub fn function_at(&self, address: u32) -> Option<&Symbol> {
        let before = &self.symbols[..self.symbols.partition_point(|symbol| symbol.address <= address)];
        let sized = before.iter().rev().find(|symbol| symbol.size > 0);
        let holder = sized.filter(|function| address - function.address < function.size);
        holder.or(before.last()).filter(|_| (address as usize) < self.flash.len())
    }
}
