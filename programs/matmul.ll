; ModuleID = 'matmul.c'
source_filename = "matmul.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 -30115, align 1
@left = internal unnamed_addr global [8 x [8 x i16]] zeroinitializer, align 1
@right = internal unnamed_addr global [8 x [8 x i16]] zeroinitializer, align 1
@weights = internal unnamed_addr global [16 x [32 x i8]] zeroinitializer, align 1
@product = internal unnamed_addr global [8 x [8 x i16]] zeroinitializer, align 1
@features = internal unnamed_addr global [32 x i8] zeroinitializer, align 1
@activations = internal unnamed_addr global [16 x i8] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %entry, %for.cond1.preheader
  %row.0162 = phi i16 [ 0, %entry ], [ %inc13, %for.cond1.preheader ]
  %add.i130156.lcssa160161 = phi i16 [ %0, %entry ], [ %add.i130.7, %for.cond1.preheader ]
  %arrayidx = getelementptr inbounds nuw [8 x i16], ptr @left, i16 %row.0162
  %arrayidx10 = getelementptr inbounds nuw [8 x i16], ptr @right, i16 %row.0162
  %mul.i = mul i16 %add.i130156.lcssa160161, 25173
  %add.i = add i16 %mul.i, 13849
  %1 = lshr i16 %add.i, 5
  %sub = and i16 %1, 2040
  %mul = add nsw i16 %sub, -1024
  store i16 %mul, ptr %arrayidx, align 1, !tbaa !2
  %mul.i129 = mul i16 %add.i, 25173
  %add.i130 = add i16 %mul.i129, 13849
  %2 = lshr i16 %add.i130, 6
  %sub8 = and i16 %2, 1020
  %mul9 = add nsw i16 %sub8, -512
  store i16 %mul9, ptr %arrayidx10, align 1, !tbaa !2
  %mul.i.1 = mul i16 %add.i130, 25173
  %add.i.1 = add i16 %mul.i.1, 13849
  %3 = lshr i16 %add.i.1, 5
  %sub.1 = and i16 %3, 2040
  %mul.1 = add nsw i16 %sub.1, -1024
  %arrayidx5.1 = getelementptr inbounds nuw i8, ptr %arrayidx, i16 2
  store i16 %mul.1, ptr %arrayidx5.1, align 1, !tbaa !2
  %mul.i129.1 = mul i16 %add.i.1, 25173
  %add.i130.1 = add i16 %mul.i129.1, 13849
  %4 = lshr i16 %add.i130.1, 6
  %sub8.1 = and i16 %4, 1020
  %mul9.1 = add nsw i16 %sub8.1, -512
  %arrayidx11.1 = getelementptr inbounds nuw i8, ptr %arrayidx10, i16 2
  store i16 %mul9.1, ptr %arrayidx11.1, align 1, !tbaa !2
  %mul.i.2 = mul i16 %add.i130.1, 25173
  %add.i.2 = add i16 %mul.i.2, 13849
  %5 = lshr i16 %add.i.2, 5
  %sub.2 = and i16 %5, 2040
  %mul.2 = add nsw i16 %sub.2, -1024
  %arrayidx5.2 = getelementptr inbounds nuw i8, ptr %arrayidx, i16 4
  store i16 %mul.2, ptr %arrayidx5.2, align 1, !tbaa !2
  %mul.i129.2 = mul i16 %add.i.2, 25173
  %add.i130.2 = add i16 %mul.i129.2, 13849
  %6 = lshr i16 %add.i130.2, 6
  %sub8.2 = and i16 %6, 1020
  %mul9.2 = add nsw i16 %sub8.2, -512
  %arrayidx11.2 = getelementptr inbounds nuw i8, ptr %arrayidx10, i16 4
  store i16 %mul9.2, ptr %arrayidx11.2, align 1, !tbaa !2
  %mul.i.3 = mul i16 %add.i130.2, 25173
  %add.i.3 = add i16 %mul.i.3, 13849
  %7 = lshr i16 %add.i.3, 5
  %sub.3 = and i16 %7, 2040
  %mul.3 = add nsw i16 %sub.3, -1024
  %arrayidx5.3 = getelementptr inbounds nuw i8, ptr %arrayidx, i16 6
  store i16 %mul.3, ptr %arrayidx5.3, align 1, !tbaa !2
  %mul.i129.3 = mul i16 %add.i.3, 25173
  %add.i130.3 = add i16 %mul.i129.3, 13849
  %8 = lshr i16 %add.i130.3, 6
  %sub8.3 = and i16 %8, 1020
  %mul9.3 = add nsw i16 %sub8.3, -512
  %arrayidx11.3 = getelementptr inbounds nuw i8, ptr %arrayidx10, i16 6
  store i16 %mul9.3, ptr %arrayidx11.3, align 1, !tbaa !2
  %mul.i.4 = mul i16 %add.i130.3, 25173
  %add.i.4 = add i16 %mul.i.4, 13849
  %9 = lshr i16 %add.i.4, 5
  %sub.4 = and i16 %9, 2040
  %mul.4 = add nsw i16 %sub.4, -1024
  %arrayidx5.4 = getelementptr inbounds nuw i8, ptr %arrayidx, i16 8
  store i16 %mul.4, ptr %arrayidx5.4, align 1, !tbaa !2
  %mul.i129.4 = mul i16 %add.i.4, 25173
  %add.i130.4 = add i16 %mul.i129.4, 13849
  %10 = lshr i16 %add.i130.4, 6
  %sub8.4 = and i16 %10, 1020
  %mul9.4 = add nsw i16 %sub8.4, -512
  %arrayidx11.4 = getelementptr inbounds nuw i8, ptr %arrayidx10, i16 8
  store i16 %mul9.4, ptr %arrayidx11.4, align 1, !tbaa !2
  %mul.i.5 = mul i16 %add.i130.4, 25173
  %add.i.5 = add i16 %mul.i.5, 13849
  %11 = lshr i16 %add.i.5, 5
  %sub.5 = and i16 %11, 2040
  %mul.5 = add nsw i16 %sub.5, -1024
  %arrayidx5.5 = getelementptr inbounds nuw i8, ptr %arrayidx, i16 10
  store i16 %mul.5, ptr %arrayidx5.5, align 1, !tbaa !2
  %mul.i129.5 = mul i16 %add.i.5, 25173
  %add.i130.5 = add i16 %mul.i129.5, 13849
  %12 = lshr i16 %add.i130.5, 6
  %sub8.5 = and i16 %12, 1020
  %mul9.5 = add nsw i16 %sub8.5, -512
  %arrayidx11.5 = getelementptr inbounds nuw i8, ptr %arrayidx10, i16 10
  store i16 %mul9.5, ptr %arrayidx11.5, align 1, !tbaa !2
  %mul.i.6 = mul i16 %add.i130.5, 25173
  %add.i.6 = add i16 %mul.i.6, 13849
  %13 = lshr i16 %add.i.6, 5
  %sub.6 = and i16 %13, 2040
  %mul.6 = add nsw i16 %sub.6, -1024
  %arrayidx5.6 = getelementptr inbounds nuw i8, ptr %arrayidx, i16 12
  store i16 %mul.6, ptr %arrayidx5.6, align 1, !tbaa !2
  %mul.i129.6 = mul i16 %add.i.6, 25173
  %add.i130.6 = add i16 %mul.i129.6, 13849
  %14 = lshr i16 %add.i130.6, 6
  %sub8.6 = and i16 %14, 1020
  %mul9.6 = add nsw i16 %sub8.6, -512
  %arrayidx11.6 = getelementptr inbounds nuw i8, ptr %arrayidx10, i16 12
  store i16 %mul9.6, ptr %arrayidx11.6, align 1, !tbaa !2
  %mul.i.7 = mul i16 %add.i130.6, 25173
  %add.i.7 = add i16 %mul.i.7, 13849
  %15 = lshr i16 %add.i.7, 5
  %sub.7 = and i16 %15, 2040
  %mul.7 = add nsw i16 %sub.7, -1024
  %arrayidx5.7 = getelementptr inbounds nuw i8, ptr %arrayidx, i16 14
  store i16 %mul.7, ptr %arrayidx5.7, align 1, !tbaa !2
  %mul.i129.7 = mul i16 %add.i.7, 25173
  %add.i130.7 = add i16 %mul.i129.7, 13849
  %16 = lshr i16 %add.i130.7, 6
  %sub8.7 = and i16 %16, 1020
  %mul9.7 = add nsw i16 %sub8.7, -512
  %arrayidx11.7 = getelementptr inbounds nuw i8, ptr %arrayidx10, i16 14
  store i16 %mul9.7, ptr %arrayidx11.7, align 1, !tbaa !2
  %inc13 = add nuw nsw i16 %row.0162, 1
  %exitcond.not = icmp eq i16 %inc13, 8
  br i1 %exitcond.not, label %for.cond20.preheader, label %for.cond1.preheader, !llvm.loop !6

for.cond20.preheader:                             ; preds = %for.cond1.preheader, %for.cond.cleanup23
  %neuron.0169 = phi i16 [ %inc35, %for.cond.cleanup23 ], [ 0, %for.cond1.preheader ]
  %add.i134163.lcssa167168 = phi i16 [ %add.i134, %for.cond.cleanup23 ], [ %add.i130.7, %for.cond1.preheader ]
  %arrayidx29 = getelementptr inbounds nuw [32 x i8], ptr @weights, i16 %neuron.0169
  br label %for.body24

for.cond37.preheader:                             ; preds = %for.cond.cleanup23
  %checksum.promoted184 = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.cond1.preheader.i.preheader

for.cond.cleanup23:                               ; preds = %for.body24
  %inc35 = add nuw nsw i16 %neuron.0169, 1
  %exitcond192.not = icmp eq i16 %inc35, 16
  br i1 %exitcond192.not, label %for.cond37.preheader, label %for.cond20.preheader, !llvm.loop !8

for.body24:                                       ; preds = %for.cond20.preheader, %for.body24
  %i.0165 = phi i16 [ 0, %for.cond20.preheader ], [ %inc32, %for.body24 ]
  %add.i134163164 = phi i16 [ %add.i134163.lcssa167168, %for.cond20.preheader ], [ %add.i134, %for.body24 ]
  %mul.i133 = mul i16 %add.i134163164, 25173
  %add.i134 = add i16 %mul.i133, 13849
  %shr.i135 = lshr i16 %add.i134, 8
  %conv.i136 = trunc nuw i16 %shr.i135 to i8
  %sub27 = xor i8 %conv.i136, -128
  %arrayidx30 = getelementptr inbounds nuw i8, ptr %arrayidx29, i16 %i.0165
  store i8 %sub27, ptr %arrayidx30, align 1, !tbaa !9
  %inc32 = add nuw nsw i16 %i.0165, 1
  %exitcond191.not = icmp eq i16 %inc32, 32
  br i1 %exitcond191.not, label %for.cond.cleanup23, label %for.body24, !llvm.loop !10

for.cond1.preheader.i.preheader:                  ; preds = %for.cond37.preheader, %for.body94.preheader
  %pass.0190 = phi i16 [ 0, %for.cond37.preheader ], [ %inc101, %for.body94.preheader ]
  %add.i155181.lcssa185189 = phi i16 [ %checksum.promoted184, %for.cond37.preheader ], [ %add.i155.15, %for.body94.preheader ]
  %add.i151178.lcssa187188 = phi i16 [ %add.i134, %for.cond37.preheader ], [ %add.i151, %for.body94.preheader ]
  br label %for.cond1.preheader.i

for.cond.cleanup40:                               ; preds = %for.body94.preheader
  store i16 %add.i155.15, ptr @checksum, align 1, !tbaa !2
  %cmp103 = icmp ne i16 %add.i155.15, -26660
  %cond = zext i1 %cmp103 to i16
  ret i16 %cond

for.cond1.preheader.i:                            ; preds = %for.cond1.preheader.i.preheader, %for.cond.cleanup3.i
  %row.035.i = phi i16 [ %inc20.i, %for.cond.cleanup3.i ], [ 0, %for.cond1.preheader.i.preheader ]
  %arrayidx.i = getelementptr inbounds nuw [8 x i16], ptr @left, i16 %row.035.i
  %arrayidx14.i = getelementptr inbounds nuw [8 x i16], ptr @product, i16 %row.035.i
  %.pre.i = load i16, ptr %arrayidx.i, align 1, !tbaa !2
  %arrayidx9.1.phi.trans.insert.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 2
  %.pre37.i = load i16, ptr %arrayidx9.1.phi.trans.insert.i, align 1, !tbaa !2
  %arrayidx9.2.phi.trans.insert.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 4
  %.pre38.i = load i16, ptr %arrayidx9.2.phi.trans.insert.i, align 1, !tbaa !2
  %arrayidx9.3.phi.trans.insert.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 6
  %.pre39.i = load i16, ptr %arrayidx9.3.phi.trans.insert.i, align 1, !tbaa !2
  %arrayidx9.4.phi.trans.insert.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 8
  %.pre40.i = load i16, ptr %arrayidx9.4.phi.trans.insert.i, align 1, !tbaa !2
  %arrayidx9.5.phi.trans.insert.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 10
  %.pre41.i = load i16, ptr %arrayidx9.5.phi.trans.insert.i, align 1, !tbaa !2
  %arrayidx9.6.phi.trans.insert.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 12
  %.pre42.i = load i16, ptr %arrayidx9.6.phi.trans.insert.i, align 1, !tbaa !2
  %arrayidx9.7.phi.trans.insert.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 14
  %.pre43.i = load i16, ptr %arrayidx9.7.phi.trans.insert.i, align 1, !tbaa !2
  %conv.i137 = sext i16 %.pre.i to i32
  %conv.1.i = sext i16 %.pre37.i to i32
  %conv.2.i = sext i16 %.pre38.i to i32
  %conv.3.i = sext i16 %.pre39.i to i32
  %conv.4.i = sext i16 %.pre40.i to i32
  %conv.5.i = sext i16 %.pre41.i to i32
  %conv.6.i = sext i16 %.pre42.i to i32
  %conv.7.i = sext i16 %.pre43.i to i32
  br label %for.cond5.preheader.i

for.cond5.preheader.i:                            ; preds = %for.cond5.preheader.i, %for.cond1.preheader.i
  %column.034.i = phi i16 [ 0, %for.cond1.preheader.i ], [ %inc17.i, %for.cond5.preheader.i ]
  %invariant.gep.i = getelementptr inbounds nuw i16, ptr @right, i16 %column.034.i
  %17 = load i16, ptr %invariant.gep.i, align 1, !tbaa !2
  %conv12.i = sext i16 %17 to i32
  %mul.i138 = mul nsw i32 %conv12.i, %conv.i137
  %gep.1.i = getelementptr inbounds nuw i8, ptr %invariant.gep.i, i16 16
  %18 = load i16, ptr %gep.1.i, align 1, !tbaa !2
  %conv12.1.i = sext i16 %18 to i32
  %mul.1.i = mul nsw i32 %conv12.1.i, %conv.1.i
  %add.1.i = add nsw i32 %mul.1.i, %mul.i138
  %gep.2.i = getelementptr inbounds nuw i8, ptr %invariant.gep.i, i16 32
  %19 = load i16, ptr %gep.2.i, align 1, !tbaa !2
  %conv12.2.i = sext i16 %19 to i32
  %mul.2.i = mul nsw i32 %conv12.2.i, %conv.2.i
  %add.2.i = add nsw i32 %add.1.i, %mul.2.i
  %gep.3.i = getelementptr inbounds nuw i8, ptr %invariant.gep.i, i16 48
  %20 = load i16, ptr %gep.3.i, align 1, !tbaa !2
  %conv12.3.i = sext i16 %20 to i32
  %mul.3.i = mul nsw i32 %conv12.3.i, %conv.3.i
  %add.3.i = add nsw i32 %add.2.i, %mul.3.i
  %gep.4.i = getelementptr inbounds nuw i8, ptr %invariant.gep.i, i16 64
  %21 = load i16, ptr %gep.4.i, align 1, !tbaa !2
  %conv12.4.i = sext i16 %21 to i32
  %mul.4.i = mul nsw i32 %conv12.4.i, %conv.4.i
  %add.4.i = add nsw i32 %add.3.i, %mul.4.i
  %gep.5.i = getelementptr inbounds nuw i8, ptr %invariant.gep.i, i16 80
  %22 = load i16, ptr %gep.5.i, align 1, !tbaa !2
  %conv12.5.i = sext i16 %22 to i32
  %mul.5.i = mul nsw i32 %conv12.5.i, %conv.5.i
  %add.5.i = add nsw i32 %add.4.i, %mul.5.i
  %gep.6.i = getelementptr inbounds nuw i8, ptr %invariant.gep.i, i16 96
  %23 = load i16, ptr %gep.6.i, align 1, !tbaa !2
  %conv12.6.i = sext i16 %23 to i32
  %mul.6.i = mul nsw i32 %conv12.6.i, %conv.6.i
  %add.6.i = add nsw i32 %add.5.i, %mul.6.i
  %gep.7.i = getelementptr inbounds nuw i8, ptr %invariant.gep.i, i16 112
  %24 = load i16, ptr %gep.7.i, align 1, !tbaa !2
  %conv12.7.i = sext i16 %24 to i32
  %mul.7.i = mul nsw i32 %conv12.7.i, %conv.7.i
  %add.7.i = add nsw i32 %add.6.i, %mul.7.i
  %shr.i139 = lshr i32 %add.7.i, 8
  %conv13.i = trunc i32 %shr.i139 to i16
  %arrayidx15.i = getelementptr inbounds nuw i16, ptr %arrayidx14.i, i16 %column.034.i
  store i16 %conv13.i, ptr %arrayidx15.i, align 1, !tbaa !2
  %inc17.i = add nuw nsw i16 %column.034.i, 1
  %exitcond.not.i = icmp eq i16 %inc17.i, 8
  br i1 %exitcond.not.i, label %for.cond.cleanup3.i, label %for.cond5.preheader.i, !llvm.loop !11

for.cond.cleanup3.i:                              ; preds = %for.cond5.preheader.i
  %inc20.i = add nuw nsw i16 %row.035.i, 1
  %exitcond36.not.i = icmp eq i16 %inc20.i, 8
  br i1 %exitcond36.not.i, label %for.cond49.preheader, label %for.cond1.preheader.i, !llvm.loop !12

for.cond63.preheader:                             ; preds = %for.cond49.preheader
  %rem = and i16 %pass.0190, 7
  %invariant.gep = getelementptr inbounds nuw i16, ptr @left, i16 %rem
  %25 = load i16, ptr @product, align 1, !tbaa !2
  %shr = ashr i16 %25, 4
  store i16 %shr, ptr %invariant.gep, align 1, !tbaa !2
  %26 = load i16, ptr getelementptr inbounds nuw (i8, ptr @product, i16 18), align 1, !tbaa !2
  %shr.1 = ashr i16 %26, 4
  %gep.1 = getelementptr inbounds nuw i8, ptr %invariant.gep, i16 16
  store i16 %shr.1, ptr %gep.1, align 1, !tbaa !2
  %27 = load i16, ptr getelementptr inbounds nuw (i8, ptr @product, i16 36), align 1, !tbaa !2
  %shr.2 = ashr i16 %27, 4
  %gep.2 = getelementptr inbounds nuw i8, ptr %invariant.gep, i16 32
  store i16 %shr.2, ptr %gep.2, align 1, !tbaa !2
  %28 = load i16, ptr getelementptr inbounds nuw (i8, ptr @product, i16 54), align 1, !tbaa !2
  %shr.3 = ashr i16 %28, 4
  %gep.3 = getelementptr inbounds nuw i8, ptr %invariant.gep, i16 48
  store i16 %shr.3, ptr %gep.3, align 1, !tbaa !2
  %29 = load i16, ptr getelementptr inbounds nuw (i8, ptr @product, i16 72), align 1, !tbaa !2
  %shr.4 = ashr i16 %29, 4
  %gep.4 = getelementptr inbounds nuw i8, ptr %invariant.gep, i16 64
  store i16 %shr.4, ptr %gep.4, align 1, !tbaa !2
  %30 = load i16, ptr getelementptr inbounds nuw (i8, ptr @product, i16 90), align 1, !tbaa !2
  %shr.5 = ashr i16 %30, 4
  %gep.5 = getelementptr inbounds nuw i8, ptr %invariant.gep, i16 80
  store i16 %shr.5, ptr %gep.5, align 1, !tbaa !2
  %31 = load i16, ptr getelementptr inbounds nuw (i8, ptr @product, i16 108), align 1, !tbaa !2
  %shr.6 = ashr i16 %31, 4
  %gep.6 = getelementptr inbounds nuw i8, ptr %invariant.gep, i16 96
  store i16 %shr.6, ptr %gep.6, align 1, !tbaa !2
  %32 = load i16, ptr getelementptr inbounds nuw (i8, ptr @product, i16 126), align 1, !tbaa !2
  %shr.7 = ashr i16 %32, 4
  %gep.7 = getelementptr inbounds nuw i8, ptr %invariant.gep, i16 112
  store i16 %shr.7, ptr %gep.7, align 1, !tbaa !2
  br label %for.body80

for.cond49.preheader:                             ; preds = %for.cond.cleanup3.i, %for.cond49.preheader
  %row42.0176 = phi i16 [ %inc60, %for.cond49.preheader ], [ 0, %for.cond.cleanup3.i ]
  %add.i141170.lcssa174175 = phi i16 [ %add.i141.7, %for.cond49.preheader ], [ %add.i155181.lcssa185189, %for.cond.cleanup3.i ]
  %arrayidx54 = getelementptr inbounds nuw [8 x i16], ptr @product, i16 %row42.0176
  %33 = load i16, ptr %arrayidx54, align 1, !tbaa !2
  %mul.i140 = mul i16 %add.i141170.lcssa174175, 3
  %add.i141 = add i16 %mul.i140, %33
  %arrayidx55.1 = getelementptr inbounds nuw i8, ptr %arrayidx54, i16 2
  %34 = load i16, ptr %arrayidx55.1, align 1, !tbaa !2
  %mul.i140.1 = mul i16 %add.i141, 3
  %add.i141.1 = add i16 %mul.i140.1, %34
  %arrayidx55.2 = getelementptr inbounds nuw i8, ptr %arrayidx54, i16 4
  %35 = load i16, ptr %arrayidx55.2, align 1, !tbaa !2
  %mul.i140.2 = mul i16 %add.i141.1, 3
  %add.i141.2 = add i16 %mul.i140.2, %35
  %arrayidx55.3 = getelementptr inbounds nuw i8, ptr %arrayidx54, i16 6
  %36 = load i16, ptr %arrayidx55.3, align 1, !tbaa !2
  %mul.i140.3 = mul i16 %add.i141.2, 3
  %add.i141.3 = add i16 %mul.i140.3, %36
  %arrayidx55.4 = getelementptr inbounds nuw i8, ptr %arrayidx54, i16 8
  %37 = load i16, ptr %arrayidx55.4, align 1, !tbaa !2
  %mul.i140.4 = mul i16 %add.i141.3, 3
  %add.i141.4 = add i16 %mul.i140.4, %37
  %arrayidx55.5 = getelementptr inbounds nuw i8, ptr %arrayidx54, i16 10
  %38 = load i16, ptr %arrayidx55.5, align 1, !tbaa !2
  %mul.i140.5 = mul i16 %add.i141.4, 3
  %add.i141.5 = add i16 %mul.i140.5, %38
  %arrayidx55.6 = getelementptr inbounds nuw i8, ptr %arrayidx54, i16 12
  %39 = load i16, ptr %arrayidx55.6, align 1, !tbaa !2
  %mul.i140.6 = mul i16 %add.i141.5, 3
  %add.i141.6 = add i16 %mul.i140.6, %39
  %arrayidx55.7 = getelementptr inbounds nuw i8, ptr %arrayidx54, i16 14
  %40 = load i16, ptr %arrayidx55.7, align 1, !tbaa !2
  %mul.i140.7 = mul i16 %add.i141.6, 3
  %add.i141.7 = add i16 %mul.i140.7, %40
  %inc60 = add nuw nsw i16 %row42.0176, 1
  %exitcond194.not = icmp eq i16 %inc60, 8
  br i1 %exitcond194.not, label %for.cond63.preheader, label %for.cond49.preheader, !llvm.loop !13

for.cond1.preheader.i142:                         ; preds = %for.body80, %for.cond.cleanup3.i148
  %neuron.037.i = phi i16 [ %inc22.i, %for.cond.cleanup3.i148 ], [ 0, %for.body80 ]
  %arrayidx.i143 = getelementptr inbounds nuw [32 x i8], ptr @weights, i16 %neuron.037.i
  br label %for.body4.i

for.cond.cleanup3.i148:                           ; preds = %for.body4.i
  %shr.i149 = ashr i32 %add.i146, 9
  %41 = tail call addrspace(1) i32 @llvm.smax.i32(i32 %shr.i149, i32 0)
  %42 = tail call addrspace(1) i32 @llvm.umin.i32(i32 %41, i32 127)
  %cond18.i = trunc nuw nsw i32 %42 to i8
  %arrayidx20.i = getelementptr inbounds nuw i8, ptr @activations, i16 %neuron.037.i
  store i8 %cond18.i, ptr %arrayidx20.i, align 1, !tbaa !9
  %inc22.i = add nuw nsw i16 %neuron.037.i, 1
  %exitcond38.not.i = icmp eq i16 %inc22.i, 16
  br i1 %exitcond38.not.i, label %for.body94.preheader, label %for.cond1.preheader.i142, !llvm.loop !14

for.body94.preheader:                             ; preds = %for.cond.cleanup3.i148
  %43 = load i8, ptr @activations, align 1, !tbaa !9
  %conv96 = sext i8 %43 to i16
  %mul.i154 = mul i16 %add.i141.7, 3
  %add.i155 = add i16 %mul.i154, %conv96
  %44 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 1), align 1, !tbaa !9
  %conv96.1 = sext i8 %44 to i16
  %mul.i154.1 = mul i16 %add.i155, 3
  %add.i155.1 = add i16 %mul.i154.1, %conv96.1
  %45 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 2), align 1, !tbaa !9
  %conv96.2 = sext i8 %45 to i16
  %mul.i154.2 = mul i16 %add.i155.1, 3
  %add.i155.2 = add i16 %mul.i154.2, %conv96.2
  %46 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 3), align 1, !tbaa !9
  %conv96.3 = sext i8 %46 to i16
  %mul.i154.3 = mul i16 %add.i155.2, 3
  %add.i155.3 = add i16 %mul.i154.3, %conv96.3
  %47 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 4), align 1, !tbaa !9
  %conv96.4 = sext i8 %47 to i16
  %mul.i154.4 = mul i16 %add.i155.3, 3
  %add.i155.4 = add i16 %mul.i154.4, %conv96.4
  %48 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 5), align 1, !tbaa !9
  %conv96.5 = sext i8 %48 to i16
  %mul.i154.5 = mul i16 %add.i155.4, 3
  %add.i155.5 = add i16 %mul.i154.5, %conv96.5
  %49 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 6), align 1, !tbaa !9
  %conv96.6 = sext i8 %49 to i16
  %mul.i154.6 = mul i16 %add.i155.5, 3
  %add.i155.6 = add i16 %mul.i154.6, %conv96.6
  %50 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 7), align 1, !tbaa !9
  %conv96.7 = sext i8 %50 to i16
  %mul.i154.7 = mul i16 %add.i155.6, 3
  %add.i155.7 = add i16 %mul.i154.7, %conv96.7
  %51 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 8), align 1, !tbaa !9
  %conv96.8 = sext i8 %51 to i16
  %mul.i154.8 = mul i16 %add.i155.7, 3
  %add.i155.8 = add i16 %mul.i154.8, %conv96.8
  %52 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 9), align 1, !tbaa !9
  %conv96.9 = sext i8 %52 to i16
  %mul.i154.9 = mul i16 %add.i155.8, 3
  %add.i155.9 = add i16 %mul.i154.9, %conv96.9
  %53 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 10), align 1, !tbaa !9
  %conv96.10 = sext i8 %53 to i16
  %mul.i154.10 = mul i16 %add.i155.9, 3
  %add.i155.10 = add i16 %mul.i154.10, %conv96.10
  %54 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 11), align 1, !tbaa !9
  %conv96.11 = sext i8 %54 to i16
  %mul.i154.11 = mul i16 %add.i155.10, 3
  %add.i155.11 = add i16 %mul.i154.11, %conv96.11
  %55 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 12), align 1, !tbaa !9
  %conv96.12 = sext i8 %55 to i16
  %mul.i154.12 = mul i16 %add.i155.11, 3
  %add.i155.12 = add i16 %mul.i154.12, %conv96.12
  %56 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 13), align 1, !tbaa !9
  %conv96.13 = sext i8 %56 to i16
  %mul.i154.13 = mul i16 %add.i155.12, 3
  %add.i155.13 = add i16 %mul.i154.13, %conv96.13
  %57 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 14), align 1, !tbaa !9
  %conv96.14 = sext i8 %57 to i16
  %mul.i154.14 = mul i16 %add.i155.13, 3
  %add.i155.14 = add i16 %mul.i154.14, %conv96.14
  %58 = load i8, ptr getelementptr inbounds nuw (i8, ptr @activations, i16 15), align 1, !tbaa !9
  %conv96.15 = sext i8 %58 to i16
  %mul.i154.15 = mul i16 %add.i155.14, 3
  %add.i155.15 = add i16 %mul.i154.15, %conv96.15
  %inc101 = add nuw nsw i16 %pass.0190, 1
  %exitcond198.not = icmp eq i16 %inc101, 10
  br i1 %exitcond198.not, label %for.cond.cleanup40, label %for.cond1.preheader.i.preheader, !llvm.loop !15

for.body4.i:                                      ; preds = %for.body4.i, %for.cond1.preheader.i142
  %i.036.i = phi i16 [ 0, %for.cond1.preheader.i142 ], [ %inc.i, %for.body4.i ]
  %sum.035.i = phi i32 [ 0, %for.cond1.preheader.i142 ], [ %add.i146, %for.body4.i ]
  %arrayidx5.i = getelementptr inbounds nuw i8, ptr %arrayidx.i143, i16 %i.036.i
  %59 = load i8, ptr %arrayidx5.i, align 1, !tbaa !9
  %conv.i144 = sext i8 %59 to i16
  %arrayidx6.i = getelementptr inbounds nuw i8, ptr @features, i16 %i.036.i
  %60 = load i8, ptr %arrayidx6.i, align 1, !tbaa !9
  %conv7.i = sext i8 %60 to i16
  %mul.i145 = mul nsw i16 %conv7.i, %conv.i144
  %conv8.i = sext i16 %mul.i145 to i32
  %add.i146 = add nsw i32 %sum.035.i, %conv8.i
  %inc.i = add nuw nsw i16 %i.036.i, 1
  %exitcond.not.i147 = icmp eq i16 %inc.i, 32
  br i1 %exitcond.not.i147, label %for.cond.cleanup3.i148, label %for.body4.i, !llvm.loop !16

for.body80:                                       ; preds = %for.cond63.preheader, %for.body80
  %i75.0180 = phi i16 [ %inc87, %for.body80 ], [ 0, %for.cond63.preheader ]
  %add.i151178179 = phi i16 [ %add.i151, %for.body80 ], [ %add.i151178.lcssa187188, %for.cond63.preheader ]
  %mul.i150 = mul i16 %add.i151178179, 25173
  %add.i151 = add i16 %mul.i150, 13849
  %shr.i152 = lshr i16 %add.i151, 8
  %conv.i153 = trunc nuw i16 %shr.i152 to i8
  %sub83 = xor i8 %conv.i153, -128
  %arrayidx85 = getelementptr inbounds nuw i8, ptr @features, i16 %i75.0180
  store i8 %sub83, ptr %arrayidx85, align 1, !tbaa !9
  %inc87 = add nuw nsw i16 %i75.0180, 1
  %exitcond196.not = icmp eq i16 %inc87, 32
  br i1 %exitcond196.not, label %for.cond1.preheader.i142, label %for.body80, !llvm.loop !17
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) addrspace(1) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) addrspace(1) #1

attributes #0 = { nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = distinct !{!8, !7}
!9 = !{!4, !4, i64 0}
!10 = distinct !{!10, !7}
!11 = distinct !{!11, !7}
!12 = distinct !{!12, !7}
!13 = distinct !{!13, !7}
!14 = distinct !{!14, !7}
!15 = distinct !{!15, !7}
!16 = distinct !{!16, !7}
!17 = distinct !{!17, !7}
