; Drives each line of PORTB in turn, and reads PINB back.
target triple = "avr"

define i16 @main() {
entry:
  br label %scan
scan:
  %line = phi i8 [ 1, %entry ], [ %next, %scan ]
  store volatile i8 %line, ptr inttoptr (i16 37 to ptr)
  %pins = load volatile i8, ptr inttoptr (i16 35 to ptr)
  %next = shl i8 %line, 1
  %done = icmp eq i8 %next, 0
  br i1 %done, label %end, label %scan
end:
  ret i16 0
}
