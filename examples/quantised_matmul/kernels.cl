// Multiplies activations in FP8 by weights in Int4. Each row has a scale of its own.

#define ROWS 64
#define LENGTH 256

// The builtins are overloaded on their shapes. `spirv-translate header opencl` declares them all.
#define BUILTIN __attribute__((overloadable))
BUILTIN uchar8 __builtin_spirv_ClampConvertFP16ToE4M3INTEL(float8);
BUILTIN float8 __builtin_spirv_ConvertE4M3ToFP16EXT(uchar8);
BUILTIN uint __builtin_spirv_ClampConvertFP16ToInt4INTEL(float8);
BUILTIN float8 __builtin_spirv_ConvertInt4ToFP16INTEL(uint);

typedef struct { float8 values[LENGTH / 8]; } Row;
typedef struct { uchar8 values[LENGTH / 8]; float scale; } Float8Row;
typedef struct { uint values[LENGTH / 8]; float scale; } Int4Row;
typedef struct { Float8Row activations[ROWS]; Int4Row weights[ROWS]; } Quantised;

static float largest_magnitude(global const Row *row) {
  float largest = FLT_MIN;
  for (int i = 0; i < LENGTH; i++) largest = fmax(largest, fabs(((global const float *)row)[i]));
  return largest;
}

// A work item takes one row of activations and one of weights, which follow them in `in`.
kernel void quantise(global const Row *in, global Quantised *out) {
  size_t row = get_global_id(0);
  global const Row *activations = in + row, *weights = in + ROWS + row;
  float activation_scale = out->activations[row].scale = largest_magnitude(activations) / 448;
  float weight_scale = out->weights[row].scale = largest_magnitude(weights) / 7;
  for (int i = 0; i < LENGTH / 8; i++) {
    float8 a = activations->values[i] / activation_scale, w = weights->values[i] / weight_scale;
    out->activations[row].values[i] = __builtin_spirv_ClampConvertFP16ToE4M3INTEL(a);
    // A conversion to an integer truncates, so the value is rounded first.
    out->weights[row].values[i] = __builtin_spirv_ClampConvertFP16ToInt4INTEL(rint(w));
  }
}

// A work item gives one element of the activations times the transposed weights.
kernel void multiply(global const Quantised *in, global float *out) {
  size_t id = get_global_id(0);
  global const Float8Row *a = &in->activations[id / ROWS];
  global const Int4Row *w = &in->weights[id % ROWS];
  float8 sums = 0;
  for (int i = 0; i < LENGTH / 8; i++)
    sums += __builtin_spirv_ConvertE4M3ToFP16EXT(a->values[i]) * __builtin_spirv_ConvertInt4ToFP16INTEL(w->values[i]);
  out[id] = dot(sums.lo + sums.hi, (float4)(a->scale * w->scale));
}
