; ModuleID = 'aes128.c'
source_filename = "aes128.c"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

@seed = internal global i16 20379, align 1
@message = internal unnamed_addr global [128 x i8] zeroinitializer, align 1
@key = internal unnamed_addr global [16 x i8] zeroinitializer, align 1
@iv = internal unnamed_addr global [16 x i8] zeroinitializer, align 1
@checksum = internal unnamed_addr global i16 0, align 1
@round_keys = internal global [176 x i8] zeroinitializer, align 1
@sbox = internal unnamed_addr constant [256 x i8] c"c|w{\F2ko\C50\01g+\FE\D7\ABv\CA\82\C9}\FAYG\F0\AD\D4\A2\AF\9C\A4r\C0\B7\FD\93&6?\F7\CC4\A5\E5\F1q\D81\15\04\C7#\C3\18\96\05\9A\07\12\80\E2\EB'\B2u\09\83,\1A\1BnZ\A0R;\D6\B3)\E3/\84S\D1\00\ED \FC\B1[j\CB\BE9JLX\CF\D0\EF\AA\FBCM3\85E\F9\02\7FP<\9F\A8Q\A3@\8F\92\9D8\F5\BC\B6\DA!\10\FF\F3\D2\CD\0C\13\EC_\97D\17\C4\A7~=d]\19s`\81O\DC\22*\90\88F\EE\B8\14\DE^\0B\DB\E02:\0AI\06$\\\C2\D3\ACb\91\95\E4y\E7\C87m\8D\D5N\A9lV\F4\EAez\AE\08\BAx%.\1C\A6\B4\C6\E8\DDt\1FK\BD\8B\8Ap>\B5fH\03\F6\0Ea5W\B9\86\C1\1D\9E\E1\F8\98\11i\D9\8E\94\9B\1E\87\E9\CEU(\DF\8C\A1\89\0D\BF\E6BhA\99-\0F\B0T\BB\16", align 1

; Function Attrs: nofree norecurse nounwind memory(readwrite, argmem: read, target_mem0: none, target_mem1: none)
define dso_local range(i16 0, 2) i16 @main() local_unnamed_addr addrspace(1) #0 {
entry:
  %0 = load volatile i16, ptr @seed, align 1, !tbaa !2
  br label %for.body

for.body:                                         ; preds = %entry, %for.body
  %i.053 = phi i16 [ 0, %entry ], [ %inc, %for.body ]
  %add.i5152 = phi i16 [ %0, %entry ], [ %add.i, %for.body ]
  %mul.i = mul i16 %add.i5152, 25173
  %add.i = add i16 %mul.i, 13849
  %shr.i = lshr i16 %add.i, 8
  %conv.i = trunc nuw i16 %shr.i to i8
  %arrayidx = getelementptr inbounds nuw i8, ptr @message, i16 %i.053
  store i8 %conv.i, ptr %arrayidx, align 1, !tbaa !6
  %inc = add nuw nsw i16 %i.053, 1
  %exitcond.not = icmp eq i16 %inc, 128
  br i1 %exitcond.not, label %for.cond6.preheader, label %for.body, !llvm.loop !7

for.cond6.preheader:                              ; preds = %for.body, %encrypt_cbc.exit
  %pass.061 = phi i16 [ %inc18, %encrypt_cbc.exit ], [ 0, %for.body ]
  %add.i4655.lcssa5960 = phi i16 [ %add.i46, %encrypt_cbc.exit ], [ %add.i, %for.body ]
  br label %for.body9

for.cond21.preheader:                             ; preds = %encrypt_cbc.exit
  %checksum.promoted = load i16, ptr @checksum, align 1, !tbaa !2
  br label %for.body24

for.cond.cleanup8:                                ; preds = %for.body9
  tail call addrspace(1) void @llvm.memcpy.p0.p0.i16(ptr noundef nonnull align 1 dereferenceable(16) @round_keys, ptr noundef nonnull align 1 dereferenceable(16) @key, i16 16, i1 false), !tbaa !6
  br label %for.body5.i

for.body5.i:                                      ; preds = %for.body5.i, %for.cond.cleanup8
  %k.093.i = phi ptr [ %add.ptr.i, %for.body5.i ], [ getelementptr inbounds nuw (i8, ptr @round_keys, i16 16), %for.cond.cleanup8 ]
  %rcon.092.i = phi i8 [ %xor.i.i, %for.body5.i ], [ 1, %for.cond.cleanup8 ]
  %arrayidx6.i = getelementptr inbounds i8, ptr %k.093.i, i16 -16
  %1 = load i8, ptr %arrayidx6.i, align 1, !tbaa !6
  %arrayidx7.i = getelementptr inbounds i8, ptr %k.093.i, i16 -3
  %2 = load i8, ptr %arrayidx7.i, align 1, !tbaa !6
  %idxprom.i = zext i8 %2 to i16
  %arrayidx8.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom.i
  %3 = load i8, ptr %arrayidx8.i, align 1, !tbaa !6
  %4 = xor i8 %1, %3
  %xor1185.i = xor i8 %4, %rcon.092.i
  store i8 %xor1185.i, ptr %k.093.i, align 1, !tbaa !6
  %arrayidx14.i = getelementptr inbounds i8, ptr %k.093.i, i16 -15
  %5 = load i8, ptr %arrayidx14.i, align 1, !tbaa !6
  %arrayidx16.i = getelementptr inbounds i8, ptr %k.093.i, i16 -2
  %6 = load i8, ptr %arrayidx16.i, align 1, !tbaa !6
  %idxprom17.i = zext i8 %6 to i16
  %arrayidx18.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom17.i
  %7 = load i8, ptr %arrayidx18.i, align 1, !tbaa !6
  %xor2086.i = xor i8 %7, %5
  %arrayidx22.i = getelementptr inbounds nuw i8, ptr %k.093.i, i16 1
  store i8 %xor2086.i, ptr %arrayidx22.i, align 1, !tbaa !6
  %arrayidx23.i = getelementptr inbounds i8, ptr %k.093.i, i16 -14
  %8 = load i8, ptr %arrayidx23.i, align 1, !tbaa !6
  %arrayidx25.i = getelementptr inbounds i8, ptr %k.093.i, i16 -1
  %9 = load i8, ptr %arrayidx25.i, align 1, !tbaa !6
  %idxprom26.i = zext i8 %9 to i16
  %arrayidx27.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom26.i
  %10 = load i8, ptr %arrayidx27.i, align 1, !tbaa !6
  %xor2987.i = xor i8 %10, %8
  %arrayidx31.i = getelementptr inbounds nuw i8, ptr %k.093.i, i16 2
  store i8 %xor2987.i, ptr %arrayidx31.i, align 1, !tbaa !6
  %arrayidx32.i = getelementptr inbounds i8, ptr %k.093.i, i16 -13
  %11 = load i8, ptr %arrayidx32.i, align 1, !tbaa !6
  %arrayidx34.i = getelementptr inbounds i8, ptr %k.093.i, i16 -4
  %12 = load i8, ptr %arrayidx34.i, align 1, !tbaa !6
  %idxprom35.i = zext i8 %12 to i16
  %arrayidx36.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom35.i
  %13 = load i8, ptr %arrayidx36.i, align 1, !tbaa !6
  %xor3888.i = xor i8 %13, %11
  %arrayidx40.i = getelementptr inbounds nuw i8, ptr %k.093.i, i16 3
  store i8 %xor3888.i, ptr %arrayidx40.i, align 1, !tbaa !6
  %14 = getelementptr i8, ptr %k.093.i, i16 4
  %arrayidx47.i = getelementptr i8, ptr %k.093.i, i16 -12
  %15 = load i8, ptr %arrayidx47.i, align 1, !tbaa !6
  %xor5289.i = xor i8 %15, %xor1185.i
  store i8 %xor5289.i, ptr %14, align 1, !tbaa !6
  %16 = getelementptr i8, ptr %k.093.i, i16 5
  %arrayidx47.1.i = getelementptr i8, ptr %k.093.i, i16 -11
  %17 = load i8, ptr %arrayidx47.1.i, align 1, !tbaa !6
  %xor5289.1.i = xor i8 %17, %xor2086.i
  store i8 %xor5289.1.i, ptr %16, align 1, !tbaa !6
  %18 = getelementptr i8, ptr %k.093.i, i16 6
  %arrayidx47.2.i = getelementptr i8, ptr %k.093.i, i16 -10
  %19 = load i8, ptr %arrayidx47.2.i, align 1, !tbaa !6
  %xor5289.2.i = xor i8 %19, %xor2987.i
  store i8 %xor5289.2.i, ptr %18, align 1, !tbaa !6
  %20 = getelementptr i8, ptr %k.093.i, i16 7
  %arrayidx47.3.i = getelementptr i8, ptr %k.093.i, i16 -9
  %21 = load i8, ptr %arrayidx47.3.i, align 1, !tbaa !6
  %xor5289.3.i = xor i8 %21, %xor3888.i
  store i8 %xor5289.3.i, ptr %20, align 1, !tbaa !6
  %22 = getelementptr i8, ptr %k.093.i, i16 8
  %arrayidx47.4.i = getelementptr i8, ptr %k.093.i, i16 -8
  %23 = load i8, ptr %arrayidx47.4.i, align 1, !tbaa !6
  %xor5289.4.i = xor i8 %23, %xor5289.i
  store i8 %xor5289.4.i, ptr %22, align 1, !tbaa !6
  %24 = getelementptr i8, ptr %k.093.i, i16 9
  %arrayidx47.5.i = getelementptr i8, ptr %k.093.i, i16 -7
  %25 = load i8, ptr %arrayidx47.5.i, align 1, !tbaa !6
  %xor5289.5.i = xor i8 %25, %xor5289.1.i
  store i8 %xor5289.5.i, ptr %24, align 1, !tbaa !6
  %26 = getelementptr i8, ptr %k.093.i, i16 10
  %arrayidx47.6.i = getelementptr i8, ptr %k.093.i, i16 -6
  %27 = load i8, ptr %arrayidx47.6.i, align 1, !tbaa !6
  %xor5289.6.i = xor i8 %27, %xor5289.2.i
  store i8 %xor5289.6.i, ptr %26, align 1, !tbaa !6
  %28 = getelementptr i8, ptr %k.093.i, i16 11
  %arrayidx47.7.i = getelementptr i8, ptr %k.093.i, i16 -5
  %29 = load i8, ptr %arrayidx47.7.i, align 1, !tbaa !6
  %xor5289.7.i = xor i8 %29, %xor5289.3.i
  store i8 %xor5289.7.i, ptr %28, align 1, !tbaa !6
  %30 = getelementptr i8, ptr %k.093.i, i16 12
  %xor5289.8.i = xor i8 %xor5289.4.i, %12
  store i8 %xor5289.8.i, ptr %30, align 1, !tbaa !6
  %31 = getelementptr i8, ptr %k.093.i, i16 13
  %xor5289.9.i = xor i8 %xor5289.5.i, %2
  store i8 %xor5289.9.i, ptr %31, align 1, !tbaa !6
  %32 = getelementptr i8, ptr %k.093.i, i16 14
  %xor5289.10.i = xor i8 %xor5289.6.i, %6
  store i8 %xor5289.10.i, ptr %32, align 1, !tbaa !6
  %33 = getelementptr i8, ptr %k.093.i, i16 15
  %xor5289.11.i = xor i8 %xor5289.7.i, %9
  store i8 %xor5289.11.i, ptr %33, align 1, !tbaa !6
  %shl.i.i = shl i8 %rcon.092.i, 1
  %tobool.not.inv.i.i = icmp slt i8 %rcon.092.i, 0
  %cond.i.i = select i1 %tobool.not.inv.i.i, i8 27, i8 0
  %xor.i.i = xor i8 %cond.i.i, %shl.i.i
  %add.ptr.i = getelementptr inbounds nuw i8, ptr %k.093.i, i16 16
  %cmp3.i = icmp ult ptr %add.ptr.i, getelementptr inbounds nuw (i8, ptr @round_keys, i16 176)
  br i1 %cmp3.i, label %for.body5.i, label %expand_key.exit, !llvm.loop !9

expand_key.exit:                                  ; preds = %for.body5.i
  %34 = load i8, ptr @round_keys, align 1, !tbaa !6
  %35 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 1), align 1, !tbaa !6
  %36 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 2), align 1, !tbaa !6
  %37 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 3), align 1, !tbaa !6
  %38 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 4), align 1, !tbaa !6
  %39 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 5), align 1, !tbaa !6
  %40 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 6), align 1, !tbaa !6
  %41 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 7), align 1, !tbaa !6
  %42 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 8), align 1, !tbaa !6
  %43 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 9), align 1, !tbaa !6
  %44 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 10), align 1, !tbaa !6
  %45 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 11), align 1, !tbaa !6
  %46 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 12), align 1, !tbaa !6
  %47 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 13), align 1, !tbaa !6
  %48 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 14), align 1, !tbaa !6
  %49 = load i8, ptr getelementptr inbounds nuw (i8, ptr @round_keys, i16 15), align 1, !tbaa !6
  %.pre.i = load i8, ptr @iv, align 1, !tbaa !6
  br label %for.body.i

for.body.i:                                       ; preds = %encrypt_block.exit.i, %expand_key.exit
  %50 = phi i8 [ %.pre.i, %expand_key.exit ], [ %xor10.i21.i.i, %encrypt_block.exit.i ]
  %offset.010.i = phi i16 [ 0, %expand_key.exit ], [ %add.i40, %encrypt_block.exit.i ]
  %previous.addr.09.i = phi ptr [ @iv, %expand_key.exit ], [ %add.ptr.i39, %encrypt_block.exit.i ]
  %add.ptr.i39 = getelementptr inbounds nuw i8, ptr @message, i16 %offset.010.i
  %51 = load i8, ptr %add.ptr.i39, align 1, !tbaa !6
  %xor10.i.i = xor i8 %51, %50
  store i8 %xor10.i.i, ptr %add.ptr.i39, align 1, !tbaa !6
  %arrayidx.1.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 1
  %52 = load i8, ptr %arrayidx.1.i.i, align 1, !tbaa !6
  %arrayidx4.1.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 1
  %53 = load i8, ptr %arrayidx4.1.i.i, align 1, !tbaa !6
  %xor10.1.i.i = xor i8 %53, %52
  store i8 %xor10.1.i.i, ptr %arrayidx4.1.i.i, align 1, !tbaa !6
  %arrayidx.2.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 2
  %54 = load i8, ptr %arrayidx.2.i.i, align 1, !tbaa !6
  %arrayidx4.2.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 2
  %55 = load i8, ptr %arrayidx4.2.i.i, align 1, !tbaa !6
  %xor10.2.i.i = xor i8 %55, %54
  store i8 %xor10.2.i.i, ptr %arrayidx4.2.i.i, align 1, !tbaa !6
  %arrayidx.3.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 3
  %56 = load i8, ptr %arrayidx.3.i.i, align 1, !tbaa !6
  %arrayidx4.3.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 3
  %57 = load i8, ptr %arrayidx4.3.i.i, align 1, !tbaa !6
  %xor10.3.i.i = xor i8 %57, %56
  store i8 %xor10.3.i.i, ptr %arrayidx4.3.i.i, align 1, !tbaa !6
  %arrayidx.4.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 4
  %58 = load i8, ptr %arrayidx.4.i.i, align 1, !tbaa !6
  %arrayidx4.4.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 4
  %59 = load i8, ptr %arrayidx4.4.i.i, align 1, !tbaa !6
  %xor10.4.i.i = xor i8 %59, %58
  store i8 %xor10.4.i.i, ptr %arrayidx4.4.i.i, align 1, !tbaa !6
  %arrayidx.5.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 5
  %60 = load i8, ptr %arrayidx.5.i.i, align 1, !tbaa !6
  %arrayidx4.5.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 5
  %61 = load i8, ptr %arrayidx4.5.i.i, align 1, !tbaa !6
  %xor10.5.i.i = xor i8 %61, %60
  store i8 %xor10.5.i.i, ptr %arrayidx4.5.i.i, align 1, !tbaa !6
  %arrayidx.6.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 6
  %62 = load i8, ptr %arrayidx.6.i.i, align 1, !tbaa !6
  %arrayidx4.6.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 6
  %63 = load i8, ptr %arrayidx4.6.i.i, align 1, !tbaa !6
  %xor10.6.i.i = xor i8 %63, %62
  store i8 %xor10.6.i.i, ptr %arrayidx4.6.i.i, align 1, !tbaa !6
  %arrayidx.7.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 7
  %64 = load i8, ptr %arrayidx.7.i.i, align 1, !tbaa !6
  %arrayidx4.7.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 7
  %65 = load i8, ptr %arrayidx4.7.i.i, align 1, !tbaa !6
  %xor10.7.i.i = xor i8 %65, %64
  store i8 %xor10.7.i.i, ptr %arrayidx4.7.i.i, align 1, !tbaa !6
  %arrayidx.8.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 8
  %66 = load i8, ptr %arrayidx.8.i.i, align 1, !tbaa !6
  %arrayidx4.8.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 8
  %67 = load i8, ptr %arrayidx4.8.i.i, align 1, !tbaa !6
  %xor10.8.i.i = xor i8 %67, %66
  store i8 %xor10.8.i.i, ptr %arrayidx4.8.i.i, align 1, !tbaa !6
  %arrayidx.9.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 9
  %68 = load i8, ptr %arrayidx.9.i.i, align 1, !tbaa !6
  %arrayidx4.9.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 9
  %69 = load i8, ptr %arrayidx4.9.i.i, align 1, !tbaa !6
  %xor10.9.i.i = xor i8 %69, %68
  store i8 %xor10.9.i.i, ptr %arrayidx4.9.i.i, align 1, !tbaa !6
  %arrayidx.10.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 10
  %70 = load i8, ptr %arrayidx.10.i.i, align 1, !tbaa !6
  %arrayidx4.10.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 10
  %71 = load i8, ptr %arrayidx4.10.i.i, align 1, !tbaa !6
  %xor10.10.i.i = xor i8 %71, %70
  store i8 %xor10.10.i.i, ptr %arrayidx4.10.i.i, align 1, !tbaa !6
  %arrayidx.11.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 11
  %72 = load i8, ptr %arrayidx.11.i.i, align 1, !tbaa !6
  %arrayidx4.11.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 11
  %73 = load i8, ptr %arrayidx4.11.i.i, align 1, !tbaa !6
  %xor10.11.i.i = xor i8 %73, %72
  store i8 %xor10.11.i.i, ptr %arrayidx4.11.i.i, align 1, !tbaa !6
  %arrayidx.12.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 12
  %74 = load i8, ptr %arrayidx.12.i.i, align 1, !tbaa !6
  %arrayidx4.12.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 12
  %75 = load i8, ptr %arrayidx4.12.i.i, align 1, !tbaa !6
  %xor10.12.i.i = xor i8 %75, %74
  store i8 %xor10.12.i.i, ptr %arrayidx4.12.i.i, align 1, !tbaa !6
  %arrayidx.13.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 13
  %76 = load i8, ptr %arrayidx.13.i.i, align 1, !tbaa !6
  %arrayidx4.13.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 13
  %77 = load i8, ptr %arrayidx4.13.i.i, align 1, !tbaa !6
  %xor10.13.i.i = xor i8 %77, %76
  store i8 %xor10.13.i.i, ptr %arrayidx4.13.i.i, align 1, !tbaa !6
  %arrayidx.14.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 14
  %78 = load i8, ptr %arrayidx.14.i.i, align 1, !tbaa !6
  %arrayidx4.14.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 14
  %79 = load i8, ptr %arrayidx4.14.i.i, align 1, !tbaa !6
  %xor10.14.i.i = xor i8 %79, %78
  store i8 %xor10.14.i.i, ptr %arrayidx4.14.i.i, align 1, !tbaa !6
  %arrayidx.15.i.i = getelementptr inbounds nuw i8, ptr %previous.addr.09.i, i16 15
  %80 = load i8, ptr %arrayidx.15.i.i, align 1, !tbaa !6
  %arrayidx4.15.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i39, i16 15
  %81 = load i8, ptr %arrayidx4.15.i.i, align 1, !tbaa !6
  %xor10.i.i.i = xor i8 %xor10.i.i, %34
  %xor10.1.i.i.i = xor i8 %xor10.1.i.i, %35
  %xor10.2.i.i.i = xor i8 %xor10.2.i.i, %36
  %xor10.3.i.i.i = xor i8 %xor10.3.i.i, %37
  %xor10.4.i.i.i = xor i8 %xor10.4.i.i, %38
  %xor10.5.i.i.i = xor i8 %xor10.5.i.i, %39
  %xor10.6.i.i.i = xor i8 %xor10.6.i.i, %40
  %xor10.7.i.i.i = xor i8 %xor10.7.i.i, %41
  %xor10.8.i.i.i = xor i8 %xor10.8.i.i, %42
  %xor10.9.i.i.i = xor i8 %xor10.9.i.i, %43
  %xor10.10.i.i.i = xor i8 %xor10.10.i.i, %44
  %xor10.11.i.i.i = xor i8 %xor10.11.i.i, %45
  %xor10.12.i.i.i = xor i8 %xor10.12.i.i, %46
  %xor10.13.i.i.i = xor i8 %xor10.13.i.i, %47
  %xor10.14.i.i.i = xor i8 %xor10.14.i.i, %48
  %xor10.15.i.i = xor i8 %80, %49
  %xor10.15.i.i.i = xor i8 %xor10.15.i.i, %81
  br label %for.body.i.i

for.body.i.i:                                     ; preds = %if.end.i.i, %for.body.i
  %indvars.iv.i.i = phi i16 [ 1, %for.body.i ], [ %indvars.iv.next.i.i, %if.end.i.i ]
  %xor10.i2168114.i.i = phi i8 [ %xor10.i.i.i, %for.body.i ], [ %xor10.i21.i.i, %if.end.i.i ]
  %xor3284.i70113.i.i = phi i8 [ %xor10.1.i.i.i, %for.body.i ], [ %xor10.1.i24.i.i, %if.end.i.i ]
  %xor4487.i72112.i.i = phi i8 [ %xor10.2.i.i.i, %for.body.i ], [ %xor10.2.i27.i.i, %if.end.i.i ]
  %xor5690.i74111.i.i = phi i8 [ %xor10.3.i.i.i, %for.body.i ], [ %xor10.3.i30.i.i, %if.end.i.i ]
  %xor2083.1.i76110.i.i = phi i8 [ %xor10.4.i.i.i, %for.body.i ], [ %xor10.4.i33.i.i, %if.end.i.i ]
  %xor3284.1.i78109.i.i = phi i8 [ %xor10.5.i.i.i, %for.body.i ], [ %xor10.5.i36.i.i, %if.end.i.i ]
  %xor4487.1.i80108.i.i = phi i8 [ %xor10.6.i.i.i, %for.body.i ], [ %xor10.6.i39.i.i, %if.end.i.i ]
  %xor5690.1.i82107.i.i = phi i8 [ %xor10.7.i.i.i, %for.body.i ], [ %xor10.7.i42.i.i, %if.end.i.i ]
  %xor2083.2.i84106.i.i = phi i8 [ %xor10.8.i.i.i, %for.body.i ], [ %xor10.8.i45.i.i, %if.end.i.i ]
  %xor3284.2.i86105.i.i = phi i8 [ %xor10.9.i.i.i, %for.body.i ], [ %xor10.9.i48.i.i, %if.end.i.i ]
  %xor4487.2.i88104.i.i = phi i8 [ %xor10.10.i.i.i, %for.body.i ], [ %xor10.10.i51.i.i, %if.end.i.i ]
  %xor5690.2.i90103.i.i = phi i8 [ %xor10.11.i.i.i, %for.body.i ], [ %xor10.11.i54.i.i, %if.end.i.i ]
  %xor2083.3.i92102.i.i = phi i8 [ %xor10.12.i.i.i, %for.body.i ], [ %xor10.12.i57.i.i, %if.end.i.i ]
  %xor3284.3.i94101.i.i = phi i8 [ %xor10.13.i.i.i, %for.body.i ], [ %xor10.13.i60.i.i, %if.end.i.i ]
  %xor4487.3.i96100.i.i = phi i8 [ %xor10.14.i.i.i, %for.body.i ], [ %xor10.14.i63.i.i, %if.end.i.i ]
  %xor5690.3.i9899.i.i = phi i8 [ %xor10.15.i.i.i, %for.body.i ], [ %xor10.15.i66.i.i, %if.end.i.i ]
  %idxprom2.i.i.i = zext i8 %xor10.i2168114.i.i to i16
  %arrayidx3.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.i.i.i
  %82 = load i8, ptr %arrayidx3.i.i.i, align 1, !tbaa !6
  %idxprom2.1.i.i.i = zext i8 %xor3284.i70113.i.i to i16
  %arrayidx3.1.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.1.i.i.i
  %83 = load i8, ptr %arrayidx3.1.i.i.i, align 1, !tbaa !6
  %idxprom2.2.i.i.i = zext i8 %xor4487.i72112.i.i to i16
  %arrayidx3.2.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.2.i.i.i
  %84 = load i8, ptr %arrayidx3.2.i.i.i, align 1, !tbaa !6
  %idxprom2.3.i.i.i = zext i8 %xor5690.i74111.i.i to i16
  %arrayidx3.3.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.3.i.i.i
  %85 = load i8, ptr %arrayidx3.3.i.i.i, align 1, !tbaa !6
  %idxprom2.4.i.i.i = zext i8 %xor2083.1.i76110.i.i to i16
  %arrayidx3.4.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.4.i.i.i
  %86 = load i8, ptr %arrayidx3.4.i.i.i, align 1, !tbaa !6
  %idxprom2.5.i.i.i = zext i8 %xor3284.1.i78109.i.i to i16
  %arrayidx3.5.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.5.i.i.i
  %87 = load i8, ptr %arrayidx3.5.i.i.i, align 1, !tbaa !6
  %idxprom2.6.i.i.i = zext i8 %xor4487.1.i80108.i.i to i16
  %arrayidx3.6.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.6.i.i.i
  %88 = load i8, ptr %arrayidx3.6.i.i.i, align 1, !tbaa !6
  %idxprom2.7.i.i.i = zext i8 %xor5690.1.i82107.i.i to i16
  %arrayidx3.7.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.7.i.i.i
  %89 = load i8, ptr %arrayidx3.7.i.i.i, align 1, !tbaa !6
  %idxprom2.8.i.i.i = zext i8 %xor2083.2.i84106.i.i to i16
  %arrayidx3.8.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.8.i.i.i
  %90 = load i8, ptr %arrayidx3.8.i.i.i, align 1, !tbaa !6
  %idxprom2.9.i.i.i = zext i8 %xor3284.2.i86105.i.i to i16
  %arrayidx3.9.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.9.i.i.i
  %91 = load i8, ptr %arrayidx3.9.i.i.i, align 1, !tbaa !6
  %idxprom2.10.i.i.i = zext i8 %xor4487.2.i88104.i.i to i16
  %arrayidx3.10.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.10.i.i.i
  %92 = load i8, ptr %arrayidx3.10.i.i.i, align 1, !tbaa !6
  %idxprom2.11.i.i.i = zext i8 %xor5690.2.i90103.i.i to i16
  %arrayidx3.11.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.11.i.i.i
  %93 = load i8, ptr %arrayidx3.11.i.i.i, align 1, !tbaa !6
  %idxprom2.12.i.i.i = zext i8 %xor2083.3.i92102.i.i to i16
  %arrayidx3.12.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.12.i.i.i
  %94 = load i8, ptr %arrayidx3.12.i.i.i, align 1, !tbaa !6
  %idxprom2.13.i.i.i = zext i8 %xor3284.3.i94101.i.i to i16
  %arrayidx3.13.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.13.i.i.i
  %95 = load i8, ptr %arrayidx3.13.i.i.i, align 1, !tbaa !6
  %idxprom2.14.i.i.i = zext i8 %xor4487.3.i96100.i.i to i16
  %arrayidx3.14.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.14.i.i.i
  %96 = load i8, ptr %arrayidx3.14.i.i.i, align 1, !tbaa !6
  %idxprom2.15.i.i.i = zext i8 %xor5690.3.i9899.i.i to i16
  %arrayidx3.15.i.i.i = getelementptr inbounds nuw i8, ptr @sbox, i16 %idxprom2.15.i.i.i
  %97 = load i8, ptr %arrayidx3.15.i.i.i, align 1, !tbaa !6
  %cmp3.not.i.i = icmp eq i16 %indvars.iv.i.i, 10
  br i1 %cmp3.not.i.i, label %if.end.i.i, label %if.then.i.i

if.then.i.i:                                      ; preds = %for.body.i.i
  %xor85.i.i.i = xor i8 %87, %82
  %98 = xor i8 %92, %xor85.i.i.i
  %conv11.i.i.i = xor i8 %97, %98
  %shl.i.i.i.i = shl i8 %xor85.i.i.i, 1
  %tobool.not.inv.i.i.i.i = icmp slt i8 %xor85.i.i.i, 0
  %cond.i.i.i.i = select i1 %tobool.not.inv.i.i.i.i, i8 27, i8 0
  %99 = xor i8 %shl.i.i.i.i, %cond.i.i.i.i
  %100 = xor i8 %99, %82
  %xor2083.i.i.i = xor i8 %100, %conv11.i.i.i
  %xor28.i.i.i = xor i8 %92, %87
  %shl.i91.i.i.i = shl i8 %xor28.i.i.i, 1
  %tobool.not.inv.i92.i.i.i = icmp slt i8 %xor28.i.i.i, 0
  %cond.i93.i.i.i = select i1 %tobool.not.inv.i92.i.i.i, i8 27, i8 0
  %101 = xor i8 %shl.i91.i.i.i, %cond.i93.i.i.i
  %102 = xor i8 %101, %87
  %xor3284.i.i.i = xor i8 %102, %conv11.i.i.i
  %xor40.i.i.i = xor i8 %97, %92
  %shl.i95.i.i.i = shl i8 %xor40.i.i.i, 1
  %tobool.not.inv.i96.i.i.i = icmp slt i8 %xor40.i.i.i, 0
  %cond.i97.i.i.i = select i1 %tobool.not.inv.i96.i.i.i, i8 27, i8 0
  %103 = xor i8 %shl.i95.i.i.i, %cond.i97.i.i.i
  %104 = xor i8 %103, %xor85.i.i.i
  %xor4487.i.i.i = xor i8 %104, %97
  %xor5289.i.i.i = xor i8 %97, %82
  %shl.i99.i.i.i = shl i8 %xor5289.i.i.i, 1
  %tobool.not.inv.i100.i.i.i = icmp slt i8 %xor5289.i.i.i, 0
  %cond.i101.i.i.i = select i1 %tobool.not.inv.i100.i.i.i, i8 27, i8 0
  %105 = xor i8 %shl.i99.i.i.i, %cond.i101.i.i.i
  %xor5690.i.i.i = xor i8 %105, %98
  %xor85.1.i.i.i = xor i8 %91, %86
  %106 = xor i8 %96, %xor85.1.i.i.i
  %conv11.1.i.i.i = xor i8 %106, %85
  %shl.i.1.i.i.i = shl i8 %xor85.1.i.i.i, 1
  %tobool.not.inv.i.1.i.i.i = icmp slt i8 %xor85.1.i.i.i, 0
  %cond.i.1.i.i.i = select i1 %tobool.not.inv.i.1.i.i.i, i8 27, i8 0
  %107 = xor i8 %shl.i.1.i.i.i, %cond.i.1.i.i.i
  %108 = xor i8 %107, %86
  %xor2083.1.i.i.i = xor i8 %108, %conv11.1.i.i.i
  %xor28.1.i.i.i = xor i8 %96, %91
  %shl.i91.1.i.i.i = shl i8 %xor28.1.i.i.i, 1
  %tobool.not.inv.i92.1.i.i.i = icmp slt i8 %xor28.1.i.i.i, 0
  %cond.i93.1.i.i.i = select i1 %tobool.not.inv.i92.1.i.i.i, i8 27, i8 0
  %109 = xor i8 %shl.i91.1.i.i.i, %cond.i93.1.i.i.i
  %110 = xor i8 %109, %91
  %xor3284.1.i.i.i = xor i8 %110, %conv11.1.i.i.i
  %xor40.1.i.i.i = xor i8 %96, %85
  %shl.i95.1.i.i.i = shl i8 %xor40.1.i.i.i, 1
  %tobool.not.inv.i96.1.i.i.i = icmp slt i8 %xor40.1.i.i.i, 0
  %cond.i97.1.i.i.i = select i1 %tobool.not.inv.i96.1.i.i.i, i8 27, i8 0
  %111 = xor i8 %shl.i95.1.i.i.i, %cond.i97.1.i.i.i
  %112 = xor i8 %111, %85
  %xor4487.1.i.i.i = xor i8 %112, %xor85.1.i.i.i
  %xor5289.1.i.i.i = xor i8 %86, %85
  %shl.i99.1.i.i.i = shl i8 %xor5289.1.i.i.i, 1
  %tobool.not.inv.i100.1.i.i.i = icmp slt i8 %xor5289.1.i.i.i, 0
  %cond.i101.1.i.i.i = select i1 %tobool.not.inv.i100.1.i.i.i, i8 27, i8 0
  %113 = xor i8 %cond.i101.1.i.i.i, %shl.i99.1.i.i.i
  %xor5690.1.i.i.i = xor i8 %113, %106
  %xor85.2.i.i.i = xor i8 %95, %90
  %114 = xor i8 %xor85.2.i.i.i, %84
  %conv11.2.i.i.i = xor i8 %114, %89
  %shl.i.2.i.i.i = shl i8 %xor85.2.i.i.i, 1
  %tobool.not.inv.i.2.i.i.i = icmp slt i8 %xor85.2.i.i.i, 0
  %cond.i.2.i.i.i = select i1 %tobool.not.inv.i.2.i.i.i, i8 27, i8 0
  %115 = xor i8 %shl.i.2.i.i.i, %cond.i.2.i.i.i
  %116 = xor i8 %115, %90
  %xor2083.2.i.i.i = xor i8 %116, %conv11.2.i.i.i
  %xor28.2.i.i.i = xor i8 %95, %84
  %shl.i91.2.i.i.i = shl i8 %xor28.2.i.i.i, 1
  %tobool.not.inv.i92.2.i.i.i = icmp slt i8 %xor28.2.i.i.i, 0
  %cond.i93.2.i.i.i = select i1 %tobool.not.inv.i92.2.i.i.i, i8 27, i8 0
  %117 = xor i8 %shl.i91.2.i.i.i, %cond.i93.2.i.i.i
  %118 = xor i8 %117, %95
  %xor3284.2.i.i.i = xor i8 %118, %conv11.2.i.i.i
  %xor40.2.i.i.i = xor i8 %89, %84
  %shl.i95.2.i.i.i = shl i8 %xor40.2.i.i.i, 1
  %tobool.not.inv.i96.2.i.i.i = icmp slt i8 %xor40.2.i.i.i, 0
  %cond.i97.2.i.i.i = select i1 %tobool.not.inv.i96.2.i.i.i, i8 27, i8 0
  %119 = xor i8 %shl.i95.2.i.i.i, %cond.i97.2.i.i.i
  %120 = xor i8 %119, %89
  %xor4487.2.i.i.i = xor i8 %120, %xor85.2.i.i.i
  %xor5289.2.i.i.i = xor i8 %90, %89
  %shl.i99.2.i.i.i = shl i8 %xor5289.2.i.i.i, 1
  %tobool.not.inv.i100.2.i.i.i = icmp slt i8 %xor5289.2.i.i.i, 0
  %cond.i101.2.i.i.i = select i1 %tobool.not.inv.i100.2.i.i.i, i8 27, i8 0
  %121 = xor i8 %cond.i101.2.i.i.i, %shl.i99.2.i.i.i
  %xor5690.2.i.i.i = xor i8 %121, %114
  %xor85.3.i.i.i = xor i8 %94, %83
  %122 = xor i8 %xor85.3.i.i.i, %88
  %conv11.3.i.i.i = xor i8 %122, %93
  %shl.i.3.i.i.i = shl i8 %xor85.3.i.i.i, 1
  %tobool.not.inv.i.3.i.i.i = icmp slt i8 %xor85.3.i.i.i, 0
  %cond.i.3.i.i.i = select i1 %tobool.not.inv.i.3.i.i.i, i8 27, i8 0
  %123 = xor i8 %shl.i.3.i.i.i, %cond.i.3.i.i.i
  %124 = xor i8 %123, %94
  %xor2083.3.i.i.i = xor i8 %124, %conv11.3.i.i.i
  %xor28.3.i.i.i = xor i8 %88, %83
  %shl.i91.3.i.i.i = shl i8 %xor28.3.i.i.i, 1
  %tobool.not.inv.i92.3.i.i.i = icmp slt i8 %xor28.3.i.i.i, 0
  %cond.i93.3.i.i.i = select i1 %tobool.not.inv.i92.3.i.i.i, i8 27, i8 0
  %125 = xor i8 %shl.i91.3.i.i.i, %cond.i93.3.i.i.i
  %126 = xor i8 %125, %83
  %xor3284.3.i.i.i = xor i8 %126, %conv11.3.i.i.i
  %xor40.3.i.i.i = xor i8 %93, %88
  %shl.i95.3.i.i.i = shl i8 %xor40.3.i.i.i, 1
  %tobool.not.inv.i96.3.i.i.i = icmp slt i8 %xor40.3.i.i.i, 0
  %cond.i97.3.i.i.i = select i1 %tobool.not.inv.i96.3.i.i.i, i8 27, i8 0
  %127 = xor i8 %shl.i95.3.i.i.i, %cond.i97.3.i.i.i
  %128 = xor i8 %127, %93
  %xor4487.3.i.i.i = xor i8 %128, %xor85.3.i.i.i
  %xor5289.3.i.i.i = xor i8 %94, %93
  %shl.i99.3.i.i.i = shl i8 %xor5289.3.i.i.i, 1
  %tobool.not.inv.i100.3.i.i.i = icmp slt i8 %xor5289.3.i.i.i, 0
  %cond.i101.3.i.i.i = select i1 %tobool.not.inv.i100.3.i.i.i, i8 27, i8 0
  %129 = xor i8 %shl.i99.3.i.i.i, %cond.i101.3.i.i.i
  %xor5690.3.i.i.i = xor i8 %129, %122
  br label %if.end.i.i

if.end.i.i:                                       ; preds = %if.then.i.i, %for.body.i.i
  %xor5690.3.i97.i.i = phi i8 [ %xor5690.3.i.i.i, %if.then.i.i ], [ %93, %for.body.i.i ]
  %xor4487.3.i95.i.i = phi i8 [ %xor4487.3.i.i.i, %if.then.i.i ], [ %88, %for.body.i.i ]
  %xor3284.3.i93.i.i = phi i8 [ %xor3284.3.i.i.i, %if.then.i.i ], [ %83, %for.body.i.i ]
  %xor2083.3.i91.i.i = phi i8 [ %xor2083.3.i.i.i, %if.then.i.i ], [ %94, %for.body.i.i ]
  %xor5690.2.i89.i.i = phi i8 [ %xor5690.2.i.i.i, %if.then.i.i ], [ %89, %for.body.i.i ]
  %xor4487.2.i87.i.i = phi i8 [ %xor4487.2.i.i.i, %if.then.i.i ], [ %84, %for.body.i.i ]
  %xor3284.2.i85.i.i = phi i8 [ %xor3284.2.i.i.i, %if.then.i.i ], [ %95, %for.body.i.i ]
  %xor2083.2.i83.i.i = phi i8 [ %xor2083.2.i.i.i, %if.then.i.i ], [ %90, %for.body.i.i ]
  %xor5690.1.i81.i.i = phi i8 [ %xor5690.1.i.i.i, %if.then.i.i ], [ %85, %for.body.i.i ]
  %xor4487.1.i79.i.i = phi i8 [ %xor4487.1.i.i.i, %if.then.i.i ], [ %96, %for.body.i.i ]
  %xor3284.1.i77.i.i = phi i8 [ %xor3284.1.i.i.i, %if.then.i.i ], [ %91, %for.body.i.i ]
  %xor2083.1.i75.i.i = phi i8 [ %xor2083.1.i.i.i, %if.then.i.i ], [ %86, %for.body.i.i ]
  %xor5690.i73.i.i = phi i8 [ %xor5690.i.i.i, %if.then.i.i ], [ %97, %for.body.i.i ]
  %xor4487.i71.i.i = phi i8 [ %xor4487.i.i.i, %if.then.i.i ], [ %92, %for.body.i.i ]
  %xor3284.i69.i.i = phi i8 [ %xor3284.i.i.i, %if.then.i.i ], [ %87, %for.body.i.i ]
  %xor10.i2167.i.i = phi i8 [ %xor2083.i.i.i, %if.then.i.i ], [ %82, %for.body.i.i ]
  %130 = shl nuw i16 %indvars.iv.i.i, 4
  %arrayidx.i.i = getelementptr inbounds nuw i8, ptr @round_keys, i16 %130
  %131 = load i8, ptr %arrayidx.i.i, align 1, !tbaa !6
  %xor10.i21.i.i = xor i8 %131, %xor10.i2167.i.i
  %arrayidx.1.i22.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 1
  %132 = load i8, ptr %arrayidx.1.i22.i.i, align 1, !tbaa !6
  %xor10.1.i24.i.i = xor i8 %132, %xor3284.i69.i.i
  %arrayidx.2.i25.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 2
  %133 = load i8, ptr %arrayidx.2.i25.i.i, align 1, !tbaa !6
  %xor10.2.i27.i.i = xor i8 %133, %xor4487.i71.i.i
  %arrayidx.3.i28.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 3
  %134 = load i8, ptr %arrayidx.3.i28.i.i, align 1, !tbaa !6
  %xor10.3.i30.i.i = xor i8 %134, %xor5690.i73.i.i
  %arrayidx.4.i31.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 4
  %135 = load i8, ptr %arrayidx.4.i31.i.i, align 1, !tbaa !6
  %xor10.4.i33.i.i = xor i8 %135, %xor2083.1.i75.i.i
  %arrayidx.5.i34.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 5
  %136 = load i8, ptr %arrayidx.5.i34.i.i, align 1, !tbaa !6
  %xor10.5.i36.i.i = xor i8 %136, %xor3284.1.i77.i.i
  %arrayidx.6.i37.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 6
  %137 = load i8, ptr %arrayidx.6.i37.i.i, align 1, !tbaa !6
  %xor10.6.i39.i.i = xor i8 %137, %xor4487.1.i79.i.i
  %arrayidx.7.i40.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 7
  %138 = load i8, ptr %arrayidx.7.i40.i.i, align 1, !tbaa !6
  %xor10.7.i42.i.i = xor i8 %138, %xor5690.1.i81.i.i
  %arrayidx.8.i43.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 8
  %139 = load i8, ptr %arrayidx.8.i43.i.i, align 1, !tbaa !6
  %xor10.8.i45.i.i = xor i8 %139, %xor2083.2.i83.i.i
  %arrayidx.9.i46.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 9
  %140 = load i8, ptr %arrayidx.9.i46.i.i, align 1, !tbaa !6
  %xor10.9.i48.i.i = xor i8 %140, %xor3284.2.i85.i.i
  %arrayidx.10.i49.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 10
  %141 = load i8, ptr %arrayidx.10.i49.i.i, align 1, !tbaa !6
  %xor10.10.i51.i.i = xor i8 %141, %xor4487.2.i87.i.i
  %arrayidx.11.i52.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 11
  %142 = load i8, ptr %arrayidx.11.i52.i.i, align 1, !tbaa !6
  %xor10.11.i54.i.i = xor i8 %142, %xor5690.2.i89.i.i
  %arrayidx.12.i55.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 12
  %143 = load i8, ptr %arrayidx.12.i55.i.i, align 1, !tbaa !6
  %xor10.12.i57.i.i = xor i8 %143, %xor2083.3.i91.i.i
  %arrayidx.13.i58.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 13
  %144 = load i8, ptr %arrayidx.13.i58.i.i, align 1, !tbaa !6
  %xor10.13.i60.i.i = xor i8 %144, %xor3284.3.i93.i.i
  %arrayidx.14.i61.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 14
  %145 = load i8, ptr %arrayidx.14.i61.i.i, align 1, !tbaa !6
  %xor10.14.i63.i.i = xor i8 %145, %xor4487.3.i95.i.i
  %arrayidx.15.i64.i.i = getelementptr inbounds nuw i8, ptr %arrayidx.i.i, i16 15
  %146 = load i8, ptr %arrayidx.15.i64.i.i, align 1, !tbaa !6
  %xor10.15.i66.i.i = xor i8 %146, %xor5690.3.i97.i.i
  %indvars.iv.next.i.i = add nuw nsw i16 %indvars.iv.i.i, 1
  %exitcond.not.i.i = icmp eq i16 %indvars.iv.next.i.i, 11
  br i1 %exitcond.not.i.i, label %encrypt_block.exit.i, label %for.body.i.i, !llvm.loop !10

encrypt_block.exit.i:                             ; preds = %if.end.i.i
  store i8 %xor10.i21.i.i, ptr %add.ptr.i39, align 1, !tbaa !6
  store i8 %xor10.4.i33.i.i, ptr %arrayidx4.4.i.i, align 1, !tbaa !6
  store i8 %xor10.8.i45.i.i, ptr %arrayidx4.8.i.i, align 1, !tbaa !6
  store i8 %xor10.12.i57.i.i, ptr %arrayidx4.12.i.i, align 1, !tbaa !6
  store i8 %xor10.1.i24.i.i, ptr %arrayidx4.1.i.i, align 1, !tbaa !6
  store i8 %xor10.5.i36.i.i, ptr %arrayidx4.5.i.i, align 1, !tbaa !6
  store i8 %xor10.9.i48.i.i, ptr %arrayidx4.9.i.i, align 1, !tbaa !6
  store i8 %xor10.13.i60.i.i, ptr %arrayidx4.13.i.i, align 1, !tbaa !6
  store i8 %xor10.2.i27.i.i, ptr %arrayidx4.2.i.i, align 1, !tbaa !6
  store i8 %xor10.10.i51.i.i, ptr %arrayidx4.10.i.i, align 1, !tbaa !6
  store i8 %xor10.6.i39.i.i, ptr %arrayidx4.6.i.i, align 1, !tbaa !6
  store i8 %xor10.14.i63.i.i, ptr %arrayidx4.14.i.i, align 1, !tbaa !6
  store i8 %xor10.15.i66.i.i, ptr %arrayidx4.15.i.i, align 1, !tbaa !6
  store i8 %xor10.11.i54.i.i, ptr %arrayidx4.11.i.i, align 1, !tbaa !6
  store i8 %xor10.7.i42.i.i, ptr %arrayidx4.7.i.i, align 1, !tbaa !6
  store i8 %xor10.3.i30.i.i, ptr %arrayidx4.3.i.i, align 1, !tbaa !6
  %add.i40 = add nuw nsw i16 %offset.010.i, 16
  %cmp.i = icmp samesign ult i16 %offset.010.i, 112
  br i1 %cmp.i, label %for.body.i, label %encrypt_cbc.exit, !llvm.loop !11

encrypt_cbc.exit:                                 ; preds = %encrypt_block.exit.i
  %inc18 = add nuw nsw i16 %pass.061, 1
  %exitcond66.not = icmp eq i16 %inc18, 6
  br i1 %exitcond66.not, label %for.cond21.preheader, label %for.cond6.preheader, !llvm.loop !12

for.body9:                                        ; preds = %for.cond6.preheader, %for.body9
  %i5.057 = phi i16 [ 0, %for.cond6.preheader ], [ %inc15, %for.body9 ]
  %add.i465556 = phi i16 [ %add.i4655.lcssa5960, %for.cond6.preheader ], [ %add.i46, %for.body9 ]
  %mul.i41 = mul i16 %add.i465556, 25173
  %add.i42 = add i16 %mul.i41, 13849
  %shr.i43 = lshr i16 %add.i42, 8
  %conv.i44 = trunc nuw i16 %shr.i43 to i8
  %arrayidx11 = getelementptr inbounds nuw i8, ptr @key, i16 %i5.057
  store i8 %conv.i44, ptr %arrayidx11, align 1, !tbaa !6
  %mul.i45 = mul i16 %add.i42, 25173
  %add.i46 = add i16 %mul.i45, 13849
  %shr.i47 = lshr i16 %add.i46, 8
  %conv.i48 = trunc nuw i16 %shr.i47 to i8
  %arrayidx13 = getelementptr inbounds nuw i8, ptr @iv, i16 %i5.057
  store i8 %conv.i48, ptr %arrayidx13, align 1, !tbaa !6
  %inc15 = add nuw nsw i16 %i5.057, 1
  %exitcond65.not = icmp eq i16 %inc15, 16
  br i1 %exitcond65.not, label %for.cond.cleanup8, label %for.body9, !llvm.loop !13

for.cond.cleanup23:                               ; preds = %for.body24
  store i16 %add.i50, ptr @checksum, align 1, !tbaa !2
  %cmp29 = icmp ne i16 %add.i50, -21906
  %cond = zext i1 %cmp29 to i16
  ret i16 %cond

for.body24:                                       ; preds = %for.cond21.preheader, %for.body24
  %i20.064 = phi i16 [ 0, %for.cond21.preheader ], [ %inc27, %for.body24 ]
  %add.i506263 = phi i16 [ %checksum.promoted, %for.cond21.preheader ], [ %add.i50, %for.body24 ]
  %arrayidx25 = getelementptr inbounds nuw i8, ptr @message, i16 %i20.064
  %147 = load i8, ptr %arrayidx25, align 1, !tbaa !6
  %conv = zext i8 %147 to i16
  %mul.i49 = mul i16 %add.i506263, 3
  %add.i50 = add i16 %mul.i49, %conv
  %inc27 = add nuw nsw i16 %i20.064, 1
  %exitcond67.not = icmp eq i16 %inc27, 128
  br i1 %exitcond67.not, label %for.cond.cleanup23, label %for.body24, !llvm.loop !14
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i16(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i16, i1 immarg) addrspace(1) #1

attributes #0 = { nofree norecurse nounwind memory(readwrite, argmem: read, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="atmega328p" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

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
!9 = distinct !{!9, !8}
!10 = distinct !{!10, !8}
!11 = distinct !{!11, !8}
!12 = distinct !{!12, !8}
!13 = distinct !{!13, !8}
!14 = distinct !{!14, !8}
