; Both hints have no control of their own, and must come back as they were.
; DO llvm-spirv --spirv-ext=+SPV_INTEL_fpga_loop_controls
; HAS Unroll\|PartialCount\|LoopCoalesceALTERA 1 0
; KHRONOS
; HAS llvm.loop.unroll.full
; AGAIN
; DO llvm-spirv --spirv-ext=+SPV_INTEL_fpga_loop_controls
; DO llvm-spirv -r
; HAS llvm.loop.unroll.full
; HAS llvm.loop.coalesce.enable
; LACKS count
target triple = "spir64-unknown-unknown"
define spir_func void @f(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.unroll.full"}
!2 = !{!"llvm.loop.coalesce.enable"}
