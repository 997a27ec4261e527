//! What Microchip's descriptions have wrong or lack, as the datasheets give it.

/// The parts, the register's group, the register, the field and its mask.
const FIELDS: [(&[&str], &str, &str, &str, u32); 2] = [
    (&["atmega16u4", "atmega32u4"], "ADC", "ADCSRB", "ADTS", 0x0f),
    (&["attiny1614", "attiny1616", "attiny1617", "attiny3216", "attiny3217"], "PORTMUX", "CTRLD", "TCB1", 0x02),
];

/// The parts, the peripheral, the signal and its pad.
const PINS: [(&[&str], &str, &str, &str); 3] = [
    (&["atmega640", "atmega1280", "atmega2560"], "TC4", "T", "PH7"),
    (&["attiny25", "attiny45", "attiny85"], "ADC", "ADC3", "PB3"),
    (&["attiny4", "attiny5", "attiny9", "attiny10"], "TC0", "ICP", "PB1"),
];

/// The parts, a group of registers, and the size of its struct in Microchip's headers.
const SIZES: [(&[&str], &str, u32); 6] = [
    (&["attiny3216", "attiny3217"], "FUSE", 9),
    (&["attiny3216", "attiny3217"], "USERROW", 64),
    (&["atxmega128a1"], "PMIC", 3),
    (&["avr128db48"], "CRCSCAN", 4),
    (&["avr128db48"], "SPI", 8),
    (&["avr128db48"], "WDT", 2),
];

pub(super) fn size(part: &str, group: &str) -> Option<u32> {
    SIZES.iter().find(|it| it.0.contains(&part) && it.1 == group).map(|it| it.2)
}

pub(super) fn fields(part: &str, group: &str, register: &str) -> impl Iterator<Item = (&'static str, u32)> {
    let own = FIELDS.iter().filter(move |it| it.0.contains(&part) && (it.1, it.2) == (group, register));
    own.map(|&(.., field, mask)| (field, mask))
}

/// Mends a peripheral's `SIGNAL=PAD` words.
pub(super) fn mend_pins(part: &str, peripheral: &str, pins: &mut Vec<String>) {
    for (.., signal, pad) in PINS.iter().filter(|it| it.0.contains(&part) && it.1 == peripheral) {
        pins.retain(|word| word.split('=').next() != Some(signal));
        pins.push(format!("{signal}={pad}"));
    }
}
