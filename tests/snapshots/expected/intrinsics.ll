target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
%struct = type { i32, i1 }
%struct.1 = type { float, i32 }
%struct.2 = type { float, float }

@0 = internal addrspace(2) constant [8 x i8] zeroinitializer, align 16

define spir_func void @integers(i32 %a, i32 %b) #0 {
0:
  %abs = call spir_func i32 @_Z17__spirv_ocl_s_absi(i32 %a) #1
  %ctlz = call spir_func i32 @_Z15__spirv_ocl_clzi(i32 %a) #1
  %cttz = call spir_func i32 @_Z15__spirv_ocl_ctzi(i32 %a) #1
  %ctpop = call spir_func i32 @_Z20__spirv_ocl_popcounti(i32 %a) #1
  %1 = and i32 %a, 16711935
  %2 = lshr i32 %a, 8
  %3 = shl i32 %1, 8
  %4 = and i32 %2, 16711935
  %5 = or i32 %3, %4
  %6 = and i32 %5, 65535
  %7 = lshr i32 %5, 16
  %8 = shl i32 %6, 16
  %9 = and i32 %7, 65535
  %bswap = or i32 %8, %9
  %bitreverse = call i32 @llvm.bitreverse.i32(i32 %a)
  %10 = icmp sgt i32 %a, %b
  %smax = select i1 %10, i32 %a, i32 %b
  %11 = icmp slt i32 %a, %b
  %smin = select i1 %11, i32 %a, i32 %b
  %12 = icmp ugt i32 %a, %b
  %umax = select i1 %12, i32 %a, i32 %b
  %13 = icmp ult i32 %a, %b
  %umin = select i1 %13, i32 %a, i32 %b
  %14 = icmp slt i32 %a, %b
  %15 = icmp slt i32 %b, %a
  %16 = select i1 %15, i8 1, i8 0
  %scmp = select i1 %14, i8 -1, i8 %16
  %17 = icmp ult i32 %a, %b
  %18 = icmp ult i32 %b, %a
  %19 = select i1 %18, i8 1, i8 0
  %ucmp = select i1 %17, i8 -1, i8 %19
  %20 = and i32 %b, 31
  %21 = sub i32 31, %20
  %22 = lshr i32 %b, 1
  %23 = shl i32 %a, %20
  %24 = lshr i32 %22, %21
  %fshl = or i32 %23, %24
  %25 = and i32 %b, 31
  %26 = sub i32 31, %25
  %27 = shl i32 %a, 1
  %28 = lshr i32 %b, %25
  %29 = shl i32 %27, %26
  %fshr = or i32 %28, %29
  %30 = and i32 %b, 31
  %31 = sub i32 31, %30
  %32 = lshr i32 %a, 1
  %33 = shl i32 %a, %30
  %34 = lshr i32 %32, %31
  %fshl.again = or i32 %33, %34
  ret void
}

define spir_func void @overflows(i32 %a, i32 %b) #0 {
0:
  %1 = add i32 %a, %b
  %2 = icmp slt i32 %b, 0
  %3 = icmp slt i32 %1, %a
  %4 = xor i1 %2, %3
  %5 = insertvalue %struct poison, i32 %1, 0
  %sadd.with.overflow = insertvalue %struct %5, i1 %4, 1
  %6 = add i32 %a, %b
  %7 = icmp ult i32 %6, %a
  %8 = insertvalue %struct poison, i32 %6, 0
  %uadd.with.overflow = insertvalue %struct %8, i1 %7, 1
  %9 = sub i32 %a, %b
  %10 = icmp sgt i32 %b, 0
  %11 = icmp slt i32 %9, %a
  %12 = xor i1 %10, %11
  %13 = insertvalue %struct poison, i32 %9, 0
  %ssub.with.overflow = insertvalue %struct %13, i1 %12, 1
  %14 = sub i32 %a, %b
  %15 = icmp ult i32 %a, %b
  %16 = insertvalue %struct poison, i32 %14, 0
  %usub.with.overflow = insertvalue %struct %16, i1 %15, 1
  %17 = mul i32 %a, %b
  %18 = call spir_func i32 @_Z20__spirv_ocl_s_mul_hiii(i32 %a, i32 %b) #1
  %19 = ashr i32 %17, 31
  %20 = icmp ne i32 %18, %19
  %21 = insertvalue %struct poison, i32 %17, 0
  %smul.with.overflow = insertvalue %struct %21, i1 %20, 1
  %22 = mul i32 %a, %b
  %23 = call spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32 %a, i32 %b) #1
  %24 = icmp ne i32 %23, 0
  %25 = insertvalue %struct poison, i32 %22, 0
  %umul.with.overflow = insertvalue %struct %25, i1 %24, 1
  %sadd.sat = call spir_func i32 @_Z21__spirv_ocl_s_add_satii(i32 %a, i32 %b) #1
  %uadd.sat = call spir_func i32 @_Z21__spirv_ocl_u_add_satjj(i32 %a, i32 %b) #1
  %ssub.sat = call spir_func i32 @_Z21__spirv_ocl_s_sub_satii(i32 %a, i32 %b) #1
  %usub.sat = call spir_func i32 @_Z21__spirv_ocl_u_sub_satjj(i32 %a, i32 %b) #1
  %26 = and i32 %b, 31
  %27 = shl i32 %a, %26
  %28 = and i32 %b, 31
  %29 = ashr i32 %27, %28
  %30 = icmp ne i32 %29, %a
  %31 = icmp slt i32 %a, 0
  %32 = select i1 %31, i32 -2147483648, i32 2147483647
  %sshl.sat = select i1 %30, i32 %32, i32 %27
  %33 = and i32 %b, 31
  %34 = shl i32 %a, %33
  %35 = and i32 %b, 31
  %36 = lshr i32 %34, %35
  %37 = icmp ne i32 %36, %a
  %ushl.sat = select i1 %37, i32 -1, i32 %34
  ret void
}

define spir_func void @plain_floats(float %x, float %y) #0 {
0:
  %acos = call spir_func float @_Z16__spirv_ocl_acosf(float %x) #1
  %asin = call spir_func float @_Z16__spirv_ocl_asinf(float %x) #1
  %atan = call spir_func float @_Z16__spirv_ocl_atanf(float %x) #1
  %ceil = call spir_func float @_Z16__spirv_ocl_ceilf(float %x) #1
  %cos = call spir_func float @_Z15__spirv_ocl_cosf(float %x) #1
  %cosh = call spir_func float @_Z16__spirv_ocl_coshf(float %x) #1
  %exp = call spir_func float @_Z15__spirv_ocl_expf(float %x) #1
  %exp10 = call spir_func float @_Z17__spirv_ocl_exp10f(float %x) #1
  %exp2 = call spir_func float @_Z16__spirv_ocl_exp2f(float %x) #1
  %fabs = call spir_func float @_Z16__spirv_ocl_fabsf(float %x) #1
  %floor = call spir_func float @_Z17__spirv_ocl_floorf(float %x) #1
  %log = call spir_func float @_Z15__spirv_ocl_logf(float %x) #1
  %log10 = call spir_func float @_Z17__spirv_ocl_log10f(float %x) #1
  %log2 = call spir_func float @_Z16__spirv_ocl_log2f(float %x) #1
  %rint = call spir_func float @_Z16__spirv_ocl_rintf(float %x) #1
  %round = call spir_func float @_Z17__spirv_ocl_roundf(float %x) #1
  %sin = call spir_func float @_Z15__spirv_ocl_sinf(float %x) #1
  %sinh = call spir_func float @_Z16__spirv_ocl_sinhf(float %x) #1
  %sqrt = call spir_func float @_Z16__spirv_ocl_sqrtf(float %x) #1
  %tan = call spir_func float @_Z15__spirv_ocl_tanf(float %x) #1
  %tanh = call spir_func float @_Z16__spirv_ocl_tanhf(float %x) #1
  %trunc = call spir_func float @_Z17__spirv_ocl_truncf(float %x) #1
  %nearbyint = call spir_func float @_Z16__spirv_ocl_rintf(float %x) #1
  %roundeven = call spir_func float @_Z16__spirv_ocl_rintf(float %x) #1
  %atan2 = call spir_func float @_Z17__spirv_ocl_atan2ff(float %x, float %y) #1
  %copysign = call spir_func float @_Z20__spirv_ocl_copysignff(float %x, float %y) #1
  %pow = call spir_func float @_Z15__spirv_ocl_powff(float %x, float %y) #1
  %1 = call spir_func float @_Z16__spirv_ocl_fmaxff(float %x, float %y) #1
  %2 = bitcast float %x to i32
  %3 = bitcast float %y to i32
  %4 = and i32 %2, %3
  %5 = bitcast i32 %4 to float
  %6 = fcmp oeq float %x, %y
  %maxnum = select i1 %6, float %5, float %1
  %7 = call spir_func float @_Z16__spirv_ocl_fminff(float %x, float %y) #1
  %8 = bitcast float %x to i32
  %9 = bitcast float %y to i32
  %10 = or i32 %8, %9
  %11 = bitcast i32 %10 to float
  %12 = fcmp oeq float %x, %y
  %minnum = select i1 %12, float %11, float %7
  %13 = fcmp uno float %y, %y
  %14 = fcmp ogt float %x, %y
  %15 = or i1 %14, %13
  %16 = select i1 %15, float %x, float %y
  %17 = bitcast float %x to i32
  %18 = bitcast float %y to i32
  %19 = and i32 %17, %18
  %20 = bitcast i32 %19 to float
  %21 = fcmp oeq float %x, %y
  %maximumnum = select i1 %21, float %20, float %16
  %22 = fcmp uno float %y, %y
  %23 = fcmp olt float %x, %y
  %24 = or i1 %23, %22
  %25 = select i1 %24, float %x, float %y
  %26 = bitcast float %x to i32
  %27 = bitcast float %y to i32
  %28 = or i32 %26, %27
  %29 = bitcast i32 %28 to float
  %30 = fcmp oeq float %x, %y
  %minimumnum = select i1 %30, float %29, float %25
  %fma = call spir_func float @_Z15__spirv_ocl_fmafff(float %x, float %y, float %x) #1
  %fmuladd = call spir_func float @_Z15__spirv_ocl_madfff(float %x, float %y, float %x) #1
  ret void
}

define spir_func void @vendor_floats(float %x, float %y) #0 {
0:
  %fpbuiltin.acosh = call spir_func float @_Z17__spirv_ocl_acoshf(float %x) #1
  %fpbuiltin.asinh = call spir_func float @_Z17__spirv_ocl_asinhf(float %x) #1
  %fpbuiltin.atanh = call spir_func float @_Z17__spirv_ocl_atanhf(float %x) #1
  %fpbuiltin.erf = call spir_func float @_Z15__spirv_ocl_erff(float %x) #1
  %fpbuiltin.erfc = call spir_func float @_Z16__spirv_ocl_erfcf(float %x) #1
  %fpbuiltin.expm1 = call spir_func float @_Z17__spirv_ocl_expm1f(float %x) #1
  %fpbuiltin.log1p = call spir_func float @_Z17__spirv_ocl_log1pf(float %x) #1
  %fpbuiltin.rsqrt = call spir_func float @_Z17__spirv_ocl_rsqrtf(float %x) #1
  %fpbuiltin.hypot = call spir_func float @_Z17__spirv_ocl_hypotff(float %x, float %y) #1
  %fpbuiltin.fdiv = fdiv float %x, %y
  ret void
}

define spir_func void @other_floats(float %x, float %y, i32 %a, i16 %bits) #0 {
0:
  %1 = alloca i32, align 4
  %2 = alloca float, align 4
  %3 = fcmp uno float %x, %x
  %4 = fcmp ogt float %x, %y
  %5 = or i1 %4, %3
  %6 = select i1 %5, float %x, float %y
  %7 = bitcast float %x to i32
  %8 = bitcast float %y to i32
  %9 = and i32 %7, %8
  %10 = bitcast i32 %9 to float
  %11 = fcmp oeq float %x, %y
  %maximum = select i1 %11, float %10, float %6
  %12 = fcmp uno float %x, %x
  %13 = fcmp olt float %x, %y
  %14 = or i1 %13, %12
  %15 = select i1 %14, float %x, float %y
  %16 = bitcast float %x to i32
  %17 = bitcast float %y to i32
  %18 = or i32 %16, %17
  %19 = bitcast i32 %18 to float
  %20 = fcmp oeq float %x, %y
  %minimum = select i1 %20, float %19, float %15
  %powi = call spir_func float @_Z16__spirv_ocl_pownfi(float %x, i32 %a) #1
  %ldexp = call spir_func float @_Z17__spirv_ocl_ldexpfi(float %x, i32 %a) #1
  %21 = call spir_func float @_Z17__spirv_ocl_frexpfPi(float %x, ptr %1) #2
  %22 = load i32, ptr %1, align 4
  %23 = insertvalue %struct.1 poison, float %21, 0
  %frexp = insertvalue %struct.1 %23, i32 %22, 1
  %24 = call spir_func float @_Z16__spirv_ocl_modffPf(float %x, ptr %2) #2
  %25 = load float, ptr %2, align 4
  %26 = insertvalue %struct.2 poison, float %24, 0
  %modf = insertvalue %struct.2 %26, float %25, 1
  %27 = call spir_func float @_Z15__spirv_ocl_sinf(float %x) #1
  %28 = call spir_func float @_Z15__spirv_ocl_cosf(float %x) #1
  %29 = insertvalue %struct.2 poison, float %27, 0
  %sincos = insertvalue %struct.2 %29, float %28, 1
  %30 = call spir_func float @_Z17__spirv_ocl_sinpif(float %x) #1
  %31 = call spir_func float @_Z17__spirv_ocl_cospif(float %x) #1
  %32 = insertvalue %struct.2 poison, float %30, 0
  %sincospi = insertvalue %struct.2 %32, float %31, 1
  %33 = call spir_func float @_Z17__spirv_ocl_roundf(float %x) #1
  %34 = fptosi float %33 to i64
  %lround = freeze i64 %34
  %35 = call spir_func float @_Z17__spirv_ocl_roundf(float %x) #1
  %36 = fptosi float %35 to i64
  %llround = freeze i64 %36
  %37 = call spir_func float @_Z16__spirv_ocl_rintf(float %x) #1
  %38 = fptosi float %37 to i64
  %lrint = freeze i64 %38
  %39 = call spir_func float @_Z16__spirv_ocl_rintf(float %x) #1
  %40 = fptosi float %39 to i64
  %llrint = freeze i64 %40
  %41 = fcmp uno float %x, %x
  %42 = call spir_func i32 @_Z28__spirv_ConvertFToS_Rint_satf(float %x) #1
  %fptosi.sat = select i1 %41, i32 0, i32 %42
  %43 = fcmp uno float %x, %x
  %44 = call spir_func i32 @_Z29__spirv_ConvertFToU_Ruint_satf(float %x) #1
  %fptoui.sat = select i1 %43, i32 0, i32 %44
  %fptrunc.round = call spir_func half @_Z26__spirv_FConvert_Rhalf_rtzf(float %x) #1
  %45 = fptrunc float %x to half
  %convert.to.fp16 = bitcast half %45 to i16
  %46 = bitcast i16 %bits to half
  %convert.from.fp16 = fpext half %46 to float
  %47 = bitcast float %x to i32
  %48 = bitcast i32 1065353216 to float
  %49 = fmul float %x, %48
  %50 = or i32 %47, 4194304
  %51 = bitcast i32 %50 to float
  %52 = fcmp uno float %x, %x
  %canonicalize = select i1 %52, float %51, float %49
  %53 = bitcast float %x to i32
  %54 = and i32 %53, 2147483647
  %55 = sub i32 %54, 2139095040
  %is.fpclass = icmp ule i32 %55, 8388607
  ret void
}

define spir_func void @constrained(float %x, float %y, i32 %a) #0 {
0:
  %experimental.constrained.fadd = fadd float %x, %y
  %experimental.constrained.sitofp = call spir_func float @_Z30__spirv_ConvertSToF_Rfloat_rtzi(i32 %a) #1
  %experimental.constrained.fcmp = fcmp olt float %x, %y
  %experimental.constrained.fcmps = fcmp olt float %x, %y
  ret void
}

define spir_func void @reductions(<2 x i32> %v, <2 x float> %w, float %x) #0 {
0:
  %1 = extractelement <2 x i32> %v, i32 0
  %2 = extractelement <2 x i32> %v, i32 1
  %vector.reduce.add = add i32 %1, %2
  %3 = extractelement <2 x i32> %v, i32 0
  %4 = extractelement <2 x i32> %v, i32 1
  %vector.reduce.mul = mul i32 %3, %4
  %5 = extractelement <2 x i32> %v, i32 0
  %6 = extractelement <2 x i32> %v, i32 1
  %vector.reduce.and = and i32 %5, %6
  %7 = extractelement <2 x i32> %v, i32 0
  %8 = extractelement <2 x i32> %v, i32 1
  %vector.reduce.or = or i32 %7, %8
  %9 = extractelement <2 x i32> %v, i32 0
  %10 = extractelement <2 x i32> %v, i32 1
  %vector.reduce.xor = xor i32 %9, %10
  %11 = extractelement <2 x i32> %v, i32 0
  %12 = extractelement <2 x i32> %v, i32 1
  %13 = icmp sgt i32 %11, %12
  %vector.reduce.smax = select i1 %13, i32 %11, i32 %12
  %14 = extractelement <2 x i32> %v, i32 0
  %15 = extractelement <2 x i32> %v, i32 1
  %16 = icmp slt i32 %14, %15
  %vector.reduce.smin = select i1 %16, i32 %14, i32 %15
  %17 = extractelement <2 x i32> %v, i32 0
  %18 = extractelement <2 x i32> %v, i32 1
  %19 = icmp ugt i32 %17, %18
  %vector.reduce.umax = select i1 %19, i32 %17, i32 %18
  %20 = extractelement <2 x i32> %v, i32 0
  %21 = extractelement <2 x i32> %v, i32 1
  %22 = icmp ult i32 %20, %21
  %vector.reduce.umin = select i1 %22, i32 %20, i32 %21
  %23 = extractelement <2 x float> %w, i32 0
  %24 = fadd float %x, %23
  %25 = extractelement <2 x float> %w, i32 1
  %vector.reduce.fadd = fadd float %24, %25
  %26 = extractelement <2 x float> %w, i32 0
  %27 = fmul float %x, %26
  %28 = extractelement <2 x float> %w, i32 1
  %vector.reduce.fmul = fmul float %27, %28
  %29 = extractelement <2 x float> %w, i32 0
  %30 = extractelement <2 x float> %w, i32 1
  %31 = call spir_func float @_Z16__spirv_ocl_fmaxff(float %29, float %30) #1
  %32 = bitcast float %29 to i32
  %33 = bitcast float %30 to i32
  %34 = and i32 %32, %33
  %35 = bitcast i32 %34 to float
  %36 = fcmp oeq float %29, %30
  %vector.reduce.fmax = select i1 %36, float %35, float %31
  %37 = extractelement <2 x float> %w, i32 0
  %38 = extractelement <2 x float> %w, i32 1
  %39 = call spir_func float @_Z16__spirv_ocl_fminff(float %37, float %38) #1
  %40 = bitcast float %37 to i32
  %41 = bitcast float %38 to i32
  %42 = or i32 %40, %41
  %43 = bitcast i32 %42 to float
  %44 = fcmp oeq float %37, %38
  %vector.reduce.fmin = select i1 %44, float %43, float %39
  %45 = extractelement <2 x float> %w, i32 0
  %46 = extractelement <2 x float> %w, i32 1
  %47 = fcmp uno float %45, %45
  %48 = fcmp ogt float %45, %46
  %49 = or i1 %48, %47
  %50 = select i1 %49, float %45, float %46
  %51 = bitcast float %45 to i32
  %52 = bitcast float %46 to i32
  %53 = and i32 %51, %52
  %54 = bitcast i32 %53 to float
  %55 = fcmp oeq float %45, %46
  %vector.reduce.fmaximum = select i1 %55, float %54, float %50
  %56 = extractelement <2 x float> %w, i32 0
  %57 = extractelement <2 x float> %w, i32 1
  %58 = fcmp uno float %56, %56
  %59 = fcmp olt float %56, %57
  %60 = or i1 %59, %58
  %61 = select i1 %60, float %56, float %57
  %62 = bitcast float %56 to i32
  %63 = bitcast float %57 to i32
  %64 = or i32 %62, %63
  %65 = bitcast i32 %64 to float
  %66 = fcmp oeq float %56, %57
  %vector.reduce.fminimum = select i1 %66, float %65, float %61
  ret void
}

define spir_func void @memory(ptr %p, ptr addrspace(1) %q, i64 %size, <2 x ptr addrspace(1)> %places, <2 x i1> %mask, <2 x i32> %v) #0 {
0:
  %1 = alloca [12 x i8], align 1
  call void @llvm.memcpy.p0.p1.i64(ptr align 1 %p, ptr addrspace(1) align 1 %q, i64 %size, i1 false)
  call void @llvm.memcpy.p0.p1.i64(ptr align 1 %p, ptr addrspace(1) align 1 %q, i64 8, i1 false)
  call void @llvm.memcpy.p0.p1.i64(ptr align 1 %1, ptr addrspace(1) align 1 %q, i64 12, i1 false)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) align 1 %q, ptr align 1 %1, i64 12, i1 false)
  call spir_func void @1(ptr addrspace(1) %q, i8 1, i64 %size)
  call void @llvm.memcpy.p1.p2.i64(ptr addrspace(1) align 1 %q, ptr addrspace(2) align 1 @0, i64 8, i1 false)
  %global = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4ci(ptr addrspace(4) null, i32 5) #2
  %stacksave = call ptr @llvm.stacksave.p0()
  call void @llvm.stackrestore.p0(ptr %stacksave)
  %2 = ptrtoint ptr %p to i64
  %3 = and i64 %2, -16
  %ptrmask = inttoptr i64 %3 to ptr
  %4 = extractelement <2 x ptr addrspace(1)> %places, i32 0
  %5 = extractelement <2 x ptr addrspace(1)> %places, i32 1
  %6 = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %4, i32 0
  %7 = insertelement <2 x ptr addrspace(1)> %6, ptr addrspace(1) %5, i32 1
  %masked.gather = call <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)> %7, i32 4, <2 x i1> %mask, <2 x i32> %v)
  %8 = extractelement <2 x ptr addrspace(1)> %places, i32 0
  %9 = extractelement <2 x ptr addrspace(1)> %places, i32 1
  %10 = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %8, i32 0
  %11 = insertelement <2 x ptr addrspace(1)> %10, ptr addrspace(1) %9, i32 1
  call void @llvm.masked.scatter.v2i32.v2p1(<2 x i32> %v, <2 x ptr addrspace(1)> %11, i32 4, <2 x i1> %mask)
  ret void
}

define spir_func void @hints(ptr %p, i32 %a, float %x, i1 %c) #0 {
0:
  %slot = alloca i32, align 4
  call void @llvm.lifetime.start.p0(i64 -1, ptr %slot)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %slot)
  call void @llvm.assume(i1 %c)
  %expect = call i32 @llvm.expect.i32(i32 %a, i32 1)
  %expect.with.probability = call i32 @llvm.expect.i32(i32 %a, i32 1)
  %arithmetic.fence = call float @llvm.arithmetic.fence.f32(float %x)
  ret void
}

define spir_func void @traps() #0 {
0:
  %1 = alloca i32, align 4
  store i32 0, ptr %1, align 1
  call spir_func void @2(i32 1, ptr %1)
  %2 = load i32, ptr %1, align 4
  %3 = icmp ne i32 %2, 0
  br i1 %3, label %5, label %4

4:
  ret void

5:
  ret void
}

define spir_func void @work_items() #0 {
0:
  %spv.thread.id = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0) #1
  %spv.thread.id.in.group = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0) #1
  %spv.group.id = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0) #1
  %spv.num.workgroups = call spir_func i64 @_Z28__spirv_BuiltInNumWorkgroupsi(i32 0) #1
  %spv.workgroup.size = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0) #1
  %spv.global.size = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 0) #1
  %spv.global.offset = call spir_func i64 @_Z27__spirv_BuiltInGlobalOffseti(i32 0) #1
  %spv.subgroup.size = call spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1
  %spv.subgroup.max.size = call spir_func i32 @_Z30__spirv_BuiltInSubgroupMaxSizev() #1
  %spv.num.subgroups = call spir_func i32 @_Z27__spirv_BuiltInNumSubgroupsv() #1
  %spv.subgroup.id = call spir_func i32 @_Z25__spirv_BuiltInSubgroupIdv() #1
  %spv.subgroup.local.invocation.id = call spir_func i32 @_Z40__spirv_BuiltInSubgroupLocalInvocationIdv() #1
  ret void
}

define internal spir_func void @1(ptr addrspace(1) %0, i8 %1, i64 %2) #0 {
3:
  br label %4

4:
  %5 = phi i64 [ 0, %3 ], [ %9, %7 ]
  %6 = icmp ult i64 %5, %2
  br i1 %6, label %7, label %10

7:
  %8 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 %5
  store i8 %1, ptr addrspace(1) %8, align 1
  %9 = add i64 %5, 1
  br label %4

10:
  ret void
}

define internal spir_func void @2(i32 %0, ptr %1) #0 {
2:
  store i32 1, ptr %1, align 4
  ret void
}

define internal spir_func void @3(i32 %0) #0 {
1:
  %2 = alloca i32, align 4
  store i32 0, ptr %2, align 1
  call spir_func void @2(i32 %0, ptr %2)
  ret void
}

declare spir_func i32 @_Z17__spirv_ocl_s_absi(i32) #1

declare spir_func i32 @_Z15__spirv_ocl_clzi(i32) #1

declare spir_func i32 @_Z15__spirv_ocl_ctzi(i32) #1

declare spir_func i32 @_Z20__spirv_ocl_popcounti(i32) #1

declare i32 @llvm.bitreverse.i32(i32)

declare spir_func i32 @_Z20__spirv_ocl_s_mul_hiii(i32, i32) #1

declare spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_s_add_satii(i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_u_add_satjj(i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_s_sub_satii(i32, i32) #1

declare spir_func i32 @_Z21__spirv_ocl_u_sub_satjj(i32, i32) #1

declare spir_func float @_Z16__spirv_ocl_acosf(float) #1

declare spir_func float @_Z16__spirv_ocl_asinf(float) #1

declare spir_func float @_Z16__spirv_ocl_atanf(float) #1

declare spir_func float @_Z16__spirv_ocl_ceilf(float) #1

declare spir_func float @_Z15__spirv_ocl_cosf(float) #1

declare spir_func float @_Z16__spirv_ocl_coshf(float) #1

declare spir_func float @_Z15__spirv_ocl_expf(float) #1

declare spir_func float @_Z17__spirv_ocl_exp10f(float) #1

declare spir_func float @_Z16__spirv_ocl_exp2f(float) #1

declare spir_func float @_Z16__spirv_ocl_fabsf(float) #1

declare spir_func float @_Z17__spirv_ocl_floorf(float) #1

declare spir_func float @_Z15__spirv_ocl_logf(float) #1

declare spir_func float @_Z17__spirv_ocl_log10f(float) #1

declare spir_func float @_Z16__spirv_ocl_log2f(float) #1

declare spir_func float @_Z16__spirv_ocl_rintf(float) #1

declare spir_func float @_Z17__spirv_ocl_roundf(float) #1

declare spir_func float @_Z15__spirv_ocl_sinf(float) #1

declare spir_func float @_Z16__spirv_ocl_sinhf(float) #1

declare spir_func float @_Z16__spirv_ocl_sqrtf(float) #1

declare spir_func float @_Z15__spirv_ocl_tanf(float) #1

declare spir_func float @_Z16__spirv_ocl_tanhf(float) #1

declare spir_func float @_Z17__spirv_ocl_truncf(float) #1

declare spir_func float @_Z17__spirv_ocl_atan2ff(float, float) #1

declare spir_func float @_Z20__spirv_ocl_copysignff(float, float) #1

declare spir_func float @_Z15__spirv_ocl_powff(float, float) #1

declare spir_func float @_Z16__spirv_ocl_fmaxff(float, float) #1

declare spir_func float @_Z16__spirv_ocl_fminff(float, float) #1

declare spir_func float @_Z15__spirv_ocl_fmafff(float, float, float) #1

declare spir_func float @_Z15__spirv_ocl_madfff(float, float, float) #1

declare spir_func float @_Z17__spirv_ocl_acoshf(float) #1

declare spir_func float @_Z17__spirv_ocl_asinhf(float) #1

declare spir_func float @_Z17__spirv_ocl_atanhf(float) #1

declare spir_func float @_Z15__spirv_ocl_erff(float) #1

declare spir_func float @_Z16__spirv_ocl_erfcf(float) #1

declare spir_func float @_Z17__spirv_ocl_expm1f(float) #1

declare spir_func float @_Z17__spirv_ocl_log1pf(float) #1

declare spir_func float @_Z17__spirv_ocl_rsqrtf(float) #1

declare spir_func float @_Z17__spirv_ocl_hypotff(float, float) #1

declare spir_func float @_Z16__spirv_ocl_pownfi(float, i32) #1

declare spir_func float @_Z17__spirv_ocl_ldexpfi(float, i32) #1

declare spir_func float @_Z17__spirv_ocl_frexpfPi(float, ptr) #2

declare spir_func float @_Z16__spirv_ocl_modffPf(float, ptr) #2

declare spir_func float @_Z17__spirv_ocl_sinpif(float) #1

declare spir_func float @_Z17__spirv_ocl_cospif(float) #1

declare spir_func i32 @_Z28__spirv_ConvertFToS_Rint_satf(float) #1

declare spir_func i32 @_Z29__spirv_ConvertFToU_Ruint_satf(float) #1

declare spir_func half @_Z26__spirv_FConvert_Rhalf_rtzf(float) #1

declare spir_func float @_Z30__spirv_ConvertSToF_Rfloat_rtzi(i32) #1

declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)

declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1), ptr, i64, i1)

declare void @llvm.memcpy.p1.p2.i64(ptr addrspace(1), ptr addrspace(2), i64, i1)

declare spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4ci(ptr addrspace(4), i32) #2

declare ptr @llvm.stacksave.p0()

declare void @llvm.stackrestore.p0(ptr)

declare <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)>, i32, <2 x i1>, <2 x i32>)

declare void @llvm.masked.scatter.v2i32.v2p1(<2 x i32>, <2 x ptr addrspace(1)>, i32, <2 x i1>)

declare void @llvm.lifetime.start.p0(i64, ptr)

declare void @llvm.lifetime.end.p0(i64, ptr)

declare void @llvm.assume(i1)

declare i32 @llvm.expect.i32(i32, i32)

declare float @llvm.arithmetic.fence.f32(float)

declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32) #1

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) #1

declare spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32) #1

declare spir_func i64 @_Z28__spirv_BuiltInNumWorkgroupsi(i32) #1

declare spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32) #1

declare spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32) #1

declare spir_func i64 @_Z27__spirv_BuiltInGlobalOffseti(i32) #1

declare spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1

declare spir_func i32 @_Z30__spirv_BuiltInSubgroupMaxSizev() #1

declare spir_func i32 @_Z27__spirv_BuiltInNumSubgroupsv() #1

declare spir_func i32 @_Z25__spirv_BuiltInSubgroupIdv() #1

declare spir_func i32 @_Z40__spirv_BuiltInSubgroupLocalInvocationIdv() #1

attributes #0 = { nounwind }
attributes #1 = { nounwind readnone willreturn }
attributes #2 = { nounwind convergent }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
