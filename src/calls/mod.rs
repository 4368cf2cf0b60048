//! How SPIR-V is spelt in LLVM IR: tables of names, attributes and metadata, which both translations read.
//!
//! A table is a list of rows. Most rows are a [`Pair`], and [`Mapping`] reads a table of those in either direction. A
//! row that holds in one direction only says so, with a [`Direction`].

pub(crate) mod atomics;
pub(crate) mod attributes;
pub(crate) mod avc;
pub(crate) mod debug;
pub(crate) mod dots;
pub(crate) mod formats;
pub(crate) mod fpga;
pub(crate) mod intrinsics;
pub(crate) mod metadata;
pub(crate) mod opencl;
pub(crate) mod operators;
mod rows;
pub(crate) mod spirv_names;
pub(crate) mod types;

pub(crate) use crate::spirv::Class;
pub(crate) use rows::{Direction, Mapping, Overloads, Pair, both, only_to_llvm, only_to_spirv};
