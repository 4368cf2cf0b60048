//! Where the indices of a `getelementptr` lead, and which pointer it starts from.

use super::Analyses;
use crate::error::{Error, Result};
use crate::llvm::{self, CastOp, Op, Type, TypeId, Value};

/// The member of a struct that an index names. In a vector of addresses it is the same in every lane.
fn member_index(ir: &llvm::Module, index: Value) -> u64 {
    let first = match ir.constant(index) {
        Some(&llvm::ConstantKind::Aggregate(lanes)) => ir[lanes].first().copied(),
        _ => Some(index),
    };
    first.and_then(|first| ir.as_unsigned(first)).unwrap_or(0)
}

pub(crate) fn indexed_type(ir: &llvm::Module, ty: TypeId, index: Value) -> Result<TypeId> {
    match ir[ty] {
        Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
        _ => ir.member_type(ty, member_index(ir, index)),
    }
    .ok_or_else(|| Error::malformed("an index of `getelementptr` names no member"))
}

/// The bytes that `indices` add to an address: a constant, and each variable index with its stride.
pub(crate) fn byte_offset(analyses: &Analyses, source: TypeId, indices: &[Value]) -> Result<(u64, Vec<(Value, u64)>)> {
    let mut constant = 0u64;
    let mut variable = Vec::new();
    let mut reached = source;
    for (position, &index) in indices.iter().enumerate() {
        let outer = reached;
        if position > 0 {
            reached = indexed_type(analyses.ir, outer, index)?;
        }
        let stride = analyses.layout.size(reached).unwrap_or(0);
        let offsets = if position > 0 { analyses.layout.field_offsets(analyses.ir, outer) } else { &[] };
        match (offsets.get(member_index(analyses.ir, index) as usize), analyses.ir.as_signed(index)) {
            (Some(&offset), _) => constant = constant.wrapping_add(offset),
            (None, Some(index)) => constant = constant.wrapping_add(stride.wrapping_mul(index as u64)),
            (None, None) => variable.push((index, stride)),
        }
    }
    Ok((constant, variable))
}

/// `pointer`, and each that it is made from by an offset or an `addrspacecast`.
pub(crate) fn origins(ir: &llvm::Module, pointer: Value) -> impl Iterator<Item = Value> {
    std::iter::successors(Some(pointer), |&pointer| match *ir.op_of(pointer)? {
        Op::GetElementPtr { pointer, .. } | Op::Cast { op: CastOp::AddrSpaceCast, value: pointer, .. } => Some(pointer),
        _ => None,
    })
}
