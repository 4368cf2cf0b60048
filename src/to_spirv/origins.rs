//! Which place of the input each id was made for.

use std::ops::Range;

use crate::error::Place;
use crate::llvm::{self, GlobalId, InstructionId};
use crate::spirv::Id;

/// What a piece of the translation is about, for the place of an error.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Global(GlobalId),
    Instruction(InstructionId),
}

impl Subject {
    pub(super) fn place(self, ir: &llvm::Module) -> Place {
        match self {
            Subject::Global(id) => ir.place_of_global(id),
            Subject::Instruction(id) => ir.place_of_instruction(id),
        }
    }
}

/// The ids that were made while one subject was translated.
struct Span {
    ids: Range<u32>,
    subject: Subject,
}

/// Where the ids of a translated module came from.
pub(crate) struct Origins {
    /// In the order in which they ended, so that of an instruction comes before that of its function.
    spans: Vec<Span>,
}

impl Origins {
    pub(super) fn with_capacity(subjects: usize) -> Self {
        Self { spans: Vec::with_capacity(subjects) }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, ids: Range<usize>, subject: Subject) {
        if !ids.is_empty() {
            self.spans.push(Span { ids: ids.start as u32..ids.end as u32, subject });
        }
    }

    /// The place in `ir` that `id` was made for. That of a type or constant is its first use.
    pub(crate) fn place_of(&self, ir: &llvm::Module, id: Id) -> Option<Place> {
        self.spans.iter().find(|span| span.ids.contains(&id.word())).map(|span| span.subject.place(ir))
    }
}
