// Kernels that use `joint_matrix`. The SYCL runtime refuses them on a device without matrix units, so the tests load
// their device code through OpenCL. Each takes A, B and C from one buffer, and four sub-groups share the result.
#include <sycl/sycl.hpp>

namespace intel = sycl::ext::intel::experimental::matrix;
namespace oneapi = sycl::ext::oneapi;
using namespace oneapi::experimental::matrix;
using oneapi::bfloat16;

constexpr int M = 16, N = 32, K = 64, tile_m = 8, tile_n = 16;

template <typename T> auto global(T *pointer) {
  return sycl::address_space_cast<sycl::access::address_space::global_space, sycl::access::decorated::no>(pointer);
}

// D = 2 * (A * B + C) + row - column. B is packed where its elements are narrower than 32 bits.
template <typename Element, typename Stored, typename Sum> void multiply(char *in, Sum *out) {
  constexpr int packed = 4 / sizeof(Stored), tile_k = 8 * packed;
  auto *a = reinterpret_cast<Stored *>(in), *b = a + M * K;
  auto *c = reinterpret_cast<Sum *>(b + K * N);
  auto group = oneapi::this_work_item::get_sub_group();
  int top = group.get_group_linear_id() / 2 * tile_m, left = group.get_group_linear_id() % 2 * tile_n;
  joint_matrix<sycl::sub_group, Element, use::a, tile_m, tile_k, layout::row_major> ta;
  joint_matrix<sycl::sub_group, Element, use::b, tile_k, tile_n, packed == 1 ? layout::row_major : layout::ext_intel_packed> tb;
  joint_matrix<sycl::sub_group, Sum, use::accumulator, tile_m, tile_n> sum;
  joint_matrix_load(group, sum, global(c + top * N + left), N, layout::row_major);
  for (int k = 0; k < K; k += tile_k) {
    joint_matrix_load(group, ta, global(a + top * K + k), K);
    joint_matrix_load(group, tb, global(b + k * N + left * packed), N * packed);
    joint_matrix_mad(group, sum, ta, tb, sum);
  }
  joint_matrix_apply(group, sum, [](Sum &x) { x *= 2; });
  intel::joint_matrix_apply(group, sum, [=](Sum &x, size_t row, size_t column) { x += top + int(row) - left - int(column); });
  joint_matrix_store(group, sum, global(out + top * N + left), N, layout::row_major);
}

// D = A * B + 1 of halves, where A is cut to 13 rows and D to 13 rows of 27 columns.
void multiply_cut(char *in, float *out) {
  constexpr int rows = 13, columns = 27, tile_k = 16;
  auto *a = reinterpret_cast<sycl::half *>(in), *b = a + M * K;
  auto group = oneapi::this_work_item::get_sub_group();
  int top = group.get_group_linear_id() / 2 * tile_m, left = group.get_group_linear_id() % 2 * tile_n;
  joint_matrix<sycl::sub_group, sycl::half, use::a, tile_m, tile_k, layout::row_major> ta;
  joint_matrix<sycl::sub_group, sycl::half, use::b, tile_k, tile_n, layout::ext_intel_packed> tb;
  joint_matrix<sycl::sub_group, float, use::accumulator, tile_m, tile_n> sum;
  joint_matrix_fill(group, sum, 1);
  for (int k = 0; k < K; k += tile_k) {
    intel::joint_matrix_load_checked(group, ta, global(a), K, rows, K, top, k);
    intel::joint_matrix_load_checked(group, tb, global(b), N * 2, K / 2, N * 2, k / 2, left * 2);
    joint_matrix_mad(group, sum, ta, tb, sum);
  }
  intel::joint_matrix_store_checked(group, sum, global(out), N, layout::row_major, rows, columns, top, left);
}

// D = max(A * B, 0) of halves. Each sub-group keeps an array of tiles, which the optimiser indexes in bytes.
void multiply_tiled(char *in, float *out) {
  constexpr int rows = 4, tile_k = 16;
  auto *a = reinterpret_cast<sycl::half *>(in), *b = a + M * K;
  auto group = oneapi::this_work_item::get_sub_group();
  int top = group.get_group_linear_id() * rows;
  joint_matrix<sycl::sub_group, float, use::accumulator, rows, tile_n> sums[N / tile_n];
  for (auto &sum : sums) joint_matrix_fill(group, sum, 0);
  for (int k = 0; k < K; k += tile_k) {
    joint_matrix<sycl::sub_group, sycl::half, use::a, rows, tile_k, layout::row_major> ta;
    joint_matrix_load(group, ta, global(a + top * K + k), K);
    for (int n = 0; n < N / tile_n; ++n) {
      joint_matrix<sycl::sub_group, sycl::half, use::b, tile_k, tile_n, layout::ext_intel_packed> tb;
      joint_matrix_load(group, tb, global(b + k * N + n * tile_n * 2), N * 2);
      joint_matrix_mad(group, sums[n], ta, tb, sums[n]);
    }
  }
  for (int n = 0; n < N / tile_n; ++n) {
    joint_matrix_apply(group, sums[n], [](float &x) { x = x > 0 ? x : 0; });
    joint_matrix_store(group, sums[n], global(out + top * N + n * tile_n), N, layout::row_major);
  }
}

#define KERNEL(name, Sum, ...)                                                                                         \
  extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((oneapi::experimental::nd_range_kernel<1>)) void name(char *in, Sum *out) { \
    __VA_ARGS__(in, out);                                                                                              \
  }

KERNEL(of_bfloat, float, multiply<bfloat16, bfloat16>)
KERNEL(of_half, float, multiply<sycl::half, sycl::half>)
KERNEL(of_tf32, float, multiply<precision::tf32, float>)
KERNEL(of_bytes, int, multiply<int8_t, int8_t>)
KERNEL(cut, float, multiply_cut)
KERNEL(tiled, float, multiply_tiled)
