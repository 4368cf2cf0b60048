//! LLVM's atomic instructions and fences.

use super::FunctionContext;
use super::access::check_writable;
use super::decorations::decorate_with_scopes;
use super::routines::call_routine;
use crate::calls::Mapping;
use crate::calls::atomics::{self, ORDERINGS, READ_MODIFY_WRITE, SYNC_SCOPES};
use crate::calls::intrinsics::Nan;
use crate::calls::types::space;
use crate::error::{Error, Result};
use crate::llvm::{self, Access, BinaryOp, Flags, FloatKind, Name, Ordering, Predicate, RmwOp, TypeId, Value};
use crate::notes::Keep;
use crate::spirv::needs::float_atomic_extensions;
use crate::spirv::{Family, Id, Incoming, Op, Scope, StorageClass};
use crate::to_spirv::analysis::packing::check_pointer_width;
use crate::to_spirv::analysis::target::SHORT_ATOMICS;
use crate::to_spirv::expression::bitcast::bitcast;
use crate::to_spirv::expression::composites::pair;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};
use crate::to_spirv::writer::{Routine, Writer};

fn sync_scope(ir: &llvm::Module, scope: Name) -> u32 {
    SYNC_SCOPES.to_spirv(&ir[scope]).unwrap_or(Scope::CrossDevice).0
}

/// The scope and the semantics of an access. LLVM's orderings cover all memory, and SPIR-V's only what they name.
fn scope_and_semantics(ir: &llvm::Module, scope: Name, ordering: Ordering) -> [u32; 2] {
    let order = ORDERINGS.to_spirv(ordering).map_or(0, |order| order.0);
    [sync_scope(ir, scope), if order == 0 { 0 } else { order | atomics::memory_of(StorageClass::Generic).0 }]
}

fn synchronization(writer: &mut Writer, scope: Name, ordering: Ordering) -> [Id; 2] {
    scope_and_semantics(writer.ir, scope, ordering).map(|word| writer.word(word).id)
}

/// The type that an atomic instruction works on in place of `ty`. Those that are `bitwise` take no float.
pub(super) fn atomic_type(writer: &mut Writer, ty: Ty, bitwise: bool) -> Result<Ty> {
    match writer.kind(ty) {
        TyKind::Int(8 | 16 | 32 | 64) => Ok(ty),
        TyKind::Float(kind) if !bitwise && (kind != FloatKind::BFloat || writer.target.bfloat_atomics) => Ok(ty),
        TyKind::Float(_) | TyKind::Pointer(..) => Ok(writer.int_type(writer.width(ty))),
        _ => Err(Error::unsupported("SPIR-V has atomics on floats, pointers and integers of 8 to 64 bits only")),
    }
}

fn atomic_operand(cx: &mut FunctionContext, value: Val, bitwise: bool) -> Result<Val> {
    let ty = atomic_type(cx.writer, value.ty, bitwise)?;
    Ok(if ty == value.ty { value } else { cx.bits_of(value) })
}

/// Atomic instructions do not take the storage classes that divide global memory.
pub(super) fn atomic_pointer(cx: &mut FunctionContext, pointer: Val) -> Result<Val> {
    match cx.writer.pointer_parts(pointer)?.0 {
        StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA => cx.cast_address_space(pointer, space::GLOBAL),
        _ => Ok(pointer),
    }
}

fn updated_pointer(cx: &mut FunctionContext, pointer: Val) -> Result<Val> {
    check_writable(cx.writer, pointer)?;
    atomic_pointer(cx, pointer)
}

/// Hardware cannot make an access atomic that straddles its own size.
fn check_alignment(writer: &Writer, ty: Ty, access: Access) -> Result<()> {
    let size = u64::from(writer.width(ty)) * u64::from(writer.lane_count(ty)) / 8;
    match access.align.bytes() {
        Some(align) if align < size && size <= 8 => {
            Err(Error::unsupported(format!("SPIR-V has no atomic access to {size} bytes that are aligned to {align}"))
                .with_help(format!("align the data, and write `align {size}`")))
        }
        _ => Ok(()),
    }
}

pub(super) fn fence(cx: &mut FunctionContext, ordering: Ordering, scope: Name) {
    let operands = synchronization(cx.writer, scope, ordering);
    cx.write(Op::MemoryBarrier, operands);
}

pub(super) fn atomic_load(cx: &mut FunctionContext, pointer: Val, ty: Ty, access: Access) -> Result<Val> {
    let carrier = atomic_type(cx.writer, ty, false)?;
    check_alignment(cx.writer, ty, access)?;
    let pointer = atomic_pointer(cx, pointer)?;
    let pointer = cx.point_at(pointer, carrier)?;
    let [scope, semantics] = synchronization(cx.writer, access.scope, access.ordering);
    let loaded = cx.emit(Op::AtomicLoad, carrier, (pointer, scope, semantics));
    decorate_with_scopes(cx, loaded);
    Ok(cx.with_bits(ty, loaded))
}

pub(super) fn atomic_store(cx: &mut FunctionContext, pointer: Val, value: Val, access: Access) -> Result<()> {
    let pointer = updated_pointer(cx, pointer)?;
    check_alignment(cx.writer, value.ty, access)?;
    let value = atomic_operand(cx, value, false)?;
    let pointer = cx.point_at(pointer, value.ty)?;
    let [scope, semantics] = synchronization(cx.writer, access.scope, access.ordering);
    cx.write(Op::AtomicStore, (pointer, scope, semantics, value));
    Ok(())
}

/// `cmpxchg`, whose `operands` are the pointer, the expected value and the replacement.
pub(super) fn compare_exchange(
    cx: &mut FunctionContext,
    operands: [Value; 3],
    access: Access,
    failure: Ordering,
    ty: TypeId,
) -> Result<Val> {
    let pointer = cx.operand(operands[0])?;
    check_pointer_width(cx.analyses, cx.ir.type_of(operands[1]))?;
    let expected = cx.plain_operand(operands[1])?;
    let replacement = cx.plain_operand(operands[2])?;
    check_alignment(cx.writer, expected.ty, access)?;
    // SPIR-V does not let failure be the stronger of the two.
    let success = match (access.ordering, failure) {
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        (success, failure) => success.max(failure),
    };
    let [scope, equal] = synchronization(cx.writer, access.scope, success);
    let [_, unequal] = synchronization(cx.writer, access.scope, failure);
    let results = exchange_if_equal(cx, pointer, [scope, equal, unequal], expected, replacement)?;
    pair(cx, ty, results)
}

/// Gives the old value, and whether it was the expected one. `synchronization` is the scope and both semantics.
pub(super) fn exchange_if_equal(
    cx: &mut FunctionContext,
    pointer: Val,
    synchronization: [Id; 3],
    expected: Val,
    replacement: Val,
) -> Result<[Val; 2]> {
    let pointer = updated_pointer(cx, pointer)?;
    let ty = expected.ty;
    let replacement = cx.coerce(replacement, ty)?;
    let expected = atomic_operand(cx, expected, true)?;
    let replacement = atomic_operand(cx, replacement, true)?;
    let pointer = cx.point_at(pointer, expected.ty)?;
    let [scope, equal, unequal] = synchronization;
    let operands = (pointer, scope, equal, unequal, replacement, expected);
    let old = cx.emit(Op::AtomicCompareExchange, expected.ty, operands);
    decorate_with_scopes(cx, old);
    Ok([cx.with_bits(ty, old), cx.compare(Predicate::Eq, old, expected)])
}

pub(super) fn read_modify_write(
    cx: &mut FunctionContext,
    op: RmwOp,
    pointer: Value,
    value: Value,
    access: Access,
) -> Result<Val> {
    let pointer = cx.operand(pointer)?;
    let pointer = updated_pointer(cx, pointer)?;
    check_pointer_width(cx.analyses, cx.ir.type_of(value))?;
    let value = cx.plain_operand(value)?;
    check_alignment(cx.writer, value.ty, access)?;
    let instruction = READ_MODIFY_WRITE.to_spirv(if op == RmwOp::FSub { RmwOp::FAdd } else { op });
    let Some(instruction) = instruction.filter(|&instruction| has_atomic(cx.writer, instruction, value.ty)) else {
        return update_in_loop(cx, op, pointer, value, scope_and_semantics(cx.ir, access.scope, access.ordering));
    };
    let operand = match op {
        RmwOp::FSub => cx.negate(value),
        _ if instruction.is_float_atomic() => value,
        _ => atomic_operand(cx, value, false)?,
    };
    let pointer = cx.point_at(pointer, operand.ty)?;
    let [scope, semantics] = synchronization(cx.writer, access.scope, access.ordering);
    let old = cx.emit(instruction, operand.ty, (pointer, scope, semantics, operand));
    decorate_with_scopes(cx, old);
    Ok(cx.with_bits(value.ty, old))
}

/// Whether to use `instruction` on `ty`. A loop does as well as those of an extension, unless that is asked for.
fn has_atomic(writer: &mut Writer, instruction: Op, ty: Ty) -> bool {
    if !instruction.is_float_atomic() {
        return true;
    }
    let options = writer.target.options;
    let base = float_atomic_extensions(instruction)[0];
    let is_sum = instruction == Op::AtomicFAddEXT;
    let (operand, extension) = match writer.kind(ty) {
        TyKind::Float(FloatKind::BFloat) => {
            let is_possible = options.extensions.allows(base) && !options.emulate.has(Family::BFloat16);
            ("`bfloat`", is_possible.then_some(SHORT_ATOMICS))
        }
        TyKind::Float(FloatKind::Half) if is_sum => {
            ("`half`", options.extensions.allows(base).then_some("SPV_EXT_shader_atomic_float16_add"))
        }
        TyKind::Float(_) => ("floats", Some(base)),
        _ => ("vectors", None),
    };
    let is_wanted = extension.is_some_and(|name| writer.target.wants(name));
    if !is_wanted {
        let operation = if is_sum { "sum" } else { "extremum" };
        let keep = extension.map_or(Keep::Nothing, Keep::Extension);
        writer.out.notes.rewrote(format_args!("an atomic {operation} of {operand}"), "a loop", keep);
    }
    is_wanted
}

fn update_in_loop(
    cx: &mut FunctionContext,
    op: RmwOp,
    pointer: Val,
    value: Val,
    synchronization: [u32; 2],
) -> Result<Val> {
    let carrier = cx.writer.int_type(cx.writer.width(value.ty).saturating_mul(cx.writer.lane_count(value.ty)).max(1));
    let carrier = atomic_type(cx.writer, carrier, true)?;
    let pointer = cx.point_at(pointer, value.ty)?;
    let routine = Routine::Update(op, pointer.ty, synchronization);
    call_routine(cx, routine, value.ty, [pointer, value], |cx, [pointer, value]| {
        let [entry, again, done] = [(); 3].map(|()| cx.writer.out.fresh_label());
        let seen = cx.writer.out.fresh_id();
        let [scope, semantics, relaxed] =
            [synchronization[0], synchronization[1], 0].map(|word| cx.writer.word(word).id);
        cx.start_block(entry);
        let pointer = cx.point_at(pointer, carrier)?;
        let first = cx.emit(Op::AtomicLoad, carrier, (pointer, scope, relaxed));
        cx.write(Op::Branch, again);
        cx.start_block(again);
        let expected = cx.emit(
            Op::Phi,
            carrier,
            (Incoming { value: first.id, parent: entry }, Incoming { value: seen, parent: again }),
        );
        let old = bitcast(cx, expected, value.ty)?;
        let new = updated(cx, op, old, value);
        let new = bitcast(cx, new, carrier)?;
        let operands = (pointer, scope, semantics, relaxed, new, expected);
        let seen = cx.define(seen, Op::AtomicCompareExchange, carrier, operands);
        let is_done = cx.compare(Predicate::Eq, seen, expected);
        cx.write(Op::BranchConditional, (is_done, done, again));
        cx.start_block(done);
        cx.write(Op::ReturnValue, old);
        Ok(())
    })
}

/// What `atomicrmw` writes in place of `old`, for the operations that may need a loop.
fn updated(cx: &mut FunctionContext, op: RmwOp, old: Val, value: Val) -> Val {
    match op {
        RmwOp::FAdd => cx.binary(BinaryOp::FAdd, old, value),
        RmwOp::FSub => cx.binary(BinaryOp::FSub, old, value),
        RmwOp::FMax => cx.extremum(Predicate::FOgt, Nan::LosesIfQuiet, Flags::NONE, [old, value]),
        RmwOp::FMin => cx.extremum(Predicate::FOlt, Nan::LosesIfQuiet, Flags::NONE, [old, value]),
        RmwOp::FMaximumNum => cx.extremum(Predicate::FOgt, Nan::Loses, Flags::NONE, [old, value]),
        RmwOp::FMinimumNum => cx.extremum(Predicate::FOlt, Nan::Loses, Flags::NONE, [old, value]),
        RmwOp::FMaximum => cx.extremum(Predicate::FOgt, Nan::Wins, Flags::NONE, [old, value]),
        RmwOp::FMinimum => cx.extremum(Predicate::FOlt, Nan::Wins, Flags::NONE, [old, value]),
        RmwOp::Nand => {
            let both = cx.binary(BinaryOp::And, old, value);
            cx.op(Op::Not, both.ty, [both])
        }
        RmwOp::UIncWrap => {
            let wraps = cx.compare(Predicate::Uge, old, value);
            let zero = cx.writer.null(old.ty);
            let next = cx.binary_by(BinaryOp::Add, old, 1);
            cx.select(wraps, zero, next)
        }
        RmwOp::UDecWrap => {
            // Zero wraps to the largest number here, so one comparison covers both cases.
            let previous = cx.binary_by(BinaryOp::Sub, old, 1);
            let wraps = cx.compare(Predicate::Uge, previous, value);
            cx.select(wraps, value, previous)
        }
        _ => {
            let fits = cx.compare(Predicate::Uge, old, value);
            let difference = cx.binary(BinaryOp::Sub, old, value);
            let otherwise = if op == RmwOp::USubSat { cx.writer.null(old.ty) } else { old };
            cx.select(fits, difference, otherwise)
        }
    }
}
