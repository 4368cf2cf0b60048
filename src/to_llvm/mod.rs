//! Translates a SPIR-V kernel module to LLVM IR, in one pass over its sections.
//!
//! Each id gets an [`Entry`]. An instruction that LLVM lacks becomes a call (see [`call`]), and a decoration that it
//! lacks becomes metadata. The result goes through the same check as IR that was read, which refuses what is wrong
//! with the types or the control flow of the input.

mod annotations;
mod aux_data;
mod body;
mod built_ins;
mod call;
mod composites;
mod constants;
mod decorations;
mod flow;
mod fold;
mod instructions;
mod kernel_arguments;
mod kernels;
mod memory;
mod operators;
mod symbols;
mod types;

use foldhash::HashMap;

use crate::calls::metadata;
use crate::error::{Error, Result};
use crate::growth::Budget;
use crate::llvm::{self, BlockId, DataLayout, MetadataId, Name, TypeId, Value};
use crate::options::Options;
use crate::spirv::{self, AddressingModel, Decorations, ExecutionModel, Id, Inst, Op, Section, SourceLanguage};

/// What the data layouts of the two SPIR targets share.
const COMMON_LAYOUT: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1";

/// What an id stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Entry {
    /// Nothing so far.
    None,
    Type(TypeId),
    Value(Value),
    Block(BlockId),
    /// An `OpString`, or a source file of debug information.
    String(Name),
    /// A constant that takes instructions to make, such as a specialisation constant. Each function makes its own.
    Computed,
    /// The address or the content of a built-in variable, by its place in [`built_ins::BuiltIns`].
    BuiltIn(u32),
}

struct Translator<'m> {
    spirv: &'m spirv::Module,
    decorations: &'m Decorations,
    options: &'m Options,
    ir: llvm::Module<'static>,
    budget: Budget,
    entries: Vec<Entry>,
    /// What `OpName` calls each id.
    names: Vec<Name>,
    /// The integer type as wide as a pointer.
    size_type: TypeId,
    /// The extended instruction sets that hold debug information or auxiliary data.
    sets: HashMap<Id, aux_data::Set>,
    /// The layout of the types of the module, once something has needed it.
    layout: Option<DataLayout>,
    types: types::Types,
    /// The decorations of each struct that has been indexed, sorted by member.
    member_decorations: foldhash::HashMap<Id, Vec<spirv::Annotation<'m>>>,
    symbols: symbols::Symbols<'m>,
    constants: constants::Constants,
    built_ins: built_ins::BuiltIns,
    declared: call::Declared,
    intrinsics: call::Intrinsics,
    body: body::Body<'m>,
    argument_lists: kernel_arguments::StatedLists,
    /// The instructions of `NonSemantic.AuxData`, which are applied last.
    aux_data: Vec<Inst<'m>>,
}

/// Translates a module. Errors are [`Error::about`] an id.
pub(crate) fn translate(spirv: &spirv::Module, options: &Options) -> Result<llvm::Module<'static>> {
    let pointer_bits = pointer_bits(spirv)?;
    let mut translator = Translator {
        spirv,
        decorations: &Decorations::new(spirv)?,
        options,
        ir: llvm::Module::new(),
        budget: Budget::for_input(spirv.input_bytes),
        entries: vec![Entry::None; spirv.bound()],
        names: vec![Name::EMPTY; spirv.bound()],
        size_type: if pointer_bits == 32 { TypeId::I32 } else { TypeId::I64 },
        sets: aux_data::sets(spirv),
        layout: None,
        types: Default::default(),
        member_decorations: Default::default(),
        symbols: Default::default(),
        constants: Default::default(),
        built_ins: Default::default(),
        declared: Default::default(),
        intrinsics: call::Intrinsics::new(),
        body: Default::default(),
        argument_lists: Default::default(),
        aux_data: Vec::new(),
    };
    translator.module()?;
    translator.ir.check()?;
    Ok(translator.ir)
}

fn pointer_bits(spirv: &spirv::Module) -> Result<u32> {
    let mut entry_points = spirv.section(Section::EntryPoints).iter().filter(|inst| inst.op() == Op::EntryPoint);
    let is_kernel = spirv.is_kernel() && entry_points.all(|inst| inst.operand(0) == ExecutionModel::Kernel.0);
    let model = spirv.section(Section::MemoryModel).iter().find(|inst| inst.op() == Op::MemoryModel);
    match model.map(|inst| AddressingModel(inst.operand(0))) {
        Some(AddressingModel::Physical32) if is_kernel => Ok(32),
        Some(AddressingModel::Physical64) if is_kernel => Ok(64),
        _ => Err(Error::unsupported(
            "this is a Shader module, or has logical addressing: LLVM IR has no faithful form of it",
        )
        .with_help("use `--emit spv`, which restores the builtins and stays in SPIR-V")),
    }
}

/// The name of an opcode without its `Op`, or nothing if the grammar lacks it.
fn name_of(op: Op) -> &'static str {
    op.info().map_or("", |info| info.name)
}

/// The refusal of an instruction whose operands do not have the types or the values that it needs.
#[cold]
fn wrong_operands(op: Op) -> Error {
    Error::malformed(format!("{op:?} has operands or a result of the wrong kind"))
}

impl<'m> Translator<'m> {
    fn module(&mut self) -> Result<()> {
        /// A constant takes about this many words, with its uses in others.
        const WORDS: usize = 6;
        self.ir.constants.reserve(self.spirv.section(Section::Globals).len() / WORDS);
        self.describe_target();
        self.read_strings();
        self.find_functions()?;
        let mut globals = self.spirv.section(Section::Globals).iter();
        while let Some(inst) = globals.next() {
            let arguments = types::with_continuations(inst, &mut globals);
            self.global(inst, &arguments).map_err(|error| error.about(inst.result()))?;
        }
        self.check_explicit_layout()?;
        self.declare_functions()?;
        self.entry_points()?;
        self.define_functions()?;
        self.mark_convergent()?;
        self.keep_unread_built_ins()?;
        self.annotate_globals()?;
        self.apply_aux_data()?;
        self.finish_symbols();
        Ok(())
    }

    fn global(&mut self, inst: Inst<'m>, arguments: &[Id]) -> Result<()> {
        match inst.op() {
            Op::Variable | Op::UntypedVariableKHR => self.global_variable(inst),
            Op::TypeForwardPointer => self.forward_pointer(inst),
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR if self.note_auxiliary(inst) => Ok(()),
            op if instructions::is_only_a_hint(op) || matches!(op, Op::Line | Op::NoLine | Op::AsmTargetINTEL) => {
                Ok(())
            }
            op if op.is_type() => self.declare_type(inst, arguments),
            _ => self.declare_constant(inst, arguments),
        }
    }

    fn describe_target(&mut self) {
        let (triple, pointers, model) = match self.size_type {
            TypeId::I32 => ("spir-unknown-unknown", "p:32:32-", AddressingModel::Physical32),
            _ => ("spir64-unknown-unknown", "", AddressingModel::Physical64),
        };
        self.ir.triple = self.ir.names.intern(triple);
        self.ir.data_layout = self.ir.names.intern(&format!("e-{pointers}{COMMON_LAYOUT}"));
        self.add_named_integers(metadata::MEMORY_MODEL, &[model.0, spirv::MemoryModel::OpenCL.0]);
        let Some(source) = self.spirv.section(Section::Sources).iter().find(|inst| inst.op() == Op::Source) else {
            return;
        };
        let language = SourceLanguage(source.operand(0));
        let version = source.operand(1);
        self.add_named_integers(metadata::SOURCE, &[language.0, version]);
        if language == SourceLanguage::OpenCL_C {
            // SPIR-V spells a version as 100,000 × major + 1,000 × minor + revision.
            let version = [version / 100_000, version / 1000 % 100];
            self.add_named_integers(metadata::OPENCL_VERSION, &version);
            self.add_named_integers("opencl.spir.version", &version);
        }
    }

    fn read_strings(&mut self) {
        // One buffer serves every string, since most ids may have a name.
        let spirv = self.spirv;
        let mut bytes = Vec::new();
        for inst in spirv.section(Section::Sources).iter().chain(spirv.section(Section::Names).iter()) {
            if matches!(inst.op(), Op::Name | Op::String) && (inst.operand(0) as usize) < spirv.bound() {
                bytes.clear();
                bytes.extend(inst.operands_from(1).iter().flat_map(|word| word.to_le_bytes()));
                let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
                let name = match str::from_utf8(text) {
                    Ok(text) => self.ir.names.intern(text),
                    Err(_) => self.ir.names.intern(&String::from_utf8_lossy(text)),
                };
                match inst.op() {
                    Op::Name => self.names[inst.operand(0) as usize] = name,
                    _ => {
                        self.set(inst.result(), Entry::String(name));
                        self.note_argument_list(name);
                    }
                }
            }
        }
    }

    #[inline]
    fn entry(&self, id: Id) -> Entry {
        self.entries.get(id as usize).copied().unwrap_or(Entry::None)
    }

    #[inline]
    fn set(&mut self, id: Id, entry: Entry) {
        if let Some(slot) = self.entries.get_mut(id as usize) {
            *slot = entry;
        }
    }

    #[inline]
    fn name(&self, id: Id) -> Name {
        self.names.get(id as usize).copied().unwrap_or_default()
    }

    fn integer_node(&mut self, integers: &[u32]) -> MetadataId {
        let operands: Vec<_> = integers.iter().map(|&integer| self.ir.integer_metadata(integer.into())).collect();
        self.ir.intern_node(&operands)
    }

    fn add_named(&mut self, name: &'static str, nodes: &[MetadataId]) {
        let name = self.ir.names.intern(name);
        self.ir.add_named(name, nodes);
    }

    fn add_named_integers(&mut self, name: &'static str, integers: &[u32]) {
        let node = self.integer_node(integers);
        self.add_named(name, &[node]);
    }
}
