target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@table = addrspace(1) global i32 0, !spirv.Decorations !1
@0 = private unnamed_addr addrspace(1) constant [25 x i8] c"__builtin_intel_fpga_reg\00", section "llvm.metadata"

define spir_func void @variables() #0 {
0:
  %registers = alloca [4 x i32], align 4, !spirv.Decorations !2
  %banks = alloca [4 x i32], align 4, !spirv.Decorations !3
  %ports = alloca [4 x i32], align 4, !spirv.Decorations !4
  %words = alloca [4 x i32], align 4, !spirv.Decorations !5
  %numbered = alloca [4 x i32], align 16, !spirv.Decorations !6
  %note = alloca [4 x i32], align 4, !spirv.Decorations !7
  ret void
}

define spir_func void @accesses(ptr addrspace(4) %p, i32 %value) #0 {
0:
  %next = getelementptr i32, ptr addrspace(4) %p, i64 1, !spirv.Decorations !8
  %cached = getelementptr i32, ptr addrspace(4) %p, i32 0, !spirv.Decorations !9
  %held = call i32 @llvm.annotation.i32.p1(i32 %value, ptr addrspace(1) @0, ptr addrspace(1) null, i32 0)
  store i32 %held, ptr addrspace(4) %next, align 4
  %loaded = load i32, ptr addrspace(4) %cached, align 4
  ret void
}

declare i32 @llvm.annotation.i32.p1(i32, ptr addrspace(1), ptr addrspace(1), i32)

attributes #0 = { nounwind }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{!10}
!2 = !{!11}
!3 = !{!12, !13, !14, !15, !16, !17, !18}
!4 = !{!19, !20, !21, !22}
!5 = !{!23, !24, !25}
!6 = !{!26}
!7 = !{!27}
!8 = !{!28, !29, !30, !31}
!9 = !{!32}
!10 = !{i32 5635, !"a note: -7, 1"}
!11 = !{i32 5825}
!12 = !{i32 5835, i32 4, i32 5}
!13 = !{i32 5830}
!14 = !{i32 5832, i32 3}
!15 = !{i32 5829, i32 2}
!16 = !{i32 5828, i32 8}
!17 = !{i32 5827, i32 4}
!18 = !{i32 5826, !"MLAB"}
!19 = !{i32 5836, i32 1}
!20 = !{i32 5834, !"name", !"depth"}
!21 = !{i32 5831}
!22 = !{i32 5833}
!23 = !{i32 5884, i32 4}
!24 = !{i32 5883, i32 2}
!25 = !{i32 5885}
!26 = !{i32 5826, !"DEFAULT"}
!27 = !{i32 5635, !"a note"}
!28 = !{i32 5902, i32 0}
!29 = !{i32 5901}
!30 = !{i32 5900, i32 64}
!31 = !{i32 5899}
!32 = !{i32 6442, i32 0, i32 1}
