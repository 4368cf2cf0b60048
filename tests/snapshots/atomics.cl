// The atomics of OpenCL C 1.2 and 2.0.
#define BUILTIN __attribute__((overloadable))
BUILTIN float atomic_add(volatile global float *, float);
BUILTIN float atomic_min(volatile global float *, float), atomic_max(volatile global float *, float);

void relaxed(global int *i, local uint *u, global float *f, global long *l) {
  atomic_add(i, 1); atomic_sub(u, 1); atomic_xchg(f, 1.0f); atomic_inc(i); atomic_dec(u); atomic_cmpxchg(i, 1, 2);
  atomic_min(i, 1); atomic_min(u, 1); atomic_max(i, 1); atomic_max(u, 1);
  atomic_and(i, 1); atomic_or(u, 1); atomic_xor(i, 1); atom_add(l, 1);
  atomic_add(f, 1.0f); atomic_min(f, 1.0f); atomic_max(f, 1.0f);
}

void sequential(atomic_int *i, atomic_uint *u, atomic_float *f, atomic_flag *flag, int *expected) {
  atomic_init(i, 1); atomic_load(f); atomic_store(i, 1); atomic_exchange(u, 1);
  atomic_compare_exchange_strong(i, expected, 1); atomic_compare_exchange_weak(i, expected, 1);
  atomic_fetch_add(i, 1); atomic_fetch_sub(u, 1); atomic_fetch_min(i, 1); atomic_fetch_min(u, 1);
  atomic_fetch_max(i, 1); atomic_fetch_max(u, 1); atomic_fetch_and(i, 1); atomic_fetch_or(i, 1); atomic_fetch_xor(u, 1);
  atomic_fetch_add(f, 1.0f); atomic_fetch_sub(f, 1.0f); atomic_fetch_min(f, 1.0f); atomic_fetch_max(f, 1.0f);
  atomic_flag_test_and_set(flag); atomic_flag_clear(flag);
}

void orders_and_scopes(global atomic_int *i, local atomic_int *l, private int *expected) {
  atomic_load_explicit(i, memory_order_acquire, memory_scope_work_item);
  atomic_store_explicit(l, 1, memory_order_release, memory_scope_work_group);
  atomic_exchange_explicit(i, 1, memory_order_acq_rel, memory_scope_device);
  atomic_fetch_add_explicit(i, 1, memory_order_seq_cst, memory_scope_all_svm_devices);
  atomic_fetch_or_explicit(l, 1, memory_order_relaxed, memory_scope_sub_group);
  atomic_compare_exchange_strong_explicit(i, expected, 1, memory_order_acq_rel, memory_order_relaxed);
}

int of_unknown_kind(atomic_int *i, memory_order order, memory_scope scope) {
  return atomic_fetch_add_explicit(i, 1, order, scope);
}
