; Each operation on vectors of pointers, as arrays and as vectors.
; DO to-spv
; RUN 0 0 0 0 => 8 4 1 c
; AGAIN
; DO to-spv --ext=+SPV_INTEL_masked_gather_scatter
; DO to-builtins
target triple = "spir64-unknown-unknown"
@g = addrspace(1) global [2 x i32] zeroinitializer
define internal spir_func <3 x ptr addrspace(4)> @widen(<3 x ptr addrspace(1)> %v) {
  %g = addrspacecast <3 x ptr addrspace(1)> %v to <3 x ptr addrspace(4)>
  ret <3 x ptr addrspace(4)> %g
}
define spir_kernel void @k(ptr addrspace(1) %p) {
entry:
  %n = load i32, ptr addrspace(1) %p
  %v = getelementptr i32, ptr addrspace(1) %p, <3 x i8> <i8 0, i8 1, i8 2>
  %g = call spir_func <3 x ptr addrspace(4)> @widen(<3 x ptr addrspace(1)> %v)
  %back = addrspacecast <3 x ptr addrspace(4)> %g to <3 x ptr addrspace(1)>
  %turned = shufflevector <3 x ptr addrspace(1)> %back, <3 x ptr addrspace(1)> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %above = icmp ugt <3 x ptr addrspace(1)> %turned, %v
  %larger = select <3 x i1> %above, <3 x ptr addrspace(1)> %turned, <3 x ptr addrspace(1)> %v
  %masked = call <3 x ptr addrspace(1)> @llvm.ptrmask.v3p1.v3i64(<3 x ptr addrspace(1)> %larger, <3 x i64> splat (i64 -4))
  %frozen = freeze <3 x ptr addrspace(1)> %masked
  %wide = ptrtoint <3 x ptr addrspace(1)> %frozen to <3 x i128>
  %again = inttoptr <3 x i128> %wide to <3 x ptr addrspace(1)>
  %bits = ptrtoint <3 x ptr addrspace(1)> %again to <3 x i1>
  %low = ptrtoint <3 x ptr addrspace(1)> %again to <3 x i32>
  br label %next
next:
  %same = phi <3 x ptr addrspace(1)> [ %again, %entry ]
  %base = ptrtoint ptr addrspace(1) %p to i32
  %first = extractelement <3 x i32> %low, i32 0
  %eight = sub i32 %first, %base
  store i32 %eight, ptr addrspace(1) %p
  %numbers = ptrtoint <2 x ptr addrspace(1)> <ptr addrspace(1) @g, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @g, i64 1)> to <2 x i16>
  %x = extractelement <2 x i16> %numbers, i32 0
  %y = extractelement <2 x i16> %numbers, i32 1
  %gap = sub i16 %y, %x
  %four = zext i16 %gap to i32
  %index = add i32 %n, 1
  %middle = extractelement <3 x ptr addrspace(1)> %same, i32 %index
  store i32 %four, ptr addrspace(1) %middle
  %last = extractelement <3 x ptr addrspace(1)> %same, i32 2
  %is_above = extractelement <3 x i1> %above, i32 0
  %one = zext i1 %is_above to i32
  store i32 %one, ptr addrspace(1) %last
  %moved = getelementptr { i32, i32 }, <3 x ptr addrspace(1)> %same, i32 0, i32 1
  %put = insertelement <3 x ptr addrspace(1)> %moved, ptr addrspace(1) null, i32 %index
  %fourth = extractelement <3 x ptr addrspace(1)> %put, i32 0
  store i32 12, ptr addrspace(1) %fourth
  ret void
}
