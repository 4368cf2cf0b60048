//! Translates between LLVM IR and SPIR-V without libLLVM, and between the `__builtin_spirv_*` calls of GPU toolchains
//! and real FP8, FP4 and Int4 instructions.
//!
//! Each translation takes bytes and [`Options`]. None prints, exits or keeps global state, and bad input gives an
//! [`Error`] with its place, its cause and a remedy.
//!
//! ```
//! use spirv_translate::{ErrorKind, Options, to_llvm_text, to_spirv};
//!
//! let ir = br#"
//!     target triple = "spir64-unknown-unknown"
//!     declare spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)
//!     define spir_func half @widen(i8 %bits) {
//!       %value = call spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %bits)
//!       ret half %value
//!     }
//! "#;
//! let mut options = Options::default();
//! let spirv = to_spirv(ir, &options)?;
//! assert!(to_llvm_text(&spirv.bytes(), &options)?.contains("@_Z36__builtin_spirv_ConvertE4M3ToFP16EXTc("));
//!
//! // A device without extensions needs the conversion as plain code.
//! options.extensions = "-all".parse()?;
//! assert_eq!(to_spirv(ir, &options).unwrap_err().kind(), ErrorKind::NotAllowed);
//! options.emulate = "float8".parse()?;
//! let plain = to_spirv(ir, &options)?;
//! assert!(spirv_translate::inspect(&plain.bytes())?.extensions.is_empty());
//! # Ok::<(), spirv_translate::Error>(())
//! ```
#![deny(clippy::exit, clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]
#![deny(clippy::panic, clippy::unwrap_used, clippy::expect_used, clippy::unreachable, clippy::todo)]

mod builtins;
mod calls;
mod capi;
mod error;
#[cfg(fuzzing)]
pub mod fuzzing;
mod graph;
mod growth;
pub mod inspect;
mod library;
mod limits;
mod llvm;
mod mangle;
mod notes;
mod options;
mod output;
mod passes;
mod pipeline;
mod presized;
#[cfg(test)]
mod round_trips;
mod spirv;
mod to_llvm;
mod to_spirv;

pub use builtins::{Builtin, Language, builtins, header, header_of};
pub use error::{Error, ErrorKind};
pub use library::Library;
pub use notes::Note;
pub use options::{CallNames, Contraction, DebugInfo, Emulation, Options};
pub use output::{Output, Spirv, Target, Translation, Verdict};
pub use pipeline::{check, inspect, to_builtins, to_llvm_bitcode, to_llvm_text, to_spirv, translate};
pub use rspirv;
pub use spirv::{Extensions, Version};

/// The size in bytes of the largest input that is accepted.
pub const INPUT_LIMIT: usize = limits::INPUT_BYTES;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
