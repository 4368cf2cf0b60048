//! Arrays and vectors, whose bounds each format spells in its own way.

use super::graph::{EntryId, Link, Operand};
use super::{Describer, Description, EXTRAS};
use crate::calls::debug::{Format, Instruction, Slot, numbers, slot};
use crate::error::Result;
use crate::llvm::MetadataId;
use crate::llvm::debug::dwarf::flag;
use crate::llvm::debug::{Field, Node, NodeKind};
use crate::spirv::Id;
use crate::to_spirv::writer::strings::add_string;

/// The count of an array whose length is not known.
const UNKNOWN: i64 = -1;

impl<'a> Describer<'a> {
    pub(super) fn array(&mut self, entry: EntryId, node: Node<'a>) -> Result<Description> {
        let is_range = |node: &Node<'_>| matches!(node.kind, NodeKind::Subrange | NodeKind::GenericSubrange);
        let mut ranges: Vec<_> = self.nodes(node, Field::Elements)?.filter(is_range).collect();
        if let [range] = ranges[..]
            && node.has_flag(flag::VECTOR)
            && let Some(vector) = self.vector(node, range)
        {
            return Ok(vector);
        }
        let descriptor = [Field::DataLocation, Field::Associated, Field::Allocated, Field::Rank];
        let is_dynamic = descriptor.into_iter().any(|field| node.number(field) != 0);
        if self.format == Format::Shader200 && self.has_extras {
            let instruction = if is_dynamic { Instruction::DynamicArray } else { Instruction::Array };
            let (instruction, mut operands) = self.describe(instruction, node, &[]);
            operands.extend(ranges.into_iter().map(|range| self.link(range)));
            return Ok((instruction, operands));
        }
        // Without its descriptor, a debugger would take the address of that for the first element.
        if is_dynamic && !self.keeps_in_version_200("the descriptor of an array") {
            return Ok(if self.has_extras {
                self.array_of_unknown_length(node)
            } else {
                self.describe(Instruction::Basic, node, &[])
            });
        }
        if self.format == Format::Shader200 {
            return Ok(self.array_in_structure(entry, node));
        }
        // These formats cannot name Fortran, in which the first index is the one that runs fastest.
        if self.is_fortran {
            ranges.reverse();
        }
        let is_plain = |&range: &Node<'a>| self.lower_bound(range) == Some(0) && self.constant_count(range).is_some();
        if !ranges.iter().all(is_plain) && self.keeps_extra("the bounds of an array") {
            return Ok(self.array_with_bounds(node, &ranges));
        }
        Ok(self.nested_arrays(node, &ranges))
    }

    /// A debugger shows the address of such an array, and no element.
    fn array_of_unknown_length(&mut self, node: Node<'a>) -> Description {
        let (instruction, mut operands) = self.describe(Instruction::Array, node, &[]);
        operands.extend(self.signed(UNKNOWN).map(Operand::Id));
        (instruction, operands)
    }

    fn vector(&mut self, node: Node<'a>, range: Node<'a>) -> Option<Description> {
        /// What spirv-val takes.
        const MOST_LANES: u32 = 4;
        let lanes = u32::try_from(self.constant_count(range)?).ok().filter(|&lanes| lanes != 0)?;
        let element = match self.basic_type(node.reference(Field::Type)) {
            _ if self.has_extras => self.ty(node.reference(Field::Type)),
            Some(basic) if lanes <= MOST_LANES => self.link(basic),
            _ => {
                self.out.notes.rewrote("a long vector in debug information", "an array", EXTRAS);
                return None;
            }
        };
        Some((Instruction::Vector, vec![element, Operand::Number(lanes)]))
    }

    /// An array of arrays, each with one count. The Khronos translator takes every other count for a lower bound.
    fn nested_arrays(&mut self, node: Node<'a>, ranges: &[Node<'a>]) -> Description {
        let mut array = self.describe(Instruction::Array, node, &[]);
        for (depth, &range) in ranges.iter().rev().enumerate() {
            if depth > 0 {
                array.1 = vec![self.plain_link(array.clone())];
            }
            // In the OpenCL set, spirv-val takes no count whose low word is zero.
            let count = self.padded_lanes(node).or(self.constant_count(range));
            let count = count.filter(|&count| count as u32 != 0 || self.has_extras);
            array.1.extend(self.signed(count.unwrap_or(UNKNOWN)).map(Operand::Id));
        }
        array
    }

    /// The lanes that fill the size of a vector. A reader computes the size of an array from its count.
    fn padded_lanes(&self, node: Node<'a>) -> Option<i64> {
        let element = self.basic_type(node.reference(Field::Type)).filter(|_| node.has_flag(flag::VECTOR))?;
        let lanes = node.number(Field::Size).checked_div(element.number(Field::Size))?;
        i64::try_from(lanes).ok().filter(|&lanes| lanes != 0)
    }

    /// The form of the Khronos translator: all counts and then all lower bounds. An upper bound that is no constant
    /// stands in the place of its count.
    fn array_with_bounds(&mut self, node: Node<'a>, ranges: &[Node<'a>]) -> Description {
        let (instruction, mut operands) = self.describe(Instruction::Array, node, &[]);
        let mut lower_bounds = Vec::new();
        for &range in ranges {
            let [lower, upper] = [Field::LowerBound, Field::UpperBound].map(|field| range.reference(field));
            let variable = self.described_local(upper).or(self.described_local(range.reference(Field::Count)));
            let computed =
                [lower, upper].map(|bound| self.ir.expression(bound).and_then(|words| self.expression(words)));
            let (first, second) = match (computed, variable, self.lower_bound(range)) {
                ([Some(lower), Some(upper)], ..) => {
                    (Operand::Entry(upper, Link::Other), Operand::Entry(lower, Link::Other))
                }
                (_, Some(variable), Some(start)) => (self.link(variable), self.signed_or_none(start)),
                (.., start) => {
                    let count = self.constant_count(range).unwrap_or(UNKNOWN);
                    (self.signed_or_none(count), self.signed_or_none(start.unwrap_or(0)))
                }
            };
            operands.push(first);
            lower_bounds.push(second);
        }
        operands.extend(lower_bounds);
        (instruction, operands)
    }

    /// In version 200, runtimes take only subranges for the counts of an array, and spirv-val takes none. So the array
    /// has no count, and a struct around it has its size.
    fn array_in_structure(&mut self, entry: EntryId, node: Node<'a>) -> Description {
        self.out.notes.rewrote("an array in debug information", "a struct with the member `elements`", EXTRAS);
        let array = self.describe(Instruction::Array, node, &[]);
        let array = self.plain_link(array);
        let name = Operand::Id(*self.made.elements.get_or_insert_with(|| add_string(self.out, "elements")));
        let member = self.own_member(entry, node, name, array);
        let (instruction, mut operands) =
            self.describe(Instruction::Composite, node, &[(slot::TAG, Operand::Number(numbers::STRUCTURE))]);
        operands.push(member);
        (instruction, operands)
    }

    pub(super) fn subrange(&mut self, node: Node<'a>) -> Description {
        // The Khronos translator crashes on a count that is no constant. From 1 on, it is also the upper bound.
        let count = node.reference(Field::Count);
        let given = match self.lower_bound(node) {
            _ if count == MetadataId::NULL || self.constant_bound(count).is_some() => Vec::new(),
            Some(1) => {
                vec![(Slot::Bound(Field::UpperBound), self.bound(count)), (Slot::Bound(Field::Count), Operand::None)]
            }
            _ => {
                self.note_dropped("the length of a variable array");
                vec![(Slot::Bound(Field::Count), self.signed_or_none(UNKNOWN))]
            }
        };
        let (instruction, mut operands) = self.describe(Instruction::Subrange, node, &given);
        operands.extend(Some(self.bound(node.reference(Field::Stride))).filter(|&stride| stride != Operand::None));
        (instruction, operands)
    }

    /// A constant, a variable or an expression.
    pub(super) fn bound(&mut self, id: MetadataId) -> Operand {
        if let Some(value) = self.constant_bound(id) {
            return self.signed_or_none(value);
        }
        if let Some(words) = self.ir.expression(id) {
            return self.expression(words).map_or(Operand::None, |entry| Operand::Entry(entry, Link::Other));
        }
        let variable = self.described_local(id).or(self.ir.debug_node_of(NodeKind::GlobalVariable, id));
        variable.map_or(Operand::None, |variable| self.link(variable))
    }

    /// Readers extend no constant's sign, so a negative one has 64 bits.
    fn signed(&mut self, value: i64) -> Option<Id> {
        self.unsigned(value as u64)
    }

    fn signed_or_none(&mut self, value: i64) -> Operand {
        self.signed(value).map_or(Operand::None, Operand::Id)
    }

    fn constant_bound(&self, id: MetadataId) -> Option<i64> {
        self.ir.as_signed(self.ir.metadata_value(id)?)
    }

    fn lower_bound(&self, range: Node<'a>) -> Option<i64> {
        match range.reference(Field::LowerBound) {
            MetadataId::NULL => Some(self.is_fortran.into()),
            stated => self.constant_bound(stated),
        }
    }

    fn constant_count(&self, range: Node<'a>) -> Option<i64> {
        let from_bounds = || {
            let upper = self.constant_bound(range.reference(Field::UpperBound))?;
            upper.checked_sub(self.lower_bound(range)?)?.checked_add(1)
        };
        self.constant_bound(range.reference(Field::Count)).or_else(from_bounds)
    }
}
