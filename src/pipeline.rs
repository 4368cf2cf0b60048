//! The translations of the public API, each a short chain of stages.

use crate::builtins::{self, Packing};
use crate::calls::spirv_names::imported_instructions;
use crate::error::{Error, ErrorKind, Result};
use crate::inspect::{self, Report};
use crate::llvm::debug::Detail;
use crate::notes::{Keep, Notes};
use crate::options::{DebugInfo, Options};
use crate::output::{Output, Spirv, Target, Translation, Verdict};
use crate::passes::{emulate, link, matrix, widths};
use crate::spirv::check::{self, Fault};
use crate::spirv::{self, Id, Module, needs};
use crate::to_spirv::Translated;
use crate::{llvm, to_llvm};

/// Translates LLVM IR (text or bitcode) or SPIR-V to SPIR-V in which the builtins are real instructions.
pub fn to_spirv(input: &[u8], options: &Options) -> Result<Spirv> {
    Spirv::encode(lowered(input, options)?)
}

/// Turns the narrow conversions of a SPIR-V module into calls of the builtins, and gives SPIR-V.
pub fn to_builtins(input: &[u8], options: &Options) -> Result<Spirv> {
    Spirv::encode(raised_and_checked(input, options)?)
}

/// Translates a SPIR-V module to the text form of LLVM IR, with the builtins restored.
pub fn to_llvm_text(input: &[u8], options: &Options) -> Result<String> {
    as_ir(input, options)?.0.into_text(options.allowance(input)?)
}

/// Translates a SPIR-V module to LLVM bitcode, with the builtins restored.
pub fn to_llvm_bitcode(input: &[u8], options: &Options) -> Result<Vec<u8>> {
    Ok(as_ir(input, options)?.0.into_bitcode())
}

/// Does any of the four translations, and says what it dropped or rewrote if [`Options::verbose`] is set.
pub fn translate(input: &[u8], target: Target, options: &Options) -> Result<Translation> {
    let encode = |mut module: Module| {
        let notes = std::mem::take(&mut module.notes);
        Spirv::encode(module).map(|spirv| (Output::Spirv(spirv), notes))
    };
    let (output, notes) = match target {
        Target::Spirv => encode(lowered(input, options)?)?,
        Target::Builtins => encode(raised_and_checked(input, options)?)?,
        Target::LlvmText => {
            let (ir, notes) = as_ir(input, options)?;
            (Output::LlvmText(ir.into_text(options.allowance(input)?)?), notes)
        }
        Target::LlvmBitcode => {
            let (ir, notes) = as_ir(input, options)?;
            (Output::LlvmBitcode(ir.into_bitcode()), notes)
        }
    };
    Ok(Translation { output, notes: notes.into_list() })
}

/// Reports what a SPIR-V module offers, imports and needs. LLVM IR is first translated with the default options.
pub fn inspect(input: &[u8]) -> Result<Report> {
    inspect_with(input, &Options::default())
}

pub(crate) fn inspect_with(input: &[u8], options: &Options) -> Result<Report> {
    let module = decode_or_translate(input, options)?;
    inspect::report(&module).map_err(|error| module.locate(error))
}

/// Checks that a SPIR-V module is valid. LLVM IR is first translated, which is all that most options bear on.
pub fn check(input: &[u8], options: &Options) -> Result<Verdict> {
    let module = decode_or_translate(input, options)?;
    let warnings = check::module(&module).map_err(|error| module.locate(error))?;
    let warnings = warnings.into_iter().map(|warning| module.locate(warning)).collect();
    Ok(Verdict { is_kernel: module.is_kernel(), warnings })
}

fn decode_or_translate(input: &[u8], options: &Options) -> Result<Module> {
    if spirv::is_spirv(input) {
        return decode(input, options);
    }
    decode(&to_spirv(input, options)?.bytes(), options)
}

fn decode(input: &[u8], options: &Options) -> Result<Module> {
    let mut module = Module::decode_within(input, options.allowance(input)?)?;
    module.notes = Notes::new(options.verbose);
    Ok(module)
}

fn lowered(input: &[u8], options: &Options) -> Result<Module> {
    if spirv::is_spirv(input) {
        let mut module = decode(input, options)?;
        if lower(&mut module, options).map_err(|error| locate(error, input))? {
            check_rewritten(&module, input, options)?;
        }
        return Ok(module);
    }
    let allowance = options.allowance(input)?;
    let detail =
        if matches!(options.debug_info, DebugInfo::None | DebugInfo::Lines) { Detail::Lines } else { Detail::Full };
    let read = || -> Result<llvm::Module<'_>> {
        let mut ir = llvm::read(input, allowance, detail)?;
        if options.promote_variables {
            ir.promote_variables(allowance.items());
        }
        Ok(ir)
    };
    let ir = match read() {
        Ok(ir) => ir,
        Err(error) => return llvm::as_utf8(input).map_or(Err(error), |text| lowered(text.as_bytes(), options)),
    };
    let Translated { mut module, origins, debug } = crate::to_spirv::translate(ir, allowance, options)?;
    // The IR is as large as the module, so only debug information keeps it through the passes. An error reads it again.
    let place = |word| origins.place_of(&read().ok()?, Id::from_word(word));
    lower(&mut module, options)
        .and_then(|_| debug.map_or(Ok(()), |debug| debug.describe(&mut module, options)))
        .and_then(|()| check_translated(&module, options))
        .map_err(|error| error.locate(place))?;
    Ok(module)
}

/// The passes on the way to SPIR-V, whether the module was decoded or translated. It says whether they changed it.
fn lower(module: &mut Module, options: &Options) -> Result<bool> {
    // A decoded module that no pass changes comes back word for word.
    let mut changed = !module.is_decoded();
    changed |= matrix::emulate(module, options.emulate)?;
    changed |= emulate::conversions(module, options.emulate)?;
    changed |= builtins::lower(module)?;
    changed |= emulate::bfloat(module, options.emulate)?;
    changed |= link::link_against(module, &options.link_against)?;
    changed |= widths::remove(module, options)?;
    if changed {
        module.merge_decorations()?;
        needs::settle(module, options.allowed())?;
    } else {
        needs::check(module, options.allowed())?;
    }
    if module.notes.are_wanted() {
        // A module whose symbols cannot be listed passes through all the same.
        for name in imported_instructions(module).unwrap_or_default() {
            module.notes.rewrote(format_args!("the unknown instruction `{name}`"), "an import", Keep::Nothing);
        }
    }
    Ok(changed)
}

/// The module with its builtins restored, and whether that has changed it. Its needs are then yet to be settled.
fn raised(input: &[u8], options: &Options) -> Result<(Module, bool)> {
    let mut module = decode(input, options)?;
    let packing = if options.unpacked { Packing::Unpack } else { Packing::Restore };
    let mut passes = || {
        needs::check(&module, options.allowed())?;
        let changed = builtins::raise(&mut module, packing, &|_| true)?;
        if changed {
            module.merge_decorations()?;
        }
        Ok(changed)
    };
    let changed = passes().map_err(|error| locate(error, input))?;
    Ok((module, changed))
}

fn raised_and_checked(input: &[u8], options: &Options) -> Result<Module> {
    let (mut module, changed) = raised(input, options)?;
    if changed {
        needs::settle(&mut module, Options::default().allowed()).map_err(|error| locate(error, input))?;
        check_rewritten(&module, input, options)?;
    }
    Ok(module)
}

fn as_ir(input: &[u8], options: &Options) -> Result<(llvm::Module<'static>, Notes)> {
    let (mut module, _) = raised(input, options)?;
    let notes = std::mem::take(&mut module.notes);
    to_llvm::translate(&module, options, notes).map_err(|error| locate(assign_blame(error, input), input))
}

/// Tells whose fault it is that the IR for the SPIR-V `input` fails its check. Any other error stays as it is.
fn assign_blame(error: Error, input: &[u8]) -> Error {
    let Some(fault) = error.typed_cause::<llvm::CheckError>() else { return error };
    let Ok(original) = Module::decode(input) else { return error };
    // spirv-val lets a repeated case pass, and so does our check, although the specification forbids it.
    if *fault == llvm::CheckError::RepeatedCase || check::faultless(&original).is_err() {
        return error;
    }
    if fault.can_be_asked_for() {
        let help =
            "LLVM IR does not allow this; change the name, type or decoration that asks for it, or use `--emit spv`";
        return error.with_kind(ErrorKind::Unsupported).with_help(help);
    }
    // The check of the input cannot tell whether its indices and members fit such a length.
    if original.has_open_length() {
        return error
            .with_help("a specialisation constant is the length of a type; give it a value that fits this code");
    }
    error.blame_translator()
}

/// Checks a module that was made from IR, which has passed a check of its own.
fn check_translated(module: &Module, options: &Options) -> Result<()> {
    if options.skip_check {
        return Ok(());
    }
    module.check_lengths()?;
    check::output(module).map_err(|error| match error.typed_cause::<Fault>() {
        Some(fault) if fault.can_be_asked_for() => {
            error.with_help("SPIR-V does not allow this; change the call, metadata, name or size that asks for it")
        }
        Some(_) => error.blame_translator(),
        None => error,
    })
}

/// Checks what the passes have made of the SPIR-V `input`. Runtimes take much that is invalid, so a fault that the
/// input has itself passes through.
fn check_rewritten(module: &Module, input: &[u8], options: &Options) -> Result<()> {
    if options.skip_check {
        return Ok(());
    }
    module.check_lengths()?;
    let Err(fault) = check::output(module) else { return Ok(()) };
    let original = Module::decode(input)?;
    let place = |word| original.place_of(Id::from_word(word)).or_else(|| module.place_of(Id::from_word(word)));
    match check::output(&original) {
        Ok(()) => Err(fault.blame_translator().locate(place)),
        // What is added to an invalid module may be invalid for that reason.
        Err(cause) => check::additions(module).map_err(|_| original.locate(cause)),
    }
}

/// Gives `error` its place in the SPIR-V `input`. The passes have changed the module, so it is decoded again.
fn locate(error: Error, input: &[u8]) -> Error {
    error.locate(|word| Module::decode(input).ok()?.place_of(Id::from_word(word)))
}
