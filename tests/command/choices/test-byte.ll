; The ways to test a byte.
; costs: cycles = { cp = 9, cpi = 9, or = 9, subi = 9, "cpse skip 1 word" = 9 }
; run: build
; has: tst
; costs: cycles = { and = 9, cp = 9, or = 9, subi = 9, "cpse skip 1 word" = 9 }
; run: build
; has: cpi
; costs: cycles = { and = 9, cp = 9, cpi = 9, subi = 9, "cpse skip 1 word" = 9 }
; run: build
; has: or r24, r24
; costs: cycles = { and = 9, cp = 9, cpi = 9, or = 9, "cpse skip 1 word" = 9 }
; run: build
; has: subi r24, 0x00
target triple = "avr"

@sink = global i8 0

define void @f(i8 %x) {
entry:
  %zero = icmp eq i8 %x, 0
  br i1 %zero, label %then, label %end
then:
  store volatile i8 1, ptr @sink
  br label %end
end:
  ret void
}
