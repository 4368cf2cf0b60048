; Hints for loops.
; VERSION: 1.4
target triple = "spir64"

define void @loops(i1 %again) {
entry:
  br label %unrolled
unrolled:
  br i1 %again, label %unrolled, label %whole, !llvm.loop !0
whole:
  br i1 %again, label %whole, label %rolled, !llvm.loop !1
rolled:
  br i1 %again, label %rolled, label %partial, !llvm.loop !2
partial:
  br i1 %again, label %partial, label %fpga, !llvm.loop !3
fpga:
  br i1 %again, label %fpga, label %done, !llvm.loop !4
done:
  ret void
}

!0 = distinct !{!0, !10, !13}
!1 = distinct !{!1, !11}
!2 = distinct !{!2, !12, !14}
!3 = distinct !{!3, !15}
!4 = distinct !{!4, !16, !17, !18, !19, !20, !21, !22, !23}
!10 = !{!"llvm.loop.unroll.enable"}
!11 = !{!"llvm.loop.unroll.full"}
!12 = !{!"llvm.loop.unroll.disable"}
!13 = !{!"llvm.loop.ivdep.enable"}
!14 = !{!"llvm.loop.ivdep.safelen", i32 2}
!15 = !{!"llvm.loop.unroll.count", i32 3}
!16 = !{!"llvm.loop.ii.count", i32 4}
!17 = !{!"llvm.loop.max_concurrency.count", i32 5}
!18 = !{!"llvm.loop.intel.pipelining.enable", i32 1}
!19 = !{!"llvm.loop.coalesce.count", i32 6}
!20 = !{!"llvm.loop.max_interleaving.count", i32 7}
!21 = !{!"llvm.loop.intel.speculated.iterations.count", i32 8}
!22 = !{!"llvm.loop.fusion.disable"}
!23 = !{!"llvm.loop.intel.max_reinvocation_delay.count", i32 9}
