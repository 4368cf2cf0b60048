; One case for each construct that we write although spirv-val rejects it. Its title is how the warning names it.
;;; a write to a level of an image
declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iiDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, i32, <4 x float>)
define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, <2 x i32> %at, <4 x float> %texel) {
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iiDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, <2 x i32> %at, i32 1, <4 x float> %texel)
  ret void
}
;;; gradients of four lanes for a 3D image
declare spir_func <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_fS1_S1_(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <4 x float>, <4 x float>, <4 x float>)
define spir_kernel void @k(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <4 x float> %v) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_fS1_S1_(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <4 x float> %v, <4 x float> %v, <4 x float> %v)
  ret void
}
;;; a composite that continues in further instructions
@table = addrspace(1) constant [70000 x i8] c"SEVENTY THOUSAND LETTERS"
;;; Intel's types for motion estimation
define spir_func void @f(target("spirv.AvcMcePayloadINTEL") %payload) {
  ret void
}
;;; buffer surfaces
define spir_func void @f(target("spirv.BufferSurfaceINTEL", 0) %surface) {
  ret void
}
;;; several cache controls on one pointer
define spir_kernel void @k(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1, !spirv.Decorations !0
  store i32 0, ptr addrspace(1) %q
  ret void
}
!0 = !{!1, !2}
!1 = !{i32 6442, i32 0, i32 1}
!2 = !{i32 6442, i32 1, i32 1}
;;; Intel's preview extensions
declare spir_func i8 @__builtin_spirv_StochasticRoundFP16ToE4M3INTEL(half, i32)
define spir_func i8 @f(half %x) {
  %r = call spir_func i8 @__builtin_spirv_StochasticRoundFP16ToE4M3INTEL(half %x, i32 1)
  ret i8 %r
}
;;; preview extensions
declare spir_func <8 x float> @__spirv_SubgroupMatrixMultiplyAccumulateINTEL(i32, <8 x i16>, <8 x i32>, <8 x float>, i32)
define spir_func <8 x float> @f(<8 x i16> %a, <8 x i32> %b, <8 x float> %c) {
  %r = call spir_func <8 x float> @__spirv_SubgroupMatrixMultiplyAccumulateINTEL(i32 32, <8 x i16> %a, <8 x i32> %b, <8 x float> %c, i32 49152)
  ret <8 x float> %r
}
;;; several float modes on one function
define void @f() !spirv.Decorations !{!{i32 5823, i32 32, i32 0}, !{i32 5823, i32 64, i32 0}} {
  ret void
}
;;; a rounding mode on arithmetic
define float @f(float %x) {
  %y = fadd float %x, %x, !spirv.Decorations !{!{i32 39, i32 1}}
  ret float %y
}
;;; a constant cast to or from device or host memory
@device = addrspace(5) global i32 0
@address = addrspace(1) global ptr addrspace(1) addrspacecast (ptr addrspace(5) @device to ptr addrspace(1))
;;; a Boolean variable in device or host memory
@flag = addrspace(5) global i1 true
;;; the decorations InitMode
@g = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6190, i32 0}}
