#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_ue8m0 : require
layout(local_size_x = 64) in;

layout(binding = 0) buffer Data { vec4 wide[64]; u8vec4 bytes[64]; uint16_t pairs[64]; floatue8m0_t scales[64]; };

fe2m1vec4 nibbles(u8vec4 from, uint offset) { return bitcastExtractfe2m1EXT(from, offset); }

void main() {
  uint i = gl_LocalInvocationIndex;
  fe2m1vec4 values = i > 7 ? nibbles(bytes[i], 4 * (i & 1)) : unpackFloat4xfe2m1EXT(pairs[i]);
  floate2m1_t one = floate2m1_t(1.0);
  wide[i] = vec4(values) * float(scales[i]) + float(one) + float(bitcastExtractfe2m1EXT(bytes[i].x, 0));
  pairs[i] = packFloat4xfe2m1EXT(nibbles(bytes[i].wzyx, 4));
  bytes[i].y = packFloat2xfe2m1EXT(values.xy);
}
