//! The source lines of instructions.

use super::FunctionContext;
use crate::llvm::{Location, LocationId, SourceFile};
use crate::spirv::{Inst, view};
use crate::to_llvm::input::sets::Set;
use crate::to_llvm::writer::Entry;

/// Instructions of `NonSemantic.Shader.DebugInfo`.
const DEBUG_LINE: u32 = 103;
const DEBUG_NO_LINE: u32 = 104;

impl FunctionContext<'_, '_> {
    /// Sets where the instructions from here on come from.
    pub(super) fn set_line(&mut self, line: Option<view::Line>) {
        self.scope.location = LocationId::NONE;
        if let Some(view::Line { file, line, column }) = line
            && let Entry::String(name) = self.writer.entry(file)
        {
            let file = SourceFile { name, ..Default::default() };
            self.scope.location = self.writer.ir.add_location(Location { file, line, column });
        }
    }

    /// Tells whether an `OpExtInst` is of a set without a meaning of its own. In a function, only its lines matter.
    pub(super) fn note_debug_line(&mut self, inst: Inst<'_>) -> bool {
        let Some(set) = self.input.sets.of(inst) else { return false };
        let view::ExtInst { instruction, operands, .. } = view::ExtInst::of(inst);
        if set == Set::ShaderDebugInfo && matches!(instruction, DEBUG_LINE | DEBUG_NO_LINE) {
            // After the source come the first and the last line, and the first column.
            let number =
                |position: usize| operands.get(position).and_then(|&id| self.writer.number(id)).unwrap_or(0) as u32;
            let line = operands.first().map(|&file| view::Line { file, line: number(1), column: number(3) });
            self.set_line(line);
        }
        true
    }
}
