target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @approximations(float %x) #0 {
0:
  %cos = call spir_func float @_Z10native_cosf(float %x) #1
  %exp = call spir_func float @_Z10native_expf(float %x) #1
  %exp2 = call spir_func float @_Z11native_exp2f(float %x) #1
  %exp10 = call spir_func float @_Z12native_exp10f(float %x) #1
  %log = call spir_func float @_Z10native_logf(float %x) #1
  %log2 = call spir_func float @_Z11native_log2f(float %x) #1
  %log10 = call spir_func float @_Z12native_log10f(float %x) #1
  %sin = call spir_func float @_Z10native_sinf(float %x) #1
  %sqrt = call spir_func float @_Z11native_sqrtf(float %x) #1
  %tan = call spir_func float @_Z10native_tanf(float %x) #1
  ret void
}

declare spir_func float @_Z10native_cosf(float) #1

declare spir_func float @_Z10native_expf(float) #1

declare spir_func float @_Z11native_exp2f(float) #1

declare spir_func float @_Z12native_exp10f(float) #1

declare spir_func float @_Z10native_logf(float) #1

declare spir_func float @_Z11native_log2f(float) #1

declare spir_func float @_Z12native_log10f(float) #1

declare spir_func float @_Z10native_sinf(float) #1

declare spir_func float @_Z11native_sqrtf(float) #1

declare spir_func float @_Z10native_tanf(float) #1

attributes #0 = { nounwind }
attributes #1 = { nounwind readnone willreturn }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
