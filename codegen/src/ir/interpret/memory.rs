//! 64 KB of RAM, the banks of flash, and an address for every symbol.

use rustc_hash::FxHashMap;

use super::Stop;
use super::arithmetic::ARBITRARY_BYTE;
use crate::entity::{Entity, Table};
use crate::ir::{Definition, Linkage, Module, Piece, Space, Symbol};

const BANK: usize = 1 << 16;
/// Below it lie the I/O registers, which here are plain memory.
const FIRST_ADDRESS: usize = 0x200;

pub(super) struct Memory {
    spaces: FxHashMap<Space, Vec<u8>>,
    pub(super) addresses: Table<Symbol, u32>,
    /// The lowest byte in use.
    pub(super) stack: u16,
    heap: usize,
}

impl Memory {
    pub(super) fn new(module: &Module) -> Result<Self, Stop> {
        let mut spaces = FxHashMap::from_iter([(Space::Data, vec![0; FIRST_ADDRESS])]);
        let mut addresses: Table<Symbol, u32> = Table::filled(module.symbols.len(), 0);
        for (symbol, data) in module.symbols.iter() {
            addresses[symbol] = match &data.definition {
                Definition::Data(data) => {
                    let bytes = spaces.entry(data.space).or_insert_with(|| vec![0; FIRST_ADDRESS]);
                    let start = bytes.len().next_multiple_of(data.align as usize);
                    bytes.resize(start + data.size().max(1) as usize, 0);
                    start
                }
                Definition::Undefined if data.linkage == Linkage::Weak => 0,
                _ => symbol.index() + 1,
            } as u32;
        }
        if spaces.values().any(|bytes| bytes.len() >= BANK) {
            return Err(Stop::Unsupported("more than 64 KB of data".into()));
        }
        for (symbol, data) in module.symbols.iter() {
            if let Definition::Alias(target, offset) = data.definition {
                addresses[symbol] = addresses[target].wrapping_add_signed(offset);
            }
        }
        for (symbol, data) in module.symbols.iter() {
            let Definition::Data(data) = &data.definition else { continue };
            let bytes: Vec<u8> = data.contents.iter().flat_map(|piece| contents(piece, &addresses)).collect();
            let space = spaces.entry(data.space).or_default();
            space[addresses[symbol] as usize..][..bytes.len()].copy_from_slice(&bytes);
        }
        let heap = spaces[&Space::Data].len();
        spaces.values_mut().for_each(|bytes| bytes.resize(BANK, ARBITRARY_BYTE));
        Ok(Self { spaces, addresses, stack: u16::MAX, heap })
    }

    pub(super) fn code_at(&self, address: u16) -> Result<Symbol, Stop> {
        let symbol = usize::from(address).checked_sub(1).map(Symbol::new);
        let symbol = symbol.filter(|&symbol| self.addresses.get(symbol) == Some(&address.into()));
        symbol.ok_or_else(|| Stop::Fault(format!("there is no code at {address:#x}")))
    }

    pub(super) fn read(&self, space: Space, address: u16, size: usize) -> Result<&[u8], Stop> {
        let bytes = self.spaces.get(&space).and_then(|bytes| bytes[address.into()..].get(..size));
        bytes.ok_or_else(|| Stop::Fault(format!("cannot read {size} bytes at {address:#x} in {space:?}")))
    }

    pub(super) fn write(&mut self, address: u16, bytes: &[u8]) -> Result<(), Stop> {
        let place = self.spaces.get_mut(&Space::Data).and_then(|ram| ram[address.into()..].get_mut(..bytes.len()));
        let place = place.ok_or_else(|| Stop::Fault(format!("cannot write {} bytes at {address:#x}", bytes.len())))?;
        place.copy_from_slice(bytes);
        Ok(())
    }

    pub(super) fn copy(&mut self, to: u16, space: Space, from: u16, size: u16) -> Result<(), Stop> {
        let bytes = self.read(space, from, size.into())?.to_vec();
        self.write(to, &bytes)
    }

    /// The bytes up to the next zero.
    pub(super) fn string(&self, address: u16) -> Vec<u8> {
        self.spaces[&Space::Data][address.into()..].iter().copied().take_while(|&byte| byte != 0).collect()
    }

    pub(super) fn push(&mut self, size: usize) -> Result<u16, Stop> {
        let stack = usize::from(self.stack).checked_sub(size).filter(|&stack| stack >= self.heap);
        self.stack = stack.ok_or_else(|| Stop::Fault("the stack overflows".into()))? as u16;
        self.write(self.stack, &vec![ARBITRARY_BYTE; size])?;
        Ok(self.stack)
    }

    /// Takes from the heap for good; 0 if there is no room.
    pub(super) fn allocate(&mut self, size: usize) -> u16 {
        if self.heap + size >= self.stack.into() {
            return 0;
        }
        self.heap += size.max(1);
        (self.heap - size.max(1)) as u16
    }
}

fn contents(piece: &Piece, addresses: &Table<Symbol, u32>) -> Vec<u8> {
    match *piece {
        Piece::Bytes(ref bytes) => bytes.clone(),
        Piece::Zeros(size) => vec![0; size as usize],
        Piece::Address { symbol, minus, offset, size } => {
            let value = i64::from(addresses[symbol]) - minus.map_or(0, |minus| i64::from(addresses[minus]));
            (0..size).map(|byte| ((value + i64::from(offset)) >> (byte * 8).min(63)) as u8).collect()
        }
    }
}
