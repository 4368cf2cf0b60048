//! Built-in variables, which become calls: `__spirv_BuiltInGlobalInvocationId(0)`, or `get_global_id(0)`.
//!
//! An address into one, and the vector that is loaded from one, are only noted, so that each component that the code
//! reads is one call. An address that is put to any other use becomes that of an external variable of the same name.

use super::{FunctionContext, Local, Part};
use crate::calls::spirv_names::built_in_name;
use crate::calls::{Mapping, opencl};
use crate::error::{Error, Result};
use crate::llvm::{self, CastOp, Flags, Type, TypeId, Value};
use crate::options::CallNames;
use crate::spirv::{Id, Inst, Op, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::input::instructions::result_of;
use crate::to_llvm::writer::signature::Argument;
use crate::to_llvm::writer::{BuiltInVariable, Entry};

impl FunctionContext<'_, '_> {
    /// The built-in variable that `id` leads to, and the part of it.
    #[inline]
    pub(super) fn built_in_part(&self, id: Id) -> Option<(usize, Part)> {
        match (self.local(id), self.writer.entry(id)) {
            (Local::BuiltIn(index), _) => Some(self.scope.built_in_parts[index as usize]),
            (Local::None, Entry::BuiltIn(variable)) => Some((variable as usize, Part::Address(0))),
            _ => None,
        }
    }

    /// Translates `inst` if it only leads from a built-in variable towards its value.
    pub(super) fn follow_built_in(&mut self, inst: Inst<'_>) -> Result<bool> {
        let op = inst.op();
        let keeps_address = matches!(op, Op::Bitcast | Op::PtrCastToGeneric | Op::CopyObject);
        let source = match op {
            Op::Load => view::Load::of(inst).pointer,
            Op::CompositeExtract => view::CompositeExtract::of(inst).composite,
            _ if op.is_access_chain() => view::Chain::of(inst).base,
            _ if keeps_address => view::Unary::of(inst).operand,
            _ => return Ok(false),
        };
        let Some((variable, part)) = self.built_in_part(source) else { return Ok(false) };
        let ty = self.writer.result_type(inst)?;
        let content = self.writer.built_ins[variable].content;
        let next = match (op, part) {
            (Op::Load, Part::Address(0)) if ty == content && self.writer.is_by_component(variable) => {
                Some(Part::Content)
            }
            (Op::Load | Op::CompositeExtract, _) => {
                let first = self.writer.ir.instructions.len();
                let Some(value) = self.read_part(inst, variable, part, ty)? else { return Ok(false) };
                return self.define(inst, value, ty, first, &[]).map(|()| true);
            }
            (_, Part::Content) => None,
            _ if !self.writer.ir.is_pointer(ty) => None,
            (_, Part::Address(offset)) if op.is_access_chain() => {
                self.step_into_built_in(inst, offset, self.writer.ir.scalar_type(content))?
            }
            _ => keeps_address.then_some(part),
        };
        let Some(next) = next else { return Ok(false) };
        self.set_local(result_of(inst), Local::BuiltIn(self.scope.built_in_parts.len() as u32));
        self.scope.built_in_parts.push((variable, next));
        Ok(true)
    }

    /// The value of type `ty` that `inst` loads or extracts, if it is the whole variable or lies in one component.
    fn read_part(&mut self, inst: Inst<'_>, variable: usize, part: Part, ty: TypeId) -> Result<Option<Value>> {
        let content = self.writer.built_ins[variable].content;
        let lane = self.writer.ir.scalar_type(content);
        let lane_bytes = u64::from(self.writer.ir.width(lane) / 8).max(1);
        let component = match (inst.op(), part) {
            (Op::Load, Part::Address(0)) if ty == content => return self.read_built_in(variable, None).map(Some),
            (Op::Load, Part::Address(offset)) if offset % lane_bytes == 0 => {
                self.writer.ir.int32((offset / lane_bytes) as u32)
            }
            (Op::Load, Part::Component(component)) => self.resize(CastOp::ZExt, component, TypeId::I32),
            (Op::CompositeExtract, Part::Content) => {
                self.writer.ir.int32(view::CompositeExtract::of(inst).indices.first().copied().unwrap_or(0))
            }
            _ => return Ok(None),
        };
        // The targets are little-endian, so a narrower load has the low bits.
        if !matches!(self.writer.ir[ty], Type::Int(bits) if bits <= self.writer.ir.width(lane))
            || !self.writer.ir.is_integer(lane)
        {
            return Ok(None);
        }
        let value = self.read_built_in(variable, Some(component))?;
        Ok(Some(self.resize(CastOp::ZExt, value, ty)))
    }

    /// Where an access chain leads from `offset`, in a variable whose components have the type `lane`.
    fn step_into_built_in(&mut self, inst: Inst<'_>, mut offset: u64, lane: TypeId) -> Result<Option<Part>> {
        let chain = view::Chain::of(inst);
        let mut ty = self.writer.ty(self.input.walked_type(inst.op(), chain)?)?;
        let count = chain.element.iter().chain(chain.indices).count();
        for (position, &index) in chain.element.iter().chain(chain.indices).enumerate() {
            match self.writer.ir[ty] {
                _ if position == 0 && chain.element.is_some() => {}
                Type::Vector { element, .. } | Type::Array { element, .. } => ty = element,
                _ => return Ok(None),
            }
            let index = self.value(index)?;
            match self.writer.ir.as_signed(index) {
                Some(steps) => offset = offset.wrapping_add((steps as u64).wrapping_mul(self.writer.size_of(ty)?)),
                None if offset == 0
                    && position + 1 == count
                    && self.writer.size_of(ty)? == self.writer.size_of(lane)? =>
                {
                    return Ok(Some(Part::Component(index)));
                }
                None => return Ok(None),
            }
        }
        Ok(Some(Part::Address(offset)))
    }

    /// The content of a variable, or one component of it.
    fn read_built_in(&mut self, variable: usize, component: Option<Value>) -> Result<Value> {
        let BuiltInVariable { built_in, content, .. } = self.writer.built_ins[variable];
        let is_by_component = self.writer.is_by_component(variable);
        self.writer.built_ins[variable].is_read = true;
        let own_name =
            opencl::WORK_ITEMS.to_llvm(built_in).filter(|_| self.input.options.call_names != CallNames::Spirv);
        let name = own_name.map_or_else(|| built_in_name(built_in), str::to_owned);
        match component {
            Some(index) if is_by_component => {
                let index = Argument { is_unsigned: own_name.is_some(), ..Argument::of(index) };
                self.call_pure(&name, &[index], self.writer.ir.scalar_type(content))
            }
            None if is_by_component => {
                let lanes = [0, 1, 2]
                    .map(|lane| self.writer.ir.int32(lane))
                    .map(|lane| self.read_built_in(variable, Some(lane)));
                self.assemble(content, &lanes.into_iter().collect::<Result<Vec<_>>>()?)
            }
            Some(index) if self.writer.ir.lanes(content).is_some() => {
                let vector = self.call_pure(&name, &[], content)?;
                self.emit(llvm::Op::ExtractElement { vector, index })
            }
            _ => self.call_pure(&name, &[], content),
        }
    }

    /// The value of type `ty` that `id` stands for, where [`Self::follow_built_in`] does not know the use.
    pub(super) fn built_in_value(&mut self, id: Id, variable: usize, part: Part, ty: TypeId) -> Result<Value> {
        match part {
            Part::Content => {
                let value = self.read_built_in(variable, None)?;
                self.set_local(id, Local::Value(value));
                Ok(value)
            }
            Part::Address(offset) => {
                let mut address = self.writer.external_variable(variable)?;
                let bytes = self.writer.ir.scalar(self.input.size_type, offset);
                if offset != 0 {
                    address = self.element_pointer(TypeId::I8, address, &[bytes], Flags::NONE)?;
                }
                self.reinterpret(address, ty)
            }
            Part::Component(_) => {
                Err(Error::unsupported("the address of a component of a built-in variable is passed on"))
            }
        }
    }
}
