; Integer widths that SPIR-V lacks. Each function with the parameters %in and %out is run for every work item, on 512
; random bytes. The host runs the same functions, so they rely on no layout in which it differs.

%mixed = type { i8, i24, i3, i48, <8 x i3>, [2 x i33] }

@table = internal addrspace(2) constant [3 x i24] [i24 -1, i24 1193046, i24 7]
@nibbles = internal addrspace(2) constant { <4 x i4>, i8 } { <4 x i4> <i4 1, i4 -2, i4 3, i4 -8>, i8 9 }, align 2
@wide = internal addrspace(2) constant [2 x i128] [i128 -170141183460469231731687303715884105727, i128 18446744073709551617]

define void @three_bytes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  store i64 -1, ptr addrspace(1) %out, align 8
  %a = load i24, ptr addrspace(1) %in, align 4
  %b = mul i24 %a, 1000003
  %c = ashr i24 %b, 5
  %at1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  store volatile i24 %c, ptr addrspace(1) %at1, align 1
  %third = getelementptr i24, ptr addrspace(1) %out, i64 2
  store i24 %b, ptr addrspace(1) %third, align 4
  ret void
}

define void @members(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %slot = alloca %mixed, align 8
  %a = load i24, ptr addrspace(1) %in, align 4
  %lanes = bitcast i24 %a to <8 x i3>
  %long = sext i24 %a to i33
  %s0 = insertvalue %mixed { i8 1, i24 2, i3 -3, i48 -4, <8 x i3> zeroinitializer, [2 x i33] [i33 5, i33 -6] }, i24 %a, 1
  %s1 = insertvalue %mixed %s0, <8 x i3> %lanes, 4
  %s2 = insertvalue %mixed %s1, i33 %long, 5, 0
  store %mixed %s2, ptr %slot, align 8
  %bit = trunc i24 %a to i1
  %index = zext i1 %bit to i3
  %element = getelementptr %mixed, ptr %slot, i32 0, i32 5, i3 %index
  %x = load i33, ptr %element, align 8
  %x64 = sext i33 %x to i64
  store i64 %x64, ptr addrspace(1) %out, align 8
  %at16 = getelementptr i8, ptr %slot, i64 16
  %y = load i48, ptr %at16, align 8
  %to8 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i48 %y, ptr addrspace(1) %to8, align 8
  %back = load %mixed, ptr %slot, align 8
  %z = extractvalue %mixed %back, 4
  %to16 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <8 x i3> %z, ptr addrspace(1) %to16, align 4
  ret void
}

define void @constants(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %byte = load i8, ptr addrspace(1) %in
  %index = urem i8 %byte, 3
  %entry = getelementptr [3 x i24], ptr addrspace(2) @table, i64 0, i8 %index
  %a = load i24, ptr addrspace(2) %entry, align 4
  store i24 %a, ptr addrspace(1) %out, align 4
  %at = getelementptr i8, ptr addrspace(2) @nibbles, i8 %index
  %b = load i8, ptr addrspace(2) %at
  %to4 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i8 %b, ptr addrspace(1) %to4
  %bit = and i8 %byte, 1
  %limbs = getelementptr i128, ptr addrspace(2) @wide, i8 %bit
  %c = load i128, ptr addrspace(2) %limbs, align 8
  %to8 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i128 %c, ptr addrspace(1) %to8, align 8
  ret void
}

define internal signext i5 @callee(i5 signext %a, i96 %b, <2 x i12> %c) noinline {
  %top = lshr i96 %b, 91
  %b5 = trunc i96 %top to i5
  %lane = extractelement <2 x i12> %c, i32 1
  %c5 = trunc i12 %lane to i5
  %sum = add nsw i5 0, %a
  %mix = xor i5 %sum, %b5
  %result = mul i5 %mix, %c5
  ret i5 %result
}

define void @arguments(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %b = load i96, ptr addrspace(1) %in, align 4
  %a = trunc i96 %b to i5
  %c = load <2 x i12>, ptr addrspace(1) %in, align 4
  %result = call signext i5 @callee(i5 signext %a, i96 %b, <2 x i12> %c)
  %long = sext i5 %result to i32
  store i32 %long, ptr addrspace(1) %out, align 4
  ret void
}

define void @nibble_arithmetic(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %a = load <8 x i4>, ptr addrspace(1) %in, align 4
  %b = shufflevector <8 x i4> %a, <8 x i4> poison, <8 x i32> <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %product = mul <8 x i4> %a, %b
  %less = icmp slt <8 x i4> %a, %b
  %chosen = select <8 x i1> %less, <8 x i4> %product, <8 x i4> %b
  store <8 x i4> %chosen, ptr addrspace(1) %out, align 4
  %mask = bitcast <8 x i1> %less to i8
  %low = trunc i8 %mask to i4
  switch i4 %low, label %done [ i4 -8, label %real  i4 3, label %real  i4 -1, label %real ]
real:
  %floats = sitofp <8 x i4> %a to <8 x float>
  %to32 = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <8 x float> %floats, ptr addrspace(1) %to32, align 4
  br label %done
done:
  ret void
}

; Any and all, as LLVM spells them. The first integer is needed for its last comparison, and the second for none.
define void @tests_of_masks(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %bytes = load <4 x i8>, ptr addrspace(1) %in, align 4
  %signs = icmp slt <4 x i8> %bytes, zeroinitializer
  %three = shufflevector <4 x i1> %signs, <4 x i1> poison, <3 x i32> <i32 3, i32 0, i32 1>
  %bits = bitcast <3 x i1> %three to i3
  %test0 = icmp eq i3 %bits, 0
  %lanes0 = insertelement <8 x i1> zeroinitializer, i1 %test0, i32 0
  %test1 = icmp ne i3 %bits, 0
  %lanes1 = insertelement <8 x i1> %lanes0, i1 %test1, i32 1
  %test2 = icmp eq i3 %bits, -1
  %lanes2 = insertelement <8 x i1> %lanes1, i1 %test2, i32 2
  %test3 = icmp ne i3 %bits, -1
  %lanes3 = insertelement <8 x i1> %lanes2, i1 %test3, i32 3
  %test4 = icmp eq i3 %bits, 5
  %lanes4 = insertelement <8 x i1> %lanes3, i1 %test4, i32 4
  %nibble = bitcast <4 x i1> %signs to i4
  %any = icmp ne i4 %nibble, 0
  %all = icmp eq i4 %nibble, -1
  %lanes5 = insertelement <8 x i1> %lanes4, i1 %any, i32 5
  %lanes6 = insertelement <8 x i1> %lanes5, i1 %all, i32 6
  %results = zext <8 x i1> %lanes6 to <8 x i8>
  store <8 x i8> %results, ptr addrspace(1) %out, align 4
  ret void
}

; The poison lanes share a word with the others until the last shuffle drops them.
define void @poison_lanes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair = load <2 x i16>, ptr addrspace(1) %in, align 4
  %long = shufflevector <2 x i16> %pair, <2 x i16> poison, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %mixed = xor <4 x i16> %long, <i16 1, i16 2, i16 poison, i16 3>
  %short = trunc <4 x i16> %mixed to <4 x i6>
  %first = extractelement <4 x i6> %short, i32 0
  %other = insertelement <4 x i6> <i6 poison, i6 poison, i6 poison, i6 9>, i6 %first, i32 1
  %chosen = shufflevector <4 x i6> %short, <4 x i6> %other, <4 x i32> <i32 1, i32 5, i32 7, i32 0>
  store <4 x i6> %chosen, ptr addrspace(1) %out, align 4
  ret void
}

define void @overflows(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i128, ptr addrspace(1) %in, align 8
  %at16 = getelementptr i8, ptr addrspace(1) %in, i64 16
  %b = load i128, ptr addrspace(1) %at16, align 8
  %sum = call { i128, i1 } @llvm.uadd.with.overflow.i128(i128 %a, i128 %b)
  %value = extractvalue { i128, i1 } %sum, 0
  %carry = extractvalue { i128, i1 } %sum, 1
  store i128 %value, ptr addrspace(1) %out, align 8
  %a24 = trunc i128 %a to i24
  %b24 = trunc i128 %b to i24
  %small = lshr i24 %b24, 22
  %product = call { i24, i1 } @llvm.umul.with.overflow.i24(i24 %a24, i24 %small)
  %lost = extractvalue { i24, i1 } %product, 1
  %signed = call { i24, i1 } @llvm.smul.with.overflow.i24(i24 %a24, i24 %small)
  %lost_sign = extractvalue { i24, i1 } %signed, 1
  %f0 = insertelement <4 x i1> zeroinitializer, i1 %carry, i32 0
  %f1 = insertelement <4 x i1> %f0, i1 %lost, i32 1
  %f2 = insertelement <4 x i1> %f1, i1 %lost_sign, i32 2
  %flags = zext <4 x i1> %f2 to <4 x i8>
  %to16 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <4 x i8> %flags, ptr addrspace(1) %to16, align 4
  ret void
}

define void @reversals(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i80, ptr addrspace(1) %in, align 8
  %bytes = call i80 @llvm.bswap.i80(i80 %a)
  store i80 %bytes, ptr addrspace(1) %out, align 8
  %bits = call i80 @llvm.bitreverse.i80(i80 %a)
  %to16 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i80 %bits, ptr addrspace(1) %to16, align 8
  %short = trunc i80 %a to i24
  %turned = call i24 @llvm.bitreverse.i24(i24 %short)
  %to32 = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i24 %turned, ptr addrspace(1) %to32, align 8
  ret void
}

; The input holds floats of every size, infinities and NaN.
define void @saturations(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %f = load float, ptr addrspace(1) %in, align 4
  %a = call i24 @llvm.fptosi.sat.i24.f32(float %f)
  store i24 %a, ptr addrspace(1) %out, align 4
  %b = call i40 @llvm.fptoui.sat.i40.f32(float %f)
  %to8 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i40 %b, ptr addrspace(1) %to8, align 8
  %c = call i96 @llvm.fptosi.sat.i96.f32(float %f)
  %to16 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i96 %c, ptr addrspace(1) %to16, align 8
  %d = call i128 @llvm.fptoui.sat.i128.f32(float %f)
  %to32 = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i128 %d, ptr addrspace(1) %to32, align 8
  ret void
}

define void @addresses(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %byte = load i8, ptr addrspace(1) %in
  %step = trunc i8 %byte to i5
  %middle = getelementptr i8, ptr addrspace(1) %in, i64 64
  %near = getelementptr i16, ptr addrspace(1) %middle, i5 %step
  %address = ptrtoint ptr addrspace(1) %near to i128
  %next = add i128 %address, 3
  %pointer = inttoptr i128 %next to ptr addrspace(1)
  %value = load i8, ptr addrspace(1) %pointer
  store i8 %value, ptr addrspace(1) %out
  ret void
}

declare { i128, i1 } @llvm.uadd.with.overflow.i128(i128, i128)
declare { i24, i1 } @llvm.umul.with.overflow.i24(i24, i24)
declare { i24, i1 } @llvm.smul.with.overflow.i24(i24, i24)
declare i80 @llvm.bswap.i80(i80)
declare i80 @llvm.bitreverse.i80(i80)
declare i24 @llvm.bitreverse.i24(i24)
declare i24 @llvm.fptosi.sat.i24.f32(float)
declare i40 @llvm.fptoui.sat.i40.f32(float)
declare i96 @llvm.fptosi.sat.i96.f32(float)
declare i128 @llvm.fptoui.sat.i128.f32(float)
