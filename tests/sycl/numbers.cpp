// Runs the same arithmetic on the host and the device: complex numbers, cmath, integer builtins, and conversions.
#include <cmath>
#include <complex>
#include <cstdio>
#include <sycl/sycl.hpp>

constexpr int outputs = 16;

void compute(int i, double *out) {
  float x = 0.37f * i - 5.25f;
  unsigned n = 2654435761u * i;
  std::complex<float> z = std::complex<float>(x, 1) * std::complex<float>(0.5f, -x) / std::complex<float>(2, 1);
  int exponent;
  sycl::float4 lanes(x, -x, x * 3, 0.5f);
  sycl::int4 down = lanes.convert<int, sycl::rounding_mode::rtn>(), even = lanes.convert<int, sycl::rounding_mode::rte>();
  double values[outputs] = {
      z.real(), std::abs(z), std::erf(x), std::hypot(double(x), 3.0), std::frexp(x, &exponent), double(exponent),
      double(sycl::popcount(n) + sycl::clz(n | 1)), double(sycl::rotate(n, 7u)), double(sycl::mul_hi(n, n)),
      double(sycl::add_sat((signed char)(i * 9), (signed char)100)), double(down.x() + 10 * down.y() + 100 * even.z()),
      sycl::dot(lanes, sycl::float4(lanes.swizzle<3, 2, 1, 0>())), sycl::clamp(x, -1.f, 2.f), double(sycl::half(x) * sycl::half(0.5f)),
      double((long long)n * i / -7 % 1000), sycl::select(1.0, 2.0, std::signbit(x))};
  for (int k = 0; k < outputs; ++k) out[k] = values[k];
}

int main() {
  constexpr int size = 32;
  sycl::queue q;
  double *got = sycl::malloc_shared<double>(size * outputs, q), want[outputs];
  q.parallel_for(size, [=](sycl::id<1> i) { compute(i, got + i * outputs); }).wait();
  int wrong = 0;
  for (int i = 0; i < size; ++i) {
    compute(i, want);
    for (int k = 0; k < outputs; ++k)
      if (!(std::abs(got[i * outputs + k] - want[k]) <= (k == 13 ? 1e-3 : 1e-5) * (1 + std::abs(want[k]))))
        ++wrong, std::printf("item %d, output %d: %g, expected %g\n", i, k, got[i * outputs + k], want[k]);
  }
  return wrong != 0;
}
