; A mask, against the zero extension of a truncation that clang has folded into it.
; costs: cycles = { andi = 9 }
; run: build
; lacks: andi
; costs: cycles = { ldi = 9, eor = 9, sub = 9, mov = 9 }
; run: build
; has: andi r25, 0x00
; run: build --disable-rule mask-as-bytes
; has: andi r24, 0xff
; run: build --explain f
; has: and.i16
; has: chosen mask-as-bytes
; lacks: zext.i16
; run: build --keep zext(trunc) --explain f
; has: trunc.i8
; has: zext.i16
; lacks: and.i16
target triple = "avr"

define i16 @f(i16 %x) {
  %low = and i16 %x, 255
  ret i16 %low
}
