//! Calls that stand for an instruction of OpenCL.std, under their OpenCL C or their `__spirv_ocl_` names.

use super::bfloat::library_call;
use super::floats::{apply_call_flags, limit_error};
use super::site::{
    Argument, Site, all_operands, check_signature, exact_operands, literal, named_type, wrong_signature,
};
use crate::error::Result;
use crate::llvm::{Flags, FloatKind};
use crate::spirv::needs::Need;
use crate::spirv::{Each, FPRoundingMode, Op, OpenCl, Operands, StorageClass};
use crate::to_spirv::analysis::target::is_standard_length;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::decorations::with_cache_controls;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

/// Whether each operand has the type of the result.
fn is_uniform(instruction: OpenCl) -> bool {
    !matches!(
        instruction,
        OpenCl::ilogb
            | OpenCl::ldexp
            | OpenCl::nan
            | OpenCl::pown
            | OpenCl::rootn
            | OpenCl::distance
            | OpenCl::length
            | OpenCl::fast_distance
            | OpenCl::fast_length
            | OpenCl::s_upsample
            | OpenCl::u_upsample
            | OpenCl::select
            | OpenCl::shuffle
            | OpenCl::shuffle2
    )
}

pub(super) fn extended_call(
    cx: &mut FunctionContext,
    instruction: OpenCl,
    rounding: Option<FPRoundingMode>,
    site: Site,
) -> Result<Val> {
    let ty = cx.writer.ty(site.result)?;
    match instruction {
        OpenCl::printf => {
            let operands = printf_operands(cx, site)?;
            memory_call(cx, instruction, ty, Each(operands))
        }
        OpenCl::prefetch => {
            let operands = prefetch_operands(cx, site)?;
            memory_call(cx, instruction, ty, operands)
        }
        _ if instruction.is_vector_access() => {
            let operands = vector_access_operands(cx, instruction, rounding, site, ty)?;
            memory_call(cx, instruction, ty, operands)
        }
        _ => arithmetic_call(cx, instruction, site, ty),
    }
}

fn memory_call(cx: &mut FunctionContext, instruction: OpenCl, ty: Ty, operands: impl Operands) -> Result<Val> {
    let words = checked_operands(cx, instruction, ty, operands)?;
    Ok(cx.emit(Op::ExtInst, ty, &words))
}

/// All the operands of the `OpExtInst`, if they fit its signature.
fn checked_operands(
    cx: &mut FunctionContext,
    instruction: OpenCl,
    ty: Ty,
    operands: impl Operands,
) -> Result<Vec<u32>> {
    let mut words = Vec::new();
    (cx.writer.out.opencl_std(), instruction, operands).write(&mut words);
    check_signature(cx.writer, Op::ExtInst, Some(ty), &words)?;
    Ok(words)
}

fn prefetch_operands(cx: &mut FunctionContext, site: Site) -> Result<impl Operands + use<>> {
    let [pointer, count] = exact_operands(cx, site.arguments)?;
    let is_number = |ty| matches!(cx.writer.scalar_kind(ty), TyKind::Int(_) | TyKind::Float(_));
    let pointee = match named_type(cx.writer, site, 0).map(|ty| cx.writer.kind(ty)) {
        Some(TyKind::Pointer(_, pointee)) if is_number(pointee) => pointee,
        _ => cx.writer.int_type(8),
    };
    let pointer = cx.point_at(pointer, pointee)?;
    Ok((with_cache_controls(cx, pointer, 0)?, size_operand(cx, count)?))
}

fn arithmetic_call(cx: &mut FunctionContext, instruction: OpenCl, site: Site, ty: Ty) -> Result<Val> {
    if instruction.info().map(|info| info.operands().len()) != Some(site.arguments.len()) {
        return Err(wrong_signature());
    }
    let operands = &mut all_operands(cx, site.arguments)?[..];
    let second_result = match instruction {
        OpenCl::fract | OpenCl::modf | OpenCl::sincos => Some(ty),
        OpenCl::frexp | OpenCl::lgamma_r | OpenCl::remquo => Some(cx.writer.with_width(ty, 32)),
        _ => None,
    };
    let values = operands.len() - usize::from(second_result.is_some());
    for operand in &mut operands[..values] {
        // OpenCL C lets a scalar stand for a vector in `fmax`, `clamp`, `mix` and the like.
        *operand = cx.splat(*operand, ty);
        if operand.ty != ty && is_uniform(instruction) || cx.writer.width(operand.ty) < 2 {
            return Err(wrong_signature());
        }
    }
    if instruction.is_on_floats() && !cx.writer.is_float(operands[0].ty) || cx.writer.width(ty) < 2 {
        return Err(wrong_signature());
    }
    // The set takes neither long vectors nor `bfloat`, so those are computed in another form.
    let is_taken = |ty| is_standard_length(cx.writer.lane_count(ty)) && !cx.writer.is_bfloat(ty);
    let is_direct = is_taken(ty) && operands.iter().all(|operand| is_taken(operand.ty));
    if !is_direct && (second_result.is_some() || !has_mixed_signature(cx.writer, instruction, ty, operands)) {
        return Err(wrong_signature());
    }
    if let Some(pointee) = second_result {
        operands[values] = cx.point_at(operands[values], pointee)?;
    }
    // These rules are about types alone, and so hold for every call of one function.
    if is_direct && !std::mem::replace(&mut cx.writer.symbol_mut(site.callee).is_checked, true) {
        checked_operands(cx, instruction, ty, Each(operands.iter().copied()))?;
    }
    let result = library_call(cx, instruction, ty, operands)?;
    apply_call_flags(cx, result, site, Flags::NONE);
    limit_error(cx.writer, site, result, false);
    Ok(result)
}

/// Whether the types of a call are those of its instruction, where they are not [uniform](is_uniform). The checker
/// cannot be asked about types that the set does not take.
fn has_mixed_signature(writer: &Writer, instruction: OpenCl, ty: Ty, operands: &[Val]) -> bool {
    let is_integer = |of: Ty, width, like: Ty| {
        writer.scalar_kind(of) == TyKind::Int(width) && writer.lane_count(of) == writer.lane_count(like)
    };
    let width = writer.width(ty);
    let Some((last, others)) = operands.split_last() else { return true };
    let first = operands[0].ty;
    let has_one_type = others.iter().all(|operand| operand.ty == first);
    has_one_type
        && match instruction {
            OpenCl::ilogb => is_integer(ty, 32, first),
            OpenCl::ldexp | OpenCl::pown | OpenCl::rootn => first == ty && is_integer(last.ty, 32, ty),
            OpenCl::nan => is_integer(first, width, ty),
            OpenCl::select => first == ty && is_integer(last.ty, width, ty),
            OpenCl::shuffle | OpenCl::shuffle2 => {
                writer.element(first) == writer.element(ty) && is_integer(last.ty, width, ty)
            }
            OpenCl::s_upsample | OpenCl::u_upsample => first == last.ty && is_integer(first, width / 2, ty),
            _ => first == last.ty && writer.element(first) == writer.element(ty),
        }
}

fn size_operand(cx: &mut FunctionContext, value: Val) -> Result<Val> {
    let size = cx.writer.size_type();
    if matches!(cx.writer.kind(value.ty), TyKind::Int(_)) { Ok(cx.resize(value, size)) } else { Err(wrong_signature()) }
}

/// The operands of `vloadn`, `vstoren` and their kin for `half`.
fn vector_access_operands(
    cx: &mut FunctionContext,
    instruction: OpenCl,
    rounding: Option<FPRoundingMode>,
    site: Site,
    result: Ty,
) -> Result<impl Operands + use<>> {
    let is_load = instruction.is_vector_load();
    let first = usize::from(!is_load);
    let [offset, pointer] = exact_operands(cx, site.arguments.get(first..first + 2).ok_or_else(wrong_signature)?)?;
    let data = if is_load { None } else { Some(cx.operand(site.arguments[0])?) };
    let (element, lanes) = cx.writer.lanes(data.map_or(result, |data| data.ty));
    let pointee = match instruction {
        OpenCl::vloadn | OpenCl::vstoren => element,
        _ => cx.writer.make(TyKind::Float(FloatKind::Half)),
    };
    let offset = size_operand(cx, offset)?;
    let pointer = cx.point_at(pointer, pointee)?;
    // A load may end with the number of its lanes, and a store with its rounding mode.
    let has_literal = instruction.info().is_some_and(|info| info.operands().len() > first + 2);
    let last = match rounding {
        _ if !has_literal => None,
        _ if is_load => Some(lanes),
        Some(mode) => Some(mode.0),
        None => Some(literal(cx.ir, site, Argument::Given(3))?),
    };
    Ok((data, offset, pointer, last))
}

fn printf_operands(cx: &mut FunctionContext, site: Site) -> Result<Vec<Val>> {
    let (&format, rest) = site.arguments.split_first().ok_or_else(wrong_signature)?;
    let byte = cx.writer.int_type(8);
    let format = cx.pointer_to(format, byte)?;
    if cx.writer.pointer_parts(format)?.0 != StorageClass::UniformConstant {
        let need = Need::extension(&["SPV_EXT_relaxed_printf_string_address_space"]);
        cx.writer.request_for_next(need, "a format of `printf` outside the constant address space");
    }
    let mut operands = vec![format];
    for &argument in rest {
        let mut argument = cx.operand(argument)?;
        if cx.writer.is_pointer(argument.ty) {
            argument = cx.point_at(argument, byte)?;
        }
        operands.push(argument);
    }
    Ok(operands)
}
