//! The command line. It uses the library's public API only, and it alone prints and exits.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod allocator;
mod check;
mod failure;
mod files;
#[cfg(target_os = "linux")]
mod huge_pages;
mod inspect;
mod list;
mod llvm_spirv;
mod small_blocks;
mod spec_const;
mod translate;

use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;
use std::ffi::OsString;
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  spirv-translate to-spv kernel.bc -o kernel.spv
  spirv-translate to-spv kernel.bc -o kernel.spv --emulate
  spirv-translate to-builtins kernel.spv -o kernel.ll
  spirv-translate inspect kernel.spv

The exit code is 0 when done, 1 when the input is refused, and 2 for bad usage.";

/// Translates between LLVM IR and SPIR-V, with FP8, FP4 and Int4 builtins.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Translate to SPIR-V in which the builtins are real instructions
    #[command(after_help = "\
Examples:
  spirv-translate to-spv kernel.ll -o kernel.spv
  spirv-translate to-spv kernel.bc -o kernel.spv --ext=-all,+SPV_EXT_float8 --max-version 1.4
  spirv-translate to-spv kernel.bc -o kernel.spv --emulate=int4,fp-conversions
  spirv-translate to-spv mlir.spv -o kernel.spv --link-against libmath.spv")]
    ToSpv(translate::ToSpv),
    /// Translate SPIR-V back, with the builtins restored as calls
    #[command(after_help = "\
Examples:
  spirv-translate to-builtins kernel.spv
  spirv-translate to-builtins kernel.spv -o kernel.bc
  spirv-translate to-builtins shader.spv -o raised.spv")]
    ToBuiltins(translate::ToBuiltins),
    /// Check that a SPIR-V module is valid
    #[command(after_help = "Example:\n  spirv-translate check kernel.spv")]
    Check(check::Check),
    /// Show what a module offers, imports and needs
    #[command(after_help = "Example:\n  spirv-translate inspect kernel.spv --json")]
    Inspect(inspect::Inspect),
    /// List the builtins
    #[command(after_help = "Example:\n  spirv-translate builtins 'Clamp.*E4M3'")]
    Builtins(list::Builtins),
    /// Write a header that declares the builtins
    #[command(
        after_help = "Examples:\n  spirv-translate header opencl > spirv_builtins.h\n  spirv-translate header sycl 'E4M3ToFP32|mx.*e2m1' > few.hpp"
    )]
    Header(list::Header),
    /// Take the flags of Khronos's llvm-spirv, as the program does when it is run by that name
    #[command(disable_help_flag = true)]
    LlvmSpirv {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Write a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(spirv-translate completions bash)")]
    Completions { shell: clap_complete::Shell },
}

fn run() -> Result<(), Failure> {
    let mut arguments = std::env::args_os();
    // Distributions add the LLVM release to the name, as in `llvm-spirv-19`.
    let is_llvm_spirv = |path: OsString| {
        Path::new(&path).file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"llvm-spirv"))
    };
    if arguments.next().is_some_and(is_llvm_spirv) {
        return llvm_spirv::run(arguments);
    }
    match Arguments::parse().command {
        Command::ToSpv(command) => command.run(),
        Command::ToBuiltins(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Builtins(command) => command.run(),
        Command::Header(command) => command.run(),
        // clap drops a leading `--`, so the arguments are taken as they were given.
        Command::LlvmSpirv { .. } => llvm_spirv::run(arguments.skip(1)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "spirv-translate", &mut script);
            files::print(script)
        }
    }
}

fn exit_code() -> u8 {
    run().map_or_else(Failure::report, |()| failure::DONE)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    exit_code().into()
}

/// Rust's own start reads `/proc/self/maps` for its message on a stack overflow, which slows a small translation.
/// With glibc, the arguments reach `std::env` without it.
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
#[allow(unsafe_code, reason = "the C library calls it")]
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    // SAFETY: there is no other thread, and no handler is installed. A closed pipe then gives an error, as usual.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    exit_code().into()
}
