//! A linked program, in each of the forms that it is saved in.

use ihex::Record;

use crate::blocks::BlockMap;

/// A linked program.
#[derive(Clone, Debug)]
pub struct Executable {
    elf: Vec<u8>,
    flash: Vec<u8>,
    eeprom: Vec<u8>,
    blocks: BlockMap,
}

impl Executable {
    pub(super) fn new(elf: Vec<u8>, flash: Vec<u8>, eeprom: Vec<u8>, blocks: BlockMap) -> Self {
        Self { elf, flash, eeprom, blocks }
    }

    /// The ELF file, with symbols, the device's name and the block map.
    pub fn elf(&self) -> &[u8] {
        &self.elf
    }

    /// What flash holds from address 0: the code, then the initial values of RAM.
    pub fn flash(&self) -> &[u8] {
        &self.flash
    }

    /// What the EEPROM is to hold from its first cell.
    pub fn eeprom(&self) -> &[u8] {
        &self.eeprom
    }

    /// Its blocks, with the cycles that the target's costs predict.
    pub fn blocks(&self) -> &BlockMap {
        &self.blocks
    }

    /// Flash as Intel HEX.
    pub fn to_hex(&self) -> String {
        intel_hex(0, &self.flash)
    }

    /// Flash as one hexadecimal word a line, for Verilog's `$readmemh`.
    pub fn to_mem(&self) -> String {
        const ERASED: u8 = 0xff;
        self.flash.chunks(2).map(|word| format!("{:02x}{:02x}\n", word.get(1).unwrap_or(&ERASED), word[0])).collect()
    }
}

/// Any memory's contents as Intel HEX. `start` is a multiple of 16.
pub fn intel_hex(start: u32, contents: &[u8]) -> String {
    const LINE: usize = 16;
    let mut records = Vec::new();
    for (address, bytes) in (start..).step_by(LINE).zip(contents.chunks(LINE)) {
        let (segment, offset) = ((address >> 16) as u16, address as u16);
        records.extend((segment > 0 && offset == 0).then_some(Record::ExtendedLinearAddress(segment)));
        records.push(Record::Data { offset, value: bytes.to_vec() });
    }
    records.push(Record::EndOfFile);
    ihex::create_object_file_representation(&records).expect("the records are short and end properly")
}
