//! SPV-IR: `OpName` is a call of `__spirv_Name`, whose arguments are its operands in the grammar's order.

use super::operands::{call_extended, core_arguments, extended_arguments, truths_as_bytes};
use crate::calls::dots::Dot;
use crate::calls::operators::Conversion;
use crate::calls::spirv_names::{CAST_TARGETS, OPENCL_PREFIX, PREFIX, ROUNDING, Suffixes, name_of};
use crate::calls::{Class, Mapping};
use crate::error::Result;
use crate::llvm::{self, Predicate, Type, TypeId, Value};
use crate::options::CallNames;
use crate::spirv::{ImageOperands, Inst, Op, OpenCl, view};
use crate::to_llvm::function::FunctionContext;
use crate::to_llvm::refusals::{no_form, wrong_operands};
use crate::to_llvm::writer::names::{number_name, result_name};
use crate::to_llvm::writer::signature::{Argument, Qualifier};

/// Calls `__spirv_Name`.
pub(crate) fn call_spirv(
    cx: &mut FunctionContext<'_, '_>,
    op: Op,
    arguments: &[Argument],
    ty: TypeId,
) -> Result<Value> {
    cx.call_mangled(&[PREFIX, &name_of(op)].concat(), arguments, ty)
}

pub(crate) fn spirv_call(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
    if matches!(inst.op(), Op::ExtInst | Op::UntypedPrefetchKHR) {
        let (instruction, name, mut arguments) = extended_arguments(cx, inst, ty)?;
        if let (OpenCl::shuffle | OpenCl::shuffle2, [data @ .., _]) = (instruction, &mut arguments[..]) {
            data.iter_mut().for_each(|vector| vector.is_unsigned = false);
        }
        let result = if instruction.is_vector_load() {
            format!("_R{}", number_name(&cx.writer.ir, ty, false))
        } else {
            String::new()
        };
        return call_extended(cx, &[OPENCL_PREFIX, name, &result].concat(), &arguments, ty);
    }
    // No call can stand for a type, a label, a part of a function or control flow.
    let is_structural = inst.op().form().result != inst.op().form().typed || inst.op().is_structural();
    inst.op().info().filter(|_| !is_structural).ok_or_else(|| no_form(&format!("{:?}", inst.op())))?;
    let (op, mut arguments) = core_arguments(cx, inst, ty)?;
    let name = [PREFIX, &name_of(op), &name_suffix(&cx.writer.ir, inst, ty)].concat();
    if cx.input.options.call_names == CallNames::Spirv {
        respell(inst, op, &mut arguments);
    }
    if let (Op::Any | Op::All, [argument]) = (op, &mut arguments[..]) {
        argument.value = truths_as_bytes(cx, argument.value);
    }
    let gives_truths = cx.writer.ir.lanes(ty).is_some() && cx.writer.ir.scalar_type(ty) == TypeId::I1;
    match op {
        Op::BuildNDRange => nd_range(cx, &arguments, ty),
        _ if op.is_double_width_arithmetic() => cx.call_indirect(&name, &arguments, ty),
        _ if gives_truths && op.is_float_test() => {
            let bytes = cx.writer.ir.shaped_like(TypeId::I8, ty);
            let truths = cx.call_pure(&name, &arguments, bytes)?;
            Ok(cx.compare_with_zero(Predicate::Ne, truths))
        }
        _ if op.is_pure_computation() => cx.call_pure(&name, &arguments, ty),
        _ => cx.call_mangled(&name, &arguments, ty),
    }
}

/// Gives the arguments the types of SPV-IR, where those differ from the types under OpenCL C's names.
fn respell(inst: Inst<'_>, op: Op, arguments: &mut [Argument]) {
    let writes_unsigned = view::ImageWrite::matching(inst)
        .and_then(|write| write.operands)
        .is_some_and(|mask| mask.value.0 & ImageOperands::ZeroExtend.0 != 0);
    for (position, argument) in arguments.iter_mut().enumerate() {
        argument.is_unsigned = match op {
            Op::UDot | Op::UDotAccSat | Op::BitFieldUExtract | Op::SubgroupBlockPrefetchINTEL => true,
            Op::ConvertHandleToImageINTEL | Op::ConvertHandleToSampledImageINTEL => true,
            Op::ConvertHandleToSamplerINTEL => true,
            Op::SUDot | Op::SUDotAccSat | Op::EnqueueMarker => position == 1,
            Op::BitFieldSExtract => position >= 1,
            Op::BitFieldInsert | Op::GroupBroadcast => position >= 2,
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformBroadcastFirst => position >= 2,
            Op::GroupNonUniformRotateKHR => position == 2,
            Op::GroupAsyncCopy => position >= 3,
            Op::ImageWrite => position == 2 && writes_unsigned,
            _ => argument.is_unsigned,
        };
        argument.qualifier = match (op, position) {
            (Op::GenericPtrMemSemantics | Op::SubgroupBlockPrefetchINTEL, 0) => Qualifier::Const,
            (Op::EnqueueKernel, 2) => Qualifier::ByValue,
            (Op::EnqueueKernel, 6) => Qualifier::Block,
            _ => argument.qualifier,
        };
    }
}

/// `OpBuildNDRange`, whose arrays go by pointer. OpenCL C's `ndrange_1D` and its kin take the offset first.
fn nd_range(cx: &mut FunctionContext<'_, '_>, arguments: &[Argument], ty: TypeId) -> Result<Value> {
    let &[global, local, offset] = arguments else { return Err(wrong_operands(Op::BuildNDRange)) };
    let (stem, qualifier, mut arguments) = match cx.input.options.call_names {
        CallNames::Spirv => ("__spirv_BuildNDRange", Qualifier::None, [global, local, offset]),
        _ => ("ndrange", Qualifier::Const, [offset, global, local].map(Argument::unsigned)),
    };
    let mut dimensions = 1;
    for argument in &mut arguments {
        if let Type::Array { element, length } = cx.writer.ir[cx.writer.ir.type_of(argument.value)] {
            let value = cx.spill(argument.value)?;
            *argument = Argument { value, pointee: Some(element), qualifier, ..*argument };
            dimensions = length;
        }
    }
    cx.call_indirect(&format!("{stem}_{dimensions}D"), &arguments, ty)
}

/// A conversion that rounds in its own way, saturates, or is on cooperative matrices.
pub(crate) fn call_of_conversion(
    cx: &mut FunctionContext<'_, '_>,
    op: Op,
    value: Value,
    ty: TypeId,
    suffixes: Suffixes,
) -> Result<Value> {
    // Without saturation, the sign of an integer result makes no difference, nor that of what is narrowed.
    let is_plain = suffixes == Suffixes::default();
    let widens = cx.writer.ir.width(cx.writer.ir.type_of(value)) < cx.writer.ir.width(ty);
    let conversion = Conversion::of(op).ok_or_else(|| wrong_operands(op))?;
    let is_sign_moot = op == Op::UConvert && is_plain;
    let from_unsigned = conversion.from == Class::Unsigned && (widens || !is_sign_moot);
    let to_unsigned = conversion.to == Class::Unsigned && !is_sign_moot;
    let stem = name_of(op);
    let result = number_name(&cx.writer.ir, ty, to_unsigned);
    let is_opencl = cx.input.options.call_names != CallNames::Spirv && !cx.writer.ir.is_opaque(ty);
    let mut name = match (is_opencl, cx.writer.ir.is_opaque(ty)) {
        (true, _) => format!("convert_{result}"),
        (_, true) => format!("{PREFIX}{stem}"),
        _ => format!("{PREFIX}{stem}_R{result}"),
    };
    if suffixes.saturated || is_opencl && conversion.saturates {
        name += "_sat";
    }
    if let Some(mode) = suffixes.rounding {
        name = format!("{name}_{}", ROUNDING.to_llvm(mode).ok_or_else(|| wrong_operands(op))?);
    }
    cx.call_pure(&name, &[Argument { is_unsigned: from_unsigned, ..Argument::of(value) }], ty)
}

fn name_suffix(ir: &llvm::Module<'_>, inst: Inst<'_>, ty: TypeId) -> String {
    let result = |is_unsigned| format!("_R{}", result_name(ir, ty, is_unsigned));
    match inst.op() {
        Op::GenericCastToPtrExplicit => CAST_TARGETS
            .to_llvm(view::GenericCastToPtrExplicit::of(inst).storage_class)
            .map_or(String::new(), |to| format!("_{to}")),
        // The name would claim a sign that an image without these operands leaves to its format.
        Op::ImageRead | Op::ImageSampleExplicitLod => {
            match view::ImageRead::of(inst).operands.map_or(0, |mask| mask.value.0) {
                mask if mask & ImageOperands::ZeroExtend.0 != 0 => result(true),
                mask if mask & ImageOperands::SignExtend.0 != 0 || ir.is_float(ty) => result(false),
                _ => String::new(),
            }
        }
        op if op.is_integer_dot() => result(Dot::of(op).is_some_and(Dot::is_unsigned)),
        op if op.is_free_in_result_type() && (ir.width(ty) > 0 || ir.is_opaque(ty)) => result(op == Op::ReadClockKHR),
        _ => String::new(),
    }
}
