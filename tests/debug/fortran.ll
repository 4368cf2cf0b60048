; What a Fortran compiler describes: modules, common blocks, arrays with bounds, and strings.
target triple = "spir64"

@weights = addrspace(1) global [6 x float] zeroinitializer, !dbg !10
@shared = addrspace(1) global [8 x i8] zeroinitializer, !dbg !17

define spir_func void @solve(ptr addrspace(4) %descriptor, ptr addrspace(4) %text, i64 %n) !dbg !30 {
  %size = alloca i64
  %z = alloca { float, float }
  %fixed = alloca [5 x i8]
  %work = alloca [16 x float]
    #dbg_declare(ptr %size, !34, !DIExpression(), !60)
    #dbg_declare(ptr addrspace(4) %descriptor, !35, !DIExpression(), !60)
    #dbg_declare(ptr addrspace(4) %text, !36, !DIExpression(), !60)
    #dbg_declare(ptr %z, !37, !DIExpression(), !60)
    #dbg_declare(ptr %fixed, !38, !DIExpression(), !60)
    #dbg_declare(ptr %work, !39, !DIExpression(), !60)
    #dbg_value(!DIArgList(i64 %n), !40, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_constu, 2, DW_OP_mul, DW_OP_stack_value), !60)
    #dbg_declare(ptr addrspace(4) %descriptor, !41, !DIExpression(), !60)
  store i64 %n, ptr %size, !dbg !61
  ret void, !dbg !61
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, producer: "a Fortran compiler", emissionKind: FullDebug, globals: !{!10, !17}, imports: !{!20})
!1 = !DIFile(filename: "solve.f90", directory: "/src", checksumkind: CSK_MD5, checksum: "00112233445566778899aabbccddeeff")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !DIBasicType(name: "REAL*4", size: 32, encoding: DW_ATE_float)
!5 = !DIBasicType(name: "INTEGER*8", size: 64, encoding: DW_ATE_signed)
!6 = !DIBasicType(name: "COMPLEX*8", size: 64, encoding: DW_ATE_complex_float)
!7 = !DIModule(scope: !0, name: "tables", configMacros: "-DN=6", includePath: "/include", file: !1, line: 1)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "weights", linkageName: "weights", scope: !7, file: !1, line: 2, type: !12, isLocal: false, isDefinition: true)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 192, elements: !{!13, !14})
!13 = !DISubrange(count: 2, lowerBound: 1)
!14 = !DISubrange(lowerBound: -1, upperBound: 1)
!16 = !DICommonBlock(scope: !30, declaration: null, name: "state", file: !1, line: 7)
!17 = !DIGlobalVariableExpression(var: !18, expr: !DIExpression())
!18 = distinct !DIGlobalVariable(name: "steps", scope: !16, file: !1, line: 7, type: !5, isLocal: false, isDefinition: true)
!20 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !7, file: !1, line: 6)
!30 = distinct !DISubprogram(name: "solve", linkageName: "solve", scope: !1, file: !1, line: 5, type: !31, scopeLine: 5, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!34, !35}, targetFuncName: "solve_")
!31 = !DISubroutineType(types: !{null})
!34 = !DILocalVariable(name: "n", arg: 3, scope: !30, file: !1, line: 5, type: !5, flags: DIFlagArtificial)
!35 = !DILocalVariable(name: "values", arg: 1, scope: !30, file: !1, line: 5, type: !50)
!36 = !DILocalVariable(name: "text", arg: 2, scope: !30, file: !1, line: 5, type: !52)
!37 = !DILocalVariable(name: "z", scope: !30, file: !1, line: 8, type: !6)
!38 = !DILocalVariable(name: "fixed", scope: !30, file: !1, line: 9, type: !53)
!39 = !DILocalVariable(name: "work", scope: !30, file: !1, line: 10, type: !54)
!40 = !DILocalVariable(name: "double", scope: !30, file: !1, line: 11, type: !5)
!41 = !DILocalVariable(name: "deferred", scope: !30, file: !1, line: 12, type: !56)
!50 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, elements: !{!51}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref), allocated: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 24, DW_OP_deref, DW_OP_constu, 1, DW_OP_and))
!51 = !DISubrange(lowerBound: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 64, DW_OP_deref), upperBound: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 48, DW_OP_deref), stride: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 56, DW_OP_deref))
!52 = !DIStringType(name: "CHARACTER_0", stringLength: !34)
!53 = !DIStringType(name: "CHARACTER_1", size: 40)
!54 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, elements: !{!55})
!55 = !DISubrange(lowerBound: 1, upperBound: !34)
!56 = !DIStringType(name: "CHARACTER_2", stringLengthExpression: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8), stringLocationExpression: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!60 = !DILocation(line: 5, column: 12, scope: !30)
!61 = !DILocation(line: 13, column: 3, scope: !30)
