; `add` of bits that never meet, against `or`.
; costs: cycles = { or = 9 }
; run: build
; has: add
; lacks: or
; costs: cycles = { add = 9 }
; run: build
; has: or
; lacks: add
; costs: cycles = { add = 9 }
; run: build --disable-rule add-as-or
; has: add
; lacks: or
target triple = "avr"

define i8 @f(i8 %x, i8 %y) {
  %low = and i8 %x, 15
  %high = and i8 %y, -16
  %both = add i8 %low, %high
  ret i8 %both
}
