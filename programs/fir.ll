; ModuleID = 'fir.c'
source_filename = "fir.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.fir_t = type { ptr, i8, [32 x i16] }

@seed = internal global i16 18569, align 1
@low_pass = internal constant [32 x i16] [i16 -21, i16 -60, i16 -84, i16 -52, i16 78, i16 273, i16 387, i16 221, i16 -301, i16 -974, i16 -1305, i16 -731, i16 1017, i16 3642, i16 6306, i16 7987, i16 7987, i16 6306, i16 3642, i16 1017, i16 -731, i16 -1305, i16 -974, i16 -301, i16 221, i16 387, i16 273, i16 78, i16 -52, i16 -84, i16 -60, i16 -21], align 1
@filter = internal unnamed_addr global %struct.fir_t zeroinitializer, align 1
@input = internal unnamed_addr global [64 x i16] zeroinitializer, align 1
@output = internal unnamed_addr global [64 x i16] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store ptr @low_pass, ptr @filter, align 1, !tbaa !6
  %.promoted = load i8, ptr getelementptr inbounds nuw (i8, ptr @filter, i16 2), align 1, !tbaa !10
  %checksum.promoted36 = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup9
  %block.041 = phi i16 [ 0, %entry ], [ %inc16, %for.cond.cleanup9 ]
  %add.i27.lcssa3440 = phi i16 [ %0, %entry ], [ %add.i, %for.cond.cleanup9 ]
  %.lcssa3539 = phi i8 [ %.promoted, %entry ], [ %4, %for.cond.cleanup9 ]
  %add.i2630.lcssa3738 = phi i16 [ %checksum.promoted36, %entry ], [ %add.i26, %for.cond.cleanup9 ]
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup9
  store i8 %4, ptr getelementptr inbounds nuw (i8, ptr @filter, i16 2), align 1, !tbaa !10
  store i16 %add.i26, ptr @checksum, align 1, !tbaa !2
  %cmp18 = icmp ne i16 %add.i26, -25173
  %cond = zext i1 %cmp18 to i16
  ret i16 %cond

for.body.i:                                       ; preds = %for.body4, %fir_step.exit.i
  %i.05.i = phi i16 [ %inc.i, %fir_step.exit.i ], [ 0, %for.body4 ]
  %1 = phi i8 [ %4, %fir_step.exit.i ], [ %.lcssa3539, %for.body4 ]
  %arrayidx.i = getelementptr inbounds nuw i16, ptr @input, i16 %i.05.i
  %2 = load i16, ptr %arrayidx.i, align 1, !tbaa !2
  %3 = add i8 %1, 1
  %4 = and i8 %3, 31
  %idxprom.i.i = zext nneg i8 %4 to i16
  %arrayidx.i.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @filter, i16 3), i16 %idxprom.i.i
  store i16 %2, ptr %arrayidx.i.i, align 1, !tbaa !2
  br label %for.body.i.i

for.body.i.i:                                     ; preds = %for.body.i.i, %for.body.i
  %tap.029.i.i = phi i16 [ 0, %for.body.i ], [ %inc.i.i, %for.body.i.i ]
  %index.028.i.i = phi i8 [ %4, %for.body.i ], [ %conv15.i.i, %for.body.i.i ]
  %sum.027.i.i = phi i32 [ 16384, %for.body.i ], [ %add12.i.i, %for.body.i.i ]
  %arrayidx6.i.i = getelementptr inbounds nuw i16, ptr @low_pass, i16 %tap.029.i.i
  %5 = load i16, ptr %arrayidx6.i.i, align 1, !tbaa !2
  %conv7.i.i = sext i16 %5 to i32
  %idxprom9.i.i = zext i8 %index.028.i.i to i16
  %arrayidx10.i.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @filter, i16 3), i16 %idxprom9.i.i
  %6 = load i16, ptr %arrayidx10.i.i, align 1, !tbaa !2
  %conv11.i.i = sext i16 %6 to i32
  %mul.i.i = mul nsw i32 %conv11.i.i, %conv7.i.i
  %add12.i.i = add nsw i32 %mul.i.i, %sum.027.i.i
  %tobool.not.i.i = icmp eq i8 %index.028.i.i, 0
  %sub.i.i = add i8 %index.028.i.i, -1
  %conv15.i.i = select i1 %tobool.not.i.i, i8 31, i8 %sub.i.i
  %inc.i.i = add nuw nsw i16 %tap.029.i.i, 1
  %exitcond.not.i.i = icmp eq i16 %inc.i.i, 32
  br i1 %exitcond.not.i.i, label %fir_step.exit.i, label %for.body.i.i, !llvm.loop !11

fir_step.exit.i:                                  ; preds = %for.body.i.i
  %shr.i.i = ashr i32 %add12.i.i, 15
  %spec.select6.i.i.i = tail call addrspace(1) i32 @llvm.smax.i32(i32 range(i32 -65536, 65536) %shr.i.i, i32 -32768)
  %retval.07.i.i.i = tail call addrspace(1) i32 @llvm.smin.i32(i32 %spec.select6.i.i.i, i32 32767)
  %retval.0.i.i.i = trunc nsw i32 %retval.07.i.i.i to i16
  %arrayidx1.i = getelementptr inbounds nuw i16, ptr @output, i16 %i.05.i
  store i16 %retval.0.i.i.i, ptr %arrayidx1.i, align 1, !tbaa !2
  %inc.i = add nuw nsw i16 %i.05.i, 1
  %exitcond.not.i = icmp eq i16 %inc.i, 64
  br i1 %exitcond.not.i, label %for.body10, label %for.body.i, !llvm.loop !13

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %i.029 = phi i16 [ 0, %for.cond1.preheader ], [ %inc, %for.body4 ]
  %add.i2728 = phi i16 [ %add.i27.lcssa3440, %for.cond1.preheader ], [ %add.i, %for.body4 ]
  %mul.i = mul i16 %add.i2728, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %7 = mul nuw i16 %shr.i, 255
  %mul = add i16 %7, -32640
  %arrayidx = getelementptr inbounds nuw i16, ptr @input, i16 %i.029
  store i16 %mul, ptr %arrayidx, align 1, !tbaa !2
  %inc = add nuw nsw i16 %i.029, 1
  %exitcond.not = icmp eq i16 %inc, 64
  br i1 %exitcond.not, label %for.body.i, label %for.body4, !llvm.loop !14

for.cond.cleanup9:                                ; preds = %for.body10
  %inc16 = add nuw nsw i16 %block.041, 1
  %exitcond43.not = icmp eq i16 %inc16, 4
  br i1 %exitcond43.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !15

for.body10:                                       ; preds = %fir_step.exit.i, %for.body10
  %i5.032 = phi i16 [ %inc13, %for.body10 ], [ 0, %fir_step.exit.i ]
  %add.i263031 = phi i16 [ %add.i26, %for.body10 ], [ %add.i2630.lcssa3738, %fir_step.exit.i ]
  %arrayidx11 = getelementptr inbounds nuw i16, ptr @output, i16 %i5.032
  %8 = load i16, ptr %arrayidx11, align 1, !tbaa !2
  %mul.i25 = mul i16 %add.i263031, 3
  %add.i26 = add i16 %mul.i25, %8
  %inc13 = add nuw nsw i16 %i5.032, 1
  %exitcond42.not = icmp eq i16 %inc13, 64
  br i1 %exitcond42.not, label %for.cond.cleanup9, label %for.body10, !llvm.loop !16
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) addrspace(1) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) addrspace(1) #1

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
!6 = !{!7, !8, i64 0}
!7 = !{!"", !8, i64 0, !4, i64 2, !4, i64 3}
!8 = !{!"p1 int", !9, i64 0}
!9 = !{!"any pointer", !4, i64 0}
!10 = !{!7, !4, i64 2}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.mustprogress"}
!13 = distinct !{!13, !12}
!14 = distinct !{!14, !12}
!15 = distinct !{!15, !12}
!16 = distinct !{!16, !12}
