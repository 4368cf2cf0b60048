; A trap two calls down, in a loop and in the middle of a block, ends the work item.
; DO to-spv
; RUN 2 0 0 0 0 0 => 2 1 1 0 0 0
; RUN 9 0 0 0 0 0 => 9 1 1 1 1 7
; AGAIN
; DO to-spv --ext=+SPV_KHR_abort
; HAS OpAbortKHR
; DO to-builtins
; HAS __spirv_AbortKHR
; DO to-spv
; HAS OpAbortKHR
target triple = "spir64-unknown-unknown"
define spir_func i32 @check(i32 %i, i32 %most) noinline {
entry:
  %is_past = icmp ugt i32 %i, %most
  br i1 %is_past, label %fail, label %done
fail:
  call void @llvm.ubsantrap(i8 3)
  br label %done
done:
  ret i32 %i
}
define internal spir_func ptr addrspace(1) @at(ptr addrspace(1) %p, i32 %i, ptr byval(i32) %most) noinline {
  %m = load i32, ptr %most
  %once = call spir_func i32 @check(i32 %i, i32 %m)
  %twice = call spir_func i32 @check(i32 %once, i32 %m)
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %twice
  ret ptr addrspace(1) %q
}
define spir_kernel void @k(ptr addrspace(1) %p) {
entry:
  %most = alloca i32
  %n = load i32, ptr addrspace(1) %p
  store i32 %n, ptr %most
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %q = call spir_func ptr addrspace(1) @at(ptr addrspace(1) %p, i32 %i, ptr byval(i32) %most)
  store i32 1, ptr addrspace(1) %q
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 5
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  %last = getelementptr i32, ptr addrspace(1) %p, i32 5
  store i32 7, ptr addrspace(1) %last
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
