; ModuleID = 'chacha20.c'
source_filename = "chacha20.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 15706, align 1
@key = internal unnamed_addr global [32 x i8] zeroinitializer, align 1
@packet = internal unnamed_addr global [192 x i8] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %x.i.i = alloca [16 x i32], align 1
  %state.i = alloca [16 x i32], align 1
  %stream.i = alloca [64 x i8], align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.body

for.body:                                         ; preds = %entry, %for.body
  %i.067 = phi i16 [ 0, %entry ], [ %inc, %for.body ]
  %add.i6566 = phi i16 [ %0, %entry ], [ %add.i, %for.body ]
  %mul.i = mul i16 %add.i6566, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %conv.i = trunc nuw i16 %shr.i to i8
  %arrayidx = getelementptr inbounds nuw i8, ptr @key, i16 %i.067
  store i8 %conv.i, ptr %arrayidx, align 1, !tbaa !6
  %inc = add nuw nsw i16 %i.067, 1
  %exitcond.not = icmp eq i16 %inc, 32
  br i1 %exitcond.not, label %for.body5, label %for.body, !llvm.loop !7

for.cond11.preheader:                             ; preds = %for.body5
  %1 = getelementptr inbounds nuw i8, ptr %state.i, i16 4
  %2 = getelementptr inbounds nuw i8, ptr %state.i, i16 8
  %3 = getelementptr inbounds nuw i8, ptr %state.i, i16 12
  %arrayidx.i = getelementptr inbounds nuw i8, ptr %state.i, i16 16
  %arrayidx.1.i = getelementptr inbounds nuw i8, ptr %state.i, i16 20
  %arrayidx.2.i = getelementptr inbounds nuw i8, ptr %state.i, i16 24
  %arrayidx.3.i = getelementptr inbounds nuw i8, ptr %state.i, i16 28
  %arrayidx.4.i = getelementptr inbounds nuw i8, ptr %state.i, i16 32
  %arrayidx.5.i = getelementptr inbounds nuw i8, ptr %state.i, i16 36
  %arrayidx.6.i = getelementptr inbounds nuw i8, ptr %state.i, i16 40
  %arrayidx.7.i = getelementptr inbounds nuw i8, ptr %state.i, i16 44
  %arrayidx1.i = getelementptr inbounds nuw i8, ptr %state.i, i16 48
  %arrayidx11.i = getelementptr inbounds nuw i8, ptr %state.i, i16 52
  %arrayidx11.1.i = getelementptr inbounds nuw i8, ptr %state.i, i16 56
  %arrayidx11.2.i = getelementptr inbounds nuw i8, ptr %state.i, i16 60
  %arrayidx.i.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 16
  %arrayidx4.i.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 48
  %arrayidx12.i.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 32
  %arrayidx.i36.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 20
  %arrayidx2.i.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 4
  %arrayidx4.i38.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 52
  %arrayidx12.i41.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 36
  %arrayidx.i51.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 24
  %arrayidx2.i52.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 8
  %arrayidx4.i54.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 56
  %arrayidx12.i57.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 40
  %arrayidx.i67.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 28
  %arrayidx2.i68.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 12
  %arrayidx4.i70.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 60
  %arrayidx12.i73.i.i = getelementptr inbounds nuw i8, ptr %x.i.i, i16 44
  %4 = load i8, ptr @key, align 1, !tbaa !6
  %conv.i.i = zext i8 %4 to i32
  %5 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 1), align 1, !tbaa !6
  %conv2.i.i = zext i8 %5 to i32
  %shl.i.i = shl nuw nsw i32 %conv2.i.i, 8
  %or.i.i = or disjoint i32 %shl.i.i, %conv.i.i
  %6 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 2), align 1, !tbaa !6
  %conv4.i.i = zext i8 %6 to i32
  %shl5.i.i = shl nuw nsw i32 %conv4.i.i, 16
  %or6.i.i = or disjoint i32 %or.i.i, %shl5.i.i
  %7 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 3), align 1, !tbaa !6
  %conv8.i.i = zext i8 %7 to i32
  %shl9.i.i = shl nuw i32 %conv8.i.i, 24
  %or10.i.i = or disjoint i32 %or6.i.i, %shl9.i.i
  %8 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 4), align 1, !tbaa !6
  %conv.i.1.i = zext i8 %8 to i32
  %9 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 5), align 1, !tbaa !6
  %conv2.i.1.i = zext i8 %9 to i32
  %shl.i.1.i = shl nuw nsw i32 %conv2.i.1.i, 8
  %or.i.1.i = or disjoint i32 %shl.i.1.i, %conv.i.1.i
  %10 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 6), align 1, !tbaa !6
  %conv4.i.1.i = zext i8 %10 to i32
  %shl5.i.1.i = shl nuw nsw i32 %conv4.i.1.i, 16
  %or6.i.1.i = or disjoint i32 %or.i.1.i, %shl5.i.1.i
  %11 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 7), align 1, !tbaa !6
  %conv8.i.1.i = zext i8 %11 to i32
  %shl9.i.1.i = shl nuw i32 %conv8.i.1.i, 24
  %or10.i.1.i = or disjoint i32 %or6.i.1.i, %shl9.i.1.i
  %12 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 8), align 1, !tbaa !6
  %conv.i.2.i = zext i8 %12 to i32
  %13 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 9), align 1, !tbaa !6
  %conv2.i.2.i = zext i8 %13 to i32
  %shl.i.2.i = shl nuw nsw i32 %conv2.i.2.i, 8
  %or.i.2.i = or disjoint i32 %shl.i.2.i, %conv.i.2.i
  %14 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 10), align 1, !tbaa !6
  %conv4.i.2.i = zext i8 %14 to i32
  %shl5.i.2.i = shl nuw nsw i32 %conv4.i.2.i, 16
  %or6.i.2.i = or disjoint i32 %or.i.2.i, %shl5.i.2.i
  %15 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 11), align 1, !tbaa !6
  %conv8.i.2.i = zext i8 %15 to i32
  %shl9.i.2.i = shl nuw i32 %conv8.i.2.i, 24
  %or10.i.2.i = or disjoint i32 %or6.i.2.i, %shl9.i.2.i
  %16 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 12), align 1, !tbaa !6
  %conv.i.3.i = zext i8 %16 to i32
  %17 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 13), align 1, !tbaa !6
  %conv2.i.3.i = zext i8 %17 to i32
  %shl.i.3.i = shl nuw nsw i32 %conv2.i.3.i, 8
  %or.i.3.i = or disjoint i32 %shl.i.3.i, %conv.i.3.i
  %18 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 14), align 1, !tbaa !6
  %conv4.i.3.i = zext i8 %18 to i32
  %shl5.i.3.i = shl nuw nsw i32 %conv4.i.3.i, 16
  %or6.i.3.i = or disjoint i32 %or.i.3.i, %shl5.i.3.i
  %19 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 15), align 1, !tbaa !6
  %conv8.i.3.i = zext i8 %19 to i32
  %shl9.i.3.i = shl nuw i32 %conv8.i.3.i, 24
  %or10.i.3.i = or disjoint i32 %or6.i.3.i, %shl9.i.3.i
  %20 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 16), align 1, !tbaa !6
  %conv.i.4.i = zext i8 %20 to i32
  %21 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 17), align 1, !tbaa !6
  %conv2.i.4.i = zext i8 %21 to i32
  %shl.i.4.i = shl nuw nsw i32 %conv2.i.4.i, 8
  %or.i.4.i = or disjoint i32 %shl.i.4.i, %conv.i.4.i
  %22 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 18), align 1, !tbaa !6
  %conv4.i.4.i = zext i8 %22 to i32
  %shl5.i.4.i = shl nuw nsw i32 %conv4.i.4.i, 16
  %or6.i.4.i = or disjoint i32 %or.i.4.i, %shl5.i.4.i
  %23 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 19), align 1, !tbaa !6
  %conv8.i.4.i = zext i8 %23 to i32
  %shl9.i.4.i = shl nuw i32 %conv8.i.4.i, 24
  %or10.i.4.i = or disjoint i32 %or6.i.4.i, %shl9.i.4.i
  %24 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 20), align 1, !tbaa !6
  %conv.i.5.i = zext i8 %24 to i32
  %25 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 21), align 1, !tbaa !6
  %conv2.i.5.i = zext i8 %25 to i32
  %shl.i.5.i = shl nuw nsw i32 %conv2.i.5.i, 8
  %or.i.5.i = or disjoint i32 %shl.i.5.i, %conv.i.5.i
  %26 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 22), align 1, !tbaa !6
  %conv4.i.5.i = zext i8 %26 to i32
  %shl5.i.5.i = shl nuw nsw i32 %conv4.i.5.i, 16
  %or6.i.5.i = or disjoint i32 %or.i.5.i, %shl5.i.5.i
  %27 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 23), align 1, !tbaa !6
  %conv8.i.5.i = zext i8 %27 to i32
  %shl9.i.5.i = shl nuw i32 %conv8.i.5.i, 24
  %or10.i.5.i = or disjoint i32 %or6.i.5.i, %shl9.i.5.i
  %28 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 24), align 1, !tbaa !6
  %conv.i.6.i = zext i8 %28 to i32
  %29 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 25), align 1, !tbaa !6
  %conv2.i.6.i = zext i8 %29 to i32
  %shl.i.6.i = shl nuw nsw i32 %conv2.i.6.i, 8
  %or.i.6.i = or disjoint i32 %shl.i.6.i, %conv.i.6.i
  %30 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 26), align 1, !tbaa !6
  %conv4.i.6.i = zext i8 %30 to i32
  %shl5.i.6.i = shl nuw nsw i32 %conv4.i.6.i, 16
  %or6.i.6.i = or disjoint i32 %or.i.6.i, %shl5.i.6.i
  %31 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 27), align 1, !tbaa !6
  %conv8.i.6.i = zext i8 %31 to i32
  %shl9.i.6.i = shl nuw i32 %conv8.i.6.i, 24
  %or10.i.6.i = or disjoint i32 %or6.i.6.i, %shl9.i.6.i
  %32 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 28), align 1, !tbaa !6
  %conv.i.7.i = zext i8 %32 to i32
  %33 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 29), align 1, !tbaa !6
  %conv2.i.7.i = zext i8 %33 to i32
  %shl.i.7.i = shl nuw nsw i32 %conv2.i.7.i, 8
  %or.i.7.i = or disjoint i32 %shl.i.7.i, %conv.i.7.i
  %34 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 30), align 1, !tbaa !6
  %conv4.i.7.i = zext i8 %34 to i32
  %shl5.i.7.i = shl nuw nsw i32 %conv4.i.7.i, 16
  %or6.i.7.i = or disjoint i32 %or.i.7.i, %shl5.i.7.i
  %35 = load i8, ptr getelementptr inbounds nuw (i8, ptr @key, i16 31), align 1, !tbaa !6
  %conv8.i.7.i = zext i8 %35 to i32
  %shl9.i.7.i = shl nuw i32 %conv8.i.7.i, 24
  %or10.i.7.i = or disjoint i32 %or6.i.7.i, %shl9.i.7.i
  br label %for.cond16.preheader

for.body5:                                        ; preds = %for.body, %for.body5
  %i1.071 = phi i16 [ %inc9, %for.body5 ], [ 0, %for.body ]
  %add.i526970 = phi i16 [ %add.i52, %for.body5 ], [ %add.i, %for.body ]
  %mul.i51 = mul i16 %add.i526970, 25173
  %add.i52 = add i16 %mul.i51, 13849
  %shr.i53 = lshr i16 %add.i52, 8
  %conv.i54 = trunc nuw i16 %shr.i53 to i8
  %arrayidx7 = getelementptr inbounds nuw i8, ptr @packet, i16 %i1.071
  store i8 %conv.i54, ptr %arrayidx7, align 1, !tbaa !6
  %inc9 = add nuw nsw i16 %i1.071, 1
  %exitcond83.not = icmp eq i16 %inc9, 192
  br i1 %exitcond83.not, label %for.cond11.preheader, label %for.body5, !llvm.loop !9

for.cond16.preheader:                             ; preds = %for.cond11.preheader, %chacha_encrypt.exit
  %pass.079 = phi i16 [ 0, %for.cond11.preheader ], [ %inc27, %chacha_encrypt.exit ]
  %add.i6073.lcssa7778 = phi i16 [ %add.i52, %for.cond11.preheader ], [ %add.i56, %chacha_encrypt.exit ]
  %mul.i59 = mul i16 %add.i6073.lcssa7778, 25173
  %add.i60 = add i16 %mul.i59, 13849
  %shr.i61 = lshr i16 %add.i60, 8
  %mul.i59.1 = mul i16 %add.i60, 25173
  %add.i60.1 = add i16 %mul.i59.1, 13849
  %shr.i61.1 = and i16 %add.i60.1, -256
  %mul.i59.2 = mul i16 %add.i60.1, 25173
  %add.i60.2 = add i16 %mul.i59.2, 13849
  %shr.i61.2 = lshr i16 %add.i60.2, 8
  %mul.i59.3 = mul i16 %add.i60.2, 25173
  %add.i60.3 = add i16 %mul.i59.3, 13849
  %shr.i61.3 = lshr i16 %add.i60.3, 8
  %mul.i59.4 = mul i16 %add.i60.3, 25173
  %add.i60.4 = add i16 %mul.i59.4, 13849
  %shr.i61.4 = lshr i16 %add.i60.4, 8
  %mul.i59.5 = mul i16 %add.i60.4, 25173
  %add.i60.5 = add i16 %mul.i59.5, 13849
  %shr.i61.5 = and i16 %add.i60.5, -256
  %mul.i59.6 = mul i16 %add.i60.5, 25173
  %add.i60.6 = add i16 %mul.i59.6, 13849
  %shr.i61.6 = lshr i16 %add.i60.6, 8
  %mul.i59.7 = mul i16 %add.i60.6, 25173
  %add.i60.7 = add i16 %mul.i59.7, 13849
  %shr.i61.7 = lshr i16 %add.i60.7, 8
  %mul.i59.8 = mul i16 %add.i60.7, 25173
  %add.i60.8 = add i16 %mul.i59.8, 13849
  %shr.i61.8 = lshr i16 %add.i60.8, 8
  %mul.i59.9 = mul i16 %add.i60.8, 25173
  %add.i60.9 = add i16 %mul.i59.9, 13849
  %shr.i61.9 = and i16 %add.i60.9, -256
  %mul.i59.10 = mul i16 %add.i60.9, 25173
  %add.i60.10 = add i16 %mul.i59.10, 13849
  %shr.i61.10 = lshr i16 %add.i60.10, 8
  %mul.i59.11 = mul i16 %add.i60.10, 25173
  %add.i60.11 = add i16 %mul.i59.11, 13849
  %shr.i61.11 = lshr i16 %add.i60.11, 8
  %mul.i55 = mul i16 %add.i60.11, 25173
  %add.i56 = add i16 %mul.i55, 13849
  %shr.i57 = lshr i16 %add.i56, 8
  %36 = and i16 %shr.i57, 15
  %narrow = sub nuw nsw i16 192, %36
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %state.i) #4
  store i32 1634760805, ptr %state.i, align 1
  store i32 857760878, ptr %1, align 1
  store i32 2036477234, ptr %2, align 1
  store i32 1797285236, ptr %3, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %stream.i) #4
  store i32 %or10.i.i, ptr %arrayidx.i, align 1, !tbaa !10
  store i32 %or10.i.1.i, ptr %arrayidx.1.i, align 1, !tbaa !10
  store i32 %or10.i.2.i, ptr %arrayidx.2.i, align 1, !tbaa !10
  store i32 %or10.i.3.i, ptr %arrayidx.3.i, align 1, !tbaa !10
  store i32 %or10.i.4.i, ptr %arrayidx.4.i, align 1, !tbaa !10
  store i32 %or10.i.5.i, ptr %arrayidx.5.i, align 1, !tbaa !10
  store i32 %or10.i.6.i, ptr %arrayidx.6.i, align 1, !tbaa !10
  store i32 %or10.i.7.i, ptr %arrayidx.7.i, align 1, !tbaa !10
  store i32 1, ptr %arrayidx1.i, align 1, !tbaa !10
  %or.i48.i87 = or disjoint i16 %shr.i61.1, %shr.i61
  %or.i48.i = zext i16 %or.i48.i87 to i32
  %conv4.i50.i = zext nneg i16 %shr.i61.2 to i32
  %shl5.i51.i = shl nuw nsw i32 %conv4.i50.i, 16
  %or6.i52.i = or disjoint i32 %shl5.i51.i, %or.i48.i
  %conv8.i54.i = zext nneg i16 %shr.i61.3 to i32
  %shl9.i55.i = shl nuw i32 %conv8.i54.i, 24
  %or10.i56.i = or disjoint i32 %or6.i52.i, %shl9.i55.i
  store i32 %or10.i56.i, ptr %arrayidx11.i, align 1, !tbaa !10
  %or.i48.1.i88 = or disjoint i16 %shr.i61.5, %shr.i61.4
  %or.i48.1.i = zext i16 %or.i48.1.i88 to i32
  %conv4.i50.1.i = zext nneg i16 %shr.i61.6 to i32
  %shl5.i51.1.i = shl nuw nsw i32 %conv4.i50.1.i, 16
  %or6.i52.1.i = or disjoint i32 %shl5.i51.1.i, %or.i48.1.i
  %conv8.i54.1.i = zext nneg i16 %shr.i61.7 to i32
  %shl9.i55.1.i = shl nuw i32 %conv8.i54.1.i, 24
  %or10.i56.1.i = or disjoint i32 %or6.i52.1.i, %shl9.i55.1.i
  store i32 %or10.i56.1.i, ptr %arrayidx11.1.i, align 1, !tbaa !10
  %or.i48.2.i89 = or disjoint i16 %shr.i61.9, %shr.i61.8
  %or.i48.2.i = zext i16 %or.i48.2.i89 to i32
  %conv4.i50.2.i = zext nneg i16 %shr.i61.10 to i32
  %shl5.i51.2.i = shl nuw nsw i32 %conv4.i50.2.i, 16
  %or6.i52.2.i = or disjoint i32 %shl5.i51.2.i, %or.i48.2.i
  %conv8.i54.2.i = zext nneg i16 %shr.i61.11 to i32
  %shl9.i55.2.i = shl nuw i32 %conv8.i54.2.i, 24
  %or10.i56.2.i = or disjoint i32 %or6.i52.2.i, %shl9.i55.2.i
  store i32 %or10.i56.2.i, ptr %arrayidx11.2.i, align 1, !tbaa !10
  br label %while.body.i

for.cond30.preheader:                             ; preds = %chacha_encrypt.exit
  %checksum.promoted = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.body34

while.body.i:                                     ; preds = %for.cond.cleanup23.i, %for.cond16.preheader
  %data.addr.062.i = phi ptr [ @packet, %for.cond16.preheader ], [ %incdec.ptr.i, %for.cond.cleanup23.i ]
  %length.addr.061.i = phi i16 [ %narrow, %for.cond16.preheader ], [ %sub.i, %for.cond.cleanup23.i ]
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %x.i.i) #4
  call addrspace(1) void @llvm.memcpy.p0.p0.i16(ptr noundef nonnull align 1 dereferenceable(64) %x.i.i, ptr noundef nonnull readonly align 1 dereferenceable(64) %state.i, i16 64, i1 false), !tbaa !10
  %arrayidx.i.promoted.i.i = load i32, ptr %arrayidx.i.i.i, align 1, !tbaa !10
  %x.promoted.i.i = load i32, ptr %x.i.i, align 1, !tbaa !10
  %arrayidx4.i.promoted.i.i = load i32, ptr %arrayidx4.i.i.i, align 1, !tbaa !10
  %arrayidx12.i.promoted.i.i = load i32, ptr %arrayidx12.i.i.i, align 1, !tbaa !10
  %arrayidx.i36.promoted.i.i = load i32, ptr %arrayidx.i36.i.i, align 1, !tbaa !10
  %arrayidx2.i.promoted.i.i = load i32, ptr %arrayidx2.i.i.i, align 1, !tbaa !10
  %arrayidx4.i38.promoted.i.i = load i32, ptr %arrayidx4.i38.i.i, align 1, !tbaa !10
  %arrayidx12.i41.promoted.i.i = load i32, ptr %arrayidx12.i41.i.i, align 1, !tbaa !10
  %arrayidx.i51.promoted.i.i = load i32, ptr %arrayidx.i51.i.i, align 1, !tbaa !10
  %arrayidx2.i52.promoted.i.i = load i32, ptr %arrayidx2.i52.i.i, align 1, !tbaa !10
  %arrayidx4.i54.promoted.i.i = load i32, ptr %arrayidx4.i54.i.i, align 1, !tbaa !10
  %arrayidx12.i57.promoted.i.i = load i32, ptr %arrayidx12.i57.i.i, align 1, !tbaa !10
  %arrayidx.i67.promoted.i.i = load i32, ptr %arrayidx.i67.i.i, align 1, !tbaa !10
  %arrayidx2.i68.promoted.i.i = load i32, ptr %arrayidx2.i68.i.i, align 1, !tbaa !10
  %arrayidx4.i70.promoted.i.i = load i32, ptr %arrayidx4.i70.i.i, align 1, !tbaa !10
  %arrayidx12.i73.promoted.i.i = load i32, ptr %arrayidx12.i73.i.i, align 1, !tbaa !10
  br label %for.body6.i.i

for.cond18.preheader.i.i:                         ; preds = %for.body6.i.i
  store i32 %or.i91.i146.i.i, ptr %arrayidx.i.i.i, align 1, !tbaa !10
  store i32 %add26.i93.i.i, ptr %x.i.i, align 1, !tbaa !10
  store i32 %or.i88.i111.i.i, ptr %arrayidx4.i.i.i, align 1, !tbaa !10
  store i32 %add39.i128.i.i, ptr %arrayidx12.i.i.i, align 1, !tbaa !10
  store i32 %or.i91.i98.i.i, ptr %arrayidx.i36.i.i, align 1, !tbaa !10
  store i32 %add26.i109.i.i, ptr %arrayidx2.i.i.i, align 1, !tbaa !10
  store i32 %or.i88.i127.i.i, ptr %arrayidx4.i38.i.i, align 1, !tbaa !10
  store i32 %add39.i144.i.i, ptr %arrayidx12.i41.i.i, align 1, !tbaa !10
  store i32 %or.i91.i114.i.i, ptr %arrayidx.i51.i.i, align 1, !tbaa !10
  store i32 %add26.i125.i.i, ptr %arrayidx2.i52.i.i, align 1, !tbaa !10
  store i32 %or.i88.i143.i.i, ptr %arrayidx4.i54.i.i, align 1, !tbaa !10
  store i32 %add39.i96.i.i, ptr %arrayidx12.i57.i.i, align 1, !tbaa !10
  store i32 %or.i91.i130.i.i, ptr %arrayidx.i67.i.i, align 1, !tbaa !10
  store i32 %add26.i141.i.i, ptr %arrayidx2.i68.i.i, align 1, !tbaa !10
  store i32 %or.i88.i95.i.i, ptr %arrayidx4.i70.i.i, align 1, !tbaa !10
  store i32 %add39.i112.i.i, ptr %arrayidx12.i73.i.i, align 1, !tbaa !10
  br label %for.body21.i.i

for.body6.i.i:                                    ; preds = %for.body6.i.i, %while.body.i
  %i2.0165.i.i = phi i16 [ 0, %while.body.i ], [ %inc15.i.i, %for.body6.i.i ]
  %37 = phi i32 [ %arrayidx.i.promoted.i.i, %while.body.i ], [ %or.i91.i146.i.i, %for.body6.i.i ]
  %add26.i93149164.i.i = phi i32 [ %x.promoted.i.i, %while.body.i ], [ %add26.i93.i.i, %for.body6.i.i ]
  %38 = phi i32 [ %arrayidx4.i.promoted.i.i, %while.body.i ], [ %or.i88.i111.i.i, %for.body6.i.i ]
  %39 = phi i32 [ %arrayidx12.i.promoted.i.i, %while.body.i ], [ %add39.i128.i.i, %for.body6.i.i ]
  %40 = phi i32 [ %arrayidx.i36.promoted.i.i, %while.body.i ], [ %or.i91.i98.i.i, %for.body6.i.i ]
  %41 = phi i32 [ %arrayidx2.i.promoted.i.i, %while.body.i ], [ %add26.i109.i.i, %for.body6.i.i ]
  %42 = phi i32 [ %arrayidx4.i38.promoted.i.i, %while.body.i ], [ %or.i88.i127.i.i, %for.body6.i.i ]
  %43 = phi i32 [ %arrayidx12.i41.promoted.i.i, %while.body.i ], [ %add39.i144.i.i, %for.body6.i.i ]
  %44 = phi i32 [ %arrayidx.i51.promoted.i.i, %while.body.i ], [ %or.i91.i114.i.i, %for.body6.i.i ]
  %45 = phi i32 [ %arrayidx2.i52.promoted.i.i, %while.body.i ], [ %add26.i125.i.i, %for.body6.i.i ]
  %46 = phi i32 [ %arrayidx4.i54.promoted.i.i, %while.body.i ], [ %or.i88.i143.i.i, %for.body6.i.i ]
  %47 = phi i32 [ %arrayidx12.i57.promoted.i.i, %while.body.i ], [ %add39.i96.i.i, %for.body6.i.i ]
  %48 = phi i32 [ %arrayidx.i67.promoted.i.i, %while.body.i ], [ %or.i91.i130.i.i, %for.body6.i.i ]
  %49 = phi i32 [ %arrayidx2.i68.promoted.i.i, %while.body.i ], [ %add26.i141.i.i, %for.body6.i.i ]
  %50 = phi i32 [ %arrayidx4.i70.promoted.i.i, %while.body.i ], [ %or.i88.i95.i.i, %for.body6.i.i ]
  %51 = phi i32 [ %arrayidx12.i73.promoted.i.i, %while.body.i ], [ %add39.i112.i.i, %for.body6.i.i ]
  %add.i.i.i = add i32 %add26.i93149164.i.i, %37
  %xor.i.i.i = xor i32 %38, %add.i.i.i
  %or.i.i.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor.i.i.i, i32 %xor.i.i.i, i32 16)
  %add13.i.i.i = add i32 %or.i.i.i.i, %39
  %xor18.i.i.i = xor i32 %add13.i.i.i, %37
  %or.i85.i.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor18.i.i.i, i32 %xor18.i.i.i, i32 12)
  %add26.i.i.i = add i32 %or.i85.i.i.i, %add.i.i.i
  %xor31.i.i.i = xor i32 %add26.i.i.i, %or.i.i.i.i
  %or.i88.i.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor31.i.i.i, i32 %xor31.i.i.i, i32 8)
  %add39.i.i.i = add i32 %or.i88.i.i.i, %add13.i.i.i
  %xor44.i.i.i = xor i32 %add39.i.i.i, %or.i85.i.i.i
  %or.i91.i.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor44.i.i.i, i32 %xor44.i.i.i, i32 7)
  %add.i37.i.i = add i32 %41, %40
  %xor.i39.i.i = xor i32 %42, %add.i37.i.i
  %or.i.i40.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor.i39.i.i, i32 %xor.i39.i.i, i32 16)
  %add13.i42.i.i = add i32 %or.i.i40.i.i, %43
  %xor18.i43.i.i = xor i32 %add13.i42.i.i, %40
  %or.i85.i44.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor18.i43.i.i, i32 %xor18.i43.i.i, i32 12)
  %add26.i45.i.i = add i32 %or.i85.i44.i.i, %add.i37.i.i
  %xor31.i46.i.i = xor i32 %add26.i45.i.i, %or.i.i40.i.i
  %or.i88.i47.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor31.i46.i.i, i32 %xor31.i46.i.i, i32 8)
  %add39.i48.i.i = add i32 %or.i88.i47.i.i, %add13.i42.i.i
  %xor44.i49.i.i = xor i32 %add39.i48.i.i, %or.i85.i44.i.i
  %or.i91.i50.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor44.i49.i.i, i32 %xor44.i49.i.i, i32 7)
  %add.i53.i.i = add i32 %45, %44
  %xor.i55.i.i = xor i32 %46, %add.i53.i.i
  %or.i.i56.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor.i55.i.i, i32 %xor.i55.i.i, i32 16)
  %add13.i58.i.i = add i32 %or.i.i56.i.i, %47
  %xor18.i59.i.i = xor i32 %add13.i58.i.i, %44
  %or.i85.i60.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor18.i59.i.i, i32 %xor18.i59.i.i, i32 12)
  %add26.i61.i.i = add i32 %or.i85.i60.i.i, %add.i53.i.i
  %xor31.i62.i.i = xor i32 %add26.i61.i.i, %or.i.i56.i.i
  %or.i88.i63.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor31.i62.i.i, i32 %xor31.i62.i.i, i32 8)
  %add39.i64.i.i = add i32 %or.i88.i63.i.i, %add13.i58.i.i
  %xor44.i65.i.i = xor i32 %add39.i64.i.i, %or.i85.i60.i.i
  %or.i91.i66.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor44.i65.i.i, i32 %xor44.i65.i.i, i32 7)
  %add.i69.i.i = add i32 %49, %48
  %xor.i71.i.i = xor i32 %50, %add.i69.i.i
  %or.i.i72.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor.i71.i.i, i32 %xor.i71.i.i, i32 16)
  %add13.i74.i.i = add i32 %or.i.i72.i.i, %51
  %xor18.i75.i.i = xor i32 %add13.i74.i.i, %48
  %or.i85.i76.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor18.i75.i.i, i32 %xor18.i75.i.i, i32 12)
  %add26.i77.i.i = add i32 %or.i85.i76.i.i, %add.i69.i.i
  %xor31.i78.i.i = xor i32 %add26.i77.i.i, %or.i.i72.i.i
  %or.i88.i79.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor31.i78.i.i, i32 %xor31.i78.i.i, i32 8)
  %add39.i80.i.i = add i32 %or.i88.i79.i.i, %add13.i74.i.i
  %xor44.i81.i.i = xor i32 %add39.i80.i.i, %or.i85.i76.i.i
  %or.i91.i82.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor44.i81.i.i, i32 %xor44.i81.i.i, i32 7)
  %add.i85.i.i = add i32 %or.i91.i50.i.i, %add26.i.i.i
  %xor.i87.i.i = xor i32 %or.i88.i79.i.i, %add.i85.i.i
  %or.i.i88.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor.i87.i.i, i32 %xor.i87.i.i, i32 16)
  %add13.i90.i.i = add i32 %or.i.i88.i.i, %add39.i64.i.i
  %xor18.i91.i.i = xor i32 %add13.i90.i.i, %or.i91.i50.i.i
  %or.i85.i92.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor18.i91.i.i, i32 %xor18.i91.i.i, i32 12)
  %add26.i93.i.i = add i32 %or.i85.i92.i.i, %add.i85.i.i
  %xor31.i94.i.i = xor i32 %add26.i93.i.i, %or.i.i88.i.i
  %or.i88.i95.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor31.i94.i.i, i32 %xor31.i94.i.i, i32 8)
  %add39.i96.i.i = add i32 %or.i88.i95.i.i, %add13.i90.i.i
  %xor44.i97.i.i = xor i32 %add39.i96.i.i, %or.i85.i92.i.i
  %or.i91.i98.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor44.i97.i.i, i32 %xor44.i97.i.i, i32 7)
  %add.i101.i.i = add i32 %or.i91.i66.i.i, %add26.i45.i.i
  %xor.i103.i.i = xor i32 %add.i101.i.i, %or.i88.i.i.i
  %or.i.i104.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor.i103.i.i, i32 %xor.i103.i.i, i32 16)
  %add13.i106.i.i = add i32 %or.i.i104.i.i, %add39.i80.i.i
  %xor18.i107.i.i = xor i32 %add13.i106.i.i, %or.i91.i66.i.i
  %or.i85.i108.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor18.i107.i.i, i32 %xor18.i107.i.i, i32 12)
  %add26.i109.i.i = add i32 %or.i85.i108.i.i, %add.i101.i.i
  %xor31.i110.i.i = xor i32 %add26.i109.i.i, %or.i.i104.i.i
  %or.i88.i111.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor31.i110.i.i, i32 %xor31.i110.i.i, i32 8)
  %add39.i112.i.i = add i32 %or.i88.i111.i.i, %add13.i106.i.i
  %xor44.i113.i.i = xor i32 %add39.i112.i.i, %or.i85.i108.i.i
  %or.i91.i114.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor44.i113.i.i, i32 %xor44.i113.i.i, i32 7)
  %add.i117.i.i = add i32 %or.i91.i82.i.i, %add26.i61.i.i
  %xor.i119.i.i = xor i32 %add.i117.i.i, %or.i88.i47.i.i
  %or.i.i120.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor.i119.i.i, i32 %xor.i119.i.i, i32 16)
  %add13.i122.i.i = add i32 %or.i.i120.i.i, %add39.i.i.i
  %xor18.i123.i.i = xor i32 %add13.i122.i.i, %or.i91.i82.i.i
  %or.i85.i124.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor18.i123.i.i, i32 %xor18.i123.i.i, i32 12)
  %add26.i125.i.i = add i32 %or.i85.i124.i.i, %add.i117.i.i
  %xor31.i126.i.i = xor i32 %add26.i125.i.i, %or.i.i120.i.i
  %or.i88.i127.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor31.i126.i.i, i32 %xor31.i126.i.i, i32 8)
  %add39.i128.i.i = add i32 %or.i88.i127.i.i, %add13.i122.i.i
  %xor44.i129.i.i = xor i32 %add39.i128.i.i, %or.i85.i124.i.i
  %or.i91.i130.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor44.i129.i.i, i32 %xor44.i129.i.i, i32 7)
  %add.i133.i.i = add i32 %add26.i77.i.i, %or.i91.i.i.i
  %xor.i135.i.i = xor i32 %add.i133.i.i, %or.i88.i63.i.i
  %or.i.i136.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor.i135.i.i, i32 %xor.i135.i.i, i32 16)
  %add13.i138.i.i = add i32 %or.i.i136.i.i, %add39.i48.i.i
  %xor18.i139.i.i = xor i32 %add13.i138.i.i, %or.i91.i.i.i
  %or.i85.i140.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor18.i139.i.i, i32 %xor18.i139.i.i, i32 12)
  %add26.i141.i.i = add i32 %or.i85.i140.i.i, %add.i133.i.i
  %xor31.i142.i.i = xor i32 %add26.i141.i.i, %or.i.i136.i.i
  %or.i88.i143.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor31.i142.i.i, i32 %xor31.i142.i.i, i32 8)
  %add39.i144.i.i = add i32 %or.i88.i143.i.i, %add13.i138.i.i
  %xor44.i145.i.i = xor i32 %add39.i144.i.i, %or.i85.i140.i.i
  %or.i91.i146.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %xor44.i145.i.i, i32 %xor44.i145.i.i, i32 7)
  %inc15.i.i = add nuw nsw i16 %i2.0165.i.i, 1
  %exitcond.not.i.i = icmp eq i16 %inc15.i.i, 10
  br i1 %exitcond.not.i.i, label %for.cond18.preheader.i.i, label %for.body6.i.i, !llvm.loop !12

for.body21.i.i:                                   ; preds = %for.body21.i.i, %for.cond18.preheader.i.i
  %i17.0166.i.i = phi i16 [ 0, %for.cond18.preheader.i.i ], [ %inc25.i.i, %for.body21.i.i ]
  %mul.i.i = shl nuw nsw i16 %i17.0166.i.i, 2
  %add.ptr.i.i = getelementptr inbounds nuw i8, ptr %stream.i, i16 %mul.i.i
  %arrayidx22.i.i = getelementptr inbounds nuw i32, ptr %x.i.i, i16 %i17.0166.i.i
  %52 = load i32, ptr %arrayidx22.i.i, align 1, !tbaa !10
  %arrayidx23.i.i = getelementptr inbounds nuw i32, ptr %state.i, i16 %i17.0166.i.i
  %53 = load i32, ptr %arrayidx23.i.i, align 1, !tbaa !10
  %add.i.i = add i32 %53, %52
  %conv.i.i.i = trunc i32 %add.i.i to i8
  store i8 %conv.i.i.i, ptr %add.ptr.i.i, align 1, !tbaa !6
  %shr.i.i.i = lshr i32 %add.i.i, 8
  %conv1.i.i.i = trunc i32 %shr.i.i.i to i8
  %arrayidx2.i147.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i.i, i16 1
  store i8 %conv1.i.i.i, ptr %arrayidx2.i147.i.i, align 1, !tbaa !6
  %shr3.i.i.i = lshr i32 %add.i.i, 16
  %conv4.i.i.i = trunc i32 %shr3.i.i.i to i8
  %arrayidx5.i.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i.i, i16 2
  store i8 %conv4.i.i.i, ptr %arrayidx5.i.i.i, align 1, !tbaa !6
  %shr6.i.i.i = lshr i32 %add.i.i, 24
  %conv7.i.i.i = trunc nuw i32 %shr6.i.i.i to i8
  %arrayidx8.i.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i.i, i16 3
  store i8 %conv7.i.i.i, ptr %arrayidx8.i.i.i, align 1, !tbaa !6
  %inc25.i.i = add nuw nsw i16 %i17.0166.i.i, 1
  %exitcond167.not.i.i = icmp eq i16 %inc25.i.i, 16
  br i1 %exitcond167.not.i.i, label %chacha_block.exit.i, label %for.body21.i.i, !llvm.loop !13

chacha_block.exit.i:                              ; preds = %for.body21.i.i
  %cond.i = tail call addrspace(1) i16 @llvm.umin.i16(i16 %length.addr.061.i, i16 64)
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %x.i.i) #4
  %54 = load i32, ptr %arrayidx1.i, align 1, !tbaa !10
  %inc19.i = add i32 %54, 1
  store i32 %inc19.i, ptr %arrayidx1.i, align 1, !tbaa !10
  br label %for.body24.i

for.cond.cleanup23.i:                             ; preds = %for.body24.i
  %sub.i = sub i16 %length.addr.061.i, %cond.i
  %cmp15.not.i = icmp eq i16 %sub.i, 0
  br i1 %cmp15.not.i, label %chacha_encrypt.exit, label %while.body.i, !llvm.loop !14

for.body24.i:                                     ; preds = %for.body24.i, %chacha_block.exit.i
  %i20.060.i = phi i16 [ 0, %chacha_block.exit.i ], [ %inc29.i, %for.body24.i ]
  %data.addr.159.i = phi ptr [ %data.addr.062.i, %chacha_block.exit.i ], [ %incdec.ptr.i, %for.body24.i ]
  %arrayidx25.i = getelementptr inbounds nuw i8, ptr %stream.i, i16 %i20.060.i
  %55 = load i8, ptr %arrayidx25.i, align 1, !tbaa !6
  %incdec.ptr.i = getelementptr inbounds nuw i8, ptr %data.addr.159.i, i16 1
  %56 = load i8, ptr %data.addr.159.i, align 1, !tbaa !6
  %xor43.i = xor i8 %56, %55
  store i8 %xor43.i, ptr %data.addr.159.i, align 1, !tbaa !6
  %inc29.i = add nuw nsw i16 %i20.060.i, 1
  %exitcond.not.i = icmp eq i16 %inc29.i, %cond.i
  br i1 %exitcond.not.i, label %for.cond.cleanup23.i, label %for.body24.i, !llvm.loop !15

chacha_encrypt.exit:                              ; preds = %for.cond.cleanup23.i
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %stream.i) #4
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %state.i) #4
  %inc27 = add nuw nsw i16 %pass.079, 1
  %exitcond85.not = icmp eq i16 %inc27, 5
  br i1 %exitcond85.not, label %for.cond30.preheader, label %for.cond16.preheader, !llvm.loop !16

for.cond.cleanup33:                               ; preds = %for.body34
  store i16 %add.i64, ptr @checksum, align 1, !tbaa !2
  %cmp40 = icmp ne i16 %add.i64, -9577
  %cond = zext i1 %cmp40 to i16
  ret i16 %cond

for.body34:                                       ; preds = %for.cond30.preheader, %for.body34
  %i29.082 = phi i16 [ 0, %for.cond30.preheader ], [ %inc38, %for.body34 ]
  %add.i648081 = phi i16 [ %checksum.promoted, %for.cond30.preheader ], [ %add.i64, %for.body34 ]
  %arrayidx35 = getelementptr inbounds nuw i8, ptr @packet, i16 %i29.082
  %57 = load i8, ptr %arrayidx35, align 1, !tbaa !6
  %conv36 = zext i8 %57 to i16
  %mul.i63 = mul i16 %add.i648081, 3
  %add.i64 = add i16 %mul.i63, %conv36
  %inc38 = add nuw nsw i16 %i29.082, 1
  %exitcond86.not = icmp eq i16 %inc38, 192
  br i1 %exitcond86.not, label %for.cond.cleanup33, label %for.body34, !llvm.loop !17
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.umin.i16(i16, i16) addrspace(1) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshl.i32(i32, i32, i32) addrspace(1) #2

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i16(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i16, i1 immarg) addrspace(1) #3

attributes #0 = { nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nounwind }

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
!9 = distinct !{!9, !8}
!10 = !{!11, !11, i64 0}
!11 = !{!"long", !4, i64 0}
!12 = distinct !{!12, !8}
!13 = distinct !{!13, !8}
!14 = distinct !{!14, !8}
!15 = distinct !{!15, !8}
!16 = distinct !{!16, !8}
!17 = distinct !{!17, !8}
