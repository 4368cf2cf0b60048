//! Registers and arithmetic of arbitrary precision, as the compilers for FPGAs take them in every form of names.

use super::operands::{core_arguments, in_generic_space};
use crate::calls::{Mapping, fpga};
use crate::error::Result;
use crate::llvm::{Type, TypeId, Value};
use crate::spirv::{Inst, Op};
use crate::to_llvm::function::FunctionContext;
use crate::to_llvm::writer::signature::{Argument, Style};

pub(super) fn fpga_call(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
    match fpga::ARBITRARY_PRECISION.to_llvm(inst.op()) {
        Some(stem) => arbitrary_precision(cx, inst, stem, ty).map(Some),
        None if inst.op() == Op::FPGARegALTERA => register(cx, inst, ty),
        None => Ok(None),
    }
}

/// An annotation, which LLVM has for integers and pointers.
fn register(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
    let (stem, count) = match cx.writer.ir[ty] {
        Type::Int(_) => ("llvm.annotation", 4),
        Type::Pointer(_) => ("llvm.ptr.annotation", 5),
        _ => return Ok(None),
    };
    let value = cx.sole_operand(inst)?;
    cx.writer.ir.expect_type(value, ty)?;
    let operands = cx.writer.annotation_operands(value, fpga::REGISTER)?;
    let name = cx.writer.overloaded_name(stem, &[ty, cx.writer.ir.type_of(operands[1])]);
    cx.call_styled(&name, Style::Intrinsic, &operands.map(Argument::of)[..count], ty).map(Some)
}

fn arbitrary_precision(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, stem: &str, ty: TypeId) -> Result<Value> {
    /// A wider result comes back through a pointer.
    const WIDEST_RETURNED: u32 = 64;
    let (op, mut arguments) = core_arguments(cx, inst, ty)?;
    let operands = op.info().map_or(&[][..], |info| &info.operands()[op.form().first_argument()..]);
    let values = arguments.iter().zip(operands).filter(|(_, operand)| operand.kind.is_id());
    let mut overloads = vec![ty];
    overloads.extend(values.map(|(argument, _)| cx.writer.ir.type_of(argument.value)));
    let name = cx.writer.overloaded_name(&[fpga::PREFIX, stem].concat(), &overloads);
    if let Some(sign) = fpga::sign_position(op, stem).and_then(|position| arguments.get_mut(position)) {
        let is_signed = !cx.writer.ir.is_zero(sign.value);
        sign.value = cx.writer.ir.scalar(TypeId::I1, is_signed.into());
    }
    if cx.writer.ir.width(ty) <= WIDEST_RETURNED {
        return cx.call_styled(&name, Style::Plain, &arguments, ty);
    }
    let result = cx.temporary(ty)?;
    arguments.insert(0, in_generic_space(cx, Argument { pointee: Some(ty), ..Argument::of(result) })?);
    cx.call_styled(&name, Style::PlainIndirect, &arguments, TypeId::VOID)?;
    Ok(cx.reload(result, ty))
}
