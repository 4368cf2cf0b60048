//! Conversions between floats and integers of any width.

use super::integer::{Int, Sign, limb_width};
use crate::builtins::Modifiers;
use crate::error::{Error, Result};
use crate::spirv::{Builder, Decoration, Id, Op, OpenCl, Type, TypeId};

/// Writes a conversion between types that the target has.
fn convert(builder: &mut Builder, op: Op, ty: TypeId, value: Id, modifiers: Modifiers) -> Id {
    let result = builder.emit(op, ty, value);
    if let Some(mode) = modifiers.rounding {
        builder.decorate(result, Decoration::FPRoundingMode, mode);
    }
    if let Some(clamp) = modifiers.clamp {
        builder.decorate(result, clamp, ());
    }
    result
}

fn refuse_rounding(modifiers: Modifiers, width: u32) -> Result<()> {
    modifiers.rounding.map_or(Ok(()), |_| Err(super::refusal("a conversion with a rounding mode", width)))
}

pub(super) fn from_integer(
    builder: &mut Builder,
    int: &Int,
    sign: Sign,
    ty: TypeId,
    modifiers: Modifiers,
) -> Result<Id> {
    if int.width <= 64 {
        let value = int.low_as(builder, sign);
        let op = if sign == Sign::Signed { Op::ConvertSToF } else { Op::ConvertUToF };
        return Ok(convert(builder, op, ty, value, modifiers));
    }
    refuse_rounding(modifiers, int.width)?;
    if !matches!(builder.module.ty(ty), Type::Float { encoding: None, .. }) {
        return Err(super::refusal(&format!("a conversion to {}", builder.module.show_type(ty)), int.width));
    }
    if sign == Sign::Signed {
        let negative = int.is_negative(builder);
        let magnitude = int.negate_if(builder, negative);
        let positive = from_integer(builder, &magnitude, Sign::Unsigned, ty, modifiers)?;
        let negated = builder.unary(Op::FNegate, positive);
        return Ok(builder.select(negative, negated, positive));
    }
    // The top 64 bits round as the whole does, once the lowest of them tells whether any that are dropped were set.
    let zeros = int.leading_zeros(builder);
    let most = Int::constant(builder, 32, &[u64::from(int.width) - 64]);
    let [zeros, _] = zeros.sorted(builder, &most, Sign::Unsigned);
    let dropped = most.subtract(builder, &zeros);
    let top = int.shift(builder, Op::ShiftRightLogical, &dropped);
    let is_exact = top.shift(builder, Op::ShiftLeftLogical, &dropped).is_equal(builder, int);
    let sticky = builder.with(Op::BitwiseOr, top.low(), 1u32);
    let significand = builder.select(is_exact, top.low(), sticky);
    let scaled = builder.emit(Op::ConvertUToF, ty, significand);
    Ok(builder.extended(OpenCl::ldexp, ty, [scaled, dropped.low()]))
}

pub(super) fn to_integer(
    builder: &mut Builder,
    value: Id,
    width: u32,
    sign: Sign,
    modifiers: Modifiers,
) -> Result<Int> {
    if width > 64 {
        refuse_rounding(modifiers, width)?;
        return to_wide_integer(builder, value, width, sign, modifiers);
    }
    let op = if sign == Sign::Signed { Op::ConvertFToS } else { Op::ConvertFToU };
    let ty = builder.module.int_type(limb_width(width));
    let limb = convert(builder, op, ty, value, modifiers);
    let int = Int::of(builder, limb);
    Ok(if modifiers.clamp.is_some() {
        int.saturate(builder, sign, width, sign)
    } else {
        int.resize(builder, width, sign)
    })
}

/// Takes the float apart, and shifts its significand into place.
fn to_wide_integer(builder: &mut Builder, value: Id, width: u32, sign: Sign, modifiers: Modifiers) -> Result<Int> {
    let (value, size, fraction_bits) = match builder.module.ty(builder.module.type_of(value)) {
        Type::Float { width: 64, encoding: None } => (value, 64, f64::MANTISSA_DIGITS - 1),
        Type::Float { width: 32, encoding: None } => (value, 32, f32::MANTISSA_DIGITS - 1),
        Type::Float { width: ..32, .. } => {
            let float = builder.module.float_type(32, None);
            (builder.emit(Op::FConvert, float, value), 32, f32::MANTISSA_DIGITS - 1)
        }
        _ => return Err(Error::malformed("a conversion from a float has an operand of another type")),
    };
    let exponent_bits = size - 1 - fraction_bits;
    let bias = (1u32 << (exponent_bits - 1)) - 1;
    let integer_type = builder.module.int_type(size);
    let bits = builder.bitcast(value, integer_type);
    let bits = Int::of(builder, bits);
    let negative = bits.is_negative(builder);
    let exponent = bits.field(builder, fraction_bits.into(), exponent_bits).low();
    let parts = [bits.field(builder, 0, fraction_bits), Int::ones(builder, width, 1)];
    let power = Int { width: 32, limbs: vec![builder.with(Op::ISub, exponent, bias)] };
    let whole = Int::concatenate(builder, &parts).shift(builder, Op::ShiftLeftLogical, &power);
    let mut result = whole.field(builder, fraction_bits.into(), width).negate_if(builder, negative);
    let mut is_zero = builder.compare_with(Op::ULessThan, exponent, bias);
    if modifiers.clamp.is_some() {
        let first_too_large = (bias + width - u32::from(sign == Sign::Signed)).min(2 * bias + 1);
        let is_too_large = builder.compare_with(Op::UGreaterThanEqual, exponent, first_too_large);
        let [least, greatest] = Int::range(builder, width, sign, width);
        let end = Int::select(builder, negative, &least, &greatest);
        result = Int::select(builder, is_too_large, &end, &result);
        let is_nan = builder.compare(Op::FUnordNotEqual, value, value);
        is_zero = builder.binary(Op::LogicalOr, is_zero, is_nan);
        if sign == Sign::Unsigned {
            is_zero = builder.binary(Op::LogicalOr, is_zero, negative);
        }
    }
    let zero = Int::ones(builder, width, 0);
    Ok(Int::select(builder, is_zero, &zero, &result))
}
