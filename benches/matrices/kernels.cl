// C = A * B for square matrices of E4M3, which follow each other in the input. A sub-group makes 8 by 16 of C.
#define SIDE 512
#define KERNEL __attribute__((intel_reqd_sub_group_size(16))) kernel void
#define TILE (get_group_id(0) * 4 + get_sub_group_id())
#define TOP (TILE / (SIDE / 16) * 8)
#define LEFT (TILE % (SIDE / 16) * 16)

float __builtin_spirv_ConvertE4M3ToFP16EXT(char);
void intel_sub_group_2d_block_read_8b_8r32x1c(global void *, int, int, int, int2, private void *);
void intel_sub_group_2d_block_read_transform_8b_32r16x1c(global void *, int, int, int, int2, private void *);
void intel_sub_group_2d_block_write_32b_8r16x1c(global void *, int, int, int, int2, private void *);
float8 intel_sub_group_e4m3_e4m3_matrix_mad_k32(short8, int8, float8);

KERNEL with_blocks(global char *in, global float *out) {
  float8 c = 0;
  for (int k = 0; k < SIDE; k += 32) {
    short8 a;
    int8 b;
    intel_sub_group_2d_block_read_8b_8r32x1c(in, SIDE, SIDE, SIDE, (int2)(k, TOP), &a);
    intel_sub_group_2d_block_read_transform_8b_32r16x1c(in + SIDE * SIDE, SIDE, SIDE, SIDE, (int2)(LEFT, k), &b);
    c = intel_sub_group_e4m3_e4m3_matrix_mad_k32(a, b, c);
  }
  intel_sub_group_2d_block_write_32b_8r16x1c(out, 4 * SIDE, SIDE, 4 * SIDE, (int2)(LEFT, TOP), &c);
}

// Each work item converts its part of A once and shuffles the floats. It converts its own column of B.
#define BY_HAND(name, unrolling)                                                                                       \
  KERNEL name(global char *in, global float *out) {                                                                    \
    uint lane = get_sub_group_local_id();                                                                              \
    global char *rows = in + TOP * SIDE + lane, *column = in + SIDE * SIDE + LEFT + lane;                              \
    float c[8] = {0};                                                                                                  \
    for (int k = 0; k < SIDE; k += 16) {                                                                               \
      float a[8];                                                                                                      \
      _Pragma("unroll") for (int m = 0; m < 8; m++) a[m] = __builtin_spirv_ConvertE4M3ToFP16EXT(rows[m * SIDE + k]);   \
      _Pragma(unrolling) for (int sender = 0; sender < 16; sender++) {                                                 \
        float b = __builtin_spirv_ConvertE4M3ToFP16EXT(column[(k + sender) * SIDE]);                                   \
        _Pragma("unroll") for (int m = 0; m < 8; m++) c[m] = fma(sub_group_shuffle(a[m], sender), b, c[m]);            \
      }                                                                                                                \
    }                                                                                                                  \
    _Pragma("unroll") for (int m = 0; m < 8; m++) out[(TOP + m) * SIDE + LEFT + lane] = c[m];                          \
  }

BY_HAND(by_hand_looped, "nounroll")
BY_HAND(by_hand_unrolled, "unroll")
