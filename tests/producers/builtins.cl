#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define OVERLOADED __attribute__((overloadable))
OVERLOADED half __builtin_spirv_ConvertE4M3ToFP16EXT(uchar);
OVERLOADED uchar4 __builtin_spirv_ClampConvertFP16ToE5M2INTEL(half4);
OVERLOADED half8 __builtin_spirv_ConvertInt4ToFP16INTEL(uint);
OVERLOADED uint __builtin_spirv_ConvertFP16ToInt4INTEL(half8);
OVERLOADED short boo__builtin_spirv_f(short);
short almost(short) __asm__("_Z19boo__builtin_spirv_fs");

kernel void scale(global uchar *factors, global uint *packed, global uchar4 *out, global short *other) {
  size_t i = get_global_id(0);
  half8 scaled = __builtin_spirv_ConvertInt4ToFP16INTEL(packed[i]) * __builtin_spirv_ConvertE4M3ToFP16EXT(factors[i]);
  out[i] = __builtin_spirv_ClampConvertFP16ToE5M2INTEL(scaled.lo);
  packed[i] = __builtin_spirv_ConvertFP16ToInt4INTEL(scaled);
  other[i] = almost(boo__builtin_spirv_f(other[i]));
}
