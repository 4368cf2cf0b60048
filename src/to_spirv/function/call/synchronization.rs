//! The atomics, barriers and fences of OpenCL C. Their orders, scopes and flags need not be constants.

use super::site::{Site, exact_operands, wrong_signature};
use crate::calls::atomics::{self, OPENCL_FENCES, OPENCL_ORDERS, OPENCL_SCOPES};
use crate::calls::{Mapping, Pair};
use crate::error::{Error, Result};
use crate::llvm::{Access, BinaryOp, Predicate, TypeId, Value};
use crate::spirv::{Id, MemorySemantics, Op, Scope};
use crate::to_spirv::analysis::callee::Atomic;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::{check_writable, load_from, store_to};
use crate::to_spirv::function::atomics::{atomic_pointer, atomic_type, exchange_if_equal};
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{TyKind, Val};

/// A 32-bit operand that is known now or only when the kernel runs.
#[derive(Clone, Copy)]
enum Word {
    Known(u32),
    Computed(Val),
}

fn word_value(writer: &mut Writer, word: Word) -> Val {
    match word {
        Word::Known(word) => writer.word(word),
        Word::Computed(value) => value,
    }
}

fn given_word(cx: &mut FunctionContext, value: Value) -> Result<Word> {
    if let Some(known) = cx.ir.as_unsigned(value) {
        return Ok(Word::Known(known as u32));
    }
    let value = cx.operand(value)?;
    let ty = cx.writer.int_type(32);
    if matches!(cx.writer.kind(value.ty), TyKind::Int(_)) {
        Ok(Word::Computed(cx.resize(value, ty)))
    } else {
        Err(wrong_signature())
    }
}

/// Looks an argument up in `table`, or gives `default` if the call does not have it.
fn mapped<T: Copy + PartialEq>(
    cx: &mut FunctionContext,
    given: Option<&Value>,
    table: &[Pair<u32, T>],
    number: fn(T) -> u32,
    default: T,
) -> Result<Word> {
    let Some(&given) = given else { return Ok(Word::Known(number(default))) };
    Ok(match given_word(cx, given)? {
        Word::Known(key) => Word::Known(number(table.to_spirv(key).ok_or_else(|| {
            Error::malformed(format!("{key} is no memory order or scope of OpenCL C"))
                .with_help("use the named constants")
        })?)),
        Word::Computed(key) => {
            let otherwise = cx.writer.word(number(default));
            Word::Computed(table.iter().fold(otherwise, |chosen, &Pair { llvm: known, spirv: entry, .. }| {
                let is_it = cx.compare_with(Predicate::Eq, key, known.into());
                let entry = cx.writer.word(number(entry));
                cx.select(is_it, entry, chosen)
            }))
        }
    })
}

fn scope_operand(cx: &mut FunctionContext, given: Option<&Value>, default: Scope) -> Result<Id> {
    let scope = mapped(cx, given, OPENCL_SCOPES, |scope| scope.0, default)?;
    Ok(word_value(cx.writer, scope).id)
}

/// The semantics for an order and the kinds of memory that it applies to.
fn semantics_operand(
    cx: &mut FunctionContext,
    given: Option<&Value>,
    default: MemorySemantics,
    memory: Word,
) -> Result<Id> {
    let semantics = match (mapped(cx, given, OPENCL_ORDERS, |order| order.0, default)?, memory) {
        (Word::Known(order), Word::Known(memory)) => cx.writer.word(order | memory),
        (order, memory) => {
            let order = word_value(cx.writer, order);
            let memory = word_value(cx.writer, memory);
            cx.binary(BinaryOp::Or, order, memory)
        }
    };
    Ok(semantics.id)
}

fn fenced_memory(cx: &mut FunctionContext, flags: Value) -> Result<Word> {
    Ok(match given_word(cx, flags)? {
        Word::Known(flags) => {
            Word::Known(OPENCL_FENCES.iter().filter(|row| flags & row.llvm != 0).map(|row| row.spirv.0).sum())
        }
        Word::Computed(flags) => {
            let none = cx.writer.word(0);
            Word::Computed(OPENCL_FENCES.iter().fold(none, |all, &Pair { llvm: flag, spirv: memory, .. }| {
                let bit = cx.binary_by(BinaryOp::And, flags, flag.into());
                let moved = cx.binary_by(BinaryOp::Mul, bit, (memory.0 / flag).into());
                cx.binary(BinaryOp::Or, all, moved)
            }))
        }
    })
}

pub(super) fn barrier_call(
    cx: &mut FunctionContext,
    op: Op,
    scope: Scope,
    order: MemorySemantics,
    site: Site,
) -> Result<()> {
    let (&flags, rest) = site.arguments.split_first().ok_or_else(wrong_signature)?;
    let memory = fenced_memory(cx, flags)?;
    if op == Op::MemoryBarrier {
        let operands = [scope_operand(cx, rest.get(1), scope)?, semantics_operand(cx, rest.first(), order, memory)?];
        cx.write(op, operands);
    } else {
        let order = if matches!(memory, Word::Known(0)) { MemorySemantics(0) } else { order };
        let operands = [
            cx.writer.word(scope.0).id,
            scope_operand(cx, rest.first(), scope)?,
            semantics_operand(cx, None, order, memory)?,
        ];
        cx.write(op, operands);
    }
    Ok(())
}

pub(super) fn atomic_call(
    cx: &mut FunctionContext,
    Atomic { op, is_legacy }: Atomic,
    site: Site,
) -> Result<Option<Val>> {
    let value_count = match op {
        Op::AtomicLoad
        | Op::AtomicIIncrement
        | Op::AtomicIDecrement
        | Op::AtomicFlagTestAndSet
        | Op::AtomicFlagClear => 0,
        Op::AtomicCompareExchange => 2,
        _ => 1,
    };
    let (given, options) = site.arguments.split_at_checked(1 + value_count).ok_or_else(wrong_signature)?;
    let pointer = cx.operand(given[0])?;
    if let Some(loaded) = load_of_constant(cx, op, pointer, site.result)? {
        return Ok(Some(loaded));
    }
    let pointer = atomic_pointer(cx, pointer)?;
    let memory = Word::Known(atomics::memory_of(cx.writer.pointer_parts(pointer)?.0).0);
    let order = if is_legacy { MemorySemantics(0) } else { MemorySemantics::SequentiallyConsistent };
    let scope = scope_operand(cx, options.get(value_count.max(1)), Scope::Device)?;
    let semantics = semantics_operand(cx, options.first(), order, memory)?;
    if op == Op::AtomicCompareExchange {
        let synchronization = [scope, semantics, semantics_operand(cx, options.get(1), order, memory)?];
        let [expected] = exact_operands(cx, &given[1..2])?;
        let replacement = cx.plain_operand(given[2])?;
        if is_legacy {
            return exchange_if_equal(cx, pointer, synchronization, expected, replacement).map(|[old, _]| Some(old));
        }
        let compared = load_from(cx, expected, replacement.ty, Access::PLAIN)?;
        let [old, is_equal] = exchange_if_equal(cx, pointer, synchronization, compared, replacement)?;
        store_to(cx, expected, old, Access::PLAIN)?;
        return truth_as(cx, is_equal, site.result).map(Some);
    }
    let mut value = given.get(1).map(|&value| cx.plain_operand(value)).transpose()?;
    let ty = match (op, value) {
        (Op::AtomicFlagTestAndSet | Op::AtomicFlagClear, _) => cx.writer.int_type(32),
        (Op::AtomicStore, Some(value)) => value.ty,
        _ => cx.writer.ty(site.result)?,
    };
    let mut op = op;
    if op == Op::AtomicISub && cx.writer.is_float(ty) {
        op = Op::AtomicFAddEXT;
        value = value.map(|value| cx.negate(value));
    }
    let carrier = if op.is_float_atomic() { ty } else { atomic_type(cx.writer, ty, false)? };
    let mut operands = vec![cx.point_at(pointer, carrier)?.id, scope, semantics];
    if let Some(value) = value {
        let value = if cx.writer.is_float(carrier) { value } else { cx.bits_of(value) };
        operands.push(cx.coerce(value, carrier)?.id);
    }
    if op == Op::AtomicFlagTestAndSet {
        let truth = cx.writer.int_type(1);
        let was_set = cx.emit(op, truth, &operands);
        return truth_as(cx, was_set, site.result).map(Some);
    }
    if !op.form().result {
        cx.write(op, &operands);
        return Ok(None);
    }
    let old = cx.emit(op, carrier, &operands);
    Ok(Some(cx.with_bits(ty, old)))
}

/// An atomic load from memory that cannot be written, which is a plain load. Any other atomic on it is refused.
pub(super) fn load_of_constant(cx: &mut FunctionContext, op: Op, pointer: Val, ty: TypeId) -> Result<Option<Val>> {
    match check_writable(cx.writer, pointer) {
        Err(_) if op == Op::AtomicLoad && ty != TypeId::VOID => {
            let ty = cx.writer.ty(ty)?;
            load_from(cx, pointer, ty, Access::PLAIN).map(Some)
        }
        writable => writable.map(|()| None),
    }
}

fn truth_as(cx: &mut FunctionContext, truth: Val, ty: TypeId) -> Result<Val> {
    let ty = cx.writer.ty(ty)?;
    Ok(if matches!(cx.writer.kind(ty), TyKind::Int(_)) { cx.resize(truth, ty) } else { truth })
}
