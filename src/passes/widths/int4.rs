//! What SPV_INTEL_int4 allows: when `i4` stays a type, and which of its uses must be rewritten even then.

use super::memory::Access;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::spirv::{Capability, Inst, Module, Op, Section, StorageClass, Type, view};
use foldhash::HashSet;

const EXTENSION: &str = "SPV_INTEL_int4";

/// The instructions that the extension allows on any value.
const ALLOWED: [Op; 25] = [
    Op::Undef,
    Op::PoisonKHR,
    Op::FreezeKHR,
    Op::Select,
    Op::Bitcast,
    Op::UConvert,
    Op::SConvert,
    Op::ConvertSToF,
    Op::ConvertUToF,
    Op::ConvertFToS,
    Op::ConvertFToU,
    Op::SatConvertSToU,
    Op::SatConvertUToS,
    Op::ConvertPtrToU,
    Op::ConvertUToPtr,
    Op::CompositeConstruct,
    Op::CompositeExtract,
    Op::CompositeInsert,
    Op::VectorShuffle,
    Op::VectorExtractDynamic,
    Op::VectorInsertDynamic,
    Op::ClampConvertFToSINTEL,
    Op::ClampStochasticRoundFToSINTEL,
    Op::CooperativeMatrixLengthKHR,
    Op::CooperativeMatrixStoreKHR,
];

/// Whether `i4` stays a type: the input or a builtin has asked for it, or the user has and its variables allow it.
pub(super) fn stays(module: &Module, options: &Options) -> Result<bool> {
    // The types that hold 4 bits which do not share a byte with 4 others.
    let mut loose = HashSet::default();
    let mut is_needed = module.declares(Capability::Int4TypeINTEL);
    for (ty, _) in module.types() {
        let is_loose = match module.ty(ty) {
            Type::Int { width, .. } => width == 4,
            Type::Vector { component, count } => count % 2 == 1 && loose.contains(&component),
            Type::Array { element, .. } => loose.contains(&element),
            Type::Struct { members } => members.iter().any(|member| loose.contains(member)),
            // The builtins of FP4 take `i4`, and should come back with it.
            Type::Float { width: 4, .. } => {
                is_needed |= !module.is_decoded() && options.extensions.allows(EXTENSION);
                false
            }
            Type::CooperativeMatrix { component, .. } => {
                is_needed |= loose.contains(&component);
                false
            }
            _ => false,
        };
        loose.extend(is_loose.then_some(ty));
    }
    let is_misplaced = |variable: &view::Variable| match module.ty(variable.result_type) {
        Type::Pointer { storage_class, pointee: Some(pointee) } => {
            !is_private(storage_class) && loose.contains(&pointee)
        }
        _ => false,
    };
    let variables = module.section(Section::Globals).iter().filter_map(view::Variable::matching);
    let misplaced = variables.filter(is_misplaced).last().map(|variable| variable.result);
    match misplaced {
        Some(variable) if is_needed && !module.is_decoded() => {
            Err(Error::unsupported(format!("{EXTENSION} allows a lone 4-bit integer only in a private variable"))
                .with_help("use a vector with an even number of lanes, or `--emulate=int4`")
                .about(variable))
        }
        _ => Ok(is_needed || options.extensions.wants(EXTENSION) && misplaced.is_none()),
    }
}

fn is_private(storage_class: StorageClass) -> bool {
    matches!(storage_class, StorageClass::Function | StorageClass::Private)
}

/// Whether `inst` has a 4-bit result or operand, and is not allowed on any value. This is quick, and mostly false.
#[inline]
pub(super) fn may_forbid(module: &Module, inst: Inst<'_>) -> bool {
    if ALLOWED.contains(&inst.op()) {
        return false;
    }
    inst.result_type().is_some_and(|ty| module.component_width(ty) == 4)
        || module.uses_any(inst, |id| module.component_width(module.type_of(id)) == 4)
}

/// Whether the extension allows `inst` as it is. A load or a store is for [`shares_a_byte`] to judge.
pub(super) fn allows(module: &Module, inst: Inst<'_>) -> bool {
    let first_type = inst.argument_ids().first().map(|&first| module.type_of(first));
    ALLOWED.contains(&inst.op())
        || inst.result_type().into_iter().chain(first_type).any(|ty| module.is_cooperative_matrix(ty))
}

/// Whether a load or a store touches half of a byte, in memory that is not private.
pub(super) fn shares_a_byte(module: &Module, access: Access<'_>) -> bool {
    let ty = access.ty;
    let is_shared = module.storage_class(module.type_of(access.pointer)).is_some_and(|class| !is_private(class));
    is_shared && module.lanes(ty) % 2 == 1 && !module.is_cooperative_matrix(ty)
}
