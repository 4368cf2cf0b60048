// Counts into local bins and merges them: local accessors, barriers, and atomics of several types and scopes.
#include <algorithm>
#include <sycl/sycl.hpp>
#include <vector>

template <typename T, sycl::memory_scope Scope, sycl::access::address_space Space>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, Scope, Space>;
template <typename T> using Global = Atomic<T, sycl::memory_scope::device, sycl::access::address_space::global_space>;
using Local = Atomic<unsigned, sycl::memory_scope::work_group, sycl::access::address_space::local_space>;

struct Totals { unsigned bins[16]; long long sum; int lowest; float halves; unsigned seen; };

int main() {
  constexpr size_t size = 1024, group = 64;
  sycl::queue q;
  int *values = sycl::malloc_shared<int>(size, q);
  Totals *got = sycl::malloc_shared<Totals>(1, q), want{};
  *got = want;
  for (size_t i = 0; i < size; ++i) {
    int value = values[i] = int(i * 2654435761u) >> 7;
    ++want.bins[value & 15], want.sum += value, want.lowest = std::min(want.lowest, value), want.halves += 0.5f;
    want.seen |= 1u << (value & 31);
  }
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<unsigned> bins(16, h);
    h.parallel_for(sycl::nd_range<1>(size, group), [=](sycl::nd_item<1> item) {
      size_t lane = item.get_local_id(0);
      int value = values[item.get_global_id(0)];
      if (lane < 16) bins[lane] = 0;
      sycl::group_barrier(item.get_group());
      Local(bins[value & 15])++;
      Global<long long>(got->sum) += value;
      Global<int>(got->lowest).fetch_min(value);
      Global<float>(got->halves) += 0.5f;
      Global<unsigned> seen(got->seen);
      for (unsigned old = seen.load(); !seen.compare_exchange_weak(old, old | 1u << (value & 31));) {}
      sycl::group_barrier(item.get_group());
      if (lane < 16) Global<unsigned>(got->bins[lane]) += bins[lane];
    });
  }).wait();
  return !(std::equal(want.bins, want.bins + 16, got->bins) && want.sum == got->sum && want.lowest == got->lowest &&
           want.halves == got->halves && want.seen == got->seen);
}
