//! The builtin functions of OpenCL C and its extensions. Those for atomics are in [`super::atomics`].

use super::Overloads;
use crate::spirv::{BuiltIn, GroupOperation, MemorySemantics, Op, OpenCl, Scope};

/// Functions that read a built-in variable, or the component that their argument names.
pub(crate) const WORK_ITEMS: &[(&str, BuiltIn)] = &[
    ("get_global_id", BuiltIn::GlobalInvocationId),
    ("get_local_id", BuiltIn::LocalInvocationId),
    ("get_group_id", BuiltIn::WorkgroupId),
    ("get_global_size", BuiltIn::GlobalSize),
    ("get_local_size", BuiltIn::WorkgroupSize),
    ("get_enqueued_local_size", BuiltIn::EnqueuedWorkgroupSize),
    ("get_num_groups", BuiltIn::NumWorkgroups),
    ("get_global_offset", BuiltIn::GlobalOffset),
    ("get_global_linear_id", BuiltIn::GlobalLinearId),
    ("get_local_linear_id", BuiltIn::LocalInvocationIndex),
    ("get_work_dim", BuiltIn::WorkDim),
    ("get_sub_group_size", BuiltIn::SubgroupSize),
    ("get_max_sub_group_size", BuiltIn::SubgroupMaxSize),
    ("get_num_sub_groups", BuiltIn::NumSubgroups),
    ("get_enqueued_num_sub_groups", BuiltIn::NumEnqueuedSubgroups),
    ("get_sub_group_id", BuiltIn::SubgroupId),
    ("get_sub_group_local_id", BuiltIn::SubgroupLocalInvocationId),
    ("get_sub_group_eq_mask", BuiltIn::SubgroupEqMask),
    ("get_sub_group_ge_mask", BuiltIn::SubgroupGeMask),
    ("get_sub_group_gt_mask", BuiltIn::SubgroupGtMask),
    ("get_sub_group_le_mask", BuiltIn::SubgroupLeMask),
    ("get_sub_group_lt_mask", BuiltIn::SubgroupLtMask),
];

/// The functions whose instruction in OpenCL.std has another name. The rest have their instruction's name, except
/// that `vloadn` and its kin have the number of lanes for `n`, and a rounding suffix for `_r`.
pub(crate) const EXTENDED: &[(&str, Overloads<OpenCl>)] = &[
    ("abs", Overloads::integers(OpenCl::s_abs, OpenCl::u_abs)),
    ("abs_diff", Overloads::integers(OpenCl::s_abs_diff, OpenCl::u_abs_diff)),
    ("add_sat", Overloads::integers(OpenCl::s_add_sat, OpenCl::u_add_sat)),
    ("sub_sat", Overloads::integers(OpenCl::s_sub_sat, OpenCl::u_sub_sat)),
    ("hadd", Overloads::integers(OpenCl::s_hadd, OpenCl::u_hadd)),
    ("rhadd", Overloads::integers(OpenCl::s_rhadd, OpenCl::u_rhadd)),
    ("clamp", Overloads::all(OpenCl::fclamp, OpenCl::s_clamp, OpenCl::u_clamp)),
    ("max", Overloads::all(OpenCl::fmax_common, OpenCl::s_max, OpenCl::u_max)),
    ("min", Overloads::all(OpenCl::fmin_common, OpenCl::s_min, OpenCl::u_min)),
    ("mad_hi", Overloads::integers(OpenCl::s_mad_hi, OpenCl::u_mad_hi)),
    ("mad_sat", Overloads::integers(OpenCl::s_mad_sat, OpenCl::u_mad_sat)),
    ("mul_hi", Overloads::integers(OpenCl::s_mul_hi, OpenCl::u_mul_hi)),
    ("mad24", Overloads::integers(OpenCl::s_mad24, OpenCl::u_mad24)),
    ("mul24", Overloads::integers(OpenCl::s_mul24, OpenCl::u_mul24)),
    ("upsample", Overloads::integers(OpenCl::s_upsample, OpenCl::u_upsample)),
];

/// Whether `instruction` is `vloadn` or one of its kin for `half`.
pub(crate) fn is_vector_load(instruction: OpenCl) -> bool {
    matches!(instruction, OpenCl::vloadn | OpenCl::vload_half | OpenCl::vload_halfn | OpenCl::vloada_halfn)
}

/// Functions that compare or classify. True is 1 in a scalar result, and -1 in each lane of a vector.
pub(crate) const RELATIONAL: &[(&str, Op)] = &[
    ("isequal", Op::FOrdEqual),
    ("isnotequal", Op::FUnordNotEqual),
    ("isgreater", Op::FOrdGreaterThan),
    ("isgreaterequal", Op::FOrdGreaterThanEqual),
    ("isless", Op::FOrdLessThan),
    ("islessequal", Op::FOrdLessThanEqual),
    ("islessgreater", Op::FOrdNotEqual),
    ("islessgreater", Op::LessOrGreater),
    ("isordered", Op::Ordered),
    ("isunordered", Op::Unordered),
    ("isfinite", Op::IsFinite),
    ("isinf", Op::IsInf),
    ("isnan", Op::IsNan),
    ("isnormal", Op::IsNormal),
    ("signbit", Op::SignBitSet),
];

/// Functions that test the highest bit of each lane.
pub(crate) const ANY_ALL: &[(&str, Op)] = &[("any", Op::Any), ("all", Op::All)];

/// Functions whose arguments are the operands of an instruction, in order. Clang gives the pipe functions these
/// names, unmangled, and adds the size and alignment of a packet. Where an instruction has several rows, the way to
/// LLVM IR counts on their order.
pub(crate) const INSTRUCTIONS: &[(&str, Op)] = &[
    ("bit_reverse", Op::BitReverse),
    ("bitfield_insert", Op::BitFieldInsert),
    ("bitfield_extract_signed", Op::BitFieldSExtract),
    ("bitfield_extract_unsigned", Op::BitFieldUExtract),
    ("get_image_num_samples", Op::ImageQuerySamples),
    ("get_image_num_mip_levels", Op::ImageQueryLevels),
    ("get_default_queue", Op::GetDefaultQueue),
    ("enqueue_marker", Op::EnqueueMarker),
    ("retain_event", Op::RetainEvent),
    ("release_event", Op::ReleaseEvent),
    ("create_user_event", Op::CreateUserEvent),
    ("is_valid_event", Op::IsValidEvent),
    ("set_user_event_status", Op::SetUserEventStatus),
    ("capture_event_profiling_info", Op::CaptureEventProfilingInfo),
    ("is_valid_reserve_id", Op::IsValidReserveId),
    ("__to_global", Op::GenericCastToPtrExplicit),
    ("__to_local", Op::GenericCastToPtrExplicit),
    ("__to_private", Op::GenericCastToPtrExplicit),
    ("to_global", Op::GenericCastToPtrExplicit),
    ("to_local", Op::GenericCastToPtrExplicit),
    ("to_private", Op::GenericCastToPtrExplicit),
    ("__read_pipe_2", Op::ReadPipe),
    ("__write_pipe_2", Op::WritePipe),
    ("__read_pipe_4", Op::ReservedReadPipe),
    ("__write_pipe_4", Op::ReservedWritePipe),
    ("__read_pipe_2_bl", Op::ReadPipeBlockingALTERA),
    ("__write_pipe_2_bl", Op::WritePipeBlockingALTERA),
    ("__reserve_read_pipe", Op::ReserveReadPipePackets),
    ("__reserve_write_pipe", Op::ReserveWritePipePackets),
    ("__commit_read_pipe", Op::CommitReadPipe),
    ("__commit_write_pipe", Op::CommitWritePipe),
    ("__get_pipe_num_packets_ro", Op::GetNumPipePackets),
    ("__get_pipe_num_packets_wo", Op::GetNumPipePackets),
    ("__get_pipe_max_packets_ro", Op::GetMaxPipePackets),
    ("__get_pipe_max_packets_wo", Op::GetMaxPipePackets),
    ("intel_sub_group_shuffle", Op::SubgroupShuffleINTEL),
    ("intel_sub_group_shuffle_down", Op::SubgroupShuffleDownINTEL),
    ("intel_sub_group_shuffle_up", Op::SubgroupShuffleUpINTEL),
    ("intel_sub_group_shuffle_xor", Op::SubgroupShuffleXorINTEL),
];

/// Like [`INSTRUCTIONS`], but the name goes on with a type and lanes. Where there is a second instruction, it is for
/// an image; the media block functions take theirs last.
pub(crate) const INSTRUCTION_FAMILIES: &[(&str, Op, Option<Op>)] = &[
    ("intel_sub_group_block_read", Op::SubgroupBlockReadINTEL, Some(Op::SubgroupImageBlockReadINTEL)),
    ("intel_sub_group_block_write", Op::SubgroupBlockWriteINTEL, Some(Op::SubgroupImageBlockWriteINTEL)),
    ("intel_sub_group_media_block_read", Op::SubgroupImageMediaBlockReadINTEL, None),
    ("intel_sub_group_media_block_write", Op::SubgroupImageMediaBlockWriteINTEL, None),
    ("intel_convert_bfloat16", Op::ConvertFToBF16INTEL, None),
    ("intel_convert_as_bfloat16", Op::ConvertBF16ToFINTEL, None),
];

/// Functions whose instruction takes a scope, perhaps a group operation, and then the arguments. A broadcast joins
/// several ids into a vector, and the copy without a stride has a stride of 1.
pub(crate) const SCOPED: &[(&str, Op, Scope, Option<GroupOperation>)] = &[
    ("work_group_all", Op::GroupAll, Scope::Workgroup, None),
    ("work_group_any", Op::GroupAny, Scope::Workgroup, None),
    ("work_group_broadcast", Op::GroupBroadcast, Scope::Workgroup, None),
    ("sub_group_all", Op::GroupAll, Scope::Subgroup, None),
    ("sub_group_any", Op::GroupAny, Scope::Subgroup, None),
    ("sub_group_broadcast", Op::GroupBroadcast, Scope::Subgroup, None),
    ("intel_sub_group_broadcast", Op::GroupBroadcast, Scope::Subgroup, None),
    ("sub_group_elect", Op::GroupNonUniformElect, Scope::Subgroup, None),
    ("sub_group_non_uniform_all", Op::GroupNonUniformAll, Scope::Subgroup, None),
    ("sub_group_non_uniform_any", Op::GroupNonUniformAny, Scope::Subgroup, None),
    ("sub_group_non_uniform_all_equal", Op::GroupNonUniformAllEqual, Scope::Subgroup, None),
    ("sub_group_non_uniform_broadcast", Op::GroupNonUniformBroadcast, Scope::Subgroup, None),
    ("sub_group_broadcast_first", Op::GroupNonUniformBroadcastFirst, Scope::Subgroup, None),
    ("sub_group_ballot", Op::GroupNonUniformBallot, Scope::Subgroup, None),
    ("sub_group_inverse_ballot", Op::GroupNonUniformInverseBallot, Scope::Subgroup, None),
    ("sub_group_ballot_bit_extract", Op::GroupNonUniformBallotBitExtract, Scope::Subgroup, None),
    ("sub_group_ballot_bit_count", BIT_COUNT, Scope::Subgroup, Some(GroupOperation::Reduce)),
    ("sub_group_ballot_inclusive_scan", BIT_COUNT, Scope::Subgroup, Some(GroupOperation::InclusiveScan)),
    ("sub_group_ballot_exclusive_scan", BIT_COUNT, Scope::Subgroup, Some(GroupOperation::ExclusiveScan)),
    ("sub_group_ballot_find_lsb", Op::GroupNonUniformBallotFindLSB, Scope::Subgroup, None),
    ("sub_group_ballot_find_msb", Op::GroupNonUniformBallotFindMSB, Scope::Subgroup, None),
    ("sub_group_shuffle", Op::GroupNonUniformShuffle, Scope::Subgroup, None),
    ("sub_group_shuffle_xor", Op::GroupNonUniformShuffleXor, Scope::Subgroup, None),
    ("sub_group_shuffle_up", Op::GroupNonUniformShuffleUp, Scope::Subgroup, None),
    ("sub_group_shuffle_down", Op::GroupNonUniformShuffleDown, Scope::Subgroup, None),
    ("sub_group_rotate", Op::GroupNonUniformRotateKHR, Scope::Subgroup, None),
    ("sub_group_clustered_rotate", Op::GroupNonUniformRotateKHR, Scope::Subgroup, None),
    ("async_work_group_strided_copy", Op::GroupAsyncCopy, Scope::Workgroup, None),
    ("async_work_group_copy", Op::GroupAsyncCopy, Scope::Workgroup, None),
    ("wait_group_events", Op::GroupWaitEvents, Scope::Workgroup, None),
    ("__work_group_reserve_read_pipe", Op::GroupReserveReadPipePackets, Scope::Workgroup, None),
    ("__work_group_reserve_write_pipe", Op::GroupReserveWritePipePackets, Scope::Workgroup, None),
    ("__work_group_commit_read_pipe", Op::GroupCommitReadPipe, Scope::Workgroup, None),
    ("__work_group_commit_write_pipe", Op::GroupCommitWritePipe, Scope::Workgroup, None),
    ("__sub_group_reserve_read_pipe", Op::GroupReserveReadPipePackets, Scope::Subgroup, None),
    ("__sub_group_reserve_write_pipe", Op::GroupReserveWritePipePackets, Scope::Subgroup, None),
    ("__sub_group_commit_read_pipe", Op::GroupCommitReadPipe, Scope::Subgroup, None),
    ("__sub_group_commit_write_pipe", Op::GroupCommitWritePipe, Scope::Subgroup, None),
    ("clock_read_device", Op::ReadClockKHR, Scope::Device, None),
    ("clock_read_work_group", Op::ReadClockKHR, Scope::Workgroup, None),
    ("clock_read_sub_group", Op::ReadClockKHR, Scope::Subgroup, None),
    ("clock_read_hilo_device", Op::ReadClockKHR, Scope::Device, None),
    ("clock_read_hilo_work_group", Op::ReadClockKHR, Scope::Workgroup, None),
    ("clock_read_hilo_sub_group", Op::ReadClockKHR, Scope::Subgroup, None),
];

const BIT_COUNT: Op = Op::GroupNonUniformBallotBitCount;

/// The first part of the name of a reduction or scan, with its scope and whether it is one of [`NON_UNIFORM`]. The
/// second part is one of [`GROUP_OPERATIONS`], and the third the operator.
pub(crate) const GROUPS: &[(&str, Scope, bool)] = &[
    ("work_group_", Scope::Workgroup, false),
    ("sub_group_non_uniform_", Scope::Subgroup, true),
    ("sub_group_", Scope::Subgroup, false),
    ("intel_sub_group_", Scope::Subgroup, false),
];

/// A clustered reduction follows plain `sub_group_`, yet is one of [`NON_UNIFORM`].
pub(crate) const GROUP_OPERATIONS: &[(&str, GroupOperation)] = &[
    ("reduce_", GroupOperation::Reduce),
    ("scan_inclusive_", GroupOperation::InclusiveScan),
    ("scan_exclusive_", GroupOperation::ExclusiveScan),
    ("clustered_reduce_", GroupOperation::ClusteredReduce),
];

pub(crate) const UNIFORM: &[(&str, Overloads<Op>)] = &[
    ("add", Overloads::all(Op::GroupFAdd, Op::GroupIAdd, Op::GroupIAdd)),
    ("min", Overloads::all(Op::GroupFMin, Op::GroupSMin, Op::GroupUMin)),
    ("max", Overloads::all(Op::GroupFMax, Op::GroupSMax, Op::GroupUMax)),
    ("mul", Overloads::all(Op::GroupFMulKHR, Op::GroupIMulKHR, Op::GroupIMulKHR)),
    ("and", Overloads::any(Op::GroupBitwiseAndKHR)),
    ("or", Overloads::any(Op::GroupBitwiseOrKHR)),
    ("xor", Overloads::any(Op::GroupBitwiseXorKHR)),
    ("logical_and", Overloads::any(Op::GroupLogicalAndKHR)),
    ("logical_or", Overloads::any(Op::GroupLogicalOrKHR)),
    ("logical_xor", Overloads::any(Op::GroupLogicalXorKHR)),
];

pub(crate) const NON_UNIFORM: &[(&str, Overloads<Op>)] = &[
    ("add", Overloads::all(Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd)),
    ("min", Overloads::all(Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin)),
    ("max", Overloads::all(Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax)),
    ("mul", Overloads::all(Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul)),
    ("and", Overloads::any(Op::GroupNonUniformBitwiseAnd)),
    ("or", Overloads::any(Op::GroupNonUniformBitwiseOr)),
    ("xor", Overloads::any(Op::GroupNonUniformBitwiseXor)),
    ("logical_and", Overloads::any(Op::GroupNonUniformLogicalAnd)),
    ("logical_or", Overloads::any(Op::GroupNonUniformLogicalOr)),
    ("logical_xor", Overloads::any(Op::GroupNonUniformLogicalXor)),
];

/// Barriers and fences: the instruction, the scope of both execution and (unless an argument gives it) memory, and
/// the ordering. The first argument is the fence flags. `atomic_work_item_fence` then has an order and a scope.
pub(crate) const BARRIERS: &[(&str, Op, Scope, MemorySemantics)] = &[
    ("barrier", Op::ControlBarrier, Scope::Workgroup, MemorySemantics::SequentiallyConsistent),
    ("work_group_barrier", Op::ControlBarrier, Scope::Workgroup, MemorySemantics::SequentiallyConsistent),
    ("sub_group_barrier", Op::ControlBarrier, Scope::Subgroup, MemorySemantics::SequentiallyConsistent),
    ("intel_work_group_barrier_arrive", Op::ControlBarrierArriveEXT, Scope::Workgroup, MemorySemantics::Release),
    ("intel_work_group_barrier_wait", Op::ControlBarrierWaitEXT, Scope::Workgroup, MemorySemantics::Acquire),
    ("mem_fence", Op::MemoryBarrier, Scope::Workgroup, MemorySemantics::AcquireRelease),
    ("read_mem_fence", Op::MemoryBarrier, Scope::Workgroup, MemorySemantics::Acquire),
    ("write_mem_fence", Op::MemoryBarrier, Scope::Workgroup, MemorySemantics::Release),
    ("atomic_work_item_fence", Op::MemoryBarrier, Scope::Workgroup, MemorySemantics::SequentiallyConsistent),
];

/// Queries whose answer in OpenCL C is that of the instruction plus a number.
pub(crate) const IMAGE_CHANNELS: &[(&str, Op, u32)] = &[
    ("get_image_channel_order", Op::ImageQueryOrder, 0x10B0),
    ("get_image_channel_data_type", Op::ImageQueryFormat, 0x10D0),
];

/// What a function takes from the result of `OpImageQuerySize` or `OpImageQuerySizeLod`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ImageSize {
    Component(u32),
    /// All but the layers; three components are padded with a zero.
    Dimensions,
    /// The last component.
    Layers,
}

pub(crate) const IMAGE_SIZES: &[(&str, ImageSize)] = &[
    ("get_image_width", ImageSize::Component(0)),
    ("get_image_height", ImageSize::Component(1)),
    ("get_image_depth", ImageSize::Component(2)),
    ("get_image_dim", ImageSize::Dimensions),
    ("get_image_array_size", ImageSize::Layers),
];

/// Clang's unmangled names for the functions that take a block: its kernel and its literal. An enqueue has the events
/// if its name says `events`, and ends in a count and an array of local sizes if it says `varargs`.
pub(crate) const BLOCK_FUNCTIONS: &[(&str, Op)] = &[
    ("__enqueue_kernel_basic", Op::EnqueueKernel),
    ("__enqueue_kernel_basic_events", Op::EnqueueKernel),
    ("__enqueue_kernel_varargs", Op::EnqueueKernel),
    ("__enqueue_kernel_events_varargs", Op::EnqueueKernel),
    ("__get_kernel_work_group_size_impl", Op::GetKernelWorkGroupSize),
    ("__get_kernel_preferred_work_group_size_multiple_impl", Op::GetKernelPreferredWorkGroupSizeMultiple),
    ("__get_kernel_max_sub_group_size_for_ndrange_impl", Op::GetKernelNDrangeMaxSubGroupSize),
    ("__get_kernel_sub_group_count_for_ndrange_impl", Op::GetKernelNDrangeSubGroupCount),
];

/// Clang's function that makes a sampler from the bits of its initialiser.
pub(crate) const SAMPLER_INITIALIZER: &str = "__translate_sampler_initializer";

/// The integer dot products by whether each operand is signed: plain, and accumulating with saturation. For an
/// unsigned and a signed operand, the two change places.
pub(crate) const INTEGER_DOTS: &[([bool; 2], [Op; 2])] = &[
    ([true, true], [Op::SDot, Op::SDotAccSat]),
    ([false, false], [Op::UDot, Op::UDotAccSat]),
    ([true, false], [Op::SUDot, Op::SUDotAccSat]),
];
