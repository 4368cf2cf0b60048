// What the items of a work group or sub group do together.
#define BUILTIN __attribute__((overloadable))

void votes(int i, float f, size_t at, uint lane) {
  work_group_all(i); work_group_any(i); work_group_broadcast(f, at); work_group_broadcast(f, at, at, at);
  sub_group_all(i); sub_group_any(i); sub_group_broadcast(f, lane);
  sub_group_elect(); sub_group_non_uniform_all(i); sub_group_non_uniform_any(i); sub_group_non_uniform_all_equal(f);
  sub_group_non_uniform_broadcast(f, 1); sub_group_broadcast_first(f);
}

void ballots(int i, uint4 mask, uint lane) {
  sub_group_ballot(i); sub_group_inverse_ballot(mask); sub_group_ballot_bit_extract(mask, lane);
  sub_group_ballot_bit_count(mask); sub_group_ballot_inclusive_scan(mask); sub_group_ballot_exclusive_scan(mask);
  sub_group_ballot_find_lsb(mask); sub_group_ballot_find_msb(mask);
}

void shuffles(float f, uint lane, int by) {
  sub_group_shuffle(f, lane); sub_group_shuffle_xor(f, lane); sub_group_shuffle_up(f, lane);
  sub_group_shuffle_down(f, lane); sub_group_rotate(f, by); sub_group_clustered_rotate(f, by, 4);
}

#define REDUCTIONS(prefix) \
  prefix##add(f); prefix##add(i); prefix##add(u); prefix##min(f); prefix##min(i); prefix##min(u); \
  prefix##max(f); prefix##max(i); prefix##max(u); prefix##mul(f); prefix##mul(i); prefix##mul(u); \
  prefix##and(i); prefix##or(i); prefix##xor(u); prefix##logical_and(i); prefix##logical_or(i); prefix##logical_xor(i);

BUILTIN float work_group_reduce_mul(float);
BUILTIN int work_group_reduce_mul(int), work_group_reduce_and(int), work_group_reduce_or(int);
BUILTIN uint work_group_reduce_mul(uint), work_group_reduce_xor(uint);
BUILTIN int work_group_reduce_logical_and(int), work_group_reduce_logical_or(int), work_group_reduce_logical_xor(int);

void uniform(float f, int i, uint u) { REDUCTIONS(work_group_reduce_) }
void non_uniform(float f, int i, uint u) { REDUCTIONS(sub_group_non_uniform_reduce_) }

void scans(float f, int i, uint u) {
  work_group_scan_inclusive_add(f); sub_group_scan_exclusive_min(u); sub_group_reduce_max(i);
  sub_group_non_uniform_scan_inclusive_mul(i); sub_group_clustered_reduce_add(f, 4);
  sub_group_clustered_reduce_logical_or(i, 2);
}

void copies(local float2 *to, global float2 *from, size_t count) {
  event_t event = async_work_group_copy(to, from, count, 0);
  event = async_work_group_strided_copy(from, to, count, 2, event);
  wait_group_events(1, &event);
}

void intel_shuffles(float f, short s, uint lane) {
  intel_sub_group_shuffle(f, lane); intel_sub_group_shuffle_down(f, f, lane); intel_sub_group_shuffle_up(f, f, lane);
  intel_sub_group_shuffle_xor(f, lane); intel_sub_group_broadcast(s, lane); intel_sub_group_reduce_min(s);
  intel_sub_group_scan_inclusive_add(s);
}

BUILTIN uchar2 intel_sub_group_media_block_read_uc2(int2, int, int, read_only image2d_t);
BUILTIN void intel_sub_group_media_block_write_us(int2, int, int, ushort, write_only image2d_t);

void intel_blocks(global uint *p, global ushort *s, read_only image2d_t in, write_only image2d_t out, int2 at) {
  intel_sub_group_block_write2(p, intel_sub_group_block_read2(p));
  intel_sub_group_block_write_us4(s, intel_sub_group_block_read_us4(s));
  intel_sub_group_block_write(out, at, intel_sub_group_block_read(in, at));
  intel_sub_group_media_block_read_uc2(at, 2, 16, in);
  intel_sub_group_media_block_write_us(at, 2, 16, 7, out);
}
