// FP16 to E4M3 and back, by the builtins.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef LANES(half) Half;

__attribute__((overloadable)) Byte __builtin_spirv_ConvertFP16ToE4M3EXT(Half);
__attribute__((overloadable)) Half __builtin_spirv_ConvertE4M3ToFP16EXT(Byte);

static Byte builtin_encode(Short bits) { return __builtin_spirv_ConvertFP16ToE4M3EXT(AS(Half, bits)); }
static Short builtin_decode(Byte byte) { return AS(Short, __builtin_spirv_ConvertE4M3ToFP16EXT(byte)); }

KERNELS(builtin)
