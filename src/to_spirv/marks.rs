//! What the translation of the code leaves for its debug information.
//!
//! Where a location changes or a record stands, the code gets an `OpLine` whose line is the number of a [`Mark`]. The
//! passes carry that along as any line. It uses no value, so they treat the code as they would without it.

use std::ops::Range;

use foldhash::HashMap;

use crate::calls::debug::Format;
use crate::llvm::debug::{Field, NodeKind};
use crate::llvm::{self, Handle, LocationId, MetadataId};
use crate::notes::Keep;
use crate::options::{DebugInfo, Options};
use crate::spirv::{self, Id, Literal, Op, Section, Version};

pub(super) struct Marks {
    pub(super) format: Format,
    pub(super) marks: Vec<Mark>,
    /// By record.
    pub(super) values: Vec<RecordIds>,
    /// The location of each stack variable that has one. No mark can stand before it, since it moves to the entry.
    pub(super) variables: HashMap<Id, LocationId>,
    /// By global.
    pub(super) globals: Vec<Option<Id>>,
    /// The ids from 1 to this are kept free for constants whose value is their own id.
    ///
    /// In the non-semantic sets, the number of an argument and the column of a block are ids of constants. The Khronos
    /// translator reads the id itself as the number, and such a constant is right for it and for everyone else.
    pub(super) self_numbered: u32,
}

pub(super) struct Mark {
    pub(super) subprogram: Option<MetadataId>,
    pub(super) location: LocationId,
    pub(super) records: Range<u32>,
}

/// What the local values of a record have become, where that has the same bits.
#[derive(Clone, Copy, Default)]
pub(super) struct RecordIds {
    pub(super) value: Option<Id>,
    pub(super) address: Option<Id>,
}

impl Marks {
    /// `None` if no more than lines are to be written. `out` must have no ids yet.
    pub(super) fn new(ir: &llvm::Module, options: &Options, out: &mut spirv::Module) -> Option<Self> {
        const NON_SEMANTIC: &str = "SPV_KHR_non_semantic_info";
        let mut format = match options.debug_info {
            _ if ir.debug.units.is_empty() => return None,
            DebugInfo::None | DebugInfo::Lines => return None,
            DebugInfo::OpenCl100 => Format::OpenCl,
            DebugInfo::Legacy => Format::Legacy,
            DebugInfo::Shader100 => Format::Shader100,
            DebugInfo::Shader200 => Format::Shader200,
        };
        let is_allowed = options.extensions.allows(NON_SEMANTIC) || options.version_limit() >= Version::V1_6;
        if format.is_non_semantic() && !is_allowed {
            out.notes.rewrote(format.set_name(), Format::OpenCl.set_name(), Keep::Extension(NON_SEMANTIC));
            format = Format::OpenCl;
        }
        let self_numbered = if format.is_non_semantic() { greatest_misread_number(ir) } else { 0 };
        (0..self_numbered).for_each(|_| _ = out.fresh_id());
        // Without its extension the set needs a later version, which is settled with the needs of the code.
        out.import_set(format.set_name());
        if format.is_non_semantic() && options.extensions.allows(NON_SEMANTIC) {
            out.section_mut(Section::Extensions).push(Op::Extension, Literal(NON_SEMANTIC.as_bytes()));
        }
        Some(Marks {
            format,
            marks: Vec::with_capacity(ir.instructions.len()),
            values: vec![RecordIds::default(); ir.debug.records.len()],
            variables: HashMap::default(),
            globals: Vec::new(),
            self_numbered,
        })
    }

    pub(super) fn with_globals(self, globals: Vec<Option<Id>>) -> Self {
        Self { globals, ..self }
    }
}

fn greatest_misread_number(ir: &llvm::Module) -> u32 {
    /// A greater number gets a constant like any other.
    const MOST: u64 = 1024;
    let nodes = (0..ir.metadata.len()).filter_map(|index| ir.debug_node(MetadataId::new(index)));
    let numbers = nodes.map(|node| match node.kind {
        NodeKind::LocalVariable => node.number(Field::Argument),
        NodeKind::LexicalBlock => node.number(Field::Column),
        _ => 0,
    });
    numbers.filter(|&number| number <= MOST).max().unwrap_or(0) as u32
}
