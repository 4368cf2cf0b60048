//! The functions of OpenCL.std on `bfloat` that would be wrong if they were computed in `float` and rounded back.

use crate::error::{Error, Result};
use crate::llvm::BinaryOp;
use crate::spirv::{Op, OpenCl};
use crate::to_spirv::analysis::target::is_standard_length;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::ty::{Ty, Val};

const SIGN: u64 = 1 << 15;

/// Applies an instruction of OpenCL.std to operands of any type.
pub(super) fn library_call(cx: &mut FunctionContext, instruction: OpenCl, ty: Ty, operands: &[Val]) -> Result<Val> {
    let has_bfloat = cx.writer.is_bfloat(ty) || operands.first().is_some_and(|first| cx.writer.is_bfloat(first.ty));
    if has_bfloat && !cx.has_for_bfloat(instruction) {
        return on_bfloat(cx, instruction, ty, operands);
    }
    Ok(cx.extended(instruction, ty, operands))
}

#[cold]
fn on_bfloat(cx: &mut FunctionContext, instruction: OpenCl, ty: Ty, operands: &[Val]) -> Result<Val> {
    // A conversion may change a NaN, so whatever only moves bits is done on integers.
    let bits = match (instruction, operands) {
        (OpenCl::fabs, &[value]) => masked(cx, value, SIGN - 1),
        (OpenCl::copysign, &[value, sign]) => {
            let magnitude = masked(cx, value, SIGN - 1);
            let sign = masked(cx, sign, SIGN);
            cx.binary(BinaryOp::Or, magnitude, sign)
        }
        (OpenCl::select | OpenCl::bitselect | OpenCl::shuffle | OpenCl::shuffle2, _) => {
            let operands: Vec<Val> = operands.iter().map(|&operand| cx.bits_of(operand)).collect();
            let integers = cx.writer.with_width(ty, 16);
            cx.extended(instruction, integers, &operands)
        }
        (OpenCl::nextafter | OpenCl::nan, _) => {
            let name = instruction.info().map_or("", |info| info.name());
            return Err(Error::unsupported(format!("SPIR-V has no `{name}` for `bfloat`"))
                .with_help("compute it on the bits, as a 16-bit integer"));
        }
        (OpenCl::fma, &[left, right, addend]) => return Ok(fused(cx, [left, right, addend])),
        // It may round the product or not, but it may not round the sum twice.
        (OpenCl::mad, &[left, right, addend]) => {
            let product = cx.binary(BinaryOp::FMul, left, right);
            return Ok(cx.binary(BinaryOp::FAdd, product, addend));
        }
        _ if cx.writer.is_float(ty) => return Ok(cx.extended(instruction, ty, operands)),
        _ => {
            let operands: Vec<Val> = operands.iter().map(|&operand| cx.widen_bfloat(operand)).collect();
            return Ok(cx.extended(instruction, ty, &operands));
        }
    };
    Ok(cx.with_bits(ty, bits))
}

fn masked(cx: &mut FunctionContext, value: Val, mask: u64) -> Val {
    let bits = cx.bits_of(value);
    cx.binary_by(BinaryOp::And, bits, mask)
}

fn fused(cx: &mut FunctionContext, operands: [Val; 3]) -> Val {
    let ty = operands[0].ty;
    if !is_standard_length(cx.writer.lane_count(ty)) {
        return cx.lane_by_lane(ty, &operands, &mut |cx, _, lanes| fused(cx, [lanes[0], lanes[1], lanes[2]]));
    }
    let wide = operands.map(|operand| cx.widen_bfloat(operand));
    let sum = cx.extended(OpenCl::fma, wide[0].ty, &wide);
    let id = cx.builder().break_false_tie(sum.id, wide.map(|operand| operand.id));
    cx.op(Op::FConvert, ty, [Val { id, ..sum }])
}
