; ModuleID = 'floats.c'
source_filename = "floats.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.Number = type { i64, i16, i8, i8 }
%struct.Wide = type { [2 x i64] }

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__extendsfdf2(i32 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i32, align 1
  %n = alloca %struct.Number, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i32, ptr %x.addr, align 1, !tbaa !6
  %call = call addrspace(1) ptr @from_single(ptr noundef %n, i32 noundef %0) #6
  %call1 = call addrspace(1) i64 @to_double(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal i64 @to_double(ptr noundef %n) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %call = call addrspace(1) i64 @pack(ptr noundef %0, i8 noundef zeroext 11, i8 noundef zeroext 52) #6
  ret i64 %call
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal ptr @from_single(ptr noundef %n, i32 noundef %x) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  %x.addr = alloca i32, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  store i32 %x, ptr %x.addr, align 1, !tbaa !6
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %1 = load i32, ptr %x.addr, align 1, !tbaa !6
  %conv = zext i32 %1 to i64
  call addrspace(1) void @unpack(ptr noundef %0, i64 noundef %conv, i8 noundef zeroext 8, i8 noundef zeroext 23) #6
  %2 = load ptr, ptr %n.addr, align 1, !tbaa !8
  ret ptr %2
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__extendhfdf2(i16 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i16, align 1
  %n = alloca %struct.Number, align 1
  store i16 %x, ptr %x.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i16, ptr %x.addr, align 1, !tbaa !2
  %call = call addrspace(1) ptr @from_half(ptr noundef %n, i16 noundef %0) #6
  %call1 = call addrspace(1) i64 @to_double(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal ptr @from_half(ptr noundef %n, i16 noundef %x) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  %x.addr = alloca i16, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  store i16 %x, ptr %x.addr, align 1, !tbaa !2
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %1 = load i16, ptr %x.addr, align 1, !tbaa !2
  %conv = zext i16 %1 to i64
  call addrspace(1) void @unpack(ptr noundef %0, i64 noundef %conv, i8 noundef zeroext 5, i8 noundef zeroext 10) #6
  %2 = load ptr, ptr %n.addr, align 1, !tbaa !8
  ret ptr %2
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i32 @__extendhfsf2(i16 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i16, align 1
  %n = alloca %struct.Number, align 1
  store i16 %x, ptr %x.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i16, ptr %x.addr, align 1, !tbaa !2
  %call = call addrspace(1) ptr @from_half(ptr noundef %n, i16 noundef %0) #6
  %call1 = call addrspace(1) i32 @to_single(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i32 %call1
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal i32 @to_single(ptr noundef %n) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %call = call addrspace(1) i64 @pack(ptr noundef %0, i8 noundef zeroext 8, i8 noundef zeroext 23) #6
  %conv = trunc i64 %call to i32
  ret i32 %conv
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i32 @__truncdfsf2(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  %call1 = call addrspace(1) i32 @to_single(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i32 %call1
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal ptr @from_double(ptr noundef %n, i64 noundef %x) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  %x.addr = alloca i64, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %1 = load i64, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @unpack(ptr noundef %0, i64 noundef %1, i8 noundef zeroext 11, i8 noundef zeroext 52) #6
  %2 = load ptr, ptr %n.addr, align 1, !tbaa !8
  ret ptr %2
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i16 @__truncdfhf2(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  %call1 = call addrspace(1) i16 @to_half(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i16 %call1
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal i16 @to_half(ptr noundef %n) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %call = call addrspace(1) i64 @pack(ptr noundef %0, i8 noundef zeroext 5, i8 noundef zeroext 10) #6
  %conv = trunc i64 %call to i16
  ret i16 %conv
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i16 @__truncsfhf2(i32 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i32, align 1
  %n = alloca %struct.Number, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i32, ptr %x.addr, align 1, !tbaa !6
  %call = call addrspace(1) ptr @from_single(ptr noundef %n, i32 noundef %0) #6
  %call1 = call addrspace(1) i16 @to_half(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i16 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__floatsidf(i32 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i32, align 1
  %n = alloca %struct.Number, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i32, ptr %x.addr, align 1, !tbaa !6
  %conv = sext i32 %0 to i64
  %call = call addrspace(1) ptr @from_integer(ptr noundef %n, i64 noundef %conv, i1 noundef zeroext true) #6
  %call1 = call addrspace(1) i64 @to_double(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal ptr @from_integer(ptr noundef %n, i64 noundef %x, i1 noundef zeroext %is_signed) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  %x.addr = alloca i64, align 1
  %is_signed.addr = alloca i8, align 1
  %negative = alloca i8, align 1
  %.compoundliteral = alloca %struct.Number, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  %storedv = zext i1 %is_signed to i8
  store i8 %storedv, ptr %is_signed.addr, align 1, !tbaa !12
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %negative) #5
  %0 = load i8, ptr %is_signed.addr, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv = trunc i8 %0 to i1
  br i1 %loadedv, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %entry
  %1 = load i64, ptr %x.addr, align 1, !tbaa !10
  %shr = lshr i64 %1, 63
  %tobool = icmp ne i64 %shr, 0
  br label %land.end

land.end:                                         ; preds = %land.rhs, %entry
  %2 = phi i1 [ false, %entry ], [ %tobool, %land.rhs ]
  %storedv1 = zext i1 %2 to i8
  store i8 %storedv1, ptr %negative, align 1, !tbaa !12
  %3 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 0
  %4 = load i8, ptr %negative, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv2 = trunc i8 %4 to i1
  br i1 %loadedv2, label %cond.true, label %cond.false

cond.true:                                        ; preds = %land.end
  %5 = load i64, ptr %x.addr, align 1, !tbaa !10
  %sub = sub i64 0, %5
  br label %cond.end

cond.false:                                       ; preds = %land.end
  %6 = load i64, ptr %x.addr, align 1, !tbaa !10
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i64 [ %sub, %cond.true ], [ %6, %cond.false ]
  store i64 %cond, ptr %digits, align 1, !tbaa !16
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 1
  store i16 0, ptr %exponent, align 1, !tbaa !18
  %negative3 = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 2
  %7 = load i8, ptr %negative, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv4 = trunc i8 %7 to i1
  %storedv5 = zext i1 %loadedv4 to i8
  store i8 %storedv5, ptr %negative3, align 1, !tbaa !19
  %kind = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 3
  store i8 0, ptr %kind, align 1, !tbaa !20
  call addrspace(1) void @llvm.memcpy.p0.p0.i16(ptr align 1 %3, ptr align 1 %.compoundliteral, i16 12, i1 false), !tbaa.struct !21
  %8 = load ptr, ptr %n.addr, align 1, !tbaa !8
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %negative) #5
  ret ptr %8
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__floatunsidf(i32 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i32, align 1
  %n = alloca %struct.Number, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i32, ptr %x.addr, align 1, !tbaa !6
  %conv = zext i32 %0 to i64
  %call = call addrspace(1) ptr @from_integer(ptr noundef %n, i64 noundef %conv, i1 noundef zeroext false) #6
  %call1 = call addrspace(1) i64 @to_double(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__floatdidf(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_integer(ptr noundef %n, i64 noundef %0, i1 noundef zeroext true) #6
  %call1 = call addrspace(1) i64 @to_double(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__floatundidf(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_integer(ptr noundef %n, i64 noundef %0, i1 noundef zeroext false) #6
  %call1 = call addrspace(1) i64 @to_double(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__floattidf([2 x i64] %x.coerce) addrspace(1) #0 {
entry:
  %x = alloca %struct.Wide, align 1
  %n = alloca %struct.Number, align 1
  %coerce.dive = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  store [2 x i64] %x.coerce, ptr %coerce.dive, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  %1 = load [2 x i64], ptr %0, align 1
  %call = call addrspace(1) ptr @from_wide(ptr noundef %n, [2 x i64] %1, i1 noundef true) #6
  %call1 = call addrspace(1) i64 @to_double(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal ptr @from_wide(ptr noundef %n, [2 x i64] %x.coerce, i1 noundef %is_signed) addrspace(1) #2 {
entry:
  %x = alloca %struct.Wide, align 1
  %n.addr = alloca ptr, align 1
  %is_signed.addr = alloca i8, align 1
  %low = alloca i64, align 1
  %high = alloca i64, align 1
  %.compoundliteral = alloca %struct.Number, align 1
  %coerce.dive = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  store [2 x i64] %x.coerce, ptr %coerce.dive, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  %storedv = zext i1 %is_signed to i8
  store i8 %storedv, ptr %is_signed.addr, align 1, !tbaa !12
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %low) #5
  %halves = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  %arrayidx = getelementptr inbounds [2 x i64], ptr %halves, i16 0, i16 0
  %0 = load i64, ptr %arrayidx, align 1, !tbaa !10
  store i64 %0, ptr %low, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %high) #5
  %halves1 = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  %arrayidx2 = getelementptr inbounds [2 x i64], ptr %halves1, i16 0, i16 1
  %1 = load i64, ptr %arrayidx2, align 1, !tbaa !10
  store i64 %1, ptr %high, align 1, !tbaa !10
  %2 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 0
  store i64 0, ptr %digits, align 1, !tbaa !16
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 1
  store i16 0, ptr %exponent, align 1, !tbaa !18
  %negative = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 2
  %3 = load i8, ptr %is_signed.addr, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv = trunc i8 %3 to i1
  br i1 %loadedv, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %entry
  %4 = load i64, ptr %high, align 1, !tbaa !10
  %shr = lshr i64 %4, 63
  %tobool = icmp ne i64 %shr, 0
  br label %land.end

land.end:                                         ; preds = %land.rhs, %entry
  %5 = phi i1 [ false, %entry ], [ %tobool, %land.rhs ]
  %storedv3 = zext i1 %5 to i8
  store i8 %storedv3, ptr %negative, align 1, !tbaa !19
  %kind = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 3
  store i8 0, ptr %kind, align 1, !tbaa !20
  call addrspace(1) void @llvm.memcpy.p0.p0.i16(ptr align 1 %2, ptr align 1 %.compoundliteral, i16 12, i1 false), !tbaa.struct !21
  %6 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %negative4 = getelementptr inbounds nuw %struct.Number, ptr %6, i32 0, i32 2
  %7 = load i8, ptr %negative4, align 1, !tbaa !19, !range !14, !noundef !15
  %loadedv5 = trunc i8 %7 to i1
  br i1 %loadedv5, label %if.then, label %if.end

if.then:                                          ; preds = %land.end
  %8 = load i64, ptr %high, align 1, !tbaa !10
  %sub = sub i64 0, %8
  %9 = load i64, ptr %low, align 1, !tbaa !10
  %cmp = icmp ne i64 %9, 0
  %conv = zext i1 %cmp to i16
  %conv6 = sext i16 %conv to i64
  %sub7 = sub i64 %sub, %conv6
  store i64 %sub7, ptr %high, align 1, !tbaa !10
  %10 = load i64, ptr %low, align 1, !tbaa !10
  %sub8 = sub i64 0, %10
  store i64 %sub8, ptr %low, align 1, !tbaa !10
  br label %if.end

if.end:                                           ; preds = %if.then, %land.end
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.end
  %11 = load i64, ptr %high, align 1, !tbaa !10
  %tobool9 = icmp ne i64 %11, 0
  br i1 %tobool9, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %12 = load i64, ptr %high, align 1, !tbaa !10
  %shl = shl i64 %12, 56
  %13 = load i64, ptr %low, align 1, !tbaa !10
  %shr10 = lshr i64 %13, 8
  %or = or i64 %shl, %shr10
  %14 = load i64, ptr %low, align 1, !tbaa !10
  %conv11 = trunc i64 %14 to i8
  %conv12 = zext i8 %conv11 to i16
  %cmp13 = icmp ne i16 %conv12, 0
  %conv14 = zext i1 %cmp13 to i16
  %conv15 = sext i16 %conv14 to i64
  %or16 = or i64 %or, %conv15
  store i64 %or16, ptr %low, align 1, !tbaa !10
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %15 = load i64, ptr %high, align 1, !tbaa !10
  %shr17 = lshr i64 %15, 8
  store i64 %shr17, ptr %high, align 1, !tbaa !10
  %16 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent18 = getelementptr inbounds nuw %struct.Number, ptr %16, i32 0, i32 1
  %17 = load i16, ptr %exponent18, align 1, !tbaa !18
  %add = add nsw i16 %17, 8
  store i16 %add, ptr %exponent18, align 1, !tbaa !18
  br label %for.cond

for.end:                                          ; preds = %for.cond
  %18 = load i64, ptr %low, align 1, !tbaa !10
  %19 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits19 = getelementptr inbounds nuw %struct.Number, ptr %19, i32 0, i32 0
  store i64 %18, ptr %digits19, align 1, !tbaa !16
  %20 = load ptr, ptr %n.addr, align 1, !tbaa !8
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %high) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %low) #5
  ret ptr %20
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__floatuntidf([2 x i64] %x.coerce) addrspace(1) #0 {
entry:
  %x = alloca %struct.Wide, align 1
  %n = alloca %struct.Number, align 1
  %coerce.dive = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  store [2 x i64] %x.coerce, ptr %coerce.dive, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  %1 = load [2 x i64], ptr %0, align 1
  %call = call addrspace(1) ptr @from_wide(ptr noundef %n, [2 x i64] %1, i1 noundef false) #6
  %call1 = call addrspace(1) i64 @to_double(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i32 @__floattisf([2 x i64] %x.coerce) addrspace(1) #0 {
entry:
  %x = alloca %struct.Wide, align 1
  %n = alloca %struct.Number, align 1
  %coerce.dive = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  store [2 x i64] %x.coerce, ptr %coerce.dive, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  %1 = load [2 x i64], ptr %0, align 1
  %call = call addrspace(1) ptr @from_wide(ptr noundef %n, [2 x i64] %1, i1 noundef true) #6
  %call1 = call addrspace(1) i32 @to_single(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i32 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i32 @__floatuntisf([2 x i64] %x.coerce) addrspace(1) #0 {
entry:
  %x = alloca %struct.Wide, align 1
  %n = alloca %struct.Number, align 1
  %coerce.dive = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  store [2 x i64] %x.coerce, ptr %coerce.dive, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = getelementptr inbounds nuw %struct.Wide, ptr %x, i32 0, i32 0
  %1 = load [2 x i64], ptr %0, align 1
  %call = call addrspace(1) ptr @from_wide(ptr noundef %n, [2 x i64] %1, i1 noundef false) #6
  %call1 = call addrspace(1) i32 @to_single(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i32 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i32 @__fixdfsi(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  %call1 = call addrspace(1) i64 @to_integer(ptr noundef %call) #6
  %conv = trunc i64 %call1 to i32
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i32 %conv
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal i64 @to_integer(ptr noundef %n) addrspace(1) #2 {
entry:
  %retval = alloca i64, align 1
  %n.addr = alloca ptr, align 1
  %magnitude = alloca i64, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %0, i32 0, i32 1
  %1 = load i16, ptr %exponent, align 1, !tbaa !18
  %cmp = icmp slt i16 %1, -62
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  store i64 0, ptr %retval, align 1
  br label %return

if.end:                                           ; preds = %entry
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %magnitude) #5
  %2 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent1 = getelementptr inbounds nuw %struct.Number, ptr %2, i32 0, i32 1
  %3 = load i16, ptr %exponent1, align 1, !tbaa !18
  %cmp2 = icmp sle i16 %3, 0
  br i1 %cmp2, label %cond.true, label %cond.false

cond.true:                                        ; preds = %if.end
  %4 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits = getelementptr inbounds nuw %struct.Number, ptr %4, i32 0, i32 0
  %5 = load i64, ptr %digits, align 1, !tbaa !16
  %6 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent3 = getelementptr inbounds nuw %struct.Number, ptr %6, i32 0, i32 1
  %7 = load i16, ptr %exponent3, align 1, !tbaa !18
  %sub = sub nsw i16 0, %7
  %sh_prom = zext i16 %sub to i64
  %shr = lshr i64 %5, %sh_prom
  br label %cond.end

cond.false:                                       ; preds = %if.end
  %8 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits4 = getelementptr inbounds nuw %struct.Number, ptr %8, i32 0, i32 0
  %9 = load i64, ptr %digits4, align 1, !tbaa !16
  %shl = shl i64 %9, 1
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i64 [ %shr, %cond.true ], [ %shl, %cond.false ]
  store i64 %cond, ptr %magnitude, align 1, !tbaa !10
  %10 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %negative = getelementptr inbounds nuw %struct.Number, ptr %10, i32 0, i32 2
  %11 = load i8, ptr %negative, align 1, !tbaa !19, !range !14, !noundef !15
  %loadedv = trunc i8 %11 to i1
  br i1 %loadedv, label %cond.true5, label %cond.false7

cond.true5:                                       ; preds = %cond.end
  %12 = load i64, ptr %magnitude, align 1, !tbaa !10
  %sub6 = sub i64 0, %12
  br label %cond.end8

cond.false7:                                      ; preds = %cond.end
  %13 = load i64, ptr %magnitude, align 1, !tbaa !10
  br label %cond.end8

cond.end8:                                        ; preds = %cond.false7, %cond.true5
  %cond9 = phi i64 [ %sub6, %cond.true5 ], [ %13, %cond.false7 ]
  store i64 %cond9, ptr %retval, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %magnitude) #5
  br label %return

return:                                           ; preds = %cond.end8, %if.then
  %14 = load i64, ptr %retval, align 1
  ret i64 %14
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i32 @__fixunsdfsi(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  %call1 = call addrspace(1) i64 @to_integer(ptr noundef %call) #6
  %conv = trunc i64 %call1 to i32
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i32 %conv
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__fixdfdi(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  %call1 = call addrspace(1) i64 @to_integer(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__fixunsdfdi(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  %call1 = call addrspace(1) i64 @to_integer(ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret i64 %call1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local void @__fixdfti(ptr dead_on_unwind noalias writable sret(%struct.Wide) align 1 %agg.result, i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  call addrspace(1) void @to_wide(ptr dead_on_unwind writable sret(%struct.Wide) align 1 %agg.result, ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret void
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal void @to_wide(ptr dead_on_unwind noalias writable sret(%struct.Wide) align 1 %agg.result, ptr noundef %n) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  %places = alloca i16, align 1
  %low = alloca i64, align 1
  %high = alloca i64, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %places) #5
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %0, i32 0, i32 1
  %1 = load i16, ptr %exponent, align 1, !tbaa !18
  store i16 %1, ptr %places, align 1, !tbaa !2
  %2 = load i16, ptr %places, align 1, !tbaa !2
  %cmp = icmp sgt i16 %2, 0
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %3 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent1 = getelementptr inbounds nuw %struct.Number, ptr %3, i32 0, i32 1
  store i16 0, ptr %exponent1, align 1, !tbaa !18
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %low) #5
  %4 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %call = call addrspace(1) i64 @to_integer(ptr noundef %4) #6
  store i64 %call, ptr %low, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %high) #5
  %5 = load i64, ptr %low, align 1, !tbaa !10
  %shr = lshr i64 %5, 63
  %sub = sub i64 0, %shr
  store i64 %sub, ptr %high, align 1, !tbaa !10
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.end
  %6 = load i16, ptr %places, align 1, !tbaa !2
  %cmp2 = icmp sgt i16 %6, 0
  br i1 %cmp2, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %7 = load i64, ptr %high, align 1, !tbaa !10
  %shl = shl i64 %7, 1
  %8 = load i64, ptr %low, align 1, !tbaa !10
  %shr3 = lshr i64 %8, 63
  %or = or i64 %shl, %shr3
  store i64 %or, ptr %high, align 1, !tbaa !10
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %9 = load i16, ptr %places, align 1, !tbaa !2
  %dec = add nsw i16 %9, -1
  store i16 %dec, ptr %places, align 1, !tbaa !2
  %10 = load i64, ptr %low, align 1, !tbaa !10
  %shl4 = shl i64 %10, 1
  store i64 %shl4, ptr %low, align 1, !tbaa !10
  br label %for.cond

for.end:                                          ; preds = %for.cond
  %halves = getelementptr inbounds nuw %struct.Wide, ptr %agg.result, i32 0, i32 0
  %11 = load i64, ptr %low, align 1, !tbaa !10
  store i64 %11, ptr %halves, align 1, !tbaa !10
  %arrayinit.element = getelementptr inbounds i64, ptr %halves, i16 1
  %12 = load i64, ptr %high, align 1, !tbaa !10
  store i64 %12, ptr %arrayinit.element, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %high) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %low) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %places) #5
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local void @__fixunsdfti(ptr dead_on_unwind noalias writable sret(%struct.Wide) align 1 %agg.result, i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  call addrspace(1) void @to_wide(ptr dead_on_unwind writable sret(%struct.Wide) align 1 %agg.result, ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local void @__fixsfti(ptr dead_on_unwind noalias writable sret(%struct.Wide) align 1 %agg.result, i32 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i32, align 1
  %n = alloca %struct.Number, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i32, ptr %x.addr, align 1, !tbaa !6
  %call = call addrspace(1) ptr @from_single(ptr noundef %n, i32 noundef %0) #6
  call addrspace(1) void @to_wide(ptr dead_on_unwind writable sret(%struct.Wide) align 1 %agg.result, ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local void @__fixunssfti(ptr dead_on_unwind noalias writable sret(%struct.Wide) align 1 %agg.result, i32 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i32, align 1
  %n = alloca %struct.Number, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i32, ptr %x.addr, align 1, !tbaa !6
  %call = call addrspace(1) ptr @from_single(ptr noundef %n, i32 noundef %0) #6
  call addrspace(1) void @to_wide(ptr dead_on_unwind writable sret(%struct.Wide) align 1 %agg.result, ptr noundef %call) #6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__adddf3(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %retval = alloca i64, align 1
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  %is_swapped = alloca i8, align 1
  %a = alloca %struct.Number, align 1
  %b = alloca %struct.Number, align 1
  %subtracts = alloca i8, align 1
  %cleanup.dest.slot = alloca i32, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %is_swapped) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %and = and i64 %0, 9223372036854775807
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %and1 = and i64 %1, 9223372036854775807
  %cmp = icmp ult i64 %and, %and1
  %storedv = zext i1 %cmp to i8
  store i8 %storedv, ptr %is_swapped, align 1, !tbaa !12
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %a) #5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %b) #5
  %2 = load i8, ptr %is_swapped, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv = trunc i8 %2 to i1
  br i1 %loadedv, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  %3 = load i64, ptr %y.addr, align 1, !tbaa !10
  br label %cond.end

cond.false:                                       ; preds = %entry
  %4 = load i64, ptr %x.addr, align 1, !tbaa !10
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i64 [ %3, %cond.true ], [ %4, %cond.false ]
  %call = call addrspace(1) ptr @from_double(ptr noundef %a, i64 noundef %cond) #6
  %5 = load i8, ptr %is_swapped, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv2 = trunc i8 %5 to i1
  br i1 %loadedv2, label %cond.true3, label %cond.false4

cond.true3:                                       ; preds = %cond.end
  %6 = load i64, ptr %x.addr, align 1, !tbaa !10
  br label %cond.end5

cond.false4:                                      ; preds = %cond.end
  %7 = load i64, ptr %y.addr, align 1, !tbaa !10
  br label %cond.end5

cond.end5:                                        ; preds = %cond.false4, %cond.true3
  %cond6 = phi i64 [ %6, %cond.true3 ], [ %7, %cond.false4 ]
  %call7 = call addrspace(1) ptr @from_double(ptr noundef %b, i64 noundef %cond6) #6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %subtracts) #5
  %negative = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 2
  %8 = load i8, ptr %negative, align 1, !tbaa !19, !range !14, !noundef !15
  %loadedv8 = trunc i8 %8 to i1
  %conv = zext i1 %loadedv8 to i16
  %negative9 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 2
  %9 = load i8, ptr %negative9, align 1, !tbaa !19, !range !14, !noundef !15
  %loadedv10 = trunc i8 %9 to i1
  %conv11 = zext i1 %loadedv10 to i16
  %cmp12 = icmp ne i16 %conv, %conv11
  %storedv14 = zext i1 %cmp12 to i8
  store i8 %storedv14, ptr %subtracts, align 1, !tbaa !12
  %10 = load i8, ptr %subtracts, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv15 = trunc i8 %10 to i1
  br i1 %loadedv15, label %land.lhs.true, label %if.end

land.lhs.true:                                    ; preds = %cond.end5
  %kind = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 3
  %11 = load i8, ptr %kind, align 1, !tbaa !20
  %conv17 = zext i8 %11 to i16
  %cmp18 = icmp eq i16 %conv17, 1
  br i1 %cmp18, label %if.then, label %if.end

if.then:                                          ; preds = %land.lhs.true
  store i64 9221120237041090560, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %land.lhs.true, %cond.end5
  %digits = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %12 = load i64, ptr %digits, align 1, !tbaa !16
  %tobool = icmp ne i64 %12, 0
  br i1 %tobool, label %if.then20, label %if.end22

if.then20:                                        ; preds = %if.end
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 1
  %13 = load i16, ptr %exponent, align 1, !tbaa !18
  %exponent21 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 1
  %14 = load i16, ptr %exponent21, align 1, !tbaa !18
  %sub = sub nsw i16 %13, %14
  call addrspace(1) void @drop_digits(ptr noundef %b, i16 noundef %sub) #6
  br label %if.end22

if.end22:                                         ; preds = %if.then20, %if.end
  %15 = load i8, ptr %subtracts, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv23 = trunc i8 %15 to i1
  br i1 %loadedv23, label %cond.true25, label %cond.false29

cond.true25:                                      ; preds = %if.end22
  %digits26 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %16 = load i64, ptr %digits26, align 1, !tbaa !16
  %digits27 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %17 = load i64, ptr %digits27, align 1, !tbaa !16
  %sub28 = sub i64 %16, %17
  br label %cond.end32

cond.false29:                                     ; preds = %if.end22
  %digits30 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %18 = load i64, ptr %digits30, align 1, !tbaa !16
  %digits31 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %19 = load i64, ptr %digits31, align 1, !tbaa !16
  %add = add i64 %18, %19
  br label %cond.end32

cond.end32:                                       ; preds = %cond.false29, %cond.true25
  %cond33 = phi i64 [ %sub28, %cond.true25 ], [ %add, %cond.false29 ]
  %digits34 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  store i64 %cond33, ptr %digits34, align 1, !tbaa !16
  %20 = load i8, ptr %subtracts, align 1, !tbaa !12, !range !14, !noundef !15
  %loadedv35 = trunc i8 %20 to i1
  br i1 %loadedv35, label %land.lhs.true37, label %if.end46

land.lhs.true37:                                  ; preds = %cond.end32
  %kind38 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 3
  %21 = load i8, ptr %kind38, align 1, !tbaa !20
  %conv39 = zext i8 %21 to i16
  %cmp40 = icmp eq i16 %conv39, 0
  br i1 %cmp40, label %land.lhs.true42, label %if.end46

land.lhs.true42:                                  ; preds = %land.lhs.true37
  %digits43 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %22 = load i64, ptr %digits43, align 1, !tbaa !16
  %tobool44 = icmp ne i64 %22, 0
  br i1 %tobool44, label %if.end46, label %if.then45

if.then45:                                        ; preds = %land.lhs.true42
  store i64 0, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end46:                                         ; preds = %land.lhs.true42, %land.lhs.true37, %cond.end32
  %call47 = call addrspace(1) i64 @to_double(ptr noundef %a) #6
  store i64 %call47, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

cleanup:                                          ; preds = %if.end46, %if.then45, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %subtracts) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %b) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %a) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %is_swapped) #5
  %23 = load i64, ptr %retval, align 1
  ret i64 %23
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal void @drop_digits(ptr noundef %n, i16 noundef %count) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  %count.addr = alloca i16, align 1
  %digits = alloca i64, align 1
  %dropped = alloca i8, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  store i16 %count, ptr %count.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %digits) #5
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits1 = getelementptr inbounds nuw %struct.Number, ptr %0, i32 0, i32 0
  %1 = load i64, ptr %digits1, align 1, !tbaa !16
  store i64 %1, ptr %digits, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %dropped) #5
  store i8 0, ptr %dropped, align 1, !tbaa !22
  %2 = load i16, ptr %count.addr, align 1, !tbaa !2
  %3 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %3, i32 0, i32 1
  %4 = load i16, ptr %exponent, align 1, !tbaa !18
  %add = add i16 %4, %2
  store i16 %add, ptr %exponent, align 1, !tbaa !18
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %5 = load i16, ptr %count.addr, align 1, !tbaa !2
  %cmp = icmp uge i16 %5, 8
  br i1 %cmp, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %for.cond
  %6 = load i64, ptr %digits, align 1, !tbaa !10
  %tobool = icmp ne i64 %6, 0
  br label %land.end

land.end:                                         ; preds = %land.rhs, %for.cond
  %7 = phi i1 [ false, %for.cond ], [ %tobool, %land.rhs ]
  br i1 %7, label %for.body, label %for.end

for.body:                                         ; preds = %land.end
  %8 = load i64, ptr %digits, align 1, !tbaa !10
  %9 = load i8, ptr %dropped, align 1, !tbaa !22
  %conv = zext i8 %9 to i64
  %or = or i64 %conv, %8
  %conv2 = trunc i64 %or to i8
  store i8 %conv2, ptr %dropped, align 1, !tbaa !22
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %10 = load i16, ptr %count.addr, align 1, !tbaa !2
  %sub = sub i16 %10, 8
  store i16 %sub, ptr %count.addr, align 1, !tbaa !2
  %11 = load i64, ptr %digits, align 1, !tbaa !10
  %shr = lshr i64 %11, 8
  store i64 %shr, ptr %digits, align 1, !tbaa !10
  br label %for.cond

for.end:                                          ; preds = %land.end
  br label %for.cond3

for.cond3:                                        ; preds = %for.inc12, %for.end
  %12 = load i16, ptr %count.addr, align 1, !tbaa !2
  %tobool4 = icmp ne i16 %12, 0
  br i1 %tobool4, label %land.rhs5, label %land.end7

land.rhs5:                                        ; preds = %for.cond3
  %13 = load i64, ptr %digits, align 1, !tbaa !10
  %tobool6 = icmp ne i64 %13, 0
  br label %land.end7

land.end7:                                        ; preds = %land.rhs5, %for.cond3
  %14 = phi i1 [ false, %for.cond3 ], [ %tobool6, %land.rhs5 ]
  br i1 %14, label %for.body8, label %for.end14

for.body8:                                        ; preds = %land.end7
  %15 = load i64, ptr %digits, align 1, !tbaa !10
  %and = and i64 %15, 1
  %16 = load i8, ptr %dropped, align 1, !tbaa !22
  %conv9 = zext i8 %16 to i64
  %or10 = or i64 %conv9, %and
  %conv11 = trunc i64 %or10 to i8
  store i8 %conv11, ptr %dropped, align 1, !tbaa !22
  br label %for.inc12

for.inc12:                                        ; preds = %for.body8
  %17 = load i16, ptr %count.addr, align 1, !tbaa !2
  %dec = add i16 %17, -1
  store i16 %dec, ptr %count.addr, align 1, !tbaa !2
  %18 = load i64, ptr %digits, align 1, !tbaa !10
  %shr13 = lshr i64 %18, 1
  store i64 %shr13, ptr %digits, align 1, !tbaa !10
  br label %for.cond3

for.end14:                                        ; preds = %land.end7
  %19 = load i64, ptr %digits, align 1, !tbaa !10
  %20 = load i8, ptr %dropped, align 1, !tbaa !22
  %conv15 = zext i8 %20 to i16
  %cmp16 = icmp ne i16 %conv15, 0
  %conv17 = zext i1 %cmp16 to i16
  %conv18 = sext i16 %conv17 to i64
  %or19 = or i64 %19, %conv18
  %21 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits20 = getelementptr inbounds nuw %struct.Number, ptr %21, i32 0, i32 0
  store i64 %or19, ptr %digits20, align 1, !tbaa !16
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %dropped) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %digits) #5
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__subdf3(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %xor = xor i64 %1, -9223372036854775808
  %call = call addrspace(1) i64 @__adddf3(i64 noundef %0, i64 noundef %xor) #6
  ret i64 %call
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__muldf3(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %retval = alloca i64, align 1
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  %a = alloca %struct.Number, align 1
  %b = alloca %struct.Number, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %low = alloca i64, align 1
  %middle = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %a) #5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %b) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %a, i64 noundef %0) #6
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call1 = call addrspace(1) ptr @from_double(ptr noundef %b, i64 noundef %1) #6
  %kind = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 3
  %2 = load i8, ptr %kind, align 1, !tbaa !20
  %conv = zext i8 %2 to i16
  %kind2 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 3
  %3 = load i8, ptr %kind2, align 1, !tbaa !20
  %conv3 = zext i8 %3 to i16
  %cmp = icmp sgt i16 %conv, %conv3
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %kind5 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 3
  %4 = load i8, ptr %kind5, align 1, !tbaa !20
  %kind6 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 3
  store i8 %4, ptr %kind6, align 1, !tbaa !20
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  %kind7 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 3
  %5 = load i8, ptr %kind7, align 1, !tbaa !20
  %conv8 = zext i8 %5 to i16
  %cmp9 = icmp eq i16 %conv8, 1
  br i1 %cmp9, label %land.lhs.true, label %if.end15

land.lhs.true:                                    ; preds = %if.end
  %digits = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %6 = load i64, ptr %digits, align 1, !tbaa !16
  %tobool = icmp ne i64 %6, 0
  br i1 %tobool, label %land.lhs.true11, label %if.then14

land.lhs.true11:                                  ; preds = %land.lhs.true
  %digits12 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %7 = load i64, ptr %digits12, align 1, !tbaa !16
  %tobool13 = icmp ne i64 %7, 0
  br i1 %tobool13, label %if.end15, label %if.then14

if.then14:                                        ; preds = %land.lhs.true11, %land.lhs.true
  store i64 9221120237041090560, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end15:                                         ; preds = %land.lhs.true11, %if.end
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %low) #5
  %digits16 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %8 = load i64, ptr %digits16, align 1, !tbaa !16
  %conv17 = trunc i64 %8 to i32
  %digits18 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %9 = load i64, ptr %digits18, align 1, !tbaa !16
  %conv19 = trunc i64 %9 to i32
  %call20 = call addrspace(1) i64 @product(i32 noundef %conv17, i32 noundef %conv19) #6
  store i64 %call20, ptr %low, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %middle) #5
  %digits21 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %10 = load i64, ptr %digits21, align 1, !tbaa !16
  %shr = lshr i64 %10, 32
  %conv22 = trunc i64 %shr to i32
  %digits23 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %11 = load i64, ptr %digits23, align 1, !tbaa !16
  %conv24 = trunc i64 %11 to i32
  %call25 = call addrspace(1) i64 @product(i32 noundef %conv22, i32 noundef %conv24) #6
  %digits26 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %12 = load i64, ptr %digits26, align 1, !tbaa !16
  %conv27 = trunc i64 %12 to i32
  %digits28 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %13 = load i64, ptr %digits28, align 1, !tbaa !16
  %shr29 = lshr i64 %13, 32
  %conv30 = trunc i64 %shr29 to i32
  %call31 = call addrspace(1) i64 @product(i32 noundef %conv27, i32 noundef %conv30) #6
  %add = add i64 %call25, %call31
  %14 = load i64, ptr %low, align 1, !tbaa !10
  %shr32 = lshr i64 %14, 32
  %add33 = add i64 %add, %shr32
  store i64 %add33, ptr %middle, align 1, !tbaa !10
  %digits34 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %15 = load i64, ptr %digits34, align 1, !tbaa !16
  %shr35 = lshr i64 %15, 32
  %conv36 = trunc i64 %shr35 to i32
  %digits37 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %16 = load i64, ptr %digits37, align 1, !tbaa !16
  %shr38 = lshr i64 %16, 32
  %conv39 = trunc i64 %shr38 to i32
  %call40 = call addrspace(1) i64 @product(i32 noundef %conv36, i32 noundef %conv39) #6
  %17 = load i64, ptr %middle, align 1, !tbaa !10
  %shr41 = lshr i64 %17, 32
  %add42 = add i64 %call40, %shr41
  %18 = load i64, ptr %low, align 1, !tbaa !10
  %19 = load i64, ptr %middle, align 1, !tbaa !10
  %or = or i64 %18, %19
  %conv43 = trunc i64 %or to i32
  %cmp44 = icmp ne i32 %conv43, 0
  %conv45 = zext i1 %cmp44 to i16
  %conv46 = sext i16 %conv45 to i64
  %or47 = or i64 %add42, %conv46
  %digits48 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  store i64 %or47, ptr %digits48, align 1, !tbaa !16
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 1
  %20 = load i16, ptr %exponent, align 1, !tbaa !18
  %add49 = add nsw i16 %20, 64
  %exponent50 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 1
  %21 = load i16, ptr %exponent50, align 1, !tbaa !18
  %add51 = add nsw i16 %21, %add49
  store i16 %add51, ptr %exponent50, align 1, !tbaa !18
  %negative = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 2
  %22 = load i8, ptr %negative, align 1, !tbaa !19, !range !14, !noundef !15
  %loadedv = trunc i8 %22 to i1
  %conv52 = zext i1 %loadedv to i16
  %negative53 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 2
  %23 = load i8, ptr %negative53, align 1, !tbaa !19, !range !14, !noundef !15
  %loadedv54 = trunc i8 %23 to i1
  %conv55 = zext i1 %loadedv54 to i16
  %xor = xor i16 %conv55, %conv52
  %tobool56 = icmp ne i16 %xor, 0
  %storedv = zext i1 %tobool56 to i8
  store i8 %storedv, ptr %negative53, align 1, !tbaa !19
  %call57 = call addrspace(1) i64 @to_double(ptr noundef %a) #6
  store i64 %call57, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %middle) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %low) #5
  br label %cleanup

cleanup:                                          ; preds = %if.end15, %if.then14
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %b) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %a) #5
  %24 = load i64, ptr %retval, align 1
  ret i64 %24
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal i64 @product(i32 noundef %x, i32 noundef %y) addrspace(1) #2 {
entry:
  %x.addr = alloca i32, align 1
  %y.addr = alloca i32, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !6
  store i32 %y, ptr %y.addr, align 1, !tbaa !6
  %0 = load i32, ptr %x.addr, align 1, !tbaa !6
  %conv = zext i32 %0 to i64
  %1 = load i32, ptr %y.addr, align 1, !tbaa !6
  %conv1 = zext i32 %1 to i64
  %mul = mul i64 %conv, %conv1
  ret i64 %mul
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @__divdf3(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %retval = alloca i64, align 1
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  %a = alloca %struct.Number, align 1
  %b = alloca %struct.Number, align 1
  %sign = alloca i64, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %rest = alloca i64, align 1
  %quotient = alloca i64, align 1
  %step = alloca i8, align 1
  %.compoundliteral = alloca %struct.Number, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %a) #5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %b) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %a, i64 noundef %0) #6
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call1 = call addrspace(1) ptr @from_double(ptr noundef %b, i64 noundef %1) #6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %sign) #5
  %2 = load i64, ptr %x.addr, align 1, !tbaa !10
  %3 = load i64, ptr %y.addr, align 1, !tbaa !10
  %xor = xor i64 %2, %3
  %and = and i64 %xor, -9223372036854775808
  store i64 %and, ptr %sign, align 1, !tbaa !10
  %kind = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 3
  %4 = load i8, ptr %kind, align 1, !tbaa !20
  %conv = zext i8 %4 to i16
  %kind2 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 3
  %5 = load i8, ptr %kind2, align 1, !tbaa !20
  %conv3 = zext i8 %5 to i16
  %add = add nsw i16 %conv, %conv3
  %cmp = icmp sgt i16 %add, 1
  br i1 %cmp, label %if.then, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %entry
  %digits = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %6 = load i64, ptr %digits, align 1, !tbaa !16
  %digits5 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %7 = load i64, ptr %digits5, align 1, !tbaa !16
  %or = or i64 %6, %7
  %tobool = icmp ne i64 %or, 0
  br i1 %tobool, label %if.end, label %if.then

if.then:                                          ; preds = %lor.lhs.false, %entry
  store i64 9221120237041090560, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %lor.lhs.false
  %kind6 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 3
  %8 = load i8, ptr %kind6, align 1, !tbaa !20
  %conv7 = zext i8 %8 to i16
  %tobool8 = icmp ne i16 %conv7, 0
  br i1 %tobool8, label %if.then12, label %lor.lhs.false9

lor.lhs.false9:                                   ; preds = %if.end
  %digits10 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %9 = load i64, ptr %digits10, align 1, !tbaa !16
  %tobool11 = icmp ne i64 %9, 0
  br i1 %tobool11, label %if.end14, label %if.then12

if.then12:                                        ; preds = %lor.lhs.false9, %if.end
  %10 = load i64, ptr %sign, align 1, !tbaa !10
  %or13 = or i64 %10, 9218868437227405312
  store i64 %or13, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end14:                                         ; preds = %lor.lhs.false9
  %kind15 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 3
  %11 = load i8, ptr %kind15, align 1, !tbaa !20
  %tobool16 = icmp ne i8 %11, 0
  br i1 %tobool16, label %if.then17, label %if.end18

if.then17:                                        ; preds = %if.end14
  %12 = load i64, ptr %sign, align 1, !tbaa !10
  store i64 %12, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end18:                                         ; preds = %if.end14
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %rest) #5
  %digits19 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %13 = load i64, ptr %digits19, align 1, !tbaa !16
  store i64 %13, ptr %rest, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %quotient) #5
  store i64 0, ptr %quotient, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %step) #5
  store i8 0, ptr %step, align 1, !tbaa !22
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.end18
  %14 = load i8, ptr %step, align 1, !tbaa !22
  %conv20 = zext i8 %14 to i16
  %cmp21 = icmp slt i16 %conv20, 57
  br i1 %cmp21, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %step) #5
  br label %for.end

for.body:                                         ; preds = %for.cond
  %15 = load i64, ptr %rest, align 1, !tbaa !10
  %digits23 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %16 = load i64, ptr %digits23, align 1, !tbaa !16
  %cmp24 = icmp uge i64 %15, %16
  br i1 %cmp24, label %if.then26, label %if.end29

if.then26:                                        ; preds = %for.body
  %digits27 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %17 = load i64, ptr %digits27, align 1, !tbaa !16
  %18 = load i64, ptr %rest, align 1, !tbaa !10
  %sub = sub i64 %18, %17
  store i64 %sub, ptr %rest, align 1, !tbaa !10
  %19 = load i64, ptr %quotient, align 1, !tbaa !10
  %or28 = or i64 %19, 1
  store i64 %or28, ptr %quotient, align 1, !tbaa !10
  br label %if.end29

if.end29:                                         ; preds = %if.then26, %for.body
  br label %for.inc

for.inc:                                          ; preds = %if.end29
  %20 = load i8, ptr %step, align 1, !tbaa !22
  %inc = add i8 %20, 1
  store i8 %inc, ptr %step, align 1, !tbaa !22
  %21 = load i64, ptr %rest, align 1, !tbaa !10
  %shl = shl i64 %21, 1
  store i64 %shl, ptr %rest, align 1, !tbaa !10
  %22 = load i64, ptr %quotient, align 1, !tbaa !10
  %shl30 = shl i64 %22, 1
  store i64 %shl30, ptr %quotient, align 1, !tbaa !10
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %digits31 = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 0
  %23 = load i64, ptr %quotient, align 1, !tbaa !10
  %24 = load i64, ptr %rest, align 1, !tbaa !10
  %cmp32 = icmp ne i64 %24, 0
  %conv33 = zext i1 %cmp32 to i16
  %conv34 = sext i16 %conv33 to i64
  %or35 = or i64 %23, %conv34
  store i64 %or35, ptr %digits31, align 1, !tbaa !16
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 1
  %exponent36 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 1
  %25 = load i16, ptr %exponent36, align 1, !tbaa !18
  %exponent37 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 1
  %26 = load i16, ptr %exponent37, align 1, !tbaa !18
  %sub38 = sub nsw i16 %25, %26
  %sub39 = sub nsw i16 %sub38, 57
  store i16 %sub39, ptr %exponent, align 1, !tbaa !18
  %negative = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 2
  %27 = load i64, ptr %sign, align 1, !tbaa !10
  %cmp40 = icmp ne i64 %27, 0
  %storedv = zext i1 %cmp40 to i8
  store i8 %storedv, ptr %negative, align 1, !tbaa !19
  %kind42 = getelementptr inbounds nuw %struct.Number, ptr %.compoundliteral, i32 0, i32 3
  store i8 0, ptr %kind42, align 1, !tbaa !20
  %call43 = call addrspace(1) i64 @to_double(ptr noundef %.compoundliteral) #6
  store i64 %call43, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %quotient) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %rest) #5
  br label %cleanup

cleanup:                                          ; preds = %for.end, %if.then17, %if.then12, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %sign) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %b) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %a) #5
  %28 = load i64, ptr %retval, align 1
  ret i64 %28
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @fmodf64(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %retval = alloca i64, align 1
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  %a = alloca %struct.Number, align 1
  %b = alloca %struct.Number, align 1
  %cleanup.dest.slot = alloca i32, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %a) #5
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %b) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %a, i64 noundef %0) #6
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call1 = call addrspace(1) ptr @from_double(ptr noundef %b, i64 noundef %1) #6
  %kind = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 3
  %2 = load i8, ptr %kind, align 1, !tbaa !20
  %conv = zext i8 %2 to i16
  %tobool = icmp ne i16 %conv, 0
  br i1 %tobool, label %if.then, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %entry
  %kind2 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 3
  %3 = load i8, ptr %kind2, align 1, !tbaa !20
  %conv3 = zext i8 %3 to i16
  %cmp = icmp eq i16 %conv3, 2
  br i1 %cmp, label %if.then, label %lor.lhs.false5

lor.lhs.false5:                                   ; preds = %lor.lhs.false
  %digits = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %4 = load i64, ptr %digits, align 1, !tbaa !16
  %tobool6 = icmp ne i64 %4, 0
  br i1 %tobool6, label %if.end, label %if.then

if.then:                                          ; preds = %lor.lhs.false5, %lor.lhs.false, %entry
  store i64 9221120237041090560, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %lor.lhs.false5
  %5 = load i64, ptr %x.addr, align 1, !tbaa !10
  %and = and i64 %5, 9223372036854775807
  %6 = load i64, ptr %y.addr, align 1, !tbaa !10
  %and7 = and i64 %6, 9223372036854775807
  %cmp8 = icmp ult i64 %and, %and7
  br i1 %cmp8, label %if.then10, label %if.end11

if.then10:                                        ; preds = %if.end
  %7 = load i64, ptr %x.addr, align 1, !tbaa !10
  store i64 %7, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end11:                                         ; preds = %if.end
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.end11
  %digits12 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %8 = load i64, ptr %digits12, align 1, !tbaa !16
  %digits13 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %9 = load i64, ptr %digits13, align 1, !tbaa !16
  %cmp14 = icmp uge i64 %8, %9
  br i1 %cmp14, label %if.then16, label %if.end19

if.then16:                                        ; preds = %for.cond
  %digits17 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 0
  %10 = load i64, ptr %digits17, align 1, !tbaa !16
  %digits18 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %11 = load i64, ptr %digits18, align 1, !tbaa !16
  %sub = sub i64 %11, %10
  store i64 %sub, ptr %digits18, align 1, !tbaa !16
  br label %if.end19

if.end19:                                         ; preds = %if.then16, %for.cond
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 1
  %12 = load i16, ptr %exponent, align 1, !tbaa !18
  %exponent20 = getelementptr inbounds nuw %struct.Number, ptr %b, i32 0, i32 1
  %13 = load i16, ptr %exponent20, align 1, !tbaa !18
  %cmp21 = icmp eq i16 %12, %13
  br i1 %cmp21, label %if.then23, label %if.end25

if.then23:                                        ; preds = %if.end19
  %call24 = call addrspace(1) i64 @to_double(ptr noundef %a) #6
  store i64 %call24, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end25:                                         ; preds = %if.end19
  br label %for.inc

for.inc:                                          ; preds = %if.end25
  %exponent26 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 1
  %14 = load i16, ptr %exponent26, align 1, !tbaa !18
  %dec = add nsw i16 %14, -1
  store i16 %dec, ptr %exponent26, align 1, !tbaa !18
  %digits27 = getelementptr inbounds nuw %struct.Number, ptr %a, i32 0, i32 0
  %15 = load i64, ptr %digits27, align 1, !tbaa !16
  %shl = shl i64 %15, 1
  store i64 %shl, ptr %digits27, align 1, !tbaa !16
  br label %for.cond

cleanup:                                          ; preds = %if.then23, %if.then10, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %b) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %a) #5
  %16 = load i64, ptr %retval, align 1
  ret i64 %16
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @sqrtf64(i64 noundef %x) addrspace(1) #0 {
entry:
  %retval = alloca i64, align 1
  %x.addr = alloca i64, align 1
  %n = alloca %struct.Number, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %rest = alloca i64, align 1
  %root = alloca i64, align 1
  %step = alloca i8, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  %negative = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 2
  %1 = load i8, ptr %negative, align 1, !tbaa !19, !range !14, !noundef !15
  %loadedv = trunc i8 %1 to i1
  br i1 %loadedv, label %land.lhs.true, label %if.end

land.lhs.true:                                    ; preds = %entry
  %digits = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 0
  %2 = load i64, ptr %digits, align 1, !tbaa !16
  %tobool = icmp ne i64 %2, 0
  br i1 %tobool, label %if.then, label %if.end

if.then:                                          ; preds = %land.lhs.true
  store i64 9221120237041090560, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %land.lhs.true, %entry
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 1
  %3 = load i16, ptr %exponent, align 1, !tbaa !18
  %and = and i16 %3, 1
  %tobool1 = icmp ne i16 %and, 0
  br i1 %tobool1, label %if.then2, label %if.end3

if.then2:                                         ; preds = %if.end
  call addrspace(1) void @drop_digits(ptr noundef %n, i16 noundef 1) #6
  br label %if.end3

if.end3:                                          ; preds = %if.then2, %if.end
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %rest) #5
  store i64 0, ptr %rest, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %root) #5
  store i64 0, ptr %root, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %step) #5
  store i8 0, ptr %step, align 1, !tbaa !22
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.end3
  %4 = load i8, ptr %step, align 1, !tbaa !22
  %conv = zext i8 %4 to i16
  %cmp = icmp slt i16 %conv, 57
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %step) #5
  br label %for.end

for.body:                                         ; preds = %for.cond
  %5 = load i64, ptr %rest, align 1, !tbaa !10
  %shl = shl i64 %5, 2
  %digits5 = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 0
  %6 = load i64, ptr %digits5, align 1, !tbaa !16
  %shr = lshr i64 %6, 62
  %or = or i64 %shl, %shr
  store i64 %or, ptr %rest, align 1, !tbaa !10
  %7 = load i64, ptr %root, align 1, !tbaa !10
  %shl6 = shl i64 %7, 1
  store i64 %shl6, ptr %root, align 1, !tbaa !10
  %8 = load i64, ptr %rest, align 1, !tbaa !10
  %9 = load i64, ptr %root, align 1, !tbaa !10
  %shl7 = shl i64 %9, 1
  %cmp8 = icmp ugt i64 %8, %shl7
  br i1 %cmp8, label %if.then10, label %if.end14

if.then10:                                        ; preds = %for.body
  %10 = load i64, ptr %root, align 1, !tbaa !10
  %shl11 = shl i64 %10, 1
  %or12 = or i64 %shl11, 1
  %11 = load i64, ptr %rest, align 1, !tbaa !10
  %sub = sub i64 %11, %or12
  store i64 %sub, ptr %rest, align 1, !tbaa !10
  %12 = load i64, ptr %root, align 1, !tbaa !10
  %or13 = or i64 %12, 1
  store i64 %or13, ptr %root, align 1, !tbaa !10
  br label %if.end14

if.end14:                                         ; preds = %if.then10, %for.body
  br label %for.inc

for.inc:                                          ; preds = %if.end14
  %13 = load i8, ptr %step, align 1, !tbaa !22
  %inc = add i8 %13, 1
  store i8 %inc, ptr %step, align 1, !tbaa !22
  %digits15 = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 0
  %14 = load i64, ptr %digits15, align 1, !tbaa !16
  %shl16 = shl i64 %14, 2
  store i64 %shl16, ptr %digits15, align 1, !tbaa !16
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %15 = load i64, ptr %root, align 1, !tbaa !10
  %shl17 = shl i64 %15, 1
  %16 = load i64, ptr %rest, align 1, !tbaa !10
  %cmp18 = icmp ne i64 %16, 0
  %conv19 = zext i1 %cmp18 to i16
  %conv20 = sext i16 %conv19 to i64
  %or21 = or i64 %shl17, %conv20
  %digits22 = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 0
  store i64 %or21, ptr %digits22, align 1, !tbaa !16
  %exponent23 = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 1
  %17 = load i16, ptr %exponent23, align 1, !tbaa !18
  %div = sdiv i16 %17, 2
  %add = add nsw i16 %div, 31
  %sub24 = sub nsw i16 %add, 57
  %exponent25 = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 1
  store i16 %sub24, ptr %exponent25, align 1, !tbaa !18
  %call26 = call addrspace(1) i64 @to_double(ptr noundef %n) #6
  store i64 %call26, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %root) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %rest) #5
  br label %cleanup

cleanup:                                          ; preds = %for.end, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  %18 = load i64, ptr %retval, align 1
  ret i64 %18
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @floorf64(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %1 = load i64, ptr %x.addr, align 1, !tbaa !10
  %and = and i64 %1, -9223372036854775808
  %tobool = icmp ne i64 %and, 0
  %2 = zext i1 %tobool to i64
  %cond = select i1 %tobool, i16 1, i16 4
  %conv = trunc i16 %cond to i8
  %call = call addrspace(1) i64 @to_whole(i64 noundef %0, i8 noundef zeroext %conv) #6
  ret i64 %call
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal i64 @to_whole(i64 noundef %x, i8 noundef zeroext %threshold) addrspace(1) #2 {
entry:
  %retval = alloca i64, align 1
  %x.addr = alloca i64, align 1
  %threshold.addr = alloca i8, align 1
  %n = alloca %struct.Number, align 1
  %cleanup.dest.slot = alloca i32, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i8 %threshold, ptr %threshold.addr, align 1, !tbaa !22
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #5
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) ptr @from_double(ptr noundef %n, i64 noundef %0) #6
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 1
  %1 = load i16, ptr %exponent, align 1, !tbaa !18
  %cmp = icmp sge i16 %1, -2
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %2 = load i64, ptr %x.addr, align 1, !tbaa !10
  store i64 %2, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %entry
  %exponent1 = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 1
  %3 = load i16, ptr %exponent1, align 1, !tbaa !18
  %sub = sub nsw i16 -2, %3
  call addrspace(1) void @drop_digits(ptr noundef %n, i16 noundef %sub) #6
  %digits = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 0
  %4 = load i64, ptr %digits, align 1, !tbaa !16
  %add = add i64 %4, 4
  %5 = load i8, ptr %threshold.addr, align 1, !tbaa !22
  %conv = zext i8 %5 to i64
  %sub2 = sub i64 %add, %conv
  %and = and i64 %sub2, -4
  %digits3 = getelementptr inbounds nuw %struct.Number, ptr %n, i32 0, i32 0
  store i64 %and, ptr %digits3, align 1, !tbaa !16
  %call4 = call addrspace(1) i64 @to_double(ptr noundef %n) #6
  store i64 %call4, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

cleanup:                                          ; preds = %if.end, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #5
  %6 = load i64, ptr %retval, align 1
  ret i64 %6
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @ceilf64(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %1 = load i64, ptr %x.addr, align 1, !tbaa !10
  %and = and i64 %1, -9223372036854775808
  %tobool = icmp ne i64 %and, 0
  %2 = zext i1 %tobool to i64
  %cond = select i1 %tobool, i16 4, i16 1
  %conv = trunc i16 %cond to i8
  %call = call addrspace(1) i64 @to_whole(i64 noundef %0, i8 noundef zeroext %conv) #6
  ret i64 %call
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @roundf64(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) i64 @to_whole(i64 noundef %0, i8 noundef zeroext 2) #6
  ret i64 %call
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @truncf64(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) i64 @to_whole(i64 noundef %0, i8 noundef zeroext 4) #6
  ret i64 %call
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i8 @__eqdf2(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call = call addrspace(1) i8 @order(i64 noundef %0, i64 noundef %1) #6
  ret i8 %call
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal i8 @order(i64 noundef %x, i64 noundef %y) addrspace(1) #2 {
entry:
  %retval = alloca i8, align 1
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) i1 @is_nan(i64 noundef %0) #6
  br i1 %call, label %if.then, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %entry
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call1 = call addrspace(1) i1 @is_nan(i64 noundef %1) #6
  br i1 %call1, label %if.then, label %if.end

if.then:                                          ; preds = %lor.lhs.false, %entry
  store i8 2, ptr %retval, align 1
  br label %return

if.end:                                           ; preds = %lor.lhs.false
  %2 = load i64, ptr %x.addr, align 1, !tbaa !10
  %3 = load i64, ptr %y.addr, align 1, !tbaa !10
  %cmp = icmp eq i64 %2, %3
  br i1 %cmp, label %if.then3, label %lor.lhs.false2

lor.lhs.false2:                                   ; preds = %if.end
  %4 = load i64, ptr %x.addr, align 1, !tbaa !10
  %5 = load i64, ptr %y.addr, align 1, !tbaa !10
  %or = or i64 %4, %5
  %and = and i64 %or, 9223372036854775807
  %tobool = icmp ne i64 %and, 0
  br i1 %tobool, label %if.end4, label %if.then3

if.then3:                                         ; preds = %lor.lhs.false2, %if.end
  store i8 0, ptr %retval, align 1
  br label %return

if.end4:                                          ; preds = %lor.lhs.false2
  %6 = load i64, ptr %x.addr, align 1, !tbaa !10
  %7 = load i64, ptr %y.addr, align 1, !tbaa !10
  %cmp5 = icmp ult i64 %6, %7
  %conv = zext i1 %cmp5 to i16
  %conv6 = sext i16 %conv to i64
  %8 = load i64, ptr %x.addr, align 1, !tbaa !10
  %9 = load i64, ptr %y.addr, align 1, !tbaa !10
  %or7 = or i64 %8, %9
  %shr = lshr i64 %or7, 63
  %cmp8 = icmp ne i64 %conv6, %shr
  %10 = zext i1 %cmp8 to i64
  %cond = select i1 %cmp8, i16 -1, i16 1
  %conv10 = trunc i16 %cond to i8
  store i8 %conv10, ptr %retval, align 1
  br label %return

return:                                           ; preds = %if.end4, %if.then3, %if.then
  %11 = load i8, ptr %retval, align 1
  ret i8 %11
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i8 @__nedf2(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call = call addrspace(1) i8 @order(i64 noundef %0, i64 noundef %1) #6
  ret i8 %call
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i8 @__ltdf2(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call = call addrspace(1) i8 @order(i64 noundef %0, i64 noundef %1) #6
  ret i8 %call
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i8 @__ledf2(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call = call addrspace(1) i8 @order(i64 noundef %0, i64 noundef %1) #6
  ret i8 %call
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i8 @__gtdf2(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %y.addr, align 1, !tbaa !10
  %1 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) i8 @order(i64 noundef %0, i64 noundef %1) #6
  %conv = sext i8 %call to i16
  %sub = sub nsw i16 0, %conv
  %conv1 = trunc i16 %sub to i8
  ret i8 %conv1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i8 @__gedf2(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %y.addr, align 1, !tbaa !10
  %1 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call = call addrspace(1) i8 @order(i64 noundef %0, i64 noundef %1) #6
  %conv = sext i8 %call to i16
  %sub = sub nsw i16 0, %conv
  %conv1 = trunc i16 %sub to i8
  ret i8 %conv1
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i8 @__unorddf2(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call = call addrspace(1) i8 @order(i64 noundef %0, i64 noundef %1) #6
  %conv = sext i8 %call to i16
  %cmp = icmp eq i16 %conv, 2
  %conv1 = zext i1 %cmp to i16
  %conv2 = trunc i16 %conv1 to i8
  ret i8 %conv2
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @fminf64(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call = call addrspace(1) i1 @is_nan(i64 noundef %0) #6
  br i1 %call, label %cond.true, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %entry
  %1 = load i64, ptr %x.addr, align 1, !tbaa !10
  %2 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call1 = call addrspace(1) i8 @order(i64 noundef %1, i64 noundef %2) #6
  %conv = sext i8 %call1 to i16
  %cmp = icmp slt i16 %conv, 0
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %lor.lhs.false, %entry
  %3 = load i64, ptr %x.addr, align 1, !tbaa !10
  br label %cond.end

cond.false:                                       ; preds = %lor.lhs.false
  %4 = load i64, ptr %y.addr, align 1, !tbaa !10
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i64 [ %3, %cond.true ], [ %4, %cond.false ]
  ret i64 %cond
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define internal i1 @is_nan(i64 noundef %x) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  %0 = load i64, ptr %x.addr, align 1, !tbaa !10
  %and = and i64 %0, 9223372036854775807
  %cmp = icmp ugt i64 %and, 9218868437227405312
  ret i1 %cmp
}

; Function Attrs: nounwind null_pointer_is_valid optsize
define weak dso_local i64 @fmaxf64(i64 noundef %x, i64 noundef %y) addrspace(1) #0 {
entry:
  %x.addr = alloca i64, align 1
  %y.addr = alloca i64, align 1
  store i64 %x, ptr %x.addr, align 1, !tbaa !10
  store i64 %y, ptr %y.addr, align 1, !tbaa !10
  %0 = load i64, ptr %y.addr, align 1, !tbaa !10
  %call = call addrspace(1) i1 @is_nan(i64 noundef %0) #6
  br i1 %call, label %cond.true, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %entry
  %1 = load i64, ptr %y.addr, align 1, !tbaa !10
  %2 = load i64, ptr %x.addr, align 1, !tbaa !10
  %call1 = call addrspace(1) i8 @order(i64 noundef %1, i64 noundef %2) #6
  %conv = sext i8 %call1 to i16
  %cmp = icmp slt i16 %conv, 0
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %lor.lhs.false, %entry
  %3 = load i64, ptr %x.addr, align 1, !tbaa !10
  br label %cond.end

cond.false:                                       ; preds = %lor.lhs.false
  %4 = load i64, ptr %y.addr, align 1, !tbaa !10
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i64 [ %3, %cond.true ], [ %4, %cond.false ]
  ret i64 %cond
}

; Function Attrs: alwaysinline nounwind null_pointer_is_valid optsize
define internal i64 @pack(ptr noundef %n, i8 noundef zeroext %exponent_bits, i8 noundef zeroext %fraction_bits) addrspace(1) #3 {
entry:
  %retval = alloca i64, align 1
  %n.addr = alloca ptr, align 1
  %exponent_bits.addr = alloca i8, align 1
  %fraction_bits.addr = alloca i8, align 1
  %greatest = alloca i16, align 1
  %spare = alloca i16, align 1
  %infinity = alloca i64, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %sign = alloca i64, align 1
  %field = alloca i16, align 1
  %rounded = alloca i64, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  store i8 %exponent_bits, ptr %exponent_bits.addr, align 1, !tbaa !22
  store i8 %fraction_bits, ptr %fraction_bits.addr, align 1, !tbaa !22
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %greatest) #5
  %0 = load i8, ptr %exponent_bits.addr, align 1, !tbaa !22
  %conv = zext i8 %0 to i16
  %shl = shl i16 1, %conv
  %sub = sub nsw i16 %shl, 1
  store i16 %sub, ptr %greatest, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %spare) #5
  %1 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv1 = zext i8 %1 to i16
  %sub2 = sub nsw i16 62, %conv1
  store i16 %sub2, ptr %spare, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %infinity) #5
  %2 = load i16, ptr %greatest, align 1, !tbaa !2
  %conv3 = sext i16 %2 to i64
  %3 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv4 = zext i8 %3 to i16
  %sh_prom = zext i16 %conv4 to i64
  %shl5 = shl i64 %conv3, %sh_prom
  store i64 %shl5, ptr %infinity, align 1, !tbaa !10
  %4 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %kind = getelementptr inbounds nuw %struct.Number, ptr %4, i32 0, i32 3
  %5 = load i8, ptr %kind, align 1, !tbaa !20
  %conv6 = zext i8 %5 to i16
  %cmp = icmp eq i16 %conv6, 2
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %6 = load i64, ptr %infinity, align 1, !tbaa !10
  %7 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv8 = zext i8 %7 to i16
  %sub9 = sub nsw i16 %conv8, 1
  %sh_prom10 = zext i16 %sub9 to i64
  %shl11 = shl i64 1, %sh_prom10
  %or = or i64 %6, %shl11
  store i64 %or, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup58

if.end:                                           ; preds = %entry
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %sign) #5
  %8 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %negative = getelementptr inbounds nuw %struct.Number, ptr %8, i32 0, i32 2
  %9 = load i8, ptr %negative, align 1, !tbaa !19, !range !14, !noundef !15
  %loadedv = trunc i8 %9 to i1
  %conv12 = zext i1 %loadedv to i64
  %10 = load i8, ptr %exponent_bits.addr, align 1, !tbaa !22
  %conv13 = zext i8 %10 to i16
  %11 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv14 = zext i8 %11 to i16
  %add = add nsw i16 %conv13, %conv14
  %sh_prom15 = zext i16 %add to i64
  %shl16 = shl i64 %conv12, %sh_prom15
  store i64 %shl16, ptr %sign, align 1, !tbaa !10
  %12 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %kind17 = getelementptr inbounds nuw %struct.Number, ptr %12, i32 0, i32 3
  %13 = load i8, ptr %kind17, align 1, !tbaa !20
  %conv18 = zext i8 %13 to i16
  %cmp19 = icmp eq i16 %conv18, 0
  br i1 %cmp19, label %land.lhs.true, label %if.end22

land.lhs.true:                                    ; preds = %if.end
  %14 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits = getelementptr inbounds nuw %struct.Number, ptr %14, i32 0, i32 0
  %15 = load i64, ptr %digits, align 1, !tbaa !16
  %tobool = icmp ne i64 %15, 0
  br i1 %tobool, label %if.end22, label %if.then21

if.then21:                                        ; preds = %land.lhs.true
  %16 = load i64, ptr %sign, align 1, !tbaa !10
  store i64 %16, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup57

if.end22:                                         ; preds = %land.lhs.true, %if.end
  %17 = load ptr, ptr %n.addr, align 1, !tbaa !8
  call addrspace(1) void @normalise(ptr noundef %17) #6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %field) #5
  %18 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %18, i32 0, i32 1
  %19 = load i16, ptr %exponent, align 1, !tbaa !18
  %add23 = add nsw i16 %19, 62
  %20 = load i16, ptr %greatest, align 1, !tbaa !2
  %div = sdiv i16 %20, 2
  %add24 = add nsw i16 %add23, %div
  store i16 %add24, ptr %field, align 1, !tbaa !2
  %21 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %kind25 = getelementptr inbounds nuw %struct.Number, ptr %21, i32 0, i32 3
  %22 = load i8, ptr %kind25, align 1, !tbaa !20
  %conv26 = zext i8 %22 to i16
  %cmp27 = icmp eq i16 %conv26, 1
  br i1 %cmp27, label %if.then31, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %if.end22
  %23 = load i16, ptr %field, align 1, !tbaa !2
  %24 = load i16, ptr %greatest, align 1, !tbaa !2
  %cmp29 = icmp sge i16 %23, %24
  br i1 %cmp29, label %if.then31, label %if.end33

if.then31:                                        ; preds = %lor.lhs.false, %if.end22
  %25 = load i64, ptr %sign, align 1, !tbaa !10
  %26 = load i64, ptr %infinity, align 1, !tbaa !10
  %or32 = or i64 %25, %26
  store i64 %or32, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end33:                                         ; preds = %lor.lhs.false
  %27 = load i16, ptr %field, align 1, !tbaa !2
  %cmp34 = icmp slt i16 %27, 1
  br i1 %cmp34, label %if.then36, label %if.end38

if.then36:                                        ; preds = %if.end33
  %28 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %29 = load i16, ptr %field, align 1, !tbaa !2
  %sub37 = sub nsw i16 1, %29
  call addrspace(1) void @drop_digits(ptr noundef %28, i16 noundef %sub37) #6
  store i16 1, ptr %field, align 1, !tbaa !2
  br label %if.end38

if.end38:                                         ; preds = %if.then36, %if.end33
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %rounded) #5
  %30 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits39 = getelementptr inbounds nuw %struct.Number, ptr %30, i32 0, i32 0
  %31 = load i64, ptr %digits39, align 1, !tbaa !16
  %32 = load i16, ptr %spare, align 1, !tbaa !2
  %sub40 = sub nsw i16 %32, 1
  %sh_prom41 = zext i16 %sub40 to i64
  %shl42 = shl i64 1, %sh_prom41
  %add43 = add i64 %31, %shl42
  %sub44 = sub i64 %add43, 1
  %33 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits45 = getelementptr inbounds nuw %struct.Number, ptr %33, i32 0, i32 0
  %34 = load i64, ptr %digits45, align 1, !tbaa !16
  %35 = load i16, ptr %spare, align 1, !tbaa !2
  %sh_prom46 = zext i16 %35 to i64
  %shr = lshr i64 %34, %sh_prom46
  %and = and i64 %shr, 1
  %add47 = add i64 %sub44, %and
  %36 = load i16, ptr %spare, align 1, !tbaa !2
  %sh_prom48 = zext i16 %36 to i64
  %shr49 = lshr i64 %add47, %sh_prom48
  store i64 %shr49, ptr %rounded, align 1, !tbaa !10
  %37 = load i64, ptr %sign, align 1, !tbaa !10
  %38 = load i16, ptr %field, align 1, !tbaa !2
  %sub50 = sub nsw i16 %38, 1
  %conv51 = sext i16 %sub50 to i64
  %39 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv52 = zext i8 %39 to i16
  %sh_prom53 = zext i16 %conv52 to i64
  %shl54 = shl i64 %conv51, %sh_prom53
  %40 = load i64, ptr %rounded, align 1, !tbaa !10
  %add55 = add i64 %shl54, %40
  %or56 = or i64 %37, %add55
  store i64 %or56, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %rounded) #5
  br label %cleanup

cleanup:                                          ; preds = %if.end38, %if.then31
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %field) #5
  br label %cleanup57

cleanup57:                                        ; preds = %cleanup, %if.then21
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %sign) #5
  br label %cleanup58

cleanup58:                                        ; preds = %cleanup57, %if.then
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %infinity) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %spare) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %greatest) #5
  %41 = load i64, ptr %retval, align 1
  ret i64 %41
}

; Function Attrs: noinline nounwind null_pointer_is_valid optsize
define internal void @normalise(ptr noundef %n) addrspace(1) #2 {
entry:
  %n.addr = alloca ptr, align 1
  %digits4 = alloca i64, align 1
  %exponent = alloca i16, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  %0 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits = getelementptr inbounds nuw %struct.Number, ptr %0, i32 0, i32 0
  %1 = load i64, ptr %digits, align 1, !tbaa !16
  %cmp = icmp ugt i64 %1, 9223372036854775807
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %2 = load ptr, ptr %n.addr, align 1, !tbaa !8
  call addrspace(1) void @drop_digits(ptr noundef %2, i16 noundef 1) #6
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  %3 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits1 = getelementptr inbounds nuw %struct.Number, ptr %3, i32 0, i32 0
  %4 = load i64, ptr %digits1, align 1, !tbaa !16
  %tobool = icmp ne i64 %4, 0
  br i1 %tobool, label %if.end3, label %if.then2

if.then2:                                         ; preds = %if.end
  br label %return

if.end3:                                          ; preds = %if.end
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %digits4) #5
  %5 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits5 = getelementptr inbounds nuw %struct.Number, ptr %5, i32 0, i32 0
  %6 = load i64, ptr %digits5, align 1, !tbaa !16
  store i64 %6, ptr %digits4, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %exponent) #5
  %7 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent6 = getelementptr inbounds nuw %struct.Number, ptr %7, i32 0, i32 1
  %8 = load i16, ptr %exponent6, align 1, !tbaa !18
  store i16 %8, ptr %exponent, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %if.end3
  %9 = load i64, ptr %digits4, align 1, !tbaa !10
  %shr = lshr i64 %9, 55
  %tobool7 = icmp ne i64 %shr, 0
  %lnot = xor i1 %tobool7, true
  br i1 %lnot, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %10 = load i16, ptr %exponent, align 1, !tbaa !2
  %sub = sub nsw i16 %10, 8
  store i16 %sub, ptr %exponent, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %11 = load i64, ptr %digits4, align 1, !tbaa !10
  %shl = shl i64 %11, 8
  store i64 %shl, ptr %digits4, align 1, !tbaa !10
  br label %for.cond

for.end:                                          ; preds = %for.cond
  br label %for.cond8

for.cond8:                                        ; preds = %for.inc13, %for.end
  %12 = load i64, ptr %digits4, align 1, !tbaa !10
  %shr9 = lshr i64 %12, 62
  %tobool10 = icmp ne i64 %shr9, 0
  %lnot11 = xor i1 %tobool10, true
  br i1 %lnot11, label %for.body12, label %for.end15

for.body12:                                       ; preds = %for.cond8
  %13 = load i16, ptr %exponent, align 1, !tbaa !2
  %dec = add nsw i16 %13, -1
  store i16 %dec, ptr %exponent, align 1, !tbaa !2
  br label %for.inc13

for.inc13:                                        ; preds = %for.body12
  %14 = load i64, ptr %digits4, align 1, !tbaa !10
  %shl14 = shl i64 %14, 1
  store i64 %shl14, ptr %digits4, align 1, !tbaa !10
  br label %for.cond8

for.end15:                                        ; preds = %for.cond8
  %15 = load i64, ptr %digits4, align 1, !tbaa !10
  %16 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits16 = getelementptr inbounds nuw %struct.Number, ptr %16, i32 0, i32 0
  store i64 %15, ptr %digits16, align 1, !tbaa !16
  %17 = load i16, ptr %exponent, align 1, !tbaa !2
  %18 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent17 = getelementptr inbounds nuw %struct.Number, ptr %18, i32 0, i32 1
  store i16 %17, ptr %exponent17, align 1, !tbaa !18
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %exponent) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %digits4) #5
  br label %return

return:                                           ; preds = %for.end15, %if.then2
  ret void
}

; Function Attrs: alwaysinline nounwind null_pointer_is_valid optsize
define internal void @unpack(ptr noundef %n, i64 noundef %bits, i8 noundef zeroext %exponent_bits, i8 noundef zeroext %fraction_bits) addrspace(1) #3 {
entry:
  %n.addr = alloca ptr, align 1
  %bits.addr = alloca i64, align 1
  %exponent_bits.addr = alloca i8, align 1
  %fraction_bits.addr = alloca i8, align 1
  %greatest = alloca i16, align 1
  %field = alloca i16, align 1
  %one = alloca i64, align 1
  %fraction = alloca i64, align 1
  store ptr %n, ptr %n.addr, align 1, !tbaa !8
  store i64 %bits, ptr %bits.addr, align 1, !tbaa !10
  store i8 %exponent_bits, ptr %exponent_bits.addr, align 1, !tbaa !22
  store i8 %fraction_bits, ptr %fraction_bits.addr, align 1, !tbaa !22
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %greatest) #5
  %0 = load i8, ptr %exponent_bits.addr, align 1, !tbaa !22
  %conv = zext i8 %0 to i16
  %shl = shl i16 1, %conv
  %sub = sub nsw i16 %shl, 1
  store i16 %sub, ptr %greatest, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %field) #5
  %1 = load i64, ptr %bits.addr, align 1, !tbaa !10
  %2 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv1 = zext i8 %2 to i16
  %sh_prom = zext i16 %conv1 to i64
  %shr = lshr i64 %1, %sh_prom
  %3 = load i16, ptr %greatest, align 1, !tbaa !2
  %conv2 = sext i16 %3 to i64
  %and = and i64 %shr, %conv2
  %conv3 = trunc i64 %and to i16
  store i16 %conv3, ptr %field, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %one) #5
  %4 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv4 = zext i8 %4 to i16
  %sh_prom5 = zext i16 %conv4 to i64
  %shl6 = shl i64 1, %sh_prom5
  store i64 %shl6, ptr %one, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %fraction) #5
  %5 = load i64, ptr %bits.addr, align 1, !tbaa !10
  %6 = load i64, ptr %one, align 1, !tbaa !10
  %sub7 = sub i64 %6, 1
  %and8 = and i64 %5, %sub7
  store i64 %and8, ptr %fraction, align 1, !tbaa !10
  %7 = load i64, ptr %bits.addr, align 1, !tbaa !10
  %8 = load i8, ptr %exponent_bits.addr, align 1, !tbaa !22
  %conv9 = zext i8 %8 to i16
  %9 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv10 = zext i8 %9 to i16
  %add = add nsw i16 %conv9, %conv10
  %sh_prom11 = zext i16 %add to i64
  %shr12 = lshr i64 %7, %sh_prom11
  %and13 = and i64 %shr12, 1
  %tobool = icmp ne i64 %and13, 0
  %10 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %negative = getelementptr inbounds nuw %struct.Number, ptr %10, i32 0, i32 2
  %storedv = zext i1 %tobool to i8
  store i8 %storedv, ptr %negative, align 1, !tbaa !19
  %11 = load i16, ptr %field, align 1, !tbaa !2
  %12 = load i16, ptr %greatest, align 1, !tbaa !2
  %cmp = icmp slt i16 %11, %12
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  br label %cond.end

cond.false:                                       ; preds = %entry
  %13 = load i64, ptr %fraction, align 1, !tbaa !10
  %tobool15 = icmp ne i64 %13, 0
  %14 = zext i1 %tobool15 to i64
  %cond = select i1 %tobool15, i16 2, i16 1
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond16 = phi i16 [ 0, %cond.true ], [ %cond, %cond.false ]
  %conv17 = trunc i16 %cond16 to i8
  %15 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %kind = getelementptr inbounds nuw %struct.Number, ptr %15, i32 0, i32 3
  store i8 %conv17, ptr %kind, align 1, !tbaa !20
  %16 = load i16, ptr %field, align 1, !tbaa !2
  %tobool18 = icmp ne i16 %16, 0
  br i1 %tobool18, label %cond.true19, label %cond.false20

cond.true19:                                      ; preds = %cond.end
  %17 = load i64, ptr %one, align 1, !tbaa !10
  %18 = load i64, ptr %fraction, align 1, !tbaa !10
  %or = or i64 %17, %18
  br label %cond.end21

cond.false20:                                     ; preds = %cond.end
  %19 = load i64, ptr %fraction, align 1, !tbaa !10
  br label %cond.end21

cond.end21:                                       ; preds = %cond.false20, %cond.true19
  %cond22 = phi i64 [ %or, %cond.true19 ], [ %19, %cond.false20 ]
  %20 = load i8, ptr %fraction_bits.addr, align 1, !tbaa !22
  %conv23 = zext i8 %20 to i16
  %sub24 = sub nsw i16 62, %conv23
  %sh_prom25 = zext i16 %sub24 to i64
  %shl26 = shl i64 %cond22, %sh_prom25
  %21 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %digits = getelementptr inbounds nuw %struct.Number, ptr %21, i32 0, i32 0
  store i64 %shl26, ptr %digits, align 1, !tbaa !16
  %22 = load i16, ptr %field, align 1, !tbaa !2
  %tobool27 = icmp ne i16 %22, 0
  br i1 %tobool27, label %cond.true28, label %cond.false29

cond.true28:                                      ; preds = %cond.end21
  %23 = load i16, ptr %field, align 1, !tbaa !2
  br label %cond.end30

cond.false29:                                     ; preds = %cond.end21
  br label %cond.end30

cond.end30:                                       ; preds = %cond.false29, %cond.true28
  %cond31 = phi i16 [ %23, %cond.true28 ], [ 1, %cond.false29 ]
  %24 = load i16, ptr %greatest, align 1, !tbaa !2
  %div = sdiv i16 %24, 2
  %sub32 = sub nsw i16 %cond31, %div
  %sub33 = sub nsw i16 %sub32, 62
  %25 = load ptr, ptr %n.addr, align 1, !tbaa !8
  %exponent = getelementptr inbounds nuw %struct.Number, ptr %25, i32 0, i32 1
  store i16 %sub33, ptr %exponent, align 1, !tbaa !18
  %26 = load i16, ptr %field, align 1, !tbaa !2
  %tobool34 = icmp ne i16 %26, 0
  br i1 %tobool34, label %if.end, label %if.then

if.then:                                          ; preds = %cond.end30
  %27 = load ptr, ptr %n.addr, align 1, !tbaa !8
  call addrspace(1) void @normalise(ptr noundef %27) #6
  br label %if.end

if.end:                                           ; preds = %if.then, %cond.end30
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %fraction) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %one) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %field) #5
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %greatest) #5
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i16(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i16, i1 immarg) addrspace(1) #4

attributes #0 = { nounwind null_pointer_is_valid optsize "frame-pointer"="all" "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { noinline nounwind null_pointer_is_valid optsize "frame-pointer"="all" "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #3 = { alwaysinline nounwind null_pointer_is_valid optsize "frame-pointer"="all" "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #4 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { nounwind }
attributes #6 = { optsize "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!7, !7, i64 0}
!7 = !{!"long", !4, i64 0}
!8 = !{!9, !9, i64 0}
!9 = !{!"any pointer", !4, i64 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"long long", !4, i64 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"_Bool", !4, i64 0}
!14 = !{i8 0, i8 2}
!15 = !{}
!16 = !{!17, !11, i64 0}
!17 = !{!"", !11, i64 0, !3, i64 8, !13, i64 10, !4, i64 11}
!18 = !{!17, !3, i64 8}
!19 = !{!17, !13, i64 10}
!20 = !{!17, !4, i64 11}
!21 = !{i64 0, i64 8, !10, i64 8, i64 2, !2, i64 10, i64 1, !12, i64 11, i64 1, !22}
!22 = !{!4, !4, i64 0}
