; `y - ~x`, against `x + 1 + y`.
; costs: cycles = { adc = 9 }
; run: build
; has: com
; has: sub
; costs: cycles = { com = 9, neg = 9, sub = 9 }
; run: build
; has: adc
; lacks: com
; costs: cycles = { com = 9, neg = 9, sub = 9 }
; run: build --keep sub(xor)
; lacks: adc
target triple = "avr"

define i8 @f(i8 %y, i8 %x) {
  %not = xor i8 %x, -1
  %z = sub i8 %y, %not
  ret i8 %z
}
