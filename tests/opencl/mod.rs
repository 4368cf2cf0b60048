//! Runs kernels on real OpenCL CPU runtimes, through the host program in `host.c`.
//!
//! The tests, the benchmark of emulation and the example share this file. Any failure is a panic.
#![allow(dead_code, reason = "each of them uses a part")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use tempfile::TempDir;

/// The number of work items of a launch is a multiple of this.
pub const GROUP_SIZE: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    Pocl,
    Intel,
    /// PoCL, with the program at this path as the `llvm-spirv -r` inside it.
    PoclReadingWith(&'static str),
}

/// One launch of a kernel that takes an input and an output buffer.
pub struct Launch<'a> {
    pub kernel: &'a str,
    pub items: usize,
    pub input: &'a [u8],
    pub output_bytes: usize,
}

impl Runtime {
    pub const ALL: [Runtime; 2] = [Runtime::Pocl, Runtime::Intel];

    /// Builds `program`, which is SPIR-V or a `.cl` file, and gives the output of each launch.
    pub fn run(self, program: &Path, launches: &[Launch]) -> Vec<Vec<u8>> {
        self.time(program, launches, 1).into_iter().map(|(output, _)| output).collect()
    }

    /// Like [`Runtime::run`], but repeats each launch and also gives its best time.
    pub fn time(self, program: &Path, launches: &[Launch], repeats: u32) -> Vec<(Vec<u8>, Duration)> {
        let scratch = Scratch::new();
        let mut command = Command::new(match self {
            Runtime::Pocl | Runtime::PoclReadingWith(_) => "on-pocl",
            Runtime::Intel => "on-intel",
        });
        if let Runtime::PoclReadingWith(translator) = self {
            let link = scratch.path("llvm-spirv");
            std::os::unix::fs::symlink(translator, &link).unwrap();
            command.env("POCL_PATH_LLVM_SPIRV", link);
        }
        command.env("POCL_CACHE_DIR", scratch.path("cache")).arg(host()).arg(program).arg(repeats.to_string());
        for (index, launch) in launches.iter().enumerate() {
            let input = scratch.write(&index.to_string(), launch.input);
            command.arg(launch.kernel).arg(launch.items.to_string()).arg(input).arg(launch.output_bytes.to_string());
        }
        let stdout = output_of(&mut command);
        let mut rest = stdout.as_slice();
        let results = launches.iter().map(|launch| {
            let output = rest.split_off(..launch.output_bytes).unwrap();
            let nanoseconds = u64::from_ne_bytes(rest.split_off(..8).unwrap().try_into().unwrap());
            (output.to_vec(), Duration::from_nanos(nanoseconds))
        });
        results.collect()
    }
}

/// The host program, which is compiled on first use and kept beside the running executable.
fn host() -> &'static Path {
    static HOST: OnceLock<PathBuf> = OnceLock::new();
    HOST.get_or_init(|| {
        let host = std::env::current_exe().unwrap().with_extension("opencl-host");
        let fresh = host.with_extension(std::process::id().to_string());
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/opencl/host.c");
        output_of(Command::new("cc").arg(source).arg("-o").arg(&fresh).arg("-lOpenCL"));
        std::fs::rename(fresh, &host).unwrap();
        host
    })
}

/// The standard output of a command that must succeed.
pub fn output_of(command: &mut Command) -> Vec<u8> {
    let program = command.get_program().to_owned();
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {program:?}, is it on PATH? {error}"));
    let arguments: Vec<_> = command.get_args().take(8).collect();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{program:?} {arguments:?}: {}\n{errors}", output.status);
    output.stdout
}

/// Compiles OpenCL C to LLVM IR as text.
pub fn compile(source: &Path, optimisation: &str) -> Vec<u8> {
    let flags = ["-target", "spir64", "-cl-std=CL3.0", "-S", "-emit-llvm", "-o", "-", optimisation];
    output_of(Command::new("clang-22").args(flags).arg(source))
}

/// A temporary folder, which a failed test leaves behind to be looked at.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Scratch(TempDir::with_prefix("spirv-translate-").unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::write(&path, contents).unwrap();
        path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.0.disable_cleanup(std::thread::panicking());
    }
}
