; The zero extension of a truncation, against a mask; and the ways to clear a register.
; costs: cycles = { ldi = 9, eor = 9, sub = 9, mov = 9 }
; run: build
; has: andi r25, 0x00
; costs: cycles = { andi = 9, eor = 9, sub = 9, mov = 9 }
; run: build
; has: ldi r25, 0x00
; costs: cycles = { andi = 9, ldi = 9, sub = 9, mov = 9 }
; run: build
; has: clr r25
; costs: cycles = { andi = 9, ldi = 9, eor = 9, mov = 9 }
; run: build
; has: sub r25, r25
target triple = "avr"

define i16 @f(i16 %x) {
  %byte = trunc i16 %x to i8
  %low = zext i8 %byte to i16
  ret i16 %low
}
