//! Functions of our own making.

use super::{FunctionBody, FunctionContext};
use crate::error::Result;
use crate::spirv::{Each, FunctionControl, Id, LinkageType, Op, Section, Stream};
use crate::to_spirv::writer::ty::{Ty, Val};
use crate::to_spirv::writer::{Routine, Writer};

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
            let mut callee = FunctionContext::new(cx.writer, cx.pointees, body);
            let types = arguments.map(|argument| argument.ty);
            let ty = callee.writer.function_type(result, types);
            let function = callee.emit(Op::Function, result, (FunctionControl(0), callee.writer.type_id(ty))).id;
            let parameters = types.map(|ty| callee.emit(Op::FunctionParameter, ty, ()));
            write(&mut callee, parameters)?;
            let (code, _) = callee.finish();
            add_routine(cx.writer, routine, function, &code);
            function
        }
    };
    Ok(cx.emit(Op::FunctionCall, result, (function, Each(arguments))))
}

fn add_routine(writer: &mut Writer, routine: Routine, function: Id, code: &Stream) {
    if let Routine::Import(name) = &routine {
        writer.out.section_mut(Section::Declarations).append(code);
        writer.out.set_linkage(function, name.as_bytes(), LinkageType::Import);
    } else {
        writer.appendix.append(code);
    }
    writer.routines.insert(routine, function);
}
