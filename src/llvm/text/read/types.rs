//! Reads types.

use super::Parser;
use super::tokens::{Items, Mention};
use crate::error::Result;
use crate::llvm::build::no_equivalent;
use crate::llvm::text::lexer::{Kind, Token};
use crate::llvm::*;

impl<'a> Parser<'a> {
    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let mut ty = self.base_type()?;
        while self.is_at(b'(') || self.is_at(b'*') || self.word() == "addrspace" {
            ty = self.derived_type(ty)?;
        }
        Ok(ty)
    }

    /// A function that returns `ty`, or a typed pointer to it.
    #[inline(never)]
    fn derived_type(&mut self, ty: TypeId) -> Result<TypeId> {
        if self.is_at(b'(') {
            return self.nested(|parser| parser.function_type(ty));
        }
        let address_space = self.address_space()?.unwrap_or(0);
        self.expect(b'*')?;
        Ok(self.module.typed_pointer(ty, address_space))
    }

    fn base_type(&mut self) -> Result<TypeId> {
        match self.token.kind {
            Kind::Word => self.word_type(),
            Kind::Local => Ok(self.named_type()),
            Kind::Punctuation(b'<') => self.familiar_type(b'>', |parser| parser.nested(Self::bracketed_type)),
            _ => self.nested(Self::bracketed_type),
        }
    }

    #[inline(never)]
    fn named_type(&mut self) -> TypeId {
        let token = self.advance();
        let symbol = self.symbol(token);
        let undefined = Some((token.start, token.end));
        let declare = || Mention { handle: self.module.declare_struct(symbol.name()), undefined };
        self.types.entry(symbol).or_insert_with(declare).handle
    }

    /// Has `parse` read a type whose last token is `close`, unless its text was seen before. Kernels spell out a few
    /// vector and pointer types again and again, in five tokens each.
    #[inline(never)]
    fn familiar_type(&mut self, close: u8, parse: fn(&mut Self) -> Result<TypeId>) -> Result<TypeId> {
        const LONGEST: usize = 32;
        let text = self.text.as_bytes();
        let start = self.token.start as usize;
        let last = text[start..].iter().take(LONGEST).position(|&byte| byte == close);
        // Within another type, its own depth counts towards the limit.
        let Some(last) = last.filter(|_| self.depth == 0) else { return parse(self) };
        let end = start + last + 1;
        if let Some(&ty) = self.type_spellings.get(&text[start..end]) {
            self.skip_to(end);
            return Ok(ty);
        }
        let ty = parse(self)?;
        // The first `close` may be in a comment or a string, or end an inner type.
        if text.get(end..self.token.start as usize).is_some_and(|gap| gap.trim_ascii().is_empty()) {
            self.type_spellings.insert(&text[start..end], ty);
        }
        Ok(ty)
    }

    fn pointer_type(&mut self) -> Result<TypeId> {
        self.advance();
        let address_space = self.address_space()?.unwrap_or(0);
        Ok(self.module.pointer_type(address_space))
    }

    fn word_type(&mut self) -> Result<TypeId> {
        let ty = match self.token.text {
            "void" => TypeId::VOID,
            "i1" => TypeId::I1,
            "i8" => TypeId::I8,
            "i16" => TypeId::I16,
            "i32" => TypeId::I32,
            "i64" => TypeId::I64,
            "half" => TypeId::HALF,
            "bfloat" => TypeId::BFLOAT,
            "float" => TypeId::FLOAT,
            "double" => TypeId::DOUBLE,
            "ptr" if self.text.as_bytes()[self.token.end as usize..].starts_with(b" addrspace(") => {
                return self.familiar_type(b')', Self::pointer_type);
            }
            _ => return self.rarer_word_type(),
        };
        self.advance();
        Ok(ty)
    }

    #[inline(never)]
    fn rarer_word_type(&mut self) -> Result<TypeId> {
        let token = self.token;
        let ty = match token.text {
            "label" => TypeId::LABEL,
            "metadata" => TypeId::METADATA,
            "fp128" => self.module.intern_type(Type::Float(FloatKind::Fp128)),
            "token" => self.module.intern_type(Type::Token),
            "ptr" => return self.pointer_type(),
            "target" => return self.nested(Self::target_type),
            "x86_fp80" | "ppc_fp128" | "x86_mmx" | "x86_amx" => {
                return Err(self.at(token, no_equivalent(&format!("the type `{}`", token.text))));
            }
            // A byte type of LLVM 23 is an integer as far as SPIR-V can tell.
            word => match word.strip_prefix(['i', 'b']).and_then(|width| width.parse().ok()) {
                Some(width) => self.module.int_type(width).map_err(|error| self.at(token, error))?,
                None => return Err(self.expected("a type")),
            },
        };
        self.advance();
        Ok(ty)
    }

    fn target_type(&mut self) -> Result<TypeId> {
        self.advance();
        self.expect(b'(')?;
        let name = self.string()?;
        let mut types = Vec::new();
        let mut integers = Vec::new();
        while self.eat(b',') {
            if self.word().starts_with(|first: char| first.is_ascii_digit()) {
                integers.push(self.integer()?);
            } else {
                types.push(self.ty()?);
            }
        }
        self.expect(b')')?;
        Ok(self.module.target_type_named(name, &types, &integers))
    }

    #[inline(never)]
    fn bracketed_type(&mut self) -> Result<TypeId> {
        if let Some((fields, packed)) = self.struct_body(Self::ty)? {
            return Ok(self.module.literal_struct(&fields, packed));
        }
        let token = self.token;
        let is_vector = self.eat(b'<');
        if !is_vector && !self.eat(b'[') {
            return Err(self.expected("a type"));
        }
        if self.word() == "vscale" {
            return Err(self.at(self.token, no_equivalent("scalable vectors")));
        }
        let length = self.integer()?;
        self.expect_word("x")?;
        let element = self.ty()?;
        self.expect(if is_vector { b'>' } else { b']' })?;
        match is_vector {
            true => self.module.vector_type(element, length).map_err(|error| self.at(token, error)),
            false => Ok(self.module.intern_type(Type::Array { element, length })),
        }
    }

    /// The items of `{…}` or `<{…}>` if one comes next, and whether it is the packed form.
    pub(super) fn struct_body<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Option<(Items<T>, bool)>> {
        let packed = self.is_at(b'<') && self.peek().kind == Kind::Punctuation(b'{') && self.eat(b'<');
        if !self.eat(b'{') {
            return Ok(None);
        }
        let items = self.list(b'}', item)?;
        if packed {
            self.expect(b'>')?;
        }
        Ok(Some((items, packed)))
    }

    fn function_type(&mut self, result: TypeId) -> Result<TypeId> {
        let (parameters, variadic) = self.parameters(Self::ty)?;
        Ok(self.module.function_type(result, &parameters, variadic))
    }

    /// `(item, item, ...)`, and whether it has the dots.
    pub(super) fn parameters<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<(Items<T>, bool)> {
        self.expect(b'(')?;
        let mut items = Items::new();
        let mut variadic = false;
        while !self.is_at(b')') && !variadic {
            if !items.is_empty() && !self.eat(b',') {
                return Err(self.expected("`,` or `)`"));
            }
            variadic = self.eat_word("...");
            if !variadic {
                items.push(item(self)?);
            }
        }
        self.expect(b')')?;
        Ok((items, variadic))
    }

    /// What follows the name in `%name = type …`.
    pub(super) fn type_definition(&mut self, token: Token<'a>) -> Result<()> {
        self.expect(b'=')?;
        self.expect_word("type")?;
        let symbol = self.symbol(token);
        let is_opaque = self.eat_word("opaque");
        let body = if is_opaque { None } else { self.struct_body(Self::ty)? };
        let alias = if is_opaque || body.is_some() { None } else { Some(self.ty()?) };
        let handle = match (self.types.get(&symbol), alias) {
            (Some(Mention { undefined: None, .. }), _) => return Err(self.defined_twice(token)),
            (Some(_), Some(_)) => return Err(self.malformed(token, "only a struct may be used before its definition")),
            (Some(mention), None) => mention.handle,
            (None, Some(alias)) => alias,
            (None, None) => self.module.declare_struct(symbol.name()),
        };
        if let Some((fields, packed)) = body {
            self.module.define_struct(handle, symbol.name(), &fields, packed);
        }
        self.types.insert(symbol, Mention { handle, undefined: None });
        Ok(())
    }
}
