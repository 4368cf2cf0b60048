//! Writes metadata, and the debug nodes that carry source lines.

use std::fmt::{self, Write};

use super::Writer;
use crate::llvm::outline::{self, DebugNode};
use crate::llvm::*;

impl Writer<'_, '_> {
    pub(super) fn metadata(&mut self, id: MetadataId) -> fmt::Result {
        match self.module[id] {
            Metadata::Null => self.write_str("null"),
            Metadata::String(text) => self.quoted("!", text),
            Metadata::Value(value) => self.typed(value),
            Metadata::Node { .. } => write!(self.out, "!{}", self.node_numbers[id.index()]),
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

    fn tuple(&mut self, before: &str, operands: List<MetadataId>) -> fmt::Result {
        write!(self, " = {before}!{{")?;
        self.list(self.module[operands].iter().copied(), Self::metadata)?;
        self.write_str("}\n")
    }

    pub(super) fn all_metadata(&mut self) -> fmt::Result {
        let module = self.module;
        if !self.outline.debug.is_empty() {
            writeln!(self.out, "!llvm.dbg.cu = !{{!{}}}", self.first_debug_number + outline::UNIT)?;
        }
        for named in &module.named_metadata {
            self.metadata_name(named.name)?;
            self.tuple("", named.operands)?;
        }
        for id in std::mem::take(&mut self.outline.metadata) {
            if let Metadata::Node { operands, distinct } = module[id] {
                self.metadata(id)?;
                self.tuple(if distinct { "distinct " } else { "" }, operands)?;
            }
        }
        let nodes = std::mem::take(&mut self.outline.debug);
        (self.first_debug_number..).zip(nodes.iter()).try_for_each(|(number, &node)| self.debug_node(number, node))
    }

    fn debug_node(&mut self, number: u32, node: DebugNode) -> fmt::Result {
        let first = self.first_debug_number;
        write!(self, "!{number} = ")?;
        match node {
            DebugNode::File(file) => {
                self.quoted("!DIFile(filename: ", file.name)?;
                self.quoted(", directory: ", file.directory)?;
            }
            DebugNode::Unit => {
                let file = first + outline::FIRST_FILE;
                write!(
                    self,
                    "distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !{file}, emissionKind: LineTablesOnly"
                )?;
            }
            DebugNode::Signature => self.write_str("!DISubroutineType(types: !{}")?,
            DebugNode::Subprogram { function, file, line } => {
                let file = first + file;
                let ty = first + outline::SIGNATURE;
                let unit = first + outline::UNIT;
                self.quoted("distinct !DISubprogram(name: ", self.module[function].name)?;
                write!(
                    self,
                    ", scope: !{file}, file: !{file}, line: {line}, type: !{ty}, spFlags: DISPFlagDefinition, unit: !{unit}"
                )?;
            }
            DebugNode::OtherFile { subprogram, file } => {
                write!(
                    self,
                    "!DILexicalBlockFile(scope: !{}, file: !{}, discriminator: 0",
                    first + subprogram,
                    first + file
                )?;
            }
        }
        self.write_str(")\n")
    }
}
