//! How types are spelt in the names of builtins.

use super::signature::{Argument, Qualifier};
use crate::calls::formats::Number;
use crate::calls::types::{ACCESS_SUFFIXES, IMAGES, ImageKind, TARGET_PREFIX, opaque_type, space};
use crate::calls::{Mapping, avc};
use crate::llvm::{self, FloatKind, Type, TypeId};
use crate::mangle;
use crate::mangle::{Qualifiers, Scalar};
use crate::spirv::{AccessQualifier, Dim, Op};

/// Whose builtin a name is of. The two differ in their images, events and the like.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    OpenCl,
    Spirv,
}

/// The qualifiers for a pointer into `address_space`. Builtins have the private one as C++ does, without a qualifier.
fn in_space(address_space: u32) -> Qualifiers {
    Qualifiers { address_space: (address_space != space::PRIVATE).then_some(address_space), ..Qualifiers::default() }
}

/// A scalar or vector as OpenCL C names it: `uint4`.
pub(crate) fn number_name(ir: &llvm::Module<'_>, ty: TypeId, is_unsigned: bool) -> String {
    let sign = if is_unsigned { "u" } else { "" };
    let scalar = ir.scalar_type(ty);
    let scalar: String = match ir[scalar] {
        Type::Int(1) => "bool".into(),
        Type::Int(width) => match Number::of(scalar) {
            Some(number) => format!("{sign}{}", number.name),
            None => format!("{sign}int{width}t"),
        },
        Type::Float(FloatKind::BFloat) => "bfloat16".into(),
        Type::Float(kind) => kind.keyword().into(),
        _ => "void".into(),
    };
    scalar + &lanes_suffix(ir, ty)
}

/// What follows `_R` in the name of a function of SPV-IR that gives `ty`.
pub(crate) fn result_name(ir: &llvm::Module<'_>, ty: TypeId, is_unsigned: bool) -> String {
    if ir.is_opaque(ty) { mangle::mangle_type(&spirv_opaque(ir, ty)) } else { number_name(ir, ty, is_unsigned) }
}

/// The number of lanes of a vector, and nothing for a scalar.
pub(crate) fn lanes_suffix(ir: &llvm::Module<'_>, ty: TypeId) -> String {
    ir.lanes(ty).map_or(String::new(), |lanes| lanes.to_string())
}

/// The operands of the `OpTypeImage` behind an image or a sampled image.
pub(crate) fn image_kind(ir: &llvm::Module<'_>, ty: TypeId) -> Option<(ImageKind, AccessQualifier)> {
    let Type::Target { name, integers, .. } = ir[ty] else { return None };
    let (true, &[dim, depth, arrayed, multisampled, _, _, ref access @ ..]) = (
        matches!(ir[name].trim_start_matches(TARGET_PREFIX), "Image" | "SampledImage" | "VmeImageINTEL"),
        &ir[integers],
    ) else {
        return None;
    };
    let kind = ImageKind { dim: Dim(dim), depth: depth == 1, arrayed: arrayed == 1, multisampled: multisampled == 1 };
    Some((kind, AccessQualifier(access.first().copied().unwrap_or(0))))
}

/// The name of an image type in OpenCL C without its `_t`, and its access.
pub(super) fn image_name(ir: &llvm::Module<'_>, ty: TypeId) -> Option<(&'static str, AccessQualifier)> {
    let (kind, access) = image_kind(ir, ty)?;
    Some((IMAGES.to_llvm(kind)?, access))
}

pub(super) fn mangled_type(ir: &llvm::Module<'_>, parameter: &Argument<TypeId>, spelling: Spelling) -> mangle::Type {
    let named = parameter.type_name.map(|name| mangle::Type::Named(name.into()));
    let Type::Pointer(address_space) = ir[parameter.value] else {
        return named.unwrap_or_else(|| mangled_value(ir, parameter.value, parameter.is_unsigned, spelling));
    };
    let mut pointee = named
        .unwrap_or_else(|| mangled_value(ir, parameter.pointee.unwrap_or(TypeId::I8), parameter.is_unsigned, spelling));
    match parameter.qualifier {
        Qualifier::Atomic => pointee = mangle::Type::Atomic(Box::new(pointee)),
        Qualifier::ByValue => return pointee,
        Qualifier::Block => return mangle::Type::Block,
        _ => {}
    }
    pointee.pointer_with(Qualifiers {
        is_const: parameter.qualifier == Qualifier::Const,
        is_volatile: matches!(parameter.qualifier, Qualifier::Volatile | Qualifier::Atomic),
        ..in_space(address_space)
    })
}

fn mangled_value(ir: &llvm::Module<'_>, ty: TypeId, is_unsigned: bool, spelling: Spelling) -> mangle::Type {
    /// A name this long tells types apart well enough, and a function of another type gets a suffix anyway.
    const LONGEST: usize = 200;
    match ir[ty] {
        Type::Int(bits) => {
            Scalar::integer(bits, !is_unsigned).map_or(mangle::Type::BitInt { bits, signed: !is_unsigned }, Into::into)
        }
        Type::Float(FloatKind::Half) => Scalar::Half.into(),
        Type::Float(FloatKind::BFloat) => Scalar::BFloat16.into(),
        Type::Float(FloatKind::Float) => Scalar::Float.into(),
        Type::Float(_) => Scalar::Double.into(),
        Type::Pointer(address_space) => mangle::Type::from(Scalar::Char).pointer_in(address_space),
        Type::Vector { element, length } => {
            mangle::Type::Vector(length, Box::new(mangled_value(ir, element, is_unsigned, spelling)))
        }
        Type::Array { element, length } => {
            mangle::Type::Array(length, Box::new(mangled_value(ir, element, is_unsigned, spelling)))
        }
        Type::Struct { name, .. } | Type::Opaque { name } => {
            let name = ir[name].trim_start_matches("struct.").trim_start_matches("class.");
            let name: String =
                name.chars().take(LONGEST).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
            mangle::Type::Named(if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") })
        }
        Type::Target { .. } => {
            opencl_opaque(ir, ty).filter(|_| spelling == Spelling::OpenCl).unwrap_or_else(|| spirv_opaque(ir, ty))
        }
        _ => Scalar::Void.into(),
    }
}

pub(super) fn opaque_stem<'i>(ir: &'i llvm::Module<'_>, ty: TypeId) -> &'i str {
    match ir[ty] {
        Type::Target { name, .. } => ir[name].trim_start_matches(TARGET_PREFIX),
        _ => "",
    }
}

fn opencl_opaque(ir: &llvm::Module<'_>, ty: TypeId) -> Option<mangle::Type> {
    Some(mangle::Type::Named(match (image_name(ir, ty), opaque_stem(ir, ty)) {
        (Some((name, access)), _) => format!("ocl_{name}{}", ACCESS_SUFFIXES.to_llvm(access)?),
        (_, "Pipe") => "ocl_pipe".into(),
        (_, stem) => {
            let op = Op::named(&format!("Type{stem}"))?;
            opaque_type(op).map(|row| row.mangled.into()).or_else(|| avc::mangled_type(op))?
        }
    }))
}

/// SPV-IR keeps the manglings from the time when these types were pointers to structs with their operands in
/// their names.
fn spirv_opaque(ir: &llvm::Module<'_>, ty: TypeId) -> mangle::Type {
    let stem = opaque_stem(ir, ty);
    let mut operands = String::new();
    if let Type::Target { types, integers, .. } = ir[ty] {
        let types = ir[types].iter().map(|&ty| number_name(ir, ty, ty == TypeId::I32));
        operands.extend(types.chain(ir[integers].iter().map(u32::to_string)).map(|operand| format!("_{operand}")));
    }
    let address_space = match Op::named(&format!("Type{stem}")) {
        Some(Op::TypeSampler) => space::CONSTANT,
        Some(Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeQueue | Op::TypeReserveId) => space::PRIVATE,
        Some(op) if op.is_motion_estimation_type() => space::PRIVATE,
        _ => space::GLOBAL,
    };
    let named = mangle::Type::Named(format!("__spirv_{stem}{}{operands}", if operands.is_empty() { "" } else { "_" }));
    named.pointer_with(in_space(address_space))
}
