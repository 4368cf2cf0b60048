; ModuleID = 'types.clcpp'
source_filename = "types.clcpp"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Fields = type { i8, %"struct.Fields::Inner", [2 x i8] }
%"struct.Fields::Inner" = type { i8 }
%struct.Table = type { %struct.Row }
%struct.Row = type { [2 x i32] }
%"struct.geometry::v1::Point" = type { float, float }
%union.Bits = type { float }
%class.Shape = type <{ %struct.Base, i32, i8, [3 x i8] }>
%struct.Base = type { i32 }
%struct.Node = type { ptr addrspace(1), i32 }

$_ZNU3AS45ShapeC2Ei = comdat any

$_ZNU3AS4K5Shape7cornersEv = comdat any

$_ZNU3AS43RowIiLi2EE5firstEv = comdat any

$_Z5countIJifEEiDpT_ = comdat any

$_Z4pickILb1EiET0_S0_S0_ = comdat any

@_ZN8geometry6originE = dso_local addrspace(1) global i32 1, align 4, !dbg !0
@_ZN4Base5countE = dso_local addrspace(1) global i32 0, align 4, !dbg !5
@_ZZ3runE6shared = internal addrspace(3) global [4 x [2 x i32]] undef, align 4, !dbg !47
@__const.run.fields = private unnamed_addr addrspace(2) constant %struct.Fields { i8 17, %"struct.Fields::Inner" { i8 99 }, [2 x i8] undef }, align 4
@__const.run.table = private unnamed_addr addrspace(2) constant %struct.Table { %struct.Row { [2 x i32] [i32 1, i32 2] } }, align 4
@_ZN12_GLOBAL__N_16hiddenE = internal addrspace(1) global i16 2, align 2, !dbg !78

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define dso_local spir_func noundef i32 @_ZN8geometry5twiceEi(i32 noundef %x) #0 !dbg !86 {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4
    #dbg_declare(ptr %x.addr, !95, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !96)
  %0 = load i32, ptr %x.addr, align 4, !dbg !97
  %1 = load i32, ptr %x.addr, align 4, !dbg !97
  %add = add nsw i32 %0, %1, !dbg !98
  ret i32 %add, !dbg !99
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define dso_local spir_kernel void @run(ptr addrspace(1) noundef align 8 %list, ptr addrspace(1) noundef align 4 %out, ptr addrspace(1) noundef %raw, ptr addrspace(1) noundef %opaque, <8 x float> noundef %wide, <3 x i32> noundef %narrow) #1 !dbg !100 !kernel_arg_addr_space !101 !kernel_arg_access_qual !102 !kernel_arg_type !103 !kernel_arg_base_type !104 !kernel_arg_type_qual !105 {
entry:
  %list.addr = alloca ptr addrspace(1), align 8
  %out.addr = alloca ptr addrspace(1), align 8
  %raw.addr = alloca ptr addrspace(1), align 8
  %opaque.addr = alloca ptr addrspace(1), align 8
  %wide.addr = alloca <8 x float>, align 32
  %narrow.addr = alloca <3 x i32>, align 16
  store ptr addrspace(1) %list, ptr %list.addr, align 8
    #dbg_declare(ptr %list.addr, !106, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !107)
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !108, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !109)
  store ptr addrspace(1) %raw, ptr %raw.addr, align 8
    #dbg_declare(ptr %raw.addr, !110, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !111)
  store ptr addrspace(1) %opaque, ptr %opaque.addr, align 8
    #dbg_declare(ptr %opaque.addr, !112, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !113)
  store <8 x float> %wide, ptr %wide.addr, align 32
    #dbg_declare(ptr %wide.addr, !114, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !115)
  %extractVec = shufflevector <3 x i32> %narrow, <3 x i32> undef, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x i32> %extractVec, ptr %narrow.addr, align 16
    #dbg_declare(ptr %narrow.addr, !116, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !117)
  %0 = load ptr addrspace(1), ptr %list.addr, align 8, !dbg !118
  %1 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !118
  %2 = load ptr addrspace(1), ptr %raw.addr, align 8, !dbg !118
  %3 = load ptr addrspace(1), ptr %opaque.addr, align 8, !dbg !118
  %4 = load <8 x float>, ptr %wide.addr, align 32, !dbg !118
  %loadVecN = load <4 x i32>, ptr %narrow.addr, align 16, !dbg !118
  %extractVec1 = shufflevector <4 x i32> %loadVecN, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !118
  call spir_func void @__clang_ocl_kern_imp_run(ptr addrspace(1) noundef align 8 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef %2, ptr addrspace(1) noundef %3, <8 x float> noundef %4, <3 x i32> noundef %extractVec1) #3, !dbg !118
  ret void, !dbg !119
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define dso_local spir_func void @__clang_ocl_kern_imp_run(ptr addrspace(1) noundef align 8 %list, ptr addrspace(1) noundef align 4 %out, ptr addrspace(1) noundef %raw, ptr addrspace(1) noundef %opaque, <8 x float> noundef %wide, <3 x i32> noundef %narrow) #1 !dbg !49 !kernel_arg_addr_space !101 !kernel_arg_access_qual !102 !kernel_arg_type !103 !kernel_arg_base_type !104 !kernel_arg_type_qual !105 {
entry:
  %list.addr = alloca ptr addrspace(1), align 8
  %out.addr = alloca ptr addrspace(1), align 8
  %raw.addr = alloca ptr addrspace(1), align 8
  %opaque.addr = alloca ptr addrspace(1), align 8
  %wide.addr = alloca <8 x float>, align 32
  %narrow.addr = alloca <3 x i32>, align 16
  %point = alloca %"struct.geometry::v1::Point", align 4
  %bits = alloca %union.Bits, align 4
  %fields = alloca %struct.Fields, align 4
  %shape = alloca %class.Shape, align 4
  %table = alloca %struct.Table, align 4
  %axis = alloca i8, align 1
  %sign = alloca i32, align 4
  %distance = alloca i64, align 8
  %alias = alloca ptr addrspace(4), align 8
  %moved = alloca ptr addrspace(4), align 8
  %ref.tmp = alloca i32, align 4
  %member = alloca i64, align 8
  %nothing = alloca ptr, align 8
  store ptr addrspace(1) %list, ptr %list.addr, align 8
    #dbg_declare(ptr %list.addr, !120, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !121)
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !122, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !123)
  store ptr addrspace(1) %raw, ptr %raw.addr, align 8
    #dbg_declare(ptr %raw.addr, !124, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !125)
  store ptr addrspace(1) %opaque, ptr %opaque.addr, align 8
    #dbg_declare(ptr %opaque.addr, !126, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !127)
  store <8 x float> %wide, ptr %wide.addr, align 32
    #dbg_declare(ptr %wide.addr, !128, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !129)
  %extractVec = shufflevector <3 x i32> %narrow, <3 x i32> undef, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x i32> %extractVec, ptr %narrow.addr, align 16
    #dbg_declare(ptr %narrow.addr, !130, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !131)
    #dbg_declare(ptr %point, !132, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !139)
  %x = getelementptr inbounds nuw %"struct.geometry::v1::Point", ptr %point, i32 0, i32 0, !dbg !140
  %0 = load <8 x float>, ptr %wide.addr, align 32, !dbg !141
  %1 = extractelement <8 x float> %0, i64 0, !dbg !141
  store float %1, ptr %x, align 4, !dbg !140
  %y = getelementptr inbounds nuw %"struct.geometry::v1::Point", ptr %point, i32 0, i32 1, !dbg !140
  %2 = load <8 x float>, ptr %wide.addr, align 32, !dbg !142
  %3 = extractelement <8 x float> %2, i64 7, !dbg !142
  store float %3, ptr %y, align 4, !dbg !140
    #dbg_declare(ptr %bits, !143, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !149)
  %x1 = getelementptr inbounds nuw %"struct.geometry::v1::Point", ptr %point, i32 0, i32 0, !dbg !150
  %4 = load float, ptr %x1, align 4, !dbg !150
  store float %4, ptr %bits, align 4, !dbg !151
    #dbg_declare(ptr %fields, !152, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !162)
  call void @llvm.memcpy.p0.p2.i64(ptr align 4 %fields, ptr addrspace(2) align 4 @__const.run.fields, i64 4, i1 false), !dbg !162
    #dbg_declare(ptr %shape, !163, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !164)
  %shape.ascast = addrspacecast ptr %shape to ptr addrspace(4), !dbg !164
  %5 = load <3 x i32>, ptr %narrow.addr, align 16, !dbg !165
  %6 = extractelement <3 x i32> %5, i64 0, !dbg !165
  call spir_func void @_ZNU3AS45ShapeC2Ei(ptr addrspace(4) noundef nonnull align 4 dereferenceable(9) %shape.ascast, i32 noundef %6) #4, !dbg !164
    #dbg_declare(ptr %table, !166, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !184)
  call void @llvm.memcpy.p0.p2.i64(ptr align 4 %table, ptr addrspace(2) align 4 @__const.run.table, i64 8, i1 false), !dbg !184
    #dbg_declare(ptr %axis, !185, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !186)
  store i8 -56, ptr %axis, align 1, !dbg !186
    #dbg_declare(ptr %sign, !187, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !188)
  store i32 -1, ptr %sign, align 4, !dbg !188
    #dbg_declare(ptr %distance, !189, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !190)
  store i64 1099511627776, ptr %distance, align 8, !dbg !190
    #dbg_declare(ptr %alias, !191, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !193)
  %id = getelementptr inbounds nuw %struct.Base, ptr %shape, i32 0, i32 0, !dbg !194
  %id.ascast = addrspacecast ptr %id to ptr addrspace(4), !dbg !195
  store ptr addrspace(4) %id.ascast, ptr %alias, align 8, !dbg !193
    #dbg_declare(ptr %moved, !196, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !198)
  %call = call spir_func noundef i32 @_ZN8geometry5twiceEi(i32 noundef 3) #4, !dbg !199
  store i32 %call, ptr %ref.tmp, align 4, !dbg !199
  %ref.tmp.ascast = addrspacecast ptr %ref.tmp to ptr addrspace(4), !dbg !199
  store ptr addrspace(4) %ref.tmp.ascast, ptr %moved, align 8, !dbg !198
    #dbg_declare(ptr %member, !200, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !202)
  store i64 0, ptr %member, align 8, !dbg !202
    #dbg_declare(ptr %nothing, !203, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !205)
  store ptr null, ptr %nothing, align 8, !dbg !205
  %7 = load ptr addrspace(4), ptr %moved, align 8, !dbg !206, !align !207
  %8 = load i32, ptr addrspace(4) %7, align 4, !dbg !206
  %9 = load ptr addrspace(4), ptr %alias, align 8, !dbg !208, !align !207
  store i32 %8, ptr addrspace(4) %9, align 4, !dbg !209
  %10 = load i32, ptr addrspace(1) @_ZN4Base5countE, align 4, !dbg !210
  %add = add nsw i32 47, %10, !dbg !211
  %11 = load i32, ptr addrspace(1) @_ZN8geometry6originE, align 4, !dbg !212
  %add2 = add nsw i32 %add, %11, !dbg !213
  %12 = load i16, ptr addrspace(1) @_ZN12_GLOBAL__N_16hiddenE, align 2, !dbg !214
  %conv = sext i16 %12 to i32, !dbg !214
  %add3 = add nsw i32 %add2, %conv, !dbg !215
  store i32 %add3, ptr addrspace(3) getelementptr inbounds ([2 x i32], ptr addrspace(3) getelementptr inbounds ([4 x [2 x i32]], ptr addrspace(3) @_ZZ3runE6shared, i64 0, i64 1), i64 0, i64 1), align 4, !dbg !216
  %13 = load ptr addrspace(1), ptr %list.addr, align 8, !dbg !217
  %14 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !218
  %call4 = call spir_func noundef i32 @_ZL3sumPU3AS14NodePU3AS1VKi(ptr addrspace(1) noundef %13, ptr addrspace(1) noundef %14) #4, !dbg !219
  %15 = load i32, ptr %bits, align 4, !dbg !220
  %add5 = add i32 %call4, %15, !dbg !221
  %bf.load = load i8, ptr %fields, align 4, !dbg !222
  %bf.lshr = lshr i8 %bf.load, 3, !dbg !222
  %bf.cast = zext i8 %bf.lshr to i32, !dbg !222
  %add6 = add i32 %add5, %bf.cast, !dbg !223
  %shape.ascast7 = addrspacecast ptr %shape to ptr addrspace(4), !dbg !224
  %call8 = call spir_func noundef i32 @_ZNU3AS4K5Shape7cornersEv(ptr addrspace(4) noundef nonnull align 4 dereferenceable(9) %shape.ascast7) #4, !dbg !225
  %add9 = add i32 %add6, %call8, !dbg !226
  %row = getelementptr inbounds nuw %struct.Table, ptr %table, i32 0, i32 0, !dbg !227
  %row.ascast = addrspacecast ptr %row to ptr addrspace(4), !dbg !228
  %call10 = call spir_func noundef i32 @_ZNU3AS43RowIiLi2EE5firstEv(ptr addrspace(4) noundef nonnull align 4 dereferenceable(8) %row.ascast) #4, !dbg !229
  %add11 = add i32 %add9, %call10, !dbg !230
  %call12 = call spir_func noundef i32 @_Z5countIJifEEiDpT_(i32 noundef 1, float noundef 2.000000e+00) #4, !dbg !231
  %add13 = add i32 %add11, %call12, !dbg !232
  %16 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !233
  %arrayidx = getelementptr inbounds i32, ptr addrspace(1) %16, i64 0, !dbg !233
  store i32 %add13, ptr addrspace(1) %arrayidx, align 4, !dbg !234
  %17 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !235
  %arrayidx14 = getelementptr inbounds i32, ptr addrspace(1) %17, i64 2, !dbg !235
  %18 = load i32, ptr addrspace(1) %arrayidx14, align 4, !dbg !235
  %19 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !236
  %arrayidx15 = getelementptr inbounds i32, ptr addrspace(1) %19, i64 3, !dbg !236
  %20 = load i32, ptr addrspace(1) %arrayidx15, align 4, !dbg !236
  %call16 = call spir_func noundef i32 @_Z4pickILb1EiET0_S0_S0_(i32 noundef %18, i32 noundef %20) #4, !dbg !237
  %21 = load i8, ptr %axis, align 1, !dbg !238
  %conv17 = zext i8 %21 to i32, !dbg !239
  %add18 = add nsw i32 %call16, %conv17, !dbg !240
  %22 = load i32, ptr %sign, align 4, !dbg !241
  %add19 = add nsw i32 %add18, %22, !dbg !242
  %conv20 = sext i32 %add19 to i64, !dbg !237
  %23 = load i64, ptr %distance, align 8, !dbg !243
  %add21 = add nsw i64 %conv20, %23, !dbg !244
  %24 = load i64, ptr %member, align 8, !dbg !245
  %memptr.offset = getelementptr inbounds i8, ptr %shape, i64 %24, !dbg !246
  %25 = load i32, ptr %memptr.offset, align 4, !dbg !246
  %conv22 = sext i32 %25 to i64, !dbg !247
  %add23 = add nsw i64 %add21, %conv22, !dbg !248
  %26 = load i32, ptr addrspace(3) getelementptr inbounds ([2 x i32], ptr addrspace(3) getelementptr inbounds ([4 x [2 x i32]], ptr addrspace(3) @_ZZ3runE6shared, i64 0, i64 1), i64 0, i64 1), align 4, !dbg !249
  %conv24 = sext i32 %26 to i64, !dbg !249
  %add25 = add nsw i64 %add23, %conv24, !dbg !250
  %conv26 = trunc i64 %add25 to i32, !dbg !237
  %27 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !251
  %arrayidx27 = getelementptr inbounds i32, ptr addrspace(1) %27, i64 1, !dbg !251
  store i32 %conv26, ptr addrspace(1) %arrayidx27, align 4, !dbg !252
  ret void, !dbg !253
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p2.i64(ptr noalias writeonly captures(none), ptr addrspace(2) noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define linkonce_odr dso_local spir_func void @_ZNU3AS45ShapeC2Ei(ptr addrspace(4) noundef nonnull align 4 dereferenceable(9) %this, i32 noundef %sides) unnamed_addr #0 comdat align 2 !dbg !254 {
entry:
  %this.addr = alloca ptr addrspace(4), align 8
  %sides.addr = alloca i32, align 4
  store ptr addrspace(4) %this, ptr %this.addr, align 8
    #dbg_declare(ptr %this.addr, !255, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !257)
  store i32 %sides, ptr %sides.addr, align 4
    #dbg_declare(ptr %sides.addr, !258, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !259)
  %this1 = load ptr addrspace(4), ptr %this.addr, align 8
  %sides2 = getelementptr inbounds nuw %class.Shape, ptr addrspace(4) %this1, i32 0, i32 1, !dbg !260
  %0 = load i32, ptr %sides.addr, align 4, !dbg !261
  store i32 %0, ptr addrspace(4) %sides2, align 4, !dbg !260
  %closed = getelementptr inbounds nuw %class.Shape, ptr addrspace(4) %this1, i32 0, i32 2, !dbg !262
  store i8 1, ptr addrspace(4) %closed, align 4, !dbg !262
  ret void, !dbg !263
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define internal spir_func noundef i32 @_ZL3sumPU3AS14NodePU3AS1VKi(ptr addrspace(1) noundef %list, ptr addrspace(1) noalias noundef %extra) #0 !dbg !264 {
entry:
  %list.addr = alloca ptr addrspace(1), align 8
  %extra.addr = alloca ptr addrspace(1), align 8
  %total = alloca i32, align 4
  %value = alloca i32, align 4
  store ptr addrspace(1) %list, ptr %list.addr, align 8
    #dbg_declare(ptr %list.addr, !271, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !272)
  store ptr addrspace(1) %extra, ptr %extra.addr, align 8
    #dbg_declare(ptr %extra.addr, !273, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !274)
    #dbg_declare(ptr %total, !275, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !276)
  %0 = load ptr addrspace(1), ptr %extra.addr, align 8, !dbg !277
  %1 = load volatile i32, ptr addrspace(1) %0, align 4, !dbg !278
  store i32 %1, ptr %total, align 4, !dbg !276
  br label %for.cond, !dbg !279

for.cond:                                         ; preds = %for.inc, %entry
  %2 = load ptr addrspace(1), ptr %list.addr, align 8, !dbg !280
  %tobool = icmp ne ptr addrspace(1) %2, addrspacecast (ptr addrspace(4) null to ptr addrspace(1)), !dbg !280
  br i1 %tobool, label %for.body, label %for.end, !dbg !283

for.body:                                         ; preds = %for.cond
    #dbg_declare(ptr %value, !284, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !286)
  %3 = load ptr addrspace(1), ptr %list.addr, align 8, !dbg !287
  %value1 = getelementptr inbounds nuw %struct.Node, ptr addrspace(1) %3, i32 0, i32 1, !dbg !288
  %4 = load i32, ptr addrspace(1) %value1, align 8, !dbg !288
  store i32 %4, ptr %value, align 4, !dbg !286
  %5 = load i32, ptr %value, align 4, !dbg !289
  %6 = load i32, ptr %total, align 4, !dbg !290
  %add = add nsw i32 %6, %5, !dbg !290
  store i32 %add, ptr %total, align 4, !dbg !290
  br label %for.inc, !dbg !291

for.inc:                                          ; preds = %for.body
  %7 = load ptr addrspace(1), ptr %list.addr, align 8, !dbg !292
  %next = getelementptr inbounds nuw %struct.Node, ptr addrspace(1) %7, i32 0, i32 0, !dbg !293
  %8 = load ptr addrspace(1), ptr addrspace(1) %next, align 8, !dbg !293
  store ptr addrspace(1) %8, ptr %list.addr, align 8, !dbg !294
  br label %for.cond, !dbg !295, !llvm.loop !296

for.end:                                          ; preds = %for.cond
  %9 = load i32, ptr %total, align 4, !dbg !299
  ret i32 %9, !dbg !300
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define linkonce_odr dso_local spir_func noundef i32 @_ZNU3AS4K5Shape7cornersEv(ptr addrspace(4) noundef nonnull align 4 dereferenceable(9) %this) #0 comdat align 2 !dbg !301 {
entry:
  %this.addr = alloca ptr addrspace(4), align 8
  store ptr addrspace(4) %this, ptr %this.addr, align 8
    #dbg_declare(ptr %this.addr, !302, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !304)
  %this1 = load ptr addrspace(4), ptr %this.addr, align 8
  %closed = getelementptr inbounds nuw %class.Shape, ptr addrspace(4) %this1, i32 0, i32 2, !dbg !305
  %0 = load i8, ptr addrspace(4) %closed, align 4, !dbg !305
  %loadedv = trunc i8 %0 to i1, !dbg !305
  br i1 %loadedv, label %cond.true, label %cond.false, !dbg !305

cond.true:                                        ; preds = %entry
  %sides = getelementptr inbounds nuw %class.Shape, ptr addrspace(4) %this1, i32 0, i32 1, !dbg !306
  %1 = load i32, ptr addrspace(4) %sides, align 4, !dbg !306
  br label %cond.end, !dbg !305

cond.false:                                       ; preds = %entry
  %sides2 = getelementptr inbounds nuw %class.Shape, ptr addrspace(4) %this1, i32 0, i32 1, !dbg !307
  %2 = load i32, ptr addrspace(4) %sides2, align 4, !dbg !307
  %sub = sub nsw i32 %2, 1, !dbg !308
  br label %cond.end, !dbg !305

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %1, %cond.true ], [ %sub, %cond.false ], !dbg !305
  ret i32 %cond, !dbg !309
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define linkonce_odr dso_local spir_func noundef i32 @_ZNU3AS43RowIiLi2EE5firstEv(ptr addrspace(4) noundef nonnull align 4 dereferenceable(8) %this) #0 comdat align 2 !dbg !310 {
entry:
  %this.addr = alloca ptr addrspace(4), align 8
  store ptr addrspace(4) %this, ptr %this.addr, align 8
    #dbg_declare(ptr %this.addr, !311, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !313)
  %this1 = load ptr addrspace(4), ptr %this.addr, align 8
  %cells = getelementptr inbounds nuw %struct.Row, ptr addrspace(4) %this1, i32 0, i32 0, !dbg !314
  %arrayidx = getelementptr inbounds [2 x i32], ptr addrspace(4) %cells, i64 0, i64 0, !dbg !314
  %0 = load i32, ptr addrspace(4) %arrayidx, align 4, !dbg !314
  ret i32 %0, !dbg !315
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define linkonce_odr dso_local spir_func noundef i32 @_Z5countIJifEEiDpT_(i32 noundef %0, float noundef %1) #0 comdat !dbg !316 {
entry:
  %.addr = alloca i32, align 4
  %.addr1 = alloca float, align 4
  store i32 %0, ptr %.addr, align 4
    #dbg_declare(ptr %.addr, !324, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !325)
  store float %1, ptr %.addr1, align 4
    #dbg_declare(ptr %.addr1, !326, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !325)
  ret i32 2, !dbg !327
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define linkonce_odr dso_local spir_func noundef i32 @_Z4pickILb1EiET0_S0_S0_(i32 noundef %a, i32 noundef %b) #0 comdat !dbg !328 {
entry:
  %a.addr = alloca i32, align 4
  %b.addr = alloca i32, align 4
  store i32 %a, ptr %a.addr, align 4
    #dbg_declare(ptr %a.addr, !333, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !334)
  store i32 %b, ptr %b.addr, align 4
    #dbg_declare(ptr %b.addr, !335, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !336)
  %0 = load i32, ptr %a.addr, align 4, !dbg !337
  ret i32 %0, !dbg !338
}

attributes #0 = { convergent mustprogress noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { convergent mustprogress noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { convergent nounwind "uniform-work-group-size"="true" }
attributes #4 = { convergent nounwind }

!llvm.dbg.cu = !{!7}
!llvm.module.flags = !{!89, !90, !91, !92}
!opencl.ocl.version = !{!93}
!opencl.cxx.version = !{!94}
!opencl.spir.version = !{!93}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "origin", linkageName: "_ZN8geometry6originE", scope: !2, file: !3, line: 18, type: !4, isLocal: false, isDefinition: true)
!2 = !DINamespace(name: "geometry", scope: null)
!3 = !DIFile(filename: "types.clcpp", directory: ".", checksumkind: CSK_MD5, checksum: "1a6e05f7a749907e19d69cebc7066c6f")
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!6 = distinct !DIGlobalVariable(name: "count", linkageName: "_ZN4Base5countE", scope: !7, file: !3, line: 31, type: !4, isLocal: false, isDefinition: true, declaration: !30)
!7 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !8, retainedTypes: !24, globals: !46, imports: !82, splitDebugInlining: false, nameTableKind: None)
!8 = !{!9, !15, !19}
!9 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Axis", scope: !10, file: !3, line: 11, baseType: !11, size: 8, flags: DIFlagEnumClass, elements: !12, identifier: "_ZTSN8geometry2v14AxisE")
!10 = !DINamespace(name: "v1", scope: !2, exportSymbols: true)
!11 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!12 = !{!13, !14}
!13 = !DIEnumerator(name: "X", value: 0, isUnsigned: true)
!14 = !DIEnumerator(name: "Y", value: 200, isUnsigned: true)
!15 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Sign", scope: !10, file: !3, line: 12, baseType: !4, size: 32, elements: !16, identifier: "_ZTSN8geometry2v14SignE")
!16 = !{!17, !18}
!17 = !DIEnumerator(name: "Minus", value: -1)
!18 = !DIEnumerator(name: "Plus", value: 1)
!19 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Wide", scope: !10, file: !3, line: 13, baseType: !20, size: 64, elements: !21, identifier: "_ZTSN8geometry2v14WideE")
!20 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!21 = !{!22, !23}
!22 = !DIEnumerator(name: "Far", value: 1099511627776)
!23 = !DIEnumerator(name: "Back", value: -1099511627776)
!24 = !{!4, !25, !31}
!25 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Base", file: !3, line: 30, size: 32, flags: DIFlagTypePassByValue, elements: !26, identifier: "_ZTS4Base")
!26 = !{!27, !28, !30}
!27 = !DIDerivedType(tag: DW_TAG_member, name: "id", scope: !25, file: !3, line: 30, baseType: !4, size: 32)
!28 = !DIDerivedType(tag: DW_TAG_variable, name: "kind", scope: !25, file: !3, line: 30, baseType: !29, flags: DIFlagStaticMember, extraData: i32 7)
!29 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!30 = !DIDerivedType(tag: DW_TAG_variable, name: "count", scope: !25, file: !3, line: 30, baseType: !4, flags: DIFlagStaticMember)
!31 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Shape", file: !3, line: 32, size: 96, flags: DIFlagTypePassByValue | DIFlagNonTrivial, elements: !32, identifier: "_ZTS5Shape")
!32 = !{!33, !34, !35, !37, !41}
!33 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !31, baseType: !25, flags: DIFlagPublic, extraData: i32 0)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "sides", scope: !31, file: !3, line: 33, baseType: !4, size: 32, offset: 32)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "closed", scope: !31, file: !3, line: 35, baseType: !36, size: 8, offset: 64, flags: DIFlagProtected)
!36 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!37 = !DISubprogram(name: "Shape", linkageName: "_ZNU3AS45ShapeC4Ei", scope: !31, file: !3, line: 37, type: !38, scopeLine: 37, flags: DIFlagPublic | DIFlagExplicit | DIFlagPrototyped, spFlags: 0)
!38 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !39)
!39 = !{null, !40, !4}
!40 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !31, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer, dwarfAddressSpace: 4)
!41 = !DISubprogram(name: "corners", linkageName: "_ZNU3AS4K5Shape7cornersEv", scope: !31, file: !3, line: 38, type: !42, scopeLine: 38, flags: DIFlagPublic | DIFlagPrototyped, spFlags: 0)
!42 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !43)
!43 = !{!4, !44}
!44 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !45, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer, dwarfAddressSpace: 4)
!45 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !31)
!46 = !{!0, !5, !47, !76, !78}
!47 = !DIGlobalVariableExpression(var: !48, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!48 = distinct !DIGlobalVariable(name: "shared", scope: !49, file: !3, line: 56, type: !72, isLocal: true, isDefinition: true)
!49 = distinct !DISubprogram(name: "run", linkageName: "__clang_ocl_kern_imp_run", scope: !3, file: !3, line: 55, type: !50, scopeLine: 55, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !71)
!50 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !51)
!51 = !{null, !52, !57, !58, !59, !61, !67}
!52 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !53, size: 64, dwarfAddressSpace: 1)
!53 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Node", file: !3, line: 26, size: 128, flags: DIFlagTypePassByValue, elements: !54, identifier: "_ZTS4Node")
!54 = !{!55, !56}
!55 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !53, file: !3, line: 26, baseType: !52, size: 64)
!56 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !53, file: !3, line: 26, baseType: !4, size: 32, offset: 64)
!57 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64, dwarfAddressSpace: 1)
!58 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 1)
!59 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !60, size: 64, dwarfAddressSpace: 1)
!60 = !DICompositeType(tag: DW_TAG_structure_type, name: "Opaque", file: !3, line: 27, flags: DIFlagFwdDecl | DIFlagNonTrivial, identifier: "_ZTS6Opaque")
!61 = !DIDerivedType(tag: DW_TAG_typedef, name: "float8", file: !62, line: 119, baseType: !63)
!62 = !DIFile(filename: "clang/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "be11a690c37450a0034f006875ffc62b")
!63 = !DICompositeType(tag: DW_TAG_array_type, baseType: !64, size: 256, flags: DIFlagVector, elements: !65)
!64 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!65 = !{!66}
!66 = !DISubrange(count: 8)
!67 = !DIDerivedType(tag: DW_TAG_typedef, name: "int3", file: !62, line: 97, baseType: !68)
!68 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 128, flags: DIFlagVector, elements: !69)
!69 = !{!70}
!70 = !DISubrange(count: 3)
!71 = !{}
!72 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 256, elements: !73)
!73 = !{!74, !75}
!74 = !DISubrange(count: 4)
!75 = !DISubrange(count: 2)
!76 = !DIGlobalVariableExpression(var: !77, expr: !DIExpression(DW_OP_constu, 40, DW_OP_stack_value))
!77 = distinct !DIGlobalVariable(name: "limit", scope: !7, file: !3, line: 44, type: !29, isLocal: true, isDefinition: true)
!78 = !DIGlobalVariableExpression(var: !79, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!79 = distinct !DIGlobalVariable(name: "hidden", linkageName: "_ZN12_GLOBAL__N_16hiddenE", scope: !80, file: !3, line: 21, type: !81, isLocal: true, isDefinition: true)
!80 = !DINamespace(scope: null)
!81 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!82 = !{!83, !84, !85}
!83 = !DIImportedEntity(tag: DW_TAG_imported_declaration, name: "shapes", scope: !7, entity: !2, file: !3, line: 22)
!84 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !7, entity: !2, file: !3, line: 23)
!85 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !7, entity: !86, file: !3, line: 24)
!86 = distinct !DISubprogram(name: "twice", linkageName: "_ZN8geometry5twiceEi", scope: !2, file: !3, line: 19, type: !87, scopeLine: 19, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !71)
!87 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !88)
!88 = !{!4, !4}
!89 = !{i32 7, !"Dwarf Version", i32 5}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = !{i32 1, !"wchar_size", i32 4}
!92 = !{i32 7, !"frame-pointer", i32 2}
!93 = !{i32 3, i32 0}
!94 = !{i32 2021, i32 0}
!95 = !DILocalVariable(name: "x", arg: 1, scope: !86, file: !3, line: 19, type: !4)
!96 = !DILocation(line: 19, column: 15, scope: !86)
!97 = !DILocation(line: 19, column: 33, scope: !86)
!98 = !DILocation(line: 19, column: 27, scope: !86)
!99 = !DILocation(line: 19, column: 20, scope: !86)
!100 = distinct !DISubprogram(name: "run", scope: !3, file: !3, line: 55, type: !50, scopeLine: 55, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !71)
!101 = !{i32 1, i32 1, i32 1, i32 1, i32 0, i32 0}
!102 = !{!"none", !"none", !"none", !"none", !"none", !"none"}
!103 = !{!"Node*", !"int*", !"void*", !"Opaque*", !"float8", !"int3"}
!104 = !{!"Node*", !"int*", !"void*", !"Opaque*", !"float __attribute__((ext_vector_type(8)))", !"int __attribute__((ext_vector_type(3)))"}
!105 = !{!"", !"", !"", !"", !"", !""}
!106 = !DILocalVariable(name: "list", arg: 1, scope: !100, file: !3, line: 55, type: !52)
!107 = !DILocation(line: 55, column: 30, scope: !100)
!108 = !DILocalVariable(name: "out", arg: 2, scope: !100, file: !3, line: 55, type: !57)
!109 = !DILocation(line: 55, column: 48, scope: !100)
!110 = !DILocalVariable(name: "raw", arg: 3, scope: !100, file: !3, line: 55, type: !58)
!111 = !DILocation(line: 55, column: 66, scope: !100)
!112 = !DILocalVariable(name: "opaque", arg: 4, scope: !100, file: !3, line: 55, type: !59)
!113 = !DILocation(line: 55, column: 86, scope: !100)
!114 = !DILocalVariable(name: "wide", arg: 5, scope: !100, file: !3, line: 55, type: !61)
!115 = !DILocation(line: 55, column: 101, scope: !100)
!116 = !DILocalVariable(name: "narrow", arg: 6, scope: !100, file: !3, line: 55, type: !67)
!117 = !DILocation(line: 55, column: 112, scope: !100)
!118 = !DILocation(line: 55, column: 120, scope: !100)
!119 = !DILocation(line: 73, column: 1, scope: !100)
!120 = !DILocalVariable(name: "list", arg: 1, scope: !49, file: !3, line: 55, type: !52)
!121 = !DILocation(line: 55, column: 30, scope: !49)
!122 = !DILocalVariable(name: "out", arg: 2, scope: !49, file: !3, line: 55, type: !57)
!123 = !DILocation(line: 55, column: 48, scope: !49)
!124 = !DILocalVariable(name: "raw", arg: 3, scope: !49, file: !3, line: 55, type: !58)
!125 = !DILocation(line: 55, column: 66, scope: !49)
!126 = !DILocalVariable(name: "opaque", arg: 4, scope: !49, file: !3, line: 55, type: !59)
!127 = !DILocation(line: 55, column: 86, scope: !49)
!128 = !DILocalVariable(name: "wide", arg: 5, scope: !49, file: !3, line: 55, type: !61)
!129 = !DILocation(line: 55, column: 101, scope: !49)
!130 = !DILocalVariable(name: "narrow", arg: 6, scope: !49, file: !3, line: 55, type: !67)
!131 = !DILocation(line: 55, column: 112, scope: !49)
!132 = !DILocalVariable(name: "point", scope: !49, file: !3, line: 57, type: !133)
!133 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Point", scope: !10, file: !3, line: 16, size: 64, flags: DIFlagTypePassByValue, elements: !134, identifier: "_ZTSN8geometry2v15PointE")
!134 = !{!135, !138}
!135 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !133, file: !3, line: 16, baseType: !136, size: 32)
!136 = !DIDerivedType(tag: DW_TAG_typedef, name: "length", scope: !10, file: !3, line: 15, baseType: !137)
!137 = !DIDerivedType(tag: DW_TAG_typedef, name: "real", scope: !10, file: !3, line: 14, baseType: !64)
!138 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !133, file: !3, line: 16, baseType: !136, size: 32, offset: 32)
!139 = !DILocation(line: 57, column: 9, scope: !49)
!140 = !DILocation(line: 57, column: 17, scope: !49)
!141 = !DILocation(line: 57, column: 18, scope: !49)
!142 = !DILocation(line: 57, column: 27, scope: !49)
!143 = !DILocalVariable(name: "bits", scope: !49, file: !3, line: 58, type: !144)
!144 = distinct !DICompositeType(tag: DW_TAG_union_type, name: "Bits", file: !3, line: 28, size: 32, flags: DIFlagTypePassByValue, elements: !145, identifier: "_ZTS4Bits")
!145 = !{!146, !147}
!146 = !DIDerivedType(tag: DW_TAG_member, name: "real", scope: !144, file: !3, line: 28, baseType: !64, size: 32)
!147 = !DIDerivedType(tag: DW_TAG_member, name: "whole", scope: !144, file: !3, line: 28, baseType: !148, size: 32)
!148 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!149 = !DILocation(line: 58, column: 8, scope: !49)
!150 = !DILocation(line: 58, column: 22, scope: !49)
!151 = !DILocation(line: 58, column: 15, scope: !49)
!152 = !DILocalVariable(name: "fields", scope: !49, file: !3, line: 59, type: !153)
!153 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Fields", file: !3, line: 29, size: 32, flags: DIFlagTypePassByValue, elements: !154, identifier: "_ZTS6Fields")
!154 = !{!155, !156, !157}
!155 = !DIDerivedType(tag: DW_TAG_member, name: "low", scope: !153, file: !3, line: 29, baseType: !148, size: 3, flags: DIFlagBitField, extraData: i64 0)
!156 = !DIDerivedType(tag: DW_TAG_member, name: "high", scope: !153, file: !3, line: 29, baseType: !148, size: 5, offset: 3, flags: DIFlagBitField, extraData: i64 0)
!157 = !DIDerivedType(tag: DW_TAG_member, name: "inner", scope: !153, file: !3, line: 29, baseType: !158, size: 8, offset: 8)
!158 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Inner", scope: !153, file: !3, line: 29, size: 8, flags: DIFlagTypePassByValue, elements: !159, identifier: "_ZTSN6Fields5InnerE")
!159 = !{!160}
!160 = !DIDerivedType(tag: DW_TAG_member, name: "c", scope: !158, file: !3, line: 29, baseType: !161, size: 8)
!161 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!162 = !DILocation(line: 59, column: 10, scope: !49)
!163 = !DILocalVariable(name: "shape", scope: !49, file: !3, line: 60, type: !31)
!164 = !DILocation(line: 60, column: 9, scope: !49)
!165 = !DILocation(line: 60, column: 15, scope: !49)
!166 = !DILocalVariable(name: "table", scope: !49, file: !3, line: 61, type: !167)
!167 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Table<Row>", file: !3, line: 41, size: 64, flags: DIFlagTypePassByValue, elements: !168, templateParams: !182, identifier: "_ZTS5TableI3RowE")
!168 = !{!169}
!169 = !DIDerivedType(tag: DW_TAG_member, name: "row", scope: !167, file: !3, line: 41, baseType: !170, size: 64)
!170 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Row<int, 2>", file: !3, line: 40, size: 64, flags: DIFlagTypePassByValue, elements: !171, templateParams: !179, identifier: "_ZTS3RowIiLi2EE")
!171 = !{!172, !175}
!172 = !DIDerivedType(tag: DW_TAG_member, name: "cells", scope: !170, file: !3, line: 40, baseType: !173, size: 64)
!173 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 64, elements: !174)
!174 = !{!75}
!175 = !DISubprogram(name: "first", linkageName: "_ZNU3AS43RowIiLi2EE5firstEv", scope: !170, file: !3, line: 40, type: !176, scopeLine: 40, flags: DIFlagPrototyped, spFlags: 0)
!176 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !177)
!177 = !{!4, !178}
!178 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !170, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer, dwarfAddressSpace: 4)
!179 = !{!180, !181}
!180 = !DITemplateTypeParameter(name: "T", type: !4)
!181 = !DITemplateValueParameter(name: "N", type: !4, value: i32 2)
!182 = !{!183}
!183 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "Holder", value: !"Row")
!184 = !DILocation(line: 61, column: 14, scope: !49)
!185 = !DILocalVariable(name: "axis", scope: !49, file: !3, line: 62, type: !9)
!186 = !DILocation(line: 62, column: 8, scope: !49)
!187 = !DILocalVariable(name: "sign", scope: !49, file: !3, line: 63, type: !15)
!188 = !DILocation(line: 63, column: 8, scope: !49)
!189 = !DILocalVariable(name: "distance", scope: !49, file: !3, line: 64, type: !19)
!190 = !DILocation(line: 64, column: 8, scope: !49)
!191 = !DILocalVariable(name: "alias", scope: !49, file: !3, line: 65, type: !192)
!192 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !4, size: 64, dwarfAddressSpace: 4)
!193 = !DILocation(line: 65, column: 8, scope: !49)
!194 = !DILocation(line: 65, column: 22, scope: !49)
!195 = !DILocation(line: 65, column: 16, scope: !49)
!196 = !DILocalVariable(name: "moved", scope: !49, file: !3, line: 66, type: !197)
!197 = !DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: !4, size: 64, dwarfAddressSpace: 4)
!198 = !DILocation(line: 66, column: 9, scope: !49)
!199 = !DILocation(line: 66, column: 17, scope: !49)
!200 = !DILocalVariable(name: "member", scope: !49, file: !3, line: 67, type: !201)
!201 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: !4, size: 64, extraData: !25)
!202 = !DILocation(line: 67, column: 14, scope: !49)
!203 = !DILocalVariable(name: "nothing", scope: !49, file: !3, line: 68, type: !204)
!204 = !DIBasicType(tag: DW_TAG_unspecified_type, name: "decltype(nullptr)")
!205 = !DILocation(line: 68, column: 21, scope: !49)
!206 = !DILocation(line: 69, column: 11, scope: !49)
!207 = !{i64 4}
!208 = !DILocation(line: 69, column: 3, scope: !49)
!209 = !DILocation(line: 69, column: 9, scope: !49)
!210 = !DILocation(line: 70, column: 39, scope: !49)
!211 = !DILocation(line: 70, column: 37, scope: !49)
!212 = !DILocation(line: 70, column: 53, scope: !49)
!213 = !DILocation(line: 70, column: 51, scope: !49)
!214 = !DILocation(line: 70, column: 62, scope: !49)
!215 = !DILocation(line: 70, column: 60, scope: !49)
!216 = !DILocation(line: 70, column: 16, scope: !49)
!217 = !DILocation(line: 71, column: 16, scope: !49)
!218 = !DILocation(line: 71, column: 22, scope: !49)
!219 = !DILocation(line: 71, column: 12, scope: !49)
!220 = !DILocation(line: 71, column: 34, scope: !49)
!221 = !DILocation(line: 71, column: 27, scope: !49)
!222 = !DILocation(line: 71, column: 49, scope: !49)
!223 = !DILocation(line: 71, column: 40, scope: !49)
!224 = !DILocation(line: 71, column: 56, scope: !49)
!225 = !DILocation(line: 71, column: 62, scope: !49)
!226 = !DILocation(line: 71, column: 54, scope: !49)
!227 = !DILocation(line: 71, column: 80, scope: !49)
!228 = !DILocation(line: 71, column: 74, scope: !49)
!229 = !DILocation(line: 71, column: 84, scope: !49)
!230 = !DILocation(line: 71, column: 72, scope: !49)
!231 = !DILocation(line: 71, column: 94, scope: !49)
!232 = !DILocation(line: 71, column: 92, scope: !49)
!233 = !DILocation(line: 71, column: 3, scope: !49)
!234 = !DILocation(line: 71, column: 10, scope: !49)
!235 = !DILocation(line: 72, column: 23, scope: !49)
!236 = !DILocation(line: 72, column: 31, scope: !49)
!237 = !DILocation(line: 72, column: 12, scope: !49)
!238 = !DILocation(line: 72, column: 45, scope: !49)
!239 = !DILocation(line: 72, column: 41, scope: !49)
!240 = !DILocation(line: 72, column: 39, scope: !49)
!241 = !DILocation(line: 72, column: 53, scope: !49)
!242 = !DILocation(line: 72, column: 51, scope: !49)
!243 = !DILocation(line: 72, column: 60, scope: !49)
!244 = !DILocation(line: 72, column: 58, scope: !49)
!245 = !DILocation(line: 72, column: 78, scope: !49)
!246 = !DILocation(line: 72, column: 76, scope: !49)
!247 = !DILocation(line: 72, column: 71, scope: !49)
!248 = !DILocation(line: 72, column: 69, scope: !49)
!249 = !DILocation(line: 72, column: 87, scope: !49)
!250 = !DILocation(line: 72, column: 85, scope: !49)
!251 = !DILocation(line: 72, column: 3, scope: !49)
!252 = !DILocation(line: 72, column: 10, scope: !49)
!253 = !DILocation(line: 73, column: 1, scope: !49)
!254 = distinct !DISubprogram(name: "Shape", linkageName: "_ZNU3AS45ShapeC2Ei", scope: !31, file: !3, line: 37, type: !38, scopeLine: 37, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, declaration: !37, retainedNodes: !71)
!255 = !DILocalVariable(name: "this", arg: 1, scope: !254, type: !256, flags: DIFlagArtificial | DIFlagObjectPointer)
!256 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !31, size: 64, dwarfAddressSpace: 4)
!257 = !DILocation(line: 0, scope: !254)
!258 = !DILocalVariable(name: "sides", arg: 2, scope: !254, file: !3, line: 37, type: !4)
!259 = !DILocation(line: 37, column: 22, scope: !254)
!260 = !DILocation(line: 37, column: 31, scope: !254)
!261 = !DILocation(line: 37, column: 37, scope: !254)
!262 = !DILocation(line: 37, column: 45, scope: !254)
!263 = !DILocation(line: 37, column: 59, scope: !254)
!264 = distinct !DISubprogram(name: "sum", linkageName: "_ZL3sumPU3AS14NodePU3AS1VKi", scope: !3, file: !3, line: 46, type: !265, scopeLine: 46, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !7, retainedNodes: !71)
!265 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !266)
!266 = !{!4, !52, !267}
!267 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !268)
!268 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !269, size: 64, dwarfAddressSpace: 1)
!269 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !270)
!270 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !4)
!271 = !DILocalVariable(name: "list", arg: 1, scope: !264, file: !3, line: 46, type: !52)
!272 = !DILocation(line: 46, column: 29, scope: !264)
!273 = !DILocalVariable(name: "extra", arg: 2, scope: !264, file: !3, line: 46, type: !267)
!274 = !DILocation(line: 46, column: 73, scope: !264)
!275 = !DILocalVariable(name: "total", scope: !264, file: !3, line: 47, type: !4)
!276 = !DILocation(line: 47, column: 7, scope: !264)
!277 = !DILocation(line: 47, column: 16, scope: !264)
!278 = !DILocation(line: 47, column: 15, scope: !264)
!279 = !DILocation(line: 48, column: 3, scope: !264)
!280 = !DILocation(line: 48, column: 10, scope: !281)
!281 = distinct !DILexicalBlock(scope: !282, file: !3, line: 48, column: 3)
!282 = distinct !DILexicalBlock(scope: !264, file: !3, line: 48, column: 3)
!283 = !DILocation(line: 48, column: 3, scope: !282)
!284 = !DILocalVariable(name: "value", scope: !285, file: !3, line: 49, type: !4)
!285 = distinct !DILexicalBlock(scope: !281, file: !3, line: 48, column: 35)
!286 = !DILocation(line: 49, column: 9, scope: !285)
!287 = !DILocation(line: 49, column: 17, scope: !285)
!288 = !DILocation(line: 49, column: 23, scope: !285)
!289 = !DILocation(line: 50, column: 14, scope: !285)
!290 = !DILocation(line: 50, column: 11, scope: !285)
!291 = !DILocation(line: 51, column: 3, scope: !285)
!292 = !DILocation(line: 48, column: 23, scope: !281)
!293 = !DILocation(line: 48, column: 29, scope: !281)
!294 = !DILocation(line: 48, column: 21, scope: !281)
!295 = !DILocation(line: 48, column: 3, scope: !281)
!296 = distinct !{!296, !283, !297, !298}
!297 = !DILocation(line: 51, column: 3, scope: !282)
!298 = !{!"llvm.loop.mustprogress"}
!299 = !DILocation(line: 52, column: 10, scope: !264)
!300 = !DILocation(line: 52, column: 3, scope: !264)
!301 = distinct !DISubprogram(name: "corners", linkageName: "_ZNU3AS4K5Shape7cornersEv", scope: !31, file: !3, line: 38, type: !42, scopeLine: 38, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, declaration: !41, retainedNodes: !71)
!302 = !DILocalVariable(name: "this", arg: 1, scope: !301, type: !303, flags: DIFlagArtificial | DIFlagObjectPointer)
!303 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !45, size: 64, dwarfAddressSpace: 4)
!304 = !DILocation(line: 0, scope: !301)
!305 = !DILocation(line: 38, column: 32, scope: !301)
!306 = !DILocation(line: 38, column: 41, scope: !301)
!307 = !DILocation(line: 38, column: 49, scope: !301)
!308 = !DILocation(line: 38, column: 55, scope: !301)
!309 = !DILocation(line: 38, column: 25, scope: !301)
!310 = distinct !DISubprogram(name: "first", linkageName: "_ZNU3AS43RowIiLi2EE5firstEv", scope: !170, file: !3, line: 40, type: !176, scopeLine: 40, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, declaration: !175, retainedNodes: !71)
!311 = !DILocalVariable(name: "this", arg: 1, scope: !310, type: !312, flags: DIFlagArtificial | DIFlagObjectPointer)
!312 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !170, size: 64, dwarfAddressSpace: 4)
!313 = !DILocation(line: 0, scope: !310)
!314 = !DILocation(line: 40, column: 71, scope: !310)
!315 = !DILocation(line: 40, column: 64, scope: !310)
!316 = distinct !DISubprogram(name: "count<int, float>", linkageName: "_Z5countIJifEEiDpT_", scope: !3, file: !3, line: 42, type: !317, scopeLine: 42, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, templateParams: !319, retainedNodes: !71)
!317 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !318)
!318 = !{!4, !4, !64}
!319 = !{!320}
!320 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, name: "Parts", value: !321)
!321 = !{!322, !323}
!322 = !DITemplateTypeParameter(type: !4)
!323 = !DITemplateTypeParameter(type: !64)
!324 = !DILocalVariable(arg: 1, scope: !316, file: !3, line: 42, type: !4)
!325 = !DILocation(line: 42, column: 45, scope: !316)
!326 = !DILocalVariable(arg: 2, scope: !316, file: !3, line: 42, type: !64)
!327 = !DILocation(line: 42, column: 49, scope: !316)
!328 = distinct !DISubprogram(name: "pick<true, int>", linkageName: "_Z4pickILb1EiET0_S0_S0_", scope: !3, file: !3, line: 43, type: !329, scopeLine: 43, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, templateParams: !331, retainedNodes: !71)
!329 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !330)
!330 = !{!4, !4, !4}
!331 = !{!332, !180}
!332 = !DITemplateValueParameter(name: "Flag", type: !36, value: i1 true)
!333 = !DILocalVariable(name: "a", arg: 1, scope: !328, file: !3, line: 43, type: !4)
!334 = !DILocation(line: 43, column: 40, scope: !328)
!335 = !DILocalVariable(name: "b", arg: 2, scope: !328, file: !3, line: 43, type: !4)
!336 = !DILocation(line: 43, column: 45, scope: !328)
!337 = !DILocation(line: 43, column: 64, scope: !328)
!338 = !DILocation(line: 43, column: 50, scope: !328)
