//! The target, the source language, and the strings and names that the rest of the module refers to.

use super::{Entry, Writer};
use crate::calls::metadata;
use crate::llvm::{MetadataId, TypeId};
use crate::spirv::{self, AddressingModel, Op, Section, SourceLanguage};

/// What the data layouts of the two SPIR targets share.
const COMMON_LAYOUT: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1";

impl Writer<'_> {
    pub(crate) fn describe_target(&mut self) {
        let (triple, pointers, model) = match self.input.size_type {
            TypeId::I32 => ("spir-unknown-unknown", "p:32:32-", AddressingModel::Physical32),
            _ => ("spir64-unknown-unknown", "", AddressingModel::Physical64),
        };
        self.ir.triple = self.ir.names.intern(triple);
        self.ir.data_layout = self.ir.names.intern(&format!("e-{pointers}{COMMON_LAYOUT}"));
        self.add_named_integers(metadata::MEMORY_MODEL, &[model.0, spirv::MemoryModel::OpenCL.0]);
        let Some(source) = self.input.spirv.section(Section::Sources).iter().find(|inst| inst.op() == Op::Source)
        else {
            return;
        };
        let language = SourceLanguage(source.operand(0));
        let version = source.operand(1);
        self.add_named_integers(metadata::SOURCE, &[language.0, version]);
        if language == SourceLanguage::OpenCL_C {
            // SPIR-V spells a version as 100,000 × major + 1,000 × minor + revision.
            let version = [version / 100_000, version / 1000 % 100];
            self.add_named_integers(metadata::OPENCL_VERSION, &version);
            self.add_named_integers("opencl.spir.version", &version);
        }
    }

    pub(crate) fn read_strings(&mut self) {
        // One buffer serves every string, since most ids may have a name.
        let spirv = self.input.spirv;
        let mut bytes = Vec::new();
        for inst in spirv.section(Section::Sources).iter().chain(spirv.section(Section::Names).iter()) {
            if matches!(inst.op(), Op::Name | Op::String) && (inst.operand(0) as usize) < spirv.bound() {
                bytes.clear();
                bytes.extend(inst.operands_from(1).iter().flat_map(|word| word.to_le_bytes()));
                let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
                let name = match str::from_utf8(text) {
                    Ok(text) => self.ir.names.intern(text),
                    Err(_) => self.ir.names.intern(&String::from_utf8_lossy(text)),
                };
                match inst.op() {
                    Op::Name => self.names[inst.operand(0) as usize] = name,
                    _ => {
                        self.set(inst.result(), Entry::String(name));
                        self.note_argument_list(name);
                    }
                }
            }
        }
        for source in &self.input.debug_sources {
            if let file @ Entry::String(_) = self.entry(source.argument(2)) {
                self.set(source.result(), file);
            }
        }
    }

    pub(super) fn add_named(&mut self, name: &'static str, nodes: &[MetadataId]) {
        let name = self.ir.names.intern(name);
        self.ir.add_named(name, nodes);
    }

    fn add_named_integers(&mut self, name: &'static str, integers: &[u32]) {
        let node = self.ir.integer_node(integers);
        self.add_named(name, &[node]);
    }
}
