//! The rules for variables, addresses and accesses that their signatures cannot state.

use super::context::Context;
use super::fault::{Checked, advised, require, within};
use super::signature::lane_type;
use super::{composites, limits};
use crate::spirv::{
    Capability, CooperativeMatrixLayout, Inst, MemoryAccess, Op, Parameterized, StorageClass, Type, TypeId, Version,
    view,
};

pub(super) fn check_variable(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let view::Variable { result_type, storage_class, .. } = view::Variable::of(inst);
    require(context.storage_class(result_type) == Some(storage_class), op, "has another storage class than its type")?;
    require(storage_class != StorageClass::Generic, op, "is in the Generic storage class")?;
    let initializer = match view::Variable::matching(inst) {
        Some(variable) => {
            require(context.kind(result_type) == Op::TypePointer, op, "has an untyped pointer as its type")?;
            variable.initializer
        }
        None => {
            let variable = view::UntypedVariable::of(inst);
            let is_allocated =
                matches!(storage_class, StorageClass::Function | StorageClass::Private | StorageClass::Workgroup);
            require(
                variable.data_type.is_some() || !is_allocated,
                op,
                "has no data type, which its storage class needs",
            )?;
            variable.initializer
        }
    };
    require(initializer.is_none() || storage_class != StorageClass::Input, op, "is an input and has an initialiser")?;
    let is_fixed =
        |id| context.module.global(id).is_some_and(|global| global.op().is_known_value() || global.op().is_variable());
    require(initializer.is_none_or(is_fixed), op, "has an initialiser that is neither a constant nor a global variable")
}

pub(super) fn check_chain(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let chain = view::Chain::of(inst);
    within(chain.indices.len(), limits::INDICES, "the number of indices")?;
    let Some(mut ty) = chain.base_type.or(context.module.pointee(context.type_of(chain.base))) else { return Ok(()) };
    for &index in chain.indices {
        ty = composites::member(context, op, ty, context.number(index))?;
    }
    let pointee = context.module.pointee(chain.result_type);
    require(pointee.is_none_or(|pointee| pointee == ty), op, "points to another type than its indices lead to")
}

fn check_operands(op: Op, access: Option<Parameterized<'_, MemoryAccess>>) -> Checked {
    let aligned = access.filter(|access| access.value.0 & MemoryAccess::Aligned.0 != 0);
    let alignment = aligned.and_then(|access| access.parameters.first());
    require(alignment.is_none_or(|bytes| bytes.is_power_of_two()), op, "has an alignment that is no power of two")
}

/// The memory operands of a copy. Those of its target may be followed by those of its source.
fn check_copy_operands(context: &Context<'_>, op: Op, access: Option<Parameterized<'_, MemoryAccess>>) -> Checked {
    check_operands(op, access)?;
    let Some(second) = access.and_then(Parameterized::second) else { return Ok(()) };
    require(context.is_at_least(Version::V1_4), op, "has two sets of memory operands before version 1.4")?;
    check_operands(op, Some(second))
}

pub(super) fn check_writable(context: &Context<'_>, op: Op, pointer: TypeId) -> Checked {
    let is_read_only = matches!(
        context.storage_class(pointer),
        Some(StorageClass::UniformConstant | StorageClass::Input | StorageClass::PushConstant)
    );
    require(!is_read_only, op, "writes to memory that can only be read")
}

pub(super) fn check_access(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    match op {
        Op::Load => check_operands(op, view::Load::of(inst).access),
        Op::Store => {
            let store = view::Store::of(inst);
            check_writable(context, op, context.type_of(store.pointer))?;
            require(context.kind(context.type_of(store.object)) != Op::TypeVoid, op, "stores void")?;
            check_operands(op, store.access)
        }
        Op::CopyMemory => {
            let copy = view::CopyMemory::of(inst);
            check_copy_operands(context, op, copy.access)?;
            advised(check_writable(context, op, context.type_of(copy.target)))
        }
        _ => {
            let copy = view::CopyMemorySized::of(inst);
            require(context.number(copy.size) != Some(0), op, "copies a constant size of 0")?;
            let top_bit = context.module.component_width(context.type_of(copy.size)).saturating_sub(1);
            let is_signed = matches!(context.ty(context.type_of(copy.size)), Type::Int { signed: true, .. });
            let is_negative =
                is_signed && context.number(copy.size).is_some_and(|size| size.checked_shr(top_bit) == Some(1));
            require(!is_negative, op, "copies a negative size")?;
            check_copy_operands(context, op, copy.access)?;
            advised(check_writable(context, op, context.type_of(copy.target)))
        }
    }
}

/// The load or store of a cooperative matrix.
pub(super) fn check_matrix_access(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let (layout, stride) = match view::CooperativeMatrixLoad::matching(inst) {
        Some(load) => (load.layout, load.stride),
        None => {
            let store = view::CooperativeMatrixStore::of(inst);
            (store.layout, store.stride)
        }
    };
    let op = inst.op();
    match context.number(layout).and_then(|layout| layout.try_into().ok()).map(CooperativeMatrixLayout) {
        Some(CooperativeMatrixLayout::RowMajorKHR | CooperativeMatrixLayout::ColumnMajorKHR) => {
            require(stride.is_some(), op, "has no stride, which a layout by rows or columns needs")
        }
        Some(
            CooperativeMatrixLayout::RowBlockedInterleavedARM | CooperativeMatrixLayout::ColumnBlockedInterleavedARM,
        ) => {
            let is_declared = context.has(Capability::CooperativeMatrixLayoutsARM);
            require(is_declared, op, "has one of Arm's layouts, without the capability CooperativeMatrixLayoutsARM")?;
            let fits = stride.is_some_and(|stride| matches!(context.number(stride), None | Some(1 | 2 | 4)));
            require(fits, op, "has one of Arm's layouts, without a stride of 1, 2 or 4")
        }
        _ => Ok(()),
    }
}

/// `OpPredicatedLoadINTEL` and `OpPredicatedStoreINTEL`, which both have their memory operands after three ids.
pub(super) fn check_predicated(inst: Inst<'_>) -> Checked {
    let is_volatile = inst.arguments().get(3).is_some_and(|access| access & MemoryAccess::Volatile.0 != 0);
    require(!is_volatile, inst.op(), "cannot be volatile")
}

pub(super) fn check_bitcast(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let cast = view::Unary::of(inst);
    let types = [context.type_of(cast.operand), cast.result_type];
    let lanes = types.map(|ty| lane_type(context, ty));
    let bits = |ty: TypeId| {
        u64::from(context.module.lanes(ty)) * u64::from(context.module.component_width(lane_type(context, ty)))
    };
    let is_number = |lane: &TypeId| matches!(context.kind(*lane), Op::TypeInt | Op::TypeFloat);
    match lanes.map(|lane| context.storage_class(lane)) {
        [Some(from), Some(to)] => {
            require(
                context.module.lanes(types[0]) == context.module.lanes(types[1]),
                op,
                "changes the number of pointers",
            )?;
            advised(require(from == to, op, "changes the storage class of a pointer"))
        }
        [None, None] => {
            require(lanes.iter().all(is_number), op, "casts what is neither a number nor a pointer")?;
            let is_unfixed = types.iter().any(|&ty| context.ty(ty) == Type::Other);
            require(is_unfixed || bits(types[0]) == bits(types[1]), op, "changes the number of bits")
        }
        [from, _] => {
            let number = types[usize::from(from.is_some())];
            require(
                context.kind(lane_type(context, number)) == Op::TypeInt,
                op,
                "casts between a pointer and what is no integer",
            )?;
            let is_scalar = context.kind(number) == Op::TypeInt;
            require(
                is_scalar || context.is_at_least(Version::V1_5) || !context.module.is_kernel(),
                op,
                "casts between a pointer and a vector before version 1.5",
            )?;
            advised(require(
                context.module.pointer_width().is_none_or(|width| bits(number) == u64::from(width)),
                op,
                "changes the number of bits",
            ))
        }
    }
}
