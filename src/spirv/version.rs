//! SPIR-V versions.

use crate::error::{Error, ErrorKind};
use std::{fmt, str::FromStr};

/// A version of SPIR-V. It parses from, and prints as, `1.4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    minor: u8,
}

impl Version {
    /// SPIR-V 1.0.
    pub const V1_0: Self = Self { minor: 0 };
    /// SPIR-V 1.1.
    pub const V1_1: Self = Self { minor: 1 };
    /// SPIR-V 1.2.
    pub const V1_2: Self = Self { minor: 2 };
    /// SPIR-V 1.3.
    pub const V1_3: Self = Self { minor: 3 };
    /// SPIR-V 1.4.
    pub const V1_4: Self = Self { minor: 4 };
    /// SPIR-V 1.5.
    pub const V1_5: Self = Self { minor: 5 };
    /// SPIR-V 1.6.
    pub const V1_6: Self = Self { minor: 6 };

    pub(crate) const LATEST: Self = Self::V1_6;

    fn all() -> impl Iterator<Item = Self> {
        (0..=Self::LATEST.minor).map(|minor| Self { minor })
    }

    pub(crate) fn from_word(word: u32) -> Option<Self> {
        Self::all().find(|version| version.word() == word)
    }

    pub(crate) fn minor(self) -> u8 {
        self.minor
    }

    /// The version as a module's header has it.
    pub(crate) fn word(self) -> u32 {
        u32::from_be_bytes([0, 1, self.minor, 0])
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::all().find(|version| version.to_string() == text).ok_or_else(|| {
            Error::new(ErrorKind::Options, format!("`{text}` is not a version of SPIR-V"))
                .with_help(format!("give one from 1.0 to {}", Self::LATEST))
        })
    }
}
