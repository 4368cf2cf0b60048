; The builtins for narrow formats, and LLVM's intrinsics for them.
target triple = "spir64"

define void @builtins(i8 %byte, <2 x i8> %bytes, half %h, <2 x half> %pair) {
  %ConvertE4M3ToFP16EXT = call half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %byte)
  %ConvertE5M2ToBF16EXT = call <2 x bfloat> @__builtin_spirv_ConvertE5M2ToBF16EXT(<2 x i8> %bytes)
  %ConvertE8M0ToBF16EXT = call bfloat @__builtin_spirv_ConvertE8M0ToBF16EXT(i8 %byte)
  %ClampConvertFP16ToE5M2INTEL = call i8 @__builtin_spirv_ClampConvertFP16ToE5M2INTEL(half %h)
  %ConvertE2M1ToFP16EXT = call <2 x half> @__builtin_spirv_ConvertE2M1ToFP16EXT(i8 %byte)
  %ConvertFP16ToInt4INTEL = call i8 @__builtin_spirv_ConvertFP16ToInt4INTEL(<2 x half> %pair)
  %ConvertInt4ToInt8INTEL = call <2 x i8> @__builtin_spirv_ConvertInt4ToInt8INTEL(i8 %byte)
  ret void
}

define void @intrinsics(i8 %byte, i4 %nibble, half %h) {
  %convert.from.arbitrary.fp = call half @llvm.convert.from.arbitrary.fp.f16.i8(i8 %byte, metadata !"Float8E4M3FN")
  %convert.from.arbitrary.fp.again = call half @llvm.convert.from.arbitrary.fp.f16.i4(i4 %nibble, metadata !"Float4E2M1FN")
  %e8m0 = call bfloat @llvm.convert.from.arbitrary.fp.bf16.i8(i8 %byte, metadata !"Float8E8M0FNU")
  %convert.to.arbitrary.fp = call i8 @llvm.convert.to.arbitrary.fp.i8.f16(half %h, metadata !"Float8E5M2", metadata !"round.tonearest", i1 true)
  ret void
}

declare half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)
declare <2 x bfloat> @__builtin_spirv_ConvertE5M2ToBF16EXT(<2 x i8>)
declare i8 @__builtin_spirv_ClampConvertFP16ToE5M2INTEL(half)
declare <2 x half> @__builtin_spirv_ConvertE2M1ToFP16EXT(i8)
declare i8 @__builtin_spirv_ConvertFP16ToInt4INTEL(<2 x half>)
declare <2 x i8> @__builtin_spirv_ConvertInt4ToInt8INTEL(i8)
declare half @llvm.convert.from.arbitrary.fp.f16.i8(i8, metadata)
declare half @llvm.convert.from.arbitrary.fp.f16.i4(i4, metadata)
declare i8 @llvm.convert.to.arbitrary.fp.i8.f16(half, metadata, metadata, i1)
declare bfloat @__builtin_spirv_ConvertE8M0ToBF16EXT(i8)
declare bfloat @llvm.convert.from.arbitrary.fp.bf16.i8(i8, metadata)
