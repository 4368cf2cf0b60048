//! Which narrow types and conversions are replaced by integer code.

use crate::error::{Error, ErrorKind};
use std::str::FromStr;

/// One thing that a device may lack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feature {
    Float8,
    Float6,
    Float4,
    E8M0,
    MxInt8,
    Int4,
    BFloat16,
    FpConversions,
}

/// Each feature, with its name and the extensions that offer it.
const FEATURES: [(Feature, &str, &[&str]); 8] = [
    (Feature::Float8, "float8", &["SPV_EXT_float8"]),
    (Feature::Float6, "float6", &[MICROSCALING]),
    (Feature::Float4, "float4", &[MICROSCALING, "SPV_INTEL_float4"]),
    (Feature::E8M0, "e8m0", &[MICROSCALING]),
    (Feature::MxInt8, "mxint8", &[MICROSCALING]),
    (Feature::Int4, "int4", &["SPV_INTEL_int4"]),
    (
        Feature::BFloat16,
        "bfloat16",
        &["SPV_KHR_bfloat16", "SPV_INTEL_bfloat16_arithmetic", "SPV_INTEL_bfloat16_conversion"],
    ),
    (Feature::FpConversions, "fp-conversions", &["SPV_INTEL_fp_conversions"]),
];

const MICROSCALING: &str = "SPV_EXT_ocp_microscaling_types";

/// What to replace by integer code that gives the same bits, for a device that lacks it. By default, nothing.
///
/// It parses from `all`, or from a list such as `float8,int4`. The names are `float8`, `float6`, `float4`, `e8m0`,
/// `mxint8`, `int4`, `bfloat16` and `fp-conversions`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Emulation(u8);

impl Emulation {
    /// Every narrow type and conversion.
    pub const ALL: Self = Self(u8::MAX);

    pub(crate) fn has(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u8 != 0
    }

    /// The list that does away with the need for `extension`, if there is one.
    pub(super) fn list_without(extension: &str) -> Option<String> {
        let names: Vec<&str> = FEATURES.iter().filter(|row| row.2.contains(&extension)).map(|row| row.1).collect();
        (!names.is_empty()).then(|| names.join(","))
    }
}

impl FromStr for Emulation {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        list.split(',').map(str::trim).try_fold(Self::default(), |set, name| {
            match FEATURES.iter().find(|row| row.1 == name) {
                Some(&(feature, ..)) => Ok(Self(set.0 | 1 << feature as u8)),
                None if name == "all" => Ok(Self::ALL),
                None => Err(Error::new(ErrorKind::Options, format!("`{name}` is nothing that can be emulated"))
                    .with_help(format!("choose from all, {}", FEATURES.map(|row| row.1).join(", ")))),
            }
        })
    }
}
