//! The operands of an instruction by name. The build script makes a struct for each view in
//! `spec-json/instructions.json`.
//!
//! ```text
//! let view::Store { pointer, object, .. } = view::Store::of(inst);
//! let kernels = module.section(Section::EntryPoints).iter().filter_map(view::EntryPoint::matching);
//! ```

// Every operand has a field, whether or not a pass reads it.
#![allow(dead_code)]

use super::grammar::Kind;
use super::grammar::enums::{self, MemoryAccess, Op};
use super::id::{Id, TypeId};
use super::stream::Inst;
use super::words::{FromWords, Incoming, Parameterized, Text};

macro_rules! view {
    ($name:ident $(<$a:lifetime>)? for $($op:ident)|+ { $($field:ident: $ty:ty,)* }) => {
        #[derive(Debug, Clone, Copy)]
        pub(crate) struct $name $(<$a>)? {
            $(pub(crate) $field: $ty,)*
        }

        impl $(<$a>)? $name $(<$a>)? {
            /// Reads `inst` as this view, whatever its opcode. A word that is missing reads as 0.
            #[inline]
            pub(crate) fn of(inst: Inst<$($a)?>) -> Self {
                let mut words = inst.operands();
                Self { $($field: FromWords::read(&mut words),)* }
            }

            /// The view of `inst`, if that is one of its instructions.
            #[inline]
            pub(crate) fn matching(inst: Inst<$($a)?>) -> Option<Self> {
                matches!(inst.op(), $(Op::$op)|+).then(|| Self::of(inst))
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/views.rs"));

/// Any access chain, whichever of the optional operands its opcode has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Chain<'a> {
    pub(crate) result_type: TypeId,
    pub(crate) result: Id,
    /// What an untyped chain takes its base to point to.
    pub(crate) base_type: Option<TypeId>,
    pub(crate) base: Id,
    /// The index that steps over whole pointees.
    pub(crate) element: Option<Id>,
    pub(crate) indices: &'a [Id],
}

impl<'a> Chain<'a> {
    #[inline]
    pub(crate) fn of(inst: Inst<'a>) -> Self {
        let has_element = PtrAccessChain::matching(inst).is_some() || UntypedPtrAccessChain::matching(inst).is_some();
        let is_untyped =
            UntypedAccessChain::matching(inst).is_some() || UntypedPtrAccessChain::matching(inst).is_some();
        let words = &mut inst.operands();
        Self {
            result_type: FromWords::read(words),
            result: FromWords::read(words),
            base_type: is_untyped.then(|| FromWords::read(words)),
            base: FromWords::read(words),
            element: has_element.then(|| FromWords::read(words)),
            indices: FromWords::read(words),
        }
    }
}

/// `OpSubgroupMatrixMultiplyAccumulateINTEL`, or its scaled form.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SubgroupMultiply<'a> {
    pub(crate) depth: Id,
    /// A, B and C, and then any scales of A and of B. There are none if one is missing.
    pub(crate) factors: &'a [Id],
    pub(crate) flags: u32,
}

impl<'a> SubgroupMultiply<'a> {
    pub(crate) fn of(inst: Inst<'a>) -> Self {
        let count = if inst.op() == Op::SubgroupScaledMatrixMultiplyAccumulateINTEL { 5 } else { 3 };
        let word = |index| inst.arguments().get(index).copied().unwrap_or(0);
        let factors = inst.argument_ids().get(1..=count).unwrap_or_default();
        Self { depth: Id::from_word(word(0)), factors, flags: word(1 + count) }
    }
}

impl Parameterized<'_, MemoryAccess> {
    /// The second memory operands of a copy, which follow the parameters of these and are for its source.
    pub(crate) fn second(self) -> Option<Self> {
        let flags = Kind::MemoryAccess.values_in(self.value.0).filter_map(|flag| MemoryAccess(flag).info());
        let own = flags.map(|flag| flag.parameters().len()).sum();
        let (&mask, parameters) = self.parameters.get(own..)?.split_first()?;
        Some(Self { value: MemoryAccess(mask), parameters })
    }
}
