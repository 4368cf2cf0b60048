target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @loops(i1 %again) #0 {
entry:
  br label %unrolled

unrolled:
  br i1 %again, label %unrolled, label %whole, !llvm.loop !1

whole:
  br i1 %again, label %whole, label %rolled, !llvm.loop !2

rolled:
  br i1 %again, label %rolled, label %partial, !llvm.loop !3

partial:
  br i1 %again, label %partial, label %fpga, !llvm.loop !4

fpga:
  br i1 %again, label %fpga, label %done, !llvm.loop !5

done:
  ret void
}

attributes #0 = { nounwind }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = distinct !{!1, !6, !7}
!2 = distinct !{!2, !6}
!3 = distinct !{!3, !8, !9}
!4 = distinct !{!4, !10}
!5 = distinct !{!5, !11, !12, !13, !14, !15, !16, !17, !18}
!6 = !{!"llvm.loop.unroll.enable"}
!7 = !{!"llvm.loop.ivdep.enable"}
!8 = !{!"llvm.loop.unroll.disable"}
!9 = !{!"llvm.loop.ivdep.safelen", i32 2}
!10 = !{!"llvm.loop.unroll.count", i32 3}
!11 = !{!"llvm.loop.ii.count", i32 4}
!12 = !{!"llvm.loop.max_concurrency.count", i32 5}
!13 = !{!"llvm.loop.intel.pipelining.enable", i32 1}
!14 = !{!"llvm.loop.coalesce.count", i32 6}
!15 = !{!"llvm.loop.max_interleaving.count", i32 7}
!16 = !{!"llvm.loop.intel.speculated.iterations.count", i32 8}
!17 = !{!"llvm.loop.fusion.disable"}
!18 = !{!"llvm.loop.intel.max_reinvocation_delay.count", i32 9}
