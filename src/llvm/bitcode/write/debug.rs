//! Writes debug nodes, locations and records.

use super::{Writer, signed};
use crate::llvm::bitcode::codes::{block, function as code, metadata};
use crate::llvm::debug::{Class, Node, Record, RecordKind};
use crate::llvm::*;

impl Writer<'_, '_> {
    pub(super) fn debug_node(&mut self, node: Node<'_>, distinct: bool) {
        let schema = node.kind.schema();
        let flag = schema.flag.as_ref().map_or(0, |row| node.number(row.field) << 1);
        self.fields.push(schema.layout | flag | u64::from(distinct));
        for row in schema.fields {
            let value = node.number(row.field);
            let word = match row.class {
                Class::Text if value != 0 => {
                    let string = self.module.metadata.find(&Metadata::String(node.name(row.field)));
                    self.reference(MetadataId(string.unwrap_or(0)))
                }
                Class::Reference | Class::Bound => self.reference(node.reference(row.field)),
                Class::CertainReference => self.outline.metadata_number(node.reference(row.field)).into(),
                Class::Integer => signed(value),
                _ => value,
            };
            self.fields.push(word);
        }
        self.flush(node.kind as u64);
    }

    pub(super) fn location(&mut self, Location { line, column, scope, inlined_at, .. }: Location) {
        let is_implicit = 0;
        let fields = [line.into(), column.into(), self.reference(scope), self.reference(inlined_at), is_implicit];
        self.stream.record(code::LOCATION, &fields);
    }

    /// Writes the values of the function's records as metadata of its own. It gives each record with the number of that.
    pub(super) fn wrap_record_values(&mut self, function: &Function) -> Vec<(Record, u64)> {
        let module = self.module;
        let records = &module.debug.records[module.records_before(function.instructions.start).start..];
        let mut records = records.iter().take_while(|record| function.instructions.contains(record.before)).peekable();
        if records.peek().is_none() {
            return Vec::new();
        }
        self.stream.enter(block::METADATA);
        let mut next = self.outline.metadata.len() as u64;
        let mut numbered = Vec::new();
        for record in records {
            let first = next;
            for &value in &module[record.operands] {
                self.stream.record(metadata::VALUE, &[self.ty(module.type_of(value)), self.number(value)]);
                next += 1;
            }
            if record.operands.len() != 1 || module.has_argument_list(record) {
                self.fields.extend(first..next);
                self.flush(if record.operands.is_empty() { metadata::NODE } else { metadata::ARGUMENT_LIST });
                next += 1;
            }
            numbered.push((*record, next - 1));
        }
        self.stream.leave();
        numbered
    }

    /// An assignment is written as the value that it is, since its tie to a store is not kept.
    pub(super) fn debug_record(&mut self, record: &Record, operand: u64) {
        let [location, variable, expression] =
            [record.location, record.variable, record.expression].map(|id| self.outline.metadata_number(id).into());
        match record.kind {
            RecordKind::Label => self.stream.record(code::DEBUG_LABEL, &[location, variable]),
            RecordKind::Declare => self.stream.record(code::DEBUG_DECLARE, &[location, variable, expression, operand]),
            _ => self.stream.record(code::DEBUG_VALUE, &[location, variable, expression, operand]),
        }
    }
}
