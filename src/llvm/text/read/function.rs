//! Reads functions: their headers, blocks and local names.

use foldhash::HashMap;

use super::Parser;
use super::attribute::Owner;
use super::debug::{Argument as RecordArgument, PendingRecord};
use super::metadata::Attached;
use super::tokens::{Items, Mention, Symbol};
use crate::error::{Error, Result};
use crate::llvm::build::{is_debug_intrinsic, no_equivalent};
use crate::llvm::debug::RecordKind;
use crate::llvm::text::lexer::{Kind, Token};
use crate::llvm::*;

/// The names of the function that is being read.
#[derive(Default)]
pub(super) struct Locals {
    /// The values that are defined so far, by number. Compilers count up, and skip only the numbers of blocks.
    numbered: Vec<Option<Value>>,
    /// All other values.
    values: HashMap<Symbol, Mention<Value>>,
    /// Branches name a block by its place in `blocks` until the function ends.
    labels: HashMap<Symbol, BlockId>,
    blocks: Vec<Mention<BlockId>>,
    /// The number of the next value or block without a name.
    next_number: u32,
    pub(super) records: Vec<PendingRecord>,
    /// Those of the present instruction, which may be the call of a debug intrinsic.
    pub(super) metadata_arguments: Vec<RecordArgument>,
}

impl Locals {
    pub(super) fn value(&self, symbol: Symbol) -> Option<Value> {
        self.numbered_value(symbol).or_else(|| self.values.get(&symbol).map(|mention| mention.handle))
    }

    #[inline]
    fn numbered_value(&self, symbol: Symbol) -> Option<Value> {
        let Symbol::Numbered(number) = symbol else { return None };
        *self.numbered.get(number as usize)?
    }

    /// Defines `symbol`, and gives what it was before. A number must be above all that are defined.
    fn define(&mut self, symbol: Symbol, value: Value) -> Option<Mention<Value>> {
        const LONGEST_GAP: usize = 32;
        match symbol {
            Symbol::Numbered(number) if number as usize <= self.numbered.len() + LONGEST_GAP => {
                self.numbered.resize(number as usize, None);
                self.numbered.push(Some(value));
                if self.values.is_empty() { None } else { self.values.remove(&symbol) }
            }
            _ => self.values.insert(symbol, Mention { handle: value, undefined: None }),
        }
    }
}

impl<'a> Parser<'a> {
    /// What follows `define` or `declare`.
    pub(super) fn function(&mut self, is_definition: bool) -> Result<()> {
        self.locals.numbered.clear();
        self.locals = Locals { numbered: std::mem::take(&mut self.locals.numbered), ..Locals::default() };
        let mut attached = Attached::default();
        while self.token.kind == Kind::Metadata {
            self.attachment(&mut attached)?;
        }
        let (linkage, visibility) = self.linkage();
        let convention = self.convention()?;
        let result_attributes = self.attribute_set()?;
        let result = self.ty()?;
        let name = self.expect_kind(Kind::Global, "the name of the function")?;
        let first_argument = self.module.arguments.len();
        let (parameters, variadic) = self.parameters(Self::parameter)?;
        let (types, parameter_attributes): (Items<_>, Items<_>) = parameters.into_iter().unzip();
        let value_type = self.module.function_type(result, &types, variadic);
        let unnamed_address = self.unnamed_address();
        let address_space = self.address_space()?.unwrap_or(self.module.layout_rules.program_space);
        let pointer_type = self.module.pointer_type(address_space);
        let id = self.define_global(name, pointer_type)?;
        if is_debug_intrinsic(&self.module[self.module[id].name]) {
            self.module.order.pop();
        }
        let function_attributes = self.attributes_with_groups(Some(Owner::Global(id)))?;
        while self.global_property(id)? {}
        if let word @ ("prefix" | "prologue") = self.word() {
            return Err(self.at(self.token, no_equivalent(&format!("the `{word}` of a function"))));
        }
        // Only the instructions for exceptions give it a meaning, and they are refused.
        if self.word() == "personality" {
            self.advance();
            self.typed_constant()?;
        }
        let mut function = Function {
            convention,
            attributes: self.module.intern_attributes(function_attributes, result_attributes, &parameter_attributes),
            arguments: Run::new(first_argument, self.module.arguments.len()),
            ..Function::default()
        };
        if is_definition {
            while self.token.kind == Kind::Metadata {
                self.attachment(&mut attached)?;
            }
            (function.blocks, function.instructions) =
                self.body().map_err(|error| error.in_function(&self.module[self.module[id].name]))?;
            function.location = attached.location();
        }
        let linkage = linkage.unwrap_or(Linkage::External);
        let kind = GlobalKind::Function(function);
        let attachments = self.module.attachment_lists.add(&attached.attachments);
        self.module[id] =
            Global { value_type, linkage, visibility, unnamed_address, attachments, kind, ..self.module[id] };
        Ok(())
    }

    fn parameter(&mut self) -> Result<(TypeId, AttributeSet)> {
        let ty = self.ty()?;
        let attributes = self.attribute_set()?;
        let token = (self.token.kind == Kind::Local).then(|| self.advance());
        let id = ArgumentId::new(self.module.arguments.len());
        self.module.arguments.push(Argument { ty, name: Name::EMPTY });
        self.module[id].name = self.define_local(token, id.into())?;
        Ok((ty, attributes))
    }

    /// The symbol that a definition has: that of its token, or else the next number.
    #[inline(always)]
    fn new_symbol(&mut self, token: Option<Token<'a>>) -> Result<Symbol> {
        let symbol = match token {
            Some(token) if !token.text.is_empty() => self.symbol(token),
            _ => Symbol::Numbered(self.locals.next_number),
        };
        if let Symbol::Numbered(number) = symbol {
            if number < self.locals.next_number {
                return Err(self.number_too_low(token.unwrap_or(self.token)));
            }
            self.locals.next_number = number.saturating_add(1);
        }
        Ok(symbol)
    }

    #[cold]
    fn number_too_low(&self, token: Token) -> Error {
        self.malformed(token, &format!("expected a name, or a number from {} on", self.locals.next_number))
    }

    fn define_local(&mut self, token: Option<Token<'a>>, value: Value) -> Result<Name> {
        let symbol = self.new_symbol(token)?;
        let token = token.unwrap_or(self.token);
        match self.locals.define(symbol, value) {
            Some(Mention { undefined: None, .. }) => return Err(self.defined_twice(token)),
            Some(mention) => self.module.resolve(mention.handle, value).map_err(|error| self.at(token, error))?,
            None => {}
        }
        Ok(symbol.name())
    }

    /// A use of `%name` as a value of type `ty`.
    pub(super) fn local(&mut self, ty: TypeId) -> Result<Value> {
        let token = self.advance();
        let symbol = self.symbol(token);
        let value = self.locals.numbered_value(symbol).unwrap_or_else(|| self.mention_value(symbol, token, ty));
        self.module.expect_type(value, ty).map_err(|error| self.at(token, error))?;
        Ok(value)
    }

    #[inline(never)]
    fn mention_value(&mut self, symbol: Symbol, token: Token, ty: TypeId) -> Value {
        let undefined = Some((token.start, token.end));
        let forward = || Mention { handle: self.module.forward_reference(ty), undefined };
        self.locals.values.entry(symbol).or_insert_with(forward).handle
    }

    fn mention_block(&mut self, symbol: Symbol, token: Token) -> BlockId {
        let blocks = &mut self.locals.blocks;
        *self.locals.labels.entry(symbol).or_insert_with(|| {
            blocks.push(Mention { handle: BlockId::default(), undefined: Some((token.start, token.end)) });
            BlockId::new(blocks.len() - 1)
        })
    }

    /// A use of `%name` as a block.
    pub(super) fn block(&mut self) -> Result<BlockId> {
        let token = self.expect_kind(Kind::Local, "the name of a block")?;
        let symbol = self.symbol(token);
        Ok(self.mention_block(symbol, token))
    }

    fn body(&mut self) -> Result<(Run<BlockId>, Run<InstructionId>)> {
        self.expect(b'{')?;
        let first_block = self.module.blocks.len();
        let first_instruction = self.module.instructions.len();
        loop {
            self.basic_block()?;
            while self.eat_word("uselistorder") {
                self.skip_use_list_order()?;
            }
            if self.eat(b'}') {
                break;
            }
        }
        let values = self.locals.values.values().map(|mention| mention.undefined);
        self.refuse_undefined(values.chain(self.locals.blocks.iter().map(|mention| mention.undefined)))?;
        let instructions = Run::new(first_instruction, self.module.instructions.len());
        self.module.finish_body(instructions.iter(), |value| value).map_err(|id| self.module.undefined_operand(id))?;
        self.finish_records();
        for id in instructions.iter() {
            self.module.change_blocks(id, |block| *block = self.locals.blocks[block.index()].handle);
        }
        Ok((Run::new(first_block, self.module.blocks.len()), instructions))
    }

    fn basic_block(&mut self) -> Result<()> {
        let start = self.token;
        let label = (start.kind == Kind::Label).then(|| self.advance());
        let symbol = self.new_symbol(label)?;
        let slot = self.mention_block(symbol, start).index();
        let defined = Mention { handle: BlockId::new(self.module.blocks.len()), undefined: None };
        if std::mem::replace(&mut self.locals.blocks[slot], defined).undefined.is_none() {
            return Err(self.defined_twice(start));
        }
        let first = self.module.instructions.len();
        while !self.statement()? {}
        self.module
            .blocks
            .push(Block { name: symbol.name(), instructions: Run::new(first, self.module.instructions.len()) });
        Ok(())
    }

    /// Reads an instruction or a debug record, and tells whether it ends the block.
    fn statement(&mut self) -> Result<bool> {
        let start = self.token;
        let name = match start.kind {
            Kind::Hash if start.text.starts_with("dbg_") => {
                self.advance();
                return self.debug_record(start.text.trim_start_matches("dbg_")).map(|()| false);
            }
            Kind::Label | Kind::Punctuation(b'}') => {
                return Err(self.malformed(start, "the block does not end with a terminator, such as `ret` or `br`"));
            }
            Kind::Local => {
                self.advance();
                self.expect(b'=')?;
                Some(start)
            }
            _ => None,
        };
        self.locals.metadata_arguments.clear();
        let (op, ty) = self.instruction().map_err(|error| self.at(start, error))?;
        let mut attached = Attached::default();
        while self.eat(b',') {
            self.attachment(&mut attached)?;
        }
        if ty == TypeId::VOID && name.is_some() {
            return Err(self.malformed(start, "an instruction without a result cannot have a name"));
        }
        if ty == TypeId::VOID
            && let Some(name) = self.module.debug_intrinsic_of(&op)
        {
            let arguments = std::mem::take(&mut self.locals.metadata_arguments);
            self.add_record(RecordKind::named(name), &arguments, attached.debug.unwrap_or_default());
            self.forget_groups(InstructionId::new(self.module.instructions.len()));
            return Ok(false);
        }
        let location = attached.location();
        let attachments = self.module.attachment_lists.add(&attached.attachments);
        let id =
            self.module.push(Instruction { op, ty, name: Name::EMPTY, location, attachments, offset: start.start });
        if ty != TypeId::VOID {
            self.module[id].name = self.define_local(name, id.into())?;
        }
        Ok(op.is_terminator())
    }
}
