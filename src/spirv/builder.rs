//! Writes the code of functions. The translation to SPIR-V and every pass do so through the one [`Builder`].

use super::grammar::enums::{Decoration, FunctionControl, Op, OpenCl, StorageClass};
use super::id::{Id, Label, TypeId};
use super::module::Module;
use super::stream::{Inst, Stream};
use super::view;
use super::words::Operands;
use crate::error::Result;

/// Functions that are being written.
#[derive(Debug, Default)]
pub(crate) struct Code {
    stream: Stream,
    /// What goes at the start of the present function's first block, where variables must stand.
    prologue: Stream,
    /// The offset of that start, once the function has a block.
    entry: Option<usize>,
    block: Option<Label>,
    /// The offset of the last instruction that [`Builder::emit`] wrote, unless its result has been decorated.
    last: Option<usize>,
}

impl Code {
    pub(crate) fn with_capacity(words: usize) -> Self {
        Self::after(Stream::with_capacity(words))
    }

    /// Goes on after the whole functions of `stream`.
    pub(crate) fn after(stream: Stream) -> Self {
        Self { stream, ..Self::default() }
    }

    /// The number of words that have been written.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.stream.len() + self.prologue.len()
    }

    /// The offset that the next instruction will have, until its function ends.
    #[inline]
    pub(crate) fn offset(&self) -> usize {
        self.stream.len()
    }

    /// The block that is being written.
    pub(crate) fn block(&self) -> Option<Label> {
        self.block
    }

    /// The instruction that defines `value`, if that is the last one computed.
    pub(crate) fn last_op(&self, value: Id) -> Option<Op> {
        self.stream.at(self.last?).filter(|inst| inst.result() == Some(value)).map(Inst::op)
    }

    /// Sets the value that the `OpPhi` at `offset` takes from its predecessor number `index`, once that is known.
    pub(crate) fn set_incoming(&mut self, offset: usize, index: usize, value: Id) {
        let position = Op::Phi.form().first_argument() + 2 * index;
        if let Some(word) = self.stream.operands_mut(offset).get_mut(position) {
            *word = value.word();
        }
    }

    /// Refuses code from which an instruction was left out for its length.
    #[inline]
    pub(crate) fn check_lengths(&self) -> Result<()> {
        self.stream.check_lengths()
    }

    /// The functions, all of which must have ended.
    pub(crate) fn finish(self) -> Stream {
        self.stream
    }
}

/// Adds instructions to some [`Code`], and their ids, types and constants to its module.
pub(crate) struct Builder<'a> {
    pub(crate) module: &'a mut Module,
    pub(crate) code: &'a mut Code,
}

/// Single instructions.
impl<'a> Builder<'a> {
    #[inline]
    pub(crate) fn new(module: &'a mut Module, code: &'a mut Code) -> Self {
        Self { module, code }
    }

    /// Writes `op result_type arguments`, and gives its fresh result.
    #[inline]
    pub(crate) fn emit(&mut self, op: Op, result_type: TypeId, arguments: impl Operands) -> Id {
        let result = self.module.fresh_value(result_type);
        self.code.last = Some(self.code.stream.len());
        self.code.stream.push_value(op, result_type, result, arguments);
        result
    }

    /// As [`Builder::emit`], for a result that has its id already.
    #[inline]
    pub(crate) fn define(&mut self, result: Id, op: Op, result_type: TypeId, arguments: impl Operands) -> Id {
        self.module.set_type_of(result, result_type);
        self.code.stream.push_value(op, result_type, result, arguments);
        result
    }

    /// Writes an instruction that has no result.
    #[inline]
    pub(crate) fn push(&mut self, op: Op, operands: impl Operands) {
        self.code.stream.push(op, operands);
    }

    /// Writes an instruction of the input, and gives its operands for patching.
    #[inline]
    pub(crate) fn copy(&mut self, inst: Inst<'_>) -> &mut [u32] {
        self.code.stream.copy(inst)
    }

    /// Writes an instruction of the input, with each id that it uses replaced by its `new_id`. It gives the words that
    /// the grammar cannot explain, which stay as they are.
    #[inline]
    pub(crate) fn copy_renamed<'i>(&mut self, inst: Inst<'i>, mut new_id: impl FnMut(&Module, Id) -> Id) -> &'i [Id] {
        let module = &*self.module;
        let operands = self.code.stream.copy(inst);
        module.rename(inst, operands, |id| new_id(module, id))
    }

    /// Takes back the instructions from `offset` on, which must all be of the present block.
    pub(crate) fn truncate(&mut self, offset: usize) {
        self.code.last = None;
        self.code.stream.truncate(offset);
    }

    /// Writes an instruction of `OpenCL.std`.
    pub(crate) fn extended(&mut self, instruction: OpenCl, result_type: TypeId, arguments: impl Operands) -> Id {
        let set = self.module.opencl_std();
        self.emit(Op::ExtInst, result_type, (set, instruction, arguments))
    }

    pub(crate) fn decorate(&mut self, target: Id, decoration: Decoration, parameters: impl Operands) {
        self.code.last = None;
        self.module.decorate(target, decoration, parameters);
    }

    /// Defines `result`, an id of the input that keeps its type, as `value`.
    ///
    /// Where `value` was only just computed, its instruction takes `result` in its place, and no copy is needed.
    pub(crate) fn bind(&mut self, result: Id, value: Id) {
        /// After the result type.
        const RESULT: usize = 1;
        let stream = &mut self.code.stream;
        let defines_value_last = |&offset: &usize| {
            stream
                .at(offset)
                .is_some_and(|inst| inst.result() == Some(value) && offset + inst.words().len() == stream.len())
        };
        match self.code.last.take().filter(defines_value_last) {
            Some(offset) => stream.operands_mut(offset)[RESULT] = result.word(),
            None => stream.push_value(Op::CopyObject, self.module.type_of(result), result, value),
        }
    }
}

/// Functions and blocks.
impl Builder<'_> {
    #[inline]
    pub(crate) fn start_block(&mut self, label: Label) {
        self.push(Op::Label, label);
        self.code.block = Some(label);
        self.code.entry = self.code.entry.or(Some(self.code.stream.len()));
    }

    /// As [`Builder::emit`], at the start of the function's first block.
    pub(crate) fn emit_at_entry(&mut self, op: Op, result_type: TypeId, arguments: impl Operands) -> Id {
        let result = self.module.fresh_value(result_type);
        self.code.prologue.push_value(op, result_type, result, arguments);
        result
    }

    /// Adds `instructions` to the start of the function's first block, after those that are there.
    pub(crate) fn append_at_entry(&mut self, instructions: &Stream) {
        self.code.prologue.append(instructions);
    }

    /// A variable of the present function.
    pub(crate) fn variable(&mut self, pointee: TypeId) -> Id {
        let ty = self.module.pointer_type(StorageClass::Function, pointee);
        self.emit_at_entry(Op::Variable, ty, StorageClass::Function)
    }

    pub(crate) fn end_function(&mut self) {
        let code = &mut *self.code;
        if let Some(entry) = code.entry.take().filter(|_| !code.prologue.is_empty()) {
            code.stream.insert(entry, &code.prologue);
        }
        code.prologue.truncate(0);
        code.block = None;
        code.last = None;
        self.push(Op::FunctionEnd, ());
    }

    /// Writes a small function that returns what `body` makes of its parameters, and gives its id.
    pub(crate) fn inline_function(
        &mut self,
        result_type: TypeId,
        parameter_types: &[TypeId],
        body: impl FnOnce(&mut Builder<'_>, &[Id]) -> Result<Id>,
    ) -> Result<Id> {
        let function = self.module.fresh_id();
        let function_type = self.module.function_type(result_type, parameter_types);
        self.define(function, Op::Function, result_type, (FunctionControl::Inline, function_type));
        let parameters: Vec<Id> = parameter_types.iter().map(|&ty| self.emit(Op::FunctionParameter, ty, ())).collect();
        let entry = self.module.fresh_label();
        self.start_block(entry);
        let result = body(self, &parameters)?;
        self.push(Op::ReturnValue, result);
        self.end_function();
        Ok(function)
    }
}

/// Arithmetic, which works out each result type from the operands.
impl Builder<'_> {
    /// An operation whose result has the type of `a`.
    pub(crate) fn unary(&mut self, op: Op, a: Id) -> Id {
        self.emit(op, self.module.type_of(a), a)
    }

    /// An operation whose result has the type of `a`.
    pub(crate) fn binary(&mut self, op: Op, a: Id, b: Id) -> Id {
        self.emit(op, self.module.type_of(a), [a, b])
    }

    /// Joins `first` and the `rest` by `op`.
    pub(crate) fn reduce(&mut self, op: Op, first: Id, rest: &[Id]) -> Id {
        rest.iter().fold(first, |all, &next| self.binary(op, all, next))
    }

    /// The constant `bits`, in the type of `value`.
    pub(crate) fn like(&mut self, value: Id, bits: impl Into<u64>) -> Id {
        self.module.constant(self.module.type_of(value), bits.into())
    }

    /// `a op bits`, left out where that is `a`.
    pub(crate) fn with(&mut self, op: Op, a: Id, bits: impl Into<u64>) -> Id {
        const ZERO_IS_NEUTRAL: [Op; 6] =
            [Op::IAdd, Op::ISub, Op::BitwiseOr, Op::ShiftLeftLogical, Op::ShiftRightLogical, Op::ShiftRightArithmetic];
        let bits = bits.into();
        if bits == 0 && ZERO_IS_NEUTRAL.contains(&op) {
            return a;
        }
        let b = self.like(a, bits);
        self.binary(op, a, b)
    }

    pub(crate) fn compare(&mut self, op: Op, a: Id, b: Id) -> Id {
        let bool_type = self.module.bool_type();
        let result_type = self.module.with_component(self.module.type_of(a), bool_type);
        self.emit(op, result_type, [a, b])
    }

    pub(crate) fn compare_with(&mut self, op: Op, a: Id, bits: impl Into<u64>) -> Id {
        let b = self.like(a, bits);
        self.compare(op, a, b)
    }

    pub(crate) fn select(&mut self, condition: Id, if_true: Id, if_false: Id) -> Id {
        self.emit(Op::Select, self.module.type_of(if_true), [condition, if_true, if_false])
    }

    /// The lesser of two unsigned integers, as the pattern that every compiler knows for it.
    pub(crate) fn unsigned_min(&mut self, a: Id, b: Id) -> Id {
        let less = self.compare(Op::ULessThan, a, b);
        self.select(less, a, b)
    }

    /// The unsigned integer type of `width` bits with as many lanes as `value`.
    pub(crate) fn unsigned_like(&mut self, value: Id, width: u32) -> TypeId {
        let component = self.module.int_type(width);
        self.module.with_component(self.module.type_of(value), component)
    }

    /// The bits of `value` as the type `to`.
    pub(crate) fn bitcast(&mut self, value: Id, to: TypeId) -> Id {
        if self.module.type_of(value) == to { value } else { self.emit(Op::Bitcast, to, value) }
    }

    /// Gives each lane of the integer `value` the unsigned type of `width` bits, by `OpUConvert` or `OpSConvert`.
    pub(crate) fn resize(&mut self, op: Op, value: Id, width: u32) -> Id {
        let to = self.unsigned_like(value, width);
        let same_width = self.module.component_width(self.module.type_of(value)) == width;
        if same_width { self.bitcast(value, to) } else { self.emit(op, to, value) }
    }

    /// The lanes of a vector. Any other value is its own only lane.
    pub(crate) fn components(&mut self, value: Id) -> Vec<Id> {
        let ty = self.module.type_of(value);
        let component = self.module.component_type(ty);
        if component == ty {
            return vec![value];
        }
        (0..self.module.lanes(ty)).map(|lane| self.emit(Op::CompositeExtract, component, (value, lane))).collect()
    }

    /// The vector or array of type `ty` that has `parts`, or the only part of a scalar.
    ///
    /// They are inserted one by one, since older runtimes take `OpCompositeConstruct` only of constants.
    pub(crate) fn assemble(&mut self, ty: TypeId, parts: &[Id]) -> Id {
        if let [only] = *parts
            && self.module.component_type(ty) == ty
        {
            return only;
        }
        let start = self.module.undef(ty);
        let insert = |whole, (index, &part): (u32, &Id)| self.emit(Op::CompositeInsert, ty, (part, whole, index));
        (0..).zip(parts).fold(start, insert)
    }
}

/// Writes the functions of `old`, a section that was taken out of `module`, again.
///
/// The blocks stay as they are, and `rewrite` writes what stands for each other instruction. An error of its is about
/// that instruction, or about the last one before it that has a result.
#[inline]
pub(crate) fn rewrite_functions<'a>(
    module: &mut Module,
    old: &'a Stream,
    rewrite: impl FnMut(&mut Builder<'_>, Inst<'a>) -> Result<()>,
) -> Result<Stream> {
    rewrite_chosen(module, old, |_, _| true, rewrite)
}

/// As [`rewrite_functions`], for a pass that changes few instructions. `choose` sees each with its offset, and the runs
/// of those that it passes over are copied whole.
#[inline]
pub(crate) fn rewrite_chosen<'a>(
    module: &mut Module,
    old: &'a Stream,
    mut choose: impl FnMut(usize, Inst<'a>) -> bool,
    mut rewrite: impl FnMut(&mut Builder<'_>, Inst<'a>) -> Result<()>,
) -> Result<Stream> {
    // Lowering makes the code longer. The stream grows if this room is too little.
    let mut code = Code::with_capacity(old.len() * 2);
    let mut builder = Builder::new(module, &mut code);
    let mut written = 0;
    for (offset, inst) in old.with_offsets() {
        let is_boundary = matches!(inst.op(), Op::Label | Op::FunctionEnd);
        if !is_boundary && !choose(offset, inst) {
            continue;
        }
        if written < offset {
            builder.code.stream.words.extend_from_slice(&old.words[written..offset]);
        }
        written = offset + inst.words().len();
        match inst.op() {
            Op::Label => builder.start_block(view::Label::of(inst).result),
            Op::FunctionEnd => builder.end_function(),
            _ => rewrite(&mut builder, inst).map_err(|error| error.about(last_result(old, offset)))?,
        }
    }
    code.stream.words.extend_from_slice(&old.words[written..]);
    Ok(code.finish())
}

/// The result of the instruction at `offset`, or else of the last one before it that has one.
#[cold]
fn last_result(stream: &Stream, offset: usize) -> Option<Id> {
    stream.with_offsets().take_while(|&(at, _)| at <= offset).filter_map(|(_, inst)| inst.result()).last()
}
