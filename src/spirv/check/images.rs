//! The rules that tie the coordinates and operands of an image instruction to the type of its image.

use super::context::Context;
use super::fault::{Checked, advised, require};
use super::signature::lane_type;
use crate::spirv::grammar::Kind;
use crate::spirv::{Dim, Id, ImageOperands, Inst, Op, Parameterized, view};

fn image_of(context: &Context<'_>, value: Id) -> Option<view::TypeImage> {
    let declaration = context.module.global(context.type_of(value))?;
    match view::TypeWrapper::matching(declaration) {
        Some(sampled) => context.module.global(sampled.inner).and_then(view::TypeImage::matching),
        None => view::TypeImage::matching(declaration),
    }
}

/// The number of coordinates within one layer.
fn plane(image: view::TypeImage) -> u32 {
    match image.dim {
        Dim::Dim1D | Dim::DimBuffer => 1,
        Dim::Dim3D | Dim::DimCube => 3,
        _ => 2,
    }
}

pub(super) fn check_query(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let query = view::Unary::of(inst);
    let Some(image) = image_of(context, query.operand) else { return Ok(()) };
    let has_levels = matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::DimCube);
    match op {
        Op::ImageQuerySamples => return require(image.multisampled == 1, op, "needs a multisampled image"),
        Op::ImageQueryLevels => return require(has_levels, op, "needs an image that has levels of detail"),
        Op::ImageQuerySizeLod => {
            require(has_levels && image.multisampled == 0, op, "needs an image that has levels of detail")?
        }
        _ => {}
    }
    let sides = if image.dim == Dim::DimCube { 2 } else { plane(image) };
    require(
        context.module.lanes(query.result_type) == sides + image.arrayed,
        op,
        "gives another number of sizes than its image has",
    )
}

/// A read, a write or a sample.
pub(super) fn check_access(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let (image, coordinate, operands) = match view::ImageWrite::matching(inst) {
        Some(write) => (write.image, write.coordinate, write.operands),
        None => {
            let read = view::ImageRead::of(inst);
            (read.image, read.coordinate, read.operands)
        }
    };
    let Some(image) = image_of(context, image) else { return Ok(()) };
    let coordinates = context.type_of(coordinate);
    let is_sampled = op == Op::ImageSampleExplicitLod;
    let needed = if image.dim == Dim::DimCube && !is_sampled { 3 } else { plane(image) + image.arrayed };
    require(context.module.lanes(coordinates) >= needed, op, "has fewer coordinates than its image")?;
    require(
        is_sampled || context.kind(lane_type(context, coordinates)) == Op::TypeInt,
        op,
        "has coordinates that are no integers",
    )?;
    let has_width =
        require(context.module.component_width(coordinates) == 32, op, "has coordinates of other than 32 bits");
    require(!is_sampled || image.multisampled == 0, op, "samples an image that has several samples")?;
    check_operands(context, op, image, operands.unwrap_or(Parameterized { value: ImageOperands(0), parameters: &[] }))?;
    if is_sampled { has_width } else { advised(has_width) }
}

fn check_operands(
    context: &Context<'_>,
    op: Op,
    image: view::TypeImage,
    operands: Parameterized<'_, ImageOperands>,
) -> Checked {
    let has = |operand: ImageOperands| operands.value.0 & operand.0 != 0;
    let is_sampled = op == Op::ImageSampleExplicitLod;
    require(
        has(ImageOperands::Sample) == (image.multisampled == 1),
        op,
        "must name a sample exactly if its image has several",
    )?;
    require(
        !is_sampled || has(ImageOperands::Lod) != has(ImageOperands::Grad),
        op,
        "must have either a level or gradients",
    )?;
    require(!has(ImageOperands::Bias), op, "has a bias")?;
    let mut ids = operands.parameters.iter().copied().map(Id::from_word);
    for operand in Kind::ImageOperands.values_in(operands.value.0).map(ImageOperands) {
        for id in ids.by_ref().take(operand.info().map_or(0, |info| info.parameters().len())) {
            let ty = context.type_of(id);
            let fits = match operand {
                ImageOperands::Lod => context.kind(ty) == if is_sampled { Op::TypeFloat } else { Op::TypeInt },
                ImageOperands::Sample => context.kind(ty) == Op::TypeInt,
                ImageOperands::Grad => {
                    is_sampled
                        && context.kind(lane_type(context, ty)) == Op::TypeFloat
                        && context.module.lanes(ty) >= plane(image)
                }
                _ => true,
            };
            require(fits, op, "has an image operand of the wrong type")?;
        }
    }
    Ok(())
}
