; Blocks out of order, switches, computed jumps, aliases and constructors.
; It exits with 0, or with the number of the check that failed.
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@state = global i16 0
@targets = constant [2 x ptr addrspace(1)] [ptr addrspace(1) blockaddress(@jump, %one), ptr addrspace(1) blockaddress(@jump, %two)]
@other_name = alias i16 (i1), ptr addrspace(1) @jump
@llvm.global_ctors = appending global [1 x { i32, ptr addrspace(1), ptr }] [{ i32, ptr addrspace(1), ptr } { i32 65535, ptr addrspace(1) @start, ptr null }]

define internal void @start() {
  store i16 3, ptr @state
  ret void
}

define internal i16 @jump(i1) {
  %2 = zext i1 %0 to i16
  %3 = getelementptr ptr addrspace(1), ptr @targets, i16 %2
  %4 = load ptr addrspace(1), ptr %3
  indirectbr ptr addrspace(1) %4, [label %one, label %two]
one:
  ret i16 10
two:
  ret i16 20
}

define i16 @main() {
entry:
  br label %"read it"
done:
  %found = phi i16 [ %state, %"read it" ], [ %state, %"read it" ], [ %jumped, %odd ], [ %garbage, %dead ]
  %ok1 = icmp eq i16 %found, 20
  call void @check(i1 %ok1, i16 1)
  ret i16 0
dead:
  %garbage = add i16 %garbage, 1
  br label %done
odd:
  %bit = trunc i16 %state to i1
  %jumped = call i16 @other_name(i1 %bit)
  br label %done
"read it":
  %state = load volatile i16, ptr @state
  %few = trunc i16 %state to i2
  switch i2 %few, label %done [
    i2 0, label %done
    i2 -1, label %odd
  ]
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
