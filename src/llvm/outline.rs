//! What both writers work out first: the order of types and metadata, and the debug nodes that carry source lines.

use foldhash::HashMap;

use super::*;

const VERSION_FLAG: &str = "Debug Info Version";
const MODULE_FLAGS: &str = "llvm.module.flags";

/// The least debug information that LLVM accepts. Nodes name each other by their places in [`Outline::debug`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum DebugNode {
    File(SourceFile),
    /// The one compile unit. It follows the first file.
    Unit,
    /// The one type that all subprograms have. It follows the unit.
    Signature,
    Subprogram {
        function: GlobalId,
        file: u32,
        line: u32,
    },
    /// The lines of a subprogram that are in another file.
    OtherFile {
        subprogram: u32,
        file: u32,
    },
}

pub(super) const FIRST_FILE: u32 = 0;
pub(super) const UNIT: u32 = 1;
pub(super) const SIGNATURE: u32 = 2;

#[derive(Default)]
pub(super) struct Outline {
    /// Every type, after those that it is made of.
    pub(super) types: Vec<TypeId>,
    /// The metadata that is in use, and the place of each piece in that list.
    pub(super) metadata: Vec<MetadataId>,
    metadata_numbers: Vec<u32>,
    pub(super) debug: Interner<DebugNode>,
    /// The subprogram of each function that has source lines, and its scope for each file.
    subprograms: HashMap<GlobalId, u32>,
    scopes: HashMap<(GlobalId, SourceFile), u32>,
}

impl Outline {
    /// The outline of a checked module, to which it adds the flag without which LLVM drops source lines.
    pub(super) fn new(module: &mut Module) -> Outline {
        let mut outline = Outline::default();
        outline.plan_debug(module);
        if !outline.debug.is_empty() {
            add_version_flag(module);
        }
        let mut is_listed = vec![false; module.types.len()];
        (0..module.types.len()).for_each(|index| outline.list_type(module, TypeId::new(index), &mut is_listed));
        outline.list_metadata(module);
        outline
    }

    /// Lists the strings and the empty tuple that debug nodes hold, for bitcode, which has no inline operands.
    pub(super) fn list_debug_operands(&mut self, module: &mut Module) {
        for position in 0..self.debug.len() {
            let operands = match self.debug[position] {
                DebugNode::File(file) => [file.name, file.directory].map(Metadata::String),
                DebugNode::Subprogram { function, .. } => [Metadata::String(module[function].name), Metadata::Null],
                _ => [Metadata::Node { operands: List::EMPTY, distinct: false }, Metadata::Null],
            };
            for operand in operands {
                let id = module.intern_metadata(operand);
                self.metadata_numbers.resize(module.metadata.len(), u32::MAX);
                self.add_metadata(id);
            }
        }
    }

    pub(super) fn metadata_number(&self, id: MetadataId) -> u32 {
        self.metadata_numbers[id.index()]
    }

    pub(super) fn subprogram(&self, function: GlobalId) -> Option<u32> {
        self.subprograms.get(&function).copied()
    }

    /// The line, column and scope to write for an instruction of `function`. Where a function has source lines,
    /// LLVM wants one on each call.
    pub(super) fn line(&self, module: &Module, function: GlobalId, instruction: &Instruction) -> Option<[u32; 3]> {
        match module.location(instruction.location) {
            Some(at) => Some([at.line, at.column.min(u16::MAX.into()), *self.scopes.get(&(function, at.file))?]),
            None if matches!(instruction.op, Op::Call(_)) => Some([0, 0, self.subprogram(function)?]),
            None => None,
        }
    }

    fn plan_debug(&mut self, module: &Module) {
        for (id, _, function) in module.functions().filter(|_| !module.locations.is_empty()) {
            let own = module.location(function.location);
            let lines =
                module[function.instructions].iter().filter_map(|instruction| module.location(instruction.location));
            let mut last = None;
            for at in own.into_iter().chain(lines).filter(|at| last.replace(at.file) != Some(at.file)) {
                let file = self.debug.intern(DebugNode::File(at.file));
                self.debug.intern(DebugNode::Unit);
                self.debug.intern(DebugNode::Signature);
                let scope = match self.subprogram(id) {
                    Some(_) if self.scopes.contains_key(&(id, at.file)) => continue,
                    Some(subprogram) => DebugNode::OtherFile { subprogram, file },
                    None => DebugNode::Subprogram { function: id, file, line: own.map_or(0, |own| own.line) },
                };
                let scope = self.debug.intern(scope);
                self.subprograms.entry(id).or_insert(scope);
                self.scopes.insert((id, at.file), scope);
            }
        }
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
            next += 1;
        }
    }

    fn add_metadata(&mut self, id: MetadataId) {
        if id != MetadataId::NULL && self.metadata_numbers[id.index()] == u32::MAX {
            self.metadata_numbers[id.index()] = self.metadata.len() as u32;
            self.metadata.push(id);
        }
    }
}

fn add_version_flag(module: &mut Module) {
    /// What to do when linked modules disagree, and the version.
    const WARN: u64 = 2;
    const VERSION: u64 = 3;
    let mut flags = module.named(MODULE_FLAGS).unwrap_or_default().to_vec();
    let key = |&flag: &MetadataId| module.metadata_string(*module.node(flag).get(1)?);
    if flags.iter().any(|flag| key(flag) == Some(VERSION_FLAG)) {
        return;
    }
    let operands =
        [module.integer_metadata(WARN), module.string_metadata(VERSION_FLAG), module.integer_metadata(VERSION)];
    flags.push(module.intern_node(&operands));
    let name = module.names.intern(MODULE_FLAGS);
    module.named_metadata.retain(|named| named.name != name);
    module.add_named(name, &flags);
}
