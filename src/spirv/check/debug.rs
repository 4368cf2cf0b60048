//! What the check knows of debug instructions: which may look ahead, which stand in functions, and which runtimes read
//! although spirv-val rejects them, for the table of [`super::exceptions`].

use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Id, Inst, Module, Op, Section, view};

const BASIC: u32 = 2;
const ARRAY: u32 = 5;
const VECTOR: u32 = 6;
const TYPEDEF: u32 = 7;
const COMPOSITE: u32 = 10;
const INHERITANCE: u32 = 12;
const PARAMETER: u32 = 15;
const PACK: u32 = 16;
const TEMPLATE_TEMPLATE: u32 = 17;
const DECLARATION: u32 = 19;
const DISCRIMINATOR: u32 = 22;
const SCOPE: u32 = 23;
const NO_SCOPE: u32 = 24;
const INLINED_AT: u32 = 25;
const DECLARE: u32 = 28;
const VALUE: u32 = 29;
const IMPORT: u32 = 34;
const SOURCE: u32 = 35;
const MODULE: u32 = 36;
/// The first of those that only Intel has published.
const UNREGISTERED: u32 = 200;

/// The instructions of the OpenCL set that stand in functions. All their operands are ids.
pub(super) const AMONG_CODE: [u32; 4] = [SCOPE, NO_SCOPE, DECLARE, VALUE];

/// Whether `inst` may name what is defined after it: a member of a recursive type, or a function as a template's
/// argument. The OpenCL set allows as much.
pub(super) fn may_look_ahead(module: &Module, inst: Inst<'_>) -> bool {
    match module.set_of(inst) {
        Some(InstructionSet::ShaderDebugInfo) => matches!(view::ExtInst::of(inst).instruction, COMPOSITE | PARAMETER),
        set => set == Some(InstructionSet::OpenClDebugInfo),
    }
}

fn instructions(module: &Module) -> impl Iterator<Item = (Inst<'_>, bool)> {
    module.section(Section::Globals).iter().filter_map(|inst| match module.set_of(inst)? {
        InstructionSet::OpenClDebugInfo => Some((inst, false)),
        InstructionSet::ShaderDebugInfo => Some((inst, true)),
        _ => None,
    })
}

pub(super) fn forward_reference(module: &Module) -> Option<Inst<'_>> {
    let looks_ahead =
        |call: view::ExtInst<'_>| call.operands.iter().any(|&id| module.is_declared_after(id, call.result));
    let mut non_semantic = instructions(module).filter(|&(_, is_non_semantic)| is_non_semantic).map(|(inst, _)| inst);
    non_semantic.find(|&inst| looks_ahead(view::ExtInst::of(inst)))
}

/// The first instruction of a form that only the readers derived from the Khronos translator take.
pub(super) fn extra(module: &Module) -> Option<Inst<'_>> {
    let kind_of = |&id: &Id| module.global(id).and_then(view::ExtInst::matching).map(|call| call.instruction);
    let is_constant = |&id: &Id| module.global(id).is_some_and(|inst| inst.op() == Op::Constant);
    let is_extra = |call: view::ExtInst<'_>, is_non_semantic: bool| match (call.instruction, call.operands) {
        (TYPEDEF, [_, named, ..]) => kind_of(named) != Some(BASIC),
        (VECTOR, &[_, lanes]) if is_non_semantic => module.constant_value(lanes).is_some_and(|lanes| lanes > 4),
        (VECTOR, &[_, lanes]) => lanes.word() > 4,
        (ARRAY, [_, counts @ ..]) => !counts.iter().all(is_constant),
        (COMPOSITE, [.., last]) => call.operands.len() > 9 && kind_of(last) == Some(DECLARATION),
        (INLINED_AT, [_, column, ..]) => is_constant(column),
        (SOURCE, operands) => operands.len() > 2,
        (IMPORT, operands) => operands.len() > 7,
        (INHERITANCE, _) => is_non_semantic,
        (instruction, _) => matches!(instruction, PACK | TEMPLATE_TEMPLATE | DISCRIMINATOR | MODULE | UNREGISTERED..),
    };
    instructions(module)
        .find(|&(inst, is_non_semantic)| is_extra(view::ExtInst::of(inst), is_non_semantic))
        .map(|(inst, _)| inst)
}
