; What hand-written and older IR has, and clang no longer writes.
target triple = "spir64"

@counter = addrspace(1) global i32 0, !dbg !10
@ranged = addrspace(1) global [42 x i32] zeroinitializer, !dbg !12
@wide = internal addrspace(1) global i64 0, !dbg !14, !dbg !16

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare spir_func void @use(ptr)

define spir_func void @callback() !dbg !90 {
  ret void, !dbg !DILocation(line: 2, scope: !90)
}

define spir_func i32 @f(i32 %n, ptr %object, i1 %flag) !dbg !60 {
entry:
  %slot = alloca [4 x i32], !dbg !DILocation(line: 20, column: 1, scope: !60)
  %part = getelementptr i32, ptr %slot, i64 2
  call void @llvm.dbg.declare(metadata ptr %part, metadata !70, metadata !DIExpression()), !dbg !80
  call void @llvm.dbg.declare(metadata ptr %object, metadata !71, metadata !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 8)), !dbg !80
  call void @llvm.dbg.declare(metadata ptr undef, metadata !72, metadata !DIExpression()), !dbg !DILocation(line: 23, column: 9, scope: !60)
  call void @llvm.dbg.value(metadata double 1.5, metadata !73, metadata !DIExpression()), !dbg !80
  call void @llvm.dbg.value(metadata float 2.5, metadata !74, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !80
  call void @llvm.dbg.value(metadata i32 %n, metadata !74, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !80
  call void @llvm.dbg.value(metadata i1 %flag, metadata !75, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !80
  call void @llvm.dbg.value(metadata ptr addrspace(1) @counter, metadata !76, metadata !DIExpression()), !dbg !80
  call void @llvm.dbg.value(metadata i128 5, metadata !77, metadata !DIExpression()), !dbg !80
  call void @llvm.dbg.value(metadata <2 x i32> <i32 1, i32 2>, metadata !78, metadata !DIExpression()), !dbg !80
  call void @llvm.dbg.value(metadata i32 %n, metadata !79, metadata !DIExpression(DW_OP_constu, 18446744073709551615, DW_OP_plus, DW_OP_stack_value)), !dbg !80
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !69, metadata !DIExpression()), !dbg !80
  call spir_func void @use(ptr %slot), !dbg !DILocation(line: 24, column: 3, scope: !DILexicalBlockFile(scope: !61, file: !4, discriminator: 2))
  %same = bitcast ptr %object to ptr, !dbg !DILocation(line: 25, column: 3, scope: !61)
  %first = getelementptr [4 x i32], ptr %slot, i64 0, i64 0, !dbg !DILocation(line: 26, column: 3, scope: !61)
  call spir_func void @use(ptr %same), !dbg !81
  call spir_func void @use(ptr %first), !dbg !81
  br i1 %flag, label %more, label %done, !dbg !81
more:
  br label %done, !dbg !DILocation(line: 0, scope: !61)
done:
  %result = phi i32 [ 0, %entry ], [ %n, %more ], !dbg !DILocation(line: 28, column: 5, scope: !60)
  call void @llvm.dbg.value(metadata i32 %result, metadata !70, metadata !DIExpression()), !dbg !80
  ret i32 %result, !dbg !81
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "by hand", isOptimized: true, emissionKind: FullDebug, enums: !{!20, !23}, retainedTypes: !{!30, !50}, globals: !{!10, !12, !14, !16, !18}, imports: !{!55, !56, !57, !58, !59})
!1 = !DIFile(filename: "corners.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!4 = !DIFile(filename: "with \22quotes\22 \C3\A9.h", directory: "/src")
!5 = !DINamespace(name: "outer", scope: !1)
!6 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!7 = !DIBasicType(name: "char16_t", size: 16, encoding: DW_ATE_UTF)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, size: 64)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = !DIGlobalVariable(name: "counter", scope: !1, file: !1, line: 1, type: !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !3), isLocal: false, isDefinition: true)
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression())
!13 = distinct !DIGlobalVariable(name: "ranged", scope: null, file: !1, line: 2, type: !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 1344, elements: !{!DISubrange(count: 42, lowerBound: -3)}))
!14 = !DIGlobalVariableExpression(var: !15, expr: !DIExpression())
!15 = distinct !DIGlobalVariable(name: "low", scope: !5, file: !1, line: 3, type: !7, isLocal: true)
!16 = !DIGlobalVariableExpression(var: !17, expr: !DIExpression(DW_OP_plus_uconst, 4))
!17 = distinct !DIGlobalVariable(name: "high", scope: !0, file: !1, line: 3, type: !20, isLocal: true)
!18 = !DIGlobalVariableExpression(var: !19, expr: !DIExpression())
!19 = distinct !DIGlobalVariable(name: "elsewhere", scope: !5, file: !1, line: 4, type: !45, isDefinition: false)
!20 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Big", scope: !1, file: !1, line: 5, size: 64, elements: !{!21, !22})
!21 = !DIEnumerator(name: "All", value: 4294967295)
!22 = !DIEnumerator(name: "Least", value: -9223372036854775808)
!23 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Later", file: !1, line: 6, size: 16, flags: DIFlagFwdDecl)
!30 = !DICompositeType(tag: DW_TAG_class_type, name: "Derived", scope: !1, file: !1, line: 7, size: 192, elements: !{!31, !32, !33, !34, !35, !36, !38, !39}, vtableHolder: !30, templateParams: !{!46, !47, !48, !49})
!31 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !30, baseType: !40, offset: 24, flags: DIFlagPublic | DIFlagVirtual)
!32 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Derived", scope: !1, file: !1, baseType: !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !62, size: 64), size: 64, flags: DIFlagArtificial)
!33 = !DIDerivedType(tag: DW_TAG_friend, scope: !30, baseType: !40)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "ratio", scope: !30, file: !1, line: 8, baseType: !6, flags: DIFlagStaticMember, extraData: double 3.25)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "tail", scope: !30, file: !1, line: 9, baseType: !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: -1)}), offset: 192)
!36 = !DISubprogram(name: "print", linkageName: "_ZN7Derived5printEiz", scope: !30, file: !1, line: 10, type: !37, isDefinition: false, virtuality: DW_VIRTUALITY_virtual, containingType: !30, flags: DIFlagPrototyped | DIFlagLValueReference, templateParams: !{!46})
!37 = !DISubroutineType(types: !{null, !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !30, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer), !3, null})
!38 = !DIDerivedType(tag: DW_TAG_typedef, name: "inner_type", scope: !30, file: !1, line: 11, baseType: null)
!39 = !DICompositeType(tag: DW_TAG_union_type, name: "Nested", scope: !30, file: !1, line: 12, size: 32, elements: !{!DIDerivedType(tag: DW_TAG_member, name: "none", scope: !39, file: !1, line: 12, baseType: !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: 0)}))})
!40 = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", scope: !5, file: !1, line: 13, size: 8, elements: !{})
!45 = !DIDerivedType(tag: DW_TAG_typedef, name: "method", scope: !1, file: !1, line: 14, baseType: !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: !37, size: 128, extraData: !30))
!46 = !DITemplateTypeParameter(name: "T", type: null)
!47 = !DITemplateValueParameter(name: "P", type: !8, value: ptr addrspace(1) @counter)
!48 = !DITemplateValueParameter(name: "F", type: !8, value: ptr @callback)
!49 = !DITemplateValueParameter(name: "Nil", type: !8, value: ptr null)
!50 = !DIDerivedType(tag: DW_TAG_typedef, name: "unused", file: !1, line: 15, baseType: !3)
!55 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !5, line: 16)
!56 = !DIImportedEntity(tag: DW_TAG_imported_declaration, name: "alias", scope: !5, entity: !57, file: !1, line: 17)
!57 = !DIImportedEntity(tag: DW_TAG_imported_declaration, name: "first_alias", scope: !0, entity: !5, file: !1, line: 18)
!58 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !0, entity: !19, file: !1, line: 19)
!59 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !1, entity: !45, file: !1, line: 29)
!60 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 20, type: !63, isLocal: false, isDefinition: true, scopeLine: 20, isOptimized: true, unit: !0, retainedNodes: !{!68})
!61 = distinct !DILexicalBlock(line: 24, column: 2, scope: !60)
!62 = !DISubroutineType(types: null)
!63 = !DISubroutineType(types: !{!64})
!64 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Own", scope: !61, file: !1, line: 24, size: 64, elements: !{})
!68 = !DILocalVariable(name: "dead", scope: !61, file: !1, line: 24, type: !30)
!69 = !DILocalVariable(name: "variable_length", scope: !60, file: !1, line: 21, type: !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: !70)}))
!70 = !DILocalVariable(name: "n", arg: 1, scope: !60, file: !1, line: 20, type: !3)
!71 = !DILocalVariable(arg: 2, scope: !60, line: 20, type: !40)
!72 = !DILocalVariable(name: "gone", scope: !60, file: !1, line: 23, type: !39)
!73 = !DILocalVariable(name: "real", scope: !60, file: !1, line: 23, type: !6)
!74 = !DILocalVariable(name: "pair", scope: !60, file: !1, line: 23, type: !64)
!75 = !DILocalVariable(name: "flag", arg: 3, scope: !60, file: !1, line: 20, type: !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean))
!76 = !DILocalVariable(name: "address", scope: !60, file: !1, line: 23, type: !8)
!77 = !DILocalVariable(name: "huge", scope: !60, file: !1, line: 23, type: !DIBasicType(name: "__int128", size: 128, encoding: DW_ATE_signed))
!78 = !DILocalVariable(name: "lanes", scope: !60, file: !1, line: 23, type: !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, flags: DIFlagVector, elements: !{!DISubrange(count: 2)}))
!79 = !DILocalVariable(name: "before", scope: !60, file: !1, line: 23)
!80 = !DILocation(line: 21, column: 7, scope: !60)
!81 = !DILocation(line: 30, column: 3, scope: !60)
!90 = distinct !DISubprogram(name: "callback", scope: !5, file: !1, line: 2, type: !62, spFlags: DISPFlagDefinition, unit: !0)
