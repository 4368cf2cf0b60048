//! The attributes and metadata that `NonSemantic.AuxData` carries.

use super::{Entry, Writer};
use crate::calls::metadata::AuxData;
use crate::error::Result;
use crate::llvm::{self, Attachment, Attribute, AttributeKind, GlobalId, MemoryEffects, Metadata, Name, ValueKind};
use crate::notes::Keep;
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
        let text = &self.ir[key];
        let is_function = self.ir[target].as_function().is_some();
        let keyword = text.split('(').next().unwrap_or_default();
        let attribute = match (AttributeKind::from_keyword(text), value) {
            (_, Some(Entry::String(value))) => Some(Attribute::String { key, value }),
            (Some(kind), _) if is_function && kind.is_for_functions() => Some(Attribute::Flag(kind)),
            _ if is_function && keyword == AttributeKind::Memory.keyword() => {
                MemoryEffects::parse(text).and_then(MemoryEffects::attribute)
            }
            _ if is_function && llvm::is_unread_attribute(keyword) => None,
            _ => Some(Attribute::String { key, value: Name::EMPTY }),
        };
        let Some(attribute) = attribute else {
            self.notes.dropped(format_args!("the attribute `{text}`"), Keep::Nothing);
            return Ok(());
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
