//! LLVM's atomic instructions and fences.

use super::code::Routine;
use super::{Shape, Translator, Ty, Val};
use crate::calls::atomics::{self, ORDERINGS, READ_MODIFY_WRITE, SYNC_SCOPES};
use crate::calls::right_of;
use crate::error::{Error, Result};
use crate::llvm::{Access, BinaryOp, FloatKind, Name, Ordering, Predicate, RmwOp, TypeId, Value};
use crate::spirv::{Op, OpenCl, Scope, StorageClass};

impl Translator<'_> {
    fn sync_scope(&self, scope: Name) -> u32 {
        right_of(SYNC_SCOPES, &self.ir[scope]).unwrap_or(Scope::CrossDevice).0
    }

    /// The scope and the semantics of an access. LLVM's orderings cover all memory, and SPIR-V's only what they name.
    fn scope_and_semantics(&self, scope: Name, ordering: Ordering) -> [u32; 2] {
        let order = right_of(ORDERINGS, ordering).map_or(0, |order| order.0);
        [self.sync_scope(scope), if order == 0 { 0 } else { order | atomics::memory_of(StorageClass::Generic).0 }]
    }

    fn synchronization(&mut self, scope: Name, ordering: Ordering) -> [u32; 2] {
        self.scope_and_semantics(scope, ordering).map(|word| self.word(word).id)
    }

    /// The type that an atomic instruction works on in place of `ty`. Those that are `bitwise` take no float.
    pub(super) fn atomic_type(&mut self, ty: Ty, bitwise: bool) -> Result<Ty> {
        match self.shape(ty) {
            Shape::Int(8 | 16 | 32 | 64) => Ok(ty),
            Shape::Float(kind) if !bitwise && kind != FloatKind::BFloat => Ok(ty),
            Shape::Float(_) | Shape::Pointer(..) => Ok(self.int_type(self.width(ty))),
            _ => Err(Error::unsupported("SPIR-V has atomics on floats, pointers and integers of 8 to 64 bits only")),
        }
    }

    fn atomic_operand(&mut self, value: Val, bitwise: bool) -> Result<Val> {
        let ty = self.atomic_type(value.ty, bitwise)?;
        Ok(if ty == value.ty { value } else { self.bits_of(value) })
    }

    pub(super) fn fence(&mut self, ordering: Ordering, scope: Name) {
        let operands = self.synchronization(scope, ordering);
        self.code.push(Op::MemoryBarrier, &operands);
    }

    pub(super) fn atomic_load(&mut self, pointer: Val, ty: Ty, access: Access) -> Result<Val> {
        let carrier = self.atomic_type(ty, false)?;
        let (pointer, [scope, semantics]) =
            (self.point_at(pointer, carrier)?, self.synchronization(access.scope, access.ordering));
        let loaded = self.emit(Op::AtomicLoad, carrier, &[pointer.id, scope, semantics]);
        Ok(self.with_bits(ty, loaded))
    }

    pub(super) fn atomic_store(&mut self, pointer: Val, value: Val, access: Access) -> Result<()> {
        let value = self.atomic_operand(value, false)?;
        let (pointer, [scope, semantics]) =
            (self.point_at(pointer, value.ty)?, self.synchronization(access.scope, access.ordering));
        self.code.push(Op::AtomicStore, &[pointer.id, scope, semantics, value.id]);
        Ok(())
    }

    /// `cmpxchg`, whose `operands` are the pointer, the expected value and the replacement.
    pub(super) fn compare_exchange(
        &mut self,
        operands: [Value; 3],
        access: Access,
        failure: Ordering,
        ty: TypeId,
    ) -> Result<Val> {
        let (pointer, expected) = (self.operand(operands[0])?, self.plain_operand(operands[1])?);
        let replacement = self.plain_operand(operands[2])?;
        // SPIR-V does not let failure be the stronger of the two.
        let success = match (access.ordering, failure) {
            (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
            (success, failure) => success.max(failure),
        };
        let ([scope, equal], [_, unequal]) =
            (self.synchronization(access.scope, success), self.synchronization(access.scope, failure));
        let results = self.exchange_if_equal(pointer, [scope, equal, unequal], expected, replacement)?;
        self.pair(ty, results)
    }

    /// Gives the old value, and whether it was the expected one. `synchronization` is the scope and both semantics.
    pub(super) fn exchange_if_equal(
        &mut self,
        pointer: Val,
        synchronization: [u32; 3],
        expected: Val,
        replacement: Val,
    ) -> Result<[Val; 2]> {
        let ty = expected.ty;
        let replacement = self.coerce(replacement, ty)?;
        let (expected, replacement) = (self.atomic_operand(expected, true)?, self.atomic_operand(replacement, true)?);
        let (pointer, [scope, equal, unequal]) = (self.point_at(pointer, expected.ty)?, synchronization);
        let operands = [pointer.id, scope, equal, unequal, replacement.id, expected.id];
        let old = self.emit(Op::AtomicCompareExchange, expected.ty, &operands);
        Ok([self.with_bits(ty, old), self.compare(Predicate::Eq, old, expected)])
    }

    pub(super) fn read_modify_write(&mut self, op: RmwOp, pointer: Value, value: Value, access: Access) -> Result<Val> {
        let (pointer, value) = (self.operand(pointer)?, self.plain_operand(value)?);
        let instruction = right_of(READ_MODIFY_WRITE, if op == RmwOp::FSub { RmwOp::FAdd } else { op });
        let Some(instruction) = instruction.filter(|&instruction| self.has_atomic(instruction, value.ty)) else {
            return self.update_in_loop(op, pointer, value, self.scope_and_semantics(access.scope, access.ordering));
        };
        let operand = if op == RmwOp::FSub { self.negate(value) } else { self.atomic_operand(value, false)? };
        let (pointer, [scope, semantics]) =
            (self.point_at(pointer, operand.ty)?, self.synchronization(access.scope, access.ordering));
        let old = self.emit(instruction, operand.ty, &[pointer.id, scope, semantics, operand.id]);
        Ok(self.with_bits(value.ty, old))
    }

    /// Whether to use `instruction` on `ty`. A loop does as well as those of an extension, unless that is asked for.
    fn has_atomic(&self, instruction: Op, ty: Ty) -> bool {
        let extension = match (instruction, self.shape(ty)) {
            (Op::AtomicFAddEXT, Shape::Float(FloatKind::Half)) => "SPV_EXT_shader_atomic_float16_add",
            (Op::AtomicFAddEXT, _) => "SPV_EXT_shader_atomic_float_add",
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, _) => "SPV_EXT_shader_atomic_float_min_max",
            _ => return true,
        };
        self.wants(extension) && matches!(self.shape(ty), Shape::Float(kind) if kind != FloatKind::BFloat)
    }

    fn update_in_loop(&mut self, op: RmwOp, pointer: Val, value: Val, synchronization: [u32; 2]) -> Result<Val> {
        let carrier = self.int_type(self.width(value.ty).saturating_mul(self.lanes(value.ty).1).max(1));
        let (carrier, pointer) = (self.atomic_type(carrier, true)?, self.point_at(pointer, value.ty)?);
        let routine = Routine::Update(op, pointer.ty, synchronization);
        self.call_routine(routine, value.ty, [pointer, value], |this, [pointer, value]| {
            let [entry, again, done, seen] = [(); 4].map(|()| this.out.fresh_id());
            let [scope, semantics, relaxed] =
                [synchronization[0], synchronization[1], 0].map(|word| this.word(word).id);
            this.label(entry);
            let pointer = this.point_at(pointer, carrier)?;
            let first = this.emit(Op::AtomicLoad, carrier, &[pointer.id, scope, relaxed]);
            this.code.push(Op::Branch, &[again]);
            this.label(again);
            let expected = this.emit(Op::Phi, carrier, &[first.id, entry, seen, again]);
            let old = this.bitcast(expected, value.ty)?;
            let new = this.updated(op, old, value);
            let (new, carrier_id) = (this.bitcast(new, carrier)?, this.type_id(carrier));
            let operands = [pointer.id, scope, semantics, relaxed, new.id, expected.id];
            this.out.define(&mut this.code, seen, Op::AtomicCompareExchange, carrier_id, &operands);
            let is_done = this.compare(Predicate::Eq, Val { id: seen, ty: carrier }, expected);
            this.code.push(Op::BranchConditional, &[is_done.id, done, again]);
            this.label(done);
            this.code.push(Op::ReturnValue, &[old.id]);
            Ok(())
        })
    }

    /// What `atomicrmw` writes in place of `old`, for the operations that may need a loop.
    fn updated(&mut self, op: RmwOp, old: Val, value: Val) -> Val {
        match op {
            RmwOp::FAdd => self.binary(BinaryOp::FAdd, old, value),
            RmwOp::FSub => self.binary(BinaryOp::FSub, old, value),
            RmwOp::FMax | RmwOp::FMaximumNum => self.extended(OpenCl::fmax, old.ty, &[old, value]),
            RmwOp::FMin | RmwOp::FMinimumNum => self.extended(OpenCl::fmin, old.ty, &[old, value]),
            RmwOp::FMaximum => self.strict_extremum(Predicate::FOgt, old, value),
            RmwOp::FMinimum => self.strict_extremum(Predicate::FOlt, old, value),
            RmwOp::Nand => {
                let both = self.binary(BinaryOp::And, old, value);
                self.op(Op::Not, both.ty, [both])
            }
            RmwOp::UIncWrap => {
                let (wraps, zero) = (self.compare(Predicate::Uge, old, value), self.null(old.ty));
                let next = self.binary_by(BinaryOp::Add, old, 1);
                self.select(wraps, zero, next)
            }
            RmwOp::UDecWrap => {
                // Zero wraps to the largest number here, so one comparison covers both cases.
                let previous = self.binary_by(BinaryOp::Sub, old, 1);
                let wraps = self.compare(Predicate::Uge, previous, value);
                self.select(wraps, value, previous)
            }
            _ => {
                let (fits, difference) =
                    (self.compare(Predicate::Uge, old, value), self.binary(BinaryOp::Sub, old, value));
                let otherwise = if op == RmwOp::USubSat { self.null(old.ty) } else { old };
                self.select(fits, difference, otherwise)
            }
        }
    }
}
