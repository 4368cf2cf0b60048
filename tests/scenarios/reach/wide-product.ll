; The whole product of 16 lanes takes 2,048 bits.
; DO to-spv
; HAS OpIMul
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %wide = load <16 x i64>, ptr addrspace(1) %p
  %x = trunc <16 x i64> %wide to <16 x i33>
  %product = call { <16 x i33>, <16 x i1> } @llvm.umul.with.overflow.v16i33(<16 x i33> %x, <16 x i33> %x)
  %overflows = extractvalue { <16 x i33>, <16 x i1> } %product, 1
  %bytes = zext <16 x i1> %overflows to <16 x i8>
  store <16 x i8> %bytes, ptr addrspace(1) %p
  ret void
}
declare { <16 x i33>, <16 x i1> } @llvm.umul.with.overflow.v16i33(<16 x i33>, <16 x i33>)
