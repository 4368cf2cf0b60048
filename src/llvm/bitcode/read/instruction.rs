//! Reads the records of instructions.

use super::constant::{cast_op, predicate};
use super::{Fields, Reader, alignment, calling_convention, lookup, signed, undefined, unknown};
use crate::error::Result;
use crate::llvm::bitcode::codes::{field, function as code};
use crate::llvm::bitcode::with_flags;
use crate::llvm::build::{check_bundle, is_debug_intrinsic, no_equivalent};
use crate::llvm::*;

fn ordering(code: u64) -> Result<Ordering> {
    Ordering::from_code(code).ok_or_else(|| unknown("an atomic ordering", code))
}

impl Reader<'_> {
    /// An operand counts back from the next value, in 32 bits.
    #[inline]
    pub(super) fn absolute(&self, relative: u64) -> u32 {
        (self.values.len() as u32).wrapping_sub(relative as u32)
    }

    fn forward_reference(&mut self, number: u32, ty: TypeId) -> Value {
        let reference = self.module.forward_reference(ty);
        self.body.forward_references.push((reference, number));
        self.body.users.push(InstructionId::new(self.module.instructions.len()));
        reference
    }

    /// An operand that is followed by its type if it is not defined yet.
    #[inline(always)]
    fn operand(&mut self, fields: &mut Fields) -> Result<Value> {
        let number = self.absolute(fields.next()?);
        match self.values.get(number as usize) {
            Some(&value) => Ok(value),
            None => self.ty(fields.next()?).map(|ty| self.forward_reference(number, ty)),
        }
    }

    /// An operand whose type follows from the instruction.
    #[inline]
    fn operand_of_type(&mut self, relative: u64, ty: TypeId) -> Value {
        let number = self.absolute(relative);
        self.values.get(number as usize).copied().unwrap_or_else(|| self.forward_reference(number, ty))
    }

    /// Two operands of one type.
    #[inline(always)]
    fn operand_pair(&mut self, fields: &mut Fields) -> Result<(Value, Value)> {
        let first = self.operand(fields)?;
        Ok((first, self.operand_of_type(fields.next()?, self.module.type_of(first))))
    }

    fn block(&self, number: u64) -> Result<BlockId> {
        let index = u32::try_from(number).ok().and_then(|number| number.checked_add(self.body.first_block as u32));
        index.filter(|_| number < self.body.block_count).map(BlockId).ok_or_else(|| undefined("a block"))
    }

    /// An instruction and the type of its result, unless it is the call of a debug intrinsic.
    #[inline(always)]
    pub(super) fn instruction(&mut self, code: u64, mut fields: Fields) -> Result<Option<(Op, TypeId)>> {
        let fields = &mut fields;
        let flags = Flags::NONE;
        let op = match code {
            code::BINARY => {
                let (left, right) = self.operand_pair(fields)?;
                let op = self.binary_op(fields.next()?, self.module.type_of(left))?;
                with_flags(Op::Binary { op, flags, left, right }, fields.next_or_zero())
            }
            code::CAST => {
                let value = self.operand(fields)?;
                let ty = self.ty(fields.next()?)?;
                let op = cast_op(fields.next()?)?;
                return Ok(Some((with_flags(Op::Cast { op, flags, value }, fields.next_or_zero()), ty)));
            }
            code::COMPARE => {
                let (left, right) = self.operand_pair(fields)?;
                let predicate = predicate(fields.next()?)?;
                with_flags(Op::Compare { predicate, flags, left, right }, fields.next_or_zero())
            }
            code::SELECT => {
                let (if_true, if_false) = self.operand_pair(fields)?;
                let condition = self.operand(fields)?;
                with_flags(Op::Select { flags, condition, if_true, if_false }, fields.next_or_zero())
            }
            code::UNARY => with_flags(Op::FNeg { flags, value: self.operand(fields)? }, fields.padded::<2>()[1]),
            code::FREEZE => Op::Freeze { value: self.operand(fields)? },
            code::LOAD | code::ATOMIC_LOAD => {
                let pointer = self.operand(fields)?;
                let ty = self.ty(fields.next()?)?;
                return Ok(Some((Op::Load { pointer, access: self.access(fields)? }, ty)));
            }
            code::STORE | code::ATOMIC_STORE => {
                Op::Store { pointer: self.operand(fields)?, value: self.operand(fields)?, access: self.access(fields)? }
            }
            code::GEP => {
                let bits = fields.next()?;
                let source = self.ty(fields.next()?)?;
                let pointer = self.operand(fields)?;
                with_flags(Op::GetElementPtr { flags, source, pointer, indices: self.other_operands(fields)? }, bits)
            }
            code::ALLOCA => return self.alloca(fields).map(Some),
            code::PHI => return self.phi(fields).map(Some),
            code::CALL => match self.call(fields)? {
                Some(op) => op,
                None => return Ok(None),
            },
            code::RETURN => Op::Return { value: (!fields.is_empty()).then(|| self.operand(fields)).transpose()? },
            code::BRANCH => match *fields.0 {
                [if_true, if_false, condition] => {
                    let condition = self.operand_of_type(condition, TypeId::I1);
                    Op::CondBranch { condition, if_true: self.block(if_true)?, if_false: self.block(if_false)? }
                }
                _ => Op::Branch { target: self.block(fields.next()?)? },
            },
            _ => self.rarer_instruction(code, fields)?,
        };
        Ok(Some((op, self.module.result_type(&op)?)))
    }

    #[inline(never)]
    fn rarer_instruction(&mut self, code: u64, fields: &mut Fields) -> Result<Op> {
        Ok(match code {
            code::SWITCH => self.switch(fields)?,
            // Without a landing pad, which is refused, there is no exception to resume.
            code::UNREACHABLE | code::RESUME => Op::Unreachable,
            code::EXTRACT_ELEMENT => Op::ExtractElement { vector: self.operand(fields)?, index: self.operand(fields)? },
            code::INSERT_ELEMENT => {
                let vector = self.operand(fields)?;
                let element =
                    self.operand_of_type(fields.next()?, self.module.scalar_type(self.module.type_of(vector)));
                Op::InsertElement { vector, element, index: self.operand(fields)? }
            }
            code::SHUFFLE => {
                let (first, second) = self.operand_pair(fields)?;
                Op::ShuffleVector { first, second, mask: self.operand(fields)? }
            }
            code::EXTRACT_VALUE => Op::ExtractValue { aggregate: self.operand(fields)?, indices: self.indices(fields) },
            code::INSERT_VALUE => Op::InsertValue {
                aggregate: self.operand(fields)?,
                element: self.operand(fields)?,
                indices: self.indices(fields),
            },
            code::FENCE => Op::Fence { ordering: ordering(fields.next()?)?, scope: self.scope(fields.next()?)? },
            code::CMPXCHG => {
                let pointer = self.operand(fields)?;
                let (expected, replacement) = self.operand_pair(fields)?;
                let [volatile, success, scope, failure, weak, align] = fields.padded();
                let access = self.access(&mut Fields(&[align, volatile, success, scope]))?;
                Op::CmpXchg { pointer, expected, replacement, access, failure: ordering(failure)?, weak: weak != 0 }
            }
            code::ATOMIC_RMW => {
                let pointer = self.operand(fields)?;
                let value = self.operand(fields)?;
                let [op, volatile, ordering, scope, align] = fields.padded();
                let op = RmwOp::from_code(op).ok_or_else(|| unknown("an atomic operation", op))?;
                Op::AtomicRmw {
                    op,
                    pointer,
                    value,
                    access: self.access(&mut Fields(&[align, volatile, ordering, scope]))?,
                }
            }
            code::INVOKE | code::LANDING_PAD..=code::CATCH_SWITCH => {
                return Err(no_equivalent("exceptions"));
            }
            code::INDIRECT_BRANCH | code::CALL_BRANCH => return Err(no_equivalent("`indirectbr` or `callbr`")),
            code::VA_ARG => return Err(no_equivalent("`va_arg`")),
            _ => return Err(unknown("an instruction", code)),
        })
    }

    /// The operands so far, and all that the record has left.
    fn other_operands(&mut self, fields: &mut Fields) -> Result<List<Value>> {
        while !fields.is_empty() {
            let operand = self.operand(fields)?;
            self.body.operands.push(operand);
        }
        let list = self.module.value_lists.add(&self.body.operands);
        self.body.operands.clear();
        Ok(list)
    }

    fn indices(&mut self, fields: &Fields) -> List<u32> {
        let indices: Vec<_> = fields.0.iter().map(|&index| u32::try_from(index).unwrap_or(u32::MAX)).collect();
        self.module.integer_lists.add(&indices)
    }

    fn scope(&self, number: u64) -> Result<Name> {
        lookup(&self.scopes, number, "a synchronisation scope")
    }

    #[inline]
    fn access(&self, fields: &mut Fields) -> Result<Access> {
        let access = Access { align: alignment(fields.next()?)?, volatile: fields.next()? != 0, ..Access::PLAIN };
        if fields.is_empty() {
            return Ok(access);
        }
        Ok(Access { ordering: ordering(fields.next()?)?, scope: self.scope(fields.next()?)?, ..access })
    }

    fn alloca(&mut self, fields: &mut Fields) -> Result<(Op, TypeId)> {
        let allocated = self.ty(fields.next()?)?;
        let count_type = self.ty(fields.next()?)?;
        // This one operand is absolute.
        let count = self.operand_of_type(self.absolute(fields.next()?).into(), count_type);
        // Flags lie between the low five and the high three bits of the alignment.
        let align = fields.next().and_then(|bits| alignment(bits & 0x1f | (bits >> 8 & 7) << 5))?;
        let address_space = fields.0.first().map_or(self.module.layout_rules.stack_space, |&space| space as u32);
        Ok((Op::Alloca { allocated, count, align }, self.module.pointer_type(address_space)))
    }

    fn phi(&mut self, fields: &mut Fields) -> Result<(Op, TypeId)> {
        let ty = self.ty(fields.next()?)?;
        let (entries, flags) = fields.0.as_chunks();
        self.body.edges.clear();
        for &[value, block] in entries {
            let edge = Edge { value: self.operand_of_type(signed(value), ty), block: self.block(block)? };
            self.body.edges.push(edge);
        }
        let op = Op::Phi { flags: Flags::NONE, incoming: self.module.edge_lists.add(&self.body.edges) };
        Ok((with_flags(op, Fields(flags).next_or_zero()), ty))
    }

    fn switch(&mut self, fields: &mut Fields) -> Result<Op> {
        let ty = self.ty(fields.next()?)?;
        let value = self.operand_of_type(fields.next()?, ty);
        let default = self.block(fields.next()?)?;
        self.body.edges.clear();
        for &[value, block] in fields.0.as_chunks().0 {
            self.body.edges.push(Edge { value: lookup(&self.values, value, "a constant")?, block: self.block(block)? });
        }
        Ok(Op::Switch { value, default, cases: self.module.edge_lists.add(&self.body.edges) })
    }

    fn call(&mut self, fields: &mut Fields) -> Result<Option<Op>> {
        let attributes = self.attributes(fields.next()?)?;
        let bits = fields.next()?;
        let flags = if bits & field::CALL_FAST_MATH != 0 { fields.next()? } else { 0 };
        let convention = calling_convention(bits >> 1 & field::CALL_CONVENTION)?;
        let function_type = self.ty(fields.next()?)?;
        let callee = self.operand(fields)?;
        let mut call =
            Call { callee, function_type, arguments: List::EMPTY, attributes, convention, flags: Flags::NONE };
        while let Some(tag) = self.body.bundles.pop() {
            check_bundle(&self.module[tag], self.module.callee_name(&call))?;
        }
        let (result, parameters) = self.module.signature(function_type);
        if result == TypeId::VOID && is_debug_intrinsic(self.module.callee_name(&call)) {
            self.debug_call(&Op::Call(call), *fields);
            return Ok(None);
        }
        for position in 0..parameters.len() {
            let argument = match (self.module.signature(function_type).1[position], fields.next()?) {
                (TypeId::METADATA, relative) => {
                    self.metadata_at(self.absolute(relative).into())?.unwrap_or_default().into()
                }
                (ty, relative) => self.operand_of_type(relative, ty),
            };
            self.body.operands.push(argument);
        }
        call.arguments = self.other_operands(fields)?;
        Ok(Some(with_flags(Op::Call(call), flags)))
    }
}
