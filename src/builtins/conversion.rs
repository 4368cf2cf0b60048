//! Recognises the builtin that a real conversion instruction stands for.

use super::import::Variant;
use super::table::{Action, Builtin, Format};
use crate::spirv::{Decoration, Decorations, FPRoundingMode, Id, Inst, Module, Op};

/// All that decides which builtin a conversion is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Conversion {
    pub(crate) op: Op,
    pub(crate) from: Id,
    pub(crate) to: Id,
    pub(crate) clamp: bool,
    pub(crate) rounding: Option<FPRoundingMode>,
}

/// Whether a decoration of a conversion is part of a builtin's name.
pub(super) fn is_modifier(decoration: Decoration) -> bool {
    decoration == Decoration::FPRoundingMode || is_clamp(decoration)
}

pub(crate) fn is_clamp(decoration: Decoration) -> bool {
    matches!(decoration, Decoration::SaturatedToLargestFloat8NormalConversionEXT | Decoration::SaturatedConversion)
}

impl Conversion {
    /// What `inst` converts, if it is a conversion between numbers.
    #[inline]
    pub(crate) fn of(module: &Module, decorations: &Decorations, inst: Inst<'_>) -> Option<Self> {
        let (op, clamp) = (inst.op(), Action::of(inst.op())?.clamp);
        let (to, id, from) = (inst.operand(0), inst.operand(1), module.type_of(inst.operand(2)));
        let mut conversion = Self { op, from, to, clamp, rounding: None };
        if decorations.any(id) {
            for found in decorations.of(id) {
                conversion.clamp |= is_clamp(found.decoration);
                if found.decoration == Decoration::FPRoundingMode {
                    // Two modes that differ make one that no builtin has.
                    let mode = FPRoundingMode(found.operand(0));
                    conversion.rounding = Some(if conversion.rounding.is_none_or(|other| other == mode) {
                        mode
                    } else {
                        FPRoundingMode(u32::MAX)
                    });
                }
            }
        }
        Some(conversion)
    }

    /// It searches the table, so a caller remembers the result.
    pub(crate) fn builtin(self, module: &Module) -> Option<Variant> {
        let [from, to] = [self.from, self.to].map(|ty| module.ty(module.component_type(ty)));
        Format::of_narrow(from).or(Format::of_narrow(to))?;
        let builtin = Builtin::find(Action { clamp: self.clamp, ..Action::of(self.op)? }, from, to)?;
        let has_name = self.rounding.is_none_or(|mode| builtin.takes_rounding_mode() && mode.info().is_some());
        (has_name && module.lanes(self.from) == module.lanes(self.to))
            .then_some(Variant { builtin, rounding: self.rounding })
    }
}
