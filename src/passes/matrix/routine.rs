//! What the generated functions are written with: loops, private arrays, indices that fold, and shuffles.

use crate::spirv::{Builder, BuiltIn, Decoration, Id, LoopControl, Module, Op, Scope, StorageClass, TypeId};
use std::ops::{Deref, DerefMut};

/// Up to so many steps are written out, so that the runtime can keep an array in registers.
pub(super) const UNROLLED_STEPS: u32 = 32;

/// The width of an address, which is also the size that LLVM gives a matrix.
pub(super) fn address_bits(module: &Module) -> u32 {
    module.pointer_width().unwrap_or(64)
}

/// A small unsigned number: a constant, plus perhaps a 32-bit value that is known to be at most `most`.
///
/// That bound often shows a quotient to be constant. An array with constant indices needs no memory.
#[derive(Clone, Copy)]
pub(super) struct Index {
    constant: u32,
    variable: Option<Id>,
    most: u32,
}

impl From<u32> for Index {
    fn from(constant: u32) -> Self {
        Self { constant, variable: None, most: 0 }
    }
}

impl Index {
    pub(super) fn below(variable: Id, count: u32) -> Self {
        Self { constant: 0, variable: Some(variable), most: count - 1 }
    }

    pub(super) fn may_reach(self, count: u32) -> bool {
        self.constant + self.most >= count
    }
}

/// A variable of the present function that holds an array.
#[derive(Clone, Copy)]
pub(super) struct Array {
    pub(super) variable: Id,
    pub(super) element: TypeId,
}

/// The body of a function that the work items of a sub-group run together.
pub(super) struct Routine<'a> {
    pub(super) builder: Builder<'a>,
    /// The number of those work items.
    pub(super) size: u32,
    /// How many multiplies the calling function has.
    pub(super) multiplies: usize,
    /// The module's `SubgroupLocalInvocationId`, once it has one.
    pub(super) lane_variable: &'a mut Option<Id>,
}

impl<'a> Deref for Routine<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl<'a> DerefMut for Routine<'a> {
    fn deref_mut(&mut self) -> &mut Builder<'a> {
        &mut self.builder
    }
}

/// Indices.
impl Routine<'_> {
    pub(super) fn value(&mut self, index: Index) -> Id {
        match index.variable {
            Some(variable) => self.with(Op::IAdd, variable, index.constant),
            None => self.module.constant_u32(index.constant),
        }
    }

    /// `major * step + minor`.
    pub(super) fn join(&mut self, major: impl Into<Index>, step: u32, minor: impl Into<Index>) -> Index {
        let major = major.into();
        let minor = minor.into();
        let scaled = major.variable.map(|value| if step == 1 { value } else { self.with(Op::IMul, value, step) });
        let variable = match (scaled, minor.variable) {
            (Some(scaled), Some(rest)) => Some(self.binary(Op::IAdd, scaled, rest)),
            (scaled, rest) => scaled.or(rest),
        };
        Index { constant: major.constant * step + minor.constant, variable, most: major.most * step + minor.most }
    }

    /// The quotient and the remainder.
    pub(super) fn split(&mut self, index: Index, step: u32) -> (Index, Index) {
        if step == 1 {
            return (index, 0.into());
        }
        let whole = index.constant / step;
        let rest = Index { constant: index.constant % step, ..index };
        if !rest.may_reach(step) {
            return (whole.into(), rest);
        }
        let value = self.value(rest);
        let variable = Some(self.with(Op::UDiv, value, step));
        let quotient = Index { constant: whole, variable, most: (rest.constant + rest.most) / step };
        (quotient, Index::below(self.with(Op::UMod, value, step), step))
    }

    /// Whether `index` is less than `count`, unless it always is.
    pub(super) fn is_below(&mut self, index: Index, count: u32) -> Option<Id> {
        index.may_reach(count).then(|| {
            let value = self.value(index);
            self.compare_with(Op::ULessThan, value, count)
        })
    }

    /// Whether both hold. `None` is a condition that always does.
    pub(super) fn both(&mut self, first: Option<Id>, second: Option<Id>) -> Option<Id> {
        first.zip(second).map(|(first, second)| self.binary(Op::LogicalAnd, first, second)).or(first).or(second)
    }
}

/// Control flow.
impl Routine<'_> {
    /// A loop of `count` steps, which is at least one. The runtime is asked to leave it a loop.
    pub(super) fn iterate(&mut self, count: u32, body: impl FnOnce(&mut Self, Index)) {
        let [entry, header, first, latch, exit] = [(); 5].map(|()| self.module.fresh_label());
        let zero = self.module.constant_u32(0);
        let one = self.module.constant_u32(1);
        let ty = self.module.type_of(zero);
        let next = self.module.fresh_value(ty);
        for label in [entry, header] {
            self.push(Op::Branch, label);
            self.start_block(label);
        }
        let step = self.emit(Op::Phi, ty, (zero, entry, next, latch));
        self.push(Op::LoopMerge, (exit, latch, LoopControl::DontUnroll));
        self.push(Op::Branch, first);
        self.start_block(first);
        body(self, Index::below(step, count));
        self.push(Op::Branch, latch);
        self.start_block(latch);
        self.define(next, Op::IAdd, ty, [step, one]);
        let goes_on = self.compare_with(Op::ULessThan, next, count);
        self.push(Op::BranchConditional, (goes_on, header, exit));
        self.start_block(exit);
    }

    /// As [`Routine::iterate`], but written out if it is short.
    pub(super) fn repeat(&mut self, count: u32, mut body: impl FnMut(&mut Self, Index)) {
        if count > UNROLLED_STEPS {
            return self.iterate(count, body);
        }
        (0..count).for_each(|step| body(self, step.into()));
    }

    /// Does `body` if `condition` holds, or if there is none.
    pub(super) fn when(&mut self, condition: Option<Id>, body: impl FnOnce(&mut Self)) {
        let Some(condition) = condition else { return body(self) };
        let [then, after] = [(); 2].map(|()| self.module.fresh_label());
        self.push(Op::BranchConditional, (condition, then, after));
        self.start_block(then);
        body(self);
        self.push(Op::Branch, after);
        self.start_block(after);
    }
}

/// Memory.
impl Routine<'_> {
    pub(super) fn array(&mut self, element: TypeId, length: u32) -> Array {
        let ty = self.module.array_type(element, length);
        Array { variable: self.variable(ty), element }
    }

    /// An array of `values`, which have the type `element`.
    pub(super) fn array_of(&mut self, element: TypeId, values: &[Id]) -> Array {
        let array = self.array(element, values.len() as u32);
        (0..).zip(values).for_each(|(index, &value): (u32, _)| self.set(array, index, value));
        array
    }

    fn member(&mut self, array: Array, index: Index) -> Id {
        let ty = self.module.pointer_type(StorageClass::Function, array.element);
        let index = self.value(index);
        self.emit(Op::InBoundsAccessChain, ty, [array.variable, index])
    }

    pub(super) fn get(&mut self, array: Array, index: impl Into<Index>) -> Id {
        let pointer = self.member(array, index.into());
        self.emit(Op::Load, array.element, pointer)
    }

    pub(super) fn set(&mut self, array: Array, index: impl Into<Index>, value: Id) {
        let pointer = self.member(array, index.into());
        self.push(Op::Store, [pointer, value]);
    }

    /// The signed `value`, as wide as an address.
    pub(super) fn offset(&mut self, value: Id) -> Id {
        let bits = address_bits(self.module);
        self.resize(Op::SConvert, value, bits)
    }

    /// `start + index`, as wide as an address.
    pub(super) fn offset_from(&mut self, start: Option<Id>, index: Index) -> Id {
        // The constant is added last, so that a vectoriser sees where the work items access consecutive memory.
        let bits = address_bits(self.module);
        let variable = index.variable.map(|variable| self.resize(Op::UConvert, variable, bits));
        let ty = self.module.int_type(bits);
        let constant = self.module.constant(ty, index.constant.into());
        let mut terms = start.into_iter().chain(variable).chain([constant]);
        let first = terms.next().unwrap_or(constant);
        terms.fold(first, |sum, term| self.binary(Op::IAdd, sum, term))
    }

    /// Whether `0 <= value < end`.
    pub(super) fn is_within(&mut self, value: Id, end: Id) -> Option<Id> {
        let has_begun = self.compare_with(Op::SGreaterThanEqual, value, 0_u32);
        let has_not_ended = self.compare(Op::SLessThan, value, end);
        self.both(Some(has_begun), Some(has_not_ended))
    }

    /// The address that is `count` values of the type `unit` after `pointer`.
    pub(super) fn advance(&mut self, pointer: Id, unit: TypeId, count: Id) -> Id {
        let class = self.module.storage_class(self.module.type_of(pointer)).unwrap_or(StorageClass::Generic);
        let is_typed = self.module.pointee(self.module.type_of(pointer)) == Some(unit);
        let ty = if is_typed { self.module.type_of(pointer) } else { self.module.pointer_type(class, unit) };
        let pointer = self.bitcast(pointer, ty);
        self.emit(Op::PtrAccessChain, ty, [pointer, count])
    }
}

/// The sub-group.
impl Routine<'_> {
    /// The number of this work item in it.
    pub(super) fn lane(&mut self) -> Index {
        let module = &mut *self.builder.module;
        let ty = module.int_type(32);
        let variable = *self.lane_variable.get_or_insert_with(|| {
            let pointer = module.pointer_type(StorageClass::Input, ty);
            let variable = module.fresh_id();
            module.add_global(Op::Variable, (pointer, variable, StorageClass::Input));
            module.set_name(variable, b"__spirv_BuiltInSubgroupLocalInvocationId");
            module.decorate(variable, Decoration::BuiltIn, BuiltIn::SubgroupLocalInvocationId);
            module.decorate(variable, Decoration::Constant, ());
            variable
        });
        Index::below(self.emit(Op::Load, ty, variable), self.size)
    }

    /// The scalar `value` of the work item `lane`.
    pub(super) fn shuffle(&mut self, value: Id, lane: Index) -> Id {
        let scope = self.module.constant_u32(Scope::Subgroup.0);
        let lane = self.value(lane);
        let ty = self.module.type_of(value);
        self.emit(Op::GroupNonUniformShuffle, ty, [scope, value, lane])
    }
}
