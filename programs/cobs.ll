; ModuleID = 'cobs.c'
source_filename = "cobs.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.decoder_t = type { i8, i8, i8, i8, [96 x i8] }
%struct.ring_t = type { i8, i8, [32 x i8] }

@seed = internal global i16 -4988, align 1
@random_state = internal global i16 0, align 1
@payload = internal global [96 x i8] zeroinitializer, align 1
@decoder = internal global %struct.decoder_t zeroinitializer, align 1
@checksum = internal global i16 0, align 1
@frame = internal global [98 x i8] zeroinitializer, align 1
@line = internal global %struct.ring_t zeroinitializer, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %i = alloca i16, align 1
  %byte = alloca i8, align 1
  %n = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %length = alloca i8, align 1
  %i35 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 96
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %byte) #2
  %call = call addrspace(1) i8 @random_byte() #3
  store i8 %call, ptr %byte, align 1, !tbaa !6
  %2 = load i8, ptr %byte, align 1, !tbaa !6
  %conv = zext i8 %2 to i16
  %cmp1 = icmp slt i16 %conv, 40
  br i1 %cmp1, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.body
  br label %cond.end

cond.false:                                       ; preds = %for.body
  %3 = load i8, ptr %byte, align 1, !tbaa !6
  %conv3 = zext i8 %3 to i16
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ 0, %cond.true ], [ %conv3, %cond.false ]
  %conv4 = trunc i16 %cond to i8
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [96 x i8], ptr @payload, i16 0, i16 %4
  store i8 %conv4, ptr %arrayidx, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %byte) #2
  br label %for.inc

for.inc:                                          ; preds = %cond.end
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %5, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #2
  store i16 0, ptr %n, align 1, !tbaa !2
  br label %for.cond5

for.cond5:                                        ; preds = %for.inc30, %for.end
  %6 = load i16, ptr %n, align 1, !tbaa !2
  %cmp6 = icmp slt i16 %6, 40
  br i1 %cmp6, label %for.body9, label %for.cond.cleanup8

for.cond.cleanup8:                                ; preds = %for.cond5
  store i32 5, ptr %cleanup.dest.slot, align 1
  br label %cleanup32

for.body9:                                        ; preds = %for.cond5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %length) #2
  %call10 = call addrspace(1) i8 @random_byte() #3
  %conv11 = zext i8 %call10 to i16
  %and = and i16 %conv11, 31
  %sub = sub nsw i16 96, %and
  %conv12 = trunc i16 %sub to i8
  store i8 %conv12, ptr %length, align 1, !tbaa !6
  %call13 = call addrspace(1) i8 @random_byte() #3
  %conv14 = zext i8 %call13 to i16
  %and15 = and i16 %conv14, 19
  %conv16 = trunc i16 %and15 to i8
  %7 = load i16, ptr %n, align 1, !tbaa !2
  %arrayidx17 = getelementptr inbounds [96 x i8], ptr @payload, i16 0, i16 %7
  store i8 %conv16, ptr %arrayidx17, align 1, !tbaa !6
  %8 = load i8, ptr %length, align 1, !tbaa !6
  %conv18 = zext i8 %8 to i16
  %call19 = call addrspace(1) i1 @transfer(ptr noundef @payload, i16 noundef %conv18) #3
  br i1 %call19, label %lor.lhs.false, label %if.then

lor.lhs.false:                                    ; preds = %for.body9
  %9 = load i8, ptr @decoder, align 1, !tbaa !7
  %conv20 = zext i8 %9 to i16
  %10 = load i8, ptr %length, align 1, !tbaa !6
  %conv21 = zext i8 %10 to i16
  %cmp22 = icmp ne i16 %conv20, %conv21
  br i1 %cmp22, label %if.then, label %if.end

if.then:                                          ; preds = %lor.lhs.false, %for.body9
  store i16 2, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %lor.lhs.false
  %11 = load i8, ptr getelementptr inbounds nuw (%struct.decoder_t, ptr @decoder, i32 0, i32 3), align 1, !tbaa !9
  %conv24 = zext i8 %11 to i16
  call addrspace(1) void @fold(i16 noundef %conv24) #3
  %12 = load i8, ptr %length, align 1, !tbaa !6
  %conv25 = zext i8 %12 to i16
  %sub26 = sub nsw i16 %conv25, 1
  %13 = load i16, ptr %n, align 1, !tbaa !2
  %sub27 = sub nsw i16 %sub26, %13
  %arrayidx28 = getelementptr inbounds [96 x i8], ptr getelementptr inbounds nuw (%struct.decoder_t, ptr @decoder, i32 0, i32 4), i16 0, i16 %sub27
  %14 = load i8, ptr %arrayidx28, align 1, !tbaa !6
  %conv29 = zext i8 %14 to i16
  call addrspace(1) void @fold(i16 noundef %conv29) #3
  store i32 0, ptr %cleanup.dest.slot, align 1
  br label %cleanup

cleanup:                                          ; preds = %if.end, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %length) #2
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest, label %cleanup32 [
    i32 0, label %cleanup.cont
  ]

cleanup.cont:                                     ; preds = %cleanup
  br label %for.inc30

for.inc30:                                        ; preds = %cleanup.cont
  %15 = load i16, ptr %n, align 1, !tbaa !2
  %inc31 = add nsw i16 %15, 1
  store i16 %inc31, ptr %n, align 1, !tbaa !2
  br label %for.cond5

cleanup32:                                        ; preds = %cleanup, %for.cond.cleanup8
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #2
  %cleanup.dest33 = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest33, label %unreachable [
    i32 5, label %for.end34
    i32 1, label %return
  ]

for.end34:                                        ; preds = %cleanup32
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i35) #2
  store i16 0, ptr %i35, align 1, !tbaa !2
  br label %for.cond36

for.cond36:                                       ; preds = %for.inc44, %for.end34
  %16 = load i16, ptr %i35, align 1, !tbaa !2
  %17 = load i8, ptr @decoder, align 1, !tbaa !7
  %conv37 = zext i8 %17 to i16
  %cmp38 = icmp slt i16 %16, %conv37
  br i1 %cmp38, label %for.body41, label %for.cond.cleanup40

for.cond.cleanup40:                               ; preds = %for.cond36
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i35) #2
  br label %for.end47

for.body41:                                       ; preds = %for.cond36
  %18 = load i16, ptr %i35, align 1, !tbaa !2
  %arrayidx42 = getelementptr inbounds [96 x i8], ptr getelementptr inbounds nuw (%struct.decoder_t, ptr @decoder, i32 0, i32 4), i16 0, i16 %18
  %19 = load i8, ptr %arrayidx42, align 1, !tbaa !6
  %conv43 = zext i8 %19 to i16
  call addrspace(1) void @fold(i16 noundef %conv43) #3
  br label %for.inc44

for.inc44:                                        ; preds = %for.body41
  %20 = load i16, ptr %i35, align 1, !tbaa !2
  %inc45 = add nsw i16 %20, 1
  store i16 %inc45, ptr %i35, align 1, !tbaa !2
  br label %for.cond36

for.end47:                                        ; preds = %for.cond.cleanup40
  %21 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp48 = icmp eq i16 %21, 4478
  %22 = zext i1 %cmp48 to i64
  %cond50 = select i1 %cmp48, i16 0, i16 1
  store i16 %cond50, ptr %retval, align 1
  br label %return

return:                                           ; preds = %for.end47, %cleanup32
  %23 = load i16, ptr %retval, align 1
  ret i16 %23

unreachable:                                      ; preds = %cleanup32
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
define internal i1 @transfer(ptr noundef %data, i16 noundef %length) addrspace(1) #0 {
entry:
  %data.addr = alloca ptr, align 1
  %length.addr = alloca i16, align 1
  %size = alloca i16, align 1
  %sent = alloca i16, align 1
  %complete = alloca i8, align 1
  %byte = alloca i16, align 1
  store ptr %data, ptr %data.addr, align 1, !tbaa !10
  store i16 %length, ptr %length.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %size) #2
  %0 = load ptr, ptr %data.addr, align 1, !tbaa !10
  %1 = load i16, ptr %length.addr, align 1, !tbaa !2
  %call = call addrspace(1) i16 @cobs_encode(ptr noundef %0, i16 noundef %1, ptr noundef @frame) #3
  store i16 %call, ptr %size, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %sent) #2
  store i16 0, ptr %sent, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %complete) #2
  store i8 0, ptr %complete, align 1, !tbaa !13
  store i8 0, ptr getelementptr inbounds nuw (%struct.decoder_t, ptr @decoder, i32 0, i32 3), align 1, !tbaa !9
  store i8 0, ptr getelementptr inbounds nuw (%struct.decoder_t, ptr @decoder, i32 0, i32 2), align 1, !tbaa !15
  store i8 0, ptr getelementptr inbounds nuw (%struct.decoder_t, ptr @decoder, i32 0, i32 1), align 1, !tbaa !16
  store i8 0, ptr @decoder, align 1, !tbaa !7
  br label %while.cond

while.cond:                                       ; preds = %for.end, %entry
  %2 = load i16, ptr %sent, align 1, !tbaa !2
  %3 = load i16, ptr %size, align 1, !tbaa !2
  %cmp = icmp ult i16 %2, %3
  br i1 %cmp, label %while.body, label %while.end8

while.body:                                       ; preds = %while.cond
  br label %while.cond1

while.cond1:                                      ; preds = %while.body4, %while.body
  %4 = load i16, ptr %sent, align 1, !tbaa !2
  %5 = load i16, ptr %size, align 1, !tbaa !2
  %cmp2 = icmp ult i16 %4, %5
  br i1 %cmp2, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %while.cond1
  %6 = load i16, ptr %sent, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds nuw [98 x i8], ptr @frame, i16 0, i16 %6
  %7 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %call3 = call addrspace(1) i1 @ring_put(ptr noundef @line, i8 noundef zeroext %7) #3
  br label %land.end

land.end:                                         ; preds = %land.rhs, %while.cond1
  %8 = phi i1 [ false, %while.cond1 ], [ %call3, %land.rhs ]
  br i1 %8, label %while.body4, label %while.end

while.body4:                                      ; preds = %land.end
  %9 = load i16, ptr %sent, align 1, !tbaa !2
  %inc = add i16 %9, 1
  store i16 %inc, ptr %sent, align 1, !tbaa !2
  br label %while.cond1

while.end:                                        ; preds = %land.end
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %byte) #2
  br label %for.cond

for.cond:                                         ; preds = %for.body, %while.end
  %call5 = call addrspace(1) i16 @ring_get(ptr noundef @line) #3
  store i16 %call5, ptr %byte, align 1, !tbaa !2
  %cmp6 = icmp sge i16 %call5, 0
  br i1 %cmp6, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %byte) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %10 = load i16, ptr %byte, align 1, !tbaa !2
  %conv = trunc i16 %10 to i8
  %call7 = call addrspace(1) i1 @cobs_decode(ptr noundef @decoder, i8 noundef zeroext %conv) #3
  %storedv = zext i1 %call7 to i8
  store i8 %storedv, ptr %complete, align 1, !tbaa !13
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  br label %while.cond

while.end8:                                       ; preds = %while.cond
  %11 = load i8, ptr %complete, align 1, !tbaa !13, !range !17, !noundef !18
  %loadedv = trunc i8 %11 to i1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %complete) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %sent) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %size) #2
  ret i1 %loadedv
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
define internal i16 @cobs_encode(ptr noundef %in, i16 noundef %length, ptr noundef %out) addrspace(1) #0 {
entry:
  %in.addr = alloca ptr, align 1
  %length.addr = alloca i16, align 1
  %out.addr = alloca ptr, align 1
  %code_at = alloca i16, align 1
  %written = alloca i16, align 1
  %code = alloca i8, align 1
  %i = alloca i16, align 1
  store ptr %in, ptr %in.addr, align 1, !tbaa !10
  store i16 %length, ptr %length.addr, align 1, !tbaa !2
  store ptr %out, ptr %out.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %code_at) #2
  store i16 0, ptr %code_at, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %written) #2
  store i16 1, ptr %written, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %code) #2
  store i8 1, ptr %code, align 1, !tbaa !6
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
  %2 = load ptr, ptr %in.addr, align 1, !tbaa !10
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds nuw i8, ptr %2, i16 %3
  %4 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv = zext i8 %4 to i16
  %cmp1 = icmp ne i16 %conv, 0
  br i1 %cmp1, label %if.then, label %if.end

if.then:                                          ; preds = %for.body
  %5 = load ptr, ptr %in.addr, align 1, !tbaa !10
  %6 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx3 = getelementptr inbounds nuw i8, ptr %5, i16 %6
  %7 = load i8, ptr %arrayidx3, align 1, !tbaa !6
  %8 = load ptr, ptr %out.addr, align 1, !tbaa !10
  %9 = load i16, ptr %written, align 1, !tbaa !2
  %inc = add i16 %9, 1
  store i16 %inc, ptr %written, align 1, !tbaa !2
  %arrayidx4 = getelementptr inbounds nuw i8, ptr %8, i16 %9
  store i8 %7, ptr %arrayidx4, align 1, !tbaa !6
  %10 = load i8, ptr %code, align 1, !tbaa !6
  %inc5 = add i8 %10, 1
  store i8 %inc5, ptr %code, align 1, !tbaa !6
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body
  %11 = load ptr, ptr %in.addr, align 1, !tbaa !10
  %12 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx6 = getelementptr inbounds nuw i8, ptr %11, i16 %12
  %13 = load i8, ptr %arrayidx6, align 1, !tbaa !6
  %conv7 = zext i8 %13 to i16
  %cmp8 = icmp eq i16 %conv7, 0
  br i1 %cmp8, label %if.then13, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %if.end
  %14 = load i8, ptr %code, align 1, !tbaa !6
  %conv10 = zext i8 %14 to i16
  %cmp11 = icmp eq i16 %conv10, 255
  br i1 %cmp11, label %if.then13, label %if.end16

if.then13:                                        ; preds = %lor.lhs.false, %if.end
  %15 = load i8, ptr %code, align 1, !tbaa !6
  %16 = load ptr, ptr %out.addr, align 1, !tbaa !10
  %17 = load i16, ptr %code_at, align 1, !tbaa !2
  %arrayidx14 = getelementptr inbounds nuw i8, ptr %16, i16 %17
  store i8 %15, ptr %arrayidx14, align 1, !tbaa !6
  %18 = load i16, ptr %written, align 1, !tbaa !2
  %inc15 = add i16 %18, 1
  store i16 %inc15, ptr %written, align 1, !tbaa !2
  store i16 %18, ptr %code_at, align 1, !tbaa !2
  store i8 1, ptr %code, align 1, !tbaa !6
  br label %if.end16

if.end16:                                         ; preds = %if.then13, %lor.lhs.false
  br label %for.inc

for.inc:                                          ; preds = %if.end16
  %19 = load i16, ptr %i, align 1, !tbaa !2
  %inc17 = add i16 %19, 1
  store i16 %inc17, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %20 = load i8, ptr %code, align 1, !tbaa !6
  %21 = load ptr, ptr %out.addr, align 1, !tbaa !10
  %22 = load i16, ptr %code_at, align 1, !tbaa !2
  %arrayidx18 = getelementptr inbounds nuw i8, ptr %21, i16 %22
  store i8 %20, ptr %arrayidx18, align 1, !tbaa !6
  %23 = load ptr, ptr %out.addr, align 1, !tbaa !10
  %24 = load i16, ptr %written, align 1, !tbaa !2
  %inc19 = add i16 %24, 1
  store i16 %inc19, ptr %written, align 1, !tbaa !2
  %arrayidx20 = getelementptr inbounds nuw i8, ptr %23, i16 %24
  store i8 0, ptr %arrayidx20, align 1, !tbaa !6
  %25 = load i16, ptr %written, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %code) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %written) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %code_at) #2
  ret i16 %25
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i1 @ring_put(ptr noundef %ring, i8 noundef zeroext %byte) addrspace(1) #0 {
entry:
  %retval = alloca i1, align 1
  %ring.addr = alloca ptr, align 1
  %byte.addr = alloca i8, align 1
  %next = alloca i8, align 1
  %cleanup.dest.slot = alloca i32, align 1
  store ptr %ring, ptr %ring.addr, align 1, !tbaa !19
  store i8 %byte, ptr %byte.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %next) #2
  %0 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %head = getelementptr inbounds nuw %struct.ring_t, ptr %0, i32 0, i32 0
  %1 = load volatile i8, ptr %head, align 1, !tbaa !20
  %conv = zext i8 %1 to i16
  %add = add nsw i16 %conv, 1
  %rem = srem i16 %add, 32
  %conv1 = trunc i16 %rem to i8
  store i8 %conv1, ptr %next, align 1, !tbaa !6
  %2 = load i8, ptr %next, align 1, !tbaa !6
  %conv2 = zext i8 %2 to i16
  %3 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %tail = getelementptr inbounds nuw %struct.ring_t, ptr %3, i32 0, i32 1
  %4 = load volatile i8, ptr %tail, align 1, !tbaa !22
  %conv3 = zext i8 %4 to i16
  %cmp = icmp eq i16 %conv2, %conv3
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  store i1 false, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %entry
  %5 = load i8, ptr %byte.addr, align 1, !tbaa !6
  %6 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %data = getelementptr inbounds nuw %struct.ring_t, ptr %6, i32 0, i32 2
  %7 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %head5 = getelementptr inbounds nuw %struct.ring_t, ptr %7, i32 0, i32 0
  %8 = load volatile i8, ptr %head5, align 1, !tbaa !20
  %idxprom = zext i8 %8 to i16
  %arrayidx = getelementptr inbounds nuw [32 x i8], ptr %data, i16 0, i16 %idxprom
  store i8 %5, ptr %arrayidx, align 1, !tbaa !6
  %9 = load i8, ptr %next, align 1, !tbaa !6
  %10 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %head6 = getelementptr inbounds nuw %struct.ring_t, ptr %10, i32 0, i32 0
  store volatile i8 %9, ptr %head6, align 1, !tbaa !20
  store i1 true, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

cleanup:                                          ; preds = %if.end, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %next) #2
  %11 = load i1, ptr %retval, align 1
  ret i1 %11
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @ring_get(ptr noundef %ring) addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %ring.addr = alloca ptr, align 1
  %byte = alloca i8, align 1
  store ptr %ring, ptr %ring.addr, align 1, !tbaa !19
  %0 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %head = getelementptr inbounds nuw %struct.ring_t, ptr %0, i32 0, i32 0
  %1 = load volatile i8, ptr %head, align 1, !tbaa !20
  %conv = zext i8 %1 to i16
  %2 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %tail = getelementptr inbounds nuw %struct.ring_t, ptr %2, i32 0, i32 1
  %3 = load volatile i8, ptr %tail, align 1, !tbaa !22
  %conv1 = zext i8 %3 to i16
  %cmp = icmp eq i16 %conv, %conv1
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  store i16 -1, ptr %retval, align 1
  br label %return

if.end:                                           ; preds = %entry
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %byte) #2
  %4 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %data = getelementptr inbounds nuw %struct.ring_t, ptr %4, i32 0, i32 2
  %5 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %tail3 = getelementptr inbounds nuw %struct.ring_t, ptr %5, i32 0, i32 1
  %6 = load volatile i8, ptr %tail3, align 1, !tbaa !22
  %idxprom = zext i8 %6 to i16
  %arrayidx = getelementptr inbounds nuw [32 x i8], ptr %data, i16 0, i16 %idxprom
  %7 = load i8, ptr %arrayidx, align 1, !tbaa !6
  store i8 %7, ptr %byte, align 1, !tbaa !6
  %8 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %tail4 = getelementptr inbounds nuw %struct.ring_t, ptr %8, i32 0, i32 1
  %9 = load volatile i8, ptr %tail4, align 1, !tbaa !22
  %conv5 = zext i8 %9 to i16
  %add = add nsw i16 %conv5, 1
  %rem = srem i16 %add, 32
  %conv6 = trunc i16 %rem to i8
  %10 = load ptr, ptr %ring.addr, align 1, !tbaa !19
  %tail7 = getelementptr inbounds nuw %struct.ring_t, ptr %10, i32 0, i32 1
  store volatile i8 %conv6, ptr %tail7, align 1, !tbaa !22
  %11 = load i8, ptr %byte, align 1, !tbaa !6
  %conv8 = zext i8 %11 to i16
  store i16 %conv8, ptr %retval, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %byte) #2
  br label %return

return:                                           ; preds = %if.end, %if.then
  %12 = load i16, ptr %retval, align 1
  ret i16 %12
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i1 @cobs_decode(ptr noundef %d, i8 noundef zeroext %byte) addrspace(1) #0 {
entry:
  %retval = alloca i1, align 1
  %d.addr = alloca ptr, align 1
  %byte.addr = alloca i8, align 1
  store ptr %d, ptr %d.addr, align 1, !tbaa !19
  store i8 %byte, ptr %byte.addr, align 1, !tbaa !6
  %0 = load i8, ptr %byte.addr, align 1, !tbaa !6
  %conv = zext i8 %0 to i16
  %cmp = icmp eq i16 %conv, 0
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %1 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %remaining = getelementptr inbounds nuw %struct.decoder_t, ptr %1, i32 0, i32 1
  %2 = load i8, ptr %remaining, align 1, !tbaa !16
  %conv2 = zext i8 %2 to i16
  %cmp3 = icmp eq i16 %conv2, 0
  store i1 %cmp3, ptr %retval, align 1
  br label %return

if.end:                                           ; preds = %entry
  %3 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %remaining5 = getelementptr inbounds nuw %struct.decoder_t, ptr %3, i32 0, i32 1
  %4 = load i8, ptr %remaining5, align 1, !tbaa !16
  %conv6 = zext i8 %4 to i16
  %cmp7 = icmp sgt i16 %conv6, 0
  br i1 %cmp7, label %if.then9, label %if.else

if.then9:                                         ; preds = %if.end
  %5 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %6 = load i8, ptr %byte.addr, align 1, !tbaa !6
  call addrspace(1) void @append(ptr noundef %5, i8 noundef zeroext %6) #3
  %7 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %remaining10 = getelementptr inbounds nuw %struct.decoder_t, ptr %7, i32 0, i32 1
  %8 = load i8, ptr %remaining10, align 1, !tbaa !16
  %dec = add i8 %8, -1
  store i8 %dec, ptr %remaining10, align 1, !tbaa !16
  br label %if.end24

if.else:                                          ; preds = %if.end
  %9 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %code = getelementptr inbounds nuw %struct.decoder_t, ptr %9, i32 0, i32 2
  %10 = load i8, ptr %code, align 1, !tbaa !15
  %conv11 = zext i8 %10 to i16
  %cmp12 = icmp ne i16 %conv11, 0
  br i1 %cmp12, label %land.lhs.true, label %if.end19

land.lhs.true:                                    ; preds = %if.else
  %11 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %code14 = getelementptr inbounds nuw %struct.decoder_t, ptr %11, i32 0, i32 2
  %12 = load i8, ptr %code14, align 1, !tbaa !15
  %conv15 = zext i8 %12 to i16
  %cmp16 = icmp ne i16 %conv15, 255
  br i1 %cmp16, label %if.then18, label %if.end19

if.then18:                                        ; preds = %land.lhs.true
  %13 = load ptr, ptr %d.addr, align 1, !tbaa !19
  call addrspace(1) void @append(ptr noundef %13, i8 noundef zeroext 0) #3
  br label %if.end19

if.end19:                                         ; preds = %if.then18, %land.lhs.true, %if.else
  %14 = load i8, ptr %byte.addr, align 1, !tbaa !6
  %15 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %code20 = getelementptr inbounds nuw %struct.decoder_t, ptr %15, i32 0, i32 2
  store i8 %14, ptr %code20, align 1, !tbaa !15
  %16 = load i8, ptr %byte.addr, align 1, !tbaa !6
  %conv21 = zext i8 %16 to i16
  %sub = sub nsw i16 %conv21, 1
  %conv22 = trunc i16 %sub to i8
  %17 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %remaining23 = getelementptr inbounds nuw %struct.decoder_t, ptr %17, i32 0, i32 1
  store i8 %conv22, ptr %remaining23, align 1, !tbaa !16
  br label %if.end24

if.end24:                                         ; preds = %if.end19, %if.then9
  store i1 false, ptr %retval, align 1
  br label %return

return:                                           ; preds = %if.end24, %if.then
  %18 = load i1, ptr %retval, align 1
  ret i1 %18
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @append(ptr noundef %d, i8 noundef zeroext %byte) addrspace(1) #0 {
entry:
  %d.addr = alloca ptr, align 1
  %byte.addr = alloca i8, align 1
  store ptr %d, ptr %d.addr, align 1, !tbaa !19
  store i8 %byte, ptr %byte.addr, align 1, !tbaa !6
  %0 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %length = getelementptr inbounds nuw %struct.decoder_t, ptr %0, i32 0, i32 0
  %1 = load i8, ptr %length, align 1, !tbaa !7
  %conv = zext i8 %1 to i16
  %cmp = icmp slt i16 %conv, 96
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %2 = load i8, ptr %byte.addr, align 1, !tbaa !6
  %3 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %packet = getelementptr inbounds nuw %struct.decoder_t, ptr %3, i32 0, i32 4
  %4 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %length2 = getelementptr inbounds nuw %struct.decoder_t, ptr %4, i32 0, i32 0
  %5 = load i8, ptr %length2, align 1, !tbaa !7
  %inc = add i8 %5, 1
  store i8 %inc, ptr %length2, align 1, !tbaa !7
  %idxprom = zext i8 %5 to i16
  %arrayidx = getelementptr inbounds nuw [96 x i8], ptr %packet, i16 0, i16 %idxprom
  store i8 %2, ptr %arrayidx, align 1, !tbaa !6
  %6 = load i8, ptr %byte.addr, align 1, !tbaa !6
  %conv3 = zext i8 %6 to i16
  %7 = load ptr, ptr %d.addr, align 1, !tbaa !19
  %sum = getelementptr inbounds nuw %struct.decoder_t, ptr %7, i32 0, i32 3
  %8 = load i8, ptr %sum, align 1, !tbaa !9
  %conv4 = zext i8 %8 to i16
  %add = add nsw i16 %conv4, %conv3
  %conv5 = trunc i16 %add to i8
  store i8 %conv5, ptr %sum, align 1, !tbaa !9
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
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
!7 = !{!8, !4, i64 0}
!8 = !{!"", !4, i64 0, !4, i64 1, !4, i64 2, !4, i64 3, !4, i64 4}
!9 = !{!8, !4, i64 3}
!10 = !{!11, !11, i64 0}
!11 = !{!"p1 omnipotent char", !12, i64 0}
!12 = !{!"any pointer", !4, i64 0}
!13 = !{!14, !14, i64 0}
!14 = !{!"_Bool", !4, i64 0}
!15 = !{!8, !4, i64 2}
!16 = !{!8, !4, i64 1}
!17 = !{i8 0, i8 2}
!18 = !{}
!19 = !{!12, !12, i64 0}
!20 = !{!21, !4, i64 0}
!21 = !{!"", !4, i64 0, !4, i64 1, !4, i64 2}
!22 = !{!21, !4, i64 1}
