//! Reads metadata, and finds source lines in debug information.

use foldhash::HashMap;

use super::Parser;
use super::tokens::Mention;
use crate::error::Result;
use crate::llvm::text::lexer::{Kind, Token};
use crate::llvm::*;

/// The fields of a debug node that lead to a source line.
#[derive(Clone, Copy, Default)]
struct DebugNode {
    source: SourceFile,
    file: Option<MetadataId>,
    scope: Option<MetadataId>,
    line: u32,
    column: u32,
}

/// Nodes are defined after their uses. So until the end debug nodes stand in the module as empty nodes, and the
/// location of an instruction or function holds the handle of its `!dbg` node.
#[derive(Default)]
pub(super) struct Nodes {
    numbered: HashMap<u32, Mention<MetadataId>>,
    debug: HashMap<MetadataId, DebugNode>,
    named: HashMap<Name, (usize, Vec<MetadataId>)>,
}

/// The attachments of one instruction or global, with `!dbg` apart.
#[derive(Default)]
pub(super) struct Attached {
    pub(super) attachments: Vec<Attachment>,
    pub(super) location: LocationId,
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
        let name = self.name(token)?;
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
            let node = self.debug_node()?;
            self.nodes.debug.insert(id, node);
        } else if self.eat(b'!') {
            self.expect(b'{')?;
            let operands = self.list(b'}', Self::metadata)?;
            self.module.define_node(id, &operands, distinct);
        } else {
            return Err(self.expected("a metadata node"));
        }
        Ok(())
    }

    fn debug_node(&mut self) -> Result<DebugNode> {
        let kind = self.advance().text;
        let mut node = DebugNode::default();
        if !matches!(kind, "DILocation" | "DIFile" | "DISubprogram" | "DILexicalBlock" | "DILexicalBlockFile") {
            self.skip_parentheses(|_| {})?;
            return Ok(node);
        }
        self.expect(b'(')?;
        while !self.eat(b')') {
            let token = self.token;
            match token.kind {
                Kind::Punctuation(b'(') => self.skip_parentheses(|_| {})?,
                Kind::End | Kind::Unterminated | Kind::Punctuation(0x80..) => return Err(self.expected("`)`")),
                _ => _ = self.advance(),
            }
            match if token.kind == Kind::Label { token.text } else { "" } {
                "line" => node.line = self.integer()?,
                "column" => node.column = self.integer()?,
                "file" => node.file = Some(self.metadata()?),
                "scope" => node.scope = Some(self.metadata()?),
                "filename" => node.source.name = self.lossy_name(self.token),
                "directory" => node.source.directory = self.lossy_name(self.token),
                _ => {}
            }
        }
        Ok(node)
    }

    /// An operand of a node.
    fn metadata(&mut self) -> Result<MetadataId> {
        if self.eat_word("null") {
            return Ok(MetadataId::NULL);
        }
        let metadata = match self.token.kind {
            Kind::Metadata if self.token.quoted => {
                let token = self.advance();
                Metadata::String(self.name(token)?)
            }
            Kind::Metadata | Kind::Punctuation(b'!') => return self.node(),
            _ if self.word() == "distinct" => return self.node(),
            _ => Metadata::Value(self.typed_constant()?),
        };
        Ok(self.module.intern_metadata(metadata))
    }

    /// What follows `metadata` in a call. Only debug intrinsics wrap local values, which are read as `null`.
    pub(super) fn metadata_argument(&mut self) -> Result<Value> {
        if matches!(self.token.kind, Kind::Metadata | Kind::Punctuation(b'!')) {
            return Ok(self.metadata()?.into());
        }
        let ty = self.ty()?;
        if self.token.kind == Kind::Local {
            self.advance();
            return Ok(MetadataId::NULL.into());
        }
        let value = self.constant(ty)?;
        Ok(self.module.intern_metadata(Metadata::Value(value)).into())
    }

    /// `!kind !node`.
    pub(super) fn attachment(&mut self, attached: &mut Attached) -> Result<()> {
        let token = self.expect_kind(Kind::Metadata, "metadata")?;
        let node = self.node()?;
        if token.text == "dbg" {
            attached.location = LocationId(node.0);
        } else {
            attached.attachments.push(Attachment { kind: self.name(token)?, node });
        }
        Ok(())
    }

    /// Turns debug nodes into source lines, and takes them out of everything else.
    pub(super) fn finish_metadata(&mut self) -> Result<()> {
        self.refuse_undefined(self.nodes.numbered.values().map(|mention| mention.undefined))?;
        let Nodes { debug, named, .. } = std::mem::take(&mut self.nodes);
        let module = &mut self.module;
        let mut named: Vec<_> = named.into_iter().collect();
        named.sort_unstable_by_key(|(_, (position, _))| *position);
        for (name, (_, mut operands)) in named {
            operands.retain(|operand| !debug.contains_key(operand));
            module.add_named(name, &operands);
        }
        let locate = |module: &mut Module, id: LocationId| {
            let find = || {
                let node = debug.get(&MetadataId(id.0))?;
                let file = node.file.or_else(|| debug.get(&node.scope?)?.file)?;
                Some(Location { file: debug.get(&file)?.source, line: node.line, column: node.column })
            };
            find().map_or(LocationId::NONE, |location| module.add_location(location))
        };
        let strip = |module: &mut Module, list: List<Attachment>| {
            let kept = module[list].iter().copied().filter(|attachment| !debug.contains_key(&attachment.node));
            if kept.clone().count() == list.len() {
                list
            } else {
                module.attachment_lists.add(&kept.collect::<Vec<_>>())
            }
        };
        for id in (0..module.instructions.len()).map(InstructionId::new) {
            module[id].location = locate(module, module[id].location);
            module[id].attachments = strip(module, module[id].attachments);
        }
        for id in (0..module.globals.len()).map(GlobalId::new) {
            module[id].attachments = strip(module, module[id].attachments);
            if let GlobalKind::Function(function) = module[id].kind {
                module[id].kind =
                    GlobalKind::Function(Function { location: locate(module, function.location), ..function });
            }
        }
        for id in (0..module.metadata.len()).map(MetadataId::new) {
            if let Metadata::Node { operands, distinct } = module[id]
                && module[operands].iter().any(|operand| debug.contains_key(operand))
            {
                let kept: Vec<_> =
                    module[operands].iter().copied().filter(|operand| !debug.contains_key(operand)).collect();
                module.define_node(id, &kept, distinct);
            }
        }
        Ok(())
    }
}
