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
  %2 = zext i8 %0 to i32
  %3 = and i32 %2, 63
  %4 = and i32 %3, 32
  %5 = and i32 %3, 31
  %6 = shl i32 %5, 20
  %7 = add i32 %6, 117440512
  %8 = add i32 %7, 8388608
  %9 = bitcast i32 %8 to float
  %10 = fsub float %9, 0x38F0000000000000
  %11 = bitcast float %10 to i32
  %12 = icmp slt i32 %7, %11
  %13 = select i1 %12, i32 %7, i32 %11
  %14 = lshr i32 %13, 13
  %15 = shl i32 %4, 10
  %16 = or i32 %14, %15
  %17 = trunc i32 %16 to i16
  %18 = bitcast i16 %17 to half
  ret half %18
}

define internal spir_func half @1(i8 %0) #1 {
1:
  %2 = zext i8 %0 to i32
  %3 = and i32 %2, 63
  %4 = and i32 %3, 32
  %5 = and i32 %3, 31
  %6 = shl i32 %5, 21
  %7 = add i32 %6, 100663296
  %8 = add i32 %7, 8388608
  %9 = bitcast i32 %8 to float
  %10 = fsub float %9, 0x38D0000000000000
  %11 = bitcast float %10 to i32
  %12 = icmp slt i32 %7, %11
  %13 = select i1 %12, i32 %7, i32 %11
  %14 = lshr i32 %13, 13
  %15 = shl i32 %4, 10
  %16 = or i32 %14, %15
  %17 = trunc i32 %16 to i16
  %18 = bitcast i16 %17 to half
  ret half %18
}

attributes #0 = { nounwind }
attributes #1 = { alwaysinline nounwind }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
