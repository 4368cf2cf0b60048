//! The calls that stand for instructions: an intrinsic, a builtin of OpenCL C, or else a function of SPV-IR.

mod fpga;
mod intrinsics;
mod opencl;
mod operands;
mod repeats;
pub(crate) mod spirv_ir;

use self::fpga::fpga_call;
use self::intrinsics::intrinsic;
use self::opencl::opencl_call;
use self::repeats::repeated_or;
use self::spirv_ir::spirv_call;
use super::FunctionContext;
use crate::calls::opencl::BLOCK_FUNCTIONS;
use crate::error::Result;
use crate::llvm::{TypeId, Value};
use crate::options::CallNames;
use crate::spirv::{Inst, Op};

/// The call that stands for an instruction that LLVM has no operator for.
#[inline(never)]
pub(super) fn builtin_call(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
    repeated_or(cx, inst, ty, |cx| new_call(cx, inst, ty))
}

fn new_call(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
    cx.writer.symbols.has_collective |= inst.op().is_collective();
    if let Some(value) = intrinsic(cx, inst, ty)? {
        return Ok(value);
    }
    if inst.op().is_from_extension()
        && let Some(value) = fpga_call(cx, inst, ty)?
    {
        return Ok(value);
    }
    // Only an enqueue has a form in SPV-IR among the instructions that take a block.
    let is_block_query = inst.op() != Op::EnqueueKernel && BLOCK_FUNCTIONS.iter().any(|row| row.op == inst.op());
    if (cx.input.options.call_names != CallNames::Spirv || is_block_query)
        && let Some(value) = opencl_call(cx, inst, ty)?
    {
        return Ok(value);
    }
    spirv_call(cx, inst, ty)
}
