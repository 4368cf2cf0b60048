//! Taking vectors, structs and arrays apart, and putting them together.

use super::{Body, Context};
use crate::error::Result;
use crate::llvm::{Predicate, TypeId, Value};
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

/// The instructions for that are not for arrays, and spirv-val takes them on no vector of pointers.
fn takes_dynamic_index(writer: &Writer, ty: Ty) -> bool {
    matches!(writer.kind(ty), TyKind::Vector(element, _) if !writer.is_pointer(element))
}

pub(crate) fn dynamic_lane(cx: &mut Context<impl Body>, vector: Val, index: Val) -> Val {
    let (element, count) = cx.writer.lanes(vector.ty);
    if takes_dynamic_index(cx.writer, vector.ty) {
        return cx.emit(Op::VectorExtractDynamic, element, (vector, index));
    }
    let first = cx.lane(vector, 0);
    (1..count).fold(first, |chosen, lane| {
        let is_it = cx.compare_with(Predicate::Eq, index, lane.into());
        let lane = cx.lane(vector, lane);
        cx.select(is_it, lane, chosen)
    })
}

pub(super) fn insert_element(cx: &mut Context<impl Body>, vector: Value, element: Value, index: Value) -> Result<Val> {
    let vector = cx.plain_operand(vector)?;
    let (element_type, count) = cx.writer.lanes(vector.ty);
    let element = cx.operand_as(element, element_type)?;
    Ok(match cx.ir.as_unsigned(index) {
        _ if count == 1 => element,
        Some(lane) if lane < count.into() => cx.emit(Op::CompositeInsert, vector.ty, (element, vector, lane as u32)),
        Some(_) => cx.writer.undef(vector.ty),
        None => lane_index(cx, index).map(|index| with_dynamic_lane(cx, vector, element, index))?,
    })
}

pub(crate) fn with_dynamic_lane(cx: &mut Context<impl Body>, vector: Val, element: Val, index: Val) -> Val {
    if takes_dynamic_index(cx.writer, vector.ty) {
        return cx.emit(Op::VectorInsertDynamic, vector.ty, (vector, element, index));
    }
    let mut lanes = 0..;
    cx.lane_by_lane(vector.ty, &[vector], &mut |cx, _, old| {
        let is_it = cx.compare_with(Predicate::Eq, index, lanes.next().unwrap_or(0));
        cx.select(is_it, element, old[0])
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
    let (element, count) = cx.writer.lanes(first.ty);
    let pick = |lane: Option<u32>| match lane {
        Some(lane) if lane < count => cx.lane(first, lane),
        Some(lane) => cx.lane(second, lane - count),
        None => cx.writer.undef(element),
    };
    let lanes: Vec<Val> = ir.shuffle_mask(mask).map(pick).collect();
    Ok(cx.vector(ty, &lanes))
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
