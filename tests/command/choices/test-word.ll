; The ways to test a word.
; costs: cycles = { cpc = 9, sbiw = 9 }
; run: build
; has: or r24, r25
; costs: cycles = { or = 9, sbiw = 9 }
; run: build
; has: cpc
; lacks: or
target triple = "avr"

@sink = global i8 0

define void @f(i16 %x) {
entry:
  %zero = icmp eq i16 %x, 0
  br i1 %zero, label %then, label %end
then:
  store volatile i8 1, ptr @sink
  br label %end
end:
  ret void
}
