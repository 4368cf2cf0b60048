//! Which narrow types and conversions are replaced by integer code.

use crate::error::{Error, ErrorKind};
use crate::spirv::Family;
use std::str::FromStr;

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
}

impl FromStr for Emulation {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        list.split(',').map(str::trim).try_fold(Self::default(), |set, name| match Family::named(name) {
            Some(family) => Ok(Self(set.0 | 1 << family as u8)),
            None if name == "all" => Ok(Self::ALL),
            None => Err(Error::new(ErrorKind::Options, format!("`{name}` is nothing that can be emulated"))
                .with_help(format!("choose from all, {}", Family::names().join(", ")))),
        })
    }
}
