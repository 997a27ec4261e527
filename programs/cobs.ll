; ModuleID = 'cobs.c'
source_filename = "cobs.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.decoder_t = type { i8, i8, i8, i8, [96 x i8] }
%struct.ring_t = type { i8, i8, [32 x i8] }

@seed = internal global i16 -4988, align 1
@payload = internal unnamed_addr global [96 x i8] zeroinitializer, align 1
@decoder = internal unnamed_addr global %struct.decoder_t zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1
@frame = internal unnamed_addr global [98 x i8] zeroinitializer, align 1
@line = internal global %struct.ring_t zeroinitializer, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 3) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.body

for.cond5.preheader:                              ; preds = %for.body
  %checksum.promoted = load i16, ptr @checksum, align 1
  br label %for.body9

for.body:                                         ; preds = %entry, %for.body
  %i.087 = phi i16 [ 0, %entry ], [ %inc, %for.body ]
  %add.i8586 = phi i16 [ %0, %entry ], [ %add.i, %for.body ]
  %mul.i = mul i16 %add.i8586, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %conv.i = trunc nuw i16 %shr.i to i8
  %cmp1 = icmp ult i16 %add.i, 10240
  %narrow63 = select i1 %cmp1, i8 0, i8 %conv.i
  %arrayidx = getelementptr inbounds nuw i8, ptr @payload, i16 %i.087
  store i8 %narrow63, ptr %arrayidx, align 1, !tbaa !6
  %inc = add nuw nsw i16 %i.087, 1
  %exitcond.not = icmp eq i16 %inc, 96
  br i1 %exitcond.not, label %for.cond5.preheader, label %for.body, !llvm.loop !7

for.body9:                                        ; preds = %for.cond5.preheader, %for.inc30
  %n.093 = phi i16 [ 0, %for.cond5.preheader ], [ %inc31, %for.inc30 ]
  %add.i698992 = phi i16 [ %add.i, %for.cond5.preheader ], [ %add.i69, %for.inc30 ]
  %add.i759091 = phi i16 [ %checksum.promoted, %for.cond5.preheader ], [ %add.i75, %for.inc30 ]
  %mul.i64 = mul i16 %add.i698992, 25173
  %add.i65 = add i16 %mul.i64, 13849
  %shr.i66 = lshr i16 %add.i65, 8
  %conv.i67 = trunc nuw i16 %shr.i66 to i8
  %1 = and i8 %conv.i67, 31
  %narrow = sub nuw nsw i8 96, %1
  %mul.i68 = mul i16 %add.i65, 25173
  %add.i69 = add i16 %mul.i68, 13849
  %shr.i70 = lshr i16 %add.i69, 8
  %conv.i71 = trunc nuw i16 %shr.i70 to i8
  %2 = and i8 %conv.i71, 19
  %arrayidx17 = getelementptr inbounds nuw i8, ptr @payload, i16 %n.093
  store i8 %2, ptr %arrayidx17, align 1, !tbaa !6
  %conv18 = zext nneg i8 %narrow to i16
  br label %for.body.i.i

for.body.i.i:                                     ; preds = %for.inc.i.i, %for.body9
  %i.046.i.i = phi i16 [ 0, %for.body9 ], [ %inc17.i.i, %for.inc.i.i ]
  %code.045.i.i = phi i8 [ 1, %for.body9 ], [ %code.2.i.i, %for.inc.i.i ]
  %written.044.i.i = phi i16 [ 1, %for.body9 ], [ %written.2.i.i, %for.inc.i.i ]
  %code_at.043.i.i = phi i16 [ 0, %for.body9 ], [ %code_at.1.i.i, %for.inc.i.i ]
  %arrayidx.i.i = getelementptr inbounds nuw i8, ptr @payload, i16 %i.046.i.i
  %3 = load i8, ptr %arrayidx.i.i, align 1, !tbaa !6
  %cmp1.not.i.i = icmp eq i8 %3, 0
  br i1 %cmp1.not.i.i, label %if.then13.i.i, label %if.end.i.i

if.end.i.i:                                       ; preds = %for.body.i.i
  %inc.i.i = add i16 %written.044.i.i, 1
  %arrayidx4.i.i = getelementptr inbounds nuw i8, ptr @frame, i16 %written.044.i.i
  store i8 %3, ptr %arrayidx4.i.i, align 1, !tbaa !6
  %inc5.i.i = add nuw i8 %code.045.i.i, 1
  %cmp11.i.i = icmp eq i8 %inc5.i.i, -1
  br i1 %cmp11.i.i, label %if.then13.i.i, label %for.inc.i.i

if.then13.i.i:                                    ; preds = %if.end.i.i, %for.body.i.i
  %code.142.i.i = phi i8 [ -1, %if.end.i.i ], [ %code.045.i.i, %for.body.i.i ]
  %written.141.i.i = phi i16 [ %inc.i.i, %if.end.i.i ], [ %written.044.i.i, %for.body.i.i ]
  %arrayidx14.i.i = getelementptr inbounds nuw i8, ptr @frame, i16 %code_at.043.i.i
  store i8 %code.142.i.i, ptr %arrayidx14.i.i, align 1, !tbaa !6
  %inc15.i.i = add i16 %written.141.i.i, 1
  br label %for.inc.i.i

for.inc.i.i:                                      ; preds = %if.then13.i.i, %if.end.i.i
  %code_at.1.i.i = phi i16 [ %written.141.i.i, %if.then13.i.i ], [ %code_at.043.i.i, %if.end.i.i ]
  %written.2.i.i = phi i16 [ %inc15.i.i, %if.then13.i.i ], [ %inc.i.i, %if.end.i.i ]
  %code.2.i.i = phi i8 [ 1, %if.then13.i.i ], [ %inc5.i.i, %if.end.i.i ]
  %inc17.i.i = add nuw nsw i16 %i.046.i.i, 1
  %exitcond.not.i.i = icmp eq i16 %inc17.i.i, %conv18
  br i1 %exitcond.not.i.i, label %cobs_encode.exit.i, label %for.body.i.i, !llvm.loop !9

cobs_encode.exit.i:                               ; preds = %for.inc.i.i
  %arrayidx18.i.i = getelementptr inbounds nuw i8, ptr @frame, i16 %code_at.1.i.i
  store i8 %code.2.i.i, ptr %arrayidx18.i.i, align 1, !tbaa !6
  %inc19.i.i = add i16 %written.2.i.i, 1
  %arrayidx20.i.i = getelementptr inbounds nuw i8, ptr @frame, i16 %written.2.i.i
  store i8 0, ptr %arrayidx20.i.i, align 1, !tbaa !6
  %cmp64.not.i = icmp eq i16 %inc19.i.i, 0
  store i32 0, ptr @decoder, align 1
  br i1 %cmp64.not.i, label %return, label %while.cond1.preheader.i

while.cond.loopexit.i:                            ; preds = %cobs_decode.exit.i, %while.end.i
  %.promoted3662.i = phi i8 [ %.promoted366365.i, %while.end.i ], [ %.promoted3660.i, %cobs_decode.exit.i ]
  %4 = phi i8 [ %.promoted325766.i, %while.end.i ], [ %.promoted3254.i, %cobs_decode.exit.i ]
  %5 = phi i8 [ %decoder.promoted5267.i, %while.end.i ], [ %decoder.promoted49.i, %cobs_decode.exit.i ]
  %.promoted44.i = phi i8 [ %.promoted4568.i, %while.end.i ], [ %.promoted42.i, %cobs_decode.exit.i ]
  %complete.1.lcssa.i = phi i1 [ %complete.069.i, %while.end.i ], [ %retval.0.i21.i, %cobs_decode.exit.i ]
  %cmp.i = icmp ult i16 %sent.1.lcssa.i, %inc19.i.i
  br i1 %cmp.i, label %while.cond1.preheader.i, label %transfer.exit, !llvm.loop !10

while.cond1.preheader.i:                          ; preds = %cobs_encode.exit.i, %while.cond.loopexit.i
  %sent.070.i = phi i16 [ %sent.1.lcssa.i, %while.cond.loopexit.i ], [ 0, %cobs_encode.exit.i ]
  %complete.069.i = phi i1 [ %complete.1.lcssa.i, %while.cond.loopexit.i ], [ false, %cobs_encode.exit.i ]
  %.promoted4568.i = phi i8 [ %.promoted44.i, %while.cond.loopexit.i ], [ 0, %cobs_encode.exit.i ]
  %decoder.promoted5267.i = phi i8 [ %5, %while.cond.loopexit.i ], [ 0, %cobs_encode.exit.i ]
  %.promoted325766.i = phi i8 [ %4, %while.cond.loopexit.i ], [ 0, %cobs_encode.exit.i ]
  %.promoted366365.i = phi i8 [ %.promoted3662.i, %while.cond.loopexit.i ], [ 0, %cobs_encode.exit.i ]
  br label %land.rhs.i

land.rhs.i:                                       ; preds = %while.body4.i, %while.cond1.preheader.i
  %sent.125.i = phi i16 [ %sent.070.i, %while.cond1.preheader.i ], [ %inc.i, %while.body4.i ]
  %arrayidx.i = getelementptr inbounds nuw i8, ptr @frame, i16 %sent.125.i
  %6 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  %7 = load volatile i8, ptr @line, align 1, !tbaa !11
  %8 = add i8 %7, 1
  %9 = and i8 %8, 31
  %10 = load volatile i8, ptr getelementptr inbounds nuw (i8, ptr @line, i16 1), align 1, !tbaa !13
  %cmp.i.not.i = icmp eq i8 %9, %10
  br i1 %cmp.i.not.i, label %while.end.i, label %while.body4.i

while.body4.i:                                    ; preds = %land.rhs.i
  %11 = load volatile i8, ptr @line, align 1, !tbaa !11
  %idxprom.i.i = zext i8 %11 to i16
  %arrayidx.i14.i = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @line, i16 2), i16 %idxprom.i.i
  store i8 %6, ptr %arrayidx.i14.i, align 1, !tbaa !6
  store volatile i8 %9, ptr @line, align 1, !tbaa !11
  %inc.i = add nuw i16 %sent.125.i, 1
  %cmp2.i = icmp ult i16 %inc.i, %inc19.i.i
  br i1 %cmp2.i, label %land.rhs.i, label %while.end.i, !llvm.loop !14

while.end.i:                                      ; preds = %while.body4.i, %land.rhs.i
  %sent.1.lcssa.i = phi i16 [ %sent.125.i, %land.rhs.i ], [ %inc.i, %while.body4.i ]
  %12 = load volatile i8, ptr @line, align 1, !tbaa !11
  %13 = load volatile i8, ptr getelementptr inbounds nuw (i8, ptr @line, i16 1), align 1, !tbaa !13
  %cmp.i1537.i = icmp eq i8 %12, %13
  br i1 %cmp.i1537.i, label %while.cond.loopexit.i, label %for.body.i

for.body.i:                                       ; preds = %while.end.i, %cobs_decode.exit.i
  %.promoted3661.i = phi i8 [ %.promoted3660.i, %cobs_decode.exit.i ], [ %.promoted366365.i, %while.end.i ]
  %.promoted3255.i = phi i8 [ %.promoted3254.i, %cobs_decode.exit.i ], [ %.promoted325766.i, %while.end.i ]
  %decoder.promoted50.i = phi i8 [ %decoder.promoted49.i, %cobs_decode.exit.i ], [ %decoder.promoted5267.i, %while.end.i ]
  %.promoted43.i = phi i8 [ %.promoted42.i, %cobs_decode.exit.i ], [ %.promoted4568.i, %while.end.i ]
  %storemerge.i2740.i = phi i8 [ %storemerge.i26.i, %cobs_decode.exit.i ], [ %.promoted4568.i, %while.end.i ]
  %inc.i39.i3139.i = phi i8 [ %inc.i39.i30.i, %cobs_decode.exit.i ], [ %decoder.promoted5267.i, %while.end.i ]
  %add.i.i3538.i = phi i8 [ %add.i.i34.i, %cobs_decode.exit.i ], [ %.promoted325766.i, %while.end.i ]
  %14 = phi i8 [ %21, %cobs_decode.exit.i ], [ %.promoted366365.i, %while.end.i ]
  %15 = load volatile i8, ptr getelementptr inbounds nuw (i8, ptr @line, i16 1), align 1, !tbaa !13
  %idxprom.i17.i = zext i8 %15 to i16
  %arrayidx.i18.i = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @line, i16 2), i16 %idxprom.i17.i
  %16 = load i8, ptr %arrayidx.i18.i, align 1, !tbaa !6
  %17 = load volatile i8, ptr getelementptr inbounds nuw (i8, ptr @line, i16 1), align 1, !tbaa !13
  %18 = add i8 %17, 1
  %19 = and i8 %18, 31
  store volatile i8 %19, ptr getelementptr inbounds nuw (i8, ptr @line, i16 1), align 1, !tbaa !13
  %cmp.i19.i = icmp eq i8 %16, 0
  %cmp3.i.i = icmp eq i8 %storemerge.i2740.i, 0
  br i1 %cmp.i19.i, label %cobs_decode.exit.i, label %if.end.i20.i

if.end.i20.i:                                     ; preds = %for.body.i
  br i1 %cmp3.i.i, label %if.else.i.i, label %if.then9.i.i

if.then9.i.i:                                     ; preds = %if.end.i20.i
  %cmp.i.i.i = icmp ult i8 %inc.i39.i3139.i, 96
  br i1 %cmp.i.i.i, label %if.then.i.i.i, label %if.end24.i.i

if.then.i.i.i:                                    ; preds = %if.then9.i.i
  %conv.i.i.i = zext nneg i8 %inc.i39.i3139.i to i16
  %inc.i.i.i = add nuw nsw i8 %inc.i39.i3139.i, 1
  store i8 %inc.i.i.i, ptr @decoder, align 1, !tbaa !15
  %arrayidx.i.i.i = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @decoder, i16 4), i16 %conv.i.i.i
  store i8 %16, ptr %arrayidx.i.i.i, align 1, !tbaa !6
  %add.i.i.i = add i8 %16, %add.i.i3538.i
  store i8 %add.i.i.i, ptr getelementptr inbounds nuw (i8, ptr @decoder, i16 3), align 1, !tbaa !17
  br label %if.end24.i.i

if.else.i.i:                                      ; preds = %if.end.i20.i
  %.off.i.i = add i8 %14, -1
  %switch.i.i = icmp ult i8 %.off.i.i, -2
  %cmp.i36.i.i = icmp ult i8 %inc.i39.i3139.i, 96
  %or.cond.i = select i1 %switch.i.i, i1 %cmp.i36.i.i, i1 false
  br i1 %or.cond.i, label %if.then.i37.i.i, label %if.end19.i.i

if.then.i37.i.i:                                  ; preds = %if.else.i.i
  %conv.i38.i.i = zext nneg i8 %inc.i39.i3139.i to i16
  %inc.i39.i.i = add nuw nsw i8 %inc.i39.i3139.i, 1
  store i8 %inc.i39.i.i, ptr @decoder, align 1, !tbaa !15
  %arrayidx.i40.i.i = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @decoder, i16 4), i16 %conv.i38.i.i
  store i8 0, ptr %arrayidx.i40.i.i, align 1, !tbaa !6
  br label %if.end19.i.i

if.end19.i.i:                                     ; preds = %if.then.i37.i.i, %if.else.i.i
  %decoder.promoted48.i = phi i8 [ %inc.i39.i.i, %if.then.i37.i.i ], [ %decoder.promoted50.i, %if.else.i.i ]
  %inc.i39.i29.i = phi i8 [ %inc.i39.i.i, %if.then.i37.i.i ], [ %inc.i39.i3139.i, %if.else.i.i ]
  store i8 %16, ptr getelementptr inbounds nuw (i8, ptr @decoder, i16 2), align 1, !tbaa !18
  br label %if.end24.i.i

if.end24.i.i:                                     ; preds = %if.end19.i.i, %if.then.i.i.i, %if.then9.i.i
  %.promoted3659.i = phi i8 [ %16, %if.end19.i.i ], [ %.promoted3661.i, %if.then9.i.i ], [ %.promoted3661.i, %if.then.i.i.i ]
  %.promoted3253.i = phi i8 [ %.promoted3255.i, %if.end19.i.i ], [ %.promoted3255.i, %if.then9.i.i ], [ %add.i.i.i, %if.then.i.i.i ]
  %decoder.promoted47.i = phi i8 [ %decoder.promoted48.i, %if.end19.i.i ], [ %decoder.promoted50.i, %if.then9.i.i ], [ %inc.i.i.i, %if.then.i.i.i ]
  %20 = phi i8 [ %16, %if.end19.i.i ], [ %14, %if.then9.i.i ], [ %14, %if.then.i.i.i ]
  %add.i.i33.i = phi i8 [ %add.i.i3538.i, %if.end19.i.i ], [ %add.i.i3538.i, %if.then9.i.i ], [ %add.i.i.i, %if.then.i.i.i ]
  %inc.i39.i28.i = phi i8 [ %inc.i39.i29.i, %if.end19.i.i ], [ %inc.i39.i3139.i, %if.then9.i.i ], [ %inc.i.i.i, %if.then.i.i.i ]
  %storemerge.in.i.i = phi i8 [ %16, %if.end19.i.i ], [ %storemerge.i2740.i, %if.then9.i.i ], [ %storemerge.i2740.i, %if.then.i.i.i ]
  %storemerge.i.i = add i8 %storemerge.in.i.i, -1
  store i8 %storemerge.i.i, ptr getelementptr inbounds nuw (i8, ptr @decoder, i16 1), align 1, !tbaa !19
  br label %cobs_decode.exit.i

cobs_decode.exit.i:                               ; preds = %if.end24.i.i, %for.body.i
  %.promoted3660.i = phi i8 [ %.promoted3659.i, %if.end24.i.i ], [ %.promoted3661.i, %for.body.i ]
  %.promoted3254.i = phi i8 [ %.promoted3253.i, %if.end24.i.i ], [ %.promoted3255.i, %for.body.i ]
  %decoder.promoted49.i = phi i8 [ %decoder.promoted47.i, %if.end24.i.i ], [ %decoder.promoted50.i, %for.body.i ]
  %.promoted42.i = phi i8 [ %storemerge.i.i, %if.end24.i.i ], [ %.promoted43.i, %for.body.i ]
  %21 = phi i8 [ %20, %if.end24.i.i ], [ %14, %for.body.i ]
  %add.i.i34.i = phi i8 [ %add.i.i33.i, %if.end24.i.i ], [ %add.i.i3538.i, %for.body.i ]
  %inc.i39.i30.i = phi i8 [ %inc.i39.i28.i, %if.end24.i.i ], [ %inc.i39.i3139.i, %for.body.i ]
  %storemerge.i26.i = phi i8 [ %storemerge.i.i, %if.end24.i.i ], [ %storemerge.i2740.i, %for.body.i ]
  %retval.0.i21.i = phi i1 [ false, %if.end24.i.i ], [ %cmp3.i.i, %for.body.i ]
  %22 = load volatile i8, ptr @line, align 1, !tbaa !11
  %23 = load volatile i8, ptr getelementptr inbounds nuw (i8, ptr @line, i16 1), align 1, !tbaa !13
  %cmp.i15.i = icmp eq i8 %22, %23
  br i1 %cmp.i15.i, label %while.cond.loopexit.i, label %for.body.i, !llvm.loop !20

transfer.exit:                                    ; preds = %while.cond.loopexit.i
  %cmp22.not = icmp eq i8 %5, %narrow
  %or.cond = select i1 %complete.1.lcssa.i, i1 %cmp22.not, i1 false
  br i1 %or.cond, label %for.inc30, label %return

for.inc30:                                        ; preds = %transfer.exit
  %conv24 = zext i8 %4 to i16
  %mul.i72 = mul i16 %add.i759091, 3
  %add.i73 = add i16 %mul.i72, %conv24
  %24 = xor i16 %n.093, -1
  %25 = getelementptr i8, ptr getelementptr inbounds nuw (i8, ptr @decoder, i16 4), i16 %24
  %arrayidx28 = getelementptr i8, ptr %25, i16 %conv18
  %26 = load i8, ptr %arrayidx28, align 1, !tbaa !6
  %conv29 = zext i8 %26 to i16
  %mul.i74 = mul i16 %add.i73, 3
  %add.i75 = add i16 %mul.i74, %conv29
  store i16 %add.i75, ptr @checksum, align 1, !tbaa !2
  %inc31 = add nuw nsw i16 %n.093, 1
  %exitcond99.not = icmp eq i16 %inc31, 40
  br i1 %exitcond99.not, label %for.body41, label %for.body9, !llvm.loop !21

for.cond.cleanup40:                               ; preds = %for.body41
  store i16 %add.i77, ptr @checksum, align 1, !tbaa !2
  %cmp48 = icmp ne i16 %add.i77, 4478
  %cond50 = zext i1 %cmp48 to i16
  br label %return

for.body41:                                       ; preds = %for.inc30, %for.body41
  %i35.098 = phi i16 [ %inc45, %for.body41 ], [ 0, %for.inc30 ]
  %add.i779597 = phi i16 [ %add.i77, %for.body41 ], [ %add.i75, %for.inc30 ]
  %arrayidx42 = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @decoder, i16 4), i16 %i35.098
  %27 = load i8, ptr %arrayidx42, align 1, !tbaa !6
  %conv43 = zext i8 %27 to i16
  %mul.i76 = mul i16 %add.i779597, 3
  %add.i77 = add i16 %mul.i76, %conv43
  %inc45 = add nuw nsw i16 %i35.098, 1
  %exitcond100.not = icmp eq i16 %inc45, %conv18
  br i1 %exitcond100.not, label %for.cond.cleanup40, label %for.body41, !llvm.loop !22

return:                                           ; preds = %transfer.exit, %cobs_encode.exit.i, %for.cond.cleanup40
  %retval.3 = phi i16 [ %cond50, %for.cond.cleanup40 ], [ 2, %cobs_encode.exit.i ], [ 2, %transfer.exit ]
  ret i16 %retval.3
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
!9 = distinct !{!9, !8}
!10 = distinct !{!10, !8}
!11 = !{!12, !4, i64 0}
!12 = !{!"", !4, i64 0, !4, i64 1, !4, i64 2}
!13 = !{!12, !4, i64 1}
!14 = distinct !{!14, !8}
!15 = !{!16, !4, i64 0}
!16 = !{!"", !4, i64 0, !4, i64 1, !4, i64 2, !4, i64 3, !4, i64 4}
!17 = !{!16, !4, i64 3}
!18 = !{!16, !4, i64 2}
!19 = !{!16, !4, i64 1}
!20 = distinct !{!20, !8}
!21 = distinct !{!21, !8}
!22 = distinct !{!22, !8}
