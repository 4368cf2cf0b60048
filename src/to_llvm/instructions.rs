//! Sends each instruction of a function to the file that translates it, and names and decorates its result.

use super::{Entry, Translator, decorations, memory, types};
use crate::error::{Error, Result};
use crate::llvm::{self, CastOp, Flags, Handle, TypeId, Value, ValueKind};
use crate::options::CallNames;
use crate::spirv::{Inst, Op};

/// Whether an instruction only guides optimisers, in a way that is not carried over.
pub(super) fn is_only_a_hint(op: Op) -> bool {
    matches!(
        op,
        Op::Nop | Op::SelectionMerge | Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL
    )
}

impl<'m> Translator<'m> {
    #[inline]
    pub(super) fn statement(
        &mut self,
        inst: Inst<'m>,
        rest: &mut (impl Iterator<Item = Inst<'m>> + Clone),
    ) -> Result<()> {
        let op = inst.op();
        let id = inst.result();
        match op {
            Op::Label => return self.open_block(id),
            Op::Line | Op::NoLine => {
                self.set_line(inst.operand(0), inst.operand(1), inst.operand(2));
                return Ok(());
            }
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR if self.note_debug_line(inst) => return Ok(()),
            _ if is_only_a_hint(op) => return Ok(()),
            _ if !self.body.flow.is_open() => return Err(Error::malformed(format!("{op:?} is outside any block"))),
            _ if !op.layout().typed => return self.effect(inst),
            // OpenCL C takes the image and the sampler apart, so this is made only on demand. Its operands must be
            // defined by now, or else making it could need itself.
            Op::SampledImage
                if self.options.call_names != CallNames::Spirv
                    && inst.arguments().iter().all(|&id| self.entry(id) != Entry::None) =>
            {
                self.body.sampled_images.insert(id, [inst.argument(0), inst.argument(1)]);
                return Ok(());
            }
            _ if !self.built_ins.is_empty() && self.follow_built_in(inst)? => return Ok(()),
            _ => {}
        }
        let ty = self.ty(inst.result_type())?;
        let first = self.ir.instructions.len();

        let value = match op {
            Op::CompositeConstruct => self.construct(ty, &types::with_continuations(inst, rest))?,
            _ => self.operation(inst, ty)?,
        };
        self.define(inst, value, ty, first)
    }

    /// Makes `value` the result of `inst`. The instructions from `first` on were added for it.
    #[inline]
    pub(super) fn define(&mut self, inst: Inst<'_>, mut value: Value, ty: TypeId, first: usize) -> Result<()> {
        self.ir.expect_type(value, ty)?;
        let id = inst.result();
        let own = |value: Value| match value.kind() {
            ValueKind::Instruction(own) if own.index() >= first => Some(own),
            _ => None,
        };
        if self.decorations.any(id) || !self.body.member_decorations.is_empty() {
            let is_kept = self.decorations.of(id).any(|found| !decorations::is_consumed(found.decoration));
            if own(value).is_none() && is_kept {
                value = self.copy(value, ty)?;
            }
            let of_member = std::mem::take(&mut self.body.member_decorations);
            own(value).map_or(Ok(()), |target| self.decorate(inst, target, of_member))?;
        }
        if let Some(own) = own(value).filter(|_| ty != TypeId::VOID) {
            self.ir[own].name = self.name(id);
        }
        if ty != TypeId::VOID {
            self.set_local(id, Entry::Value(value));
        }
        Ok(())
    }

    /// The same value from an instruction of its own, which can bear metadata.
    fn copy(&mut self, value: Value, ty: TypeId) -> Result<Value> {
        match self.ir[ty] {
            llvm::Type::Pointer(_) => {
                let zero = self.int32(0);
                self.element_pointer(TypeId::I8, value, &[zero], Flags::NONE)
            }
            _ if self.width(ty) > 0 => Ok(self.cast(CastOp::BitCast, value, ty)),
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
            Op::LoopMerge | Op::LoopControlINTEL => self.loop_control(inst),
            Op::CopyMemory | Op::CopyMemorySized => self.copy_memory(inst),
            Op::LifetimeStart | Op::LifetimeStop => self.lifetime(inst),
            _ => self.builtin(inst, TypeId::VOID).map(drop),
        }
    }

    /// Translates an instruction with a result of type `ty`.
    #[inline]
    pub(super) fn operation(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        match inst.op() {
            Op::Load => self.load(inst, ty),
            Op::Phi => self.phi(inst, ty),
            Op::FunctionCall | Op::FunctionPointerCallINTEL | Op::AsmCallINTEL => self.function_call(inst, ty),
            Op::Variable | Op::UntypedVariableKHR => self.local_variable(inst, ty),
            Op::VariableLengthArrayINTEL | Op::UntypedVariableLengthArrayINTEL => self.variable_length_array(inst, ty),
            Op::Undef => Ok(self.undef(ty)),
            Op::CopyObject => self.value(inst.argument(0)),
            op if memory::chain_form(op).is_some() => self.access_chain(inst, ty),
            _ if self.is_opaque(ty) && inst.op() != Op::Select && inst.op() != Op::CompositeExtract => {
                self.opaque_operation(inst, ty)
            }
            _ => match self.operator(inst, ty)? {
                Some(value) => Ok(value),
                None => self.composite_operation(inst, ty),
            },
        }
    }
}
