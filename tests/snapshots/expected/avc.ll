target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @integer_search(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler, <2 x i16> %at, i8 zeroext %c) #0 {
entry:
  %call = call spir_func target("spirv.AvcImePayloadINTEL") @_Z37__spirv_SubgroupAvcImeInitializeINTELDv2_thh(<2 x i16> %at, i8 %c, i8 %c) #1
  %0 = call spir_func target("spirv.AvcMcePayloadINTEL") @_Z46__spirv_SubgroupAvcImeConvertToMcePayloadINTELP26__spirv_AvcImePayloadINTEL(target("spirv.AvcImePayloadINTEL") %call) #1
  %1 = call spir_func target("spirv.AvcMcePayloadINTEL") @_Z47__spirv_SubgroupAvcMceSetInterShapePenaltyINTELmP26__spirv_AvcMcePayloadINTEL(i64 1, target("spirv.AvcMcePayloadINTEL") %0) #1
  %call1 = call spir_func target("spirv.AvcImePayloadINTEL") @_Z46__spirv_SubgroupAvcMceConvertToImePayloadINTELP26__spirv_AvcMcePayloadINTEL(target("spirv.AvcMcePayloadINTEL") %1) #1
  %2 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Sampler") %sampler) #1
  %3 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler) #1
  %4 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler) #1
  %call2 = call spir_func target("spirv.AvcImeResultINTEL") @_Z52__spirv_SubgroupAvcImeEvaluateWithDualReferenceINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0S1_S1_P26__spirv_AvcImePayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %2, target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %3, target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %4, target("spirv.AvcImePayloadINTEL") %call1) #1
  %5 = call spir_func target("spirv.AvcMceResultINTEL") @_Z45__spirv_SubgroupAvcImeConvertToMceResultINTELP25__spirv_AvcImeResultINTEL(target("spirv.AvcImeResultINTEL") %call2) #1
  %call3 = call spir_func i16 @_Z50__spirv_SubgroupAvcMceGetBestInterDistortionsINTELP25__spirv_AvcMceResultINTEL(target("spirv.AvcMceResultINTEL") %5) #1
  %6 = call spir_func target("spirv.AvcMceResultINTEL") @_Z45__spirv_SubgroupAvcImeConvertToMceResultINTELP25__spirv_AvcImeResultINTEL(target("spirv.AvcImeResultINTEL") %call2) #1
  %call4 = call spir_func i8 @_Z45__spirv_SubgroupAvcMceGetInterMinorShapeINTELP25__spirv_AvcMceResultINTEL(target("spirv.AvcMceResultINTEL") %6) #1
  %call5 = call spir_func i8 @_Z43__spirv_SubgroupAvcImeGetBorderReachedINTELhP25__spirv_AvcImeResultINTEL(i8 %c, target("spirv.AvcImeResultINTEL") %call2) #1
  %7 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Sampler") %sampler) #1
  %8 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler) #1
  %call6 = call spir_func target("spirv.AvcImeResultSingleReferenceStreamoutINTEL") @_Z63__spirv_SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0S1_P26__spirv_AvcImePayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %7, target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %8, target("spirv.AvcImePayloadINTEL") %call1) #1
  %call7 = call spir_func i16 @_Z75__spirv_SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTELP49__spirv_AvcImeResultSingleReferenceStreamoutINTELh(target("spirv.AvcImeResultSingleReferenceStreamoutINTEL") %call6, i8 %c) #1
  %9 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Sampler") %sampler) #1
  %10 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler) #1
  %11 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler) #1
  %call8 = call spir_func target("spirv.AvcImeResultDualReferenceStreamoutINTEL") @_Z61__spirv_SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0S1_S1_P26__spirv_AvcImePayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %9, target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %10, target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %11, target("spirv.AvcImePayloadINTEL") %call1) #1
  %call9 = call spir_func i32 @_Z75__spirv_SubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTELP47__spirv_AvcImeResultDualReferenceStreamoutINTELhh(target("spirv.AvcImeResultDualReferenceStreamoutINTEL") %call8, i8 %c, i8 %c) #1
  %call10 = call spir_func <2 x i16> @_Z40__spirv_SubgroupAvcImeRefWindowSizeINTELhc(i8 %c, i8 1) #1
  %call11 = call spir_func i64 @_Z54__spirv_SubgroupAvcMceGetDefaultInterShapePenaltyINTELhh(i8 %c, i8 %c) #1
  ret void
}

define spir_func void @refinement(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Sampler") %sampler, target("spirv.AvcRefPayloadINTEL") %payload, i8 zeroext %c) #0 {
entry:
  %0 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Sampler") %sampler) #1
  %call = call spir_func target("spirv.AvcRefResultINTEL") @_Z53__spirv_SubgroupAvcRefEvaluateWithMultiReferenceINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0jP26__spirv_AvcRefPayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %0, i32 1, target("spirv.AvcRefPayloadINTEL") %payload) #1
  %1 = call spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Sampler") %sampler) #1
  %call1 = call spir_func target("spirv.AvcRefResultINTEL") @_Z63__spirv_SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0jhP26__spirv_AvcRefPayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) %1, i32 1, i8 %c, target("spirv.AvcRefPayloadINTEL") %payload) #1
  %2 = call spir_func target("spirv.AvcMceResultINTEL") @_Z45__spirv_SubgroupAvcRefConvertToMceResultINTELP25__spirv_AvcRefResultINTEL(target("spirv.AvcRefResultINTEL") %call1) #1
  %call2 = call spir_func i64 @_Z43__spirv_SubgroupAvcMceGetMotionVectorsINTELP25__spirv_AvcMceResultINTEL(target("spirv.AvcMceResultINTEL") %2) #1
  ret void
}

define spir_func void @skip_check(target("spirv.AvcSicPayloadINTEL") %payload, i8 zeroext %c, i16 zeroext %s) #0 {
entry:
  %call = call spir_func target("spirv.AvcSicPayloadINTEL") @_Z43__spirv_SubgroupAvcSicConfigureIpeLumaINTELhhhhhhhP26__spirv_AvcSicPayloadINTEL(i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, target("spirv.AvcSicPayloadINTEL") %payload) #1
  %call1 = call spir_func target("spirv.AvcSicPayloadINTEL") @_Z49__spirv_SubgroupAvcSicConfigureIpeLumaChromaINTELhhhhhhttthP26__spirv_AvcSicPayloadINTEL(i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, i16 %s, i16 %s, i16 %s, i8 %c, target("spirv.AvcSicPayloadINTEL") %payload) #1
  %call2 = call spir_func target("spirv.AvcSicPayloadINTEL") @_Z50__spirv_SubgroupAvcSicSetBilinearFilterEnableINTELP26__spirv_AvcSicPayloadINTEL(target("spirv.AvcSicPayloadINTEL") %payload) #1
  ret void
}

declare spir_func target("spirv.AvcImePayloadINTEL") @_Z37__spirv_SubgroupAvcImeInitializeINTELDv2_thh(<2 x i16>, i8, i8) #1

declare spir_func target("spirv.AvcMcePayloadINTEL") @_Z46__spirv_SubgroupAvcImeConvertToMcePayloadINTELP26__spirv_AvcImePayloadINTEL(target("spirv.AvcImePayloadINTEL")) #1

declare spir_func target("spirv.AvcMcePayloadINTEL") @_Z47__spirv_SubgroupAvcMceSetInterShapePenaltyINTELmP26__spirv_AvcMcePayloadINTEL(i64, target("spirv.AvcMcePayloadINTEL")) #1

declare spir_func target("spirv.AvcImePayloadINTEL") @_Z46__spirv_SubgroupAvcMceConvertToImePayloadINTELP26__spirv_AvcMcePayloadINTEL(target("spirv.AvcMcePayloadINTEL")) #1

declare spir_func target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0) @_Z21__spirv_VmeImageINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler")) #1

declare spir_func target("spirv.AvcImeResultINTEL") @_Z52__spirv_SubgroupAvcImeEvaluateWithDualReferenceINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0S1_S1_P26__spirv_AvcImePayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.AvcImePayloadINTEL")) #1

declare spir_func target("spirv.AvcMceResultINTEL") @_Z45__spirv_SubgroupAvcImeConvertToMceResultINTELP25__spirv_AvcImeResultINTEL(target("spirv.AvcImeResultINTEL")) #1

declare spir_func i16 @_Z50__spirv_SubgroupAvcMceGetBestInterDistortionsINTELP25__spirv_AvcMceResultINTEL(target("spirv.AvcMceResultINTEL")) #1

declare spir_func i8 @_Z45__spirv_SubgroupAvcMceGetInterMinorShapeINTELP25__spirv_AvcMceResultINTEL(target("spirv.AvcMceResultINTEL")) #1

declare spir_func i8 @_Z43__spirv_SubgroupAvcImeGetBorderReachedINTELhP25__spirv_AvcImeResultINTEL(i8, target("spirv.AvcImeResultINTEL")) #1

declare spir_func target("spirv.AvcImeResultSingleReferenceStreamoutINTEL") @_Z63__spirv_SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0S1_P26__spirv_AvcImePayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.AvcImePayloadINTEL")) #1

declare spir_func i16 @_Z75__spirv_SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTELP49__spirv_AvcImeResultSingleReferenceStreamoutINTELh(target("spirv.AvcImeResultSingleReferenceStreamoutINTEL"), i8) #1

declare spir_func target("spirv.AvcImeResultDualReferenceStreamoutINTEL") @_Z61__spirv_SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0S1_S1_P26__spirv_AvcImePayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.AvcImePayloadINTEL")) #1

declare spir_func i32 @_Z75__spirv_SubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTELP47__spirv_AvcImeResultDualReferenceStreamoutINTELhh(target("spirv.AvcImeResultDualReferenceStreamoutINTEL"), i8, i8) #1

declare spir_func <2 x i16> @_Z40__spirv_SubgroupAvcImeRefWindowSizeINTELhc(i8, i8) #1

declare spir_func i64 @_Z54__spirv_SubgroupAvcMceGetDefaultInterShapePenaltyINTELhh(i8, i8) #1

declare spir_func target("spirv.AvcRefResultINTEL") @_Z53__spirv_SubgroupAvcRefEvaluateWithMultiReferenceINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0jP26__spirv_AvcRefPayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), i32, target("spirv.AvcRefPayloadINTEL")) #1

declare spir_func target("spirv.AvcRefResultINTEL") @_Z63__spirv_SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTELPU3AS141__spirv_VmeImageINTEL__void_1_0_0_0_0_0_0jhP26__spirv_AvcRefPayloadINTEL(target("spirv.VmeImageINTEL", void, 1, 0, 0, 0, 0, 0, 0), i32, i8, target("spirv.AvcRefPayloadINTEL")) #1

declare spir_func target("spirv.AvcMceResultINTEL") @_Z45__spirv_SubgroupAvcRefConvertToMceResultINTELP25__spirv_AvcRefResultINTEL(target("spirv.AvcRefResultINTEL")) #1

declare spir_func i64 @_Z43__spirv_SubgroupAvcMceGetMotionVectorsINTELP25__spirv_AvcMceResultINTEL(target("spirv.AvcMceResultINTEL")) #1

declare spir_func target("spirv.AvcSicPayloadINTEL") @_Z43__spirv_SubgroupAvcSicConfigureIpeLumaINTELhhhhhhhP26__spirv_AvcSicPayloadINTEL(i8, i8, i8, i8, i8, i8, i8, target("spirv.AvcSicPayloadINTEL")) #1

declare spir_func target("spirv.AvcSicPayloadINTEL") @_Z49__spirv_SubgroupAvcSicConfigureIpeLumaChromaINTELhhhhhhttthP26__spirv_AvcSicPayloadINTEL(i8, i8, i8, i8, i8, i8, i16, i16, i16, i8, target("spirv.AvcSicPayloadINTEL")) #1

declare spir_func target("spirv.AvcSicPayloadINTEL") @_Z50__spirv_SubgroupAvcSicSetBilinearFilterEnableINTELP26__spirv_AvcSicPayloadINTEL(target("spirv.AvcSicPayloadINTEL")) #1

attributes #0 = { noinline nounwind convergent }
attributes #1 = { nounwind convergent }
!spirv.MemoryModel = !{!0}
!spirv.Source = !{!1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 300000}
!2 = !{i32 3, i32 0}
