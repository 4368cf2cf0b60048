; ModuleID = 'kernel.cl'
source_filename = "kernel.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64"

%struct.Particle = type { <4 x float>, [3 x i16], [10 x i8] }

@weights = dso_local local_unnamed_addr addrspace(2) constant [3 x float] [float 2.500000e-01, float -1.500000e+00, float 0x7FF0000000000000], align 4, !dbg !0
@origin = dso_local addrspace(1) global { <4 x float>, [3 x i16] } { <4 x float> <float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00>, [3 x i16] [i16 1, i16 2, i16 3] }, align 16, !dbg !5
@last_tag = dso_local local_unnamed_addr addrspace(1) global i16 addrspace(1)* getelementptr inbounds ({ <4 x float>, [3 x i16] }, { <4 x float>, [3 x i16] } addrspace(1)* @origin, i64 0, i32 1, i64 2), align 8, !dbg !23
@step.shared = internal unnamed_addr addrspace(3) global [8 x %struct.Particle] undef, align 16, !dbg !26

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @step(%struct.Particle addrspace(1)* noalias nocapture noundef align 16 %all, i32 addrspace(1)* noundef align 4 %total, i32 noundef %count) local_unnamed_addr #0 !dbg !28 !kernel_arg_addr_space !55 !kernel_arg_access_qual !56 !kernel_arg_type !57 !kernel_arg_base_type !58 !kernel_arg_type_qual !59 !reqd_work_group_size !60 {
entry:
  call void @llvm.dbg.value(metadata %struct.Particle addrspace(1)* %all, metadata !41, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !61
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %total, metadata !42, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !61
  call void @llvm.dbg.value(metadata i32 %count, metadata !43, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !61
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #7, !dbg !62
  %arrayidx = getelementptr inbounds [8 x %struct.Particle], [8 x %struct.Particle] addrspace(3)* @step.shared, i64 0, i64 %call, !dbg !63
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #7, !dbg !64
  %arrayidx2 = getelementptr inbounds %struct.Particle, %struct.Particle addrspace(1)* %all, i64 %call1, !dbg !65
  %0 = bitcast %struct.Particle addrspace(3)* %arrayidx to i8 addrspace(3)*, !dbg !65
  %1 = bitcast %struct.Particle addrspace(1)* %arrayidx2 to i8 addrspace(1)*, !dbg !65
  tail call void @llvm.memcpy.p3i8.p1i8.i64(i8 addrspace(3)* noundef align 16 dereferenceable(32) %0, i8 addrspace(1)* noundef align 16 dereferenceable(32) %1, i64 32, i1 false), !dbg !65, !tbaa.struct !66
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #8, !dbg !70
  call void @llvm.dbg.value(metadata i32 0, metadata !44, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !71
  %cmp16.not = icmp eq i32 %count, 0, !dbg !72
  br i1 %cmp16.not, label %for.cond.cleanup, label %for.body.lr.ph, !dbg !74

for.body.lr.ph:                                   ; preds = %entry
  %2 = addrspacecast i32 addrspace(1)* %total to i32 addrspace(4)*
  br label %for.body, !dbg !74

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void, !dbg !75

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %index.017 = phi i32 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  call void @llvm.dbg.value(metadata i32 %index.017, metadata !44, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !71
  %rem = and i32 %index.017, 7, !dbg !76
  %idxprom = zext i32 %rem to i64, !dbg !78
  %position = getelementptr inbounds [8 x %struct.Particle], [8 x %struct.Particle] addrspace(3)* @step.shared, i64 0, i64 %idxprom, i32 0, !dbg !79
  %3 = load <4 x float>, <4 x float> addrspace(3)* %position, align 16, !dbg !78
  %4 = shufflevector <4 x float> %3, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>, !dbg !78
  %call4 = tail call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef %4) #7, !dbg !80
  %idxprom5 = zext i32 %index.017 to i64, !dbg !81
  %position7 = getelementptr inbounds %struct.Particle, %struct.Particle addrspace(1)* %all, i64 %idxprom5, i32 0, !dbg !82
  %5 = load <4 x float>, <4 x float> addrspace(1)* %position7, align 16, !dbg !83, !tbaa !67
  %6 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %call4, <4 x float> <float 2.000000e+00, float 2.000000e+00, float 2.000000e+00, float 2.000000e+00>, <4 x float> %5), !dbg !83
  store <4 x float> %6, <4 x float> addrspace(1)* %position7, align 16, !dbg !83, !tbaa !67
  %call8 = tail call spir_func signext i16 @weigh(i32 noundef %index.017), !dbg !84
  %conv = sext i16 %call8 to i32, !dbg !84
  %call9 = tail call spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(i32 addrspace(4)* noundef %2, i32 noundef %conv) #8, !dbg !85
  %inc = add nuw i32 %index.017, 1, !dbg !86
  call void @llvm.dbg.value(metadata i32 %inc, metadata !44, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !71
  %cmp = icmp ult i32 %inc, %count, !dbg !72
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !74, !llvm.loop !87
}

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare !dbg !90 dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare !dbg !95 dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: argmemonly mustprogress nocallback nofree nounwind willreturn
declare void @llvm.memcpy.p3i8.p1i8.i64(i8 addrspace(3)* noalias nocapture writeonly, i8 addrspace(1)* noalias nocapture readonly, i64, i1 immarg) #2

; Function Attrs: convergent
declare !dbg !96 dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare !dbg !100 dso_local spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #4

; Function Attrs: convergent
declare !dbg !103 dso_local spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(i32 addrspace(4)* noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind readonly willreturn
define internal spir_func signext i16 @weigh(i32 noundef %kind) unnamed_addr #5 !dbg !108 {
entry:
  call void @llvm.dbg.value(metadata %struct.Particle addrspace(4)* addrspacecast (%struct.Particle addrspace(3)* getelementptr inbounds ([8 x %struct.Particle], [8 x %struct.Particle] addrspace(3)* @step.shared, i64 0, i64 1) to %struct.Particle addrspace(4)*), metadata !115, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !117
  call void @llvm.dbg.value(metadata i32 %kind, metadata !116, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !117
  switch i32 %kind, label %return [
    i32 0, label %sw.bb
    i32 7, label %sw.bb6
  ], !dbg !118

sw.bb:                                            ; preds = %entry
  %0 = load i16, i16 addrspace(4)* getelementptr (%struct.Particle, %struct.Particle addrspace(4)* addrspacecast (%struct.Particle addrspace(3)* getelementptr inbounds ([8 x %struct.Particle], [8 x %struct.Particle] addrspace(3)* @step.shared, i64 0, i64 1) to %struct.Particle addrspace(4)*), i64 0, i32 1, i64 1), align 2, !dbg !119, !tbaa !121
  %conv1 = uitofp i16 %0 to float, !dbg !119
  %1 = load i16, i16 addrspace(4)* getelementptr (%struct.Particle, %struct.Particle addrspace(4)* addrspacecast (%struct.Particle addrspace(3)* getelementptr inbounds ([8 x %struct.Particle], [8 x %struct.Particle] addrspace(3)* @step.shared, i64 0, i64 1) to %struct.Particle addrspace(4)*), i64 0, i32 1, i64 0), align 16, !dbg !123, !tbaa !121
  %idxprom = zext i16 %1 to i64, !dbg !124
  %arrayidx4 = getelementptr inbounds [3 x float], [3 x float] addrspace(2)* @weights, i64 0, i64 %idxprom, !dbg !124
  %2 = load float, float addrspace(2)* %arrayidx4, align 4, !dbg !124, !tbaa !125
  %mul = fmul float %2, %conv1, !dbg !127
  %conv5 = fptosi float %mul to i16, !dbg !119
  br label %return, !dbg !128

sw.bb6:                                           ; preds = %entry
  %3 = load i16 addrspace(1)*, i16 addrspace(1)* addrspace(1)* @last_tag, align 8, !dbg !129, !tbaa !130
  %4 = load i16, i16 addrspace(1)* %3, align 2, !dbg !132, !tbaa !121
  br label %return, !dbg !133

return:                                           ; preds = %entry, %sw.bb6, %sw.bb
  %retval.0 = phi i16 [ %4, %sw.bb6 ], [ %conv5, %sw.bb ], [ -1, %entry ], !dbg !134
  ret i16 %retval.0, !dbg !135
}

; Function Attrs: nocallback nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #6

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { argmemonly mustprogress nocallback nofree nounwind willreturn }
attributes #3 = { convergent "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind readnone speculatable willreturn }
attributes #5 = { mustprogress nofree noinline norecurse nosync nounwind readonly willreturn "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { nocallback nofree nosync nounwind readnone speculatable willreturn }
attributes #7 = { convergent nounwind readnone willreturn }
attributes #8 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!50, !51, !52, !53}
!opencl.ocl.version = !{!54}
!opencl.spir.version = !{!54}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "weights", scope: !2, file: !3, line: 9, type: !49, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "kernel.cl", directory: ".", checksumkind: CSK_MD5, checksum: "1e60c302cc7dd84abe3b90ecfeca5ba9")
!4 = !{!0, !5, !23, !26}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!6 = distinct !DIGlobalVariable(name: "origin", scope: !2, file: !3, line: 10, type: !7, isLocal: false, isDefinition: true)
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "Particle", file: !3, line: 7, baseType: !8)
!8 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 4, size: 256, elements: !9)
!9 = !{!10, !17}
!10 = !DIDerivedType(tag: DW_TAG_member, name: "position", scope: !8, file: !3, line: 5, baseType: !11, size: 128)
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !12, line: 185, baseType: !13)
!12 = !DIFile(filename: "clang/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "aaeb1e16a78b41afe42f126f38dba995")
!13 = !DICompositeType(tag: DW_TAG_array_type, baseType: !14, size: 128, flags: DIFlagVector, elements: !15)
!14 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!15 = !{!16}
!16 = !DISubrange(count: 4)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "tags", scope: !8, file: !3, line: 6, baseType: !18, size: 48, offset: 128)
!18 = !DICompositeType(tag: DW_TAG_array_type, baseType: !19, size: 48, elements: !21)
!19 = !DIDerivedType(tag: DW_TAG_typedef, name: "ushort", file: !12, line: 100, baseType: !20)
!20 = !DIBasicType(name: "unsigned short", size: 16, encoding: DW_ATE_unsigned)
!21 = !{!22}
!22 = !DISubrange(count: 3)
!23 = !DIGlobalVariableExpression(var: !24, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!24 = distinct !DIGlobalVariable(name: "last_tag", scope: !2, file: !3, line: 11, type: !25, isLocal: false, isDefinition: true)
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64, dwarfAddressSpace: 1)
!26 = !DIGlobalVariableExpression(var: !27, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!27 = distinct !DIGlobalVariable(name: "shared", scope: !28, file: !3, line: 22, type: !46, isLocal: true, isDefinition: true)
!28 = distinct !DISubprogram(name: "step", scope: !3, file: !3, line: 21, type: !29, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !40)
!29 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !30)
!30 = !{null, !31, !33, !38}
!31 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !32)
!32 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 1)
!33 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !34, size: 64, dwarfAddressSpace: 1)
!34 = !DIDerivedType(tag: DW_TAG_typedef, name: "atomic_int", file: !35, baseType: !36)
!35 = !DIFile(filename: "kernel.cl", directory: ".")
!36 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !37)
!37 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!38 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !12, line: 105, baseType: !39)
!39 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!40 = !{!41, !42, !43, !44}
!41 = !DILocalVariable(name: "all", arg: 1, scope: !28, file: !3, line: 21, type: !31)
!42 = !DILocalVariable(name: "total", arg: 2, scope: !28, file: !3, line: 21, type: !33)
!43 = !DILocalVariable(name: "count", arg: 3, scope: !28, file: !3, line: 21, type: !38)
!44 = !DILocalVariable(name: "index", scope: !45, file: !3, line: 26, type: !38)
!45 = distinct !DILexicalBlock(scope: !28, file: !3, line: 26, column: 3)
!46 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, size: 2048, elements: !47)
!47 = !{!48}
!48 = !DISubrange(count: 8)
!49 = !DICompositeType(tag: DW_TAG_array_type, baseType: !14, size: 96, elements: !21)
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
!61 = !DILocation(line: 0, scope: !28)
!62 = !DILocation(line: 23, column: 10, scope: !28)
!63 = !DILocation(line: 23, column: 3, scope: !28)
!64 = !DILocation(line: 23, column: 33, scope: !28)
!65 = !DILocation(line: 23, column: 29, scope: !28)
!66 = !{i64 0, i64 16, !67, i64 16, i64 6, !67}
!67 = !{!68, !68, i64 0}
!68 = !{!"omnipotent char", !69, i64 0}
!69 = !{!"Simple C/C++ TBAA"}
!70 = !DILocation(line: 24, column: 3, scope: !28)
!71 = !DILocation(line: 0, scope: !45)
!72 = !DILocation(line: 26, column: 30, scope: !73)
!73 = distinct !DILexicalBlock(scope: !45, file: !3, line: 26, column: 3)
!74 = !DILocation(line: 26, column: 3, scope: !45)
!75 = !DILocation(line: 30, column: 1, scope: !28)
!76 = !DILocation(line: 27, column: 46, scope: !77)
!77 = distinct !DILexicalBlock(scope: !73, file: !3, line: 26, column: 48)
!78 = !DILocation(line: 27, column: 33, scope: !77)
!79 = !DILocation(line: 27, column: 51, scope: !77)
!80 = !DILocation(line: 27, column: 28, scope: !77)
!81 = !DILocation(line: 27, column: 5, scope: !77)
!82 = !DILocation(line: 27, column: 16, scope: !77)
!83 = !DILocation(line: 27, column: 25, scope: !77)
!84 = !DILocation(line: 28, column: 29, scope: !77)
!85 = !DILocation(line: 28, column: 5, scope: !77)
!86 = !DILocation(line: 26, column: 44, scope: !73)
!87 = distinct !{!87, !74, !88, !89}
!88 = !DILocation(line: 29, column: 3, scope: !45)
!89 = !{!"llvm.loop.unroll.disable"}
!90 = !DISubprogram(name: "get_local_id", linkageName: "_Z12get_local_idj", scope: !3, file: !3, line: 23, type: !91, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !94)
!91 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !92)
!92 = !{!93, !39}
!93 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!94 = !{}
!95 = !DISubprogram(name: "get_global_id", linkageName: "_Z13get_global_idj", scope: !3, file: !3, line: 23, type: !91, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !94)
!96 = !DISubprogram(name: "barrier", linkageName: "_Z7barrierj", scope: !3, file: !3, line: 24, type: !97, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !94)
!97 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !98)
!98 = !{null, !99}
!99 = !DIDerivedType(tag: DW_TAG_typedef, name: "cl_mem_fence_flags", file: !12, line: 348, baseType: !38)
!100 = !DISubprogram(name: "sqrt", linkageName: "_Z4sqrtDv4_f", scope: !3, file: !3, line: 27, type: !101, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !94)
!101 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !102)
!102 = !{!13, !13}
!103 = !DISubprogram(name: "atomic_fetch_add", linkageName: "_Z16atomic_fetch_addPU3AS4VU7_Atomicii", scope: !3, file: !3, line: 28, type: !104, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !94)
!104 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !105)
!105 = !{!37, !106, !37}
!106 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !107, size: 64, dwarfAddressSpace: 4)
!107 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !36)
!108 = distinct !DISubprogram(name: "weigh", scope: !3, file: !3, line: 13, type: !109, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !114)
!109 = !DISubroutineType(cc: DW_CC_nocall, types: !110)
!110 = !{!111, !112, !38}
!111 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!112 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !113, size: 64, dwarfAddressSpace: 4)
!113 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
!114 = !{!115, !116}
!115 = !DILocalVariable(name: "particle", arg: 1, scope: !108, file: !3, line: 13, type: !112)
!116 = !DILocalVariable(name: "kind", arg: 2, scope: !108, file: !3, line: 13, type: !38)
!117 = !DILocation(line: 0, scope: !108)
!118 = !DILocation(line: 14, column: 3, scope: !108)
!119 = !DILocation(line: 15, column: 18, scope: !120)
!120 = distinct !DILexicalBlock(scope: !108, file: !3, line: 14, column: 17)
!121 = !{!122, !122, i64 0}
!122 = !{!"short", !68, i64 0}
!123 = !DILocation(line: 15, column: 46, scope: !120)
!124 = !DILocation(line: 15, column: 38, scope: !120)
!125 = !{!126, !126, i64 0}
!126 = !{!"float", !68, i64 0}
!127 = !DILocation(line: 15, column: 36, scope: !120)
!128 = !DILocation(line: 15, column: 11, scope: !120)
!129 = !DILocation(line: 16, column: 19, scope: !120)
!130 = !{!131, !131, i64 0}
!131 = !{!"any pointer", !68, i64 0}
!132 = !DILocation(line: 16, column: 18, scope: !120)
!133 = !DILocation(line: 16, column: 11, scope: !120)
!134 = !DILocation(line: 0, scope: !120)
!135 = !DILocation(line: 19, column: 1, scope: !108)
