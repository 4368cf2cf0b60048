//! Writes debug information.
//!
//! This runs after the passes and the choice of capabilities, so it cannot change the code. Until then the code holds
//! only [`super::marks`]. [`code`] replaces them, and asks for the nodes that they name. Each node is an entry of the [`graph`],
//! which the other files fill in and which is written last. Nothing here recurses, so nodes may nest to any depth.

mod arrays;
mod chains;
mod code;
mod graph;
mod operands;
mod scopes;
mod sources;
mod types;
mod variables;

use std::collections::VecDeque;
use std::fmt::Display;

use foldhash::{HashMap, HashSet};

use super::marks::Marks;
use crate::calls::debug::{Format, Instruction, numbers};
use crate::error::Result;
use crate::growth::{Budget, Growth};
use crate::llvm::debug::{Field, Node, NodeKind};
use crate::llvm::{self, Handle, MetadataId, Name};
use crate::notes::Keep;
use crate::options::Options;
use crate::spirv::{self, Id, needs};
use chains::Chains;
use graph::{EntryId, Graph, Operand};

/// What keeps the constructs that spirv-val rejects.
const EXTRAS: Keep = Keep::Flag("--debug-extras");

/// The debug information of a module that has been translated but for that.
pub(crate) struct Undescribed<'a> {
    pub(super) ir: llvm::Module<'a>,
    pub(super) marks: Marks,
}

impl Undescribed<'_> {
    /// Adds the debug instructions to `module`, whose needs are settled.
    pub(crate) fn describe(self, module: &mut spirv::Module, options: &Options) -> Result<()> {
        let mut describer = Describer::new(&self.ir, &self.marks, module, options);
        describer.list_units()?;
        describer.replace_marks()?;
        while let Some((entry, node)) = describer.waiting.pop_front() {
            describer.fill_in(entry, node)?;
        }
        describer.write_graph()?;
        // Only the extras may need what the code does not.
        if options.debug_extras { needs::settle(module, options.allowed()) } else { Ok(()) }
    }
}

struct Describer<'a> {
    ir: &'a llvm::Module<'a>,
    marks: &'a Marks,
    options: &'a Options,
    out: &'a mut spirv::Module,
    format: Format,
    /// Whether to write what runtimes take although spirv-val does not.
    has_extras: bool,
    set: Id,
    void: spirv::TypeId,
    /// That of the first compile unit.
    is_fortran: bool,
    chains: Chains,
    graph: Graph,
    /// By metadata.
    entries: Vec<Option<EntryId>>,
    /// The entries that still lack their operands.
    waiting: VecDeque<(EntryId, Node<'a>)>,
    /// The function that each subprogram describes.
    functions: HashMap<MetadataId, Id>,
    /// The functions that a template's argument may name. Their definitions come later, so only the extras may do that.
    nameable_functions: HashSet<Id>,
    kernels: HashSet<Id>,
    /// The first composite that lists each member.
    owners: HashMap<MetadataId, EntryId>,
    /// What each global variable is: a variable or a constant of the module.
    homes: HashMap<MetadataId, Id>,
    /// The positions that the parameters of each subprogram have taken.
    parameters: HashSet<(Option<MetadataId>, u64)>,
    /// By subprogram, those that a unit lists.
    local_imports: HashMap<MetadataId, Vec<Node<'a>>>,
    made: Made,
    budget: Budget,
    growth: Growth,
}

/// What is made once and used often.
#[derive(Default)]
struct Made {
    strings: HashMap<Name, Id>,
    paths: HashMap<MetadataId, Id>,
    /// The name of the member that holds an array.
    elements: Option<Id>,
    /// `None` for an expression that the format cannot hold.
    expressions: HashMap<Vec<u64>, Option<EntryId>>,
    /// The entries that stand for no node, by all that they have.
    plain: HashMap<(Instruction, Vec<Operand>), EntryId>,
    /// The length of each line of the text of a file.
    line_lengths: HashMap<Name, Vec<usize>>,
}

impl<'a> Describer<'a> {
    fn new(ir: &'a llvm::Module<'a>, marks: &'a Marks, out: &'a mut spirv::Module, options: &'a Options) -> Self {
        let first_unit = ir.debug.units.first().and_then(|&unit| ir.debug_node(unit));
        let set = out.import_set(marks.format.set_name());
        let void = out.void_type();
        let entry_points = out.entry_points();
        let functions = options.debug_extras.then(|| out.functions()).into_iter().flatten();
        Describer {
            ir,
            marks,
            options,
            format: marks.format,
            has_extras: options.debug_extras,
            set,
            void,
            is_fortran: first_unit.is_some_and(|unit| numbers::is_fortran(unit.number(Field::Language))),
            chains: Chains::new(ir, options.debug_extras),
            graph: Graph::with_capacity(ir.metadata.len() / 2),
            entries: vec![None; ir.metadata.len()],
            waiting: VecDeque::new(),
            functions: HashMap::default(),
            nameable_functions: functions.map(|function| function.header.result).collect(),
            kernels: entry_points.map(|entry| entry.function).collect(),
            owners: HashMap::default(),
            homes: HashMap::default(),
            parameters: HashSet::default(),
            local_imports: HashMap::default(),
            made: Made::default(),
            budget: out.allowance.items(),
            growth: out.allowance.words(),
            out,
        }
    }

    /// The entry of a node, which is filled in later.
    fn entry(&mut self, node: Node<'a>) -> EntryId {
        *self.entries[node.id.index()].get_or_insert_with(|| {
            let entry = self.graph.add(self.out.fresh_value(self.void), Instruction::None, Vec::new());
            self.waiting.push_back((entry, node));
            entry
        })
    }

    /// An entry that stands for no node. Equal ones are shared.
    fn plain_entry(&mut self, instruction: Instruction, operands: Vec<Operand>) -> EntryId {
        let new = |key: &(_, Vec<_>)| self.graph.add(self.out.fresh_value(self.void), instruction, key.1.clone());
        *self.made.plain.entry((instruction, operands)).or_insert_with_key(new)
    }

    fn fill_in(&mut self, entry: EntryId, node: Node<'a>) -> Result<()> {
        let (instruction, operands) = match node.kind {
            NodeKind::File => self.source(entry, node)?,
            NodeKind::CompileUnit => self.unit(node),
            NodeKind::Subprogram => self.subprogram(entry, node)?,
            NodeKind::LexicalBlock | NodeKind::LexicalBlockFile => self.block(node),
            NodeKind::Namespace | NodeKind::Module => self.namespace(node),
            NodeKind::Location => self.inlined_at(node),
            NodeKind::ImportedEntity => self.import(node),
            NodeKind::GlobalVariable => self.global_variable(node),
            NodeKind::LocalVariable => self.local_variable(node),
            NodeKind::Subrange | NodeKind::GenericSubrange => self.subrange(node),
            NodeKind::TemplateType | NodeKind::TemplateValue => self.template_parameter(node)?,
            _ => self.define_type(entry, node)?,
        };
        self.budget.spend(operands.len())?;
        self.graph.define(entry, instruction, operands);
        self.growth.check(self.out.words())
    }

    /// The debug nodes in a list. Many nodes may share one long list.
    fn nodes(&mut self, owner: Node<'a>, field: Field) -> Result<impl Iterator<Item = Node<'a>> + use<'a>> {
        let ir = self.ir;
        let list = owner.list(field);
        self.budget.spend(list.len())?;
        Ok(list.iter().filter_map(move |&id| ir.debug_node(id)))
    }

    /// Whether a construct that spirv-val rejects is written. If it is not, it is noted as dropped.
    fn keeps_extra(&mut self, what: impl Display) -> bool {
        if !self.has_extras {
            self.out.notes.dropped(format_args!("{what} in debug information"), EXTRAS);
        }
        self.has_extras
    }

    /// As [`Self::keeps_extra`], for one that only version 200 of the non-semantic set has.
    fn keeps_in_version_200(&mut self, what: impl Display) -> bool {
        if self.format != Format::Shader200 {
            let keep = Keep::Flag("--debug-info=nonsemantic-shader-200 --debug-extras");
            self.out.notes.dropped(format_args!("{what} in debug information"), keep);
            return false;
        }
        self.keeps_extra(what)
    }

    /// Notes what no format has a form for.
    fn note_dropped(&mut self, what: impl Display) {
        self.out.notes.dropped(format_args!("{what} in debug information"), Keep::Nothing);
    }
}

/// An instruction and its operands.
type Description = (Instruction, Vec<Operand>);
