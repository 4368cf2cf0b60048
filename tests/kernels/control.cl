// Branches, loops, switches and calls.

KERNEL(collatz) {
  ITEM;
  ulong n = in[0] % 10000 + 1, peak = 0;
  uint steps = 0;
  for (; n != 1; steps++) {
    n = n & 1 ? 3 * n + 1 : n / 2;
    if (n > peak) peak = n;
  }
  out[0] = steps, out[1] = peak, out[2] = peak >> 32;
}

KERNEL(nested_loops) {
  ITEM;
  for (int i = 0; i < 8; i++) {
    if (in[i] % 5 == 0) continue;
    uint j = 0;
    do {
      if ((in[j] ^ in[i]) % 7 == 3) break;
      out[i] += in[j] >> i;
      if (out[i] % 61 == 0) return;
    } while (++j < in[15] % 16);
  }
}

// Optimisers narrow these selectors to two, three and four bits.
KERNEL(narrow_switches) {
  ITEM;
  switch (in[0] & 3) {
  case 0: out[0] = in[1] * 3; break;
  case 1: out[1] = in[2] / 7;
  case 2: out[2] = ~in[3]; break;
  default: out[3] = 9;
  }
  switch (in[1] >> 29) {
  case 7: out[4] = in[4]; break;
  case 4: case 5: out[5] = in[5] + 1; break;
  case 0: out[6] = 6; break;
  }
  switch (in[2] % 16) {
  case 15: out[7] = 1; break;
  case 8: out[8] = in[8]; break;
  case 9: case 1: case 3: out[9] = in[9] << 2; break;
  case 7: out[10] = 77; break;
  }
}

KERNEL(state_machine) {
  ITEM;
  long state = -1;
  for (int i = 0; i < 16; i++) {
    switch (state) {
    case -1: state = in[i] & 1 ? 0x100000000 : 5; break;
    case 5: state = in[i] & 2 ? -1 : LONG_MIN; break;
    case 0x100000000: state = in[i] & 4 ? 5 : 0; break;
    case LONG_MIN: out[i] = 3; state = 0; continue;
    default: state = -1;
    }
    out[i] = state ^ state >> 30;
  }
}

KERNEL(jumps) {
  ITEM;
  uint x = in[0], rounds = in[1] % 9;
  if (x & 1) goto odd;
again:
  x = x * 5 + 1;
  if (x % 11 == 0) goto done;
  if (rounds-- > 0) goto again;
odd:
  x ^= x >> 7;
done:
  out[0] = x, out[1] = rounds;
}

KERNEL(booleans) {
  ITEM;
  bool a = in[0] & 1, b = in[1] > in[2], c = (int)in[3] < 0, seen = false;
  for (int i = 0; i < in[4] % 12; i++) seen ^= in[i] % 3 == 0 || (a && in[i] > in[5]);
  out[0] = a + b + c, out[1] = (a != b) == c, out[2] = -(int)(a < b), out[3] = seen, out[4] = a ? b : !c;
  out[5] = as_uint((float)b), out[6] = (a && b) || (!a && c);
}

static __attribute__((noinline)) uint gcd(uint a, uint b) {
  while (b) {
    uint rest = a % b;
    a = b, b = rest;
  }
  return a;
}
static __attribute__((noinline)) char narrow(short a, uchar b, bool negate) { return negate ? -a / (b | 1) : a + b; }
static __attribute__((noinline)) void swap(private uint *a, private uint *b) { uint t = *a; *a = *b, *b = t; }

KERNEL(calls) {
  ITEM;
  uint a = in[0] % 5040, b = in[1] % 720;
  swap(&a, &b);
  out[0] = gcd(a, b), out[1] = narrow(in[2], in[3], in[4] & 1), out[2] = a - b;
}

// The closed form of this sum needs 33 and 65 bits.
KERNEL(closed_forms) {
  ITEM;
  uint sum = 0;
  ulong wide = 0;
  for (uint i = 0; i < in[0] % 300; i++) sum += i * i;
  for (ulong i = 0; i < in[1] % 300; i++) wide += i * in[2];
  out[0] = sum, out[1] = wide, out[2] = wide >> 32;
}

KERNEL(sort) {
  ITEM;
  int values[16];
#pragma unroll 4
  for (int i = 0; i < 16; i++) {
    int j = i;
    for (; j > 0 && values[j - 1] > (int)in[i]; j--) values[j] = values[j - 1];
    values[j] = in[i];
  }
#pragma nounroll
  for (int i = 0; i < 16; i++) out[i] = values[i];
}
