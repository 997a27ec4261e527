; A subtraction from all ones, against `xor`.
; costs: cycles = { sub = 9 }
; run: build
; has: com
; lacks: sub
; costs: cycles = { com = 9 }
; run: build
; has: sub
; lacks: com
target triple = "avr"

define i8 @f(i8 %x) {
  %y = sub i8 -1, %x
  ret i8 %y
}
