//! What an opaque pointer may be taken to point to, and the type that it then has.

use super::Writer;
use super::ty::{Ty, TyKind};
use crate::error::Result;
use crate::llvm::{self, FloatKind, GlobalId, Type, TypeId, Value};
use crate::mangle::{self, Scalar};
use crate::to_spirv::analysis::callee::Callee;

/// Each level of pointers to pointers is a type, so a chain of loads would nest them without end.
const MOST_POINTER_LEVELS: usize = 4;

/// What the uses of a pointer take it for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wish {
    None,
    Pointee(Ty),
    /// It is no pointer at all, but an image or the like.
    Handle(Ty),
}

pub(crate) fn wish_for(writer: &Writer, ty: Ty) -> Wish {
    match writer.kind(ty) {
        TyKind::Pointer(_, pointee) => Wish::Pointee(pointee),
        TyKind::Handle(..) => Wish::Handle(ty),
        _ => Wish::None,
    }
}

/// The type for a value of LLVM type `ty`, of which `wish` is wished.
pub(crate) fn wished_type(writer: &mut Writer, wish: Wish, ty: TypeId) -> Result<Ty> {
    match (wish, writer.ir[ty]) {
        (Wish::Handle(handle), Type::Pointer(_)) => Ok(handle),
        (Wish::Pointee(pointee), Type::Pointer(space)) if pointer_depth(writer, pointee) < MOST_POINTER_LEVELS => {
            Ok(writer.pointer_type(writer.target.storage_class(space)?, pointee))
        }
        _ => writer.ty(ty),
    }
}

fn pointer_depth(writer: &Writer, ty: Ty) -> usize {
    let pointee = |&ty: &Ty| if let TyKind::Pointer(_, pointee) = writer.kind(ty) { Some(pointee) } else { None };
    std::iter::successors(pointee(&ty), pointee).count()
}

/// What the name of a function says of a parameter that the IR has as a pointer.
pub(super) fn mangled_wish(writer: &mut Writer, parameter: &mangle::Type) -> Wish {
    match (parameter.unqualified(), parameter.pointee()) {
        (mangle::Type::Named(name), _) => writer.handle_named(name, None).map_or(Wish::None, Wish::Handle),
        (_, Some(pointee)) => mangled_type(writer, pointee).map_or(Wish::None, Wish::Pointee),
        _ => Wish::None,
    }
}

fn mangled_type(writer: &mut Writer, ty: &mangle::Type) -> Option<Ty> {
    Some(match ty.unqualified() {
        mangle::Type::Scalar(Scalar::Half | Scalar::Float16) => writer.make(TyKind::Float(FloatKind::Half)),
        mangle::Type::Scalar(Scalar::BFloat16) => writer.make(TyKind::Float(FloatKind::BFloat)),
        mangle::Type::Scalar(Scalar::Float) => writer.make(TyKind::Float(FloatKind::Float)),
        mangle::Type::Scalar(Scalar::Double) => writer.make(TyKind::Float(FloatKind::Double)),
        // `void` and `bool` are bytes in memory.
        mangle::Type::Scalar(scalar) => writer.int_type(scalar.as_integer().map_or(8, |(bits, _)| bits.clamp(8, 64))),
        mangle::Type::Vector(lanes @ (2..=4 | 8 | 16), element) => {
            let element = mangled_type(writer, element).filter(|&element| writer.lane_count(element) == 1)?;
            (writer.is_float(element) || writer.is_integer(element)).then(|| writer.vector_type(element, *lanes))?
        }
        mangle::Type::Pointer(pointee) => {
            let space =
                if let mangle::Type::Qualified(qualifiers, _) = **pointee { qualifiers.address_space } else { None };
            let class = writer.target.storage_class(space.unwrap_or(0)).ok()?;
            let pointee = mangled_type(writer, pointee)?;
            writer.pointer_type(class, pointee)
        }
        mangle::Type::Named(name) => writer.handle_named(name, None).or_else(|| struct_named(writer, name))?,
        _ => return None,
    })
}

/// The struct that clang makes of a class with this name.
fn struct_named(writer: &mut Writer, name: &str) -> Option<Ty> {
    let ir = writer.ir;
    let names = ["struct.", "class.", "union."].map(|kind| ir.names.find(&format!("{kind}{name}")));
    let ty = names.into_iter().flatten().find_map(|name| writer.types.struct_named(ir, name))?;
    writer.ty(ty).ok()
}

/// What an argument is known to point to from where it is made. That is all there is to go by for a C function.
pub(super) fn origin_wish(writer: &mut Writer, argument: Value, callee: GlobalId) -> Wish {
    let ir = writer.ir;
    let origin = ir.strip_casts(argument);
    let content = match (ir.op_of(origin), origin.kind()) {
        _ if !matches!(writer.symbol(callee).callee, Some(Callee::Function)) => None,
        (Some(&llvm::Op::Alloca { allocated, .. }), _) => Some(allocated),
        (Some(&llvm::Op::GetElementPtr { source, indices, .. }), _) if indices.len() == 1 => Some(source),
        _ => None,
    };
    let number = content.filter(|&ty| ir.is_integer(ty) || ir.is_float(ty));
    number.and_then(|ty| writer.ty(ty).ok()).map_or(Wish::None, Wish::Pointee)
}
