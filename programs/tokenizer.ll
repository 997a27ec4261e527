; ModuleID = 'tokenizer.c'
source_filename = "tokenizer.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.lexer_t = type { i16, i16, i8, [12 x i8], [5 x i16] }

@seed = internal global i16 27971, align 1
@random_state = internal global i16 0, align 1
@script = internal global [233 x i8] c"# greenhouse controller\0Aset limit = 2750; set mask = 0x3fA0\0Awhile sensor_1 < limit\0A  if (status & mask) pin 13 = 1 else pin 12 = 0 end\0A  print \22heating zone 4\22, sensor_1 / 100  # degrees\0A  wait 500; set elapsed = elapsed + 0x1F\0Aend\0A\00", align 1
@lexer = internal global %struct.lexer_t zeroinitializer, align 1
@checksum = internal global i16 0, align 1
@keywords = internal constant [8 x ptr] [ptr @.str, ptr @.str.1, ptr @.str.2, ptr @.str.3, ptr @.str.4, ptr @.str.5, ptr @.str.6, ptr @.str.7], align 1
@.str = private unnamed_addr constant [4 x i8] c"set\00", align 1
@.str.1 = private unnamed_addr constant [3 x i8] c"if\00", align 1
@.str.2 = private unnamed_addr constant [5 x i8] c"else\00", align 1
@.str.3 = private unnamed_addr constant [6 x i8] c"while\00", align 1
@.str.4 = private unnamed_addr constant [5 x i8] c"wait\00", align 1
@.str.5 = private unnamed_addr constant [6 x i8] c"print\00", align 1
@.str.6 = private unnamed_addr constant [4 x i8] c"pin\00", align 1
@.str.7 = private unnamed_addr constant [4 x i8] c"end\00", align 1

; Function Attrs: nounwind null_pointer_is_valid
define dso_local i16 @main() addrspace(1) #0 {
entry:
  %retval = alloca i16, align 1
  %pass = alloca i16, align 1
  %cleanup.dest.slot = alloca i32, align 1
  %kind = alloca i16, align 1
  store i16 0, ptr %retval, align 1
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  store i16 %0, ptr @random_state, align 1, !tbaa !2
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %pass) #2
  store i16 0, ptr %pass, align 1, !tbaa !2
  br label %for.cond

for.cond:                                         ; preds = %for.inc8, %entry
  %1 = load i16, ptr %pass, align 1, !tbaa !2
  %cmp = icmp slt i16 %1, 16
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %pass) #2
  br label %for.end10

for.body:                                         ; preds = %for.cond
  %2 = load i16, ptr %pass, align 1, !tbaa !2
  %add = add nsw i16 97, %2
  %conv = trunc i16 %add to i8
  %call = call addrspace(1) i8 @random_byte() #3
  %conv1 = zext i8 %call to i16
  %and = and i16 %conv1, 127
  %arrayidx = getelementptr inbounds [233 x i8], ptr @script, i16 0, i16 %and
  store i8 %conv, ptr %arrayidx, align 1, !tbaa !6
  call addrspace(1) void @tokenize(ptr noundef @lexer, ptr noundef @script) #3
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %kind) #2
  store i16 0, ptr %kind, align 1, !tbaa !2
  br label %for.cond2

for.cond2:                                        ; preds = %for.inc, %for.body
  %3 = load i16, ptr %kind, align 1, !tbaa !2
  %cmp3 = icmp slt i16 %3, 5
  br i1 %cmp3, label %for.body6, label %for.cond.cleanup5

for.cond.cleanup5:                                ; preds = %for.cond2
  store i32 5, ptr %cleanup.dest.slot, align 1
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %kind) #2
  br label %for.end

for.body6:                                        ; preds = %for.cond2
  %4 = load i16, ptr %kind, align 1, !tbaa !2
  %arrayidx7 = getelementptr inbounds [5 x i16], ptr getelementptr inbounds nuw (%struct.lexer_t, ptr @lexer, i32 0, i32 4), i16 0, i16 %4
  %5 = load i16, ptr %arrayidx7, align 1, !tbaa !2
  call addrspace(1) void @fold(i16 noundef %5) #3
  br label %for.inc

for.inc:                                          ; preds = %for.body6
  %6 = load i16, ptr %kind, align 1, !tbaa !2
  %inc = add nsw i16 %6, 1
  store i16 %inc, ptr %kind, align 1, !tbaa !2
  br label %for.cond2

for.end:                                          ; preds = %for.cond.cleanup5
  br label %for.inc8

for.inc8:                                         ; preds = %for.end
  %7 = load i16, ptr %pass, align 1, !tbaa !2
  %inc9 = add nsw i16 %7, 1
  store i16 %inc9, ptr %pass, align 1, !tbaa !2
  br label %for.cond

for.end10:                                        ; preds = %for.cond.cleanup
  %8 = load i16, ptr @checksum, align 1, !tbaa !2
  %cmp11 = icmp eq i16 %8, -15699
  %9 = zext i1 %cmp11 to i64
  %cond = select i1 %cmp11, i16 0, i16 1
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

; Function Attrs: nounwind null_pointer_is_valid
define internal void @tokenize(ptr noundef %lex, ptr noundef %text) addrspace(1) #0 {
entry:
  %lex.addr = alloca ptr, align 1
  %text.addr = alloca ptr, align 1
  store ptr %lex, ptr %lex.addr, align 1, !tbaa !7
  store ptr %text, ptr %text.addr, align 1, !tbaa !9
  br label %while.cond

while.cond:                                       ; preds = %if.end, %entry
  %0 = load ptr, ptr %text.addr, align 1, !tbaa !9
  %1 = load i8, ptr %0, align 1, !tbaa !6
  %tobool = icmp ne i8 %1, 0
  br i1 %tobool, label %while.body, label %while.end

while.body:                                       ; preds = %while.cond
  %2 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %3 = load ptr, ptr %text.addr, align 1, !tbaa !9
  %4 = load i8, ptr %3, align 1, !tbaa !6
  %call = call addrspace(1) i1 @lexer_feed(ptr noundef %2, i8 noundef signext %4) #3
  br i1 %call, label %if.then, label %if.end

if.then:                                          ; preds = %while.body
  %5 = load ptr, ptr %text.addr, align 1, !tbaa !9
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %5, i32 1
  store ptr %incdec.ptr, ptr %text.addr, align 1, !tbaa !9
  br label %if.end

if.end:                                           ; preds = %if.then, %while.body
  br label %while.cond

while.end:                                        ; preds = %while.cond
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

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nounwind null_pointer_is_valid
define internal i1 @lexer_feed(ptr noundef %lex, i8 noundef signext %c) addrspace(1) #0 {
entry:
  %retval = alloca i1, align 1
  %lex.addr = alloca ptr, align 1
  %c.addr = alloca i8, align 1
  store ptr %lex, ptr %lex.addr, align 1, !tbaa !7
  store i8 %c, ptr %c.addr, align 1, !tbaa !6
  %0 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %state = getelementptr inbounds nuw %struct.lexer_t, ptr %0, i32 0, i32 0
  %1 = load i16, ptr %state, align 1, !tbaa !11
  switch i16 %1, label %sw.epilog [
    i16 0, label %sw.bb
    i16 1, label %sw.bb24
    i16 2, label %sw.bb37
    i16 3, label %sw.bb57
    i16 4, label %sw.bb88
    i16 5, label %sw.bb99
  ]

sw.bb:                                            ; preds = %entry
  %2 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %length = getelementptr inbounds nuw %struct.lexer_t, ptr %2, i32 0, i32 2
  store i8 0, ptr %length, align 1, !tbaa !13
  %3 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value = getelementptr inbounds nuw %struct.lexer_t, ptr %3, i32 0, i32 1
  store i16 0, ptr %value, align 1, !tbaa !14
  %4 = load i8, ptr %c.addr, align 1, !tbaa !6
  %call = call addrspace(1) i1 @is_letter(i8 noundef signext %4) #3
  br i1 %call, label %if.then, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %sw.bb
  %5 = load i8, ptr %c.addr, align 1, !tbaa !6
  %call1 = call addrspace(1) i1 @is_digit(i8 noundef signext %5) #3
  br i1 %call1, label %if.then, label %if.end

if.then:                                          ; preds = %lor.lhs.false, %sw.bb
  %6 = load i8, ptr %c.addr, align 1, !tbaa !6
  %call2 = call addrspace(1) i1 @is_digit(i8 noundef signext %6) #3
  %7 = zext i1 %call2 to i64
  %cond = select i1 %call2, i16 2, i16 1
  %8 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %state3 = getelementptr inbounds nuw %struct.lexer_t, ptr %8, i32 0, i32 0
  store i16 %cond, ptr %state3, align 1, !tbaa !11
  store i1 false, ptr %retval, align 1
  br label %return

if.end:                                           ; preds = %lor.lhs.false
  %9 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv = sext i8 %9 to i16
  %cmp = icmp eq i16 %conv, 34
  br i1 %cmp, label %if.then5, label %if.else

if.then5:                                         ; preds = %if.end
  %10 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %state6 = getelementptr inbounds nuw %struct.lexer_t, ptr %10, i32 0, i32 0
  store i16 4, ptr %state6, align 1, !tbaa !11
  br label %if.end23

if.else:                                          ; preds = %if.end
  %11 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv7 = sext i8 %11 to i16
  %cmp8 = icmp eq i16 %conv7, 35
  br i1 %cmp8, label %if.then10, label %if.else12

if.then10:                                        ; preds = %if.else
  %12 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %state11 = getelementptr inbounds nuw %struct.lexer_t, ptr %12, i32 0, i32 0
  store i16 5, ptr %state11, align 1, !tbaa !11
  br label %if.end22

if.else12:                                        ; preds = %if.else
  %13 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv13 = sext i8 %13 to i16
  %cmp14 = icmp ne i16 %conv13, 32
  br i1 %cmp14, label %land.lhs.true, label %if.end21

land.lhs.true:                                    ; preds = %if.else12
  %14 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv16 = sext i8 %14 to i16
  %cmp17 = icmp ne i16 %conv16, 10
  br i1 %cmp17, label %if.then19, label %if.end21

if.then19:                                        ; preds = %land.lhs.true
  %15 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %16 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv20 = zext i8 %16 to i16
  call addrspace(1) void @emit(ptr noundef %15, i8 noundef zeroext 3, i16 noundef %conv20) #3
  br label %if.end21

if.end21:                                         ; preds = %if.then19, %land.lhs.true, %if.else12
  br label %if.end22

if.end22:                                         ; preds = %if.end21, %if.then10
  br label %if.end23

if.end23:                                         ; preds = %if.end22, %if.then5
  br label %sw.epilog

sw.bb24:                                          ; preds = %entry
  %17 = load i8, ptr %c.addr, align 1, !tbaa !6
  %call25 = call addrspace(1) i1 @is_letter(i8 noundef signext %17) #3
  br i1 %call25, label %if.end29, label %land.lhs.true26

land.lhs.true26:                                  ; preds = %sw.bb24
  %18 = load i8, ptr %c.addr, align 1, !tbaa !6
  %call27 = call addrspace(1) i1 @is_digit(i8 noundef signext %18) #3
  br i1 %call27, label %if.end29, label %if.then28

if.then28:                                        ; preds = %land.lhs.true26
  %19 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  call addrspace(1) void @finish_word(ptr noundef %19) #3
  store i1 false, ptr %retval, align 1
  br label %return

if.end29:                                         ; preds = %land.lhs.true26, %sw.bb24
  %20 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %length30 = getelementptr inbounds nuw %struct.lexer_t, ptr %20, i32 0, i32 2
  %21 = load i8, ptr %length30, align 1, !tbaa !13
  %conv31 = zext i8 %21 to i16
  %cmp32 = icmp slt i16 %conv31, 11
  br i1 %cmp32, label %if.then34, label %if.end36

if.then34:                                        ; preds = %if.end29
  %22 = load i8, ptr %c.addr, align 1, !tbaa !6
  %23 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %word = getelementptr inbounds nuw %struct.lexer_t, ptr %23, i32 0, i32 3
  %24 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %length35 = getelementptr inbounds nuw %struct.lexer_t, ptr %24, i32 0, i32 2
  %25 = load i8, ptr %length35, align 1, !tbaa !13
  %inc = add i8 %25, 1
  store i8 %inc, ptr %length35, align 1, !tbaa !13
  %idxprom = zext i8 %25 to i16
  %arrayidx = getelementptr inbounds nuw [12 x i8], ptr %word, i16 0, i16 %idxprom
  store i8 %22, ptr %arrayidx, align 1, !tbaa !6
  br label %if.end36

if.end36:                                         ; preds = %if.then34, %if.end29
  br label %sw.epilog

sw.bb37:                                          ; preds = %entry
  %26 = load i8, ptr %c.addr, align 1, !tbaa !6
  %call38 = call addrspace(1) i1 @is_digit(i8 noundef signext %26) #3
  br i1 %call38, label %if.then39, label %if.else43

if.then39:                                        ; preds = %sw.bb37
  %27 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value40 = getelementptr inbounds nuw %struct.lexer_t, ptr %27, i32 0, i32 1
  %28 = load i16, ptr %value40, align 1, !tbaa !14
  %mul = mul i16 %28, 10
  %29 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv41 = sext i8 %29 to i16
  %sub = sub nsw i16 %conv41, 48
  %add = add i16 %mul, %sub
  %30 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value42 = getelementptr inbounds nuw %struct.lexer_t, ptr %30, i32 0, i32 1
  store i16 %add, ptr %value42, align 1, !tbaa !14
  br label %if.end56

if.else43:                                        ; preds = %sw.bb37
  %31 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv44 = sext i8 %31 to i16
  %cmp45 = icmp eq i16 %conv44, 120
  br i1 %cmp45, label %land.lhs.true47, label %if.else53

land.lhs.true47:                                  ; preds = %if.else43
  %32 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value48 = getelementptr inbounds nuw %struct.lexer_t, ptr %32, i32 0, i32 1
  %33 = load i16, ptr %value48, align 1, !tbaa !14
  %cmp49 = icmp eq i16 %33, 0
  br i1 %cmp49, label %if.then51, label %if.else53

if.then51:                                        ; preds = %land.lhs.true47
  %34 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %state52 = getelementptr inbounds nuw %struct.lexer_t, ptr %34, i32 0, i32 0
  store i16 3, ptr %state52, align 1, !tbaa !11
  br label %if.end55

if.else53:                                        ; preds = %land.lhs.true47, %if.else43
  %35 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %36 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value54 = getelementptr inbounds nuw %struct.lexer_t, ptr %36, i32 0, i32 1
  %37 = load i16, ptr %value54, align 1, !tbaa !14
  call addrspace(1) void @emit(ptr noundef %35, i8 noundef zeroext 1, i16 noundef %37) #3
  store i1 false, ptr %retval, align 1
  br label %return

if.end55:                                         ; preds = %if.then51
  br label %if.end56

if.end56:                                         ; preds = %if.end55, %if.then39
  br label %sw.epilog

sw.bb57:                                          ; preds = %entry
  %38 = load i8, ptr %c.addr, align 1, !tbaa !6
  %call58 = call addrspace(1) i1 @is_digit(i8 noundef signext %38) #3
  br i1 %call58, label %if.then59, label %if.else66

if.then59:                                        ; preds = %sw.bb57
  %39 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value60 = getelementptr inbounds nuw %struct.lexer_t, ptr %39, i32 0, i32 1
  %40 = load i16, ptr %value60, align 1, !tbaa !14
  %mul61 = mul i16 %40, 16
  %41 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv62 = sext i8 %41 to i16
  %sub63 = sub nsw i16 %conv62, 48
  %add64 = add i16 %mul61, %sub63
  %42 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value65 = getelementptr inbounds nuw %struct.lexer_t, ptr %42, i32 0, i32 1
  store i16 %add64, ptr %value65, align 1, !tbaa !14
  br label %if.end87

if.else66:                                        ; preds = %sw.bb57
  %43 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv67 = sext i8 %43 to i16
  %or = or i16 %conv67, 32
  %cmp68 = icmp sge i16 %or, 97
  br i1 %cmp68, label %land.lhs.true70, label %if.else84

land.lhs.true70:                                  ; preds = %if.else66
  %44 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv71 = sext i8 %44 to i16
  %or72 = or i16 %conv71, 32
  %cmp73 = icmp sle i16 %or72, 102
  br i1 %cmp73, label %if.then75, label %if.else84

if.then75:                                        ; preds = %land.lhs.true70
  %45 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value76 = getelementptr inbounds nuw %struct.lexer_t, ptr %45, i32 0, i32 1
  %46 = load i16, ptr %value76, align 1, !tbaa !14
  %mul77 = mul i16 %46, 16
  %47 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv78 = sext i8 %47 to i16
  %or79 = or i16 %conv78, 32
  %sub80 = sub nsw i16 %or79, 97
  %add81 = add nsw i16 %sub80, 10
  %add82 = add i16 %mul77, %add81
  %48 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value83 = getelementptr inbounds nuw %struct.lexer_t, ptr %48, i32 0, i32 1
  store i16 %add82, ptr %value83, align 1, !tbaa !14
  br label %if.end86

if.else84:                                        ; preds = %land.lhs.true70, %if.else66
  %49 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %50 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %value85 = getelementptr inbounds nuw %struct.lexer_t, ptr %50, i32 0, i32 1
  %51 = load i16, ptr %value85, align 1, !tbaa !14
  call addrspace(1) void @emit(ptr noundef %49, i8 noundef zeroext 1, i16 noundef %51) #3
  store i1 false, ptr %retval, align 1
  br label %return

if.end86:                                         ; preds = %if.then75
  br label %if.end87

if.end87:                                         ; preds = %if.end86, %if.then59
  br label %sw.epilog

sw.bb88:                                          ; preds = %entry
  %52 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv89 = sext i8 %52 to i16
  %cmp90 = icmp eq i16 %conv89, 34
  br i1 %cmp90, label %if.then92, label %if.else95

if.then92:                                        ; preds = %sw.bb88
  %53 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %54 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %length93 = getelementptr inbounds nuw %struct.lexer_t, ptr %54, i32 0, i32 2
  %55 = load i8, ptr %length93, align 1, !tbaa !13
  %conv94 = zext i8 %55 to i16
  call addrspace(1) void @emit(ptr noundef %53, i8 noundef zeroext 2, i16 noundef %conv94) #3
  br label %if.end98

if.else95:                                        ; preds = %sw.bb88
  %56 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %length96 = getelementptr inbounds nuw %struct.lexer_t, ptr %56, i32 0, i32 2
  %57 = load i8, ptr %length96, align 1, !tbaa !13
  %inc97 = add i8 %57, 1
  store i8 %inc97, ptr %length96, align 1, !tbaa !13
  br label %if.end98

if.end98:                                         ; preds = %if.else95, %if.then92
  br label %sw.epilog

sw.bb99:                                          ; preds = %entry
  %58 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv100 = sext i8 %58 to i16
  %cmp101 = icmp eq i16 %conv100, 10
  br i1 %cmp101, label %if.then103, label %if.end105

if.then103:                                       ; preds = %sw.bb99
  %59 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %state104 = getelementptr inbounds nuw %struct.lexer_t, ptr %59, i32 0, i32 0
  store i16 0, ptr %state104, align 1, !tbaa !11
  br label %if.end105

if.end105:                                        ; preds = %if.then103, %sw.bb99
  br label %sw.epilog

sw.epilog:                                        ; preds = %entry, %if.end105, %if.end98, %if.end87, %if.end56, %if.end36, %if.end23
  store i1 true, ptr %retval, align 1
  br label %return

return:                                           ; preds = %sw.epilog, %if.else84, %if.else53, %if.then28, %if.then
  %60 = load i1, ptr %retval, align 1
  ret i1 %60
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i1 @is_letter(i8 noundef signext %c) addrspace(1) #0 {
entry:
  %c.addr = alloca i8, align 1
  store i8 %c, ptr %c.addr, align 1, !tbaa !6
  %0 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv = sext i8 %0 to i16
  %cmp = icmp sge i16 %conv, 97
  br i1 %cmp, label %land.lhs.true, label %lor.lhs.false

land.lhs.true:                                    ; preds = %entry
  %1 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv2 = sext i8 %1 to i16
  %cmp3 = icmp sle i16 %conv2, 122
  br i1 %cmp3, label %lor.end, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %land.lhs.true, %entry
  %2 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv5 = sext i8 %2 to i16
  %cmp6 = icmp sge i16 %conv5, 65
  br i1 %cmp6, label %land.lhs.true8, label %lor.rhs

land.lhs.true8:                                   ; preds = %lor.lhs.false
  %3 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv9 = sext i8 %3 to i16
  %cmp10 = icmp sle i16 %conv9, 90
  br i1 %cmp10, label %lor.end, label %lor.rhs

lor.rhs:                                          ; preds = %land.lhs.true8, %lor.lhs.false
  %4 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv12 = sext i8 %4 to i16
  %cmp13 = icmp eq i16 %conv12, 95
  br label %lor.end

lor.end:                                          ; preds = %lor.rhs, %land.lhs.true8, %land.lhs.true
  %5 = phi i1 [ true, %land.lhs.true8 ], [ true, %land.lhs.true ], [ %cmp13, %lor.rhs ]
  ret i1 %5
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i1 @is_digit(i8 noundef signext %c) addrspace(1) #0 {
entry:
  %c.addr = alloca i8, align 1
  store i8 %c, ptr %c.addr, align 1, !tbaa !6
  %0 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv = sext i8 %0 to i16
  %cmp = icmp sge i16 %conv, 48
  br i1 %cmp, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %entry
  %1 = load i8, ptr %c.addr, align 1, !tbaa !6
  %conv2 = sext i8 %1 to i16
  %cmp3 = icmp sle i16 %conv2, 57
  br label %land.end

land.end:                                         ; preds = %land.rhs, %entry
  %2 = phi i1 [ false, %entry ], [ %cmp3, %land.rhs ]
  ret i1 %2
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @emit(ptr noundef %lex, i8 noundef zeroext %kind, i16 noundef %value) addrspace(1) #0 {
entry:
  %lex.addr = alloca ptr, align 1
  %kind.addr = alloca i8, align 1
  %value.addr = alloca i16, align 1
  store ptr %lex, ptr %lex.addr, align 1, !tbaa !7
  store i8 %kind, ptr %kind.addr, align 1, !tbaa !6
  store i16 %value, ptr %value.addr, align 1, !tbaa !2
  %0 = load i16, ptr %value.addr, align 1, !tbaa !2
  %1 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %totals = getelementptr inbounds nuw %struct.lexer_t, ptr %1, i32 0, i32 4
  %2 = load i8, ptr %kind.addr, align 1, !tbaa !6
  %idxprom = zext i8 %2 to i16
  %arrayidx = getelementptr inbounds nuw [5 x i16], ptr %totals, i16 0, i16 %idxprom
  %3 = load i16, ptr %arrayidx, align 1, !tbaa !2
  %add = add i16 %3, %0
  store i16 %add, ptr %arrayidx, align 1, !tbaa !2
  %4 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %state = getelementptr inbounds nuw %struct.lexer_t, ptr %4, i32 0, i32 0
  store i16 0, ptr %state, align 1, !tbaa !11
  ret void
}

; Function Attrs: nounwind null_pointer_is_valid
define internal void @finish_word(ptr noundef %lex) addrspace(1) #0 {
entry:
  %lex.addr = alloca ptr, align 1
  %i = alloca i8, align 1
  %cleanup.dest.slot = alloca i32, align 1
  store ptr %lex, ptr %lex.addr, align 1, !tbaa !7
  %0 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %word = getelementptr inbounds nuw %struct.lexer_t, ptr %0, i32 0, i32 3
  %1 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %length = getelementptr inbounds nuw %struct.lexer_t, ptr %1, i32 0, i32 2
  %2 = load i8, ptr %length, align 1, !tbaa !13
  %idxprom = zext i8 %2 to i16
  %arrayidx = getelementptr inbounds nuw [12 x i8], ptr %word, i16 0, i16 %idxprom
  store i8 0, ptr %arrayidx, align 1, !tbaa !6
  call addrspace(1) void @llvm.lifetime.start.p0(ptr %i) #2
  store i8 0, ptr %i, align 1, !tbaa !6
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %3 = load i8, ptr %i, align 1, !tbaa !6
  %conv = zext i8 %3 to i16
  %cmp = icmp ult i16 %conv, 8
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 1
  br label %cleanup

for.body:                                         ; preds = %for.cond
  %4 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %word2 = getelementptr inbounds nuw %struct.lexer_t, ptr %4, i32 0, i32 3
  %arraydecay = getelementptr inbounds [12 x i8], ptr %word2, i16 0, i16 0
  %5 = load i8, ptr %i, align 1, !tbaa !6
  %idxprom3 = zext i8 %5 to i16
  %arrayidx4 = getelementptr inbounds nuw [8 x ptr], ptr @keywords, i16 0, i16 %idxprom3
  %6 = load ptr, ptr %arrayidx4, align 1, !tbaa !9
  %call = call addrspace(1) i1 @same_text(ptr noundef %arraydecay, ptr noundef %6) #3
  br i1 %call, label %if.then, label %if.end

if.then:                                          ; preds = %for.body
  %7 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %8 = load i8, ptr %i, align 1, !tbaa !6
  %conv5 = zext i8 %8 to i16
  %add = add nsw i16 %conv5, 1
  call addrspace(1) void @emit(ptr noundef %7, i8 noundef zeroext 4, i16 noundef %add) #3
  store i32 1, ptr %cleanup.dest.slot, align 1
  br label %cleanup

if.end:                                           ; preds = %for.body
  br label %for.inc

for.inc:                                          ; preds = %if.end
  %9 = load i8, ptr %i, align 1, !tbaa !6
  %inc = add i8 %9, 1
  store i8 %inc, ptr %i, align 1, !tbaa !6
  br label %for.cond

cleanup:                                          ; preds = %if.then, %for.cond.cleanup
  call addrspace(1) void @llvm.lifetime.end.p0(ptr %i) #2
  %cleanup.dest = load i32, ptr %cleanup.dest.slot, align 1
  switch i32 %cleanup.dest, label %unreachable [
    i32 2, label %for.end
    i32 1, label %return
  ]

for.end:                                          ; preds = %cleanup
  %10 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %11 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %length6 = getelementptr inbounds nuw %struct.lexer_t, ptr %11, i32 0, i32 2
  %12 = load i8, ptr %length6, align 1, !tbaa !13
  %conv7 = zext i8 %12 to i16
  %13 = load ptr, ptr %lex.addr, align 1, !tbaa !7
  %word8 = getelementptr inbounds nuw %struct.lexer_t, ptr %13, i32 0, i32 3
  %arrayidx9 = getelementptr inbounds [12 x i8], ptr %word8, i16 0, i16 0
  %14 = load i8, ptr %arrayidx9, align 1, !tbaa !6
  %conv10 = sext i8 %14 to i16
  %add11 = add nsw i16 %conv7, %conv10
  call addrspace(1) void @emit(ptr noundef %10, i8 noundef zeroext 0, i16 noundef %add11) #3
  br label %return

return:                                           ; preds = %for.end, %cleanup
  ret void

unreachable:                                      ; preds = %cleanup
  unreachable
}

; Function Attrs: nounwind null_pointer_is_valid
define internal i1 @same_text(ptr noundef %a, ptr noundef %b) addrspace(1) #0 {
entry:
  %a.addr = alloca ptr, align 1
  %b.addr = alloca ptr, align 1
  store ptr %a, ptr %a.addr, align 1, !tbaa !9
  store ptr %b, ptr %b.addr, align 1, !tbaa !9
  br label %while.cond

while.cond:                                       ; preds = %while.body, %entry
  %0 = load ptr, ptr %a.addr, align 1, !tbaa !9
  %1 = load i8, ptr %0, align 1, !tbaa !6
  %conv = sext i8 %1 to i16
  %tobool = icmp ne i16 %conv, 0
  br i1 %tobool, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %while.cond
  %2 = load ptr, ptr %a.addr, align 1, !tbaa !9
  %3 = load i8, ptr %2, align 1, !tbaa !6
  %conv1 = sext i8 %3 to i16
  %4 = load ptr, ptr %b.addr, align 1, !tbaa !9
  %5 = load i8, ptr %4, align 1, !tbaa !6
  %conv2 = sext i8 %5 to i16
  %cmp = icmp eq i16 %conv1, %conv2
  br label %land.end

land.end:                                         ; preds = %land.rhs, %while.cond
  %6 = phi i1 [ false, %while.cond ], [ %cmp, %land.rhs ]
  br i1 %6, label %while.body, label %while.end

while.body:                                       ; preds = %land.end
  %7 = load ptr, ptr %a.addr, align 1, !tbaa !9
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %7, i32 1
  store ptr %incdec.ptr, ptr %a.addr, align 1, !tbaa !9
  %8 = load ptr, ptr %b.addr, align 1, !tbaa !9
  %incdec.ptr4 = getelementptr inbounds nuw i8, ptr %8, i32 1
  store ptr %incdec.ptr4, ptr %b.addr, align 1, !tbaa !9
  br label %while.cond

while.end:                                        ; preds = %land.end
  %9 = load ptr, ptr %a.addr, align 1, !tbaa !9
  %10 = load i8, ptr %9, align 1, !tbaa !6
  %conv5 = sext i8 %10 to i16
  %11 = load ptr, ptr %b.addr, align 1, !tbaa !9
  %12 = load i8, ptr %11, align 1, !tbaa !6
  %conv6 = sext i8 %12 to i16
  %cmp7 = icmp eq i16 %conv5, %conv6
  ret i1 %cmp7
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
!8 = !{!"any pointer", !4, i64 0}
!9 = !{!10, !10, i64 0}
!10 = !{!"p1 omnipotent char", !8, i64 0}
!11 = !{!12, !3, i64 0}
!12 = !{!"", !3, i64 0, !3, i64 2, !4, i64 4, !4, i64 5, !4, i64 17}
!13 = !{!12, !4, i64 4}
!14 = !{!12, !3, i64 2}
