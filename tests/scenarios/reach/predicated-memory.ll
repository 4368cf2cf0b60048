; Three lanes are loaded at a stride, reversed and stored. Then the lanes of a histogram name one bucket twice.
; DO to-spv --ext=-all
; RUN 3 a 5 b 7 c 9 d => 7 5 3 b 7 c 29 1d
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %n = load i32, ptr addrspace(1) %p
  %v = call <4 x i32> @llvm.experimental.vp.strided.load.v4i32.p1.i64(ptr addrspace(1) %p, i64 8, <4 x i1> splat (i1 true), i32 %n)
  %r = call <4 x i32> @llvm.experimental.vp.reverse.v4i32(<4 x i32> %v, <4 x i1> splat (i1 true), i32 %n)
  call void @llvm.vp.store.v4i32.p1(<4 x i32> %r, ptr addrspace(1) align 4 %p, <4 x i1> splat (i1 true), i32 %n)
  %buckets = getelementptr i32, ptr addrspace(1) %p, <4 x i32> <i32 6, i32 7, i32 6, i32 5>
  %m = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 0, i32 %n)
  call void @llvm.experimental.vector.histogram.add.v4p1.i32(<4 x ptr addrspace(1)> %buckets, i32 16, <4 x i1> %m)
  ret void
}
