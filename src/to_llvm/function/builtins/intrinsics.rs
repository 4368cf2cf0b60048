//! The instructions that are intrinsics of LLVM.

use crate::calls::intrinsics::{Instruction, Integer, Intrinsic, Operands};
use crate::error::Result;
use crate::llvm::{BinaryOp, CastOp, TypeId, Value};
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Inst, Op, OpenCl, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::function::FunctionContext;
use crate::to_llvm::refusals::wrong_operands;

/// The call of the intrinsic for `inst`, if there is one.
pub(super) fn intrinsic(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
    match inst.op() {
        Op::IAddCarry => return with_carry(cx, inst, BinaryOp::Add, ty).map(Some),
        Op::ISubBorrow => return with_carry(cx, inst, BinaryOp::Sub, ty).map(Some),
        _ => {}
    }
    let (instruction, ids) = match view::ExtInst::matching(inst) {
        Some(extended) => (Instruction::Extended(OpenCl(extended.instruction)), extended.operands),
        None => (Instruction::Core(inst.op()), inst.argument_ids()),
    };
    let Some(intrinsic) = cx.input.intrinsics.of(instruction) else { return Ok(None) };
    if matches!(instruction, Instruction::Extended(_)) && cx.input.spirv.set_of(inst) != Some(InstructionSet::OpenCl) {
        return Ok(None);
    }
    // The type of each operand, and whether the intrinsic is overloaded on it.
    let (operands, is_overloaded) = match intrinsic {
        Intrinsic::Plain(_, operands) | Intrinsic::Hint(_, operands) => match operands {
            Operands::Integers if cx.writer.ir.is_integer(ty) => (ty, true),
            Operands::Floats if cx.writer.ir.is_float(ty) => (ty, true),
            Operands::Truth => (TypeId::I1, false),
            _ => return Ok(None),
        },
        Intrinsic::Stack(op) if op == Op::RestoreMemoryINTEL || ty == cx.writer.private_pointer() => {
            (cx.writer.private_pointer(), true)
        }
        Intrinsic::Masked(_) => return masked_access(cx, inst, ty).map(Some),
        _ => return Ok(None),
    };
    let values = ids.iter().map(|&id| cx.value(id)).collect::<Result<Vec<_>>>()?;
    values.iter().try_for_each(|&value| cx.writer.ir.expect_type(value, operands))?;
    cx.call_intrinsic(intrinsic, is_overloaded.then_some(operands).as_slice(), &values, ty).map(Some)
}

/// LLVM has the carry as a Boolean, and SPIR-V as a number like the sum.
fn with_carry(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, op: BinaryOp, ty: TypeId) -> Result<Value> {
    let operands = cx.both_operands(inst)?;
    let number = cx.writer.ir.type_of(operands[0]);
    if !cx.writer.ir.is_integer(number) || cx.writer.ir.type_of(operands[1]) != number {
        return Err(wrong_operands(inst.op()));
    }
    let truth = cx.writer.ir.shaped_like(TypeId::I1, number);
    let pair = cx.writer.ir.literal_struct(&[number, truth], false);
    let pair = cx.call_intrinsic(Intrinsic::Integer(Integer::Checked(op, CastOp::ZExt)), &[number], &operands, pair)?;
    let result = cx.extract(pair, &[0])?;
    let carry = cx.extract(pair, &[1])?;
    let carry = cx.resize(CastOp::ZExt, carry, number);
    cx.assemble(ty, &[result, carry])
}

fn masked_access(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
    let (pointers, alignment, mask, data) = match view::MaskedGather::matching(inst) {
        Some(gather) => (gather.pointers, gather.alignment, gather.mask, gather.fill),
        None => {
            let scatter = view::MaskedScatter::of(inst);
            (scatter.pointers, scatter.alignment, scatter.mask, scatter.values)
        }
    };
    let pointers = cx.value(pointers)?;
    let mask = cx.value(mask)?;
    let mut data = cx.value(data)?;
    if ty != TypeId::VOID && cx.writer.ir.type_of(data) != ty {
        data = cx.broadcast(data, ty)?;
    }
    let [data_type, pointer_type] = [data, pointers].map(|value| cx.writer.ir.type_of(value));
    let fits =
        cx.writer.ir.lanes(data_type).is_some() && cx.writer.ir.lanes(data_type) == cx.writer.ir.lanes(pointer_type);
    if !fits || cx.writer.ir.address_space(pointer_type).is_none() || !alignment.max(1).is_power_of_two() {
        return Err(wrong_operands(inst.op()));
    }
    let truths = cx.writer.ir.shaped_like(TypeId::I1, data_type);
    let alignment = cx.writer.ir.int32(alignment.max(1));
    cx.writer.ir.expect_type(mask, truths)?;
    let (op, values) = match ty {
        TypeId::VOID => (Op::MaskedScatterINTEL, [data, pointers, alignment, mask]),
        _ => (Op::MaskedGatherINTEL, [pointers, alignment, mask, data]),
    };
    cx.call_intrinsic(Intrinsic::Masked(op), &[data_type, pointer_type], &values, ty)
}
