//! Reads attributes, and the groups that `#7` stands for.

use foldhash::HashMap;

use super::Parser;
use super::tokens::Items;
use crate::error::Result;
use crate::llvm::text::lexer::Kind;
use crate::llvm::*;

/// What has attributes.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Call(InstructionId),
    Global(GlobalId),
}

/// Groups are defined after their uses, so they are added to their owners at the end.
#[derive(Default)]
pub(super) struct Groups {
    sets: HashMap<u32, AttributeSet>,
    uses: Vec<(Owner, u32)>,
}

impl Parser<'_> {
    /// The attributes of a parameter or a result, or the content of a group.
    pub(super) fn attribute_set(&mut self) -> Result<AttributeSet> {
        // Most arguments have none, and their value comes next.
        let may_be_attribute = self.token.kind == Kind::String || self.word().starts_with(char::is_lowercase);
        if may_be_attribute { self.attributes_with_groups(None) } else { Ok(List::EMPTY) }
    }

    /// The attributes of a function, call or variable, among which may be groups.
    pub(super) fn attributes_with_groups(&mut self, owner: Option<Owner>) -> Result<AttributeSet> {
        let start = self.token;
        let mut attributes = std::mem::take(&mut self.attributes);
        loop {
            match (self.token.kind, owner) {
                (Kind::Hash, Some(owner)) => {
                    let Some(group) = self.token.number() else { break };
                    self.advance();
                    self.groups.uses.push((owner, group));
                }
                (Kind::String, _) => {
                    let key = self.string()?;
                    let value = if self.eat(b'=') { self.string()? } else { Name::EMPTY };
                    attributes.push(Attribute::String { key, value });
                }
                // After the attributes of a function, `align` is its own alignment.
                (Kind::Word, Some(_)) if self.word() == "align" => break,
                (Kind::Word, _) if self.keyword_attribute(&mut attributes)? => {}
                _ => break,
            }
        }
        let set = self.module.checked_attribute_set(&mut attributes).map_err(|error| self.at(start, error))?;
        self.attributes = attributes;
        Ok(set)
    }

    /// Reads the next word if it is an attribute.
    fn keyword_attribute(&mut self, attributes: &mut Vec<Attribute>) -> Result<bool> {
        if self.eat_word("memory") {
            let mut words = Items::new();
            self.skip_parentheses(|token| words.extend(Some(token.text).filter(|text| text.len() > 1)))?;
            attributes.extend(MemoryEffects::from_words(words).and_then(MemoryEffects::attribute));
        } else if let Some(kind) = self.eat_keyword(AttributeKind::from_keyword) {
            attributes.push(if kind.has_type() {
                Attribute::Type(kind, self.in_parentheses(Self::ty)?)
            } else if kind.has_integer() {
                self.eat(b'=');
                let token = self.token;
                let bytes = if self.is_at(b'(') { self.in_parentheses(Self::integer)? } else { self.integer()? };
                if kind == AttributeKind::Align {
                    self.checked_alignment(token, bytes)?;
                }
                Attribute::Int(kind, bytes)
            } else {
                Attribute::Flag(kind)
            });
        } else if self.eat_word("captures") {
            let mut captures = false;
            self.skip_parentheses(|token| captures |= token.kind == Kind::Word && token.text != "none")?;
            attributes.extend((!captures).then_some(Attribute::Flag(AttributeKind::NoCapture)));
        } else if self.is_unread_attribute() {
            self.advance();
            if self.is_at(b'(') {
                self.skip_parentheses(|_| {})?;
            } else if self.eat(b'=') {
                self.integer::<u64>()?;
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn is_unread_attribute(&mut self) -> bool {
        let word = self.word();
        // Most releases add a sanitiser.
        !word.is_empty() && self.module.unread_attributes.add_keyword(word) || word.starts_with("sanitize_")
    }

    /// What follows `attributes`.
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        let (Kind::Hash, Some(number)) = (self.token.kind, self.token.number()) else {
            return Err(self.expected("the number of a group"));
        };
        self.advance();
        self.expect(b'=')?;
        self.expect(b'{')?;
        let mut set = self.attribute_set()?;
        if !self.eat(b'}') {
            return Err(self.expected("an attribute or `}`"));
        }
        if let Some(&earlier) = self.groups.sets.get(&number) {
            set = self.union(earlier, set)?;
        }
        self.groups.sets.insert(number, set);
        Ok(())
    }

    fn union(&mut self, first: AttributeSet, second: AttributeSet) -> Result<AttributeSet> {
        if first.is_empty() {
            return Ok(second);
        }
        self.budget.spend(first.len() + second.len())?;
        self.module.checked_attribute_set(&mut [&self.module[first], &self.module[second]].concat())
    }

    /// Adds each group to its users. Like LLVM, this takes a group that is not defined for an empty one.
    pub(super) fn apply_groups(&mut self) -> Result<()> {
        for (owner, group) in std::mem::take(&mut self.groups.uses) {
            let group = self.groups.sets.get(&group).copied().unwrap_or_default();
            match owner {
                Owner::Call(id) => {
                    if let Op::Call(call) = self.module[id].op {
                        let attributes = self.with_group(call.attributes, group)?;
                        self.module[id].op = Op::Call(Call { attributes, ..call });
                    }
                }
                Owner::Global(id) => {
                    self.module[id].kind = match self.module[id].kind {
                        GlobalKind::Function(function) => GlobalKind::Function(Function {
                            attributes: self.with_group(function.attributes, group)?,
                            ..function
                        }),
                        GlobalKind::Variable(variable) => GlobalKind::Variable(Variable {
                            attributes: self.union(variable.attributes, group)?,
                            ..variable
                        }),
                        alias => alias,
                    }
                }
            }
        }
        Ok(())
    }

    fn with_group(&mut self, id: AttributesId, group: AttributeSet) -> Result<AttributesId> {
        let function = self.union(self.module[id].function, group)?;
        Ok(AttributesId(self.module.attributes.intern(Attributes { function, ..self.module[id] })))
    }

    /// Forgets the groups of a call that is dropped.
    pub(super) fn forget_groups(&mut self, call: InstructionId) {
        while self.groups.uses.pop_if(|(owner, _)| matches!(*owner, Owner::Call(id) if id == call)).is_some() {}
    }

    pub(super) fn convention(&mut self) -> Result<CallingConvention> {
        let known = |word: &str| match crate::llvm::text::CONVENTIONS.iter().find(|row| row.0 == word) {
            Some(row) => Some(row.1),
            None => word.strip_prefix("cc")?.parse().ok(),
        };
        Ok(CallingConvention(if self.eat_word("cc") { self.integer()? } else { self.eat_keyword(known).unwrap_or(0) }))
    }
}
