//! Some bytes of a value, each with the bits that may be set in it.

use smallvec::SmallVec;

use super::{Bytes, mask_byte};
use crate::machine_ssa::Byte;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lane {
    pub(super) byte: Byte,
    pub(super) possible: u8,
}

#[derive(Clone, PartialEq)]
pub(super) struct Window {
    /// The least significant first.
    pub(super) lanes: SmallVec<[Lane; 6]>,
    /// The top lane is not there yet: it is the sign of the one below.
    pub(super) signed: bool,
}

impl Lane {
    pub(super) const EMPTY: Self = Self { byte: Byte::ZERO, possible: 0 };

    pub(super) fn new(byte: Byte, possible: u8) -> Self {
        if possible == 0 || byte.defined() == Byte::ZERO { Self::EMPTY } else { Self { byte, possible } }
    }
}

impl FromIterator<Lane> for Window {
    fn from_iter<I: IntoIterator<Item = Lane>>(lanes: I) -> Self {
        Self { lanes: lanes.into_iter().collect(), signed: false }
    }
}

impl Window {
    pub(super) fn of(bytes: &[Byte]) -> Self {
        bytes.iter().map(|&byte| Lane::new(byte, 0xff)).collect()
    }

    pub(super) fn of_byte(byte: Byte, possible: u8) -> Self {
        [Lane { byte, possible }].into_iter().collect()
    }

    pub(super) fn of_number(number: u128, count: usize) -> Self {
        (0..count).map(|index| mask_byte(number, index, 0)).map(|byte| Lane::new(Byte::value(byte), byte)).collect()
    }

    pub(super) fn width(&self) -> u32 {
        8 * self.lanes.len() as u32
    }

    pub(super) fn bytes(&self) -> Bytes {
        self.lanes.iter().map(|lane| lane.byte).collect()
    }

    pub(super) fn as_number(&self) -> Option<u128> {
        self.lanes.iter().rev().try_fold(0, |high, lane| Some(high << 8 | u128::from(lane.byte.as_value()?)))
    }

    /// `count` lanes from `start` up. Those outside it are empty.
    pub(super) fn part(&self, start: i64, count: usize) -> Self {
        let lane = |at: i64| usize::try_from(at).ok().and_then(|at| self.lanes.get(at).copied()).unwrap_or(Lane::EMPTY);
        (start..).take(count).map(lane).collect()
    }

    /// Extended by a lane for its sign.
    pub(super) fn with_sign(&self) -> Self {
        Self { signed: true, ..self.part(0, self.lanes.len() + 1) }
    }
}
