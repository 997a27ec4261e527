; ModuleID = 'bignum.c'
source_filename = "bignum.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.number_t = type { [8 x i16] }

@seed = internal global i16 -18876, align 1
@modulus = internal global %struct.number_t zeroinitializer, align 1
@base = internal global %struct.number_t zeroinitializer, align 1
@exponent = internal unnamed_addr global [6 x i8] zeroinitializer, align 1
@minus_inverse = internal unnamed_addr global i16 0, align 1
@result = internal global %struct.number_t zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  %mul.i = mul i16 %0, 25173
  %add.i = add i16 %mul.i, 13849
  %mul.i32 = mul i16 %add.i, 25173
  %add.i33 = add i16 %mul.i32, 13849
  store i16 %add.i33, ptr @base, align 1, !tbaa !2
  %mul.i.1 = mul i16 %add.i33, 25173
  %add.i.1 = add i16 %mul.i.1, 13849
  store i16 %add.i.1, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 2), align 1, !tbaa !2
  %mul.i32.1 = mul i16 %add.i.1, 25173
  %add.i33.1 = add i16 %mul.i32.1, 13849
  store i16 %add.i33.1, ptr getelementptr inbounds nuw (i8, ptr @base, i16 2), align 1, !tbaa !2
  %mul.i.2 = mul i16 %add.i33.1, 25173
  %add.i.2 = add i16 %mul.i.2, 13849
  store i16 %add.i.2, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 4), align 1, !tbaa !2
  %mul.i32.2 = mul i16 %add.i.2, 25173
  %add.i33.2 = add i16 %mul.i32.2, 13849
  store i16 %add.i33.2, ptr getelementptr inbounds nuw (i8, ptr @base, i16 4), align 1, !tbaa !2
  %mul.i.3 = mul i16 %add.i33.2, 25173
  %add.i.3 = add i16 %mul.i.3, 13849
  store i16 %add.i.3, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 6), align 1, !tbaa !2
  %mul.i32.3 = mul i16 %add.i.3, 25173
  %add.i33.3 = add i16 %mul.i32.3, 13849
  store i16 %add.i33.3, ptr getelementptr inbounds nuw (i8, ptr @base, i16 6), align 1, !tbaa !2
  %mul.i.4 = mul i16 %add.i33.3, 25173
  %add.i.4 = add i16 %mul.i.4, 13849
  store i16 %add.i.4, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 8), align 1, !tbaa !2
  %mul.i32.4 = mul i16 %add.i.4, 25173
  %add.i33.4 = add i16 %mul.i32.4, 13849
  store i16 %add.i33.4, ptr getelementptr inbounds nuw (i8, ptr @base, i16 8), align 1, !tbaa !2
  %mul.i.5 = mul i16 %add.i33.4, 25173
  %add.i.5 = add i16 %mul.i.5, 13849
  store i16 %add.i.5, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 10), align 1, !tbaa !2
  %mul.i32.5 = mul i16 %add.i.5, 25173
  %add.i33.5 = add i16 %mul.i32.5, 13849
  store i16 %add.i33.5, ptr getelementptr inbounds nuw (i8, ptr @base, i16 10), align 1, !tbaa !2
  %mul.i.6 = mul i16 %add.i33.5, 25173
  %add.i.6 = add i16 %mul.i.6, 13849
  store i16 %add.i.6, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 12), align 1, !tbaa !2
  %mul.i32.6 = mul i16 %add.i.6, 25173
  %add.i33.6 = add i16 %mul.i32.6, 13849
  store i16 %add.i33.6, ptr getelementptr inbounds nuw (i8, ptr @base, i16 12), align 1, !tbaa !2
  %mul.i.7 = mul i16 %add.i33.6, 25173
  %add.i.7 = add i16 %mul.i.7, 13849
  %mul.i32.7 = mul i16 %add.i.7, 25173
  %add.i33.7 = add i16 %mul.i32.7, 13849
  %mul.i.i = mul i16 %add.i33.7, 25173
  %add.i.i = add i16 %mul.i.i, 13849
  %shr.i = lshr i16 %add.i.i, 8
  %conv.i = trunc nuw i16 %shr.i to i8
  store i8 %conv.i, ptr @exponent, align 1, !tbaa !6
  %mul.i.i.1 = mul i16 %add.i.i, 25173
  %add.i.i.1 = add i16 %mul.i.i.1, 13849
  %shr.i.1 = lshr i16 %add.i.i.1, 8
  %conv.i.1 = trunc nuw i16 %shr.i.1 to i8
  store i8 %conv.i.1, ptr getelementptr inbounds nuw (i8, ptr @exponent, i16 1), align 1, !tbaa !6
  %mul.i.i.2 = mul i16 %add.i.i.1, 25173
  %add.i.i.2 = add i16 %mul.i.i.2, 13849
  %shr.i.2 = lshr i16 %add.i.i.2, 8
  %conv.i.2 = trunc nuw i16 %shr.i.2 to i8
  store i8 %conv.i.2, ptr getelementptr inbounds nuw (i8, ptr @exponent, i16 2), align 1, !tbaa !6
  %mul.i.i.3 = mul i16 %add.i.i.2, 25173
  %add.i.i.3 = add i16 %mul.i.i.3, 13849
  %shr.i.3 = lshr i16 %add.i.i.3, 8
  %conv.i.3 = trunc nuw i16 %shr.i.3 to i8
  store i8 %conv.i.3, ptr getelementptr inbounds nuw (i8, ptr @exponent, i16 3), align 1, !tbaa !6
  %mul.i.i.4 = mul i16 %add.i.i.3, 25173
  %add.i.i.4 = add i16 %mul.i.i.4, 13849
  %shr.i.4 = lshr i16 %add.i.i.4, 8
  %conv.i.4 = trunc nuw i16 %shr.i.4 to i8
  store i8 %conv.i.4, ptr getelementptr inbounds nuw (i8, ptr @exponent, i16 4), align 1, !tbaa !6
  %mul.i.i.5 = mul i16 %add.i.i.4, 25173
  %add.i.i.5 = add i16 %mul.i.i.5, 13849
  %shr.i.5 = lshr i16 %add.i.i.5, 8
  %conv.i.5 = trunc nuw i16 %shr.i.5 to i8
  store i8 %conv.i.5, ptr getelementptr inbounds nuw (i8, ptr @exponent, i16 5), align 1, !tbaa !6
  %or = or i16 %add.i, 1
  store i16 %or, ptr @modulus, align 1, !tbaa !2
  %or13 = or i16 %add.i.7, -32768
  store i16 %or13, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 14), align 1, !tbaa !2
  %and = and i16 %add.i33.7, 32767
  store i16 %and, ptr getelementptr inbounds nuw (i8, ptr @base, i16 14), align 1, !tbaa !2
  %mul.i34 = mul i16 %or, %or
  %sub.i = sub i16 2, %mul.i34
  %mul1.i = mul i16 %sub.i, %or
  %mul.1.i = mul i16 %mul1.i, %or
  %sub.1.i = sub i16 2, %mul.1.i
  %mul1.1.i = mul i16 %sub.1.i, %mul1.i
  %mul.2.i = mul i16 %mul1.1.i, %or
  %sub.2.neg.i = add i16 %mul.2.i, -2
  %mul1.2.neg.i = mul i16 %sub.2.neg.i, %mul1.1.i
  store i16 %mul1.2.neg.i, ptr @minus_inverse, align 1, !tbaa !2
  %sub4.i.i = sub nsw i16 0, %or
  store i16 %sub4.i.i, ptr @result, align 1, !tbaa !2
  %sub4.1.i.i = sub i16 -13850, %mul.i.1
  store i16 %sub4.1.i.i, ptr getelementptr inbounds nuw (i8, ptr @result, i16 2), align 1, !tbaa !2
  %conv5.2.i.i = sub i16 -13850, %mul.i.2
  store i16 %conv5.2.i.i, ptr getelementptr inbounds nuw (i8, ptr @result, i16 4), align 1, !tbaa !2
  %conv5.3.i.i = sub i16 -13850, %mul.i.3
  store i16 %conv5.3.i.i, ptr getelementptr inbounds nuw (i8, ptr @result, i16 6), align 1, !tbaa !2
  %sub4.4.i.i = sub i16 -13850, %mul.i.4
  store i16 %sub4.4.i.i, ptr getelementptr inbounds nuw (i8, ptr @result, i16 8), align 1, !tbaa !2
  %sub4.5.i.i = sub i16 -13850, %mul.i.5
  store i16 %sub4.5.i.i, ptr getelementptr inbounds nuw (i8, ptr @result, i16 10), align 1, !tbaa !2
  %sub4.6.i.i = sub i16 -13850, %mul.i.6
  store i16 %sub4.6.i.i, ptr getelementptr inbounds nuw (i8, ptr @result, i16 12), align 1, !tbaa !2
  %conv5.7.i.i = xor i16 %or13, -1
  store i16 %conv5.7.i.i, ptr getelementptr inbounds nuw (i8, ptr @result, i16 14), align 1, !tbaa !2
  br label %for.cond3.preheader.i

for.cond3.preheader.i:                            ; preds = %for.inc.7.i, %entry
  %i.032.i = phi i16 [ 0, %entry ], [ %inc.i, %for.inc.7.i ]
  %arrayidx.i = getelementptr inbounds nuw i8, ptr @exponent, i16 %i.032.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @result)
  %1 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %tobool7.not.i = icmp sgt i8 %1, -1
  br i1 %tobool7.not.i, label %for.inc.i, label %if.then.i

if.then.i:                                        ; preds = %for.cond3.preheader.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @base)
  br label %for.inc.i

for.inc.i:                                        ; preds = %if.then.i, %for.cond3.preheader.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @result)
  %2 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %and22.1.i = and i8 %2, 64
  %tobool7.not.1.i = icmp eq i8 %and22.1.i, 0
  br i1 %tobool7.not.1.i, label %for.inc.1.i, label %if.then.1.i

if.then.1.i:                                      ; preds = %for.inc.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @base)
  br label %for.inc.1.i

for.inc.1.i:                                      ; preds = %if.then.1.i, %for.inc.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @result)
  %3 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %and22.2.i = and i8 %3, 32
  %tobool7.not.2.i = icmp eq i8 %and22.2.i, 0
  br i1 %tobool7.not.2.i, label %for.inc.2.i, label %if.then.2.i

if.then.2.i:                                      ; preds = %for.inc.1.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @base)
  br label %for.inc.2.i

for.inc.2.i:                                      ; preds = %if.then.2.i, %for.inc.1.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @result)
  %4 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %and22.3.i = and i8 %4, 16
  %tobool7.not.3.i = icmp eq i8 %and22.3.i, 0
  br i1 %tobool7.not.3.i, label %for.inc.3.i, label %if.then.3.i

if.then.3.i:                                      ; preds = %for.inc.2.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @base)
  br label %for.inc.3.i

for.inc.3.i:                                      ; preds = %if.then.3.i, %for.inc.2.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @result)
  %5 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %and22.4.i = and i8 %5, 8
  %tobool7.not.4.i = icmp eq i8 %and22.4.i, 0
  br i1 %tobool7.not.4.i, label %for.inc.4.i, label %if.then.4.i

if.then.4.i:                                      ; preds = %for.inc.3.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @base)
  br label %for.inc.4.i

for.inc.4.i:                                      ; preds = %if.then.4.i, %for.inc.3.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @result)
  %6 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %and22.5.i = and i8 %6, 4
  %tobool7.not.5.i = icmp eq i8 %and22.5.i, 0
  br i1 %tobool7.not.5.i, label %for.inc.5.i, label %if.then.5.i

if.then.5.i:                                      ; preds = %for.inc.4.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @base)
  br label %for.inc.5.i

for.inc.5.i:                                      ; preds = %if.then.5.i, %for.inc.4.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @result)
  %7 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %and22.6.i = and i8 %7, 2
  %tobool7.not.6.i = icmp eq i8 %and22.6.i, 0
  br i1 %tobool7.not.6.i, label %for.inc.6.i, label %if.then.6.i

if.then.6.i:                                      ; preds = %for.inc.5.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @base)
  br label %for.inc.6.i

for.inc.6.i:                                      ; preds = %if.then.6.i, %for.inc.5.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @result)
  %8 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %and22.7.i = and i8 %8, 1
  %tobool7.not.7.i = icmp eq i8 %and22.7.i, 0
  br i1 %tobool7.not.7.i, label %for.inc.7.i, label %if.then.7.i

if.then.7.i:                                      ; preds = %for.inc.6.i
  tail call fastcc addrspace(1) void @montgomery_multiply(ptr noundef nonnull @base)
  br label %for.inc.7.i

for.inc.7.i:                                      ; preds = %if.then.7.i, %for.inc.6.i
  %inc.i = add nuw nsw i16 %i.032.i, 1
  %exitcond.not.i = icmp eq i16 %inc.i, 6
  br i1 %exitcond.not.i, label %for.cond16.preheader, label %for.cond3.preheader.i, !llvm.loop !7

for.cond16.preheader:                             ; preds = %for.inc.7.i
  %checksum.promoted = load i16, ptr @checksum, align 1, !tbaa !2
  %9 = load i16, ptr @result, align 1, !tbaa !2
  %mul.i35 = mul i16 %checksum.promoted, 3
  %add.i36 = add i16 %mul.i35, %9
  %10 = load i16, ptr getelementptr inbounds nuw (i8, ptr @result, i16 2), align 1, !tbaa !2
  %mul.i35.1 = mul i16 %add.i36, 3
  %add.i36.1 = add i16 %mul.i35.1, %10
  %11 = load i16, ptr getelementptr inbounds nuw (i8, ptr @result, i16 4), align 1, !tbaa !2
  %mul.i35.2 = mul i16 %add.i36.1, 3
  %add.i36.2 = add i16 %mul.i35.2, %11
  %12 = load i16, ptr getelementptr inbounds nuw (i8, ptr @result, i16 6), align 1, !tbaa !2
  %mul.i35.3 = mul i16 %add.i36.2, 3
  %add.i36.3 = add i16 %mul.i35.3, %12
  %13 = load i16, ptr getelementptr inbounds nuw (i8, ptr @result, i16 8), align 1, !tbaa !2
  %mul.i35.4 = mul i16 %add.i36.3, 3
  %add.i36.4 = add i16 %mul.i35.4, %13
  %14 = load i16, ptr getelementptr inbounds nuw (i8, ptr @result, i16 10), align 1, !tbaa !2
  %mul.i35.5 = mul i16 %add.i36.4, 3
  %add.i36.5 = add i16 %mul.i35.5, %14
  %15 = load i16, ptr getelementptr inbounds nuw (i8, ptr @result, i16 12), align 1, !tbaa !2
  %mul.i35.6 = mul i16 %add.i36.5, 3
  %add.i36.6 = add i16 %mul.i35.6, %15
  %16 = load i16, ptr getelementptr inbounds nuw (i8, ptr @result, i16 14), align 1, !tbaa !2
  %mul.i35.7 = mul i16 %add.i36.6, 3
  %add.i36.7 = add i16 %mul.i35.7, %16
  store i16 %add.i36.7, ptr @checksum, align 1, !tbaa !2
  %cmp24 = icmp ne i16 %add.i36.7, -12762
  %cond = zext i1 %cmp24 to i16
  ret i16 %cond
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i16(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i16, i1 immarg) addrspace(1) #2

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal fastcc void @montgomery_multiply(ptr noundef readonly captures(none) %b) unnamed_addr addrspace(1) #3 {
entry:
  %wide = alloca [17 x i16], align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %wide) #6
  call addrspace(1) void @llvm.memset.p0.i16(ptr noundef nonnull align 1 dereferenceable(34) %wide, i8 0, i16 34, i1 false)
  %0 = load i16, ptr @minus_inverse, align 1, !tbaa !2
  %1 = load i16, ptr %b, align 1, !tbaa !2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %wide, ptr noundef nonnull @result, i16 noundef %1)
  %2 = load i16, ptr %wide, align 1, !tbaa !2
  %mul = mul i16 %0, %2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %wide, ptr noundef nonnull @modulus, i16 noundef %mul)
  %add.ptr.1 = getelementptr inbounds nuw i8, ptr %wide, i16 2
  %arrayidx.1 = getelementptr inbounds nuw i8, ptr %b, i16 2
  %3 = load i16, ptr %arrayidx.1, align 1, !tbaa !2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.1, ptr noundef nonnull @result, i16 noundef %3)
  %4 = load i16, ptr %add.ptr.1, align 1, !tbaa !2
  %mul.1 = mul i16 %0, %4
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.1, ptr noundef nonnull @modulus, i16 noundef %mul.1)
  %add.ptr.2 = getelementptr inbounds nuw i8, ptr %wide, i16 4
  %arrayidx.2 = getelementptr inbounds nuw i8, ptr %b, i16 4
  %5 = load i16, ptr %arrayidx.2, align 1, !tbaa !2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.2, ptr noundef nonnull @result, i16 noundef %5)
  %6 = load i16, ptr %add.ptr.2, align 1, !tbaa !2
  %mul.2 = mul i16 %0, %6
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.2, ptr noundef nonnull @modulus, i16 noundef %mul.2)
  %add.ptr.3 = getelementptr inbounds nuw i8, ptr %wide, i16 6
  %arrayidx.3 = getelementptr inbounds nuw i8, ptr %b, i16 6
  %7 = load i16, ptr %arrayidx.3, align 1, !tbaa !2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.3, ptr noundef nonnull @result, i16 noundef %7)
  %8 = load i16, ptr %add.ptr.3, align 1, !tbaa !2
  %mul.3 = mul i16 %0, %8
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.3, ptr noundef nonnull @modulus, i16 noundef %mul.3)
  %add.ptr.4 = getelementptr inbounds nuw i8, ptr %wide, i16 8
  %arrayidx.4 = getelementptr inbounds nuw i8, ptr %b, i16 8
  %9 = load i16, ptr %arrayidx.4, align 1, !tbaa !2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.4, ptr noundef nonnull @result, i16 noundef %9)
  %10 = load i16, ptr %add.ptr.4, align 1, !tbaa !2
  %mul.4 = mul i16 %0, %10
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.4, ptr noundef nonnull @modulus, i16 noundef %mul.4)
  %add.ptr.5 = getelementptr inbounds nuw i8, ptr %wide, i16 10
  %arrayidx.5 = getelementptr inbounds nuw i8, ptr %b, i16 10
  %11 = load i16, ptr %arrayidx.5, align 1, !tbaa !2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.5, ptr noundef nonnull @result, i16 noundef %11)
  %12 = load i16, ptr %add.ptr.5, align 1, !tbaa !2
  %mul.5 = mul i16 %0, %12
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.5, ptr noundef nonnull @modulus, i16 noundef %mul.5)
  %add.ptr.6 = getelementptr inbounds nuw i8, ptr %wide, i16 12
  %arrayidx.6 = getelementptr inbounds nuw i8, ptr %b, i16 12
  %13 = load i16, ptr %arrayidx.6, align 1, !tbaa !2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.6, ptr noundef nonnull @result, i16 noundef %13)
  %14 = load i16, ptr %add.ptr.6, align 1, !tbaa !2
  %mul.6 = mul i16 %0, %14
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.6, ptr noundef nonnull @modulus, i16 noundef %mul.6)
  %add.ptr.7 = getelementptr inbounds nuw i8, ptr %wide, i16 14
  %arrayidx.7 = getelementptr inbounds nuw i8, ptr %b, i16 14
  %15 = load i16, ptr %arrayidx.7, align 1, !tbaa !2
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.7, ptr noundef nonnull @result, i16 noundef %15)
  %16 = load i16, ptr %add.ptr.7, align 1, !tbaa !2
  %mul.7 = mul i16 %0, %16
  call fastcc addrspace(1) void @multiply_add(ptr noundef %add.ptr.7, ptr noundef nonnull @modulus, i16 noundef %mul.7)
  %arrayidx6 = getelementptr inbounds nuw i8, ptr %wide, i16 32
  %17 = load i16, ptr %arrayidx6, align 1, !tbaa !2
  %tobool.not = icmp eq i16 %17, 0
  br i1 %tobool.not, label %lor.lhs.false, label %entry.if.then_crit_edge

entry.if.then_crit_edge:                          ; preds = %entry
  %arrayidx.7.i.phi.trans.insert = getelementptr inbounds nuw i8, ptr %wide, i16 30
  %.pre = load i16, ptr %arrayidx.7.i.phi.trans.insert, align 1, !tbaa !2
  %.pre47 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 14), align 1, !tbaa !2
  br label %if.then

lor.lhs.false:                                    ; preds = %entry
  %add.ptr8 = getelementptr inbounds nuw i8, ptr %wide, i16 16
  %arrayidx.i = getelementptr inbounds nuw i8, ptr %wide, i16 30
  %18 = load i16, ptr %arrayidx.i, align 1, !tbaa !2
  %19 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 14), align 1, !tbaa !2
  %cmp2.not.i = icmp eq i16 %18, %19
  br i1 %cmp2.not.i, label %for.cond.i, label %at_least.exit

for.cond.i:                                       ; preds = %lor.lhs.false
  %arrayidx.1.i = getelementptr inbounds nuw i8, ptr %wide, i16 28
  %20 = load i16, ptr %arrayidx.1.i, align 1, !tbaa !2
  %21 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 12), align 1, !tbaa !2
  %cmp2.not.1.i = icmp eq i16 %20, %21
  br i1 %cmp2.not.1.i, label %for.cond.1.i, label %at_least.exit

for.cond.1.i:                                     ; preds = %for.cond.i
  %arrayidx.2.i = getelementptr inbounds nuw i8, ptr %wide, i16 26
  %22 = load i16, ptr %arrayidx.2.i, align 1, !tbaa !2
  %23 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 10), align 1, !tbaa !2
  %cmp2.not.2.i = icmp eq i16 %22, %23
  br i1 %cmp2.not.2.i, label %for.cond.2.i, label %at_least.exit

for.cond.2.i:                                     ; preds = %for.cond.1.i
  %arrayidx.3.i = getelementptr inbounds nuw i8, ptr %wide, i16 24
  %24 = load i16, ptr %arrayidx.3.i, align 1, !tbaa !2
  %25 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 8), align 1, !tbaa !2
  %cmp2.not.3.i = icmp eq i16 %24, %25
  br i1 %cmp2.not.3.i, label %for.cond.3.i, label %at_least.exit

for.cond.3.i:                                     ; preds = %for.cond.2.i
  %arrayidx.4.i = getelementptr inbounds nuw i8, ptr %wide, i16 22
  %26 = load i16, ptr %arrayidx.4.i, align 1, !tbaa !2
  %27 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 6), align 1, !tbaa !2
  %cmp2.not.4.i = icmp eq i16 %26, %27
  br i1 %cmp2.not.4.i, label %for.cond.4.i, label %at_least.exit

for.cond.4.i:                                     ; preds = %for.cond.3.i
  %arrayidx.5.i = getelementptr inbounds nuw i8, ptr %wide, i16 20
  %28 = load i16, ptr %arrayidx.5.i, align 1, !tbaa !2
  %29 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 4), align 1, !tbaa !2
  %cmp2.not.5.i = icmp eq i16 %28, %29
  br i1 %cmp2.not.5.i, label %for.cond.5.i, label %at_least.exit

for.cond.5.i:                                     ; preds = %for.cond.4.i
  %arrayidx.6.i = getelementptr inbounds nuw i8, ptr %wide, i16 18
  %30 = load i16, ptr %arrayidx.6.i, align 1, !tbaa !2
  %31 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 2), align 1, !tbaa !2
  %cmp2.not.6.i = icmp eq i16 %30, %31
  br i1 %cmp2.not.6.i, label %for.cond.6.i, label %at_least.exit

for.cond.6.i:                                     ; preds = %for.cond.5.i
  %32 = load i16, ptr %add.ptr8, align 1, !tbaa !2
  %33 = load i16, ptr @modulus, align 1, !tbaa !2
  %cmp2.not.7.i = icmp eq i16 %32, %33
  br i1 %cmp2.not.7.i, label %if.then, label %at_least.exit

at_least.exit:                                    ; preds = %lor.lhs.false, %for.cond.i, %for.cond.1.i, %for.cond.2.i, %for.cond.3.i, %for.cond.4.i, %for.cond.5.i, %for.cond.6.i
  %.lcssa22.i = phi i16 [ %18, %lor.lhs.false ], [ %20, %for.cond.i ], [ %22, %for.cond.1.i ], [ %24, %for.cond.2.i ], [ %26, %for.cond.3.i ], [ %28, %for.cond.4.i ], [ %30, %for.cond.5.i ], [ %32, %for.cond.6.i ]
  %.lcssa.i = phi i16 [ %19, %lor.lhs.false ], [ %21, %for.cond.i ], [ %23, %for.cond.1.i ], [ %25, %for.cond.2.i ], [ %27, %for.cond.3.i ], [ %29, %for.cond.4.i ], [ %31, %for.cond.5.i ], [ %33, %for.cond.6.i ]
  %cmp5.i = icmp ugt i16 %.lcssa22.i, %.lcssa.i
  br i1 %cmp5.i, label %if.then, label %if.end

if.then:                                          ; preds = %entry.if.then_crit_edge, %for.cond.6.i, %at_least.exit
  %34 = phi i16 [ %.pre47, %entry.if.then_crit_edge ], [ %18, %for.cond.6.i ], [ %19, %at_least.exit ]
  %35 = phi i16 [ %.pre, %entry.if.then_crit_edge ], [ %18, %for.cond.6.i ], [ %18, %at_least.exit ]
  %add.ptr10 = getelementptr inbounds nuw i8, ptr %wide, i16 16
  %36 = load i16, ptr %add.ptr10, align 1, !tbaa !2
  %conv.i = zext i16 %36 to i32
  %37 = load i16, ptr @modulus, align 1, !tbaa !2
  %conv2.i = zext i16 %37 to i32
  %sub4.i = sub nsw i32 %conv.i, %conv2.i
  %conv5.i = trunc i32 %sub4.i to i16
  store i16 %conv5.i, ptr %add.ptr10, align 1, !tbaa !2
  %arrayidx.1.i30 = getelementptr inbounds nuw i8, ptr %wide, i16 18
  %38 = load i16, ptr %arrayidx.1.i30, align 1, !tbaa !2
  %conv.1.i = zext i16 %38 to i32
  %39 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 2), align 1, !tbaa !2
  %conv2.1.i = zext i16 %39 to i32
  %40 = ashr i32 %sub4.i, 16
  %.neg = sub nsw i32 %conv.1.i, %conv2.1.i
  %sub4.1.i = add nsw i32 %.neg, %40
  %conv5.1.i = trunc i32 %sub4.1.i to i16
  store i16 %conv5.1.i, ptr %arrayidx.1.i30, align 1, !tbaa !2
  %arrayidx.2.i31 = getelementptr inbounds nuw i8, ptr %wide, i16 20
  %41 = load i16, ptr %arrayidx.2.i31, align 1, !tbaa !2
  %conv.2.i = zext i16 %41 to i32
  %42 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 4), align 1, !tbaa !2
  %conv2.2.i = zext i16 %42 to i32
  %43 = ashr i32 %sub4.1.i, 16
  %.neg37 = sub nsw i32 %conv.2.i, %conv2.2.i
  %sub4.2.i = add nsw i32 %.neg37, %43
  %conv5.2.i = trunc i32 %sub4.2.i to i16
  store i16 %conv5.2.i, ptr %arrayidx.2.i31, align 1, !tbaa !2
  %arrayidx.3.i32 = getelementptr inbounds nuw i8, ptr %wide, i16 22
  %44 = load i16, ptr %arrayidx.3.i32, align 1, !tbaa !2
  %conv.3.i = zext i16 %44 to i32
  %45 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 6), align 1, !tbaa !2
  %conv2.3.i = zext i16 %45 to i32
  %46 = ashr i32 %sub4.2.i, 16
  %.neg38 = sub nsw i32 %conv.3.i, %conv2.3.i
  %sub4.3.i = add nsw i32 %.neg38, %46
  %conv5.3.i = trunc i32 %sub4.3.i to i16
  store i16 %conv5.3.i, ptr %arrayidx.3.i32, align 1, !tbaa !2
  %arrayidx.4.i33 = getelementptr inbounds nuw i8, ptr %wide, i16 24
  %47 = load i16, ptr %arrayidx.4.i33, align 1, !tbaa !2
  %conv.4.i = zext i16 %47 to i32
  %48 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 8), align 1, !tbaa !2
  %conv2.4.i = zext i16 %48 to i32
  %49 = ashr i32 %sub4.3.i, 16
  %.neg39 = sub nsw i32 %conv.4.i, %conv2.4.i
  %sub4.4.i = add nsw i32 %.neg39, %49
  %conv5.4.i = trunc i32 %sub4.4.i to i16
  store i16 %conv5.4.i, ptr %arrayidx.4.i33, align 1, !tbaa !2
  %arrayidx.5.i34 = getelementptr inbounds nuw i8, ptr %wide, i16 26
  %50 = load i16, ptr %arrayidx.5.i34, align 1, !tbaa !2
  %conv.5.i = zext i16 %50 to i32
  %51 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 10), align 1, !tbaa !2
  %conv2.5.i = zext i16 %51 to i32
  %52 = ashr i32 %sub4.4.i, 16
  %.neg40 = sub nsw i32 %conv.5.i, %conv2.5.i
  %sub4.5.i = add nsw i32 %.neg40, %52
  %conv5.5.i = trunc i32 %sub4.5.i to i16
  store i16 %conv5.5.i, ptr %arrayidx.5.i34, align 1, !tbaa !2
  %arrayidx.6.i35 = getelementptr inbounds nuw i8, ptr %wide, i16 28
  %53 = load i16, ptr %arrayidx.6.i35, align 1, !tbaa !2
  %conv.6.i = zext i16 %53 to i32
  %54 = load i16, ptr getelementptr inbounds nuw (i8, ptr @modulus, i16 12), align 1, !tbaa !2
  %conv2.6.i = zext i16 %54 to i32
  %55 = ashr i32 %sub4.5.i, 16
  %.neg41 = sub nsw i32 %conv.6.i, %conv2.6.i
  %sub4.6.i = add nsw i32 %.neg41, %55
  %conv5.6.i = trunc i32 %sub4.6.i to i16
  store i16 %conv5.6.i, ptr %arrayidx.6.i35, align 1, !tbaa !2
  %arrayidx.7.i = getelementptr inbounds nuw i8, ptr %wide, i16 30
  %56 = lshr i32 %sub4.6.i, 16
  %57 = trunc nuw i32 %56 to i16
  %.neg44 = sub i16 %35, %34
  %conv5.7.i = add i16 %.neg44, %57
  store i16 %conv5.7.i, ptr %arrayidx.7.i, align 1, !tbaa !2
  br label %if.end

if.end:                                           ; preds = %if.then, %at_least.exit
  %scevgep = getelementptr inbounds nuw i8, ptr %wide, i16 16
  call addrspace(1) void @llvm.memcpy.p0.p0.i16(ptr noundef nonnull align 1 dereferenceable(16) @result, ptr noundef nonnull align 1 dereferenceable(16) %scevgep, i16 16, i1 false), !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %wide) #6
  ret void
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i16(ptr writeonly captures(none), i8, i16, i1 immarg) addrspace(1) #4

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define internal fastcc void @multiply_add(ptr noundef nonnull captures(none) %sum, ptr noundef readonly captures(none) %a, i16 noundef %factor) unnamed_addr addrspace(1) #5 {
entry:
  %conv1 = zext i16 %factor to i32
  %0 = load i16, ptr %a, align 1, !tbaa !2
  %conv = zext i16 %0 to i32
  %mul = mul nuw i32 %conv, %conv1
  %1 = load i16, ptr %sum, align 1, !tbaa !2
  %conv3 = zext i16 %1 to i32
  %add4 = add nuw i32 %mul, %conv3
  %conv5 = trunc i32 %add4 to i16
  store i16 %conv5, ptr %sum, align 1, !tbaa !2
  %shr = lshr i32 %add4, 16
  %arrayidx.1 = getelementptr inbounds nuw i8, ptr %a, i16 2
  %2 = load i16, ptr %arrayidx.1, align 1, !tbaa !2
  %conv.1 = zext i16 %2 to i32
  %mul.1 = mul nuw i32 %conv.1, %conv1
  %arrayidx2.1 = getelementptr inbounds nuw i8, ptr %sum, i16 2
  %3 = load i16, ptr %arrayidx2.1, align 1, !tbaa !2
  %conv3.1 = zext i16 %3 to i32
  %add.1 = add nuw nsw i32 %shr, %conv3.1
  %add4.1 = add nuw i32 %add.1, %mul.1
  %conv5.1 = trunc i32 %add4.1 to i16
  store i16 %conv5.1, ptr %arrayidx2.1, align 1, !tbaa !2
  %shr.1 = lshr i32 %add4.1, 16
  %arrayidx.2 = getelementptr inbounds nuw i8, ptr %a, i16 4
  %4 = load i16, ptr %arrayidx.2, align 1, !tbaa !2
  %conv.2 = zext i16 %4 to i32
  %mul.2 = mul nuw i32 %conv.2, %conv1
  %arrayidx2.2 = getelementptr inbounds nuw i8, ptr %sum, i16 4
  %5 = load i16, ptr %arrayidx2.2, align 1, !tbaa !2
  %conv3.2 = zext i16 %5 to i32
  %add.2 = add nuw nsw i32 %shr.1, %conv3.2
  %add4.2 = add nuw i32 %add.2, %mul.2
  %conv5.2 = trunc i32 %add4.2 to i16
  store i16 %conv5.2, ptr %arrayidx2.2, align 1, !tbaa !2
  %shr.2 = lshr i32 %add4.2, 16
  %arrayidx.3 = getelementptr inbounds nuw i8, ptr %a, i16 6
  %6 = load i16, ptr %arrayidx.3, align 1, !tbaa !2
  %conv.3 = zext i16 %6 to i32
  %mul.3 = mul nuw i32 %conv.3, %conv1
  %arrayidx2.3 = getelementptr inbounds nuw i8, ptr %sum, i16 6
  %7 = load i16, ptr %arrayidx2.3, align 1, !tbaa !2
  %conv3.3 = zext i16 %7 to i32
  %add.3 = add nuw nsw i32 %shr.2, %conv3.3
  %add4.3 = add nuw i32 %add.3, %mul.3
  %conv5.3 = trunc i32 %add4.3 to i16
  store i16 %conv5.3, ptr %arrayidx2.3, align 1, !tbaa !2
  %shr.3 = lshr i32 %add4.3, 16
  %arrayidx.4 = getelementptr inbounds nuw i8, ptr %a, i16 8
  %8 = load i16, ptr %arrayidx.4, align 1, !tbaa !2
  %conv.4 = zext i16 %8 to i32
  %mul.4 = mul nuw i32 %conv.4, %conv1
  %arrayidx2.4 = getelementptr inbounds nuw i8, ptr %sum, i16 8
  %9 = load i16, ptr %arrayidx2.4, align 1, !tbaa !2
  %conv3.4 = zext i16 %9 to i32
  %add.4 = add nuw nsw i32 %shr.3, %conv3.4
  %add4.4 = add nuw i32 %add.4, %mul.4
  %conv5.4 = trunc i32 %add4.4 to i16
  store i16 %conv5.4, ptr %arrayidx2.4, align 1, !tbaa !2
  %shr.4 = lshr i32 %add4.4, 16
  %arrayidx.5 = getelementptr inbounds nuw i8, ptr %a, i16 10
  %10 = load i16, ptr %arrayidx.5, align 1, !tbaa !2
  %conv.5 = zext i16 %10 to i32
  %mul.5 = mul nuw i32 %conv.5, %conv1
  %arrayidx2.5 = getelementptr inbounds nuw i8, ptr %sum, i16 10
  %11 = load i16, ptr %arrayidx2.5, align 1, !tbaa !2
  %conv3.5 = zext i16 %11 to i32
  %add.5 = add nuw nsw i32 %shr.4, %conv3.5
  %add4.5 = add nuw i32 %add.5, %mul.5
  %conv5.5 = trunc i32 %add4.5 to i16
  store i16 %conv5.5, ptr %arrayidx2.5, align 1, !tbaa !2
  %shr.5 = lshr i32 %add4.5, 16
  %arrayidx.6 = getelementptr inbounds nuw i8, ptr %a, i16 12
  %12 = load i16, ptr %arrayidx.6, align 1, !tbaa !2
  %conv.6 = zext i16 %12 to i32
  %mul.6 = mul nuw i32 %conv.6, %conv1
  %arrayidx2.6 = getelementptr inbounds nuw i8, ptr %sum, i16 12
  %13 = load i16, ptr %arrayidx2.6, align 1, !tbaa !2
  %conv3.6 = zext i16 %13 to i32
  %add.6 = add nuw nsw i32 %shr.5, %conv3.6
  %add4.6 = add nuw i32 %add.6, %mul.6
  %conv5.6 = trunc i32 %add4.6 to i16
  store i16 %conv5.6, ptr %arrayidx2.6, align 1, !tbaa !2
  %shr.6 = lshr i32 %add4.6, 16
  %arrayidx.7 = getelementptr inbounds nuw i8, ptr %a, i16 14
  %14 = load i16, ptr %arrayidx.7, align 1, !tbaa !2
  %conv.7 = zext i16 %14 to i32
  %mul.7 = mul nuw i32 %conv.7, %conv1
  %arrayidx2.7 = getelementptr inbounds nuw i8, ptr %sum, i16 14
  %15 = load i16, ptr %arrayidx2.7, align 1, !tbaa !2
  %conv3.7 = zext i16 %15 to i32
  %add.7 = add nuw nsw i32 %shr.6, %conv3.7
  %add4.7 = add nuw i32 %add.7, %mul.7
  %conv5.7 = trunc i32 %add4.7 to i16
  store i16 %conv5.7, ptr %arrayidx2.7, align 1, !tbaa !2
  %shr.7 = lshr i32 %add4.7, 16
  %arrayidx7 = getelementptr inbounds nuw i8, ptr %sum, i16 16
  %16 = load i16, ptr %arrayidx7, align 1, !tbaa !2
  %conv8 = zext i16 %16 to i32
  %add9 = add nuw nsw i32 %shr.7, %conv8
  %conv10 = trunc i32 %add9 to i16
  store i16 %conv10, ptr %arrayidx7, align 1, !tbaa !2
  %shr12 = lshr i32 %add9, 16
  %conv13 = trunc nuw nsw i32 %shr12 to i16
  %arrayidx14 = getelementptr inbounds nuw i8, ptr %sum, i16 18
  %17 = load i16, ptr %arrayidx14, align 1, !tbaa !2
  %add15 = add i16 %17, %conv13
  store i16 %add15, ptr %arrayidx14, align 1, !tbaa !2
  ret void
}

attributes #0 = { nofree norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #4 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #5 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #6 = { nounwind }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
