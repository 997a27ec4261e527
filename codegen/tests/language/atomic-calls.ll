; The calls that clang emits for C11 atomics of more than a byte.
; It exits with 0, or with the number of the check that failed.
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@long = global i32 10

declare i32 @__atomic_fetch_add_4(ptr, i32, i16)
declare void @__atomic_load(i16, ptr, ptr, i16)
declare zeroext i1 @__atomic_compare_exchange(i16, ptr, ptr, ptr, i16, i16)

define i16 @main() {
  %expected = alloca i32
  %new = alloca i32
  %old = call i32 @__atomic_fetch_add_4(ptr @long, i32 70000, i16 5)
  store i32 0, ptr %expected
  store i32 %old, ptr %new
  %first = call i1 @__atomic_compare_exchange(i16 4, ptr @long, ptr %expected, ptr %new, i16 5, i16 5)
  %seen = load i32, ptr %expected
  %ok1 = icmp eq i1 %first, false
  call void @check(i1 %ok1, i16 1)
  %ok2 = icmp eq i32 %seen, 70010
  call void @check(i1 %ok2, i16 2)
  %second = call i1 @__atomic_compare_exchange(i16 4, ptr @long, ptr %expected, ptr %new, i16 5, i16 5)
  call void @__atomic_load(i16 4, ptr @long, ptr %expected, i16 5)
  %last = load i32, ptr %expected
  %ok3 = icmp eq i1 %second, true
  call void @check(i1 %ok3, i16 3)
  %ok4 = icmp eq i32 %last, 10
  call void @check(i1 %ok4, i16 4)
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
