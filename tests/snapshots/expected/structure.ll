target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"
%struct.Node = type { i32, ptr addrspace(1) }
%struct = type { half, double, <2 x i64> }
%struct.Packed = type <{ i8, i32 }>

@text = internal addrspace(2) constant [3 x i8] c"hi\00"
@tail = addrspace(1) global %struct.Node { i32 2, ptr addrspace(1) null }
@head = addrspace(1) global %struct.Node { i32 1, ptr addrspace(1) @tail }, align 16
@inner = addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @head, i64 8) to ptr addrspace(4))
@numbers = linkonce_odr addrspace(1) global %struct { half 0xH3E00, double -0.0, <2 x i64> <i64 -1, i64 undef> }
@shared = internal addrspace(3) global [4 x %struct.Packed] undef
@imported = external addrspace(1) global i16

define spir_kernel void @walk(ptr addrspace(1) %out, i32 %kind) #0 !kernel_arg_addr_space !1 !kernel_arg_access_qual !2 !kernel_arg_type !3 !kernel_arg_base_type !3 !kernel_arg_type_qual !4 {
entry:
  %slot = alloca i32, align 4
  switch i32 %kind, label %done [
    i32 1, label %loop
    i32 2, label %loop
    i32 3, label %never
  ]

done:
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  store i32 %total, ptr %slot, align 4
  %doubled = call spir_func i32 @twice(ptr %slot)
  store i32 %doubled, ptr addrspace(1) %out, align 4
  ret void

loop:
  %node = phi ptr addrspace(1) [ @head, %entry ], [ @head, %entry ], [ %next, %loop ]
  %before = phi i32 [ 0, %entry ], [ 0, %entry ], [ %sum, %loop ]
  %value = load i32, ptr addrspace(1) %node, align 4
  %sum = add i32 %before, %value
  %link = getelementptr inbounds %struct.Node, ptr addrspace(1) %node, i64 0, i32 1
  %next = load ptr addrspace(1), ptr addrspace(1) %link, align 8
  %0 = ptrtoint ptr addrspace(1) %next to i64
  %1 = ptrtoint ptr addrspace(1) null to i64
  %end = icmp eq i64 %0, %1
  br i1 %end, label %done, label %loop

never:
  unreachable
}

define internal spir_func i32 @twice(ptr %p) #0 {
0:
  %1 = getelementptr i8, ptr addrspace(2) @text, i64 1
  %value = load i32, ptr %p, align 4
  %field = getelementptr [4 x %struct.Packed], ptr addrspace(3) @shared, i64 0, i32 %value, i32 1
  store i32 %value, ptr addrspace(3) %field, align 1
  %letter = load i8, ptr addrspace(2) %1, align 1
  %short = load i16, ptr addrspace(1) @imported, align 2
  %result = shl i32 %value, 1
  ret i32 %result
}

define spir_func i32 @indirect(ptr %callee, i32 %count) #0 {
0:
  %array = alloca i32, i32 %count, align 4
  %result = call spir_func i32 %callee(ptr %array)
  %same = call i32 asm "mov $0, $1", "=r,r"(i32 %result)
  ret i32 %same
}

attributes #0 = { nounwind }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{i32 1, i32 0}
!2 = !{!"none", !"none"}
!3 = !{!"int*", !"int"}
!4 = !{!"", !""}
