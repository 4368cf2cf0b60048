//! `llvm.vp.*`, whose last arguments are a mask and a number of lanes. The other lanes of a result are poison, so most
//! of them are the plain operation.

use super::floats::float_intrinsic;
use super::integers::integer_intrinsic;
use super::masked::{Active, Lanes, transfer_lanes};
use super::permutes::{counting_from, looked_up};
use super::site::{Site, alike, exact_operands, expect, lane_mask, metadata_argument, word_operand, wrong_signature};
use super::vectors::{first_lanes, first_set, reduce};
use crate::calls::intrinsics::{Addressing, Integer, Predicated, Transfer};
use crate::error::Result;
use crate::llvm::{BinaryOp, CastOp, Predicate, TypeId, Value};
use crate::to_spirv::expression::composites::pair;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::Val;

pub(super) fn predicated(cx: &mut FunctionContext, operation: Predicated, site: Site) -> Result<Option<Val>> {
    let &[ref arguments @ .., mask, length] = site.arguments else { return Err(wrong_signature()) };
    let plain = Site { arguments, ..site };
    Ok(Some(match (operation, arguments) {
        (Predicated::Integer(Integer::Binary(op)), _) if is_division(op) => {
            let active = active_mask(cx, mask, length)?;
            masked_division(cx, op, arguments, active)?
        }
        (Predicated::Integer(integer), _) => integer_intrinsic(cx, integer, plain)?,
        (Predicated::Float(float), _) => return float_intrinsic(cx, float, plain),
        (Predicated::Negate, _) => alike(cx, arguments, Writer::is_float).map(|[value]| cx.negate(value))?,
        (Predicated::Cast(op), &[value]) => cast(cx, op, value, site.result)?,
        (Predicated::Compare, &[left, right, name]) => {
            let [left, right] = alike(cx, &[left, right], |writer, ty| writer.width(ty) > 0)?;
            let is_float = cx.writer.is_float(left.ty);
            let name = metadata_argument(cx.ir, name).unwrap_or_default();
            let predicate = Predicate::from_keyword(&format!("{} {name}", if is_float { "fcmp" } else { "icmp" }));
            let [left, right] = [left, right].map(|value| if is_float { value } else { cx.bits_of(value) });
            cx.compare(predicate.ok_or_else(wrong_signature)?, left, right)
        }
        // The mask of these comes first, and the lanes beyond the length are those of the last vector.
        (Predicated::Merge, &[condition, if_true]) => {
            let condition = active_mask(cx, condition, length)?;
            let [if_true, if_false] = alike(cx, &[if_true, mask], |_, _| true)?;
            expect(cx.writer.lane_count(condition.ty) == cx.writer.lane_count(if_true.ty))?;
            cx.select(condition, if_true, if_false)
        }
        (Predicated::Reduce(reduction), &[_, vector]) => {
            let active = active_mask(cx, mask, length)?;
            expect(cx.ir.lanes(cx.ir.type_of(vector)) == cx.ir.lanes(cx.ir.type_of(mask)))?;
            reduce(cx, reduction, plain, Some(active))?
        }
        (Predicated::TrailingZeros, &[vector, _]) => {
            let [vector] = alike(cx, &[vector], Writer::is_integer)?;
            let active = active_mask(cx, mask, length)?;
            expect(cx.writer.lane_count(active.ty) == cx.writer.lane_count(vector.ty))?;
            let is_set = cx.compare_with(Predicate::Ne, vector, 0);
            let is_set = cx.select(active, is_set, active);
            let end = word_operand(cx, length)?;
            let ty = cx.writer.ty(site.result)?;
            first_set(cx, is_set, end, ty)?
        }
        (Predicated::Splat, &[value]) => {
            let ty = cx.writer.ty(site.result)?;
            let value = cx.operand_as(value, cx.writer.element(ty))?;
            cx.splat(value, ty)
        }
        (Predicated::Reverse, &[vector]) => {
            let vector = cx.operand(vector)?;
            let length = word_operand(cx, length)?;
            // The complement of `lane - length` is `length - 1 - lane`.
            let zero = cx.writer.word(0);
            let start = cx.binary(BinaryOp::Sub, zero, length);
            let indices = counting_from(cx, start, cx.writer.lane_count(vector.ty));
            let indices = cx.binary_by(BinaryOp::Xor, indices, u32::MAX.into());
            looked_up(cx, &[vector], indices)
        }
        (Predicated::Splice, &[first, second, offset, _]) => splice(cx, [first, second], offset, mask)?,
        (Predicated::Access(transfer, addressing), _) => {
            let active = active_mask(cx, mask, length)?;
            return access(cx, transfer, addressing, plain, active);
        }
        // It may stop at any lane but the first, and nothing tells here whether a later one would fault.
        (Predicated::LoadFirst, _) => {
            let length = word_operand(cx, length)?;
            let one = cx.writer.word(1);
            let length = cx.integer_extremum(Predicate::Ult, length, one);
            let active = within(cx, mask, length)?;
            let result = cx.ir.member_type(site.result, 0).ok_or_else(wrong_signature)?;
            let loaded = access(cx, Transfer::Load, Addressing::Contiguous, Site { result, ..plain }, active)?;
            pair(cx, site.result, [loaded.ok_or_else(wrong_signature)?, length])?
        }
        _ => return Err(wrong_signature()),
    }))
}

fn is_division(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem)
}

fn active_mask(cx: &mut FunctionContext, mask: Value, length: Value) -> Result<Val> {
    let length = word_operand(cx, length)?;
    within(cx, mask, length)
}

/// `mask` without its lanes from `length` on, which may be poison.
fn within(cx: &mut FunctionContext, mask: Value, length: Val) -> Result<Val> {
    let count = cx.ir.lanes(cx.ir.type_of(mask)).ok_or_else(wrong_signature)?;
    let mask = lane_mask(cx, mask, count)?;
    let is_within = first_lanes(cx, length, count);
    Ok(cx.select(is_within, mask, is_within))
}

/// A division or remainder that is defined whatever the lanes hold that are not `active`.
pub(super) fn masked_division(cx: &mut FunctionContext, op: BinaryOp, operands: &[Value], active: Val) -> Result<Val> {
    let [dividend, divisor] = alike(cx, operands, Writer::is_integer)?;
    expect(cx.writer.lane_count(active.ty) == cx.writer.lane_count(divisor.ty))?;
    let one = cx.writer.int(divisor.ty, 1);
    let divisor = cx.select(active, divisor, one);
    Ok(cx.binary(op, dividend, divisor))
}

/// A cast between integers, or between those and pointers.
fn cast(cx: &mut FunctionContext, op: CastOp, value: Value, result: TypeId) -> Result<Val> {
    let [value] = exact_operands(cx, &[value])?;
    let ty = cx.writer.ty(result)?;
    let fits = |ty, is_pointer| {
        if is_pointer { cx.writer.is_pointer(cx.writer.element(ty)) } else { cx.writer.is_integer(ty) }
    };
    expect(fits(value.ty, op == CastOp::PtrToInt) && fits(ty, op == CastOp::IntToPtr))?;
    expect(cx.writer.lane_count(value.ty) == cx.writer.lane_count(ty))?;
    Ok(cx.convert(op, value, ty))
}

/// As `llvm.vector.splice`, where the first vector ends after `length` lanes.
fn splice(cx: &mut FunctionContext, vectors: [Value; 2], offset: Value, length: Value) -> Result<Val> {
    let vectors: [Val; 2] = alike(cx, &vectors, |_, _| true)?;
    let count = cx.writer.lane_count(vectors[0].ty);
    let offset = cx.ir.as_signed(offset).ok_or_else(wrong_signature)?;
    let length = word_operand(cx, length)?;
    let start =
        if offset < 0 { cx.binary_by(BinaryOp::Add, length, offset as u64) } else { cx.writer.word(offset as u32) };
    let indices = counting_from(cx, start, count);
    let length = cx.splat(length, indices.ty);
    let is_first = cx.compare(Predicate::Ult, indices, length);
    let beyond = cx.binary(BinaryOp::Sub, indices, length);
    let in_second = cx.binary_by(BinaryOp::Add, beyond, count.into());
    let indices = cx.select(is_first, indices, in_second);
    Ok(looked_up(cx, &vectors, indices))
}

fn access(
    cx: &mut FunctionContext,
    transfer: Transfer,
    addressing: Addressing,
    site: Site,
    mask: Val,
) -> Result<Option<Val>> {
    let position = usize::from(transfer == Transfer::Store);
    let (pointer, stride) = match (addressing, site.arguments.get(position..)) {
        (Addressing::Strided, Some(&[pointer, stride])) => {
            let [stride] = alike(cx, &[stride], Writer::is_one_integer)?;
            (pointer, Some(stride))
        }
        (Addressing::Contiguous | Addressing::Scattered, Some(&[pointer])) => (pointer, None),
        _ => return Err(wrong_signature()),
    };
    let data = match transfer {
        Transfer::Load => cx.writer.ty(site.result).map(|ty| cx.writer.null(ty))?,
        Transfer::Store => cx.operand(site.arguments[0])?,
    };
    let count = cx.writer.lane_count(data.ty);
    expect(cx.writer.lane_count(mask.ty) == count)?;
    let active = (0..count).map(|index| Active::If(cx.lane(mask, index))).collect();
    // Nothing says that a stride keeps the alignment of the base.
    let align = if stride.is_some() { 1 } else { cx.ir.parameter_align(site.call.attributes, position) };
    let lanes = Lanes { addressing, base: cx.operand(pointer)?, stride, align, active };
    transfer_lanes(cx, transfer, &lanes, data)
}
