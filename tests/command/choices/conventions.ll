; A private function takes its pointer in a pointer register, and only the byte of `%wide` that it reads. Neither is
; overwritten, so the second call finds them in place.
; run: build
; lacks: movw
; lacks: 0x12
; has: hi8(first) call put call put
; run: build --disable-rule choose-conventions
; has: movw
; has: 0x12
; run: build -Og
; has: 0x12
target triple = "avr"

@first = global i8 0
@second = global i8 0

define internal void @put(i16 %wide, ptr %place) noinline {
  %low = trunc i16 %wide to i8
  store volatile i8 %low, ptr %place
  ret void
}

define void @f() {
  call void @put(i16 4660, ptr @first)
  call void @put(i16 4660, ptr @first)
  call void @put(i16 22136, ptr @second)
  ret void
}
