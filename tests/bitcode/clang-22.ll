; ModuleID = 'kernel.cl'
source_filename = "kernel.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Particle = type { <4 x float>, [3 x i16], [10 x i8] }

@weights = dso_local local_unnamed_addr addrspace(2) constant [3 x float] [float 2.500000e-01, float -1.500000e+00, float 0x7FF0000000000000], align 4, !dbg !0
@origin = dso_local addrspace(1) global %struct.Particle { <4 x float> splat (float 1.000000e+00), [3 x i16] [i16 1, i16 2, i16 3], [10 x i8] zeroinitializer }, align 16, !dbg !12
@last_tag = dso_local local_unnamed_addr addrspace(1) global ptr addrspace(1) getelementptr inbounds nuw (i8, ptr addrspace(1) @origin, i64 20), align 8, !dbg !24
@step.shared = internal unnamed_addr addrspace(3) global [8 x %struct.Particle] undef, align 16, !dbg !27

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @step(ptr addrspace(1) noalias noundef align 16 captures(none) %all, ptr addrspace(1) noundef align 4 %total, i32 noundef %count) local_unnamed_addr #0 !dbg !59 !kernel_arg_addr_space !64 !kernel_arg_access_qual !65 !kernel_arg_type !66 !kernel_arg_base_type !67 !kernel_arg_type_qual !68 !reqd_work_group_size !69 {
entry:
    #dbg_value(ptr addrspace(1) %all, !61, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
    #dbg_value(ptr addrspace(1) %total, !62, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
    #dbg_value(i32 %count, !63, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !71), !dbg !74
    #dbg_value(ptr addrspace(1) %all, !41, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !75)
    #dbg_value(ptr addrspace(1) %total, !42, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !75)
    #dbg_value(i32 %count, !43, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !75)
  %call.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #8, !dbg !77
  %arrayidx.i = getelementptr inbounds nuw %struct.Particle, ptr addrspace(3) @step.shared, i64 %call.i, !dbg !78
  %call1.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !79
  %arrayidx2.i = getelementptr inbounds nuw %struct.Particle, ptr addrspace(1) %all, i64 %call1.i, !dbg !80
  tail call void @llvm.memcpy.p3.p1.i64(ptr addrspace(3) noundef align 16 dereferenceable(32) %arrayidx.i, ptr addrspace(1) noundef align 16 dereferenceable(32) %arrayidx2.i, i64 32, i1 false), !dbg !80, !tbaa.struct !81
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #9, !dbg !83, !noalias !71
    #dbg_value(i32 0, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !84)
  %cmp.i1.not = icmp eq i32 %count, 0, !dbg !85
  br i1 %cmp.i1.not, label %__clang_ocl_kern_imp_step.exit, label %for.body.i.lr.ph, !dbg !87

for.body.i.lr.ph:                                 ; preds = %entry
  %0 = addrspacecast ptr addrspace(1) %total to ptr addrspace(4)
  br label %for.body.i, !dbg !87

for.body.i:                                       ; preds = %for.body.i.lr.ph, %for.body.i
  %index.0.i2 = phi i32 [ 0, %for.body.i.lr.ph ], [ %inc.i, %for.body.i ]
    #dbg_value(i32 %index.0.i2, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !84)
  %rem.i = and i32 %index.0.i2, 7, !dbg !88
  %idxprom.i = zext nneg i32 %rem.i to i64, !dbg !90
  %arrayidx3.i = getelementptr inbounds nuw %struct.Particle, ptr addrspace(3) @step.shared, i64 %idxprom.i, !dbg !90
  %1 = load <4 x float>, ptr addrspace(3) %arrayidx3.i, align 16, !dbg !90, !noalias !71
  %2 = shufflevector <4 x float> %1, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>, !dbg !90
  %call4.i = tail call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef %2) #8, !dbg !91, !fpmath !92
  %idxprom5.i = zext i32 %index.0.i2 to i64, !dbg !93
  %arrayidx6.i = getelementptr inbounds nuw %struct.Particle, ptr addrspace(1) %all, i64 %idxprom5.i, !dbg !93
  %3 = load <4 x float>, ptr addrspace(1) %arrayidx6.i, align 16, !dbg !94, !tbaa !82, !alias.scope !71
  %4 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %call4.i, <4 x float> splat (float 2.000000e+00), <4 x float> %3), !dbg !94
  store <4 x float> %4, ptr addrspace(1) %arrayidx6.i, align 16, !dbg !94, !tbaa !82, !alias.scope !71
  %call8.i = tail call spir_func signext i16 @weigh(i32 noundef %index.0.i2) #10, !dbg !95
  %conv.i = sext i16 %call8.i to i32, !dbg !95
  %call9.i = tail call spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4) noundef %0, i32 noundef %conv.i) #9, !dbg !96, !noalias !71
  %inc.i = add nuw i32 %index.0.i2, 1, !dbg !97
    #dbg_value(i32 %inc.i, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !84)
  %cmp.i = icmp ult i32 %inc.i, %count, !dbg !85
  br i1 %cmp.i, label %for.body.i, label %__clang_ocl_kern_imp_step.exit, !dbg !87, !llvm.loop !98

__clang_ocl_kern_imp_step.exit:                   ; preds = %for.body.i, %entry
  ret void, !dbg !101
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_step(ptr addrspace(1) noalias noundef align 16 captures(none) %all, ptr addrspace(1) noundef align 4 %total, i32 noundef %count) local_unnamed_addr #1 !dbg !29 !kernel_arg_addr_space !64 !kernel_arg_access_qual !65 !kernel_arg_type !66 !kernel_arg_base_type !67 !kernel_arg_type_qual !68 !reqd_work_group_size !69 {
entry:
    #dbg_value(ptr addrspace(1) %all, !41, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !102)
    #dbg_value(ptr addrspace(1) %total, !42, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !102)
    #dbg_value(i32 %count, !43, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !102)
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #8, !dbg !103
  %arrayidx = getelementptr inbounds nuw %struct.Particle, ptr addrspace(3) @step.shared, i64 %call, !dbg !104
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !105
  %arrayidx2 = getelementptr inbounds nuw %struct.Particle, ptr addrspace(1) %all, i64 %call1, !dbg !106
  tail call void @llvm.memcpy.p3.p1.i64(ptr addrspace(3) noundef align 16 dereferenceable(32) %arrayidx, ptr addrspace(1) noundef align 16 dereferenceable(32) %arrayidx2, i64 32, i1 false), !dbg !106, !tbaa.struct !81
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #9, !dbg !107
    #dbg_value(i32 0, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !108)
  %cmp15.not = icmp eq i32 %count, 0, !dbg !109
  br i1 %cmp15.not, label %for.cond.cleanup, label %for.body.lr.ph, !dbg !110

for.body.lr.ph:                                   ; preds = %entry
  %0 = addrspacecast ptr addrspace(1) %total to ptr addrspace(4)
  br label %for.body, !dbg !110

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void, !dbg !111

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %index.016 = phi i32 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
    #dbg_value(i32 %index.016, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !108)
  %rem = and i32 %index.016, 7, !dbg !112
  %idxprom = zext nneg i32 %rem to i64, !dbg !113
  %arrayidx3 = getelementptr inbounds nuw %struct.Particle, ptr addrspace(3) @step.shared, i64 %idxprom, !dbg !113
  %1 = load <4 x float>, ptr addrspace(3) %arrayidx3, align 16, !dbg !113
  %2 = shufflevector <4 x float> %1, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>, !dbg !113
  %call4 = tail call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef %2) #8, !dbg !114, !fpmath !92
  %idxprom5 = zext i32 %index.016 to i64, !dbg !115
  %arrayidx6 = getelementptr inbounds nuw %struct.Particle, ptr addrspace(1) %all, i64 %idxprom5, !dbg !115
  %3 = load <4 x float>, ptr addrspace(1) %arrayidx6, align 16, !dbg !116, !tbaa !82
  %4 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %call4, <4 x float> splat (float 2.000000e+00), <4 x float> %3), !dbg !116
  store <4 x float> %4, ptr addrspace(1) %arrayidx6, align 16, !dbg !116, !tbaa !82
  %call8 = tail call spir_func signext i16 @weigh(i32 noundef %index.016) #10, !dbg !117
  %conv = sext i16 %call8 to i32, !dbg !117
  %call9 = tail call spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4) noundef %0, i32 noundef %conv) #9, !dbg !118
  %inc = add nuw i32 %index.016, 1, !dbg !119
    #dbg_value(i32 %inc, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !108)
  %cmp = icmp ult i32 %inc, %count, !dbg !109
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !110, !llvm.loop !120
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !122 dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !126 dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p3.p1.i64(ptr addrspace(3) noalias writeonly captures(none), ptr addrspace(1) noalias readonly captures(none), i64, i1 immarg) #3

; Function Attrs: convergent nounwind
declare !dbg !127 dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !131 dso_local spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #5

; Function Attrs: convergent nounwind
declare !dbg !134 dso_local spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4) noundef, i32 noundef) local_unnamed_addr #4

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal spir_func signext i16 @weigh(i32 noundef %kind) unnamed_addr #6 !dbg !139 {
entry:
    #dbg_value(ptr addrspace(4) poison, !146, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !148)
    #dbg_value(i32 %kind, !147, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !148)
  switch i32 %kind, label %return [
    i32 0, label %sw.bb
    i32 7, label %sw.bb6
  ], !dbg !149

sw.bb:                                            ; preds = %entry
  %0 = load i16, ptr addrspace(4) getelementptr inbounds nuw (i8, ptr addrspace(4) addrspacecast (ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @step.shared, i64 32) to ptr addrspace(4)), i64 18), align 2, !dbg !150, !tbaa !152
  %conv1 = uitofp i16 %0 to float, !dbg !150
  %1 = load i16, ptr addrspace(4) getelementptr inbounds nuw (i8, ptr addrspace(4) addrspacecast (ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @step.shared, i64 32) to ptr addrspace(4)), i64 16), align 16, !dbg !154, !tbaa !152
  %idxprom = zext i16 %1 to i64, !dbg !155
  %arrayidx4 = getelementptr inbounds nuw float, ptr addrspace(2) @weights, i64 %idxprom, !dbg !155
  %2 = load float, ptr addrspace(2) %arrayidx4, align 4, !dbg !155, !tbaa !156
  %mul = fmul float %2, %conv1, !dbg !158
  %conv5 = fptosi float %mul to i16, !dbg !150
  br label %return, !dbg !159

sw.bb6:                                           ; preds = %entry
  %3 = load ptr addrspace(1), ptr addrspace(1) @last_tag, align 8, !dbg !160, !tbaa !161
  %4 = load i16, ptr addrspace(1) %3, align 2, !dbg !164, !tbaa !152
  br label %return, !dbg !165

return:                                           ; preds = %entry, %sw.bb6, %sw.bb
  %retval.0 = phi i16 [ %4, %sw.bb6 ], [ %conv5, %sw.bb ], [ -1, %entry ], !dbg !166
  ret i16 %retval.0, !dbg !167
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #7

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #7 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #8 = { convergent nounwind willreturn memory(none) }
attributes #9 = { convergent nounwind }
attributes #10 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!50, !51, !52, !53}
!opencl.ocl.version = !{!54}
!opencl.spir.version = !{!54}
!llvm.errno.tbaa = !{!55}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "weights", scope: !2, file: !3, line: 9, type: !49, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !11, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "kernel.cl", directory: ".", checksumkind: CSK_MD5, checksum: "1e60c302cc7dd84abe3b90ecfeca5ba9")
!4 = !{!5}
!5 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !6, line: 118, baseType: !7)
!6 = !DIFile(filename: "clang/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "be11a690c37450a0034f006875ffc62b")
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 128, flags: DIFlagVector, elements: !9)
!8 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!9 = !{!10}
!10 = !DISubrange(count: 4)
!11 = !{!0, !12, !24, !27}
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!13 = distinct !DIGlobalVariable(name: "origin", scope: !2, file: !3, line: 10, type: !14, isLocal: false, isDefinition: true)
!14 = !DIDerivedType(tag: DW_TAG_typedef, name: "Particle", file: !3, line: 7, baseType: !15)
!15 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 4, size: 256, elements: !16)
!16 = !{!17, !18}
!17 = !DIDerivedType(tag: DW_TAG_member, name: "position", scope: !15, file: !3, line: 5, baseType: !5, size: 128)
!18 = !DIDerivedType(tag: DW_TAG_member, name: "tags", scope: !15, file: !3, line: 6, baseType: !19, size: 48, offset: 128)
!19 = !DICompositeType(tag: DW_TAG_array_type, baseType: !20, size: 48, elements: !22)
!20 = !DIDerivedType(tag: DW_TAG_typedef, name: "ushort", file: !6, line: 33, baseType: !21)
!21 = !DIBasicType(name: "unsigned short", size: 16, encoding: DW_ATE_unsigned)
!22 = !{!23}
!23 = !DISubrange(count: 3)
!24 = !DIGlobalVariableExpression(var: !25, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!25 = distinct !DIGlobalVariable(name: "last_tag", scope: !2, file: !3, line: 11, type: !26, isLocal: false, isDefinition: true)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64, dwarfAddressSpace: 1)
!27 = !DIGlobalVariableExpression(var: !28, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!28 = distinct !DIGlobalVariable(name: "shared", scope: !29, file: !3, line: 22, type: !46, isLocal: true, isDefinition: true)
!29 = distinct !DISubprogram(name: "step", linkageName: "__clang_ocl_kern_imp_step", scope: !3, file: !3, line: 21, type: !30, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !40)
!30 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !31)
!31 = !{null, !32, !34, !38}
!32 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !33)
!33 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64, dwarfAddressSpace: 1)
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !35, size: 64, dwarfAddressSpace: 1)
!35 = !DIDerivedType(tag: DW_TAG_typedef, name: "atomic_int", file: !3, baseType: !36)
!36 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !37)
!37 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!38 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !6, line: 38, baseType: !39)
!39 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!40 = !{!41, !42, !43, !44}
!41 = !DILocalVariable(name: "all", arg: 1, scope: !29, file: !3, line: 21, type: !32)
!42 = !DILocalVariable(name: "total", arg: 2, scope: !29, file: !3, line: 21, type: !34)
!43 = !DILocalVariable(name: "count", arg: 3, scope: !29, file: !3, line: 21, type: !38)
!44 = !DILocalVariable(name: "index", scope: !45, file: !3, line: 26, type: !38)
!45 = distinct !DILexicalBlock(scope: !29, file: !3, line: 26, column: 3)
!46 = !DICompositeType(tag: DW_TAG_array_type, baseType: !14, size: 2048, elements: !47)
!47 = !{!48}
!48 = !DISubrange(count: 8)
!49 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 96, elements: !22)
!50 = !{i32 7, !"Dwarf Version", i32 5}
!51 = !{i32 2, !"Debug Info Version", i32 3}
!52 = !{i32 1, !"wchar_size", i32 4}
!53 = !{i32 7, !"frame-pointer", i32 2}
!54 = !{i32 2, i32 0}
!55 = !{!56, !56, i64 0}
!56 = !{!"int", !57, i64 0}
!57 = !{!"omnipotent char", !58, i64 0}
!58 = !{!"Simple C/C++ TBAA"}
!59 = distinct !DISubprogram(name: "step", scope: !3, file: !3, line: 21, type: !30, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !60)
!60 = !{!61, !62, !63}
!61 = !DILocalVariable(name: "all", arg: 1, scope: !59, file: !3, line: 21, type: !32)
!62 = !DILocalVariable(name: "total", arg: 2, scope: !59, file: !3, line: 21, type: !34)
!63 = !DILocalVariable(name: "count", arg: 3, scope: !59, file: !3, line: 21, type: !38)
!64 = !{i32 1, i32 1, i32 0}
!65 = !{!"none", !"none", !"none"}
!66 = !{!"Particle*", !"atomic_int*", !"uint"}
!67 = !{!"Particle*", !"_Atomic(int)*", !"uint"}
!68 = !{!"restrict", !"", !""}
!69 = !{i32 8, i32 1, i32 1}
!70 = !DILocation(line: 0, scope: !59)
!71 = !{!72}
!72 = distinct !{!72, !73, !"__clang_ocl_kern_imp_step: %all"}
!73 = distinct !{!73, !"__clang_ocl_kern_imp_step"}
!74 = !DILocation(line: 21, column: 134, scope: !59)
!75 = !DILocation(line: 0, scope: !29, inlinedAt: !76)
!76 = distinct !DILocation(line: 21, column: 134, scope: !59)
!77 = !DILocation(line: 23, column: 10, scope: !29, inlinedAt: !76)
!78 = !DILocation(line: 23, column: 3, scope: !29, inlinedAt: !76)
!79 = !DILocation(line: 23, column: 33, scope: !29, inlinedAt: !76)
!80 = !DILocation(line: 23, column: 29, scope: !29, inlinedAt: !76)
!81 = !{i64 0, i64 16, !82, i64 16, i64 6, !82}
!82 = !{!57, !57, i64 0}
!83 = !DILocation(line: 24, column: 3, scope: !29, inlinedAt: !76)
!84 = !DILocation(line: 0, scope: !45, inlinedAt: !76)
!85 = !DILocation(line: 26, column: 30, scope: !86, inlinedAt: !76)
!86 = distinct !DILexicalBlock(scope: !45, file: !3, line: 26, column: 3)
!87 = !DILocation(line: 26, column: 3, scope: !45, inlinedAt: !76)
!88 = !DILocation(line: 27, column: 46, scope: !89, inlinedAt: !76)
!89 = distinct !DILexicalBlock(scope: !86, file: !3, line: 26, column: 48)
!90 = !DILocation(line: 27, column: 33, scope: !89, inlinedAt: !76)
!91 = !DILocation(line: 27, column: 28, scope: !89, inlinedAt: !76)
!92 = !{float 3.000000e+00}
!93 = !DILocation(line: 27, column: 5, scope: !89, inlinedAt: !76)
!94 = !DILocation(line: 27, column: 25, scope: !89, inlinedAt: !76)
!95 = !DILocation(line: 28, column: 29, scope: !89, inlinedAt: !76)
!96 = !DILocation(line: 28, column: 5, scope: !89, inlinedAt: !76)
!97 = !DILocation(line: 26, column: 44, scope: !86, inlinedAt: !76)
!98 = distinct !{!98, !87, !99, !100}
!99 = !DILocation(line: 29, column: 3, scope: !45, inlinedAt: !76)
!100 = !{!"llvm.loop.unroll.disable"}
!101 = !DILocation(line: 30, column: 1, scope: !59)
!102 = !DILocation(line: 0, scope: !29)
!103 = !DILocation(line: 23, column: 10, scope: !29)
!104 = !DILocation(line: 23, column: 3, scope: !29)
!105 = !DILocation(line: 23, column: 33, scope: !29)
!106 = !DILocation(line: 23, column: 29, scope: !29)
!107 = !DILocation(line: 24, column: 3, scope: !29)
!108 = !DILocation(line: 0, scope: !45)
!109 = !DILocation(line: 26, column: 30, scope: !86)
!110 = !DILocation(line: 26, column: 3, scope: !45)
!111 = !DILocation(line: 30, column: 1, scope: !29)
!112 = !DILocation(line: 27, column: 46, scope: !89)
!113 = !DILocation(line: 27, column: 33, scope: !89)
!114 = !DILocation(line: 27, column: 28, scope: !89)
!115 = !DILocation(line: 27, column: 5, scope: !89)
!116 = !DILocation(line: 27, column: 25, scope: !89)
!117 = !DILocation(line: 28, column: 29, scope: !89)
!118 = !DILocation(line: 28, column: 5, scope: !89)
!119 = !DILocation(line: 26, column: 44, scope: !86)
!120 = distinct !{!120, !110, !121, !100}
!121 = !DILocation(line: 29, column: 3, scope: !45)
!122 = !DISubprogram(name: "get_local_id", linkageName: "_Z12get_local_idj", scope: !3, file: !3, line: 23, type: !123, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!123 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !124)
!124 = !{!125, !39}
!125 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!126 = !DISubprogram(name: "get_global_id", linkageName: "_Z13get_global_idj", scope: !3, file: !3, line: 23, type: !123, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!127 = !DISubprogram(name: "barrier", linkageName: "_Z7barrierj", scope: !3, file: !3, line: 24, type: !128, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!128 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !129)
!129 = !{null, !130}
!130 = !DIDerivedType(tag: DW_TAG_typedef, name: "cl_mem_fence_flags", file: !6, line: 281, baseType: !38)
!131 = !DISubprogram(name: "sqrt", linkageName: "_Z4sqrtDv4_f", scope: !3, file: !3, line: 27, type: !132, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!132 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !133)
!133 = !{!7, !7}
!134 = !DISubprogram(name: "atomic_fetch_add", linkageName: "_Z16atomic_fetch_addPU3AS4VU7_Atomicii", scope: !3, file: !3, line: 28, type: !135, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!135 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !136)
!136 = !{!37, !137, !37}
!137 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !138, size: 64, dwarfAddressSpace: 4)
!138 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !36)
!139 = distinct !DISubprogram(name: "weigh", scope: !3, file: !3, line: 13, type: !140, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !145)
!140 = !DISubroutineType(cc: DW_CC_nocall, types: !141)
!141 = !{!142, !143, !38}
!142 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!143 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !144, size: 64, dwarfAddressSpace: 4)
!144 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !14)
!145 = !{!146, !147}
!146 = !DILocalVariable(name: "particle", arg: 1, scope: !139, file: !3, line: 13, type: !143)
!147 = !DILocalVariable(name: "kind", arg: 2, scope: !139, file: !3, line: 13, type: !38)
!148 = !DILocation(line: 0, scope: !139)
!149 = !DILocation(line: 14, column: 3, scope: !139)
!150 = !DILocation(line: 15, column: 18, scope: !151)
!151 = distinct !DILexicalBlock(scope: !139, file: !3, line: 14, column: 17)
!152 = !{!153, !153, i64 0}
!153 = !{!"short", !57, i64 0}
!154 = !DILocation(line: 15, column: 46, scope: !151)
!155 = !DILocation(line: 15, column: 38, scope: !151)
!156 = !{!157, !157, i64 0}
!157 = !{!"float", !57, i64 0}
!158 = !DILocation(line: 15, column: 36, scope: !151)
!159 = !DILocation(line: 15, column: 11, scope: !151)
!160 = !DILocation(line: 16, column: 19, scope: !151)
!161 = !{!162, !162, i64 0}
!162 = !{!"p1 short", !163, i64 0}
!163 = !{!"any pointer", !57, i64 0}
!164 = !DILocation(line: 16, column: 18, scope: !151)
!165 = !DILocation(line: 16, column: 11, scope: !151)
!166 = !DILocation(line: 0, scope: !151)
!167 = !DILocation(line: 19, column: 1, scope: !139)
