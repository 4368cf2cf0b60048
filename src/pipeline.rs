//! The translations of the public API, each a short chain of stages.

use crate::builtins::{self, Packing};
use crate::error::{Error, Result};
use crate::inspect::{self, Report};
use crate::llvm;
use crate::options::Options;
use crate::output::Spirv;
use crate::passes::{emulate, link, widths};
use crate::spirv::{self, Id, Module, needs};
use crate::to_spirv::translate;

/// Translates LLVM IR (text or bitcode) or SPIR-V to SPIR-V in which the builtins are real instructions.
pub fn to_spirv(input: &[u8], options: &Options) -> Result<Spirv> {
    Error::check_input_size(input.len())?;
    if !spirv::is_spirv(input) {
        let (mut module, origins) = translate(&llvm::read(input)?, input.len(), options)?;
        // The IR is not kept through the passes, since it is as large as the module and only an error needs it.
        let place = |word| origins.place_of(&llvm::read(input).ok()?, Id::from_word(word));
        lower(&mut module, options).map_err(|error| error.locate(place))?;
        return Spirv::encode(module);
    }
    let mut module = Module::decode(input)?;
    lower(&mut module, options).map_err(|error| locate(error, input))?;
    Spirv::encode(module)
}

/// Turns the narrow conversions of a SPIR-V module into calls of the builtins, and gives SPIR-V.
pub fn to_builtins(input: &[u8], options: &Options) -> Result<Spirv> {
    Spirv::encode(raise(input, options)?)
}

/// Translates a SPIR-V module to the text form of LLVM IR, with the builtins restored.
pub fn to_llvm_text(input: &[u8], options: &Options) -> Result<String> {
    to_llvm(input, options)?.into_text(input.len())
}

/// Translates a SPIR-V module to LLVM bitcode, with the builtins restored.
pub fn to_llvm_bitcode(input: &[u8], options: &Options) -> Result<Vec<u8>> {
    Ok(to_llvm(input, options)?.into_bitcode())
}

/// Reports what a SPIR-V module offers, imports and needs. LLVM IR is first translated with the default options.
pub fn inspect(input: &[u8]) -> Result<Report> {
    let translated = if spirv::is_spirv(input) { None } else { Some(to_spirv(input, &Options::default())?) };
    let module = Module::decode(&translated.as_ref().map_or(input.into(), Spirv::bytes))?;
    inspect::report(&module).map_err(|error| module.locate(error))
}

/// The passes on the way to SPIR-V, whether the module was decoded or translated.
fn lower(module: &mut Module, options: &Options) -> Result<()> {
    // Each pass says whether it changed anything: a decoded module that none changed comes back word for word.
    let mut changed = !module.is_decoded();
    changed |= emulate::conversions(module, options.emulate)?;
    changed |= builtins::lower(module)?;
    changed |= emulate::bfloat(module, options.emulate)?;
    changed |= link::link_against(module, &options.link_against)?;
    changed |= widths::remove(module, options)?;
    if !changed {
        return needs::check(module, options.allowed());
    }
    module.merge_decorations()?;
    needs::settle(module, options.allowed())
}

fn to_llvm(input: &[u8], options: &Options) -> Result<llvm::Module<'static>> {
    crate::to_llvm::translate(&raise(input, options)?, options).map_err(|error| locate(error, input))
}

fn raise(input: &[u8], options: &Options) -> Result<Module> {
    let mut module = Module::decode(input)?;
    let packing = if options.unpacked { Packing::Unpack } else { Packing::Restore };
    let mut passes = || {
        needs::check(&module, options.allowed())?;
        if builtins::raise(&mut module, packing, &|_| true)? {
            module.merge_decorations()?;
            needs::settle(&mut module, Options::default().allowed())?;
        }
        Ok(())
    };
    passes().map_err(|error| locate(error, input))?;
    Ok(module)
}

/// Gives `error` its place in the SPIR-V `input`. The passes have changed the module, so it is decoded again.
fn locate(error: Error, input: &[u8]) -> Error {
    error.locate(|word| Module::decode(input).ok()?.place_of(Id::from_word(word)))
}
