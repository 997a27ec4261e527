; A shift, against a multiplication.
; costs: cycles = { mul = 9 }
; run: build
; has: swap
; lacks: mul
; costs: cycles = { add = 9, lsl = 9, swap = 9, lsr = 9, ror = 9 }
; run: build
; has: mul
; costs: cycles = { mul = 9 }
; run: build --disable-rule shift-by-swap
; lacks: swap
; lacks: mul
target triple = "avr"

define i8 @f(i8 %x) {
  %y = shl i8 %x, 4
  ret i8 %y
}
