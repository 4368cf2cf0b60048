; One of each construct that the IR holds, in the spelling of LLVM 19.
source_filename = "every\22thing.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%pair = type { i32, %"odd näme" }
%"odd näme" = type <{ i8, [3 x <2 x half>], ptr addrspace(4) }>
%unknown = type opaque

$shared = comdat any

@text = private unnamed_addr addrspace(2) constant [6 x i8] c"a\22\\\0A\FF\00", align 1
@numbers = internal addrspace(1) global { i1, i128, i33, half, bfloat, float, float, double, fp128 } { i1 true, i128 -170141183460469231731687303715884105727, i33 -5, half 0xH3C01, bfloat 0xR3F81, float 0x7FF4000000000000, float -2.500000e-01, double 1.000000e-01, fp128 0xL00000000000000013FFF000000000000 }, section "data", align 16, !note !1, !note !2
@address = addrspace(1) externally_initialized global ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr inbounds ([2 x %pair], ptr addrspace(1) @later, i64 0, i64 1, i32 1) to ptr addrspace(4)) #2
@later = linkonce_odr hidden addrspace(1) global [2 x %pair] zeroinitializer, comdat($shared)
@difference = addrspace(1) global i64 sub (i64 ptrtoint (ptr addrspace(1) @later to i64), i64 ptrtoint (ptr addrspace(1) @numbers to i64))
@lanes = weak local_unnamed_addr addrspace(3) global <3 x i16> <i16 -1, i16 undef, i16 poison>
@outside = external addrspace(1) global %unknown
@0 = private addrspace(1) global i64 -9223372036854775808

@other = alias i32 (i32, i32), ptr @integers

define spir_func signext i32 @integers(i32 noundef %a, i32 %0) #0 !dbg !13 {
entry:
  %sum = add nuw nsw i32 %a, %0, !dbg !15
  %1 = sdiv exact i32 %sum, 3, !dbg !15
  %2 = or disjoint i32 %1, -256, !dbg !16
  %narrow = trunc nuw i32 %2 to i7
  %wide = zext nneg i7 %narrow to i128
  %"is less" = icmp ult i128 %wide, 18446744073709551616
  %frozen = freeze i1 %"is less"
  switch i7 %narrow, label %loop [
    i7 -1, label %done
    i7 5, label %done
  ]

done:
  %result = phi i32 [ 1, %entry ], [ 1, %entry ], [ %next, %loop ]
  %chosen = select i1 %frozen, i32 %result, i32 %a
  ret i32 %chosen

loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = ashr i32 %count, 1
  br i1 %frozen, label %loop, label %done, !llvm.loop !3

dead:
  unreachable
}

define internal spir_func <2 x float> @floats(<4 x float> %v, half %h) {
entry:
  br label %first

second:
  %mixed = shufflevector <4 x float> %put, <4 x float> zeroinitializer, <2 x i32> <i32 7, i32 poison>
  %ordered = fcmp nnan ord <2 x float> %mixed, zeroinitializer
  %picked = select nsz <2 x i1> %ordered, <2 x float> %mixed, <2 x float> <float 1.000000e+00, float 1.000000e+00>
  ret <2 x float> %picked

first:
  %lane = extractelement <4 x float> %v, i64 3
  %widened = fpext half %h to float
  %product = fmul fast float %lane, %widened, !fpmath !6
  %negated = fneg arcp contract float %product
  %rest = frem reassoc ninf afn float %negated, 3.000000e+00
  %put = insertelement <4 x float> %v, float %rest, i8 0
  br label %second
}

define spir_kernel void @memory(ptr addrspace(1) noalias nocapture align 8 dereferenceable(16) %p, ptr byval(%pair) %q, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) "kind"="picture" %image) !note !1 {
entry:
  %slot = alloca %pair, align 4294967296
  %many = alloca i8, i64 7, align 1, addrspace(4)
  %whole = load volatile %pair, ptr %q, align 4, !nontemporal !7
  %byte = extractvalue %pair %whole, 1, 0
  %changed = insertvalue %pair %whole, i8 %byte, 1, 0
  store %pair %changed, ptr %slot, align 1
  %field = getelementptr nusw nuw %pair, ptr addrspace(1) %p, i64 1, i32 0
  %each = getelementptr inbounds i8, ptr addrspace(1) %p, <2 x i64> <i64 0, i64 1>
  %old = load atomic i32, ptr addrspace(1) %field syncscope("workgroup") acquire, align 4
  store atomic volatile i32 %old, ptr addrspace(1) %field release, align 4
  %swap = cmpxchg weak volatile ptr addrspace(1) %field, i32 %old, i32 0 syncscope("singlethread") acq_rel monotonic, align 8
  %most = atomicrmw fmax ptr addrspace(1) %p, float 0.000000e+00 syncscope("device") seq_cst, align 4
  fence syncscope("subgroup") seq_cst
  %printed = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) nonnull @text, i32 %old, float %most) #1
  %exact = call nnan float @llvm.experimental.constrained.fadd.f32(float %most, float %most, metadata !"round.upward", metadata !"fpexcept.ignore") #3
  %echo = call i32 asm sideeffect "mov $0, $1", "=r,r"(i32 %printed)
  call spir_func void %slot(target("spirv.Event") zeroinitializer)
  ret void
}

declare !note !2 spir_func i32 @printf(ptr addrspace(2), ...)

declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)

attributes #0 = { noinline nounwind memory(read) "empty" "key"="a value" }
attributes #1 = { convergent }
attributes #2 = { "host-visible"="yes" }
attributes #3 = { strictfp }

!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!9}
!list\20of = !{!1, !2}

!1 = !{!"text", i64 -1, null, ptr @memory, !2}
!2 = distinct !{!1, !5}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.unroll.count", i32 4}
!5 = !{}
!6 = !{float 2.500000e+00}
!7 = !{i32 1}
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !11, emissionKind: LineTablesOnly)
!11 = !DIFile(filename: "main.cl", directory: "/source")
!12 = !DIFile(filename: "header.h", directory: "/include")
!13 = distinct !DISubprogram(name: "integers", scope: !11, file: !11, line: 10, type: !14, spFlags: DISPFlagDefinition, unit: !10)
!14 = !DISubroutineType(types: !5)
!15 = !DILocation(line: 11, column: 5, scope: !13)
!16 = !DILocation(line: 70000, column: 9, scope: !17)
!17 = !DILexicalBlockFile(scope: !13, file: !12, discriminator: 0)
