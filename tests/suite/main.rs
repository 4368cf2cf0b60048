//! The integration tests, in one binary.

mod builtin_table;
mod command_line;
mod decoding;
mod emulation;
mod executed;
mod headers;
#[path = "../opencl/mod.rs"]
mod opencl;
mod producers;
mod rewriting;
mod to_llvm;
mod to_spirv;
mod tools;
mod widths;
