; Imports, builtins and intrinsics.

;;; the pointees of an import come from its name, substitutions included
; HAS: (Function (Void) (Pointer CrossWorkgroup (Vector (Float 32) 4)) (Pointer CrossWorkgroup (Vector (Float 32) 4)) (Pointer Generic (Int 16 0)))
declare void @_Z4copyPU3AS1KDv4_fS1_PU3AS4s(ptr addrspace(1), ptr addrspace(1), ptr addrspace(4))
define void @f(ptr addrspace(1) %p, ptr addrspace(4) %q) {
  store i8 0, ptr addrspace(1) %p
  call void @_Z4copyPU3AS1KDv4_fS1_PU3AS4s(ptr addrspace(1) %p, ptr addrspace(1) %p, ptr addrspace(4) %q)
  ret void
}

;;; an export has the pointee that an import of it would have
; HAS: %p = OpFunctionParameter (Pointer Generic (Float 64))
define void @_Z5clearPU3AS4d(ptr addrspace(4) %p) {
  store i64 0, ptr addrspace(4) %p
  ret void
}

;;; a C function takes its pointee from its argument
; HAS: (Function (Float 32) (Float 32) (Pointer Generic (Int 32 0)))
declare float @frexpf(float, ptr addrspace(4))
define float @f(float %x) {
  %exponent = alloca i32
  %generic = addrspacecast ptr %exponent to ptr addrspace(4)
  %r = call float @frexpf(float %x, ptr addrspace(4) %generic)
  ret float %r
}

;;; a misspelt builtin is refused at its place
; REFUSED: did you mean `__builtin_spirv_ConvertE4M3ToFP16EXT`?
; REFUSED: input:
declare half @_Z36__builtin_spirv_ConvertE4M3ToFp16EXTc(i8)
define half @f(i8 %q) {
  %h = call half @_Z36__builtin_spirv_ConvertE4M3ToFp16EXTc(i8 %q)
  ret half %h
}

;;; what needs an extension is refused at its instruction
; EXT: -all
; REFUSED: SPV_INTEL_variable_length_array
; REFUSED: |   %array = alloca i32, i64 %n
define void @f(i64 %n) {
  %other = alloca i32
  %array = alloca i32, i64 %n
  ret void
}

;;; only a function's own name makes it a builtin
; HAS: "_Z19boo__builtin_spirv_fs" Import
; HAS: "_ZN2ns3maxEii" Import
; HAS: "sqrt" Import
declare void @_Z19boo__builtin_spirv_fs(i16)
declare i32 @_ZN2ns3maxEii(i32, i32)
declare double @sqrt(double)
define void @f() {
  call void @_Z19boo__builtin_spirv_fs(i16 0)
  call i32 @_ZN2ns3maxEii(i32 0, i32 0)
  call double @sqrt(double 0.0)
  ret void
}

;;; in C++, the names of OpenCL C are the user's
; HAS: "_Z3mixfff" Import
declare float @_Z3mixfff(float, float, float)
define float @f(float %x) {
  %r = call float @_Z3mixfff(float %x, float %x, float %x)
  ret float %r
}
!spirv.Source = !{!0}
!0 = !{i32 4, i32 100000}

;;; overloads are told apart by their names
; HAS: u_max %a %a
; HAS: s_max %a %a
; HAS: OpSatConvertUToS (Int 8 0) %a
define void @f(i32 %a) {
  call i32 @_Z3maxjj(i32 %a, i32 %a)
  call i32 @_Z3maxii(i32 %a, i32 %a)
  call i8 @_Z16convert_char_satj(i32 %a)
  ret void
}
declare i32 @_Z3maxjj(i32, i32)
declare i32 @_Z3maxii(i32, i32)
declare i8 @_Z16convert_char_satj(i32)

;;; a builtin with the wrong signature
; REFUSED: wrong arguments or result
declare i32 @llvm.fshl.i32(i32, i32)
define void @f() {
  call i32 @llvm.fshl.i32(i32 1, i32 2)
  ret void
}

;;; a built-in variable is read through a cast and a byte offset
; HAS: OpVariable (Pointer Input (Vector (Int 64 0) 3)) Input
; HAS: OpEntryPoint Kernel %k "k" %__spirv_BuiltInGlobalSize
; HAS: %z = OpCompositeExtract (Int 64 0)
; LACKS: Generic
@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>
define spir_kernel void @k() {
  %z = load i64, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInGlobalSize to ptr addrspace(4)), i64 16)
  ret void
}

;;; the address of a built-in variable cannot be kept
; REFUSED: the address of a built-in variable
@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>
define ptr addrspace(1) @f() {
  ret ptr addrspace(1) @__spirv_BuiltInGlobalSize
}

;;; specialisation constants under an invalid mangling
; ONCE: SpecId 7
; HAS: OpSpecConstantComposite %Line
%Line = type { i8, float }
define %Line @f() {
  %a = call i8 @_Z20__spirv_SpecConstantia(i32 7, i8 -3)
  %again = call i8 @_Z20__spirv_SpecConstantia(i32 7, i8 -3)
  %r = call %Line @_Z29__spirv_SpecConstantCompositeafA2_x_Rstruct.Line(i8 %again, float 1.0)
  ret %Line %r
}
declare i8 @_Z20__spirv_SpecConstantia(i32, i8)
declare %Line @_Z29__spirv_SpecConstantCompositeafA2_x_Rstruct.Line(i8, float)

;;; a literal operand must be a constant
; REFUSED: must be a constant
define i32 @f(i32 %operation) {
  %r = call i32 @_Z17__spirv_GroupIAddiii(i32 2, i32 %operation, i32 1)
  ret i32 %r
}
declare i32 @_Z17__spirv_GroupIAddiii(i32, i32, i32)

;;; an image that is a plain pointer is followed through the stack and a call
; HAS: %image = OpFunctionParameter (Image (Void) 2D 0 0 0 0 Unknown ReadOnly)
; HAS: OpImageQuerySizeLod
define spir_kernel void @k(ptr addrspace(1) %image) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %image, ptr %slot
  %again = load ptr addrspace(1), ptr %slot
  call i32 @width(ptr addrspace(1) %again)
  ret void
}
define internal i32 @width(ptr addrspace(1) %of) {
  %r = call i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %of)
  ret i32 %r
}
declare i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))

;;; conversions to and from narrow floats
; HAS: OpCapability Float8EXT
; ONCE: SaturatedToLargestFloat8NormalConversionEXT
; ONCE: FPRoundingMode RTZ
; LACKS: __builtin_spirv_
; KHRONOS: has no name for a rounding mode here
define <2 x half> @f(<2 x float> %x) {
  %bits = call <2 x i8> @llvm.convert.to.arbitrary.fp.v2i8.v2f32(<2 x float> %x, metadata !"Float8E4M3FN", metadata !"round.towardzero", i1 true)
  %r = call <2 x half> @llvm.convert.from.arbitrary.fp.v2f16.v2i8(<2 x i8> %bits, metadata !"Float8E5M2")
  ret <2 x half> %r
}
declare <2 x i8> @llvm.convert.to.arbitrary.fp.v2i8.v2f32(<2 x float>, metadata, metadata, i1)
declare <2 x half> @llvm.convert.from.arbitrary.fp.v2f16.v2i8(<2 x i8>, metadata)

;;; a narrow format that SPIR-V lacks
; REFUSED: no type for the format `Float8E4M3`
define half @f(i8 %x) {
  %r = call half @llvm.convert.from.arbitrary.fp.f16.i8(i8 %x, metadata !"Float8E4M3")
  ret half %r
}
declare half @llvm.convert.from.arbitrary.fp.f16.i8(i8, metadata)

;;; an accuracy beyond OpenCL's is not dropped
; EXT: -all
; REFUSED: SPV_INTEL_fp_max_error
define float @f(float %x) {
  %r = call float @llvm.fpbuiltin.sqrt.f32(float %x) "fpbuiltin-max-error"="0.5"
  ret float %r
}
declare float @llvm.fpbuiltin.sqrt.f32(float)

;;; a suffix that only keeps overloads apart
; HAS: OpConvertHandleToImageINTEL
; HAS: OpBitReverse
define void @f(i64 %handle) {
  call target("spirv.Image", i64, 2, 0, 0, 0, 0, 0, 0) @_Z76__spirv_ConvertHandleToImageINTEL_RPU3AS133__spirv_Image__long_2_0_0_0_0_0_0m(i64 %handle)
  call i32 @_Z20__spirv_BitReverse_1i(i32 1)
  ret void
}
declare target("spirv.Image", i64, 2, 0, 0, 0, 0, 0, 0) @_Z76__spirv_ConvertHandleToImageINTEL_RPU3AS133__spirv_Image__long_2_0_0_0_0_0_0m(i64)
declare i32 @_Z20__spirv_BitReverse_1i(i32)

;;; an instruction with operands of the wrong type
; REFUSED: wrong arguments or result
define i1 @f(i32 %x) {
  %r = call i1 @_Z13__spirv_IsNanf(i32 %x)
  ret i1 %r
}
declare i1 @_Z13__spirv_IsNanf(i32)

;;; a wrong signature names the callee and its type
; REFUSED: `__spirv_ReadClockKHR(int)`: `i32 (i32)`
define i32 @f() {
  %r = call i32 @_Z20__spirv_ReadClockKHRi(i32 1)
  ret i32 %r
}
declare i32 @_Z20__spirv_ReadClockKHRi(i32)

;;; a cast from generic that also passes the storage class
; ONCE: OpGenericCastToPtr
define ptr addrspace(1) @f(ptr addrspace(4) %p) {
  %r = call ptr addrspace(1) @_Z33__spirv_GenericCastToPtr_ToGlobalPvi(ptr addrspace(4) %p, i32 5)
  ret ptr addrspace(1) %r
}
declare ptr addrspace(1) @_Z33__spirv_GenericCastToPtr_ToGlobalPvi(ptr addrspace(4), i32)

;;; a user's overload of dot on pointers stays an import
; HAS: _Z3dotPfS_i
; LACKS: OpDot
define float @f(ptr %p) {
  %r = call float @_Z3dotPfS_i(ptr %p, ptr %p, i32 4)
  ret float %r
}
declare float @_Z3dotPfS_i(ptr, ptr, i32)

;;; a multiply-add of a vector that stays long is not taken apart
; EXT: +SPV_EXT_long_vector
; HAS: OpFMul
; HAS: %sum = OpFAdd
; LACKS: OpCompositeExtract
define <32 x float> @f(<32 x float> %a) {
  %sum = call <32 x float> @llvm.fmuladd.v32f32(<32 x float> %a, <32 x float> %a, <32 x float> %a)
  ret <32 x float> %sum
}

;;; too few coordinates for an image are the caller's fault
; REFUSED: change the call
define void @f(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler) {
  call <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> zeroinitializer)
  ret void
}
declare <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>)

;;; a kernel has no memory operands of Vulkan
; REFUSED: is not that of Vulkan
define void @f(ptr addrspace(1) %p) {
  call void @_Z13__spirv_StorePU3AS1iiii(ptr addrspace(1) %p, i32 42, i32 8, i32 4)
  ret void
}
declare void @_Z13__spirv_StorePU3AS1iiii(ptr addrspace(1), i32, i32, i32)
