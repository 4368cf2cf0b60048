; Few runtimes have the instruction, so its extension must be named.
; DO llvm-spirv --spirv-ext=+SPV_KHR_fma
; HAS OpFmaKHR %float
; HAS OpFmaKHR %v4float
; HAS FPFastMathMode NotNaN
; LACKS OpExtInst .* fma
; DO llvm-spirv -r
; HAS call .*@llvm.fma.v4f32
; AGAIN
; DO to-spv --ext=+all
; LACKS OpFmaKHR
target triple = "spir64-unknown-unknown"
declare float @llvm.fma.f32(float, float, float)
declare <32 x float> @llvm.fma.v32f32(<32 x float>, <32 x float>, <32 x float>)
declare spir_func <4 x float> @_Z15__spirv_ocl_fmaDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>)
define spir_func <4 x float> @f(float %x, <4 x float> %v, ptr addrspace(1) %p) {
  %scalar = call nnan float @llvm.fma.f32(float %x, float %x, float %x)
  %long = load <32 x float>, ptr addrspace(1) %p
  %fused = call <32 x float> @llvm.fma.v32f32(<32 x float> %long, <32 x float> %long, <32 x float> %long)
  store <32 x float> %fused, ptr addrspace(1) %p
  store float %scalar, ptr addrspace(1) %p
  %vector = call spir_func <4 x float> @_Z15__spirv_ocl_fmaDv4_fS_S_(<4 x float> %v, <4 x float> %v, <4 x float> %v)
  ret <4 x float> %vector
}
