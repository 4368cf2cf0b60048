; Every operator, cast and comparison, with their flags, and LLVM's own atomics.
target triple = "spir64"

define void @integers(i32 %a, i32 %b) {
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
  %shl = shl i32 %a, %b
  %lshr = lshr i32 %a, %b
  %ashr = ashr i32 %a, %b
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

define void @booleans(i1 %a, i1 %b) {
  %and = and i1 %a, %b
  %or = or i1 %a, %b
  %xor = xor i1 %a, %b
  %add = add i1 %a, %b
  %sub = sub i1 %a, %b
  %mul = mul i1 %a, %b
  %eq = icmp eq i1 %a, %b
  %slt = icmp slt i1 %a, %b
  %zext = zext i1 %a to i32
  %sext = sext i1 %a to i32
  %uitofp = uitofp i1 %a to float
  ret void
}

define void @floats(float %a, float %b) {
  %fadd = fadd float %a, %b
  %fsub = fsub float %a, %b
  %fmul = fmul float %a, %b
  %fdiv = fdiv float %a, %b
  %frem = frem float %a, %b
  %fneg = fneg float %a
  %false = fcmp false float %a, %b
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
  %true = fcmp true float %a, %b
  %nnan = fadd nnan float %a, %b
  %ninf = fadd ninf float %a, %b
  %nsz = fadd nsz float %a, %b
  %arcp = fadd arcp float %a, %b
  %contract = fadd contract float %a, %b
  %reassoc = fadd reassoc float %a, %b
  %fast = fadd fast float %a, %b
  ret void
}

define void @casts(i32 noundef %i, float %f, ptr addrspace(1) %p, <4 x i1> %mask) {
  %zext = zext i32 %i to i64
  %sext = sext i32 %i to i64
  %trunc = trunc i32 %i to i8
  %bitcast = bitcast i32 %i to <2 x half>
  %fptoui = fptoui float %f to i32
  %fptosi = fptosi float %f to i32
  %uitofp = uitofp i32 %i to float
  %sitofp = sitofp i32 %i to float
  %fpext = fpext float %f to double
  %fptrunc = fptrunc float %f to half
  %ptrtoint = ptrtoint ptr addrspace(1) %p to i64
  %inttoptr = inttoptr i32 %i to ptr addrspace(3)
  %addrspacecast = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %freeze = freeze i32 %i
  %bit = trunc i32 %i to i1
  %bits = bitcast <4 x i1> %mask to i4
  %back = addrspacecast ptr addrspace(4) %addrspacecast to ptr addrspace(1)
  %null = icmp eq ptr addrspace(1) %p, null
  ret void
}

define void @composites(<4 x float> %v, { i32, [2 x float] } %s, i32 %at, i1 %c) {
  %lane = extractelement <4 x float> %v, i32 1
  %any = extractelement <4 x float> %v, i32 %at
  %with = insertelement <4 x float> %v, float %lane, i32 0
  %anywhere = insertelement <4 x float> %v, float %lane, i32 %at
  %mixed = shufflevector <4 x float> %v, <4 x float> %with, <2 x i32> <i32 5, i32 poison>
  %member = extractvalue { i32, [2 x float] } %s, 1, 0
  %other = insertvalue { i32, [2 x float] } %s, i32 7, 0
  %either = select i1 %c, <4 x float> %v, <4 x float> zeroinitializer
  ret void
}

define void @atomics(ptr addrspace(1) %i, ptr addrspace(3) %f) {
  %xchg = atomicrmw xchg ptr addrspace(1) %i, i32 1 monotonic
  %add = atomicrmw add ptr addrspace(1) %i, i32 1 monotonic
  %sub = atomicrmw sub ptr addrspace(1) %i, i32 1 monotonic
  %and = atomicrmw and ptr addrspace(1) %i, i32 1 monotonic
  %or = atomicrmw or ptr addrspace(1) %i, i32 1 monotonic
  %xor = atomicrmw xor ptr addrspace(1) %i, i32 1 monotonic
  %max = atomicrmw max ptr addrspace(1) %i, i32 1 monotonic
  %min = atomicrmw min ptr addrspace(1) %i, i32 1 monotonic
  %umax = atomicrmw umax ptr addrspace(1) %i, i32 1 monotonic
  %umin = atomicrmw umin ptr addrspace(1) %i, i32 1 monotonic
  %nand = atomicrmw nand ptr addrspace(1) %i, i32 1 monotonic
  %fadd = atomicrmw fadd ptr addrspace(3) %f, float 1.0 acq_rel
  %fsub = atomicrmw fsub ptr addrspace(3) %f, float 1.0 acq_rel
  %fmax = atomicrmw fmax ptr addrspace(3) %f, float 1.0 acq_rel
  %fmin = atomicrmw fmin ptr addrspace(3) %f, float 1.0 acq_rel
  %pair = cmpxchg ptr addrspace(1) %i, i32 1, i32 2 seq_cst acquire
  %load = load atomic i32, ptr addrspace(1) %i unordered, align 4
  store atomic i32 1, ptr addrspace(1) %i release, align 4
  ret void
}

define void @scopes() {
  fence seq_cst
  fence syncscope("device") acquire
  fence syncscope("workgroup") acquire
  fence syncscope("subgroup") acquire
  fence syncscope("singlethread") acquire
  fence syncscope("all_svm_devices") acquire
  fence syncscope("agent") acquire
  fence syncscope("work_group") acquire
  fence syncscope("sub_group") acquire
  fence syncscope("work_item") acquire
  ret void
}
