// Stands for csmith's own header, so that its programs compile as OpenCL C and write their checksum to a buffer.
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable

typedef char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned int uint32_t;
typedef unsigned long uint64_t;

#define INT8_MAX 127
#define INT16_MAX 32767
#define INT32_MAX 2147483647
#define INT64_MAX 9223372036854775807L
#define INT8_MIN (-INT8_MAX - 1)
#define INT16_MIN (-INT16_MAX - 1)
#define INT32_MIN (-INT32_MAX - 1)
#define INT64_MIN (-INT64_MAX - 1)
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define UINT32_MAX 4294967295U
#define UINT64_MAX 18446744073709551615UL
#define INT_MAX INT32_MAX

#define STATIC static
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) (safe_##name)
// The header's functions on floats need a C library, and no program calls them.
#define __SDCC
#define fabsf __builtin_fabsf
#define fabs __builtin_fabs
#define FLT_MAX __FLT_MAX__
#define DBL_MAX __DBL_MAX__
#include <safe_math.h>

static uint64_t checksum;
#define transparent_crc(value, name, is_printed) (checksum = checksum * 1000003 + (uint64_t)(value))
#define printf(...)
#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(crc, is_printed)

#define main program
int program(void);

// A program changes its variables, so only its first run is known to be free of undefined behaviour.
void run(global const uint64_t *input, global uint64_t *output) {
  static int has_run;
  if (!has_run) program();
  has_run = 1;
  *output = checksum;
}
