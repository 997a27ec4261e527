//! What particular passes and analyses make of small inputs.

use super::{SETTINGS, optimise, parse};

#[test]
fn dump() {
    let Ok(path) = std::env::var("DUMP") else { return };
    let module = parse(&std::fs::read_to_string(path).unwrap());
    println!("{}", optimise(&module, SETTINGS[0], &mut |_, _| {}).unwrap());
}
