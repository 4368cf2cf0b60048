; Lanes of a vector that has come through a call, where its pieces are not known.
; DO to-spv --ext=-all
; RUN 12 5 => 10 a
; KHRONOS
target triple = "spir64"
define internal spir_func <20 x i32> @twice(<20 x i32> %v) noinline {
  %r = add <20 x i32> %v, %v
  ret <20 x i32> %r
}
define spir_kernel void @k(ptr addrspace(1) %p) {
  %p1 = getelementptr i32, ptr addrspace(1) %p, i64 1
  %i = load i32, ptr addrspace(1) %p
  %v = load <20 x i32>, ptr addrspace(1) %p, align 4
  %w = insertelement <20 x i32> %v, i32 4, i32 %i
  %x = call spir_func <20 x i32> @twice(<20 x i32> %w)
  %y = insertelement <20 x i32> %x, i32 8, i32 17
  %moved = extractelement <20 x i32> %y, i32 %i
  %kept = extractelement <20 x i32> %y, i32 17
  %sum = add i32 %moved, %kept
  store i32 %sum, ptr addrspace(1) %p
  %second = extractelement <20 x i32> %x, i32 1
  store i32 %second, ptr addrspace(1) %p1
  ret void
}
