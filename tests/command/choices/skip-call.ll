; A test of a bit skips a call, with no jump round it.
; run: build -Os
; has: sbic 0x03, 2 call other
; lacks: rjmp
target triple = "avr"

declare void @other()

define void @f() {
entry:
  %pins = load volatile i8, ptr inttoptr (i16 35 to ptr)
  %bit = and i8 %pins, 4
  %is = icmp ne i8 %bit, 0
  br i1 %is, label %then, label %end
then:
  call void @other()
  br label %end
end:
  store volatile i8 0, ptr inttoptr (i16 37 to ptr)
  ret void
}
