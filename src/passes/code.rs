//! Writes straight-line code, and the functions that hold it, working out each result type.

use crate::spirv::{Decoration, FunctionControl, Id, Inst, Module, Op, Stream};

pub(super) struct Code<'m> {
    pub(super) module: &'m mut Module,
    pub(super) stream: Stream,
    /// The offset and result of the last instruction, while nothing refers to that result.
    last: Option<(usize, Id)>,
    /// The label of the block that is being written, if it was started here.
    pub(super) block: Id,
}

impl<'m> Code<'m> {
    pub(super) fn new(module: &'m mut Module) -> Self {
        Self { module, stream: Stream::default(), last: None, block: 0 }
    }

    pub(super) fn emit(&mut self, op: Op, result_type: Id, arguments: &[u32]) -> Id {
        let offset = self.stream.len();
        let result = self.module.emit(&mut self.stream, op, result_type, arguments);
        self.last = Some((offset, result));
        result
    }

    /// Writes an instruction that has no result.
    pub(super) fn push(&mut self, op: Op, operands: &[u32]) {
        self.last = None;
        self.stream.push(op, operands);
    }

    /// Writes an instruction of the input as it is.
    pub(super) fn copy(&mut self, inst: Inst<'_>) {
        self.last = None;
        self.stream.copy(inst);
    }

    pub(super) fn decorate(&mut self, target: Id, decoration: Decoration, operands: &[u32]) {
        self.last = None;
        self.module.decorate(target, decoration, operands);
    }

    /// Defines `result`, an id of the input that keeps its type, as `value`.
    pub(super) fn bind(&mut self, result: Id, value: Id) {
        match self.last.take() {
            Some((offset, last)) if last == value => {
                if let Some(id) = self.stream.operands_mut(offset).get_mut(1) {
                    *id = result;
                }
            }
            _ => self.stream.push(Op::CopyObject, &[self.module.type_of(result), result, value]),
        }
    }

    /// An operation whose result has the type of `a`.
    pub(super) fn unary(&mut self, op: Op, a: Id) -> Id {
        self.emit(op, self.module.type_of(a), &[a])
    }

    /// An operation whose result has the type of `a`.
    pub(super) fn binary(&mut self, op: Op, a: Id, b: Id) -> Id {
        self.emit(op, self.module.type_of(a), &[a, b])
    }

    /// Joins `values`, of which there is at least one, by `op`.
    pub(super) fn reduce(&mut self, op: Op, values: &[Id]) -> Id {
        values.iter().copied().reduce(|all, next| self.binary(op, all, next)).unwrap_or(0)
    }

    /// The constant `bits`, in the type of `value`.
    pub(super) fn like(&mut self, value: Id, bits: impl Into<u64>) -> Id {
        self.module.constant(self.module.type_of(value), bits.into())
    }

    /// `a op bits`, left out where that is `a`.
    pub(super) fn with(&mut self, op: Op, a: Id, bits: impl Into<u64>) -> Id {
        const ZERO_IS_NEUTRAL: [Op; 6] =
            [Op::IAdd, Op::ISub, Op::BitwiseOr, Op::ShiftLeftLogical, Op::ShiftRightLogical, Op::ShiftRightArithmetic];
        let bits = bits.into();
        if bits == 0 && ZERO_IS_NEUTRAL.contains(&op) {
            return a;
        }
        let b = self.like(a, bits);
        self.binary(op, a, b)
    }

    pub(super) fn compare(&mut self, op: Op, a: Id, b: Id) -> Id {
        let bool_type = self.module.bool_type();
        let result_type = self.module.with_component(self.module.type_of(a), bool_type);
        self.emit(op, result_type, &[a, b])
    }

    pub(super) fn compare_with(&mut self, op: Op, a: Id, bits: impl Into<u64>) -> Id {
        let b = self.like(a, bits);
        self.compare(op, a, b)
    }

    pub(super) fn select(&mut self, condition: Id, if_true: Id, if_false: Id) -> Id {
        self.emit(Op::Select, self.module.type_of(if_true), &[condition, if_true, if_false])
    }

    /// The unsigned integer type of `width` bits with as many lanes as `value`.
    pub(super) fn unsigned_like(&mut self, value: Id, width: u32) -> Id {
        let component = self.module.int_type(width);
        self.module.with_component(self.module.type_of(value), component)
    }

    /// The bits of `value` as the type `to`.
    pub(super) fn bitcast(&mut self, value: Id, to: Id) -> Id {
        if self.module.type_of(value) == to { value } else { self.emit(Op::Bitcast, to, &[value]) }
    }

    /// Gives each lane of the integer `value` the unsigned type of `width` bits, by `OpUConvert` or `OpSConvert`.
    pub(super) fn resize(&mut self, op: Op, value: Id, width: u32) -> Id {
        let to = self.unsigned_like(value, width);
        let same_width = self.module.component_width(self.module.type_of(value)) == width;
        if same_width { self.bitcast(value, to) } else { self.emit(op, to, &[value]) }
    }

    /// The lanes of a vector. Any other value is its own only lane.
    pub(super) fn components(&mut self, value: Id) -> Vec<Id> {
        let ty = self.module.type_of(value);
        match (self.module.component_type(ty), self.module.lanes(ty)) {
            (component, _) if component == ty => vec![value],
            (component, lanes) => {
                (0..lanes).map(|lane| self.emit(Op::CompositeExtract, component, &[value, lane])).collect()
            }
        }
    }

    /// The vector or array of type `ty` that has `parts`, or the only part of a scalar.
    ///
    /// They are inserted one by one, since older runtimes take `OpCompositeConstruct` only of constants.
    pub(super) fn assemble(&mut self, ty: Id, parts: &[Id]) -> Id {
        if let [only] = *parts
            && self.module.component_type(ty) == ty
        {
            return only;
        }
        let start = self.module.undef(ty);
        (0..).zip(parts).fold(start, |whole, (index, &part)| self.emit(Op::CompositeInsert, ty, &[part, whole, index]))
    }

    pub(super) fn start_block(&mut self, label: Id) {
        self.push(Op::Label, &[label]);
        self.block = label;
    }

    /// Gives the definition of `function`, which returns what `body` makes of its parameters.
    pub(super) fn function<E>(
        &mut self,
        function: Id,
        result_type: Id,
        parameter_types: &[Id],
        body: impl FnOnce(&mut Code<'_>, &[Id]) -> Result<Id, E>,
    ) -> Result<Stream, E> {
        let function_type = self.module.function_type(result_type, parameter_types);
        let mut code = Code::new(self.module);
        let arguments = [FunctionControl::Inline.0, function_type];
        code.module.define(&mut code.stream, function, Op::Function, result_type, &arguments);
        let parameters: Vec<Id> = parameter_types.iter().map(|&ty| code.emit(Op::FunctionParameter, ty, &[])).collect();
        let entry = code.module.fresh_id();
        code.start_block(entry);
        let result = body(&mut code, &parameters)?;
        code.push(Op::ReturnValue, &[result]);
        code.push(Op::FunctionEnd, &[]);
        Ok(code.stream)
    }
}
