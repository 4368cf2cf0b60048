; The 2 by 3 matrix with the columns (1 2), (3 4) and (5 6), times its transpose.
; DO to-spv --ext=-all
; RUN 1 2 0 3 4 0 5 6 => 23 2c 0 3 2c 38 5 6
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %a = call <6 x i32> @llvm.matrix.column.major.load.v6i32.i64(ptr addrspace(1) %p, i64 3, i1 false, i32 2, i32 3)
  %t = call <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32> %a, i32 2, i32 3)
  %r = call <4 x i32> @llvm.matrix.multiply.v4i32.v6i32.v6i32(<6 x i32> %a, <6 x i32> %t, i32 2, i32 3, i32 2)
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %r, ptr addrspace(1) %p, i64 4, i1 false, i32 2, i32 2)
  ret void
}
