//! Both engines against libsimavr.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use avrtakt_hw_models::{Core, Device};
use avrtakt_sim::{Engine, Stop};

use crate::random::{Generator, Random};
use crate::{machine, seeds};

fn reference(harness: &Path, device: &Device, words: &[u16], limit: u64) -> Vec<u64> {
    let arguments = [device.name.clone(), limit.to_string(), device.ram.start.to_string(), device.ram.end.to_string()];
    let mut child = Command::new(harness).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "simavr stopped early");
    String::from_utf8(output.stdout).unwrap().split(' ').map(|number| number.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs cc, libsimavr-dev and libelf-dev"]
fn random_programs_leave_the_same_state_as_on_simavr() {
    let harness = Path::new(env!("CARGO_TARGET_TMPDIR")).join("simavr-state");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/machine/simavr-state.c");
    assert!(Command::new("cc").args([source, "-lsimavr", "-lelf", "-o"]).arg(&harness).status().unwrap().success());

    let devices = ["atmega328p", "atmega1284p", "atmega2560"].map(|name| Device::builtin(name).unwrap());
    let core = Core::builtin("avre").unwrap();
    for seed in seeds(150) {
        let device = &devices[seed as usize % devices.len()];
        let words = Generator::program(seed, device, &core, false);
        let limit = 100 + u64::from(Random(seed).below(20_000));
        let expected = reference(&harness, device, &words, limit);
        for engine in [Engine::Interpreter, Engine::Jit] {
            let mut machine = machine(device, &core, &words, engine);
            assert_eq!(machine.run(limit), Stop::Limit, "seed {seed}");
            let mut state = vec![machine.cycles(), machine.pc().into(), machine.sp().into(), machine.sreg().into()];
            state.extend(
                (0..32).chain(device.ram.clone()).map(|address| u64::from(machine.peek(address as u16).unwrap())),
            );
            assert_eq!(state[..36], expected[..36], "seed {seed} on {engine:?}: cycles, PC, SP, SREG and registers");
            assert!(state == expected, "seed {seed} on {engine:?}: RAM differs");
        }
    }
}
