; The capability is declared only for those who ask for its extension.
; DO to-spv
; LACKS SPV_INTEL_device_barrier
; AGAIN
; BLIND to-spv --ext=+SPV_INTEL_device_barrier
; HAS SPV_INTEL_device_barrier
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
define spir_kernel void @k() {
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 1, i32 1, i32 520)
  ret void
}
