; One pointer may lead to a variable, a constant or the stack, and `byval` copies from any.
; DO to-spv
; RUN 0 0 => 8 7
; RUN 1 0 => 4 3
; RUN 2 0 => 3 2
target triple = "spir64"
@variable = internal global i32 7
@constant = internal constant i32 3
@table = internal constant [1 x ptr] [ptr @constant]
define internal spir_func i32 @next(ptr byval(i32) align 4 %copy) noinline {
  %old = load i32, ptr %copy
  %new = add i32 %old, 1
  store volatile i32 %new, ptr %copy
  ret i32 %new
}
define spir_kernel void @k(ptr addrspace(1) %p) {
  %p1 = getelementptr i32, ptr addrspace(1) %p, i64 1
  %own = alloca i32
  %n = load i32, ptr addrspace(1) %p
  store i32 %n, ptr %own
  %listed = load volatile ptr, ptr @table
  %is_zero = icmp eq i32 %n, 0
  %static = select i1 %is_zero, ptr @variable, ptr %listed
  %is_static = icmp ult i32 %n, 2
  %any = select i1 %is_static, ptr %static, ptr %own
  %r = call spir_func i32 @next(ptr byval(i32) align 4 %any)
  store i32 %r, ptr addrspace(1) %p
  %after = load i32, ptr %any
  store i32 %after, ptr addrspace(1) %p1
  ret void
}
