//! Whether address space 0 is flat, as Julia, Rust and Zig have it, and not private memory as in OpenCL C.
//!
//! A variable in that space goes to global memory. As long as it is only loaded from and stored to, that is all. Once
//! its address meets others, pointers of the space must be able to point anywhere, and so become generic ones.

use super::attributes::declared_built_in;
use crate::calls::types::space;
use crate::calls::{attributes, metadata};
use crate::llvm::{self, CastOp, ConstantKind, GlobalId, GlobalKind, Op, Value, ValueKind};

/// Longer chains of offsets are rare, and count as an escape.
const STEPS: usize = 8;

pub(super) fn is_flat(ir: &llvm::Module, is_from_clang: bool) -> bool {
    // Constant casts tell nothing, since `llvm.used` and the annotations hold such in any language.
    let casts = |op: &Op| matches!(op, Op::Cast { op: CastOp::AddrSpaceCast, .. });
    let has_casts = || ir.expressions.iter().any(casts) || ir.instructions.iter().any(|inst| casts(&inst.op));
    if !is_from_clang && has_casts() && ir.instructions.iter().any(|instruction| is_cast_from_memory(ir, instruction)) {
        return true;
    }
    if !ir.variables().any(|(id, ..)| is_moved(ir, id)) {
        return false;
    }
    let is_held = |value: Value| distance(ir, value).is_some();
    let holds = |constant: &llvm::Constant| match constant.kind {
        ConstantKind::Expression(op) => lets_escape(ir, &ir[op]),
        ConstantKind::Aggregate(members) => ir[members].iter().copied().any(is_held),
        _ => false,
    };
    let names = |global: &llvm::Global| match global.kind {
        GlobalKind::Variable(variable) => variable.initializer.is_some_and(is_held),
        GlobalKind::Alias(aliasee) => is_held(aliasee),
        GlobalKind::Function(_) => false,
    };
    ir.instructions.iter().any(|instruction| lets_escape(ir, &instruction.op))
        || ir.constants.iter().any(holds)
        || ir.globals.iter().any(names)
}

/// Whether `id` is a variable of address space 0 that goes to global memory.
fn is_moved(ir: &llvm::Module, id: GlobalId) -> bool {
    let global = &ir[id];
    ir.address_space(global.pointer_type) == Some(space::PRIVATE)
        && global.as_variable().is_some_and(|own| ir.string_attribute(own.attributes, attributes::PER_THREAD).is_none())
        && !ir.is_reserved(global.name)
        && &ir[global.section] != metadata::SECTION
        && declared_built_in(ir, id).is_none()
}

/// Global and local memory are no part of private memory, so only a flat space can take their addresses.
fn is_cast_from_memory(ir: &llvm::Module, instruction: &llvm::Instruction) -> bool {
    let is_flattening = |op: &Op, ty| {
        matches!(*op, Op::Cast { op: CastOp::AddrSpaceCast, value, .. }
            if ir.address_space(ty) == Some(space::PRIVATE)
                && matches!(ir.address_space(ir.type_of(value)), Some(space::GLOBAL | space::LOCAL))
                && !matches!(value.kind(), ValueKind::Global(id) if declared_built_in(ir, id).is_some()))
    };
    let mut is_found = is_flattening(&instruction.op, instruction.ty);
    ir.for_each_operand(&instruction.op, |operand| {
        let made = bases(ir, operand).take_while(|base| base.is_constant());
        is_found |=
            made.last().is_some_and(|base| ir.op_of(base).is_some_and(|op| is_flattening(op, ir.type_of(base))));
    });
    is_found
}

/// `pointer`, and each that it is made from by an offset or a `bitcast`.
fn bases(ir: &llvm::Module, pointer: Value) -> impl Iterator<Item = Value> {
    let base = |&pointer: &Value| match *ir.op_of(pointer)? {
        Op::GetElementPtr { pointer, .. } | Op::Cast { op: CastOp::BitCast, value: pointer, .. } => Some(pointer),
        _ => None,
    };
    std::iter::successors(Some(pointer), base).take(STEPS + 1)
}

/// How many offsets and casts lie between `pointer` and a variable that is moved, if it is made from one.
fn distance(ir: &llvm::Module, pointer: Value) -> Option<usize> {
    bases(ir, pointer).position(|base| matches!(base.kind(), ValueKind::Global(id) if is_moved(ir, id)))
}

/// Whether `op` takes the address of a variable that is moved for more than reaching its content.
fn lets_escape(ir: &llvm::Module, op: &Op) -> bool {
    let is_held = |value| distance(ir, value).is_some();
    match *op {
        Op::Load { .. } | Op::Cast { op: CastOp::AddrSpaceCast, .. } => false,
        Op::Store { value, .. } | Op::AtomicRmw { value, .. } => is_held(value),
        Op::GetElementPtr { indices, pointer, .. }
            if ir[indices].iter().any(|&index| ir.lanes(ir.type_of(index)).is_some()) =>
        {
            is_held(pointer)
        }
        Op::GetElementPtr { pointer, .. } | Op::Cast { op: CastOp::BitCast, value: pointer, .. } => {
            distance(ir, pointer) == Some(STEPS)
        }
        Op::Call(ref call) if takes_any_class(ir, call) => false,
        _ => {
            let mut escapes = false;
            ir.for_each_operand(op, |operand| escapes |= is_held(operand));
            escapes
        }
    }
}

/// Whether a call becomes an instruction that takes pointers of any storage class, and gives none back.
fn takes_any_class(ir: &llvm::Module, call: &llvm::Call) -> bool {
    let name = ir.callee_name(call);
    let is_declared = ir.as_function(call.callee).is_some_and(|(_, function)| function.blocks.is_empty());
    let is_instruction = name.starts_with("llvm.mem") || name == "printf" || name.contains("__spirv_");
    is_declared && is_instruction
}
