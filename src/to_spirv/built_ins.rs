//! Built-in variables, and the other variables that the translation adds.
//!
//! The IR reaches a built-in variable through casts and byte offsets in the global address space, which the `Input`
//! class does not allow. So such an address is only noted, and a load from it picks from the whole variable.

use foldhash::HashMap;

use super::{Shape, Translator, Ty, Val};
use crate::calls::spirv_names::{self, BUILT_IN_PREFIX, BuiltInType};
use crate::error::{Error, Result};
use crate::llvm::{Access, BinaryOp, Predicate, TypeId, Value};
use crate::spirv::{BuiltIn, Decoration, Id, LinkageType, Op, StorageClass};

#[derive(Default)]
pub(super) struct BuiltIns {
    /// The variables of our own, by their type and what they are.
    variables: HashMap<(Ty, Option<BuiltIn>), Val>,
    /// What each value of the type [`Ty::BUILT_IN_ADDRESS`] stands for, by its id.
    addresses: Vec<Address>,
}

#[derive(Clone, Copy)]
struct Address {
    variable: Val,
    /// Bytes from the start, to which `variable_offset` is added.
    offset: u64,
    variable_offset: Option<Val>,
}

/// The built-in variable that a function or variable of this name stands for.
pub(super) fn built_in_named(name: &str) -> Option<BuiltIn> {
    BuiltIn::named(name.strip_prefix(BUILT_IN_PREFIX)?)
}

impl Translator<'_> {
    /// A module-scope variable that the present body uses. `decorate` is called when it is made. Unless it is a
    /// built-in one, it holds zeros.
    pub(super) fn own_variable(
        &mut self,
        class: StorageClass,
        content: Ty,
        built_in: Option<BuiltIn>,
        decorate: impl FnOnce(&mut Self, Id),
    ) -> Val {
        let variable = self.built_ins.variables.get(&(content, built_in)).copied().unwrap_or_else(|| {
            let (ty, initializer) =
                (self.pointer_type(class, content), built_in.is_none().then(|| self.null(content).id));
            let id = self.out.fresh_id();
            let operands: Vec<u32> = [self.type_id(ty), id, class.0].into_iter().chain(initializer).collect();
            self.out.add_global(Op::Variable, &operands);
            decorate(self, id);
            self.built_ins.variables.insert((content, built_in), Val { id, ty });
            Val { id, ty }
        });
        self.body.uses.note_variable(variable.id);
        variable
    }

    /// The variable for `built_in`. It has the type that the specification gives it, whatever the IR takes it for.
    fn built_in_variable(&mut self, built_in: BuiltIn) -> Val {
        let (bits, lanes) = match spirv_names::built_in_type(built_in) {
            BuiltInType::Sizes => (self.target.pointer_bits, 3),
            BuiltInType::Size => (self.target.pointer_bits, 1),
            BuiltInType::Int => (32, 1),
            BuiltInType::Mask => (32, 4),
        };
        let element = self.int_type(bits);
        let content = self.vector_type(element, lanes);
        self.built_in_of_type(built_in, content)
    }

    fn built_in_of_type(&mut self, built_in: BuiltIn, content: Ty) -> Val {
        self.own_variable(StorageClass::Input, content, Some(built_in), |this, id| {
            let name = format!("{BUILT_IN_PREFIX}{built_in:?}");
            this.out.set_name(id, name.as_bytes());
            this.out.decorate(id, Decoration::BuiltIn, &[built_in.0]);
            this.out.decorate(id, Decoration::Constant, &[]);
            // Two imports may not share a name, and the IR may read one built-in as two types.
            if this.built_ins.variables.keys().all(|key| key.1 != Some(built_in)) {
                this.out.set_linkage(id, name.as_bytes(), LinkageType::Import);
            }
        })
    }

    /// The address of a global that is declared as `built_in`.
    pub(super) fn built_in_address(&mut self, built_in: BuiltIn, content: TypeId) -> Result<Val> {
        let content = self.ty(content)?;
        let variable = self.built_in_of_type(built_in, content);
        Ok(self.note_address(Address { variable, offset: 0, variable_offset: None }))
    }

    fn note_address(&mut self, address: Address) -> Val {
        self.built_ins.addresses.push(address);
        Val { id: self.built_ins.addresses.len() as Id - 1, ty: Ty::BUILT_IN_ADDRESS }
    }

    pub(super) fn offset_built_in(&mut self, base: Val, source: TypeId, indices: &[Value]) -> Result<Val> {
        let mut address = self.built_ins.addresses[base.id as usize];
        let (constant, variable) = self.byte_offset(source, indices)?;
        address.offset = address.offset.wrapping_add(constant);
        if !variable.is_empty() {
            let ty = self.int_type(32);
            let added = self.sum_offset(ty, 0, &variable)?;
            address.variable_offset =
                Some(address.variable_offset.map_or(added, |old| self.binary(BinaryOp::Add, old, added)));
        }
        Ok(self.note_address(address))
    }

    fn load_whole(&mut self, variable: Val) -> Result<Val> {
        self.load_from(variable, self.pointer_parts(variable)?.1, Access::PLAIN)
    }

    pub(super) fn load_built_in(&mut self, address: Val, ty: Ty) -> Result<Val> {
        let Address { variable, offset, variable_offset } = self.built_ins.addresses[address.id as usize];
        self.body.uses.note_variable(variable.id);
        let whole = self.load_whole(variable)?;
        if whole.ty == ty && offset == 0 && variable_offset.is_none() {
            return Ok(whole);
        }
        let (stride, size) = (u64::from(self.width(whole.ty) / 8), u64::from(self.width(ty) / 8));
        let ((element, count), available) = (self.lanes(ty), u64::from(self.lanes(whole.ty).1));
        let is_whole_lane = size == stride && count == 1;
        if size == 0 || size > stride || !offset.is_multiple_of(size) || variable_offset.is_some() && !is_whole_lane {
            return Err(Error::unsupported("this load does not lie within the components of a built-in variable")
                .with_help("load the variable with the type that it is declared with"));
        }
        if let Some(variable_offset) = variable_offset {
            let bytes = self.binary_by(BinaryOp::Add, variable_offset, offset);
            let index = self.binary_by(BinaryOp::UDiv, bytes, stride);
            let lane = self.dynamic_lane(whole, index);
            return self.bitcast(lane, ty);
        }
        let mut lanes = Vec::new();
        for start in (0..count.into()).map(|lane: u64| offset.saturating_add(lane * size)) {
            if start / stride >= available {
                lanes.push(self.undef(element));
                continue;
            }
            let lane = self.lane(whole, (start / stride) as u32);
            let mut bits = self.bits_of(lane);
            if !start.is_multiple_of(stride) {
                bits = self.binary_by(BinaryOp::LShr, bits, start % stride * 8);
            }
            let integer = self.int_type(self.width(ty));
            let bits = self.resize(bits, integer);
            lanes.push(self.with_bits(element, bits));
        }
        Ok(self.vector(ty, &lanes))
    }

    /// A call that reads `built_in`, or the component of it that its argument names.
    pub(super) fn read_built_in(&mut self, built_in: BuiltIn, arguments: &[Value], ty: Ty) -> Result<Val> {
        let is_whole = arguments.is_empty() && self.lanes(ty).1 == 1 && !self.is_integer(ty);
        let variable = if is_whole { self.built_in_of_type(built_in, ty) } else { self.built_in_variable(built_in) };
        let whole = self.load_whole(variable)?;
        let count = self.lanes(whole.ty).1;
        // OpenCL C gives a size of 1 and an index of 0 in the dimensions beyond the third.
        let is_size = matches!(
            built_in,
            BuiltIn::GlobalSize | BuiltIn::WorkgroupSize | BuiltIn::EnqueuedWorkgroupSize | BuiltIn::NumWorkgroups
        );
        let value = match *arguments {
            [] => whole,
            [index] => match self.ir.as_unsigned(index) {
                Some(index) if index < count.into() => self.lane(whole, index as u32),
                Some(_) => self.int(self.lanes(whole.ty).0, is_size.into()),
                None => {
                    let index = self.operand(index)?;
                    if !matches!(self.shape(index.ty), Shape::Int(_)) {
                        return Err(super::call::wrong_signature());
                    }
                    let (is_within, first) =
                        (self.compare_with(Predicate::Ult, index, count.into()), self.null(index.ty));
                    let index = self.select(is_within, index, first);
                    let lane = self.dynamic_lane(whole, index);
                    let beyond = self.int(lane.ty, is_size.into());
                    self.select(is_within, lane, beyond)
                }
            },
            _ => return Err(super::call::wrong_signature()),
        };
        if self.lanes(value.ty).1 != self.lanes(ty).1 || !self.is_integer(ty) && value.ty != ty {
            return Err(super::call::wrong_signature());
        }
        Ok(self.resize(value, ty))
    }
}
