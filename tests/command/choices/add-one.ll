; `x + 1 + y`, against `y - ~x`.
; costs: cycles = { add = 9, adc = 9 }
; run: build
; has: com
; has: sub
; costs: cycles = { com = 9, sub = 9 }
; run: build
; lacks: com
target triple = "avr"

define i8 @f(i8 %y, i8 %x) {
  %next = add i8 %x, 1
  %z = add i8 %next, %y
  ret i8 %z
}
