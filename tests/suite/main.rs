//! The integration tests, in one binary.

mod bitcode;
mod builtin_table;
mod checking;
mod command_line;
#[cfg(feature = "corpus-tests")]
mod corpus;
mod debug;
mod decoding;
#[path = "../dimensions/mod.rs"]
mod dimensions;
mod emulation;
mod executed;
mod expansion;
mod floats;
mod headers;
mod imports;
mod library;
mod limits;
mod listing;
mod memory;
mod notes;
#[path = "../opencl/mod.rs"]
mod opencl;
mod poison_and_abort;
mod producers;
mod rewriting;
mod snapshots;
mod stress;
mod to_llvm;
mod to_spirv;
mod tools;
mod widths;
