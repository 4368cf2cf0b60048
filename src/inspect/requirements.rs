//! The capabilities and extensions of a report, each with what needs it.

use crate::error::Place;
use crate::spirv::needs::{self, Need, Request, Scope};
use crate::spirv::{Capability, Module};
use foldhash::HashSet;

/// A capability or an extension.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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
    let mut seen = HashSet::default();
    let declared: Vec<Capability> = module.capabilities().filter(|&capability| seen.insert(capability)).collect();
    let capabilities = declared.iter().map(|&capability| Requirement {
        name: format!("{capability:?}"),
        needed_by: user_of(capability, &seen, &requests).map(|request| explain(module, request)),
    });
    let available = module.available_capabilities();
    for request in needs::scan(module, Scope::Added) {
        if let alternatives @ [first, ..] = request.need.capabilities()
            && !alternatives.iter().any(|capability| available.contains(capability))
        {
            let user = explain(module, &request);
            problems.push(format!("the capability {first:?} is not declared, and is needed by {user}"));
        }
    }
    (capabilities.collect(), extensions(module, &declared, &requests))
}

/// The request that is the best reason for `capability`, one of those `declared`.
fn user_of<'a>(capability: Capability, declared: &HashSet<Capability>, all: &'a [Request]) -> Option<&'a Request> {
    let met_by = |offered: &[Capability]| {
        all.iter().find(|request| request.need.capabilities().iter().any(|needed| offered.contains(needed)))
    };
    // What only this capability declares, though implicitly, is a reason for it too.
    let only_here: Vec<Capability> =
        needs::implied_by(capability).into_iter().filter(|implied| !declared.contains(implied)).collect();
    let direct = all.iter().find(|request| request.need == capability.into());
    direct.or_else(|| met_by(&[capability])).or_else(|| met_by(&only_here))
}

fn extensions(module: &Module, declared: &[Capability], requests: &[Request]) -> Vec<Requirement> {
    // A module may declare any number of unknown capabilities, and they bring no extension.
    let known: Vec<Capability> = declared.iter().copied().filter(|capability| capability.info().is_some()).collect();
    let needed_by = |name: &str| {
        let is_direct =
            |request: &&Request| matches!(request.need, Need::Feature { extensions, .. } if extensions.contains(&name));
        match known.iter().find(|&&capability| needs::extensions_of(capability).contains(&name)) {
            Some(capability) => Some(format!("the capability {capability:?}")),
            None => requests.iter().find(is_direct).map(|request| explain(module, request)),
        }
    };
    let mut seen = HashSet::default();
    let names = module.extensions().filter(|name| seen.insert(name.clone()));
    names.map(|name| Requirement { needed_by: needed_by(&name), name }).collect()
}

fn explain(module: &Module, request: &Request) -> String {
    match request.culprit.and_then(|id| module.place_of(id)).and_then(Place::into_words) {
        Some(place) => format!("{}, at {place}", request.cause),
        None => request.cause.to_string(),
    }
}
