//! `llvm.memcpy`, `llvm.memmove` and `llvm.memset`.

use super::site::{alike, wrong_signature};
use crate::calls::intrinsics::Bulk;
use crate::error::Result;
use crate::llvm::{Access, Align, BinaryOp, Call, Predicate, Value};
use crate::spirv::needs::Need;
use crate::spirv::{Incoming, Label, Op, Operands, StorageClass, Version};
use crate::to_spirv::analysis::packing::displaced;
use crate::to_spirv::expression::Lowered;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::{MemoryOperands, check_writable, load_from, store_to};
use crate::to_spirv::function::built_ins::load_built_in;
use crate::to_spirv::function::routines::call_routine;
use crate::to_spirv::writer::built_ins::{ZEROS_ALIGN, zeros};
use crate::to_spirv::writer::decorations::decorate_alignment;
use crate::to_spirv::writer::ty::{TyKind, Val};
use crate::to_spirv::writer::{Routine, Writer};

/// A `memmove` of up to this many bytes goes through the stack, and a `memset` to zero copies from a constant.
const SMALL_BYTES: u64 = 4096;

pub(super) fn bulk_memory(cx: &mut FunctionContext, bulk: Bulk, call: &Call) -> Result<()> {
    let ir = cx.ir;
    let &[target, source, length, volatile] = &ir[call.arguments] else {
        return Err(wrong_signature());
    };
    if ir.is_zero(length) {
        return Ok(());
    }
    let align_of = |index| ir.parameter_align(call.attributes, index);
    // Before version 1.4, one alignment stands for both pointers.
    let align = if bulk == Bulk::Set { align_of(0) } else { align_of(0).min(align_of(1)) };
    let volatile = !ir.is_zero(volatile);
    let small = ir.as_unsigned(length).filter(|&bytes| bytes <= SMALL_BYTES);
    let operands = MemoryOperands::aligned(align, volatile);
    let target = cx.operand(target)?;
    let length = cx.operand(length)?;
    if !matches!(cx.writer.kind(length.ty), TyKind::Int(_) | TyKind::Bool) {
        return Err(wrong_signature());
    }
    let length = cx.as_length(length);
    // SPIR-V forbids a constant length of zero, which an intrinsic may have become.
    if cx.writer.out.constant_value(length.id) == Some(0) {
        return Ok(());
    }
    match (bulk, small) {
        (Bulk::Copy, _) => {
            let source = copy_source(cx, source, small, Align::from_bytes(align_of(1)).unwrap_or_default())?;
            if align_of(0) == align_of(1) || !cx.target.welcomes_version(Version::V1_4) {
                return copy(cx, target, source, length, operands);
            }
            cx.writer.request_for_next(Need::version(Version::V1_4), "a copy with two alignments");
            let [writing, reading] = [0, 1].map(|index| MemoryOperands::aligned(align_of(index), volatile));
            copy(cx, target, source, length, (writing, reading))
        }
        (Bulk::Move, Some(bytes)) => {
            let source = cx.operand(source)?;
            let buffer = cx.writer.byte_array(bytes);
            let buffer = cx.stack_variable(buffer);
            decorate_alignment(cx.writer, buffer.id, align);
            copy(cx, buffer, source, length, operands)?;
            copy(cx, target, buffer, length, operands)
        }
        (Bulk::Move, None) => cx.operand(source).and_then(|source| move_in_loop(cx, target, source, length, volatile)),
        (Bulk::Set, Some(bytes)) if ir.is_zero(source) => {
            let align = align.min(ZEROS_ALIGN);
            let zeros = zeros(cx.writer, bytes);
            cx.uses.note_variable(zeros.id);
            copy(cx, target, zeros, length, MemoryOperands::aligned(align, volatile))
        }
        (Bulk::Set, _) => cx.operand(source).and_then(|byte| fill_in_loop(cx, target, byte, length, volatile)),
    }
}

/// The source of a `memcpy`. That of a built-in variable is first loaded onto the stack.
fn copy_source(cx: &mut FunctionContext, source: Value, bytes: Option<u64>, align: Align) -> Result<Val> {
    let (Lowered::BuiltIn(address), Some(bytes @ (4 | 8 | 12 | 16 | 24 | 32))) = (cx.lowered(source)?, bytes) else {
        return cx.operand(source);
    };
    let word = cx.writer.int_type(32);
    let ty = cx.writer.vector_type(word, (bytes as u32 / 4).next_power_of_two());
    let value = load_built_in(cx, address, ty)?;
    let buffer = cx.stack_variable(ty);
    decorate_alignment(cx.writer, buffer.id, align.bytes().unwrap_or(1).max(32));
    store_to(cx, buffer, value, Access::PLAIN).map(|()| buffer)
}

fn copy(cx: &mut FunctionContext, target: Val, source: Val, length: Val, operands: impl Operands) -> Result<()> {
    cx.writer.pointer_parts(source)?;
    check_writable(cx.writer, target)?;
    cx.write(Op::CopyMemorySized, (target, source, length, operands));
    Ok(())
}

fn fill_in_loop(cx: &mut FunctionContext, target: Val, byte: Val, length: Val, volatile: bool) -> Result<()> {
    let byte_type = cx.writer.int_type(8);
    let void = cx.writer.make(TyKind::Void);
    let target = cx.point_at(target, byte_type)?;
    let byte = cx.coerce(byte, byte_type)?;
    // The index of an access chain is signed, so a narrower one could not reach the end.
    let length = cx.as_size(length);
    let routine = Routine::Fill { class: cx.writer.pointer_parts(target)?.0, volatile };
    let access = Access { volatile, ..Access::PLAIN };
    call_routine(cx, routine, void, [target, byte, length], |cx, parameters| store_repeatedly(cx, parameters, access))
        .map(drop)
}

/// `llvm.experimental.memset.pattern`, which stores a value of any type so many times.
pub(super) fn fill_with_pattern(cx: &mut FunctionContext, call: &Call) -> Result<()> {
    let ir = cx.ir;
    let &[target, pattern, count, volatile] = &ir[call.arguments] else { return Err(wrong_signature()) };
    let ty = ir.type_of(pattern);
    if cx.analyses.packings.is_displaced(ty) {
        return Err(displaced("the pattern of a `memset`"));
    }
    let bytes = cx.analyses.layout.size(ty).ok_or_else(wrong_signature)?;
    let align = Align::from_bytes(ir.parameter_align(call.attributes, 0).min(1 << bytes.trailing_zeros().min(32)));
    let access = Access { align: align.unwrap_or_default(), volatile: !ir.is_zero(volatile), ..Access::PLAIN };
    let pattern = cx.plain_operand(pattern)?;
    let target = cx.pointer_to(target, pattern.ty)?;
    let [count] = alike(cx, &[count], Writer::is_one_integer)?;
    let count = cx.as_size(count);
    let void = cx.writer.make(TyKind::Void);
    call_routine(cx, Routine::Pattern(target.ty, access), void, [target, pattern, count], |cx, parameters| {
        store_repeatedly(cx, parameters, access)
    })
    .map(drop)
}

/// The body of a function that stores a value in each of so many places.
fn store_repeatedly(cx: &mut FunctionContext, [target, value, count]: [Val; 3], access: Access) -> Result<()> {
    let entry = cx.writer.out.fresh_label();
    cx.start_block(entry);
    count_up(cx, entry, count, |cx, index| {
        let address = cx.emit(Op::InBoundsPtrAccessChain, target.ty, (target, index));
        store_to(cx, address, value, access)
    })
}

fn move_in_loop(cx: &mut FunctionContext, target: Val, source: Val, length: Val, volatile: bool) -> Result<()> {
    let byte = cx.writer.int_type(8);
    let void = cx.writer.make(TyKind::Void);
    let access = Access { volatile, ..Access::PLAIN };
    let target = cx.point_at(target, byte)?;
    let source = cx.point_at(source, byte)?;
    let classes = [cx.writer.pointer_parts(target)?.0, cx.writer.pointer_parts(source)?.0];
    let length = cx.as_size(length);
    let routine = Routine::Move { classes, volatile };
    call_routine(cx, routine, void, [target, source, length], |cx, [target, source, length]| {
        let entry = cx.writer.out.fresh_label();
        cx.start_block(entry);
        // Two pointers can overlap across classes only if one is generic, and compare only once both are.
        let [to, from] = [(target, classes[0]), (source, classes[1])].map(|(pointer, class)| {
            let is_other = !matches!(class, StorageClass::Generic | StorageClass::UniformConstant);
            let pointer = if is_other && classes.contains(&StorageClass::Generic) {
                let generic = cx.writer.pointer_type(StorageClass::Generic, byte);
                cx.emit(Op::PtrCastToGeneric, generic, pointer)
            } else {
                pointer
            };
            cx.bits_of(pointer)
        });
        let is_backwards = cx.compare(Predicate::Ugt, to, from);
        let last = cx.binary_by(BinaryOp::Sub, length, 1);
        count_up(cx, entry, length, |cx, count| {
            let from_end = cx.binary(BinaryOp::Sub, last, count);
            let index = cx.select(is_backwards, from_end, count);
            let [target, source] =
                [target, source].map(|base| cx.emit(Op::InBoundsPtrAccessChain, base.ty, (base, index)));
            let value = load_from(cx, source, byte, access)?;
            store_to(cx, target, value, access)
        })
    })
    .map(drop)
}

/// Ends the block `entry` with a loop that does `step` for each number below `count`, and then returns.
fn count_up(
    cx: &mut FunctionContext,
    entry: Label,
    count: Val,
    step: impl FnOnce(&mut FunctionContext, Val) -> Result<()>,
) -> Result<()> {
    let [head, body, exit] = [(); 3].map(|()| cx.writer.out.fresh_label());
    let next = cx.writer.out.fresh_id();
    let zero = cx.writer.int(count.ty, 0);
    let one = cx.writer.int(count.ty, 1);
    cx.write(Op::Branch, head);
    cx.start_block(head);
    let index = cx.emit(
        Op::Phi,
        count.ty,
        (Incoming { value: zero.id, parent: entry }, Incoming { value: next, parent: body }),
    );
    let goes_on = cx.compare(Predicate::Ult, index, count);
    cx.write(Op::BranchConditional, (goes_on, body, exit));
    cx.start_block(body);
    step(cx, index)?;
    cx.define(next, Op::IAdd, count.ty, (index, one));
    cx.write(Op::Branch, head);
    cx.start_block(exit);
    cx.write(Op::Return, ());
    Ok(())
}
