//! The single stages, for the targets in `fuzz/`. Only a build by cargo-fuzz has this module.

use crate::growth::Allowance;
use crate::{llvm, mangle, spirv};

/// Reads IR as text or bitcode.
pub fn read_ir(input: &[u8]) -> Result<(), crate::Error> {
    llvm::read(input, Allowance::new(input, None)?, llvm::debug::Detail::Full).map(drop)
}

/// Whether `input` decodes as SPIR-V.
pub fn decodes(input: &[u8]) -> bool {
    spirv::Module::decode(input).is_ok()
}

/// Reads a mangled name, writes what was read, and shows it.
pub fn demangle(symbol: &str) {
    mangle::mangle(mangle::own_name(symbol).unwrap_or_default(), &mangle::signature(symbol).parameters);
    mangle::display(symbol);
}
