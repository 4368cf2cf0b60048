//! Whether a module declares the capabilities, extensions and version that it needs.

use super::context::Context;
use super::fault::{Checked, Fault, advised, ensure, fail};
use super::report::{Report, Site};
use crate::error::Result;
use crate::spirv::grammar::Kind;
use crate::spirv::needs::{self, Cause, Need, Request, Scope};
use crate::spirv::{Capability, Version};
use foldhash::HashSet;

/// The capabilities whose lack spirv-val does not notice, where only the prose of a specification asks for them.
const UNENFORCED: [Capability; 11] = [
    Capability::RoundedDivideSqrtINTEL,
    Capability::Float16,
    Capability::ImageBasic,
    Capability::ImageReadWrite,
    Capability::DotProductInput4x8Bit,
    Capability::AtomicFloat16AddEXT,
    Capability::AtomicFloat32AddEXT,
    Capability::AtomicFloat64AddEXT,
    Capability::AtomicFloat16MinMaxEXT,
    Capability::AtomicFloat32MinMaxEXT,
    Capability::AtomicFloat64MinMaxEXT,
];

struct Declared {
    capabilities: HashSet<Capability>,
    extensions: HashSet<String>,
    version: Version,
}

pub(super) fn check(context: &Context<'_>, report: &mut Report) -> Result<()> {
    let module = context.module;
    let declared = Declared {
        capabilities: module.available_capabilities(),
        extensions: module.extensions().collect(),
        version: module.version,
    };
    for info in module.capabilities().filter_map(Capability::info) {
        let need = Need::Feature { extensions: info.requires.extensions(), version: info.requires.version };
        report.note(declared.meets(need, Cause::Enumerant(Kind::Capability, info.name())), Site::Module)?;
    }
    for request in needs::scan(module, Scope::All) {
        let checked = declared.meets(request.need, request.cause);
        let site = request.culprit.map_or(Site::Module, Site::Near);
        match (module.is_kernel(), request.cause) {
            // A shader may declare a small type through the capabilities of its storage.
            (false, Cause::Phrase(_)) => {}
            _ if is_enforced(&request) => report.note(checked, site)?,
            _ => report.note(advised(checked), site)?,
        }
    }
    Ok(())
}

/// Whether spirv-val knows a need too. It lacks some of those that the specification gives only in prose.
fn is_enforced(request: &Request) -> bool {
    match (request.need, request.cause) {
        (Need::Capability(capability), _) if UNENFORCED.contains(&capability) => false,
        (_, Cause::Enumerant(Kind::BuiltIn, name)) => !["PointSize", "ClipDistance", "CullDistance"].contains(&name),
        (Need::Feature { .. }, Cause::Phrase(_)) => request.need != Need::version(Version::V1_1),
        _ => true,
    }
}

impl Declared {
    fn meets(&self, need: Need, cause: Cause) -> Checked {
        let Need::Feature { extensions, version } = need else {
            let alternatives = need.capabilities();
            let is_met = alternatives.iter().any(|capability| self.capabilities.contains(capability));
            return alternatives
                .first()
                .map_or(Ok(()), |&capability| ensure(is_met, || Fault::Capability { cause, capability }));
        };
        let is_met = version.is_some_and(|version| version <= self.version)
            || extensions.iter().any(|&extension| self.extensions.contains(extension));
        match (extensions.first(), version) {
            _ if is_met => Ok(()),
            (Some(&extension), _) => fail(Fault::Extension { cause, extension }),
            (None, Some(version)) => fail(Fault::Version { cause, version }),
            (None, None) => Ok(()),
        }
    }
}
