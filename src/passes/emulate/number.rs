//! The parameters of a number format, from which its conversions are generated.

use crate::builtins::{Class, Format, Overflow};
use crate::spirv::Type;

/// What a float has above its largest finite value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Specials {
    None,
    /// Only the pattern of all ones is a NaN.
    NaN,
    /// The highest exponent holds infinity and the NaNs, as in IEEE 754.
    InfinityAndNaN,
}

/// A sign bit, an exponent and a mantissa, with subnormals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Float {
    pub(super) exponent: u32,
    pub(super) mantissa: u32,
    pub(super) bias: i32,
    pub(super) specials: Specials,
}

/// An integer of `bits` bits, over 2 to the power of `fraction`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fixed {
    pub(super) bits: u32,
    pub(super) fraction: u32,
    pub(super) is_signed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Number {
    Float(Float),
    Fixed(Fixed),
    /// The exponent of a `float` alone, with no sign, zero or infinity: E8M0.
    Scale,
}

impl Float {
    const HALF: Self = Self::new(5, 10, Specials::InfinityAndNaN);
    pub(super) const SINGLE: Self = Self::new(8, 23, Specials::InfinityAndNaN);
    pub(super) const DOUBLE: Self = Self::new(11, 52, Specials::InfinityAndNaN);

    const fn new(exponent: u32, mantissa: u32, specials: Specials) -> Self {
        Self { exponent, mantissa, bias: (1 << (exponent - 1)) - 1, specials }
    }

    pub(super) fn bits(self) -> u32 {
        1 + self.exponent + self.mantissa
    }

    pub(super) fn sign_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The bits of the largest finite value. The next pattern is what overflow gives: infinity, or else NaN.
    pub(super) fn largest(self) -> u64 {
        let reserved = match self.specials {
            Specials::None => 0,
            Specials::NaN => 1,
            Specials::InfinityAndNaN => 1 << self.mantissa,
        };
        self.sign_bit() - 1 - reserved
    }

    /// The exponent field of the largest finite value.
    pub(super) fn highest_exponent(self) -> i32 {
        (self.largest() >> self.mantissa) as i32
    }

    pub(super) fn infinity(self) -> Option<u64> {
        (self.specials == Specials::InfinityAndNaN).then(|| self.largest() + 1)
    }

    /// A quiet NaN.
    pub(super) fn nan(self) -> Option<u64> {
        let quiet = self.infinity().map_or(self.sign_bit() - 1, |infinity| infinity | 1 << (self.mantissa - 1));
        (self.specials != Specials::None).then_some(quiet)
    }

    /// The magnitude above which all are NaN.
    pub(super) fn last_number(self) -> u64 {
        self.infinity().unwrap_or(self.largest())
    }

    /// Whether every value of `other` is one of this format.
    pub(super) fn holds(self, other: Float) -> bool {
        let top = |format: Float| (format.highest_exponent() - format.bias, format.largest() << (64 - format.mantissa));
        let has_specials = self.infinity().is_some() || other.specials == Specials::None;
        self.mantissa >= other.mantissa && self.bias >= other.bias && top(self) >= top(other) && has_specials
    }

    /// Whether `other` has fewer bits than this format at every magnitude, so that converting to it only drops bits.
    pub(super) fn is_finer_than(self, other: Float) -> bool {
        self.mantissa > other.mantissa && self.bias >= other.bias
    }
}

impl Fixed {
    /// The float whose magnitudes have the same bits as the absolute values of this format.
    pub(super) fn as_float(self) -> Float {
        let bias = 2 + self.fraction as i32 - self.bits as i32;
        Float { exponent: 1, mantissa: self.bits - 1, bias, specials: Specials::None }
    }
}

impl Number {
    /// The number of a row of the table. `width` decides where the row is overloaded.
    pub(super) fn of_format(format: Format, width: u32) -> Self {
        let info = format.info();
        let bits = info.bits.unwrap_or(width);
        let specials = match info.overflow {
            Overflow::Infinity => Specials::InfinityAndNaN,
            Overflow::NaN => Specials::NaN,
            Overflow::Saturates | Overflow::Undefined => Specials::None,
        };
        match (bits, info.exponent, info.mantissa) {
            (_, 0, fraction) => Self::Fixed(Fixed { bits, fraction, is_signed: info.class != Class::Unsigned }),
            (_, _, 0) => Self::Scale,
            (32, ..) => Self::Float(Float::SINGLE),
            (64, ..) => Self::Float(Float::DOUBLE),
            (_, exponent, mantissa) => Self::Float(Float::new(exponent, mantissa, specials)),
        }
    }

    /// The number that an instruction takes a scalar type for, if a cast gives its bits.
    pub(super) fn of_type(ty: Type<'_>, class: Class) -> Option<Self> {
        match (ty, class) {
            (Type::Int { width: width @ 2..=64, .. }, Class::Signed) => Some(Self::of_format(Format::Int, width)),
            (Type::Int { width: width @ 2..=64, .. }, Class::Unsigned) => Some(Self::of_format(Format::UInt, width)),
            (Type::Float { width: width @ 8.., .. }, Class::Float) => {
                Format::all().find(|format| format.matches(ty)).map(|format| Self::of_format(format, width))
            }
            _ => None,
        }
    }

    /// Whether it is `half`, `float` or `double`.
    pub(super) fn is_ieee(self) -> bool {
        matches!(self, Self::Float(Float::HALF | Float::SINGLE | Float::DOUBLE))
    }

    pub(super) fn bits(self) -> u32 {
        match self {
            Self::Float(float) => float.bits(),
            Self::Fixed(fixed) => fixed.bits,
            Self::Scale => Float::SINGLE.exponent,
        }
    }
}
