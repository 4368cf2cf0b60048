//! The function context, which lives while one body is translated.

pub(crate) mod body;
mod built_ins;
mod builtins;
mod calls;
mod computed;
mod conditions;
mod debug;
mod flow;
mod instructions;
mod memory;
mod values;

use foldhash::HashMap;

use super::expression::Context;
use crate::llvm::{Attachment, BlockId, Edge, Instruction, InstructionId, LocationId, Value};
use crate::spirv::{Id, IdMap};

pub(crate) type FunctionContext<'w, 'm> = Context<'w, 'm, Body<'w>>;

/// What only a function has.
pub(crate) struct Body<'w> {
    locals: &'w mut Locals,
    position: Position,
    /// The instructions of the prologue, each with the forward reference that stands for it.
    prologue: Vec<(Instruction, Value)>,
    /// The ids that were used before their definitions.
    forward_references: Vec<(Value, Id)>,
    location: LocationId,
    debugging: debug::Debugging,
    /// The result of the present instruction, or else the last one before it, which an error in its IR is about.
    origin: Option<Id>,
    /// Whether some variable has no initial value.
    has_blank_variable: bool,
    flow: Flow,
    /// What each [`Local::BuiltIn`] stands for: a variable, by its place, and a part of it.
    built_in_parts: Vec<(usize, Part)>,
    /// For the builtins of OpenCL C, the image and the sampler of each sampled image, which is not made.
    sampled_images: HashMap<Id, [Id; 2]>,
}

impl<'w> Body<'w> {
    fn new(locals: &'w mut Locals) -> Self {
        locals.clear();
        Self {
            locals,
            position: Position::End,
            prologue: Vec::new(),
            forward_references: Vec::new(),
            location: LocationId::NONE,
            debugging: debug::Debugging::default(),
            origin: None,
            has_blank_variable: false,
            flow: Flow::default(),
            built_in_parts: Vec::new(),
            sampled_images: HashMap::default(),
        }
    }
}

/// Where the next instruction goes.
#[derive(Clone, Copy)]
pub(crate) enum Position {
    /// At the start of the function.
    Prologue,
    /// After the instructions so far.
    End,
}

/// What an id stands for in one function. This hides what it stands for in the module.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Local {
    #[default]
    None,
    Value(Value),
    Block(BlockId),
    /// By its place in [`Body::built_in_parts`].
    BuiltIn(u32),
}

/// The [`Local`] of each id. The table is as long as the module's bound, so one serves every function.
pub(crate) struct Locals {
    table: IdMap<Local>,
    defined: Vec<Id>,
}

impl Locals {
    fn new(bound: usize) -> Self {
        Self { table: IdMap::new(bound), defined: Vec::new() }
    }

    #[inline]
    fn get(&self, id: Id) -> Local {
        self.table.get(id)
    }

    #[inline]
    pub(super) fn set(&mut self, id: Id, local: Local) {
        self.table.set(id, local);
        self.defined.push(id);
    }

    fn clear(&mut self) {
        for id in self.defined.drain(..) {
            self.table.set(id, Local::None);
        }
    }
}

/// What an id leads to in a built-in variable.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// The address so many bytes into the variable.
    Address(u64),
    /// The address of a component that is chosen at run time.
    Component(Value),
    /// All of its content.
    Content,
}

#[derive(Default)]
struct Flow {
    /// The block that has no terminator yet.
    open: Option<BlockId>,
    /// The hints of each loop, by its header.
    loops: HashMap<BlockId, Attachment>,
    /// The hints that stand in a block that should branch back.
    latches: Vec<(BlockId, Attachment)>,
    /// Whether a block may have several edges to one successor.
    has_parallel_edges: bool,
    /// The terminators and the phis.
    naming_blocks: Vec<InstructionId>,
    /// A buffer for the edges of one phi.
    edges: Vec<Edge>,
}

impl Flow {
    fn is_open(&self) -> bool {
        self.open.is_some()
    }
}
