; One built-in has one variable, whatever widths it is read at.
; DO to-spv
; LACKS (?s)BuiltIn GlobalSize.*BuiltIn GlobalSize
; RUN 0 0 0 => 1 1 1
; KHRONOS
target triple = "spir64-unknown-unknown"
@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i32>
declare spir_func i64 @_Z15get_global_sizej(i32)
declare spir_func i16 @_Z25__spirv_BuiltInGlobalSizei(i32)
define spir_kernel void @k(ptr addrspace(1) %p) {
  %a = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 4)
  %b = call spir_func i64 @_Z15get_global_sizej(i32 0)
  %c = call spir_func i16 @_Z25__spirv_BuiltInGlobalSizei(i32 2)
  store i32 %a, ptr addrspace(1) %p
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  store i64 %b, ptr addrspace(1) %q, align 4
  %r = getelementptr i32, ptr addrspace(1) %p, i64 2
  store i16 %c, ptr addrspace(1) %r
  ret void
}
