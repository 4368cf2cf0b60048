//! The calls that end a work item: traps, and `__spirv_AbortKHR`.

use super::site::{Site, wrong_signature};
use crate::error::Result;
use crate::llvm::{self, Access, Handle, InstructionId, TypeId};
use crate::spirv::Op;
use crate::to_spirv::analysis::attributes::indirect_type;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::load_from;
use crate::to_spirv::function::routines::call_routine;
use crate::to_spirv::writer::Routine;
use crate::to_spirv::writer::ty::{TyKind, Val};

/// `llvm.trap`, whose message has all bits set, and `llvm.ubsantrap`, whose message is its argument.
pub(super) fn trap(cx: &mut FunctionContext, site: Site) -> Result<()> {
    let word = cx.writer.int_type(32);
    let message = match *site.arguments {
        [] => cx.writer.all_ones(word),
        [kind] => {
            let kind = cx.ir.as_unsigned(kind).ok_or_else(wrong_signature)?;
            cx.writer.int(word, kind)
        }
        _ => return Err(wrong_signature()),
    };
    cx.writer.aborts.has_trap = true;
    abort_with(cx, message)
}

/// A call that asks for `OpAbortKHR` by name. A struct is passed to it in memory.
pub(super) fn abort(cx: &mut FunctionContext, site: Site) -> Result<()> {
    let (&[message], TypeId::VOID) = (site.arguments, site.result) else { return Err(wrong_signature()) };
    let mut message = cx.operand(message)?;
    if let Some(ty) = indirect_type(cx.ir, cx.ir.parameter_attributes(site.call.attributes, 0)) {
        let ty = cx.writer.ty(ty)?;
        message = load_from(cx, message, ty, Access::PLAIN)?;
    }
    cx.writer.aborts.is_asked_for = true;
    abort_with(cx, message)
}

/// The instruction must end its block. Where the call does not, it gets a function of its own.
fn abort_with(cx: &mut FunctionContext, message: Val) -> Result<()> {
    let next = cx.body.call.map(|call| &cx.ir[InstructionId::new(call.index() + 1)].op);
    if matches!(next, Some(llvm::Op::Unreachable | llvm::Op::Return { .. })) {
        cx.body.abort_message = Some(message);
        return Ok(());
    }
    let void = cx.writer.make(TyKind::Void);
    call_routine(cx, Routine::Abort(message.ty), void, [message], |cx, [message]| {
        let entry = cx.writer.out.fresh_label();
        cx.start_block(entry);
        write_abort(cx, message);
        Ok(())
    })
    .map(drop)
}

pub(crate) fn write_abort(cx: &mut FunctionContext, message: Val) {
    cx.write(Op::AbortKHR, (cx.writer.type_id(message.ty), message));
}
