//! Calls of real functions: direct ones, those through a pointer, and inline assembly.

use crate::error::{Error, Result};
use crate::llvm::{AttributeKind, Call, ConstantKind, GlobalId, TypeId, Value};
use crate::spirv::{Decoration, Id, Literal, Op, StorageClass};
use crate::to_spirv::analysis::attributes::indirect_type;
use crate::to_spirv::analysis::hints::keeps_call;
use crate::to_spirv::expression::Ids;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::decorations::{decorate_with_scopes, with_cache_controls};
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::decorations::decorate_alignment;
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
            None if op == Op::FunctionPointerCallINTEL => indirect_argument(cx, call, position)?,
            None => cx.plain_operand(argument)?,
        };
        operands.push(with_cache_controls(cx, argument, position)?.id);
    }
    let result = cx.writer.ty(result)?;
    Ok(cx.emit(op, result, (target, &operands[..])))
}

/// SPIR-V cannot mark an argument of an indirect call as `byval`, so such a one becomes the address of a copy.
fn indirect_argument(cx: &mut FunctionContext, call: &Call, position: usize) -> Result<Val> {
    let ir = cx.ir;
    let argument = cx.plain_operand(ir[call.arguments][position])?;
    let set = ir.parameter_attributes(call.attributes, position);
    let Some(copied) = indirect_type(ir, set).filter(|_| ir.has_attribute(set, AttributeKind::ByVal)) else {
        return Ok(argument);
    };
    if !matches!(cx.writer.pointer_parts(argument)?.0, StorageClass::Function | StorageClass::Generic) {
        return Err(Error::unsupported("a `byval` argument of an indirect call is not in private memory")
            .with_help("pass it in address space 0"));
    }
    let Some(bytes @ 1..) = cx.analyses.layout.size(copied) else { return Ok(argument) };
    let content = cx.writer.stored_type(copied)?;
    let copy = cx.stack_variable(content);
    let align = ir.parameter_align(call.attributes, position).max(cx.analyses.layout.align(copied).unwrap_or(1));
    decorate_alignment(cx.writer, copy.id, align);
    let size = cx.writer.size_type();
    let bytes = cx.writer.int(size, bytes);
    cx.write(Op::CopyMemorySized, (copy, argument, bytes));
    cx.coerce(copy, argument.ty)
}

pub(super) fn call_indirectly(cx: &mut FunctionContext, call: &Call, result: TypeId) -> Result<Val> {
    let ty = cx.writer.ty(call.function_type)?;
    if let Some(assembly) = assembly(cx.writer, call.callee, ty, result)? {
        return emit_call(cx, Op::AsmCallINTEL, assembly, call, None, result);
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
