//! The calls that stand for instructions: an intrinsic, a builtin of OpenCL C, or else a function of SPV-IR.

mod intrinsics;
mod opencl;
mod operands;
pub(crate) mod spirv_ir;

use self::intrinsics::intrinsic;
use self::opencl::opencl_call;
use self::spirv_ir::spirv_call;
use super::FunctionContext;
use crate::error::Result;
use crate::llvm::{TypeId, Value};
use crate::options::CallNames;
use crate::spirv::Inst;

/// The call that stands for an instruction that LLVM has no operator for.
pub(super) fn builtin_call(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
    cx.writer.symbols.has_collective |= inst.op().is_collective();
    if let Some(value) = intrinsic(cx, inst, ty)? {
        return Ok(value);
    }
    if cx.input.options.call_names != CallNames::Spirv
        && let Some(value) = opencl_call(cx, inst, ty)?
    {
        return Ok(value);
    }
    spirv_call(cx, inst, ty)
}
