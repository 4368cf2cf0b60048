//! What the rules may ask about a module and its ids.

use crate::spirv::{Capability, Id, IdMap, Module, Op, StorageClass, Type, TypeId, Version};
use foldhash::HashSet;
use std::cell::OnceCell;

/// Where an id is defined: nowhere yet, outside any function, or in a block. Blocks count up through the module.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Home(pub(super) u32);

impl Home {
    pub(super) const NOWHERE: Self = Self(0);
    pub(super) const MODULE: Self = Self(1);
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Definition {
    pub(super) home: Home,
    pub(super) op: Op,
    /// Whether it is a value, and so has the type `ty`. A function is none.
    pub(super) is_value: bool,
    /// For a function, its function type.
    pub(super) ty: TypeId,
}

impl Default for Definition {
    fn default() -> Self {
        Self { home: Home::NOWHERE, op: Op::Nop, is_value: false, ty: TypeId::INVALID }
    }
}

pub(super) struct Context<'a> {
    pub(super) module: &'a Module,
    /// The definitions that the check has passed.
    pub(super) passed: IdMap<Definition>,
    /// Whether the whole module is being checked. If only one instruction is, while its module is still being written,
    /// `passed` is empty and the module is asked about each id.
    pub(super) is_whole: bool,
    capabilities: OnceCell<HashSet<Capability>>,
}

impl<'a> Context<'a> {
    pub(super) fn of_whole(module: &'a Module) -> Self {
        Self { passed: IdMap::new(module.bound()), is_whole: true, ..Self::of_unfinished(module) }
    }

    pub(super) fn of_unfinished(module: &'a Module) -> Self {
        Self { module, passed: IdMap::default(), is_whole: false, capabilities: OnceCell::new() }
    }

    /// Explicitly or implicitly.
    pub(super) fn has(&self, capability: Capability) -> bool {
        self.capabilities.get_or_init(|| self.module.available_capabilities()).contains(&capability)
    }

    #[inline]
    pub(super) fn definition(&self, id: Id) -> Definition {
        if self.is_whole { self.passed.get(id) } else { self.definition_in_module(id) }
    }

    fn definition_in_module(&self, id: Id) -> Definition {
        let op = self.module.global(id).map_or(Op::CopyObject, |global| global.op());
        let ty = self.module.value_type(id);
        Definition { home: Home::MODULE, op, is_value: ty.is_some(), ty: ty.unwrap_or(TypeId::INVALID) }
    }

    /// The type of a value. That of any other id is declared nowhere.
    #[inline]
    pub(super) fn type_of(&self, value: Id) -> TypeId {
        let definition = self.definition(value);
        if definition.is_value { definition.ty } else { TypeId::INVALID }
    }

    #[inline]
    pub(super) fn ty(&self, ty: TypeId) -> Type<'a> {
        self.module.ty(ty)
    }

    /// The instruction that declares a type.
    #[inline]
    pub(super) fn kind(&self, ty: TypeId) -> Op {
        self.module.global(ty).map_or(Op::Nop, |inst| inst.op())
    }

    pub(super) fn storage_class(&self, ty: TypeId) -> Option<StorageClass> {
        self.module.storage_class(ty)
    }

    /// The value of an integer that is a constant, and cannot be specialised.
    pub(super) fn number(&self, id: Id) -> Option<u64> {
        self.module.constant_value(id).filter(|_| self.kind(self.type_of(id)) == Op::TypeInt)
    }

    pub(super) fn is_at_least(&self, version: Version) -> bool {
        self.module.version >= version
    }

    /// What an id is, for a message.
    pub(super) fn describe(&self, id: Id) -> String {
        match self.definition(id) {
            Definition { is_value: true, ty, .. } => format!("a value of the type `{}`", self.module.show_type(ty)),
            Definition { op, .. } if op.is_type() => format!("the type `{}`", self.module.show_type(id.as_type())),
            Definition { op, .. } => format!("an {op:?}"),
        }
    }
}
