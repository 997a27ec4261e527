; Vectors, lane by lane.
; It exits with 0, or with the number of the check that failed.
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@lanes = global <4 x i16> <i16 1, i16 -2, i16 3, i16 -4>
@index = global i8 2

define i16 @main() {
  %slot = alloca <3 x i4>
  %v = load <4 x i16>, ptr @lanes
  %i = load i8, ptr @index
  %tripled = mul <4 x i16> %v, splat (i16 3)
  %third = extractelement <4 x i16> %tripled, i8 %i
  %ok1 = icmp eq i16 %third, 9
  call void @check(i1 %ok1, i16 1)
  %negative = icmp slt <4 x i16> %v, zeroinitializer
  %mask = bitcast <4 x i1> %negative to i4
  %ok2 = icmp eq i4 %mask, 10
  call void @check(i1 %ok2, i16 2)
  %mixed = select <4 x i1> %negative, <4 x i16> %tripled, <4 x i16> %v
  %absolute = call <4 x i16> @llvm.abs.v4i16(<4 x i16> %mixed, i1 false)
  %sum = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %absolute)
  %ok3 = icmp eq i16 %sum, 22
  call void @check(i1 %ok3, i16 3)
  %changed = insertelement <4 x i16> %v, i16 5, i8 %i
  %again = insertelement <4 x i16> %changed, i16 6, i32 0
  %shuffled = shufflevector <4 x i16> %again, <4 x i16> %tripled, <3 x i32> <i32 2, i32 5, i32 0>
  %nibbles = trunc <3 x i16> %shuffled to <3 x i4>
  store <3 x i4> %nibbles, ptr %slot
  %packed = load i12, ptr %slot
  %ok4 = icmp eq i12 %packed, u0x6A5
  call void @check(i1 %ok4, i16 4)
  %unpacked = bitcast i12 %packed to <3 x i4>
  %wide = sext <3 x i4> %unpacked to <3 x i8>
  %joined = bitcast <3 x i8> %wide to i24
  %ok5 = icmp eq i24 %joined, u0x06FA05
  call void @check(i1 %ok5, i16 5)
  %padding = ptrtoint ptr getelementptr ({ i8, <3 x i16>, i8 }, ptr null, i16 0, i32 2) to i16
  %ok6 = icmp eq i16 %padding, 16
  call void @check(i1 %ok6, i16 6)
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
