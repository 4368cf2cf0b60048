; What a debugger would show wrongly, or a reader refuse, if it were written as it stands.
target triple = "spir64"

define spir_kernel void @run(ptr addrspace(1) %out, i32 %n) !dbg !5 {
  %grid = alloca [12 x float]
  %descriptor = alloca [9 x i64]
    #dbg_declare(ptr %grid, !10, !DIExpression(), !20)
    #dbg_declare(ptr %descriptor, !11, !DIExpression(), !20)
    #dbg_value(<3 x float> undef, !12, !DIExpression(DW_OP_LLVM_fragment, 160, 96), !20)
    #dbg_value(i32 %n, !13, !DIExpression(DW_OP_plus_uconst, 100, DW_OP_lit0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !20)
    #dbg_value(i32 %n, !14, !DIExpression(), !20)
  store i32 %n, ptr addrspace(1) %out, !dbg !20, !alias.scope !{!40}
  ret void, !dbg !20
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "layouts.f90", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "real", size: 32, encoding: DW_ATE_float)
!4 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)
!5 = distinct !DISubprogram(name: "run", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocalVariable(name: "grid", scope: !5, file: !1, line: 2, type: !30)
!11 = !DILocalVariable(name: "assumed", scope: !5, file: !1, line: 3, type: !31)
!12 = !DILocalVariable(name: "five", scope: !5, file: !1, line: 4, type: !32)
!13 = !DILocalVariable(name: "sum", arg: 1, scope: !5, file: !1, line: 5, type: !4)
!14 = !DILocalVariable(name: "twin", arg: 1, scope: !5, file: !1, line: 6, type: !4)
!20 = !DILocation(line: 7, column: 2, scope: !5)
!30 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 384, elements: !{!DISubrange(lowerBound: -2, upperBound: 1), !DISubrange(count: 3)})
!31 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, elements: !{!DISubrange(count: 77)}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!32 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 256, flags: DIFlagVector, elements: !{!DISubrange(count: 5)})
!40 = distinct !{!40, !41}
!41 = distinct !{!41}
