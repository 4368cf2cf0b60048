target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_kernel void @sizes(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a, target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b, target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %c, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e, target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %f, target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g, target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %h, target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i, target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0) %j, target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k, target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l) #0 !kernel_arg_addr_space !3 !kernel_arg_access_qual !4 !kernel_arg_type !5 !kernel_arg_base_type !5 !kernel_arg_type_qual !6 {
entry:
  %call.i = call spir_func i32 @_Z30__spirv_ImageQuerySizeLod_RintPU3AS133__spirv_Image__void_0_0_0_0_0_0_0i(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a, i32 0) #1
  %0 = call spir_func <2 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong2PU3AS133__spirv_Image__void_0_0_1_0_0_0_0i(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b, i32 0) #1
  %call1.i = extractelement <2 x i64> %0, i32 1
  %call2.i = call spir_func i32 @_Z27__spirv_ImageQuerySize_RintPU3AS133__spirv_Image__void_5_0_0_0_0_0_0(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %c) #1
  %call3.i = call spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_0_0_0_0_0_0i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d, i32 0) #1
  %1 = call spir_func <3 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint3PU3AS133__spirv_Image__void_1_0_1_0_0_0_0i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e, i32 0) #1
  %2 = extractelement <3 x i32> %1, i32 0
  %3 = extractelement <3 x i32> %1, i32 1
  %4 = insertelement <2 x i32> poison, i32 %2, i32 0
  %call4.i = insertelement <2 x i32> %4, i32 %3, i32 1
  %5 = call spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_1_0_0_0_0_0i(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %f, i32 0) #1
  %call5.i = extractelement <2 x i32> %5, i32 1
  %6 = call spir_func <3 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong3PU3AS133__spirv_Image__void_1_1_1_0_0_0_0i(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g, i32 0) #1
  %call6.i = extractelement <3 x i64> %6, i32 2
  %call7.i = call spir_func i32 @_Z25__spirv_ImageQuerySamplesPU3AS133__spirv_Image__void_1_0_0_1_0_0_0(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %h) #1
  %7 = call spir_func <3 x i32> @_Z28__spirv_ImageQuerySize_Rint3PU3AS133__spirv_Image__void_1_0_1_1_0_0_0(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i) #1
  %call8.i = extractelement <3 x i32> %7, i32 1
  %8 = call spir_func <2 x i32> @_Z28__spirv_ImageQuerySize_Rint2PU3AS133__spirv_Image__void_1_1_0_1_0_0_0(target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0) %j) #1
  %call9.i = extractelement <2 x i32> %8, i32 0
  %9 = call spir_func <3 x i32> @_Z28__spirv_ImageQuerySize_Rint3PU3AS133__spirv_Image__void_1_1_1_1_0_0_0(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k) #1
  %call10.i = extractelement <3 x i32> %9, i32 0
  %10 = call spir_func <3 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint3PU3AS133__spirv_Image__void_2_0_0_0_0_0_0i(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l, i32 0) #1
  %call11.i = extractelement <3 x i32> %10, i32 2
  %11 = call spir_func <3 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint3PU3AS133__spirv_Image__void_2_0_0_0_0_0_0i(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l, i32 0) #1
  %12 = extractelement <3 x i32> %11, i32 0
  %13 = extractelement <3 x i32> %11, i32 1
  %14 = extractelement <3 x i32> %11, i32 2
  %15 = insertelement <4 x i32> poison, i32 %12, i32 0
  %16 = insertelement <4 x i32> %15, i32 %13, i32 1
  %17 = insertelement <4 x i32> %16, i32 %14, i32 2
  %call12.i = insertelement <4 x i32> %17, i32 0, i32 3
  %call13.i = call spir_func i32 @_Z24__spirv_ImageQueryLevelsPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %18 = call spir_func i32 @_Z23__spirv_ImageQueryOrderPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %call14.i = add i32 %18, 4272
  %19 = call spir_func i32 @_Z24__spirv_ImageQueryFormatPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %call15.i = add i32 %19, 4304
  ret void
}

define spir_func void @__clang_ocl_kern_imp_sizes(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a, target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b, target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %c, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e, target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %f, target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g, target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %h, target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i, target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0) %j, target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k, target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l) #2 {
entry:
  %call = call spir_func i32 @_Z30__spirv_ImageQuerySizeLod_RintPU3AS133__spirv_Image__void_0_0_0_0_0_0_0i(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a, i32 0) #1
  %0 = call spir_func <2 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong2PU3AS133__spirv_Image__void_0_0_1_0_0_0_0i(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b, i32 0) #1
  %call1 = extractelement <2 x i64> %0, i32 1
  %call2 = call spir_func i32 @_Z27__spirv_ImageQuerySize_RintPU3AS133__spirv_Image__void_5_0_0_0_0_0_0(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %c) #1
  %call3 = call spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_0_0_0_0_0_0i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d, i32 0) #1
  %1 = call spir_func <3 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint3PU3AS133__spirv_Image__void_1_0_1_0_0_0_0i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e, i32 0) #1
  %2 = extractelement <3 x i32> %1, i32 0
  %3 = extractelement <3 x i32> %1, i32 1
  %4 = insertelement <2 x i32> poison, i32 %2, i32 0
  %call4 = insertelement <2 x i32> %4, i32 %3, i32 1
  %5 = call spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_1_0_0_0_0_0i(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %f, i32 0) #1
  %call5 = extractelement <2 x i32> %5, i32 1
  %6 = call spir_func <3 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong3PU3AS133__spirv_Image__void_1_1_1_0_0_0_0i(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g, i32 0) #1
  %call6 = extractelement <3 x i64> %6, i32 2
  %call7 = call spir_func i32 @_Z25__spirv_ImageQuerySamplesPU3AS133__spirv_Image__void_1_0_0_1_0_0_0(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %h) #1
  %7 = call spir_func <3 x i32> @_Z28__spirv_ImageQuerySize_Rint3PU3AS133__spirv_Image__void_1_0_1_1_0_0_0(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i) #1
  %call8 = extractelement <3 x i32> %7, i32 1
  %8 = call spir_func <2 x i32> @_Z28__spirv_ImageQuerySize_Rint2PU3AS133__spirv_Image__void_1_1_0_1_0_0_0(target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0) %j) #1
  %call9 = extractelement <2 x i32> %8, i32 0
  %9 = call spir_func <3 x i32> @_Z28__spirv_ImageQuerySize_Rint3PU3AS133__spirv_Image__void_1_1_1_1_0_0_0(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k) #1
  %call10 = extractelement <3 x i32> %9, i32 0
  %10 = call spir_func <3 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint3PU3AS133__spirv_Image__void_2_0_0_0_0_0_0i(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l, i32 0) #1
  %call11 = extractelement <3 x i32> %10, i32 2
  %11 = call spir_func <3 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint3PU3AS133__spirv_Image__void_2_0_0_0_0_0_0i(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l, i32 0) #1
  %12 = extractelement <3 x i32> %11, i32 0
  %13 = extractelement <3 x i32> %11, i32 1
  %14 = extractelement <3 x i32> %11, i32 2
  %15 = insertelement <4 x i32> poison, i32 %12, i32 0
  %16 = insertelement <4 x i32> %15, i32 %13, i32 1
  %17 = insertelement <4 x i32> %16, i32 %14, i32 2
  %call12 = insertelement <4 x i32> %17, i32 0, i32 3
  %call13 = call spir_func i32 @_Z24__spirv_ImageQueryLevelsPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %18 = call spir_func i32 @_Z23__spirv_ImageQueryOrderPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %call14 = add i32 %18, 4272
  %19 = call spir_func i32 @_Z24__spirv_ImageQueryFormatPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %call15 = add i32 %19, 4304
  ret void
}

define spir_func void @reads(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %depth, target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %samples, target("spirv.Sampler") %sampler, <2 x i32> %at, <2 x float> %place) #0 {
entry:
  %0 = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 23) #1
  %1 = call spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %0) #1
  %call = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %1, <2 x float> %place, i32 2, float 0.0) #1
  %2 = call spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler) #1
  %call1 = call spir_func <4 x i32> @_Z36__spirv_ImageSampleExplicitLod_Rint4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_iif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %2, <2 x i32> %at, i32 4098, float 0.0) #1
  %call2 = call spir_func <4 x i32> @_Z24__spirv_ImageRead_Ruint4PU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_ii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %at, i32 8192) #1
  %call3 = call spir_func <4 x half> @_Z24__spirv_ImageRead_Rhalf4PU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %at) #1
  %3 = call spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler) #1
  %call4 = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %3, <2 x float> %place, i32 2, float 1.0) #1
  %4 = call spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler) #1
  %call5 = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fiS2_S2_(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %4, <2 x float> %place, i32 4, <2 x float> %place, <2 x float> %place) #1
  %5 = call spir_func target("spirv.SampledImage", void, 1, 1, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_1_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %depth, target("spirv.Sampler") %sampler) #1
  %6 = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_1_0_0_0_0_0Dv2_iif(target("spirv.SampledImage", void, 1, 1, 0, 0, 0, 0, 0) %5, <2 x i32> %at, i32 2, float 0.0) #1
  %call6 = extractelement <4 x float> %6, i32 0
  %call7 = call spir_func <4 x float> @_Z25__spirv_ImageRead_Rfloat4PU3AS133__spirv_Image__void_1_0_0_1_0_0_0Dv2_iii(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %samples, <2 x i32> %at, i32 64, i32 2) #1
  ret void
}

define spir_kernel void @writes(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2) %both, <2 x i32> %at, <4 x float> %f, <4 x i32> %i, <4 x i32> %u) #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x float> %f) #1
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iDv4_ii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x i32> %i, i32 4096) #1
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_0_0_0_0_0_0_2iDv4_ji(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2) %both, i32 0, <4 x i32> %u, i32 8192) #1
  ret void
}

define spir_func void @__clang_ocl_kern_imp_writes(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2) %both, <2 x i32> %at, <4 x float> %f, <4 x i32> %i, <4 x i32> %u) #2 {
entry:
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x float> %f) #1
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iDv4_ii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x i32> %i, i32 4096) #1
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_0_0_0_0_0_0_2iDv4_ji(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2) %both, i32 0, <4 x i32> %u, i32 8192) #1
  ret void
}

declare spir_func i32 @_Z30__spirv_ImageQuerySizeLod_RintPU3AS133__spirv_Image__void_0_0_0_0_0_0_0i(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0), i32) #1

declare spir_func <2 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong2PU3AS133__spirv_Image__void_0_0_1_0_0_0_0i(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0), i32) #1

declare spir_func i32 @_Z27__spirv_ImageQuerySize_RintPU3AS133__spirv_Image__void_5_0_0_0_0_0_0(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0)) #1

declare spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_0_0_0_0_0_0i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), i32) #1

declare spir_func <3 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint3PU3AS133__spirv_Image__void_1_0_1_0_0_0_0i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0), i32) #1

declare spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_1_0_0_0_0_0i(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0), i32) #1

declare spir_func <3 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong3PU3AS133__spirv_Image__void_1_1_1_0_0_0_0i(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0), i32) #1

declare spir_func i32 @_Z25__spirv_ImageQuerySamplesPU3AS133__spirv_Image__void_1_0_0_1_0_0_0(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0)) #1

declare spir_func <3 x i32> @_Z28__spirv_ImageQuerySize_Rint3PU3AS133__spirv_Image__void_1_0_1_1_0_0_0(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0)) #1

declare spir_func <2 x i32> @_Z28__spirv_ImageQuerySize_Rint2PU3AS133__spirv_Image__void_1_1_0_1_0_0_0(target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0)) #1

declare spir_func <3 x i32> @_Z28__spirv_ImageQuerySize_Rint3PU3AS133__spirv_Image__void_1_1_1_1_0_0_0(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0)) #1

declare spir_func <3 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint3PU3AS133__spirv_Image__void_2_0_0_0_0_0_0i(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0), i32) #1

declare spir_func i32 @_Z24__spirv_ImageQueryLevelsPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #1

declare spir_func i32 @_Z23__spirv_ImageQueryOrderPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #1

declare spir_func i32 @_Z24__spirv_ImageQueryFormatPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #1

declare spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32) #1

declare spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler")) #1

declare spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0), <2 x float>, i32, float) #1

declare spir_func <4 x i32> @_Z36__spirv_ImageSampleExplicitLod_Rint4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_iif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>, i32, float) #1

declare spir_func <4 x i32> @_Z24__spirv_ImageRead_Ruint4PU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_ii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>, i32) #1

declare spir_func <4 x half> @_Z24__spirv_ImageRead_Rhalf4PU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>) #1

declare spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fiS2_S2_(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0), <2 x float>, i32, <2 x float>, <2 x float>) #1

declare spir_func target("spirv.SampledImage", void, 1, 1, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_1_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0), target("spirv.Sampler")) #1

declare spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_1_0_0_0_0_0Dv2_iif(target("spirv.SampledImage", void, 1, 1, 0, 0, 0, 0, 0), <2 x i32>, i32, float) #1

declare spir_func <4 x float> @_Z25__spirv_ImageRead_Rfloat4PU3AS133__spirv_Image__void_1_0_0_1_0_0_0Dv2_iii(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0), <2 x i32>, i32, i32) #1

declare spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x float>) #1

declare spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iDv4_ii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x i32>, i32) #1

declare spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_0_0_0_0_0_0_2iDv4_ji(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2), i32, <4 x i32>, i32) #1

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind convergent }
attributes #2 = { alwaysinline nounwind }
!spirv.MemoryModel = !{!0}
!spirv.Source = !{!1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 300000}
!2 = !{i32 3, i32 0}
!3 = !{i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1}
!4 = !{!"read_only", !"read_only", !"read_only", !"read_only", !"read_only", !"read_only", !"read_only", !"read_only", !"read_only", !"read_only", !"read_only", !"read_only"}
!5 = !{!"image1d_t", !"image1d_array_t", !"image1d_buffer_t", !"image2d_t", !"image2d_array_t", !"image2d_depth_t", !"image2d_array_depth_t", !"image2d_msaa_t", !"image2d_array_msaa_t", !"image2d_msaa_depth_t", !"image2d_array_msaa_depth_t", !"image3d_t"}
!6 = !{!"", !"", !"", !"", !"", !"", !"", !"", !"", !"", !"", !""}
!7 = !{i32 1, i32 1, i32 0, i32 0, i32 0, i32 0}
!8 = !{!"write_only", !"read_write", !"none", !"none", !"none", !"none"}
!9 = !{!"image2d_t", !"image1d_t", !"int2", !"float4", !"int4", !"int4"}
!10 = !{!"", !"", !"", !"", !"", !""}
