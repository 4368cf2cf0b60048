//! Reads a binary module, and checks what the passes rely on: whole instructions, whole functions, defined ids.

use super::grammar::{InstructionSet, Kind};
use super::{Id, Inst, Module, Op, Section, Version};
use crate::error::{Error, Place, Result};
use crate::limits;
use std::borrow::Cow;

pub(super) const MAGIC: u32 = 0x0723_0203;
pub(super) const HEADER_WORDS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    pub(crate) const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };

    fn of(bytes: &[u8]) -> Option<Self> {
        match *bytes.first_chunk()? {
            magic if magic == MAGIC.to_le_bytes() => Some(Self::Little),
            magic if magic == MAGIC.to_be_bytes() => Some(Self::Big),
            _ => None,
        }
    }

    fn words(self, bytes: &[u8]) -> Cow<'_, [u32]> {
        let read = if self == Self::Big { u32::from_be_bytes } else { u32::from_le_bytes };
        match bytemuck::try_cast_slice(bytes) {
            Ok(words) if self == Self::NATIVE => Cow::Borrowed(words),
            _ => bytes.as_chunks().0.iter().copied().map(read).collect(),
        }
    }
}

/// Whether `bytes` start as a SPIR-V module does.
pub(crate) fn is_spirv(bytes: &[u8]) -> bool {
    ByteOrder::of(bytes).is_some()
}

fn at_word(offset: usize, error: Error) -> Error {
    error.at(|| Place::Binary(format!("byte {}", 4 * offset)))
}

fn damaged(offset: usize, message: String) -> Error {
    at_word(offset, Error::malformed(message))
}

fn truncated(offset: usize, what: &str) -> Error {
    damaged(offset, format!("the module ends {what}")).with_help("the file is cut short or damaged; produce it again")
}

/// The section of an instruction outside any function. Some stay in whichever section they are found.
fn section_of(op: Op) -> Option<Section> {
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
#[derive(Clone, Copy, PartialEq, Eq)]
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
    function: Option<OpenFunction>,
    /// The offsets of the instructions that the grammar does not have.
    unknown: Vec<usize>,
    /// The length that the global section had when it was last indexed.
    indexed: usize,
}

impl Module {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self> {
        let byte_order = ByteOrder::of(bytes).ok_or_else(|| {
            damaged(0, "this is not a SPIR-V module".into())
                .with_help("give a binary module; `spirv-as` assembles text")
        })?;
        let words = byte_order.words(bytes);
        if !bytes.len().is_multiple_of(4) {
            return Err(truncated(words.len(), "in the middle of a word"));
        }
        let &[_, version, generator, bound, schema] =
            words.first_chunk::<HEADER_WORDS>().ok_or_else(|| truncated(words.len(), "in its header"))?;
        let version = Version::from_word(version).ok_or_else(|| {
            let [_, major, minor, _] = version.to_be_bytes();
            at_word(1, Error::unsupported(format!("the module has the unknown version {major}.{minor}")))
                .with_help(format!("produce a version from 1.0 to {}", Version::LATEST))
        })?;
        if bound as usize > words.len() + limits::UNUSED_IDS {
            let error = Error::limit(&format!("the number of unused ids below the bound {bound}"), limits::UNUSED_IDS);
            return Err(at_word(3, error.with_help("renumber the ids with `spirv-opt --compact-ids`")));
        }
        let mut module = Module::default();
        (module.version, module.generator, module.schema, module.byte_order) = (version, generator, schema, byte_order);
        (module.decoded_bound, module.input_bytes) = (bound.max(1), bytes.len());
        module.ids = vec![0; module.decoded_bound as usize];
        let seen = vec![Seen::No; module.bound()];
        Decoder {
            words: &words,
            module,
            seen,
            section: Section::Capabilities,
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
                0 => damaged(offset, "an instruction has a word count of 0".into()),
                _ => truncated(offset, &format!("in the middle of {:?}", Op(*first as u16))),
            })?;
            self.check_operands(inst, offset).map_err(|message| damaged(offset, message))?;
            self.place(inst, offset)?;
            offset += inst.words().len();
        }
        if self.function.is_some() {
            return Err(truncated(offset, "inside a function"));
        }
        if !self.module.section(Section::MemoryModel).iter().any(|inst| inst.op() == Op::MemoryModel) {
            return Err(truncated(offset, "without OpMemoryModel"));
        }
        self.index_globals();
        self.guess_unknown_results();
        self.check_definitions()?;
        Ok(self.module)
    }

    #[inline]
    fn check_operands(&mut self, inst: Inst<'_>, offset: usize) -> Result<(), String> {
        let (op, operands) = (inst.op(), inst.operands());
        let layout = op.layout();
        let (mut stray, is_debug_info) = (None, self.is_debug_info(inst));
        let mut note_use = |id: Id| match self.seen.get_mut(id as usize) {
            Some(Seen::Defined) => {}
            Some(seen) => *seen = Seen::Used,
            None => stray = Some(id),
        };
        let whole = if let Some(ids) = inst.leading_ids() {
            operands[..ids].iter().copied().for_each(note_use);
            (usize::from(layout.fewest)..=usize::from(layout.most)).contains(&operands.len())
        } else if op.info().is_none() {
            self.unknown.push(offset);
            true
        } else if is_debug_info {
            operands.iter().take(1).copied().for_each(note_use);
            operands.len() >= layout.fewest.into()
        } else {
            self.module.walk(inst, |kind: Kind, range| {
                if kind.is_id() {
                    note_use(operands[range.start]);
                }
            })
        };
        if !whole {
            return Err(format!("{op:?} has the wrong number of operands"));
        }
        if layout.result {
            let id = inst.result();
            match self.seen.get_mut(id as usize) {
                Some(Seen::Defined) => return Err(format!("%{id} is defined twice")),
                Some(seen) if id != 0 => *seen = Seen::Defined,
                _ => stray = Some(id),
            }
            self.module.set_type_of(id, inst.result_type());
        }
        stray.map_or(Ok(()), |id| Err(format!("{op:?} has the id {id}, which is 0 or not below the module's bound")))
    }

    /// Producers disagree on the operands of debug instructions, and no translation depends on them.
    fn is_debug_info(&self, inst: Inst<'_>) -> bool {
        let set = || self.module.instruction_set(inst.argument(0));
        inst.op() == Op::ExtInst && matches!(set(), InstructionSet::OpenClDebugInfo | InstructionSet::NonSemantic)
    }

    /// Copies an instruction to its section. A function is copied whole, once it is known to have a body or not.
    #[inline]
    fn place(&mut self, inst: Inst<'_>, offset: usize) -> Result<()> {
        match (inst.op(), &mut self.function) {
            (Op::Function, Some(_)) => return Err(damaged(offset, "a function starts inside another".into())),
            (Op::Function, None) => self.open_function(offset),
            (Op::Label, Some(function)) => function.has_body = true,
            (Op::FunctionEnd, &mut Some(OpenFunction { start, has_body })) => {
                self.section = if has_body { Section::Definitions } else { Section::Declarations };
                let words = &mut self.module.sections[self.section as usize].words;
                if has_body && words.is_empty() {
                    words.reserve(self.words.len() - start);
                }
                words.extend_from_slice(&self.words[start..offset + inst.words().len()]);
                self.function = None;
            }
            (_, Some(_)) => {}
            (op @ (Op::Label | Op::FunctionParameter | Op::FunctionEnd | Op::FunctionCall), None) => {
                return Err(damaged(offset, format!("{op:?} stands outside any function")));
            }
            (_, None) => self.place_outside_functions(inst),
        }
        Ok(())
    }

    fn open_function(&mut self, offset: usize) {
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

    fn place_outside_functions(&mut self, inst: Inst<'_>) {
        let op = inst.op();
        // Lines, non-semantic instructions and graphs may follow the functions.
        let may_trail = matches!(op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR | Op::GraphARM | Op::GraphInputARM)
            || !op.layout().result;
        self.section = match section_of(op) {
            Some(Section::Globals) if may_trail => self.section.max(Section::Globals),
            section => section.unwrap_or(self.section),
        };
        self.module.sections[self.section as usize].copy(inst);
        if op == Op::ExtInstImport {
            let sets = &mut self.module.instruction_sets;
            let row = sets.partition_point(|&(id, _)| id < inst.result());
            sets.insert(row, (inst.result(), InstructionSet::named(&inst.string(1))));
        }
    }

    /// An id that nothing else defines must be the result of an unknown instruction that has it where results go.
    fn guess_unknown_results(&mut self) {
        for inst in self.unknown.iter().filter_map(|&offset| Inst::first_of(&self.words[offset..])) {
            let is_open = |seen: &[Seen], id: Id| id != 0 && seen.get(id as usize).is_some_and(|&s| s != Seen::Defined);
            let (first, second) = (inst.operand(0), inst.operand(1));
            if is_open(&self.seen, first) {
                self.seen[first as usize] = Seen::Defined;
            } else if is_open(&self.seen, second) {
                self.seen[second as usize] = Seen::Defined;
                self.module.set_type_of(second, first);
            }
        }
    }

    fn check_definitions(&self) -> Result<()> {
        let Some(missing) = self.seen.iter().position(|&seen| seen == Seen::Used) else { return Ok(()) };
        let mut offset = HEADER_WORDS;
        while let Some(inst) = Inst::first_of(&self.words[offset..]) {
            let mut found = false;
            self.module.each_id(inst, |index| found |= inst.operand(index) as usize == missing);
            if found {
                break;
            }
            offset += inst.words().len();
        }
        Err(damaged(offset, format!("%{missing} is used but never defined"))
            .with_help("the file is cut short or damaged; produce it again"))
    }
}
