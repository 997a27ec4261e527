; A global register variable is copied by pairs, to and from whichever registers suit.
; run: build -Os
; has: movw r24, r4 adiw r24, 1 movw r4, r24
; has: mov r3, r1
target triple = "avr"

define i16 @f() {
  %old = call i16 @llvm.read_register.i16(metadata !0)
  %new = add i16 %old, 1
  call void @llvm.write_register.i16(metadata !0, i16 %new)
  call void @llvm.write_register.i8(metadata !1, i8 0)
  ret i16 %new
}

!0 = !{!"r4"}
!1 = !{!"r3"}
