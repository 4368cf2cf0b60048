//! Writes metadata.

use std::fmt::{self, Write};

use super::Writer;
use crate::llvm::*;

impl Writer<'_, '_> {
    pub(super) fn metadata(&mut self, id: MetadataId) -> fmt::Result {
        match self.module[id] {
            Metadata::Null => self.write_str("null"),
            Metadata::String(text) => self.quoted("!", text),
            Metadata::Value(value) => self.typed(value),
            Metadata::Expression(_) => self.debug_expression(self.module.expression(id).unwrap_or_default()),
            Metadata::Node { .. } | Metadata::Debug { .. } => write!(self.out, "!{}", self.node_numbers[id.index()]),
        }
    }

    /// The name of a kind or a list of metadata, which has escapes and no quotes.
    fn metadata_name(&mut self, name: Name) -> fmt::Result {
        self.write_char('!')?;
        self.module[name].bytes().enumerate().try_for_each(|(position, byte)| {
            let is_plain = crate::llvm::text::lexer::is_name_byte(byte) && !(position == 0 && byte.is_ascii_digit());
            if is_plain { self.write_char(byte.into()) } else { write!(self, "\\{byte:02X}") }
        })
    }

    pub(super) fn attachments(&mut self, attachments: List<Attachment>, separator: &str) -> fmt::Result {
        self.module[attachments].iter().try_for_each(|attachment| {
            write!(self, "{separator} ")?;
            self.metadata_name(attachment.kind)?;
            self.write_char(' ')?;
            self.metadata(attachment.node)
        })
    }

    fn tuple(&mut self, before: &str, operands: &[MetadataId]) -> fmt::Result {
        write!(self, " = {before}!{{")?;
        self.list(operands.iter().copied(), Self::metadata)?;
        self.write_str("}\n")
    }

    pub(super) fn all_metadata(&mut self) -> fmt::Result {
        let module = self.module;
        if !module.debug.units.is_empty() {
            write!(self, "!{COMPILE_UNITS}")?;
            self.tuple("", &module.debug.units)?;
        }
        for named in &module.named_metadata {
            self.metadata_name(named.name)?;
            self.tuple("", &module[named.operands])?;
        }
        for id in std::mem::take(&mut self.outline.metadata) {
            let (Metadata::Node { distinct, .. } | Metadata::Debug { distinct, .. }) = module[id] else { continue };
            let before = if distinct { "distinct " } else { "" };
            self.metadata(id)?;
            match module.debug_node(id) {
                Some(node) => self.debug_node(before, node)?,
                None => self.tuple(before, module.node(id))?,
            }
        }
        Ok(())
    }
}
