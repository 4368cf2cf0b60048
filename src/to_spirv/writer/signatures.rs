//! Gives each function its type, with a pointee for each pointer that it takes.

use super::Writer;
use super::ty::{Ty, TyKind, Val};
use super::wishes::{Wish, mangled_wish, origin_wish, wished_type};
use crate::calls::{Mapping, metadata, types};
use crate::error::{Error, Result};
use crate::llvm::{AttributeKind, GlobalId, Handle, Type, TypeId, Value};
use crate::mangle;
use crate::spirv::{AccessQualifier, Id, Op, StorageClass};
use crate::to_spirv::analysis::attributes::{argument_metadata, indirect_type, is_kernel};
use crate::to_spirv::analysis::callee::Callee;
use crate::to_spirv::analysis::callee::classify::{classify, is_unknown_code};
use crate::to_spirv::analysis::packing::displaced;
use crate::to_spirv::origins::Subject;

/// What the uses of a function tell of its parameters.
#[derive(Clone, Copy)]
pub(crate) enum Evidence<'e> {
    None,
    /// What the body wishes of each.
    Body(&'e [Wish]),
    /// The arguments of a call.
    Call(&'e [Value]),
}

/// Finds out what a function is, unless that is known, and gives a real one its id and type.
pub(crate) fn declare_function(writer: &mut Writer, id: GlobalId, evidence: Evidence) -> Result<()> {
    let ir = writer.ir;
    let global = &ir[id];
    let Some(function) = global.as_function().filter(|_| writer.symbol(id).callee.is_none()) else { return Ok(()) };
    writer.sharing.pay_for_global(global.attachments)?;
    let (result, parameters) = ir.signature(global.value_type);
    let has_pointers = parameters.iter().any(|&ty| matches!(ir[ty], Type::Pointer(_)));
    let is_linked = !global.linkage.is_local() && !is_kernel(global);
    let signature = match global.is_declaration() || is_linked && has_pointers {
        true => mangle::signature(&ir[global.name]),
        false => mangle::Signature::default(),
    };
    let callee = classify(writer.analyses, id, &signature)?;
    writer.symbol_mut(id).callee = Some(callee);
    writer.uses[id.index()].forbids_contraction = is_unknown_code(writer.analyses, global, callee);

    // A name leaves out the pointer to the result. Where it still does not fit the type, it tells nothing.
    let hidden =
        usize::from(ir.has_attribute(ir.parameter_attributes(function.attributes, 0), AttributeKind::StructRet));
    let fits = callee != Callee::Function || hidden + signature.parameters.len() == parameters.len();
    let start = writer.parameter_types.len();
    for (index, &ty) in parameters.iter().enumerate() {
        let mut wish = Wish::None;
        // SPIR 1.2 passes a sampler as an integer.
        let may_be_sampler = ty == TypeId::I32;
        if matches!(ir[ty], Type::Pointer(_)) || may_be_sampler {
            let mangled = index.checked_sub(hidden).and_then(|index| signature.parameters.get(index));
            wish = parameter_wish(writer, id, index, mangled.filter(|_| fits), evidence)?;
            if may_be_sampler && !matches!(wish, Wish::Handle(handle) if writer.is_sampler(handle)) {
                wish = Wish::None;
            }
        }
        let ty = match wish {
            Wish::Handle(handle) => Some(handle),
            Wish::None if callee != Callee::Function => None,
            _ if writer.target.is_flat && is_kernel(global) => {
                let is_copied =
                    ir.has_attribute(ir.parameter_attributes(function.attributes, index), AttributeKind::ByVal);
                Some(wished_type(writer, wish, ty).map(|ty| entry_type(writer, ty, is_copied))?)
            }
            _ => Some(wished_type(writer, wish, ty)?),
        };
        writer.parameter_types.push(ty);
    }
    writer.symbol_mut(id).parameters = start..writer.parameter_types.len();
    if callee == Callee::Function {
        if matches!(ir[global.value_type], Type::Function { variadic: true, .. }) {
            writer.ty(global.value_type)?;
        }
        let parameters: Vec<Ty> = writer.parameter_types(id).iter().flatten().copied().collect();
        let result = writer.ty(result)?;
        let ty = writer.function_type(result, parameters);
        writer.symbol_mut(id).declared = Some(Val { id: writer.out.fresh_id(), ty });
    }
    Ok(())
}

/// A parameter of a kernel cannot be generic. The host gives it global memory, or a copy.
fn entry_type(writer: &mut Writer, ty: Ty, is_copied: bool) -> Ty {
    let TyKind::Pointer(StorageClass::Generic, pointee) = writer.kind(ty) else { return ty };
    writer.pointer_type(if is_copied { StorageClass::Function } else { StorageClass::CrossWorkgroup }, pointee)
}

/// What a pointer parameter points to, from the surest source that tells.
fn parameter_wish(
    writer: &mut Writer,
    id: GlobalId,
    index: usize,
    mangled: Option<&mangle::Type>,
    evidence: Evidence,
) -> Result<Wish> {
    let ir = writer.ir;
    let function = ir[id].as_function().copied().unwrap_or_default();
    let set = ir.parameter_attributes(function.attributes, index);
    if let Some(ty) = indirect_type(ir, set) {
        let is_copied = ir.has_attribute(set, AttributeKind::ByVal);
        if is_copied && writer.analyses.packings.is_displaced(ty) && !ir.has_attribute(set, AttributeKind::Align) {
            return Err(displaced("a `byval` parameter without `align`"));
        }
        return writer.stored_type(ty).map(Wish::Pointee);
    }
    if let Some(handle) = kernel_handle(writer, id, index) {
        return Ok(Wish::Handle(handle));
    }
    let named = mangled.map_or(Wish::None, |mangled| mangled_wish(writer, mangled));
    Ok(match evidence {
        Evidence::Body(wishes) => match wishes.get(index) {
            Some(&used) if matches!(used, Wish::Handle(_)) || named == Wish::None => used,
            _ => named,
        },
        Evidence::Call(arguments) if named == Wish::None => {
            arguments.get(index).map_or(Wish::None, |&argument| origin_wish(writer, argument, id))
        }
        _ => named,
    })
}

/// The opaque type that the metadata of a kernel gives a parameter.
fn kernel_handle(writer: &mut Writer, id: GlobalId, index: usize) -> Option<Ty> {
    let name = argument_metadata(writer.ir, id, metadata::argument::BASE_TYPES, index)?;
    let access = argument_metadata(writer.ir, id, metadata::argument::ACCESS, index);
    let access = access.and_then(|access| types::ACCESS_QUALIFIERS.to_spirv(access));
    if argument_metadata(writer.ir, id, metadata::argument::QUALIFIERS, index)
        .is_some_and(|words| words.contains("pipe"))
    {
        return Some(writer.handle_type(Op::TypePipe, access.unwrap_or(AccessQualifier::ReadOnly)));
    }
    if name.ends_with("_t") { writer.handle_named(name, access) } else { None }
}

/// The address of a function.
pub(crate) fn function_pointer(writer: &mut Writer, id: GlobalId) -> Result<Val> {
    let ir = writer.ir;
    writer.about(Subject::Global(id), |writer| declare_function(writer, id, Evidence::None))?;
    let Some(function) = writer.symbol(id).declared else {
        return Err(Error::unsupported("the address of a builtin function is taken")
            .with_help("wrap the builtin in a function of your own"));
    };
    writer.pointed_to.push(id);
    let class = writer.target.storage_class(ir.address_space(ir[id].pointer_type).unwrap_or(0))?;
    let ty = writer.pointer_type(class, function.ty);
    let target = forwarder(writer, id).unwrap_or(function.id);
    Ok(Val { id: writer.out.intern(Op::ConstantFunctionPointerINTEL, writer.type_id(ty), target), ty })
}

/// An indirect call passes plain pointers, where a function with `byval` parameters may expect their content on the
/// stack. So its address is that of another, which calls it.
fn forwarder(writer: &mut Writer, id: GlobalId) -> Option<Id> {
    let ir = writer.ir;
    let attributes = ir[id].as_function()?.attributes;
    let is_copied = |index| ir.has_attribute(ir.parameter_attributes(attributes, index), AttributeKind::ByVal);
    if writer.symbol(id).forwarder.is_none() && (0..writer.parameter_types(id).len()).any(is_copied) {
        writer.symbol_mut(id).forwarder = Some(writer.out.fresh_id());
        writer.symbol_mut(id).is_called = true;
    }
    writer.symbol(id).forwarder
}
