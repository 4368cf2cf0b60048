//! Arithmetic, comparisons, conversions and selection, which instructions and constant expressions share.

use super::{Shape, Translator, Ty, Val};
use crate::calls::{attributes, operators, right_of};
use crate::error::{Error, Result};
use crate::llvm::{self, BinaryOp, CastOp, ConstantKind, Flags, FloatKind, Predicate, TypeId, Value};
use crate::spirv::{Decoration, FPFastMathMode, Op, StorageClass};

impl Translator<'_> {
    /// Translates an operation that has no effect, and whose result has the type `ty`.
    #[inline]
    pub(super) fn expression(&mut self, op: &llvm::Op, ty: TypeId) -> Result<Val> {
        match *op {
            llvm::Op::Binary { op, flags, left, right } => {
                let (left, right) = (self.operand(left)?, self.operand(right)?);
                Ok(self.flagged_binary(op, flags, left, right))
            }
            llvm::Op::GetElementPtr { flags, source, pointer, indices } => {
                self.element_pointer(flags, source, pointer, &self.ir[indices], ty)
            }
            llvm::Op::Compare { predicate, left, right, .. } => {
                let (left, right) = (self.comparand(left)?, self.comparand(right)?);
                Ok(self.compare(predicate, left, right))
            }
            llvm::Op::Cast { op, value, .. } => self.cast(op, value, ty),
            llvm::Op::Select { condition, if_true, if_false, .. } => {
                let (condition, ty) = (self.operand(condition)?, self.common_type(if_true, ty)?);
                let (if_true, if_false) = (self.operand_as(if_true, ty)?, self.operand_as(if_false, ty)?);
                Ok(self.select(condition, if_true, if_false))
            }
            llvm::Op::FNeg { value, .. } => self.operand(value).map(|value| self.negate(value)),
            llvm::Op::Freeze { value } => self.freeze(value),
            llvm::Op::ExtractElement { vector, index } => self.extract_element(vector, index),
            llvm::Op::InsertElement { vector, element, index } => self.insert_element(vector, element, index),
            llvm::Op::ShuffleVector { first, second, mask } => self.shuffle(first, second, mask, ty),
            llvm::Op::ExtractValue { aggregate, indices } => self.extract_value(aggregate, &self.ir[indices], ty),
            llvm::Op::InsertValue { aggregate, element, indices } => {
                self.insert_value(aggregate, element, &self.ir[indices])
            }
            _ => Err(Error::malformed(format!("`{}` cannot stand here", op.keyword()))),
        }
    }

    /// The type for a choice among values of LLVM type `ty`: that of `first`, if it is fit to be.
    pub(super) fn common_type(&mut self, first: Value, ty: TypeId) -> Result<Ty> {
        if let (llvm::Type::Pointer(address_space), None) = (self.ir[ty], self.ir.constant(first)) {
            let first = self.operand(first)?;
            match self.shape(first.ty) {
                Shape::Pointer(class, _) if class != self.storage_class(address_space)? => {}
                _ => return Ok(first.ty),
            }
        }
        self.ty(ty)
    }

    /// SPIR-V has no poison, so only what is undefined in so many words needs fixing.
    fn freeze(&mut self, value: Value) -> Result<Val> {
        let translated = self.operand(value)?;
        match self.ir.constant(value) {
            Some(ConstantKind::Undef | ConstantKind::Poison) => Ok(self.null(translated.ty)),
            _ => Ok(translated),
        }
    }

    #[inline]
    pub(super) fn flagged_binary(&mut self, op: BinaryOp, flags: Flags, left: Val, right: Val) -> Val {
        if matches!(op, BinaryOp::FAdd | BinaryOp::FSub) && !flags.contains(Flags::ALLOW_CONTRACT) {
            self.body.forbids_contraction = true;
        }
        let result = self.binary(op, left, right);
        if !flags.is_empty() && !self.body.is_initializer && !matches!(self.shape(result.ty), Shape::Lanes(..)) {
            match self.scalar_shape(result.ty) {
                Shape::Float(FloatKind::BFloat) => {}
                Shape::Float(_) if self.target.fast_math => self.fast_math(result, flags),
                Shape::Int(_) if self.target.wrap_flags => {
                    for decoration in
                        attributes::WRAP.iter().filter(|row| flags.contains(row.llvm)).map(|row| row.spirv)
                    {
                        self.out.decorate(result.id, decoration, &[]);
                    }
                }
                _ => {}
            }
        }
        result
    }

    fn fast_math(&mut self, result: Val, flags: Flags) {
        let extended = if self.target.extended_fast_math { attributes::EXTENDED_FAST_MATH } else { &[] };
        let rows = attributes::FAST_MATH.iter().chain(extended).filter(|row| flags.contains(row.llvm));
        let mask = if flags.contains(Flags::FAST) { FPFastMathMode::Fast.0 } else { rows.map(|row| row.spirv.0).sum() };
        if mask != 0 && !self.is_declared(self.body.attachments, Decoration::FPFastMathMode) {
            self.out.decorate(result.id, Decoration::FPFastMathMode, &[mask]);
        }
    }

    #[inline]
    pub(super) fn binary(&mut self, op: BinaryOp, left: Val, right: Val) -> Val {
        let instruction = right_of(operators::BINARY, op).unwrap_or(Op::Nop);
        match self.scalar_shape(left.ty) {
            Shape::Bool => match (right_of(operators::LOGICAL, op), op) {
                (Some(logical), _) => self.op(logical, left.ty, [left, right]),
                // The only divisor is 1, and the only shift is by 0.
                (None, BinaryOp::URem | BinaryOp::SRem) => self.null(left.ty),
                (None, _) => left,
            },
            // `float` has over twice the digits, so rounding twice gives the same as rounding once.
            Shape::Float(FloatKind::BFloat) => {
                let wide = [left, right].map(|operand| self.widen_bfloat(operand));
                let result = self.op(instruction, wide[0].ty, wide);
                self.op(Op::FConvert, left.ty, [result])
            }
            _ => self.op(instruction, left.ty, [left, right]),
        }
    }

    /// `left op right`, with a constant on the right.
    pub(super) fn binary_by(&mut self, op: BinaryOp, left: Val, right: u64) -> Val {
        let right = self.int(left.ty, right);
        self.binary(op, left, right)
    }

    pub(super) fn negate(&mut self, value: Val) -> Val {
        if self.scalar_shape(value.ty) != Shape::Float(FloatKind::BFloat) {
            return self.op(Op::FNegate, value.ty, [value]);
        }
        let bits = self.bits_of(value);
        let flipped = self.binary_by(BinaryOp::Xor, bits, 1 << 15);
        self.op(Op::Bitcast, value.ty, [flipped])
    }

    /// An operand of a comparison. Pointers are compared as numbers, which every version can do.
    #[inline]
    fn comparand(&mut self, value: Value) -> Result<Val> {
        let ir = self.ir;
        let operand = self.operand(value)?;
        match self.scalar_shape(operand.ty) {
            Shape::Pointer(..) => Ok(self.bits_of(operand)),
            shape if matches!(shape, Shape::Handle(..)) || ir.address_space(ir.type_of(value)).is_some() => {
                Err(Error::unsupported("SPIR-V cannot compare images, samplers, queues, events and their like")
                    .with_help("use `is_valid_event` or `is_valid_reserve_id`, or keep a flag beside the object"))
            }
            _ => Ok(operand),
        }
    }

    #[inline]
    pub(super) fn compare(&mut self, predicate: Predicate, left: Val, right: Val) -> Val {
        let ty = self.with_scalar(left.ty, Shape::Bool);
        let Some(op) = right_of(operators::COMPARISONS, predicate) else {
            return self.int(ty, (predicate == Predicate::FTrue).into());
        };
        match (self.scalar_shape(left.ty), predicate) {
            (Shape::Bool, Predicate::Eq) => self.op(Op::LogicalEqual, ty, [left, right]),
            (Shape::Bool, Predicate::Ne) => self.op(Op::LogicalNotEqual, ty, [left, right]),
            // Extending the sign keeps both orders.
            (Shape::Bool, _) => {
                let wide = self.with_width(ty, 32);
                let operands = [left, right].map(|operand| self.convert(CastOp::SExt, operand, wide));
                self.op(op, ty, operands)
            }
            (Shape::Float(FloatKind::BFloat), _) => {
                let operands = [left, right].map(|operand| self.widen_bfloat(operand));
                self.op(op, ty, operands)
            }
            _ => self.op(op, ty, [left, right]),
        }
    }

    /// Compares with a constant.
    pub(super) fn compare_with(&mut self, predicate: Predicate, left: Val, right: u64) -> Val {
        let right = self.int(left.ty, right);
        self.compare(predicate, left, right)
    }

    pub(super) fn select(&mut self, condition: Val, if_true: Val, if_false: Val) -> Val {
        let ty = if_true.ty;
        // `OpSelect` takes no image or sampler, so the choice is an index into a variable that holds both.
        if let Shape::Handle(Op::TypeImage | Op::TypeSampler, _) = self.shape(ty) {
            let (pair, element) = (self.array_type(ty, 2), self.pointer_type(StorageClass::Function, ty));
            let (variable, word) = (self.stack_variable(pair), self.int_type(32));
            let both = self.emit(Op::CompositeConstruct, pair, &[if_false.id, if_true.id]);
            self.code.push(Op::Store, &[variable.id, both.id]);
            let index = self.convert(CastOp::ZExt, condition, word);
            let chosen = self.emit(Op::InBoundsAccessChain, element, &[variable.id, index.id]);
            return self.emit(Op::Load, ty, &[chosen.id]);
        }
        let condition = if matches!(self.shape(ty), Shape::Vector(..)) { self.splat(condition, ty) } else { condition };
        self.op(Op::Select, ty, [condition, if_true, if_false])
    }

    fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Result<Val> {
        let ir = self.ir;
        let is_address = |ty| matches!(ir[ty], llvm::Type::Pointer(_) | llvm::Type::Target { .. });
        if matches!(op, CastOp::BitCast | CastOp::AddrSpaceCast) && is_address(ty) && is_address(ir.type_of(value)) {
            let pointer = self.address(value)?;
            return match (ir[ty], self.shape(pointer.ty)) {
                (llvm::Type::Pointer(space), Shape::Pointer(..)) => self.cast_address_space(pointer, space),
                (llvm::Type::Target { .. }, _) => self.ty(ty).and_then(|ty| self.operand_as(value, ty)),
                _ => Ok(pointer),
            };
        }
        let (value, result) = (self.operand(value)?, self.ty(ty)?);
        match (op, self.scalar_shape(value.ty), self.scalar_shape(result)) {
            (CastOp::AddrSpaceCast, ..) => {
                let cast = self.cast_address_space(value, ir.address_space(ty).unwrap_or(0))?;
                self.coerce(cast, result)
            }
            (_, Shape::Handle(op, _), _) | (_, _, Shape::Handle(op, _)) => {
                Err(Error::unsupported(format!("SPIR-V cannot convert between an {op:?} and a number"))
                    .with_help("`CLK_NULL_EVENT` and `CLK_NULL_RESERVE_ID` are such casts: leave the variable unset"))
            }
            (CastOp::BitCast, ..) => self.bitcast(value, result),
            _ => Ok(self.convert(op, value, result)),
        }
    }

    /// Moves a pointer to another address space. Where SPIR-V has no such cast, the pointer stays as it is: it can
    /// still be loaded from, and is refused only where its storage class would matter.
    pub(super) fn cast_address_space(&mut self, pointer: Val, address_space: u32) -> Result<Val> {
        let to = self.storage_class(address_space)?;
        let Shape::Pointer(from, pointee) = self.scalar_shape(pointer.ty) else { return Ok(pointer) };
        let is_usm = |class| matches!(class, StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA);
        let is_plain =
            |class| matches!(class, StorageClass::Function | StorageClass::Workgroup | StorageClass::CrossWorkgroup);
        let is_castable = |class| class == StorageClass::Generic || is_usm(class) || is_plain(class);
        if from == to || !is_castable(from) || !is_castable(to) {
            return Ok(pointer);
        }
        // The classes form a tree: generic, then the plain ones, then below global those of shared memory.
        let (mut pointer, mut from) = (pointer, from);
        while from != to {
            let (op, next) = match from {
                _ if is_usm(from) => (Op::PtrCastToCrossWorkgroupALTERA, StorageClass::CrossWorkgroup),
                StorageClass::CrossWorkgroup if is_usm(to) => (Op::CrossWorkgroupCastToPtrALTERA, to),
                StorageClass::Generic if is_usm(to) => (Op::GenericCastToPtr, StorageClass::CrossWorkgroup),
                StorageClass::Generic => (Op::GenericCastToPtr, to),
                _ => (Op::PtrCastToGeneric, StorageClass::Generic),
            };
            let ty = self.with_scalar(pointer.ty, Shape::Pointer(next, pointee));
            (pointer, from) = (self.op(op, ty, [pointer]), next);
        }
        Ok(pointer)
    }

    /// A conversion between numbers, or between numbers and pointers.
    pub(super) fn convert(&mut self, op: CastOp, value: Val, ty: Ty) -> Val {
        if value.ty == ty {
            return value;
        }
        let is_signed = matches!(op, CastOp::SExt | CastOp::SIToFP);
        if self.is_bool(value.ty) {
            let integer = if self.is_integer(ty) { ty } else { self.with_width(ty, 32) };
            let (one, zero) =
                (if is_signed { self.all_ones(integer) } else { self.int(integer, 1) }, self.int(integer, 0));
            let extended = self.select(value, one, zero);
            return self.convert(op, extended, ty);
        }
        if self.is_bool(ty) {
            let integer = if self.is_integer(value.ty) { value.ty } else { self.with_width(ty, 32) };
            let value = self.convert(op, value, integer);
            let lowest = self.binary_by(BinaryOp::And, value, 1);
            return self.compare_with(Predicate::Ne, lowest, 0);
        }
        let instruction = right_of(operators::CASTS, op).unwrap_or(Op::Bitcast);
        let value = self.convertible(instruction, value, ty);
        self.op(instruction, ty, [value])
    }

    /// `value` as what `op` can turn into `ty`. `OpFConvert` must change the width, and both 16-bit formats fit in a
    /// `float`.
    pub(super) fn convertible(&mut self, op: Op, value: Val, ty: Ty) -> Val {
        if op != Op::FConvert || self.width(ty) != 16 || self.width(value.ty) != 16 {
            return value;
        }
        let wide = self.with_scalar(ty, Shape::Float(FloatKind::Float));
        self.op(op, wide, [value])
    }

    /// An integer, zero-extended or cut to the type `ty`.
    pub(super) fn resize(&mut self, value: Val, ty: Ty) -> Val {
        self.convert(CastOp::ZExt, value, ty)
    }

    /// The integer with the bits of a float or pointer, lane by lane.
    pub(super) fn bits_of(&mut self, value: Val) -> Val {
        let ty = self.with_width(value.ty, self.width(value.ty).max(1));
        match self.scalar_shape(value.ty) {
            Shape::Pointer(..) => self.op(Op::ConvertPtrToU, ty, [value]),
            Shape::Float(_) => self.op(Op::Bitcast, ty, [value]),
            _ => value,
        }
    }

    /// The inverse of [`Self::bits_of`].
    pub(super) fn with_bits(&mut self, ty: Ty, bits: Val) -> Val {
        match self.scalar_shape(ty) {
            _ if ty == bits.ty => bits,
            Shape::Pointer(..) => self.op(Op::ConvertUToPtr, ty, [bits]),
            _ => self.op(Op::Bitcast, ty, [bits]),
        }
    }
}
