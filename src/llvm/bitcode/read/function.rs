//! Reads the body of a function, with its source lines and attachments.

use super::debug::PendingRecord;
use super::{Fields, Reader, lookup, undefined};
use crate::error::{Place, Result};
use crate::llvm::bitcode::codes::{block, function as code, metadata};
use crate::llvm::bitcode::cursor::{Entry, Record, damaged};
use crate::llvm::debug::Detail;
use crate::llvm::*;

/// What is known of the function that is being read.
#[derive(Default)]
pub(super) struct Body {
    pub(super) first_value: usize,
    pub(super) first_block: usize,
    pub(super) block_count: u64,
    first_instruction: usize,
    /// The first instruction of the current block.
    block_start: usize,
    /// Uses of values that were not defined yet, with their numbers.
    pub(super) forward_references: Vec<(Value, u32)>,
    /// The instructions that may have those uses.
    pub(super) users: Vec<InstructionId>,
    /// The numbers that the dropped calls of debug intrinsics have among the instructions.
    dropped: Vec<usize>,
    /// The instruction that a location would belong to.
    pub(super) last: Option<InstructionId>,
    pub(super) records: Vec<PendingRecord>,
    location: LocationId,
    /// The tags of the operand bundles of the next call.
    pub(super) bundles: Vec<Name>,
    pub(super) operands: Vec<Value>,
    pub(super) edges: Vec<Edge>,
}

impl Reader<'_> {
    pub(super) fn function_block(&mut self) -> Result<()> {
        let id = self.bodies.pop_front().ok_or_else(|| damaged("a body belongs to no function"))?;
        let values = self.values.len();
        let metadata = self.metadata.mark();
        self.function_body(id).map_err(|error| {
            let name = &self.module[self.module[id].name];
            error
                .at(|| Place::in_binary(format!("function `{name}`, byte {}", self.cursor.byte_offset())))
                .in_function(name)
        })?;
        self.values.truncate(values);
        self.metadata.rewind(metadata);
        Ok(())
    }

    #[inline(never)]
    fn function_body(&mut self, id: GlobalId) -> Result<()> {
        let mut function = self.module[id].as_function().copied().unwrap_or_default();
        self.body.first_value = self.values.len();
        self.values.extend(function.arguments.iter().map(Value::from));
        let body = &mut self.body;
        body.first_block = self.module.blocks.len();
        body.block_count = 0;
        body.first_instruction = self.module.instructions.len();
        body.block_start = self.module.instructions.len();
        body.last = None;
        body.location = LocationId::NONE;
        body.dropped.clear();
        let scope = self.cursor.enter(block::FUNCTION)?;
        let mut record = Record::default();
        loop {
            match self.cursor.next(scope, &mut record)? {
                Entry::Record => self.function_record(&record)?,
                Entry::Block(block::CONSTANTS) => self.constants_block()?,
                Entry::Block(block::METADATA) => self.metadata_block()?,
                Entry::Block(block::SYMBOLS) => self.symbols_block()?,
                Entry::Block(block::ATTACHMENTS) => {
                    self.records(block::ATTACHMENTS, |reader, record| reader.attachment(id, &mut function, record))?;
                }
                Entry::Block(_) => self.cursor.skip_block()?,
                Entry::End => break,
            }
        }
        function.blocks = Run::new(self.body.first_block, self.module.blocks.len());
        function.instructions = Run::new(self.body.first_instruction, self.module.instructions.len());
        let is_whole = function.blocks.len() as u64 == self.body.block_count && !function.blocks.is_empty();
        if !is_whole || self.body.block_start != self.module.instructions.len() {
            return Err(damaged("the blocks of a function do not all end with a terminator"));
        }
        self.module[id].kind = GlobalKind::Function(function);
        for (reference, number) in self.body.forward_references.drain(..) {
            self.module.resolve(reference, lookup(&self.values, number.into(), "a value")?)?;
        }
        self.finish_records()?;
        self.body.users.dedup();
        let users = self.body.users.drain(..).filter(|&id| function.instructions.contains(id));
        self.module.finish_body(users, |value| value).map_err(|id| self.module.undefined_operand(id))
    }

    #[inline]
    fn function_record(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields(record.fields());
        match record.code {
            code::BLOCK_COUNT => self.body.block_count = fields.next()?,
            code::LOCATION | code::SAME_LOCATION => {
                if record.code == code::LOCATION {
                    self.body.location = self.location(fields)?;
                }
                match self.body.last {
                    Some(last) => self.module[last].location = self.body.location,
                    None => self.locate_debug_call(self.body.location),
                }
            }
            code::BUNDLE => self.body.bundles.push(lookup(&self.bundle_tags, fields.next()?, "a kind of bundle")?),
            code::DEBUG_VALUE..=code::DEBUG_DECLARE_VALUE if self.detail == Detail::Full => {
                self.debug_record(record.code, fields)?;
            }
            code::BLOCK_ADDRESS_USERS..=code::DEBUG_DECLARE_VALUE => {}
            code => match self.instruction(code, fields)? {
                Some((op, ty)) => self.add_instruction(op, ty),
                None => {
                    let number = self.module.instructions.len() - self.body.first_instruction + self.body.dropped.len();
                    self.body.dropped.push(number);
                    self.body.last = None;
                }
            },
        }
        Ok(())
    }

    #[inline]
    fn location(&mut self, fields: Fields) -> Result<LocationId> {
        let [line, column, scope, call] = fields.padded();
        let Some(start) = self.scope_location(scope) else { return Ok(LocationId::NONE) };
        let inlined_at = match call.checked_sub(1).filter(|_| self.detail == Detail::Full) {
            Some(index) => self.metadata_at(index)?.unwrap_or_default(),
            None => MetadataId::NULL,
        };
        // Where one instruction has a location, most have.
        if self.module.locations.is_empty() {
            self.module.locations.reserve(self.module.instructions.capacity() / 2);
        }
        Ok(self.module.add_location(Location { line: line as u32, column: column as u32, inlined_at, ..start }))
    }

    #[inline]
    fn add_instruction(&mut self, op: Op, ty: TypeId) {
        let id = self.module.push(Instruction::new(op, ty));
        self.body.last = Some(id);
        if ty != TypeId::VOID {
            self.values.push(id.into());
        }
        if op.is_terminator() {
            let start = std::mem::replace(&mut self.body.block_start, id.index() + 1);
            self.module.blocks.push(Block { name: Name::EMPTY, instructions: Run::new(start, id.index() + 1) });
        }
    }

    /// The attachments of the function, or, after its number, those of an instruction.
    fn attachment(&mut self, id: GlobalId, function: &mut Function, record: &Record) -> Result<()> {
        let mut fields = Fields(record.fields());
        if fields.0.len() % 2 == 0 {
            let subprogram = fields.0.as_chunks().0.iter().find(|[kind, _]| *kind == metadata::DEBUG_KIND);
            if let Some(location) = subprogram.and_then(|&[_, node]| self.scope_location(node.wrapping_add(1))) {
                function.location = self.module.add_location(location);
            }
            self.module[id].attachments = self.attachments(fields.0)?;
            return Ok(());
        }
        let number = fields.next()? as usize;
        if let Err(dropped_before) = self.body.dropped.binary_search(&number) {
            let attachments = self.attachments(fields.0)?;
            let instruction = self.module.instructions[self.body.first_instruction..].get_mut(number - dropped_before);
            instruction.ok_or_else(|| undefined("an instruction"))?.attachments = attachments;
        }
        Ok(())
    }
}
