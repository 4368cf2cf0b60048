//! The source lines of instructions.

use super::FunctionContext;
use crate::llvm::{Location, LocationId, SourceFile};
use crate::spirv::{Id, Inst};
use crate::to_llvm::input::sets::Set;
use crate::to_llvm::writer::Entry;

/// An instruction of `NonSemantic.Shader.DebugInfo`.
const DEBUG_LINE: u32 = 103;

const DEBUG_NO_LINE: u32 = 104;

impl FunctionContext<'_, '_> {
    pub(super) fn set_line(&mut self, file: Id, line: u32, column: u32) {
        self.scope.location = match self.writer.entry(file) {
            Entry::String(name) => {
                self.writer.ir.add_location(Location { file: SourceFile { name, ..Default::default() }, line, column })
            }
            _ => LocationId::NONE,
        };
    }

    /// Tells whether an `OpExtInst` is of a set without a meaning of its own. In a function, only its lines matter.
    pub(super) fn note_debug_line(&mut self, inst: Inst<'_>) -> bool {
        let Some(set) = self.input.sets.of(inst) else { return false };
        if set == Set::ShaderDebugInfo && matches!(inst.argument(1), DEBUG_LINE | DEBUG_NO_LINE) {
            // After the set and the instruction come the source, the first and last line, and the first column.
            let [line, column] = [3, 5].map(|index| self.writer.number(inst.argument(index)).unwrap_or(0) as u32);
            self.set_line(inst.argument(2), line, column);
        }
        true
    }
}
