; ModuleID = 'sha256.c'
source_filename = "sha256.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%struct.sha256_t = type { [8 x i32], i32, [64 x i8] }

@seed = internal global i16 -11010, align 1
@message = internal unnamed_addr global [200 x i8] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1
@initial_state = internal unnamed_addr constant [8 x i32] [i32 1779033703, i32 -1150833019, i32 1013904242, i32 -1521486534, i32 1359893119, i32 -1694144372, i32 528734635, i32 1541459225], align 1
@round_constants = internal unnamed_addr constant [64 x i32] [i32 1116352408, i32 1899447441, i32 -1245643825, i32 -373957723, i32 961987163, i32 1508970993, i32 -1841331548, i32 -1424204075, i32 -670586216, i32 310598401, i32 607225278, i32 1426881987, i32 1925078388, i32 -2132889090, i32 -1680079193, i32 -1046744716, i32 -459576895, i32 -272742522, i32 264347078, i32 604807628, i32 770255983, i32 1249150122, i32 1555081692, i32 1996064986, i32 -1740746414, i32 -1473132947, i32 -1341970488, i32 -1084653625, i32 -958395405, i32 -710438585, i32 113926993, i32 338241895, i32 666307205, i32 773529912, i32 1294757372, i32 1396182291, i32 1695183700, i32 1986661051, i32 -2117940946, i32 -1838011259, i32 -1564481375, i32 -1474664885, i32 -1035236496, i32 -949202525, i32 -778901479, i32 -694614492, i32 -200395387, i32 275423344, i32 430227734, i32 506948616, i32 659060556, i32 883997877, i32 958139571, i32 1322822218, i32 1537002063, i32 1747873779, i32 1955562222, i32 2024104815, i32 -2067236844, i32 -1933114872, i32 -1866530822, i32 -1538233109, i32 -1090935817, i32 -965641998], align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %sha = alloca %struct.sha256_t, align 1
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %sha) #5
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.body

for.cond1.preheader:                              ; preds = %for.body
  %length.i = getelementptr inbounds nuw i8, ptr %sha, i16 32
  br label %for.body4

for.body:                                         ; preds = %entry, %for.body
  %i.040 = phi i16 [ 0, %entry ], [ %inc, %for.body ]
  %add.i3839 = phi i16 [ %0, %entry ], [ %add.i, %for.body ]
  %mul.i = mul i16 %add.i3839, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %conv.i = trunc nuw i16 %shr.i to i8
  %arrayidx = getelementptr inbounds nuw i8, ptr @message, i16 %i.040
  store i8 %conv.i, ptr %arrayidx, align 1, !tbaa !6
  %inc = add nuw nsw i16 %i.040, 1
  %exitcond.not = icmp eq i16 %inc, 200
  br i1 %exitcond.not, label %for.cond1.preheader, label %for.body, !llvm.loop !7

for.cond10.preheader:                             ; preds = %sha256_final.exit
  %checksum.promoted = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.body14

for.body4:                                        ; preds = %for.cond1.preheader, %sha256_final.exit
  %pass.044 = phi i16 [ 0, %for.cond1.preheader ], [ %inc7, %sha256_final.exit ]
  %add.i284243 = phi i16 [ %add.i, %for.cond1.preheader ], [ %add.i28, %sha256_final.exit ]
  call addrspace(1) void @llvm.memcpy.p0.p0.i16(ptr noundef nonnull align 1 dereferenceable(32) %sha, ptr noundef nonnull align 1 dereferenceable(32) @initial_state, i16 32, i1 false), !tbaa !9
  store i32 0, ptr %length.i, align 1, !tbaa !11
  %mul.i27 = mul i16 %add.i284243, 25173
  %add.i28 = add i16 %mul.i27, 13849
  %shr.i29 = lshr i16 %add.i28, 8
  %1 = and i16 %shr.i29, 7
  %narrow = sub nuw nsw i16 200, %1
  br label %while.body.i

while.body.i:                                     ; preds = %while.body.i, %for.body4
  %length.addr.02.i = phi i16 [ %narrow, %for.body4 ], [ %dec.i, %while.body.i ]
  %data.addr.01.i = phi ptr [ @message, %for.body4 ], [ %incdec.ptr.i, %while.body.i ]
  %dec.i = add nsw i16 %length.addr.02.i, -1
  %incdec.ptr.i = getelementptr inbounds nuw i8, ptr %data.addr.01.i, i16 1
  %2 = load i8, ptr %data.addr.01.i, align 1, !tbaa !6
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext %2)
  %tobool.not.i = icmp eq i16 %dec.i, 0
  br i1 %tobool.not.i, label %sha256_update.exit, label %while.body.i, !llvm.loop !13

sha256_update.exit:                               ; preds = %while.body.i
  %3 = load i32, ptr %length.i, align 1, !tbaa !11
  %mul.i32 = shl i32 %3, 3
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext -128)
  %4 = load i32, ptr %length.i, align 1, !tbaa !11
  %rem39.i = and i32 %4, 63
  %cmp.not40.i = icmp eq i32 %rem39.i, 56
  br i1 %cmp.not40.i, label %for.cond.preheader.i, label %while.body.i33

for.cond.preheader.i:                             ; preds = %while.body.i33, %sha256_update.exit
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext 0)
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext 0)
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext 0)
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext 0)
  %shr.i34 = lshr i32 %mul.i32, 24
  %conv.i35 = trunc nuw i32 %shr.i34 to i8
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext %conv.i35)
  %shr.1.i = lshr i32 %mul.i32, 16
  %conv.1.i = trunc i32 %shr.1.i to i8
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext %conv.1.i)
  %shr.2.i = lshr i32 %mul.i32, 8
  %conv.2.i = trunc i32 %shr.2.i to i8
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext %conv.2.i)
  %conv.3.i = trunc i32 %mul.i32 to i8
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext %conv.3.i)
  br label %for.body14.i

while.body.i33:                                   ; preds = %sha256_update.exit, %while.body.i33
  call fastcc addrspace(1) void @sha256_put(ptr noundef nonnull %sha, i8 noundef zeroext 0)
  %5 = load i32, ptr %length.i, align 1, !tbaa !11
  %rem.i = and i32 %5, 63
  %cmp.not.i = icmp eq i32 %rem.i, 56
  br i1 %cmp.not.i, label %for.cond.preheader.i, label %while.body.i33, !llvm.loop !14

for.body14.i:                                     ; preds = %for.body14.i, %for.cond.preheader.i
  %i9.043.i = phi i16 [ %inc23.i, %for.body14.i ], [ 0, %for.cond.preheader.i ]
  %div38.i = lshr i16 %i9.043.i, 2
  %arrayidx.i = getelementptr inbounds nuw i32, ptr %sha, i16 %div38.i
  %6 = load i32, ptr %arrayidx.i, align 1, !tbaa !9
  %rem15.i = shl nuw nsw i16 %i9.043.i, 3
  %rem15.not.i = and i16 %rem15.i, 24
  %sub17.i = xor i16 %rem15.not.i, 24
  %sh_prom18.i = zext nneg i16 %sub17.i to i32
  %shr19.i = lshr i32 %6, %sh_prom18.i
  %conv20.i = trunc i32 %shr19.i to i8
  %arrayidx21.i = getelementptr inbounds nuw i8, ptr @message, i16 %i9.043.i
  store i8 %conv20.i, ptr %arrayidx21.i, align 1, !tbaa !6
  %inc23.i = add nuw nsw i16 %i9.043.i, 1
  %exitcond.not.i = icmp eq i16 %inc23.i, 32
  br i1 %exitcond.not.i, label %sha256_final.exit, label %for.body14.i, !llvm.loop !15

sha256_final.exit:                                ; preds = %for.body14.i
  %inc7 = add nuw nsw i16 %pass.044, 1
  %exitcond48.not = icmp eq i16 %inc7, 3
  br i1 %exitcond48.not, label %for.cond10.preheader, label %for.body4, !llvm.loop !16

for.cond.cleanup13:                               ; preds = %for.body14
  store i16 %add.i37, ptr @checksum, align 1, !tbaa !2
  %cmp20 = icmp ne i16 %add.i37, 4424
  %cond = zext i1 %cmp20 to i16
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %sha) #5
  ret i16 %cond

for.body14:                                       ; preds = %for.cond10.preheader, %for.body14
  %i9.047 = phi i16 [ 0, %for.cond10.preheader ], [ %inc18, %for.body14 ]
  %add.i374546 = phi i16 [ %checksum.promoted, %for.cond10.preheader ], [ %add.i37, %for.body14 ]
  %arrayidx15 = getelementptr inbounds nuw i8, ptr @message, i16 %i9.047
  %7 = load i8, ptr %arrayidx15, align 1, !tbaa !6
  %conv16 = zext i8 %7 to i16
  %mul.i36 = mul i16 %add.i374546, 3
  %add.i37 = add i16 %mul.i36, %conv16
  %inc18 = add nuw nsw i16 %i9.047, 1
  %exitcond49.not = icmp eq i16 %inc18, 32
  br i1 %exitcond49.not, label %for.cond.cleanup13, label %for.body14, !llvm.loop !17
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) addrspace(1) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define internal fastcc void @sha256_put(ptr noundef nonnull captures(none) %sha, i8 noundef zeroext %byte) unnamed_addr addrspace(1) #2 {
entry:
  %w.i = alloca [64 x i32], align 1
  %block = getelementptr inbounds nuw i8, ptr %sha, i16 36
  %length = getelementptr inbounds nuw i8, ptr %sha, i16 32
  %0 = load i32, ptr %length, align 1, !tbaa !11
  %inc = add i32 %0, 1
  store i32 %inc, ptr %length, align 1, !tbaa !11
  %1 = trunc i32 %0 to i16
  %idxprom = and i16 %1, 63
  %arrayidx = getelementptr inbounds nuw i8, ptr %block, i16 %idxprom
  store i8 %byte, ptr %arrayidx, align 1, !tbaa !6
  %rem2 = and i32 %inc, 63
  %cmp = icmp eq i32 %rem2, 0
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  call addrspace(1) void @llvm.lifetime.start.p0(ptr nonnull %w.i) #5
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i, %if.then
  %p.addr.0193.i = phi ptr [ %block, %if.then ], [ %add.ptr.i, %for.body.i ]
  %i.0192.i = phi i16 [ 0, %if.then ], [ %inc.i, %for.body.i ]
  %2 = load i8, ptr %p.addr.0193.i, align 1, !tbaa !6
  %conv.i = zext i8 %2 to i32
  %shl.i = shl nuw i32 %conv.i, 24
  %arrayidx1.i = getelementptr inbounds nuw i8, ptr %p.addr.0193.i, i16 1
  %3 = load i8, ptr %arrayidx1.i, align 1, !tbaa !6
  %conv2.i = zext i8 %3 to i32
  %shl3.i = shl nuw nsw i32 %conv2.i, 16
  %or.i = or disjoint i32 %shl3.i, %shl.i
  %arrayidx4.i = getelementptr inbounds nuw i8, ptr %p.addr.0193.i, i16 2
  %4 = load i8, ptr %arrayidx4.i, align 1, !tbaa !6
  %conv5.i = zext i8 %4 to i32
  %shl6.i = shl nuw nsw i32 %conv5.i, 8
  %or7.i = or disjoint i32 %or.i, %shl6.i
  %arrayidx8.i = getelementptr inbounds nuw i8, ptr %p.addr.0193.i, i16 3
  %5 = load i8, ptr %arrayidx8.i, align 1, !tbaa !6
  %conv9.i = zext i8 %5 to i32
  %or10.i = or disjoint i32 %or7.i, %conv9.i
  %arrayidx11.i = getelementptr inbounds nuw i32, ptr %w.i, i16 %i.0192.i
  store i32 %or10.i, ptr %arrayidx11.i, align 1, !tbaa !9
  %inc.i = add nuw nsw i16 %i.0192.i, 1
  %add.ptr.i = getelementptr inbounds nuw i8, ptr %p.addr.0193.i, i16 4
  %exitcond.not.i = icmp eq i16 %inc.i, 16
  br i1 %exitcond.not.i, label %for.body17.i, label %for.body.i, !llvm.loop !18

for.cond.cleanup16.i:                             ; preds = %for.body17.i
  %6 = load i32, ptr %sha, align 1, !tbaa !9
  %arrayidx47.i = getelementptr inbounds nuw i8, ptr %sha, i16 4
  %7 = load i32, ptr %arrayidx47.i, align 1, !tbaa !9
  %arrayidx48.i = getelementptr inbounds nuw i8, ptr %sha, i16 8
  %8 = load i32, ptr %arrayidx48.i, align 1, !tbaa !9
  %arrayidx49.i = getelementptr inbounds nuw i8, ptr %sha, i16 12
  %9 = load i32, ptr %arrayidx49.i, align 1, !tbaa !9
  %arrayidx50.i = getelementptr inbounds nuw i8, ptr %sha, i16 16
  %10 = load i32, ptr %arrayidx50.i, align 1, !tbaa !9
  %arrayidx51.i = getelementptr inbounds nuw i8, ptr %sha, i16 20
  %11 = load i32, ptr %arrayidx51.i, align 1, !tbaa !9
  %arrayidx52.i = getelementptr inbounds nuw i8, ptr %sha, i16 24
  %12 = load i32, ptr %arrayidx52.i, align 1, !tbaa !9
  %arrayidx53.i = getelementptr inbounds nuw i8, ptr %sha, i16 28
  %13 = load i32, ptr %arrayidx53.i, align 1, !tbaa !9
  br label %for.body59.i

for.body17.i:                                     ; preds = %for.body.i, %for.body17.i
  %i12.0194.i = phi i16 [ %inc44.i, %for.body17.i ], [ 16, %for.body.i ]
  %14 = getelementptr i32, ptr %w.i, i16 %i12.0194.i
  %arrayidx18.i = getelementptr i8, ptr %14, i16 -60
  %15 = load i32, ptr %arrayidx18.i, align 1, !tbaa !9
  %or.i.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %15, i32 %15, i32 25)
  %or.i167.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %15, i32 %15, i32 14)
  %xor.i = xor i32 %or.i.i, %or.i167.i
  %shr.i = lshr i32 %15, 3
  %xor24.i = xor i32 %xor.i, %shr.i
  %arrayidx26.i = getelementptr i8, ptr %14, i16 -8
  %16 = load i32, ptr %arrayidx26.i, align 1, !tbaa !9
  %or.i170.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %16, i32 %16, i32 15)
  %or.i173.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %16, i32 %16, i32 13)
  %xor31.i = xor i32 %or.i170.i, %or.i173.i
  %shr34.i = lshr i32 %16, 10
  %xor35.i = xor i32 %xor31.i, %shr34.i
  %arrayidx37.i = getelementptr i8, ptr %14, i16 -64
  %17 = load i32, ptr %arrayidx37.i, align 1, !tbaa !9
  %add.i = add i32 %xor24.i, %17
  %arrayidx39.i = getelementptr i8, ptr %14, i16 -28
  %18 = load i32, ptr %arrayidx39.i, align 1, !tbaa !9
  %add40.i = add i32 %add.i, %18
  %add41.i = add i32 %add40.i, %xor35.i
  store i32 %add41.i, ptr %14, align 1, !tbaa !9
  %inc44.i = add nuw nsw i16 %i12.0194.i, 1
  %exitcond204.not.i = icmp eq i16 %inc44.i, 64
  br i1 %exitcond204.not.i, label %for.cond.cleanup16.i, label %for.body17.i, !llvm.loop !19

for.body59.i:                                     ; preds = %for.body59.i, %for.cond.cleanup16.i
  %i54.0203.i = phi i16 [ 0, %for.cond.cleanup16.i ], [ %inc87.i, %for.body59.i ]
  %h.0202.i = phi i32 [ %13, %for.cond.cleanup16.i ], [ %g.0201.i, %for.body59.i ]
  %g.0201.i = phi i32 [ %12, %for.cond.cleanup16.i ], [ %f.0200.i, %for.body59.i ]
  %f.0200.i = phi i32 [ %11, %for.cond.cleanup16.i ], [ %e.0199.i, %for.body59.i ]
  %e.0199.i = phi i32 [ %10, %for.cond.cleanup16.i ], [ %add84.i, %for.body59.i ]
  %d.0198.i = phi i32 [ %9, %for.cond.cleanup16.i ], [ %c.0197.i, %for.body59.i ]
  %c.0197.i = phi i32 [ %8, %for.cond.cleanup16.i ], [ %b.0196.i, %for.body59.i ]
  %b.0196.i = phi i32 [ %7, %for.cond.cleanup16.i ], [ %a.0195.i, %for.body59.i ]
  %a.0195.i = phi i32 [ %6, %for.cond.cleanup16.i ], [ %add85.i, %for.body59.i ]
  %or.i176.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %e.0199.i, i32 %e.0199.i, i32 26)
  %or.i179.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %e.0199.i, i32 %e.0199.i, i32 21)
  %xor62.i = xor i32 %or.i176.i, %or.i179.i
  %or.i182.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %e.0199.i, i32 %e.0199.i, i32 7)
  %xor64.i = xor i32 %xor62.i, %or.i182.i
  %and.i = and i32 %e.0199.i, %f.0200.i
  %not.i = xor i32 %e.0199.i, -1
  %and66.i = and i32 %g.0201.i, %not.i
  %xor67.i = or i32 %and66.i, %and.i
  %arrayidx69.i = getelementptr inbounds nuw i32, ptr @round_constants, i16 %i54.0203.i
  %19 = load i32, ptr %arrayidx69.i, align 1, !tbaa !9
  %arrayidx71.i = getelementptr inbounds nuw i32, ptr %w.i, i16 %i54.0203.i
  %20 = load i32, ptr %arrayidx71.i, align 1, !tbaa !9
  %add65.i = add i32 %xor67.i, %h.0202.i
  %add68.i = add i32 %add65.i, %xor64.i
  %add70.i = add i32 %add68.i, %19
  %add72.i = add i32 %add70.i, %20
  %or.i185.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %a.0195.i, i32 %a.0195.i, i32 30)
  %or.i188.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %a.0195.i, i32 %a.0195.i, i32 19)
  %xor75.i = xor i32 %or.i185.i, %or.i188.i
  %or.i191.i = tail call addrspace(1) i32 @llvm.fshl.i32(i32 %a.0195.i, i32 %a.0195.i, i32 10)
  %xor77.i = xor i32 %xor75.i, %or.i191.i
  %and79164.i = xor i32 %b.0196.i, %c.0197.i
  %xor80.i = and i32 %and79164.i, %a.0195.i
  %and81.i = and i32 %b.0196.i, %c.0197.i
  %xor82.i = xor i32 %xor80.i, %and81.i
  %add83.i = add i32 %xor77.i, %xor82.i
  %add84.i = add i32 %add72.i, %d.0198.i
  %add85.i = add i32 %add83.i, %add72.i
  %inc87.i = add nuw nsw i16 %i54.0203.i, 1
  %exitcond205.not.i = icmp eq i16 %inc87.i, 64
  br i1 %exitcond205.not.i, label %compress.exit, label %for.body59.i, !llvm.loop !20

compress.exit:                                    ; preds = %for.body59.i
  %add90.i = add i32 %add85.i, %6
  store i32 %add90.i, ptr %sha, align 1, !tbaa !9
  %add92.i = add i32 %a.0195.i, %7
  store i32 %add92.i, ptr %arrayidx47.i, align 1, !tbaa !9
  %add94.i = add i32 %b.0196.i, %8
  store i32 %add94.i, ptr %arrayidx48.i, align 1, !tbaa !9
  %add96.i = add i32 %c.0197.i, %9
  store i32 %add96.i, ptr %arrayidx49.i, align 1, !tbaa !9
  %add98.i = add i32 %add84.i, %10
  store i32 %add98.i, ptr %arrayidx50.i, align 1, !tbaa !9
  %add100.i = add i32 %e.0199.i, %11
  store i32 %add100.i, ptr %arrayidx51.i, align 1, !tbaa !9
  %add102.i = add i32 %f.0200.i, %12
  store i32 %add102.i, ptr %arrayidx52.i, align 1, !tbaa !9
  %add104.i = add i32 %g.0201.i, %13
  store i32 %add104.i, ptr %arrayidx53.i, align 1, !tbaa !9
  call addrspace(1) void @llvm.lifetime.end.p0(ptr nonnull %w.i) #5
  br label %if.end

if.end:                                           ; preds = %compress.exit, %entry
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i16(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i16, i1 immarg) addrspace(1) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshl.i32(i32, i32, i32) addrspace(1) #4

attributes #0 = { nofree norecurse nounwind memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nounwind }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!10, !10, i64 0}
!10 = !{!"long", !4, i64 0}
!11 = !{!12, !10, i64 32}
!12 = !{!"", !4, i64 0, !10, i64 32, !4, i64 36}
!13 = distinct !{!13, !8}
!14 = distinct !{!14, !8}
!15 = distinct !{!15, !8}
!16 = distinct !{!16, !8}
!17 = distinct !{!17, !8}
!18 = distinct !{!18, !8}
!19 = distinct !{!19, !8}
!20 = distinct !{!20, !8}
