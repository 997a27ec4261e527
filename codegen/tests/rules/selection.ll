; costs: cycles = { or = 9 }
define void @or-as-add(i8 %x, i8 %y) {
  %a = and i8 %x, 15
  %b = and i8 %y, -16
  %r = or i8 %a, %b
  store volatile i8 %r, ptr @out
  ret void
}

; costs: cycles = { add = 9 }
define void @add-as-or(i8 %x, i8 %y) {
  %a = and i8 %x, 15
  %b = and i8 %y, -16
  %r = add i8 %a, %b
  store volatile i8 %r, ptr @out
  ret void
}

; costs: cycles = { com = 9 }
define void @not-as-sub(i8 %x, i8 %y) {
  %r = xor i8 %x, -1
  store volatile i8 %r, ptr @out
  ret void
}

; costs: cycles = { ldi = 9, com = 9 }
define void @not-as-neg(i8 %x, i8 %y) {
  %r = xor i8 %x, -1
  store volatile i8 %r, ptr @out
  ret void
}

define void @sub-as-not(i16 %x, i16 %y) {
  %r = sub i16 -1, %x
  store volatile i16 %r, ptr @out
  ret void
}

define void @flip-sign-as-sub(i8 %x, i8 %y) {
  %r = xor i8 %x, -128
  store volatile i8 %r, ptr @out
  ret void
}

; costs: cycles = { subi = 9 }
define void @add-sign-as-flip(i8 %x, i8 %y) {
  %r = add i8 %x, -128
  store volatile i8 %r, ptr @out
  ret void
}

define void @negate-in-place(i16 %x, i16 %y) {
  %r = sub i16 0, %x
  store volatile i16 %r, ptr @out
  ret void
}

; costs: cycles = { sub = 9 }
define void @sub-not-as-add(i8 %x, i8 %y) {
  %a = xor i8 %x, -1
  %r = sub i8 %y, %a
  store volatile i8 %r, ptr @out
  ret void
}

; costs: cycles = { subi = 9, adc = 9 }
define void @add-one-as-sub-not(i8 %x, i8 %y) {
  %a = add i8 %x, 1
  %r = add i8 %a, %y
  store volatile i8 %r, ptr @out
  ret void
}

define void @add-one-as-carry(i16 %x, i16 %y) {
  %a = add i16 %x, 1
  %r = add i16 %a, %y
  store volatile i16 %r, ptr @out
  ret void
}

define void @mask-as-bytes(i16 %x, i16 %y) {
  %r = and i16 %x, 255
  store volatile i16 %r, ptr @out
  ret void
}

; costs: cycles = { lsl = 9, add = 9 }
define void @sign-by-compare(i8 %x, i8 %y) {
  %r = sext i8 %x to i16
  store volatile i16 %r, ptr @out
  ret void
}

; costs: cycles = { sbc = 9 }
define void @sign-by-shifts(i8 %x, i8 %y) {
  %r = sext i8 %x to i16
  store volatile i16 %r, ptr @out
  ret void
}

define void @add-condition-as-carry(i16 %x, i16 %y) {
  %less = icmp ult i16 %x, %y
  %one = zext i1 %less to i16
  %a = add i16 %x, %one
  %large = icmp uge i16 %a, 300
  %other = zext i1 %large to i16
  %b = add i16 %y, %other
  %negative = icmp slt i16 %b, 0
  %third = zext i1 %negative to i16
  %c = sub i16 %a, %third
  %small = icmp ult i16 %c, %b
  %mask = sext i1 %small to i16
  %r = add i16 %c, %mask
  store volatile i16 %r, ptr @out
  ret void
}

define void @shift-other-way(i16 %x, i16 %y) {
  %r = lshr i16 %x, 7
  store volatile i16 %r, ptr @out
  ret void
}

define void @shift-by-swap(i16 %x, i16 %y) {
  %r = shl i16 %x, 4
  store volatile i16 %r, ptr @out
  ret void
}

; costs: cycles = { lsr = 9 }
define void @shift-by-multiply(i16 %x, i16 %y) {
  %r = lshr i16 %x, 3
  store volatile i16 %r, ptr @out
  ret void
}

; costs: cycles = { lsr = 9 }
define void @shift-one-bit(i8 %x, i8 %y) {
  %a = lshr i8 %x, 5
  %r = and i8 %a, 1
  store volatile i8 %r, ptr @out
  ret void
}

define void @rotate-through-carry(i16 %x, i16 %y) {
  %r = call i16 @llvm.fshl.i16(i16 %x, i16 %x, i16 2)
  store volatile i16 %r, ptr @out
  ret void
}

define void @rotate-from-rotation(i16 %x, i16 %y) {
  %a = call i16 @llvm.fshl.i16(i16 %x, i16 %x, i16 3)
  %b = call i16 @llvm.fshl.i16(i16 %x, i16 %x, i16 4)
  %c = call i16 @llvm.fshl.i16(i16 %x, i16 %x, i16 5)
  %d = call i16 @llvm.fshl.i16(i16 %x, i16 %x, i16 10)
  %e = call i16 @llvm.fshl.i16(i16 %x, i16 %x, i16 13)
  %s = add i16 %a, %b
  %t = xor i16 %s, %c
  %u = sub i16 %t, %d
  %r = xor i16 %u, %e
  store volatile i16 %r, ptr @out
  ret void
}

; costs: cycles = { mul = 9 }
define void @multiply-by-shifts(i16 %x, i16 %y) {
  %r = mul i16 %x, 7
  store volatile i16 %r, ptr @out
  ret void
}

; costs: cycles = { sub = 9, mov = 9 }
define void @multiply-by-columns(i16 %x, i16 %y) {
  %a = zext i16 %x to i32
  %b = zext i16 %y to i32
  %r = mul i32 %a, %b
  store volatile i32 %r, ptr @out
  ret void
}

define void @multiply-accumulate(i16 %x, i16 %y) {
  %z = load volatile i16, ptr @out
  %a = mul i16 %x, %y
  %r = add i16 %z, %a
  store volatile i16 %r, ptr @out
  ret void
}

define void @multiply-by-sums(i16 %x, i16 %y) {
  %a = mul i16 %x, 3
  %r = add i16 %y, %a
  store volatile i16 %r, ptr @out
  ret void
}

define void @test-by-or(i16 %x, i16 %y) {
entry:
  %c = icmp eq i16 %x, 0
  br i1 %c, label %then, label %end
then:
  store volatile i8 1, ptr @out
  br label %end
end:
  ret void
}
