; ModuleID = 'chacha20.c'
source_filename = "chacha20.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 15706, align 1
@random_state = internal global i16 0, align 1
@key = internal global [32 x i8] zeroinitializer, align 1
@packet = internal global [192 x i8] zeroinitializer, align 1
@nonce = internal global [12 x i8] zeroinitializer, align 1
@checksum = internal global i16 0, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %i = alloca i16, align 1
  %i1 = alloca i16, align 1
  %pass = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i15 = alloca i16, align 1
  %i29 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #3
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 32
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #3
  br label %for.end

for.body:                                         ; preds = %for.cond
  %call = call addrspace(1) i8 @random_byte() #4
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [32 x i8], ptr @key, i16 0, i16 %2
  store i8 %call, ptr %arrayidx, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %3, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i1) #3
  store i16 0, ptr %i1, align 1, !tbaa !2
  br label %for.cond2

for.cond2:                                        ; preds = %for.inc8, %for.end
  %4 = load i16, ptr %i1, align 1, !tbaa !2
  %cmp3 = icmp slt i16 %4, 192
  br i1 %cmp3, label %for.body5, label %for.cond.cleanup4

for.cond.cleanup4:                                ; preds = %for.cond2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i1) #3
  br label %for.end10

for.body5:                                        ; preds = %for.cond2
  %call6 = call addrspace(1) i8 @random_byte() #4
  %5 = load i16, ptr %i1, align 1, !tbaa !2
  %arrayidx7 = getelementptr inbounds [192 x i8], ptr @packet, i16 0, i16 %5
  store i8 %call6, ptr %arrayidx7, align 1, !tbaa !6
  br label %for.inc8

for.inc8:                                         ; preds = %for.body5
  %6 = load i16, ptr %i1, align 1, !tbaa !2
  %inc9 = add nsw i16 %6, 1
  store i16 %inc9, ptr %i1, align 1, !tbaa !2
  br label %for.cond2

for.end10:                                        ; preds = %for.cond.cleanup4
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %pass) #3
  store i16 0, ptr %pass, align 1, !tbaa !2
  br label %for.cond11

for.cond11:                                       ; preds = %for.inc26, %for.end10
  %7 = load i16, ptr %pass, align 1, !tbaa !2
  %cmp12 = icmp slt i16 %7, 5
  br i1 %cmp12, label %for.body14, label %for.cond.cleanup13

for.cond.cleanup13:                               ; preds = %for.cond11
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pass) #3
  br label %for.end28

for.body14:                                       ; preds = %for.cond11
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i15) #3
  store i16 0, ptr %i15, align 1, !tbaa !2
  br label %for.cond16

for.cond16:                                       ; preds = %for.inc22, %for.body14
  %8 = load i16, ptr %i15, align 1, !tbaa !2
  %cmp17 = icmp slt i16 %8, 12
  br i1 %cmp17, label %for.body19, label %for.cond.cleanup18

for.cond.cleanup18:                               ; preds = %for.cond16
  store i32 11, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i15) #3
  br label %for.end24

for.body19:                                       ; preds = %for.cond16
  %call20 = call addrspace(1) i8 @random_byte() #4
  %9 = load i16, ptr %i15, align 1, !tbaa !2
  %arrayidx21 = getelementptr inbounds [12 x i8], ptr @nonce, i16 0, i16 %9
  store i8 %call20, ptr %arrayidx21, align 1, !tbaa !6
  br label %for.inc22

for.inc22:                                        ; preds = %for.body19
  %10 = load i16, ptr %i15, align 1, !tbaa !2
  %inc23 = add nsw i16 %10, 1
  store i16 %inc23, ptr %i15, align 1, !tbaa !2
  br label %for.cond16

for.end24:                                        ; preds = %for.cond.cleanup18
  %call25 = call addrspace(1) i8 @random_byte() #4
  %conv = zext i8 %call25 to i16
  %and = and i16 %conv, 15
  %sub = sub nsw i16 192, %and
  call addrspace(1) void @chacha_encrypt(ptr noundef @packet, i16 noundef %sub, i32 noundef 1) #4
  br label %for.inc26

for.inc26:                                        ; preds = %for.end24
  %11 = load i16, ptr %pass, align 1, !tbaa !2
  %inc27 = add nsw i16 %11, 1
  store i16 %inc27, ptr %pass, align 1, !tbaa !2
  br label %for.cond11

for.end28:                                        ; preds = %for.cond.cleanup13
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i29) #3
  store i16 0, ptr %i29, align 1, !tbaa !2
  br label %for.cond30

for.cond30:                                       ; preds = %for.inc37, %for.end28
  %12 = load i16, ptr %i29, align 1, !tbaa !2
  %cmp31 = icmp slt i16 %12, 192
  br i1 %cmp31, label %for.body34, label %for.cond.cleanup33

for.cond.cleanup33:                               ; preds = %for.cond30
  store i32 14, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i29) #3
  br label %for.end39

for.body34:                                       ; preds = %for.cond30
  %13 = load i16, ptr %i29, align 1, !tbaa !2
  %arrayidx35 = getelementptr inbounds [192 x i8], ptr @packet, i16 0, i16 %13
  %14 = load i8, ptr %arrayidx35, align 1, !tbaa !6
  %conv36 = zext i8 %14 to i16
  call addrspace(1) void @fold(i16 noundef %conv36) #4
  br label %for.inc37

for.inc37:                                        ; preds = %for.body34
  %15 = load i16, ptr %i29, align 1, !tbaa !2
  %inc38 = add nsw i16 %15, 1
  store i16 %inc38, ptr %i29, align 1, !tbaa !2
  br label %for.cond30

for.end39:                                        ; preds = %for.cond.cleanup33
  %16 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp40 = icmp eq i16 %16, -9577
  %17 = zext i1 %cmp40 to i64
  %cond = select i1 %cmp40, i16 0, i16 1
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
define internal void @chacha_encrypt(ptr noundef %data, i16 noundef %length, i32 noundef %counter) addrspace(1) #0 {
entry:
  %data.addr = alloca ptr, align 1
  %length.addr = alloca i16, align 1
  %counter.addr = alloca i32, align 1
  %state = alloca [16 x i32], align 1
  %stream = alloca [64 x i8], align 1
  %i = alloca i16, align 1
  %i2 = alloca i16, align 1
  %chunk = alloca i16, align 1
  %i20 = alloca i16, align 1
  store ptr %data, ptr %data.addr, align 1, !tbaa !7
  store i16 %length, ptr %length.addr, align 1, !tbaa !2
  store i32 %counter, ptr %counter.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %state) #3
  call addrspace(1) void @llvm.memset.p0.i16(ptr align 1 %state, i8 0, i16 64, i1 false)
  %0 = getelementptr inbounds <{ i32, i32, i32, i32, [12 x i32] }>, ptr %state, i32 0, i32 0
  store i32 1634760805, ptr %0, align 1
  %1 = getelementptr inbounds <{ i32, i32, i32, i32, [12 x i32] }>, ptr %state, i32 0, i32 1
  store i32 857760878, ptr %1, align 1
  %2 = getelementptr inbounds <{ i32, i32, i32, i32, [12 x i32] }>, ptr %state, i32 0, i32 2
  store i32 2036477234, ptr %2, align 1
  %3 = getelementptr inbounds <{ i32, i32, i32, i32, [12 x i32] }>, ptr %state, i32 0, i32 3
  store i32 1797285236, ptr %3, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %stream) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #3
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %4, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #3
  br label %for.end

for.body:                                         ; preds = %for.cond
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %mul = mul nsw i16 4, %5
  %add.ptr = getelementptr inbounds i8, ptr @key, i16 %mul
  %call = call addrspace(1) i32 @load_le32(ptr noundef %add.ptr) #4
  %6 = load i16, ptr %i, align 1, !tbaa !2
  %add = add nsw i16 4, %6
  %arrayidx = getelementptr inbounds [16 x i32], ptr %state, i16 0, i16 %add
  store i32 %call, ptr %arrayidx, align 1, !tbaa !10
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %7 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %7, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %8 = load i32, ptr %counter.addr, align 1, !tbaa !10
  %arrayidx1 = getelementptr inbounds [16 x i32], ptr %state, i16 0, i16 12
  store i32 %8, ptr %arrayidx1, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i2) #3
  store i16 0, ptr %i2, align 1, !tbaa !2
  br label %for.cond3

for.cond3:                                        ; preds = %for.inc12, %for.end
  %9 = load i16, ptr %i2, align 1, !tbaa !2
  %cmp4 = icmp slt i16 %9, 3
  br i1 %cmp4, label %for.body6, label %for.cond.cleanup5

for.cond.cleanup5:                                ; preds = %for.cond3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i2) #3
  br label %for.end14

for.body6:                                        ; preds = %for.cond3
  %10 = load i16, ptr %i2, align 1, !tbaa !2
  %mul7 = mul nsw i16 4, %10
  %add.ptr8 = getelementptr inbounds i8, ptr @nonce, i16 %mul7
  %call9 = call addrspace(1) i32 @load_le32(ptr noundef %add.ptr8) #4
  %11 = load i16, ptr %i2, align 1, !tbaa !2
  %add10 = add nsw i16 13, %11
  %arrayidx11 = getelementptr inbounds [16 x i32], ptr %state, i16 0, i16 %add10
  store i32 %call9, ptr %arrayidx11, align 1, !tbaa !10
  br label %for.inc12

for.inc12:                                        ; preds = %for.body6
  %12 = load i16, ptr %i2, align 1, !tbaa !2
  %inc13 = add nsw i16 %12, 1
  store i16 %inc13, ptr %i2, align 1, !tbaa !2
  br label %for.cond3

for.end14:                                        ; preds = %for.cond.cleanup5
  br label %while.cond

while.cond:                                       ; preds = %for.end30, %for.end14
  %13 = load i16, ptr %length.addr, align 1, !tbaa !2
  %cmp15 = icmp ugt i16 %13, 0
  br i1 %cmp15, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %chunk) #3
  %14 = load i16, ptr %length.addr, align 1, !tbaa !2
  %cmp16 = icmp ult i16 %14, 64
  br i1 %cmp16, label %cond.true, label %cond.false

cond.true:                                        ; preds = %while.body
  %15 = load i16, ptr %length.addr, align 1, !tbaa !2
  br label %cond.end

cond.false:                                       ; preds = %while.body
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ %15, %cond.true ], [ 64, %cond.false ]
  store i16 %cond, ptr %chunk, align 1, !tbaa !2
  %arraydecay = getelementptr inbounds [16 x i32], ptr %state, i16 0, i16 0
  %arraydecay17 = getelementptr inbounds [64 x i8], ptr %stream, i16 0, i16 0
  call addrspace(1) void @chacha_block(ptr noundef %arraydecay, ptr noundef %arraydecay17) #4
  %arrayidx18 = getelementptr inbounds [16 x i32], ptr %state, i16 0, i16 12
  %16 = load i32, ptr %arrayidx18, align 1, !tbaa !10
  %inc19 = add i32 %16, 1
  store i32 %inc19, ptr %arrayidx18, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i20) #3
  store i16 0, ptr %i20, align 1, !tbaa !2
  br label %for.cond21

for.cond21:                                       ; preds = %for.inc28, %cond.end
  %17 = load i16, ptr %i20, align 1, !tbaa !2
  %18 = load i16, ptr %chunk, align 1, !tbaa !2
  %cmp22 = icmp ult i16 %17, %18
  br i1 %cmp22, label %for.body24, label %for.cond.cleanup23

for.cond.cleanup23:                               ; preds = %for.cond21
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i20) #3
  br label %for.end30

for.body24:                                       ; preds = %for.cond21
  %19 = load i16, ptr %i20, align 1, !tbaa !2
  %arrayidx25 = getelementptr inbounds nuw [64 x i8], ptr %stream, i16 0, i16 %19
  %20 = load i8, ptr %arrayidx25, align 1, !tbaa !6
  %conv = zext i8 %20 to i16
  %21 = load ptr, ptr %data.addr, align 1, !tbaa !7
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %21, i32 1
  store ptr %incdec.ptr, ptr %data.addr, align 1, !tbaa !7
  %22 = load i8, ptr %21, align 1, !tbaa !6
  %conv26 = zext i8 %22 to i16
  %xor = xor i16 %conv26, %conv
  %conv27 = trunc i16 %xor to i8
  store i8 %conv27, ptr %21, align 1, !tbaa !6
  br label %for.inc28

for.inc28:                                        ; preds = %for.body24
  %23 = load i16, ptr %i20, align 1, !tbaa !2
  %inc29 = add i16 %23, 1
  store i16 %inc29, ptr %i20, align 1, !tbaa !2
  br label %for.cond21

for.end30:                                        ; preds = %for.cond.cleanup23
  %24 = load i16, ptr %chunk, align 1, !tbaa !2
  %25 = load i16, ptr %length.addr, align 1, !tbaa !2
  %sub = sub i16 %25, %24
  store i16 %sub, ptr %length.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %chunk) #3
  br label %while.cond

while.end:                                        ; preds = %while.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %stream) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %state) #3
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

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i16(ptr writeonly captures(none), i8, i16, i1 immarg) addrspace(1) #2

; Function Attrs: nounwind null_pointer_is_valid
define internal i32 @load_le32(ptr noundef %p) addrspace(1) #0 {
entry:
  %p.addr = alloca ptr, align 1
  store ptr %p, ptr %p.addr, align 1, !tbaa !7
  %0 = load ptr, ptr %p.addr, align 1, !tbaa !7
  %arrayidx = getelementptr inbounds i8, ptr %0, i16 0
  %1 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv = zext i8 %1 to i32
  %2 = load ptr, ptr %p.addr, align 1, !tbaa !7
  %arrayidx1 = getelementptr inbounds i8, ptr %2, i16 1
  %3 = load i8, ptr %arrayidx1, align 1, !tbaa !6
  %conv2 = zext i8 %3 to i32
  %shl = shl i32 %conv2, 8
  %or = or i32 %conv, %shl
  %4 = load ptr, ptr %p.addr, align 1, !tbaa !7
  %arrayidx3 = getelementptr inbounds i8, ptr %4, i16 2
  %5 = load i8, ptr %arrayidx3, align 1, !tbaa !6
  %conv4 = zext i8 %5 to i32
  %shl5 = shl i32 %conv4, 16
  %or6 = or i32 %or, %shl5
  %6 = load ptr, ptr %p.addr, align 1, !tbaa !7
  %arrayidx7 = getelementptr inbounds i8, ptr %6, i16 3
  %7 = load i8, ptr %arrayidx7, align 1, !tbaa !6
  %conv8 = zext i8 %7 to i32
  %shl9 = shl i32 %conv8, 24
  %or10 = or i32 %or6, %shl9
  ret i32 %or10
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @chacha_block(ptr noundef %state, ptr noundef %out) addrspace(1) #0 {
entry:
  %state.addr = alloca ptr, align 1
  %out.addr = alloca ptr, align 1
  %x = alloca [16 x i32], align 1
  %i = alloca i16, align 1
  %i2 = alloca i16, align 1
  %i17 = alloca i16, align 1
  store ptr %state, ptr %state.addr, align 1, !tbaa !12
  store ptr %out, ptr %out.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %x) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #3
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 16
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #3
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load ptr, ptr %state.addr, align 1, !tbaa !12
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i32, ptr %1, i16 %2
  %3 = load i32, ptr %arrayidx, align 1, !tbaa !10
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx1 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 %4
  store i32 %3, ptr %arrayidx1, align 1, !tbaa !10
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %5, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i2) #3
  store i16 0, ptr %i2, align 1, !tbaa !2
  br label %for.cond3

for.cond3:                                        ; preds = %for.inc14, %for.end
  %6 = load i16, ptr %i2, align 1, !tbaa !2
  %cmp4 = icmp slt i16 %6, 10
  br i1 %cmp4, label %for.body6, label %for.cond.cleanup5

for.cond.cleanup5:                                ; preds = %for.cond3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i2) #3
  br label %for.end16

for.body6:                                        ; preds = %for.cond3
  %arraydecay = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 0
  call addrspace(1) void @quarter_round(ptr noundef %arraydecay, i8 noundef zeroext 0, i8 noundef zeroext 4, i8 noundef zeroext 8, i8 noundef zeroext 12) #4
  %arraydecay7 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 0
  call addrspace(1) void @quarter_round(ptr noundef %arraydecay7, i8 noundef zeroext 1, i8 noundef zeroext 5, i8 noundef zeroext 9, i8 noundef zeroext 13) #4
  %arraydecay8 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 0
  call addrspace(1) void @quarter_round(ptr noundef %arraydecay8, i8 noundef zeroext 2, i8 noundef zeroext 6, i8 noundef zeroext 10, i8 noundef zeroext 14) #4
  %arraydecay9 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 0
  call addrspace(1) void @quarter_round(ptr noundef %arraydecay9, i8 noundef zeroext 3, i8 noundef zeroext 7, i8 noundef zeroext 11, i8 noundef zeroext 15) #4
  %arraydecay10 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 0
  call addrspace(1) void @quarter_round(ptr noundef %arraydecay10, i8 noundef zeroext 0, i8 noundef zeroext 5, i8 noundef zeroext 10, i8 noundef zeroext 15) #4
  %arraydecay11 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 0
  call addrspace(1) void @quarter_round(ptr noundef %arraydecay11, i8 noundef zeroext 1, i8 noundef zeroext 6, i8 noundef zeroext 11, i8 noundef zeroext 12) #4
  %arraydecay12 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 0
  call addrspace(1) void @quarter_round(ptr noundef %arraydecay12, i8 noundef zeroext 2, i8 noundef zeroext 7, i8 noundef zeroext 8, i8 noundef zeroext 13) #4
  %arraydecay13 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 0
  call addrspace(1) void @quarter_round(ptr noundef %arraydecay13, i8 noundef zeroext 3, i8 noundef zeroext 4, i8 noundef zeroext 9, i8 noundef zeroext 14) #4
  br label %for.inc14

for.inc14:                                        ; preds = %for.body6
  %7 = load i16, ptr %i2, align 1, !tbaa !2
  %inc15 = add nsw i16 %7, 1
  store i16 %inc15, ptr %i2, align 1, !tbaa !2
  br label %for.cond3

for.end16:                                        ; preds = %for.cond.cleanup5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i17) #3
  store i16 0, ptr %i17, align 1, !tbaa !2
  br label %for.cond18

for.cond18:                                       ; preds = %for.inc24, %for.end16
  %8 = load i16, ptr %i17, align 1, !tbaa !2
  %cmp19 = icmp slt i16 %8, 16
  br i1 %cmp19, label %for.body21, label %for.cond.cleanup20

for.cond.cleanup20:                               ; preds = %for.cond18
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i17) #3
  br label %for.end26

for.body21:                                       ; preds = %for.cond18
  %9 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %10 = load i16, ptr %i17, align 1, !tbaa !2
  %mul = mul nsw i16 4, %10
  %add.ptr = getelementptr inbounds i8, ptr %9, i16 %mul
  %11 = load i16, ptr %i17, align 1, !tbaa !2
  %arrayidx22 = getelementptr inbounds [16 x i32], ptr %x, i16 0, i16 %11
  %12 = load i32, ptr %arrayidx22, align 1, !tbaa !10
  %13 = load ptr, ptr %state.addr, align 1, !tbaa !12
  %14 = load i16, ptr %i17, align 1, !tbaa !2
  %arrayidx23 = getelementptr inbounds i32, ptr %13, i16 %14
  %15 = load i32, ptr %arrayidx23, align 1, !tbaa !10
  %add = add i32 %12, %15
  call addrspace(1) void @store_le32(ptr noundef %add.ptr, i32 noundef %add) #4
  br label %for.inc24

for.inc24:                                        ; preds = %for.body21
  %16 = load i16, ptr %i17, align 1, !tbaa !2
  %inc25 = add nsw i16 %16, 1
  store i16 %inc25, ptr %i17, align 1, !tbaa !2
  br label %for.cond18

for.end26:                                        ; preds = %for.cond.cleanup20
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %x) #3
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @quarter_round(ptr noundef %x, i8 noundef zeroext %a, i8 noundef zeroext %b, i8 noundef zeroext %c, i8 noundef zeroext %d) addrspace(1) #0 {
entry:
  %x.addr = alloca ptr, align 1
  %a.addr = alloca i8, align 1
  %b.addr = alloca i8, align 1
  %c.addr = alloca i8, align 1
  %d.addr = alloca i8, align 1
  store ptr %x, ptr %x.addr, align 1, !tbaa !12
  store i8 %a, ptr %a.addr, align 1, !tbaa !6
  store i8 %b, ptr %b.addr, align 1, !tbaa !6
  store i8 %c, ptr %c.addr, align 1, !tbaa !6
  store i8 %d, ptr %d.addr, align 1, !tbaa !6
  %0 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %1 = load i8, ptr %b.addr, align 1, !tbaa !6
  %idxprom = zext i8 %1 to i16
  %arrayidx = getelementptr inbounds nuw i32, ptr %0, i16 %idxprom
  %2 = load i32, ptr %arrayidx, align 1, !tbaa !10
  %3 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %4 = load i8, ptr %a.addr, align 1, !tbaa !6
  %idxprom1 = zext i8 %4 to i16
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %3, i16 %idxprom1
  %5 = load i32, ptr %arrayidx2, align 1, !tbaa !10
  %add = add i32 %5, %2
  store i32 %add, ptr %arrayidx2, align 1, !tbaa !10
  %6 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %7 = load i8, ptr %d.addr, align 1, !tbaa !6
  %idxprom3 = zext i8 %7 to i16
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %6, i16 %idxprom3
  %8 = load i32, ptr %arrayidx4, align 1, !tbaa !10
  %9 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %10 = load i8, ptr %a.addr, align 1, !tbaa !6
  %idxprom5 = zext i8 %10 to i16
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %9, i16 %idxprom5
  %11 = load i32, ptr %arrayidx6, align 1, !tbaa !10
  %xor = xor i32 %8, %11
  %call = call addrspace(1) i32 @rotl(i32 noundef %xor, i16 noundef 16) #4
  %12 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %13 = load i8, ptr %d.addr, align 1, !tbaa !6
  %idxprom7 = zext i8 %13 to i16
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %12, i16 %idxprom7
  store i32 %call, ptr %arrayidx8, align 1, !tbaa !10
  %14 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %15 = load i8, ptr %d.addr, align 1, !tbaa !6
  %idxprom9 = zext i8 %15 to i16
  %arrayidx10 = getelementptr inbounds nuw i32, ptr %14, i16 %idxprom9
  %16 = load i32, ptr %arrayidx10, align 1, !tbaa !10
  %17 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %18 = load i8, ptr %c.addr, align 1, !tbaa !6
  %idxprom11 = zext i8 %18 to i16
  %arrayidx12 = getelementptr inbounds nuw i32, ptr %17, i16 %idxprom11
  %19 = load i32, ptr %arrayidx12, align 1, !tbaa !10
  %add13 = add i32 %19, %16
  store i32 %add13, ptr %arrayidx12, align 1, !tbaa !10
  %20 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %21 = load i8, ptr %b.addr, align 1, !tbaa !6
  %idxprom14 = zext i8 %21 to i16
  %arrayidx15 = getelementptr inbounds nuw i32, ptr %20, i16 %idxprom14
  %22 = load i32, ptr %arrayidx15, align 1, !tbaa !10
  %23 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %24 = load i8, ptr %c.addr, align 1, !tbaa !6
  %idxprom16 = zext i8 %24 to i16
  %arrayidx17 = getelementptr inbounds nuw i32, ptr %23, i16 %idxprom16
  %25 = load i32, ptr %arrayidx17, align 1, !tbaa !10
  %xor18 = xor i32 %22, %25
  %call19 = call addrspace(1) i32 @rotl(i32 noundef %xor18, i16 noundef 12) #4
  %26 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %27 = load i8, ptr %b.addr, align 1, !tbaa !6
  %idxprom20 = zext i8 %27 to i16
  %arrayidx21 = getelementptr inbounds nuw i32, ptr %26, i16 %idxprom20
  store i32 %call19, ptr %arrayidx21, align 1, !tbaa !10
  %28 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %29 = load i8, ptr %b.addr, align 1, !tbaa !6
  %idxprom22 = zext i8 %29 to i16
  %arrayidx23 = getelementptr inbounds nuw i32, ptr %28, i16 %idxprom22
  %30 = load i32, ptr %arrayidx23, align 1, !tbaa !10
  %31 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %32 = load i8, ptr %a.addr, align 1, !tbaa !6
  %idxprom24 = zext i8 %32 to i16
  %arrayidx25 = getelementptr inbounds nuw i32, ptr %31, i16 %idxprom24
  %33 = load i32, ptr %arrayidx25, align 1, !tbaa !10
  %add26 = add i32 %33, %30
  store i32 %add26, ptr %arrayidx25, align 1, !tbaa !10
  %34 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %35 = load i8, ptr %d.addr, align 1, !tbaa !6
  %idxprom27 = zext i8 %35 to i16
  %arrayidx28 = getelementptr inbounds nuw i32, ptr %34, i16 %idxprom27
  %36 = load i32, ptr %arrayidx28, align 1, !tbaa !10
  %37 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %38 = load i8, ptr %a.addr, align 1, !tbaa !6
  %idxprom29 = zext i8 %38 to i16
  %arrayidx30 = getelementptr inbounds nuw i32, ptr %37, i16 %idxprom29
  %39 = load i32, ptr %arrayidx30, align 1, !tbaa !10
  %xor31 = xor i32 %36, %39
  %call32 = call addrspace(1) i32 @rotl(i32 noundef %xor31, i16 noundef 8) #4
  %40 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %41 = load i8, ptr %d.addr, align 1, !tbaa !6
  %idxprom33 = zext i8 %41 to i16
  %arrayidx34 = getelementptr inbounds nuw i32, ptr %40, i16 %idxprom33
  store i32 %call32, ptr %arrayidx34, align 1, !tbaa !10
  %42 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %43 = load i8, ptr %d.addr, align 1, !tbaa !6
  %idxprom35 = zext i8 %43 to i16
  %arrayidx36 = getelementptr inbounds nuw i32, ptr %42, i16 %idxprom35
  %44 = load i32, ptr %arrayidx36, align 1, !tbaa !10
  %45 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %46 = load i8, ptr %c.addr, align 1, !tbaa !6
  %idxprom37 = zext i8 %46 to i16
  %arrayidx38 = getelementptr inbounds nuw i32, ptr %45, i16 %idxprom37
  %47 = load i32, ptr %arrayidx38, align 1, !tbaa !10
  %add39 = add i32 %47, %44
  store i32 %add39, ptr %arrayidx38, align 1, !tbaa !10
  %48 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %49 = load i8, ptr %b.addr, align 1, !tbaa !6
  %idxprom40 = zext i8 %49 to i16
  %arrayidx41 = getelementptr inbounds nuw i32, ptr %48, i16 %idxprom40
  %50 = load i32, ptr %arrayidx41, align 1, !tbaa !10
  %51 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %52 = load i8, ptr %c.addr, align 1, !tbaa !6
  %idxprom42 = zext i8 %52 to i16
  %arrayidx43 = getelementptr inbounds nuw i32, ptr %51, i16 %idxprom42
  %53 = load i32, ptr %arrayidx43, align 1, !tbaa !10
  %xor44 = xor i32 %50, %53
  %call45 = call addrspace(1) i32 @rotl(i32 noundef %xor44, i16 noundef 7) #4
  %54 = load ptr, ptr %x.addr, align 1, !tbaa !12
  %55 = load i8, ptr %b.addr, align 1, !tbaa !6
  %idxprom46 = zext i8 %55 to i16
  %arrayidx47 = getelementptr inbounds nuw i32, ptr %54, i16 %idxprom46
  store i32 %call45, ptr %arrayidx47, align 1, !tbaa !10
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @store_le32(ptr noundef %p, i32 noundef %x) addrspace(1) #0 {
entry:
  %p.addr = alloca ptr, align 1
  %x.addr = alloca i32, align 1
  store ptr %p, ptr %p.addr, align 1, !tbaa !7
  store i32 %x, ptr %x.addr, align 1, !tbaa !10
  %0 = load i32, ptr %x.addr, align 1, !tbaa !10
  %conv = trunc i32 %0 to i8
  %1 = load ptr, ptr %p.addr, align 1, !tbaa !7
  %arrayidx = getelementptr inbounds i8, ptr %1, i16 0
  store i8 %conv, ptr %arrayidx, align 1, !tbaa !6
  %2 = load i32, ptr %x.addr, align 1, !tbaa !10
  %shr = lshr i32 %2, 8
  %conv1 = trunc i32 %shr to i8
  %3 = load ptr, ptr %p.addr, align 1, !tbaa !7
  %arrayidx2 = getelementptr inbounds i8, ptr %3, i16 1
  store i8 %conv1, ptr %arrayidx2, align 1, !tbaa !6
  %4 = load i32, ptr %x.addr, align 1, !tbaa !10
  %shr3 = lshr i32 %4, 16
  %conv4 = trunc i32 %shr3 to i8
  %5 = load ptr, ptr %p.addr, align 1, !tbaa !7
  %arrayidx5 = getelementptr inbounds i8, ptr %5, i16 2
  store i8 %conv4, ptr %arrayidx5, align 1, !tbaa !6
  %6 = load i32, ptr %x.addr, align 1, !tbaa !10
  %shr6 = lshr i32 %6, 24
  %conv7 = trunc i32 %shr6 to i8
  %7 = load ptr, ptr %p.addr, align 1, !tbaa !7
  %arrayidx8 = getelementptr inbounds i8, ptr %7, i16 3
  store i8 %conv7, ptr %arrayidx8, align 1, !tbaa !6
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i32 @rotl(i32 noundef %x, i16 noundef %n) addrspace(1) #0 {
entry:
  %x.addr = alloca i32, align 1
  %n.addr = alloca i16, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !10
  store i16 %n, ptr %n.addr, align 1, !tbaa !2
  %0 = load i32, ptr %x.addr, align 1, !tbaa !10
  %1 = load i16, ptr %n.addr, align 1, !tbaa !2
  %sh_prom = zext i16 %1 to i32
  %shl = shl i32 %0, %sh_prom
  %2 = load i32, ptr %x.addr, align 1, !tbaa !10
  %3 = load i16, ptr %n.addr, align 1, !tbaa !2
  %sub = sub i16 32, %3
  %sh_prom1 = zext i16 %sub to i32
  %shr = lshr i32 %2, %sh_prom1
  %or = or i32 %shl, %shr
  ret i32 %or
}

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
!6 = !{!4, !4, i64 0}
!7 = !{!8, !8, i64 0}
!8 = !{!"p1 omnipotent char", !9, i64 0}
!9 = !{!"any pointer", !4, i64 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"long", !4, i64 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"p1 long", !9, i64 0}
