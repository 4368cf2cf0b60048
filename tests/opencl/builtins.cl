// Builtins of OpenCL C that the executed kernels do not call, since the runtimes at hand lack many of them.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable
#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

constant sampler_t repeating = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

float4 sample(read_only image2d_t image, sampler_t sampler, float2 at) { return read_imagef(image, sampler, at); }

kernel void images(global int *n, global float4 *f, read_only image2d_t plane, read_only image2d_msaa_t samples,
                   read_only image2d_depth_t depth, read_only image1d_array_t rows, read_only image3d_t volume,
                   read_only image1d_buffer_t line, write_only image2d_t target, read_write image2d_array_t both,
                   sampler_t sampler) {
  f[0] = sample(plane, repeating, f[0].xy) + sample(plane, sampler, f[1].xy) + read_imagef(samples, (int2)(1), 2);
  f[1] = read_imagef(plane, sampler, f[2].xy, 1.0f) + read_imagef(plane, sampler, f[2].xy, f[3].xy, f[4].xy);
  f[2] = read_imagef(depth, sampler, (int2)(1)) + convert_float4(read_imageh(line, 3));
  n[0] = read_imageui(volume, sampler, (int4)(1)).x + read_imagei(both, (int4)(2)).y;
  n[1] = get_image_num_samples(samples) + get_image_width(samples) + get_image_num_mip_levels(plane);
  n[2] = get_image_channel_order(plane) + get_image_channel_data_type(plane) + get_image_array_size(rows);
  n[3] = get_image_dim(volume).w + get_image_dim(both).y + get_image_depth(volume) + get_image_width(line);
  write_imagei(target, (int2)(1), (int4)(2));
  write_imagef(both, (int4)(1), f[5]);
}

kernel void pipes(read_only pipe int source, write_only pipe int sink, global int *n) {
  n[0] = read_pipe(source, n) + write_pipe(sink, n) + get_pipe_num_packets(source) + get_pipe_max_packets(sink);
  reserve_id_t id = work_group_reserve_write_pipe(sink, 2);
  if (is_valid_reserve_id(id))
    write_pipe(sink, id, 1, n);
  work_group_commit_write_pipe(sink, id);
  id = reserve_read_pipe(source, 1);
  read_pipe(source, id, 0, n);
  commit_read_pipe(source, id);
  sub_group_commit_read_pipe(source, sub_group_reserve_read_pipe(source, 3));
}

kernel void enqueues(global int *n) {
  clk_event_t event = create_user_event(), done;
  queue_t queue = get_default_queue();
  size_t sizes[3] = {1, 2, 3};
  n[0] = enqueue_kernel(queue, 0, ndrange_2D(sizes, sizes), 1, &event, &done, ^(local void *p) { n[1] = 2; }, 4u);
  n[1] = enqueue_kernel(queue, 0, ndrange_1D(1, 2, 3), ^{ n[2] = 2; });
  n[2] = enqueue_kernel(queue, 0, ndrange_3D(sizes), 0, NULL, NULL, ^{});
  n[3] = enqueue_marker(queue, 1, &event, &done) + is_valid_event(done) + get_kernel_work_group_size(^{ n[3] = 1; });
  capture_event_profiling_info(done, CLK_PROFILING_COMMAND_EXEC_TIME, n);
  set_user_event_status(event, CL_COMPLETE);
  retain_event(event);
  release_event(event);
}

kernel void groups(global uint *n, global float *f, local float4 *scratch) {
  event_t event = async_work_group_strided_copy(scratch, (global float4 *)f, 3, 2, 0);
  event = async_work_group_copy((global float4 *)f, scratch, 3, event);
  wait_group_events(1, &event);
  prefetch(n, 2);
  n[0] = work_group_broadcast(n[0], 1, 2) + work_group_all(n[1]) + work_group_scan_exclusive_max(n[2]);
  n[1] = sub_group_any(n[0]) + sub_group_elect() + sub_group_ballot_bit_count(sub_group_ballot(n[1]));
  n[2] = sub_group_non_uniform_reduce_logical_xor(n[2]) + sub_group_clustered_reduce_min(n[3], 4);
  f[0] = sub_group_shuffle_down(f[0], 1) + sub_group_rotate(f[1], 2) + sub_group_non_uniform_scan_inclusive_mul(f[2]);
  n[3] = get_sub_group_lt_mask().x + get_global_size(n[4]) + get_local_size(5) + get_local_linear_id();
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  work_group_barrier(n[6], (memory_scope)n[7]);
}

kernel void atomics(global atomic_uint *n, global atomic_float *f, global atomic_flag *flag, local int *old) {
  uint expected = atomic_load_explicit(n, memory_order_acquire, memory_scope_work_group);
  atomic_compare_exchange_weak_explicit(n, &expected, 2, (memory_order)old[0], memory_order_relaxed);
  float seen = atomic_exchange(f, 1.0f);
  atomic_compare_exchange_strong(f, &seen, 2.0f);
  atomic_init(n, atomic_fetch_max(n, 3u) + atomic_flag_test_and_set(flag) + atom_cmpxchg(old, 1, 2) + atomic_dec(old));
  atomic_flag_clear_explicit(flag, memory_order_release);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);
  read_mem_fence(CLK_LOCAL_MEM_FENCE);
}

kernel void others(global half *h, global float3 *f, global int *n, constant short *table) {
  vstorea_half3_rtp(vloada_half3(1, h) + f[0], 2, h);
  vstore_half_rtz(vload_half(0, h), 1, h);
  int3 sign;
  f[1] = lgamma_r(f[2], &sign) + smoothstep(0.0f, 1.0f, f[3]) + ldexp(f[4], 2) + nan(convert_uint3_sat(sign));
  int *anywhere = n;
  n[0] = (to_local(anywhere) != NULL) + get_fence(anywhere) + all(vload8(1, table)) + any(n[1]);
  printf("%d %f %v3hlf %s\n", n[0], 2.0f, f[0], "text");
}
