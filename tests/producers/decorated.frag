#version 450
layout(location = 0) flat in int index;
layout(location = 1) noperspective in vec2 place;
layout(location = 2) in Extra { flat uint layer; noperspective float depth; } extra;
layout(location = 0) out mediump vec4 colour;
layout(binding = 0) restrict buffer Weights { mediump float weights[]; };
layout(binding = 1) writeonly uniform image2D image;

mediump float blend(mediump float a, inout mediump float b, restrict writeonly image2D to) {
  imageStore(to, ivec2(place), vec4(b++));
  return a * b;
}

void main() {
  mediump float sum = extra.depth;
  colour = vec4(blend(weights[index], sum, image), sum, extra.layer, 1);
}
