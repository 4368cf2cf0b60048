//! The constants that the initialisers of global variables are made from. LLVM can have no call there, so a
//! specialisation constant among them keeps its default, and does so in every use.

use foldhash::HashSet;

use super::Input;
use crate::spirv::{Id, Section};

pub(crate) fn pinned_constants(input: &Input<'_>) -> HashSet<Id> {
    let spirv = input.spirv;
    let variables = spirv.section(Section::Globals).iter().filter(|inst| inst.op().is_variable());
    let mut pending: Vec<Id> = variables.filter_map(|variable| input.variable_parts(variable).ok()?.1).collect();
    let mut pinned = HashSet::default();
    while let Some(id) = pending.pop() {
        if let Some(inst) = spirv.global(id).filter(|inst| !inst.op().is_type() && pinned.insert(id)) {
            spirv.each_use(inst, |operand| pending.push(operand));
        }
    }
    pinned
}
