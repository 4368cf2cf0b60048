#version 450
// FP4 and FP6, which a shader takes from bit fields and packs into bytes.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e2m3 : require
#extension GL_EXT_float_e3m2 : require

layout(local_size_x = 64) in;
layout(binding = 0) buffer Data {
  vec4 floats[2]; f16vec4 halves; fe4m3vec2 eighths; u8vec4 bytes; u8vec3 sixes; uint offset;
};

void main() {
  fe2m1vec4 nibbles = bitcastExtractfe2m1EXT(bytes, 4);
  floate3m2_t field = bitcastExtractfe3m2EXT(bytes.x, offset);
  fe2m3vec4 table[2] = {fe2m3vec4(1, 2, 3.25, -4), unpackFloat4xfe2m3EXT(sixes)};
  floats[0] = vec4(nibbles) * float(field) + vec4(table[offset]);
  halves = f16vec4(table[1]);
  eighths = fe4m3vec2(unpackFloat2xfe2m1EXT(bytes.y));
  bytes.z = packFloat2xfe2m1EXT(nibbles.wx);
  sixes = packFloat4xfe2m3EXT(table[offset]);
}
