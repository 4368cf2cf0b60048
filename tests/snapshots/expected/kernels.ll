target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define internal spir_func void @sizes.1() #0 {
0:
  ret void
}

define spir_kernel void @fpga() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 {
0:
  ret void
}

define spir_kernel void @vector_compute() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 {
0:
  ret void
}

define spir_kernel void @chars() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 !vec_type_hint !22 {
0:
  ret void
}

define spir_kernel void @shorts() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 !vec_type_hint !23 {
0:
  ret void
}

define spir_kernel void @ints() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 !vec_type_hint !24 {
0:
  ret void
}

define spir_kernel void @longs() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 !vec_type_hint !25 {
0:
  ret void
}

define spir_kernel void @halves() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 !vec_type_hint !26 {
0:
  ret void
}

define spir_kernel void @floats() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 !vec_type_hint !27 {
0:
  ret void
}

define spir_kernel void @doubles() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 !vec_type_hint !28 {
0:
  ret void
}

define spir_kernel void @arguments(ptr addrspace(1) noalias %p, ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %both) #0 !spirv.ParameterDecorations !29 !kernel_arg_addr_space !30 !kernel_arg_access_qual !31 !kernel_arg_type !32 !kernel_arg_base_type !32 !kernel_arg_type_qual !33 {
0:
  call spir_func void @sizes.1()
  ret void
}

define spir_kernel void @handles(ptr addrspace(2) %sampler, ptr %event, ptr %device_event, ptr %queue, ptr %reservation) #0 !kernel_arg_addr_space !34 !kernel_arg_access_qual !35 !kernel_arg_type !36 !kernel_arg_base_type !36 !kernel_arg_type_qual !37 {
0:
  ret void
}

define spir_kernel void @sizes() #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !21 !kernel_arg_type !21 !kernel_arg_base_type !21 !kernel_arg_type_qual !21 !reqd_work_group_size !38 !work_group_size_hint !38 !intel_reqd_sub_group_size !39 {
0:
  call spir_func void @sizes.1()
  ret void
}

attributes #0 = { nounwind }
!spirv.MemoryModel = !{!0}
!spirv.Source = !{!1}
!spirv.ExecutionMode = !{!2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{i32 4, i32 100000}
!2 = !{ptr @fpga, i32 5893, i32 8, i32 4, i32 1}
!3 = !{ptr @fpga, i32 5894, i32 3}
!4 = !{ptr @fpga, i32 5895}
!5 = !{ptr @fpga, i32 5896, i32 16}
!6 = !{ptr @fpga, i32 5903, i32 16}
!7 = !{ptr @fpga, i32 6154, i32 0}
!8 = !{ptr @fpga, i32 6461, i32 16}
!9 = !{ptr @vector_compute, i32 5618, i32 64}
!10 = !{ptr @vector_compute, i32 6417, i32 2}
!11 = !{ptr @vector_compute, i32 4460, i32 64}
!12 = !{ptr @vector_compute, i32 5623, i32 64}
!13 = !{ptr @vector_compute, i32 4462, i32 64}
!14 = !{ptr @vector_compute, i32 4460, i32 32}
!15 = !{ptr @vector_compute, i32 5623, i32 32}
!16 = !{ptr @vector_compute, i32 4462, i32 32}
!17 = !{ptr @vector_compute, i32 4460, i32 16}
!18 = !{ptr @vector_compute, i32 5623, i32 16}
!19 = !{ptr @vector_compute, i32 4462, i32 16}
!20 = !{ptr @floats, i32 4459, i32 32}
!21 = !{}
!22 = !{<4 x i8> undef, i32 1}
!23 = !{i16 undef, i32 1}
!24 = !{<2 x i32> undef, i32 1}
!25 = !{i64 undef, i32 1}
!26 = !{<8 x half> undef, i32 0}
!27 = !{float undef, i32 0}
!28 = !{<16 x double> undef, i32 0}
!29 = !{!40, !21, !21, !21}
!30 = !{i32 1, i32 1, i32 1, i32 1}
!31 = !{!"none", !"none", !"none", !"none"}
!32 = !{!"char*", !"char*", !"char*", !"char*"}
!33 = !{!"restrict volatile", !"", !"", !""}
!34 = !{i32 2, i32 0, i32 0, i32 0, i32 0}
!35 = !{!"none", !"none", !"none", !"none", !"none"}
!36 = !{!"char*", !"char*", !"char*", !"char*", !"char*"}
!37 = !{!"", !"", !"", !"", !""}
!38 = !{i32 8, i32 4, i32 1}
!39 = !{i32 16}
!40 = !{!41}
!41 = !{i32 21}
