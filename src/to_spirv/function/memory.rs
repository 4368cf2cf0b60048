//! `alloca`, `load` and `store`.

use super::FunctionContext;
use super::access::{check_writable, load_from, load_pieces, store_pieces, store_to};
use super::atomics::{atomic_load, atomic_store};
use super::built_ins::load_built_in;
use super::decorations::with_cache_controls;
use super::lines::locate_variable;
use crate::calls::types::space;
use crate::error::{Error, ErrorKind, Result};
use crate::llvm::{self, Access, Align, InstructionId, Ordering, Type, TypeId, Value};
use crate::spirv::{Decoration, Op, StorageClass};
use crate::to_spirv::analysis::Analyses;
use crate::to_spirv::analysis::attributes::is_declared;
use crate::to_spirv::analysis::packing::check_pointer_width;
use crate::to_spirv::analysis::target::Target;
use crate::to_spirv::expression::Lowered;
use crate::to_spirv::expression::displaced::has_pieces;
use crate::to_spirv::writer::decorations::decorate_alignment;
use crate::to_spirv::writer::ty::{TyKind, Val};
use crate::to_spirv::writer::wishes::{Wish, wished_type};

pub(super) fn alloca(
    cx: &mut FunctionContext,
    id: InstructionId,
    allocated: TypeId,
    count: Value,
    align: Align,
) -> Result<Val> {
    let ir = cx.ir;
    let address_space = ir.address_space(ir[id].ty).unwrap_or(0);
    if !matches!(cx.target.storage_class(address_space)?, StorageClass::Function | StorageClass::Generic) {
        return Err(Error::unsupported("SPIR-V has stack variables in private memory only")
            .with_help("for local memory, use a global variable in address space 3"));
    }
    let element = match (ir[allocated], cx.pointees.of(id.into())) {
        (Type::Pointer(_), Wish::Pointee(held)) if cx.writer.can_stand_for(held, allocated) => held,
        (Type::Pointer(_), _) => cx.writer.ty(allocated)?,
        _ => cx.writer.stored_type(allocated)?,
    };
    let is_renewed = cx.analyses.renewed_slots.contains(&id);
    let variable = match ir.as_unsigned(count).filter(|_| !is_renewed) {
        Some(0 | 1) => cx.stack_variable(element),
        Some(count) => {
            let array = cx.writer.array_type(element, count);
            cx.stack_variable(array)
        }
        None => {
            let count = cx.operand(count)?;
            if !is_renewed && cx.writer.out.global(count.id).is_some_and(|inst| inst.op() == Op::SpecConstant) {
                let array = cx.writer.make(TyKind::Array(element, count.id));
                cx.stack_variable(array)
            } else {
                if is_renewed {
                    check_renewable(cx.target)?;
                }
                let count = cx.as_length(count);
                let ty = cx.writer.pointer_type(StorageClass::Function, element);
                cx.emit(Op::VariableLengthArrayINTEL, ty, count)
            }
        }
    };
    if let Some(bytes) = align.bytes().filter(|_| !is_declared(ir, ir[id].attachments, Decoration::Alignment)) {
        decorate_alignment(cx.writer, variable.id, bytes);
    }
    locate_variable(cx, id, variable);
    if address_space == space::PRIVATE { Ok(variable) } else { cx.cast_address_space(variable, address_space) }
}

fn check_renewable(target: &Target) -> Result<()> {
    const EXTENSION: &str = "SPV_INTEL_variable_length_array";
    if target.options.extensions.allows(EXTENSION) {
        return Ok(());
    }
    let cause =
        format!("this `alloca` needs new memory in each round of its loop, and so {EXTENSION}, which is not allowed");
    Err(Error::new(ErrorKind::NotAllowed, cause).with_help(format!(
        "if the rounds may share it, move it to the entry block; else add `+{EXTENSION}` to `--ext`"
    )))
}

/// A stack variable that holds one pointer has the target's width, whatever the data layout says.
#[inline]
fn check_width_in_memory(analyses: &Analyses, address: Value, ty: TypeId) -> Result<()> {
    if !analyses.packings.is_displaced(ty) {
        return Ok(());
    }
    match analyses.ir.op_of(address) {
        Some(&llvm::Op::Alloca { allocated, .. }) if allocated == ty && analyses.ir.is_pointer(ty) => Ok(()),
        _ => check_pointer_width(analyses, ty),
    }
}

pub(super) fn load(cx: &mut FunctionContext, id: InstructionId, pointer: Value, access: Access) -> Result<Val> {
    let loaded = cx.ir[id].ty;
    check_width_in_memory(cx.analyses, pointer, loaded)?;
    let pointer = match cx.lowered(pointer)? {
        Lowered::BuiltIn(address) => return cx.writer.ty(loaded).and_then(|ty| load_built_in(cx, address, ty)),
        pointer => with_cache_controls(cx, pointer.value()?, 0)?,
    };
    let ty = match (cx.ir[loaded], cx.writer.pointer_parts(pointer)?.1) {
        (Type::Pointer(_), held) => match cx.pointees.of(id.into()) {
            Wish::Handle(handle) => handle,
            _ if cx.writer.can_stand_for(held, loaded) => held,
            wish => wished_type(cx.writer, wish, loaded)?,
        },
        _ if has_pieces(cx.analyses, loaded) => return load_pieces(cx, pointer, loaded, access),
        _ => cx.writer.ty(loaded)?,
    };
    // Nothing writes to constant memory, so there is nothing to synchronise with.
    if access.ordering != Ordering::NotAtomic && check_writable(cx.writer, pointer).is_ok() {
        return atomic_load(cx, pointer, ty, access);
    }
    load_from(cx, pointer, ty, access)
}

pub(super) fn store(cx: &mut FunctionContext, pointer: Value, value: Value, access: Access) -> Result<()> {
    let stored = cx.ir.type_of(value);
    check_width_in_memory(cx.analyses, pointer, stored)?;
    let pointer = match cx.lowered(pointer)? {
        Lowered::BuiltIn(_) => return Err(Error::malformed("a built-in variable cannot be written")),
        pointer => with_cache_controls(cx, pointer.value()?, 1)?,
    };
    let value = match (cx.ir[stored], cx.writer.pointer_parts(pointer)?.1) {
        (Type::Pointer(_), held) => {
            let own = cx.common_type(value, stored)?;
            let is_handle = matches!(cx.writer.kind(own), TyKind::Handle(..));
            let fits = cx.writer.is_pointer(held) && cx.writer.can_stand_for(held, stored);
            cx.operand_as(value, if fits && !is_handle { held } else { own })?
        }
        _ if has_pieces(cx.analyses, stored) => return store_pieces(cx, pointer, value, access),
        _ => cx.operand(value)?,
    };
    if access.ordering != Ordering::NotAtomic {
        return atomic_store(cx, pointer, value, access);
    }
    store_to(cx, pointer, value, access)
}
