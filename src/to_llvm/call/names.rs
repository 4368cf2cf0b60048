//! How types are spelt in the names of builtins.

use super::{Argument, Qualifier};
use crate::calls::Mapping;
use crate::calls::formats::Number;
use crate::calls::types::{ACCESS_SUFFIXES, IMAGES, ImageKind, TARGET_PREFIX, opaque_type, space};
use crate::llvm::{FloatKind, Type, TypeId};
use crate::mangle::{self, Qualifiers, Scalar};
use crate::spirv::{AccessQualifier, Dim, Op};
use crate::to_llvm::Translator;

/// Whose builtin a name is of. The two differ in their images, events and the like.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    OpenCl,
    Spirv,
}

/// The qualifiers for a pointer into `address_space`. Builtins have the private one as C++ does, without a qualifier.
fn in_space(address_space: u32) -> Qualifiers {
    Qualifiers { address_space: (address_space != space::PRIVATE).then_some(address_space), ..Qualifiers::default() }
}

impl Translator<'_> {
    /// A scalar or vector as OpenCL C names it: `uint4`.
    pub(in crate::to_llvm) fn number_name(&self, ty: TypeId, is_unsigned: bool) -> String {
        let sign = if is_unsigned { "u" } else { "" };
        let scalar = self.ir.scalar_type(ty);
        let scalar: String = match self.ir[scalar] {
            Type::Int(1) => "bool".into(),
            Type::Int(width) => match Number::of(scalar) {
                Some(number) => format!("{sign}{}", number.name),
                None => format!("{sign}int{width}t"),
            },
            Type::Float(FloatKind::BFloat) => "bfloat16".into(),
            Type::Float(kind) => kind.keyword().into(),
            _ => "void".into(),
        };
        scalar + &self.lanes_suffix(ty)
    }

    /// The number of lanes of a vector, and nothing for a scalar.
    pub(super) fn lanes_suffix(&self, ty: TypeId) -> String {
        self.ir.lanes(ty).map_or(String::new(), |lanes| lanes.to_string())
    }

    /// The operands of the `OpTypeImage` behind an image or a sampled image.
    pub(super) fn image_kind(&self, ty: TypeId) -> Option<(ImageKind, AccessQualifier)> {
        let Type::Target { name, integers, .. } = self.ir[ty] else { return None };
        let (true, &[dim, depth, arrayed, multisampled, _, _, ref access @ ..]) =
            (self.ir[name].contains("Image"), &self.ir[integers])
        else {
            return None;
        };
        let shape =
            ImageKind { dim: Dim(dim), depth: depth == 1, arrayed: arrayed == 1, multisampled: multisampled == 1 };
        Some((shape, AccessQualifier(access.first().copied().unwrap_or(0))))
    }

    /// The name of an image type in OpenCL C without its `_t`, and its access.
    pub(in crate::to_llvm) fn image_name(&self, ty: TypeId) -> Option<(&'static str, AccessQualifier)> {
        let (shape, access) = self.image_kind(ty)?;
        Some((IMAGES.to_llvm(shape)?, access))
    }

    pub(super) fn mangled_type(&self, parameter: &Argument<TypeId>, spelling: Spelling) -> mangle::Type {
        let named = parameter.type_name.map(|name| mangle::Type::Named(name.into()));
        let Type::Pointer(address_space) = self.ir[parameter.value] else {
            return named.unwrap_or_else(|| self.mangled_value(parameter.value, parameter.is_unsigned, spelling));
        };
        let mut pointee = named.unwrap_or_else(|| {
            self.mangled_value(parameter.pointee.unwrap_or(TypeId::I8), parameter.is_unsigned, spelling)
        });
        if parameter.qualifier == Qualifier::Atomic {
            pointee = mangle::Type::Atomic(Box::new(pointee));
        }
        pointee.pointer_with(Qualifiers {
            is_const: parameter.qualifier == Qualifier::Const,
            is_volatile: matches!(parameter.qualifier, Qualifier::Volatile | Qualifier::Atomic),
            ..in_space(address_space)
        })
    }

    fn mangled_value(&self, ty: TypeId, is_unsigned: bool, spelling: Spelling) -> mangle::Type {
        /// A name this long tells types apart well enough, and a function of another type gets a suffix anyway.
        const LONGEST: usize = 200;
        match self.ir[ty] {
            Type::Int(bits) => Scalar::integer(bits, !is_unsigned)
                .map_or(mangle::Type::BitInt { bits, signed: !is_unsigned }, Into::into),
            Type::Float(FloatKind::Half) => Scalar::Half.into(),
            Type::Float(FloatKind::BFloat) => Scalar::BFloat16.into(),
            Type::Float(FloatKind::Float) => Scalar::Float.into(),
            Type::Float(_) => Scalar::Double.into(),
            Type::Pointer(address_space) => mangle::Type::from(Scalar::Char).pointer_in(address_space),
            Type::Vector { element, length } => {
                mangle::Type::Vector(length, Box::new(self.mangled_value(element, is_unsigned, spelling)))
            }
            Type::Array { element, length } => {
                mangle::Type::Array(length, Box::new(self.mangled_value(element, is_unsigned, spelling)))
            }
            Type::Struct { name, .. } | Type::Opaque { name } => {
                let name = self.ir[name].trim_start_matches("struct.").trim_start_matches("class.");
                let name: String =
                    name.chars().take(LONGEST).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
                mangle::Type::Named(if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") })
            }
            Type::Target { .. } => {
                self.opencl_opaque(ty).filter(|_| spelling == Spelling::OpenCl).unwrap_or_else(|| self.spirv_opaque(ty))
            }
            _ => Scalar::Void.into(),
        }
    }

    fn opaque_stem(&self, ty: TypeId) -> &str {
        match self.ir[ty] {
            Type::Target { name, .. } => self.ir[name].trim_start_matches(TARGET_PREFIX),
            _ => "",
        }
    }

    fn opencl_opaque(&self, ty: TypeId) -> Option<mangle::Type> {
        Some(mangle::Type::Named(match (self.image_name(ty), self.opaque_stem(ty)) {
            (Some((name, access)), _) => format!("ocl_{name}{}", ACCESS_SUFFIXES.to_llvm(access)?),
            (_, "Pipe") => "ocl_pipe".into(),
            (_, stem) => opaque_type(Op::named(&format!("Type{stem}"))?)?.mangled.into(),
        }))
    }

    /// SPV-IR keeps the manglings from the time when these types were pointers to structs with their operands in
    /// their names.
    fn spirv_opaque(&self, ty: TypeId) -> mangle::Type {
        let stem = self.opaque_stem(ty);
        let mut operands = String::new();
        if let Type::Target { types, integers, .. } = self.ir[ty] {
            let types = self.ir[types].iter().map(|&ty| self.number_name(ty, ty == TypeId::I32));
            operands
                .extend(types.chain(self.ir[integers].iter().map(u32::to_string)).map(|operand| format!("_{operand}")));
        }
        let address_space = match stem {
            "Sampler" => space::CONSTANT,
            "Event" | "DeviceEvent" | "Queue" | "ReserveId" => space::PRIVATE,
            _ if stem.starts_with("Avc") => space::PRIVATE,
            _ => space::GLOBAL,
        };
        let named =
            mangle::Type::Named(format!("__spirv_{stem}{}{operands}", if operands.is_empty() { "" } else { "_" }));
        named.pointer_with(in_space(address_space))
    }
}
