target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @relaxed(ptr addrspace(1) %i, ptr addrspace(3) %u, ptr addrspace(1) %f, ptr addrspace(1) %l) #0 {
entry:
  %call = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %i, i32 1, i32 512, i32 1) #1
  %call1 = call spir_func i32 @_Z18__spirv_AtomicISubPU3AS3iiii(ptr addrspace(3) %u, i32 1, i32 256, i32 1) #1
  %call2 = call spir_func float @_Z22__spirv_AtomicExchangePU3AS1fiif(ptr addrspace(1) %f, i32 1, i32 512, float 1.0) #1
  %call3 = call spir_func i32 @_Z24__spirv_AtomicIIncrementPU3AS1iii(ptr addrspace(1) %i, i32 1, i32 512) #1
  %call4 = call spir_func i32 @_Z24__spirv_AtomicIDecrementPU3AS3iii(ptr addrspace(3) %u, i32 1, i32 256) #1
  %call5 = call spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1) %i, i32 1, i32 512, i32 512, i32 2, i32 1) #1
  %0 = icmp eq i32 %call5, 1
  %call6 = call spir_func i32 @_Z18__spirv_AtomicSMinPU3AS1iiii(ptr addrspace(1) %i, i32 1, i32 512, i32 1) #1
  %call7 = call spir_func i32 @_Z18__spirv_AtomicUMinPU3AS3jiij(ptr addrspace(3) %u, i32 1, i32 256, i32 1) #1
  %call8 = call spir_func i32 @_Z18__spirv_AtomicSMaxPU3AS1iiii(ptr addrspace(1) %i, i32 1, i32 512, i32 1) #1
  %call9 = call spir_func i32 @_Z18__spirv_AtomicUMaxPU3AS3jiij(ptr addrspace(3) %u, i32 1, i32 256, i32 1) #1
  %call10 = call spir_func i32 @_Z17__spirv_AtomicAndPU3AS1iiii(ptr addrspace(1) %i, i32 1, i32 512, i32 1) #1
  %call11 = call spir_func i32 @_Z16__spirv_AtomicOrPU3AS3iiii(ptr addrspace(3) %u, i32 1, i32 256, i32 1) #1
  %call12 = call spir_func i32 @_Z17__spirv_AtomicXorPU3AS1iiii(ptr addrspace(1) %i, i32 1, i32 512, i32 1) #1
  %call13 = call spir_func i64 @_Z18__spirv_AtomicIAddPU3AS1liil(ptr addrspace(1) %l, i32 1, i32 512, i64 1) #1
  %call14 = call spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1) %f, i32 1, i32 512, float 1.0) #1
  %call15 = call spir_func float @_Z21__spirv_AtomicFMinEXTPU3AS1fiif(ptr addrspace(1) %f, i32 1, i32 512, float 1.0) #1
  %call16 = call spir_func float @_Z21__spirv_AtomicFMaxEXTPU3AS1fiif(ptr addrspace(1) %f, i32 1, i32 512, float 1.0) #1
  ret void
}

define spir_func void @sequential(ptr addrspace(4) %i, ptr addrspace(4) %u, ptr addrspace(4) %f, ptr addrspace(4) %flag, ptr addrspace(4) %expected) #0 {
entry:
  store i32 1, ptr addrspace(4) %i, align 4
  %call = call spir_func float @_Z18__spirv_AtomicLoadPU3AS4fii(ptr addrspace(4) %f, i32 1, i32 784) #1
  call spir_func void @_Z19__spirv_AtomicStorePU3AS4iiii(ptr addrspace(4) %i, i32 1, i32 784, i32 1) #1
  %call1 = call spir_func i32 @_Z22__spirv_AtomicExchangePU3AS4iiii(ptr addrspace(4) %u, i32 1, i32 784, i32 1) #1
  %0 = load i32, ptr addrspace(4) %expected, align 4
  %1 = call spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS4iiiiii(ptr addrspace(4) %i, i32 1, i32 784, i32 784, i32 1, i32 %0) #1
  %call2 = icmp eq i32 %1, %0
  store i32 %1, ptr addrspace(4) %expected, align 4
  %2 = load i32, ptr addrspace(4) %expected, align 4
  %3 = call spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS4iiiiii(ptr addrspace(4) %i, i32 1, i32 784, i32 784, i32 1, i32 %2) #1
  %call3 = icmp eq i32 %3, %2
  store i32 %3, ptr addrspace(4) %expected, align 4
  %call4 = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS4iiii(ptr addrspace(4) %i, i32 1, i32 784, i32 1) #1
  %call5 = call spir_func i32 @_Z18__spirv_AtomicISubPU3AS4iiii(ptr addrspace(4) %u, i32 1, i32 784, i32 1) #1
  %call6 = call spir_func i32 @_Z18__spirv_AtomicSMinPU3AS4iiii(ptr addrspace(4) %i, i32 1, i32 784, i32 1) #1
  %call7 = call spir_func i32 @_Z18__spirv_AtomicUMinPU3AS4jiij(ptr addrspace(4) %u, i32 1, i32 784, i32 1) #1
  %call8 = call spir_func i32 @_Z18__spirv_AtomicSMaxPU3AS4iiii(ptr addrspace(4) %i, i32 1, i32 784, i32 1) #1
  %call9 = call spir_func i32 @_Z18__spirv_AtomicUMaxPU3AS4jiij(ptr addrspace(4) %u, i32 1, i32 784, i32 1) #1
  %call10 = call spir_func i32 @_Z17__spirv_AtomicAndPU3AS4iiii(ptr addrspace(4) %i, i32 1, i32 784, i32 1) #1
  %call11 = call spir_func i32 @_Z16__spirv_AtomicOrPU3AS4iiii(ptr addrspace(4) %i, i32 1, i32 784, i32 1) #1
  %call12 = call spir_func i32 @_Z17__spirv_AtomicXorPU3AS4iiii(ptr addrspace(4) %u, i32 1, i32 784, i32 1) #1
  %call13 = call spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS4fiif(ptr addrspace(4) %f, i32 1, i32 784, float 1.0) #1
  %4 = fneg float 1.0
  %call14 = call spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS4fiif(ptr addrspace(4) %f, i32 1, i32 784, float %4) #1
  %call15 = call spir_func float @_Z21__spirv_AtomicFMinEXTPU3AS4fiif(ptr addrspace(4) %f, i32 1, i32 784, float 1.0) #1
  %call16 = call spir_func float @_Z21__spirv_AtomicFMaxEXTPU3AS4fiif(ptr addrspace(4) %f, i32 1, i32 784, float 1.0) #1
  %call17 = call spir_func i1 @_Z28__spirv_AtomicFlagTestAndSetPU3AS4iii(ptr addrspace(4) %flag, i32 1, i32 784) #1
  call spir_func void @_Z23__spirv_AtomicFlagClearPU3AS4iii(ptr addrspace(4) %flag, i32 1, i32 784) #1
  ret void
}

define spir_func void @orders_and_scopes(ptr addrspace(1) %i, ptr addrspace(3) %l, ptr %expected) #0 {
entry:
  %call = call spir_func i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1) %i, i32 4, i32 514) #1
  call spir_func void @_Z19__spirv_AtomicStorePU3AS3iiii(ptr addrspace(3) %l, i32 2, i32 260, i32 1) #1
  %call1 = call spir_func i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1) %i, i32 1, i32 520, i32 1) #1
  %call2 = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %i, i32 0, i32 528, i32 1) #1
  %call3 = call spir_func i32 @_Z16__spirv_AtomicOrPU3AS3iiii(ptr addrspace(3) %l, i32 3, i32 256, i32 1) #1
  %0 = load i32, ptr %expected, align 4
  %1 = call spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1) %i, i32 1, i32 520, i32 512, i32 1, i32 %0) #1
  %call4 = icmp eq i32 %1, %0
  store i32 %1, ptr %expected, align 4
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
  %call = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS4iiii(ptr addrspace(4) %i, i32 %9, i32 %20, i32 1) #1
  ret i32 %call
}

declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicISubPU3AS3iiii(ptr addrspace(3), i32, i32, i32) #1

declare spir_func float @_Z22__spirv_AtomicExchangePU3AS1fiif(ptr addrspace(1), i32, i32, float) #1

declare spir_func i32 @_Z24__spirv_AtomicIIncrementPU3AS1iii(ptr addrspace(1), i32, i32) #1

declare spir_func i32 @_Z24__spirv_AtomicIDecrementPU3AS3iii(ptr addrspace(3), i32, i32) #1

declare spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1), i32, i32, i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicSMinPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicUMinPU3AS3jiij(ptr addrspace(3), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicSMaxPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicUMaxPU3AS3jiij(ptr addrspace(3), i32, i32, i32) #1

declare spir_func i32 @_Z17__spirv_AtomicAndPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #1

declare spir_func i32 @_Z16__spirv_AtomicOrPU3AS3iiii(ptr addrspace(3), i32, i32, i32) #1

declare spir_func i32 @_Z17__spirv_AtomicXorPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #1

declare spir_func i64 @_Z18__spirv_AtomicIAddPU3AS1liil(ptr addrspace(1), i32, i32, i64) #1

declare spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float) #1

declare spir_func float @_Z21__spirv_AtomicFMinEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float) #1

declare spir_func float @_Z21__spirv_AtomicFMaxEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float) #1

declare spir_func float @_Z18__spirv_AtomicLoadPU3AS4fii(ptr addrspace(4), i32, i32) #1

declare spir_func void @_Z19__spirv_AtomicStorePU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z22__spirv_AtomicExchangePU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS4iiiiii(ptr addrspace(4), i32, i32, i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicISubPU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicSMinPU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicUMinPU3AS4jiij(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicSMaxPU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicUMaxPU3AS4jiij(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z17__spirv_AtomicAndPU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z16__spirv_AtomicOrPU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func i32 @_Z17__spirv_AtomicXorPU3AS4iiii(ptr addrspace(4), i32, i32, i32) #1

declare spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS4fiif(ptr addrspace(4), i32, i32, float) #1

declare spir_func float @_Z21__spirv_AtomicFMinEXTPU3AS4fiif(ptr addrspace(4), i32, i32, float) #1

declare spir_func float @_Z21__spirv_AtomicFMaxEXTPU3AS4fiif(ptr addrspace(4), i32, i32, float) #1

declare spir_func i1 @_Z28__spirv_AtomicFlagTestAndSetPU3AS4iii(ptr addrspace(4), i32, i32) #1

declare spir_func void @_Z23__spirv_AtomicFlagClearPU3AS4iii(ptr addrspace(4), i32, i32) #1

declare spir_func i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1), i32, i32) #1

declare spir_func void @_Z19__spirv_AtomicStorePU3AS3iiii(ptr addrspace(3), i32, i32, i32) #1

declare spir_func i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1), i32, i32, i32) #1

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
