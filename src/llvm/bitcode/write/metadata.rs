//! Writes the metadata of a module.

use super::Writer;
use crate::llvm::bitcode::codes::{block, metadata as code, record};
use crate::llvm::*;

impl Writer<'_, '_> {
    /// Numbers and names each kind of attachment and each synchronisation scope.
    pub(super) fn kinds_and_scopes(&mut self) {
        let module = self.module;
        for global in &module.globals {
            module[global.attachments].iter().for_each(|attachment| _ = self.kinds.intern(attachment.kind));
        }
        for instruction in &module.instructions {
            module[instruction.attachments].iter().for_each(|attachment| _ = self.kinds.intern(attachment.kind));
            if let Op::Fence { scope, .. }
            | Op::Load { access: Access { scope, .. }, .. }
            | Op::Store { access: Access { scope, .. }, .. }
            | Op::CmpXchg { access: Access { scope, .. }, .. }
            | Op::AtomicRmw { access: Access { scope, .. }, .. } = instruction.op
                && !scope.is_empty()
            {
                self.scopes.intern(scope);
            }
        }
        self.stream.enter(block::METADATA_KINDS);
        (0..)
            .zip(self.kinds.iter())
            .for_each(|(number, &kind)| self.stream.text_record(code::KIND, &[number], &module[kind]));
        self.stream.leave();
        self.stream.enter(block::SYNC_SCOPES);
        self.scopes.iter().for_each(|&scope| self.stream.text_record(record::SYNC_SCOPE, &[], &module[scope]));
        self.stream.leave();
    }

    /// References count from 1, and `null` has the number before 0.
    pub(super) fn reference(&self, id: MetadataId) -> u64 {
        self.outline.metadata_number(id).wrapping_add(1).into()
    }

    /// Adds the kind and the node of each attachment to the fields.
    pub(super) fn attachments(&mut self, attachments: List<Attachment>) {
        for attachment in &self.module[attachments] {
            let kind = self.kinds.intern(attachment.kind);
            let node = self.outline.metadata_number(attachment.node);
            self.fields.extend([u64::from(kind), node.into()]);
        }
    }

    pub(super) fn metadata(&mut self) {
        let module = self.module;
        self.stream.enter(block::METADATA);
        for position in 0..self.outline.metadata.len() {
            let id = self.outline.metadata[position];
            match module[id] {
                Metadata::String(text) => self.stream.text_record(code::STRING, &[], &module[text]),
                Metadata::Value(value) => {
                    self.stream.record(code::VALUE, &[self.ty(module.type_of(value)), self.number(value)])
                }
                Metadata::Node { operands, distinct } => {
                    module[operands].iter().for_each(|&id| self.fields.push(self.reference(id)));
                    self.flush(if distinct { code::DISTINCT_NODE } else { code::NODE });
                }
                Metadata::Debug { distinct, .. } => {
                    module.debug_node(id).into_iter().for_each(|node| self.debug_node(node, distinct));
                }
                Metadata::Expression(_) => {
                    self.fields.push(code::EXPRESSION_LAYOUT);
                    self.fields.extend(module.expression(id).unwrap_or_default());
                    self.flush(code::EXPRESSION);
                }
                Metadata::Null => {}
            }
        }
        let units = Some((COMPILE_UNITS, &module.debug.units[..])).filter(|(_, units)| !units.is_empty());
        let lists = module.named_metadata.iter().map(|named| (&module[named.name], &module[named.operands]));
        for (name, operands) in units.into_iter().chain(lists) {
            self.stream.text_record(code::NAME, &[], name);
            self.fields.extend(operands.iter().map(|&id| u64::from(self.outline.metadata_number(id))));
            self.flush(code::NAMED_NODE);
        }
        for (id, global) in module.globals_in_order() {
            for description in module.descriptions_of(id) {
                self.fields.extend([code::DEBUG_KIND, self.outline.metadata_number(description).into()]);
            }
            if global.is_declaration() || global.as_function().is_none() {
                self.attachments(global.attachments);
            }
            if !self.fields.is_empty() {
                self.fields.insert(0, self.number(id.into()));
                self.flush(code::GLOBAL_ATTACHMENT);
            }
        }
        self.stream.leave();
    }
}
