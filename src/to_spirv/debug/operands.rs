//! The operands of debug instructions: those that follow from a node's row, and the strings and constants among them.

use smallvec::SmallVec;

use super::graph::{EntryId, Link, Operand};
use super::{Describer, Description};
use crate::calls::debug::{Instruction, Slot, numbers};
use crate::llvm::debug::{Field, Node, NodeKind};
use crate::llvm::{ConstantKind, Handle, Name, Type, Value, ValueKind};
use crate::spirv::{Capability, Id, Op};
use crate::to_spirv::writer::strings::add_string;

impl<'a> Describer<'a> {
    /// The operands that `instruction` always has. Those that are not `given` follow from `node`.
    pub(super) fn describe(
        &mut self,
        instruction: Instruction,
        node: Node<'a>,
        given: &[(Slot, Operand)],
    ) -> Description {
        let operands = instruction.slots(self.format).iter().map(|&slot| {
            given.iter().find(|row| row.0 == slot).map(|row| row.1).unwrap_or_else(|| self.operand(slot, node))
        });
        (instruction, operands.collect())
    }

    fn operand(&mut self, slot: Slot, node: Node<'a>) -> Operand {
        match slot {
            Slot::Text(field) => self.string(node.name(field)),
            Slot::Number(field) => Operand::Number(node.number(field) as u32),
            Slot::Bits(field) => self.bits(node.number(field)),
            Slot::Bound(field) => self.bound(node.reference(field)),
            Slot::Source => {
                self.source_at(node.reference(Field::File), node.number(Field::Line), node.number(Field::Column))
            }
            Slot::Parent => self.parent_of(node),
            Slot::Type => self.ty(node.reference(Field::Type)),
            Slot::Flags => Operand::Number(self.flags(node)),
            Slot::Zero | Slot::OwnNumber(_) => Operand::Number(0),
            Slot::OwnId(_) => Operand::None,
        }
    }

    pub(super) fn flags(&mut self, node: Node<'a>) -> u32 {
        let mut flags = numbers::flags_to_spirv(numbers::FLAGS, node.number(Field::Flags))
            | numbers::flags_to_spirv(numbers::SUBPROGRAM_FLAGS, node.number(Field::SubprogramFlags));
        if node.kind == NodeKind::GlobalVariable {
            flags |= node.number(Field::IsLocal).min(1) as u32 * numbers::LOCAL;
            flags |= node.number(Field::IsDefinition).min(1) as u32 * numbers::DEFINITION;
        }
        // The OpenCL set lacks the flag of a bit field, and its offset and size tell the same.
        if !self.has_extras && !self.format.is_non_semantic() { flags & !numbers::BIT_FIELD } else { flags }
    }

    pub(super) fn link(&mut self, node: Node<'a>) -> Operand {
        Operand::Entry(self.entry(node), Link::Other)
    }

    pub(super) fn plain_link(&mut self, (instruction, operands): Description) -> Operand {
        Operand::Entry(self.plain_entry(instruction, operands), Link::Other)
    }

    pub(super) fn nothing(&mut self) -> EntryId {
        self.plain_entry(Instruction::None, Vec::new())
    }

    pub(super) fn string(&mut self, name: Name) -> Operand {
        Operand::Id(*self.made.strings.entry(name).or_insert_with(|| add_string(self.out, &self.ir[name])))
    }

    /// Whether integers of this width can be had without asking more of the device.
    fn has_width(&self, width: u32) -> bool {
        let capability = match width {
            8 => Capability::Int8,
            16 => Capability::Int16,
            64 => Capability::Int64,
            _ => return width == 32,
        };
        // Every OpenCL device of the full profile has all three capabilities.
        self.has_extras || self.out.declares(capability)
    }

    /// The constant `value`, which is read without a sign. It has 32 bits if it fits.
    pub(super) fn unsigned(&mut self, value: u64) -> Option<Id> {
        match u32::try_from(value) {
            Ok(value) => Some(self.out.constant_u32(value)),
            Err(_) => self.has_width(64).then(|| self.integer(64, value)),
        }
    }

    fn integer(&mut self, width: u32, bits: u64) -> Id {
        let ty = self.out.int_type(width);
        self.out.constant(ty, bits)
    }

    pub(super) fn boolean(&mut self, value: bool) -> Id {
        let ty = self.out.bool_type();
        self.out.intern(if value { Op::ConstantTrue } else { Op::ConstantFalse }, ty, ())
    }

    /// A size or an offset. Zero is also what is not known.
    pub(super) fn bits(&mut self, bits: u64) -> Operand {
        Operand::Id(self.unsigned(bits).unwrap_or_else(|| self.out.constant_u32(0)))
    }

    /// The operand for a number that the Khronos translator reads wrongly: a constant whose id is its value, if
    /// [`crate::to_spirv::marks::Marks::self_numbered`] has kept that id free.
    pub(super) fn misread_number(&mut self, number: u64) -> Operand {
        let number = number as u32;
        if !(1..=self.marks.self_numbered).contains(&number) {
            return Operand::Number(number);
        }
        let id = Id::from_word(number);
        if self.out.global(id).is_none() {
            let ty = self.out.int_type(32);
            self.out.add_global(Op::Constant, (ty, id, number));
        }
        Operand::Id(id)
    }

    /// A constant with the bits of a scalar of the IR. A debugger reads them as the type of the variable says.
    pub(super) fn scalar(&mut self, value: Value) -> Option<Id> {
        let ty = self.ir.type_of(value);
        let (bits, width) = match (*self.ir.constant(value)?, self.ir[ty]) {
            (ConstantKind::Int(bits), Type::Int(1)) if self.has_extras => return Some(self.boolean(bits != 0)),
            (ConstantKind::Float(bits), _) if self.ir.width(ty) == 32 => {
                let ty = self.out.float_type(32, None);
                return Some(self.out.constant(ty, bits));
            }
            (ConstantKind::Int(bits) | ConstantKind::Float(bits), _) => (bits, self.ir.width(ty)),
            (ConstantKind::Zero, Type::Pointer(_)) => (0, 32),
            (ConstantKind::Wide(words), Type::Int(_)) => match self.ir[words] {
                [low, 0] if low <= i64::MAX as u64 => (low, 64),
                _ => return None,
            },
            _ => return None,
        };
        // A reader may extend the sign of a constant that is narrower than its variable.
        match width {
            _ if self.has_width(width) => Some(self.integer(width, bits)),
            _ if width < 32 || bits <= i32::MAX as u64 => self.unsigned(bits),
            _ => None,
        }
    }

    /// The variable of the module that `value` is the address of.
    pub(super) fn global_id(&self, value: Value) -> Option<Id> {
        let ValueKind::Global(global) = self.ir.strip_casts(value).kind() else { return None };
        self.marks.globals[global.index()]
            .filter(|&id| self.out.global(id).is_some_and(|inst| inst.op() == Op::Variable))
    }

    pub(super) fn words(&mut self, operands: &[Operand]) -> SmallVec<[u32; 16]> {
        let mut words = SmallVec::from_elem(0, operands.len());
        let mut word = |operand| match operand {
            Operand::Id(id) => id.word(),
            Operand::Number(number) if self.format.is_non_semantic() => self.out.constant_u32(number).word(),
            Operand::Number(number) => number,
            Operand::None => {
                let nothing = self.nothing();
                self.graph.id(nothing).word()
            }
            Operand::Entry(entry, _) => self.graph.id(entry).word(),
        };
        words.iter_mut().zip(operands).for_each(|(slot, &operand)| *slot = word(operand));
        words
    }
}
