//! The atomics, barriers and fences of OpenCL C. Their orders, scopes and flags need not be constants.

use super::{Site, wrong_signature};
use crate::calls::atomics::{self, OPENCL_FENCES, OPENCL_ORDERS, OPENCL_SCOPES};
use crate::calls::{Pair, right_of};
use crate::error::{Error, Result};
use crate::llvm::{Access, BinaryOp, Predicate, TypeId, Value};
use crate::spirv::{MemorySemantics, Op, Scope};
use crate::to_spirv::{Shape, Translator, Val};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::to_spirv) struct Atomic {
    pub(super) op: Op,
    /// It is one of OpenCL 1.2, and so is relaxed and takes what it compares with by value.
    pub(super) is_legacy: bool,
}

/// A 32-bit operand that is known now or only when the kernel runs.
#[derive(Clone, Copy)]
enum Word {
    Known(u32),
    Computed(Val),
}

impl<'a> Translator<'a> {
    fn word_value(&mut self, word: Word) -> Val {
        match word {
            Word::Known(word) => self.word(word),
            Word::Computed(value) => value,
        }
    }

    fn given_word(&mut self, value: Value) -> Result<Word> {
        if let Some(known) = self.ir.as_unsigned(value) {
            return Ok(Word::Known(known as u32));
        }
        let (value, ty) = (self.operand(value)?, self.int_type(32));
        if matches!(self.shape(value.ty), Shape::Int(_)) {
            Ok(Word::Computed(self.resize(value, ty)))
        } else {
            Err(wrong_signature())
        }
    }

    /// Looks an argument up in `table`, or gives `default` if the call does not have it.
    fn mapped<T: Copy>(
        &mut self,
        given: Option<&Value>,
        table: &[Pair<u32, T>],
        number: fn(T) -> u32,
        default: T,
    ) -> Result<Word> {
        let Some(&given) = given else { return Ok(Word::Known(number(default))) };
        Ok(match self.given_word(given)? {
            Word::Known(key) => Word::Known(number(right_of(table, key).ok_or_else(|| {
                Error::malformed(format!("{key} is no memory order or scope of OpenCL C"))
                    .with_help("use the named constants")
            })?)),
            Word::Computed(key) => {
                let otherwise = self.word(number(default));
                Word::Computed(table.iter().fold(otherwise, |chosen, &Pair { llvm: known, spirv: entry, .. }| {
                    let (is_it, entry) =
                        (self.compare_with(Predicate::Eq, key, known.into()), self.word(number(entry)));
                    self.select(is_it, entry, chosen)
                }))
            }
        })
    }

    fn scope(&mut self, given: Option<&Value>, default: Scope) -> Result<u32> {
        let scope = self.mapped(given, OPENCL_SCOPES, |scope| scope.0, default)?;
        Ok(self.word_value(scope).id)
    }

    /// The semantics for an order and the kinds of memory that it applies to.
    fn semantics(&mut self, given: Option<&Value>, default: MemorySemantics, memory: Word) -> Result<u32> {
        let semantics = match (self.mapped(given, OPENCL_ORDERS, |order| order.0, default)?, memory) {
            (Word::Known(order), Word::Known(memory)) => self.word(order | memory),
            (order, memory) => {
                let (order, memory) = (self.word_value(order), self.word_value(memory));
                self.binary(BinaryOp::Or, order, memory)
            }
        };
        Ok(semantics.id)
    }

    fn fenced_memory(&mut self, flags: Value) -> Result<Word> {
        Ok(match self.given_word(flags)? {
            Word::Known(flags) => {
                Word::Known(OPENCL_FENCES.iter().filter(|row| flags & row.llvm != 0).map(|row| row.spirv.0).sum())
            }
            Word::Computed(flags) => {
                let none = self.word(0);
                Word::Computed(OPENCL_FENCES.iter().fold(none, |all, &Pair { llvm: flag, spirv: memory, .. }| {
                    let bit = self.binary_by(BinaryOp::And, flags, flag.into());
                    let moved = self.binary_by(BinaryOp::Mul, bit, (memory.0 / flag).into());
                    self.binary(BinaryOp::Or, all, moved)
                }))
            }
        })
    }

    pub(super) fn barrier_call(&mut self, op: Op, scope: Scope, order: MemorySemantics, site: Site<'a>) -> Result<Val> {
        let (&flags, rest) = site.arguments.split_first().ok_or_else(wrong_signature)?;
        let memory = self.fenced_memory(flags)?;
        if op == Op::MemoryBarrier {
            let operands = [self.scope(rest.get(1), scope)?, self.semantics(rest.first(), order, memory)?];
            self.code.push(op, &operands);
        } else {
            let order = if matches!(memory, Word::Known(0)) { MemorySemantics(0) } else { order };
            let operands =
                [self.word(scope.0).id, self.scope(rest.first(), scope)?, self.semantics(None, order, memory)?];
            self.code.push(op, &operands);
        }
        Ok(Val::NONE)
    }

    pub(super) fn atomic_call(&mut self, Atomic { op, is_legacy }: Atomic, site: Site<'a>) -> Result<Val> {
        let value_count = match op {
            Op::AtomicLoad
            | Op::AtomicIIncrement
            | Op::AtomicIDecrement
            | Op::AtomicFlagTestAndSet
            | Op::AtomicFlagClear => 0,
            Op::AtomicCompareExchange => 2,
            _ => 1,
        };
        let (given, options) = site.arguments.split_at_checked(1 + value_count).ok_or_else(wrong_signature)?;
        let pointer = self.operand(given[0])?;
        let memory = Word::Known(atomics::memory_of(self.pointer_parts(pointer)?.0).0);
        let order = if is_legacy { MemorySemantics(0) } else { MemorySemantics::SequentiallyConsistent };
        let scope = self.scope(options.get(value_count.max(1)), Scope::Device)?;
        let semantics = self.semantics(options.first(), order, memory)?;
        if op == Op::AtomicCompareExchange {
            let synchronization = [scope, semantics, self.semantics(options.get(1), order, memory)?];
            let ([expected], replacement) = (self.operands(&given[1..2])?, self.plain_operand(given[2])?);
            if is_legacy {
                return Ok(self.exchange_if_equal(pointer, synchronization, expected, replacement)?[0]);
            }
            let compared = self.load_from(expected, replacement.ty, Access::PLAIN)?;
            let [old, is_equal] = self.exchange_if_equal(pointer, synchronization, compared, replacement)?;
            self.store_to(expected, old, Access::PLAIN)?;
            return self.truth_as(is_equal, site.result);
        }
        let mut value = given.get(1).map(|&value| self.plain_operand(value)).transpose()?;
        let ty = match (op, value) {
            (Op::AtomicFlagTestAndSet | Op::AtomicFlagClear, _) => self.int_type(32),
            (Op::AtomicStore, Some(value)) => value.ty,
            _ => self.ty(site.result)?,
        };
        let mut op = op;
        if op == Op::AtomicISub && self.is_float(ty) {
            (op, value) = (Op::AtomicFAddEXT, value.map(|value| self.negate(value)));
        }
        let carrier = self.atomic_type(ty, false)?;
        let mut operands = vec![self.point_at(pointer, carrier)?.id, scope, semantics];
        if let Some(value) = value {
            let value = if self.is_float(carrier) { value } else { self.bits_of(value) };
            operands.push(self.coerce(value, carrier)?.id);
        }
        if op == Op::AtomicFlagTestAndSet {
            let truth = self.int_type(1);
            let was_set = self.emit(op, truth, &operands);
            return self.truth_as(was_set, site.result);
        }
        let old = self.emit_scratch(op, carrier, operands);
        Ok(if old == Val::NONE { old } else { self.with_bits(ty, old) })
    }

    fn truth_as(&mut self, truth: Val, ty: TypeId) -> Result<Val> {
        let ty = self.ty(ty)?;
        Ok(if matches!(self.shape(ty), Shape::Int(_)) { self.resize(truth, ty) } else { truth })
    }
}
