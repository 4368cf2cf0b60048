//! Opcodes and enumerants, under the names of the specification: `Op::FConvert`, `StorageClass::Function`.
//!
//! Their classes, such as `Op::is_terminator`, come from `spec-json/instructions.json`.
//!
//! Each is a word with named constants and not a Rust enum, so that a value from a later grammar passes through.

// The whole grammar is generated, whether or not a pass names a given entry.
#![allow(dead_code, non_upper_case_globals, clippy::upper_case_acronyms)]

use super::{Enumerant, Kind};
use crate::spirv::words::{FromWords, Operands};
use std::fmt;

/// An opcode. The grammar's facts about it are in [`super`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Op(pub(crate) u16);

/// An instruction of the `OpenCL.std` set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct OpenCl(pub(crate) u32);

impl fmt::Debug for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.info() {
            Some(info) => write!(f, "Op{}", info.name()),
            None => write!(f, "opcode {}", self.0),
        }
    }
}

/// As the operand of `OpSpecConstantOp`.
impl Operands for Op {
    fn write(self, words: &mut Vec<u32>) {
        words.push(self.0.into());
    }
}

impl FromWords<'_> for Op {
    fn read(words: &mut &[u32]) -> Self {
        Self(u32::read(words) as u16)
    }
}

impl Operands for OpenCl {
    fn write(self, words: &mut Vec<u32>) {
        words.push(self.0);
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

        impl Operands for $type {
            #[inline]
            fn write(self, words: &mut Vec<u32>) {
                words.push(self.0);
            }
        }

        impl FromWords<'_> for $type {
            #[inline]
            fn read(words: &mut &[u32]) -> Self {
                Self(u32::read(words))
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
include!(concat!(env!("OUT_DIR"), "/classes.rs"));
