// Group and sub-group collectives: scans, votes, shuffles and broadcasts, on several types.
#include <sycl/sycl.hpp>

struct Result { int inclusive; double exclusive; short neighbour; long first; bool any, all; unsigned lane, width; };

int main() {
  constexpr int size = 128, group = 32;
  sycl::queue q;
  Result *results = sycl::malloc_shared<Result>(size, q);
  q.parallel_for(sycl::nd_range<1>(size, group), [=](sycl::nd_item<1> item) {
    int i = item.get_global_id(0);
    auto all = item.get_group();
    auto sub = item.get_sub_group();
    results[i] = {sycl::inclusive_scan_over_group(all, i, sycl::plus<>()),
                  sycl::exclusive_scan_over_group(all, 0.25 * i, sycl::plus<>()),
                  sycl::permute_group_by_xor(sub, short(-i), 1),
                  sycl::group_broadcast(all, long(i) << 33, 3),
                  sycl::any_of_group(all, i == 40),
                  sycl::all_of_group(sub, i < 64),
                  unsigned(sub.get_local_linear_id()),
                  unsigned(sub.get_local_linear_range())};
  }).wait();
  int wrong = 0;
  for (int i = 0, sum = 0; i < size; ++i) {
    int start = i / group * group;
    if (i == start) sum = 0;
    const Result &r = results[i];
    wrong += r.exclusive != 0.25 * sum || r.inclusive != sum + i || r.neighbour != -(i ^ 1);
    wrong += r.first != long(start + 3) << 33 || r.any != (start == 32) || r.all != (i < 64) || r.lane != i % r.width;
    sum += i;
  }
  return wrong != 0;
}
