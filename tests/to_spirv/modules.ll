; Targets, globals and kernels.

;;; another target
; REFUSED: `x86_64-pc-linux-gnu`, which is not a SPIR one
target triple = "x86_64-pc-linux-gnu"

;;; a 32-bit target
; HAS: OpMemoryModel Physical32 OpenCL
; HAS: (Pointer Input (Vector (Int 32 0) 3))
target triple = "spir-unknown-unknown"
define i32 @f() {
  %r = call i32 @_Z12get_local_idj(i32 1)
  ret i32 %r
}
declare i32 @_Z12get_local_idj(i32)

;;; a variable comes after those that its initialiser names
; HAS: OpSpecConstantComposite
@first = addrspace(1) global { ptr addrspace(4), i64 } { ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @second, i64 1) to ptr addrspace(4)), i64 ptrtoint (ptr addrspace(1) @second to i64) }
@second = addrspace(1) global [2 x i32] [i32 1, i32 2]

;;; a variable that holds its own address
; REFUSED: the initialiser of `ring` leads back to itself
@ring = addrspace(1) global ptr addrspace(1) @ring

;;; a variable in address space 0 is in global memory
; HAS: OpVariable (Pointer CrossWorkgroup (Int 32 0)) CrossWorkgroup
@v = global i32 0

;;; a constant is read through a generic pointer
; HAS: OpLoad (Int 32 0) %v
@v = addrspace(2) constant i32 1
define i32 @f() {
  %r = load i32, ptr addrspace(4) addrspacecast (ptr addrspace(2) @v to ptr addrspace(4))
  ret i32 %r
}

;;; but its address cannot be passed as one
; REFUSED: a pointer to UniformConstant storage is used as one to Generic storage
@v = addrspace(2) constant i32 1
define ptr addrspace(4) @f() {
  ret ptr addrspace(4) addrspacecast (ptr addrspace(2) @v to ptr addrspace(4))
}

;;; packed and recursive structs
; HAS: OpDecorate %node CPacked
%node = type <{ i8, ptr addrspace(1) }>
define ptr addrspace(1) @next(ptr addrspace(1) %of) {
  %member = getelementptr %node, ptr addrspace(1) %of, i64 0, i32 1
  %r = load ptr addrspace(1), ptr addrspace(1) %member, align 1
  ret ptr addrspace(1) %r
}

;;; from version 1.4, an interface has every variable that the kernel can reach
; VERSION: 1.4
; HAS: OpEntryPoint Kernel %k "k" %inner %outer
@inner = addrspace(1) global i32 0
@outer = addrspace(1) global ptr addrspace(1) @inner
@unused = addrspace(1) global i32 0
define internal i32 @read() {
  %p = load ptr addrspace(1), ptr addrspace(1) @outer
  %x = load i32, ptr addrspace(1) %p
  %r = add nsw i32 %x, 1
  ret i32 %r
}
define spir_kernel void @k() {
  call i32 @read()
  ret void
}

;;; a kernel that is also called
; ONCE: OpEntryPoint Kernel %outer
; LACKS: OpEntryPoint Kernel %inner
; HAS: "inner"
; HAS: LocalSize 8 1 1
define spir_kernel void @inner(ptr addrspace(1) %p) !reqd_work_group_size !0 {
  store i32 1, ptr addrspace(1) %p
  ret void
}
define spir_kernel void @outer(ptr addrspace(1) %p) {
  call spir_func void @inner(ptr addrspace(1) %p)
  ret void
}
!0 = !{i32 8, i32 1, i32 1}

;;; ContractionOff follows the call graph
; HAS: OpExecutionMode %strict ContractionOff
; ONCE: ContractionOff
define internal float @sum(float %x) {
  %r = fadd float %x, %x
  ret float %r
}
define spir_kernel void @strict(float %x) {
  call float @sum(float %x)
  ret void
}
define spir_kernel void @loose(float %x) {
  %r = fadd contract float %x, %x
  ret void
}

;;; declared modes stand once, and before derived ones
; HAS: OpExecutionMode %k LocalSize 2 3 4
; ONCE: LocalSize
; HAS: OpExecutionMode %k DenormPreserve 32
; HAS: OpExecutionMode %k DenormPreserve 64
define spir_kernel void @k() !reqd_work_group_size !3 {
  ret void
}
!spirv.ExecutionMode = !{!0, !1, !2, !1}
!0 = !{ptr @k, i32 17, i32 2, i32 3, i32 4}
!1 = !{ptr @k, i32 4459, i32 32}
!2 = !{ptr @k, i32 4459, i32 64}
!3 = !{i32 2, i32 3, i32 4}

;;; orderings name the memory that they order
; HAS: OpMemoryBarrier ((Int 32 0) 2) ((Int 32 0) 772)
; HAS: OpAtomicLoad (Int 64 0)
define ptr addrspace(1) @f(ptr addrspace(1) %p) {
  fence syncscope("workgroup") release
  %r = load atomic ptr addrspace(1), ptr addrspace(1) %p acquire, align 8
  ret ptr addrspace(1) %r
}

;;; source lines
; HAS: OpString "/src/k.cl"
; HAS: 7 3
define void @f() !dbg !3 {
  ret void, !dbg !4
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 6, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 3, scope: !3)

;;; a variadic function
; REFUSED: variable number of arguments
define void @f(i32 %x, ...) {
  ret void
}

;;; a struct that cannot be laid out as in the IR is bytes in memory
; HAS: OpVariable (Pointer CrossWorkgroup (Array (Int 8 0) ((Int 32 0) 64)))
@v = addrspace(1) global { i8, <5 x i32> } zeroinitializer

;;; a shader's target
; REFUSED: which has shaders
target triple = "spirv1.6-unknown-vulkan1.3-compute"

;;; a target of a version that does not exist
; REFUSED: which names no version of SPIR-V
target triple = "spirv64v1.7"

;;; without a triple, the last entry for address space 0 gives the width of pointers
; HAS: Physical32
target triple = ""
target datalayout = "e-p:64:64-p0:32:32"

;;; a vector is split below SPIR-V 1.3, which SPV_EXT_long_vector needs
; EXT: +all
; VERSION: 1.2
; LACKS: SPV_EXT_long_vector
define <5 x float> @f(<5 x float> %a) {
  %sum = fadd <5 x float> %a, %a
  ret <5 x float> %sum
}

;;; SPV_KHR_cooperative_matrix needs SPIR-V 1.3
; VERSION: 1.2
; REFUSED: needs SPIR-V 1.3, but 1.2 is the highest allowed
define void @f(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %m) {
  ret void
}

;;; the extension for an atomic sum of half stands beside the one that it builds on
; EXT: +SPV_EXT_shader_atomic_float16_add
; HAS: "SPV_EXT_shader_atomic_float16_add"
; HAS: "SPV_EXT_shader_atomic_float_add"
define half @f(ptr addrspace(1) %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, half 1.0 monotonic
  ret half %old
}

;;; a matrix belongs to a work-group or a sub-group
; REFUSED: has a scope other than a work-group or sub-group
define void @f(target("spirv.CooperativeMatrixKHR", float, 1, 8, 8, 2) %m) {
  ret void
}

;;; a matrix that is loaded by rows needs a stride
; REFUSED: has no stride
declare target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32)
define void @f(ptr addrspace(1) %p) {
  %m = call target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %p, i32 0)
  ret void
}

;;; Arm's layouts of a matrix need a capability that is not written
; REFUSED: one of Arm's layouts
declare target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32, i32)
define void @f(ptr addrspace(1) %p) {
  %m = call target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %p, i32 4202, i32 1)
  ret void
}
