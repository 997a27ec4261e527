; ModuleID = 'tokenizer.c'
source_filename = "tokenizer.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.lexer_t = type { i16, i16, i8, [12 x i8], [5 x i16] }

@seed = internal global i16 27971, align 1
@script = internal unnamed_addr global [233 x i8] c"# greenhouse controller\0Aset limit = 2750; set mask = 0x3fA0\0Awhile sensor_1 < limit\0A  if (status & mask) pin 13 = 1 else pin 12 = 0 end\0A  print \22heating zone 4\22, sensor_1 / 100  # degrees\0A  wait 500; set elapsed = elapsed + 0x1F\0Aend\0A\00", align 1
@lexer = internal unnamed_addr global %struct.lexer_t zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1
@.str = private unnamed_addr constant [4 x i8] c"set\00", align 1
@.str.1 = private unnamed_addr constant [3 x i8] c"if\00", align 1
@.str.2 = private unnamed_addr constant [5 x i8] c"else\00", align 1
@.str.3 = private unnamed_addr constant [6 x i8] c"while\00", align 1
@.str.4 = private unnamed_addr constant [5 x i8] c"wait\00", align 1
@.str.5 = private unnamed_addr constant [6 x i8] c"print\00", align 1
@.str.6 = private unnamed_addr constant [4 x i8] c"pin\00", align 1
@.str.7 = private unnamed_addr constant [4 x i8] c"end\00", align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  %.promoted = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 2), align 1
  %.promoted23 = load i8, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 4), align 1
  %lexer.promoted = load i16, ptr @lexer, align 1
  %checksum.promoted29 = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.body

for.cond.cleanup:                                 ; preds = %tokenize.exit
  store i16 %add.i18.4, ptr @checksum, align 1, !tbaa !2
  %cmp11 = icmp ne i16 %add.i18.4, -15699
  %cond = zext i1 %cmp11 to i16
  ret i16 %cond

for.body:                                         ; preds = %entry, %tokenize.exit
  %pass.035 = phi i16 [ 0, %entry ], [ %inc9, %tokenize.exit ]
  %add.i2234 = phi i16 [ %0, %entry ], [ %add.i, %tokenize.exit ]
  %1 = phi i16 [ %.promoted, %entry ], [ %77, %tokenize.exit ]
  %2 = phi i8 [ %.promoted23, %entry ], [ %76, %tokenize.exit ]
  %cond.i.i2833 = phi i16 [ %lexer.promoted, %entry ], [ %cond.i.i27, %tokenize.exit ]
  %add.i1819.lcssa3032 = phi i16 [ %checksum.promoted29, %entry ], [ %add.i18.4, %tokenize.exit ]
  %3 = trunc nuw nsw i16 %pass.035 to i8
  %conv = add nuw nsw i8 %3, 97
  %mul.i = mul i16 %add.i2234, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %and = and i16 %shr.i, 127
  %arrayidx = getelementptr inbounds nuw i8, ptr @script, i16 %and
  store i8 %conv, ptr %arrayidx, align 1, !tbaa !6
  %4 = load i8, ptr @script, align 1, !tbaa !6
  %tobool.not10.i = icmp eq i8 %4, 0
  br i1 %tobool.not10.i, label %tokenize.exit, label %while.body.i

while.body.i:                                     ; preds = %for.body, %lexer_feed.exit.i
  %cond.i.i26 = phi i16 [ %cond.i.i24, %lexer_feed.exit.i ], [ %cond.i.i2833, %for.body ]
  %5 = phi i8 [ %70, %lexer_feed.exit.i ], [ %2, %for.body ]
  %6 = phi i16 [ %71, %lexer_feed.exit.i ], [ %1, %for.body ]
  %7 = phi i8 [ %75, %lexer_feed.exit.i ], [ %4, %for.body ]
  %text.addr.012.i = phi ptr [ %74, %lexer_feed.exit.i ], [ @script, %for.body ]
  %cond.i811.i = phi i16 [ %cond.i6.i, %lexer_feed.exit.i ], [ %cond.i.i2833, %for.body ]
  %8 = phi i8 [ %73, %lexer_feed.exit.i ], [ %2, %for.body ]
  %9 = phi i16 [ %72, %lexer_feed.exit.i ], [ %1, %for.body ]
  switch i16 %cond.i811.i, label %65 [
    i16 0, label %sw.bb.i.i
    i16 1, label %sw.bb24.i.i
    i16 2, label %sw.bb37.i.i
    i16 3, label %sw.bb57.i.i
    i16 4, label %sw.bb88.i.i
    i16 5, label %sw.bb99.i.i
  ]

sw.bb.i.i:                                        ; preds = %while.body.i
  store i8 0, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 4), align 1, !tbaa !7
  store i16 0, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 2), align 1, !tbaa !9
  %10 = add i8 %7, -97
  %or.cond.i.i.i = icmp ult i8 %10, 26
  br i1 %or.cond.i.i.i, label %if.then.i.i, label %is_letter.exit.i.i

is_letter.exit.i.i:                               ; preds = %sw.bb.i.i
  %11 = add i8 %7, -65
  %or.cond19.i.i.i = icmp ult i8 %11, 26
  %cmp13.i.i.i = icmp eq i8 %7, 95
  %spec.select.i.i.i = or i1 %cmp13.i.i.i, %or.cond19.i.i.i
  %12 = add i8 %7, -48
  %13 = icmp ult i8 %12, 10
  %or.cond169.i.i = or i1 %13, %spec.select.i.i.i
  br i1 %or.cond169.i.i, label %if.then.i.i, label %if.end.i.i

if.then.i.i:                                      ; preds = %is_letter.exit.i.i, %sw.bb.i.i
  %14 = icmp samesign ult i8 %7, 58
  %cond.i.i = select i1 %14, i16 2, i16 1
  store i16 %cond.i.i, ptr @lexer, align 1, !tbaa !10
  br label %lexer_feed.exit.i

if.end.i.i:                                       ; preds = %is_letter.exit.i.i
  switch i8 %7, label %if.then19.i.i [
    i8 34, label %if.then5.i.i
    i8 35, label %if.then10.i.i
    i8 32, label %65
    i8 10, label %65
  ]

if.then5.i.i:                                     ; preds = %if.end.i.i
  store i16 4, ptr @lexer, align 1, !tbaa !10
  br label %65

if.then10.i.i:                                    ; preds = %if.end.i.i
  store i16 5, ptr @lexer, align 1, !tbaa !10
  br label %65

if.then19.i.i:                                    ; preds = %if.end.i.i
  %conv20.i.i = zext i8 %7 to i16
  %15 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 23), align 1, !tbaa !2
  %add.i.i.i = add i16 %15, %conv20.i.i
  store i16 %add.i.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 23), align 1, !tbaa !2
  store i16 0, ptr @lexer, align 1, !tbaa !10
  br label %65

sw.bb24.i.i:                                      ; preds = %while.body.i
  %16 = add i8 %7, -97
  %or.cond.i153.i.i = icmp ult i8 %16, 26
  br i1 %or.cond.i153.i.i, label %if.end29.i.i, label %is_letter.exit158.i.i

is_letter.exit158.i.i:                            ; preds = %sw.bb24.i.i
  %17 = add i8 %7, -65
  %or.cond19.i155.i.i = icmp ult i8 %17, 26
  %cmp13.i156.i.i = icmp eq i8 %7, 95
  %spec.select.i157.i.i = or i1 %cmp13.i156.i.i, %or.cond19.i155.i.i
  %18 = add i8 %7, -48
  %19 = icmp ult i8 %18, 10
  %or.cond171.i.i = or i1 %19, %spec.select.i157.i.i
  br i1 %or.cond171.i.i, label %if.end29.i.i, label %if.then28.i.i

if.then28.i.i:                                    ; preds = %is_letter.exit158.i.i
  %idxprom.i.i.i = zext i8 %8 to i16
  %arrayidx.i.i.i = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 5), i16 %idxprom.i.i.i
  store i8 0, ptr %arrayidx.i.i.i, align 1, !tbaa !6
  %20 = load i8, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 5), align 1, !tbaa !6
  %tobool.not14.i.i.i.i = icmp eq i8 %20, 0
  br i1 %tobool.not14.i.i.i.i, label %same_text.exit.7.i.i.i, label %land.rhs.i.i.i.i

land.rhs.i.1.i.i.i:                               ; preds = %land.rhs.i.1.i.i.i.preheader, %while.body.i.1.i.i.i
  %21 = phi i8 [ %23, %while.body.i.1.i.i.i ], [ %20, %land.rhs.i.1.i.i.i.preheader ]
  %b.addr.016.i.1.i.i.i = phi ptr [ %incdec.ptr4.i.1.i.i.i, %while.body.i.1.i.i.i ], [ @.str.1, %land.rhs.i.1.i.i.i.preheader ]
  %a.addr.015.i.1.i.i.i = phi ptr [ %incdec.ptr.i.1.i.i.i, %while.body.i.1.i.i.i ], [ getelementptr inbounds nuw (i8, ptr @lexer, i16 5), %land.rhs.i.1.i.i.i.preheader ]
  %22 = load i8, ptr %b.addr.016.i.1.i.i.i, align 1, !tbaa !6
  %cmp.i.1.i.i.i = icmp eq i8 %21, %22
  br i1 %cmp.i.1.i.i.i, label %while.body.i.1.i.i.i, label %land.rhs.i.2.i.i.i.preheader

while.body.i.1.i.i.i:                             ; preds = %land.rhs.i.1.i.i.i
  %incdec.ptr.i.1.i.i.i = getelementptr inbounds nuw i8, ptr %a.addr.015.i.1.i.i.i, i16 1
  %incdec.ptr4.i.1.i.i.i = getelementptr inbounds nuw i8, ptr %b.addr.016.i.1.i.i.i, i16 1
  %23 = load i8, ptr %incdec.ptr.i.1.i.i.i, align 1, !tbaa !6
  %tobool.not.i.1.i.i.i = icmp eq i8 %23, 0
  br i1 %tobool.not.i.1.i.i.i, label %same_text.exit.1.i.i.i, label %land.rhs.i.1.i.i.i, !llvm.loop !11

same_text.exit.1.i.i.i:                           ; preds = %while.body.i.1.i.i.i
  %.pre172.i.i = load i8, ptr %incdec.ptr4.i.1.i.i.i, align 1, !tbaa !6
  %24 = icmp eq i8 %.pre172.i.i, 0
  br i1 %24, label %cleanup.i.i.i, label %land.rhs.i.2.i.i.i.preheader

land.rhs.i.2.i.i.i.preheader:                     ; preds = %land.rhs.i.1.i.i.i, %same_text.exit.1.i.i.i
  br label %land.rhs.i.2.i.i.i

land.rhs.i.2.i.i.i:                               ; preds = %land.rhs.i.2.i.i.i.preheader, %while.body.i.2.i.i.i
  %25 = phi i8 [ %27, %while.body.i.2.i.i.i ], [ %20, %land.rhs.i.2.i.i.i.preheader ]
  %b.addr.016.i.2.i.i.i = phi ptr [ %incdec.ptr4.i.2.i.i.i, %while.body.i.2.i.i.i ], [ @.str.2, %land.rhs.i.2.i.i.i.preheader ]
  %a.addr.015.i.2.i.i.i = phi ptr [ %incdec.ptr.i.2.i.i.i, %while.body.i.2.i.i.i ], [ getelementptr inbounds nuw (i8, ptr @lexer, i16 5), %land.rhs.i.2.i.i.i.preheader ]
  %26 = load i8, ptr %b.addr.016.i.2.i.i.i, align 1, !tbaa !6
  %cmp.i.2.i.i.i = icmp eq i8 %25, %26
  br i1 %cmp.i.2.i.i.i, label %while.body.i.2.i.i.i, label %land.rhs.i.3.i.i.i.preheader

while.body.i.2.i.i.i:                             ; preds = %land.rhs.i.2.i.i.i
  %incdec.ptr.i.2.i.i.i = getelementptr inbounds nuw i8, ptr %a.addr.015.i.2.i.i.i, i16 1
  %incdec.ptr4.i.2.i.i.i = getelementptr inbounds nuw i8, ptr %b.addr.016.i.2.i.i.i, i16 1
  %27 = load i8, ptr %incdec.ptr.i.2.i.i.i, align 1, !tbaa !6
  %tobool.not.i.2.i.i.i = icmp eq i8 %27, 0
  br i1 %tobool.not.i.2.i.i.i, label %same_text.exit.2.i.i.i, label %land.rhs.i.2.i.i.i, !llvm.loop !11

same_text.exit.2.i.i.i:                           ; preds = %while.body.i.2.i.i.i
  %.pre173.i.i = load i8, ptr %incdec.ptr4.i.2.i.i.i, align 1, !tbaa !6
  %28 = icmp eq i8 %.pre173.i.i, 0
  br i1 %28, label %cleanup.i.i.i, label %land.rhs.i.3.i.i.i.preheader

land.rhs.i.3.i.i.i.preheader:                     ; preds = %land.rhs.i.2.i.i.i, %same_text.exit.2.i.i.i
  br label %land.rhs.i.3.i.i.i

land.rhs.i.3.i.i.i:                               ; preds = %land.rhs.i.3.i.i.i.preheader, %while.body.i.3.i.i.i
  %29 = phi i8 [ %31, %while.body.i.3.i.i.i ], [ %20, %land.rhs.i.3.i.i.i.preheader ]
  %b.addr.016.i.3.i.i.i = phi ptr [ %incdec.ptr4.i.3.i.i.i, %while.body.i.3.i.i.i ], [ @.str.3, %land.rhs.i.3.i.i.i.preheader ]
  %a.addr.015.i.3.i.i.i = phi ptr [ %incdec.ptr.i.3.i.i.i, %while.body.i.3.i.i.i ], [ getelementptr inbounds nuw (i8, ptr @lexer, i16 5), %land.rhs.i.3.i.i.i.preheader ]
  %30 = load i8, ptr %b.addr.016.i.3.i.i.i, align 1, !tbaa !6
  %cmp.i.3.i.i.i = icmp eq i8 %29, %30
  br i1 %cmp.i.3.i.i.i, label %while.body.i.3.i.i.i, label %land.rhs.i.4.i.i.i.preheader

while.body.i.3.i.i.i:                             ; preds = %land.rhs.i.3.i.i.i
  %incdec.ptr.i.3.i.i.i = getelementptr inbounds nuw i8, ptr %a.addr.015.i.3.i.i.i, i16 1
  %incdec.ptr4.i.3.i.i.i = getelementptr inbounds nuw i8, ptr %b.addr.016.i.3.i.i.i, i16 1
  %31 = load i8, ptr %incdec.ptr.i.3.i.i.i, align 1, !tbaa !6
  %tobool.not.i.3.i.i.i = icmp eq i8 %31, 0
  br i1 %tobool.not.i.3.i.i.i, label %same_text.exit.3.i.i.i, label %land.rhs.i.3.i.i.i, !llvm.loop !11

same_text.exit.3.i.i.i:                           ; preds = %while.body.i.3.i.i.i
  %.pre.i = load i8, ptr %incdec.ptr4.i.3.i.i.i, align 1, !tbaa !6
  %32 = icmp eq i8 %.pre.i, 0
  br i1 %32, label %cleanup.i.i.i, label %land.rhs.i.4.i.i.i.preheader

land.rhs.i.4.i.i.i.preheader:                     ; preds = %land.rhs.i.3.i.i.i, %same_text.exit.3.i.i.i
  br label %land.rhs.i.4.i.i.i

land.rhs.i.4.i.i.i:                               ; preds = %land.rhs.i.4.i.i.i.preheader, %while.body.i.4.i.i.i
  %33 = phi i8 [ %35, %while.body.i.4.i.i.i ], [ %20, %land.rhs.i.4.i.i.i.preheader ]
  %b.addr.016.i.4.i.i.i = phi ptr [ %incdec.ptr4.i.4.i.i.i, %while.body.i.4.i.i.i ], [ @.str.4, %land.rhs.i.4.i.i.i.preheader ]
  %a.addr.015.i.4.i.i.i = phi ptr [ %incdec.ptr.i.4.i.i.i, %while.body.i.4.i.i.i ], [ getelementptr inbounds nuw (i8, ptr @lexer, i16 5), %land.rhs.i.4.i.i.i.preheader ]
  %34 = load i8, ptr %b.addr.016.i.4.i.i.i, align 1, !tbaa !6
  %cmp.i.4.i.i.i = icmp eq i8 %33, %34
  br i1 %cmp.i.4.i.i.i, label %while.body.i.4.i.i.i, label %land.rhs.i.5.i.i.i.preheader

while.body.i.4.i.i.i:                             ; preds = %land.rhs.i.4.i.i.i
  %incdec.ptr.i.4.i.i.i = getelementptr inbounds nuw i8, ptr %a.addr.015.i.4.i.i.i, i16 1
  %incdec.ptr4.i.4.i.i.i = getelementptr inbounds nuw i8, ptr %b.addr.016.i.4.i.i.i, i16 1
  %35 = load i8, ptr %incdec.ptr.i.4.i.i.i, align 1, !tbaa !6
  %tobool.not.i.4.i.i.i = icmp eq i8 %35, 0
  br i1 %tobool.not.i.4.i.i.i, label %same_text.exit.4.i.i.i, label %land.rhs.i.4.i.i.i, !llvm.loop !11

same_text.exit.4.i.i.i:                           ; preds = %while.body.i.4.i.i.i
  %.pre174.i.i = load i8, ptr %incdec.ptr4.i.4.i.i.i, align 1, !tbaa !6
  %36 = icmp eq i8 %.pre174.i.i, 0
  br i1 %36, label %cleanup.i.i.i, label %land.rhs.i.5.i.i.i.preheader

land.rhs.i.5.i.i.i.preheader:                     ; preds = %land.rhs.i.4.i.i.i, %same_text.exit.4.i.i.i
  br label %land.rhs.i.5.i.i.i

land.rhs.i.5.i.i.i:                               ; preds = %land.rhs.i.5.i.i.i.preheader, %while.body.i.5.i.i.i
  %37 = phi i8 [ %39, %while.body.i.5.i.i.i ], [ %20, %land.rhs.i.5.i.i.i.preheader ]
  %b.addr.016.i.5.i.i.i = phi ptr [ %incdec.ptr4.i.5.i.i.i, %while.body.i.5.i.i.i ], [ @.str.5, %land.rhs.i.5.i.i.i.preheader ]
  %a.addr.015.i.5.i.i.i = phi ptr [ %incdec.ptr.i.5.i.i.i, %while.body.i.5.i.i.i ], [ getelementptr inbounds nuw (i8, ptr @lexer, i16 5), %land.rhs.i.5.i.i.i.preheader ]
  %38 = load i8, ptr %b.addr.016.i.5.i.i.i, align 1, !tbaa !6
  %cmp.i.5.i.i.i = icmp eq i8 %37, %38
  br i1 %cmp.i.5.i.i.i, label %while.body.i.5.i.i.i, label %land.rhs.i.6.i.i.i.preheader

while.body.i.5.i.i.i:                             ; preds = %land.rhs.i.5.i.i.i
  %incdec.ptr.i.5.i.i.i = getelementptr inbounds nuw i8, ptr %a.addr.015.i.5.i.i.i, i16 1
  %incdec.ptr4.i.5.i.i.i = getelementptr inbounds nuw i8, ptr %b.addr.016.i.5.i.i.i, i16 1
  %39 = load i8, ptr %incdec.ptr.i.5.i.i.i, align 1, !tbaa !6
  %tobool.not.i.5.i.i.i = icmp eq i8 %39, 0
  br i1 %tobool.not.i.5.i.i.i, label %same_text.exit.5.i.i.i, label %land.rhs.i.5.i.i.i, !llvm.loop !11

same_text.exit.5.i.i.i:                           ; preds = %while.body.i.5.i.i.i
  %.pre175.i.i = load i8, ptr %incdec.ptr4.i.5.i.i.i, align 1, !tbaa !6
  %40 = icmp eq i8 %.pre175.i.i, 0
  br i1 %40, label %cleanup.i.i.i, label %land.rhs.i.6.i.i.i.preheader

land.rhs.i.6.i.i.i.preheader:                     ; preds = %land.rhs.i.5.i.i.i, %same_text.exit.5.i.i.i
  br label %land.rhs.i.6.i.i.i

land.rhs.i.6.i.i.i:                               ; preds = %land.rhs.i.6.i.i.i.preheader, %while.body.i.6.i.i.i
  %41 = phi i8 [ %43, %while.body.i.6.i.i.i ], [ %20, %land.rhs.i.6.i.i.i.preheader ]
  %b.addr.016.i.6.i.i.i = phi ptr [ %incdec.ptr4.i.6.i.i.i, %while.body.i.6.i.i.i ], [ @.str.6, %land.rhs.i.6.i.i.i.preheader ]
  %a.addr.015.i.6.i.i.i = phi ptr [ %incdec.ptr.i.6.i.i.i, %while.body.i.6.i.i.i ], [ getelementptr inbounds nuw (i8, ptr @lexer, i16 5), %land.rhs.i.6.i.i.i.preheader ]
  %42 = load i8, ptr %b.addr.016.i.6.i.i.i, align 1, !tbaa !6
  %cmp.i.6.i.i.i = icmp eq i8 %41, %42
  br i1 %cmp.i.6.i.i.i, label %while.body.i.6.i.i.i, label %land.rhs.i.7.i.i.i.preheader

while.body.i.6.i.i.i:                             ; preds = %land.rhs.i.6.i.i.i
  %incdec.ptr.i.6.i.i.i = getelementptr inbounds nuw i8, ptr %a.addr.015.i.6.i.i.i, i16 1
  %incdec.ptr4.i.6.i.i.i = getelementptr inbounds nuw i8, ptr %b.addr.016.i.6.i.i.i, i16 1
  %43 = load i8, ptr %incdec.ptr.i.6.i.i.i, align 1, !tbaa !6
  %tobool.not.i.6.i.i.i = icmp eq i8 %43, 0
  br i1 %tobool.not.i.6.i.i.i, label %same_text.exit.6.i.i.i, label %land.rhs.i.6.i.i.i, !llvm.loop !11

same_text.exit.6.i.i.i:                           ; preds = %while.body.i.6.i.i.i
  %.pre176.i.i = load i8, ptr %incdec.ptr4.i.6.i.i.i, align 1, !tbaa !6
  %44 = icmp eq i8 %.pre176.i.i, 0
  br i1 %44, label %cleanup.i.i.i, label %land.rhs.i.7.i.i.i.preheader

land.rhs.i.7.i.i.i.preheader:                     ; preds = %land.rhs.i.6.i.i.i, %same_text.exit.6.i.i.i
  br label %land.rhs.i.7.i.i.i

land.rhs.i.7.i.i.i:                               ; preds = %land.rhs.i.7.i.i.i.preheader, %while.body.i.7.i.i.i
  %45 = phi i8 [ %47, %while.body.i.7.i.i.i ], [ %20, %land.rhs.i.7.i.i.i.preheader ]
  %b.addr.016.i.7.i.i.i = phi ptr [ %incdec.ptr4.i.7.i.i.i, %while.body.i.7.i.i.i ], [ @.str.7, %land.rhs.i.7.i.i.i.preheader ]
  %a.addr.015.i.7.i.i.i = phi ptr [ %incdec.ptr.i.7.i.i.i, %while.body.i.7.i.i.i ], [ getelementptr inbounds nuw (i8, ptr @lexer, i16 5), %land.rhs.i.7.i.i.i.preheader ]
  %46 = load i8, ptr %b.addr.016.i.7.i.i.i, align 1, !tbaa !6
  %cmp.i.7.i.i.i = icmp eq i8 %45, %46
  br i1 %cmp.i.7.i.i.i, label %while.body.i.7.i.i.i, label %same_text.exit.7.i.i.i

while.body.i.7.i.i.i:                             ; preds = %land.rhs.i.7.i.i.i
  %incdec.ptr.i.7.i.i.i = getelementptr inbounds nuw i8, ptr %a.addr.015.i.7.i.i.i, i16 1
  %incdec.ptr4.i.7.i.i.i = getelementptr inbounds nuw i8, ptr %b.addr.016.i.7.i.i.i, i16 1
  %47 = load i8, ptr %incdec.ptr.i.7.i.i.i, align 1, !tbaa !6
  %tobool.not.i.7.i.i.i = icmp eq i8 %47, 0
  br i1 %tobool.not.i.7.i.i.i, label %same_text.exit.7.i.i.i, label %land.rhs.i.7.i.i.i, !llvm.loop !11

same_text.exit.7.i.i.i:                           ; preds = %while.body.i.7.i.i.i, %land.rhs.i.7.i.i.i, %if.then28.i.i
  %b.addr.0.lcssa.i.7.i.i.i = phi ptr [ @.str.7, %if.then28.i.i ], [ %incdec.ptr4.i.7.i.i.i, %while.body.i.7.i.i.i ], [ %b.addr.016.i.7.i.i.i, %land.rhs.i.7.i.i.i ]
  %.lcssa.i.7.i.i.i = phi i8 [ 0, %if.then28.i.i ], [ 0, %while.body.i.7.i.i.i ], [ %45, %land.rhs.i.7.i.i.i ]
  %48 = load i8, ptr %b.addr.0.lcssa.i.7.i.i.i, align 1, !tbaa !6
  %cmp7.i.7.i.i.i = icmp eq i8 %.lcssa.i.7.i.i.i, %48
  br i1 %cmp7.i.7.i.i.i, label %cleanup.i.i.i, label %for.cond.7.i.i.i

for.cond.7.i.i.i:                                 ; preds = %same_text.exit.7.i.i.i
  %conv10.i.i.i = sext i8 %20 to i16
  %add11.i.i.i = add nsw i16 %conv10.i.i.i, %idxprom.i.i.i
  %49 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 17), align 1, !tbaa !2
  %add.i21.i.i.i = add i16 %add11.i.i.i, %49
  store i16 %add.i21.i.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 17), align 1, !tbaa !2
  br label %finish_word.exit.i.i

land.rhs.i.i.i.i:                                 ; preds = %if.then28.i.i, %while.body.i.i.i.i
  %50 = phi i8 [ %52, %while.body.i.i.i.i ], [ %20, %if.then28.i.i ]
  %b.addr.016.i.i.i.i = phi ptr [ %incdec.ptr4.i.i.i.i, %while.body.i.i.i.i ], [ @.str, %if.then28.i.i ]
  %a.addr.015.i.i.i.i = phi ptr [ %incdec.ptr.i.i.i.i, %while.body.i.i.i.i ], [ getelementptr inbounds nuw (i8, ptr @lexer, i16 5), %if.then28.i.i ]
  %51 = load i8, ptr %b.addr.016.i.i.i.i, align 1, !tbaa !6
  %cmp.i.i.i.i = icmp eq i8 %50, %51
  br i1 %cmp.i.i.i.i, label %while.body.i.i.i.i, label %land.rhs.i.1.i.i.i.preheader

while.body.i.i.i.i:                               ; preds = %land.rhs.i.i.i.i
  %incdec.ptr.i.i.i.i = getelementptr inbounds nuw i8, ptr %a.addr.015.i.i.i.i, i16 1
  %incdec.ptr4.i.i.i.i = getelementptr inbounds nuw i8, ptr %b.addr.016.i.i.i.i, i16 1
  %52 = load i8, ptr %incdec.ptr.i.i.i.i, align 1, !tbaa !6
  %tobool.not.i.i.i.i = icmp eq i8 %52, 0
  br i1 %tobool.not.i.i.i.i, label %same_text.exit.i.i.i, label %land.rhs.i.i.i.i, !llvm.loop !11

same_text.exit.i.i.i:                             ; preds = %while.body.i.i.i.i
  %.pre.i.i = load i8, ptr %incdec.ptr4.i.i.i.i, align 1, !tbaa !6
  %53 = icmp eq i8 %.pre.i.i, 0
  br i1 %53, label %cleanup.i.i.i, label %land.rhs.i.1.i.i.i.preheader

land.rhs.i.1.i.i.i.preheader:                     ; preds = %land.rhs.i.i.i.i, %same_text.exit.i.i.i
  br label %land.rhs.i.1.i.i.i

cleanup.i.i.i:                                    ; preds = %same_text.exit.i.i.i, %same_text.exit.7.i.i.i, %same_text.exit.6.i.i.i, %same_text.exit.5.i.i.i, %same_text.exit.4.i.i.i, %same_text.exit.3.i.i.i, %same_text.exit.2.i.i.i, %same_text.exit.1.i.i.i
  %conv25.lcssa.i.i.i = phi i16 [ 1, %same_text.exit.i.i.i ], [ 2, %same_text.exit.1.i.i.i ], [ 3, %same_text.exit.2.i.i.i ], [ 4, %same_text.exit.3.i.i.i ], [ 5, %same_text.exit.4.i.i.i ], [ 6, %same_text.exit.5.i.i.i ], [ 7, %same_text.exit.6.i.i.i ], [ 8, %same_text.exit.7.i.i.i ]
  %54 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 25), align 1, !tbaa !2
  %add.i.i.i.i = add i16 %54, %conv25.lcssa.i.i.i
  store i16 %add.i.i.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 25), align 1, !tbaa !2
  br label %finish_word.exit.i.i

finish_word.exit.i.i:                             ; preds = %cleanup.i.i.i, %for.cond.7.i.i.i
  store i16 0, ptr @lexer, align 1, !tbaa !10
  br label %lexer_feed.exit.i

if.end29.i.i:                                     ; preds = %is_letter.exit158.i.i, %sw.bb24.i.i
  %cmp32.i.i = icmp ult i8 %8, 11
  br i1 %cmp32.i.i, label %if.then34.i.i, label %65

if.then34.i.i:                                    ; preds = %if.end29.i.i
  %conv31.i.i = zext nneg i8 %8 to i16
  %inc.i.i = add nuw nsw i8 %8, 1
  store i8 %inc.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 4), align 1, !tbaa !7
  %arrayidx.i.i = getelementptr inbounds nuw i8, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 5), i16 %conv31.i.i
  store i8 %7, ptr %arrayidx.i.i, align 1, !tbaa !6
  br label %65

sw.bb37.i.i:                                      ; preds = %while.body.i
  %55 = add i8 %7, -48
  %56 = icmp ult i8 %55, 10
  br i1 %56, label %if.then39.i.i, label %if.else43.i.i

if.then39.i.i:                                    ; preds = %sw.bb37.i.i
  %mul.i.i = mul i16 %9, 10
  %conv41.i.i = zext nneg i8 %7 to i16
  %sub.i.i = add nsw i16 %conv41.i.i, -48
  %add.i.i = add i16 %sub.i.i, %mul.i.i
  store i16 %add.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 2), align 1, !tbaa !9
  br label %65

if.else43.i.i:                                    ; preds = %sw.bb37.i.i
  %cmp45.i.i = icmp eq i8 %7, 120
  %cmp49.i.i = icmp eq i16 %9, 0
  %or.cond.i.i = select i1 %cmp45.i.i, i1 %cmp49.i.i, i1 false
  br i1 %or.cond.i.i, label %if.then51.i.i, label %if.else53.i.i

if.then51.i.i:                                    ; preds = %if.else43.i.i
  store i16 3, ptr @lexer, align 1, !tbaa !10
  br label %65

if.else53.i.i:                                    ; preds = %if.else43.i.i
  %57 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 19), align 1, !tbaa !2
  %add.i159.i.i = add i16 %57, %9
  store i16 %add.i159.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 19), align 1, !tbaa !2
  store i16 0, ptr @lexer, align 1, !tbaa !10
  br label %lexer_feed.exit.i

sw.bb57.i.i:                                      ; preds = %while.body.i
  %58 = add i8 %7, -48
  %59 = icmp ult i8 %58, 10
  br i1 %59, label %if.then59.i.i, label %if.else66.i.i

if.then59.i.i:                                    ; preds = %sw.bb57.i.i
  %mul61.i.i = shl i16 %9, 4
  %conv62.i.i = zext nneg i8 %7 to i16
  %sub63.i.i = add nsw i16 %conv62.i.i, -48
  %add64.i.i = or disjoint i16 %mul61.i.i, %sub63.i.i
  store i16 %add64.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 2), align 1, !tbaa !9
  br label %65

if.else66.i.i:                                    ; preds = %sw.bb57.i.i
  %60 = or i8 %7, 32
  %61 = add i8 %60, -97
  %or.cond152.i.i = icmp ult i8 %61, 6
  br i1 %or.cond152.i.i, label %if.then75.i.i, label %if.else84.i.i

if.then75.i.i:                                    ; preds = %if.else66.i.i
  %mul77.i.i = shl i16 %9, 4
  %62 = zext nneg i8 %60 to i16
  %add81.i.i = add nsw i16 %62, -87
  %add82.i.i = add nuw i16 %add81.i.i, %mul77.i.i
  store i16 %add82.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 2), align 1, !tbaa !9
  br label %65

if.else84.i.i:                                    ; preds = %if.else66.i.i
  %63 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 19), align 1, !tbaa !2
  %add.i160.i.i = add i16 %63, %9
  store i16 %add.i160.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 19), align 1, !tbaa !2
  store i16 0, ptr @lexer, align 1, !tbaa !10
  br label %lexer_feed.exit.i

sw.bb88.i.i:                                      ; preds = %while.body.i
  %cmp90.i.i = icmp eq i8 %7, 34
  br i1 %cmp90.i.i, label %if.then92.i.i, label %if.else95.i.i

if.then92.i.i:                                    ; preds = %sw.bb88.i.i
  %conv94.i.i = zext i8 %8 to i16
  %64 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 21), align 1, !tbaa !2
  %add.i161.i.i = add i16 %64, %conv94.i.i
  store i16 %add.i161.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 21), align 1, !tbaa !2
  store i16 0, ptr @lexer, align 1, !tbaa !10
  br label %65

if.else95.i.i:                                    ; preds = %sw.bb88.i.i
  %inc97.i.i = add i8 %8, 1
  store i8 %inc97.i.i, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 4), align 1, !tbaa !7
  br label %65

sw.bb99.i.i:                                      ; preds = %while.body.i
  %cmp101.i.i = icmp eq i8 %7, 10
  br i1 %cmp101.i.i, label %if.then103.i.i, label %65

if.then103.i.i:                                   ; preds = %sw.bb99.i.i
  store i16 0, ptr @lexer, align 1, !tbaa !10
  br label %65

65:                                               ; preds = %if.then103.i.i, %sw.bb99.i.i, %if.else95.i.i, %if.then92.i.i, %if.then75.i.i, %if.then59.i.i, %if.then51.i.i, %if.then39.i.i, %if.then34.i.i, %if.end29.i.i, %if.then19.i.i, %if.then10.i.i, %if.then5.i.i, %if.end.i.i, %if.end.i.i, %while.body.i
  %cond.i.i25 = phi i16 [ %cond.i.i26, %if.end.i.i ], [ %cond.i.i26, %if.end.i.i ], [ %cond.i.i26, %sw.bb99.i.i ], [ 0, %if.then103.i.i ], [ 0, %if.then92.i.i ], [ %cond.i.i26, %if.else95.i.i ], [ %cond.i.i26, %if.then59.i.i ], [ %cond.i.i26, %if.then75.i.i ], [ %cond.i.i26, %if.then39.i.i ], [ 3, %if.then51.i.i ], [ %cond.i.i26, %if.end29.i.i ], [ %cond.i.i26, %if.then34.i.i ], [ 4, %if.then5.i.i ], [ 0, %if.then19.i.i ], [ 5, %if.then10.i.i ], [ %cond.i.i26, %while.body.i ]
  %66 = phi i8 [ 0, %if.end.i.i ], [ 0, %if.end.i.i ], [ %5, %sw.bb99.i.i ], [ %5, %if.then103.i.i ], [ %5, %if.then92.i.i ], [ %inc97.i.i, %if.else95.i.i ], [ %5, %if.then59.i.i ], [ %5, %if.then75.i.i ], [ %5, %if.then39.i.i ], [ %5, %if.then51.i.i ], [ %5, %if.end29.i.i ], [ %inc.i.i, %if.then34.i.i ], [ 0, %if.then5.i.i ], [ 0, %if.then19.i.i ], [ 0, %if.then10.i.i ], [ %5, %while.body.i ]
  %67 = phi i16 [ 0, %if.end.i.i ], [ 0, %if.end.i.i ], [ %6, %sw.bb99.i.i ], [ %6, %if.then103.i.i ], [ %6, %if.then92.i.i ], [ %6, %if.else95.i.i ], [ %add64.i.i, %if.then59.i.i ], [ %add82.i.i, %if.then75.i.i ], [ %add.i.i, %if.then39.i.i ], [ %6, %if.then51.i.i ], [ %6, %if.end29.i.i ], [ %6, %if.then34.i.i ], [ 0, %if.then5.i.i ], [ 0, %if.then19.i.i ], [ 0, %if.then10.i.i ], [ %6, %while.body.i ]
  %68 = phi i16 [ 0, %if.end.i.i ], [ 0, %if.end.i.i ], [ %9, %sw.bb99.i.i ], [ %9, %if.then103.i.i ], [ %9, %if.then92.i.i ], [ %9, %if.else95.i.i ], [ %add64.i.i, %if.then59.i.i ], [ %add82.i.i, %if.then75.i.i ], [ %add.i.i, %if.then39.i.i ], [ 0, %if.then51.i.i ], [ %9, %if.end29.i.i ], [ %9, %if.then34.i.i ], [ 0, %if.then5.i.i ], [ 0, %if.then19.i.i ], [ 0, %if.then10.i.i ], [ %9, %while.body.i ]
  %69 = phi i8 [ 0, %if.end.i.i ], [ 0, %if.end.i.i ], [ %8, %sw.bb99.i.i ], [ %8, %if.then103.i.i ], [ %8, %if.then92.i.i ], [ %inc97.i.i, %if.else95.i.i ], [ %8, %if.then59.i.i ], [ %8, %if.then75.i.i ], [ %8, %if.then39.i.i ], [ %8, %if.then51.i.i ], [ %8, %if.end29.i.i ], [ %inc.i.i, %if.then34.i.i ], [ 0, %if.then5.i.i ], [ 0, %if.then19.i.i ], [ 0, %if.then10.i.i ], [ %8, %while.body.i ]
  %cond.i7.i = phi i16 [ 0, %if.end.i.i ], [ 0, %if.end.i.i ], [ 5, %sw.bb99.i.i ], [ 0, %if.then103.i.i ], [ 0, %if.then92.i.i ], [ 4, %if.else95.i.i ], [ 3, %if.then59.i.i ], [ 3, %if.then75.i.i ], [ 2, %if.then39.i.i ], [ 3, %if.then51.i.i ], [ 1, %if.end29.i.i ], [ 1, %if.then34.i.i ], [ 4, %if.then5.i.i ], [ 0, %if.then19.i.i ], [ 5, %if.then10.i.i ], [ %cond.i811.i, %while.body.i ]
  %incdec.ptr4.i = getelementptr inbounds nuw i8, ptr %text.addr.012.i, i16 1
  br label %lexer_feed.exit.i

lexer_feed.exit.i:                                ; preds = %65, %if.else84.i.i, %if.else53.i.i, %finish_word.exit.i.i, %if.then.i.i
  %cond.i.i24 = phi i16 [ %cond.i.i25, %65 ], [ %cond.i.i, %if.then.i.i ], [ 0, %finish_word.exit.i.i ], [ 0, %if.else53.i.i ], [ 0, %if.else84.i.i ]
  %70 = phi i8 [ %66, %65 ], [ 0, %if.then.i.i ], [ %5, %finish_word.exit.i.i ], [ %5, %if.else53.i.i ], [ %5, %if.else84.i.i ]
  %71 = phi i16 [ %67, %65 ], [ 0, %if.then.i.i ], [ %6, %finish_word.exit.i.i ], [ %6, %if.else53.i.i ], [ %6, %if.else84.i.i ]
  %72 = phi i16 [ %68, %65 ], [ 0, %if.then.i.i ], [ %9, %finish_word.exit.i.i ], [ %9, %if.else53.i.i ], [ %9, %if.else84.i.i ]
  %73 = phi i8 [ %69, %65 ], [ 0, %if.then.i.i ], [ %8, %finish_word.exit.i.i ], [ %8, %if.else53.i.i ], [ %8, %if.else84.i.i ]
  %cond.i6.i = phi i16 [ %cond.i7.i, %65 ], [ %cond.i.i, %if.then.i.i ], [ 0, %finish_word.exit.i.i ], [ 0, %if.else53.i.i ], [ 0, %if.else84.i.i ]
  %74 = phi ptr [ %incdec.ptr4.i, %65 ], [ %text.addr.012.i, %if.then.i.i ], [ %text.addr.012.i, %finish_word.exit.i.i ], [ %text.addr.012.i, %if.else53.i.i ], [ %text.addr.012.i, %if.else84.i.i ]
  %75 = load i8, ptr %74, align 1, !tbaa !6
  %tobool.not.i = icmp eq i8 %75, 0
  br i1 %tobool.not.i, label %tokenize.exit, label %while.body.i, !llvm.loop !13

tokenize.exit:                                    ; preds = %lexer_feed.exit.i, %for.body
  %cond.i.i27 = phi i16 [ %cond.i.i2833, %for.body ], [ %cond.i.i24, %lexer_feed.exit.i ]
  %76 = phi i8 [ %2, %for.body ], [ %70, %lexer_feed.exit.i ]
  %77 = phi i16 [ %1, %for.body ], [ %71, %lexer_feed.exit.i ]
  %78 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 17), align 1, !tbaa !2
  %mul.i17 = mul i16 %add.i1819.lcssa3032, 3
  %add.i18 = add i16 %mul.i17, %78
  %79 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 19), align 1, !tbaa !2
  %mul.i17.1 = mul i16 %add.i18, 3
  %add.i18.1 = add i16 %mul.i17.1, %79
  %80 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 21), align 1, !tbaa !2
  %mul.i17.2 = mul i16 %add.i18.1, 3
  %add.i18.2 = add i16 %mul.i17.2, %80
  %81 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 23), align 1, !tbaa !2
  %mul.i17.3 = mul i16 %add.i18.2, 3
  %add.i18.3 = add i16 %mul.i17.3, %81
  %82 = load i16, ptr getelementptr inbounds nuw (i8, ptr @lexer, i16 25), align 1, !tbaa !2
  %mul.i17.4 = mul i16 %add.i18.3, 3
  %add.i18.4 = add i16 %mul.i17.4, %82
  %inc9 = add nuw nsw i16 %pass.035, 1
  %exitcond.not = icmp eq i16 %inc9, 16
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !14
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
!7 = !{!8, !4, i64 4}
!8 = !{!"", !3, i64 0, !3, i64 2, !4, i64 4, !4, i64 5, !4, i64 17}
!9 = !{!8, !3, i64 2}
!10 = !{!8, !3, i64 0}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.mustprogress"}
!13 = distinct !{!13, !12}
!14 = distinct !{!14, !12}
