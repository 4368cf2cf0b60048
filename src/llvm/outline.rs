//! What both writers work out first: the order of types and metadata.

use super::debug::Class;
use super::*;

const VERSION_FLAG: &str = "Debug Info Version";

#[derive(Default)]
pub(super) struct Outline {
    /// Every type, after those that it is made of.
    pub(super) types: Vec<TypeId>,
    /// The metadata that is in use, and the place of each piece in that list.
    pub(super) metadata: Vec<MetadataId>,
    metadata_numbers: Vec<u32>,
}

impl Outline {
    /// The outline of a checked module, to which it adds the flag without which LLVM drops debug information.
    pub(super) fn new(module: &mut Module) -> Outline {
        /// What to do when linked modules disagree, and the version.
        const WARN: u64 = 2;
        const VERSION: u64 = 3;
        let mut outline = Outline::default();
        if !module.debug.units.is_empty() {
            module.add_flag(WARN, VERSION_FLAG, VERSION);
        }
        module.debug.variables.sort_by_key(|&(variable, _)| variable);
        let mut is_listed = vec![false; module.types.len()];
        (0..module.types.len()).for_each(|index| outline.list_type(module, TypeId::new(index), &mut is_listed));
        outline.list_metadata(module);
        outline
    }

    /// Makes the list fit for bitcode. That has the strings of debug nodes as metadata, and all strings before the nodes.
    pub(super) fn put_strings_first(&mut self, module: &mut Module) {
        let nodes = self.metadata.iter().filter_map(|&id| module.debug_node(id));
        let texts: Vec<_> = nodes.flat_map(|node| node.operands()).filter(|operand| operand.0 == Class::Text).collect();
        for (_, text) in texts {
            let id = module.intern_metadata(Metadata::String(Name::new(text as usize)));
            self.metadata_numbers.resize(module.metadata.len(), u32::MAX);
            self.add_metadata(id);
        }
        self.metadata.sort_by_key(|&id| !matches!(module[id], Metadata::String(_) | Metadata::Value(_)));
        (0..).zip(&self.metadata).for_each(|(number, id)| self.metadata_numbers[id.index()] = number);
    }

    pub(super) fn metadata_number(&self, id: MetadataId) -> u32 {
        self.metadata_numbers[id.index()]
    }

    fn list_type(&mut self, module: &Module, ty: TypeId, is_listed: &mut [bool]) {
        if !std::mem::replace(&mut is_listed[ty.index()], true) {
            module.type_parts(ty).for_each(|part| self.list_type(module, part, is_listed));
            self.types.push(ty);
        }
    }

    fn list_metadata(&mut self, module: &Module) {
        self.metadata_numbers = vec![u32::MAX; module.metadata.len()];
        for named in &module.named_metadata {
            module[named.operands].iter().for_each(|&node| self.add_metadata(node));
        }
        for (_, global) in module.globals_in_order() {
            module[global.attachments].iter().for_each(|attachment| self.add_metadata(attachment.node));
        }
        self.list_debug_roots(module);
        for instruction in &module.instructions {
            module[instruction.attachments].iter().for_each(|attachment| self.add_metadata(attachment.node));
            if let Op::Call(call) = instruction.op {
                for argument in &module[call.arguments] {
                    if let ValueKind::Metadata(id) = argument.kind() {
                        self.add_metadata(id);
                    }
                }
            }
        }
        let mut next = 0;
        while let Some(&node) = self.metadata.get(next) {
            module.node(node).iter().for_each(|&operand| self.add_metadata(operand));
            let operands = module.debug_node(node).into_iter().flat_map(|node| node.operands());
            for (_, reference) in operands.filter(|(class, _)| class.is_reference()) {
                self.add_metadata(MetadataId::new(reference as usize));
            }
            next += 1;
        }
    }

    fn list_debug_roots(&mut self, module: &Module) {
        module.debug.units.iter().for_each(|&unit| self.add_metadata(unit));
        module.debug.variables.iter().for_each(|&(_, description)| self.add_metadata(description));
        for (_, _, function) in module.functions().filter(|_| !module.locations.is_empty()) {
            let own = module[function.instructions].iter().map(|instruction| instruction.location);
            for location in [function.location].into_iter().chain(own).filter_map(|id| module.location(id)) {
                self.add_metadata(location.scope);
                self.add_metadata(location.inlined_at);
            }
        }
        for record in &module.debug.records {
            [record.variable, record.expression, record.location].into_iter().for_each(|node| self.add_metadata(node));
        }
    }

    fn add_metadata(&mut self, id: MetadataId) {
        if id != MetadataId::NULL && self.metadata_numbers[id.index()] == u32::MAX {
            self.metadata_numbers[id.index()] = self.metadata.len() as u32;
            self.metadata.push(id);
        }
    }
}
