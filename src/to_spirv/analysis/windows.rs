//! Finds the integers that only serve to look at the lanes of a vector.
//!
//! LLVM's optimiser takes some lanes out of a long vector by a `bitcast` to one integer, a shift and a `trunc`. Such an
//! integer may have thousands of bits, which no target can compute with. It asks whether any or all of four Booleans are
//! set by a `bitcast` to `i4` and a comparison, which would be the only odd width in most real kernels.

use std::ops::Range;

use foldhash::HashMap;

use crate::llvm::{self, BinaryOp, CastOp, ConstantKind, Handle, InstructionId, Op, Predicate, Run, Type, TypeId};
use crate::llvm::{Value, ValueKind};

/// Integers of up to this width are those of the source, and are left alone.
const NARROW_BITS: u32 = 128;
/// The most instructions from a vector to its lanes.
const STEPS: usize = 5;
/// The most Booleans that are combined one by one. Eight make a byte, which is compared in one step.
const TESTED_LANES: u32 = 7;

/// What an instruction is, among those that lead from a vector through such integers.
#[derive(Clone, Copy)]
pub(crate) enum Window {
    /// Its bits are those of `count` lanes of `vector`.
    Lanes { vector: Value, first: u32, count: u32 },
    /// It is the Booleans of `vector`, combined by `op`, or the opposite of that.
    Test { vector: Value, op: BinaryOp, is_negated: bool },
    /// Its result serves only other such instructions.
    Unneeded,
}

pub(super) fn windows(ir: &llvm::Module) -> HashMap<InstructionId, Window> {
    let has_wide = ir.types.iter().any(|ty| matches!(*ty, Type::Int(bits) if bits > NARROW_BITS));
    let has_masks = ir.types.iter().any(|ty| matches!(*ty, Type::Vector { element: TypeId::I1, .. }));
    let mut windows = HashMap::default();
    for (_, _, function) in ir.functions() {
        let ids = function.instructions;
        let mut found = Vec::new();
        if has_wide {
            found.extend(ids.iter().filter_map(|id| Some((id, window(ir, id)?))));
        }
        if has_masks {
            for (id, (cast, test)) in ids.iter().filter_map(|id| Some((id, test(ir, id)?))) {
                found.extend([(id, test), (cast, Window::Unneeded)]);
            }
        }
        if !found.is_empty() {
            windows.extend(without_needed(ir, ids, found));
        }
    }
    windows
}

/// The windows `found` in a function, but for each integer that an ordinary instruction uses.
fn without_needed(
    ir: &llvm::Module,
    function: Run<InstructionId>,
    found: Vec<(InstructionId, Window)>,
) -> impl Iterator<Item = (InstructionId, Window)> {
    let place = |id: InstructionId| id.index() - function.start.index();
    let mut windows = vec![None; function.len()];
    found.into_iter().for_each(|(id, window)| windows[place(id)] = Some(window));
    let mut pending: Vec<InstructionId> = function.iter().filter(|&id| windows[place(id)].is_none()).collect();
    while let Some(user) = pending.pop() {
        ir.for_each_operand(&ir[user].op, |operand| {
            if let ValueKind::Instruction(id) = operand.kind()
                && windows[place(id)].take_if(|window| matches!(window, Window::Unneeded)).is_some()
            {
                pending.push(id);
            }
        });
    }
    function.iter().zip(windows).filter_map(|(id, window)| Some((id, window?)))
}

/// The `bitcast` of Booleans that `id` compares with no bits or all bits, and what that asks of them.
#[inline]
fn test(ir: &llvm::Module, id: InstructionId) -> Option<(InstructionId, Window)> {
    let Op::Compare { predicate: predicate @ (Predicate::Eq | Predicate::Ne), left, right, .. } = ir[id].op else {
        return None;
    };
    let ValueKind::Instruction(cast) = left.kind() else { return None };
    let Op::Cast { op: CastOp::BitCast, value: vector, .. } = ir[cast].op else { return None };
    let Type::Vector { element: TypeId::I1, length: 2..=TESTED_LANES } = ir[ir.type_of(vector)] else { return None };
    let (op, is_negated) = match ir.as_signed(right)? {
        0 => (BinaryOp::Or, predicate == Predicate::Eq),
        -1 => (BinaryOp::And, predicate == Predicate::Ne),
        _ => return None,
    };
    Some((cast, Window::Test { vector, op, is_negated }))
}

fn is_wide(ir: &llvm::Module, ty: TypeId) -> bool {
    ir.width(ty) > NARROW_BITS
}

fn size(ir: &llvm::Module, ty: TypeId) -> u64 {
    u64::from(ir.width(ty)) * u64::from(ir.lanes(ty).unwrap_or(1))
}

/// The constant amount of a wide shift.
fn amount(ir: &llvm::Module, value: Value) -> Option<u64> {
    let &ConstantKind::Wide(words) = ir.constant(value)? else { return None };
    let (&lowest, rest) = ir[words].split_first()?;
    rest.iter().all(|&word| word == 0).then_some(lowest)
}

fn window(ir: &llvm::Module, id: InstructionId) -> Option<Window> {
    let (vector, bits) = source(ir, id.into(), STEPS)?;
    if is_wide(ir, ir[id].ty) {
        return Some(Window::Unneeded);
    }
    let lane = u64::from(ir.width(ir.type_of(vector)));
    let length = bits.end - bits.start;
    let is_whole = length == size(ir, ir[id].ty) && bits.start.is_multiple_of(lane) && length.is_multiple_of(lane);
    is_whole.then_some(Window::Lanes { vector, first: (bits.start / lane) as u32, count: (length / lane) as u32 })
}

/// A vector, and which of its bits are the lowest of `value`. The other bits of `value` are zeros.
fn source(ir: &llvm::Module, value: Value, steps: usize) -> Option<(Value, Range<u64>)> {
    let ValueKind::Instruction(id) = value.kind() else { return None };
    let ty = ir[id].ty;
    let is_scalar = ir.lanes(ty).is_none();
    let (operand, skipped) = match ir[id].op {
        Op::Cast { op: CastOp::BitCast, value, .. } => (value, 0),
        Op::Cast { op: CastOp::Trunc, value, .. } if is_scalar => (value, 0),
        Op::Binary { op: BinaryOp::LShr, left, right, .. } if is_scalar => (left, amount(ir, right)?),
        Op::ExtractElement { vector, index } => (vector, ir.as_unsigned(index)?.checked_mul(size(ir, ty))?),
        _ => return None,
    };
    let given = ir.type_of(operand);
    if !is_wide(ir, given) {
        let is_start = is_wide(ir, ty) && ir.lanes(given).is_some() && matches!(ir.width(given), 8 | 16 | 32 | 64);
        return is_start.then(|| (operand, 0..size(ir, given)));
    }
    let (vector, bits) = source(ir, operand, steps.checked_sub(1)?)?;
    let start = bits.start.checked_add(skipped).filter(|&start| start < bits.end)?;
    Some((vector, start..bits.end.min(start + size(ir, ty))))
}
