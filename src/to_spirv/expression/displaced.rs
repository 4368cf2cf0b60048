//! Values in memory whose SPIR-V type would put a member elsewhere than the data layout does.
//!
//! Such memory is bytes. Its values are loaded, stored and initialised piece by piece, each at the offset of the IR.

use super::{Body, Context};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{ConstantKind, Type, TypeId, Value};
use crate::spirv::Op;
use crate::to_spirv::analysis::Analyses;
use crate::to_spirv::analysis::packing::{check_pointer_width, displaced};
use crate::to_spirv::writer::ty::Val;

/// A part of a displaced aggregate that can be accessed at once.
pub(crate) struct Piece {
    /// The indices that lead to it.
    pub(crate) path: Vec<u32>,
    pub(crate) offset: u64,
    pub(crate) ty: TypeId,
}

fn is_aggregate(ty: Type) -> bool {
    matches!(ty, Type::Struct { .. } | Type::Array { .. })
}

/// Whether a value of the type must be taken apart to be loaded or stored.
#[inline]
pub(crate) fn has_pieces(analyses: &Analyses, ty: TypeId) -> bool {
    is_aggregate(analyses.ir[ty]) && analyses.packings.is_displaced(ty)
}

/// The type and the offset of a member of an aggregate.
fn member(analyses: &Analyses, whole: TypeId, index: u64) -> (TypeId, u64) {
    let ty = analyses.ir.member_type(whole, index).unwrap_or(TypeId::VOID);
    let offset = analyses.layout.field_offsets(analyses.ir, whole).get(index as usize).copied();
    (ty, offset.unwrap_or_else(|| analyses.layout.size(ty).unwrap_or(0).saturating_mul(index)))
}

pub(crate) fn pieces(analyses: &Analyses, ty: TypeId) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    let mut pending = vec![Piece { path: Vec::new(), offset: 0, ty }];
    let mut total = 0u64;
    while let Some(piece) = pending.pop() {
        if !has_pieces(analyses, piece.ty) {
            check_pointer_width(analyses, piece.ty)?;
            pieces.extend((analyses.layout.size(piece.ty) != Some(0)).then_some(piece));
            continue;
        }
        let count = analyses.ir.member_count(piece.ty).unwrap_or(0);
        total = total.saturating_add(count);
        if total > limits::UNROLLED_LANES as u64 {
            return Err(Error::limit("the number of members that are accessed one by one", limits::UNROLLED_LANES)
                .with_help("SPIR-V would lay this type out differently; copy it with `llvm.memcpy`"));
        }
        for index in (0..count).rev() {
            let (ty, offset) = member(analyses, piece.ty, index);
            let path = [&piece.path[..], &[index as u32]].concat();
            pending.push(Piece { path, offset: piece.offset.saturating_add(offset), ty });
        }
    }
    Ok(pieces)
}

/// A constant of a displaced type as a packed struct, with its padding as members.
pub(crate) fn padded_constant<B: Body>(cx: &mut Context<B>, value: Value) -> Result<Val> {
    let ir = cx.ir;
    let ty = ir.type_of(value);
    let size = cx.analyses.layout.size(ty).unwrap_or(0);
    if !cx.analyses.packings.is_displaced(ty) {
        return cx.plain_operand(value);
    }
    // Constants share their members, so a small input may stand for very many.
    cx.writer.check_growth(0)?;
    let members = match ir.constant(value) {
        Some(ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison) => return Ok(padding(cx, size)),
        Some(&ConstantKind::Aggregate(members)) if is_aggregate(ir[ty]) => &ir[members],
        _ => return Err(displaced("an initialiser")),
    };
    let mut parts = Vec::new();
    let mut end = 0;
    for (index, &value) in (0..).zip(members) {
        let (ty, offset) = member(cx.analyses, ty, index);
        let Some(size @ 1..) = cx.analyses.layout.size(ty) else { continue };
        parts.extend((offset > end).then(|| padding(cx, offset - end)));
        let part = padded_constant(cx, value)?;
        parts.push(B::member(cx, part));
        end = offset.saturating_add(size);
    }
    parts.extend((size > end).then(|| padding(cx, size - end)));
    let ty = cx.writer.packed_struct(parts.iter().map(|part| part.ty));
    let ids: Vec<_> = parts.iter().map(|part| part.id).collect();
    let op = if cx.analyses.computed.contains(value) { Op::SpecConstantComposite } else { Op::ConstantComposite };
    Ok(cx.writer.composite(op, ty, &ids))
}

fn padding(cx: &mut Context<impl Body>, bytes: u64) -> Val {
    let ty = cx.writer.byte_array(bytes);
    cx.writer.null(ty)
}
