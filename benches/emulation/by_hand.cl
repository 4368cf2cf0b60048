// FP16 to E4M3 and back, written by hand in the two usual ways. Both are exact and have no branch or table.
// The benchmark defines the types, each with one lane or with several.

// In integers alone.
static Byte integer_encode(Short half_bits) {
  Word bits = CONVERT(Word, half_bits), magnitude = bits & 0x7fff, exponent = magnitude >> 10;
  Signed is_normal = exponent > 8;
  Word significand = is_normal ? magnitude - 0x2000 : magnitude & 0x3ff | 0x400;
  Word shift = is_normal ? (Word)7 : 16 - exponent;
  Word rounded = significand + ((Word)1 << shift - 1) - 1 + (significand >> shift & 1) >> shift;
  return CONVERT(Byte, min(rounded, 0x7fu) | bits >> 8 & 0x80);
}

static Short integer_decode(Byte byte) {
  Word bits = CONVERT(Word, byte), magnitude = bits & 0x7f;
  Word places = magnitude < 2 ? (Word)3 : magnitude < 4 ? (Word)2 : magnitude < 8 ? (Word)1 : (Word)0;
  Word result = (magnitude << places + 7) + (8 - places << 10);
  result = magnitude == 0 ? (Word)0 : magnitude == 0x7f ? (Word)0x7f80 : result;
  return CONVERT(Short, result | (bits & 0x80) << 8);
}

// The float unit rounds and normalises the subnormals. No float that it sees is subnormal itself.
static Byte float_encode(Short half_bits) {
  Word bits = CONVERT(Word, half_bits), magnitude = bits & 0x7fff;
  Word subnormal = AS(Word, AS(Real, (magnitude << 13) + 0x38000000) + 0x1p14f) - as_uint(0x1p14f);
  Word normal = magnitude - 0x2000 + 0x3f + (magnitude >> 7 & 1) >> 7;
  return CONVERT(Byte, (magnitude < 0x2400 ? subnormal : min(normal, 0x7fu)) | bits >> 8 & 0x80);
}

static Short float_decode(Byte byte) {
  Word bits = CONVERT(Word, byte), magnitude = bits & 0x7f;
  Word subnormal = AS(Word, CONVERT(Real, AS(Signed, magnitude)) * 0x1p-121f) >> 13;
  Word result = magnitude < 8 ? subnormal : magnitude == 0x7f ? (Word)0x7f80 : (magnitude << 7) + 0x2000;
  return CONVERT(Short, result | (bits & 0x80) << 8);
}

KERNELS(integer)
KERNELS(float)
