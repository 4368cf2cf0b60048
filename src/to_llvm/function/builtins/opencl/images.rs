//! The image functions of OpenCL C, which take an image and a sampler where SPIR-V has a sampled image.

use crate::calls::formats::{READ_IMAGE, TEXELS, WRITE_IMAGE};
use crate::calls::opencl::{IMAGE_CHANNELS, IMAGE_SIZES, ImageChannel, ImageSize};
use crate::calls::{Mapping, avc};
use crate::error::Result;
use crate::llvm::{BinaryOp, CastOp, TypeId, Value};
use crate::spirv::{Dim, Id, ImageOperands, Inst, Op, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::function::FunctionContext;
use crate::to_llvm::refusals::wrong_operands;
use crate::to_llvm::writer::names::image_kind;
use crate::to_llvm::writer::signature::Argument;

/// The image operands that become part of the name of the function, as in `read_imageui`.
const EXTENSIONS: u32 = ImageOperands::SignExtend.0 | ImageOperands::ZeroExtend.0;

/// `OpImage`, of a sampled image that was put together in this function.
pub(super) fn image_of(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>) -> Result<Option<Value>> {
    cx.scope.sampled_images.get(&view::Unary::of(inst).operand).copied().map(|[image, _]| cx.value(image)).transpose()
}

pub(super) fn texel_access(cx: &mut FunctionContext<'_, '_>, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
    let op = inst.op();
    let is_write = inst.op() == Op::ImageWrite;
    let (image, coordinate, written, operands) = match view::ImageWrite::matching(inst) {
        Some(write) => (write.image, write.coordinate, Some(write.texel), write.operands),
        None => {
            let read = view::ImageRead::of(inst);
            (read.image, read.coordinate, None, read.operands)
        }
    };
    let mask = operands.map_or(0, |operands| operands.value.0);
    let mut extra: Vec<Id> =
        operands.iter().flat_map(|operands| operands.parameters).copied().map(Id::from_word).collect();
    let source = match cx.scope.sampled_images.get(&image) {
        Some(pair) => pair.to_vec(),
        None if op == Op::ImageSampleExplicitLod => return Ok(None),
        None => vec![image],
    };
    match (ImageOperands(mask & !EXTENSIONS), &extra[..]) {
        (ImageOperands::Lod, &[level]) if cx.value(level).is_ok_and(|level| cx.writer.ir.is_zero(level)) => {
            extra.clear()
        }
        (ImageOperands(0) | ImageOperands::Lod | ImageOperands::Grad | ImageOperands::Sample, _) => {}
        _ => return Ok(None),
    }
    // OpenCL C has the level, the gradients or the sample between the coordinate and the texel.
    let ids = source.into_iter().chain([coordinate]).chain(extra).chain(written);
    let mut arguments = ids.map(|id| cx.argument(id)).collect::<Result<Vec<_>>>()?;
    let Some((kind, _)) = image_kind(&cx.writer.ir, cx.writer.ir.type_of(arguments[0].value)) else { return Ok(None) };
    let is_unsigned = mask & ImageOperands::ZeroExtend.0 != 0;
    let texel = match arguments.last_mut().filter(|_| is_write) {
        Some(texel) => {
            texel.is_unsigned = is_unsigned;
            cx.writer.ir.type_of(texel.value)
        }
        None => ty,
    };
    let component = cx.writer.ir.scalar_type(texel);
    let is_unsigned = is_unsigned && cx.writer.ir.is_integer(component);
    let Some(texel) = TEXELS.iter().find(|row| row.component == component && row.is_unsigned == is_unsigned) else {
        return Ok(None);
    };
    let name = [if is_write { WRITE_IMAGE } else { READ_IMAGE }, texel.suffix].concat();
    if is_write || !kind.depth || cx.writer.ir.lanes(ty).is_none() {
        return cx.call_mangled(&name, &arguments, ty).map(Some);
    }
    let depth = cx.call_mangled(&name, &arguments, cx.writer.ir.scalar_type(ty))?;
    let empty = cx.writer.ir.poison(ty);
    cx.insert(empty, &[0], depth).map(Some)
}

/// A function of motion estimation. An evaluation takes its images bare, and their one sampler before the payload.
pub(super) fn motion_estimation(
    cx: &mut FunctionContext<'_, '_>,
    inst: Inst<'_>,
    name: &str,
    ty: TypeId,
) -> Result<Option<Value>> {
    let mut arguments = Vec::new();
    let mut sampler = None;
    for (position, &id) in inst.argument_ids().iter().enumerate() {
        if let Some(&[image, own]) = cx.scope.sampled_images.get(&id) {
            let own = cx.value(own)?;
            if *sampler.get_or_insert(own) != own {
                return Ok(None);
            }
            arguments.push(cx.argument(image)?);
            continue;
        }
        let argument = cx.argument(id)?;
        let own = cx.writer.ir.type_of(argument.value);
        if image_kind(&cx.writer.ir, own).is_some() {
            return Ok(None);
        }
        arguments.extend(sampler.take_if(|_| cx.writer.ir.is_opaque(own)).map(Argument::of));
        arguments.push(Argument { is_unsigned: avc::is_unsigned(inst.op(), position), ..argument });
    }
    cx.call_mangled(name, &arguments, ty).map(Some)
}

pub(super) fn image_query(
    cx: &mut FunctionContext<'_, '_>,
    op: Op,
    arguments: &[Argument],
    ty: TypeId,
) -> Result<Option<Value>> {
    let Some((&image, level)) = arguments.split_first() else { return Err(wrong_operands(op)) };
    if let Some(&ImageChannel { name, offset, .. }) = IMAGE_CHANNELS.iter().find(|row| row.op == op) {
        let answer = cx.call_pure(name, &[image], ty)?;
        let offset = cx.writer.ir.scalar(ty, offset.into());
        return Ok(Some(cx.binary(BinaryOp::Sub, answer, offset)));
    }
    let kind = image_kind(&cx.writer.ir, cx.writer.ir.type_of(image.value))
        .filter(|_| level.iter().all(|level| cx.writer.ir.is_zero(level.value)));
    let Some((kind, _)) = kind else { return Ok(None) };
    let mut sizes = match kind.dim {
        Dim::Dim2D | Dim::Dim3D => {
            let (length, used) = if kind.dim == Dim::Dim2D { (2, 2) } else { (4, 3) };
            let vector = cx.writer.ir.vector_type(TypeId::I32, length)?;
            let vector = image_size(cx, ImageSize::Dimensions, image, vector)?;
            (0..used).map(|lane| cx.extract(vector, &[lane])).collect::<Result<_>>()?
        }
        _ => vec![image_size(cx, ImageSize::Component(0), image, TypeId::I32)?],
    };
    if kind.arrayed {
        sizes.push(image_size(cx, ImageSize::Layers, image, cx.input.size_type)?);
    }
    let lane = cx.writer.ir.scalar_type(ty);
    sizes.iter_mut().for_each(|size| *size = cx.resize(CastOp::ZExt, *size, lane));
    if lane == ty { Ok(sizes.first().copied()) } else { cx.assemble(ty, &sizes).map(Some) }
}

fn image_size(cx: &mut FunctionContext<'_, '_>, size: ImageSize, image: Argument, ty: TypeId) -> Result<Value> {
    let name = IMAGE_SIZES.to_llvm(size).ok_or_else(|| wrong_operands(Op::ImageQuerySize))?;
    cx.call_pure(name, &[image], ty)
}
