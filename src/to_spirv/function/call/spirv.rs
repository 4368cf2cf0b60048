//! The `__spirv_` functions, which stand for the instruction of their name.

use super::aborts::abort;
use super::conversion::decorated_conversion;
use super::enqueue::nd_range;
use super::images::texel_extension;
use super::instruction::{instruction_after, instruction_with, recast_type};
use super::site::{Argument, Site, check_signature, exact_operands, literal, wrong_signature};
use super::specialization::{specialization_composite, specialization_constant};
use super::synchronization::load_of_constant;
use crate::calls::spirv_names::Suffixes;
use crate::error::Result;
use crate::spirv::{Capability, ImageOperands, Op, Scope, StorageClass};
use crate::to_spirv::analysis::poison::Cure;
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::function::cures::clamped;
use crate::to_spirv::writer::ty::{TyKind, Val};

/// A `__spirv_` function.
pub(super) fn spirv_call(cx: &mut FunctionContext, op: Op, suffixes: Suffixes, site: Site) -> Result<Option<Val>> {
    match op {
        Op::AbortKHR => abort(cx, site).map(|()| None),
        Op::PoisonKHR | Op::FreezeKHR => {
            cx.writer.has_poison = true;
            instruction_after(cx, op, site, &[])
        }
        Op::ControlBarrier => {
            request_device_barrier(cx, site);
            instruction_after(cx, op, site, &[])
        }
        Op::BuildNDRange if site.arguments.iter().any(|&sizes| cx.ir.is_pointer(cx.ir.type_of(sizes))) => {
            let &[global, local, offset] = site.arguments else { return Err(wrong_signature()) };
            let name = &cx.ir[cx.ir[site.callee].name];
            let dimensions = (1..=3).find(|count| name.contains(&format!("_{count}D"))).ok_or_else(wrong_signature)?;
            nd_range(cx, dimensions, Site { arguments: &[offset, global, local], ..site }).map(Some)
        }
        Op::SpecConstant => specialization_constant(cx.writer, site).map(Some),
        Op::SpecConstantComposite | Op::ConstantComposite => specialization_composite(cx, site).map(Some),
        Op::GenericCastToPtrExplicit => explicit_cast(cx, site).map(Some),
        // `_ToGlobal` and its kin add the storage class, which the result type tells too.
        Op::GenericCastToPtr if site.arguments.len() == 2 => {
            instruction_after(cx, op, Site { arguments: &site.arguments[..1], ..site }, &[])
        }
        // Version 1.6 has only this twin of it.
        Op::LessOrGreater => instruction_after(cx, Op::FOrdNotEqual, site, &[]),
        Op::CooperativeMatrixLengthKHR => {
            let [matrix] = exact_operands(cx, site.arguments)?;
            let ty = cx.writer.ty(site.result)?;
            if !cx.writer.is_integer(ty) {
                return Err(wrong_signature());
            }
            // SYCL declares the result as a `size_t`.
            let int = cx.writer.int_type(32);
            let length = cx.emit(op, int, cx.writer.type_id(matrix.ty));
            Ok(Some(cx.resize(length, ty)))
        }
        Op::AtomicLoad if site.arguments.len() == 3 && cx.ir.is_pointer(cx.ir.type_of(site.arguments[0])) => {
            let pointer = cx.operand(site.arguments[0])?;
            load_of_constant(cx, op, pointer, site.result)?
                .map_or_else(|| instruction_after(cx, op, site, &[]), |loaded| Ok(Some(loaded)))
        }
        _ if op.is_conversion() => {
            let [mut value] = exact_operands(cx, site.arguments)?;
            let ty = cx.writer.ty(site.result)?;
            if cx.body.call.and_then(|call| cx.analyses.cure_of(call.into())) == Some(Cure::Clamp) {
                value = clamped(cx, value, ty, op == Op::ConvertFToS);
            }
            decorated_conversion(cx, op, value, ty, suffixes).map(Some)
        }
        Op::ImageRead | Op::ImageSampleExplicitLod if suffixes.unsigned_result.is_some() => {
            let mut arguments: Vec<Argument> = site.given().collect();
            let texel = cx.writer.ty(site.result)?;
            if let extension @ 1.. = texel_extension(cx.writer, texel, suffixes.unsigned_result == Some(true)) {
                let mask = if arguments.len() > 2 { literal(cx.ir, site, arguments.remove(2))? } else { 0 };
                let is_told = mask & (ImageOperands::SignExtend.0 | ImageOperands::ZeroExtend.0) != 0;
                arguments.insert(arguments.len().min(2), Argument::Word(if is_told { mask } else { mask | extension }));
            }
            instruction_with(cx, op, site, &arguments)
        }
        _ => instruction_after(cx, op, site, &[]),
    }
}

/// Declares the capability for a barrier across the device, if the user asks for its extension. Runtimes that do not
/// know it take such a barrier without.
fn request_device_barrier(cx: &mut FunctionContext, site: Site) {
    const EXTENSION: &str = "SPV_INTEL_device_barrier";
    let capability = Capability::DeviceBarrierINTEL;
    let is_declared = match site.arguments.first().and_then(|&scope| cx.ir.as_unsigned(scope)) {
        Some(scope) => {
            scope == u64::from(Scope::Device.0)
                && cx.writer.keeps_hint("the capability DeviceBarrierINTEL", capability.info())
        }
        // Unoptimised code has every scope in a variable, so `+all` is not enough.
        None => cx.target.options.extensions.names(EXTENSION),
    };
    if is_declared {
        cx.writer.out.request(capability, "a barrier across the device", None);
    }
}

/// `GenericCastToPtrExplicit` and `to_global` with its kin. The result type tells the storage class.
fn explicit_cast(cx: &mut FunctionContext, site: Site) -> Result<Val> {
    let &[pointer, ..] = site.arguments else { return Err(wrong_signature()) };
    let ty = recast_type(cx, pointer, site.result)?;
    let pointer = cx.operand(pointer)?;
    match (cx.writer.pointer_parts(pointer)?.0, cx.writer.kind(ty)) {
        (StorageClass::Generic, TyKind::Pointer(class, _)) => {
            check_signature(cx.writer, Op::GenericCastToPtrExplicit, Some(ty), &[pointer.id.word(), class.0])?;
            Ok(cx.emit(Op::GenericCastToPtrExplicit, ty, (pointer, class)))
        }
        _ => Ok(if pointer.ty == ty { pointer } else { cx.writer.null(ty) }),
    }
}
