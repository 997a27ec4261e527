//! The XMEGA's `des`: one round of the cipher of FIPS 46-3, whose tables number bits from 1 at the top.

#[rustfmt::skip]
const INITIAL: [u8; 64] = [
    58, 50, 42, 34, 26, 18, 10, 2, 60, 52, 44, 36, 28, 20, 12, 4, 62, 54, 46, 38, 30, 22, 14, 6, 64, 56, 48, 40, 32, 24, 16, 8,
    57, 49, 41, 33, 25, 17, 9, 1, 59, 51, 43, 35, 27, 19, 11, 3, 61, 53, 45, 37, 29, 21, 13, 5, 63, 55, 47, 39, 31, 23, 15, 7,
];
#[rustfmt::skip]
const KEY_CHOICE_1: [u8; 56] = [
    57, 49, 41, 33, 25, 17, 9, 1, 58, 50, 42, 34, 26, 18, 10, 2, 59, 51, 43, 35, 27, 19, 11, 3, 60, 52, 44, 36,
    63, 55, 47, 39, 31, 23, 15, 7, 62, 54, 46, 38, 30, 22, 14, 6, 61, 53, 45, 37, 29, 21, 13, 5, 28, 20, 12, 4,
];
#[rustfmt::skip]
const KEY_CHOICE_2: [u8; 48] = [
    14, 17, 11, 24, 1, 5, 3, 28, 15, 6, 21, 10, 23, 19, 12, 4, 26, 8, 16, 7, 27, 20, 13, 2,
    41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32,
];
/// How far the key's halves have turned by each round.
const ROTATIONS: [u32; 16] = [1, 2, 4, 6, 8, 10, 12, 14, 15, 17, 19, 21, 23, 25, 27, 28];
#[rustfmt::skip]
const MIX: [u8; 32] = [
    16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10, 2, 8, 24, 14, 32, 27, 3, 9, 19, 13, 30, 6, 22, 11, 4, 25,
];
/// The S-boxes, a row to a number and a column to a digit.
const BOXES: [[u64; 4]; 8] = [
    [0xe4d12fb83a6c5907, 0x0f74e2d1a6cb9538, 0x41e8d62bfc973a50, 0xfc8249175b3ea06d],
    [0xf18e6b34972dc05a, 0x3d47f28ec01a69b5, 0x0e7ba4d158c6932f, 0xd8a13f42b67c05e9],
    [0xa09e63f51dc7b428, 0xd709346a285ecbf1, 0xd6498f30b12c5ae7, 0x1ad069874fe3b52c],
    [0x7de3069a1285bc4f, 0xd8b56f03472c1ae9, 0xa690cb7df13e5284, 0x3f06a1d8945bc72e],
    [0x2c417ab6853fd0e9, 0xeb2c47d150fa3986, 0x421bad78f9c5630e, 0xb8c71e2d6f09a453],
    [0xc1af92680d34e75b, 0xaf427c9561de0b38, 0x9ef528c3704a1db6, 0x432c95fabe17608d],
    [0x4b2ef08d3c975a61, 0xd0b7491ae35c2f86, 0x14bdc37eaf680592, 0x6bd814a7950fe23c],
    [0xd2846fb1a93e50c7, 0x1fd8a374c56b0e92, 0x7b419ce206adf358, 0x21e74a8dfc90356b],
];

fn permute(value: u64, width: u8, table: &[u8]) -> u64 {
    table.iter().fold(0, |out, &bit| out << 1 | value >> (width - bit) & 1)
}

fn round_key(key: u64, round: usize) -> u64 {
    let halves = permute(key, 64, &KEY_CHOICE_1);
    let rotate = |half: u64| (half << ROTATIONS[round] | half >> (28 - ROTATIONS[round])) & 0xfff_ffff;
    permute(rotate(halves >> 28) << 28 | rotate(halves & 0xfff_ffff), 56, &KEY_CHOICE_2)
}

fn feistel(half: u32, key: u64) -> u64 {
    let substituted = BOXES.iter().zip(0..).fold(0, |out, (rows, index)| {
        let six = (u64::from(half.rotate_left(4 * index + 5)) ^ key >> (42 - 6 * index)) & 0x3f;
        let (row, column) = (six >> 4 & 2 | six & 1, six >> 1 & 0xf);
        out << 4 | rows[row as usize] >> (60 - 4 * column) & 0xf
    });
    permute(substituted, 32, &MIX)
}

/// The data after a round from 0 to 15. The chip applies the initial permutation and its inverse in every round.
pub(crate) fn round(data: u64, key: u64, round: usize, decrypt: bool) -> u64 {
    let block = permute(data, 64, &INITIAL);
    let key = round_key(key, if decrypt { 15 - round } else { round });
    let mixed = block ^ feistel(block as u32, key) << 32;
    let block = if round == 15 { mixed } else { mixed.rotate_left(32) };
    INITIAL.iter().zip(1..).fold(0, |out, (&bit, from)| out | (block >> (64 - from) & 1) << (64 - bit))
}
