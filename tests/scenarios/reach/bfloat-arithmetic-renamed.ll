; The extension has a later name, with the same capability.
; BLIND llvm-spirv --spirv-ext=+SPV_KHR_bfloat16,+SPV_EXT_bfloat16_arithmetic
; HAS SPV_EXT_bfloat16_arithmetic
; LACKS SPV_INTEL_bfloat16_arithmetic
; DO llvm-spirv -r
; HAS fadd bfloat
target triple = "spir64-unknown-unknown"
define spir_func bfloat @f(bfloat %a, bfloat %b) {
  %sum = fadd bfloat %a, %b
  ret bfloat %sum
}
