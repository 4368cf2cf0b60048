//! The operations on floats whose SPIR-V namesakes promise less than LLVM does.

use super::{Body, Context};
use crate::calls::intrinsics::Nan;
use crate::llvm::{BinaryOp, CastOp, Flags, FloatKind, Predicate};
use crate::spirv::{Family, Op, OpenCl};
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

impl<B: Body> Context<'_, '_, B> {
    /// `left` if `predicate` holds and else `right`, where -0 is below +0.
    pub(crate) fn extremum(&mut self, predicate: Predicate, nan: Nan, flags: Flags, [left, right]: [Val; 2]) -> Val {
        let (instruction, merge) = match predicate {
            Predicate::FOgt => (OpenCl::fmax, BinaryOp::And),
            _ => (OpenCl::fmin, BinaryOp::Or),
        };
        let orders_zeros = !flags.contains(Flags::NO_SIGNED_ZEROS);
        let is_like_fmin = nan == Nan::LosesIfQuiet || flags.contains(Flags::NO_NANS);
        // PoCL has no `fmin` for `half`, so that is used only where it is the whole answer.
        let is_half = self.writer.scalar_kind(left.ty) == TyKind::Float(FloatKind::Half);
        let chosen = if is_like_fmin && !(is_half && orders_zeros) {
            self.extended(instruction, left.ty, &[left, right])
        } else {
            let decisive = if nan == Nan::Wins { left } else { right };
            let is_nan = self.compare(Predicate::FUno, decisive, decisive);
            let holds = self.compare(predicate, left, right);
            let is_left = self.binary(BinaryOp::Or, holds, is_nan);
            self.select(is_left, left, right)
        };
        if !orders_zeros {
            return chosen;
        }
        // Equal operands differ at most in the sign of zero.
        let [left_bits, right_bits] = [left, right].map(|operand| self.bits_of(operand));
        let merged = self.binary(merge, left_bits, right_bits);
        let merged = self.with_bits(left.ty, merged);
        let is_equal = self.compare(Predicate::FOeq, left, right);
        self.select(is_equal, merged, chosen)
    }

    /// A cast and an operand that give what `op` makes of `value` in `ty`, with one rounding.
    ///
    /// SPV_KHR_bfloat16 converts by way of `float`. So a wider value is first rounded to odd: of its two neighbours
    /// with fewer digits it takes the one whose last bit is set, which no later rounding can tell from the value.
    pub(crate) fn rounded_once(&mut self, op: CastOp, value: Val, ty: Ty) -> (CastOp, Val) {
        if !self.writer.is_bfloat(ty) || self.target.options.emulate.has(Family::BFloat16) {
            return (op, value);
        }
        match (op, self.writer.width(value.ty)) {
            (CastOp::FPTrunc, 64) => (op, self.double_to_odd(value)),
            (CastOp::SIToFP | CastOp::UIToFP, 25..=64) => (CastOp::FPTrunc, self.integer_to_odd(op, value)),
            _ => (op, value),
        }
    }

    fn double_to_odd(&mut self, value: Val) -> Val {
        let single = self.writer.with_float(value.ty);
        let nearest = self.op(Op::FConvert, single, [value]);
        let back = self.op(Op::FConvert, value.ty, [nearest]);
        let [given, rounded] = [value, back].map(|double| self.extended(OpenCl::fabs, value.ty, &[double]));
        let bits = self.bits_of(nearest);
        let [went_up, is_inexact] = [Predicate::FOgt, Predicate::FOne].map(|predicate| {
            let truth = self.compare(predicate, rounded, given);
            self.resize(truth, bits.ty)
        });
        let truncated = self.binary(BinaryOp::Sub, bits, went_up);
        let odd = self.binary(BinaryOp::Or, truncated, is_inexact);
        self.with_bits(single, odd)
    }

    /// The digits are cut while it is an integer, which in two's complement works for either sign.
    fn integer_to_odd(&mut self, op: CastOp, value: Val) -> Val {
        /// The digits of `bfloat`, and two to round by.
        const KEPT: u32 = 10;
        let width = self.writer.width(value.ty);
        let mut magnitude = value;
        if op == CastOp::SIToFP {
            let sign = self.binary_by(BinaryOp::AShr, value, (width - 1).into());
            magnitude = self.binary(BinaryOp::Xor, value, sign);
        }
        let mut mask = self.writer.int(value.ty, 0);
        for power in (f32::MANTISSA_DIGITS..width).step_by((f32::MANTISSA_DIGITS - KEPT) as usize) {
            let is_reached = self.compare_with(Predicate::Uge, magnitude, 1 << power);
            let wider = self.writer.int(value.ty, (1 << (power - KEPT)) - 1);
            mask = self.select(is_reached, wider, mask);
        }
        // The sum carries into the last kept bit if any lower one is set.
        let low = self.binary(BinaryOp::And, value, mask);
        let carried = self.binary(BinaryOp::Add, low, mask);
        let odd = self.binary(BinaryOp::Or, value, carried);
        let kept = self.op(Op::Not, value.ty, [mask]);
        let exact = self.binary(BinaryOp::And, odd, kept);
        let single = self.writer.with_float(value.ty);
        self.convert(op, exact, single)
    }
}
