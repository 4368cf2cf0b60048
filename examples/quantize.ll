; ModuleID = 'quantize.cl'
source_filename = "quantize.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @quantize(ptr addrspace(1) noundef align 8 captures(none) %weights, ptr addrspace(1) noundef readonly align 4 captures(none) %factors) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %call.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4
  %arrayidx.i = getelementptr inbounds nuw <8 x i8>, ptr addrspace(1) %weights, i64 %call.i
  %0 = load <8 x i8>, ptr addrspace(1) %arrayidx.i, align 8, !tbaa !12
  %call1.i = tail call spir_func <8 x half> @_Z36__builtin_spirv_ConvertE4M3ToFP16EXTDv8_h(<8 x i8> noundef %0) #5
  %arrayidx2.i = getelementptr inbounds nuw i32, ptr addrspace(1) %factors, i64 %call.i
  %1 = load i32, ptr addrspace(1) %arrayidx2.i, align 4, !tbaa !3
  %call3.i = tail call spir_func <8 x half> @_Z38__builtin_spirv_ConvertInt4ToFP16INTELj(i32 noundef %1) #5
  %mul.i = fmul <8 x half> %call1.i, %call3.i
  %call4.i = tail call spir_func <8 x i8> @_Z43__builtin_spirv_ClampConvertFP16ToE4M3INTELDv8_Dh(<8 x half> noundef %mul.i) #5
  store <8 x i8> %call4.i, ptr addrspace(1) %arrayidx.i, align 8, !tbaa !12
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_quantize(ptr addrspace(1) noundef align 8 captures(none) %weights, ptr addrspace(1) noundef readonly align 4 captures(none) %factors) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 {
entry:
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4
  %arrayidx = getelementptr inbounds nuw <8 x i8>, ptr addrspace(1) %weights, i64 %call
  %0 = load <8 x i8>, ptr addrspace(1) %arrayidx, align 8, !tbaa !12
  %call1 = tail call spir_func <8 x half> @_Z36__builtin_spirv_ConvertE4M3ToFP16EXTDv8_h(<8 x i8> noundef %0) #5
  %arrayidx2 = getelementptr inbounds nuw i32, ptr addrspace(1) %factors, i64 %call
  %1 = load i32, ptr addrspace(1) %arrayidx2, align 4, !tbaa !3
  %call3 = tail call spir_func <8 x half> @_Z38__builtin_spirv_ConvertInt4ToFP16INTELj(i32 noundef %1) #5
  %mul = fmul <8 x half> %call1, %call3
  %call4 = tail call spir_func <8 x i8> @_Z43__builtin_spirv_ClampConvertFP16ToE4M3INTELDv8_Dh(<8 x half> noundef %mul) #5
  store <8 x i8> %call4, ptr addrspace(1) %arrayidx, align 8, !tbaa !12
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local spir_func <8 x half> @_Z36__builtin_spirv_ConvertE4M3ToFP16EXTDv8_h(<8 x i8> noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func <8 x half> @_Z38__builtin_spirv_ConvertInt4ToFP16INTELj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func <8 x i8> @_Z43__builtin_spirv_ClampConvertFP16ToE4M3INTELDv8_Dh(<8 x half> noundef) local_unnamed_addr #3

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { convergent nounwind willreturn memory(none) }
attributes #5 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 3, i32 0}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{i32 1, i32 1}
!8 = !{!"none", !"none"}
!9 = !{!"uchar8*", !"uint*"}
!10 = !{!"uchar __attribute__((ext_vector_type(8)))*", !"uint*"}
!11 = !{!"", !"const"}
!12 = !{!5, !5, i64 0}
