//! LLVM's attributes and flags, and the decorations and masks that stand for them.

use crate::llvm::{AttributeKind, Flags};
use crate::spirv::{Decoration, FPFastMathMode, FunctionControl, FunctionParameterAttribute as Parameter};

/// Attributes of parameters and results. All but the first two need a pointer.
pub(crate) const PARAMETER: &[(AttributeKind, Parameter)] = &[
    (AttributeKind::ZeroExt, Parameter::Zext),
    (AttributeKind::SignExt, Parameter::Sext),
    (AttributeKind::ByVal, Parameter::ByVal),
    (AttributeKind::StructRet, Parameter::Sret),
    (AttributeKind::NoAlias, Parameter::NoAlias),
    (AttributeKind::NoCapture, Parameter::NoCapture),
    (AttributeKind::ReadOnly, Parameter::NoWrite),
    (AttributeKind::ReadNone, Parameter::NoReadWrite),
];

/// Attributes of pointer parameters that hold a number of bytes.
pub(crate) const PARAMETER_BYTES: &[(AttributeKind, Decoration)] =
    &[(AttributeKind::Align, Decoration::Alignment), (AttributeKind::Dereferenceable, Decoration::MaxByteOffset)];

pub(crate) const FUNCTION: &[(AttributeKind, FunctionControl)] = &[
    (AttributeKind::AlwaysInline, FunctionControl::Inline),
    (AttributeKind::NoInline, FunctionControl::DontInline),
    (AttributeKind::ReadOnly, FunctionControl::Pure),
    (AttributeKind::ReadNone, FunctionControl::Const),
    (AttributeKind::OptNone, FunctionControl::OptNoneEXT),
];

/// The fast-math flags of every version. `fast` as a whole is `Fast`.
pub(crate) const FAST_MATH: &[(Flags, FPFastMathMode)] = &[
    (Flags::NO_NANS, FPFastMathMode::NotNaN),
    (Flags::NO_INFS, FPFastMathMode::NotInf),
    (Flags::NO_SIGNED_ZEROS, FPFastMathMode::NSZ),
    (Flags::ALLOW_RECIPROCAL, FPFastMathMode::AllowRecip),
];

/// The fast-math flags that need an extension.
pub(crate) const EXTENDED_FAST_MATH: &[(Flags, FPFastMathMode)] =
    &[(Flags::ALLOW_CONTRACT, FPFastMathMode::AllowContract), (Flags::ALLOW_REASSOC, FPFastMathMode::AllowReassoc)];

pub(crate) const WRAP: &[(Flags, Decoration)] =
    &[(Flags::NO_SIGNED_WRAP, Decoration::NoSignedWrap), (Flags::NO_UNSIGNED_WRAP, Decoration::NoUnsignedWrap)];

/// String attributes of functions, parameters and variables. The value, if the decoration has an operand, is a number.
pub(crate) const STRINGS: &[(&str, Decoration)] = &[
    ("referenced-indirectly", Decoration::ReferencedIndirectlyINTEL),
    ("VCFunction", Decoration::VectorComputeFunctionINTEL),
    ("VCStackCall", Decoration::StackCallINTEL),
    ("VCSIMTCall", Decoration::SIMTCallINTEL),
    ("VCCallable", Decoration::VectorComputeCallableFunctionINTEL),
    ("VCArgumentIOKind", Decoration::FuncParamIOKindINTEL),
    ("VCMediaBlockIO", Decoration::MediaBlockIOINTEL),
    ("VCSingleElementVector", Decoration::SingleElementVectorINTEL),
    ("VCGlobalVariable", Decoration::VectorComputeVariableINTEL),
    ("VCByteOffset", Decoration::GlobalVariableOffsetINTEL),
    ("VCVolatile", Decoration::Volatile),
];
