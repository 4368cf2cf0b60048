//! The target, the source language, and the strings and names that the rest of the module refers to.

use super::{Entry, Writer};
use crate::calls::metadata;
use crate::error::Result;
use crate::llvm::{MetadataId, TypeId};
use crate::spirv::{self, AddressingModel, Section, SourceLanguage, view};

impl Writer<'_> {
    pub(crate) fn describe_target(&mut self) -> Result<()> {
        let model = match self.input.size_type {
            TypeId::I32 => AddressingModel::Physical32,
            _ => AddressingModel::Physical64,
        };
        self.ir.triple = self.ir.names.intern(&self.input.machine.triple);
        let layout = self.ir.names.intern(&self.input.machine.data_layout);
        self.ir.set_data_layout(layout)?;
        self.add_named_integers(metadata::MEMORY_MODEL, &[model.0, spirv::MemoryModel::OpenCL.0]);
        let Some(source) = self.input.spirv.section(Section::Sources).iter().find_map(view::Source::matching) else {
            return Ok(());
        };
        let view::Source { language, version, .. } = source;
        self.add_named_integers(metadata::SOURCE, &[language.0, version]);
        if language == SourceLanguage::OpenCL_C {
            // SPIR-V spells a version as 100,000 × major + 1,000 × minor + revision.
            let version = [version / 100_000, version / 1000 % 100];
            self.add_named_integers(metadata::OPENCL_VERSION, &version);
            self.add_named_integers("opencl.spir.version", &version);
        }
        Ok(())
    }

    pub(crate) fn read_strings(&mut self) {
        let spirv = self.input.spirv;
        for string in spirv.section(Section::Sources).iter().filter_map(view::String::matching) {
            let text = self.ir.names.intern(&string.text.lossy());
            self.set(string.result, Entry::String(text));
            self.note_argument_list(text);
        }
        for name in spirv.section(Section::Names).iter().filter_map(view::Name::matching) {
            let text = self.ir.names.add(&name.name.lossy());
            self.names.set(name.target, text);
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
