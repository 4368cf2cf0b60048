//! Source files with their text, and macros.

use foldhash::{HashMap, HashSet};

use super::graph::{EntryId, Link, Operand};
use super::{Describer, Description};
use crate::calls::Mapping;
use crate::calls::debug::{CHECKSUM_PREFIX, Format, Instruction, Slot, macro_name, numbers, slot};
use crate::error::Result;
use crate::llvm::debug::dwarf::{checksum, macro_kind};
use crate::llvm::debug::{Field, Node, NodeKind};
use crate::llvm::{MetadataId, SourceFile};
use crate::notes::Keep;
use crate::spirv::Id;
use crate::to_spirv::writer::strings::{add_string, fitted, path_of};

/// A text of so many bytes fits in one string with a checksum.
const LONGEST_TEXT: usize = 260_000;

impl<'a> Describer<'a> {
    /// The `OpString` with the path of a file. It is empty for what is no file.
    pub(super) fn path(&mut self, id: MetadataId) -> Id {
        let ir = self.ir;
        *self.made.paths.entry(id).or_insert_with(|| {
            let file = |file: Node<'_>| SourceFile {
                name: file.name(Field::Filename),
                directory: file.name(Field::Directory),
            };
            add_string(self.out, &path_of(ir, ir.debug_node_of(NodeKind::File, id).map(file).unwrap_or_default()))
        })
    }

    fn bare_source(&mut self, file: MetadataId) -> Operand {
        let path = Operand::Id(self.path(file));
        self.plain_link((Instruction::Source, vec![path]))
    }

    /// The source for an instruction with this line and column. spirv-val rejects a place that the text of its source
    /// lacks, as after `#line`, or where the text is only a checksum. Such a place gets a source without text.
    pub(super) fn source_at(&mut self, id: MetadataId, line: u64, column: u64) -> Operand {
        let Some(file) = self.ir.debug_node_of(NodeKind::File, id) else { return self.bare_source(MetadataId::NULL) };
        let text = file.name(Field::Source);
        let has_text = !text.is_empty() || !self.format.is_non_semantic() && file.number(Field::ChecksumKind) != 0;
        if self.has_extras || !has_text || line == 0 {
            return self.link(file);
        }
        let lengths = self.made.line_lengths.entry(text).or_insert_with(|| {
            // The OpenCL set has room for a short text alone.
            let is_kept = self.format.is_non_semantic() || self.ir[text].len() <= LONGEST_TEXT;
            self.ir[text].lines().take_while(|_| is_kept).map(str::len).collect()
        });
        match lengths.get(line as usize - 1) {
            Some(&length) if column <= length as u64 => self.link(file),
            _ => self.bare_source(id),
        }
    }

    pub(super) fn source(&mut self, entry: EntryId, file: Node<'a>) -> Result<Description> {
        let mut operands = vec![Operand::Id(self.path(file.id))];
        let text = file.text(Field::Source);
        let kind = file.number(Field::ChecksumKind);
        let code = numbers::CHECKSUMS.to_spirv(kind);
        self.budget.spend(text.len())?;
        if code.is_none() && text.is_empty() {
            return Ok((Instruction::Source, operands));
        }
        let format = self.format;
        match format {
            Format::OpenCl | Format::Legacy => {
                let sum = code.map(|_| {
                    format!("{CHECKSUM_PREFIX}{}:{}", checksum::WORDS.spell(kind), file.text(Field::Checksum))
                });
                if text.len() > LONGEST_TEXT {
                    self.keeps_in_version_200("the text of a long file");
                }
                let whole = format!("{}{}", if text.len() > LONGEST_TEXT { "" } else { text }, sum.unwrap_or_default());
                operands.extend((!whole.is_empty()).then(|| Operand::Id(add_string(self.out, &whole))));
                return Ok((Instruction::Source, operands));
            }
            Format::Shader100 => _ = code.is_some() && self.keeps_in_version_200("the checksum of a file"),
            Format::Shader200 if !self.keeps_extra("the checksum and text of a file") => {
                return Ok((Instruction::Source, operands));
            }
            Format::Shader200 => match code {
                Some(code) => operands.extend([Operand::Number(code), self.string(file.name(Field::Checksum))]),
                None => operands.extend([Operand::None; 2]),
            },
        }
        let mut rest = text;
        let mut parts = std::iter::from_fn(|| {
            let part = Some(fitted(rest)).filter(|part| !part.is_empty())?;
            rest = &rest[part.len()..];
            Some(add_string(self.out, part))
        });
        operands.extend(parts.next().map(Operand::Id));
        self.graph.continue_source(entry, parts.collect());
        Ok((Instruction::Source, operands))
    }

    /// The macros of a unit, in the order of their definition. Which file includes which is not kept.
    pub(super) fn macros(&mut self, unit: Node<'a>) -> Result<()> {
        if !self.options.debug_macros {
            if !unit.list(Field::Macros).is_empty() {
                self.out.notes.dropped("the macros in debug information", Keep::Flag("--debug-macros"));
            }
            return Ok(());
        }
        let mut definitions: HashMap<&str, EntryId> = HashMap::default();
        let mut opened = HashSet::default();
        let mut files = vec![(MetadataId::NULL, self.nodes(unit, Field::Macros)?)];
        while let Some((file, nodes)) = files.last_mut() {
            let file = *file;
            let Some(node) = nodes.next() else {
                files.pop();
                continue;
            };
            if node.kind == NodeKind::MacroFile && opened.insert(node.id) {
                files.push((node.reference(Field::File), self.nodes(node, Field::Elements)?));
            }
            if node.kind != NodeKind::Macro {
                continue;
            }
            let path = (Slot::Text(Field::Filename), Operand::Id(self.path(file)));
            let name = macro_name(node.text(Field::Name));
            self.budget.spend(name.len())?;
            if node.tag() == macro_kind::DEFINE {
                let (instruction, mut operands) = self.describe(Instruction::Macro, node, &[path]);
                operands.extend(
                    Some(node.name(Field::Value)).filter(|value| !value.is_empty()).map(|value| self.string(value)),
                );
                definitions.insert(name, self.plain_entry(instruction, operands));
            } else if let Some(definition) = definitions.remove(name) {
                let given = [path, (slot::ENTITY, Operand::Entry(definition, Link::Other))];
                let undefinition = self.describe(Instruction::Undefinition, node, &given);
                self.plain_link(undefinition);
            }
            self.growth.check(self.out.words())?;
        }
        Ok(())
    }
}
