; BLIND llvm-spirv --spirv-ext=+SPV_KHR_bfloat16,+SPV_INTEL_bfloat16_arithmetic
; KHRONOS
; HAS fcmp olt bfloat
; HAS fneg bfloat
; HAS call spir_func bfloat @_Z3fmaDF16b
; HAS call spir_func float @_Z3sinf
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %a = load bfloat, ptr addrspace(1) %p
  %b = fneg bfloat %a
  %c = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %b, bfloat %a)
  %d = call bfloat @llvm.sin.bf16(bfloat %c)
  %less = fcmp olt bfloat %c, %d
  %e = select i1 %less, bfloat %c, bfloat %d
  store bfloat %e, ptr addrspace(1) %p
  ret void
}
