target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@.str = internal addrspace(2) constant [4 x i8] c"%f\0A\00", align 1

define spir_func void @signed_integers(i32 %i) #0 {
entry:
  %call = call spir_func i32 @_Z3absi(i32 %i) #1
  %call1 = call spir_func i32 @_Z8abs_diffii(i32 %i, i32 %i) #1
  %call2 = call spir_func i32 @_Z7add_satii(i32 %i, i32 %i) #1
  %call3 = call spir_func i32 @_Z7sub_satii(i32 %i, i32 %i) #1
  %call4 = call spir_func i32 @_Z4haddii(i32 %i, i32 %i) #1
  %call5 = call spir_func i32 @_Z5rhaddii(i32 %i, i32 %i) #1
  %call6 = call spir_func i32 @_Z5clampiii(i32 %i, i32 %i, i32 %i) #1
  %call7 = call spir_func i32 @_Z3maxii(i32 %i, i32 %i) #1
  %call8 = call spir_func i32 @_Z3minii(i32 %i, i32 %i) #1
  %call9 = call spir_func i32 @_Z6mad_hiiii(i32 %i, i32 %i, i32 %i) #1
  %call10 = call spir_func i32 @_Z7mad_satiii(i32 %i, i32 %i, i32 %i) #1
  %call11 = call spir_func i32 @_Z6mul_hiii(i32 %i, i32 %i) #1
  %call12 = call spir_func i32 @_Z5mad24iii(i32 %i, i32 %i, i32 %i) #1
  %call13 = call spir_func i32 @_Z5mul24ii(i32 %i, i32 %i) #1
  %call14 = call spir_func i64 @_Z8upsampleij(i32 %i, i32 %i) #1
  ret void
}

define spir_func void @unsigned_integers(i32 %u) #0 {
entry:
  %call = call spir_func i32 @_Z3absj(i32 %u) #1
  %call1 = call spir_func i32 @_Z8abs_diffjj(i32 %u, i32 %u) #1
  %call2 = call spir_func i32 @_Z7add_satjj(i32 %u, i32 %u) #1
  %call3 = call spir_func i32 @_Z7sub_satjj(i32 %u, i32 %u) #1
  %call4 = call spir_func i32 @_Z4haddjj(i32 %u, i32 %u) #1
  %call5 = call spir_func i32 @_Z5rhaddjj(i32 %u, i32 %u) #1
  %call6 = call spir_func i32 @_Z5clampjjj(i32 %u, i32 %u, i32 %u) #1
  %call7 = call spir_func i32 @_Z3maxjj(i32 %u, i32 %u) #1
  %call8 = call spir_func i32 @_Z3minjj(i32 %u, i32 %u) #1
  %call9 = call spir_func i32 @_Z6mad_hijjj(i32 %u, i32 %u, i32 %u) #1
  %call10 = call spir_func i32 @_Z7mad_satjjj(i32 %u, i32 %u, i32 %u) #1
  %call11 = call spir_func i32 @_Z6mul_hijj(i32 %u, i32 %u) #1
  %call12 = call spir_func i32 @_Z5mad24jjj(i32 %u, i32 %u, i32 %u) #1
  %call13 = call spir_func i32 @_Z5mul24jj(i32 %u, i32 %u) #1
  %call14 = call spir_func i64 @_Z8upsamplejj(i32 %u, i32 %u) #1
  ret void
}

define spir_func void @bits(i32 %i, i32 %u, <2 x i32> %v) #0 {
entry:
  %call = call spir_func i32 @_Z3clzi(i32 %i) #1
  %call1 = call spir_func <2 x i32> @_Z8popcountDv2_i(<2 x i32> %v) #1
  %call2 = call spir_func i32 @_Z6rotateii(i32 %u, i32 %u) #1
  %call3 = call i32 @llvm.bitreverse.i32(i32 %u)
  %call4 = call spir_func <2 x i32> @_Z15bitfield_insertDv2_iS_jj(<2 x i32> %v, <2 x i32> %v, i32 %u, i32 %u) #2
  %call5 = call spir_func i32 @_Z23bitfield_extract_signedijj(i32 %u, i32 %u, i32 %u) #2
  %call6 = call spir_func i32 @_Z25bitfield_extract_unsignedijj(i32 %i, i32 %u, i32 %u) #2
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
  %call = call spir_func <4 x float> @_Z5clampDv4_fS_S_(<4 x float> %v, <4 x float> %3, <4 x float> %7) #1
  %call1 = call spir_func float @_Z4fmaxff(float %f, float %f) #1
  %8 = insertelement <4 x float> poison, float %f, i32 0
  %9 = insertelement <4 x float> %8, float %f, i32 1
  %10 = insertelement <4 x float> %9, float %f, i32 2
  %11 = insertelement <4 x float> %10, float %f, i32 3
  %call2 = call spir_func <4 x float> @_Z4fminDv4_fS_(<4 x float> %v, <4 x float> %11) #1
  %12 = insertelement <4 x float> poison, float %f, i32 0
  %13 = insertelement <4 x float> %12, float %f, i32 1
  %14 = insertelement <4 x float> %13, float %f, i32 2
  %15 = insertelement <4 x float> %14, float %f, i32 3
  %call3 = call spir_func <4 x float> @_Z4fmaxDv4_fS_(<4 x float> %v, <4 x float> %15) #1
  %16 = insertelement <4 x float> poison, float %f, i32 0
  %17 = insertelement <4 x float> %16, float %f, i32 1
  %18 = insertelement <4 x float> %17, float %f, i32 2
  %19 = insertelement <4 x float> %18, float %f, i32 3
  %call4 = call spir_func <4 x float> @_Z3mixDv4_fS_S_(<4 x float> %v, <4 x float> %v, <4 x float> %19) #1
  %20 = insertelement <4 x float> poison, float %f, i32 0
  %21 = insertelement <4 x float> %20, float %f, i32 1
  %22 = insertelement <4 x float> %21, float %f, i32 2
  %23 = insertelement <4 x float> %22, float %f, i32 3
  %call5 = call spir_func <4 x float> @_Z4stepDv4_fS_(<4 x float> %23, <4 x float> %v) #1
  %24 = insertelement <4 x float> poison, float %f, i32 0
  %25 = insertelement <4 x float> %24, float %f, i32 1
  %26 = insertelement <4 x float> %25, float %f, i32 2
  %27 = insertelement <4 x float> %26, float %f, i32 3
  %28 = insertelement <4 x float> poison, float %f, i32 0
  %29 = insertelement <4 x float> %28, float %f, i32 1
  %30 = insertelement <4 x float> %29, float %f, i32 2
  %31 = insertelement <4 x float> %30, float %f, i32 3
  %call6 = call spir_func <4 x float> @_Z10smoothstepDv4_fS_S_(<4 x float> %27, <4 x float> %31, <4 x float> %v) #1
  %32 = insertelement <4 x i32> poison, i32 %i, i32 0
  %33 = insertelement <4 x i32> %32, i32 %i, i32 1
  %34 = insertelement <4 x i32> %33, i32 %i, i32 2
  %35 = insertelement <4 x i32> %34, i32 %i, i32 3
  %call7 = call spir_func <4 x float> @_Z5ldexpDv4_fDv4_i(<4 x float> %v, <4 x i32> %35) #1
  %call8 = call spir_func float @_Z3sinf(float %f) #1
  %call9 = call spir_func <4 x float> @_Z10native_expDv4_f(<4 x float> %v) #1
  %call10 = call spir_func float @_Z9half_sqrtf(float %f) #1
  %36 = addrspacecast ptr addrspace(1) %whole to ptr addrspace(4)
  %call11 = call spir_func float @_Z5fractfPU3AS4f(float %f, ptr addrspace(4) %36) #2
  %call12 = call spir_func float @_Z5frexpfPU3AS4i(float %f, ptr addrspace(4) %exponent) #2
  %call13 = call spir_func <4 x float> @_Z3nanDv4_j(<4 x i32> %mask) #1
  %call14 = call spir_func float @_Z6lengthDv4_f(<4 x float> %v) #1
  %call15 = call spir_func float @_Z3dotDv4_fS_(<4 x float> %v, <4 x float> %v) #1
  %call16 = fmul float %f, %f
  %call17 = call spir_func <4 x float> @_Z6selectDv4_fS_Dv4_i(<4 x float> %v, <4 x float> %v, <4 x i32> %mask) #1
  %call18 = call spir_func <4 x float> @_Z7shuffleDv4_fDv4_j(<4 x float> %v, <4 x i32> %mask) #1
  %call19 = call spir_func <4 x float> @_Z8shuffle2Dv4_fS_Dv4_j(<4 x float> %v, <4 x float> %v, <4 x i32> %mask) #1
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
  %9 = call spir_func i32 @_Z8isfinitef(float %f) #1
  %10 = icmp ne i32 %9, 0
  %call9 = select i1 %10, i32 1, i32 0
  %11 = call spir_func i32 @_Z5isinff(float %f) #1
  %12 = icmp ne i32 %11, 0
  %call10 = select i1 %12, i32 1, i32 0
  %13 = call spir_func <2 x i64> @_Z5isnanDv2_d(<2 x double> %v) #1
  %14 = icmp ne <2 x i64> %13, zeroinitializer
  %call11 = select <2 x i1> %14, <2 x i64> <i64 -1, i64 -1>, <2 x i64> zeroinitializer
  %15 = call spir_func i32 @_Z8isnormalf(float %f) #1
  %16 = icmp ne i32 %15, 0
  %call12 = select i1 %16, i32 1, i32 0
  %17 = call spir_func i32 @_Z7signbitf(float %f) #1
  %18 = icmp ne i32 %17, 0
  %call13 = select i1 %18, i32 1, i32 0
  %19 = icmp slt <4 x i8> %c, zeroinitializer
  %20 = sext <4 x i1> %19 to <4 x i8>
  %21 = call spir_func i32 @_Z3anyDv4_c(<4 x i8> %20) #1
  %22 = icmp ne i32 %21, 0
  %call14 = select i1 %22, i32 1, i32 0
  %23 = icmp slt <4 x i8> %c, zeroinitializer
  %24 = sext <4 x i1> %23 to <4 x i8>
  %25 = call spir_func i32 @_Z3allDv4_c(<4 x i8> %24) #1
  %26 = icmp ne i32 %25, 0
  %call15 = select i1 %26, i32 1, i32 0
  %27 = icmp slt i32 %i, 0
  %call16 = select i1 %27, i32 1, i32 0
  ret void
}

define spir_func void @conversions(float %f, i32 %i, <2 x i32> %u, double %d) #0 {
entry:
  %call = call spir_func i32 @_Z15convert_int_rtef(float %f) #1
  %call1 = call spir_func i32 @_Z20convert_uint_sat_rtzf(float %f) #1
  %call2 = call spir_func float @_Z17convert_float_rtpi(i32 %i) #1
  %call3 = call spir_func <2 x float> @_Z18convert_float2_rtnDv2_j(<2 x i32> %u) #1
  %call4 = call spir_func half @_Z16convert_half_rtzd(double %d) #1
  %call5 = call spir_func i8 @_Z16convert_char_sati(i32 %i) #1
  %call6 = call spir_func i8 @_Z17convert_uchar_sati(i32 %i) #1
  %call7 = call spir_func <2 x i16> @_Z18convert_short2_satDv2_j(<2 x i32> %u) #1
  %call8 = sext i32 %i to i64
  %call9 = call spir_func <2 x i64> @_Z13convert_long2Dv2_j(<2 x i32> %u) #1
  ret void
}

define spir_func void @loads_and_stores(i64 %at, ptr addrspace(1) %p, ptr addrspace(3) %h, float %f, <2 x float> %v) #0 {
entry:
  %0 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %call = call spir_func <4 x float> @_Z6vload4mPU3AS4Kf(i64 %at, ptr addrspace(4) %0) #2
  %1 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  %call1 = call spir_func float @_Z10vload_halfmPU3AS4KDh(i64 %at, ptr addrspace(4) %1) #2
  %2 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  %call2 = call spir_func <2 x float> @_Z11vload_half2mPU3AS4KDh(i64 %at, ptr addrspace(4) %2) #2
  %3 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  %call3 = call spir_func <3 x float> @_Z12vloada_half3mPU3AS4KDh(i64 %at, ptr addrspace(4) %3) #2
  %4 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  call spir_func void @_Z7vstore2Dv2_fmPU3AS4f(<2 x float> %v, i64 %at, ptr addrspace(4) %4) #2
  %5 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z11vstore_halffmPU3AS4Dh(float %f, i64 %at, ptr addrspace(4) %5) #2
  %6 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z15vstore_half_rtzfmPU3AS4Dh(float %f, i64 %at, ptr addrspace(4) %6) #2
  %7 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z12vstore_half2Dv2_fmPU3AS4Dh(<2 x float> %v, i64 %at, ptr addrspace(4) %7) #2
  %8 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z16vstore_half2_rtpDv2_fmPU3AS4Dh(<2 x float> %v, i64 %at, ptr addrspace(4) %8) #2
  %9 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z13vstorea_half2Dv2_fmPU3AS4Dh(<2 x float> %v, i64 %at, ptr addrspace(4) %9) #2
  %10 = addrspacecast ptr addrspace(3) %h to ptr addrspace(4)
  call spir_func void @_Z17vstorea_half2_rtnDv2_fmPU3AS4Dh(<2 x float> %v, i64 %at, ptr addrspace(4) %10) #2
  call spir_func void @_Z8prefetchPU3AS1Kfm(ptr addrspace(1) %p, i64 %at) #2
  %conv = fpext float %f to double
  %call4 = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @.str, double %conv) #2
  ret void
}

define spir_func void @dot_products(<4 x i8> %s, <4 x i8> %u, i32 %i, i32 %packed) #0 {
entry:
  %call = call spir_func i32 @_Z3dotDv4_cS_(<4 x i8> %s, <4 x i8> %s) #1
  %call1 = call spir_func i32 @_Z3dotDv4_hS_(<4 x i8> %u, <4 x i8> %u) #1
  %call2 = call spir_func i32 @_Z3dotDv4_cDv4_h(<4 x i8> %s, <4 x i8> %u) #1
  %call3 = call spir_func i32 @_Z3dotDv4_cDv4_h(<4 x i8> %s, <4 x i8> %u) #1
  %call4 = call spir_func i32 @_Z11dot_acc_satDv4_cS_i(<4 x i8> %s, <4 x i8> %s, i32 %i) #1
  %call5 = call spir_func i32 @_Z11dot_acc_satDv4_hS_j(<4 x i8> %u, <4 x i8> %u, i32 %packed) #1
  %call6 = call spir_func i32 @_Z11dot_acc_satDv4_cDv4_hi(<4 x i8> %s, <4 x i8> %u, i32 %i) #1
  %call7 = call spir_func i32 @_Z11dot_acc_satDv4_cDv4_hi(<4 x i8> %s, <4 x i8> %u, i32 %i) #1
  %call8 = call spir_func i32 @_Z20dot_4x8packed_ss_intjj(i32 %packed, i32 1) #1
  %call9 = call spir_func i32 @_Z21dot_4x8packed_uu_uintjj(i32 %packed, i32 1) #1
  %call10 = call spir_func i32 @_Z20dot_4x8packed_su_intjj(i32 1, i32 %packed) #1
  %call11 = call spir_func i32 @_Z28dot_acc_sat_4x8packed_su_intjji(i32 %packed, i32 1, i32 %i) #1
  ret void
}

define spir_func void @bfloats(float %f, <2 x i16> %bits) #0 {
entry:
  %call = call spir_func i16 @_Z32intel_convert_bfloat16_as_ushortf(float %f) #2
  %call1 = call spir_func <2 x float> @_Z33intel_convert_as_bfloat162_float2Dv2_t(<2 x i16> %bits) #2
  ret void
}

declare spir_func i32 @_Z3absi(i32) #1

declare spir_func i32 @_Z8abs_diffii(i32, i32) #1

declare spir_func i32 @_Z7add_satii(i32, i32) #1

declare spir_func i32 @_Z7sub_satii(i32, i32) #1

declare spir_func i32 @_Z4haddii(i32, i32) #1

declare spir_func i32 @_Z5rhaddii(i32, i32) #1

declare spir_func i32 @_Z5clampiii(i32, i32, i32) #1

declare spir_func i32 @_Z3maxii(i32, i32) #1

declare spir_func i32 @_Z3minii(i32, i32) #1

declare spir_func i32 @_Z6mad_hiiii(i32, i32, i32) #1

declare spir_func i32 @_Z7mad_satiii(i32, i32, i32) #1

declare spir_func i32 @_Z6mul_hiii(i32, i32) #1

declare spir_func i32 @_Z5mad24iii(i32, i32, i32) #1

declare spir_func i32 @_Z5mul24ii(i32, i32) #1

declare spir_func i64 @_Z8upsampleij(i32, i32) #1

declare spir_func i32 @_Z3absj(i32) #1

declare spir_func i32 @_Z8abs_diffjj(i32, i32) #1

declare spir_func i32 @_Z7add_satjj(i32, i32) #1

declare spir_func i32 @_Z7sub_satjj(i32, i32) #1

declare spir_func i32 @_Z4haddjj(i32, i32) #1

declare spir_func i32 @_Z5rhaddjj(i32, i32) #1

declare spir_func i32 @_Z5clampjjj(i32, i32, i32) #1

declare spir_func i32 @_Z3maxjj(i32, i32) #1

declare spir_func i32 @_Z3minjj(i32, i32) #1

declare spir_func i32 @_Z6mad_hijjj(i32, i32, i32) #1

declare spir_func i32 @_Z7mad_satjjj(i32, i32, i32) #1

declare spir_func i32 @_Z6mul_hijj(i32, i32) #1

declare spir_func i32 @_Z5mad24jjj(i32, i32, i32) #1

declare spir_func i32 @_Z5mul24jj(i32, i32) #1

declare spir_func i64 @_Z8upsamplejj(i32, i32) #1

declare spir_func i32 @_Z3clzi(i32) #1

declare spir_func <2 x i32> @_Z8popcountDv2_i(<2 x i32>) #1

declare spir_func i32 @_Z6rotateii(i32, i32) #1

declare i32 @llvm.bitreverse.i32(i32)

declare spir_func <2 x i32> @_Z15bitfield_insertDv2_iS_jj(<2 x i32>, <2 x i32>, i32, i32) #2

declare spir_func i32 @_Z23bitfield_extract_signedijj(i32, i32, i32) #2

declare spir_func i32 @_Z25bitfield_extract_unsignedijj(i32, i32, i32) #2

declare spir_func <4 x float> @_Z5clampDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #1

declare spir_func float @_Z4fmaxff(float, float) #1

declare spir_func <4 x float> @_Z4fminDv4_fS_(<4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z4fmaxDv4_fS_(<4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z3mixDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z4stepDv4_fS_(<4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z10smoothstepDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z5ldexpDv4_fDv4_i(<4 x float>, <4 x i32>) #1

declare spir_func float @_Z3sinf(float) #1

declare spir_func <4 x float> @_Z10native_expDv4_f(<4 x float>) #1

declare spir_func float @_Z9half_sqrtf(float) #1

declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4)) #2

declare spir_func float @_Z5frexpfPU3AS4i(float, ptr addrspace(4)) #2

declare spir_func <4 x float> @_Z3nanDv4_j(<4 x i32>) #1

declare spir_func float @_Z6lengthDv4_f(<4 x float>) #1

declare spir_func float @_Z3dotDv4_fS_(<4 x float>, <4 x float>) #1

declare spir_func <4 x float> @_Z6selectDv4_fS_Dv4_i(<4 x float>, <4 x float>, <4 x i32>) #1

declare spir_func <4 x float> @_Z7shuffleDv4_fDv4_j(<4 x float>, <4 x i32>) #1

declare spir_func <4 x float> @_Z8shuffle2Dv4_fS_Dv4_j(<4 x float>, <4 x float>, <4 x i32>) #1

declare spir_func i32 @_Z8isfinitef(float) #1

declare spir_func i32 @_Z5isinff(float) #1

declare spir_func <2 x i64> @_Z5isnanDv2_d(<2 x double>) #1

declare spir_func i32 @_Z8isnormalf(float) #1

declare spir_func i32 @_Z7signbitf(float) #1

declare spir_func i32 @_Z3anyDv4_c(<4 x i8>) #1

declare spir_func i32 @_Z3allDv4_c(<4 x i8>) #1

declare spir_func i32 @_Z15convert_int_rtef(float) #1

declare spir_func i32 @_Z20convert_uint_sat_rtzf(float) #1

declare spir_func float @_Z17convert_float_rtpi(i32) #1

declare spir_func <2 x float> @_Z18convert_float2_rtnDv2_j(<2 x i32>) #1

declare spir_func half @_Z16convert_half_rtzd(double) #1

declare spir_func i8 @_Z16convert_char_sati(i32) #1

declare spir_func i8 @_Z17convert_uchar_sati(i32) #1

declare spir_func <2 x i16> @_Z18convert_short2_satDv2_j(<2 x i32>) #1

declare spir_func <2 x i64> @_Z13convert_long2Dv2_j(<2 x i32>) #1

declare spir_func <4 x float> @_Z6vload4mPU3AS4Kf(i64, ptr addrspace(4)) #2

declare spir_func float @_Z10vload_halfmPU3AS4KDh(i64, ptr addrspace(4)) #2

declare spir_func <2 x float> @_Z11vload_half2mPU3AS4KDh(i64, ptr addrspace(4)) #2

declare spir_func <3 x float> @_Z12vloada_half3mPU3AS4KDh(i64, ptr addrspace(4)) #2

declare spir_func void @_Z7vstore2Dv2_fmPU3AS4f(<2 x float>, i64, ptr addrspace(4)) #2

declare spir_func void @_Z11vstore_halffmPU3AS4Dh(float, i64, ptr addrspace(4)) #2

declare spir_func void @_Z15vstore_half_rtzfmPU3AS4Dh(float, i64, ptr addrspace(4)) #2

declare spir_func void @_Z12vstore_half2Dv2_fmPU3AS4Dh(<2 x float>, i64, ptr addrspace(4)) #2

declare spir_func void @_Z16vstore_half2_rtpDv2_fmPU3AS4Dh(<2 x float>, i64, ptr addrspace(4)) #2

declare spir_func void @_Z13vstorea_half2Dv2_fmPU3AS4Dh(<2 x float>, i64, ptr addrspace(4)) #2

declare spir_func void @_Z17vstorea_half2_rtnDv2_fmPU3AS4Dh(<2 x float>, i64, ptr addrspace(4)) #2

declare spir_func void @_Z8prefetchPU3AS1Kfm(ptr addrspace(1), i64) #2

declare spir_func i32 @printf(ptr addrspace(2), ...) #2

declare spir_func i32 @_Z3dotDv4_cS_(<4 x i8>, <4 x i8>) #1

declare spir_func i32 @_Z3dotDv4_hS_(<4 x i8>, <4 x i8>) #1

declare spir_func i32 @_Z3dotDv4_cDv4_h(<4 x i8>, <4 x i8>) #1

declare spir_func i32 @_Z11dot_acc_satDv4_cS_i(<4 x i8>, <4 x i8>, i32) #1

declare spir_func i32 @_Z11dot_acc_satDv4_hS_j(<4 x i8>, <4 x i8>, i32) #1

declare spir_func i32 @_Z11dot_acc_satDv4_cDv4_hi(<4 x i8>, <4 x i8>, i32) #1

declare spir_func i32 @_Z20dot_4x8packed_ss_intjj(i32, i32) #1

declare spir_func i32 @_Z21dot_4x8packed_uu_uintjj(i32, i32) #1

declare spir_func i32 @_Z20dot_4x8packed_su_intjj(i32, i32) #1

declare spir_func i32 @_Z28dot_acc_sat_4x8packed_su_intjji(i32, i32, i32) #1

declare spir_func i16 @_Z32intel_convert_bfloat16_as_ushortf(float) #2

declare spir_func <2 x float> @_Z33intel_convert_as_bfloat162_float2Dv2_t(<2 x i16>) #2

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
