//! The opaque types: images, samplers, events and their like.

use super::Writer;
use super::ty::{Ty, TyKind, Val};
use crate::calls::formats::Sampler;
use crate::calls::types as names;
use crate::calls::types::ImageKind;
use crate::error::{Error, Result};
use crate::spirv::{AccessQualifier, ImageFormat, Op, Operands, view};
use crate::to_spirv::analysis::callee::avc::avc_type;

/// The `Sampled` operand of a kernel's image: whether it is used with a sampler is known only at run time.
const SAMPLED_IS_UNKNOWN: u32 = 0;

impl Writer<'_> {
    pub(crate) fn handle_type(&mut self, op: Op, operands: impl Operands) -> Ty {
        let id = self.out.intern_type(op, operands);
        self.make(TyKind::Handle(op, id))
    }

    pub(crate) fn is_sampler(&self, ty: Ty) -> bool {
        matches!(self.kind(ty), TyKind::Handle(Op::TypeSampler, _))
    }

    fn image_type(&mut self, kind: ImageKind, access: AccessQualifier) -> Ty {
        let ImageKind { dim, depth, arrayed, multisampled } = kind;
        let void = self.out.void_type();
        let flags = [depth, arrayed, multisampled].map(u32::from);
        self.handle_type(Op::TypeImage, (void, dim, flags, SAMPLED_IS_UNKNOWN, ImageFormat::Unknown, access))
    }

    pub(crate) fn image_kind(&self, ty: Ty) -> Option<ImageKind> {
        let TyKind::Handle(Op::TypeImage, id) = self.kind(ty) else { return None };
        let view::TypeImage { dim, depth, arrayed, multisampled, .. } = view::TypeImage::of(self.out.global(id)?);
        Some(ImageKind { dim, depth: depth == 1, arrayed: arrayed == 1, multisampled: multisampled == 1 })
    }

    /// The opaque type with this name in a mangling or in the metadata of a kernel.
    pub(super) fn handle_named(&mut self, name: &str, access: Option<AccessQualifier>) -> Option<Ty> {
        if let Some((kind, own_access)) = names::image_named(name) {
            return Some(self.image_type(kind, own_access.or(access).unwrap_or(AccessQualifier::ReadOnly)));
        }
        let op = names::opaque_named(name).or_else(|| avc_type(name))?;
        Some(self.handle_type(op, ()))
    }

    pub(crate) fn constant_sampler(&mut self, bits: u64) -> Result<Val> {
        let ty = self.handle_type(Op::TypeSampler, ());
        let sampler = Sampler::from_bits(bits as u32)
            .ok_or_else(|| Error::malformed(format!("{bits} is not the initialiser of a sampler")))?;
        let operands = (sampler.addressing, sampler.normalized, sampler.filter);
        Ok(Val { id: self.out.intern(Op::ConstantSampler, self.type_id(ty), operands), ty })
    }
}
