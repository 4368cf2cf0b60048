//! How ids become values in a function, and where its instructions go.

use super::builtins::builtin_call;
use super::builtins::spirv_ir::{call_of_conversion, call_spirv};
use super::{FunctionContext, Local, Position};
use crate::calls::spirv_names::Suffixes;
use crate::error::Result;
use crate::llvm::{self, Instruction, TypeId, Value};
use crate::options::CallNames;
use crate::spirv::{Id, Inst, Op};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::refusals::not_a_value;
use crate::to_llvm::writer::Entry;
use crate::to_llvm::writer::signature::Argument;

impl Emit for FunctionContext<'_, '_> {
    #[inline(always)]
    fn value(&mut self, id: Id) -> Result<Value> {
        if let Local::Value(value) = self.local(id) {
            return Ok(value);
        }
        match self.writer.entry(id) {
            Entry::Value(value) => Ok(value),
            Entry::Number(ty) => Ok(self.writer.make_number(id, ty)),
            _ => self.make_value(id),
        }
    }

    #[inline(always)]
    fn emit_as(&mut self, op: llvm::Op, ty: TypeId) -> Value {
        match self.scope.position {
            Position::End => {
                let location = self.scope.location;
                self.writer.ir.push(Instruction { location, ..self.instruction(op, ty) }).into()
            }
            Position::Prologue => self.emit_in_prologue(op, ty),
        }
    }

    fn builtin(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        builtin_call(self, inst, ty)
    }

    fn call_instruction(&mut self, op: Op, arguments: &[Argument], ty: TypeId) -> Result<Value> {
        call_spirv(self, op, arguments, ty)
    }

    fn conversion_call(&mut self, op: Op, value: Value, ty: TypeId, suffixes: Suffixes) -> Result<Value> {
        call_of_conversion(self, op, value, ty, suffixes)
    }

    fn calls_for_vector_casts(&self) -> bool {
        self.input.options.call_names != CallNames::Spirv
    }
}

impl FunctionContext<'_, '_> {
    #[inline]
    pub(super) fn local(&self, id: Id) -> Local {
        self.scope.locals.get(id)
    }

    /// Gives `id` a meaning until the function ends.
    #[inline]
    pub(super) fn set_local(&mut self, id: Id, local: Local) {
        self.scope.locals.set(id, local);
    }

    /// Whether `id` has a meaning by now.
    pub(super) fn is_defined(&self, id: Id) -> bool {
        self.local(id) != Local::None || self.writer.entry(id) != Entry::None
    }

    /// The value of an id that has none yet.
    #[inline(never)]
    fn make_value(&mut self, id: Id) -> Result<Value> {
        let ty = self.writer.ty(self.input.spirv.type_of(id)).map_err(|_| not_a_value(id))?;
        if let Some((variable, part)) = self.built_in_part(id) {
            return self.in_prologue(|this| this.built_in_value(id, variable, part, ty));
        }
        if self.is_unmade(id) {
            return self.in_prologue(|this| this.compute(id));
        }
        if self.is_defined(id) {
            return Err(not_a_value(id));
        }
        // Something other than a function of OpenCL C uses the sampled image, so it is made after all.
        if let Some(&parts) = self.scope.sampled_images.get(&id) {
            let arguments = self.arguments(&parts)?;
            let declaration = self.input.spirv.global(self.input.spirv.type_of(id).id());
            let is_for_motion = declaration.is_some_and(|declaration| declaration.op() == Op::TypeVmeImageINTEL);
            let op = if is_for_motion { Op::VmeImageINTEL } else { Op::SampledImage };
            return self.call_instruction(op, &arguments, ty);
        }
        let reference = self.writer.ir.forward_reference(ty);
        self.scope.forward_references.push((reference, id));
        Ok(reference)
    }

    /// Runs `make` with its instructions going to the start of the function.
    pub(super) fn in_prologue(&mut self, make: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        let position = std::mem::replace(&mut self.scope.position, Position::Prologue);
        let value = make(self);
        self.scope.position = position;
        value
    }

    #[inline]
    fn instruction(&self, op: llvm::Op, ty: TypeId) -> Instruction {
        Instruction { offset: self.scope.origin.map_or(0, Id::word), ..Instruction::new(op, ty) }
    }

    #[cold]
    fn emit_in_prologue(&mut self, op: llvm::Op, ty: TypeId) -> Value {
        let reference = self.writer.ir.forward_reference(ty);
        self.scope.prologue.push((self.instruction(op, ty), reference));
        reference
    }
}
