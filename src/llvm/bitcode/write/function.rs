//! Writes the body of a function.

use super::{Writer, signed};
use crate::llvm::bitcode::codes::{block, field, function as code, metadata, record};
use crate::llvm::bitcode::flags_field;
use crate::llvm::*;

/// Where the writer is in the current function.
#[derive(Default)]
pub(super) struct Locals {
    function: Function,
    /// The number that the result of the current instruction has, or would have.
    next: u64,
}

impl Locals {
    fn block(&self, id: BlockId) -> u64 {
        (id.index() - self.function.blocks.start.index()) as u64
    }
}

impl Writer<'_, '_> {
    #[inline(never)]
    pub(super) fn function(&mut self, id: GlobalId, function: &Function) {
        let module = self.module;
        self.locals.function = *function;
        let mut next = (module.order.len() + module.constants.len()) as u32;
        for argument in function.arguments.iter() {
            self.numbers.set(argument, next);
            next += 1;
        }
        for id in function.instructions.iter() {
            self.numbers.set(id, next);
            next += u32::from(module[id].ty != TypeId::VOID);
        }
        self.stream.enter(block::FUNCTION);
        self.stream.record(code::BLOCK_COUNT, &[function.blocks.len() as u64]);
        let mut records = self.wrap_record_values(function).into_iter().peekable();
        let has_locations = !module.locations.is_empty();
        let mut last_location = None;
        for (id, instruction) in function.instructions.iter().zip(&module[function.instructions]) {
            self.locals.next = self.number(id.into());
            let code = self.instruction(&instruction.op, instruction.ty);
            self.flush(code);
            if has_locations && let Some(location) = module.written_location(function, instruction) {
                match last_location.replace(location) == Some(location) {
                    true => self.stream.record(code::SAME_LOCATION, &[]),
                    false => self.location(location),
                }
            }
            while let Some((record, operand)) = records.next_if(|(record, _)| record.before == id) {
                self.debug_record(&record, operand);
            }
        }
        self.local_names(function);
        self.local_attachments(id, function);
        self.stream.leave();
    }

    /// LLVM makes equal names unique as it reads them.
    #[inline(never)]
    fn local_names(&mut self, function: &Function) {
        let module = self.module;
        let locals = &self.locals;
        let number = |value: Value| self.numbers.get(value).into();
        let stream = &mut self.stream;
        stream.enter(block::SYMBOLS);
        let mut name = |code, number, name: Name| {
            if !name.is_empty() {
                stream.symbol(code, number, &module[name]);
            }
        };
        function.arguments.iter().for_each(|id| name(record::VALUE_NAME, number(id.into()), module[id].name));
        function.blocks.iter().for_each(|id| name(record::BLOCK_NAME, locals.block(id), module[id].name));
        function.instructions.iter().for_each(|id| name(record::VALUE_NAME, number(id.into()), module[id].name));
        stream.leave();
    }

    fn local_attachments(&mut self, id: GlobalId, function: &Function) {
        let module = self.module;
        self.stream.enter(block::ATTACHMENTS);
        if let Some(subprogram) = module.subprogram_of(function) {
            self.fields.extend([metadata::DEBUG_KIND, self.outline.metadata_number(subprogram).into()]);
        }
        self.attachments(module[id].attachments);
        if !self.fields.is_empty() {
            self.flush(metadata::ATTACHMENT);
        }
        for (number, instruction) in (0..).zip(&module[function.instructions]) {
            if !instruction.attachments.is_empty() {
                self.fields.push(number);
                self.attachments(instruction.attachments);
                self.flush(metadata::ATTACHMENT);
            }
        }
        self.stream.leave();
    }

    /// Adds an operand whose type follows from the instruction, and tells whether it is defined yet.
    #[inline]
    fn bare(&mut self, value: Value) -> bool {
        let number = self.number(value);
        self.fields.push((self.locals.next.wrapping_sub(number) as u32).into());
        number < self.locals.next
    }

    /// Adds an operand, with its type if it is not defined yet.
    #[inline(always)]
    fn operand(&mut self, value: Value) -> &mut Self {
        if !self.bare(value) {
            self.fields.push(self.ty(self.module.type_of(value)));
        }
        self
    }

    /// Adds two operands, the type of the second following from that of the first.
    #[inline]
    fn pair(&mut self, first: Value, second: Value) -> &mut Self {
        self.operand(first).bare(second);
        self
    }

    fn scope(&self, scope: Name) -> u64 {
        self.scopes.find(&scope).unwrap_or(0).into()
    }

    /// Ends a load or a store, and picks the code for a plain or an atomic one.
    fn access(&mut self, access: Access, [plain, atomic]: [u64; 2]) -> u64 {
        self.fields.extend([u64::from(access.align.0), access.volatile.into()]);
        if access.ordering == Ordering::NotAtomic {
            plain
        } else {
            self.with([access.ordering as u64, self.scope(access.scope)], atomic)
        }
    }

    /// Puts the fields of an instruction together, and gives the code of its record.
    #[inline]
    fn instruction(&mut self, op: &Op, ty: TypeId) -> u64 {
        let module = self.module;
        let result = ty;
        let ty = self.ty(ty);
        let flags = Some(flags_field(op)).filter(|&flags| flags != 0);
        let indices = |list: List<u32>| module[list].iter().map(|&index| u64::from(index));
        let code = match *op {
            Op::Binary { op, left, right, .. } => {
                self.pair(left, right).with([op as u64 % field::FLOAT_OPERATOR], code::BINARY)
            }
            Op::FNeg { value, .. } => self.operand(value).with([0], code::UNARY),
            Op::Cast { op, value, .. } => self.operand(value).with([ty, op as u64], code::CAST),
            Op::Compare { predicate, left, right, .. } => {
                self.pair(left, right).with([predicate as u64], code::COMPARE)
            }
            Op::Select { condition, if_true, if_false, .. } => {
                self.pair(if_true, if_false).operand(condition).with([], code::SELECT)
            }
            Op::Freeze { value } => self.operand(value).with([], code::FREEZE),
            Op::Phi { incoming, .. } => {
                self.fields.push(ty);
                for edge in &module[incoming] {
                    self.fields.extend([
                        signed(self.locals.next.wrapping_sub(self.number(edge.value))),
                        self.locals.block(edge.block),
                    ]);
                }
                code::PHI
            }
            Op::ExtractElement { vector, index } => self.operand(vector).operand(index).with([], code::EXTRACT_ELEMENT),
            Op::InsertElement { vector, element, index } => {
                self.pair(vector, element).operand(index).with([], code::INSERT_ELEMENT)
            }
            Op::ShuffleVector { first, second, mask } => self.pair(first, second).operand(mask).with([], code::SHUFFLE),
            Op::ExtractValue { aggregate, indices: list } => {
                self.operand(aggregate).with(indices(list), code::EXTRACT_VALUE)
            }
            Op::InsertValue { aggregate, element, indices: list } => {
                self.operand(aggregate).operand(element).with(indices(list), code::INSERT_VALUE)
            }
            Op::Load { pointer, access } => {
                self.operand(pointer).fields.push(ty);
                self.access(access, [code::LOAD, code::ATOMIC_LOAD])
            }
            Op::Store { pointer, value, access } => {
                self.operand(pointer).operand(value).access(access, [code::STORE, code::ATOMIC_STORE])
            }
            Op::GetElementPtr { source, pointer, indices, .. } => {
                self.fields.extend([flags.unwrap_or(0), self.ty(source)]);
                [pointer].iter().chain(&module[indices]).for_each(|&value| _ = self.operand(value));
                return code::GEP;
            }
            Op::Call(call) => return self.call(&call, flags),
            Op::Return { value: Some(value) } => self.operand(value).with([], code::RETURN),
            Op::Return { value: None } => code::RETURN,
            Op::Branch { target } => self.with([self.locals.block(target)], code::BRANCH),
            Op::CondBranch { condition, if_true, if_false } => {
                self.fields.extend([self.locals.block(if_true), self.locals.block(if_false)]);
                self.bare(condition);
                code::BRANCH
            }
            Op::Switch { value, default, cases } => self.switch(value, default, &module[cases]),
            Op::Unreachable => code::UNREACHABLE,
            Op::Alloca { allocated, count, align } => {
                let align = u64::from(align.0) & 0x1f | u64::from(align.0) >> 5 << 8 | field::ALLOCA_EXPLICIT_TYPE;
                let space = module.address_space(result).unwrap_or(0).into();
                self.with(
                    [self.ty(allocated), self.ty(module.type_of(count)), self.number(count), align, space],
                    code::ALLOCA,
                )
            }
            Op::Fence { ordering, scope } => self.with([ordering as u64, self.scope(scope)], code::FENCE),
            Op::CmpXchg { pointer, expected, replacement, access, failure, weak } => {
                let head = [access.volatile.into(), access.ordering as u64, self.scope(access.scope)];
                self.operand(pointer).pair(expected, replacement).fields.extend(head);
                self.with([failure as u64, weak.into(), access.align.0.into()], code::CMPXCHG)
            }
            Op::AtomicRmw { op, pointer, value, access } => {
                let rest = [
                    op as u64,
                    access.volatile.into(),
                    access.ordering as u64,
                    self.scope(access.scope),
                    access.align.0.into(),
                ];
                self.operand(pointer).operand(value).with(rest, code::ATOMIC_RMW)
            }
        };
        self.with(flags, code)
    }

    fn switch(&mut self, value: Value, default: BlockId, cases: &[Edge]) -> u64 {
        self.fields.push(self.ty(self.module.type_of(value)));
        self.bare(value);
        self.fields.push(self.locals.block(default));
        cases.iter().for_each(|case| self.fields.extend([self.number(case.value), self.locals.block(case.block)]));
        code::SWITCH
    }

    fn call(&mut self, call: &Call, flags: Option<u64>) -> u64 {
        let module = self.module;
        let bits =
            u64::from(call.convention.0) << 1 | field::CALL_EXPLICIT_TYPE | flags.map_or(0, |_| field::CALL_FAST_MATH);
        self.fields
            .extend([call.attributes.0.into(), bits].into_iter().chain(flags).chain([self.ty(call.function_type)]));
        self.operand(call.callee);
        let (fixed, extra) = module[call.arguments].split_at(module.signature(call.function_type).1.len());
        fixed.iter().for_each(|&argument| _ = self.bare(argument));
        extra.iter().for_each(|&argument| _ = self.operand(argument));
        code::CALL
    }
}
