; ModuleID = 'bignum.c'
source_filename = "bignum.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.number_t = type { [8 x i16] }

@seed = internal global i16 -18876, align 1
@random_state = internal global i16 0, align 1
@modulus = internal global %struct.number_t zeroinitializer, align 1
@base = internal global %struct.number_t zeroinitializer, align 1
@exponent = internal global [6 x i8] zeroinitializer, align 1
@minus_inverse = internal global i16 0, align 1
@result = internal global %struct.number_t zeroinitializer, align 1
@checksum = internal global i16 0, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %i = alloca i16, align 1
  %i3 = alloca i16, align 1
  %i15 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #4
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #4
  br label %for.end

for.body:                                         ; preds = %for.cond
  %call = call addrspace(1) i16 @random_word() #5
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [8 x i16], ptr @modulus, i16 0, i16 %2
  store i16 %call, ptr %arrayidx, align 1, !tbaa !2
  %call1 = call addrspace(1) i16 @random_word() #5
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx2 = getelementptr inbounds [8 x i16], ptr @base, i16 0, i16 %3
  store i16 %call1, ptr %arrayidx2, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %4, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i3) #4
  store i16 0, ptr %i3, align 1, !tbaa !2
  br label %for.cond4

for.cond4:                                        ; preds = %for.inc10, %for.end
  %5 = load i16, ptr %i3, align 1, !tbaa !2
  %cmp5 = icmp slt i16 %5, 6
  br i1 %cmp5, label %for.body7, label %for.cond.cleanup6

for.cond.cleanup6:                                ; preds = %for.cond4
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i3) #4
  br label %for.end12

for.body7:                                        ; preds = %for.cond4
  %call8 = call addrspace(1) i8 @random_byte() #5
  %6 = load i16, ptr %i3, align 1, !tbaa !2
  %arrayidx9 = getelementptr inbounds [6 x i8], ptr @exponent, i16 0, i16 %6
  store i8 %call8, ptr %arrayidx9, align 1, !tbaa !6
  br label %for.inc10

for.inc10:                                        ; preds = %for.body7
  %7 = load i16, ptr %i3, align 1, !tbaa !2
  %inc11 = add nsw i16 %7, 1
  store i16 %inc11, ptr %i3, align 1, !tbaa !2
  br label %for.cond4

for.end12:                                        ; preds = %for.cond.cleanup6
  %8 = load i16, ptr @modulus, align 1, !tbaa !2
  %or = or i16 %8, 1
  store i16 %or, ptr @modulus, align 1, !tbaa !2
  %9 = load i16, ptr getelementptr inbounds ([8 x i16], ptr @modulus, i16 0, i16 7), align 1, !tbaa !2
  %or13 = or i16 %9, -32768
  store i16 %or13, ptr getelementptr inbounds ([8 x i16], ptr @modulus, i16 0, i16 7), align 1, !tbaa !2
  %10 = load i16, ptr getelementptr inbounds ([8 x i16], ptr @base, i16 0, i16 7), align 1, !tbaa !2
  %and = and i16 %10, 32767
  store i16 %and, ptr getelementptr inbounds ([8 x i16], ptr @base, i16 0, i16 7), align 1, !tbaa !2
  %11 = load i16, ptr @modulus, align 1, !tbaa !2
  %call14 = call addrspace(1) i16 @negated_inverse(i16 noundef %11) #5
  store i16 %call14, ptr @minus_inverse, align 1, !tbaa !2
  call addrspace(1) void @power(ptr noundef @result, ptr noundef @base) #5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i15) #4
  store i16 0, ptr %i15, align 1, !tbaa !2
  br label %for.cond16

for.cond16:                                       ; preds = %for.inc21, %for.end12
  %12 = load i16, ptr %i15, align 1, !tbaa !2
  %cmp17 = icmp slt i16 %12, 8
  br i1 %cmp17, label %for.body19, label %for.cond.cleanup18

for.cond.cleanup18:                               ; preds = %for.cond16
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i15) #4
  br label %for.end23

for.body19:                                       ; preds = %for.cond16
  %13 = load i16, ptr %i15, align 1, !tbaa !2
  %arrayidx20 = getelementptr inbounds [8 x i16], ptr @result, i16 0, i16 %13
  %14 = load i16, ptr %arrayidx20, align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %14) #5
  br label %for.inc21

for.inc21:                                        ; preds = %for.body19
  %15 = load i16, ptr %i15, align 1, !tbaa !2
  %inc22 = add nsw i16 %15, 1
  store i16 %inc22, ptr %i15, align 1, !tbaa !2
  br label %for.cond16

for.end23:                                        ; preds = %for.cond.cleanup18
  %16 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp24 = icmp eq i16 %16, -12762
  %17 = zext i1 %cmp24 to i64
  %cond = select i1 %cmp24, i16 0, i16 1
  ret i16 %cond
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @random_word() addrspace(1) #0 {
entry:
  %0 = load i16, ptr @random_state, align 1, !tbaa !2
  %mul = mul i16 %0, 25173
  %add = add i16 %mul, 13849
  store i16 %add, ptr @random_state, align 1, !tbaa !2
  ret i16 %add
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal i8 @random_byte() addrspace(1) #0 {
entry:
  %call = call addrspace(1) i16 @random_word() #5
  %shr = lshr i16 %call, 8
  %conv = trunc i16 %shr to i8
  ret i8 %conv
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @negated_inverse(i16 noundef %odd) addrspace(1) #0 {
entry:
  %odd.addr = alloca i16, align 1
  %inverse = alloca i16, align 1
  %i = alloca i16, align 1
  store i16 %odd, ptr %odd.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %inverse) #4
  %0 = load i16, ptr %odd.addr, align 1, !tbaa !2
  store i16 %0, ptr %inverse, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #4
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 3
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #4
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load i16, ptr %odd.addr, align 1, !tbaa !2
  %3 = load i16, ptr %inverse, align 1, !tbaa !2
  %mul = mul i16 %2, %3
  %sub = sub i16 2, %mul
  %4 = load i16, ptr %inverse, align 1, !tbaa !2
  %mul1 = mul i16 %4, %sub
  store i16 %mul1, ptr %inverse, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %5, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %6 = load i16, ptr %inverse, align 1, !tbaa !2
  %sub2 = sub i16 0, %6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %inverse) #4
  ret i16 %sub2
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @power(ptr noundef %out, ptr noundef %x) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %x.addr = alloca ptr, align 1
  %.compoundliteral = alloca %struct.number_t, align 1
  %i = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %mask = alloca i8, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !7
  store ptr %x, ptr %x.addr, align 1, !tbaa !7
  %0 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %limb = getelementptr inbounds nuw %struct.number_t, ptr %.compoundliteral, i32 0, i32 0
  store i16 0, ptr %limb, align 1, !tbaa !2
  %arrayinit.start = getelementptr inbounds i16, ptr %limb, i16 1
  %arrayinit.end = getelementptr inbounds i16, ptr %limb, i16 8
  br label %arrayinit.body

arrayinit.body:                                   ; preds = %arrayinit.body, %entry
  %arrayinit.cur = phi ptr [ %arrayinit.start, %entry ], [ %arrayinit.next, %arrayinit.body ]
  store i16 0, ptr %arrayinit.cur, align 1, !tbaa !2
  %arrayinit.next = getelementptr inbounds i16, ptr %arrayinit.cur, i16 1
  %arrayinit.done = icmp eq ptr %arrayinit.next, %arrayinit.end
  br i1 %arrayinit.done, label %arrayinit.end1, label %arrayinit.body

arrayinit.end1:                                   ; preds = %arrayinit.body
  call addrspace(1) void @llvm.memcpy.p0.p0.i16(ptr align 1 %0, ptr align 1 %.compoundliteral, i16 16, i1 false), !tbaa.struct !9
  %1 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %limb2 = getelementptr inbounds nuw %struct.number_t, ptr %1, i32 0, i32 0
  %arraydecay = getelementptr inbounds [8 x i16], ptr %limb2, i16 0, i16 0
  call addrspace(1) void @subtract(ptr noundef %arraydecay, ptr noundef @modulus) #5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #4
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc10, %arrayinit.end1
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %2, 6
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #4
  br label %for.end11

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %mask) #4
  store i8 -128, ptr %mask, align 1, !tbaa !6
  br label %for.cond3

for.cond3:                                        ; preds = %for.inc, %for.body
  %3 = load i8, ptr %mask, align 1, !tbaa !6
  %tobool = icmp ne i8 %3, 0
  br i1 %tobool, label %for.body5, label %for.cond.cleanup4

for.cond.cleanup4:                                ; preds = %for.cond3
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %mask) #4
  br label %for.end

for.body5:                                        ; preds = %for.cond3
  %4 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %5 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %6 = load ptr, ptr %out.addr, align 1, !tbaa !7
  call addrspace(1) void @montgomery_multiply(ptr noundef %4, ptr noundef %5, ptr noundef %6) #5
  %7 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [6 x i8], ptr @exponent, i16 0, i16 %7
  %8 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv = zext i8 %8 to i16
  %9 = load i8, ptr %mask, align 1, !tbaa !6
  %conv6 = zext i8 %9 to i16
  %and = and i16 %conv, %conv6
  %tobool7 = icmp ne i16 %and, 0
  br i1 %tobool7, label %if.then, label %if.end

if.then:                                          ; preds = %for.body5
  %10 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %11 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %12 = load ptr, ptr %x.addr, align 1, !tbaa !7
  call addrspace(1) void @montgomery_multiply(ptr noundef %10, ptr noundef %11, ptr noundef %12) #5
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body5
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %13 = load i8, ptr %mask, align 1, !tbaa !6
  %conv8 = zext i8 %13 to i16
  %shr = ashr i16 %conv8, 1
  %conv9 = trunc i16 %shr to i8
  store i8 %conv9, ptr %mask, align 1, !tbaa !6
  br label %for.cond3

for.end:                                          ; preds = %for.cond.cleanup4
  br label %for.inc10

for.inc10:                                        ; preds = %for.end
  %14 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %14, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end11:                                        ; preds = %for.cond.cleanup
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

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i16(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i16, i1 immarg) addrspace(1) #2

; Function Attrs: nounwind null_pointer_is_valid
define internal void @subtract(ptr noundef %a, ptr noundef %b) addrspace(1) #0 {
entry:
  %a.addr = alloca ptr, align 1
  %b.addr = alloca ptr, align 1
  %borrow = alloca i16, align 1
  %i = alloca i16, align 1
  %difference = alloca i32, align 1
  store ptr %a, ptr %a.addr, align 1, !tbaa !10
  store ptr %b, ptr %b.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %borrow) #4
  store i16 0, ptr %borrow, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #4
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #4
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %difference) #4
  %1 = load ptr, ptr %a.addr, align 1, !tbaa !10
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i16, ptr %1, i16 %2
  %3 = load i16, ptr %arrayidx, align 1, !tbaa !2
  %conv = zext i16 %3 to i32
  %4 = load ptr, ptr %b.addr, align 1, !tbaa !10
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx1 = getelementptr inbounds i16, ptr %4, i16 %5
  %6 = load i16, ptr %arrayidx1, align 1, !tbaa !2
  %conv2 = zext i16 %6 to i32
  %sub = sub i32 %conv, %conv2
  %7 = load i16, ptr %borrow, align 1, !tbaa !2
  %conv3 = zext i16 %7 to i32
  %sub4 = sub i32 %sub, %conv3
  store i32 %sub4, ptr %difference, align 1, !tbaa !12
  %8 = load i32, ptr %difference, align 1, !tbaa !12
  %conv5 = trunc i32 %8 to i16
  %9 = load ptr, ptr %a.addr, align 1, !tbaa !10
  %10 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx6 = getelementptr inbounds i16, ptr %9, i16 %10
  store i16 %conv5, ptr %arrayidx6, align 1, !tbaa !2
  %11 = load i32, ptr %difference, align 1, !tbaa !12
  %shr = lshr i32 %11, 16
  %and = and i32 %shr, 1
  %conv7 = trunc i32 %and to i16
  store i16 %conv7, ptr %borrow, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %difference) #4
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %12 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %12, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %borrow) #4
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @montgomery_multiply(ptr noundef %out, ptr noundef %a, ptr noundef %b) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %a.addr = alloca ptr, align 1
  %b.addr = alloca ptr, align 1
  %wide = alloca [17 x i16], align 1
  %i = alloca i16, align 1
  %i11 = alloca i16, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !7
  store ptr %a, ptr %a.addr, align 1, !tbaa !7
  store ptr %b, ptr %b.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %wide) #4
  call addrspace(1) void @llvm.memset.p0.i16(ptr align 1 %wide, i8 0, i16 34, i1 false)
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #4
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #4
  br label %for.end

for.body:                                         ; preds = %for.cond
  %arraydecay = getelementptr inbounds [17 x i16], ptr %wide, i16 0, i16 0
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %add.ptr = getelementptr inbounds i16, ptr %arraydecay, i16 %1
  %2 = load ptr, ptr %a.addr, align 1, !tbaa !7
  %limb = getelementptr inbounds nuw %struct.number_t, ptr %2, i32 0, i32 0
  %arraydecay1 = getelementptr inbounds [8 x i16], ptr %limb, i16 0, i16 0
  %3 = load ptr, ptr %b.addr, align 1, !tbaa !7
  %limb2 = getelementptr inbounds nuw %struct.number_t, ptr %3, i32 0, i32 0
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [8 x i16], ptr %limb2, i16 0, i16 %4
  %5 = load i16, ptr %arrayidx, align 1, !tbaa !2
  call addrspace(1) void @multiply_add(ptr noundef %add.ptr, ptr noundef %arraydecay1, i16 noundef %5) #5
  %arraydecay3 = getelementptr inbounds [17 x i16], ptr %wide, i16 0, i16 0
  %6 = load i16, ptr %i, align 1, !tbaa !2
  %add.ptr4 = getelementptr inbounds i16, ptr %arraydecay3, i16 %6
  %7 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx5 = getelementptr inbounds [17 x i16], ptr %wide, i16 0, i16 %7
  %8 = load i16, ptr %arrayidx5, align 1, !tbaa !2
  %9 = load i16, ptr @minus_inverse, align 1, !tbaa !2
  %mul = mul i16 %8, %9
  call addrspace(1) void @multiply_add(ptr noundef %add.ptr4, ptr noundef @modulus, i16 noundef %mul) #5
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %10 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %10, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %arrayidx6 = getelementptr inbounds [17 x i16], ptr %wide, i16 0, i16 16
  %11 = load i16, ptr %arrayidx6, align 1, !tbaa !2
  %tobool = icmp ne i16 %11, 0
  br i1 %tobool, label %if.then, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %for.end
  %arraydecay7 = getelementptr inbounds [17 x i16], ptr %wide, i16 0, i16 0
  %add.ptr8 = getelementptr inbounds i16, ptr %arraydecay7, i16 8
  %call = call addrspace(1) i1 @at_least(ptr noundef %add.ptr8, ptr noundef @modulus) #5
  br i1 %call, label %if.then, label %if.end

if.then:                                          ; preds = %lor.lhs.false, %for.end
  %arraydecay9 = getelementptr inbounds [17 x i16], ptr %wide, i16 0, i16 0
  %add.ptr10 = getelementptr inbounds i16, ptr %arraydecay9, i16 8
  call addrspace(1) void @subtract(ptr noundef %add.ptr10, ptr noundef @modulus) #5
  br label %if.end

if.end:                                           ; preds = %if.then, %lor.lhs.false
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i11) #4
  store i16 0, ptr %i11, align 1, !tbaa !2
  br label %for.cond12

for.cond12:                                       ; preds = %for.inc19, %if.end
  %12 = load i16, ptr %i11, align 1, !tbaa !2
  %cmp13 = icmp slt i16 %12, 8
  br i1 %cmp13, label %for.body15, label %for.cond.cleanup14

for.cond.cleanup14:                               ; preds = %for.cond12
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i11) #4
  br label %for.end21

for.body15:                                       ; preds = %for.cond12
  %13 = load i16, ptr %i11, align 1, !tbaa !2
  %add = add nsw i16 8, %13
  %arrayidx16 = getelementptr inbounds [17 x i16], ptr %wide, i16 0, i16 %add
  %14 = load i16, ptr %arrayidx16, align 1, !tbaa !2
  %15 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %limb17 = getelementptr inbounds nuw %struct.number_t, ptr %15, i32 0, i32 0
  %16 = load i16, ptr %i11, align 1, !tbaa !2
  %arrayidx18 = getelementptr inbounds [8 x i16], ptr %limb17, i16 0, i16 %16
  store i16 %14, ptr %arrayidx18, align 1, !tbaa !2
  br label %for.inc19

for.inc19:                                        ; preds = %for.body15
  %17 = load i16, ptr %i11, align 1, !tbaa !2
  %inc20 = add nsw i16 %17, 1
  store i16 %inc20, ptr %i11, align 1, !tbaa !2
  br label %for.cond12

for.end21:                                        ; preds = %for.cond.cleanup14
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %wide) #4
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i16(ptr writeonly captures(none), i8, i16, i1 immarg) addrspace(1) #3

; Function Attrs: nounwind null_pointer_is_valid
define internal void @multiply_add(ptr noundef %sum, ptr noundef %a, i16 noundef %factor) addrspace(1) #0 {
entry:
  %sum.addr = alloca ptr, align 1
  %a.addr = alloca ptr, align 1
  %factor.addr = alloca i16, align 1
  %carry = alloca i32, align 1
  %i = alloca i16, align 1
  store ptr %sum, ptr %sum.addr, align 1, !tbaa !10
  store ptr %a, ptr %a.addr, align 1, !tbaa !10
  store i16 %factor, ptr %factor.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %carry) #4
  store i32 0, ptr %carry, align 1, !tbaa !12
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #4
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #4
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load ptr, ptr %a.addr, align 1, !tbaa !10
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i16, ptr %1, i16 %2
  %3 = load i16, ptr %arrayidx, align 1, !tbaa !2
  %conv = zext i16 %3 to i32
  %4 = load i16, ptr %factor.addr, align 1, !tbaa !2
  %conv1 = zext i16 %4 to i32
  %mul = mul i32 %conv, %conv1
  %5 = load ptr, ptr %sum.addr, align 1, !tbaa !10
  %6 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx2 = getelementptr inbounds i16, ptr %5, i16 %6
  %7 = load i16, ptr %arrayidx2, align 1, !tbaa !2
  %conv3 = zext i16 %7 to i32
  %add = add i32 %mul, %conv3
  %8 = load i32, ptr %carry, align 1, !tbaa !12
  %add4 = add i32 %8, %add
  store i32 %add4, ptr %carry, align 1, !tbaa !12
  %9 = load i32, ptr %carry, align 1, !tbaa !12
  %conv5 = trunc i32 %9 to i16
  %10 = load ptr, ptr %sum.addr, align 1, !tbaa !10
  %11 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx6 = getelementptr inbounds i16, ptr %10, i16 %11
  store i16 %conv5, ptr %arrayidx6, align 1, !tbaa !2
  %12 = load i32, ptr %carry, align 1, !tbaa !12
  %shr = lshr i32 %12, 16
  store i32 %shr, ptr %carry, align 1, !tbaa !12
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %13 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %13, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %14 = load ptr, ptr %sum.addr, align 1, !tbaa !10
  %arrayidx7 = getelementptr inbounds i16, ptr %14, i16 8
  %15 = load i16, ptr %arrayidx7, align 1, !tbaa !2
  %conv8 = zext i16 %15 to i32
  %16 = load i32, ptr %carry, align 1, !tbaa !12
  %add9 = add i32 %16, %conv8
  store i32 %add9, ptr %carry, align 1, !tbaa !12
  %17 = load i32, ptr %carry, align 1, !tbaa !12
  %conv10 = trunc i32 %17 to i16
  %18 = load ptr, ptr %sum.addr, align 1, !tbaa !10
  %arrayidx11 = getelementptr inbounds i16, ptr %18, i16 8
  store i16 %conv10, ptr %arrayidx11, align 1, !tbaa !2
  %19 = load i32, ptr %carry, align 1, !tbaa !12
  %shr12 = lshr i32 %19, 16
  %conv13 = trunc i32 %shr12 to i16
  %20 = load ptr, ptr %sum.addr, align 1, !tbaa !10
  %arrayidx14 = getelementptr inbounds i16, ptr %20, i16 9
  %21 = load i16, ptr %arrayidx14, align 1, !tbaa !2
  %add15 = add i16 %21, %conv13
  store i16 %add15, ptr %arrayidx14, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %carry) #4
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i1 @at_least(ptr noundef %a, ptr noundef %b) addrspace(1) #0 {
entry:
  %retval = alloca i1, align 1
  %a.addr = alloca ptr, align 1
  %b.addr = alloca ptr, align 1
  %i = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  store ptr %a, ptr %a.addr, align 1, !tbaa !10
  store ptr %b, ptr %b.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #4
  store i16 7, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %i, align 1, !tbaa !2
  %cmp = icmp sge i16 %0, 0
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  br label %cleanup

for.body:                                         ; preds = %for.cond
  %1 = load ptr, ptr %a.addr, align 1, !tbaa !10
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i16, ptr %1, i16 %2
  %3 = load i16, ptr %arrayidx, align 1, !tbaa !2
  %4 = load ptr, ptr %b.addr, align 1, !tbaa !10
  %5 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx1 = getelementptr inbounds i16, ptr %4, i16 %5
  %6 = load i16, ptr %arrayidx1, align 1, !tbaa !2
  %cmp2 = icmp ne i16 %3, %6
  br i1 %cmp2, label %if.then, label %if.end

if.then:                                          ; preds = %for.body
  %7 = load ptr, ptr %a.addr, align 1, !tbaa !10
  %8 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx3 = getelementptr inbounds i16, ptr %7, i16 %8
  %9 = load i16, ptr %arrayidx3, align 1, !tbaa !2
  %10 = load ptr, ptr %b.addr, align 1, !tbaa !10
  %11 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx4 = getelementptr inbounds i16, ptr %10, i16 %11
  %12 = load i16, ptr %arrayidx4, align 1, !tbaa !2
  %cmp5 = icmp ugt i16 %9, %12
  store i1 %cmp5, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %for.body
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %13 = load i16, ptr %i, align 1, !tbaa !2
  %dec = add nsw i16 %13, -1
  store i16 %dec, ptr %i, align 1, !tbaa !2
  br label %for.cond

cleanup:                                          ; preds = %if.then, %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #4
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest, label %unreachable [
    i32 2, label %for.end
    i32 1, label %return
  ]

for.end:                                          ; preds = %cleanup
  store i1 true, ptr %retval, align 1
  br label %return

return:                                           ; preds = %for.end, %cleanup
  %14 = load i1, ptr %retval, align 1
  ret i1 %14

unreachable:                                      ; preds = %cleanup
  unreachable
}

attributes #0 = { nounwind null_pointer_is_valid "frame-pointer"="all" "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #4 = { nounwind }
attributes #5 = { "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" }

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
!9 = !{i64 0, i64 16, !6}
!10 = !{!11, !11, i64 0}
!11 = !{!"p1 int", !8, i64 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"long", !4, i64 0}
