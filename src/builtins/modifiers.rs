//! The decorations that change what a conversion gives: its rounding mode, and whether it clamps.

use crate::error::{Error, Result};
use crate::spirv::{Decoration, Decorations, FPRoundingMode, Id};

/// What the decorations of one conversion say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Modifiers {
    pub(crate) rounding: Option<FPRoundingMode>,
    /// `SaturatedConversion`, or its like for FP8.
    pub(crate) clamp: Option<Decoration>,
}

impl Modifiers {
    #[inline]
    pub(crate) fn of(decorations: &Decorations, id: Id) -> Result<Self> {
        if decorations.any(id) { Self::read(decorations, id) } else { Ok(Self::default()) }
    }

    fn read(decorations: &Decorations, id: Id) -> Result<Self> {
        decorations.of(id).try_fold(Self::default(), |modifiers, found| match found.decoration {
            Decoration::FPRoundingMode => modifiers.with_rounding(Some(FPRoundingMode(found.operand(0)))),
            decoration if is_clamp(decoration) => Ok(Self { clamp: Some(decoration), ..modifiers }),
            _ => Ok(modifiers),
        })
    }

    /// Adds a mode, such as that of a builtin's name. It must agree with any that is there.
    pub(crate) fn with_rounding(self, mode: Option<FPRoundingMode>) -> Result<Self> {
        match (self.rounding, mode) {
            (Some(first), Some(second)) if first != second => {
                let message = format!("a conversion has two differing rounding modes, {first:?} and {second:?}");
                Err(Error::malformed(message).with_help("keep the one `FPRoundingMode`, or suffix, that is meant"))
            }
            (first, second) => Ok(Self { rounding: first.or(second), ..self }),
        }
    }
}

pub(super) fn is_clamp(decoration: Decoration) -> bool {
    matches!(decoration, Decoration::SaturatedToLargestFloat8NormalConversionEXT | Decoration::SaturatedConversion)
}

/// Whether a decoration is one that [`Modifiers`] reads, and that a builtin has in its name.
pub(super) fn is_modifier(decoration: Decoration) -> bool {
    decoration == Decoration::FPRoundingMode || is_clamp(decoration)
}

/// Whether a decoration is about how a value is computed, and so belongs on the conversion and not on a cast.
pub(crate) fn describes_operation(decoration: Decoration) -> bool {
    is_modifier(decoration)
        || matches!(
            decoration,
            Decoration::FPFastMathMode | Decoration::NoContraction | Decoration::FPMaxErrorDecorationINTEL
        )
}
