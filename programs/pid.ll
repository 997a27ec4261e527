; ModuleID = 'pid.c'
source_filename = "pid.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.controller_t = type { i16, i16, i16, i16, i16, i16, i32 }
%struct.motor_t = type { i32, i8 }

@seed = internal global i16 -2711, align 1
@controllers = internal unnamed_addr global [3 x %struct.controller_t] zeroinitializer, align 1
@motors = internal unnamed_addr global [3 x %struct.motor_t] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  %mul.i = mul i16 %0, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %add = add nuw nsw i16 %shr.i, 400
  store i16 %add, ptr @controllers, align 1, !tbaa !6
  %mul.i71 = mul i16 %add.i, 25173
  %add.i72 = add i16 %mul.i71, 13849
  %sum.shift = lshr i16 %add.i72, 11
  %narrow = add nuw nsw i16 %sum.shift, 30
  store i16 %narrow, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 2), align 1, !tbaa !9
  %mul.i75 = mul i16 %add.i72, 25173
  %add.i76 = add i16 %mul.i75, 13849
  %shr.i77 = lshr i16 %add.i76, 8
  %add7 = add nuw nsw i16 %shr.i77, 100
  store i16 %add7, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 4), align 1, !tbaa !10
  %mul.i79 = mul i16 %add.i76, 25173
  %add.i80 = add i16 %mul.i79, 13849
  %sum.shift91 = lshr i16 %add.i80, 11
  %1 = trunc nuw nsw i16 %sum.shift91 to i8
  %narrow70 = add nuw nsw i8 %1, 40
  store i8 %narrow70, ptr getelementptr inbounds nuw (i8, ptr @motors, i16 4), align 1, !tbaa !11
  %mul.i.1 = mul i16 %add.i80, 25173
  %add.i.1 = add i16 %mul.i.1, 13849
  %shr.i.1 = lshr i16 %add.i.1, 8
  %add.1 = add nuw nsw i16 %shr.i.1, 400
  store i16 %add.1, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 16), align 1, !tbaa !6
  %mul.i71.1 = mul i16 %add.i.1, 25173
  %add.i72.1 = add i16 %mul.i71.1, 13849
  %sum.shift.1 = lshr i16 %add.i72.1, 11
  %narrow.1 = add nuw nsw i16 %sum.shift.1, 30
  store i16 %narrow.1, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 18), align 1, !tbaa !9
  %mul.i75.1 = mul i16 %add.i72.1, 25173
  %add.i76.1 = add i16 %mul.i75.1, 13849
  %shr.i77.1 = lshr i16 %add.i76.1, 8
  %add7.1 = add nuw nsw i16 %shr.i77.1, 100
  store i16 %add7.1, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 20), align 1, !tbaa !10
  %mul.i79.1 = mul i16 %add.i76.1, 25173
  %add.i80.1 = add i16 %mul.i79.1, 13849
  %sum.shift91.1 = lshr i16 %add.i80.1, 11
  %2 = trunc nuw nsw i16 %sum.shift91.1 to i8
  %narrow70.1 = add nuw nsw i8 %2, 40
  store i8 %narrow70.1, ptr getelementptr inbounds nuw (i8, ptr @motors, i16 9), align 1, !tbaa !11
  %mul.i.2 = mul i16 %add.i80.1, 25173
  %add.i.2 = add i16 %mul.i.2, 13849
  %shr.i.2 = lshr i16 %add.i.2, 8
  %add.2 = add nuw nsw i16 %shr.i.2, 400
  store i16 %add.2, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 32), align 1, !tbaa !6
  %mul.i71.2 = mul i16 %add.i.2, 25173
  %add.i72.2 = add i16 %mul.i71.2, 13849
  %sum.shift.2 = lshr i16 %add.i72.2, 11
  %narrow.2 = add nuw nsw i16 %sum.shift.2, 30
  store i16 %narrow.2, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 34), align 1, !tbaa !9
  %mul.i75.2 = mul i16 %add.i72.2, 25173
  %add.i76.2 = add i16 %mul.i75.2, 13849
  %shr.i77.2 = lshr i16 %add.i76.2, 8
  %add7.2 = add nuw nsw i16 %shr.i77.2, 100
  store i16 %add7.2, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 36), align 1, !tbaa !10
  %mul.i79.2 = mul i16 %add.i76.2, 25173
  %add.i80.2 = add i16 %mul.i79.2, 13849
  %sum.shift91.2 = lshr i16 %add.i80.2, 11
  %3 = trunc nuw nsw i16 %sum.shift91.2 to i8
  %narrow70.2 = add nuw nsw i8 %3, 40
  store i8 %narrow70.2, ptr getelementptr inbounds nuw (i8, ptr @motors, i16 14), align 1, !tbaa !11
  %checksum.promoted105 = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.cond21.preheader

for.cond21.preheader:                             ; preds = %entry, %for.body45.preheader
  %point.0111 = phi i16 [ 0, %entry ], [ %inc54, %for.body45.preheader ]
  %add.i90102.lcssa106110 = phi i16 [ %checksum.promoted105, %entry ], [ %add.i90.2, %for.body45.preheader ]
  %add.i8498.lcssa108109 = phi i16 [ %add.i80.2, %entry ], [ %add.i84.2, %for.body45.preheader ]
  %mul.i83 = mul i16 %add.i8498.lcssa108109, 25173
  %add.i84 = add i16 %mul.i83, 13849
  %4 = lshr i16 %add.i84, 5
  %sub = and i16 %4, 2040
  %mul = add nsw i16 %sub, -1024
  store i16 %mul, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 6), align 1, !tbaa !13
  %mul.i83.1 = mul i16 %add.i84, 25173
  %add.i84.1 = add i16 %mul.i83.1, 13849
  %5 = lshr i16 %add.i84.1, 5
  %sub.1 = and i16 %5, 2040
  %mul.1 = add nsw i16 %sub.1, -1024
  store i16 %mul.1, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 22), align 1, !tbaa !13
  %mul.i83.2 = mul i16 %add.i84.1, 25173
  %add.i84.2 = add i16 %mul.i83.2, 13849
  %6 = lshr i16 %add.i84.2, 5
  %sub.2 = and i16 %6, 2040
  %mul.2 = add nsw i16 %sub.2, -1024
  store i16 %mul.2, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 38), align 1, !tbaa !13
  br label %for.body.i.preheader

for.cond.cleanup18:                               ; preds = %for.body45.preheader
  store i16 %add.i90.2, ptr @checksum, align 1, !tbaa !2
  %cmp56 = icmp ne i16 %add.i90.2, -4357
  %cond = zext i1 %cmp56 to i16
  ret i16 %cond

for.body.i.preheader:                             ; preds = %for.cond21.preheader, %control_tick.exit
  %step.0101 = phi i16 [ 0, %for.cond21.preheader ], [ %inc38, %control_tick.exit ]
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i.preheader, %for.body.i
  %indvars.iv.i = phi i16 [ %indvars.iv.next.i, %for.body.i ], [ 0, %for.body.i.preheader ]
  %arrayidx.i = getelementptr inbounds nuw %struct.controller_t, ptr @controllers, i16 %indvars.iv.i
  %arrayidx3.i = getelementptr inbounds nuw %struct.motor_t, ptr @motors, i16 %indvars.iv.i
  %7 = load i32, ptr %arrayidx3.i, align 1, !tbaa !14
  %shr.i.i = lshr i32 %7, 8
  %conv.i.i = trunc i32 %shr.i.i to i16
  %target.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 6
  %8 = load i16, ptr %target.i.i, align 1, !tbaa !13
  %sub.i.i = sub nsw i16 %8, %conv.i.i
  %last_input.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 8
  %9 = load i16, ptr %last_input.i.i, align 1, !tbaa !15
  store i16 %conv.i.i, ptr %last_input.i.i, align 1, !tbaa !15
  %derivative.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 10
  %10 = load i16, ptr %derivative.i.i, align 1, !tbaa !16
  %11 = add i16 %9, %10
  %sub3.i.i = sub i16 %conv.i.i, %11
  %div.i.i = sdiv i16 %sub3.i.i, 4
  %add.i.i = add nsw i16 %div.i.i, %10
  store i16 %add.i.i, ptr %derivative.i.i, align 1, !tbaa !16
  %integral.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 12
  %12 = load i32, ptr %integral.i.i, align 1, !tbaa !17
  %ki.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 2
  %13 = load i16, ptr %ki.i.i, align 1, !tbaa !9
  %conv.i11.i = sext i16 %13 to i32
  %conv5.i.i = sext i16 %sub.i.i to i32
  %mul.i.i = mul nsw i32 %conv.i11.i, %conv5.i.i
  %add6.i.i = add nsw i32 %mul.i.i, %12
  %sub.x.i.i.i = tail call addrspace(1) i32 @llvm.smax.i32(i32 %add6.i.i, i32 -261888)
  %retval.0.i.i.i = tail call addrspace(1) i32 @llvm.smin.i32(i32 %sub.x.i.i.i, i32 261888)
  store i32 %retval.0.i.i.i, ptr %integral.i.i, align 1, !tbaa !17
  %14 = load i16, ptr %arrayidx.i, align 1, !tbaa !6
  %conv8.i.i = sext i16 %14 to i32
  %mul10.i.i = mul nsw i32 %conv8.i.i, %conv5.i.i
  %add12.i.i = add nsw i32 %retval.0.i.i.i, %mul10.i.i
  %kd.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i, i16 4
  %15 = load i16, ptr %kd.i.i, align 1, !tbaa !10
  %conv13.i.i = sext i16 %15 to i32
  %conv15.i.i = sext i16 %add.i.i to i32
  %mul16.i.i = mul nsw i32 %conv13.i.i, %conv15.i.i
  %sub17.i.i = sub i32 %add12.i.i, %mul16.i.i
  %div18.i.i = sdiv i32 %sub17.i.i, 256
  %sub.x.i36.i.i = tail call addrspace(1) i32 @llvm.smax.i32(i32 %div18.i.i, i32 -1023)
  %retval.0.i37.i.i = tail call addrspace(1) i32 @llvm.smin.i32(i32 %sub.x.i36.i.i, i32 1023)
  %gain.i.i = getelementptr inbounds nuw i8, ptr %arrayidx3.i, i16 4
  %16 = load i8, ptr %gain.i.i, align 1, !tbaa !11
  %conv1.i.i = zext i8 %16 to i32
  %mul.i13.i = mul nsw i32 %retval.0.i37.i.i, %conv1.i.i
  %shr.i14.i = ashr i32 %7, 3
  %sub.i15.i = sub i32 %7, %shr.i14.i
  %add.i16.i = add i32 %sub.i15.i, %mul.i13.i
  store i32 %add.i16.i, ptr %arrayidx3.i, align 1, !tbaa !14
  %indvars.iv.next.i = add nuw nsw i16 %indvars.iv.i, 1
  %exitcond.not.i = icmp eq i16 %indvars.iv.next.i, 3
  br i1 %exitcond.not.i, label %control_tick.exit, label %for.body.i, !llvm.loop !18

control_tick.exit:                                ; preds = %for.body.i
  %inc38 = add nuw nsw i16 %step.0101, 1
  %exitcond.not = icmp eq i16 %inc38, 40
  br i1 %exitcond.not, label %for.body45.preheader, label %for.body.i.preheader, !llvm.loop !20

for.body45.preheader:                             ; preds = %control_tick.exit
  %17 = load i32, ptr @motors, align 1, !tbaa !14
  %conv47 = trunc i32 %17 to i16
  %mul.i87 = mul i16 %add.i90102.lcssa106110, 3
  %add.i88 = add i16 %mul.i87, %conv47
  %18 = load i32, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 12), align 1, !tbaa !17
  %conv49 = trunc i32 %18 to i16
  %mul.i89 = mul i16 %add.i88, 3
  %add.i90 = add i16 %mul.i89, %conv49
  %19 = load i32, ptr getelementptr inbounds nuw (i8, ptr @motors, i16 5), align 1, !tbaa !14
  %conv47.1 = trunc i32 %19 to i16
  %mul.i87.1 = mul i16 %add.i90, 3
  %add.i88.1 = add i16 %mul.i87.1, %conv47.1
  %20 = load i32, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 28), align 1, !tbaa !17
  %conv49.1 = trunc i32 %20 to i16
  %mul.i89.1 = mul i16 %add.i88.1, 3
  %add.i90.1 = add i16 %mul.i89.1, %conv49.1
  %21 = load i32, ptr getelementptr inbounds nuw (i8, ptr @motors, i16 10), align 1, !tbaa !14
  %conv47.2 = trunc i32 %21 to i16
  %mul.i87.2 = mul i16 %add.i90.1, 3
  %add.i88.2 = add i16 %mul.i87.2, %conv47.2
  %22 = load i32, ptr getelementptr inbounds nuw (i8, ptr @controllers, i16 44), align 1, !tbaa !17
  %conv49.2 = trunc i32 %22 to i16
  %mul.i89.2 = mul i16 %add.i88.2, 3
  %add.i90.2 = add i16 %mul.i89.2, %conv49.2
  %inc54 = add nuw nsw i16 %point.0111, 1
  %exitcond113.not = icmp eq i16 %inc54, 12
  br i1 %exitcond113.not, label %for.cond.cleanup18, label %for.cond21.preheader, !llvm.loop !21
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
!6 = !{!7, !3, i64 0}
!7 = !{!"", !3, i64 0, !3, i64 2, !3, i64 4, !3, i64 6, !3, i64 8, !3, i64 10, !8, i64 12}
!8 = !{!"long", !4, i64 0}
!9 = !{!7, !3, i64 2}
!10 = !{!7, !3, i64 4}
!11 = !{!12, !4, i64 4}
!12 = !{!"", !8, i64 0, !4, i64 4}
!13 = !{!7, !3, i64 6}
!14 = !{!12, !8, i64 0}
!15 = !{!7, !3, i64 8}
!16 = !{!7, !3, i64 10}
!17 = !{!7, !8, i64 12}
!18 = distinct !{!18, !19}
!19 = !{!"llvm.loop.mustprogress"}
!20 = distinct !{!20, !19}
!21 = distinct !{!21, !19}
