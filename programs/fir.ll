; ModuleID = 'fir.c'
source_filename = "fir.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.fir_t = type { ptr, i8, [32 x i16] }

@seed = internal global i16 18569, align 1
@random_state = internal global i16 0, align 1
@low_pass = internal constant [32 x i16] [i16 -21, i16 -60, i16 -84, i16 -52, i16 78, i16 273, i16 387, i16 221, i16 -301, i16 -974, i16 -1305, i16 -731, i16 1017, i16 3642, i16 6306, i16 7987, i16 7987, i16 6306, i16 3642, i16 1017, i16 -731, i16 -1305, i16 -974, i16 -301, i16 221, i16 387, i16 273, i16 78, i16 -52, i16 -84, i16 -60, i16 -21], align 1
@filter = internal global %struct.fir_t zeroinitializer, align 1
@input = internal global [64 x i16] zeroinitializer, align 1
@output = internal global [64 x i16] zeroinitializer, align 1
@checksum = internal global i16 0, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %block = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i = alloca i16, align 1
  %i5 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  store ptr @low_pass, ptr @filter, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %block) #2
  store i16 0, ptr %block, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc15, %entry
  %1 = load i16, ptr %block, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 4
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %block) #2
  br label %for.end17

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %2, 64
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %call = call addrspace(1) i8 @random_byte() #3
  %conv = zext i8 %call to i16
  %sub = sub nsw i16 %conv, 128
  %mul = mul nsw i16 %sub, 255
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [64 x i16], ptr @input, i16 0, i16 %3
  store i16 %mul, ptr %arrayidx, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %4, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.end:                                          ; preds = %for.cond.cleanup3
  call addrspace(1) void @fir_block(ptr noundef @filter, ptr noundef @input, ptr noundef @output, i16 noundef 64) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i5) #2
  store i16 0, ptr %i5, align 1, !tbaa !2
  br label %for.cond6

for.cond6:                                        ; preds = %for.inc12, %for.end
  %5 = load i16, ptr %i5, align 1, !tbaa !2
  %cmp7 = icmp slt i16 %5, 64
  br i1 %cmp7, label %for.body10, label %for.cond.cleanup9

for.cond.cleanup9:                                ; preds = %for.cond6
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i5) #2
  br label %for.end14

for.body10:                                       ; preds = %for.cond6
  %6 = load i16, ptr %i5, align 1, !tbaa !2
  %arrayidx11 = getelementptr inbounds [64 x i16], ptr @output, i16 0, i16 %6
  %7 = load i16, ptr %arrayidx11, align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %7) #3
  br label %for.inc12

for.inc12:                                        ; preds = %for.body10
  %8 = load i16, ptr %i5, align 1, !tbaa !2
  %inc13 = add nsw i16 %8, 1
  store i16 %inc13, ptr %i5, align 1, !tbaa !2
  br label %for.cond6

for.end14:                                        ; preds = %for.cond.cleanup9
  br label %for.inc15

for.inc15:                                        ; preds = %for.end14
  %9 = load i16, ptr %block, align 1, !tbaa !2
  %inc16 = add nsw i16 %9, 1
  store i16 %inc16, ptr %block, align 1, !tbaa !2
  br label %for.cond

for.end17:                                        ; preds = %for.cond.cleanup
  %10 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp18 = icmp eq i16 %10, -25173
  %11 = zext i1 %cmp18 to i64
  %cond = select i1 %cmp18, i16 0, i16 1
  ret i16 %cond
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
define internal void @fir_block(ptr noundef %fir, ptr noundef %in, ptr noundef %out, i16 noundef %count) addrspace(1) #0 {
entry:
  %fir.addr = alloca ptr, align 1
  %in.addr = alloca ptr, align 1
  %out.addr = alloca ptr, align 1
  %count.addr = alloca i16, align 1
  %i = alloca i16, align 1
  store ptr %fir, ptr %fir.addr, align 1, !tbaa !10
  store ptr %in, ptr %in.addr, align 1, !tbaa !11
  store ptr %out, ptr %out.addr, align 1, !tbaa !11
  store i16 %count, ptr %count.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %1 = load i16, ptr %count.addr, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, %1
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %fir.addr, align 1, !tbaa !10
  %3 = load ptr, ptr %in.addr, align 1, !tbaa !11
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i16, ptr %3, i16 %4
  %5 = load i16, ptr %arrayidx, align 1, !tbaa !2
  %call = call addrspace(1) i16 @fir_step(ptr noundef %2, i16 noundef %5) #3
  %6 = load ptr, ptr %out.addr, align 1, !tbaa !11
  %7 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx1 = getelementptr inbounds i16, ptr %6, i16 %7
  store i16 %call, ptr %arrayidx1, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %8 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %8, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  ret void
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

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @fir_step(ptr noundef %fir, i16 noundef %sample) addrspace(1) #0 {
entry:
  %fir.addr = alloca ptr, align 1
  %sample.addr = alloca i16, align 1
  %sum = alloca i32, align 1
  %index = alloca i8, align 1
  %tap = alloca i16, align 1
  store ptr %fir, ptr %fir.addr, align 1, !tbaa !10
  store i16 %sample, ptr %sample.addr, align 1, !tbaa !2
  %0 = load ptr, ptr %fir.addr, align 1, !tbaa !10
  %newest = getelementptr inbounds nuw %struct.fir_t, ptr %0, i32 0, i32 1
  %1 = load i8, ptr %newest, align 1, !tbaa !12
  %conv = zext i8 %1 to i16
  %add = add nsw i16 %conv, 1
  %rem = srem i16 %add, 32
  %conv1 = trunc i16 %rem to i8
  %2 = load ptr, ptr %fir.addr, align 1, !tbaa !10
  %newest2 = getelementptr inbounds nuw %struct.fir_t, ptr %2, i32 0, i32 1
  store i8 %conv1, ptr %newest2, align 1, !tbaa !12
  %3 = load i16, ptr %sample.addr, align 1, !tbaa !2
  %4 = load ptr, ptr %fir.addr, align 1, !tbaa !10
  %history = getelementptr inbounds nuw %struct.fir_t, ptr %4, i32 0, i32 2
  %5 = load ptr, ptr %fir.addr, align 1, !tbaa !10
  %newest3 = getelementptr inbounds nuw %struct.fir_t, ptr %5, i32 0, i32 1
  %6 = load i8, ptr %newest3, align 1, !tbaa !12
  %idxprom = zext i8 %6 to i16
  %arrayidx = getelementptr inbounds nuw [32 x i16], ptr %history, i16 0, i16 %idxprom
  store i16 %3, ptr %arrayidx, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %sum) #2
  store i32 16384, ptr %sum, align 1, !tbaa !13
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %index) #2
  %7 = load ptr, ptr %fir.addr, align 1, !tbaa !10
  %newest4 = getelementptr inbounds nuw %struct.fir_t, ptr %7, i32 0, i32 1
  %8 = load i8, ptr %newest4, align 1, !tbaa !12
  store i8 %8, ptr %index, align 1, !tbaa !15
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %tap) #2
  store i16 0, ptr %tap, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %9 = load i16, ptr %tap, align 1, !tbaa !2
  %cmp = icmp slt i16 %9, 32
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %tap) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %10 = load ptr, ptr %fir.addr, align 1, !tbaa !10
  %coefficients = getelementptr inbounds nuw %struct.fir_t, ptr %10, i32 0, i32 0
  %11 = load ptr, ptr %coefficients, align 1, !tbaa !6
  %12 = load i16, ptr %tap, align 1, !tbaa !2
  %arrayidx6 = getelementptr inbounds i16, ptr %11, i16 %12
  %13 = load i16, ptr %arrayidx6, align 1, !tbaa !2
  %conv7 = sext i16 %13 to i32
  %14 = load ptr, ptr %fir.addr, align 1, !tbaa !10
  %history8 = getelementptr inbounds nuw %struct.fir_t, ptr %14, i32 0, i32 2
  %15 = load i8, ptr %index, align 1, !tbaa !15
  %idxprom9 = zext i8 %15 to i16
  %arrayidx10 = getelementptr inbounds nuw [32 x i16], ptr %history8, i16 0, i16 %idxprom9
  %16 = load i16, ptr %arrayidx10, align 1, !tbaa !2
  %conv11 = sext i16 %16 to i32
  %mul = mul nsw i32 %conv7, %conv11
  %17 = load i32, ptr %sum, align 1, !tbaa !13
  %add12 = add nsw i32 %17, %mul
  store i32 %add12, ptr %sum, align 1, !tbaa !13
  %18 = load i8, ptr %index, align 1, !tbaa !15
  %conv13 = zext i8 %18 to i16
  %tobool = icmp ne i16 %conv13, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.body
  %19 = load i8, ptr %index, align 1, !tbaa !15
  %conv14 = zext i8 %19 to i16
  %sub = sub nsw i16 %conv14, 1
  br label %cond.end

cond.false:                                       ; preds = %for.body
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ %sub, %cond.true ], [ 31, %cond.false ]
  %conv15 = trunc i16 %cond to i8
  store i8 %conv15, ptr %index, align 1, !tbaa !15
  br label %for.inc

for.inc:                                          ; preds = %cond.end
  %20 = load i16, ptr %tap, align 1, !tbaa !2
  %inc = add nsw i16 %20, 1
  store i16 %inc, ptr %tap, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %21 = load i32, ptr %sum, align 1, !tbaa !13
  %shr = ashr i32 %21, 15
  %call = call addrspace(1) i16 @saturate(i32 noundef %shr) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %index) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %sum) #2
  ret i16 %call
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @saturate(i32 noundef %x) addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %x.addr = alloca i32, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !13
  %0 = load i32, ptr %x.addr, align 1, !tbaa !13
  %cmp = icmp sgt i32 %0, 32767
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  store i16 32767, ptr %retval, align 1
  br label %return

if.end:                                           ; preds = %entry
  %1 = load i32, ptr %x.addr, align 1, !tbaa !13
  %cmp1 = icmp slt i32 %1, -32768
  br i1 %cmp1, label %if.then2, label %if.end3

if.then2:                                         ; preds = %if.end
  store i16 -32768, ptr %retval, align 1
  br label %return

if.end3:                                          ; preds = %if.end
  %2 = load i32, ptr %x.addr, align 1, !tbaa !13
  %conv = trunc i32 %2 to i16
  store i16 %conv, ptr %retval, align 1
  br label %return

return:                                           ; preds = %if.end3, %if.then2, %if.then
  %3 = load i16, ptr %retval, align 1
  ret i16 %3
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
!6 = !{!7, !8, i64 0}
!7 = !{!"", !8, i64 0, !4, i64 2, !4, i64 3}
!8 = !{!"p1 int", !9, i64 0}
!9 = !{!"any pointer", !4, i64 0}
!10 = !{!9, !9, i64 0}
!11 = !{!8, !8, i64 0}
!12 = !{!7, !4, i64 2}
!13 = !{!14, !14, i64 0}
!14 = !{!"long", !4, i64 0}
!15 = !{!4, !4, i64 0}
