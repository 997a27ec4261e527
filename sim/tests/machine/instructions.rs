//! What simavr cannot check: the other cores' timing, and the instructions that only they have.

use avrtakt_hw_models::Opcode::*;
use avrtakt_hw_models::{Core, Device};
use avrtakt_sim::Stop;

use crate::{END, Line, assemble, run, run_on};

fn load_from(address: i32) -> [Line; 4] {
    [(Ldi, 30, address & 0xff), (Ldi, 31, address >> 8), (LdZ, 24, 0), END]
}

#[test]
fn a_load_pays_for_the_memory_that_it_reaches() {
    for (device, address, cycles) in [
        ("atxmega128a1", 0x2000, 2),
        ("atxmega128a1", 0x0001, 1),
        ("atmega4809", 0x2800, 2),
        ("atmega4809", 0x4000, 3),
        ("attiny10", 0x0040, 1),
        ("attiny10", 0x4000, 2),
        ("lgt8f328p", 0x0100, 1),
        ("lgt8f328p", 0x4000, 2),
    ] {
        let (machine, stop) = run(device, &load_from(address));
        assert_eq!(machine.profile().range(4..6).cycles, cycles, "{device} at {address:#x}");
        assert_eq!(machine.cycles(), 2 + cycles);
        // The first byte of flash is the low byte of `ldi r30, 0`.
        assert_eq!(stop, Stop::Exit(if address == 0x4000 { 0xe0 } else { 0 }));
    }
}

#[test]
fn calls_stack_as_many_bytes_as_the_pc_needs() {
    for (device, cycles, bytes) in
        [("atmega328p", 3 + 4, 2), ("atmega2560", 4 + 5, 3), ("atmega4809", 2 + 4, 2), ("attiny10", 3 + 6, 2)]
    {
        let (machine, _) = run(device, &[(Rcall, 1, 0), END, (Ret, 0, 0)]);
        assert_eq!((machine.cycles(), machine.stack_bytes()), (cycles, bytes), "{device}");
    }
}

#[test]
fn far_code_and_data_are_reached_through_eind_and_rampz() {
    let mut words = assemble(&[(Ldi, 16, 1), (Out, 0x3c, 16), (Eicall, 0, 0), END]);
    words.resize(0x1_0000, 0xffff);
    // Z is 0xffff and RAMPZ 1, so the second `elpm` reads the low byte of the first instruction here.
    let far = [(Ldi, 30, 0xff), (Ldi, 31, 0xff), (Out, 0x3b, 16), (ElpmZInc, 0, 0), (ElpmZ, 24, 0), (Ret, 0, 0)];
    words.extend(assemble(&far));
    let (machine, stop) = run_on(&Device::builtin("atmega2560").unwrap(), &Core::builtin("avre").unwrap(), &words);
    assert_eq!((stop, machine.peek(0x5b)), (Stop::Exit(0xef), Some(2)));
}

#[test]
fn a_skip_owns_the_words_that_it_skips() {
    let (machine, _) = run("atmega328p", &[(Cpse, 0, 0), (Lds, 0, 0x100), (Sbrs, 0, 0), (Nop, 0, 0), END]);
    let measured = [0..2, 2..6, 6..8, 8..10].map(|range| machine.profile().range(range));
    assert_eq!(measured.map(|it| (it.count, it.taken, it.cycles)), [(1, 1, 3), (0, 0, 0), (1, 0, 1), (1, 0, 1)]);
}

#[test]
fn copies_cost_what_the_matrix_says() {
    let words = assemble(&[(Mov, 1, 2), (Mov, 24, 0), (Mov, 0, 24), (Movw, 2, 30), END]);
    let (machine, _) = run_on(&Device::builtin("atmega328p").unwrap(), &Core::builtin("banked").unwrap(), &words);
    assert_eq!(machine.cycles(), 1 + 4 + 6 + 6);
}

#[test]
fn des_encrypts_and_decrypts() {
    let (key, plain, cipher) = (0x1334_5779_9bbc_dff1_u64, 0x0123_4567_89ab_cdef_u64, 0x85e8_1354_0f0a_b405_u64);
    for (from, half_carry, to) in [(plain, Bclr, cipher), (cipher, Bset, plain)] {
        let bytes = from.to_le_bytes().into_iter().chain(key.to_le_bytes());
        let mut lines: Vec<Line> =
            bytes.zip(0..).flat_map(|(byte, n)| [(Ldi, 16, byte.into()), (Mov, n, 16)]).collect();
        lines.push((half_carry, 5, 0));
        lines.extend((0..16).map(|round| (Des, round, 0)).chain([END]));
        let (machine, _) = run("atxmega128a1", &lines);
        assert_eq!(u64::from_le_bytes(std::array::from_fn(|number| machine.register(number as u8))), to);
        assert_eq!(machine.cycles(), 33 + 2 + 15);
    }
}

#[test]
fn atomic_instructions_combine_with_memory() {
    let (device, core) =
        (Device::from_toml("base = 'atxmega128a1'\nwithout = []").unwrap(), Core::builtin("avrxm").unwrap());
    for (opcode, left) in [(Xch, 0b1010), (Las, 0b1110), (Lac, 0b0100), (Lat, 0b0110)] {
        let lines = [(Ldi, 31, 0x20), (Ldi, 24, 0b1100), (StZ, 0, 24), (Ldi, 24, 0b1010), (opcode, 0, 24), END];
        let (machine, stop) = run_on(&device, &core, &assemble(&lines));
        assert_eq!((stop, machine.peek(0x2000)), (Stop::Exit(0b1100), Some(left)), "{opcode:?}");
    }
}

#[test]
fn small_parts_jump_round_the_end_of_flash() {
    let mut words = assemble(&[(Rjmp, -3, 0)]);
    words.resize(0xffe, 0xffff);
    words.extend(assemble(&[(Ldi, 24, 9), END]));
    assert_eq!(run_on(&Device::builtin("attiny85").unwrap(), &Core::builtin("avre").unwrap(), &words).1, Stop::Exit(9));
}

#[test]
fn a_half_written_stack_pointer_is_not_stack_use() {
    let set_sp = |sp: i32| [(Ldi, 28, sp & 0xff), (Ldi, 29, sp >> 8), (Out, 0x3e, 29), (Out, 0x3d, 28)];
    let (machine, _) = run("atmega328p", &[&set_sp(0x805)[..], &set_sp(0x7f0), &[END]].concat());
    assert_eq!(machine.stack_bytes(), 0x8ff - 0x7f0);
}
