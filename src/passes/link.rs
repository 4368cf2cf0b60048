//! Gives imports the parameter attributes and the pointees of a library's exports, without which a linker refuses the pair.

mod pointees;

use crate::error::{Error, ErrorKind, Result};
use crate::growth::Budget;
use crate::library::Library;
use crate::mangle;
use crate::spirv::symbols;
use crate::spirv::{Capability, Decoration, Fate, FunctionParameterAttribute, Id, LinkageType, Module, TypeId};
use foldhash::HashSet;
use pointees::{Adoption, parts_of};

/// Matches each import with the first library that exports its name, and says whether the module changed.
pub(crate) fn link_against<'l>(module: &mut Module, libraries: &'l [Library]) -> Result<bool> {
    if libraries.is_empty() {
        return Ok(false);
    }
    let comparison = |_| Comparison { same: HashSet::default(), budget: module.allowance.items() };
    let mut comparisons: Vec<Comparison> = libraries.iter().map(comparison).collect();
    let mut changes: Vec<(Id, &[FunctionParameterAttribute])> = Vec::new();
    let mut adoptions: Vec<Vec<Adoption>> = libraries.iter().map(|_| Vec::new()).collect();
    let imports = symbols::with_linkage(module, |linkage| linkage == LinkageType::Import)?;
    for import in &imports {
        let offer = |(index, Library(library)): (usize, &'l Library)| Some((index, library.exports.get(&import.name)?));
        let Some((index, export)) = libraries.iter().enumerate().find_map(offer) else { continue };
        let Library(library) = &libraries[index];
        let modules = [&*module, &library.module];
        if !comparisons[index].are_same(modules, [import.ty, export.ty])? {
            if comparisons[index].differ_in_pointees(modules, [import.ty, export.ty])? {
                adoptions[index].push(Adoption { import, export });
                continue;
            }
            let message = format!(
                "`{}` is imported as `{}`, but {} exports it as `{}`",
                mangle::display(&String::from_utf8_lossy(&import.name)),
                module.show_type(import.ty),
                library.name,
                library.module.show_type(export.ty),
            );
            return Err(Error::new(ErrorKind::Link, message).about(import.own.id));
        }
        let pairs = import.values().zip(export.values());
        let differing = pairs.filter(|(ours, theirs)| ours.attributes != theirs.attributes);
        changes.extend(differing.map(|(ours, theirs)| (ours.id, &theirs.attributes[..])));
    }
    let has_adoptions = adoptions.iter().any(|list| !list.is_empty());
    for (Library(library), list) in libraries.iter().zip(&adoptions).filter(|(_, list)| !list.is_empty()) {
        pointees::adopt(module, library, list)?;
    }
    let Some(&(first, _)) = changes.first() else { return Ok(has_adoptions) };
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

/// Compares the types of a module with those of one library.
struct Comparison {
    /// The pairs that are known to be the same.
    same: HashSet<[Id; 2]>,
    /// Many imports may lead to one large pair that differs.
    budget: Budget,
}

impl Comparison {
    /// Whether two function types of kernels are the same, but for what their parameters and results point to.
    fn differ_in_pointees(&mut self, [ours, theirs]: [&Module; 2], types: [TypeId; 2]) -> Result<bool> {
        let (Some(own), Some(other)) = (parts_of(ours, types[0]), parts_of(theirs, types[1])) else { return Ok(false) };
        let mut fits = ours.is_kernel() && own.len() == other.len();
        for (a, b) in own.into_iter().zip(other) {
            fits &= match (ours.storage_class(a), theirs.storage_class(b)) {
                (Some(a), Some(b)) => a == b,
                _ => self.are_same([ours, theirs], [a, b])?,
            };
        }
        Ok(fits)
    }

    /// Whether two types have the same structure.
    fn are_same(&mut self, [ours, theirs]: [&Module; 2], types: [TypeId; 2]) -> Result<bool> {
        // To assume it of the pairs on the way ends cycles.
        let mut assumed = HashSet::default();
        let mut pending = vec![types.map(TypeId::id)];
        while let Some(pair @ [a, b]) = pending.pop() {
            if self.same.contains(&pair) || !assumed.insert(pair) {
                continue;
            }
            let (Some(a), Some(b)) = (ours.global(a), theirs.global(b)) else { return Ok(false) };
            self.budget.spend(a.operands().len())?;
            // With the ids made equal, what is left to compare is the literals.
            let mut operands = a.operands().to_vec();
            let result = a.op().form().typed.into();
            operands[result] = b.operand(result);
            ours.each_id(a, |index| {
                pending.push([a.id(index), b.id(index)]);
                operands[index] = b.operand(index);
            });
            if a.op() != b.op() || operands != b.operands() {
                return Ok(false);
            }
        }
        self.same.extend(assumed);
        Ok(true)
    }
}
