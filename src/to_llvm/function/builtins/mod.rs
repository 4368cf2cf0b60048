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
use crate::spirv::{Inst, Op};
use crate::to_llvm::input::instructions::name_of;

/// Whether the work items of a group must reach `op` together. The grammar says so only through its names.
fn is_collective(op: Op) -> bool {
    // Most calls are of extended instructions, which are spared the search.
    op != Op::ExtInst
        && ["Barrier", "Group", "Subgroup", "CooperativeMatrix"].iter().any(|word| name_of(op).contains(word))
}

/// The call that stands for an instruction that LLVM has no operator for.
pub(super) fn builtin_call(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
    cx.writer.symbols.has_collective |= is_collective(inst.op());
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
