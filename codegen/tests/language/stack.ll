; Variadic arguments, and aligned and dynamic allocas.
; It exits with 0, or with the number of the check that failed.
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@count = global i16 5

define internal i32 @sum(i16 %base, ...) {
  %list = alloca ptr
  %copy = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %long = va_arg ptr %list, i32
  call void @llvm.va_copy.p0(ptr %copy, ptr %list)
  %short = va_arg ptr %list, i16
  %same = va_arg ptr %copy, i16
  call void @llvm.va_end.p0(ptr %list)
  %product = mul i16 %short, %same
  %small = add i16 %product, %base
  %wide = zext i16 %small to i32
  %sum = add i32 %wide, %long
  ret i32 %sum
}

define i16 @main() {
  %aligned = alloca [3 x i8], align 32
  %address = ptrtoint ptr %aligned to i16
  %low = and i16 %address, 31
  %ok1 = icmp eq i16 %low, 0
  call void @check(i1 %ok1, i16 1)
  %sum = call i32 (i16, ...) @sum(i16 1, i32 100000, i16 7)
  %ok2 = icmp eq i32 %sum, 100050
  call void @check(i1 %ok2, i16 2)
  %count = load volatile i16, ptr @count
  %saved = call ptr @llvm.stacksave.p0()
  %array = alloca i32, i16 %count, align 4
  %size = shl i16 %count, 2
  call void @llvm.memset.p0.i16(ptr %array, i8 1, i16 %size, i1 false)
  %last = getelementptr i32, ptr %array, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr %aligned, ptr %last, i64 2, i1 false)
  call void @llvm.stackrestore.p0(ptr %saved)
  %copied = load i16, ptr %aligned
  %ok3 = icmp eq i16 %copied, 257
  call void @check(i1 %ok3, i16 3)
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
