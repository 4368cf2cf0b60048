//! Whole functions: declarations, definitions, and those that only call another.

use super::flow::write_blocks;
use super::{FunctionBody, FunctionContext};
use crate::calls::{Mapping, attributes};
use crate::error::Result;
use crate::llvm::{AttributeSet, Function, GlobalId, Handle};
use crate::spirv::{Each, FunctionControl, Id, Op, Section};
use crate::to_spirv::analysis::attributes::is_kernel;
use crate::to_spirv::origins::Subject;
use crate::to_spirv::pointees::Pointees;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::decorations::{
    decorate_global, decorate_parameter, parameter_attributes, string_attributes,
};
use crate::to_spirv::writer::linkage::link;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

pub(crate) fn write_functions(writer: &mut Writer, pointees: &Pointees) -> Result<()> {
    let ir = writer.ir;
    // The declarations come last, when it is known which of them are used.
    for is_declaration in [false, true] {
        for (id, _, &function) in ir.functions().filter(|(_, global, _)| global.is_declaration() == is_declaration) {
            writer.about(Subject::Global(id), |writer| write_function(writer, pointees, id, function))?;
        }
    }
    for (id, _, &function) in ir.functions() {
        if let (Some(forwarder), Some(callee)) = (writer.symbol(id).forwarder, writer.symbol(id).declared) {
            string_attributes(writer, forwarder, ir[function.attributes].function);
            writer.about(Subject::Global(id), |writer| write_forwarder(writer, pointees, forwarder, id, callee))?;
        }
    }
    Ok(())
}

/// Defines `forwarder`, which takes plain parameters and passes them to `callee`, the function `id`.
fn write_forwarder(writer: &mut Writer, pointees: &Pointees, forwarder: Id, id: GlobalId, callee: Val) -> Result<()> {
    let result_type = writer.ty(writer.ir.signature(writer.ir[id].value_type).0)?;
    let types: Vec<Ty> = writer.parameter_types(id).iter().flatten().copied().collect();
    let label = writer.out.fresh_label();
    let mut cx = FunctionContext::new(writer, pointees, FunctionBody::default());
    cx.define(forwarder, Op::Function, result_type, (FunctionControl(0), cx.writer.type_id(callee.ty)));
    let arguments: Vec<Val> = types.into_iter().map(|ty| cx.emit(Op::FunctionParameter, ty, ())).collect();
    cx.start_block(label);
    let result = cx.emit(Op::FunctionCall, result_type, (callee, Each(arguments)));
    match cx.writer.kind(result_type) {
        TyKind::Void => cx.write(Op::Return, ()),
        _ => cx.write(Op::ReturnValue, result),
    }
    let (code, _) = cx.finish();
    code.check_lengths()?;
    writer.appendix.append(&code);
    Ok(())
}

fn write_function(writer: &mut Writer, pointees: &Pointees, id: GlobalId, function: Function) -> Result<()> {
    let global = &writer.ir[id];
    // A builtin is not declared, and nor is an import that nothing uses.
    let Some(declared) = writer.symbol(id).declared else { return Ok(()) };
    let section = if global.is_declaration() { Section::Declarations } else { Section::Definitions };
    let body = FunctionBody::new(function, writer.out.take(section));
    let mut cx = FunctionContext::new(writer, pointees, body);
    let result_type = open_function(&mut cx, id, declared)?;
    cx.writer.name(declared.id, global.name);
    if global.is_declaration() || !is_kernel(global) {
        link(cx.writer, declared.id, global, global.is_declaration())?;
    }
    if global.is_declaration() {
        let (code, _) = cx.finish();
        writer.out.put(section, code);
        return Ok(());
    }
    cx.ir.prefetch(&function);
    write_blocks(&mut cx, result_type)?;
    let (code, uses) = cx.finish();
    writer.out.put(section, code);
    writer.uses[id.index()] = uses;
    Ok(())
}

/// An entry point that only calls `kernel`, the function `id`. SPIR-V lets no function be both entered and called.
pub(crate) fn wrap_kernel(writer: &mut Writer, pointees: &Pointees, id: GlobalId, kernel: Val) -> Result<Id> {
    let function = writer.ir[id].as_function().copied().unwrap_or_default();
    let wrapper = Val { id: writer.out.fresh_id(), ty: kernel.ty };
    let label = writer.out.fresh_label();
    let mut cx = FunctionContext::new(writer, pointees, FunctionBody { function, ..FunctionBody::default() });
    let void = open_function(&mut cx, id, wrapper)?;
    cx.start_block(label);
    let arguments = std::mem::take(&mut cx.body.arguments);
    cx.emit(Op::FunctionCall, void, (kernel, Each(arguments)));
    cx.write(Op::Return, ());
    let (code, _) = cx.finish();
    code.check_lengths()?;
    writer.appendix.append(&code);
    Ok(wrapper.id)
}

/// Writes the `OpFunction` for `declared` and its parameters, decorated as the function `id`. Gives the result type.
fn open_function(cx: &mut FunctionContext, id: GlobalId, declared: Val) -> Result<Ty> {
    let ir = cx.ir;
    let global = &ir[id];
    let attributes = ir[cx.body.function.attributes];
    let result_type = cx.writer.ty(ir.signature(global.value_type).0)?;
    let control = function_control(cx.writer, attributes.function);
    let result = cx.define(declared.id, Op::Function, result_type, (control, cx.writer.type_id(declared.ty)));
    parameter_attributes(cx.writer, result, attributes.result);
    decorate_global(cx.writer, result.id, global, attributes.function)?;
    for (index, argument) in cx.body.function.arguments.iter().enumerate() {
        let Some(&Some(ty)) = cx.writer.parameter_types(id).get(index) else { break };
        let parameter = cx.emit(Op::FunctionParameter, ty, ());
        cx.writer.name(parameter.id, ir[argument].name);
        decorate_parameter(cx.writer, id, index, parameter)?;
        cx.body.arguments.push(parameter);
    }
    Ok(result_type)
}

fn function_control(writer: &mut Writer, set: AttributeSet) -> FunctionControl {
    let mut mask = 0;
    for kind in writer.ir[set].iter().map_while(|attribute| attribute.kind()) {
        if let Some(control) = attributes::FUNCTION.to_spirv(kind)
            && writer.keeps_hint(format_args!("the attribute `{}`", kind.keyword()), control.info())
        {
            mask |= control.0;
        }
    }
    FunctionControl(if mask & FunctionControl::DontInline.0 != 0 { mask & !FunctionControl::Inline.0 } else { mask })
}
