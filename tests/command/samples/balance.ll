target triple = "avr"

@sink = global i8 0

define i8 @nested(i8 %x) noinline {
entry:
  %small = icmp ult i8 %x, 40
  br i1 %small, label %early, label %large
early:
  ret i8 7
large:
  %odd = trunc i8 %x to i1
  br i1 %odd, label %scale, label %join
scale:
  %product = mul i8 %x, %x
  store volatile i8 %product, ptr @sink
  %is_nine = icmp eq i8 %product, 9
  br i1 %is_nine, label %early, label %join
join:
  %y = phi i8 [ %x, %large ], [ %product, %scale ]
  %top = icmp ugt i8 %y, 200
  %z = select i1 %top, i8 200, i8 %y
  ret i8 %z
}

define i8 @crc(i8 %x) {
entry:
  br label %round
round:
  %i = phi i8 [ 0, %entry ], [ %next, %join ]
  %crc = phi i8 [ %x, %entry ], [ %new, %join ]
  %shifted = shl i8 %crc, 1
  %top = icmp slt i8 %crc, 0
  br i1 %top, label %reduce, label %join
reduce:
  %reduced = xor i8 %shifted, 49
  store volatile i8 %reduced, ptr @sink
  br label %join
join:
  %new = phi i8 [ %shifted, %round ], [ %reduced, %reduce ]
  %next = add i8 %i, 1
  %done = icmp eq i8 %next, 40
  br i1 %done, label %end, label %round
end:
  ret i8 %new
}

define i8 @cases(i8 %x) {
entry:
  switch i8 %x, label %end [
    i8 0, label %a
    i8 1, label %b
    i8 2, label %c
    i8 3, label %a
    i8 4, label %c
    i8 5, label %b
    i8 6, label %d
    i8 7, label %a
    i8 8, label %d
    i8 9, label %b
    i8 11, label %c
    i8 12, label %a
  ]
a:
  store volatile i8 1, ptr @sink
  br label %b
b:
  store volatile i8 %x, ptr @sink
  br label %end
c:
  %loaded = load volatile i8, ptr @sink
  br label %end
d:
  br label %end
end:
  %y = phi i8 [ %x, %entry ], [ 5, %b ], [ %loaded, %c ], [ 77, %d ]
  ret i8 %y
}

; The arm is too long for a branch to pass over.
define i8 @long_arm(i8 %x) {
entry:
  %chosen = icmp eq i8 %x, 99
  br i1 %chosen, label %arm, label %end
arm:
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  store volatile i8 %x, ptr @sink
  br label %end
end:
  %y = load volatile i8, ptr @sink
  ret i8 %y
}

define i8 @outer(i8 %x) {
  %y = call i8 @nested(i8 %x)
  %low = icmp ult i8 %y, 100
  %z = select i1 %low, i8 3, i8 %y
  ret i8 %z
}

define i8 @until_zero(i8 %x) {
entry:
  br label %round
round:
  %left = phi i8 [ %x, %entry ], [ %half, %round ]
  store volatile i8 %left, ptr @sink
  %half = lshr i8 %left, 1
  %done = icmp eq i8 %half, 0
  br i1 %done, label %end, label %round
end:
  ret i8 0
}

define i8 @sometimes(i8 %x) {
entry:
  %is_zero = icmp eq i8 %x, 0
  br i1 %is_zero, label %end, label %calls
calls:
  %y = call i8 @nested(i8 %x)
  store volatile i8 %y, ptr @sink
  br label %end
end:
  ret i8 0
}

define i8 @with_assembly(i8 %x) {
  call void asm sideeffect "sbic 3, 0\0Anop", ""()
  ret i8 %x
}
