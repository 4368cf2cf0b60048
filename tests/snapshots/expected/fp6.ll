target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @widen(i8 %bits, i8 %byte) #0 {
0:
  %1 = zext i8 %bits to i32
  %2 = and i32 %1, 63
  %3 = trunc i32 %2 to i8
  %e2m3 = call spir_func half @0(i8 %3)
  %4 = zext i8 %bits to i32
  %5 = and i32 %4, 63
  %6 = trunc i32 %5 to i8
  %e3m2 = call spir_func half @1(i8 %6)
  %e2m3.builtin = call spir_func half @0(i8 %byte)
  %e3m2.builtin = call spir_func half @1(i8 %byte)
  ret void
}

define internal spir_func half @0(i8 %0) #1 {
1:
  %2 = zext i8 %0 to i16
  %3 = and i16 %2, 63
  %4 = and i16 %3, 32
  %5 = and i16 %3, 31
  %6 = add i16 %5, 112
  %7 = shl i16 %5, 1
  %8 = add i16 %7, 104
  %9 = icmp ult i16 %6, %8
  %10 = select i1 %9, i16 %6, i16 %8
  %11 = shl i16 %5, 2
  %12 = add i16 %11, 96
  %13 = icmp ult i16 %10, %12
  %14 = select i1 %13, i16 %10, i16 %12
  %15 = mul i16 %5, 96
  %16 = icmp ult i16 %14, %15
  %17 = select i1 %16, i16 %14, i16 %15
  %18 = shl i16 %17, 7
  %19 = shl i16 %4, 10
  %20 = or i16 %18, %19
  %21 = bitcast i16 %20 to half
  ret half %21
}

define internal spir_func half @1(i8 %0) #1 {
1:
  %2 = zext i8 %0 to i16
  %3 = and i16 %2, 63
  %4 = and i16 %3, 32
  %5 = and i16 %3, 31
  %6 = add i16 %5, 48
  %7 = shl i16 %5, 1
  %8 = add i16 %7, 44
  %9 = icmp ult i16 %6, %8
  %10 = select i1 %9, i16 %6, i16 %8
  %11 = mul i16 %5, 44
  %12 = icmp ult i16 %10, %11
  %13 = select i1 %12, i16 %10, i16 %11
  %14 = shl i16 %13, 8
  %15 = shl i16 %4, 10
  %16 = or i16 %14, %15
  %17 = bitcast i16 %16 to half
  ret half %17
}

attributes #0 = { nounwind }
attributes #1 = { alwaysinline nounwind }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
