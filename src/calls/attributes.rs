//! LLVM's attributes and flags, and the decorations and masks that stand for them.

use super::{Pair, both, only_to_spirv};
use crate::llvm::{AttributeKind, Flags};
use crate::spirv::{Decoration, FPFastMathMode, FunctionControl, FunctionParameterAttribute as Parameter, OpenCl};

/// Attributes of parameters and results. All but the first two need a pointer.
pub(crate) const PARAMETER: &[Pair<AttributeKind, Parameter>] = &[
    both(AttributeKind::ZeroExt, Parameter::Zext),
    both(AttributeKind::SignExt, Parameter::Sext),
    both(AttributeKind::ByVal, Parameter::ByVal),
    both(AttributeKind::StructRet, Parameter::Sret),
    both(AttributeKind::NoAlias, Parameter::NoAlias),
    both(AttributeKind::NoCapture, Parameter::NoCapture),
    both(AttributeKind::ReadOnly, Parameter::NoWrite),
    both(AttributeKind::ReadNone, Parameter::NoReadWrite),
];

/// Attributes of pointer parameters that hold a number of bytes.
pub(crate) const PARAMETER_BYTES: &[Pair<AttributeKind, Decoration>] = &[
    both(AttributeKind::Align, Decoration::Alignment),
    // Neither implies the other: one is the least that is there, and one the most that is used.
    only_to_spirv(AttributeKind::Dereferenceable, Decoration::MaxByteOffset),
];

/// `Pure` and `Const` have no row. LLVM's back end and older translators swap them, so a runtime might take a function
/// that reads memory for one that does not.
pub(crate) const FUNCTION: &[Pair<AttributeKind, FunctionControl>] = &[
    both(AttributeKind::AlwaysInline, FunctionControl::Inline),
    both(AttributeKind::NoInline, FunctionControl::DontInline),
    both(AttributeKind::OptNone, FunctionControl::OptNoneEXT),
];

/// The fast-math flags of every version. `fast` as a whole is `Fast`.
pub(crate) const FAST_MATH: &[Pair<Flags, FPFastMathMode>] = &[
    both(Flags::NO_NANS, FPFastMathMode::NotNaN),
    both(Flags::NO_INFS, FPFastMathMode::NotInf),
    both(Flags::NO_SIGNED_ZEROS, FPFastMathMode::NSZ),
    both(Flags::ALLOW_RECIPROCAL, FPFastMathMode::AllowRecip),
];

/// The fast-math flags that need an extension.
pub(crate) const EXTENDED_FAST_MATH: &[Pair<Flags, FPFastMathMode>] = &[
    both(Flags::ALLOW_CONTRACT, FPFastMathMode::AllowContract),
    both(Flags::ALLOW_REASSOC, FPFastMathMode::AllowReassoc),
];

/// The functions that `afn` lets the device approximate, if they are on `float`.
pub(crate) const APPROXIMATIONS: &[Pair<OpenCl, OpenCl>] = &[
    only_to_spirv(OpenCl::cos, OpenCl::native_cos),
    only_to_spirv(OpenCl::exp, OpenCl::native_exp),
    only_to_spirv(OpenCl::exp2, OpenCl::native_exp2),
    only_to_spirv(OpenCl::exp10, OpenCl::native_exp10),
    only_to_spirv(OpenCl::log, OpenCl::native_log),
    only_to_spirv(OpenCl::log2, OpenCl::native_log2),
    only_to_spirv(OpenCl::log10, OpenCl::native_log10),
    only_to_spirv(OpenCl::sin, OpenCl::native_sin),
    only_to_spirv(OpenCl::sqrt, OpenCl::native_sqrt),
    only_to_spirv(OpenCl::tan, OpenCl::native_tan),
];

pub(crate) const WRAP: &[Pair<Flags, Decoration>] =
    &[both(Flags::NO_SIGNED_WRAP, Decoration::NoSignedWrap), both(Flags::NO_UNSIGNED_WRAP, Decoration::NoUnsignedWrap)];

/// Of a function: bits that set its rounding mode and its treatment of subnormals.
pub(crate) const FLOAT_CONTROL: &str = "VCFloatControl";
/// Of a variable: in address space 0, each thread has its own.
pub(crate) const PER_THREAD: &str = "VCGlobalVariable";
/// Of a call: the error in ulps that it may have.
pub(crate) const MAX_ERROR: &str = "fpbuiltin-max-error";

/// String attributes of functions, parameters and variables. The value, if the decoration has an operand, is a number.
pub(crate) const STRINGS: &[Pair<&str, Decoration>] = &[
    both("referenced-indirectly", Decoration::ReferencedIndirectlyINTEL),
    both("VCFunction", Decoration::VectorComputeFunctionINTEL),
    both("VCStackCall", Decoration::StackCallINTEL),
    both("VCSIMTCall", Decoration::SIMTCallINTEL),
    both("VCCallable", Decoration::VectorComputeCallableFunctionINTEL),
    both("VCArgumentIOKind", Decoration::FuncParamIOKindINTEL),
    both("VCMediaBlockIO", Decoration::MediaBlockIOINTEL),
    both("VCSingleElementVector", Decoration::SingleElementVectorINTEL),
    both(PER_THREAD, Decoration::VectorComputeVariableINTEL),
    both("VCByteOffset", Decoration::GlobalVariableOffsetINTEL),
    only_to_spirv("VCVolatile", Decoration::Volatile),
];
