; BLIND llvm-spirv --spirv-ext=+SPV_INTEL_function_pointers --spirv-emit-function-ptr-addr-space
; DO llvm-spirv -r --spirv-emit-function-ptr-addr-space --spirv-function-program-addrspace=4
; HAS define spir_func i32 @taken\(.*\) addrspace\(9\)
; HAS define spir_func i32 @called\(.*\) addrspace\(4\)
; HAS call spir_func addrspace\(9\) i32 %
; AGAIN
; BLIND llvm-spirv --spirv-ext=+SPV_INTEL_function_pointers
; DO llvm-spirv -r --spirv-emit-function-ptr-addr-space --spirv-addrspace-map=9:5
; HAS define spir_func i32 @taken\(.*\) addrspace\(5\)
target triple = "spir64-unknown-unknown"
define spir_func i32 @taken(i32 %x) {
  ret i32 %x
}
define spir_func i32 @called(ptr %function) {
  %y = call spir_func i32 %function(i32 1)
  ret i32 %y
}
define spir_kernel void @k(ptr addrspace(1) %p) {
  %y = call spir_func i32 @called(ptr @taken)
  %z = call spir_func i32 @taken(i32 %y)
  store i32 %z, ptr addrspace(1) %p
  ret void
}
