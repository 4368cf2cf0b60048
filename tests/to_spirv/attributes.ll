; Attributes and decorations.

;;; zeroext stays on a result, in a declaration too
; HAS: OpDecorate %import FuncParamAttr Zext
; HAS: OpDecorate %export FuncParamAttr Sext
; HAS: OpDecorate %x FuncParamAttr Zext
declare zeroext i16 @import(float)
define signext i8 @export(i8 zeroext %x) {
  call zeroext i16 @import(float 0.0)
  ret i8 %x
}

;;; a parameter keeps each of its attributes
; HAS: OpDecorate %p FuncParamAttr NoAlias
; HAS: OpDecorate %p FuncParamAttr NoCapture
; HAS: OpDecorate %p FuncParamAttr NoWrite
; HAS: OpDecorate %p Alignment 16
; HAS: OpDecorate %q FuncParamAttr ByVal
; HAS: %q = OpFunctionParameter (Pointer Function %pair)
%pair = type { i32, float }
define void @f(ptr noalias captures(none) readonly align 16 %p, ptr byval(%pair) %q) {
  %x = load i8, ptr %q
  ret void
}

;;; a function that only reads has no NoWrite on its integers
; LACKS: NoWrite
; HAS: OpFunction (Int 32 0) None
define i32 @f(i32 %x) memory(read) {
  ret i32 %x
}

;;; both of two attachments are read
; HAS: OpDecorate %v Volatile
; HAS: OpDecorate %v UserSemantic "note"
@v = addrspace(1) global i32 0, !spirv.Decorations !0, !spirv.Decorations !2
!0 = !{!1}
!1 = !{i32 21}
!2 = !{!3}
!3 = !{i32 5635, !"note"}

;;; a decoration that is not nested in a list
; HAS: OpDecorate %v Alignment 64
; ONCE: Alignment
@v = addrspace(1) global i32 0, align 4, !spirv.Decorations !0
!0 = !{i32 44, i32 64}

;;; flags and metadata give one FPFastMathMode
; ONCE: FPFastMathMode
; HAS: OpDecorate %y FPFastMathMode NotInf
define float @f(float %x) {
  %y = fmul nnan float %x, %x, !spirv.Decorations !0
  ret float %y
}
!0 = !{!1}
!1 = !{i32 40, i32 2}

;;; a decoration on a cast that needs no instruction stays off its operand
; HAS: %q = OpFunctionParameter
; LACKS: OpDecorate %q Alignment
; HAS: Alignment 8
define ptr @f(ptr %q) {
  %r = bitcast ptr %q to ptr, !spirv.Decorations !0
  ret ptr %r
}
!0 = !{!1}
!1 = !{i32 44, i32 8}

;;; a decoration with the wrong operands
; REFUSED: Alignment has the wrong operands
@v = addrspace(1) global i32 0, !spirv.Decorations !0
!0 = !{!1}
!1 = !{i32 44}

;;; parameter decorations merge with attributes
; ONCE: FuncParamAttr NoAlias
; HAS: OpDecorate %p Restrict
define void @f(ptr noalias %p) !spirv.ParameterDecorations !0 {
  ret void
}
!0 = !{!1}
!1 = !{!2, !3}
!2 = !{i32 38, i32 4}
!3 = !{i32 19}

;;; hints add no extension and no version
; LACKS: OpExtension
; LACKS: Wrap
; HAS: Version: 1.0
define i32 @f(ptr dereferenceable(4) %p, i32 %x, i1 %c) noinline optnone {
  call void @llvm.assume(i1 %c)
  %y = add nsw nuw i32 %x, 1
  ret i32 %y
}
declare void @llvm.assume(i1)

;;; hints are kept where they are asked for
; EXT: +SPV_KHR_expect_assume
; VERSION: 1.4
; HAS: OpAssumeTrueKHR %c
; HAS: OpDecorate %y NoSignedWrap
; HAS: OpDecorate %y NoUnsignedWrap
; HAS: OpDecorate %p MaxByteOffset 4
define i32 @f(ptr dereferenceable(4) %p, i32 %x, i1 %c) {
  call void @llvm.assume(i1 %c)
  %y = add nsw nuw i32 %x, 1
  ret i32 %y
}
declare void @llvm.assume(i1)

;;; without its extension, an arithmetic fence turns fast math off
; LACKS: FPFastMathMode
define float @f(float %x) {
  %y = fadd fast float %x, 1.0
  %z = call float @llvm.arithmetic.fence.f32(float %y)
  %r = fsub fast float %z, %x
  ret float %r
}
declare float @llvm.arithmetic.fence.f32(float)

;;; annotations
; EXT: +SPV_INTEL_cache_controls
; HAS: OpDecorate %v UserSemantic "note: 3, -4"
; HAS: OpDecorate %cached CacheControlLoadINTEL 1 StreamingINTEL
; LACKS: %text
@text = private addrspace(1) constant [5 x i8] c"note\00", section "llvm.metadata"
@numbers = private addrspace(1) constant { i32, i32 } { i32 3, i32 -4 }, section "llvm.metadata"
@control = private addrspace(1) constant [13 x i8] c"{6442:\221,2\22}\00", section "llvm.metadata"
define i32 @f(ptr addrspace(1) %p) {
  %v = alloca i32
  call void @llvm.var.annotation.p0.p1(ptr %v, ptr addrspace(1) @text, ptr addrspace(1) null, i32 0, ptr addrspace(1) @numbers)
  %cached = call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1) %p, ptr addrspace(1) @control, ptr addrspace(1) null, i32 0, ptr addrspace(1) null)
  %x = load i32, ptr addrspace(1) %cached
  ret i32 %x
}
declare void @llvm.var.annotation.p0.p1(ptr, ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1))
declare ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1), ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1))

;;; of an annotation's alignment and the variable's own, the larger stays
; HAS: OpDecorate %raised Alignment 16
; HAS: OpDecorate %kept Alignment 64
@sixteen = private addrspace(1) constant [10 x i8] c"{44:\2216\22}\00", section "llvm.metadata"
define void @f() {
  %raised = alloca i32, align 4
  %kept = alloca i32, align 64
  call void @llvm.var.annotation.p0.p1(ptr %raised, ptr addrspace(1) @sixteen, ptr addrspace(1) null, i32 0, ptr addrspace(1) null)
  call void @llvm.var.annotation.p0.p1(ptr %kept, ptr addrspace(1) @sixteen, ptr addrspace(1) null, i32 0, ptr addrspace(1) null)
  ret void
}
declare void @llvm.var.annotation.p0.p1(ptr, ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1))

;;; a variable cannot be aligned by a constant that follows it
; HAS: OpDecorate %g Alignment 8
@g = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 46, i32 8}}
