target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
%struct.ndrange_t = type { i32, [3 x i64], [3 x i64], [3 x i64] }
%struct = type { i32, i32, ptr addrspace(4) }

@__block_literal_global = internal addrspace(1) constant %struct { i32 16, i32 8, ptr addrspace(4) addrspacecast (ptr @__blocks_block_invoke to ptr addrspace(4)) }, align 8
@__block_literal_global.1 = internal addrspace(1) constant %struct { i32 16, i32 8, ptr addrspace(4) addrspacecast (ptr @__blocks_block_invoke_2 to ptr addrspace(4)) }, align 8

define spir_kernel void @pipes(target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out, ptr addrspace(1) align 4 %p) #0 !kernel_arg_addr_space !3 !kernel_arg_access_qual !4 !kernel_arg_type !5 !kernel_arg_base_type !5 !kernel_arg_type_qual !6 {
entry:
  %0 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %1 = call spir_func i32 @_Z16__spirv_ReadPipePU3AS115__spirv_Pipe__0PU3AS4cii(target("spirv.Pipe", 0) %in, ptr addrspace(4) %0, i32 4, i32 4) #1
  %2 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %3 = call spir_func i32 @_Z17__spirv_WritePipePU3AS115__spirv_Pipe__1PU3AS4cii(target("spirv.Pipe", 1) %out, ptr addrspace(4) %2, i32 4, i32 4) #1
  %4 = call spir_func target("spirv.ReserveId") @_Z30__spirv_ReserveReadPipePacketsPU3AS115__spirv_Pipe__0iii(target("spirv.Pipe", 0) %in, i32 2, i32 4, i32 4) #1
  %call.i = call spir_func i1 @_Z24__spirv_IsValidReserveIdP17__spirv_ReserveId(target("spirv.ReserveId") %4) #1
  %5 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %6 = call spir_func i32 @_Z24__spirv_ReservedReadPipePU3AS115__spirv_Pipe__0P17__spirv_ReserveIdiPU3AS4cii(target("spirv.Pipe", 0) %in, target("spirv.ReserveId") %4, i32 1, ptr addrspace(4) %5, i32 4, i32 4) #1
  call spir_func void @_Z22__spirv_CommitReadPipePU3AS115__spirv_Pipe__0P17__spirv_ReserveIdii(target("spirv.Pipe", 0) %in, target("spirv.ReserveId") %4, i32 4, i32 4) #1
  %7 = call spir_func target("spirv.ReserveId") @_Z31__spirv_ReserveWritePipePacketsPU3AS115__spirv_Pipe__1iii(target("spirv.Pipe", 1) %out, i32 2, i32 4, i32 4) #1
  %8 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %9 = call spir_func i32 @_Z25__spirv_ReservedWritePipePU3AS115__spirv_Pipe__1P17__spirv_ReserveIdiPU3AS4cii(target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %7, i32 1, ptr addrspace(4) %8, i32 4, i32 4) #1
  call spir_func void @_Z23__spirv_CommitWritePipePU3AS115__spirv_Pipe__1P17__spirv_ReserveIdii(target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %7, i32 4, i32 4) #1
  %10 = call spir_func i32 @_Z25__spirv_GetNumPipePacketsPU3AS115__spirv_Pipe__0ii(target("spirv.Pipe", 0) %in, i32 4, i32 4) #1
  %11 = call spir_func i32 @_Z25__spirv_GetNumPipePacketsPU3AS115__spirv_Pipe__1ii(target("spirv.Pipe", 1) %out, i32 4, i32 4) #1
  %12 = call spir_func i32 @_Z25__spirv_GetMaxPipePacketsPU3AS115__spirv_Pipe__0ii(target("spirv.Pipe", 0) %in, i32 4, i32 4) #1
  %13 = call spir_func i32 @_Z25__spirv_GetMaxPipePacketsPU3AS115__spirv_Pipe__1ii(target("spirv.Pipe", 1) %out, i32 4, i32 4) #1
  ret void
}

define spir_func void @__clang_ocl_kern_imp_pipes(target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out, ptr addrspace(1) align 4 %p) #2 {
entry:
  %0 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %1 = call spir_func i32 @_Z16__spirv_ReadPipePU3AS115__spirv_Pipe__0PU3AS4cii(target("spirv.Pipe", 0) %in, ptr addrspace(4) %0, i32 4, i32 4) #1
  %2 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %3 = call spir_func i32 @_Z17__spirv_WritePipePU3AS115__spirv_Pipe__1PU3AS4cii(target("spirv.Pipe", 1) %out, ptr addrspace(4) %2, i32 4, i32 4) #1
  %4 = call spir_func target("spirv.ReserveId") @_Z30__spirv_ReserveReadPipePacketsPU3AS115__spirv_Pipe__0iii(target("spirv.Pipe", 0) %in, i32 2, i32 4, i32 4) #1
  %call = call spir_func i1 @_Z24__spirv_IsValidReserveIdP17__spirv_ReserveId(target("spirv.ReserveId") %4) #1
  %5 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %6 = call spir_func i32 @_Z24__spirv_ReservedReadPipePU3AS115__spirv_Pipe__0P17__spirv_ReserveIdiPU3AS4cii(target("spirv.Pipe", 0) %in, target("spirv.ReserveId") %4, i32 1, ptr addrspace(4) %5, i32 4, i32 4) #1
  call spir_func void @_Z22__spirv_CommitReadPipePU3AS115__spirv_Pipe__0P17__spirv_ReserveIdii(target("spirv.Pipe", 0) %in, target("spirv.ReserveId") %4, i32 4, i32 4) #1
  %7 = call spir_func target("spirv.ReserveId") @_Z31__spirv_ReserveWritePipePacketsPU3AS115__spirv_Pipe__1iii(target("spirv.Pipe", 1) %out, i32 2, i32 4, i32 4) #1
  %8 = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %9 = call spir_func i32 @_Z25__spirv_ReservedWritePipePU3AS115__spirv_Pipe__1P17__spirv_ReserveIdiPU3AS4cii(target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %7, i32 1, ptr addrspace(4) %8, i32 4, i32 4) #1
  call spir_func void @_Z23__spirv_CommitWritePipePU3AS115__spirv_Pipe__1P17__spirv_ReserveIdii(target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %7, i32 4, i32 4) #1
  %10 = call spir_func i32 @_Z25__spirv_GetNumPipePacketsPU3AS115__spirv_Pipe__0ii(target("spirv.Pipe", 0) %in, i32 4, i32 4) #1
  %11 = call spir_func i32 @_Z25__spirv_GetNumPipePacketsPU3AS115__spirv_Pipe__1ii(target("spirv.Pipe", 1) %out, i32 4, i32 4) #1
  %12 = call spir_func i32 @_Z25__spirv_GetMaxPipePacketsPU3AS115__spirv_Pipe__0ii(target("spirv.Pipe", 0) %in, i32 4, i32 4) #1
  %13 = call spir_func i32 @_Z25__spirv_GetMaxPipePacketsPU3AS115__spirv_Pipe__1ii(target("spirv.Pipe", 1) %out, i32 4, i32 4) #1
  ret void
}

define spir_func void @pipes_of_groups(target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out) #3 {
entry:
  %0 = call spir_func target("spirv.ReserveId") @_Z35__spirv_GroupReserveReadPipePacketsiPU3AS115__spirv_Pipe__0iii(i32 2, target("spirv.Pipe", 0) %in, i32 2, i32 4, i32 4) #1
  call spir_func void @_Z27__spirv_GroupCommitReadPipeiPU3AS115__spirv_Pipe__0P17__spirv_ReserveIdii(i32 2, target("spirv.Pipe", 0) %in, target("spirv.ReserveId") %0, i32 4, i32 4) #1
  %1 = call spir_func target("spirv.ReserveId") @_Z36__spirv_GroupReserveWritePipePacketsiPU3AS115__spirv_Pipe__1iii(i32 2, target("spirv.Pipe", 1) %out, i32 2, i32 4, i32 4) #1
  call spir_func void @_Z28__spirv_GroupCommitWritePipeiPU3AS115__spirv_Pipe__1P17__spirv_ReserveIdii(i32 2, target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %1, i32 4, i32 4) #1
  %2 = call spir_func target("spirv.ReserveId") @_Z35__spirv_GroupReserveReadPipePacketsiPU3AS115__spirv_Pipe__0iii(i32 3, target("spirv.Pipe", 0) %in, i32 2, i32 4, i32 4) #1
  call spir_func void @_Z27__spirv_GroupCommitReadPipeiPU3AS115__spirv_Pipe__0P17__spirv_ReserveIdii(i32 3, target("spirv.Pipe", 0) %in, target("spirv.ReserveId") %2, i32 4, i32 4) #1
  %3 = call spir_func target("spirv.ReserveId") @_Z36__spirv_GroupReserveWritePipePacketsiPU3AS115__spirv_Pipe__1iii(i32 3, target("spirv.Pipe", 1) %out, i32 2, i32 4, i32 4) #1
  call spir_func void @_Z28__spirv_GroupCommitWritePipeiPU3AS115__spirv_Pipe__1P17__spirv_ReserveIdii(i32 3, target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %3, i32 4, i32 4) #1
  ret void
}

define spir_func void @events(ptr addrspace(1) %times, ptr addrspace(4) %list) #3 {
entry:
  %call = call spir_func target("spirv.DeviceEvent") @_Z23__spirv_CreateUserEventv() #1
  call spir_func void @_Z19__spirv_RetainEventP19__spirv_DeviceEvent(target("spirv.DeviceEvent") %call) #1
  %call1 = call spir_func i1 @_Z20__spirv_IsValidEventP19__spirv_DeviceEvent(target("spirv.DeviceEvent") %call) #1
  call spir_func void @_Z26__spirv_SetUserEventStatusP19__spirv_DeviceEventi(target("spirv.DeviceEvent") %call, i32 0) #1
  call spir_func void @_Z33__spirv_CaptureEventProfilingInfoP19__spirv_DeviceEventiPU3AS1c(target("spirv.DeviceEvent") %call, i32 1, ptr addrspace(1) %times) #1
  call spir_func void @_Z20__spirv_ReleaseEventP19__spirv_DeviceEvent(target("spirv.DeviceEvent") %call) #1
  %call2 = call spir_func target("spirv.Queue") @_Z23__spirv_GetDefaultQueuev() #1
  %call3 = call spir_func i32 @_Z21__spirv_EnqueueMarkerP13__spirv_QueuejPU3AS4P19__spirv_DeviceEventS4_(target("spirv.Queue") %call2, i32 1, ptr addrspace(4) %list, ptr addrspace(4) %list) #1
  ret void
}

define spir_func void @ranges(i64 %size, ptr %sizes) #3 {
entry:
  %0 = alloca %struct.ndrange_t, align 8
  %1 = alloca [2 x i64], align 8
  %2 = alloca [2 x i64], align 8
  %3 = alloca [2 x i64], align 8
  %4 = alloca %struct.ndrange_t, align 8
  %5 = alloca [3 x i64], align 8
  %6 = alloca [3 x i64], align 8
  %7 = alloca [3 x i64], align 8
  %8 = alloca %struct.ndrange_t, align 8
  %tmp = alloca %struct.ndrange_t, align 8
  %tmp1 = alloca %struct.ndrange_t, align 8
  %tmp2 = alloca %struct.ndrange_t, align 8
  call spir_func void @_Z23__spirv_BuildNDRange_1Dlll(ptr sret(%struct.ndrange_t) %0, i64 %size, i64 0, i64 0) #1
  %9 = load %struct.ndrange_t, ptr %0, align 8
  store %struct.ndrange_t %9, ptr %tmp, align 8
  %10 = load [2 x i64], ptr %sizes, align 8
  %11 = load [2 x i64], ptr %sizes, align 8
  store [2 x i64] %10, ptr %1, align 8
  store [2 x i64] %11, ptr %2, align 8
  store [2 x i64] zeroinitializer, ptr %3, align 8
  call spir_func void @_Z23__spirv_BuildNDRange_2DPlS_S_(ptr sret(%struct.ndrange_t) %4, ptr %1, ptr %2, ptr %3) #1
  %12 = load %struct.ndrange_t, ptr %4, align 8
  store %struct.ndrange_t %12, ptr %tmp1, align 8
  %13 = load [3 x i64], ptr %sizes, align 8
  %14 = load [3 x i64], ptr %sizes, align 8
  %15 = load [3 x i64], ptr %sizes, align 8
  store [3 x i64] %14, ptr %5, align 8
  store [3 x i64] %15, ptr %6, align 8
  store [3 x i64] %13, ptr %7, align 8
  call spir_func void @_Z23__spirv_BuildNDRange_3DPlS_S_(ptr sret(%struct.ndrange_t) %8, ptr %5, ptr %6, ptr %7) #1
  %16 = load %struct.ndrange_t, ptr %8, align 8
  store %struct.ndrange_t %16, ptr %tmp2, align 8
  ret void
}

define spir_func void @blocks(target("spirv.Queue") %queue, ptr addrspace(4) %list) #3 {
entry:
  %0 = alloca %struct.ndrange_t, align 8
  %range = alloca %struct.ndrange_t, align 8
  %tmp = alloca %struct.ndrange_t, align 8
  %tmp1 = alloca %struct.ndrange_t, align 8
  %tmp2 = alloca %struct.ndrange_t, align 8
  %block_sizes = alloca [1 x i64], align 8
  %tmp3 = alloca %struct.ndrange_t, align 8
  %block_sizes4 = alloca [1 x i64], align 8
  %tmp5 = alloca %struct.ndrange_t, align 8
  %tmp6 = alloca %struct.ndrange_t, align 8
  %1 = addrspacecast ptr addrspace(1) @__block_literal_global to ptr addrspace(4)
  %2 = addrspacecast ptr addrspace(1) @__block_literal_global.1 to ptr addrspace(4)
  call spir_func void @_Z23__spirv_BuildNDRange_1Dlll(ptr sret(%struct.ndrange_t) %0, i64 64, i64 8, i64 1) #1
  %3 = load %struct.ndrange_t, ptr %0, align 8
  store %struct.ndrange_t %3, ptr %range, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %tmp, ptr align 8 %range, i64 80, i1 false)
  %4 = call spir_func i32 @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4cii(target("spirv.Queue") %queue, i32 0, ptr %tmp, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, ptr @__blocks_block_invoke_kernel, ptr addrspace(4) %1, i32 16, i32 8) #1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %tmp1, ptr align 8 %range, i64 80, i1 false)
  %5 = call spir_func i32 @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4cii(target("spirv.Queue") %queue, i32 1, ptr %tmp1, i32 1, ptr addrspace(4) %list, ptr addrspace(4) %list, ptr @__blocks_block_invoke_kernel, ptr addrspace(4) %1, i32 16, i32 8) #1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %tmp2, ptr align 8 %range, i64 80, i1 false)
  %6 = getelementptr [1 x i64], ptr %block_sizes, i32 0, i32 0
  store i64 16, ptr %6, align 8
  %7 = getelementptr inbounds i64, ptr %6, i32 0
  %8 = load i64, ptr %7, align 8
  %9 = trunc i64 %8 to i32
  %10 = call spir_func i32 @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4ciii(target("spirv.Queue") %queue, i32 0, ptr %tmp2, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, ptr @__blocks_block_invoke_2_kernel, ptr addrspace(4) %2, i32 16, i32 8, i32 %9) #1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %tmp3, ptr align 8 %range, i64 80, i1 false)
  %11 = getelementptr [1 x i64], ptr %block_sizes4, i32 0, i32 0
  store i64 32, ptr %11, align 8
  %12 = getelementptr inbounds i64, ptr %11, i32 0
  %13 = load i64, ptr %12, align 8
  %14 = trunc i64 %13 to i32
  %15 = call spir_func i32 @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4ciii(target("spirv.Queue") %queue, i32 0, ptr %tmp3, i32 1, ptr addrspace(4) %list, ptr addrspace(4) %list, ptr @__blocks_block_invoke_2_kernel, ptr addrspace(4) %2, i32 16, i32 8, i32 %14) #1
  %16 = call spir_func i32 @__get_kernel_work_group_size_impl(ptr addrspace(4) addrspacecast (ptr @__blocks_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %1) #1
  %17 = call spir_func i32 @__get_kernel_preferred_work_group_size_multiple_impl(ptr addrspace(4) addrspacecast (ptr @__blocks_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %1) #1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %tmp5, ptr align 8 %range, i64 80, i1 false)
  %18 = call spir_func i32 @__get_kernel_max_sub_group_size_for_ndrange_impl(ptr %tmp5, ptr addrspace(4) addrspacecast (ptr @__blocks_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %1) #1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %tmp6, ptr align 8 %range, i64 80, i1 false)
  %19 = call spir_func i32 @__get_kernel_sub_group_count_for_ndrange_impl(ptr %tmp6, ptr addrspace(4) addrspacecast (ptr @__blocks_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %1) #1
  ret void
}

define internal spir_func void @__blocks_block_invoke(ptr addrspace(4) %.block_descriptor) #3 {
entry:
  ret void
}

define internal spir_func void @__blocks_block_invoke_2(ptr addrspace(4) %.block_descriptor, ptr addrspace(3) %memory) #3 {
entry:
  ret void
}

define spir_kernel void @__blocks_block_invoke_kernel(ptr addrspace(4) %0) #4 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  call spir_func void @__blocks_block_invoke(ptr addrspace(4) %0)
  ret void
}

define spir_kernel void @__blocks_block_invoke_2_kernel(ptr addrspace(4) %0, ptr addrspace(3) %1) #4 !kernel_arg_addr_space !11 !kernel_arg_access_qual !12 !kernel_arg_type !13 !kernel_arg_base_type !13 !kernel_arg_type_qual !14 {
entry:
  call spir_func void @__blocks_block_invoke_2(ptr addrspace(4) %0, ptr addrspace(3) %1)
  ret void
}

define spir_func void @casts(ptr addrspace(4) %p) #3 {
entry:
  %0 = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4ci(ptr addrspace(4) %p, i32 5) #1
  %1 = call spir_func ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPU3AS4ci(ptr addrspace(4) %p, i32 4) #1
  %2 = call spir_func ptr @_Z42__spirv_GenericCastToPtrExplicit_ToPrivatePU3AS4ci(ptr addrspace(4) %p, i32 7) #1
  %3 = call spir_func i32 @_Z30__spirv_GenericPtrMemSemanticsPU3AS4Kc(ptr addrspace(4) %p) #1
  %call = lshr i32 %3, 8
  ret void
}

declare spir_func i32 @_Z16__spirv_ReadPipePU3AS115__spirv_Pipe__0PU3AS4cii(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32) #1

declare spir_func i32 @_Z17__spirv_WritePipePU3AS115__spirv_Pipe__1PU3AS4cii(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32) #1

declare spir_func target("spirv.ReserveId") @_Z30__spirv_ReserveReadPipePacketsPU3AS115__spirv_Pipe__0iii(target("spirv.Pipe", 0), i32, i32, i32) #1

declare spir_func i1 @_Z24__spirv_IsValidReserveIdP17__spirv_ReserveId(target("spirv.ReserveId")) #1

declare spir_func i32 @_Z24__spirv_ReservedReadPipePU3AS115__spirv_Pipe__0P17__spirv_ReserveIdiPU3AS4cii(target("spirv.Pipe", 0), target("spirv.ReserveId"), i32, ptr addrspace(4), i32, i32) #1

declare spir_func void @_Z22__spirv_CommitReadPipePU3AS115__spirv_Pipe__0P17__spirv_ReserveIdii(target("spirv.Pipe", 0), target("spirv.ReserveId"), i32, i32) #1

declare spir_func target("spirv.ReserveId") @_Z31__spirv_ReserveWritePipePacketsPU3AS115__spirv_Pipe__1iii(target("spirv.Pipe", 1), i32, i32, i32) #1

declare spir_func i32 @_Z25__spirv_ReservedWritePipePU3AS115__spirv_Pipe__1P17__spirv_ReserveIdiPU3AS4cii(target("spirv.Pipe", 1), target("spirv.ReserveId"), i32, ptr addrspace(4), i32, i32) #1

declare spir_func void @_Z23__spirv_CommitWritePipePU3AS115__spirv_Pipe__1P17__spirv_ReserveIdii(target("spirv.Pipe", 1), target("spirv.ReserveId"), i32, i32) #1

declare spir_func i32 @_Z25__spirv_GetNumPipePacketsPU3AS115__spirv_Pipe__0ii(target("spirv.Pipe", 0), i32, i32) #1

declare spir_func i32 @_Z25__spirv_GetNumPipePacketsPU3AS115__spirv_Pipe__1ii(target("spirv.Pipe", 1), i32, i32) #1

declare spir_func i32 @_Z25__spirv_GetMaxPipePacketsPU3AS115__spirv_Pipe__0ii(target("spirv.Pipe", 0), i32, i32) #1

declare spir_func i32 @_Z25__spirv_GetMaxPipePacketsPU3AS115__spirv_Pipe__1ii(target("spirv.Pipe", 1), i32, i32) #1

declare spir_func target("spirv.ReserveId") @_Z35__spirv_GroupReserveReadPipePacketsiPU3AS115__spirv_Pipe__0iii(i32, target("spirv.Pipe", 0), i32, i32, i32) #1

declare spir_func void @_Z27__spirv_GroupCommitReadPipeiPU3AS115__spirv_Pipe__0P17__spirv_ReserveIdii(i32, target("spirv.Pipe", 0), target("spirv.ReserveId"), i32, i32) #1

declare spir_func target("spirv.ReserveId") @_Z36__spirv_GroupReserveWritePipePacketsiPU3AS115__spirv_Pipe__1iii(i32, target("spirv.Pipe", 1), i32, i32, i32) #1

declare spir_func void @_Z28__spirv_GroupCommitWritePipeiPU3AS115__spirv_Pipe__1P17__spirv_ReserveIdii(i32, target("spirv.Pipe", 1), target("spirv.ReserveId"), i32, i32) #1

declare spir_func target("spirv.DeviceEvent") @_Z23__spirv_CreateUserEventv() #1

declare spir_func void @_Z19__spirv_RetainEventP19__spirv_DeviceEvent(target("spirv.DeviceEvent")) #1

declare spir_func i1 @_Z20__spirv_IsValidEventP19__spirv_DeviceEvent(target("spirv.DeviceEvent")) #1

declare spir_func void @_Z26__spirv_SetUserEventStatusP19__spirv_DeviceEventi(target("spirv.DeviceEvent"), i32) #1

declare spir_func void @_Z33__spirv_CaptureEventProfilingInfoP19__spirv_DeviceEventiPU3AS1c(target("spirv.DeviceEvent"), i32, ptr addrspace(1)) #1

declare spir_func void @_Z20__spirv_ReleaseEventP19__spirv_DeviceEvent(target("spirv.DeviceEvent")) #1

declare spir_func target("spirv.Queue") @_Z23__spirv_GetDefaultQueuev() #1

declare spir_func i32 @_Z21__spirv_EnqueueMarkerP13__spirv_QueuejPU3AS4P19__spirv_DeviceEventS4_(target("spirv.Queue"), i32, ptr addrspace(4), ptr addrspace(4)) #1

declare spir_func void @_Z23__spirv_BuildNDRange_1Dlll(ptr sret(%struct.ndrange_t), i64, i64, i64) #1

declare spir_func void @_Z23__spirv_BuildNDRange_2DPlS_S_(ptr sret(%struct.ndrange_t), ptr, ptr, ptr) #1

declare spir_func void @_Z23__spirv_BuildNDRange_3DPlS_S_(ptr sret(%struct.ndrange_t), ptr, ptr, ptr) #1

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

declare spir_func i32 @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4cii(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4), i32, i32) #1

declare spir_func i32 @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4ciii(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @__get_kernel_work_group_size_impl(ptr addrspace(4), ptr addrspace(4)) #1

declare spir_func i32 @__get_kernel_preferred_work_group_size_multiple_impl(ptr addrspace(4), ptr addrspace(4)) #1

declare spir_func i32 @__get_kernel_max_sub_group_size_for_ndrange_impl(ptr, ptr addrspace(4), ptr addrspace(4)) #1

declare spir_func i32 @__get_kernel_sub_group_count_for_ndrange_impl(ptr, ptr addrspace(4), ptr addrspace(4)) #1

declare spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4ci(ptr addrspace(4), i32) #1

declare spir_func ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPU3AS4ci(ptr addrspace(4), i32) #1

declare spir_func ptr @_Z42__spirv_GenericCastToPtrExplicit_ToPrivatePU3AS4ci(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z30__spirv_GenericPtrMemSemanticsPU3AS4Kc(ptr addrspace(4)) #1

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind convergent }
attributes #2 = { alwaysinline nounwind convergent }
attributes #3 = { noinline nounwind convergent }
attributes #4 = { nounwind }
!spirv.MemoryModel = !{!0}
!spirv.Source = !{!1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 300000}
!2 = !{i32 3, i32 0}
!3 = !{i32 1, i32 1, i32 1}
!4 = !{!"read_only", !"write_only", !"none"}
!5 = !{!"int", !"int", !"char*"}
!6 = !{!"pipe", !"pipe", !""}
!7 = !{i32 4}
!8 = !{!"none"}
!9 = !{!"char*"}
!10 = !{!""}
!11 = !{i32 4, i32 3}
!12 = !{!"none", !"none"}
!13 = !{!"char*", !"char*"}
!14 = !{!"", !""}
