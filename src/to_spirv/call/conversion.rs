//! Conversions that saturate or round as their names say.

use super::wrong_signature;
use crate::calls::spirv_names::Suffixes;
use crate::error::Result;
use crate::spirv::{Decoration, Op};
use crate::to_spirv::{Shape, Translator, Ty, Val};

impl Translator<'_> {
    /// A conversion with the decorations that the name of its function adds.
    pub(super) fn decorated_conversion(&mut self, op: Op, value: Val, ty: Ty, suffixes: Suffixes) -> Result<Val> {
        let is_number = |ty, is_float: bool| match self.scalar_shape(ty) {
            Shape::Float(_) => is_float,
            Shape::Int(_) => !is_float,
            shape => matches!(shape, Shape::Handle(Op::TypeCooperativeMatrixKHR, _)),
        };
        let floats = [
            matches!(op, Op::ConvertFToU | Op::ConvertFToS | Op::FConvert),
            matches!(op, Op::ConvertSToF | Op::ConvertUToF | Op::FConvert),
        ];
        if self.lanes(value.ty).1 != self.lanes(ty).1 || !is_number(value.ty, floats[0]) || !is_number(ty, floats[1]) {
            return Err(wrong_signature());
        }
        if value.ty == ty && matches!(op, Op::UConvert | Op::SConvert | Op::FConvert) {
            return Ok(value);
        }
        let value = self.convertible(op, value, ty);
        let has_float = !(self.is_integer(ty) && self.is_integer(value.ty));
        let saturates =
            suffixes.saturated && !self.is_float(ty) && !matches!(op, Op::SatConvertSToU | Op::SatConvertUToS);
        let mut convert = |this: &mut Self, ty, operands: &[Val]| {
            let result = this.emit(op, ty, &[operands[0].id]);
            if saturates {
                this.out.decorate(result.id, Decoration::SaturatedConversion, &[]);
            }
            if let Some(mode) = suffixes.rounding.filter(|_| has_float) {
                this.out.decorate(result.id, Decoration::FPRoundingMode, &[mode.0]);
            }
            result
        };
        Ok(match self.shape(ty) {
            Shape::Lanes(..) => self.lane_by_lane(ty, &[value], &mut convert),
            _ => convert(self, ty, &[value]),
        })
    }
}
