; DO to-spv --allow-intrinsics llvm.genx.
; HAS "llvm.genx.GenISA.simdLaneId" Import
; AGAIN
; REFUSE to-spv --allow-intrinsics llvm.nvvm.
target triple = "spir64"
declare i16 @llvm.genx.GenISA.simdLaneId()
define spir_kernel void @k(ptr addrspace(1) %p) {
  %id = call i16 @llvm.genx.GenISA.simdLaneId()
  store i16 %id, ptr addrspace(1) %p
  ret void
}
