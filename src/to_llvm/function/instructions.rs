//! Sends each instruction of a function to the file that translates it, and names and decorates its result.

use super::{FunctionContext, Local};
use crate::calls::intrinsics::Intrinsic;
use crate::calls::spirv_names::{PREFIX, name_of};
use crate::calls::types::space;
use crate::error::{Error, Result};
use crate::llvm::{self, CastOp, Flags, Handle, InstructionId, TypeId, Value, ValueKind};
use crate::options::CallNames;
use crate::spirv::{Annotation, Inst, Op, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::expression::access_chains::Address;
use crate::to_llvm::input::instructions::{is_consumed, is_only_a_hint, result_of, with_continuations};
use crate::to_llvm::refusals::wrong_operands;
use crate::to_llvm::writer::decorations::Subject;
use crate::to_llvm::writer::signature::Style;

/// The instruction that gives `value`, unless that stands before the `first`.
#[inline]
fn added_since(first: usize, value: Value) -> Option<InstructionId> {
    match value.kind() {
        ValueKind::Instruction(id) if id.index() >= first => Some(id),
        _ => None,
    }
}

impl<'m> FunctionContext<'_, 'm> {
    // Inlined into the loop over a function, as is what it calls for every instruction.
    #[inline(always)]
    pub(super) fn statement(
        &mut self,
        inst: Inst<'m>,
        rest: &mut (impl Iterator<Item = Inst<'m>> + Clone),
    ) -> Result<()> {
        let op = inst.op();
        match op {
            Op::Label => return self.open_block(view::Label::of(inst).result),
            Op::Line | Op::NoLine => {
                self.set_line(view::Line::matching(inst));
                return Ok(());
            }
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR if self.follow_non_semantic(inst)? => return Ok(()),
            _ if is_only_a_hint(op) => return Ok(()),
            _ if !self.scope.flow.is_open() => return Err(Error::malformed(format!("{op:?} is outside any block"))),
            _ if !op.form().typed => return self.effect(inst),
            // OpenCL C takes the image and the sampler apart, so this is made only on demand. Its operands must be
            // defined by now, or else making it could need itself.
            Op::SampledImage | Op::VmeImageINTEL
                if self.input.options.call_names != CallNames::Spirv
                    && inst.argument_ids().iter().all(|&id| self.is_defined(id)) =>
            {
                let &[image, sampler] = inst.argument_ids() else { return Err(wrong_operands(op)) };
                self.scope.sampled_images.insert(result_of(inst), [image, sampler]);
                return Ok(());
            }
            _ if !self.writer.built_ins.is_empty() && self.follow_built_in(inst)? => return Ok(()),
            _ => {}
        }
        let ty = self.writer.result_type(inst)?;
        let first = self.writer.ir.instructions.len();

        let value = match op {
            Op::CompositeConstruct => self.construct(ty, &with_continuations(inst, rest))?,
            _ if op.is_access_chain() => {
                let Address { value, member } = self.access_chain(inst, ty)?;
                let of_member =
                    member.map(|(structure, field)| self.writer.member_decorations(structure, field)).transpose()?;
                return self.define(inst, value, ty, first, &of_member.unwrap_or_default());
            }
            _ => self.operation(inst, ty)?,
        };
        let is_cast = op == Op::Bitcast && self.input.options.call_names != CallNames::Spirv;
        let value = if is_cast { self.kept_cast(value, ty) } else { value };
        self.define(inst, value, ty, first, &[])
    }

    /// A cast of a local variable stays, though it changes nothing, as in llvm-spirv. PoCL 7.1 crashes if a function
    /// other than a kernel gives such a variable itself to `async_work_group_copy`.
    fn kept_cast(&mut self, value: Value, ty: TypeId) -> Value {
        let is_local = self.writer.ir.address_space(ty) == Some(self.input.machine.space(space::LOCAL));
        let is_variable = matches!(value.kind(), ValueKind::Global(_));
        if is_local && is_variable { self.cast(CastOp::BitCast, value, ty) } else { value }
    }

    /// Makes `value` the result of `inst`. The instructions from `first` on were added for it. If it points to a
    /// member of a struct, `of_member` are the decorations of that.
    #[inline(always)]
    pub(super) fn define(
        &mut self,
        inst: Inst<'_>,
        mut value: Value,
        ty: TypeId,
        first: usize,
        of_member: &[Annotation<'_>],
    ) -> Result<()> {
        self.writer.ir.expect_type(value, ty)?;
        let id = result_of(inst);
        if self.input.decorations.any(id) || !of_member.is_empty() {
            value = self.decorated(inst, value, ty, first, of_member)?;
        }
        if let Some(own) = added_since(first, value).filter(|_| ty != TypeId::VOID) {
            self.writer.ir[own].name = self.writer.local_name(id);
        }
        if ty != TypeId::VOID {
            self.set_local(id, Local::Value(value));
        }
        Ok(())
    }

    /// `value` with its decorations, or a copy of it where it has no instruction of its own to bear them.
    #[inline(never)]
    fn decorated(
        &mut self,
        inst: Inst<'_>,
        mut value: Value,
        ty: TypeId,
        first: usize,
        of_member: &[Annotation<'_>],
    ) -> Result<Value> {
        let is_kept = |found: Annotation<'_>| !is_consumed(found.decoration);
        if added_since(first, value).is_none() && self.input.decorations.of(result_of(inst)).any(is_kept) {
            value = self.copy(value, ty)?;
        }
        added_since(first, value).map_or(Ok(()), |target| self.decorate(inst, target, of_member))?;
        Ok(value)
    }

    /// Puts the decorations of the result of `inst`, and those of the member that it points to, on `target`.
    fn decorate(&mut self, inst: Inst<'_>, target: InstructionId, of_member: &[Annotation<'_>]) -> Result<()> {
        let subject = Subject::Instruction(target, inst.op());
        let mut sorted = self.writer.sort_decorations([result_of(inst)], subject)?;
        for &annotation in of_member {
            self.writer.keep(annotation, subject, &mut sorted)?;
        }
        if !sorted.text.is_empty() {
            self.annotate(target.into(), &sorted.text)?;
        }
        let op = &mut self.writer.ir[target].op;
        op.flags_mut().into_iter().for_each(|flags| *flags |= sorted.flags);
        if let llvm::Op::Alloca { align, .. } = op {
            *align = sorted.align.max(*align);
        }
        if let Some(attachment) = self.writer.decoration_attachment(&sorted.nodes) {
            self.writer.ir.attach(target, attachment);
        }
        Ok(())
    }

    /// Annotates a pointer within a function.
    fn annotate(&mut self, pointer: Value, text: &str) -> Result<()> {
        let operands = self.writer.annotation_operands(pointer, text)?;
        let overloads = [operands[0], operands[1]].map(|value| self.writer.ir.type_of(value));
        self.call_intrinsic(Intrinsic::Annotation, &overloads, &operands, TypeId::VOID).map(drop)
    }

    /// The same value from an instruction of its own, which can bear metadata.
    fn copy(&mut self, value: Value, ty: TypeId) -> Result<Value> {
        match self.writer.ir[ty] {
            llvm::Type::Pointer(_) => {
                let zero = self.writer.ir.int32(0);
                self.element_pointer(TypeId::I8, value, &[zero], Flags::NONE)
            }
            _ if self.writer.ir.width(ty) > 0 => Ok(self.cast(CastOp::BitCast, value, ty)),
            _ => self.emit(llvm::Op::Freeze { value }),
        }
    }

    /// Translates an instruction without a result.
    fn effect(&mut self, inst: Inst<'_>) -> Result<()> {
        match inst.op() {
            Op::Store => self.store(inst),
            Op::Branch | Op::BranchConditional | Op::Switch | Op::Return | Op::ReturnValue | Op::Unreachable => {
                self.terminator(inst)
            }
            Op::AbortKHR => {
                // The first operand is the type of the message.
                let message = self.argument(inst.id(1))?;
                self.call_styled(
                    &[PREFIX, &name_of(Op::AbortKHR)].concat(),
                    Style::NoReturn,
                    &[message],
                    TypeId::VOID,
                )?;
                self.terminator(inst)
            }
            Op::LoopMerge | Op::LoopControlINTEL => self.loop_control(inst),
            Op::CopyMemory | Op::CopyMemorySized => self.copy_memory(inst),
            Op::LifetimeStart | Op::LifetimeStop => self.lifetime(inst),
            _ => self.builtin(inst, TypeId::VOID).map(drop),
        }
    }

    /// Translates an instruction with a result of type `ty`.
    #[inline(always)]
    fn operation(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        match inst.op() {
            Op::Load => self.load(inst, ty),
            Op::Phi => self.phi(inst, ty),
            Op::FunctionCall | Op::FunctionPointerCallINTEL | Op::AsmCallINTEL => self.function_call(inst, ty),
            Op::Variable | Op::UntypedVariableKHR => self.local_variable(inst, ty),
            Op::VariableLengthArrayINTEL | Op::UntypedVariableLengthArrayINTEL => self.variable_length_array(inst, ty),
            Op::Undef => Ok(self.writer.undefined(ty)),
            Op::PoisonKHR => Ok(self.writer.ir.poison(ty)),
            Op::FreezeKHR => self.sole_operand(inst).and_then(|value| self.emit(llvm::Op::Freeze { value })),
            Op::CopyObject => self.sole_operand(inst),
            _ => self.expression(inst, ty),
        }
    }
}
