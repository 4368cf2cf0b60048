;;; a triple may name a device
; HAS: OpMemoryModel Physical64 OpenCL
target triple = "spir64_x86_64-unknown-unknown"
define spir_kernel void @k() {
  ret void
}

;;; also one of 32 bits
; HAS: OpMemoryModel Physical32 OpenCL
target triple = "spir_fpga-unknown-unknown"
define spir_kernel void @k() {
  ret void
}

;;; a hint does not lift the version of the triple
; VERSION: 1.6
; HAS: Version: 1.2
; LACKS: NoSignedWrap
target triple = "spirv64v1.2"
define i32 @f(i32 %x) {
  %y = add nsw i32 %x, 1
  ret i32 %y
}

;;; a loop that loses its count is not unrolled in full
; LACKS: Unroll
define void @f(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}
!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.unroll.count", i32 2}
!2 = !{!"llvm.loop.unroll.enable"}

;;; `dereferenceable` bounds the offsets only where the function keeps within it
; VERSION: 1.1
; HAS: OpDecorate %within MaxByteOffset 8
; ONCE: MaxByteOffset
define void @f(ptr dereferenceable(8) %within, ptr dereferenceable(8) %beyond, ptr dereferenceable(8) %indexed,
               ptr dereferenceable(8) %passed, i64 %i) {
  %a = getelementptr i32, ptr %within, i64 1
  %x = load i32, ptr %a
  %b = getelementptr i32, ptr %beyond, i64 2
  store i32 %x, ptr %b
  %c = getelementptr i32, ptr %indexed, i64 %i
  store i32 %x, ptr %c
  call void @g(ptr %passed)
  ret void
}
declare void @g(ptr dereferenceable(8))

;;; `afn` allows the device's own functions of `float`
; HAS: native_sin %x
; HAS: native_sqrt %v
; HAS: cos %x
; LACKS: native_cos
; LACKS: native_exp
define void @f(float %x, <4 x float> %v, double %d) {
  %a = call afn float @llvm.sin.f32(float %x)
  %b = call fast <4 x float> @llvm.sqrt.v4f32(<4 x float> %v)
  %c = call nnan ninf float @llvm.cos.f32(float %x)
  %e = call afn double @llvm.exp.f64(double %d)
  ret void
}

;;; SPIR-V 1.6 has fast-math modes on comparisons, negations and library calls
; VERSION: 1.6
; HAS: Version: 1.6
; HAS: OpDecorate %less FPFastMathMode NotNaN
; HAS: OpDecorate %negated FPFastMathMode NSZ
; HAS: OpDecorate %power FPFastMathMode Fast
; HAS: OpDecorate %larger FPFastMathMode NotInf
define void @f(float %x, float %y) {
  %less = fcmp nnan olt float %x, %y
  %always = fcmp nnan true float %x, %y
  %negated = fneg nsz float %x
  %power = call fast float @llvm.pow.f32(float %x, float %y)
  %larger = call ninf spir_func float @_Z4fmaxff(float %x, float %y)
  ret void
}
declare spir_func float @_Z4fmaxff(float, float)

;;; earlier versions do not
; VERSION: 1.5
; LACKS: FPFastMathMode
define i1 @f(float %x, float %y) {
  %less = fcmp nnan olt float %x, %y
  ret i1 %less
}

;;; before LLVM 21, `maxnum` may give either zero
; HAS: fmax %x %y
; LACKS: OpSelect
define float @f(float %x, float %y) {
  %larger = call float @llvm.maxnum.f32(float %x, float %y)
  ret float %larger
}
!llvm.ident = !{!0, !1}
!0 = !{!"Debian clang version 19.1.7 (3)"}
!1 = !{!"Intel(R) oneAPI DPC++/C++ Compiler 2025.0.0 (2025.0.0.20241008)"}

;;; one later compiler is enough to order them
; HAS: OpSelect
define float @f(float %x, float %y) {
  %larger = call float @llvm.maxnum.f32(float %x, float %y)
  ret float %larger
}
!llvm.ident = !{!0, !1}
!0 = !{!"clang version 19.1.7"}
!1 = !{!"clang version 21.1.0"}

;;; inline assembly is no reason to forbid fusing
; LACKS: ContractionOff
define spir_kernel void @k() {
  call void asm sideeffect "nop", ""()
  ret void
}

;;; SPIR-V 1.4 has an alignment for each pointer of a copy
; VERSION: 1.4
; HAS: Version: 1.4
; HAS: Aligned 4 Aligned 16
define void @f(ptr %target, ptr %source) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %target, ptr align 16 %source, i64 32, i1 false)
  ret void
}

;;; where no NaN can come, `maximum` is `fmax`; `powi` keeps its flags
; VERSION: 1.6
; HAS: fmax %x %y
; LACKS: OpSelect
; HAS: OpDecorate %power FPFastMathMode Fast
define void @f(float %x, float %y, i32 %n) {
  %larger = call nnan nsz float @llvm.maximum.f32(float %x, float %y)
  %power = call fast float @llvm.powi.f32.i32(float %x, i32 %n)
  ret void
}
