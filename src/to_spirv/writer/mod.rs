//! The module writer: all that lies outside the bodies of functions.
//!
//! The methods of [`Writer`] make types, constants and names on demand. The rest is free functions that take it.

pub(super) mod alias_scopes;
pub(super) mod annotations;
pub(super) mod built_ins;
mod constants;
pub(super) mod decorations;
mod handles;
pub(super) mod header;
pub(super) mod linkage;
mod sharing;
pub(super) mod signatures;
pub(super) mod strings;
pub(super) mod ty;
mod types;
pub(super) mod wishes;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use bytemuck::Pod;
use foldhash::{HashMap, HashSet};

use super::analysis::Analyses;
use super::analysis::callee::Callee;
use super::analysis::reach::Uses;
use super::analysis::target::{ABORT, Target};
use super::marks::Marks;
use super::origins::{Origins, Subject};
use crate::error::Result;
use crate::growth::{Allowance, Growth};
use crate::llvm::{self, Access, Align, GlobalId, Handle, RmwOp, SourceFile, Value};
use crate::notes::Notes;
use crate::presized::FEW;
use crate::spirv::grammar::Enumerant;
use crate::spirv::needs::Need;
use crate::spirv::{self, BuiltIn, Capability, Decoration, Id, Op, Operands, Section, StorageClass, Stream};
use sharing::Sharing;
use ty::{Ty, Types, Val};

/// Real code takes a little less than this. Without room made ahead for code and constants, `to-spv` executes 2% more
/// instructions.
const WORDS_PER_INSTRUCTION: usize = 8;
/// Those of an `OpLine`.
const WORDS_PER_LOCATION: usize = 4;

pub(crate) struct Writer<'a> {
    pub(super) ir: &'a llvm::Module<'a>,
    pub(super) target: &'a Target<'a>,
    pub(super) analyses: &'a Analyses<'a>,
    pub(super) out: spirv::Module,
    /// What follows the functions of the input: those of our own making, and instructions that name functions.
    pub(super) appendix: Stream,
    pub(super) types: Types,
    /// By global.
    symbols: Vec<Symbol>,
    /// By global, and then for [`Writer::any_function`].
    pub(super) uses: Vec<Uses>,
    /// The types of the parameters of all functions.
    parameter_types: Vec<Option<Ty>>,
    /// The translation of each plain constant.
    constants: Vec<Option<Val>>,
    /// The specialisation constants, by their `SpecId` and default.
    pub(super) specializations: HashMap<(u32, Value), Val>,
    /// The declarations of inline assembly.
    pub(super) assemblies: HashMap<Value, Id>,
    built_ins: HashMap<BuiltIn, Val>,
    /// The constant variables of zeros, by their type.
    zeros: HashMap<Ty, Val>,
    pub(super) aborts: Aborts,
    /// Some instruction is of SPV_KHR_poison_freeze.
    pub(super) has_poison: bool,
    /// The functions whose address is taken.
    pub(super) pointed_to: Vec<GlobalId>,
    pub(super) routines: HashMap<Routine, Id>,
    strings: HashMap<String, Id>,
    files: HashMap<SourceFile, Id>,
    annotated: Annotated,
    scopes: alias_scopes::Scopes,
    /// The calls whose flags have been passed on or noted. It is kept only for the notes.
    pub(super) flagged_calls: HashSet<llvm::InstructionId>,
    pub(super) sharing: Sharing<'a>,
    /// Work lane by lane must not let a small input grow without bound.
    growth: Growth,
    origins: Origins,
    /// `None` unless more debug information than lines is asked for.
    pub(super) marks: Option<Marks>,
}

/// What is known of a global.
#[derive(Clone, Default)]
pub(crate) struct Symbol {
    /// A function with its type, or a variable with that of the pointer to it. A builtin has none.
    pub(super) declared: Option<Val>,
    /// What calling a function does.
    pub(super) callee: Option<Callee>,
    /// Where the types of its parameters are.
    parameters: Range<usize>,
    pub(super) is_called: bool,
    /// The function that pointers to this one lead to, if this one has a `byval` parameter.
    pub(super) forwarder: Option<Id>,
    /// A call of this builtin has been found to fit the signature of its instruction.
    pub(super) is_checked: bool,
    /// The translation of a variable has begun, and may be waiting for those that its initialiser names.
    pub(super) is_started: bool,
}

/// What a function of our own making does. Loops live in these, so that no block of the input is ever split.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Routine {
    Fill {
        class: StorageClass,
        volatile: bool,
    },
    Move {
        classes: [StorageClass; 2],
        volatile: bool,
    },
    /// `llvm.experimental.memset.pattern`, through a pointer of this type.
    Pattern(Ty, Access),
    /// A load on a condition, through a pointer of this type.
    LoadIf(Ty, Align),
    StoreIf(Ty, Align),
    /// An atomic update by compare and exchange, with its scope and semantics.
    Update(RmwOp, Ty, [u32; 2]),
    /// `OpAbortKHR`, with a message of this type.
    Abort(Ty),
    /// The import of a conversion builtin.
    Import(String),
}

/// Why the module has `OpAbortKHR`.
#[derive(Default)]
pub(crate) struct Aborts {
    pub(super) has_trap: bool,
    /// A call names the instruction.
    pub(super) is_asked_for: bool,
}

/// What annotations have said so far.
#[derive(Default)]
struct Annotated {
    /// The decorations on each id, of those that may stand only once.
    once: HashSet<(Id, Decoration)>,
    /// These are written last, since a variable or parameter may have one of its own.
    alignments: BTreeMap<Id, u32>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(analyses: &'a Analyses<'a>, allowance: Allowance) -> Self {
        let ir = analyses.ir;
        let mut out = spirv::Module::default();
        out.allowance = allowance;
        out.notes = Notes::new(analyses.target.options.verbose);
        for section in [Section::Capabilities, Section::Sources, Section::Names, Section::Annotations] {
            out.put(section, Stream::with_capacity(4 * FEW));
        }
        let marks = Marks::new(ir, analyses.target.options, &mut out);
        out.reserve_constants(ir.constants.len() + ir.word_lists.len());
        out.reserve_ids(ir.instructions.len() * 5 / 4 + ir.blocks.len() + ir.arguments.len());
        let words = ir.instructions.len() * WORDS_PER_INSTRUCTION + ir.locations.len() * WORDS_PER_LOCATION;
        out.put(Section::Definitions, Stream::with_capacity(words));
        Writer {
            ir,
            target: &analyses.target,
            analyses,
            out,
            appendix: Stream::default(),
            types: Types::new(ir),
            symbols: vec![Symbol::default(); ir.globals.len()],
            uses: vec![Uses::default(); ir.globals.len() + 1],
            parameter_types: Vec::new(),
            constants: vec![None; ir.constants.len()],
            specializations: HashMap::default(),
            assemblies: HashMap::default(),
            built_ins: HashMap::default(),
            zeros: HashMap::default(),
            aborts: Aborts::default(),
            has_poison: false,
            pointed_to: Vec::new(),
            routines: HashMap::default(),
            strings: HashMap::default(),
            files: HashMap::default(),
            annotated: Annotated::default(),
            scopes: alias_scopes::Scopes::new(allowance),
            flagged_calls: HashSet::default(),
            sharing: Sharing::new(ir, allowance),
            growth: allowance.words(),
            origins: Origins::with_capacity(ir.instructions.len() + ir.globals.len()),
            marks,
        }
    }

    pub(super) fn finish(mut self) -> Result<(spirv::Module, Origins)> {
        self.out.section_mut(Section::Definitions).append(&self.appendix);
        self.out.check_lengths()?;
        Ok((self.out, self.origins))
    }

    pub(super) fn take_marks(&mut self) -> Option<Marks> {
        let globals = self.symbols.iter().map(|symbol| symbol.declared.map(|declared| declared.id));
        self.marks.take().map(|marks| marks.with_globals(globals.collect()))
    }

    /// Whether each `OpAbortKHR` is to be replaced by returns.
    pub(super) fn unwinds(&self) -> bool {
        self.aborts.has_trap && !self.aborts.is_asked_for && !self.target.options.extensions.names(ABORT)
    }

    /// What a call through a pointer is noted to use.
    pub(super) fn any_function(&self) -> GlobalId {
        GlobalId::new(self.ir.globals.len())
    }

    pub(super) fn symbol(&self, id: GlobalId) -> &Symbol {
        &self.symbols[id.index()]
    }

    pub(super) fn symbol_mut(&mut self, id: GlobalId) -> &mut Symbol {
        &mut self.symbols[id.index()]
    }

    /// The types of the parameters of a function. Those of a builtin are known only where its name gives them.
    pub(super) fn parameter_types(&self, id: GlobalId) -> &[Option<Ty>] {
        &self.parameter_types[self.symbol(id).parameters.clone()]
    }

    /// Does `work` on behalf of `subject`, which is then the place of its ids and of its error.
    pub(super) fn about<T>(&mut self, subject: Subject, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let first_id = self.out.bound();
        let result = work(self).and_then(|result| self.account_for(subject, first_id, || 0).map(|()| result));
        result.map_err(|error| error.at(|| subject.place(self.ir)))
    }

    /// Ends the work on `subject`, which made the ids from `first_id` on. `pending_words` are not yet in the module.
    #[inline(always)]
    pub(super) fn account_for(
        &mut self,
        subject: Subject,
        first_id: usize,
        pending_words: impl FnOnce() -> usize,
    ) -> Result<()> {
        /// The module is measured after each global, and after one in so many instructions.
        const INTERVAL: usize = 16;
        self.origins.record(first_id..self.out.bound(), subject);
        match subject {
            Subject::Instruction(id) if id.index() % INTERVAL != 0 => Ok(()),
            _ => self.check_growth(pending_words()),
        }
    }

    #[inline(never)]
    pub(super) fn check_growth(&self, pending_words: usize) -> Result<()> {
        self.growth.check(self.out.words() + pending_words).map_err(|error| match self.types.has_spread_vectors() {
            true => {
                error.with_help("long vectors are taken apart; if the device has them, `--ext=+SPV_EXT_long_vector`")
            }
            false => error,
        })
    }

    /// Adds a struct or a composite constant, whose members may be more than fit in one instruction.
    fn add_long_global<T: Operands + Pod>(
        &mut self,
        op: Op,
        result_type: Option<spirv::TypeId>,
        id: Id,
        members: &[T],
    ) {
        const MOST_OPERANDS: usize = u16::MAX as usize - 1;
        let (first, rest) = members.split_at(members.len().min(MOST_OPERANDS - op.form().first_argument()));
        self.out.add_global(op, (result_type, id, first));
        if rest.is_empty() {
            return;
        }
        let continued = match op {
            Op::TypeStruct => Op::TypeStructContinuedINTEL,
            Op::ConstantComposite => Op::ConstantCompositeContinuedINTEL,
            _ => Op::SpecConstantCompositeContinuedINTEL,
        };
        rest.chunks(MOST_OPERANDS).for_each(|part| self.out.add_global(continued, part));
        self.out.request(Capability::LongCompositesINTEL, "a composite of over 65,000 members", id);
    }

    /// Whether the options welcome a hint, given its `info()`. If they do not, `what` is noted as dropped.
    pub(super) fn keeps_hint(&mut self, what: impl Display, hint: Option<&Enumerant>) -> bool {
        let is_welcome = self.target.welcomes(hint);
        if !is_welcome {
            self.note_dropped(what, hint);
        }
        is_welcome
    }

    /// As [`Self::keeps_hint`], for one that the input asks for by name. It stays unless the options forbid it.
    pub(super) fn keeps_named_hint(&mut self, what: impl Display, hint: Option<&Enumerant>) -> bool {
        let is_allowed = self.target.allows(hint);
        if !is_allowed {
            self.note_dropped(what, hint);
        }
        is_allowed
    }

    pub(super) fn note_dropped(&mut self, what: impl Display, hint: Option<&Enumerant>) {
        if self.out.notes.are_wanted() {
            self.out.notes.dropped(what, self.target.flag_for(hint.map(|info| &info.requires)));
        }
    }

    /// Notes a need that the grammar does not show, of the instruction that is being translated.
    pub(super) fn request_for_next(&mut self, need: Need, what: &'static str) {
        self.out.request(need, what, Id::from_word(self.out.bound() as u32));
    }

    /// Adds a variable at module scope.
    pub(super) fn add_variable(&mut self, class: StorageClass, content: Ty, initializer: Option<Val>) -> Val {
        let ty = self.pointer_type(class, content);
        let id = self.out.fresh_id();
        self.out.add_global(Op::Variable, (self.type_id(ty), id, class, initializer));
        Val { id, ty }
    }
}
