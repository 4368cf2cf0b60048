//! Reads debug nodes and records.

use super::Parser;
use super::tokens::{Items, Symbol};
use crate::error::Result;
use crate::llvm::debug::dwarf::{self, Words};
use crate::llvm::debug::{Class, Detail, Field, Fields, NodeKind, Record, RecordKind, operations};
use crate::llvm::text::lexer::Kind;
use crate::llvm::*;

/// The fields that lead to a source line, which is all that [`Detail::Lines`] keeps.
const LINE_FIELDS: [Field; 6] =
    [Field::Line, Field::Column, Field::Scope, Field::File, Field::Filename, Field::Directory];

/// A value that a record names. A local one is looked up when its function ends, since it may be defined later.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Local(Symbol),
    Constant(Value),
}

/// What stands in one place of a record.
#[derive(Clone)]
pub(super) enum Argument {
    Node(MetadataId),
    Values(Vec<Operand>),
}

/// A record of the function that is being read.
pub(super) struct PendingRecord {
    record: Record,
    operands: Vec<Operand>,
    address: Option<Operand>,
}

impl<'a> Parser<'a> {
    /// Reads `!DIFile(…)` or the like. What is wrong within its parentheses only makes it a node that says nothing.
    pub(super) fn debug_node(&mut self, id: MetadataId, distinct: bool) -> Result<()> {
        let name = self.advance().text;
        let node = match NodeKind::from_keyword(name) {
            Some(kind) if self.detail == Detail::Full || leads_to_lines(kind) => {
                self.or_skip(|parser| parser.debug_fields(kind))?.map(|fields| (kind, fields))
            }
            None if name == "DIExpression" && self.detail == Detail::Full => {
                match self.or_skip(Self::debug_expression)? {
                    Some(words) => {
                        self.module.define_expression(id, &words);
                        return Ok(());
                    }
                    None => None,
                }
            }
            _ => self.skip_parentheses(|_| {}).map(|()| None)?,
        };
        let (kind, fields) = node.unwrap_or((NodeKind::Generic, Fields::default()));
        self.module.define_debug(id, kind, &fields, distinct);
        Ok(())
    }

    fn debug_fields(&mut self, kind: NodeKind) -> Result<Fields> {
        let schema = kind.schema();
        let mut fields = Fields::default();
        if self.detail == Detail::Full {
            for row in schema.fields.iter().chain(schema.former) {
                fields.number(row.field, row.default.unwrap_or(0));
            }
        }
        let mut states_flags = false;
        self.expect(b'(')?;
        while !self.eat(b')') {
            let name = self.expect_kind(Kind::Label, "the name of a field")?.text;
            match schema.row_named(name).filter(|row| self.detail == Detail::Full || LINE_FIELDS.contains(&row.field)) {
                Some(row) => {
                    states_flags |= row.field == Field::SubprogramFlags;
                    fields.number(row.field, self.field_value(row.class)?);
                }
                None => self.skip_field()?,
            }
            self.eat(b',');
        }
        if kind == NodeKind::Subprogram && self.detail == Detail::Full {
            join_former_flags(&mut fields, states_flags);
        }
        Ok(fields)
    }

    fn skip_field(&mut self) -> Result<()> {
        let mut open = 0usize;
        loop {
            match self.token.kind {
                Kind::Label | Kind::Punctuation(b')') if open == 0 => return Ok(()),
                Kind::Punctuation(b'(') => open += 1,
                Kind::Punctuation(b')') => open -= 1,
                Kind::End | Kind::Unterminated | Kind::Punctuation(0x80..) => return Err(self.expected("`)`")),
                _ => {}
            }
            self.advance();
        }
    }

    fn field_value(&mut self, class: Class) -> Result<u64> {
        let number = self.word().parse::<i128>().ok();
        Ok(match (class, number) {
            (Class::Text, _) => {
                let token = self.expect_kind(Kind::String, "a string")?;
                self.lossy_name(token).index() as u64
            }
            (Class::Bound, Some(number)) => {
                self.advance();
                let constant = self.module.scalar(TypeId::I64, number as u64);
                self.module.intern_metadata(Metadata::Value(constant)).index() as u64
            }
            _ if class.is_reference() => self.metadata()?.index() as u64,
            // A size that is computed at run time is as good as none.
            (Class::Bits, None) => {
                let size = self.metadata()?;
                self.module.metadata_unsigned(size).unwrap_or(0)
            }
            (Class::Boolean, _) => (self.advance().text == "true").into(),
            (Class::Word(words), _) => self.named_number(words).unwrap_or(0),
            (Class::Flags(words), _) => {
                let mut flags = self.named_number(words).unwrap_or(0);
                while self.eat(b'|') {
                    flags |= self.named_number(words).unwrap_or(0);
                }
                flags
            }
            (_, Some(number)) if (i128::from(i64::MIN)..=u64::MAX.into()).contains(&number) => {
                self.advance();
                (number as u64).wrapping_add((class == Class::OptionalNumber).into())
            }
            _ => return Err(self.expected("a number of up to 64 bits")),
        })
    }

    fn named_number(&mut self, words: &Words) -> Option<u64> {
        let word = self.advance().text;
        word.parse().ok().or_else(|| words.value(word))
    }

    fn debug_expression(&mut self) -> Result<Items<u64>> {
        self.expect(b'(')?;
        self.list(b')', |parser| {
            // `DW_OP_LLVM_convert` has an encoding among its operands.
            let encoding = dwarf::encoding::WORDS.value(parser.word());
            Ok(parser.named_number(&dwarf::op::WORDS).or(encoding).unwrap_or(operations::UNKNOWN))
        })
    }

    /// What follows `#dbg_NAME`.
    pub(super) fn debug_record(&mut self, name: &str) -> Result<()> {
        if self.detail == Detail::Lines {
            return self.skip_parentheses(|_| {});
        }
        let arguments =
            self.or_skip(|parser| parser.expect(b'(').and_then(|()| parser.list(b')', Self::record_argument)))?;
        if let Some([arguments @ .., Argument::Node(location)]) = arguments.as_deref() {
            self.add_record(RecordKind::named(name), arguments, *location);
        }
        Ok(())
    }

    /// One operand of a record, or what follows `metadata` in a call.
    fn record_argument(&mut self) -> Result<Argument> {
        if self.token.kind == Kind::Metadata && self.token.text == "DIArgList" && self.detail == Detail::Full {
            self.advance();
            let list = |parser: &mut Self| parser.expect(b'(').and_then(|()| parser.list(b')', Self::record_operand));
            return Ok(Argument::Values(self.or_skip(list)?.unwrap_or_default().into_vec()));
        }
        if matches!(self.token.kind, Kind::Metadata | Kind::Punctuation(b'!')) {
            return self.metadata().map(Argument::Node);
        }
        Ok(Argument::Values(vec![self.record_operand()?]))
    }

    fn record_operand(&mut self) -> Result<Operand> {
        let ty = self.ty()?;
        if self.token.kind != Kind::Local {
            return self.constant(ty).map(Operand::Constant);
        }
        let token = self.advance();
        Ok(Operand::Local(self.symbol(token)))
    }

    /// What follows `metadata` in a call. Only debug intrinsics wrap local values, which the call has as `null`.
    pub(super) fn metadata_argument(&mut self) -> Result<Value> {
        let argument = self.record_argument()?;
        let id = match &argument {
            Argument::Node(id) => *id,
            Argument::Values(values) => match values[..] {
                [Operand::Constant(value)] => self.module.intern_metadata(Metadata::Value(value)),
                _ => MetadataId::NULL,
            },
        };
        self.locals.metadata_arguments.extend(Some(argument).filter(|_| self.detail == Detail::Full));
        Ok(id.into())
    }

    /// Adds a record before the next instruction.
    pub(super) fn add_record(&mut self, kind: Option<RecordKind>, arguments: &[Argument], location: MetadataId) {
        let Some(kind) = kind.filter(|_| self.detail == Detail::Full) else { return };
        let node = |position: usize| match arguments.get(position) {
            Some(&Argument::Node(id)) => id,
            _ => MetadataId::NULL,
        };
        let values = |position: usize| match arguments.get(position) {
            Some(Argument::Values(values)) => values.clone(),
            _ => Vec::new(),
        };
        let record = Record {
            kind,
            before: InstructionId::new(self.module.instructions.len()),
            variable: if kind == RecordKind::Label { node(0) } else { node(1) },
            expression: node(2),
            location,
            operands: List::EMPTY,
        };
        // An assignment goes on with its id, its address, and an expression that leads from there to the variable.
        let is_at_address = self.module.expression(node(5)).is_some_and(<[u64]>::is_empty);
        let address = values(4).pop().filter(|_| is_at_address);
        self.locals.records.push(PendingRecord { record, operands: values(0), address });
    }

    /// Moves the records of the function into the module, now that its values are known.
    pub(super) fn finish_records(&mut self) {
        for PendingRecord { mut record, operands, address } in std::mem::take(&mut self.locals.records) {
            let value = |operand| match operand {
                Operand::Local(symbol) => self.locals.value(symbol),
                Operand::Constant(value) => Some(value),
            };
            if let RecordKind::Assign(target) = &mut record.kind {
                *target = address.and_then(value);
            }
            let operands: Option<Vec<Value>> = operands.into_iter().map(value).collect();
            record.operands = self.module.value_lists.add(&operands.unwrap_or_default());
            self.module.debug.records.push(record);
        }
    }
}

fn leads_to_lines(kind: NodeKind) -> bool {
    use NodeKind::{File, LexicalBlock, LexicalBlockFile, Location, Subprogram};
    matches!(kind, Location | File | Subprogram | LexicalBlock | LexicalBlockFile)
}

/// Text may have `isLocal`, `isDefinition` and `isOptimized` in place of `spFlags`.
fn join_former_flags(fields: &mut Fields, states_flags: bool) {
    use dwarf::subprogram::{DEFINITION, LOCAL, OPTIMIZED};
    for (field, flag) in [(Field::IsLocal, LOCAL), (Field::IsDefinition, DEFINITION), (Field::IsOptimized, OPTIMIZED)] {
        if fields.get(field) != 0 && !states_flags {
            fields.number(Field::SubprogramFlags, fields.get(Field::SubprogramFlags) | flag);
        }
        fields.number(field, 0u64);
    }
}
