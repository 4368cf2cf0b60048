; Intel's additions to cooperative matrices.
; REFUSE to-spv --ext=-SPV_INTEL_joint_matrix
; BLIND to-spv
; KHRONOS
; HAS call.*__spirv_CooperativeMatrixPrefetchINTEL.*i32 8, i32 16, i32 1, i32 0, i64 64
; HAS call.*__spirv_CooperativeMatrixLoadOffsetINTEL_RPU3AS144__spirv_CooperativeMatrixKHR__float_3_8_16_2PU3AS1fiiili
; HAS call.*__spirv_CooperativeMatrixApplyFunctionINTEL
; HAS call.*__spirv_RoundFToTF32INTEL
; HAS call.*ConvertFToBF16INTEL
; HAS call.*__spirv_CooperativeMatrixStoreOffsetINTELPU3AS1s
; AGAIN
; BLIND to-spv
; DO llvm-spirv -r
; HAS call.*__spirv_CooperativeMatrixPrefetchINTEL.*i32 8, i32 16, i32 1, i32 0, i64 64
; HAS call.*__spirv_CooperativeMatrixLoadOffsetINTEL_RPU3AS144__spirv_CooperativeMatrixKHR__float_3_8_16_2PU3AS1fiiili
; HAS call.*__spirv_CooperativeMatrixApplyFunctionINTEL
; HAS call.*__spirv_RoundFToTF32INTEL
; HAS call.*ConvertFToBF16INTEL
; HAS call.*__spirv_CooperativeMatrixStoreOffsetINTELPU3AS1s
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
declare spir_func void @__spirv_CooperativeMatrixPrefetchINTEL(ptr addrspace(1), i32, i32, i32, i32, i64)
declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @__spirv_CooperativeMatrixLoadOffsetINTEL(ptr addrspace(1), i32, i32, i32, i64, i32)
declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @__spirv_CooperativeMatrixApplyFunctionINTEL(ptr addrspace(4), target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2))
declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @__spirv_RoundFToTF32INTEL(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2))
declare spir_func target("spirv.CooperativeMatrixKHR", i16, 3, 8, 16, 2) @__spirv_ConvertFToBF16INTEL(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2))
declare spir_func void @__spirv_CooperativeMatrixStoreOffsetINTEL(ptr addrspace(1), i32, i32, target("spirv.CooperativeMatrixKHR", i16, 3, 8, 16, 2), i32, i64, i32)
define spir_func void @f(ptr addrspace(1) %p, ptr addrspace(4) %function) {
  call spir_func void @__spirv_CooperativeMatrixPrefetchINTEL(ptr addrspace(1) %p, i32 8, i32 16, i32 1, i32 0, i64 64)
  %loaded = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @__spirv_CooperativeMatrixLoadOffsetINTEL(ptr addrspace(1) %p, i32 4, i32 5, i32 0, i64 64, i32 1)
  %applied = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @__spirv_CooperativeMatrixApplyFunctionINTEL(ptr addrspace(4) %function, target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %loaded)
  %rounded = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @__spirv_RoundFToTF32INTEL(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %applied)
  %short = call spir_func target("spirv.CooperativeMatrixKHR", i16, 3, 8, 16, 2) @__spirv_ConvertFToBF16INTEL(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %rounded)
  call spir_func void @__spirv_CooperativeMatrixStoreOffsetINTEL(ptr addrspace(1) %p, i32 4, i32 5, target("spirv.CooperativeMatrixKHR", i16, 3, 8, 16, 2) %short, i32 0, i64 64, i32 1)
  ret void
}
