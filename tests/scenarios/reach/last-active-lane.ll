; The last of five words that is odd, or 63.
; DO to-spv --ext=-all
; RUN 1 2 3 4 6 => 3 2 3 4 6
; RUN 2 2 2 4 7 => 7 2 2 4 7
; RUN 2 2 2 4 6 => 3f 2 2 4 6
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %v = load <5 x i32>, ptr addrspace(1) %p, align 4
  %odd = trunc <5 x i32> %v to <5 x i1>
  %r = call i32 @llvm.experimental.vector.extract.last.active.v5i32(<5 x i32> %v, <5 x i1> %odd, i32 63)
  store i32 %r, ptr addrspace(1) %p
  ret void
}
