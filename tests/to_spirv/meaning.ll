;;; freeze costs nothing where its operand cannot be poison
; LACKS: Volatile
; LACKS: OpVariable (Pointer Function
; ONCE: OpBitwiseAnd
define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %f, %loop ]
  %loaded = load i32, ptr addrspace(1) %p
  %id = call i32 @_Z12get_work_dimv()
  %amount = and i32 %n, 31
  %shifted = shl i32 %loaded, %amount
  %own = call i32 @same(i32 %id)
  %sum = add nsw i32 %shifted, %own
  %f = freeze i32 %sum
  store i32 %shifted, ptr addrspace(1) %p
  br label %loop
}
define i32 @same(i32 noundef %x) memory(none) {
  ret i32 %x
}
declare i32 @_Z12get_work_dimv()

;;; a load before the first store of poison needs no cure, and one after it does
; ONCE: Volatile
; HAS: %after = OpLoad (Int 32 0) %p Volatile
define spir_kernel void @k(ptr addrspace(1) %p) {
  %before = load i32, ptr addrspace(1) %p
  %a = freeze i32 %before
  %poisonous = shl i32 1, %a
  store i32 %poisonous, ptr addrspace(1) %p
  %after = load i32, ptr addrspace(1) %p
  %b = freeze i32 %after
  ret void
}

;;; what a freeze depends on is kept in range, and loses the flags that give poison
; VERSION: 1.4
; HAS: OpBitwiseAnd (Int 16 0) %n ((Int 16 0) 15)
; HAS: OpUMod (Int 32 0) %i ((Int 32 0) 3)
; HAS: fmax %x ((Float 32) -32768)
; HAS: ((Float 32) 32767)
; ONCE: NoSignedWrap
; LACKS: OpUndef
; LACKS: Volatile
define i16 @f(i16 noundef %n, i32 noundef %i, float noundef %x) {
  %whole = fptosi float %x to i16
  %shifted = lshr i16 %whole, %n
  %sum = add nsw i16 %shifted, 1
  %vector = insertelement <3 x i16> poison, i16 %sum, i32 %i
  %frozen = freeze <3 x i16> %vector
  %lane = extractelement <3 x i16> %frozen, i32 1
  %later = add nsw i16 %lane, 1
  ret i16 %later
}

;;; a frozen conversion is clamped to whole numbers, so that no rounding leaves the range
; HAS: ((Float 64) 4294967295)
; HAS: ((Float 32) 2147483500)
; LACKS: Volatile
define void @f(double noundef %x, float noundef %y) {
  %a = call i32 @_Z16convert_uint_rted(double %x)
  %b = fptosi float %y to i32
  %sum = add i32 %a, %b
  %frozen = freeze i32 %sum
  ret void
}
declare i32 @_Z16convert_uint_rted(double)

;;; an argument without noundef may be poison
; HAS: %x Volatile
define i32 @f(i32 %x) {
  %a = freeze i32 %x
  ret i32 %a
}

;;; +all does not ask for the extensions that few runtimes have
; EXT: +all
; LACKS: OpExtension
define spir_kernel void @k(i32 %x) {
  %a = freeze i32 %x
  call void @llvm.trap()
  unreachable
}
declare void @llvm.trap()

;;; a trap in a callee is tested for after the call, also through recursion
; LACKS: OpUnreachable
; HAS: OpINotEqual
; HAS: OpDecorate %down LinkageAttributes "down" Export
define i32 @down(i32 %n) {
entry:
  %is_last = icmp eq i32 %n, 0
  br i1 %is_last, label %fail, label %more
fail:
  call void @llvm.trap()
  unreachable
more:
  %less = sub i32 %n, 1
  %result = call i32 @down(i32 %less)
  ret i32 %result
}
declare void @llvm.trap()

;;; the rounds of a loop share a variable whose address stays in its round
; EXT: -all
; HAS: %slot = OpVariable
define void @f(i1 %c) {
entry:
  br label %loop
loop:
  %slot = alloca [4 x i32]
  call void @fills(ptr %slot)
  call void @import(ptr nocapture %slot)
  br label %inner
inner:
  %at = phi ptr [ %slot, %loop ], [ %next, %inner ]
  %next = getelementptr i32, ptr %at, i32 1
  br i1 %c, label %inner, label %loop
}
define void @fills(ptr %p) {
  store i32 0, ptr %p
  ret void
}
declare void @import(ptr)

;;; an import may keep the address of a slot
; EXT: -all
; REFUSED: needs new memory in each round of its loop
define void @f() {
entry:
  br label %loop
loop:
  %slot = alloca i32
  call void @import(ptr %slot)
  br label %loop
}
declare void @import(ptr)

;;; a slot may be kept as a number
; HAS: %slot = OpVariableLengthArrayINTEL
define void @f(ptr %place) {
entry:
  br label %loop
loop:
  %slot = alloca i32
  %number = ptrtoint ptr %slot to i64
  store i64 %number, ptr %place
  br label %loop
}

;;; a narrow count is unsigned
; HAS: OpUConvert (Int 64 0) %n
define void @f(i8 %n) {
  %slots = alloca i32, i8 %n
  ret void
}

;;; a length of 32 bits may be past what an index of 32 bits reaches
; HAS: OpUConvert (Int 64 0) %n
define void @f(ptr addrspace(1) %p, i32 %n) {
  call void @llvm.memset.p1.i32(ptr addrspace(1) %p, i8 1, i32 %n, i1 false)
  ret void
}
declare void @llvm.memset.p1.i32(ptr addrspace(1), i8, i32, i1)

;;; a length that only the translation finds to be zero
; LACKS: OpCopyMemorySized
define void @f(ptr %p, ptr %q) {
  %none = freeze i16 poison
  call void @llvm.memcpy.p0.p0.i16(ptr %p, ptr %q, i16 %none, i1 false)
  ret void
}
declare void @llvm.memcpy.p0.p0.i16(ptr, ptr, i16, i1)

;;; an atomic load of constant memory is a plain one, also through a generic pointer
; LACKS: OpAtomicLoad
define float @f(ptr addrspace(2) %p) {
  %generic = addrspacecast ptr addrspace(2) %p to ptr addrspace(4)
  %v = load atomic float, ptr addrspace(4) %generic acquire, align 4
  ret float %v
}

;;; an atomic update of constant memory
; REFUSED: this writes to constant memory
define void @f(ptr addrspace(2) %p) {
  %v = atomicrmw nand ptr addrspace(2) %p, i32 1 seq_cst
  ret void
}

;;; constructors run by rising priority, destructors by falling, and an import among them is called
; HAS: "__global_constructors"
; HAS: "__global_destructors"
; ONCE: Initializer
; ONCE: Finalizer
; HAS: OpFunctionCall (Void) %import
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @import, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @own, ptr null }, { i32, ptr, ptr } { i32 2, ptr @own, ptr null }]
declare void @import()
define void @own() {
  ret void
}

;;; an import and an export that a linker would take for one
; REFUSED: `g` and `\01g` would both be linked as `g`
@"\01g" = external addrspace(1) global i32
@g = addrspace(1) global i32 0

;;; a big-endian layout
; REFUSED: the data layout is big-endian
target datalayout = "E-i64:64"

;;; a pointer in memory, of another width than the target's
; REFUSED: has 32-bit pointers in address space 3, and the target 64-bit ones
target datalayout = "e-p3:32:32-i64:64"
define void @f(ptr %place, ptr addrspace(3) %p) {
  store ptr addrspace(3) %p, ptr %place
  ret void
}

;;; indices of another width than the target's
; REFUSED: has 32-bit indices in address space 0
target datalayout = "e-p:64:64:64:32-i64:64"
declare void @f(ptr)

;;; without a layout, the pointers of spir have four bytes
; HAS: OpPtrAccessChain (Pointer Function (Int 8 0)) %p ((Int 32 0) 8)
target triple = "spir"
define ptr @f(ptr %p) {
  %at = getelementptr { ptr, ptr, i64, [0 x i8] }, ptr %p, i32 0, i32 2
  ret ptr %at
}

;;; a least alignment of structs moves a member
; HAS: OpPtrAccessChain (Pointer Function (Int 8 0)) %p ((Int 64 0) 8)
target datalayout = "e-i64:64-a:64"
define ptr @f(ptr %p) {
  %at = getelementptr { i8, { i8 } }, ptr %p, i32 0, i32 1
  ret ptr %at
}

;;; the host would pass a struct in the layout of the IR
; REFUSED: in a parameter of a kernel
target datalayout = "e-i64:32"
define spir_kernel void @k({ i32, i64 } %pair) {
  ret void
}

;;; one built-in at two widths has one variable, of the specified type
; ONCE: BuiltIn GlobalInvocationId
; ONCE: OpVariable (Pointer Input (Vector (Int 64 0) 3))
; HAS: OpUConvert (Vector (Int 32 0) 3)
@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i32>
define i64 @f() {
  %narrow = load <3 x i32>, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId
  %wide = call i64 @_Z13get_global_idj(i32 0)
  ret i64 %wide
}
declare i64 @_Z13get_global_idj(i32)

;;; a vector of pointers is cast and compared lane by lane
; HAS: OpConvertPtrToU (Int 32 0)
; HAS: OpIEqual (Vector (Bool) 2)
target triple = "spir"
define <2 x i1> @f(<2 x ptr> %v) {
  %numbers = ptrtoint <2 x ptr> %v to <2 x i8>
  %are_null = icmp eq <2 x ptr> %v, zeroinitializer
  ret <2 x i1> %are_null
}

;;; the atomic loads of OpenCL C and of SPV-IR are plain ones on constant memory
; LACKS: OpAtomicLoad
define i32 @f(ptr addrspace(2) %p) {
  %generic = addrspacecast ptr addrspace(2) %p to ptr addrspace(4)
  %a = call i32 @_Z11atomic_loadPU3AS4VU7_Atomici(ptr addrspace(4) %generic)
  %b = call i32 @_Z18__spirv_AtomicLoadPU3AS2iii(ptr addrspace(2) %p, i32 1, i32 0)
  ret i32 %b
}
declare i32 @_Z11atomic_loadPU3AS4VU7_Atomici(ptr addrspace(4))
declare i32 @_Z18__spirv_AtomicLoadPU3AS2iii(ptr addrspace(2), i32, i32)

;;; an atomic builtin that updates constant memory
; REFUSED: this writes to constant memory
define i32 @f(ptr addrspace(2) %p) {
  %a = call i32 @_Z10atomic_addPU3AS2Vii(ptr addrspace(2) %p, i32 1)
  ret i32 %a
}
declare i32 @_Z10atomic_addPU3AS2Vii(ptr addrspace(2), i32)

;;; an atomic access that is aligned to less than its size
; REFUSED: no atomic access to 8 bytes that are aligned to 4
define i64 @f(ptr addrspace(1) %p) {
  %a = atomicrmw add ptr addrspace(1) %p, i64 1 monotonic, align 4
  ret i64 %a
}

;;; two sizes of a sub-group
; REFUSED: contradicts an earlier attachment
define spir_kernel void @k() !reqd_sub_group_size !0 !intel_reqd_sub_group_size !1 {
  ret void
}
!0 = !{i32 8}
!1 = !{i32 16}

;;; a size that is no number
; REFUSED: holds what is no number of 32 bits
define spir_kernel void @k() !reqd_sub_group_size !0 {
  ret void
}
!0 = !{!"primary"}

;;; atomics reach device memory through a global pointer
; EXT: +SPV_INTEL_usm_storage_classes
; HAS: OpPtrCastToCrossWorkgroup
define void @f(ptr addrspace(5) %p) {
  %a = load atomic i32, ptr addrspace(5) %p acquire, align 4
  %b = atomicrmw nand ptr addrspace(5) %p, i32 1 monotonic
  %c = call i32 @_Z18__spirv_AtomicIAddPU3AS5iiii(ptr addrspace(5) %p, i32 1, i32 0, i32 1)
  ret void
}
declare i32 @_Z18__spirv_AtomicIAddPU3AS5iiii(ptr addrspace(5), i32, i32, i32)

;;; an input has no initialiser
; REFUSED: in Input storage cannot have an initialiser
@g = addrspace(7) constant i32 1

;;; a pointer takes as many bytes as it is aligned to
; HAS: OpInBoundsPtrAccessChain (Pointer Function (Int 8 0)) %p ((Int 64 0) 8)
; HAS: OpInBoundsPtrAccessChain (Pointer Function (Int 8 0)) %q ((Int 64 0) 16)
target datalayout = "e-p3:32:64-p1:64:128"
define void @f(ptr %p, ptr %q) {
  %a = getelementptr inbounds { ptr addrspace(3), i32 }, ptr %p, i32 0, i32 1
  %b = getelementptr inbounds ptr addrspace(1), ptr %q, i32 1
  ret void
}

;;; a narrow pointer in memory, padded to the target's size
; REFUSED: has 32-bit pointers in address space 3, and the target 64-bit ones
target datalayout = "e-p3:32:64"
define void @f(ptr %place, { ptr addrspace(3) } %p) {
  store { ptr addrspace(3) } %p, ptr %place
  ret void
}

;;; the offset of a narrow pointer wraps around
; HAS: OpSConvert (Int 64 0) ((Int 32 0) 4)
target datalayout = "e-p3:32:32"
define ptr addrspace(3) @f(ptr addrspace(3) %p) {
  %at = getelementptr i32, ptr addrspace(3) %p, i64 4294967297
  ret ptr addrspace(3) %at
}

;;; the flags and the name of a pointer do not hide its address space
; REFUSED: has 32-bit pointers in address space 3, and the target 64-bit ones
target datalayout = "e-pu3(shared):32:32"
define void @f(ptr %place, ptr addrspace("shared") %p) {
  store ptr addrspace(3) %p, ptr %place
  ret void
}

;;; the data layout names the address space of globals
; HAS: CrossWorkgroup
target datalayout = "e-G1"
define void @f(ptr addrspace("G") %p) {
  ret void
}

;;; a null pointer of all ones
; REFUSED: has a null pointer that is not zero in address space 3
target datalayout = "e-po3:64:64"
declare void @f(ptr addrspace(3))

;;; an alignment that is no power of two
; REFUSED: the data layout has the entry `i64:63`
target datalayout = "e-i64:63"
