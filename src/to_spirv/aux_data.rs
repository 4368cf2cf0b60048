//! `NonSemantic.AuxData`: the attributes and metadata of functions and variables that SPIR-V has no form for.

use super::origins::Subject;
use super::writer::Writer;
use crate::calls::metadata::{self, AuxData};
use crate::error::Result;
use crate::llvm::{Attribute, GlobalId, GlobalKind, MemoryEffects, Metadata};
use crate::spirv::{Id, Op};

pub(super) fn write_aux_data(writer: &mut Writer) -> Result<()> {
    for (id, _) in writer.ir.globals_in_order() {
        if let Some(target) = writer.symbol(id).declared {
            writer.about(Subject::Global(id), |writer| aux_data_of(writer, id, target.id))?;
        }
    }
    Ok(())
}

fn aux_data_of(writer: &mut Writer, id: GlobalId, target: Id) -> Result<()> {
    let ir = writer.ir;
    let (set, for_attribute, for_metadata) = match ir[id].kind {
        GlobalKind::Function(function) => {
            (ir[function.attributes].function, AuxData::FunctionAttribute, AuxData::FunctionMetadata)
        }
        GlobalKind::Variable(variable) => (variable.attributes, AuxData::VariableAttribute, AuxData::VariableMetadata),
        GlobalKind::Alias(_) => return Ok(()),
    };
    for &attribute in &ir[set] {
        let memory = MemoryEffects::of(attribute).map(|effects| effects.to_string());
        let texts = match attribute {
            _ if memory.is_some() => Vec::from_iter(memory.as_deref()),
            Attribute::Flag(kind) => vec![kind.keyword()],
            Attribute::String { key, value } if value.is_empty() => vec![&ir[key]],
            Attribute::String { key, value } => vec![&ir[key], &ir[value]],
            Attribute::Int(..) | Attribute::Type(..) => continue,
        };
        let operands = texts.into_iter().map(|text| writer.string(text)).collect::<Result<Vec<Id>>>()?;
        record(writer, for_attribute, target, &operands);
    }
    for attachment in &ir[ir[id].attachments] {
        let kind = &ir[attachment.kind];
        let node = ir.node(attachment.node);
        // The set holds strings and constants, and no nested nodes.
        let is_flat = node.iter().all(|&operand| match ir[operand] {
            Metadata::Value(value) => !writer.analyses.computed.contains(value),
            other => matches!(other, Metadata::String(_)),
        });
        if is_flat && ![metadata::DECORATIONS, metadata::PARAMETER_DECORATIONS].contains(&kind) {
            let mut operands = vec![writer.string(kind)?];
            for &operand in node {
                operands.push(match ir.metadata_value(operand) {
                    Some(value) => writer.plain_value(value)?.id,
                    None => writer.string(ir.metadata_string(operand).unwrap_or_default())?,
                });
            }
            record(writer, for_metadata, target, &operands);
        }
    }
    Ok(())
}

/// Writes an instruction of the set after the functions, where it may name any of them.
fn record(writer: &mut Writer, instruction: AuxData, target: Id, operands: &[Id]) {
    let void = writer.out.void_type();
    let set = writer.out.import_set(metadata::AUX_DATA);
    let result = writer.out.fresh_value(void);
    writer.appendix.push(Op::ExtInst, (void, result, set, instruction as u32, target, operands));
}
