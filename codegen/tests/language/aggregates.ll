; Structs and arrays as values, and constants that nest.
; It exits with 0, or with the number of the check that failed.
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%inner = type <{ i1, i12 }>
%"outer thing" = type { i8, [2 x %inner], {}, ptr }

@bytes = global [4 x i8] c"a\5C\00z"
@thing = global %"outer thing" { i8 7, [2 x %inner] [%inner <{ i1 true, i12 -1 }>, %inner zeroinitializer], {} {}, ptr getelementptr (i8, ptr @bytes, i16 3) }
@huge = global i200 -2

define internal { i16, [2 x i8] } @exchange({} %nothing, { i16, [2 x i8] } %in) noinline {
  %first = extractvalue { i16, [2 x i8] } %in, 1, 0
  %second = extractvalue { i16, [2 x i8] } %in, 1, 1
  %half = insertvalue { i16, [2 x i8] } %in, i8 %second, 1, 0
  %out = insertvalue { i16, [2 x i8] } %half, i8 %first, 1, 1
  ret { i16, [2 x i8] } %out
}

define i16 @main() {
  %slot = alloca i32
  %thing = load %"outer thing", ptr @thing
  %flag = extractvalue %"outer thing" %thing, 1, 0, 0
  %odd = extractvalue %"outer thing" %thing, 1, 0, 1
  %nothing = extractvalue %"outer thing" %thing, 2
  %pointer = extractvalue %"outer thing" %thing, 3
  %letter = load i8, ptr %pointer
  %ok1 = icmp eq i1 %flag, true
  call void @check(i1 %ok1, i16 1)
  %ok2 = icmp eq i12 %odd, 4095
  call void @check(i1 %ok2, i16 2)
  %ok3 = icmp eq i8 %letter, 122
  call void @check(i1 %ok3, i16 3)
  %chosen = select i1 %flag, { i16, [2 x i8] } { i16 513, [2 x i8] c"\03\04" }, { i16, [2 x i8] } poison
  %exchanged = call { i16, [2 x i8] } @exchange({} %nothing, { i16, [2 x i8] } %chosen)
  store { i16, [2 x i8] } %exchanged, ptr %slot
  %whole = load i32, ptr %slot
  %reversed = call i32 @llvm.bswap.i32(i32 %whole)
  %ok4 = icmp eq i32 %reversed, u0x01020403
  call void @check(i1 %ok4, i16 4)
  %huge = load i200, ptr @huge
  %high = lshr i200 %huge, 1
  %ok5 = icmp eq i200 %high, 803469022129495137770981046170581301261101496891396417650687
  call void @check(i1 %ok5, i16 5)
  ret i16 0
}

declare void @exit(i16)

define internal void @check(i1 %ok, i16 %number) {
  br i1 %ok, label %pass, label %fail
fail:
  call void @exit(i16 %number)
  unreachable
pass:
  ret void
}
