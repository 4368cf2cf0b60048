//! The check that a module is well formed, which later stages rely on.

use super::dominators::Dominators;
use super::*;
use crate::error::{Error, Result};
use crate::limits;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(Error::malformed(format!($($message)*)));
        }
    };
}

impl Module<'_> {
    /// Refuses a module that is not well formed, and gives each memory access without an alignment its default.
    pub(crate) fn check(&mut self) -> Result<()> {
        let sized = check_types(self)?;
        let mut checker =
            Checker { module: self, sized, dominators: Dominators::default(), scratch: Scratch::default() };
        checker.constants()?;
        checker.aliases()?;
        for (id, global) in self.globals_in_order() {
            checker.global(global).map_err(|error| error.at(|| self.place_of_global(id)))?;
        }
        self.fill_in_alignments();
        Ok(())
    }

    fn fill_in_alignments(&mut self) {
        let mut layout = None;
        for index in 0..self.instructions.len() {
            let Instruction { op, ty, .. } = &self.instructions[index];
            let (accessed, is_whole) = match *op {
                Op::Alloca { allocated, align: Align::NONE, .. } => (allocated, false),
                Op::Load { access, .. } if access.align == Align::NONE => (*ty, false),
                Op::Store { value, access, .. } if access.align == Align::NONE => (self.type_of(value), false),
                Op::AtomicRmw { value, access, .. } | Op::CmpXchg { expected: value, access, .. }
                    if access.align == Align::NONE =>
                {
                    (self.type_of(value), true)
                }
                _ => continue,
            };
            let layout = layout.get_or_insert_with(|| Layout::new(self));
            let bytes = if is_whole { layout.size(accessed) } else { layout.align(accessed) };
            if let Op::Alloca { align, .. }
            | Op::Load { access: Access { align, .. }, .. }
            | Op::Store { access: Access { align, .. }, .. }
            | Op::AtomicRmw { access: Access { align, .. }, .. }
            | Op::CmpXchg { access: Access { align, .. }, .. } = &mut self.instructions[index].op
            {
                *align = bytes.and_then(Align::from_bytes).unwrap_or(Align(1));
            }
        }
    }
}

/// Checks what each type is made of and how deeply, and tells for each whether it has a size.
fn check_types(module: &Module) -> Result<Vec<bool>> {
    fn visit(module: &Module, ty: TypeId, level: usize, known: &mut [Option<(usize, bool)>]) -> Result<(usize, bool)> {
        if let Some(facts) = known[ty.index()] {
            return Ok(facts);
        }
        let too_deep = || {
            Error::limit("the nesting of a type", limits::NESTING)
                .with_help("flatten the type; no struct can hold itself")
        };
        if level > limits::NESTING {
            return Err(too_deep());
        }
        let (mut depth, mut parts_sized) = (0, true);
        for (position, part) in module.type_parts(ty).enumerate() {
            let (part_depth, sized) = visit(module, part, level + 1, known)?;
            (depth, parts_sized) = (depth.max(part_depth + 1), parts_sized && sized);
            let allowed = match (module[ty], module[part]) {
                (_, Type::Label | Type::Function { .. }) => false,
                (Type::Target { .. }, _) => true,
                (Type::Function { .. }, Type::Void) => position == 0,
                (Type::Function { .. }, Type::Metadata) => position > 0,
                (Type::Function { .. }, _) => true,
                (Type::Vector { .. }, part) => matches!(part, Type::Int(_) | Type::Float(_) | Type::Pointer(_)),
                (_, part) => !matches!(part, Type::Void | Type::Metadata | Type::Token),
            };
            require!(allowed, "the type `{}` cannot hold `{}`", module.show_type(ty), module.show_type(part));
        }
        if depth > limits::NESTING {
            return Err(too_deep());
        }
        let sized = match module[ty] {
            Type::Int(_) | Type::Float(_) | Type::Pointer(_) | Type::Target { .. } => true,
            Type::Vector { .. } | Type::Array { .. } | Type::Struct { .. } => parts_sized,
            _ => false,
        };
        Ok(*known[ty.index()].insert((depth, sized)))
    }
    let mut known = vec![None; module.types.len()];
    (0..known.len()).map(|index| Ok(visit(module, TypeId::new(index), 0, &mut known)?.1)).collect()
}

#[derive(Default)]
struct Scratch {
    /// The block of each instruction of the current function.
    block_of: Vec<BlockId>,
    edges: Vec<Edge>,
}

struct Checker<'m, 'a> {
    module: &'m Module<'a>,
    sized: Vec<bool>,
    dominators: Dominators,
    scratch: Scratch,
}

impl Checker<'_, '_> {
    fn constants(&self) -> Result<()> {
        let module = self.module;
        let mut depths = Vec::with_capacity(module.constants.len());
        for &Constant { ty, kind } in module.constants.iter() {
            let (mut depth, mut all_constant) = (0, true);
            let visit = |operand: Value| match operand.kind() {
                ValueKind::Constant(id) => {
                    depth = depth.max(depths[id.index()] + 1);
                    all_constant &= !matches!(module[id].kind, ConstantKind::InlineAsm { .. });
                }
                kind => all_constant &= matches!(kind, ValueKind::Global(_)),
            };
            let is_value = !matches!(module[ty], Type::Void | Type::Label | Type::Metadata | Type::Function { .. });
            require!(is_value, "a constant cannot have the type `{}`", module.show_type(ty));
            match kind {
                ConstantKind::Aggregate(members) => {
                    module[members].iter().copied().for_each(visit);
                    module.check_members(ty, &module[members])?;
                }
                ConstantKind::Expression(op) => {
                    module.for_each_operand(&op, visit);
                    self.operation(&op, ty)?;
                }
                _ => {}
            }
            require!(all_constant, "a constant is made of something that is not constant");
            if depth > limits::NESTING {
                return Err(Error::limit("the nesting of a constant", limits::NESTING));
            }
            depths.push(depth);
        }
        Ok(())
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

    fn global(&mut self, global: &Global) -> Result<()> {
        let module = self.module;
        let is_imported = matches!(global.linkage, Linkage::External | Linkage::ExternWeak);
        require!(is_imported || !global.is_declaration(), "a declaration has `{}` linkage", global.linkage.keyword());
        match &global.kind {
            GlobalKind::Variable(variable) => {
                let ty = global.value_type;
                let is_data = !matches!(module[ty], Type::Void | Type::Label | Type::Metadata | Type::Function { .. });
                require!(is_data, "a variable cannot have the type `{}`", module.show_type(ty));
                if let Some(initializer) = variable.initializer {
                    require!(initializer.is_constant(), "the initializer is not constant");
                    self.sized(ty)?;
                    module.expect_type(initializer, ty)?;
                }
            }
            &GlobalKind::Alias(target) => {
                require!(target.is_constant(), "the target of the alias is not constant");
                module.expect_type(target, global.pointer_type)?;
            }
            GlobalKind::Function(function) => {
                require!(matches!(module[global.value_type], Type::Function { .. }), "a function has no function type");
                if !function.blocks.is_empty() {
                    self.body(function, module.signature(global.value_type).0)?;
                }
            }
        }
        Ok(())
    }

    fn body(&mut self, function: &Function, result: TypeId) -> Result<()> {
        let module = self.module;
        self.scratch.block_of.clear();
        for block in function.blocks.iter() {
            let instructions = module[block].instructions;
            let Some(last) = instructions.iter().next_back() else { return Err(Error::malformed("a block is empty")) };
            let at_last = |message| Err(Error::malformed(message).at(|| module.place_of_instruction(last)));
            if !module[last].op.is_terminator() {
                return at_last("the block does not end with a terminator, such as `ret` or `br`");
            }
            if !module.successors(block).all(|next| next != function.blocks.start && function.blocks.contains(next)) {
                return at_last("a branch leads to the entry block, or to no block of the function");
            }
            self.scratch.block_of.extend(std::iter::repeat_n(block, instructions.len()));
        }
        self.dominators.analyse(module, function.blocks);
        for block in function.blocks.iter() {
            for id in module[block].instructions.iter() {
                self.instruction(function, result, block, id)
                    .map_err(|error| error.at(|| module.place_of_instruction(id)))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn instruction(&mut self, function: &Function, result: TypeId, block: BlockId, id: InstructionId) -> Result<()> {
        let module = self.module;
        let (Instruction { op, ty, .. }, siblings) = (&module[id], module[block].instructions);
        match *op {
            Op::Phi { incoming, .. } => {
                let is_early = id == siblings.start || matches!(module[InstructionId(id.0 - 1)].op, Op::Phi { .. });
                require!(is_early, "a phi comes after an instruction that is not a phi");
                return self.phi(function, block, *ty, &module[incoming]);
            }
            Op::Return { value } => {
                let found = value.map_or(TypeId::VOID, |value| module.type_of(value));
                let show = |ty| module.show_type(ty);
                require!(found == result, "a function with the result `{}` returns `{}`", show(result), show(found));
            }
            Op::Switch { value, cases, .. } => self.switch(value, &module[cases])?,
            _ => {}
        }
        require!(id.0 + 1 == siblings.end.0 || !op.is_terminator(), "a terminator is in the middle of a block");
        let mut available = true;
        module.for_each_operand(op, |operand| available &= self.is_available(function, operand, block, id));
        require!(available, "an operand is not defined on every path that leads here");
        self.operation(op, *ty)
    }

    /// Whether `value` may be used just before the instruction `user` of `block`.
    #[inline]
    fn is_available(&self, function: &Function, value: Value, block: BlockId, user: InstructionId) -> bool {
        match value.kind() {
            ValueKind::Instruction(id) if (self.module[block].instructions.start..user).contains(&id) => true,
            ValueKind::Instruction(id) => {
                match self.scratch.block_of.get(id.index().wrapping_sub(function.instructions.start.index())) {
                    Some(&home) if home == block => !self.dominators.is_reachable(block),
                    Some(&home) => self.dominators.dominates(home, block),
                    None => false,
                }
            }
            ValueKind::Argument(id) => function.arguments.contains(id),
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
        let matches = edges.iter().map(|edge| &edge.block).eq(self.dominators.predecessors(block));
        require!(matches, "the phi does not have exactly one entry for each branch to its block");
        let agrees = edges.windows(2).all(|pair| pair[0].block != pair[1].block || pair[0].value == pair[1].value);
        require!(agrees, "the phi has different values for one predecessor");
        for edge in incoming {
            module.expect_type(edge.value, ty)?;
            let available = self.is_available(function, edge.value, edge.block, module[edge.block].instructions.end);
            require!(available, "a value of the phi is not defined on every path to its predecessor");
        }
        Ok(())
    }

    fn switch(&mut self, value: Value, cases: &[Edge]) -> Result<()> {
        let module = self.module;
        let ty = module.type_of(value);
        require!(matches!(module[ty], Type::Int(_)), "`switch` needs an integer, not `{}`", module.show_type(ty));
        let mut seen = rustc_hash::FxHashSet::default();
        for case in cases {
            module.expect_type(case.value, ty)?;
            let is_integer = matches!(module.constant(case.value), Some(ConstantKind::Int(_) | ConstantKind::Wide(_)));
            require!(is_integer, "a case of the `switch` is not a constant integer");
            require!(seen.insert(case.value), "the `switch` has the same case twice");
        }
        Ok(())
    }

    fn sized(&self, ty: TypeId) -> Result<()> {
        require!(self.sized[ty.index()], "the type `{}` has no size", self.module.show_type(ty));
        Ok(())
    }

    /// Checks the types of the operands of an instruction or a constant expression that yields `ty`.
    #[inline]
    fn operation(&self, op: &Op, ty: TypeId) -> Result<()> {
        let module = self.module;
        let whole = |value| module[module.type_of(value)];
        let scalar = |value| module[module.scalar_type(module.type_of(value))];
        let is_int = |value| matches!(whole(value), Type::Int(_));
        let is_pointer = |value| matches!(whole(value), Type::Pointer(_));
        let same = |a, b| module.type_of(a) == module.type_of(b);
        let fits = match *op {
            Op::Binary { op, left, right, .. } => match scalar(left) {
                Type::Int(_) => !op.is_float() && same(left, right),
                Type::Float(_) => op.is_float() && same(left, right),
                _ => false,
            },
            Op::FNeg { value, .. } => matches!(scalar(value), Type::Float(_)),
            Op::Cast { op, value, .. } => {
                let from = module.type_of(value);
                let show = |ty| module.show_type(ty);
                require!(
                    self.can_cast(op, from, ty),
                    "`{}` cannot turn `{}` into `{}`",
                    op.keyword(),
                    show(from),
                    show(ty)
                );
                true
            }
            Op::Compare { predicate, left, right, .. } => match scalar(left) {
                Type::Int(_) | Type::Pointer(_) | Type::Target { .. } => !predicate.is_float() && same(left, right),
                Type::Float(_) => predicate.is_float() && same(left, right),
                _ => false,
            },
            Op::Select { condition, if_true, if_false, .. } => {
                let lanes = module.lanes(module.type_of(condition));
                let shape_fits = lanes.is_none() || lanes == module.lanes(ty);
                scalar(condition) == Type::Int(1) && shape_fits && same(if_true, if_false) && self.sized[ty.index()]
            }
            Op::Freeze { .. } => self.sized[ty.index()],
            Op::ExtractElement { vector, index } => matches!(whole(vector), Type::Vector { .. }) && is_int(index),
            Op::InsertElement { vector, element, index } => {
                matches!(whole(vector), Type::Vector { element: ty, .. } if ty == module.type_of(element))
                    && is_int(index)
            }
            Op::ShuffleVector { first, second, mask } => {
                same(first, second) && self.is_mask(mask, module.type_of(first))
            }
            Op::InsertValue { element, indices, .. } => module.indexed_type(ty, indices)? == module.type_of(element),
            Op::Alloca { allocated, count, .. } => self.sized(allocated).map(|()| is_int(count))?,
            Op::Load { pointer, access } => {
                self.sized(ty)?;
                is_pointer(pointer) && self.can_access(ty, access, Ordering::Release)
            }
            Op::Store { pointer, value, access } => {
                self.sized(module.type_of(value))?;
                is_pointer(pointer) && self.can_access(module.type_of(value), access, Ordering::Acquire)
            }
            Op::GetElementPtr { source, pointer, indices, .. } => {
                self.element_pointer(source, &module[indices], module.lanes(ty))?;
                let lanes = module.lanes(module.type_of(pointer));
                matches!(scalar(pointer), Type::Pointer(_)) && (lanes.is_none() || lanes == module.lanes(ty))
            }
            Op::Fence { ordering, .. } => ordering >= Ordering::Acquire,
            Op::CmpXchg { pointer, expected, replacement, access, failure, .. } => {
                let ordered = access.ordering >= Ordering::Monotonic
                    && matches!(failure, Ordering::Monotonic | Ordering::Acquire | Ordering::SeqCst);
                ordered
                    && is_pointer(pointer)
                    && same(expected, replacement)
                    && (is_int(expected) || is_pointer(expected))
            }
            Op::AtomicRmw { op, pointer, value, access } => {
                let is_float = matches!(scalar(value), Type::Float(_));
                let operand_fits = match op {
                    RmwOp::Xchg => is_int(value) || is_float || is_pointer(value),
                    _ if op.keyword().starts_with('f') => is_float,
                    _ => is_int(value),
                };
                operand_fits && is_pointer(pointer) && access.ordering >= Ordering::Monotonic
            }
            Op::Call(call) => self.call(&call).map(|()| is_pointer(call.callee))?,
            Op::CondBranch { condition, .. } => module.type_of(condition) == TypeId::I1,
            Op::ExtractValue { .. } | Op::Phi { .. } | Op::Switch { .. } => true,
            Op::Return { .. } | Op::Branch { .. } | Op::Unreachable => true,
        };
        if fits { Ok(()) } else { Err(self.wrong_operands(op)) }
    }

    #[cold]
    fn wrong_operands(&self, op: &Op) -> Error {
        const MOST_SHOWN: usize = 8;
        let mut types = Vec::new();
        self.module.for_each_operand(op, |operand| types.push(self.module.type_of(operand)));
        let types: Vec<_> = types.iter().take(MOST_SHOWN).map(|&ty| self.module.show_type(ty)).collect();
        Error::malformed(format!("`{}` in this form cannot take the operands ({})", op.keyword(), types.join(", ")))
    }

    fn can_access(&self, ty: TypeId, access: Access, forbidden: Ordering) -> bool {
        let module = self.module;
        access.ordering == Ordering::NotAtomic
            || (![forbidden, Ordering::AcqRel].contains(&access.ordering)
                && matches!(module[module.scalar_type(ty)], Type::Int(_) | Type::Float(_) | Type::Pointer(_)))
    }

    fn is_mask(&self, mask: Value, vector: TypeId) -> bool {
        let module = self.module;
        let (Some(lanes), Type::Vector { element: TypeId::I32, .. }) =
            (module.lanes(vector), module[module.type_of(mask)])
        else {
            return false;
        };
        let is_lane = |&lane: &Value| match module.constant(lane) {
            Some(&ConstantKind::Int(lane)) => lane < 2 * u64::from(lanes),
            kind => matches!(kind, Some(ConstantKind::Undef | ConstantKind::Poison)),
        };
        match module.constant(mask) {
            Some(&ConstantKind::Aggregate(members)) => module[members].iter().all(is_lane),
            kind => matches!(kind, Some(ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison)),
        }
    }

    fn can_cast(&self, op: CastOp, from: TypeId, to: TypeId) -> bool {
        use Type::{Float, Int, Pointer, Target};
        let module = self.module;
        let lanes = |ty| u64::from(module.lanes(ty).unwrap_or(1));
        let bits = |ty| match module[module.scalar_type(ty)] {
            Int(bits) => u64::from(bits) * lanes(ty),
            Float(kind) => u64::from(kind.bits()) * lanes(ty),
            _ => 0,
        };
        let same_shape = module.lanes(from) == module.lanes(to);
        match (op, module[module.scalar_type(from)], module[module.scalar_type(to)]) {
            (CastOp::BitCast, Int(_) | Float(_), Int(_) | Float(_)) => bits(from) == bits(to),
            (CastOp::BitCast, Pointer(a), Pointer(b)) => a == b && lanes(from) == lanes(to),
            (CastOp::AddrSpaceCast, Pointer(a), Pointer(b)) => a != b && same_shape,
            (CastOp::Trunc, Int(_), Int(_)) | (CastOp::FPTrunc, Float(_), Float(_)) => {
                same_shape && bits(from) > bits(to)
            }
            (CastOp::ZExt | CastOp::SExt, Int(_), Int(_)) | (CastOp::FPExt, Float(_), Float(_)) => {
                same_shape && bits(from) < bits(to)
            }
            (CastOp::FPToUI | CastOp::FPToSI, Float(_), Int(_))
            | (CastOp::UIToFP | CastOp::SIToFP, Int(_), Float(_))
            | (CastOp::PtrToInt, Pointer(_) | Target { .. }, Int(_))
            | (CastOp::IntToPtr, Int(_), Pointer(_) | Target { .. })
            | (CastOp::BitCast | CastOp::AddrSpaceCast, Pointer(_) | Target { .. }, Pointer(_) | Target { .. }) => {
                same_shape
            }
            _ => false,
        }
    }

    fn element_pointer(&self, source: TypeId, indices: &[Value], lanes: Option<u32>) -> Result<()> {
        let module = self.module;
        self.sized(source)?;
        let mut ty = source;
        for (position, &index) in indices.iter().enumerate() {
            let index_type = module.type_of(index);
            let fits = matches!(module[module.scalar_type(index_type)], Type::Int(_))
                && module.lanes(index_type).is_none_or(|length| Some(length) == lanes);
            require!(fits, "`getelementptr` cannot take an index of type `{}`", module.show_type(index_type));
            let member = match module[ty] {
                _ if position == 0 => continue,
                Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
                _ => self.field_index(index).and_then(|field| module.member_type(ty, field)),
            };
            let no_member = || Error::malformed(format!("an index names no member of `{}`", module.show_type(ty)));
            ty = member.ok_or_else(no_member)?;
        }
        Ok(())
    }

    /// A constant, or the same constant in every lane.
    fn field_index(&self, index: Value) -> Option<u64> {
        match *self.module.constant(index)? {
            ConstantKind::Int(field) => Some(field),
            ConstantKind::Zero => Some(0),
            ConstantKind::Aggregate(lanes) => {
                let (first, rest) = self.module[lanes].split_first()?;
                self.module.as_unsigned(*first).filter(|_| rest.iter().all(|lane| lane == first))
            }
            _ => None,
        }
    }

    fn call(&self, call: &Call) -> Result<()> {
        let module = self.module;
        let Type::Function { parameters, variadic, .. } = module[call.function_type] else {
            return Err(Error::malformed("a call has no function type"));
        };
        let (given, needed) = (call.arguments.len(), parameters.len());
        require!(
            given == needed || (variadic && given > needed),
            "the call has {given} arguments for {needed} parameters"
        );
        let (fixed, extra) = module[call.arguments].split_at(needed);
        fixed.iter().zip(&module[parameters]).try_for_each(|(&argument, &ty)| module.expect_type(argument, ty))?;
        extra.iter().try_for_each(|&argument| self.sized(module.type_of(argument)))
    }
}
