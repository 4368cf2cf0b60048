; Whatever poison comes from, the frozen value shifted left and joined with 0x55 has that low byte.
; DO to-spv --max-version 1.4
; RUN 0 0 0 0 0 0 0 0 0 0 0 0 => 55 55 55 55 55 55 55 55 55 55 55 55
; DO to-builtins
; OPT -O2
; LACKS (?m)^  (unreachable|store i32 (poison|undef))
; HAS (?s)(store i32 85.*){12}
; AGAIN
; DO to-spv --ext=+SPV_KHR_poison_freeze
; HAS ArithmeticPoisonKHR
; DO to-builtins
; OPT -O2
; HAS (?s)(store i32 85.*){12}
target triple = "spir64-unknown-unknown"
@table = internal addrspace(2) constant [2 x i32] [i32 1, i32 poison]
define internal spir_func void @put(ptr addrspace(1) %p, i64 %i, i32 noundef %x) {
  %t = shl i32 %x, 8
  %r = or i32 %t, 85
  %u = and i32 %r, 255
  %q = getelementptr i32, ptr addrspace(1) %p, i64 %i
  store i32 %u, ptr addrspace(1) %q
  ret void
}
define internal spir_func i32 @gives_poison() {
  ret i32 poison
}
define internal spir_func i32 @freezes(i32 %x) {
  %f = freeze i32 %x
  ret i32 %f
}
define spir_kernel void @k(ptr addrspace(1) %p) {
entry:
  %slot = alloca i32
  %n = load i32, ptr addrspace(1) %p
  %wide = or i32 %n, 64
  %a = call spir_func i32 @gives_poison()
  %fa = freeze i32 %a
  call spir_func void @put(ptr addrspace(1) %p, i64 0, i32 %fa)
  %b = call spir_func i32 @freezes(i32 poison)
  call spir_func void @put(ptr addrspace(1) %p, i64 1, i32 %b)
  %c = load i32, ptr %slot
  %fc = freeze i32 %c
  call spir_func void @put(ptr addrspace(1) %p, i64 2, i32 %fc)
  %d = fptosi float 0x4400000000000000 to i32
  %fd = freeze i32 %d
  call spir_func void @put(ptr addrspace(1) %p, i64 3, i32 %fd)
  %e = add nsw i32 2147483647, 1
  %fe = freeze i32 %e
  call spir_func void @put(ptr addrspace(1) %p, i64 4, i32 %fe)
  %f = extractelement <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 %wide
  %ff = freeze i32 %f
  call spir_func void @put(ptr addrspace(1) %p, i64 5, i32 %ff)
  %g = shufflevector <2 x i32> <i32 1, i32 2>, <2 x i32> poison, <5 x i32> <i32 0, i32 poison, i32 3, i32 0, i32 0>
  %fg = freeze <5 x i32> %g
  %lane = extractelement <5 x i32> %fg, i32 1
  call spir_func void @put(ptr addrspace(1) %p, i64 6, i32 %lane)
  %h = freeze { i32, [2 x i32] } { i32 1, [2 x i32] [i32 2, i32 poison] }
  %member = extractvalue { i32, [2 x i32] } %h, 1, 1
  call spir_func void @put(ptr addrspace(1) %p, i64 7, i32 %member)
  %at = getelementptr i32, ptr addrspace(1) %p, i64 8
  %shifted = lshr i32 %n, %wide
  store i32 %shifted, ptr addrspace(1) %at
  %i = load i32, ptr addrspace(1) %at
  %fi = freeze i32 %i
  call spir_func void @put(ptr addrspace(1) %p, i64 8, i32 %fi)
  %j = load i32, ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @table, i64 1)
  %fj = freeze i32 %j
  call spir_func void @put(ptr addrspace(1) %p, i64 9, i32 %fj)
  %amount = trunc i32 %wide to i24
  %k = ashr i24 5, %amount
  %fk = freeze i24 %k
  %whole = zext i24 %fk to i32
  call spir_func void @put(ptr addrspace(1) %p, i64 10, i32 %whole)
  %is_zero = icmp eq i32 %n, 0
  br i1 %is_zero, label %join, label %other
other:
  br label %join
join:
  %l = phi i32 [ poison, %entry ], [ undef, %other ]
  %fl = freeze i32 %l
  call spir_func void @put(ptr addrspace(1) %p, i64 11, i32 %fl)
  ret void
}
