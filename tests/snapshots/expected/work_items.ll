target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@__spirv_BuiltInGlobalOffset = external addrspace(7) constant <3 x i64>

define spir_kernel void @work_items(i32 %axis) #0 !kernel_arg_addr_space !3 !kernel_arg_access_qual !4 !kernel_arg_type !5 !kernel_arg_base_type !5 !kernel_arg_type_qual !6 {
entry:
  %0 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 0) #1
  %1 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 1) #1
  %2 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 2) #1
  %3 = insertelement <3 x i64> poison, i64 %0, i32 0
  %4 = insertelement <3 x i64> %3, i64 %1, i32 1
  %5 = insertelement <3 x i64> %4, i64 %2, i32 2
  %call.i = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0) #1
  %call1.i = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1) #1
  %call2.i = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 2) #1
  %6 = icmp ult i32 %axis, 3
  %7 = select i1 %6, i32 %axis, i32 0
  %8 = extractelement <3 x i64> %5, i32 %7
  %9 = freeze i64 %8
  %call3.i = select i1 %6, i64 %9, i64 1
  %call4.i = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0) #1
  %call5.i = call spir_func i64 @_Z36__spirv_BuiltInEnqueuedWorkgroupSizei(i32 0) #1
  %call6.i = call spir_func i64 @_Z28__spirv_BuiltInNumWorkgroupsi(i32 0) #1
  %call8.i = call spir_func i64 @_Z29__spirv_BuiltInGlobalLinearIdv() #1
  %call9.i = call spir_func i64 @_Z35__spirv_BuiltInLocalInvocationIndexv() #1
  %call10.i = call spir_func i32 @_Z22__spirv_BuiltInWorkDimv() #1
  ret void
}

define spir_func void @__clang_ocl_kern_imp_work_items(i32 %axis) #2 {
entry:
  %0 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 0) #1
  %1 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 1) #1
  %2 = call spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32 2) #1
  %3 = insertelement <3 x i64> poison, i64 %0, i32 0
  %4 = insertelement <3 x i64> %3, i64 %1, i32 1
  %5 = insertelement <3 x i64> %4, i64 %2, i32 2
  %call = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0) #1
  %call1 = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1) #1
  %call2 = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 2) #1
  %6 = icmp ult i32 %axis, 3
  %7 = select i1 %6, i32 %axis, i32 0
  %8 = extractelement <3 x i64> %5, i32 %7
  %9 = freeze i64 %8
  %call3 = select i1 %6, i64 %9, i64 1
  %call4 = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0) #1
  %call5 = call spir_func i64 @_Z36__spirv_BuiltInEnqueuedWorkgroupSizei(i32 0) #1
  %call6 = call spir_func i64 @_Z28__spirv_BuiltInNumWorkgroupsi(i32 0) #1
  %call8 = call spir_func i64 @_Z29__spirv_BuiltInGlobalLinearIdv() #1
  %call9 = call spir_func i64 @_Z35__spirv_BuiltInLocalInvocationIndexv() #1
  %call10 = call spir_func i32 @_Z22__spirv_BuiltInWorkDimv() #1
  ret void
}

define spir_kernel void @sub_groups() #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !7 !kernel_arg_type !7 !kernel_arg_base_type !7 !kernel_arg_type_qual !7 {
entry:
  %call.i = call spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1
  %call1.i = call spir_func i32 @_Z30__spirv_BuiltInSubgroupMaxSizev() #1
  %call2.i = call spir_func i32 @_Z27__spirv_BuiltInNumSubgroupsv() #1
  %call3.i = call spir_func i32 @_Z35__spirv_BuiltInNumEnqueuedSubgroupsv() #1
  %call4.i = call spir_func i32 @_Z25__spirv_BuiltInSubgroupIdv() #1
  %call5.i = call spir_func i32 @_Z40__spirv_BuiltInSubgroupLocalInvocationIdv() #1
  %call6.i = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupEqMaskKHRv() #1
  %call7.i = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupGeMaskKHRv() #1
  %call8.i = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupGtMaskKHRv() #1
  %call9.i = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupLeMaskKHRv() #1
  %call10.i = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupLtMaskKHRv() #1
  ret void
}

define spir_func void @__clang_ocl_kern_imp_sub_groups() #2 {
entry:
  %call = call spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1
  %call1 = call spir_func i32 @_Z30__spirv_BuiltInSubgroupMaxSizev() #1
  %call2 = call spir_func i32 @_Z27__spirv_BuiltInNumSubgroupsv() #1
  %call3 = call spir_func i32 @_Z35__spirv_BuiltInNumEnqueuedSubgroupsv() #1
  %call4 = call spir_func i32 @_Z25__spirv_BuiltInSubgroupIdv() #1
  %call5 = call spir_func i32 @_Z40__spirv_BuiltInSubgroupLocalInvocationIdv() #1
  %call6 = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupEqMaskKHRv() #1
  %call7 = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupGeMaskKHRv() #1
  %call8 = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupGtMaskKHRv() #1
  %call9 = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupLeMaskKHRv() #1
  %call10 = call spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupLtMaskKHRv() #1
  ret void
}

define spir_func void @barriers() #3 {
entry:
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272) #4
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 1, i32 528) #4
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 3, i32 3, i32 2320) #4
  call spir_func void @_Z33__spirv_ControlBarrierArriveINTELiii(i32 2, i32 2, i32 260) #4
  call spir_func void @_Z31__spirv_ControlBarrierWaitINTELiii(i32 2, i32 2, i32 514) #4
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 2, i32 264) #4
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 2, i32 514) #4
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 2, i32 516) #4
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 4, i32 2056) #4
  ret void
}

define spir_func void @barrier_of_unknown_kind(i32 %flags, i32 %scope) #3 {
entry:
  %0 = and i32 %flags, 1
  %1 = mul i32 %0, 256
  %2 = or i32 0, %1
  %3 = and i32 %flags, 2
  %4 = mul i32 %3, 256
  %5 = or i32 %2, %4
  %6 = and i32 %flags, 4
  %7 = mul i32 %6, 512
  %8 = or i32 %5, %7
  %9 = icmp eq i32 %scope, 0
  %10 = select i1 %9, i32 4, i32 2
  %11 = icmp eq i32 %scope, 1
  %12 = select i1 %11, i32 2, i32 %10
  %13 = icmp eq i32 %scope, 2
  %14 = select i1 %13, i32 1, i32 %12
  %15 = icmp eq i32 %scope, 3
  %16 = select i1 %15, i32 0, i32 %14
  %17 = icmp eq i32 %scope, 4
  %18 = select i1 %17, i32 3, i32 %16
  %19 = or i32 16, %8
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 %18, i32 %19) #4
  ret void
}

define spir_func void @clocks() #3 {
entry:
  %call = call spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32 1) #4
  %call1 = call spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32 2) #4
  %call2 = call spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32 3) #4
  %call3 = call spir_func <2 x i32> @_Z27__spirv_ReadClockKHR_Ruint2i(i32 1) #4
  %call4 = call spir_func <2 x i32> @_Z27__spirv_ReadClockKHR_Ruint2i(i32 2) #4
  %call5 = call spir_func <2 x i32> @_Z27__spirv_ReadClockKHR_Ruint2i(i32 3) #4
  ret void
}

declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32) #1

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) #1

declare spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32) #1

declare spir_func i64 @_Z25__spirv_BuiltInGlobalSizei(i32) #1

declare spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32) #1

declare spir_func i64 @_Z36__spirv_BuiltInEnqueuedWorkgroupSizei(i32) #1

declare spir_func i64 @_Z28__spirv_BuiltInNumWorkgroupsi(i32) #1

declare spir_func i64 @_Z29__spirv_BuiltInGlobalLinearIdv() #1

declare spir_func i64 @_Z35__spirv_BuiltInLocalInvocationIndexv() #1

declare spir_func i32 @_Z22__spirv_BuiltInWorkDimv() #1

declare spir_func i32 @_Z27__spirv_BuiltInSubgroupSizev() #1

declare spir_func i32 @_Z30__spirv_BuiltInSubgroupMaxSizev() #1

declare spir_func i32 @_Z27__spirv_BuiltInNumSubgroupsv() #1

declare spir_func i32 @_Z35__spirv_BuiltInNumEnqueuedSubgroupsv() #1

declare spir_func i32 @_Z25__spirv_BuiltInSubgroupIdv() #1

declare spir_func i32 @_Z40__spirv_BuiltInSubgroupLocalInvocationIdv() #1

declare spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupEqMaskKHRv() #1

declare spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupGeMaskKHRv() #1

declare spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupGtMaskKHRv() #1

declare spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupLeMaskKHRv() #1

declare spir_func <4 x i32> @_Z32__spirv_BuiltInSubgroupLtMaskKHRv() #1

declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) #4

declare spir_func void @_Z33__spirv_ControlBarrierArriveINTELiii(i32, i32, i32) #4

declare spir_func void @_Z31__spirv_ControlBarrierWaitINTELiii(i32, i32, i32) #4

declare spir_func void @_Z21__spirv_MemoryBarrierii(i32, i32) #4

declare spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32) #4

declare spir_func <2 x i32> @_Z27__spirv_ReadClockKHR_Ruint2i(i32) #4

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind readnone willreturn }
attributes #2 = { alwaysinline nounwind convergent }
attributes #3 = { noinline nounwind convergent }
attributes #4 = { nounwind convergent }
!spirv.MemoryModel = !{!0}
!spirv.Source = !{!1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 300000}
!2 = !{i32 3, i32 0}
!3 = !{i32 0}
!4 = !{!"none"}
!5 = !{!"int"}
!6 = !{!""}
!7 = !{}
