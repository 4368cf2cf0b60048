target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
%struct = type { <2 x i32>, <2 x i32> }
%struct.1 = type { i32, i32 }


define spir_func void @long(ptr addrspace(1) %p, i32 %i) #0 {
0:
  %1 = getelementptr inbounds <16 x float>, ptr addrspace(1) %p, i32 0
  %2 = getelementptr inbounds <16 x float>, ptr addrspace(1) %p, i32 1
  %3 = load <16 x float>, ptr addrspace(1) %1, align 64
  %4 = load <16 x float>, ptr addrspace(1) %2, align 64
  %5 = insertvalue [2 x <16 x float>] poison, <16 x float> %3, 0
  %v = insertvalue [2 x <16 x float>] %5, <16 x float> %4, 1
  %6 = fadd fast <16 x float> %3, <float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0>
  %7 = fadd fast <16 x float> %4, <float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0>
  %8 = insertvalue [2 x <16 x float>] poison, <16 x float> %6, 0
  %sum = insertvalue [2 x <16 x float>] %8, <16 x float> %7, 1
  %9 = call spir_func <16 x float> @_Z4sqrtDv16_f(<16 x float> %6) #1
  %10 = call spir_func <16 x float> @_Z4sqrtDv16_f(<16 x float> %7) #1
  %11 = insertvalue [2 x <16 x float>] poison, <16 x float> %9, 0
  %root = insertvalue [2 x <16 x float>] %11, <16 x float> %10, 1
  %12 = lshr i32 %i, 4
  %13 = and i32 %i, 15
  %14 = extractelement <16 x float> %9, i32 %13
  %15 = icmp eq i32 %12, 1
  %16 = extractelement <16 x float> %10, i32 %13
  %lane = select i1 %15, float %16, float %14
  %17 = shufflevector <16 x float> %9, <16 x float> %10, <4 x i32> <i32 0, i32 1, i32 16, i32 17>
  %18 = shufflevector <16 x float> %10, <16 x float> %10, <4 x i32> <i32 15, i32 0, i32 0, i32 0>
  %19 = insertvalue [2 x <4 x float>] poison, <4 x float> %17, 0
  %cut = insertvalue [2 x <4 x float>] %19, <4 x float> %18, 1
  %20 = getelementptr inbounds <4 x float>, ptr addrspace(1) %p, i32 0
  store <4 x float> %17, ptr addrspace(1) %20, align 16
  %21 = getelementptr inbounds float, ptr addrspace(1) %p, i32 4
  %22 = extractelement <4 x float> %18, i32 0
  store float %22, ptr addrspace(1) %21, align 4
  ret void
}

define spir_func void @masked(ptr %p, [2 x ptr] %each, <2 x i32> %v, <2 x i1> %m) #0 {
0:
  %1 = extractelement <2 x i1> %m, i32 0
  %2 = extractelement <2 x i1> %m, i32 1
  %3 = getelementptr i32, ptr %p, i64 0
  %4 = getelementptr i32, ptr %p, i64 1
  %5 = extractelement <2 x i32> %v, i32 0
  %6 = call spir_func i32 @0(i1 %1, ptr %3, i32 %5)
  %7 = extractelement <2 x i32> %v, i32 1
  %8 = call spir_func i32 @0(i1 %2, ptr %4, i32 %7)
  %9 = insertelement <2 x i32> poison, i32 %6, i32 0
  %load = insertelement <2 x i32> %9, i32 %8, i32 1
  %10 = getelementptr i32, ptr %p, i64 0
  %11 = getelementptr i32, ptr %p, i64 1
  %12 = extractelement <2 x i32> %v, i32 0
  %13 = extractelement <2 x i32> %v, i32 1
  store i32 %13, ptr %11, align 4
  %14 = extractelement <2 x i1> %m, i32 0
  %15 = extractelement <2 x i1> %m, i32 1
  %16 = getelementptr i32, ptr %p, i64 0
  %17 = add i64 0, 1
  %18 = select i1 %14, i64 %17, i64 0
  %19 = getelementptr i32, ptr %p, i64 %18
  %20 = add i64 %18, 1
  %21 = select i1 %15, i64 %20, i64 %18
  %22 = extractelement <2 x i32> %v, i32 0
  %23 = call spir_func i32 @0(i1 %14, ptr %16, i32 %22)
  %24 = extractelement <2 x i32> %v, i32 1
  %25 = call spir_func i32 @0(i1 %15, ptr %19, i32 %24)
  %26 = insertelement <2 x i32> poison, i32 %23, i32 0
  %expand = insertelement <2 x i32> %26, i32 %25, i32 1
  %27 = extractelement <2 x i1> %m, i32 0
  %28 = extractelement <2 x i1> %m, i32 1
  %29 = getelementptr i32, ptr %p, i64 0
  %30 = add i64 0, 1
  %31 = select i1 %27, i64 %30, i64 0
  %32 = getelementptr i32, ptr %p, i64 %31
  %33 = add i64 %31, 1
  %34 = select i1 %28, i64 %33, i64 %31
  %35 = extractelement <2 x i32> %v, i32 0
  call spir_func void @1(i1 %27, ptr %29, i32 %35)
  %36 = extractelement <2 x i32> %v, i32 1
  call spir_func void @1(i1 %28, ptr %32, i32 %36)
  %37 = extractelement <2 x i1> %m, i32 0
  %38 = extractelement <2 x i1> %m, i32 1
  %39 = extractvalue [2 x ptr] %each, 0
  %40 = extractvalue [2 x ptr] %each, 1
  %41 = extractelement <2 x i32> %v, i32 0
  %42 = call spir_func i32 @0(i1 %37, ptr %39, i32 %41)
  %43 = extractelement <2 x i32> %v, i32 1
  %44 = call spir_func i32 @0(i1 %38, ptr %40, i32 %43)
  %45 = insertelement <2 x i32> poison, i32 %42, i32 0
  %gather = insertelement <2 x i32> %45, i32 %44, i32 1
  %46 = select <2 x i1> %m, <2 x i32> %v, <2 x i32> <i32 1, i32 1>
  %sdiv = sdiv <2 x i32> %load, %46
  %47 = select <2 x i1> %m, <2 x i32> %v, <2 x i32> <i32 1, i32 1>
  %udiv = udiv <2 x i32> %load, %47
  %48 = select <2 x i1> %m, <2 x i32> %v, <2 x i32> <i32 1, i32 1>
  %srem = srem <2 x i32> %load, %48
  %49 = select <2 x i1> %m, <2 x i32> %v, <2 x i32> <i32 1, i32 1>
  %urem = urem <2 x i32> %load, %49
  ret void
}

define spir_func void @histograms(ptr %buckets, i32 %n, i1 %m) #0 {
0:
  %1 = call spir_func i32 @0(i1 %m, ptr %buckets, i32 %n)
  %2 = add i32 %1, %n
  call spir_func void @1(i1 %m, ptr %buckets, i32 %2)
  %3 = call spir_func i32 @0(i1 %m, ptr %buckets, i32 %n)
  %4 = call spir_func i32 @_Z7add_satjj(i32 %3, i32 %n) #1
  call spir_func void @1(i1 %m, ptr %buckets, i32 %4)
  %5 = call spir_func i32 @0(i1 %m, ptr %buckets, i32 %n)
  %6 = icmp ugt i32 %5, %n
  %7 = select i1 %6, i32 %5, i32 %n
  call spir_func void @1(i1 %m, ptr %buckets, i32 %7)
  %8 = call spir_func i32 @0(i1 %m, ptr %buckets, i32 %n)
  %9 = icmp ult i32 %8, %n
  %10 = select i1 %9, i32 %8, i32 %n
  call spir_func void @1(i1 %m, ptr %buckets, i32 %10)
  ret void
}

define spir_func void @permutes(<4 x i32> %a, <4 x i32> %b, <2 x i32> %short, <2 x i1> %m, i32 %n) #0 {
0:
  %1 = alloca [4 x i32], align 4
  %2 = alloca [3 x i32], align 4
  %reverse = shufflevector <4 x i32> %a, <4 x i32> %a, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %splice = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 3, i32 4, i32 5, i32 6>
  %left = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 1, i32 2, i32 3, i32 4>
  %3 = sub i32 2, %n
  %4 = insertelement <2 x i32> poison, i32 %3, i32 0
  %5 = insertelement <2 x i32> %4, i32 %3, i32 1
  %6 = add <2 x i32> %5, <i32 0, i32 1>
  %7 = extractelement <2 x i32> %short, i32 0
  %8 = getelementptr inbounds [4 x i32], ptr %1, i32 0, i32 0
  store i32 %7, ptr %8, align 4
  %9 = extractelement <2 x i32> %short, i32 1
  %10 = getelementptr inbounds [4 x i32], ptr %1, i32 0, i32 1
  store i32 %9, ptr %10, align 4
  %11 = getelementptr inbounds [4 x i32], ptr %1, i32 0, i32 2
  store i32 0, ptr %11, align 4
  %12 = getelementptr inbounds [4 x i32], ptr %1, i32 0, i32 3
  store i32 0, ptr %12, align 4
  %13 = icmp ult <2 x i32> %6, <i32 3, i32 3>
  %14 = select <2 x i1> %13, <2 x i32> %6, <2 x i32> <i32 3, i32 3>
  %15 = extractelement <2 x i32> %14, i32 0
  %16 = getelementptr inbounds [4 x i32], ptr %1, i32 0, i32 %15
  %17 = load i32, ptr %16, align 4
  %18 = extractelement <2 x i32> %14, i32 1
  %19 = getelementptr inbounds [4 x i32], ptr %1, i32 0, i32 %18
  %20 = load i32, ptr %19, align 4
  %21 = insertelement <2 x i32> poison, i32 %17, i32 0
  %right = insertelement <2 x i32> %21, i32 %20, i32 1
  %22 = shufflevector <2 x i32> %short, <2 x i32> poison, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %insert = shufflevector <4 x i32> %a, <4 x i32> %22, <4 x i32> <i32 0, i32 1, i32 4, i32 5>
  %extract = shufflevector <4 x i32> %a, <4 x i32> %a, <2 x i32> <i32 2, i32 3>
  %zip = shufflevector <4 x i32> %a, <4 x i32> %b, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  %23 = shufflevector <4 x i32> %a, <4 x i32> %a, <2 x i32> <i32 0, i32 2>
  %24 = shufflevector <4 x i32> %a, <4 x i32> %a, <2 x i32> <i32 1, i32 3>
  %25 = insertvalue %struct poison, <2 x i32> %23, 0
  %unzip = insertvalue %struct %25, <2 x i32> %24, 1
  %26 = getelementptr inbounds [3 x i32], ptr %2, i32 0, i32 0
  store i32 undef, ptr %26, align 4
  %27 = getelementptr inbounds [3 x i32], ptr %2, i32 0, i32 1
  store i32 undef, ptr %27, align 4
  %28 = extractelement <2 x i1> %m, i32 0
  %29 = select i1 %28, i32 0, i32 2
  %30 = extractelement <2 x i32> %short, i32 0
  %31 = getelementptr inbounds [3 x i32], ptr %2, i32 0, i32 %29
  store i32 %30, ptr %31, align 4
  %32 = select i1 %28, i32 1, i32 0
  %33 = add i32 0, %32
  %34 = extractelement <2 x i1> %m, i32 1
  %35 = select i1 %34, i32 %33, i32 2
  %36 = extractelement <2 x i32> %short, i32 1
  %37 = getelementptr inbounds [3 x i32], ptr %2, i32 0, i32 %35
  store i32 %36, ptr %37, align 4
  %38 = select i1 %34, i32 1, i32 0
  %39 = add i32 %33, %38
  %40 = getelementptr inbounds [3 x i32], ptr %2, i32 0, i32 0
  %41 = load i32, ptr %40, align 4
  %42 = getelementptr inbounds [3 x i32], ptr %2, i32 0, i32 1
  %43 = load i32, ptr %42, align 4
  %44 = insertelement <2 x i32> poison, i32 %41, i32 0
  %compress = insertelement <2 x i32> %44, i32 %43, i32 1
  ret void
}

define spir_func void @across(<2 x i8> %v, <2 x i1> %m, i32 %n, ptr %p, ptr %q, <4 x i32> %words, <4 x float> %floats) #0 {
0:
  %1 = call spir_func i32 @_Z7sub_satjj(i32 100, i32 %n) #1
  %2 = insertelement <2 x i32> poison, i32 %1, i32 0
  %3 = insertelement <2 x i32> %2, i32 %1, i32 1
  %active = icmp ult <2 x i32> <i32 0, i32 1>, %3
  %4 = icmp ult i32 %n, 4
  %length = select i1 %4, i32 %n, i32 4
  %5 = ptrtoint ptr %p to i64
  %6 = ptrtoint ptr %q to i64
  %7 = icmp ugt i64 %6, %5
  %8 = sub i64 %6, %5
  %9 = select i1 %7, i64 %8, i64 0
  %10 = udiv i64 %9, 4
  %11 = icmp eq i64 %10, 0
  %12 = select i1 %11, i64 -1, i64 %10
  %13 = insertelement <2 x i64> poison, i64 %12, i32 0
  %14 = insertelement <2 x i64> %13, i64 %12, i32 1
  %war = icmp ult <2 x i64> <i64 0, i64 1>, %14
  %15 = ptrtoint ptr %p to i64
  %16 = ptrtoint ptr %q to i64
  %17 = icmp ugt i64 %16, %15
  %18 = sub i64 %16, %15
  %19 = sub i64 %15, %16
  %20 = select i1 %17, i64 %18, i64 %19
  %21 = udiv i64 %20, 4
  %22 = icmp eq i64 %21, 0
  %23 = select i1 %22, i64 -1, i64 %21
  %24 = insertelement <2 x i64> poison, i64 %23, i32 0
  %25 = insertelement <2 x i64> %24, i64 %23, i32 1
  %raw = icmp ult <2 x i64> <i64 0, i64 1>, %25
  %26 = xor <2 x i1> %m, zeroinitializer
  %27 = select <2 x i1> %26, <2 x i32> <i32 0, i32 1>, <2 x i32> <i32 2, i32 2>
  %28 = extractelement <2 x i32> %27, i32 0
  %29 = extractelement <2 x i32> %27, i32 1
  %30 = icmp ult i32 %28, %29
  %first = select i1 %30, i32 %28, i32 %29
  %31 = select <2 x i1> %m, <2 x i32> <i32 0, i32 1>, <2 x i32> <i32 -1, i32 -1>
  %32 = extractelement <2 x i32> %31, i32 0
  %33 = extractelement <2 x i32> %31, i32 1
  %34 = icmp sgt i32 %32, %33
  %35 = select i1 %34, i32 %32, i32 %33
  %36 = icmp slt i32 %35, 0
  %37 = select i1 %36, i32 0, i32 %35
  %38 = extractelement <2 x i8> %v, i32 %37
  %39 = freeze i8 %38
  %last = select i1 %36, i8 9, i8 %39
  %40 = icmp eq <2 x i8> %v, <i8 32, i8 32>
  %41 = or <2 x i1> zeroinitializer, %40
  %match = select <2 x i1> %m, <2 x i1> %41, <2 x i1> zeroinitializer
  %42 = shufflevector <4 x i32> %words, <4 x i32> %words, <2 x i32> <i32 0, i32 1>
  %43 = add <2 x i32> zeroinitializer, %42
  %44 = shufflevector <4 x i32> %words, <4 x i32> %words, <2 x i32> <i32 2, i32 3>
  %sum = add <2 x i32> %43, %44
  %45 = shufflevector <4 x float> %floats, <4 x float> %floats, <2 x i32> <i32 0, i32 1>
  %46 = fadd <2 x float> zeroinitializer, %45
  %47 = shufflevector <4 x float> %floats, <4 x float> %floats, <2 x i32> <i32 2, i32 3>
  %fsum = fadd <2 x float> %46, %47
  ret void
}

define spir_func void @matrices(ptr %p, i64 %stride) #0 {
0:
  %1 = mul i64 %stride, 0
  %2 = getelementptr float, ptr %p, i64 %1
  %3 = load <2 x float>, ptr %2, align 4
  %4 = mul i64 %stride, 1
  %5 = getelementptr float, ptr %p, i64 %4
  %6 = load <2 x float>, ptr %5, align 4
  %a = shufflevector <2 x float> %3, <2 x float> %6, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %b = shufflevector <4 x float> %a, <4 x float> %a, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  %7 = shufflevector <4 x float> %a, <4 x float> %a, <4 x i32> <i32 0, i32 1, i32 0, i32 1>
  %8 = shufflevector <4 x float> %b, <4 x float> %b, <4 x i32> <i32 0, i32 0, i32 2, i32 2>
  %9 = fmul <4 x float> %7, %8
  %10 = shufflevector <4 x float> %a, <4 x float> %a, <4 x i32> <i32 2, i32 3, i32 2, i32 3>
  %11 = shufflevector <4 x float> %b, <4 x float> %b, <4 x i32> <i32 1, i32 1, i32 3, i32 3>
  %12 = fmul <4 x float> %10, %11
  %c = fadd <4 x float> %9, %12
  %13 = mul i64 2, 0
  %14 = getelementptr float, ptr %p, i64 %13
  %15 = shufflevector <4 x float> %c, <4 x float> %c, <2 x i32> <i32 0, i32 1>
  store <2 x float> %15, ptr %14, align 4
  %16 = mul i64 2, 1
  %17 = getelementptr float, ptr %p, i64 %16
  %18 = shufflevector <4 x float> %c, <4 x float> %c, <2 x i32> <i32 2, i32 3>
  store <2 x float> %18, ptr %17, align 4
  ret void
}

define spir_func void @predicated_memory(ptr %p, ptr %each, i32 %v, i1 %m, i32 %n) #0 {
0:
  %1 = icmp ult i32 0, %n
  %2 = select i1 %1, i1 %m, i1 %1
  %3 = getelementptr i32, ptr %p, i64 0
  %load = call spir_func i32 @0(i1 %2, ptr %3, i32 0)
  %4 = icmp ult i32 %n, 1
  %5 = select i1 %4, i32 %n, i32 1
  %6 = icmp ult i32 0, %5
  %7 = select i1 %6, i1 %m, i1 %6
  %8 = getelementptr i32, ptr %p, i64 0
  %9 = call spir_func i32 @0(i1 %7, ptr %8, i32 0)
  %10 = insertvalue %struct.1 poison, i32 %9, 0
  %first = insertvalue %struct.1 %10, i32 %5, 1
  %11 = icmp ult i32 0, %n
  %12 = select i1 %11, i1 %m, i1 %11
  %gather = call spir_func i32 @0(i1 %12, ptr %each, i32 0)
  %13 = icmp ult i32 0, %n
  %14 = select i1 %13, i1 %m, i1 %13
  %15 = getelementptr i8, ptr %p, i64 0
  %16 = mul i64 12, 1
  %strided = call spir_func i32 @2(i1 %14, ptr %15, i32 0)
  %17 = icmp ult i32 0, %n
  %18 = select i1 %17, i1 %m, i1 %17
  %19 = getelementptr i32, ptr %p, i64 0
  call spir_func void @1(i1 %18, ptr %19, i32 %v)
  %20 = icmp ult i32 0, %n
  %21 = select i1 %20, i1 %m, i1 %20
  call spir_func void @1(i1 %21, ptr %each, i32 %v)
  %22 = icmp ult i32 0, %n
  %23 = select i1 %22, i1 %m, i1 %22
  %24 = getelementptr i8, ptr %p, i64 0
  %25 = mul i64 12, 1
  call spir_func void @3(i1 %23, ptr %24, i32 %v)
  ret void
}

define spir_func void @predicated(<2 x i32> %v, <2 x float> %x, <2 x i1> %m, i32 %n) #0 {
0:
  %1 = alloca [2 x i32], align 4
  %2 = alloca [4 x i32], align 4
  %add = add <2 x i32> %v, %v
  %zext = call spir_func <2 x i64> @_Z13convert_long2Dv2_j(<2 x i32> %v) #1
  %fneg = fneg <2 x float> %x
  %trunc = call spir_func <2 x float> @_Z5truncDv2_f(<2 x float> %x) #1
  %fcmp = fcmp ult <2 x float> %x, %fneg
  %icmp = icmp ult <2 x i32> %v, %add
  %3 = insertelement <2 x i32> poison, i32 %n, i32 0
  %4 = insertelement <2 x i32> %3, i32 %n, i32 1
  %5 = icmp ult <2 x i32> <i32 0, i32 1>, %4
  %6 = select <2 x i1> %5, <2 x i1> %m, <2 x i1> %5
  %select = select <2 x i1> %6, <2 x i32> %v, <2 x i32> %add
  %7 = insertelement <2 x i32> poison, i32 %n, i32 0
  %8 = insertelement <2 x i32> %7, i32 %n, i32 1
  %9 = icmp ult <2 x i32> <i32 0, i32 1>, %8
  %10 = select <2 x i1> %9, <2 x i1> %m, <2 x i1> %9
  %merge = select <2 x i1> %10, <2 x i32> %v, <2 x i32> %add
  %11 = insertelement <2 x i32> poison, i32 %n, i32 0
  %12 = insertelement <2 x i32> %11, i32 %n, i32 1
  %13 = icmp ult <2 x i32> <i32 0, i32 1>, %12
  %14 = select <2 x i1> %13, <2 x i1> %m, <2 x i1> %13
  %15 = icmp ne <2 x i32> %v, zeroinitializer
  %16 = select <2 x i1> %14, <2 x i1> %15, <2 x i1> %14
  %17 = insertelement <2 x i32> poison, i32 %n, i32 0
  %18 = insertelement <2 x i32> %17, i32 %n, i32 1
  %19 = select <2 x i1> %16, <2 x i32> <i32 0, i32 1>, <2 x i32> %18
  %20 = extractelement <2 x i32> %19, i32 0
  %21 = extractelement <2 x i32> %19, i32 1
  %22 = icmp ult i32 %20, %21
  %zeros = select i1 %22, i32 %20, i32 %21
  %23 = insertelement <2 x i32> poison, i32 %zeros, i32 0
  %splat = insertelement <2 x i32> %23, i32 %zeros, i32 1
  %24 = sub i32 0, %n
  %25 = insertelement <2 x i32> poison, i32 %24, i32 0
  %26 = insertelement <2 x i32> %25, i32 %24, i32 1
  %27 = add <2 x i32> %26, <i32 0, i32 1>
  %28 = xor <2 x i32> %27, <i32 -1, i32 -1>
  %29 = extractelement <2 x i32> %v, i32 0
  %30 = getelementptr inbounds [2 x i32], ptr %1, i32 0, i32 0
  store i32 %29, ptr %30, align 4
  %31 = extractelement <2 x i32> %v, i32 1
  %32 = getelementptr inbounds [2 x i32], ptr %1, i32 0, i32 1
  store i32 %31, ptr %32, align 4
  %33 = icmp ult <2 x i32> %28, <i32 1, i32 1>
  %34 = select <2 x i1> %33, <2 x i32> %28, <2 x i32> <i32 1, i32 1>
  %35 = extractelement <2 x i32> %34, i32 0
  %36 = getelementptr inbounds [2 x i32], ptr %1, i32 0, i32 %35
  %37 = load i32, ptr %36, align 4
  %38 = extractelement <2 x i32> %34, i32 1
  %39 = getelementptr inbounds [2 x i32], ptr %1, i32 0, i32 %38
  %40 = load i32, ptr %39, align 4
  %41 = insertelement <2 x i32> poison, i32 %37, i32 0
  %reverse = insertelement <2 x i32> %41, i32 %40, i32 1
  %42 = add <2 x i32> <i32 1, i32 1>, <i32 0, i32 1>
  %43 = icmp ult <2 x i32> %42, <i32 2, i32 2>
  %44 = sub <2 x i32> %42, <i32 2, i32 2>
  %45 = add <2 x i32> %44, <i32 2, i32 2>
  %46 = select <2 x i1> %43, <2 x i32> %42, <2 x i32> %45
  %47 = extractelement <2 x i32> %v, i32 0
  %48 = getelementptr inbounds [4 x i32], ptr %2, i32 0, i32 0
  store i32 %47, ptr %48, align 4
  %49 = extractelement <2 x i32> %v, i32 1
  %50 = getelementptr inbounds [4 x i32], ptr %2, i32 0, i32 1
  store i32 %49, ptr %50, align 4
  %51 = extractelement <2 x i32> %add, i32 0
  %52 = getelementptr inbounds [4 x i32], ptr %2, i32 0, i32 2
  store i32 %51, ptr %52, align 4
  %53 = extractelement <2 x i32> %add, i32 1
  %54 = getelementptr inbounds [4 x i32], ptr %2, i32 0, i32 3
  store i32 %53, ptr %54, align 4
  %55 = icmp ult <2 x i32> %46, <i32 3, i32 3>
  %56 = select <2 x i1> %55, <2 x i32> %46, <2 x i32> <i32 3, i32 3>
  %57 = extractelement <2 x i32> %56, i32 0
  %58 = getelementptr inbounds [4 x i32], ptr %2, i32 0, i32 %57
  %59 = load i32, ptr %58, align 4
  %60 = extractelement <2 x i32> %56, i32 1
  %61 = getelementptr inbounds [4 x i32], ptr %2, i32 0, i32 %60
  %62 = load i32, ptr %61, align 4
  %63 = insertelement <2 x i32> poison, i32 %59, i32 0
  %splice = insertelement <2 x i32> %63, i32 %62, i32 1
  ret void
}

define internal spir_func i32 @0(i1 %0, ptr %1, i32 %2) #0 {
3:
  br i1 %0, label %4, label %6

4:
  %5 = load i32, ptr %1, align 4
  br label %6

6:
  %7 = phi i32 [ %2, %3 ], [ %5, %4 ]
  ret i32 %7
}

define internal spir_func void @1(i1 %0, ptr %1, i32 %2) #0 {
3:
  br i1 %0, label %4, label %5

4:
  store i32 %2, ptr %1, align 4
  br label %5

5:
  ret void
}

define internal spir_func i32 @2(i1 %0, ptr %1, i32 %2) #0 {
3:
  br i1 %0, label %4, label %6

4:
  %5 = load i32, ptr %1, align 1
  br label %6

6:
  %7 = phi i32 [ %2, %3 ], [ %5, %4 ]
  ret i32 %7
}

define internal spir_func void @3(i1 %0, ptr %1, i32 %2) #0 {
3:
  br i1 %0, label %4, label %5

4:
  store i32 %2, ptr %1, align 1
  br label %5

5:
  ret void
}

declare spir_func <16 x float> @_Z4sqrtDv16_f(<16 x float>) #1

declare spir_func i32 @_Z7add_satjj(i32, i32) #1

declare spir_func i32 @_Z7sub_satjj(i32, i32) #1

declare spir_func <2 x i64> @_Z13convert_long2Dv2_j(<2 x i32>) #1

declare spir_func <2 x float> @_Z5truncDv2_f(<2 x float>) #1

attributes #0 = { nounwind }
attributes #1 = { nounwind readnone willreturn }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
