//! The source line of each instruction.

use super::FunctionContext;
use crate::error::Result;
use crate::llvm::{self, Location};
use crate::spirv::Op;

/// Puts the line of `instruction` in force.
#[inline(always)] // Measured at `Context::lowered`.
pub(super) fn locate(cx: &mut FunctionContext, instruction: &llvm::Instruction) -> Result<()> {
    let line = cx.ir.location(instruction.location);
    // A stack variable is written elsewhere.
    if line == cx.body.line.as_ref() || matches!(instruction.op, llvm::Op::Alloca { .. }) {
        return Ok(());
    }
    source_line(cx, line.copied())
}

fn source_line(cx: &mut FunctionContext, line: Option<Location>) -> Result<()> {
    cx.body.line = line;
    match line {
        Some(Location { file, line, column }) => {
            let file = cx.writer.file_string(file)?;
            cx.write(Op::Line, (file, line, column));
        }
        None => cx.write(Op::NoLine, ()),
    }
    Ok(())
}
