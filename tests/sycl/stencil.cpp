// Buffers and accessors in three dimensions, hierarchical parallelism, and output from a kernel.
#include <cassert>
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  constexpr int n = 8;
  std::vector<int> grid(n * n * n), smooth(grid.size()), sums(n);
  for (size_t i = 0; i < grid.size(); ++i) grid[i] = i * i % 97;
  {
    sycl::queue q;
    sycl::buffer<int, 3> in(grid.data(), {n, n, n}), out(smooth.data(), {n, n, n});
    sycl::buffer<int> planes(sums);
    q.submit([&](sycl::handler &h) {
      sycl::accessor from(in, h, sycl::read_only);
      sycl::accessor to(out, h, sycl::write_only);
      sycl::stream log(1024, 128, h);
      h.parallel_for(sycl::range(n, n, n), [=](sycl::item<3> at) {
        assert(at[0] < n);
        to[at] = from[at] + from[(at[0] + 1) % n][at[1]][at[2]] - from[at[0]][at[1]][(at[2] + 3) % n];
        if (at.get_linear_id() == 5) log << "item " << at.get_id() << " has " << 0.5f * to[at] << sycl::endl;
        if (at.get_linear_id() == 6) sycl::ext::oneapi::experimental::printf("item %d\n", 6);
      });
    });
    q.submit([&](sycl::handler &h) {
      sycl::accessor from(out, h, sycl::read_only);
      sycl::accessor to(planes, h, sycl::write_only);
      h.parallel_for_work_group(sycl::range(n), sycl::range(n), [=](sycl::group<1> group) {
        int rows[n];
        group.parallel_for_work_item([&](sycl::h_item<1> item) {
          int row = item.get_local_id(0), sum = 0;
          for (int z = 0; z < n; ++z) sum += from[group[0]][row][z];
          rows[row] = sum;
        });
        int sum = 0;
        for (int row : rows) sum += row;
        to[group[0]] = sum;
      });
    });
  }
  int wrong = 0;
  for (int x = 0; x < n; ++x) {
    int sum = 0;
    for (int i = x * n * n; i < (x + 1) * n * n; ++i) {
      wrong += smooth[i] != grid[i] + grid[(i + n * n) % grid.size()] - grid[i / n * n + (i + 3) % n];
      sum += smooth[i];
    }
    wrong += sums[x] != sum;
  }
  return wrong != 0;
}
