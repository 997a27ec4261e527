//! Every rewrite, by name. A rule holds no cycle count: the costs price what it emits.
//!
//! A pass's row has the name of the pass. Where a left side spells one operation inside another, `--keep` of that
//! shape switches the rule off.

use super::{Description, Stage};

macro_rules! rules {
    ($($stage:ident { $($rule:ident $name:literal: $from:literal => $to:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Rule {
            $($(#[doc = concat!("`", $from, "` as `", $to, "`")] $rule,)*)*
        }

        pub(super) const TABLE: &[Description] = &[
            $($(Description { rule: Rule::$rule, name: $name, stage: Stage::$stage, from: $from, to: $to },)*)*
        ];
    };
}

rules! {
  Required {
    AsWritten "as-written": "any operation" => "its most direct instructions";
    FoldConstants "fold-constants": "an operation on constants" => "its value";
    ConstantRight "constant-right": "op(constant, x)" => "op(x, constant)";
    DropIdentity "drop-identity": "add(x, 0), mul(x, 1), and(x, -1) and the like" => "x";
    Absorb "absorb": "mul(x, 0), and(x, 0), or(x, -1), a shift past the width" => "the constant";
    OneBitAsLogic "one-bit-as-logic": "arithmetic on, or comparison of, single bits" => "and, or, xor";
    FoldOffset "fold-offset": "add(address, constant)" => "an address that the linker knows";
  }
  Identity {
    MergeExtensions "merge-extensions": "zext(zext(x)), sext(sext(x)), sext(zext(x))" => "one extension of x";
    MergeTruncations "merge-truncations": "trunc(trunc(x))" => "trunc(x)";
    CutExtension "cut-extension": "trunc(zext(x)), trunc(sext(x))" => "x, cut or extended once";
    CutConcatenation "cut-concatenation": "trunc(concat(x, y))" => "the bytes of x or of y";
    CutShift "cut-shift": "trunc(lshr(x, 8n)), trunc(ashr(x, 8n))" => "the bytes of x from n up";
    SameOperands "same-operands": "sub(x, x), xor(x, x), and(x, x), or(x, x), icmp(x, x)" => "a constant, or x";
    CancelAddend "cancel-addend": "sub(add(x, y), y)" => "x";
    AddNegation "add-negation": "add(x, sub(0, y))" => "sub(x, y)";
    SubConstantAsAdd "sub-constant-as-add": "sub(x, constant)" => "add(x, -constant)";
    MultiplyAsNegate "multiply-as-negate": "mul(x, -1), sdiv(x, -1)" => "sub(0, x)";
    MultiplyAsShift "multiply-as-shift": "mul(x, 2^n)" => "shl(x, n)";
    DivideAsShift "divide-as-shift": "udiv(x, 2^n)" => "lshr(x, n)";
    RemainderAsMask "remainder-as-mask": "urem(x, 2^n)" => "and(x, 2^n - 1)";
    NegateComparison "negate-comparison": "xor(icmp(x, y), 1)" => "the opposite comparison";
    MergeConstants "merge-constants": "add(add(x, a), b), and(and(x, a), b), or(or(x, a), b), xor(xor(x, a), b)" => "one operation with one constant";
    CompareWithZero "compare-with-zero": "ult(x, 1), ugt(x, 0), ult(x, 0)" => "eq(x, 0), ne(x, 0), false";
    TestUnextended "test-unextended": "icmp(zext(x), 0), icmp(sext(x), 0)" => "icmp(x, 0)";
    SwapSelectArms "swap-select-arms": "select(xor(c, 1), x, y)" => "select(c, y, x)";
    SelectAsLogic "select-as-logic": "select(c, 1, 0), select(c, -1, 0), a select of single bits" => "zext(c), sext(c), and, or";
    DropKnownOperation "drop-known-operation": "and(x, y), or(x, y), urem(x, y), known to change nothing" => "x";
    SignedAsUnsigned "signed-as-unsigned": "sext, ashr, sdiv or srem of what is not negative" => "zext, lshr, udiv, urem";
    OperateInSelect "operate-in-select": "add(x, select(c, y, 0)), sub(x, select(c, y, 0)), or(x, select(c, y, 0)), xor(x, select(c, y, 0))" => "select(c, op(x, y), x)";
    MergeShifts "merge-shifts": "shl(shl(x, a), b), lshr(lshr(x, a), b), ashr(ashr(x, a), b), shl(lshr(x, a), b), shl(and(lshr(x, a), m), b)" => "one shift, masked";
    ChooseBits "choose-bits": "or(and(m, x), and(not(m), y))" => "xor(y, and(m, xor(x, y)))";
    CompareOperands "compare-operands": "icmp(sub(x, y), 0), icmp(xor(x, y), 0)" => "icmp(x, y)";
    TestBitsInPlace "test-bits-in-place": "icmp(and(lshr(x, n), m), 0)" => "icmp(and(x, m << n), 0)";
    NarrowPromoted "narrow-promoted": "trunc(add(x, y)), and(zext(x), y), icmp(zext(x), zext(y)) and the like" => "the operation at the narrow width";
    DropKnownExtension "drop-known-extension": "zext(trunc(x)), of a bool" => "x";
    GatherTerms "gather-terms": "a sum with several constants, or a term that cancels" => "the sum of the rest";
    OperateOnConstants "operate-on-constants": "an operation on a select of two constants" => "a select of the two results";
    JoinRotation "join-rotation": "or(shl(x, n), lshr(x, width - n))" => "rotate left(x, n)";
    FactorCommon "factor-common": "xor(and(x, y), and(x, z)), or(and(x, y), and(x, z))" => "and(x, xor(y, z)), and(x, or(y, z))";
    CompareAddresses "compare-addresses": "whether an object's address is another's, or 0" => "false";
    FoldLibraryCall "fold-library-call": "floating point or a string function on constants" => "its result";
    LoadConstant "load-constant": "a load from constant data" => "its value";
  }
  Pass {
    PointIndices "point-indices": "an index that moves irregularly" => "a pointer";
    SettleConditions "settle-conditions": "a condition passed along an edge that tested it" => "a constant";
    Unshare "unshare": "a displacement or comparison with several uses" => "one for each access or branch";
    Promote "promote": "a stack slot whose address stays private" => "a value";
    LoopRecursion "loop-recursion": "a function's last call of itself" => "a loop";
    PassConstants "pass-constants": "an argument or result that is always the same, or unused" => "a constant, or nothing";
    SettleVariables "settle-variables": "a variable that is never changed, or never read" => "a constant, or nothing";
    MarkEffects "mark-effects": "a call of a function that changes nothing, or never returns" => "a value like any other, or the block's end";
    DropStores "drop-stores": "a store that nothing reads" => "nothing";
    DropIdleLoops "drop-idle-loops": "a counted loop without effects" => "its counters' last values";
    FlattenLoops "flatten-loops": "a loop of a few known trips" => "the trips in a row";
    HoistCommon "hoist-common": "what both arms of a branch start with" => "the same, once, before the branch";
    ChooseSelects "choose-selects": "a branch that only chooses a value" => "a select, or arithmetic on a mask";
    Inline "inline": "a call" => "the callee's body";
    ThreadJumps "thread-jumps": "a jump to a branch whose outcome it decides" => "a jump to that outcome";
    RotateLoops "rotate-loops": "a loop tested at its start" => "a test, then a loop tested at its end";
    Number "number": "a value computed twice" => "the first result";
    KeepScalars "keep-scalars": "a variable loaded and stored in a loop" => "a value, stored after the loop";
    MergePhis "merge-phis": "two phis that are always equal" => "one";
    ReduceProducts "reduce-products": "a product of a loop's counter" => "a running sum";
    WalkPointers "walk-pointers": "an indexed address in a loop" => "a pointer that steps";
    Hoist "hoist": "a value that a loop does not change" => "the same, before the loop";
    Unroll "unroll": "a short loop of known length" => "one that does several trips at a time";
    DropCounters "drop-counters": "a counter that is only read after its loop" => "its distance from another that moves in step";
    CountLoops "count-loops": "a loop's exit test" => "the narrowest equal test, or a count down";
    ShareBases "share-bases": "nearby addresses" => "one base with displacements";
    PageTables "page-tables": "a hot table" => "the same within one 256-byte page";
    Narrow "narrow": "a comparison, phi or counter" => "only its bytes that matter";
    ChainRotations "chain-rotations": "rotations of one value" => "each made from the last";
    CopyTails "copy-tails": "a jump to a short block" => "a copy of that block";
    ReadStepped "read-stepped": "a use of a counter after its step" => "a use of the stepped value";
    DelaySteps "delay-steps": "a counter's step" => "the same, after the counter's last use";
  }
  Selection {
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
    SignByShifts "sign-by-shifts": "ashr(x, 7)" => "ashr(x, 1), seven times";
    ShiftOtherWay "shift-other-way": "shift(x, n)" => "a byte's move, then 8 - n steps back";
    ShiftBySwap "shift-by-swap": "shift(x, n)" => "exchanged nibbles, masked, then steps";
    ShiftByMultiply "shift-by-multiply": "shift(x, n)" => "bytes of mul(x, 2^k)";
    ShiftOneBit "shift-one-bit": "shift(x, n), one bit wanted" => "the bit copied through T";
    RotateThroughCarry "rotate-through-carry": "rotate left(x, n)" => "add(shl(x, 1), carry), n times";
    RotateFromRotation "rotate-from-rotation": "rotate(x, n)" => "rotate(rotate(x, m), n - m), the inner one at hand";
    MultiplyByShifts "multiply-by-shifts": "mul(x, constant)" => "sums and differences of shl(x, n)";
    MultiplyByColumns "multiply-by-columns": "mul(x, y)" => "partial products from the lowest up";
    MultiplyAccumulate "multiply-accumulate": "add(z, mul(x, y))" => "each partial product added to z";
    MultiplyBySums "multiply-by-sums": "add(z, mul(x, 3))" => "add(add(add(z, x), x), x)";
    TestByOr "test-by-or": "eq(x, 0)" => "eq(or of x's bytes, 0)";
  }
  Machine {
    RemoveRedundant "remove-redundant": "an instruction whose result is in place or unused" => "nothing";
    MergePairs "merge-pairs": "mov, mov; subi, sbci" => "movw; adiw, sbiw";
    RetargetCopies "retarget-copies": "a value computed, then copied" => "the value computed where it goes";
    UseFreePointers "use-free-pointers": "lds and sts of neighbouring addresses" => "ldd and std through a free pointer";
    HoistEdgeCopies "hoist-edge-copies": "copies in one arm of a branch" => "the copies, then the branch";
    SkipEmptyBlocks "skip-empty-blocks": "a jump to a jump" => "one jump";
    ShrinkWrap "shrink-wrap": "registers saved on entry" => "saved only on the paths that use them";
    MergeTails "merge-tails": "blocks that end alike" => "jumps to one ending";
    CopyJumpTargets "copy-jump-targets": "a jump to a short block" => "a copy of that block";
    CompareAndSkip "compare-and-skip": "cp, then a branch over one instruction" => "cpse";
    Outline "outline": "a run of instructions that recurs, at -Os" => "a call of one copy";
    CopyByAdd "copy-by-add": "mov d, s" => "clear d; add d, s";
    CopyByOr "copy-by-or": "mov d, s" => "clear d; or d, s";
    CopyThrough "copy-through": "mov d, s" => "mov t, s; mov d, t";
    SplitPairCopy "split-pair-copy": "movw d, s" => "a copy of each byte";
    ClearBySub "clear-by-sub": "clear d" => "sub d, d";
    ClearByXor "clear-by-xor": "clear d" => "eor d, d";
    ClearByLoad "clear-by-load": "clear d" => "ldi d, 0";
    ClearByMask "clear-by-mask": "clear d, as a zero extension does" => "andi d, 0";
    ShiftAsAdd "shift-as-add": "lsl d" => "mov t, d; add d, t";
    TestByAnd "test-by-and": "test d" => "tst d";
    TestBySelfOr "test-by-self-or": "test d" => "or d, d";
    TestBySub "test-by-sub": "test d" => "subi d, 0";
  }
}
