target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @votes(i32 %i, float %f, i64 %at, i32 %lane) #0 {
entry:
  %0 = icmp ne i32 %i, 0
  %1 = zext i1 %0 to i32
  %2 = call spir_func i32 @_Z14work_group_alli(i32 %1) #1
  %3 = icmp ne i32 %2, 0
  %call = select i1 %3, i32 1, i32 0
  %4 = icmp ne i32 %i, 0
  %5 = zext i1 %4 to i32
  %6 = call spir_func i32 @_Z14work_group_anyi(i32 %5) #1
  %7 = icmp ne i32 %6, 0
  %call1 = select i1 %7, i32 1, i32 0
  %call2 = call spir_func float @_Z20work_group_broadcastfm(float %f, i64 %at) #1
  %8 = insertelement <3 x i64> poison, i64 %at, i32 0
  %9 = insertelement <3 x i64> %8, i64 %at, i32 1
  %10 = insertelement <3 x i64> %9, i64 %at, i32 2
  %11 = extractelement <3 x i64> %10, i32 0
  %12 = extractelement <3 x i64> %10, i32 1
  %13 = extractelement <3 x i64> %10, i32 2
  %call3 = call spir_func float @_Z20work_group_broadcastfmmm(float %f, i64 %11, i64 %12, i64 %13) #1
  %14 = icmp ne i32 %i, 0
  %15 = zext i1 %14 to i32
  %16 = call spir_func i32 @_Z13sub_group_alli(i32 %15) #1
  %17 = icmp ne i32 %16, 0
  %call4 = select i1 %17, i32 1, i32 0
  %18 = icmp ne i32 %i, 0
  %19 = zext i1 %18 to i32
  %20 = call spir_func i32 @_Z13sub_group_anyi(i32 %19) #1
  %21 = icmp ne i32 %20, 0
  %call5 = select i1 %21, i32 1, i32 0
  %call6 = call spir_func float @_Z19sub_group_broadcastfj(float %f, i32 %lane) #1
  %22 = call spir_func i32 @_Z15sub_group_electv() #1
  %23 = icmp ne i32 %22, 0
  %call7 = select i1 %23, i32 1, i32 0
  %24 = icmp ne i32 %i, 0
  %25 = zext i1 %24 to i32
  %26 = call spir_func i32 @_Z25sub_group_non_uniform_alli(i32 %25) #1
  %27 = icmp ne i32 %26, 0
  %call8 = select i1 %27, i32 1, i32 0
  %28 = icmp ne i32 %i, 0
  %29 = zext i1 %28 to i32
  %30 = call spir_func i32 @_Z25sub_group_non_uniform_anyi(i32 %29) #1
  %31 = icmp ne i32 %30, 0
  %call9 = select i1 %31, i32 1, i32 0
  %32 = call spir_func i32 @_Z31sub_group_non_uniform_all_equalf(float %f) #1
  %33 = icmp ne i32 %32, 0
  %call10 = select i1 %33, i32 1, i32 0
  %call11 = call spir_func float @_Z31sub_group_non_uniform_broadcastfj(float %f, i32 1) #1
  %call12 = call spir_func float @_Z25sub_group_broadcast_firstf(float %f) #1
  ret void
}

define spir_func void @ballots(i32 %i, <4 x i32> %mask, i32 %lane) #0 {
entry:
  %0 = icmp ne i32 %i, 0
  %1 = zext i1 %0 to i32
  %call = call spir_func <4 x i32> @_Z16sub_group_balloti(i32 %1) #1
  %2 = call spir_func i32 @_Z24sub_group_inverse_ballotDv4_j(<4 x i32> %mask) #1
  %3 = icmp ne i32 %2, 0
  %call1 = select i1 %3, i32 1, i32 0
  %4 = call spir_func i32 @_Z28sub_group_ballot_bit_extractDv4_jj(<4 x i32> %mask, i32 %lane) #1
  %5 = icmp ne i32 %4, 0
  %call2 = select i1 %5, i32 1, i32 0
  %call3 = call spir_func i32 @_Z26sub_group_ballot_bit_countDv4_j(<4 x i32> %mask) #1
  %call4 = call spir_func i32 @_Z31sub_group_ballot_inclusive_scanDv4_j(<4 x i32> %mask) #1
  %call5 = call spir_func i32 @_Z31sub_group_ballot_exclusive_scanDv4_j(<4 x i32> %mask) #1
  %call6 = call spir_func i32 @_Z25sub_group_ballot_find_lsbDv4_j(<4 x i32> %mask) #1
  %call7 = call spir_func i32 @_Z25sub_group_ballot_find_msbDv4_j(<4 x i32> %mask) #1
  ret void
}

define spir_func void @shuffles(float %f, i32 %lane, i32 %by) #0 {
entry:
  %call = call spir_func float @_Z17sub_group_shufflefj(float %f, i32 %lane) #1
  %call1 = call spir_func float @_Z21sub_group_shuffle_xorfj(float %f, i32 %lane) #1
  %call2 = call spir_func float @_Z20sub_group_shuffle_upfj(float %f, i32 %lane) #1
  %call3 = call spir_func float @_Z22sub_group_shuffle_downfj(float %f, i32 %lane) #1
  %call4 = call spir_func float @_Z16sub_group_rotatefi(float %f, i32 %by) #1
  %call5 = call spir_func float @_Z26sub_group_clustered_rotatefij(float %f, i32 %by, i32 4) #1
  ret void
}

define spir_func void @uniform(float %f, i32 %i, i32 %u) #0 {
entry:
  %call = call spir_func float @_Z21work_group_reduce_addf(float %f) #1
  %call1 = call spir_func i32 @_Z21work_group_reduce_addi(i32 %i) #1
  %call2 = call spir_func i32 @_Z21work_group_reduce_addi(i32 %u) #1
  %call3 = call spir_func float @_Z21work_group_reduce_minf(float %f) #1
  %call4 = call spir_func i32 @_Z21work_group_reduce_mini(i32 %i) #1
  %call5 = call spir_func i32 @_Z21work_group_reduce_minj(i32 %u) #1
  %call6 = call spir_func float @_Z21work_group_reduce_maxf(float %f) #1
  %call7 = call spir_func i32 @_Z21work_group_reduce_maxi(i32 %i) #1
  %call8 = call spir_func i32 @_Z21work_group_reduce_maxj(i32 %u) #1
  %call9 = call spir_func float @_Z21work_group_reduce_mulf(float %f) #1
  %call10 = call spir_func i32 @_Z21work_group_reduce_muli(i32 %i) #1
  %call11 = call spir_func i32 @_Z21work_group_reduce_muli(i32 %u) #1
  %call12 = call spir_func i32 @_Z21work_group_reduce_andi(i32 %i) #1
  %call13 = call spir_func i32 @_Z20work_group_reduce_ori(i32 %i) #1
  %call14 = call spir_func i32 @_Z21work_group_reduce_xori(i32 %u) #1
  %0 = icmp ne i32 %i, 0
  %1 = zext i1 %0 to i32
  %2 = call spir_func i32 @_Z29work_group_reduce_logical_andi(i32 %1) #1
  %3 = icmp ne i32 %2, 0
  %call15 = select i1 %3, i32 1, i32 0
  %4 = icmp ne i32 %i, 0
  %5 = zext i1 %4 to i32
  %6 = call spir_func i32 @_Z28work_group_reduce_logical_ori(i32 %5) #1
  %7 = icmp ne i32 %6, 0
  %call16 = select i1 %7, i32 1, i32 0
  %8 = icmp ne i32 %i, 0
  %9 = zext i1 %8 to i32
  %10 = call spir_func i32 @_Z29work_group_reduce_logical_xori(i32 %9) #1
  %11 = icmp ne i32 %10, 0
  %call17 = select i1 %11, i32 1, i32 0
  ret void
}

define spir_func void @non_uniform(float %f, i32 %i, i32 %u) #0 {
entry:
  %call = call spir_func float @_Z32sub_group_non_uniform_reduce_addf(float %f) #1
  %call1 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_addi(i32 %i) #1
  %call2 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_addi(i32 %u) #1
  %call3 = call spir_func float @_Z32sub_group_non_uniform_reduce_minf(float %f) #1
  %call4 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_mini(i32 %i) #1
  %call5 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_minj(i32 %u) #1
  %call6 = call spir_func float @_Z32sub_group_non_uniform_reduce_maxf(float %f) #1
  %call7 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_maxi(i32 %i) #1
  %call8 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_maxj(i32 %u) #1
  %call9 = call spir_func float @_Z32sub_group_non_uniform_reduce_mulf(float %f) #1
  %call10 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_muli(i32 %i) #1
  %call11 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_muli(i32 %u) #1
  %call12 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_andi(i32 %i) #1
  %call13 = call spir_func i32 @_Z31sub_group_non_uniform_reduce_ori(i32 %i) #1
  %call14 = call spir_func i32 @_Z32sub_group_non_uniform_reduce_xori(i32 %u) #1
  %0 = icmp ne i32 %i, 0
  %1 = zext i1 %0 to i32
  %2 = call spir_func i32 @_Z40sub_group_non_uniform_reduce_logical_andi(i32 %1) #1
  %3 = icmp ne i32 %2, 0
  %call15 = select i1 %3, i32 1, i32 0
  %4 = icmp ne i32 %i, 0
  %5 = zext i1 %4 to i32
  %6 = call spir_func i32 @_Z39sub_group_non_uniform_reduce_logical_ori(i32 %5) #1
  %7 = icmp ne i32 %6, 0
  %call16 = select i1 %7, i32 1, i32 0
  %8 = icmp ne i32 %i, 0
  %9 = zext i1 %8 to i32
  %10 = call spir_func i32 @_Z40sub_group_non_uniform_reduce_logical_xori(i32 %9) #1
  %11 = icmp ne i32 %10, 0
  %call17 = select i1 %11, i32 1, i32 0
  ret void
}

define spir_func void @scans(float %f, i32 %i, i32 %u) #0 {
entry:
  %call = call spir_func float @_Z29work_group_scan_inclusive_addf(float %f) #1
  %call1 = call spir_func i32 @_Z28sub_group_scan_exclusive_minj(i32 %u) #1
  %call2 = call spir_func i32 @_Z20sub_group_reduce_maxi(i32 %i) #1
  %call3 = call spir_func i32 @_Z40sub_group_non_uniform_scan_inclusive_muli(i32 %i) #1
  %call4 = call spir_func float @_Z30sub_group_clustered_reduce_addfj(float %f, i32 4) #1
  %0 = icmp ne i32 %i, 0
  %1 = zext i1 %0 to i32
  %2 = call spir_func i32 @_Z37sub_group_clustered_reduce_logical_orij(i32 %1, i32 2) #1
  %3 = icmp ne i32 %2, 0
  %call5 = select i1 %3, i32 1, i32 0
  ret void
}

define spir_func void @copies(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 %count) #0 {
entry:
  %event = alloca target("spirv.Event"), align 8
  %call = call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3Dv2_fPU3AS1KS_mm9ocl_event(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 %count, i64 1, target("spirv.Event") zeroinitializer) #1
  store target("spirv.Event") %call, ptr %event, align 8
  %0 = load target("spirv.Event"), ptr %event, align 8
  %call1 = call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS1Dv2_fPU3AS3KS_mm9ocl_event(ptr addrspace(1) %from, ptr addrspace(3) %to, i64 %count, i64 2, target("spirv.Event") %0) #1
  store target("spirv.Event") %call1, ptr %event, align 8
  %event.ascast = addrspacecast ptr %event to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %event.ascast) #1
  ret void
}

define spir_func void @intel_shuffles(float %f, i16 signext %s, i32 %lane) #0 {
entry:
  %call = call spir_func float @_Z23intel_sub_group_shufflefj(float %f, i32 %lane) #1
  %call1 = call spir_func float @_Z28intel_sub_group_shuffle_downffj(float %f, float %f, i32 %lane) #1
  %call2 = call spir_func float @_Z26intel_sub_group_shuffle_upffj(float %f, float %f, i32 %lane) #1
  %call3 = call spir_func float @_Z27intel_sub_group_shuffle_xorfj(float %f, i32 %lane) #1
  %call4 = call spir_func i16 @_Z19sub_group_broadcasttj(i16 %s, i32 %lane) #1
  %call5 = call spir_func i16 @_Z20sub_group_reduce_mins(i16 %s) #1
  %call6 = call spir_func i16 @_Z28sub_group_scan_inclusive_adds(i16 %s) #1
  ret void
}

define spir_func void @intel_blocks(ptr addrspace(1) %p, ptr addrspace(1) %s, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at) #0 {
entry:
  %call = call spir_func <2 x i32> @_Z27intel_sub_group_block_read2PU3AS1Kj(ptr addrspace(1) %p) #1
  call spir_func void @_Z28intel_sub_group_block_write2PU3AS1jDv2_j(ptr addrspace(1) %p, <2 x i32> %call) #1
  %call1 = call spir_func <4 x i16> @_Z30intel_sub_group_block_read_us4PU3AS1Kt(ptr addrspace(1) %s) #1
  call spir_func void @_Z31intel_sub_group_block_write_us4PU3AS1tDv4_t(ptr addrspace(1) %s, <4 x i16> %call1) #1
  %call2 = call spir_func i32 @_Z26intel_sub_group_block_read14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, <2 x i32> %at) #1
  call spir_func void @_Z27intel_sub_group_block_write14ocl_image2d_woDv2_ij(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, i32 %call2) #1
  %call3 = call spir_func <2 x i8> @_Z36intel_sub_group_media_block_read_uc2Dv2_iii14ocl_image2d_ro(<2 x i32> %at, i32 2, i32 16, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in) #1
  call spir_func void @_Z36intel_sub_group_media_block_write_usDv2_iiit14ocl_image2d_wo(<2 x i32> %at, i32 2, i32 16, i16 7, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out) #1
  ret void
}

declare spir_func i32 @_Z14work_group_alli(i32) #1

declare spir_func i32 @_Z14work_group_anyi(i32) #1

declare spir_func float @_Z20work_group_broadcastfm(float, i64) #1

declare spir_func float @_Z20work_group_broadcastfmmm(float, i64, i64, i64) #1

declare spir_func i32 @_Z13sub_group_alli(i32) #1

declare spir_func i32 @_Z13sub_group_anyi(i32) #1

declare spir_func float @_Z19sub_group_broadcastfj(float, i32) #1

declare spir_func i32 @_Z15sub_group_electv() #1

declare spir_func i32 @_Z25sub_group_non_uniform_alli(i32) #1

declare spir_func i32 @_Z25sub_group_non_uniform_anyi(i32) #1

declare spir_func i32 @_Z31sub_group_non_uniform_all_equalf(float) #1

declare spir_func float @_Z31sub_group_non_uniform_broadcastfj(float, i32) #1

declare spir_func float @_Z25sub_group_broadcast_firstf(float) #1

declare spir_func <4 x i32> @_Z16sub_group_balloti(i32) #1

declare spir_func i32 @_Z24sub_group_inverse_ballotDv4_j(<4 x i32>) #1

declare spir_func i32 @_Z28sub_group_ballot_bit_extractDv4_jj(<4 x i32>, i32) #1

declare spir_func i32 @_Z26sub_group_ballot_bit_countDv4_j(<4 x i32>) #1

declare spir_func i32 @_Z31sub_group_ballot_inclusive_scanDv4_j(<4 x i32>) #1

declare spir_func i32 @_Z31sub_group_ballot_exclusive_scanDv4_j(<4 x i32>) #1

declare spir_func i32 @_Z25sub_group_ballot_find_lsbDv4_j(<4 x i32>) #1

declare spir_func i32 @_Z25sub_group_ballot_find_msbDv4_j(<4 x i32>) #1

declare spir_func float @_Z17sub_group_shufflefj(float, i32) #1

declare spir_func float @_Z21sub_group_shuffle_xorfj(float, i32) #1

declare spir_func float @_Z20sub_group_shuffle_upfj(float, i32) #1

declare spir_func float @_Z22sub_group_shuffle_downfj(float, i32) #1

declare spir_func float @_Z16sub_group_rotatefi(float, i32) #1

declare spir_func float @_Z26sub_group_clustered_rotatefij(float, i32, i32) #1

declare spir_func float @_Z21work_group_reduce_addf(float) #1

declare spir_func i32 @_Z21work_group_reduce_addi(i32) #1

declare spir_func float @_Z21work_group_reduce_minf(float) #1

declare spir_func i32 @_Z21work_group_reduce_mini(i32) #1

declare spir_func i32 @_Z21work_group_reduce_minj(i32) #1

declare spir_func float @_Z21work_group_reduce_maxf(float) #1

declare spir_func i32 @_Z21work_group_reduce_maxi(i32) #1

declare spir_func i32 @_Z21work_group_reduce_maxj(i32) #1

declare spir_func float @_Z21work_group_reduce_mulf(float) #1

declare spir_func i32 @_Z21work_group_reduce_muli(i32) #1

declare spir_func i32 @_Z21work_group_reduce_andi(i32) #1

declare spir_func i32 @_Z20work_group_reduce_ori(i32) #1

declare spir_func i32 @_Z21work_group_reduce_xori(i32) #1

declare spir_func i32 @_Z29work_group_reduce_logical_andi(i32) #1

declare spir_func i32 @_Z28work_group_reduce_logical_ori(i32) #1

declare spir_func i32 @_Z29work_group_reduce_logical_xori(i32) #1

declare spir_func float @_Z32sub_group_non_uniform_reduce_addf(float) #1

declare spir_func i32 @_Z32sub_group_non_uniform_reduce_addi(i32) #1

declare spir_func float @_Z32sub_group_non_uniform_reduce_minf(float) #1

declare spir_func i32 @_Z32sub_group_non_uniform_reduce_mini(i32) #1

declare spir_func i32 @_Z32sub_group_non_uniform_reduce_minj(i32) #1

declare spir_func float @_Z32sub_group_non_uniform_reduce_maxf(float) #1

declare spir_func i32 @_Z32sub_group_non_uniform_reduce_maxi(i32) #1

declare spir_func i32 @_Z32sub_group_non_uniform_reduce_maxj(i32) #1

declare spir_func float @_Z32sub_group_non_uniform_reduce_mulf(float) #1

declare spir_func i32 @_Z32sub_group_non_uniform_reduce_muli(i32) #1

declare spir_func i32 @_Z32sub_group_non_uniform_reduce_andi(i32) #1

declare spir_func i32 @_Z31sub_group_non_uniform_reduce_ori(i32) #1

declare spir_func i32 @_Z32sub_group_non_uniform_reduce_xori(i32) #1

declare spir_func i32 @_Z40sub_group_non_uniform_reduce_logical_andi(i32) #1

declare spir_func i32 @_Z39sub_group_non_uniform_reduce_logical_ori(i32) #1

declare spir_func i32 @_Z40sub_group_non_uniform_reduce_logical_xori(i32) #1

declare spir_func float @_Z29work_group_scan_inclusive_addf(float) #1

declare spir_func i32 @_Z28sub_group_scan_exclusive_minj(i32) #1

declare spir_func i32 @_Z20sub_group_reduce_maxi(i32) #1

declare spir_func i32 @_Z40sub_group_non_uniform_scan_inclusive_muli(i32) #1

declare spir_func float @_Z30sub_group_clustered_reduce_addfj(float, i32) #1

declare spir_func i32 @_Z37sub_group_clustered_reduce_logical_orij(i32, i32) #1

declare spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3Dv2_fPU3AS1KS_mm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event")) #1

declare spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS1Dv2_fPU3AS3KS_mm9ocl_event(ptr addrspace(1), ptr addrspace(3), i64, i64, target("spirv.Event")) #1

declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, ptr addrspace(4)) #1

declare spir_func float @_Z23intel_sub_group_shufflefj(float, i32) #1

declare spir_func float @_Z28intel_sub_group_shuffle_downffj(float, float, i32) #1

declare spir_func float @_Z26intel_sub_group_shuffle_upffj(float, float, i32) #1

declare spir_func float @_Z27intel_sub_group_shuffle_xorfj(float, i32) #1

declare spir_func i16 @_Z19sub_group_broadcasttj(i16, i32) #1

declare spir_func i16 @_Z20sub_group_reduce_mins(i16) #1

declare spir_func i16 @_Z28sub_group_scan_inclusive_adds(i16) #1

declare spir_func <2 x i32> @_Z27intel_sub_group_block_read2PU3AS1Kj(ptr addrspace(1)) #1

declare spir_func void @_Z28intel_sub_group_block_write2PU3AS1jDv2_j(ptr addrspace(1), <2 x i32>) #1

declare spir_func <4 x i16> @_Z30intel_sub_group_block_read_us4PU3AS1Kt(ptr addrspace(1)) #1

declare spir_func void @_Z31intel_sub_group_block_write_us4PU3AS1tDv4_t(ptr addrspace(1), <4 x i16>) #1

declare spir_func i32 @_Z26intel_sub_group_block_read14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>) #1

declare spir_func void @_Z27intel_sub_group_block_write14ocl_image2d_woDv2_ij(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, i32) #1

declare spir_func <2 x i8> @_Z36intel_sub_group_media_block_read_uc2Dv2_iii14ocl_image2d_ro(<2 x i32>, i32, i32, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #1

declare spir_func void @_Z36intel_sub_group_media_block_write_usDv2_iiit14ocl_image2d_wo(<2 x i32>, i32, i32, i16, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1)) #1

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
