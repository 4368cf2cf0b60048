//! The types that the common families of instructions take, which the grammar does not tell.
//!
//! A builtin that is declared with other types is refused. Vendors' instructions are left to the validator.

use crate::spirv::Op;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, TyKind};

/// An id operand of an instruction.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) op: Op,
    pub(super) position: usize,
    pub(super) ty: Ty,
    /// The type of the operand at position 0.
    pub(super) first: Option<Ty>,
    pub(super) result: Option<Ty>,
}

/// Whether `op` can have this result type, where its operands do not tell.
pub(super) fn can_give(writer: &Writer, op: Op, result: Ty) -> bool {
    match op {
        Op::AtomicLoad | Op::AtomicExchange => matches!(writer.scalar_kind(result), TyKind::Int(_) | TyKind::Float(_)),
        Op::ReadClockKHR => {
            writer.is_integer(result) && matches!((writer.lane_count(result), writer.width(result)), (1, 64) | (2, 32))
        }
        _ => true,
    }
}

pub(super) fn accepts(writer: &Writer, Use { op, position, ty, first, result }: Use) -> bool {
    let is_int = |ty| matches!(writer.scalar_kind(ty), TyKind::Int(_));
    let result_kind = result.map(|result| writer.kind(result));
    let is_matrix = matches!(result_kind, Some(TyKind::Handle(Op::TypeCooperativeMatrixKHR, _)));
    let has_result_type = Some(ty) == result;
    let has_first_type = Some(ty) == first;
    let is_like_first = has_first_type && writer.lane_count(ty) == result.map_or(1, |result| writer.lane_count(result));
    let is_pointer = writer.is_pointer(ty);
    match op {
        _ if op.is_float_test() => writer.is_float(ty) && is_like_first,
        _ if op.is_integer_comparison() => is_int(ty) && is_like_first,
        _ if op.is_float_arithmetic() => has_result_type && (writer.is_float(ty) || is_matrix),
        _ if op.is_integer_arithmetic() => has_result_type && (is_int(ty) || is_matrix),
        _ if op.is_double_width_arithmetic() => {
            is_int(ty) && has_first_type && matches!(result_kind, Some(TyKind::Struct(_)))
        }
        Op::Dot => {
            has_first_type
                && writer.is_float(ty)
                && matches!(writer.kind(ty), TyKind::Vector(lane, _) if Some(lane) == result)
        }
        _ if op.is_integer_dot() => {
            is_int(ty)
                && matches!(result_kind, Some(TyKind::Int(_)))
                && if position == 2 { has_result_type } else { has_first_type }
        }
        Op::Select => position == 0 || has_result_type,
        Op::Load | Op::Store | Op::GenericPtrMemSemantics => is_pointer || position > 0,
        Op::PtrDiff | Op::PtrEqual | Op::PtrNotEqual => is_pointer && has_first_type,
        Op::GroupAsyncCopy => match position {
            1 | 2 => is_pointer,
            5 => has_result_type && matches!(writer.kind(ty), TyKind::Handle(Op::TypeEvent, _)),
            _ => is_int(ty),
        },
        Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT if position == 3 => {
            has_result_type && writer.is_float(ty)
        }
        Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak if position > 3 => has_result_type && is_int(ty),
        _ if op.is_atomic_integer_update() && position == 3 => has_result_type && is_int(ty),
        _ if op.is_atomic() => is_pointer || position > 0,
        Op::GroupBroadcast | Op::GroupNonUniformBroadcast | Op::GroupNonUniformBroadcastFirst if position == 1 => {
            has_result_type
        }
        _ if op.is_group_shuffle() => {
            if position == 1 {
                has_result_type
            } else {
                is_int(ty)
            }
        }
        _ if op.is_group_arithmetic() => {
            if position == 2 {
                has_result_type
            } else {
                is_int(ty)
            }
        }
        _ => true,
    }
}
