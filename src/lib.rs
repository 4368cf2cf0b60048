//! Translates between LLVM IR and SPIR-V.
#![deny(clippy::exit, clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]
#![deny(clippy::panic, clippy::unwrap_used, clippy::expect_used, clippy::unreachable, clippy::todo)]

mod error;

mod limits;
mod llvm;

mod mangle;

pub use error::{Error, ErrorKind};
