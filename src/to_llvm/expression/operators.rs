//! Arithmetic, comparisons and conversions.

use std::cmp::Ordering;

use super::{Context, Emit};
use crate::calls::formats::Number;
use crate::calls::spirv_names::Suffixes;
use crate::calls::{Mapping, operators};
use crate::error::Result;
use crate::llvm::{self, BinaryOp, CastOp, Flags, Predicate, TypeId, Value};
use crate::spirv::{Decoration, FPRoundingMode, Inst, Op, view};
use crate::to_llvm::input::instructions::result_of;
use crate::to_llvm::refusals::wrong_operands;
use crate::to_llvm::writer::signature::Argument;

impl<S> Context<'_, '_, S>
where
    Self: Emit,
{
    #[inline]
    pub(crate) fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.emit_as(llvm::Op::Binary { op, flags: Flags::NONE, left, right }, self.writer.ir.type_of(left))
    }

    #[inline]
    pub(crate) fn compare(&mut self, predicate: Predicate, left: Value, right: Value) -> Value {
        let ty = self.writer.ir.shaped_like(TypeId::I1, self.writer.ir.type_of(left));
        self.emit_as(llvm::Op::Compare { predicate, flags: Flags::NONE, left, right }, ty)
    }

    pub(crate) fn compare_with_zero(&mut self, predicate: Predicate, value: Value) -> Value {
        let zero = self.writer.ir.zero(self.writer.ir.type_of(value));
        self.compare(predicate, value, zero)
    }

    pub(crate) fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.emit_as(
            llvm::Op::Select { flags: Flags::NONE, condition, if_true, if_false },
            self.writer.ir.type_of(if_true),
        )
    }

    #[inline]
    pub(crate) fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        self.emit_as(llvm::Op::Cast { op, flags: Flags::NONE, value }, ty)
    }

    /// An integer at the width of `ty`, made wider by `extension`.
    pub(crate) fn resize(&mut self, extension: CastOp, value: Value, ty: TypeId) -> Value {
        match self.writer.ir.width(self.writer.ir.type_of(value)).cmp(&self.writer.ir.width(ty)) {
            Ordering::Less => self.cast(extension, value, ty),
            Ordering::Equal => value,
            Ordering::Greater => self.cast(CastOp::Trunc, value, ty),
        }
    }

    /// The value of an instruction that is an operator in LLVM, or a few of them.
    #[inline(always)]
    pub(super) fn operator(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
        let op = inst.op();
        Ok(Some(match op {
            Op::Bitcast
            | Op::PtrCastToGeneric
            | Op::GenericCastToPtr
            | Op::PtrCastToCrossWorkgroupALTERA
            | Op::CrossWorkgroupCastToPtrALTERA => {
                let value = self.sole_operand(inst)?;
                self.reinterpret(value, ty)?
            }
            Op::Select => {
                let view::Select { condition, if_true, if_false, .. } = view::Select::of(inst);
                let [condition, if_true, if_false] = self.values([condition, if_true, if_false])?;
                self.select(condition, if_true, if_false)
            }
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => {
                let [base, shift] = self.both_operands(inst)?;
                let shift = self.resize(CastOp::ZExt, shift, ty);
                self.shift(operators::BINARY.to_llvm(op).unwrap_or(BinaryOp::Shl), base, shift)?
            }
            Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod if self.input.has_poison => {
                self.total_division(inst, ty)?
            }
            _ if op.is_conversion() => self.conversion(inst, ty)?,

            _ => match (operators::BINARY.to_llvm(op), op) {
                (Some(op), _) => self.both_operands(inst).map(|[left, right]| self.binary(op, left, right))?,
                (_, Op::ConvertPtrToU) => {
                    self.sole_operand(inst).map(|value| self.cast(CastOp::PtrToInt, value, ty))?
                }
                (_, Op::ConvertUToPtr) => {
                    self.sole_operand(inst).map(|value| self.cast(CastOp::IntToPtr, value, ty))?
                }
                _ => return self.comparison_or_rarer(inst, ty),
            },
        }))
    }

    fn comparison_or_rarer(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
        let op = inst.op();
        if let Some(predicate) = operators::COMPARISONS.to_llvm(op) {
            return self.both_operands(inst).map(|[left, right]| Some(self.compare(predicate, left, right)));
        }
        if let Some(op) = operators::LOGICAL.to_llvm(op) {
            return self.both_operands(inst).map(|[left, right]| Some(self.binary(op, left, right)));
        }
        Ok(Some(match op {
            Op::FNegate => {
                self.sole_operand(inst).and_then(|value| self.emit(llvm::Op::FNeg { flags: Flags::NONE, value }))?
            }
            Op::SNegate => {
                let value = self.sole_operand(inst)?;
                let zero = self.writer.ir.zero(ty);
                self.binary(BinaryOp::Sub, zero, value)
            }
            Op::Not | Op::LogicalNot => {
                let value = self.sole_operand(inst)?;
                let ones = self.writer.splat_number(ty, -1)?;
                self.binary(BinaryOp::Xor, value, ones)
            }
            Op::SMod | Op::FMod => {
                self.both_operands(inst).map(|[dividend, divisor]| self.modulo(op, dividend, divisor))?
            }
            Op::VectorTimesScalar => {
                let [vector, scalar] = self.both_operands(inst)?;
                let factor = self.broadcast(scalar, ty)?;
                self.binary(BinaryOp::FMul, vector, factor)
            }
            Op::PtrDiff => self.pointer_difference(inst, ty)?,
            Op::SizeOf => {
                let pointee = self.input.pointee_of(view::Unary::of(inst).operand);
                let size = self.writer.size_of(self.writer.ty(pointee.ok_or_else(|| wrong_operands(op))?)?)?;
                self.writer.splat_number(ty, size as i64)?
            }
            _ => return self.matrix_operation(inst, ty),
        }))
    }

    /// A division that divides by 1 where LLVM's would be undefined behaviour. Any result will do there.
    fn total_division(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let op = inst.op();
        let [mut dividend, mut divisor] = self.both_operands(inst)?;
        if self.writer.ir.as_signed(divisor).is_none_or(|divisor| matches!(divisor, 0 | -1)) {
            divisor = self.emit(llvm::Op::Freeze { value: divisor })?;
            let mut fails = self.compare_with_zero(Predicate::Eq, divisor);
            if !matches!(op, Op::UDiv | Op::UMod) {
                dividend = self.emit(llvm::Op::Freeze { value: dividend })?;
                let zero = self.writer.ir.zero(ty);
                let minus_one = self.writer.splat_number(ty, -1)?;
                let negated = self.binary(BinaryOp::Sub, zero, dividend);
                // Zero is its own negation too, and may as well be divided by 1.
                let is_least = self.compare(Predicate::Eq, dividend, negated);
                let negates = self.compare(Predicate::Eq, divisor, minus_one);
                let overflows = self.binary(BinaryOp::And, is_least, negates);
                fails = self.binary(BinaryOp::Or, fails, overflows);
            }
            let one = self.writer.splat_number(ty, 1)?;
            divisor = self.select(fails, one, divisor);
        }
        Ok(match operators::BINARY.to_llvm(op) {
            Some(op) => self.binary(op, dividend, divisor),
            None => self.modulo(op, dividend, divisor),
        })
    }

    /// The distance between two pointers in elements, which for untyped pointers are bytes.
    fn pointer_difference(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let element = self
            .input
            .pointee_of(view::Binary::of(inst).left)
            .map_or(Ok(TypeId::I8), |element| self.writer.ty(element))?;
        let size = self.writer.size_of(element)?;
        let wide = self.writer.ir.shaped_like(self.input.size_type, ty);
        let [left, right] = self.both_operands(inst)?.map(|pointer| self.cast(CastOp::PtrToInt, pointer, wide));
        let bytes = self.binary(BinaryOp::Sub, left, right);
        let size = self.writer.splat_number(wide, size as i64)?;
        let elements = self.binary(BinaryOp::SDiv, bytes, size);
        Ok(self.resize(CastOp::SExt, elements, ty))
    }

    /// The remainder with the sign of the divisor, where LLVM's has that of the dividend.
    fn modulo(&mut self, op: Op, dividend: Value, divisor: Value) -> Value {
        let (remainder, add, is_negative, is_not_zero) = match op {
            Op::FMod => (BinaryOp::FRem, BinaryOp::FAdd, Predicate::FOlt, Predicate::FOne),
            _ => (BinaryOp::SRem, BinaryOp::Add, Predicate::Slt, Predicate::Ne),
        };
        let remainder = self.binary(remainder, dividend, divisor);
        let signs = [remainder, divisor].map(|value| self.compare_with_zero(is_negative, value));
        let differ = self.binary(BinaryOp::Xor, signs[0], signs[1]);
        let is_not_zero = self.compare_with_zero(is_not_zero, remainder);
        let is_off = self.binary(BinaryOp::And, differ, is_not_zero);
        let moved = self.binary(add, remainder, divisor);
        self.select(is_off, moved, remainder)
    }

    /// The same bits, or the same address, as another type.
    pub(crate) fn reinterpret(&mut self, value: Value, ty: TypeId) -> Result<Value> {
        let from = self.writer.ir.type_of(value);
        Ok(match (self.writer.ir.address_space(from), self.writer.ir.address_space(ty)) {
            _ if from == ty => value,
            _ if self.writer.ir.is_opaque(from) || self.writer.ir.is_opaque(ty) => {
                self.call_instruction(Op::Bitcast, &[Argument::of(value)], ty)?
            }
            (Some(_), Some(_)) => self.cast(CastOp::AddrSpaceCast, value, ty),
            (None, None) => self.cast(CastOp::BitCast, value, ty),
            (Some(_), None) => {
                let integer = self.writer.ir.shaped_like(self.input.size_type, from);
                let address = self.cast(CastOp::PtrToInt, value, integer);
                self.reinterpret(address, ty)?
            }
            (None, Some(_)) => {
                let integer = self.writer.ir.shaped_like(self.input.size_type, ty);
                let address = self.reinterpret(value, integer)?;
                self.cast(CastOp::IntToPtr, address, ty)
            }
        })
    }

    /// A conversion between numbers. One that rounds in its own way or saturates is a call.
    fn conversion(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let op = inst.op();
        let value = self.sole_operand(inst)?;
        let from = self.writer.ir.type_of(value);
        let mut suffixes = Suffixes::default();
        for found in self.input.decorations.of(result_of(inst)) {
            match found.decoration {
                Decoration::FPRoundingMode => suffixes.rounding = Some(FPRoundingMode(found.operand(0))),
                Decoration::SaturatedConversion => suffixes.saturated = true,
                _ => {}
            }
        }
        // OpenCL C has no casts of vectors, so its runtimes expect calls for them.
        let is_of_opencl = |ty| {
            matches!(self.writer.ir.lanes(ty), Some(2..=4 | 8 | 16))
                && Number::of(self.writer.ir.scalar_type(ty)).is_some()
        };
        let is_vector_cast = self.calls_for_vector_casts() && is_of_opencl(from) && is_of_opencl(ty);
        if is_vector_cast
            || suffixes != Suffixes::default()
            || matches!(op, Op::SatConvertSToU | Op::SatConvertUToS)
            || self.writer.ir.is_opaque(ty)
        {
            return self.conversion_call(op, value, ty, suffixes);
        }
        Ok(match (op, self.writer.ir.width(from).cmp(&self.writer.ir.width(ty))) {
            (Op::UConvert, _) => self.resize(CastOp::ZExt, value, ty),
            (Op::SConvert, _) => self.resize(CastOp::SExt, value, ty),
            (Op::FConvert, Ordering::Less) => self.cast(CastOp::FPExt, value, ty),
            (Op::FConvert, Ordering::Greater) => self.cast(CastOp::FPTrunc, value, ty),
            (Op::FConvert, Ordering::Equal) if from == ty => value,
            // Between `half` and `bfloat`. A float holds either exactly.
            (Op::FConvert, Ordering::Equal) if self.writer.ir.is_float(ty) => {
                let float = self.writer.ir.shaped_like(TypeId::FLOAT, ty);
                let wide = self.cast(CastOp::FPExt, value, float);
                self.cast(CastOp::FPTrunc, wide, ty)
            }
            _ => match operators::CASTS.to_llvm(op).ok_or_else(|| wrong_operands(op))? {
                // OpenCL leaves it to the device what a number out of range becomes.
                cast @ (CastOp::FPToSI | CastOp::FPToUI) => {
                    let integer = self.cast(cast, value, ty);
                    self.some_value(integer)
                }
                cast => self.cast(cast, value, ty),
            },
        })
    }

    /// An instruction that gives a cooperative matrix, an image or the like, on which LLVM has no operators.
    pub(super) fn opaque_operation(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        match inst.op() {
            Op::Bitcast => self.sole_operand(inst).and_then(|value| self.reinterpret(value, ty)),
            op if op.is_conversion() => self.conversion(inst, ty),
            _ => self.builtin(inst, ty),
        }
    }
}
