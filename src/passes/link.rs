//! Gives imports the parameter attributes of a library's exports, without which a linker refuses the pair.

use crate::error::{Error, ErrorKind, Result};
use crate::library::Library;
use crate::mangle;
use crate::spirv::{Capability, Decoration, Fate, FunctionParameterAttribute, Id, LinkageType, Module, symbols};
use foldhash::HashSet;

const HELP_WITH_TYPES: &str = "declare the import as the library exports it; if only a pointee differs, which clang's \
    SPIR-V back end has to guess, translate the LLVM IR (`-emit-llvm`) instead";

/// Matches each import with the first library that exports its name, and says whether the module changed.
pub(crate) fn link_against(module: &mut Module, libraries: &[Library]) -> Result<bool> {
    if libraries.is_empty() {
        return Ok(false);
    }
    let mut same_types = vec![HashSet::default(); libraries.len()];
    let mut changes: Vec<(Id, &[FunctionParameterAttribute])> = Vec::new();
    for import in symbols::with_linkage(module, |linkage| linkage == LinkageType::Import)? {
        let mut offers = libraries.iter().zip(&mut same_types);
        let Some((library, export, same)) =
            offers.find_map(|(Library(library), same)| Some((library, library.exports.get(&import.name)?, same)))
        else {
            continue;
        };
        if !is_same_type([module, &library.module], [import.ty.id(), export.ty.id()], same) {
            let message = format!(
                "`{}` is imported as `{}`, but {} exports it as `{}`",
                mangle::display(&String::from_utf8_lossy(&import.name)),
                module.show_type(import.ty),
                library.name,
                library.module.show_type(export.ty),
            );
            return Err(Error::new(ErrorKind::Link, message).with_help(HELP_WITH_TYPES).about(import.own.id));
        }
        let pairs = import.values().zip(export.values());
        let differing = pairs.filter(|(ours, theirs)| ours.attributes != theirs.attributes);
        changes.extend(differing.map(|(ours, theirs)| (ours.id, &theirs.attributes[..])));
    }
    let Some(&(first, _)) = changes.first() else { return Ok(false) };
    if !module.is_kernel() && !module.declares(Capability::Kernel) {
        return Err(Error::new(ErrorKind::Link, "the export has FuncParamAttr, which only a Kernel module can have")
            .with_help("link the shader against a library that is built for shaders")
            .about(first));
    }
    let changed: HashSet<Id> = changes.iter().map(|&(id, _)| id).collect();
    module.retarget(|id, decoration| match decoration {
        Some(Decoration::FuncParamAttr) if changed.contains(&id) => Fate::Drop,
        _ => Fate::Keep,
    });
    for (id, attributes) in changes {
        attributes.iter().for_each(|&attribute| module.decorate(id, Decoration::FuncParamAttr, attribute));
    }
    Ok(true)
}

/// Whether two types have the same structure. `same` holds the pairs that are known or assumed to, which ends cycles.
fn is_same_type([ours, theirs]: [&Module; 2], types: [Id; 2], same: &mut HashSet<[Id; 2]>) -> bool {
    let mut pending = vec![types];
    while let Some(pair @ [a, b]) = pending.pop() {
        if !same.insert(pair) {
            continue;
        }
        let (Some(a), Some(b)) = (ours.global(a), theirs.global(b)) else { return false };
        // With the ids made equal, what is left to compare is the literals.
        let mut operands = a.operands().to_vec();
        let result = a.op().form().typed.into();
        operands[result] = b.operand(result);
        ours.each_id(a, |index| {
            pending.push([a.id(index), b.id(index)]);
            operands[index] = b.operand(index);
        });
        if a.op() != b.op() || operands != b.operands() {
            return false;
        }
    }
    true
}
