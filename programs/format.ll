; ModuleID = 'format.c'
source_filename = "format.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.record_t = type { i32, i32, i16, i16, i16, i8 }

@seed = internal global i16 15435, align 1
@random_state = internal global i16 0, align 1
@line = internal global [64 x i8] zeroinitializer, align 1
@checksum = internal global i16 0, align 1
@.str = private unnamed_addr constant [4 x i8] c" T=\00", align 1
@.str.1 = private unnamed_addr constant [4 x i8] c" V=\00", align 1
@.str.2 = private unnamed_addr constant [4 x i8] c" B=\00", align 1
@.str.3 = private unnamed_addr constant [4 x i8] c" N=\00", align 1
@.str.4 = private unnamed_addr constant [4 x i8] c" S=\00", align 1
@.str.5 = private unnamed_addr constant [2 x i8] c":\00", align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %record = alloca %struct.record_t, align 1
  %n = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %length = alloca i8, align 1
  %i = alloca i8, align 1
  store i16 0, ptr %retval, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %record) #3
  call addrspace(1) void @llvm.memset.p0.i16(ptr align 1 %record, i8 0, i16 15, i1 false)
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %n) #3
  store i16 0, ptr %n, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc21, %entry
  %1 = load i16, ptr %n, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 40
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %n) #3
  br label %for.end23

for.body:                                         ; preds = %for.cond
  %call = call addrspace(1) i16 @random_word() #4
  %conv = zext i16 %call to i32
  %seconds = getelementptr inbounds nuw %struct.record_t, ptr %record, i32 0, i32 0
  %2 = load i32, ptr %seconds, align 1, !tbaa !6
  %add = add i32 %2, %conv
  store i32 %add, ptr %seconds, align 1, !tbaa !6
  %call1 = call addrspace(1) i16 @random_word() #4
  %conv2 = zext i16 %call1 to i32
  %shl = shl i32 %conv2, 8
  %pulses = getelementptr inbounds nuw %struct.record_t, ptr %record, i32 0, i32 1
  %3 = load i32, ptr %pulses, align 1, !tbaa !9
  %add3 = add i32 %3, %shl
  store i32 %add3, ptr %pulses, align 1, !tbaa !9
  %call4 = call addrspace(1) i16 @random_word() #4
  %shr = lshr i16 %call4, 2
  %sub = sub nsw i16 %shr, 4000
  %centidegrees = getelementptr inbounds nuw %struct.record_t, ptr %record, i32 0, i32 2
  store i16 %sub, ptr %centidegrees, align 1, !tbaa !10
  %call5 = call addrspace(1) i16 @random_word() #4
  %shr6 = lshr i16 %call5, 2
  %millivolts = getelementptr inbounds nuw %struct.record_t, ptr %record, i32 0, i32 3
  store i16 %shr6, ptr %millivolts, align 1, !tbaa !11
  %call7 = call addrspace(1) i16 @random_word() #4
  %status = getelementptr inbounds nuw %struct.record_t, ptr %record, i32 0, i32 4
  store i16 %call7, ptr %status, align 1, !tbaa !12
  %call8 = call addrspace(1) i8 @random_byte() #4
  %conv9 = zext i8 %call8 to i16
  %shr10 = ashr i16 %conv9, 1
  %conv11 = trunc i16 %shr10 to i8
  %percent = getelementptr inbounds nuw %struct.record_t, ptr %record, i32 0, i32 5
  store i8 %conv11, ptr %percent, align 1, !tbaa !13
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %length) #3
  %call12 = call addrspace(1) i8 @format_record(ptr noundef @line, ptr noundef %record) #4
  store i8 %call12, ptr %length, align 1, !tbaa !14
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #3
  store i8 0, ptr %i, align 1, !tbaa !14
  br label %for.cond13

for.cond13:                                       ; preds = %for.inc, %for.body
  %4 = load i8, ptr %i, align 1, !tbaa !14
  %conv14 = zext i8 %4 to i16
  %5 = load i8, ptr %length, align 1, !tbaa !14
  %conv15 = zext i8 %5 to i16
  %cmp16 = icmp slt i16 %conv14, %conv15
  br i1 %cmp16, label %for.body19, label %for.cond.cleanup18

for.cond.cleanup18:                               ; preds = %for.cond13
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #3
  br label %for.end

for.body19:                                       ; preds = %for.cond13
  %6 = load i8, ptr %i, align 1, !tbaa !14
  %idxprom = zext i8 %6 to i16
  %arrayidx = getelementptr inbounds nuw [64 x i8], ptr @line, i16 0, i16 %idxprom
  %7 = load i8, ptr %arrayidx, align 1, !tbaa !14
  %conv20 = zext i8 %7 to i16
  call addrspace(1) void @fold(i16 noundef %conv20) #4
  br label %for.inc

for.inc:                                          ; preds = %for.body19
  %8 = load i8, ptr %i, align 1, !tbaa !14
  %inc = add i8 %8, 1
  store i8 %inc, ptr %i, align 1, !tbaa !14
  br label %for.cond13

for.end:                                          ; preds = %for.cond.cleanup18
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %length) #3
  br label %for.inc21

for.inc21:                                        ; preds = %for.end
  %9 = load i16, ptr %n, align 1, !tbaa !2
  %inc22 = add nsw i16 %9, 1
  store i16 %inc22, ptr %n, align 1, !tbaa !2
  br label %for.cond

for.end23:                                        ; preds = %for.cond.cleanup
  %10 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp24 = icmp eq i16 %10, -14007
  %11 = zext i1 %cmp24 to i64
  %cond = select i1 %cmp24, i16 0, i16 1
  store i16 %cond, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %record) #3
  %12 = load i16, ptr %retval, align 1
  ret i16 %12
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i16(ptr writeonly captures(none), i8, i16, i1 immarg) addrspace(1) #2

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @random_word() addrspace(1) #0 {
entry:
  %0 = load i16, ptr @random_state, align 1, !tbaa !2
  %mul = mul i16 %0, 25173
  %add = add i16 %mul, 13849
  store i16 %add, ptr @random_state, align 1, !tbaa !2
  ret i16 %add
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i8 @random_byte() addrspace(1) #0 {
entry:
  %call = call addrspace(1) i16 @random_word() #4
  %shr = lshr i16 %call, 8
  %conv = trunc i16 %shr to i8
  ret i8 %conv
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i8 @format_record(ptr noundef %start, ptr noundef %record) addrspace(1) #0 {
entry:
  %start.addr = alloca ptr, align 1
  %record.addr = alloca ptr, align 1
  %out = alloca ptr, align 1
  store ptr %start, ptr %start.addr, align 1, !tbaa !15
  store ptr %record, ptr %record.addr, align 1, !tbaa !18
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %out) #3
  %0 = load ptr, ptr %start.addr, align 1, !tbaa !15
  %1 = load ptr, ptr %record.addr, align 1, !tbaa !18
  %seconds = getelementptr inbounds nuw %struct.record_t, ptr %1, i32 0, i32 0
  %2 = load i32, ptr %seconds, align 1, !tbaa !6
  %call = call addrspace(1) ptr @put_clock(ptr noundef %0, i32 noundef %2) #4
  store ptr %call, ptr %out, align 1, !tbaa !15
  %3 = load ptr, ptr %out, align 1, !tbaa !15
  %call1 = call addrspace(1) ptr @put_text(ptr noundef %3, ptr noundef @.str) #4
  %4 = load ptr, ptr %record.addr, align 1, !tbaa !18
  %centidegrees = getelementptr inbounds nuw %struct.record_t, ptr %4, i32 0, i32 2
  %5 = load i16, ptr %centidegrees, align 1, !tbaa !10
  %call2 = call addrspace(1) ptr @put_hundredths(ptr noundef %call1, i16 noundef %5) #4
  store ptr %call2, ptr %out, align 1, !tbaa !15
  %6 = load ptr, ptr %out, align 1, !tbaa !15
  %call3 = call addrspace(1) ptr @put_text(ptr noundef %6, ptr noundef @.str.1) #4
  %7 = load ptr, ptr %record.addr, align 1, !tbaa !18
  %millivolts = getelementptr inbounds nuw %struct.record_t, ptr %7, i32 0, i32 3
  %8 = load i16, ptr %millivolts, align 1, !tbaa !11
  %call4 = call addrspace(1) ptr @put_u16(ptr noundef %call3, i16 noundef %8, i8 noundef zeroext 5) #4
  store ptr %call4, ptr %out, align 1, !tbaa !15
  %9 = load ptr, ptr %out, align 1, !tbaa !15
  %call5 = call addrspace(1) ptr @put_text(ptr noundef %9, ptr noundef @.str.2) #4
  %10 = load ptr, ptr %record.addr, align 1, !tbaa !18
  %percent = getelementptr inbounds nuw %struct.record_t, ptr %10, i32 0, i32 5
  %11 = load i8, ptr %percent, align 1, !tbaa !13
  %conv = zext i8 %11 to i16
  %call6 = call addrspace(1) ptr @put_u16(ptr noundef %call5, i16 noundef %conv, i8 noundef zeroext 3) #4
  store ptr %call6, ptr %out, align 1, !tbaa !15
  %12 = load ptr, ptr %out, align 1, !tbaa !15
  %call7 = call addrspace(1) ptr @put_text(ptr noundef %12, ptr noundef @.str.3) #4
  %13 = load ptr, ptr %record.addr, align 1, !tbaa !18
  %pulses = getelementptr inbounds nuw %struct.record_t, ptr %13, i32 0, i32 1
  %14 = load i32, ptr %pulses, align 1, !tbaa !9
  %call8 = call addrspace(1) ptr @put_u32(ptr noundef %call7, i32 noundef %14) #4
  store ptr %call8, ptr %out, align 1, !tbaa !15
  %15 = load ptr, ptr %out, align 1, !tbaa !15
  %call9 = call addrspace(1) ptr @put_text(ptr noundef %15, ptr noundef @.str.4) #4
  %16 = load ptr, ptr %record.addr, align 1, !tbaa !18
  %status = getelementptr inbounds nuw %struct.record_t, ptr %16, i32 0, i32 4
  %17 = load i16, ptr %status, align 1, !tbaa !12
  %call10 = call addrspace(1) ptr @put_hex(ptr noundef %call9, i16 noundef %17) #4
  store ptr %call10, ptr %out, align 1, !tbaa !15
  %18 = load ptr, ptr %out, align 1, !tbaa !15
  %19 = load ptr, ptr %start.addr, align 1, !tbaa !15
  %sub.ptr.lhs.cast = ptrtoint ptr %18 to i16
  %sub.ptr.rhs.cast = ptrtoint ptr %19 to i16
  %sub.ptr.sub = sub i16 %sub.ptr.lhs.cast, %sub.ptr.rhs.cast
  %conv11 = trunc i16 %sub.ptr.sub to i8
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %out) #3
  ret i8 %conv11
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

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal ptr @put_clock(ptr noundef %out, i32 noundef %seconds) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %seconds.addr = alloca i32, align 1
  %minutes = alloca i16, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !15
  store i32 %seconds, ptr %seconds.addr, align 1, !tbaa !19
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %minutes) #3
  %0 = load i32, ptr %seconds.addr, align 1, !tbaa !19
  %div = udiv i32 %0, 60
  %rem = urem i32 %div, 1440
  %conv = trunc i32 %rem to i16
  store i16 %conv, ptr %minutes, align 1, !tbaa !2
  %1 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %2 = load i16, ptr %minutes, align 1, !tbaa !2
  %div1 = udiv i16 %2, 60
  %conv2 = trunc i16 %div1 to i8
  %call = call addrspace(1) ptr @put_two_digits(ptr noundef %1, i8 noundef zeroext %conv2) #4
  %call3 = call addrspace(1) ptr @put_text(ptr noundef %call, ptr noundef @.str.5) #4
  store ptr %call3, ptr %out.addr, align 1, !tbaa !15
  %3 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %4 = load i16, ptr %minutes, align 1, !tbaa !2
  %rem4 = urem i16 %4, 60
  %conv5 = trunc i16 %rem4 to i8
  %call6 = call addrspace(1) ptr @put_two_digits(ptr noundef %3, i8 noundef zeroext %conv5) #4
  %call7 = call addrspace(1) ptr @put_text(ptr noundef %call6, ptr noundef @.str.5) #4
  store ptr %call7, ptr %out.addr, align 1, !tbaa !15
  %5 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %6 = load i32, ptr %seconds.addr, align 1, !tbaa !19
  %rem8 = urem i32 %6, 60
  %conv9 = trunc i32 %rem8 to i8
  %call10 = call addrspace(1) ptr @put_two_digits(ptr noundef %5, i8 noundef zeroext %conv9) #4
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %minutes) #3
  ret ptr %call10
}

; Function Attrs: nounwind null_pointer_is_valid
define internal ptr @put_hundredths(ptr noundef %out, i16 noundef %value) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %value.addr = alloca i16, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !15
  store i16 %value, ptr %value.addr, align 1, !tbaa !2
  %0 = load i16, ptr %value.addr, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 0
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %1 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %1, i32 1
  store ptr %incdec.ptr, ptr %out.addr, align 1, !tbaa !15
  store i8 45, ptr %1, align 1, !tbaa !14
  %2 = load i16, ptr %value.addr, align 1, !tbaa !2
  %sub = sub nsw i16 0, %2
  store i16 %sub, ptr %value.addr, align 1, !tbaa !2
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  %3 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %4 = load i16, ptr %value.addr, align 1, !tbaa !2
  %div = sdiv i16 %4, 100
  %call = call addrspace(1) ptr @put_u16(ptr noundef %3, i16 noundef %div, i8 noundef zeroext 0) #4
  store ptr %call, ptr %out.addr, align 1, !tbaa !15
  %5 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr1 = getelementptr inbounds nuw i8, ptr %5, i32 1
  store ptr %incdec.ptr1, ptr %out.addr, align 1, !tbaa !15
  store i8 46, ptr %5, align 1, !tbaa !14
  %6 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %7 = load i16, ptr %value.addr, align 1, !tbaa !2
  %rem = srem i16 %7, 100
  %conv = trunc i16 %rem to i8
  %call2 = call addrspace(1) ptr @put_two_digits(ptr noundef %6, i8 noundef zeroext %conv) #4
  ret ptr %call2
}

; Function Attrs: nounwind null_pointer_is_valid
define internal ptr @put_text(ptr noundef %out, ptr noundef %text) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %text.addr = alloca ptr, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !15
  store ptr %text, ptr %text.addr, align 1, !tbaa !15
  br label %while.cond

while.cond:                                       ; preds = %while.body, %entry
  %0 = load ptr, ptr %text.addr, align 1, !tbaa !15
  %1 = load i8, ptr %0, align 1, !tbaa !14
  %tobool = icmp ne i8 %1, 0
  br i1 %tobool, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %2 = load ptr, ptr %text.addr, align 1, !tbaa !15
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %2, i32 1
  store ptr %incdec.ptr, ptr %text.addr, align 1, !tbaa !15
  %3 = load i8, ptr %2, align 1, !tbaa !14
  %4 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr1 = getelementptr inbounds nuw i8, ptr %4, i32 1
  store ptr %incdec.ptr1, ptr %out.addr, align 1, !tbaa !15
  store i8 %3, ptr %4, align 1, !tbaa !14
  br label %while.cond

while.end:                                        ; preds = %while.cond
  %5 = load ptr, ptr %out.addr, align 1, !tbaa !15
  ret ptr %5
}

; Function Attrs: nounwind null_pointer_is_valid
define internal ptr @put_u16(ptr noundef %out, i16 noundef %value, i8 noundef zeroext %width) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %value.addr = alloca i16, align 1
  %width.addr = alloca i8, align 1
  %digits = alloca [5 x i8], align 1
  %count = alloca i8, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !15
  store i16 %value, ptr %value.addr, align 1, !tbaa !2
  store i8 %width, ptr %width.addr, align 1, !tbaa !14
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %digits) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %count) #3
  store i8 0, ptr %count, align 1, !tbaa !14
  br label %do.body

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i16, ptr %value.addr, align 1, !tbaa !2
  %rem = urem i16 %0, 10
  %add = add i16 48, %rem
  %conv = trunc i16 %add to i8
  %1 = load i8, ptr %count, align 1, !tbaa !14
  %inc = add i8 %1, 1
  store i8 %inc, ptr %count, align 1, !tbaa !14
  %idxprom = zext i8 %1 to i16
  %arrayidx = getelementptr inbounds nuw [5 x i8], ptr %digits, i16 0, i16 %idxprom
  store i8 %conv, ptr %arrayidx, align 1, !tbaa !14
  %2 = load i16, ptr %value.addr, align 1, !tbaa !2
  %div = udiv i16 %2, 10
  store i16 %div, ptr %value.addr, align 1, !tbaa !2
  br label %do.cond

do.cond:                                          ; preds = %do.body
  %3 = load i16, ptr %value.addr, align 1, !tbaa !2
  %tobool = icmp ne i16 %3, 0
  br i1 %tobool, label %do.body, label %do.end

do.end:                                           ; preds = %do.cond
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %do.end
  %4 = load i8, ptr %width.addr, align 1, !tbaa !14
  %conv1 = zext i8 %4 to i16
  %5 = load i8, ptr %count, align 1, !tbaa !14
  %conv2 = zext i8 %5 to i16
  %cmp = icmp sgt i16 %conv1, %conv2
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %6 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %6, i32 1
  store ptr %incdec.ptr, ptr %out.addr, align 1, !tbaa !15
  store i8 32, ptr %6, align 1, !tbaa !14
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %7 = load i8, ptr %width.addr, align 1, !tbaa !14
  %dec = add i8 %7, -1
  store i8 %dec, ptr %width.addr, align 1, !tbaa !14
  br label %for.cond

for.end:                                          ; preds = %for.cond
  br label %while.cond

while.cond:                                       ; preds = %while.body, %for.end
  %8 = load i8, ptr %count, align 1, !tbaa !14
  %tobool4 = icmp ne i8 %8, 0
  br i1 %tobool4, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %9 = load i8, ptr %count, align 1, !tbaa !14
  %dec5 = add i8 %9, -1
  store i8 %dec5, ptr %count, align 1, !tbaa !14
  %idxprom6 = zext i8 %dec5 to i16
  %arrayidx7 = getelementptr inbounds nuw [5 x i8], ptr %digits, i16 0, i16 %idxprom6
  %10 = load i8, ptr %arrayidx7, align 1, !tbaa !14
  %11 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr8 = getelementptr inbounds nuw i8, ptr %11, i32 1
  store ptr %incdec.ptr8, ptr %out.addr, align 1, !tbaa !15
  store i8 %10, ptr %11, align 1, !tbaa !14
  br label %while.cond

while.end:                                        ; preds = %while.cond
  %12 = load ptr, ptr %out.addr, align 1, !tbaa !15
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %count) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %digits) #3
  ret ptr %12
}

; Function Attrs: nounwind null_pointer_is_valid
define internal ptr @put_u32(ptr noundef %out, i32 noundef %value) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %value.addr = alloca i32, align 1
  %digits = alloca [10 x i8], align 1
  %count = alloca i8, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !15
  store i32 %value, ptr %value.addr, align 1, !tbaa !19
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %digits) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %count) #3
  store i8 0, ptr %count, align 1, !tbaa !14
  br label %do.body

do.body:                                          ; preds = %do.cond, %entry
  %0 = load i32, ptr %value.addr, align 1, !tbaa !19
  %rem = urem i32 %0, 10
  %add = add i32 48, %rem
  %conv = trunc i32 %add to i8
  %1 = load i8, ptr %count, align 1, !tbaa !14
  %inc = add i8 %1, 1
  store i8 %inc, ptr %count, align 1, !tbaa !14
  %idxprom = zext i8 %1 to i16
  %arrayidx = getelementptr inbounds nuw [10 x i8], ptr %digits, i16 0, i16 %idxprom
  store i8 %conv, ptr %arrayidx, align 1, !tbaa !14
  %2 = load i32, ptr %value.addr, align 1, !tbaa !19
  %div = udiv i32 %2, 10
  store i32 %div, ptr %value.addr, align 1, !tbaa !19
  br label %do.cond

do.cond:                                          ; preds = %do.body
  %3 = load i32, ptr %value.addr, align 1, !tbaa !19
  %tobool = icmp ne i32 %3, 0
  br i1 %tobool, label %do.body, label %do.end

do.end:                                           ; preds = %do.cond
  br label %while.cond

while.cond:                                       ; preds = %while.body, %do.end
  %4 = load i8, ptr %count, align 1, !tbaa !14
  %tobool1 = icmp ne i8 %4, 0
  br i1 %tobool1, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %5 = load i8, ptr %count, align 1, !tbaa !14
  %dec = add i8 %5, -1
  store i8 %dec, ptr %count, align 1, !tbaa !14
  %idxprom2 = zext i8 %dec to i16
  %arrayidx3 = getelementptr inbounds nuw [10 x i8], ptr %digits, i16 0, i16 %idxprom2
  %6 = load i8, ptr %arrayidx3, align 1, !tbaa !14
  %7 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %7, i32 1
  store ptr %incdec.ptr, ptr %out.addr, align 1, !tbaa !15
  store i8 %6, ptr %7, align 1, !tbaa !14
  br label %while.cond

while.end:                                        ; preds = %while.cond
  %8 = load ptr, ptr %out.addr, align 1, !tbaa !15
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %count) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %digits) #3
  ret ptr %8
}

; Function Attrs: nounwind null_pointer_is_valid
define internal ptr @put_hex(ptr noundef %out, i16 noundef %value) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %value.addr = alloca i16, align 1
  %shift = alloca i16, align 1
  %nibble = alloca i8, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !15
  store i16 %value, ptr %value.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %shift) #3
  store i16 12, ptr %shift, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i16, ptr %shift, align 1, !tbaa !2
  %cmp = icmp sge i16 %0, 0
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %shift) #3
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %nibble) #3
  %1 = load i16, ptr %value.addr, align 1, !tbaa !2
  %2 = load i16, ptr %shift, align 1, !tbaa !2
  %shr = lshr i16 %1, %2
  %and = and i16 %shr, 15
  %conv = trunc i16 %and to i8
  store i8 %conv, ptr %nibble, align 1, !tbaa !14
  %3 = load i8, ptr %nibble, align 1, !tbaa !14
  %conv1 = zext i8 %3 to i16
  %cmp2 = icmp slt i16 %conv1, 10
  br i1 %cmp2, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.body
  %4 = load i8, ptr %nibble, align 1, !tbaa !14
  %conv4 = zext i8 %4 to i16
  %add = add nsw i16 48, %conv4
  br label %cond.end

cond.false:                                       ; preds = %for.body
  %5 = load i8, ptr %nibble, align 1, !tbaa !14
  %conv5 = zext i8 %5 to i16
  %add6 = add nsw i16 65, %conv5
  %sub = sub nsw i16 %add6, 10
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ %add, %cond.true ], [ %sub, %cond.false ]
  %conv7 = trunc i16 %cond to i8
  %6 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %6, i32 1
  store ptr %incdec.ptr, ptr %out.addr, align 1, !tbaa !15
  store i8 %conv7, ptr %6, align 1, !tbaa !14
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %nibble) #3
  br label %for.inc

for.inc:                                          ; preds = %cond.end
  %7 = load i16, ptr %shift, align 1, !tbaa !2
  %sub8 = sub nsw i16 %7, 4
  store i16 %sub8, ptr %shift, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %8 = load ptr, ptr %out.addr, align 1, !tbaa !15
  ret ptr %8
}

; Function Attrs: nounwind null_pointer_is_valid
define internal ptr @put_two_digits(ptr noundef %out, i8 noundef zeroext %value) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %value.addr = alloca i8, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !15
  store i8 %value, ptr %value.addr, align 1, !tbaa !14
  %0 = load i8, ptr %value.addr, align 1, !tbaa !14
  %conv = zext i8 %0 to i16
  %div = sdiv i16 %conv, 10
  %add = add nsw i16 48, %div
  %conv1 = trunc i16 %add to i8
  %1 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %1, i32 1
  store ptr %incdec.ptr, ptr %out.addr, align 1, !tbaa !15
  store i8 %conv1, ptr %1, align 1, !tbaa !14
  %2 = load i8, ptr %value.addr, align 1, !tbaa !14
  %conv2 = zext i8 %2 to i16
  %rem = srem i16 %conv2, 10
  %add3 = add nsw i16 48, %rem
  %conv4 = trunc i16 %add3 to i8
  %3 = load ptr, ptr %out.addr, align 1, !tbaa !15
  %incdec.ptr5 = getelementptr inbounds nuw i8, ptr %3, i32 1
  store ptr %incdec.ptr5, ptr %out.addr, align 1, !tbaa !15
  store i8 %conv4, ptr %3, align 1, !tbaa !14
  %4 = load ptr, ptr %out.addr, align 1, !tbaa !15
  ret ptr %4
}

attributes #0 = { nounwind null_pointer_is_valid "frame-pointer"="all" "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #3 = { nounwind }
attributes #4 = { "no-builtin-calloc" "no-builtin-free" "no-builtin-malloc" "no-builtin-realloc" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!7, !8, i64 0}
!7 = !{!"", !8, i64 0, !8, i64 4, !3, i64 8, !3, i64 10, !3, i64 12, !4, i64 14}
!8 = !{!"long", !4, i64 0}
!9 = !{!7, !8, i64 4}
!10 = !{!7, !3, i64 8}
!11 = !{!7, !3, i64 10}
!12 = !{!7, !3, i64 12}
!13 = !{!7, !4, i64 14}
!14 = !{!4, !4, i64 0}
!15 = !{!16, !16, i64 0}
!16 = !{!"p1 omnipotent char", !17, i64 0}
!17 = !{!"any pointer", !4, i64 0}
!18 = !{!17, !17, i64 0}
!19 = !{!8, !8, i64 0}
