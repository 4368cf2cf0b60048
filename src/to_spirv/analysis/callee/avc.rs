//! `cl_intel_device_side_avc_motion_estimation`, whose names become those of instructions by a rule.

use super::AvcFunction;
use crate::calls::Mapping;
use crate::calls::avc::{AVC_PREFIX, RESPELT, unit_and_action};
use crate::spirv::Op;

fn camel_case(name: &str) -> String {
    let capitalize = |word: &str| word.split_at_checked(1).map(|(first, rest)| first.to_uppercase() + rest);
    name.split('_').filter_map(capitalize).collect()
}

/// The type with this name in source or in a mangling.
pub(crate) fn avc_type(name: &str) -> Option<Op> {
    let stem = name.strip_prefix("ocl_").unwrap_or(name).strip_prefix(AVC_PREFIX)?.strip_suffix("_t")?;
    Op::named(&format!("TypeAvc{}INTEL", camel_case(stem)))
}

pub(super) fn avc_function(name: &str, parameters: usize) -> Option<AvcFunction> {
    // The first revision of the extension left `avc_` out of this one name.
    let name = name
        .strip_prefix(AVC_PREFIX)
        .or((name == "intel_sub_group_ime_ref_window_size").then_some("ime_ref_window_size"))?;
    let respelt = name.split_once('_').and_then(|(_, action)| RESPELT.to_spirv(action)).and_then(unit_and_action);
    let name = camel_case(name);
    let (unit, action) = name.split_at_checked(3)?;
    let action = match (action, action.strip_prefix("GetStreamoutMajorShape"), parameters) {
        (_, Some(what), 2) => format!("GetStreamoutSingleReferenceMajorShape{what}"),
        (_, Some(what), _) => format!("GetStreamoutDualReferenceMajorShape{what}"),
        ("ConfigureIpe", _, 8) => format!("{action}Luma"),
        ("ConfigureIpe", ..) => format!("{action}LumaChroma"),
        ("EvaluateWithMultiReference", _, 5) => format!("{action}Interlaced"),
        _ => respelt.map_or(action, |(_, action)| action).to_owned(),
    };
    let named = |name: String| Op::named(&format!("SubgroupAvc{name}INTEL"));
    if let Some(op) = named(format!("{unit}{action}")) {
        return Some(AvcFunction { op, there: None, back: None });
    }
    let is_payload = action.starts_with("Set");
    let there = named(format!("{unit}ConvertToMce{}", if is_payload { "Payload" } else { "Result" }))?;
    let back = named(format!("MceConvertTo{unit}Payload")).filter(|_| is_payload);
    Some(AvcFunction { op: named(format!("Mce{action}"))?, there: Some(there), back })
}
