//! The builtins of OpenCL C, for runtimes that link against those. An instruction that has none stays in SPV-IR.

mod images;
mod synchronization;

use self::images::{image_of, image_query, motion_estimation, texel_access};
use self::synchronization::{atomic, barrier};
use super::operands::{call_extended, core_arguments, extended_arguments, in_generic_space, truths_as_bytes};
use crate::calls::dots::Dot;
use crate::calls::formats::BLOCK_ELEMENTS;
use crate::calls::opencl::{self as table, Condition, Family};
use crate::calls::spirv_names::ROUNDING;
use crate::calls::types::space;
use crate::calls::{Class, Mapping, Overloads, avc};
use crate::error::Result;
use crate::llvm::{self, BinaryOp, CastOp, Predicate, Type, TypeId, Value};
use crate::spirv::{AccessQualifier, FPRoundingMode, GroupOperation, Inst, MemorySemantics, Op, OpenCl, Scope};
use crate::to_llvm::function::FunctionContext;
use crate::to_llvm::refusals::wrong_operands;
use crate::to_llvm::writer::Writer;
use crate::to_llvm::writer::names::lanes_suffix;
use crate::to_llvm::writer::signature::{Argument, Qualifier, Style};

pub(super) fn opencl_call(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
    match inst.op() {
        Op::ExtInst | Op::UntypedPrefetchKHR => return opencl_extended(cx, inst, ty).map(Some),
        Op::ImageSampleExplicitLod | Op::ImageRead | Op::ImageWrite => return texel_access(cx, inst, ty),
        Op::Image => return image_of(cx, inst),
        op if op.info().is_none() || op.form().result != op.form().typed => return Ok(None),
        _ => {}
    }
    if let Some(name) = avc::function_name(inst.op()) {
        return motion_estimation(cx, inst, &name, ty);
    }
    let (op, mut arguments) = core_arguments(cx, inst, ty)?;
    if let Some(name) = table::RELATIONAL.to_llvm(op).or(table::ANY_ALL.to_llvm(op)) {
        return relational(cx, op, name, &mut arguments, ty).map(Some);
    }
    match op {
        _ if op.is_atomic() => atomic(cx, op, &arguments, ty).map(Some),
        _ if table::BARRIERS.iter().any(|row| row.op == op) => barrier(cx, op, &arguments),
        Op::ImageQuerySize | Op::ImageQuerySizeLod | Op::ImageQueryOrder | Op::ImageQueryFormat => {
            image_query(cx, op, &arguments, ty)
        }
        Op::Dot => cx.call_pure("dot", &arguments, ty).map(Some),
        Op::BitCount if arguments.iter().all(|argument| cx.writer.ir.type_of(argument.value) == ty) => {
            cx.call_pure("popcount", &arguments, ty).map(Some)
        }
        Op::GenericPtrMemSemantics => {
            let pointers = arguments.iter().map(|&pointer| Argument {
                pointee: Some(TypeId::VOID),
                qualifier: Qualifier::Const,
                ..pointer
            });
            let flags = cx.call_mangled("get_fence", &pointers.collect::<Vec<_>>(), ty)?;
            // The fence flags are the bits of the semantics, moved down.
            let shift = cx.writer.ir.scalar(ty, MemorySemantics::WorkgroupMemory.0.trailing_zeros().into());
            Ok(Some(cx.binary(BinaryOp::Shl, flags, shift)))
        }
        _ if op.is_integer_dot() => integer_dot(cx, op, arguments, ty),
        _ if table::BLOCK_FUNCTIONS.iter().any(|row| row.op == op) => block_call(cx, op, &arguments, ty).map(Some),
        _ => {
            let name = scoped_name(&cx.writer.ir, op, &mut arguments, ty)
                .or_else(|| family_name(&cx.writer.ir, op, &mut arguments, ty))
                .or_else(|| plain_name(cx.writer, op, &mut arguments, ty));
            name.map(|name| call_with_c_types(cx, op, &name, arguments, ty)).transpose()
        }
    }
}

fn opencl_extended(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
    let (instruction, name, mut arguments) = extended_arguments(cx, inst, ty)?;
    if instruction == OpenCl::printf {
        return cx.call_styled(name, Style::Variadic, &arguments, ty);
    }
    if !instruction.is_vector_load() && !instruction.is_vector_store() {
        return call_extended(cx, Overloads::name_in(table::EXTENDED, instruction).unwrap_or(name), &arguments, ty);
    }
    // The lanes and the rounding mode go from the operands to the name.
    let data = arguments.first().filter(|_| ty == TypeId::VOID).map_or(ty, |data| cx.writer.ir.type_of(data.value));
    let stem = name.trim_end_matches("_r");
    let mut function = stem.trim_end_matches('n').to_owned() + &lanes_suffix(&cx.writer.ir, data);
    if instruction.is_rounding_store() {
        let mode = arguments.last().and_then(|mode| cx.writer.ir.as_unsigned(mode.value));
        let mode = mode.and_then(|mode| ROUNDING.to_llvm(FPRoundingMode(mode as u32)));
        function = format!("{function}_{}", mode.ok_or_else(|| wrong_operands(inst.op()))?);
    }
    arguments.truncate(if ty == TypeId::VOID { 3 } else { 2 });
    call_extended(cx, &function, &arguments, ty)
}

/// A test whose answer is an integer as wide as its operand's lanes, or else an `int`.
fn relational(
    cx: &mut FunctionContext<'_, '_>,
    op: Op,
    name: &str,
    arguments: &mut [Argument],
    ty: TypeId,
) -> Result<Value> {
    let [first, ..] = arguments else { return Err(wrong_operands(op)) };
    let operand = cx.writer.ir.type_of(first.value);
    if op.is_vote() {
        first.value = truths_as_bytes(cx, first.value);
    }
    let lane = if cx.writer.ir.lanes(ty).is_some() {
        cx.writer.ir.int_type(cx.writer.ir.width(operand).into())?
    } else {
        TypeId::I32
    };
    let answer = cx.writer.ir.shaped_like(lane, ty);
    let answer = cx.call_pure(name, arguments, answer)?;
    Ok(cx.compare_with_zero(Predicate::Ne, answer))
}

/// OpenCL C has the products of four bytes, and Intel adds those of two shorts.
fn integer_dot(
    cx: &mut FunctionContext<'_, '_>,
    op: Op,
    mut arguments: Vec<Argument>,
    ty: TypeId,
) -> Result<Option<Value>> {
    let (Some(dot), TypeId::I32, [first, _, ..]) = (Dot::of(op), ty, &arguments[..]) else {
        return Ok(None);
    };
    let is_packed = match cx.writer.ir[cx.writer.ir.type_of(first.value)] {
        Type::Int(32) => true,
        Type::Vector { element: TypeId::I8, length: 4 } | Type::Vector { element: TypeId::I16, length: 2 } => false,
        _ => return Ok(None),
    };
    let name = if is_packed { dot.packed_name() } else { dot.name().to_owned() };
    arguments.truncate(2 + usize::from(dot.accumulates));
    let [first, second] = [dot.first, dot.second].map(|class| is_packed || class == Class::Unsigned);
    let unsigned = [first, second, dot.is_unsigned()];
    arguments.iter_mut().zip(unsigned).for_each(|(argument, is_unsigned)| argument.is_unsigned = is_unsigned);
    cx.call_pure(&name, &arguments, ty).map(Some)
}

/// Calls the function for `op` with the types that OpenCL C declares it with: `int` for a Boolean, generic
/// pointers, unsigned counts, and the ids of a broadcast one by one.
fn call_with_c_types(
    cx: &mut FunctionContext<'_, '_>,
    op: Op,
    name: &str,
    given: Vec<Argument>,
    ty: TypeId,
) -> Result<Value> {
    let mut arguments = Vec::new();
    for (position, argument) in given.into_iter().enumerate() {
        let own = cx.writer.ir.type_of(argument.value);
        match (op, cx.writer.ir[own]) {
            (Op::GroupBroadcast, Type::Vector { length, .. }) if position == 1 => {
                for lane in 0..length.min(3) {
                    arguments.push(Argument::of(cx.extract(argument.value, &[lane])?).unsigned());
                }
            }
            (_, Type::Int(1)) => arguments.push(Argument::of(cx.cast(CastOp::ZExt, argument.value, TypeId::I32))),
            (_, Type::Pointer(_))
                if op.is_pipe_access()
                    || matches!(op, Op::GroupWaitEvents | Op::CaptureEventProfilingInfo | Op::EnqueueMarker) =>
            {
                let is_wait_list = op == Op::EnqueueMarker && position == 2;
                let qualifier = if is_wait_list { Qualifier::Const } else { Qualifier::None };
                arguments.push(in_generic_space(cx, Argument { qualifier, ..argument })?);
            }
            (Op::EnqueueMarker, _) => arguments.push(argument.unsigned()),
            (Op::BitFieldSExtract | Op::BitFieldUExtract | Op::BitFieldInsert, _)
                if position > usize::from(op == Op::BitFieldInsert) =>
            {
                arguments.push(argument.unsigned())
            }
            (Op::GroupNonUniformRotateKHR, _) => arguments.push(Argument { is_unsigned: position == 2, ..argument }),
            _ => arguments.push(argument),
        }
    }
    if let (Op::CaptureEventProfilingInfo, [_, _, value]) = (op, &mut arguments[..]) {
        let global = cx.writer.pointer_in(space::GLOBAL);
        *value = Argument { pointee: Some(TypeId::VOID), ..Argument::of(cx.reinterpret(value.value, global)?) };
    }
    let is_widened = ty == TypeId::I1
        && !matches!(op, Op::IsValidEvent | Op::IsValidReserveId)
        && (op.is_predicate() || op.is_collective());
    // Clang lowers these itself, to names that are not mangled.
    let style = if name.starts_with("__") { Style::Plain } else { Style::Mangled };
    let result = cx.call_styled(name, style, &arguments, if is_widened { TypeId::I32 } else { ty })?;
    Ok(if is_widened { cx.compare_with_zero(Predicate::Ne, result) } else { result })
}

/// The address of an array of the sizes. The Khronos translator has the addresses of its elements in their place.
fn local_sizes(cx: &mut FunctionContext<'_, '_>, sizes: &[Argument]) -> Result<Value> {
    if let Some(first) = sizes.first().filter(|first| !cx.writer.ir.is_integer(cx.writer.ir.type_of(first.value))) {
        return Ok(first.value);
    }
    let sizes: Vec<_> = sizes.iter().map(|size| cx.resize(CastOp::ZExt, size.value, cx.input.size_type)).collect();
    let ty = cx.writer.ir.intern_type(Type::Array { element: cx.input.size_type, length: sizes.len() as u64 });
    let array = cx.assemble(ty, &sizes)?;
    cx.spill(array)
}

/// Clang passes a block as its kernel and its literal, and local sizes as a count and an array.
fn block_call(cx: &mut FunctionContext<'_, '_>, op: Op, arguments: &[Argument], ty: TypeId) -> Result<Value> {
    let kernel = arguments.iter().position(|argument| cx.writer.ir.as_function(argument.value).is_some());
    // The size and the alignment of the literal follow it, and clang does not pass them.
    let Some((head, &[kernel, literal, _, _, ref sizes @ ..])) = kernel.map(|kernel| arguments.split_at(kernel)) else {
        return Err(wrong_operands(op));
    };
    let mut values: Vec<Value> = head.iter().map(|argument| argument.value).collect();
    // The queue, the flags and the range come before the events.
    let has_events = values.iter().skip(3).any(|&value| !cx.writer.ir.is_zero(value));
    if !has_events {
        values.truncate(3);
    }
    for pointer in [kernel, literal] {
        values.push(in_generic_space(cx, pointer)?.value);
    }
    if !sizes.is_empty() {
        values.extend([cx.writer.ir.int32(sizes.len() as u32), local_sizes(cx, sizes)?]);
    }
    let mut rows = table::BLOCK_FUNCTIONS.iter().filter(|row| row.op == op && row.has_events == has_events);
    let row = rows.find(|row| row.has_local_sizes != sizes.is_empty()).ok_or_else(|| wrong_operands(op))?;
    cx.call_plain(row.name, &values, ty)
}

/// The function for an instruction that starts with a scope. The operands that its name says are taken away.
fn scoped_name(ir: &llvm::Module<'_>, op: Op, arguments: &mut Vec<Argument>, ty: TypeId) -> Option<String> {
    let number = |index: usize| Some(ir.as_unsigned(arguments.get(index)?.value)? as u32);
    let scope = Scope(number(0)?);
    let operation = number(1).map(GroupOperation);
    let non_uniform = Overloads::name_in(table::NON_UNIFORM, op);
    if let Some(operator) = non_uniform.or(Overloads::name_in(table::UNIFORM, op)) {
        let is_clustered = scope == Scope::Subgroup && operation == Some(GroupOperation::ClusteredReduce);
        let wants_non_uniform = non_uniform.is_some() && !is_clustered;
        let mut groups = table::GROUPS.iter().filter(|row| row.direction.reaches_llvm());
        let group = groups.find(|row| row.scope == scope && row.is_non_uniform == wants_non_uniform)?;
        let name = [group.prefix, table::GROUP_OPERATIONS.to_llvm(operation?)?, operator].concat();
        arguments.drain(..2);
        return Some(name);
    }
    let wants_long_form =
        op == Op::GroupNonUniformRotateKHR && arguments.len() > 3 || op == Op::ReadClockKHR && ir.lanes(ty).is_some();
    let row = table::SCOPED.iter().find(|row| {
        row.op == op
            && row.scope == scope
            && row.is_long_form == wants_long_form
            && (row.operation.is_none() || row.operation == operation)
            && row.direction.reaches_llvm()
    })?;
    arguments.drain(..1 + usize::from(row.operation.is_some()));
    Some(row.name.to_owned())
}

/// The function for `op` whose name goes on with the type of its data.
fn family_name(ir: &llvm::Module<'_>, op: Op, arguments: &mut [Argument], ty: TypeId) -> Option<String> {
    let &Family { stem, is_media, .. } =
        table::INSTRUCTION_FAMILIES.iter().find(|row| row.op == op || row.for_image == Some(op))?;
    let data = if ty == TypeId::VOID { ir.type_of(arguments.last()?.value) } else { ty };
    let lanes = lanes_suffix(ir, data);
    let size = match (op, ir.width(data)) {
        (Op::ConvertFToBF16INTEL, _) => return Some(format!("{stem}{lanes}_as_ushort{lanes}")),
        (Op::ConvertBF16ToFINTEL, _) => {
            arguments.first_mut()?.is_unsigned = true;
            return Some(format!("{stem}{lanes}_float{lanes}"));
        }
        (_, 32) if !is_media => String::new(),
        (_, width) => format!("_{}", BLOCK_ELEMENTS.to_llvm(width)?),
    };
    if ty == TypeId::VOID {
        arguments.last_mut()?.is_unsigned = true;
    }
    // The image goes last.
    if is_media && !arguments.is_empty() {
        arguments.rotate_left(1);
    }
    Some(format!("{stem}{size}{lanes}"))
}

/// The function whose arguments are the operands of `op`.
fn plain_name(writer: &Writer<'_>, op: Op, arguments: &mut Vec<Argument>, ty: TypeId) -> Option<String> {
    let ir = &writer.ir;
    let pipe = arguments.first().map(|pipe| ir[ir.type_of(pipe.value)]);
    let is_written = pipe
        .map(|pipe| matches!(pipe, Type::Target { integers, .. } if ir[integers] == [AccessQualifier::WriteOnly.0]));
    let holds = |condition| match condition {
        Condition::Always => true,
        Condition::ResultIn(space) => ir.address_space(ty) == Some(writer.input.machine.space(space)),
        Condition::PipeIsRead => is_written == Some(false),
        Condition::PipeIsWritten => is_written == Some(true),
    };
    let row =
        table::INSTRUCTIONS.iter().find(|row| row.op == op && row.direction.reaches_llvm() && holds(row.condition))?;
    // The name says the storage class.
    if let Condition::ResultIn(_) = row.condition {
        arguments.truncate(1);
    }
    Some(row.name.to_owned())
}
