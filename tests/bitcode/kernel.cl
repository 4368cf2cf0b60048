// A little of everything that the encoding of bitcode has changed for: pointers, constant expressions, flags,
// attributes and debug information.

typedef struct {
  float4 position;
  ushort tags[3];
} Particle;

constant float weights[3] = {0.25f, -1.5f, INFINITY};
global Particle origin = {(float4)(1.0f), {1, 2, 3}};
global ushort *global last_tag = &origin.tags[2];

__attribute__((noinline)) static short weigh(const Particle *particle, uint kind) {
  switch (kind) {
  case 0: return particle->tags[1] * weights[particle->tags[0]];
  case 7: return *last_tag;
  default: return -1;
  }
}

kernel __attribute__((reqd_work_group_size(8, 1, 1))) void step(global Particle *restrict all, global atomic_int *total, uint count) {
  local Particle shared[8];
  shared[get_local_id(0)] = all[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma nounroll
  for (uint index = 0; index < count; index++) {
    all[index].position += sqrt(shared[index % 8].position.wzyx) * 2.0f;
    atomic_fetch_add(total, weigh(&shared[1], index));
  }
}
