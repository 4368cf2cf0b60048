//! Taking vectors, structs and arrays apart, and putting them together.

use super::{Body, Context};
use crate::error::Result;
use crate::llvm::{BinaryOp, Predicate, TypeId, Value};
use crate::spirv::{Each, Op, UNDEFINED_LANE};
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

pub(super) fn extract_element(cx: &mut Context<impl Body>, vector: Value, index: Value) -> Result<Val> {
    let vector = cx.operand(vector)?;
    let (element, count) = cx.writer.lanes(vector.ty);
    match cx.ir.as_unsigned(index) {
        Some(lane) if lane < count.into() => Ok(cx.lane(vector, lane as u32)),
        Some(_) => Ok(cx.writer.undef(element)),
        None => lane_index(cx, index).map(|index| dynamic_lane(cx, vector, index)),
    }
}

/// LLVM takes the index of a lane for unsigned, and SPIR-V leaves that open for narrow ones.
pub(crate) fn lane_index(cx: &mut Context<impl Body>, index: Value) -> Result<Val> {
    let index = cx.operand(index)?;
    let ty = if cx.writer.kind(index.ty) == TyKind::Int(64) { index.ty } else { cx.writer.int_type(32) };
    Ok(cx.resize(index, ty))
}

/// `OpVectorExtractDynamic` and `OpVectorInsertDynamic` take no array, and in spirv-val no vector of pointers.
fn takes_dynamic_index(writer: &Writer, ty: Ty) -> bool {
    matches!(writer.kind(ty), TyKind::Vector(element, _) if !writer.is_pointer(element))
}

pub(crate) fn dynamic_lane(cx: &mut Context<impl Body>, vector: Val, index: Val) -> Val {
    let (element, count) = cx.writer.lanes(vector.ty);
    if takes_dynamic_index(cx.writer, vector.ty) {
        return cx.emit(Op::VectorExtractDynamic, element, (vector, index));
    }
    let length = selectable_lanes(cx.writer, vector.ty);
    let [number, within] = split_index(cx, index, length);
    let candidate = |cx: &mut Context<_>, piece| match length {
        1 => cx.lane(vector, piece),
        _ => {
            let piece = cx.piece(vector, piece);
            cx.emit(Op::VectorExtractDynamic, element, (piece, within))
        }
    };
    let first = candidate(cx, 0);
    (1..count.div_ceil(length)).fold(first, |chosen, piece| {
        let is_it = cx.compare_with(Predicate::Eq, number, piece.into());
        let lane = candidate(cx, piece);
        cx.select(is_it, lane, chosen)
    })
}

/// Among how many lanes one instruction can choose, in a vector that takes no dynamic index as a whole.
fn selectable_lanes(writer: &Writer, ty: Ty) -> u32 {
    if matches!(writer.kind(ty), TyKind::Lanes(..)) { writer.piece_lanes(ty) } else { 1 }
}

/// The number of the piece that a lane is in, and its place there.
fn split_index(cx: &mut Context<impl Body>, index: Val, length: u32) -> [Val; 2] {
    match length {
        1 => [index; 2],
        _ => [
            cx.binary_by(BinaryOp::LShr, index, length.ilog2().into()),
            cx.binary_by(BinaryOp::And, index, (length - 1).into()),
        ],
    }
}

pub(super) fn insert_element(cx: &mut Context<impl Body>, vector: Value, element: Value, index: Value) -> Result<Val> {
    let vector = cx.plain_operand(vector)?;
    let (element_type, count) = cx.writer.lanes(vector.ty);
    let element = cx.operand_as(element, element_type)?;
    Ok(match cx.ir.as_unsigned(index) {
        _ if count == 1 => element,
        Some(lane) if lane < count.into() => match selectable_lanes(cx.writer, vector.ty) {
            1 => cx.emit(Op::CompositeInsert, vector.ty, (element, vector, lane as u32)),
            length => {
                let number = lane as u32 / length;
                let piece = cx.piece(vector, number);
                let piece = cx.emit(Op::CompositeInsert, piece.ty, (element, piece, lane as u32 % length));
                cx.emit(Op::CompositeInsert, vector.ty, (piece, vector, number))
            }
        },
        Some(_) => cx.writer.undef(vector.ty),
        None => lane_index(cx, index).map(|index| with_dynamic_lane(cx, vector, element, index))?,
    })
}

pub(crate) fn with_dynamic_lane(cx: &mut Context<impl Body>, vector: Val, element: Val, index: Val) -> Val {
    if takes_dynamic_index(cx.writer, vector.ty) {
        return cx.emit(Op::VectorInsertDynamic, vector.ty, (vector, element, index));
    }
    let length = selectable_lanes(cx.writer, vector.ty);
    let [number, within] = split_index(cx, index, length);
    let mut pieces = 0..;
    cx.piece_by_piece(vector.ty, &[vector], &mut |cx, ty, old| {
        let is_it = cx.compare_with(Predicate::Eq, number, pieces.next().unwrap_or(0));
        let new = if length == 1 { element } else { cx.emit(Op::VectorInsertDynamic, ty, (old[0], element, within)) };
        cx.select(is_it, new, old[0])
    })
}

pub(super) fn shuffle(
    cx: &mut Context<impl Body>,
    first: Value,
    second: Value,
    mask: Value,
    ty: TypeId,
) -> Result<Val> {
    let first = cx.plain_operand(first)?;
    let second = cx.plain_operand(second)?;
    let ty = cx.writer.ty(ty)?;
    let ir = cx.ir;
    if matches!((cx.writer.kind(first.ty), cx.writer.kind(ty)), (TyKind::Vector(..), TyKind::Vector(..))) {
        let lanes = ir.shuffle_mask(mask).map(|lane| lane.unwrap_or(UNDEFINED_LANE));
        return Ok(cx.emit(Op::VectorShuffle, ty, (first, second, Each(lanes))));
    }
    let count = cx.writer.lane_count(first.ty);
    let pick = |lane: u32| if lane < count { (first, lane) } else { (second, lane - count) };
    let picks: Vec<_> = ir.shuffle_mask(mask).map(|lane| lane.map(pick)).collect();
    Ok(cx.rearrange(ty, &picks))
}

pub(super) fn extract_value(cx: &mut Context<impl Body>, aggregate: Value, indices: &[u32], ty: TypeId) -> Result<Val> {
    let aggregate = cx.operand(aggregate)?;
    let ty = cx.writer.ty(ty)?;
    Ok(cx.emit(Op::CompositeExtract, ty, (aggregate, indices)))
}

pub(super) fn insert_value(
    cx: &mut Context<impl Body>,
    aggregate: Value,
    element: Value,
    indices: &[u32],
) -> Result<Val> {
    let aggregate = cx.operand(aggregate)?;
    let element = cx.plain_operand(element)?;
    Ok(cx.emit(Op::CompositeInsert, aggregate.ty, (element, aggregate, indices)))
}

/// The struct of type `ty` with these two members, as intrinsics with two results give them.
pub(crate) fn pair(cx: &mut Context<impl Body>, ty: TypeId, members: [Val; 2]) -> Result<Val> {
    for (index, member) in (0..).zip(members) {
        let expected = cx.ir.member_type(ty, index).filter(|_| cx.ir.member_count(ty) == Some(2));
        let expected = cx.writer.ty(expected.unwrap_or(TypeId::VOID))?;
        cx.coerce(member, expected)?;
    }
    let ty = cx.writer.ty(ty)?;
    Ok(cx.emit(Op::CompositeConstruct, ty, Each(members)))
}
