// Pointers in memory and state outside kernels: a linked list, a variant, a constant table and a device global.
#include <array>
#include <sycl/sycl.hpp>
#include <variant>

struct Node { Node *next; std::variant<int, float, std::array<short, 3>> payload; };
constexpr std::array<int, 5> weights = {3, 1, 4, 1, 5};
sycl::ext::oneapi::experimental::device_global<int[2]> calls;

[[clang::noinline]] int weigh(const Node &node, int position) {
  if (auto *whole = std::get_if<int>(&node.payload)) return *whole * weights[position % 5];
  if (auto *real = std::get_if<float>(&node.payload)) return int(*real * 4);
  auto &three = *std::get_if<2>(&node.payload);
  return three[position % 3] - three[0];
}

int total(const Node *node) {
  int sum = 0;
  for (int position = 0; node; node = node->next) sum += weigh(*node, position++);
  return sum;
}

int main() {
  constexpr int size = 24;
  sycl::queue q;
  Node *nodes = sycl::malloc_shared<Node>(size, q);
  int *got = sycl::malloc_shared<int>(size + 1, q);
  for (int i = 0; i < size; ++i) {
    new (nodes + i) Node{i ? nodes + (i * 7 + 3) % i : nullptr, i};
    if (i % 3 == 1) nodes[i].payload = 0.75f * i;
    if (i % 3 == 2) nodes[i].payload = std::array<short, 3>{short(i), short(-i), 9};
  }
  q.parallel_for(size, [=](sycl::id<1> i) { got[i] = total(nodes + i); }).wait();
  for (int round = 0; round < 3; ++round) q.single_task([=] { got[size] = calls[1] += 2; }).wait();
  int wrong = got[size] != 6;
  for (int i = 0; i < size; ++i) wrong += got[i] != total(nodes + i);
  return wrong != 0;
}
