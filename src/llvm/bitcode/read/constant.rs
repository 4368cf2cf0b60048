//! Reads blocks of constants, in which one may use another that comes later.

use std::ops::Range;

use super::attribute::skip_range;
use super::{Fields, Reader, lookup, signed, unknown};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::bitcode::codes::{block, constant as code, field};
use crate::llvm::bitcode::cursor::damaged;
use crate::llvm::bitcode::with_flags;
use crate::llvm::build::no_equivalent;
use crate::llvm::*;

/// The constants of a block that are made of others. Until one is built, its entry in the table of values is
/// pending, with its place in `records` as the key.
#[derive(Default)]
struct Compound {
    records: Vec<(u64, TypeId, Range<usize>)>,
    fields: Vec<u64>,
}

pub(super) fn cast_op(code: u64) -> Result<CastOp> {
    if code == field::PTR_TO_ADDR {
        Ok(CastOp::PtrToInt)
    } else {
        CastOp::from_code(code).ok_or_else(|| unknown("a cast", code))
    }
}

pub(super) fn predicate(code: u64) -> Result<Predicate> {
    Predicate::from_code(code).ok_or_else(|| unknown("a predicate", code))
}

impl Reader<'_> {
    pub(super) fn binary_op(&self, code: u64, ty: TypeId) -> Result<BinaryOp> {
        let number = if self.module.is_float(ty) { code.saturating_add(field::FLOAT_OPERATOR) } else { code };
        BinaryOp::from_code(number).ok_or_else(|| unknown("an operator", code))
    }

    pub(super) fn constants_block(&mut self) -> Result<()> {
        let first = self.values.len();
        let mut ty = TypeId::I32;
        let mut compound = Compound::default();
        self.records(block::CONSTANTS, |reader, record| {
            if record.code == code::SET_TYPE {
                ty = reader.ty(Fields(record.fields()).next()?)?;
                return Ok(());
            }
            let value = reader.simple_constant(record.code, ty, Fields(record.fields()))?.unwrap_or_else(|| {
                let start = compound.fields.len();
                compound.fields.extend(record.fields());
                compound.records.push((record.code, ty, start..compound.fields.len()));
                Value::pending(compound.records.len() as u32 - 1)
            });
            reader.values.push(value);
            Ok(())
        })?;
        (first..self.values.len()).try_for_each(|index| self.built_constant(&compound, index as u64, 0).map(drop))
    }

    /// A constant that refers to no other.
    fn simple_constant(&mut self, code: u64, ty: TypeId, mut fields: Fields) -> Result<Option<Value>> {
        Ok(Some(match code {
            code::NULL => self.number(ty, &[])?,
            code::UNDEF => self.module.undef(ty),
            code::POISON => self.module.poison(ty),
            code::INTEGER | code::BYTE => self.number(ty, &[signed(fields.next()?)])?,
            code::WIDE_INTEGER | code::WIDE_BYTE => {
                self.number(ty, &fields.0.iter().map(|&word| signed(word)).collect::<Vec<_>>())?
            }
            code::FLOAT => self.number(ty, fields.0)?,
            code::STRING | code::DATA => self.numbers(ty, fields.0)?,
            code::C_STRING => self.numbers(ty, &[fields.0, &[0]].concat())?,
            code::INLINE_ASM => {
                let function_type = self.ty(fields.next()?)?;
                let side_effects = fields.next()? & 1 != 0;
                let mut string = || fields.next().and_then(|length| fields.take(length)).map(|bytes| self.name(bytes));
                let text = string()?;
                let constraints = string()?;
                self.module
                    .intern_constant(ty, ConstantKind::InlineAsm { function_type, text, constraints, side_effects })
            }
            _ => return Ok(None),
        }))
    }

    /// An array or vector of numbers.
    fn numbers(&mut self, ty: TypeId, numbers: &[u64]) -> Result<Value> {
        let wrong = || damaged("a list of numbers has another type");
        let element = self.module.member_type(ty, 0).ok_or_else(wrong)?;
        let width = match self.module[element] {
            Type::Int(width @ ..=64) => width,
            Type::Float(kind) if kind != FloatKind::Fp128 => kind.bits(),
            _ => return Err(wrong()),
        };
        let all_bits = numbers.iter().fold(0, |all, &bits| all | bits);
        let fits = all_bits.checked_ilog2().is_some_and(|highest| highest < width);
        if fits && self.module[ty] == (Type::Array { element, length: numbers.len() as u64 }) {
            return Ok(self.module.table(ty, numbers));
        }
        let members: Vec<_> = numbers.iter().map(|&bits| self.module.scalar(element, bits)).collect();
        self.module.checked_aggregate(ty, &members)
    }

    /// A number, in every lane if `ty` is a vector. With no words it is the zero of any type.
    fn number(&mut self, ty: TypeId, words: &[u64]) -> Result<Value> {
        let scalar = self.module.scalar_type(ty);
        match self.module[scalar] {
            Type::Int(width) => self.cursor.budget.spend(width as usize / 64)?,
            Type::Float(_) => {}
            _ if words.is_empty() => {}
            _ => return Err(damaged("a number has another type")),
        }
        if words.is_empty() {
            return Ok(self.module.zero(ty));
        }
        self.cursor.budget.spend(self.module.lanes(ty).unwrap_or(0) as usize)?;
        let lane = self.module.scalar_from_words(scalar, words);
        Ok(self.module.splat(ty, lane))
    }

    fn built_constant(&mut self, compound: &Compound, index: u64, depth: usize) -> Result<Value> {
        let value = lookup(&self.values, index, "a constant")?;
        let Some((code, ty, fields)) = value.as_pending().and_then(|key| compound.records.get(key as usize)) else {
            return Ok(value);
        };
        if depth > limits::NESTING {
            return Err(Error::limit("the nesting of a constant", limits::NESTING));
        }
        let fields = Fields(&compound.fields[fields.clone()]);
        let (head, operands) = split_operands(*code, fields)?;
        let mut values = Vec::with_capacity(operands.len());
        for operand in operands {
            values.push(self.built_constant(compound, operand, depth + 1)?);
        }
        let value = self.compound_constant(*code, *ty, head, &values)?;
        self.values[index as usize] = value;
        Ok(value)
    }

    fn compound_constant(
        &mut self,
        code: u64,
        ty: TypeId,
        [kind, bits]: [u64; 2],
        operands: &[Value],
    ) -> Result<Value> {
        let flags = Flags::NONE;
        let op = match (code, operands) {
            (code::AGGREGATE, _) => return self.module.checked_aggregate(ty, operands),
            (code::BINARY, &[left, right]) => Op::Binary { op: self.binary_op(kind, ty)?, flags, left, right },
            (code::UNARY, &[value]) => Op::FNeg { flags, value },
            (code::CAST, &[value]) => Op::Cast { op: cast_op(kind)?, flags, value },
            (code::COMPARE, &[left, right]) => Op::Compare { predicate: predicate(kind)?, flags, left, right },
            (code::SELECT, &[condition, if_true, if_false]) => Op::Select { flags, condition, if_true, if_false },
            (code::EXTRACT_ELEMENT, &[vector, index]) => Op::ExtractElement { vector, index },
            (code::INSERT_ELEMENT, &[vector, element, index]) => Op::InsertElement { vector, element, index },
            (code::SHUFFLE | code::RESIZING_SHUFFLE, &[first, second, mask]) => {
                Op::ShuffleVector { first, second, mask }
            }
            (_, &[pointer, ref indices @ ..]) => Op::GetElementPtr {
                flags,
                source: self.ty(kind)?,
                pointer,
                indices: self.module.value_lists.intern(indices),
            },
            _ => return Err(super::too_short()),
        };
        let ty = if code == code::CAST { ty } else { self.module.result_type(&op)? };
        Ok(self.module.constant_expression(ty, with_flags(op, bits)))
    }
}

/// Splits the record of a compound constant into its operator or source type and its flags, and its operands.
fn split_operands(code: u64, mut fields: Fields) -> Result<([u64; 2], Vec<u64>)> {
    Ok(match (code, fields.0) {
        (code::AGGREGATE, members) => ([0, 0], members.to_vec()),
        (code::BINARY, &[op, left, right, ref flags @ ..]) => ([op, Fields(flags).next_or_zero()], vec![left, right]),
        (code::UNARY, &[op, value]) | (code::CAST, &[op, _, value]) => ([op, 0], vec![value]),
        (code::COMPARE, &[_, left, right, predicate]) => ([predicate, 0], vec![left, right]),
        (code::EXTRACT_ELEMENT, &[_, vector, _, index]) => ([0, 0], vec![vector, index]),
        (code::SELECT | code::SHUFFLE, &[a, b, c])
        | (code::INSERT_ELEMENT, &[a, b, _, c])
        | (code::RESIZING_SHUFFLE, &[_, a, b, c]) => ([0, 0], vec![a, b, c]),
        (code::OLD_GEP | code::OLD_IN_BOUNDS_GEP | code::OLD_IN_RANGE_GEP | code::IN_RANGE_GEP | code::GEP, _) => {
            let source = fields.next()?;
            let flags = match code {
                code::OLD_GEP => 0,
                code::OLD_IN_BOUNDS_GEP => 1,
                code::OLD_IN_RANGE_GEP => fields.next()? & 1,
                _ => fields.next()?,
            };
            if code == code::IN_RANGE_GEP {
                let width = fields.next()?;
                skip_range(&mut fields, width)?;
            }
            // Each operand follows its type.
            ([source, flags], fields.0.iter().skip(1).step_by(2).copied().collect())
        }
        (code::BLOCK_ADDRESS, _) => return Err(no_equivalent("`blockaddress`")),
        _ => return Err(unknown("a constant", code)),
    })
}
