//! Finds the variables that hold a Boolean, which has no size and so may not lie in every kind of memory.

use crate::spirv::{Id, Inst, Module, Op, view};
use foldhash::HashSet;

/// The types so far that are Boolean, or are made of one that is.
#[derive(Default)]
pub(super) struct Booleans(HashSet<Id>);

impl Booleans {
    /// Takes the next global, and gives it if it is such a variable.
    pub(super) fn follow(&mut self, module: &Module, inst: Inst<'_>) -> Option<view::Variable> {
        if let Some(ty) = inst.declared_type()
            && (inst.op() == Op::TypeBool || module.uses_any(inst, |part| self.0.contains(&part)))
        {
            self.0.insert(ty.id());
        }
        let variable = inst.op().is_variable().then(|| view::Variable::of(inst));
        variable.filter(|variable| self.0.contains(&variable.result_type.id()))
    }
}
