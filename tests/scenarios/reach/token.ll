; Only intrinsics give and take tokens.
; BLIND llvm-spirv --spirv-ext=+SPV_INTEL_token_type --spirv-allow-unknown-intrinsics
; HAS SPV_INTEL_token_type
; DO to-builtins
; HAS call .*token @llvm.vendor.enter
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
declare token @llvm.vendor.enter()
declare void @llvm.vendor.leave(token)
define spir_kernel void @k() {
  %region = call token @llvm.vendor.enter()
  call void @llvm.vendor.leave(token %region)
  ret void
}
