//! Reads values and constants.

use super::Parser;
use super::tokens::Mention;
use crate::error::Result;
use crate::llvm::build::no_equivalent;
use crate::llvm::text::lexer::{Kind, Token};
use crate::llvm::text::literal;
use crate::llvm::*;

impl<'a> Parser<'a> {
    pub(super) fn typed_value(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        match self.token.kind {
            _ if ty == TypeId::METADATA => self.metadata_argument(),
            Kind::Local => self.local(ty),
            _ => self.constant(ty),
        }
    }

    pub(super) fn typed_constant(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: TypeId) -> Result<Value> {
        let token = self.token;
        let value = match token.kind {
            Kind::Global => self.global_reference(ty).into(),
            Kind::Word => self.word_constant(ty)?,
            _ => self.nested(|parser| parser.aggregate(ty))?,
        };
        self.module.expect_type(value, ty).map_err(|error| self.at(token, error))?;
        Ok(value)
    }

    pub(super) fn global_reference(&mut self, ty: TypeId) -> GlobalId {
        let token = self.advance();
        self.mention_global(token, ty)
    }

    /// `@name`. Until it is defined it has the type of its first use, or `void` if that does not tell.
    pub(super) fn mention_global(&mut self, token: Token<'a>, ty: TypeId) -> GlobalId {
        let symbol = self.symbol(token);
        let globals = &mut self.module.globals;
        let mention = self.globals.entry(symbol).or_insert_with(|| {
            globals.push(Global::new(symbol.name(), TypeId::VOID, ty, GlobalKind::Variable(Variable::default())));
            Mention { handle: GlobalId::new(globals.len() - 1), undefined: Some((token.start, token.end)) }
        });
        let global = &mut globals[mention.handle.index()];
        if global.pointer_type == TypeId::VOID {
            global.pointer_type = ty;
        }
        mention.handle
    }

    fn word_constant(&mut self, ty: TypeId) -> Result<Value> {
        let token = self.advance();
        match (token.number(), self.module[ty]) {
            (Some(number), Type::Int(..=64)) => Ok(self.module.scalar(ty, number.into())),
            _ => self.rarer_word_constant(token, ty),
        }
    }

    #[inline(never)]
    fn rarer_word_constant(&mut self, token: Token<'a>, ty: TypeId) -> Result<Value> {
        if let Some(value) = self.simple_constant(token, ty)? {
            return Ok(value);
        }
        if !self.is_at(b'(') && self.token.kind != Kind::Word {
            return Err(self.not_a_value(token, ty));
        }
        self.nested(|parser| parser.expression(token, ty))
    }

    fn not_a_value(&self, token: Token, ty: TypeId) -> crate::Error {
        self.malformed(token, &format!("expected a value of type `{}`", self.module.show_type(ty)))
    }

    /// A constant that holds no other.
    fn simple_constant(&mut self, token: Token<'a>, ty: TypeId) -> Result<Option<Value>> {
        Ok(Some(match (token.text, self.module[ty]) {
            (_, shape) if !shape.is_data() => {
                return Err(self.not_a_value(token, ty));
            }
            ("undef", _) => self.module.undef(ty),
            ("poison", _) => self.module.poison(ty),
            ("zeroinitializer", _) | ("null", Type::Pointer(_) | Type::Target { .. }) | ("none", Type::Token) => {
                self.module.zero(ty)
            }
            ("true" | "false", _) => self.module.scalar(TypeId::I1, (token.text == "true").into()),
            ("c", _) => {
                let bytes = self.expect_kind(Kind::String, "a string")?.bytes();
                self.module.byte_array(&bytes)
            }
            (text, Type::Int(..=64)) => {
                let mut word = [0];
                return Ok(literal::integer(text, &mut word).map(|()| self.module.scalar_from_words(ty, &word)));
            }
            (text, Type::Int(width)) => {
                let mut words = vec![0; width.div_ceil(64) as usize];
                self.budget.spend(words.len() * text.len().div_ceil(64)).map_err(|error| self.at(token, error))?;
                return Ok(literal::integer(text, &mut words).map(|()| self.module.scalar_from_words(ty, &words)));
            }
            (text, Type::Float(kind)) => {
                let has_payload = text.ends_with("nan") && self.is_at(b'(');
                let payload =
                    has_payload.then(|| self.in_parentheses(|parser| Ok(parser.advance().text))).transpose()?;
                let Some(bits) = literal::float(text, payload, kind) else { return Ok(None) };
                self.module.scalar_from_words(ty, &[bits as u64, (bits >> 64) as u64])
            }
            _ => return Ok(None),
        }))
    }

    #[inline(never)]
    fn aggregate(&mut self, ty: TypeId) -> Result<Value> {
        let token = self.token;
        let members = match (self.struct_body(Self::typed_constant)?, self.module[ty]) {
            // A struct that is defined further down is still opaque. The check of the module sees it whole.
            (Some((members, _)), Type::Opaque { .. }) => return Ok(self.module.aggregate(ty, &members)),
            (Some((members, is_packed)), Type::Struct { packed, .. }) if packed == is_packed => members,
            (None, Type::Array { .. }) if self.eat(b'[') => self.list(b']', Self::typed_constant)?,
            (None, Type::Vector { .. }) if self.eat(b'<') => self.list(b'>', Self::typed_constant)?,
            _ => return Err(self.not_a_value(token, ty)),
        };
        self.module.checked_aggregate(ty, &members).map_err(|error| self.at(token, error))
    }

    /// A constant expression, after its keyword.
    pub(super) fn expression(&mut self, token: Token<'a>, ty: TypeId) -> Result<Value> {
        let op = match token.text {
            "splat" if self.module.lanes(ty).is_some() => {
                let lane = self.in_parentheses(Self::typed_constant)?;
                return self.splat(ty, lane).map_err(|error| self.at(token, error));
            }
            "getelementptr" => self.element_pointer_expression()?,
            keyword => match cast_op(keyword) {
                Some(op) => {
                    self.expect(b'(')?;
                    let value = self.typed_constant()?;
                    self.expect_word("to")?;
                    let to = self.ty()?;
                    self.expect(b')')?;
                    let op = Op::Cast { op, flags: Flags::NONE, value };
                    return Ok(self.module.constant_expression(to, op));
                }
                None => self.other_expression(token, ty)?,
            },
        };
        let ty = self.module.result_type(&op).map_err(|error| self.at(token, error))?;
        Ok(self.module.constant_expression(ty, op))
    }

    fn splat(&mut self, ty: TypeId, lane: Value) -> Result<Value> {
        self.module.expect_type(lane, self.module.scalar_type(ty))?;
        self.budget.spend(self.module.lanes(ty).unwrap_or(0) as usize)?;
        Ok(self.module.splat(ty, lane))
    }

    fn element_pointer_expression(&mut self) -> Result<Op> {
        let flags = self.flags();
        if self.eat_word("inrange") {
            self.skip_parentheses(|_| {})?;
        }
        self.expect(b'(')?;
        let source = self.ty()?;
        self.expect(b',')?;
        let pointer = self.typed_constant()?;
        let mut indices = Vec::new();
        while self.eat(b',') {
            self.eat_word("inrange");
            indices.push(self.typed_constant()?);
        }
        self.expect(b')')?;
        Ok(Op::GetElementPtr { flags, source, pointer, indices: self.module.value_lists.intern(&indices) })
    }

    fn other_expression(&mut self, token: Token<'a>, ty: TypeId) -> Result<Op> {
        let keyword = token.text;
        if matches!(keyword, "blockaddress" | "ptrauth") {
            return Err(self.at(token, no_equivalent(&format!("`{keyword}`"))));
        }
        let flags = self.flags();
        let predicate = matches!(keyword, "icmp" | "fcmp").then(|| self.predicate(keyword)).transpose()?;
        if !self.eat(b'(') {
            return Err(self.not_a_value(token, ty));
        }
        let operands = self.list(b')', Self::typed_constant)?;
        Ok(match (keyword, BinaryOp::from_keyword(keyword), predicate, &operands[..]) {
            (_, Some(op), _, &[left, right]) => Op::Binary { op, flags, left, right },
            (_, _, Some(predicate), &[left, right]) => Op::Compare { predicate, flags, left, right },
            ("fneg", .., &[value]) => Op::FNeg { flags, value },
            ("select", .., &[condition, if_true, if_false]) => Op::Select { flags, condition, if_true, if_false },
            ("extractelement", .., &[vector, index]) => Op::ExtractElement { vector, index },
            ("insertelement", .., &[vector, element, index]) => Op::InsertElement { vector, element, index },
            ("shufflevector", .., &[first, second, mask]) => Op::ShuffleVector { first, second, mask },
            _ => return Err(self.not_a_value(token, ty)),
        })
    }

    /// What follows `asm` in a call.
    pub(super) fn inline_assembly(&mut self) -> Result<(Name, Name, bool)> {
        let side_effects = self.eat_word("sideeffect");
        while ["alignstack", "inteldialect", "unwind"].iter().any(|word| self.eat_word(word)) {}
        let text = self.string()?;
        self.expect(b',')?;
        Ok((text, self.string()?, side_effects))
    }
}

/// An address is all that a pointer holds on these targets, so `ptrtoaddr` is `ptrtoint`.
pub(super) fn cast_op(keyword: &str) -> Option<CastOp> {
    CastOp::from_keyword(if keyword == "ptrtoaddr" { "ptrtoint" } else { keyword })
}
