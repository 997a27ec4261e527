//! Every rewrite, by name. A rule holds no cycle count: the costs price what it emits.
//!
//! [`term`](super::term) explains the notation. Earlier rewrites are tried first. A pass's row has the name of the pass.

use super::Form::{self, Coded, Matched, Told};
use super::Stage;

macro_rules! rules {
    ($($stage:ident { $($rule:ident $name:literal: $form:expr;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Rule {
            $($($rule,)*)*
        }

        pub(super) const TABLE: &[(Rule, &str, Stage, Form)] = &[$($((Rule::$rule, $name, Stage::$stage, $form),)*)*];
    };
}

rules! {
  Required {
    AsWritten "as-written": Told("any operation", "its most direct instructions");
    FoldConstants "fold-constants": Told("an operation on constants", "its value");
    ConstantRight "constant-right": Told("op(constant, x)", "op(x, constant)");
    DropIdentity "drop-identity": Matched(&[
        "add|sub|or|xor|shl|lshr|ashr(x, 0) => x",
        "mul|udiv|sdiv(x, 1) => x",
        "and(x, -1) => x",
        "select(1, x, y) => x",
        "select(0, x, y) => y",
        "select(c, x, x) => x",
    ]);
    Absorb "absorb": Matched(&[
        "mul|and(x, 0) => 0",
        "or(x, -1) => -1",
        "urem|srem(x, 1) => 0",
        "shl|lshr|ashr(0, n) => 0",
    ]);
    OneBitAsLogic "one-bit-as-logic": Matched(&[
        "add|sub|mul.i1(x, y) => xor|xor|and(x, y)",
        "udiv|sdiv|shl|lshr|ashr.i1(x, y) => x",
        "urem|srem.i1(x, y) => 0",
        "ne|eq.i1(x, y) => xor(xor(x, y), 0|1)",
        "ult|sgt|ule|sge.i1(x, y) => and|and|or|or(xor(x, 1), y)",
        "ugt|slt|uge|sle.i1(x, y) => and|and|or|or(x, xor(y, 1))",
    ]);
    FoldOffset "fold-offset": Told("add(address, constant)", "an address that the linker knows");
  }
  Identity {
    MergeExtensions "merge-extensions": Matched(&[
        "zext|sext(zext(x)) => zext(x)",
        "sext(sext(x)) => sext(x)",
    ]);
    MergeTruncations "merge-truncations": Matched(&["trunc(trunc(x, A), B) => trunc(x, add(A, B))"]);
    CutExtension "cut-extension": Matched(&[
        "trunc(zext|sext(x)) => zext|sext(x)",
        "trunc(zext|sext(x), A) => trunc(x, A) if ule(add(A, width), bits(x))",
        "trunc(zext(x), A) => 0 if uge(A, bits(x))",
    ]);
    CutConcatenation "cut-concatenation": Coded(&[
        "trunc(concat(x, y), A) => trunc(x, A) if ule(add(A, width), bits(x))",
        "trunc(concat(x, y), A) => trunc(y, sub(A, bits(x))) if uge(A, bits(x))",
        "concat(y, trunc(x, B)) => trunc(x, A) if eq(y, trunc(x, A)), eq(B, add(A, bits(y)))",
    ]);
    CutShift "cut-shift": Matched(&[
        "trunc(lshr|ashr(x, N), A) => trunc(x, add(A, N)) if eq(and(N, 7), 0), ule(add(add(A, N), width), bits(x))",
    ]);
    SameOperands "same-operands": Matched(&[
        "sub|xor(x, x) => 0",
        "and|or(x, x) => x",
        "eq|ule|uge|sle|sge(x, x) => 1",
        "ne|ult|ugt|slt|sgt(x, x) => 0",
    ]);
    CancelAddend "cancel-addend": Matched(&["sub(add(x, y), y) => x", "xor(xor(x, y), y) => x"]);
    AddNegation "add-negation": Matched(&["add(x, sub(0, y)) => sub(x, y)"]);
    SubConstantAsAdd "sub-constant-as-add": Matched(&["sub(x, A) => add(x, sub(0, A))"]);
    MultiplyAsNegate "multiply-as-negate": Matched(&["mul|sdiv(x, -1) => sub(0, x)"]);
    MultiplyAsShift "multiply-as-shift": Matched(&["mul(x, A) => shl(x, log2(A)) if pow2(A)"]);
    DivideAsShift "divide-as-shift": Matched(&["udiv(x, A) => lshr(x, log2(A)) if pow2(A)"]);
    RemainderAsMask "remainder-as-mask": Matched(&[
        "urem(x, A) => and(x, sub(A, 1)) if pow2(A)",
        "eq|ne(srem!(x, A), 0) => eq|ne(and(x, sub(A, 1)), 0) if pow2(A)",
    ]);
    NegateComparison "negate-comparison": Matched(&["xor(icmp(x, y), 1) => opposite(x, y)"]);
    MergeConstants "merge-constants": Matched(&["add|mul|and|or|xor(add|mul|and|or|xor(x, A), B) => add|mul|and|or|xor(x, add|mul|and|or|xor(A, B))"]);
    MergeFlips "merge-flips": Matched(&[
        "or|xor(lshr!(xor!(x, A), N), B) => xor(lshr(x, N), xor(lshr(A, N), B)) if eq(and(lshr(-1, N), B), 0)",
    ]);
    CompareWithZero "compare-with-zero": Matched(&[
        "ult|uge(x, 0) => 0|1",
        "ult|uge(x, 1) => eq|ne(x, 0)",
        "ule|ugt(x, 0) => eq|ne(x, 0)",
    ]);
    TestUnextended "test-unextended": Matched(&[
        "eq|ne(zext(x), 0) => eq|ne(x, 0)",
        "eq|ne(sext(x), 0) => eq|ne(x, 0)",
        "eq|ne(zext(x), 1) => eq|ne(x, 1)",
        "slt(sext(c), 0) => c",
        "sge(sext(c), 0) => xor(c, 1)",
    ]);
    SwapSelectArms "swap-select-arms": Matched(&["select(xor(c, 1), x, y) => select(c, y, x)"]);
    SelectAsLogic "select-as-logic": Matched(&[
        "select(c, 1|-1, 0) => zext|sext(c)",
        "select(c, 0, 1|-1) => zext|sext(xor(c, 1))",
        "select(c, 1, d) => or(c, d)",
        "select(c, d, 0) => and(c, d)",
        "select(c, 0, d) => and(xor(c, 1), d)",
        "select(c, d, 1) => or(xor(c, 1), d)",
    ]);
    DropKnownOperation "drop-known-operation": Matched(&[
        "and(x, y) => x if eq(and(x, xor(y, -1)), 0)",
        "or(x, y) => x if eq(and(y, xor(x, -1)), 0)",
        "urem(x, y) => x if ult(x, y)",
    ]);
    SignedAsUnsigned "signed-as-unsigned": Matched(&[
        "sext(x) => zext(x) if sge(x, 0)",
        "ashr(x, n) => lshr(x, n) if sge(x, 0)",
        "sdiv|srem(x, y) => udiv|urem(x, y) if sge(x, 0), sge(y, 0)",
    ]);
    OperateInSelect "operate-in-select": Matched(&[
        "add|sub|or|xor(x, select!(c, y, 0)) => select(c, add|sub|or|xor(x, y), x) if ugt(width, 1)",
        "add|sub|or|xor(x, select!(c, 0, y)) => select(c, x, add|sub|or|xor(x, y)) if ugt(width, 1)",
    ]);
    MergeShifts "merge-shifts": Matched(&[
        "shl|lshr|ashr(shl|lshr|ashr!(x, A), B) => shl|lshr|ashr(x, add(A, B)) if ult(add(A, B), width)",
        "shl(lshr!(x, A), B) => and(lshr|shl(x, sub(A|B, B|A)), shl(lshr(-1, A), B)) if ugt|ule(A, B), ne(and(A, 7), 0)",
        "shl(and!(lshr!(x, A), M), B) => and(lshr|shl(x, sub(A|B, B|A)), shl(and(M, lshr(-1, A)), B)) if ugt|ule(A, B), ne(and(A, 7), 0)",
    ]);
    ChooseBits "choose-bits": Matched(&["or|xor(and!(m, x), and!(xor!(m, -1), y)) => xor(and(xor(x, y), m), y)"]);
    CompareOperands "compare-operands": Matched(&[
        "eq|ne(sub!(x, y), 0) => eq|ne(x, y)",
        "eq|ne(xor!(x, y), 0) => eq|ne(x, y)",
        "eq|ne(add!(x, A), B) => eq|ne(x, sub(B, A))",
    ]);
    TestBitsInPlace "test-bits-in-place": Matched(&[
        "eq|ne(and!(x, A), A) => ne|eq(and(x, A), 0) if pow2(A)",
        "eq|ne(and!(lshr(x, N), A), 0) => eq|ne(and(x, shl(A, N)), 0)",
    ]);
    NarrowPromoted "narrow-promoted": Coded(&[
        "trunc(add|sub|mul|and|or|xor(x, y)) => add|sub|mul|and|or|xor(trunc(x), trunc(y))",
        "trunc(shl(x, N)) => shl(trunc(x), N) if ult(N, width)",
        "trunc(select(c, x, y)) => select(c, trunc(x), trunc(y))",
        "and(zext(x), y) => zext(and(x, trunc(y)))",
        "or|xor|udiv|urem(zext(x), zext(y)) => zext(or|xor|udiv|urem(x, y))",
        "and|or|xor(sext(x), sext(y)) => sext(and|or|xor(x, y))",
        "lshr|ashr(zext|sext(x), N) => zext|sext(lshr|ashr(x, N)) if ult(N, bits(x))",
        "eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge(zext(x), zext(y)) => eq|ne|ult|ule|ugt|uge|ult|ule|ugt|uge(x, y)",
        "icmp(sext(x), sext(y)) => icmp(x, y)",
    ]);
    DropKnownExtension "drop-known-extension": Matched(&["zext(trunc(x)) => zext(x) if ule(x, 1)"]);
    GatherTerms "gather-terms": Coded(&[
        "add|sub(add(x, A), add(y, B)) => add(add|sub(x, y), add|sub(A, B))",
        "sub(add(x, y), add(y, z)) => sub(x, z)",
        "add(sub(x, y), y) => x",
    ]);
    OperateOnConstants "operate-on-constants": Matched(&[
        "binary(select!(c, A, B), K) => select(c, binary(A, K), binary(B, K))",
        "icmp(select(c, A, B), K) => select(c, icmp(A, K), icmp(B, K))",
        "zext|sext(select!(c, A, B)) => select(c, zext|sext(A), zext|sext(B))",
        "trunc.i1(select(c, A, B), K) => select(c, trunc(A, K), trunc(B, K))",
        "trunc(select!(c, A, B), K) => select(c, trunc(A, K), trunc(B, K))",
    ]);
    JoinRotation "join-rotation": Matched(&["or|xor|add(shl(x, A), lshr(x, B)) => rotl(x, A) if eq(add(A, B), width)"]);
    JoinRanges "join-ranges": Matched(&[
        "and(uge|sge(x, A), ule|sle(x, B)) => ule(sub(x, A), sub(B, A)) if ule|sle(A, B)",
        "and(uge|sge(x, A), ult|slt(x, B)) => ult(sub(x, A), sub(B, A)) if ule|sle(A, B)",
        "or(ult|slt(x, A), ugt|sgt(x, B)) => ugt(sub(x, A), sub(B, A)) if ule|sle(A, B)",
    ]);
    CancelNegation "cancel-negation": Matched(&[
        "sub(x, sub(0, y)) => add(x, y)",
        "sub(0, sub!(x, y)) => sub(y, x)",
    ]);
    FactorCommon "factor-common": Matched(&["or|xor(and!(x, y), and!(x, z)) => and(x, or|xor(y, z))"]);
    CompareAddresses "compare-addresses": Told("whether an object's address is another's, or 0", "false");
    FoldLibraryCall "fold-library-call": Told("floating point or a string function on constants", "its result");
    LoadConstant "load-constant": Told("a load from constant data", "its value");
  }
  Pass {
    PointIndices "point-indices": Told("an index that moves irregularly", "a pointer");
    SettleConditions "settle-conditions": Told("a condition passed along an edge that tested it", "a constant");
    Unshare "unshare": Told("a displacement or comparison with several uses", "one for each access or branch");
    Promote "promote": Told("a stack slot whose address stays private", "a value");
    LoopRecursion "loop-recursion": Told("a function's last call of itself", "a loop");
    PassConstants "pass-constants": Told("an argument or result that is always the same, or unused", "a constant, or nothing");
    SettleVariables "settle-variables": Told("a variable that is never changed, or never read", "a constant, or nothing");
    RunConstructors "run-constructors": Told("a constructor that only sets variables", "their initialisers");
    FollowValues "follow-values": Told("a value that is the same wherever it comes from; a store that no load can reach", "a constant, or a direct call; nothing");
    ReadOriginals "read-originals": Told("a local copy of a constant that nothing changes", "the constant itself");
    KeepInFlash "keep-in-flash": Told("a constant that is only read, at -Os", "the same in flash, and not in RAM");
    UnswitchLoops "unswitch-loops": Told("a loop that tests what it does not change", "a test, then a loop for each outcome");
    ThreadStates "thread-states": Told("a loop that dispatches on a state", "jumps from each state's code to the next's");
    MarkEffects "mark-effects": Told("a call of a function that changes nothing, or never returns", "a value like any other, or the block's end");
    DropStores "drop-stores": Told("a store that nothing reads", "nothing");
    DropIdleLoops "drop-idle-loops": Told("a counted loop without effects", "its counters' last values");
    FlattenLoops "flatten-loops": Told("a loop of a few known trips", "the trips in a row");
    SpecialiseFloats "specialise-floats": Told("a call of the library's arithmetic on `float`", "integer arithmetic, or a call of a faster routine");
    HoistCommon "hoist-common": Told("what both arms of a branch start with", "the same, once, before the branch");
    ChooseSelects "choose-selects": Told("a branch that only chooses a value", "a select, or arithmetic on a mask");
    Inline "inline": Told("a call", "the callee's body");
    Specialise "specialise": Told("calls that pass the same constants", "calls of a copy that is made for those");
    MergeFunctions "merge-functions": Told("two functions that are the same, at -Os", "one");
    RunOnce "run-once": Told("a loop whose trips all do the same", "one trip");
    RestatePhis "restate-phis": Told("a phi that always holds an address made from a counter", "that sum");
    StepLowFirst "step-low-first": Told("a small step of a wide number in memory", "a step of its low byte, and of the rest on a carry");
    TestLowFirst "test-low-first": Told("a wide test for equality that ends a loop", "a test of the low byte, then of the rest");
    ThreadJumps "thread-jumps": Told("a jump to a branch whose outcome it decides", "a jump to that outcome");
    RotateLoops "rotate-loops": Told("a loop tested at its start", "a test, then a loop tested at its end");
    Number "number": Told("a value computed twice", "the first result");
    KeepScalars "keep-scalars": Told("a variable loaded and stored in a loop", "a value, stored after the loop");
    MergePhis "merge-phis": Told("two phis that are always equal", "one");
    ReduceProducts "reduce-products": Told("a product of a loop's counter", "a running sum");
    WalkPointers "walk-pointers": Told("an indexed address in a loop", "a pointer that steps");
    Hoist "hoist": Told("a value that a loop does not change", "the same, before the loop");
    Unroll "unroll": Told("a short loop of known length", "one that does several trips at a time");
    DropCounters "drop-counters": Told("a counter that is only read after its loop", "its distance from another that moves in step");
    CountLoops "count-loops": Told("a loop's exit test", "the narrowest equal test, or a count down");
    ShareBases "share-bases": Told("nearby addresses", "one base with displacements");
    PageTables "page-tables": Told("a hot table", "the same within one 256-byte page");
    Narrow "narrow": Told("a comparison, phi or counter", "only its bytes that matter");
    ChainRotations "chain-rotations": Told("rotations of one value", "each made from the last");
    CopyTails "copy-tails": Told("a jump to a short block", "a copy of that block");
    ChainSums "chain-sums": Told("two sums of one value and a constant", "the later made from the earlier");
    ReadStepped "read-stepped": Told("a use of a counter after its step", "a use of the stepped value");
    DelaySteps "delay-steps": Told("a counter's step", "the same, after the counter's last use");
  }
  Selection {
    OrAsAdd "or-as-add": Matched(&["or|xor(x, y) => add(x, y) if eq(and(x, y), 0)"]);
    AddAsOr "add-as-or": Matched(&["add(x, y) => or(x, y) if eq(and(x, y), 0)"]);
    NotAsSub "not-as-sub": Matched(&["xor(x, -1) => sub(-1, x)"]);
    NotAsNeg "not-as-neg": Matched(&["xor(x, -1) => sub(neg(x), 1)"]);
    SubAsNot "sub-as-not": Matched(&["sub(-1, x) => xor(x, -1)"]);
    FlipSignAsSub "flip-sign-as-sub": Matched(&["xor(x, sign) => sub(x, sign)"]);
    AddSignAsFlip "add-sign-as-flip": Matched(&["add(x, sign) => xor(x, sign)"]);
    NegateInPlace "negate-in-place": Matched(&["sub(0, x) => neg(x)"]);
    SubNotAsAdd "sub-not-as-add": Matched(&["sub(y, xor(x, -1)) => adc(x, y)"]);
    AddOneAsCarry "add-one-as-carry": Matched(&["add(add(x, y), 1) => adc(x, y)", "add(add(x, 1), y) => adc(x, y)"]);
    AddOneAsSubNot "add-one-as-sub-not": Matched(&[
        "add(add(x, y), 1) => sub(y, xor(x, -1))",
        "add(add(x, 1), y) => sub(y, xor(x, -1))",
    ]);
    AddConditionAsCarry "add-condition-as-carry": Matched(&[
        "add|sub(x, zext(c)) => addc|subc(x, c)",
        "add|sub(x, sext(c)) => subc|addc(x, c)",
    ]);
    MaskAsBytes "mask-as-bytes": Matched(&["and(x, A) => x if eq(and(x, xor(A, -1)), 0)"]);
    SignByCompare "sign-by-compare": Matched(&["ashr.i8(x, 7) => sext(ult(127, x))"]);
    SignByShifts "sign-by-shifts": Matched(&["ashr.i8(x, 7) => asr(x, 7)"]);
    ShiftOtherWay "shift-other-way": Matched(&[
        "shl(x, N) => take(lsr(shl(zext(x), 8), sub(8, N)), 0) if ule(N, 8)",
        "take(x, N) => take(lsl(x, sub(8, N)), 8)",
    ]);
    ShiftBySwap "shift-by-swap": Matched(&[
        "take(x, N) => take(lsr(blend(swap(x), lshr(swap(x), 8)), sub(N, 4)), 0) if uge(N, 4), ule(N, 6)",
        "take(x, N) => take(lsl(blend(shl(swap(x), 8), swap(x)), sub(4, N)), 8) if uge(N, 2), ult(N, 4)",
        "rotl.i8(x, N) => rol(swap(x), sub(N, 4)) if uge(N, 4)",
    ]);
    ShiftByMultiply "shift-by-multiply": Matched(&["take(x, N) => mulh(x, shl(1, sub(8, N))) if ugt(N, 0)"]);
    ShiftOneBit "shift-one-bit": Matched(&["and.i8(take(x, N), A) => bld(x, add(N, log2(A)), log2(A)) if pow2(A)"]);
    RotateThroughCarry "rotate-through-carry": Matched(&["rotl(x, N) => rol(x, N) if ult(N, 8)"]);
    RotateFromRotation "rotate-from-rotation": Matched(&["rotl(rotl(x, M), N) => rotl(x, urem(add(M, N), width))"]);
    // Horner's scheme. A run of ones becomes a difference, and so do the ones at the top.
    MultiplyByShifts "multiply-by-shifts": Matched(&[
        "mul(x, 0|1) => 0|x",
        "mul(x, -1) => sub(0, x)",
        "mul(x, A) => shl(mul(x, ashr(A, log2(A))), log2(A)) if eq(and(A, 1), 0), slt(and(A, shl(A, 1)), 0)",
        "mul(x, A) => shl(mul(x, lshr(A, log2(A))), log2(A)) if eq(and(A, 1), 0), ne(A, 0)",
        "mul(x, A) => sub(mul(x, add(A, 1)), x) if eq(and(A, 7|15), 7|11)",
        "mul(x, A) => add(mul(x, sub(A, 1)), x)",
    ]);
    MultiplyByColumns "multiply-by-columns": Matched(&["mul(x, y) => columns(x, y) if ugt(width, 16)"]);
    MultiplyBySums "multiply-by-sums": Matched(&[
        "add(z, mul(x, 2)) => add(add(z, x), x)",
        "add(z, mul(x, 3)) => add(add(add(z, x), x), x)",
        "add(z, mul(x, 4)) => add(add(add(add(z, x), x), x), x)",
    ]);
    MultiplyAccumulate "multiply-accumulate": Matched(&["add|sub(z, mul(x, y)) => madd|msub(z, x, y)"]);
    TestByOr "test-by-or": Matched(&["eq(x, 0) => eq(any(x), 0) if ugt(bits(x), 8)"]);
  }
  Machine {
    ChooseConventions "choose-conventions": Told("avr-gcc's registers for the arguments and the result", "those that the callee wants, for the bytes that matter");
    BranchOnCarry "branch-on-carry": Told("a test of the bit that a shift moves out, or of x - 1 against -1", "a branch on the carry");
    TakeSpareZeros "take-spare-zeros": Told("r1 cleared between two products", "another register that holds zero");
    RemoveRedundant "remove-redundant": Told("an instruction whose result is in place or unused", "nothing");
    MergePairs "merge-pairs": Told("mov, mov; subi, sbci", "movw; adiw, sbiw");
    RetargetCopies "retarget-copies": Told("a value computed, then copied", "the value computed where it goes");
    UseFreePointers "use-free-pointers": Told("lds and sts of neighbouring addresses", "ldd and std through a free pointer");
    HoistEdgeCopies "hoist-edge-copies": Told("copies in one arm of a branch", "the copies, then the branch");
    SkipEmptyBlocks "skip-empty-blocks": Told("a jump to a jump", "one jump");
    ShrinkWrap "shrink-wrap": Told("registers saved on entry", "saved only on the paths that use them");
    MergeTails "merge-tails": Told("blocks that end alike", "jumps to one ending");
    CopyJumpTargets "copy-jump-targets": Told("a jump to a short block", "a copy of that block");
    CompareAndSkip "compare-and-skip": Told("cp, then a branch over one instruction", "cpse");
    Outline "outline": Told("a run of instructions that recurs, at -Os", "a call of one copy");
    CopyByAdd "copy-by-add": Told("mov d, s", "clear d; add d, s");
    CopyByOr "copy-by-or": Told("mov d, s", "clear d; or d, s");
    CopyThrough "copy-through": Told("mov d, s", "mov t, s; mov d, t");
    SplitPairCopy "split-pair-copy": Told("movw d, s", "a copy of each byte");
    ClearBySub "clear-by-sub": Told("clear d", "sub d, d");
    ClearByXor "clear-by-xor": Told("clear d", "eor d, d");
    ClearByLoad "clear-by-load": Told("clear d", "ldi d, 0");
    ClearByMask "clear-by-mask": Told("clear d, as a zero extension does", "andi d, 0");
    ShiftAsAdd "shift-as-add": Told("lsl d", "mov t, d; add d, t");
    TestByAnd "test-by-and": Told("test d", "tst d");
    TestBySelfOr "test-by-self-or": Told("test d", "or d, d");
    TestBySub "test-by-sub": Told("test d", "subi d, 0");
  }
}
