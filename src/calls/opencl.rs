//! The builtin functions of OpenCL C and its extensions. Those for atomics are in [`super::atomics`].

use super::types::space;
use super::{Direction, Overloads, Pair, both, only_to_spirv};
use crate::spirv::{BuiltIn, GroupOperation, MemorySemantics, Op, OpenCl, Scope};

/// Functions that read a built-in variable, or the component that their argument names.
pub(crate) const WORK_ITEMS: &[Pair<&str, BuiltIn>] = &[
    both("get_global_id", BuiltIn::GlobalInvocationId),
    both("get_local_id", BuiltIn::LocalInvocationId),
    both("get_group_id", BuiltIn::WorkgroupId),
    both("get_global_size", BuiltIn::GlobalSize),
    both("get_local_size", BuiltIn::WorkgroupSize),
    both("get_enqueued_local_size", BuiltIn::EnqueuedWorkgroupSize),
    both("get_num_groups", BuiltIn::NumWorkgroups),
    both("get_global_offset", BuiltIn::GlobalOffset),
    both("get_global_linear_id", BuiltIn::GlobalLinearId),
    both("get_local_linear_id", BuiltIn::LocalInvocationIndex),
    both("get_work_dim", BuiltIn::WorkDim),
    both("get_sub_group_size", BuiltIn::SubgroupSize),
    both("get_max_sub_group_size", BuiltIn::SubgroupMaxSize),
    both("get_num_sub_groups", BuiltIn::NumSubgroups),
    both("get_enqueued_num_sub_groups", BuiltIn::NumEnqueuedSubgroups),
    both("get_sub_group_id", BuiltIn::SubgroupId),
    both("get_sub_group_local_id", BuiltIn::SubgroupLocalInvocationId),
    both("get_sub_group_eq_mask", BuiltIn::SubgroupEqMask),
    both("get_sub_group_ge_mask", BuiltIn::SubgroupGeMask),
    both("get_sub_group_gt_mask", BuiltIn::SubgroupGtMask),
    both("get_sub_group_le_mask", BuiltIn::SubgroupLeMask),
    both("get_sub_group_lt_mask", BuiltIn::SubgroupLtMask),
];

/// The functions whose instruction in OpenCL.std has another name. The rest have their instruction's name, except
/// that `vloadn` and its kin have the number of lanes for `n`, and a rounding suffix for `_r`.
pub(crate) const EXTENDED: &[Pair<&str, Overloads<OpenCl>>] = &[
    both("abs", Overloads::integers(OpenCl::s_abs, OpenCl::u_abs)),
    both("abs_diff", Overloads::integers(OpenCl::s_abs_diff, OpenCl::u_abs_diff)),
    both("add_sat", Overloads::integers(OpenCl::s_add_sat, OpenCl::u_add_sat)),
    both("sub_sat", Overloads::integers(OpenCl::s_sub_sat, OpenCl::u_sub_sat)),
    both("hadd", Overloads::integers(OpenCl::s_hadd, OpenCl::u_hadd)),
    both("rhadd", Overloads::integers(OpenCl::s_rhadd, OpenCl::u_rhadd)),
    both("clamp", Overloads::all(OpenCl::fclamp, OpenCl::s_clamp, OpenCl::u_clamp)),
    both("max", Overloads::all(OpenCl::fmax_common, OpenCl::s_max, OpenCl::u_max)),
    both("min", Overloads::all(OpenCl::fmin_common, OpenCl::s_min, OpenCl::u_min)),
    both("mad_hi", Overloads::integers(OpenCl::s_mad_hi, OpenCl::u_mad_hi)),
    both("mad_sat", Overloads::integers(OpenCl::s_mad_sat, OpenCl::u_mad_sat)),
    both("mul_hi", Overloads::integers(OpenCl::s_mul_hi, OpenCl::u_mul_hi)),
    both("mad24", Overloads::integers(OpenCl::s_mad24, OpenCl::u_mad24)),
    both("mul24", Overloads::integers(OpenCl::s_mul24, OpenCl::u_mul24)),
    both("upsample", Overloads::integers(OpenCl::s_upsample, OpenCl::u_upsample)),
];

/// Functions that compare or classify. True is 1 in a scalar result, and -1 in each lane of a vector. The
/// comparisons come back as `fcmp`.
pub(crate) const RELATIONAL: &[Pair<&str, Op>] = &[
    only_to_spirv("isequal", Op::FOrdEqual),
    only_to_spirv("isnotequal", Op::FUnordNotEqual),
    only_to_spirv("isgreater", Op::FOrdGreaterThan),
    only_to_spirv("isgreaterequal", Op::FOrdGreaterThanEqual),
    only_to_spirv("isless", Op::FOrdLessThan),
    only_to_spirv("islessequal", Op::FOrdLessThanEqual),
    only_to_spirv("islessgreater", Op::FOrdNotEqual),
    only_to_spirv("isordered", Op::Ordered),
    only_to_spirv("isunordered", Op::Unordered),
    both("isfinite", Op::IsFinite),
    both("isinf", Op::IsInf),
    both("isnan", Op::IsNan),
    both("isnormal", Op::IsNormal),
    both("signbit", Op::SignBitSet),
];

/// Functions that test the highest bit of each lane.
pub(crate) const ANY_ALL: &[Pair<&str, Op>] = &[both("any", Op::Any), both("all", Op::All)];

/// A function whose arguments are the operands of an instruction, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Function {
    pub(crate) name: &'static str,
    pub(crate) op: Op,
    pub(crate) condition: Condition,
    pub(crate) direction: Direction,
}

/// When an instruction that has several functions is this one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    Always,
    /// The result points into this address space.
    ResultIn(u32),
    PipeIsRead,
    PipeIsWritten,
}

const FUNCTION: Function = Function { name: "", op: Op::Nop, condition: Condition::Always, direction: Direction::Both };

/// Clang gives the pipe functions these names, unmangled, and adds the size and alignment of a packet.
pub(crate) const INSTRUCTIONS: &[Function] = &[
    Function { name: "bit_reverse", op: Op::BitReverse, ..FUNCTION },
    Function { name: "bitfield_insert", op: Op::BitFieldInsert, ..FUNCTION },
    Function { name: "bitfield_extract_signed", op: Op::BitFieldSExtract, ..FUNCTION },
    Function { name: "bitfield_extract_unsigned", op: Op::BitFieldUExtract, ..FUNCTION },
    Function { name: "get_image_num_samples", op: Op::ImageQuerySamples, ..FUNCTION },
    Function { name: "get_image_num_mip_levels", op: Op::ImageQueryLevels, ..FUNCTION },
    Function { name: "get_default_queue", op: Op::GetDefaultQueue, ..FUNCTION },
    Function { name: "enqueue_marker", op: Op::EnqueueMarker, ..FUNCTION },
    Function { name: "retain_event", op: Op::RetainEvent, ..FUNCTION },
    Function { name: "release_event", op: Op::ReleaseEvent, ..FUNCTION },
    Function { name: "create_user_event", op: Op::CreateUserEvent, ..FUNCTION },
    Function { name: "is_valid_event", op: Op::IsValidEvent, ..FUNCTION },
    Function { name: "set_user_event_status", op: Op::SetUserEventStatus, ..FUNCTION },
    Function { name: "capture_event_profiling_info", op: Op::CaptureEventProfilingInfo, ..FUNCTION },
    Function { name: "is_valid_reserve_id", op: Op::IsValidReserveId, ..FUNCTION },
    Function {
        name: "__to_global",
        op: Op::GenericCastToPtrExplicit,
        condition: Condition::ResultIn(space::GLOBAL),
        ..FUNCTION
    },
    Function {
        name: "__to_local",
        op: Op::GenericCastToPtrExplicit,
        condition: Condition::ResultIn(space::LOCAL),
        ..FUNCTION
    },
    Function {
        name: "__to_private",
        op: Op::GenericCastToPtrExplicit,
        condition: Condition::ResultIn(space::PRIVATE),
        ..FUNCTION
    },
    Function { name: "to_global", op: Op::GenericCastToPtrExplicit, direction: Direction::ToSpirv, ..FUNCTION },
    Function { name: "to_local", op: Op::GenericCastToPtrExplicit, direction: Direction::ToSpirv, ..FUNCTION },
    Function { name: "to_private", op: Op::GenericCastToPtrExplicit, direction: Direction::ToSpirv, ..FUNCTION },
    Function { name: "__read_pipe_2", op: Op::ReadPipe, ..FUNCTION },
    Function { name: "__write_pipe_2", op: Op::WritePipe, ..FUNCTION },
    Function { name: "__read_pipe_4", op: Op::ReservedReadPipe, ..FUNCTION },
    Function { name: "__write_pipe_4", op: Op::ReservedWritePipe, ..FUNCTION },
    Function { name: "__read_pipe_2_bl", op: Op::ReadPipeBlockingALTERA, ..FUNCTION },
    Function { name: "__write_pipe_2_bl", op: Op::WritePipeBlockingALTERA, ..FUNCTION },
    Function { name: "__reserve_read_pipe", op: Op::ReserveReadPipePackets, ..FUNCTION },
    Function { name: "__reserve_write_pipe", op: Op::ReserveWritePipePackets, ..FUNCTION },
    Function { name: "__commit_read_pipe", op: Op::CommitReadPipe, ..FUNCTION },
    Function { name: "__commit_write_pipe", op: Op::CommitWritePipe, ..FUNCTION },
    Function {
        name: "__get_pipe_num_packets_ro",
        op: Op::GetNumPipePackets,
        condition: Condition::PipeIsRead,
        ..FUNCTION
    },
    Function {
        name: "__get_pipe_num_packets_wo",
        op: Op::GetNumPipePackets,
        condition: Condition::PipeIsWritten,
        ..FUNCTION
    },
    Function {
        name: "__get_pipe_max_packets_ro",
        op: Op::GetMaxPipePackets,
        condition: Condition::PipeIsRead,
        ..FUNCTION
    },
    Function {
        name: "__get_pipe_max_packets_wo",
        op: Op::GetMaxPipePackets,
        condition: Condition::PipeIsWritten,
        ..FUNCTION
    },
    Function { name: "intel_sub_group_shuffle", op: Op::SubgroupShuffleINTEL, ..FUNCTION },
    Function { name: "intel_sub_group_shuffle_down", op: Op::SubgroupShuffleDownINTEL, ..FUNCTION },
    Function { name: "intel_sub_group_shuffle_up", op: Op::SubgroupShuffleUpINTEL, ..FUNCTION },
    Function { name: "intel_sub_group_shuffle_xor", op: Op::SubgroupShuffleXorINTEL, ..FUNCTION },
];

/// Like a [`Function`], but the name goes on with a type and lanes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Family {
    pub(crate) stem: &'static str,
    pub(crate) op: Op,
    /// The instruction if the first argument is an image.
    pub(crate) for_image: Option<Op>,
    /// A media block function takes its image last, and names every size of element.
    pub(crate) is_media: bool,
}

pub(crate) const INSTRUCTION_FAMILIES: &[Family] = &[
    Family {
        stem: "intel_sub_group_block_read",
        op: Op::SubgroupBlockReadINTEL,
        for_image: Some(Op::SubgroupImageBlockReadINTEL),
        is_media: false,
    },
    Family {
        stem: "intel_sub_group_block_write",
        op: Op::SubgroupBlockWriteINTEL,
        for_image: Some(Op::SubgroupImageBlockWriteINTEL),
        is_media: false,
    },
    Family {
        stem: "intel_sub_group_media_block_read",
        op: Op::SubgroupImageMediaBlockReadINTEL,
        for_image: None,
        is_media: true,
    },
    Family {
        stem: "intel_sub_group_media_block_write",
        op: Op::SubgroupImageMediaBlockWriteINTEL,
        for_image: None,
        is_media: true,
    },
    Family { stem: "intel_convert_bfloat16", op: Op::ConvertFToBF16INTEL, for_image: None, is_media: false },
    Family { stem: "intel_convert_as_bfloat16", op: Op::ConvertBF16ToFINTEL, for_image: None, is_media: false },
];

/// A function whose instruction takes a scope, perhaps a group operation, and then the arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Scoped {
    pub(crate) name: &'static str,
    pub(crate) op: Op,
    pub(crate) scope: Scope,
    pub(crate) operation: Option<GroupOperation>,
    /// The rotation has a cluster size, or the clock is read as two halves.
    pub(crate) is_long_form: bool,
    pub(crate) direction: Direction,
}

const SUBGROUP: Scoped = Scoped {
    name: "",
    op: Op::Nop,
    scope: Scope::Subgroup,
    operation: None,
    is_long_form: false,
    direction: Direction::Both,
};
const WORKGROUP: Scoped = Scoped { scope: Scope::Workgroup, ..SUBGROUP };
const DEVICE: Scoped = Scoped { scope: Scope::Device, ..SUBGROUP };

/// A broadcast joins several ids into a vector, and the copy without a stride has a stride of 1.
pub(crate) const SCOPED: &[Scoped] = &[
    Scoped { name: "work_group_all", op: Op::GroupAll, ..WORKGROUP },
    Scoped { name: "work_group_any", op: Op::GroupAny, ..WORKGROUP },
    Scoped { name: "work_group_broadcast", op: Op::GroupBroadcast, ..WORKGROUP },
    Scoped { name: "sub_group_all", op: Op::GroupAll, ..SUBGROUP },
    Scoped { name: "sub_group_any", op: Op::GroupAny, ..SUBGROUP },
    Scoped { name: "sub_group_broadcast", op: Op::GroupBroadcast, ..SUBGROUP },
    Scoped { name: "intel_sub_group_broadcast", op: Op::GroupBroadcast, direction: Direction::ToSpirv, ..SUBGROUP },
    Scoped { name: "sub_group_elect", op: Op::GroupNonUniformElect, ..SUBGROUP },
    Scoped { name: "sub_group_non_uniform_all", op: Op::GroupNonUniformAll, ..SUBGROUP },
    Scoped { name: "sub_group_non_uniform_any", op: Op::GroupNonUniformAny, ..SUBGROUP },
    Scoped { name: "sub_group_non_uniform_all_equal", op: Op::GroupNonUniformAllEqual, ..SUBGROUP },
    Scoped { name: "sub_group_non_uniform_broadcast", op: Op::GroupNonUniformBroadcast, ..SUBGROUP },
    Scoped { name: "sub_group_broadcast_first", op: Op::GroupNonUniformBroadcastFirst, ..SUBGROUP },
    Scoped { name: "sub_group_ballot", op: Op::GroupNonUniformBallot, ..SUBGROUP },
    Scoped { name: "sub_group_inverse_ballot", op: Op::GroupNonUniformInverseBallot, ..SUBGROUP },
    Scoped { name: "sub_group_ballot_bit_extract", op: Op::GroupNonUniformBallotBitExtract, ..SUBGROUP },
    Scoped { name: "sub_group_ballot_bit_count", op: BIT_COUNT, operation: Some(GroupOperation::Reduce), ..SUBGROUP },
    Scoped {
        name: "sub_group_ballot_inclusive_scan",
        op: BIT_COUNT,
        operation: Some(GroupOperation::InclusiveScan),
        ..SUBGROUP
    },
    Scoped {
        name: "sub_group_ballot_exclusive_scan",
        op: BIT_COUNT,
        operation: Some(GroupOperation::ExclusiveScan),
        ..SUBGROUP
    },
    Scoped { name: "sub_group_ballot_find_lsb", op: Op::GroupNonUniformBallotFindLSB, ..SUBGROUP },
    Scoped { name: "sub_group_ballot_find_msb", op: Op::GroupNonUniformBallotFindMSB, ..SUBGROUP },
    Scoped { name: "sub_group_shuffle", op: Op::GroupNonUniformShuffle, ..SUBGROUP },
    Scoped { name: "sub_group_shuffle_xor", op: Op::GroupNonUniformShuffleXor, ..SUBGROUP },
    Scoped { name: "sub_group_shuffle_up", op: Op::GroupNonUniformShuffleUp, ..SUBGROUP },
    Scoped { name: "sub_group_shuffle_down", op: Op::GroupNonUniformShuffleDown, ..SUBGROUP },
    Scoped { name: "sub_group_rotate", op: Op::GroupNonUniformRotateKHR, ..SUBGROUP },
    Scoped { name: "sub_group_clustered_rotate", op: Op::GroupNonUniformRotateKHR, is_long_form: true, ..SUBGROUP },
    Scoped { name: "async_work_group_strided_copy", op: Op::GroupAsyncCopy, ..WORKGROUP },
    Scoped { name: "async_work_group_copy", op: Op::GroupAsyncCopy, direction: Direction::ToSpirv, ..WORKGROUP },
    Scoped { name: "wait_group_events", op: Op::GroupWaitEvents, ..WORKGROUP },
    Scoped { name: "__work_group_reserve_read_pipe", op: Op::GroupReserveReadPipePackets, ..WORKGROUP },
    Scoped { name: "__work_group_reserve_write_pipe", op: Op::GroupReserveWritePipePackets, ..WORKGROUP },
    Scoped { name: "__work_group_commit_read_pipe", op: Op::GroupCommitReadPipe, ..WORKGROUP },
    Scoped { name: "__work_group_commit_write_pipe", op: Op::GroupCommitWritePipe, ..WORKGROUP },
    Scoped { name: "__sub_group_reserve_read_pipe", op: Op::GroupReserveReadPipePackets, ..SUBGROUP },
    Scoped { name: "__sub_group_reserve_write_pipe", op: Op::GroupReserveWritePipePackets, ..SUBGROUP },
    Scoped { name: "__sub_group_commit_read_pipe", op: Op::GroupCommitReadPipe, ..SUBGROUP },
    Scoped { name: "__sub_group_commit_write_pipe", op: Op::GroupCommitWritePipe, ..SUBGROUP },
    Scoped { name: "clock_read_device", op: Op::ReadClockKHR, ..DEVICE },
    Scoped { name: "clock_read_work_group", op: Op::ReadClockKHR, ..WORKGROUP },
    Scoped { name: "clock_read_sub_group", op: Op::ReadClockKHR, ..SUBGROUP },
    Scoped { name: "clock_read_hilo_device", op: Op::ReadClockKHR, is_long_form: true, ..DEVICE },
    Scoped { name: "clock_read_hilo_work_group", op: Op::ReadClockKHR, is_long_form: true, ..WORKGROUP },
    Scoped { name: "clock_read_hilo_sub_group", op: Op::ReadClockKHR, is_long_form: true, ..SUBGROUP },
];

const BIT_COUNT: Op = Op::GroupNonUniformBallotBitCount;

/// The first part of the name of a reduction or scan. The second is one of [`GROUP_OPERATIONS`], and the third the
/// operator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) prefix: &'static str,
    pub(crate) scope: Scope,
    /// Whether the operator is one of [`NON_UNIFORM`], and not of [`UNIFORM`].
    pub(crate) is_non_uniform: bool,
    pub(crate) direction: Direction,
}

pub(crate) const GROUPS: &[Group] = &[
    Group { prefix: "work_group_", scope: Scope::Workgroup, is_non_uniform: false, direction: Direction::Both },
    Group {
        prefix: "sub_group_non_uniform_",
        scope: Scope::Subgroup,
        is_non_uniform: true,
        direction: Direction::Both,
    },
    Group { prefix: "sub_group_", scope: Scope::Subgroup, is_non_uniform: false, direction: Direction::Both },
    Group { prefix: "intel_sub_group_", scope: Scope::Subgroup, is_non_uniform: false, direction: Direction::ToSpirv },
];

/// A clustered reduction follows plain `sub_group_`, yet is one of [`NON_UNIFORM`].
pub(crate) const GROUP_OPERATIONS: &[Pair<&str, GroupOperation>] = &[
    both("reduce_", GroupOperation::Reduce),
    both("scan_inclusive_", GroupOperation::InclusiveScan),
    both("scan_exclusive_", GroupOperation::ExclusiveScan),
    both("clustered_reduce_", GroupOperation::ClusteredReduce),
];

pub(crate) const UNIFORM: &[Pair<&str, Overloads<Op>>] = &[
    both("add", Overloads::all(Op::GroupFAdd, Op::GroupIAdd, Op::GroupIAdd)),
    both("min", Overloads::all(Op::GroupFMin, Op::GroupSMin, Op::GroupUMin)),
    both("max", Overloads::all(Op::GroupFMax, Op::GroupSMax, Op::GroupUMax)),
    both("mul", Overloads::all(Op::GroupFMulKHR, Op::GroupIMulKHR, Op::GroupIMulKHR)),
    both("and", Overloads::any(Op::GroupBitwiseAndKHR)),
    both("or", Overloads::any(Op::GroupBitwiseOrKHR)),
    both("xor", Overloads::any(Op::GroupBitwiseXorKHR)),
    both("logical_and", Overloads::any(Op::GroupLogicalAndKHR)),
    both("logical_or", Overloads::any(Op::GroupLogicalOrKHR)),
    both("logical_xor", Overloads::any(Op::GroupLogicalXorKHR)),
];

pub(crate) const NON_UNIFORM: &[Pair<&str, Overloads<Op>>] = &[
    both("add", Overloads::all(Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd)),
    both("min", Overloads::all(Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin)),
    both("max", Overloads::all(Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax)),
    both("mul", Overloads::all(Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul)),
    both("and", Overloads::any(Op::GroupNonUniformBitwiseAnd)),
    both("or", Overloads::any(Op::GroupNonUniformBitwiseOr)),
    both("xor", Overloads::any(Op::GroupNonUniformBitwiseXor)),
    both("logical_and", Overloads::any(Op::GroupNonUniformLogicalAnd)),
    both("logical_or", Overloads::any(Op::GroupNonUniformLogicalOr)),
    both("logical_xor", Overloads::any(Op::GroupNonUniformLogicalXor)),
];

/// A barrier or a fence. Its first argument is the fence flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Barrier {
    pub(crate) name: &'static str,
    pub(crate) op: Op,
    /// Of execution, and of memory unless an argument gives that.
    pub(crate) scope: Scope,
    pub(crate) ordering: MemorySemantics,
    pub(crate) written_for: Editions,
}

/// The editions of OpenCL C in which the way to LLVM IR writes a function. The way to SPIR-V reads it in any.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Editions {
    Neither,
    /// OpenCL C 1.2.
    Legacy,
    /// OpenCL C 2.0.
    Modern,
    Both,
}

/// `atomic_work_item_fence` has an order and a scope after its flags.
pub(crate) const BARRIERS: &[Barrier] = &[
    Barrier {
        name: "barrier",
        op: Op::ControlBarrier,
        scope: Scope::Workgroup,
        ordering: MemorySemantics::SequentiallyConsistent,
        written_for: Editions::Legacy,
    },
    Barrier {
        name: "work_group_barrier",
        op: Op::ControlBarrier,
        scope: Scope::Workgroup,
        ordering: MemorySemantics::SequentiallyConsistent,
        written_for: Editions::Modern,
    },
    Barrier {
        name: "sub_group_barrier",
        op: Op::ControlBarrier,
        scope: Scope::Subgroup,
        ordering: MemorySemantics::SequentiallyConsistent,
        written_for: Editions::Both,
    },
    Barrier {
        name: "intel_work_group_barrier_arrive",
        op: Op::ControlBarrierArriveEXT,
        scope: Scope::Workgroup,
        ordering: MemorySemantics::Release,
        written_for: Editions::Both,
    },
    Barrier {
        name: "intel_work_group_barrier_wait",
        op: Op::ControlBarrierWaitEXT,
        scope: Scope::Workgroup,
        ordering: MemorySemantics::Acquire,
        written_for: Editions::Both,
    },
    Barrier {
        name: "mem_fence",
        op: Op::MemoryBarrier,
        scope: Scope::Workgroup,
        ordering: MemorySemantics::AcquireRelease,
        written_for: Editions::Legacy,
    },
    Barrier {
        name: "read_mem_fence",
        op: Op::MemoryBarrier,
        scope: Scope::Workgroup,
        ordering: MemorySemantics::Acquire,
        written_for: Editions::Neither,
    },
    Barrier {
        name: "write_mem_fence",
        op: Op::MemoryBarrier,
        scope: Scope::Workgroup,
        ordering: MemorySemantics::Release,
        written_for: Editions::Neither,
    },
    Barrier {
        name: "atomic_work_item_fence",
        op: Op::MemoryBarrier,
        scope: Scope::Workgroup,
        ordering: MemorySemantics::SequentiallyConsistent,
        written_for: Editions::Modern,
    },
];

/// A query whose answer in OpenCL C is that of the instruction plus `offset`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ImageChannel {
    pub(crate) name: &'static str,
    pub(crate) op: Op,
    pub(crate) offset: u32,
}

pub(crate) const IMAGE_CHANNELS: &[ImageChannel] = &[
    ImageChannel { name: "get_image_channel_order", op: Op::ImageQueryOrder, offset: 0x10B0 },
    ImageChannel { name: "get_image_channel_data_type", op: Op::ImageQueryFormat, offset: 0x10D0 },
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

pub(crate) const IMAGE_SIZES: &[Pair<&str, ImageSize>] = &[
    both("get_image_width", ImageSize::Component(0)),
    only_to_spirv("get_image_height", ImageSize::Component(1)),
    only_to_spirv("get_image_depth", ImageSize::Component(2)),
    both("get_image_dim", ImageSize::Dimensions),
    both("get_image_array_size", ImageSize::Layers),
];

/// Clang's unmangled name for a function that takes a block, as its kernel and its literal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct BlockFunction {
    pub(crate) name: &'static str,
    pub(crate) op: Op,
    pub(crate) has_events: bool,
    /// It ends in a count and an array of local sizes.
    pub(crate) has_local_sizes: bool,
}

const BLOCK: BlockFunction = BlockFunction { name: "", op: Op::Nop, has_events: false, has_local_sizes: false };

pub(crate) const BLOCK_FUNCTIONS: &[BlockFunction] = &[
    BlockFunction { name: "__enqueue_kernel_basic", op: Op::EnqueueKernel, ..BLOCK },
    BlockFunction { name: "__enqueue_kernel_basic_events", op: Op::EnqueueKernel, has_events: true, ..BLOCK },
    BlockFunction { name: "__enqueue_kernel_varargs", op: Op::EnqueueKernel, has_local_sizes: true, ..BLOCK },
    BlockFunction {
        name: "__enqueue_kernel_events_varargs",
        op: Op::EnqueueKernel,
        has_events: true,
        has_local_sizes: true,
    },
    BlockFunction { name: "__get_kernel_work_group_size_impl", op: Op::GetKernelWorkGroupSize, ..BLOCK },
    BlockFunction {
        name: "__get_kernel_preferred_work_group_size_multiple_impl",
        op: Op::GetKernelPreferredWorkGroupSizeMultiple,
        ..BLOCK
    },
    BlockFunction {
        name: "__get_kernel_max_sub_group_size_for_ndrange_impl",
        op: Op::GetKernelNDrangeMaxSubGroupSize,
        ..BLOCK
    },
    BlockFunction {
        name: "__get_kernel_sub_group_count_for_ndrange_impl",
        op: Op::GetKernelNDrangeSubGroupCount,
        ..BLOCK
    },
];

/// Clang's function that makes a sampler from the bits of its initialiser.
pub(crate) const SAMPLER_INITIALIZER: &str = "__translate_sampler_initializer";
