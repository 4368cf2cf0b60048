//! Functions of our own making.

use super::{FunctionBody, FunctionContext};
use crate::error::Result;
use crate::spirv::{Id, LinkageType, Op, Section};
use crate::to_spirv::writer::Routine;
use crate::to_spirv::writer::ty::{Ty, Val};

/// Calls a function of our own. `write` gives it its blocks, the first time.
pub(super) fn call_routine<const N: usize>(
    cx: &mut FunctionContext,
    routine: Routine,
    result: Ty,
    arguments: [Val; N],
    write: impl FnOnce(&mut FunctionContext, [Val; N]) -> Result<()>,
) -> Result<Val> {
    let function = match cx.writer.routines.get(&routine) {
        Some(&function) => function,
        None => {
            let body = FunctionBody { attachments: cx.body.attachments, ..FunctionBody::default() };
            let callee = FunctionContext::new(cx.writer, cx.pointees, body);
            write_routine(callee, routine, result, arguments.map(|argument| argument.ty), write)?
        }
    };
    Ok(cx.emit_ids(Op::FunctionCall, result, &[function], &arguments))
}

fn write_routine<const N: usize>(
    mut cx: FunctionContext,
    routine: Routine,
    result: Ty,
    parameters: [Ty; N],
    write: impl FnOnce(&mut FunctionContext, [Val; N]) -> Result<()>,
) -> Result<Id> {
    let ty = cx.writer.function_type(result, parameters);
    let function = cx.emit(Op::Function, result, &[0, cx.writer.type_id(ty)]).id;
    let parameters = parameters.map(|ty| cx.emit(Op::FunctionParameter, ty, &[]));
    write(&mut cx, parameters)?;
    cx.write(Op::FunctionEnd, &[]);
    if let Routine::Import(name) = &routine {
        cx.writer.out.section_mut(Section::Declarations).append(&cx.body.code);
        cx.writer.out.set_linkage(function, name.as_bytes(), LinkageType::Import);
    } else {
        cx.writer.appendix.append(&cx.body.code);
    }
    cx.writer.routines.insert(routine, function);
    Ok(function)
}
