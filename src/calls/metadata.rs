//! The metadata that carries decorations, execution modes and loop hints.

use super::{Pair, both, only_to_spirv};
use crate::spirv::{Decoration, ExecutionMode, LoopControl};

/// On a global or an instruction: a list of `!{i32 decoration, operands…}`.
pub(crate) const DECORATIONS: &str = "spirv.Decorations";
/// On a function: a list like [`DECORATIONS`] for each parameter.
pub(crate) const PARAMETER_DECORATIONS: &str = "spirv.ParameterDecorations";
/// On an instruction: a list of `!{i32 decoration, i32 level, i32 control, i32 operand}` for its pointer operands.
pub(crate) const CACHE_CONTROLS: &str = "spirv.DecorationCacheControlINTEL";
/// Named: `!{ptr @kernel, i32 mode, operands…}` for each mode.
pub(crate) const EXECUTION_MODE: &str = "spirv.ExecutionMode";
/// Named: `!{i32 language, i32 version}`.
pub(crate) const SOURCE: &str = "spirv.Source";
/// Named: `!{i32 addressing, i32 memory}`.
pub(crate) const MEMORY_MODEL: &str = "spirv.MemoryModel";
/// Named: `!{i32 major, i32 minor}`.
pub(crate) const OPENCL_VERSION: &str = "opencl.ocl.version";
/// Named: nodes of the names of extensions of the source language.
pub(crate) const USED_EXTENSIONS: &str = "opencl.used.extensions";
pub(crate) const SOURCE_EXTENSIONS: &str = "spirv.SourceExtension";
/// Named: a node with the name and version of each compiler that has had a part in the module.
pub(crate) const COMPILERS: &str = "llvm.ident";
/// On an access to memory: the scopes that it is in, and those with whose accesses it does not alias.
pub(crate) const ALIAS_SCOPES: &str = "alias.scope";
pub(crate) const NO_ALIAS: &str = "noalias";
/// On an operation on floats: the error in ulps that it may have.
pub(crate) const ACCURACY: &str = "fpmath";
/// On an FPGA kernel: the kind of its interface, and perhaps its one option.
pub(crate) const INTERFACE: &str = "ip_interface";
/// On a kernel: the size of its register file.
pub(crate) const REGISTER_MODE: &str = "RegisterAllocMode";
/// On a kernel: the registers that it may use, as a number, a node of a number, or the name of a policy.
pub(crate) const MAXIMUM_REGISTERS: &str = "MaximumRegisters";
/// The required size of a sub-group that stands for the primary one of the device.
pub(crate) const PRIMARY_SUB_GROUP_SIZE: u32 = u32::MAX;
/// The operand of `NamedSubgroupSizeINTEL` for that size.
pub(crate) const NAMED_PRIMARY_SIZE: u32 = 0;
/// On a function: whether an FPGA should use its DSP blocks, and whether that holds for the callees too.
pub(crate) const PREFER_DSP: &str = "prefer_dsp";
pub(crate) const PROPAGATE_DSP: &str = "propagate_dsp_preference";
/// On a branch back to the header of a loop: a node of itself and of [`LOOP_HINTS`].
pub(crate) const LOOP: &str = "llvm.loop";
/// On a conditional branch: [`BRANCH_WEIGHTS`], and then a weight for each target.
pub(crate) const PROFILE: &str = "prof";
pub(crate) const BRANCH_WEIGHTS: &str = "branch_weights";
/// On a load or a store.
pub(crate) const NONTEMPORAL: &str = "nontemporal";
/// On a load: what it gives is neither `undef` nor poison.
pub(crate) const NO_UNDEF: &str = "noundef";
/// On a kernel: a value of the hinted type, and whether that is a signed integer.
pub(crate) const VECTOR_HINT: &str = "vec_type_hint";
/// The variable that lists the annotations of globals.
pub(crate) const GLOBAL_ANNOTATIONS: &str = "llvm.global.annotations";
/// LLVM leaves what is in this section out of the program.
pub(crate) const SECTION: &str = "llvm.metadata";

/// On a kernel: lists with an entry for each argument.
pub(crate) mod argument {
    pub(crate) const ADDRESS_SPACES: &str = "kernel_arg_addr_space";
    pub(crate) const ACCESS: &str = "kernel_arg_access_qual";
    pub(crate) const NAMES: &str = "kernel_arg_name";
    pub(crate) const TYPES: &str = "kernel_arg_type";
    pub(crate) const BASE_TYPES: &str = "kernel_arg_base_type";
    pub(crate) const QUALIFIERS: &str = "kernel_arg_type_qual";
    pub(crate) const BUFFER_LOCATION: &str = "kernel_arg_buffer_location";
    pub(crate) const RUNTIME_ALIGNED: &str = "kernel_arg_runtime_aligned";
}

/// Metadata of a kernel whose integers are the operands of a mode. Missing ones are 1. Only those that OpenCL C has
/// attributes for come back in this form, and the others in [`EXECUTION_MODE`].
pub(crate) const KERNEL_MODES: &[Pair<&str, ExecutionMode>] = &[
    both("reqd_work_group_size", ExecutionMode::LocalSize),
    both("work_group_size_hint", ExecutionMode::LocalSizeHint),
    both("intel_reqd_sub_group_size", ExecutionMode::SubgroupSize),
    only_to_spirv("reqd_sub_group_size", ExecutionMode::SubgroupSize),
    only_to_spirv("max_work_group_size", ExecutionMode::MaxWorkgroupSizeINTEL),
    only_to_spirv("max_global_work_dim", ExecutionMode::MaxWorkDimINTEL),
    only_to_spirv("no_global_work_offset", ExecutionMode::NoGlobalOffsetINTEL),
    only_to_spirv("num_simd_work_items", ExecutionMode::NumSIMDWorkitemsINTEL),
    only_to_spirv("scheduler_target_fmax_mhz", ExecutionMode::SchedulerTargetFmaxMhzINTEL),
];

/// String attributes of a kernel whose number is the operand of a mode.
pub(crate) const KERNEL_ATTRIBUTE_MODES: &[Pair<&str, ExecutionMode>] = &[
    only_to_spirv("VCSLMSize", ExecutionMode::SharedLocalMemorySizeINTEL),
    only_to_spirv("VCNamedBarrierCount", ExecutionMode::NamedBarrierCountINTEL),
];

/// Metadata of a function or variable whose integers are the operands of a decoration. All are hints.
pub(crate) const GLOBAL_DECORATIONS: &[Pair<&str, Decoration>] = &[
    only_to_spirv("stall_enable", Decoration::StallEnableALTERA),
    only_to_spirv("stall_free", Decoration::StallFreeALTERA),
    only_to_spirv("loop_fuse", Decoration::FuseLoopsInFunctionALTERA),
    only_to_spirv("initiation_interval", Decoration::InitiationIntervalALTERA),
    only_to_spirv("max_concurrency", Decoration::MaxConcurrencyALTERA),
    only_to_spirv("pipeline_kernel", Decoration::PipelineEnableALTERA),
    only_to_spirv("io_pipe_id", Decoration::IOPipeStorageALTERA),
];

/// The words of `!kernel_arg_type_qual`.
pub(crate) const ARGUMENT_QUALIFIERS: &[Pair<&str, Decoration>] = &[only_to_spirv("volatile", Decoration::Volatile)];

/// Unroll wholly or not at all. llvm-spirv tells it from any other wish to unroll by a `PartialCount` of 1 beside `Unroll`.
pub(crate) const UNROLL_FULLY: &str = "llvm.loop.unroll.full";
/// Coalesce a nest of loops to any depth, which is a `LoopCoalesceALTERA` of 0.
pub(crate) const COALESCE_ALL: &str = "llvm.loop.coalesce.enable";

/// The entries of `!llvm.loop`, by rising bit. One whose control has an operand holds it as an integer.
pub(crate) const LOOP_HINTS: &[Pair<&str, LoopControl>] = &[
    both("llvm.loop.unroll.enable", LoopControl::Unroll),
    only_to_spirv(UNROLL_FULLY, LoopControl::Unroll),
    both("llvm.loop.unroll.disable", LoopControl::DontUnroll),
    both("llvm.loop.ivdep.enable", LoopControl::DependencyInfinite),
    both("llvm.loop.ivdep.safelen", LoopControl::DependencyLength),
    both("llvm.loop.unroll.count", LoopControl::PartialCount),
    both("llvm.loop.ii.count", LoopControl::InitiationIntervalALTERA),
    both("llvm.loop.max_concurrency.count", LoopControl::MaxConcurrencyALTERA),
    both("llvm.loop.intel.pipelining.enable", LoopControl::PipelineEnableALTERA),
    both("llvm.loop.coalesce.count", LoopControl::LoopCoalesceALTERA),
    both("llvm.loop.max_interleaving.count", LoopControl::MaxInterleavingALTERA),
    both("llvm.loop.intel.speculated.iterations.count", LoopControl::SpeculatedIterationsALTERA),
    both("llvm.loop.fusion.disable", LoopControl::NoFusionALTERA),
    both("llvm.loop.intel.max_reinvocation_delay.count", LoopControl::MaxReinvocationDelayALTERA),
];

/// The extended instruction set that carries attributes and metadata through SPIR-V.
pub(crate) const AUX_DATA: &str = "NonSemantic.AuxData";

/// The instructions of [`AUX_DATA`]. Each takes its target and an `OpString` of a name, then any values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AuxData {
    FunctionMetadata = 0,
    FunctionAttribute = 1,
    VariableMetadata = 2,
    VariableAttribute = 3,
}
