//! The intrinsics that only move lanes: within a vector, or between a few.

use super::site::{Argument, Site, alike, all_operands, exact_operands, expect, lane_mask, literal};
use super::site::{word_operand, wrong_signature};
use crate::calls::intrinsics::Permute;
use crate::error::Result;
use crate::llvm::{BinaryOp, Predicate};
use crate::spirv::{Op, StorageClass};
use crate::to_spirv::expression::pieces::Pick;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::ty::{Ty, Val};

pub(super) fn permute(cx: &mut FunctionContext, permute: Permute, site: Site) -> Result<Val> {
    if permute == Permute::Deinterleave {
        return deinterleave(cx, site);
    }
    let ty = cx.writer.ty(site.result)?;
    let count = cx.writer.lane_count(ty);
    let number = |index| literal(cx.ir, site, Argument::Given(index));
    match (permute, site.arguments) {
        (Permute::Reverse, &[vector]) => {
            let vector = cx.operand_as(vector, ty)?;
            picked(cx, ty, |lane| (vector, count - 1 - lane))
        }
        (Permute::Transpose, &[matrix, _, _]) => {
            let [rows, columns] = [number(1)?, number(2)?];
            expect(rows.checked_mul(columns) == Some(count))?;
            let matrix = cx.operand_as(matrix, ty)?;
            picked(cx, ty, |lane| (matrix, lane % columns * rows + lane / columns))
        }
        (Permute::Extract, &[vector, _]) => {
            let start = number(1)?;
            let vector = cx.operand(vector)?;
            picked(cx, ty, |lane| (vector, start.saturating_add(lane)))
        }
        (Permute::Insert, &[vector, part, _]) => {
            let start = number(2)?;
            let [vector, part] = exact_operands(cx, &[vector, part])?;
            let replaced = start..start.saturating_add(cx.writer.lane_count(part.ty));
            picked(cx, ty, |lane| if replaced.contains(&lane) { (part, lane - start) } else { (vector, lane) })
        }
        (Permute::Interleave, [_, _, ..]) => {
            let sources = all_operands(cx, site.arguments)?;
            let factor = sources.len() as u32;
            picked(cx, ty, |lane| (sources[(lane % factor) as usize], lane / factor))
        }
        (Permute::Splice | Permute::SpliceLeft | Permute::SpliceRight, &[_, _, _]) => splice(cx, permute, site, ty),
        (Permute::Compress, &[vector, mask, others]) => {
            let vector = cx.operand_as(vector, ty)?;
            let mask = lane_mask(cx, mask, count)?;
            let others = cx.operand_as(others, ty)?;
            Ok(compress(cx, vector, mask, others))
        }
        _ => Err(wrong_signature()),
    }
}

/// The vector of type `ty` whose lanes `pick` names.
pub(super) fn picked(cx: &mut FunctionContext, ty: Ty, pick: impl Fn(u32) -> (Val, u32)) -> Result<Val> {
    let (element, count) = cx.writer.lanes(ty);
    let picks: Vec<Pick> = (0..count).map(pick).map(Some).collect();
    let exists = |&(source, lane): &(Val, u32)| {
        cx.writer.element(source.ty) == element && lane < cx.writer.lane_count(source.ty)
    };
    expect(picks.iter().flatten().all(exists))?;
    Ok(cx.rearrange(ty, &picks))
}

fn deinterleave(cx: &mut FunctionContext, site: Site) -> Result<Val> {
    let [vector] = exact_operands(cx, site.arguments)?;
    let factor = cx.ir.member_count(site.result).filter(|factor| (2..=8).contains(factor));
    let factor = factor.filter(|_| cx.ir.lanes(site.result).is_none()).ok_or_else(wrong_signature)? as u32;
    let mut members = Vec::new();
    for index in 0..factor {
        let ty = cx.writer.ty(cx.ir.member_type(site.result, index.into()).ok_or_else(wrong_signature)?)?;
        members.push(picked(cx, ty, |lane| (vector, lane * factor + index))?.id);
    }
    let ty = cx.writer.ty(site.result)?;
    Ok(cx.emit(Op::CompositeConstruct, ty, &members))
}

/// A window on two vectors that lie end to end. Since LLVM 23, its place may be a variable.
fn splice(cx: &mut FunctionContext, permute: Permute, site: Site, ty: Ty) -> Result<Val> {
    let [first, second] = alike(cx, &site.arguments[..2], |_, _| true)?;
    let count = cx.writer.lane_count(ty);
    expect(first.ty == ty)?;
    if let Some(offset) = cx.ir.as_signed(site.arguments[2]) {
        // An offset beyond the vectors gives poison.
        let distance = offset.unsigned_abs().min(count.into()) as u32;
        let is_from_end = permute == Permute::SpliceRight || permute == Permute::Splice && offset < 0;
        let start = if is_from_end { count - distance } else { distance };
        return picked(cx, ty, |lane| ([first, second][((start + lane) / count) as usize], (start + lane) % count));
    }
    expect(permute != Permute::Splice)?;
    let mut start = word_operand(cx, site.arguments[2])?;
    if permute == Permute::SpliceRight {
        let end = cx.writer.word(count);
        start = cx.binary(BinaryOp::Sub, end, start);
    }
    let indices = counting_from(cx, start, count);
    Ok(looked_up(cx, &[first, second], indices))
}

/// `count` lanes that count up from the integer `start`.
pub(super) fn counting_from(cx: &mut FunctionContext, start: Val, count: u32) -> Val {
    let ty = cx.writer.vector_type(start.ty, count);
    let steps = cx.writer.steps(ty);
    let start = cx.splat(start, ty);
    cx.binary(BinaryOp::Add, start, steps)
}

/// The lanes of `sources`, which lie end to end, that the 32-bit `indices` name. One beyond them gives the last.
pub(super) fn looked_up(cx: &mut FunctionContext, sources: &[Val], indices: Val) -> Val {
    let ty = sources[0].ty;
    let count = cx.writer.lane_count(ty);
    let table = Table::of(cx, sources, 0);
    let last = cx.writer.int(indices.ty, u64::from(count) * sources.len() as u64 - 1);
    let indices = cx.integer_extremum(Predicate::Ult, indices, last);
    cx.lane_by_lane(ty, &[indices], &mut |cx, _, index| table.read(cx, index[0]))
}

/// The lanes of `vector` that `mask` selects, and after them those of `others`.
fn compress(cx: &mut FunctionContext, vector: Val, mask: Val, others: Val) -> Val {
    let count = cx.writer.lane_count(vector.ty);
    // The lanes that are not selected go to a spare place at the end.
    let table = Table::of(cx, &[others], 1);
    let spare = cx.writer.word(count);
    let mut position = cx.writer.word(0);
    for index in 0..count {
        let is_selected = cx.lane(mask, index);
        let place = cx.select(is_selected, position, spare);
        let lane = cx.lane(vector, index);
        table.write(cx, place, lane);
        let step = cx.resize(is_selected, position.ty);
        position = cx.binary(BinaryOp::Add, position, step);
    }
    let mut lanes = Vec::new();
    for index in 0..count {
        let index = cx.writer.word(index);
        lanes.push(table.read(cx, index));
    }
    cx.vector(vector.ty, &lanes)
}

/// Lanes in a stack variable, where a variable index costs one instruction.
#[derive(Clone, Copy)]
struct Table {
    variable: Val,
    element: Ty,
}

impl Table {
    /// The lanes of `vectors`, which have one type, and room for `spare` more.
    fn of(cx: &mut FunctionContext, vectors: &[Val], spare: u32) -> Self {
        let (element, count) = cx.writer.lanes(vectors[0].ty);
        let array = cx.writer.array_type(element, (count * vectors.len() as u32 + spare).into());
        let table = Table { variable: cx.stack_variable(array), element };
        let lanes = vectors.iter().flat_map(|&vector| (0..count).map(move |lane| (vector, lane)));
        for (place, (vector, lane)) in (0..).zip(lanes) {
            let place = cx.writer.word(place);
            let lane = cx.lane(vector, lane);
            table.write(cx, place, lane);
        }
        table
    }

    fn address(self, cx: &mut FunctionContext, index: Val) -> Val {
        let ty = cx.writer.pointer_type(StorageClass::Function, self.element);
        cx.emit(Op::InBoundsAccessChain, ty, (self.variable, index))
    }

    fn read(self, cx: &mut FunctionContext, index: Val) -> Val {
        let address = self.address(cx, index);
        cx.emit(Op::Load, self.element, address)
    }

    fn write(self, cx: &mut FunctionContext, index: Val, lane: Val) {
        let address = self.address(cx, index);
        cx.write(Op::Store, (address, lane));
    }
}
