//! Arithmetic, comparisons, conversions and selection, on values of any type that LLVM has them for.

use super::{Body, Context};
use crate::calls::{Mapping, attributes, operators};
use crate::llvm::{BinaryOp, CastOp, Flags, FloatKind, Predicate};
use crate::notes::Keep;
use crate::spirv::needs::Need;
use crate::spirv::{Capability, Op, Version};
use crate::to_spirv::analysis::target::BFLOAT_ARITHMETIC;
use crate::to_spirv::writer::ty::{Ty, TyKind, Val};

impl<B: Body> Context<'_, '_, B> {
    /// As [`Self::binary`], with the flags that the input gives the operation.
    #[inline(always)]
    pub(crate) fn flagged_binary(&mut self, op: BinaryOp, flags: Flags, left: Val, right: Val) -> Val {
        if matches!(op, BinaryOp::FAdd | BinaryOp::FSub) && !flags.contains(Flags::ALLOW_CONTRACT) {
            self.uses.forbids_contraction = true;
        }
        let result = self.binary(op, left, right);
        if !flags.is_empty() {
            B::apply_flags(self, result, flags);
        }
        result
    }

    /// Passes on the fast-math flags of a comparison, negation or call, whose `result` comes of floats of type `ty`.
    pub(crate) fn apply_late_flags(&mut self, result: Val, ty: Ty, flags: Flags) {
        if flags.is_empty() {
            return;
        }
        if !self.target.fast_math_everywhere {
            for (keyword, flag) in flags.keywords() {
                let bit = attributes::FAST_MATH.to_spirv(flag);
                let has_mode = bit.is_some() || flag == Flags::FAST;
                let keep = if has_mode { Keep::Version(Version::V1_6.minor()) } else { Keep::Nothing };
                self.writer.out.notes.dropped(format_args!("`{keyword}`"), keep);
            }
            return;
        }
        // A comparison that always holds is a constant.
        if self.writer.out.global(result.id).is_some() {
            return;
        }
        if !self.target.options.keep_hints {
            self.writer.out.request(Need::version(Version::V1_6), "a fast-math mode outside arithmetic", result.id);
        }
        B::apply_flags(self, Val { id: result.id, ty }, flags);
    }

    /// Whether `ty` is of `bfloat`, and the target does no arithmetic on that.
    pub(crate) fn lacks_arithmetic(&self, ty: Ty) -> bool {
        self.writer.is_bfloat(ty) && !self.target.bfloat_arithmetic
    }

    /// Notes a use of `bfloat` that its result type does not show.
    pub(crate) fn request_bfloat_arithmetic(&mut self) {
        self.writer.request_for_next(Capability::BFloat16ArithmeticINTEL.into(), "an operation on `bfloat`");
    }

    pub(crate) fn binary(&mut self, op: BinaryOp, left: Val, right: Val) -> Val {
        let instruction = operators::BINARY.to_spirv(op).unwrap_or(Op::Nop);
        match self.writer.scalar_kind(left.ty) {
            TyKind::Bool => match (operators::LOGICAL.to_spirv(op), op) {
                (Some(logical), _) => self.op(logical, left.ty, [left, right]),
                // The only divisor is 1, and the only shift is by 0.
                (None, BinaryOp::URem | BinaryOp::SRem) => self.writer.null(left.ty),
                (None, _) => left,
            },
            // `float` has over twice the digits, so rounding twice gives the same as rounding once.
            TyKind::Float(FloatKind::BFloat) if !self.target.bfloat_arithmetic => {
                let keep = Keep::Extension(BFLOAT_ARITHMETIC);
                self.writer.out.notes.rewrote("arithmetic on `bfloat`", "arithmetic on `float`", keep);
                let wide = [left, right].map(|operand| self.widen_bfloat(operand));
                let result = self.op(instruction, wide[0].ty, wide);
                self.op(Op::FConvert, left.ty, [result])
            }
            _ => self.op(instruction, left.ty, [left, right]),
        }
    }

    /// `left op right`, with a constant on the right.
    pub(crate) fn binary_by(&mut self, op: BinaryOp, left: Val, right: u64) -> Val {
        let right = self.writer.int(left.ty, right);
        self.binary(op, left, right)
    }

    /// The remainder of an unsigned integer by a constant.
    pub(crate) fn modulo(&mut self, value: Val, divisor: u64) -> Val {
        match divisor.is_power_of_two() {
            true => self.binary_by(BinaryOp::And, value, divisor - 1),
            false => self.binary_by(BinaryOp::URem, value, divisor),
        }
    }

    /// `left` if `predicate` holds of the two integers, and else `right`.
    pub(crate) fn integer_extremum(&mut self, predicate: Predicate, left: Val, right: Val) -> Val {
        let is_left = self.compare(predicate, left, right);
        self.select(is_left, left, right)
    }

    pub(crate) fn negate(&mut self, value: Val) -> Val {
        if !self.lacks_arithmetic(value.ty) {
            return self.op(Op::FNegate, value.ty, [value]);
        }
        let bits = self.bits_of(value);
        let flipped = self.binary_by(BinaryOp::Xor, bits, 1 << 15);
        self.op(Op::Bitcast, value.ty, [flipped])
    }

    pub(crate) fn compare(&mut self, predicate: Predicate, left: Val, right: Val) -> Val {
        let ty = self.writer.with_scalar(left.ty, TyKind::Bool);
        let Some(op) = operators::COMPARISONS.to_spirv(predicate) else {
            return self.writer.int(ty, (predicate == Predicate::FTrue).into());
        };
        match (self.writer.scalar_kind(left.ty), predicate) {
            (TyKind::Bool, Predicate::Eq) => self.op(Op::LogicalEqual, ty, [left, right]),
            (TyKind::Bool, Predicate::Ne) => self.op(Op::LogicalNotEqual, ty, [left, right]),
            // Extending the sign keeps both orders.
            (TyKind::Bool, _) => {
                let wide = self.writer.with_width(ty, 32);
                let operands = [left, right].map(|operand| self.convert(CastOp::SExt, operand, wide));
                self.op(op, ty, operands)
            }
            (TyKind::Float(FloatKind::BFloat), _) if self.target.bfloat_arithmetic => {
                self.request_bfloat_arithmetic();
                self.op(op, ty, [left, right])
            }
            (TyKind::Float(FloatKind::BFloat), _) => {
                let operands = [left, right].map(|operand| self.widen_bfloat(operand));
                self.op(op, ty, operands)
            }
            _ => self.op(op, ty, [left, right]),
        }
    }

    /// Compares with a constant.
    pub(crate) fn compare_with(&mut self, predicate: Predicate, left: Val, right: u64) -> Val {
        let right = self.writer.int(left.ty, right);
        self.compare(predicate, left, right)
    }

    pub(crate) fn select(&mut self, condition: Val, if_true: Val, if_false: Val) -> Val {
        let ty = if_true.ty;
        if let TyKind::Handle(Op::TypeImage | Op::TypeSampler, _) = self.writer.kind(ty) {
            return B::select_handle(self, condition, if_true, if_false);
        }
        let condition =
            if matches!(self.writer.kind(ty), TyKind::Vector(..)) { self.splat(condition, ty) } else { condition };
        self.op(Op::Select, ty, [condition, if_true, if_false])
    }

    /// A conversion between numbers, or between numbers and pointers.
    pub(crate) fn convert(&mut self, op: CastOp, value: Val, ty: Ty) -> Val {
        if value.ty == ty {
            return value;
        }
        let is_signed = matches!(op, CastOp::SExt | CastOp::SIToFP);
        if self.writer.is_bool(value.ty) {
            let integer = if self.writer.is_integer(ty) { ty } else { self.writer.with_width(ty, 32) };
            let one = if is_signed { self.writer.all_ones(integer) } else { self.writer.int(integer, 1) };
            let zero = self.writer.int(integer, 0);
            let extended = self.select(value, one, zero);
            return self.convert(op, extended, ty);
        }
        if self.writer.is_bool(ty) {
            let integer = if self.writer.is_integer(value.ty) { value.ty } else { self.writer.with_width(ty, 32) };
            let value = self.convert(op, value, integer);
            let lowest = self.binary_by(BinaryOp::And, value, 1);
            return self.compare_with(Predicate::Ne, lowest, 0);
        }
        let (op, value) = self.rounded_once(op, value, ty);
        let integer = if op == CastOp::PtrToInt { ty } else { value.ty };
        if matches!(op, CastOp::PtrToInt | CastOp::IntToPtr)
            && self.writer.lane_count(ty) > 1
            && !matches!(self.writer.width(integer), 8 | 16 | 32 | 64)
        {
            // The pass that removes odd widths takes no vector of pointers apart.
            let addresses = self.writer.with_width(ty, self.target.pointer_bits);
            let [first, second] = if op == CastOp::PtrToInt { [op, CastOp::ZExt] } else { [CastOp::ZExt, op] };
            let value = self.convert(first, value, addresses);
            return self.convert(second, value, ty);
        }
        let instruction = operators::CASTS.to_spirv(op).unwrap_or(Op::Bitcast);
        let value = self.convertible(instruction, value, ty);
        self.conversion(instruction, ty, value)
    }

    /// `value` as what `op` can turn into `ty`. `OpFConvert` must change the width, and both 16-bit formats fit in a
    /// `float`.
    pub(crate) fn convertible(&mut self, op: Op, value: Val, ty: Ty) -> Val {
        if op != Op::FConvert || self.writer.width(ty) != 16 || self.writer.width(value.ty) != 16 {
            return value;
        }
        let wide = self.writer.with_float(ty);
        self.op(op, wide, [value])
    }

    /// An integer, zero-extended or cut to the type `ty`.
    pub(crate) fn resize(&mut self, value: Val, ty: Ty) -> Val {
        self.convert(CastOp::ZExt, value, ty)
    }

    /// An unsigned length or count, in a width that every runtime takes for one.
    pub(crate) fn as_length(&mut self, value: Val) -> Val {
        if matches!(self.writer.kind(value.ty), TyKind::Int(32 | 64)) { value } else { self.as_size(value) }
    }

    /// An unsigned integer as a `size_t`. A constant stays one.
    pub(crate) fn as_size(&mut self, value: Val) -> Val {
        let size = self.writer.size_type();
        match self.writer.out.constant_value(value.id) {
            Some(number) => self.writer.int(size, number),
            None => self.resize(value, size),
        }
    }

    /// The integer with the bits of a float or pointer, lane by lane.
    pub(crate) fn bits_of(&mut self, value: Val) -> Val {
        let ty = self.writer.with_width(value.ty, self.writer.width(value.ty).max(1));
        match self.writer.scalar_kind(value.ty) {
            TyKind::Pointer(..) => self.conversion(Op::ConvertPtrToU, ty, value),
            TyKind::Float(_) => self.op(Op::Bitcast, ty, [value]),
            _ => value,
        }
    }

    /// The inverse of [`Self::bits_of`].
    pub(crate) fn with_bits(&mut self, ty: Ty, bits: Val) -> Val {
        match self.writer.scalar_kind(ty) {
            _ if ty == bits.ty => bits,
            TyKind::Pointer(..) => self.op(Op::ConvertUToPtr, ty, [bits]),
            _ => self.op(Op::Bitcast, ty, [bits]),
        }
    }
}
