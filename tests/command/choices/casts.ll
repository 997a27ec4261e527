; Each row of the report starts with its line, its cycles and its bytes.
; run: cost
; has: 1 2 %unused = zext
; has: 0 0 %folded = zext
; has: 1 2 %returned = zext
; has: 2 4 %shared = zext
; has: 0 0 %cut = trunc
; has: 0 0 %factor = sext
; has: 3 6 %added = sext
target triple = "avr"

define void @unused(i8 %x) {
  %unused = zext i8 %x to i16
  ret void
}

define i16 @folds(i16 %sum, i8 %x) {
  %folded = zext i8 %x to i16
  %new = add i16 %sum, %folded
  ret i16 %new
}

define i16 @own_load(ptr %p) {
  %byte = load i8, ptr %p
  %returned = zext i8 %byte to i16
  ret i16 %returned
}

declare void @take(i16, i8)

define void @shared_load(ptr %p) {
  %byte = load i8, ptr %p
  %shared = zext i8 %byte to i16
  call void @take(i16 %shared, i8 %byte)
  ret void
}

define i8 @cut(i32 %x) {
  %cut = trunc i32 %x to i8
  ret i8 %cut
}

define i16 @product(i8 %x, i8 %y) {
  %factor = sext i8 %x to i16
  %other = sext i8 %y to i16
  %product = mul i16 %factor, %other
  ret i16 %product
}

define i16 @signed_sum(i16 %sum, i8 %x) {
  %added = sext i8 %x to i16
  %new = add i16 %sum, %added
  ret i16 %new
}
