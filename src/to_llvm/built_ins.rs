//! Built-in variables, which become calls: `__spirv_BuiltInGlobalInvocationId(0)`, or `get_global_id(0)`.
//!
//! An address into one, and the vector that is loaded from one, are only noted, so that each component that the code
//! reads is one call. An address that is put to any other use becomes that of an external variable of the same name.

use super::call::Argument;
use super::memory::{ChainForm, chain_form};
use super::{Entry, Translator};
use crate::calls::spirv_names::{self, BUILT_IN_PREFIX, BuiltInType};
use crate::calls::{Mapping, opencl};
use crate::error::{Error, Result};
use crate::llvm::{self, CastOp, Flags, Global, GlobalId, GlobalKind, Type, TypeId, Value, Variable};
use crate::options::CallNames;
use crate::spirv::{BuiltIn, Id, Inst, Op};

#[derive(Clone, Copy)]
struct BuiltInVariable {
    built_in: BuiltIn,
    content: TypeId,
    pointer_type: TypeId,
    /// The external variable, once its address is needed.
    global: Option<GlobalId>,
    is_read: bool,
}

#[derive(Clone, Copy)]
enum Part {
    /// The address so many bytes into the variable.
    Address(u64),
    /// The address of a component that is chosen at run time.
    Component(Value),
    /// All of its content.
    Content,
}

#[derive(Default)]
pub(super) struct BuiltIns {
    variables: Vec<BuiltInVariable>,
    /// What each [`Entry::BuiltIn`] stands for: a variable, by its place, and a part of it.
    parts: Vec<(usize, Part)>,
}

impl BuiltIns {
    pub(super) fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    fn entry(&mut self, variable: usize, part: Part) -> Entry {
        self.parts.push((variable, part));
        Entry::BuiltIn(self.parts.len() as u32 - 1)
    }
}

impl Translator<'_> {
    pub(super) fn declare_built_in(
        &mut self,
        id: Id,
        built_in: BuiltIn,
        content: TypeId,
        pointer_type: TypeId,
    ) -> Result<()> {
        built_in
            .info()
            .ok_or_else(|| Error::unsupported(format!("the built-in variable {built_in:?} is not known")))?;
        self.built_ins.variables.push(BuiltInVariable {
            built_in,
            content,
            pointer_type,
            global: None,
            is_read: false,
        });
        let entry = self.built_ins.entry(self.built_ins.variables.len() - 1, Part::Address(0));
        self.set(id, entry);
        Ok(())
    }

    /// Translates `inst` if it only leads from a built-in variable towards its value.
    pub(super) fn follow_built_in(&mut self, inst: Inst<'_>) -> Result<bool> {
        let op = inst.op();
        let form = chain_form(inst.op());
        let source = inst.argument(form.is_some_and(|form| form.is_untyped).into());
        let Entry::BuiltIn(index) = self.entry(source) else { return Ok(false) };
        let keeps_address = matches!(op, Op::Bitcast | Op::PtrCastToGeneric | Op::CopyObject);
        if !keeps_address && form.is_none() && !matches!(op, Op::Load | Op::CompositeExtract) {
            return Ok(false);
        }
        let (variable, part) = self.built_ins.parts[index as usize];
        let ty = self.ty(inst.result_type())?;
        let content = self.built_ins.variables[variable].content;
        let next = match (op, part, form) {
            (Op::Load, Part::Address(0), _) if ty == content && self.is_by_component(variable) => Some(Part::Content),
            (Op::Load | Op::CompositeExtract, ..) => {
                let first = self.ir.instructions.len();
                let Some(value) = self.read_part(inst, variable, part, ty)? else { return Ok(false) };
                return self.define(inst, value, ty, first).map(|()| true);
            }
            (_, Part::Content, _) => None,
            _ if !self.is_pointer(ty) => None,
            (_, Part::Address(offset), Some(form)) => {
                self.step_into_built_in(inst, form, offset, self.ir.scalar_type(content))?
            }
            _ => keeps_address.then_some(part),
        };
        let Some(next) = next else { return Ok(false) };
        let entry = self.built_ins.entry(variable, next);
        self.set_local(inst.result(), entry);
        Ok(true)
    }

    /// The value of type `ty` that `inst` loads or extracts, if it is the whole variable or lies in one component.
    fn read_part(&mut self, inst: Inst<'_>, variable: usize, part: Part, ty: TypeId) -> Result<Option<Value>> {
        let content = self.built_ins.variables[variable].content;
        let lane = self.ir.scalar_type(content);
        let lane_bytes = u64::from(self.width(lane) / 8).max(1);
        let component = match (inst.op(), part) {
            (Op::Load, Part::Address(0)) if ty == content => return self.read_built_in(variable, None).map(Some),
            (Op::Load, Part::Address(offset)) if offset % lane_bytes == 0 => self.int32((offset / lane_bytes) as u32),
            (Op::Load, Part::Component(component)) => self.resize(CastOp::ZExt, component, TypeId::I32),
            (Op::CompositeExtract, Part::Content) => self.int32(inst.argument(1)),
            _ => return Ok(None),
        };
        // The targets are little-endian, so a narrower load has the low bits.
        if !matches!(self.ir[ty], Type::Int(bits) if bits <= self.width(lane)) || !self.is_integer(lane) {
            return Ok(None);
        }
        let value = self.read_built_in(variable, Some(component))?;
        Ok(Some(self.resize(CastOp::ZExt, value, ty)))
    }

    /// Where an access chain leads from `offset`, in a variable whose components have the type `lane`.
    fn step_into_built_in(
        &mut self,
        inst: Inst<'_>,
        form: ChainForm,
        mut offset: u64,
        lane: TypeId,
    ) -> Result<Option<Part>> {
        let (walked, _, indices) = self.chain_parts(inst, form)?;
        let mut ty = self.ty(walked)?;
        for (position, &index) in indices.iter().enumerate() {
            match self.ir[ty] {
                _ if position == 0 && form.has_element => {}
                Type::Vector { element, .. } | Type::Array { element, .. } => ty = element,
                _ => return Ok(None),
            }
            let index = self.value(index)?;
            match self.ir.as_signed(index) {
                Some(steps) => offset = offset.wrapping_add((steps as u64).wrapping_mul(self.size_of(ty)?)),
                None if offset == 0 && position + 1 == indices.len() && self.size_of(ty)? == self.size_of(lane)? => {
                    return Ok(Some(Part::Component(index)));
                }
                None => return Ok(None),
            }
        }
        Ok(Some(Part::Address(offset)))
    }

    /// Whether the function for a variable takes the index of a component.
    fn is_by_component(&self, variable: usize) -> bool {
        let BuiltInVariable { built_in, content, .. } = self.built_ins.variables[variable];
        spirv_names::built_in_type(built_in) == BuiltInType::Sizes && self.ir.lanes(content) == Some(3)
    }

    /// The content of a variable, or one component of it.
    fn read_built_in(&mut self, variable: usize, component: Option<Value>) -> Result<Value> {
        let BuiltInVariable { built_in, content, .. } = self.built_ins.variables[variable];
        let is_by_component = self.is_by_component(variable);
        self.built_ins.variables[variable].is_read = true;
        let own_name = opencl::WORK_ITEMS.to_llvm(built_in).filter(|_| self.options.call_names != CallNames::Spirv);
        let name = own_name.map_or_else(|| format!("{BUILT_IN_PREFIX}{built_in:?}"), str::to_owned);
        match component {
            Some(index) if is_by_component => {
                let index = Argument { is_unsigned: own_name.is_some(), ..Argument::of(index) };
                self.call_pure(&name, &[index], self.ir.scalar_type(content))
            }
            None if is_by_component => {
                let lanes = [0, 1, 2].map(|lane| self.int32(lane)).map(|lane| self.read_built_in(variable, Some(lane)));
                self.assemble(content, &lanes.into_iter().collect::<Result<Vec<_>>>()?)
            }
            Some(index) if self.ir.lanes(content).is_some() => {
                let vector = self.call_pure(&name, &[], content)?;
                self.emit(llvm::Op::ExtractElement { vector, index })
            }
            _ => self.call_pure(&name, &[], content),
        }
    }

    /// Declares the variables that no call stands for, which SPV-IR can do.
    pub(super) fn keep_unread_built_ins(&mut self) -> Result<()> {
        for variable in 0..self.built_ins.variables.len() {
            if !self.built_ins.variables[variable].is_read && self.options.call_names == CallNames::Spirv {
                self.external_variable(variable)?;
            }
        }
        Ok(())
    }

    /// The external variable behind [`Entry::BuiltIn`].
    pub(super) fn built_in_variable(&mut self, index: u32) -> Result<Value> {
        self.external_variable(self.built_ins.parts[index as usize].0)
    }

    fn external_variable(&mut self, variable: usize) -> Result<Value> {
        let BuiltInVariable { built_in, content, pointer_type, global, .. } = self.built_ins.variables[variable];
        if self.options.call_names != CallNames::Spirv {
            return Err(Error::unsupported(format!("OpenCL C has no address of the built-in variable {built_in:?}"))
                .with_help("load from the variable directly, or ask for SPV-IR"));
        }
        let global = global.unwrap_or_else(|| {
            let name = self.ir.names.intern(&format!("{BUILT_IN_PREFIX}{built_in:?}"));
            let kind = GlobalKind::Variable(Variable { constant: true, ..Variable::default() });
            self.add_own_global(Global::new(name, content, pointer_type, kind))
        });
        self.built_ins.variables[variable].global = Some(global);
        Ok(global.into())
    }

    /// The value of type `ty` that `id` stands for, where [`Self::follow_built_in`] does not know the use.
    pub(super) fn built_in_value(&mut self, id: Id, index: u32, ty: TypeId) -> Result<Value> {
        match self.built_ins.parts[index as usize] {
            (variable, Part::Content) => {
                let value = self.read_built_in(variable, None)?;
                self.set_local(id, Entry::Value(value));
                Ok(value)
            }
            (_, Part::Address(offset)) => {
                let mut address = self.built_in_variable(index)?;
                let bytes = self.ir.scalar(self.size_type, offset);
                if offset != 0 {
                    address = self.element_pointer(TypeId::I8, address, &[bytes], Flags::NONE)?;
                }
                self.reinterpret(address, ty)
            }
            (_, Part::Component(_)) => {
                Err(Error::unsupported("the address of a component of a built-in variable is passed on"))
            }
        }
    }
}
