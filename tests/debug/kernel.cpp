// Two kernels for `debuggers` to stop in. The comments name the lines.
#include <sycl/sycl.hpp>

extern SYCL_EXTERNAL uint8_t __builtin_spirv_ConvertFP16ToE4M3EXT(_Float16);
extern SYCL_EXTERNAL _Float16 __builtin_spirv_ConvertE4M3ToFP16EXT(uint8_t);

struct Tagged {
  int tag;
};

struct Sample : Tagged {
  float weights[2];
  const Sample *next;
};

float weigh(Sample sample, int factor) {
  int doubled = 2 * factor;
  return sample.weights[1] * doubled; // plain
}

float quantise(Sample sample) {
  int code = 0;
  float restored = 0;
#ifdef __SYCL_DEVICE_ONLY__ // the host has no such builtins to link against
  code = __builtin_spirv_ConvertFP16ToE4M3EXT(sample.weights[1]);
  restored = __builtin_spirv_ConvertE4M3ToFP16EXT(code);
#endif
  return restored + code; // emulated
}

int main() {
  sycl::queue queue;
  float *results = sycl::malloc_shared<float>(2, queue);
  queue.single_task([=] {
    Sample sample{{7}, {0.5f, 2.5f}, nullptr};
    results[0] = weigh(sample, 21); // call of plain
  }).wait();
  queue.single_task([=] {
    Sample sample{{8}, {0.5f, 17.0f}, nullptr};
    results[1] = quantise(sample); // call of emulated
  }).wait();
  return results[0] != 105 || results[1] != 16 + 0x58;
}
