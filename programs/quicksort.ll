; ModuleID = 'quicksort.c'
source_filename = "quicksort.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 -3043, align 1
@random_state = internal global i16 0, align 1
@readings = internal global [640 x i16] zeroinitializer, align 1
@checksum = internal global i16 0, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %pass = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i = alloca i16, align 1
  %i5 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %pass) #2
  store i16 0, ptr %pass, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc13, %entry
  %1 = load i16, ptr %pass, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 2
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pass) #2
  br label %for.end15

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %2, 640
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %call = call addrspace(1) i16 @random_word() #3
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [640 x i16], ptr @readings, i16 0, i16 %3
  store i16 %call, ptr %arrayidx, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %4, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.end:                                          ; preds = %for.cond.cleanup3
  call addrspace(1) void @quicksort(ptr noundef @readings, i16 noundef 0, i16 noundef 639) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i5) #2
  store i16 0, ptr %i5, align 1, !tbaa !2
  br label %for.cond6

for.cond6:                                        ; preds = %for.inc11, %for.end
  %5 = load i16, ptr %i5, align 1, !tbaa !2
  %cmp7 = icmp slt i16 %5, 640
  br i1 %cmp7, label %for.body9, label %for.cond.cleanup8

for.cond.cleanup8:                                ; preds = %for.cond6
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i5) #2
  br label %for.end12

for.body9:                                        ; preds = %for.cond6
  %6 = load i16, ptr %i5, align 1, !tbaa !2
  %arrayidx10 = getelementptr inbounds [640 x i16], ptr @readings, i16 0, i16 %6
  %7 = load i16, ptr %arrayidx10, align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %7) #3
  br label %for.inc11

for.inc11:                                        ; preds = %for.body9
  %8 = load i16, ptr %i5, align 1, !tbaa !2
  %add = add nsw i16 %8, 2
  store i16 %add, ptr %i5, align 1, !tbaa !2
  br label %for.cond6

for.end12:                                        ; preds = %for.cond.cleanup8
  br label %for.inc13

for.inc13:                                        ; preds = %for.end12
  %9 = load i16, ptr %pass, align 1, !tbaa !2
  %inc14 = add nsw i16 %9, 1
  store i16 %inc14, ptr %pass, align 1, !tbaa !2
  br label %for.cond

for.end15:                                        ; preds = %for.cond.cleanup
  %10 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp16 = icmp eq i16 %10, 18943
  %11 = zext i1 %cmp16 to i64
  %cond = select i1 %cmp16, i16 0, i16 1
  ret i16 %cond
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @random_word() addrspace(1) #0 {
entry:
  %0 = load i16, ptr @random_state, align 1, !tbaa !2
  %mul = mul i16 %0, 25173
  %add = add i16 %mul, 13849
  store i16 %add, ptr @random_state, align 1, !tbaa !2
  ret i16 %add
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal void @quicksort(ptr noundef %a, i16 noundef %low, i16 noundef %high) addrspace(1) #0 {
entry:
  %a.addr = alloca ptr, align 1
  %low.addr = alloca i16, align 1
  %high.addr = alloca i16, align 1
  %split = alloca i16, align 1
  store ptr %a, ptr %a.addr, align 1, !tbaa !6
  store i16 %low, ptr %low.addr, align 1, !tbaa !2
  store i16 %high, ptr %high.addr, align 1, !tbaa !2
  br label %while.cond

while.cond:                                       ; preds = %if.end, %entry
  %0 = load i16, ptr %high.addr, align 1, !tbaa !2
  %1 = load i16, ptr %low.addr, align 1, !tbaa !2
  %sub = sub nsw i16 %0, %1
  %cmp = icmp sge i16 %sub, 6
  br i1 %cmp, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %split) #2
  %2 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %3 = load i16, ptr %low.addr, align 1, !tbaa !2
  %4 = load i16, ptr %high.addr, align 1, !tbaa !2
  %call = call addrspace(1) i16 @partition(ptr noundef %2, i16 noundef %3, i16 noundef %4) #3
  store i16 %call, ptr %split, align 1, !tbaa !2
  %5 = load i16, ptr %split, align 1, !tbaa !2
  %6 = load i16, ptr %low.addr, align 1, !tbaa !2
  %sub1 = sub nsw i16 %5, %6
  %7 = load i16, ptr %high.addr, align 1, !tbaa !2
  %8 = load i16, ptr %split, align 1, !tbaa !2
  %sub2 = sub nsw i16 %7, %8
  %cmp3 = icmp slt i16 %sub1, %sub2
  br i1 %cmp3, label %if.then, label %if.else

if.then:                                          ; preds = %while.body
  %9 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %10 = load i16, ptr %low.addr, align 1, !tbaa !2
  %11 = load i16, ptr %split, align 1, !tbaa !2
  call addrspace(1) void @quicksort(ptr noundef %9, i16 noundef %10, i16 noundef %11) #3
  %12 = load i16, ptr %split, align 1, !tbaa !2
  %add = add nsw i16 %12, 1
  store i16 %add, ptr %low.addr, align 1, !tbaa !2
  br label %if.end

if.else:                                          ; preds = %while.body
  %13 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %14 = load i16, ptr %split, align 1, !tbaa !2
  %add4 = add nsw i16 %14, 1
  %15 = load i16, ptr %high.addr, align 1, !tbaa !2
  call addrspace(1) void @quicksort(ptr noundef %13, i16 noundef %add4, i16 noundef %15) #3
  %16 = load i16, ptr %split, align 1, !tbaa !2
  store i16 %16, ptr %high.addr, align 1, !tbaa !2
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %split) #2
  br label %while.cond

while.end:                                        ; preds = %while.cond
  %17 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %18 = load i16, ptr %low.addr, align 1, !tbaa !2
  %19 = load i16, ptr %high.addr, align 1, !tbaa !2
  call addrspace(1) void @insertion_sort(ptr noundef %17, i16 noundef %18, i16 noundef %19) #3
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @fold(i16 noundef %value) addrspace(1) #0 {
entry:
  %value.addr = alloca i16, align 1
  store i16 %value, ptr %value.addr, align 1, !tbaa !2
  %0 = load i16, ptr @checksum, align 1, !tbaa !2
  %mul = mul i16 %0, 3
  %1 = load i16, ptr %value.addr, align 1, !tbaa !2
  %add = add i16 %mul, %1
  store i16 %add, ptr @checksum, align 1, !tbaa !2
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @partition(ptr noundef %a, i16 noundef %low, i16 noundef %high) addrspace(1) #0 {
entry:
  %a.addr = alloca ptr, align 1
  %low.addr = alloca i16, align 1
  %high.addr = alloca i16, align 1
  %middle = alloca i16, align 1
  %pivot = alloca i16, align 1
  store ptr %a, ptr %a.addr, align 1, !tbaa !6
  store i16 %low, ptr %low.addr, align 1, !tbaa !2
  store i16 %high, ptr %high.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %middle) #2
  %0 = load i16, ptr %low.addr, align 1, !tbaa !2
  %1 = load i16, ptr %high.addr, align 1, !tbaa !2
  %2 = load i16, ptr %low.addr, align 1, !tbaa !2
  %sub = sub nsw i16 %1, %2
  %div = sdiv i16 %sub, 2
  %add = add nsw i16 %0, %div
  store i16 %add, ptr %middle, align 1, !tbaa !2
  %3 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %4 = load i16, ptr %middle, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i16, ptr %3, i16 %4
  %5 = load i16, ptr %arrayidx, align 1, !tbaa !2
  %6 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %7 = load i16, ptr %low.addr, align 1, !tbaa !2
  %arrayidx1 = getelementptr inbounds i16, ptr %6, i16 %7
  %8 = load i16, ptr %arrayidx1, align 1, !tbaa !2
  %cmp = icmp slt i16 %5, %8
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %9 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %10 = load i16, ptr %middle, align 1, !tbaa !2
  %arrayidx2 = getelementptr inbounds i16, ptr %9, i16 %10
  %11 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %12 = load i16, ptr %low.addr, align 1, !tbaa !2
  %arrayidx3 = getelementptr inbounds i16, ptr %11, i16 %12
  call addrspace(1) void @swap(ptr noundef %arrayidx2, ptr noundef %arrayidx3) #3
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  %13 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %14 = load i16, ptr %high.addr, align 1, !tbaa !2
  %arrayidx4 = getelementptr inbounds i16, ptr %13, i16 %14
  %15 = load i16, ptr %arrayidx4, align 1, !tbaa !2
  %16 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %17 = load i16, ptr %low.addr, align 1, !tbaa !2
  %arrayidx5 = getelementptr inbounds i16, ptr %16, i16 %17
  %18 = load i16, ptr %arrayidx5, align 1, !tbaa !2
  %cmp6 = icmp slt i16 %15, %18
  br i1 %cmp6, label %if.then7, label %if.end10

if.then7:                                         ; preds = %if.end
  %19 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %20 = load i16, ptr %high.addr, align 1, !tbaa !2
  %arrayidx8 = getelementptr inbounds i16, ptr %19, i16 %20
  %21 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %22 = load i16, ptr %low.addr, align 1, !tbaa !2
  %arrayidx9 = getelementptr inbounds i16, ptr %21, i16 %22
  call addrspace(1) void @swap(ptr noundef %arrayidx8, ptr noundef %arrayidx9) #3
  br label %if.end10

if.end10:                                         ; preds = %if.then7, %if.end
  %23 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %24 = load i16, ptr %high.addr, align 1, !tbaa !2
  %arrayidx11 = getelementptr inbounds i16, ptr %23, i16 %24
  %25 = load i16, ptr %arrayidx11, align 1, !tbaa !2
  %26 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %27 = load i16, ptr %middle, align 1, !tbaa !2
  %arrayidx12 = getelementptr inbounds i16, ptr %26, i16 %27
  %28 = load i16, ptr %arrayidx12, align 1, !tbaa !2
  %cmp13 = icmp slt i16 %25, %28
  br i1 %cmp13, label %if.then14, label %if.end17

if.then14:                                        ; preds = %if.end10
  %29 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %30 = load i16, ptr %high.addr, align 1, !tbaa !2
  %arrayidx15 = getelementptr inbounds i16, ptr %29, i16 %30
  %31 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %32 = load i16, ptr %middle, align 1, !tbaa !2
  %arrayidx16 = getelementptr inbounds i16, ptr %31, i16 %32
  call addrspace(1) void @swap(ptr noundef %arrayidx15, ptr noundef %arrayidx16) #3
  br label %if.end17

if.end17:                                         ; preds = %if.then14, %if.end10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %pivot) #2
  %33 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %34 = load i16, ptr %middle, align 1, !tbaa !2
  %arrayidx18 = getelementptr inbounds i16, ptr %33, i16 %34
  %35 = load i16, ptr %arrayidx18, align 1, !tbaa !2
  store i16 %35, ptr %pivot, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %if.end28, %if.end17
  br label %do.body

do.body:                                          ; preds = %do.cond, %for.cond
  %36 = load i16, ptr %low.addr, align 1, !tbaa !2
  %inc = add nsw i16 %36, 1
  store i16 %inc, ptr %low.addr, align 1, !tbaa !2
  br label %do.cond

do.cond:                                          ; preds = %do.body
  %37 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %38 = load i16, ptr %low.addr, align 1, !tbaa !2
  %arrayidx19 = getelementptr inbounds i16, ptr %37, i16 %38
  %39 = load i16, ptr %arrayidx19, align 1, !tbaa !2
  %40 = load i16, ptr %pivot, align 1, !tbaa !2
  %cmp20 = icmp slt i16 %39, %40
  br i1 %cmp20, label %do.body, label %do.end

do.end:                                           ; preds = %do.cond
  br label %do.body21

do.body21:                                        ; preds = %do.cond22, %do.end
  %41 = load i16, ptr %high.addr, align 1, !tbaa !2
  %dec = add nsw i16 %41, -1
  store i16 %dec, ptr %high.addr, align 1, !tbaa !2
  br label %do.cond22

do.cond22:                                        ; preds = %do.body21
  %42 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %43 = load i16, ptr %high.addr, align 1, !tbaa !2
  %arrayidx23 = getelementptr inbounds i16, ptr %42, i16 %43
  %44 = load i16, ptr %arrayidx23, align 1, !tbaa !2
  %45 = load i16, ptr %pivot, align 1, !tbaa !2
  %cmp24 = icmp sgt i16 %44, %45
  br i1 %cmp24, label %do.body21, label %do.end25

do.end25:                                         ; preds = %do.cond22
  %46 = load i16, ptr %low.addr, align 1, !tbaa !2
  %47 = load i16, ptr %high.addr, align 1, !tbaa !2
  %cmp26 = icmp sge i16 %46, %47
  br i1 %cmp26, label %if.then27, label %if.end28

if.then27:                                        ; preds = %do.end25
  %48 = load i16, ptr %high.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pivot) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %middle) #2
  ret i16 %48

if.end28:                                         ; preds = %do.end25
  %49 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %50 = load i16, ptr %low.addr, align 1, !tbaa !2
  %arrayidx29 = getelementptr inbounds i16, ptr %49, i16 %50
  %51 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %52 = load i16, ptr %high.addr, align 1, !tbaa !2
  %arrayidx30 = getelementptr inbounds i16, ptr %51, i16 %52
  call addrspace(1) void @swap(ptr noundef %arrayidx29, ptr noundef %arrayidx30) #3
  br label %for.cond
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @insertion_sort(ptr noundef %a, i16 noundef %low, i16 noundef %high) addrspace(1) #0 {
entry:
  %a.addr = alloca ptr, align 1
  %low.addr = alloca i16, align 1
  %high.addr = alloca i16, align 1
  %i = alloca i16, align 1
  %value = alloca i16, align 1
  %j = alloca i16, align 1
  store ptr %a, ptr %a.addr, align 1, !tbaa !6
  store i16 %low, ptr %low.addr, align 1, !tbaa !2
  store i16 %high, ptr %high.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  %0 = load i16, ptr %low.addr, align 1, !tbaa !2
  %add = add nsw i16 %0, 1
  store i16 %add, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc10, %entry
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %2 = load i16, ptr %high.addr, align 1, !tbaa !2
  %cmp = icmp sle i16 %1, %2
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end11

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %value) #2
  %3 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds i16, ptr %3, i16 %4
  %5 = load i16, ptr %arrayidx, align 1, !tbaa !2
  store i16 %5, ptr %value, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %j) #2
  %6 = load i16, ptr %i, align 1, !tbaa !2
  store i16 %6, ptr %j, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %7 = load i16, ptr %j, align 1, !tbaa !2
  %8 = load i16, ptr %low.addr, align 1, !tbaa !2
  %cmp2 = icmp sgt i16 %7, %8
  br i1 %cmp2, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %for.cond1
  %9 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %10 = load i16, ptr %j, align 1, !tbaa !2
  %sub = sub nsw i16 %10, 1
  %arrayidx3 = getelementptr inbounds i16, ptr %9, i16 %sub
  %11 = load i16, ptr %arrayidx3, align 1, !tbaa !2
  %12 = load i16, ptr %value, align 1, !tbaa !2
  %cmp4 = icmp sgt i16 %11, %12
  br label %land.end

land.end:                                         ; preds = %land.rhs, %for.cond1
  %13 = phi i1 [ false, %for.cond1 ], [ %cmp4, %land.rhs ]
  br i1 %13, label %for.body5, label %for.end

for.body5:                                        ; preds = %land.end
  %14 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %15 = load i16, ptr %j, align 1, !tbaa !2
  %sub6 = sub nsw i16 %15, 1
  %arrayidx7 = getelementptr inbounds i16, ptr %14, i16 %sub6
  %16 = load i16, ptr %arrayidx7, align 1, !tbaa !2
  %17 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %18 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx8 = getelementptr inbounds i16, ptr %17, i16 %18
  store i16 %16, ptr %arrayidx8, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body5
  %19 = load i16, ptr %j, align 1, !tbaa !2
  %dec = add nsw i16 %19, -1
  store i16 %dec, ptr %j, align 1, !tbaa !2
  br label %for.cond1

for.end:                                          ; preds = %land.end
  %20 = load i16, ptr %value, align 1, !tbaa !2
  %21 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %22 = load i16, ptr %j, align 1, !tbaa !2
  %arrayidx9 = getelementptr inbounds i16, ptr %21, i16 %22
  store i16 %20, ptr %arrayidx9, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %j) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %value) #2
  br label %for.inc10

for.inc10:                                        ; preds = %for.end
  %23 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %23, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond

for.end11:                                        ; preds = %for.cond.cleanup
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @swap(ptr noundef %a, ptr noundef %b) addrspace(1) #0 {
entry:
  %a.addr = alloca ptr, align 1
  %b.addr = alloca ptr, align 1
  %t = alloca i16, align 1
  store ptr %a, ptr %a.addr, align 1, !tbaa !6
  store ptr %b, ptr %b.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %t) #2
  %0 = load ptr, ptr %a.addr, align 1, !tbaa !6
  %1 = load i16, ptr %0, align 1, !tbaa !2
  store i16 %1, ptr %t, align 1, !tbaa !2
  %2 = load ptr, ptr %b.addr, align 1, !tbaa !6
  %3 = load i16, ptr %2, align 1, !tbaa !2
  %4 = load ptr, ptr %a.addr, align 1, !tbaa !6
  store i16 %3, ptr %4, align 1, !tbaa !2
  %5 = load i16, ptr %t, align 1, !tbaa !2
  %6 = load ptr, ptr %b.addr, align 1, !tbaa !6
  store i16 %5, ptr %6, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %t) #2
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
!7 = !{!"p1 int", !8, i64 0}
!8 = !{!"any pointer", !4, i64 0}
