; A trap ends the work item through a function pointer.
; DO to-spv --max-version 1.4
; RUN-INTEL 1 0 => 1 0
; RUN-INTEL 0 0 => 5 7
target triple = "spir64-unknown-unknown"
@count = addrspace(1) global i32 0
define internal spir_func void @fails(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) @count
  call void @llvm.trap()
  unreachable
}
define internal spir_func void @works(ptr addrspace(1) %p) {
  store i32 5, ptr addrspace(1) %p
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %p) {
  %n = load i32, ptr addrspace(1) %p
  %is_zero = icmp eq i32 %n, 0
  %f = select i1 %is_zero, ptr @works, ptr @fails
  call spir_func void %f(ptr addrspace(1) %p)
  %q = getelementptr i32, ptr addrspace(1) %p, i32 1
  store i32 7, ptr addrspace(1) %q
  ret void
}
