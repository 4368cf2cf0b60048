target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @votes(i32 %i, float %f, i64 %at, i32 %lane) #0 {
entry:
  %0 = icmp ne i32 %i, 0
  %1 = call spir_func i1 @_Z16__spirv_GroupAllib(i32 2, i1 %0) #1
  %call = select i1 %1, i32 1, i32 0
  %2 = icmp ne i32 %i, 0
  %3 = call spir_func i1 @_Z16__spirv_GroupAnyib(i32 2, i1 %2) #1
  %call1 = select i1 %3, i32 1, i32 0
  %call2 = call spir_func float @_Z22__spirv_GroupBroadcastifm(i32 2, float %f, i64 %at) #1
  %4 = insertelement <3 x i64> poison, i64 %at, i32 0
  %5 = insertelement <3 x i64> %4, i64 %at, i32 1
  %6 = insertelement <3 x i64> %5, i64 %at, i32 2
  %call3 = call spir_func float @_Z22__spirv_GroupBroadcastifDv3_m(i32 2, float %f, <3 x i64> %6) #1
  %7 = icmp ne i32 %i, 0
  %8 = call spir_func i1 @_Z16__spirv_GroupAllib(i32 3, i1 %7) #1
  %call4 = select i1 %8, i32 1, i32 0
  %9 = icmp ne i32 %i, 0
  %10 = call spir_func i1 @_Z16__spirv_GroupAnyib(i32 3, i1 %9) #1
  %call5 = select i1 %10, i32 1, i32 0
  %call6 = call spir_func float @_Z22__spirv_GroupBroadcastifj(i32 3, float %f, i32 %lane) #1
  %11 = call spir_func i1 @_Z28__spirv_GroupNonUniformElecti(i32 3) #1
  %call7 = select i1 %11, i32 1, i32 0
  %12 = icmp ne i32 %i, 0
  %13 = call spir_func i1 @_Z26__spirv_GroupNonUniformAllib(i32 3, i1 %12) #1
  %call8 = select i1 %13, i32 1, i32 0
  %14 = icmp ne i32 %i, 0
  %15 = call spir_func i1 @_Z26__spirv_GroupNonUniformAnyib(i32 3, i1 %14) #1
  %call9 = select i1 %15, i32 1, i32 0
  %16 = call spir_func i1 @_Z31__spirv_GroupNonUniformAllEqualif(i32 3, float %f) #1
  %call10 = select i1 %16, i32 1, i32 0
  %call11 = call spir_func float @_Z32__spirv_GroupNonUniformBroadcastifj(i32 3, float %f, i32 1) #1
  %call12 = call spir_func float @_Z37__spirv_GroupNonUniformBroadcastFirstif(i32 3, float %f) #1
  ret void
}

define spir_func void @ballots(i32 %i, <4 x i32> %mask, i32 %lane) #0 {
entry:
  %0 = icmp ne i32 %i, 0
  %call = call spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32 3, i1 %0) #1
  %1 = call spir_func i1 @_Z36__spirv_GroupNonUniformInverseBallotiDv4_j(i32 3, <4 x i32> %mask) #1
  %call1 = select i1 %1, i32 1, i32 0
  %2 = call spir_func i1 @_Z39__spirv_GroupNonUniformBallotBitExtractiDv4_jj(i32 3, <4 x i32> %mask, i32 %lane) #1
  %call2 = select i1 %2, i32 1, i32 0
  %call3 = call spir_func i32 @_Z37__spirv_GroupNonUniformBallotBitCountiiDv4_j(i32 3, i32 0, <4 x i32> %mask) #1
  %call4 = call spir_func i32 @_Z37__spirv_GroupNonUniformBallotBitCountiiDv4_j(i32 3, i32 1, <4 x i32> %mask) #1
  %call5 = call spir_func i32 @_Z37__spirv_GroupNonUniformBallotBitCountiiDv4_j(i32 3, i32 2, <4 x i32> %mask) #1
  %call6 = call spir_func i32 @_Z36__spirv_GroupNonUniformBallotFindLSBiDv4_j(i32 3, <4 x i32> %mask) #1
  %call7 = call spir_func i32 @_Z36__spirv_GroupNonUniformBallotFindMSBiDv4_j(i32 3, <4 x i32> %mask) #1
  ret void
}

define spir_func void @shuffles(float %f, i32 %lane, i32 %by) #0 {
entry:
  %call = call spir_func float @_Z30__spirv_GroupNonUniformShuffleifj(i32 3, float %f, i32 %lane) #1
  %call1 = call spir_func float @_Z33__spirv_GroupNonUniformShuffleXorifj(i32 3, float %f, i32 %lane) #1
  %call2 = call spir_func float @_Z32__spirv_GroupNonUniformShuffleUpifj(i32 3, float %f, i32 %lane) #1
  %call3 = call spir_func float @_Z34__spirv_GroupNonUniformShuffleDownifj(i32 3, float %f, i32 %lane) #1
  %call4 = call spir_func float @_Z32__spirv_GroupNonUniformRotateKHRifj(i32 3, float %f, i32 %by) #1
  %call5 = call spir_func float @_Z32__spirv_GroupNonUniformRotateKHRifji(i32 3, float %f, i32 %by, i32 4) #1
  ret void
}

define spir_func void @uniform(float %f, i32 %i, i32 %u) #0 {
entry:
  %call = call spir_func float @_Z17__spirv_GroupFAddiif(i32 2, i32 0, float %f) #1
  %call1 = call spir_func i32 @_Z17__spirv_GroupIAddiii(i32 2, i32 0, i32 %i) #1
  %call2 = call spir_func i32 @_Z17__spirv_GroupIAddiii(i32 2, i32 0, i32 %u) #1
  %call3 = call spir_func float @_Z17__spirv_GroupFMiniif(i32 2, i32 0, float %f) #1
  %call4 = call spir_func i32 @_Z17__spirv_GroupSMiniii(i32 2, i32 0, i32 %i) #1
  %call5 = call spir_func i32 @_Z17__spirv_GroupUMiniij(i32 2, i32 0, i32 %u) #1
  %call6 = call spir_func float @_Z17__spirv_GroupFMaxiif(i32 2, i32 0, float %f) #1
  %call7 = call spir_func i32 @_Z17__spirv_GroupSMaxiii(i32 2, i32 0, i32 %i) #1
  %call8 = call spir_func i32 @_Z17__spirv_GroupUMaxiij(i32 2, i32 0, i32 %u) #1
  %call9 = call spir_func float @_Z20__spirv_GroupFMulKHRiif(i32 2, i32 0, float %f) #1
  %call10 = call spir_func i32 @_Z20__spirv_GroupIMulKHRiii(i32 2, i32 0, i32 %i) #1
  %call11 = call spir_func i32 @_Z20__spirv_GroupIMulKHRiii(i32 2, i32 0, i32 %u) #1
  %call12 = call spir_func i32 @_Z26__spirv_GroupBitwiseAndKHRiii(i32 2, i32 0, i32 %i) #1
  %call13 = call spir_func i32 @_Z25__spirv_GroupBitwiseOrKHRiii(i32 2, i32 0, i32 %i) #1
  %call14 = call spir_func i32 @_Z26__spirv_GroupBitwiseXorKHRiii(i32 2, i32 0, i32 %u) #1
  %0 = icmp ne i32 %i, 0
  %1 = call spir_func i1 @_Z26__spirv_GroupLogicalAndKHRiib(i32 2, i32 0, i1 %0) #1
  %call15 = select i1 %1, i32 1, i32 0
  %2 = icmp ne i32 %i, 0
  %3 = call spir_func i1 @_Z25__spirv_GroupLogicalOrKHRiib(i32 2, i32 0, i1 %2) #1
  %call16 = select i1 %3, i32 1, i32 0
  %4 = icmp ne i32 %i, 0
  %5 = call spir_func i1 @_Z26__spirv_GroupLogicalXorKHRiib(i32 2, i32 0, i1 %4) #1
  %call17 = select i1 %5, i32 1, i32 0
  ret void
}

define spir_func void @non_uniform(float %f, i32 %i, i32 %u) #0 {
entry:
  %call = call spir_func float @_Z27__spirv_GroupNonUniformFAddiif(i32 3, i32 0, float %f) #1
  %call1 = call spir_func i32 @_Z27__spirv_GroupNonUniformIAddiii(i32 3, i32 0, i32 %i) #1
  %call2 = call spir_func i32 @_Z27__spirv_GroupNonUniformIAddiii(i32 3, i32 0, i32 %u) #1
  %call3 = call spir_func float @_Z27__spirv_GroupNonUniformFMiniif(i32 3, i32 0, float %f) #1
  %call4 = call spir_func i32 @_Z27__spirv_GroupNonUniformSMiniii(i32 3, i32 0, i32 %i) #1
  %call5 = call spir_func i32 @_Z27__spirv_GroupNonUniformUMiniij(i32 3, i32 0, i32 %u) #1
  %call6 = call spir_func float @_Z27__spirv_GroupNonUniformFMaxiif(i32 3, i32 0, float %f) #1
  %call7 = call spir_func i32 @_Z27__spirv_GroupNonUniformSMaxiii(i32 3, i32 0, i32 %i) #1
  %call8 = call spir_func i32 @_Z27__spirv_GroupNonUniformUMaxiij(i32 3, i32 0, i32 %u) #1
  %call9 = call spir_func float @_Z27__spirv_GroupNonUniformFMuliif(i32 3, i32 0, float %f) #1
  %call10 = call spir_func i32 @_Z27__spirv_GroupNonUniformIMuliii(i32 3, i32 0, i32 %i) #1
  %call11 = call spir_func i32 @_Z27__spirv_GroupNonUniformIMuliii(i32 3, i32 0, i32 %u) #1
  %call12 = call spir_func i32 @_Z33__spirv_GroupNonUniformBitwiseAndiii(i32 3, i32 0, i32 %i) #1
  %call13 = call spir_func i32 @_Z32__spirv_GroupNonUniformBitwiseOriii(i32 3, i32 0, i32 %i) #1
  %call14 = call spir_func i32 @_Z33__spirv_GroupNonUniformBitwiseXoriii(i32 3, i32 0, i32 %u) #1
  %0 = icmp ne i32 %i, 0
  %1 = call spir_func i1 @_Z33__spirv_GroupNonUniformLogicalAndiib(i32 3, i32 0, i1 %0) #1
  %call15 = select i1 %1, i32 1, i32 0
  %2 = icmp ne i32 %i, 0
  %3 = call spir_func i1 @_Z32__spirv_GroupNonUniformLogicalOriib(i32 3, i32 0, i1 %2) #1
  %call16 = select i1 %3, i32 1, i32 0
  %4 = icmp ne i32 %i, 0
  %5 = call spir_func i1 @_Z33__spirv_GroupNonUniformLogicalXoriib(i32 3, i32 0, i1 %4) #1
  %call17 = select i1 %5, i32 1, i32 0
  ret void
}

define spir_func void @scans(float %f, i32 %i, i32 %u) #0 {
entry:
  %call = call spir_func float @_Z17__spirv_GroupFAddiif(i32 2, i32 1, float %f) #1
  %call1 = call spir_func i32 @_Z17__spirv_GroupUMiniij(i32 3, i32 2, i32 %u) #1
  %call2 = call spir_func i32 @_Z17__spirv_GroupSMaxiii(i32 3, i32 0, i32 %i) #1
  %call3 = call spir_func i32 @_Z27__spirv_GroupNonUniformIMuliii(i32 3, i32 1, i32 %i) #1
  %call4 = call spir_func float @_Z27__spirv_GroupNonUniformFAddiifj(i32 3, i32 3, float %f, i32 4) #1
  %0 = icmp ne i32 %i, 0
  %1 = call spir_func i1 @_Z32__spirv_GroupNonUniformLogicalOriibj(i32 3, i32 3, i1 %0, i32 2) #1
  %call5 = select i1 %1, i32 1, i32 0
  ret void
}

define spir_func void @copies(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 %count) #0 {
entry:
  %event = alloca target("spirv.Event"), align 8
  %call = call spir_func target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS3Dv2_fPU3AS1KS_mmP13__spirv_Event(i32 2, ptr addrspace(3) %to, ptr addrspace(1) %from, i64 %count, i64 1, target("spirv.Event") zeroinitializer) #1
  store target("spirv.Event") %call, ptr %event, align 8
  %0 = load target("spirv.Event"), ptr %event, align 8
  %call1 = call spir_func target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS1Dv2_fPU3AS3KS_mmP13__spirv_Event(i32 2, ptr addrspace(1) %from, ptr addrspace(3) %to, i64 %count, i64 2, target("spirv.Event") %0) #1
  store target("spirv.Event") %call1, ptr %event, align 8
  %event.ascast = addrspacecast ptr %event to ptr addrspace(4)
  call spir_func void @_Z23__spirv_GroupWaitEventsiiPU3AS4P13__spirv_Event(i32 2, i32 1, ptr addrspace(4) %event.ascast) #1
  ret void
}

define spir_func void @intel_shuffles(float %f, i16 signext %s, i32 %lane) #0 {
entry:
  %call = call spir_func float @_Z28__spirv_SubgroupShuffleINTELfj(float %f, i32 %lane) #1
  %call1 = call spir_func float @_Z32__spirv_SubgroupShuffleDownINTELffj(float %f, float %f, i32 %lane) #1
  %call2 = call spir_func float @_Z30__spirv_SubgroupShuffleUpINTELffj(float %f, float %f, i32 %lane) #1
  %call3 = call spir_func float @_Z31__spirv_SubgroupShuffleXorINTELfj(float %f, i32 %lane) #1
  %call4 = call spir_func i16 @_Z22__spirv_GroupBroadcastisj(i32 3, i16 %s, i32 %lane) #1
  %call5 = call spir_func i16 @_Z17__spirv_GroupSMiniis(i32 3, i32 0, i16 %s) #1
  %call6 = call spir_func i16 @_Z17__spirv_GroupIAddiis(i32 3, i32 1, i16 %s) #1
  ret void
}

define spir_func void @intel_blocks(ptr addrspace(1) %p, ptr addrspace(1) %s, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at) #0 {
entry:
  %call = call spir_func <2 x i32> @_Z36__spirv_SubgroupBlockReadINTEL_Rint2PU3AS1Kj(ptr addrspace(1) %p) #1
  call spir_func void @_Z31__spirv_SubgroupBlockWriteINTELPU3AS1jDv2_j(ptr addrspace(1) %p, <2 x i32> %call) #1
  %call1 = call spir_func <4 x i16> @_Z38__spirv_SubgroupBlockReadINTEL_Rshort4PU3AS1Kt(ptr addrspace(1) %s) #1
  call spir_func void @_Z31__spirv_SubgroupBlockWriteINTELPU3AS1tDv4_t(ptr addrspace(1) %s, <4 x i16> %call1) #1
  %call2 = call spir_func i32 @_Z40__spirv_SubgroupImageBlockReadINTEL_RintPU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, <2 x i32> %at) #1
  call spir_func void @_Z36__spirv_SubgroupImageBlockWriteINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_ij(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, i32 %call2) #1
  %call3 = call spir_func <2 x i8> @_Z47__spirv_SubgroupImageMediaBlockReadINTEL_Rchar2PU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_iii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, <2 x i32> %at, i32 2, i32 16) #1
  call spir_func void @_Z41__spirv_SubgroupImageMediaBlockWriteINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iiis(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, i32 2, i32 16, i16 7) #1
  ret void
}

declare spir_func i1 @_Z16__spirv_GroupAllib(i32, i1) #1

declare spir_func i1 @_Z16__spirv_GroupAnyib(i32, i1) #1

declare spir_func float @_Z22__spirv_GroupBroadcastifm(i32, float, i64) #1

declare spir_func float @_Z22__spirv_GroupBroadcastifDv3_m(i32, float, <3 x i64>) #1

declare spir_func float @_Z22__spirv_GroupBroadcastifj(i32, float, i32) #1

declare spir_func i1 @_Z28__spirv_GroupNonUniformElecti(i32) #1

declare spir_func i1 @_Z26__spirv_GroupNonUniformAllib(i32, i1) #1

declare spir_func i1 @_Z26__spirv_GroupNonUniformAnyib(i32, i1) #1

declare spir_func i1 @_Z31__spirv_GroupNonUniformAllEqualif(i32, float) #1

declare spir_func float @_Z32__spirv_GroupNonUniformBroadcastifj(i32, float, i32) #1

declare spir_func float @_Z37__spirv_GroupNonUniformBroadcastFirstif(i32, float) #1

declare spir_func <4 x i32> @_Z29__spirv_GroupNonUniformBallotib(i32, i1) #1

declare spir_func i1 @_Z36__spirv_GroupNonUniformInverseBallotiDv4_j(i32, <4 x i32>) #1

declare spir_func i1 @_Z39__spirv_GroupNonUniformBallotBitExtractiDv4_jj(i32, <4 x i32>, i32) #1

declare spir_func i32 @_Z37__spirv_GroupNonUniformBallotBitCountiiDv4_j(i32, i32, <4 x i32>) #1

declare spir_func i32 @_Z36__spirv_GroupNonUniformBallotFindLSBiDv4_j(i32, <4 x i32>) #1

declare spir_func i32 @_Z36__spirv_GroupNonUniformBallotFindMSBiDv4_j(i32, <4 x i32>) #1

declare spir_func float @_Z30__spirv_GroupNonUniformShuffleifj(i32, float, i32) #1

declare spir_func float @_Z33__spirv_GroupNonUniformShuffleXorifj(i32, float, i32) #1

declare spir_func float @_Z32__spirv_GroupNonUniformShuffleUpifj(i32, float, i32) #1

declare spir_func float @_Z34__spirv_GroupNonUniformShuffleDownifj(i32, float, i32) #1

declare spir_func float @_Z32__spirv_GroupNonUniformRotateKHRifj(i32, float, i32) #1

declare spir_func float @_Z32__spirv_GroupNonUniformRotateKHRifji(i32, float, i32, i32) #1

declare spir_func float @_Z17__spirv_GroupFAddiif(i32, i32, float) #1

declare spir_func i32 @_Z17__spirv_GroupIAddiii(i32, i32, i32) #1

declare spir_func float @_Z17__spirv_GroupFMiniif(i32, i32, float) #1

declare spir_func i32 @_Z17__spirv_GroupSMiniii(i32, i32, i32) #1

declare spir_func i32 @_Z17__spirv_GroupUMiniij(i32, i32, i32) #1

declare spir_func float @_Z17__spirv_GroupFMaxiif(i32, i32, float) #1

declare spir_func i32 @_Z17__spirv_GroupSMaxiii(i32, i32, i32) #1

declare spir_func i32 @_Z17__spirv_GroupUMaxiij(i32, i32, i32) #1

declare spir_func float @_Z20__spirv_GroupFMulKHRiif(i32, i32, float) #1

declare spir_func i32 @_Z20__spirv_GroupIMulKHRiii(i32, i32, i32) #1

declare spir_func i32 @_Z26__spirv_GroupBitwiseAndKHRiii(i32, i32, i32) #1

declare spir_func i32 @_Z25__spirv_GroupBitwiseOrKHRiii(i32, i32, i32) #1

declare spir_func i32 @_Z26__spirv_GroupBitwiseXorKHRiii(i32, i32, i32) #1

declare spir_func i1 @_Z26__spirv_GroupLogicalAndKHRiib(i32, i32, i1) #1

declare spir_func i1 @_Z25__spirv_GroupLogicalOrKHRiib(i32, i32, i1) #1

declare spir_func i1 @_Z26__spirv_GroupLogicalXorKHRiib(i32, i32, i1) #1

declare spir_func float @_Z27__spirv_GroupNonUniformFAddiif(i32, i32, float) #1

declare spir_func i32 @_Z27__spirv_GroupNonUniformIAddiii(i32, i32, i32) #1

declare spir_func float @_Z27__spirv_GroupNonUniformFMiniif(i32, i32, float) #1

declare spir_func i32 @_Z27__spirv_GroupNonUniformSMiniii(i32, i32, i32) #1

declare spir_func i32 @_Z27__spirv_GroupNonUniformUMiniij(i32, i32, i32) #1

declare spir_func float @_Z27__spirv_GroupNonUniformFMaxiif(i32, i32, float) #1

declare spir_func i32 @_Z27__spirv_GroupNonUniformSMaxiii(i32, i32, i32) #1

declare spir_func i32 @_Z27__spirv_GroupNonUniformUMaxiij(i32, i32, i32) #1

declare spir_func float @_Z27__spirv_GroupNonUniformFMuliif(i32, i32, float) #1

declare spir_func i32 @_Z27__spirv_GroupNonUniformIMuliii(i32, i32, i32) #1

declare spir_func i32 @_Z33__spirv_GroupNonUniformBitwiseAndiii(i32, i32, i32) #1

declare spir_func i32 @_Z32__spirv_GroupNonUniformBitwiseOriii(i32, i32, i32) #1

declare spir_func i32 @_Z33__spirv_GroupNonUniformBitwiseXoriii(i32, i32, i32) #1

declare spir_func i1 @_Z33__spirv_GroupNonUniformLogicalAndiib(i32, i32, i1) #1

declare spir_func i1 @_Z32__spirv_GroupNonUniformLogicalOriib(i32, i32, i1) #1

declare spir_func i1 @_Z33__spirv_GroupNonUniformLogicalXoriib(i32, i32, i1) #1

declare spir_func float @_Z27__spirv_GroupNonUniformFAddiifj(i32, i32, float, i32) #1

declare spir_func i1 @_Z32__spirv_GroupNonUniformLogicalOriibj(i32, i32, i1, i32) #1

declare spir_func target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS3Dv2_fPU3AS1KS_mmP13__spirv_Event(i32, ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event")) #1

declare spir_func target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS1Dv2_fPU3AS3KS_mmP13__spirv_Event(i32, ptr addrspace(1), ptr addrspace(3), i64, i64, target("spirv.Event")) #1

declare spir_func void @_Z23__spirv_GroupWaitEventsiiPU3AS4P13__spirv_Event(i32, i32, ptr addrspace(4)) #1

declare spir_func float @_Z28__spirv_SubgroupShuffleINTELfj(float, i32) #1

declare spir_func float @_Z32__spirv_SubgroupShuffleDownINTELffj(float, float, i32) #1

declare spir_func float @_Z30__spirv_SubgroupShuffleUpINTELffj(float, float, i32) #1

declare spir_func float @_Z31__spirv_SubgroupShuffleXorINTELfj(float, i32) #1

declare spir_func i16 @_Z22__spirv_GroupBroadcastisj(i32, i16, i32) #1

declare spir_func i16 @_Z17__spirv_GroupSMiniis(i32, i32, i16) #1

declare spir_func i16 @_Z17__spirv_GroupIAddiis(i32, i32, i16) #1

declare spir_func <2 x i32> @_Z36__spirv_SubgroupBlockReadINTEL_Rint2PU3AS1Kj(ptr addrspace(1)) #1

declare spir_func void @_Z31__spirv_SubgroupBlockWriteINTELPU3AS1jDv2_j(ptr addrspace(1), <2 x i32>) #1

declare spir_func <4 x i16> @_Z38__spirv_SubgroupBlockReadINTEL_Rshort4PU3AS1Kt(ptr addrspace(1)) #1

declare spir_func void @_Z31__spirv_SubgroupBlockWriteINTELPU3AS1tDv4_t(ptr addrspace(1), <4 x i16>) #1

declare spir_func i32 @_Z40__spirv_SubgroupImageBlockReadINTEL_RintPU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>) #1

declare spir_func void @_Z36__spirv_SubgroupImageBlockWriteINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_ij(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, i32) #1

declare spir_func <2 x i8> @_Z47__spirv_SubgroupImageMediaBlockReadINTEL_Rchar2PU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_iii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>, i32, i32) #1

declare spir_func void @_Z41__spirv_SubgroupImageMediaBlockWriteINTELPU3AS133__spirv_Image__void_1_0_0_0_0_0_1Dv2_iiis(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, i32, i32, i16) #1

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
