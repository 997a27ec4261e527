; ModuleID = 'vm.c'
source_filename = "vm.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.vm_t = type { i8, i8, i8, [4 x i16], [4 x i8], [16 x i16] }

@seed = internal global i16 16865, align 1
@random_state = internal global i16 0, align 1
@machine = internal global %struct.vm_t zeroinitializer, align 1
@script = internal constant [64 x i8] c"\02\00\02\01\0B\0F\1F\02\00\02\01\0D\0F\16\02\00\02\01\03\00\03\01\02\00\02\01\08\03\00\0E\00\02\02\01\0F\0A\04\0F4\04\02\00\07\106\03\00\01\01\08\0E$\05\00\04\01\03\0C\06\01\B5\09\0B\11", align 1
@checksum = internal global i16 0, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %run = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %i = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %run) #2
  store i16 0, ptr %run, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc6, %entry
  %1 = load i16, ptr %run, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 16
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  br label %cleanup

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %2 = load i16, ptr %i, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %2, 3
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %call = call addrspace(1) i8 @random_byte() #3
  %conv = zext i8 %call to i16
  %add = add nsw i16 20, %conv
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [4 x i16], ptr getelementptr inbounds nuw (%struct.vm_t, ptr @machine, i32 0, i32 3), i16 0, i16 %3
  store i16 %add, ptr %arrayidx, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %4 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %4, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.end:                                          ; preds = %for.cond.cleanup3
  %call5 = call addrspace(1) i1 @vm_run(ptr noundef @machine, ptr noundef @script) #3
  br i1 %call5, label %if.end, label %if.then

if.then:                                          ; preds = %for.end
  store i16 2, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %for.end
  %5 = load i16, ptr getelementptr inbounds nuw (%struct.vm_t, ptr @machine, i32 0, i32 3), align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %5) #3
  %6 = load i16, ptr getelementptr inbounds ([4 x i16], ptr getelementptr inbounds nuw (%struct.vm_t, ptr @machine, i32 0, i32 3), i16 0, i16 1), align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %6) #3
  br label %for.inc6

for.inc6:                                         ; preds = %if.end
  %7 = load i16, ptr %run, align 1, !tbaa !2
  %inc7 = add nsw i16 %7, 1
  store i16 %inc7, ptr %run, align 1, !tbaa !2
  br label %for.cond

cleanup:                                          ; preds = %if.then, %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %run) #2
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest, label %unreachable [
    i32 2, label %for.end8
    i32 1, label %return
  ]

for.end8:                                         ; preds = %cleanup
  %8 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp9 = icmp eq i16 %8, -29237
  %9 = zext i1 %cmp9 to i64
  %cond = select i1 %cmp9, i16 0, i16 1
  store i16 %cond, ptr %retval, align 1
  br label %return

return:                                           ; preds = %for.end8, %cleanup
  %10 = load i16, ptr %retval, align 1
  ret i16 %10

unreachable:                                      ; preds = %cleanup
  unreachable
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
define internal i1 @vm_run(ptr noundef %vm, ptr noundef %code) addrspace(1) #0 {
entry:
  %retval = alloca i1, align 1
  %vm.addr = alloca ptr, align 1
  %code.addr = alloca ptr, align 1
  %a = alloca i16, align 1
  %b = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  store ptr %vm, ptr %vm.addr, align 1, !tbaa !6
  store ptr %code, ptr %code.addr, align 1, !tbaa !8
  %0 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %depth = getelementptr inbounds nuw %struct.vm_t, ptr %0, i32 0, i32 2
  store i8 0, ptr %depth, align 1, !tbaa !10
  %1 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %sp = getelementptr inbounds nuw %struct.vm_t, ptr %1, i32 0, i32 1
  store i8 0, ptr %sp, align 1, !tbaa !12
  %2 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc = getelementptr inbounds nuw %struct.vm_t, ptr %2, i32 0, i32 0
  store i8 0, ptr %pc, align 1, !tbaa !13
  br label %while.cond

while.cond:                                       ; preds = %cleanup.cont, %entry
  %3 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %sp1 = getelementptr inbounds nuw %struct.vm_t, ptr %3, i32 0, i32 1
  %4 = load i8, ptr %sp1, align 1, !tbaa !12
  %conv = zext i8 %4 to i16
  %cmp = icmp slt i16 %conv, 15
  br i1 %cmp, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %a) #2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %b) #2
  %5 = load ptr, ptr %code.addr, align 1, !tbaa !8
  %6 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc3 = getelementptr inbounds nuw %struct.vm_t, ptr %6, i32 0, i32 0
  %7 = load i8, ptr %pc3, align 1, !tbaa !13
  %inc = add i8 %7, 1
  store i8 %inc, ptr %pc3, align 1, !tbaa !13
  %idxprom = zext i8 %7 to i16
  %arrayidx = getelementptr inbounds nuw i8, ptr %5, i16 %idxprom
  %8 = load i8, ptr %arrayidx, align 1, !tbaa !14
  %conv4 = zext i8 %8 to i16
  switch i16 %conv4, label %sw.default [
    i16 0, label %sw.bb
    i16 1, label %sw.bb5
    i16 2, label %sw.bb11
    i16 3, label %sw.bb18
    i16 4, label %sw.bb26
    i16 5, label %sw.bb28
    i16 6, label %sw.bb30
    i16 7, label %sw.bb33
    i16 8, label %sw.bb36
    i16 9, label %sw.bb39
    i16 10, label %sw.bb42
    i16 11, label %sw.bb45
    i16 12, label %sw.bb48
    i16 13, label %sw.bb52
    i16 14, label %sw.bb57
    i16 15, label %sw.bb62
    i16 16, label %sw.bb73
    i16 17, label %sw.bb86
  ]

sw.bb:                                            ; preds = %while.body
  store i1 true, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

sw.bb5:                                           ; preds = %while.body
  %9 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %10 = load ptr, ptr %code.addr, align 1, !tbaa !8
  %11 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc6 = getelementptr inbounds nuw %struct.vm_t, ptr %11, i32 0, i32 0
  %12 = load i8, ptr %pc6, align 1, !tbaa !13
  %inc7 = add i8 %12, 1
  store i8 %inc7, ptr %pc6, align 1, !tbaa !13
  %idxprom8 = zext i8 %12 to i16
  %arrayidx9 = getelementptr inbounds nuw i8, ptr %10, i16 %idxprom8
  %13 = load i8, ptr %arrayidx9, align 1, !tbaa !14
  %conv10 = zext i8 %13 to i16
  call addrspace(1) void @push(ptr noundef %9, i16 noundef %conv10) #3
  br label %sw.epilog

sw.bb11:                                          ; preds = %while.body
  %14 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %15 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %variables = getelementptr inbounds nuw %struct.vm_t, ptr %15, i32 0, i32 3
  %16 = load ptr, ptr %code.addr, align 1, !tbaa !8
  %17 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc12 = getelementptr inbounds nuw %struct.vm_t, ptr %17, i32 0, i32 0
  %18 = load i8, ptr %pc12, align 1, !tbaa !13
  %inc13 = add i8 %18, 1
  store i8 %inc13, ptr %pc12, align 1, !tbaa !13
  %idxprom14 = zext i8 %18 to i16
  %arrayidx15 = getelementptr inbounds nuw i8, ptr %16, i16 %idxprom14
  %19 = load i8, ptr %arrayidx15, align 1, !tbaa !14
  %idxprom16 = zext i8 %19 to i16
  %arrayidx17 = getelementptr inbounds nuw [4 x i16], ptr %variables, i16 0, i16 %idxprom16
  %20 = load i16, ptr %arrayidx17, align 1, !tbaa !2
  call addrspace(1) void @push(ptr noundef %14, i16 noundef %20) #3
  br label %sw.epilog

sw.bb18:                                          ; preds = %while.body
  %21 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call = call addrspace(1) i16 @pop(ptr noundef %21) #3
  store i16 %call, ptr %a, align 1, !tbaa !2
  %22 = load i16, ptr %a, align 1, !tbaa !2
  %23 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %variables19 = getelementptr inbounds nuw %struct.vm_t, ptr %23, i32 0, i32 3
  %24 = load ptr, ptr %code.addr, align 1, !tbaa !8
  %25 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc20 = getelementptr inbounds nuw %struct.vm_t, ptr %25, i32 0, i32 0
  %26 = load i8, ptr %pc20, align 1, !tbaa !13
  %inc21 = add i8 %26, 1
  store i8 %inc21, ptr %pc20, align 1, !tbaa !13
  %idxprom22 = zext i8 %26 to i16
  %arrayidx23 = getelementptr inbounds nuw i8, ptr %24, i16 %idxprom22
  %27 = load i8, ptr %arrayidx23, align 1, !tbaa !14
  %idxprom24 = zext i8 %27 to i16
  %arrayidx25 = getelementptr inbounds nuw [4 x i16], ptr %variables19, i16 0, i16 %idxprom24
  store i16 %22, ptr %arrayidx25, align 1, !tbaa !2
  br label %sw.epilog

sw.bb26:                                          ; preds = %while.body
  %28 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call27 = call addrspace(1) i16 @pop(ptr noundef %28) #3
  store i16 %call27, ptr %a, align 1, !tbaa !2
  %29 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %30 = load i16, ptr %a, align 1, !tbaa !2
  call addrspace(1) void @push(ptr noundef %29, i16 noundef %30) #3
  %31 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %32 = load i16, ptr %a, align 1, !tbaa !2
  call addrspace(1) void @push(ptr noundef %31, i16 noundef %32) #3
  br label %sw.epilog

sw.bb28:                                          ; preds = %while.body
  %33 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call29 = call addrspace(1) i16 @pop(ptr noundef %33) #3
  br label %sw.epilog

sw.bb30:                                          ; preds = %while.body
  %34 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call31 = call addrspace(1) i16 @pop(ptr noundef %34) #3
  store i16 %call31, ptr %b, align 1, !tbaa !2
  %35 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call32 = call addrspace(1) i16 @pop(ptr noundef %35) #3
  store i16 %call32, ptr %a, align 1, !tbaa !2
  %36 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %37 = load i16, ptr %b, align 1, !tbaa !2
  call addrspace(1) void @push(ptr noundef %36, i16 noundef %37) #3
  %38 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %39 = load i16, ptr %a, align 1, !tbaa !2
  call addrspace(1) void @push(ptr noundef %38, i16 noundef %39) #3
  br label %sw.epilog

sw.bb33:                                          ; preds = %while.body
  %40 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call34 = call addrspace(1) i16 @pop(ptr noundef %40) #3
  store i16 %call34, ptr %b, align 1, !tbaa !2
  %41 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call35 = call addrspace(1) i16 @pop(ptr noundef %41) #3
  store i16 %call35, ptr %a, align 1, !tbaa !2
  %42 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %43 = load i16, ptr %a, align 1, !tbaa !2
  %44 = load i16, ptr %b, align 1, !tbaa !2
  %add = add i16 %43, %44
  call addrspace(1) void @push(ptr noundef %42, i16 noundef %add) #3
  br label %sw.epilog

sw.bb36:                                          ; preds = %while.body
  %45 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call37 = call addrspace(1) i16 @pop(ptr noundef %45) #3
  store i16 %call37, ptr %b, align 1, !tbaa !2
  %46 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call38 = call addrspace(1) i16 @pop(ptr noundef %46) #3
  store i16 %call38, ptr %a, align 1, !tbaa !2
  %47 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %48 = load i16, ptr %a, align 1, !tbaa !2
  %49 = load i16, ptr %b, align 1, !tbaa !2
  %sub = sub i16 %48, %49
  call addrspace(1) void @push(ptr noundef %47, i16 noundef %sub) #3
  br label %sw.epilog

sw.bb39:                                          ; preds = %while.body
  %50 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call40 = call addrspace(1) i16 @pop(ptr noundef %50) #3
  store i16 %call40, ptr %b, align 1, !tbaa !2
  %51 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call41 = call addrspace(1) i16 @pop(ptr noundef %51) #3
  store i16 %call41, ptr %a, align 1, !tbaa !2
  %52 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %53 = load i16, ptr %a, align 1, !tbaa !2
  %54 = load i16, ptr %b, align 1, !tbaa !2
  %mul = mul i16 %53, %54
  call addrspace(1) void @push(ptr noundef %52, i16 noundef %mul) #3
  br label %sw.epilog

sw.bb42:                                          ; preds = %while.body
  %55 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call43 = call addrspace(1) i16 @pop(ptr noundef %55) #3
  store i16 %call43, ptr %b, align 1, !tbaa !2
  %56 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call44 = call addrspace(1) i16 @pop(ptr noundef %56) #3
  store i16 %call44, ptr %a, align 1, !tbaa !2
  %57 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %58 = load i16, ptr %a, align 1, !tbaa !2
  %59 = load i16, ptr %b, align 1, !tbaa !2
  %and = and i16 %58, %59
  call addrspace(1) void @push(ptr noundef %57, i16 noundef %and) #3
  br label %sw.epilog

sw.bb45:                                          ; preds = %while.body
  %60 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call46 = call addrspace(1) i16 @pop(ptr noundef %60) #3
  store i16 %call46, ptr %b, align 1, !tbaa !2
  %61 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call47 = call addrspace(1) i16 @pop(ptr noundef %61) #3
  store i16 %call47, ptr %a, align 1, !tbaa !2
  %62 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %63 = load i16, ptr %a, align 1, !tbaa !2
  %64 = load i16, ptr %b, align 1, !tbaa !2
  %xor = xor i16 %63, %64
  call addrspace(1) void @push(ptr noundef %62, i16 noundef %xor) #3
  br label %sw.epilog

sw.bb48:                                          ; preds = %while.body
  %65 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call49 = call addrspace(1) i16 @pop(ptr noundef %65) #3
  store i16 %call49, ptr %b, align 1, !tbaa !2
  %66 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call50 = call addrspace(1) i16 @pop(ptr noundef %66) #3
  store i16 %call50, ptr %a, align 1, !tbaa !2
  %67 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %68 = load i16, ptr %a, align 1, !tbaa !2
  %69 = load i16, ptr %b, align 1, !tbaa !2
  %and51 = and i16 %69, 15
  %shr = lshr i16 %68, %and51
  call addrspace(1) void @push(ptr noundef %67, i16 noundef %shr) #3
  br label %sw.epilog

sw.bb52:                                          ; preds = %while.body
  %70 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call53 = call addrspace(1) i16 @pop(ptr noundef %70) #3
  store i16 %call53, ptr %b, align 1, !tbaa !2
  %71 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call54 = call addrspace(1) i16 @pop(ptr noundef %71) #3
  store i16 %call54, ptr %a, align 1, !tbaa !2
  %72 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %73 = load i16, ptr %a, align 1, !tbaa !2
  %74 = load i16, ptr %b, align 1, !tbaa !2
  %cmp55 = icmp ult i16 %73, %74
  %conv56 = zext i1 %cmp55 to i16
  call addrspace(1) void @push(ptr noundef %72, i16 noundef %conv56) #3
  br label %sw.epilog

sw.bb57:                                          ; preds = %while.body
  %75 = load ptr, ptr %code.addr, align 1, !tbaa !8
  %76 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc58 = getelementptr inbounds nuw %struct.vm_t, ptr %76, i32 0, i32 0
  %77 = load i8, ptr %pc58, align 1, !tbaa !13
  %idxprom59 = zext i8 %77 to i16
  %arrayidx60 = getelementptr inbounds nuw i8, ptr %75, i16 %idxprom59
  %78 = load i8, ptr %arrayidx60, align 1, !tbaa !14
  %79 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc61 = getelementptr inbounds nuw %struct.vm_t, ptr %79, i32 0, i32 0
  store i8 %78, ptr %pc61, align 1, !tbaa !13
  br label %sw.epilog

sw.bb62:                                          ; preds = %while.body
  %80 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %call63 = call addrspace(1) i16 @pop(ptr noundef %80) #3
  %tobool = icmp ne i16 %call63, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:                                        ; preds = %sw.bb62
  %81 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc64 = getelementptr inbounds nuw %struct.vm_t, ptr %81, i32 0, i32 0
  %82 = load i8, ptr %pc64, align 1, !tbaa !13
  %conv65 = zext i8 %82 to i16
  %add66 = add nsw i16 %conv65, 1
  br label %cond.end

cond.false:                                       ; preds = %sw.bb62
  %83 = load ptr, ptr %code.addr, align 1, !tbaa !8
  %84 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc67 = getelementptr inbounds nuw %struct.vm_t, ptr %84, i32 0, i32 0
  %85 = load i8, ptr %pc67, align 1, !tbaa !13
  %idxprom68 = zext i8 %85 to i16
  %arrayidx69 = getelementptr inbounds nuw i8, ptr %83, i16 %idxprom68
  %86 = load i8, ptr %arrayidx69, align 1, !tbaa !14
  %conv70 = zext i8 %86 to i16
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i16 [ %add66, %cond.true ], [ %conv70, %cond.false ]
  %conv71 = trunc i16 %cond to i8
  %87 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc72 = getelementptr inbounds nuw %struct.vm_t, ptr %87, i32 0, i32 0
  store i8 %conv71, ptr %pc72, align 1, !tbaa !13
  br label %sw.epilog

sw.bb73:                                          ; preds = %while.body
  %88 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc74 = getelementptr inbounds nuw %struct.vm_t, ptr %88, i32 0, i32 0
  %89 = load i8, ptr %pc74, align 1, !tbaa !13
  %conv75 = zext i8 %89 to i16
  %add76 = add nsw i16 %conv75, 1
  %conv77 = trunc i16 %add76 to i8
  %90 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %returns = getelementptr inbounds nuw %struct.vm_t, ptr %90, i32 0, i32 4
  %91 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %depth78 = getelementptr inbounds nuw %struct.vm_t, ptr %91, i32 0, i32 2
  %92 = load i8, ptr %depth78, align 1, !tbaa !10
  %inc79 = add i8 %92, 1
  store i8 %inc79, ptr %depth78, align 1, !tbaa !10
  %idxprom80 = zext i8 %92 to i16
  %arrayidx81 = getelementptr inbounds nuw [4 x i8], ptr %returns, i16 0, i16 %idxprom80
  store i8 %conv77, ptr %arrayidx81, align 1, !tbaa !14
  %93 = load ptr, ptr %code.addr, align 1, !tbaa !8
  %94 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc82 = getelementptr inbounds nuw %struct.vm_t, ptr %94, i32 0, i32 0
  %95 = load i8, ptr %pc82, align 1, !tbaa !13
  %idxprom83 = zext i8 %95 to i16
  %arrayidx84 = getelementptr inbounds nuw i8, ptr %93, i16 %idxprom83
  %96 = load i8, ptr %arrayidx84, align 1, !tbaa !14
  %97 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc85 = getelementptr inbounds nuw %struct.vm_t, ptr %97, i32 0, i32 0
  store i8 %96, ptr %pc85, align 1, !tbaa !13
  br label %sw.epilog

sw.bb86:                                          ; preds = %while.body
  %98 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %returns87 = getelementptr inbounds nuw %struct.vm_t, ptr %98, i32 0, i32 4
  %99 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %depth88 = getelementptr inbounds nuw %struct.vm_t, ptr %99, i32 0, i32 2
  %100 = load i8, ptr %depth88, align 1, !tbaa !10
  %dec = add i8 %100, -1
  store i8 %dec, ptr %depth88, align 1, !tbaa !10
  %idxprom89 = zext i8 %dec to i16
  %arrayidx90 = getelementptr inbounds nuw [4 x i8], ptr %returns87, i16 0, i16 %idxprom89
  %101 = load i8, ptr %arrayidx90, align 1, !tbaa !14
  %102 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %pc91 = getelementptr inbounds nuw %struct.vm_t, ptr %102, i32 0, i32 0
  store i8 %101, ptr %pc91, align 1, !tbaa !13
  br label %sw.epilog

sw.default:                                       ; preds = %while.body
  store i1 false, ptr %retval, align 1
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

sw.epilog:                                        ; preds = %sw.bb86, %sw.bb73, %cond.end, %sw.bb57, %sw.bb52, %sw.bb48, %sw.bb45, %sw.bb42, %sw.bb39, %sw.bb36, %sw.bb33, %sw.bb30, %sw.bb28, %sw.bb26, %sw.bb18, %sw.bb11, %sw.bb5
  store i32 0, ptr %cleanup.dest.slot, align 1
  br label %cleanup

cleanup:                                          ; preds = %sw.epilog, %sw.default, %sw.bb
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %b) #2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %a) #2
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest, label %unreachable [
    i32 0, label %cleanup.cont
    i32 1, label %return
  ]

cleanup.cont:                                     ; preds = %cleanup
  br label %while.cond

while.end:                                        ; preds = %while.cond
  store i1 false, ptr %retval, align 1
  br label %return

return:                                           ; preds = %while.end, %cleanup
  %103 = load i1, ptr %retval, align 1
  ret i1 %103

unreachable:                                      ; preds = %cleanup
  unreachable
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
define internal void @push(ptr noundef %vm, i16 noundef %value) addrspace(1) #0 {
entry:
  %vm.addr = alloca ptr, align 1
  %value.addr = alloca i16, align 1
  store ptr %vm, ptr %vm.addr, align 1, !tbaa !6
  store i16 %value, ptr %value.addr, align 1, !tbaa !2
  %0 = load i16, ptr %value.addr, align 1, !tbaa !2
  %1 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %stack = getelementptr inbounds nuw %struct.vm_t, ptr %1, i32 0, i32 5
  %2 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %sp = getelementptr inbounds nuw %struct.vm_t, ptr %2, i32 0, i32 1
  %3 = load i8, ptr %sp, align 1, !tbaa !12
  %inc = add i8 %3, 1
  store i8 %inc, ptr %sp, align 1, !tbaa !12
  %idxprom = zext i8 %3 to i16
  %arrayidx = getelementptr inbounds nuw [16 x i16], ptr %stack, i16 0, i16 %idxprom
  store i16 %0, ptr %arrayidx, align 1, !tbaa !2
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i16 @pop(ptr noundef %vm) addrspace(1) #0 {
entry:
  %vm.addr = alloca ptr, align 1
  store ptr %vm, ptr %vm.addr, align 1, !tbaa !6
  %0 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %stack = getelementptr inbounds nuw %struct.vm_t, ptr %0, i32 0, i32 5
  %1 = load ptr, ptr %vm.addr, align 1, !tbaa !6
  %sp = getelementptr inbounds nuw %struct.vm_t, ptr %1, i32 0, i32 1
  %2 = load i8, ptr %sp, align 1, !tbaa !12
  %dec = add i8 %2, -1
  store i8 %dec, ptr %sp, align 1, !tbaa !12
  %idxprom = zext i8 %dec to i16
  %arrayidx = getelementptr inbounds nuw [16 x i16], ptr %stack, i16 0, i16 %idxprom
  %3 = load i16, ptr %arrayidx, align 1, !tbaa !2
  ret i16 %3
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
!7 = !{!"any pointer", !4, i64 0}
!8 = !{!9, !9, i64 0}
!9 = !{!"p1 omnipotent char", !7, i64 0}
!10 = !{!11, !4, i64 2}
!11 = !{!"", !4, i64 0, !4, i64 1, !4, i64 2, !4, i64 3, !4, i64 11, !4, i64 15}
!12 = !{!11, !4, i64 1}
!13 = !{!11, !4, i64 0}
!14 = !{!4, !4, i64 0}
