//! SPIR-V modules: the grammar, a compact form to read and edit, and the bookkeeping that every pass shares.
//!
//! A [`Module`] is a stream of words for each section of the logical layout. A pass takes a section out, reads it
//! through [`view`]s, and writes a new one with a [`Builder`]. It asks the module for types and constants, which are
//! interned. At the end [`needs::settle`] declares the capabilities, extensions and version that the result needs.

#[cfg(test)]
pub(crate) mod assemble;
mod bfloat;
mod builder;
mod byte_order;
pub(crate) mod check;
mod decode;
mod decorations;
mod describe;
mod edit;
mod encode;
mod extensions;
mod family;
mod function;
pub(crate) mod grammar;
mod id;
mod interned;
mod merge;
mod module;
pub(crate) mod needs;
mod operands;
mod request;
mod sieve;
mod stream;
pub(crate) mod symbols;
mod to_rspirv;
mod types;
mod version;
pub(crate) mod view;
mod words;

pub(crate) use builder::{Builder, Code, rewrite_chosen, rewrite_functions};
pub(crate) use byte_order::{ByteOrder, is_spirv};
pub(crate) use decorations::{Annotation, Decorations};
pub(crate) use edit::{Fate, Uses};
pub use extensions::Extensions;
pub(crate) use extensions::{Allowed, Permission, least_version};
pub(crate) use family::Family;
pub(crate) use function::{Function, Part};
pub(crate) use grammar::enums::*;
pub(crate) use id::{Id, IdMap, IdSet, Label, TypeId};
pub(crate) use module::{Module, Section};
pub(crate) use sieve::Sieve;
pub(crate) use stream::{Inst, Instructions, Stream};
pub(crate) use types::{Class, Type};
pub use version::Version;
pub(crate) use words::{Each, Incoming, Literal, Operands, Parameterized, Text};

/// The component of `OpVectorShuffle` that stands for an undefined lane.
pub(crate) const UNDEFINED_LANE: u32 = u32::MAX;
