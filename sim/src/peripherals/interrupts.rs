//! Which interrupts are requested, and which comes first.
//!
//! Classic parts take the lowest vector. A family with an interrupt controller models it as a peripheral that hears
//! of entries and returns, and sets `allowed`, `urgent` and `first`.

/// A set of vectors, as a mask.
pub(crate) type Vectors = u128;

#[derive(Clone)]
pub(crate) struct Interrupts {
    /// Flagged and enabled.
    pub(super) requests: Vectors,
    /// Flagged, whether enabled or not.
    pub(super) flags: Vectors,
    /// Requested by the host, until they are taken.
    pub(super) injected: Vectors,
    /// Those that may interrupt what is running.
    pub(super) allowed: Vectors,
    /// Those that come before the rest.
    pub(super) urgent: Vectors,
    /// Priority starts at this vector, and wraps round.
    pub(super) first: u8,
    /// The byte address of the vector table.
    pub(crate) table: u32,
    /// The vector whose flag starts a conversion.
    pub(super) trigger: Option<u8>,
    /// By vector, the model that requests it.
    pub(super) owners: [Option<u8>; Vectors::BITS as usize],
}

impl Default for Interrupts {
    fn default() -> Self {
        Self {
            requests: 0,
            flags: 0,
            injected: 0,
            allowed: Vectors::MAX,
            urgent: 0,
            first: 0,
            table: 0,
            trigger: None,
            owners: [None; _],
        }
    }
}

impl Interrupts {
    fn pending(&self) -> Vectors {
        (self.requests | self.injected) & self.allowed
    }

    pub(crate) fn any(&self) -> bool {
        self.pending() != 0
    }

    /// The vector to take next.
    pub(crate) fn next(&self) -> Option<u8> {
        let pending = self.pending();
        let choices = [pending & self.urgent, pending & Vectors::MAX << self.first, pending];
        choices.into_iter().find(|&vectors| vectors != 0).map(|vectors| vectors.trailing_zeros() as u8)
    }
}
