; ModuleID = 'sha256.c'
source_filename = "sha256.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.sha256_t = type { [8 x i32], i32, [64 x i8] }

@seed = internal global i16 -11010, align 1
@random_state = internal global i16 0, align 1
@message = internal global [200 x i8] zeroinitializer, align 1
@checksum = internal global i16 0, align 1
@initial_state = internal constant [8 x i32] [i32 1779033703, i32 -1150833019, i32 1013904242, i32 -1521486534, i32 1359893119, i32 -1694144372, i32 528734635, i32 1541459225], align 1
@round_constants = internal constant [64 x i32] [i32 1116352408, i32 1899447441, i32 -1245643825, i32 -373957723, i32 961987163, i32 1508970993, i32 -1841331548, i32 -1424204075, i32 -670586216, i32 310598401, i32 607225278, i32 1426881987, i32 1925078388, i32 -2132889090, i32 -1680079193, i32 -1046744716, i32 -459576895, i32 -272742522, i32 264347078, i32 604807628, i32 770255983, i32 1249150122, i32 1555081692, i32 1996064986, i32 -1740746414, i32 -1473132947, i32 -1341970488, i32 -1084653625, i32 -958395405, i32 -710438585, i32 113926993, i32 338241895, i32 666307205, i32 773529912, i32 1294757372, i32 1396182291, i32 1695183700, i32 1986661051, i32 -2117940946, i32 -1838011259, i32 -1564481375, i32 -1474664885, i32 -1035236496, i32 -949202525, i32 -778901479, i32 -694614492, i32 -200395387, i32 275423344, i32 430227734, i32 506948616, i32 659060556, i32 883997877, i32 958139571, i32 1322822218, i32 1537002063, i32 1747873779, i32 1955562222, i32 2024104815, i32 -2067236844, i32 -1933114872, i32 -1866530822, i32 -1538233109, i32 -1090935817, i32 -965641998], align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %sha = alloca %struct.sha256_t, align 1
  %i = alloca i16, align 1
  %pass = alloca i16, align 1
  %i9 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %sha) #2
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 200
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %call = call addrspace(1) i8 @random_byte() #3
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [200 x i8], ptr @message, i16 0, i16 %2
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

for.cond1:                                        ; preds = %for.inc6, %for.end
  %4 = load i16, ptr %pass, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %4, 3
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pass) #2
  br label %for.end8

for.body4:                                        ; preds = %for.cond1
  call addrspace(1) void @sha256_init(ptr noundef %sha) #3
  %call5 = call addrspace(1) i8 @random_byte() #3
  %conv = zext i8 %call5 to i16
  %and = and i16 %conv, 7
  %sub = sub nsw i16 200, %and
  call addrspace(1) void @sha256_update(ptr noundef %sha, ptr noundef @message, i16 noundef %sub) #3
  call addrspace(1) void @sha256_final(ptr noundef %sha, ptr noundef @message) #3
  br label %for.inc6

for.inc6:                                         ; preds = %for.body4
  %5 = load i16, ptr %pass, align 1, !tbaa !2
  %inc7 = add nsw i16 %5, 1
  store i16 %inc7, ptr %pass, align 1, !tbaa !2
  br label %for.cond1

for.end8:                                         ; preds = %for.cond.cleanup3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i9) #2
  store i16 0, ptr %i9, align 1, !tbaa !2
  br label %for.cond10

for.cond10:                                       ; preds = %for.inc17, %for.end8
  %6 = load i16, ptr %i9, align 1, !tbaa !2
  %cmp11 = icmp slt i16 %6, 32
  br i1 %cmp11, label %for.body14, label %for.cond.cleanup13

for.cond.cleanup13:                               ; preds = %for.cond10
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i9) #2
  br label %for.end19

for.body14:                                       ; preds = %for.cond10
  %7 = load i16, ptr %i9, align 1, !tbaa !2
  %arrayidx15 = getelementptr inbounds [200 x i8], ptr @message, i16 0, i16 %7
  %8 = load i8, ptr %arrayidx15, align 1, !tbaa !6
  %conv16 = zext i8 %8 to i16
  call addrspace(1) void @fold(i16 noundef %conv16) #3
  br label %for.inc17

for.inc17:                                        ; preds = %for.body14
  %9 = load i16, ptr %i9, align 1, !tbaa !2
  %inc18 = add nsw i16 %9, 1
  store i16 %inc18, ptr %i9, align 1, !tbaa !2
  br label %for.cond10

for.end19:                                        ; preds = %for.cond.cleanup13
  %10 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp20 = icmp eq i16 %10, 4424
  %11 = zext i1 %cmp20 to i64
  %cond = select i1 %cmp20, i16 0, i16 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %sha) #2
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
define internal void @sha256_init(ptr noundef %sha) addrspace(1) #0 {
entry:
  %sha.addr = alloca ptr, align 1
  %i = alloca i16, align 1
  store ptr %sha, ptr %sha.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [8 x i32], ptr @initial_state, i16 0, i16 %1
  %2 = load i32, ptr %arrayidx, align 1, !tbaa !9
  %3 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %state = getelementptr inbounds nuw %struct.sha256_t, ptr %3, i32 0, i32 0
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx1 = getelementptr inbounds [8 x i32], ptr %state, i16 0, i16 %4
  store i32 %2, ptr %arrayidx1, align 1, !tbaa !9
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %5, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %6 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %length = getelementptr inbounds nuw %struct.sha256_t, ptr %6, i32 0, i32 1
  store i32 0, ptr %length, align 1, !tbaa !11
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @sha256_update(ptr noundef %sha, ptr noundef %data, i16 noundef %length) addrspace(1) #0 {
entry:
  %sha.addr = alloca ptr, align 1
  %data.addr = alloca ptr, align 1
  %length.addr = alloca i16, align 1
  store ptr %sha, ptr %sha.addr, align 1, !tbaa !7
  store ptr %data, ptr %data.addr, align 1, !tbaa !13
  store i16 %length, ptr %length.addr, align 1, !tbaa !2
  br label %while.cond

while.cond:                                       ; preds = %while.body, %entry
  %0 = load i16, ptr %length.addr, align 1, !tbaa !2
  %dec = add i16 %0, -1
  store i16 %dec, ptr %length.addr, align 1, !tbaa !2
  %tobool = icmp ne i16 %0, 0
  br i1 %tobool, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %1 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %2 = load ptr, ptr %data.addr, align 1, !tbaa !13
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %2, i32 1
  store ptr %incdec.ptr, ptr %data.addr, align 1, !tbaa !13
  %3 = load i8, ptr %2, align 1, !tbaa !6
  call addrspace(1) void @sha256_put(ptr noundef %1, i8 noundef zeroext %3) #3
  br label %while.cond

while.end:                                        ; preds = %while.cond
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @sha256_final(ptr noundef %sha, ptr noundef %digest) addrspace(1) #0 {
entry:
  %sha.addr = alloca ptr, align 1
  %digest.addr = alloca ptr, align 1
  %bits = alloca i32, align 1
  %i = alloca i16, align 1
  %shift = alloca i16, align 1
  %i9 = alloca i16, align 1
  store ptr %sha, ptr %sha.addr, align 1, !tbaa !7
  store ptr %digest, ptr %digest.addr, align 1, !tbaa !13
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %bits) #2
  %0 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %length = getelementptr inbounds nuw %struct.sha256_t, ptr %0, i32 0, i32 1
  %1 = load i32, ptr %length, align 1, !tbaa !11
  %mul = mul i32 %1, 8
  store i32 %mul, ptr %bits, align 1, !tbaa !9
  %2 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  call addrspace(1) void @sha256_put(ptr noundef %2, i8 noundef zeroext -128) #3
  br label %while.cond

while.cond:                                       ; preds = %while.body, %entry
  %3 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %length1 = getelementptr inbounds nuw %struct.sha256_t, ptr %3, i32 0, i32 1
  %4 = load i32, ptr %length1, align 1, !tbaa !11
  %rem = urem i32 %4, 64
  %cmp = icmp ne i32 %rem, 56
  br i1 %cmp, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %5 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  call addrspace(1) void @sha256_put(ptr noundef %5, i8 noundef zeroext 0) #3
  br label %while.cond

while.end:                                        ; preds = %while.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %while.end
  %6 = load i16, ptr %i, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %6, 4
  br i1 %cmp2, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %7 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  call addrspace(1) void @sha256_put(ptr noundef %7, i8 noundef zeroext 0) #3
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %8 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %8, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %shift) #2
  store i16 24, ptr %shift, align 1, !tbaa !2
  br label %for.cond3

for.cond3:                                        ; preds = %for.inc7, %for.end
  %9 = load i16, ptr %shift, align 1, !tbaa !2
  %cmp4 = icmp sge i16 %9, 0
  br i1 %cmp4, label %for.body6, label %for.cond.cleanup5

for.cond.cleanup5:                                ; preds = %for.cond3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %shift) #2
  br label %for.end8

for.body6:                                        ; preds = %for.cond3
  %10 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %11 = load i32, ptr %bits, align 1, !tbaa !9
  %12 = load i16, ptr %shift, align 1, !tbaa !2
  %sh_prom = zext i16 %12 to i32
  %shr = lshr i32 %11, %sh_prom
  %conv = trunc i32 %shr to i8
  call addrspace(1) void @sha256_put(ptr noundef %10, i8 noundef zeroext %conv) #3
  br label %for.inc7

for.inc7:                                         ; preds = %for.body6
  %13 = load i16, ptr %shift, align 1, !tbaa !2
  %sub = sub nsw i16 %13, 8
  store i16 %sub, ptr %shift, align 1, !tbaa !2
  br label %for.cond3

for.end8:                                         ; preds = %for.cond.cleanup5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i9) #2
  store i16 0, ptr %i9, align 1, !tbaa !2
  br label %for.cond10

for.cond10:                                       ; preds = %for.inc22, %for.end8
  %14 = load i16, ptr %i9, align 1, !tbaa !2
  %cmp11 = icmp slt i16 %14, 32
  br i1 %cmp11, label %for.body14, label %for.cond.cleanup13

for.cond.cleanup13:                               ; preds = %for.cond10
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i9) #2
  br label %for.end24

for.body14:                                       ; preds = %for.cond10
  %15 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %state = getelementptr inbounds nuw %struct.sha256_t, ptr %15, i32 0, i32 0
  %16 = load i16, ptr %i9, align 1, !tbaa !2
  %div = sdiv i16 %16, 4
  %arrayidx = getelementptr inbounds [8 x i32], ptr %state, i16 0, i16 %div
  %17 = load i32, ptr %arrayidx, align 1, !tbaa !9
  %18 = load i16, ptr %i9, align 1, !tbaa !2
  %rem15 = srem i16 %18, 4
  %mul16 = mul nsw i16 8, %rem15
  %sub17 = sub nsw i16 24, %mul16
  %sh_prom18 = zext i16 %sub17 to i32
  %shr19 = lshr i32 %17, %sh_prom18
  %conv20 = trunc i32 %shr19 to i8
  %19 = load ptr, ptr %digest.addr, align 1, !tbaa !13
  %20 = load i16, ptr %i9, align 1, !tbaa !2
  %arrayidx21 = getelementptr inbounds i8, ptr %19, i16 %20
  store i8 %conv20, ptr %arrayidx21, align 1, !tbaa !6
  br label %for.inc22

for.inc22:                                        ; preds = %for.body14
  %21 = load i16, ptr %i9, align 1, !tbaa !2
  %inc23 = add nsw i16 %21, 1
  store i16 %inc23, ptr %i9, align 1, !tbaa !2
  br label %for.cond10

for.end24:                                        ; preds = %for.cond.cleanup13
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %bits) #2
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
define internal void @sha256_put(ptr noundef %sha, i8 noundef zeroext %byte) addrspace(1) #0 {
entry:
  %sha.addr = alloca ptr, align 1
  %byte.addr = alloca i8, align 1
  store ptr %sha, ptr %sha.addr, align 1, !tbaa !7
  store i8 %byte, ptr %byte.addr, align 1, !tbaa !6
  %0 = load i8, ptr %byte.addr, align 1, !tbaa !6
  %1 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %block = getelementptr inbounds nuw %struct.sha256_t, ptr %1, i32 0, i32 2
  %2 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %length = getelementptr inbounds nuw %struct.sha256_t, ptr %2, i32 0, i32 1
  %3 = load i32, ptr %length, align 1, !tbaa !11
  %inc = add i32 %3, 1
  store i32 %inc, ptr %length, align 1, !tbaa !11
  %rem = urem i32 %3, 64
  %idxprom = trunc i32 %rem to i16
  %arrayidx = getelementptr inbounds nuw [64 x i8], ptr %block, i16 0, i16 %idxprom
  store i8 %0, ptr %arrayidx, align 1, !tbaa !6
  %4 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %length1 = getelementptr inbounds nuw %struct.sha256_t, ptr %4, i32 0, i32 1
  %5 = load i32, ptr %length1, align 1, !tbaa !11
  %rem2 = urem i32 %5, 64
  %cmp = icmp eq i32 %rem2, 0
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %6 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %state = getelementptr inbounds nuw %struct.sha256_t, ptr %6, i32 0, i32 0
  %arraydecay = getelementptr inbounds [8 x i32], ptr %state, i16 0, i16 0
  %7 = load ptr, ptr %sha.addr, align 1, !tbaa !7
  %block3 = getelementptr inbounds nuw %struct.sha256_t, ptr %7, i32 0, i32 2
  %arraydecay4 = getelementptr inbounds [64 x i8], ptr %block3, i16 0, i16 0
  call addrspace(1) void @compress(ptr noundef %arraydecay, ptr noundef %arraydecay4) #3
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @compress(ptr noundef %state, ptr noundef %p) addrspace(1) #0 {
entry:
  %state.addr = alloca ptr, align 1
  %p.addr = alloca ptr, align 1
  %w = alloca [64 x i32], align 1
  %i = alloca i16, align 1
  %i12 = alloca i16, align 1
  %s0 = alloca i32, align 1
  %s1 = alloca i32, align 1
  %a = alloca i32, align 1
  %b = alloca i32, align 1
  %c = alloca i32, align 1
  %d = alloca i32, align 1
  %e = alloca i32, align 1
  %f = alloca i32, align 1
  %g = alloca i32, align 1
  %h = alloca i32, align 1
  %i54 = alloca i16, align 1
  %t1 = alloca i32, align 1
  %t2 = alloca i32, align 1
  store ptr %state, ptr %state.addr, align 1, !tbaa !15
  store ptr %p, ptr %p.addr, align 1, !tbaa !13
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %w) #2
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
  %1 = load ptr, ptr %p.addr, align 1, !tbaa !13
  %arrayidx = getelementptr inbounds i8, ptr %1, i16 0
  %2 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv = zext i8 %2 to i32
  %shl = shl i32 %conv, 24
  %3 = load ptr, ptr %p.addr, align 1, !tbaa !13
  %arrayidx1 = getelementptr inbounds i8, ptr %3, i16 1
  %4 = load i8, ptr %arrayidx1, align 1, !tbaa !6
  %conv2 = zext i8 %4 to i32
  %shl3 = shl i32 %conv2, 16
  %or = or i32 %shl, %shl3
  %5 = load ptr, ptr %p.addr, align 1, !tbaa !13
  %arrayidx4 = getelementptr inbounds i8, ptr %5, i16 2
  %6 = load i8, ptr %arrayidx4, align 1, !tbaa !6
  %conv5 = zext i8 %6 to i32
  %shl6 = shl i32 %conv5, 8
  %or7 = or i32 %or, %shl6
  %7 = load ptr, ptr %p.addr, align 1, !tbaa !13
  %arrayidx8 = getelementptr inbounds i8, ptr %7, i16 3
  %8 = load i8, ptr %arrayidx8, align 1, !tbaa !6
  %conv9 = zext i8 %8 to i32
  %or10 = or i32 %or7, %conv9
  %9 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx11 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %9
  store i32 %or10, ptr %arrayidx11, align 1, !tbaa !9
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %10 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %10, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  %11 = load ptr, ptr %p.addr, align 1, !tbaa !13
  %add.ptr = getelementptr inbounds i8, ptr %11, i16 4
  store ptr %add.ptr, ptr %p.addr, align 1, !tbaa !13
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i12) #2
  store i16 16, ptr %i12, align 1, !tbaa !2
  br label %for.cond13

for.cond13:                                       ; preds = %for.inc43, %for.end
  %12 = load i16, ptr %i12, align 1, !tbaa !2
  %cmp14 = icmp slt i16 %12, 64
  br i1 %cmp14, label %for.body17, label %for.cond.cleanup16

for.cond.cleanup16:                               ; preds = %for.cond13
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i12) #2
  br label %for.end45

for.body17:                                       ; preds = %for.cond13
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %s0) #2
  %13 = load i16, ptr %i12, align 1, !tbaa !2
  %sub = sub nsw i16 %13, 15
  %arrayidx18 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %sub
  %14 = load i32, ptr %arrayidx18, align 1, !tbaa !9
  %call = call addrspace(1) i32 @rotr(i32 noundef %14, i16 noundef 7) #3
  %15 = load i16, ptr %i12, align 1, !tbaa !2
  %sub19 = sub nsw i16 %15, 15
  %arrayidx20 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %sub19
  %16 = load i32, ptr %arrayidx20, align 1, !tbaa !9
  %call21 = call addrspace(1) i32 @rotr(i32 noundef %16, i16 noundef 18) #3
  %xor = xor i32 %call, %call21
  %17 = load i16, ptr %i12, align 1, !tbaa !2
  %sub22 = sub nsw i16 %17, 15
  %arrayidx23 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %sub22
  %18 = load i32, ptr %arrayidx23, align 1, !tbaa !9
  %shr = lshr i32 %18, 3
  %xor24 = xor i32 %xor, %shr
  store i32 %xor24, ptr %s0, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %s1) #2
  %19 = load i16, ptr %i12, align 1, !tbaa !2
  %sub25 = sub nsw i16 %19, 2
  %arrayidx26 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %sub25
  %20 = load i32, ptr %arrayidx26, align 1, !tbaa !9
  %call27 = call addrspace(1) i32 @rotr(i32 noundef %20, i16 noundef 17) #3
  %21 = load i16, ptr %i12, align 1, !tbaa !2
  %sub28 = sub nsw i16 %21, 2
  %arrayidx29 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %sub28
  %22 = load i32, ptr %arrayidx29, align 1, !tbaa !9
  %call30 = call addrspace(1) i32 @rotr(i32 noundef %22, i16 noundef 19) #3
  %xor31 = xor i32 %call27, %call30
  %23 = load i16, ptr %i12, align 1, !tbaa !2
  %sub32 = sub nsw i16 %23, 2
  %arrayidx33 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %sub32
  %24 = load i32, ptr %arrayidx33, align 1, !tbaa !9
  %shr34 = lshr i32 %24, 10
  %xor35 = xor i32 %xor31, %shr34
  store i32 %xor35, ptr %s1, align 1, !tbaa !9
  %25 = load i16, ptr %i12, align 1, !tbaa !2
  %sub36 = sub nsw i16 %25, 16
  %arrayidx37 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %sub36
  %26 = load i32, ptr %arrayidx37, align 1, !tbaa !9
  %27 = load i32, ptr %s0, align 1, !tbaa !9
  %add = add i32 %26, %27
  %28 = load i16, ptr %i12, align 1, !tbaa !2
  %sub38 = sub nsw i16 %28, 7
  %arrayidx39 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %sub38
  %29 = load i32, ptr %arrayidx39, align 1, !tbaa !9
  %add40 = add i32 %add, %29
  %30 = load i32, ptr %s1, align 1, !tbaa !9
  %add41 = add i32 %add40, %30
  %31 = load i16, ptr %i12, align 1, !tbaa !2
  %arrayidx42 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %31
  store i32 %add41, ptr %arrayidx42, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %s1) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %s0) #2
  br label %for.inc43

for.inc43:                                        ; preds = %for.body17
  %32 = load i16, ptr %i12, align 1, !tbaa !2
  %inc44 = add nsw i16 %32, 1
  store i16 %inc44, ptr %i12, align 1, !tbaa !2
  br label %for.cond13

for.end45:                                        ; preds = %for.cond.cleanup16
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %a) #2
  %33 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx46 = getelementptr inbounds i32, ptr %33, i16 0
  %34 = load i32, ptr %arrayidx46, align 1, !tbaa !9
  store i32 %34, ptr %a, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %b) #2
  %35 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx47 = getelementptr inbounds i32, ptr %35, i16 1
  %36 = load i32, ptr %arrayidx47, align 1, !tbaa !9
  store i32 %36, ptr %b, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %c) #2
  %37 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx48 = getelementptr inbounds i32, ptr %37, i16 2
  %38 = load i32, ptr %arrayidx48, align 1, !tbaa !9
  store i32 %38, ptr %c, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %d) #2
  %39 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx49 = getelementptr inbounds i32, ptr %39, i16 3
  %40 = load i32, ptr %arrayidx49, align 1, !tbaa !9
  store i32 %40, ptr %d, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %e) #2
  %41 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx50 = getelementptr inbounds i32, ptr %41, i16 4
  %42 = load i32, ptr %arrayidx50, align 1, !tbaa !9
  store i32 %42, ptr %e, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %f) #2
  %43 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx51 = getelementptr inbounds i32, ptr %43, i16 5
  %44 = load i32, ptr %arrayidx51, align 1, !tbaa !9
  store i32 %44, ptr %f, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %g) #2
  %45 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx52 = getelementptr inbounds i32, ptr %45, i16 6
  %46 = load i32, ptr %arrayidx52, align 1, !tbaa !9
  store i32 %46, ptr %g, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %h) #2
  %47 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx53 = getelementptr inbounds i32, ptr %47, i16 7
  %48 = load i32, ptr %arrayidx53, align 1, !tbaa !9
  store i32 %48, ptr %h, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i54) #2
  store i16 0, ptr %i54, align 1, !tbaa !2
  br label %for.cond55

for.cond55:                                       ; preds = %for.inc86, %for.end45
  %49 = load i16, ptr %i54, align 1, !tbaa !2
  %cmp56 = icmp slt i16 %49, 64
  br i1 %cmp56, label %for.body59, label %for.cond.cleanup58

for.cond.cleanup58:                               ; preds = %for.cond55
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i54) #2
  br label %for.end88

for.body59:                                       ; preds = %for.cond55
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %t1) #2
  %50 = load i32, ptr %h, align 1, !tbaa !9
  %51 = load i32, ptr %e, align 1, !tbaa !9
  %call60 = call addrspace(1) i32 @rotr(i32 noundef %51, i16 noundef 6) #3
  %52 = load i32, ptr %e, align 1, !tbaa !9
  %call61 = call addrspace(1) i32 @rotr(i32 noundef %52, i16 noundef 11) #3
  %xor62 = xor i32 %call60, %call61
  %53 = load i32, ptr %e, align 1, !tbaa !9
  %call63 = call addrspace(1) i32 @rotr(i32 noundef %53, i16 noundef 25) #3
  %xor64 = xor i32 %xor62, %call63
  %add65 = add i32 %50, %xor64
  %54 = load i32, ptr %e, align 1, !tbaa !9
  %55 = load i32, ptr %f, align 1, !tbaa !9
  %and = and i32 %54, %55
  %56 = load i32, ptr %e, align 1, !tbaa !9
  %not = xor i32 %56, -1
  %57 = load i32, ptr %g, align 1, !tbaa !9
  %and66 = and i32 %not, %57
  %xor67 = xor i32 %and, %and66
  %add68 = add i32 %add65, %xor67
  %58 = load i16, ptr %i54, align 1, !tbaa !2
  %arrayidx69 = getelementptr inbounds [64 x i32], ptr @round_constants, i16 0, i16 %58
  %59 = load i32, ptr %arrayidx69, align 1, !tbaa !9
  %add70 = add i32 %add68, %59
  %60 = load i16, ptr %i54, align 1, !tbaa !2
  %arrayidx71 = getelementptr inbounds [64 x i32], ptr %w, i16 0, i16 %60
  %61 = load i32, ptr %arrayidx71, align 1, !tbaa !9
  %add72 = add i32 %add70, %61
  store i32 %add72, ptr %t1, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %t2) #2
  %62 = load i32, ptr %a, align 1, !tbaa !9
  %call73 = call addrspace(1) i32 @rotr(i32 noundef %62, i16 noundef 2) #3
  %63 = load i32, ptr %a, align 1, !tbaa !9
  %call74 = call addrspace(1) i32 @rotr(i32 noundef %63, i16 noundef 13) #3
  %xor75 = xor i32 %call73, %call74
  %64 = load i32, ptr %a, align 1, !tbaa !9
  %call76 = call addrspace(1) i32 @rotr(i32 noundef %64, i16 noundef 22) #3
  %xor77 = xor i32 %xor75, %call76
  %65 = load i32, ptr %a, align 1, !tbaa !9
  %66 = load i32, ptr %b, align 1, !tbaa !9
  %and78 = and i32 %65, %66
  %67 = load i32, ptr %a, align 1, !tbaa !9
  %68 = load i32, ptr %c, align 1, !tbaa !9
  %and79 = and i32 %67, %68
  %xor80 = xor i32 %and78, %and79
  %69 = load i32, ptr %b, align 1, !tbaa !9
  %70 = load i32, ptr %c, align 1, !tbaa !9
  %and81 = and i32 %69, %70
  %xor82 = xor i32 %xor80, %and81
  %add83 = add i32 %xor77, %xor82
  store i32 %add83, ptr %t2, align 1, !tbaa !9
  %71 = load i32, ptr %g, align 1, !tbaa !9
  store i32 %71, ptr %h, align 1, !tbaa !9
  %72 = load i32, ptr %f, align 1, !tbaa !9
  store i32 %72, ptr %g, align 1, !tbaa !9
  %73 = load i32, ptr %e, align 1, !tbaa !9
  store i32 %73, ptr %f, align 1, !tbaa !9
  %74 = load i32, ptr %d, align 1, !tbaa !9
  %75 = load i32, ptr %t1, align 1, !tbaa !9
  %add84 = add i32 %74, %75
  store i32 %add84, ptr %e, align 1, !tbaa !9
  %76 = load i32, ptr %c, align 1, !tbaa !9
  store i32 %76, ptr %d, align 1, !tbaa !9
  %77 = load i32, ptr %b, align 1, !tbaa !9
  store i32 %77, ptr %c, align 1, !tbaa !9
  %78 = load i32, ptr %a, align 1, !tbaa !9
  store i32 %78, ptr %b, align 1, !tbaa !9
  %79 = load i32, ptr %t1, align 1, !tbaa !9
  %80 = load i32, ptr %t2, align 1, !tbaa !9
  %add85 = add i32 %79, %80
  store i32 %add85, ptr %a, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %t2) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %t1) #2
  br label %for.inc86

for.inc86:                                        ; preds = %for.body59
  %81 = load i16, ptr %i54, align 1, !tbaa !2
  %inc87 = add nsw i16 %81, 1
  store i16 %inc87, ptr %i54, align 1, !tbaa !2
  br label %for.cond55

for.end88:                                        ; preds = %for.cond.cleanup58
  %82 = load i32, ptr %a, align 1, !tbaa !9
  %83 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx89 = getelementptr inbounds i32, ptr %83, i16 0
  %84 = load i32, ptr %arrayidx89, align 1, !tbaa !9
  %add90 = add i32 %84, %82
  store i32 %add90, ptr %arrayidx89, align 1, !tbaa !9
  %85 = load i32, ptr %b, align 1, !tbaa !9
  %86 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx91 = getelementptr inbounds i32, ptr %86, i16 1
  %87 = load i32, ptr %arrayidx91, align 1, !tbaa !9
  %add92 = add i32 %87, %85
  store i32 %add92, ptr %arrayidx91, align 1, !tbaa !9
  %88 = load i32, ptr %c, align 1, !tbaa !9
  %89 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx93 = getelementptr inbounds i32, ptr %89, i16 2
  %90 = load i32, ptr %arrayidx93, align 1, !tbaa !9
  %add94 = add i32 %90, %88
  store i32 %add94, ptr %arrayidx93, align 1, !tbaa !9
  %91 = load i32, ptr %d, align 1, !tbaa !9
  %92 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx95 = getelementptr inbounds i32, ptr %92, i16 3
  %93 = load i32, ptr %arrayidx95, align 1, !tbaa !9
  %add96 = add i32 %93, %91
  store i32 %add96, ptr %arrayidx95, align 1, !tbaa !9
  %94 = load i32, ptr %e, align 1, !tbaa !9
  %95 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx97 = getelementptr inbounds i32, ptr %95, i16 4
  %96 = load i32, ptr %arrayidx97, align 1, !tbaa !9
  %add98 = add i32 %96, %94
  store i32 %add98, ptr %arrayidx97, align 1, !tbaa !9
  %97 = load i32, ptr %f, align 1, !tbaa !9
  %98 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx99 = getelementptr inbounds i32, ptr %98, i16 5
  %99 = load i32, ptr %arrayidx99, align 1, !tbaa !9
  %add100 = add i32 %99, %97
  store i32 %add100, ptr %arrayidx99, align 1, !tbaa !9
  %100 = load i32, ptr %g, align 1, !tbaa !9
  %101 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx101 = getelementptr inbounds i32, ptr %101, i16 6
  %102 = load i32, ptr %arrayidx101, align 1, !tbaa !9
  %add102 = add i32 %102, %100
  store i32 %add102, ptr %arrayidx101, align 1, !tbaa !9
  %103 = load i32, ptr %h, align 1, !tbaa !9
  %104 = load ptr, ptr %state.addr, align 1, !tbaa !15
  %arrayidx103 = getelementptr inbounds i32, ptr %104, i16 7
  %105 = load i32, ptr %arrayidx103, align 1, !tbaa !9
  %add104 = add i32 %105, %103
  store i32 %add104, ptr %arrayidx103, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %h) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %g) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %f) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %e) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %d) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %c) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %b) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %a) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %w) #2
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i32 @rotr(i32 noundef %x, i16 noundef %n) addrspace(1) #0 {
entry:
  %x.addr = alloca i32, align 1
  %n.addr = alloca i16, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !9
  store i16 %n, ptr %n.addr, align 1, !tbaa !2
  %0 = load i32, ptr %x.addr, align 1, !tbaa !9
  %1 = load i16, ptr %n.addr, align 1, !tbaa !2
  %sh_prom = zext i16 %1 to i32
  %shr = lshr i32 %0, %sh_prom
  %2 = load i32, ptr %x.addr, align 1, !tbaa !9
  %3 = load i16, ptr %n.addr, align 1, !tbaa !2
  %sub = sub i16 32, %3
  %sh_prom1 = zext i16 %sub to i32
  %shl = shl i32 %2, %sh_prom1
  %or = or i32 %shr, %shl
  ret i32 %or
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
!8 = !{!"any pointer", !4, i64 0}
!9 = !{!10, !10, i64 0}
!10 = !{!"long", !4, i64 0}
!11 = !{!12, !10, i64 32}
!12 = !{!"", !4, i64 0, !10, i64 32, !4, i64 36}
!13 = !{!14, !14, i64 0}
!14 = !{!"p1 omnipotent char", !8, i64 0}
!15 = !{!16, !16, i64 0}
!16 = !{!"p1 long", !8, i64 0}
