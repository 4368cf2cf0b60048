; With `i64` aligned to four bytes, variables, initialisers and whole loads and stores follow the data layout.
; DO to-spv
; RUN 0 0 0 0 0 0 0 => 3 4 0 3 4 0 4
target triple = "spir64-unknown-unknown"
target datalayout = "e-i64:32"
%pair = type { i32, i64 }
@pairs = addrspace(2) constant [2 x %pair] [%pair { i32 1, i64 2 }, %pair { i32 3, i64 4 }]
define spir_kernel void @k(ptr addrspace(1) %p) {
  %slot = alloca %pair
  %at = getelementptr [2 x %pair], ptr addrspace(2) @pairs, i64 0, i64 1
  %whole = load %pair, ptr addrspace(2) %at
  store %pair %whole, ptr %slot
  store %pair %whole, ptr addrspace(1) %p
  %second = getelementptr %pair, ptr addrspace(1) %p, i64 1
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %second, ptr %slot, i64 12, i1 false)
  %word = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @pairs, i64 16)
  %third = getelementptr %pair, ptr addrspace(1) %p, i64 2
  store i32 %word, ptr addrspace(1) %third
  ret void
}
