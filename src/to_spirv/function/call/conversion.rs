//! Conversions that saturate or round as their names say.

use super::site::wrong_signature;
use crate::calls::spirv_names::Suffixes;
use crate::error::Result;
use crate::spirv::{Decoration, Op};
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

/// A conversion with the decorations that the name of its function adds.
pub(super) fn decorated_conversion(
    cx: &mut FunctionContext,
    op: Op,
    value: Val,
    ty: Ty,
    suffixes: Suffixes,
) -> Result<Val> {
    let is_number = |ty, is_float: bool| match cx.writer.scalar_kind(ty) {
        TyKind::Float(_) => is_float,
        TyKind::Int(_) => !is_float,
        kind => matches!(kind, TyKind::Handle(Op::TypeCooperativeMatrixKHR, _)),
    };
    let floats = [
        matches!(op, Op::ConvertFToU | Op::ConvertFToS | Op::FConvert),
        matches!(op, Op::ConvertSToF | Op::ConvertUToF | Op::FConvert),
    ];
    if cx.writer.lane_count(value.ty) != cx.writer.lane_count(ty)
        || !is_number(value.ty, floats[0])
        || !is_number(ty, floats[1])
    {
        return Err(wrong_signature());
    }
    if value.ty == ty && matches!(op, Op::UConvert | Op::SConvert | Op::FConvert) {
        return Ok(value);
    }
    let value = cx.convertible(op, value, ty);
    let has_float = !(cx.writer.is_integer(ty) && cx.writer.is_integer(value.ty));
    let saturates =
        suffixes.saturated && !cx.writer.is_float(ty) && !matches!(op, Op::SatConvertSToU | Op::SatConvertUToS);
    let mut convert = |cx: &mut FunctionContext, ty, operands: &[Val]| {
        let result = cx.emit(op, ty, operands[0]);
        if saturates {
            cx.writer.out.decorate(result.id, Decoration::SaturatedConversion, ());
        }
        if let Some(mode) = suffixes.rounding.filter(|_| has_float) {
            cx.writer.out.decorate(result.id, Decoration::FPRoundingMode, mode);
        }
        result
    };
    Ok(match cx.writer.kind(ty) {
        TyKind::Lanes(..) => cx.piece_by_piece(ty, &[value], &mut convert),
        _ => convert(cx, ty, &[value]),
    })
}
