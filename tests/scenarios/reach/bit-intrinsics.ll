; The results follow LangRef bit by bit.
; DO to-spv --ext=-all
; RUN ffffffff ffffffff ffffffff ffffffff 0 0 0 0 0 => 55555555 55555555 ffffffff ffffffff ffffffff ffffffff 55555555 ffffffff ffffffff
; RUN 7f4a7c15 9e3779b9 27d4eb4f c2b2ae3d 0 0 0 0 0 => c2166683 a6c61f9f ecefa385 a 4d48045 8092ae11 c2166683 7a385 4d48045
; RUN 89abcdef 1234567 10ff0 8000ff00 0 0 0 0 0 => d0311a50 55836f5 8bde 0 10ef0 8000e600 d0311a50 1de 10ef0
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %p2 = getelementptr i32, ptr addrspace(1) %p, i64 2
  %p4 = getelementptr i32, ptr addrspace(1) %p, i64 4
  %p6 = getelementptr i32, ptr addrspace(1) %p, i64 6
  %p7 = getelementptr i32, ptr addrspace(1) %p, i64 7
  %p8 = getelementptr i32, ptr addrspace(1) %p, i64 8
  %a = load i64, ptr addrspace(1) %p
  %b = load i64, ptr addrspace(1) %p2
  %x = trunc i64 %a to i32
  %y = trunc i64 %b to i32
  %clmul = call i64 @llvm.clmul.i64(i64 %a, i64 %b)
  store i64 %clmul, ptr addrspace(1) %p
  %clmul32 = call i32 @llvm.clmul.i32(i32 %x, i32 %y)
  store i32 %clmul32, ptr addrspace(1) %p6
  %pext = call i64 @llvm.pext.i64(i64 %a, i64 %b)
  store i64 %pext, ptr addrspace(1) %p2
  %pext32 = call i32 @llvm.pext.i32(i32 %x, i32 %y)
  store i32 %pext32, ptr addrspace(1) %p7
  %pdep = call i64 @llvm.pdep.i64(i64 %a, i64 %b)
  store i64 %pdep, ptr addrspace(1) %p4
  %pdep32 = call i32 @llvm.pdep.i32(i32 %x, i32 %y)
  store i32 %pdep32, ptr addrspace(1) %p8
  ret void
}
