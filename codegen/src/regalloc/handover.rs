//! What it costs a function and its callers to hand a parameter or a result over in given registers.

use avrtakt_hw_models::RegSet;

use super::{HOMELESS, Setting};
use crate::abi::{Y, holds};
use crate::prices::Weight;

/// What all calls together pay to pass one byte, or to take it back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Toll {
    /// For each register, if its other half goes beside it.
    pub(crate) at: [f32; 32],
    /// What they pay more if that half goes elsewhere.
    pub(crate) apart: f32,
}

/// Each by the register that avr-gcc's convention gives the byte.
#[derive(Default)]
pub(crate) struct Tolls {
    pub(crate) arguments: [Toll; 32],
    /// `None` if the result stays where avr-gcc has it.
    pub(crate) results: Option<[Toll; 32]>,
}

/// A byte of the parameters or of the result, or the two that avr-gcc's convention has in one pair.
#[derive(Clone, Copy)]
pub(super) struct Handover {
    /// A lone byte has the same twice, here and wherever it has two homes or places.
    pub(super) usual: [u8; 2],
    pub(super) weight: Weight,
    pub(super) is_result: bool,
}

impl Handover {
    /// Of the bytes that the convention has in these registers, in which a pair's halves follow one another.
    pub(super) fn all(usual: &[u8], weight: Weight, is_result: bool) -> impl Iterator<Item = Self> {
        let pairs = usual.chunk_by(|low, high| low ^ high == 1);
        pairs.map(move |bytes| Self { usual: [bytes[0], bytes[bytes.len() - 1]], weight, is_result })
    }

    /// Where its bytes are in a list of usual registers.
    pub(super) fn positions_in(self, usual: &[u8]) -> Option<[usize; 2]> {
        let [low, high] = self.usual.map(|own| usual.iter().position(|&other| other == own));
        Some([low?, high?])
    }

    pub(super) fn is_pair(self) -> bool {
        self.usual[0] != self.usual[1]
    }

    /// The price of passing through some registers, on the way from its homes or to them.
    pub(super) fn price_through(self, places: [u8; 2], homes: [u8; 2], setting: Setting<'_>) -> f32 {
        let tolls = setting.tolls.and_then(|it| if self.is_result { it.results.as_ref() } else { Some(&it.arguments) });
        let tolls = tolls.expect("only what may be chosen is handed over");
        let (prices, [low, high]) = (setting.prices, self.usual.map(|usual| &tolls[usize::from(usual)]));
        let mut price = low.at[usize::from(places[0])];
        if self.is_pair() {
            let is_aligned = places[0].is_multiple_of(2) && places[1] == places[0] + 1;
            price += high.at[usize::from(places[1])] + if is_aligned { 0.0 } else { low.apart.min(high.apart) };
        }
        let (from, to) = if self.is_result { (homes, places) } else { (places, homes) };
        price
            + match homes {
                _ if homes.contains(&HOMELESS) => self.weight.of(prices.typical_copy),
                _ if self.is_pair() => prices.copy_two(from, to, self.weight),
                _ => self.weight.of(prices.copy(from[0], to[0])),
            }
    }

    /// Whether it could be handed over in these registers, if they are among the `free` ones.
    pub(super) fn fits(self, places: [u8; 2], free: RegSet) -> bool {
        places.iter().all(|&place| place < HOMELESS && holds(free, place)) && (places[0] != places[1]) == self.is_pair()
    }

    /// What it costs, callers included, to give it these homes.
    pub(super) fn price(self, homes: [u8; 2], setting: Setting<'_>) -> f32 {
        let usual = self.price_through(self.usual, homes, setting);
        let is_possible = self.fits(homes, on_offer(setting, self.is_result));
        if is_possible { usual.min(self.price_through(homes, homes, setting)) } else { usual }
    }
}

/// Y may be the caller's frame pointer, and the epilogue would overwrite a result in a register that it restores.
pub(super) fn on_offer(setting: Setting<'_>, is_result: bool) -> RegSet {
    setting.registers & !RegSet::pair(Y) & !if is_result { setting.preserved } else { RegSet::NONE }
}
