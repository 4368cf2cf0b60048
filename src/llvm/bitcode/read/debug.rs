//! Reads debug nodes and records, which only [`Detail::Full`] keeps.

use super::{Fields, Reader, signed};
use crate::error::Result;
use crate::llvm::bitcode::codes::{function as code, metadata};
use crate::llvm::debug::{self, Class, Detail, Field, NodeKind, Record, RecordKind};
use crate::llvm::*;

/// A record of the function that is being read, with the numbers of its metadata. Its values may be defined later.
pub(super) struct PendingRecord {
    kind: RecordKind,
    before: InstructionId,
    location: Site,
    /// As the debug intrinsic has them: the value, the variable and the expression, and then for an assignment its id,
    /// the address and the expression of that. A label is in the place of the variable.
    arguments: [u64; 6],
    /// What stands for the first of them in the short form of a record.
    value: Option<Value>,
}

/// Where a record is in the source.
enum Site {
    /// The number of a node.
    Node(u64),
    /// A call is followed by its location.
    OfCall(LocationId),
}

impl Reader<'_> {
    /// Fills in `id` from its record.
    pub(super) fn define_debug_node(&mut self, id: MetadataId, code: u64, record: &[u64]) -> Result<()> {
        let mut record = Fields(record);
        let header = record.next_or_zero();
        if code == metadata::EXPRESSION {
            self.module.define_expression(id, record.0);
            return Ok(());
        }
        let kind = NodeKind::from_code(code).unwrap_or(NodeKind::Generic);
        let schema = kind.schema();
        let mut fields = debug::Fields::default();
        if let Some(row) = &schema.flag {
            fields.number(row.field, header >> 1 & 1);
        }
        for (row, &word) in schema.fields.iter().zip(record.0).filter(|(row, _)| row.field != Field::Unused) {
            let value = match row.class {
                Class::Text => self.debug_string(word).index() as u64,
                Class::Reference | Class::Bound => self.node_field(word)?.index() as u64,
                Class::CertainReference => self.node_field(word.wrapping_add(1))?.index() as u64,
                // A size that is computed at run time is as good as none.
                Class::Bits if header & schema.has_sizes_by_reference != 0 => {
                    let size = self.node_field(word)?;
                    self.module.metadata_unsigned(size).unwrap_or(0)
                }
                Class::Integer => enumerator_value(word, &fields),
                _ => word,
            };
            fields.number(row.field, value);
        }
        if kind == NodeKind::Enumerator {
            // The value now has 64 bits, and one that takes more says nothing.
            fields.number(Field::Size, u64::BITS);
            if record.0.len() > schema.fields.len() {
                self.module.define_debug(id, NodeKind::Generic, &debug::Fields::default(), false);
                return Ok(());
            }
        }
        self.module.define_debug(id, kind, &fields, header & 1 != 0);
        Ok(())
    }

    fn node_field(&mut self, reference: u64) -> Result<MetadataId> {
        Ok(self.shallow_reference(reference)?.unwrap_or_default())
    }

    /// A record follows the instruction that it stands before.
    pub(super) fn debug_record(&mut self, code: u64, fields: Fields) -> Result<()> {
        let [location, variable, expression, operand, id, address_expression, address] = fields.padded();
        let kind = match code {
            code::DEBUG_DECLARE => RecordKind::Declare,
            code::DEBUG_ASSIGN => RecordKind::Assign(None),
            code::DEBUG_LABEL => RecordKind::Label,
            _ => RecordKind::Value,
        };
        let value = (code == code::DEBUG_PLAIN_VALUE)
            .then(|| super::lookup(&self.values, self.absolute(operand).into(), "a value"))
            .transpose()?;
        let arguments = [operand, variable, expression, id, address, address_expression];
        let pending = |before| PendingRecord { kind, before, location: Site::Node(location), arguments, value };
        self.body.records.extend(self.body.last.map(pending));
        Ok(())
    }

    /// The call of a debug intrinsic, with the `fields` of its arguments.
    pub(super) fn debug_call(&mut self, call: &Op, fields: Fields) {
        let kind = self.module.debug_intrinsic_of(call).and_then(RecordKind::named);
        let Some(kind) = kind.filter(|_| self.detail == Detail::Full) else { return };
        let mut arguments = fields.padded().map(|relative| self.absolute(relative).into());
        if kind == RecordKind::Label {
            arguments[1] = arguments[0];
        }
        let before = InstructionId::new(self.module.instructions.len());
        let location = Site::OfCall(LocationId::NONE);
        self.body.records.push(PendingRecord { kind, before, location, arguments, value: None });
    }

    pub(super) fn locate_debug_call(&mut self, location: LocationId) {
        if let Some(PendingRecord { location: Site::OfCall(slot @ LocationId::NONE), .. }) =
            self.body.records.last_mut()
        {
            *slot = location;
        }
    }

    /// Moves the records of the function into the module, now that its values are known.
    pub(super) fn finish_records(&mut self) -> Result<()> {
        for PendingRecord { mut kind, before, location, arguments, value } in std::mem::take(&mut self.body.records) {
            let [operand, variable, expression, _, address, address_expression] = arguments;
            let location = match location {
                Site::Node(index) => self.whole_node(index)?,
                Site::OfCall(id) => match self.module.location(id) {
                    Some(&location) => self.module.intern_location(location),
                    None => MetadataId::NULL,
                },
            };
            let variable = self.whole_node(variable)?;
            let mut record =
                Record { kind, before, variable, expression: MetadataId::NULL, location, operands: List::EMPTY };
            if let RecordKind::Assign(target) = &mut kind {
                let offset = self.whole_node(address_expression)?;
                let is_at_address = self.module.expression(offset).is_some_and(<[u64]>::is_empty);
                *target = self.record_values(address)?.pop().filter(|_| is_at_address);
            }
            if kind != RecordKind::Label {
                let operands = value.map_or_else(|| self.record_values(operand), |value| Ok(vec![value]))?;
                let operands = self.module.value_lists.add(&operands);
                record = Record { kind, expression: self.whole_node(expression)?, operands, ..record };
            }
            self.module.debug.records.push(record);
        }
        Ok(())
    }

    fn whole_node(&mut self, index: u64) -> Result<MetadataId> {
        Ok(self.metadata_at(index)?.unwrap_or_default())
    }

    /// There are none unless all are known.
    fn record_values(&mut self, index: u64) -> Result<Vec<Value>> {
        let values = self.wrapped_values(index);
        self.cursor.budget.spend(values.len())?;
        Ok(values.into_iter().collect::<Option<_>>().unwrap_or_default())
    }
}

/// Extends the lowest word of an enumerator's value from the width among the `fields` so far.
fn enumerator_value(word: u64, fields: &debug::Fields) -> u64 {
    let unused = 64 - fields.get(Field::Size).clamp(1, 64);
    match fields.get(Field::IsUnsigned) {
        0 => ((signed(word) << unused) as i64 >> unused) as u64,
        _ => signed(word),
    }
}
