//! Converts the bits of one number format to those of another, in code without branches.
//!
//! The source is taken apart into sign and magnitude. A magnitude then moves to another float format in one of two
//! ways: exactly, if that holds all its values, or by dropping low bits with one rounding. Any other pair goes exactly
//! to `float` first. Every value here is a scalar or vector of unsigned lanes of one width, which holds each step.

use super::float_unit;
use super::number::{Fixed, Float, Number, Specials};
use crate::builtins::{Action, Class, Modifiers};
use crate::error::{Error, Result};
use crate::spirv::{Builder, FPRoundingMode, Id, Op};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rounding {
    NearestEven,
    TowardZero,
    Up,
    Down,
    Stochastic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Conversion {
    pub(super) from: Number,
    pub(super) to: Number,
    pub(super) rounding: Rounding,
    /// Whether the execution modes may choose another rounding.
    pub(super) is_default: bool,
    /// Whether overflow and infinity give the largest finite value. For an integer they always do.
    pub(super) clamp: bool,
    /// Whether [`float_unit`] handles the subnormals. All other code is on integers.
    pub(super) uses_floats: bool,
}

/// Up to this width, an integer is normalised as the subnormals of a float are.
const SMALL_INTEGER_BITS: u32 = 8;

/// How many random bits a stochastic rounding uses.
const RANDOM_BITS: u32 = 31;

/// The one pattern of E8M0 that is no power of two.
const SCALE_NAN: u64 = 0xff;

impl Conversion {
    pub(super) fn new(action: Action, modifiers: Modifiers, from: Number, to: Number) -> Result<Self> {
        let rounding = match modifiers.rounding {
            _ if action.stochastic => Rounding::Stochastic,
            None if action.to == Class::Float => Rounding::NearestEven,
            None | Some(FPRoundingMode::RTZ) => Rounding::TowardZero,
            Some(FPRoundingMode::RTE) => Rounding::NearestEven,
            Some(FPRoundingMode::RTP) => Rounding::Up,
            Some(FPRoundingMode::RTN) => Rounding::Down,
            Some(mode) => return Err(Error::unsupported(format!("the rounding mode {mode:?} cannot be emulated"))),
        };
        let is_default = rounding == Rounding::NearestEven && modifiers.rounding.is_none();
        Ok(Self {
            from,
            to,
            rounding,
            is_default,
            clamp: action.clamp || modifiers.clamp.is_some(),
            uses_floats: false,
        })
    }

    /// Whether [`float_unit`] has a way to do it.
    pub(super) fn can_use_floats(self) -> bool {
        let (Number::Float(from), Number::Float(to)) = (self.from, self.to) else { return false };
        let is_nearest = self.rounding == Rounding::NearestEven;
        is_nearest && float_unit::can_round(from, to) || float_unit::can_normalise(from, to)
    }

    /// The float format that the source is read as.
    fn reading(self) -> Float {
        match self.from {
            Number::Float(float) => float,
            Number::Fixed(fixed) if fixed.bits <= SMALL_INTEGER_BITS => fixed.as_float(),
            Number::Scale if self.to.bits() == 64 => Float::DOUBLE,
            Number::Fixed(_) | Number::Scale => Float::SINGLE,
        }
    }

    /// The float format that the result is made from.
    fn pivot(self) -> Float {
        let read = self.reading();
        let is_direct = match self.to {
            Number::Float(to) => read.is_finer_than(to) || to.holds(read),
            Number::Fixed(_) => true,
            Number::Scale => read.bias >= Float::SINGLE.bias,
        };
        if is_direct { read } else { Float::SINGLE }
    }

    /// The least width of lane that the code can work in.
    pub(super) fn working_width(self) -> u32 {
        let least = if self.rounding == Rounding::Stochastic || self.uses_floats { 32 } else { 16 };
        [self.from.bits(), self.to.bits(), self.pivot().bits()].into_iter().fold(least, u32::max).next_power_of_two()
    }

    /// Converts `bits`, whose lanes of `width` bits are zero above the format's width, to such lanes. For
    /// stochastic rounding, `random` has 32 random bits in each lane.
    pub(super) fn generate(self, builder: &mut Builder, width: u32, bits: Id, random: Option<Id>) -> Id {
        let Self { rounding, clamp, uses_floats, .. } = self;
        let mut generator = Generator { builder, width, rounding, clamp, uses_floats, random };
        if let (Number::Fixed(from), Number::Fixed(to)) = (self.from, self.to)
            && (from.fraction, from.is_signed) == (to.fraction, to.is_signed)
            && from.bits <= to.bits
        {
            let extended = generator.extend(bits, from);
            return generator.low_bits(extended, to.bits);
        }
        let read = generator.read(bits, self.from, self.reading());
        let value = generator.widen(read, self.pivot());
        match self.to {
            Number::Float(to) if value.format.is_finer_than(to) => {
                let magnitude = generator.narrow(value, to);
                generator.join(Value { format: to, magnitude, ..value })
            }
            Number::Float(to) => {
                let mut widened = generator.widen(value, to);
                if let Some(infinity) = value.format.infinity().filter(|_| self.clamp) {
                    let is_infinite = (value.magnitude, Op::IEqual, infinity);
                    widened.magnitude = generator.constant_if(is_infinite, to.largest(), widened.magnitude);
                }
                generator.join(widened)
            }
            Number::Fixed(to) => generator.fixed(value, to),
            Number::Scale => generator.scale(value),
        }
    }
}

/// A float, taken apart.
#[derive(Clone, Copy)]
struct Value {
    format: Float,
    magnitude: Id,
    /// Zero, or the one bit at `sign_position`.
    sign: Id,
    sign_position: u32,
}

/// How many low bits a rounding drops.
#[derive(Clone, Copy)]
enum Shift {
    By(u32),
    /// A value, and the most that it can be.
    UpTo(Id, u32),
}

struct Generator<'a, 'm> {
    builder: &'a mut Builder<'m>,
    width: u32,
    rounding: Rounding,
    clamp: bool,
    uses_floats: bool,
    random: Option<Id>,
}

impl Generator<'_, '_> {
    fn with(&mut self, op: Op, a: Id, bits: impl Into<u64>) -> Id {
        self.builder.with(op, a, bits)
    }

    fn at_most(&mut self, a: Id, limit: impl Into<u64>) -> Id {
        let limit = self.builder.like(a, limit);
        self.builder.unsigned_min(a, limit)
    }

    fn at_least(&mut self, a: Id, limit: u64) -> Id {
        self.constant_if((a, Op::ULessThan, limit), limit, a)
    }

    /// `a - b`, or zero where that is negative.
    fn excess(&mut self, a: Id, b: u64) -> Id {
        let raised = if b == 0 { a } else { self.at_least(a, b) };
        self.with(Op::ISub, raised, b)
    }

    /// `bits` where `a comparison b`, and elsewhere `otherwise`.
    fn constant_if(&mut self, (a, comparison, b): (Id, Op, u64), bits: u64, otherwise: Id) -> Id {
        let condition = self.builder.compare_with(comparison, a, b);
        let constant = self.builder.like(otherwise, bits);
        self.builder.select(condition, constant, otherwise)
    }

    fn low_bits(&mut self, a: Id, count: u32) -> Id {
        if count < self.width { self.with(Op::BitwiseAnd, a, (1u64 << count) - 1) } else { a }
    }

    /// Fills the lane with the sign of a signed integer.
    fn extend(&mut self, bits: Id, format: Fixed) -> Id {
        let spare = if format.is_signed { self.width - format.bits } else { 0 };
        let raised = self.with(Op::ShiftLeftLogical, bits, spare);
        self.with(Op::ShiftRightArithmetic, raised, spare)
    }

    fn negate_if_negative(&mut self, a: Id, sign: Id) -> Id {
        let is_negative = self.builder.compare_with(Op::INotEqual, sign, 0u32);
        let negated = self.builder.unary(Op::SNegate, a);
        self.builder.select(is_negative, negated, a)
    }

    /// Takes `bits` apart, as a value of `format`.
    fn read(&mut self, bits: Id, from: Number, format: Float) -> Value {
        let sign_position = from.bits() - 1;
        let sign = match from {
            Number::Scale | Number::Fixed(Fixed { is_signed: false, .. }) => self.builder.like(bits, 0u32),
            _ => self.with(Op::BitwiseAnd, bits, 1u64 << sign_position),
        };
        let magnitude = match from {
            Number::Float(_) => self.low_bits(bits, sign_position),
            Number::Fixed(fixed) => {
                let extended = self.extend(bits, fixed);
                let absolute = if fixed.is_signed { self.negate_if_negative(extended, sign) } else { bits };
                if fixed.bits <= SMALL_INTEGER_BITS { absolute } else { self.normalise(absolute, fixed) }
            }
            Number::Scale => {
                let exponent = self.with(Op::IAdd, bits, (format.bias - Float::SINGLE.bias) as u32);
                let normal = self.with(Op::ShiftLeftLogical, exponent, format.mantissa);
                // The least scale is half of the least normal `float`.
                let number = self.at_least(normal, 1 << (format.mantissa - 1));
                self.constant_if((bits, Op::IEqual, SCALE_NAN), format.nan().unwrap_or(0), number)
            }
        };
        Value { format, magnitude, sign, sign_position }
    }

    /// The `float` of an integer, rounded to odd: its last bit is set if any were dropped. Rounding that again to a
    /// shorter format gives what one rounding would.
    fn normalise(&mut self, integer: Id, format: Fixed) -> Id {
        let single = Float::SINGLE;
        // One less than the exponent, since the leading one is added to it.
        let mut top = integer;
        let mut exponent = self.builder.like(integer, single.bias as u32 + self.width - 2 - format.fraction);
        for step in (0..self.width.ilog2()).rev().map(|bit| 1u32 << bit) {
            let has_room = self.builder.compare_with(Op::ULessThan, top, 1u64 << (self.width - step));
            let shifted = self.with(Op::ShiftLeftLogical, top, step);
            let lowered = self.with(Op::ISub, exponent, step);
            top = self.builder.select(has_room, shifted, top);
            exponent = self.builder.select(has_room, lowered, exponent);
        }
        let dropped = self.width - single.mantissa - 1;
        let kept = self.with(Op::ShiftRightLogical, top, dropped);
        let lost = self.low_bits(top, dropped);
        let sticky = self.at_most(lost, 1u32);
        let significand = self.builder.binary(Op::BitwiseOr, kept, sticky);
        let exponent = self.with(Op::ShiftLeftLogical, exponent, single.mantissa);
        let magnitude = self.builder.binary(Op::IAdd, exponent, significand);
        self.constant_if((integer, Op::IEqual, 0), 0, magnitude)
    }

    /// Puts the sign back on the magnitude.
    fn join(&mut self, value: Value) -> Id {
        let position = value.format.bits() - 1;
        let op = if position > value.sign_position { Op::ShiftLeftLogical } else { Op::ShiftRightLogical };
        let sign = self.with(op, value.sign, position.abs_diff(value.sign_position));
        self.builder.binary(Op::BitwiseOr, value.magnitude, sign)
    }

    /// The same value in a format that holds it.
    fn widen(&mut self, value: Value, to: Float) -> Value {
        let Value { format: from, magnitude, .. } = value;
        let mut result = match self.uses_floats && from != to {
            true => float_unit::normalise(self.builder, magnitude, from, to),
            false => self.widen_finite(magnitude, from, to),
        };
        if let Some(infinity) = to.infinity().filter(|_| from.specials != Specials::None && to.bias > from.bias) {
            let gained = to.mantissa - from.mantissa;
            let special = match from.nan().filter(|_| from.specials == Specials::NaN) {
                Some(only) => self.builder.like(result, only << gained | infinity),
                None => {
                    let payload = self.with(Op::ShiftLeftLogical, magnitude, gained);
                    self.with(Op::BitwiseOr, payload, infinity)
                }
            };
            let is_special = self.builder.compare_with(Op::UGreaterThan, magnitude, from.largest());
            result = self.builder.select(is_special, special, result);
        }
        Value { format: to, magnitude: result, ..value }
    }

    /// A subnormal whose leading one must move `n` places becomes `(magnitude << n) + ((rebias - n) << mantissa)`.
    /// These lines, one for each `n`, bound a concave curve, so the right one is the least.
    fn widen_finite(&mut self, magnitude: Id, from: Float, to: Float) -> Id {
        let rebias = (to.bias - from.bias) as u32;
        let offset = |places: u32| u64::from(rebias - places) << from.mantissa;
        let mut least = self.with(Op::IAdd, magnitude, offset(0));
        // One line through zero can serve both zero and the least subnormal, if it does not overflow.
        let slope = (rebias > from.mantissa).then(|| offset(from.mantissa) + (1 << from.mantissa));
        let fitting_slope = slope.filter(|slope| (u128::from(*slope) * u128::from(from.sign_bit())) >> self.width == 0);
        for places in 1..=rebias.min(from.mantissa) {
            let line = match fitting_slope {
                Some(slope) if places == from.mantissa => self.with(Op::IMul, magnitude, slope),
                _ => {
                    let shifted = self.with(Op::ShiftLeftLogical, magnitude, places);
                    self.with(Op::IAdd, shifted, offset(places))
                }
            };
            least = self.builder.unsigned_min(least, line);
        }
        if slope != fitting_slope {
            least = self.constant_if((magnitude, Op::IEqual, 0), 0, least);
        }
        self.with(Op::ShiftLeftLogical, least, to.mantissa - from.mantissa)
    }

    /// Lowers the exponent of a magnitude by `most`, but not below 1. It gives what is left, and how much was taken.
    ///
    /// Where less than `most` is taken, what is left is the significand.
    fn unbias(&mut self, value: Value, most: u32) -> (Id, Id) {
        let field = self.with(Op::ShiftRightLogical, value.magnitude, value.format.mantissa);
        let above_least = self.excess(field, 1);
        let taken = self.at_most(above_least, most);
        let in_place = self.with(Op::ShiftLeftLogical, taken, value.format.mantissa);
        (self.builder.binary(Op::ISub, value.magnitude, in_place), taken)
    }

    /// The magnitude of a value in a coarser format.
    fn narrow(&mut self, value: Value, to: Float) -> Id {
        let from = value.format;
        let rebias = (from.bias - to.bias) as u32;
        let lost = from.mantissa - to.mantissa;
        let rounded = if rebias == 0 {
            self.round(value, value.magnitude, Shift::By(lost))
        } else if self.uses_floats {
            let zero = u64::from(rebias) << from.mantissa;
            let rebased = self.with(Op::ISub, value.magnitude, zero);
            let normal = self.round(value, rebased, Shift::By(lost));
            let subnormal = float_unit::round_subnormal(self.builder, value.magnitude, from, to);
            let is_subnormal = self.builder.compare_with(Op::ULessThan, value.magnitude, zero + (1 << from.mantissa));
            self.builder.select(is_subnormal, subnormal, normal)
        } else {
            let (rest, taken) = self.unbias(value, rebias);
            let most = self.builder.like(taken, lost + rebias);
            let shift = self.builder.binary(Op::ISub, most, taken);
            self.round(value, rest, Shift::UpTo(shift, lost + rebias))
        };
        // What is too large stops at the largest value, or goes one pattern further, to infinity or NaN. Under a
        // directed rounding, which of the two depends on the sign. SPV_EXT_float8 has FP8 go further in every mode.
        let is_stochastic = self.rounding == Rounding::Stochastic;
        let saturates = self.clamp || to.specials == Specials::None || is_stochastic && to.infinity().is_none();
        let overflows = !saturates && (is_stochastic || self.rounding == Rounding::NearestEven || to.bits() == 8);
        let mut limit = self.builder.like(rounded, to.largest() + u64::from(overflows));
        if !saturates && !overflows {
            // Rounding toward zero stops at the largest finite value, but infinity is not rounded.
            if let Some(away) = self.rounds_away(value) {
                let past = self.builder.like(rounded, to.largest() + 1);
                limit = self.builder.select(away, past, limit);
            }
            if let Some(infinity) = from.infinity() {
                limit = self.constant_if((value.magnitude, Op::IEqual, infinity), to.largest() + 1, limit);
            }
        }
        let result = self.builder.unsigned_min(rounded, limit);
        match to.nan() {
            // Where overflow gives NaN, a NaN has overflowed already.
            Some(nan) if from.specials != Specials::None && !(overflows && nan == to.largest() + 1) => {
                self.constant_if((value.magnitude, Op::UGreaterThan, from.last_number()), nan, result)
            }
            _ => result,
        }
    }

    /// Where a directed rounding makes the magnitude larger.
    fn rounds_away(&mut self, value: Value) -> Option<Id> {
        let comparison = match self.rounding {
            Rounding::Up => Op::IEqual,
            Rounding::Down => Op::INotEqual,
            _ => return None,
        };
        Some(self.builder.compare_with(comparison, value.sign, 0u32))
    }

    /// Drops low bits of `bits`, which come from `value`: adds what the rounding calls for, then truncates.
    fn round(&mut self, value: Value, mut bits: Id, shift: Shift) -> Id {
        // Beyond this, all of a significand lies below half of the last place, and a longer shift changes nothing.
        let longest = if self.rounding == Rounding::Stochastic { RANDOM_BITS } else { value.format.mantissa + 2 };
        let count = match shift {
            Shift::By(count) => self.builder.like(bits, count),
            Shift::UpTo(count, most) if most <= longest => count,
            Shift::UpTo(count, _) => {
                if self.rounding == Rounding::Stochastic {
                    let excess = self.excess(count, longest.into());
                    let excess = self.at_most(excess, self.width - 1);
                    bits = self.builder.binary(Op::ShiftRightLogical, bits, excess);
                }
                self.at_most(count, longest)
            }
        };
        if self.rounding != Rounding::TowardZero {
            let mask = if let Shift::By(count) = shift {
                self.builder.like(bits, (1u64 << count) - 1)
            } else {
                let one = self.builder.like(bits, 1u32);
                let place = self.builder.binary(Op::ShiftLeftLogical, one, count);
                self.with(Op::ISub, place, 1u32)
            };
            let addend = if let Some(away) = self.rounds_away(value) {
                let zero = self.builder.like(bits, 0u32);
                self.builder.select(away, mask, zero)
            } else if let Some(random) = self.random {
                self.builder.binary(Op::BitwiseAnd, random, mask)
            } else {
                // Just under a half, and a whole half where the last place is odd.
                let kept = self.builder.binary(Op::ShiftRightLogical, bits, count);
                let odd = self.low_bits(kept, 1);
                if let Shift::By(count) = shift {
                    self.with(Op::IAdd, odd, (1u64 << (count - 1)) - 1)
                } else {
                    // This form is also right where nothing is dropped.
                    let doubled = self.builder.binary(Op::IAdd, mask, odd);
                    self.with(Op::ShiftRightLogical, doubled, 1u32)
                }
            };
            bits = self.builder.binary(Op::IAdd, bits, addend);
        }
        self.builder.binary(Op::ShiftRightLogical, bits, count)
    }

    /// The integer that a value rounds to, or the end of its range. A NaN gives zero.
    fn fixed(&mut self, value: Value, to: Fixed) -> Id {
        let from = value.format;
        let highest = value.format.highest_exponent();
        // The exponent fields of 1 in the result's last place, of a significand that needs no shift, and of the first
        // value with more bits than the result.
        let one = from.bias - to.fraction as i32;
        let in_place = one + from.mantissa as i32;
        let too_high = one + to.bits as i32;
        let (mut result, taken) = self.unbias(value, highest.max(1) as u32 - 1);
        if let Ok(most @ 1..) = u32::try_from(in_place - 1) {
            let longest = self.builder.like(taken, most);
            let taken = self.at_most(taken, most);
            let shift = self.builder.binary(Op::ISub, longest, taken);
            result = self.round(value, result, Shift::UpTo(shift, most));
        }
        if (too_high - 1).min(highest).max(1) > in_place {
            let raised = self.with(Op::IAdd, taken, (1 - in_place).max(0) as u32);
            let places = self.excess(raised, (in_place - 1).max(0) as u64);
            let places = self.at_most(places, self.width - 1);
            result = self.builder.binary(Op::ShiftLeftLogical, result, places);
        }
        let too_large = match too_high {
            field if field > highest => from.largest() + 1,
            field @ 1.. => (field as u64) << from.mantissa,
            field => (1u64 << from.mantissa >> (1 - field).min(63)).max(1),
        };
        result = self.constant_if((value.magnitude, Op::UGreaterThanEqual, too_large), u64::MAX, result);
        let greatest = u64::MAX >> (64 - to.bits + u32::from(to.is_signed));
        let if_positive = self.builder.like(result, greatest);
        let if_negative = if to.is_signed { greatest + 1 } else { 0 };
        let limit = self.constant_if((value.sign, Op::INotEqual, 0), if_negative, if_positive);
        result = self.builder.unsigned_min(result, limit);
        if from.specials != Specials::None {
            result = self.constant_if((value.magnitude, Op::UGreaterThan, from.last_number()), 0, result);
        }
        if to.is_signed {
            result = self.negate_if_negative(result, value.sign);
            result = self.low_bits(result, to.bits);
        }
        result
    }

    /// The power of two that a value rounds to. What is not a positive number gives NaN.
    fn scale(&mut self, value: Value) -> Id {
        let Value { format: from, magnitude, .. } = value;
        let unit = 1u64 << from.mantissa;
        let rebased = match (from.bias - Float::SINGLE.bias) as u64 {
            // The least scale lies among the subnormals, whose upper half is stretched into a whole binade.
            0 => {
                let above_least = self.excess(magnitude, unit / 2);
                let stretched = self.with(Op::ShiftLeftLogical, above_least, 1u32);
                self.builder.unsigned_min(magnitude, stretched)
            }
            rebias => self.excess(magnitude, rebias * unit),
        };
        // A significand without a fraction is always odd, so a tie goes up.
        let (addend, limit) = match self.rounding {
            Rounding::NearestEven | Rounding::Stochastic => (unit / 2, SCALE_NAN),
            Rounding::Up => (unit - 1, SCALE_NAN),
            Rounding::TowardZero | Rounding::Down => (0, SCALE_NAN - 1),
        };
        let sum = self.with(Op::IAdd, rebased, addend);
        let exponent = self.with(Op::ShiftRightLogical, sum, from.mantissa);
        let result = self.at_most(exponent, limit);
        // Zero wraps around, to lie with the negative numbers, infinity and NaN.
        let bits = self.join(value);
        let before = self.with(Op::ISub, bits, 1u32);
        self.constant_if((before, Op::UGreaterThanEqual, from.largest()), SCALE_NAN, result)
    }
}
