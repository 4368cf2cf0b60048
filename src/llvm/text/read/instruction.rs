//! Reads instructions.

use super::Parser;
use super::attribute::Owner;
use super::constant::cast_op;
use super::tokens::Items;
use crate::error::Result;
use crate::llvm::build::{check_bundle, no_equivalent};
use crate::llvm::text::FLAG_KEYWORDS;
use crate::llvm::text::lexer::{Kind, Token};
use crate::llvm::*;

impl<'a> Parser<'a> {
    /// An instruction from its keyword on, with the type of its result.
    pub(super) fn instruction(&mut self) -> Result<(Op, TypeId)> {
        let _ = self.eat_word("tail") || self.eat_word("musttail") || self.eat_word("notail");
        let token = self.expect_kind(Kind::Word, "an instruction")?;
        let flags = self.flags();
        let op = match token.text {
            "load" => return self.load(),
            "alloca" => return self.alloca(),
            "phi" => return self.phi(flags),
            "call" => self.call(flags)?,
            "store" => {
                let atomic = self.eat_word("atomic");
                let volatile = self.eat_word("volatile");
                let [value, pointer] = self.operands()?;
                Op::Store { pointer, value, access: self.access(atomic, volatile)? }
            }
            "getelementptr" => {
                let source = self.ty()?;
                self.expect(b',')?;
                let pointer = self.typed_value()?;
                let mut indices = Items::new();
                while self.eat_operand_comma() {
                    indices.push(self.typed_value()?);
                }
                Op::GetElementPtr { flags, source, pointer, indices: self.module.value_lists.add(&indices) }
            }
            "icmp" | "fcmp" => {
                let predicate = self.predicate(token.text)?;
                let (left, right) = self.operand_pair()?;
                Op::Compare { predicate, flags, left, right }
            }
            "ret" => match self.ty()? {
                TypeId::VOID => Op::Return { value: None },
                ty => Op::Return { value: Some(self.value(ty)?) },
            },
            "br" if self.word() == "label" => Op::Branch { target: self.label()? },
            "br" => {
                let condition = self.typed_value()?;
                Op::CondBranch { condition, if_true: self.next_label()?, if_false: self.next_label()? }
            }
            "switch" => self.switch()?,
            "unreachable" => Op::Unreachable,
            // Without a landing pad, which is refused, there is no exception to resume. rustc leaves such dead code.
            "resume" => self.typed_value().map(|_| Op::Unreachable)?,
            "fneg" => Op::FNeg { flags, value: self.typed_value()? },
            "freeze" => Op::Freeze { value: self.typed_value()? },
            "select" => self.operands().map(|[condition, if_true, if_false]| Op::Select {
                flags,
                condition,
                if_true,
                if_false,
            })?,
            "extractelement" => self.operands().map(|[vector, index]| Op::ExtractElement { vector, index })?,
            "insertelement" => {
                self.operands().map(|[vector, element, index]| Op::InsertElement { vector, element, index })?
            }
            "shufflevector" => {
                self.operands().map(|[first, second, mask]| Op::ShuffleVector { first, second, mask })?
            }
            "extractvalue" => Op::ExtractValue { aggregate: self.typed_value()?, indices: self.indices()? },
            "insertvalue" => {
                let [aggregate, element] = self.operands()?;
                Op::InsertValue { aggregate, element, indices: self.indices()? }
            }
            "fence" => Op::Fence { scope: self.scope()?, ordering: self.ordering()? },
            "cmpxchg" => self.compare_exchange()?,
            "atomicrmw" => {
                let volatile = self.eat_word("volatile");
                let op = self.eat_keyword(RmwOp::from_keyword).ok_or_else(|| self.expected("an atomic operation"))?;
                let [pointer, value] = self.operands()?;
                Op::AtomicRmw { op, pointer, value, access: self.access(true, volatile)? }
            }
            _ => return self.operator(token, flags),
        };
        Ok((op, self.module.result_type(&op)?))
    }

    /// A binary operator or a cast.
    fn operator(&mut self, token: Token<'a>, flags: Flags) -> Result<(Op, TypeId)> {
        if let Some(op) = BinaryOp::from_keyword(token.text) {
            let (left, right) = self.operand_pair()?;
            return Ok((Op::Binary { op, flags, left, right }, self.module.type_of(left)));
        }
        if let Some(op) = cast_op(token.text) {
            let value = self.typed_value()?;
            self.expect_word("to")?;
            return Ok((Op::Cast { op, flags, value }, self.ty()?));
        }
        Err(match token.text {
            "invoke" | "landingpad" | "catchswitch" | "catchpad" | "catchret" | "cleanuppad" | "cleanupret"
            | "indirectbr" | "callbr" | "va_arg" => self.at(token, no_equivalent(&format!("`{}`", token.text))),
            _ => self.malformed(token, "expected an instruction"),
        })
    }

    pub(super) fn flags(&mut self) -> Flags {
        let mut flags = Flags::NONE;
        while let Some(&(_, flag)) = self.eat_keyword(|word| FLAG_KEYWORDS.iter().find(|row| row.0 == word)) {
            flags |= flag;
        }
        flags.without_implied()
    }

    /// The predicate after `icmp` or `fcmp`.
    pub(super) fn predicate(&mut self, instruction: &str) -> Result<Predicate> {
        let predicate = self.eat_keyword(|word| Predicate::from_keyword(&[instruction, word].join(" ")));
        predicate.ok_or_else(|| self.expected("a predicate"))
    }

    fn operands<const N: usize>(&mut self) -> Result<[Value; N]> {
        let mut operands = [self.typed_value()?; N];
        for operand in &mut operands[1..] {
            self.expect(b',')?;
            *operand = self.typed_value()?;
        }
        Ok(operands)
    }

    /// Two operands after one type.
    fn operand_pair(&mut self) -> Result<(Value, Value)> {
        let ty = self.ty()?;
        let left = self.value(ty)?;
        self.expect(b',')?;
        Ok((left, self.value(ty)?))
    }

    fn indices(&mut self) -> Result<List<u32>> {
        let mut indices = Items::new();
        while self.eat_operand_comma() {
            indices.push(self.integer()?);
        }
        Ok(self.module.integer_lists.add(&indices))
    }

    fn label(&mut self) -> Result<BlockId> {
        self.expect_word("label")?;
        self.block()
    }

    fn next_label(&mut self) -> Result<BlockId> {
        self.expect(b',')?;
        self.label()
    }

    fn switch(&mut self) -> Result<Op> {
        let value = self.typed_value()?;
        let default = self.next_label()?;
        let mut cases = Vec::new();
        self.expect(b'[')?;
        while !self.eat(b']') {
            cases.push(Edge { value: self.typed_constant()?, block: self.next_label()? });
        }
        Ok(Op::Switch { value, default, cases: self.module.edge_lists.add(&cases) })
    }

    fn phi(&mut self, flags: Flags) -> Result<(Op, TypeId)> {
        let ty = self.ty()?;
        let mut incoming = Items::new();
        while if incoming.is_empty() { self.is_at(b'[') } else { self.eat_operand_comma() } {
            self.expect(b'[')?;
            let value = self.value(ty)?;
            self.expect(b',')?;
            incoming.push(Edge { value, block: self.block()? });
            self.expect(b']')?;
        }
        Ok((Op::Phi { flags, incoming: self.module.edge_lists.add(&incoming) }, ty))
    }

    fn alloca(&mut self) -> Result<(Op, TypeId)> {
        let allocated = self.ty()?;
        let mut count = None;
        let mut align = Align::NONE;
        let mut address_space = 0;
        while self.eat_operand_comma() {
            if self.eat_word("align") {
                align = self.alignment()?;
            } else if let Some(space) = self.address_space()? {
                address_space = space;
            } else {
                count = Some(self.typed_value()?);
            }
        }
        let count = count.unwrap_or_else(|| self.module.scalar(TypeId::I32, 1));
        Ok((Op::Alloca { allocated, count, align }, self.module.pointer_type(address_space)))
    }

    fn load(&mut self) -> Result<(Op, TypeId)> {
        let atomic = self.eat_word("atomic");
        let volatile = self.eat_word("volatile");
        let ty = self.ty()?;
        self.expect(b',')?;
        Ok((Op::Load { pointer: self.typed_value()?, access: self.access(atomic, volatile)? }, ty))
    }

    fn compare_exchange(&mut self) -> Result<Op> {
        let weak = self.eat_word("weak");
        let volatile = self.eat_word("volatile");
        let [pointer, expected, replacement] = self.operands()?;
        let scope = self.scope()?;
        let ordering = self.ordering()?;
        let failure = self.ordering()?;
        let access = Access { scope, ordering, ..self.access(false, volatile)? };
        Ok(Op::CmpXchg { pointer, expected, replacement, access, failure, weak })
    }

    /// What follows the operands of a memory access.
    fn access(&mut self, atomic: bool, volatile: bool) -> Result<Access> {
        let mut access = Access { volatile, ..Access::PLAIN };
        if atomic {
            access.scope = self.scope()?;
            access.ordering = self.ordering()?;
        }
        if self.eat_operand_comma() {
            self.expect_word("align")?;
            access.align = self.alignment()?;
        }
        Ok(access)
    }

    fn scope(&mut self) -> Result<Name> {
        if self.eat_word("syncscope") { self.in_parentheses(Self::string) } else { Ok(Name::EMPTY) }
    }

    fn ordering(&mut self) -> Result<Ordering> {
        self.eat_keyword(Ordering::from_keyword).ok_or_else(|| self.expected("an atomic ordering"))
    }

    fn call(&mut self, flags: Flags) -> Result<Op> {
        let convention = self.convention()?;
        let result_attributes = self.attribute_set()?;
        let address_space = self.address_space()?.unwrap_or(self.module.layout_rules.program_space);
        let stated = self.ty()?;
        let pointer_type = self.module.pointer_type(address_space);
        let assembly = self.eat_word("asm").then(|| self.inline_assembly()).transpose()?;
        let callee = match self.token.kind {
            _ if assembly.is_some() => MetadataId::NULL.into(),
            Kind::Global => self.global_reference(TypeId::VOID).into(),
            _ => self.value(pointer_type)?,
        };
        let mut types = Items::new();
        let mut parameter_attributes = Items::new();
        let (arguments, _) = self.parameters(|parser| {
            let ty = parser.ty()?;
            types.push(ty);
            parameter_attributes.push(parser.attribute_set()?);
            parser.value(ty)
        })?;
        let function_type = match self.module[stated] {
            Type::Function { .. } => stated,
            _ => self.module.function_type(stated, &types, false),
        };
        let callee = assembly.map_or(callee, |(text, constraints, side_effects)| {
            let kind = ConstantKind::InlineAsm { function_type, text, constraints, side_effects };
            self.module.intern_constant(pointer_type, kind)
        });
        if let ValueKind::Global(id) = callee.kind()
            && self.module[id].value_type == TypeId::VOID
        {
            self.module[id].value_type = function_type;
        }
        let owner = Owner::Call(InstructionId::new(self.module.instructions.len()));
        let function_attributes = self.attributes_with_groups(Some(owner))?;
        let attributes = self.module.intern_attributes(function_attributes, result_attributes, &parameter_attributes);
        let arguments = self.module.value_lists.add(&arguments);
        let call = Call { callee, function_type, arguments, attributes, convention, flags };
        if self.eat(b'[') {
            self.list(b']', |parser| {
                let tag = parser.expect_kind(Kind::String, "the tag of an operand bundle")?;
                check_bundle(tag.text, parser.module.callee_name(&call)).map_err(|error| parser.at(tag, error))?;
                parser.skip_parentheses(|_| {})
            })?;
        }
        Ok(Op::Call(call))
    }
}
