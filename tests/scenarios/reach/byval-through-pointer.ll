; The callee writes to its own copy.
; DO to-spv
; RUN-INTEL 5 0 => 5 6
; RUN-INTEL 8 0 => 8 10
target triple = "spir64"
define spir_func i32 @next(ptr byval([8 x i32]) align 4 %s) noinline "referenced-indirectly" {
  %old = load volatile i32, ptr %s
  %new = add i32 %old, 1
  store volatile i32 %new, ptr %s
  ret i32 %new
}
define spir_func i32 @twice(ptr byval([8 x i32]) align 4 %s) noinline "referenced-indirectly" {
  %old = load volatile i32, ptr %s
  %new = shl i32 %old, 1
  store volatile i32 %new, ptr %s
  ret i32 %new
}
define spir_kernel void @k(ptr addrspace(1) %p) {
  %p1 = getelementptr i32, ptr addrspace(1) %p, i64 1
  %s = alloca [8 x i32]
  %n = load i32, ptr addrspace(1) %p
  store i32 %n, ptr %s
  %odd = trunc i32 %n to i1
  %f = select i1 %odd, ptr @next, ptr @twice
  %r = call spir_func i32 %f(ptr byval([8 x i32]) align 4 %s)
  %after = load volatile i32, ptr %s
  store i32 %after, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %p1
  ret void
}
