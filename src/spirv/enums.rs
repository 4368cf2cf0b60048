//! Opcodes and enumerants, under the names of the specification: `Op::FConvert`, `StorageClass::Function`.
//!
//! Each is a word with named constants and not a Rust enum, so that a value from a later grammar passes through.

// The whole grammar is generated, whether or not a pass names a given entry.
#![allow(dead_code, non_upper_case_globals, clippy::upper_case_acronyms)]

use super::grammar::{Enumerant, Kind};
use std::fmt;

/// An opcode. The grammar's facts about it are in [`super::grammar`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Op(pub(crate) u16);

/// An instruction of the `OpenCL.std` set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct OpenCl(pub(crate) u32);

impl fmt::Debug for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.info() {
            Some(info) => write!(f, "Op{}", info.name),
            None => write!(f, "opcode {}", self.0),
        }
    }
}

macro_rules! constants {
    ($type:ident { $($name:ident = $value:literal,)* }) => {
        impl $type {
            $(pub(crate) const $name: Self = Self($value);)*
        }
    };
}

macro_rules! enumeration {
    ($type:ident) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $type(pub(crate) u32);

        impl $type {
            pub(crate) fn info(self) -> Option<&'static Enumerant> {
                Kind::$type.enumerant(self.0)
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                Kind::$type.named(name).map(|enumerant| Self(enumerant.value))
            }
        }

        /// The enumerant's name, or its number where the grammar has none.
        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Kind::$type.show(self.0, f)
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/enums.rs"));
