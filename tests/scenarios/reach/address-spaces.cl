// CC clang-22 --target=spir64 -cl-std=CL2.0 -O0 -emit-llvm
// DO llvm-spirv
// DO llvm-spirv -r --spirv-target-triple=amdgcn-amd-amdhsa --spirv-target-env=CL2.0
// HAS target triple = "amdgcn-amd-amdhsa"
// HAS alloca i32, align 4, addrspace\(5\)
// HAS @k\(ptr addrspace\(1\) .*, ptr addrspace\(4\) .*, ptr addrspace\(3\)
// HAS @_Z5fractfPf\(float .*, ptr %
// HAS @__to_global\(
// AGAIN
// DO llvm-spirv
// DO llvm-spirv -r --spirv-addrspace-map=0:4,4:0,1:3 --spirv-function-program-addrspace=9 --spirv-target-env=SPV-IR
// HAS target datalayout = ".*-A4-G3-P9"
// HAS define spir_kernel void @k\(.*\) addrspace\(9\)
// HAS alloca i32, align 4, addrspace\(4\)
// HAS __spirv_ImageWritePU3AS3
kernel void k(global float *out, constant float *in, local float *shared, write_only image2d_t image) {
  int i = get_global_id(0);
  float *either = i ? (float *)out : (float *)shared;
  *to_global(either) = fract(in[i], either);
  write_imagef(image, (int2)i, (float4)in[0]);
}
