//! Finds what the translation has passed over, for the notes: attributes, metadata, flags and calls without effect.
//!
//! It is a walk of its own, so that a translation without notes pays nothing. A hint that depends on the options is
//! noted where it is decided, by [`Writer::keeps_hint`].

use foldhash::HashMap;

use super::analysis::attributes::is_kernel;
use super::analysis::block_order::block_order;
use super::analysis::callee::Callee;
use super::analysis::hints::keeps_call;
use super::analysis::target::{LINK_ONCE, POISON_FREEZE, USM_STORAGE_CLASSES, WEAK_LINKAGE};
use super::structors;
use super::writer::Writer;
use crate::calls::atomics::SYNC_SCOPES;
use crate::calls::intrinsics::{self, Float, Intrinsic, Reduction};
use crate::calls::{Mapping, attributes, metadata, types};
use crate::llvm::{self, Attribute, AttributeKind, AttributeSet, AttributesId, CallingConvention, Flags, Function};
use crate::llvm::{GlobalId, GlobalKind, Handle, Linkage, Name, Op, Type, TypeId, Visibility};
use crate::notes::Keep;
use crate::options::DebugInfo;
use crate::spirv::{Decoration, StorageClass};

/// The named metadata that is translated.
const MODULE_METADATA: [&str; 6] = [
    metadata::EXECUTION_MODE,
    metadata::SOURCE,
    metadata::MEMORY_MODEL,
    metadata::OPENCL_VERSION,
    metadata::USED_EXTENSIONS,
    metadata::SOURCE_EXTENSIONS,
];

/// The metadata of a function or variable that is translated, apart from that in tables.
const GLOBAL_METADATA: &[&str] = &[
    metadata::DECORATIONS,
    metadata::PARAMETER_DECORATIONS,
    metadata::VECTOR_HINT,
    metadata::INTERFACE,
    metadata::REGISTER_MODE,
    metadata::MAXIMUM_REGISTERS,
    metadata::PREFER_DSP,
    metadata::PROPAGATE_DSP,
    metadata::argument::ADDRESS_SPACES,
    metadata::argument::ACCESS,
    metadata::argument::BASE_TYPES,
    metadata::argument::QUALIFIERS,
    metadata::argument::BUFFER_LOCATION,
    metadata::argument::RUNTIME_ALIGNED,
];

/// What has a set of attributes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Position {
    Global,
    Result,
    Parameter,
    /// A call, or its result or one of its arguments.
    Call,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Omission {
    Keyword(AttributeKind, Position),
    String(Name, Position),
    Metadata(Name),
    Call(GlobalId),
    Global(GlobalId),
    Scope(Name),
    Phrase(&'static str),
}

/// Sets and names are shared and may be long, so each is counted first and then looked at once.
struct Census<'w, 'a> {
    writer: &'w mut Writer<'a>,
    calls: HashMap<AttributesId, usize>,
    sets: HashMap<(AttributeSet, Position), usize>,
    omissions: HashMap<Omission, usize>,
}

#[cold]
pub(super) fn note_omissions(writer: &mut Writer) {
    note_module(writer);
    let ir = writer.ir;
    let mut census =
        Census { writer, calls: HashMap::default(), sets: HashMap::default(), omissions: HashMap::default() };
    for (id, global) in ir.globals_in_order() {
        if census.writer.symbol(id).declared.is_some() {
            census.global(global);
        } else if is_passed_over(ir, global) {
            census.count(Omission::Global(id), 1);
        }
    }
    census.attributes();
    census.finish();
}

fn note_module(writer: &mut Writer) {
    let ir = writer.ir;
    let notes = &mut writer.out.notes;
    match writer.target.options.debug_info {
        _ if !ir.has_debug_information => {}
        DebugInfo::None => notes.dropped("debug information", Keep::Flag("--debug-info=ocl-100")),
        DebugInfo::Lines => notes.rewrote("debug information", "source lines", Keep::Flag("--debug-info=ocl-100")),
        _ => {}
    }
    for keyword in ir.unread_attributes.keywords() {
        notes.dropped(format_args!("the attribute `{keyword}`"), Keep::Nothing);
    }
    for name in ir.named_metadata.iter().map(|named| &ir[named.name]).filter(|name| !MODULE_METADATA.contains(name)) {
        notes.dropped(format_args!("`!{name}`"), Keep::Nothing);
    }
    for ty in (0..ir.types.len()).map(TypeId::new).filter(|_| !writer.target.usm_storage_classes) {
        if let Type::Pointer(space) = ir[ty]
            && let Some(StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA) =
                types::ADDRESS_SPACES.to_spirv(space)
        {
            let keep = Keep::Extension(USM_STORAGE_CLASSES);
            notes.rewrote(format_args!("address space {space}"), "global memory", keep);
        }
    }
}

impl Census<'_, '_> {
    fn count(&mut self, omission: Omission, times: usize) {
        *self.omissions.entry(omission).or_default() += times;
    }

    fn count_set(&mut self, set: AttributeSet, position: Position, times: usize) {
        // Auxiliary data carries the attributes of functions and variables.
        if !(set.is_empty() || position == Position::Global && self.writer.target.options.preserve_auxdata) {
            *self.sets.entry((set, position)).or_default() += times;
        }
    }

    fn global(&mut self, global: &llvm::Global) {
        let ir = self.writer.ir;
        let properties = [
            (!global.section.is_empty(), "a section"),
            (!global.comdat.is_empty(), "a comdat"),
            (global.visibility != Visibility::Default, "a visibility"),
        ];
        for (_, phrase) in properties.into_iter().filter(|&(is_there, _)| is_there) {
            self.count(Omission::Phrase(phrase), 1);
        }
        for attachment in ir[global.attachments].iter().filter(|_| !self.writer.target.options.preserve_auxdata) {
            let kind = &ir[attachment.kind];
            let is_in_table = metadata::KERNEL_MODES.to_spirv(kind).is_some() && is_kernel(global)
                || metadata::GLOBAL_DECORATIONS.to_spirv(kind).is_some();
            let is_in_string = kind == metadata::argument::TYPES && self.writer.target.options.preserve_argument_types;
            if !is_in_table && !is_in_string && !GLOBAL_METADATA.contains(&kind) {
                *self.omissions.entry(Omission::Metadata(attachment.kind)).or_default() += 1;
            }
        }
        self.linkage(global);
        match global.kind {
            GlobalKind::Function(function) => self.function(function),
            GlobalKind::Variable(variable) => self.count_set(variable.attributes, Position::Global, 1),
            GlobalKind::Alias(_) => {}
        }
    }

    fn linkage(&mut self, global: &llvm::Global) {
        let has_weak = self.writer.target.options.extensions.names(WEAK_LINKAGE);
        let (replacement, keep) = match global.linkage {
            _ if is_kernel(global) => return,
            Linkage::LinkOnceOdr if !self.writer.target.wants(LINK_ONCE) => {
                (if has_weak { "weak linkage" } else { "an export" }, Keep::Extension(LINK_ONCE))
            }
            Linkage::Common | Linkage::Weak | Linkage::WeakOdr | Linkage::LinkOnce if !has_weak => {
                ("an export", Keep::Extension(WEAK_LINKAGE))
            }
            Linkage::Appending => ("an export", Keep::Nothing),
            Linkage::AvailableExternally if global.as_function().is_some() => ("a local definition", Keep::Nothing),
            Linkage::ExternWeak | Linkage::AvailableExternally => ("an import", Keep::Nothing),
            _ => return,
        };
        self.writer.out.notes.rewrote(format_args!("the linkage `{}`", global.linkage.keyword()), replacement, keep);
    }

    fn function(&mut self, function: Function) {
        let ir = self.writer.ir;
        let conventions = [CallingConvention::C, CallingConvention::SPIR_FUNC, CallingConvention::SPIR_KERNEL];
        self.count(Omission::Phrase("a calling convention"), (!conventions.contains(&function.convention)).into());
        let attributes = ir[function.attributes];
        self.count_set(attributes.function, Position::Global, 1);
        self.count_set(attributes.result, Position::Result, 1);
        ir[attributes.parameters].iter().for_each(|&set| self.count_set(set, Position::Parameter, 1));
        if function.blocks.is_empty() {
            return;
        }
        let reachable = block_order(ir, function.blocks);
        self.count(Omission::Phrase("an unreachable block"), function.blocks.len() - reachable.len());
        for block in reachable {
            ir[block].instructions.iter().for_each(|id| self.instruction(id));
        }
    }

    fn instruction(&mut self, id: llvm::InstructionId) {
        let ir = self.writer.ir;
        let instruction = &ir[id];
        for attachment in &ir[instruction.attachments] {
            if matches!(&ir[attachment.kind], metadata::ALIAS_SCOPES | metadata::NO_ALIAS)
                && has_scopes(self.writer, instruction)
            {
                self.writer.keeps_hint(format_args!("`!{}`", &ir[attachment.kind]), Decoration::AliasScopeINTEL.info());
            } else if !reads_metadata(instruction, &ir[attachment.kind]) {
                self.count(Omission::Metadata(attachment.kind), 1);
            }
        }
        self.operation(&instruction.op);
        let mut flags = instruction.op.flags().without(Flags::IN_BOUNDS);
        if let Op::Call(call) = instruction.op {
            *self.calls.entry(call.attributes).or_default() += 1;
            let callee = ir.as_function(call.callee).and_then(|(id, _)| Some((id, self.writer.symbol(id).callee?)));
            match callee {
                Some((id, Callee::Intrinsic(Intrinsic::Nothing | Intrinsic::Identity | Intrinsic::Hint(..)))) => {
                    self.count(Omission::Call(id), 1);
                }
                Some((_, Callee::Intrinsic(Intrinsic::ObjectSize))) => {
                    self.writer.out.notes.rewrote("`llvm.objectsize`", "an unknown size", Keep::Nothing);
                }
                Some((_, Callee::Intrinsic(Intrinsic::Float(float) | Intrinsic::Reduce(Reduction::Floats(float))))) => {
                    // An operator's flags are noted where they are translated.
                    flags = if matches!(float, Float::Binary(_)) { Flags::NONE } else { flags };
                }
                _ => {}
            }
        }
        let is_noted = match instruction.op {
            Op::Binary { .. } | Op::FNeg { .. } => true,
            Op::Compare { predicate, .. } => predicate.is_float(),
            _ => self.writer.flagged_calls.contains(&id),
        };
        for (keyword, _) in flags.keywords().filter(|_| !is_noted) {
            self.writer.out.notes.dropped(format_args!("`{keyword}` of `{}`", instruction.op.keyword()), Keep::Nothing);
        }
    }

    fn operation(&mut self, op: &Op) {
        let scope = match *op {
            Op::Freeze { .. } if !self.writer.target.has_poison => {
                let keep = Keep::Extension(POISON_FREEZE);
                return self.writer.out.notes.rewrote("`freeze`", "an operand that cannot be poison", keep);
            }
            Op::Fence { scope, .. } => scope,
            Op::Load { access, .. }
            | Op::Store { access, .. }
            | Op::AtomicRmw { access, .. }
            | Op::CmpXchg { access, .. }
                if access.ordering != llvm::Ordering::NotAtomic =>
            {
                self.count(Omission::Phrase("`volatile` of an atomic access"), access.volatile.into());
                self.count(
                    Omission::Phrase("`weak` of `cmpxchg`"),
                    matches!(op, Op::CmpXchg { weak: true, .. }).into(),
                );
                access.scope
            }
            _ => return,
        };
        self.count(Omission::Scope(scope), SYNC_SCOPES.to_spirv(&self.writer.ir[scope]).is_none().into());
    }

    fn attributes(&mut self) {
        let ir = self.writer.ir;
        for (id, times) in std::mem::take(&mut self.calls) {
            let own = [ir[id].function, ir[id].result];
            own.iter().chain(&ir[ir[id].parameters]).for_each(|&set| self.count_set(set, Position::Call, times));
        }
        for ((set, position), times) in std::mem::take(&mut self.sets) {
            for &attribute in &ir[set] {
                match attribute {
                    Attribute::String { key, .. } if !reads_string(&ir[key], position) => {
                        self.count(Omission::String(key, position), times);
                    }
                    Attribute::Flag(kind) | Attribute::Int(kind, _) | Attribute::Type(kind, _)
                        if !reads_keyword(kind, position) =>
                    {
                        self.count(Omission::Keyword(kind, position), times);
                    }
                    _ => {}
                }
            }
        }
    }

    fn finish(self) {
        let ir = self.writer.ir;
        let owner = |position| if position == Position::Call { " of a call" } else { "" };
        for (omission, times) in self.omissions.into_iter().filter(|&(_, times)| times > 0) {
            let mut keep = Keep::Nothing;
            let construct = match omission {
                Omission::Keyword(kind, position) => format!("the attribute `{}`{}", kind.keyword(), owner(position)),
                Omission::String(key, position) => format!("the attribute `\"{}\"`{}", &ir[key], owner(position)),
                Omission::Metadata(kind) => format!("`!{}`", &ir[kind]),
                Omission::Phrase(phrase) => phrase.into(),
                Omission::Global(id) if ir[id].as_variable().is_some() => format!("`{}`", &ir[ir[id].name]),
                Omission::Global(id) => format!("the export of the alias `{}`", &ir[ir[id].name]),
                Omission::Scope(scope) => format!("`syncscope(\"{}\")`, which is not known", &ir[scope]),
                Omission::Call(id) => {
                    if let Some(Callee::Intrinsic(Intrinsic::Hint(op, _))) = self.writer.symbol(id).callee {
                        if self.writer.target.welcomes_op(op) {
                            continue;
                        }
                        keep = self.writer.target.flag_for(op.info().map(|info| &info.requires));
                    }
                    format!("`{}`", intrinsics::stem(&ir[ir[id].name]))
                }
            };
            self.writer.out.notes.dropped_times(construct, keep, times);
        }
    }
}

/// Whether a global that has no id of its own meant something to other tools.
fn is_passed_over(ir: &llvm::Module, global: &llvm::Global) -> bool {
    let name = &ir[global.name];
    match global.kind {
        GlobalKind::Alias(_) => !global.linkage.is_local(),
        GlobalKind::Variable(_) => {
            let is_translated = name == metadata::GLOBAL_ANNOTATIONS || structors::kind_named(name).is_some();
            name.starts_with(intrinsics::PREFIX) && !is_translated
        }
        GlobalKind::Function(_) => false,
    }
}

/// Whether the translation of an instruction has a place for alias scopes.
fn has_scopes(writer: &Writer, instruction: &llvm::Instruction) -> bool {
    let ir = writer.ir;
    match instruction.op {
        Op::Load { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => true,
        Op::Store { access, .. } => access.ordering == llvm::Ordering::NotAtomic,
        Op::Call(call) => {
            ir.as_function(call.callee).is_some_and(|(id, _)| writer.symbol(id).is_called && keeps_call(ir, id))
        }
        _ => false,
    }
}

fn reads_metadata(instruction: &llvm::Instruction, kind: &str) -> bool {
    match (kind, instruction.op) {
        (metadata::DECORATIONS, op) => instruction.ty != TypeId::VOID || matches!(op, Op::Call(_)),
        (metadata::ACCURACY | metadata::CACHE_CONTROLS, _) => true,
        (metadata::NONTEMPORAL, Op::Load { access, .. } | Op::Store { access, .. }) => {
            access.ordering == llvm::Ordering::NotAtomic
        }
        (metadata::PROFILE, Op::CondBranch { .. }) | (metadata::LOOP, Op::Branch { .. } | Op::CondBranch { .. }) => {
            true
        }
        _ => false,
    }
}

fn reads_keyword(kind: AttributeKind, position: Position) -> bool {
    let of_value = attributes::PARAMETER.to_spirv(kind).is_some();
    match position {
        Position::Global => attributes::FUNCTION.to_spirv(kind).is_some(),
        Position::Result => of_value,
        Position::Parameter => of_value || attributes::PARAMETER_BYTES.to_spirv(kind).is_some(),
        // These say how a value is passed, which the callee says too, or are part of an intrinsic's meaning.
        Position::Call => {
            use AttributeKind::{Align, ByVal, ElementType, SignExt, StructRet, ZeroExt};
            matches!(kind, Align | ByVal | ElementType | SignExt | StructRet | ZeroExt)
        }
    }
}

fn reads_string(key: &str, position: Position) -> bool {
    let is_decoration = attributes::STRINGS.to_spirv(key).is_some();
    match position {
        Position::Global => {
            is_decoration
                || key == attributes::FLOAT_CONTROL
                || metadata::KERNEL_ATTRIBUTE_MODES.to_spirv(key).is_some()
        }
        Position::Result => false,
        Position::Parameter => is_decoration,
        Position::Call => key == attributes::MAX_ERROR,
    }
}
