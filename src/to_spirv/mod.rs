//! Translates LLVM IR to SPIR-V in which the `__builtin_spirv_` functions are imports and integers have any width.
//!
//! One backward sweep ([`pointees`]) chooses what each pointer points to. One forward sweep then writes each function
//! in an order in which definitions come before uses. A translated value is a [`Val`], which carries its own SPIR-V
//! type: whoever needs another type for it casts it there, so a poor choice of pointee costs a cast and never a fault.

mod annotations;
mod atomics;
mod aux_data;
mod bitcast;
mod built_ins;
mod bulk_memory;
mod call;
mod code;
mod composites;
mod constants;
mod decorations;
mod flow;
mod functions;
mod globals;
mod handles;
mod kernels;
mod memory;
mod operators;
mod packing;
mod pointees;
mod reach;
mod sharing;
mod target;
mod types;

use foldhash::HashMap;

use crate::error::{Error, Place, Result};
use crate::growth::Growth;
use crate::llvm::{self, DataLayout, GlobalId, Handle};
use crate::options::Options;
use crate::spirv::{self, Id, Section, Stream};
use code::Val;
use types::{Shape, Ty};

/// Translates a well-formed module, which was read from so many bytes.
pub(crate) fn translate(ir: &llvm::Module<'_>, input_bytes: usize, options: &Options) -> Result<spirv::Module> {
    let mut translator = Translator::new(ir, input_bytes, options)?;
    translator.module()?;
    Ok(translator.out)
}

/// The place in `ir` for which [`translate`] makes `id`.
///
/// Nothing is recorded for this on the good path: the translation is done again, until it gets to the id.
#[cold]
pub(crate) fn place_of(ir: &llvm::Module<'_>, input_bytes: usize, options: &Options, id: Id) -> Option<Place> {
    let mut translator = Translator::new(ir, input_bytes, options).ok()?;
    translator.sought = id as usize;
    translator.module().ok();
    translator.found
}

/// What a piece of the translation is about, for the place of an error.
#[derive(Clone, Copy)]
enum Subject {
    Global(GlobalId),
    Instruction(llvm::InstructionId),
}

impl Subject {
    /// Whether to measure the output after this, which is too slow to do after each instruction.
    #[inline]
    fn is_checkpoint(self) -> bool {
        match self {
            Subject::Global(_) => true,
            Subject::Instruction(id) => id.index() % 16 == 0,
        }
    }
}

struct Translator<'a> {
    ir: &'a llvm::Module<'a>,
    layout: DataLayout,
    options: &'a Options,
    target: target::Target,
    out: spirv::Module,
    types: types::Types,
    /// By type, once it has been asked for.
    packings: Vec<Option<packing::Packing>>,
    constants: constants::Constants,
    /// What is known of each global.
    symbols: Vec<globals::Symbol>,
    /// The types of the parameters of all functions.
    parameter_types: Vec<Option<Ty>>,
    wishes: pointees::Wishes,
    built_ins: built_ins::BuiltIns,
    annotated: annotations::Annotated,
    /// The function or initialiser that is being translated.
    body: functions::Body,
    /// Where instructions are written to.
    code: Stream,
    /// Functions of our own making, and their code.
    routines: HashMap<code::Routine, Id>,
    routine_code: Stream,
    strings: HashMap<String, Id>,
    files: HashMap<llvm::SourceFile, Id>,
    opencl_std: Id,
    /// Work lane by lane must not let a small input grow without bound.
    growth: Growth,
    sharing: sharing::Sharing,
    /// The id whose place [`place_of`] wants, and that place.
    sought: usize,
    found: Option<Place>,
}

impl<'a> Translator<'a> {
    fn new(ir: &'a llvm::Module<'a>, input_bytes: usize, options: &'a Options) -> Result<Self> {
        let mut out = spirv::Module::default();
        out.input_bytes = input_bytes;
        Ok(Translator {
            ir,
            layout: DataLayout::new(ir),
            options,
            target: target::Target::new(ir, options)?,
            out,
            types: types::Types::new(ir),
            packings: vec![None; ir.types.len()],
            constants: constants::Constants::new(ir),
            symbols: vec![globals::Symbol::default(); ir.globals.len()],
            parameter_types: Vec::new(),
            wishes: pointees::Wishes::new(ir),
            built_ins: Default::default(),
            annotated: Default::default(),
            body: Default::default(),
            code: Stream::default(),
            routines: HashMap::default(),
            routine_code: Stream::default(),
            strings: HashMap::default(),
            files: HashMap::default(),
            opencl_std: 0,
            growth: Growth::of_code(input_bytes),
            sharing: sharing::Sharing::new(ir, input_bytes),
            sought: usize::MAX,
            found: None,
        })
    }

    fn module(&mut self) -> Result<()> {
        /// Real code takes a little less than this.
        const WORDS_PER_INSTRUCTION: usize = 8;
        let ir = self.ir;
        self.header()?;
        self.out.reserve_constants(ir.constants.len() + ir.word_lists.len());
        self.infer_pointees()?;
        self.variables()?;
        self.out.put(Section::Definitions, Stream::with_capacity(ir.instructions.len() * WORDS_PER_INSTRUCTION));
        // The declarations come last, when it is known which of them are used.
        for is_declaration in [false, true] {
            for (id, ..) in ir.functions().filter(|(_, global, _)| global.is_declaration() == is_declaration) {
                self.about(Subject::Global(id), |this| this.function(id))?;
            }
        }
        self.global_annotations()?;
        self.annotated_alignments();
        self.entry_points()?;
        if self.options.preserve_auxdata {
            self.aux_data()?;
        }
        self.out.section_mut(Section::Definitions).append(&self.routine_code);
        self.out.check_lengths()
    }

    /// Does `work`, and gives an error of it the place of `subject`.
    #[inline]
    fn about<T>(&mut self, subject: Subject, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let first_id = self.out.bound();
        let result = work(self).and_then(|result| {
            self.code.check_lengths()?;
            if (first_id..self.out.bound()).contains(&self.sought) {
                return Err(self.stop_at(subject));
            }
            if subject.is_checkpoint() {
                self.check_growth()?;
            }
            Ok(result)
        });
        result.map_err(|error| error.at(|| self.place(subject)))
    }

    fn check_growth(&self) -> Result<()> {
        let words = self.out.words() + self.code.len() + self.body.prologue.len();
        self.growth.check(words).map_err(|error| match self.types.has_spread_vectors() {
            true => {
                error.with_help("long vectors are taken apart; if the device has them, `--ext=+SPV_EXT_long_vector`")
            }
            false => error,
        })
    }

    #[cold]
    fn stop_at(&mut self, subject: Subject) -> Error {
        self.found = Some(self.place(subject));
        Error::unsupported("the search for an id has ended")
    }

    fn place(&self, subject: Subject) -> Place {
        match subject {
            Subject::Global(id) => self.ir.place_of_global(id),
            Subject::Instruction(id) => self.ir.place_of_instruction(id),
        }
    }

    fn symbol(&mut self, id: GlobalId) -> &mut globals::Symbol {
        &mut self.symbols[id.index()]
    }
}
