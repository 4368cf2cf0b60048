//! The expressions that lead from a value of the code to that of a variable.

use super::{DebugInst, Description, Reader, Sort};
use crate::calls::Mapping;
use crate::calls::debug::{Instruction, numbers};
use crate::llvm::debug::dwarf::op;
use crate::llvm::debug::operations::{Operation, operand_count, operations, split_fragment};

impl<'m> Reader<'_, 'm> {
    /// There is none for an expression that LLVM would not take.
    pub(super) fn expression(&mut self, inst: DebugInst<'m>) -> Option<Description> {
        let mut words = Vec::new();
        for &id in inst.rest() {
            let operation = self.inst(id).filter(|operation| operation.instruction == Instruction::Operation)?;
            let (&code, operands) = operation.rest().split_first()?;
            let code = numbers::OPERATIONS.to_llvm(operation.number(code))?;
            words.push(code);
            words.extend(
                operands.get(..operand_count(code))?.iter().map(|&operand| u64::from(operation.number(operand))),
            );
        }
        let sort = Sort::Expression;
        is_sound(&words).then(|| Description {
            node: self.writer.ir.intern_expression(&words),
            sort,
            ..Description::default()
        })
    }
}

/// A fragment comes last, and `DW_OP_stack_value` just before it. An instruction has one value to name.
fn is_sound(words: &[u64]) -> bool {
    let (words, _) = split_fragment(words);
    let mut operations = operations(words).peekable();
    while let Some(Operation { code, operands }) = operations.next() {
        let is_sound = match code {
            op::FRAGMENT => false,
            op::STACK_VALUE => operations.peek().is_none(),
            op::SWAP => words.len() > 1,
            op::ARGUMENT => operands == [0],
            _ => true,
        };
        if !is_sound {
            return false;
        }
    }
    true
}
