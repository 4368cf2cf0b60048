//! Which narrow types and conversions are replaced by integer code.

use crate::builtins::Family;
use crate::error::{Error, ErrorKind};
use std::str::FromStr;

/// Each family, with its name and the extensions that offer it.
const FAMILIES: [(Family, &str, &[&str]); 8] = [
    (Family::Float8, "float8", &["SPV_EXT_float8"]),
    (Family::Float6, "float6", &[MICROSCALING]),
    (Family::Float4, "float4", &[MICROSCALING, "SPV_INTEL_float4"]),
    (Family::E8M0, "e8m0", &[MICROSCALING]),
    (Family::MXInt8, "mxint8", &[MICROSCALING]),
    (Family::Int4, "int4", &["SPV_INTEL_int4"]),
    (
        Family::BFloat16,
        "bfloat16",
        &["SPV_KHR_bfloat16", "SPV_INTEL_bfloat16_arithmetic", "SPV_INTEL_bfloat16_conversion"],
    ),
    (Family::FpConversions, "fp-conversions", &["SPV_INTEL_fp_conversions"]),
];

const MICROSCALING: &str = "SPV_EXT_ocp_microscaling_types";

/// What to replace by integer code that gives the same bits, for a device that lacks it. By default, nothing.
///
/// It parses from `all`, or from a list such as `float8,int4`. The names are `float8`, `float6`, `float4`, `e8m0`,
/// `mxint8`, `int4`, `bfloat16` and `fp-conversions`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Emulation(
    /// A bit for each [`Family`].
    u8,
);

impl Emulation {
    /// Every narrow type and conversion.
    pub const ALL: Self = Self(u8::MAX);

    pub(crate) fn has(self, family: Family) -> bool {
        self.0 & 1 << family as u8 != 0
    }

    /// The list that does away with the need for `extension`, if there is one.
    pub(super) fn list_without(extension: &str) -> Option<String> {
        let names: Vec<&str> = FAMILIES.iter().filter(|row| row.2.contains(&extension)).map(|row| row.1).collect();
        (!names.is_empty()).then(|| names.join(","))
    }
}

impl FromStr for Emulation {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        list.split(',').map(str::trim).try_fold(Self::default(), |set, name| {
            match FAMILIES.iter().find(|row| row.1 == name) {
                Some(&(family, ..)) => Ok(Self(set.0 | 1 << family as u8)),
                None if name == "all" => Ok(Self::ALL),
                None => Err(Error::new(ErrorKind::Options, format!("`{name}` is nothing that can be emulated"))
                    .with_help(format!("choose from all, {}", FAMILIES.map(|row| row.1).join(", ")))),
            }
        })
    }
}
