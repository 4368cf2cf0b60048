//! Ids, and dense tables of facts about them.

use crate::error::Culprit;
use bytemuck::{Pod, Zeroable};
use std::fmt;

macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(transparent)]
        pub(crate) struct $name(u32);

        impl $name {
            /// The id that an operand holds. Nothing says that the module defines it, or as what.
            #[inline]
            pub(crate) const fn from_word(word: u32) -> Self {
                Self(word)
            }

            #[inline]
            pub(crate) const fn word(self) -> u32 {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "%{}", self.0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl Culprit for $name {
            fn number(self) -> Option<u32> {
                Some(self.0)
            }
        }
    };
}

id_type! {
    /// Any id. Most are of values and functions, since types and blocks have ids of their own kind.
    Id
}
id_type! {
    /// The id of a type.
    TypeId
}
id_type! {
    /// The id of a block.
    Label
}

impl Id {
    /// Its position in a table that is as long as the module's bound.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn as_type(self) -> TypeId {
        TypeId(self.0)
    }

    #[inline]
    pub(crate) fn as_label(self) -> Label {
        Label(self.0)
    }
}

impl TypeId {
    /// The type of what is no value. No module declares it, so an invalid module leads to a refusal and not a panic.
    pub(super) const INVALID: Self = Self(0);

    #[inline]
    pub(crate) fn id(self) -> Id {
        Id(self.0)
    }
}

impl From<TypeId> for Id {
    #[inline]
    fn from(ty: TypeId) -> Self {
        Id(ty.0)
    }
}

impl From<Label> for Id {
    #[inline]
    fn from(label: Label) -> Self {
        Id(label.0)
    }
}

/// A fact about each id below a bound. It is the default for the others, for which it cannot be set.
#[derive(Debug, Clone, Default)]
pub(crate) struct IdMap<T>(Vec<T>);

impl<T: Copy + Default> IdMap<T> {
    pub(crate) fn new(bound: usize) -> Self {
        Self(vec![T::default(); bound])
    }

    #[inline]
    pub(crate) fn get(&self, id: impl Into<Id>) -> T {
        self.0.get(id.into().index()).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: impl Into<Id>) -> Option<&mut T> {
        self.0.get_mut(id.into().index())
    }

    /// Sets the fact, and gives the one before.
    #[inline]
    pub(crate) fn set(&mut self, id: impl Into<Id>, fact: T) -> T {
        self.get_mut(id).map(|slot| std::mem::replace(slot, fact)).unwrap_or_default()
    }
}

/// A set of ids below a bound, which is asked about any word without a branch.
pub(crate) struct IdSet {
    /// By id. One more, which is never set, stands for all from the bound on.
    members: Vec<bool>,
}

impl IdSet {
    pub(crate) fn new(bound: usize) -> Self {
        Self { members: vec![false; bound + 1] }
    }

    #[inline]
    pub(crate) fn contains(&self, id: impl Into<Id>) -> bool {
        let [ref known @ .., _] = self.members[..] else { return false };
        self.members[id.into().index().min(known.len())]
    }

    /// Adds `id` if it is below the bound, and says whether it is new.
    pub(crate) fn insert(&mut self, id: impl Into<Id>) -> bool {
        self.slot(id.into()).is_some_and(|slot| !std::mem::replace(slot, true))
    }

    pub(crate) fn remove(&mut self, id: Id) {
        self.slot(id).into_iter().for_each(|slot| *slot = false);
    }

    fn slot(&mut self, id: Id) -> Option<&mut bool> {
        self.members.split_last_mut()?.1.get_mut(id.index())
    }
}
