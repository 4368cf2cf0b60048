; A barrier across the device, the primary size of a sub-group, and a bound on registers.
; BLIND llvm-spirv --spirv-ext=+SPV_INTEL_device_barrier,+SPV_INTEL_subgroup_requirements,+SPV_INTEL_maximum_registers
; HAS SPV_INTEL_device_barrier
; HAS SPV_INTEL_subgroup_requirements
; KHRONOS
; HAS !intel_reqd_sub_group_size
; HAS !\{i32 -1\}
; HAS @k, i32 6461, i32 512
; HAS @automatic, i32 6463, !"AutoINTEL"
; AGAIN
; BLIND to-spv --ext=+all
; DO llvm-spirv -r
; HAS __spirv_BuiltInDeviceBarrierValidINTEL
; HAS !intel_reqd_sub_group_size
; HAS !\{i32 -1\}
; HAS @k, i32 6461, i32 512
; HAS @automatic, i32 6463, !"AutoINTEL"
; AGAIN
; BLIND to-spv --ext=+all
; DO to-builtins
; HAS @automatic, i32 6463, i32 0
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
@__spirv_BuiltInDeviceBarrierValidINTEL = external addrspace(1) constant i32
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
define spir_kernel void @k(ptr addrspace(1) %p) !intel_reqd_sub_group_size !0 !MaximumRegisters !1 {
  %valid = load i32, ptr addrspace(1) @__spirv_BuiltInDeviceBarrierValidINTEL
  store i32 %valid, ptr addrspace(1) %p
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 1, i32 1, i32 520)
  ret void
}
define spir_kernel void @automatic() !MaximumRegisters !2 {
  ret void
}
!0 = !{i32 -1}
!1 = !{i32 512}
!2 = !{!"AutoINTEL"}
