//! What calling a function does. Each is classified once, by its name and type.

pub(crate) mod avc;
pub(crate) mod classify;
mod extended;
pub(crate) mod known;
mod opencl;

use crate::calls::dots::Dot;
use crate::calls::intrinsics::Intrinsic;
use crate::calls::opencl::ImageSize;
use crate::calls::spirv_names::Suffixes;
use crate::spirv::{BuiltIn, FPRoundingMode, GroupOperation, MemorySemantics, Op, OpenCl, Scope};

/// What calling a function does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Callee {
    /// A real function, which is defined here or imported.
    Function,
    Intrinsic(Intrinsic),
    /// A core instruction whose operands are the arguments.
    Instruction(Op, Suffixes),
    /// An instruction of OpenCL.std, and the rounding mode that its name adds.
    Extended(OpenCl, Option<FPRoundingMode>),
    BuiltIn(BuiltIn),
    /// A builtin of OpenCL C that is more than one instruction with the arguments as its operands.
    OpenCl(Builtin),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builtin {
    Scoped(Op, Scope, Option<GroupOperation>),
    /// `any` and `all`.
    HighestBits(Op),
    /// The same type and signedness: there is nothing to convert.
    Identity,
    FloatDot,
    IntegerDot(Dot),
    /// A media block function, whose image is its last argument.
    ImageLast(Op),
    /// `intel_sub_group_block_prefetch_*`, with its bytes for each work item.
    BlockPrefetch(u32),
    Atomic(Atomic),
    AtomicInit,
    Barrier(Op, Scope, MemorySemantics),
    GetFence,
    ReadImage {
        is_unsigned: bool,
        has_sampler: bool,
    },
    WriteImage {
        is_unsigned: bool,
    },
    ImageSize(ImageSize),
    ImageChannel(Op, u32),
    Sampler,
    NdRange(u32),
    Block(Op),
    Avc(AvcFunction),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Atomic {
    pub(crate) op: Op,
    /// It is one of OpenCL 1.2, and so is relaxed and takes what it compares with by value.
    pub(crate) is_legacy: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct AvcFunction {
    pub(crate) op: Op,
    /// For a function that only the common `Mce` type has: the conversions of its last argument there, and of a
    /// payload back.
    pub(crate) there: Option<Op>,
    pub(crate) back: Option<Op>,
}
