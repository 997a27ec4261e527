; ModuleID = 'quicksort.c'
source_filename = "quicksort.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 -3043, align 1
@readings = internal unnamed_addr global [640 x i16] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  %checksum.promoted32 = load i16, ptr @checksum, align 1
  br label %for.body4

for.cond.cleanup3:                                ; preds = %for.body4
  tail call fastcc addrspace(1) void @quicksort(i16 noundef 0, i16 noundef 639)
  br label %for.body9

for.body4:                                        ; preds = %entry, %for.body4
  %i.026 = phi i16 [ 0, %entry ], [ %inc, %for.body4 ]
  %add.i2425 = phi i16 [ %0, %entry ], [ %add.i, %for.body4 ]
  %mul.i = mul i16 %add.i2425, 25173
  %add.i = add i16 %mul.i, 13849
  %arrayidx = getelementptr inbounds nuw i16, ptr @readings, i16 %i.026
  store i16 %add.i, ptr %arrayidx, align 1, !tbaa !2
  %inc = add nuw nsw i16 %i.026, 1
  %exitcond.not = icmp eq i16 %inc, 640
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !6

for.body4.1:                                      ; preds = %for.body9, %for.body4.1
  %i.026.1 = phi i16 [ %inc.1, %for.body4.1 ], [ 0, %for.body9 ]
  %add.i2425.1 = phi i16 [ %add.i.1, %for.body4.1 ], [ %add.i, %for.body9 ]
  %mul.i.1 = mul i16 %add.i2425.1, 25173
  %add.i.1 = add i16 %mul.i.1, 13849
  %arrayidx.1 = getelementptr inbounds nuw i16, ptr @readings, i16 %i.026.1
  store i16 %add.i.1, ptr %arrayidx.1, align 1, !tbaa !2
  %inc.1 = add nuw nsw i16 %i.026.1, 1
  %exitcond.1.not = icmp eq i16 %inc.1, 640
  br i1 %exitcond.1.not, label %for.cond.cleanup3.1, label %for.body4.1, !llvm.loop !6

for.cond.cleanup3.1:                              ; preds = %for.body4.1
  tail call fastcc addrspace(1) void @quicksort(i16 noundef 0, i16 noundef 639)
  br label %for.body9.1

for.body9.1:                                      ; preds = %for.body9.1, %for.cond.cleanup3.1
  %i5.029.1 = phi i16 [ 0, %for.cond.cleanup3.1 ], [ %add.1, %for.body9.1 ]
  %add.i232728.1 = phi i16 [ %add.i23, %for.cond.cleanup3.1 ], [ %add.i23.1, %for.body9.1 ]
  %arrayidx10.1 = getelementptr inbounds nuw i16, ptr @readings, i16 %i5.029.1
  %1 = load i16, ptr %arrayidx10.1, align 1, !tbaa !2
  %mul.i22.1 = mul i16 %add.i232728.1, 3
  %add.i23.1 = add i16 %mul.i22.1, %1
  %add.1 = add nuw nsw i16 %i5.029.1, 2
  %cmp7.1 = icmp samesign ult i16 %i5.029.1, 638
  br i1 %cmp7.1, label %for.body9.1, label %for.cond.cleanup8.1, !llvm.loop !8

for.cond.cleanup8.1:                              ; preds = %for.body9.1
  store i16 %add.i23.1, ptr @checksum, align 1, !tbaa !2
  %cmp16 = icmp ne i16 %add.i23.1, 18943
  %cond = zext i1 %cmp16 to i16
  ret i16 %cond

for.body9:                                        ; preds = %for.cond.cleanup3, %for.body9
  %i5.029 = phi i16 [ 0, %for.cond.cleanup3 ], [ %add, %for.body9 ]
  %add.i232728 = phi i16 [ %checksum.promoted32, %for.cond.cleanup3 ], [ %add.i23, %for.body9 ]
  %arrayidx10 = getelementptr inbounds nuw i16, ptr @readings, i16 %i5.029
  %2 = load i16, ptr %arrayidx10, align 1, !tbaa !2
  %mul.i22 = mul i16 %add.i232728, 3
  %add.i23 = add i16 %mul.i22, %2
  %add = add nuw nsw i16 %i5.029, 2
  %cmp7 = icmp samesign ult i16 %i5.029, 638
  br i1 %cmp7, label %for.body9, label %for.body4.1, !llvm.loop !8
}

; Function Attrs: nofree nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal fastcc void @quicksort(i16 noundef range(i16 -32767, -32768) %low, i16 noundef range(i16 -32768, 32767) %high) unnamed_addr addrspace(1) #1 {
entry:
  %sub26 = sub nsw i16 %high, %low
  %cmp27 = icmp sgt i16 %sub26, 5
  br i1 %cmp27, label %while.body, label %while.end

while.body:                                       ; preds = %entry, %if.end
  %sub30 = phi i16 [ %sub.pre-phi, %if.end ], [ %sub26, %entry ]
  %low.addr.029 = phi i16 [ %low.addr.1, %if.end ], [ %low, %entry ]
  %high.addr.028 = phi i16 [ %high.addr.1, %if.end ], [ %high, %entry ]
  %div.i2324 = lshr i16 %sub30, 1
  %0 = getelementptr i16, ptr @readings, i16 %low.addr.029
  %arrayidx.i = getelementptr i16, ptr %0, i16 %div.i2324
  %1 = load i16, ptr %arrayidx.i, align 1, !tbaa !2
  %2 = load i16, ptr %0, align 1, !tbaa !2
  %cmp.i = icmp slt i16 %1, %2
  br i1 %cmp.i, label %if.then.i, label %if.end.i

if.then.i:                                        ; preds = %while.body
  store i16 %2, ptr %arrayidx.i, align 1, !tbaa !2
  store i16 %1, ptr %0, align 1, !tbaa !2
  br label %if.end.i

if.end.i:                                         ; preds = %if.then.i, %while.body
  %3 = phi i16 [ %1, %if.then.i ], [ %2, %while.body ]
  %arrayidx4.i = getelementptr inbounds i16, ptr @readings, i16 %high.addr.028
  %4 = load i16, ptr %arrayidx4.i, align 1, !tbaa !2
  %cmp6.i = icmp slt i16 %4, %3
  br i1 %cmp6.i, label %if.then7.i, label %if.end10.i

if.then7.i:                                       ; preds = %if.end.i
  store i16 %3, ptr %arrayidx4.i, align 1, !tbaa !2
  store i16 %4, ptr %0, align 1, !tbaa !2
  %.pre.i = load i16, ptr %arrayidx4.i, align 1, !tbaa !2
  br label %if.end10.i

if.end10.i:                                       ; preds = %if.then7.i, %if.end.i
  %5 = phi i16 [ %.pre.i, %if.then7.i ], [ %4, %if.end.i ]
  %6 = load i16, ptr %arrayidx.i, align 1, !tbaa !2
  %cmp13.i = icmp slt i16 %5, %6
  br i1 %cmp13.i, label %if.then14.i, label %if.end17.i

if.then14.i:                                      ; preds = %if.end10.i
  store i16 %6, ptr %arrayidx4.i, align 1, !tbaa !2
  store i16 %5, ptr %arrayidx.i, align 1, !tbaa !2
  br label %if.end17.i

if.end17.i:                                       ; preds = %if.then14.i, %if.end10.i
  %7 = phi i16 [ %5, %if.then14.i ], [ %6, %if.end10.i ]
  br label %for.cond.i

for.cond.i:                                       ; preds = %if.end28.i, %if.end17.i
  %high.addr.0.i = phi i16 [ %high.addr.028, %if.end17.i ], [ %dec.i, %if.end28.i ]
  %low.addr.0.i = phi i16 [ %low.addr.029, %if.end17.i ], [ %inc.i, %if.end28.i ]
  br label %do.body.i

do.body.i:                                        ; preds = %do.body.i, %for.cond.i
  %low.addr.1.i = phi i16 [ %low.addr.0.i, %for.cond.i ], [ %inc.i, %do.body.i ]
  %inc.i = add nsw i16 %low.addr.1.i, 1
  %arrayidx19.i = getelementptr inbounds i16, ptr @readings, i16 %inc.i
  %8 = load i16, ptr %arrayidx19.i, align 1, !tbaa !2
  %cmp20.i = icmp slt i16 %8, %7
  br i1 %cmp20.i, label %do.body.i, label %do.body21.i, !llvm.loop !9

do.body21.i:                                      ; preds = %do.body.i, %do.body21.i
  %high.addr.1.i = phi i16 [ %dec.i, %do.body21.i ], [ %high.addr.0.i, %do.body.i ]
  %dec.i = add nsw i16 %high.addr.1.i, -1
  %arrayidx23.i = getelementptr inbounds i16, ptr @readings, i16 %dec.i
  %9 = load i16, ptr %arrayidx23.i, align 1, !tbaa !2
  %cmp24.i = icmp sgt i16 %9, %7
  br i1 %cmp24.i, label %do.body21.i, label %do.end25.i, !llvm.loop !10

do.end25.i:                                       ; preds = %do.body21.i
  %cmp26.not.i = icmp slt i16 %inc.i, %dec.i
  br i1 %cmp26.not.i, label %if.end28.i, label %partition.exit

if.end28.i:                                       ; preds = %do.end25.i
  store i16 %9, ptr %arrayidx19.i, align 1, !tbaa !2
  store i16 %8, ptr %arrayidx23.i, align 1, !tbaa !2
  br label %for.cond.i

partition.exit:                                   ; preds = %do.end25.i
  %sub1 = sub nsw i16 %dec.i, %low.addr.029
  %sub2 = sub nsw i16 %high.addr.028, %dec.i
  %cmp3 = icmp slt i16 %sub1, %sub2
  br i1 %cmp3, label %if.then, label %if.else

if.then:                                          ; preds = %partition.exit
  tail call fastcc addrspace(1) void @quicksort(i16 noundef %low.addr.029, i16 noundef %dec.i)
  %.pre = sub nsw i16 %high.addr.028, %high.addr.1.i
  br label %if.end

if.else:                                          ; preds = %partition.exit
  tail call fastcc addrspace(1) void @quicksort(i16 noundef %high.addr.1.i, i16 noundef %high.addr.028)
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %sub.pre-phi = phi i16 [ %sub1, %if.else ], [ %.pre, %if.then ]
  %high.addr.1 = phi i16 [ %dec.i, %if.else ], [ %high.addr.028, %if.then ]
  %low.addr.1 = phi i16 [ %low.addr.029, %if.else ], [ %high.addr.1.i, %if.then ]
  %cmp = icmp sgt i16 %sub.pre-phi, 5
  br i1 %cmp, label %while.body, label %while.end, !llvm.loop !11

while.end:                                        ; preds = %if.end, %entry
  %high.addr.0.lcssa = phi i16 [ %high, %entry ], [ %high.addr.1, %if.end ]
  %low.addr.0.lcssa = phi i16 [ %low, %entry ], [ %low.addr.1, %if.end ]
  %cmp.not.not30.i = icmp slt i16 %low.addr.0.lcssa, %high.addr.0.lcssa
  br i1 %cmp.not.not30.i, label %for.body.i, label %insertion_sort.exit

for.body.i:                                       ; preds = %while.end, %for.end.i
  %i.031.in.i = phi i16 [ %i.031.i, %for.end.i ], [ %low.addr.0.lcssa, %while.end ]
  %i.031.i = add nsw i16 %i.031.in.i, 1
  %arrayidx.i21 = getelementptr inbounds i16, ptr @readings, i16 %i.031.i
  %10 = load i16, ptr %arrayidx.i21, align 1, !tbaa !2
  %cmp226.not.i = icmp slt i16 %i.031.in.i, %low.addr.0.lcssa
  br i1 %cmp226.not.i, label %for.end.i, label %land.rhs.i

land.rhs.i:                                       ; preds = %for.body.i, %for.body5.i
  %j.027.i = phi i16 [ %dec.i22, %for.body5.i ], [ %i.031.i, %for.body.i ]
  %11 = getelementptr i16, ptr @readings, i16 %j.027.i
  %arrayidx3.i = getelementptr i8, ptr %11, i16 -2
  %12 = load i16, ptr %arrayidx3.i, align 1, !tbaa !2
  %cmp4.i = icmp sgt i16 %12, %10
  br i1 %cmp4.i, label %for.body5.i, label %for.end.i

for.body5.i:                                      ; preds = %land.rhs.i
  store i16 %12, ptr %11, align 1, !tbaa !2
  %dec.i22 = add nsw i16 %j.027.i, -1
  %cmp2.i = icmp sgt i16 %dec.i22, %low.addr.0.lcssa
  br i1 %cmp2.i, label %land.rhs.i, label %for.end.i, !llvm.loop !12

for.end.i:                                        ; preds = %for.body5.i, %land.rhs.i, %for.body.i
  %j.0.lcssa.i = phi i16 [ %i.031.i, %for.body.i ], [ %j.027.i, %land.rhs.i ], [ %low.addr.0.lcssa, %for.body5.i ]
  %arrayidx9.i = getelementptr inbounds i16, ptr @readings, i16 %j.0.lcssa.i
  store i16 %10, ptr %arrayidx9.i, align 1, !tbaa !2
  %exitcond.not.i = icmp eq i16 %i.031.i, %high.addr.0.lcssa
  br i1 %exitcond.not.i, label %insertion_sort.exit, label %for.body.i, !llvm.loop !13

insertion_sort.exit:                              ; preds = %for.end.i, %while.end
  ret void
}

attributes #0 = { nofree nounwind memory(readwrite, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nofree nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }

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
