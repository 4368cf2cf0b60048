//! The translation of each operation that has no effect, and of the constants that are made of such.

use super::addresses::element_pointer;
use super::bitcast::bitcast;
use super::composites::{extract_element, extract_value, insert_element, insert_value, shuffle};
use super::{Body, Context, Lowered};
use crate::error::{Error, Result};
use crate::llvm::{self, BinaryOp, CastOp, ConstantId, ConstantKind, Flags, Type, TypeId, Value};
use crate::spirv::Op;
use crate::to_spirv::analysis::packing::check_pointer_width;
use crate::to_spirv::writer::ty::{TyKind, Val};

/// Translates an operation whose result has the type `ty`.
#[inline(always)]
pub(crate) fn expression(cx: &mut Context<impl Body>, op: &llvm::Op, ty: TypeId) -> Result<Lowered> {
    let ir = cx.ir;
    Ok(Lowered::Value(match *op {
        llvm::Op::GetElementPtr { flags, source, pointer, indices } => {
            return element_pointer(cx, flags, source, pointer, &ir[indices], ty);
        }
        llvm::Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. }
            if is_address(ir[ty]) && is_address(ir[ir.type_of(value)]) =>
        {
            return cast_address(cx, value, ty);
        }
        llvm::Op::Cast { op, value, .. } => cast(cx, op, value, ty)?,
        llvm::Op::Binary { op, mut flags, left, right } => {
            let may_fuse = matches!(op, BinaryOp::FAdd | BinaryOp::FSub) && flags.contains(Flags::ALLOW_CONTRACT);
            if may_fuse && [left, right].iter().any(|&value| is_strict_product(ir, value)) {
                flags = flags.without(Flags::ALLOW_CONTRACT);
            }
            let left = cx.operand(left)?;
            let right = cx.operand(right)?;
            cx.flagged_binary(op, flags, left, right)
        }
        llvm::Op::Compare { predicate, flags, left, right } => {
            let left = comparand(cx, left)?;
            let right = comparand(cx, right)?;
            let result = cx.compare(predicate, left, right);
            if predicate.is_float() {
                cx.apply_late_flags(result, left.ty, flags);
            }
            result
        }
        llvm::Op::Select { condition, if_true, if_false, .. } => {
            let condition = cx.operand(condition)?;
            let ty = cx.common_type(if_true, ty)?;
            let if_true = cx.operand_as(if_true, ty)?;
            let if_false = cx.operand_as(if_false, ty)?;
            cx.select(condition, if_true, if_false)
        }
        llvm::Op::FNeg { flags, value } => {
            let result = cx.operand(value).map(|value| cx.negate(value))?;
            cx.apply_late_flags(result, result.ty, flags);
            result
        }
        llvm::Op::Freeze { value } => return freeze(cx, value),
        llvm::Op::ExtractElement { vector, index } => extract_element(cx, vector, index)?,
        llvm::Op::InsertElement { vector, element, index } => insert_element(cx, vector, element, index)?,
        llvm::Op::ShuffleVector { first, second, mask } => shuffle(cx, first, second, mask, ty)?,
        llvm::Op::ExtractValue { aggregate, indices } => extract_value(cx, aggregate, &ir[indices], ty)?,
        llvm::Op::InsertValue { aggregate, element, indices } => insert_value(cx, aggregate, element, &ir[indices])?,
        _ => return Err(Error::malformed(format!("`{}` cannot stand here", op.keyword()))),
    }))
}

/// LLVM fuses two operations only if both allow it, whereas SPIR-V asks only the one that takes the product.
fn is_strict_product(ir: &llvm::Module, value: Value) -> bool {
    match ir.op_of(value) {
        Some(llvm::Op::Binary { op: BinaryOp::FMul, flags, .. }) => !flags.contains(Flags::ALLOW_CONTRACT),
        _ => false,
    }
}

/// Translates a constant that holds an address or an expression.
pub(crate) fn computed_constant<B: Body>(cx: &mut Context<B>, id: ConstantId) -> Result<Lowered> {
    let ir = cx.ir;
    let constant = ir[id];
    let members = match constant.kind {
        ConstantKind::Expression(op) => return expression(cx, &cx.ir[op], constant.ty),
        ConstantKind::Aggregate(members) => &ir[members],
        _ => return cx.writer.plain_constant(id).map(Lowered::Value),
    };
    let ty = cx.writer.ty(constant.ty)?;
    if ir.lanes(constant.ty) == Some(1) {
        return cx.plain_operand(members[0]).map(Lowered::Value);
    }
    let mut ids = Vec::with_capacity(members.len());
    for &member in members {
        let member = cx.plain_operand(member)?;
        ids.push(B::member(cx, member).id);
    }
    let ids = cx.constituents(ty, ids);
    Ok(B::aggregate(cx, ty, &ids).into())
}

/// Without the extension, the analysis has seen to it that the operand is no poison.
fn freeze(cx: &mut Context<impl Body>, value: Value) -> Result<Lowered> {
    Ok(match cx.lowered(value)? {
        Lowered::Value(value) if cx.target.has_poison => {
            cx.writer.has_poison = true;
            cx.emit(Op::FreezeKHR, value.ty, value).into()
        }
        fixed => fixed,
    })
}

/// An operand of a comparison. Pointers are compared as numbers, which every version can do.
fn comparand(cx: &mut Context<impl Body>, value: Value) -> Result<Val> {
    let ir = cx.ir;
    let operand = cx.exposed_operand(value)?;
    match cx.writer.scalar_kind(operand.ty) {
        TyKind::Pointer(..) => Ok(cx.bits_of(operand)),
        kind if matches!(kind, TyKind::Handle(..)) || ir.address_space(ir.type_of(value)).is_some() => {
            Err(Error::unsupported("SPIR-V cannot compare images, samplers, queues, events and their like")
                .with_help("use `is_valid_event` or `is_valid_reserve_id`, or keep a flag beside the object"))
        }
        _ => Ok(operand),
    }
}

fn is_address(ty: Type) -> bool {
    matches!(ty, Type::Pointer(_) | Type::Target { .. })
}

/// A cast between pointers and opaque types.
fn cast_address(cx: &mut Context<impl Body>, value: Value, ty: TypeId) -> Result<Lowered> {
    Ok(match (cx.lowered(value)?, cx.ir[ty]) {
        (Lowered::Value(pointer), Type::Pointer(space))
            if cx.writer.is_pointer(pointer.ty) && cx.ir.type_of(value) != ty =>
        {
            cx.cast_address_space(pointer, space)?.into()
        }
        (_, Type::Target { .. }) => {
            let ty = cx.writer.ty(ty)?;
            cx.operand_as(value, ty)?.into()
        }
        (address, _) => address,
    })
}

fn cast(cx: &mut Context<impl Body>, op: CastOp, value: Value, ty: TypeId) -> Result<Val> {
    // The number may have been cut to the width that the data layout gives an address.
    if op == CastOp::IntToPtr && cx.ir.constant(value).is_none() {
        check_pointer_width(cx.analyses, ty)?;
    }
    let value = cx.exposed_operand(value)?;
    let result = cx.writer.ty(ty)?;
    match (op, cx.writer.scalar_kind(value.ty), cx.writer.scalar_kind(result)) {
        (CastOp::AddrSpaceCast, ..) => {
            let cast = cx.cast_address_space(value, cx.ir.address_space(ty).unwrap_or(0))?;
            cx.coerce(cast, result)
        }
        (_, TyKind::Handle(op, _), _) | (_, _, TyKind::Handle(op, _)) => {
            Err(Error::unsupported(format!("SPIR-V cannot convert between an {op:?} and a number"))
                .with_help("`CLK_NULL_EVENT` and `CLK_NULL_RESERVE_ID` are such casts: leave the variable unset"))
        }
        (CastOp::BitCast, ..) => bitcast(cx, value, result),
        _ => Ok(cx.convert(op, value, result)),
    }
}
