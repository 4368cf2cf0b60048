; What SPIR-V lacks, other than odd widths. The functions are run as those of widths.ll are.

%tail = type { i32, [0 x i32] }

@numbers = internal addrspace(2) constant [4 x i32] [i32 3, i32 1, i32 4, i32 15]

define void @moves(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 4 %out, ptr addrspace(1) align 4 %in, i64 256, i1 false)
  %word = load <4 x i8>, ptr addrspace(1) %in
  %small = and <4 x i8> %word, <i8 31, i8 31, i8 63, i8 255>
  %numbers = zext <4 x i8> %small to <4 x i64>
  %a = extractelement <4 x i64> %numbers, i32 0
  %b = extractelement <4 x i64> %numbers, i32 1
  %length = extractelement <4 x i64> %numbers, i32 2
  %byte = extractelement <4 x i8> %word, i32 3
  %to = getelementptr i8, ptr addrspace(1) %out, i64 %a
  %from = getelementptr i8, ptr addrspace(1) %out, i64 %b
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 %length, i1 false)
  %to2 = getelementptr i8, ptr addrspace(1) %to, i64 100
  %from2 = getelementptr i8, ptr addrspace(1) %from, i64 100
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %to2, ptr addrspace(1) %from2, i64 19, i1 false)
  %to3 = getelementptr i8, ptr addrspace(1) %to, i64 160
  call void @llvm.memset.p1.i64(ptr addrspace(1) %to3, i8 0, i64 21, i1 false)
  %to4 = getelementptr i8, ptr addrspace(1) %to, i64 256
  call void @llvm.memset.p1.i64(ptr addrspace(1) %to4, i8 %byte, i64 %length, i1 false)
  ret void
}

define void @atomic_loops(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair = load <2 x i32>, ptr addrspace(1) %in
  %small = and <2 x i32> %pair, <i32 3, i32 3>
  %a = extractelement <2 x i32> %small, i32 0
  %b = extractelement <2 x i32> %small, i32 1
  %first = shufflevector <2 x i32> %small, <2 x i32> poison, <8 x i32> zeroinitializer
  store <8 x i32> %first, ptr addrspace(1) %out, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %p2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  %p3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  %p4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  %p5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  %p6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  %p7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  %r0 = atomicrmw nand ptr addrspace(1) %out, i32 %b monotonic
  %r1 = atomicrmw uinc_wrap ptr addrspace(1) %p1, i32 %b acq_rel
  %r2 = atomicrmw udec_wrap ptr addrspace(1) %p2, i32 %b seq_cst
  %r3 = atomicrmw usub_cond ptr addrspace(1) %p3, i32 %b monotonic
  %r4 = atomicrmw usub_sat ptr addrspace(1) %p4, i32 %b monotonic
  %x = uitofp i32 %a to float
  %y = sitofp i32 %b to float
  store float %x, ptr addrspace(1) %p5
  %r5 = atomicrmw fsub ptr addrspace(1) %p5, float %y monotonic
  %r6 = atomicrmw fmax ptr addrspace(1) %p5, float -1.0 monotonic
  %both = cmpxchg ptr addrspace(1) %p6, i32 %b, i32 99 monotonic acquire
  %won = extractvalue { i32, i1 } %both, 1
  %sum = select i1 %won, i32 %r1, i32 77
  store i32 %sum, ptr addrspace(1) %p7
  ret void
}

define void @long_vectors(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %slot = alloca [2 x <5 x i32>], align 32
  store <8 x i32> splat (i32 7), ptr addrspace(1) %out, align 4
  %a = load <5 x i32>, ptr addrspace(1) %in, align 4
  %b = shufflevector <5 x i32> %a, <5 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5>, <5 x i32> <i32 4, i32 9, i32 0, i32 6, i32 2>
  %is_less = icmp slt <5 x i32> %a, %b
  %c = select <5 x i1> %is_less, <5 x i32> %a, <5 x i32> %b
  %raw = extractelement <5 x i32> %a, i32 0
  %lane = urem i32 %raw, 5
  %picked = extractelement <5 x i32> %b, i32 %lane
  %d = insertelement <5 x i32> %c, i32 -1, i32 %lane
  %second = getelementptr [2 x <5 x i32>], ptr %slot, i64 0, i64 1
  store <5 x i32> %d, ptr %second, align 32
  %bytes = getelementptr i8, ptr %slot, i64 32
  %e = load <5 x i32>, ptr %bytes, align 4
  store <5 x i32> %e, ptr addrspace(1) %out, align 4
  %longs = load <3 x i64>, ptr addrspace(1) %in, align 8
  %halves = bitcast <3 x i64> %longs to <6 x i32>
  %half = extractelement <6 x i32> %halves, i32 3
  %sum = add i32 %half, %picked
  %at = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

define void @pointer_vectors(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %indices = load <2 x i8>, ptr addrspace(1) %in
  %small = and <2 x i8> %indices, <i8 63, i8 63>
  %pointers = getelementptr i32, ptr addrspace(1) %in, <2 x i8> %small
  %p = extractelement <2 x ptr addrspace(1)> %pointers, i32 0
  %q = extractelement <2 x ptr addrspace(1)> %pointers, i32 1
  %is_first = icmp ult ptr addrspace(1) %p, %q
  %chosen = select i1 %is_first, ptr addrspace(1) %p, ptr addrspace(1) %q
  %value = load i32, ptr addrspace(1) %chosen
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define void @empty_arrays(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %byte = load i8, ptr addrspace(1) %in
  %index = lshr i8 %byte, 3
  %member = getelementptr %tail, ptr addrspace(1) %in, i64 1, i32 1, i8 %index
  %a = load i32, ptr addrspace(1) %member
  %element = getelementptr [0 x i32], ptr addrspace(1) %out, i64 5, i8 %index
  store i32 %a, ptr addrspace(1) %element
  ret void
}

define void @block_order(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %a = load i32, ptr addrspace(1) %in
  %bit = trunc i32 %a to i1
  br label %choose
last:
  %b = load i32, ptr addrspace(2) %pointer
  %sum = add i32 %b, %kept
  store i32 %sum, ptr addrspace(1) %out
  ret void
dead:
  br label %join
join:
  %pointer = phi ptr addrspace(2) [ @numbers, %choose ], [ @numbers, %choose ], [ null, %dead ], [ getelementptr (i8, ptr addrspace(2) @numbers, i64 12), %other ], [ getelementptr (i8, ptr addrspace(2) @numbers, i64 12), %other ]
  %kept = phi i32 [ %a, %choose ], [ %a, %choose ], [ 0, %dead ], [ 5, %other ], [ 5, %other ]
  br label %last
other:
  switch i1 %bit, label %join [ i1 true, label %join ]
choose:
  %low = and i32 %a, 6
  switch i32 %low, label %other [ i32 0, label %join
                                  i32 4, label %join ]
}

define void @truth_conversions(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %bytes = load <4 x i8>, ptr addrspace(1) %in
  %bits = trunc <4 x i8> %bytes to <4 x i1>
  %signed = sitofp <4 x i1> %bits to <4 x float>
  %unsigned = uitofp <4 x i1> %bits to <4 x double>
  store <4 x float> %signed, ptr addrspace(1) %out, align 4
  %at = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <4 x double> %unsigned, ptr addrspace(1) %at, align 8
  %back = fptosi <4 x float> %signed to <4 x i1>
  %wide = sext <4 x i1> %back to <4 x i8>
  %at2 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <4 x i8> %wide, ptr addrspace(1) %at2
  ret void
}

declare void @llvm.memcpy.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i1)
declare void @llvm.memmove.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i1)
declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)
