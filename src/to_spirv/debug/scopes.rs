//! Compile units, functions, blocks, namespaces and imports.

use super::chains::is_definition;
use super::graph::{EntryId, Link, Operand};
use super::{Describer, Description, EXTRAS};
use crate::calls::Mapping;
use crate::calls::debug::{DWARF_VERSION_FLAG, Format, Instruction, PRODUCER_PREFIX, Slot, numbers, slot};
use crate::error::Result;
use crate::llvm::MetadataId;
use crate::llvm::debug::dwarf::{language, tag};
use crate::llvm::debug::{Field, Node, NodeKind};
use crate::notes::Keep;
use crate::spirv::{Capability, Literal, Op, Section, Version};
use crate::to_spirv::writer::strings::fitted;

impl<'a> Describer<'a> {
    /// Asks for all that the compile units list.
    pub(super) fn list_units(&mut self) -> Result<()> {
        let ir = self.ir;
        let units = ir.debug.units.iter().filter_map(|&unit| ir.debug_node(unit));
        units.clone().for_each(|unit| _ = self.entry(unit));
        self.place_globals();
        for unit in units {
            for field in [Field::Enumerations, Field::Retained, Field::Globals, Field::Imports] {
                for node in self.nodes(unit, field)? {
                    // Before LLVM 17, the unit listed the imports of its functions too.
                    match self.chains.function_of(ir, node.reference(Field::Scope)).filter(|_| field == Field::Imports)
                    {
                        Some(function) => self.local_imports.entry(function).or_default().push(node),
                        None => self.retain(node),
                    }
                }
            }
            self.macros(unit)?;
        }
        Ok(())
    }

    /// Asks for a node that a unit or a function lists, so that it is written although no code names it.
    fn retain(&mut self, node: Node<'a>) {
        match node.kind {
            NodeKind::GlobalVariableExpression => self.list_global(node),
            NodeKind::Label => self.note_dropped("a label"),
            NodeKind::LocalVariable => _ = self.described_local(node.id).map(|variable| self.entry(variable)),
            NodeKind::ImportedEntity => _ = self.import_link(node),
            NodeKind::Subprogram => _ = self.entry(node),
            _ => _ = self.ty(node.id),
        }
    }

    pub(super) fn unit(&mut self, node: Node<'a>) -> Description {
        /// That of the set of instructions, 1.0.
        const VERSION: u32 = 0x1_0000;
        /// What LLVM takes for a module that does not say.
        const DEFAULT_DWARF_VERSION: u64 = 4;
        let dwarf_version = self.ir.flag(DWARF_VERSION_FLAG).and_then(|flag| self.ir.metadata_unsigned(flag));
        let stated = node.number(Field::Language);
        let language = numbers::language_to_spirv(stated, self.format);
        if language.is_none() {
            self.note_dropped(format_args!("the language {}", language::WORDS.spell(stated)));
        }
        // `OpModuleProcessed` is of SPIR-V 1.1.
        let may_name_producer =
            self.out.version >= Version::V1_1 || self.has_extras && self.options.version_limit() >= Version::V1_1;
        if !self.format.is_non_semantic() && may_name_producer && self.ir.debug.units.first() == Some(&node.id) {
            let text = format!("{PRODUCER_PREFIX}{}", node.text(Field::Producer));
            // The section also holds the alias scopes, which must come last.
            let alias_scopes = self.out.take(Section::Processes);
            let section = self.out.section_mut(Section::Processes);
            section.push(Op::ModuleProcessed, Literal(fitted(&text).as_bytes()));
            section.append(&alias_scopes);
        }
        let given = [
            (slot::VERSION, Operand::Number(VERSION)),
            (slot::DWARF_VERSION, Operand::Number(dwarf_version.unwrap_or(DEFAULT_DWARF_VERSION) as u32)),
            (slot::LANGUAGE, Operand::Number(language.unwrap_or(0))),
        ];
        self.describe(Instruction::Unit, node, &given)
    }

    /// The scope of what has no other.
    pub(super) fn parent_unit(&mut self) -> Operand {
        let first = self.ir.debug.units.first().and_then(|&unit| self.ir.debug_node(unit));
        first.map_or(Operand::None, |unit| self.link(unit))
    }

    /// The Khronos translator takes the path of a file for a scope, but then cannot tell the unit.
    pub(super) fn file_as_parent(&mut self, node: Node<'a>) -> Option<Operand> {
        let is_kept = self.has_extras && self.ir.debug.units.len() == 1 && node.kind != NodeKind::Subprogram;
        let file = node.node(Field::Scope).filter(|scope| is_kept && scope.kind == NodeKind::File)?;
        Some(Operand::Id(self.path(file.id)))
    }

    pub(super) fn parent_of(&mut self, node: Node<'a>) -> Operand {
        match self.chains.scopes.of(self.ir, node.reference(Field::Scope)).or_else(|| unit_of(node)) {
            Some(scope) => Operand::Entry(self.entry(scope), Link::Scope),
            None => self.file_as_parent(node).unwrap_or_else(|| self.parent_unit()),
        }
    }

    /// The scope of code, if that lies in a function.
    pub(super) fn local_scope(&mut self, scope: MetadataId) -> Option<EntryId> {
        self.chains.function_of(self.ir, scope)?;
        self.chains.scopes.of(self.ir, scope).map(|scope| self.entry(scope))
    }

    pub(super) fn subprogram(&mut self, entry: EntryId, node: Node<'a>) -> Result<Description> {
        let ty = match node.node(Field::Type).filter(|ty| ty.kind == NodeKind::SubroutineType) {
            Some(ty) => Operand::Entry(self.entry(ty), Link::FunctionType),
            None => self.plain_function_type(),
        };
        if !is_definition(node) {
            if !node.list(Field::TemplateParameters).is_empty() && self.keeps_extra("the template of a declaration") {
                self.template(entry, node)?;
            }
            return Ok(self.describe(Instruction::Declaration, node, &[(Slot::Type, ty)]));
        }
        let function = self.functions.get(&node.id).copied();
        let given = [(Slot::Type, ty), (slot::FUNCTION, function.map_or(Operand::None, Operand::Id))];
        let (instruction, mut operands) = self.describe(Instruction::Function, node, &given);
        let declaration = node.node(Field::Declaration).filter(|&it| it.kind == node.kind && !is_definition(it));
        let declaration = declaration.map(|declaration| self.link(declaration));
        let target = node.name(Field::TargetName);
        if !target.is_empty() && self.keeps_in_version_200("the target of a trampoline") {
            operands.extend([declaration.unwrap_or(Operand::None), self.string(target)]);
        } else {
            operands.extend(declaration);
        }
        self.template(entry, node)?;
        let imports = self.local_imports.remove(&node.id).unwrap_or_default();
        self.nodes(node, Field::Retained)?.chain(imports).for_each(|node| self.retain(node));
        if self.format.is_non_semantic() && function.is_some_and(|id| self.kernels.contains(&id)) {
            self.entry_point(entry, node);
        }
        Ok((instruction, operands))
    }

    fn entry_point(&mut self, entry: EntryId, node: Node<'a>) {
        let Some(unit) = unit_of(node) else { return };
        let [producer, command_line] = [Field::Producer, Field::CommandLine].map(|field| self.string(unit.name(field)));
        let operands = vec![Operand::Entry(entry, Link::Other), self.link(unit), producer, command_line];
        self.plain_entry(Instruction::EntryPoint, operands);
    }

    pub(super) fn block(&mut self, node: Node<'a>) -> Description {
        if node.kind == NodeKind::LexicalBlockFile && self.has_extras {
            return self.describe(Instruction::Discriminator, node, &[]);
        }
        // In a non-semantic set the Khronos translator never reads a column of 0, and LLVM takes no other without a line.
        let line = node.number(Field::Line).max(self.format.is_non_semantic().into());
        let given = [
            (Slot::Source, self.source_at(node.reference(Field::File), line, node.number(Field::Column))),
            (slot::LINE, Operand::Number(line as u32)),
            (slot::COLUMN, self.misread_number(node.number(Field::Column))),
        ];
        self.describe(Instruction::Block, node, &given)
    }

    /// A namespace, or a module of Fortran or clang.
    pub(super) fn namespace(&mut self, node: Node<'a>) -> Description {
        const EXTENSION: &str = "SPV_INTEL_debug_module";
        if node.kind == NodeKind::Module {
            let keep = if self.has_extras { Keep::Extension(EXTENSION) } else { EXTRAS };
            if self.has_extras && self.format.is_non_semantic() {
                return self.describe(Instruction::Module, node, &[]);
            } else if self.has_extras && self.options.extensions.wants(EXTENSION) {
                self.out.request(Capability::DebugInfoModuleINTEL, "a module in debug information", None);
                return self.describe(Instruction::IntelModule, node, &[]);
            }
            self.out.notes.rewrote("a module in debug information", "a namespace", keep);
        }
        let (instruction, mut operands) = self.describe(Instruction::Block, node, &[]);
        operands.push(self.string(node.name(Field::Name)));
        if self.format == Format::Shader200 {
            operands.push(Operand::Id(self.boolean(node.number(Field::IsInline) != 0)));
        }
        (instruction, operands)
    }

    /// The call that code was inlined at, if it lies in a function.
    pub(super) fn call_site(&mut self, id: MetadataId) -> Option<EntryId> {
        let call = self.ir.debug_node_of(NodeKind::Location, id)?;
        self.chains.function_of(self.ir, call.reference(Field::Scope)).map(|_| self.entry(call))
    }

    pub(super) fn inlined_at(&mut self, node: Node<'a>) -> Description {
        let (instruction, mut operands) = self.describe(Instruction::InlinedAt, node, &[]);
        let outer =
            self.chains.calls.of(self.ir, node.id).and_then(|_| self.call_site(node.reference(Field::InlinedAt)));
        operands.extend(outer.map(|outer| Operand::Entry(outer, Link::Other)));
        (instruction, operands)
    }

    /// Runtimes read an import of the OpenCL set with one operand more than spirv-val does.
    fn import_link(&mut self, node: Node<'a>) -> Option<Operand> {
        if !self.format.is_non_semantic() && !self.keeps_extra("an import") {
            return None;
        }
        let is_of_module = node.tag() == tag::IMPORTED_MODULE;
        let is_known = match self.entity_of(node).map(|entity| entity.kind) {
            None | Some(NodeKind::Namespace | NodeKind::Module | NodeKind::ImportedEntity) if is_of_module => true,
            entity => entity.is_some() && node.tag() == tag::IMPORTED_DECLARATION,
        };
        if !is_known || !node.list(Field::Elements).is_empty() {
            self.note_dropped("an import of a unit, or one that renames");
        }
        is_known.then(|| self.link(node))
    }

    /// What an import names, if that is written. Of other imports, only the alias of a namespace is.
    fn entity_of(&self, import: Node<'a>) -> Option<Node<'a>> {
        use NodeKind::{GlobalVariable, ImportedEntity, Module, Namespace, Subprogram};
        let entity = import.node(Field::Entity)?;
        match entity.kind {
            Namespace | Module | Subprogram | GlobalVariable => Some(entity),
            ImportedEntity => self
                .chains
                .imports
                .of(self.ir, entity.id)
                .filter(|end| matches!(end.kind, Namespace | Module))
                .map(|_| entity),
            _ => self.written_type(entity.id),
        }
    }

    pub(super) fn import(&mut self, node: Node<'a>) -> Description {
        let given = [
            (slot::TAG, Operand::Number(numbers::IMPORTS.to_spirv(node.tag()).unwrap_or(0))),
            (slot::ENTITY, self.entity_of(node).map_or(Operand::None, |entity| self.link(entity))),
        ];
        self.describe(Instruction::Import, node, &given)
    }
}

fn unit_of(node: Node<'_>) -> Option<Node<'_>> {
    node.node(Field::Unit).filter(|unit| unit.kind == NodeKind::CompileUnit)
}
