//! Built-in variables, which become calls: `__spirv_BuiltInGlobalInvocationId(0)`, or `get_global_id(0)`.
//!
//! An address into one, and the vector that is loaded from one, are only noted, so that each component that the code
//! reads is one call. An address that is put to any other use becomes that of an external variable of the same name.

use super::call::Argument;
use super::memory::chain_form;
use super::{Entry, Translator};
use crate::calls::spirv_names::{self, BUILT_IN_PREFIX, BuiltInType};
use crate::calls::{left_of, opencl};
use crate::error::{Error, Result};
use crate::llvm::{CastOp, Flags, Global, GlobalId, GlobalKind, Type, TypeId, Value, Variable};
use crate::options::CallNames;
use crate::spirv::{BuiltIn, Id, Inst, Op};

#[derive(Clone, Copy)]
struct BuiltInVariable {
    built_in: BuiltIn,
    content: TypeId,
    pointer_type: TypeId,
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
    /// What each [`Entry::BuiltIn`] stands for.
    parts: Vec<(usize, Part)>,
}

impl BuiltIns {
    pub(super) fn any(&self) -> bool {
        !self.variables.is_empty()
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
        built_in: u32,
        content: TypeId,
        pointer_type: TypeId,
    ) -> Result<()> {
        let built_in = BuiltIn(built_in);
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
        let form = chain_form(inst.op());
        let Entry::BuiltIn(index) = self.entry(inst.argument(form.is_some_and(|form| form.is_untyped).into())) else {
            return Ok(false);
        };
        if !matches!(inst.op(), Op::Load | Op::CompositeExtract | Op::Bitcast | Op::PtrCastToGeneric | Op::CopyObject)
            && form.is_none()
        {
            return Ok(false);
        }
        let ((variable, part), ty) = (self.built_ins.parts[index as usize], self.ty(inst.result_type())?);
        let content = self.built_ins.variables[variable].content;
        let (lane, first) = (self.ir.scalar_type(content), self.ir.instructions.len());
        let lane_bytes = u64::from(self.width(lane) / 8).max(1);
        let next = match (inst.op(), part) {
            (Op::Load, Part::Address(0)) if ty == content && self.is_by_component(variable) => Some(Part::Content),
            (Op::Load, Part::Address(0)) if ty == content => {
                let value = self.read_built_in(variable, None)?;
                return self.define(inst.result(), value, ty, first).map(|()| true);
            }
            (Op::Load | Op::CompositeExtract, _) => {
                let component = match (inst.op(), part) {
                    (Op::CompositeExtract, Part::Content) => self.int32(inst.argument(1)),
                    (Op::Load, Part::Address(offset)) if offset % lane_bytes == 0 => {
                        self.int32((offset / lane_bytes) as u32)
                    }
                    (Op::Load, Part::Component(component)) => self.resize(CastOp::ZExt, component, TypeId::I32),
                    _ => return Ok(false),
                };
                // The targets are little-endian, so a narrower load has the low bits.
                if !matches!(self.ir[ty], Type::Int(bits) if bits <= self.width(lane)) || !self.is_integer(lane) {
                    return Ok(false);
                }
                let value = self.read_built_in(variable, Some(component))?;
                let value = self.resize(CastOp::ZExt, value, ty);
                return self.define(inst.result(), value, ty, first).map(|()| true);
            }
            (_, Part::Content) => None,
            _ if !matches!(self.ir[ty], Type::Pointer(_)) => None,
            (_, Part::Address(offset)) if form.is_some() => self.step_into_built_in(inst, offset, lane)?,
            _ => form.is_none().then_some(part),
        };
        let Some(next) = next else { return Ok(false) };
        let entry = self.built_ins.entry(variable, next);
        self.set_local(inst.result(), entry);
        Ok(true)
    }

    /// Where an access chain leads from `offset`, in a variable whose components have the type `lane`.
    fn step_into_built_in(&mut self, inst: Inst<'_>, mut offset: u64, lane: TypeId) -> Result<Option<Part>> {
        let Some(form) = chain_form(inst.op()) else { return Ok(None) };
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
        let (BuiltInVariable { built_in, content, .. }, is_by_component) =
            (self.built_ins.variables[variable], self.is_by_component(variable));
        self.built_ins.variables[variable].is_read = true;
        let own_name = left_of(opencl::WORK_ITEMS, built_in).filter(|_| self.options.call_names != CallNames::Spirv);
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
                self.emit(crate::llvm::Op::ExtractElement { vector, index })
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
            let name = self.ir.names.copy(&format!("{BUILT_IN_PREFIX}{built_in:?}"));
            let (name, kind) =
                (self.free_name(name), GlobalKind::Variable(Variable { constant: true, ..Variable::default() }));
            let global = self.ir.add_global(Global::new(name, content, pointer_type, kind));
            self.symbols.named.insert(name, global);
            global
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
                let (mut address, bytes) = (self.built_in_variable(index)?, self.ir.scalar(self.size_type, offset));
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
