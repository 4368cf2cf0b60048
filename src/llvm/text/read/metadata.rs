//! Reads metadata.

use foldhash::HashMap;

use super::Parser;
use super::tokens::Mention;
use crate::error::Result;
use crate::llvm::debug::Detail;
use crate::llvm::text::lexer::{Kind, Token};
use crate::llvm::*;
use crate::presized;

#[derive(Default)]
pub(super) struct Nodes {
    numbered: HashMap<u32, Mention<MetadataId>>,
    named: HashMap<Name, (usize, Vec<MetadataId>)>,
}

impl Nodes {
    pub(super) fn new() -> Self {
        Nodes { numbered: presized::map(), ..Nodes::default() }
    }
}

/// The attachments of one instruction or global, with `!dbg` apart.
#[derive(Default)]
pub(super) struct Attached {
    pub(super) attachments: Vec<Attachment>,
    pub(super) debug: Option<MetadataId>,
}

impl Attached {
    /// Nodes are defined after their uses. So until the end, a location holds the handle of its node.
    pub(super) fn location(&self) -> LocationId {
        LocationId(self.debug.unwrap_or_default().0)
    }
}

impl<'a> Parser<'a> {
    fn numbered_node(&mut self, number: u32, token: Token) -> &mut Mention<MetadataId> {
        let undefined = Some((token.start, token.end));
        self.nodes.numbered.entry(number).or_insert_with(|| Mention { handle: self.module.declare_node(), undefined })
    }

    /// What follows the name in `!name = …` or `!7 = …`.
    pub(super) fn metadata_definition(&mut self, token: Token<'a>) -> Result<()> {
        self.expect(b'=')?;
        if let Some(number) = token.number() {
            let mention = self.numbered_node(number, token);
            return match (mention.undefined.take(), mention.handle) {
                (Some(_), id) => self.node_body(id),
                (None, _) => Err(self.defined_twice(token)),
            };
        }
        let name = self.name(token);
        self.expect(b'!')?;
        self.expect(b'{')?;
        let operands = self.list(b'}', Self::node)?;
        let position = self.nodes.named.len();
        self.nodes.named.entry(name).or_insert((position, Vec::new())).1.extend(operands);
        Ok(())
    }

    /// `!7`, or a node that is spelt out.
    fn node(&mut self) -> Result<MetadataId> {
        if let (Kind::Metadata, Some(number)) = (self.token.kind, self.token.number()) {
            let token = self.advance();
            return Ok(self.numbered_node(number, token).handle);
        }
        let id = self.module.declare_node();
        self.nested(|parser| parser.node_body(id))?;
        Ok(id)
    }

    fn node_body(&mut self, id: MetadataId) -> Result<()> {
        let distinct = self.eat_word("distinct");
        if self.token.kind == Kind::Metadata && self.token.text.contains("DI") && !self.token.quoted {
            self.debug_node(id, distinct)?;
        } else if self.eat(b'!') {
            self.expect(b'{')?;
            let operands = self.list(b'}', Self::metadata)?;
            self.module.define_node(id, &operands, distinct);
        } else {
            return Err(self.expected("a metadata node"));
        }
        Ok(())
    }

    /// An operand of a node.
    pub(super) fn metadata(&mut self) -> Result<MetadataId> {
        if self.eat_word("null") {
            return Ok(MetadataId::NULL);
        }
        let metadata = match self.token.kind {
            Kind::Metadata if self.token.quoted => {
                let token = self.advance();
                Metadata::String(self.name(token))
            }
            Kind::Metadata | Kind::Punctuation(b'!') => return self.node(),
            _ if self.word() == "distinct" => return self.node(),
            _ => Metadata::Value(self.typed_constant()?),
        };
        Ok(self.module.intern_metadata(metadata))
    }

    /// `!kind !node`.
    pub(super) fn attachment(&mut self, attached: &mut Attached) -> Result<()> {
        let token = self.expect_kind(Kind::Metadata, "metadata")?;
        let node = self.node()?;
        if token.text == "dbg" {
            attached.debug = Some(node);
        } else {
            attached.attachments.push(Attachment { kind: self.name(token), node });
        }
        Ok(())
    }

    /// Gives each instruction and function its location, and takes debug nodes out of the other metadata.
    pub(super) fn finish_metadata(&mut self) -> Result<()> {
        self.refuse_undefined(self.nodes.numbered.values().map(|mention| mention.undefined))?;
        let mut named: Vec<_> = std::mem::take(&mut self.nodes).named.into_iter().collect();
        named.sort_unstable_by_key(|(_, (position, _))| *position);
        let module = &mut self.module;
        for (name, (_, operands)) in named {
            module.add_named(name, &operands);
        }
        let locate = |module: &mut Module, id: LocationId| match module.location_of(MetadataId(id.0)) {
            Some(location) if self.detail == Detail::Full => module.add_location(location),
            Some(location) if location.file != SourceFile::default() => module.add_location(location.without_scope()),
            _ => LocationId::NONE,
        };
        let strip = |module: &mut Module, list: List<Attachment>| {
            let kept = module[list].iter().copied().filter(|attachment| !module.is_debug(attachment.node));
            if kept.clone().count() == list.len() {
                list
            } else {
                let kept: Vec<_> = kept.collect();
                module.attachment_lists.add(&kept)
            }
        };
        // Many instructions have the location of the one before.
        let mut latest = (LocationId::NONE, LocationId::NONE);
        for id in (0..module.instructions.len()).map(InstructionId::new) {
            let node = module[id].location;
            if node != latest.0 {
                latest = (node, locate(module, node));
            }
            module[id].location = latest.1;
            module[id].attachments = strip(module, module[id].attachments);
        }
        for id in (0..module.globals.len()).map(GlobalId::new) {
            module[id].attachments = strip(module, module[id].attachments);
            if let GlobalKind::Function(function) = module[id].kind {
                module[id].kind =
                    GlobalKind::Function(Function { location: locate(module, function.location), ..function });
            }
        }
        for id in (0..module.metadata.len()).map(MetadataId::new).filter(|_| self.detail == Detail::Lines) {
            if let Metadata::Node { operands, distinct } = module[id]
                && module[operands].iter().any(|&operand| module.is_debug(operand))
            {
                let kept: Vec<_> = module[operands].iter().copied().filter(|&id| !module.is_debug(id)).collect();
                module.define_node(id, &kept, distinct);
            }
        }
        Ok(())
    }
}
