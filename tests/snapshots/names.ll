; `__spirv_` functions and variables, and the names that clang does not write.
target triple = "spir64"

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInSubgroupSize = external addrspace(7) constant i32

define void @variables() {
  %ids = load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId
  %y = load i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i64 8)
  %size = load i32, ptr addrspace(7) @__spirv_BuiltInSubgroupSize
  ret void
}

define void @instructions(float %x, i32 %a, ptr addrspace(4) %p) {
  %BuiltInWorkgroupId = call i64 @__spirv_BuiltInWorkgroupId(i32 1)
  %LessOrGreater = call i1 @__spirv_LessOrGreater(float %x, float %x)
  %IsNan = call i32 @__spirv_IsNan(float %x)
  %FmaKHR = call float @__spirv_FmaKHR(float %x, float %x, float %x)
  %PtrEqual = call i1 @__spirv_PtrEqual(ptr addrspace(4) %p, ptr addrspace(4) %p)
  %PtrNotEqual = call i1 @__spirv_PtrNotEqual(ptr addrspace(4) %p, ptr addrspace(4) %p)
  %ocl_fma = call float @__spirv_ocl_fma(float %x, float %x, float %x)
  %ocl_fmax_common = call float @__spirv_ocl_fmax_common(float %x, float %x)
  %ocl_fmin_common = call float @__spirv_ocl_fmin_common(float %x, float %x)
  %ocl_u_max = call i32 @__spirv_ocl_u_max(i32 %a, i32 %a)
  %ConvertFToU_Ruint_sat_rtp = call i32 @__spirv_ConvertFToU_Ruint_sat_rtp(float %x)
  %SpecConstant = call i32 @__spirv_SpecConstant(i32 3, i32 42)
  %GroupIAdd = call i32 @__spirv_GroupIAdd(i32 2, i32 1, i32 %a)
  %AtomicIAdd = call i32 @__spirv_AtomicIAdd(ptr addrspace(4) %p, i32 1, i32 0, i32 %a)
  %GenericCastToPtrExplicit_ToGlobal = call ptr addrspace(1) @__spirv_GenericCastToPtrExplicit_ToGlobal(ptr addrspace(4) %p, i32 5)
  %GenericCastToPtrExplicit_ToLocal = call ptr addrspace(3) @__spirv_GenericCastToPtrExplicit_ToLocal(ptr addrspace(4) %p, i32 4)
  %GenericCastToPtrExplicit_ToPrivate = call ptr @__spirv_GenericCastToPtrExplicit_ToPrivate(ptr addrspace(4) %p, i32 7)
  ret void
}

define void @opencl(ptr addrspace(4) %p, target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out) {
  %_Z9to_globalPU3AS4v = call ptr addrspace(1) @_Z9to_globalPU3AS4v(ptr addrspace(4) %p)
  %_Z8to_localPU3AS4v = call ptr addrspace(3) @_Z8to_localPU3AS4v(ptr addrspace(4) %p)
  %_Z10to_privatePU3AS4v = call ptr @_Z10to_privatePU3AS4v(ptr addrspace(4) %p)
  call void @__read_pipe_2_bl(target("spirv.Pipe", 0) %in, ptr addrspace(4) %p, i32 4, i32 4)
  call void @__write_pipe_2_bl(target("spirv.Pipe", 1) %out, ptr addrspace(4) %p, i32 4, i32 4)
  ret void
}

declare i64 @__spirv_BuiltInWorkgroupId(i32)
declare i1 @__spirv_LessOrGreater(float, float)
declare i32 @__spirv_IsNan(float)
declare float @__spirv_ocl_fma(float, float, float)
declare float @__spirv_ocl_fmax_common(float, float)
declare float @__spirv_ocl_fmin_common(float, float)
declare i32 @__spirv_ocl_u_max(i32, i32)
declare i32 @__spirv_ConvertFToU_Ruint_sat_rtp(float)
declare i32 @__spirv_SpecConstant(i32, i32)
declare i32 @__spirv_GroupIAdd(i32, i32, i32)
declare i32 @__spirv_AtomicIAdd(ptr addrspace(4), i32, i32, i32)
declare ptr addrspace(1) @__spirv_GenericCastToPtrExplicit_ToGlobal(ptr addrspace(4), i32)
declare ptr addrspace(3) @__spirv_GenericCastToPtrExplicit_ToLocal(ptr addrspace(4), i32)
declare ptr @__spirv_GenericCastToPtrExplicit_ToPrivate(ptr addrspace(4), i32)
declare ptr addrspace(1) @_Z9to_globalPU3AS4v(ptr addrspace(4))
declare ptr addrspace(3) @_Z8to_localPU3AS4v(ptr addrspace(4))
declare ptr @_Z10to_privatePU3AS4v(ptr addrspace(4))
declare void @__read_pipe_2_bl(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32)
declare void @__write_pipe_2_bl(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32)
declare float @__spirv_FmaKHR(float, float, float)
declare i1 @__spirv_PtrEqual(ptr addrspace(4), ptr addrspace(4))
declare i1 @__spirv_PtrNotEqual(ptr addrspace(4), ptr addrspace(4))
