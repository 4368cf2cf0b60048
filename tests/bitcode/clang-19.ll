; ModuleID = 'kernel.cl'
source_filename = "kernel.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Particle = type { <4 x float>, [3 x i16], [10 x i8] }

@weights = dso_local local_unnamed_addr addrspace(2) constant [3 x float] [float 2.500000e-01, float -1.500000e+00, float 0x7FF0000000000000], align 4, !dbg !0
@origin = dso_local addrspace(1) global { <4 x float>, [3 x i16] } { <4 x float> <float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00>, [3 x i16] [i16 1, i16 2, i16 3] }, align 16, !dbg !12
@last_tag = dso_local local_unnamed_addr addrspace(1) global ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @origin, i64 20), align 8, !dbg !24
@step.shared = internal unnamed_addr addrspace(3) global [8 x %struct.Particle] undef, align 16, !dbg !27

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @step(ptr addrspace(1) noalias nocapture noundef align 16 %all, ptr addrspace(1) noundef align 4 %total, i32 noundef %count) local_unnamed_addr #0 !dbg !29 !kernel_arg_addr_space !55 !kernel_arg_access_qual !56 !kernel_arg_type !57 !kernel_arg_base_type !58 !kernel_arg_type_qual !59 !reqd_work_group_size !60 {
entry:
    #dbg_value(ptr addrspace(1) %all, !41, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !61)
    #dbg_value(ptr addrspace(1) %total, !42, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !61)
    #dbg_value(i32 %count, !43, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !61)
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #6, !dbg !62
  %arrayidx = getelementptr inbounds [8 x %struct.Particle], ptr addrspace(3) @step.shared, i64 0, i64 %call, !dbg !63
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6, !dbg !64
  %arrayidx2 = getelementptr inbounds %struct.Particle, ptr addrspace(1) %all, i64 %call1, !dbg !65
  tail call void @llvm.memcpy.p3.p1.i64(ptr addrspace(3) noundef align 16 dereferenceable(32) %arrayidx, ptr addrspace(1) noundef align 16 dereferenceable(32) %arrayidx2, i64 32, i1 false), !dbg !65, !tbaa.struct !66
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7, !dbg !70
    #dbg_value(i32 0, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !71)
  %cmp15.not = icmp eq i32 %count, 0, !dbg !72
  br i1 %cmp15.not, label %for.cond.cleanup, label %for.body.lr.ph, !dbg !74

for.body.lr.ph:                                   ; preds = %entry
  %0 = addrspacecast ptr addrspace(1) %total to ptr addrspace(4)
  br label %for.body, !dbg !74

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void, !dbg !75

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %index.016 = phi i32 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
    #dbg_value(i32 %index.016, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !71)
  %rem = and i32 %index.016, 7, !dbg !76
  %idxprom = zext nneg i32 %rem to i64, !dbg !78
  %arrayidx3 = getelementptr inbounds [8 x %struct.Particle], ptr addrspace(3) @step.shared, i64 0, i64 %idxprom, !dbg !78
  %1 = load <4 x float>, ptr addrspace(3) %arrayidx3, align 16, !dbg !78
  %2 = shufflevector <4 x float> %1, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>, !dbg !78
  %call4 = tail call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef %2) #6, !dbg !79, !fpmath !80
  %idxprom5 = zext i32 %index.016 to i64, !dbg !81
  %arrayidx6 = getelementptr inbounds %struct.Particle, ptr addrspace(1) %all, i64 %idxprom5, !dbg !81
  %3 = load <4 x float>, ptr addrspace(1) %arrayidx6, align 16, !dbg !82, !tbaa !67
  %4 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %call4, <4 x float> <float 2.000000e+00, float 2.000000e+00, float 2.000000e+00, float 2.000000e+00>, <4 x float> %3), !dbg !82
  store <4 x float> %4, ptr addrspace(1) %arrayidx6, align 16, !dbg !82, !tbaa !67
  %call8 = tail call spir_func signext i16 @weigh(i32 noundef %index.016) #8, !dbg !83
  %conv = sext i16 %call8 to i32, !dbg !83
  %call9 = tail call spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4) noundef %0, i32 noundef %conv) #7, !dbg !84
  %inc = add nuw i32 %index.016, 1, !dbg !85
    #dbg_value(i32 %inc, !44, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !71)
  %cmp = icmp ult i32 %inc, %count, !dbg !72
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !74, !llvm.loop !86
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !89 dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !93 dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p3.p1.i64(ptr addrspace(3) noalias nocapture writeonly, ptr addrspace(1) noalias nocapture readonly, i64, i1 immarg) #2

; Function Attrs: convergent nounwind
declare !dbg !94 dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !98 dso_local spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #4

; Function Attrs: convergent nounwind
declare !dbg !101 dso_local spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4) noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(read, inaccessiblemem: none)
define internal spir_func signext i16 @weigh(i32 noundef %kind) unnamed_addr #5 !dbg !106 {
entry:
    #dbg_value(ptr addrspace(4) poison, !113, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !115)
    #dbg_value(i32 %kind, !114, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !115)
  switch i32 %kind, label %return [
    i32 0, label %sw.bb
    i32 7, label %sw.bb6
  ], !dbg !116

sw.bb:                                            ; preds = %entry
  %0 = load i16, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) addrspacecast (ptr addrspace(3) getelementptr inbounds (i8, ptr addrspace(3) @step.shared, i64 32) to ptr addrspace(4)), i64 18), align 2, !dbg !117, !tbaa !119
  %conv1 = uitofp i16 %0 to float, !dbg !117
  %1 = load i16, ptr addrspace(4) getelementptr inbounds (i8, ptr addrspace(4) addrspacecast (ptr addrspace(3) getelementptr inbounds (i8, ptr addrspace(3) @step.shared, i64 32) to ptr addrspace(4)), i64 16), align 16, !dbg !121, !tbaa !119
  %idxprom = zext i16 %1 to i64, !dbg !122
  %arrayidx4 = getelementptr inbounds [3 x float], ptr addrspace(2) @weights, i64 0, i64 %idxprom, !dbg !122
  %2 = load float, ptr addrspace(2) %arrayidx4, align 4, !dbg !122, !tbaa !123
  %mul = fmul float %2, %conv1, !dbg !125
  %conv5 = fptosi float %mul to i16, !dbg !117
  br label %return, !dbg !126

sw.bb6:                                           ; preds = %entry
  %3 = load ptr addrspace(1), ptr addrspace(1) @last_tag, align 8, !dbg !127, !tbaa !128
  %4 = load i16, ptr addrspace(1) %3, align 2, !dbg !130, !tbaa !119
  br label %return, !dbg !131

return:                                           ; preds = %entry, %sw.bb6, %sw.bb
  %retval.0 = phi i16 [ %4, %sw.bb6 ], [ %conv5, %sw.bb ], [ -1, %entry ], !dbg !132
  ret i16 %retval.0, !dbg !133
}

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(read, inaccessiblemem: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { convergent nounwind willreturn memory(none) }
attributes #7 = { convergent nounwind }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!50, !51, !52, !53}
!opencl.ocl.version = !{!54}
!opencl.spir.version = !{!54}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "weights", scope: !2, file: !3, line: 9, type: !49, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !11, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "kernel.cl", directory: ".", checksumkind: CSK_MD5, checksum: "1e60c302cc7dd84abe3b90ecfeca5ba9")
!4 = !{!5}
!5 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !6, line: 209, baseType: !7)
!6 = !DIFile(filename: "clang/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "e6ba2e9ca1eaf45c753d86ea430e898c")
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
!20 = !DIDerivedType(tag: DW_TAG_typedef, name: "ushort", file: !6, line: 124, baseType: !21)
!21 = !DIBasicType(name: "unsigned short", size: 16, encoding: DW_ATE_unsigned)
!22 = !{!23}
!23 = !DISubrange(count: 3)
!24 = !DIGlobalVariableExpression(var: !25, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!25 = distinct !DIGlobalVariable(name: "last_tag", scope: !2, file: !3, line: 11, type: !26, isLocal: false, isDefinition: true)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64, dwarfAddressSpace: 1)
!27 = !DIGlobalVariableExpression(var: !28, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!28 = distinct !DIGlobalVariable(name: "shared", scope: !29, file: !3, line: 22, type: !46, isLocal: true, isDefinition: true)
!29 = distinct !DISubprogram(name: "step", scope: !3, file: !3, line: 21, type: !30, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !40)
!30 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !31)
!31 = !{null, !32, !34, !38}
!32 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !33)
!33 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64, dwarfAddressSpace: 1)
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !35, size: 64, dwarfAddressSpace: 1)
!35 = !DIDerivedType(tag: DW_TAG_typedef, name: "atomic_int", file: !3, baseType: !36)
!36 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !37)
!37 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!38 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !6, line: 129, baseType: !39)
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
!55 = !{i32 1, i32 1, i32 0}
!56 = !{!"none", !"none", !"none"}
!57 = !{!"Particle*", !"atomic_int*", !"uint"}
!58 = !{!"Particle*", !"_Atomic(int)*", !"uint"}
!59 = !{!"restrict", !"", !""}
!60 = !{i32 8, i32 1, i32 1}
!61 = !DILocation(line: 0, scope: !29)
!62 = !DILocation(line: 23, column: 10, scope: !29)
!63 = !DILocation(line: 23, column: 3, scope: !29)
!64 = !DILocation(line: 23, column: 33, scope: !29)
!65 = !DILocation(line: 23, column: 29, scope: !29)
!66 = !{i64 0, i64 16, !67, i64 16, i64 6, !67}
!67 = !{!68, !68, i64 0}
!68 = !{!"omnipotent char", !69, i64 0}
!69 = !{!"Simple C/C++ TBAA"}
!70 = !DILocation(line: 24, column: 3, scope: !29)
!71 = !DILocation(line: 0, scope: !45)
!72 = !DILocation(line: 26, column: 30, scope: !73)
!73 = distinct !DILexicalBlock(scope: !45, file: !3, line: 26, column: 3)
!74 = !DILocation(line: 26, column: 3, scope: !45)
!75 = !DILocation(line: 30, column: 1, scope: !29)
!76 = !DILocation(line: 27, column: 46, scope: !77)
!77 = distinct !DILexicalBlock(scope: !73, file: !3, line: 26, column: 48)
!78 = !DILocation(line: 27, column: 33, scope: !77)
!79 = !DILocation(line: 27, column: 28, scope: !77)
!80 = !{float 3.000000e+00}
!81 = !DILocation(line: 27, column: 5, scope: !77)
!82 = !DILocation(line: 27, column: 25, scope: !77)
!83 = !DILocation(line: 28, column: 29, scope: !77)
!84 = !DILocation(line: 28, column: 5, scope: !77)
!85 = !DILocation(line: 26, column: 44, scope: !73)
!86 = distinct !{!86, !74, !87, !88}
!87 = !DILocation(line: 29, column: 3, scope: !45)
!88 = !{!"llvm.loop.unroll.disable"}
!89 = !DISubprogram(name: "get_local_id", linkageName: "_Z12get_local_idj", scope: !3, file: !3, line: 23, type: !90, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!90 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !91)
!91 = !{!92, !39}
!92 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!93 = !DISubprogram(name: "get_global_id", linkageName: "_Z13get_global_idj", scope: !3, file: !3, line: 23, type: !90, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!94 = !DISubprogram(name: "barrier", linkageName: "_Z7barrierj", scope: !3, file: !3, line: 24, type: !95, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!95 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !96)
!96 = !{null, !97}
!97 = !DIDerivedType(tag: DW_TAG_typedef, name: "cl_mem_fence_flags", file: !6, line: 372, baseType: !38)
!98 = !DISubprogram(name: "sqrt", linkageName: "_Z4sqrtDv4_f", scope: !3, file: !3, line: 27, type: !99, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!99 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !100)
!100 = !{!7, !7}
!101 = !DISubprogram(name: "atomic_fetch_add", linkageName: "_Z16atomic_fetch_addPU3AS4VU7_Atomicii", scope: !3, file: !3, line: 28, type: !102, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!102 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !103)
!103 = !{!37, !104, !37}
!104 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !105, size: 64, dwarfAddressSpace: 4)
!105 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !36)
!106 = distinct !DISubprogram(name: "weigh", scope: !3, file: !3, line: 13, type: !107, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !112)
!107 = !DISubroutineType(cc: DW_CC_nocall, types: !108)
!108 = !{!109, !110, !38}
!109 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!110 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !111, size: 64, dwarfAddressSpace: 4)
!111 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !14)
!112 = !{!113, !114}
!113 = !DILocalVariable(name: "particle", arg: 1, scope: !106, file: !3, line: 13, type: !110)
!114 = !DILocalVariable(name: "kind", arg: 2, scope: !106, file: !3, line: 13, type: !38)
!115 = !DILocation(line: 0, scope: !106)
!116 = !DILocation(line: 14, column: 3, scope: !106)
!117 = !DILocation(line: 15, column: 18, scope: !118)
!118 = distinct !DILexicalBlock(scope: !106, file: !3, line: 14, column: 17)
!119 = !{!120, !120, i64 0}
!120 = !{!"short", !68, i64 0}
!121 = !DILocation(line: 15, column: 46, scope: !118)
!122 = !DILocation(line: 15, column: 38, scope: !118)
!123 = !{!124, !124, i64 0}
!124 = !{!"float", !68, i64 0}
!125 = !DILocation(line: 15, column: 36, scope: !118)
!126 = !DILocation(line: 15, column: 11, scope: !118)
!127 = !DILocation(line: 16, column: 19, scope: !118)
!128 = !{!129, !129, i64 0}
!129 = !{!"any pointer", !68, i64 0}
!130 = !DILocation(line: 16, column: 18, scope: !118)
!131 = !DILocation(line: 16, column: 11, scope: !118)
!132 = !DILocation(line: 0, scope: !118)
!133 = !DILocation(line: 19, column: 1, scope: !106)
