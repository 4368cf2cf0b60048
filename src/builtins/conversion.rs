//! Recognises the builtin that a real conversion instruction stands for.

use super::import::Variant;
use super::modifiers::Modifiers;
use super::table::{Action, Builtin, Format};
use crate::error::Result;
use crate::spirv::{Decorations, FPRoundingMode, Inst, Module, Op, TypeId, view};

/// All that decides which builtin a conversion instruction is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NativeConversion {
    pub(crate) op: Op,
    /// The types of its operand and its result.
    pub(crate) from: TypeId,
    pub(crate) to: TypeId,
    /// By its opcode or by a decoration.
    pub(crate) clamp: bool,
    pub(crate) rounding: Option<FPRoundingMode>,
}

impl NativeConversion {
    /// What `inst` converts, if it is a conversion between numbers.
    #[inline]
    pub(crate) fn of(module: &Module, decorations: &Decorations, inst: Inst<'_>) -> Result<Option<Self>> {
        let Some(action) = Action::of(inst.op()) else { return Ok(None) };
        let view::Unary { result_type: to, result, operand } = view::Unary::of(inst);
        let from = module.type_of(operand);
        let Modifiers { rounding, clamp } = Modifiers::of(decorations, result)?;
        Ok(Some(Self { op: inst.op(), from, to, clamp: action.clamp || clamp.is_some(), rounding }))
    }

    /// It searches the table, so a caller remembers the result.
    pub(crate) fn builtin(self, module: &Module) -> Option<Variant> {
        let [from, to] = [self.from, self.to].map(|ty| module.ty(module.component_type(ty)));
        if Format::of_narrow(from).is_none() && Format::of_narrow(to).is_none() {
            return None;
        }
        let builtin = Builtin::find(Action { clamp: self.clamp, ..Action::of(self.op)? }, from, to)?;
        let has_name = self.rounding.is_none_or(|mode| builtin.takes_rounding_mode() && mode.info().is_some());
        (has_name && module.lanes(self.from) == module.lanes(self.to))
            .then_some(Variant { builtin, rounding: self.rounding })
    }
}
