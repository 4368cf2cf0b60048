//! The image and sampler functions of OpenCL C.

use super::site::{Argument, Site, all_operands, argument_value, wrong_signature};
use crate::calls::opencl::ImageSize;
use crate::calls::types::ImageKind;
use crate::error::{Error, Result};
use crate::llvm::{self, FloatKind, Type, ValueKind};
use crate::spirv::{AccessQualifier, Capability, Dim, Each, ImageOperands, Op, Operands, view};
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

fn image_argument(cx: &mut FunctionContext, site: Site) -> Result<(Val, ImageKind)> {
    let image = argument_value(cx, site, Argument::Given(0))?;
    let image_kind = cx.writer.image_kind(image.ty).ok_or_else(|| {
        Error::unsupported("the type of this image cannot be told")
            .with_help("give it its `target(\"spirv.Image\", …)` type, as clang 17 and later do")
    })?;
    Ok((image, image_kind))
}

/// Argument `index` as a sampler. It may be the bits of one, or a load of them from a constant.
pub(super) fn sampler_argument(cx: &mut FunctionContext, site: Site, index: usize) -> Result<Val> {
    let ir = cx.ir;
    let ty = cx.writer.handle_type(Op::TypeSampler, ());
    let mut given = *site.arguments.get(index).ok_or_else(wrong_signature)?;
    if !matches!(ir[ir.type_of(given)], Type::Int(_)) {
        return cx.operand_as(given, ty);
    }
    if let Some(&llvm::Op::Load { pointer, .. }) = ir.op_of(given)
        && let ValueKind::Global(id) = ir.strip_casts(pointer).kind()
        && let Some(variable) = ir[id].as_variable().filter(|variable| variable.constant)
    {
        given = variable.initializer.unwrap_or(given);
    }
    match ir.as_unsigned(given) {
        Some(bits) => cx.writer.constant_sampler(bits),
        None => cx.operand_as(given, ty).map_err(|_| Error::unsupported("SPIR-V makes a sampler only from a constant")),
    }
}

/// The image operand that tells whether an integer texel is signed, if the version can have it.
pub(super) fn texel_extension(writer: &Writer, texel: Ty, is_unsigned: bool) -> u32 {
    let operand = if is_unsigned { ImageOperands::ZeroExtend } else { ImageOperands::SignExtend };
    if writer.is_integer(texel) && writer.target.allows(operand.info()) { operand.0 } else { 0 }
}

/// The mask of image operands and their values, unless there are none.
fn image_operands(cx: &mut FunctionContext, mask: u32, values: &[llvm::Value]) -> Result<impl Operands + use<>> {
    if !values.is_empty() && mask & ImageOperands::Sample.0 == 0 {
        cx.writer.request_for_next(Capability::ImageMipmap.into(), "an access to a level of an image");
    }
    Ok(((mask != 0).then_some(mask), Each(all_operands(cx, values)?)))
}

/// OpenCL C has coordinates of `int` and `float` only.
fn coordinate_operand(cx: &mut FunctionContext, coordinate: llvm::Value) -> Result<Val> {
    let coordinate = cx.operand(coordinate)?;
    if cx.writer.width(cx.writer.element(coordinate.ty)) == 32 { Ok(coordinate) } else { Err(wrong_signature()) }
}

pub(super) fn read_image(cx: &mut FunctionContext, is_unsigned: bool, has_sampler: bool, site: Site) -> Result<Val> {
    let (image, image_kind) = image_argument(cx, site)?;
    let ty = cx.writer.ty(site.result)?;
    let (&coordinate, extra) =
        site.arguments.get(1 + usize::from(has_sampler)..).and_then(<[_]>::split_first).ok_or_else(wrong_signature)?;
    let coordinate = coordinate_operand(cx, coordinate)?;
    let extension = texel_extension(cx.writer, ty, is_unsigned);
    if !has_sampler {
        let kind = match extra {
            [] => 0,
            [_] if image_kind.multisampled => ImageOperands::Sample.0,
            [_] => ImageOperands::Lod.0,
            _ => return Err(wrong_signature()),
        };
        let operands = image_operands(cx, kind | extension, extra)?;
        return Ok(cx.emit(Op::ImageRead, ty, (image, coordinate, operands)));
    }
    let sampler = sampler_argument(cx, site, 1)?;
    let declaration = cx.writer.out.global(cx.writer.type_id(image.ty)).and_then(view::TypeImage::matching);
    if declaration.is_some_and(|image| image.access == Some(AccessQualifier::WriteOnly)) {
        return Err(wrong_signature());
    }
    let sampled = cx.writer.handle_type(Op::TypeSampledImage, cx.writer.type_id(image.ty));
    let kind = match extra {
        [] | [_] => ImageOperands::Lod,
        [_, _] => ImageOperands::Grad,
        _ => return Err(wrong_signature()),
    };
    let sampled = cx.emit(Op::SampledImage, sampled, (image, sampler));
    let operands = image_operands(cx, kind.0 | extension, extra)?;
    let first_level = extra.is_empty().then(|| {
        let float = cx.writer.make(TyKind::Float(FloatKind::Float));
        cx.writer.null(float)
    });
    // Sampling gives four components, of which a depth is the first.
    let texel = cx.writer.vector_type(cx.writer.element(ty), 4);
    let texel = cx.emit(Op::ImageSampleExplicitLod, texel, (sampled, coordinate, operands, first_level));
    Ok(if texel.ty == ty { texel } else { cx.lane(texel, 0) })
}

pub(super) fn write_image(cx: &mut FunctionContext, is_unsigned: bool, site: Site) -> Result<()> {
    let (image, _) = image_argument(cx, site)?;
    let (&[_, coordinate, ref level @ .., texel], 3..=4) = (site.arguments, site.arguments.len()) else {
        return Err(wrong_signature());
    };
    let coordinate = coordinate_operand(cx, coordinate)?;
    let texel = cx.operand(texel)?;
    let mask =
        texel_extension(cx.writer, texel.ty, is_unsigned) | if level.is_empty() { 0 } else { ImageOperands::Lod.0 };
    let operands = image_operands(cx, mask, level)?;
    cx.write(Op::ImageWrite, (image, coordinate, texel, operands));
    Ok(())
}

pub(super) fn image_size(cx: &mut FunctionContext, size: ImageSize, site: Site) -> Result<Val> {
    let (image, image_kind) = image_argument(cx, site)?;
    let ty = cx.writer.ty(site.result)?;
    let dimensions = match image_kind.dim {
        Dim::Dim1D | Dim::DimBuffer => 1,
        Dim::Dim3D => 3,
        _ => 2,
    };
    let (element, lanes) = cx.writer.lanes(ty);
    let all = cx.writer.vector_type(element, dimensions + u32::from(image_kind.arrayed));
    let sizes = if image_kind.dim == Dim::DimBuffer || image_kind.multisampled {
        cx.emit(Op::ImageQuerySize, all, image)
    } else {
        let level = cx.writer.word(0);
        cx.emit(Op::ImageQuerySizeLod, all, (image, level))
    };
    match size {
        _ if !matches!(cx.writer.kind(element), TyKind::Int(_)) => Err(wrong_signature()),
        ImageSize::Component(index) if index < dimensions => Ok(cx.lane(sizes, index)),
        ImageSize::Layers if image_kind.arrayed => Ok(cx.lane(sizes, dimensions)),
        ImageSize::Dimensions if sizes.ty == ty => Ok(sizes),
        ImageSize::Dimensions if lanes <= 4 => {
            let pick = |index| if index < dimensions { cx.lane(sizes, index) } else { cx.writer.null(element) };
            let picked: Vec<Val> = (0..lanes).map(pick).collect();
            Ok(cx.vector(ty, &picked))
        }
        _ => Err(wrong_signature()),
    }
}
