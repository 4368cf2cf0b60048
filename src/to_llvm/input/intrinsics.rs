//! The intrinsics that the translation writes.

use crate::calls::intrinsics::{INTRINSICS, Instruction, Intrinsic};
use crate::calls::{Mapping, Pair};
use crate::error::{Error, Result};

/// The rows of the table that go to LLVM IR. They are few, and every call of a builtin searches them.
pub(crate) struct Intrinsics(Vec<Pair<&'static str, Intrinsic>>);

impl Intrinsics {
    pub(crate) fn new() -> Self {
        Self(INTRINSICS.iter().filter(|row| row.direction.reaches_llvm()).copied().collect())
    }

    pub(crate) fn of(&self, instruction: Instruction) -> Option<Intrinsic> {
        self.0.iter().map(|row| row.spirv).find(|intrinsic| intrinsic.instruction() == Some(instruction))
    }

    pub(crate) fn name(&self, intrinsic: Intrinsic) -> Result<&'static str> {
        self.0
            .to_llvm(intrinsic)
            .ok_or_else(|| Error::unsupported(format!("LLVM IR has no intrinsic for {intrinsic:?}")))
    }
}
