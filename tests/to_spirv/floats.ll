;;; a default mode replaces `Fast` and `ContractionOff`
; KHRONOS: does not know the extension
; HAS: OpDecorate %a FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|AllowContract|AllowReassoc|AllowTransform
; LACKS: OpDecorate %b
; LACKS: ContractionOff
; LACKS: SignedZeroInfNanPreserve
define spir_kernel void @k(float %x) {
  %a = fadd fast float %x, %x
  %b = fadd float %x, %x
  ret void
}
!spirv.ExecutionMode = !{!0, !1, !2}
!0 = !{ptr @k, i32 6028, float poison, i32 0}
!1 = !{ptr @k, i32 31}
!2 = !{ptr @k, i32 4461, i32 32}

;;; an operation without flags stays strict under a default that allows something
; KHRONOS: does not know the extension
; HAS: OpDecorate %a FPFastMathMode NSZ
; HAS: OpDecorate %b FPFastMathMode None
; HAS: OpDecorate %c FPFastMathMode None
; HAS: OpDecorate %d FPFastMathMode None
; HAS: FPFastMathDefault (Float 32) ((Int 32 0) 458767)
; LACKS: NoContraction
define spir_kernel void @k(float %x) {
  %a = fadd nsz float %x, %x
  %b = fadd float %x, %x
  %c = fcmp uno float %x, %x
  %d = fmul fast float %x, %x, !spirv.Decorations !1
  ret void
}
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 6028, float poison, i32 16}
!1 = !{!2}
!2 = !{i32 42}

;;; SPV_KHR_float_controls2 takes version 1.2
; KHRONOS: does not know the extension
; EXT: +SPV_KHR_float_controls2
; HAS: Version: 1.2
; HAS: AllowContract
define void @f(float %x) {
  %a = fadd contract float %x, %x
  ret void
}

;;; below version 1.2, the older extension serves
; EXT: +all
; VERSION: 1.1
; HAS: SPV_INTEL_fp_fast_math_mode
; LACKS: SPV_KHR_float_controls2
define void @f(float %x) {
  %a = fadd contract float %x, %x
  ret void
}

;;; a mask must be whole
; REFUSED: AllowTransform without
define void @f(float %x) {
  %a = fadd float %x, %x, !spirv.Decorations !0
  ret void
}
!0 = !{!1}
!1 = !{i32 40, i32 262144}

;;; a product without `contract` is not fused into a sum that has it
; HAS: ContractionOff
define spir_kernel void @k(float %x) {
  %a = fmul float %x, %x
  %b = fadd contract float %a, %x
  ret void
}

;;; a division and a root keep their rounding modes with the extension
; EXT: +SPV_INTEL_rounded_divide_sqrt
; KHRONOS: does not know the extension
; HAS: OpExtension "SPV_INTEL_rounded_divide_sqrt"
; HAS: OpDecorate %q FPRoundingMode RTZ
; HAS: OpDecorate %r FPRoundingMode RTP
; LACKS: RTN
define void @f(<2 x half> %x, double %y) strictfp {
  %q = call <2 x half> @llvm.experimental.constrained.fdiv.v2f16(<2 x half> %x, <2 x half> %x, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %r = call double @llvm.experimental.constrained.sqrt.f64(double %y, metadata !"round.upward", metadata !"fpexcept.strict")
  %s = call double @llvm.experimental.constrained.fadd.f64(double %y, double %y, metadata !"round.downward", metadata !"fpexcept.strict")
  ret void
}
declare <2 x half> @llvm.experimental.constrained.fdiv.v2f16(<2 x half>, <2 x half>, metadata, metadata)
declare double @llvm.experimental.constrained.sqrt.f64(double, metadata, metadata)
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)

;;; a rounding mode that metadata puts on a division needs the extension
; EXT: -all
; REFUSED: SPV_INTEL_rounded_divide_sqrt
define void @f(float %x) {
  %q = fdiv float %x, %x, !spirv.Decorations !0
  ret void
}
!0 = !{!1}
!1 = !{i32 39, i32 1}

;;; a constrained `rint` rounds in its direction
; HAS: ceil %x
; HAS: trunc %x
define void @f(float %x) strictfp {
  %a = call float @llvm.experimental.constrained.rint.f32(float %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  %b = call i32 @llvm.experimental.constrained.lrint.i32.f32(float %x, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  ret void
}
declare float @llvm.experimental.constrained.rint.f32(float, metadata, metadata)
declare i32 @llvm.experimental.constrained.lrint.i32.f32(float, metadata, metadata)

;;; the rounding mode of a vector that is taken apart goes to its lanes
; HAS: FPRoundingMode RTZ
; LACKS: OpDecorate %r
define void @f(<5 x float> %x) {
  %r = fptrunc <5 x float> %x to <5 x half>, !spirv.Decorations !0
  ret void
}
!0 = !{!1}
!1 = !{i32 39, i32 1}

;;; where two zeros cannot meet or do not matter, an extremum is one instruction
; HAS: fmin %x %y
; HAS: fmax %x
; LACKS: OpSelect
define void @f(float %x, float %y) {
  %a = call nsz float @llvm.minnum.f32(float %x, float %y)
  %b = call float @llvm.maxnum.f32(float %x, float 1.0)
  %c = call nnan nsz float @llvm.minimumnum.f32(float %x, float %y)
  ret void
}
declare float @llvm.minnum.f32(float, float)
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minimumnum.f32(float, float)

;;; tests and library functions take `bfloat` as a float or as bits
; HAS: OpIsNan
; HAS: ilogb
; HAS: %c = OpBitcast
define void @f(bfloat %x, i16 %mask) {
  %a = call i32 @_Z5isnanDF16b(bfloat %x)
  %b = call i32 @_Z17__spirv_ocl_ilogbDF16b(bfloat %x)
  %c = call bfloat @_Z18__spirv_ocl_selectDF16bDF16bs(bfloat %x, bfloat %x, i16 %mask)
  %d = call i32 @_Z7isequalDF16bDF16b(bfloat %x, bfloat %x)
  ret void
}
declare i32 @_Z5isnanDF16b(bfloat)
declare i32 @_Z17__spirv_ocl_ilogbDF16b(bfloat)
declare bfloat @_Z18__spirv_ocl_selectDF16bDF16bs(bfloat, bfloat, i16)
declare i32 @_Z7isequalDF16bDF16b(bfloat, bfloat)

;;; the next `float` is not the next `bfloat`
; REFUSED: no `nextafter` for `bfloat`
define void @f(bfloat %x) {
  %a = call bfloat @_Z21__spirv_ocl_nextafterDF16bDF16b(bfloat %x, bfloat %x)
  ret void
}
declare bfloat @_Z21__spirv_ocl_nextafterDF16bDF16b(bfloat, bfloat)

;;; vector compute does not stand in for Vector16
; HAS: OpCapability Vector16
define void @f(<8 x i32> %v) "VCFunction" {
  ret void
}

;;; two lanes of a reduction may be zeros, whatever constant it starts from
; HAS: OpFOrdEqual
; HAS: OpBitwiseAnd
define float @f(<2 x float> %v, <2 x i1> %mask) {
  %r = call float @llvm.vp.reduce.fmaximum.v2f32(float -1.0, <2 x float> %v, <2 x i1> %mask, i32 2)
  ret float %r
}
declare float @llvm.vp.reduce.fmaximum.v2f32(float, <2 x float>, <2 x i1>, i32)
