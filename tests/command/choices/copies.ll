; Reversing an asymmetric matrix changes where a copy is made.
; costs: copy = [{ from = "r24-r25", to = "r16-r23", cycles = 9 }]
; run: build
; has: mov r25, r22
; lacks: mov r18, r24
; costs: copy = [{ from = "r16-r23", to = "r24-r25", cycles = 9 }]
; run: build
; has: mov r18, r24
; lacks: mov r25, r22
target triple = "avr"

@sink = global i8 0

define i8 @f(i8 %x, i8 %y) {
  %sum = add i8 %x, %y
  store volatile i8 %sum, ptr @sink
  %difference = sub i8 %y, %x
  store volatile i8 %difference, ptr @sink
  store volatile i8 %y, ptr @sink
  ret i8 %x
}
