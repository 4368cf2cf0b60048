//! The capabilities, extensions and version that a module needs, and why.
//!
//! They are derived from the finished module, so a pass need not think of them. It calls [`Module::request`] only
//! for what neither the grammar nor the rules in `scan` can see.

mod scan;
mod settle;

pub(crate) use scan::{Scope, scan};
pub(crate) use settle::{check, extensions_of, implied_by, settle};

use super::{Capability, Id, Module, Op, Section, Version};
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
    Enumerant(super::grammar::Kind, &'static str),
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
    /// The id to show as the place, or 0.
    pub(crate) culprit: Id,
}

impl Module {
    /// Whether the input has declared `capability`, or a pass has requested it.
    pub(crate) fn declares(&self, capability: Capability) -> bool {
        self.capabilities().flat_map(implied_by).any(|declared| declared == capability)
            || self.requests.iter().any(|request| request.need == capability.into())
    }

    /// Takes back a capability that a pass has made needless, and its extensions, which must bring nothing else.
    pub(crate) fn withdraw(&mut self, capability: Capability) {
        let extensions = extensions_of(capability);
        self.requests.retain(|request| request.need != capability.into());
        self.section_mut(Section::Capabilities)
            .retain(|inst| inst.op() != Op::Capability || inst.operand(0) != capability.0);
        self.section_mut(Section::Extensions).retain(|inst| !extensions.contains(&inst.string(0).as_str()));
    }

    /// Records that `what`, usually a noun phrase, has a need. `culprit` is the id to show if it is refused, or 0.
    pub(crate) fn request(&mut self, need: impl Into<Need>, what: impl Into<Cause>, culprit: Id) {
        let need = need.into();
        if self.requests.iter().all(|known| known.need != need) {
            self.requests.push(Request { need, cause: what.into(), culprit });
        }
    }
}
