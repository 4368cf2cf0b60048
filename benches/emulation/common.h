// The types of the benchmark, with as many lanes as the macro LANES gives them, and its kernels.

typedef LANES(uchar) Byte;
typedef LANES(ushort) Short;
typedef LANES(uint) Word;
typedef LANES(int) Signed;
typedef LANES(float) Real;

#define AS(type, value) __builtin_astype(value, type)

#define KERNELS(way)                                                                                                   \
  kernel void way##_to_e4m3(global const Short *in, global Byte *out) {                                                \
    out[get_global_id(0)] = way##_encode(in[get_global_id(0)]);                                                        \
  }                                                                                                                    \
  kernel void way##_to_fp16(global const Byte *in, global Short *out) {                                                \
    out[get_global_id(0)] = way##_decode(in[get_global_id(0)]);                                                        \
  }                                                                                                                    \
  kernel void way##_and_back(global const Short *in, global Short *out) {                                              \
    out[get_global_id(0)] = way##_decode(way##_encode(in[get_global_id(0)]));                                          \
  }
