//! The capabilities, extensions and version that a module needs, and why.
//!
//! They are derived from the finished module, so a pass need not think of them. It calls [`Module::request`] only
//! for what neither the grammar nor the rules in `scan` can see.

mod scan;
mod settle;

pub(crate) use super::request::{Cause, Need, Request};
pub(crate) use scan::{Scope, float_atomic_extensions, scan};
pub(crate) use settle::{check, extensions_of, implied_by, settle};

use super::{Capability, Id, Module, Section, view};
use crate::presized;
use foldhash::HashSet;

impl Module {
    /// The capabilities that the module declares, explicitly or implicitly.
    pub(crate) fn available_capabilities(&self) -> HashSet<Capability> {
        let mut available = presized::set();
        for capability in self.capabilities() {
            if !available.contains(&capability) {
                available.extend(implied_by(capability));
            }
        }
        available
    }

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
            .retain(|inst| view::Capability::matching(inst).is_none_or(|declared| declared.capability != capability));
        self.section_mut(Section::Extensions)
            .retain(|inst| !extensions.contains(&view::Extension::of(inst).name.to_string().as_str()));
    }

    /// Records that `what`, usually a noun phrase, has a need. `culprit` is the id to show if it is refused.
    pub(crate) fn request(&mut self, need: impl Into<Need>, what: impl Into<Cause>, culprit: impl Into<Option<Id>>) {
        let need = need.into();
        if self.requests.iter().all(|known| known.need != need) {
            self.requests.push(Request { need, cause: what.into(), culprit: culprit.into() });
        }
    }
}
