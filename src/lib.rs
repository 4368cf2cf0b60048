//! Translates between LLVM IR and SPIR-V.
#![deny(clippy::exit, clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]
#![deny(clippy::panic, clippy::unwrap_used, clippy::expect_used, clippy::unreachable, clippy::todo)]

mod builtins;
mod calls;
mod capi;
mod error;
pub mod inspect;

mod limits;
mod llvm;

mod mangle;

mod options;
mod output;
mod passes;
mod pipeline;
mod spirv;
mod to_spirv;

pub use builtins::{Builtin, Language, builtins, header};
pub use error::{Error, ErrorKind};
pub use options::{CallNames, Contraction, Emulation, Extensions, Options};
pub use output::Spirv;
pub use passes::link::Library;
pub use rspirv;
pub use pipeline::{inspect, to_builtins, to_llvm_bitcode, to_llvm_text, to_spirv};
pub use spirv::Version;

/// The size in bytes of the largest input that is accepted.
pub const INPUT_LIMIT: usize = limits::INPUT_BYTES;
