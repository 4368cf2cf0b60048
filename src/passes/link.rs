//! Gives imports the parameter attributes of a library's exports, without which a linker refuses the pair.

use crate::error::{Error, ErrorKind, Result};
use crate::spirv::{Annotation, Capability, Decoration, Decorations, Fate, Id, LinkageType, Module, Op, Section};
use crate::{builtins, mangle, pipeline};
use foldhash::{HashMap, HashSet};
use std::{fmt, sync::Arc};

const HELP_WITH_TYPES: &str = "declare the import as the library exports it; if only a pointee differs, which clang's \
    SPIR-V back end has to guess, translate the LLVM IR (`-emit-llvm`) instead";

/// A SPIR-V library that the output will be linked with, for [`Options::link_against`](crate::Options::link_against).
///
/// It is read once, and is cheap to clone.
#[derive(Clone)]
pub struct Library(Arc<Interface>);

struct Interface {
    name: String,
    /// Without its functions: only the types are looked at.
    module: Module,
    exports: HashMap<Vec<u8>, Symbol>,
}

/// A function or variable with linkage.
pub(crate) struct Symbol {
    pub(crate) ty: Id,
    /// The result, whose id is that of the function, and then the parameters.
    pub(crate) values: Vec<Value>,
}

pub(crate) struct Value {
    id: Id,
    /// The operands of its `FuncParamAttr` decorations, sorted.
    pub(crate) attributes: Vec<u32>,
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Library").field(&self.0.name).finish()
    }
}

impl Library {
    /// Reads the exports of a SPIR-V module. Messages call it `name`.
    pub fn new(name: impl Into<String>, spirv: &[u8]) -> Result<Self> {
        let name = name.into();
        let mut module = pipeline::decode(spirv).map_err(|error| error.in_input(&name))?;
        let exports =
            symbols(&module, |linkage| linkage != LinkageType::Import).map_err(|error| error.in_input(&name))?;
        module.take(Section::Definitions);
        Ok(Self(Arc::new(Interface { name, exports: exports.into_iter().collect(), module })))
    }
}

/// The functions and variables whose linkage is `wanted`, with their names.
pub(crate) fn symbols(module: &Module, wanted: impl Fn(LinkageType) -> bool) -> Result<Vec<(Vec<u8>, Symbol)>> {
    let decorations = Decorations::new(module)?;
    let value = |id: Id| {
        let own = decorations.of(id).filter(|found| found.decoration == Decoration::FuncParamAttr);
        let mut attributes: Vec<u32> = own.map(|found| found.operand(0)).collect();
        attributes.sort_unstable();
        attributes.dedup();
        Value { id, attributes }
    };
    // `is_open` says that the parameters which follow belong to the last symbol.
    let (mut symbols, mut is_open) = (Vec::<(Vec<u8>, Symbol)>::new(), false);
    // The ids that hold a name, some of them groups. A group with many targets would have its name copied for each.
    let mut holders = HashSet::default();
    let sections = [Section::Globals, Section::Declarations, Section::Definitions];
    for inst in sections.into_iter().flat_map(|section| module.section(section).iter()) {
        let id = inst.result();
        match (inst.op(), symbols.last_mut()) {
            (Op::FunctionParameter, Some((_, symbol))) if is_open => symbol.values.push(value(id)),
            (op @ (Op::Function | Op::Variable | Op::UntypedVariableKHR), _) => {
                let found = decorations.find(id, Decoration::LinkageAttributes);
                if found.is_some_and(|found| !holders.insert(found.inst.operand(0))) {
                    return Err(builtins::shared_name(id));
                }
                let name = found.and_then(Annotation::linkage).filter(|&(_, linkage)| wanted(linkage));
                let ty = if op == Op::Function { inst.argument(1) } else { inst.result_type() };
                is_open = name.is_some();
                symbols.extend(name.map(|(name, _)| (name, Symbol { ty, values: vec![value(id)] })));
            }
            _ => {}
        }
    }
    Ok(symbols)
}

/// Matches each import with the first library that exports its name, and says whether the module changed.
pub(crate) fn link_against(module: &mut Module, libraries: &[Library]) -> Result<bool> {
    if libraries.is_empty() {
        return Ok(false);
    }
    let mut same_types = vec![HashSet::default(); libraries.len()];
    let mut changes: Vec<(Id, &[u32])> = Vec::new();
    for (name, import) in symbols(module, |linkage| linkage == LinkageType::Import)? {
        let mut offers = libraries.iter().zip(&mut same_types);
        let Some((library, export, same)) =
            offers.find_map(|(Library(library), same)| Some((library, library.exports.get(&name)?, same)))
        else {
            continue;
        };
        if !is_same_type([module, &library.module], [import.ty, export.ty], same) {
            let message = format!(
                "`{}` is imported as `{}`, but {} exports it as `{}`",
                mangle::display(&String::from_utf8_lossy(&name)),
                module.show_type(import.ty),
                library.name,
                library.module.show_type(export.ty),
            );
            return Err(Error::new(ErrorKind::Link, message).with_help(HELP_WITH_TYPES).about(import.values[0].id));
        }
        let pairs = import.values.iter().zip(&export.values);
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
        attributes.iter().for_each(|&attribute| module.decorate(id, Decoration::FuncParamAttr, &[attribute]));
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
        let result = a.op().layout().typed.into();
        operands[result] = b.operand(result);
        ours.each_id(a, |index| {
            pending.push([a.operand(index), b.operand(index)]);
            operands[index] = b.operand(index);
        });
        if a.op() != b.op() || operands != b.operands() {
            return false;
        }
    }
    true
}
