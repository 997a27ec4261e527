; ModuleID = 'fft.c'
source_filename = "fft.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 9325, align 1
@random_state = internal global i16 0, align 1
@real = internal global [128 x i16] zeroinitializer, align 1
@imag = internal global [128 x i16] zeroinitializer, align 1
@spectrum = internal global [64 x i16] zeroinitializer, align 1
@checksum = internal global i16 0, align 1
@quarter_sine = internal constant [33 x i16] [i16 0, i16 1608, i16 3212, i16 4808, i16 6393, i16 7962, i16 9512, i16 11039, i16 12539, i16 14010, i16 15446, i16 16846, i16 18204, i16 19519, i16 20787, i16 22005, i16 23170, i16 24279, i16 25329, i16 26319, i16 27245, i16 28105, i16 28898, i16 29621, i16 30273, i16 30852, i16 31356, i16 31785, i16 32137, i16 32412, i16 32609, i16 32728, i16 32767], align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %frame = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i = alloca i16, align 1
  %i6 = alloca i16, align 1
  %i19 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %frame) #2
  store i16 0, ptr %frame, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc29, %entry
  %1 = load i16, ptr %frame, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 3
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %frame) #2
  br label %for.end31

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %2, 128
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %call = call addrspace(1) i8 @random_byte() #3
  %conv = zext i8 %call to i16
  %sub = sub nsw i16 %conv, 128
  %mul = mul nsw i16 %sub, 64
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [128 x i16], ptr @real, i16 0, i16 %3
  store i16 %mul, ptr %arrayidx, align 1, !tbaa !2
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx5 = getelementptr inbounds [128 x i16], ptr @imag, i16 0, i16 %4
  store i16 0, ptr %arrayidx5, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %5, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.end:                                          ; preds = %for.cond.cleanup3
  call addrspace(1) void @fft(ptr noundef @real, ptr noundef @imag) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i6) #2
  store i16 0, ptr %i6, align 1, !tbaa !2
  br label %for.cond7

for.cond7:                                        ; preds = %for.inc16, %for.end
  %6 = load i16, ptr %i6, align 1, !tbaa !2
  %cmp8 = icmp slt i16 %6, 64
  br i1 %cmp8, label %for.body11, label %for.cond.cleanup10

for.cond.cleanup10:                               ; preds = %for.cond7
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i6) #2
  br label %for.end18

for.body11:                                       ; preds = %for.cond7
  %7 = load i16, ptr %i6, align 1, !tbaa !2
  %arrayidx12 = getelementptr inbounds [128 x i16], ptr @real, i16 0, i16 %7
  %8 = load i16, ptr %arrayidx12, align 1, !tbaa !2
  %9 = load i16, ptr %i6, align 1, !tbaa !2
  %arrayidx13 = getelementptr inbounds [128 x i16], ptr @imag, i16 0, i16 %9
  %10 = load i16, ptr %arrayidx13, align 1, !tbaa !2
  %call14 = call addrspace(1) i16 @magnitude(i16 noundef %8, i16 noundef %10) #3
  %11 = load i16, ptr %i6, align 1, !tbaa !2
  %arrayidx15 = getelementptr inbounds [64 x i16], ptr @spectrum, i16 0, i16 %11
  store i16 %call14, ptr %arrayidx15, align 1, !tbaa !2
  br label %for.inc16

for.inc16:                                        ; preds = %for.body11
  %12 = load i16, ptr %i6, align 1, !tbaa !2
  %inc17 = add nsw i16 %12, 1
  store i16 %inc17, ptr %i6, align 1, !tbaa !2
  br label %for.cond7

for.end18:                                        ; preds = %for.cond.cleanup10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i19) #2
  store i16 0, ptr %i19, align 1, !tbaa !2
  br label %for.cond20

for.cond20:                                       ; preds = %for.inc26, %for.end18
  %13 = load i16, ptr %i19, align 1, !tbaa !2
  %cmp21 = icmp slt i16 %13, 64
  br i1 %cmp21, label %for.body24, label %for.cond.cleanup23

for.cond.cleanup23:                               ; preds = %for.cond20
  store i32 11, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i19) #2
  br label %for.end28

for.body24:                                       ; preds = %for.cond20
  %14 = load i16, ptr %i19, align 1, !tbaa !2
  %arrayidx25 = getelementptr inbounds [64 x i16], ptr @spectrum, i16 0, i16 %14
  %15 = load i16, ptr %arrayidx25, align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %15) #3
  br label %for.inc26

for.inc26:                                        ; preds = %for.body24
  %16 = load i16, ptr %i19, align 1, !tbaa !2
  %inc27 = add nsw i16 %16, 1
  store i16 %inc27, ptr %i19, align 1, !tbaa !2
  br label %for.cond20

for.end28:                                        ; preds = %for.cond.cleanup23
  br label %for.inc29

for.inc29:                                        ; preds = %for.end28
  %17 = load i16, ptr %frame, align 1, !tbaa !2
  %inc30 = add nsw i16 %17, 1
  store i16 %inc30, ptr %frame, align 1, !tbaa !2
  br label %for.cond

for.end31:                                        ; preds = %for.cond.cleanup
  %18 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp32 = icmp eq i16 %18, -5186
  %19 = zext i1 %cmp32 to i64
  %cond = select i1 %cmp32, i16 0, i16 1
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
define internal void @fft(ptr noundef %re, ptr noundef %im) addrspace(1) #0 {
entry:
  %re.addr = alloca ptr, align 1
  %im.addr = alloca ptr, align 1
  %half = alloca i16, align 1
  %step = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %k = alloca i16, align 1
  %wr = alloca i16, align 1
  %wi = alloca i16, align 1
  %i = alloca i16, align 1
  %j = alloca i16, align 1
  %tr = alloca i16, align 1
  %ti = alloca i16, align 1
  store ptr %re, ptr %re.addr, align 1, !tbaa !6
  store ptr %im, ptr %im.addr, align 1, !tbaa !6
  %0 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %1 = load ptr, ptr %im.addr, align 1, !tbaa !6
  call addrspace(1) void @bit_reverse(ptr noundef %0, ptr noundef %1) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %half) #2
  store i16 1, ptr %half, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %step) #2
  store i16 64, ptr %step, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc40, %entry
  %2 = load i16, ptr %half, align 1, !tbaa !2
  %cmp = icmp slt i16 %2, 128
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %step) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %half) #2
  br label %for.end42

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %k) #2
  store i16 0, ptr %k, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc38, %for.body
  %3 = load i16, ptr %k, align 1, !tbaa !2
  %4 = load i16, ptr %half, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %3, %4
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %k) #2
  br label %for.end39

for.body4:                                        ; preds = %for.cond1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %wr) #2
  %5 = load i16, ptr %k, align 1, !tbaa !2
  %6 = load i16, ptr %step, align 1, !tbaa !2
  %mul = mul nsw i16 %5, %6
  %add = add nsw i16 %mul, 32
  %call = call addrspace(1) i16 @sine(i16 noundef %add) #3
  store i16 %call, ptr %wr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %wi) #2
  %7 = load i16, ptr %k, align 1, !tbaa !2
  %8 = load i16, ptr %step, align 1, !tbaa !2
  %mul5 = mul nsw i16 %7, %8
  %call6 = call addrspace(1) i16 @sine(i16 noundef %mul5) #3
  %sub = sub nsw i16 0, %call6
  store i16 %sub, ptr %wi, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  %9 = load i16, ptr %k, align 1, !tbaa !2
  store i16 %9, ptr %i, align 1, !tbaa !2
  br label %for.cond7

for.cond7:                                        ; preds = %for.inc, %for.body4
  %10 = load i16, ptr %i, align 1, !tbaa !2
  %cmp8 = icmp slt i16 %10, 128
  br i1 %cmp8, label %for.body10, label %for.cond.cleanup9

for.cond.cleanup9:                                ; preds = %for.cond7
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body10:                                       ; preds = %for.cond7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %j) #2
  %11 = load i16, ptr %i, align 1, !tbaa !2
  %12 = load i16, ptr %half, align 1, !tbaa !2
  %add11 = add nsw i16 %11, %12
  store i16 %add11, ptr %j, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %tr) #2
  %13 = load i16, ptr %wr, align 1, !tbaa !2
  %14 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %15 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i16, ptr %14, i16 %15
  %16 = load i16, ptr %arrayidx, align 1, !tbaa !2
  %call12 = call addrspace(1) i16 @q15_multiply(i16 noundef %13, i16 noundef %16) #3
  %17 = load i16, ptr %wi, align 1, !tbaa !2
  %18 = load ptr, ptr %im.addr, align 1, !tbaa !6
  %19 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx13 = getelementptr inbounds i16, ptr %18, i16 %19
  %20 = load i16, ptr %arrayidx13, align 1, !tbaa !2
  %call14 = call addrspace(1) i16 @q15_multiply(i16 noundef %17, i16 noundef %20) #3
  %sub15 = sub nsw i16 %call12, %call14
  store i16 %sub15, ptr %tr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %ti) #2
  %21 = load i16, ptr %wr, align 1, !tbaa !2
  %22 = load ptr, ptr %im.addr, align 1, !tbaa !6
  %23 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx16 = getelementptr inbounds i16, ptr %22, i16 %23
  %24 = load i16, ptr %arrayidx16, align 1, !tbaa !2
  %call17 = call addrspace(1) i16 @q15_multiply(i16 noundef %21, i16 noundef %24) #3
  %25 = load i16, ptr %wi, align 1, !tbaa !2
  %26 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %27 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx18 = getelementptr inbounds i16, ptr %26, i16 %27
  %28 = load i16, ptr %arrayidx18, align 1, !tbaa !2
  %call19 = call addrspace(1) i16 @q15_multiply(i16 noundef %25, i16 noundef %28) #3
  %add20 = add nsw i16 %call17, %call19
  store i16 %add20, ptr %ti, align 1, !tbaa !2
  %29 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %30 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx21 = getelementptr inbounds i16, ptr %29, i16 %30
  %31 = load i16, ptr %arrayidx21, align 1, !tbaa !2
  %32 = load i16, ptr %tr, align 1, !tbaa !2
  %sub22 = sub nsw i16 %31, %32
  %shr = ashr i16 %sub22, 1
  %33 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %34 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx23 = getelementptr inbounds i16, ptr %33, i16 %34
  store i16 %shr, ptr %arrayidx23, align 1, !tbaa !2
  %35 = load ptr, ptr %im.addr, align 1, !tbaa !6
  %36 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx24 = getelementptr inbounds i16, ptr %35, i16 %36
  %37 = load i16, ptr %arrayidx24, align 1, !tbaa !2
  %38 = load i16, ptr %ti, align 1, !tbaa !2
  %sub25 = sub nsw i16 %37, %38
  %shr26 = ashr i16 %sub25, 1
  %39 = load ptr, ptr %im.addr, align 1, !tbaa !6
  %40 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx27 = getelementptr inbounds i16, ptr %39, i16 %40
  store i16 %shr26, ptr %arrayidx27, align 1, !tbaa !2
  %41 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %42 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx28 = getelementptr inbounds i16, ptr %41, i16 %42
  %43 = load i16, ptr %arrayidx28, align 1, !tbaa !2
  %44 = load i16, ptr %tr, align 1, !tbaa !2
  %add29 = add nsw i16 %43, %44
  %shr30 = ashr i16 %add29, 1
  %45 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %46 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx31 = getelementptr inbounds i16, ptr %45, i16 %46
  store i16 %shr30, ptr %arrayidx31, align 1, !tbaa !2
  %47 = load ptr, ptr %im.addr, align 1, !tbaa !6
  %48 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx32 = getelementptr inbounds i16, ptr %47, i16 %48
  %49 = load i16, ptr %arrayidx32, align 1, !tbaa !2
  %50 = load i16, ptr %ti, align 1, !tbaa !2
  %add33 = add nsw i16 %49, %50
  %shr34 = ashr i16 %add33, 1
  %51 = load ptr, ptr %im.addr, align 1, !tbaa !6
  %52 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx35 = getelementptr inbounds i16, ptr %51, i16 %52
  store i16 %shr34, ptr %arrayidx35, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %ti) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %tr) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %j) #2
  br label %for.inc

for.inc:                                          ; preds = %for.body10
  %53 = load i16, ptr %half, align 1, !tbaa !2
  %mul36 = mul nsw i16 2, %53
  %54 = load i16, ptr %i, align 1, !tbaa !2
  %add37 = add nsw i16 %54, %mul36
  store i16 %add37, ptr %i, align 1, !tbaa !2
  br label %for.cond7

for.end:                                          ; preds = %for.cond.cleanup9
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %wi) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %wr) #2
  br label %for.inc38

for.inc38:                                        ; preds = %for.end
  %55 = load i16, ptr %k, align 1, !tbaa !2
  %inc = add nsw i16 %55, 1
  store i16 %inc, ptr %k, align 1, !tbaa !2
  br label %for.cond1

for.end39:                                        ; preds = %for.cond.cleanup3
  br label %for.inc40

for.inc40:                                        ; preds = %for.end39
  %56 = load i16, ptr %half, align 1, !tbaa !2
  %mul41 = mul nsw i16 %56, 2
  store i16 %mul41, ptr %half, align 1, !tbaa !2
  %57 = load i16, ptr %step, align 1, !tbaa !2
  %div = sdiv i16 %57, 2
  store i16 %div, ptr %step, align 1, !tbaa !2
  br label %for.cond

for.end42:                                        ; preds = %for.cond.cleanup
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @magnitude(i16 noundef %re, i16 noundef %im) addrspace(1) #0 {
entry:
  %re.addr = alloca i16, align 1
  %im.addr = alloca i16, align 1
  %a = alloca i16, align 1
  %b = alloca i16, align 1
  store i16 %re, ptr %re.addr, align 1, !tbaa !2
  store i16 %im, ptr %im.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %a) #2
  %0 = load i16, ptr %re.addr, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 0
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %1 = load i16, ptr %re.addr, align 1, !tbaa !2
  %sub = sub nsw i16 0, %1
  br label %cond.end

cond.false:                                       ; preds = %entry
  %2 = load i16, ptr %re.addr, align 1, !tbaa !2
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ %sub, %cond.true ], [ %2, %cond.false ]
  store i16 %cond, ptr %a, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %b) #2
  %3 = load i16, ptr %im.addr, align 1, !tbaa !2
  %cmp1 = icmp slt i16 %3, 0
  br i1 %cmp1, label %cond.true2, label %cond.false4

cond.true2:                                       ; preds = %cond.end
  %4 = load i16, ptr %im.addr, align 1, !tbaa !2
  %sub3 = sub nsw i16 0, %4
  br label %cond.end5

cond.false4:                                      ; preds = %cond.end
  %5 = load i16, ptr %im.addr, align 1, !tbaa !2
  br label %cond.end5

cond.end5:                                        ; preds = %cond.false4, %cond.true2
  %cond6 = phi i16 [ %sub3, %cond.true2 ], [ %5, %cond.false4 ]
  store i16 %cond6, ptr %b, align 1, !tbaa !2
  %6 = load i16, ptr %a, align 1, !tbaa !2
  %7 = load i16, ptr %b, align 1, !tbaa !2
  %cmp7 = icmp ugt i16 %6, %7
  br i1 %cmp7, label %cond.true8, label %cond.false9

cond.true8:                                       ; preds = %cond.end5
  %8 = load i16, ptr %a, align 1, !tbaa !2
  %9 = load i16, ptr %b, align 1, !tbaa !2
  %div = udiv i16 %9, 2
  %add = add i16 %8, %div
  br label %cond.end12

cond.false9:                                      ; preds = %cond.end5
  %10 = load i16, ptr %b, align 1, !tbaa !2
  %11 = load i16, ptr %a, align 1, !tbaa !2
  %div10 = udiv i16 %11, 2
  %add11 = add i16 %10, %div10
  br label %cond.end12

cond.end12:                                       ; preds = %cond.false9, %cond.true8
  %cond13 = phi i16 [ %add, %cond.true8 ], [ %add11, %cond.false9 ]
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %b) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %a) #2
  ret i16 %cond13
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
define internal void @bit_reverse(ptr noundef %re, ptr noundef %im) addrspace(1) #0 {
entry:
  %re.addr = alloca ptr, align 1
  %im.addr = alloca ptr, align 1
  %i = alloca i16, align 1
  %j = alloca i16, align 1
  %bit = alloca i16, align 1
  store ptr %re, ptr %re.addr, align 1, !tbaa !6
  store ptr %im, ptr %im.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 1, ptr %i, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %j) #2
  store i16 0, ptr %j, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc7, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 128
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %j) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end8

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %bit) #2
  store i16 64, ptr %bit, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %1 = load i16, ptr %j, align 1, !tbaa !2
  %2 = load i16, ptr %bit, align 1, !tbaa !2
  %and = and i16 %1, %2
  %tobool = icmp ne i16 %and, 0
  br i1 %tobool, label %for.body2, label %for.end

for.body2:                                        ; preds = %for.cond1
  %3 = load i16, ptr %bit, align 1, !tbaa !2
  %4 = load i16, ptr %j, align 1, !tbaa !2
  %xor = xor i16 %4, %3
  store i16 %xor, ptr %j, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body2
  %5 = load i16, ptr %bit, align 1, !tbaa !2
  %shr = ashr i16 %5, 1
  store i16 %shr, ptr %bit, align 1, !tbaa !2
  br label %for.cond1

for.end:                                          ; preds = %for.cond1
  %6 = load i16, ptr %bit, align 1, !tbaa !2
  %7 = load i16, ptr %j, align 1, !tbaa !2
  %or = or i16 %7, %6
  store i16 %or, ptr %j, align 1, !tbaa !2
  %8 = load i16, ptr %i, align 1, !tbaa !2
  %9 = load i16, ptr %j, align 1, !tbaa !2
  %cmp3 = icmp slt i16 %8, %9
  br i1 %cmp3, label %if.then, label %if.end

if.then:                                          ; preds = %for.end
  %10 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %11 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i16, ptr %10, i16 %11
  %12 = load ptr, ptr %re.addr, align 1, !tbaa !6
  %13 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx4 = getelementptr inbounds i16, ptr %12, i16 %13
  call addrspace(1) void @swap(ptr noundef %arrayidx, ptr noundef %arrayidx4) #3
  %14 = load ptr, ptr %im.addr, align 1, !tbaa !6
  %15 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx5 = getelementptr inbounds i16, ptr %14, i16 %15
  %16 = load ptr, ptr %im.addr, align 1, !tbaa !6
  %17 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx6 = getelementptr inbounds i16, ptr %16, i16 %17
  call addrspace(1) void @swap(ptr noundef %arrayidx5, ptr noundef %arrayidx6) #3
  br label %if.end

if.end:                                           ; preds = %if.then, %for.end
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %bit) #2
  br label %for.inc7

for.inc7:                                         ; preds = %if.end
  %18 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %18, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end8:                                         ; preds = %for.cond.cleanup
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @sine(i16 noundef %angle) addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %angle.addr = alloca i16, align 1
  store i16 %angle, ptr %angle.addr, align 1, !tbaa !2
  %0 = load i16, ptr %angle.addr, align 1, !tbaa !2
  %cmp = icmp sle i16 %0, 32
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %1 = load i16, ptr %angle.addr, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [33 x i16], ptr @quarter_sine, i16 0, i16 %1
  %2 = load i16, ptr %arrayidx, align 1, !tbaa !2
  store i16 %2, ptr %retval, align 1
  br label %return

if.end:                                           ; preds = %entry
  %3 = load i16, ptr %angle.addr, align 1, !tbaa !2
  %cmp1 = icmp sle i16 %3, 64
  br i1 %cmp1, label %if.then2, label %if.end4

if.then2:                                         ; preds = %if.end
  %4 = load i16, ptr %angle.addr, align 1, !tbaa !2
  %sub = sub nsw i16 64, %4
  %arrayidx3 = getelementptr inbounds [33 x i16], ptr @quarter_sine, i16 0, i16 %sub
  %5 = load i16, ptr %arrayidx3, align 1, !tbaa !2
  store i16 %5, ptr %retval, align 1
  br label %return

if.end4:                                          ; preds = %if.end
  %6 = load i16, ptr %angle.addr, align 1, !tbaa !2
  %sub5 = sub nsw i16 %6, 64
  %arrayidx6 = getelementptr inbounds [33 x i16], ptr @quarter_sine, i16 0, i16 %sub5
  %7 = load i16, ptr %arrayidx6, align 1, !tbaa !2
  %sub7 = sub nsw i16 0, %7
  store i16 %sub7, ptr %retval, align 1
  br label %return

return:                                           ; preds = %if.end4, %if.then2, %if.then
  %8 = load i16, ptr %retval, align 1
  ret i16 %8
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @q15_multiply(i16 noundef %a, i16 noundef %b) addrspace(1) #0 {
entry:
  %a.addr = alloca i16, align 1
  %b.addr = alloca i16, align 1
  store i16 %a, ptr %a.addr, align 1, !tbaa !2
  store i16 %b, ptr %b.addr, align 1, !tbaa !2
  %0 = load i16, ptr %a.addr, align 1, !tbaa !2
  %conv = sext i16 %0 to i32
  %1 = load i16, ptr %b.addr, align 1, !tbaa !2
  %conv1 = sext i16 %1 to i32
  %mul = mul nsw i32 %conv, %conv1
  %shr = ashr i32 %mul, 15
  %conv2 = trunc i32 %shr to i16
  ret i16 %conv2
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @swap(ptr noundef %a, ptr noundef %b) addrspace(1) #0 {
entry:
  %a.addr = alloca ptr, align 1
  %b.addr = alloca ptr, align 1
  %t = alloca i16, align 1
  store ptr %a, ptr %a.addr, align 1, !tbaa !6
  store ptr %b, ptr %b.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %t) #2
  %0 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %1 = load i16, ptr %0, align 1, !tbaa !2
  store i16 %1, ptr %t, align 1, !tbaa !2
  %2 = load ptr, ptr %b.addr, align 1, !tbaa !6
  %3 = load i16, ptr %2, align 1, !tbaa !2
  %4 = load ptr, ptr %a.addr, align 1, !tbaa !6
  store i16 %3, ptr %4, align 1, !tbaa !2
  %5 = load i16, ptr %t, align 1, !tbaa !2
  %6 = load ptr, ptr %b.addr, align 1, !tbaa !6
  store i16 %5, ptr %6, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %t) #2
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
!6 = !{!7, !7, i64 0}
!7 = !{!"p1 int", !8, i64 0}
!8 = !{!"any pointer", !4, i64 0}
