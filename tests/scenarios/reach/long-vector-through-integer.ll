; This is how `opt` takes lanes out of a vector that is then cast.
; DO to-spv --ext=-all
; RUN 1 2 3 4 5 6 => 3 4 5 6 0 0
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %v = load <64 x i64>, ptr addrspace(1) %p, align 8
  %whole = bitcast <64 x i64> %v to i4096
  %moved = lshr i4096 %whole, 64
  %half = trunc i4096 %moved to i2048
  %words = bitcast i2048 %half to <64 x i32>
  store <64 x i32> %words, ptr addrspace(1) %p, align 4
  ret void
}
