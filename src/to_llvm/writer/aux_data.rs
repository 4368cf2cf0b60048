//! The attributes and metadata that `NonSemantic.AuxData` carries.

use super::{Entry, Writer};
use crate::calls::metadata::AuxData;
use crate::error::Result;
use crate::llvm::{Attachment, Attribute, AttributeKind, GlobalId, Metadata, Name, ValueKind};
use crate::spirv::Id;

impl Writer<'_> {
    pub(crate) fn apply_aux_data(&mut self) -> Result<()> {
        const ATTRIBUTES: [u32; 2] = [AuxData::FunctionAttribute as u32, AuxData::VariableAttribute as u32];
        const METADATA: [u32; 2] = [AuxData::FunctionMetadata as u32, AuxData::VariableMetadata as u32];
        for inst in &self.input.aux_data {
            let &[target, name, ref values @ ..] = inst.operands else { continue };
            let (Entry::Value(target), Entry::String(name)) = (self.entry(target), self.entry(name)) else { continue };
            let ValueKind::Global(target) = target.kind() else { continue };
            if ATTRIBUTES.contains(&inst.instruction) {
                self.restore_attribute(target, name, values.first().map(|&value| self.entry(value)))
            } else if METADATA.contains(&inst.instruction) {
                self.restore_metadata(target, name, values)
            } else {
                Ok(())
            }
            .map_err(|error| error.about(inst.result))?;
        }
        Ok(())
    }

    fn restore_attribute(&mut self, target: GlobalId, key: Name, value: Option<Entry>) -> Result<()> {
        let attribute = match (AttributeKind::from_keyword(&self.ir[key]), value) {
            (_, Some(Entry::String(value))) => Attribute::String { key, value },
            (Some(kind), _) if kind.is_for_functions() && self.ir[target].as_function().is_some() => {
                Attribute::Flag(kind)
            }
            _ => Attribute::String { key, value: Name::EMPTY },
        };
        self.add_attribute(target, attribute)
    }

    /// The node takes the place of one that the translation has derived.
    fn restore_metadata(&mut self, target: GlobalId, kind: Name, values: &[Id]) -> Result<()> {
        let mut operands = Vec::new();
        for &id in values {
            let operand = match self.entry(id) {
                Entry::String(text) => Metadata::String(text),
                _ => Metadata::Value(self.fixed(id)?),
            };
            operands.push(self.ir.intern_metadata(operand));
        }
        if !kind.is_empty() && &self.ir[kind] != "dbg" {
            let mut attachments = self.ir[self.ir[target].attachments].to_vec();
            self.budget.spend(attachments.len())?;
            attachments.retain(|attachment| attachment.kind != kind);
            attachments.push(Attachment { kind, node: self.ir.intern_node(&operands) });
            self.ir[target].attachments = self.ir.attachment_lists.add(&attachments);
        }
        Ok(())
    }
}
