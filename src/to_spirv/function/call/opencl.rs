//! Calls of the builtins of OpenCL C, and the translation of those that no other file has.

use super::avc::avc_call;
use super::enqueue::{block_call, nd_range};
use super::images::{image_size, read_image, sampler_argument, write_image};
use super::instruction::{instruction_after, instruction_with, value_instruction};
use super::site::{Argument, Site, alike, argument_value, exact_operands, wrong_signature};
use super::synchronization::{atomic_call, barrier_call};
use crate::calls::dots::Dot;
use crate::error::Result;
use crate::llvm::{Access, BinaryOp, Predicate};
use crate::spirv::{GroupOperation, MemorySemantics, Op, PackedVectorFormat, Scope};
use crate::to_spirv::analysis::callee::Builtin;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::store_to;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{TyKind, Val};

pub(super) fn opencl_call(cx: &mut FunctionContext, builtin: Builtin, site: Site) -> Result<Option<Val>> {
    match builtin {
        Builtin::Scoped(op, scope, operation) => scoped_call(cx, op, scope, operation, site),
        Builtin::HighestBits(op) => highest_bits(cx, op, site).map(Some),
        Builtin::Identity => exact_operands(cx, site.arguments).map(|[value]| Some(value)),
        Builtin::FloatDot => float_dot(cx, site).map(Some),
        Builtin::IntegerDot(dot) => integer_dot(cx, dot, site).map(Some),
        Builtin::ImageLast(op) => {
            let count = site.arguments.len().max(1);
            let arguments: Vec<Argument> =
                (0..count).map(|index| Argument::Given((index + count - 1) % count)).collect();
            instruction_with(cx, op, site, &arguments)
        }
        Builtin::BlockPrefetch(bytes) => {
            instruction_with(cx, Op::SubgroupBlockPrefetchINTEL, site, &[Argument::Given(0), Argument::Word(bytes)])
        }
        Builtin::Atomic(atomic) => atomic_call(cx, atomic, site),
        Builtin::AtomicInit => {
            let [pointer, value] = exact_operands(cx, site.arguments)?;
            store_to(cx, pointer, value, Access::PLAIN).map(|()| None)
        }
        Builtin::Barrier(op, scope, order) => barrier_call(cx, op, scope, order, site).map(|()| None),
        Builtin::GetFence => {
            /// `CLK_LOCAL_MEM_FENCE` and `CLK_GLOBAL_MEM_FENCE` are this far below their bits of the semantics.
            const SHIFT: u64 = MemorySemantics::WorkgroupMemory.0.trailing_zeros() as u64;
            let semantics = instruction_after(cx, Op::GenericPtrMemSemantics, site, &[])?;
            Ok(semantics.map(|semantics| cx.binary_by(BinaryOp::LShr, semantics, SHIFT)))
        }
        Builtin::ReadImage { is_unsigned, has_sampler } => read_image(cx, is_unsigned, has_sampler, site).map(Some),
        Builtin::WriteImage { is_unsigned } => write_image(cx, is_unsigned, site).map(|()| None),
        Builtin::ImageSize(size) => image_size(cx, size, site).map(Some),
        Builtin::ImageChannel(op, offset) => {
            let answer = instruction_after(cx, op, site, &[])?;
            Ok(answer.map(|answer| cx.binary_by(BinaryOp::Add, answer, offset.into())))
        }
        Builtin::Sampler => sampler_argument(cx, site, 0).map(Some),
        Builtin::NdRange(dimensions) => nd_range(cx, dimensions, site).map(Some),
        Builtin::Block(op) => block_call(cx, op, site),
        Builtin::Avc(function) => avc_call(cx, function, site).map(Some),
    }
}

/// `any` and `all`.
fn highest_bits(cx: &mut FunctionContext, op: Op, site: Site) -> Result<Val> {
    let [value] = alike(cx, site.arguments, Writer::is_integer)?;
    let mut is_set = cx.compare_with(Predicate::Slt, value, 0);
    let ty = cx.writer.ty(site.result)?;
    if cx.writer.lane_count(value.ty) > 1 {
        is_set = cx.emit(op, cx.writer.element(is_set.ty), is_set);
    }
    match cx.writer.kind(ty) {
        TyKind::Int(_) | TyKind::Bool => Ok(cx.resize(is_set, ty)),
        _ => Err(wrong_signature()),
    }
}

fn float_dot(cx: &mut FunctionContext, site: Site) -> Result<Val> {
    let [left, right] = alike(cx, site.arguments, Writer::is_float)?;
    Ok(match cx.writer.lanes(left.ty) {
        (_, 1) => cx.binary(BinaryOp::FMul, left, right),
        (element, _) => cx.emit(Op::Dot, element, (left, right)),
    })
}

fn integer_dot(cx: &mut FunctionContext, dot: Dot, site: Site) -> Result<Val> {
    let mut arguments: Vec<Argument> = (0..site.arguments.len().max(2)).map(Argument::Given).collect();
    let first = argument_value(cx, site, Argument::Given(0))?;
    if dot.is_swapped() {
        arguments.swap(0, 1);
    }
    if cx.writer.lane_count(first.ty) == 1 {
        arguments.truncate(if dot.accumulates { 3 } else { 2 });
        arguments.push(Argument::Word(PackedVectorFormat::PackedVectorFormat4x8Bit.0));
    }
    value_instruction(cx, dot.op, site, &arguments)
}

/// An instruction whose operands are a scope, perhaps a group operation, and then the arguments.
pub(super) fn scoped_call(
    cx: &mut FunctionContext,
    op: Op,
    scope: Scope,
    operation: Option<GroupOperation>,
    site: Site,
) -> Result<Option<Val>> {
    let scope = Argument::Word(scope.0);
    match (op, site.arguments.len(), operation) {
        (Op::GroupBroadcast, count @ 3..=4, _) => {
            let ids = match count {
                3 => alike::<2>(cx, &site.arguments[1..], Writer::is_integer)?.to_vec(),
                _ => alike::<3>(cx, &site.arguments[1..], Writer::is_integer)?.to_vec(),
            };
            let ty = cx.writer.vector_type(cx.writer.element(ids[0].ty), ids.len() as u32);
            let ids = cx.vector(ty, &ids);
            instruction_with(cx, op, site, &[scope, Argument::Given(0), Argument::Val(ids)])
        }
        (Op::GroupAsyncCopy, 4, _) => {
            let size = cx.writer.size_type();
            let [target, source, count, event] = [0, 1, 2, 3].map(Argument::Given);
            let stride = Argument::Val(cx.writer.int(size, 1));
            instruction_with(cx, op, site, &[scope, target, source, count, stride, event])
        }
        (.., Some(operation)) => instruction_after(cx, op, site, &[scope, Argument::Word(operation.0)]),
        _ => instruction_after(cx, op, site, &[scope]),
    }
}
