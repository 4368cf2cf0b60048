//! The refusals that several parts of the translation give.

use crate::error::Error;
use crate::spirv::{self, Id, Op};

/// The refusal of an instruction whose operands do not have the types or the values that it needs.
#[cold]
pub(super) fn wrong_operands(op: Op) -> Error {
    Error::malformed(format!("{op:?} has operands or a result of the wrong kind"))
}

#[cold]
pub(super) fn not_fixed() -> Error {
    Error::unsupported("a type, an initialiser or a decoration depends on a value that LLVM IR cannot have there")
        .with_help("if it is a specialisation constant, give it a value: `spirv-translate llvm-spirv -r --spec-const`")
}

pub(super) fn no_form(what: &str) -> Error {
    Error::unsupported(format!("LLVM IR has no form for {what}")).with_help("use `--emit spv`, which stays in SPIR-V")
}

#[cold]
pub(super) fn not_a_type(id: spirv::TypeId) -> Error {
    Error::malformed(format!("{id} is used as a type, but no such type is declared before"))
}

#[cold]
pub(super) fn not_a_value(id: Id) -> Error {
    Error::malformed(format!("{id} is used as a value, but is none here"))
}
