//! The calls of `cl_intel_device_side_avc_motion_estimation`.

use super::instruction::instruction_of_type;
use super::site::{Argument, Site, argument_value, wrong_signature};
use crate::error::Result;
use crate::llvm::Type;
use crate::spirv::Op;
use crate::to_spirv::analysis::callee::AvcFunction;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, Val};

pub(super) fn avc_call(
    cx: &mut FunctionContext,
    AvcFunction { op, there, back }: AvcFunction,
    site: Site,
) -> Result<Val> {
    let given = site.given().map(|argument| argument_value(cx, site, argument));
    let mut operands = given.collect::<Result<Vec<Val>>>()?;
    // An evaluation takes each image together with the sampler.
    if let Some(at) = operands.iter().position(|operand| cx.writer.is_sampler(operand.ty)) {
        let sampler = operands.remove(at);
        for image in operands.iter_mut().take(at) {
            if cx.writer.image_kind(image.ty).is_some() {
                let ty = cx.writer.handle_type(Op::TypeVmeImageINTEL, cx.writer.type_id(image.ty));
                *image = cx.emit(Op::VmeImageINTEL, ty, (*image, sampler));
            }
        }
    }
    let mut ty = avc_result(cx.writer, site)?;
    let own = ty;
    if let (Some(there), Some(last)) = (there, operands.last_mut()) {
        let common = cx
            .writer
            .handle_type(if back.is_some() { Op::TypeAvcMcePayloadINTEL } else { Op::TypeAvcMceResultINTEL }, ());
        *last = cx.emit(there, common, *last);
        ty = if back.is_some() { common } else { ty };
    }
    let arguments: Vec<Argument> = operands.into_iter().map(Argument::Val).collect();
    let result = instruction_of_type(cx, op, site, &arguments, ty)?;
    Ok(back.map_or(result, |back| cx.emit(back, own, result)))
}

fn avc_result(writer: &mut Writer, site: Site) -> Result<Ty> {
    match writer.ir[site.result] {
        Type::Pointer(_) | Type::Void => {
            Err(wrong_signature().with_help("give the result its `target(\"spirv.Avc…\")` type"))
        }
        _ => writer.ty(site.result),
    }
}
