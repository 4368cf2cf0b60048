// A runtime's library declares the opaque types as pointers. These are the declarations of llvm-spirv-19.
// DO to-spv
// DO llvm-spirv -r --spirv-target-env=CL2.0
// HAS declare .*@_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f\(ptr addrspace\(1\), ptr addrspace\(2\), <2 x float>\)
// HAS declare spir_func ptr @_Z29async_work_group_strided_copy\w*\(ptr addrspace\(3\), ptr addrspace\(1\), i64, i64, ptr\)
// LACKS target\("
// DO to-spv
// HAS OpImageSampleExplicitLod
// HAS OpGroupAsyncCopy
// DO llvm-spirv -r --spirv-target-env=SPV-IR
// HAS target\("spirv.Event"\)
kernel void k(read_only image2d_t image, sampler_t sampler, global float4 *p, local float4 *staged) {
  event_t copied = async_work_group_copy(staged, p, 4, 0);
  wait_group_events(1, &copied);
  p[0] = read_imagef(image, sampler, staged[0].xy);
}
