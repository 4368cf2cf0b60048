// Pipes, events, enqueuing from the device, and casts from the generic address space.

kernel void pipes(read_only pipe int in, write_only pipe int out, global int *p) {
  read_pipe(in, p); write_pipe(out, p);
  reserve_id_t id = reserve_read_pipe(in, 2);
  is_valid_reserve_id(id); read_pipe(in, id, 1, p); commit_read_pipe(in, id);
  id = reserve_write_pipe(out, 2);
  write_pipe(out, id, 1, p); commit_write_pipe(out, id);
  get_pipe_num_packets(in); get_pipe_num_packets(out); get_pipe_max_packets(in); get_pipe_max_packets(out);
}

void pipes_of_groups(read_only pipe int in, write_only pipe int out) {
  work_group_commit_read_pipe(in, work_group_reserve_read_pipe(in, 2));
  work_group_commit_write_pipe(out, work_group_reserve_write_pipe(out, 2));
  sub_group_commit_read_pipe(in, sub_group_reserve_read_pipe(in, 2));
  sub_group_commit_write_pipe(out, sub_group_reserve_write_pipe(out, 2));
}

void events(global ulong *times, clk_event_t *list) {
  clk_event_t event = create_user_event();
  retain_event(event); is_valid_event(event); set_user_event_status(event, CL_COMPLETE);
  capture_event_profiling_info(event, CLK_PROFILING_COMMAND_EXEC_TIME, times); release_event(event);
  enqueue_marker(get_default_queue(), 1, list, list);
}

void ranges(size_t size, private size_t *sizes) {
  ndrange_1D(size); ndrange_2D(sizes, sizes); ndrange_3D(sizes, sizes, sizes);
}

void blocks(queue_t queue, clk_event_t *list) {
  ndrange_t range = ndrange_1D(1, 64, 8);
  void (^const plain)(void) = ^{};
  void (^const with_memory)(local void *) = ^(local void *memory) {};
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, plain);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, range, 1, list, list, plain);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, with_memory, 16u);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, 1, list, list, with_memory, 32u);
  get_kernel_work_group_size(plain); get_kernel_preferred_work_group_size_multiple(plain);
  get_kernel_max_sub_group_size_for_ndrange(range, plain); get_kernel_sub_group_count_for_ndrange(range, plain);
}

void casts(int *p) { to_global(p); to_local(p); to_private(p); get_fence(p); }
