target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @builtins(i8 %byte, <2 x i8> %bytes, half %h, <2 x half> %pair) #0 {
0:
  %ConvertE4M3ToFP16EXT = call spir_func half @_Z36__builtin_spirv_ConvertE4M3ToFP16EXTc(i8 zeroext %byte)
  %ConvertE5M2ToBF16EXT = call spir_func <2 x bfloat> @_Z36__builtin_spirv_ConvertE5M2ToBF16EXTDv2_c(<2 x i8> %bytes)
  %ConvertE8M0ToBF16EXT = call spir_func bfloat @_Z36__builtin_spirv_ConvertE8M0ToBF16EXTc(i8 zeroext %byte)
  %ClampConvertFP16ToE5M2INTEL = call spir_func zeroext i8 @_Z43__builtin_spirv_ClampConvertFP16ToE5M2INTELDh(half %h)
  %ConvertE2M1ToFP16EXT = call spir_func <2 x half> @_Z36__builtin_spirv_ConvertE2M1ToFP16EXTc(i8 zeroext %byte)
  %ConvertFP16ToInt4INTEL = call spir_func zeroext i8 @_Z38__builtin_spirv_ConvertFP16ToInt4INTELDv2_Dh(<2 x half> %pair)
  %ConvertInt4ToInt8INTEL = call spir_func <2 x i8> @_Z38__builtin_spirv_ConvertInt4ToInt8INTELc(i8 zeroext %byte)
  ret void
}

define spir_func void @intrinsics(i8 %byte, i4 %nibble, half %h) #0 {
0:
  %convert.from.arbitrary.fp = call spir_func half @_Z36__builtin_spirv_ConvertE4M3ToFP16EXTc(i8 zeroext %byte)
  %1 = zext i4 %nibble to i8
  %convert.from.arbitrary.fp.again = call spir_func half @_Z36__builtin_spirv_ConvertE2M1ToFP16EXTc.1(i8 zeroext %1)
  %e8m0 = call spir_func bfloat @_Z36__builtin_spirv_ConvertE8M0ToBF16EXTc(i8 zeroext %byte)
  %convert.to.arbitrary.fp = call spir_func zeroext i8 @_Z43__builtin_spirv_ClampConvertFP16ToE5M2INTELDh(half %h)
  ret void
}

declare spir_func half @_Z36__builtin_spirv_ConvertE4M3ToFP16EXTc(i8 zeroext) #0

declare spir_func <2 x bfloat> @_Z36__builtin_spirv_ConvertE5M2ToBF16EXTDv2_c(<2 x i8>) #0

declare spir_func bfloat @_Z36__builtin_spirv_ConvertE8M0ToBF16EXTc(i8 zeroext) #0

declare spir_func zeroext i8 @_Z43__builtin_spirv_ClampConvertFP16ToE5M2INTELDh(half) #0

declare spir_func <2 x half> @_Z36__builtin_spirv_ConvertE2M1ToFP16EXTc(i8 zeroext) #0

declare spir_func zeroext i8 @_Z38__builtin_spirv_ConvertFP16ToInt4INTELDv2_Dh(<2 x half>) #0

declare spir_func <2 x i8> @_Z38__builtin_spirv_ConvertInt4ToInt8INTELc(i8 zeroext) #0

declare spir_func half @_Z36__builtin_spirv_ConvertE2M1ToFP16EXTc.1(i8 zeroext) #0

attributes #0 = { nounwind }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
