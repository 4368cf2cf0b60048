//! Loads from built-in variables.

use super::FunctionContext;
use super::access::load_from;
use crate::error::{Error, Result};
use crate::llvm::{Access, BinaryOp};
use crate::to_spirv::expression::bitcast::bitcast;
use crate::to_spirv::expression::composites::dynamic_lane;
use crate::to_spirv::expression::{BuiltInAddress, BuiltInHandle};
use crate::to_spirv::writer::ty::{Ty, Val};

/// The value of a built-in variable as a `content`, which may have other widths and more or fewer lanes.
pub(super) fn load_whole(cx: &mut FunctionContext, variable: Val, content: Ty) -> Result<Val> {
    cx.uses.note_variable(variable.id);
    let held = cx.writer.pointer_parts(variable)?.1;
    let whole = load_from(cx, variable, held, Access::PLAIN)?;
    if held == content {
        return Ok(whole);
    }
    if !cx.writer.is_integer(held) || !cx.writer.is_integer(content) {
        return Err(Error::unsupported("one built-in variable is used with two types that are not both integers")
            .with_help("declare it with the type that the specification gives it"));
    }
    let (element, count) = cx.writer.lanes(content);
    let available = cx.writer.lane_count(held);
    if count == available {
        return Ok(cx.resize(whole, content));
    }
    let mut lanes = vec![cx.writer.null(element); count as usize];
    for index in 0..count.min(available) {
        let lane = cx.lane(whole, index);
        lanes[index as usize] = cx.resize(lane, element);
    }
    Ok(cx.vector(content, &lanes))
}

pub(super) fn load_built_in(cx: &mut FunctionContext, address: BuiltInHandle, ty: Ty) -> Result<Val> {
    let BuiltInAddress { variable, content, offset, variable_offset } = cx.built_in_address(address);
    let whole = load_whole(cx, variable, content)?;
    if whole.ty == ty && offset == 0 && variable_offset.is_none() {
        return Ok(whole);
    }
    let stride = u64::from(cx.writer.width(whole.ty) / 8);
    let size = u64::from(cx.writer.width(ty) / 8);
    let (element, count) = cx.writer.lanes(ty);
    let available = u64::from(cx.writer.lane_count(whole.ty));
    let is_whole_lane = size == stride && count == 1;
    if size == 0 || size > stride || !offset.is_multiple_of(size) || variable_offset.is_some() && !is_whole_lane {
        return Err(Error::unsupported("this load does not lie within the components of a built-in variable")
            .with_help("load the variable with the type that it is declared with"));
    }
    if let Some(variable_offset) = variable_offset {
        let bytes = cx.binary_by(BinaryOp::Add, variable_offset, offset);
        let index = cx.binary_by(BinaryOp::UDiv, bytes, stride);
        let lane = dynamic_lane(cx, whole, index);
        return bitcast(cx, lane, ty);
    }
    let mut lanes = Vec::new();
    for start in (0..count.into()).map(|lane: u64| offset.saturating_add(lane * size)) {
        if start / stride >= available {
            lanes.push(cx.writer.undef(element));
            continue;
        }
        let lane = cx.lane(whole, (start / stride) as u32);
        let mut bits = cx.bits_of(lane);
        if !start.is_multiple_of(stride) {
            bits = cx.binary_by(BinaryOp::LShr, bits, start % stride * 8);
        }
        let integer = cx.writer.int_type(cx.writer.width(ty));
        let bits = cx.resize(bits, integer);
        lanes.push(cx.with_bits(element, bits));
    }
    Ok(cx.vector(ty, &lanes))
}
