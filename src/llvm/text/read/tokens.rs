//! The text reader's handling of single tokens: names, numbers and punctuation.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::Parser;
use crate::error::{Error, Place, Result};
use crate::limits;
use crate::llvm::text::lexer::{Kind, Token};
use crate::llvm::*;

/// The items of a list, which are mostly few.
pub(super) type Items<T> = SmallVec<[T; 8]>;

/// What follows the sigil in `%name` or `%7`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    Named(Name),
    Numbered(u32),
}

impl Symbol {
    pub(super) fn name(self) -> Name {
        match self {
            Symbol::Named(name) => name,
            Symbol::Numbered(_) => Name::EMPTY,
        }
    }
}

/// Something that may be used before it is defined.
#[derive(Clone, Copy)]
pub(super) struct Mention<T> {
    pub(super) handle: T,
    /// The start and the end of its first use, until it is defined.
    pub(super) undefined: Option<(u32, u32)>,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Token<'a> {
        let token = self.token;
        self.read_token();
        token
    }

    #[inline(never)]
    fn read_token(&mut self) {
        match self.lexer.plain_token() {
            Some(token) => self.token = token,
            None => self.read_rarer_token(),
        }
    }

    #[inline(never)]
    fn read_rarer_token(&mut self) {
        self.token = self.lexer.next_token();
    }

    /// Goes on at `position`, where a token has ended.
    pub(super) fn skip_to(&mut self, position: usize) {
        self.lexer.skip_to(position);
        self.read_token();
    }

    /// The token after the next one.
    #[inline(never)]
    pub(super) fn peek(&self) -> Token<'a> {
        let mut lexer = self.lexer;
        lexer.plain_token().unwrap_or_else(|| lexer.next_token())
    }

    /// The next token if it is a word, or else nothing.
    pub(super) fn word(&self) -> &'a str {
        if self.token.kind == Kind::Word { self.token.text } else { "" }
    }

    pub(super) fn is_at(&self, punctuation: u8) -> bool {
        self.token.kind == Kind::Punctuation(punctuation)
    }

    /// Moves on if `condition` holds.
    fn advance_if(&mut self, condition: bool) -> bool {
        if condition {
            self.advance();
        }
        condition
    }

    pub(super) fn eat(&mut self, punctuation: u8) -> bool {
        self.advance_if(self.is_at(punctuation))
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.advance_if(self.word() == word)
    }

    /// Takes the next word if `lookup` knows it.
    pub(super) fn eat_keyword<T>(&mut self, lookup: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let found = (self.token.kind == Kind::Word).then(|| lookup(self.token.text))?;
        self.advance_if(found.is_some());
        found
    }

    /// Takes a comma that does not lead to a metadata attachment.
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        self.advance_if(self.is_at(b',') && self.peek().kind != Kind::Metadata)
    }

    #[inline]
    pub(super) fn expect(&mut self, punctuation: u8) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected_punctuation(punctuation)) }
    }

    #[cold]
    fn expected_punctuation(&self, punctuation: u8) -> Error {
        self.expected(&format!("`{}`", char::from(punctuation)))
    }

    #[inline(always)]
    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_word(word)) }
    }

    #[cold]
    fn expected_word(&self, word: &str) -> Error {
        self.expected(&format!("`{word}`"))
    }

    pub(super) fn expect_kind(&mut self, kind: Kind, what: &str) -> Result<Token<'a>> {
        if self.token.kind == kind { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    pub(super) fn integer<T: std::str::FromStr>(&mut self) -> Result<T> {
        self.eat_keyword(|word| word.parse().ok()).ok_or_else(|| self.expected("a number that is in range"))
    }

    pub(super) fn in_parentheses<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(b'(')?;
        let result = parse(self)?;
        self.expect(b')')?;
        Ok(result)
    }

    /// Items between commas, up to and including `close`.
    pub(super) fn list<T>(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Items<T>> {
        let mut items = Items::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(b',') {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Skips from an opening parenthesis to just after its partner, showing `visit` each token between.
    pub(super) fn skip_parentheses(&mut self, mut visit: impl FnMut(Token<'a>)) -> Result<()> {
        self.expect(b'(')?;
        let mut open = 1usize;
        while open > 0 {
            match self.token.kind {
                Kind::Punctuation(b'(') => open += 1,
                Kind::Punctuation(b')') => open -= 1,
                Kind::End | Kind::Unterminated | Kind::Punctuation(0x80..) => return Err(self.expected("`)`")),
                _ => visit(self.token),
            }
            self.advance();
        }
        Ok(())
    }

    /// Runs a rule that may reach itself again.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > limits::NESTING {
            return Err(self.at(self.token, Error::limit("the nesting of a type, constant or node", limits::NESTING)));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Runs a rule that starts at a parenthesis. If that fails, it skips to just after the partner of that.
    pub(super) fn or_skip<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let lexer = self.lexer;
        let token = self.token;
        let was_trying = std::mem::replace(&mut self.is_trying, true);
        let result = parse(self).ok();
        self.is_trying = was_trying;
        if result.is_none() {
            self.lexer = lexer;
            self.token = token;
            self.skip_parentheses(|_| {})?;
        }
        Ok(result)
    }

    /// The name or string of a token.
    pub(super) fn name(&mut self, token: Token<'a>) -> Name {
        let Cow::Owned(bytes) = token.bytes() else { return self.module.names.intern(token.text) };
        self.module.names.intern_bytes(&bytes)
    }

    /// The same, for a string that only people read, such as the name of a file.
    pub(super) fn lossy_name(&mut self, token: Token<'a>) -> Name {
        let Cow::Owned(bytes) = token.bytes() else { return self.module.names.intern(token.text) };
        self.module.names.intern(&String::from_utf8_lossy(&bytes))
    }

    pub(super) fn string(&mut self) -> Result<Name> {
        let token = self.expect_kind(Kind::String, "a string")?;
        Ok(self.name(token))
    }

    #[inline(always)]
    pub(super) fn symbol(&mut self, token: Token<'a>) -> Symbol {
        match token.number() {
            Some(number) => Symbol::Numbered(number),
            None => Symbol::Named(self.name(token)),
        }
    }

    pub(super) fn address_space(&mut self) -> Result<Option<u32>> {
        self.eat_word("addrspace").then(|| self.in_parentheses(Self::space_number)).transpose()
    }

    /// The number of an address space, or its name in the data layout.
    fn space_number(&mut self) -> Result<u32> {
        if self.token.kind != Kind::String {
            return self.integer();
        }
        let token = self.advance();
        let space = self.module.layout_rules.named_space(&token.bytes());
        space.ok_or_else(|| self.malformed(token, "the data layout has no address space of this name"))
    }

    /// The number after `align`.
    pub(super) fn alignment(&mut self) -> Result<Align> {
        let token = self.token;
        let bytes = self.integer()?;
        self.checked_alignment(token, bytes)
    }

    /// An alignment of so many `bytes`. An error is placed at `token`.
    #[inline]
    pub(super) fn checked_alignment(&self, token: Token, bytes: u64) -> Result<Align> {
        Align::from_bytes(bytes).ok_or_else(|| self.malformed(token, "an alignment is a power of two, up to 2^32"))
    }

    fn spelling(&self, start: u32, end: u32) -> String {
        const LONGEST: usize = 60;
        let characters = self.text.get(start as usize..).unwrap_or("").char_indices();
        characters.take_while(|&(offset, _)| offset < (end - start) as usize).take(LONGEST).map(|(_, c)| c).collect()
    }

    #[cold]
    pub(super) fn at(&self, token: Token, error: Error) -> Error {
        if self.is_trying {
            return error;
        }
        error.at(|| Place::in_text(self.text.as_bytes(), token.start as usize, (token.end - token.start) as usize))
    }

    #[cold]
    pub(super) fn malformed(&self, token: Token, message: &str) -> Error {
        self.at(token, Error::malformed(message))
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Error {
        let found = match self.token.kind {
            Kind::End => "the end of the input".to_owned(),
            Kind::Unterminated => "a string or comment that does not end".to_owned(),
            _ => format!("`{}`", self.spelling(self.token.start, self.token.end)),
        };
        self.malformed(self.token, &format!("expected {what}, found {found}"))
    }

    #[cold]
    pub(super) fn defined_twice(&self, token: Token) -> Error {
        self.malformed(token, &format!("`{}` is defined twice", self.spelling(token.start, token.end)))
    }

    /// Refuses the first of the uses of things that were never defined.
    pub(super) fn refuse_undefined(&self, uses: impl Iterator<Item = Option<(u32, u32)>>) -> Result<()> {
        let Some((start, end)) = uses.flatten().min() else { return Ok(()) };
        let message = format!("`{}` is not defined", self.spelling(start, end));
        Err(self.malformed(Token { start, end, ..self.token }, &message))
    }
}
