; ModuleID = 'fft.c'
source_filename = "fft.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 9325, align 1
@real = internal unnamed_addr global [128 x i16] zeroinitializer, align 1
@imag = internal unnamed_addr global [128 x i16] zeroinitializer, align 1
@spectrum = internal unnamed_addr global [64 x i16] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1
@quarter_sine = internal unnamed_addr constant [33 x i16] [i16 0, i16 1608, i16 3212, i16 4808, i16 6393, i16 7962, i16 9512, i16 11039, i16 12539, i16 14010, i16 15446, i16 16846, i16 18204, i16 19519, i16 20787, i16 22005, i16 23170, i16 24279, i16 25329, i16 26319, i16 27245, i16 28105, i16 28898, i16 29621, i16 30273, i16 30852, i16 31356, i16 31785, i16 32137, i16 32412, i16 32609, i16 32728, i16 32767], align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  %checksum.promoted58 = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup23
  %frame.064 = phi i16 [ 0, %entry ], [ %inc30, %for.cond.cleanup23 ]
  %add.i5055.lcssa5963 = phi i16 [ %checksum.promoted58, %entry ], [ %add.i50, %for.cond.cleanup23 ]
  %add.i4551.lcssa6162 = phi i16 [ %0, %entry ], [ %add.i45, %for.cond.cleanup23 ]
  tail call addrspace(1) void @llvm.memset.p0.i16(ptr noundef nonnull align 1 dereferenceable(256) @imag, i8 0, i16 256, i1 false), !tbaa !2
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup23
  store i16 %add.i50, ptr @checksum, align 1, !tbaa !2
  %cmp32 = icmp ne i16 %add.i50, -5186
  %cond = zext i1 %cmp32 to i16
  ret i16 %cond

for.cond1.preheader.i.i:                          ; preds = %for.body4, %if.end.i.i
  %j.029.i.i = phi i16 [ %or.i.i, %if.end.i.i ], [ 0, %for.body4 ]
  %i.028.i.i = phi i16 [ %inc.i.i, %if.end.i.i ], [ 1, %for.body4 ]
  %and23.i.i = and i16 %j.029.i.i, 64
  %tobool.not24.i.i = icmp eq i16 %and23.i.i, 0
  br i1 %tobool.not24.i.i, label %for.end.i.i, label %for.body2.i.i

for.body2.i.i:                                    ; preds = %for.cond1.preheader.i.i, %for.body2.i.i
  %bit.026.i.i = phi i16 [ %shr.i.i, %for.body2.i.i ], [ 64, %for.cond1.preheader.i.i ]
  %j.125.i.i = phi i16 [ %xor.i.i, %for.body2.i.i ], [ %j.029.i.i, %for.cond1.preheader.i.i ]
  %xor.i.i = xor i16 %j.125.i.i, %bit.026.i.i
  %shr.i.i = lshr i16 %bit.026.i.i, 1
  %and.i.i = and i16 %xor.i.i, %shr.i.i
  %tobool.not.i.i = icmp eq i16 %and.i.i, 0
  br i1 %tobool.not.i.i, label %for.end.i.i, label %for.body2.i.i, !llvm.loop !6

for.end.i.i:                                      ; preds = %for.body2.i.i, %for.cond1.preheader.i.i
  %j.1.lcssa.i.i = phi i16 [ %j.029.i.i, %for.cond1.preheader.i.i ], [ %xor.i.i, %for.body2.i.i ]
  %bit.0.lcssa.i.i = phi i16 [ 64, %for.cond1.preheader.i.i ], [ %shr.i.i, %for.body2.i.i ]
  %or.i.i = or i16 %bit.0.lcssa.i.i, %j.1.lcssa.i.i
  %cmp3.i.i = icmp slt i16 %i.028.i.i, %or.i.i
  br i1 %cmp3.i.i, label %if.then.i.i, label %if.end.i.i

if.then.i.i:                                      ; preds = %for.end.i.i
  %arrayidx.i.i = getelementptr inbounds nuw i16, ptr @real, i16 %i.028.i.i
  %arrayidx4.i.i = getelementptr inbounds i16, ptr @real, i16 %or.i.i
  %1 = load i16, ptr %arrayidx.i.i, align 1, !tbaa !2
  %2 = load i16, ptr %arrayidx4.i.i, align 1, !tbaa !2
  store i16 %2, ptr %arrayidx.i.i, align 1, !tbaa !2
  store i16 %1, ptr %arrayidx4.i.i, align 1, !tbaa !2
  %arrayidx5.i.i = getelementptr inbounds nuw i16, ptr @imag, i16 %i.028.i.i
  %arrayidx6.i.i = getelementptr inbounds i16, ptr @imag, i16 %or.i.i
  %3 = load i16, ptr %arrayidx5.i.i, align 1, !tbaa !2
  %4 = load i16, ptr %arrayidx6.i.i, align 1, !tbaa !2
  store i16 %4, ptr %arrayidx5.i.i, align 1, !tbaa !2
  store i16 %3, ptr %arrayidx6.i.i, align 1, !tbaa !2
  br label %if.end.i.i

if.end.i.i:                                       ; preds = %if.then.i.i, %for.end.i.i
  %inc.i.i = add nuw nsw i16 %i.028.i.i, 1
  %exitcond.not.i.i = icmp eq i16 %inc.i.i, 128
  br i1 %exitcond.not.i.i, label %for.cond1.preheader.i, label %for.cond1.preheader.i.i, !llvm.loop !8

for.cond1.preheader.i:                            ; preds = %if.end.i.i, %for.cond.cleanup3.i
  %half.0127.i = phi i16 [ %mul36.i, %for.cond.cleanup3.i ], [ 1, %if.end.i.i ]
  %step.0126.i = phi i16 [ %div.i, %for.cond.cleanup3.i ], [ 64, %if.end.i.i ]
  %mul36.i = shl nuw nsw i16 %half.0127.i, 1
  br label %for.body4.i

for.cond.cleanup3.i:                              ; preds = %for.cond.cleanup9.i
  %div.i = sdiv i16 %step.0126.i, 2
  %cmp.i = icmp samesign ult i16 %half.0127.i, 64
  br i1 %cmp.i, label %for.cond1.preheader.i, label %for.body11, !llvm.loop !9

for.body4.i:                                      ; preds = %for.cond.cleanup9.i, %for.cond1.preheader.i
  %k.0125.i = phi i16 [ 0, %for.cond1.preheader.i ], [ %inc.i, %for.cond.cleanup9.i ]
  %mul.i = mul nsw i16 %k.0125.i, %step.0126.i
  %add.i = add nsw i16 %mul.i, 32
  %cmp.i.i = icmp slt i16 %mul.i, 1
  br i1 %cmp.i.i, label %if.then.i96.i, label %if.end.i82.i

if.end.i82.i:                                     ; preds = %for.body4.i
  %cmp1.i.i = icmp samesign ult i16 %mul.i, 33
  br i1 %cmp1.i.i, label %sine.exit.thread.i, label %if.end.i87.i

sine.exit.thread.i:                               ; preds = %if.end.i82.i
  %sub.i.i = sub nuw nsw i16 32, %mul.i
  br label %if.then.i96.i

if.then.i96.i:                                    ; preds = %sine.exit.thread.i, %for.body4.i
  %sub.i.pn.i = phi i16 [ %sub.i.i, %sine.exit.thread.i ], [ %add.i, %for.body4.i ]
  %retval.0.i118.in.i = getelementptr inbounds i16, ptr @quarter_sine, i16 %sub.i.pn.i
  %retval.0.i118.i = load i16, ptr %retval.0.i118.in.i, align 1, !tbaa !2
  %arrayidx.i97.i = getelementptr inbounds i16, ptr @quarter_sine, i16 %mul.i
  %5 = load i16, ptr %arrayidx.i97.i, align 1, !tbaa !2
  br label %for.body10.lr.ph.i

if.end.i87.i:                                     ; preds = %if.end.i82.i
  %6 = getelementptr i16, ptr @quarter_sine, i16 %add.i
  %arrayidx6.i83.i = getelementptr i8, ptr %6, i16 -128
  %7 = load i16, ptr %arrayidx6.i83.i, align 1, !tbaa !2
  %sub7.i.i = sub nsw i16 0, %7
  %cmp1.i88.i = icmp samesign ult i16 %mul.i, 65
  br i1 %cmp1.i88.i, label %if.then2.i93.i, label %if.end4.i89.i

if.then2.i93.i:                                   ; preds = %if.end.i87.i
  %sub.i94.i = sub nuw nsw i16 64, %mul.i
  %arrayidx3.i95.i = getelementptr inbounds nuw i16, ptr @quarter_sine, i16 %sub.i94.i
  %8 = load i16, ptr %arrayidx3.i95.i, align 1, !tbaa !2
  br label %for.body10.lr.ph.i

if.end4.i89.i:                                    ; preds = %if.end.i87.i
  %9 = getelementptr i16, ptr @quarter_sine, i16 %mul.i
  %arrayidx6.i90.i = getelementptr i8, ptr %9, i16 -128
  %10 = load i16, ptr %arrayidx6.i90.i, align 1, !tbaa !2
  %sub7.i91.i = sub nsw i16 0, %10
  br label %for.body10.lr.ph.i

for.body10.lr.ph.i:                               ; preds = %if.end4.i89.i, %if.then2.i93.i, %if.then.i96.i
  %retval.0.i117.i = phi i16 [ %retval.0.i118.i, %if.then.i96.i ], [ %sub7.i.i, %if.then2.i93.i ], [ %sub7.i.i, %if.end4.i89.i ]
  %retval.0.i92.i = phi i16 [ %5, %if.then.i96.i ], [ %8, %if.then2.i93.i ], [ %sub7.i91.i, %if.end4.i89.i ]
  %sub.i = sub nsw i16 0, %retval.0.i92.i
  %conv.i.i = sext i16 %retval.0.i117.i to i32
  %conv.i100.i = sext i16 %sub.i to i32
  br label %for.body10.i

for.cond.cleanup9.i:                              ; preds = %for.body10.i
  %inc.i = add nuw nsw i16 %k.0125.i, 1
  %exitcond.not.i = icmp eq i16 %inc.i, %half.0127.i
  br i1 %exitcond.not.i, label %for.cond.cleanup3.i, label %for.body4.i, !llvm.loop !10

for.body10.i:                                     ; preds = %for.body10.i, %for.body10.lr.ph.i
  %i.0124.i = phi i16 [ %k.0125.i, %for.body10.lr.ph.i ], [ %add37.i, %for.body10.i ]
  %add11.i = add nuw nsw i16 %i.0124.i, %half.0127.i
  %arrayidx.i = getelementptr inbounds nuw i16, ptr @real, i16 %add11.i
  %11 = load i16, ptr %arrayidx.i, align 1, !tbaa !2
  %conv1.i.i = sext i16 %11 to i32
  %mul.i.i = mul nsw i32 %conv1.i.i, %conv.i.i
  %shr.i99.i = lshr i32 %mul.i.i, 15
  %conv2.i.i = trunc i32 %shr.i99.i to i16
  %arrayidx13.i = getelementptr inbounds nuw i16, ptr @imag, i16 %add11.i
  %12 = load i16, ptr %arrayidx13.i, align 1, !tbaa !2
  %conv1.i101.i = sext i16 %12 to i32
  %mul.i102.i = mul nsw i32 %conv1.i101.i, %conv.i100.i
  %shr.i103.i = lshr i32 %mul.i102.i, 15
  %conv2.i104.i = trunc i32 %shr.i103.i to i16
  %sub15.i = sub nsw i16 %conv2.i.i, %conv2.i104.i
  %mul.i107.i = mul nsw i32 %conv1.i101.i, %conv.i.i
  %shr.i108.i = lshr i32 %mul.i107.i, 15
  %conv2.i109.i = trunc i32 %shr.i108.i to i16
  %mul.i112.i = mul nsw i32 %conv1.i.i, %conv.i100.i
  %shr.i113.i = lshr i32 %mul.i112.i, 15
  %conv2.i114.i = trunc i32 %shr.i113.i to i16
  %add20.i = add nsw i16 %conv2.i109.i, %conv2.i114.i
  %arrayidx21.i = getelementptr inbounds nuw i16, ptr @real, i16 %i.0124.i
  %13 = load i16, ptr %arrayidx21.i, align 1, !tbaa !2
  %sub22.i = sub nsw i16 %13, %sub15.i
  %shr.i = ashr i16 %sub22.i, 1
  store i16 %shr.i, ptr %arrayidx.i, align 1, !tbaa !2
  %arrayidx24.i = getelementptr inbounds nuw i16, ptr @imag, i16 %i.0124.i
  %14 = load i16, ptr %arrayidx24.i, align 1, !tbaa !2
  %sub25.i = sub nsw i16 %14, %add20.i
  %shr26.i = ashr i16 %sub25.i, 1
  store i16 %shr26.i, ptr %arrayidx13.i, align 1, !tbaa !2
  %add29.i = add nsw i16 %sub15.i, %13
  %shr30.i = ashr i16 %add29.i, 1
  store i16 %shr30.i, ptr %arrayidx21.i, align 1, !tbaa !2
  %add33.i = add nsw i16 %add20.i, %14
  %shr34.i = ashr i16 %add33.i, 1
  store i16 %shr34.i, ptr %arrayidx24.i, align 1, !tbaa !2
  %add37.i = add nuw nsw i16 %i.0124.i, %mul36.i
  %cmp8.i = icmp samesign ult i16 %add37.i, 128
  br i1 %cmp8.i, label %for.body10.i, label %for.cond.cleanup9.i, !llvm.loop !11

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %i.053 = phi i16 [ 0, %for.cond1.preheader ], [ %inc, %for.body4 ]
  %add.i455152 = phi i16 [ %add.i4551.lcssa6162, %for.cond1.preheader ], [ %add.i45, %for.body4 ]
  %mul.i44 = mul i16 %add.i455152, 25173
  %add.i45 = add i16 %mul.i44, 13849
  %15 = lshr i16 %add.i45, 2
  %sub = and i16 %15, 16320
  %mul = add nsw i16 %sub, -8192
  %arrayidx = getelementptr inbounds nuw i16, ptr @real, i16 %i.053
  store i16 %mul, ptr %arrayidx, align 1, !tbaa !2
  %inc = add nuw nsw i16 %i.053, 1
  %exitcond.not = icmp eq i16 %inc, 128
  br i1 %exitcond.not, label %for.cond1.preheader.i.i, label %for.body4, !llvm.loop !12

for.body11:                                       ; preds = %for.cond.cleanup3.i, %for.body11
  %i6.054 = phi i16 [ %inc17, %for.body11 ], [ 0, %for.cond.cleanup3.i ]
  %arrayidx12 = getelementptr inbounds nuw i16, ptr @real, i16 %i6.054
  %16 = load i16, ptr %arrayidx12, align 1, !tbaa !2
  %arrayidx13 = getelementptr inbounds nuw i16, ptr @imag, i16 %i6.054
  %17 = load i16, ptr %arrayidx13, align 1, !tbaa !2
  %cond.i = tail call addrspace(1) i16 @llvm.abs.i16(i16 %16, i1 true)
  %cond6.i = tail call addrspace(1) i16 @llvm.abs.i16(i16 %17, i1 true)
  %cmp7.i = icmp samesign ugt i16 %cond.i, %cond6.i
  %div23.i = lshr i16 %cond6.i, 1
  %add.i47 = add nuw i16 %div23.i, %cond.i
  %div1022.i = lshr i16 %cond.i, 1
  %add11.i48 = add nuw i16 %cond6.i, %div1022.i
  %cond13.i = select i1 %cmp7.i, i16 %add.i47, i16 %add11.i48
  %arrayidx15 = getelementptr inbounds nuw i16, ptr @spectrum, i16 %i6.054
  store i16 %cond13.i, ptr %arrayidx15, align 1, !tbaa !2
  %inc17 = add nuw nsw i16 %i6.054, 1
  %exitcond65.not = icmp eq i16 %inc17, 64
  br i1 %exitcond65.not, label %for.body24, label %for.body11, !llvm.loop !13

for.cond.cleanup23:                               ; preds = %for.body24
  %inc30 = add nuw nsw i16 %frame.064, 1
  %exitcond67.not = icmp eq i16 %inc30, 3
  br i1 %exitcond67.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !14

for.body24:                                       ; preds = %for.body11, %for.body24
  %i19.057 = phi i16 [ %inc27, %for.body24 ], [ 0, %for.body11 ]
  %add.i505556 = phi i16 [ %add.i50, %for.body24 ], [ %add.i5055.lcssa5963, %for.body11 ]
  %arrayidx25 = getelementptr inbounds nuw i16, ptr @spectrum, i16 %i19.057
  %18 = load i16, ptr %arrayidx25, align 1, !tbaa !2
  %mul.i49 = mul i16 %add.i505556, 3
  %add.i50 = add i16 %mul.i49, %18
  %inc27 = add nuw nsw i16 %i19.057, 1
  %exitcond66.not = icmp eq i16 %inc27, 64
  br i1 %exitcond66.not, label %for.cond.cleanup23, label %for.body24, !llvm.loop !15
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.abs.i16(i16, i1 immarg) addrspace(1) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i16(ptr writeonly captures(none), i8, i16, i1 immarg) addrspace(1) #2

attributes #0 = { nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }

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
!9 = distinct !{!9, !7}
!10 = distinct !{!10, !7}
!11 = distinct !{!11, !7}
!12 = distinct !{!12, !7}
!13 = distinct !{!13, !7}
!14 = distinct !{!14, !7}
!15 = distinct !{!15, !7}
