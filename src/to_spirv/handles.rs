//! The opaque types: images, samplers, events and their like.

use super::{Shape, Translator, Ty};
use crate::calls::types::{self as names, ImageKind};
use crate::error::{Error, Result};
use crate::llvm::TypeId;
use crate::spirv::grammar::{Kind, Quantifier};
use crate::spirv::{AccessQualifier, Dim, ImageFormat, Op};

impl Translator<'_> {
    /// `target("name", types…, integers…)`, whose parameters are the operands of the instruction of that name.
    pub(super) fn target_type(&mut self, name: &str, types: &[TypeId], integers: &[u32]) -> Result<Ty> {
        let unknown =
            || Error::unsupported(format!("SPIR-V has no type for `target(\"{name}\")` with these parameters"));
        let stem = name.strip_prefix(names::TARGET_PREFIX).ok_or_else(unknown)?;
        let op = Op::named(&format!("Type{}", stem.strip_prefix("Signed").unwrap_or(stem))).ok_or_else(unknown)?;
        if names::WRAP_AN_IMAGE.contains(&op) {
            let image = self.target_type("spirv.Image", types, integers)?;
            return Ok(self.handle_type(op, &[self.type_id(image)]));
        }
        let is_opaque =
            op.0 > Op::TypeFunction.0 && op != Op::TypeForwardPointer || matches!(op, Op::TypeImage | Op::TypeSampler);
        let info = op.info().filter(|_| is_opaque && op.is_type()).ok_or_else(unknown)?;
        let (mut types, mut integers, mut operands) = (types.iter(), integers.iter(), Vec::new());
        for operand in info.operands.iter().filter(|operand| operand.kind != Kind::IdResult) {
            if operand.kind.is_id() && types.len() > 0 {
                let ty = self.ty(*types.next().ok_or_else(unknown)?)?;
                operands.push(self.type_id(ty));
            } else if let Some(&integer) = integers.next() {
                if operand.kind.is_enum() && operand.kind.enumerant(integer).is_none() {
                    return Err(unknown());
                }
                operands.push(if operand.kind.is_id() { self.out.constant_u32(integer) } else { integer });
            } else if operand.quantifier == Quantifier::One {
                return Err(unknown());
            }
        }
        if types.len() + integers.len() > 0 {
            return Err(unknown());
        }
        Ok(self.handle_type(op, &operands))
    }

    pub(super) fn handle_type(&mut self, op: Op, operands: &[u32]) -> Ty {
        let id = self.out.intern(op, 0, operands);
        self.make(Shape::Handle(op, id))
    }

    pub(super) fn is_sampler(&self, ty: Ty) -> bool {
        matches!(self.shape(ty), Shape::Handle(Op::TypeSampler, _))
    }

    pub(super) fn image_type(&mut self, shape: ImageKind, access: AccessQualifier) -> Ty {
        let ImageKind { dim, depth, arrayed, multisampled } = shape;
        let void = self.out.void_type();
        let operands =
            [void, dim.0, depth.into(), arrayed.into(), multisampled.into(), 0, ImageFormat::Unknown.0, access.0];
        self.handle_type(Op::TypeImage, &operands)
    }

    pub(super) fn image_shape(&self, ty: Ty) -> Option<ImageKind> {
        let Shape::Handle(Op::TypeImage, id) = self.shape(ty) else { return None };
        let &[_, dim, depth, arrayed, multisampled, ..] = self.out.global(id)?.arguments() else { return None };
        Some(ImageKind { dim: Dim(dim), depth: depth == 1, arrayed: arrayed == 1, multisampled: multisampled == 1 })
    }

    /// The opaque type with this name in a mangling or in the metadata of a kernel.
    pub(super) fn handle_named(&mut self, name: &str, access: Option<AccessQualifier>) -> Option<Ty> {
        if let Some((shape, own_access)) = names::image_named(name) {
            return Some(self.image_type(shape, own_access.or(access).unwrap_or(AccessQualifier::ReadOnly)));
        }
        let op = names::opaque_named(name).or_else(|| super::call::avc_type(name))?;
        Some(self.handle_type(op, &[]))
    }
}
