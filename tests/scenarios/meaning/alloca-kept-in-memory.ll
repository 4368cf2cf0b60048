; The address of the first slot leaves its round through a callee.
; DO to-spv
; RUN-INTEL 9 9 => 0 3
; AGAIN
; REFUSE to-spv --ext=-all
target triple = "spir64-unknown-unknown"
define internal spir_func void @keep(ptr %place, ptr %slot, i1 %is_first) {
  %old = load ptr, ptr %place
  %new = select i1 %is_first, ptr %slot, ptr %old
  store ptr %new, ptr %place
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %p) {
entry:
  %place = alloca ptr
  store ptr null, ptr %place
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = alloca i32
  store i32 %i, ptr %slot
  %is_first = icmp eq i32 %i, 0
  call spir_func void @keep(ptr %place, ptr %slot, i1 %is_first)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  %first = load ptr, ptr %place
  %a = load i32, ptr %first
  %b = load i32, ptr %slot
  store i32 %a, ptr addrspace(1) %p
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  store i32 %b, ptr addrspace(1) %q
  ret void
}
