; A kernel on which each option of client.cpp has an effect. LLVM 15 can read it.
target triple = "spir64-unknown-unknown"

declare spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)
declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func float @_Z20__spirv_SpecConstantif(i32, float)
declare spir_func i64 @_Z13get_global_idj(i32)
declare i32 @llvm.genx.GenISA.simdLaneId()

define spir_kernel void @widen(ptr addrspace(1) %halves, ptr addrspace(1) %numbers, ptr addrspace(1) %floats, i8 %bits) !dbg !3 {
  %slot = alloca i8
  store i8 %bits, ptr %slot
  %loaded = load i8, ptr %slot
  %value = call spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %loaded), !dbg !5
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %place = getelementptr half, ptr addrspace(1) %halves, i64 %id
  store half %value, ptr addrspace(1) %place
  %count = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 41)
  store i32 %count, ptr addrspace(1) %numbers
  %scale = call spir_func float @_Z20__spirv_SpecConstantif(i32 8, float 2.0)
  store float %scale, ptr addrspace(1) %floats
  %lane = call i32 @llvm.genx.GenISA.simdLaneId()
  %next = getelementptr i32, ptr addrspace(1) %numbers, i64 1
  %sum = add nsw i32 %lane, 1
  store i32 %sum, ptr addrspace(1) %next
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "a test", emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "widen.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "widen", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocation(line: 12, column: 3, scope: !3)
