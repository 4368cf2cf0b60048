//! Which narrow types and conversions are replaced by plain code.

use crate::error::{Error, ErrorKind};
use crate::spirv::Family;
use std::{fmt, ops::BitOr, str::FromStr};

/// What to replace by plain code that gives the same bits, for a device that lacks it. By default, nothing.
///
/// It parses from, and prints as, `all`, `none`, or a list such as `float8,int4`. The names are `float8`, `float6`,
/// `float4`, `e8m0`, `mxint8`, `int4`, `bfloat16`, `bfloat16-type`, `fp-conversions` and `matrix`.
///
/// ```
/// use spirv_translate::Emulation;
///
/// assert_eq!((Emulation::INT4 | Emulation::FLOAT8).to_string(), "float8,int4");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Emulation(
    /// A bit for each [`Family`], and [`BFLOAT16_INSTRUCTIONS`].
    u16,
);

/// With the bit of its family alone, only the type bfloat is emulated.
const BFLOAT16_INSTRUCTIONS: u16 = 1 << 15;
const BFLOAT16_TYPE_NAME: &str = "bfloat16-type";

impl Emulation {
    /// Every narrow type and conversion.
    pub const ALL: Self = Self((Self::MATRIX.0 - 1) | BFLOAT16_INSTRUCTIONS);
    /// E4M3 and E5M2.
    pub const FLOAT8: Self = Self::of(Family::Float8);
    /// E2M3 and E3M2.
    pub const FLOAT6: Self = Self::of(Family::Float6);
    /// E2M1.
    pub const FLOAT4: Self = Self::of(Family::Float4);
    /// The scale of the microscaling formats.
    pub const E8M0: Self = Self::of(Family::E8M0);
    /// The 8-bit fixed-point microscaling format.
    pub const MXINT8: Self = Self::of(Family::MXInt8);
    /// 4-bit integers.
    pub const INT4: Self = Self::of(Family::Int4);
    /// The type bfloat, and the instructions of SPV_INTEL_bfloat16_conversion.
    pub const BFLOAT16: Self = Self::of(Family::BFloat16);
    /// The type bfloat alone, for a device that has those instructions.
    pub const BFLOAT16_TYPE: Self = Self(1 << Family::BFloat16 as u8);
    /// The instructions of SPV_INTEL_fp_conversions, whatever their formats.
    pub const FP_CONVERSIONS: Self = Self::of(Family::FpConversions);
    /// Matrix types and instructions, which become plain sub-group code. It is no part of [`Emulation::ALL`], so that a
    /// device keeps its own matrix units.
    pub const MATRIX: Self = Self::of(Family::Matrix);

    const fn of(family: Family) -> Self {
        Self(1 << family as u8 | if matches!(family, Family::BFloat16) { BFLOAT16_INSTRUCTIONS } else { 0 })
    }

    pub(crate) fn has(self, family: Family) -> bool {
        self.0 & Self::of(family).0 != 0
    }

    pub(crate) fn has_bfloat16_instructions(self) -> bool {
        self.0 & BFLOAT16_INSTRUCTIONS != 0
    }
}

impl BitOr for Emulation {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Emulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chosen = |name| match Family::named(name).filter(|&family| self.has(family))? {
            Family::BFloat16 if !self.has_bfloat16_instructions() => Some(BFLOAT16_TYPE_NAME),
            _ => Some(name),
        };
        match *self {
            Self::ALL => f.write_str("all"),
            Self(0) => f.write_str("none"),
            _ => f.write_str(&Family::names().into_iter().filter_map(chosen).collect::<Vec<_>>().join(",")),
        }
    }
}

impl FromStr for Emulation {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        list.split(',').map(str::trim).try_fold(Self::default(), |set, name| match Family::named(name) {
            Some(family) => Ok(set | Self::of(family)),
            None if name == BFLOAT16_TYPE_NAME => Ok(set | Self::BFLOAT16_TYPE),
            None if name == "none" => Ok(set),
            None if name == "all" => Ok(set | Self::ALL),
            None => Err(Error::new(ErrorKind::Options, format!("`{name}` is nothing that can be emulated"))
                .with_help(format!("choose from all, {}, {BFLOAT16_TYPE_NAME}", Family::names().join(", ")))),
        })
    }
}
