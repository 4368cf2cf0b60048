//! The kinds of row that the tables share, and how to look one up.

use crate::spirv::Class;

/// The translations that read a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Both,
    ToSpirv,
    ToLlvm,
}

impl Direction {
    pub(crate) fn reaches_spirv(self) -> bool {
        self != Direction::ToLlvm
    }

    pub(crate) fn reaches_llvm(self) -> bool {
        self != Direction::ToSpirv
    }
}

/// One thing, as each language has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pair<L, S> {
    pub(crate) llvm: L,
    pub(crate) spirv: S,
    pub(crate) direction: Direction,
}

pub(crate) const fn both<L, S>(llvm: L, spirv: S) -> Pair<L, S> {
    Pair { llvm, spirv, direction: Direction::Both }
}

pub(crate) const fn only_to_spirv<L, S>(llvm: L, spirv: S) -> Pair<L, S> {
    Pair { llvm, spirv, direction: Direction::ToSpirv }
}

pub(crate) const fn only_to_llvm<L, S>(llvm: L, spirv: S) -> Pair<L, S> {
    Pair { llvm, spirv, direction: Direction::ToLlvm }
}

/// Reads a table of pairs: `BINARY.to_spirv(BinaryOp::Add)`.
pub(crate) trait Mapping<L, S> {
    fn to_spirv(&self, llvm: L) -> Option<S>;
    fn to_llvm(&self, spirv: S) -> Option<L>;
}

impl<L: Copy + PartialEq, S: Copy + PartialEq> Mapping<L, S> for [Pair<L, S>] {
    #[inline]
    fn to_spirv(&self, llvm: L) -> Option<S> {
        self.iter().find(|row| row.llvm == llvm && row.direction.reaches_spirv()).map(|row| row.spirv)
    }

    #[inline]
    fn to_llvm(&self, spirv: S) -> Option<L> {
        self.iter().find(|row| row.spirv == spirv && row.direction.reaches_llvm()).map(|row| row.llvm)
    }
}

/// The instruction of an overloaded function for each [`Class`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Overloads<T> {
    float: Option<T>,
    signed: T,
    unsigned: T,
}

impl<T: Copy + PartialEq> Overloads<T> {
    pub(crate) const fn all(float: T, signed: T, unsigned: T) -> Self {
        Self { float: Some(float), signed, unsigned }
    }

    pub(crate) const fn integers(signed: T, unsigned: T) -> Self {
        Self { float: None, signed, unsigned }
    }

    pub(crate) const fn any(only: T) -> Self {
        Self::all(only, only, only)
    }

    pub(crate) fn get(self, class: Class) -> Option<T> {
        match class {
            Class::Float => self.float,
            Class::Signed => Some(self.signed),
            Class::Unsigned => Some(self.unsigned),
        }
    }

    pub(crate) fn contains(self, instruction: T) -> bool {
        self.float == Some(instruction) || self.signed == instruction || self.unsigned == instruction
    }

    /// The name of the function that is `instruction` for some class of number.
    pub(crate) fn name_in(table: &[Pair<&'static str, Self>], instruction: T) -> Option<&'static str> {
        table.iter().find(|row| row.spirv.contains(instruction) && row.direction.reaches_llvm()).map(|row| row.llvm)
    }
}
