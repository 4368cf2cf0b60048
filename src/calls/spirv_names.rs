//! The `__spirv_` functions and variables that stand for instructions and built-in variables.
//!
//! `__spirv_Name` is `OpName`, and `__spirv_ocl_name` is that instruction of OpenCL.std. The arguments are the
//! operands in the grammar's order, with literals as constants. [`Suffixes`] may follow the name.

use std::borrow::Cow;

use super::{Mapping, Pair, both};
use crate::error::Result;
use crate::mangle;
use crate::spirv::{BuiltIn, FPRoundingMode, LinkageType, Module, Op, StorageClass, Type, symbols};

pub(crate) const PREFIX: &str = "__spirv_";
pub(crate) const OPENCL_PREFIX: &str = "__spirv_ocl_";
/// A variable, or a function that takes the index of a component if there are three.
pub(crate) const BUILT_IN_PREFIX: &str = "__spirv_BuiltIn";

/// An instruction without its `Op`, or nothing if the grammar lacks it. Runtimes know one that has been renamed by
/// the name that it first had.
pub(crate) fn name_of(op: Op) -> Cow<'static, str> {
    let name = op.info().map_or("", |info| info.name());
    let stem = match op {
        Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT => name.strip_suffix("EXT"),
        _ => name.strip_suffix("ALTERA"),
    };
    match stem {
        Some(stem) => format!("{stem}INTEL").into(),
        None if op.is_integer_dot() => format!("{name}KHR").into(),
        None => name.into(),
    }
}

/// The name of the variable or function for `built_in`. The masks keep the names that they had in their extension.
pub(crate) fn built_in_name(built_in: BuiltIn) -> String {
    let vendor = if built_in_type(built_in) == BuiltInType::Mask { "KHR" } else { "" };
    format!("{BUILT_IN_PREFIX}{built_in:?}{vendor}")
}

/// The own names of the imported functions that look like instructions, sorted. Only a library can define them.
pub(crate) fn imported_instructions(module: &Module) -> Result<Vec<String>> {
    let imports = symbols::with_linkage(module, |linkage| linkage == LinkageType::Import)?;
    let functions = imports.iter().filter(|symbol| matches!(module.ty(symbol.ty), Type::Function { .. }));
    let names = functions.filter_map(|symbol| mangle::own_name(str::from_utf8(&symbol.name).ok()?));
    let mut names: Vec<String> = names.filter(|name| name.starts_with(PREFIX)).map(String::from).collect();
    names.sort_unstable();
    names.dedup();
    Ok(names)
}

/// The ends of the names of conversions, in OpenCL C too.
pub(crate) const ROUNDING: &[Pair<&str, FPRoundingMode>] = &[
    both("rte", FPRoundingMode::RTE),
    both("rtz", FPRoundingMode::RTZ),
    both("rtp", FPRoundingMode::RTP),
    both("rtn", FPRoundingMode::RTN),
];

/// The ends of the names of `GenericCastToPtrExplicit`.
pub(crate) const CAST_TARGETS: &[Pair<&str, StorageClass>] = &[
    both("ToGlobal", StorageClass::CrossWorkgroup),
    both("ToLocal", StorageClass::Workgroup),
    both("ToPrivate", StorageClass::Function),
];

/// What may follow a name, each part after a `_`, in this order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Suffixes {
    /// `_Ruint4` and the like name the result type. Only its sign adds to what the signature says.
    pub(crate) unsigned_result: Option<bool>,
    /// `_sat`
    pub(crate) saturated: bool,
    pub(crate) rounding: Option<FPRoundingMode>,
}

impl Suffixes {
    /// Reads `text`, which is empty or starts with `_`, if it is all suffixes. Producers also keep overloads apart by
    /// parts that start with a digit, or by a result type with underscores of its own.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut suffixes = Suffixes::default();
        for part in text.split('_').filter(|part| !part.is_empty()) {
            if let Some(result) = part.strip_prefix('R') {
                suffixes.unsigned_result = Some(result.starts_with('u'));
            } else if part == "sat" {
                suffixes.saturated = true;
            } else if part.starts_with("rt") {
                suffixes.rounding = Some(ROUNDING.to_spirv(part)?);
            } else if suffixes.unsigned_result.is_none()
                && CAST_TARGETS.to_spirv(part).is_none()
                && !part.starts_with(|c: char| c.is_ascii_digit())
            {
                return None;
            }
        }
        Some(suffixes)
    }
}

/// The type of a built-in variable of a kernel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BuiltInType {
    /// Three of `size_t`.
    Sizes,
    Size,
    /// A 32-bit integer.
    Int,
    /// Four 32-bit integers.
    Mask,
}

pub(crate) fn built_in_type(built_in: BuiltIn) -> BuiltInType {
    match built_in {
        BuiltIn::GlobalInvocationId
        | BuiltIn::GlobalSize
        | BuiltIn::GlobalOffset
        | BuiltIn::LocalInvocationId
        | BuiltIn::WorkgroupId
        | BuiltIn::WorkgroupSize
        | BuiltIn::EnqueuedWorkgroupSize
        | BuiltIn::NumWorkgroups => BuiltInType::Sizes,
        BuiltIn::GlobalLinearId | BuiltIn::LocalInvocationIndex => BuiltInType::Size,
        BuiltIn::SubgroupEqMask
        | BuiltIn::SubgroupGeMask
        | BuiltIn::SubgroupGtMask
        | BuiltIn::SubgroupLeMask
        | BuiltIn::SubgroupLtMask => BuiltInType::Mask,
        _ => BuiltInType::Int,
    }
}
