//! Writes a device file for each ATDF file: `from_atdf FOLDER FILE.atdf...`.
//!
//! The built-in devices come from the copies in the crates `avr-device` 0.9 (`vendor/`) and, for the ATtiny3216 and
//! the ATxmega128A1, `avr-mcu` 0.3 (`packs/`).

use std::error::Error;
use std::path::PathBuf;

use avrtakt_hw_models::Device;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().ok_or("usage: from_atdf FOLDER FILE.atdf...")?;
    for atdf in arguments {
        let text = Device::toml_from_atdf(&std::fs::read_to_string(&atdf)?)?;
        let path = folder.join(format!("{}.toml", Device::from_toml(&text)?.name));
        std::fs::write(&path, text)?;
        println!("{}", path.display());
    }
    Ok(())
}
