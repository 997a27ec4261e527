; A private function leaves its result where it has made it, and leaves out a byte that is always zero. Even sixteen
; bytes come back in registers.
; run: build -Os
; lacks: movw
; lacks: st Z
; lacks: 0x00 ret
; run: build -Os --disable-rule choose-conventions
; has: movw
; has: 0x00 ret
target triple = "avr"

@flag = global i8 0
@place = global ptr null
@wide = global i128 0

define internal ptr @past(ptr %place) noinline {
  store volatile i8 0, ptr %place
  %next = getelementptr i8, ptr %place, i16 1
  ret ptr %next
}

define internal i16 @truth() noinline {
  %byte = load volatile i8, ptr @flag
  %number = zext i8 %byte to i16
  ret i16 %number
}

define internal i128 @whole() noinline {
  %all = load volatile i128, ptr @wide
  ret i128 %all
}

define void @f() {
  %first = load volatile ptr, ptr @place
  %second = call ptr @past(ptr %first)
  %third = call ptr @past(ptr %second)
  store volatile ptr %third, ptr @place
  %truth = call i16 @truth()
  store volatile i16 %truth, ptr @place
  %all = call i128 @whole()
  %middle = lshr i128 %all, 64
  %byte = trunc i128 %middle to i8
  store volatile i8 %byte, ptr @flag
  ret void
}
