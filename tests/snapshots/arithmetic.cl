// OpenCL.std, comparisons, conversions and dot products.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define INTEGERS(x) \
  abs(x); abs_diff(x, x); add_sat(x, x); sub_sat(x, x); hadd(x, x); rhadd(x, x); clamp(x, x, x); max(x, x); min(x, x); \
  mad_hi(x, x, x); mad_sat(x, x, x); mul_hi(x, x); mad24(x, x, x); mul24(x, x); upsample(x, (uint)x);
void signed_integers(int i) { INTEGERS(i) }
void unsigned_integers(uint u) { INTEGERS(u) }

void bits(int i, uint u, int2 v) {
  clz(i); popcount(v); rotate(u, u); bit_reverse(u); bitfield_insert(v, v, u, u);
  bitfield_extract_signed(u, u, u); bitfield_extract_unsigned(i, u, u);
}

void floats(float f, float4 v, int i, uint4 mask, global float *whole, int *exponent) {
  clamp(v, f, f); max(f, f); min(v, f); fmax(v, f); mix(v, v, f); step(f, v); smoothstep(f, f, v); ldexp(v, i);
  sin(f); native_exp(v); half_sqrt(f); fract(f, whole); frexp(f, exponent); nan(mask); length(v);
  dot(v, v); dot(f, f); select(v, v, mask); shuffle(v, mask); shuffle2(v, v, mask);
}

void comparisons(float f, double2 v, int i, char4 c) {
  isequal(f, f); isnotequal(f, f); isgreater(f, f); isgreaterequal(f, f); isless(f, f); islessequal(v, v);
  islessgreater(f, f); isordered(f, f); isunordered(f, f);
  isfinite(f); isinf(f); isnan(v); isnormal(f); signbit(f);
  any(c); all(c); any(i);
}

void conversions(float f, int i, uint2 u, double d) {
  convert_int_rte(f); convert_uint_sat_rtz(f); convert_float_rtp(i); convert_float2_rtn(u); convert_half_rtz(d);
  convert_char_sat(i); convert_uchar_sat(i); convert_short2_sat(u); convert_long(i); convert_ulong2(u); convert_int(i);
}

void loads_and_stores(size_t at, global float *p, local half *h, float f, float2 v) {
  vload4(at, p); vload_half(at, h); vload_half2(at, h); vloada_half3(at, h);
  vstore2(v, at, p); vstore_half(f, at, h); vstore_half_rtz(f, at, h); vstore_half2(v, at, h);
  vstore_half2_rtp(v, at, h); vstorea_half2(v, at, h); vstorea_half2_rtn(v, at, h);
  prefetch(p, at);
  printf("%f\n", f);
}

void dot_products(char4 s, uchar4 u, int i, uint packed) {
  dot(s, s); dot(u, u); dot(s, u); dot(u, s);
  dot_acc_sat(s, s, i); dot_acc_sat(u, u, packed); dot_acc_sat(s, u, i); dot_acc_sat(u, s, i);
  dot_4x8packed_ss_int(packed, 1); dot_4x8packed_uu_uint(packed, 1); dot_4x8packed_us_int(packed, 1);
  dot_acc_sat_4x8packed_su_int(packed, 1, i);
}

#define BUILTIN __attribute__((overloadable))
BUILTIN ushort intel_convert_bfloat16_as_ushort(float);
BUILTIN float2 intel_convert_as_bfloat162_float2(ushort2);

void bfloats(float f, ushort2 bits) { intel_convert_bfloat16_as_ushort(f); intel_convert_as_bfloat162_float2(bits); }
