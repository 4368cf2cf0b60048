//! LLVM's operators and the SPIR-V instructions that are the same thing.

use super::{Direction, Pair, both, only_to_llvm, only_to_spirv};
use crate::llvm::{BinaryOp, CastOp, Predicate};
use crate::spirv::{Class, Op};

pub(crate) const BINARY: &[Pair<BinaryOp, Op>] = &[
    both(BinaryOp::Add, Op::IAdd),
    both(BinaryOp::FAdd, Op::FAdd),
    both(BinaryOp::FMul, Op::FMul),
    both(BinaryOp::And, Op::BitwiseAnd),
    both(BinaryOp::Or, Op::BitwiseOr),
    both(BinaryOp::Xor, Op::BitwiseXor),
    both(BinaryOp::Sub, Op::ISub),
    both(BinaryOp::Mul, Op::IMul),
    both(BinaryOp::Shl, Op::ShiftLeftLogical),
    both(BinaryOp::LShr, Op::ShiftRightLogical),
    both(BinaryOp::AShr, Op::ShiftRightArithmetic),
    both(BinaryOp::FSub, Op::FSub),
    both(BinaryOp::FDiv, Op::FDiv),
    both(BinaryOp::UDiv, Op::UDiv),
    both(BinaryOp::SDiv, Op::SDiv),
    both(BinaryOp::URem, Op::UMod),
    both(BinaryOp::SRem, Op::SRem),
    both(BinaryOp::FRem, Op::FRem),
];

/// Operators on `i1`, which SPIR-V does not count among the integers.
pub(crate) const LOGICAL: &[Pair<BinaryOp, Op>] = &[
    both(BinaryOp::And, Op::LogicalAnd),
    both(BinaryOp::Or, Op::LogicalOr),
    both(BinaryOp::Xor, Op::LogicalNotEqual),
    only_to_spirv(BinaryOp::Add, Op::LogicalNotEqual),
    only_to_spirv(BinaryOp::Sub, Op::LogicalNotEqual),
    only_to_spirv(BinaryOp::Mul, Op::LogicalAnd),
];

/// On the way to LLVM IR, the widths tell whether a conversion is the one that truncates.
pub(crate) const CASTS: &[Pair<CastOp, Op>] = &[
    both(CastOp::ZExt, Op::UConvert),
    both(CastOp::SExt, Op::SConvert),
    only_to_spirv(CastOp::Trunc, Op::UConvert),
    both(CastOp::BitCast, Op::Bitcast),
    both(CastOp::FPToUI, Op::ConvertFToU),
    both(CastOp::FPToSI, Op::ConvertFToS),
    both(CastOp::UIToFP, Op::ConvertUToF),
    both(CastOp::SIToFP, Op::ConvertSToF),
    both(CastOp::FPExt, Op::FConvert),
    only_to_spirv(CastOp::FPTrunc, Op::FConvert),
    both(CastOp::PtrToInt, Op::ConvertPtrToU),
    both(CastOp::IntToPtr, Op::ConvertUToPtr),
];

pub(crate) const COMPARISONS: &[Pair<Predicate, Op>] = &[
    both(Predicate::Eq, Op::IEqual),
    both(Predicate::Ne, Op::INotEqual),
    both(Predicate::Ult, Op::ULessThan),
    both(Predicate::Slt, Op::SLessThan),
    both(Predicate::Ugt, Op::UGreaterThan),
    both(Predicate::Sgt, Op::SGreaterThan),
    both(Predicate::Uge, Op::UGreaterThanEqual),
    both(Predicate::Ule, Op::ULessThanEqual),
    both(Predicate::Sge, Op::SGreaterThanEqual),
    both(Predicate::Sle, Op::SLessThanEqual),
    both(Predicate::FOeq, Op::FOrdEqual),
    both(Predicate::FOgt, Op::FOrdGreaterThan),
    both(Predicate::FOge, Op::FOrdGreaterThanEqual),
    both(Predicate::FOlt, Op::FOrdLessThan),
    both(Predicate::FOle, Op::FOrdLessThanEqual),
    both(Predicate::FOne, Op::FOrdNotEqual),
    both(Predicate::FOrd, Op::Ordered),
    both(Predicate::FUno, Op::Unordered),
    both(Predicate::FUeq, Op::FUnordEqual),
    both(Predicate::FUgt, Op::FUnordGreaterThan),
    both(Predicate::FUge, Op::FUnordGreaterThanEqual),
    both(Predicate::FUlt, Op::FUnordLessThan),
    both(Predicate::FUle, Op::FUnordLessThanEqual),
    both(Predicate::FUne, Op::FUnordNotEqual),
    only_to_llvm(Predicate::Eq, Op::LogicalEqual),
    only_to_llvm(Predicate::Eq, Op::PtrEqual),
    only_to_llvm(Predicate::Ne, Op::PtrNotEqual),
    only_to_llvm(Predicate::FOne, Op::LessOrGreater),
];

/// An instruction that OpenCL C's `convert_TYPE` stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Conversion {
    pub(crate) op: Op,
    pub(crate) from: Class,
    pub(crate) to: Class,
    /// The instruction saturates without a decoration, so it is only for a name with `_sat`.
    pub(crate) saturates: bool,
    pub(crate) direction: Direction,
}

const CONVERSION: Conversion =
    Conversion { op: Op::FConvert, from: Class::Float, to: Class::Float, saturates: false, direction: Direction::Both };

pub(crate) const CONVERSIONS: &[Conversion] = &[
    Conversion { op: Op::FConvert, from: Class::Float, to: Class::Float, ..CONVERSION },
    Conversion { op: Op::ConvertFToS, from: Class::Float, to: Class::Signed, ..CONVERSION },
    Conversion { op: Op::ConvertFToU, from: Class::Float, to: Class::Unsigned, ..CONVERSION },
    Conversion { op: Op::ConvertSToF, from: Class::Signed, to: Class::Float, ..CONVERSION },
    Conversion { op: Op::ConvertUToF, from: Class::Unsigned, to: Class::Float, ..CONVERSION },
    Conversion { op: Op::SatConvertSToU, from: Class::Signed, to: Class::Unsigned, saturates: true, ..CONVERSION },
    Conversion { op: Op::SatConvertUToS, from: Class::Unsigned, to: Class::Signed, saturates: true, ..CONVERSION },
    Conversion { op: Op::SConvert, from: Class::Signed, to: Class::Signed, ..CONVERSION },
    Conversion { op: Op::UConvert, from: Class::Unsigned, to: Class::Unsigned, ..CONVERSION },
    Conversion {
        op: Op::SConvert,
        from: Class::Signed,
        to: Class::Unsigned,
        direction: Direction::ToSpirv,
        ..CONVERSION
    },
    Conversion {
        op: Op::UConvert,
        from: Class::Unsigned,
        to: Class::Signed,
        direction: Direction::ToSpirv,
        ..CONVERSION
    },
];

impl Conversion {
    pub(crate) fn between(from: Class, to: Class, is_saturated: bool) -> Option<&'static Self> {
        CONVERSIONS.iter().find(|row| row.from == from && row.to == to && (is_saturated || !row.saturates))
    }

    pub(crate) fn of(op: Op) -> Option<&'static Self> {
        CONVERSIONS.iter().find(|row| row.op == op && row.direction.reaches_llvm())
    }
}
