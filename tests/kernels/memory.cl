// Structs, unions, pointers, constants, local memory and atomics.

typedef struct { char tag; long wide; short pair[3]; float weight; } Record;

static __attribute__((noinline)) Record update(Record r, uint by) {
  r.wide *= r.tag, r.pair[by % 3] ^= by, r.weight += 1.5f;
  return r;
}

KERNEL(structs_by_value) {
  ITEM;
  Record a = {in[0], in[1], {in[2], in[3], in[4]}, real(in[5])}, b = update(a, in[6]);
  out[0] = a.wide, out[1] = b.wide >> 20, out[2] = b.pair[0] + b.pair[1] * b.pair[2], out[3] = as_uint(b.weight);
}

typedef struct __attribute__((packed)) { uchar a; uint b; ushort c; ulong d; } Packed;

KERNEL(packed_structs) {
  ITEM;
  global const Packed *from = (global const Packed *)in;
  global Packed *to = (global Packed *)out;
  to[0] = from[in[15] % 4];
  to[1].b = from[1].c + from[2].a, to[2].d = from[3].d ^ from[0].b;
}

KERNEL(unions) {
  ITEM;
  union { ulong whole; uchar bytes[8]; struct { ushort low, high; float f; } parts; } u;
  u.whole = upsample(in[0], in[1]);
  u.bytes[in[2] % 4] = 0x5a;
  u.parts.f = real(in[3]);
  out[0] = u.parts.low * u.parts.high, out[1] = u.whole >> 24, out[2] = u.bytes[in[4] % 8];
}

typedef struct { uchar r, g, b; } Pixel;

KERNEL(three_byte_structs) {
  ITEM;
  global const Pixel *from = (global const Pixel *)in;
  union { Pixel pixel; uint word; } u = {.word = in[0]};
  out[0] = u.pixel.r + u.pixel.g * 3 + u.pixel.b * 5;
  u.pixel = from[in[1] % 21];
  out[1] = u.word;
  u.word += 0x10101;
  ((global Pixel *)out)[5] = u.pixel;
}

typedef struct Node { private struct Node *next; uint value; } Node;

KERNEL(linked_list) {
  ITEM;
  Node nodes[8];
  private Node *head = 0;
  for (int i = 0; i < 8; i++) {
    private Node *node = &nodes[(i * 3 + in[8]) % 8];
    node->value = in[i], node->next = head;
    if (in[i] & 3) head = node;
  }
  for (int i = 0; head && i < 16; head = head->next) out[i++] = head->value;
}

constant ushort primes[3][4] = {{2, 3, 5, 7}, {11, 13}, {23, 29, 31, 37}};
constant struct { char name[6]; int4 lanes; float scale; } entries[2] = {
    {"first", (int4)(1, -2, 3, -4), 0.5f}, {"next"}};

KERNEL(constant_tables) {
  ITEM;
  constant char *text = in[3] & 1 ? "translate" : "kernel\n\xff!";
  out[0] = primes[in[0] % 3][in[1] % 4], out[1] = entries[in[2] & 1].name[in[4] % 6], out[2] = text[in[5] % 10];
  out[3] = entries[in[6] & 1].lanes.w, out[4] = as_uint(entries[in[7] & 1].scale);
}

KERNEL(fills_and_copies) {
  ITEM;
  uint zeros[24] = {0}, table[8] = {9, 8, 7, 6, 5, 4, 3, 2};
  uchar filled[40];
  for (int i = 0; i < 40; i++) filled[i] = 0xab;
  zeros[in[0] % 24] = 1, table[in[1] % 8] = in[2], filled[in[3] % 40] = 1;
  for (int i = 0; i < 8; i++) out[i] = table[i];
  for (int i = 8; i < 16; i++) out[i] = zeros[in[i] % 24] + filled[in[i] % 40];
}

KERNEL(pointer_arithmetic) {
  ITEM;
  global const uint *a = in + in[0] % 16, *b = in + in[1] % 16, *larger = *a > *b ? a : b;
  out[0] = a - b, out[1] = a < b, out[2] = a == b, out[3] = *larger, out[4] = (size_t)a - (size_t)in;
  for (global const short *p = (global const short *)(in + 16); p != (global const short *)a;) out[5] += *--p;
  out[6] = *(global const uchar *)((size_t)in + in[2] % 64);
}

KERNEL(local_reduction) {
  ITEM;
  local uint sums[64];
  size_t id = get_local_id(0);
  sums[id] = in[0];
  for (size_t step = get_local_size(0) / 2; step; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < step) sums[id] += sums[id + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = sums[0], out[1] = get_group_id(0), out[2] = get_num_groups(0), out[3] = get_global_size(0);
  out[4] = get_work_dim(), out[5] = get_global_offset(0), out[6] = get_local_size(1);
}

__attribute__((reqd_work_group_size(64, 1, 1))) KERNEL(local_transpose) {
  ITEM;
  local struct { ushort a; uint b; } tile[8][9];
  size_t x = get_local_id(0) % 8, y = get_local_id(0) / 8;
  tile[y][x].a = in[0], tile[y][x].b = in[1];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  out[0] = tile[x][y].a, out[1] = tile[x][7 - y].b;
}

KERNEL(async_copy) {
  ITEM;
  local uint staged[128];
  event_t copied = async_work_group_copy(staged, all_in + 128 * get_group_id(0), 128, 0);
  wait_group_events(1, &copied);
  out[0] = staged[in[0] % 128];
}

KERNEL(global_atomics) {
  global const uint *in = all_in + 16 * get_global_id(0);
  global int *as_signed = (global int *)all_out;
  atomic_add(all_out, in[0]), atomic_sub(all_out + 1, in[1]), atomic_xor(all_out + 2, in[2]);
  atomic_max(all_out + 3, in[3]), atomic_max(as_signed + 4, (int)in[3]), atomic_min(as_signed + 5, (int)in[4]);
  atomic_or(all_out + 6, 1u << in[5] % 29), atomic_inc(all_out + 16 + in[6] % 16), atomic_dec(all_out + 7);
  global uint *own = all_out + 32 + 4 * get_global_id(0);
  own[1] = atomic_xchg(own, in[7]), own[2] = atomic_cmpxchg(own, in[7 + in[8] % 2], in[9]), atomic_and(own, in[10]);
}

KERNEL(local_atomics) {
  ITEM;
  local uint bins[64];
  bins[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&bins[in[0] % 64], in[1] % 100);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = bins[get_local_id(0)];
}

KERNEL(c11_atomics) {
  global const uint *in = all_in + 16 * get_global_id(0);
  global atomic_uint *shared = (global atomic_uint *)all_out, *own = shared + 16 + 4 * get_global_id(0);
  atomic_fetch_add_explicit(shared, in[0], memory_order_relaxed, memory_scope_device);
  atomic_fetch_min_explicit((global atomic_int *)shared + 1, (int)in[1], memory_order_acq_rel, memory_scope_device);
  atomic_store_explicit(own, in[2], memory_order_release, memory_scope_work_group);
  uint expected = in[2 + in[3] % 2];
  bool swapped = atomic_compare_exchange_strong_explicit(own, &expected, in[4], memory_order_acq_rel,
                                                         memory_order_acquire, memory_scope_device);
  uint now = atomic_load_explicit(own, memory_order_acquire, memory_scope_device);
  global uint *out = (global uint *)own;
  out[1] = swapped, out[2] = expected, out[3] = now;
}
