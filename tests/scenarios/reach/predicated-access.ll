; The pointee is the type of the value, whatever the mangling says.
; BLIND llvm-spirv --spirv-ext=+SPV_INTEL_predicated_io
; HAS SPV_INTEL_predicated_io
; DO llvm-spirv -r --spirv-target-env=SPV-IR
; HAS call .*@_Z27__spirv_PredicatedLoadINTELPU3AS1ibi\(
; HAS call .*@_Z28__spirv_PredicatedStoreINTELPU3AS1iibi\(.*i32 0\)
target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1Kvbi(ptr addrspace(1), i1, i32)
declare spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1vibi(ptr addrspace(1), i32, i1, i32)
define spir_func void @f(ptr addrspace(1) %from, ptr addrspace(1) %to, i1 %is_inside) {
  %x = call spir_func i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1Kvbi(ptr addrspace(1) %from, i1 %is_inside, i32 7)
  call spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1vibi(ptr addrspace(1) %to, i32 %x, i1 %is_inside, i32 0)
  ret void
}
