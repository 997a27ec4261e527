; ModuleID = 'lzss.c'
source_filename = "lzss.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@main.fields = internal unnamed_addr constant [28 x i8] c"temp=21.5;hum=48;volt=3.30;\00", align 1
@seed = internal global i16 27137, align 1
@text = internal unnamed_addr global [320 x i8] zeroinitializer, align 1
@packed = internal global [361 x i8] zeroinitializer, align 1
@unpacked = internal unnamed_addr global [320 x i8] zeroinitializer, align 1
@unpacked_size = internal unnamed_addr global i16 0, align 1
@sink = internal global ptr addrspace(1) @append, align 1

; Function Attrs: nounwind
define dso_local range(i16 0, 3) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.body

for.cond1.preheader.i:                            ; preds = %cond.end, %if.end47.i
  %at.0156.i = phi i16 [ %add49.i, %if.end47.i ], [ 0, %cond.end ]
  %bits.sroa.0.0155.i = phi ptr [ %spec.select143.2.i, %if.end47.i ], [ @packed, %cond.end ]
  %bits.sroa.16.0154.i = phi i8 [ %spec.select142.2.i, %if.end47.i ], [ -128, %cond.end ]
  %cmp5148.not.i = icmp eq i16 %at.0156.i, 0
  br i1 %cmp5148.not.i, label %for.cond.cleanup7.i, label %while.cond.preheader.preheader.i

while.cond.preheader.preheader.i:                 ; preds = %for.cond1.preheader.i
  %1 = trunc i16 %at.0156.i to i8
  %2 = sub i8 64, %1
  %3 = add nsw i16 %at.0156.i, -1
  %umin.i = tail call addrspace(1) i16 @llvm.umin.i16(i16 %3, i16 63)
  %arrayidx.i = getelementptr inbounds nuw i8, ptr @text, i16 %at.0156.i
  %exitcond.1.not.i = icmp eq i16 %at.0156.i, 319
  %add.1.i = add nuw nsw i16 %at.0156.i, 1
  %arrayidx.1.i = getelementptr inbounds nuw i8, ptr @text, i16 %add.1.i
  %exitcond.2.not.i = icmp eq i16 %at.0156.i, 318
  %add.2.i = add nuw nsw i16 %at.0156.i, 2
  %arrayidx.2.i = getelementptr inbounds nuw i8, ptr @text, i16 %add.2.i
  %exitcond.3.not.i = icmp eq i16 %at.0156.i, 317
  %add.3.i = add nuw nsw i16 %at.0156.i, 3
  %arrayidx.3.i = getelementptr inbounds nuw i8, ptr @text, i16 %add.3.i
  %exitcond.4.not.i = icmp eq i16 %at.0156.i, 316
  %add.4.i = add nuw nsw i16 %at.0156.i, 4
  %arrayidx.4.i = getelementptr inbounds nuw i8, ptr @text, i16 %add.4.i
  %exitcond.5.not.i = icmp eq i16 %at.0156.i, 315
  %add.5.i = add nuw nsw i16 %at.0156.i, 5
  %arrayidx.5.i = getelementptr inbounds nuw i8, ptr @text, i16 %add.5.i
  %exitcond.6.not.i = icmp eq i16 %at.0156.i, 314
  %add.6.i = add nuw nsw i16 %at.0156.i, 6
  %arrayidx.6.i = getelementptr inbounds nuw i8, ptr @text, i16 %add.6.i
  %exitcond.7.not.i = icmp eq i16 %at.0156.i, 313
  %add.7.i = add nuw nsw i16 %at.0156.i, 7
  %arrayidx.7.i = getelementptr inbounds nuw i8, ptr @text, i16 %add.7.i
  %exitcond.8.not.i = icmp eq i16 %at.0156.i, 312
  %add.8.i = add nuw nsw i16 %at.0156.i, 8
  %arrayidx.8.i = getelementptr inbounds nuw i8, ptr @text, i16 %add.8.i
  %4 = add nuw nsw i16 %umin.i, 1
  %5 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  br label %while.cond.preheader.i

while.cond.preheader.i:                           ; preds = %while.end.i, %while.cond.preheader.preheader.i
  %indvars.iv.i = phi i16 [ 1, %while.cond.preheader.preheader.i ], [ %indvars.iv.next.i, %while.end.i ]
  %best_back.0150.i = phi i8 [ 0, %while.cond.preheader.preheader.i ], [ %spec.select77.i, %while.end.i ]
  %best.0149.i = phi i8 [ 1, %while.cond.preheader.preheader.i ], [ %spec.select.i, %while.end.i ]
  %sub.i = sub nsw i16 %at.0156.i, %indvars.iv.i
  %arrayidx22.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.i
  %6 = load i8, ptr %arrayidx22.i, align 1, !tbaa !6
  %cmp24.i = icmp ne i8 %5, %6
  %brmerge.i = or i1 %exitcond.1.not.i, %cmp24.i
  %.mux.i = select i1 %cmp24.i, i8 0, i8 %2
  br i1 %brmerge.i, label %while.end.i, label %land.rhs15.1.i

for.cond.cleanup7.loopexit.i:                     ; preds = %while.end.i
  %7 = add nsw i8 %spec.select77.i, -1
  %8 = zext i8 %7 to i16
  br label %for.cond.cleanup7.i

for.cond.cleanup7.i:                              ; preds = %for.cond.cleanup7.loopexit.i, %for.cond1.preheader.i
  %best.0.lcssa.i = phi i8 [ 1, %for.cond1.preheader.i ], [ %spec.select.i, %for.cond.cleanup7.loopexit.i ]
  %best_back.0.lcssa.i = phi i16 [ 255, %for.cond1.preheader.i ], [ %8, %for.cond.cleanup7.loopexit.i ]
  %cmp33.i = icmp samesign ult i8 %best.0.lcssa.i, 2
  %9 = lshr i8 %bits.sroa.16.0154.i, 1
  %tobool.not.i.i.i = icmp eq i8 %9, 0
  %spec.select138.i = select i1 %tobool.not.i.i.i, i8 -128, i8 %9
  %spec.select139.idx.i = zext i1 %tobool.not.i.i.i to i16
  %spec.select139.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.0155.i, i16 %spec.select139.idx.i
  %10 = load i8, ptr %bits.sroa.0.0155.i, align 1, !tbaa !6
  %or18.i.i = or i8 %10, %bits.sroa.16.0154.i
  %not.i.i = xor i8 %bits.sroa.16.0154.i, -1
  %and9.i.i = and i8 %10, %not.i.i
  %cond.i.i = select i1 %cmp33.i, i8 %and9.i.i, i8 %or18.i.i
  store i8 %cond.i.i, ptr %bits.sroa.0.0155.i, align 1, !tbaa !6
  %conv32.i = zext nneg i8 %best.0.lcssa.i to i16
  br i1 %cmp33.i, label %if.else.i, label %if.then39.i

land.rhs15.1.i:                                   ; preds = %while.cond.preheader.i
  %11 = load i8, ptr %arrayidx.1.i, align 1, !tbaa !6
  %sub.1.i = sub nsw i16 %add.1.i, %indvars.iv.i
  %arrayidx22.1.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.1.i
  %12 = load i8, ptr %arrayidx22.1.i, align 1, !tbaa !6
  %cmp24.1.i = icmp ne i8 %11, %12
  %brmerge161.i = or i1 %exitcond.2.not.i, %cmp24.1.i
  %.mux162.i = select i1 %cmp24.1.i, i8 1, i8 %2
  br i1 %brmerge161.i, label %while.end.i, label %land.rhs15.2.i

land.rhs15.2.i:                                   ; preds = %land.rhs15.1.i
  %13 = load i8, ptr %arrayidx.2.i, align 1, !tbaa !6
  %sub.2.i = sub nsw i16 %add.2.i, %indvars.iv.i
  %arrayidx22.2.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.2.i
  %14 = load i8, ptr %arrayidx22.2.i, align 1, !tbaa !6
  %cmp24.2.i = icmp ne i8 %13, %14
  %brmerge163.i = or i1 %exitcond.3.not.i, %cmp24.2.i
  %.mux164.i = select i1 %cmp24.2.i, i8 2, i8 %2
  br i1 %brmerge163.i, label %while.end.i, label %land.rhs15.3.i

land.rhs15.3.i:                                   ; preds = %land.rhs15.2.i
  %15 = load i8, ptr %arrayidx.3.i, align 1, !tbaa !6
  %sub.3.i = sub nsw i16 %add.3.i, %indvars.iv.i
  %arrayidx22.3.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.3.i
  %16 = load i8, ptr %arrayidx22.3.i, align 1, !tbaa !6
  %cmp24.3.i = icmp ne i8 %15, %16
  %brmerge165.i = or i1 %exitcond.4.not.i, %cmp24.3.i
  %.mux166.i = select i1 %cmp24.3.i, i8 3, i8 %2
  br i1 %brmerge165.i, label %while.end.i, label %land.rhs15.4.i

land.rhs15.4.i:                                   ; preds = %land.rhs15.3.i
  %17 = load i8, ptr %arrayidx.4.i, align 1, !tbaa !6
  %sub.4.i = sub nsw i16 %add.4.i, %indvars.iv.i
  %arrayidx22.4.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.4.i
  %18 = load i8, ptr %arrayidx22.4.i, align 1, !tbaa !6
  %cmp24.4.i = icmp ne i8 %17, %18
  %brmerge167.i = or i1 %exitcond.5.not.i, %cmp24.4.i
  %.mux168.i = select i1 %cmp24.4.i, i8 4, i8 %2
  br i1 %brmerge167.i, label %while.end.i, label %land.rhs15.5.i

land.rhs15.5.i:                                   ; preds = %land.rhs15.4.i
  %19 = load i8, ptr %arrayidx.5.i, align 1, !tbaa !6
  %sub.5.i = sub nsw i16 %add.5.i, %indvars.iv.i
  %arrayidx22.5.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.5.i
  %20 = load i8, ptr %arrayidx22.5.i, align 1, !tbaa !6
  %cmp24.5.i = icmp ne i8 %19, %20
  %brmerge169.i = or i1 %exitcond.6.not.i, %cmp24.5.i
  %.mux170.i = select i1 %cmp24.5.i, i8 5, i8 %2
  br i1 %brmerge169.i, label %while.end.i, label %land.rhs15.6.i

land.rhs15.6.i:                                   ; preds = %land.rhs15.5.i
  %21 = load i8, ptr %arrayidx.6.i, align 1, !tbaa !6
  %sub.6.i = sub nsw i16 %add.6.i, %indvars.iv.i
  %arrayidx22.6.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.6.i
  %22 = load i8, ptr %arrayidx22.6.i, align 1, !tbaa !6
  %cmp24.6.i = icmp ne i8 %21, %22
  %brmerge171.i = or i1 %exitcond.7.not.i, %cmp24.6.i
  %.mux172.i = select i1 %cmp24.6.i, i8 6, i8 %2
  br i1 %brmerge171.i, label %while.end.i, label %land.rhs15.7.i

land.rhs15.7.i:                                   ; preds = %land.rhs15.6.i
  %23 = load i8, ptr %arrayidx.7.i, align 1, !tbaa !6
  %sub.7.i = sub nsw i16 %add.7.i, %indvars.iv.i
  %arrayidx22.7.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.7.i
  %24 = load i8, ptr %arrayidx22.7.i, align 1, !tbaa !6
  %cmp24.7.i = icmp ne i8 %23, %24
  %brmerge173.i = or i1 %exitcond.8.not.i, %cmp24.7.i
  %.mux174.i = select i1 %cmp24.7.i, i8 7, i8 %2
  br i1 %brmerge173.i, label %while.end.i, label %land.rhs15.8.i

land.rhs15.8.i:                                   ; preds = %land.rhs15.7.i
  %25 = load i8, ptr %arrayidx.8.i, align 1, !tbaa !6
  %sub.8.i = sub nsw i16 %add.8.i, %indvars.iv.i
  %arrayidx22.8.i = getelementptr inbounds nuw i8, ptr @text, i16 %sub.8.i
  %26 = load i8, ptr %arrayidx22.8.i, align 1, !tbaa !6
  %cmp24.8.i = icmp eq i8 %25, %26
  %spec.select175.i = select i1 %cmp24.8.i, i8 9, i8 8
  br label %while.end.i

while.end.i:                                      ; preds = %land.rhs15.8.i, %land.rhs15.7.i, %land.rhs15.6.i, %land.rhs15.5.i, %land.rhs15.4.i, %land.rhs15.3.i, %land.rhs15.2.i, %land.rhs15.1.i, %while.cond.preheader.i
  %length.0.lcssa.i = phi i8 [ %.mux170.i, %land.rhs15.5.i ], [ %.mux166.i, %land.rhs15.3.i ], [ %.mux.i, %while.cond.preheader.i ], [ %.mux168.i, %land.rhs15.4.i ], [ %.mux162.i, %land.rhs15.1.i ], [ %spec.select175.i, %land.rhs15.8.i ], [ %.mux174.i, %land.rhs15.7.i ], [ %.mux164.i, %land.rhs15.2.i ], [ %.mux172.i, %land.rhs15.6.i ]
  %cmp29.i = icmp samesign ugt i8 %length.0.lcssa.i, %best.0149.i
  %spec.select.i = tail call addrspace(1) i8 @llvm.umax.i8(i8 %length.0.lcssa.i, i8 %best.0149.i)
  %27 = trunc nuw nsw i16 %indvars.iv.i to i8
  %spec.select77.i = select i1 %cmp29.i, i8 %27, i8 %best_back.0150.i
  %indvars.iv.next.i = add nuw nsw i16 %indvars.iv.i, 1
  %exitcond159.not.i = icmp eq i16 %indvars.iv.i, %4
  br i1 %exitcond159.not.i, label %for.cond.cleanup7.loopexit.i, label %while.cond.preheader.i, !llvm.loop !7

if.then39.i:                                      ; preds = %for.cond.cleanup7.i
  %28 = and i16 %best_back.0.lcssa.i, 32
  %tobool2.not.i82.i = icmp eq i16 %28, 0
  %29 = load i8, ptr %spec.select139.i, align 1, !tbaa !6
  %or18.i83.i = or i8 %29, %spec.select138.i
  %not.i84.i = xor i8 %spec.select138.i, -1
  %and9.i85.i = and i8 %29, %not.i84.i
  %cond.i86.i = select i1 %tobool2.not.i82.i, i8 %and9.i85.i, i8 %or18.i83.i
  store i8 %cond.i86.i, ptr %spec.select139.i, align 1, !tbaa !6
  %30 = lshr i8 %spec.select138.i, 1
  %tobool.not.i.i87.i = icmp eq i8 %30, 0
  %spec.select140.i = select i1 %tobool.not.i.i87.i, i8 -128, i8 %30
  %spec.select141.idx.i = zext i1 %tobool.not.i.i87.i to i16
  %spec.select141.i = getelementptr inbounds nuw i8, ptr %spec.select139.i, i16 %spec.select141.idx.i
  %31 = and i16 %best_back.0.lcssa.i, 16
  %tobool2.not.i82.1.i = icmp eq i16 %31, 0
  %32 = load i8, ptr %spec.select141.i, align 1, !tbaa !6
  %or18.i83.1.i = or i8 %32, %spec.select140.i
  %not.i84.1.i = xor i8 %spec.select140.i, -1
  %and9.i85.1.i = and i8 %32, %not.i84.1.i
  %cond.i86.1.i = select i1 %tobool2.not.i82.1.i, i8 %and9.i85.1.i, i8 %or18.i83.1.i
  store i8 %cond.i86.1.i, ptr %spec.select141.i, align 1, !tbaa !6
  %33 = lshr i8 %spec.select140.i, 1
  %tobool.not.i.i87.1.i = icmp eq i8 %33, 0
  %spec.select140.1.i = select i1 %tobool.not.i.i87.1.i, i8 -128, i8 %33
  %spec.select141.idx.1.i = zext i1 %tobool.not.i.i87.1.i to i16
  %spec.select141.1.i = getelementptr inbounds nuw i8, ptr %spec.select141.i, i16 %spec.select141.idx.1.i
  %34 = and i16 %best_back.0.lcssa.i, 8
  %tobool2.not.i82.2.i = icmp eq i16 %34, 0
  %35 = load i8, ptr %spec.select141.1.i, align 1, !tbaa !6
  %or18.i83.2.i = or i8 %35, %spec.select140.1.i
  %not.i84.2.i = xor i8 %spec.select140.1.i, -1
  %and9.i85.2.i = and i8 %35, %not.i84.2.i
  %cond.i86.2.i = select i1 %tobool2.not.i82.2.i, i8 %and9.i85.2.i, i8 %or18.i83.2.i
  store i8 %cond.i86.2.i, ptr %spec.select141.1.i, align 1, !tbaa !6
  %36 = lshr i8 %spec.select140.1.i, 1
  %tobool.not.i.i87.2.i = icmp eq i8 %36, 0
  %spec.select140.2.i = select i1 %tobool.not.i.i87.2.i, i8 -128, i8 %36
  %spec.select141.idx.2.i = zext i1 %tobool.not.i.i87.2.i to i16
  %spec.select141.2.i = getelementptr inbounds nuw i8, ptr %spec.select141.1.i, i16 %spec.select141.idx.2.i
  %37 = and i16 %best_back.0.lcssa.i, 4
  %tobool2.not.i82.3.i = icmp eq i16 %37, 0
  %38 = load i8, ptr %spec.select141.2.i, align 1, !tbaa !6
  %or18.i83.3.i = or i8 %38, %spec.select140.2.i
  %not.i84.3.i = xor i8 %spec.select140.2.i, -1
  %and9.i85.3.i = and i8 %38, %not.i84.3.i
  %cond.i86.3.i = select i1 %tobool2.not.i82.3.i, i8 %and9.i85.3.i, i8 %or18.i83.3.i
  store i8 %cond.i86.3.i, ptr %spec.select141.2.i, align 1, !tbaa !6
  %39 = lshr i8 %spec.select140.2.i, 1
  %tobool.not.i.i87.3.i = icmp eq i8 %39, 0
  %spec.select140.3.i = select i1 %tobool.not.i.i87.3.i, i8 -128, i8 %39
  %spec.select141.idx.3.i = zext i1 %tobool.not.i.i87.3.i to i16
  %spec.select141.3.i = getelementptr inbounds nuw i8, ptr %spec.select141.2.i, i16 %spec.select141.idx.3.i
  %40 = and i16 %best_back.0.lcssa.i, 2
  %tobool2.not.i82.4.i = icmp eq i16 %40, 0
  %41 = load i8, ptr %spec.select141.3.i, align 1, !tbaa !6
  %or18.i83.4.i = or i8 %41, %spec.select140.3.i
  %not.i84.4.i = xor i8 %spec.select140.3.i, -1
  %and9.i85.4.i = and i8 %41, %not.i84.4.i
  %cond.i86.4.i = select i1 %tobool2.not.i82.4.i, i8 %and9.i85.4.i, i8 %or18.i83.4.i
  store i8 %cond.i86.4.i, ptr %spec.select141.3.i, align 1, !tbaa !6
  %42 = lshr i8 %spec.select140.3.i, 1
  %tobool.not.i.i87.4.i = icmp eq i8 %42, 0
  %spec.select140.4.i = select i1 %tobool.not.i.i87.4.i, i8 -128, i8 %42
  %spec.select141.idx.4.i = zext i1 %tobool.not.i.i87.4.i to i16
  %spec.select141.4.i = getelementptr inbounds nuw i8, ptr %spec.select141.3.i, i16 %spec.select141.idx.4.i
  %43 = and i16 %best_back.0.lcssa.i, 1
  %tobool2.not.i82.5.i = icmp eq i16 %43, 0
  %44 = load i8, ptr %spec.select141.4.i, align 1, !tbaa !6
  %or18.i83.5.i = or i8 %44, %spec.select140.4.i
  %not.i84.5.i = xor i8 %spec.select140.4.i, -1
  %and9.i85.5.i = and i8 %44, %not.i84.5.i
  %cond.i86.5.i = select i1 %tobool2.not.i82.5.i, i8 %and9.i85.5.i, i8 %or18.i83.5.i
  store i8 %cond.i86.5.i, ptr %spec.select141.4.i, align 1, !tbaa !6
  %45 = lshr i8 %spec.select140.4.i, 1
  %tobool.not.i.i87.5.i = icmp eq i8 %45, 0
  %spec.select140.5.i = select i1 %tobool.not.i.i87.5.i, i8 -128, i8 %45
  %spec.select141.idx.5.i = zext i1 %tobool.not.i.i87.5.i to i16
  %spec.select141.5.i = getelementptr inbounds nuw i8, ptr %spec.select141.4.i, i16 %spec.select141.idx.5.i
  %sub44.i = add nsw i8 %best.0.lcssa.i, -2
  %conv.i93.i = zext i8 %sub44.i to i16
  %46 = and i16 %conv.i93.i, 4
  %tobool2.not.i97.i = icmp eq i16 %46, 0
  %47 = load i8, ptr %spec.select141.5.i, align 1, !tbaa !6
  %or18.i98.i = or i8 %47, %spec.select140.5.i
  %not.i99.i = xor i8 %spec.select140.5.i, -1
  %and9.i100.i = and i8 %47, %not.i99.i
  %cond.i101.i = select i1 %tobool2.not.i97.i, i8 %and9.i100.i, i8 %or18.i98.i
  store i8 %cond.i101.i, ptr %spec.select141.5.i, align 1, !tbaa !6
  br label %if.end47.i

if.else.i:                                        ; preds = %for.cond.cleanup7.i
  %arrayidx46.i = getelementptr inbounds nuw i8, ptr @text, i16 %at.0156.i
  %48 = load i8, ptr %arrayidx46.i, align 1, !tbaa !6
  %conv.i108.i = zext i8 %48 to i16
  %49 = load i8, ptr %spec.select139.i, align 1, !tbaa !6
  %or18.i113.i = or i8 %49, %spec.select138.i
  %not.i114.i = xor i8 %spec.select138.i, -1
  %and9.i115.i = and i8 %49, %not.i114.i
  %tobool2.not.i112160.i = icmp slt i8 %48, 0
  %cond.i116.i = select i1 %tobool2.not.i112160.i, i8 %or18.i113.i, i8 %and9.i115.i
  store i8 %cond.i116.i, ptr %spec.select139.i, align 1, !tbaa !6
  %50 = lshr i8 %spec.select138.i, 1
  %tobool.not.i.i117.i = icmp eq i8 %50, 0
  %spec.select144.i = select i1 %tobool.not.i.i117.i, i8 -128, i8 %50
  %spec.select145.idx.i = zext i1 %tobool.not.i.i117.i to i16
  %spec.select145.i = getelementptr inbounds nuw i8, ptr %spec.select139.i, i16 %spec.select145.idx.i
  %51 = and i16 %conv.i108.i, 64
  %tobool2.not.i112.1.i = icmp eq i16 %51, 0
  %52 = load i8, ptr %spec.select145.i, align 1, !tbaa !6
  %or18.i113.1.i = or i8 %52, %spec.select144.i
  %not.i114.1.i = xor i8 %spec.select144.i, -1
  %and9.i115.1.i = and i8 %52, %not.i114.1.i
  %cond.i116.1.i = select i1 %tobool2.not.i112.1.i, i8 %and9.i115.1.i, i8 %or18.i113.1.i
  store i8 %cond.i116.1.i, ptr %spec.select145.i, align 1, !tbaa !6
  %53 = lshr i8 %spec.select144.i, 1
  %tobool.not.i.i117.1.i = icmp eq i8 %53, 0
  %spec.select144.1.i = select i1 %tobool.not.i.i117.1.i, i8 -128, i8 %53
  %spec.select145.idx.1.i = zext i1 %tobool.not.i.i117.1.i to i16
  %spec.select145.1.i = getelementptr inbounds nuw i8, ptr %spec.select145.i, i16 %spec.select145.idx.1.i
  %54 = and i16 %conv.i108.i, 32
  %tobool2.not.i112.2.i = icmp eq i16 %54, 0
  %55 = load i8, ptr %spec.select145.1.i, align 1, !tbaa !6
  %or18.i113.2.i = or i8 %55, %spec.select144.1.i
  %not.i114.2.i = xor i8 %spec.select144.1.i, -1
  %and9.i115.2.i = and i8 %55, %not.i114.2.i
  %cond.i116.2.i = select i1 %tobool2.not.i112.2.i, i8 %and9.i115.2.i, i8 %or18.i113.2.i
  store i8 %cond.i116.2.i, ptr %spec.select145.1.i, align 1, !tbaa !6
  %56 = lshr i8 %spec.select144.1.i, 1
  %tobool.not.i.i117.2.i = icmp eq i8 %56, 0
  %spec.select144.2.i = select i1 %tobool.not.i.i117.2.i, i8 -128, i8 %56
  %spec.select145.idx.2.i = zext i1 %tobool.not.i.i117.2.i to i16
  %spec.select145.2.i = getelementptr inbounds nuw i8, ptr %spec.select145.1.i, i16 %spec.select145.idx.2.i
  %57 = and i16 %conv.i108.i, 16
  %tobool2.not.i112.3.i = icmp eq i16 %57, 0
  %58 = load i8, ptr %spec.select145.2.i, align 1, !tbaa !6
  %or18.i113.3.i = or i8 %58, %spec.select144.2.i
  %not.i114.3.i = xor i8 %spec.select144.2.i, -1
  %and9.i115.3.i = and i8 %58, %not.i114.3.i
  %cond.i116.3.i = select i1 %tobool2.not.i112.3.i, i8 %and9.i115.3.i, i8 %or18.i113.3.i
  store i8 %cond.i116.3.i, ptr %spec.select145.2.i, align 1, !tbaa !6
  %59 = lshr i8 %spec.select144.2.i, 1
  %tobool.not.i.i117.3.i = icmp eq i8 %59, 0
  %spec.select144.3.i = select i1 %tobool.not.i.i117.3.i, i8 -128, i8 %59
  %spec.select145.idx.3.i = zext i1 %tobool.not.i.i117.3.i to i16
  %spec.select145.3.i = getelementptr inbounds nuw i8, ptr %spec.select145.2.i, i16 %spec.select145.idx.3.i
  %60 = and i16 %conv.i108.i, 8
  %tobool2.not.i112.4.i = icmp eq i16 %60, 0
  %61 = load i8, ptr %spec.select145.3.i, align 1, !tbaa !6
  %or18.i113.4.i = or i8 %61, %spec.select144.3.i
  %not.i114.4.i = xor i8 %spec.select144.3.i, -1
  %and9.i115.4.i = and i8 %61, %not.i114.4.i
  %cond.i116.4.i = select i1 %tobool2.not.i112.4.i, i8 %and9.i115.4.i, i8 %or18.i113.4.i
  store i8 %cond.i116.4.i, ptr %spec.select145.3.i, align 1, !tbaa !6
  %62 = lshr i8 %spec.select144.3.i, 1
  %tobool.not.i.i117.4.i = icmp eq i8 %62, 0
  %spec.select144.4.i = select i1 %tobool.not.i.i117.4.i, i8 -128, i8 %62
  %spec.select145.idx.4.i = zext i1 %tobool.not.i.i117.4.i to i16
  %spec.select145.4.i = getelementptr inbounds nuw i8, ptr %spec.select145.3.i, i16 %spec.select145.idx.4.i
  %63 = and i16 %conv.i108.i, 4
  %tobool2.not.i112.5.i = icmp eq i16 %63, 0
  %64 = load i8, ptr %spec.select145.4.i, align 1, !tbaa !6
  %or18.i113.5.i = or i8 %64, %spec.select144.4.i
  %not.i114.5.i = xor i8 %spec.select144.4.i, -1
  %and9.i115.5.i = and i8 %64, %not.i114.5.i
  %cond.i116.5.i = select i1 %tobool2.not.i112.5.i, i8 %and9.i115.5.i, i8 %or18.i113.5.i
  store i8 %cond.i116.5.i, ptr %spec.select145.4.i, align 1, !tbaa !6
  br label %if.end47.i

if.end47.i:                                       ; preds = %if.else.i, %if.then39.i
  %spec.select140.5.sink.i = phi i8 [ %spec.select140.5.i, %if.then39.i ], [ %spec.select144.4.i, %if.else.i ]
  %spec.select141.5.sink.i = phi ptr [ %spec.select141.5.i, %if.then39.i ], [ %spec.select145.4.i, %if.else.i ]
  %conv.i93.sink190.i = phi i16 [ %conv.i93.i, %if.then39.i ], [ %conv.i108.i, %if.else.i ]
  %65 = lshr i8 %spec.select140.5.sink.i, 1
  %tobool.not.i.i102.i = icmp eq i8 %65, 0
  %spec.select142.i = select i1 %tobool.not.i.i102.i, i8 -128, i8 %65
  %spec.select143.idx.i = zext i1 %tobool.not.i.i102.i to i16
  %spec.select143.i = getelementptr inbounds nuw i8, ptr %spec.select141.5.sink.i, i16 %spec.select143.idx.i
  %66 = and i16 %conv.i93.sink190.i, 2
  %tobool2.not.i97.1.i = icmp eq i16 %66, 0
  %67 = load i8, ptr %spec.select143.i, align 1, !tbaa !6
  %or18.i98.1.i = or i8 %67, %spec.select142.i
  %not.i99.1.i = xor i8 %spec.select142.i, -1
  %and9.i100.1.i = and i8 %67, %not.i99.1.i
  %cond.i101.1.i = select i1 %tobool2.not.i97.1.i, i8 %and9.i100.1.i, i8 %or18.i98.1.i
  store i8 %cond.i101.1.i, ptr %spec.select143.i, align 1, !tbaa !6
  %68 = lshr i8 %spec.select142.i, 1
  %tobool.not.i.i102.1.i = icmp eq i8 %68, 0
  %spec.select142.1.i = select i1 %tobool.not.i.i102.1.i, i8 -128, i8 %68
  %spec.select143.idx.1.i = zext i1 %tobool.not.i.i102.1.i to i16
  %spec.select143.1.i = getelementptr inbounds nuw i8, ptr %spec.select143.i, i16 %spec.select143.idx.1.i
  %69 = and i16 %conv.i93.sink190.i, 1
  %tobool2.not.i97.2.i = icmp eq i16 %69, 0
  %70 = load i8, ptr %spec.select143.1.i, align 1, !tbaa !6
  %or18.i98.2.i = or i8 %spec.select142.1.i, %70
  %not.i99.2.i = xor i8 %spec.select142.1.i, -1
  %and9.i100.2.i = and i8 %70, %not.i99.2.i
  %cond.i101.2.i = select i1 %tobool2.not.i97.2.i, i8 %and9.i100.2.i, i8 %or18.i98.2.i
  store i8 %cond.i101.2.i, ptr %spec.select143.1.i, align 1, !tbaa !6
  %71 = lshr i8 %spec.select142.1.i, 1
  %tobool.not.i.i102.2.i = icmp eq i8 %71, 0
  %spec.select142.2.i = select i1 %tobool.not.i.i102.2.i, i8 -128, i8 %71
  %spec.select143.idx.2.i = zext i1 %tobool.not.i.i102.2.i to i16
  %spec.select143.2.i = getelementptr inbounds nuw i8, ptr %spec.select143.1.i, i16 %spec.select143.idx.2.i
  %add49.i = add nuw nsw i16 %at.0156.i, %conv32.i
  %cmp.i = icmp samesign ult i16 %add49.i, 320
  br i1 %cmp.i, label %for.cond1.preheader.i, label %compress.exit, !llvm.loop !9

compress.exit:                                    ; preds = %if.end47.i
  %sub.ptr.lhs.cast.i = ptrtoint ptr %spec.select143.2.i to i16
  %add52.i = add i16 %sub.ptr.lhs.cast.i, add (i16 sub (i16 0, i16 ptrtoint (ptr @packed to i16)), i16 1)
  %72 = load i16, ptr @unpacked_size, align 1, !tbaa !2
  %cmp76.i = icmp ult i16 %72, 320
  br i1 %cmp76.i, label %for.body.i.preheader.i, label %for.body14.preheader

for.body14.preheader:                             ; preds = %if.end.i, %compress.exit
  br label %for.body14

for.body.i.preheader.i:                           ; preds = %compress.exit, %if.end.i
  %bits.sroa.0.078.i = phi ptr [ %bits.sroa.0.1.i, %if.end.i ], [ @packed, %compress.exit ]
  %bits.sroa.11.077.i = phi i8 [ %bits.sroa.11.1.i, %if.end.i ], [ -128, %compress.exit ]
  %73 = load i8, ptr %bits.sroa.0.078.i, align 1, !tbaa !6
  %and8.i.i = and i8 %73, %bits.sroa.11.077.i
  %cmp.i.not.i = icmp eq i8 %and8.i.i, 0
  %74 = lshr i8 %bits.sroa.11.077.i, 1
  %tobool.not.i.i.i53 = icmp eq i8 %74, 0
  %bits.sroa.11.2.i = select i1 %tobool.not.i.i.i53, i8 -128, i8 %74
  %bits.sroa.0.3.idx.i = zext i1 %tobool.not.i.i.i53 to i16
  %bits.sroa.0.3.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.078.i, i16 %bits.sroa.0.3.idx.i
  br i1 %cmp.i.not.i, label %if.else.i56, label %for.body.lr.ph.i

for.body.lr.ph.i:                                 ; preds = %for.body.i.preheader.i
  %75 = lshr i8 %bits.sroa.11.2.i, 1
  %tobool.not.i.i24.i = icmp eq i8 %75, 0
  %bits.sroa.11.3.i = select i1 %tobool.not.i.i24.i, i8 -128, i8 %75
  %bits.sroa.0.5.idx.i = zext i1 %tobool.not.i.i24.i to i16
  %bits.sroa.0.5.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.3.i, i16 %bits.sroa.0.5.idx.i
  %76 = lshr i8 %bits.sroa.11.3.i, 1
  %tobool.not.i.i24.1.i = icmp eq i8 %76, 0
  %bits.sroa.11.3.1.i = select i1 %tobool.not.i.i24.1.i, i8 -128, i8 %76
  %bits.sroa.0.5.1.idx.i = zext i1 %tobool.not.i.i24.1.i to i16
  %bits.sroa.0.5.1.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.5.i, i16 %bits.sroa.0.5.1.idx.i
  %77 = lshr i8 %bits.sroa.11.3.1.i, 1
  %tobool.not.i.i24.2.i = icmp eq i8 %77, 0
  %bits.sroa.11.3.2.i = select i1 %tobool.not.i.i24.2.i, i8 -128, i8 %77
  %bits.sroa.0.5.2.idx.i = zext i1 %tobool.not.i.i24.2.i to i16
  %bits.sroa.0.5.2.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.5.1.i, i16 %bits.sroa.0.5.2.idx.i
  %78 = lshr i8 %bits.sroa.11.3.2.i, 1
  %tobool.not.i.i24.3.i = icmp eq i8 %78, 0
  %bits.sroa.11.3.3.i = select i1 %tobool.not.i.i24.3.i, i8 -128, i8 %78
  %bits.sroa.0.5.3.idx.i = zext i1 %tobool.not.i.i24.3.i to i16
  %bits.sroa.0.5.3.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.5.2.i, i16 %bits.sroa.0.5.3.idx.i
  %79 = lshr i8 %bits.sroa.11.3.3.i, 1
  %tobool.not.i.i24.4.i = icmp eq i8 %79, 0
  %bits.sroa.11.3.4.i = select i1 %tobool.not.i.i24.4.i, i8 -128, i8 %79
  %bits.sroa.0.5.4.idx.i = zext i1 %tobool.not.i.i24.4.i to i16
  %bits.sroa.0.5.4.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.5.3.i, i16 %bits.sroa.0.5.4.idx.i
  %80 = lshr i8 %bits.sroa.11.3.4.i, 1
  %tobool.not.i.i24.5.i = icmp eq i8 %80, 0
  %bits.sroa.11.3.5.i = select i1 %tobool.not.i.i24.5.i, i8 -128, i8 %80
  %bits.sroa.0.5.5.idx.i = zext i1 %tobool.not.i.i24.5.i to i16
  %bits.sroa.0.5.5.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.5.4.i, i16 %bits.sroa.0.5.5.idx.i
  %81 = lshr i8 %bits.sroa.11.3.5.i, 1
  %tobool.not.i.i44.i = icmp eq i8 %81, 0
  %bits.sroa.11.4.i = select i1 %tobool.not.i.i44.i, i8 -128, i8 %81
  %bits.sroa.0.7.idx.i = zext i1 %tobool.not.i.i44.i to i16
  %bits.sroa.0.7.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.5.5.i, i16 %bits.sroa.0.7.idx.i
  %82 = lshr i8 %bits.sroa.11.4.i, 1
  %tobool.not.i.i44.1.i = icmp eq i8 %82, 0
  %bits.sroa.11.4.1.i = select i1 %tobool.not.i.i44.1.i, i8 -128, i8 %82
  %bits.sroa.0.7.1.idx.i = zext i1 %tobool.not.i.i44.1.i to i16
  %bits.sroa.0.7.1.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.7.i, i16 %bits.sroa.0.7.1.idx.i
  %83 = load i8, ptr %bits.sroa.0.5.5.i, align 1, !tbaa !6
  %and8.i40.i = and i8 %83, %bits.sroa.11.3.5.i
  %cmp.i41.not.i = icmp eq i8 %and8.i40.i, 0
  %shl.i39.1.i = select i1 %cmp.i41.not.i, i8 0, i8 2
  %84 = load i8, ptr %bits.sroa.0.7.i, align 1, !tbaa !6
  %and8.i40.1.i = and i8 %84, %bits.sroa.11.4.i
  %cmp.i41.1.i = icmp ne i8 %and8.i40.1.i, 0
  %conv3.i42.1.i = zext i1 %cmp.i41.1.i to i8
  %or.i43.1.i = or disjoint i8 %shl.i39.1.i, %conv3.i42.1.i
  %shl.i39.2.i = shl nuw nsw i8 %or.i43.1.i, 1
  %85 = load i8, ptr %bits.sroa.0.7.1.i, align 1, !tbaa !6
  %and8.i40.2.i = and i8 %85, %bits.sroa.11.4.1.i
  %cmp.i41.2.i.not = icmp eq i8 %and8.i40.2.i, 0
  %or.i43.2.i = select i1 %cmp.i41.2.i.not, i8 2, i8 3
  %add5.i = add nuw nsw i8 %or.i43.2.i, %shl.i39.2.i
  %86 = load i8, ptr %bits.sroa.0.3.i, align 1, !tbaa !6
  %and8.i20.i = and i8 %86, %bits.sroa.11.2.i
  %cmp.i21.not.i = icmp eq i8 %and8.i20.i, 0
  %shl.i19.1.i = select i1 %cmp.i21.not.i, i16 0, i16 2
  %87 = load i8, ptr %bits.sroa.0.5.i, align 1, !tbaa !6
  %and8.i20.1.i = and i8 %87, %bits.sroa.11.3.i
  %cmp.i21.1.i = icmp ne i8 %and8.i20.1.i, 0
  %conv3.i22.1.i = zext i1 %cmp.i21.1.i to i16
  %or.i23.1.i = or disjoint i16 %shl.i19.1.i, %conv3.i22.1.i
  %88 = shl nuw nsw i16 %or.i23.1.i, 2
  %89 = load i8, ptr %bits.sroa.0.5.1.i, align 1, !tbaa !6
  %and8.i20.2.i = and i8 %89, %bits.sroa.11.3.1.i
  %cmp.i21.2.not.i = icmp eq i8 %and8.i20.2.i, 0
  %90 = select i1 %cmp.i21.2.not.i, i16 0, i16 2
  %shl.i19.3.i = or disjoint i16 %88, %90
  %91 = load i8, ptr %bits.sroa.0.5.2.i, align 1, !tbaa !6
  %and8.i20.3.i = and i8 %91, %bits.sroa.11.3.2.i
  %cmp.i21.3.i = icmp ne i8 %and8.i20.3.i, 0
  %conv3.i22.3.i = zext i1 %cmp.i21.3.i to i16
  %or.i23.3.i = or disjoint i16 %shl.i19.3.i, %conv3.i22.3.i
  %92 = shl nuw nsw i16 %or.i23.3.i, 2
  %93 = load i8, ptr %bits.sroa.0.5.3.i, align 1, !tbaa !6
  %and8.i20.4.i = and i8 %93, %bits.sroa.11.3.3.i
  %cmp.i21.4.not.i = icmp eq i8 %and8.i20.4.i, 0
  %94 = select i1 %cmp.i21.4.not.i, i16 0, i16 2
  %shl.i19.5.i = or disjoint i16 %92, %94
  %95 = load i8, ptr %bits.sroa.0.5.4.i, align 1, !tbaa !6
  %and8.i20.5.i = and i8 %95, %bits.sroa.11.3.4.i
  %cmp.i21.5.i = icmp ne i8 %and8.i20.5.i, 0
  %conv3.i22.5.i = zext i1 %cmp.i21.5.i to i16
  %or.i23.5.i = or disjoint i16 %shl.i19.5.i, %conv3.i22.5.i
  %add.neg.i = xor i16 %or.i23.5.i, -1
  %invariant.gep = getelementptr i8, ptr @unpacked, i16 %add.neg.i
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i, %for.body.lr.ph.i
  %length.075.i = phi i8 [ %add5.i, %for.body.lr.ph.i ], [ %dec.i, %for.body.i ]
  %96 = load volatile ptr addrspace(1), ptr @sink, align 1, !tbaa !10
  %97 = load i16, ptr @unpacked_size, align 1, !tbaa !2
  %gep = getelementptr i8, ptr %invariant.gep, i16 %97
  %98 = load i8, ptr %gep, align 1, !tbaa !6
  tail call addrspace(1) void %96(i8 noundef zeroext %98) #3
  %dec.i = add nsw i8 %length.075.i, -1
  %tobool7.not.i = icmp eq i8 %dec.i, 0
  br i1 %tobool7.not.i, label %if.end.i.loopexit, label %for.body.i, !llvm.loop !12

if.else.i56:                                      ; preds = %for.body.i.preheader.i
  %99 = load volatile ptr addrspace(1), ptr @sink, align 1, !tbaa !10
  %100 = load i8, ptr %bits.sroa.0.3.i, align 1, !tbaa !6
  %and8.i60.i = and i8 %100, %bits.sroa.11.2.i
  %cmp.i61.not.i = icmp eq i8 %and8.i60.i, 0
  %101 = lshr i8 %bits.sroa.11.2.i, 1
  %tobool.not.i.i64.i = icmp eq i8 %101, 0
  %bits.sroa.11.5.i = select i1 %tobool.not.i.i64.i, i8 -128, i8 %101
  %bits.sroa.0.9.idx.i = zext i1 %tobool.not.i.i64.i to i16
  %bits.sroa.0.9.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.3.i, i16 %bits.sroa.0.9.idx.i
  %shl.i59.1.i = select i1 %cmp.i61.not.i, i8 0, i8 2
  %102 = load i8, ptr %bits.sroa.0.9.i, align 1, !tbaa !6
  %and8.i60.1.i = and i8 %102, %bits.sroa.11.5.i
  %cmp.i61.1.i = icmp ne i8 %and8.i60.1.i, 0
  %conv3.i62.1.i = zext i1 %cmp.i61.1.i to i8
  %or.i63.1.i = or disjoint i8 %shl.i59.1.i, %conv3.i62.1.i
  %103 = lshr i8 %bits.sroa.11.5.i, 1
  %tobool.not.i.i64.1.i = icmp eq i8 %103, 0
  %bits.sroa.11.5.1.i = select i1 %tobool.not.i.i64.1.i, i8 -128, i8 %103
  %bits.sroa.0.9.1.idx.i = zext i1 %tobool.not.i.i64.1.i to i16
  %bits.sroa.0.9.1.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.9.i, i16 %bits.sroa.0.9.1.idx.i
  %104 = load i8, ptr %bits.sroa.0.9.1.i, align 1, !tbaa !6
  %and8.i60.2.i = and i8 %104, %bits.sroa.11.5.1.i
  %cmp.i61.2.not.i = icmp eq i8 %and8.i60.2.i, 0
  %105 = lshr i8 %bits.sroa.11.5.1.i, 1
  %tobool.not.i.i64.2.i = icmp eq i8 %105, 0
  %bits.sroa.11.5.2.i = select i1 %tobool.not.i.i64.2.i, i8 -128, i8 %105
  %bits.sroa.0.9.2.idx.i = zext i1 %tobool.not.i.i64.2.i to i16
  %bits.sroa.0.9.2.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.9.1.i, i16 %bits.sroa.0.9.2.idx.i
  %106 = shl nuw nsw i8 %or.i63.1.i, 2
  %107 = select i1 %cmp.i61.2.not.i, i8 0, i8 2
  %shl.i59.3.i = or disjoint i8 %106, %107
  %108 = load i8, ptr %bits.sroa.0.9.2.i, align 1, !tbaa !6
  %and8.i60.3.i = and i8 %108, %bits.sroa.11.5.2.i
  %cmp.i61.3.i = icmp ne i8 %and8.i60.3.i, 0
  %conv3.i62.3.i = zext i1 %cmp.i61.3.i to i8
  %or.i63.3.i = or disjoint i8 %shl.i59.3.i, %conv3.i62.3.i
  %109 = lshr i8 %bits.sroa.11.5.2.i, 1
  %tobool.not.i.i64.3.i = icmp eq i8 %109, 0
  %bits.sroa.11.5.3.i = select i1 %tobool.not.i.i64.3.i, i8 -128, i8 %109
  %bits.sroa.0.9.3.idx.i = zext i1 %tobool.not.i.i64.3.i to i16
  %bits.sroa.0.9.3.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.9.2.i, i16 %bits.sroa.0.9.3.idx.i
  %110 = load i8, ptr %bits.sroa.0.9.3.i, align 1, !tbaa !6
  %and8.i60.4.i = and i8 %110, %bits.sroa.11.5.3.i
  %cmp.i61.4.not.i = icmp eq i8 %and8.i60.4.i, 0
  %111 = lshr i8 %bits.sroa.11.5.3.i, 1
  %tobool.not.i.i64.4.i = icmp eq i8 %111, 0
  %bits.sroa.11.5.4.i = select i1 %tobool.not.i.i64.4.i, i8 -128, i8 %111
  %bits.sroa.0.9.4.idx.i = zext i1 %tobool.not.i.i64.4.i to i16
  %bits.sroa.0.9.4.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.9.3.i, i16 %bits.sroa.0.9.4.idx.i
  %112 = shl nuw nsw i8 %or.i63.3.i, 2
  %113 = select i1 %cmp.i61.4.not.i, i8 0, i8 2
  %shl.i59.5.i = or disjoint i8 %112, %113
  %114 = load i8, ptr %bits.sroa.0.9.4.i, align 1, !tbaa !6
  %and8.i60.5.i = and i8 %114, %bits.sroa.11.5.4.i
  %cmp.i61.5.i = icmp ne i8 %and8.i60.5.i, 0
  %conv3.i62.5.i = zext i1 %cmp.i61.5.i to i8
  %or.i63.5.i = or disjoint i8 %shl.i59.5.i, %conv3.i62.5.i
  %115 = lshr i8 %bits.sroa.11.5.4.i, 1
  %tobool.not.i.i64.5.i = icmp eq i8 %115, 0
  %bits.sroa.11.5.5.i = select i1 %tobool.not.i.i64.5.i, i8 -128, i8 %115
  %bits.sroa.0.9.5.idx.i = zext i1 %tobool.not.i.i64.5.i to i16
  %bits.sroa.0.9.5.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.9.4.i, i16 %bits.sroa.0.9.5.idx.i
  %116 = load i8, ptr %bits.sroa.0.9.5.i, align 1, !tbaa !6
  %and8.i60.6.i = and i8 %116, %bits.sroa.11.5.5.i
  %cmp.i61.6.not.i = icmp eq i8 %and8.i60.6.i, 0
  %117 = lshr i8 %bits.sroa.11.5.5.i, 1
  %tobool.not.i.i64.6.i = icmp eq i8 %117, 0
  %bits.sroa.11.5.6.i = select i1 %tobool.not.i.i64.6.i, i8 -128, i8 %117
  %bits.sroa.0.9.6.idx.i = zext i1 %tobool.not.i.i64.6.i to i16
  %bits.sroa.0.9.6.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.9.5.i, i16 %bits.sroa.0.9.6.idx.i
  %118 = shl nuw i8 %or.i63.5.i, 2
  %119 = select i1 %cmp.i61.6.not.i, i8 0, i8 2
  %shl.i59.7.i = or disjoint i8 %118, %119
  %120 = load i8, ptr %bits.sroa.0.9.6.i, align 1, !tbaa !6
  %and8.i60.7.i = and i8 %120, %bits.sroa.11.5.6.i
  %cmp.i61.7.i = icmp ne i8 %and8.i60.7.i, 0
  %conv3.i62.7.i = zext i1 %cmp.i61.7.i to i8
  %or.i63.7.i = or disjoint i8 %shl.i59.7.i, %conv3.i62.7.i
  %121 = lshr i8 %bits.sroa.11.5.6.i, 1
  %tobool.not.i.i64.7.i = icmp eq i8 %121, 0
  %bits.sroa.11.5.7.i = select i1 %tobool.not.i.i64.7.i, i8 -128, i8 %121
  %bits.sroa.0.9.7.idx.i = zext i1 %tobool.not.i.i64.7.i to i16
  %bits.sroa.0.9.7.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.9.6.i, i16 %bits.sroa.0.9.7.idx.i
  tail call addrspace(1) void %99(i8 noundef zeroext %or.i63.7.i) #3
  br label %if.end.i

if.end.i.loopexit:                                ; preds = %for.body.i
  %122 = lshr i8 %bits.sroa.11.4.1.i, 1
  %tobool.not.i.i44.2.i = icmp eq i8 %122, 0
  %bits.sroa.11.4.2.i = select i1 %tobool.not.i.i44.2.i, i8 -128, i8 %122
  %bits.sroa.0.7.2.idx.i = zext i1 %tobool.not.i.i44.2.i to i16
  %bits.sroa.0.7.2.i = getelementptr inbounds nuw i8, ptr %bits.sroa.0.7.1.i, i16 %bits.sroa.0.7.2.idx.i
  br label %if.end.i

if.end.i:                                         ; preds = %if.end.i.loopexit, %if.else.i56
  %bits.sroa.11.1.i = phi i8 [ %bits.sroa.11.5.7.i, %if.else.i56 ], [ %bits.sroa.11.4.2.i, %if.end.i.loopexit ]
  %bits.sroa.0.1.i = phi ptr [ %bits.sroa.0.9.7.i, %if.else.i56 ], [ %bits.sroa.0.7.2.i, %if.end.i.loopexit ]
  %123 = load i16, ptr @unpacked_size, align 1, !tbaa !2
  %cmp.i55 = icmp ult i16 %123, 320
  br i1 %cmp.i55, label %for.body.i.preheader.i, label %for.body14.preheader, !llvm.loop !13

for.body:                                         ; preds = %entry, %cond.end
  %i.065 = phi i16 [ 0, %entry ], [ %inc, %cond.end ]
  %add.i586264 = phi i16 [ %0, %entry ], [ %add.i5863, %cond.end ]
  %mul.i = mul i16 %add.i586264, 25173
  %add.i = add i16 %mul.i, 13849
  %cmp1 = icmp ult i16 %add.i, 6144
  br i1 %cmp1, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.body
  %mul.i57 = mul i16 %add.i, 25173
  %add.i58 = add i16 %mul.i57, 13849
  %shr.i59 = lshr i16 %add.i58, 8
  %conv.i60 = trunc nuw i16 %shr.i59 to i8
  %124 = and i8 %conv.i60, 7
  %125 = or disjoint i8 %124, 48
  br label %cond.end

cond.false:                                       ; preds = %for.body
  %rem = urem i16 %i.065, 27
  %arrayidx = getelementptr inbounds nuw i8, ptr @main.fields, i16 %rem
  %126 = load i8, ptr %arrayidx, align 1, !tbaa !6
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %add.i5863 = phi i16 [ %add.i58, %cond.true ], [ %add.i, %cond.false ]
  %cond = phi i8 [ %125, %cond.true ], [ %126, %cond.false ]
  %arrayidx7 = getelementptr inbounds nuw i8, ptr @text, i16 %i.065
  store i8 %cond, ptr %arrayidx7, align 1, !tbaa !6
  %inc = add nuw nsw i16 %i.065, 1
  %exitcond.not = icmp eq i16 %inc, 320
  br i1 %exitcond.not, label %for.cond1.preheader.i, label %for.body, !llvm.loop !14

for.cond10:                                       ; preds = %for.body14
  %inc22 = add nuw nsw i16 %i9.066, 1
  %exitcond70 = icmp eq i16 %inc22, 320
  br i1 %exitcond70, label %for.cond25.preheader, label %for.body14, !llvm.loop !15

for.cond25.preheader:                             ; preds = %for.cond10
  %cmp2667.not = icmp eq i16 %add52.i, 0
  br i1 %cmp2667.not, label %cleanup40, label %for.body29

for.body14:                                       ; preds = %for.body14.preheader, %for.cond10
  %i9.066 = phi i16 [ %inc22, %for.cond10 ], [ 0, %for.body14.preheader ]
  %arrayidx15 = getelementptr inbounds nuw i8, ptr @unpacked, i16 %i9.066
  %127 = load i8, ptr %arrayidx15, align 1, !tbaa !6
  %arrayidx17 = getelementptr inbounds nuw i8, ptr @text, i16 %i9.066
  %128 = load i8, ptr %arrayidx17, align 1, !tbaa !6
  %cmp19.not = icmp eq i8 %127, %128
  br i1 %cmp19.not, label %for.cond10, label %cleanup40

for.cond.cleanup28.loopexit:                      ; preds = %for.body29
  %129 = icmp ne i16 %add32, 23059
  %130 = zext i1 %129 to i16
  br label %cleanup40

for.body29:                                       ; preds = %for.cond25.preheader, %for.body29
  %i24.069 = phi i16 [ %inc34, %for.body29 ], [ 0, %for.cond25.preheader ]
  %checksum.068 = phi i16 [ %add32, %for.body29 ], [ 0, %for.cond25.preheader ]
  %mul = mul i16 %checksum.068, 3
  %arrayidx30 = getelementptr inbounds nuw i8, ptr @packed, i16 %i24.069
  %131 = load i8, ptr %arrayidx30, align 1, !tbaa !6
  %conv31 = zext i8 %131 to i16
  %add32 = add i16 %mul, %conv31
  %inc34 = add nuw i16 %i24.069, 1
  %cmp26 = icmp ult i16 %inc34, %add52.i
  br i1 %cmp26, label %for.body29, label %for.cond.cleanup28.loopexit, !llvm.loop !16

cleanup40:                                        ; preds = %for.body14, %for.cond25.preheader, %for.cond.cleanup28.loopexit
  %retval.1 = phi i16 [ %130, %for.cond.cleanup28.loopexit ], [ 1, %for.cond25.preheader ], [ 2, %for.body14 ]
  ret i16 %retval.1
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal void @append(i8 noundef zeroext %byte) addrspace(1) #1 {
entry:
  %0 = load i16, ptr @unpacked_size, align 1, !tbaa !2
  %inc = add i16 %0, 1
  store i16 %inc, ptr @unpacked_size, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds nuw i8, ptr @unpacked, i16 %0
  store i8 %byte, ptr %arrayidx, align 1, !tbaa !6
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i8 @llvm.umax.i8(i8, i8) addrspace(1) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.umin.i16(i16, i16) addrspace(1) #2

attributes #0 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nounwind }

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
!11 = !{!"any pointer", !4, i64 0}
!12 = distinct !{!12, !8}
!13 = distinct !{!13, !8}
!14 = distinct !{!14, !8}
!15 = distinct !{!15, !8}
!16 = distinct !{!16, !8}
