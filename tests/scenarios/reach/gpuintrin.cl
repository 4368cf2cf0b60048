// clang's portable header for GPUs comes to `llvm.spv.*`.
// CC clang-23 -x c --target=spirv64 -ffreestanding -O2 -emit-llvm
// DO to-spv
// HAS OpControlBarrier
// RUN-INTEL 7 0 0 => 7 1 1
#include <gpuintrin.h>

__gpu_kernel void k(__gpu_global uint32_t *p) {
  p[1] = __gpu_num_threads(0) + __gpu_thread_id(0) + __gpu_block_id(1) + __gpu_lane_id();
  __gpu_sync_threads();
  p[2] = __gpu_ballot(__gpu_lane_mask(), p[0] == 7);
  p[0] = __gpu_read_first_lane_u32(__gpu_lane_mask(), p[0]);
}
