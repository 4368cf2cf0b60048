//! Finds the pointers into memory that the decoration `Volatile` is on. LLVM has that only on each access.

use foldhash::{HashMap, HashSet};

use super::functions::Function;
use crate::spirv::{self, Decoration, Decorations, Id, Inst, Op, view};

/// The decorated variables and parameters, the pointers to decorated members, and all that is derived from those
/// without going through memory.
pub(super) fn volatile_pointers(
    spirv: &spirv::Module,
    decorations: &Decorations,
    functions: &[Function<'_>],
) -> HashSet<Id> {
    let mut found = HashSet::default();
    let mut annotations = spirv.annotations();
    if !annotations.any(|annotation| annotation.decoration == Decoration::Volatile) {
        return found;
    }
    let parameters: HashMap<Id, _> = functions.iter().map(|function| (function.id(), function.parameters())).collect();
    let mut members = HashSet::default();
    let mut pending = Vec::new();
    let mut derived = HashMap::<Id, Vec<Id>>::default();
    for inst in spirv.instructions() {
        let Some(result) = inst.result() else { continue };
        for annotation in decorations.of(result).filter(|annotation| annotation.decoration == Decoration::Volatile) {
            match annotation.member {
                Some(member) => _ = members.insert((result.as_type(), u64::from(member))),
                None => pending.push(result),
            }
        }
        if let Some(call) = view::FunctionCall::matching(inst) {
            for (&argument, parameter) in
                call.arguments.iter().zip(parameters.get(&call.function).into_iter().flatten())
            {
                derived.entry(argument).or_default().push(parameter.result);
            }
        } else if keeps_memory(inst.op()) {
            spirv.each_use(inst, |operand| derived.entry(operand).or_default().push(result));
            if inst.op().is_access_chain() && enters_any(spirv, inst, &members) {
                pending.push(result);
            }
        }
    }
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(derived.remove(&id).unwrap_or_default());
        }
    }
    found
}

/// Whether the result points into the same memory as an operand.
fn keeps_memory(op: Op) -> bool {
    let is_cast =
        matches!(op, Op::Bitcast | Op::PtrCastToGeneric | Op::GenericCastToPtr | Op::GenericCastToPtrExplicit);
    is_cast || op.is_access_chain() || matches!(op, Op::CopyObject | Op::Select | Op::Phi | Op::SpecConstantOp)
}

/// Whether an access chain leads into one of these members of structs.
fn enters_any(spirv: &spirv::Module, inst: Inst<'_>, members: &HashSet<(spirv::TypeId, u64)>) -> bool {
    let chain = view::Chain::of(inst);
    let mut walked = chain.base_type.or_else(|| spirv.pointee(spirv.type_of(chain.base)));
    chain.indices.iter().any(|&index| {
        let Some(ty) = walked else { return false };
        let field = spirv.constant_value(index);
        walked = spirv.member_type(ty, field);
        field.is_some_and(|field| members.contains(&(ty, field)))
    })
}
