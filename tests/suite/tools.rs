//! What several tests need: the program, the SPIRV-Tools, and a plain view of a module's words.

use crate::opencl::{Scratch, output_of};
use spirv_translate::{Options, to_builtins, to_spirv};
use std::path::PathBuf;
use std::process::Command;

/// The opcodes that tests look for, as the specification numbers them.
pub mod op {
    pub const MEMORY_MODEL: u16 = 14;
    pub const ENTRY_POINT: u16 = 15;
    pub const CAPABILITY: u16 = 17;
    pub const TYPE_INT: u16 = 21;
    pub const TYPE_FLOAT: u16 = 22;
    pub const TYPE_VECTOR: u16 = 23;
    pub const TYPE_FUNCTION: u16 = 33;
    pub const FUNCTION: u16 = 54;
    pub const FUNCTION_PARAMETER: u16 = 55;
    pub const FUNCTION_END: u16 = 56;
    pub const FUNCTION_CALL: u16 = 57;
    pub const DECORATE: u16 = 71;
    pub const CONVERT_F_TO_U: u16 = 109;
    pub const CONVERT_F_TO_S: u16 = 110;
    pub const CONVERT_S_TO_F: u16 = 111;
    pub const CONVERT_U_TO_F: u16 = 112;
    pub const S_CONVERT: u16 = 114;
    pub const F_CONVERT: u16 = 115;
    pub const BITCAST: u16 = 124;
    pub const I_ADD: u16 = 128;
    pub const LABEL: u16 = 248;
    pub const RETURN_VALUE: u16 = 254;
    pub const TYPE_COOPERATIVE_MATRIX: u16 = 4456;
    pub const STOCHASTIC_ROUND_F_TO_F: u16 = 6217;
    pub const CLAMP_STOCHASTIC_ROUND_F_TO_S: u16 = 6219;
    pub const CLAMP_CONVERT_F_TO_S: u16 = 6424;
}

/// A file of the repository.
pub fn fixture(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spirv-translate"));
    command.env_remove("SPIRV_TRANSLATE_FLAGS").env_remove("CLICOLOR_FORCE");
    command
}

#[track_caller]
pub fn lowered(input: impl AsRef<[u8]>) -> Vec<u8> {
    repeatable(|| to_spirv(input.as_ref(), &Options::default())).bytes().into_owned()
}

#[track_caller]
pub fn raised(input: &[u8]) -> Vec<u8> {
    repeatable(|| to_builtins(input, &Options::default())).bytes().into_owned()
}

/// The result of a translation, which must be the same the second time, when each hash table has another seed.
#[track_caller]
pub fn repeatable<T: PartialEq>(translate: impl Fn() -> Result<T, spirv_translate::Error>) -> T {
    let [first, second] = [(); 2].map(|()| translate().unwrap_or_else(|error| panic!("{error}")));
    assert!(first == second, "the same input gives other bytes");
    first
}

pub fn words(module: &[u8]) -> Vec<u32> {
    module.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The opcode and operands of each instruction.
pub fn instructions(module: &[u8]) -> Vec<(u16, Vec<u32>)> {
    let words = words(module);
    let (mut rest, mut all) = (&words[5..], Vec::new());
    while let Some(&first) = rest.first() {
        all.push((first as u16, rest.split_off(..(first >> 16) as usize).unwrap()[1..].to_vec()));
    }
    all
}

/// The module of version 1.4 with these instructions.
pub fn assemble(bound: u32, instructions: &[(u16, Vec<u32>)]) -> Vec<u8> {
    let mut words = vec![0x0723_0203, 0x0001_0400, 0, bound, 0];
    for (opcode, operands) in instructions {
        words.push((operands.len() as u32 + 1) << 16 | u32::from(*opcode));
        words.extend(operands);
    }
    bytes(&words)
}

/// What `tool` prints when it is given `flags` and a file with `input`.
pub fn run_on(tool: &str, flags: &[&str], input: impl AsRef<[u8]>) -> Vec<u8> {
    let scratch = Scratch::new();
    output_of(Command::new(tool).args(flags).arg(scratch.write("input", input)))
}

pub fn validate(module: &[u8]) {
    run_on("spirv-val", &[], module);
}

pub fn disassemble(module: &[u8]) -> String {
    String::from_utf8(run_on("spirv-dis", &["--no-indent", "--no-header"], module)).unwrap()
}

/// The IR that the Khronos translator reads from `module`.
pub fn khronos_ir(module: &[u8]) -> String {
    let scratch = Scratch::new();
    output_of(Command::new("khronos").arg("to-llvm").arg(scratch.write("in.spv", module)).arg(scratch.path("out.ll")));
    std::fs::read_to_string(scratch.path("out.ll")).unwrap()
}

/// The builtin of each call in `ir`, in order and without the prefix.
pub fn called_builtins(ir: &str) -> Vec<&str> {
    let calls = ir.lines().filter(|line| line.contains("call "));
    calls
        .filter_map(|line| {
            let (before, name) = line.split_once("__builtin_spirv_")?;
            let length: usize = before.rsplit_once("@_Z")?.1.parse().ok()?;
            Some(&name[..length - "__builtin_spirv_".len()])
        })
        .collect()
}
