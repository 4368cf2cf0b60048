//! The rules for types and constants that their signatures cannot state.

use super::context::Context;
use super::fault::{Checked, advised, require, within};
use super::{composites, limits};
use crate::spirv::{AccessQualifier, Dim, FPEncoding, Inst, Op, Scope, Type, TypeId, Version, view};

pub(super) fn check_type(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let is_void = |ty: TypeId| context.kind(ty) == Op::TypeVoid;
    let has_values = |ty: TypeId| !matches!(context.kind(ty), Op::TypeVoid | Op::TypeFunction);
    let is_number = |ty: TypeId| matches!(context.kind(ty), Op::TypeInt | Op::TypeFloat);
    match op {
        Op::TypeInt => {
            let view::TypeInt { width, signedness, .. } = view::TypeInt::of(inst);
            require(width > 0, op, "has no bits")?;
            let fits = require(
                signedness <= u32::from(!context.module.is_kernel()),
                op,
                "has a signedness that it cannot have",
            );
            if width == 32 { fits } else { advised(fits) }
        }
        Op::TypeFloat => {
            let view::TypeFloat { width, encoding, .. } = view::TypeFloat::of(inst);
            require(widths_of(encoding).contains(&width), op, "has a width that its encoding does not have")
        }
        Op::TypeVector => {
            let view::TypeVector { component, count, .. } = view::TypeVector::of(inst);
            let is_scalar = is_number(component) || context.kind(component) == Op::TypeBool;
            require(is_scalar || context.storage_class(component).is_some(), op, "has lanes that are no scalars")?;
            require(count > 0, op, "has no lanes")
        }
        Op::TypeCooperativeMatrixKHR => {
            let view::TypeCooperativeMatrix { component, scope, .. } = view::TypeCooperativeMatrix::of(inst);
            require(is_number(component), op, "is not made of numbers")?;
            let is_group = |scope| [Scope::Workgroup, Scope::Subgroup].iter().any(|group| u64::from(group.0) == scope);
            require(context.number(scope).is_none_or(is_group), op, "has a scope other than a work-group or sub-group")
        }
        Op::TypeArray => {
            let view::TypeArray { element, length, .. } = view::TypeArray::of(inst);
            require(has_values(element), op, "has elements that are void or functions")?;
            require(context.number(length) != Some(0), op, "has no elements")
        }
        Op::TypeStruct => {
            let members = view::TypeStruct::of(inst).members;
            require(members.iter().copied().all(has_values), op, "has a member that is void or a function")?;
            within(members.len(), limits::STRUCT_MEMBERS, "the number of members of a struct")
        }
        Op::TypeFunction => {
            let parameters = view::TypeFunction::of(inst).parameters;
            require(parameters.iter().copied().all(has_values), op, "has a parameter that is void or a function")?;
            within(parameters.len(), limits::PARAMETERS, "the number of parameters of a function")
        }
        Op::TypeImage => {
            let image = view::TypeImage::of(inst);
            require(
                is_void(image.sampled_type) || is_number(image.sampled_type),
                op,
                "has texels that are no numbers",
            )?;
            let is_in_range = image.depth <= 2 && image.arrayed <= 1 && image.multisampled <= 1 && image.sampled <= 2;
            require(is_in_range, op, "has an operand that is out of range")?;
            let is_of_opencl = matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::DimBuffer);
            advised(require(is_of_opencl || !context.module.is_kernel(), op, "has a shape that only shaders have"))
        }
        Op::TypeSampledImage => {
            let image = context.module.global(view::TypeWrapper::of(inst).inner).and_then(view::TypeImage::matching);
            let is_buffer = |image: view::TypeImage| image.dim == Dim::DimBuffer && context.is_at_least(Version::V1_6);
            require(
                image.is_some_and(|image| image.sampled < 2 && !is_buffer(image)),
                op,
                "is of nothing that can be sampled",
            )?;
            advised(require(
                image.is_none_or(|image| image.access != Some(AccessQualifier::WriteOnly)),
                op,
                "is of an image that cannot be read",
            ))
        }
        _ => Ok(()),
    }
}

/// The widths that a float of this encoding may have.
fn widths_of(encoding: Option<FPEncoding>) -> &'static [u32] {
    match encoding {
        None => &[16, 32, 64],
        Some(FPEncoding::BFloat16KHR) => &[16],
        Some(FPEncoding::Float4E2M1EXT | FPEncoding::Float4E2M1INTEL) => &[4],
        Some(FPEncoding::Float6E2M3EXT | FPEncoding::Float6E3M2EXT) => &[6],
        Some(_) => &[8],
    }
}

/// `OpConstant` and `OpSpecConstant`, which are most of some modules and so have no other check.
#[inline]
pub(super) fn check_number(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let view::Constant { result_type, words, .. } = view::Constant::of(inst);
    let module = context.module;
    let width = module.component_width(result_type);
    require(
        width > 0 && module.component_type(result_type) == result_type,
        inst.op(),
        "is of a type that is no number",
    )?;
    require(words.len() == width.div_ceil(32) as usize, inst.op(), "has another number of words than its type")?;
    match words.last() {
        Some(&top) if !width.is_multiple_of(32) && top >> (width % 32) != 0 => {
            let is_signed = matches!(context.ty(result_type), Type::Int { signed: true, .. });
            let is_extended = is_signed && !top >> (width % 32 - 1) == 0;
            require(is_extended, inst.op(), "has bits above the width of its type")
        }
        _ => Ok(()),
    }
}

pub(super) fn check_constant(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    match inst.op() {
        Op::ConstantComposite | Op::SpecConstantComposite => composites::check_constituents(context, inst),
        Op::ConstantNull => {
            require(has_null(context, view::Nullary::of(inst).result_type), inst.op(), "is of a type that has no null")
        }
        Op::ConstantFunctionPointerINTEL => {
            let view::ConstantFunctionPointer { result_type, function, .. } = view::ConstantFunctionPointer::of(inst);
            let pointee = context.module.pointee(result_type);
            require(
                pointee.is_none_or(|ty| ty == context.definition(function).ty),
                inst.op(),
                "does not point to its function's type",
            )
        }
        _ => Ok(()),
    }
}

/// Whether `ty` has a null value. An aggregate is taken to have one, since a walk of shared members could take long.
fn has_null(context: &Context<'_>, ty: TypeId) -> bool {
    !matches!(
        context.kind(ty),
        Op::TypeImage
            | Op::TypeSampler
            | Op::TypeSampledImage
            | Op::TypeFunction
            | Op::TypeOpaque
            | Op::TypeRuntimeArray
    )
}
