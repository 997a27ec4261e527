; ModuleID = 'pid.c'
source_filename = "pid.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.controller_t = type { i16, i16, i16, i16, i16, i16, i32 }
%struct.motor_t = type { i32, i8 }

@seed = internal global i16 -2711, align 1
@random_state = internal global i16 0, align 1
@controllers = internal global [3 x %struct.controller_t] zeroinitializer, align 1
@motors = internal global [3 x %struct.motor_t] zeroinitializer, align 1
@checksum = internal global i16 0, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %axis = alloca i16, align 1
  %point = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %axis20 = alloca i16, align 1
  %step = alloca i16, align 1
  %axis40 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %axis) #2
  store i16 0, ptr %axis, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i16, ptr %axis, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 3
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %axis) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  %call = call addrspace(1) i8 @random_byte() #3
  %conv = zext i8 %call to i16
  %add = add nsw i16 400, %conv
  %2 = load i16, ptr %axis, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [3 x %struct.controller_t], ptr @controllers, i16 0, i16 %2
  %kp = getelementptr inbounds nuw %struct.controller_t, ptr %arrayidx, i32 0, i32 0
  store i16 %add, ptr %kp, align 1, !tbaa !6
  %call1 = call addrspace(1) i8 @random_byte() #3
  %conv2 = zext i8 %call1 to i16
  %div = sdiv i16 %conv2, 8
  %add3 = add nsw i16 30, %div
  %3 = load i16, ptr %axis, align 1, !tbaa !2
  %arrayidx4 = getelementptr inbounds [3 x %struct.controller_t], ptr @controllers, i16 0, i16 %3
  %ki = getelementptr inbounds nuw %struct.controller_t, ptr %arrayidx4, i32 0, i32 1
  store i16 %add3, ptr %ki, align 1, !tbaa !9
  %call5 = call addrspace(1) i8 @random_byte() #3
  %conv6 = zext i8 %call5 to i16
  %add7 = add nsw i16 100, %conv6
  %4 = load i16, ptr %axis, align 1, !tbaa !2
  %arrayidx8 = getelementptr inbounds [3 x %struct.controller_t], ptr @controllers, i16 0, i16 %4
  %kd = getelementptr inbounds nuw %struct.controller_t, ptr %arrayidx8, i32 0, i32 2
  store i16 %add7, ptr %kd, align 1, !tbaa !10
  %call9 = call addrspace(1) i8 @random_byte() #3
  %conv10 = zext i8 %call9 to i16
  %div11 = sdiv i16 %conv10, 8
  %add12 = add nsw i16 40, %div11
  %conv13 = trunc i16 %add12 to i8
  %5 = load i16, ptr %axis, align 1, !tbaa !2
  %arrayidx14 = getelementptr inbounds [3 x %struct.motor_t], ptr @motors, i16 0, i16 %5
  %gain = getelementptr inbounds nuw %struct.motor_t, ptr %arrayidx14, i32 0, i32 1
  store i8 %conv13, ptr %gain, align 1, !tbaa !11
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %6 = load i16, ptr %axis, align 1, !tbaa !2
  %inc = add nsw i16 %6, 1
  store i16 %inc, ptr %axis, align 1, !tbaa !2
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %point) #2
  store i16 0, ptr %point, align 1, !tbaa !2
  br label %for.cond15

for.cond15:                                       ; preds = %for.inc53, %for.end
  %7 = load i16, ptr %point, align 1, !tbaa !2
  %cmp16 = icmp slt i16 %7, 12
  br i1 %cmp16, label %for.body19, label %for.cond.cleanup18

for.cond.cleanup18:                               ; preds = %for.cond15
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %point) #2
  br label %for.end55

for.body19:                                       ; preds = %for.cond15
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %axis20) #2
  store i16 0, ptr %axis20, align 1, !tbaa !2
  br label %for.cond21

for.cond21:                                       ; preds = %for.inc29, %for.body19
  %8 = load i16, ptr %axis20, align 1, !tbaa !2
  %cmp22 = icmp slt i16 %8, 3
  br i1 %cmp22, label %for.body25, label %for.cond.cleanup24

for.cond.cleanup24:                               ; preds = %for.cond21
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %axis20) #2
  br label %for.end31

for.body25:                                       ; preds = %for.cond21
  %call26 = call addrspace(1) i8 @random_byte() #3
  %conv27 = zext i8 %call26 to i16
  %sub = sub nsw i16 %conv27, 128
  %mul = mul nsw i16 %sub, 8
  %9 = load i16, ptr %axis20, align 1, !tbaa !2
  %arrayidx28 = getelementptr inbounds [3 x %struct.controller_t], ptr @controllers, i16 0, i16 %9
  %target = getelementptr inbounds nuw %struct.controller_t, ptr %arrayidx28, i32 0, i32 3
  store i16 %mul, ptr %target, align 1, !tbaa !13
  br label %for.inc29

for.inc29:                                        ; preds = %for.body25
  %10 = load i16, ptr %axis20, align 1, !tbaa !2
  %inc30 = add nsw i16 %10, 1
  store i16 %inc30, ptr %axis20, align 1, !tbaa !2
  br label %for.cond21

for.end31:                                        ; preds = %for.cond.cleanup24
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %step) #2
  store i16 0, ptr %step, align 1, !tbaa !2
  br label %for.cond32

for.cond32:                                       ; preds = %for.inc37, %for.end31
  %11 = load i16, ptr %step, align 1, !tbaa !2
  %cmp33 = icmp slt i16 %11, 40
  br i1 %cmp33, label %for.body36, label %for.cond.cleanup35

for.cond.cleanup35:                               ; preds = %for.cond32
  store i32 11, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %step) #2
  br label %for.end39

for.body36:                                       ; preds = %for.cond32
  call addrspace(1) void @control_tick() #3
  br label %for.inc37

for.inc37:                                        ; preds = %for.body36
  %12 = load i16, ptr %step, align 1, !tbaa !2
  %inc38 = add nsw i16 %12, 1
  store i16 %inc38, ptr %step, align 1, !tbaa !2
  br label %for.cond32

for.end39:                                        ; preds = %for.cond.cleanup35
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %axis40) #2
  store i16 0, ptr %axis40, align 1, !tbaa !2
  br label %for.cond41

for.cond41:                                       ; preds = %for.inc50, %for.end39
  %13 = load i16, ptr %axis40, align 1, !tbaa !2
  %cmp42 = icmp slt i16 %13, 3
  br i1 %cmp42, label %for.body45, label %for.cond.cleanup44

for.cond.cleanup44:                               ; preds = %for.cond41
  store i32 14, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %axis40) #2
  br label %for.end52

for.body45:                                       ; preds = %for.cond41
  %14 = load i16, ptr %axis40, align 1, !tbaa !2
  %arrayidx46 = getelementptr inbounds [3 x %struct.motor_t], ptr @motors, i16 0, i16 %14
  %speed = getelementptr inbounds nuw %struct.motor_t, ptr %arrayidx46, i32 0, i32 0
  %15 = load i32, ptr %speed, align 1, !tbaa !14
  %conv47 = trunc i32 %15 to i16
  call addrspace(1) void @fold(i16 noundef %conv47) #3
  %16 = load i16, ptr %axis40, align 1, !tbaa !2
  %arrayidx48 = getelementptr inbounds [3 x %struct.controller_t], ptr @controllers, i16 0, i16 %16
  %integral = getelementptr inbounds nuw %struct.controller_t, ptr %arrayidx48, i32 0, i32 6
  %17 = load i32, ptr %integral, align 1, !tbaa !15
  %conv49 = trunc i32 %17 to i16
  call addrspace(1) void @fold(i16 noundef %conv49) #3
  br label %for.inc50

for.inc50:                                        ; preds = %for.body45
  %18 = load i16, ptr %axis40, align 1, !tbaa !2
  %inc51 = add nsw i16 %18, 1
  store i16 %inc51, ptr %axis40, align 1, !tbaa !2
  br label %for.cond41

for.end52:                                        ; preds = %for.cond.cleanup44
  br label %for.inc53

for.inc53:                                        ; preds = %for.end52
  %19 = load i16, ptr %point, align 1, !tbaa !2
  %inc54 = add nsw i16 %19, 1
  store i16 %inc54, ptr %point, align 1, !tbaa !2
  br label %for.cond15

for.end55:                                        ; preds = %for.cond.cleanup18
  %20 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp56 = icmp eq i16 %20, -4357
  %21 = zext i1 %cmp56 to i64
  %cond = select i1 %cmp56, i16 0, i16 1
  ret i16 %cond
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal i8 @random_byte() addrspace(1) #0 {
entry:
  %0 = load i16, ptr @random_state, align 1, !tbaa !2
  %mul = mul i16 %0, 25173
  %add = add i16 %mul, 13849
  store i16 %add, ptr @random_state, align 1, !tbaa !2
  %1 = load i16, ptr @random_state, align 1, !tbaa !2
  %shr = lshr i16 %1, 8
  %conv = trunc i16 %shr to i8
  ret i8 %conv
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal void @control_tick() addrspace(1) #0 {
entry:
  %axis = alloca i8, align 1
  %drive = alloca i16, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %axis) #2
  store i8 0, ptr %axis, align 1, !tbaa !16
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i8, ptr %axis, align 1, !tbaa !16
  %conv = zext i8 %0 to i16
  %cmp = icmp slt i16 %conv, 3
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %axis) #2
  br label %for.end

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %drive) #2
  %1 = load i8, ptr %axis, align 1, !tbaa !16
  %idxprom = zext i8 %1 to i16
  %arrayidx = getelementptr inbounds nuw [3 x %struct.controller_t], ptr @controllers, i16 0, i16 %idxprom
  %2 = load i8, ptr %axis, align 1, !tbaa !16
  %idxprom2 = zext i8 %2 to i16
  %arrayidx3 = getelementptr inbounds nuw [3 x %struct.motor_t], ptr @motors, i16 0, i16 %idxprom2
  %call = call addrspace(1) i16 @motor_speed(ptr noundef %arrayidx3) #3
  %call4 = call addrspace(1) i16 @pid_update(ptr noundef %arrayidx, i16 noundef %call) #3
  store i16 %call4, ptr %drive, align 1, !tbaa !2
  %3 = load i8, ptr %axis, align 1, !tbaa !16
  %idxprom5 = zext i8 %3 to i16
  %arrayidx6 = getelementptr inbounds nuw [3 x %struct.motor_t], ptr @motors, i16 0, i16 %idxprom5
  %4 = load i16, ptr %drive, align 1, !tbaa !2
  call addrspace(1) void @motor_drive(ptr noundef %arrayidx6, i16 noundef %4) #3
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %drive) #2
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i8, ptr %axis, align 1, !tbaa !16
  %inc = add i8 %5, 1
  store i8 %inc, ptr %axis, align 1, !tbaa !16
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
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
define internal i16 @pid_update(ptr noundef %pid, i16 noundef %input) addrspace(1) #0 {
entry:
  %pid.addr = alloca ptr, align 1
  %input.addr = alloca i16, align 1
  %error = alloca i16, align 1
  %change = alloca i16, align 1
  %sum = alloca i32, align 1
  store ptr %pid, ptr %pid.addr, align 1, !tbaa !17
  store i16 %input, ptr %input.addr, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %error) #2
  %0 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %target = getelementptr inbounds nuw %struct.controller_t, ptr %0, i32 0, i32 3
  %1 = load i16, ptr %target, align 1, !tbaa !13
  %2 = load i16, ptr %input.addr, align 1, !tbaa !2
  %sub = sub nsw i16 %1, %2
  store i16 %sub, ptr %error, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %change) #2
  %3 = load i16, ptr %input.addr, align 1, !tbaa !2
  %4 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %last_input = getelementptr inbounds nuw %struct.controller_t, ptr %4, i32 0, i32 4
  %5 = load i16, ptr %last_input, align 1, !tbaa !19
  %sub1 = sub nsw i16 %3, %5
  store i16 %sub1, ptr %change, align 1, !tbaa !2
  %6 = load i16, ptr %input.addr, align 1, !tbaa !2
  %7 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %last_input2 = getelementptr inbounds nuw %struct.controller_t, ptr %7, i32 0, i32 4
  store i16 %6, ptr %last_input2, align 1, !tbaa !19
  %8 = load i16, ptr %change, align 1, !tbaa !2
  %9 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %derivative = getelementptr inbounds nuw %struct.controller_t, ptr %9, i32 0, i32 5
  %10 = load i16, ptr %derivative, align 1, !tbaa !20
  %sub3 = sub nsw i16 %8, %10
  %div = sdiv i16 %sub3, 4
  %11 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %derivative4 = getelementptr inbounds nuw %struct.controller_t, ptr %11, i32 0, i32 5
  %12 = load i16, ptr %derivative4, align 1, !tbaa !20
  %add = add nsw i16 %12, %div
  store i16 %add, ptr %derivative4, align 1, !tbaa !20
  %13 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %integral = getelementptr inbounds nuw %struct.controller_t, ptr %13, i32 0, i32 6
  %14 = load i32, ptr %integral, align 1, !tbaa !15
  %15 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %ki = getelementptr inbounds nuw %struct.controller_t, ptr %15, i32 0, i32 1
  %16 = load i16, ptr %ki, align 1, !tbaa !9
  %conv = sext i16 %16 to i32
  %17 = load i16, ptr %error, align 1, !tbaa !2
  %conv5 = sext i16 %17 to i32
  %mul = mul nsw i32 %conv, %conv5
  %add6 = add nsw i32 %14, %mul
  %call = call addrspace(1) i32 @clamp(i32 noundef %add6, i32 noundef 261888) #3
  %18 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %integral7 = getelementptr inbounds nuw %struct.controller_t, ptr %18, i32 0, i32 6
  store i32 %call, ptr %integral7, align 1, !tbaa !15
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %sum) #2
  %19 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %kp = getelementptr inbounds nuw %struct.controller_t, ptr %19, i32 0, i32 0
  %20 = load i16, ptr %kp, align 1, !tbaa !6
  %conv8 = sext i16 %20 to i32
  %21 = load i16, ptr %error, align 1, !tbaa !2
  %conv9 = sext i16 %21 to i32
  %mul10 = mul nsw i32 %conv8, %conv9
  %22 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %integral11 = getelementptr inbounds nuw %struct.controller_t, ptr %22, i32 0, i32 6
  %23 = load i32, ptr %integral11, align 1, !tbaa !15
  %add12 = add nsw i32 %mul10, %23
  %24 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %kd = getelementptr inbounds nuw %struct.controller_t, ptr %24, i32 0, i32 2
  %25 = load i16, ptr %kd, align 1, !tbaa !10
  %conv13 = sext i16 %25 to i32
  %26 = load ptr, ptr %pid.addr, align 1, !tbaa !17
  %derivative14 = getelementptr inbounds nuw %struct.controller_t, ptr %26, i32 0, i32 5
  %27 = load i16, ptr %derivative14, align 1, !tbaa !20
  %conv15 = sext i16 %27 to i32
  %mul16 = mul nsw i32 %conv13, %conv15
  %sub17 = sub nsw i32 %add12, %mul16
  store i32 %sub17, ptr %sum, align 1, !tbaa !21
  %28 = load i32, ptr %sum, align 1, !tbaa !21
  %div18 = sdiv i32 %28, 256
  %call19 = call addrspace(1) i32 @clamp(i32 noundef %div18, i32 noundef 1023) #3
  %conv20 = trunc i32 %call19 to i16
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %sum) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %change) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %error) #2
  ret i16 %conv20
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @motor_speed(ptr noundef %motor) addrspace(1) #0 {
entry:
  %motor.addr = alloca ptr, align 1
  store ptr %motor, ptr %motor.addr, align 1, !tbaa !17
  %0 = load ptr, ptr %motor.addr, align 1, !tbaa !17
  %speed = getelementptr inbounds nuw %struct.motor_t, ptr %0, i32 0, i32 0
  %1 = load i32, ptr %speed, align 1, !tbaa !14
  %shr = ashr i32 %1, 8
  %conv = trunc i32 %shr to i16
  ret i16 %conv
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @motor_drive(ptr noundef %motor, i16 noundef %drive) addrspace(1) #0 {
entry:
  %motor.addr = alloca ptr, align 1
  %drive.addr = alloca i16, align 1
  store ptr %motor, ptr %motor.addr, align 1, !tbaa !17
  store i16 %drive, ptr %drive.addr, align 1, !tbaa !2
  %0 = load i16, ptr %drive.addr, align 1, !tbaa !2
  %conv = sext i16 %0 to i32
  %1 = load ptr, ptr %motor.addr, align 1, !tbaa !17
  %gain = getelementptr inbounds nuw %struct.motor_t, ptr %1, i32 0, i32 1
  %2 = load i8, ptr %gain, align 1, !tbaa !11
  %conv1 = zext i8 %2 to i32
  %mul = mul nsw i32 %conv, %conv1
  %3 = load ptr, ptr %motor.addr, align 1, !tbaa !17
  %speed = getelementptr inbounds nuw %struct.motor_t, ptr %3, i32 0, i32 0
  %4 = load i32, ptr %speed, align 1, !tbaa !14
  %shr = ashr i32 %4, 3
  %sub = sub nsw i32 %mul, %shr
  %5 = load ptr, ptr %motor.addr, align 1, !tbaa !17
  %speed2 = getelementptr inbounds nuw %struct.motor_t, ptr %5, i32 0, i32 0
  %6 = load i32, ptr %speed2, align 1, !tbaa !14
  %add = add nsw i32 %6, %sub
  store i32 %add, ptr %speed2, align 1, !tbaa !14
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i32 @clamp(i32 noundef %x, i32 noundef %limit) addrspace(1) #0 {
entry:
  %retval = alloca i32, align 1
  %x.addr = alloca i32, align 1
  %limit.addr = alloca i32, align 1
  store i32 %x, ptr %x.addr, align 1, !tbaa !21
  store i32 %limit, ptr %limit.addr, align 1, !tbaa !21
  %0 = load i32, ptr %x.addr, align 1, !tbaa !21
  %1 = load i32, ptr %limit.addr, align 1, !tbaa !21
  %cmp = icmp sgt i32 %0, %1
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %2 = load i32, ptr %limit.addr, align 1, !tbaa !21
  store i32 %2, ptr %retval, align 1
  br label %return

if.end:                                           ; preds = %entry
  %3 = load i32, ptr %x.addr, align 1, !tbaa !21
  %4 = load i32, ptr %limit.addr, align 1, !tbaa !21
  %sub = sub nsw i32 0, %4
  %cmp1 = icmp slt i32 %3, %sub
  br i1 %cmp1, label %if.then2, label %if.end4

if.then2:                                         ; preds = %if.end
  %5 = load i32, ptr %limit.addr, align 1, !tbaa !21
  %sub3 = sub nsw i32 0, %5
  store i32 %sub3, ptr %retval, align 1
  br label %return

if.end4:                                          ; preds = %if.end
  %6 = load i32, ptr %x.addr, align 1, !tbaa !21
  store i32 %6, ptr %retval, align 1
  br label %return

return:                                           ; preds = %if.end4, %if.then2, %if.then
  %7 = load i32, ptr %retval, align 1
  ret i32 %7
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
!6 = !{!7, !3, i64 0}
!7 = !{!"", !3, i64 0, !3, i64 2, !3, i64 4, !3, i64 6, !3, i64 8, !3, i64 10, !8, i64 12}
!8 = !{!"long", !4, i64 0}
!9 = !{!7, !3, i64 2}
!10 = !{!7, !3, i64 4}
!11 = !{!12, !4, i64 4}
!12 = !{!"", !8, i64 0, !4, i64 4}
!13 = !{!7, !3, i64 6}
!14 = !{!12, !8, i64 0}
!15 = !{!7, !8, i64 12}
!16 = !{!4, !4, i64 0}
!17 = !{!18, !18, i64 0}
!18 = !{!"any pointer", !4, i64 0}
!19 = !{!7, !3, i64 8}
!20 = !{!7, !3, i64 10}
!21 = !{!8, !8, i64 0}
