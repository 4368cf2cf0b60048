//! Reads metadata. A node enters the module only when something other than debug information uses it.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{Fields, Reader, lookup, undefined};
use crate::error::Result;
use crate::llvm::bitcode::bits::Bits;
use crate::llvm::bitcode::codes::{block, metadata as code};
use crate::llvm::bitcode::cursor::{Record, damaged};
use crate::llvm::*;

/// A numbered piece of metadata. References to others count from 1, with 0 for none.
#[derive(Clone)]
enum Slot<'a> {
    Built(MetadataId),
    String(&'a [u8]),
    Value(u64),
    Node {
        operands: Range<usize>,
        distinct: bool,
    },
    File {
        name: u64,
        directory: u64,
    },
    BuiltFile(SourceFile),
    /// A subprogram or a lexical block.
    Scope {
        file: u64,
        line: u32,
    },
    OtherDebugNode,
}

/// The metadata of the module, followed by that of the current function.
#[derive(Default)]
pub(super) struct Table<'a> {
    slots: Vec<Slot<'a>>,
    operands: Vec<u64>,
    kinds: HashMap<u64, Name>,
    names: HashSet<Name>,
    /// Nodes that are in the module but still lack their operands.
    unfinished: Vec<(MetadataId, Range<usize>, bool)>,
}

impl Table<'_> {
    pub(super) fn mark(&self) -> (usize, usize) {
        (self.slots.len(), self.operands.len())
    }

    /// Forgets what was read since `mark`.
    pub(super) fn rewind(&mut self, (slots, operands): (usize, usize)) {
        self.slots.truncate(slots);
        self.operands.truncate(operands);
    }
}

impl<'a> Reader<'a> {
    pub(super) fn metadata_kind(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields(record.fields());
        let kind = fields.next()?;
        let name = self.name(fields.0)?;
        self.metadata.kinds.insert(kind, name);
        Ok(())
    }

    pub(super) fn metadata_block(&mut self) -> Result<()> {
        let mut name = Name::EMPTY;
        let mut named = Vec::new();
        let mut attached = Vec::new();
        self.records(block::METADATA, |reader, record| {
            match record.code {
                code::NAME => name = reader.name(record.fields())?,
                code::NAMED_NODE => named.push((name, record.fields().to_vec())),
                code::GLOBAL_ATTACHMENT => attached.push(record.fields().to_vec()),
                code::KIND => reader.metadata_kind(record)?,
                code::STRINGS => reader.metadata_strings(record)?,
                code::INDEX_OFFSET | code::INDEX => {}
                _ => reader.slot(record).map(|slot| reader.metadata.slots.push(slot))?,
            }
            Ok(())
        })?;
        for (name, operands) in named {
            let operands = operands.into_iter().filter_map(|operand| self.metadata_at(operand).transpose());
            let operands = operands.collect::<Result<Vec<_>>>()?;
            if !self.metadata.names.insert(name) {
                return Err(damaged("two lists of metadata have one name"));
            }
            self.module.add_named(name, &operands);
        }
        for fields in attached {
            let mut fields = Fields(&fields);
            let ValueKind::Global(id) = lookup(&self.values, fields.next()?, "a global")?.kind() else {
                return Err(undefined("a global"));
            };
            self.module[id].attachments = self.attachments(fields.0)?;
        }
        Ok(())
    }

    fn slot(&mut self, record: &Record) -> Result<Slot<'a>> {
        let fields = Fields(record.fields()).padded::<6>();
        Ok(match record.code {
            code::STRING => {
                let text = self.name(record.fields())?;
                Slot::Built(self.module.intern_metadata(Metadata::String(text)))
            }
            code::VALUE => Slot::Value(fields[1]),
            code::NODE | code::DISTINCT_NODE => {
                let start = self.metadata.operands.len();
                self.metadata.operands.extend(record.fields());
                Slot::Node {
                    operands: start..self.metadata.operands.len(),
                    distinct: record.code == code::DISTINCT_NODE,
                }
            }
            code::FILE => Slot::File { name: fields[1], directory: fields[2] },
            code::SUBPROGRAM => Slot::Scope { file: fields[4], line: fields[5] as u32 },
            code::LEXICAL_BLOCK | code::LEXICAL_BLOCK_FILE => Slot::Scope { file: fields[2], line: 0 },
            _ => Slot::OtherDebugNode,
        })
    }

    /// The blob holds the lengths of the strings, then their bytes.
    fn metadata_strings(&mut self, record: &Record<'a>) -> Result<()> {
        let wrong = || damaged("the strings of the metadata do not fit their record");
        let [count, offset] = Fields(record.fields()).padded();
        let (lengths, mut bytes) = record.blob.split_at_checked(offset as usize).ok_or_else(wrong)?;
        if count > 2 * lengths.len() as u64 {
            return Err(wrong());
        }
        self.cursor.budget.spend(record.blob.len())?;
        let mut lengths = Bits::new(lengths);
        for _ in 0..count {
            self.metadata.slots.push(Slot::String(bytes.split_off(..lengths.vbr(6) as usize).ok_or_else(wrong)?));
        }
        Ok(())
    }

    /// The metadata with this number, counted from 0, unless it is a debug node.
    pub(super) fn metadata_at(&mut self, index: u64) -> Result<Option<MetadataId>> {
        let id = self.shallow_metadata(index)?;
        let mut members = Vec::new();
        while let Some((node, operands, distinct)) = self.metadata.unfinished.pop() {
            members.clear();
            for position in operands {
                members.extend(match self.metadata.operands[position].checked_sub(1) {
                    Some(index) => self.shallow_metadata(index)?,
                    None => Some(MetadataId::NULL),
                });
            }
            self.module.define_node(node, &members, distinct);
        }
        Ok(id)
    }

    fn shallow_metadata(&mut self, index: u64) -> Result<Option<MetadataId>> {
        let slot = self.metadata.slots.get_mut(index as usize).ok_or_else(|| undefined("metadata"))?;
        let id = match *slot {
            Slot::Built(id) => id,
            Slot::String(bytes) => {
                let text = self.module.names.intern_bytes(bytes);
                self.module.intern_metadata(Metadata::String(text))
            }
            // Only debug intrinsics wrap local values.
            Slot::Value(value) => match self.values.get(value as usize).filter(|value| value.is_constant()) {
                Some(&value) => self.module.intern_metadata(Metadata::Value(value)),
                None => MetadataId::NULL,
            },
            Slot::Node { ref operands, distinct } => {
                let id = self.module.declare_node();
                self.metadata.unfinished.push((id, operands.clone(), distinct));
                id
            }
            _ => return Ok(None),
        };
        *slot = Slot::Built(id);
        Ok(Some(id))
    }

    /// Pairs of a kind and a node.
    pub(super) fn attachments(&mut self, pairs: &[u64]) -> Result<List<Attachment>> {
        let mut attachments = Vec::new();
        for &[kind, node] in pairs.as_chunks().0 {
            if let Some(node) = self.metadata_at(node)? {
                let kind = *self.metadata.kinds.get(&kind).ok_or_else(|| undefined("a kind of metadata"))?;
                attachments.push(Attachment { kind, node });
            }
        }
        Ok(self.module.attachment_lists.add(&attachments))
    }

    fn referenced(&self, reference: u64) -> Option<&Slot<'a>> {
        self.metadata.slots.get((reference as usize).checked_sub(1)?)
    }

    /// The start of a subprogram or lexical block, by a reference to it.
    pub(super) fn scope_location(&mut self, scope: u64) -> Option<Location> {
        let Slot::Scope { file: reference, line } = *self.referenced(scope)? else { return None };
        let file = match *self.referenced(reference)? {
            Slot::BuiltFile(file) => file,
            Slot::File { name, directory } => SourceFile { name: self.path(name)?, directory: self.path(directory)? },
            _ => return None,
        };
        self.metadata.slots[reference as usize - 1] = Slot::BuiltFile(file);
        Some(Location { file, line, column: 0 })
    }

    fn path(&mut self, reference: u64) -> Option<Name> {
        Some(match self.referenced(reference) {
            Some(&Slot::String(bytes)) => {
                self.cursor.budget.spend(bytes.len() / 64).ok()?;
                self.module.names.intern(&String::from_utf8_lossy(bytes))
            }
            Some(&Slot::Built(id)) => match self.module[id] {
                Metadata::String(text) => text,
                _ => Name::EMPTY,
            },
            _ => Name::EMPTY,
        })
    }
}
