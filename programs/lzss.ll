; ModuleID = 'lzss.c'
source_filename = "lzss.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.bits_t = type { ptr, i8 }

@main.fields = internal constant [28 x i8] c"temp=21.5;hum=48;volt=3.30;\00", align 1
@seed = internal global i16 27137, align 1
@random_state = internal global i16 0, align 1
@text = internal global [320 x i8] zeroinitializer, align 1
@packed = internal global [361 x i8] zeroinitializer, align 1
@unpacked = internal global [320 x i8] zeroinitializer, align 1
@unpacked_size = internal global i16 0, align 1
@sink = internal global ptr addrspace(1) @append, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %checksum = alloca i16, align 1
  %i = alloca i16, align 1
  %size = alloca i16, align 1
  %i9 = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i24 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %checksum) #2
  store i16 0, ptr %checksum, align 1, !tbaa !2
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp ult i16 %1, 320
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %call = call addrspace(1) i8 @random_byte() #3
  %conv = zext i8 %call to i16
  %cmp1 = icmp slt i16 %conv, 24
  br i1 %cmp1, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.body
  %call3 = call addrspace(1) i8 @random_byte() #3
  %conv4 = zext i8 %call3 to i16
  %and = and i16 %conv4, 7
  %add = add nsw i16 48, %and
  br label %cond.end

cond.false:                                       ; preds = %for.body
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %rem = urem i16 %2, 27
  %arrayidx = getelementptr inbounds nuw [28 x i8], ptr @main.fields, i16 0, i16 %rem
  %3 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv5 = sext i8 %3 to i16
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ %add, %cond.true ], [ %conv5, %cond.false ]
  %conv6 = trunc i16 %cond to i8
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx7 = getelementptr inbounds nuw [320 x i8], ptr @text, i16 0, i16 %4
  store i8 %conv6, ptr %arrayidx7, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %cond.end
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add i16 %5, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %size) #2
  %call8 = call addrspace(1) i16 @compress(ptr noundef @text, i16 noundef 320, ptr noundef @packed) #3
  store i16 %call8, ptr %size, align 1, !tbaa !2
  call addrspace(1) void @expand(ptr noundef @packed) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i9) #2
  store i16 0, ptr %i9, align 1, !tbaa !2
  br label %for.cond10

for.cond10:                                       ; preds = %for.inc21, %for.end
  %6 = load i16, ptr %i9, align 1, !tbaa !2
  %cmp11 = icmp ult i16 %6, 320
  br i1 %cmp11, label %for.body14, label %for.cond.cleanup13

for.cond.cleanup13:                               ; preds = %for.cond10
  store i32 5, ptr %cleanup.dest.slot, align 1
  br label %cleanup

for.body14:                                       ; preds = %for.cond10
  %7 = load i16, ptr %i9, align 1, !tbaa !2
  %arrayidx15 = getelementptr inbounds nuw [320 x i8], ptr @unpacked, i16 0, i16 %7
  %8 = load i8, ptr %arrayidx15, align 1, !tbaa !6
  %conv16 = zext i8 %8 to i16
  %9 = load i16, ptr %i9, align 1, !tbaa !2
  %arrayidx17 = getelementptr inbounds nuw [320 x i8], ptr @text, i16 0, i16 %9
  %10 = load i8, ptr %arrayidx17, align 1, !tbaa !6
  %conv18 = zext i8 %10 to i16
  %cmp19 = icmp ne i16 %conv16, %conv18
  br i1 %cmp19, label %if.then, label %if.end

if.then:                                          ; preds = %for.body14
  store i16 2, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %for.body14
  br label %for.inc21

for.inc21:                                        ; preds = %if.end
  %11 = load i16, ptr %i9, align 1, !tbaa !2
  %inc22 = add i16 %11, 1
  store i16 %inc22, ptr %i9, align 1, !tbaa !2
  br label %for.cond10

cleanup:                                          ; preds = %if.then, %for.cond.cleanup13
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i9) #2
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest, label %cleanup40 [
    i32 5, label %for.end23
  ]

for.end23:                                        ; preds = %cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i24) #2
  store i16 0, ptr %i24, align 1, !tbaa !2
  br label %for.cond25

for.cond25:                                       ; preds = %for.inc33, %for.end23
  %12 = load i16, ptr %i24, align 1, !tbaa !2
  %13 = load i16, ptr %size, align 1, !tbaa !2
  %cmp26 = icmp ult i16 %12, %13
  br i1 %cmp26, label %for.body29, label %for.cond.cleanup28

for.cond.cleanup28:                               ; preds = %for.cond25
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i24) #2
  br label %for.end36

for.body29:                                       ; preds = %for.cond25
  %14 = load i16, ptr %checksum, align 1, !tbaa !2
  %mul = mul i16 %14, 3
  %15 = load i16, ptr %i24, align 1, !tbaa !2
  %arrayidx30 = getelementptr inbounds nuw [361 x i8], ptr @packed, i16 0, i16 %15
  %16 = load i8, ptr %arrayidx30, align 1, !tbaa !6
  %conv31 = zext i8 %16 to i16
  %add32 = add i16 %mul, %conv31
  store i16 %add32, ptr %checksum, align 1, !tbaa !2
  br label %for.inc33

for.inc33:                                        ; preds = %for.body29
  %17 = load i16, ptr %i24, align 1, !tbaa !2
  %inc34 = add i16 %17, 1
  store i16 %inc34, ptr %i24, align 1, !tbaa !2
  br label %for.cond25

for.end36:                                        ; preds = %for.cond.cleanup28
  %18 = load i16, ptr %checksum, align 1, !tbaa !2
  %cmp37 = icmp eq i16 %18, 23059
  %19 = zext i1 %cmp37 to i64
  %cond39 = select i1 %cmp37, i16 0, i16 1
  store i16 %cond39, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup40

cleanup40:                                        ; preds = %for.end36, %cleanup
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %size) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %checksum) #2
  %20 = load i16, ptr %retval, align 1
  ret i16 %20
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
define internal i16 @compress(ptr noundef %in, i16 noundef %size, ptr noundef %out) addrspace(1) #0 {
entry:
  %in.addr = alloca ptr, align 1
  %size.addr = alloca i16, align 1
  %out.addr = alloca ptr, align 1
  %bits = alloca %struct.bits_t, align 1
  %at = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %best = alloca i8, align 1
  %best_back = alloca i8, align 1
  %back = alloca i8, align 1
  %length = alloca i8, align 1
  store ptr %in, ptr %in.addr, align 1, !tbaa !7
  store i16 %size, ptr %size.addr, align 1, !tbaa !2
  store ptr %out, ptr %out.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %bits) #2
  %next = getelementptr inbounds nuw %struct.bits_t, ptr %bits, i32 0, i32 0
  %0 = load ptr, ptr %out.addr, align 1, !tbaa !7
  store ptr %0, ptr %next, align 1, !tbaa !10
  %mask = getelementptr inbounds nuw %struct.bits_t, ptr %bits, i32 0, i32 1
  store i8 -128, ptr %mask, align 1, !tbaa !12
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %at) #2
  store i16 0, ptr %at, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %if.end47, %entry
  %1 = load i16, ptr %at, align 1, !tbaa !2
  %2 = load i16, ptr %size.addr, align 1, !tbaa !2
  %cmp = icmp ult i16 %1, %2
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %at) #2
  br label %for.end50

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %best) #2
  store i8 1, ptr %best, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %best_back) #2
  store i8 0, ptr %best_back, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %back) #2
  store i8 1, ptr %back, align 1, !tbaa !6
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %3 = load i8, ptr %back, align 1, !tbaa !6
  %conv = zext i8 %3 to i16
  %cmp2 = icmp sle i16 %conv, 64
  br i1 %cmp2, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %for.cond1
  %4 = load i8, ptr %back, align 1, !tbaa !6
  %conv4 = zext i8 %4 to i16
  %5 = load i16, ptr %at, align 1, !tbaa !2
  %cmp5 = icmp ule i16 %conv4, %5
  br label %land.end

land.end:                                         ; preds = %land.rhs, %for.cond1
  %6 = phi i1 [ false, %for.cond1 ], [ %cmp5, %land.rhs ]
  br i1 %6, label %for.body8, label %for.cond.cleanup7

for.cond.cleanup7:                                ; preds = %land.end
  store i32 4, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %back) #2
  br label %for.end

for.body8:                                        ; preds = %land.end
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %length) #2
  store i8 0, ptr %length, align 1, !tbaa !6
  br label %while.cond

while.cond:                                       ; preds = %while.body, %for.body8
  %7 = load i8, ptr %length, align 1, !tbaa !6
  %conv9 = zext i8 %7 to i16
  %cmp10 = icmp slt i16 %conv9, 9
  br i1 %cmp10, label %land.lhs.true, label %land.end26

land.lhs.true:                                    ; preds = %while.cond
  %8 = load i16, ptr %at, align 1, !tbaa !2
  %9 = load i8, ptr %length, align 1, !tbaa !6
  %conv12 = zext i8 %9 to i16
  %add = add i16 %8, %conv12
  %10 = load i16, ptr %size.addr, align 1, !tbaa !2
  %cmp13 = icmp ult i16 %add, %10
  br i1 %cmp13, label %land.rhs15, label %land.end26

land.rhs15:                                       ; preds = %land.lhs.true
  %11 = load ptr, ptr %in.addr, align 1, !tbaa !7
  %12 = load i16, ptr %at, align 1, !tbaa !2
  %13 = load i8, ptr %length, align 1, !tbaa !6
  %conv16 = zext i8 %13 to i16
  %add17 = add i16 %12, %conv16
  %arrayidx = getelementptr inbounds nuw i8, ptr %11, i16 %add17
  %14 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv18 = zext i8 %14 to i16
  %15 = load ptr, ptr %in.addr, align 1, !tbaa !7
  %16 = load i16, ptr %at, align 1, !tbaa !2
  %17 = load i8, ptr %length, align 1, !tbaa !6
  %conv19 = zext i8 %17 to i16
  %add20 = add i16 %16, %conv19
  %18 = load i8, ptr %back, align 1, !tbaa !6
  %conv21 = zext i8 %18 to i16
  %sub = sub i16 %add20, %conv21
  %arrayidx22 = getelementptr inbounds nuw i8, ptr %15, i16 %sub
  %19 = load i8, ptr %arrayidx22, align 1, !tbaa !6
  %conv23 = zext i8 %19 to i16
  %cmp24 = icmp eq i16 %conv18, %conv23
  br label %land.end26

land.end26:                                       ; preds = %land.rhs15, %land.lhs.true, %while.cond
  %20 = phi i1 [ false, %land.lhs.true ], [ false, %while.cond ], [ %cmp24, %land.rhs15 ]
  br i1 %20, label %while.body, label %while.end

while.body:                                       ; preds = %land.end26
  %21 = load i8, ptr %length, align 1, !tbaa !6
  %inc = add i8 %21, 1
  store i8 %inc, ptr %length, align 1, !tbaa !6
  br label %while.cond

while.end:                                        ; preds = %land.end26
  %22 = load i8, ptr %length, align 1, !tbaa !6
  %conv27 = zext i8 %22 to i16
  %23 = load i8, ptr %best, align 1, !tbaa !6
  %conv28 = zext i8 %23 to i16
  %cmp29 = icmp sgt i16 %conv27, %conv28
  br i1 %cmp29, label %if.then, label %if.end

if.then:                                          ; preds = %while.end
  %24 = load i8, ptr %length, align 1, !tbaa !6
  store i8 %24, ptr %best, align 1, !tbaa !6
  %25 = load i8, ptr %back, align 1, !tbaa !6
  store i8 %25, ptr %best_back, align 1, !tbaa !6
  br label %if.end

if.end:                                           ; preds = %if.then, %while.end
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %length) #2
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %26 = load i8, ptr %back, align 1, !tbaa !6
  %inc31 = add i8 %26, 1
  store i8 %inc31, ptr %back, align 1, !tbaa !6
  br label %for.cond1

for.end:                                          ; preds = %for.cond.cleanup7
  %27 = load i8, ptr %best, align 1, !tbaa !6
  %conv32 = zext i8 %27 to i16
  %cmp33 = icmp sge i16 %conv32, 2
  %conv34 = zext i1 %cmp33 to i16
  %conv35 = trunc i16 %conv34 to i8
  call addrspace(1) void @put_bits(ptr noundef %bits, i8 noundef zeroext %conv35, i8 noundef zeroext 1) #3
  %28 = load i8, ptr %best, align 1, !tbaa !6
  %conv36 = zext i8 %28 to i16
  %cmp37 = icmp sge i16 %conv36, 2
  br i1 %cmp37, label %if.then39, label %if.else

if.then39:                                        ; preds = %for.end
  %29 = load i8, ptr %best_back, align 1, !tbaa !6
  %conv40 = zext i8 %29 to i16
  %sub41 = sub nsw i16 %conv40, 1
  %conv42 = trunc i16 %sub41 to i8
  call addrspace(1) void @put_bits(ptr noundef %bits, i8 noundef zeroext %conv42, i8 noundef zeroext 6) #3
  %30 = load i8, ptr %best, align 1, !tbaa !6
  %conv43 = zext i8 %30 to i16
  %sub44 = sub nsw i16 %conv43, 2
  %conv45 = trunc i16 %sub44 to i8
  call addrspace(1) void @put_bits(ptr noundef %bits, i8 noundef zeroext %conv45, i8 noundef zeroext 3) #3
  br label %if.end47

if.else:                                          ; preds = %for.end
  %31 = load ptr, ptr %in.addr, align 1, !tbaa !7
  %32 = load i16, ptr %at, align 1, !tbaa !2
  %arrayidx46 = getelementptr inbounds nuw i8, ptr %31, i16 %32
  %33 = load i8, ptr %arrayidx46, align 1, !tbaa !6
  call addrspace(1) void @put_bits(ptr noundef %bits, i8 noundef zeroext %33, i8 noundef zeroext 8) #3
  br label %if.end47

if.end47:                                         ; preds = %if.else, %if.then39
  %34 = load i8, ptr %best, align 1, !tbaa !6
  %conv48 = zext i8 %34 to i16
  %35 = load i16, ptr %at, align 1, !tbaa !2
  %add49 = add i16 %35, %conv48
  store i16 %add49, ptr %at, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %best_back) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %best) #2
  br label %for.cond

for.end50:                                        ; preds = %for.cond.cleanup
  %next51 = getelementptr inbounds nuw %struct.bits_t, ptr %bits, i32 0, i32 0
  %36 = load ptr, ptr %next51, align 1, !tbaa !10
  %37 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %sub.ptr.lhs.cast = ptrtoint ptr %36 to i16
  %sub.ptr.rhs.cast = ptrtoint ptr %37 to i16
  %sub.ptr.sub = sub i16 %sub.ptr.lhs.cast, %sub.ptr.rhs.cast
  %add52 = add i16 %sub.ptr.sub, 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %bits) #2
  ret i16 %add52
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @expand(ptr noundef %in) addrspace(1) #0 {
entry:
  %in.addr = alloca ptr, align 1
  %bits = alloca %struct.bits_t, align 1
  %back = alloca i8, align 1
  %length = alloca i8, align 1
  store ptr %in, ptr %in.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %bits) #2
  %next = getelementptr inbounds nuw %struct.bits_t, ptr %bits, i32 0, i32 0
  %0 = load ptr, ptr %in.addr, align 1, !tbaa !7
  store ptr %0, ptr %next, align 1, !tbaa !10
  %mask = getelementptr inbounds nuw %struct.bits_t, ptr %bits, i32 0, i32 1
  store i8 -128, ptr %mask, align 1, !tbaa !12
  br label %while.cond

while.cond:                                       ; preds = %if.end, %entry
  %1 = load i16, ptr @unpacked_size, align 1, !tbaa !2
  %cmp = icmp ult i16 %1, 320
  br i1 %cmp, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %call = call addrspace(1) i8 @get_bits(ptr noundef %bits, i8 noundef zeroext 1) #3
  %tobool = icmp ne i8 %call, 0
  br i1 %tobool, label %if.then, label %if.else

if.then:                                          ; preds = %while.body
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %back) #2
  %call1 = call addrspace(1) i8 @get_bits(ptr noundef %bits, i8 noundef zeroext 6) #3
  %conv = zext i8 %call1 to i16
  %add = add nsw i16 %conv, 1
  %conv2 = trunc i16 %add to i8
  store i8 %conv2, ptr %back, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %length) #2
  %call3 = call addrspace(1) i8 @get_bits(ptr noundef %bits, i8 noundef zeroext 3) #3
  %conv4 = zext i8 %call3 to i16
  %add5 = add nsw i16 %conv4, 2
  %conv6 = trunc i16 %add5 to i8
  store i8 %conv6, ptr %length, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.then
  %2 = load i8, ptr %length, align 1, !tbaa !6
  %tobool7 = icmp ne i8 %2, 0
  br i1 %tobool7, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %length) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %3 = load volatile ptr addrspace(1), ptr @sink, align 1, !tbaa !13
  %4 = load i16, ptr @unpacked_size, align 1, !tbaa !2
  %5 = load i8, ptr %back, align 1, !tbaa !6
  %conv8 = zext i8 %5 to i16
  %sub = sub i16 %4, %conv8
  %arrayidx = getelementptr inbounds nuw [320 x i8], ptr @unpacked, i16 0, i16 %sub
  %6 = load i8, ptr %arrayidx, align 1, !tbaa !6
  call addrspace(1) void %3(i8 noundef zeroext %6) #3
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %7 = load i8, ptr %length, align 1, !tbaa !6
  %dec = add i8 %7, -1
  store i8 %dec, ptr %length, align 1, !tbaa !6
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %back) #2
  br label %if.end

if.else:                                          ; preds = %while.body
  %8 = load volatile ptr addrspace(1), ptr @sink, align 1, !tbaa !13
  %call9 = call addrspace(1) i8 @get_bits(ptr noundef %bits, i8 noundef zeroext 8) #3
  call addrspace(1) void %8(i8 noundef zeroext %call9) #3
  br label %if.end

if.end:                                           ; preds = %if.else, %for.end
  br label %while.cond

while.end:                                        ; preds = %while.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %bits) #2
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @put_bits(ptr noundef %bits, i8 noundef zeroext %value, i8 noundef zeroext %count) addrspace(1) #0 {
entry:
  %bits.addr = alloca ptr, align 1
  %value.addr = alloca i8, align 1
  %count.addr = alloca i8, align 1
  store ptr %bits, ptr %bits.addr, align 1, !tbaa !13
  store i8 %value, ptr %value.addr, align 1, !tbaa !6
  store i8 %count, ptr %count.addr, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i8, ptr %count.addr, align 1, !tbaa !6
  %dec = add i8 %0, -1
  store i8 %dec, ptr %count.addr, align 1, !tbaa !6
  %tobool = icmp ne i8 %0, 0
  br i1 %tobool, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load i8, ptr %value.addr, align 1, !tbaa !6
  %conv = zext i8 %1 to i16
  %2 = load i8, ptr %count.addr, align 1, !tbaa !6
  %conv1 = zext i8 %2 to i16
  %shr = ashr i16 %conv, %conv1
  %and = and i16 %shr, 1
  %tobool2 = icmp ne i16 %and, 0
  br i1 %tobool2, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.body
  %3 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %next = getelementptr inbounds nuw %struct.bits_t, ptr %3, i32 0, i32 0
  %4 = load ptr, ptr %next, align 1, !tbaa !10
  %5 = load i8, ptr %4, align 1, !tbaa !6
  %conv3 = zext i8 %5 to i16
  %6 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %mask = getelementptr inbounds nuw %struct.bits_t, ptr %6, i32 0, i32 1
  %7 = load i8, ptr %mask, align 1, !tbaa !12
  %conv4 = zext i8 %7 to i16
  %or = or i16 %conv3, %conv4
  br label %cond.end

cond.false:                                       ; preds = %for.body
  %8 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %next5 = getelementptr inbounds nuw %struct.bits_t, ptr %8, i32 0, i32 0
  %9 = load ptr, ptr %next5, align 1, !tbaa !10
  %10 = load i8, ptr %9, align 1, !tbaa !6
  %conv6 = zext i8 %10 to i16
  %11 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %mask7 = getelementptr inbounds nuw %struct.bits_t, ptr %11, i32 0, i32 1
  %12 = load i8, ptr %mask7, align 1, !tbaa !12
  %conv8 = zext i8 %12 to i16
  %not = xor i16 %conv8, -1
  %and9 = and i16 %conv6, %not
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ %or, %cond.true ], [ %and9, %cond.false ]
  %conv10 = trunc i16 %cond to i8
  %13 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %next11 = getelementptr inbounds nuw %struct.bits_t, ptr %13, i32 0, i32 0
  %14 = load ptr, ptr %next11, align 1, !tbaa !10
  store i8 %conv10, ptr %14, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %cond.end
  %15 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  call addrspace(1) void @advance(ptr noundef %15) #3
  br label %for.cond

for.end:                                          ; preds = %for.cond
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @advance(ptr noundef %bits) addrspace(1) #0 {
entry:
  %bits.addr = alloca ptr, align 1
  store ptr %bits, ptr %bits.addr, align 1, !tbaa !13
  %0 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %mask = getelementptr inbounds nuw %struct.bits_t, ptr %0, i32 0, i32 1
  %1 = load i8, ptr %mask, align 1, !tbaa !12
  %conv = zext i8 %1 to i16
  %shr = ashr i16 %conv, 1
  %conv1 = trunc i16 %shr to i8
  store i8 %conv1, ptr %mask, align 1, !tbaa !12
  %tobool = icmp ne i8 %conv1, 0
  br i1 %tobool, label %if.end, label %if.then

if.then:                                          ; preds = %entry
  %2 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %mask2 = getelementptr inbounds nuw %struct.bits_t, ptr %2, i32 0, i32 1
  store i8 -128, ptr %mask2, align 1, !tbaa !12
  %3 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %next = getelementptr inbounds nuw %struct.bits_t, ptr %3, i32 0, i32 0
  %4 = load ptr, ptr %next, align 1, !tbaa !10
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %4, i32 1
  store ptr %incdec.ptr, ptr %next, align 1, !tbaa !10
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i8 @get_bits(ptr noundef %bits, i8 noundef zeroext %count) addrspace(1) #0 {
entry:
  %bits.addr = alloca ptr, align 1
  %count.addr = alloca i8, align 1
  %value = alloca i8, align 1
  store ptr %bits, ptr %bits.addr, align 1, !tbaa !13
  store i8 %count, ptr %count.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %value) #2
  store i8 0, ptr %value, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i8, ptr %count.addr, align 1, !tbaa !6
  %dec = add i8 %0, -1
  store i8 %dec, ptr %count.addr, align 1, !tbaa !6
  %tobool = icmp ne i8 %0, 0
  br i1 %tobool, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load i8, ptr %value, align 1, !tbaa !6
  %conv = zext i8 %1 to i16
  %shl = shl i16 %conv, 1
  %2 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %next = getelementptr inbounds nuw %struct.bits_t, ptr %2, i32 0, i32 0
  %3 = load ptr, ptr %next, align 1, !tbaa !10
  %4 = load i8, ptr %3, align 1, !tbaa !6
  %conv1 = zext i8 %4 to i16
  %5 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  %mask = getelementptr inbounds nuw %struct.bits_t, ptr %5, i32 0, i32 1
  %6 = load i8, ptr %mask, align 1, !tbaa !12
  %conv2 = zext i8 %6 to i16
  %and = and i16 %conv1, %conv2
  %cmp = icmp ne i16 %and, 0
  %conv3 = zext i1 %cmp to i16
  %or = or i16 %shl, %conv3
  %conv4 = trunc i16 %or to i8
  store i8 %conv4, ptr %value, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %7 = load ptr, ptr %bits.addr, align 1, !tbaa !13
  call addrspace(1) void @advance(ptr noundef %7) #3
  br label %for.cond

for.end:                                          ; preds = %for.cond
  %8 = load i8, ptr %value, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %value) #2
  ret i8 %8
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @append(i8 noundef zeroext %byte) addrspace(1) #0 {
entry:
  %byte.addr = alloca i8, align 1
  store i8 %byte, ptr %byte.addr, align 1, !tbaa !6
  %0 = load i8, ptr %byte.addr, align 1, !tbaa !6
  %1 = load i16, ptr @unpacked_size, align 1, !tbaa !2
  %inc = add i16 %1, 1
  store i16 %inc, ptr @unpacked_size, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds nuw [320 x i8], ptr @unpacked, i16 0, i16 %1
  store i8 %0, ptr %arrayidx, align 1, !tbaa !6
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
!8 = !{!"p1 omnipotent char", !9, i64 0}
!9 = !{!"any pointer", !4, i64 0}
!10 = !{!11, !8, i64 0}
!11 = !{!"", !8, i64 0, !4, i64 2}
!12 = !{!11, !4, i64 2}
!13 = !{!9, !9, i64 0}
