//! How SPIR-V is spelt in LLVM IR: tables of names, attributes and metadata, which both translations read.
//!
//! A table is a list of rows, with LLVM's side on the left and SPIR-V's on the right. [`right_of`] and [`left_of`]
//! read a table of pairs in either direction. Where several rows match, the first is the main spelling.

pub(crate) mod atomics;
pub(crate) mod attributes;
pub(crate) mod metadata;
pub(crate) mod opencl;
pub(crate) mod operators;
pub(crate) mod spirv_names;
pub(crate) mod types;

pub(crate) use crate::spirv::Class;

/// The right side of the first row with this left side.
#[inline]
pub(crate) fn right_of<L: PartialEq, R: Copy>(table: &[(L, R)], left: L) -> Option<R> {
    table.iter().find(|row| row.0 == left).map(|row| row.1)
}

/// The left side of the first row with this right side.
#[inline]
pub(crate) fn left_of<L: Copy, R: PartialEq>(table: &[(L, R)], right: R) -> Option<L> {
    table.iter().find(|row| row.1 == right).map(|row| row.0)
}

/// The instruction of an overloaded function for each [`Class`], in that order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Overloads<T>(pub(crate) [Option<T>; 3]);

impl<T: Copy + PartialEq> Overloads<T> {
    pub(crate) const fn all(float: T, signed: T, unsigned: T) -> Self {
        Self([Some(float), Some(signed), Some(unsigned)])
    }

    pub(crate) const fn integers(signed: T, unsigned: T) -> Self {
        Self([None, Some(signed), Some(unsigned)])
    }

    pub(crate) const fn any(only: T) -> Self {
        Self([Some(only); 3])
    }

    pub(crate) fn get(self, class: Class) -> Option<T> {
        self.0[class as usize]
    }

    /// The classes that give `instruction`.
    pub(crate) fn classes(self, instruction: T) -> impl Iterator<Item = Class> {
        [Class::Float, Class::Signed, Class::Unsigned].into_iter().filter(move |&c| self.get(c) == Some(instruction))
    }
}
