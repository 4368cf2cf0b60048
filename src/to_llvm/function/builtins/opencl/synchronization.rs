//! The atomics, barriers and fences of OpenCL C. Scopes and semantics need not be constants.

use crate::calls::Overloads;
use crate::calls::atomics::{OPENCL_1, OPENCL_2, OPENCL_FENCES, OPENCL_ORDERS, OPENCL_SCOPES};
use crate::calls::opencl::{BARRIERS, Editions};
use crate::error::Result;
use crate::llvm::{self, BinaryOp, CastOp, Name, Ordering, Predicate, TypeId, Value};
use crate::options::CallNames;
use crate::spirv::{MemorySemantics, Op, Scope};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::function::FunctionContext;
use crate::to_llvm::function::builtins::operands::in_generic_space;
use crate::to_llvm::refusals::wrong_operands;
use crate::to_llvm::writer::signature::{Argument, Qualifier};

const ORDERING_BITS: u32 = MemorySemantics::Acquire.0
    | MemorySemantics::Release.0
    | MemorySemantics::AcquireRelease.0
    | MemorySemantics::SequentiallyConsistent.0;

/// The left side of the row whose right side is `key` under `mask`, or else `default`.
fn looked_up(
    cx: &mut FunctionContext<'_, '_>,
    key: Value,
    mask: u32,
    mut rows: impl Iterator<Item = (u32, u32)>,
    default: u32,
) -> Value {
    if let Some(key) = cx.writer.ir.as_unsigned(key) {
        return cx.writer.ir.int32(rows.find(|row| row.1 == key as u32 & mask).map_or(default, |row| row.0));
    }
    let key = cx.resize(CastOp::ZExt, key, TypeId::I32);
    let mask = cx.writer.ir.int32(mask);
    let default = cx.writer.ir.int32(default);
    let key = cx.binary(BinaryOp::And, key, mask);
    rows.fold(default, |chosen, (left, right)| {
        let left = cx.writer.ir.int32(left);
        let right = cx.writer.ir.int32(right);
        let is_it = cx.compare(Predicate::Eq, key, right);
        cx.select(is_it, left, chosen)
    })
}

/// What is not in the table is taken for the widest scope, and likewise for the strongest order.
fn memory_scope(cx: &mut FunctionContext<'_, '_>, scope: Argument) -> Argument {
    const ALL_DEVICES: u32 = 3;
    let value =
        looked_up(cx, scope.value, u32::MAX, OPENCL_SCOPES.iter().map(|row| (row.llvm, row.spirv.0)), ALL_DEVICES);
    Argument { type_name: Some("memory_scope"), ..Argument::of(value) }
}

fn memory_order(cx: &mut FunctionContext<'_, '_>, semantics: Argument) -> Argument {
    const SEQUENTIALLY_CONSISTENT: u32 = 5;
    let rows = OPENCL_ORDERS.iter().map(|row| (row.llvm, row.spirv.0));
    Argument {
        type_name: Some("memory_order"),
        ..Argument::of(looked_up(cx, semantics.value, ORDERING_BITS, rows, SEQUENTIALLY_CONSISTENT))
    }
}

/// The table has a row for each combination of flags.
fn fence_flags(cx: &mut FunctionContext<'_, '_>, semantics: Argument) -> Argument {
    let bits = |subset: u32| OPENCL_FENCES.iter().filter(|row| subset & row.llvm != 0).map(|row| row.spirv.0).sum();
    let all = OPENCL_FENCES.iter().map(|row| row.llvm).sum();
    Argument::of(looked_up(cx, semantics.value, bits(all), (1..=all).map(|subset| (subset, bits(subset))), 0))
        .unsigned()
}

pub(super) fn barrier(cx: &mut FunctionContext<'_, '_>, op: Op, arguments: &[Argument]) -> Result<Option<Value>> {
    let &[ref execution @ .., scope, semantics] = arguments else { return Err(wrong_operands(op)) };
    let is_modern = cx.input.options.call_names == CallNames::OpenCl20;
    let flags = fence_flags(cx, semantics);
    let edition = if is_modern { Editions::Modern } else { Editions::Legacy };
    let mut rows = BARRIERS.iter().filter(|row| [edition, Editions::Both].contains(&row.written_for));
    let row = match execution {
        [execution] => {
            let scope = cx.writer.ir.as_unsigned(execution.value).map(|scope| Scope(scope as u32));
            rows.find(|row| row.op == op && Some(row.scope) == scope)
        }
        // A fence has no scope of execution.
        _ => rows.find(|row| row.op == Op::MemoryBarrier),
    };
    let Some(row) = row else { return Ok(None) };
    let mut arguments = vec![flags];
    if is_modern && row.op == Op::MemoryBarrier {
        arguments.push(memory_order(cx, semantics));
    }
    if is_modern {
        arguments.push(memory_scope(cx, scope));
    }
    cx.call_mangled(row.name, &arguments, TypeId::VOID).map(Some)
}

pub(super) fn atomic(cx: &mut FunctionContext<'_, '_>, op: Op, arguments: &[Argument], ty: TypeId) -> Result<Value> {
    let op = if op == Op::AtomicCompareExchangeWeak { Op::AtomicCompareExchange } else { op };
    let orders = if op == Op::AtomicCompareExchange { 2 } else { 1 };
    let (&[pointer, scope, ref semantics @ ..], values) = arguments.split_at((2 + orders).min(arguments.len())) else {
        return Err(wrong_operands(op));
    };
    let Some(&first) = semantics.first() else { return Err(wrong_operands(op)) };
    if cx.input.options.call_names == CallNames::OpenCl20 {
        let mut tail: Vec<_> = semantics.iter().map(|&semantics| memory_order(cx, semantics)).collect();
        tail.push(memory_scope(cx, scope));
        return explicit_atomic(cx, op, pointer, values, &tail, ty);
    }
    // The atomics of OpenCL C 1.2 order nothing, so fences do. Those of LLVM need nothing from the runtime's library.
    let ordering = match cx.writer.ir.as_unsigned(first.value).map(|bits| bits as u32 & ORDERING_BITS) {
        Some(0) => return legacy_atomic(cx, op, pointer, values, ty),
        Some(bits) if bits & MemorySemantics::SequentiallyConsistent.0 == 0 => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    };
    let fence = llvm::Op::Fence { ordering, scope: Name::EMPTY };
    cx.emit_as(fence, TypeId::VOID);
    let result = legacy_atomic(cx, op, pointer, values, ty)?;
    cx.emit_as(fence, TypeId::VOID);
    Ok(result)
}

fn legacy_atomic(
    cx: &mut FunctionContext<'_, '_>,
    op: Op,
    pointer: Argument,
    values: &[Argument],
    ty: TypeId,
) -> Result<Value> {
    let content = values.first().map(|value| cx.writer.ir.type_of(value.value)).or(pointer.pointee).unwrap_or(ty);
    let integer = cx.writer.ir.int_type(cx.writer.ir.width(content).into())?;
    let [zero, one] = [0, 1].map(|number| Argument::of(cx.writer.ir.scalar(integer, number)));
    let (native, values) = match (op, values) {
        (Op::AtomicLoad, _) => (Op::AtomicIAdd, vec![zero]),
        (Op::AtomicStore, _) => (Op::AtomicExchange, values.to_vec()),
        (Op::AtomicFlagTestAndSet, _) => (Op::AtomicExchange, vec![one]),
        (Op::AtomicFlagClear, _) => (Op::AtomicExchange, vec![zero]),
        (Op::AtomicCompareExchange, &[value, comparator]) => (op, vec![comparator, value]),
        _ => (op, values.to_vec()),
    };
    let content = if op == Op::AtomicLoad { integer } else { content };
    let name = Overloads::name_in(OPENCL_1, native).ok_or_else(|| wrong_operands(op))?;
    let prefix = if content == TypeId::I64 { "atom_" } else { "atomic_" };
    let pointer = Argument { pointee: Some(content), qualifier: Qualifier::Volatile, ..pointer };
    let old = cx.call_mangled(&[prefix, name].concat(), &[&[pointer], &values[..]].concat(), content)?;
    match op {
        Op::AtomicFlagTestAndSet => Ok(cx.compare_with_zero(Predicate::Ne, old)),
        Op::AtomicLoad => cx.reinterpret(old, ty),
        _ => Ok(old),
    }
}

/// An atomic of OpenCL C 2.0, whose arguments end with `tail`.
fn explicit_atomic(
    cx: &mut FunctionContext<'_, '_>,
    op: Op,
    pointer: Argument,
    values: &[Argument],
    tail: &[Argument],
    ty: TypeId,
) -> Result<Value> {
    let mut arguments = vec![in_generic_space(cx, Argument { qualifier: Qualifier::Atomic, ..pointer })?];
    let mut native = op;
    let mut expected = None;
    match (op, values) {
        (Op::AtomicIIncrement | Op::AtomicIDecrement, _) => {
            native = if op == Op::AtomicIIncrement { Op::AtomicIAdd } else { Op::AtomicISub };
            arguments.push(Argument::of(cx.writer.ir.scalar(ty, 1)));
        }
        (Op::AtomicCompareExchange, &[value, comparator]) => {
            let pointer = *expected.insert(cx.spill(comparator.value)?);
            arguments.extend([in_generic_space(cx, Argument { pointee: Some(ty), ..Argument::of(pointer) })?, value]);
        }
        _ => arguments.extend(values),
    }
    arguments.extend(tail);
    let name = Overloads::name_in(OPENCL_2, native).ok_or_else(|| wrong_operands(op))?;
    let result = cx.call_mangled(
        &format!("atomic_{name}_explicit"),
        &arguments,
        if expected.is_some() { TypeId::I1 } else { ty },
    )?;
    // Whether or not the exchange took place, the old value is now the expected one.
    Ok(expected.map_or(result, |pointer| cx.reload(pointer, ty)))
}
