// Runs two builds of one program, `original` and `returned`, on the same inputs, and compares what they write.
//
// It exits with 0 if they agree, with ENDLESS if the original takes too long, and else with 1.
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

enum { INPUT_WORDS = 128, OUTPUT_BYTES = 1 << 16, ROUNDS = 16, ENDLESS = 3 };

typedef void program(const uint64_t *input, uint8_t *output);
program original, returned;

// Everything that a program can point to is static, the stack too, so that 32 bits hold its address.
static _Alignas(128) uint64_t input[INPUT_WORDS];
static _Alignas(128) uint8_t outputs[2][OUTPUT_BYTES];
static _Alignas(128) char stack[1 << 24];
static volatile sig_atomic_t is_original;
static int status;

// A program for 32 bits calls these, and leaves the upper halves of their arguments undefined.
void *narrow_memmove(uint32_t to, uint32_t from, uint32_t bytes) {
  return memmove((void *)(uintptr_t)to, (void *)(uintptr_t)from, bytes);
}
void *narrow_memcpy(uint32_t to, uint32_t from, uint32_t bytes) { return narrow_memmove(to, from, bytes); }
void *narrow_memset(uint32_t to, int byte, uint32_t bytes) { return memset((void *)(uintptr_t)to, byte, bytes); }

static uint64_t random_bits(void) {
  static uint64_t state = 0x9e3779b97f4a7c15;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

// Random bits seldom hit a zero, an infinity or the least integer, so half of the words are made of such.
static uint64_t random_word(void) {
  static const uint16_t high[] = {0, 0x8000, 0x7fff, 0xffff, 0x7f80, 0xff80, 0x7ff0, 0x7c00, 0x3f80, 0x3ff0, 0x4f00};
  static const uint16_t low[] = {0, 0, 0, 1, 0xffff};
  if (random_bits() % 2) return random_bits();
  uint64_t word = 0;
  for (int part = 0; part < 4; part++) {
    int is_high = part % 2 == 0 && random_bits() % 4;
    word = word << 16 | (is_high ? high[random_bits() % (sizeof high / 2)] : low[random_bits() % (sizeof low / 2)]);
  }
  return word;
}

static void on_timeout(int signal) {
  (void)signal;
  static const char message[] = "the program that came back does not end\n";
  if (is_original) _exit(ENDLESS);
  _exit(write(STDERR_FILENO, message, sizeof message - 1) ? 1 : 2);
}

static void run(program *code, uint8_t *output) {
  is_original = code == original;
  struct itimerval limit = {.it_value = {.tv_sec = is_original ? 0 : 5, .tv_usec = 100000}};
  setitimer(ITIMER_VIRTUAL, &limit, NULL);
  memset(output, 0, OUTPUT_BYTES);
  code(input, output);
}

static void compare(void) {
  for (int round = 0; round < ROUNDS && !status; round++) {
    for (int word = 0; word < INPUT_WORDS; word++) input[word] = random_word();
    run(original, outputs[0]);
    run(returned, outputs[1]);
    for (int at = 0; at < OUTPUT_BYTES && !status; at++) {
      status = outputs[0][at] != outputs[1][at];
      if (status) fprintf(stderr, "in round %d, byte %d is %#x, not %#x\n", round, at, outputs[1][at], outputs[0][at]);
    }
  }
}

int main(void) {
  static ucontext_t outer, inner;
  signal(SIGVTALRM, on_timeout);
  getcontext(&inner);
  inner.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  inner.uc_link = &outer;
  makecontext(&inner, compare, 0);
  swapcontext(&outer, &inner);
  return status;
}
