//! The types that the common families of instructions take, which the grammar does not tell.
//!
//! A builtin that is declared with other types is refused. Vendors' instructions are left to the validator.

use crate::spirv::Op;
use crate::to_spirv::{Shape, Translator, Ty};

/// An id operand of an instruction.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) op: Op,
    pub(super) position: usize,
    pub(super) ty: Ty,
    /// The type of the operand at position 0.
    pub(super) first: Ty,
    pub(super) result: Ty,
}

pub(super) fn is_float_test(op: Op) -> bool {
    op.is_within(Op::IsNan, Op::Unordered) || op.is_within(Op::FOrdEqual, Op::FUnordGreaterThanEqual)
}

impl Translator<'_> {
    /// Whether `op` can have this result type, where its operands do not tell.
    pub(super) fn can_give(&self, op: Op, result: Ty) -> bool {
        match op {
            Op::AtomicLoad | Op::AtomicExchange => matches!(self.scalar_shape(result), Shape::Int(_) | Shape::Float(_)),
            Op::ReadClockKHR => {
                self.is_integer(result) && matches!((self.lanes(result).1, self.width(result)), (1, 64) | (2, 32))
            }
            _ => true,
        }
    }

    pub(super) fn accepts(&self, Use { op, position, ty, first, result }: Use) -> bool {
        let is_int = |ty| matches!(self.scalar_shape(ty), Shape::Int(_));
        let is_matrix = matches!(self.shape(result), Shape::Handle(Op::TypeCooperativeMatrixKHR, _));
        let is_like_first = ty == first && self.lanes(ty).1 == self.lanes(result).1;
        let is_pointer = matches!(self.shape(ty), Shape::Pointer(..));
        match op {
            _ if is_float_test(op) => self.is_float(ty) && is_like_first,
            _ if op.is_within(Op::IEqual, Op::SLessThanEqual) => is_int(ty) && is_like_first,
            Op::FNegate | Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::FMod | Op::FmaKHR => {
                ty == result && (self.is_float(ty) || is_matrix)
            }
            _ if op.is_within(Op::SNegate, Op::SMod)
                || op.is_within(Op::BitwiseOr, Op::Not)
                || op == Op::BitReverse =>
            {
                ty == result && (is_int(ty) || is_matrix)
            }
            _ if op.is_within(Op::IAddCarry, Op::SMulExtended) => {
                is_int(ty) && ty == first && matches!(self.shape(result), Shape::Struct(_))
            }
            Op::Dot => {
                ty == first && self.is_float(ty) && matches!(self.shape(ty), Shape::Vector(lane, _) if lane == result)
            }
            _ if op.is_within(Op::SDot, Op::SUDotAccSat) => {
                is_int(ty)
                    && matches!(self.shape(result), Shape::Int(_))
                    && ty == if position == 2 { result } else { first }
            }
            Op::Select => position == 0 || ty == result,
            Op::Load | Op::Store | Op::GenericPtrMemSemantics => is_pointer || position > 0,
            Op::PtrDiff | Op::PtrEqual | Op::PtrNotEqual => is_pointer && ty == first,
            Op::GroupAsyncCopy => match position {
                1 | 2 => is_pointer,
                5 => ty == result && matches!(self.shape(ty), Shape::Handle(Op::TypeEvent, _)),
                _ => is_int(ty),
            },
            Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT if position == 3 => {
                ty == result && self.is_float(ty)
            }
            Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak if position > 3 => ty == result && is_int(ty),
            _ if op.is_within(Op::AtomicIAdd, Op::AtomicXor) && position == 3 => ty == result && is_int(ty),
            _ if op.is_atomic() => is_pointer || position > 0,
            Op::GroupBroadcast | Op::GroupNonUniformBroadcast | Op::GroupNonUniformBroadcastFirst if position == 1 => {
                ty == result
            }
            _ if op.is_within(Op::GroupNonUniformShuffle, Op::GroupNonUniformShuffleDown) => {
                if position == 1 {
                    ty == result
                } else {
                    is_int(ty)
                }
            }
            _ if op.is_within(Op::GroupIAdd, Op::GroupSMax)
                || op.is_within(Op::GroupNonUniformIAdd, Op::GroupNonUniformLogicalXor) =>
            {
                if position == 2 {
                    ty == result
                } else {
                    is_int(ty)
                }
            }
            _ => true,
        }
    }
}
