//! SPIR-V modules: the grammar, a compact form to read and edit, and the bookkeeping that every pass shares.
//!
//! A [`Module`] is a stream of words for each section of the logical layout. A pass takes a section out, reads it as
//! [`Inst`] views and writes a new [`Stream`]. It asks the module for types and constants, which are interned. At
//! the end [`needs::settle`] declares the capabilities, extensions and version that the result needs.

mod decode;
mod decorations;
mod describe;
mod edit;
mod encode;
mod enums;
pub(crate) mod grammar;
mod interned;
mod merge;
mod module;
pub(crate) mod needs;
mod operands;
mod stream;
mod to_rspirv;
mod types;
mod version;

pub(crate) use decode::{ByteOrder, is_spirv};
pub(crate) use decorations::{Annotation, Decorations};
pub(crate) use edit::{Fate, Uses};
pub(crate) use enums::*;
pub(crate) use module::{Module, Section};
pub(crate) use stream::{Inst, Stream, string_words};
pub(crate) use types::{Class, Type};
pub use version::Version;

/// A SPIR-V id. No id is 0, so that stands for "none" in side tables and for an operand that is missing.
pub(crate) type Id = u32;

/// The component of `OpVectorShuffle` that stands for an undefined lane.
pub(crate) const UNDEFINED_LANE: u32 = u32::MAX;
