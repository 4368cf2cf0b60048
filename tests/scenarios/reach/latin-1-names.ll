; Text and bitcode give the same names.
; DO to-spv
; HAS "caf\\+E9" Export
; AGAIN
; OPT -passes=verify
; DO to-spv
; HAS "caf\\+E9" Export
; RUN 0 => e9
source_filename = "é.c"
target triple = "spir64"
@"café" = addrspace(1) constant [1 x i8] c"é"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %"ÿ" = load i8, ptr addrspace(1) @"caf\E9", !note !0
  store i8 %"ÿ", ptr addrspace(1) %p
  ret void
}
!0 = !{!"é"}
