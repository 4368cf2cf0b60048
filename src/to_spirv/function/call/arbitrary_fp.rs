//! `llvm.convert.to.arbitrary.fp` and `llvm.convert.from.arbitrary.fp`, as calls of the conversion builtins.

use super::rounding::rounding_mode;
use super::site::{Argument, Site, argument_value, literal, metadata_argument, wrong_signature};
use crate::builtins::PREFIX;
use crate::calls::Mapping;
use crate::calls::formats::{NARROW, Narrow, Overflow};
use crate::calls::spirv_names::ROUNDING;
use crate::error::{Error, Result};
use crate::llvm::FloatKind;
use crate::spirv::FPRoundingMode;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::routines::call_routine;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};
use crate::to_spirv::writer::{Routine, Writer};

/// The row of the format that the call names, and the name among the builtins of the `wide` type.
fn formats(writer: &Writer, site: Site, narrow: Ty, wide: Ty) -> Result<(&'static Narrow, &'static str)> {
    let name =
        site.arguments.get(1).and_then(|&name| metadata_argument(writer.ir, name)).ok_or_else(wrong_signature)?;
    let format = NARROW.iter().find(|row| row.llvm == name).ok_or_else(|| {
        let known: Vec<&str> = NARROW.iter().map(|row| row.llvm).collect();
        Error::unsupported(format!("SPIR-V has no type for the format `{name}`"))
            .with_help(format!("use one of {}", known.join(", ")))
    })?;
    match (writer.scalar_kind(narrow), writer.scalar_kind(wide)) {
        (TyKind::Int(width), TyKind::Float(kind))
            if width >= format.bits && writer.lane_count(narrow) == writer.lane_count(wide) =>
        {
            Ok((format, if kind == FloatKind::BFloat { "BF16" } else { "FP16" }))
        }
        _ => Err(wrong_signature()),
    }
}

pub(super) fn convert_from_arbitrary(cx: &mut FunctionContext, site: Site) -> Result<Val> {
    let bits = argument_value(cx, site, Argument::Given(0))?;
    let ty = cx.writer.ty(site.result)?;
    let (&Narrow { builtin: format, .. }, wide) = formats(cx.writer, site, bits.ty, ty)?;
    let bytes = cx.writer.with_width(bits.ty, 8);
    let bytes = cx.resize(bits, bytes);
    call_conversion(cx, &format!("Convert{format}To{wide}EXT"), bytes, ty)
}

pub(super) fn convert_to_arbitrary(cx: &mut FunctionContext, site: Site) -> Result<Val> {
    let value = argument_value(cx, site, Argument::Given(0))?;
    let ty = cx.writer.ty(site.result)?;
    let (&Narrow { builtin: format, overflow, .. }, wide) = formats(cx.writer, site, ty, value.ty)?;
    let mut name = match (literal(cx.ir, site, Argument::Given(3))? != 0, overflow) {
        (true, Overflow::Clampable) => format!("ClampConvert{wide}To{format}INTEL"),
        (true, Overflow::Nan) => {
            return Err(Error::unsupported(format!("SPIR-V cannot saturate a conversion to {format}")));
        }
        _ => format!("Convert{wide}To{format}EXT"),
    };
    let rounding = rounding_mode(cx.ir, site)?.filter(|&mode| mode != FPRoundingMode::RTE);
    if let Some(suffix) = rounding.and_then(|mode| ROUNDING.to_llvm(mode)) {
        name = format!("{name}_{suffix}");
    }
    let bytes = cx.writer.with_width(ty, 8);
    let bytes = call_conversion(cx, &name, value, bytes)?;
    Ok(cx.resize(bytes, ty))
}

/// Calls a builtin, with one narrow value in each byte. The types in its name only keep the overloads apart.
fn call_conversion(cx: &mut FunctionContext, name: &str, value: Val, ty: Ty) -> Result<Val> {
    if let TyKind::Lanes(element, count) = cx.writer.kind(ty) {
        let mut lanes = Vec::new();
        for index in 0..count {
            let lane = cx.lane(value, index);
            lanes.push(call_conversion(cx, name, lane, element)?);
        }
        return Ok(cx.vector(ty, &lanes));
    }
    let from = cx.writer.type_id(value.ty);
    let to = cx.writer.type_id(ty);
    let symbol = format!("_Z{}{PREFIX}{name}.{from}.{to}", PREFIX.len() + name.len());
    call_routine(cx, Routine::Import(symbol), ty, [value], |_, _| Ok(()))
}
