//! The extended instruction sets without a meaning of their own: debug information, and `NonSemantic.AuxData`.

use foldhash::HashMap;

use super::{Entry, Translator};
use crate::calls::metadata::{AUX_DATA, AuxData};
use crate::error::Result;
use crate::llvm::{Attachment, Attribute, AttributeKind, GlobalId, Metadata, Name, ValueKind};
use crate::spirv::{self, Id, Inst, Section};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Set {
    AuxData,
    /// `NonSemantic.Shader.DebugInfo`, which has instructions of its own for source lines.
    ShaderDebugInfo,
    Other,
}

// Instructions of `NonSemantic.Shader.DebugInfo`.
const DEBUG_SOURCE: u32 = 35;
const DEBUG_LINE: u32 = 103;
const DEBUG_NO_LINE: u32 = 104;

pub(super) fn sets(spirv: &spirv::Module) -> HashMap<Id, Set> {
    let classify = |name: &str| match name {
        AUX_DATA => Some(Set::AuxData),
        _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => Some(Set::ShaderDebugInfo),
        "OpenCL.DebugInfo.100" | "DebugInfo" | "SPIRV.debug" => Some(Set::Other),
        _ => name.starts_with("NonSemantic.").then_some(Set::Other),
    };
    spirv
        .section(Section::Imports)
        .iter()
        .filter_map(|inst| Some((inst.result(), classify(&inst.string(1))?)))
        .collect()
}

impl<'m> Translator<'m> {
    /// Keeps what is needed of an `OpExtInst`, and tells whether it is of one of these sets.
    pub(super) fn note_auxiliary(&mut self, inst: Inst<'m>) -> bool {
        match (self.sets.get(&inst.argument(0)), self.entry(inst.argument(2))) {
            (None, _) => return false,
            (Some(Set::AuxData), _) if self.options.preserve_auxdata => self.aux_data.push(inst),
            (Some(Set::ShaderDebugInfo), file @ Entry::String(_)) if inst.argument(1) == DEBUG_SOURCE => {
                self.set(inst.result(), file)
            }
            _ => {}
        }
        true
    }

    /// The same within a function, where only source lines matter.
    pub(super) fn note_debug_line(&mut self, inst: Inst<'_>) -> bool {
        let Some(&set) = self.sets.get(&inst.argument(0)) else { return false };
        if set == Set::ShaderDebugInfo && matches!(inst.argument(1), DEBUG_LINE | DEBUG_NO_LINE) {
            // After the set and the instruction come the source, the first and last line, and the first column.
            let [line, column] = [3, 5].map(|index| self.number(inst.argument(index)).unwrap_or(0) as u32);
            self.set_line(inst.argument(2), line, column);
        }
        true
    }

    pub(super) fn apply_aux_data(&mut self) -> Result<()> {
        const ATTRIBUTES: [u32; 2] = [AuxData::FunctionAttribute as u32, AuxData::VariableAttribute as u32];
        const METADATA: [u32; 2] = [AuxData::FunctionMetadata as u32, AuxData::VariableMetadata as u32];
        for inst in std::mem::take(&mut self.aux_data) {
            let &[_, instruction, target, name, ref values @ ..] = inst.arguments() else { continue };
            let (Entry::Value(target), Entry::String(name)) = (self.entry(target), self.entry(name)) else { continue };
            let ValueKind::Global(target) = target.kind() else { continue };
            if ATTRIBUTES.contains(&instruction) {
                self.restore_attribute(target, name, values.first().map(|&value| self.entry(value)))
            } else if METADATA.contains(&instruction) {
                self.restore_metadata(target, name, values)
            } else {
                Ok(())
            }
            .map_err(|error| error.about(inst.result()))?;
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
