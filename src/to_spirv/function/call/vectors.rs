//! The intrinsics that compute across the lanes of a vector: reductions, searches, masks and matrix products.

use super::floats::float_pair;
use super::integers::integer_pair;
use super::permutes::picked;
use super::site::{Argument, Site, alike, exact_operands, expect, lane_mask, literal, wrong_signature};
use crate::calls::intrinsics::{Across, Float, Integer, Reduction};
use crate::error::Result;
use crate::llvm::{BinaryOp, CastOp, Flags, Predicate};
use crate::to_spirv::expression::composites::dynamic_lane;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

pub(super) fn across_lanes(cx: &mut FunctionContext, across: Across, site: Site) -> Result<Val> {
    let ty = cx.writer.ty(site.result)?;
    let count = cx.writer.lane_count(ty);
    match (across, site.arguments) {
        (Across::Steps, []) if cx.writer.is_integer(ty) => Ok(cx.writer.steps(ty)),
        (Across::ActiveLanes, _) => {
            let [base, end] = alike(cx, site.arguments, Writer::is_one_integer)?;
            let left = integer_pair(cx, Integer::Saturating(BinaryOp::Sub, CastOp::ZExt), end, base);
            Ok(first_lanes(cx, left, count))
        }
        (Across::Length, &[left, _, _]) if cx.writer.is_one_integer(ty) => {
            let [left] = alike(cx, &[left], Writer::is_one_integer)?;
            let left = at_least_a_word(cx, left);
            let most = cx.writer.int(left.ty, literal(cx.ir, site, Argument::Given(1))?.into());
            let length = cx.integer_extremum(Predicate::Ult, left, most);
            Ok(cx.resize(length, ty))
        }
        (Across::WriteAfterRead | Across::ReadAfterWrite, &[_, _, _]) => independent_lanes(cx, across, site, count),
        (Across::TrailingZeros, &[vector, _]) => {
            let [vector] = alike(cx, &[vector], Writer::is_integer)?;
            let is_set = cx.compare_with(Predicate::Ne, vector, 0);
            let end = cx.writer.word(cx.writer.lane_count(vector.ty));
            first_set(cx, is_set, end, ty)
        }
        (Across::LastActive, &[vector, mask, otherwise]) => {
            let vector = cx.operand(vector)?;
            let mask = lane_mask(cx, mask, cx.writer.lane_count(vector.ty))?;
            let otherwise = cx.operand_as(otherwise, cx.writer.element(vector.ty))?;
            Ok(last_active(cx, vector, mask, otherwise))
        }
        (Across::Match, &[vector, needles, mask]) => {
            let [vector, needles] = exact_operands(cx, &[vector, needles])?;
            expect(cx.writer.is_integer(vector.ty))?;
            let mask = lane_mask(cx, mask, cx.writer.lane_count(vector.ty))?;
            let mut found = cx.writer.null(mask.ty);
            for index in 0..cx.writer.lane_count(needles.ty) {
                let needle = picked(cx, vector.ty, |_| (needles, index))?;
                let is_equal = cx.compare(Predicate::Eq, vector, needle);
                found = cx.binary(BinaryOp::Or, found, is_equal);
            }
            // A selection keeps the poison of the other lanes out.
            let none = cx.writer.null(mask.ty);
            Ok(cx.select(mask, found, none))
        }
        (Across::PartialSum, &[start, vector]) => {
            let mut sum = cx.operand_as(start, ty)?;
            let vector = cx.operand(vector)?;
            let [add, _] = ring(cx.writer, ty)?;
            for first in (0..cx.writer.lane_count(vector.ty)).step_by(count as usize) {
                let part = picked(cx, ty, |lane| (vector, first + lane))?;
                sum = cx.flagged_binary(add, site.call.flags, sum, part);
            }
            Ok(sum)
        }
        (Across::MatrixProduct, &[_, _, _, _, _]) => matrix_product(cx, site, ty),
        _ => Err(wrong_signature()),
    }
}

/// The sum and the product for the lanes of `ty`.
fn ring(writer: &Writer, ty: Ty) -> Result<[BinaryOp; 2]> {
    expect(writer.is_float(ty) || writer.is_integer(ty))?;
    Ok(if writer.is_float(ty) { [BinaryOp::FAdd, BinaryOp::FMul] } else { [BinaryOp::Add, BinaryOp::Mul] })
}

/// An unsigned integer in a type that can hold the number of any lane.
fn at_least_a_word(cx: &mut FunctionContext, value: Val) -> Val {
    let ty = cx.writer.int_type(cx.writer.width(value.ty).max(32));
    cx.resize(value, ty)
}

/// The mask of `count` lanes of which the first `active` are set.
pub(super) fn first_lanes(cx: &mut FunctionContext, active: Val, count: u32) -> Val {
    let active = at_least_a_word(cx, active);
    let ty = cx.writer.vector_type(active.ty, count);
    let steps = cx.writer.steps(ty);
    let active = cx.splat(active, ty);
    cx.compare(Predicate::Ult, steps, active)
}

/// The lanes that a loop can take at once, where it accesses two addresses. They are integers since LLVM 23.
fn independent_lanes(cx: &mut FunctionContext, across: Across, site: Site, count: u32) -> Result<Val> {
    let [first, second] = [cx.exposed_operand(site.arguments[0])?, cx.exposed_operand(site.arguments[1])?];
    let [first, second] = [first, second].map(|address| cx.bits_of(address));
    let size = literal(cx.ir, site, Argument::Given(2))?;
    expect(first.ty == second.ty && cx.writer.is_one_integer(first.ty) && size > 0)?;
    let is_ahead = cx.compare(Predicate::Ugt, second, first);
    let ahead = cx.binary(BinaryOp::Sub, second, first);
    let behind = match across {
        Across::ReadAfterWrite => cx.binary(BinaryOp::Sub, first, second),
        _ => cx.writer.null(first.ty),
    };
    let bytes = cx.select(is_ahead, ahead, behind);
    let lanes = cx.binary_by(BinaryOp::UDiv, bytes, size.into());
    let is_free = cx.compare_with(Predicate::Eq, lanes, 0);
    let all = cx.writer.all_ones(lanes.ty);
    let lanes = cx.select(is_free, all, lanes);
    Ok(first_lanes(cx, lanes, count))
}

/// The number of the first lane of `mask` that is set, or else the word `end`, as the type `ty`.
pub(super) fn first_set(cx: &mut FunctionContext, mask: Val, end: Val, ty: Ty) -> Result<Val> {
    expect(cx.writer.is_one_integer(ty))?;
    let words = cx.writer.with_width(mask.ty, 32);
    let steps = cx.writer.steps(words);
    let ends = cx.splat(end, words);
    let candidates = cx.select(mask, steps, ends);
    let first = fold(cx, candidates, &mut |cx, left, right| cx.integer_extremum(Predicate::Ult, left, right));
    Ok(cx.resize(first, ty))
}

fn last_active(cx: &mut FunctionContext, vector: Val, mask: Val, otherwise: Val) -> Val {
    let words = cx.writer.with_width(mask.ty, 32);
    let steps = cx.writer.steps(words);
    let none = cx.writer.all_ones(words);
    let candidates = cx.select(mask, steps, none);
    let last = fold(cx, candidates, &mut |cx, left, right| cx.integer_extremum(Predicate::Sgt, left, right));
    let is_none = cx.compare_with(Predicate::Slt, last, 0);
    let zero = cx.writer.word(0);
    let index = cx.select(is_none, zero, last);
    let lane = dynamic_lane(cx, vector, index);
    cx.select(is_none, otherwise, lane)
}

/// Matrices lie column by column. Each step adds one term to every lane of the result.
fn matrix_product(cx: &mut FunctionContext, site: Site, ty: Ty) -> Result<Val> {
    let [left, right] = exact_operands(cx, &site.arguments[..2])?;
    let rows = literal(cx.ir, site, Argument::Given(2))?;
    let inner = literal(cx.ir, site, Argument::Given(3))?;
    expect(rows.checked_mul(inner) == Some(cx.writer.lane_count(left.ty)))?;
    let [add, multiply] = ring(cx.writer, ty)?;
    let mut sum = None;
    for term in 0..inner {
        let column = picked(cx, ty, |lane| (left, term * rows + lane % rows))?;
        let row = picked(cx, ty, |lane| (right, lane / rows * inner + term))?;
        let product = cx.flagged_binary(multiply, site.call.flags, column, row);
        sum = Some(sum.map_or(product, |sum| cx.flagged_binary(add, site.call.flags, sum, product)));
    }
    sum.ok_or_else(wrong_signature)
}

/// Combines the lanes of `vector` in any order: first its whole pieces, and then the lanes that are left.
fn fold(cx: &mut FunctionContext, vector: Val, pair: &mut dyn FnMut(&mut FunctionContext, Val, Val) -> Val) -> Val {
    let count = cx.writer.lane_count(vector.ty);
    let length = cx.writer.piece_lanes(vector.ty);
    let mut combined = cx.piece(vector, 0);
    for index in 1..count / length {
        let piece = cx.piece(vector, index);
        combined = pair(cx, combined, piece);
    }
    let rest = (count - count % length..count).map(|index| (vector, index));
    let mut result = cx.lane(combined, 0);
    for (source, index) in (1..length).map(|index| (combined, index)).chain(rest) {
        let lane = cx.lane(source, index);
        result = pair(cx, result, lane);
    }
    result
}

/// `llvm.vector.reduce.*`. It combines the start value, if there is one, and the lanes that `mask` has set.
pub(super) fn reduce(cx: &mut FunctionContext, reduction: Reduction, site: Site, mask: Option<Val>) -> Result<Val> {
    let (&vector, start) = site.arguments.split_last().ok_or_else(wrong_signature)?;
    let vector = cx.operand(vector)?;
    let (element, count) = cx.writer.lanes(vector.ty);
    let is_ordered = match reduction {
        Reduction::Integers(_) if cx.writer.is_integer(element) => false,
        Reduction::Floats(Float::Binary(_)) if cx.writer.is_float(element) => {
            !site.call.flags.contains(Flags::ALLOW_REASSOC)
        }
        Reduction::Floats(_) if cx.writer.is_float(element) => false,
        _ => return Err(wrong_signature()),
    };
    let mut pair = |cx: &mut FunctionContext, left, right| match reduction {
        Reduction::Integers(integer) => integer_pair(cx, integer, left, right),
        Reduction::Floats(float) => float_pair(cx, float, site.call.flags, left, right),
    };
    let mut result = start.first().map(|&start| cx.operand_as(start, element)).transpose()?;
    if !is_ordered && mask.is_none() && matches!(cx.writer.kind(vector.ty), TyKind::Lanes(..)) {
        let lanes = fold(cx, vector, &mut pair);
        return Ok(result.map_or(lanes, |start| pair(cx, start, lanes)));
    }
    for index in 0..count {
        let lane = cx.lane(vector, index);
        let next = result.map_or(lane, |left| pair(cx, left, lane));
        result = Some(match mask.zip(result) {
            Some((mask, before)) => {
                let is_active = cx.lane(mask, index);
                cx.select(is_active, next, before)
            }
            None => next,
        });
    }
    result.ok_or_else(wrong_signature)
}
