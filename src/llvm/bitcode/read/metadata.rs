//! Reads metadata. A node enters the module only when something that is kept uses it.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::{Fields, Reader, lookup, undefined};
use crate::error::Result;
use crate::llvm::bitcode::bits::Bits;
use crate::llvm::bitcode::codes::{block, metadata as code};
use crate::llvm::bitcode::cursor::{Record, damaged};
use crate::llvm::debug::{Detail, NodeKind};
use crate::llvm::*;

/// A numbered piece of metadata. References to others count from 1, with 0 for none.
#[derive(Clone)]
enum Slot<'a> {
    Built(MetadataId),
    String(&'a [u8]),
    Value(u64),
    /// A tuple, or under [`Detail::Full`] a debug node.
    Node(Unbuilt),
    /// Where its fields are in [`Table::operands`].
    ArgumentList(Range<usize>),
    /// The rest are debug nodes as [`Detail::Lines`] keeps them.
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

/// The record of a node.
#[derive(Clone)]
struct Unbuilt {
    code: u64,
    /// Where its fields are in [`Table::operands`].
    fields: Range<usize>,
}

/// The metadata of the module, followed by that of the current function.
#[derive(Default)]
pub(super) struct Table<'a> {
    slots: Vec<Slot<'a>>,
    operands: Vec<u64>,
    kinds: HashMap<u64, Name>,
    names: HashSet<Name>,
    /// The reference that [`Reader::scope_location`] was last given, and its result. Most locations repeat it.
    latest_scope: (u64, Option<Location>),
    /// Nodes that are in the module but still lack their operands.
    unfinished: Vec<(MetadataId, Unbuilt)>,
}

impl Table<'_> {
    pub(super) fn mark(&self) -> (usize, usize) {
        (self.slots.len(), self.operands.len())
    }

    fn keep_fields(&mut self, record: &Record) -> Range<usize> {
        let start = self.operands.len();
        self.operands.extend(record.fields());
        start..self.operands.len()
    }

    /// Forgets what was read since `mark`.
    pub(super) fn rewind(&mut self, (slots, operands): (usize, usize)) {
        self.slots.truncate(slots);
        self.operands.truncate(operands);
        self.latest_scope = Default::default();
    }
}

impl<'a> Reader<'a> {
    pub(super) fn metadata_kind(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields(record.fields());
        let kind = fields.next()?;
        let name = self.name(fields.0);
        self.metadata.kinds.insert(kind, name);
        Ok(())
    }

    pub(super) fn metadata_block(&mut self) -> Result<()> {
        let mut name = Name::EMPTY;
        let mut named = Vec::new();
        let mut attached = Vec::new();
        self.records(block::METADATA, |reader, record| {
            match record.code {
                code::NAME => name = reader.name(record.fields()),
                code::NAMED_NODE => named.push((name, record.fields().to_vec())),
                code::GLOBAL_ATTACHMENT => attached.push(record.fields().to_vec()),
                code::KIND => reader.metadata_kind(record)?,
                code::STRINGS => reader.metadata_strings(record)?,
                code::INDEX_OFFSET | code::INDEX => {}
                _ => {
                    let slot = reader.slot(record);
                    reader.metadata.slots.push(slot);
                }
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
            for &[_, node] in fields.0.as_chunks().0.iter().filter(|&&[kind, _]| kind == code::DEBUG_KIND) {
                let description = self.metadata_at(node)?.filter(|_| self.module[id].as_variable().is_some());
                self.module.debug.variables.extend(description.map(|node| (id, node)));
            }
        }
        Ok(())
    }

    fn slot(&mut self, record: &Record) -> Slot<'a> {
        let fields = Fields(record.fields()).padded::<6>();
        match record.code {
            code::STRING => {
                let text = self.name(record.fields());
                Slot::Built(self.module.intern_metadata(Metadata::String(text)))
            }
            code::VALUE => Slot::Value(fields[1]),
            code::ARGUMENT_LIST if self.detail == Detail::Full => Slot::ArgumentList(self.metadata.keep_fields(record)),
            code if matches!(code, code::NODE | code::DISTINCT_NODE) || self.detail == Detail::Full => {
                Slot::Node(Unbuilt { code, fields: self.metadata.keep_fields(record) })
            }
            code => match NodeKind::from_code(code) {
                Some(NodeKind::File) => Slot::File { name: fields[1], directory: fields[2] },
                Some(NodeKind::Subprogram) => Slot::Scope { file: fields[4], line: fields[5] as u32 },
                Some(NodeKind::LexicalBlock | NodeKind::LexicalBlockFile) => Slot::Scope { file: fields[2], line: 0 },
                _ => Slot::OtherDebugNode,
            },
        }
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

    /// The metadata with this number, counted from 0, unless it is a debug node that is not kept.
    pub(super) fn metadata_at(&mut self, index: u64) -> Result<Option<MetadataId>> {
        let id = self.shallow_metadata(index)?;
        if !self.metadata.unfinished.is_empty() {
            self.finish_nodes()?;
        }
        Ok(id)
    }

    /// Gives their operands to the nodes that lack them, and to the nodes that those lead to.
    fn finish_nodes(&mut self) -> Result<()> {
        let mut members = SmallVec::<[MetadataId; 32]>::new();
        while let Some((node, Unbuilt { code, fields })) = self.metadata.unfinished.pop() {
            let fields = SmallVec::<[u64; 32]>::from_slice(&self.metadata.operands[fields]);
            if !matches!(code, code::NODE | code::DISTINCT_NODE) {
                self.define_debug_node(node, code, &fields)?;
                continue;
            }
            members.clear();
            for &reference in &fields {
                members.extend(self.shallow_reference(reference)?);
            }
            self.module.define_node(node, &members, code == code::DISTINCT_NODE);
        }
        Ok(())
    }

    /// What a reference leads to. A node may still lack its operands.
    pub(super) fn shallow_reference(&mut self, reference: u64) -> Result<Option<MetadataId>> {
        reference.checked_sub(1).map_or(Ok(Some(MetadataId::NULL)), |index| self.shallow_metadata(index))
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
                None => return Ok(Some(MetadataId::NULL)),
            },
            Slot::Node(ref record) => {
                let id = self.module.declare_node();
                self.metadata.unfinished.push((id, record.clone()));
                id
            }
            _ => return Ok(None),
        };
        *slot = Slot::Built(id);
        Ok(Some(id))
    }

    /// Pairs of a kind and a node.
    pub(super) fn attachments(&mut self, pairs: &[u64]) -> Result<List<Attachment>> {
        let mut attachments = SmallVec::<[Attachment; 8]>::new();
        for &[kind, node] in pairs.as_chunks().0 {
            if let Some(node) = self.metadata_at(node)?.filter(|&node| !self.module.is_debug(node)) {
                let kind = *self.metadata.kinds.get(&kind).ok_or_else(|| undefined("a kind of metadata"))?;
                attachments.push(Attachment { kind, node });
            }
        }
        Ok(self.module.attachment_lists.add(&attachments))
    }

    fn referenced(&self, reference: u64) -> Option<&Slot<'a>> {
        self.metadata.slots.get((reference as usize).checked_sub(1)?)
    }

    /// The values that a record names by this number of metadata.
    pub(super) fn wrapped_values(&self, index: u64) -> Vec<Option<Value>> {
        let value = |index: u64| match *self.metadata.slots.get(index as usize)? {
            Slot::Value(value) => self.values.get(value as usize).copied(),
            Slot::Built(id) => self.module.metadata_value(id),
            _ => None,
        };
        match self.metadata.slots.get(index as usize) {
            Some(Slot::ArgumentList(range)) => {
                self.metadata.operands[range.clone()].iter().copied().map(value).collect()
            }
            _ => vec![value(index)],
        }
    }

    /// The start of a subprogram or lexical block, by a reference to it.
    pub(super) fn scope_location(&mut self, scope: u64) -> Option<Location> {
        if self.detail == Detail::Full {
            if self.metadata.latest_scope.0 != scope {
                let node = self.metadata_at(scope.checked_sub(1)?).ok()??;
                self.metadata.latest_scope = (scope, self.module.location_of(node));
            }
            return self.metadata.latest_scope.1;
        }
        let Slot::Scope { file: reference, line } = *self.referenced(scope)? else { return None };
        let file = match *self.referenced(reference)? {
            Slot::BuiltFile(file) => file,
            Slot::File { name, directory } => {
                SourceFile { name: self.debug_string(name), directory: self.debug_string(directory) }
            }
            _ => return None,
        };
        self.metadata.slots[reference as usize - 1] = Slot::BuiltFile(file);
        Some(Location { file, line, ..Location::default() })
    }

    /// The string that a reference leads to, which only people read.
    pub(super) fn debug_string(&mut self, reference: u64) -> Name {
        match self.referenced(reference) {
            Some(&Slot::String(bytes)) => {
                let text = self.module.names.intern(&String::from_utf8_lossy(bytes));
                self.metadata.slots[reference as usize - 1] =
                    Slot::Built(self.module.intern_metadata(Metadata::String(text)));
                text
            }
            Some(&Slot::Built(id)) => match self.module[id] {
                Metadata::String(text) => text,
                _ => Name::EMPTY,
            },
            _ => Name::EMPTY,
        }
    }
}
