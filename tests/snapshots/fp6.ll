; The formats of six bits. They are emulated, since rspirv cannot list the instruction that takes them from a byte.
; EMULATE: all
target triple = "spir64"

define void @widen(i6 %bits, i8 %byte) {
  %e2m3 = call half @llvm.convert.from.arbitrary.fp.f16.i6(i6 %bits, metadata !"Float6E2M3FN")
  %e3m2 = call half @llvm.convert.from.arbitrary.fp.f16.i6(i6 %bits, metadata !"Float6E3M2FN")
  %e2m3.builtin = call half @__builtin_spirv_ConvertE2M3ToFP16EXT(i8 %byte)
  %e3m2.builtin = call half @__builtin_spirv_ConvertE3M2ToFP16EXT(i8 %byte)
  ret void
}

declare half @llvm.convert.from.arbitrary.fp.f16.i6(i6, metadata)
declare half @__builtin_spirv_ConvertE2M3ToFP16EXT(i8)
declare half @__builtin_spirv_ConvertE3M2ToFP16EXT(i8)
