; Scope !4 begins anew in each round, which SPIR-V cannot say, so no access may be told that it does not alias with it.
; DO llvm-spirv --spirv-ext=+SPV_INTEL_memory_access_aliasing
; HAS %first = OpLoad .*Aligned\|AliasScopeINTELMask\|NoAliasINTELMask
; HAS OpStore %q %first Aligned\|AliasScopeINTELMask 4
; HAS OpDecorateId %old NoAliasINTEL
; HAS OpDecorateId %imported NoAliasINTEL
; HAS OpStore %q %later Aligned 4
; KHRONOS
; HAS load i32, .*!alias.scope .*!noalias
; AGAIN
; DO llvm-spirv
; LACKS Alias
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) {
  call void @llvm.experimental.noalias.scope.decl(metadata !5)
  %first = load i32, ptr addrspace(1) %p, !alias.scope !5, !noalias !6
  store i32 %first, ptr addrspace(1) %q, !alias.scope !6
  %old = atomicrmw add ptr addrspace(1) %q, i32 1 monotonic, !noalias !5
  %imported = call spir_func i32 @import(ptr addrspace(1) %q), !noalias !5
  %odd = load i24, ptr addrspace(1) %p, !alias.scope !5
  store i24 %odd, ptr addrspace(1) %q, !noalias !5
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !7)
  %later = load i32, ptr addrspace(1) %p, !alias.scope !7
  store i32 %later, ptr addrspace(1) %q, !noalias !7
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
declare spir_func i32 @import(ptr addrspace(1))
!1 = distinct !{!1}
!2 = distinct !{!2, !1}
!3 = distinct !{!3, !1}
!4 = distinct !{!4, !1}
!5 = !{!2}
!6 = !{!3}
!7 = !{!4}
