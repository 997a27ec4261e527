//! The equal forms that selection may choose among. A rule holds no cycle count: the costs price what it emits.

macro_rules! rules {
    ($($rule:ident $name:literal: $from:literal => $to:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Rule {
            /// The operation as the IR spells it, which is always on offer.
            AsWritten,
            $(#[doc = concat!("`", $from, "` as `", $to, "`")] $rule,)*
        }

        impl Rule {
            pub(crate) fn name(self) -> &'static str {
                match self {
                    Self::AsWritten => "as-written",
                    $(Self::$rule => $name,)*
                }
            }
        }
    };
}

rules! {
    OrAsAdd "or-as-add": "or(x, y), no bit in both" => "add(x, y)";
    AddAsOr "add-as-or": "add(x, y), no bit in both" => "or(x, y)";
    NotAsSub "not-as-sub": "xor(x, -1)" => "sub(-1, x)";
    NotAsNeg "not-as-neg": "xor(x, -1)" => "sub(neg(x), 1)";
    SubAsNot "sub-as-not": "sub(-1, x)" => "xor(x, -1)";
    FlipSignAsSub "flip-sign-as-sub": "xor(x, sign bit)" => "sub(x, sign bit)";
    AddSignAsFlip "add-sign-as-flip": "add(x, sign bit)" => "xor(x, sign bit)";
    NegateInPlace "negate-in-place": "sub(0, x)" => "add(xor(x, -1), 1)";
    SubNotAsAdd "sub-not-as-add": "sub(y, xor(x, -1))" => "add(add(x, y), 1)";
    AddOneAsSubNot "add-one-as-sub-not": "add(add(x, y), 1)" => "sub(y, xor(x, -1))";
    AddOneAsCarry "add-one-as-carry": "add(add(x, y), 1)" => "add with carry set(x, y)";
    MaskAsBytes "mask-as-bytes": "and(x, 255)" => "zext(trunc(x))";
    SignByCompare "sign-by-compare": "ashr(x, 7)" => "sext(ult(127, x))";
    ShiftOtherWay "shift-other-way": "shift(x, n)" => "a byte's move, then 8 - n steps back";
    ShiftBySwap "shift-by-swap": "shift(x, n)" => "exchanged nibbles, masked, then steps";
    ShiftByMultiply "shift-by-multiply": "shift(x, n)" => "bytes of mul(x, 2^k)";
    ShiftOneBit "shift-one-bit": "shift(x, n), one bit wanted" => "the bit copied through T";
    RotateThroughCarry "rotate-through-carry": "rotate left(x, n)" => "add(shl(x, 1), carry), n times";
    RotateFromRotation "rotate-from-rotation": "rotate(x, n)" => "rotate(rotate(x, m), n - m), the inner one at hand";
    MultiplyByShifts "multiply-by-shifts": "mul(x, constant)" => "sums and differences of shl(x, n)";
    MultiplyByColumns "multiply-by-columns": "mul(x, y)" => "partial products from the lowest up";
    MultiplyAccumulate "multiply-accumulate": "add(z, mul(x, y))" => "each partial product added to z";
    TestByOr "test-by-or": "eq(x, 0)" => "eq(or of x's bytes, 0)";
}
