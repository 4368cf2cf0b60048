target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @fixed_point(i16 %a, i16 %b) #0 {
0:
  %1 = sext i16 %a to i32
  %2 = sext i16 %b to i32
  %3 = mul i32 %1, %2
  %4 = ashr i32 %3, 4
  %smul = trunc i32 %4 to i16
  %5 = sext i16 %a to i32
  %6 = sext i16 %b to i32
  %7 = mul i32 %5, %6
  %8 = ashr i32 %7, 4
  %9 = icmp slt i32 %8, 32767
  %10 = select i1 %9, i32 %8, i32 32767
  %11 = icmp sgt i32 %10, -32768
  %12 = select i1 %11, i32 %10, i32 -32768
  %smul.sat = trunc i32 %12 to i16
  %13 = sext i16 %a to i32
  %14 = sext i16 %b to i32
  %15 = shl i32 %13, 4
  %16 = sdiv i32 %15, %14
  %17 = mul i32 %16, %14
  %18 = icmp ne i32 %17, %15
  %19 = xor i32 %15, %14
  %20 = icmp slt i32 %19, 0
  %21 = and i1 %18, %20
  %22 = select i1 %21, i32 1, i32 0
  %23 = sub i32 %16, %22
  %sdiv = trunc i32 %23 to i16
  %24 = sext i16 %a to i32
  %25 = sext i16 %b to i32
  %26 = shl i32 %24, 4
  %27 = sdiv i32 %26, %25
  %28 = mul i32 %27, %25
  %29 = icmp ne i32 %28, %26
  %30 = xor i32 %26, %25
  %31 = icmp slt i32 %30, 0
  %32 = and i1 %29, %31
  %33 = select i1 %32, i32 1, i32 0
  %34 = sub i32 %27, %33
  %35 = icmp slt i32 %34, 32767
  %36 = select i1 %35, i32 %34, i32 32767
  %37 = icmp sgt i32 %36, -32768
  %38 = select i1 %37, i32 %36, i32 -32768
  %sdiv.sat = trunc i32 %38 to i16
  %39 = zext i16 %a to i32
  %40 = zext i16 %b to i32
  %41 = mul i32 %39, %40
  %42 = lshr i32 %41, 4
  %umul = trunc i32 %42 to i16
  %43 = zext i16 %a to i32
  %44 = zext i16 %b to i32
  %45 = mul i32 %43, %44
  %46 = lshr i32 %45, 4
  %47 = icmp ult i32 %46, 65535
  %48 = select i1 %47, i32 %46, i32 65535
  %umul.sat = trunc i32 %48 to i16
  %49 = zext i16 %a to i32
  %50 = zext i16 %b to i32
  %51 = shl i32 %49, 4
  %52 = udiv i32 %51, %50
  %udiv = trunc i32 %52 to i16
  %53 = zext i16 %a to i32
  %54 = zext i16 %b to i32
  %55 = shl i32 %53, 4
  %56 = udiv i32 %55, %54
  %57 = icmp ult i32 %56, 65535
  %58 = select i1 %57, i32 %56, i32 65535
  %udiv.sat = trunc i32 %58 to i16
  ret void
}

define spir_func void @bits(i8 %a, i8 %b) #0 {
0:
  %1 = and i8 %a, 73
  %2 = and i8 %a, -110
  %3 = and i8 %a, 36
  %4 = and i8 %b, 73
  %5 = and i8 %b, -110
  %6 = and i8 %b, 36
  %7 = mul i8 %1, %4
  %8 = xor i8 0, %7
  %9 = mul i8 %2, %6
  %10 = xor i8 %8, %9
  %11 = mul i8 %3, %5
  %12 = xor i8 %10, %11
  %13 = and i8 %12, 73
  %14 = or i8 0, %13
  %15 = mul i8 %1, %5
  %16 = xor i8 0, %15
  %17 = mul i8 %2, %4
  %18 = xor i8 %16, %17
  %19 = mul i8 %3, %6
  %20 = xor i8 %18, %19
  %21 = and i8 %20, -110
  %22 = or i8 %14, %21
  %23 = mul i8 %1, %6
  %24 = xor i8 0, %23
  %25 = mul i8 %2, %5
  %26 = xor i8 %24, %25
  %27 = mul i8 %3, %4
  %28 = xor i8 %26, %27
  %29 = and i8 %28, 36
  %clmul = or i8 %22, %29
  %30 = and i8 %a, %b
  %31 = xor i8 %b, -1
  %32 = shl i8 %31, 1
  %33 = shl i8 %32, 1
  %34 = xor i8 %32, %33
  %35 = shl i8 %34, 2
  %36 = xor i8 %34, %35
  %37 = shl i8 %36, 4
  %38 = xor i8 %36, %37
  %39 = and i8 %38, %b
  %40 = and i8 %b, %39
  %41 = xor i8 %b, %40
  %42 = lshr i8 %40, 1
  %43 = or i8 %41, %42
  %44 = xor i8 %38, -1
  %45 = and i8 %32, %44
  %46 = shl i8 %45, 1
  %47 = xor i8 %45, %46
  %48 = shl i8 %47, 2
  %49 = xor i8 %47, %48
  %50 = shl i8 %49, 4
  %51 = xor i8 %49, %50
  %52 = and i8 %51, %43
  %53 = and i8 %43, %52
  %54 = xor i8 %43, %53
  %55 = lshr i8 %53, 2
  %56 = or i8 %54, %55
  %57 = xor i8 %51, -1
  %58 = and i8 %45, %57
  %59 = shl i8 %58, 1
  %60 = xor i8 %58, %59
  %61 = shl i8 %60, 2
  %62 = xor i8 %60, %61
  %63 = shl i8 %62, 4
  %64 = xor i8 %62, %63
  %65 = and i8 %64, %56
  %66 = and i8 %56, %65
  %67 = xor i8 %56, %66
  %68 = lshr i8 %66, 4
  %69 = or i8 %67, %68
  %70 = xor i8 %64, -1
  %71 = and i8 %58, %70
  %72 = and i8 %30, %39
  %73 = xor i8 %30, %72
  %74 = lshr i8 %72, 1
  %75 = or i8 %73, %74
  %76 = and i8 %75, %52
  %77 = xor i8 %75, %76
  %78 = lshr i8 %76, 2
  %79 = or i8 %77, %78
  %80 = and i8 %79, %65
  %81 = xor i8 %79, %80
  %82 = lshr i8 %80, 4
  %pext = or i8 %81, %82
  %83 = xor i8 %b, -1
  %84 = shl i8 %83, 1
  %85 = shl i8 %84, 1
  %86 = xor i8 %84, %85
  %87 = shl i8 %86, 2
  %88 = xor i8 %86, %87
  %89 = shl i8 %88, 4
  %90 = xor i8 %88, %89
  %91 = and i8 %90, %b
  %92 = and i8 %b, %91
  %93 = xor i8 %b, %92
  %94 = lshr i8 %92, 1
  %95 = or i8 %93, %94
  %96 = xor i8 %90, -1
  %97 = and i8 %84, %96
  %98 = shl i8 %97, 1
  %99 = xor i8 %97, %98
  %100 = shl i8 %99, 2
  %101 = xor i8 %99, %100
  %102 = shl i8 %101, 4
  %103 = xor i8 %101, %102
  %104 = and i8 %103, %95
  %105 = and i8 %95, %104
  %106 = xor i8 %95, %105
  %107 = lshr i8 %105, 2
  %108 = or i8 %106, %107
  %109 = xor i8 %103, -1
  %110 = and i8 %97, %109
  %111 = shl i8 %110, 1
  %112 = xor i8 %110, %111
  %113 = shl i8 %112, 2
  %114 = xor i8 %112, %113
  %115 = shl i8 %114, 4
  %116 = xor i8 %114, %115
  %117 = and i8 %116, %108
  %118 = and i8 %108, %117
  %119 = xor i8 %108, %118
  %120 = lshr i8 %118, 4
  %121 = or i8 %119, %120
  %122 = xor i8 %116, -1
  %123 = and i8 %110, %122
  %124 = shl i8 %a, 4
  %125 = xor i8 %a, %124
  %126 = and i8 %125, %117
  %127 = xor i8 %a, %126
  %128 = shl i8 %127, 2
  %129 = xor i8 %127, %128
  %130 = and i8 %129, %104
  %131 = xor i8 %127, %130
  %132 = shl i8 %131, 1
  %133 = xor i8 %131, %132
  %134 = and i8 %133, %91
  %135 = xor i8 %131, %134
  %pdep = and i8 %135, %b
  ret void
}

define spir_func void @memory(ptr %p, i64 %n) #0 {
0:
  call spir_func void @0(ptr %p, i32 7, i64 %n)
  %1 = getelementptr i8, ptr %p, i64 %n
  %2 = load i32, ptr %1, align 4
  %relative = getelementptr i8, ptr %p, i32 %2
  ret void
}

define spir_func void @constants(ptr %p) #0 {
0:
  store volatile i32 1, ptr %p, align 4
  store volatile i32 1, ptr %p, align 4
  store volatile i32 1, ptr %p, align 4
  store volatile i1 true, ptr %p, align 1
  store volatile i1 false, ptr %p, align 1
  store volatile i1 false, ptr %p, align 1
  store volatile i1 false, ptr %p, align 1
  store volatile i1 false, ptr %p, align 1
  store volatile ptr null, ptr %p, align 8
  store volatile ptr null, ptr %p, align 8
  store volatile i64 0, ptr %p, align 8
  store volatile i64 0, ptr %p, align 8
  store volatile i64 0, ptr %p, align 8
  ret void
}

define spir_func void @nothing(ptr %p) #0 {
0:
  br label %next

next:
  ret void
}

define spir_func void @endless() #0 {
0:
  ret void
}

define spir_func void @subgroups(i1 %c, i32 %n, float %x) #0 {
0:
  %1 = call spir_func i64 @_Z35__spirv_BuiltInLocalInvocationIndexv() #1
  %index = trunc i64 %1 to i32
  %count = call spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1
  %ballot = call spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32 3, i1 %c) #0
  %older = call spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32 3, i1 %c) #0
  %read = call spir_func float @_Z30__spirv_GroupNonUniformShuffleifj(i32 3, float %x, i32 %n) #0
  %all = call spir_func i1 @_Z26__spirv_GroupNonUniformAllib(i32 3, i1 %c) #0
  %any = call spir_func i1 @_Z26__spirv_GroupNonUniformAnyib(i32 3, i1 %c) #0
  %first = call spir_func i1 @_Z28__spirv_GroupNonUniformElecti(i32 3) #0
  %reduce.sum = call spir_func i32 @_Z27__spirv_GroupNonUniformIAddiii(i32 3, i32 0, i32 %n) #0
  %product = call spir_func i32 @_Z27__spirv_GroupNonUniformIMuliii(i32 3, i32 0, i32 %n) #0
  %reduce.max = call spir_func i32 @_Z27__spirv_GroupNonUniformSMaxiii(i32 3, i32 0, i32 %n) #0
  %reduce.min = call spir_func i32 @_Z27__spirv_GroupNonUniformSMiniii(i32 3, i32 0, i32 %n) #0
  %reduce.umax = call spir_func i32 @_Z27__spirv_GroupNonUniformUMaxiij(i32 3, i32 0, i32 %n) #0
  %reduce.umin = call spir_func i32 @_Z27__spirv_GroupNonUniformUMiniij(i32 3, i32 0, i32 %n) #0
  %prefix.sum = call spir_func i32 @_Z27__spirv_GroupNonUniformIAddiii(i32 3, i32 2, i32 %n) #0
  %prefix.product = call spir_func float @_Z27__spirv_GroupNonUniformFMuliif(i32 3, i32 2, float %x) #0
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784) #0
  ret void
}

define spir_func void @geometry(<3 x float> %a, <3 x float> %b, i32 %n) #0 {
0:
  %distance = call spir_func float @_Z20__spirv_ocl_distanceDv3_fS_(<3 x float> %a, <3 x float> %b) #1
  %length = call spir_func float @_Z18__spirv_ocl_lengthDv3_f(<3 x float> %a) #1
  %fdot = call spir_func float @_Z11__spirv_DotDv3_fS_(<3 x float> %a, <3 x float> %b) #1
  %normalize = call spir_func <3 x float> @_Z21__spirv_ocl_normalizeDv3_f(<3 x float> %a) #1
  %cross = call spir_func <3 x float> @_Z17__spirv_ocl_crossDv3_fS_(<3 x float> %a, <3 x float> %b) #1
  %smoothstep = call spir_func <3 x float> @_Z22__spirv_ocl_smoothstepDv3_fS_S_(<3 x float> %a, <3 x float> %b, <3 x float> %a) #1
  %step = call spir_func <3 x float> @_Z16__spirv_ocl_stepDv3_fS_(<3 x float> %a, <3 x float> %b) #1
  %lerp = call spir_func <3 x float> @_Z15__spirv_ocl_mixDv3_fS_S_(<3 x float> %a, <3 x float> %b, <3 x float> %a) #1
  %degrees = call spir_func <3 x float> @_Z19__spirv_ocl_degreesDv3_f(<3 x float> %a) #1
  %radians = call spir_func <3 x float> @_Z19__spirv_ocl_radiansDv3_f(<3 x float> %a) #1
  %rsqrt = call spir_func <3 x float> @_Z17__spirv_ocl_rsqrtDv3_f(<3 x float> %a) #1
  %1 = call spir_func <3 x i8> @_Z16__spirv_IsFiniteDv3_f(<3 x float> %a) #1
  %isfinite = icmp ne <3 x i8> %1, zeroinitializer
  %2 = call spir_func <3 x i8> @_Z13__spirv_IsInfDv3_f(<3 x float> %a) #1
  %isinf = icmp ne <3 x i8> %2, zeroinitializer
  %3 = call spir_func <3 x i8> @_Z13__spirv_IsNanDv3_f(<3 x float> %a) #1
  %isnan = icmp ne <3 x i8> %3, zeroinitializer
  %4 = call spir_func <3 x i8> @_Z16__spirv_IsNormalDv3_f(<3 x float> %a) #1
  %isnormal = icmp ne <3 x i8> %4, zeroinitializer
  %sclamp = call spir_func i32 @_Z19__spirv_ocl_s_clampiii(i32 %n, i32 1, i32 9) #1
  %uclamp = call spir_func i32 @_Z19__spirv_ocl_u_clampjjj(i32 %n, i32 1, i32 9) #1
  ret void
}

define internal spir_func void @0(ptr %0, i32 %1, i64 %2) #0 {
3:
  br label %4

4:
  %5 = phi i64 [ 0, %3 ], [ %9, %7 ]
  %6 = icmp ult i64 %5, %2
  br i1 %6, label %7, label %10

7:
  %8 = getelementptr inbounds i32, ptr %0, i64 %5
  store i32 %1, ptr %8, align 4
  %9 = add i64 %5, 1
  br label %4

10:
  ret void
}

declare spir_func i64 @_Z35__spirv_BuiltInLocalInvocationIndexv() #1

declare spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1

declare spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32, i1) #0

declare spir_func float @_Z30__spirv_GroupNonUniformShuffleifj(i32, float, i32) #0

declare spir_func i1 @_Z26__spirv_GroupNonUniformAllib(i32, i1) #0

declare spir_func i1 @_Z26__spirv_GroupNonUniformAnyib(i32, i1) #0

declare spir_func i1 @_Z28__spirv_GroupNonUniformElecti(i32) #0

declare spir_func i32 @_Z27__spirv_GroupNonUniformIAddiii(i32, i32, i32) #0

declare spir_func i32 @_Z27__spirv_GroupNonUniformIMuliii(i32, i32, i32) #0

declare spir_func i32 @_Z27__spirv_GroupNonUniformSMaxiii(i32, i32, i32) #0

declare spir_func i32 @_Z27__spirv_GroupNonUniformSMiniii(i32, i32, i32) #0

declare spir_func i32 @_Z27__spirv_GroupNonUniformUMaxiij(i32, i32, i32) #0

declare spir_func i32 @_Z27__spirv_GroupNonUniformUMiniij(i32, i32, i32) #0

declare spir_func float @_Z27__spirv_GroupNonUniformFMuliif(i32, i32, float) #0

declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) #0

declare spir_func float @_Z20__spirv_ocl_distanceDv3_fS_(<3 x float>, <3 x float>) #1

declare spir_func float @_Z18__spirv_ocl_lengthDv3_f(<3 x float>) #1

declare spir_func float @_Z11__spirv_DotDv3_fS_(<3 x float>, <3 x float>) #1

declare spir_func <3 x float> @_Z21__spirv_ocl_normalizeDv3_f(<3 x float>) #1

declare spir_func <3 x float> @_Z17__spirv_ocl_crossDv3_fS_(<3 x float>, <3 x float>) #1

declare spir_func <3 x float> @_Z22__spirv_ocl_smoothstepDv3_fS_S_(<3 x float>, <3 x float>, <3 x float>) #1

declare spir_func <3 x float> @_Z16__spirv_ocl_stepDv3_fS_(<3 x float>, <3 x float>) #1

declare spir_func <3 x float> @_Z15__spirv_ocl_mixDv3_fS_S_(<3 x float>, <3 x float>, <3 x float>) #1

declare spir_func <3 x float> @_Z19__spirv_ocl_degreesDv3_f(<3 x float>) #1

declare spir_func <3 x float> @_Z19__spirv_ocl_radiansDv3_f(<3 x float>) #1

declare spir_func <3 x float> @_Z17__spirv_ocl_rsqrtDv3_f(<3 x float>) #1

declare spir_func <3 x i8> @_Z16__spirv_IsFiniteDv3_f(<3 x float>) #1

declare spir_func <3 x i8> @_Z13__spirv_IsInfDv3_f(<3 x float>) #1

declare spir_func <3 x i8> @_Z13__spirv_IsNanDv3_f(<3 x float>) #1

declare spir_func <3 x i8> @_Z16__spirv_IsNormalDv3_f(<3 x float>) #1

declare spir_func i32 @_Z19__spirv_ocl_s_clampiii(i32, i32, i32) #1

declare spir_func i32 @_Z19__spirv_ocl_u_clampjjj(i32, i32, i32) #1

attributes #0 = { nounwind convergent }
attributes #1 = { nounwind readnone willreturn }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
