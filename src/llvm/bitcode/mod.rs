//! Bitcode: the bitstream container, and the records of a module in it.

mod bits;
mod codes;
mod cursor;
mod read;
mod write;

pub(super) use read::read;

use super::{BinaryOp, CastOp, Flags, Op};

/// Whether `input` starts as bitcode does, bare or in a wrapper.
pub(super) fn is_bitcode(input: &[u8]) -> bool {
    input.starts_with(codes::MAGIC) || input.starts_with(codes::WRAPPER_MAGIC)
}

/// The flag that each bit of the flags field of `op` stands for, lowest first. `None` stands for the fast-math flags.
#[inline(always)]
fn flag_bits(op: &Op) -> Option<&'static [Flags]> {
    use BinaryOp::*;
    Some(match op {
        Op::Binary { op: Add | Sub | Mul | Shl, .. } | Op::Cast { op: CastOp::Trunc, .. } => {
            &[Flags::NO_UNSIGNED_WRAP, Flags::NO_SIGNED_WRAP]
        }
        Op::Binary { op: UDiv | SDiv | LShr | AShr, .. } => &[Flags::EXACT],
        Op::Binary { op: Or, .. } => &[Flags::DISJOINT],
        Op::Binary { op, .. } if !op.is_float() => &[],
        Op::Cast { op: CastOp::ZExt | CastOp::UIToFP, .. } => &[Flags::NON_NEGATIVE],
        Op::Cast { op, .. } if !matches!(op, CastOp::FPTrunc | CastOp::FPExt) => &[],
        Op::Compare { predicate, .. } if !predicate.is_float() => &[Flags::SAME_SIGN],
        Op::GetElementPtr { .. } => &[Flags::IN_BOUNDS, Flags::NO_SIGNED_WRAP, Flags::NO_UNSIGNED_WRAP],
        _ => return None,
    })
}

/// `op` with the flags of this field.
#[inline(always)]
fn with_flags(mut op: Op, field: u64) -> Op {
    if field == 0 {
        return op;
    }
    let decoded = match flag_bits(&op) {
        Some(bits) => {
            (0..).zip(bits).filter(|(bit, _)| field >> bit & 1 != 0).fold(Flags::NONE, |all, (_, &flag)| all | flag)
        }
        // The lowest bit is how old releases said `fast`.
        None if field & 1 != 0 => Flags::FAST,
        None => Flags(field as u16) & Flags::FAST,
    };
    if let Some(flags) = op.flags_mut() {
        *flags = decoded.without_implied();
    }
    op
}

/// The flags field of `op`.
fn flags_field(op: &Op) -> u64 {
    match op.flags() {
        Flags::NONE => 0,
        flags => match flag_bits(op) {
            Some(bits) => (0..).zip(bits).map(|(bit, &flag)| u64::from(flags.contains(flag)) << bit).sum(),
            None => (flags & Flags::FAST).0.into(),
        },
    }
}
