//! Translates a SPIR-V kernel module to LLVM IR.
//!
//! | part | holds | may change |
//! | --- | --- | --- |
//! | [`Input`] | The module and what is known of it beforehand | Nothing |
//! | [`Writer`] | Types, constants, globals and metadata | The IR outside function bodies |
//! | [`function::FunctionContext`] | The values and blocks of one function | Its body; it asks the writer for the rest |
//!
//! What both a constant and a function can hold is translated once, in [`expression`]. An instruction that LLVM lacks
//! becomes a call, and a decoration that it lacks becomes metadata. The result goes through the check of IR, which
//! also refuses what is wrong with the types or the control flow of the input.

mod expression;
mod function;
mod globals;
mod input;
mod omissions;
mod refusals;
#[cfg(test)]
mod tests;
mod writer;

use self::function::body::define_functions;
use self::globals::declare_globals;
use self::input::Input;
use self::omissions::{note_omissions, refuse_meanings};
use self::writer::Writer;
use self::writer::debug::read_debug_information;
use crate::error::Result;
use crate::llvm::{self, Rules};
use crate::notes::Notes;
use crate::options::Options;
use crate::spirv;

/// Translates a module, and adds to its `notes`. Errors are [`crate::Error::about`] an id.
pub(crate) fn translate(
    spirv: &spirv::Module,
    options: &Options,
    notes: Notes,
) -> Result<(llvm::Module<'static>, Notes)> {
    let mut budget = spirv.allowance.items();
    let input = Input::analyse(spirv, options, &mut budget)?;
    refuse_meanings(&input)?;
    let mut writer = Writer::new(&input, budget, notes);
    note_omissions(&input, &mut writer.notes);
    writer.describe_target()?;
    writer.read_strings();
    writer.find_functions()?;
    declare_globals(&mut writer)?;
    writer.check_explicit_layout()?;
    writer.declare_functions()?;
    writer.entry_points()?;
    read_debug_information(&mut writer)?;
    define_functions(&mut writer)?;
    writer.mark_convergent()?;
    writer.keep_unread_built_ins()?;
    writer.annotate_globals()?;
    writer.apply_aux_data()?;
    writer.finish_symbols();
    // The writers rely on a module that is well formed, so that much is always checked.
    writer.ir.check(if options.skip_check { Rules::WellFormed } else { Rules::Verifier })?;
    if options.handles_as_pointers {
        writer.handles_to_pointers();
    }
    Ok((writer.ir, writer.notes))
}
