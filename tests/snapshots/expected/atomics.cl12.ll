target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @relaxed(ptr addrspace(1) %i, ptr addrspace(3) %u, ptr addrspace(1) %f, ptr addrspace(1) %l) #0 {
entry:
  %call = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %i, i32 1) #1
  %call1 = call spir_func i32 @_Z10atomic_subPU3AS3Vii(ptr addrspace(3) %u, i32 1) #1
  %call2 = call spir_func float @_Z11atomic_xchgPU3AS1Vff(ptr addrspace(1) %f, float 1.0) #1
  %call3 = call spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %i) #1
  %call4 = call spir_func i32 @_Z10atomic_decPU3AS3Vi(ptr addrspace(3) %u) #1
  %call5 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %i, i32 1, i32 2) #1
  %0 = icmp eq i32 %call5, 1
  %call6 = call spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1) %i, i32 1) #1
  %call7 = call spir_func i32 @_Z10atomic_minPU3AS3Vjj(ptr addrspace(3) %u, i32 1) #1
  %call8 = call spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1) %i, i32 1) #1
  %call9 = call spir_func i32 @_Z10atomic_maxPU3AS3Vjj(ptr addrspace(3) %u, i32 1) #1
  %call10 = call spir_func i32 @_Z10atomic_andPU3AS1Vii(ptr addrspace(1) %i, i32 1) #1
  %call11 = call spir_func i32 @_Z9atomic_orPU3AS3Vii(ptr addrspace(3) %u, i32 1) #1
  %call12 = call spir_func i32 @_Z10atomic_xorPU3AS1Vii(ptr addrspace(1) %i, i32 1) #1
  %call13 = call spir_func i64 @_Z8atom_addPU3AS1Vll(ptr addrspace(1) %l, i64 1) #1
  %call14 = call spir_func float @_Z10atomic_addPU3AS1Vff(ptr addrspace(1) %f, float 1.0) #1
  %call15 = call spir_func float @_Z10atomic_minPU3AS1Vff(ptr addrspace(1) %f, float 1.0) #1
  %call16 = call spir_func float @_Z10atomic_maxPU3AS1Vff(ptr addrspace(1) %f, float 1.0) #1
  ret void
}

define spir_func void @sequential(ptr addrspace(4) %i, ptr addrspace(4) %u, ptr addrspace(4) %f, ptr addrspace(4) %flag, ptr addrspace(4) %expected) #0 {
entry:
  store i32 1, ptr addrspace(4) %i, align 4
  fence seq_cst
  %0 = call spir_func i32 @_Z10atomic_addPU3AS4Vii(ptr addrspace(4) %f, i32 0) #1
  %call = bitcast i32 %0 to float
  fence seq_cst
  fence seq_cst
  %1 = call spir_func i32 @_Z11atomic_xchgPU3AS4Vii(ptr addrspace(4) %i, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call1 = call spir_func i32 @_Z11atomic_xchgPU3AS4Vii(ptr addrspace(4) %u, i32 1) #1
  fence seq_cst
  %2 = load i32, ptr addrspace(4) %expected, align 4
  fence seq_cst
  %3 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS4Viii(ptr addrspace(4) %i, i32 %2, i32 1) #1
  fence seq_cst
  %call2 = icmp eq i32 %3, %2
  store i32 %3, ptr addrspace(4) %expected, align 4
  %4 = load i32, ptr addrspace(4) %expected, align 4
  fence seq_cst
  %5 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS4Viii(ptr addrspace(4) %i, i32 %4, i32 1) #1
  fence seq_cst
  %call3 = icmp eq i32 %5, %4
  store i32 %5, ptr addrspace(4) %expected, align 4
  fence seq_cst
  %call4 = call spir_func i32 @_Z10atomic_addPU3AS4Vii(ptr addrspace(4) %i, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call5 = call spir_func i32 @_Z10atomic_subPU3AS4Vii(ptr addrspace(4) %u, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call6 = call spir_func i32 @_Z10atomic_minPU3AS4Vii(ptr addrspace(4) %i, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call7 = call spir_func i32 @_Z10atomic_minPU3AS4Vjj(ptr addrspace(4) %u, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call8 = call spir_func i32 @_Z10atomic_maxPU3AS4Vii(ptr addrspace(4) %i, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call9 = call spir_func i32 @_Z10atomic_maxPU3AS4Vjj(ptr addrspace(4) %u, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call10 = call spir_func i32 @_Z10atomic_andPU3AS4Vii(ptr addrspace(4) %i, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call11 = call spir_func i32 @_Z9atomic_orPU3AS4Vii(ptr addrspace(4) %i, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call12 = call spir_func i32 @_Z10atomic_xorPU3AS4Vii(ptr addrspace(4) %u, i32 1) #1
  fence seq_cst
  fence seq_cst
  %call13 = call spir_func float @_Z10atomic_addPU3AS4Vff(ptr addrspace(4) %f, float 1.0) #1
  fence seq_cst
  %6 = fneg float 1.0
  fence seq_cst
  %call14 = call spir_func float @_Z10atomic_addPU3AS4Vff(ptr addrspace(4) %f, float %6) #1
  fence seq_cst
  fence seq_cst
  %call15 = call spir_func float @_Z10atomic_minPU3AS4Vff(ptr addrspace(4) %f, float 1.0) #1
  fence seq_cst
  fence seq_cst
  %call16 = call spir_func float @_Z10atomic_maxPU3AS4Vff(ptr addrspace(4) %f, float 1.0) #1
  fence seq_cst
  fence seq_cst
  %7 = call spir_func i32 @_Z11atomic_xchgPU3AS4Vii(ptr addrspace(4) %flag, i32 1) #1
  %call17 = icmp ne i32 %7, 0
  fence seq_cst
  fence seq_cst
  %8 = call spir_func i32 @_Z11atomic_xchgPU3AS4Vii(ptr addrspace(4) %flag, i32 0) #1
  fence seq_cst
  ret void
}

define spir_func void @orders_and_scopes(ptr addrspace(1) %i, ptr addrspace(3) %l, ptr %expected) #0 {
entry:
  fence acq_rel
  %call = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %i, i32 0) #1
  fence acq_rel
  fence acq_rel
  %0 = call spir_func i32 @_Z11atomic_xchgPU3AS3Vii(ptr addrspace(3) %l, i32 1) #1
  fence acq_rel
  fence acq_rel
  %call1 = call spir_func i32 @_Z11atomic_xchgPU3AS1Vii(ptr addrspace(1) %i, i32 1) #1
  fence acq_rel
  fence seq_cst
  %call2 = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %i, i32 1) #1
  fence seq_cst
  %call3 = call spir_func i32 @_Z9atomic_orPU3AS3Vii(ptr addrspace(3) %l, i32 1) #1
  %1 = load i32, ptr %expected, align 4
  fence acq_rel
  %2 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %i, i32 %1, i32 1) #1
  fence acq_rel
  %call4 = icmp eq i32 %2, %1
  store i32 %2, ptr %expected, align 4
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
  fence seq_cst
  %call = call spir_func i32 @_Z10atomic_addPU3AS4Vii(ptr addrspace(4) %i, i32 1) #1
  fence seq_cst
  ret i32 %call
}

declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32) #1

declare spir_func i32 @_Z10atomic_subPU3AS3Vii(ptr addrspace(3), i32) #1

declare spir_func float @_Z11atomic_xchgPU3AS1Vff(ptr addrspace(1), float) #1

declare spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1)) #1

declare spir_func i32 @_Z10atomic_decPU3AS3Vi(ptr addrspace(3)) #1

declare spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1), i32, i32) #1

declare spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1), i32) #1

declare spir_func i32 @_Z10atomic_minPU3AS3Vjj(ptr addrspace(3), i32) #1

declare spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1), i32) #1

declare spir_func i32 @_Z10atomic_maxPU3AS3Vjj(ptr addrspace(3), i32) #1

declare spir_func i32 @_Z10atomic_andPU3AS1Vii(ptr addrspace(1), i32) #1

declare spir_func i32 @_Z9atomic_orPU3AS3Vii(ptr addrspace(3), i32) #1

declare spir_func i32 @_Z10atomic_xorPU3AS1Vii(ptr addrspace(1), i32) #1

declare spir_func i64 @_Z8atom_addPU3AS1Vll(ptr addrspace(1), i64) #1

declare spir_func float @_Z10atomic_addPU3AS1Vff(ptr addrspace(1), float) #1

declare spir_func float @_Z10atomic_minPU3AS1Vff(ptr addrspace(1), float) #1

declare spir_func float @_Z10atomic_maxPU3AS1Vff(ptr addrspace(1), float) #1

declare spir_func i32 @_Z10atomic_addPU3AS4Vii(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z11atomic_xchgPU3AS4Vii(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z14atomic_cmpxchgPU3AS4Viii(ptr addrspace(4), i32, i32) #1

declare spir_func i32 @_Z10atomic_subPU3AS4Vii(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z10atomic_minPU3AS4Vii(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z10atomic_minPU3AS4Vjj(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z10atomic_maxPU3AS4Vii(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z10atomic_maxPU3AS4Vjj(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z10atomic_andPU3AS4Vii(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z9atomic_orPU3AS4Vii(ptr addrspace(4), i32) #1

declare spir_func i32 @_Z10atomic_xorPU3AS4Vii(ptr addrspace(4), i32) #1

declare spir_func float @_Z10atomic_addPU3AS4Vff(ptr addrspace(4), float) #1

declare spir_func float @_Z10atomic_minPU3AS4Vff(ptr addrspace(4), float) #1

declare spir_func float @_Z10atomic_maxPU3AS4Vff(ptr addrspace(4), float) #1

declare spir_func i32 @_Z11atomic_xchgPU3AS3Vii(ptr addrspace(3), i32) #1

declare spir_func i32 @_Z11atomic_xchgPU3AS1Vii(ptr addrspace(1), i32) #1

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
