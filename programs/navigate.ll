; ModuleID = 'navigate.c'
source_filename = "navigate.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 -28473, align 1
@checksum = internal unnamed_addr global i16 0, align 1
@angles = internal unnamed_addr constant [14 x i16] [i16 8192, i16 4836, i16 2555, i16 1297, i16 651, i16 326, i16 163, i16 81, i16 41, i16 20, i16 10, i16 5, i16 3, i16 1], align 1
@month_days = internal unnamed_addr constant [12 x i8] c"\1F\1C\1F\1E\1F\1E\1F\1F\1E\1F\1E\1F", align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  %checksum.promoted = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.body

for.cond.cleanup:                                 ; preds = %fold_date.exit
  store i16 %add.i48.i, ptr @checksum, align 1, !tbaa !2
  %cmp29 = icmp ne i16 %add.i48.i, 8165
  %cond = zext i1 %cmp29 to i16
  ret i16 %cond

for.body:                                         ; preds = %entry, %fold_date.exit
  %position.sroa.0.068 = phi i32 [ 0, %entry ], [ %add, %fold_date.exit ]
  %position.sroa.7.067 = phi i32 [ 0, %entry ], [ %add6, %fold_date.exit ]
  %fix.066 = phi i16 [ 0, %entry ], [ %inc, %fold_date.exit ]
  %clock.065 = phi i32 [ 0, %entry ], [ %add25, %fold_date.exit ]
  %odometer.064 = phi i64 [ 0, %entry ], [ %add22, %fold_date.exit ]
  %add.i506063 = phi i16 [ %0, %entry ], [ %add.i50, %fold_date.exit ]
  %add.i48.i6162 = phi i16 [ %checksum.promoted, %entry ], [ %add.i48.i, %fold_date.exit ]
  %mul.i = mul i16 %add.i506063, 25173
  %add.i = add i16 %mul.i, 13849
  %conv = zext i16 %add.i to i32
  %mul.i42 = mul i16 %add.i, 25173
  %add.i43 = add i16 %mul.i42, 13849
  %shr = lshr i16 %add.i43, 1
  %sub = add nsw i16 %shr, -16384
  br label %for.body.i

for.body.i:                                       ; preds = %if.end.i, %for.body
  %indvars.iv.i = phi i16 [ 0, %for.body ], [ %indvars.iv.next.i, %if.end.i ]
  %angle.addr.036.i = phi i16 [ %sub, %for.body ], [ %angle.addr.1.i, %if.end.i ]
  %1 = phi i32 [ 0, %for.body ], [ %sub14.sink.i, %if.end.i ]
  %add123234.i = phi i32 [ %conv, %for.body ], [ %add12.sink.i, %if.end.i ]
  %sh_prom.i = zext nneg i16 %indvars.iv.i to i32
  %shr.i = ashr i32 %1, %sh_prom.i
  %shr5.i = ashr i32 %add123234.i, %sh_prom.i
  %cmp6.i = icmp sgt i16 %angle.addr.036.i, -1
  %arrayidx.i = getelementptr inbounds nuw i16, ptr @angles, i16 %indvars.iv.i
  %2 = load i16, ptr %arrayidx.i, align 1, !tbaa !2
  br i1 %cmp6.i, label %if.then.i, label %if.else.i

if.then.i:                                        ; preds = %for.body.i
  %sub.i = sub nsw i32 %add123234.i, %shr.i
  %add.i44 = add nsw i32 %shr5.i, %1
  %sub10.i = sub nsw i16 %angle.addr.036.i, %2
  br label %if.end.i

if.else.i:                                        ; preds = %for.body.i
  %add12.i = add nsw i32 %add123234.i, %shr.i
  %sub14.i = sub nsw i32 %1, %shr5.i
  %add17.i = add nsw i16 %2, %angle.addr.036.i
  br label %if.end.i

if.end.i:                                         ; preds = %if.else.i, %if.then.i
  %add12.sink.i = phi i32 [ %sub.i, %if.then.i ], [ %add12.i, %if.else.i ]
  %sub14.sink.i = phi i32 [ %add.i44, %if.then.i ], [ %sub14.i, %if.else.i ]
  %angle.addr.1.i = phi i16 [ %sub10.i, %if.then.i ], [ %add17.i, %if.else.i ]
  %indvars.iv.next.i = add nuw nsw i16 %indvars.iv.i, 1
  %exitcond.not.i = icmp eq i16 %indvars.iv.next.i, 14
  br i1 %exitcond.not.i, label %rotate.exit, label %for.body.i, !llvm.loop !6

rotate.exit:                                      ; preds = %if.end.i
  %add = add nsw i32 %add12.sink.i, %position.sroa.0.068
  %add6 = add nsw i32 %sub14.sink.i, %position.sroa.7.067
  %conv8 = sext i32 %add to i64
  %mul = mul nsw i64 %conv8, %conv8
  %conv12 = sext i32 %add6 to i64
  %mul15 = mul nsw i64 %conv12, %conv12
  %add16 = add nuw nsw i64 %mul15, %mul
  br label %for.body.i45

for.body.i45:                                     ; preds = %for.body.i45, %rotate.exit
  %square.addr.013.i = phi i64 [ %add16, %rotate.exit ], [ %square.addr.1.i, %for.body.i45 ]
  %bit.012.i = phi i64 [ 70368744177664, %rotate.exit ], [ %shr2.i, %for.body.i45 ]
  %root.011.i = phi i64 [ 0, %rotate.exit ], [ %root.1.i, %for.body.i45 ]
  %add.i46 = add nuw i64 %root.011.i, %bit.012.i
  %shr.i47 = lshr i64 %root.011.i, 1
  %cmp.not.i = icmp ult i64 %square.addr.013.i, %add.i46
  %add1.i = select i1 %cmp.not.i, i64 0, i64 %bit.012.i
  %root.1.i = add nuw i64 %add1.i, %shr.i47
  %sub.i48 = select i1 %cmp.not.i, i64 0, i64 %add.i46
  %square.addr.1.i = sub nuw i64 %square.addr.013.i, %sub.i48
  %shr2.i = lshr i64 %bit.012.i, 2
  %tobool.not.i = icmp eq i64 %shr2.i, 0
  br i1 %tobool.not.i, label %square_root.exit, label %for.body.i45, !llvm.loop !8

square_root.exit:                                 ; preds = %for.body.i45
  %mul.i49 = mul i16 %add.i43, 25173
  %add.i50 = add i16 %mul.i49, 13849
  %or = or i16 %add.i50, 1
  %conv19 = and i64 %root.1.i, 4294967295
  %conv20 = zext i16 %or to i64
  %mul21 = mul nuw nsw i64 %conv19, %conv20
  %add22 = add i64 %mul21, %odometer.064
  %conv23 = zext i16 %or to i32
  %mul24 = mul nuw nsw i32 %conv23, 331
  %add25 = add i32 %mul24, %clock.065
  %or26 = or i32 %add25, 1
  %conv27 = zext i32 %or26 to i64
  %div = udiv i64 %add22, %conv27
  %conv28 = trunc i64 %div to i16
  %mul.i51 = mul i16 %add.i48.i6162, 3
  %add.i52 = add i16 %mul.i51, %conv28
  %add25.frozen = freeze i32 %add25
  %div.i = udiv i32 %add25.frozen, 86400
  %conv.i53 = trunc nuw i32 %div.i to i16
  %cmp2.not49.i = icmp ult i16 %conv.i53, 366
  br i1 %cmp2.not49.i, label %for.cond8.preheader.i, label %for.body.i54

for.cond8.preheader.i:                            ; preds = %for.body.i54, %square_root.exit
  %year.0.lcssa.i = phi i16 [ 2000, %square_root.exit ], [ %inc.i, %for.body.i54 ]
  %days.0.lcssa.i = phi i16 [ %conv.i53, %square_root.exit ], [ %sub.i55, %for.body.i54 ]
  %cmp.lcssa.i = phi i1 [ true, %square_root.exit ], [ %cmp.i, %for.body.i54 ]
  %cmp19.not55.i = icmp samesign ult i16 %days.0.lcssa.i, 31
  br i1 %cmp19.not55.i, label %fold_date.exit, label %for.body21.i

for.body.i54:                                     ; preds = %square_root.exit, %for.body.i54
  %add52.i = phi i16 [ %add.i56, %for.body.i54 ], [ 366, %square_root.exit ]
  %days.051.i = phi i16 [ %sub.i55, %for.body.i54 ], [ %conv.i53, %square_root.exit ]
  %year.050.i = phi i16 [ %inc.i, %for.body.i54 ], [ 2000, %square_root.exit ]
  %sub.i55 = sub nuw i16 %days.051.i, %add52.i
  %inc.i = add i16 %year.050.i, 1
  %rem.i = and i16 %inc.i, 3
  %cmp.i = icmp eq i16 %rem.i, 0
  %add.i56 = select i1 %cmp.i, i16 366, i16 365
  %cmp2.not.i = icmp ult i16 %sub.i55, %add.i56
  br i1 %cmp2.not.i, label %for.cond8.preheader.i, label %for.body.i54, !llvm.loop !9

for.body21.i:                                     ; preds = %for.cond8.preheader.i, %for.body21.i
  %conv1858.i = phi i16 [ %conv18.i, %for.body21.i ], [ 31, %for.cond8.preheader.i ]
  %days.157.i = phi i16 [ %sub23.i, %for.body21.i ], [ %days.0.lcssa.i, %for.cond8.preheader.i ]
  %month.056.i = phi i8 [ %inc25.i, %for.body21.i ], [ 0, %for.cond8.preheader.i ]
  %sub23.i = sub nuw nsw i16 %days.157.i, %conv1858.i
  %inc25.i = add i8 %month.056.i, 1
  %idxprom.i = zext i8 %inc25.i to i16
  %arrayidx.i57 = getelementptr inbounds nuw i8, ptr @month_days, i16 %idxprom.i
  %3 = load i8, ptr %arrayidx.i57, align 1, !tbaa !10
  %cmp11.i = icmp eq i8 %month.056.i, 0
  %narrow.i = and i1 %cmp.lcssa.i, %cmp11.i
  %spec.select.i = zext i1 %narrow.i to i8
  %add16.i = add i8 %3, %spec.select.i
  %conv18.i = zext i8 %add16.i to i16
  %cmp19.not.i = icmp ult i16 %sub23.i, %conv18.i
  br i1 %cmp19.not.i, label %fold_date.exit, label %for.body21.i, !llvm.loop !11

fold_date.exit:                                   ; preds = %for.body21.i, %for.cond8.preheader.i
  %days.1.lcssa.i = phi i16 [ %days.0.lcssa.i, %for.cond8.preheader.i ], [ %sub23.i, %for.body21.i ]
  %idxprom.lcssa.i = phi i16 [ 0, %for.cond8.preheader.i ], [ %idxprom.i, %for.body21.i ]
  %mul.i.i = mul i16 %add.i52, 3
  %add.i.i = add i16 %year.0.lcssa.i, %mul.i.i
  %mul.i43.i = mul i16 %add.i.i, 3
  %add.i44.i = add i16 %idxprom.lcssa.i, %mul.i43.i
  %mul.i45.i = mul i16 %add.i44.i, 3
  %add.i46.i = add i16 %mul.i45.i, %days.1.lcssa.i
  %4 = mul i32 %div.i, 86400
  %rem28.i.decomposed = sub i32 %add25.frozen, %4
  %div29.i = udiv i32 %rem28.i.decomposed, 3600
  %conv30.i = trunc nuw nsw i32 %div29.i to i16
  %mul.i47.i = mul i16 %add.i46.i, 3
  %add.i48.i = add i16 %mul.i47.i, %conv30.i
  %inc = add nuw nsw i16 %fix.066, 1
  %exitcond.not = icmp eq i16 %inc, 24
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !12
}

attributes #0 = { nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }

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
!10 = !{!4, !4, i64 0}
!11 = distinct !{!11, !7}
!12 = distinct !{!12, !7}
