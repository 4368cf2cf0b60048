//! The operands of a debug instruction by their slots, and the fields of a node that follow from them.

use super::{Description, Reader, Sort};
use crate::calls::debug::{Format, Instruction, Slot, numbers};
use crate::llvm::debug::dwarf::flag;
use crate::llvm::debug::{Field, Fields};
use crate::llvm::{Metadata, MetadataId, Name, TypeId};
use crate::spirv::{self, Id, Inst, view};
use crate::to_llvm::writer::Entry;

/// A view of a debug instruction. It may lack any of its operands.
#[derive(Clone, Copy)]
pub(crate) struct DebugInst<'m> {
    spirv: &'m spirv::Module,
    pub(super) id: Id,
    pub(crate) instruction: Instruction,
    pub(super) format: Format,
    slots: &'static [Slot],
    operands: &'m [Id],
}

impl<'m> DebugInst<'m> {
    pub(crate) fn new(spirv: &'m spirv::Module, inst: Inst<'m>, format: Format) -> Option<Self> {
        let view::ExtInst { result, instruction, operands, .. } = view::ExtInst::of(inst);
        let is_string = |position: usize| operands.get(position).is_some_and(|&id| spirv.global(id).is_none());
        // Where the Khronos translator departs from the specification, the operands tell who wrote the instruction.
        let instruction = match Instruction::from_word(instruction)? {
            Instruction::ParameterPack | Instruction::TemplateTemplate if is_string(1) => Instruction::TemplateTemplate,
            Instruction::TemplateTemplate => Instruction::ParameterPack,
            instruction => instruction,
        };
        let mut slots = instruction.slots(format);
        if instruction == Instruction::Import && operands.len() < slots.len() {
            slots = instruction.slots(Format::Shader100);
        }
        Some(Self { spirv, id: result, instruction, format, slots, operands })
    }

    pub(super) fn id_at(self, slot: Slot) -> Option<Id> {
        self.operands.get(self.slots.iter().position(|&other| other == slot)?).copied()
    }

    pub(super) fn number_at(self, slot: Slot) -> u32 {
        self.id_at(slot).map_or(0, |word| self.number(word))
    }

    /// An operand that is a literal in some sets, and a constant in the others.
    pub(crate) fn number(self, word: Id) -> u32 {
        match self.format.is_non_semantic() && self.instruction != Instruction::IntelModule {
            true => self.spirv.constant_value(word).unwrap_or(0) as u32,
            false => word.word(),
        }
    }

    pub(super) fn bits_at(self, slot: Slot) -> u64 {
        self.id_at(slot).and_then(|id| self.spirv.constant_value(id)).unwrap_or(0)
    }

    /// The operands after those that the instruction always has.
    pub(crate) fn rest(self) -> &'m [Id] {
        self.operands.get(self.slots.len()..).unwrap_or_default()
    }

    pub(super) fn fixed_ids(self) -> impl Iterator<Item = Id> + use<'m> {
        self.slots.iter().zip(self.operands).filter(|(slot, _)| !slot.is_number()).map(|(_, &id)| id)
    }
}

impl<'m> Reader<'_, 'm> {
    /// The fields that follow from the slots of `inst` alone, and the place where it stands.
    pub(super) fn fields(&mut self, inst: DebugInst<'m>) -> (Fields, Description) {
        let mut fields = Fields::default();
        let is_member = matches!(inst.instruction, Instruction::Member | Instruction::Inheritance);
        let owner = self.owners.get(&inst.id).copied().filter(|_| is_member);
        let mut place = self.scope(inst.id_at(Slot::Parent).or(owner));
        place.path = Name::EMPTY;
        for (&slot, &word) in inst.slots.iter().zip(inst.operands) {
            match slot {
                Slot::Text(field) => fields.handle(field, self.string(word)),
                Slot::Number(Field::Column) => fields.number(Field::Column, inst.number(word).min(u16::MAX.into())),
                Slot::Number(field) => fields.number(field, inst.number(word)),
                Slot::Bits(field) => fields.number(field, inst.bits_at(slot)),
                Slot::Bound(field) => fields.handle(field, self.bound(word)),
                Slot::Source => {
                    let file = self.writer.debug.of(word, Sort::File).unwrap_or_default();
                    place.path = file.path;
                    fields.handle(Field::File, file.node)
                }
                Slot::Parent => fields.handle(Field::Scope, place.node),
                Slot::Type => fields.handle(Field::Type, self.type_at(inst).node),
                Slot::Flags => fields.number(Field::Flags, flags(inst.number(word))),
                Slot::Zero | Slot::OwnNumber(_) | Slot::OwnId(_) => continue,
            };
        }
        (fields, place)
    }

    /// What has no scope lies in the first unit.
    fn scope(&mut self, id: Option<Id>) -> Description {
        use Sort::{Composite, Declaration, LocalScope, Namespace, Unit};
        // The Khronos translator has the path of a file for a scope.
        if let Some(path) = id.map(|id| self.string(id)).filter(|path| !path.is_empty()) {
            let node = self.writer.file_node(path);
            return Description { node, sort: Sort::File, unit: self.first_unit, ..Description::default() };
        }
        let scope = id.and_then(|id| self.writer.debug.get(id));
        let scope = scope.filter(|scope| matches!(scope.sort, Composite | Declaration | LocalScope | Namespace | Unit));
        scope.unwrap_or(Description {
            node: self.first_unit,
            sort: Unit,
            unit: self.first_unit,
            ..Description::default()
        })
    }

    pub(super) fn string(&self, id: Id) -> Name {
        match self.writer.entry(id) {
            Entry::String(text) => text,
            _ => Name::EMPTY,
        }
    }

    pub(super) fn value_node(&mut self, id: Id) -> MetadataId {
        self.writer
            .declared_value(id)
            .map_or(MetadataId::NULL, |value| self.writer.ir.intern_metadata(Metadata::Value(value)))
    }

    /// The node of `void`, or of what is no type, is null.
    pub(super) fn type_of(&self, id: Id) -> Description {
        self.writer.debug.get(id).filter(|found| found.sort.is_type()).unwrap_or_default()
    }

    pub(super) fn type_at(&self, inst: DebugInst<'m>) -> Description {
        inst.id_at(Slot::Type).map(|id| self.type_of(id)).unwrap_or_default()
    }

    pub(super) fn constant_bound(&mut self, bound: i64) -> MetadataId {
        let value = self.writer.ir.scalar(TypeId::I64, bound as u64);
        self.writer.ir.intern_metadata(Metadata::Value(value))
    }

    /// A constant, a variable or an expression, or else null.
    pub(super) fn bound(&mut self, id: Id) -> MetadataId {
        match self.writer.debug.get(id) {
            Some(Description { sort: Sort::Local | Sort::Global | Sort::Expression, node, .. }) => node,
            _ => self
                .writer
                .input
                .spirv
                .constant_value(id)
                .map_or(MetadataId::NULL, |bits| self.constant_bound(bits as i64)),
        }
    }

    /// The tuple of those `ids` that are of one of these `sorts`. It is null if there are none.
    pub(super) fn list(&mut self, ids: &[Id], sorts: &[Sort]) -> MetadataId {
        let found = ids.iter().filter_map(|&id| self.writer.debug.get(id)).filter(|found| sorts.contains(&found.sort));
        let nodes: Vec<_> = found.map(|found| found.node).collect();
        self.tuple(&nodes)
    }

    pub(super) fn tuple(&mut self, nodes: &[MetadataId]) -> MetadataId {
        if nodes.is_empty() { MetadataId::NULL } else { self.writer.ir.intern_node(nodes) }
    }
}

fn flags(flags: u32) -> u64 {
    const REFERENCES: u64 = flag::LVALUE_REFERENCE | flag::RVALUE_REFERENCE;
    let flags = numbers::flags_to_llvm(numbers::FLAGS, flags);
    if flags & REFERENCES == REFERENCES { flags & !REFERENCES } else { flags }
}
