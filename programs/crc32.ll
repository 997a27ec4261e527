; ModuleID = 'crc32.c'
source_filename = "crc32.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 30510, align 1
@page = internal unnamed_addr global [256 x i8] zeroinitializer, align 1
@nibble_table = internal unnamed_addr global [16 x i32] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 3) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.body

for.body:                                         ; preds = %entry, %for.body
  %i.080 = phi i16 [ 0, %entry ], [ %inc, %for.body ]
  %add.i7879 = phi i16 [ %0, %entry ], [ %add.i, %for.body ]
  %mul.i = mul i16 %add.i7879, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %conv.i = trunc nuw i16 %shr.i to i8
  %arrayidx = getelementptr inbounds nuw i8, ptr @page, i16 %i.080
  store i8 %conv.i, ptr %arrayidx, align 1, !tbaa !6
  %inc = add nuw nsw i16 %i.080, 1
  %exitcond.not = icmp eq i16 %inc, 256
  br i1 %exitcond.not, label %for.body6, label %for.body, !llvm.loop !7

for.cond13.preheader:                             ; preds = %for.body6
  %checksum.promoted = load i16, ptr @checksum, align 1
  br label %for.body17

for.body6:                                        ; preds = %for.body, %for.body6
  %indvars.iv = phi i16 [ %indvars.iv.next, %for.body6 ], [ 0, %for.body ]
  %conv7 = zext nneg i16 %indvars.iv to i32
  %and.i = and i32 %conv7, 1
  %tobool1.not.i = icmp eq i32 %and.i, 0
  %shr.i52 = lshr i32 %conv7, 1
  %xor.i = xor i32 %shr.i52, -306674912
  %crc.addr.1.i = select i1 %tobool1.not.i, i32 %shr.i52, i32 %xor.i
  %and.i.1 = and i32 %crc.addr.1.i, 1
  %tobool1.not.i.1 = icmp eq i32 %and.i.1, 0
  %shr.i52.1 = lshr i32 %crc.addr.1.i, 1
  %xor.i.1 = xor i32 %shr.i52.1, -306674912
  %crc.addr.1.i.1 = select i1 %tobool1.not.i.1, i32 %shr.i52.1, i32 %xor.i.1
  %and.i.2 = and i32 %crc.addr.1.i.1, 1
  %tobool1.not.i.2 = icmp eq i32 %and.i.2, 0
  %shr.i52.2 = lshr i32 %crc.addr.1.i.1, 1
  %xor.i.2 = xor i32 %shr.i52.2, -306674912
  %crc.addr.1.i.2 = select i1 %tobool1.not.i.2, i32 %shr.i52.2, i32 %xor.i.2
  %and.i.3 = and i32 %crc.addr.1.i.2, 1
  %tobool1.not.i.3 = icmp eq i32 %and.i.3, 0
  %shr.i52.3 = lshr i32 %crc.addr.1.i.2, 1
  %xor.i.3 = xor i32 %shr.i52.3, -306674912
  %crc.addr.1.i.3 = select i1 %tobool1.not.i.3, i32 %shr.i52.3, i32 %xor.i.3
  %arrayidx9 = getelementptr inbounds nuw i32, ptr @nibble_table, i16 %indvars.iv
  store i32 %crc.addr.1.i.3, ptr %arrayidx9, align 1, !tbaa !9
  %indvars.iv.next = add nuw nsw i16 %indvars.iv, 1
  %exitcond89.not = icmp eq i16 %indvars.iv.next, 16
  br i1 %exitcond89.not, label %for.cond13.preheader, label %for.body6, !llvm.loop !11

for.body17:                                       ; preds = %for.cond13.preheader, %for.inc32
  %pass.087 = phi i16 [ 0, %for.cond13.preheader ], [ %inc33, %for.inc32 ]
  %add.i548386 = phi i16 [ %add.i, %for.cond13.preheader ], [ %add.i54, %for.inc32 ]
  %add.i708485 = phi i16 [ %checksum.promoted, %for.cond13.preheader ], [ %add.i70, %for.inc32 ]
  %mul.i53 = mul i16 %add.i548386, 25173
  %add.i54 = add i16 %mul.i53, 13849
  %shr.i55 = lshr i16 %add.i54, 8
  %and = and i16 %shr.i55, 15
  %sub = sub nuw nsw i16 256, %and
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i, %for.body17
  %i.05.i = phi i16 [ 0, %for.body17 ], [ %inc.i, %for.body.i ]
  %crc.04.i = phi i32 [ -1, %for.body17 ], [ %crc.addr.1.i.7.i, %for.body.i ]
  %arrayidx.i = getelementptr inbounds nuw i8, ptr @page, i16 %i.05.i
  %1 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %conv.i57 = zext i8 %1 to i32
  %xor.i58 = xor i32 %crc.04.i, %conv.i57
  %and.i.i = and i32 %xor.i58, 1
  %tobool1.not.i.i = icmp eq i32 %and.i.i, 0
  %shr.i.i = lshr i32 %xor.i58, 1
  %xor.i.i = xor i32 %shr.i.i, -306674912
  %crc.addr.1.i.i = select i1 %tobool1.not.i.i, i32 %shr.i.i, i32 %xor.i.i
  %and.i.1.i = and i32 %crc.addr.1.i.i, 1
  %tobool1.not.i.1.i = icmp eq i32 %and.i.1.i, 0
  %shr.i.1.i = lshr i32 %crc.addr.1.i.i, 1
  %xor.i.1.i = xor i32 %shr.i.1.i, -306674912
  %crc.addr.1.i.1.i = select i1 %tobool1.not.i.1.i, i32 %shr.i.1.i, i32 %xor.i.1.i
  %and.i.2.i = and i32 %crc.addr.1.i.1.i, 1
  %tobool1.not.i.2.i = icmp eq i32 %and.i.2.i, 0
  %shr.i.2.i = lshr i32 %crc.addr.1.i.1.i, 1
  %xor.i.2.i = xor i32 %shr.i.2.i, -306674912
  %crc.addr.1.i.2.i = select i1 %tobool1.not.i.2.i, i32 %shr.i.2.i, i32 %xor.i.2.i
  %and.i.3.i = and i32 %crc.addr.1.i.2.i, 1
  %tobool1.not.i.3.i = icmp eq i32 %and.i.3.i, 0
  %shr.i.3.i = lshr i32 %crc.addr.1.i.2.i, 1
  %xor.i.3.i = xor i32 %shr.i.3.i, -306674912
  %crc.addr.1.i.3.i = select i1 %tobool1.not.i.3.i, i32 %shr.i.3.i, i32 %xor.i.3.i
  %and.i.4.i = and i32 %crc.addr.1.i.3.i, 1
  %tobool1.not.i.4.i = icmp eq i32 %and.i.4.i, 0
  %shr.i.4.i = lshr i32 %crc.addr.1.i.3.i, 1
  %xor.i.4.i = xor i32 %shr.i.4.i, -306674912
  %crc.addr.1.i.4.i = select i1 %tobool1.not.i.4.i, i32 %shr.i.4.i, i32 %xor.i.4.i
  %and.i.5.i = and i32 %crc.addr.1.i.4.i, 1
  %tobool1.not.i.5.i = icmp eq i32 %and.i.5.i, 0
  %shr.i.5.i = lshr i32 %crc.addr.1.i.4.i, 1
  %xor.i.5.i = xor i32 %shr.i.5.i, -306674912
  %crc.addr.1.i.5.i = select i1 %tobool1.not.i.5.i, i32 %shr.i.5.i, i32 %xor.i.5.i
  %and.i.6.i = and i32 %crc.addr.1.i.5.i, 1
  %tobool1.not.i.6.i = icmp eq i32 %and.i.6.i, 0
  %shr.i.6.i = lshr i32 %crc.addr.1.i.5.i, 1
  %xor.i.6.i = xor i32 %shr.i.6.i, -306674912
  %crc.addr.1.i.6.i = select i1 %tobool1.not.i.6.i, i32 %shr.i.6.i, i32 %xor.i.6.i
  %and.i.7.i = and i32 %crc.addr.1.i.6.i, 1
  %tobool1.not.i.7.i = icmp eq i32 %and.i.7.i, 0
  %shr.i.7.i = lshr i32 %crc.addr.1.i.6.i, 1
  %xor.i.7.i = xor i32 %shr.i.7.i, -306674912
  %crc.addr.1.i.7.i = select i1 %tobool1.not.i.7.i, i32 %shr.i.7.i, i32 %xor.i.7.i
  %inc.i = add nuw nsw i16 %i.05.i, 1
  %exitcond.not.i = icmp eq i16 %inc.i, %sub
  br i1 %exitcond.not.i, label %while.body.i59, label %for.body.i, !llvm.loop !12

while.body.i59:                                   ; preds = %for.body.i, %while.body.i59
  %crc.014.i = phi i32 [ %xor6.i, %while.body.i59 ], [ -1, %for.body.i ]
  %length.addr.013.i = phi i16 [ %dec.i60, %while.body.i59 ], [ %sub, %for.body.i ]
  %data.addr.012.i = phi ptr [ %incdec.ptr.i, %while.body.i59 ], [ @page, %for.body.i ]
  %dec.i60 = add nsw i16 %length.addr.013.i, -1
  %incdec.ptr.i = getelementptr inbounds nuw i8, ptr %data.addr.012.i, i16 1
  %2 = load i8, ptr %data.addr.012.i, align 1, !tbaa !6
  %conv.i61 = zext i8 %2 to i32
  %xor.i62 = xor i32 %crc.014.i, %conv.i61
  %shr.i63 = lshr i32 %xor.i62, 4
  %3 = trunc i32 %xor.i62 to i16
  %idxprom.i = and i16 %3, 15
  %arrayidx.i64 = getelementptr inbounds nuw i32, ptr @nibble_table, i16 %idxprom.i
  %4 = load i32, ptr %arrayidx.i64, align 1, !tbaa !9
  %xor1.i = xor i32 %shr.i63, %4
  %shr2.i = lshr i32 %xor1.i, 4
  %5 = trunc i32 %xor1.i to i16
  %idxprom4.i = and i16 %5, 15
  %arrayidx5.i = getelementptr inbounds nuw i32, ptr @nibble_table, i16 %idxprom4.i
  %6 = load i32, ptr %arrayidx5.i, align 1, !tbaa !9
  %xor6.i = xor i32 %shr2.i, %6
  %tobool.not.i65 = icmp eq i16 %dec.i60, 0
  br i1 %tobool.not.i65, label %crc32_nibbles.exit, label %while.body.i59, !llvm.loop !13

crc32_nibbles.exit:                               ; preds = %while.body.i59
  %cmp22.not = icmp eq i32 %crc.addr.1.i.7.i, %xor6.i
  br i1 %cmp22.not, label %for.inc32, label %cleanup34

for.inc32:                                        ; preds = %crc32_nibbles.exit
  %not.i = xor i32 %crc.addr.1.i.7.i, -1
  %conv24 = trunc i32 %not.i to i16
  %mul.i67 = mul i16 %add.i708485, 3
  %add.i68 = add i16 %mul.i67, %conv24
  %shr = lshr i32 %not.i, 16
  %conv25 = trunc nuw i32 %shr to i16
  %mul.i69 = mul i16 %add.i68, 3
  %add.i70 = add i16 %mul.i69, %conv25
  store i16 %add.i70, ptr @checksum, align 1, !tbaa !2
  %conv26 = trunc i32 %not.i to i8
  %arrayidx28 = getelementptr inbounds nuw i8, ptr @page, i16 %pass.087
  %7 = load i8, ptr %arrayidx28, align 1, !tbaa !6
  %xor = xor i8 %7, %conv26
  store i8 %xor, ptr %arrayidx28, align 1, !tbaa !6
  %inc33 = add nuw nsw i16 %pass.087, 1
  %exitcond90.not = icmp eq i16 %inc33, 8
  br i1 %exitcond90.not, label %8, label %for.body17, !llvm.loop !14

8:                                                ; preds = %for.inc32
  %cmp3775 = icmp ne i16 %add.i70, -8764
  %cond76 = zext i1 %cmp3775 to i16
  br label %cleanup34

cleanup34:                                        ; preds = %crc32_nibbles.exit, %8
  %9 = phi i16 [ %cond76, %8 ], [ 2, %crc32_nibbles.exit ]
  ret i16 %9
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
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!10, !10, i64 0}
!10 = !{!"long", !4, i64 0}
!11 = distinct !{!11, !8}
!12 = distinct !{!12, !8}
!13 = distinct !{!13, !8}
!14 = distinct !{!14, !8}
