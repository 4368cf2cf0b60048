target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @widths(ptr addrspace(1) %p, <2 x i1> %mask) #0 {
0:
  %1 = load i16, ptr addrspace(1) %p, align 4
  %2 = zext i16 %1 to i32
  %3 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 2
  %4 = load i8, ptr addrspace(1) %3, align 2
  %5 = zext i8 %4 to i32
  %6 = shl i32 %5, 16
  %odd = or i32 %2, %6
  %7 = and i32 %odd, 16777215
  %8 = and i32 3, 16777215
  %9 = icmp ugt i32 %7, 8388607
  %10 = icmp ugt i32 %8, 8388607
  %11 = sub i32 0, %7
  %12 = and i32 %11, 16777215
  %13 = select i1 %9, i32 %12, i32 %7
  %14 = sub i32 0, %8
  %15 = and i32 %14, 16777215
  %16 = select i1 %10, i32 %15, i32 %8
  %17 = udiv i32 %13, %16
  %18 = urem i32 %13, %16
  %19 = xor i1 %9, %10
  %20 = sub i32 0, %17
  %21 = and i32 %20, 16777215
  %22 = select i1 %19, i32 %21, i32 %17
  %23 = sub i32 0, %18
  %24 = and i32 %23, 16777215
  %25 = select i1 %9, i32 %24, i32 %18
  %wide = call spir_func [2 x i64] @2(i32 %22)
  %sum = call spir_func [2 x i64] @3([2 x i64] %wide, [2 x i64] [i64 -1, i64 0])
  store [2 x i64] %sum, ptr addrspace(1) %p, align 8
  %26 = extractelement <2 x i1> %mask, i32 0
  %27 = select i1 %26, i32 1, i32 0
  %28 = extractelement <2 x i1> %mask, i32 1
  %29 = select i1 %28, i32 1, i32 0
  %30 = shl i32 %29, 1
  %31 = or i32 %27, %30
  %32 = and i32 %31, 3
  %bits = trunc i32 %32 to i8
  %33 = zext i8 %bits to i32
  %34 = and i32 %33, 3
  switch i32 %34, label %done [
    i32 3, label %done
  ]

done:
  ret void
}

define spir_func i8 @emulated(i8 %bits) #0 {
0:
  %wide = call spir_func half @0(i8 %bits)
  %narrow = call spir_func i8 @1(half %wide)
  ret i8 %narrow
}

define spir_func i8 @hints(i8 %x, i1 %c) #1 {
0:
  %1 = and i8 %x, 85
  %2 = lshr i8 %x, 1
  %3 = shl i8 %1, 1
  %4 = and i8 %2, 85
  %5 = or i8 %3, %4
  %6 = and i8 %5, 51
  %7 = lshr i8 %5, 2
  %8 = shl i8 %6, 2
  %9 = and i8 %7, 51
  %10 = or i8 %8, %9
  %11 = and i8 %10, 15
  %12 = lshr i8 %10, 4
  %13 = shl i8 %11, 4
  %14 = and i8 %12, 15
  %reversed = or i8 %13, %14
  ret i8 %reversed
}

define internal spir_func half @0(i8 %0) #2 {
1:
  %2 = zext i8 %0 to i32
  %3 = and i32 %2, 128
  %4 = and i32 %2, 127
  %5 = shl i32 %4, 20
  %6 = add i32 %5, 67108864
  %7 = add i32 %6, 8388608
  %8 = bitcast i32 %7 to float
  %9 = fsub float %8, 0x3890000000000000
  %10 = bitcast float %9 to i32
  %11 = icmp slt i32 %6, %10
  %12 = select i1 %11, i32 %6, i32 %10
  %13 = lshr i32 %12, 13
  %14 = icmp ugt i32 %4, 126
  %15 = select i1 %14, i32 32640, i32 %13
  %16 = shl i32 %3, 8
  %17 = or i32 %15, %16
  %18 = trunc i32 %17 to i16
  %19 = bitcast i16 %18 to half
  ret half %19
}

define internal spir_func i8 @1(half %0) #2 {
1:
  %2 = bitcast half %0 to i16
  %3 = and i16 %2, -32768
  %4 = and i16 %2, 32767
  %5 = lshr i16 %4, 8
  %6 = and i16 %5, 1
  %7 = add i16 %6, 127
  %8 = add i16 %4, %7
  %9 = lshr i16 %8, 8
  %10 = icmp ult i16 %9, 123
  %11 = select i1 %10, i16 %9, i16 123
  %12 = icmp ugt i16 %4, 31744
  %13 = select i1 %12, i16 126, i16 %11
  %14 = lshr i16 %3, 8
  %15 = or i16 %13, %14
  %16 = trunc i16 %15 to i8
  ret i8 %16
}

define internal spir_func [2 x i64] @2(i32 %0) #2 {
1:
  %2 = and i32 %0, 16777215
  %3 = zext i32 %2 to i64
  %4 = zext i32 0 to i64
  %5 = insertvalue [2 x i64] zeroinitializer, i64 %3, 0
  %6 = insertvalue [2 x i64] %5, i64 %4, 1
  ret [2 x i64] %6
}

define internal spir_func [2 x i64] @3([2 x i64] %0, [2 x i64] %1) #2 {
2:
  %3 = extractvalue [2 x i64] %0, 0
  %4 = extractvalue [2 x i64] %0, 1
  %5 = extractvalue [2 x i64] %1, 0
  %6 = extractvalue [2 x i64] %1, 1
  %7 = add i64 %3, %5
  %8 = icmp ult i64 %7, %3
  %9 = select i1 %8, i64 1, i64 0
  %10 = add i64 %4, %6
  %11 = add i64 %10, %9
  %12 = insertvalue [2 x i64] zeroinitializer, i64 %7, 0
  %13 = insertvalue [2 x i64] %12, i64 %11, 1
  ret [2 x i64] %13
}

attributes #0 = { nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { alwaysinline nounwind }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
