//! Why a command failed, and how that is reported.

use anstream::AutoStream;
use clap::builder::styling::AnsiColor;
use std::fmt::Display;
use std::io::{self, Write};

pub const DONE: u8 = 0;
const REFUSED: u8 = 1;
const BAD_USAGE: u8 = 2;

pub enum Failure {
    Refused(spirv_translate::Error),
    Read(String, io::Error),
    Write(String, io::Error),
    Usage { message: String, help: String },
}

impl From<spirv_translate::Error> for Failure {
    fn from(error: spirv_translate::Error) -> Self {
        Self::Refused(error)
    }
}

impl Failure {
    pub fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Usage { message: message.into(), help: help.into() }
    }

    /// Prints the failure, in colour on a terminal, and gives the exit code.
    pub fn report(self) -> u8 {
        let with_help = |message: String, help: &str| format!("{}\n   = help: {}", escape(&message), escape(help));
        let (code, text) = match self {
            // Whoever closed the pipe has all that they wanted.
            Self::Write(_, error) if error.kind() == io::ErrorKind::BrokenPipe => return DONE,
            Self::Refused(error) if error.kind() == spirv_translate::ErrorKind::Options => {
                (BAD_USAGE, error.for_command_line().to_string())
            }
            Self::Refused(error) => (REFUSED, error.for_command_line().to_string()),
            Self::Read(path, error) if error.kind() == io::ErrorKind::FileTooLarge => {
                let help = format!("a module may have up to {} bytes", spirv_translate::INPUT_LIMIT);
                (REFUSED, with_help(format!("cannot read {path}: {error}"), &help))
            }
            Self::Read(path, error) => (REFUSED, with_help(format!("cannot read {path}: {error}"), remedy(&error))),
            Self::Write(path, error) => (REFUSED, with_help(format!("cannot write {path}: {error}"), remedy(&error))),
            Self::Usage { message, help } => (BAD_USAGE, with_help(message, &help)),
        };
        print("error", AnsiColor::Red, text);
        code
    }
}

/// Ends the program, without taking any more memory.
#[cold]
pub fn out_of_memory() -> ! {
    let message = "error: out of memory\n   = help: allow the process more memory, or split the module\n";
    let _ = io::stderr().write_all(message.as_bytes());
    std::process::exit(REFUSED.into())
}

pub fn warn(warning: spirv_translate::Error) {
    print("warning", AnsiColor::Yellow, warning.for_command_line());
}

pub fn note(text: impl Display) {
    print("note", AnsiColor::Cyan, text);
}

fn print(label: &str, colour: AnsiColor, text: impl Display) {
    let style = colour.on_default().bold();
    // Without a standard error, the exit code is all that can be said.
    let _ = writeln!(AutoStream::auto(io::stderr()), "{style}{label}:{style:#} {text}");
}

fn remedy(error: &io::Error) -> &'static str {
    match error.kind() {
        io::ErrorKind::IsADirectory => "name a file, not a folder",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space, or write elsewhere",
        io::ErrorKind::PermissionDenied => "check the permissions of the file and of its folder",
        io::ErrorKind::FileTooLarge => "raise the limit on the size of files, as with `ulimit -f`",
        _ => "check the path, and that its folder exists",
    }
}

/// Text from a user or a module, shown so that a terminal cannot take any of it for a command.
pub fn escape(text: &str) -> String {
    text.chars()
        .map(|c| if matches!(c, '"' | '\'' | '\\') { c.to_string() } else { c.escape_debug().to_string() })
        .collect()
}
