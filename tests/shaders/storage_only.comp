#version 450
// It declares no small integer or half arithmetic of its own.
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_float_e5m2 : require

layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { f16vec2 halves; fe5m2vec2 narrow; };

void main() { narrow = fe5m2vec2(vec2(halves)); }
