; Packed FP4 matrices with E8M0 scales. Each kind of operand has an extension of its own.
; REFUSE to-spv --ext=-SPV_INTEL_subgroup_matrix_multiply_accumulate_float4
; REFUSE to-spv --ext=-SPV_INTEL_subgroup_matrix_multiply_accumulate
; BLIND to-spv
; KHRONOS
; HAS call.*SubgroupScaledMatrixMultiplyAccumulateINTELiDv8_sDv8_iDv8_fDv2_cS2_i.*i32 3932160
; AGAIN
; BLIND to-spv
; DO to-builtins
; HAS call.*SubgroupScaledMatrixMultiplyAccumulateINTELiDv8_sDv8_iDv8_fDv2_cS2_i.*i32 3932160
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
declare spir_func <8 x float> @__spirv_SubgroupScaledMatrixMultiplyAccumulateINTEL(i32, <8 x i16>, <8 x i32>, <8 x float>, <2 x i8>, <2 x i8>, i32)
define spir_func <8 x float> @f(<8 x i16> %a, <8 x i32> %b, <8 x float> %c, <2 x i8> %s) {
  %r = call spir_func <8 x float> @__spirv_SubgroupScaledMatrixMultiplyAccumulateINTEL(i32 64, <8 x i16> %a, <8 x i32> %b, <8 x float> %c, <2 x i8> %s, <2 x i8> %s, i32 3932160)
  ret <8 x float> %r
}
