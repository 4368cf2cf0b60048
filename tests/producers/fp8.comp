#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
layout(local_size_x = 64) in;

struct Block { fe4m3vec4 weights; floate5m2_t scale; };
layout(binding = 0) buffer Data { vec4 wide[64]; Block blocks[64]; int counts[64]; };
layout(constant_id = 1) const floate4m3_t bias = floate4m3_t(1.5);
shared floate5m2_t largest;

floate5m2_t pick(floate5m2_t a, fe4m3vec2 b, bool first) { return first ? a : floate5m2_t(b.y); }

void main() {
  uint i = gl_LocalInvocationIndex;
  Block block = blocks[i];
  floate5m2_t table[2] = {floate5m2_t(0.25), block.scale};
  for (int n = 0; n < counts[i]; ++n)
    block.scale = pick(table[n & 1], block.weights.xy, n > 3);
  saturatedConvertEXT(largest, wide[i].x);
  wide[i] = vec4(block.weights) * float(block.scale) + float(bias) + float(largest);
  blocks[i].weights = fe4m3vec4(wide[i]);
  blocks[i].scale = floate5m2_t(counts[i]);
  counts[i] = int(block.scale) + floate4m3BitsToIntEXT(block.weights.x);
}
