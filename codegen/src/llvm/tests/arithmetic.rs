//! Each integer operation at many widths, and the float operations that are built from parts, against Rust's own.

use super::{Interpreter, module};
use crate::ir::{mask, signed};

const WIDTHS: [u32; 12] = [1, 2, 7, 8, 12, 16, 17, 24, 32, 33, 63, 64];

fn samples(bits: u32) -> Vec<u128> {
    let (top, bits128) = (1 << (bits - 1), u128::from(bits));
    let raw =
        [0, 1, 3, bits128 - 1, bits128, top - 1, top, top + 1, !1, !0, 0x9e37_79b9_7f4a_7c15, 0x1234_5678_9abc_def0];
    raw.into_iter().map(|value| value & mask(bits)).collect()
}

/// `body` computes `%r` from `%a` and `%b`, with `T` for their type. The expectation is absent where LLVM gives poison.
fn check(body: &str, result: &str, expected: impl Fn(u32, [u128; 2], [i128; 2]) -> Option<i128>) {
    for bits in WIDTHS {
        let text = format!("define {result} @f(T %a, T %b) {{\n{body}\nret {result} %r\n}}");
        let module = module(&text.replace('T', &format!("i{bits}")));
        let kept = result[1..].parse().unwrap_or(bits);
        let mut interpreter = Interpreter::new(&module, u64::MAX).unwrap();
        for (a, b) in samples(bits).into_iter().flat_map(|a| samples(bits).into_iter().map(move |b| (a, b))) {
            let Some(expected) = expected(bits, [a, b], [signed(a, bits), signed(b, bits)]) else { continue };
            // Another compiler's caller may leave the spare bits set.
            let found = interpreter.call("f", &[a | !mask(bits), b]);
            assert_eq!(found, Ok(expected as u128 & mask(kept)), "{body} at i{bits} on {a:#x}, {b:#x}");
        }
    }
}

fn check_call(name: &str, args: &str, expected: impl Fn(u32, [u128; 2], [i128; 2]) -> Option<i128>) {
    check(&format!("%r = call T @llvm.{name}.T({args})"), "T", expected);
}

#[test]
fn instructions() {
    let binary = |name: &str, expected: fn(u32, [u128; 2], [i128; 2]) -> Option<i128>| {
        check(&format!("%r = {name} T %a, %b"), "T", expected);
    };
    binary("add", |_, _, [a, b]| Some(a + b));
    binary("sub", |_, _, [a, b]| Some(a - b));
    binary("mul", |_, _, [a, b]| Some(a * b));
    binary("xor", |_, _, [a, b]| Some(a ^ b));
    binary("udiv", |_, [a, b], _| Some(a.checked_div(b)? as i128));
    binary("urem", |_, [a, b], _| Some(a.checked_rem(b)? as i128));
    binary("sdiv", |_, _, [a, b]| a.checked_div(b));
    binary("srem", |_, _, [a, b]| a.checked_rem(b));
    binary("shl", |bits, [a, b], _| (b < bits.into()).then(|| (a << b) as i128));
    binary("lshr", |bits, [a, b], _| (b < bits.into()).then(|| (a >> b) as i128));
    binary("ashr", |bits, [_, b], [a, _]| (b < bits.into()).then(|| a >> b));
    check("%r = icmp eq T %a, %b", "i1", |_, [a, b], _| Some((a == b).into()));
    check("%r = icmp ule T %a, %b", "i1", |_, [a, b], _| Some((a <= b).into()));
    check("%r = icmp sgt T %a, %b", "i1", |_, _, [a, b]| Some((a > b).into()));
    check("%r = sext T %a to i65", "i65", |_, _, [a, _]| Some(a));
    check("%r = zext T %a to i65", "i65", |_, [a, _], _| Some(a as i128));
    let wide = "%x = sext T %a to i300\n%y = sext T %b to i300\n%p = mul i300 %x, %y\n%h = ashr i300 %p, 60";
    check(&format!("{wide}\n%r = trunc i300 %h to i99"), "i99", |_, _, [a, b]| Some((a * b) >> 60));
}

#[test]
fn intrinsics() {
    let both = "T %a, T %b";
    check_call("umin", both, |_, [a, b], _| Some(a.min(b) as i128));
    check_call("umax", both, |_, [a, b], _| Some(a.max(b) as i128));
    check_call("smin", both, |_, _, [a, b]| Some(a.min(b)));
    check_call("smax", both, |_, _, [a, b]| Some(a.max(b)));
    check_call("abs", "T %a, i1 false", |_, _, [a, _]| Some(a.abs()));
    check_call("ctlz", "T %a, i1 false", |bits, [a, _], _| Some((a.leading_zeros() + bits - 128).into()));
    check_call("cttz", "T %a, i1 false", |bits, [a, _], _| Some(a.trailing_zeros().min(bits).into()));
    check_call("ctpop", "T %a", |_, [a, _], _| Some(a.count_ones().into()));
    check_call("bitreverse", "T %a", |bits, [a, _], _| Some((a.reverse_bits() >> (128 - bits)) as i128));
    check("%r = call i3 @llvm.ucmp.i3.T(T %a, T %b)", "i3", |_, [a, b], _| Some(a.cmp(&b) as i128));
    check("%r = call i16 @llvm.scmp.i16.T(T %a, T %b)", "i16", |_, _, [a, b]| Some(a.cmp(&b) as i128));
}

#[test]
fn funnel_shifts() {
    for (low, amount) in [("%b", "%b"), ("%a", "%b"), ("%b", "0"), ("%b", "1"), ("%b", "-1")] {
        let parts = move |bits: u32, [a, b]: [u128; 2]| {
            let amount = amount.parse::<i128>().map_or(b, |known| known as u128 & mask(bits));
            (a << bits | if low == "%a" { a } else { b }, amount % u128::from(bits))
        };
        let args = format!("T %a, T {low}, T {amount}");
        check_call("fshl", &args, |bits, x, _| Some((parts(bits, x).0 << parts(bits, x).1 >> bits) as i128));
        check_call("fshr", &args, |bits, x, _| Some((parts(bits, x).0 >> parts(bits, x).1) as i128));
    }
}

#[test]
fn overflow_and_saturation() {
    type Exact = fn(i128, i128) -> i128;
    let operations: [(&str, Exact); 4] = [
        ("add", |a, b| a + b),
        ("sub", |a, b| a - b),
        ("mul", i128::saturating_mul),
        ("shl", |a, b| a.saturating_mul(1 << b)),
    ];
    for ((name, exact), sign) in operations.into_iter().flat_map(|operation| [(operation, 'u'), (operation, 's')]) {
        let outcome = |bits: u32, unsigned: [u128; 2], signed: [i128; 2]| {
            let ([a, b], least) =
                if sign == 's' { (signed, -1 << (bits - 1)) } else { (unsigned.map(|x| x as i128), 0) };
            let exact = (name != "shl" || (0..bits.into()).contains(&b)).then(|| exact(a, b))?;
            Some((exact, exact.clamp(least, least + mask(bits) as i128)))
        };
        if name != "mul" {
            check_call(&format!("{sign}{name}.sat"), "T %a, T %b", |bits, x, y| Some(outcome(bits, x, y)?.1));
        }
        if name != "shl" {
            let call = format!("%p = call {{T, i1}} @llvm.{sign}{name}.with.overflow.T(T %a, T %b)");
            let field = |index| format!("{call}\n%r = extractvalue {{T, i1}} %p, {index}");
            check(&field(0), "T", |_, _, [a, b]| Some(exact(a, b)));
            check(&field(1), "i1", |bits, x, y| outcome(bits, x, y).map(|(exact, kept)| (exact != kept).into()));
        }
    }
}

const FLOATS: [f32; 16] = [
    0.0,
    -0.0,
    0.5,
    -1.5,
    2.5,
    127.9,
    128.0,
    -129.0,
    8388607.5,
    3e9,
    -3e9,
    1e-40,
    1e30,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

fn check_float(operation: &str, result: &str, expected: impl Fn(f32, f32) -> u128) {
    let module = module(&format!("define {result} @f(float %a, float %b) {{\n%r = {operation}\nret {result} %r\n}}"));
    let mut interpreter = Interpreter::new(&module, u64::MAX).unwrap();
    for (a, b) in FLOATS.into_iter().flat_map(|a| FLOATS.map(|b| (a, b))) {
        let found = interpreter.call("f", &[a.to_bits().into(), b.to_bits().into()]);
        assert_eq!(found, Ok(expected(a, b)), "{operation} on {a}, {b}");
    }
}

#[test]
fn float_comparisons() {
    use std::cmp::Ordering::*;
    // LLVM numbers its predicates by the outcomes that they accept.
    for (accepted, name) in crate::llvm::float::FLOAT_PREDICATES.into_iter().enumerate() {
        let accepted = [0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 8, 15][accepted];
        check_float(&format!("fcmp {name} float %a, %b"), "i1", |a, b| {
            let outcome = [Some(Equal), Some(Greater), Some(Less), None].iter().position(|&o| o == a.partial_cmp(&b));
            accepted >> outcome.unwrap() & 1
        });
    }
}

#[test]
fn float_intrinsics() {
    let bits = |value: f32| u128::from(value.to_bits());
    check_float("call i8 @llvm.fptosi.sat.i8.f32(float %a)", "i8", |a, _| (a as i8 as u8).into());
    check_float("call i32 @llvm.fptoui.sat.i32.f32(float %a)", "i32", |a, _| (a as u32).into());
    check_float("call i128 @llvm.fptoui.sat.i128.f32(float %a)", "i128", |a, _| a as u128);
    check_float("call float @llvm.rint.f32(float %a)", "float", |a, _| bits(a.round_ties_even()));
    check_float("call float @llvm.copysign.f32(float %a, float %b)", "float", |a, b| bits(a.copysign(b)));
    check_float("call float @llvm.minimum.f32(float %a, float %b)", "float", |a, b| {
        bits(if a.is_nan() || b.is_nan() { f32::NAN } else { std::cmp::min_by(a, b, f32::total_cmp) })
    });
    check_float("call i1 @llvm.is.fpclass.f32(float %a, i32 3)", "i1", |a, _| a.is_nan().into());
    check_float("call i1 @llvm.is.fpclass.f32(float %a, i32 264)", "i1", |a, _| a.is_normal().into());
    check_float("call i1 @llvm.is.fpclass.f32(float %a, i32 164)", "i1", |a, _| {
        (a == f32::NEG_INFINITY || a.to_bits() == 1 << 31 || a.is_subnormal()).into()
    });
}

#[test]
fn literals() {
    let cases: [(&str, u128); 11] = [
        ("float 1.500000e+00", 0x3fc0_0000),
        ("float 0xBFB99999A0000000", 0xbdcc_cccd),
        ("float 0x36A0000000000000", 1),
        ("float 0x7FF4000000000000", 0x7fa0_0000),
        ("float -0.000000e+00", 1 << 31),
        ("double 1.000000e-01", 0x3fb9_9999_9999_999a),
        ("half 0xH7E00", 0x7e00),
        ("half 1.0", 0x3c00),
        ("fp128 0xL00000000000000003FFF000000000000", 0x3fff << 112),
        ("i128 340282366920938463463374607431768211455", u128::MAX),
        ("i12 -2", 0xffe),
    ];
    for (literal, bits) in cases {
        let module = module(&format!("define {} @f() {{ ret {literal} }}", literal.split(' ').next().unwrap()));
        assert_eq!(Interpreter::new(&module, 9).unwrap().call("f", &[]), Ok(bits), "{literal}");
    }
}
