//! The callees of calls, for the analyses that run before any function is declared.

use foldhash::HashMap;

use super::Callee;
use super::classify::classify;
use crate::llvm::{Call, Function, GlobalId};
use crate::mangle;
use crate::to_spirv::analysis::Analyses;

/// Classifies each function once.
#[derive(Default)]
pub(crate) struct Callees(HashMap<GlobalId, Callee>);

/// The function that a call names.
#[derive(Clone, Copy)]
pub(crate) struct Called<'a> {
    pub(crate) id: GlobalId,
    pub(crate) function: &'a Function,
    pub(crate) callee: Callee,
}

impl Callees {
    /// `None` for a call through a pointer, or with another type than its function has.
    pub(crate) fn of<'a>(&mut self, analyses: &Analyses<'a>, call: &Call) -> Option<Called<'a>> {
        let ir = analyses.ir;
        let (id, function) = ir.as_function(ir.strip_casts(call.callee))?;
        // A function that has no translation is refused when it is declared.
        let classified = || classify(analyses, id, &mangle::signature(&ir[ir[id].name])).unwrap_or(Callee::Function);
        let callee = *self.0.entry(id).or_insert_with(classified);
        (callee != Callee::Function || call.function_type == ir[id].value_type).then_some(Called {
            id,
            function,
            callee,
        })
    }
}
