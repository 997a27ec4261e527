; ModuleID = 'aes128.c'
source_filename = "aes128.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 20379, align 1
@random_state = internal global i16 0, align 1
@message = internal global [128 x i8] zeroinitializer, align 1
@key = internal global [16 x i8] zeroinitializer, align 1
@iv = internal global [16 x i8] zeroinitializer, align 1
@checksum = internal global i16 0, align 1
@round_keys = internal global [176 x i8] zeroinitializer, align 1
@sbox = internal constant [256 x i8] c"c|w{\F2ko\C50\01g+\FE\D7\ABv\CA\82\C9}\FAYG\F0\AD\D4\A2\AF\9C\A4r\C0\B7\FD\93&6?\F7\CC4\A5\E5\F1q\D81\15\04\C7#\C3\18\96\05\9A\07\12\80\E2\EB'\B2u\09\83,\1A\1BnZ\A0R;\D6\B3)\E3/\84S\D1\00\ED \FC\B1[j\CB\BE9JLX\CF\D0\EF\AA\FBCM3\85E\F9\02\7FP<\9F\A8Q\A3@\8F\92\9D8\F5\BC\B6\DA!\10\FF\F3\D2\CD\0C\13\EC_\97D\17\C4\A7~=d]\19s`\81O\DC\22*\90\88F\EE\B8\14\DE^\0B\DB\E02:\0AI\06$\\\C2\D3\ACb\91\95\E4y\E7\C87m\8D\D5N\A9lV\F4\EAez\AE\08\BAx%.\1C\A6\B4\C6\E8\DDt\1FK\BD\8B\8Ap>\B5fH\03\F6\0Ea5W\B9\86\C1\1D\9E\E1\F8\98\11i\D9\8E\94\9B\1E\87\E9\CEU(\DF\8C\A1\89\0D\BF\E6BhA\99-\0F\B0T\BB\16", align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %i = alloca i16, align 1
  %pass = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i5 = alloca i16, align 1
  %i20 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 128
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %call = call addrspace(1) i8 @random_byte() #3
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [128 x i8], ptr @message, i16 0, i16 %2
  store i8 %call, ptr %arrayidx, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %3, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %pass) #2
  store i16 0, ptr %pass, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc17, %for.end
  %4 = load i16, ptr %pass, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %4, 6
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pass) #2
  br label %for.end19

for.body4:                                        ; preds = %for.cond1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i5) #2
  store i16 0, ptr %i5, align 1, !tbaa !2
  br label %for.cond6

for.cond6:                                        ; preds = %for.inc14, %for.body4
  %5 = load i16, ptr %i5, align 1, !tbaa !2
  %cmp7 = icmp slt i16 %5, 16
  br i1 %cmp7, label %for.body9, label %for.cond.cleanup8

for.cond.cleanup8:                                ; preds = %for.cond6
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i5) #2
  br label %for.end16

for.body9:                                        ; preds = %for.cond6
  %call10 = call addrspace(1) i8 @random_byte() #3
  %6 = load i16, ptr %i5, align 1, !tbaa !2
  %arrayidx11 = getelementptr inbounds [16 x i8], ptr @key, i16 0, i16 %6
  store i8 %call10, ptr %arrayidx11, align 1, !tbaa !6
  %call12 = call addrspace(1) i8 @random_byte() #3
  %7 = load i16, ptr %i5, align 1, !tbaa !2
  %arrayidx13 = getelementptr inbounds [16 x i8], ptr @iv, i16 0, i16 %7
  store i8 %call12, ptr %arrayidx13, align 1, !tbaa !6
  br label %for.inc14

for.inc14:                                        ; preds = %for.body9
  %8 = load i16, ptr %i5, align 1, !tbaa !2
  %inc15 = add nsw i16 %8, 1
  store i16 %inc15, ptr %i5, align 1, !tbaa !2
  br label %for.cond6

for.end16:                                        ; preds = %for.cond.cleanup8
  call addrspace(1) void @expand_key(ptr noundef @key) #3
  call addrspace(1) void @encrypt_cbc(ptr noundef @message, i16 noundef 128, ptr noundef @iv) #3
  br label %for.inc17

for.inc17:                                        ; preds = %for.end16
  %9 = load i16, ptr %pass, align 1, !tbaa !2
  %inc18 = add nsw i16 %9, 1
  store i16 %inc18, ptr %pass, align 1, !tbaa !2
  br label %for.cond1

for.end19:                                        ; preds = %for.cond.cleanup3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i20) #2
  store i16 0, ptr %i20, align 1, !tbaa !2
  br label %for.cond21

for.cond21:                                       ; preds = %for.inc26, %for.end19
  %10 = load i16, ptr %i20, align 1, !tbaa !2
  %cmp22 = icmp slt i16 %10, 128
  br i1 %cmp22, label %for.body24, label %for.cond.cleanup23

for.cond.cleanup23:                               ; preds = %for.cond21
  store i32 11, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i20) #2
  br label %for.end28

for.body24:                                       ; preds = %for.cond21
  %11 = load i16, ptr %i20, align 1, !tbaa !2
  %arrayidx25 = getelementptr inbounds [128 x i8], ptr @message, i16 0, i16 %11
  %12 = load i8, ptr %arrayidx25, align 1, !tbaa !6
  %conv = zext i8 %12 to i16
  call addrspace(1) void @fold(i16 noundef %conv) #3
  br label %for.inc26

for.inc26:                                        ; preds = %for.body24
  %13 = load i16, ptr %i20, align 1, !tbaa !2
  %inc27 = add nsw i16 %13, 1
  store i16 %inc27, ptr %i20, align 1, !tbaa !2
  br label %for.cond21

for.end28:                                        ; preds = %for.cond.cleanup23
  %14 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp29 = icmp eq i16 %14, -21906
  %15 = zext i1 %cmp29 to i64
  %cond = select i1 %cmp29, i16 0, i16 1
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
define internal void @expand_key(ptr noundef %secret) addrspace(1) #0 {
entry:
  %secret.addr = alloca ptr, align 1
  %rcon = alloca i8, align 1
  %i = alloca i16, align 1
  %k = alloca ptr, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i41 = alloca i16, align 1
  store ptr %secret, ptr %secret.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %rcon) #2
  store i8 1, ptr %rcon, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 16
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load ptr, ptr %secret.addr, align 1, !tbaa !7
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i8, ptr %1, i16 %2
  %3 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx1 = getelementptr inbounds [176 x i8], ptr @round_keys, i16 0, i16 %4
  store i8 %3, ptr %arrayidx1, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %5, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %k) #2
  store ptr getelementptr inbounds (i8, ptr @round_keys, i16 16), ptr %k, align 1, !tbaa !7
  br label %for.cond2

for.cond2:                                        ; preds = %for.inc58, %for.end
  %6 = load ptr, ptr %k, align 1, !tbaa !7
  %cmp3 = icmp ult ptr %6, getelementptr inbounds nuw (i8, ptr @round_keys, i16 176)
  br i1 %cmp3, label %for.body5, label %for.cond.cleanup4

for.cond.cleanup4:                                ; preds = %for.cond2
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %k) #2
  br label %for.end59

for.body5:                                        ; preds = %for.cond2
  %7 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx6 = getelementptr inbounds i8, ptr %7, i16 -16
  %8 = load i8, ptr %arrayidx6, align 1, !tbaa !6
  %conv = zext i8 %8 to i16
  %9 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx7 = getelementptr inbounds i8, ptr %9, i16 -3
  %10 = load i8, ptr %arrayidx7, align 1, !tbaa !6
  %idxprom = zext i8 %10 to i16
  %arrayidx8 = getelementptr inbounds nuw [256 x i8], ptr @sbox, i16 0, i16 %idxprom
  %11 = load i8, ptr %arrayidx8, align 1, !tbaa !6
  %conv9 = zext i8 %11 to i16
  %xor = xor i16 %conv, %conv9
  %12 = load i8, ptr %rcon, align 1, !tbaa !6
  %conv10 = zext i8 %12 to i16
  %xor11 = xor i16 %xor, %conv10
  %conv12 = trunc i16 %xor11 to i8
  %13 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx13 = getelementptr inbounds i8, ptr %13, i16 0
  store i8 %conv12, ptr %arrayidx13, align 1, !tbaa !6
  %14 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx14 = getelementptr inbounds i8, ptr %14, i16 -15
  %15 = load i8, ptr %arrayidx14, align 1, !tbaa !6
  %conv15 = zext i8 %15 to i16
  %16 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx16 = getelementptr inbounds i8, ptr %16, i16 -2
  %17 = load i8, ptr %arrayidx16, align 1, !tbaa !6
  %idxprom17 = zext i8 %17 to i16
  %arrayidx18 = getelementptr inbounds nuw [256 x i8], ptr @sbox, i16 0, i16 %idxprom17
  %18 = load i8, ptr %arrayidx18, align 1, !tbaa !6
  %conv19 = zext i8 %18 to i16
  %xor20 = xor i16 %conv15, %conv19
  %conv21 = trunc i16 %xor20 to i8
  %19 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx22 = getelementptr inbounds i8, ptr %19, i16 1
  store i8 %conv21, ptr %arrayidx22, align 1, !tbaa !6
  %20 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx23 = getelementptr inbounds i8, ptr %20, i16 -14
  %21 = load i8, ptr %arrayidx23, align 1, !tbaa !6
  %conv24 = zext i8 %21 to i16
  %22 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx25 = getelementptr inbounds i8, ptr %22, i16 -1
  %23 = load i8, ptr %arrayidx25, align 1, !tbaa !6
  %idxprom26 = zext i8 %23 to i16
  %arrayidx27 = getelementptr inbounds nuw [256 x i8], ptr @sbox, i16 0, i16 %idxprom26
  %24 = load i8, ptr %arrayidx27, align 1, !tbaa !6
  %conv28 = zext i8 %24 to i16
  %xor29 = xor i16 %conv24, %conv28
  %conv30 = trunc i16 %xor29 to i8
  %25 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx31 = getelementptr inbounds i8, ptr %25, i16 2
  store i8 %conv30, ptr %arrayidx31, align 1, !tbaa !6
  %26 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx32 = getelementptr inbounds i8, ptr %26, i16 -13
  %27 = load i8, ptr %arrayidx32, align 1, !tbaa !6
  %conv33 = zext i8 %27 to i16
  %28 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx34 = getelementptr inbounds i8, ptr %28, i16 -4
  %29 = load i8, ptr %arrayidx34, align 1, !tbaa !6
  %idxprom35 = zext i8 %29 to i16
  %arrayidx36 = getelementptr inbounds nuw [256 x i8], ptr @sbox, i16 0, i16 %idxprom35
  %30 = load i8, ptr %arrayidx36, align 1, !tbaa !6
  %conv37 = zext i8 %30 to i16
  %xor38 = xor i16 %conv33, %conv37
  %conv39 = trunc i16 %xor38 to i8
  %31 = load ptr, ptr %k, align 1, !tbaa !7
  %arrayidx40 = getelementptr inbounds i8, ptr %31, i16 3
  store i8 %conv39, ptr %arrayidx40, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i41) #2
  store i16 4, ptr %i41, align 1, !tbaa !2
  br label %for.cond42

for.cond42:                                       ; preds = %for.inc55, %for.body5
  %32 = load i16, ptr %i41, align 1, !tbaa !2
  %cmp43 = icmp slt i16 %32, 16
  br i1 %cmp43, label %for.body46, label %for.cond.cleanup45

for.cond.cleanup45:                               ; preds = %for.cond42
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i41) #2
  br label %for.end57

for.body46:                                       ; preds = %for.cond42
  %33 = load ptr, ptr %k, align 1, !tbaa !7
  %34 = load i16, ptr %i41, align 1, !tbaa !2
  %sub = sub nsw i16 %34, 16
  %arrayidx47 = getelementptr inbounds i8, ptr %33, i16 %sub
  %35 = load i8, ptr %arrayidx47, align 1, !tbaa !6
  %conv48 = zext i8 %35 to i16
  %36 = load ptr, ptr %k, align 1, !tbaa !7
  %37 = load i16, ptr %i41, align 1, !tbaa !2
  %sub49 = sub nsw i16 %37, 4
  %arrayidx50 = getelementptr inbounds i8, ptr %36, i16 %sub49
  %38 = load i8, ptr %arrayidx50, align 1, !tbaa !6
  %conv51 = zext i8 %38 to i16
  %xor52 = xor i16 %conv48, %conv51
  %conv53 = trunc i16 %xor52 to i8
  %39 = load ptr, ptr %k, align 1, !tbaa !7
  %40 = load i16, ptr %i41, align 1, !tbaa !2
  %arrayidx54 = getelementptr inbounds i8, ptr %39, i16 %40
  store i8 %conv53, ptr %arrayidx54, align 1, !tbaa !6
  br label %for.inc55

for.inc55:                                        ; preds = %for.body46
  %41 = load i16, ptr %i41, align 1, !tbaa !2
  %inc56 = add nsw i16 %41, 1
  store i16 %inc56, ptr %i41, align 1, !tbaa !2
  br label %for.cond42

for.end57:                                        ; preds = %for.cond.cleanup45
  %42 = load i8, ptr %rcon, align 1, !tbaa !6
  %call = call addrspace(1) i8 @xtime(i8 noundef zeroext %42) #3
  store i8 %call, ptr %rcon, align 1, !tbaa !6
  br label %for.inc58

for.inc58:                                        ; preds = %for.end57
  %43 = load ptr, ptr %k, align 1, !tbaa !7
  %add.ptr = getelementptr inbounds i8, ptr %43, i16 16
  store ptr %add.ptr, ptr %k, align 1, !tbaa !7
  br label %for.cond2

for.end59:                                        ; preds = %for.cond.cleanup4
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %rcon) #2
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @encrypt_cbc(ptr noundef %data, i16 noundef %length, ptr noundef %previous) addrspace(1) #0 {
entry:
  %data.addr = alloca ptr, align 1
  %length.addr = alloca i16, align 1
  %previous.addr = alloca ptr, align 1
  %offset = alloca i16, align 1
  store ptr %data, ptr %data.addr, align 1, !tbaa !7
  store i16 %length, ptr %length.addr, align 1, !tbaa !2
  store ptr %previous, ptr %previous.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %offset) #2
  store i16 0, ptr %offset, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %offset, align 1, !tbaa !2
  %1 = load i16, ptr %length.addr, align 1, !tbaa !2
  %cmp = icmp ult i16 %0, %1
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %offset) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %data.addr, align 1, !tbaa !7
  %3 = load i16, ptr %offset, align 1, !tbaa !2
  %add.ptr = getelementptr inbounds nuw i8, ptr %2, i16 %3
  %4 = load ptr, ptr %previous.addr, align 1, !tbaa !7
  call addrspace(1) void @xor_block(ptr noundef %add.ptr, ptr noundef %4) #3
  %5 = load ptr, ptr %data.addr, align 1, !tbaa !7
  %6 = load i16, ptr %offset, align 1, !tbaa !2
  %add.ptr1 = getelementptr inbounds nuw i8, ptr %5, i16 %6
  call addrspace(1) void @encrypt_block(ptr noundef %add.ptr1) #3
  %7 = load ptr, ptr %data.addr, align 1, !tbaa !7
  %8 = load i16, ptr %offset, align 1, !tbaa !2
  %add.ptr2 = getelementptr inbounds nuw i8, ptr %7, i16 %8
  store ptr %add.ptr2, ptr %previous.addr, align 1, !tbaa !7
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %9 = load i16, ptr %offset, align 1, !tbaa !2
  %add = add i16 %9, 16
  store i16 %add, ptr %offset, align 1, !tbaa !2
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
define internal i8 @xtime(i8 noundef zeroext %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i8, align 1
  store i8 %x, ptr %x.addr, align 1, !tbaa !6
  %0 = load i8, ptr %x.addr, align 1, !tbaa !6
  %conv = zext i8 %0 to i16
  %shl = shl i16 %conv, 1
  %1 = load i8, ptr %x.addr, align 1, !tbaa !6
  %conv1 = zext i8 %1 to i16
  %and = and i16 %conv1, 128
  %tobool = icmp ne i16 %and, 0
  %2 = zext i1 %tobool to i64
  %cond = select i1 %tobool, i16 27, i16 0
  %xor = xor i16 %shl, %cond
  %conv2 = trunc i16 %xor to i8
  ret i8 %conv2
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @xor_block(ptr noundef %block, ptr noundef %with) addrspace(1) #0 {
entry:
  %block.addr = alloca ptr, align 1
  %with.addr = alloca ptr, align 1
  %i = alloca i8, align 1
  store ptr %block, ptr %block.addr, align 1, !tbaa !7
  store ptr %with, ptr %with.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i8 0, ptr %i, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i8, ptr %i, align 1, !tbaa !6
  %conv = zext i8 %0 to i16
  %cmp = icmp slt i16 %conv, 16
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load ptr, ptr %with.addr, align 1, !tbaa !7
  %2 = load i8, ptr %i, align 1, !tbaa !6
  %idxprom = zext i8 %2 to i16
  %arrayidx = getelementptr inbounds nuw i8, ptr %1, i16 %idxprom
  %3 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv2 = zext i8 %3 to i16
  %4 = load ptr, ptr %block.addr, align 1, !tbaa !7
  %5 = load i8, ptr %i, align 1, !tbaa !6
  %idxprom3 = zext i8 %5 to i16
  %arrayidx4 = getelementptr inbounds nuw i8, ptr %4, i16 %idxprom3
  %6 = load i8, ptr %arrayidx4, align 1, !tbaa !6
  %conv5 = zext i8 %6 to i16
  %xor = xor i16 %conv5, %conv2
  %conv6 = trunc i16 %xor to i8
  store i8 %conv6, ptr %arrayidx4, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %7 = load i8, ptr %i, align 1, !tbaa !6
  %inc = add i8 %7, 1
  store i8 %inc, ptr %i, align 1, !tbaa !6
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @encrypt_block(ptr noundef %block) addrspace(1) #0 {
entry:
  %block.addr = alloca ptr, align 1
  %round = alloca i8, align 1
  store ptr %block, ptr %block.addr, align 1, !tbaa !7
  %0 = load ptr, ptr %block.addr, align 1, !tbaa !7
  call addrspace(1) void @xor_block(ptr noundef %0, ptr noundef @round_keys) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %round) #2
  store i8 1, ptr %round, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i8, ptr %round, align 1, !tbaa !6
  %conv = zext i8 %1 to i16
  %cmp = icmp sle i16 %conv, 10
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %round) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %block.addr, align 1, !tbaa !7
  call addrspace(1) void @sub_bytes(ptr noundef %2) #3
  %3 = load ptr, ptr %block.addr, align 1, !tbaa !7
  call addrspace(1) void @shift_rows(ptr noundef %3) #3
  %4 = load i8, ptr %round, align 1, !tbaa !6
  %conv2 = zext i8 %4 to i16
  %cmp3 = icmp slt i16 %conv2, 10
  br i1 %cmp3, label %if.then, label %if.end

if.then:                                          ; preds = %for.body
  %5 = load ptr, ptr %block.addr, align 1, !tbaa !7
  call addrspace(1) void @mix_columns(ptr noundef %5) #3
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body
  %6 = load ptr, ptr %block.addr, align 1, !tbaa !7
  %7 = load i8, ptr %round, align 1, !tbaa !6
  %conv5 = zext i8 %7 to i16
  %mul = mul nsw i16 %conv5, 16
  %arrayidx = getelementptr inbounds [176 x i8], ptr @round_keys, i16 0, i16 %mul
  call addrspace(1) void @xor_block(ptr noundef %6, ptr noundef %arrayidx) #3
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %8 = load i8, ptr %round, align 1, !tbaa !6
  %inc = add i8 %8, 1
  store i8 %inc, ptr %round, align 1, !tbaa !6
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @sub_bytes(ptr noundef %s) addrspace(1) #0 {
entry:
  %s.addr = alloca ptr, align 1
  %i = alloca i8, align 1
  store ptr %s, ptr %s.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i8 0, ptr %i, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i8, ptr %i, align 1, !tbaa !6
  %conv = zext i8 %0 to i16
  %cmp = icmp slt i16 %conv, 16
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %2 = load i8, ptr %i, align 1, !tbaa !6
  %idxprom = zext i8 %2 to i16
  %arrayidx = getelementptr inbounds nuw i8, ptr %1, i16 %idxprom
  %3 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %idxprom2 = zext i8 %3 to i16
  %arrayidx3 = getelementptr inbounds nuw [256 x i8], ptr @sbox, i16 0, i16 %idxprom2
  %4 = load i8, ptr %arrayidx3, align 1, !tbaa !6
  %5 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %6 = load i8, ptr %i, align 1, !tbaa !6
  %idxprom4 = zext i8 %6 to i16
  %arrayidx5 = getelementptr inbounds nuw i8, ptr %5, i16 %idxprom4
  store i8 %4, ptr %arrayidx5, align 1, !tbaa !6
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %7 = load i8, ptr %i, align 1, !tbaa !6
  %inc = add i8 %7, 1
  store i8 %inc, ptr %i, align 1, !tbaa !6
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @shift_rows(ptr noundef %s) addrspace(1) #0 {
entry:
  %s.addr = alloca ptr, align 1
  %t = alloca i8, align 1
  store ptr %s, ptr %s.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %t) #2
  %0 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx = getelementptr inbounds i8, ptr %0, i16 1
  %1 = load i8, ptr %arrayidx, align 1, !tbaa !6
  store i8 %1, ptr %t, align 1, !tbaa !6
  %2 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx1 = getelementptr inbounds i8, ptr %2, i16 5
  %3 = load i8, ptr %arrayidx1, align 1, !tbaa !6
  %4 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx2 = getelementptr inbounds i8, ptr %4, i16 1
  store i8 %3, ptr %arrayidx2, align 1, !tbaa !6
  %5 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx3 = getelementptr inbounds i8, ptr %5, i16 9
  %6 = load i8, ptr %arrayidx3, align 1, !tbaa !6
  %7 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx4 = getelementptr inbounds i8, ptr %7, i16 5
  store i8 %6, ptr %arrayidx4, align 1, !tbaa !6
  %8 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx5 = getelementptr inbounds i8, ptr %8, i16 13
  %9 = load i8, ptr %arrayidx5, align 1, !tbaa !6
  %10 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx6 = getelementptr inbounds i8, ptr %10, i16 9
  store i8 %9, ptr %arrayidx6, align 1, !tbaa !6
  %11 = load i8, ptr %t, align 1, !tbaa !6
  %12 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx7 = getelementptr inbounds i8, ptr %12, i16 13
  store i8 %11, ptr %arrayidx7, align 1, !tbaa !6
  %13 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx8 = getelementptr inbounds i8, ptr %13, i16 2
  %14 = load i8, ptr %arrayidx8, align 1, !tbaa !6
  store i8 %14, ptr %t, align 1, !tbaa !6
  %15 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx9 = getelementptr inbounds i8, ptr %15, i16 10
  %16 = load i8, ptr %arrayidx9, align 1, !tbaa !6
  %17 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx10 = getelementptr inbounds i8, ptr %17, i16 2
  store i8 %16, ptr %arrayidx10, align 1, !tbaa !6
  %18 = load i8, ptr %t, align 1, !tbaa !6
  %19 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx11 = getelementptr inbounds i8, ptr %19, i16 10
  store i8 %18, ptr %arrayidx11, align 1, !tbaa !6
  %20 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx12 = getelementptr inbounds i8, ptr %20, i16 6
  %21 = load i8, ptr %arrayidx12, align 1, !tbaa !6
  store i8 %21, ptr %t, align 1, !tbaa !6
  %22 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx13 = getelementptr inbounds i8, ptr %22, i16 14
  %23 = load i8, ptr %arrayidx13, align 1, !tbaa !6
  %24 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx14 = getelementptr inbounds i8, ptr %24, i16 6
  store i8 %23, ptr %arrayidx14, align 1, !tbaa !6
  %25 = load i8, ptr %t, align 1, !tbaa !6
  %26 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx15 = getelementptr inbounds i8, ptr %26, i16 14
  store i8 %25, ptr %arrayidx15, align 1, !tbaa !6
  %27 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx16 = getelementptr inbounds i8, ptr %27, i16 15
  %28 = load i8, ptr %arrayidx16, align 1, !tbaa !6
  store i8 %28, ptr %t, align 1, !tbaa !6
  %29 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx17 = getelementptr inbounds i8, ptr %29, i16 11
  %30 = load i8, ptr %arrayidx17, align 1, !tbaa !6
  %31 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx18 = getelementptr inbounds i8, ptr %31, i16 15
  store i8 %30, ptr %arrayidx18, align 1, !tbaa !6
  %32 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx19 = getelementptr inbounds i8, ptr %32, i16 7
  %33 = load i8, ptr %arrayidx19, align 1, !tbaa !6
  %34 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx20 = getelementptr inbounds i8, ptr %34, i16 11
  store i8 %33, ptr %arrayidx20, align 1, !tbaa !6
  %35 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx21 = getelementptr inbounds i8, ptr %35, i16 3
  %36 = load i8, ptr %arrayidx21, align 1, !tbaa !6
  %37 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx22 = getelementptr inbounds i8, ptr %37, i16 7
  store i8 %36, ptr %arrayidx22, align 1, !tbaa !6
  %38 = load i8, ptr %t, align 1, !tbaa !6
  %39 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx23 = getelementptr inbounds i8, ptr %39, i16 3
  store i8 %38, ptr %arrayidx23, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %t) #2
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @mix_columns(ptr noundef %s) addrspace(1) #0 {
entry:
  %s.addr = alloca ptr, align 1
  %column = alloca i8, align 1
  %a = alloca i8, align 1
  %b = alloca i8, align 1
  %c = alloca i8, align 1
  %d = alloca i8, align 1
  %all = alloca i8, align 1
  store ptr %s, ptr %s.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %column) #2
  store i8 0, ptr %column, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i8, ptr %column, align 1, !tbaa !6
  %conv = zext i8 %0 to i16
  %cmp = icmp slt i16 %conv, 4
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %column) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %a) #2
  %1 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx = getelementptr inbounds i8, ptr %1, i16 0
  %2 = load i8, ptr %arrayidx, align 1, !tbaa !6
  store i8 %2, ptr %a, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %b) #2
  %3 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx2 = getelementptr inbounds i8, ptr %3, i16 1
  %4 = load i8, ptr %arrayidx2, align 1, !tbaa !6
  store i8 %4, ptr %b, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %c) #2
  %5 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx3 = getelementptr inbounds i8, ptr %5, i16 2
  %6 = load i8, ptr %arrayidx3, align 1, !tbaa !6
  store i8 %6, ptr %c, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %d) #2
  %7 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx4 = getelementptr inbounds i8, ptr %7, i16 3
  %8 = load i8, ptr %arrayidx4, align 1, !tbaa !6
  store i8 %8, ptr %d, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %all) #2
  %9 = load i8, ptr %a, align 1, !tbaa !6
  %conv5 = zext i8 %9 to i16
  %10 = load i8, ptr %b, align 1, !tbaa !6
  %conv6 = zext i8 %10 to i16
  %xor = xor i16 %conv5, %conv6
  %11 = load i8, ptr %c, align 1, !tbaa !6
  %conv7 = zext i8 %11 to i16
  %xor8 = xor i16 %xor, %conv7
  %12 = load i8, ptr %d, align 1, !tbaa !6
  %conv9 = zext i8 %12 to i16
  %xor10 = xor i16 %xor8, %conv9
  %conv11 = trunc i16 %xor10 to i8
  store i8 %conv11, ptr %all, align 1, !tbaa !6
  %13 = load i8, ptr %a, align 1, !tbaa !6
  %conv12 = zext i8 %13 to i16
  %14 = load i8, ptr %all, align 1, !tbaa !6
  %conv13 = zext i8 %14 to i16
  %xor14 = xor i16 %conv12, %conv13
  %15 = load i8, ptr %a, align 1, !tbaa !6
  %conv15 = zext i8 %15 to i16
  %16 = load i8, ptr %b, align 1, !tbaa !6
  %conv16 = zext i8 %16 to i16
  %xor17 = xor i16 %conv15, %conv16
  %conv18 = trunc i16 %xor17 to i8
  %call = call addrspace(1) i8 @xtime(i8 noundef zeroext %conv18) #3
  %conv19 = zext i8 %call to i16
  %xor20 = xor i16 %xor14, %conv19
  %conv21 = trunc i16 %xor20 to i8
  %17 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx22 = getelementptr inbounds i8, ptr %17, i16 0
  store i8 %conv21, ptr %arrayidx22, align 1, !tbaa !6
  %18 = load i8, ptr %b, align 1, !tbaa !6
  %conv23 = zext i8 %18 to i16
  %19 = load i8, ptr %all, align 1, !tbaa !6
  %conv24 = zext i8 %19 to i16
  %xor25 = xor i16 %conv23, %conv24
  %20 = load i8, ptr %b, align 1, !tbaa !6
  %conv26 = zext i8 %20 to i16
  %21 = load i8, ptr %c, align 1, !tbaa !6
  %conv27 = zext i8 %21 to i16
  %xor28 = xor i16 %conv26, %conv27
  %conv29 = trunc i16 %xor28 to i8
  %call30 = call addrspace(1) i8 @xtime(i8 noundef zeroext %conv29) #3
  %conv31 = zext i8 %call30 to i16
  %xor32 = xor i16 %xor25, %conv31
  %conv33 = trunc i16 %xor32 to i8
  %22 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx34 = getelementptr inbounds i8, ptr %22, i16 1
  store i8 %conv33, ptr %arrayidx34, align 1, !tbaa !6
  %23 = load i8, ptr %c, align 1, !tbaa !6
  %conv35 = zext i8 %23 to i16
  %24 = load i8, ptr %all, align 1, !tbaa !6
  %conv36 = zext i8 %24 to i16
  %xor37 = xor i16 %conv35, %conv36
  %25 = load i8, ptr %c, align 1, !tbaa !6
  %conv38 = zext i8 %25 to i16
  %26 = load i8, ptr %d, align 1, !tbaa !6
  %conv39 = zext i8 %26 to i16
  %xor40 = xor i16 %conv38, %conv39
  %conv41 = trunc i16 %xor40 to i8
  %call42 = call addrspace(1) i8 @xtime(i8 noundef zeroext %conv41) #3
  %conv43 = zext i8 %call42 to i16
  %xor44 = xor i16 %xor37, %conv43
  %conv45 = trunc i16 %xor44 to i8
  %27 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx46 = getelementptr inbounds i8, ptr %27, i16 2
  store i8 %conv45, ptr %arrayidx46, align 1, !tbaa !6
  %28 = load i8, ptr %d, align 1, !tbaa !6
  %conv47 = zext i8 %28 to i16
  %29 = load i8, ptr %all, align 1, !tbaa !6
  %conv48 = zext i8 %29 to i16
  %xor49 = xor i16 %conv47, %conv48
  %30 = load i8, ptr %d, align 1, !tbaa !6
  %conv50 = zext i8 %30 to i16
  %31 = load i8, ptr %a, align 1, !tbaa !6
  %conv51 = zext i8 %31 to i16
  %xor52 = xor i16 %conv50, %conv51
  %conv53 = trunc i16 %xor52 to i8
  %call54 = call addrspace(1) i8 @xtime(i8 noundef zeroext %conv53) #3
  %conv55 = zext i8 %call54 to i16
  %xor56 = xor i16 %xor49, %conv55
  %conv57 = trunc i16 %xor56 to i8
  %32 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %arrayidx58 = getelementptr inbounds i8, ptr %32, i16 3
  store i8 %conv57, ptr %arrayidx58, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %all) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %d) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %c) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %b) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %a) #2
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %33 = load i8, ptr %column, align 1, !tbaa !6
  %inc = add i8 %33, 1
  store i8 %inc, ptr %column, align 1, !tbaa !6
  %34 = load ptr, ptr %s.addr, align 1, !tbaa !7
  %add.ptr = getelementptr inbounds i8, ptr %34, i16 4
  store ptr %add.ptr, ptr %s.addr, align 1, !tbaa !7
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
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
