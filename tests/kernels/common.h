// Every kernel reads 16 random words for each work item and writes up to 16. A work group has 64 items.
// The outputs of a kernel whose name starts with `inexact_` are floats that may differ in their last bits.
#pragma OPENCL FP_CONTRACT OFF

#define KERNEL(name)                                                                                                   \
  kernel void name(global const uint *all_in, global uint *all_out)
#define ITEM                                                                                                           \
  global const uint *in = all_in + 16 * get_global_id(0);                                                              \
  global uint *out = all_out + 16 * get_global_id(0)

// A float in [-8, 8) with 20 significant bits.
static float real(uint bits) { return (float)((int)bits >> 12) * 0x1p-16f; }
