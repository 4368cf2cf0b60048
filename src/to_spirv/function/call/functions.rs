//! Calls of real functions: direct ones, those through a pointer, and inline assembly.

use crate::error::{Error, Result};
use crate::llvm::{AttributeKind, Call, ConstantKind, GlobalId, TypeId, Value};
use crate::spirv::{Decoration, Id, Literal, Op};
use crate::to_spirv::analysis::hints::keeps_call;
use crate::to_spirv::expression::Ids;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::decorations::{decorate_with_scopes, with_cache_controls};
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::linkage::symbol_bytes;
use crate::to_spirv::writer::ty::{Ty, Val};

/// A call of the function `id`, which may have another type than the call gives it.
pub(super) fn call_function(cx: &mut FunctionContext, id: GlobalId, call: &Call, result: TypeId) -> Result<Val> {
    let Some(function) = cx.writer.symbol(id).declared.filter(|_| call.function_type == cx.ir[id].value_type) else {
        return call_indirectly(cx, call, result);
    };
    cx.uses.note_global(id);
    cx.writer.symbol_mut(id).is_called = true;
    let result = emit_call(cx, Op::FunctionCall, function.id, call, Some(id), result)?;
    if keeps_call(cx.ir, id) {
        decorate_with_scopes(cx, result);
    }
    Ok(result)
}

/// Writes a call of `target`. The arguments get the types of the parameters of `callee`, if that is known.
fn emit_call(
    cx: &mut FunctionContext,
    op: Op,
    target: Id,
    call: &Call,
    callee: Option<GlobalId>,
    result: TypeId,
) -> Result<Val> {
    let mut operands = Ids::new();
    for (position, &argument) in cx.ir[call.arguments].iter().enumerate() {
        let argument = match callee.and_then(|id| *cx.writer.parameter_types(id).get(position)?) {
            Some(ty) => cx.operand_as(argument, ty)?,
            None => cx.plain_operand(argument)?,
        };
        operands.push(with_cache_controls(cx, argument, position)?.id);
    }
    let result = cx.writer.ty(result)?;
    Ok(cx.emit(op, result, (target, &operands[..])))
}

pub(super) fn call_indirectly(cx: &mut FunctionContext, call: &Call, result: TypeId) -> Result<Val> {
    let ir = cx.ir;
    let ty = cx.writer.ty(call.function_type)?;
    let arguments = &ir[call.arguments];
    if let Some(assembly) = assembly(cx.writer, call.callee, ty, result)? {
        return emit_call(cx, Op::AsmCallINTEL, assembly, call, None, result);
    }
    if (0..arguments.len())
        .any(|index| ir.has_attribute(ir.parameter_attributes(call.attributes, index), AttributeKind::ByVal))
    {
        return Err(Error::unsupported("SPIR-V cannot mark an argument of an indirect call as `byval`")
            .with_help("pass the struct by pointer, or call the function directly"));
    }
    cx.uses.forbids_contraction = true;
    cx.uses.note_global(cx.writer.any_function());
    let pointer = cx.pointer_to(call.callee, ty)?;
    emit_call(cx, Op::FunctionPointerCallINTEL, pointer.id, call, None, result)
}

/// The declaration of `callee`, if it is inline assembly of the function type `ty`.
fn assembly(writer: &mut Writer, callee: Value, ty: Ty, result: TypeId) -> Result<Option<Id>> {
    let ir = writer.ir;
    let Some(&ConstantKind::InlineAsm { text, constraints, side_effects, .. }) = ir.constant(callee) else {
        return Ok(None);
    };
    if let Some(&known) = writer.assemblies.get(&callee) {
        return Ok(Some(known));
    }
    let string = |name| symbol_bytes(&ir[name]).map(Literal);
    let target = writer.out.intern_type(Op::AsmTargetINTEL, string(ir.triple)?);
    let result = writer.ty(result)?;
    let id = writer.out.fresh_id();
    let operands = (writer.type_id(result), id, writer.type_id(ty), target, string(text)?, string(constraints)?);
    writer.out.add_global(Op::AsmINTEL, operands);
    if side_effects {
        writer.out.decorate(id, Decoration::SideEffectsINTEL, ());
    }
    writer.assemblies.insert(callee, id);
    Ok(Some(id))
}
