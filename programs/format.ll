; ModuleID = 'format.c'
source_filename = "format.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 15435, align 1
@line = internal global [64 x i8] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: write, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %digits.i91.i = alloca [10 x i8], align 1
  %digits.i51.i = alloca [5 x i8], align 1
  %digits.i.i = alloca [5 x i8], align 1
  %digits.i.i.i = alloca [5 x i8], align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup18
  %cmp24 = icmp ne i16 %41, -14007
  %cond = zext i1 %cmp24 to i16
  ret i16 %cond

for.body:                                         ; preds = %entry, %for.cond.cleanup18
  %random_state.0 = phi i16 [ %0, %entry ], [ %add.i.i, %for.cond.cleanup18 ]
  %n.051 = phi i16 [ 0, %entry ], [ %inc22, %for.cond.cleanup18 ]
  %record.sroa.6.050 = phi i32 [ 0, %entry ], [ %add3, %for.cond.cleanup18 ]
  %record.sroa.0.049 = phi i32 [ 0, %entry ], [ %add, %for.cond.cleanup18 ]
  %mul.i = mul i16 %random_state.0, 25173
  %add.i = add i16 %mul.i, 13849
  %conv = zext i16 %add.i to i32
  %add = add i32 %record.sroa.0.049, %conv
  %mul.i29 = mul i16 %add.i, 25173
  %add.i30 = add i16 %mul.i29, 13849
  %conv2 = zext i16 %add.i30 to i32
  %shl = shl nuw nsw i32 %conv2, 8
  %add3 = add i32 %shl, %record.sroa.6.050
  %mul.i31 = mul i16 %add.i30, 25173
  %add.i32 = add i16 %mul.i31, 13849
  %shr = lshr i16 %add.i32, 2
  %sub = add nsw i16 %shr, -4000
  %mul.i33 = mul i16 %add.i32, 25173
  %add.i34 = add i16 %mul.i33, 13849
  %shr6 = lshr i16 %add.i34, 2
  %mul.i35 = mul i16 %add.i34, 25173
  %add.i36 = add i16 %mul.i35, 13849
  %mul.i.i = mul i16 %add.i36, 25173
  %add.i.i = add i16 %mul.i.i, 13849
  %sum.shift = lshr i16 %add.i.i, 9
  %add.frozen = freeze i32 %add
  %div.i.i = udiv i32 %add.frozen, 60
  %rem.i.i = urem i32 %div.i.i, 1440
  %conv.i.i = trunc nuw nsw i32 %rem.i.i to i16
  %conv.i.i.frozen = freeze i16 %conv.i.i
  %div1.i.i = udiv i16 %conv.i.i.frozen, 60
  %conv2.i.i = trunc nuw nsw i16 %div1.i.i to i8
  %conv2.i.i.frozen = freeze i8 %conv2.i.i
  %div.i.i.i = udiv i8 %conv2.i.i.frozen, 10
  %add.i.i.i = or disjoint i8 %div.i.i.i, 48
  store i8 %add.i.i.i, ptr @line, align 1, !tbaa !6
  %1 = mul i8 %div.i.i.i, 10
  %.decomposed = sub i8 %conv2.i.i.frozen, %1
  %2 = or disjoint i8 %.decomposed, 48
  store i8 %2, ptr getelementptr inbounds nuw (i8, ptr @line, i16 1), align 1, !tbaa !6
  store i8 58, ptr getelementptr inbounds nuw (i8, ptr @line, i16 2), align 1, !tbaa !6
  %3 = mul i16 %div1.i.i, 60
  %rem4.i.i.decomposed = sub i16 %conv.i.i.frozen, %3
  %conv5.i.i = trunc nuw nsw i16 %rem4.i.i.decomposed to i8
  %div.i15.i.i = udiv i8 %conv5.i.i, 10
  %add.i16.i.i = or disjoint i8 %div.i15.i.i, 48
  store i8 %add.i16.i.i, ptr getelementptr inbounds nuw (i8, ptr @line, i16 3), align 1, !tbaa !6
  %4 = mul i8 %div.i15.i.i, 10
  %.decomposed53 = sub i8 %conv5.i.i, %4
  %5 = or disjoint i8 %.decomposed53, 48
  store i8 %5, ptr getelementptr inbounds nuw (i8, ptr @line, i16 4), align 1, !tbaa !6
  store i8 58, ptr getelementptr inbounds nuw (i8, ptr @line, i16 5), align 1, !tbaa !6
  %6 = mul i32 %div.i.i, 60
  %rem8.i.i.decomposed = sub i32 %add.frozen, %6
  %conv9.i.i = trunc nuw nsw i32 %rem8.i.i.decomposed to i8
  %div.i25.i.i = udiv i8 %conv9.i.i, 10
  %add.i26.i.i = or disjoint i8 %div.i25.i.i, 48
  store i8 %add.i26.i.i, ptr getelementptr inbounds nuw (i8, ptr @line, i16 6), align 1, !tbaa !6
  %7 = mul i8 %div.i25.i.i, 10
  %.decomposed54 = sub i8 %conv9.i.i, %7
  %8 = or disjoint i8 %.decomposed54, 48
  store i8 %8, ptr getelementptr inbounds nuw (i8, ptr @line, i16 7), align 1, !tbaa !6
  store i8 32, ptr getelementptr inbounds nuw (i8, ptr @line, i16 8), align 1, !tbaa !6
  store i8 84, ptr getelementptr inbounds nuw (i8, ptr @line, i16 9), align 1, !tbaa !6
  store i8 61, ptr getelementptr inbounds nuw (i8, ptr @line, i16 10), align 1, !tbaa !6
  %cmp.i.i = icmp ult i16 %add.i32, 16000
  br i1 %cmp.i.i, label %if.then.i.i, label %if.end.i.i

if.then.i.i:                                      ; preds = %for.body
  store i8 45, ptr getelementptr inbounds nuw (i8, ptr @line, i16 11), align 1, !tbaa !6
  %sub.i.i = sub nsw i16 4000, %shr
  br label %if.end.i.i

if.end.i.i:                                       ; preds = %if.then.i.i, %for.body
  %out.addr.0.i.i = phi ptr [ getelementptr inbounds nuw (i8, ptr @line, i16 12), %if.then.i.i ], [ getelementptr inbounds nuw (i8, ptr @line, i16 11), %for.body ]
  %value.addr.0.i.i = phi i16 [ %sub.i.i, %if.then.i.i ], [ %sub, %for.body ]
  %value.addr.0.i.i.frozen = freeze i16 %value.addr.0.i.i
  %div.i23.i = udiv i16 %value.addr.0.i.i.frozen, 100
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %digits.i.i.i) #3
  br label %do.body.i.i.i

do.body.i.i.i:                                    ; preds = %do.body.i.i.i, %if.end.i.i
  %indvars.iv25.i.i.i = phi i8 [ %indvars.iv.next26.i.i.i, %do.body.i.i.i ], [ 1, %if.end.i.i ]
  %value.addr.0.i.i.i = phi i16 [ %div.i.i24.i, %do.body.i.i.i ], [ %div.i23.i, %if.end.i.i ]
  %count.0.i.i.i = phi i8 [ %inc.i.i.i, %do.body.i.i.i ], [ 0, %if.end.i.i ]
  %value.addr.0.i.i.i.frozen = freeze i16 %value.addr.0.i.i.i
  %div.i.i24.i = udiv i16 %value.addr.0.i.i.i.frozen, 10
  %9 = mul i16 %div.i.i24.i, 10
  %rem.i.i.i.decomposed = sub i16 %value.addr.0.i.i.i.frozen, %9
  %10 = trunc nuw nsw i16 %rem.i.i.i.decomposed to i8
  %conv.i.i.i = or disjoint i8 %10, 48
  %inc.i.i.i = add i8 %count.0.i.i.i, 1
  %idxprom.i.i.i = zext i8 %count.0.i.i.i to i16
  %arrayidx.i.i.i = getelementptr inbounds nuw i8, ptr %digits.i.i.i, i16 %idxprom.i.i.i
  store i8 %conv.i.i.i, ptr %arrayidx.i.i.i, align 1, !tbaa !6
  %tobool.not.i.i.i = icmp samesign ult i16 %value.addr.0.i.i.i, 10
  %indvars.iv.next26.i.i.i = add i8 %indvars.iv25.i.i.i, 1
  br i1 %tobool.not.i.i.i, label %for.cond.preheader.i.i.i, label %do.body.i.i.i, !llvm.loop !7

for.cond.preheader.i.i.i:                         ; preds = %do.body.i.i.i
  %tobool4.not20.i.i.i = icmp eq i8 %inc.i.i.i, 0
  br i1 %tobool4.not20.i.i.i, label %put_hundredths.exit.i, label %while.body.preheader.i.i.i

while.body.preheader.i.i.i:                       ; preds = %for.cond.preheader.i.i.i
  %11 = zext i8 %indvars.iv25.i.i.i to i16
  br label %while.body.i.i.i

while.body.i.i.i:                                 ; preds = %while.body.i.i.i, %while.body.preheader.i.i.i
  %indvars.iv27.i.i.i = phi i16 [ %11, %while.body.preheader.i.i.i ], [ %12, %while.body.i.i.i ]
  %out.addr.121.i.i.i = phi ptr [ %out.addr.0.i.i, %while.body.preheader.i.i.i ], [ %incdec.ptr8.i.i.i, %while.body.i.i.i ]
  %12 = add nsw i16 %indvars.iv27.i.i.i, -1
  %arrayidx7.i.i.i = getelementptr inbounds nuw i8, ptr %digits.i.i.i, i16 %12
  %13 = load i8, ptr %arrayidx7.i.i.i, align 1, !tbaa !6
  %incdec.ptr8.i.i.i = getelementptr inbounds nuw i8, ptr %out.addr.121.i.i.i, i16 1
  store i8 %13, ptr %out.addr.121.i.i.i, align 1, !tbaa !6
  %tobool4.not.wide.i.i.i = icmp eq i16 %12, 0
  br i1 %tobool4.not.wide.i.i.i, label %put_hundredths.exit.i, label %while.body.i.i.i, !llvm.loop !9

put_hundredths.exit.i:                            ; preds = %while.body.i.i.i, %for.cond.preheader.i.i.i
  %out.addr.1.lcssa.i.i.i = phi ptr [ %out.addr.0.i.i, %for.cond.preheader.i.i.i ], [ %incdec.ptr8.i.i.i, %while.body.i.i.i ]
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %digits.i.i.i) #3
  %incdec.ptr1.i25.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i.i, i16 1
  store i8 46, ptr %out.addr.1.lcssa.i.i.i, align 1, !tbaa !6
  %14 = mul i16 %div.i23.i, 100
  %rem.i26.i.decomposed = sub i16 %value.addr.0.i.i.frozen, %14
  %conv.i27.i = trunc nuw nsw i16 %rem.i26.i.decomposed to i8
  %div.i9.i.i = udiv i8 %conv.i27.i, 10
  %add.i.i28.i = or disjoint i8 %div.i9.i.i, 48
  %incdec.ptr.i.i.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i.i, i16 2
  store i8 %add.i.i28.i, ptr %incdec.ptr1.i25.i, align 1, !tbaa !6
  %15 = mul i8 %div.i9.i.i, 10
  %.decomposed55 = sub i8 %conv.i27.i, %15
  %16 = or disjoint i8 %.decomposed55, 48
  %incdec.ptr5.i.i.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i.i, i16 3
  store i8 %16, ptr %incdec.ptr.i.i.i, align 1, !tbaa !6
  %incdec.ptr1.i34.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i.i, i16 4
  store i8 32, ptr %incdec.ptr5.i.i.i, align 1, !tbaa !6
  %incdec.ptr1.i34.1.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i.i, i16 5
  store i8 86, ptr %incdec.ptr1.i34.i, align 1, !tbaa !6
  store i8 61, ptr %incdec.ptr1.i34.1.i, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %digits.i.i) #3
  br label %do.body.i.i

do.body.i.i:                                      ; preds = %do.body.i.i, %put_hundredths.exit.i
  %indvars.iv25.i.i = phi i8 [ %indvars.iv.next26.i.i, %do.body.i.i ], [ 1, %put_hundredths.exit.i ]
  %indvars.iv.i.i = phi i8 [ %indvars.iv.next.i.i, %do.body.i.i ], [ 3, %put_hundredths.exit.i ]
  %value.addr.0.i37.i = phi i16 [ %div.i40.i, %do.body.i.i ], [ %shr6, %put_hundredths.exit.i ]
  %count.0.i.i = phi i8 [ %inc.i.i, %do.body.i.i ], [ 0, %put_hundredths.exit.i ]
  %value.addr.0.i37.i.frozen = freeze i16 %value.addr.0.i37.i
  %div.i40.i = udiv i16 %value.addr.0.i37.i.frozen, 10
  %17 = mul i16 %div.i40.i, 10
  %rem.i38.i.decomposed = sub i16 %value.addr.0.i37.i.frozen, %17
  %18 = trunc nuw nsw i16 %rem.i38.i.decomposed to i8
  %conv.i39.i = or disjoint i8 %18, 48
  %inc.i.i = add i8 %count.0.i.i, 1
  %idxprom.i.i = zext i8 %count.0.i.i to i16
  %arrayidx.i.i = getelementptr inbounds nuw i8, ptr %digits.i.i, i16 %idxprom.i.i
  store i8 %conv.i39.i, ptr %arrayidx.i.i, align 1, !tbaa !6
  %tobool.not.i41.i = icmp samesign ult i16 %value.addr.0.i37.i, 10
  %indvars.iv.next.i.i = add i8 %indvars.iv.i.i, -1
  %indvars.iv.next26.i.i = add i8 %indvars.iv25.i.i, 1
  br i1 %tobool.not.i41.i, label %for.cond.preheader.i.i, label %do.body.i.i, !llvm.loop !7

for.cond.preheader.i.i:                           ; preds = %do.body.i.i
  %incdec.ptr1.i34.2.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i.i, i16 6
  %cmp17.i.i = icmp ult i8 %inc.i.i, 5
  br i1 %cmp17.i.i, label %while.cond.preheader.i.i, label %while.body.preheader.i.i

while.cond.preheader.i.i:                         ; preds = %for.cond.preheader.i.i
  %19 = sub nsw i8 3, %count.0.i.i
  %20 = zext nneg i8 %19 to i16
  %21 = add nuw nsw i16 %20, 1
  tail call addrspace(1) void @llvm.memset.p0.i16(ptr noundef nonnull align 1 dereferenceable(1) %incdec.ptr1.i34.2.i, i8 32, i16 %21, i1 false), !tbaa !6
  %scevgep.i.i = getelementptr i8, ptr %out.addr.1.lcssa.i.i.i, i16 7
  %22 = zext i8 %indvars.iv.i.i to i16
  %scevgep24.i.i = getelementptr i8, ptr %scevgep.i.i, i16 %22
  %tobool4.not20.i.i = icmp eq i8 %inc.i.i, 0
  br i1 %tobool4.not20.i.i, label %put_u16.exit.i, label %while.body.preheader.i.i

while.body.preheader.i.i:                         ; preds = %while.cond.preheader.i.i, %for.cond.preheader.i.i
  %out.addr.0.lcssa.i121.i = phi ptr [ %scevgep24.i.i, %while.cond.preheader.i.i ], [ %incdec.ptr1.i34.2.i, %for.cond.preheader.i.i ]
  %23 = zext i8 %indvars.iv25.i.i to i16
  br label %while.body.i42.i

while.body.i42.i:                                 ; preds = %while.body.i42.i, %while.body.preheader.i.i
  %indvars.iv27.i.i = phi i16 [ %23, %while.body.preheader.i.i ], [ %24, %while.body.i42.i ]
  %out.addr.121.i.i = phi ptr [ %out.addr.0.lcssa.i121.i, %while.body.preheader.i.i ], [ %incdec.ptr8.i.i, %while.body.i42.i ]
  %24 = add nsw i16 %indvars.iv27.i.i, -1
  %arrayidx7.i.i = getelementptr inbounds nuw i8, ptr %digits.i.i, i16 %24
  %25 = load i8, ptr %arrayidx7.i.i, align 1, !tbaa !6
  %incdec.ptr8.i.i = getelementptr inbounds nuw i8, ptr %out.addr.121.i.i, i16 1
  store i8 %25, ptr %out.addr.121.i.i, align 1, !tbaa !6
  %tobool4.not.wide.i.i = icmp eq i16 %24, 0
  br i1 %tobool4.not.wide.i.i, label %put_u16.exit.i, label %while.body.i42.i, !llvm.loop !9

put_u16.exit.i:                                   ; preds = %while.body.i42.i, %while.cond.preheader.i.i
  %out.addr.1.lcssa.i.i = phi ptr [ %scevgep24.i.i, %while.cond.preheader.i.i ], [ %incdec.ptr8.i.i, %while.body.i42.i ]
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %digits.i.i) #3
  %incdec.ptr1.i47.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i, i16 1
  store i8 32, ptr %out.addr.1.lcssa.i.i, align 1, !tbaa !6
  %incdec.ptr1.i47.1.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i, i16 2
  store i8 66, ptr %incdec.ptr1.i47.i, align 1, !tbaa !6
  store i8 61, ptr %incdec.ptr1.i47.1.i, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %digits.i51.i) #3
  br label %do.body.i52.i

do.body.i52.i:                                    ; preds = %do.body.i52.i, %put_u16.exit.i
  %indvars.iv25.i53.i = phi i8 [ %indvars.iv.next26.i65.i, %do.body.i52.i ], [ 1, %put_u16.exit.i ]
  %indvars.iv.i54.i = phi i8 [ %indvars.iv.next.i64.i, %do.body.i52.i ], [ 1, %put_u16.exit.i ]
  %value.addr.0.i55.i = phi i16 [ %div.i62.i, %do.body.i52.i ], [ %sum.shift, %put_u16.exit.i ]
  %count.0.i56.i = phi i8 [ %inc.i59.i, %do.body.i52.i ], [ 0, %put_u16.exit.i ]
  %value.addr.0.i55.i.frozen = freeze i16 %value.addr.0.i55.i
  %div.i62.i = udiv i16 %value.addr.0.i55.i.frozen, 10
  %26 = mul i16 %div.i62.i, 10
  %rem.i57.i.decomposed = sub i16 %value.addr.0.i55.i.frozen, %26
  %27 = trunc nuw nsw i16 %rem.i57.i.decomposed to i8
  %conv.i58.i = or disjoint i8 %27, 48
  %inc.i59.i = add i8 %count.0.i56.i, 1
  %idxprom.i60.i = zext i8 %count.0.i56.i to i16
  %arrayidx.i61.i = getelementptr inbounds nuw i8, ptr %digits.i51.i, i16 %idxprom.i60.i
  store i8 %conv.i58.i, ptr %arrayidx.i61.i, align 1, !tbaa !6
  %tobool.not.i63.i = icmp samesign ult i16 %value.addr.0.i55.i, 10
  %indvars.iv.next.i64.i = add i8 %indvars.iv.i54.i, -1
  %indvars.iv.next26.i65.i = add i8 %indvars.iv25.i53.i, 1
  br i1 %tobool.not.i63.i, label %for.cond.preheader.i66.i, label %do.body.i52.i, !llvm.loop !7

for.cond.preheader.i66.i:                         ; preds = %do.body.i52.i
  %incdec.ptr1.i47.2.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i.i, i16 3
  %cmp17.i67.i = icmp ult i8 %inc.i59.i, 3
  br i1 %cmp17.i67.i, label %while.cond.preheader.i68.i, label %while.body.preheader.i71.i

while.cond.preheader.i68.i:                       ; preds = %for.cond.preheader.i66.i
  %28 = sub nsw i8 1, %count.0.i56.i
  %29 = zext nneg i8 %28 to i16
  %30 = add nuw nsw i16 %29, 1
  tail call addrspace(1) void @llvm.memset.p0.i16(ptr noundef nonnull align 1 dereferenceable(1) %incdec.ptr1.i47.2.i, i8 32, i16 %30, i1 false), !tbaa !6
  %scevgep.i80.i = getelementptr i8, ptr %out.addr.1.lcssa.i.i, i16 4
  %31 = zext i8 %indvars.iv.i54.i to i16
  %scevgep24.i81.i = getelementptr i8, ptr %scevgep.i80.i, i16 %31
  %tobool4.not20.i70.i = icmp eq i8 %inc.i59.i, 0
  br i1 %tobool4.not20.i70.i, label %put_u16.exit82.i, label %while.body.preheader.i71.i

while.body.preheader.i71.i:                       ; preds = %while.cond.preheader.i68.i, %for.cond.preheader.i66.i
  %out.addr.0.lcssa.i69124.i = phi ptr [ %scevgep24.i81.i, %while.cond.preheader.i68.i ], [ %incdec.ptr1.i47.2.i, %for.cond.preheader.i66.i ]
  %32 = zext i8 %indvars.iv25.i53.i to i16
  br label %while.body.i72.i

while.body.i72.i:                                 ; preds = %while.body.i72.i, %while.body.preheader.i71.i
  %indvars.iv27.i73.i = phi i16 [ %32, %while.body.preheader.i71.i ], [ %33, %while.body.i72.i ]
  %out.addr.121.i74.i = phi ptr [ %out.addr.0.lcssa.i69124.i, %while.body.preheader.i71.i ], [ %incdec.ptr8.i76.i, %while.body.i72.i ]
  %33 = add nsw i16 %indvars.iv27.i73.i, -1
  %arrayidx7.i75.i = getelementptr inbounds nuw i8, ptr %digits.i51.i, i16 %33
  %34 = load i8, ptr %arrayidx7.i75.i, align 1, !tbaa !6
  %incdec.ptr8.i76.i = getelementptr inbounds nuw i8, ptr %out.addr.121.i74.i, i16 1
  store i8 %34, ptr %out.addr.121.i74.i, align 1, !tbaa !6
  %tobool4.not.wide.i77.i = icmp eq i16 %33, 0
  br i1 %tobool4.not.wide.i77.i, label %put_u16.exit82.i, label %while.body.i72.i, !llvm.loop !9

put_u16.exit82.i:                                 ; preds = %while.body.i72.i, %while.cond.preheader.i68.i
  %out.addr.1.lcssa.i78.i = phi ptr [ %scevgep24.i81.i, %while.cond.preheader.i68.i ], [ %incdec.ptr8.i76.i, %while.body.i72.i ]
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %digits.i51.i) #3
  %incdec.ptr1.i87.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i78.i, i16 1
  store i8 32, ptr %out.addr.1.lcssa.i78.i, align 1, !tbaa !6
  %incdec.ptr1.i87.1.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i78.i, i16 2
  store i8 78, ptr %incdec.ptr1.i87.i, align 1, !tbaa !6
  store i8 61, ptr %incdec.ptr1.i87.1.i, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %digits.i91.i) #3
  br label %do.body.i92.i

do.body.i92.i:                                    ; preds = %do.body.i92.i, %put_u16.exit82.i
  %indvars.iv.i93.i = phi i8 [ %indvars.iv.next.i103.i, %do.body.i92.i ], [ 1, %put_u16.exit82.i ]
  %value.addr.0.i94.i = phi i32 [ %div.i101.i, %do.body.i92.i ], [ %add3, %put_u16.exit82.i ]
  %count.0.i95.i = phi i8 [ %inc.i98.i, %do.body.i92.i ], [ 0, %put_u16.exit82.i ]
  %value.addr.0.i94.i.frozen = freeze i32 %value.addr.0.i94.i
  %div.i101.i = udiv i32 %value.addr.0.i94.i.frozen, 10
  %35 = mul i32 %div.i101.i, 10
  %rem.i96.i.decomposed = sub i32 %value.addr.0.i94.i.frozen, %35
  %36 = trunc nuw nsw i32 %rem.i96.i.decomposed to i8
  %conv.i97.i = or disjoint i8 %36, 48
  %inc.i98.i = add i8 %count.0.i95.i, 1
  %idxprom.i99.i = zext i8 %count.0.i95.i to i16
  %arrayidx.i100.i = getelementptr inbounds nuw i8, ptr %digits.i91.i, i16 %idxprom.i99.i
  store i8 %conv.i97.i, ptr %arrayidx.i100.i, align 1, !tbaa !6
  %tobool.not.i102.i = icmp ult i32 %value.addr.0.i94.i, 10
  %indvars.iv.next.i103.i = add i8 %indvars.iv.i93.i, 1
  br i1 %tobool.not.i102.i, label %while.cond.preheader.i104.i, label %do.body.i92.i, !llvm.loop !10

while.cond.preheader.i104.i:                      ; preds = %do.body.i92.i
  %incdec.ptr1.i87.2.i = getelementptr inbounds nuw i8, ptr %out.addr.1.lcssa.i78.i, i16 3
  %tobool1.not9.i.i = icmp eq i8 %inc.i98.i, 0
  br i1 %tobool1.not9.i.i, label %format_record.exit, label %while.body.preheader.i105.i

while.body.preheader.i105.i:                      ; preds = %while.cond.preheader.i104.i
  %37 = zext i8 %indvars.iv.i93.i to i16
  br label %while.body.i106.i

while.body.i106.i:                                ; preds = %while.body.i106.i, %while.body.preheader.i105.i
  %indvars.iv12.i.i = phi i16 [ %37, %while.body.preheader.i105.i ], [ %38, %while.body.i106.i ]
  %out.addr.010.i.i = phi ptr [ %incdec.ptr1.i87.2.i, %while.body.preheader.i105.i ], [ %incdec.ptr.i107.i, %while.body.i106.i ]
  %38 = add nsw i16 %indvars.iv12.i.i, -1
  %arrayidx3.i.i = getelementptr inbounds nuw i8, ptr %digits.i91.i, i16 %38
  %39 = load i8, ptr %arrayidx3.i.i, align 1, !tbaa !6
  %incdec.ptr.i107.i = getelementptr inbounds nuw i8, ptr %out.addr.010.i.i, i16 1
  store i8 %39, ptr %out.addr.010.i.i, align 1, !tbaa !6
  %tobool1.not.wide.i.i = icmp eq i16 %38, 0
  br i1 %tobool1.not.wide.i.i, label %format_record.exit, label %while.body.i106.i, !llvm.loop !11

format_record.exit:                               ; preds = %while.body.i106.i, %while.cond.preheader.i104.i
  %out.addr.0.lcssa.i108.i = phi ptr [ %incdec.ptr1.i87.2.i, %while.cond.preheader.i104.i ], [ %incdec.ptr.i107.i, %while.body.i106.i ]
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %digits.i91.i) #3
  %incdec.ptr1.i113.i = getelementptr inbounds nuw i8, ptr %out.addr.0.lcssa.i108.i, i16 1
  store i8 32, ptr %out.addr.0.lcssa.i108.i, align 1, !tbaa !6
  %incdec.ptr1.i113.1.i = getelementptr inbounds nuw i8, ptr %out.addr.0.lcssa.i108.i, i16 2
  store i8 83, ptr %incdec.ptr1.i113.i, align 1, !tbaa !6
  %incdec.ptr1.i113.2.i = getelementptr inbounds nuw i8, ptr %out.addr.0.lcssa.i108.i, i16 3
  store i8 61, ptr %incdec.ptr1.i113.1.i, align 1, !tbaa !6
  %shr.i.i = lshr i16 %add.i36, 12
  %cmp2.i.i = icmp ult i16 %add.i36, -24576
  %add.i.i38 = or disjoint i16 %shr.i.i, 48
  %sub.i117.i = add nuw nsw i16 %shr.i.i, 55
  %cond.i.i = select i1 %cmp2.i.i, i16 %add.i.i38, i16 %sub.i117.i
  %conv7.i.i = trunc nuw nsw i16 %cond.i.i to i8
  %incdec.ptr.i118.i = getelementptr inbounds nuw i8, ptr %out.addr.0.lcssa.i108.i, i16 4
  store i8 %conv7.i.i, ptr %incdec.ptr1.i113.2.i, align 1, !tbaa !6
  %shr.1.i.i = lshr i16 %add.i36, 8
  %conv.1.i.i = and i16 %shr.1.i.i, 15
  %cmp2.1.i.i = icmp samesign ult i16 %conv.1.i.i, 10
  %add.1.i.i = or disjoint i16 %conv.1.i.i, 48
  %sub.1.i.i = add nuw nsw i16 %conv.1.i.i, 55
  %cond.1.i.i = select i1 %cmp2.1.i.i, i16 %add.1.i.i, i16 %sub.1.i.i
  %conv7.1.i.i = trunc nuw nsw i16 %cond.1.i.i to i8
  %incdec.ptr.1.i.i = getelementptr inbounds nuw i8, ptr %out.addr.0.lcssa.i108.i, i16 5
  store i8 %conv7.1.i.i, ptr %incdec.ptr.i118.i, align 1, !tbaa !6
  %shr.2.i.i = lshr i16 %add.i36, 4
  %conv.2.i.i = and i16 %shr.2.i.i, 15
  %cmp2.2.i.i = icmp samesign ult i16 %conv.2.i.i, 10
  %add.2.i.i = or disjoint i16 %conv.2.i.i, 48
  %sub.2.i.i = add nuw nsw i16 %conv.2.i.i, 55
  %cond.2.i.i = select i1 %cmp2.2.i.i, i16 %add.2.i.i, i16 %sub.2.i.i
  %conv7.2.i.i = trunc nuw nsw i16 %cond.2.i.i to i8
  %incdec.ptr.2.i.i = getelementptr inbounds nuw i8, ptr %out.addr.0.lcssa.i108.i, i16 6
  store i8 %conv7.2.i.i, ptr %incdec.ptr.1.i.i, align 1, !tbaa !6
  %conv.3.i.i = and i16 %add.i36, 15
  %cmp2.3.i.i = icmp samesign ult i16 %conv.3.i.i, 10
  %add.3.i.i = or disjoint i16 %conv.3.i.i, 48
  %sub.3.i.i = add nuw nsw i16 %conv.3.i.i, 55
  %cond.3.i.i = select i1 %cmp2.3.i.i, i16 %add.3.i.i, i16 %sub.3.i.i
  %conv7.3.i.i = trunc nuw nsw i16 %cond.3.i.i to i8
  %incdec.ptr.3.i.i = getelementptr inbounds nuw i8, ptr %out.addr.0.lcssa.i108.i, i16 7
  store i8 %conv7.3.i.i, ptr %incdec.ptr.2.i.i, align 1, !tbaa !6
  %sub.ptr.lhs.cast.i = ptrtoint ptr %incdec.ptr.3.i.i to i16
  %40 = trunc i16 %sub.ptr.lhs.cast.i to i8
  %checksum.promoted = load i16, ptr @checksum, align 1
  %cmp1646.not = icmp eq i8 %40, ptrtoint (ptr @line to i8)
  br i1 %cmp1646.not, label %for.cond.cleanup18, label %for.body19.preheader

for.body19.preheader:                             ; preds = %format_record.exit
  %conv11.i = sub i8 %40, ptrtoint (ptr @line to i8)
  %wide.trip.count = zext i8 %conv11.i to i16
  br label %for.body19

for.cond13.for.cond.cleanup18_crit_edge:          ; preds = %for.body19
  store i16 %add.i40, ptr @checksum, align 1, !tbaa !2
  br label %for.cond.cleanup18

for.cond.cleanup18:                               ; preds = %for.cond13.for.cond.cleanup18_crit_edge, %format_record.exit
  %41 = phi i16 [ %add.i40, %for.cond13.for.cond.cleanup18_crit_edge ], [ %checksum.promoted, %format_record.exit ]
  %inc22 = add nuw nsw i16 %n.051, 1
  %exitcond52.not = icmp eq i16 %inc22, 40
  br i1 %exitcond52.not, label %for.cond.cleanup, label %for.body, !llvm.loop !12

for.body19:                                       ; preds = %for.body19.preheader, %for.body19
  %indvars.iv = phi i16 [ 0, %for.body19.preheader ], [ %indvars.iv.next, %for.body19 ]
  %add.i404547 = phi i16 [ %checksum.promoted, %for.body19.preheader ], [ %add.i40, %for.body19 ]
  %arrayidx = getelementptr inbounds nuw i8, ptr @line, i16 %indvars.iv
  %42 = load i8, ptr %arrayidx, align 1, !tbaa !6
  %conv20 = zext i8 %42 to i16
  %mul.i39 = mul i16 %add.i404547, 3
  %add.i40 = add i16 %mul.i39, %conv20
  %indvars.iv.next = add nuw nsw i16 %indvars.iv, 1
  %exitcond.not = icmp eq i16 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond13.for.cond.cleanup18_crit_edge, label %for.body19, !llvm.loop !13
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i16(ptr writeonly captures(none), i8, i16, i1 immarg) addrspace(1) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

attributes #0 = { nofree norecurse nounwind memory(readwrite, argmem: write, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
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
!10 = distinct !{!10, !8}
!11 = distinct !{!11, !8}
!12 = distinct !{!12, !8}
!13 = distinct !{!13, !8}
