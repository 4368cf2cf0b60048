// Runs kernels of the form `kernel void k(global const T *in, global U *out)` on the first OpenCL device.
//
//   host PROGRAM REPEATS [KERNEL WORK_ITEMS INPUT_FILE OUTPUT_BYTES]...
//
// PROGRAM is SPIR-V, or OpenCL C if its name ends in `.cl`. For each kernel, standard output receives the output
// buffer, which starts as zeros, and then the best time of REPEATS runs as 64 bits of nanoseconds.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t group_size = 64;

static void check(cl_int status, const char *what) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with status %d\n", what, status);
  exit(1);
}

static char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  check(!file || fseek(file, 0, SEEK_END), path);
  *size = ftell(file);
  rewind(file);
  char *bytes = calloc(*size + 1, 1);
  check(!bytes || fread(bytes, 1, *size, file) != *size, path);
  fclose(file);
  return bytes;
}

static cl_program build(cl_context context, cl_device_id device, const char *path) {
  size_t size;
  cl_int status;
  const char *bytes = read_file(path, &size), *suffix = strrchr(path, '.');
  int is_source = suffix && !strcmp(suffix, ".cl");
  cl_program program = is_source ? clCreateProgramWithSource(context, 1, &bytes, &size, &status)
                                 : clCreateProgramWithIL(context, bytes, size, &status);
  check(status, "clCreateProgram");
  status = clBuildProgram(program, 1, &device, "-cl-std=CL3.0", NULL, NULL);
  if (status != CL_SUCCESS) {
    static char log[1 << 20];
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log, NULL);
    fputs(log, stderr);
  }
  check(status, "clBuildProgram");
  return program;
}

static void run(cl_context context, cl_command_queue queue, cl_program program, int repeats, char **job) {
  size_t items = strtoul(job[1], NULL, 10), sizes[2] = {0, strtoul(job[3], NULL, 10)};
  char *contents[2] = {read_file(job[2], &sizes[0]), calloc(sizes[1], 1)};
  cl_int status;
  cl_kernel kernel = clCreateKernel(program, job[0], &status);
  check(status, job[0]);
  cl_mem buffers[2];
  for (int i = 0; i < 2; i++) {
    buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizes[i], contents[i], &status);
    check(status, "clCreateBuffer");
    check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]), "clSetKernelArg");
  }
  cl_ulong best = CL_ULONG_MAX, start, end;
  while (repeats-- > 0) {
    cl_event event;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group_size, 0, NULL, &event), job[0]);
    check(clWaitForEvents(1, &event), job[0]);
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL), "profiling");
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL), "profiling");
    if (end - start < best) best = end - start;
    clReleaseEvent(event);
  }
  check(clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, sizes[1], contents[1], 0, NULL, NULL), "reading");
  check(fwrite(contents[1], 1, sizes[1], stdout) != sizes[1] || !fwrite(&best, sizeof best, 1, stdout), "writing");
  for (int i = 0; i < 2; i++) clReleaseMemObject(buffers[i]), free(contents[i]);
  clReleaseKernel(kernel);
}

int main(int argc, char **argv) {
  check(argc < 3 || (argc - 3) % 4, "reading the arguments");
  cl_platform_id platform;
  cl_device_id device;
  cl_int status;
  check(clGetPlatformIDs(1, &platform, NULL), "finding an OpenCL platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "finding an OpenCL device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  const cl_queue_properties profiled[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, profiled, &status);
  check(status, "clCreateCommandQueue");
  cl_program program = build(context, device, argv[1]);
  for (char **job = argv + 3; *job; job += 4) run(context, queue, program, atoi(argv[2]), job);
  check(fflush(stdout), "writing");
}
