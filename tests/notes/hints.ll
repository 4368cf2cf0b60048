; One of each kind of thing that `to-spv` drops or rewrites. hints.txt is what `--verbose` says of it.
target triple = "spir64-unknown-unknown"

@table = weak addrspace(1) global i32 0, section "tables"
@text = private addrspace(1) constant [16 x i8] c"{memory:MLAB_X}\00", section "llvm.metadata"

define spir_kernel void @hints(ptr addrspace(1) nonnull dereferenceable(64) %p, ptr addrspace(5) %device,
    float nofpclass(nan) %x, i32 range(i32 0, 9) %n) nounwind "frame-pointer"="all"
    !max_work_group_size !3 !kernel_arg_type !4 !stall_enable !5 !dbg !21 {
entry:
  %slot = alloca i32
  call void @llvm.var.annotation.p0.p1(ptr %slot, ptr addrspace(1) @text, ptr addrspace(1) @text, i32 1, ptr addrspace(1) null)
  %loaded = load i32, ptr addrspace(1) %p, !range !0, !dbg !22
  %sum = add nuw nsw i32 %loaded, %n
  %twice = shl nsw i32 %sum, 1
  %half = lshr exact i32 %twice, 1
  %wide = zext nneg i32 %half to i64
  %product = fmul contract afn nnan float %x, %x
  %quotient = fdiv float %product, %x, !fpmath !6
  %less = fcmp nnan olt float %quotient, %x
  call void @llvm.assume(i1 %less)
  call void @llvm.donothing()
  call spir_func void @shared() cold, !dbg !22
  store i64 %wide, ptr addrspace(5) %device, !spirv.Decorations !7
  br label %loop
loop:
  br i1 %less, label %loop, label %exit, !llvm.loop !10
exit:
  ret void
dead:
  ret void
}

define linkonce_odr hidden spir_func void @shared() noinline optnone {
  ret void
}

define spir_func void @types(ptr addrspace(1) %p, <5 x float> %long, <2 x ptr addrspace(1)> %pointers, i24 %odd, bfloat %b) {
  %square = mul i24 %odd, %odd
  %double = fadd bfloat %b, %b
  ret void
}

declare void @llvm.assume(i1)
declare void @llvm.donothing()
declare void @llvm.var.annotation.p0.p1(ptr, ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1))

!llvm.dbg.cu = !{!20}
!llvm.module.flags = !{!24}
!opencl.ocl.version = !{!1}

!0 = !{i32 0, i32 10}
!1 = !{i32 2, i32 0}
!3 = !{i32 8, i32 8, i32 1}
!4 = !{!"int*", !"long*", !"float", !"int"}
!5 = !{i32 1}
!6 = !{float 2.5}
!7 = !{!8}
!8 = !{i32 21}
!10 = distinct !{!10, !11, !12}
!11 = !{!"llvm.loop.unroll.count", i32 4}
!12 = !{!"llvm.loop.mustprogress"}
!20 = distinct !DICompileUnit(language: DW_LANG_C99, file: !23, emissionKind: FullDebug)
!21 = distinct !DISubprogram(name: "hints", file: !23, line: 1, unit: !20, spFlags: DISPFlagDefinition)
!22 = !DILocation(line: 2, column: 3, scope: !21)
!23 = !DIFile(filename: "hints.cl", directory: "/")
!24 = !{i32 2, !"Debug Info Version", i32 3}
