// The functions that read built-in variables, barriers and fences.

kernel void work_items(uint axis) {
  get_global_id(0); get_local_id(1); get_group_id(2); get_global_size(axis);
  get_local_size(0); get_enqueued_local_size(0); get_num_groups(0); get_global_offset(3);
  get_global_linear_id(); get_local_linear_id(); get_work_dim();
}

kernel void sub_groups() {
  get_sub_group_size(); get_max_sub_group_size(); get_num_sub_groups(); get_enqueued_num_sub_groups();
  get_sub_group_id(); get_sub_group_local_id();
  get_sub_group_eq_mask(); get_sub_group_ge_mask(); get_sub_group_gt_mask();
  get_sub_group_le_mask(); get_sub_group_lt_mask();
}

#define BUILTIN __attribute__((overloadable))
BUILTIN void intel_work_group_barrier_arrive(cl_mem_fence_flags);
BUILTIN void intel_work_group_barrier_wait(cl_mem_fence_flags, memory_scope);

void barriers() {
  barrier(CLK_LOCAL_MEM_FENCE);
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE);
  intel_work_group_barrier_arrive(CLK_LOCAL_MEM_FENCE);
  intel_work_group_barrier_wait(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
  mem_fence(CLK_LOCAL_MEM_FENCE); read_mem_fence(CLK_GLOBAL_MEM_FENCE); write_mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
}

void barrier_of_unknown_kind(cl_mem_fence_flags flags, memory_scope scope) { work_group_barrier(flags, scope); }

BUILTIN ulong clock_read_device(), clock_read_work_group(), clock_read_sub_group();
BUILTIN uint2 clock_read_hilo_device(), clock_read_hilo_work_group(), clock_read_hilo_sub_group();

void clocks() {
  clock_read_device(); clock_read_work_group(); clock_read_sub_group();
  clock_read_hilo_device(); clock_read_hilo_work_group(); clock_read_hilo_sub_group();
}
