//! The command line. It uses the library's public API only, and it alone prints and exits.

mod failure;
mod files;
mod translate;

use clap::{Parser, Subcommand};
use failure::Failure;
use std::process::ExitCode;

/// Translates between LLVM IR and SPIR-V, with FP8, FP4 and Int4 builtins.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Translate to SPIR-V in which the builtins are real instructions
    ToSpv(translate::ToSpv),
    /// Translate SPIR-V back, with the builtins restored as calls
    ToBuiltins(translate::ToBuiltins),
}

fn main() -> ExitCode {
    let done = match Arguments::parse().command {
        Command::ToSpv(command) => command.run(),
        Command::ToBuiltins(command) => command.run(),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
