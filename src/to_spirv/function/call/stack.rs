//! The intrinsics that manage the stack: lifetime markers, `llvm.stacksave` and `llvm.stackrestore`.

use super::instruction::{instruction_of_type, instruction_operands};
use super::site::{Argument, Site};
use crate::calls::intrinsics::Intrinsic;
use crate::calls::types::space;
use crate::error::Result;
use crate::llvm::{self, InstructionId, Value, ValueKind};
use crate::spirv::{Op, StorageClass};
use crate::to_spirv::analysis::Analyses;
use crate::to_spirv::analysis::callee::Callee;
use crate::to_spirv::function::{FunctionContext, Stack};
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::Val;

pub(super) fn mark_lifetime(cx: &mut FunctionContext, op: Op, site: Site) -> Result<()> {
    if let Some(variable) = marked_variable(cx.analyses, site.arguments).filter(|_| stack(cx).has_plain_lifetimes) {
        let variable = cx.operand(variable)?;
        cx.write(op, (variable, 0));
    } else {
        cx.writer.note_dropped("a lifetime marker", None);
    }
    Ok(())
}

/// `llvm.stacksave` and `llvm.stackrestore`.
pub(super) fn save_or_restore(cx: &mut FunctionContext, op: Op, site: Site) -> Result<Option<Val>> {
    let byte = cx.writer.int_type(8);
    let ty = cx.writer.pointer_type(StorageClass::Function, byte);
    let given = site.arguments.first().map(|&pointer| cx.operand_as(pointer, ty)).transpose()?.map(Argument::Val);
    if op.form().result {
        return instruction_of_type(cx, op, site, given.as_slice(), ty).map(Some);
    }
    let operands = instruction_operands(cx, op, site, given.as_slice(), None)?;
    cx.write(op, &operands[..]);
    Ok(None)
}

/// The variable of fixed size that a lifetime marker names. Its pointer is the last argument in every release.
fn marked_variable(analyses: &Analyses, arguments: &[Value]) -> Option<Value> {
    let ir = analyses.ir;
    let variable = ir.strip_casts(*arguments.last()?);
    let ValueKind::Instruction(id) = variable.kind() else { return None };
    let is_private = ir.address_space(ir[id].ty) == Some(space::PRIVATE);
    (is_private && is_fixed(analyses, id) == Some(true)).then_some(variable)
}

/// For an `alloca`, whether it is a variable of its function and not memory that is taken as the code runs.
fn is_fixed(analyses: &Analyses, id: InstructionId) -> Option<bool> {
    let llvm::Op::Alloca { count, .. } = analyses.ir[id].op else { return None };
    Some(analyses.ir.as_unsigned(count).is_some() && !analyses.renewed_slots.contains(&id))
}

/// What is known of the present function's stack. It is worked out when it is first asked for.
pub(super) fn stack(cx: &mut FunctionContext) -> Stack {
    let known = cx.body.stack.unwrap_or_else(|| {
        let mut stack = Stack { is_dynamic: false, has_plain_lifetimes: true };
        for id in cx.body.function.instructions.iter() {
            if let Some(is_fixed) = is_fixed(cx.analyses, id) {
                stack.is_dynamic |= !is_fixed;
            } else if let Some((Intrinsic::Lifetime(_), arguments)) = intrinsic_called(cx.writer, &cx.ir[id].op) {
                stack.has_plain_lifetimes &= marked_variable(cx.analyses, arguments).is_some();
            }
        }
        stack
    });
    *cx.body.stack.insert(known)
}

fn intrinsic_called<'a>(writer: &Writer<'a>, op: &llvm::Op) -> Option<(Intrinsic, &'a [Value])> {
    let llvm::Op::Call(call) = op else { return None };
    match writer.symbol(writer.ir.as_function(call.callee)?.0).callee? {
        Callee::Intrinsic(intrinsic) => Some((intrinsic, &writer.ir[call.arguments])),
        _ => None,
    }
}
