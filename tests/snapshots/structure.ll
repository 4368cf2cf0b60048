; Types, constants, globals, memory and control flow.
target triple = "spir64"

%struct.Node = type { i32, ptr addrspace(1) }
%struct.Packed = type <{ i8, i32 }>

@text = internal addrspace(2) constant [3 x i8] c"hi\00"
@tail = addrspace(1) global %struct.Node { i32 2, ptr addrspace(1) null }
@head = addrspace(1) global %struct.Node { i32 1, ptr addrspace(1) @tail }, align 16
@inner = addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @head, i64 8) to ptr addrspace(4))
@numbers = linkonce_odr addrspace(1) global { half, double, <2 x i64> } { half 1.5, double -0.0, <2 x i64> <i64 -1, i64 undef> }
@shared = internal addrspace(3) global [4 x %struct.Packed] undef
@imported = external addrspace(1) global i16

define spir_kernel void @walk(ptr addrspace(1) %out, i32 %kind) {
entry:
  %slot = alloca i32, align 4
  switch i32 %kind, label %done [ i32 1, label %loop  i32 2, label %loop  i32 3, label %never ]
done:
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  store i32 %total, ptr %slot
  %doubled = call spir_func i32 @twice(ptr %slot)
  store i32 %doubled, ptr addrspace(1) %out, align 4
  ret void
loop:
  %node = phi ptr addrspace(1) [ @head, %entry ], [ @head, %entry ], [ %next, %loop ]
  %before = phi i32 [ 0, %entry ], [ 0, %entry ], [ %sum, %loop ]
  %value = load i32, ptr addrspace(1) %node
  %sum = add i32 %before, %value
  %link = getelementptr inbounds %struct.Node, ptr addrspace(1) %node, i64 0, i32 1
  %next = load ptr addrspace(1), ptr addrspace(1) %link
  %end = icmp eq ptr addrspace(1) %next, null
  br i1 %end, label %done, label %loop
never:
  unreachable
}

define internal spir_func i32 @twice(ptr %p) {
  %value = load i32, ptr %p
  %field = getelementptr [4 x %struct.Packed], ptr addrspace(3) @shared, i64 0, i32 %value, i32 1
  store i32 %value, ptr addrspace(3) %field, align 1
  %letter = load i8, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @text, i64 1)
  %short = load i16, ptr addrspace(1) @imported
  %result = shl i32 %value, 1
  ret i32 %result
}

define i32 @indirect(ptr %callee, i32 %count) {
  %array = alloca i32, i32 %count
  %result = call i32 %callee(ptr %array)
  %same = call i32 asm "mov $0, $1", "=r,r"(i32 %result)
  ret i32 %same
}
