target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @arithmetic(i16 %a, i16 %b) #0 {
0:
  %float_sincospi = call spir_func i32 @intel_arbitrary_float_sincospi.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_cast = call spir_func i32 @intel_arbitrary_float_cast.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_cast_from_int = call spir_func i32 @intel_arbitrary_float_cast_from_int.i32.i16(i16 %a, i32 9, i1 true, i32 0, i32 0, i32 0) #1
  %float_cast_to_int = call spir_func i32 @intel_arbitrary_float_cast_to_int.i32.i16(i16 %a, i32 10, i1 true, i32 0, i32 0, i32 0) #1
  %float_add = call spir_func i32 @intel_arbitrary_float_add.i32.i16.i16(i16 %a, i32 10, i16 %b, i32 7, i32 9, i32 0, i32 0, i32 0) #1
  %float_sub = call spir_func i32 @intel_arbitrary_float_sub.i32.i16.i16(i16 %a, i32 10, i16 %b, i32 7, i32 9, i32 0, i32 0, i32 0) #1
  %float_mul = call spir_func i32 @intel_arbitrary_float_mul.i32.i16.i16(i16 %a, i32 10, i16 %b, i32 7, i32 9, i32 0, i32 0, i32 0) #1
  %float_div = call spir_func i32 @intel_arbitrary_float_div.i32.i16.i16(i16 %a, i32 10, i16 %b, i32 7, i32 9, i32 0, i32 0, i32 0) #1
  %float_gt = call spir_func i1 @intel_arbitrary_float_gt.i1.i16.i16(i16 %a, i32 10, i16 %b, i32 7) #1
  %float_ge = call spir_func i1 @intel_arbitrary_float_ge.i1.i16.i16(i16 %a, i32 10, i16 %b, i32 7) #1
  %float_lt = call spir_func i1 @intel_arbitrary_float_lt.i1.i16.i16(i16 %a, i32 10, i16 %b, i32 7) #1
  %float_le = call spir_func i1 @intel_arbitrary_float_le.i1.i16.i16(i16 %a, i32 10, i16 %b, i32 7) #1
  %float_eq = call spir_func i1 @intel_arbitrary_float_eq.i1.i16.i16(i16 %a, i32 10, i16 %b, i32 7) #1
  %float_recip = call spir_func i32 @intel_arbitrary_float_recip.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_rsqrt = call spir_func i32 @intel_arbitrary_float_rsqrt.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_cbrt = call spir_func i32 @intel_arbitrary_float_cbrt.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_hypot = call spir_func i32 @intel_arbitrary_float_hypot.i32.i16.i16(i16 %a, i32 10, i16 %b, i32 7, i32 9, i32 0, i32 0, i32 0) #1
  %float_sqrt = call spir_func i32 @intel_arbitrary_float_sqrt.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_log = call spir_func i32 @intel_arbitrary_float_log.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_log2 = call spir_func i32 @intel_arbitrary_float_log2.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_log10 = call spir_func i32 @intel_arbitrary_float_log10.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_log1p = call spir_func i32 @intel_arbitrary_float_log1p.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_exp = call spir_func i32 @intel_arbitrary_float_exp.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_exp2 = call spir_func i32 @intel_arbitrary_float_exp2.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_exp10 = call spir_func i32 @intel_arbitrary_float_exp10.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_expm1 = call spir_func i32 @intel_arbitrary_float_expm1.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_sin = call spir_func i32 @intel_arbitrary_float_sin.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_cos = call spir_func i32 @intel_arbitrary_float_cos.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_sincos = call spir_func i32 @intel_arbitrary_float_sincos.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_sinpi = call spir_func i32 @intel_arbitrary_float_sinpi.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_cospi = call spir_func i32 @intel_arbitrary_float_cospi.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_asin = call spir_func i32 @intel_arbitrary_float_asin.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_asinpi = call spir_func i32 @intel_arbitrary_float_asinpi.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_acos = call spir_func i32 @intel_arbitrary_float_acos.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_acospi = call spir_func i32 @intel_arbitrary_float_acospi.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_atan = call spir_func i32 @intel_arbitrary_float_atan.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_atanpi = call spir_func i32 @intel_arbitrary_float_atanpi.i32.i16(i16 %a, i32 10, i32 9, i32 0, i32 0, i32 0) #1
  %float_atan2 = call spir_func i32 @intel_arbitrary_float_atan2.i32.i16.i16(i16 %a, i32 10, i16 %b, i32 7, i32 9, i32 0, i32 0, i32 0) #1
  %float_pow = call spir_func i32 @intel_arbitrary_float_pow.i32.i16.i16(i16 %a, i32 10, i16 %b, i32 7, i32 9, i32 0, i32 0, i32 0) #1
  %float_powr = call spir_func i32 @intel_arbitrary_float_powr.i32.i16.i16(i16 %a, i32 10, i16 %b, i32 7, i32 9, i32 0, i32 0, i32 0) #1
  %float_pown = call spir_func i32 @intel_arbitrary_float_pown.i32.i16.i16(i16 %a, i32 10, i16 %b, i1 true, i32 9, i32 0, i32 0, i32 0) #1
  %fixed_sqrt = call spir_func i32 @intel_arbitrary_fixed_sqrt.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_recip = call spir_func i32 @intel_arbitrary_fixed_recip.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_rsqrt = call spir_func i32 @intel_arbitrary_fixed_rsqrt.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_sin = call spir_func i32 @intel_arbitrary_fixed_sin.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_cos = call spir_func i32 @intel_arbitrary_fixed_cos.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_sincos = call spir_func i32 @intel_arbitrary_fixed_sincos.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_sinpi = call spir_func i32 @intel_arbitrary_fixed_sinpi.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_cospi = call spir_func i32 @intel_arbitrary_fixed_cospi.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_sincospi = call spir_func i32 @intel_arbitrary_fixed_sincospi.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_log = call spir_func i32 @intel_arbitrary_fixed_log.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  %fixed_exp = call spir_func i32 @intel_arbitrary_fixed_exp.i32.i16(i16 %a, i1 true, i32 10, i32 9, i32 0, i32 0) #1
  ret void
}

declare spir_func i32 @intel_arbitrary_float_sincospi.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_cast.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_cast_from_int.i32.i16(i16, i32, i1, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_cast_to_int.i32.i16(i16, i32, i1, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_add.i32.i16.i16(i16, i32, i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_sub.i32.i16.i16(i16, i32, i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_mul.i32.i16.i16(i16, i32, i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_div.i32.i16.i16(i16, i32, i16, i32, i32, i32, i32, i32) #1

declare spir_func i1 @intel_arbitrary_float_gt.i1.i16.i16(i16, i32, i16, i32) #1

declare spir_func i1 @intel_arbitrary_float_ge.i1.i16.i16(i16, i32, i16, i32) #1

declare spir_func i1 @intel_arbitrary_float_lt.i1.i16.i16(i16, i32, i16, i32) #1

declare spir_func i1 @intel_arbitrary_float_le.i1.i16.i16(i16, i32, i16, i32) #1

declare spir_func i1 @intel_arbitrary_float_eq.i1.i16.i16(i16, i32, i16, i32) #1

declare spir_func i32 @intel_arbitrary_float_recip.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_rsqrt.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_cbrt.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_hypot.i32.i16.i16(i16, i32, i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_sqrt.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_log.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_log2.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_log10.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_log1p.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_exp.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_exp2.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_exp10.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_expm1.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_sin.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_cos.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_sincos.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_sinpi.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_cospi.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_asin.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_asinpi.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_acos.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_acospi.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_atan.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_atanpi.i32.i16(i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_atan2.i32.i16.i16(i16, i32, i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_pow.i32.i16.i16(i16, i32, i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_powr.i32.i16.i16(i16, i32, i16, i32, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_float_pown.i32.i16.i16(i16, i32, i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_sqrt.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_recip.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_rsqrt.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_sin.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_cos.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_sincos.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_sinpi.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_cospi.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_sincospi.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_log.i32.i16(i16, i1, i32, i32, i32, i32) #1

declare spir_func i32 @intel_arbitrary_fixed_exp.i32.i16(i16, i1, i32, i32, i32, i32) #1

attributes #0 = { nounwind }
attributes #1 = { nounwind convergent }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
