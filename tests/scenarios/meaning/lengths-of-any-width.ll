; Lengths of 1, 8, 24 and 128 bits are unsigned, in each intrinsic.
; DO to-spv
; RUN 84 0 0 0 => 84 aaaaaaaa aaaaaaaa 1
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %n = load i32, ptr addrspace(1) %p
  %byte = trunc i32 %n to i8
  %odd = trunc i32 %n to i24
  %wide = zext i32 %n to i128
  %bit = icmp ne i32 %n, 0
  %a = getelementptr i8, ptr addrspace(1) %p, i64 128
  %b = getelementptr i8, ptr addrspace(1) %p, i64 132
  %end = getelementptr i8, ptr addrspace(1) %p, i64 260
  %one = getelementptr i8, ptr addrspace(1) %p, i64 4
  %two = getelementptr i8, ptr addrspace(1) %p, i64 8
  %three = getelementptr i8, ptr addrspace(1) %p, i64 12
  %copy = alloca [33 x i32]
  %copy_end = getelementptr i8, ptr %copy, i64 128
  call void @llvm.memset.p1.i8(ptr addrspace(1) %a, i8 -86, i8 %byte, i1 false)
  call void @llvm.memmove.p1.p1.i8(ptr addrspace(1) %b, ptr addrspace(1) %a, i8 %byte, i1 false)
  call void @llvm.memmove.p1.p1.i24(ptr addrspace(1) %b, ptr addrspace(1) %b, i24 %odd, i1 false)
  call void @llvm.memcpy.p1.p1.i128(ptr addrspace(1) %one, ptr addrspace(1) %end, i128 4, i1 false)
  call void @llvm.memset.p0.i128(ptr %copy, i8 0, i128 %wide, i1 false)
  call void @llvm.memcpy.p0.p1.i8(ptr %copy, ptr addrspace(1) %b, i8 %byte, i1 false)
  call void @llvm.memcpy.p1.p0.i3(ptr addrspace(1) %two, ptr %copy_end, i3 -4, i1 false)
  call void @llvm.memset.p1.i1(ptr addrspace(1) %three, i8 1, i1 %bit, i1 false)
  ret void
}
