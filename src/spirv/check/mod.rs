//! Checks that a module is valid SPIR-V.
//!
//! The grammar and the table of signatures drive most of it. [`walk`] goes through the module once, and [`instruction`]
//! has the rules that each instruction must keep by itself. Of a shader, only the rules that it shares with a kernel
//! are checked.
//!
//! A fault is certain if spirv-val rejects it too, and else a doubt. What we write may have neither. Another
//! producer's module passes with its doubts, since runtimes take many such modules.

mod booleans;
mod composites;
mod context;
mod debug;
mod declarations;
mod decorations;
mod entry_points;
mod exceptions;
mod fault;
mod flow;
mod images;
mod instruction;
mod limits;
mod matrices;
mod memo;
mod memory;
mod needs;
mod report;
mod rule;
mod signature;
mod synchronization;
#[cfg(test)]
mod tests;
mod walk;

use super::{Id, Module, Op, Stream, TypeId};
use crate::error::{Error, Result};
use context::Context;
pub(crate) use fault::Fault;
use report::{Policy, Report, Site};

/// Checks a module of any producer, and gives its warnings: doubts, and constructs that only spirv-val rejects.
pub(crate) fn module(module: &Module) -> Result<Vec<Error>> {
    let mut report = Report::new(Policy::Certain);
    if let Some(op) = module.disorder {
        report.note(
            fault::fail(Fault::Misplaced { op, place: "after the instructions of a later section" }),
            Site::Module,
        )?;
    }
    let context = walk::run(module, &mut report)?;
    needs::check(&context, &mut report)?;
    let mut warnings = report.into_doubts();
    warnings.extend(exceptions::find(module));
    Ok(warnings)
}

/// Checks a module that the passes have made or changed. Its needs have just been derived, and are not checked again.
///
/// Of a decoded module, only the certain faults count.
pub(crate) fn output(module: &Module) -> Result<()> {
    let policy = if module.is_decoded() { Policy::Certain } else { Policy::Every };
    walk::run(module, &mut Report::new(policy)).map(drop)
}

/// Checks that a module of any producer has no fault, not even a doubtful one.
pub(crate) fn faultless(module: &Module) -> Result<()> {
    walk::run(module, &mut Report::new(Policy::Every)).map(drop)
}

/// Checks only the instructions that the passes have added to a decoded module.
pub(crate) fn additions(module: &Module) -> Result<()> {
    walk::run(module, &mut Report::new(Policy::Added { from: module.decoded_bound.unwrap_or(0) })).map(drop)
}

/// Checks the types and constants of one instruction, while its module is still being written.
pub(crate) fn instruction(
    module: &Module,
    op: Op,
    result_type: Option<TypeId>,
    arguments: &[u32],
) -> Result<(), Box<Fault>> {
    let mut stream = Stream::with_capacity(arguments.len() + 3);
    let result = result_type.map(|_| Id::from_word(module.bound() as u32));
    stream.push(op, (result_type, result, arguments));
    let context = Context::of_unfinished(module);
    stream.iter().try_for_each(|inst| instruction::check(&context, inst))
}
