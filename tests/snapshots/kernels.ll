; Entry points, their execution modes and what their metadata says of their arguments.
target triple = "spir64"

define spir_kernel void @sizes() !reqd_work_group_size !3 !work_group_size_hint !3 !intel_reqd_sub_group_size !4 !reqd_sub_group_size !4 { ret void }

define spir_kernel void @fpga() !max_work_group_size !3 !max_global_work_dim !5 !no_global_work_offset !{}
    !num_simd_work_items !4 !scheduler_target_fmax_mhz !4 !ip_interface !{!"streaming"} !RegisterAllocMode !4 {
  ret void
}

define spir_kernel void @vector_compute() "VCSLMSize"="64" "VCNamedBarrierCount"="2" "VCFloatControl"="0" { ret void }

define spir_kernel void @chars() !vec_type_hint !{<4 x i8> poison, i32 1} { ret void }
define spir_kernel void @shorts() !vec_type_hint !{i16 poison, i32 1} { ret void }
define spir_kernel void @ints() !vec_type_hint !{<2 x i32> poison, i32 0} { ret void }
define spir_kernel void @longs() !vec_type_hint !{i64 poison, i32 1} { ret void }
define spir_kernel void @halves() !vec_type_hint !{<8 x half> poison, i32 0} { ret void }
define spir_kernel void @floats() !vec_type_hint !{float poison, i32 0} { ret void }
define spir_kernel void @doubles() !vec_type_hint !{<16 x double> poison, i32 0} { ret void }

define spir_kernel void @arguments(ptr addrspace(1) %p, ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %both)
    !kernel_arg_type !{!"float4*", !"image2d_t", !"image3d_t", !"image1d_t"}
    !kernel_arg_type_qual !{!"volatile restrict const", !"", !"", !""}
    !kernel_arg_access_qual !{!"none", !"read_only", !"write_only", !"read_write"} {
  call void @sizes()
  ret void
}

define spir_kernel void @handles(ptr addrspace(2) %sampler, ptr %event, ptr %device_event, ptr %queue, ptr %reservation)
    !kernel_arg_type !{!"sampler_t", !"event_t", !"clk_event_t", !"queue_t", !"reserve_id_t"} {
  ret void
}

!spirv.ExecutionMode = !{!0}
!spirv.Source = !{!1}
!spirv.MemoryModel = !{!2}
!0 = !{ptr @floats, i32 4459, i32 32}
!1 = !{i32 4, i32 100000}
!2 = !{i32 2, i32 2}
!3 = !{i32 8, i32 4}
!4 = !{i32 16}
!5 = !{i32 3}
