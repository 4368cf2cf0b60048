; Attributes of parameters, functions and variables, and the metadata that holds decorations.
; VERSION: 1.4
target triple = "spir64"

@decorated = addrspace(1) global i32 1, !spirv.Decorations !0
@pipe = addrspace(1) constant i32 0, !io_pipe_id !3
@register = global i32 0 #0

define zeroext i8 @parameters(i8 signext %small, ptr byval(i64) align 8 %copy, ptr noalias %only,
    ptr nocapture readonly %read, ptr readnone dereferenceable(16) %unread) {
  ret i8 %small
}

define void @returns(ptr sret(i32) %result) { ret void }
define void @inlined() alwaysinline readnone { ret void }
define void @kept() noinline optnone { ret void }
declare void @pure() readonly

define void @fpga() !stall_enable !3 !loop_fuse !4 !initiation_interval !3 !max_concurrency !3 { ret void }
define void @free() !stall_free !3 !pipeline_kernel !3 { ret void }

define void @vector_compute(i32 "VCArgumentIOKind"="1" %kind, i32 "VCSingleElementVector"="0" %single,
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) "VCMediaBlockIO" %image) #1 {
  ret void
}

define void @decorations(ptr addrspace(1) %p, float %x) !spirv.ParameterDecorations !5 {
  %rounded = fptrunc float %x to half, !spirv.Decorations !7
  %loaded = load volatile half, ptr addrspace(1) %p, align 2, !spirv.DecorationCacheControlINTEL !9
  store half %rounded, ptr addrspace(1) %p, !nontemporal !3
  ret void
}

attributes #0 = { "VCGlobalVariable" "VCByteOffset"="8" "VCVolatile" }
attributes #1 = { "referenced-indirectly" "VCFunction" "VCStackCall" "VCSIMTCall"="8" "VCCallable" }

!0 = !{!1}
!1 = !{i32 5635, !"a meaning"}
!2 = !{i32 19}
!3 = !{i32 1}
!4 = !{i32 2, i32 1}
!5 = !{!6, !{}}
!6 = !{!2}
!7 = !{!8}
!8 = !{i32 39, i32 1}
!9 = !{!10}
!10 = !{i32 6442, i32 0, i32 1, i32 0}
