target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @variables() #0 {
0:
  %y = call spir_func i64 @_Z13get_global_idj(i32 1) #1
  %size = call spir_func i32 @_Z18get_sub_group_sizev() #1
  ret void
}

define spir_func void @instructions(float %x, i32 %a, ptr addrspace(4) %p) #0 {
0:
  %BuiltInWorkgroupId = call spir_func i64 @_Z12get_group_idj(i32 1) #1
  %LessOrGreater = fcmp one float %x, %x
  %1 = call spir_func i32 @_Z5isnanf(float %x) #1
  %2 = icmp ne i32 %1, 0
  %IsNan = select i1 %2, i32 1, i32 0
  %FmaKHR = call float @llvm.fma.f32(float %x, float %x, float %x)
  %PtrEqual = icmp eq ptr addrspace(4) %p, %p
  %PtrNotEqual = icmp ne ptr addrspace(4) %p, %p
  %ocl_fma = call spir_func float @_Z3fmafff(float %x, float %x, float %x) #1
  %ocl_fmax_common = call spir_func float @_Z3maxff(float %x, float %x) #1
  %ocl_fmin_common = call spir_func float @_Z3minff(float %x, float %x) #1
  %ocl_u_max = call spir_func i32 @_Z3maxjj(i32 %a, i32 %a) #1
  %ConvertFToU_Ruint_sat_rtp = call spir_func i32 @_Z20convert_uint_sat_rtpf(float %x) #1
  %GroupIAdd = call spir_func i32 @_Z29work_group_scan_inclusive_addi(i32 %a) #0
  %AtomicIAdd = call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %p, i32 %a, i32 0, i32 2) #0
  %GenericCastToPtrExplicit_ToGlobal = call spir_func ptr addrspace(1) @__to_global(ptr addrspace(4) %p) #0
  %GenericCastToPtrExplicit_ToLocal = call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %p) #0
  %GenericCastToPtrExplicit_ToPrivate = call spir_func ptr @__to_private(ptr addrspace(4) %p) #0
  ret void
}

define spir_func void @opencl(ptr addrspace(4) %p, target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out) #0 {
0:
  %1 = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 3, i32 42) #0
  %_Z9to_globalPU3AS4v = call spir_func ptr addrspace(1) @__to_global(ptr addrspace(4) %p) #0
  %_Z8to_localPU3AS4v = call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %p) #0
  %_Z10to_privatePU3AS4v = call spir_func ptr @__to_private(ptr addrspace(4) %p) #0
  call spir_func void @__read_pipe_2_bl(target("spirv.Pipe", 0) %in, ptr addrspace(4) %p, i32 4, i32 4) #0
  call spir_func void @__write_pipe_2_bl(target("spirv.Pipe", 1) %out, ptr addrspace(4) %p, i32 4, i32 4) #0
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32) #1

declare spir_func i32 @_Z18get_sub_group_sizev() #1

declare spir_func i64 @_Z12get_group_idj(i32) #1

declare spir_func i32 @_Z5isnanf(float) #1

declare float @llvm.fma.f32(float, float, float)

declare spir_func float @_Z3fmafff(float, float, float) #1

declare spir_func float @_Z3maxff(float, float) #1

declare spir_func float @_Z3minff(float, float) #1

declare spir_func i32 @_Z3maxjj(i32, i32) #1

declare spir_func i32 @_Z20convert_uint_sat_rtpf(float) #1

declare spir_func i32 @_Z29work_group_scan_inclusive_addi(i32) #0

declare spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #0

declare spir_func ptr addrspace(1) @__to_global(ptr addrspace(4)) #0

declare spir_func ptr addrspace(3) @__to_local(ptr addrspace(4)) #0

declare spir_func ptr @__to_private(ptr addrspace(4)) #0

declare spir_func void @__read_pipe_2_bl(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32) #0

declare spir_func void @__write_pipe_2_bl(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32) #0

declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32) #0

attributes #0 = { nounwind convergent }
attributes #1 = { nounwind readnone willreturn }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
