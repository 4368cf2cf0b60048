//! `getelementptr`.

use super::{Body, BuiltInHandle, Context, Ids, Lowered};
use crate::error::Result;
use crate::llvm::{BinaryOp, CastOp, Flags, TypeId, Value};
use crate::spirv::Op;
use crate::to_spirv::analysis::offsets::{byte_offset, indexed_type};
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

pub(super) fn element_pointer(
    cx: &mut Context<impl Body>,
    flags: Flags,
    source: TypeId,
    pointer: Value,
    indices: &[Value],
    ty: TypeId,
) -> Result<Lowered> {
    let op = if flags.contains(Flags::IN_BOUNDS) { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
    let base = match cx.lowered(pointer)? {
        Lowered::BuiltIn(base) => return offset_built_in(cx, base, source, indices),
        base => base.value()?,
    };
    // The offset of a narrow pointer wraps around sooner than the target's would.
    let may_wrap = !flags.contains(Flags::IN_BOUNDS) && cx.analyses.foreign_width(ty).is_some();
    if may_wrap || cx.ir.lanes(ty).is_some() || cx.analyses.packings.is_irregular(source) {
        return element_pointer_in_bytes(cx, op, source, base, indices, ty).map(Lowered::Value);
    }
    let Some((&first, rest)) = indices.split_first() else { return Ok(base.into()) };
    let source_type = cx.writer.ty(source)?;
    let base = cx.point_at(base, source_type)?;
    let element = chain_index(cx, first)?;
    let mut chain = Ids::new();
    let mut reached = source;
    for &index in rest {
        if cx.ir.lanes(reached) != Some(1) {
            chain.push(chain_index(cx, index)?.id);
        }
        reached = indexed_type(cx.ir, reached, index)?;
    }
    let result = if reached == source {
        base.ty
    } else {
        let (class, _) = cx.writer.pointer_parts(base)?;
        let pointee = cx.writer.ty(reached)?;
        cx.writer.pointer_type(class, pointee)
    };
    Ok(cx.emit(op, result, (base, element, &chain[..])).into())
}

/// An index of an access chain, which is signed.
fn chain_index(cx: &mut Context<impl Body>, index: Value) -> Result<Val> {
    let index = cx.operand(index)?;
    if matches!(cx.writer.kind(index.ty), TyKind::Int(32 | 64)) {
        return Ok(index);
    }
    let size = cx.writer.size_type();
    Ok(cx.convert(CastOp::SExt, index, size))
}

/// The sum of what [`byte_offset`] gives, as the type `ty`.
fn sum_offset(cx: &mut Context<impl Body>, ty: Ty, constant: u64, variable: &[(Value, u64)]) -> Result<Val> {
    let mut sum = cx.writer.int(ty, constant);
    for &(index, stride) in variable {
        let index = cx.operand(index)?;
        let index = cx.splat(index, ty);
        let index = cx.convert(CastOp::SExt, index, ty);
        let bytes = cx.binary_by(BinaryOp::Mul, index, stride);
        sum = cx.binary(BinaryOp::Add, sum, bytes);
    }
    Ok(sum)
}

#[cold]
fn element_pointer_in_bytes(
    cx: &mut Context<impl Body>,
    op: Op,
    source: TypeId,
    base: Val,
    indices: &[Value],
    ty: TypeId,
) -> Result<Val> {
    let (constant, variable) = byte_offset(cx.analyses, source, indices)?;
    let result = cx.writer.ty(ty)?;
    let byte = cx.writer.int_type(8);
    let full = cx.target.pointer_bits;
    let bits = cx.analyses.foreign_width(ty).map_or(full, |(_, bits)| bits.min(full));
    let [narrow, wide] = [bits, full].map(|bits| cx.writer.with_width(result, bits));
    let offset = sum_offset(cx, narrow, constant, &variable)?;
    let offset = cx.convert(CastOp::SExt, offset, wide);
    let mut lanes = Vec::new();
    for index in 0..cx.writer.lane_count(result) {
        let base = cx.lane(base, index);
        let offset = cx.lane(offset, index);
        let base = cx.point_at(base, byte)?;
        let address = cx.emit(op, base.ty, (base, offset));
        lanes.push(if cx.writer.lane_count(result) == 1 {
            address
        } else {
            cx.coerce(address, cx.writer.element(result))?
        });
    }
    Ok(cx.vector(result, &lanes))
}

fn offset_built_in(
    cx: &mut Context<impl Body>,
    base: BuiltInHandle,
    source: TypeId,
    indices: &[Value],
) -> Result<Lowered> {
    let mut address = cx.built_in_address(base);
    let (constant, variable) = byte_offset(cx.analyses, source, indices)?;
    address.offset = address.offset.wrapping_add(constant);
    if !variable.is_empty() {
        let ty = cx.writer.int_type(32);
        let added = sum_offset(cx, ty, 0, &variable)?;
        address.variable_offset =
            Some(address.variable_offset.map_or(added, |old| cx.binary(BinaryOp::Add, old, added)));
    }
    Ok(cx.note_address(address))
}
