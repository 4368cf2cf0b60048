target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @variables() #0 {
0:
  %y = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 1) #1
  %size = call spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1
  ret void
}

define spir_func void @instructions(float %x, i32 %a, ptr addrspace(4) %p) #0 {
0:
  %BuiltInWorkgroupId = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 1) #1
  %LessOrGreater = fcmp one float %x, %x
  %1 = call spir_func i1 @_Z13__spirv_IsNanf(float %x) #1
  %IsNan = select i1 %1, i32 1, i32 0
  %FmaKHR = call float @llvm.fma.f32(float %x, float %x, float %x)
  %PtrEqual = icmp eq ptr addrspace(4) %p, %p
  %PtrNotEqual = icmp ne ptr addrspace(4) %p, %p
  %ocl_fma = call spir_func float @_Z15__spirv_ocl_fmafff(float %x, float %x, float %x) #1
  %ocl_fmax_common = call spir_func float @_Z23__spirv_ocl_fmax_commonff(float %x, float %x) #1
  %ocl_fmin_common = call spir_func float @_Z23__spirv_ocl_fmin_commonff(float %x, float %x) #1
  %ocl_u_max = call spir_func i32 @_Z17__spirv_ocl_u_maxjj(i32 %a, i32 %a) #1
  %ConvertFToU_Ruint_sat_rtp = call spir_func i32 @_Z33__spirv_ConvertFToU_Ruint_sat_rtpf(float %x) #1
  %GroupIAdd = call spir_func i32 @_Z17__spirv_GroupIAddiii(i32 2, i32 1, i32 %a) #0
  %AtomicIAdd = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS4iiii(ptr addrspace(4) %p, i32 1, i32 0, i32 %a) #0
  %GenericCastToPtrExplicit_ToGlobal = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4ci(ptr addrspace(4) %p, i32 5) #0
  %GenericCastToPtrExplicit_ToLocal = call spir_func ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPU3AS4ci(ptr addrspace(4) %p, i32 4) #0
  %GenericCastToPtrExplicit_ToPrivate = call spir_func ptr @_Z42__spirv_GenericCastToPtrExplicit_ToPrivatePU3AS4ci(ptr addrspace(4) %p, i32 7) #0
  ret void
}

define spir_func void @opencl(ptr addrspace(4) %p, target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out) #0 {
0:
  %1 = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 3, i32 42) #0
  %_Z9to_globalPU3AS4v = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4ci(ptr addrspace(4) %p, i32 5) #0
  %_Z8to_localPU3AS4v = call spir_func ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPU3AS4ci(ptr addrspace(4) %p, i32 4) #0
  %_Z10to_privatePU3AS4v = call spir_func ptr @_Z42__spirv_GenericCastToPtrExplicit_ToPrivatePU3AS4ci(ptr addrspace(4) %p, i32 7) #0
  call spir_func void @_Z29__spirv_ReadPipeBlockingINTELPU3AS115__spirv_Pipe__0PU3AS4cii(target("spirv.Pipe", 0) %in, ptr addrspace(4) %p, i32 4, i32 4) #0
  call spir_func void @_Z30__spirv_WritePipeBlockingINTELPU3AS115__spirv_Pipe__1PU3AS4cii(target("spirv.Pipe", 1) %out, ptr addrspace(4) %p, i32 4, i32 4) #0
  ret void
}

declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32) #1

declare spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1

declare spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32) #1

declare spir_func i1 @_Z13__spirv_IsNanf(float) #1

declare float @llvm.fma.f32(float, float, float)

declare spir_func float @_Z15__spirv_ocl_fmafff(float, float, float) #1

declare spir_func float @_Z23__spirv_ocl_fmax_commonff(float, float) #1

declare spir_func float @_Z23__spirv_ocl_fmin_commonff(float, float) #1

declare spir_func i32 @_Z17__spirv_ocl_u_maxjj(i32, i32) #1

declare spir_func i32 @_Z33__spirv_ConvertFToU_Ruint_sat_rtpf(float) #1

declare spir_func i32 @_Z17__spirv_GroupIAddiii(i32, i32, i32) #0

declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS4iiii(ptr addrspace(4), i32, i32, i32) #0

declare spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4ci(ptr addrspace(4), i32) #0

declare spir_func ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPU3AS4ci(ptr addrspace(4), i32) #0

declare spir_func ptr @_Z42__spirv_GenericCastToPtrExplicit_ToPrivatePU3AS4ci(ptr addrspace(4), i32) #0

declare spir_func void @_Z29__spirv_ReadPipeBlockingINTELPU3AS115__spirv_Pipe__0PU3AS4cii(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32) #0

declare spir_func void @_Z30__spirv_WritePipeBlockingINTELPU3AS115__spirv_Pipe__1PU3AS4cii(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32) #0

declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32) #0

attributes #0 = { nounwind convergent }
attributes #1 = { nounwind readnone willreturn }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
