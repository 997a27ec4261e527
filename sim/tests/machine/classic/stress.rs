//! Random programs under random interrupts, and random writes to every register.

use avrtakt_hw_models::Opcode::*;
use avrtakt_hw_models::{Core, Device};
use avrtakt_sim::{Engine, Input, Machine, Pin, Stop};

use super::{Firmware, SEI, uno};
use crate::random::{Generator, Random};
use crate::{machine, seeds, state};

/// Vectors that all lead to a `break`, and random settings for the timers and the USART.
fn interrupting(random: &mut Random) -> Firmware {
    let serve = |it: Firmware| it.get(5, "UDR0").put("UDR0", 5).then(&[(Inc, 5, 0), (Reti, 0, 0)]);
    let mut firmware = uno().handler("INT0", |it| serve(it.nops(50).then(&[(Break, 0, 0)])));
    for timer in ["0", "1", "2"] {
        for register in ["OCR#A", "OCR#B", "TCCR#A"] {
            firmware = firmware.set(&register.replace('#', timer), random.below(256) as i32);
        }
        firmware = firmware.set(&format!("TIMSK{timer}"), random.below(8) as i32);
        firmware = firmware.set(&format!("TCCR{timer}B"), (random.below(2) << 3) as i32 | random.pick(&[1, 2, 2, 3]));
    }
    firmware.set("UBRR0", random.below(6) as i32).set("UCSR0B", 0xd8).put("UDR0", 16).then(&[SEI])
}

#[test]
fn engines_agree_at_every_interrupt_of_a_random_program() {
    let (device, core) = (Device::builtin("atmega328p").unwrap(), Core::builtin("avre").unwrap());
    let mut interrupts = 0;
    for seed in seeds(16) {
        let mut random = Random(!seed);
        let words = Generator::after(interrupting(&mut random).lines, seed, &device, &core);
        let mut machines = [Engine::Interpreter, Engine::Jit].map(|engine| machine(&device, &core, &words, engine));
        let typed = Input::Serial((0..200).map(|_| random.below(256) as u8).collect());
        machines.iter_mut().for_each(|machine| machine.schedule(0, typed.clone()));
        for _ in 0..150 {
            let [interpreted, translated] = machines.each_mut().map(|machine| machine.run(500_000));
            assert_eq!(interpreted, translated, "seed {seed}");
            assert!(state(&machines[0], &device) == state(&machines[1], &device), "seed {seed}");
            interrupts += u64::from(interpreted == Stop::Break);
        }
    }
    assert!(interrupts > 100 * seeds(16).end, "only {interrupts} interrupts");
}

/// A model must do the same whether it is woken for every edge, or left alone until it is read.
#[test]
fn random_register_writes_do_the_same_however_closely_they_are_watched() {
    for seed in seeds(24) {
        let names = ["atmega328p", "atmega2560", "atmega1284p", "atmega32u4", "attiny85", "attiny10"];
        let (mut random, mut firmware) = (Random(seed), Firmware::on(names[seed as usize % names.len()]));
        let registers = firmware.device.peripherals.iter().flat_map(|peripheral| &peripheral.registers);
        let mut registers: Vec<String> = registers.map(|register| register.name.clone()).collect();
        registers.retain(|name| !["SP", "SREG"].contains(&name.as_str()));
        for _ in 0..100 {
            let name = &registers[random.below(registers.len() as u32) as usize];
            firmware = match random.below(8) {
                0 => firmware.then(&[(Ldi, 17, random.below(256) as i32), (Dec, 17, 0), (Brbc, 1, -2)]),
                1 | 2 => firmware.get(18, name).then(&[(Add, 20, 18), (Adc, 21, 20)]),
                _ => firmware.set(name, random.below(256) as i32),
            };
        }
        let firmware = firmware.then(&[(Add, 22, 21)]).jump_to(0);
        let prepare = |machine: &mut Machine| {
            let (mut random, pins) = (Random(!seed), machine.pins().collect::<Vec<Pin>>());
            for _ in 0..200 {
                machine.schedule(random.below(30_000).into(), Input::Pin(random.pick(&pins), random.one_in(2).into()));
            }
        };
        println!("seed {seed}");
        let outcome = firmware.run_with(30_000, prepare);
        assert!(outcome.changes.is_sorted_by_key(|change| change.cycle));
        let mut stepped = firmware.machine(Engine::Interpreter);
        prepare(&mut stepped);
        while stepped.cycles() < 30_000 {
            stepped.step();
        }
        assert!(state(&stepped, &firmware.device) == state(&outcome.machine, &firmware.device));
    }
}
