// A block-scaled matrix multiply: activations in MXFP8 times weights in MXFP4. Each 32 values of a row share a scale.

// Written by `spirv-translate header opencl 'mx.*(e4m3|e2m1)'`.
#include "spirv_builtins.h"

#define SIZE 256
#define BLOCKS (SIZE / 32)

typedef struct { float8 values[4]; } Block;
// The two matrices, by rows. The weights are transposed, so that a block lies along the sum in both.
typedef struct { Block activations[SIZE * BLOCKS], weights[SIZE * BLOCKS]; } Floats;
typedef struct {
  uchar8 activations[SIZE * BLOCKS][4];
  uint weights[SIZE * BLOCKS][4]; // Eight values of 4 bits in each word.
  uchar activation_scales[SIZE * BLOCKS], weight_scales[SIZE * BLOCKS];
} Quantised;

static float largest_of(global const Block *block) {
  float largest = 0;
  for (int i = 0; i < 4; i++) largest = spirv_mx_largest(largest, block->values[i]);
  return largest;
}

// A work item takes one block of each matrix.
kernel void quantise(global const Floats *in, global Quantised *out) {
  size_t block = get_global_id(0);
  global const Block *a = &in->activations[block], *w = &in->weights[block];
  uchar a_scale = out->activation_scales[block] = spirv_mx_scale_e4m3(largest_of(a));
  uchar w_scale = out->weight_scales[block] = spirv_mx_scale_e2m1(largest_of(w));
  for (int i = 0; i < 4; i++) {
    out->activations[block][i] = spirv_mx_quantize_e4m3(a->values[i], a_scale);
    out->weights[block][i] = spirv_mx_quantize_e2m1_packed(w->values[i], w_scale);
  }
}

// A work item gives one element of the product.
kernel void multiply(global const Quantised *in, global float *out) {
  size_t id = get_global_id(0);
  float8 sums = 0;
  for (int block = 0; block < BLOCKS; block++) {
    size_t a = id / SIZE * BLOCKS + block, w = id % SIZE * BLOCKS + block;
    for (int i = 0; i < 4; i++)
      sums += spirv_mx_restore_e4m3(in->activations[a][i], in->activation_scales[a]) *
              spirv_mx_restore_e2m1_packed(in->weights[w][i], in->weight_scales[w]);
  }
  out[id] = dot(sums.lo + sums.hi, (float4)1);
}
