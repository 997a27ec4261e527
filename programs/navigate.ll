; ModuleID = 'navigate.c'
source_filename = "navigate.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.vector_t = type { i32, i32 }

@seed = internal global i16 -28473, align 1
@random_state = internal global i16 0, align 1
@checksum = internal global i16 0, align 1
@angles = internal constant [14 x i16] [i16 8192, i16 4836, i16 2555, i16 1297, i16 651, i16 326, i16 163, i16 81, i16 41, i16 20, i16 10, i16 5, i16 3, i16 1], align 1
@month_days = internal constant [12 x i8] c"\1F\1C\1F\1E\1F\1E\1F\1F\1E\1F\1E\1F", align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %position = alloca %struct.vector_t, align 1
  %odometer = alloca i64, align 1
  %clock = alloca i32, align 1
  %fix = alloca i16, align 1
  %leg = alloca %struct.vector_t, align 1
  %range = alloca i32, align 1
  %pace = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %position) #3
  call addrspace(1) void @llvm.memset.p0.i16(ptr align 1 %position, i8 0, i16 8, i1 false)
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %odometer) #3
  store i64 0, ptr %odometer, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %clock) #3
  store i32 0, ptr %clock, align 1, !tbaa !8
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %fix) #3
  store i16 0, ptr %fix, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %fix, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 24
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %fix) #3
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %leg) #3
  %x = getelementptr inbounds nuw %struct.vector_t, ptr %leg, i32 0, i32 0
  %call = call addrspace(1) i16 @random_word() #4
  %conv = zext i16 %call to i32
  store i32 %conv, ptr %x, align 1, !tbaa !10
  %y = getelementptr inbounds nuw %struct.vector_t, ptr %leg, i32 0, i32 1
  store i32 0, ptr %y, align 1, !tbaa !12
  %call1 = call addrspace(1) i16 @random_word() #4
  %shr = lshr i16 %call1, 1
  %sub = sub nsw i16 %shr, 16384
  call addrspace(1) void @rotate(ptr noundef %leg, i16 noundef %sub) #4
  %x2 = getelementptr inbounds nuw %struct.vector_t, ptr %leg, i32 0, i32 0
  %2 = load i32, ptr %x2, align 1, !tbaa !10
  %x3 = getelementptr inbounds nuw %struct.vector_t, ptr %position, i32 0, i32 0
  %3 = load i32, ptr %x3, align 1, !tbaa !10
  %add = add nsw i32 %3, %2
  store i32 %add, ptr %x3, align 1, !tbaa !10
  %y4 = getelementptr inbounds nuw %struct.vector_t, ptr %leg, i32 0, i32 1
  %4 = load i32, ptr %y4, align 1, !tbaa !12
  %y5 = getelementptr inbounds nuw %struct.vector_t, ptr %position, i32 0, i32 1
  %5 = load i32, ptr %y5, align 1, !tbaa !12
  %add6 = add nsw i32 %5, %4
  store i32 %add6, ptr %y5, align 1, !tbaa !12
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %range) #3
  %x7 = getelementptr inbounds nuw %struct.vector_t, ptr %position, i32 0, i32 0
  %6 = load i32, ptr %x7, align 1, !tbaa !10
  %conv8 = sext i32 %6 to i64
  %x9 = getelementptr inbounds nuw %struct.vector_t, ptr %position, i32 0, i32 0
  %7 = load i32, ptr %x9, align 1, !tbaa !10
  %conv10 = sext i32 %7 to i64
  %mul = mul nsw i64 %conv8, %conv10
  %y11 = getelementptr inbounds nuw %struct.vector_t, ptr %position, i32 0, i32 1
  %8 = load i32, ptr %y11, align 1, !tbaa !12
  %conv12 = sext i32 %8 to i64
  %y13 = getelementptr inbounds nuw %struct.vector_t, ptr %position, i32 0, i32 1
  %9 = load i32, ptr %y13, align 1, !tbaa !12
  %conv14 = sext i32 %9 to i64
  %mul15 = mul nsw i64 %conv12, %conv14
  %add16 = add nsw i64 %mul, %mul15
  %call17 = call addrspace(1) i32 @square_root(i64 noundef %add16) #4
  store i32 %call17, ptr %range, align 1, !tbaa !8
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %pace) #3
  %call18 = call addrspace(1) i16 @random_word() #4
  %or = or i16 %call18, 1
  store i16 %or, ptr %pace, align 1, !tbaa !2
  %10 = load i32, ptr %range, align 1, !tbaa !8
  %conv19 = zext i32 %10 to i64
  %11 = load i16, ptr %pace, align 1, !tbaa !2
  %conv20 = zext i16 %11 to i64
  %mul21 = mul i64 %conv19, %conv20
  %12 = load i64, ptr %odometer, align 1, !tbaa !6
  %add22 = add i64 %12, %mul21
  store i64 %add22, ptr %odometer, align 1, !tbaa !6
  %13 = load i16, ptr %pace, align 1, !tbaa !2
  %conv23 = zext i16 %13 to i32
  %mul24 = mul i32 %conv23, 331
  %14 = load i32, ptr %clock, align 1, !tbaa !8
  %add25 = add i32 %14, %mul24
  store i32 %add25, ptr %clock, align 1, !tbaa !8
  %15 = load i64, ptr %odometer, align 1, !tbaa !6
  %16 = load i32, ptr %clock, align 1, !tbaa !8
  %or26 = or i32 %16, 1
  %conv27 = zext i32 %or26 to i64
  %div = udiv i64 %15, %conv27
  %conv28 = trunc i64 %div to i16
  call addrspace(1) void @fold(i16 noundef %conv28) #4
  %17 = load i32, ptr %clock, align 1, !tbaa !8
  call addrspace(1) void @fold_date(i32 noundef %17) #4
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pace) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %range) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %leg) #3
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %18 = load i16, ptr %fix, align 1, !tbaa !2
  %inc = add nsw i16 %18, 1
  store i16 %inc, ptr %fix, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %19 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp29 = icmp eq i16 %19, 8165
  %20 = zext i1 %cmp29 to i64
  %cond = select i1 %cmp29, i16 0, i16 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %clock) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %odometer) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %position) #3
  ret i16 %cond
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i16(ptr writeonly captures(none), i8, i16, i1 immarg) addrspace(1) #2

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @random_word() addrspace(1) #0 {
entry:
  %0 = load i16, ptr @random_state, align 1, !tbaa !2
  %mul = mul i16 %0, 25173
  %add = add i16 %mul, 13849
  store i16 %add, ptr @random_state, align 1, !tbaa !2
  ret i16 %add
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @rotate(ptr noundef %v, i16 noundef %angle) addrspace(1) #0 {
entry:
  %v.addr = alloca ptr, align 1
  %angle.addr = alloca i16, align 1
  %step = alloca i8, align 1
  %dx = alloca i32, align 1
  %dy = alloca i32, align 1
  store ptr %v, ptr %v.addr, align 1, !tbaa !13
  store i16 %angle, ptr %angle.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %step) #3
  store i8 0, ptr %step, align 1, !tbaa !15
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i8, ptr %step, align 1, !tbaa !15
  %conv = zext i8 %0 to i16
  %cmp = icmp slt i16 %conv, 14
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %step) #3
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %dx) #3
  %1 = load ptr, ptr %v.addr, align 1, !tbaa !13
  %y = getelementptr inbounds nuw %struct.vector_t, ptr %1, i32 0, i32 1
  %2 = load i32, ptr %y, align 1, !tbaa !12
  %3 = load i8, ptr %step, align 1, !tbaa !15
  %conv2 = zext i8 %3 to i16
  %sh_prom = zext i16 %conv2 to i32
  %shr = ashr i32 %2, %sh_prom
  store i32 %shr, ptr %dx, align 1, !tbaa !8
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %dy) #3
  %4 = load ptr, ptr %v.addr, align 1, !tbaa !13
  %x = getelementptr inbounds nuw %struct.vector_t, ptr %4, i32 0, i32 0
  %5 = load i32, ptr %x, align 1, !tbaa !10
  %6 = load i8, ptr %step, align 1, !tbaa !15
  %conv3 = zext i8 %6 to i16
  %sh_prom4 = zext i16 %conv3 to i32
  %shr5 = ashr i32 %5, %sh_prom4
  store i32 %shr5, ptr %dy, align 1, !tbaa !8
  %7 = load i16, ptr %angle.addr, align 1, !tbaa !2
  %cmp6 = icmp sge i16 %7, 0
  br i1 %cmp6, label %if.then, label %if.else

if.then:                                          ; preds = %for.body
  %8 = load i32, ptr %dx, align 1, !tbaa !8
  %9 = load ptr, ptr %v.addr, align 1, !tbaa !13
  %x8 = getelementptr inbounds nuw %struct.vector_t, ptr %9, i32 0, i32 0
  %10 = load i32, ptr %x8, align 1, !tbaa !10
  %sub = sub nsw i32 %10, %8
  store i32 %sub, ptr %x8, align 1, !tbaa !10
  %11 = load i32, ptr %dy, align 1, !tbaa !8
  %12 = load ptr, ptr %v.addr, align 1, !tbaa !13
  %y9 = getelementptr inbounds nuw %struct.vector_t, ptr %12, i32 0, i32 1
  %13 = load i32, ptr %y9, align 1, !tbaa !12
  %add = add nsw i32 %13, %11
  store i32 %add, ptr %y9, align 1, !tbaa !12
  %14 = load i8, ptr %step, align 1, !tbaa !15
  %idxprom = zext i8 %14 to i16
  %arrayidx = getelementptr inbounds nuw [14 x i16], ptr @angles, i16 0, i16 %idxprom
  %15 = load i16, ptr %arrayidx, align 1, !tbaa !2
  %16 = load i16, ptr %angle.addr, align 1, !tbaa !2
  %sub10 = sub nsw i16 %16, %15
  store i16 %sub10, ptr %angle.addr, align 1, !tbaa !2
  br label %if.end

if.else:                                          ; preds = %for.body
  %17 = load i32, ptr %dx, align 1, !tbaa !8
  %18 = load ptr, ptr %v.addr, align 1, !tbaa !13
  %x11 = getelementptr inbounds nuw %struct.vector_t, ptr %18, i32 0, i32 0
  %19 = load i32, ptr %x11, align 1, !tbaa !10
  %add12 = add nsw i32 %19, %17
  store i32 %add12, ptr %x11, align 1, !tbaa !10
  %20 = load i32, ptr %dy, align 1, !tbaa !8
  %21 = load ptr, ptr %v.addr, align 1, !tbaa !13
  %y13 = getelementptr inbounds nuw %struct.vector_t, ptr %21, i32 0, i32 1
  %22 = load i32, ptr %y13, align 1, !tbaa !12
  %sub14 = sub nsw i32 %22, %20
  store i32 %sub14, ptr %y13, align 1, !tbaa !12
  %23 = load i8, ptr %step, align 1, !tbaa !15
  %idxprom15 = zext i8 %23 to i16
  %arrayidx16 = getelementptr inbounds nuw [14 x i16], ptr @angles, i16 0, i16 %idxprom15
  %24 = load i16, ptr %arrayidx16, align 1, !tbaa !2
  %25 = load i16, ptr %angle.addr, align 1, !tbaa !2
  %add17 = add nsw i16 %25, %24
  store i16 %add17, ptr %angle.addr, align 1, !tbaa !2
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %dy) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %dx) #3
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %26 = load i8, ptr %step, align 1, !tbaa !15
  %inc = add i8 %26, 1
  store i8 %inc, ptr %step, align 1, !tbaa !15
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i32 @square_root(i64 noundef %square) addrspace(1) #0 {
entry:
  %square.addr = alloca i64, align 1
  %root = alloca i64, align 1
  %bit = alloca i64, align 1
  %trial = alloca i64, align 1
  store i64 %square, ptr %square.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %root) #3
  store i64 0, ptr %root, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %bit) #3
  store i64 70368744177664, ptr %bit, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i64, ptr %bit, align 1, !tbaa !6
  %tobool = icmp ne i64 %0, 0
  br i1 %tobool, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %bit) #3
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %trial) #3
  %1 = load i64, ptr %root, align 1, !tbaa !6
  %2 = load i64, ptr %bit, align 1, !tbaa !6
  %add = add i64 %1, %2
  store i64 %add, ptr %trial, align 1, !tbaa !6
  %3 = load i64, ptr %root, align 1, !tbaa !6
  %shr = lshr i64 %3, 1
  store i64 %shr, ptr %root, align 1, !tbaa !6
  %4 = load i64, ptr %square.addr, align 1, !tbaa !6
  %5 = load i64, ptr %trial, align 1, !tbaa !6
  %cmp = icmp uge i64 %4, %5
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %for.body
  %6 = load i64, ptr %trial, align 1, !tbaa !6
  %7 = load i64, ptr %square.addr, align 1, !tbaa !6
  %sub = sub i64 %7, %6
  store i64 %sub, ptr %square.addr, align 1, !tbaa !6
  %8 = load i64, ptr %bit, align 1, !tbaa !6
  %9 = load i64, ptr %root, align 1, !tbaa !6
  %add1 = add i64 %9, %8
  store i64 %add1, ptr %root, align 1, !tbaa !6
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %trial) #3
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %10 = load i64, ptr %bit, align 1, !tbaa !6
  %shr2 = lshr i64 %10, 2
  store i64 %shr2, ptr %bit, align 1, !tbaa !6
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %11 = load i64, ptr %root, align 1, !tbaa !6
  %conv = trunc i64 %11 to i32
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %root) #3
  ret i32 %conv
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
define internal void @fold_date(i32 noundef %seconds) addrspace(1) #0 {
entry:
  %seconds.addr = alloca i32, align 1
  %days = alloca i16, align 1
  %year = alloca i16, align 1
  %month = alloca i8, align 1
  %length = alloca i8, align 1
  store i32 %seconds, ptr %seconds.addr, align 1, !tbaa !8
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %days) #3
  %0 = load i32, ptr %seconds.addr, align 1, !tbaa !8
  %div = udiv i32 %0, 86400
  %conv = trunc i32 %div to i16
  store i16 %conv, ptr %days, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %year) #3
  store i16 2000, ptr %year, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %month) #3
  store i8 0, ptr %month, align 1, !tbaa !15
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %days, align 1, !tbaa !2
  %2 = load i16, ptr %year, align 1, !tbaa !2
  %rem = urem i16 %2, 4
  %cmp = icmp eq i16 %rem, 0
  %conv1 = zext i1 %cmp to i16
  %add = add i16 365, %conv1
  %cmp2 = icmp uge i16 %1, %add
  br i1 %cmp2, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %3 = load i16, ptr %year, align 1, !tbaa !2
  %rem4 = urem i16 %3, 4
  %cmp5 = icmp eq i16 %rem4, 0
  %conv6 = zext i1 %cmp5 to i16
  %add7 = add nsw i16 365, %conv6
  %4 = load i16, ptr %days, align 1, !tbaa !2
  %sub = sub i16 %4, %add7
  store i16 %sub, ptr %days, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i16, ptr %year, align 1, !tbaa !2
  %inc = add i16 %5, 1
  store i16 %inc, ptr %year, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %length) #3
  br label %for.cond8

for.cond8:                                        ; preds = %for.inc24, %for.end
  %6 = load i16, ptr %days, align 1, !tbaa !2
  %7 = load i8, ptr %month, align 1, !tbaa !15
  %idxprom = zext i8 %7 to i16
  %arrayidx = getelementptr inbounds nuw [12 x i8], ptr @month_days, i16 0, i16 %idxprom
  %8 = load i8, ptr %arrayidx, align 1, !tbaa !15
  %conv9 = zext i8 %8 to i16
  %9 = load i8, ptr %month, align 1, !tbaa !15
  %conv10 = zext i8 %9 to i16
  %cmp11 = icmp eq i16 %conv10, 1
  br i1 %cmp11, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %for.cond8
  %10 = load i16, ptr %year, align 1, !tbaa !2
  %rem13 = urem i16 %10, 4
  %cmp14 = icmp eq i16 %rem13, 0
  br label %land.end

land.end:                                         ; preds = %land.rhs, %for.cond8
  %11 = phi i1 [ false, %for.cond8 ], [ %cmp14, %land.rhs ]
  %land.ext = zext i1 %11 to i16
  %add16 = add nsw i16 %conv9, %land.ext
  %conv17 = trunc i16 %add16 to i8
  store i8 %conv17, ptr %length, align 1, !tbaa !15
  %conv18 = zext i8 %conv17 to i16
  %cmp19 = icmp uge i16 %6, %conv18
  br i1 %cmp19, label %for.body21, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %land.end
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %length) #3
  br label %for.end26

for.body21:                                       ; preds = %land.end
  %12 = load i8, ptr %length, align 1, !tbaa !15
  %conv22 = zext i8 %12 to i16
  %13 = load i16, ptr %days, align 1, !tbaa !2
  %sub23 = sub i16 %13, %conv22
  store i16 %sub23, ptr %days, align 1, !tbaa !2
  br label %for.inc24

for.inc24:                                        ; preds = %for.body21
  %14 = load i8, ptr %month, align 1, !tbaa !15
  %inc25 = add i8 %14, 1
  store i8 %inc25, ptr %month, align 1, !tbaa !15
  br label %for.cond8

for.end26:                                        ; preds = %for.cond.cleanup
  %15 = load i16, ptr %year, align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %15) #4
  %16 = load i8, ptr %month, align 1, !tbaa !15
  %conv27 = zext i8 %16 to i16
  call addrspace(1) void @fold(i16 noundef %conv27) #4
  %17 = load i16, ptr %days, align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %17) #4
  %18 = load i32, ptr %seconds.addr, align 1, !tbaa !8
  %rem28 = urem i32 %18, 86400
  %div29 = udiv i32 %rem28, 3600
  %conv30 = trunc i32 %div29 to i16
  call addrspace(1) void @fold(i16 noundef %conv30) #4
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %month) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %year) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %days) #3
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

attributes #0 = { nounwind null_pointer_is_valid "frame-pointer"="all" "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #3 = { nounwind }
attributes #4 = { "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!7, !7, i64 0}
!7 = !{!"long long", !4, i64 0}
!8 = !{!9, !9, i64 0}
!9 = !{!"long", !4, i64 0}
!10 = !{!11, !9, i64 0}
!11 = !{!"", !9, i64 0, !9, i64 4}
!12 = !{!11, !9, i64 4}
!13 = !{!14, !14, i64 0}
!14 = !{!"any pointer", !4, i64 0}
!15 = !{!4, !4, i64 0}
