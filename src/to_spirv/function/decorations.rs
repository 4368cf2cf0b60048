//! The decorations that the metadata of an instruction asks for.

use super::FunctionContext;
use crate::builtins::describes_operation;
use crate::calls::metadata;
use crate::error::Result;
use crate::llvm::MetadataId;
use crate::spirv::{Decoration, Op};
use crate::to_spirv::analysis::attributes::{decoration_nodes, first_number, float_literal, is_declared};
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::alias_scopes::scope_lists;
use crate::to_spirv::writer::decorations::{decorate_from_list, decorate_from_node, hint};
use crate::to_spirv::writer::ty::Val;

/// Decorates the result of the present instruction by its metadata. One that is not its own is copied first.
pub(super) fn decorate_result(cx: &mut FunctionContext, mut result: Val, mut is_own: bool) -> Result<Val> {
    let ir = cx.ir;
    for list in ir.attached(cx.body.attachments, metadata::DECORATIONS) {
        if !std::mem::replace(&mut is_own, true) {
            result = cx.emit(Op::CopyObject, result.ty, result);
        }
        match &cx.last_spread {
            Some((vector, lanes)) if *vector == result => decorate_lanes(cx.writer, result, lanes, list)?,
            _ => decorate_from_list(cx.writer, result.id, list)?,
        }
    }
    let allowed_error = ir.attached(cx.body.attachments, metadata::ACCURACY).next();
    if let Some(ulps) = allowed_error.and_then(|node| float_literal(ir, *ir.node(node).first()?))
        && is_own
        && !is_declared(ir, cx.body.attachments, Decoration::FPMaxErrorDecorationINTEL)
    {
        hint(cx.writer, metadata::ACCURACY, result.id, Decoration::FPMaxErrorDecorationINTEL, ulps);
    }
    Ok(result)
}

/// Decorates a vector that was computed lane by lane. What says how to compute it goes to each lane.
#[cold]
fn decorate_lanes(writer: &mut Writer, vector: Val, lanes: &[Val], list: MetadataId) -> Result<()> {
    let ir = writer.ir;
    for node in decoration_nodes(ir, &list).iter().map(|&node| ir.node(node)) {
        let number = first_number(ir, node);
        let is_for_lanes = number.is_some_and(|number| describes_operation(Decoration(number as u32)));
        for target in if is_for_lanes { lanes } else { std::slice::from_ref(&vector) } {
            decorate_from_node(writer, target.id, node)?;
        }
        writer.check_growth(0)?;
    }
    Ok(())
}

/// Gives an atomic access or a call the alias scopes of the present instruction.
pub(super) fn decorate_with_scopes(cx: &mut FunctionContext, result: Val) {
    if cx.target.alias_scopes && !cx.body.attachments.is_empty() {
        for (decoration, list) in scope_lists(cx.writer, cx.body.attachments) {
            list.into_iter().for_each(|list| cx.writer.out.decorate(result.id, decoration, list));
        }
    }
}

/// A copy of operand `position` of the present instruction that bears its cache controls, if it has any.
pub(super) fn with_cache_controls(cx: &mut FunctionContext, pointer: Val, position: usize) -> Result<Val> {
    if cx.body.attachments.is_empty() { Ok(pointer) } else { apply_cache_controls(cx, pointer, position) }
}

#[cold]
fn apply_cache_controls(cx: &mut FunctionContext, mut pointer: Val, position: usize) -> Result<Val> {
    let ir = cx.ir;
    let original = pointer;
    for list in ir.attached(cx.body.attachments, metadata::CACHE_CONTROLS) {
        for &node in ir.node(list) {
            let Some((&operand, decoration)) = ir.node(node).split_last() else { continue };
            if ir.metadata_unsigned(operand) == Some(position as u64)
                && cx.writer.is_pointer(pointer.ty)
                && cx.writer.keeps_hint("a cache control", Decoration::CacheControlLoadINTEL.info())
            {
                if pointer == original {
                    pointer = copy_pointer(cx, pointer);
                }
                decorate_from_node(cx.writer, pointer.id, decoration)?;
            }
        }
    }
    Ok(pointer)
}

/// The same address under a new id. Runtimes look for cache controls on an access chain.
pub(super) fn copy_pointer(cx: &mut FunctionContext, pointer: Val) -> Val {
    let zero = cx.writer.word(0);
    cx.emit(Op::PtrAccessChain, pointer.ty, (pointer, zero))
}
