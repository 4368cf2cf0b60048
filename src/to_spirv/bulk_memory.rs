//! `llvm.memcpy`, `llvm.memmove` and `llvm.memset`.

use super::code::Routine;
use super::memory::{MemoryOperands, alignment_word};
use super::{Shape, Translator, Ty, Val};
use crate::error::Result;
use crate::llvm::{Access, Align, BinaryOp, Call, Predicate, Value};
use crate::spirv::{Decoration, Id, Op, StorageClass};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bulk {
    Copy,
    Move,
    Set,
}

/// A `memmove` of up to this many bytes goes through the stack, and a `memset` to zero copies from a constant.
const SMALL_BYTES: u64 = 4096;

/// The alignment of the constant zeros.
const ZEROS_ALIGN: u64 = 16;

impl Translator<'_> {
    pub(super) fn bulk_memory(&mut self, bulk: Bulk, call: &Call) -> Result<()> {
        let ir = self.ir;
        let &[target, source, length, volatile] = &ir[call.arguments] else {
            return Err(super::call::wrong_signature());
        };
        if ir.is_zero(length) {
            return Ok(());
        }
        let align_of = |index| ir.parameter_align(call.attributes, index);
        // Before version 1.4, one alignment stands for both pointers.
        let align = if bulk == Bulk::Set { align_of(0) } else { align_of(0).min(align_of(1)) };
        let (volatile, small) = (!ir.is_zero(volatile), ir.as_unsigned(length).filter(|&bytes| bytes <= SMALL_BYTES));
        let operands = MemoryOperands::new(Some(align), volatile);
        let (target, length) = (self.operand(target)?, self.operand(length)?);
        if !matches!(self.shape(length.ty), Shape::Int(_)) {
            return Err(super::call::wrong_signature());
        }
        match (bulk, small) {
            (Bulk::Copy, _) => {
                let source = self.copy_source(source, small, Align::from_bytes(align).unwrap_or_default())?;
                self.copy(target, source, length, &operands)
            }
            (Bulk::Move, Some(bytes)) => {
                let (source, buffer) = (self.operand(source)?, self.byte_array(bytes));
                let buffer = self.stack_variable(buffer);
                self.out.decorate(buffer.id, Decoration::Alignment, &[alignment_word(align)]);
                self.copy(buffer, source, length, &operands)?;
                self.copy(target, buffer, length, &operands)
            }
            (Bulk::Move, None) => {
                self.operand(source).and_then(|source| self.move_in_loop(target, source, length, volatile))
            }
            (Bulk::Set, Some(_)) if ir.is_zero(source) => {
                let align = align.min(ZEROS_ALIGN);
                let zeros = self.zeros(small.unwrap_or(1));
                self.copy(target, zeros, length, &MemoryOperands::new(Some(align), volatile))
            }
            (Bulk::Set, _) => self.operand(source).and_then(|byte| self.fill_in_loop(target, byte, length, volatile)),
        }
    }

    /// The source of a `memcpy`. That of a built-in variable is first loaded onto the stack.
    fn copy_source(&mut self, source: Value, bytes: Option<u64>, align: Align) -> Result<Val> {
        let address = self.address(source)?;
        let Some(bytes @ (4 | 8 | 12 | 16 | 24 | 32)) = bytes.filter(|_| address.ty == Ty::BUILT_IN_ADDRESS) else {
            return self.operand(source);
        };
        let word = self.int_type(32);
        let ty = self.vector_type(word, (bytes as u32 / 4).next_power_of_two());
        let (value, buffer) = (self.load_built_in(address, ty)?, self.stack_variable(ty));
        self.out.decorate(buffer.id, Decoration::Alignment, &[align.bytes().map_or(1, alignment_word).max(32)]);
        self.store_to(buffer, value, Access::PLAIN).map(|()| buffer)
    }

    fn copy(&mut self, target: Val, source: Val, length: Val, operands: &MemoryOperands) -> Result<()> {
        self.pointer_parts(source)?;
        self.check_writable(target)?;
        self.code.push_parts(Op::CopyMemorySized, &[target.id, source.id, length.id], operands.words());
        Ok(())
    }

    fn byte_array(&mut self, bytes: u64) -> Ty {
        let byte = self.int_type(8);
        self.array_type(byte, bytes)
    }

    /// A constant variable of at least so many zeros.
    fn zeros(&mut self, bytes: u64) -> Val {
        let content = self.byte_array(bytes.next_power_of_two());
        self.own_variable(StorageClass::UniformConstant, content, None, |this, variable| {
            this.out.decorate(variable, Decoration::Constant, &[]);
            this.out.decorate(variable, Decoration::Alignment, &[ZEROS_ALIGN as u32]);
        })
    }

    fn fill_in_loop(&mut self, target: Val, byte: Val, length: Val, volatile: bool) -> Result<()> {
        let (byte_type, void) = (self.int_type(8), self.make(Shape::Void));
        let (target, byte) = (self.point_at(target, byte_type)?, self.coerce(byte, byte_type)?);
        let routine = Routine::Fill { class: self.pointer_parts(target)?.0, length: length.ty, volatile };
        self.call_routine(routine, void, [target, byte, length], |this, [target, byte, length]| {
            let entry = this.out.fresh_id();
            this.label(entry);
            this.count_up(entry, length, |this, index| {
                let address = this.emit(Op::InBoundsPtrAccessChain, target.ty, &[target.id, index.id]);
                this.store_to(address, byte, Access { volatile, ..Access::PLAIN })
            })
        })
        .map(drop)
    }

    fn move_in_loop(&mut self, target: Val, source: Val, length: Val, volatile: bool) -> Result<()> {
        let (byte, void, access) = (self.int_type(8), self.make(Shape::Void), Access { volatile, ..Access::PLAIN });
        let (target, source) = (self.point_at(target, byte)?, self.point_at(source, byte)?);
        let classes = [self.pointer_parts(target)?.0, self.pointer_parts(source)?.0];
        let routine = Routine::Move { classes, length: length.ty, volatile };
        self.call_routine(routine, void, [target, source, length], |this, [target, source, length]| {
            let entry = this.out.fresh_id();
            this.label(entry);
            // Two pointers can overlap across classes only if one is generic, and compare only once both are.
            let [to, from] = [(target, classes[0]), (source, classes[1])].map(|(pointer, class)| {
                let is_other = !matches!(class, StorageClass::Generic | StorageClass::UniformConstant);
                let pointer = if is_other && classes.contains(&StorageClass::Generic) {
                    let generic = this.pointer_type(StorageClass::Generic, byte);
                    this.emit(Op::PtrCastToGeneric, generic, &[pointer.id])
                } else {
                    pointer
                };
                this.bits_of(pointer)
            });
            let (is_backwards, last) =
                (this.compare(Predicate::Ugt, to, from), this.binary_by(BinaryOp::Sub, length, 1));
            this.count_up(entry, length, |this, count| {
                let from_end = this.binary(BinaryOp::Sub, last, count);
                let index = this.select(is_backwards, from_end, count);
                let [target, source] =
                    [target, source].map(|base| this.emit(Op::InBoundsPtrAccessChain, base.ty, &[base.id, index.id]));
                let value = this.load_from(source, byte, access)?;
                this.store_to(target, value, access)
            })
        })
        .map(drop)
    }

    /// Ends the block `entry` with a loop that does `step` for each number below `count`, and then returns.
    fn count_up(&mut self, entry: Id, count: Val, step: impl FnOnce(&mut Self, Val) -> Result<()>) -> Result<()> {
        let [head, body, exit, next] = [(); 4].map(|()| self.out.fresh_id());
        let (zero, one, type_id) = (self.int(count.ty, 0), self.int(count.ty, 1), self.type_id(count.ty));
        self.code.push(Op::Branch, &[head]);
        self.label(head);
        let index = self.emit(Op::Phi, count.ty, &[zero.id, entry, next, body]);
        let goes_on = self.compare(Predicate::Ult, index, count);
        self.code.push(Op::BranchConditional, &[goes_on.id, body, exit]);
        self.label(body);
        step(self, index)?;
        self.out.define(&mut self.code, next, Op::IAdd, type_id, &[index.id, one.id]);
        self.code.push(Op::Branch, &[head]);
        self.label(exit);
        self.code.push(Op::Return, &[]);
        Ok(())
    }
}
