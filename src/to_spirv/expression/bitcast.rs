//! `bitcast` between numbers and vectors, including those that `OpBitcast` does not take.

use super::{Body, Context, Lowered};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{BinaryOp, TypeId};
use crate::spirv::Op;
use crate::to_spirv::analysis::windows::Window;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

pub(crate) fn bitcast(cx: &mut Context<impl Body>, value: Val, ty: Ty) -> Result<Val> {
    let from = cx.writer.lane_count(value.ty);
    let to = cx.writer.lane_count(ty);
    let is_native = |ty| !cx.writer.is_bool(ty) && !matches!(cx.writer.kind(ty), TyKind::Lanes(..));
    if value.ty == ty {
        Ok(value)
    } else if from == to || is_native(value.ty) && is_native(ty) && from.max(to).is_multiple_of(from.min(to)) {
        Ok(cx.op(Op::Bitcast, ty, [value]))
    } else if [value.ty, ty].iter().all(|&ty| matches!(cx.writer.width(ty), 8 | 16 | 32 | 64)) {
        Ok(regroup_pieces(cx, value, ty))
    } else if from.max(to) as usize > limits::UNROLLED_LANES {
        Err(Error::limit("the number of lanes in such a `bitcast`", limits::UNROLLED_LANES))
    } else {
        Ok(regroup_bits(cx, value, ty))
    }
}

/// The value of type `ty` that an instruction has, without the integers that it is computed from.
#[cold]
pub(crate) fn through_window(cx: &mut Context<impl Body>, window: Window, ty: TypeId) -> Result<Lowered> {
    Ok(Lowered::Value(match window {
        Window::Unneeded => return Ok(Lowered::Nothing),
        Window::Lanes { vector, first, count } => {
            let vector = cx.operand(vector)?;
            let lanes = cx.slice(vector, first, count);
            let ty = cx.writer.ty(ty)?;
            bitcast(cx, lanes, ty)?
        }
        // `OpAny` and `OpAll` would come back as calls, which only a target with SPIR-V's library can link.
        Window::Test { vector, op, is_negated } => {
            let vector = cx.operand(vector)?;
            let mut result = cx.lane(vector, 0);
            for index in 1..cx.writer.lane_count(vector.ty) {
                let lane = cx.lane(vector, index);
                result = cx.binary(op, result, lane);
            }
            if is_negated { cx.emit(Op::LogicalNot, result.ty, result) } else { result }
        }
    }))
}

/// Casts as many bits at a time as the longest standard vector of the narrower lanes has.
fn regroup_pieces(cx: &mut Context<impl Body>, value: Val, ty: Ty) -> Val {
    let from = cx.writer.width(value.ty);
    let to = cx.writer.width(ty);
    let bits = 16 * from.min(to);
    let part_type = cx.writer.vector_type(cx.writer.element(ty), bits / to);
    let mut parts = Vec::new();
    for start in (0..cx.writer.lane_count(value.ty)).step_by((bits / from) as usize) {
        let part = cx.slice(value, start, bits / from);
        parts.push(cx.emit(Op::Bitcast, part_type, part));
    }
    cx.concatenate(ty, &parts)
}

/// Gathers each lane of the result from the lanes of `value` that overlap it. The first lane has the lowest bits.
fn regroup_bits(cx: &mut Context<impl Body>, value: Val, ty: Ty) -> Val {
    let (element, count) = cx.writer.lanes(ty);
    let from = u64::from(cx.writer.width(value.ty));
    let to = u64::from(cx.writer.width(ty));
    // The work is done in a common width, so that odd ones appear only at either end.
    let work = match from.max(to) {
        ..=32 => cx.writer.int_type(32),
        33..=64 => cx.writer.int_type(64),
        wide => cx.writer.int_type(wide as u32),
    };
    let mut sources = Vec::new();
    for index in 0..cx.writer.lane_count(value.ty) {
        let lane = cx.lane(value, index);
        let bits = cx.bits_of(lane);
        sources.push(cx.resize(bits, work));
    }
    let mut lanes = Vec::new();
    for start in (0..count.into()).map(|lane: u64| lane * to) {
        let mut gathered = None;
        for (index, &source) in (0..=(start + to - 1) / from).zip(&sources).skip((start / from) as usize) {
            let part = match (index * from).checked_sub(start) {
                Some(0) => source,
                Some(above) => cx.binary_by(BinaryOp::Shl, source, above),
                None => cx.binary_by(BinaryOp::LShr, source, start - index * from),
            };
            gathered = Some(gathered.map_or(part, |lower| cx.binary(BinaryOp::Or, lower, part)));
        }
        let integer = cx.writer.int_type(to as u32);
        let gathered = gathered.unwrap_or_else(|| cx.writer.null(work));
        let bits = cx.resize(gathered, integer);
        lanes.push(cx.with_bits(element, bits));
    }
    cx.vector(ty, &lanes)
}
