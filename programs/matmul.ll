; ModuleID = 'matmul.c'
source_filename = "matmul.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 -30115, align 1
@random_state = internal global i16 0, align 1
@left = internal global [8 x [8 x i16]] zeroinitializer, align 1
@right = internal global [8 x [8 x i16]] zeroinitializer, align 1
@weights = internal global [16 x [32 x i8]] zeroinitializer, align 1
@product = internal global [8 x [8 x i16]] zeroinitializer, align 1
@features = internal global [32 x i8] zeroinitializer, align 1
@activations = internal global [16 x i8] zeroinitializer, align 1
@checksum = internal global i16 0, align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %row = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %column = alloca i16, align 1
  %neuron = alloca i16, align 1
  %i = alloca i16, align 1
  %pass = alloca i16, align 1
  %row42 = alloca i16, align 1
  %column48 = alloca i16, align 1
  %i62 = alloca i16, align 1
  %i75 = alloca i16, align 1
  %i89 = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %row) #2
  store i16 0, ptr %row, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc12, %entry
  %1 = load i16, ptr %row, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %row) #2
  br label %for.end14

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %column) #2
  store i16 0, ptr %column, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %2 = load i16, ptr %column, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %2, 8
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %column) #2
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %call = call addrspace(1) i8 @random_byte() #3
  %conv = zext i8 %call to i16
  %sub = sub nsw i16 %conv, 128
  %mul = mul nsw i16 %sub, 8
  %3 = load i16, ptr %row, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [8 x [8 x i16]], ptr @left, i16 0, i16 %3
  %4 = load i16, ptr %column, align 1, !tbaa !2
  %arrayidx5 = getelementptr inbounds [8 x i16], ptr %arrayidx, i16 0, i16 %4
  store i16 %mul, ptr %arrayidx5, align 1, !tbaa !2
  %call6 = call addrspace(1) i8 @random_byte() #3
  %conv7 = zext i8 %call6 to i16
  %sub8 = sub nsw i16 %conv7, 128
  %mul9 = mul nsw i16 %sub8, 4
  %5 = load i16, ptr %row, align 1, !tbaa !2
  %arrayidx10 = getelementptr inbounds [8 x [8 x i16]], ptr @right, i16 0, i16 %5
  %6 = load i16, ptr %column, align 1, !tbaa !2
  %arrayidx11 = getelementptr inbounds [8 x i16], ptr %arrayidx10, i16 0, i16 %6
  store i16 %mul9, ptr %arrayidx11, align 1, !tbaa !2
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %7 = load i16, ptr %column, align 1, !tbaa !2
  %inc = add nsw i16 %7, 1
  store i16 %inc, ptr %column, align 1, !tbaa !2
  br label %for.cond1

for.end:                                          ; preds = %for.cond.cleanup3
  br label %for.inc12

for.inc12:                                        ; preds = %for.end
  %8 = load i16, ptr %row, align 1, !tbaa !2
  %inc13 = add nsw i16 %8, 1
  store i16 %inc13, ptr %row, align 1, !tbaa !2
  br label %for.cond

for.end14:                                        ; preds = %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %neuron) #2
  store i16 0, ptr %neuron, align 1, !tbaa !2
  br label %for.cond15

for.cond15:                                       ; preds = %for.inc34, %for.end14
  %9 = load i16, ptr %neuron, align 1, !tbaa !2
  %cmp16 = icmp slt i16 %9, 16
  br i1 %cmp16, label %for.body19, label %for.cond.cleanup18

for.cond.cleanup18:                               ; preds = %for.cond15
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %neuron) #2
  br label %for.end36

for.body19:                                       ; preds = %for.cond15
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond20

for.cond20:                                       ; preds = %for.inc31, %for.body19
  %10 = load i16, ptr %i, align 1, !tbaa !2
  %cmp21 = icmp slt i16 %10, 32
  br i1 %cmp21, label %for.body24, label %for.cond.cleanup23

for.cond.cleanup23:                               ; preds = %for.cond20
  store i32 11, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end33

for.body24:                                       ; preds = %for.cond20
  %call25 = call addrspace(1) i8 @random_byte() #3
  %conv26 = zext i8 %call25 to i16
  %sub27 = sub nsw i16 %conv26, 128
  %conv28 = trunc i16 %sub27 to i8
  %11 = load i16, ptr %neuron, align 1, !tbaa !2
  %arrayidx29 = getelementptr inbounds [16 x [32 x i8]], ptr @weights, i16 0, i16 %11
  %12 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx30 = getelementptr inbounds [32 x i8], ptr %arrayidx29, i16 0, i16 %12
  store i8 %conv28, ptr %arrayidx30, align 1, !tbaa !6
  br label %for.inc31

for.inc31:                                        ; preds = %for.body24
  %13 = load i16, ptr %i, align 1, !tbaa !2
  %inc32 = add nsw i16 %13, 1
  store i16 %inc32, ptr %i, align 1, !tbaa !2
  br label %for.cond20

for.end33:                                        ; preds = %for.cond.cleanup23
  br label %for.inc34

for.inc34:                                        ; preds = %for.end33
  %14 = load i16, ptr %neuron, align 1, !tbaa !2
  %inc35 = add nsw i16 %14, 1
  store i16 %inc35, ptr %neuron, align 1, !tbaa !2
  br label %for.cond15

for.end36:                                        ; preds = %for.cond.cleanup18
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %pass) #2
  store i16 0, ptr %pass, align 1, !tbaa !2
  br label %for.cond37

for.cond37:                                       ; preds = %for.inc100, %for.end36
  %15 = load i16, ptr %pass, align 1, !tbaa !2
  %cmp38 = icmp slt i16 %15, 10
  br i1 %cmp38, label %for.body41, label %for.cond.cleanup40

for.cond.cleanup40:                               ; preds = %for.cond37
  store i32 14, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pass) #2
  br label %for.end102

for.body41:                                       ; preds = %for.cond37
  call addrspace(1) void @matrix_multiply(ptr noundef @product, ptr noundef @left, ptr noundef @right) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %row42) #2
  store i16 0, ptr %row42, align 1, !tbaa !2
  br label %for.cond43

for.cond43:                                       ; preds = %for.inc59, %for.body41
  %16 = load i16, ptr %row42, align 1, !tbaa !2
  %cmp44 = icmp slt i16 %16, 8
  br i1 %cmp44, label %for.body47, label %for.cond.cleanup46

for.cond.cleanup46:                               ; preds = %for.cond43
  store i32 17, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %row42) #2
  br label %for.end61

for.body47:                                       ; preds = %for.cond43
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %column48) #2
  store i16 0, ptr %column48, align 1, !tbaa !2
  br label %for.cond49

for.cond49:                                       ; preds = %for.inc56, %for.body47
  %17 = load i16, ptr %column48, align 1, !tbaa !2
  %cmp50 = icmp slt i16 %17, 8
  br i1 %cmp50, label %for.body53, label %for.cond.cleanup52

for.cond.cleanup52:                               ; preds = %for.cond49
  store i32 20, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %column48) #2
  br label %for.end58

for.body53:                                       ; preds = %for.cond49
  %18 = load i16, ptr %row42, align 1, !tbaa !2
  %arrayidx54 = getelementptr inbounds [8 x [8 x i16]], ptr @product, i16 0, i16 %18
  %19 = load i16, ptr %column48, align 1, !tbaa !2
  %arrayidx55 = getelementptr inbounds [8 x i16], ptr %arrayidx54, i16 0, i16 %19
  %20 = load i16, ptr %arrayidx55, align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %20) #3
  br label %for.inc56

for.inc56:                                        ; preds = %for.body53
  %21 = load i16, ptr %column48, align 1, !tbaa !2
  %inc57 = add nsw i16 %21, 1
  store i16 %inc57, ptr %column48, align 1, !tbaa !2
  br label %for.cond49

for.end58:                                        ; preds = %for.cond.cleanup52
  br label %for.inc59

for.inc59:                                        ; preds = %for.end58
  %22 = load i16, ptr %row42, align 1, !tbaa !2
  %inc60 = add nsw i16 %22, 1
  store i16 %inc60, ptr %row42, align 1, !tbaa !2
  br label %for.cond43

for.end61:                                        ; preds = %for.cond.cleanup46
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i62) #2
  store i16 0, ptr %i62, align 1, !tbaa !2
  br label %for.cond63

for.cond63:                                       ; preds = %for.inc72, %for.end61
  %23 = load i16, ptr %i62, align 1, !tbaa !2
  %cmp64 = icmp slt i16 %23, 8
  br i1 %cmp64, label %for.body67, label %for.cond.cleanup66

for.cond.cleanup66:                               ; preds = %for.cond63
  store i32 23, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i62) #2
  br label %for.end74

for.body67:                                       ; preds = %for.cond63
  %24 = load i16, ptr %i62, align 1, !tbaa !2
  %arrayidx68 = getelementptr inbounds [8 x [8 x i16]], ptr @product, i16 0, i16 %24
  %25 = load i16, ptr %i62, align 1, !tbaa !2
  %arrayidx69 = getelementptr inbounds [8 x i16], ptr %arrayidx68, i16 0, i16 %25
  %26 = load i16, ptr %arrayidx69, align 1, !tbaa !2
  %shr = ashr i16 %26, 4
  %27 = load i16, ptr %i62, align 1, !tbaa !2
  %arrayidx70 = getelementptr inbounds [8 x [8 x i16]], ptr @left, i16 0, i16 %27
  %28 = load i16, ptr %pass, align 1, !tbaa !2
  %rem = srem i16 %28, 8
  %arrayidx71 = getelementptr inbounds [8 x i16], ptr %arrayidx70, i16 0, i16 %rem
  store i16 %shr, ptr %arrayidx71, align 1, !tbaa !2
  br label %for.inc72

for.inc72:                                        ; preds = %for.body67
  %29 = load i16, ptr %i62, align 1, !tbaa !2
  %inc73 = add nsw i16 %29, 1
  store i16 %inc73, ptr %i62, align 1, !tbaa !2
  br label %for.cond63

for.end74:                                        ; preds = %for.cond.cleanup66
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i75) #2
  store i16 0, ptr %i75, align 1, !tbaa !2
  br label %for.cond76

for.cond76:                                       ; preds = %for.inc86, %for.end74
  %30 = load i16, ptr %i75, align 1, !tbaa !2
  %cmp77 = icmp slt i16 %30, 32
  br i1 %cmp77, label %for.body80, label %for.cond.cleanup79

for.cond.cleanup79:                               ; preds = %for.cond76
  store i32 26, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i75) #2
  br label %for.end88

for.body80:                                       ; preds = %for.cond76
  %call81 = call addrspace(1) i8 @random_byte() #3
  %conv82 = zext i8 %call81 to i16
  %sub83 = sub nsw i16 %conv82, 128
  %conv84 = trunc i16 %sub83 to i8
  %31 = load i16, ptr %i75, align 1, !tbaa !2
  %arrayidx85 = getelementptr inbounds [32 x i8], ptr @features, i16 0, i16 %31
  store i8 %conv84, ptr %arrayidx85, align 1, !tbaa !6
  br label %for.inc86

for.inc86:                                        ; preds = %for.body80
  %32 = load i16, ptr %i75, align 1, !tbaa !2
  %inc87 = add nsw i16 %32, 1
  store i16 %inc87, ptr %i75, align 1, !tbaa !2
  br label %for.cond76

for.end88:                                        ; preds = %for.cond.cleanup79
  call addrspace(1) void @dense_layer(ptr noundef @activations, ptr noundef @features) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i89) #2
  store i16 0, ptr %i89, align 1, !tbaa !2
  br label %for.cond90

for.cond90:                                       ; preds = %for.inc97, %for.end88
  %33 = load i16, ptr %i89, align 1, !tbaa !2
  %cmp91 = icmp slt i16 %33, 16
  br i1 %cmp91, label %for.body94, label %for.cond.cleanup93

for.cond.cleanup93:                               ; preds = %for.cond90
  store i32 29, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i89) #2
  br label %for.end99

for.body94:                                       ; preds = %for.cond90
  %34 = load i16, ptr %i89, align 1, !tbaa !2
  %arrayidx95 = getelementptr inbounds [16 x i8], ptr @activations, i16 0, i16 %34
  %35 = load i8, ptr %arrayidx95, align 1, !tbaa !6
  %conv96 = sext i8 %35 to i16
  call addrspace(1) void @fold(i16 noundef %conv96) #3
  br label %for.inc97

for.inc97:                                        ; preds = %for.body94
  %36 = load i16, ptr %i89, align 1, !tbaa !2
  %inc98 = add nsw i16 %36, 1
  store i16 %inc98, ptr %i89, align 1, !tbaa !2
  br label %for.cond90

for.end99:                                        ; preds = %for.cond.cleanup93
  br label %for.inc100

for.inc100:                                       ; preds = %for.end99
  %37 = load i16, ptr %pass, align 1, !tbaa !2
  %inc101 = add nsw i16 %37, 1
  store i16 %inc101, ptr %pass, align 1, !tbaa !2
  br label %for.cond37

for.end102:                                       ; preds = %for.cond.cleanup40
  %38 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp103 = icmp eq i16 %38, -26660
  %39 = zext i1 %cmp103 to i64
  %cond = select i1 %cmp103, i16 0, i16 1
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
define internal void @matrix_multiply(ptr noundef %out, ptr noundef %a, ptr noundef %b) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %a.addr = alloca ptr, align 1
  %b.addr = alloca ptr, align 1
  %row = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %column = alloca i16, align 1
  %sum = alloca i32, align 1
  %k = alloca i16, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !7
  store ptr %a, ptr %a.addr, align 1, !tbaa !7
  store ptr %b, ptr %b.addr, align 1, !tbaa !7
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %row) #2
  store i16 0, ptr %row, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc19, %entry
  %0 = load i16, ptr %row, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %row) #2
  br label %for.end21

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %column) #2
  store i16 0, ptr %column, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc16, %for.body
  %1 = load i16, ptr %column, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %1, 8
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %column) #2
  br label %for.end18

for.body4:                                        ; preds = %for.cond1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %sum) #2
  store i32 0, ptr %sum, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %k) #2
  store i16 0, ptr %k, align 1, !tbaa !2
  br label %for.cond5

for.cond5:                                        ; preds = %for.inc, %for.body4
  %2 = load i16, ptr %k, align 1, !tbaa !2
  %cmp6 = icmp slt i16 %2, 8
  br i1 %cmp6, label %for.body8, label %for.cond.cleanup7

for.cond.cleanup7:                                ; preds = %for.cond5
  store i32 8, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %k) #2
  br label %for.end

for.body8:                                        ; preds = %for.cond5
  %3 = load ptr, ptr %a.addr, align 1, !tbaa !7
  %4 = load i16, ptr %row, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [8 x i16], ptr %3, i16 %4
  %5 = load i16, ptr %k, align 1, !tbaa !2
  %arrayidx9 = getelementptr inbounds [8 x i16], ptr %arrayidx, i16 0, i16 %5
  %6 = load i16, ptr %arrayidx9, align 1, !tbaa !2
  %conv = sext i16 %6 to i32
  %7 = load ptr, ptr %b.addr, align 1, !tbaa !7
  %8 = load i16, ptr %k, align 1, !tbaa !2
  %arrayidx10 = getelementptr inbounds [8 x i16], ptr %7, i16 %8
  %9 = load i16, ptr %column, align 1, !tbaa !2
  %arrayidx11 = getelementptr inbounds [8 x i16], ptr %arrayidx10, i16 0, i16 %9
  %10 = load i16, ptr %arrayidx11, align 1, !tbaa !2
  %conv12 = sext i16 %10 to i32
  %mul = mul nsw i32 %conv, %conv12
  %11 = load i32, ptr %sum, align 1, !tbaa !10
  %add = add nsw i32 %11, %mul
  store i32 %add, ptr %sum, align 1, !tbaa !10
  br label %for.inc

for.inc:                                          ; preds = %for.body8
  %12 = load i16, ptr %k, align 1, !tbaa !2
  %inc = add nsw i16 %12, 1
  store i16 %inc, ptr %k, align 1, !tbaa !2
  br label %for.cond5

for.end:                                          ; preds = %for.cond.cleanup7
  %13 = load i32, ptr %sum, align 1, !tbaa !10
  %shr = ashr i32 %13, 8
  %conv13 = trunc i32 %shr to i16
  %14 = load ptr, ptr %out.addr, align 1, !tbaa !7
  %15 = load i16, ptr %row, align 1, !tbaa !2
  %arrayidx14 = getelementptr inbounds [8 x i16], ptr %14, i16 %15
  %16 = load i16, ptr %column, align 1, !tbaa !2
  %arrayidx15 = getelementptr inbounds [8 x i16], ptr %arrayidx14, i16 0, i16 %16
  store i16 %conv13, ptr %arrayidx15, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %sum) #2
  br label %for.inc16

for.inc16:                                        ; preds = %for.end
  %17 = load i16, ptr %column, align 1, !tbaa !2
  %inc17 = add nsw i16 %17, 1
  store i16 %inc17, ptr %column, align 1, !tbaa !2
  br label %for.cond1

for.end18:                                        ; preds = %for.cond.cleanup3
  br label %for.inc19

for.inc19:                                        ; preds = %for.end18
  %18 = load i16, ptr %row, align 1, !tbaa !2
  %inc20 = add nsw i16 %18, 1
  store i16 %inc20, ptr %row, align 1, !tbaa !2
  br label %for.cond

for.end21:                                        ; preds = %for.cond.cleanup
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
define internal void @dense_layer(ptr noundef %out, ptr noundef %in) addrspace(1) #0 {
entry:
  %out.addr = alloca ptr, align 1
  %in.addr = alloca ptr, align 1
  %neuron = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %sum = alloca i32, align 1
  %i = alloca i16, align 1
  store ptr %out, ptr %out.addr, align 1, !tbaa !12
  store ptr %in, ptr %in.addr, align 1, !tbaa !12
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %neuron) #2
  store i16 0, ptr %neuron, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc21, %entry
  %0 = load i16, ptr %neuron, align 1, !tbaa !2
  %cmp = icmp slt i16 %0, 16
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %neuron) #2
  br label %for.end23

for.body:                                         ; preds = %for.cond
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %sum) #2
  store i32 0, ptr %sum, align 1, !tbaa !10
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i16 0, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %1 = load i16, ptr %i, align 1, !tbaa !2
  %cmp2 = icmp slt i16 %1, 32
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %2 = load i16, ptr %neuron, align 1, !tbaa !2
  %arrayidx = getelementptr inbounds [16 x [32 x i8]], ptr @weights, i16 0, i16 %2
  %3 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx5 = getelementptr inbounds [32 x i8], ptr %arrayidx, i16 0, i16 %3
  %4 = load i8, ptr %arrayidx5, align 1, !tbaa !6
  %conv = sext i8 %4 to i16
  %5 = load ptr, ptr %in.addr, align 1, !tbaa !12
  %6 = load i16, ptr %i, align 1, !tbaa !2
  %arrayidx6 = getelementptr inbounds i8, ptr %5, i16 %6
  %7 = load i8, ptr %arrayidx6, align 1, !tbaa !6
  %conv7 = sext i8 %7 to i16
  %mul = mul nsw i16 %conv, %conv7
  %conv8 = sext i16 %mul to i32
  %8 = load i32, ptr %sum, align 1, !tbaa !10
  %add = add nsw i32 %8, %conv8
  store i32 %add, ptr %sum, align 1, !tbaa !10
  br label %for.inc

for.inc:                                          ; preds = %for.body4
  %9 = load i16, ptr %i, align 1, !tbaa !2
  %inc = add nsw i16 %9, 1
  store i16 %inc, ptr %i, align 1, !tbaa !2
  br label %for.cond1

for.end:                                          ; preds = %for.cond.cleanup3
  %10 = load i32, ptr %sum, align 1, !tbaa !10
  %shr = ashr i32 %10, 9
  store i32 %shr, ptr %sum, align 1, !tbaa !10
  %11 = load i32, ptr %sum, align 1, !tbaa !10
  %cmp9 = icmp slt i32 %11, 0
  br i1 %cmp9, label %cond.true, label %cond.false

cond.true:                                        ; preds = %for.end
  br label %cond.end17

cond.false:                                       ; preds = %for.end
  %12 = load i32, ptr %sum, align 1, !tbaa !10
  %cmp11 = icmp sgt i32 %12, 127
  br i1 %cmp11, label %cond.true13, label %cond.false14

cond.true13:                                      ; preds = %cond.false
  br label %cond.end

cond.false14:                                     ; preds = %cond.false
  %13 = load i32, ptr %sum, align 1, !tbaa !10
  %conv15 = trunc i32 %13 to i8
  %conv16 = sext i8 %conv15 to i16
  br label %cond.end

cond.end:                                         ; preds = %cond.false14, %cond.true13
  %cond = phi i16 [ 127, %cond.true13 ], [ %conv16, %cond.false14 ]
  br label %cond.end17

cond.end17:                                       ; preds = %cond.end, %cond.true
  %cond18 = phi i16 [ 0, %cond.true ], [ %cond, %cond.end ]
  %conv19 = trunc i16 %cond18 to i8
  %14 = load ptr, ptr %out.addr, align 1, !tbaa !12
  %15 = load i16, ptr %neuron, align 1, !tbaa !2
  %arrayidx20 = getelementptr inbounds i8, ptr %14, i16 %15
  store i8 %conv19, ptr %arrayidx20, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %sum) #2
  br label %for.inc21

for.inc21:                                        ; preds = %cond.end17
  %16 = load i16, ptr %neuron, align 1, !tbaa !2
  %inc22 = add nsw i16 %16, 1
  store i16 %inc22, ptr %neuron, align 1, !tbaa !2
  br label %for.cond

for.end23:                                        ; preds = %for.cond.cleanup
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
!6 = !{!4, !4, i64 0}
!7 = !{!8, !8, i64 0}
!8 = !{!"p1 int", !9, i64 0}
!9 = !{!"any pointer", !4, i64 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"long", !4, i64 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"p1 omnipotent char", !9, i64 0}
