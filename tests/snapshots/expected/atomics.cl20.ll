target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @relaxed(ptr addrspace(1) %i, ptr addrspace(3) %u, ptr addrspace(1) %f, ptr addrspace(1) %l) #0 {
entry:
  %0 = alloca i32, align 4
  %1 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call = call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %1, i32 1, i32 0, i32 2) #1
  %2 = addrspacecast ptr addrspace(3) %u to ptr addrspace(4)
  %call1 = call spir_func i32 @_Z25atomic_fetch_sub_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %2, i32 1, i32 0, i32 2) #1
  %3 = addrspacecast ptr addrspace(1) %f to ptr addrspace(4)
  %call2 = call spir_func float @_Z24atomic_exchange_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4) %3, float 1.0, i32 0, i32 2) #1
  %4 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call3 = call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %4, i32 1, i32 0, i32 2) #1
  %5 = addrspacecast ptr addrspace(3) %u to ptr addrspace(4)
  %call4 = call spir_func i32 @_Z25atomic_fetch_sub_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %5, i32 1, i32 0, i32 2) #1
  %6 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  store i32 1, ptr %0, align 4
  %7 = addrspacecast ptr %0 to ptr addrspace(4)
  %8 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(ptr addrspace(4) %6, ptr addrspace(4) %7, i32 2, i32 0, i32 0, i32 2) #1
  %call5 = load i32, ptr %0, align 4
  %9 = icmp eq i32 %call5, 1
  %10 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call6 = call spir_func i32 @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %10, i32 1, i32 0, i32 2) #1
  %11 = addrspacecast ptr addrspace(3) %u to ptr addrspace(4)
  %call7 = call spir_func i32 @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4) %11, i32 1, i32 0, i32 2) #1
  %12 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call8 = call spir_func i32 @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %12, i32 1, i32 0, i32 2) #1
  %13 = addrspacecast ptr addrspace(3) %u to ptr addrspace(4)
  %call9 = call spir_func i32 @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4) %13, i32 1, i32 0, i32 2) #1
  %14 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call10 = call spir_func i32 @_Z25atomic_fetch_and_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %14, i32 1, i32 0, i32 2) #1
  %15 = addrspacecast ptr addrspace(3) %u to ptr addrspace(4)
  %call11 = call spir_func i32 @_Z24atomic_fetch_or_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %15, i32 1, i32 0, i32 2) #1
  %16 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call12 = call spir_func i32 @_Z25atomic_fetch_xor_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %16, i32 1, i32 0, i32 2) #1
  %17 = addrspacecast ptr addrspace(1) %l to ptr addrspace(4)
  %call13 = call spir_func i64 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicll12memory_order12memory_scope(ptr addrspace(4) %17, i64 1, i32 0, i32 2) #1
  %18 = addrspacecast ptr addrspace(1) %f to ptr addrspace(4)
  %call14 = call spir_func float @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4) %18, float 1.0, i32 0, i32 2) #1
  %19 = addrspacecast ptr addrspace(1) %f to ptr addrspace(4)
  %call15 = call spir_func float @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4) %19, float 1.0, i32 0, i32 2) #1
  %20 = addrspacecast ptr addrspace(1) %f to ptr addrspace(4)
  %call16 = call spir_func float @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4) %20, float 1.0, i32 0, i32 2) #1
  ret void
}

define spir_func void @sequential(ptr addrspace(4) %i, ptr addrspace(4) %u, ptr addrspace(4) %f, ptr addrspace(4) %flag, ptr addrspace(4) %expected) #0 {
entry:
  %0 = alloca i32, align 4
  %1 = alloca i32, align 4
  store i32 1, ptr addrspace(4) %i, align 4
  %call = call spir_func float @_Z20atomic_load_explicitPU3AS4VU7_Atomicf12memory_order12memory_scope(ptr addrspace(4) %f, i32 5, i32 2) #1
  call spir_func void @_Z21atomic_store_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %i, i32 1, i32 5, i32 2) #1
  %call1 = call spir_func i32 @_Z24atomic_exchange_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %u, i32 1, i32 5, i32 2) #1
  %2 = load i32, ptr addrspace(4) %expected, align 4
  store i32 %2, ptr %0, align 4
  %3 = addrspacecast ptr %0 to ptr addrspace(4)
  %4 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(ptr addrspace(4) %i, ptr addrspace(4) %3, i32 1, i32 5, i32 5, i32 2) #1
  %5 = load i32, ptr %0, align 4
  %call2 = icmp eq i32 %5, %2
  store i32 %5, ptr addrspace(4) %expected, align 4
  %6 = load i32, ptr addrspace(4) %expected, align 4
  store i32 %6, ptr %1, align 4
  %7 = addrspacecast ptr %1 to ptr addrspace(4)
  %8 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(ptr addrspace(4) %i, ptr addrspace(4) %7, i32 1, i32 5, i32 5, i32 2) #1
  %9 = load i32, ptr %1, align 4
  %call3 = icmp eq i32 %9, %6
  store i32 %9, ptr addrspace(4) %expected, align 4
  %call4 = call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %i, i32 1, i32 5, i32 2) #1
  %call5 = call spir_func i32 @_Z25atomic_fetch_sub_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %u, i32 1, i32 5, i32 2) #1
  %call6 = call spir_func i32 @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %i, i32 1, i32 5, i32 2) #1
  %call7 = call spir_func i32 @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4) %u, i32 1, i32 5, i32 2) #1
  %call8 = call spir_func i32 @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %i, i32 1, i32 5, i32 2) #1
  %call9 = call spir_func i32 @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4) %u, i32 1, i32 5, i32 2) #1
  %call10 = call spir_func i32 @_Z25atomic_fetch_and_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %i, i32 1, i32 5, i32 2) #1
  %call11 = call spir_func i32 @_Z24atomic_fetch_or_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %i, i32 1, i32 5, i32 2) #1
  %call12 = call spir_func i32 @_Z25atomic_fetch_xor_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %u, i32 1, i32 5, i32 2) #1
  %call13 = call spir_func float @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4) %f, float 1.0, i32 5, i32 2) #1
  %10 = fneg float 1.0
  %call14 = call spir_func float @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4) %f, float %10, i32 5, i32 2) #1
  %call15 = call spir_func float @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4) %f, float 1.0, i32 5, i32 2) #1
  %call16 = call spir_func float @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4) %f, float 1.0, i32 5, i32 2) #1
  %call17 = call spir_func i1 @_Z33atomic_flag_test_and_set_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4) %flag, i32 5, i32 2) #1
  call spir_func void @_Z26atomic_flag_clear_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4) %flag, i32 5, i32 2) #1
  ret void
}

define spir_func void @orders_and_scopes(ptr addrspace(1) %i, ptr addrspace(3) %l, ptr %expected) #0 {
entry:
  %0 = alloca i32, align 4
  %1 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4) %1, i32 2, i32 0) #1
  %2 = addrspacecast ptr addrspace(3) %l to ptr addrspace(4)
  call spir_func void @_Z21atomic_store_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %2, i32 1, i32 3, i32 1) #1
  %3 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call1 = call spir_func i32 @_Z24atomic_exchange_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %3, i32 1, i32 4, i32 2) #1
  %4 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  %call2 = call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %4, i32 1, i32 5, i32 3) #1
  %5 = addrspacecast ptr addrspace(3) %l to ptr addrspace(4)
  %call3 = call spir_func i32 @_Z24atomic_fetch_or_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %5, i32 1, i32 0, i32 4) #1
  %6 = load i32, ptr %expected, align 4
  %7 = addrspacecast ptr addrspace(1) %i to ptr addrspace(4)
  store i32 %6, ptr %0, align 4
  %8 = addrspacecast ptr %0 to ptr addrspace(4)
  %9 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(ptr addrspace(4) %7, ptr addrspace(4) %8, i32 1, i32 4, i32 0, i32 2) #1
  %10 = load i32, ptr %0, align 4
  %call4 = icmp eq i32 %10, %6
  store i32 %10, ptr %expected, align 4
  ret void
}

define spir_func i32 @of_unknown_kind(ptr addrspace(4) %i, i32 %order, i32 %scope) #0 {
entry:
  %0 = icmp eq i32 %scope, 0
  %1 = select i1 %0, i32 4, i32 1
  %2 = icmp eq i32 %scope, 1
  %3 = select i1 %2, i32 2, i32 %1
  %4 = icmp eq i32 %scope, 2
  %5 = select i1 %4, i32 1, i32 %3
  %6 = icmp eq i32 %scope, 3
  %7 = select i1 %6, i32 0, i32 %5
  %8 = icmp eq i32 %scope, 4
  %9 = select i1 %8, i32 3, i32 %7
  %10 = icmp eq i32 %order, 0
  %11 = select i1 %10, i32 0, i32 16
  %12 = icmp eq i32 %order, 2
  %13 = select i1 %12, i32 2, i32 %11
  %14 = icmp eq i32 %order, 3
  %15 = select i1 %14, i32 4, i32 %13
  %16 = icmp eq i32 %order, 4
  %17 = select i1 %16, i32 8, i32 %15
  %18 = icmp eq i32 %order, 5
  %19 = select i1 %18, i32 16, i32 %17
  %20 = or i32 %19, 768
  %21 = and i32 %20, 30
  %22 = icmp eq i32 %21, 0
  %23 = select i1 %22, i32 0, i32 5
  %24 = icmp eq i32 %21, 2
  %25 = select i1 %24, i32 2, i32 %23
  %26 = icmp eq i32 %21, 4
  %27 = select i1 %26, i32 3, i32 %25
  %28 = icmp eq i32 %21, 8
  %29 = select i1 %28, i32 4, i32 %27
  %30 = icmp eq i32 %21, 16
  %31 = select i1 %30, i32 5, i32 %29
  %32 = and i32 %9, -1
  %33 = icmp eq i32 %32, 4
  %34 = select i1 %33, i32 0, i32 3
  %35 = icmp eq i32 %32, 2
  %36 = select i1 %35, i32 1, i32 %34
  %37 = icmp eq i32 %32, 1
  %38 = select i1 %37, i32 2, i32 %36
  %39 = icmp eq i32 %32, 0
  %40 = select i1 %39, i32 3, i32 %38
  %41 = icmp eq i32 %32, 3
  %42 = select i1 %41, i32 4, i32 %40
  %call = call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4) %i, i32 1, i32 %31, i32 %42) #1
  ret i32 %call
}

declare spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z25atomic_fetch_sub_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func float @_Z24atomic_exchange_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4), float, i32, i32) #1

declare spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(ptr addrspace(4), ptr addrspace(4), i32, i32, i32, i32) #1

declare spir_func i32 @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z25atomic_fetch_and_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z24atomic_fetch_or_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z25atomic_fetch_xor_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i64 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicll12memory_order12memory_scope(ptr addrspace(4), i64, i32, i32) #1

declare spir_func float @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4), float, i32, i32) #1

declare spir_func float @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4), float, i32, i32) #1

declare spir_func float @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicff12memory_order12memory_scope(ptr addrspace(4), float, i32, i32) #1

declare spir_func float @_Z20atomic_load_explicitPU3AS4VU7_Atomicf12memory_order12memory_scope(ptr addrspace(4), i32, i32) #1

declare spir_func void @_Z21atomic_store_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z24atomic_exchange_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i1 @_Z33atomic_flag_test_and_set_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4), i32, i32) #1

declare spir_func void @_Z26atomic_flag_clear_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4), i32, i32) #1

declare spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4), i32, i32) #1

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind convergent }
!spirv.MemoryModel = !{!0}
!spirv.Source = !{!1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 300000}
!2 = !{i32 3, i32 0}
