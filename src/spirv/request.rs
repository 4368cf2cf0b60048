//! What a module must declare, and the construct that is the reason.

use super::grammar::Kind;
use super::{Capability, Id, Op, Version};
use std::fmt;

/// Something that a module must declare.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    Capability(Capability),
    /// Any one of several capabilities.
    OneOf(&'static [Capability]),
    /// Any one of `extensions`, or else at least the `version`.
    Feature {
        extensions: &'static [&'static str],
        version: Option<Version>,
    },
}

impl Need {
    pub(crate) fn version(version: Version) -> Self {
        Self::Feature { extensions: &[], version: Some(version) }
    }

    /// The capabilities of which one is needed. There are none for a feature.
    pub(crate) fn capabilities(&self) -> &[Capability] {
        match self {
            Self::Capability(capability) => std::slice::from_ref(capability),
            Self::OneOf(alternatives) => alternatives,
            Self::Feature { .. } => &[],
        }
    }

    pub(crate) fn extension(alternatives: &'static [&'static str]) -> Self {
        Self::Feature { extensions: alternatives, version: None }
    }
}

impl From<Capability> for Need {
    fn from(capability: Capability) -> Self {
        Self::Capability(capability)
    }
}

/// The construct that has a need.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Instruction(Op),
    Enumerant(Kind, &'static str),
    /// A noun phrase, such as "a 64-bit atomic".
    Phrase(&'static str),
    /// A call of the function with this name.
    Call(&'static str),
}

impl From<&'static str> for Cause {
    fn from(phrase: &'static str) -> Self {
        Self::Phrase(phrase)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Instruction(op) => write!(f, "{op:?}"),
            Self::Enumerant(kind, name) => write!(f, "{kind:?} {name}"),
            Self::Phrase(phrase) => f.write_str(phrase),
            Self::Call(name) => write!(f, "`{name}`"),
        }
    }
}

/// A need, with the first construct that has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) need: Need,
    pub(crate) cause: Cause,
    /// The id to show as the place.
    pub(crate) culprit: Option<Id>,
}
