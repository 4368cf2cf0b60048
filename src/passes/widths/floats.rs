//! Conversions between floats and integers of any width.

use super::integer::{Int, Sign, limb_width};
use crate::builtins::Modifiers;
use crate::error::{Error, Result};
use crate::passes::code::Code;
use crate::spirv::{Decoration, Id, Op, OpenCl, Type};

/// Writes a conversion between types that the target has.
fn convert(code: &mut Code, op: Op, ty: Id, value: Id, modifiers: Modifiers) -> Id {
    let result = code.emit(op, ty, &[value]);
    if let Some(mode) = modifiers.rounding {
        code.decorate(result, Decoration::FPRoundingMode, &[mode.0]);
    }
    if let Some(clamp) = modifiers.clamp {
        code.decorate(result, clamp, &[]);
    }
    result
}

fn refuse_rounding(modifiers: Modifiers, width: u32) -> Result<()> {
    modifiers.rounding.map_or(Ok(()), |_| Err(super::refusal("a conversion with a rounding mode", width)))
}

pub(super) fn from_integer(code: &mut Code, int: &Int, sign: Sign, ty: Id, modifiers: Modifiers) -> Result<Id> {
    if int.width <= 64 {
        let value = int.low_as(code, sign);
        let op = if sign == Sign::Signed { Op::ConvertSToF } else { Op::ConvertUToF };
        return Ok(convert(code, op, ty, value, modifiers));
    }
    refuse_rounding(modifiers, int.width)?;
    if !matches!(code.module.ty(ty), Type::Float { encoding: None, .. }) {
        return Err(super::refusal(&format!("a conversion to {}", code.module.show_type(ty)), int.width));
    }
    if sign == Sign::Signed {
        let negative = int.is_negative(code);
        let magnitude = int.negate_if(code, negative);
        let positive = from_integer(code, &magnitude, Sign::Unsigned, ty, modifiers)?;
        let negated = code.unary(Op::FNegate, positive);
        return Ok(code.select(negative, negated, positive));
    }
    // The top 64 bits round as the whole does, once the lowest of them tells whether any that are dropped were set.
    let (zeros, most) = (int.leading_zeros(code), Int::constant(code, 32, &[u64::from(int.width) - 64]));
    let [zeros, _] = zeros.sorted(code, &most, Sign::Unsigned);
    let dropped = most.subtract(code, &zeros);
    let top = int.shift(code, Op::ShiftRightLogical, &dropped);
    let is_exact = top.shift(code, Op::ShiftLeftLogical, &dropped).is_equal(code, int);
    let sticky = code.with(Op::BitwiseOr, top.low(), 1u32);
    let significand = code.select(is_exact, top.low(), sticky);
    let (scaled, set) = (code.emit(Op::ConvertUToF, ty, &[significand]), code.module.import_set(OpenCl::SET));
    Ok(code.emit(Op::ExtInst, ty, &[set, OpenCl::ldexp.0, scaled, dropped.low()]))
}

pub(super) fn to_integer(code: &mut Code, value: Id, width: u32, sign: Sign, modifiers: Modifiers) -> Result<Int> {
    if width > 64 {
        refuse_rounding(modifiers, width)?;
        return to_wide_integer(code, value, width, sign, modifiers);
    }
    let (op, ty) =
        (if sign == Sign::Signed { Op::ConvertFToS } else { Op::ConvertFToU }, code.module.int_type(limb_width(width)));
    let limb = convert(code, op, ty, value, modifiers);
    let int = Int::of(code, limb);
    Ok(if modifiers.clamp.is_some() { int.saturate(code, sign, width, sign) } else { int.resize(code, width, sign) })
}

/// Takes the float apart, and shifts its significand into place.
fn to_wide_integer(code: &mut Code, value: Id, width: u32, sign: Sign, modifiers: Modifiers) -> Result<Int> {
    let (value, size, fraction_bits) = match code.module.ty(code.module.type_of(value)) {
        Type::Float { width: 64, encoding: None } => (value, 64, f64::MANTISSA_DIGITS - 1),
        Type::Float { width: 32, encoding: None } => (value, 32, f32::MANTISSA_DIGITS - 1),
        Type::Float { width: ..32, .. } => {
            let float = code.module.float_type(32, None);
            (code.emit(Op::FConvert, float, &[value]), 32, f32::MANTISSA_DIGITS - 1)
        }
        _ => return Err(Error::malformed("a conversion from a float has an operand of another type")),
    };
    let exponent_bits = size - 1 - fraction_bits;
    let bias = (1u32 << (exponent_bits - 1)) - 1;
    let integer_type = code.module.int_type(size);
    let bits = code.bitcast(value, integer_type);
    let bits = Int::of(code, bits);
    let (negative, exponent) = (bits.is_negative(code), bits.field(code, fraction_bits.into(), exponent_bits).low());
    let parts = [bits.field(code, 0, fraction_bits), Int::ones(code, width, 1)];
    let power = Int { width: 32, limbs: vec![code.with(Op::ISub, exponent, bias)] };
    let whole = Int::concatenate(code, &parts).shift(code, Op::ShiftLeftLogical, &power);
    let mut result = whole.field(code, fraction_bits.into(), width).negate_if(code, negative);
    let mut is_zero = code.compare_with(Op::ULessThan, exponent, bias);
    if modifiers.clamp.is_some() {
        let first_too_large = (bias + width - u32::from(sign == Sign::Signed)).min(2 * bias + 1);
        let is_too_large = code.compare_with(Op::UGreaterThanEqual, exponent, first_too_large);
        let [least, greatest] = Int::range(code, width, sign, width);
        let end = Int::select(code, negative, &least, &greatest);
        result = Int::select(code, is_too_large, &end, &result);
        let is_nan = code.compare(Op::FUnordNotEqual, value, value);
        is_zero = code.binary(Op::LogicalOr, is_zero, is_nan);
        if sign == Sign::Unsigned {
            is_zero = code.binary(Op::LogicalOr, is_zero, negative);
        }
    }
    let zero = Int::ones(code, width, 0);
    Ok(Int::select(code, is_zero, &zero, &result))
}
