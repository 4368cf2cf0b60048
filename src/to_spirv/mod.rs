//! Translates LLVM IR to SPIR-V in which the `__builtin_spirv_` functions are imports and integers have any width.
//!
//! The translation has three parts, and a function shows by its parameters which of them it may change:
//!
//! - [`analysis`] and [`pointees`] learn facts about the input, which never change afterwards.
//! - The [`writer`] owns the module: its types, constants, globals and decorations.
//! - A context lives for one [`function`], or for the initialiser of one of the [`variables`]. It asks the writer for
//!   all that is not its own. An [`expression`] can be translated in either.

mod analysis;
mod aux_data;
mod debug;
mod expression;
mod fast_math;
mod function;
mod kernels;
mod marks;
mod omissions;
mod origins;
mod pointees;
mod structors;
mod unwind;
mod variables;
mod writer;

use crate::error::Result;
use crate::growth::Allowance;
use crate::llvm;
use crate::notes::Keep;
use crate::options::Options;
use crate::spirv;
use analysis::Analyses;
use analysis::poison::remove_frozen_poison;
use analysis::target::ABORT;
use aux_data::write_aux_data;
use debug::Undescribed;
use fast_math::obey_defaults;
use function::definition::write_functions;
use kernels::write_entry_points;
use omissions::note_omissions;
use origins::Origins;
use pointees::Pointees;
use variables::write_variables;
use writer::Writer;
use writer::annotations::{write_annotated_alignments, write_global_annotations};
use writer::header::{request_short_atomics, write_header};
use writer::linkage::check_names;

/// A module as the translation leaves it to the passes.
pub(crate) struct Translated<'a> {
    pub(crate) module: spirv::Module,
    pub(crate) origins: Origins,
    /// The debug information to add after the passes, if more than lines are asked for.
    pub(crate) debug: Option<Undescribed<'a>>,
}

/// Translates a well-formed module.
pub(crate) fn translate<'a>(
    mut ir: llvm::Module<'a>,
    allowance: Allowance,
    options: &Options,
) -> Result<Translated<'a>> {
    let cures = remove_frozen_poison(&mut ir, options)?;
    let analyses = Analyses::new(&ir, allowance, options, cures)?;
    let mut writer = Writer::new(&analyses, allowance.with_instructions(analyses.pieces())?);
    write_header(&mut writer)?;
    check_names(&ir)?;
    let pointees = Pointees::infer(&mut writer)?;
    write_variables(&mut writer, &pointees)?;
    let structors = structors::declare_lists(&mut writer)?;
    write_functions(&mut writer, &pointees)?;
    write_global_annotations(&mut writer)?;
    write_annotated_alignments(&mut writer);
    write_entry_points(&mut writer, &pointees, &structors)?;
    obey_defaults(&mut writer);
    request_short_atomics(&mut writer);
    if options.preserve_auxdata {
        write_aux_data(&mut writer)?;
    }
    if options.verbose {
        note_omissions(&mut writer);
    }
    let unwinds = writer.unwinds();
    let marks = writer.take_marks();
    let (mut module, origins) = writer.finish()?;
    if unwinds {
        module.notes.rewrote("a trap", "a return from each function up to the kernel", Keep::Extension(ABORT));
        unwind::replace_aborts(&mut module)?;
    }
    drop(analyses);
    Ok(Translated { module, origins, debug: marks.map(|marks| Undescribed { ir, marks }) })
}
