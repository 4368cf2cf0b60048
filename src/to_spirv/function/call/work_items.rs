//! Calls that read a built-in variable.

use super::site::{Site, wrong_signature};
use crate::error::Result;
use crate::llvm::Predicate;
use crate::spirv::BuiltIn;
use crate::to_spirv::expression::composites::dynamic_lane;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::built_ins::load_whole;
use crate::to_spirv::writer::built_ins::{built_in_variable, specified_type};
use crate::to_spirv::writer::ty::{TyKind, Val};

/// A call that reads `built_in`, or the component of it that its argument names.
pub(super) fn read_built_in(cx: &mut FunctionContext, built_in: BuiltIn, site: Site) -> Result<Val> {
    let arguments = site.arguments;
    let ty = cx.writer.ty(site.result)?;
    if cx.writer.kind(ty) == TyKind::Void {
        return Err(wrong_signature());
    }
    let is_whole = arguments.is_empty() && cx.writer.lane_count(ty) == 1 && !cx.writer.is_integer(ty);
    let content = if is_whole { ty } else { specified_type(cx.writer, built_in) };
    let variable = built_in_variable(cx.writer, built_in, content);
    let whole = load_whole(cx, variable, content)?;
    let count = cx.writer.lane_count(whole.ty);
    // OpenCL C gives a size of 1 and an index of 0 in the dimensions beyond the third.
    let is_size = matches!(
        built_in,
        BuiltIn::GlobalSize | BuiltIn::WorkgroupSize | BuiltIn::EnqueuedWorkgroupSize | BuiltIn::NumWorkgroups
    );
    let value = match *arguments {
        [] => whole,
        [index] => match cx.ir.as_unsigned(index) {
            Some(index) if index < count.into() => cx.lane(whole, index as u32),
            Some(_) => cx.writer.int(cx.writer.element(whole.ty), is_size.into()),
            None => {
                let index = cx.operand(index)?;
                if !matches!(cx.writer.kind(index.ty), TyKind::Int(_)) {
                    return Err(wrong_signature());
                }
                let is_within = cx.compare_with(Predicate::Ult, index, count.into());
                let first = cx.writer.null(index.ty);
                let index = cx.select(is_within, index, first);
                let lane = dynamic_lane(cx, whole, index);
                let beyond = cx.writer.int(lane.ty, is_size.into());
                cx.select(is_within, lane, beyond)
            }
        },
        _ => return Err(wrong_signature()),
    };
    if cx.writer.lane_count(value.ty) != cx.writer.lane_count(ty) || !cx.writer.is_integer(ty) && value.ty != ty {
        return Err(wrong_signature());
    }
    Ok(cx.resize(value, ty))
}
