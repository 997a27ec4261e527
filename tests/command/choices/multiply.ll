; A multiplication, against shifts.
; costs: cycles = { mul = 9 }
; run: build
; has: lsl
; lacks: mul
; costs: cycles = { add = 9, lsl = 9, sub = 9 }
; run: build
; has: mul
; lacks: lsl
target triple = "avr"

define i8 @f(i8 %x) {
  %y = mul i8 %x, 10
  ret i8 %y
}
