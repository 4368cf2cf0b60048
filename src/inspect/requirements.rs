//! The capabilities and extensions of a report, each with what needs it.

use crate::error::Place;
use crate::spirv::needs::{self, Need, Request, Scope};
use crate::spirv::{Capability, Module};
use rustc_hash::FxHashSet;

/// A capability or an extension.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Requirement {
    /// Its name.
    pub name: String,
    /// The first construct that needs it, with its place. `None` if no rule that the translator knows asks for it.
    pub needed_by: Option<String>,
}

/// The capabilities and the extensions. Those of the narrow types that are needed and not declared are `problems`.
pub(super) fn list(module: &Module, problems: &mut Vec<String>) -> (Vec<Requirement>, Vec<Requirement>) {
    let requests = needs::scan(module, Scope::All);
    let explain = |request: &Request| match module.place_of(request.culprit) {
        Some(Place::Binary(place)) => format!("{}, at {place}", request.cause),
        _ => request.cause.to_string(),
    };
    let mut seen = FxHashSet::default();
    let declared: Vec<Capability> = module.capabilities().filter(|&capability| seen.insert(capability)).collect();
    let user = |capability: Capability| {
        let direct = requests.iter().find(|request| request.need == capability.into());
        let implied = needs::implied_by(capability);
        let by_any = |all: &[Capability]| {
            requests.iter().find(|request| request.need.capabilities().iter().any(|c| all.contains(c)))
        };
        // What only this capability declares, though implicitly, is a reason for it too.
        let only_here: Vec<Capability> = implied.into_iter().filter(|implied| !seen.contains(implied)).collect();
        direct.or_else(|| by_any(&[capability])).or_else(|| by_any(&only_here))
    };
    let capabilities = declared
        .iter()
        .map(|&capability| Requirement { name: format!("{capability:?}"), needed_by: user(capability).map(explain) })
        .collect();

    let available: FxHashSet<Capability> = declared.iter().copied().flat_map(needs::implied_by).collect();
    let mut names = FxHashSet::default();
    let known: Vec<_> = declared.iter().copied().filter(|capability| capability.info().is_some()).collect();
    let extensions = module.extensions().filter(|name| names.insert(name.clone())).map(|name| {
        let mut brought = known.iter().copied().filter(|&capability| needs::extensions_of(capability).contains(&name.as_str()));
        let is_direct = |request: &&Request| matches!(request.need, Need::Feature { extensions, .. } if extensions.contains(&name.as_str()));
        let needed_by = brought.next().map(|capability| format!("the capability {capability:?}"));
        Requirement { needed_by: needed_by.or_else(|| requests.iter().find(is_direct).map(explain)), name }
    });
    let extensions = extensions.collect();

    for request in needs::scan(module, Scope::Added) {
        if let alternatives @ [first, ..] = request.need.capabilities()
            && !alternatives.iter().any(|capability| available.contains(capability))
        {
            problems.push(format!("the capability {first:?} is not declared, and is needed by {}", explain(&request)));
        }
    }
    (capabilities, extensions)
}
