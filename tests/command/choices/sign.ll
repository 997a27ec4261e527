; The ways to extend a sign.
; costs: cycles = { cp = 9 }
; run: build
; has: lsl
; has: sbc
; costs: cycles = { lsl = 9, add = 9 }
; run: build
; has: cp
; has: sbc
; costs: cycles = { sbc = 9 }
; run: build
; has: asr
; lacks: sbc
target triple = "avr"

define i16 @f(i8 %x) {
  %y = sext i8 %x to i16
  ret i16 %y
}
