// Motion estimation: each rule by which a name becomes that of an instruction.
#pragma OPENCL EXTENSION cl_intel_device_side_avc_motion_estimation : enable
#define AVC(name) intel_sub_group_avc_##name

void integer_search(image2d_t source, image2d_t reference, sampler_t sampler, ushort2 at, uchar c) {
  AVC(ime_payload_t) payload = AVC(ime_initialize)(at, c, c);
  payload = AVC(ime_set_inter_shape_penalty)(1, payload);
  AVC(ime_result_t) result = AVC(ime_evaluate_with_dual_reference)(source, reference, reference, sampler, payload);
  AVC(ime_get_best_inter_distortion)(result); AVC(ime_get_inter_minor_shapes)(result);
  AVC(ime_get_border_reached)(c, result);
  AVC(ime_get_streamout_major_shape_distortions)(
      AVC(ime_evaluate_with_single_reference_streamout)(source, reference, sampler, payload), c);
  AVC(ime_get_streamout_major_shape_motion_vectors)(
      AVC(ime_evaluate_with_dual_reference_streamout)(source, reference, reference, sampler, payload), c, c);
  intel_sub_group_ime_ref_window_size(c, 1);
  AVC(mce_get_default_inter_shape_penalty)(c, c);
}

void refinement(image2d_t source, sampler_t sampler, AVC(ref_payload_t) payload, uchar c) {
  AVC(ref_evaluate_with_multi_reference)(source, 1, sampler, payload);
  AVC(ref_get_motion_vectors)(AVC(ref_evaluate_with_multi_reference)(source, 1, c, sampler, payload));
}

void skip_check(AVC(sic_payload_t) payload, uchar c, ushort s) {
  AVC(sic_configure_ipe)(c, c, c, c, c, c, c, payload);
  AVC(sic_configure_ipe)(c, c, c, c, c, c, s, s, s, c, payload);
  AVC(sic_set_skc_bilinear_filter_enable)(payload);
}
