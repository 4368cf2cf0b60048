//! The operands of an instruction as the arguments of a call, in either form of names.

use smallvec::SmallVec;

use crate::calls::avc;
use crate::calls::types::space;
use crate::error::{Error, Result};
use crate::llvm::{self, CastOp, Type, TypeId, Value};
use crate::spirv::grammar::{InstructionSet, Kind};
use crate::spirv::{Id, Inst, Op, OpenCl, view};
use crate::to_llvm::function::FunctionContext;
use crate::to_llvm::refusals::{no_form, not_fixed};
use crate::to_llvm::writer::Entry;
use crate::to_llvm::writer::signature::{Argument, Qualifier};

/// Whether argument `position` of `op` is an unsigned integer, or points to one, under OpenCL C's names. SPV-IR
/// differs in a few.
fn is_unsigned(op: Op, position: usize) -> bool {
    match op {
        Op::AtomicUMin | Op::AtomicUMax => matches!(position, 0 | 3),
        Op::GroupUMin | Op::GroupUMax | Op::GroupNonUniformUMin | Op::GroupNonUniformUMax => position >= 2,
        Op::GroupNonUniformBroadcast | Op::GroupNonUniformBroadcastFirst | Op::GroupBroadcast => position >= 1,
        Op::GroupNonUniformRotateKHR => position >= 2,
        Op::GroupAsyncCopy => position >= 1,
        Op::SubgroupShuffleINTEL | Op::SubgroupShuffleXorINTEL => position == 1,
        Op::SubgroupShuffleDownINTEL | Op::SubgroupShuffleUpINTEL => position == 2,
        Op::SubgroupBlockReadINTEL | Op::SubgroupBlockWriteINTEL => true,
        Op::SubgroupImageBlockWriteINTEL => position == 2,
        _ if op.is_ballot_query() => position > usize::from(op == Op::GroupNonUniformBallotBitCount),
        _ if op.is_group_shuffle() => position == 2,
        _ if op.is_non_uniform_reduction() => position == 3,
        _ => avc::is_unsigned(op, position),
    }
}

/// The operands of `inst` from `first` on. A literal becomes an `i32`, and a type a poison value of it.
fn operands_as_arguments(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, first: usize) -> Result<Vec<Argument>> {
    let mut kinds = SmallVec::<[Kind; 16]>::from_elem(Kind::Unknown, inst.operands().len());
    let slots = &mut kinds[..];
    cx.input.spirv.walk(inst, |kind, range| range.for_each(|index| slots[index] = kind));
    let mut arguments = Vec::with_capacity(kinds.len().saturating_sub(first));
    for (&kind, &word) in kinds.iter().zip(inst.operands()).skip(first) {
        arguments.push(match (kind, cx.writer.entry(Id::from_word(word))) {
            (Kind::Unknown | Kind::LiteralString, _) => return Err(no_form(&format!("an operand of {:?}", inst.op()))),
            (_, Entry::Type(ty)) if kind.is_id() => Argument::of(cx.writer.ir.poison(ty)),
            _ if kind.is_id() => cx.argument(Id::from_word(word))?,
            _ => Argument::of(cx.writer.ir.int32(word)),
        });
    }
    Ok(arguments)
}

/// The arguments for an instruction of the core, with the pointees that untyped pointers leave unsaid.
pub(super) fn core_arguments(
    cx: &mut FunctionContext<'_, '_>,
    inst: Inst<'_>,
    ty: TypeId,
) -> Result<(Op, Vec<Argument>)> {
    let mut op = inst.op();
    let first = op.form().first_argument();
    let mut arguments = operands_as_arguments(cx, inst, first)?;
    // Runtimes have only the typed copy, which lacks the size of an element and the memory operands.
    if op == Op::UntypedGroupAsyncCopyKHR
        && let [scope, target, source, bytes, count, stride, event, ..] = arguments[..]
    {
        let bytes = cx.writer.ir.as_unsigned(bytes.value).ok_or_else(not_fixed)?;
        let element = type_of_size(cx, bytes)?;
        let [target, source] = [target, source].map(|pointer| Argument { pointee: Some(element), ..pointer });
        op = Op::GroupAsyncCopy;
        arguments = vec![scope, target, source, count, stride, event];
    }
    let type_at = |index: usize| arguments.get(index).map(|argument| cx.writer.ir.type_of(argument.value));
    let implied = match op {
        Op::AtomicStore => type_at(3),
        Op::AtomicFlagTestAndSet | Op::AtomicFlagClear => Some(TypeId::I32),
        Op::SubgroupBlockWriteINTEL => type_at(1).map(|data| cx.writer.ir.scalar_type(data)),
        Op::SubgroupBlockReadINTEL => Some(cx.writer.ir.scalar_type(ty)),
        Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadCheckedINTEL | Op::CooperativeMatrixLoadOffsetINTEL => {
            cx.writer.ir.type_parts(ty).next()
        }
        Op::CooperativeMatrixStoreKHR => type_at(1).and_then(|matrix| cx.writer.ir.type_parts(matrix).next()),
        Op::CooperativeMatrixStoreCheckedINTEL | Op::CooperativeMatrixStoreOffsetINTEL => {
            type_at(3).and_then(|matrix| cx.writer.ir.type_parts(matrix).next())
        }
        Op::GroupAsyncCopy => Some(copied_type(&cx.writer.ir, &arguments)?),
        Op::GroupWaitEvents => Some(cx.writer.ir.target_type("spirv.Event", &[], &[])),
        Op::EnqueueMarker => Some(cx.writer.ir.target_type("spirv.DeviceEvent", &[], &[])),
        _ => op.is_atomic().then_some(ty),
    };
    for (position, argument) in arguments.iter_mut().enumerate() {
        argument.is_unsigned = is_unsigned(op, position);
        if cx.writer.ir.address_space(cx.writer.ir.type_of(argument.value)).is_some() {
            argument.pointee = argument.pointee.or(implied);
            if matches!((op, position), (Op::GroupAsyncCopy, 2) | (Op::SubgroupBlockReadINTEL, 0)) {
                argument.qualifier = Qualifier::Const;
            }
        }
    }
    Ok((op, arguments))
}

/// A type of OpenCL C that is so many bytes long.
fn type_of_size(cx: &mut FunctionContext<'_, '_>, bytes: u64) -> Result<TypeId> {
    match bytes {
        1 | 2 | 4 | 8 => cx.writer.ir.int_type(8 * bytes),
        16 | 32 | 64 | 128 => cx.writer.ir.vector_type(TypeId::I64, bytes / 8),
        _ => Err(no_form(&format!("an asynchronous copy of elements of {bytes} bytes"))),
    }
}

/// The instruction of OpenCL.std that `inst` is, its name, and its arguments.
pub(super) fn extended_arguments(
    cx: &mut FunctionContext<'_, '_>,
    inst: Inst<'_>,
    ty: TypeId,
) -> Result<(OpenCl, &'static str, Vec<Argument>)> {
    let (instruction, first) = match inst.op() {
        Op::UntypedPrefetchKHR => (OpenCl::prefetch, 0),
        _ if cx.input.spirv.set_of(inst) == Some(InstructionSet::OpenCl) => {
            let extended = view::ExtInst::of(inst);
            (OpenCl(extended.instruction), inst.operands().len() - extended.operands.len())
        }
        _ => return Err(no_form("this set of extended instructions")),
    };
    let name =
        instruction.info().ok_or_else(|| no_form(&format!("instruction {} of OpenCL.std", instruction.0)))?.name();
    let mut arguments = operands_as_arguments(cx, inst, first)?;
    if instruction == OpenCl::prefetch {
        // The further operands of `OpUntypedPrefetchKHR` are hints.
        arguments.truncate(2);
    }
    let is_store = instruction.is_vector_store();
    let data = arguments.first().filter(|_| is_store).map_or(ty, |data| cx.writer.ir.type_of(data.value));
    let implied = match instruction {
        OpenCl::vloadn | OpenCl::vstoren => cx.writer.ir.scalar_type(data),
        OpenCl::frexp | OpenCl::lgamma_r | OpenCl::remquo => cx.writer.ir.shaped_like(TypeId::I32, ty),
        OpenCl::printf | OpenCl::prefetch => TypeId::I8,
        _ if is_store || instruction.is_vector_load() => TypeId::HALF,
        _ => ty,
    };
    for (position, argument) in arguments.iter_mut().enumerate() {
        argument.is_unsigned = match instruction {
            OpenCl::s_upsample | OpenCl::prefetch => position == 1,
            OpenCl::shuffle | OpenCl::shuffle2 => true,
            _ if is_store || instruction.is_vector_load() => position == usize::from(is_store),
            _ => instruction.is_on_unsigned(),
        };
        if cx.writer.ir.address_space(cx.writer.ir.type_of(argument.value)).is_some() {
            argument.pointee = Some(argument.pointee.filter(|_| instruction == OpenCl::prefetch).unwrap_or(implied));
            if instruction.is_vector_load() || instruction == OpenCl::prefetch {
                argument.qualifier = Qualifier::Const;
            }
        }
    }
    Ok((instruction, name, arguments))
}

/// Calls a function of OpenCL.std, which has no effects unless it takes a pointer.
pub(super) fn call_extended(
    cx: &mut FunctionContext<'_, '_>,
    name: &str,
    arguments: &[Argument],
    ty: TypeId,
) -> Result<Value> {
    match arguments.iter().any(|argument| argument.pointee.is_some()) {
        true => cx.call_mangled(name, arguments, ty),
        false => cx.call_pure(name, arguments, ty),
    }
}

/// C has no vectors of `bool`, so they are passed as bytes, with all bits set for true.
pub(super) fn truths_as_bytes(cx: &mut FunctionContext<'_, '_>, truths: Value) -> Value {
    let bytes = cx.writer.ir.shaped_like(TypeId::I8, cx.writer.ir.type_of(truths));
    cx.resize(CastOp::SExt, truths, bytes)
}

pub(super) fn in_generic_space(cx: &mut FunctionContext<'_, '_>, pointer: Argument) -> Result<Argument> {
    let generic = cx.writer.pointer_in(space::GENERIC);
    // Translators look for the kernel of a block in a constant. An instruction would need a pointer to a function.
    let cast = llvm::Op::Cast { op: CastOp::AddrSpaceCast, flags: llvm::Flags::NONE, value: pointer.value };
    let of_kernel = cx.writer.ir.as_function(pointer.value).is_some().then(|| cx.writer.fold(cast, generic)).flatten();
    let value = of_kernel.map_or_else(|| cx.reinterpret(pointer.value, generic), Ok)?;
    Ok(Argument { value, ..pointer })
}

/// The unit of an asynchronous copy. Some producers give it untyped pointers, and then only their origins tell.
fn copied_type(ir: &llvm::Module<'_>, arguments: &[Argument]) -> Result<TypeId> {
    let pointers = arguments.iter().skip(1).take(2);
    let mut origins = pointers.clone().filter_map(|pointer| element_behind(ir, pointer.value));
    let agreed = origins.next().filter(|&first| origins.all(|other| other == first));
    pointers.clone().find_map(|pointer| pointer.pointee).or(agreed).ok_or_else(|| {
        Error::unsupported("OpGroupAsyncCopy has untyped pointers, so the size of its elements is unknown")
            .with_help("use typed pointers there, or OpUntypedGroupAsyncCopyKHR")
    })
}

/// The number or vector that `pointer` points to, by the variable or the access chain that it comes from.
fn element_behind(ir: &llvm::Module<'_>, pointer: Value) -> Option<TypeId> {
    let uncast = |&value: &Value| match ir.op_of(value)? {
        &llvm::Op::Cast { op: llvm::CastOp::AddrSpaceCast, value, .. } => Some(value),
        _ => None,
    };
    let origin = std::iter::successors(Some(pointer), uncast).take(crate::limits::NESTING).last()?;
    let pointee = match (origin.kind(), ir.op_of(origin)) {
        (llvm::ValueKind::Global(id), _) => ir[id].value_type,
        (_, Some(&llvm::Op::Alloca { allocated, .. })) => allocated,
        // Optimisers step by bytes over elements of any type.
        (_, Some(&llvm::Op::GetElementPtr { source, indices, .. })) if source != TypeId::I8 => {
            let step = |ty, &index| ir.member_type(ty, ir.as_unsigned(index).unwrap_or(0));
            ir[indices].iter().skip(1).try_fold(source, step)?
        }
        _ => return None,
    };
    let element = |&ty: &TypeId| if let Type::Array { element, .. } = ir[ty] { Some(element) } else { None };
    std::iter::successors(Some(pointee), element).last().filter(|&ty| ir.width(ty) > 0)
}
