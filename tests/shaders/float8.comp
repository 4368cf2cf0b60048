#version 450
// FP8, bfloat, E8M0 and MXInt8: in buffers, shared memory, calls and specialisation constants.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_float_mxint8 : require
#extension GL_EXT_bfloat16 : require

layout(local_size_x = 64) in;
layout(constant_id = 0) const floate4m3_t bias = floate4m3_t(1.5);
layout(binding = 0) buffer Wide {
  vec4 floats[4]; f16vec2 halves; bf16vec4 brains; double precise_value; ivec3 ints; uint8_t byte;
};
layout(binding = 1) buffer Narrow {
  floatue8m0_t scale; fmxint8vec2 fractions; floate5m2_t clamped; fe4m3vec4 weights[];
};
shared fe5m2vec2 staged[64];

fe4m3vec4 quantise(vec4 value, bool skip) { return skip ? fe4m3vec4(0.5, 1, 2, -448) : fe4m3vec4(value); }

void main() {
  uint id = gl_LocalInvocationID.x;
  weights[id] = quantise(floats[0] / float(scale) + float(bias), id == 3);
  saturatedConvertEXT(clamped, floats[1].x);
  staged[id] = fe5m2vec2(halves);
  barrier();
  halves = f16vec2(staged[63 - id]);
  brains = bf16vec4(weights[id + 1]);
  floats[2] = vec4(brains) * vec2(fractions).xyxy;
  weights[id + 2] = fe4m3vec4(fe4m3vec3(ints), floate4m3_t(precise_value));
  ints = ivec3(weights[id + 3].xyz);
  brains.xy = bf16vec2(floats[3].xy);
  byte = floate5m2BitsToUintEXT(floate5m2_t(uintBitsToFloate4m3EXT(byte)));
}
