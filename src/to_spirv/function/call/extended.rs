//! Calls that stand for an instruction of OpenCL.std, under their OpenCL C or their `__spirv_ocl_` names.

use super::floats::limit_error;
use super::site::{Argument, Site, all_operands, exact_operands, literal, named_type, wrong_signature};
use crate::calls::opencl;
use crate::error::Result;
use crate::llvm::FloatKind;
use crate::spirv::needs::Need;
use crate::spirv::{FPRoundingMode, Op, OpenCl, StorageClass};
use crate::to_spirv::analysis::callee::extended::takes_floats;
use crate::to_spirv::analysis::target::is_standard_length;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::decorations::with_cache_controls;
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
    let mut words = match instruction {
        OpenCl::printf => printf_operands(cx, site)?,
        OpenCl::prefetch => {
            let [pointer, count] = exact_operands(cx, site.arguments)?;
            let named = named_type(cx.writer, site, 0).map(|ty| cx.writer.kind(ty));
            let writer = &mut *cx.writer;
            let pointee = match named {
                Some(TyKind::Pointer(_, pointee))
                    if matches!(writer.scalar_kind(pointee), TyKind::Int(_) | TyKind::Float(_)) =>
                {
                    pointee
                }
                _ => writer.int_type(8),
            };
            let pointer = cx.point_at(pointer, pointee)?;
            vec![with_cache_controls(cx, pointer, 0)?.id, size_operand(cx, count)?.id]
        }
        _ if (OpenCl::vloadn..=OpenCl::vstorea_halfn_r).contains(&instruction) => {
            vector_access_operands(cx, instruction, rounding, site, ty)?
        }
        _ => return arithmetic_call(cx, instruction, site, ty),
    };
    words.splice(..0, [cx.writer.opencl_std, instruction.0]);
    Ok(cx.emit(Op::ExtInst, ty, &words))
}

fn arithmetic_call(cx: &mut FunctionContext, instruction: OpenCl, site: Site, ty: Ty) -> Result<Val> {
    if instruction.info().map(|info| info.operands.len()) != Some(site.arguments.len()) {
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
    if takes_floats(instruction) && !cx.writer.is_float(operands[0].ty) || cx.writer.width(ty) < 2 {
        return Err(wrong_signature());
    }
    if let Some(pointee) = second_result {
        if !is_standard_length(cx.writer.lane_count(ty))
            || cx.writer.scalar_kind(ty) == TyKind::Float(FloatKind::BFloat)
        {
            return Err(wrong_signature());
        }
        operands[values] = cx.point_at(operands[values], pointee)?;
    }
    let result = cx.extended(instruction, ty, operands);
    limit_error(cx.writer, site, result, false);
    Ok(result)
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
) -> Result<Vec<u32>> {
    let is_load = opencl::is_vector_load(instruction);
    let first = usize::from(!is_load);
    let [offset, pointer] = exact_operands(cx, site.arguments.get(first..first + 2).ok_or_else(wrong_signature)?)?;
    let data = if is_load { None } else { Some(cx.operand(site.arguments[0])?) };
    let (element, lanes) = cx.writer.lanes(data.map_or(result, |data| data.ty));
    let pointee = match instruction {
        OpenCl::vloadn | OpenCl::vstoren => element,
        _ => cx.writer.make(TyKind::Float(FloatKind::Half)),
    };
    let mut words: Vec<u32> = data.iter().map(|data| data.id).collect();
    words.extend([size_operand(cx, offset)?.id, cx.point_at(pointer, pointee)?.id]);
    if instruction.info().is_some_and(|info| info.operands.len() > words.len()) {
        words.push(match rounding {
            _ if is_load => lanes,
            Some(mode) => mode.0,
            None => literal(cx.ir, site, Argument::Given(3))?,
        });
    }
    Ok(words)
}

fn printf_operands(cx: &mut FunctionContext, site: Site) -> Result<Vec<u32>> {
    let (&format, rest) = site.arguments.split_first().ok_or_else(wrong_signature)?;
    let byte = cx.writer.int_type(8);
    let format = cx.pointer_to(format, byte)?;
    if cx.writer.pointer_parts(format)?.0 != StorageClass::UniformConstant {
        let need = Need::extension(&["SPV_EXT_relaxed_printf_string_address_space"]);
        let next_id = cx.writer.out.bound() as u32;
        cx.writer.out.request(need, "a format of `printf` outside the constant address space", next_id);
    }
    let mut words = vec![format.id];
    for &argument in rest {
        let mut argument = cx.operand(argument)?;
        if cx.writer.is_pointer(argument.ty) {
            argument = cx.point_at(argument, byte)?;
        }
        words.push(argument.id);
    }
    Ok(words)
}
