//! Compile units, functions, blocks, namespaces, imports and variables.

use foldhash::{HashMap, HashSet};

use super::{DebugInst, Description, Reader, Sort};
use crate::calls::Mapping;
use crate::calls::debug::{DWARF_VERSION_FLAG, Instruction, PRODUCER_PREFIX, Slot, numbers, slot};
use crate::llvm::debug::dwarf::{emission, flag, language, op, subprogram, tag};
use crate::llvm::debug::operations::split_fragment;
use crate::llvm::debug::{Field, Fields, NodeKind};
use crate::llvm::{MetadataId, Name};
use crate::spirv::{Op, Section, view};

impl<'m> Reader<'_, 'm> {
    pub(super) fn declare_unit(&mut self, inst: DebugInst<'m>) -> Description {
        let node = self.writer.ir.declare_node();
        if self.first_unit == MetadataId::NULL {
            self.first_unit = node;
            self.dwarf_version = inst.number_at(slot::DWARF_VERSION);
            self.is_c =
                numbers::language_to_llvm(inst.number_at(slot::LANGUAGE)).is_some_and(|it| !numbers::is_fortran(it));
        }
        self.writer.ir.debug.units.push(node);
        Description { node, sort: Sort::Unit, unit: node, ..Description::default() }
    }

    /// Defines the units, now that all that they list is known.
    pub(super) fn finish_units(&mut self, macros: MetadataId) {
        /// When modules are linked, the highest version counts.
        const HIGHEST: u64 = 7;
        self.retain_unused_types();
        let processes = self.writer.input.spirv.section(Section::Processes).iter();
        let mut processes =
            processes.filter_map(view::ModuleProcessed::matching).map(|process| process.text.to_string());
        let producer =
            processes.find_map(|text| Some(self.writer.ir.names.intern(text.strip_prefix(PRODUCER_PREFIX)?)));
        let entry_points = self.instructions.iter().filter(|inst| inst.instruction == Instruction::EntryPoint);
        let signatures: HashMap<_, _> = entry_points
            .filter_map(|inst| inst.rest().first_chunk())
            .map(|&[_, unit, producer, command_line]| (unit, [producer, command_line].map(|text| self.string(text))))
            .collect();
        let units: Vec<_> =
            self.instructions.iter().copied().filter(|inst| inst.instruction == Instruction::Unit).collect();
        for inst in units {
            let Some(Description { node, .. }) = self.writer.debug.get(inst.id) else { continue };
            let (mut fields, _) = self.fields(inst);
            let [signature, command_line] =
                signatures.get(&inst.id).copied().unwrap_or([producer.unwrap_or_default(), Name::EMPTY]);
            if fields.get(Field::Producer) == 0 {
                fields.handle(Field::Producer, signature);
            }
            if fields.get(Field::File) == 0 {
                fields.handle(Field::File, self.writer.file_node(Name::EMPTY));
            }
            let language = numbers::language_to_llvm(inst.number_at(slot::LANGUAGE)).unwrap_or(language::OPENCL);
            fields.number(Field::Language, language).handle(Field::CommandLine, command_line);
            fields.number(Field::EmissionKind, emission::FULL).number(Field::SplitInlining, true);
            fields.handle(Field::Macros, if node == self.first_unit { macros } else { MetadataId::NULL });
            for field in [Field::Enumerations, Field::Retained, Field::Globals, Field::Imports] {
                fields.handle(field, self.take_list(node, field));
            }
            self.writer.ir.define_debug(node, NodeKind::CompileUnit, &fields, true);
        }
        if self.dwarf_version != 0 {
            self.writer.ir.add_flag(HIGHEST, DWARF_VERSION_FLAG, self.dwarf_version.into());
        }
    }

    /// LLVM keeps only what a unit or some code leads to.
    fn retain_unused_types(&mut self) {
        for inst in &self.instructions {
            if !self.used.contains(inst.id)
                && !matches!(inst.instruction, Instruction::Enumeration | Instruction::Template)
                && let Some(ty) = self.writer.debug.get(inst.id).filter(|ty| ty.function == MetadataId::NULL)
                && ty.sort.is_type()
            {
                self.lists.entry((ty.unit, Field::Retained)).or_default().push(ty.node);
            }
        }
    }

    fn take_list(&mut self, owner: MetadataId, field: Field) -> MetadataId {
        let mut nodes = self.lists.remove(&(owner, field)).unwrap_or_default();
        // A producer may write one thing twice.
        let mut seen = HashSet::default();
        nodes.retain(|&node| seen.insert(node));
        self.tuple(&nodes)
    }

    pub(super) fn declare_function(&mut self, inst: DebugInst<'m>) -> Description {
        let (_, place) = self.fields(inst);
        let node = self.writer.ir.declare_node();
        self.parents.insert(inst.id, place.node);
        match inst.instruction {
            Instruction::Function => Description { node, sort: Sort::LocalScope, function: node, size: 0, ..place },
            _ => Description { node, sort: Sort::Declaration, size: 0, ..place },
        }
    }

    pub(super) fn define_function(&mut self, inst: DebugInst<'m>, Description { node, unit, .. }: Description) {
        const FLAGS: u64 = flag::PUBLIC
            | flag::ARTIFICIAL
            | flag::EXPLICIT
            | flag::PROTOTYPED
            | flag::LVALUE_REFERENCE
            | flag::RVALUE_REFERENCE;
        let (mut fields, _) = self.fields(inst);
        let scope = self.parents[&inst.id];
        let ty = Some(self.type_at(inst)).filter(|ty| ty.sort == Sort::FunctionType);
        let flags =
            numbers::flags_to_llvm(numbers::SUBPROGRAM_FLAGS, inst.number_at(Slot::Flags)) & !subprogram::DEFINITION;
        fields.handle(Field::Type, ty.map_or_else(|| self.writer.plain_function_type(), |ty| ty.node));
        fields.number(Field::Flags, fields.get(Field::Flags) & FLAGS).number(Field::SubprogramFlags, flags);
        fields.handle(Field::TemplateParameters, self.template_parameters(inst.id));
        if fields.get(Field::File) == 0 {
            fields.number(Field::Line, 0u32);
        }
        // A function of no other scope lies in its file.
        fields.handle(Field::Scope, if scope == unit { fields.reference(Field::File) } else { scope });
        if inst.instruction == Instruction::Declaration {
            return self.writer.ir.define_debug(node, NodeKind::Subprogram, &fields, false);
        }
        let is_method =
            inst.id_at(Slot::Parent).is_some_and(|parent| self.writer.debug.of(parent, Sort::Composite).is_some());
        let declaration = match inst.rest().first().and_then(|&id| self.writer.debug.of(id, Sort::Declaration)) {
            Some(declaration) => declaration.node,
            // LLVM takes no definition of a method without a declaration.
            None if is_method => self.writer.ir.intern_debug(NodeKind::Subprogram, &fields),
            None => MetadataId::NULL,
        };
        fields.number(Field::SubprogramFlags, flags | subprogram::DEFINITION).handle(Field::Unit, unit);
        fields.handle(Field::Declaration, declaration).handle(Field::Retained, self.take_list(node, Field::Retained));
        inst.rest().get(1).into_iter().for_each(|&target| _ = fields.handle(Field::TargetName, self.string(target)));
        self.writer.ir.define_debug(node, NodeKind::Subprogram, &fields, true);
    }

    /// A lexical block, the part of one in another file, or a namespace.
    pub(super) fn block(&mut self, inst: DebugInst<'m>) -> Description {
        let (mut fields, place) = self.fields(inst);
        if let (Instruction::Block, [name, is_inline @ ..]) = (inst.instruction, inst.rest()) {
            let is_inline = is_inline.first().and_then(|&id| self.writer.input.spirv.constant_value(id));
            fields.handle(Field::Name, self.string(*name)).number(Field::IsInline, is_inline == Some(1));
            fields.handle(Field::Scope, if place.sort == Sort::Unit { MetadataId::NULL } else { place.node });
            return self.add(NodeKind::Namespace, &fields, Sort::Namespace, place);
        }
        if fields.get(Field::Line) == 0 {
            fields.number(Field::Column, 0u32);
        }
        match (place.sort, inst.instruction) {
            (Sort::LocalScope, Instruction::Block) => {
                self.add_distinct(NodeKind::LexicalBlock, &fields, Sort::LocalScope, place)
            }
            (Sort::LocalScope, _) => self.add(NodeKind::LexicalBlockFile, &fields, Sort::LocalScope, place),
            _ => place,
        }
    }

    pub(super) fn module(&mut self, inst: DebugInst<'m>) -> Option<Description> {
        let (mut fields, place) = self.fields(inst);
        fields.number(Field::IsDeclaration, fields.get(Field::IsDeclaration) != 0);
        (fields.get(Field::Name) != 0).then(|| self.add(NodeKind::Module, &fields, Sort::Namespace, place))
    }

    pub(super) fn inlined_at(&mut self, inst: DebugInst<'m>) -> Option<Description> {
        let (mut fields, mut place) = self.fields(inst);
        if let Some(&outer) = inst.rest().first() {
            let outer = self.writer.debug.of(outer, Sort::InlinedAt)?;
            fields.handle(Field::InlinedAt, outer.node);
            place.function = outer.function;
        }
        (place.sort == Sort::LocalScope).then(|| self.add_distinct(NodeKind::Location, &fields, Sort::InlinedAt, place))
    }

    pub(super) fn import(&mut self, inst: DebugInst<'m>) -> Option<Description> {
        let (mut fields, place) = self.fields(inst);
        let entity = inst.id_at(slot::ENTITY).and_then(|id| self.writer.debug.get(id));
        let entity = entity.filter(|entity| !matches!(entity.sort, Sort::Other | Sort::Expression | Sort::InlinedAt));
        let tag = numbers::IMPORTS.to_llvm(inst.number_at(slot::TAG))?;
        if entity.is_none() && tag == tag::IMPORTED_DECLARATION {
            return None;
        }
        fields.number(Field::Tag, tag).handle(Field::Entity, entity.unwrap_or_default().node);
        let import = self.add(NodeKind::ImportedEntity, &fields, Sort::Import, place);
        let list = if place.sort == Sort::LocalScope {
            (place.function, Field::Retained)
        } else {
            (place.unit, Field::Imports)
        };
        self.lists.entry(list).or_default().push(import.node);
        Some(import)
    }

    pub(super) fn global_variable(&mut self, inst: DebugInst<'m>) -> Description {
        let (mut fields, place) = self.fields(inst);
        let flags = inst.number_at(Slot::Flags);
        let member = inst.rest().first().and_then(|&id| self.writer.debug.of(id, Sort::Member));
        fields.handle(Field::Type, self.stated_type(inst)).handle(Field::Declaration, member.unwrap_or_default().node);
        fields
            .number(Field::IsLocal, flags & numbers::LOCAL != 0)
            .number(Field::IsDefinition, flags & numbers::DEFINITION != 0);
        let variable = self.add_distinct(NodeKind::GlobalVariable, &fields, Sort::Global, place);
        let home = inst.id_at(slot::VARIABLE);
        let stated = home.and_then(|id| self.writer.debug.of(id, Sort::Expression)).map(|expression| expression.node);
        let is_whole = |&stated: &MetadataId| {
            self.writer.ir.expression(stated).is_some_and(|words| split_fragment(words).1.is_none())
        };
        let expression = match (stated.filter(is_whole), home.and_then(|id| self.writer.input.spirv.constant_value(id)))
        {
            (Some(stated), _) => stated,
            (_, Some(bits)) => self.writer.ir.intern_expression(&[op::CONSTU, bits, op::STACK_VALUE]),
            _ => self.writer.ir.intern_expression(&[]),
        };
        let mut pair = Fields::default();
        pair.handle(Field::Variable, variable.node).handle(Field::Expression, expression);
        let pair = self.writer.ir.intern_debug(NodeKind::GlobalVariableExpression, &pair);
        let global = home.and_then(|id| self.variable(id));
        self.writer.ir.debug.variables.extend(global.map(|global| (global, pair)));
        if flags & numbers::DEFINITION != 0 || global.is_some() {
            self.lists.entry((place.unit, Field::Globals)).or_default().push(pair);
        }
        variable
    }

    /// Whether some operand for the number of an argument is not the constant that the specification asks for.
    pub(super) fn are_arguments_literal(&self) -> bool {
        let variables = self.instructions.iter().filter(|inst| inst.instruction == Instruction::LocalVariable);
        let spirv = self.writer.input.spirv;
        variables
            .filter_map(|inst| inst.rest().first())
            .any(|&id| spirv.global(id).is_none_or(|inst| inst.op() != Op::Constant))
    }

    pub(super) fn local_variable(&mut self, inst: DebugInst<'m>) -> Option<Description> {
        let (mut fields, place) = self.fields(inst);
        if place.sort != Sort::LocalScope {
            return None;
        }
        let position =
            inst.rest().first().map(|&word| if self.has_literal_arguments { word.word() } else { inst.number(word) });
        fields.number(Field::Argument, position.and_then(|position| u16::try_from(position).ok()).unwrap_or(0));
        fields.handle(Field::Type, self.stated_type(inst));
        fields.number(Field::Flags, fields.get(Field::Flags) & (flag::ARTIFICIAL | flag::OBJECT_POINTER));
        let variable = self.add(NodeKind::LocalVariable, &fields, Sort::Local, place);
        self.lists.entry((place.function, Field::Retained)).or_default().push(variable.node);
        Some(Description { size: self.type_at(inst).size, ..variable })
    }
}
