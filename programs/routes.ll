; ModuleID = 'routes.c'
source_filename = "routes.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.road = type { ptr, ptr, i8 }
%struct.town = type { ptr, i16, i8 }

@seed = internal global i16 7467, align 1
@roads = internal global [140 x %struct.road] zeroinitializer, align 1
@towns = internal global [40 x %struct.town] zeroinitializer, align 1
@heap_size = internal unnamed_addr global i8 0, align 1
@heap = internal unnamed_addr global [41 x ptr] zeroinitializer, align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.body

for.cond7.preheader:                              ; preds = %for.body
  %heap_size.promoted = load i8, ptr @heap_size, align 1
  br label %for.body11

for.body:                                         ; preds = %entry, %for.body
  %road.0.idx53 = phi i16 [ 0, %entry ], [ %road.0.add, %for.body ]
  %add.i455152 = phi i16 [ %0, %entry ], [ %add.i45, %for.body ]
  %road.0.ptr = getelementptr inbounds nuw i8, ptr @roads, i16 %road.0.idx53
  %mul.i = mul i16 %add.i455152, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %mul1.i = mul nuw nsw i16 %shr.i, 40
  %shr2.i = lshr i16 %mul1.i, 8
  %arrayidx = getelementptr inbounds nuw %struct.town, ptr @towns, i16 %shr2.i
  %mul.i38 = mul i16 %add.i, 25173
  %add.i39 = add i16 %mul.i38, 13849
  %shr.i40 = lshr i16 %add.i39, 8
  %mul1.i41 = mul nuw nsw i16 %shr.i40, 40
  %shr2.i42 = lshr i16 %mul1.i41, 8
  %arrayidx3 = getelementptr inbounds nuw %struct.town, ptr @towns, i16 %shr2.i42
  %to = getelementptr inbounds nuw i8, ptr %road.0.ptr, i16 2
  store ptr %arrayidx3, ptr %to, align 1, !tbaa !6
  %mul.i44 = mul i16 %add.i39, 25173
  %add.i45 = add i16 %mul.i44, 13849
  %shr.i46 = lshr i16 %add.i45, 8
  %mul1.i47 = mul nuw i16 %shr.i46, 200
  %shr2.i48 = lshr i16 %mul1.i47, 8
  %conv3.i49 = trunc nuw i16 %shr2.i48 to i8
  %narrow = add nuw i8 %conv3.i49, 1
  %length = getelementptr inbounds nuw i8, ptr %road.0.ptr, i16 4
  store i8 %narrow, ptr %length, align 1, !tbaa !11
  %1 = load ptr, ptr %arrayidx, align 1, !tbaa !12
  store ptr %1, ptr %road.0.ptr, align 1, !tbaa !14
  store ptr %road.0.ptr, ptr %arrayidx, align 1, !tbaa !12
  %road.0.add = add nuw nsw i16 %road.0.idx53, 5
  %cmp = icmp samesign ult i16 %road.0.idx53, 695
  br i1 %cmp, label %for.body, label %for.cond7.preheader, !llvm.loop !15

for.cond.cleanup10:                               ; preds = %for.cond.cleanup16
  %cmp25 = icmp ne i16 %add19, -31347
  %cond = zext i1 %cmp25 to i16
  ret i16 %cond

for.body11:                                       ; preds = %for.cond7.preheader, %for.cond.cleanup16
  %start.061 = phi i16 [ 0, %for.cond7.preheader ], [ %add23, %for.cond.cleanup16 ]
  %checksum.060 = phi i16 [ 0, %for.cond7.preheader ], [ %add19, %for.cond.cleanup16 ]
  %inc.i.i5859 = phi i8 [ %heap_size.promoted, %for.cond7.preheader ], [ 0, %for.cond.cleanup16 ]
  %arrayidx12 = getelementptr inbounds nuw %struct.town, ptr @towns, i16 %start.061
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 2), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 7), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 12), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 17), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 22), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 27), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 32), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 37), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 42), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 47), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 52), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 57), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 62), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 67), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 72), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 77), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 82), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 87), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 92), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 97), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 102), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 107), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 112), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 117), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 122), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 127), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 132), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 137), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 142), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 147), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 152), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 157), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 162), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 167), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 172), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 177), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 182), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 187), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 192), align 1, !tbaa !17
  store i16 -1, ptr getelementptr inbounds nuw (i8, ptr @towns, i16 197), align 1, !tbaa !17
  %distance1.i = getelementptr inbounds nuw i8, ptr %arrayidx12, i16 2
  store i16 0, ptr %distance1.i, align 1, !tbaa !17
  %place1.i.i = getelementptr inbounds nuw i8, ptr %arrayidx12, i16 4
  %2 = load i8, ptr %place1.i.i, align 1, !tbaa !18
  %tobool.not.i.i = icmp eq i8 %2, 0
  br i1 %tobool.not.i.i, label %cond.false.i.i, label %cond.end.i.i

cond.false.i.i:                                   ; preds = %for.body11
  %inc.i.i = add i8 %inc.i.i5859, 1
  store i8 %inc.i.i, ptr @heap_size, align 1, !tbaa !19
  br label %cond.end.i.i

cond.end.i.i:                                     ; preds = %cond.false.i.i, %for.body11
  %inc.i.i57 = phi i8 [ %inc.i.i, %cond.false.i.i ], [ %inc.i.i5859, %for.body11 ]
  %cond.in.i.i = phi i8 [ %inc.i.i, %cond.false.i.i ], [ %2, %for.body11 ]
  %cmp29.i.i = icmp ugt i8 %cond.in.i.i, 1
  br i1 %cmp29.i.i, label %land.rhs.i.i, label %rise.exit.i

land.rhs.i.i:                                     ; preds = %cond.end.i.i, %for.body.i.i
  %place.030.i.i = phi i8 [ %3, %for.body.i.i ], [ %cond.in.i.i, %cond.end.i.i ]
  %3 = lshr i8 %place.030.i.i, 1
  %div.i.i = zext nneg i8 %3 to i16
  %arrayidx.i.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %div.i.i
  %4 = load ptr, ptr %arrayidx.i.i, align 1, !tbaa !20
  %distance.i.i = getelementptr inbounds nuw i8, ptr %4, i16 2
  %5 = load i16, ptr %distance.i.i, align 1, !tbaa !17
  %cmp10.i.not.i = icmp eq i16 %5, 0
  br i1 %cmp10.i.not.i, label %rise.exit.i, label %for.body.i.i

for.body.i.i:                                     ; preds = %land.rhs.i.i
  %idxprom.i.i.i = zext i8 %place.030.i.i to i16
  %arrayidx.i.i.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %idxprom.i.i.i
  store ptr %4, ptr %arrayidx.i.i.i, align 1, !tbaa !20
  %place1.i.i.i = getelementptr inbounds nuw i8, ptr %4, i16 4
  store i8 %place.030.i.i, ptr %place1.i.i.i, align 1, !tbaa !18
  %cmp.i.i = icmp ugt i8 %place.030.i.i, 3
  br i1 %cmp.i.i, label %land.rhs.i.i, label %rise.exit.i, !llvm.loop !21

rise.exit.i:                                      ; preds = %for.body.i.i, %land.rhs.i.i, %cond.end.i.i
  %place.0.lcssa.i.i = phi i8 [ %cond.in.i.i, %cond.end.i.i ], [ %3, %for.body.i.i ], [ %place.030.i.i, %land.rhs.i.i ]
  %idxprom.i26.i.i = zext i8 %place.0.lcssa.i.i to i16
  %arrayidx.i27.i.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %idxprom.i26.i.i
  store ptr %arrayidx12, ptr %arrayidx.i27.i.i, align 1, !tbaa !20
  store i8 %place.0.lcssa.i.i, ptr %place1.i.i, align 1, !tbaa !18
  %tobool.not73.i = icmp eq i8 %inc.i.i57, 0
  br i1 %tobool.not73.i, label %for.body17.preheader, label %while.body.i

while.cond.loopexit.i:                            ; preds = %for.inc17.i, %take_nearest.exit.i
  %inc.i6075.i = phi i8 [ %dec.i.i, %take_nearest.exit.i ], [ %inc.i6063.i, %for.inc17.i ]
  %tobool.not.i = icmp eq i8 %inc.i6075.i, 0
  br i1 %tobool.not.i, label %while.cond.while.end_crit_edge.i, label %while.body.i, !llvm.loop !22

while.body.i:                                     ; preds = %rise.exit.i, %while.cond.loopexit.i
  %heap_size.promoted7174.i = phi i8 [ %inc.i6075.i, %while.cond.loopexit.i ], [ %inc.i.i57, %rise.exit.i ]
  %6 = load ptr, ptr getelementptr inbounds nuw (i8, ptr @heap, i16 2), align 1, !tbaa !20
  %dec.i.i = add i8 %heap_size.promoted7174.i, -1
  %idxprom.i.i = zext i8 %heap_size.promoted7174.i to i16
  %arrayidx.i30.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %idxprom.i.i
  %7 = load ptr, ptr %arrayidx.i30.i, align 1, !tbaa !20
  %cmp.not43.i.i = icmp ult i8 %heap_size.promoted7174.i, 3
  br i1 %cmp.not43.i.i, label %take_nearest.exit.i, label %for.body.lr.ph.i.i

for.body.lr.ph.i.i:                               ; preds = %while.body.i
  %distance19.i.i = getelementptr inbounds nuw i8, ptr %7, i16 2
  %8 = load i16, ptr %distance19.i.i, align 1, !tbaa !17
  br label %for.body.i31.i

for.body.i31.i:                                   ; preds = %if.end23.i.i, %for.body.lr.ph.i.i
  %conv246.i.i = phi i16 [ 2, %for.body.lr.ph.i.i ], [ %conv2.i.i, %if.end23.i.i ]
  %mul45.i.i = phi i8 [ 2, %for.body.lr.ph.i.i ], [ %mul.i.i, %if.end23.i.i ]
  %place.044.i.i = phi i8 [ 1, %for.body.lr.ph.i.i ], [ %child.0.i.i, %if.end23.i.i ]
  %cmp7.i.i = icmp ult i8 %mul45.i.i, %dec.i.i
  br i1 %cmp7.i.i, label %land.lhs.true.i.i, label %if.end.i.i

land.lhs.true.i.i:                                ; preds = %for.body.i31.i
  %9 = getelementptr inbounds nuw ptr, ptr @heap, i16 %conv246.i.i
  %arrayidx10.i.i = getelementptr inbounds nuw i8, ptr %9, i16 2
  %10 = load ptr, ptr %arrayidx10.i.i, align 1, !tbaa !20
  %distance.i36.i = getelementptr inbounds nuw i8, ptr %10, i16 2
  %11 = load i16, ptr %distance.i36.i, align 1, !tbaa !17
  %12 = load ptr, ptr %9, align 1, !tbaa !20
  %distance13.i.i = getelementptr inbounds nuw i8, ptr %12, i16 2
  %13 = load i16, ptr %distance13.i.i, align 1, !tbaa !17
  %cmp14.i.i = icmp ult i16 %11, %13
  %inc.i37.i = zext i1 %cmp14.i.i to i8
  %spec.select.i.i = or disjoint i8 %mul45.i.i, %inc.i37.i
  br label %if.end.i.i

if.end.i.i:                                       ; preds = %land.lhs.true.i.i, %for.body.i31.i
  %child.0.i.i = phi i8 [ %mul45.i.i, %for.body.i31.i ], [ %spec.select.i.i, %land.lhs.true.i.i ]
  %idxprom16.i.i = zext i8 %child.0.i.i to i16
  %arrayidx17.i.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %idxprom16.i.i
  %14 = load ptr, ptr %arrayidx17.i.i, align 1, !tbaa !20
  %distance18.i.i = getelementptr inbounds nuw i8, ptr %14, i16 2
  %15 = load i16, ptr %distance18.i.i, align 1, !tbaa !17
  %cmp20.not.i.i = icmp ult i16 %15, %8
  br i1 %cmp20.not.i.i, label %if.end23.i.i, label %take_nearest.exit.i

if.end23.i.i:                                     ; preds = %if.end.i.i
  %idxprom.i.i33.i = zext i8 %place.044.i.i to i16
  %arrayidx.i.i34.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %idxprom.i.i33.i
  store ptr %14, ptr %arrayidx.i.i34.i, align 1, !tbaa !20
  %place1.i.i35.i = getelementptr inbounds nuw i8, ptr %14, i16 4
  store i8 %place.044.i.i, ptr %place1.i.i35.i, align 1, !tbaa !18
  %mul.i.i = shl i8 %child.0.i.i, 1
  %conv2.i.i = zext i8 %mul.i.i to i16
  %cmp.not.i.i = icmp ugt i8 %mul.i.i, %dec.i.i
  br i1 %cmp.not.i.i, label %take_nearest.exit.i, label %for.body.i31.i, !llvm.loop !23

take_nearest.exit.i:                              ; preds = %if.end23.i.i, %if.end.i.i, %while.body.i
  %place.0.lcssa.i32.i = phi i8 [ 1, %while.body.i ], [ %place.044.i.i, %if.end.i.i ], [ %child.0.i.i, %if.end23.i.i ]
  %idxprom.i40.i.i = zext i8 %place.0.lcssa.i32.i to i16
  %arrayidx.i41.i.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %idxprom.i40.i.i
  store ptr %7, ptr %arrayidx.i41.i.i, align 1, !tbaa !20
  %place1.i42.i.i = getelementptr inbounds nuw i8, ptr %7, i16 4
  store i8 %place.0.lcssa.i32.i, ptr %place1.i42.i.i, align 1, !tbaa !18
  %place26.i.i = getelementptr inbounds nuw i8, ptr %6, i16 4
  store i8 0, ptr %place26.i.i, align 1, !tbaa !18
  %road.066.i = load ptr, ptr %6, align 1, !tbaa !24
  %tobool3.not67.i = icmp eq ptr %road.066.i, null
  br i1 %tobool3.not67.i, label %while.cond.loopexit.i, label %for.body5.lr.ph.i

for.body5.lr.ph.i:                                ; preds = %take_nearest.exit.i
  %distance6.i = getelementptr inbounds nuw i8, ptr %6, i16 2
  br label %for.body5.i

for.body5.i:                                      ; preds = %for.inc17.i, %for.body5.lr.ph.i
  %road.069.i = phi ptr [ %road.066.i, %for.body5.lr.ph.i ], [ %road.0.i, %for.inc17.i ]
  %inc.i606568.i = phi i8 [ %dec.i.i, %for.body5.lr.ph.i ], [ %inc.i6063.i, %for.inc17.i ]
  %16 = load i16, ptr %distance6.i, align 1, !tbaa !17
  %length.i = getelementptr inbounds nuw i8, ptr %road.069.i, i16 4
  %17 = load i8, ptr %length.i, align 1, !tbaa !11
  %conv.i = zext i8 %17 to i16
  %add.i50 = add i16 %16, %conv.i
  %to.i = getelementptr inbounds nuw i8, ptr %road.069.i, i16 2
  %18 = load ptr, ptr %to.i, align 1, !tbaa !6
  %distance7.i = getelementptr inbounds nuw i8, ptr %18, i16 2
  %19 = load i16, ptr %distance7.i, align 1, !tbaa !17
  %cmp8.i = icmp ult i16 %add.i50, %19
  br i1 %cmp8.i, label %if.then.i, label %for.inc17.i

if.then.i:                                        ; preds = %for.body5.i
  store i16 %add.i50, ptr %distance7.i, align 1, !tbaa !17
  %place1.i38.i = getelementptr inbounds nuw i8, ptr %18, i16 4
  %20 = load i8, ptr %place1.i38.i, align 1, !tbaa !18
  %tobool.not.i39.i = icmp eq i8 %20, 0
  %inc.i60.i = add i8 %inc.i606568.i, 1
  %spec.select.i = select i1 %tobool.not.i39.i, i8 %inc.i60.i, i8 %inc.i606568.i
  %spec.select77.i = select i1 %tobool.not.i39.i, i8 %inc.i60.i, i8 %20
  %cmp29.i42.i = icmp ugt i8 %spec.select77.i, 1
  br i1 %cmp29.i42.i, label %land.rhs.i48.i, label %rise.exit61.i

land.rhs.i48.i:                                   ; preds = %if.then.i, %for.body.i54.i
  %place.030.i49.i = phi i8 [ %21, %for.body.i54.i ], [ %spec.select77.i, %if.then.i ]
  %21 = lshr i8 %place.030.i49.i, 1
  %div.i50.i = zext nneg i8 %21 to i16
  %arrayidx.i51.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %div.i50.i
  %22 = load ptr, ptr %arrayidx.i51.i, align 1, !tbaa !20
  %distance.i52.i = getelementptr inbounds nuw i8, ptr %22, i16 2
  %23 = load i16, ptr %distance.i52.i, align 1, !tbaa !17
  %cmp10.i53.i = icmp ugt i16 %23, %add.i50
  br i1 %cmp10.i53.i, label %for.body.i54.i, label %rise.exit61.i

for.body.i54.i:                                   ; preds = %land.rhs.i48.i
  %idxprom.i.i55.i = zext i8 %place.030.i49.i to i16
  %arrayidx.i.i56.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %idxprom.i.i55.i
  store ptr %22, ptr %arrayidx.i.i56.i, align 1, !tbaa !20
  %place1.i.i57.i = getelementptr inbounds nuw i8, ptr %22, i16 4
  store i8 %place.030.i49.i, ptr %place1.i.i57.i, align 1, !tbaa !18
  %cmp.i58.i = icmp ugt i8 %place.030.i49.i, 3
  br i1 %cmp.i58.i, label %land.rhs.i48.i, label %rise.exit61.i, !llvm.loop !21

rise.exit61.i:                                    ; preds = %for.body.i54.i, %land.rhs.i48.i, %if.then.i
  %place.0.lcssa.i43.i = phi i8 [ %spec.select77.i, %if.then.i ], [ %21, %for.body.i54.i ], [ %place.030.i49.i, %land.rhs.i48.i ]
  %idxprom.i26.i44.i = zext i8 %place.0.lcssa.i43.i to i16
  %arrayidx.i27.i45.i = getelementptr inbounds nuw ptr, ptr @heap, i16 %idxprom.i26.i44.i
  store ptr %18, ptr %arrayidx.i27.i45.i, align 1, !tbaa !20
  store i8 %place.0.lcssa.i43.i, ptr %place1.i38.i, align 1, !tbaa !18
  br label %for.inc17.i

for.inc17.i:                                      ; preds = %rise.exit61.i, %for.body5.i
  %inc.i6063.i = phi i8 [ %inc.i606568.i, %for.body5.i ], [ %spec.select.i, %rise.exit61.i ]
  %road.0.i = load ptr, ptr %road.069.i, align 1, !tbaa !24
  %tobool3.not.i = icmp eq ptr %road.0.i, null
  br i1 %tobool3.not.i, label %while.cond.loopexit.i, label %for.body5.i, !llvm.loop !25

while.cond.while.end_crit_edge.i:                 ; preds = %while.cond.loopexit.i
  store i8 0, ptr @heap_size, align 1, !tbaa !19
  br label %for.body17.preheader

for.body17.preheader:                             ; preds = %rise.exit.i, %while.cond.while.end_crit_edge.i
  br label %for.body17

for.cond.cleanup16:                               ; preds = %for.body17
  %add23 = add nuw nsw i16 %start.061, 3
  %cmp8 = icmp samesign ult i16 %start.061, 37
  br i1 %cmp8, label %for.body11, label %for.cond.cleanup10, !llvm.loop !26

for.body17:                                       ; preds = %for.body17.preheader, %for.body17
  %i.055 = phi i16 [ %inc, %for.body17 ], [ 0, %for.body17.preheader ]
  %checksum.154 = phi i16 [ %add19, %for.body17 ], [ %checksum.060, %for.body17.preheader ]
  %mul = mul i16 %checksum.154, 3
  %arrayidx18 = getelementptr inbounds nuw %struct.town, ptr @towns, i16 %i.055
  %distance = getelementptr inbounds nuw i8, ptr %arrayidx18, i16 2
  %24 = load i16, ptr %distance, align 1, !tbaa !17
  %add19 = add i16 %24, %mul
  %inc = add nuw nsw i16 %i.055, 1
  %exitcond.not = icmp eq i16 %inc, 40
  br i1 %exitcond.not, label %for.cond.cleanup16, label %for.body17, !llvm.loop !27
}

attributes #0 = { nofree norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!7, !10, i64 2}
!7 = !{!"road", !8, i64 0, !10, i64 2, !4, i64 4}
!8 = !{!"p1 _ZTS4road", !9, i64 0}
!9 = !{!"any pointer", !4, i64 0}
!10 = !{!"p1 _ZTS4town", !9, i64 0}
!11 = !{!7, !4, i64 4}
!12 = !{!13, !8, i64 0}
!13 = !{!"town", !8, i64 0, !3, i64 2, !4, i64 4}
!14 = !{!7, !8, i64 0}
!15 = distinct !{!15, !16}
!16 = !{!"llvm.loop.mustprogress"}
!17 = !{!13, !3, i64 2}
!18 = !{!13, !4, i64 4}
!19 = !{!4, !4, i64 0}
!20 = !{!10, !10, i64 0}
!21 = distinct !{!21, !16}
!22 = distinct !{!22, !16}
!23 = distinct !{!23, !16}
!24 = !{!8, !8, i64 0}
!25 = distinct !{!25, !16}
!26 = distinct !{!26, !16}
!27 = distinct !{!27, !16}
