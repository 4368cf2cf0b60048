; Annotations: those of FPGA front ends by name and by number, and a user's own.
target triple = "spir64"

@registers = private constant [13 x i8] c"{register:1}\00", section "llvm.metadata"
@banks = private constant [98 x i8] c"{memory:MLAB}{numbanks:4}{bankwidth:8}{private_copies:2}{max_replicates:3}{pump:1}{bank_bits:4,5}\00", section "llvm.metadata"
@ports = private constant [67 x i8] c"{simple_dual_port:1}{pump:2}{merge:name:depth}{force_pow2_depth:1}\00", section "llvm.metadata"
@words = private constant [45 x i8] c"{true_dual_port}{stride_size:2}{word_size:4}\00", section "llvm.metadata"
@numbered = private constant [26 x i8] c"{5826:\22DEFAULT\22}{44:\2216\22}\00", section "llvm.metadata"
@access = private constant [27 x i8] c"{params:15}{cache-size:64}\00", section "llvm.metadata"
@cached = private constant [13 x i8] c"{6442:\220,1\22}\00", section "llvm.metadata"
@reg = private constant [25 x i8] c"__builtin_intel_fpga_reg\00", section "llvm.metadata"
@note = private constant [7 x i8] c"a note\00", section "llvm.metadata"
@arguments = private constant { i32, i1 } { i32 -7, i1 true }, section "llvm.metadata"
@table = addrspace(1) global i32 0
@llvm.global.annotations = appending global [1 x { ptr addrspace(1), ptr, ptr, i32, ptr }] [
  { ptr addrspace(1), ptr, ptr, i32, ptr } { ptr addrspace(1) @table, ptr @note, ptr null, i32 0, ptr @arguments }
], section "llvm.metadata"

define void @variables() {
  %registers = alloca [4 x i32]
  %banks = alloca [4 x i32]
  %ports = alloca [4 x i32]
  %words = alloca [4 x i32]
  %numbered = alloca [4 x i32]
  %note = alloca [4 x i32]
  call void @llvm.var.annotation.p0.p0(ptr %registers, ptr @registers, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %banks, ptr @banks, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %ports, ptr @ports, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %words, ptr @words, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %numbered, ptr @numbered, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %note, ptr @note, ptr null, i32 0, ptr null)
  ret void
}

define void @accesses(ptr addrspace(4) %p, i32 %value) {
  %next = getelementptr i32, ptr addrspace(4) %p, i64 1
  %access = call ptr addrspace(4) @llvm.ptr.annotation.p4.p0(ptr addrspace(4) %next, ptr @access, ptr null, i32 0, ptr null)
  %cached = call ptr addrspace(4) @llvm.ptr.annotation.p4.p0(ptr addrspace(4) %p, ptr @cached, ptr null, i32 0, ptr null)
  %held = call i32 @llvm.annotation.i32.p0(i32 %value, ptr @reg, ptr null, i32 0)
  store i32 %held, ptr addrspace(4) %access
  %loaded = load i32, ptr addrspace(4) %cached
  ret void
}

declare void @llvm.var.annotation.p0.p0(ptr, ptr, ptr, i32, ptr)
declare ptr addrspace(4) @llvm.ptr.annotation.p4.p0(ptr addrspace(4), ptr, ptr, i32, ptr)
declare i32 @llvm.annotation.i32.p0(i32, ptr, ptr, i32)
