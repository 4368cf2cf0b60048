target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@decorated = addrspace(1) global i32 1, !spirv.Decorations !1
@pipe = addrspace(1) constant i32 0, !spirv.Decorations !2
@register = global i32 0, !spirv.Decorations !3 #0

define spir_func zeroext i8 @parameters(i8 signext %small, ptr align 8 byval(i64) %copy, ptr noalias %only, ptr nocapture readonly %read, ptr readnone %unread) #1 !spirv.ParameterDecorations !4 {
0:
  ret i8 %small
}

define spir_func void @returns(ptr sret(i32) %result) #1 {
0:
  ret void
}

define spir_func void @inlined() #2 {
0:
  ret void
}

define spir_func void @kept() #3 {
0:
  ret void
}

define spir_func void @fpga() #1 !spirv.Decorations !5 {
0:
  ret void
}

define spir_func void @free() #1 !spirv.Decorations !6 {
0:
  ret void
}

define spir_func void @vector_compute(i32 "VCArgumentIOKind"="1" %kind, i32 "VCSingleElementVector" %single, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) "VCMediaBlockIO" %image) #4 {
0:
  ret void
}

define spir_func void @decorations(ptr addrspace(1) %p, float %x) #1 !spirv.ParameterDecorations !7 {
0:
  %rounded = call spir_func half @_Z26__spirv_FConvert_Rhalf_rtzf(float %x) #5
  %1 = getelementptr half, ptr addrspace(1) %p, i32 0, !spirv.Decorations !8
  %loaded = load volatile half, ptr addrspace(1) %1, align 2
  store half %rounded, ptr addrspace(1) %p, align 2, !nontemporal !9
  ret void
}

declare spir_func half @_Z26__spirv_FConvert_Rhalf_rtzf(float) #5

attributes #0 = { "VCByteOffset"="8" "VCGlobalVariable" }
attributes #1 = { nounwind }
attributes #2 = { alwaysinline nounwind }
attributes #3 = { noinline nounwind optnone }
attributes #4 = { nounwind "VCCallable" "VCFunction" "VCSIMTCall"="8" "VCStackCall" "referenced-indirectly" }
attributes #5 = { nounwind readnone willreturn }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{!10}
!2 = !{!11}
!3 = !{!12}
!4 = !{!13, !13, !13, !13, !14}
!5 = !{!15, !16, !17, !18}
!6 = !{!19, !20}
!7 = !{!21, !13}
!8 = !{!22}
!9 = !{i32 1}
!10 = !{i32 5635, !"a meaning"}
!11 = !{i32 5944, i32 1}
!12 = !{i32 21}
!13 = !{}
!14 = !{!23}
!15 = !{i32 5905}
!16 = !{i32 5907}
!17 = !{i32 5917, i32 1}
!18 = !{i32 5918, i32 1}
!19 = !{i32 6151}
!20 = !{i32 5919, i32 1}
!21 = !{!24}
!22 = !{i32 6442, i32 0, i32 1}
!23 = !{i32 45, i32 16}
!24 = !{i32 19}
