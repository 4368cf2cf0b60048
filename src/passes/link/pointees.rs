//! Declares an imported function again with a library's own types, where only what its pointers point to differs.
//!
//! The old import becomes a function that casts the pointers and calls the new one, so none of its uses changes.

use crate::error::{Error, ErrorKind, Result};
use crate::library::Interface;
use crate::spirv::symbols::Symbol;
use crate::spirv::{Builder, Code, Decoration, Fate, Function, FunctionControl, Id, Module, Op, Part};
use crate::spirv::{Section, Stream, Type, TypeId, view};
use foldhash::{HashMap, HashSet};

/// An import, and the export whose type it is to have.
pub(super) struct Adoption<'a> {
    pub(super) import: &'a Symbol,
    pub(super) export: &'a Symbol,
}

pub(super) fn adopt(module: &mut Module, library: &Interface, adoptions: &[Adoption]) -> Result<()> {
    let parts = |export: &Symbol| parts_of(&library.module, export.ty).unwrap_or_default();
    let pointers = adoptions.iter().flat_map(|one| parts(one.export));
    let pointers = pointers.filter(|&ty| library.module.storage_class(ty).is_some()).map(TypeId::id);
    let copies = copy_types(module, library, pointers.collect())?;
    let exports: HashMap<Id, &Symbol> = adoptions.iter().map(|one| (one.import.own.id, one.export)).collect();
    let mut successors = HashMap::default();
    let mut declarations = Stream::default();
    let mut wrappers = Code::default();
    for part in module.take(Section::Declarations).parts() {
        let Some((function, export)) = (match part {
            Part::Function(function) => exports.get(&function.header.result).map(|export| (function, export)),
            Part::Between(_) => None,
        }) else {
            part.instructions().for_each(|inst| _ = declarations.copy(inst));
            continue;
        };
        let own = parts_of(module, function.header.function_type).unwrap_or_default();
        let adopted = |(own, theirs): (TypeId, TypeId)| match library.module.storage_class(theirs) {
            Some(_) => copies.get(&theirs.id()).map_or(own, |copy| copy.as_type()),
            None => own,
        };
        let mut types = own.into_iter().zip(parts(export)).map(adopted);
        let signature =
            Signature { result: types.next().unwrap_or(function.header.result_type), parameters: types.collect() };
        let import = declare(module, &mut declarations, &signature, export);
        wrap(&mut Builder::new(module, &mut wrappers), function, import, &signature);
        successors.insert(function.header.result, import);
    }
    module.put(Section::Declarations, declarations);
    module.section_mut(Section::Definitions).append(&wrappers.finish());
    module.retarget(|id, decoration| match (successors.get(&id), decoration) {
        (Some(&import), None | Some(Decoration::LinkageAttributes)) => Fate::MoveTo(import),
        _ => Fate::Keep,
    });
    Ok(())
}

/// The result and then the parameters of a function type.
pub(super) fn parts_of(module: &Module, function: TypeId) -> Option<Vec<TypeId>> {
    match module.ty(function) {
        Type::Function { result, parameters } => Some([&[result], parameters].concat()),
        _ => None,
    }
}

struct Signature {
    result: TypeId,
    parameters: Vec<TypeId>,
}

/// Declares a function with the attributes of `export`.
fn declare(module: &mut Module, declarations: &mut Stream, signature: &Signature, export: &Symbol) -> Id {
    let ty = module.function_type(signature.result, &signature.parameters);
    let function = module.fresh_value(signature.result);
    declarations.push(Op::Function, (signature.result, function, FunctionControl(0), ty));
    let mut values = vec![function];
    for &ty in &signature.parameters {
        let parameter = module.fresh_value(ty);
        declarations.push(Op::FunctionParameter, (ty, parameter));
        values.push(parameter);
    }
    declarations.push(Op::FunctionEnd, ());
    for (id, theirs) in values.into_iter().zip(export.values()) {
        theirs.attributes.iter().for_each(|&attribute| module.decorate(id, Decoration::FuncParamAttr, attribute));
    }
    function
}

/// Gives the declaration `old` a body that calls `import`.
fn wrap(builder: &mut Builder, old: Function, import: Id, signature: &Signature) {
    old.head().for_each(|inst| _ = builder.copy(inst));
    let label = builder.module.fresh_label();
    builder.start_block(label);
    let pairs = old.parameters().zip(&signature.parameters);
    let arguments: Vec<Id> = pairs.map(|(parameter, &ty)| builder.bitcast(parameter.result, ty)).collect();
    let result = builder.emit(Op::FunctionCall, signature.result, (import, &arguments));
    if builder.module.ty(signature.result) == Type::Void {
        builder.push(Op::Return, ());
    } else {
        let result = builder.bitcast(result, old.header.result_type);
        builder.push(Op::ReturnValue, result);
    }
    builder.end_function();
}

/// Declares in `module` the types `pending` of the library and all that they are made of, and gives their ids there.
fn copy_types(module: &mut Module, library: &Interface, mut pending: Vec<Id>) -> Result<HashMap<Id, Id>> {
    let theirs = &library.module;
    let unusable =
        || Error::new(ErrorKind::Link, format!("an export of {} has a type that cannot be copied", library.name));
    let mut needed = HashSet::default();
    while let Some(id) = pending.pop() {
        if needed.insert(id) {
            let inst = theirs.global(id).filter(|inst| inst.op().is_type() || inst.op().is_fixed_constant());
            theirs.each_use(inst.ok_or_else(unusable)?, |part| pending.push(part));
        }
    }
    let mut copies: HashMap<Id, Id> = HashMap::default();
    let mut aggregates = HashSet::default();
    for inst in theirs.section(Section::Globals).iter() {
        if let Some(forward) = view::TypeForwardPointer::matching(inst) {
            if needed.contains(&forward.pointer.into()) {
                let pointer = *copies.entry(forward.pointer.into()).or_insert_with(|| module.fresh_id());
                module.add_global(Op::TypeForwardPointer, (pointer, forward.storage_class));
            }
            continue;
        }
        let Some(id) = inst.result().filter(|id| needed.contains(id)) else { continue };
        let mut operands = inst.operands().to_vec();
        let mut is_whole = true;
        theirs.rename(inst, &mut operands, |part| {
            is_whole &= copies.contains_key(&part);
            copies.get(&part).copied().unwrap_or(part)
        });
        let arguments = operands.get(inst.op().form().first_argument()..).filter(|_| is_whole).ok_or_else(unusable)?;
        let copy = match inst.result_type() {
            Some(_) => module.intern(inst.op(), Id::from_word(operands[0]).as_type(), arguments),
            None if !inst.op().is_aggregate() && !copies.contains_key(&id) => {
                module.intern_type(inst.op(), arguments).id()
            }
            None => {
                let copy = copies.get(&id).copied().unwrap_or_else(|| module.fresh_id());
                module.add_global(inst.op(), (copy, arguments));
                aggregates.insert(id);
                copy
            }
        };
        copies.insert(id, copy);
    }
    // A linker compares these too.
    for found in theirs.annotations() {
        if aggregates.contains(&found.target()) && found.inst.op() != Op::DecorateId {
            module.copy_decoration(found, copies[&found.target()]);
        }
    }
    Ok(copies)
}
