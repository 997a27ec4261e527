; `xor` with all ones, against a subtraction.
; costs: cycles = { sub = 9, neg = 9 }
; run: build
; has: com
; costs: cycles = { com = 9, neg = 9 }
; run: build
; has: sub
; lacks: com
; costs: cycles = { com = 9, sub = 9 }
; run: build
; has: neg
; lacks: com
target triple = "avr"

define i8 @f(i8 %x) {
  %y = xor i8 %x, -1
  ret i8 %y
}
