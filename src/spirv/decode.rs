//! Reads a binary module, and checks what the passes rely on: whole instructions, whole functions, defined ids.

use super::byte_order::{ByteOrder, HEADER_WORDS};
use super::grammar::{InstructionSet, Kind};
use super::stream::Instructions;
use super::{Id, Inst, Module, Op, Section, Text, Version, view};
use crate::error::{Error, ErrorKind, Place, Result};
use crate::growth::Allowance;
use crate::limits;
use std::ops::Range;

/// Why some bytes are no module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum DecodeError {
    #[error("this is not a SPIR-V module")]
    NotSpirv,
    #[error("the module has the unknown version {major}.{minor}")]
    UnknownVersion { major: u8, minor: u8 },
    #[error("the module ends in the middle of a word")]
    EndsInWord,
    #[error("the module ends in its header")]
    EndsInHeader,
    #[error("the module ends in the middle of {0:?}")]
    EndsInInstruction(Op),
    #[error("the module ends inside a function")]
    EndsInFunction,
    #[error("the module ends without OpMemoryModel")]
    NoMemoryModel,
    #[error("an instruction has a word count of 0")]
    NoWords,
    #[error("{0:?} has the wrong number of operands")]
    OperandCount(Op),
    #[error("{op:?} has the id {}, which is 0 or not below the module's bound", id.word())]
    StrayId { op: Op, id: Id },
    #[error("{0} is defined twice")]
    DefinedTwice(Id),
    #[error("{0} is used but never defined")]
    NeverDefined(Id),
    #[error("a function starts inside another")]
    NestedFunction,
    #[error("{0:?} stands outside any function")]
    OutsideFunction(Op),
}

impl DecodeError {
    /// The error for this fault in the word at `offset`.
    #[cold]
    fn at(self, offset: usize) -> Error {
        let malformed = || Error::caused_by(ErrorKind::Malformed, self);
        let error = match self {
            Self::NotSpirv => malformed().with_help("give a binary module; `spirv-as` assembles text"),
            Self::UnknownVersion { .. } => Error::caused_by(ErrorKind::Unsupported, self)
                .with_help(format!("produce a version from 1.0 to {}", Version::LATEST)),
            Self::EndsInWord
            | Self::EndsInHeader
            | Self::EndsInInstruction(_)
            | Self::EndsInFunction
            | Self::NoMemoryModel
            | Self::NeverDefined(_) => malformed().with_help("the file is cut short or damaged; produce it again"),
            _ => malformed(),
        };
        at_word(offset, error)
    }
}

fn at_word(offset: usize, error: Error) -> Error {
    error.at(|| Place::in_binary(format!("byte {}", 4 * offset)))
}

/// The section of an instruction outside any function. Some stay in whichever section they are found.
pub(super) fn section_of(op: Op) -> Option<Section> {
    Some(match op {
        Op::Capability | Op::ConditionalCapabilityINTEL => Section::Capabilities,
        Op::Extension | Op::ConditionalExtensionINTEL => Section::Extensions,
        Op::ExtInstImport => Section::Imports,
        Op::MemoryModel | Op::SamplerImageAddressingModeNV => Section::MemoryModel,
        Op::EntryPoint | Op::ConditionalEntryPointINTEL => Section::EntryPoints,
        Op::ExecutionMode | Op::ExecutionModeId => Section::ExecutionModes,
        Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Sources,
        Op::Name | Op::MemberName => Section::Names,
        Op::ModuleProcessed => Section::Processes,
        Op::Decorate | Op::DecorateId | Op::DecorateString => Section::Annotations,
        Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT => Section::Annotations,
        Op::DecorationGroup | Op::GroupDecorate | Op::GroupMemberDecorate => Section::Annotations,
        Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => return None,
        _ if op.info().is_none() => return None,
        _ => Section::Globals,
    })
}

/// What is known of an id so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seen {
    No,
    Used,
    Defined,
}

/// A function whose end has not been read yet.
#[derive(Clone, Copy)]
struct OpenFunction {
    start: usize,
    has_body: bool,
}

struct Decoder<'a> {
    words: &'a [u32],
    module: Module,
    seen: Vec<Seen>,
    section: Section,
    /// The latest instructions outside functions, which are yet to be copied to that section.
    run: Range<usize>,
    function: Option<OpenFunction>,
    /// The offsets of the instructions that the grammar does not have.
    unknown: Vec<usize>,
    /// The length that the global section had when it was last indexed.
    indexed: usize,
}

impl Module {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self> {
        Self::decode_within(bytes, Allowance::new(bytes, None)?)
    }

    pub(crate) fn decode_within(bytes: &[u8], allowance: Allowance) -> Result<Self> {
        let byte_order = ByteOrder::of(bytes).ok_or_else(|| DecodeError::NotSpirv.at(0))?;
        let words = byte_order.words(bytes);
        if !bytes.len().is_multiple_of(4) {
            return Err(DecodeError::EndsInWord.at(words.len()));
        }
        let &[_, version, generator, bound, schema] =
            words.first_chunk::<HEADER_WORDS>().ok_or_else(|| DecodeError::EndsInHeader.at(words.len()))?;
        let version = Version::from_word(version).ok_or_else(|| {
            let [_, major, minor, _] = version.to_be_bytes();
            DecodeError::UnknownVersion { major, minor }.at(1)
        })?;
        if bound as usize > words.len() + limits::UNUSED_IDS {
            let error = Error::limit(&format!("the number of unused ids below the bound {bound}"), limits::UNUSED_IDS);
            return Err(at_word(3, error.with_help("renumber the ids with `spirv-opt --compact-ids`")));
        }
        // Side tables are as long as the bound, however few ids are used.
        allowance.items().spend(bound as usize)?;
        let mut module = Module::default();
        module.version = version;
        module.generator = generator;
        module.schema = schema;
        module.byte_order = byte_order;
        module.allowance = allowance;
        module.ids = vec![0; bound.max(1) as usize];
        module.decoded_bound = Some(module.bound());
        let seen = vec![Seen::No; module.bound()];
        Decoder {
            words: &words,
            module,
            seen,
            section: Section::Capabilities,
            run: 0..0,
            function: None,
            unknown: Vec::new(),
            indexed: 0,
        }
        .run()
    }
}

impl Decoder<'_> {
    fn run(mut self) -> Result<Module> {
        let mut offset = HEADER_WORDS;
        while let Some(rest @ [first, ..]) = self.words.get(offset..) {
            let inst = Inst::first_of(rest).ok_or_else(|| match first >> 16 {
                0 => DecodeError::NoWords.at(offset),
                _ => DecodeError::EndsInInstruction(Op(*first as u16)).at(offset),
            })?;
            self.check_operands(inst, offset).map_err(|fault| fault.at(offset))?;
            self.place(inst, offset)?;
            offset += inst.words().len();
        }
        self.end_run();
        if self.function.is_some() {
            return Err(DecodeError::EndsInFunction.at(offset));
        }
        if self.module.memory_model().is_none() {
            return Err(DecodeError::NoMemoryModel.at(offset));
        }
        self.index_globals();
        self.guess_unknown_results();
        self.check_definitions()?;
        Ok(self.module)
    }

    #[inline]
    fn check_operands(&mut self, inst: Inst<'_>, offset: usize) -> Result<(), DecodeError> {
        let op = inst.op();
        let form = op.form();
        let operands: &[Id] = bytemuck::cast_slice(inst.operands());
        let mut stray = None;
        let mut note_use = |id: Id| match self.seen.get_mut(id.index()) {
            Some(seen) => *seen = Seen::Used.max(*seen),
            None => stray = Some(id),
        };
        let whole = if let Some(ids) = inst.leading_ids() {
            operands[..ids].iter().copied().for_each(note_use);
            form.admits(operands.len())
        } else if let (Op::Name, &[target, ref text @ ..]) = (op, inst.operands()) {
            // Some producers name every value.
            note_use(Id::from_word(target));
            Text::length_in(text).is_some()
        } else if op.info().is_none() {
            self.unknown.push(offset);
            true
        } else if self.module.is_note(inst) {
            // Producers disagree on the operands of debug instructions, and no translation depends on them.
            operands.iter().take(1).copied().for_each(note_use);
            operands.len() >= form.fewest.into()
        } else {
            self.module.walk(inst, |kind: Kind, range| {
                if kind.is_id() {
                    note_use(operands[range.start]);
                }
            })
        };
        if !whole {
            return Err(DecodeError::OperandCount(op));
        }
        if let Some(id) = inst.result() {
            match self.seen.get_mut(id.index()) {
                Some(Seen::Defined) => return Err(DecodeError::DefinedTwice(id)),
                Some(seen) if id.word() != 0 => *seen = Seen::Defined,
                _ => stray = Some(id),
            }
            if let Some(ty) = inst.result_type() {
                self.module.set_type_of(id, ty);
            }
        }
        stray.map_or(Ok(()), |id| Err(DecodeError::StrayId { op, id }))
    }

    /// Copies an instruction to its section. A function is copied whole, once it is known to have a body or not.
    #[inline]
    fn place(&mut self, inst: Inst<'_>, offset: usize) -> Result<()> {
        match (inst.op(), &mut self.function) {
            (Op::Function, Some(_)) => return Err(DecodeError::NestedFunction.at(offset)),
            (Op::Function, None) => self.open_function(offset),
            (Op::Label, Some(function)) => function.has_body = true,
            (Op::FunctionEnd, &mut Some(OpenFunction { start, has_body })) => {
                self.enter(if has_body { Section::Definitions } else { Section::Declarations }, Op::Function);
                let words = &mut self.module.sections[self.section as usize].words;
                if has_body && words.is_empty() {
                    words.reserve(self.words.len() - start);
                }
                words.extend_from_slice(&self.words[start..offset + inst.words().len()]);
                self.function = None;
            }
            (_, Some(_)) => {}
            (op @ (Op::Label | Op::FunctionParameter | Op::FunctionEnd | Op::FunctionCall), None) => {
                return Err(DecodeError::OutsideFunction(op).at(offset));
            }
            (_, None) => self.place_outside_functions(inst, offset),
        }
        Ok(())
    }

    /// Goes on in `section`, where `op` belongs.
    fn enter(&mut self, section: Section, op: Op) {
        if section < self.section {
            self.module.disorder.get_or_insert(op);
        }
        self.section = section;
    }

    fn end_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        self.module.sections[self.section as usize].words.extend_from_slice(&self.words[run]);
    }

    fn open_function(&mut self, offset: usize) {
        self.end_run();
        // `OpSwitch` needs the widths of the integer types.
        if self.module.section(Section::Declarations).is_empty() && self.module.section(Section::Definitions).is_empty()
        {
            self.index_globals();
        }
        self.function = Some(OpenFunction { start: offset, has_body: false });
    }

    fn index_globals(&mut self) {
        let length = self.module.section(Section::Globals).len();
        if std::mem::replace(&mut self.indexed, length) != length {
            self.module.index_globals();
        }
    }

    fn place_outside_functions(&mut self, inst: Inst<'_>, offset: usize) {
        let op = inst.op();
        // Lines, non-semantic instructions and graphs may follow the functions.
        let may_trail = matches!(op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR | Op::GraphARM | Op::GraphInputARM)
            || !op.form().result;
        let section = match section_of(op) {
            Some(Section::Globals) if may_trail => self.section.max(Section::Globals),
            section => section.unwrap_or(self.section),
        };
        if section != self.section || self.run.is_empty() {
            self.end_run();
            self.enter(section, op);
            self.run.start = offset;
        }
        self.run.end = offset + inst.words().len();
        if let Some(import) = view::ExtInstImport::matching(inst) {
            let sets = &mut self.module.instruction_sets;
            let row = sets.partition_point(|&(id, _)| id < import.result);
            sets.insert(row, (import.result, InstructionSet::named(&import.name.to_string())));
        }
    }

    /// An id that nothing else defines must be the result of an unknown instruction that has it where results go.
    fn guess_unknown_results(&mut self) {
        for inst in self.unknown.iter().filter_map(|&offset| Inst::first_of(&self.words[offset..])) {
            let is_open =
                |seen: &[Seen], id: Id| id.word() != 0 && seen.get(id.index()).is_some_and(|&s| s != Seen::Defined);
            let [first, second] = [0, 1].map(|index| inst.id(index));
            if is_open(&self.seen, first) {
                self.seen[first.index()] = Seen::Defined;
            } else if is_open(&self.seen, second) {
                self.seen[second.index()] = Seen::Defined;
                self.module.set_type_of(second, first.as_type());
            }
        }
    }

    fn check_definitions(&self) -> Result<()> {
        let Some(missing) = self.seen.iter().position(|&seen| seen == Seen::Used) else { return Ok(()) };
        let missing = Id::from_word(missing as u32);
        let instructions = Instructions(&self.words[HEADER_WORDS..]);
        let before = instructions.take_while(|&inst| !self.module.uses_any(inst, |id| id == missing));
        Err(DecodeError::NeverDefined(missing).at(HEADER_WORDS + before.map(|inst| inst.words().len()).sum::<usize>()))
    }
}
