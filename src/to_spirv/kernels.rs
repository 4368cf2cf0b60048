//! Entry points and their execution modes.

use foldhash::{HashMap, HashSet};

use super::analysis::attributes::{FloatControl, float_controls, integers_for, is_kernel};
use super::analysis::packing::displaced;
use super::analysis::reach::{Reach, Reaches};
use super::expression::displaced::has_pieces;
use super::function::definition::wrap_kernel;
use super::origins::Subject;
use super::pointees::Pointees;
use super::structors::{self, List};
use super::writer::decorations::enumerant_from_node;
use super::writer::linkage::symbol_bytes;
use super::writer::{Symbol, Writer};
use crate::calls::formats::Number;
use crate::calls::{Mapping, Pair, metadata, only_to_spirv};
use crate::error::{Error, Result};
use crate::llvm::{self, Attachment, GlobalId, Handle, MetadataId, TypeId};
use crate::options::Contraction;
use crate::spirv::grammar::{Enumerant, Kind};
use crate::spirv::{Decoration, ExecutionMode, ExecutionModel, FPDenormMode, FPOperationMode, FPRoundingMode, Id};
use crate::spirv::{Literal, NamedMaximumNumberOfRegisters, Op, Operands, Section};

/// An execution mode of a kernel.
struct Mode {
    kind: ExecutionMode,
    operands: Vec<u32>,
}

impl Mode {
    fn new(kind: ExecutionMode, operands: impl Operands) -> Self {
        let mut words = Vec::new();
        operands.write(&mut words);
        Mode { kind, operands: words }
    }
}

const ROUNDING_MODES: &[Pair<FPRoundingMode, ExecutionMode>] = &[
    only_to_spirv(FPRoundingMode::RTE, ExecutionMode::RoundingModeRTE),
    only_to_spirv(FPRoundingMode::RTZ, ExecutionMode::RoundingModeRTZ),
    only_to_spirv(FPRoundingMode::RTP, ExecutionMode::RoundingModeRTPINTEL),
    only_to_spirv(FPRoundingMode::RTN, ExecutionMode::RoundingModeRTNINTEL),
];

pub(super) fn write_entry_points(writer: &mut Writer, pointees: &Pointees, lists: &[List]) -> Result<()> {
    let ir = writer.ir;
    let mut declared = declared_modes(writer)?;
    if writer.unwinds() {
        // A call through a pointer then names the functions that it may reach.
        let any = writer.any_function();
        writer.uses[any.index()].globals = std::mem::take(&mut writer.pointed_to);
    }
    let mut reaches = Reaches::new(writer.uses.len(), writer.out.allowance.items());
    for list in lists {
        let mode = Mode::new(list.kind.mode, ());
        match list.only_definition(ir) {
            Some(function) => declared.entry(function).or_default().push(mode),
            None => writer.about(Subject::Global(list.variable), |writer| {
                let entry = structors::write_calls(writer, list)?;
                writer.uses[list.variable.index()].globals.extend(&list.functions);
                let reach = reaches.of(list.variable, &writer.uses)?;
                declare_entry_point(writer, entry, list.kind.entry_point.as_bytes(), reach, vec![mode]);
                Ok(())
            })?,
        }
    }
    for (id, global, _) in ir.functions() {
        let modes = declared.remove(&id).unwrap_or_default();
        let is_structor = modes.iter().any(|mode| structors::KINDS.iter().any(|kind| kind.mode == mode.kind));
        if !global.is_declaration() && (is_kernel(global) || is_structor) {
            writer.about(Subject::Global(id), |writer| entry_point(writer, pointees, id, modes, &mut reaches))?;
        }
    }
    Ok(())
}

/// The modes that `!spirv.ExecutionMode` gives.
fn declared_modes(writer: &mut Writer) -> Result<HashMap<GlobalId, Vec<Mode>>> {
    let ir = writer.ir;
    let mut declared = HashMap::<GlobalId, Vec<Mode>>::default();
    for &node in ir.named(metadata::EXECUTION_MODE).unwrap_or_default() {
        writer.sharing.pay_for_node(node)?;
        // Optimisers leave a null in place of a kernel that they have removed.
        let Some((&kernel, mode)) = ir.node(node).split_first() else { continue };
        let Some((kernel, _)) = ir.metadata_value(kernel).and_then(|kernel| ir.as_function(kernel)) else {
            continue;
        };
        let (info, operands) =
            writer.about(Subject::Global(kernel), |writer| enumerant_from_node(writer, Kind::ExecutionMode, mode))?;
        let kind = ExecutionMode(info.value);
        if !kind.is_hint() || writer.keeps_named_hint(format_args!("the execution mode {}", info.name()), Some(info)) {
            declared.entry(kernel).or_default().push(Mode { kind, operands });
        }
    }
    Ok(declared)
}

fn entry_point(
    writer: &mut Writer,
    pointees: &Pointees,
    id: GlobalId,
    mut modes: Vec<Mode>,
    reaches: &mut Reaches,
) -> Result<()> {
    let ir = writer.ir;
    let global = &ir[id];
    if ir.signature(global.value_type).0 != TypeId::VOID {
        return Err(Error::malformed("a kernel must return `void`").with_help("pass the result through a pointer"));
    }
    if ir.signature(global.value_type).1.iter().any(|&ty| has_pieces(writer.analyses, ty)) {
        return Err(displaced("a parameter of a kernel"));
    }
    let Symbol { declared: Some(kernel), is_called, .. } = *writer.symbol(id) else { return Ok(()) };
    let entry = if is_called || !is_kernel(global) { wrap_kernel(writer, pointees, id, kernel)? } else { kernel.id };
    let reach = reaches.of(id, &writer.uses)?;
    let name = symbol_bytes(&ir[global.name])?;
    check_required_sizes(ir, global)?;
    derived_modes(writer, id, entry, &mut modes);
    declare_entry_point(writer, entry, name, reach, modes);
    if writer.target.options.preserve_argument_types {
        write_argument_types(writer, global)?;
    }
    Ok(())
}

/// Writes each list of the types or qualifiers of a kernel's arguments as `KIND.KERNEL.first,second,`.
fn write_argument_types(writer: &mut Writer, kernel: &llvm::Global) -> Result<()> {
    let ir = writer.ir;
    for kind in [metadata::argument::TYPES, metadata::argument::QUALIFIERS] {
        if let Some(list) = ir.attached(kernel.attachments, kind).next() {
            let entries = ir.node(list).iter().flat_map(|&entry| [ir.metadata_string(entry).unwrap_or_default(), ","]);
            writer.string(&format!("{kind}.{}.{}", &ir[kernel.name], entries.collect::<String>()))?;
        }
    }
    Ok(())
}

fn declare_entry_point(writer: &mut Writer, entry: Id, name: &[u8], reach: Reach, mut modes: Vec<Mode>) {
    let Reach { variables: interface, forbids_contraction } = reach;
    let operands = (ExecutionModel::Kernel, entry, Literal(name), &interface);
    writer.out.section_mut(Section::EntryPoints).push(Op::EntryPoint, operands);
    let is_off = match writer.target.options.contraction {
        Contraction::On => forbids_contraction,
        Contraction::Off => true,
        Contraction::Fast => false,
    };
    if is_off {
        modes.push(Mode::new(ExecutionMode::ContractionOff, ()));
    }
    if writer.has_poison {
        modes.push(Mode::new(ExecutionMode::ArithmeticPoisonKHR, ()));
    }
    // A mode stands once, or once for each width or type that it starts with. Those declared come first.
    let mut seen = HashSet::default();
    for Mode { kind: mode, operands } in modes {
        if seen.insert((mode, operands.first().copied().filter(|_| mode.is_for_one_float_type()))) {
            let takes_ids = mode.info().is_some_and(Enumerant::takes_ids);
            let op = if takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode };
            writer.out.section_mut(Section::ExecutionModes).push(op, (entry, mode, &operands));
        }
    }
}

/// Refuses a required size that no mode can hold, or that two attachments give differently.
fn check_required_sizes(ir: &llvm::Module, kernel: &llvm::Global) -> Result<()> {
    let mut sizes = HashMap::default();
    for &Attachment { kind, node } in &ir[kernel.attachments] {
        let name = &ir[kind];
        let mode = metadata::KERNEL_MODES.to_spirv(name);
        let Some(mode @ (ExecutionMode::LocalSize | ExecutionMode::SubgroupSize)) = mode else { continue };
        if !(1..=3).contains(&ir.node(node).len()) {
            return Err(Error::malformed(format!("`!{name}` holds {} sizes", ir.node(node).len()))
                .with_help("give one size for each dimension, of which there are one to three"));
        }
        let is_word =
            |&operand: &MetadataId| ir.metadata_unsigned(operand).is_some_and(|size| u32::try_from(size).is_ok());
        if !ir.node(node).iter().all(is_word) {
            return Err(Error::unsupported(format!("`!{name}` holds what is no number of 32 bits"))
                .with_help("give each size as an `i32`"));
        }
        let size = integers_for(ir, mode.info(), node, 1);
        if size.iter().try_fold(1u32, |items, &size| items.checked_mul(size)).is_none() {
            return Err(Error::unsupported(format!("`!{name}` asks for more work items than 32 bits can count"))
                .with_help("give the size of one work-group, not that of the whole range"));
        }
        if *sizes.entry(mode.0).or_insert_with(|| size.clone()) != size {
            return Err(Error::malformed(format!("`!{name}` contradicts an earlier attachment of the kernel"))
                .with_help("remove one of them"));
        }
    }
    Ok(())
}

/// Adds the modes that the kernel's own metadata and attributes stand for.
fn derived_modes(writer: &mut Writer, id: GlobalId, entry: Id, modes: &mut Vec<Mode>) {
    let ir = writer.ir;
    for &Attachment { kind, node } in &ir[ir[id].attachments] {
        let mode = match (&ir[kind], metadata::KERNEL_MODES.to_spirv(&ir[kind])) {
            (_, Some(mode)) => Some(mode_of_integers(writer, mode, node)),
            (metadata::MAXIMUM_REGISTERS, _) => maximum_registers(writer, node),
            (metadata::VECTOR_HINT, _) => vector_hint(ir, node).map(|hint| Mode::new(ExecutionMode::VecTypeHint, hint)),
            (metadata::INTERFACE, _) => interface_mode(ir, node),
            (metadata::REGISTER_MODE, _) => register_mode(writer, entry, node, &ir[ir[id].attachments]),
            _ => None,
        };
        let name = &ir[kind];
        modes.extend(
            mode.filter(|mode| !mode.kind.is_hint() || writer.keeps_hint(format_args!("`!{name}`"), mode.kind.info())),
        );
    }
    let set = ir[id].as_function().map(|function| ir[function.attributes].function).unwrap_or_default();
    for &Pair { llvm: key, spirv: mode, .. } in metadata::KERNEL_ATTRIBUTE_MODES {
        modes.extend(ir.number_attribute::<u32>(set, key).map(|number| Mode::new(mode, number)));
    }
    for FloatControl { width, rounding, denormals, operation } in float_controls(ir, set) {
        let denormals = match denormals {
            FPDenormMode::Preserve => ExecutionMode::DenormPreserve,
            _ => ExecutionMode::DenormFlushToZero,
        };
        let operation = match operation {
            FPOperationMode::ALT => ExecutionMode::FloatingPointModeALTINTEL,
            _ => ExecutionMode::FloatingPointModeIEEEINTEL,
        };
        let all = [denormals, operation].into_iter().chain(ROUNDING_MODES.to_spirv(rounding));
        modes.extend(all.map(|mode| Mode::new(mode, width)));
    }
}

/// Without its extension, the primary size of a sub-group stays the number that Intel's runtimes take for it.
fn mode_of_integers(writer: &Writer, kind: ExecutionMode, node: MetadataId) -> Mode {
    let operands = integers_for(writer.ir, kind.info(), node, 1);
    let is_primary = kind == ExecutionMode::SubgroupSize && operands == [metadata::PRIMARY_SUB_GROUP_SIZE];
    if is_primary && writer.target.wants("SPV_INTEL_subgroup_requirements") {
        return Mode::new(ExecutionMode::NamedSubgroupSizeINTEL, metadata::NAMED_PRIMARY_SIZE);
    }
    Mode { kind, operands }
}

fn vector_hint(ir: &llvm::Module, node: MetadataId) -> Option<u32> {
    let ty = ir.type_of(ir.metadata_value(*ir.node(node).first()?)?);
    // A hint tells floats apart by their widths alone.
    let component = if ir.scalar_type(ty) == TypeId::BFLOAT { TypeId::HALF } else { ir.scalar_type(ty) };
    Some(Number::of(component)?.hint | ir.lanes(ty).unwrap_or(0) << 16)
}

/// `!ip_interface`: the kind of an FPGA kernel's interface, and perhaps its one option.
fn interface_mode(ir: &llvm::Module, node: MetadataId) -> Option<Mode> {
    let has = |word| ir.node(node).iter().any(|&operand| ir.metadata_string(operand) == Some(word));
    let (mode, option) = if has("streaming") {
        (ExecutionMode::StreamingInterfaceINTEL, "stall_free_return")
    } else if has("csr") {
        (ExecutionMode::RegisterMapInterfaceINTEL, "wait_for_done_write")
    } else {
        return None;
    };
    Some(Mode::new(mode, u32::from(has(option))))
}

/// `!RegisterAllocMode`. Without its extension, Intel's GPU driver takes a string for it.
fn register_mode(writer: &mut Writer, entry: Id, node: MetadataId, attachments: &[Attachment]) -> Option<Mode> {
    /// The threads on each execution unit for the automatic, small and large register file.
    const THREADS: [u32; 3] = [0, 8, 4];
    let ir = writer.ir;
    let operand = *ir.node(node).first()?;
    if !writer.keeps_hint(format_args!("`!{}`", metadata::REGISTER_MODE), ExecutionMode::MaximumRegistersINTEL.info()) {
        let text = format!("num-thread-per-eu {}", THREADS.get(usize::try_from(ir.metadata_unsigned(operand)?).ok()?)?);
        if writer.target.allows(Decoration::UserSemantic.info()) {
            writer.out.decorate(entry, Decoration::UserSemantic, Literal(text.as_bytes()));
        }
        return None;
    }
    // A kernel has one such mode at most.
    let is_overruled = attachments.iter().any(|attachment| &ir[attachment.kind] == metadata::MAXIMUM_REGISTERS);
    if is_overruled { None } else { maximum_registers(writer, node) }
}

fn maximum_registers(writer: &mut Writer, node: MetadataId) -> Option<Mode> {
    let ir = writer.ir;
    let operand = *ir.node(node).first()?;
    Some(match (ir.metadata_string(operand), ir.node(operand).first()) {
        (Some(name), _) => {
            Mode::new(ExecutionMode::NamedMaximumRegistersINTEL, NamedMaximumNumberOfRegisters::named(name)?)
        }
        (_, Some(&count)) => {
            Mode::new(ExecutionMode::MaximumRegistersIdINTEL, writer.word(ir.metadata_unsigned(count)? as u32))
        }
        _ => Mode::new(ExecutionMode::MaximumRegistersINTEL, ir.metadata_unsigned(operand)? as u32),
    })
}
