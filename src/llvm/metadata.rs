//! Metadata, and the source lines of instructions.

use super::arena::handle;
use super::debug::NodeKind;
use super::{Handle, InstructionId, List, Module, Name, Value};

handle! {
    /// A piece of metadata: `module[id]` is its [`Metadata`].
    MetadataId
}

impl MetadataId {
    pub(crate) const NULL: MetadataId = MetadataId(0);
}

/// A piece of metadata. Nodes may form cycles and chains of any length, so code that follows them bounds its depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Metadata {
    Null,
    String(Name),
    /// A constant or a global.
    Value(Value),
    /// `!{…}`. Two nodes with the same operands may still have different handles.
    Node {
        operands: List<MetadataId>,
        distinct: bool,
    },
    /// `!DIFile(…)` or another node of [`super::debug`].
    Debug {
        kind: NodeKind,
        fields: List<u64>,
        distinct: bool,
    },
    /// `!DIExpression(…)`: [`Module::expression`] gives its words.
    Expression(List<u64>),
}

/// `!kind !node` on an instruction or a global. A global may have several of one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Attachment {
    pub(crate) kind: Name,
    pub(crate) node: MetadataId,
}

pub(super) const COMPILE_UNITS: &str = "llvm.dbg.cu";
const MODULE_FLAGS: &str = "llvm.module.flags";

/// `!name = !{…}`. No two have the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct NamedMetadata {
    pub(crate) name: Name,
    pub(crate) operands: List<MetadataId>,
}

handle! {
    /// A source line, or none. Equal locations may have different handles.
    LocationId
}

impl LocationId {
    pub(crate) const NONE: LocationId = LocationId(0);
}

/// A place in the source code that the module was compiled from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub(crate) file: SourceFile,
    pub(crate) line: u32,
    pub(crate) column: u32,
    /// A subprogram or a lexical block. It is null where only lines are kept.
    pub(crate) scope: MetadataId,
    /// The `!DILocation` of the call, if the code was inlined.
    pub(crate) inlined_at: MetadataId,
}

impl Location {
    pub(crate) fn without_scope(self) -> Self {
        Self { scope: MetadataId::NULL, inlined_at: MetadataId::NULL, ..self }
    }
}

/// A source file. `name` is absolute, or relative to `directory`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct SourceFile {
    pub(crate) name: Name,
    pub(crate) directory: Name,
}

impl Module<'_> {
    /// The operands of a node. Any other metadata has none.
    pub(crate) fn node(&self, id: MetadataId) -> &[MetadataId] {
        match self[id] {
            Metadata::Node { operands, .. } => &self[operands],
            _ => &[],
        }
    }

    pub(crate) fn metadata_string(&self, id: MetadataId) -> Option<&str> {
        match self[id] {
            Metadata::String(text) => Some(&self[text]),
            _ => None,
        }
    }

    pub(crate) fn metadata_value(&self, id: MetadataId) -> Option<Value> {
        match self[id] {
            Metadata::Value(value) => Some(value),
            _ => None,
        }
    }

    /// An integer constant of up to 64 bits, zero-extended.
    pub(crate) fn metadata_unsigned(&self, id: MetadataId) -> Option<u64> {
        self.as_unsigned(self.metadata_value(id)?)
    }

    /// The operands of `!name`, if the module has it.
    pub(crate) fn named(&self, name: &str) -> Option<&[MetadataId]> {
        let name = self.names.find(name)?;
        self.named_metadata.iter().find(|named| named.name == name).map(|named| &self[named.operands])
    }

    /// Adds `!name`, which the module must not have yet. Only the list of compile units keeps debug nodes.
    pub(crate) fn add_named(&mut self, name: Name, operands: &[MetadataId]) {
        if &self[name] == COMPILE_UNITS {
            self.has_debug_information = true;
            let is_unit = |&id: &MetadataId| self.debug_node_of(NodeKind::CompileUnit, id).is_some();
            self.debug.units = operands.iter().copied().filter(is_unit).collect();
        } else {
            let mut operands = operands.to_vec();
            operands.retain(|&id| !self.is_debug(id));
            let operands = self.metadata_lists.add(&operands);
            self.named_metadata.push(NamedMetadata { name, operands });
        }
    }

    /// The value of an entry of `!llvm.module.flags`.
    pub(crate) fn flag(&self, name: &str) -> Option<MetadataId> {
        self.named(MODULE_FLAGS)?.iter().find_map(|&flag| match *self.node(flag) {
            [_, key, value] if self.metadata_string(key) == Some(name) => Some(value),
            _ => None,
        })
    }

    /// Adds such an entry, unless there is one of this `name`. `behaviour` says what to do when linked modules differ.
    pub(crate) fn add_flag(&mut self, behaviour: u64, name: &str, value: u64) {
        if self.flag(name).is_none() {
            let mut flags = self.named(MODULE_FLAGS).unwrap_or_default().to_vec();
            let operands = [self.integer_metadata(behaviour), self.string_metadata(name), self.integer_metadata(value)];
            flags.push(self.intern_node(&operands));
            let list = self.names.intern(MODULE_FLAGS);
            self.named_metadata.retain(|named| named.name != list);
            self.add_named(list, &flags);
        }
    }

    /// The nodes of one kind among `attachments`.
    pub(crate) fn attached(&self, attachments: List<Attachment>, kind: &str) -> impl Iterator<Item = MetadataId> {
        let of_kind = self[attachments].iter().filter(move |attachment| self.names.is(attachment.kind, kind));
        of_kind.map(|attachment| attachment.node)
    }

    #[inline]
    pub(crate) fn location(&self, id: LocationId) -> Option<&Location> {
        self.locations.get(id.index().checked_sub(1)?)
    }

    /// Line 0 is how LLVM says that there is no line, although there may be a scope.
    pub(crate) fn add_location(&mut self, location: Location) -> LocationId {
        if location.line == 0 && location.scope == MetadataId::NULL {
            return LocationId::NONE;
        }
        if self.locations.last() != Some(&location) {
            self.locations.push(location);
        }
        LocationId::new(self.locations.len())
    }

    /// Interns any metadata. Its lists must be interned ones.
    pub(crate) fn intern_metadata(&mut self, metadata: Metadata) -> MetadataId {
        MetadataId(self.metadata.intern(metadata))
    }

    pub(crate) fn string_metadata(&mut self, text: &str) -> MetadataId {
        let text = self.names.intern(text);
        self.intern_metadata(Metadata::String(text))
    }

    /// An `i32` as metadata.
    pub(crate) fn integer_metadata(&mut self, bits: u64) -> MetadataId {
        let value = self.scalar(super::TypeId::I32, bits);
        self.intern_metadata(Metadata::Value(value))
    }

    /// Interns a node that is not `distinct`.
    pub(crate) fn intern_node(&mut self, operands: &[MetadataId]) -> MetadataId {
        let operands = self.metadata_lists.intern(operands);
        self.intern_metadata(Metadata::Node { operands, distinct: false })
    }

    /// A node of `i32` constants.
    pub(crate) fn integer_node(&mut self, integers: &[u32]) -> MetadataId {
        let operands: Vec<_> = integers.iter().map(|&integer| self.integer_metadata(integer.into())).collect();
        self.intern_node(&operands)
    }

    pub(crate) fn attachment(&mut self, kind: &str, operands: &[MetadataId]) -> Attachment {
        Attachment { kind: self.names.intern(kind), node: self.intern_node(operands) }
    }

    pub(crate) fn attach(&mut self, target: InstructionId, attachment: Attachment) {
        let attachments = [&self[self[target].attachments], &[attachment]].concat();
        self[target].attachments = self.attachment_lists.add(&attachments);
    }

    /// Adds an empty node for [`Module::define_node`] to fill in, so that it can be named before it is known.
    pub(crate) fn declare_node(&mut self) -> MetadataId {
        MetadataId(self.metadata.add_distinct(Metadata::Node { operands: List::EMPTY, distinct: false }))
    }

    pub(crate) fn define_node(&mut self, id: MetadataId, operands: &[MetadataId], distinct: bool) {
        let operands = self.metadata_lists.add(operands);
        self.metadata.replace_distinct(id.0, Metadata::Node { operands, distinct });
    }
}
