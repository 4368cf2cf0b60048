target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_kernel void @sizes(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a, target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b, target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %c, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e, target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %f, target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g, target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %h, target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i, target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0) %j, target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k, target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l) #0 !kernel_arg_addr_space !3 !kernel_arg_access_qual !4 !kernel_arg_type !5 !kernel_arg_base_type !5 !kernel_arg_type_qual !6 {
entry:
  %call.i = call spir_func i32 @_Z15get_image_width14ocl_image1d_ro(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a) #1
  %0 = call spir_func i32 @_Z15get_image_width20ocl_image1d_array_ro(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b) #1
  %1 = call spir_func i64 @_Z20get_image_array_size20ocl_image1d_array_ro(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b) #1
  %2 = zext i32 %0 to i64
  %3 = insertelement <2 x i64> poison, i64 %2, i32 0
  %4 = insertelement <2 x i64> %3, i64 %1, i32 1
  %call1.i = extractelement <2 x i64> %4, i32 1
  %call2.i = call spir_func i32 @_Z15get_image_width21ocl_image1d_buffer_ro(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %c) #1
  %5 = call spir_func <2 x i32> @_Z13get_image_dim14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %6 = extractelement <2 x i32> %5, i32 0
  %7 = extractelement <2 x i32> %5, i32 1
  %8 = insertelement <2 x i32> poison, i32 %6, i32 0
  %call3.i = insertelement <2 x i32> %8, i32 %7, i32 1
  %9 = call spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e) #1
  %10 = extractelement <2 x i32> %9, i32 0
  %11 = extractelement <2 x i32> %9, i32 1
  %12 = call spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e) #1
  %13 = trunc i64 %12 to i32
  %14 = insertelement <3 x i32> poison, i32 %10, i32 0
  %15 = insertelement <3 x i32> %14, i32 %11, i32 1
  %16 = insertelement <3 x i32> %15, i32 %13, i32 2
  %17 = extractelement <3 x i32> %16, i32 0
  %18 = extractelement <3 x i32> %16, i32 1
  %19 = insertelement <2 x i32> poison, i32 %17, i32 0
  %call4.i = insertelement <2 x i32> %19, i32 %18, i32 1
  %20 = call spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_depth_ro(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %f) #1
  %21 = extractelement <2 x i32> %20, i32 0
  %22 = extractelement <2 x i32> %20, i32 1
  %23 = insertelement <2 x i32> poison, i32 %21, i32 0
  %24 = insertelement <2 x i32> %23, i32 %22, i32 1
  %call5.i = extractelement <2 x i32> %24, i32 1
  %25 = call spir_func <2 x i32> @_Z13get_image_dim26ocl_image2d_array_depth_ro(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g) #1
  %26 = extractelement <2 x i32> %25, i32 0
  %27 = extractelement <2 x i32> %25, i32 1
  %28 = call spir_func i64 @_Z20get_image_array_size26ocl_image2d_array_depth_ro(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g) #1
  %29 = zext i32 %26 to i64
  %30 = zext i32 %27 to i64
  %31 = insertelement <3 x i64> poison, i64 %29, i32 0
  %32 = insertelement <3 x i64> %31, i64 %30, i32 1
  %33 = insertelement <3 x i64> %32, i64 %28, i32 2
  %call6.i = extractelement <3 x i64> %33, i32 2
  %call7.i = call spir_func i32 @_Z21get_image_num_samples19ocl_image2d_msaa_ro(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %h) #2
  %34 = call spir_func <2 x i32> @_Z13get_image_dim25ocl_image2d_array_msaa_ro(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i) #1
  %35 = extractelement <2 x i32> %34, i32 0
  %36 = extractelement <2 x i32> %34, i32 1
  %37 = call spir_func i64 @_Z20get_image_array_size25ocl_image2d_array_msaa_ro(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i) #1
  %38 = trunc i64 %37 to i32
  %39 = insertelement <3 x i32> poison, i32 %35, i32 0
  %40 = insertelement <3 x i32> %39, i32 %36, i32 1
  %41 = insertelement <3 x i32> %40, i32 %38, i32 2
  %call8.i = extractelement <3 x i32> %41, i32 1
  %42 = call spir_func <2 x i32> @_Z13get_image_dim25ocl_image2d_msaa_depth_ro(target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0) %j) #1
  %43 = extractelement <2 x i32> %42, i32 0
  %44 = extractelement <2 x i32> %42, i32 1
  %45 = insertelement <2 x i32> poison, i32 %43, i32 0
  %46 = insertelement <2 x i32> %45, i32 %44, i32 1
  %call9.i = extractelement <2 x i32> %46, i32 0
  %47 = call spir_func <2 x i32> @_Z13get_image_dim31ocl_image2d_array_msaa_depth_ro(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k) #1
  %48 = extractelement <2 x i32> %47, i32 0
  %49 = extractelement <2 x i32> %47, i32 1
  %50 = call spir_func i64 @_Z20get_image_array_size31ocl_image2d_array_msaa_depth_ro(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k) #1
  %51 = trunc i64 %50 to i32
  %52 = insertelement <3 x i32> poison, i32 %48, i32 0
  %53 = insertelement <3 x i32> %52, i32 %49, i32 1
  %54 = insertelement <3 x i32> %53, i32 %51, i32 2
  %call10.i = extractelement <3 x i32> %54, i32 0
  %55 = call spir_func <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l) #1
  %56 = extractelement <4 x i32> %55, i32 0
  %57 = extractelement <4 x i32> %55, i32 1
  %58 = extractelement <4 x i32> %55, i32 2
  %59 = insertelement <3 x i32> poison, i32 %56, i32 0
  %60 = insertelement <3 x i32> %59, i32 %57, i32 1
  %61 = insertelement <3 x i32> %60, i32 %58, i32 2
  %call11.i = extractelement <3 x i32> %61, i32 2
  %62 = call spir_func <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l) #1
  %63 = extractelement <4 x i32> %62, i32 0
  %64 = extractelement <4 x i32> %62, i32 1
  %65 = extractelement <4 x i32> %62, i32 2
  %66 = insertelement <3 x i32> poison, i32 %63, i32 0
  %67 = insertelement <3 x i32> %66, i32 %64, i32 1
  %68 = insertelement <3 x i32> %67, i32 %65, i32 2
  %69 = extractelement <3 x i32> %68, i32 0
  %70 = extractelement <3 x i32> %68, i32 1
  %71 = extractelement <3 x i32> %68, i32 2
  %72 = insertelement <4 x i32> poison, i32 %69, i32 0
  %73 = insertelement <4 x i32> %72, i32 %70, i32 1
  %74 = insertelement <4 x i32> %73, i32 %71, i32 2
  %call12.i = insertelement <4 x i32> %74, i32 0, i32 3
  %call13.i = call spir_func i32 @_Z24get_image_num_mip_levels14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #2
  %75 = call spir_func i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %76 = sub i32 %75, 4272
  %call14.i = add i32 %76, 4272
  %77 = call spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %78 = sub i32 %77, 4304
  %call15.i = add i32 %78, 4304
  ret void
}

define spir_func void @__clang_ocl_kern_imp_sizes(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a, target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b, target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %c, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e, target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %f, target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g, target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %h, target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i, target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0) %j, target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k, target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l) #3 {
entry:
  %call = call spir_func i32 @_Z15get_image_width14ocl_image1d_ro(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a) #1
  %0 = call spir_func i32 @_Z15get_image_width20ocl_image1d_array_ro(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b) #1
  %1 = call spir_func i64 @_Z20get_image_array_size20ocl_image1d_array_ro(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %b) #1
  %2 = zext i32 %0 to i64
  %3 = insertelement <2 x i64> poison, i64 %2, i32 0
  %4 = insertelement <2 x i64> %3, i64 %1, i32 1
  %call1 = extractelement <2 x i64> %4, i32 1
  %call2 = call spir_func i32 @_Z15get_image_width21ocl_image1d_buffer_ro(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %c) #1
  %5 = call spir_func <2 x i32> @_Z13get_image_dim14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %6 = extractelement <2 x i32> %5, i32 0
  %7 = extractelement <2 x i32> %5, i32 1
  %8 = insertelement <2 x i32> poison, i32 %6, i32 0
  %call3 = insertelement <2 x i32> %8, i32 %7, i32 1
  %9 = call spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e) #1
  %10 = extractelement <2 x i32> %9, i32 0
  %11 = extractelement <2 x i32> %9, i32 1
  %12 = call spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %e) #1
  %13 = trunc i64 %12 to i32
  %14 = insertelement <3 x i32> poison, i32 %10, i32 0
  %15 = insertelement <3 x i32> %14, i32 %11, i32 1
  %16 = insertelement <3 x i32> %15, i32 %13, i32 2
  %17 = extractelement <3 x i32> %16, i32 0
  %18 = extractelement <3 x i32> %16, i32 1
  %19 = insertelement <2 x i32> poison, i32 %17, i32 0
  %call4 = insertelement <2 x i32> %19, i32 %18, i32 1
  %20 = call spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_depth_ro(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %f) #1
  %21 = extractelement <2 x i32> %20, i32 0
  %22 = extractelement <2 x i32> %20, i32 1
  %23 = insertelement <2 x i32> poison, i32 %21, i32 0
  %24 = insertelement <2 x i32> %23, i32 %22, i32 1
  %call5 = extractelement <2 x i32> %24, i32 1
  %25 = call spir_func <2 x i32> @_Z13get_image_dim26ocl_image2d_array_depth_ro(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g) #1
  %26 = extractelement <2 x i32> %25, i32 0
  %27 = extractelement <2 x i32> %25, i32 1
  %28 = call spir_func i64 @_Z20get_image_array_size26ocl_image2d_array_depth_ro(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %g) #1
  %29 = zext i32 %26 to i64
  %30 = zext i32 %27 to i64
  %31 = insertelement <3 x i64> poison, i64 %29, i32 0
  %32 = insertelement <3 x i64> %31, i64 %30, i32 1
  %33 = insertelement <3 x i64> %32, i64 %28, i32 2
  %call6 = extractelement <3 x i64> %33, i32 2
  %call7 = call spir_func i32 @_Z21get_image_num_samples19ocl_image2d_msaa_ro(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %h) #2
  %34 = call spir_func <2 x i32> @_Z13get_image_dim25ocl_image2d_array_msaa_ro(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i) #1
  %35 = extractelement <2 x i32> %34, i32 0
  %36 = extractelement <2 x i32> %34, i32 1
  %37 = call spir_func i64 @_Z20get_image_array_size25ocl_image2d_array_msaa_ro(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0) %i) #1
  %38 = trunc i64 %37 to i32
  %39 = insertelement <3 x i32> poison, i32 %35, i32 0
  %40 = insertelement <3 x i32> %39, i32 %36, i32 1
  %41 = insertelement <3 x i32> %40, i32 %38, i32 2
  %call8 = extractelement <3 x i32> %41, i32 1
  %42 = call spir_func <2 x i32> @_Z13get_image_dim25ocl_image2d_msaa_depth_ro(target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0) %j) #1
  %43 = extractelement <2 x i32> %42, i32 0
  %44 = extractelement <2 x i32> %42, i32 1
  %45 = insertelement <2 x i32> poison, i32 %43, i32 0
  %46 = insertelement <2 x i32> %45, i32 %44, i32 1
  %call9 = extractelement <2 x i32> %46, i32 0
  %47 = call spir_func <2 x i32> @_Z13get_image_dim31ocl_image2d_array_msaa_depth_ro(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k) #1
  %48 = extractelement <2 x i32> %47, i32 0
  %49 = extractelement <2 x i32> %47, i32 1
  %50 = call spir_func i64 @_Z20get_image_array_size31ocl_image2d_array_msaa_depth_ro(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %k) #1
  %51 = trunc i64 %50 to i32
  %52 = insertelement <3 x i32> poison, i32 %48, i32 0
  %53 = insertelement <3 x i32> %52, i32 %49, i32 1
  %54 = insertelement <3 x i32> %53, i32 %51, i32 2
  %call10 = extractelement <3 x i32> %54, i32 0
  %55 = call spir_func <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l) #1
  %56 = extractelement <4 x i32> %55, i32 0
  %57 = extractelement <4 x i32> %55, i32 1
  %58 = extractelement <4 x i32> %55, i32 2
  %59 = insertelement <3 x i32> poison, i32 %56, i32 0
  %60 = insertelement <3 x i32> %59, i32 %57, i32 1
  %61 = insertelement <3 x i32> %60, i32 %58, i32 2
  %call11 = extractelement <3 x i32> %61, i32 2
  %62 = call spir_func <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %l) #1
  %63 = extractelement <4 x i32> %62, i32 0
  %64 = extractelement <4 x i32> %62, i32 1
  %65 = extractelement <4 x i32> %62, i32 2
  %66 = insertelement <3 x i32> poison, i32 %63, i32 0
  %67 = insertelement <3 x i32> %66, i32 %64, i32 1
  %68 = insertelement <3 x i32> %67, i32 %65, i32 2
  %69 = extractelement <3 x i32> %68, i32 0
  %70 = extractelement <3 x i32> %68, i32 1
  %71 = extractelement <3 x i32> %68, i32 2
  %72 = insertelement <4 x i32> poison, i32 %69, i32 0
  %73 = insertelement <4 x i32> %72, i32 %70, i32 1
  %74 = insertelement <4 x i32> %73, i32 %71, i32 2
  %call12 = insertelement <4 x i32> %74, i32 0, i32 3
  %call13 = call spir_func i32 @_Z24get_image_num_mip_levels14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #2
  %75 = call spir_func i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %76 = sub i32 %75, 4272
  %call14 = add i32 %76, 4272
  %77 = call spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %d) #1
  %78 = sub i32 %77, 4304
  %call15 = add i32 %78, 4304
  ret void
}

define spir_func void @reads(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %depth, target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %samples, target("spirv.Sampler") %sampler, <2 x i32> %at, <2 x float> %place) #0 {
entry:
  %0 = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 23) #2
  %call = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %0, <2 x float> %place) #2
  %call1 = call spir_func <4 x i32> @_Z11read_imagei14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x i32> %at) #2
  %call2 = call spir_func <4 x i32> @_Z12read_imageui14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %at) #2
  %call3 = call spir_func <4 x half> @_Z11read_imageh14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %at) #2
  %call4 = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_ff(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> %place, float 1.0) #2
  %call5 = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_fS1_S1_(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> %place, <2 x float> %place, <2 x float> %place) #2
  %1 = call spir_func float @_Z11read_imagef20ocl_image2d_depth_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %depth, target("spirv.Sampler") %sampler, <2 x i32> %at) #2
  %2 = insertelement <4 x float> poison, float %1, i32 0
  %call6 = extractelement <4 x float> %2, i32 0
  %call7 = call spir_func <4 x float> @_Z11read_imagef19ocl_image2d_msaa_roDv2_ii(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0) %samples, <2 x i32> %at, i32 2) #2
  ret void
}

define spir_kernel void @writes(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2) %both, <2 x i32> %at, <4 x float> %f, <4 x i32> %i, <4 x i32> %u) #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x float> %f) #2
  call spir_func void @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x i32> %i) #2
  call spir_func void @_Z13write_imageui14ocl_image1d_rwiDv4_j(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2) %both, i32 0, <4 x i32> %u) #2
  ret void
}

define spir_func void @__clang_ocl_kern_imp_writes(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2) %both, <2 x i32> %at, <4 x float> %f, <4 x i32> %i, <4 x i32> %u) #3 {
entry:
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x float> %f) #2
  call spir_func void @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x i32> %i) #2
  call spir_func void @_Z13write_imageui14ocl_image1d_rwiDv4_j(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2) %both, i32 0, <4 x i32> %u) #2
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image1d_ro(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0)) #1

declare spir_func i32 @_Z15get_image_width20ocl_image1d_array_ro(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0)) #1

declare spir_func i64 @_Z20get_image_array_size20ocl_image1d_array_ro(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0)) #1

declare spir_func i32 @_Z15get_image_width21ocl_image1d_buffer_ro(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0)) #1

declare spir_func <2 x i32> @_Z13get_image_dim14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #1

declare spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0)) #1

declare spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0)) #1

declare spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_depth_ro(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0)) #1

declare spir_func <2 x i32> @_Z13get_image_dim26ocl_image2d_array_depth_ro(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0)) #1

declare spir_func i64 @_Z20get_image_array_size26ocl_image2d_array_depth_ro(target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0)) #1

declare spir_func i32 @_Z21get_image_num_samples19ocl_image2d_msaa_ro(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0)) #2

declare spir_func <2 x i32> @_Z13get_image_dim25ocl_image2d_array_msaa_ro(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0)) #1

declare spir_func i64 @_Z20get_image_array_size25ocl_image2d_array_msaa_ro(target("spirv.Image", void, 1, 0, 1, 1, 0, 0, 0)) #1

declare spir_func <2 x i32> @_Z13get_image_dim25ocl_image2d_msaa_depth_ro(target("spirv.Image", void, 1, 1, 0, 1, 0, 0, 0)) #1

declare spir_func <2 x i32> @_Z13get_image_dim31ocl_image2d_array_msaa_depth_ro(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0)) #1

declare spir_func i64 @_Z20get_image_array_size31ocl_image2d_array_msaa_depth_ro(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0)) #1

declare spir_func <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0)) #1

declare spir_func i32 @_Z24get_image_num_mip_levels14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #2

declare spir_func i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #1

declare spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #1

declare spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32) #2

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>) #2

declare spir_func <4 x i32> @_Z11read_imagei14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32>) #2

declare spir_func <4 x i32> @_Z12read_imageui14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>) #2

declare spir_func <4 x half> @_Z11read_imageh14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>) #2

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_ff(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>, float) #2

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_fS1_S1_(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>, <2 x float>, <2 x float>) #2

declare spir_func float @_Z11read_imagef20ocl_image2d_depth_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32>) #2

declare spir_func <4 x float> @_Z11read_imagef19ocl_image2d_msaa_roDv2_ii(target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0), <2 x i32>, i32) #2

declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x float>) #2

declare spir_func void @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x i32>) #2

declare spir_func void @_Z13write_imageui14ocl_image1d_rwiDv4_j(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 2), i32, <4 x i32>) #2

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind readnone willreturn }
attributes #2 = { nounwind convergent }
attributes #3 = { alwaysinline nounwind }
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
