//! LLVM's operators and the SPIR-V instructions that are the same thing.

use crate::llvm::{BinaryOp, CastOp, Predicate};
use crate::spirv::Op;

pub(crate) const BINARY: &[(BinaryOp, Op)] = &[
    (BinaryOp::Add, Op::IAdd),
    (BinaryOp::FAdd, Op::FAdd),
    (BinaryOp::FMul, Op::FMul),
    (BinaryOp::And, Op::BitwiseAnd),
    (BinaryOp::Or, Op::BitwiseOr),
    (BinaryOp::Xor, Op::BitwiseXor),
    (BinaryOp::Sub, Op::ISub),
    (BinaryOp::Mul, Op::IMul),
    (BinaryOp::Shl, Op::ShiftLeftLogical),
    (BinaryOp::LShr, Op::ShiftRightLogical),
    (BinaryOp::AShr, Op::ShiftRightArithmetic),
    (BinaryOp::FSub, Op::FSub),
    (BinaryOp::FDiv, Op::FDiv),
    (BinaryOp::UDiv, Op::UDiv),
    (BinaryOp::SDiv, Op::SDiv),
    (BinaryOp::URem, Op::UMod),
    (BinaryOp::SRem, Op::SRem),
    (BinaryOp::FRem, Op::FRem),
];

/// Operators on `i1`, which SPIR-V does not count among the integers.
pub(crate) const LOGICAL: &[(BinaryOp, Op)] = &[
    (BinaryOp::And, Op::LogicalAnd),
    (BinaryOp::Or, Op::LogicalOr),
    (BinaryOp::Xor, Op::LogicalNotEqual),
    (BinaryOp::Add, Op::LogicalNotEqual),
    (BinaryOp::Sub, Op::LogicalNotEqual),
    (BinaryOp::Mul, Op::LogicalAnd),
];

pub(crate) const CASTS: &[(CastOp, Op)] = &[
    (CastOp::ZExt, Op::UConvert),
    (CastOp::SExt, Op::SConvert),
    (CastOp::Trunc, Op::UConvert),
    (CastOp::BitCast, Op::Bitcast),
    (CastOp::FPToUI, Op::ConvertFToU),
    (CastOp::FPToSI, Op::ConvertFToS),
    (CastOp::UIToFP, Op::ConvertUToF),
    (CastOp::SIToFP, Op::ConvertSToF),
    (CastOp::FPExt, Op::FConvert),
    (CastOp::FPTrunc, Op::FConvert),
    (CastOp::PtrToInt, Op::ConvertPtrToU),
    (CastOp::IntToPtr, Op::ConvertUToPtr),
];

pub(crate) const COMPARISONS: &[(Predicate, Op)] = &[
    (Predicate::Eq, Op::IEqual),
    (Predicate::Ne, Op::INotEqual),
    (Predicate::Ult, Op::ULessThan),
    (Predicate::Slt, Op::SLessThan),
    (Predicate::Ugt, Op::UGreaterThan),
    (Predicate::Sgt, Op::SGreaterThan),
    (Predicate::Uge, Op::UGreaterThanEqual),
    (Predicate::Ule, Op::ULessThanEqual),
    (Predicate::Sge, Op::SGreaterThanEqual),
    (Predicate::Sle, Op::SLessThanEqual),
    (Predicate::FOeq, Op::FOrdEqual),
    (Predicate::FOgt, Op::FOrdGreaterThan),
    (Predicate::FOge, Op::FOrdGreaterThanEqual),
    (Predicate::FOlt, Op::FOrdLessThan),
    (Predicate::FOle, Op::FOrdLessThanEqual),
    (Predicate::FOne, Op::FOrdNotEqual),
    (Predicate::FOrd, Op::Ordered),
    (Predicate::FUno, Op::Unordered),
    (Predicate::FUeq, Op::FUnordEqual),
    (Predicate::FUgt, Op::FUnordGreaterThan),
    (Predicate::FUge, Op::FUnordGreaterThanEqual),
    (Predicate::FUlt, Op::FUnordLessThan),
    (Predicate::FUle, Op::FUnordLessThanEqual),
    (Predicate::FUne, Op::FUnordNotEqual),
];

/// Whether `op` converts between numbers, and so may round or saturate.
pub(crate) fn is_conversion(op: Op) -> bool {
    (Op::ConvertFToU..=Op::FConvert).contains(&op) || matches!(op, Op::SatConvertSToU | Op::SatConvertUToS)
}
