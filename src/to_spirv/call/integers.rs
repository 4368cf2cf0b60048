//! The intrinsics on integers. For the widths that OpenCL.std lacks, they are made of plain instructions.

use super::{Site, wrong_signature};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{BinaryOp, CastOp, Predicate};
use crate::options::Permission;
use crate::spirv::{Capability, Op, OpenCl};
use crate::to_spirv::{Translator, Ty, Val};

/// A [`CastOp`] here tells the signedness, by how the operands are extended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::to_spirv) enum Integer {
    Binary(BinaryOp),
    Abs,
    /// The first operand if the predicate holds, else the second.
    Extremum(Predicate),
    /// -1, 0 or 1, given the predicate for "less".
    Order(Predicate),
    Count(OpenCl),
    /// Reverses the order of units of so many bits.
    Reverse(u32),
    Funnel(BinaryOp),
    Checked(BinaryOp, CastOp),
    Saturating(BinaryOp, CastOp),
}

impl<'a> Translator<'a> {
    fn has_standard_width(&self, ty: Ty) -> bool {
        matches!(self.width(ty), 8 | 16 | 32 | 64)
    }

    pub(super) fn integer_intrinsic(&mut self, integer: Integer, site: Site<'a>) -> Result<Val> {
        // A second argument of those with one operand only makes some results poison.
        let [value] = self.alike(site.arguments.get(..1).unwrap_or_default(), Self::is_integer)?;
        if self.width(value.ty) as usize > limits::INTEGER_BITS {
            return Err(Error::limit("the width of an integer in an intrinsic", limits::INTEGER_BITS));
        }
        Ok(match integer {
            Integer::Abs if self.has_standard_width(value.ty) => self.extended(OpenCl::s_abs, value.ty, &[value]),
            Integer::Abs => {
                let (is_negative, zero) = (self.compare_with(Predicate::Slt, value, 0), self.null(value.ty));
                let negated = self.binary(BinaryOp::Sub, zero, value);
                self.select(is_negative, negated, value)
            }
            Integer::Count(instruction) => self.count_bits(instruction, value),
            Integer::Reverse(unit) => self.reverse(value, unit),
            Integer::Funnel(direction) => {
                self.alike(site.arguments, Self::is_integer).map(|all| self.funnel(direction, all))?
            }
            Integer::Order(less) => {
                let ([left, right], ty) = (self.alike(site.arguments, Self::is_integer)?, self.ty(site.result)?);
                if !self.is_integer(ty) || self.lanes(ty).1 != self.lanes(left.ty).1 {
                    return Err(wrong_signature());
                }
                let (below, above) = (self.compare(less, left, right), self.compare(less, right, left));
                let (minus_one, otherwise) = (self.all_ones(ty), self.resize(above, ty));
                self.select(below, minus_one, otherwise)
            }
            Integer::Checked(op, extension) => {
                let [left, right] = self.alike(site.arguments, Self::is_integer)?;
                let results = self.checked(op, extension, left, right);
                self.pair(site.result, results)?
            }
            _ => self
                .alike(site.arguments, Self::is_integer)
                .map(|[left, right]| self.integer_pair(integer, left, right))?,
        })
    }

    /// The operations whose two operands have the type of the result.
    pub(super) fn integer_pair(&mut self, integer: Integer, left: Val, right: Val) -> Val {
        match integer {
            Integer::Binary(op) => self.binary(op, left, right),
            Integer::Saturating(op, extension) => self.saturating(op, extension, left, right),
            Integer::Extremum(predicate) => {
                let is_left = self.compare(predicate, left, right);
                self.select(is_left, left, right)
            }
            _ => left,
        }
    }

    fn count_bits(&mut self, instruction: OpenCl, value: Val) -> Val {
        if self.has_standard_width(value.ty) {
            return self.extended(instruction, value.ty, &[value]);
        }
        // The value is cut into words, which are taken so that the one where counting starts comes last.
        let width = self.width(value.ty);
        let size = if width < 32 { 32 } else { 64 };
        let word = self.with_width(value.ty, size);
        let mut starts: Vec<u32> = (0..width).step_by(size as usize).collect();
        if instruction == OpenCl::ctz {
            starts.reverse();
        }
        let mut total = self.null(word);
        for start in starts {
            let shifted = if start == 0 { value } else { self.binary_by(BinaryOp::LShr, value, start.into()) };
            let (part, bits) = (self.resize(shifted, word), size.min(width - start));
            let mut count = self.extended(instruction, word, &[part]);
            if instruction == OpenCl::popcount {
                total = self.binary(BinaryOp::Add, total, count);
                continue;
            }
            if instruction == OpenCl::clz {
                count = self.binary_by(BinaryOp::Sub, count, (size - bits).into());
            }
            let (is_zero, beyond) =
                (self.compare_with(Predicate::Eq, part, 0), self.binary_by(BinaryOp::Add, total, bits.into()));
            total = self.select(is_zero, beyond, count);
        }
        self.resize(total, value.ty)
    }

    /// Swaps neighbouring units, then neighbouring pairs of them, and so on, in a width that is a power of two.
    fn reverse(&mut self, value: Val, unit: u32) -> Val {
        let width = self.width(value.ty);
        let has_instruction = self.permission_of(Capability::BitInstructions.info()) == Permission::Always;
        if unit == 1 && has_instruction && self.has_standard_width(value.ty) {
            return self.op(Op::BitReverse, value.ty, [value]);
        }
        let whole = width.next_power_of_two().max(8);
        let ty = self.with_width(value.ty, whole);
        let mut bits = self.resize(value, ty);
        for step in std::iter::successors(Some(unit), |step| Some(step * 2)).take_while(|&step| step < whole) {
            let mask = self.bit_pattern(ty, |bit| bit & step == 0);
            let (low, high) =
                (self.binary(BinaryOp::And, bits, mask), self.binary_by(BinaryOp::LShr, bits, step.into()));
            let (raised, lowered) =
                (self.binary_by(BinaryOp::Shl, low, step.into()), self.binary(BinaryOp::And, high, mask));
            bits = self.binary(BinaryOp::Or, raised, lowered);
        }
        if whole > width {
            bits = self.binary_by(BinaryOp::LShr, bits, (whole - width).into());
        }
        self.resize(bits, value.ty)
    }

    /// The second shift is done in two steps, since one by the whole width is undefined.
    fn funnel(&mut self, direction: BinaryOp, [high, low, amount]: [Val; 3]) -> Val {
        let width = u64::from(self.width(high.ty));
        let (kept, entering, opposite) =
            if direction == BinaryOp::Shl { (high, low, BinaryOp::LShr) } else { (low, high, BinaryOp::Shl) };
        if width == 1 {
            return kept;
        }
        let amount = match width.is_power_of_two() {
            true => self.binary_by(BinaryOp::And, amount, width - 1),
            false => self.binary_by(BinaryOp::URem, amount, width),
        };
        let last = self.int(amount.ty, width - 1);
        let (rest, entering) = (self.binary(BinaryOp::Sub, last, amount), self.binary_by(opposite, entering, 1));
        let (kept, entering) = (self.binary(direction, kept, amount), self.binary(opposite, entering, rest));
        self.binary(BinaryOp::Or, kept, entering)
    }

    /// The result of `op`, and whether it has overflowed.
    fn checked(&mut self, op: BinaryOp, extension: CastOp, left: Val, right: Val) -> [Val; 2] {
        let (result, is_signed, width) = (self.binary(op, left, right), extension == CastOp::SExt, self.width(left.ty));
        let overflows = match (op, is_signed) {
            (BinaryOp::Add, false) => self.compare(Predicate::Ult, result, left),
            (BinaryOp::Sub, false) => self.compare(Predicate::Ult, left, right),
            // The result lies on the wrong side of the left operand.
            (BinaryOp::Add | BinaryOp::Sub, true) => {
                let should_fall =
                    self.compare_with(if op == BinaryOp::Add { Predicate::Slt } else { Predicate::Sgt }, right, 0);
                let has_fallen = self.compare(Predicate::Slt, result, left);
                self.binary(BinaryOp::Xor, should_fall, has_fallen)
            }
            (BinaryOp::Shl, _) => {
                let restored = self.binary(if is_signed { BinaryOp::AShr } else { BinaryOp::LShr }, result, right);
                self.compare(Predicate::Ne, restored, left)
            }
            _ if self.has_standard_width(left.ty) => {
                let high =
                    self.extended(if is_signed { OpenCl::s_mul_hi } else { OpenCl::u_mul_hi }, left.ty, &[left, right]);
                let fitting = if is_signed {
                    self.binary_by(BinaryOp::AShr, result, (width - 1).into())
                } else {
                    self.null(left.ty)
                };
                self.compare(Predicate::Ne, high, fitting)
            }
            _ => {
                let wide = self.with_width(left.ty, (2 * width).next_power_of_two().max(32));
                let [left, right, result] = [left, right, result].map(|value| self.convert(extension, value, wide));
                let exact = self.binary(op, left, right);
                self.compare(Predicate::Ne, exact, result)
            }
        };
        [result, overflows]
    }

    fn saturating(&mut self, op: BinaryOp, extension: CastOp, left: Val, right: Val) -> Val {
        let (ty, is_signed) = (left.ty, extension == CastOp::SExt);
        let instruction = match (op, is_signed) {
            (BinaryOp::Add, true) => Some(OpenCl::s_add_sat),
            (BinaryOp::Add, false) => Some(OpenCl::u_add_sat),
            (BinaryOp::Sub, true) => Some(OpenCl::s_sub_sat),
            (BinaryOp::Sub, false) => Some(OpenCl::u_sub_sat),
            _ => None,
        };
        if let Some(instruction) = instruction.filter(|_| self.has_standard_width(ty)) {
            return self.extended(instruction, ty, &[left, right]);
        }
        let [result, overflows] = self.checked(op, extension, left, right);
        let bound = if is_signed {
            // A signed result can overflow only toward the side that the left operand is on.
            let (sign, is_negative) = (self.width(ty) - 1, self.compare_with(Predicate::Slt, left, 0));
            let (least, most) = (self.bit_pattern(ty, |bit| bit == sign), self.bit_pattern(ty, |bit| bit != sign));
            self.select(is_negative, least, most)
        } else {
            self.bit_pattern(ty, |_| op != BinaryOp::Sub)
        };
        self.select(overflows, bound, result)
    }
}
