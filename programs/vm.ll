; ModuleID = 'vm.c'
source_filename = "vm.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.vm_t = type { i8, i8, i8, [4 x i16], [4 x i8], [16 x i16] }

@seed = internal global i16 16865, align 1
@machine = internal unnamed_addr global %struct.vm_t zeroinitializer, align 1
@script = internal unnamed_addr constant [64 x i8] c"\02\00\02\01\0B\0F\1F\02\00\02\01\0D\0F\16\02\00\02\01\03\00\03\01\02\00\02\01\08\03\00\0E\00\02\02\01\0F\0A\04\0F4\04\02\00\07\106\03\00\01\01\08\0E$\05\00\04\01\03\0C\06\01\B5\09\0B\11", align 1
@checksum = internal unnamed_addr global i16 0, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 3) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  %checksum.promoted = load i16, ptr @checksum, align 1
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %entry, %if.end
  %run.037 = phi i16 [ 0, %entry ], [ %inc7, %if.end ]
  %add.i1529.lcssa3336 = phi i16 [ %0, %entry ], [ %add.i15.2, %if.end ]
  %add.i203435 = phi i16 [ %checksum.promoted, %entry ], [ %add.i20, %if.end ]
  %mul.i14 = mul i16 %add.i1529.lcssa3336, 25173
  %add.i15 = add i16 %mul.i14, 13849
  %shr.i16 = lshr i16 %add.i15, 8
  %add = add nuw nsw i16 %shr.i16, 20
  store i16 %add, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 3), align 1, !tbaa !2
  %mul.i14.1 = mul i16 %add.i15, 25173
  %add.i15.1 = add i16 %mul.i14.1, 13849
  %shr.i16.1 = lshr i16 %add.i15.1, 8
  %add.1 = add nuw nsw i16 %shr.i16.1, 20
  store i16 %add.1, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 5), align 1, !tbaa !2
  %mul.i14.2 = mul i16 %add.i15.1, 25173
  %add.i15.2 = add i16 %mul.i14.2, 13849
  %shr.i16.2 = lshr i16 %add.i15.2, 8
  %add.2 = add nuw nsw i16 %shr.i16.2, 20
  store i16 %add.2, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 7), align 1, !tbaa !2
  store i16 0, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1
  br label %while.body.i

while.condthread-pre-split.i:                     ; preds = %sw.bb86.i, %sw.bb73.i, %cond.false.i, %cond.true.i, %sw.bb57.i, %sw.bb52.i, %sw.bb48.i, %sw.bb45.i, %sw.bb42.i, %sw.bb39.i, %sw.bb36.i, %sw.bb33.i, %sw.bb30.i, %sw.bb28.i, %sw.bb26.i, %sw.bb18.i, %sw.bb11.i, %sw.bb5.i
  %.pr275.i = phi i8 [ %.pr274276.i, %sw.bb86.i ], [ %.pr274276.i, %sw.bb73.i ], [ %inc.i.i, %sw.bb5.i ], [ %.pr274276.i, %sw.bb57.i ], [ %dec.i254.i, %sw.bb52.i ], [ %dec.i245.i, %sw.bb48.i ], [ %dec.i236.i, %sw.bb45.i ], [ %dec.i227.i, %sw.bb42.i ], [ %dec.i218.i, %sw.bb39.i ], [ %dec.i209.i, %sw.bb36.i ], [ %dec.i200.i, %sw.bb33.i ], [ %.pr274276.i, %sw.bb30.i ], [ %dec.i185.i, %sw.bb28.i ], [ %inc.i182.i, %sw.bb26.i ], [ %dec.i.i, %sw.bb18.i ], [ %inc.i171.i, %sw.bb11.i ], [ %dec.i263.i, %cond.false.i ], [ %dec.i263.i, %cond.true.i ]
  %inc79271.i = phi i8 [ %dec.i, %sw.bb86.i ], [ %inc79.i, %sw.bb73.i ], [ %inc79272277.i, %sw.bb5.i ], [ %inc79272277.i, %sw.bb57.i ], [ %inc79272277.i, %sw.bb52.i ], [ %inc79272277.i, %sw.bb48.i ], [ %inc79272277.i, %sw.bb45.i ], [ %inc79272277.i, %sw.bb42.i ], [ %inc79272277.i, %sw.bb39.i ], [ %inc79272277.i, %sw.bb36.i ], [ %inc79272277.i, %sw.bb33.i ], [ %inc79272277.i, %sw.bb30.i ], [ %inc79272277.i, %sw.bb28.i ], [ %inc79272277.i, %sw.bb26.i ], [ %inc79272277.i, %sw.bb18.i ], [ %inc79272277.i, %sw.bb11.i ], [ %inc79272277.i, %cond.false.i ], [ %inc79272277.i, %cond.true.i ]
  %inc270.i = phi i8 [ %28, %sw.bb86.i ], [ %27, %sw.bb73.i ], [ %inc7.i, %sw.bb5.i ], [ %24, %sw.bb57.i ], [ %inc.i, %sw.bb52.i ], [ %inc.i, %sw.bb48.i ], [ %inc.i, %sw.bb45.i ], [ %inc.i, %sw.bb42.i ], [ %inc.i, %sw.bb39.i ], [ %inc.i, %sw.bb36.i ], [ %inc.i, %sw.bb33.i ], [ %inc.i, %sw.bb30.i ], [ %inc.i, %sw.bb28.i ], [ %inc.i, %sw.bb26.i ], [ %inc21.i, %sw.bb18.i ], [ %inc13.i, %sw.bb11.i ], [ %26, %cond.false.i ], [ %add66.i, %cond.true.i ]
  %cmp.i = icmp ult i8 %.pr275.i, 15
  br i1 %cmp.i, label %while.body.i, label %cleanup

while.body.i:                                     ; preds = %while.condthread-pre-split.i, %for.cond1.preheader
  %inc269278.i = phi i8 [ 0, %for.cond1.preheader ], [ %inc270.i, %while.condthread-pre-split.i ]
  %inc79272277.i = phi i8 [ 0, %for.cond1.preheader ], [ %inc79271.i, %while.condthread-pre-split.i ]
  %.pr274276.i = phi i8 [ 0, %for.cond1.preheader ], [ %.pr275.i, %while.condthread-pre-split.i ]
  %inc.i = add i8 %inc269278.i, 1
  %idxprom.i = zext i8 %inc269278.i to i16
  %arrayidx.i = getelementptr inbounds nuw i8, ptr @script, i16 %idxprom.i
  %1 = load i8, ptr %arrayidx.i, align 1, !tbaa !6
  switch i8 %1, label %cleanup [
    i8 0, label %if.end
    i8 1, label %sw.bb5.i
    i8 2, label %sw.bb11.i
    i8 3, label %sw.bb18.i
    i8 4, label %sw.bb26.i
    i8 5, label %sw.bb28.i
    i8 6, label %sw.bb30.i
    i8 7, label %sw.bb33.i
    i8 8, label %sw.bb36.i
    i8 9, label %sw.bb39.i
    i8 10, label %sw.bb42.i
    i8 11, label %sw.bb45.i
    i8 12, label %sw.bb48.i
    i8 13, label %sw.bb52.i
    i8 14, label %sw.bb57.i
    i8 15, label %sw.bb62.i
    i8 16, label %sw.bb73.i
    i8 17, label %sw.bb86.i
  ]

sw.bb5.i:                                         ; preds = %while.body.i
  %inc7.i = add i8 %inc269278.i, 2
  %idxprom8.i = zext i8 %inc.i to i16
  %arrayidx9.i = getelementptr inbounds nuw i8, ptr @script, i16 %idxprom8.i
  %2 = load i8, ptr %arrayidx9.i, align 1, !tbaa !6
  %conv10.i = zext i8 %2 to i16
  %inc.i.i = add nuw nsw i8 %.pr274276.i, 1
  store i8 %inc.i.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  %idxprom.i.i = zext nneg i8 %.pr274276.i to i16
  %arrayidx.i.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i.i
  store i16 %conv10.i, ptr %arrayidx.i.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb11.i:                                        ; preds = %while.body.i
  %inc13.i = add i8 %inc269278.i, 2
  %idxprom14.i = zext i8 %inc.i to i16
  %arrayidx15.i = getelementptr inbounds nuw i8, ptr @script, i16 %idxprom14.i
  %3 = load i8, ptr %arrayidx15.i, align 1, !tbaa !6
  %idxprom16.i = zext i8 %3 to i16
  %arrayidx17.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 3), i16 %idxprom16.i
  %4 = load i16, ptr %arrayidx17.i, align 1, !tbaa !2
  %inc.i171.i = add nuw nsw i8 %.pr274276.i, 1
  store i8 %inc.i171.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  %idxprom.i172.i = zext nneg i8 %.pr274276.i to i16
  %arrayidx.i173.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i172.i
  store i16 %4, ptr %arrayidx.i173.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb18.i:                                        ; preds = %while.body.i
  %dec.i.i = add nsw i8 %.pr274276.i, -1
  store i8 %dec.i.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  %idxprom.i174.i = zext i8 %dec.i.i to i16
  %arrayidx.i175.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i174.i
  %5 = load i16, ptr %arrayidx.i175.i, align 1, !tbaa !2
  %inc21.i = add i8 %inc269278.i, 2
  %idxprom22.i = zext i8 %inc.i to i16
  %arrayidx23.i = getelementptr inbounds nuw i8, ptr @script, i16 %idxprom22.i
  %6 = load i8, ptr %arrayidx23.i, align 1, !tbaa !6
  %idxprom24.i = zext i8 %6 to i16
  %arrayidx25.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 3), i16 %idxprom24.i
  store i16 %5, ptr %arrayidx25.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb26.i:                                        ; preds = %while.body.i
  %dec.i176.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i177.i = zext i8 %dec.i176.i to i16
  %arrayidx.i178.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i177.i
  %7 = load i16, ptr %arrayidx.i178.i, align 1, !tbaa !2
  %inc.i182.i = add nuw nsw i8 %.pr274276.i, 1
  store i8 %inc.i182.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  %idxprom.i183.i = zext nneg i8 %.pr274276.i to i16
  %arrayidx.i184.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i183.i
  store i16 %7, ptr %arrayidx.i184.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb28.i:                                        ; preds = %while.body.i
  %dec.i185.i = add nsw i8 %.pr274276.i, -1
  store i8 %dec.i185.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  br label %while.condthread-pre-split.i

sw.bb30.i:                                        ; preds = %while.body.i
  %dec.i188.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i189.i = zext i8 %dec.i188.i to i16
  %arrayidx.i190.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i189.i
  %8 = load i16, ptr %arrayidx.i190.i, align 1, !tbaa !2
  %dec.i191.i = add nsw i8 %.pr274276.i, -2
  %idxprom.i192.i = zext i8 %dec.i191.i to i16
  %arrayidx.i193.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i192.i
  %9 = load i16, ptr %arrayidx.i193.i, align 1, !tbaa !2
  store i16 %8, ptr %arrayidx.i193.i, align 1, !tbaa !2
  store i8 %.pr274276.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  store i16 %9, ptr %arrayidx.i190.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb33.i:                                        ; preds = %while.body.i
  %dec.i200.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i201.i = zext i8 %dec.i200.i to i16
  %arrayidx.i202.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i201.i
  %10 = load i16, ptr %arrayidx.i202.i, align 1, !tbaa !2
  %dec.i203.i = add nsw i8 %.pr274276.i, -2
  %idxprom.i204.i = zext i8 %dec.i203.i to i16
  %arrayidx.i205.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i204.i
  %11 = load i16, ptr %arrayidx.i205.i, align 1, !tbaa !2
  %add.i = add i16 %11, %10
  store i8 %dec.i200.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  store i16 %add.i, ptr %arrayidx.i205.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb36.i:                                        ; preds = %while.body.i
  %dec.i209.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i210.i = zext i8 %dec.i209.i to i16
  %arrayidx.i211.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i210.i
  %12 = load i16, ptr %arrayidx.i211.i, align 1, !tbaa !2
  %dec.i212.i = add nsw i8 %.pr274276.i, -2
  %idxprom.i213.i = zext i8 %dec.i212.i to i16
  %arrayidx.i214.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i213.i
  %13 = load i16, ptr %arrayidx.i214.i, align 1, !tbaa !2
  %sub.i = sub i16 %13, %12
  store i8 %dec.i209.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  store i16 %sub.i, ptr %arrayidx.i214.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb39.i:                                        ; preds = %while.body.i
  %dec.i218.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i219.i = zext i8 %dec.i218.i to i16
  %arrayidx.i220.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i219.i
  %14 = load i16, ptr %arrayidx.i220.i, align 1, !tbaa !2
  %dec.i221.i = add nsw i8 %.pr274276.i, -2
  %idxprom.i222.i = zext i8 %dec.i221.i to i16
  %arrayidx.i223.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i222.i
  %15 = load i16, ptr %arrayidx.i223.i, align 1, !tbaa !2
  %mul.i = mul i16 %15, %14
  store i8 %dec.i218.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  store i16 %mul.i, ptr %arrayidx.i223.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb42.i:                                        ; preds = %while.body.i
  %dec.i227.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i228.i = zext i8 %dec.i227.i to i16
  %arrayidx.i229.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i228.i
  %16 = load i16, ptr %arrayidx.i229.i, align 1, !tbaa !2
  %dec.i230.i = add nsw i8 %.pr274276.i, -2
  %idxprom.i231.i = zext i8 %dec.i230.i to i16
  %arrayidx.i232.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i231.i
  %17 = load i16, ptr %arrayidx.i232.i, align 1, !tbaa !2
  %and.i = and i16 %17, %16
  store i8 %dec.i227.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  store i16 %and.i, ptr %arrayidx.i232.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb45.i:                                        ; preds = %while.body.i
  %dec.i236.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i237.i = zext i8 %dec.i236.i to i16
  %arrayidx.i238.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i237.i
  %18 = load i16, ptr %arrayidx.i238.i, align 1, !tbaa !2
  %dec.i239.i = add nsw i8 %.pr274276.i, -2
  %idxprom.i240.i = zext i8 %dec.i239.i to i16
  %arrayidx.i241.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i240.i
  %19 = load i16, ptr %arrayidx.i241.i, align 1, !tbaa !2
  %xor.i = xor i16 %19, %18
  store i8 %dec.i236.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  store i16 %xor.i, ptr %arrayidx.i241.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb48.i:                                        ; preds = %while.body.i
  %dec.i245.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i246.i = zext i8 %dec.i245.i to i16
  %arrayidx.i247.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i246.i
  %20 = load i16, ptr %arrayidx.i247.i, align 1, !tbaa !2
  %dec.i248.i = add nsw i8 %.pr274276.i, -2
  %idxprom.i249.i = zext i8 %dec.i248.i to i16
  %arrayidx.i250.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i249.i
  %21 = load i16, ptr %arrayidx.i250.i, align 1, !tbaa !2
  %and51.i = and i16 %20, 15
  %shr.i = lshr i16 %21, %and51.i
  store i8 %dec.i245.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  store i16 %shr.i, ptr %arrayidx.i250.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb52.i:                                        ; preds = %while.body.i
  %dec.i254.i = add nsw i8 %.pr274276.i, -1
  %idxprom.i255.i = zext i8 %dec.i254.i to i16
  %arrayidx.i256.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i255.i
  %22 = load i16, ptr %arrayidx.i256.i, align 1, !tbaa !2
  %dec.i257.i = add nsw i8 %.pr274276.i, -2
  %idxprom.i258.i = zext i8 %dec.i257.i to i16
  %arrayidx.i259.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i258.i
  %23 = load i16, ptr %arrayidx.i259.i, align 1, !tbaa !2
  %cmp55.i = icmp ult i16 %23, %22
  %conv56.i = zext i1 %cmp55.i to i16
  store i8 %dec.i254.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  store i16 %conv56.i, ptr %arrayidx.i259.i, align 1, !tbaa !2
  br label %while.condthread-pre-split.i

sw.bb57.i:                                        ; preds = %while.body.i
  %idxprom59.i = zext i8 %inc.i to i16
  %arrayidx60.i = getelementptr inbounds nuw i8, ptr @script, i16 %idxprom59.i
  %24 = load i8, ptr %arrayidx60.i, align 1, !tbaa !6
  br label %while.condthread-pre-split.i

sw.bb62.i:                                        ; preds = %while.body.i
  %dec.i263.i = add nsw i8 %.pr274276.i, -1
  store i8 %dec.i263.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 1), align 1, !tbaa !7
  %idxprom.i264.i = zext i8 %dec.i263.i to i16
  %arrayidx.i265.i = getelementptr inbounds nuw i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 15), i16 %idxprom.i264.i
  %25 = load i16, ptr %arrayidx.i265.i, align 1, !tbaa !2
  %tobool.not.i = icmp eq i16 %25, 0
  br i1 %tobool.not.i, label %cond.false.i, label %cond.true.i

cond.true.i:                                      ; preds = %sw.bb62.i
  %add66.i = add i8 %inc269278.i, 2
  br label %while.condthread-pre-split.i

cond.false.i:                                     ; preds = %sw.bb62.i
  %idxprom68.i = zext i8 %inc.i to i16
  %arrayidx69.i = getelementptr inbounds nuw i8, ptr @script, i16 %idxprom68.i
  %26 = load i8, ptr %arrayidx69.i, align 1, !tbaa !6
  br label %while.condthread-pre-split.i

sw.bb73.i:                                        ; preds = %while.body.i
  %add76.i = add i8 %inc269278.i, 2
  %inc79.i = add i8 %inc79272277.i, 1
  store i8 %inc79.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 2), align 1, !tbaa !9
  %idxprom80.i = zext i8 %inc79272277.i to i16
  %arrayidx81.i = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 11), i16 %idxprom80.i
  store i8 %add76.i, ptr %arrayidx81.i, align 1, !tbaa !6
  %idxprom83.i = zext i8 %inc.i to i16
  %arrayidx84.i = getelementptr inbounds nuw i8, ptr @script, i16 %idxprom83.i
  %27 = load i8, ptr %arrayidx84.i, align 1, !tbaa !6
  br label %while.condthread-pre-split.i

sw.bb86.i:                                        ; preds = %while.body.i
  %dec.i = add i8 %inc79272277.i, -1
  store i8 %dec.i, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 2), align 1, !tbaa !9
  %idxprom89.i = zext i8 %dec.i to i16
  %arrayidx90.i = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 11), i16 %idxprom89.i
  %28 = load i8, ptr %arrayidx90.i, align 1, !tbaa !6
  br label %while.condthread-pre-split.i

if.end:                                           ; preds = %while.body.i
  store i8 %inc.i, ptr @machine, align 1, !tbaa !10
  %29 = load i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 3), align 1, !tbaa !2
  %mul.i17 = mul i16 %add.i203435, 3
  %add.i18 = add i16 %mul.i17, %29
  %30 = load i16, ptr getelementptr inbounds nuw (i8, ptr @machine, i16 5), align 1, !tbaa !2
  %mul.i19 = mul i16 %add.i18, 3
  %add.i20 = add i16 %mul.i19, %30
  store i16 %add.i20, ptr @checksum, align 1, !tbaa !2
  %inc7 = add nuw nsw i16 %run.037, 1
  %exitcond.not = icmp eq i16 %inc7, 16
  br i1 %exitcond.not, label %31, label %for.cond1.preheader, !llvm.loop !11

cleanup:                                          ; preds = %while.body.i, %while.condthread-pre-split.i
  %storemerge.i.ph = phi i8 [ %inc270.i, %while.condthread-pre-split.i ], [ %inc.i, %while.body.i ]
  store i8 %storemerge.i.ph, ptr @machine, align 1, !tbaa !10
  br label %32

31:                                               ; preds = %if.end
  %cmp925 = icmp ne i16 %add.i20, -29237
  %cond26 = zext i1 %cmp925 to i16
  br label %32

32:                                               ; preds = %cleanup, %31
  %33 = phi i16 [ %cond26, %31 ], [ 2, %cleanup ]
  ret i16 %33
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
!7 = !{!8, !4, i64 1}
!8 = !{!"", !4, i64 0, !4, i64 1, !4, i64 2, !4, i64 3, !4, i64 11, !4, i64 15}
!9 = !{!8, !4, i64 2}
!10 = !{!8, !4, i64 0}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.mustprogress"}
