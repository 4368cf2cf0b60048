//! Keeps an undefined result from becoming poison.
//!
//! Where SPIR-V gives some value, LLVM's operator may give poison, which no later operation gets rid of: `x & 0` is 0
//! for any value of `x`, and poison for poison. Operands that are known to be in range need nothing.

use super::{Context, Emit};
use crate::error::Result;
use crate::llvm::{self, BinaryOp, ConstantKind, Value};

impl<S> Context<'_, '_, S>
where
    Self: Emit,
{
    /// The result of an operation that may give poison, as some value.
    pub(super) fn some_value(&mut self, value: Value) -> Value {
        if self.input.has_poison || value.is_constant() {
            return value;
        }
        self.emit_as(llvm::Op::Freeze { value }, self.writer.ir.type_of(value))
    }

    /// A shift by any amount. Processors cut the amount to the width by themselves, so the mask is free on most.
    pub(super) fn shift(&mut self, op: BinaryOp, base: Value, amount: Value) -> Result<Value> {
        let ty = self.writer.ir.type_of(amount);
        let width = self.writer.ir.width(ty);
        if self.input.has_poison || self.is_below(amount, width)? {
            return Ok(self.binary(op, base, amount));
        }
        if !width.is_power_of_two() {
            let shifted = self.binary(op, base, amount);
            return Ok(self.some_value(shifted));
        }
        let mask = self.writer.splat_number(ty, (width - 1).into())?;
        let amount = self.binary(BinaryOp::And, amount, mask);
        Ok(self.binary(op, base, amount))
    }

    /// Reads or replaces the lane `index` of `vector`, which may have no such lane.
    pub(super) fn on_any_lane(&mut self, op: llvm::Op, vector: Value, index: Value) -> Result<Value> {
        let lanes = self.writer.ir.lanes(self.writer.ir.type_of(vector)).unwrap_or(0);
        let value = self.emit(op)?;
        Ok(if self.is_below(index, lanes)? { value } else { self.some_value(value) })
    }

    /// The lane that a shuffle takes where SPIR-V names none: one that is undefined, or else one that need not move.
    pub(super) fn spare_lane(&self, second: Value, position: u32, lanes: [u32; 2]) -> u32 {
        let [of_first, of_second] = lanes;
        match self.writer.ir.constant(second) {
            Some(ConstantKind::Undef) => of_first + position % of_second.max(1),
            _ => position % of_first.max(1),
        }
    }

    /// Whether each lane of an integer is known to be below `bound`.
    fn is_below(&mut self, value: Value, bound: u32) -> Result<bool> {
        let mut lanes_read = 0;
        let greatest = self.writer.ir.upper_bound(value, &mut lanes_read);
        self.writer.budget.spend(lanes_read)?;
        Ok(greatest < bound.into())
    }
}
