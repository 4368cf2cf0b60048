//! What `bfloat` needs beyond computing in `float` and rounding back. The translation and emulation share it.

use super::{Builder, Id, Op};

impl Builder<'_> {
    /// Prepares `fused`, the `float` result of `left * right + addend`, for a second rounding to `bfloat`. The
    /// operands are values of `bfloat`.
    ///
    /// The product has at most 16 digits. So the first rounding misleads the second in one case only: the product lies
    /// halfway between two results, and the addend was too small to move it. It is then moved by one place.
    pub(crate) fn break_false_tie(&mut self, fused: Id, [left, right, addend]: [Id; 3]) -> Id {
        const DROPPED_BITS: u32 = 0xffff;
        const HALFWAY: u32 = 0x8000;
        let word = self.unsigned_like(fused, 32);
        let bits = self.bitcast(fused, word);
        let product = self.binary(Op::FMul, left, right);
        let is_product = self.compare(Op::FOrdEqual, fused, product);
        let dropped = self.with(Op::BitwiseAnd, bits, DROPPED_BITS);
        let is_tie = self.compare_with(Op::IEqual, dropped, HALFWAY);
        let addend = self.bitcast(addend, word);
        let magnitude = self.with(Op::ShiftLeftLogical, addend, 1u32);
        let has_addend = self.compare_with(Op::INotEqual, magnitude, 0u32);
        let is_false_tie = self.reduce(Op::LogicalAnd, is_product, &[is_tie, has_addend]);
        // 1 if the signs agree, and -1 if they differ.
        let signs = self.binary(Op::BitwiseXor, bits, addend);
        let differ = self.with(Op::ShiftRightArithmetic, signs, 31u32);
        let step = self.with(Op::BitwiseOr, differ, 1u32);
        let moved = self.binary(Op::IAdd, bits, step);
        let chosen = self.select(is_false_tie, moved, bits);
        self.bitcast(chosen, self.module.type_of(fused))
    }
}
