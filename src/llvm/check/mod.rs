//! The check that a module is well formed, which later stages rely on.

use super::value_table::ValueTable;
use super::*;
use crate::error::{Error, Result};
use crate::graph::Dominators;
use crate::limits;

macro_rules! require {
    ($condition:expr, $error:expr) => {
        if !$condition {
            return Err($error.into());
        }
    };
}

mod operation;
mod types;
mod verifier;

use verifier::Verifier;

/// How much is asked of a module.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    /// What the translation to SPIR-V and the writers rely on.
    WellFormed,
    /// That, and what LLVM's verifier asks besides.
    Verifier,
}

impl Module<'_> {
    /// Refuses a module that breaks the `rules`, and gives each memory access without an alignment its default.
    pub(crate) fn check(&mut self, rules: Rules) -> Result<()> {
        let sized = types::check_types(self)?;
        let mut checker = Checker {
            module: self,
            sized: &sized,
            types: self.types_of_values(),
            is_listed: self.listed_globals()?,
            verifier: None,
            dominators: Dominators::default(),
            scratch: Scratch::default(),
            unaligned: Vec::new(),
        };
        checker.constants()?;
        checker.aliases()?;
        for (id, global) in self.globals_in_order() {
            checker.global(global).map_err(|error| self.at_global(error, id))?;
        }
        if rules == Rules::Verifier {
            checker.verifier = Some(Verifier::after_symbols(self, &sized)?);
        }
        for (id, global, function) in self.functions().filter(|(_, global, _)| !global.is_declaration()) {
            let result = self.signature(global.value_type).0;
            checker.body(function, result).map_err(|error| self.at_global(error, id))?;
        }
        let unaligned = checker.unaligned;
        self.fill_in_alignments(&unaligned);
        Ok(())
    }

    fn types_of_values(&self) -> ValueTable<TypeId> {
        ValueTable::new(
            self.instructions.iter().map(|instruction| instruction.ty),
            self.arguments.iter().map(|argument| argument.ty),
            self.constants.iter().map(|constant| constant.ty),
            self.globals.iter().map(|global| global.pointer_type),
            std::iter::repeat_n(TypeId::METADATA, self.metadata.len()),
        )
    }

    /// The readers leave out each function with the name of a debug intrinsic, and drop its calls.
    fn listed_globals(&self) -> Result<Vec<bool>> {
        let mut is_listed = vec![false; self.globals.len()];
        self.order.iter().for_each(|id| is_listed[id.index()] = true);
        for (id, global) in (0..).map(GlobalId).zip(&self.globals).filter(|(id, _)| !is_listed[id.index()]) {
            if !global.is_declaration() && build::is_debug_intrinsic(&self[global.name]) {
                let cause = CheckError::Reserved { name: self[global.name].into(), problem: "cannot be defined" };
                return Err(self.at_global(cause.into(), id));
            }
        }
        Ok(is_listed)
    }

    fn fill_in_alignments(&mut self, unaligned: &[InstructionId]) {
        let mut layout = None;
        for &id in unaligned {
            let layout = layout.get_or_insert_with(|| DataLayout::new(self));
            let bytes = match self[id].op {
                Op::Alloca { allocated, .. } => layout.align(allocated),
                Op::Store { value, .. } => layout.align(self.type_of(value)),
                Op::AtomicRmw { value, .. } | Op::CmpXchg { expected: value, .. } => layout.size(self.type_of(value)),
                _ => layout.align(self[id].ty),
            };
            if let Op::Alloca { align, .. }
            | Op::Load { access: Access { align, .. }, .. }
            | Op::Store { access: Access { align, .. }, .. }
            | Op::AtomicRmw { access: Access { align, .. }, .. }
            | Op::CmpXchg { access: Access { align, .. }, .. } = &mut self[id].op
            {
                *align = bytes.and_then(Align::from_bytes).unwrap_or(Align(1));
            }
        }
    }
}

#[inline]
fn check_attachments(attachments: List<Attachment>) -> Result<()> {
    if attachments.len() > limits::ATTACHMENTS {
        return Err(Error::limit("the number of metadata attachments in one place", limits::ATTACHMENTS));
    }
    Ok(())
}

/// The number of a block in the graph of its function. A block of another function gets one that the graph lacks.
fn node_of(function: &Function, block: BlockId) -> u32 {
    block.0.wrapping_sub(function.blocks.start.0)
}

#[derive(Default)]
struct Scratch {
    /// The block of each instruction of the current function.
    block_of: Vec<BlockId>,
    edges: Vec<Edge>,
}

struct Checker<'m, 'a> {
    module: &'m Module<'a>,
    sized: &'m [bool],
    types: ValueTable<TypeId>,
    /// Whether each global is in the module's order, and so may be named.
    is_listed: Vec<bool>,
    /// It sees each instruction right after the check here, so that the code is walked once.
    verifier: Option<Verifier<'m, 'a>>,
    dominators: Dominators,
    scratch: Scratch,
    /// The instructions that lack their alignment.
    unaligned: Vec<InstructionId>,
}

impl Checker<'_, '_> {
    fn constants(&self) -> Result<()> {
        let module = self.module;
        let mut depths = Vec::with_capacity(module.constants.len());
        for &Constant { ty, kind } in module.constants.iter() {
            let mut depth = 0;
            let mut stray = None;
            let visit = |operand: Value| match operand.kind() {
                ValueKind::Constant(id) => {
                    depth = depth.max(depths[id.index()] + 1);
                    if matches!(module[id].kind, ConstantKind::InlineAsm { .. }) {
                        stray = Some(operand);
                    }
                }
                _ if self.is_constant(operand) => {}
                _ => stray = Some(operand),
            };
            require!(module[ty].is_data(), CheckError::TypeOfConstant(module.show_type(ty)));
            match kind {
                ConstantKind::Aggregate(members) => {
                    module[members].iter().copied().for_each(visit);
                    module.check_members(ty, &module[members])?;
                }
                ConstantKind::Expression(op) => {
                    module.for_each_operand(&module[op], visit);
                    self.operation(&module[op], ty)?;
                }
                _ => {}
            }
            if let Some(stray) = stray {
                return Err(self.unlisted(stray).unwrap_or(CheckError::PartOfConstant).into());
            }
            if depth > limits::NESTING {
                return Err(Error::limit("the nesting of a constant", limits::NESTING));
            }
            depths.push(depth);
        }
        Ok(())
    }

    /// Whether `value` is a constant, or the address of a global that has one.
    fn is_constant(&self, value: Value) -> bool {
        match value.kind() {
            ValueKind::Global(id) => self.is_listed[id.index()],
            _ => value.is_constant(),
        }
    }

    /// Follows each alias to the variable or function that it stands for.
    fn aliases(&self) -> Result<()> {
        let module = self.module;
        let next = |value: Value| match (value.kind(), module.op_of(value)) {
            (ValueKind::Global(id), _) => match module[id].kind {
                GlobalKind::Alias(target) => Some(target),
                _ => None,
            },
            (_, Some(&(Op::Cast { value, .. } | Op::GetElementPtr { pointer: value, .. }))) => Some(value),
            _ => None,
        };
        for (id, _) in module.globals_in_order() {
            if std::iter::successors(Some(id.into()), |&value| next(value)).nth(limits::NESTING + 1).is_some() {
                let error = Error::limit("the length of a chain of aliases", limits::NESTING);
                return Err(error.with_help("make the alias name a definition").at(|| module.place_of_global(id)));
            }
        }
        Ok(())
    }

    fn global(&self, global: &Global) -> Result<()> {
        let module = self.module;
        check_attachments(global.attachments)?;
        let is_imported = matches!(global.linkage, Linkage::External | Linkage::ExternWeak);
        require!(is_imported || !global.is_declaration(), CheckError::LinkageOfDeclaration(global.linkage.keyword()));
        match &global.kind {
            GlobalKind::Variable(variable) => {
                let ty = global.value_type;
                require!(module[ty].is_data(), CheckError::TypeOfVariable(module.show_type(ty)));
                if let Some(initializer) = variable.initializer {
                    require!(
                        self.is_constant(initializer),
                        self.unlisted(initializer).unwrap_or(CheckError::Initializer)
                    );
                    self.sized(ty)?;
                    module.expect_type(initializer, ty)?;
                }
            }
            &GlobalKind::Alias(target) => {
                require!(self.is_constant(target), self.unlisted(target).unwrap_or(CheckError::TargetOfAlias));
                module.expect_type(target, global.pointer_type)?;
            }
            GlobalKind::Function(_) => {
                require!(matches!(module[global.value_type], Type::Function { .. }), CheckError::TypeOfFunction);
            }
        }
        Ok(())
    }

    fn body(&mut self, function: &Function, result: TypeId) -> Result<()> {
        let module = self.module;
        module.prefetch(function);
        self.scratch.block_of.clear();
        for block in function.blocks.iter() {
            let instructions = module[block].instructions;
            let Some(last) = instructions.iter().next_back() else { return Err(CheckError::EmptyBlock.into()) };
            let at_last = |cause| Err(module.at_instruction(Error::from(cause), last));
            if !module[last].op.is_terminator() {
                return at_last(CheckError::NoTerminator);
            }
            if !module.successors(block).all(|next| next != function.blocks.start && function.blocks.contains(next)) {
                return at_last(CheckError::TargetOfBranch);
            }
            self.scratch.block_of.extend(std::iter::repeat_n(block, instructions.len()));
        }
        self.dominators.analyse(function.blocks.len(), |node, successors| {
            let block = BlockId(function.blocks.start.0 + node);
            module.successors(block).for_each(|successor| successors.push(node_of(function, successor)));
        });
        for block in function.blocks.iter() {
            for id in module[block].instructions.iter() {
                self.instruction(function, result, block, id).map_err(|error| module.at_instruction(error, id))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn instruction(&mut self, function: &Function, result: TypeId, block: BlockId, id: InstructionId) -> Result<()> {
        let module = self.module;
        let Instruction { op, ty, attachments, .. } = &module[id];
        let siblings = module[block].instructions;
        check_attachments(*attachments)?;
        match *op {
            Op::Phi { incoming, .. } => {
                let is_early = id == siblings.start || matches!(module[InstructionId(id.0 - 1)].op, Op::Phi { .. });
                require!(is_early, CheckError::LatePhi);
                self.phi(function, block, *ty, &module[incoming])?;
                return self.verify(id, true);
            }
            Op::Return { value } => {
                let found = value.map_or(TypeId::VOID, |value| module.type_of(value));
                let show = |ty| module.show_type(ty);
                require!(found == result, CheckError::Returned { declared: show(result), found: show(found) });
            }
            Op::Switch { value, cases, .. } => self.switch(value, &module[cases])?,
            Op::Alloca { align: Align::NONE, .. } => self.unaligned.push(id),
            Op::Load { access, .. }
            | Op::Store { access, .. }
            | Op::AtomicRmw { access, .. }
            | Op::CmpXchg { access, .. }
                if access.align == Align::NONE =>
            {
                self.unaligned.push(id)
            }
            _ => {}
        }
        require!(id.0 + 1 == siblings.end.0 || !op.is_terminator(), CheckError::EarlyTerminator);
        let mut available = true;
        let mut names_global = false;
        let earlier = Run { end: id, ..siblings };
        module.for_each_operand(op, |operand| {
            // Most operands are one of these two, in no order that a processor could foresee.
            if !(operand.is_among(earlier) | matches!(operand.kind(), ValueKind::Constant(_))) {
                available &= self.is_available(function, operand, block, id);
                names_global |= operand.is_constant();
            }
        });
        require!(available, self.unavailable(op));
        self.operation(op, *ty)?;
        self.verify(id, names_global)
    }

    #[inline]
    fn verify(&mut self, id: InstructionId, names_global: bool) -> Result<()> {
        self.verifier.as_mut().map_or(Ok(()), |verifier| verifier.instruction(&self.module[id], names_global))
    }

    #[cold]
    fn unavailable(&self, op: &Op) -> CheckError {
        let mut cause = None;
        self.module.for_each_operand(op, |operand| cause = cause.take().or_else(|| self.unlisted(operand)));
        cause.unwrap_or(CheckError::UnavailableOperand)
    }

    /// The fault of a use of `value`, if that is a debug intrinsic.
    #[cold]
    fn unlisted(&self, value: Value) -> Option<CheckError> {
        let ValueKind::Global(id) = value.kind() else { return None };
        let name = self.module[self.module[id].name].into();
        let cause = CheckError::Reserved { name, problem: "can only be called, without a result" };
        (!self.is_listed[id.index()]).then_some(cause)
    }

    /// Whether `value` may be used just before the instruction `user` of `block`.
    fn is_available(&self, function: &Function, value: Value, block: BlockId, user: InstructionId) -> bool {
        match value.kind() {
            ValueKind::Instruction(id) if (self.module[block].instructions.start..user).contains(&id) => true,
            ValueKind::Instruction(id) => {
                match self.scratch.block_of.get(id.index().wrapping_sub(function.instructions.start.index())) {
                    Some(&home) if home == block => !self.dominators.is_reachable(node_of(function, block)),
                    Some(&home) => self.dominators.dominates(node_of(function, home), node_of(function, block)),
                    None => false,
                }
            }
            ValueKind::Argument(id) => function.arguments.contains(id),
            ValueKind::Global(id) => self.is_listed[id.index()],
            _ => true,
        }
    }

    fn phi(&mut self, function: &Function, block: BlockId, ty: TypeId, incoming: &[Edge]) -> Result<()> {
        let module = self.module;
        self.sized(ty)?;
        let edges = &mut self.scratch.edges;
        edges.clear();
        edges.extend_from_slice(incoming);
        edges.sort_unstable_by_key(|edge| edge.block);
        let predecessors = self.dominators.predecessors(node_of(function, block)).iter().copied();
        let matches = edges.iter().map(|edge| node_of(function, edge.block)).eq(predecessors);
        require!(matches, CheckError::EntriesOfPhi);
        let agrees = edges.windows(2).all(|pair| pair[0].block != pair[1].block || pair[0].value == pair[1].value);
        require!(agrees, CheckError::AmbiguousPhi);
        for edge in incoming {
            module.expect_type(edge.value, ty)?;
            let available = self.is_available(function, edge.value, edge.block, module[edge.block].instructions.end);
            require!(available, CheckError::UnavailableIncoming);
        }
        Ok(())
    }

    fn switch(&mut self, value: Value, cases: &[Edge]) -> Result<()> {
        let module = self.module;
        let ty = module.type_of(value);
        require!(matches!(module[ty], Type::Int(_)), CheckError::SelectorOfSwitch(module.show_type(ty)));
        let mut seen = foldhash::HashSet::default();
        for case in cases {
            module.expect_type(case.value, ty)?;
            let is_integer = matches!(module.constant(case.value), Some(ConstantKind::Int(_) | ConstantKind::Wide(_)));
            require!(is_integer, CheckError::CaseOfSwitch);
            require!(seen.insert(case.value), CheckError::RepeatedCase);
        }
        Ok(())
    }

    fn sized(&self, ty: TypeId) -> Result<()> {
        require!(self.sized[ty.index()], CheckError::Unsized(self.module.show_type(ty)));
        Ok(())
    }
}
