; `or` of bits that never meet, against `add`.
; costs: cycles = { add = 9 }
; run: build
; has: or
; lacks: add
; costs: cycles = { or = 9 }
; run: build
; has: add
; lacks: or
; costs: cycles = { or = 9 }
; run: build --disable-rule or-as-add
; has: or
; lacks: add
; costs: cycles = { or = 9 }
; run: build --explain f
; has: chosen or-as-add
; has: lost as-written
target triple = "avr"

define i8 @f(i8 %x, i8 %y) {
  %low = and i8 %x, 15
  %high = and i8 %y, -16
  %both = or i8 %low, %high
  ret i8 %both
}
