//! Probes, snapshots and edits.

use avrtakt_hw_models::{Core, Device, Opcode::*};
use avrtakt_sim::{Engine, Machine, Probes, Stop};

use crate::random::{Generator, Random};
use crate::{END, assemble, machine, seeds, state};

const LIMIT: u64 = 12_000;

fn probed_cycles(machine: &mut Machine) -> Vec<u64> {
    let mut cycles = Vec::new();
    while machine.run(LIMIT) == Stop::Probe {
        cycles.push(machine.cycles());
        machine.step();
    }
    cycles
}

#[test]
fn both_engines_stop_at_every_probe_that_stepping_meets_and_no_other() {
    let devices = ["atmega328p", "atmega2560", "atmega4809"].map(|name| Device::builtin(name).unwrap());
    let mut stops = 0;
    for seed in seeds(12) {
        let (device, mut random) = (&devices[seed as usize % 3], Random(seed));
        let core = Core::builtin(&device.core).unwrap();
        let words = Generator::program(seed, device, &core, true);
        let mut probes = Probes::default();
        probes.instructions = (0..3).map(|_| 2 * random.below(words.len() as u32)).collect();
        let mut watched = || {
            let (start, top) = (device.ram.start + random.below(400), device.ram.end - 1 - random.below(8));
            vec![start..start + 60, top..top + 1, 0x30..0x40]
        };
        (probes.loads, probes.stores) = (watched(), watched());

        let (mut stepped, mut expected) = (machine(device, &core, &words, Engine::Interpreter), Vec::new());
        while stepped.cycles() < LIMIT {
            let (access, cycle) = (stepped.next_access(), stepped.cycles());
            let watched = access.as_ref().is_some_and(|it| {
                it.loads && probes.loads.iter().any(|range| it.overlaps(range))
                    || it.stores && probes.stores.iter().any(|range| it.overlaps(range))
            });
            if watched || probes.instructions.contains(&stepped.pc()) {
                expected.push(cycle);
            }
            let ram =
                |machine: &Machine| probes.stores[0].clone().map(|at| machine.peek(at as u16)).collect::<Vec<_>>();
            let before = ram(&stepped);
            if stepped.step() != Stop::Limit {
                break;
            }
            assert!(watched || ram(&stepped) == before, "seed {seed}: an unforeseen store at cycle {cycle}");
        }
        for engine in [Engine::Interpreter, Engine::Jit] {
            let mut probed = machine(device, &core, &words, engine);
            let reset = probed.clone();
            probed.set_probes(probes.clone());
            for _ in 0..2 {
                probed.restore(&reset);
                assert_eq!(probed_cycles(&mut probed), expected, "seed {seed}, {engine:?}");
                assert!(state(&probed, device) == state(&stepped, device), "seed {seed}, {engine:?}");
            }
        }
        stops += expected.len();
    }
    assert!(stops > 100, "only {stops} stops");
}

#[test]
fn edits_take_no_time_and_keep_the_profile_right() {
    let (device, core) = (Device::builtin("atmega328p").unwrap(), Core::builtin("avre").unwrap());
    let words = assemble(&[(Ldi, 24, 1), (Ldi, 24, 2), (Lds, 25, 0x100), (Adc, 24, 25), END]);
    let mut machine = machine(&device, &core, &words, Engine::Auto);
    machine.step();
    machine.set_pc(4);
    machine.set_register(24, 10);
    machine.set_sreg(1);
    assert!(machine.poke(0x100, 20) && machine.poke(0xc1, 0x08) && machine.poke(0xc6, b'x') && !machine.poke(0x900, 0));
    assert_eq!(machine.run(100), Stop::Exit(31));
    assert_eq!((machine.cycles(), machine.profile().total().cycles), (4, 4));
    assert_eq!(machine.take_serial(), b"x");
}

#[test]
fn the_program_and_the_host_share_one_eeprom() {
    let (device, core) = (Device::builtin("atmega328p").unwrap(), Core::builtin("avre").unwrap());
    // EERE is set, and EEDR then holds the byte at address 0.
    let mut classic = machine(&device, &core, &assemble(&[(Sbi, 0x1f, 0), (In, 24, 0x20), END]), Engine::Auto);
    classic.poke_eeprom(0, 0x5a);
    assert_eq!((classic.run(100), classic.eeprom()[0]), (Stop::Exit(0x5a), 0x5a));

    let (device, core) = (Device::builtin("atmega4809").unwrap(), Core::builtin("avrxt").unwrap());
    let mut mapped = machine(&device, &core, &assemble(&[END]), Engine::Auto);
    mapped.poke_eeprom(1, 7);
    assert!(mapped.poke(0x1402, 9));
    assert_eq!((mapped.peek(0x1401), &mapped.eeprom()[..3]), (Some(7), &[0xff, 7, 9][..]));
}
