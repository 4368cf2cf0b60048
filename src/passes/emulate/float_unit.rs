//! Lets one addition of `float` move a subnormal into place, which takes integer code a step for each bit.
//!
//! No result depends on a subnormal `float`, so a device may flush those. It must round to the nearest.

use super::number::Float;
use crate::spirv::{Builder, Id, Op};

const SINGLE: Float = Float::SINGLE;

/// The bits of `bits op constant`, with both read as `float`.
fn as_floats(builder: &mut Builder, op: Op, bits: Id, constant: u32) -> Id {
    let scalar = builder.module.float_type(32, None);
    let float = builder.module.with_component(builder.module.type_of(bits), scalar);
    let value = builder.bitcast(bits, float);
    let result = builder.with(op, value, constant);
    builder.bitcast(result, builder.module.type_of(bits))
}

/// The bits of a magnitude at the place of a `float`'s, with `rebias` added to its exponent.
fn placed(builder: &mut Builder, magnitude: Id, format: Float, rebias: i32) -> Id {
    let shifted = builder.with(Op::ShiftLeftLogical, magnitude, SINGLE.mantissa - format.mantissa);
    builder.with(Op::IAdd, shifted, (rebias as u32) << SINGLE.mantissa)
}

/// Whether [`round_subnormal`] works. It misreads the subnormals of `from`, so those must round to zero.
pub(super) fn can_round(from: Float, to: Float) -> bool {
    SINGLE.holds(from) && from.is_finer_than(to) && from.bias - to.bias > to.mantissa as i32
}

/// The nearest magnitude of `to`, for one that is below its normal numbers.
///
/// It is added to the power of two whose last place is the least subnormal. The low bits of the sum are the result.
pub(super) fn round_subnormal(builder: &mut Builder, magnitude: Id, from: Float, to: Float) -> Id {
    let least_subnormal = 1 - to.bias - to.mantissa as i32;
    let power = ((SINGLE.bias + least_subnormal) as u32 + SINGLE.mantissa) << SINGLE.mantissa;
    let mut bits = placed(builder, magnitude, from, SINGLE.bias - from.bias);
    if from == SINGLE {
        // Otherwise a compiler sees the caller's own `float`, and may fuse this sum with the product that gave it.
        let most = builder.like(bits, power);
        bits = builder.unsigned_min(bits, most);
    }
    let sum = as_floats(builder, Op::FAdd, bits, power);
    builder.with(Op::ISub, sum, power)
}

/// Whether [`normalise`] works, and saves more than one step.
pub(super) fn can_normalise(from: Float, to: Float) -> bool {
    let rebias = to.bias - from.bias;
    let fits = (1 << from.exponent) + rebias <= SINGLE.highest_exponent();
    SINGLE.holds(to) && to.holds(from) && from.mantissa > 1 && rebias >= from.mantissa as i32 && fits
}

/// The magnitude in `to` of a finite one in `from`.
///
/// A subnormal is read with the least exponent and a leading one, which is then subtracted. For a normal number that
/// gives too much, so the right result is the lesser of that and the plain reading.
pub(super) fn normalise(builder: &mut Builder, magnitude: Id, from: Float, to: Float) -> Id {
    let rebias = to.bias - from.bias;
    let plain = placed(builder, magnitude, from, rebias);
    let with_one = builder.with(Op::IAdd, plain, 1u32 << SINGLE.mantissa);
    let subnormal = as_floats(builder, Op::FSub, with_one, (rebias as u32 + 1) << SINGLE.mantissa);
    // When rounding down, the difference for a zero is -0, which is the lesser only as a signed integer.
    let is_plain = builder.compare(Op::SLessThan, plain, subnormal);
    let least = builder.select(is_plain, plain, subnormal);
    builder.with(Op::ShiftRightLogical, least, SINGLE.mantissa - to.mantissa)
}
