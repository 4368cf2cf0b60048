//! Writes the metadata of a module. Debug nodes are numbered after all the rest.

use super::Writer;
use crate::llvm::bitcode::codes::{block, metadata as code, record};
use crate::llvm::outline::{self, DebugNode};
use crate::llvm::*;

impl Writer<'_, '_> {
    /// Numbers and names each kind of attachment and each synchronisation scope.
    pub(super) fn kinds_and_scopes(&mut self) {
        let module = self.module;
        let of_globals = module.globals.iter().map(|global| global.attachments);
        for attachments in of_globals.chain(module.instructions.iter().map(|instruction| instruction.attachments)) {
            module[attachments].iter().for_each(|attachment| _ = self.kinds.intern(attachment.kind));
        }
        for instruction in &module.instructions {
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

    pub(super) fn debug_number(&self, node: u32) -> u64 {
        self.outline.metadata.len() as u64 + u64::from(node)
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
            match module[self.outline.metadata[position]] {
                Metadata::String(text) => self.stream.text_record(code::STRING, &[], &module[text]),
                Metadata::Value(value) => {
                    self.stream.record(code::VALUE, &[self.ty(module.type_of(value)), self.number(value)])
                }
                Metadata::Node { operands, distinct } => {
                    // References count from 1, and `null` has the number before 0.
                    let references =
                        module[operands].iter().map(|&id| self.outline.metadata_number(id).wrapping_add(1));
                    self.fields.extend(references.map(u64::from));
                    self.flush(if distinct { code::DISTINCT_NODE } else { code::NODE });
                }
                Metadata::Null => {}
            }
        }
        (0..self.outline.debug.len()).for_each(|position| self.debug_node(self.outline.debug[position]));
        if !self.outline.debug.is_empty() {
            self.stream.text_record(code::NAME, &[], "llvm.dbg.cu");
            self.stream.record(code::NAMED_NODE, &[self.debug_number(outline::UNIT)]);
        }
        for named in &module.named_metadata {
            self.stream.text_record(code::NAME, &[], &module[named.name]);
            self.fields.extend(module[named.operands].iter().map(|&id| u64::from(self.outline.metadata_number(id))));
            self.flush(code::NAMED_NODE);
        }
        for (id, global) in module.globals_in_order() {
            if !global.attachments.is_empty() && (global.is_declaration() || global.as_function().is_none()) {
                self.fields.push(self.number(id.into()));
                self.attachments(global.attachments);
                self.flush(code::GLOBAL_ATTACHMENT);
            }
        }
        self.stream.leave();
    }

    fn debug_node(&mut self, node: DebugNode) {
        const DISTINCT: u64 = 1;
        const LANGUAGE_OPENCL: u64 = 0x15;
        const LINE_TABLES_ONLY: u64 = 2;
        const SPLIT_INLINING_BY_DEFAULT: u64 = 1;
        /// Bits of the first field that tell which layout a record has.
        const NO_OLD_TYPE_REFERENCES: u64 = 2;
        const HAS_UNIT_AND_FLAGS: u64 = 6;
        const IS_DEFINITION: u64 = 8;
        let to = |node| self.debug_number(node) + 1;
        let operand = |metadata| {
            self.module
                .metadata
                .find(&metadata)
                .map_or(0, |id| u64::from(self.outline.metadata_number(MetadataId(id))) + 1)
        };
        let string = |name: Name| if name.is_empty() { 0 } else { operand(Metadata::String(name)) };
        let (code, fields) = match node {
            DebugNode::File(file) => (code::FILE, vec![0, string(file.name), string(file.directory), 0, 0]),
            DebugNode::Unit => {
                let head = [DISTINCT, LANGUAGE_OPENCL, to(outline::FIRST_FILE), 0, 0, 0, 0, 0, LINE_TABLES_ONLY];
                (code::COMPILE_UNIT, [&head[..], &[0; 7], &[SPLIT_INLINING_BY_DEFAULT, 0, 0, 0]].concat())
            }
            DebugNode::Signature => {
                let types = operand(Metadata::Node { operands: List::EMPTY, distinct: false });
                (code::SUBROUTINE_TYPE, vec![NO_OLD_TYPE_REFERENCES, 0, types, 0])
            }
            DebugNode::Subprogram { function, file, line } => {
                let head = [
                    DISTINCT | HAS_UNIT_AND_FLAGS,
                    to(file),
                    string(self.module[function].name),
                    0,
                    to(file),
                    line.into(),
                ];
                let middle = [to(outline::SIGNATURE), 0, 0, IS_DEFINITION, 0, 0, to(outline::UNIT)];
                (code::SUBPROGRAM, [&head[..], &middle, &[0; 7]].concat())
            }
            DebugNode::OtherFile { subprogram, file } => {
                (code::LEXICAL_BLOCK_FILE, vec![0, to(subprogram), to(file), 0])
            }
        };
        self.stream.record(code, &fields);
    }
}
