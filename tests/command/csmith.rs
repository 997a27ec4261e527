//! csmith's random programs must print the checksum that avr-gcc's builds of them print.

use std::ops::Range;

use rayon::prelude::*;

use crate::support::Folder;

const SAMPLE: Range<u32> = 1..31;
const SHAPE: &str = "--no-argc --max-funcs 4 --max-array-dim 2 --max-array-len-per-dim 4 --no-packed-struct";
const FLAGS: &str = "-w -DAVR_ARCH -DPLATFORM_AVR_H -include platform.h -I/usr/include/csmith";

/// csmith's own header for AVR gives only 16 bits of the checksum.
const PLATFORM: &str = "#include <avr/io.h>
static void platform_main_begin(void) { UCSR0B = 1 << TXEN0; }
static void platform_main_end(uint32_t crc, int flag) {
    for (int shift = 28; shift >= 0; shift -= 4) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = \"0123456789abcdef\"[crc >> shift & 15];
    }
}
#define printf(...) ((void)0)
";

/// What went wrong at each level; or nothing, if avr-gcc's build gives no checksum, as when the program never ends.
fn faults(seed: u32) -> Option<Vec<String>> {
    let folder = Folder::with_libc();
    folder.write("platform.info", "integer size = 2\npointer size = 2\n").write("platform.h", PLATFORM);
    folder.run(&format!("csmith --seed {seed} {SHAPE} -o a.c"));
    folder.attempt(&format!("avr-gcc -mmcu=atmega1284p -Os {FLAGS} a.c -o a.elf")).ok()?;
    let expected = String::from_utf8(folder.attempt("avrtakt run a.elf --max-cycles 5000000").ok()?).unwrap();
    assert_eq!(expected.len(), 8);
    let fault = |level| {
        let said = match folder
            .attempt(&format!("avrtakt run a.c --mcu atmega1284p {level} --max-cycles 500000000 -- {FLAGS}"))
        {
            Ok(checksum) if checksum == expected.as_bytes() => return None,
            Ok(checksum) => format!("{} instead of {expected}", String::from_utf8_lossy(&checksum)),
            Err(said) => said,
        };
        println!("seed {seed} {level}: {said}");
        Some(format!("seed {seed} {level}"))
    };
    Some(["-O0", "-O2", "-Os"].into_iter().filter_map(fault).collect())
}

#[test]
#[ignore = "needs clang-22, gcc-avr, avr-libc, csmith and libcsmith-dev"]
fn csmiths_programs_give_avr_gccs_checksum() {
    let seeds = std::env::var("AVRTAKT_CSMITH_SEEDS").map_or(SAMPLE, |range| {
        let (start, end) = range.split_once("..").expect("seeds are given as START..END");
        start.parse().unwrap()..end.parse().unwrap()
    });
    let compared: Vec<_> = seeds.clone().into_par_iter().filter_map(faults).collect();
    println!("seeds {seeds:?}: {} programs compared at three levels", compared.len());
    assert_eq!(compared.concat(), [""; 0]);
    assert!(compared.len() * 2 > seeds.len(), "too few of avr-gcc's builds gave a checksum");
}
