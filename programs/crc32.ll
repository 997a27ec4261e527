; ModuleID = 'crc32.c'
source_filename = "crc32.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 30510, align 1
@random_state = internal global i16 0, align 1
@page = internal global [256 x i8] zeroinitializer, align 1
@nibble_table = internal global [16 x i32] zeroinitializer, align 1
@checksum = internal global i16 0, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %i = alloca i16, align 1
  %i1 = alloca i8, align 1
  %pass = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %length = alloca i16, align 1
  %crc = alloca i32, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 256
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %call = call addrspace(1) i8 @random_byte() #3
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [256 x i8], ptr @page, i16 0, i16 %2
  store i8 %call, ptr %arrayidx, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %3, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i1) #2
  store i8 0, ptr %i1, align 1, !tbaa !6
  br label %for.cond2

for.cond2:                                        ; preds = %for.inc10, %for.end
  %4 = load i8, ptr %i1, align 1, !tbaa !6
  %conv = zext i8 %4 to i16
  %cmp3 = icmp slt i16 %conv, 16
  br i1 %cmp3, label %for.body6, label %for.cond.cleanup5

for.cond.cleanup5:                                ; preds = %for.cond2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i1) #2
  br label %for.end12

for.body6:                                        ; preds = %for.cond2
  %5 = load i8, ptr %i1, align 1, !tbaa !6
  %conv7 = zext i8 %5 to i32
  %call8 = call addrspace(1) i32 @shift_bits(i32 noundef %conv7, i8 noundef zeroext 4) #3
  %6 = load i8, ptr %i1, align 1, !tbaa !6
  %idxprom = zext i8 %6 to i16
  %arrayidx9 = getelementptr inbounds nuw [16 x i32], ptr @nibble_table, i16 0, i16 %idxprom
  store i32 %call8, ptr %arrayidx9, align 1, !tbaa !7
  br label %for.inc10

for.inc10:                                        ; preds = %for.body6
  %7 = load i8, ptr %i1, align 1, !tbaa !6
  %inc11 = add i8 %7, 1
  store i8 %inc11, ptr %i1, align 1, !tbaa !6
  br label %for.cond2

for.end12:                                        ; preds = %for.cond.cleanup5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %pass) #2
  store i16 0, ptr %pass, align 1, !tbaa !2
  br label %for.cond13

for.cond13:                                       ; preds = %for.inc32, %for.end12
  %8 = load i16, ptr %pass, align 1, !tbaa !2
  %cmp14 = icmp slt i16 %8, 8
  br i1 %cmp14, label %for.body17, label %for.cond.cleanup16

for.cond.cleanup16:                               ; preds = %for.cond13
  store i32 8, ptr %cleanup.dest.slot, align 1
  br label %cleanup34

for.body17:                                       ; preds = %for.cond13
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %length) #2
  %call18 = call addrspace(1) i8 @random_byte() #3
  %conv19 = zext i8 %call18 to i16
  %and = and i16 %conv19, 15
  %sub = sub nsw i16 256, %and
  store i16 %sub, ptr %length, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %crc) #2
  %9 = load i16, ptr %length, align 1, !tbaa !2
  %call20 = call addrspace(1) i32 @crc32_bitwise(ptr noundef @page, i16 noundef %9) #3
  store i32 %call20, ptr %crc, align 1, !tbaa !7
  %10 = load i32, ptr %crc, align 1, !tbaa !7
  %11 = load i16, ptr %length, align 1, !tbaa !2
  %call21 = call addrspace(1) i32 @crc32_nibbles(ptr noundef @page, i16 noundef %11) #3
  %cmp22 = icmp ne i32 %10, %call21
  br i1 %cmp22, label %if.then, label %if.end

if.then:                                          ; preds = %for.body17
  store i16 2, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %for.body17
  %12 = load i32, ptr %crc, align 1, !tbaa !7
  %conv24 = trunc i32 %12 to i16
  call addrspace(1) void @fold(i16 noundef %conv24) #3
  %13 = load i32, ptr %crc, align 1, !tbaa !7
  %shr = lshr i32 %13, 16
  %conv25 = trunc i32 %shr to i16
  call addrspace(1) void @fold(i16 noundef %conv25) #3
  %14 = load i32, ptr %crc, align 1, !tbaa !7
  %conv26 = trunc i32 %14 to i8
  %conv27 = zext i8 %conv26 to i16
  %15 = load i16, ptr %pass, align 1, !tbaa !2
  %arrayidx28 = getelementptr inbounds [256 x i8], ptr @page, i16 0, i16 %15
  %16 = load i8, ptr %arrayidx28, align 1, !tbaa !6
  %conv29 = zext i8 %16 to i16
  %xor = xor i16 %conv29, %conv27
  %conv30 = trunc i16 %xor to i8
  store i8 %conv30, ptr %arrayidx28, align 1, !tbaa !6
  store i32 0, ptr %cleanup.dest.slot, align 1
  br label %cleanup

cleanup:                                          ; preds = %if.end, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %crc) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %length) #2
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest, label %cleanup34 [
    i32 0, label %cleanup.cont
  ]

cleanup.cont:                                     ; preds = %cleanup
  br label %for.inc32

for.inc32:                                        ; preds = %cleanup.cont
  %17 = load i16, ptr %pass, align 1, !tbaa !2
  %inc33 = add nsw i16 %17, 1
  store i16 %inc33, ptr %pass, align 1, !tbaa !2
  br label %for.cond13

cleanup34:                                        ; preds = %cleanup, %for.cond.cleanup16
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pass) #2
  %cleanup.dest35 = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest35, label %unreachable [
    i32 8, label %for.end36
    i32 1, label %return
  ]

for.end36:                                        ; preds = %cleanup34
  %18 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp37 = icmp eq i16 %18, -8764
  %19 = zext i1 %cmp37 to i64
  %cond = select i1 %cmp37, i16 0, i16 1
  store i16 %cond, ptr %retval, align 1
  br label %return

return:                                           ; preds = %for.end36, %cleanup34
  %20 = load i16, ptr %retval, align 1
  ret i16 %20

unreachable:                                      ; preds = %cleanup34
  unreachable
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal i8 @random_byte() addrspace(1) #0 {
entry:
  %0 = load i16, ptr @random_state, align 1, !tbaa !2
  %mul = mul i16 %0, 25173
  %add = add i16 %mul, 13849
  store i16 %add, ptr @random_state, align 1, !tbaa !2
  %1 = load i16, ptr @random_state, align 1, !tbaa !2
  %shr = lshr i16 %1, 8
  %conv = trunc i16 %shr to i8
  ret i8 %conv
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal i32 @shift_bits(i32 noundef %crc, i8 noundef zeroext %count) addrspace(1) #0 {
entry:
  %crc.addr = alloca i32, align 1
  %count.addr = alloca i8, align 1
  store i32 %crc, ptr %crc.addr, align 1, !tbaa !7
  store i8 %count, ptr %count.addr, align 1, !tbaa !6
  br label %while.cond

while.cond:                                       ; preds = %if.end, %entry
  %0 = load i8, ptr %count.addr, align 1, !tbaa !6
  %dec = add i8 %0, -1
  store i8 %dec, ptr %count.addr, align 1, !tbaa !6
  %tobool = icmp ne i8 %0, 0
  br i1 %tobool, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %1 = load i32, ptr %crc.addr, align 1, !tbaa !7
  %and = and i32 %1, 1
  %tobool1 = icmp ne i32 %and, 0
  br i1 %tobool1, label %if.then, label %if.else

if.then:                                          ; preds = %while.body
  %2 = load i32, ptr %crc.addr, align 1, !tbaa !7
  %shr = lshr i32 %2, 1
  %xor = xor i32 %shr, -306674912
  store i32 %xor, ptr %crc.addr, align 1, !tbaa !7
  br label %if.end

if.else:                                          ; preds = %while.body
  %3 = load i32, ptr %crc.addr, align 1, !tbaa !7
  %shr2 = lshr i32 %3, 1
  store i32 %shr2, ptr %crc.addr, align 1, !tbaa !7
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  br label %while.cond

while.end:                                        ; preds = %while.cond
  %4 = load i32, ptr %crc.addr, align 1, !tbaa !7
  ret i32 %4
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i32 @crc32_bitwise(ptr noundef %data, i16 noundef %length) addrspace(1) #0 {
entry:
  %data.addr = alloca ptr, align 1
  %length.addr = alloca i16, align 1
  %crc = alloca i32, align 1
  %i = alloca i16, align 1
  store ptr %data, ptr %data.addr, align 1, !tbaa !9
  store i16 %length, ptr %length.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %crc) #2
  store i32 -1, ptr %crc, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %1 = load i16, ptr %length.addr, align 1, !tbaa !2
  %cmp = icmp ult i16 %0, %1
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %crc, align 1, !tbaa !7
  %3 = load ptr, ptr %data.addr, align 1, !tbaa !9
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds nuw i8, ptr %3, i16 %4
  %5 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv = zext i8 %5 to i32
  %xor = xor i32 %2, %conv
  %call = call addrspace(1) i32 @shift_bits(i32 noundef %xor, i8 noundef zeroext 8) #3
  store i32 %call, ptr %crc, align 1, !tbaa !7
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %6 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add i16 %6, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %7 = load i32, ptr %crc, align 1, !tbaa !7
  %not = xor i32 %7, -1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %crc) #2
  ret i32 %not
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i32 @crc32_nibbles(ptr noundef %data, i16 noundef %length) addrspace(1) #0 {
entry:
  %data.addr = alloca ptr, align 1
  %length.addr = alloca i16, align 1
  %crc = alloca i32, align 1
  store ptr %data, ptr %data.addr, align 1, !tbaa !9
  store i16 %length, ptr %length.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %crc) #2
  store i32 -1, ptr %crc, align 1, !tbaa !7
  br label %while.cond

while.cond:                                       ; preds = %while.body, %entry
  %0 = load i16, ptr %length.addr, align 1, !tbaa !2
  %dec = add i16 %0, -1
  store i16 %dec, ptr %length.addr, align 1, !tbaa !2
  %tobool = icmp ne i16 %0, 0
  br i1 %tobool, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %1 = load ptr, ptr %data.addr, align 1, !tbaa !9
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %1, i32 1
  store ptr %incdec.ptr, ptr %data.addr, align 1, !tbaa !9
  %2 = load i8, ptr %1, align 1, !tbaa !6
  %conv = zext i8 %2 to i32
  %3 = load i32, ptr %crc, align 1, !tbaa !7
  %xor = xor i32 %3, %conv
  store i32 %xor, ptr %crc, align 1, !tbaa !7
  %4 = load i32, ptr %crc, align 1, !tbaa !7
  %shr = lshr i32 %4, 4
  %5 = load i32, ptr %crc, align 1, !tbaa !7
  %and = and i32 %5, 15
  %idxprom = trunc i32 %and to i16
  %arrayidx = getelementptr inbounds nuw [16 x i32], ptr @nibble_table, i16 0, i16 %idxprom
  %6 = load i32, ptr %arrayidx, align 1, !tbaa !7
  %xor1 = xor i32 %shr, %6
  store i32 %xor1, ptr %crc, align 1, !tbaa !7
  %7 = load i32, ptr %crc, align 1, !tbaa !7
  %shr2 = lshr i32 %7, 4
  %8 = load i32, ptr %crc, align 1, !tbaa !7
  %and3 = and i32 %8, 15
  %idxprom4 = trunc i32 %and3 to i16
  %arrayidx5 = getelementptr inbounds nuw [16 x i32], ptr @nibble_table, i16 0, i16 %idxprom4
  %9 = load i32, ptr %arrayidx5, align 1, !tbaa !7
  %xor6 = xor i32 %shr2, %9
  store i32 %xor6, ptr %crc, align 1, !tbaa !7
  br label %while.cond

while.end:                                        ; preds = %while.cond
  %10 = load i32, ptr %crc, align 1, !tbaa !7
  %not = xor i32 %10, -1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %crc) #2
  ret i32 %not
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @fold(i16 noundef %value) addrspace(1) #0 {
entry:
  %value.addr = alloca i16, align 1
  store i16 %value, ptr %value.addr, align 1, !tbaa !2
  %0 = load i16, ptr @checksum, align 1, !tbaa !2
  %mul = mul i16 %0, 3
  %1 = load i16, ptr %value.addr, align 1, !tbaa !2
  %add = add i16 %mul, %1
  store i16 %add, ptr @checksum, align 1, !tbaa !2
  ret void
}

attributes #0 = { nounwind null_pointer_is_valid "frame-pointer"="all" "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind }
attributes #3 = { "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = !{!8, !8, i64 0}
!8 = !{!"long", !4, i64 0}
!9 = !{!10, !10, i64 0}
!10 = !{!"p1 omnipotent char", !11, i64 0}
!11 = !{!"any pointer", !4, i64 0}
