// Integer and floating-point arithmetic, conversions, vectors and the maths library.

KERNEL(integer_arithmetic) {
  ITEM;
  int a = in[0], b = (int)in[1] >> 20 | 1;
  long c = upsample(a, in[2]);
  out[0] = a / b, out[1] = a % b, out[2] = in[0] / (uint)b, out[3] = c / b, out[4] = c % b, out[5] = (ulong)c % 1000003;
  out[6] = a >> in[3], out[7] = in[0] >> in[3], out[8] = c << in[4] >> 32, out[9] = (char)a * (ushort)b;
  out[10] = in[5] << 7 | in[6] >> 25, out[11] = in[5] > in[6] ? in[5] - in[6] : 0, out[12] = b < 0 ? -b : b;
  out[13] = in[7] << 24 | (in[7] & 0xff00) << 8 | (in[7] >> 8 & 0xff00) | in[7] >> 24;
  out[14] = in[8] + in[9] < in[8], out[15] = (a > b) - (a < b);
}

KERNEL(integer_builtins) {
  ITEM;
  int a = in[0], b = in[1];
  out[0] = abs(a), out[1] = abs_diff(in[0], in[1]), out[2] = add_sat(a, b), out[3] = sub_sat(in[0], in[1]);
  out[4] = hadd(a, b), out[5] = rhadd(in[0], in[1]), out[6] = clamp(a, -1000, 1 << 30), out[7] = clz(in[2] >> in[3]);
  out[8] = mul_hi(a, b), out[9] = mul_hi(in[0], in[1]), out[10] = rotate(in[0], in[1]), out[11] = popcount(a);
  out[12] = mad24(a >> 9, b >> 9, 5), out[13] = max((char)a, (char)b), out[14] = min((ushort)a, (ushort)b);
  out[15] = mad_sat((short)a, (short)(b >> 28), (short)in[2]);
}

KERNEL(float_arithmetic) {
  ITEM;
  float a = real(in[0]), b = real(in[1]), odd = in[2] & 1 ? NAN : in[2] & 2 ? INFINITY : a;
  double d = (double)a * b + 1e-3;
  out[0] = as_uint(a * b + a), out[1] = as_uint(-a - b), out[2] = as_uint((float)(d / 3)), out[3] = as_ulong(d) >> 9;
  out[4] = (odd < b) | !(odd >= b) << 1 | (odd != odd) << 2 | (odd == a) << 3 | (odd != a) << 4;
  out[5] = isnan(odd) | isinf(odd) << 1 | isfinite(odd) << 2 | signbit(a) << 3 | isordered(odd, b) << 4;
  out[6] = as_uint(fma(a, b, 0.1f)), out[7] = as_uint(fmin(odd, b)), out[8] = as_uint(copysign(a, b));
  out[9] = as_uint(floor(a) + ceil(b) * trunc(a) - rint(b)), out[10] = as_uint(fmod(a, 0.75f));
}

KERNEL(conversions) {
  ITEM;
  float a = real(in[0]) * 40;
  out[0] = (int)a, out[1] = (uint)fabs(a), out[2] = as_uint((float)in[1]), out[3] = as_uint((float)(int)in[1]);
  out[4] = convert_char_sat(a), out[5] = convert_uchar_sat_rte(a), out[6] = convert_int_rtn(a);
  out[7] = convert_int_rtp(a), out[8] = convert_ushort_sat((int)in[2] >> 14), out[9] = convert_int_sat(in[3]);
  out[10] = as_uint(convert_float_rtz(in[4])), out[11] = (long)(a * 1e12) >> 20, out[12] = convert_long((char)in[5]);
}

KERNEL(inexact_maths) {
  ITEM;
  float a = real(in[0]), b = fabs(real(in[1])) + 0.5f;
  global float *to = (global float *)out;
  to[0] = sin(a), to[1] = exp(a), to[2] = log(b), to[3] = pow(b, a), to[4] = sqrt(b), to[5] = atan2(a, b);
  to[6] = a / b, to[7] = tanh(a), to[8] = pown(b, (int)in[2] % 5), to[9] = rsqrt(b), to[10] = cos((double)a);
}

KERNEL(maths_with_pointers) {
  ITEM;
  float a = real(in[0]), whole;
  int exponent;
  out[0] = as_uint(frexp(a, &exponent)), out[1] = exponent, out[2] = as_uint(modf(a, &whole)), out[3] = as_uint(whole);
  out[4] = as_uint(fract(a, (global float *)out + 5)), out[6] = as_uint(ldexp(a, in[1] % 9)), out[7] = ilogb(a + 9);
}

KERNEL(inexact_geometry) {
  ITEM;
  float4 a = fabs((float4)(real(in[0]), real(in[1]), real(in[2]), 1)), b = a.wzxy + 2;
  global float *to = (global float *)out;
  to[0] = dot(a, b), to[1] = length(a.xyz), to[2] = distance(a, b), to[3] = mix(a.x, b.y, 0.25f);
  vstore4(normalize(b), 1, to), vstore4(clamp(a, 1.0f, 5.0f), 2, to), vstore4(step(4.0f, a), 3, to);
}

KERNEL(swizzles) {
  ITEM;
  uint8 v = vload8(0, in);
  uint4 w = v.even * v.hi.wzyx + (uint4)(v.s7, 1, v.s20);
  w.yw = w.xz >> (uint2)(3, 5);
  w[in[8] % 4] = v[in[9] % 8];
  vstore4(w, 0, out), vstore3(v.s531 - 7, 2, out);
  vstore4(shuffle2(w, v.lo, vload4(3, in)), 3, out);
}

KERNEL(vector_comparisons) {
  ITEM;
  int4 a = as_int4(vload4(0, in)), b = as_int4(vload4(1, in));
  float4 f = convert_float4(a), g = convert_float4(b);
  vstore4(as_uint4(a < b ? a : b ^ 5), 0, out), vstore4(as_uint4(isgreater(f, g) & (a != 0 && b > 0)), 1, out);
  vstore4(as_uint4(select(f, g, a)), 2, out);
  out[12] = any(a > b), out[13] = all(a > b), out[14] = bitselect(in[0], in[1], in[2]);
}

KERNEL(small_lanes) {
  ITEM;
  uchar16 bytes = as_uchar16(vload4(0, in));
  short8 shorts = as_short8(vload4(1, in));
  vstore4(as_uint4(add_sat(bytes, bytes.sfedcba9876543210) >> (uchar)1), 0, out);
  vstore4(as_uint4(shorts * convert_short8(bytes.odd) / (short)3), 1, out);
  vstore2(as_uint2(convert_char8_sat(shorts >> (short)7)), 4, out);
  vstore4(as_uint4(convert_long2(shorts.s16) << 33), 3, out);
}

KERNEL(half_storage) {
  ITEM;
  global half *to = (global half *)out;
  float4 v = (float4)(real(in[0]), real(in[1]), real(in[2]), real(in[3]));
  vstore_half(v.x, 0, to), vstore_half_rtz(v.y, 1, to), vstore_half4_rtp(v, 1, to);
  out[4] = as_uint(vload_half(1, to)), vstore4(as_uint4(vload_half4(1, to)), 2, out);
}

KERNEL(wide_products) {
  ITEM;
  ulong a = upsample(in[0], in[1]), b = upsample(in[2], in[3]);
  unsigned _BitInt(128) product = (unsigned _BitInt(128))a * b + in[4];
  _BitInt(128) negative = (_BitInt(128))(long)a * (long)b >> (in[5] & 127);
  for (int i = 0; i < 4; i++) out[i] = product >> 32 * i, out[4 + i] = negative >> 32 * i;
  out[8] = product > (unsigned _BitInt(128))negative, out[9] = negative < 0, out[10] = product % 1000000007;
}
