; A shift, against an addition.
; costs: cycles = { add = 9, lsl = 1 }
; run: build
; has: lsl
; lacks: add
; costs: cycles = { lsl = 9, mul = 9 }
; run: build
; has: add
; lacks: lsl
target triple = "avr"

define i8 @f(i8 %x) {
  %y = shl i8 %x, 1
  ret i8 %y
}
