//! The image and sampler functions of OpenCL C.

use super::{Argument, Site, wrong_signature};
use crate::calls::opencl::ImageSize;
use crate::calls::types::ImageKind;
use crate::error::{Error, Result};
use crate::llvm::{self, FloatKind, Type, ValueKind};
use crate::options::Permission;
use crate::spirv::{Capability, Dim, ImageOperands, Op, SamplerAddressingMode, SamplerFilterMode};
use crate::to_spirv::{Shape, Translator, Ty, Val};

/// The fields of the initialiser of a sampler: `CLK_NORMALIZED_COORDS_TRUE`, `CLK_ADDRESS_*` and `CLK_FILTER_LINEAR`.
const NORMALIZED: u64 = 0x01;
const ADDRESSING: u64 = 0x0e;
const LINEAR: u64 = 0x20;

impl<'a> Translator<'a> {
    fn image(&mut self, site: Site<'a>) -> Result<(Val, ImageKind)> {
        let image = self.argument(site, Argument::Given(0))?;
        let shape = self.image_shape(image.ty).ok_or_else(|| {
            Error::unsupported("the type of this image cannot be told")
                .with_help("give it its `target(\"spirv.Image\", …)` type, as clang 17 and later do")
        })?;
        Ok((image, shape))
    }

    /// Argument `index` as a sampler. It may be the bits of one, or a load of them from a constant.
    pub(super) fn sampler(&mut self, site: Site<'a>, index: usize) -> Result<Val> {
        let (ir, ty) = (self.ir, self.handle_type(Op::TypeSampler, &[]));
        let mut given = *site.arguments.get(index).ok_or_else(wrong_signature)?;
        if !matches!(ir[ir.type_of(given)], Type::Int(_)) {
            return self.operand_as(given, ty);
        }
        if let Some(&llvm::Op::Load { pointer, .. }) = ir.op_of(given)
            && let ValueKind::Global(id) = self.ir.strip_casts(pointer).kind()
            && let Some(variable) = ir[id].as_variable().filter(|variable| variable.constant)
        {
            given = variable.initializer.unwrap_or(given);
        }
        match ir.as_unsigned(given) {
            Some(bits) => self.constant_sampler(bits),
            None => self
                .operand_as(given, ty)
                .map_err(|_| Error::unsupported("SPIR-V makes a sampler only from a constant")),
        }
    }

    pub(in crate::to_spirv) fn constant_sampler(&mut self, bits: u64) -> Result<Val> {
        let ty = self.handle_type(Op::TypeSampler, &[]);
        let addressing = SamplerAddressingMode(((bits & ADDRESSING) >> 1) as u32);
        addressing.info().ok_or_else(|| Error::malformed(format!("{bits} is not the initialiser of a sampler")))?;
        let filter = if bits & LINEAR != 0 { SamplerFilterMode::Linear } else { SamplerFilterMode::Nearest };
        let operands = [addressing.0, (bits & NORMALIZED) as u32, filter.0];
        Ok(Val { id: self.out.intern(Op::ConstantSampler, self.type_id(ty), &operands), ty })
    }

    /// The image operand that tells whether an integer texel is signed, if the version can have it.
    pub(super) fn texel_extension(&self, texel: Ty, is_unsigned: bool) -> u32 {
        let operand = if is_unsigned { ImageOperands::ZeroExtend } else { ImageOperands::SignExtend };
        if self.is_integer(texel) && self.permission_of(operand.info()) != Permission::Never { operand.0 } else { 0 }
    }

    /// Adds the mask of image operands and their values, unless there are none.
    fn image_operands(&mut self, operands: &mut Vec<u32>, mask: u32, values: &[llvm::Value]) -> Result<()> {
        operands.extend((mask != 0).then_some(mask));
        if !values.is_empty() && mask & ImageOperands::Sample.0 == 0 {
            self.out.request(Capability::ImageMipmap, "an access to a level of an image", self.out.bound() as u32);
        }
        values.iter().try_for_each(|&value| self.operand(value).map(|value| operands.push(value.id)))
    }

    pub(super) fn read_image(&mut self, is_unsigned: bool, has_sampler: bool, site: Site<'a>) -> Result<Val> {
        let ((image, shape), ty) = (self.image(site)?, self.ty(site.result)?);
        let (&coordinate, extra) = site
            .arguments
            .get(1 + usize::from(has_sampler)..)
            .and_then(<[_]>::split_first)
            .ok_or_else(wrong_signature)?;
        let (coordinate, extension) = (self.operand(coordinate)?, self.texel_extension(ty, is_unsigned));
        if !has_sampler {
            let kind = match extra {
                [] => 0,
                [_] if shape.multisampled => ImageOperands::Sample.0,
                [_] => ImageOperands::Lod.0,
                _ => return Err(wrong_signature()),
            };
            let mut operands = vec![image.id, coordinate.id];
            self.image_operands(&mut operands, kind | extension, extra)?;
            return Ok(self.emit(Op::ImageRead, ty, &operands));
        }
        let (sampler, sampled) =
            (self.sampler(site, 1)?, self.handle_type(Op::TypeSampledImage, &[self.type_id(image.ty)]));
        let kind = match extra {
            [] | [_] => ImageOperands::Lod,
            [_, _] => ImageOperands::Grad,
            _ => return Err(wrong_signature()),
        };
        let mut operands = vec![self.emit(Op::SampledImage, sampled, &[image.id, sampler.id]).id, coordinate.id];
        self.image_operands(&mut operands, kind.0 | extension, extra)?;
        if extra.is_empty() {
            let float = self.make(Shape::Float(FloatKind::Float));
            operands.push(self.null(float).id);
        }
        // Sampling gives four components, of which a depth is the first.
        let texel = self.vector_type(self.lanes(ty).0, 4);
        let texel = self.emit(Op::ImageSampleExplicitLod, texel, &operands);
        Ok(if texel.ty == ty { texel } else { self.lane(texel, 0) })
    }

    pub(super) fn write_image(&mut self, is_unsigned: bool, site: Site<'a>) -> Result<Val> {
        let (image, _) = self.image(site)?;
        let (&[_, coordinate, ref level @ .., texel], 3..=4) = (site.arguments, site.arguments.len()) else {
            return Err(wrong_signature());
        };
        let (coordinate, texel) = (self.operand(coordinate)?, self.operand(texel)?);
        let mask =
            self.texel_extension(texel.ty, is_unsigned) | if level.is_empty() { 0 } else { ImageOperands::Lod.0 };
        let mut operands = vec![image.id, coordinate.id, texel.id];
        self.image_operands(&mut operands, mask, level)?;
        self.code.push(Op::ImageWrite, &operands);
        Ok(Val::NONE)
    }

    pub(super) fn image_size(&mut self, size: ImageSize, site: Site<'a>) -> Result<Val> {
        let ((image, shape), ty) = (self.image(site)?, self.ty(site.result)?);
        let dimensions = match shape.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D => 3,
            _ => 2,
        };
        let (element, lanes) = self.lanes(ty);
        let all = self.vector_type(element, dimensions + u32::from(shape.arrayed));
        let sizes = if shape.dim == Dim::DimBuffer || shape.multisampled {
            self.emit(Op::ImageQuerySize, all, &[image.id])
        } else {
            let level = self.word(0);
            self.emit(Op::ImageQuerySizeLod, all, &[image.id, level.id])
        };
        match size {
            _ if !matches!(self.shape(element), Shape::Int(_)) => Err(wrong_signature()),
            ImageSize::Component(index) if index < dimensions => Ok(self.lane(sizes, index)),
            ImageSize::Layers if shape.arrayed => Ok(self.lane(sizes, dimensions)),
            ImageSize::Dimensions if sizes.ty == ty => Ok(sizes),
            ImageSize::Dimensions if lanes <= 4 => {
                let pick = |index| if index < dimensions { self.lane(sizes, index) } else { self.null(element) };
                let picked: Vec<Val> = (0..lanes).map(pick).collect();
                Ok(self.vector(ty, &picked))
            }
            _ => Err(wrong_signature()),
        }
    }
}
