target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
%struct = type { i32, [2 x float] }
%struct.1 = type { i32, i1 }


define spir_func void @integers(i32 %a, i32 %b) #0 {
0:
  %add = add i32 %a, %b
  %sub = sub i32 %a, %b
  %mul = mul i32 %a, %b
  %udiv = udiv i32 %a, %b
  %sdiv = sdiv i32 %a, %b
  %urem = urem i32 %a, %b
  %srem = srem i32 %a, %b
  %and = and i32 %a, %b
  %or = or i32 %a, %b
  %xor = xor i32 %a, %b
  %1 = and i32 %b, 31
  %shl = shl i32 %a, %1
  %2 = and i32 %b, 31
  %lshr = lshr i32 %a, %2
  %3 = and i32 %b, 31
  %ashr = ashr i32 %a, %3
  %nsw = add nsw i32 %a, %b
  %nuw = mul nuw i32 %a, %b
  %eq = icmp eq i32 %a, %b
  %ne = icmp ne i32 %a, %b
  %ult = icmp ult i32 %a, %b
  %ule = icmp ule i32 %a, %b
  %ugt = icmp ugt i32 %a, %b
  %uge = icmp uge i32 %a, %b
  %slt = icmp slt i32 %a, %b
  %sle = icmp sle i32 %a, %b
  %sgt = icmp sgt i32 %a, %b
  %sge = icmp sge i32 %a, %b
  ret void
}

define spir_func void @booleans(i1 %a, i1 %b) #0 {
0:
  %and = and i1 %a, %b
  %or = or i1 %a, %b
  %xor = xor i1 %a, %b
  %add = xor i1 %a, %b
  %sub = xor i1 %a, %b
  %mul = and i1 %a, %b
  %eq = icmp eq i1 %a, %b
  %1 = select i1 %a, i32 -1, i32 0
  %2 = select i1 %b, i32 -1, i32 0
  %slt = icmp slt i32 %1, %2
  %zext = select i1 %a, i32 1, i32 0
  %sext = select i1 %a, i32 -1, i32 0
  %3 = select i1 %a, i32 1, i32 0
  %uitofp = uitofp i32 %3 to float
  ret void
}

define spir_func void @floats(float %a, float %b) #0 {
0:
  %fadd = fadd float %a, %b
  %fsub = fsub float %a, %b
  %fmul = fmul float %a, %b
  %fdiv = fdiv float %a, %b
  %frem = frem float %a, %b
  %fneg = fneg float %a
  %oeq = fcmp oeq float %a, %b
  %ogt = fcmp ogt float %a, %b
  %oge = fcmp oge float %a, %b
  %olt = fcmp olt float %a, %b
  %ole = fcmp ole float %a, %b
  %one = fcmp one float %a, %b
  %ord = fcmp ord float %a, %b
  %uno = fcmp uno float %a, %b
  %ueq = fcmp ueq float %a, %b
  %ugt = fcmp ugt float %a, %b
  %uge = fcmp uge float %a, %b
  %ult = fcmp ult float %a, %b
  %ule = fcmp ule float %a, %b
  %une = fcmp une float %a, %b
  %nnan = fadd nnan float %a, %b
  %ninf = fadd ninf float %a, %b
  %nsz = fadd nsz float %a, %b
  %arcp = fadd arcp float %a, %b
  %contract = fadd contract float %a, %b
  %reassoc = fadd reassoc float %a, %b
  %fast = fadd fast float %a, %b
  ret void
}

define spir_func void @casts(i32 %i, float %f, ptr addrspace(1) %p, <4 x i1> %mask) #0 {
0:
  %zext = zext i32 %i to i64
  %sext = sext i32 %i to i64
  %trunc = trunc i32 %i to i8
  %bitcast = bitcast i32 %i to <2 x half>
  %1 = fptoui float %f to i32
  %fptoui = freeze i32 %1
  %2 = fptosi float %f to i32
  %fptosi = freeze i32 %2
  %uitofp = uitofp i32 %i to float
  %sitofp = sitofp i32 %i to float
  %fpext = fpext float %f to double
  %fptrunc = fptrunc float %f to half
  %ptrtoint = ptrtoint ptr addrspace(1) %p to i64
  %inttoptr = inttoptr i32 %i to ptr addrspace(3)
  %addrspacecast = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %3 = and i32 %i, 1
  %bit = icmp ne i32 %3, 0
  %4 = extractelement <4 x i1> %mask, i32 0
  %5 = select i1 %4, i32 1, i32 0
  %6 = extractelement <4 x i1> %mask, i32 1
  %7 = select i1 %6, i32 1, i32 0
  %8 = extractelement <4 x i1> %mask, i32 2
  %9 = select i1 %8, i32 1, i32 0
  %10 = extractelement <4 x i1> %mask, i32 3
  %11 = select i1 %10, i32 1, i32 0
  %12 = shl i32 %7, 1
  %13 = or i32 %5, %12
  %14 = shl i32 %9, 2
  %15 = or i32 %13, %14
  %16 = shl i32 %11, 3
  %17 = or i32 %15, %16
  %bits = trunc i32 %17 to i4
  %back = addrspacecast ptr addrspace(4) %addrspacecast to ptr addrspace(1)
  %18 = ptrtoint ptr addrspace(1) %p to i64
  %19 = ptrtoint ptr addrspace(1) null to i64
  %null = icmp eq i64 %18, %19
  ret void
}

define spir_func void @composites(<4 x float> %v, %struct %s, i32 %at, i1 %c) #0 {
0:
  %lane = extractelement <4 x float> %v, i32 1
  %1 = extractelement <4 x float> %v, i32 %at
  %any = freeze float %1
  %with = insertelement <4 x float> %v, float %lane, i32 0
  %2 = insertelement <4 x float> %v, float %lane, i32 %at
  %anywhere = freeze <4 x float> %2
  %mixed = shufflevector <4 x float> %v, <4 x float> %with, <2 x i32> <i32 5, i32 1>
  %member = extractvalue %struct %s, 1, 0
  %other = insertvalue %struct %s, i32 7, 0
  %3 = insertelement <4 x i1> poison, i1 %c, i32 0
  %4 = insertelement <4 x i1> %3, i1 %c, i32 1
  %5 = insertelement <4 x i1> %4, i1 %c, i32 2
  %6 = insertelement <4 x i1> %5, i1 %c, i32 3
  %either = select <4 x i1> %6, <4 x float> %v, <4 x float> zeroinitializer
  ret void
}

define spir_func void @atomics(ptr addrspace(1) %i, ptr addrspace(3) %f) #0 {
0:
  %xchg = call spir_func i32 @_Z11atomic_xchgPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  %add = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  %sub = call spir_func i32 @_Z10atomic_subPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  %and = call spir_func i32 @_Z10atomic_andPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  %or = call spir_func i32 @_Z9atomic_orPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  %xor = call spir_func i32 @_Z10atomic_xorPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  %max = call spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  %min = call spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  %umax = call spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) %i, i32 1) #0
  %umin = call spir_func i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1) %i, i32 1) #0
  %nand = call spir_func i32 @0(ptr addrspace(1) %i, i32 1)
  fence acq_rel
  %fadd = call spir_func float @_Z10atomic_addPU3AS3Vff(ptr addrspace(3) %f, float 1.0) #0
  fence acq_rel
  %1 = fneg float 1.0
  fence acq_rel
  %fsub = call spir_func float @_Z10atomic_addPU3AS3Vff(ptr addrspace(3) %f, float %1) #0
  fence acq_rel
  fence acq_rel
  %fmax = call spir_func float @_Z10atomic_maxPU3AS3Vff(ptr addrspace(3) %f, float 1.0) #0
  fence acq_rel
  fence acq_rel
  %fmin = call spir_func float @_Z10atomic_minPU3AS3Vff(ptr addrspace(3) %f, float 1.0) #0
  fence acq_rel
  fence seq_cst
  %2 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %i, i32 1, i32 2) #0
  fence seq_cst
  %3 = icmp eq i32 %2, 1
  %4 = insertvalue %struct.1 poison, i32 %2, 0
  %pair = insertvalue %struct.1 %4, i1 %3, 1
  %load = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %i, i32 0) #0
  fence acq_rel
  %5 = call spir_func i32 @_Z11atomic_xchgPU3AS1Vii(ptr addrspace(1) %i, i32 1) #0
  fence acq_rel
  ret void
}

define spir_func void @scopes() #0 {
0:
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  ret void
}

define internal spir_func i32 @0(ptr addrspace(1) %0, i32 %1) #0 {
2:
  %3 = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %0, i32 0) #0
  br label %4

4:
  %5 = phi i32 [ %3, %2 ], [ %8, %4 ]
  %6 = and i32 %5, %1
  %7 = xor i32 %6, -1
  %8 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %0, i32 %5, i32 %7) #0
  %9 = icmp eq i32 %8, %5
  br i1 %9, label %10, label %4

10:
  ret i32 %5
}

declare spir_func i32 @_Z11atomic_xchgPU3AS1Vii(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z10atomic_subPU3AS1Vii(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z10atomic_andPU3AS1Vii(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z9atomic_orPU3AS1Vii(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z10atomic_xorPU3AS1Vii(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1), i32) #0

declare spir_func i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1), i32) #0

declare spir_func float @_Z10atomic_addPU3AS3Vff(ptr addrspace(3), float) #0

declare spir_func float @_Z10atomic_maxPU3AS3Vff(ptr addrspace(3), float) #0

declare spir_func float @_Z10atomic_minPU3AS3Vff(ptr addrspace(3), float) #0

declare spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1), i32, i32) #0

declare spir_func void @_Z9mem_fencej(i32) #0

attributes #0 = { nounwind convergent }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
