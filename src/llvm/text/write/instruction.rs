//! Writes instructions and constant expressions as text.

use std::fmt::{self, Write};

use super::Writer;
use crate::llvm::*;

fn word_if(condition: bool, word: &str) -> &str {
    if condition { word } else { "" }
}

impl Writer<'_, '_> {
    pub(super) fn instruction(&mut self, function: &Function, id: InstructionId) -> fmt::Result {
        let instruction = &self.module[id];
        self.records_before(id)?;
        self.write_str("  ")?;
        if instruction.ty != TypeId::VOID {
            self.value(id.into())?;
            self.write_str(" = ")?;
        }
        self.mnemonic(&instruction.op)?;
        self.operands(&instruction.op, instruction.ty)?;
        if let Some(location) = self.module.written_location(function, instruction) {
            self.location(location)?;
        }
        self.attachments(instruction.attachments, ",")?;
        self.write_char('\n')
    }

    pub(super) fn expression(&mut self, op: &Op, ty: TypeId) -> fmt::Result {
        self.mnemonic(op)?;
        self.write_str(" (")?;
        self.plain_operands(op, ty)?;
        self.write_char(')')
    }

    /// All the words before the first type.
    fn mnemonic(&mut self, op: &Op) -> fmt::Result {
        self.write_str(op.keyword())?;
        self.flags(op)?;
        let volatile = |access: Access| word_if(access.volatile, "volatile");
        match *op {
            Op::Compare { predicate, .. } => self.write_str(predicate.keyword().trim_start_matches(op.keyword())),
            Op::Load { access, .. } | Op::Store { access, .. } => {
                self.words([word_if(access.ordering != Ordering::NotAtomic, "atomic"), volatile(access)])
            }
            Op::CmpXchg { access, weak, .. } => self.words([word_if(weak, "weak"), volatile(access)]),
            Op::AtomicRmw { op, access, .. } => self.words([volatile(access), op.keyword()]),
            Op::Call(call) => {
                self.convention(call.convention)?;
                self.attributes(self.module[call.attributes].result)?;
                self.address_space("", self.module.type_of(call.callee), self.module.layout_rules.program_space)
            }
            _ => Ok(()),
        }
    }

    /// Each operand with its type, and the types that the operation states.
    fn plain_operands(&mut self, op: &Op, ty: TypeId) -> fmt::Result {
        let stated = match *op {
            Op::GetElementPtr { source, .. } => Some(source),
            Op::Load { .. } => Some(ty),
            _ => None,
        };
        let mut result = stated.map_or(Ok(()), |ty| self.ty(ty));
        let mut separator = word_if(stated.is_some(), ", ");
        self.module.for_each_operand(op, |operand| {
            result = result.and_then(|()| self.write_str(separator)).and_then(|()| self.typed(operand));
            separator = ", ";
        });
        result?;
        match *op {
            Op::Cast { .. } => self.write_str(" to ").and_then(|()| self.ty(ty)),
            Op::ExtractValue { indices, .. } | Op::InsertValue { indices, .. } => {
                self.module[indices].iter().try_for_each(|index| write!(self, ", {index}"))
            }
            _ => Ok(()),
        }
    }

    fn operands(&mut self, op: &Op, ty: TypeId) -> fmt::Result {
        let module = self.module;
        self.write_str(word_if(!matches!(op, Op::Unreachable | Op::Fence { .. }), " "))?;
        match *op {
            Op::Binary { left, right, .. } | Op::Compare { left, right, .. } => {
                self.typed(left)?;
                self.write_str(", ")?;
                self.value(right)
            }
            Op::Phi { incoming, .. } => {
                self.ty(ty)?;
                self.write_char(' ')?;
                self.list(&module[incoming], |this, edge| {
                    this.write_str("[ ")?;
                    this.value(edge.value)?;
                    this.block(", ", edge.block)?;
                    this.write_str(" ]")
                })
            }
            Op::Alloca { allocated, count, align } => {
                self.ty(allocated)?;
                if (module.type_of(count), module.as_unsigned(count)) != (TypeId::I32, Some(1)) {
                    self.write_str(", ")?;
                    self.typed(count)?;
                }
                self.align(align)?;
                self.address_space(",", ty, 0)
            }
            Op::Store { pointer, value, access } => {
                self.list([value, pointer], Self::typed)?;
                self.access(access, Ordering::NotAtomic)
            }
            Op::Load { access, .. } | Op::AtomicRmw { access, .. } => {
                self.plain_operands(op, ty).and_then(|()| self.access(access, Ordering::NotAtomic))
            }
            Op::CmpXchg { access, failure, .. } => {
                self.plain_operands(op, ty).and_then(|()| self.access(access, failure))
            }
            Op::Fence { ordering, scope } => {
                self.access(Access { ordering, scope, ..Access::PLAIN }, Ordering::NotAtomic)
            }
            Op::Call(call) => self.call(&call, ty),
            Op::Return { value: None } => self.write_str("void"),
            Op::Branch { target } => self.block("label ", target),
            Op::CondBranch { condition, if_true, if_false } => {
                self.typed(condition)?;
                [if_true, if_false].into_iter().try_for_each(|target| self.block(", label ", target))
            }
            Op::Switch { value, default, cases } => {
                self.typed(value)?;
                self.block(", label ", default)?;
                self.write_str(" [")?;
                for case in &module[cases] {
                    self.write_str("\n    ")?;
                    self.typed(case.value)?;
                    self.block(", label ", case.block)?;
                }
                self.write_str("\n  ]")
            }
            _ => self.plain_operands(op, ty),
        }
    }

    fn align(&mut self, align: Align) -> fmt::Result {
        align.bytes().map_or(Ok(()), |bytes| write!(self, ", align {bytes}"))
    }

    fn access(&mut self, access: Access, failure: Ordering) -> fmt::Result {
        if !access.scope.is_empty() {
            self.quoted(" syncscope(", access.scope)?;
            self.write_char(')')?;
        }
        self.words([access.ordering.keyword(), failure.keyword()])?;
        self.align(access.align)
    }

    fn call(&mut self, call: &Call, result: TypeId) -> fmt::Result {
        let module = self.module;
        let is_variadic = matches!(module[call.function_type], Type::Function { variadic: true, .. });
        self.ty(if is_variadic { call.function_type } else { result })?;
        self.write_char(' ')?;
        self.value(call.callee)?;
        self.write_char('(')?;
        self.list(module[call.arguments].iter().enumerate(), |this, (position, &argument)| {
            this.ty(module.type_of(argument))?;
            this.attributes(module.parameter_attributes(call.attributes, position))?;
            this.write_char(' ')?;
            this.value(argument)
        })?;
        self.write_char(')')?;
        self.group(module[call.attributes].function)
    }
}
