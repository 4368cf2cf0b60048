; The lists of what must be kept may name anything.
; DO to-spv
; DO to-builtins
; AGAIN
; DO to-spv --ext=+all
; DO to-builtins
target triple = "spir64-unknown-unknown"
@llvm.embedded.module = private addrspace(1) constant [0 x i8] zeroinitializer, section ".llvmbc"
@llvm.cmdline = private addrspace(1) constant [2 x i8] c"x\00", section ".llvmcmd"
@g = internal addrspace(1) global i32 0
@0 = private addrspace(1) global i32 0
@a = alias i32, ptr addrspace(1) @g
@llvm.compiler.used = appending addrspace(1) global [4 x ptr addrspace(1)] [ptr addrspace(1) @llvm.embedded.module, ptr addrspace(1) @llvm.cmdline, ptr addrspace(1) @a, ptr addrspace(1) @0], section "llvm.metadata"
@llvm.used = appending addrspace(1) global [2 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr @f to ptr addrspace(4)), ptr addrspace(4) addrspacecast (ptr @k to ptr addrspace(4))], section "llvm.metadata"
define internal spir_func void @f() {
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %p) {
  ret void
}
