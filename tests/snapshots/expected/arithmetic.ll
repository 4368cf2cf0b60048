target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@.str = internal addrspace(2) constant [4 x i8] c"%f\0A\00", align 1

define spir_func void @signed_integers(i32 %i) #0 {
entry:
  %call = call spir_func i32 @_Z17__spirv_ocl_s_absi(i32 %i) #1
  %call1 = call spir_func i32 @_Z22__spirv_ocl_s_abs_diffii(i32 %i, i32 %i) #1
  %call2 = call spir_func i32 @_Z21__spirv_ocl_s_add_satii(i32 %i, i32 %i) #1
  %call3 = call spir_func i32 @_Z21__spirv_ocl_s_sub_satii(i32 %i, i32 %i) #1
  %call4 = call spir_func i32 @_Z18__spirv_ocl_s_haddii(i32 %i, i32 %i) #1
  %call5 = call spir_func i32 @_Z19__spirv_ocl_s_rhaddii(i32 %i, i32 %i) #1
  %call6 = call spir_func i32 @_Z19__spirv_ocl_s_clampiii(i32 %i, i32 %i, i32 %i) #1
  %call7 = call spir_func i32 @_Z17__spirv_ocl_s_maxii(i32 %i, i32 %i) #1
  %call8 = call spir_func i32 @_Z17__spirv_ocl_s_minii(i32 %i, i32 %i) #1
  %call9 = call spir_func i32 @_Z20__spirv_ocl_s_mad_hiiii(i32 %i, i32 %i, i32 %i) #1
  %call10 = call spir_func i32 @_Z21__spirv_ocl_s_mad_satiii(i32 %i, i32 %i, i32 %i) #1
  %call11 = call spir_func i32 @_Z20__spirv_ocl_s_mul_hiii(i32 %i, i32 %i) #1
  %call12 = call spir_func i32 @_Z19__spirv_ocl_s_mad24iii(i32 %i, i32 %i, i32 %i) #1
  %call13 = call spir_func i32 @_Z19__spirv_ocl_s_mul24ii(i32 %i, i32 %i) #1
  %call14 = call spir_func i64 @_Z22__spirv_ocl_s_upsampleij(i32 %i, i32 %i) #1
  ret void
}

define spir_func void @unsigned_integers(i32 %u) #0 {
entry:
  %call = call spir_func i32 @_Z17__spirv_ocl_u_absj(i32 %u) #1
  %call1 = call spir_func i32 @_Z22__spirv_ocl_u_abs_diffjj(i32 %u, i32 %u) #1
  %call2 = call spir_func i32 @_Z21__spirv_ocl_u_add_satjj(i32 %u, i32 %u) #1
  %call3 = call spir_func i32 @_Z21__spirv_ocl_u_sub_satjj(i32 %u, i32 %u) #1
  %call4 = call spir_func i32 @_Z18__spirv_ocl_u_haddjj(i32 %u, i32 %u) #1
  %call5 = call spir_func i32 @_Z19__spirv_ocl_u_rhaddjj(i32 %u, i32 %u) #1
  %call6 = call spir_func i32 @_Z19__spirv_ocl_u_clampjjj(i32 %u, i32 %u, i32 %u) #1
  %call7 = call spir_func i32 @_Z17__spirv_ocl_u_maxjj(i32 %u, i32 %u) #1
  %call8 = call spir_func i32 @_Z17__spirv_ocl_u_minjj(i32 %u, i32 %u) #1
  %call9 = call spir_func i32 @_Z20__spirv_ocl_u_mad_hijjj(i32 %u, i32 %u, i32 %u) #1
  %call10 = call spir_func i32 @_Z21__spirv_ocl_u_mad_satjjj(i32 %u, i32 %u, i32 %u) #1
  %call11 = call spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32 %u, i32 %u) #1
  %call12 = call spir_func i32 @_Z19__spirv_ocl_u_mad24jjj(i32 %u, i32 %u, i32 %u) #1
  %call13 = call spir_func i32 @_Z19__spirv_ocl_u_mul24jj(i32 %u, i32 %u) #1
  %call14 = call spir_func i64 @_Z22__spirv_ocl_u_upsamplejj(i32 %u, i32 %u) #1
  ret void
}

define spir_func void @bits(i32 %i, i32 %u, <2 x i32> %v) #0 {
entry:
  %call = call spir_func i32 @_Z15__spirv_ocl_clzi(i32 %i) #1
  %call1 = call spir_func <2 x i32> @_Z20__spirv_ocl_popcountDv2_i(<2 x i32> %v) #1
  %call2 = call spir_func i32 @_Z18__spirv_ocl_rotateii(i32 %u, i32 %u) #1
  %call3 = call i32 @llvm.bitreverse.i32(i32 %u)
  %call4 = call spir_func <2 x i32> @_Z22__spirv_BitFieldInsertDv2_iS_jj(<2 x i32> %v, <2 x i32> %v, i32 %u, i32 %u) #1
  %call5 = call spir_func i32 @_Z24__spirv_BitFieldSExtractijj(i32 %u, i32 %u, i32 %u) #1
  %call6 = call spir_func i32 @_Z24__spirv_BitFieldUExtractjjj(i32 %i, i32 %u, i32 %u) #1
  ret void
}

define spir_func void @floats(float %f, <4 x float> %v, i32 %i, <4 x i32> %mask, ptr addrspace(1) %whole, ptr addrspace(4) %exponent) #0 {
entry:
  %0 = insertelement <4 x float> poison, float %f, i32 0
  %1 = insertelement <4 x float> %0, float %f, i32 1
  %2 = insertelement <4 x float> %1, float %f, i32 2
  %3 = insertelement <4 x float> %2, float %f, i32 3
  %4 = insertelement <4 x float> poison, float %f, i32 0
  %5 = insertelement <4 x float> %4, float %f, i32 1
  %6 = insertelement <4 x float> %5, float %f, i32 2
  %7 = insertelement <4 x float> %6, float %f, i32 3
  %call = call spir_func <4 x float> @_Z18__spirv_ocl_fclampDv4_fS_S_(<4 x float> %v, <4 x float> %3, <4 x float> %7) #1
  %call1 = call spir_func float @_Z16__spirv_ocl_fmaxff(float %f, float %f) #1
  %8 = insertelement <4 x float> poison, float %f, i32 0
  %9 = insertelement <4 x float> %8, float %f, i32 1
  %10 = insertelement <4 x float> %9, float %f, i32 2
  %11 = insertelement <4 x float> %10, float %f, i32 3
  %call2 = call spir_func <4 x float> @_Z16__spirv_ocl_fminDv4_fS_(<4 x float> %v, <4 x float> %11) #1
  %12 = insertelement <4 x float> poison, float %f, i32 0
  %13 = insertelement <4 x float> %12, float %f, i32 1
  %14 = insertelement <4 x float> %13, float %f, i32 2
  %15 = insertelement <4 x float> %14, float %f, i32 3
  %call3 = call spir_func <4 x float> @_Z16__spirv_ocl_fmaxDv4_fS_(<4 x float> %v, <4 x float> %15) #1
  %16 = insertelement <4 x float> poison, float %f, i32 0
  %17 = insertelement <4 x float> %16, float %f, i32 1
  %18 = insertelement <4 x float> %17, float %f, i32 2
  %19 = insertelement <4 x float> %18, float %f, i32 3
  %call4 = call spir_func <4 x float> @_Z15__spirv_ocl_mixDv4_fS_S_(<4 x float> %v, <4 x float> %v, <4 x float> %19) #1
  %20 = insertelement <4 x float> poison, float %f, i32 0
  %21 = insertelement <4 x float> %20, float %f, i32 1
  %22 = insertelement <4 x float> %21, float %f, i32 2
  %23 = insertelement <4 x float> %22, float %f, i32 3
  %call5 = call spir_func <4 x float> @_Z16__spirv_ocl_stepDv4_fS_(<4 x float> %23, <4 x float> %v) #1
  %24 = insertelement <4 x float> poison, float %f, i32 0
  %25 = insertelement <4 x float> %24, float %f, i32 1
  %26 = insertelement <4 x float> %25, float %f, i32 2
  %27 = insertelement <4 x float> %26, float %f, i32 3
  %28 = insertelement <4 x float> poison, float %f, i32 0
  %29 = insertelement <4 x float> %28, float %f, i32 1
  %30 = insertelement <4 x float> %29, float %f, i32 2
  %31 = insertelement <4 x float> %30, float %f, i32 3
  %call6 = call spir_func <4 x float> @_Z22__spirv_ocl_smoothstepDv4_fS_S_(<4 x float> %27, <4 x float> %31, <4 x float> %v) #1
  %32 = insertelement <4 x i32> poison, i32 %i, i32 0
  %33 = insertelement <4 x i32> %32, i32 %i, i32 1
  %34 = insertelement <4 x i32> %33, i32 %i, i32 2
  %35 = insertelement <4 x i32> %34, i32 %i, i32 3
  %call7 = call spir_func <4 x float> @_Z17__spirv_ocl_ldexpDv4_fDv4_i(<4 x float> %v, <4 x i32> %35) #1
  %call8 = call spir_func float @_Z15__spirv_ocl_sinf(float %f) #1
  %call9 = call spir_func <4 x float> @_Z22__spirv_ocl_native_expDv4_f(<4 x float> %v) #1
  %call10 = call spir_func float @_Z21__spirv_ocl_half_sqrtf(float %f) #1
  %36 = addrspacecast ptr addrspace(1) %whole to ptr addrspace(4)
  %call11 = call spir_func float @_Z17__spirv_ocl_fractfPU3AS4f(float %f, ptr addrspace(4) %36) #2
  %call12 = call spir_func float @_Z17__spirv_ocl_frexpfPU3AS4i(float %f, ptr addrspace(4) %exponent) #2
  %call13 = call spir_func <4 x float> @_Z15__spirv_ocl_nanDv4_j(<4 x i32> %mask) #1
  %call14 = call spir_func float @_Z18__spirv_ocl_lengthDv4_f(<4 x float> %v) #1
  %call15 = call spir_func float @_Z11__spirv_DotDv4_fS_(<4 x float> %v, <4 x float> %v) #1
  %call16 = fmul float %f, %f
  %call17 = call spir_func <4 x float> @_Z18__spirv_ocl_selectDv4_fS_Dv4_i(<4 x float> %v, <4 x float> %v, <4 x i32> %mask) #1
  %call18 = call spir_func <4 x float> @_Z19__spirv_ocl_shuffleDv4_fDv4_j(<4 x float> %v, <4 x i32> %mask) #1
  %call19 = call spir_func <4 x float> @_Z20__spirv_ocl_shuffle2Dv4_fS_Dv4_j(<4 x float> %v, <4 x float> %v, <4 x i32> %mask) #1
  ret void
}

define spir_func void @comparisons(float %f, <2 x double> %v, i32 %i, <4 x i8> %c) #0 {
entry:
  %0 = fcmp oeq float %f, %f
  %call = select i1 %0, i32 1, i32 0
  %1 = fcmp une float %f, %f
  %call1 = select i1 %1, i32 1, i32 0
  %2 = fcmp ogt float %f, %f
  %call2 = select i1 %2, i32 1, i32 0
  %3 = fcmp oge float %f, %f
  %call3 = select i1 %3, i32 1, i32 0
  %4 = fcmp olt float %f, %f
  %call4 = select i1 %4, i32 1, i32 0
  %5 = fcmp ole <2 x double> %v, %v
  %call5 = select <2 x i1> %5, <2 x i64> <i64 -1, i64 -1>, <2 x i64> zeroinitializer
  %6 = fcmp one float %f, %f
  %call6 = select i1 %6, i32 1, i32 0
  %7 = fcmp ord float %f, %f
  %call7 = select i1 %7, i32 1, i32 0
  %8 = fcmp uno float %f, %f
  %call8 = select i1 %8, i32 1, i32 0
  %9 = call spir_func i1 @_Z16__spirv_IsFinitef(float %f) #1
  %call9 = select i1 %9, i32 1, i32 0
  %10 = call spir_func i1 @_Z13__spirv_IsInff(float %f) #1
  %call10 = select i1 %10, i32 1, i32 0
  %11 = call spir_func <2 x i8> @_Z13__spirv_IsNanDv2_d(<2 x double> %v) #1
  %12 = icmp ne <2 x i8> %11, zeroinitializer
  %call11 = select <2 x i1> %12, <2 x i64> <i64 -1, i64 -1>, <2 x i64> zeroinitializer
  %13 = call spir_func i1 @_Z16__spirv_IsNormalf(float %f) #1
  %call12 = select i1 %13, i32 1, i32 0
  %14 = call spir_func i1 @_Z18__spirv_SignBitSetf(float %f) #1
  %call13 = select i1 %14, i32 1, i32 0
  %15 = icmp slt <4 x i8> %c, zeroinitializer
  %16 = sext <4 x i1> %15 to <4 x i8>
  %17 = call spir_func i1 @_Z11__spirv_AnyDv4_c(<4 x i8> %16) #1
  %call14 = select i1 %17, i32 1, i32 0
  %18 = icmp slt <4 x i8> %c, zeroinitializer
  %19 = sext <4 x i1> %18 to <4 x i8>
  %20 = call spir_func i1 @_Z11__spirv_AllDv4_c(<4 x i8> %19) #1
  %call15 = select i1 %20, i32 1, i32 0
  %21 = icmp slt i32 %i, 0
  %call16 = select i1 %21, i32 1, i32 0
  ret void
}

define spir_func void @conversions(float %f, i32 %i, <2 x i32> %u, double %d) #0 {
entry:
  %call = call spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtef(float %f) #1
  %call1 = call spir_func i32 @_Z33__spirv_ConvertFToU_Ruint_sat_rtzf(float %f) #1
  %call2 = call spir_func float @_Z30__spirv_ConvertSToF_Rfloat_rtpi(i32 %i) #1
  %call3 = call spir_func <2 x float> @_Z31__spirv_ConvertUToF_Rfloat2_rtnDv2_j(<2 x i32> %u) #1
  %call4 = call spir_func half @_Z26__spirv_FConvert_Rhalf_rtzd(double %d) #1
  %call5 = call spir_func i8 @_Z26__spirv_SConvert_Rchar_sati(i32 %i) #1
  %call6 = call spir_func i8 @_Z29__spirv_SatConvertSToU_Ruchari(i32 %i) #1
  %call7 = call spir_func <2 x i16> @_Z30__spirv_SatConvertUToS_Rshort2Dv2_j(<2 x i32> %u) #1
  %call8 = sext i32 %i to i64
  %call9 = zext <2 x i32> %u to <2 x i64>
  ret void
}

define spir_func void @loads_and_stores(i64 %at, ptr addrspace(1) %p, ptr addrspace(3) %h, float %f, <2 x float> %v) #0 {
entry:
  %0 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %call = call spir_func <4 x float> @_Z26__spirv_ocl_vloadn_Rfloat4mPU3AS4Kfi(i64 %at, ptr addrspace(4) %0, i32 4) #2
  %1 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  %call1 = call spir_func float @_Z29__spirv_ocl_vload_half_RfloatmPU3AS4KDh(i64 %at, ptr addrspace(4) %1) #2
  %2 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  %call2 = call spir_func <2 x float> @_Z31__spirv_ocl_vload_halfn_Rfloat2mPU3AS4KDhi(i64 %at, ptr addrspace(4) %2, i32 2) #2
  %3 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  %call3 = call spir_func <3 x float> @_Z32__spirv_ocl_vloada_halfn_Rfloat3mPU3AS4KDhi(i64 %at, ptr addrspace(4) %3, i32 3) #2
  %4 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  call spir_func void @_Z19__spirv_ocl_vstorenDv2_fmPU3AS4f(<2 x float> %v, i64 %at, ptr addrspace(4) %4) #2
  %5 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z23__spirv_ocl_vstore_halffmPU3AS4Dh(float %f, i64 %at, ptr addrspace(4) %5) #2
  %6 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z25__spirv_ocl_vstore_half_rfmPU3AS4Dhi(float %f, i64 %at, ptr addrspace(4) %6, i32 1) #2
  %7 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z24__spirv_ocl_vstore_halfnDv2_fmPU3AS4Dh(<2 x float> %v, i64 %at, ptr addrspace(4) %7) #2
  %8 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z26__spirv_ocl_vstore_halfn_rDv2_fmPU3AS4Dhi(<2 x float> %v, i64 %at, ptr addrspace(4) %8, i32 2) #2
  %9 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z25__spirv_ocl_vstorea_halfnDv2_fmPU3AS4Dh(<2 x float> %v, i64 %at, ptr addrspace(4) %9) #2
  %10 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z27__spirv_ocl_vstorea_halfn_rDv2_fmPU3AS4Dhi(<2 x float> %v, i64 %at, ptr addrspace(4) %10, i32 3) #2
  call spir_func void @_Z20__spirv_ocl_prefetchPU3AS1Kfm(ptr addrspace(1) %p, i64 %at) #2
  %conv = fpext float %f to double
  %call4 = call spir_func i32 @_Z18__spirv_ocl_printfPU3AS2cd(ptr addrspace(2) @.str, double %conv) #2
  ret void
}

define spir_func void @dot_products(<4 x i8> %s, <4 x i8> %u, i32 %i, i32 %packed) #0 {
entry:
  %call = call spir_func i32 @_Z20__spirv_SDotKHR_RintDv4_cS_(<4 x i8> %s, <4 x i8> %s) #2
  %call1 = call spir_func i32 @_Z21__spirv_UDotKHR_RuintDv4_hS_(<4 x i8> %u, <4 x i8> %u) #2
  %call2 = call spir_func i32 @_Z21__spirv_SUDotKHR_RintDv4_cDv4_h(<4 x i8> %s, <4 x i8> %u) #2
  %call3 = call spir_func i32 @_Z21__spirv_SUDotKHR_RintDv4_cDv4_h(<4 x i8> %s, <4 x i8> %u) #2
  %call4 = call spir_func i32 @_Z26__spirv_SDotAccSatKHR_RintDv4_cS_i(<4 x i8> %s, <4 x i8> %s, i32 %i) #2
  %call5 = call spir_func i32 @_Z27__spirv_UDotAccSatKHR_RuintDv4_hS_j(<4 x i8> %u, <4 x i8> %u, i32 %packed) #2
  %call6 = call spir_func i32 @_Z27__spirv_SUDotAccSatKHR_RintDv4_cDv4_hi(<4 x i8> %s, <4 x i8> %u, i32 %i) #2
  %call7 = call spir_func i32 @_Z27__spirv_SUDotAccSatKHR_RintDv4_cDv4_hi(<4 x i8> %s, <4 x i8> %u, i32 %i) #2
  %call8 = call spir_func i32 @_Z20__spirv_SDotKHR_Rintiii(i32 %packed, i32 1, i32 0) #2
  %call9 = call spir_func i32 @_Z21__spirv_UDotKHR_Ruintjjj(i32 %packed, i32 1, i32 0) #2
  %call10 = call spir_func i32 @_Z21__spirv_SUDotKHR_Rintiji(i32 1, i32 %packed, i32 0) #2
  %call11 = call spir_func i32 @_Z27__spirv_SUDotAccSatKHR_Rintijii(i32 %packed, i32 1, i32 %i, i32 0) #2
  ret void
}

define spir_func void @bfloats(float %f, <2 x i16> %bits) #0 {
entry:
  %call = call spir_func i16 @_Z27__spirv_ConvertFToBF16INTELf(float %f) #2
  %call1 = call spir_func <2 x float> @_Z27__spirv_ConvertBF16ToFINTELDv2_s(<2 x i16> %bits) #2
  ret void
}

declare spir_func i32 @_Z17__spirv_ocl_s_absi(i32) #1

declare spir_func i32 @_Z22__spirv_ocl_s_abs_diffii(i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_s_add_satii(i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_s_sub_satii(i32, i32) #1

declare spir_func i32 @_Z18__spirv_ocl_s_haddii(i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_s_rhaddii(i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_s_clampiii(i32, i32, i32) #1

declare spir_func i32 @_Z17__spirv_ocl_s_maxii(i32, i32) #1

declare spir_func i32 @_Z17__spirv_ocl_s_minii(i32, i32) #1

declare spir_func i32 @_Z20__spirv_ocl_s_mad_hiiii(i32, i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_s_mad_satiii(i32, i32, i32) #1

declare spir_func i32 @_Z20__spirv_ocl_s_mul_hiii(i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_s_mad24iii(i32, i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_s_mul24ii(i32, i32) #1

declare spir_func i64 @_Z22__spirv_ocl_s_upsampleij(i32, i32) #1

declare spir_func i32 @_Z17__spirv_ocl_u_absj(i32) #1

declare spir_func i32 @_Z22__spirv_ocl_u_abs_diffjj(i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_u_add_satjj(i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_u_sub_satjj(i32, i32) #1

declare spir_func i32 @_Z18__spirv_ocl_u_haddjj(i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_u_rhaddjj(i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_u_clampjjj(i32, i32, i32) #1

declare spir_func i32 @_Z17__spirv_ocl_u_maxjj(i32, i32) #1

declare spir_func i32 @_Z17__spirv_ocl_u_minjj(i32, i32) #1

declare spir_func i32 @_Z20__spirv_ocl_u_mad_hijjj(i32, i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_u_mad_satjjj(i32, i32, i32) #1

declare spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_u_mad24jjj(i32, i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_u_mul24jj(i32, i32) #1

declare spir_func i64 @_Z22__spirv_ocl_u_upsamplejj(i32, i32) #1

declare spir_func i32 @_Z15__spirv_ocl_clzi(i32) #1

declare spir_func <2 x i32> @_Z20__spirv_ocl_popcountDv2_i(<2 x i32>) #1

declare spir_func i32 @_Z18__spirv_ocl_rotateii(i32, i32) #1

declare i32 @llvm.bitreverse.i32(i32)

declare spir_func <2 x i32> @_Z22__spirv_BitFieldInsertDv2_iS_jj(<2 x i32>, <2 x i32>, i32, i32) #1

declare spir_func i32 @_Z24__spirv_BitFieldSExtractijj(i32, i32, i32) #1

declare spir_func i32 @_Z24__spirv_BitFieldUExtractjjj(i32, i32, i32) #1

declare spir_func <4 x float> @_Z18__spirv_ocl_fclampDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #1

declare spir_func float @_Z16__spirv_ocl_fmaxff(float, float) #1

declare spir_func <4 x float> @_Z16__spirv_ocl_fminDv4_fS_(<4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z16__spirv_ocl_fmaxDv4_fS_(<4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z15__spirv_ocl_mixDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z16__spirv_ocl_stepDv4_fS_(<4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z22__spirv_ocl_smoothstepDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z17__spirv_ocl_ldexpDv4_fDv4_i(<4 x float>, <4 x i32>) #1

declare spir_func float @_Z15__spirv_ocl_sinf(float) #1

declare spir_func <4 x float> @_Z22__spirv_ocl_native_expDv4_f(<4 x float>) #1

declare spir_func float @_Z21__spirv_ocl_half_sqrtf(float) #1

declare spir_func float @_Z17__spirv_ocl_fractfPU3AS4f(float, ptr addrspace(4)) #2

declare spir_func float @_Z17__spirv_ocl_frexpfPU3AS4i(float, ptr addrspace(4)) #2

declare spir_func <4 x float> @_Z15__spirv_ocl_nanDv4_j(<4 x i32>) #1

declare spir_func float @_Z18__spirv_ocl_lengthDv4_f(<4 x float>) #1

declare spir_func float @_Z11__spirv_DotDv4_fS_(<4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z18__spirv_ocl_selectDv4_fS_Dv4_i(<4 x float>, <4 x float>, <4 x i32>) #1

declare spir_func <4 x float> @_Z19__spirv_ocl_shuffleDv4_fDv4_j(<4 x float>, <4 x i32>) #1

declare spir_func <4 x float> @_Z20__spirv_ocl_shuffle2Dv4_fS_Dv4_j(<4 x float>, <4 x float>, <4 x i32>) #1

declare spir_func i1 @_Z16__spirv_IsFinitef(float) #1

declare spir_func i1 @_Z13__spirv_IsInff(float) #1

declare spir_func <2 x i8> @_Z13__spirv_IsNanDv2_d(<2 x double>) #1

declare spir_func i1 @_Z16__spirv_IsNormalf(float) #1

declare spir_func i1 @_Z18__spirv_SignBitSetf(float) #1

declare spir_func i1 @_Z11__spirv_AnyDv4_c(<4 x i8>) #1

declare spir_func i1 @_Z11__spirv_AllDv4_c(<4 x i8>) #1

declare spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtef(float) #1

declare spir_func i32 @_Z33__spirv_ConvertFToU_Ruint_sat_rtzf(float) #1

declare spir_func float @_Z30__spirv_ConvertSToF_Rfloat_rtpi(i32) #1

declare spir_func <2 x float> @_Z31__spirv_ConvertUToF_Rfloat2_rtnDv2_j(<2 x i32>) #1

declare spir_func half @_Z26__spirv_FConvert_Rhalf_rtzd(double) #1

declare spir_func i8 @_Z26__spirv_SConvert_Rchar_sati(i32) #1

declare spir_func i8 @_Z29__spirv_SatConvertSToU_Ruchari(i32) #1

declare spir_func <2 x i16> @_Z30__spirv_SatConvertUToS_Rshort2Dv2_j(<2 x i32>) #1

declare spir_func <4 x float> @_Z26__spirv_ocl_vloadn_Rfloat4mPU3AS4Kfi(i64, ptr addrspace(4), i32) #2

declare spir_func float @_Z29__spirv_ocl_vload_half_RfloatmPU3AS4KDh(i64, ptr addrspace(4)) #2

declare spir_func <2 x float> @_Z31__spirv_ocl_vload_halfn_Rfloat2mPU3AS4KDhi(i64, ptr addrspace(4), i32) #2

declare spir_func <3 x float> @_Z32__spirv_ocl_vloada_halfn_Rfloat3mPU3AS4KDhi(i64, ptr addrspace(4), i32) #2

declare spir_func void @_Z19__spirv_ocl_vstorenDv2_fmPU3AS4f(<2 x float>, i64, ptr addrspace(4)) #2

declare spir_func void @_Z23__spirv_ocl_vstore_halffmPU3AS4Dh(float, i64, ptr addrspace(4)) #2

declare spir_func void @_Z25__spirv_ocl_vstore_half_rfmPU3AS4Dhi(float, i64, ptr addrspace(4), i32) #2

declare spir_func void @_Z24__spirv_ocl_vstore_halfnDv2_fmPU3AS4Dh(<2 x float>, i64, ptr addrspace(4)) #2

declare spir_func void @_Z26__spirv_ocl_vstore_halfn_rDv2_fmPU3AS4Dhi(<2 x float>, i64, ptr addrspace(4), i32) #2

declare spir_func void @_Z25__spirv_ocl_vstorea_halfnDv2_fmPU3AS4Dh(<2 x float>, i64, ptr addrspace(4)) #2

declare spir_func void @_Z27__spirv_ocl_vstorea_halfn_rDv2_fmPU3AS4Dhi(<2 x float>, i64, ptr addrspace(4), i32) #2

declare spir_func void @_Z20__spirv_ocl_prefetchPU3AS1Kfm(ptr addrspace(1), i64) #2

declare spir_func i32 @_Z18__spirv_ocl_printfPU3AS2cd(ptr addrspace(2), double) #2

declare spir_func i32 @_Z20__spirv_SDotKHR_RintDv4_cS_(<4 x i8>, <4 x i8>) #2

declare spir_func i32 @_Z21__spirv_UDotKHR_RuintDv4_hS_(<4 x i8>, <4 x i8>) #2

declare spir_func i32 @_Z21__spirv_SUDotKHR_RintDv4_cDv4_h(<4 x i8>, <4 x i8>) #2

declare spir_func i32 @_Z26__spirv_SDotAccSatKHR_RintDv4_cS_i(<4 x i8>, <4 x i8>, i32) #2

declare spir_func i32 @_Z27__spirv_UDotAccSatKHR_RuintDv4_hS_j(<4 x i8>, <4 x i8>, i32) #2

declare spir_func i32 @_Z27__spirv_SUDotAccSatKHR_RintDv4_cDv4_hi(<4 x i8>, <4 x i8>, i32) #2

declare spir_func i32 @_Z20__spirv_SDotKHR_Rintiii(i32, i32, i32) #2

declare spir_func i32 @_Z21__spirv_UDotKHR_Ruintjjj(i32, i32, i32) #2

declare spir_func i32 @_Z21__spirv_SUDotKHR_Rintiji(i32, i32, i32) #2

declare spir_func i32 @_Z27__spirv_SUDotAccSatKHR_Rintijii(i32, i32, i32, i32) #2

declare spir_func i16 @_Z27__spirv_ConvertFToBF16INTELf(float) #2

declare spir_func <2 x float> @_Z27__spirv_ConvertBF16ToFINTELDv2_s(<2 x i16>) #2

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind readnone willreturn }
attributes #2 = { nounwind convergent }
!spirv.MemoryModel = !{!0}
!spirv.Source = !{!1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 300000}
!2 = !{i32 3, i32 0}
