; The sign extension of a truncation, which clang folds into two shifts.
; run: build --explain f
; has: ashr.i16
; run: build --keep sext(trunc) --explain f
; has: trunc.i8
; has: sext.i16
; lacks: ashr.i16
target triple = "avr"

define i16 @f(i16 %x) {
  %up = shl i16 %x, 8
  %down = ashr i16 %up, 8
  ret i16 %down
}
