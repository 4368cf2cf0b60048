//! Removes the declarations of imported functions whose calls have all been replaced.

use super::import::Import;
use crate::error::{Error, ErrorKind, Result};
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Id, IdSet, Inst, Module, Op, Part, Section, Stream, view};
use foldhash::HashMap;

/// Removes the imports and the types that only they used. It gives their ids and those of their parameters.
pub(crate) fn remove_declarations(module: &mut Module, imports: &[Import]) -> Result<IdSet> {
    let mut gone = IdSet::new(module.bound());
    imports.iter().for_each(|import| _ = gone.insert(import.function));
    let mut kept = Stream::default();
    for part in module.section(Section::Declarations).parts() {
        match part {
            Part::Function(function) if gone.contains(function.header.result) => {
                function.instructions().filter_map(Inst::result).for_each(|id| _ = gone.insert(id));
            }
            _ => part.instructions().for_each(|inst| _ = kept.copy(inst)),
        }
    }
    module.put(Section::Declarations, kept);
    // Debug information about an import would keep it in use.
    let mut globals = module.take(Section::Globals);
    globals.retain(|inst| {
        let is_note = module.set_of(inst).is_some_and(InstructionSet::is_non_semantic);
        !is_note || !view::ExtInst::of(inst).operands.iter().any(|&id| gone.contains(id))
    });
    module.put(Section::Globals, globals);
    let types: Vec<Id> = imports.iter().map(|import| import.function_type.id()).collect();
    let roots: Vec<Id> = imports.iter().map(|import| import.function).chain(types.iter().copied()).collect();
    let uses = module.count_uses_of(&roots);
    if imports.iter().any(|import| !uses.are(import.function, 0)) {
        refuse_addresses(module, imports)?;
    }
    module.prune_counted(types, uses);
    Ok(gone)
}

fn refuse_addresses(module: &Module, imports: &[Import]) -> Result<()> {
    let by_id: HashMap<Id, &Import> = imports.iter().map(|import| (import.function, import)).collect();
    for inst in module.instructions().filter(|inst| inst.result().is_some() || inst.op() == Op::EntryPoint) {
        let mut used = None;
        module.each_use(inst, |id| used = used.or(by_id.get(&id)));
        if let Some(import) = used {
            let message = format!("{:?} takes the address of the builtin `{}`", inst.op(), import.symbol);
            let help = "a builtin is an instruction: wrap it in a function, and take the address of that";
            return Err(Error::new(ErrorKind::Builtin, message).with_help(help).about(inst.result()));
        }
    }
    Ok(())
}
