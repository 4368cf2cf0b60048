//! What both a constant and a function can hold: operators, composites and access chains.
//!
//! The code here works in any [`Context`], and reaches its surroundings only through [`Emit`].

pub(crate) mod access_chains;
mod composites;
mod matrices;
mod operators;
mod undefined;

use super::input::Input;
use super::refusals::wrong_operands;
use super::writer::Writer;
use super::writer::signature::Argument;
use crate::calls::spirv_names::Suffixes;
use crate::error::Result;
use crate::llvm::{self, MetadataId, TypeId, Value};
use crate::spirv::{Id, Inst, Op, Stream, view};

/// Where an expression is translated. `S` is what only that kind of place has.
pub(crate) struct Context<'w, 'm, S> {
    pub(crate) input: &'m Input<'m>,
    pub(crate) writer: &'w mut Writer<'m>,
    pub(crate) scope: S,
    /// A buffer for the operands of one instruction.
    pub(crate) operands: Vec<Value>,
}

/// What differs between a constant and a function.
pub(crate) trait Emit {
    fn value(&mut self, id: Id) -> Result<Value>;

    /// The result, of type `ty`, of an operation of LLVM.
    fn emit_as(&mut self, op: llvm::Op, ty: TypeId) -> Value;

    /// The call that stands for an instruction that LLVM has no operator for.
    fn builtin(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value>;

    /// The call of `__spirv_Name`.
    fn call_instruction(&mut self, op: Op, arguments: &[Argument], ty: TypeId) -> Result<Value>;

    /// The call for a conversion that no cast can stand for.
    fn conversion_call(&mut self, op: Op, value: Value, ty: TypeId, suffixes: Suffixes) -> Result<Value>;

    /// Whether even a plain conversion of one of OpenCL C's vectors is a call.
    fn calls_for_vector_casts(&self) -> bool;
}

impl<'w, 'm, S> Context<'w, 'm, S> {
    pub(crate) fn new(writer: &'w mut Writer<'m>, scope: S) -> Self {
        Self { input: writer.input, writer, scope, operands: Vec::new() }
    }
}

impl<S> Context<'_, '_, S>
where
    Self: Emit,
{
    /// The value of type `ty` of an instruction that `OpSpecConstantOp` can hold too, or else of the call for it.
    #[inline(always)]
    pub(super) fn expression(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        match inst.op() {
            op if op.is_access_chain() => Ok(self.access_chain(inst, ty)?.value),
            op if self.writer.ir.is_opaque(ty) && op != Op::Select && op != Op::CompositeExtract => {
                self.opaque_operation(inst, ty)
            }
            _ => match self.composite_operation(inst, ty)? {
                Some(value) => Ok(value),
                None => self.operator(inst, ty)?.map_or_else(|| self.builtin(inst, ty), Ok),
            },
        }
    }

    /// The instruction inside an `OpSpecConstantOp`.
    pub(super) fn constant_operation(&mut self, inst: Inst<'_>) -> Result<Value> {
        let view::SpecConstantOp { result_type, result, opcode } = view::SpecConstantOp::of(inst);
        let mut stream = Stream::default();
        stream.push(opcode.value, (result_type, result, opcode.parameters));
        let inner = stream.at(0).filter(|_| opcode.value.is_constant_operation());
        let ty = self.writer.ty(result_type)?;
        self.expression(inner.ok_or_else(|| wrong_operands(inst.op()))?, ty)
    }

    /// Adds an instruction whose type follows from its operands.
    #[inline]
    pub(super) fn emit(&mut self, op: llvm::Op) -> Result<Value> {
        let ty = self.writer.ir.result_type(&op)?;
        Ok(self.emit_as(op, ty))
    }

    #[inline(always)]
    pub(super) fn values<const N: usize>(&mut self, ids: [Id; N]) -> Result<[Value; N]> {
        let mut values = [MetadataId::NULL.into(); N];
        for (value, id) in values.iter_mut().zip(ids) {
            *value = self.value(id)?;
        }
        Ok(values)
    }

    /// The operand of an instruction that has one.
    #[inline]
    pub(super) fn sole_operand(&mut self, inst: Inst<'_>) -> Result<Value> {
        self.value(view::Unary::of(inst).operand)
    }

    /// The operands of an instruction that has two.
    #[inline]
    pub(super) fn both_operands(&mut self, inst: Inst<'_>) -> Result<[Value; 2]> {
        let view::Binary { left, right, .. } = view::Binary::of(inst);
        self.values([left, right])
    }

    /// The value of `id` as an argument.
    pub(super) fn argument(&mut self, id: Id) -> Result<Argument> {
        let value = self.value(id)?;
        let pointee =
            self.writer.ir.address_space(self.writer.ir.type_of(value)).and_then(|_| self.input.pointee_of(id));
        Ok(Argument { pointee: pointee.map(|pointee| self.writer.ty(pointee)).transpose()?, ..Argument::of(value) })
    }

    pub(super) fn arguments(&mut self, ids: &[Id]) -> Result<Vec<Argument>> {
        ids.iter().map(|&id| self.argument(id)).collect()
    }
}
