//! The signatures of the intrinsics that are written, and of those that a module is likely to import.

use crate::error::Result;
use crate::llvm::build::is_debug_intrinsic;
use crate::llvm::check_error::CheckError;
use crate::llvm::{Call, ConstantKind, GlobalId, Module, RESERVED_PREFIX, Type, TypeId};
use Shape::*;

/// What a result or a parameter must be.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Is(TypeId),
    /// A constant of this type.
    Immediate(TypeId),
    Integer,
    Pointer,
    /// An integer or a vector of them. It is the subject, which is one type throughout a signature.
    Integers,
    /// Likewise, floats.
    Floats,
    /// Likewise, any vector.
    Vector,
    /// As many pointers as the subject has lanes.
    Pointers,
    /// As many of `i1` as the subject has lanes.
    Mask,
}

const VOID: Shape = Is(TypeId::VOID);
const METADATA: Shape = Is(TypeId::METADATA);
const FLAG: Shape = Immediate(TypeId::I1);

struct Row {
    names: &'static [&'static str],
    /// The result, and then the parameters.
    signature: &'static [Shape],
}

/// A name has several rows if its signature has changed. LLVM upgrades the older one.
const ROWS: &[Row] = &[
    Row { names: &["memcpy", "memmove"], signature: &[VOID, Pointer, Pointer, Integer, FLAG] },
    Row { names: &["memset"], signature: &[VOID, Pointer, Is(TypeId::I8), Integer, FLAG] },
    Row { names: &["lifetime.start", "lifetime.end"], signature: &[VOID, Immediate(TypeId::I64), Pointer] },
    Row { names: &["lifetime.start", "lifetime.end", "stackrestore"], signature: &[VOID, Pointer] },
    Row { names: &["stacksave"], signature: &[Pointer] },
    Row { names: &["trap", "debugtrap", "donothing", "sideeffect"], signature: &[VOID] },
    Row { names: &["assume"], signature: &[VOID, Is(TypeId::I1)] },
    Row { names: &["var.annotation"], signature: &[VOID, Pointer, Pointer, Pointer, Is(TypeId::I32), Pointer] },
    Row { names: &["masked.gather"], signature: &[Vector, Pointers, Immediate(TypeId::I32), Mask, Vector] },
    Row { names: &["masked.gather"], signature: &[Vector, Pointers, Mask, Vector] },
    Row { names: &["masked.scatter"], signature: &[VOID, Vector, Pointers, Immediate(TypeId::I32), Mask] },
    Row { names: &["masked.scatter"], signature: &[VOID, Vector, Pointers, Mask] },
    Row { names: &["bitreverse", "bswap", "ctpop"], signature: &[Integers; 2] },
    Row { names: &["abs", "ctlz", "cttz"], signature: &[Integers, Integers, FLAG] },
    Row {
        names: &["expect", "smax", "smin", "umax", "umin", "sadd.sat", "ssub.sat", "uadd.sat", "usub.sat"],
        signature: &[Integers; 3],
    },
    Row { names: &["fshl", "fshr"], signature: &[Integers; 4] },
    Row { names: &["arithmetic.fence", "canonicalize", "fabs", "sqrt", "sin", "cos"], signature: &[Floats; 2] },
    Row { names: &["ceil", "floor", "nearbyint", "rint", "round", "roundeven", "trunc"], signature: &[Floats; 2] },
    Row { names: &["exp", "exp2", "exp10", "log", "log2", "log10"], signature: &[Floats; 2] },
    Row { names: &["copysign", "maximum", "maxnum", "minimum", "minnum", "pow"], signature: &[Floats; 3] },
    Row { names: &["is.fpclass"], signature: &[Mask, Floats, Immediate(TypeId::I32)] },
    Row { names: &["dbg.declare", "dbg.value"], signature: &[VOID, METADATA, METADATA, METADATA] },
    Row { names: &["dbg.value"], signature: &[VOID, METADATA, Immediate(TypeId::I64), METADATA, METADATA] },
    Row { names: &["dbg.label"], signature: &[VOID, METADATA] },
    Row { names: &["dbg.assign"], signature: &[VOID, METADATA, METADATA, METADATA, METADATA, METADATA, METADATA] },
    Row { names: &["fma", "fmuladd"], signature: &[Floats; 4] },
];

/// The signatures that the function `id` may have. There are none if its name is not known.
fn signatures(module: &Module<'_>, id: GlobalId) -> impl Iterator<Item = &'static [Shape]> {
    let mut name = module[module[id].name].strip_prefix(RESERVED_PREFIX).unwrap_or_default();
    let is_type =
        |part: &str| part.starts_with(['i', 'f', 'b', 'p', 'v']) && part.ends_with(|c: char| c.is_ascii_digit());
    while let Some((stem, _)) = name.rsplit_once('.').filter(|(_, last)| is_type(last)) {
        name = stem;
    }
    ROWS.iter().filter(move |row| row.names.contains(&name)).map(|row| row.signature)
}

fn has_signature(module: &Module<'_>, function_type: TypeId, signature: &[Shape]) -> bool {
    let parts = || module.type_parts(function_type).zip(signature);
    let subject = parts().find(|(_, shape)| matches!(shape, Integers | Floats | Vector)).map(|(ty, _)| ty);
    let lanes = subject.and_then(|subject| module.lanes(subject));
    let fits = |(ty, &shape): (TypeId, &Shape)| match shape {
        Is(wanted) | Immediate(wanted) => ty == wanted,
        Integer => matches!(module[ty], Type::Int(_)),
        Pointer => module.is_pointer(ty),
        Integers => Some(ty) == subject && module.is_integer(ty),
        Floats => Some(ty) == subject && module.is_float(ty),
        Vector => Some(ty) == subject && lanes.is_some(),
        Pointers => module.address_space(ty).is_some() && module.lanes(ty) == lanes,
        Mask => module.scalar_type(ty) == TypeId::I1 && module.lanes(ty) == lanes,
    };
    module.type_parts(function_type).count() == signature.len() && parts().all(fits)
}

fn fault(module: &Module<'_>, id: GlobalId, problem: &'static str) -> CheckError {
    CheckError::Reserved { name: module[module[id].name].into(), problem }
}

pub(super) fn check_declaration(module: &Module<'_>, id: GlobalId) -> Result<()> {
    require!(module[id].is_declaration(), fault(module, id, "is defined"));
    let mut signatures = signatures(module, id).peekable();
    let is_unknown = signatures.peek().is_none();
    let fits = is_unknown || signatures.any(|signature| has_signature(module, module[id].value_type, signature));
    let has_result = module.signature(module[id].value_type).0 != TypeId::VOID;
    let fits = fits && !(has_result && is_debug_intrinsic(&module[module[id].name]));
    require!(fits, fault(module, id, "has the wrong signature"));
    Ok(())
}

/// The operands that the function `id` takes only as constants, as a bit for each.
pub(super) fn immediates(module: &Module<'_>, id: GlobalId) -> u32 {
    let parts = module.type_parts(module[id].value_type).count();
    let signature = signatures(module, id).find(|signature| signature.len() == parts);
    let operands = signature.into_iter().flatten().skip(1).enumerate();
    operands.filter(|(_, shape)| matches!(shape, Immediate(_))).fold(0, |bits, (index, _)| bits | 1 << index)
}

pub(super) fn check_call(module: &Module<'_>, id: GlobalId, immediates: u32, call: &Call) -> Result<()> {
    require!(call.function_type == module[id].value_type, fault(module, id, "is called with another signature"));
    let mut operands = (0..u32::BITS).zip(&module[call.arguments]);
    let is_constant = |value| matches!(module.constant(value), Some(ConstantKind::Int(_)));
    let are_constant = operands.all(|(index, &value)| immediates >> index & 1 == 0 || is_constant(value));
    require!(are_constant, fault(module, id, "is given a value where it takes a constant"));
    Ok(())
}
