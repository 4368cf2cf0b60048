//! Repeats the call of a math function without working out its name again. Real kernels call a few of them often.

use smallvec::SmallVec;

use crate::error::Result;
use crate::llvm::{self, Call, Handle, InstructionId, TypeId, Value};
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Inst, Op, OpenCl, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::function::FunctionContext;
use crate::to_llvm::writer::signature::MathFunction;

/// The function that `inst` computes and its operands, if they all have the float type `ty` of its result. The call for
/// such an instruction depends on nothing else.
fn math_function(
    cx: &mut FunctionContext<'_, '_>,
    inst: Inst<'_>,
    ty: TypeId,
) -> Result<Option<(MathFunction, SmallVec<[Value; 4]>)>> {
    let spirv = cx.input.spirv;
    let extended = view::ExtInst::of(inst);
    let (instruction, ids) = match spirv.set_of(inst) {
        Some(InstructionSet::OpenCl) if !OpenCl(extended.instruction).is_vector_load() => {
            (extended.instruction, extended.operands)
        }
        None if inst.op() == Op::FmaKHR => (0, inst.argument_ids()),
        _ => return Ok(None),
    };
    if ids.len() > 3 || !cx.writer.ir.is_float(ty) || ids.iter().any(|&id| spirv.type_of(id) != extended.result_type) {
        return Ok(None);
    }
    let mut values = SmallVec::new();
    for &id in ids {
        values.push(cx.value(id)?);
    }
    Ok(Some((MathFunction { op: inst.op(), instruction, ty, arguments: ids.len() }, values)))
}

/// The value of `inst`, which `translate` gives unless it has given a plain call for the same math function before.
pub(super) fn repeated_or(
    cx: &mut FunctionContext<'_, '_>,
    inst: Inst<'_>,
    ty: TypeId,
    translate: impl FnOnce(&mut FunctionContext<'_, '_>) -> Result<Value>,
) -> Result<Value> {
    let Some((function, values)) = math_function(cx, inst, ty)? else { return translate(cx) };
    if let Some(&call) = cx.writer.math_calls.get(&function) {
        let arguments = cx.writer.ir.value_lists.add(&values);
        return Ok(cx.emit_as(llvm::Op::Call(Call { arguments, ..call }), ty));
    }
    let next = InstructionId::new(cx.writer.ir.instructions.len());
    let result = translate(cx)?;
    // Only values that differ show that the call has them in their order.
    let differ = || (1..values.len()).all(|index| !values[..index].contains(&values[index]));
    if result == next.into()
        && let llvm::Op::Call(call) = cx.writer.ir[next].op
        && cx.writer.ir[call.arguments] == values[..]
        && differ()
    {
        cx.writer.math_calls.insert(function, call);
    }
    Ok(result)
}
