//! Writes the values that a `freeze` depends on so that they cannot be poison.

use super::FunctionContext;
use super::access::MemoryOperands;
use crate::error::Result;
use crate::llvm::{self, CastOp, TypeId, Value};
use crate::notes::Keep;
use crate::spirv::{Op, OpenCl};
use crate::to_spirv::analysis::poison::Cure;
use crate::to_spirv::analysis::target::POISON_FREEZE;
use crate::to_spirv::expression::Lowered;
use crate::to_spirv::expression::composites::{dynamic_lane, lane_index, with_dynamic_lane};
use crate::to_spirv::expression::operators::expression;
use crate::to_spirv::writer::decorations::decorate_alignment;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

/// Translates an operation that the analysis has given a cure.
#[cold]
pub(super) fn cured(cx: &mut FunctionContext, instruction: &llvm::Instruction, cure: Cure) -> Result<Lowered> {
    Ok(Lowered::Value(match (cure, instruction.op) {
        (Cure::Bound, llvm::Op::Binary { op, left, right, .. }) => {
            let left = cx.operand(left)?;
            let amount = cx.operand(right)?;
            let amount = cx.modulo(amount, cx.writer.width(left.ty).into());
            cx.binary(op, left, amount)
        }
        (Cure::Bound, llvm::Op::ExtractElement { vector, index }) => {
            let vector = cx.operand(vector)?;
            let index = index_within(cx, vector, index)?;
            dynamic_lane(cx, vector, index)
        }
        (Cure::Bound, llvm::Op::InsertElement { vector, element, index }) => {
            let vector = cx.plain_operand(vector)?;
            let element = cx.operand_as(element, cx.writer.element(vector.ty))?;
            let index = index_within(cx, vector, index)?;
            with_dynamic_lane(cx, vector, element, index)
        }
        (Cure::Clamp, llvm::Op::Cast { op, value, .. }) => {
            let value = cx.operand(value)?;
            let ty = cx.writer.ty(instruction.ty)?;
            let value = clamped(cx, value, ty, op == CastOp::FPToSI);
            cx.convert(op, value, ty)
        }
        (_, ref op) => return expression(cx, op, instruction.ty),
    }))
}

/// The float `value` if it fits the `integer` type, and else a whole number that does.
///
/// On Intel's GPUs this takes two instructions, where a saturating conversion takes over ten.
pub(super) fn clamped(cx: &mut FunctionContext, value: Val, integer: Ty, is_signed: bool) -> Val {
    let (TyKind::Float(kind), true) = (cx.writer.scalar_kind(value.ty), cx.writer.is_integer(integer)) else {
        return value;
    };
    let fraction = u64::from(kind.fraction_bits());
    let sign = 1 << (kind.bits() - 1);
    let bias = (sign >> fraction) / 2 - 1;
    // The range ends at this power of two.
    let power = u64::from(cx.writer.width(integer) - u32::from(is_signed));
    let end = (bias + power.min(bias + 1)) << fraction;
    let (least, most) = match power {
        0 => (end, 0),
        _ if power > bias => (end - 1, end - 1),
        _ => (end, end - (1 << fraction.saturating_sub(power - 1))),
    };
    let least = cx.writer.int(value.ty, if is_signed { sign | least } else { 0 });
    let most = cx.writer.int(value.ty, most);
    // A NaN gives the other operand.
    let above = cx.extended(OpenCl::fmax, value.ty, &[value, least]);
    cx.extended(OpenCl::fmin, value.ty, &[above, most])
}

fn index_within(cx: &mut FunctionContext, vector: Val, index: Value) -> Result<Val> {
    let index = lane_index(cx, index)?;
    Ok(cx.modulo(index, cx.writer.lane_count(vector.ty).into()))
}

/// The `translated` form of `value`, through a volatile variable if its cure is that.
#[inline]
pub(super) fn pinned_if_needed(cx: &mut FunctionContext, value: Value, translated: Lowered) -> Lowered {
    match translated {
        Lowered::Value(translated) if cx.analyses.cure_of(value) == Some(Cure::Pin) => {
            pinned(cx, translated, cx.ir.type_of(value)).into()
        }
        _ => translated,
    }
}

#[cold]
fn pinned(cx: &mut FunctionContext, value: Val, source: TypeId) -> Val {
    if matches!(cx.writer.kind(value.ty), TyKind::Handle(..) | TyKind::Void) {
        return value;
    }
    let keep = Keep::Extension(POISON_FREEZE);
    cx.writer.out.notes.rewrote("a value that `freeze` depends on", "a load from a volatile variable", keep);
    let variable = cx.stack_variable(value.ty);
    decorate_alignment(cx.writer, variable.id, cx.analyses.packings.native_align(source));
    // PoCL crashes on a variable that is given nothing but an undefined value.
    let zero = cx.writer.null(value.ty);
    cx.write(Op::Store, (variable, zero, MemoryOperands::VOLATILE));
    cx.write(Op::Store, (variable, value, MemoryOperands::VOLATILE));
    cx.emit(Op::Load, value.ty, (variable, MemoryOperands::VOLATILE))
}
