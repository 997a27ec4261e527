; A loop whose two arms look alike to a guess. With `limit` at 250, one runs 250 times and the other 6.
target triple = "avr"

@limit = global i8 -6
@sink = global i8 0

define i16 @main() addrspace(1) {
entry:
  br label %loop

loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %limit = load volatile i8, ptr @limit
  %is_rare = icmp uge i8 %i, %limit
  br i1 %is_rare, label %rare, label %usual

rare:
  store volatile i8 1, ptr @sink
  store volatile i8 %i, ptr @sink
  br label %latch

usual:
  call addrspace(1) void @step(i8 %i)
  br label %latch

latch:
  %next = add i8 %i, 1
  %done = icmp eq i8 %next, 0
  br i1 %done, label %exit, label %loop

exit:
  ret i16 0
}

define internal void @step(i8 %i) addrspace(1) {
entry:
  %is_other = icmp ne i8 %i, 7
  br i1 %is_other, label %other, label %seven

seven:
  store volatile i8 7, ptr @sink
  store volatile i8 8, ptr @sink
  ret void

other:
  store volatile i8 %i, ptr @sink
  %again = load volatile i8, ptr @sink
  ret void
}
