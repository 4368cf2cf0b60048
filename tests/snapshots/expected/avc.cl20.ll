target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @integer_search(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler, <2 x i16> %at, i8 zeroext %c) #0 {
entry:
  %call = call spir_func target("spirv.AvcImePayloadINTEL") @_Z34intel_sub_group_avc_ime_initializeDv2_thh(<2 x i16> %at, i8 %c, i8 %c) #1
  %0 = call spir_func target("spirv.AvcMcePayloadINTEL") @_Z46intel_sub_group_avc_ime_convert_to_mce_payload37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.AvcImePayloadINTEL") %call) #1
  %1 = call spir_func target("spirv.AvcMcePayloadINTEL") @_Z47intel_sub_group_avc_mce_set_inter_shape_penaltym37ocl_intel_sub_group_avc_mce_payload_t(i64 1, target("spirv.AvcMcePayloadINTEL") %0) #1
  %call1 = call spir_func target("spirv.AvcImePayloadINTEL") @_Z46intel_sub_group_avc_mce_convert_to_ime_payload37ocl_intel_sub_group_avc_mce_payload_t(target("spirv.AvcMcePayloadINTEL") %1) #1
  %call2 = call spir_func target("spirv.AvcImeResultINTEL") @_Z52intel_sub_group_avc_ime_evaluate_with_dual_reference14ocl_image2d_roS_S_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler, target("spirv.AvcImePayloadINTEL") %call1) #1
  %2 = call spir_func target("spirv.AvcMceResultINTEL") @_Z45intel_sub_group_avc_ime_convert_to_mce_result36ocl_intel_sub_group_avc_ime_result_t(target("spirv.AvcImeResultINTEL") %call2) #1
  %call3 = call spir_func i16 @_Z49intel_sub_group_avc_mce_get_best_inter_distortion36ocl_intel_sub_group_avc_mce_result_t(target("spirv.AvcMceResultINTEL") %2) #1
  %3 = call spir_func target("spirv.AvcMceResultINTEL") @_Z45intel_sub_group_avc_ime_convert_to_mce_result36ocl_intel_sub_group_avc_ime_result_t(target("spirv.AvcImeResultINTEL") %call2) #1
  %call4 = call spir_func i8 @_Z46intel_sub_group_avc_mce_get_inter_minor_shapes36ocl_intel_sub_group_avc_mce_result_t(target("spirv.AvcMceResultINTEL") %3) #1
  %call5 = call spir_func i8 @_Z42intel_sub_group_avc_ime_get_border_reachedh36ocl_intel_sub_group_avc_ime_result_t(i8 %c, target("spirv.AvcImeResultINTEL") %call2) #1
  %call6 = call spir_func target("spirv.AvcImeResultSingleReferenceStreamoutINTEL") @_Z64intel_sub_group_avc_ime_evaluate_with_single_reference_streamout14ocl_image2d_roS_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler, target("spirv.AvcImePayloadINTEL") %call1) #1
  %call7 = call spir_func i16 @_Z61intel_sub_group_avc_ime_get_streamout_major_shape_distortions63ocl_intel_sub_group_avc_ime_result_single_reference_streamout_th(target("spirv.AvcImeResultSingleReferenceStreamoutINTEL") %call6, i8 %c) #1
  %call8 = call spir_func target("spirv.AvcImeResultDualReferenceStreamoutINTEL") @_Z62intel_sub_group_avc_ime_evaluate_with_dual_reference_streamout14ocl_image2d_roS_S_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %reference, target("spirv.Sampler") %sampler, target("spirv.AvcImePayloadINTEL") %call1) #1
  %call9 = call spir_func i32 @_Z64intel_sub_group_avc_ime_get_streamout_major_shape_motion_vectors61ocl_intel_sub_group_avc_ime_result_dual_reference_streamout_thh(target("spirv.AvcImeResultDualReferenceStreamoutINTEL") %call8, i8 %c, i8 %c) #1
  %call10 = call spir_func <2 x i16> @_Z39intel_sub_group_avc_ime_ref_window_sizehc(i8 %c, i8 1) #1
  %call11 = call spir_func i64 @_Z55intel_sub_group_avc_mce_get_default_inter_shape_penaltyhh(i8 %c, i8 %c) #1
  ret void
}

define spir_func void @refinement(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, target("spirv.Sampler") %sampler, target("spirv.AvcRefPayloadINTEL") %payload, i8 zeroext %c) #0 {
entry:
  %call = call spir_func target("spirv.AvcRefResultINTEL") @_Z53intel_sub_group_avc_ref_evaluate_with_multi_reference14ocl_image2d_roj11ocl_sampler37ocl_intel_sub_group_avc_ref_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, i32 1, target("spirv.Sampler") %sampler, target("spirv.AvcRefPayloadINTEL") %payload) #1
  %call1 = call spir_func target("spirv.AvcRefResultINTEL") @_Z53intel_sub_group_avc_ref_evaluate_with_multi_reference14ocl_image2d_rojh11ocl_sampler37ocl_intel_sub_group_avc_ref_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %source, i32 1, i8 %c, target("spirv.Sampler") %sampler, target("spirv.AvcRefPayloadINTEL") %payload) #1
  %0 = call spir_func target("spirv.AvcMceResultINTEL") @_Z45intel_sub_group_avc_ref_convert_to_mce_result36ocl_intel_sub_group_avc_ref_result_t(target("spirv.AvcRefResultINTEL") %call1) #1
  %call2 = call spir_func i64 @_Z42intel_sub_group_avc_mce_get_motion_vectors36ocl_intel_sub_group_avc_mce_result_t(target("spirv.AvcMceResultINTEL") %0) #1
  ret void
}

define spir_func void @skip_check(target("spirv.AvcSicPayloadINTEL") %payload, i8 zeroext %c, i16 zeroext %s) #0 {
entry:
  %call = call spir_func target("spirv.AvcSicPayloadINTEL") @_Z37intel_sub_group_avc_sic_configure_ipehhhhhhh37ocl_intel_sub_group_avc_sic_payload_t(i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, target("spirv.AvcSicPayloadINTEL") %payload) #1
  %call1 = call spir_func target("spirv.AvcSicPayloadINTEL") @_Z37intel_sub_group_avc_sic_configure_ipehhhhhhttth37ocl_intel_sub_group_avc_sic_payload_t(i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, i8 %c, i16 %s, i16 %s, i16 %s, i8 %c, target("spirv.AvcSicPayloadINTEL") %payload) #1
  %call2 = call spir_func target("spirv.AvcSicPayloadINTEL") @_Z54intel_sub_group_avc_sic_set_skc_bilinear_filter_enable37ocl_intel_sub_group_avc_sic_payload_t(target("spirv.AvcSicPayloadINTEL") %payload) #1
  ret void
}

declare spir_func target("spirv.AvcImePayloadINTEL") @_Z34intel_sub_group_avc_ime_initializeDv2_thh(<2 x i16>, i8, i8) #1

declare spir_func target("spirv.AvcMcePayloadINTEL") @_Z46intel_sub_group_avc_ime_convert_to_mce_payload37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.AvcImePayloadINTEL")) #1

declare spir_func target("spirv.AvcMcePayloadINTEL") @_Z47intel_sub_group_avc_mce_set_inter_shape_penaltym37ocl_intel_sub_group_avc_mce_payload_t(i64, target("spirv.AvcMcePayloadINTEL")) #1

declare spir_func target("spirv.AvcImePayloadINTEL") @_Z46intel_sub_group_avc_mce_convert_to_ime_payload37ocl_intel_sub_group_avc_mce_payload_t(target("spirv.AvcMcePayloadINTEL")) #1

declare spir_func target("spirv.AvcImeResultINTEL") @_Z52intel_sub_group_avc_ime_evaluate_with_dual_reference14ocl_image2d_roS_S_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), target("spirv.AvcImePayloadINTEL")) #1

declare spir_func target("spirv.AvcMceResultINTEL") @_Z45intel_sub_group_avc_ime_convert_to_mce_result36ocl_intel_sub_group_avc_ime_result_t(target("spirv.AvcImeResultINTEL")) #1

declare spir_func i16 @_Z49intel_sub_group_avc_mce_get_best_inter_distortion36ocl_intel_sub_group_avc_mce_result_t(target("spirv.AvcMceResultINTEL")) #1

declare spir_func i8 @_Z46intel_sub_group_avc_mce_get_inter_minor_shapes36ocl_intel_sub_group_avc_mce_result_t(target("spirv.AvcMceResultINTEL")) #1

declare spir_func i8 @_Z42intel_sub_group_avc_ime_get_border_reachedh36ocl_intel_sub_group_avc_ime_result_t(i8, target("spirv.AvcImeResultINTEL")) #1

declare spir_func target("spirv.AvcImeResultSingleReferenceStreamoutINTEL") @_Z64intel_sub_group_avc_ime_evaluate_with_single_reference_streamout14ocl_image2d_roS_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), target("spirv.AvcImePayloadINTEL")) #1

declare spir_func i16 @_Z61intel_sub_group_avc_ime_get_streamout_major_shape_distortions63ocl_intel_sub_group_avc_ime_result_single_reference_streamout_th(target("spirv.AvcImeResultSingleReferenceStreamoutINTEL"), i8) #1

declare spir_func target("spirv.AvcImeResultDualReferenceStreamoutINTEL") @_Z62intel_sub_group_avc_ime_evaluate_with_dual_reference_streamout14ocl_image2d_roS_S_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), target("spirv.AvcImePayloadINTEL")) #1

declare spir_func i32 @_Z64intel_sub_group_avc_ime_get_streamout_major_shape_motion_vectors61ocl_intel_sub_group_avc_ime_result_dual_reference_streamout_thh(target("spirv.AvcImeResultDualReferenceStreamoutINTEL"), i8, i8) #1

declare spir_func <2 x i16> @_Z39intel_sub_group_avc_ime_ref_window_sizehc(i8, i8) #1

declare spir_func i64 @_Z55intel_sub_group_avc_mce_get_default_inter_shape_penaltyhh(i8, i8) #1

declare spir_func target("spirv.AvcRefResultINTEL") @_Z53intel_sub_group_avc_ref_evaluate_with_multi_reference14ocl_image2d_roj11ocl_sampler37ocl_intel_sub_group_avc_ref_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), i32, target("spirv.Sampler"), target("spirv.AvcRefPayloadINTEL")) #1

declare spir_func target("spirv.AvcRefResultINTEL") @_Z53intel_sub_group_avc_ref_evaluate_with_multi_reference14ocl_image2d_rojh11ocl_sampler37ocl_intel_sub_group_avc_ref_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), i32, i8, target("spirv.Sampler"), target("spirv.AvcRefPayloadINTEL")) #1

declare spir_func target("spirv.AvcMceResultINTEL") @_Z45intel_sub_group_avc_ref_convert_to_mce_result36ocl_intel_sub_group_avc_ref_result_t(target("spirv.AvcRefResultINTEL")) #1

declare spir_func i64 @_Z42intel_sub_group_avc_mce_get_motion_vectors36ocl_intel_sub_group_avc_mce_result_t(target("spirv.AvcMceResultINTEL")) #1

declare spir_func target("spirv.AvcSicPayloadINTEL") @_Z37intel_sub_group_avc_sic_configure_ipehhhhhhh37ocl_intel_sub_group_avc_sic_payload_t(i8, i8, i8, i8, i8, i8, i8, target("spirv.AvcSicPayloadINTEL")) #1

declare spir_func target("spirv.AvcSicPayloadINTEL") @_Z37intel_sub_group_avc_sic_configure_ipehhhhhhttth37ocl_intel_sub_group_avc_sic_payload_t(i8, i8, i8, i8, i8, i8, i16, i16, i16, i8, target("spirv.AvcSicPayloadINTEL")) #1

declare spir_func target("spirv.AvcSicPayloadINTEL") @_Z54intel_sub_group_avc_sic_set_skc_bilinear_filter_enable37ocl_intel_sub_group_avc_sic_payload_t(target("spirv.AvcSicPayloadINTEL")) #1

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
