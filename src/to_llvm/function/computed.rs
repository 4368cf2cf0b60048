//! The constants that take instructions, which each function makes at its start.

use super::builtins::spirv_ir::spirv_call;
use super::{FunctionContext, Local};
use crate::calls::formats::Sampler;
use crate::calls::opencl::SAMPLER_INITIALIZER;
use crate::error::Result;
use crate::llvm::Value;
use crate::spirv::{Id, Inst, Op, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::input::instructions::result_of;
use crate::to_llvm::refusals::not_fixed;
use crate::to_llvm::writer::Entry;
use crate::to_llvm::writer::signature::Argument;

impl FunctionContext<'_, '_> {
    /// Whether `id` is a constant that takes instructions, which this function does not have yet.
    pub(super) fn is_unmade(&self, id: Id) -> bool {
        self.writer.entry(id) == Entry::Computed && self.local(id) == Local::None
    }

    /// Makes a constant that is [`Entry::Computed`], with instructions. Those that it needs are made first, so that a
    /// long chain of them takes no stack.
    pub(super) fn compute(&mut self, wanted: Id) -> Result<Value> {
        let spirv = self.input.spirv;
        let mut pending = vec![(wanted, false)];
        while let Some((id, is_ready)) = pending.pop() {
            let Some(inst) = spirv.global(id).filter(|_| self.is_unmade(id)) else { continue };
            // Each function that uses the constant reads all of this again.
            self.writer.budget.spend(inst.words().len() + self.input.decorations.of(id).count())?;
            if is_ready {
                let value = self.computed(inst).map_err(|error| error.about(id))?;
                self.writer.ir.expect_type(value, self.writer.result_type(inst)?)?;
                self.set_local(id, Local::Value(value));
                continue;
            }
            pending.push((id, true));
            match self.writer.constants.members.get(&id) {
                Some(members) => pending.extend(members.iter().rev().map(|&member| (member, false))),
                None => spirv.each_use(inst, |operand| pending.push((operand, false))),
            }
        }
        match self.local(wanted) {
            Local::Value(value) => Ok(value),
            _ => Err(not_fixed()),
        }
    }

    fn computed(&mut self, inst: Inst<'_>) -> Result<Value> {
        let id = result_of(inst);
        let ty = self.writer.result_type(inst)?;
        if let Some(members) = self.writer.constants.members.get(&id).cloned() {
            let members = self.arguments(&members)?;
            let op = if self.writer.ir.is_opaque(ty) { Op::CompositeConstruct } else { Op::SpecConstantComposite };
            return self.call_instruction(op, &members, ty);
        }
        match inst.op() {
            Op::SpecConstantOp => self.constant_operation(inst),
            Op::ConstantSampler => {
                let view::ConstantSampler { addressing, normalized, filter, .. } = view::ConstantSampler::of(inst);
                let bits = self.writer.ir.int32(Sampler { addressing, normalized, filter }.bits());
                self.call_plain(SAMPLER_INITIALIZER, &[bits], ty)
            }
            Op::ConstantPipeStorage => spirv_call(self, inst, ty),
            _ => {
                self.writer.constants.made.insert(id);
                let number = self.writer.ir.int32(self.input.specialization_id(id).unwrap_or(0));
                let arguments = [number, self.writer.scalar_constant(inst, ty)?].map(Argument::of);
                self.call_instruction(Op::SpecConstant, &arguments, ty)
            }
        }
    }

    /// Makes the specialisation constants that no function uses, so that a host can still set them.
    pub(super) fn keep_unused_constants(&mut self) -> Result<()> {
        for id in std::mem::take(&mut self.writer.constants.specializable) {
            if !self.writer.constants.made.contains(&id) {
                self.value(id)?;
            }
        }
        Ok(())
    }
}
