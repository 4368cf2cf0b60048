//! The dispatch of each instruction, and what all have in common: a source line, a name and metadata.

use super::FunctionContext;
use super::atomics::{compare_exchange, fence, read_modify_write};
use super::call::dispatch::write_call;
use super::cures::{cured, pinned_if_needed};
use super::decorations::decorate_result;
use super::lines::locate;
use super::memory::{alloca, load, store};
use crate::error::Result;
use crate::llvm::{self, InstructionId};
use crate::spirv::{Inst, Op};
use crate::to_spirv::expression::Lowered;
use crate::to_spirv::expression::bitcast::through_window;
use crate::to_spirv::expression::operators::expression;
use crate::to_spirv::writer::ty::TyKind;

/// Translates an instruction other than a phi or a terminator.
#[inline(always)]
pub(super) fn write_instruction(cx: &mut FunctionContext, id: InstructionId) -> Result<()> {
    let instruction = &cx.ir[id];
    let first_id = cx.writer.out.bound();
    begin_instruction(cx, id)?;
    let result = match instruction.op {
        llvm::Op::Load { pointer, access } => {
            let loaded = load(cx, id, pointer, access)?;
            pinned_if_needed(cx, id.into(), loaded.into())
        }
        llvm::Op::Store { pointer, value, access } => return store(cx, pointer, value, access),
        llvm::Op::Call(ref call) => {
            cx.body.call = Some(id);
            let result = write_call(cx, call, instruction.ty)?;
            pinned_if_needed(cx, id.into(), result)
        }
        llvm::Op::Alloca { allocated, count, align } => alloca(cx, id, allocated, count, align)?.into(),
        llvm::Op::AtomicRmw { op, pointer, value, access } => read_modify_write(cx, op, pointer, value, access)?.into(),
        llvm::Op::CmpXchg { pointer, expected, replacement, access, failure, .. } => {
            compare_exchange(cx, [pointer, expected, replacement], access, failure, instruction.ty)?.into()
        }
        llvm::Op::Fence { ordering, scope } => {
            fence(cx, ordering, scope);
            Lowered::Nothing
        }
        ref op => match (cx.analyses.window(id), cx.analyses.cure_of(id.into())) {
            (None, None) => expression(cx, op, instruction.ty)?,
            (Some(window), _) => through_window(cx, window, instruction.ty)?,
            (None, Some(cure)) => cured(cx, instruction, cure).map(|result| pinned_if_needed(cx, id.into(), result))?,
        },
    };
    finish_instruction(cx, id, result, first_id)
}

/// Makes an instruction the present one.
#[inline(always)] // Measured at `Context::lowered`.
pub(super) fn begin_instruction(cx: &mut FunctionContext, id: InstructionId) -> Result<()> {
    let instruction = &cx.ir[id];
    cx.body.attachments = instruction.attachments;
    if !instruction.attachments.is_empty() {
        cx.writer.sharing.pay_for_instruction(instruction)?;
    }
    locate(cx, id)
}

/// Records the result of an instruction. It is the instruction's own if its id is `first_id` or later.
#[inline(always)] // Measured at `Context::lowered`.
pub(super) fn finish_instruction(
    cx: &mut FunctionContext,
    id: InstructionId,
    mut result: Lowered,
    first_id: usize,
) -> Result<()> {
    let instruction = &cx.ir[id];
    if let Lowered::Value(value) = &mut result
        && (!instruction.name.is_empty() || !instruction.attachments.is_empty())
    {
        let is_shared = |inst: Inst<'_>| !matches!(inst.op(), Op::SpecConstant | Op::SpecConstantComposite);
        let is_own = value.id.index() >= first_id && !cx.writer.out.global(value.id).is_some_and(is_shared);
        if is_own && cx.writer.kind(value.ty) != TyKind::Void {
            cx.writer.name(value.id, instruction.name);
        }
        if !instruction.attachments.is_empty() {
            *value = decorate_result(cx, *value, is_own)?;
        }
    }
    cx.body.set_result(id, result);
    Ok(())
}
