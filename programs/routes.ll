; ModuleID = 'routes.c'
source_filename = "routes.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.road = type { ptr, ptr, i8 }
%struct.town = type { ptr, i16, i8 }

@seed = internal global i16 7467, align 1
@random_state = internal global i16 0, align 1
@roads = internal global [140 x %struct.road] zeroinitializer, align 1
@towns = internal global [40 x %struct.town] zeroinitializer, align 1
@heap_size = internal global i8 0, align 1
@heap = internal global [41 x ptr] zeroinitializer, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %checksum = alloca i16, align 1
  %road = alloca ptr, align 1
  %from = alloca ptr, align 1
  %start = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %checksum) #2
  store i16 0, ptr %checksum, align 1, !tbaa !2
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %road) #2
  store ptr @roads, ptr %road, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load ptr, ptr %road, align 1, !tbaa !6
  %cmp = icmp ult ptr %1, getelementptr inbounds (%struct.road, ptr @roads, i16 140)
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %road) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %from) #2
  %call = call addrspace(1) i8 @random_below(i8 noundef zeroext 40) #3
  %idxprom = zext i8 %call to i16
  %arrayidx = getelementptr inbounds nuw [40 x %struct.town], ptr @towns, i16 0, i16 %idxprom
  store ptr %arrayidx, ptr %from, align 1, !tbaa !9
  %call1 = call addrspace(1) i8 @random_below(i8 noundef zeroext 40) #3
  %idxprom2 = zext i8 %call1 to i16
  %arrayidx3 = getelementptr inbounds nuw [40 x %struct.town], ptr @towns, i16 0, i16 %idxprom2
  %2 = load ptr, ptr %road, align 1, !tbaa !6
  %to = getelementptr inbounds nuw %struct.road, ptr %2, i32 0, i32 1
  store ptr %arrayidx3, ptr %to, align 1, !tbaa !11
  %call4 = call addrspace(1) i8 @random_below(i8 noundef zeroext -56) #3
  %conv = zext i8 %call4 to i16
  %add = add nsw i16 1, %conv
  %conv5 = trunc i16 %add to i8
  %3 = load ptr, ptr %road, align 1, !tbaa !6
  %length = getelementptr inbounds nuw %struct.road, ptr %3, i32 0, i32 2
  store i8 %conv5, ptr %length, align 1, !tbaa !13
  %4 = load ptr, ptr %from, align 1, !tbaa !9
  %roads = getelementptr inbounds nuw %struct.town, ptr %4, i32 0, i32 0
  %5 = load ptr, ptr %roads, align 1, !tbaa !14
  %6 = load ptr, ptr %road, align 1, !tbaa !6
  %next = getelementptr inbounds nuw %struct.road, ptr %6, i32 0, i32 0
  store ptr %5, ptr %next, align 1, !tbaa !16
  %7 = load ptr, ptr %road, align 1, !tbaa !6
  %8 = load ptr, ptr %from, align 1, !tbaa !9
  %roads6 = getelementptr inbounds nuw %struct.town, ptr %8, i32 0, i32 0
  store ptr %7, ptr %roads6, align 1, !tbaa !14
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %from) #2
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %9 = load ptr, ptr %road, align 1, !tbaa !6
  %incdec.ptr = getelementptr inbounds nuw %struct.road, ptr %9, i32 1
  store ptr %incdec.ptr, ptr %road, align 1, !tbaa !6
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %start) #2
  store i16 0, ptr %start, align 1, !tbaa !2
  br label %for.cond7

for.cond7:                                        ; preds = %for.inc22, %for.end
  %10 = load i16, ptr %start, align 1, !tbaa !2
  %cmp8 = icmp slt i16 %10, 40
  br i1 %cmp8, label %for.body11, label %for.cond.cleanup10

for.cond.cleanup10:                               ; preds = %for.cond7
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %start) #2
  br label %for.end24

for.body11:                                       ; preds = %for.cond7
  %11 = load i16, ptr %start, align 1, !tbaa !2
  %arrayidx12 = getelementptr inbounds [40 x %struct.town], ptr @towns, i16 0, i16 %11
  call addrspace(1) void @explore(ptr noundef %arrayidx12) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond13

for.cond13:                                       ; preds = %for.inc20, %for.body11
  %12 = load i16, ptr %i, align 1, !tbaa !2
  %cmp14 = icmp slt i16 %12, 40
  br i1 %cmp14, label %for.body17, label %for.cond.cleanup16

for.cond.cleanup16:                               ; preds = %for.cond13
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end21

for.body17:                                       ; preds = %for.cond13
  %13 = load i16, ptr %checksum, align 1, !tbaa !2
  %mul = mul i16 %13, 3
  %14 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx18 = getelementptr inbounds [40 x %struct.town], ptr @towns, i16 0, i16 %14
  %distance = getelementptr inbounds nuw %struct.town, ptr %arrayidx18, i32 0, i32 1
  %15 = load i16, ptr %distance, align 1, !tbaa !17
  %add19 = add i16 %mul, %15
  store i16 %add19, ptr %checksum, align 1, !tbaa !2
  br label %for.inc20

for.inc20:                                        ; preds = %for.body17
  %16 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %16, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond13

for.end21:                                        ; preds = %for.cond.cleanup16
  br label %for.inc22

for.inc22:                                        ; preds = %for.end21
  %17 = load i16, ptr %start, align 1, !tbaa !2
  %add23 = add nsw i16 %17, 3
  store i16 %add23, ptr %start, align 1, !tbaa !2
  br label %for.cond7

for.end24:                                        ; preds = %for.cond.cleanup10
  %18 = load i16, ptr %checksum, align 1, !tbaa !2
  %cmp25 = icmp eq i16 %18, -31347
  %19 = zext i1 %cmp25 to i64
  %cond = select i1 %cmp25, i16 0, i16 1
  store i16 %cond, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %checksum) #2
  %20 = load i16, ptr %retval, align 1
  ret i16 %20
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal i8 @random_below(i8 noundef zeroext %end) addrspace(1) #0 {
entry:
  %end.addr = alloca i8, align 1
  store i8 %end, ptr %end.addr, align 1, !tbaa !18
  %0 = load i16, ptr @random_state, align 1, !tbaa !2
  %mul = mul i16 %0, 25173
  %add = add i16 %mul, 13849
  store i16 %add, ptr @random_state, align 1, !tbaa !2
  %1 = load i16, ptr @random_state, align 1, !tbaa !2
  %shr = lshr i16 %1, 8
  %2 = load i8, ptr %end.addr, align 1, !tbaa !18
  %conv = zext i8 %2 to i16
  %mul1 = mul i16 %shr, %conv
  %shr2 = lshr i16 %mul1, 8
  %conv3 = trunc i16 %shr2 to i8
  ret i8 %conv3
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal void @explore(ptr noundef %start) addrspace(1) #0 {
entry:
  %start.addr = alloca ptr, align 1
  %town = alloca ptr, align 1
  %from = alloca ptr, align 1
  %road = alloca ptr, align 1
  store ptr %start, ptr %start.addr, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %town) #2
  store ptr @towns, ptr %town, align 1, !tbaa !9
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load ptr, ptr %town, align 1, !tbaa !9
  %cmp = icmp ult ptr %0, getelementptr inbounds (%struct.town, ptr @towns, i16 40)
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %town) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load ptr, ptr %town, align 1, !tbaa !9
  %distance = getelementptr inbounds nuw %struct.town, ptr %1, i32 0, i32 1
  store i16 -1, ptr %distance, align 1, !tbaa !17
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %2 = load ptr, ptr %town, align 1, !tbaa !9
  %incdec.ptr = getelementptr inbounds nuw %struct.town, ptr %2, i32 1
  store ptr %incdec.ptr, ptr %town, align 1, !tbaa !9
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %3 = load ptr, ptr %start.addr, align 1, !tbaa !9
  %distance1 = getelementptr inbounds nuw %struct.town, ptr %3, i32 0, i32 1
  store i16 0, ptr %distance1, align 1, !tbaa !17
  %4 = load ptr, ptr %start.addr, align 1, !tbaa !9
  call addrspace(1) void @rise(ptr noundef %4) #3
  br label %while.cond

while.cond:                                       ; preds = %for.end18, %for.end
  %5 = load i8, ptr @heap_size, align 1, !tbaa !18
  %tobool = icmp ne i8 %5, 0
  br i1 %tobool, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %from) #2
  %call = call addrspace(1) ptr @take_nearest() #3
  store ptr %call, ptr %from, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %road) #2
  %6 = load ptr, ptr %from, align 1, !tbaa !9
  %roads = getelementptr inbounds nuw %struct.town, ptr %6, i32 0, i32 0
  %7 = load ptr, ptr %roads, align 1, !tbaa !14
  store ptr %7, ptr %road, align 1, !tbaa !6
  br label %for.cond2

for.cond2:                                        ; preds = %for.inc17, %while.body
  %8 = load ptr, ptr %road, align 1, !tbaa !6
  %tobool3 = icmp ne ptr %8, null
  br i1 %tobool3, label %for.body5, label %for.cond.cleanup4

for.cond.cleanup4:                                ; preds = %for.cond2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %road) #2
  br label %for.end18

for.body5:                                        ; preds = %for.cond2
  %9 = load ptr, ptr %from, align 1, !tbaa !9
  %distance6 = getelementptr inbounds nuw %struct.town, ptr %9, i32 0, i32 1
  %10 = load i16, ptr %distance6, align 1, !tbaa !17
  %11 = load ptr, ptr %road, align 1, !tbaa !6
  %length = getelementptr inbounds nuw %struct.road, ptr %11, i32 0, i32 2
  %12 = load i8, ptr %length, align 1, !tbaa !13
  %conv = zext i8 %12 to i16
  %add = add i16 %10, %conv
  %13 = load ptr, ptr %road, align 1, !tbaa !6
  %to = getelementptr inbounds nuw %struct.road, ptr %13, i32 0, i32 1
  %14 = load ptr, ptr %to, align 1, !tbaa !11
  %distance7 = getelementptr inbounds nuw %struct.town, ptr %14, i32 0, i32 1
  %15 = load i16, ptr %distance7, align 1, !tbaa !17
  %cmp8 = icmp ult i16 %add, %15
  br i1 %cmp8, label %if.then, label %if.end

if.then:                                          ; preds = %for.body5
  %16 = load ptr, ptr %from, align 1, !tbaa !9
  %distance10 = getelementptr inbounds nuw %struct.town, ptr %16, i32 0, i32 1
  %17 = load i16, ptr %distance10, align 1, !tbaa !17
  %18 = load ptr, ptr %road, align 1, !tbaa !6
  %length11 = getelementptr inbounds nuw %struct.road, ptr %18, i32 0, i32 2
  %19 = load i8, ptr %length11, align 1, !tbaa !13
  %conv12 = zext i8 %19 to i16
  %add13 = add i16 %17, %conv12
  %20 = load ptr, ptr %road, align 1, !tbaa !6
  %to14 = getelementptr inbounds nuw %struct.road, ptr %20, i32 0, i32 1
  %21 = load ptr, ptr %to14, align 1, !tbaa !11
  %distance15 = getelementptr inbounds nuw %struct.town, ptr %21, i32 0, i32 1
  store i16 %add13, ptr %distance15, align 1, !tbaa !17
  %22 = load ptr, ptr %road, align 1, !tbaa !6
  %to16 = getelementptr inbounds nuw %struct.road, ptr %22, i32 0, i32 1
  %23 = load ptr, ptr %to16, align 1, !tbaa !11
  call addrspace(1) void @rise(ptr noundef %23) #3
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body5
  br label %for.inc17

for.inc17:                                        ; preds = %if.end
  %24 = load ptr, ptr %road, align 1, !tbaa !6
  %next = getelementptr inbounds nuw %struct.road, ptr %24, i32 0, i32 0
  %25 = load ptr, ptr %next, align 1, !tbaa !16
  store ptr %25, ptr %road, align 1, !tbaa !6
  br label %for.cond2

for.end18:                                        ; preds = %for.cond.cleanup4
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %from) #2
  br label %while.cond

while.end:                                        ; preds = %while.cond
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @rise(ptr noundef %town) addrspace(1) #0 {
entry:
  %town.addr = alloca ptr, align 1
  %place = alloca i8, align 1
  store ptr %town, ptr %town.addr, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %place) #2
  %0 = load ptr, ptr %town.addr, align 1, !tbaa !9
  %place1 = getelementptr inbounds nuw %struct.town, ptr %0, i32 0, i32 2
  %1 = load i8, ptr %place1, align 1, !tbaa !19
  %conv = zext i8 %1 to i16
  %tobool = icmp ne i16 %conv, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %2 = load ptr, ptr %town.addr, align 1, !tbaa !9
  %place2 = getelementptr inbounds nuw %struct.town, ptr %2, i32 0, i32 2
  %3 = load i8, ptr %place2, align 1, !tbaa !19
  %conv3 = zext i8 %3 to i16
  br label %cond.end

cond.false:                                       ; preds = %entry
  %4 = load i8, ptr @heap_size, align 1, !tbaa !18
  %inc = add i8 %4, 1
  store i8 %inc, ptr @heap_size, align 1, !tbaa !18
  %conv4 = zext i8 %inc to i16
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ %conv3, %cond.true ], [ %conv4, %cond.false ]
  %conv5 = trunc i16 %cond to i8
  store i8 %conv5, ptr %place, align 1, !tbaa !18
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %cond.end
  %5 = load i8, ptr %place, align 1, !tbaa !18
  %conv6 = zext i8 %5 to i16
  %cmp = icmp sgt i16 %conv6, 1
  br i1 %cmp, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %for.cond
  %6 = load i8, ptr %place, align 1, !tbaa !18
  %conv8 = zext i8 %6 to i16
  %div = sdiv i16 %conv8, 2
  %arrayidx = getelementptr inbounds [41 x ptr], ptr @heap, i16 0, i16 %div
  %7 = load ptr, ptr %arrayidx, align 1, !tbaa !9
  %distance = getelementptr inbounds nuw %struct.town, ptr %7, i32 0, i32 1
  %8 = load i16, ptr %distance, align 1, !tbaa !17
  %9 = load ptr, ptr %town.addr, align 1, !tbaa !9
  %distance9 = getelementptr inbounds nuw %struct.town, ptr %9, i32 0, i32 1
  %10 = load i16, ptr %distance9, align 1, !tbaa !17
  %cmp10 = icmp ugt i16 %8, %10
  br label %land.end

land.end:                                         ; preds = %land.rhs, %for.cond
  %11 = phi i1 [ false, %for.cond ], [ %cmp10, %land.rhs ]
  br i1 %11, label %for.body, label %for.end

for.body:                                         ; preds = %land.end
  %12 = load i8, ptr %place, align 1, !tbaa !18
  %conv12 = zext i8 %12 to i16
  %div13 = sdiv i16 %conv12, 2
  %arrayidx14 = getelementptr inbounds [41 x ptr], ptr @heap, i16 0, i16 %div13
  %13 = load ptr, ptr %arrayidx14, align 1, !tbaa !9
  %14 = load i8, ptr %place, align 1, !tbaa !18
  call addrspace(1) void @put(ptr noundef %13, i8 noundef zeroext %14) #3
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %15 = load i8, ptr %place, align 1, !tbaa !18
  %conv15 = zext i8 %15 to i16
  %div16 = sdiv i16 %conv15, 2
  %conv17 = trunc i16 %div16 to i8
  store i8 %conv17, ptr %place, align 1, !tbaa !18
  br label %for.cond

for.end:                                          ; preds = %land.end
  %16 = load ptr, ptr %town.addr, align 1, !tbaa !9
  %17 = load i8, ptr %place, align 1, !tbaa !18
  call addrspace(1) void @put(ptr noundef %16, i8 noundef zeroext %17) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %place) #2
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal ptr @take_nearest() addrspace(1) #0 {
entry:
  %nearest = alloca ptr, align 1
  %last = alloca ptr, align 1
  %place = alloca i8, align 1
  %child = alloca i8, align 1
  %cleanup.dest.slot = alloca i32, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %nearest) #2
  %0 = load ptr, ptr getelementptr inbounds ([41 x ptr], ptr @heap, i16 0, i16 1), align 1, !tbaa !9
  store ptr %0, ptr %nearest, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %last) #2
  %1 = load i8, ptr @heap_size, align 1, !tbaa !18
  %dec = add i8 %1, -1
  store i8 %dec, ptr @heap_size, align 1, !tbaa !18
  %idxprom = zext i8 %1 to i16
  %arrayidx = getelementptr inbounds nuw [41 x ptr], ptr @heap, i16 0, i16 %idxprom
  %2 = load ptr, ptr %arrayidx, align 1, !tbaa !9
  store ptr %2, ptr %last, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %place) #2
  store i8 1, ptr %place, align 1, !tbaa !18
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %child) #2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %3 = load i8, ptr %place, align 1, !tbaa !18
  %conv = zext i8 %3 to i16
  %mul = mul nsw i16 2, %conv
  %conv1 = trunc i16 %mul to i8
  store i8 %conv1, ptr %child, align 1, !tbaa !18
  %conv2 = zext i8 %conv1 to i16
  %4 = load i8, ptr @heap_size, align 1, !tbaa !18
  %conv3 = zext i8 %4 to i16
  %cmp = icmp sle i16 %conv2, %conv3
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  br label %cleanup

for.body:                                         ; preds = %for.cond
  %5 = load i8, ptr %child, align 1, !tbaa !18
  %conv5 = zext i8 %5 to i16
  %6 = load i8, ptr @heap_size, align 1, !tbaa !18
  %conv6 = zext i8 %6 to i16
  %cmp7 = icmp slt i16 %conv5, %conv6
  br i1 %cmp7, label %land.lhs.true, label %if.end

land.lhs.true:                                    ; preds = %for.body
  %7 = load i8, ptr %child, align 1, !tbaa !18
  %conv9 = zext i8 %7 to i16
  %add = add nsw i16 %conv9, 1
  %arrayidx10 = getelementptr inbounds [41 x ptr], ptr @heap, i16 0, i16 %add
  %8 = load ptr, ptr %arrayidx10, align 1, !tbaa !9
  %distance = getelementptr inbounds nuw %struct.town, ptr %8, i32 0, i32 1
  %9 = load i16, ptr %distance, align 1, !tbaa !17
  %10 = load i8, ptr %child, align 1, !tbaa !18
  %idxprom11 = zext i8 %10 to i16
  %arrayidx12 = getelementptr inbounds nuw [41 x ptr], ptr @heap, i16 0, i16 %idxprom11
  %11 = load ptr, ptr %arrayidx12, align 1, !tbaa !9
  %distance13 = getelementptr inbounds nuw %struct.town, ptr %11, i32 0, i32 1
  %12 = load i16, ptr %distance13, align 1, !tbaa !17
  %cmp14 = icmp ult i16 %9, %12
  br i1 %cmp14, label %if.then, label %if.end

if.then:                                          ; preds = %land.lhs.true
  %13 = load i8, ptr %child, align 1, !tbaa !18
  %inc = add i8 %13, 1
  store i8 %inc, ptr %child, align 1, !tbaa !18
  br label %if.end

if.end:                                           ; preds = %if.then, %land.lhs.true, %for.body
  %14 = load i8, ptr %child, align 1, !tbaa !18
  %idxprom16 = zext i8 %14 to i16
  %arrayidx17 = getelementptr inbounds nuw [41 x ptr], ptr @heap, i16 0, i16 %idxprom16
  %15 = load ptr, ptr %arrayidx17, align 1, !tbaa !9
  %distance18 = getelementptr inbounds nuw %struct.town, ptr %15, i32 0, i32 1
  %16 = load i16, ptr %distance18, align 1, !tbaa !17
  %17 = load ptr, ptr %last, align 1, !tbaa !9
  %distance19 = getelementptr inbounds nuw %struct.town, ptr %17, i32 0, i32 1
  %18 = load i16, ptr %distance19, align 1, !tbaa !17
  %cmp20 = icmp uge i16 %16, %18
  br i1 %cmp20, label %if.then22, label %if.end23

if.then22:                                        ; preds = %if.end
  store i32 2, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end23:                                         ; preds = %if.end
  %19 = load i8, ptr %child, align 1, !tbaa !18
  %idxprom24 = zext i8 %19 to i16
  %arrayidx25 = getelementptr inbounds nuw [41 x ptr], ptr @heap, i16 0, i16 %idxprom24
  %20 = load ptr, ptr %arrayidx25, align 1, !tbaa !9
  %21 = load i8, ptr %place, align 1, !tbaa !18
  call addrspace(1) void @put(ptr noundef %20, i8 noundef zeroext %21) #3
  br label %for.inc

for.inc:                                          ; preds = %if.end23
  %22 = load i8, ptr %child, align 1, !tbaa !18
  store i8 %22, ptr %place, align 1, !tbaa !18
  br label %for.cond

cleanup:                                          ; preds = %if.then22, %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %child) #2
  br label %for.end

for.end:                                          ; preds = %cleanup
  %23 = load ptr, ptr %last, align 1, !tbaa !9
  %24 = load i8, ptr %place, align 1, !tbaa !18
  call addrspace(1) void @put(ptr noundef %23, i8 noundef zeroext %24) #3
  %25 = load ptr, ptr %nearest, align 1, !tbaa !9
  %place26 = getelementptr inbounds nuw %struct.town, ptr %25, i32 0, i32 2
  store i8 0, ptr %place26, align 1, !tbaa !19
  %26 = load ptr, ptr %nearest, align 1, !tbaa !9
  store i32 1, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %place) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %last) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %nearest) #2
  ret ptr %26
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @put(ptr noundef %town, i8 noundef zeroext %place) addrspace(1) #0 {
entry:
  %town.addr = alloca ptr, align 1
  %place.addr = alloca i8, align 1
  store ptr %town, ptr %town.addr, align 1, !tbaa !9
  store i8 %place, ptr %place.addr, align 1, !tbaa !18
  %0 = load ptr, ptr %town.addr, align 1, !tbaa !9
  %1 = load i8, ptr %place.addr, align 1, !tbaa !18
  %idxprom = zext i8 %1 to i16
  %arrayidx = getelementptr inbounds nuw [41 x ptr], ptr @heap, i16 0, i16 %idxprom
  store ptr %0, ptr %arrayidx, align 1, !tbaa !9
  %2 = load i8, ptr %place.addr, align 1, !tbaa !18
  %3 = load ptr, ptr %town.addr, align 1, !tbaa !9
  %place1 = getelementptr inbounds nuw %struct.town, ptr %3, i32 0, i32 2
  store i8 %2, ptr %place1, align 1, !tbaa !19
  ret void
}

attributes #0 = { nounwind null_pointer_is_valid "frame-pointer"="all" "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind }
attributes #3 = { "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!7, !7, i64 0}
!7 = !{!"p1 _ZTS4road", !8, i64 0}
!8 = !{!"any pointer", !4, i64 0}
!9 = !{!10, !10, i64 0}
!10 = !{!"p1 _ZTS4town", !8, i64 0}
!11 = !{!12, !10, i64 2}
!12 = !{!"road", !7, i64 0, !10, i64 2, !4, i64 4}
!13 = !{!12, !4, i64 4}
!14 = !{!15, !7, i64 0}
!15 = !{!"town", !7, i64 0, !3, i64 2, !4, i64 4}
!16 = !{!12, !7, i64 0}
!17 = !{!15, !3, i64 2}
!18 = !{!4, !4, i64 0}
!19 = !{!15, !4, i64 4}
