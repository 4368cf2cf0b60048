//! Source files and macros, and the least that LLVM accepts around a bare line.

use super::{DebugInst, Description, Reader, Sort};
use crate::calls::Mapping;
use crate::calls::debug::{CHECKSUM_PREFIX, Format, Instruction, Slot, macro_name, numbers, slot};
use crate::error::Result;
use crate::llvm::debug::dwarf::{checksum, emission, language, macro_kind, subprogram};
use crate::llvm::debug::{Field, Fields, NodeKind};
use crate::llvm::{MetadataId, Name};
use crate::to_llvm::writer::Writer;

const PATH: Slot = Slot::Text(Field::Filename);

impl<'m> Reader<'_, 'm> {
    pub(super) fn file(&mut self, inst: DebugInst<'m>) -> Result<Description> {
        let path = inst.id_at(PATH).map_or(Name::EMPTY, |id| self.string(id));
        if path.is_empty() {
            return Ok(Description { sort: Sort::File, ..Description::default() });
        }
        if inst.rest().is_empty() {
            return Ok(Description {
                node: self.writer.file_node(path),
                sort: Sort::File,
                path,
                ..Description::default()
            });
        }
        let (mut sum, first) = match (inst.format, inst.rest()) {
            (Format::Shader200, &[kind, sum, ref text @ ..]) => {
                let kind = numbers::CHECKSUMS.to_llvm(inst.number(kind));
                (kind.map(|kind| (kind, self.writer.ir[self.string(sum)].to_owned())), text.first())
            }
            (_, rest) => (None, rest.first()),
        };
        let later = self.positions.get(inst.id).map_or(&[][..], |own| &self.instructions[own as usize + 1..]).iter();
        let sequel = later.take_while(|later| later.instruction == Instruction::SourceContinued);
        let mut text = String::new();
        for &part in first.into_iter().chain(sequel.filter_map(|inst| inst.rest().first())) {
            let part = &self.writer.ir[self.string(part)];
            self.writer.budget.spend(part.len())?;
            text += part;
        }
        if let Some((before, after)) = text.rsplit_once(CHECKSUM_PREFIX).filter(|_| !inst.format.is_non_semantic())
            && let Some((kind, digits)) = after.split_once(':')
            && let Some(kind) = checksum::WORDS.value(kind)
        {
            sum = Some((kind, digits.chars().take_while(char::is_ascii_hexdigit).collect()));
            text.truncate(before.len());
        }
        self.writer.budget.spend(self.writer.ir[path].len())?;
        let mut fields = self.writer.path_fields(path);
        if let Some((kind, digits)) = sum.filter(|(kind, digits)| is_checksum(*kind, digits)) {
            fields.number(Field::ChecksumKind, kind).handle(Field::Checksum, self.writer.ir.names.intern(&digits));
        }
        fields.handle(Field::Source, self.writer.ir.names.intern(&text));
        let file = self.add(NodeKind::File, &fields, Sort::File, Description { path, ..Description::default() });
        self.writer.debug.files.entry(path).or_insert(file.node);
        Ok(file)
    }

    /// The list of all macros. Those of one file that follow each other are in a node for that file.
    pub(super) fn macros(&mut self) -> Result<MetadataId> {
        let mut found: Vec<(Name, MetadataId)> = Vec::new();
        for position in 0..self.instructions.len() {
            let inst = self.instructions[position];
            let (kind, definition) = match inst.instruction {
                Instruction::Macro => (macro_kind::DEFINE, Some(inst)),
                Instruction::Undefinition => {
                    (macro_kind::UNDEFINE, inst.id_at(slot::ENTITY).and_then(|id| self.inst(id)))
                }
                _ => continue,
            };
            let name = definition.and_then(|definition| definition.id_at(slot::NAME)).map(|id| self.string(id));
            let name = match name {
                Some(defined) if kind == macro_kind::UNDEFINE => {
                    let bare = macro_name(&self.writer.ir[defined]).to_owned();
                    self.writer.budget.spend(bare.len())?;
                    self.writer.ir.names.intern(&bare)
                }
                _ => name.unwrap_or_default(),
            };
            if name.is_empty() {
                continue;
            }
            let mut fields = Fields::default();
            fields.number(Field::Tag, kind).number(Field::Line, inst.number_at(slot::LINE)).handle(Field::Name, name);
            let value =
                inst.rest().first().map(|&id| self.string(id)).filter(|&value| !self.writer.ir[value].starts_with(' '));
            fields.handle(Field::Value, value.unwrap_or_default());
            let path = inst.id_at(PATH).map(|id| self.writer.debug.get(id).map_or(self.string(id), |file| file.path));
            found.push((path.unwrap_or_default(), self.writer.ir.intern_debug(NodeKind::Macro, &fields)));
        }
        let mut nodes = Vec::new();
        for run in found.chunk_by(|first, second| first.0 == second.0) {
            let macros: Vec<_> = run.iter().map(|&(_, node)| node).collect();
            if run[0].0.is_empty() {
                nodes.extend(macros);
                continue;
            }
            let mut fields = Fields::default();
            fields.number(Field::Tag, macro_kind::START_FILE).handle(Field::File, self.writer.file_node(run[0].0));
            fields.handle(Field::Elements, self.tuple(&macros));
            nodes.push(self.writer.ir.intern_debug(NodeKind::MacroFile, &fields));
        }
        Ok(self.tuple(&nodes))
    }
}

fn is_checksum(kind: u64, digits: &str) -> bool {
    let lengths = [(checksum::MD5, 32), (checksum::SHA1, 40), (checksum::SHA256, 64)];
    lengths.contains(&(kind, digits.len())) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

impl Writer<'_> {
    fn path_fields(&mut self, path: Name) -> Fields {
        let path = self.ir[path].to_owned();
        let (directory, name) = match path.rfind(['/', '\\']) {
            Some(end) if end > 0 && end + 1 < path.len() => (&path[..end], &path[end + 1..]),
            // LLVM takes no unit whose file has no name.
            _ => ("", if path.is_empty() { "<unknown>" } else { &path[..] }),
        };
        let mut fields = Fields::default();
        fields
            .handle(Field::Filename, self.ir.names.intern(name))
            .handle(Field::Directory, self.ir.names.intern(directory));
        fields
    }

    /// The node of a file of which only the path is known.
    pub(crate) fn file_node(&mut self, path: Name) -> MetadataId {
        if let Some(&known) = self.debug.files.get(&path) {
            return known;
        }
        let fields = self.path_fields(path);
        let node = self.ir.intern_debug(NodeKind::File, &fields);
        *self.debug.files.entry(path).or_insert(node)
    }

    pub(super) fn plain_function_type(&mut self) -> MetadataId {
        let mut fields = Fields::default();
        fields.handle(Field::Elements, self.ir.intern_node(&[]));
        self.ir.intern_debug(NodeKind::SubroutineType, &fields)
    }

    /// Makes up the subprogram of a function that has lines and nothing else. All such share one unit.
    pub(crate) fn subprogram_for_lines(&mut self, name: Name, path: Name, line: u32) -> Description {
        let file = self.file_node(path);
        let unit = *self.debug.unit_for_lines.get_or_insert_with(|| {
            let mut fields = Fields::default();
            fields.number(Field::Language, language::OPENCL).handle(Field::File, file);
            fields.number(Field::EmissionKind, emission::LINES).number(Field::SplitInlining, true);
            let unit = self.ir.add_distinct_debug(NodeKind::CompileUnit, &fields);
            self.ir.debug.units.push(unit);
            unit
        });
        let mut fields = Fields::default();
        fields.handle(Field::Name, name).handle(Field::Scope, file).handle(Field::File, file).number(Field::Line, line);
        fields.handle(Field::Type, self.plain_function_type()).number(Field::SubprogramFlags, subprogram::DEFINITION);
        fields.handle(Field::Unit, unit);
        let node = self.ir.add_distinct_debug(NodeKind::Subprogram, &fields);
        Description { node, sort: Sort::LocalScope, size: 0, function: node, unit, path }
    }

    /// The part of `scope` that lies in another file.
    pub(crate) fn in_other_file(&mut self, scope: MetadataId, path: Name) -> MetadataId {
        let mut fields = Fields::default();
        fields.handle(Field::Scope, scope).handle(Field::File, self.file_node(path));
        self.ir.intern_debug(NodeKind::LexicalBlockFile, &fields)
    }
}
