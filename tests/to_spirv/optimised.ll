; What optimisers leave and SPIR-V lacks. The results are checked by running tests/kernels.

;;; switch on i2 and i4, and arithmetic on i24, i33 and i128
; LACKS: OpExtension
; HAS: OpSwitch
define i64 @f(i64 %x) {
  %two = trunc i64 %x to i2
  %four = trunc i64 %x to i4
  switch i2 %two, label %a [ i2 -1, label %b ]
a:
  switch i4 %four, label %b [ i4 -3, label %c ]
b:
  %narrow = trunc i64 %x to i24
  %square = mul i24 %narrow, %narrow
  %odd = sext i24 %square to i33
  %sum = add i33 %odd, 5
  %wide = zext i33 %sum to i128
  %product = mul i128 %wide, 18446744073709551629
  %high = lshr i128 %product, 64
  %r = trunc i128 %high to i64
  ret i64 %r
c:
  ret i64 0
}

;;; arithmetic on i1
; HAS: %sum = OpLogicalNotEqual (Bool) %a %b
; HAS: %product = OpLogicalAnd (Bool) %sum %b
define i1 @f(i1 %a, i1 %b) {
  %sum = add i1 %a, %b
  %product = mul i1 %sum, %b
  %less = icmp slt i1 %product, %a
  ret i1 %less
}

;;; a vector of i1 is reduced, and cast to an integer
; LACKS: OpBitcast
; LACKS: OpExtension
; HAS: OpLogicalOr
define i4 @f(<4 x i1> %mask) {
  %any = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %mask)
  %bits = bitcast <4 x i1> %mask to i4
  %r = select i1 %any, i4 %bits, i4 7
  ret i4 %r
}
declare i1 @llvm.vector.reduce.or.v4i1(<4 x i1>)

;;; all lanes are asked for through an integer
; LACKS: OpSelect
; LACKS: OpLogicalNot
; HAS: OpLogicalAnd
define i1 @f(<4 x i1> %mask) {
  %bits = bitcast <4 x i1> %mask to i4
  %all = icmp eq i4 %bits, -1
  ret i1 %all
}

;;; no lane is asked for through an integer
; LACKS: OpSelect
; HAS: OpLogicalOr
; HAS: %none = OpLogicalNot
define i1 @f(<3 x i1> %mask) {
  %bits = bitcast <3 x i1> %mask to i3
  %none = icmp eq i3 %bits, 0
  ret i1 %none
}

;;; eight lanes are asked for as a byte
; LACKS: OpLogicalOr
; HAS: %any = OpINotEqual (Bool) %bits
define i1 @f(<8 x i1> %mask) {
  %bits = bitcast <8 x i1> %mask to i8
  %any = icmp ne i8 %bits, 0
  ret i1 %any
}

;;; a vector of one lane is a scalar
; LACKS: Vector
; HAS: %sum = OpFAdd (Float 32) %v ((Float 32) 2
define float @f(<1 x float> %v, ptr %p) {
  %sum = fadd <1 x float> %v, <float 2.0>
  %lane = getelementptr <1 x float>, ptr %p, i64 1, i64 0
  store <1 x float> %sum, ptr %lane
  %r = extractelement <1 x float> %sum, i32 0
  ret float %r
}

;;; a vector of six lanes needs no extension
; LACKS: OpExtension
; HAS: (Array (Vector (Int 32 0) 4)
define i32 @f(<3 x i64> %v) {
  %halves = bitcast <3 x i64> %v to <6 x i32>
  %r = extractelement <6 x i32> %halves, i32 3
  ret i32 %r
}

;;; a long vector that an import takes stays a vector
; EXT: -all
; REFUSED: needs the extension SPV_EXT_long_vector
declare void @g(<5 x i32>)
define void @f() {
  call void @g(<5 x i32> zeroinitializer)
  ret void
}

;;; a phi lists a predecessor once
; HAS: OpPhi (Int 32 0) %x %entry ((Int 32 0) 0) %other
define i32 @f(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %join
                                i32 2, label %join ]
other:
  br label %join
dead:
  br label %join
join:
  %r = phi i32 [ %x, %entry ], [ 9, %dead ], [ %x, %entry ], [ 0, %other ]
  ret i32 %r
}

;;; blocks come after their dominators
; HAS: OpReturnValue %y
define i32 @f(i32 %x) {
  br label %first
second:
  ret i32 %y
first:
  %y = add i32 %x, 1
  br label %second
}

;;; bfloat goes to half through float
; HAS: OpFConvert (Float 32) %x
; HAS: %r = OpFConvert (Float 16)
define half @f(bfloat %x) {
  %r = call half @_Z22__spirv_FConvert_RhalfDF16b(bfloat %x)
  ret half %r
}
declare half @_Z22__spirv_FConvert_RhalfDF16b(bfloat)

;;; arithmetic on bfloat is done in float
; HAS: OpFMul (Float 32)
define bfloat @f(bfloat %x) {
  %y = fmul bfloat %x, %x
  %r = fneg bfloat %y
  ret bfloat %r
}

;;; a float atomic is a loop unless its extension is asked for
; LACKS: OpExtension
; HAS: OpAtomicCompareExchange (Int 32 0)
define float @f(ptr addrspace(1) %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 monotonic
  ret float %old
}

;;; a trap is not left to be optimised away
; LACKS: OpUnreachable
define void @f() {
  call void @llvm.trap()
  unreachable
}
declare void @llvm.trap()

;;; loop hints
; VERSION: 1.4
; HAS: OpLoopMerge %exit %loop PartialCount 4
define void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}

;;; a choice between samplers goes through memory
; ONCE: OpInBoundsAccessChain
define target("spirv.Sampler") @f(i1 %c, target("spirv.Sampler") %a, target("spirv.Sampler") %b) {
  %r = select i1 %c, target("spirv.Sampler") %a, target("spirv.Sampler") %b
  ret target("spirv.Sampler") %r
}

;;; a comparison of queues
; REFUSED: cannot compare
%opencl.queue_t = type opaque
define i1 @f(%opencl.queue_t* %q) {
  %r = icmp eq %opencl.queue_t* %q, null
  ret i1 %r
}

;;; lanes that are taken out through a wide integer need no such integer
; EXT: -all
; LACKS: OpShiftRightLogical
; HAS: OpCompositeExtract (Vector (Int 32 0) 16) %v 3
define <8 x i64> @f(<64 x i32> %v) {
  %quarters = bitcast <64 x i32> %v to <4 x i512>
  %last = extractelement <4 x i512> %quarters, i64 3
  %r = bitcast i512 %last to <8 x i64>
  ret <8 x i64> %r
}
