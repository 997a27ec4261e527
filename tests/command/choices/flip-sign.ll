; `xor` with the sign bit, against a subtraction.
; costs: cycles = { subi = 9, sub = 9 }
; run: build
; has: eor
; lacks: subi
; costs: cycles = { eor = 9 }
; run: build
; has: subi
; lacks: eor
target triple = "avr"

define i8 @f(i8 %x) {
  %y = xor i8 %x, -128
  ret i8 %y
}
