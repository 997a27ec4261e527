//! Seeded numbers for property tests.

use std::ops::Range;

pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        (self.0 ^ self.0 >> 31).wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(32)
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.below(among.len())]
    }

    /// Bytes of zeros, ones and single bits are where the special cases are.
    pub fn number(&mut self, width: u32) -> u64 {
        let byte = |_| {
            let any = self.next() as u8;
            self.pick(&[0, 0, 1, 0x7f, 0x80, 0xff, 0xff, 1 << (any & 7), any, any])
        };
        u64::from_le_bytes(std::array::from_fn(byte)) & u64::MAX >> (64 - width)
    }
}

/// The seeds that an environment variable gives as `START..END`, or else the sample.
pub fn seeds(variable: &str, sample: Range<u64>) -> Range<u64> {
    std::env::var(variable).map_or(sample, |range| {
        let (start, end) = range.split_once("..").expect("seeds are given as START..END");
        start.parse().unwrap()..end.parse().unwrap()
    })
}
