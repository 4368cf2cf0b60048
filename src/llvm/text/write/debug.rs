//! Writes debug nodes, locations and records.

use std::fmt::{self, Write};

use super::Writer;
use crate::llvm::debug::operations::{Operation, operations};
use crate::llvm::debug::{Class, FieldRow, Node, RecordKind, dwarf};
use crate::llvm::*;

impl Writer<'_, '_> {
    pub(super) fn debug_node(&mut self, before: &str, node: Node<'_>) -> fmt::Result {
        let schema = node.kind.schema();
        write!(self, " = {before}!{}(", node.kind.keyword())?;
        let rows = schema.fields.iter().chain(&schema.flag);
        let stated = rows.filter(|row| !row.name.is_empty() && row.default != Some(node.number(row.field)));
        self.list(stated, |this, row| this.field(node, row))?;
        self.write_str(")\n")
    }

    fn field(&mut self, node: Node<'_>, row: &FieldRow) -> fmt::Result {
        let value = node.number(row.field);
        write!(self, "{}: ", row.name)?;
        match row.class {
            Class::Integer if node.number(debug::Field::IsUnsigned) == 0 => write!(self, "{}", value as i64),
            Class::Number | Class::Bits | Class::Integer => write!(self, "{value}"),
            Class::OptionalNumber => write!(self, "{}", value - 1),
            Class::Boolean => write!(self, "{}", value != 0),
            Class::Word(words) => self.write_str(&words.spell(value)),
            Class::Flags(words) => self.write_str(&words.spell_flags(value)),
            Class::Text => self.quoted("", node.name(row.field)),
            Class::Reference | Class::CertainReference | Class::Bound => {
                let target = node.reference(row.field);
                let integer = self.module.metadata_value(target).and_then(|value| self.module.as_signed(value));
                match integer.filter(|_| row.class == Class::Bound) {
                    Some(bound) => write!(self, "{bound}"),
                    None => self.metadata(target),
                }
            }
        }
    }

    pub(super) fn debug_expression(&mut self, words: &[u64]) -> fmt::Result {
        self.write_str("!DIExpression(")?;
        self.list(operations(words), |this, Operation { code, operands }| {
            this.write_str(&dwarf::op::WORDS.spell(code))?;
            operands.iter().try_for_each(|operand| write!(this, ", {operand}"))
        })?;
        self.write_char(')')
    }

    pub(super) fn location(&mut self, Location { line, column, scope, inlined_at, .. }: Location) -> fmt::Result {
        write!(self, ", !dbg !DILocation(line: {line}, column: {column}, scope: ")?;
        self.metadata(scope)?;
        if inlined_at != MetadataId::NULL {
            self.write_str(", inlinedAt: ")?;
            self.metadata(inlined_at)?;
        }
        self.write_char(')')
    }

    /// An assignment is written as the value that it is, since its tie to a store is not kept.
    pub(super) fn records_before(&mut self, id: InstructionId) -> fmt::Result {
        let module = self.module;
        for record in &module.debug.records[module.records_before(id)] {
            if record.kind == RecordKind::Label {
                self.write_str("    #dbg_label(")?;
                self.list([record.variable, record.location], Self::metadata)?;
                self.write_str(")\n")?;
                continue;
            }
            self.write_str(if record.kind == RecordKind::Declare { "    #dbg_declare(" } else { "    #dbg_value(" })?;
            match module[record.operands] {
                [] => self.write_str("!{}")?,
                [value] if !module.has_argument_list(record) => self.typed(value)?,
                ref values => {
                    self.write_str("!DIArgList(")?;
                    self.list(values.iter().copied(), Self::typed)?;
                    self.write_char(')')?;
                }
            }
            self.write_str(", ")?;
            self.list([record.variable, record.expression, record.location], Self::metadata)?;
            self.write_str(")\n")?;
        }
        Ok(())
    }
}
