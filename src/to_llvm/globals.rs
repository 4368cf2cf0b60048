//! The section of types, constants and global variables.
//!
//! An operation on constants is folded. If that takes an instruction, the constant is [`Entry::Computed`].

use super::expression::{Context, Emit};
use super::input::instructions::{is_only_a_hint, with_continuations};
use super::writer::signature::Argument;
use super::writer::{Entry, Writer};
use crate::calls::spirv_names::Suffixes;
use crate::error::{Error, Result};
use crate::llvm::{self, Type, TypeId, Value};
use crate::spirv::{Id, Inst, Op, Section, view};

pub(super) fn declare_globals(writer: &mut Writer<'_>) -> Result<()> {
    let mut globals = writer.input.spirv.section(Section::Globals).iter();
    while let Some(inst) = globals.next() {
        let arguments = with_continuations(inst, &mut globals);
        declare_global(writer, inst, &arguments).map_err(|error| error.about(inst.result()))?;
    }
    Ok(())
}

fn declare_global(writer: &mut Writer<'_>, inst: Inst<'_>, arguments: &[Id]) -> Result<()> {
    match inst.op() {
        Op::Variable | Op::UntypedVariableKHR => writer.global_variable(inst),
        Op::TypeForwardPointer => writer.forward_pointer(inst),
        Op::Line | Op::NoLine | Op::AsmTargetINTEL => Ok(()),
        op if is_only_a_hint(op) || writer.input.sets.of(inst).is_some() => Ok(()),
        _ => match inst.declared_type() {
            Some(id) => writer.declare_type(inst, id, arguments),
            None => declare_constant(writer, inst, arguments),
        },
    }
}

fn declare_constant(writer: &mut Writer<'_>, inst: Inst<'_>, arguments: &[Id]) -> Result<()> {
    let op = inst.op();
    let (Some(result_type), Some(id)) = (inst.result_type(), inst.result()) else {
        return Err(Error::unsupported(format!("LLVM IR has no form for {op:?}")));
    };
    let ty = writer.ty(result_type)?;
    writer.budget.spend(writer.ir.width(ty) as usize / 64)?;
    let value = match op {
        Op::Constant if matches!(writer.ir[ty], Type::Int(_) | Type::Float(_)) && writer.ir.width(ty) <= 64 => {
            writer.set(id, Entry::Number(ty));
            return Ok(());
        }
        Op::Constant | Op::ConstantTrue | Op::ConstantFalse => Some(writer.scalar_constant(inst, ty)?),
        Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => writer.specialization_constant(inst, ty)?,
        Op::ConstantNull => Some(writer.null(ty)),
        Op::Undef => Some(writer.undefined(ty)),
        Op::PoisonKHR => Some(writer.ir.poison(ty)),
        Op::ConstantComposite | Op::SpecConstantComposite => writer.constant_composite(id, ty, arguments)?,
        Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
            let members = writer.replicated(ty, view::Unary::of(inst).operand)?;
            writer.constant_composite(id, ty, &members)?
        }
        Op::SpecConstantOp => folded(writer, |context| context.constant_operation(inst))?,
        Op::ConstantFunctionPointerINTEL => {
            let function = writer.fixed(view::ConstantFunctionPointer::of(inst).function)?;
            folded(writer, |context| context.reinterpret(function, ty))?
        }
        Op::AsmINTEL => return writer.inline_assembly(view::Asm::of(inst)),
        Op::ConstantSampler | Op::ConstantPipeStorage => None,
        _ => return Err(Error::unsupported(format!("LLVM IR has no form for {op:?} outside a function"))),
    };
    value.map_or(Ok(()), |value| writer.ir.expect_type(value, ty))?;
    writer.set(id, value.map_or(Entry::Computed, Entry::Value));
    Ok(())
}

/// The translation of one constant. It has no function, and so nowhere to write an instruction.
type ConstantContext<'w, 'm> = Context<'w, 'm, Folding>;

struct Folding {
    needs_instruction: bool,
}

/// The constant that `make` gives, unless it takes instructions.
fn folded(
    writer: &mut Writer<'_>,
    make: impl FnOnce(&mut ConstantContext<'_, '_>) -> Result<Value>,
) -> Result<Option<Value>> {
    let mut context = Context::new(writer, Folding { needs_instruction: false });
    let value = make(&mut context)?;
    Ok((!context.scope.needs_instruction).then_some(value))
}

impl ConstantContext<'_, '_> {
    /// A value for what only a function can have. It lets the rest of the operation be checked, and is never used.
    fn stand_in(&mut self, ty: TypeId) -> Value {
        self.scope.needs_instruction = true;
        self.writer.ir.poison(if ty == TypeId::VOID { TypeId::I1 } else { ty })
    }
}

impl Emit for ConstantContext<'_, '_> {
    fn value(&mut self, id: Id) -> Result<Value> {
        self.writer.expect_constant(id)?;
        match self.writer.entry(id) {
            Entry::Computed => Ok(self.stand_in(self.writer.ty(self.input.spirv.type_of(id))?)),
            _ => self.writer.fixed(id),
        }
    }

    fn emit_as(&mut self, op: llvm::Op, ty: TypeId) -> Value {
        self.writer.fold(op, ty).unwrap_or_else(|| self.stand_in(ty))
    }

    fn builtin(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        // Each operand is declared before, so no constant is made of itself.
        let mut operands = Vec::new();
        self.input.spirv.each_use(inst, |id| operands.push(id));
        for id in operands {
            if !matches!(self.writer.entry(id), Entry::Type(_)) {
                self.writer.expect_constant(id)?;
            }
        }
        Ok(self.stand_in(ty))
    }

    fn call_instruction(&mut self, _: Op, _: &[Argument], ty: TypeId) -> Result<Value> {
        Ok(self.stand_in(ty))
    }

    fn conversion_call(&mut self, _: Op, _: Value, ty: TypeId, _: Suffixes) -> Result<Value> {
        Ok(self.stand_in(ty))
    }

    fn calls_for_vector_casts(&self) -> bool {
        false
    }
}
