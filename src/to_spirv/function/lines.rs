//! The source line of each instruction, or the mark that stands for all its debug information.

use super::FunctionContext;
use crate::error::Result;
use crate::llvm::debug::RecordKind;
use crate::llvm::{self, InstructionId, Location, LocationId, Value};
use crate::options::DebugInfo;
use crate::spirv::{Id, Op};
use crate::to_spirv::expression::{Body, Lowered};
use crate::to_spirv::marks::{Mark, RecordIds};
use crate::to_spirv::writer::ty::{TyKind, Val};

/// Puts the line of an instruction in force.
#[inline(always)] // Measured at `Context::lowered`.
pub(super) fn locate(cx: &mut FunctionContext, id: InstructionId) -> Result<()> {
    if cx.writer.marks.is_some() {
        mark(cx, id);
        return Ok(());
    }
    let instruction = &cx.ir[id];
    if instruction.location == LocationId::NONE && cx.body.line.is_none() {
        return Ok(());
    }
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
        _ if cx.target.options.debug_info == DebugInfo::None => {}
        Some(Location { file, line: line @ 1.., column, .. }) => {
            let file = cx.writer.file_string(file)?;
            cx.write(Op::Line, (file, line, column));
        }
        _ => cx.write(Op::NoLine, ()),
    }
    Ok(())
}

fn mark(cx: &mut FunctionContext, id: InstructionId) {
    let ir = cx.ir;
    let location = ir[id].location;
    let records = ir.records_from(cx.body.next_record, id);
    cx.body.next_record = records.end;
    let line = ir.location(location).copied();
    // The first mark of a function tells its subprogram.
    if std::mem::replace(&mut cx.body.line, line) == line
        && records.is_empty()
        && id != cx.body.function.instructions.start
    {
        return;
    }
    for index in records.clone() {
        let record = &ir.debug.records[index];
        let value = match ir[record.operands] {
            [value] => plain_id(cx, value),
            _ => None,
        };
        let address = match record.kind {
            RecordKind::Assign(Some(address)) => plain_id(cx, address),
            _ => None,
        };
        cx.writer.marks.iter_mut().for_each(|marks| marks.values[index] = RecordIds { value, address });
    }
    let subprogram = ir.subprogram_of(&cx.body.function);
    let Some(marks) = &mut cx.writer.marks else { return };
    marks.marks.push(Mark { subprogram, location, records: records.start as u32..records.end as u32 });
    let number = marks.marks.len() as u32 - 1;
    let no_file = Id::from_word(0);
    cx.write(Op::Line, [no_file.word(), number, 0]);
}

/// The id of a local value that no pass gives another form: a number or a pointer, or a vector of such.
fn plain_id(cx: &FunctionContext, value: Value) -> Option<Id> {
    let Lowered::Value(Val { id, ty }) = cx.body.local(value) else { return None };
    let is_plain = match cx.writer.kind(ty) {
        TyKind::Vector(element, _) => {
            matches!(cx.writer.kind(element), TyKind::Int(8 | 16 | 32 | 64) | TyKind::Float(_))
        }
        kind => matches!(kind, TyKind::Bool | TyKind::Int(8 | 16 | 32 | 64) | TyKind::Float(_) | TyKind::Pointer(..)),
    };
    is_plain.then_some(id)
}

/// Notes where the stack variable of an `alloca` is in the source.
pub(super) fn locate_variable(cx: &mut FunctionContext, id: InstructionId, variable: Val) {
    let location = cx.ir[id].location;
    if let Some(marks) = cx.writer.marks.as_mut().filter(|_| location != LocationId::NONE) {
        marks.variables.insert(variable.id, location);
    }
}
