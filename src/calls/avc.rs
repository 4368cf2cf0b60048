//! The names of `cl_intel_device_side_avc_motion_estimation`, which follow from those of its instructions by a rule.

use super::{Mapping, Pair, both};
use crate::spirv::Op;

pub(crate) const AVC_PREFIX: &str = "intel_sub_group_avc_";

/// The ends of the names that an instruction spells differently. They follow the name of a unit, such as `ime_`.
pub(crate) const RESPELT: &[Pair<&str, Op>] = &[
    both("get_best_inter_distortion", Op::SubgroupAvcMceGetBestInterDistortionsINTEL),
    both("get_inter_minor_shapes", Op::SubgroupAvcMceGetInterMinorShapeINTEL),
    both("set_skc_bilinear_filter_enable", Op::SubgroupAvcSicSetBilinearFilterEnableINTEL),
];

/// The unit and the action in the name of an instruction of the extension, such as `Ime` and `Initialize`.
pub(crate) fn unit_and_action(op: Op) -> Option<(&'static str, &'static str)> {
    op.info()?.name().strip_prefix("SubgroupAvc")?.strip_suffix("INTEL")?.split_at_checked(3)
}

fn snake_case(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        words.extend((letter.is_ascii_uppercase() && !words.is_empty()).then_some('_'));
        words.push(letter.to_ascii_lowercase());
    }
    words
}

/// The function for `op`. Some instructions are overloads of one function.
pub(crate) fn function_name(op: Op) -> Option<String> {
    let (unit, action) = unit_and_action(op)?;
    let shape =
        ["GetStreamoutSingleReference", "GetStreamoutDualReference"].iter().find_map(|s| action.strip_prefix(s));
    let action = match (action, shape) {
        (_, Some(shape)) => &format!("GetStreamout{shape}"),
        ("ConfigureIpeLuma" | "ConfigureIpeLumaChroma", _) => "ConfigureIpe",
        ("EvaluateWithMultiReferenceInterlaced", _) => "EvaluateWithMultiReference",
        _ => RESPELT.to_llvm(op).unwrap_or(action),
    };
    Some(format!("{AVC_PREFIX}{}_{}", snake_case(unit), snake_case(action)))
}

/// The name in manglings of the type that `op` declares.
pub(crate) fn mangled_type(op: Op) -> Option<String> {
    let stem = op.info()?.name().strip_prefix("TypeAvc")?.strip_suffix("INTEL")?;
    Some(format!("ocl_{AVC_PREFIX}{}_t", snake_case(stem)))
}

/// Whether `op` is of the extension, and has an unsigned integer at `position` if it has an integer there. Only offsets
/// and one flag are signed.
pub(crate) fn is_unsigned(op: Op, position: usize) -> bool {
    match op {
        Op::SubgroupAvcImeAdjustRefOffsetINTEL | Op::SubgroupAvcImeSetSingleReferenceINTEL => position >= 1,
        Op::SubgroupAvcImeSetDualReferenceINTEL => position >= 2,
        Op::SubgroupAvcImeRefWindowSizeINTEL => position == 0,
        _ => unit_and_action(op).is_some(),
    }
}
