//! `NonSemantic.AuxData`: the attributes and metadata of functions and variables that SPIR-V has no form for.

use super::{Subject, Translator};
use crate::calls::metadata::{self, AuxData};
use crate::error::Result;
use crate::llvm::{Attribute, GlobalId, GlobalKind, Metadata};
use crate::spirv::{Id, Op};

impl Translator<'_> {
    pub(super) fn aux_data(&mut self) -> Result<()> {
        for (id, _) in self.ir.globals_in_order() {
            if self.symbol(id).id != 0 {
                self.about(Subject::Global(id), |this| this.aux_data_of(id))?;
            }
        }
        Ok(())
    }

    fn aux_data_of(&mut self, id: GlobalId) -> Result<()> {
        let (ir, target) = (self.ir, self.symbol(id).id);
        let (set, for_attribute, for_metadata) = match ir[id].kind {
            GlobalKind::Function(function) => {
                (ir[function.attributes].function, AuxData::FunctionAttribute, AuxData::FunctionMetadata)
            }
            GlobalKind::Variable(variable) => {
                (variable.attributes, AuxData::VariableAttribute, AuxData::VariableMetadata)
            }
            GlobalKind::Alias(_) => return Ok(()),
        };
        for &attribute in &ir[set] {
            let texts = match attribute {
                Attribute::Flag(kind) => vec![kind.keyword()],
                Attribute::String { key, value } if value.is_empty() => vec![&ir[key]],
                Attribute::String { key, value } => vec![&ir[key], &ir[value]],
                Attribute::Int(..) | Attribute::Type(..) => continue,
            };
            let operands = texts.into_iter().map(|text| self.string(text)).collect::<Result<Vec<Id>>>()?;
            self.record(for_attribute, target, &operands);
        }
        for attachment in &ir[ir[id].attachments] {
            let (kind, node) = (&ir[attachment.kind], ir.node(attachment.node));
            // The set holds strings and constants, and no nested nodes.
            let is_flat = node.iter().all(|&operand| match ir[operand] {
                Metadata::Value(value) => !self.constants.is_computed(value),
                other => matches!(other, Metadata::String(_)),
            });
            if is_flat && ![metadata::DECORATIONS, metadata::PARAMETER_DECORATIONS].contains(&kind) {
                let mut operands = vec![self.string(kind)?];
                for &operand in node {
                    operands.push(match ir.metadata_value(operand) {
                        Some(value) => self.operand(value)?.id,
                        None => self.string(ir.metadata_string(operand).unwrap_or_default())?,
                    });
                }
                self.record(for_metadata, target, &operands);
            }
        }
        Ok(())
    }

    /// Writes an instruction of the set after the functions, where it may name any of them.
    fn record(&mut self, instruction: AuxData, target: Id, operands: &[Id]) {
        let (void, set) = (self.out.void_type(), self.out.import_set(metadata::AUX_DATA));
        let operands = [&[set, instruction as u32, target], operands].concat();
        self.out.emit(&mut self.routine_code, Op::ExtInst, void, &operands);
    }
}
