//! What the translation passes over: it refuses that if it has a meaning, and else notes it.

use super::input::Input;
use super::input::sets::Set;
use super::refusals::no_form;
use crate::error::Result;
use crate::notes::{Keep, Notes};
use crate::spirv::{Decoration, Id, Inst, MemoryModel, Op};

/// Refuses the decorations and the memory model that would change what the IR must do, and that it cannot say.
pub(super) fn refuse_meanings(input: &Input<'_>) -> Result<()> {
    if input.spirv.memory_model().is_some_and(|model| model.memory == MemoryModel::Vulkan) {
        return Err(no_form("the memory model of Vulkan"));
    }
    for found in input.spirv.annotations() {
        if let Decoration::ConditionalINTEL
        | Decoration::ArrayStrideIdEXT
        | Decoration::OffsetIdEXT
        | Decoration::RowMajor
        | Decoration::MatrixStride = found.decoration
        {
            return Err(no_form(&format!("the decoration {:?}", found.decoration)).about(found.target()));
        }
    }
    Ok(())
}

/// Notes the instructions and decorations that no part of the translation looks at.
pub(super) fn note_omissions(input: &Input<'_>, notes: &mut Notes) {
    if !notes.are_wanted() {
        return;
    }
    for inst in input.spirv.instructions() {
        match (inst.op(), input.sets.of(inst)) {
            (_, Some(Set::AuxData)) if input.options.preserve_auxdata => {}
            (_, Some(Set::AuxData)) => notes.dropped("auxiliary data", Keep::Flag("--spirv-preserve-auxdata")),
            (_, Some(Set::Other)) => notes.dropped("a non-semantic instruction", Keep::Nothing),
            // Its operands are the merge block and the control.
            (Op::SelectionMerge, _) if inst.operand(1) != 0 => notes.dropped("a selection control", Keep::Nothing),
            (op @ (Op::SourceContinued | Op::SourceExtension | Op::ModuleProcessed | Op::MemberName), _) => {
                notes.dropped(format_args!("{op:?}"), Keep::Nothing);
            }
            _ => {}
        }
        if let Some(id) = inst.result().filter(|_| inst.op() != Op::DecorationGroup) {
            note_decorations(input, inst, id, notes);
        }
    }
}

fn note_decorations(input: &Input<'_>, inst: Inst<'_>, id: Id, notes: &mut Notes) {
    let is_type_or_constant = input.spirv.global(id).is_some() && !inst.op().is_variable();
    for found in input.decorations.of(id) {
        let is_dropped = match found.decoration {
            Decoration::AliasScopeINTEL | Decoration::NoAliasINTEL => true,
            Decoration::CPacked | Decoration::ArrayStride | Decoration::SpecId | Decoration::SideEffectsINTEL => false,
            Decoration::FPRoundingMode | Decoration::SaturatedConversion => false,
            _ => is_type_or_constant && found.member.is_none(),
        };
        if is_dropped {
            notes.dropped(format_args!("the decoration {:?}", found.decoration), Keep::Nothing);
        }
    }
}
