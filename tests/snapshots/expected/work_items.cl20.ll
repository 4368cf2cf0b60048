target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_kernel void @work_items(i32 %axis) #0 !kernel_arg_addr_space !3 !kernel_arg_access_qual !4 !kernel_arg_type !5 !kernel_arg_base_type !5 !kernel_arg_type_qual !6 {
entry:
  %0 = call spir_func i64 @_Z15get_global_sizej(i32 0) #1
  %1 = call spir_func i64 @_Z15get_global_sizej(i32 1) #1
  %2 = call spir_func i64 @_Z15get_global_sizej(i32 2) #1
  %3 = insertelement <3 x i64> poison, i64 %0, i32 0
  %4 = insertelement <3 x i64> %3, i64 %1, i32 1
  %5 = insertelement <3 x i64> %4, i64 %2, i32 2
  %call.i = call spir_func i64 @_Z13get_global_idj(i32 0) #1
  %call1.i = call spir_func i64 @_Z12get_local_idj(i32 1) #1
  %call2.i = call spir_func i64 @_Z12get_group_idj(i32 2) #1
  %6 = icmp ult i32 %axis, 3
  %7 = select i1 %6, i32 %axis, i32 0
  %8 = extractelement <3 x i64> %5, i32 %7
  %9 = freeze i64 %8
  %call3.i = select i1 %6, i64 %9, i64 1
  %call4.i = call spir_func i64 @_Z14get_local_sizej(i32 0) #1
  %call5.i = call spir_func i64 @_Z23get_enqueued_local_sizej(i32 0) #1
  %call6.i = call spir_func i64 @_Z14get_num_groupsj(i32 0) #1
  %call8.i = call spir_func i64 @_Z20get_global_linear_idv() #1
  %call9.i = call spir_func i64 @_Z19get_local_linear_idv() #1
  %call10.i = call spir_func i32 @_Z12get_work_dimv() #1
  ret void
}

define spir_func void @__clang_ocl_kern_imp_work_items(i32 %axis) #2 {
entry:
  %0 = call spir_func i64 @_Z15get_global_sizej(i32 0) #1
  %1 = call spir_func i64 @_Z15get_global_sizej(i32 1) #1
  %2 = call spir_func i64 @_Z15get_global_sizej(i32 2) #1
  %3 = insertelement <3 x i64> poison, i64 %0, i32 0
  %4 = insertelement <3 x i64> %3, i64 %1, i32 1
  %5 = insertelement <3 x i64> %4, i64 %2, i32 2
  %call = call spir_func i64 @_Z13get_global_idj(i32 0) #1
  %call1 = call spir_func i64 @_Z12get_local_idj(i32 1) #1
  %call2 = call spir_func i64 @_Z12get_group_idj(i32 2) #1
  %6 = icmp ult i32 %axis, 3
  %7 = select i1 %6, i32 %axis, i32 0
  %8 = extractelement <3 x i64> %5, i32 %7
  %9 = freeze i64 %8
  %call3 = select i1 %6, i64 %9, i64 1
  %call4 = call spir_func i64 @_Z14get_local_sizej(i32 0) #1
  %call5 = call spir_func i64 @_Z23get_enqueued_local_sizej(i32 0) #1
  %call6 = call spir_func i64 @_Z14get_num_groupsj(i32 0) #1
  %call8 = call spir_func i64 @_Z20get_global_linear_idv() #1
  %call9 = call spir_func i64 @_Z19get_local_linear_idv() #1
  %call10 = call spir_func i32 @_Z12get_work_dimv() #1
  ret void
}

define spir_kernel void @sub_groups() #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !7 !kernel_arg_type !7 !kernel_arg_base_type !7 !kernel_arg_type_qual !7 {
entry:
  %call.i = call spir_func i32 @_Z18get_sub_group_sizev() #1
  %call1.i = call spir_func i32 @_Z22get_max_sub_group_sizev() #1
  %call2.i = call spir_func i32 @_Z18get_num_sub_groupsv() #1
  %call3.i = call spir_func i32 @_Z27get_enqueued_num_sub_groupsv() #1
  %call4.i = call spir_func i32 @_Z16get_sub_group_idv() #1
  %call5.i = call spir_func i32 @_Z22get_sub_group_local_idv() #1
  %call6.i = call spir_func <4 x i32> @_Z21get_sub_group_eq_maskv() #1
  %call7.i = call spir_func <4 x i32> @_Z21get_sub_group_ge_maskv() #1
  %call8.i = call spir_func <4 x i32> @_Z21get_sub_group_gt_maskv() #1
  %call9.i = call spir_func <4 x i32> @_Z21get_sub_group_le_maskv() #1
  %call10.i = call spir_func <4 x i32> @_Z21get_sub_group_lt_maskv() #1
  ret void
}

define spir_func void @__clang_ocl_kern_imp_sub_groups() #2 {
entry:
  %call = call spir_func i32 @_Z18get_sub_group_sizev() #1
  %call1 = call spir_func i32 @_Z22get_max_sub_group_sizev() #1
  %call2 = call spir_func i32 @_Z18get_num_sub_groupsv() #1
  %call3 = call spir_func i32 @_Z27get_enqueued_num_sub_groupsv() #1
  %call4 = call spir_func i32 @_Z16get_sub_group_idv() #1
  %call5 = call spir_func i32 @_Z22get_sub_group_local_idv() #1
  %call6 = call spir_func <4 x i32> @_Z21get_sub_group_eq_maskv() #1
  %call7 = call spir_func <4 x i32> @_Z21get_sub_group_ge_maskv() #1
  %call8 = call spir_func <4 x i32> @_Z21get_sub_group_gt_maskv() #1
  %call9 = call spir_func <4 x i32> @_Z21get_sub_group_le_maskv() #1
  %call10 = call spir_func <4 x i32> @_Z21get_sub_group_lt_maskv() #1
  ret void
}

define spir_func void @barriers() #3 {
entry:
  call spir_func void @_Z18work_group_barrierj12memory_scope(i32 1, i32 1) #4
  call spir_func void @_Z18work_group_barrierj12memory_scope(i32 2, i32 2) #4
  call spir_func void @_Z17sub_group_barrierj12memory_scope(i32 5, i32 4) #4
  call spir_func void @_Z31intel_work_group_barrier_arrivej12memory_scope(i32 1, i32 1) #4
  call spir_func void @_Z29intel_work_group_barrier_waitj12memory_scope(i32 2, i32 1) #4
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 1, i32 4, i32 1) #4
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 2, i32 1) #4
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 3, i32 1) #4
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 4, i32 4, i32 0) #4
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
  %20 = and i32 %19, 2816
  %21 = icmp eq i32 %20, 256
  %22 = select i1 %21, i32 1, i32 0
  %23 = icmp eq i32 %20, 512
  %24 = select i1 %23, i32 2, i32 %22
  %25 = icmp eq i32 %20, 768
  %26 = select i1 %25, i32 3, i32 %24
  %27 = icmp eq i32 %20, 2048
  %28 = select i1 %27, i32 4, i32 %26
  %29 = icmp eq i32 %20, 2304
  %30 = select i1 %29, i32 5, i32 %28
  %31 = icmp eq i32 %20, 2560
  %32 = select i1 %31, i32 6, i32 %30
  %33 = icmp eq i32 %20, 2816
  %34 = select i1 %33, i32 7, i32 %32
  %35 = and i32 %18, -1
  %36 = icmp eq i32 %35, 4
  %37 = select i1 %36, i32 0, i32 3
  %38 = icmp eq i32 %35, 2
  %39 = select i1 %38, i32 1, i32 %37
  %40 = icmp eq i32 %35, 1
  %41 = select i1 %40, i32 2, i32 %39
  %42 = icmp eq i32 %35, 0
  %43 = select i1 %42, i32 3, i32 %41
  %44 = icmp eq i32 %35, 3
  %45 = select i1 %44, i32 4, i32 %43
  call spir_func void @_Z18work_group_barrierj12memory_scope(i32 %34, i32 %45) #4
  ret void
}

define spir_func void @clocks() #3 {
entry:
  %call = call spir_func i64 @_Z17clock_read_devicev() #4
  %call1 = call spir_func i64 @_Z21clock_read_work_groupv() #4
  %call2 = call spir_func i64 @_Z20clock_read_sub_groupv() #4
  %call3 = call spir_func <2 x i32> @_Z22clock_read_hilo_devicev() #4
  %call4 = call spir_func <2 x i32> @_Z26clock_read_hilo_work_groupv() #4
  %call5 = call spir_func <2 x i32> @_Z25clock_read_hilo_sub_groupv() #4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32) #1

declare spir_func i64 @_Z12get_local_idj(i32) #1

declare spir_func i64 @_Z12get_group_idj(i32) #1

declare spir_func i64 @_Z15get_global_sizej(i32) #1

declare spir_func i64 @_Z14get_local_sizej(i32) #1

declare spir_func i64 @_Z23get_enqueued_local_sizej(i32) #1

declare spir_func i64 @_Z14get_num_groupsj(i32) #1

declare spir_func i64 @_Z20get_global_linear_idv() #1

declare spir_func i64 @_Z19get_local_linear_idv() #1

declare spir_func i32 @_Z12get_work_dimv() #1

declare spir_func i32 @_Z18get_sub_group_sizev() #1

declare spir_func i32 @_Z22get_max_sub_group_sizev() #1

declare spir_func i32 @_Z18get_num_sub_groupsv() #1

declare spir_func i32 @_Z27get_enqueued_num_sub_groupsv() #1

declare spir_func i32 @_Z16get_sub_group_idv() #1

declare spir_func i32 @_Z22get_sub_group_local_idv() #1

declare spir_func <4 x i32> @_Z21get_sub_group_eq_maskv() #1

declare spir_func <4 x i32> @_Z21get_sub_group_ge_maskv() #1

declare spir_func <4 x i32> @_Z21get_sub_group_gt_maskv() #1

declare spir_func <4 x i32> @_Z21get_sub_group_le_maskv() #1

declare spir_func <4 x i32> @_Z21get_sub_group_lt_maskv() #1

declare spir_func void @_Z18work_group_barrierj12memory_scope(i32, i32) #4

declare spir_func void @_Z17sub_group_barrierj12memory_scope(i32, i32) #4

declare spir_func void @_Z31intel_work_group_barrier_arrivej12memory_scope(i32, i32) #4

declare spir_func void @_Z29intel_work_group_barrier_waitj12memory_scope(i32, i32) #4

declare spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32) #4

declare spir_func i64 @_Z17clock_read_devicev() #4

declare spir_func i64 @_Z21clock_read_work_groupv() #4

declare spir_func i64 @_Z20clock_read_sub_groupv() #4

declare spir_func <2 x i32> @_Z22clock_read_hilo_devicev() #4

declare spir_func <2 x i32> @_Z26clock_read_hilo_work_groupv() #4

declare spir_func <2 x i32> @_Z25clock_read_hilo_sub_groupv() #4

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
