//! The capabilities and extensions that a module no longer needs once its matrices are emulated.

use super::recipe::Plan;
use super::types::Matrix;
use crate::builtins::{Family, Format};
use crate::spirv::{Capability, Inst, Module, Op, Section, view};

/// The capabilities of cooperative matrices whose extensions bring nothing else.
const COOPERATIVE: [Capability; 9] = [
    Capability::CooperativeMatrixKHR,
    Capability::CooperativeMatrixCheckedInstructionsINTEL,
    Capability::CooperativeMatrixOffsetInstructionsINTEL,
    Capability::CooperativeMatrixPrefetchINTEL,
    Capability::CooperativeMatrixInvocationInstructionsINTEL,
    Capability::CooperativeMatrixTF32ComponentTypeINTEL,
    Capability::CooperativeMatrixBFloat16ComponentTypeINTEL,
    Capability::PackedCooperativeMatrixINTEL,
    Capability::CooperativeMatrixGetCoordinateEXT,
];

/// The capabilities of cooperative matrices whose extensions also bring a scalar type.
const OF_NARROW_TYPES: [Capability; 4] = [
    Capability::Float8CooperativeMatrixEXT,
    Capability::Float4E2M1CooperativeMatrixINTEL,
    Capability::Int4CooperativeMatrixINTEL,
    Capability::BFloat16CooperativeMatrixKHR,
];

/// The capabilities that only `--emulate=matrix` makes needless.
const OF_UNITS: [Capability; 5] = [
    Capability::SubgroupMatrixMultiplyAccumulateINTEL,
    Capability::Subgroup2DBlockIOINTEL,
    Capability::Subgroup2DBlockTransformINTEL,
    Capability::Subgroup2DBlockTransposeINTEL,
    Capability::TensorFloat32RoundingINTEL,
];

/// The extensions that only add flags to the sub-group multiply.
const OF_FORMATS: [(Family, &str); 2] = [
    (Family::Float8, "SPV_INTEL_subgroup_matrix_multiply_accumulate_float8"),
    (Family::Float4, "SPV_INTEL_subgroup_matrix_multiply_accumulate_float4"),
];

/// Takes back what the module declared for the constructs that have gone.
pub(super) fn withdraw(module: &mut Module, plan: &Plan) {
    let has = |module: &Module, section, op| module.section(section).iter().any(|inst| inst.op() == op);
    let is_whole = plan.selected.has(Family::Matrix);
    if (is_whole || !plan.matrices.is_empty()) && !has(module, Section::Globals, Op::TypeCooperativeMatrixKHR) {
        COOPERATIVE.into_iter().for_each(|capability| module.withdraw(capability));
        let stays = |inst: Inst<'_>| !OF_NARROW_TYPES.contains(&view::Capability::of(inst).capability);
        module.section_mut(Section::Capabilities).retain(stays);
    }
    if !has(module, Section::Definitions, Op::SubgroupScaledMatrixMultiplyAccumulateINTEL) {
        module.withdraw(Capability::SubgroupScaledMatrixMultiplyAccumulateINTEL);
    }
    OF_UNITS.into_iter().filter(|_| is_whole).for_each(|capability| module.withdraw(capability));
    for (_, name) in OF_FORMATS.into_iter().filter(|&(family, _)| is_whole || plan.selected.has(family)) {
        module
            .section_mut(Section::Extensions)
            .retain(|inst| view::Extension::of(inst).name.bytes() != name.as_bytes());
    }
    // The bits of an FP4 value that stays native are reached through `i4`.
    let is_fp4 = |matrix: &Matrix| {
        Format::of_narrow(module.ty(matrix.component)).is_some_and(|it| it.name() == Format::E2M1.name())
    };
    if !plan.selected.has(Family::Float4) && plan.matrices.values().any(is_fp4) {
        module.request(Capability::Int4TypeINTEL, "an emulated matrix of FP4", None);
    }
}
