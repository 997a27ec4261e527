//! What handlers leave changed in registers and flags.

use serde_json::{Value, json};

use super::{assemble, figures, row};

/// The bounds of `f`, in a program with a handler and a function `g` that only a pointer leads to.
fn beside(handler: &str, f: &str, device: &str) -> Value {
    let text = format!(
        "sei; rcall f; ret; f: {f}; .global __vector_1; __vector_1: {handler}; .type g, @function; g: inc r3; ret; .size g, .-g"
    );
    figures(&row(&assemble(&text, device), "f", ""))
}

const SAVING: &str = "push r0; in r0, 0x3f; BODY; out 0x3f, r0; pop r0; reti";
/// Two rounds, unless r3 changes: 1 + 1 + 1 + 2 * 3 - 1 + 4 cycles.
const COUNTED: &str = "ldi r24, 2; mov r3, r24; mov r24, r3; 1: dec r24; brne 1b; ret";

#[test]
fn a_register_that_a_handler_changes_is_never_known() {
    let (exact, loose) = (json!([12, 12, 2]), json!([9, 3 + 256 * 3 - 1 + 4, 2]));
    for (body, expected) in [
        ("inc r3", &loose),
        ("sts 3, r0", &loose),
        ("sbic 0x03, 0; rcall h; rjmp 2f; h: inc r3; ret; 2:", &loose),
        ("push r3; inc r3; pop r3", &exact),
        ("inc r4", &exact),
    ] {
        assert_eq!(beside(&SAVING.replace("BODY", body), COUNTED, "atmega328p"), *expected, "{body}");
    }
    let guarded = beside(&SAVING.replace("BODY", "inc r3"), &format!("cli; {COUNTED}"), "atmega328p");
    assert_eq!(guarded, json!([13, 13, 2]));
}

#[test]
fn a_handler_that_calls_through_a_pointer_may_change_a_register_variable() {
    let scratch = || (18..28).chain(30..32);
    let pushes: String = scratch().map(|number| format!("push r{number}; ")).collect();
    let pops: String = scratch().rev().map(|number| format!("; pop r{number}")).collect();
    let handler = format!("push r0; in r0, 0x3f; push r0; {pushes}icall{pops}; pop r0; out 0x3f, r0; pop r0; reti");
    assert_eq!(beside(&handler, COUNTED, "atmega328p")[1], 3 + 256 * 3 - 1 + 4);
    assert_eq!(beside(&handler, &COUNTED.replace("r3", "r18"), "atmega328p"), json!([12, 12, 2]));
}

#[test]
fn a_flag_that_a_handler_leaves_set_is_never_known() {
    let tested = "clt; brtc 1f; nop; nop; nop; 1: ret";
    assert_eq!(beside("set; reti", tested, "atmega328p"), json!([7, 9, 2]));
    assert_eq!(beside("set; reti", COUNTED, "atmega328p"), json!([12, 12, 2]));
    for device in ["atmega328p", "atmega4809"] {
        assert_eq!(beside(&SAVING.replace("BODY", "set"), tested, device), json!([7, 7, 2]));
    }
}

#[test]
fn a_handler_may_enable_sleep_or_move_rampz() {
    let sleeps = "out 0x33, r1; sleep; ret";
    assert_eq!(beside("reti", sleeps, "atmega328p"), json!([6, 6, 2]));
    assert!(beside("push r24; ldi r24, 1; out 0x33, r24; pop r24; reti", sleeps, "atmega328p")[1].is_null());

    let reads = "out 0x3b, r1; ldi r30, lo8(2f); ldi r31, hi8(2f); elpm r24, Z; 1: dec r24; brne 1b; ret; 2: .word 2";
    let restoring =
        "push r24; in r24, 0x3b; push r24; ldi r24, 1; out 0x3b, r24; pop r24; out 0x3b, r24; pop r24; reti";
    assert_eq!(beside(restoring, reads, "atmega2560")[1], 6 + 5 + 5);
    assert_eq!(
        beside("push r24; ldi r24, 1; out 0x3b, r24; pop r24; reti", reads, "atmega2560")[1],
        6 + 256 * 3 - 1 + 5
    );
}
