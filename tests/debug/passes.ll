; Values that the passes rewrite, and records that say less than they seem to.
target triple = "spir64"

declare spir_func i8 @__builtin_spirv_ConvertFP16ToE4M3EXT(half)

define spir_kernel void @run(ptr addrspace(1) %out, half %x, i32 %n) !dbg !5 {
entry:
  %slot = alloca i32, !DIAssignID !30
    #dbg_assign(i1 poison, !15, !DIExpression(), !30, ptr %slot, !DIExpression(), !20)
  %code = call spir_func i8 @__builtin_spirv_ConvertFP16ToE4M3EXT(half %x), !dbg !DILocation(line: 3, column: 9, scope: !5)
    #dbg_value(i8 %code, !10, !DIExpression(), !20)
  %narrow = trunc i32 %n to i24, !dbg !20
  %odd = mul i24 %narrow, 3, !dbg !20
    #dbg_value(i24 %odd, !11, !DIExpression(), !20)
  %lanes = load <5 x i32>, ptr addrspace(1) %out, !dbg !20
    #dbg_value(<5 x i32> %lanes, !12, !DIExpression(DW_OP_LLVM_fragment, 0, 160), !20)
  %first = extractelement <5 x i32> %lanes, i32 0, !dbg !20
    #dbg_value(!DIArgList(i32 %n, i32 %first), !14, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !20)
  %is_zero = icmp eq i24 %odd, 0, !dbg !20
  br i1 %is_zero, label %side, label %done, !dbg !20
side:
  %next = add i32 %n, 1, !dbg !20
  store i32 %next, ptr %slot, !dbg !20, !DIAssignID !31
    #dbg_assign(i32 %next, !15, !DIExpression(), !31, ptr %slot, !DIExpression(), !20)
  br label %done, !dbg !20
done:
    #dbg_value(i32 %next, !13, !DIExpression(), !20)
    #dbg_label(!16, !20)
  store i8 %code, ptr addrspace(1) %out, !dbg !DILocation(line: 12, scope: !6, inlinedAt: !21)
  ret void, !dbg !20
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug, macros: !{!25})
!1 = !DIFile(filename: "passes.cl", directory: "/src", source: "// the text")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DISubprogram(name: "run", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "inner", file: !1, line: 11, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocalVariable(name: "code", scope: !5, file: !1, line: 3, type: !DIBasicType(name: "uchar", size: 8, encoding: DW_ATE_unsigned_char))
!11 = !DILocalVariable(name: "odd", scope: !5, file: !1, line: 4, type: !3)
!12 = !DILocalVariable(name: "lanes", scope: !5, file: !1, line: 5, type: !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 256, elements: !{!DISubrange(count: 8)}))
!13 = !DILocalVariable(name: "elsewhere", scope: !5, file: !1, line: 6, type: !3)
!14 = !DILocalVariable(name: "sum", scope: !5, file: !1, line: 7, type: !3)
!15 = !DILocalVariable(name: "tracked", scope: !5, file: !1, line: 8, type: !3)
!16 = !DILabel(scope: !5, name: "done", file: !1, line: 9)
!20 = !DILocation(line: 4, column: 2, scope: !5)
!21 = distinct !DILocation(line: 9, column: 2, scope: !5)
!25 = !DIMacroFile(file: !1, nodes: !{!26, !27})
!26 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "TWICE(x)", value: "2 * x")
!27 = !DIMacro(type: DW_MACINFO_undef, line: 2, name: "TWICE")
!30 = distinct !DIAssignID()
!31 = distinct !DIAssignID()
