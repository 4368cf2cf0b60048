// Scales weights by Int4 factors, and stores them as FP8. quantize.ll is the output of
//
//   clang --target=spir64 -cl-std=CL3.0 -O2 -S -emit-llvm -fno-ident -fno-discard-value-names quantize.cl
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// `spirv-translate header opencl` writes such declarations for every builtin.
__attribute__((overloadable)) half8 __builtin_spirv_ConvertInt4ToFP16INTEL(uint packed);
__attribute__((overloadable)) half8 __builtin_spirv_ConvertE4M3ToFP16EXT(uchar8 bits);
__attribute__((overloadable)) uchar8 __builtin_spirv_ClampConvertFP16ToE4M3INTEL(half8 values);

kernel void quantize(global uchar8 *weights, global const uint *factors) {
  size_t i = get_global_id(0);
  half8 scaled = __builtin_spirv_ConvertE4M3ToFP16EXT(weights[i]) * __builtin_spirv_ConvertInt4ToFP16INTEL(factors[i]);
  weights[i] = __builtin_spirv_ClampConvertFP16ToE4M3INTEL(scaled);
}
