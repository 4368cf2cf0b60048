; The functions that `afn` leaves to the device.
target triple = "spir64-unknown-unknown"

define spir_func void @approximations(float %x) {
  %cos = call afn float @llvm.cos.f32(float %x)
  %exp = call afn float @llvm.exp.f32(float %x)
  %exp2 = call afn float @llvm.exp2.f32(float %x)
  %exp10 = call afn float @llvm.exp10.f32(float %x)
  %log = call afn float @llvm.log.f32(float %x)
  %log2 = call afn float @llvm.log2.f32(float %x)
  %log10 = call afn float @llvm.log10.f32(float %x)
  %sin = call afn float @llvm.sin.f32(float %x)
  %sqrt = call afn float @llvm.sqrt.f32(float %x)
  %tan = call afn float @llvm.tan.f32(float %x)
  ret void
}
