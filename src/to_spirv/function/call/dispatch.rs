//! Sends each call to the translation for its callee, and checks the result of a builtin.

use super::extended::extended_call;
use super::functions::{call_function, call_indirectly};
use super::intrinsics::intrinsic_call;
use super::opencl::opencl_call;
use super::site::{Site, WrongSignature, expect, wrapped_number};
use super::spirv::spirv_call;
use super::work_items::read_built_in;
use crate::error::{Error, Result};
use crate::llvm::{Access, AttributeKind, Call, Function, Handle, Type, TypeId, ValueKind};
use crate::mangle;
use crate::spirv::Op;
use crate::to_spirv::analysis::attributes::indirect_type;
use crate::to_spirv::analysis::callee::Callee;
use crate::to_spirv::expression::Lowered;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::access::store_to;
use crate::to_spirv::origins::Subject;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::signatures::{Evidence, declare_function};
use crate::to_spirv::writer::ty::TyKind;

#[inline(never)]
pub(crate) fn write_call(cx: &mut FunctionContext, call: &Call, result: TypeId) -> Result<Lowered> {
    let ir = cx.ir;
    let target = if matches!(call.callee.kind(), ValueKind::Global(_)) || ir.op_of(call.callee).is_some() {
        ir.strip_casts(call.callee)
    } else {
        call.callee
    };
    let Some((id, function)) = ir.as_function(target) else {
        return call_indirectly(cx, call, result).map(Lowered::Value);
    };
    if cx.writer.symbol(id).callee.is_none() {
        let evidence = Evidence::Call(&ir[call.arguments]);
        cx.writer.about(Subject::Global(id), |writer| declare_function(writer, id, evidence))?;
    }
    let callee = cx.writer.symbol(id).callee.unwrap_or(Callee::Function);
    if callee == Callee::Function {
        return call_function(cx, id, call, result).map(Lowered::Value);
    }
    cx.uses.forbids_contraction |= cx.writer.uses[id.index()].forbids_contraction;
    let site = Site { call, callee: id, arguments: &ir[call.arguments], skipped: 0, result };
    builtin_result(cx, callee, site, function).map_err(|error| {
        let Some(cause) = error.typed_cause::<WrongSignature>() else { return error };
        let name = mangle::display(&ir[ir[id].name]);
        let ty = ir.show_type(call.function_type);
        let help = match &cause.rule {
            Some(rule) if rule.wants_constant() => {
                format!("{rule}; if the source gives a constant, compile with `-O2`")
            }
            Some(rule) => format!("call it as its specification says: {rule}"),
            None => "declare a builtin or intrinsic as its specification does, and give a function of your own \
                     another name"
                .into(),
        };
        Error::malformed(format!("{cause} for `{name}`: `{}`", ty.trim_matches('`'))).with_help(help)
    })
}

/// The result of a call of a builtin. One that goes back through a pointer is stored there.
fn builtin_result(cx: &mut FunctionContext, callee: Callee, site: Site, function: &Function) -> Result<Lowered> {
    let ir = cx.ir;
    let Site { call, result, .. } = site;
    let returned = [call.attributes, function.attributes]
        .into_iter()
        .map(|attributes| ir.parameter_attributes(attributes, 0))
        .find(|&set| result == TypeId::VOID && ir.has_attribute(set, AttributeKind::StructRet));
    if let (Some(result), Some((&pointer, arguments))) =
        (returned.and_then(|set| indirect_type(ir, set)), site.arguments.split_first())
    {
        let is_composite = matches!(callee, Callee::Instruction(Op::SpecConstantComposite | Op::CompositeConstruct, _));
        let result = wrapped_number(ir, result).filter(|_| !is_composite).unwrap_or(result);
        let value = call_builtin(cx, callee, Site { arguments, skipped: 1, result, ..site })?;
        let pointer = cx.operand(pointer)?;
        expect_result(cx.writer, value, result)?;
        return store_to(cx, pointer, value.value()?, Access::PLAIN).map(|()| Lowered::Nothing);
    }
    let value = call_builtin(cx, callee, site)?;
    expect_result(cx.writer, value, result)?;
    Ok(value)
}

/// Checks that a builtin gives what it is declared to give.
fn expect_result(writer: &mut Writer, result: Lowered, declared: TypeId) -> Result<()> {
    let fits = match (writer.ir[declared], result) {
        (Type::Void | Type::Token, _) | (Type::Pointer(_), Lowered::BuiltIn(_)) => true,
        (Type::Pointer(_), Lowered::Value(value)) => {
            matches!(writer.kind(value.ty), TyKind::Pointer(..) | TyKind::Handle(..))
        }
        (Type::Pointer(_), Lowered::Nothing) => false,
        _ => {
            let ty = writer.ty(declared)?;
            matches!(result, Lowered::Value(value) if value.ty == ty)
        }
    };
    expect(fits)
}

#[inline(always)]
fn call_builtin(cx: &mut FunctionContext, callee: Callee, site: Site) -> Result<Lowered> {
    Ok(match callee {
        Callee::Intrinsic(intrinsic) => intrinsic_call(cx, intrinsic, site)?,
        Callee::Instruction(op, suffixes) => spirv_call(cx, op, suffixes, site)?.into(),
        Callee::Extended(instruction, rounding) => extended_call(cx, instruction, rounding, site)?.into(),
        Callee::BuiltIn(built_in) => read_built_in(cx, built_in, site)?.into(),
        Callee::OpenCl(builtin) => opencl_call(cx, builtin, site)?.into(),
        Callee::Function => call_function(cx, site.callee, site.call, site.result)?.into(),
    })
}
