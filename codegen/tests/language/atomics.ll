; Atomic operations, and assembly's operands.
; It exits with 0, or with the number of the check that failed.
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@word = global i16 10, align 2

define i16 @main() {
  %slot = alloca i16
  %old = atomicrmw sub ptr @word, i16 13 seq_cst, align 2
  %ok1 = icmp eq i16 %old, 10
  call void @check(i1 %ok1, i16 1)
  %negative = atomicrmw volatile max ptr @word, i16 4 monotonic, align 2
  %ok2 = icmp eq i16 %negative, -3
  call void @check(i1 %ok2, i16 2)
  %refused = cmpxchg ptr @word, i16 5, i16 6 acq_rel acquire, align 2
  %flag = extractvalue { i16, i1 } %refused, 1
  %ok3 = icmp eq i1 %flag, false
  call void @check(i1 %ok3, i16 3)
  %taken = cmpxchg weak ptr @word, i16 4, i16 7 syncscope("singlethread") seq_cst seq_cst, align 2
  fence seq_cst
  %now = load atomic i16, ptr @word acquire, align 2
  %ok4 = icmp eq i16 %now, 7
  call void @check(i1 %ok4, i16 4)
  %pair = call addrspace(0) { i8, i16 } asm sideeffect "", "=r,=r,0,1"(i8 1, i16 %now)
  %second = extractvalue { i8, i16 } %pair, 1
  call addrspace(0) void asm "", "=*imr,0"(ptr elementtype(i16) %slot, i16 %second)
  %stored = load i16, ptr %slot
  %ok5 = icmp eq i16 %stored, 7
  call void @check(i1 %ok5, i16 5)
  ret i16 0
}

declare void @exit(i16)

define internal void @check(i1 %ok, i16 %number) {
  br i1 %ok, label %pass, label %fail
fail:
  call void @exit(i16 %number)
  unreachable
pass:
  ret void
}
