//! The metadata that carries decorations, execution modes and loop hints.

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

/// Metadata of a kernel whose integers are the operands of a mode. Missing ones are 1.
pub(crate) const KERNEL_MODES: &[(&str, ExecutionMode)] = &[
    ("reqd_work_group_size", ExecutionMode::LocalSize),
    ("work_group_size_hint", ExecutionMode::LocalSizeHint),
    ("intel_reqd_sub_group_size", ExecutionMode::SubgroupSize),
    ("max_work_group_size", ExecutionMode::MaxWorkgroupSizeINTEL),
    ("max_global_work_dim", ExecutionMode::MaxWorkDimINTEL),
    ("no_global_work_offset", ExecutionMode::NoGlobalOffsetINTEL),
    ("num_simd_work_items", ExecutionMode::NumSIMDWorkitemsINTEL),
    ("scheduler_target_fmax_mhz", ExecutionMode::SchedulerTargetFmaxMhzINTEL),
];

/// String attributes of a kernel whose number is the operand of a mode.
pub(crate) const KERNEL_ATTRIBUTE_MODES: &[(&str, ExecutionMode)] = &[
    ("VCSLMSize", ExecutionMode::SharedLocalMemorySizeINTEL),
    ("VCNamedBarrierCount", ExecutionMode::NamedBarrierCountINTEL),
];

/// Metadata of a function or variable whose integers are the operands of a decoration. All are hints.
pub(crate) const GLOBAL_DECORATIONS: &[(&str, Decoration)] = &[
    ("stall_enable", Decoration::StallEnableALTERA),
    ("stall_free", Decoration::StallFreeALTERA),
    ("loop_fuse", Decoration::FuseLoopsInFunctionALTERA),
    ("initiation_interval", Decoration::InitiationIntervalALTERA),
    ("max_concurrency", Decoration::MaxConcurrencyALTERA),
    ("pipeline_kernel", Decoration::PipelineEnableALTERA),
    ("io_pipe_id", Decoration::IOPipeStorageALTERA),
];

/// The words of `!kernel_arg_type_qual`.
pub(crate) const ARGUMENT_QUALIFIERS: &[(&str, Decoration)] = &[("volatile", Decoration::Volatile)];

/// The component types of `VecTypeHint`, as whether they are floats and their width. The lanes are in the high half.
pub(crate) const VECTOR_HINTS: &[((bool, u32), u32)] = &[
    ((false, 8), 0),
    ((false, 16), 1),
    ((false, 32), 2),
    ((false, 64), 3),
    ((true, 16), 4),
    ((true, 32), 5),
    ((true, 64), 6),
];

/// The entries of `!llvm.loop`, by rising bit. One whose control has an operand holds it as an integer.
pub(crate) const LOOP_HINTS: &[(&str, LoopControl)] = &[
    ("llvm.loop.unroll.enable", LoopControl::Unroll),
    ("llvm.loop.unroll.full", LoopControl::Unroll),
    ("llvm.loop.unroll.disable", LoopControl::DontUnroll),
    ("llvm.loop.ivdep.enable", LoopControl::DependencyInfinite),
    ("llvm.loop.ivdep.safelen", LoopControl::DependencyLength),
    ("llvm.loop.unroll.count", LoopControl::PartialCount),
    ("llvm.loop.ii.count", LoopControl::InitiationIntervalALTERA),
    ("llvm.loop.max_concurrency.count", LoopControl::MaxConcurrencyALTERA),
    ("llvm.loop.intel.pipelining.enable", LoopControl::PipelineEnableALTERA),
    ("llvm.loop.coalesce.count", LoopControl::LoopCoalesceALTERA),
    ("llvm.loop.max_interleaving.count", LoopControl::MaxInterleavingALTERA),
    ("llvm.loop.intel.speculated.iterations.count", LoopControl::SpeculatedIterationsALTERA),
    ("llvm.loop.fusion.disable", LoopControl::NoFusionALTERA),
    ("llvm.loop.intel.max_reinvocation_delay.count", LoopControl::MaxReinvocationDelayALTERA),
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
