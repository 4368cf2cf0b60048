//! Variables, and the expressions that lead from a value of the code to theirs.

use super::chains::is_structure;
use super::graph::{EntryId, Operand};
use super::{Describer, Description};
use crate::calls::Mapping;
use crate::calls::debug::{Instruction, numbers, slot};
use crate::llvm::MetadataId;
use crate::llvm::debug::dwarf::{op, tag};
use crate::llvm::debug::operations::{Operation, operand_count, operations};
use crate::llvm::debug::{Field, Node, NodeKind};

impl<'a> Describer<'a> {
    /// Finds the variable of the module for each global of the source.
    pub(super) fn place_globals(&mut self) {
        let ir = self.ir;
        for &(global, description) in &ir.debug.variables {
            let Some(description) = ir.debug_node_of(NodeKind::GlobalVariableExpression, description) else { continue };
            // clang names the address space so. Any other expression says that the variable is a part of the global.
            let is_whole = matches!(
                ir.expression(description.reference(Field::Expression)).unwrap_or_default(),
                [] | [op::CONSTU, _, op::SWAP, op::XDEREF]
            );
            match self.global_id(global.into()) {
                Some(id) if is_whole => _ = self.homes.insert(description.reference(Field::Variable), id),
                Some(_) => self.note_dropped("the address of a global that was split or merged"),
                None => {}
            }
            self.list_global(description);
        }
    }

    pub(super) fn list_global(&mut self, description: Node<'a>) {
        let Some(variable) = self.ir.debug_node_of(NodeKind::GlobalVariable, description.reference(Field::Variable))
        else {
            return;
        };
        if let Some(&[op::CONSTU, bits, op::STACK_VALUE]) = self.ir.expression(description.reference(Field::Expression))
            && let Some(constant) = self.unsigned(bits)
        {
            self.homes.entry(variable.id).or_insert(constant);
        }
        self.entry(variable);
    }

    pub(super) fn global_variable(&mut self, node: Node<'a>) -> Description {
        let home = self.homes.get(&node.id).map_or(Operand::None, |&id| Operand::Id(id));
        let (instruction, mut operands) = self.describe(Instruction::GlobalVariable, node, &[(slot::VARIABLE, home)]);
        if let Some(member) = node.node(Field::Declaration)
            && member.kind == NodeKind::DerivedType
            && matches!(member.tag(), tag::MEMBER | tag::VARIABLE)
            && let Some(class) = member.node(Field::Scope).filter(|&class| is_structure(class))
        {
            self.entry(class);
            operands.push(self.link(member));
        }
        (instruction, operands)
    }

    /// `id`, if it is a variable of some function.
    pub(super) fn described_local(&self, id: MetadataId) -> Option<Node<'a>> {
        let variable = self.ir.debug_node_of(NodeKind::LocalVariable, id)?;
        self.chains.function_of(self.ir, variable.reference(Field::Scope)).map(|_| variable)
    }

    pub(super) fn local_variable(&mut self, node: Node<'a>) -> Description {
        let (instruction, mut operands) = self.describe(Instruction::LocalVariable, node, &[]);
        let function = self.chains.function_of(self.ir, node.reference(Field::Scope));
        // Readers refuse a module in which two variables are the same parameter.
        let position = Some(node.number(Field::Argument))
            .filter(|&position| position != 0 && self.parameters.insert((function, position)));
        operands.extend(position.map(|position| self.misread_number(position)));
        (instruction, operands)
    }

    /// The entry of an expression, if the format can hold each of its operations.
    pub(super) fn expression(&mut self, words: &[u64]) -> Option<EntryId> {
        /// Real ones have a few, and LLVM makes none of over 128.
        const MOST_WORDS: usize = 1024;
        if words.len() > MOST_WORDS {
            return None;
        }
        if let Some(&known) = self.made.expressions.get(words) {
            return known;
        }
        let steps: Option<Vec<_>> = operations(words).map(|operation| self.operation(operation)).collect();
        let entry = steps.map(|steps| {
            let steps = steps.into_iter().map(|step| self.plain_link((Instruction::Operation, step))).collect();
            self.plain_entry(Instruction::Expression, steps)
        });
        self.made.expressions.insert(words.to_vec(), entry);
        entry
    }

    fn operation(&self, Operation { code, operands }: Operation<'_>) -> Option<Vec<Operand>> {
        let (code, operands) =
            if code == op::LIT0 && !self.has_extras { (op::CONSTU, &[0][..]) } else { (code, operands) };
        let number = numbers::OPERATIONS.to_spirv(code).filter(|_| operands.len() == operand_count(code))?;
        if number > numbers::LAST_STANDARD_OPERATION && !self.has_extras {
            return None;
        }
        let operands = operands.iter().map(|&operand| u32::try_from(operand).ok());
        [Some(number)].into_iter().chain(operands).map(|word| word.map(Operand::Number)).collect()
    }
}
