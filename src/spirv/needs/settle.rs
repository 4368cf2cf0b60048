//! Declares what a module needs, within what the options allow.

use super::scan::{TRACKED, float_atomic_extensions};
use super::{Cause, Need, Request, Scope, scan};
use crate::error::{Error, ErrorKind, Result};
use crate::spirv::{
    Allowed, Capability, Each, Id, Literal, Module, Op, Permission, Section, StorageClass, Stream, Version,
    least_version, view,
};
use foldhash::HashSet;
use smallvec::{SmallVec, smallvec};

/// `capability` and those that it declares implicitly.
pub(crate) fn implied_by(capability: Capability) -> SmallVec<[Capability; 8]> {
    let mut all: SmallVec<[Capability; 8]> = smallvec![capability];
    let mut next = 0;
    while let Some(info) = all.get(next).map(|capability| capability.info()) {
        all.extend_from_slice(info.map_or(&[], |info| info.requires.capabilities()));
        next += 1;
    }
    all
}

/// The extensions of which one brings `capability`.
pub(crate) fn extensions_of(capability: Capability) -> &'static [&'static str] {
    capability.info().map_or(&[], |info| info.requires.extensions())
}

/// Makes the capabilities, extensions and version of `module` those that it needs, or refuses it.
///
/// A decoded module keeps what it declared, except for the tracked capabilities that it no longer needs.
pub(crate) fn settle(module: &mut Module, allowed: Allowed<'_>) -> Result<()> {
    let mut requests = scan(module, Scope::Added);
    withdraw_unneeded(module, &mut requests);
    // A choice is made last, since something else may need one of its alternatives.
    requests.sort_by_key(|request| match request.need {
        Need::Capability(_) => 0,
        Need::OneOf(_) => 1,
        Need::Feature { extensions, .. } => 2 + extensions.len().min(1),
    });
    let declared = module.available_capabilities();
    let extensions = module.extensions().collect();
    let mut settler = Settler { module, allowed, declared, extensions };
    requests.into_iter().try_for_each(|request| settler.satisfy(request))?;
    if !module.is_decoded() && module.version < Version::V1_4 {
        trim_interfaces(module);
    }
    check(module, allowed)
}

/// Refuses a module that declares an extension or has a version that the options do not allow.
pub(crate) fn check(module: &Module, allowed: Allowed<'_>) -> Result<()> {
    if let Some(name) = module.extensions().find(|name| allowed.extensions.permission(name) == Permission::Never) {
        let brings = |capability: &Capability| extensions_of(*capability).contains(&name.as_str());
        let user = scan(module, Scope::All).into_iter().find(|request| match request.need {
            Need::Feature { extensions, .. } => extensions.contains(&name.as_str()),
            need => need.capabilities().iter().any(brings),
        });
        let (cause, culprit) = user.map_or((Cause::Phrase("the module"), None), |user| (user.cause, user.culprit));
        return Err(allowed.extensions.refusal(&cause.to_string(), &name).about(culprit));
    }
    if module.version > allowed.version {
        return Err(version_refusal("the module", module.version, allowed));
    }
    Ok(())
}

/// A module that is built here lists every variable that an entry point uses, since its version is not yet known.
/// Before 1.4, only inputs and outputs belong there.
fn trim_interfaces(module: &mut Module) {
    let is_external = |id: &Id| {
        let class = module.global(*id).map(|variable| view::Variable::of(variable).storage_class);
        matches!(class, Some(StorageClass::Input | StorageClass::Output))
    };
    let mut trimmed = Stream::default();
    for entry in module.section(Section::EntryPoints).iter().map(view::EntryPoint::of) {
        let interface = entry.interface.iter().copied().filter(is_external);
        trimmed.push(Op::EntryPoint, (entry.model, entry.function, entry.name, Each(interface)));
    }
    module.put(Section::EntryPoints, trimmed);
}

fn version_refusal(what: &str, version: Version, allowed: Allowed<'_>) -> Error {
    let limit = allowed.version;
    Error::new(ErrorKind::NotAllowed, format!("{what} needs SPIR-V {version}, but {limit} is the highest allowed"))
        .with_help(format!("allow it with `--max-version {version}`, or produce the input for {limit}"))
}

fn withdraw_unneeded(module: &mut Module, requests: &mut Vec<Request>) {
    let needed: HashSet<Capability> =
        requests.iter().flat_map(|request| request.need.capabilities()).copied().collect();
    let is_unneeded = |capability: &Capability| TRACKED.contains(capability) && !needed.contains(capability);
    let withdrawn: HashSet<Capability> = module.capabilities().filter(is_unneeded).collect();
    module.section_mut(Section::Capabilities).retain(|inst| {
        view::Capability::matching(inst).is_none_or(|declared| !withdrawn.contains(&declared.capability))
    });
    // Matrices may remain whose capability was declared only implicitly.
    if withdrawn.iter().any(|&capability| implied_by(capability).contains(&Capability::CooperativeMatrixKHR)) {
        let cause = Cause::Instruction(Op::TypeCooperativeMatrixKHR);
        requests.push(Request { need: Capability::CooperativeMatrixKHR.into(), cause, culprit: None });
    }
    // The extensions of the tracked capabilities bring nothing else, so each goes with the last of its capabilities.
    let kept: HashSet<&str> = module.capabilities().flat_map(implied_by).flat_map(extensions_of).copied().collect();
    let is_idle = |name: &str| !kept.contains(name) && TRACKED.iter().any(|&c| extensions_of(c).contains(&name));
    module
        .section_mut(Section::Extensions)
        .retain(|inst| view::Extension::matching(inst).is_none_or(|declared| !is_idle(&declared.name.to_string())));
}

struct Settler<'a> {
    module: &'a mut Module,
    allowed: Allowed<'a>,
    /// The capabilities that the module declares so far, explicitly or implicitly.
    declared: HashSet<Capability>,
    extensions: HashSet<String>,
}

impl Settler<'_> {
    fn satisfy(&mut self, request: Request) -> Result<()> {
        match request.need {
            Need::Capability(capability) => self.declare(capability, request),
            Need::OneOf(alternatives) if alternatives.iter().any(|choice| self.declared.contains(choice)) => Ok(()),
            Need::OneOf(alternatives) => match alternatives.iter().min_by_key(|&&choice| self.cost(choice)) {
                Some(&choice) => self.declare(choice, request),
                None => Ok(()),
            },
            Need::Feature { extensions, version } => self.enable(extensions, version, request),
        }
    }

    /// Orders alternatives: one of the module's own family, then one in the core, then one whose extension is allowed.
    fn cost(&self, capability: Capability) -> (bool, Option<std::cmp::Reverse<Permission>>) {
        let other_family = if self.module.is_kernel() { Capability::Shader } else { Capability::Kernel };
        let version = capability.info().and_then(|info| info.requires.version);
        let permissions = extensions_of(capability).iter().map(|name| self.allowed.permission(name));
        let in_core = version.is_some_and(|version| version <= self.allowed.version);
        let permission = std::cmp::Reverse(permissions.max().unwrap_or(Permission::Never));
        (implied_by(capability).contains(&other_family), (!in_core).then_some(permission))
    }

    fn declare(&mut self, capability: Capability, request: Request) -> Result<()> {
        // Readers look for the capability of a narrow type itself, even where another one implies it.
        let is_explicit = |module: &Module| module.capabilities().any(|declared| declared == capability);
        let explicit = TRACKED.contains(&capability) || !self.module.is_decoded();
        if self.declared.contains(&capability) && (!explicit || is_explicit(self.module)) {
            return Ok(());
        }
        self.module.section_mut(Section::Capabilities).push(Op::Capability, capability);
        for implied in implied_by(capability) {
            self.declared.insert(implied);
            if let Some(info) = implied.info() {
                self.enable(info.requires.extensions(), info.requires.version, request)?;
            }
        }
        // The grammar does not say that its extension must stand beside the one that it builds on.
        if capability == Capability::AtomicFloat16AddEXT {
            self.enable(float_atomic_extensions(Op::AtomicFAddEXT), None, request)?;
        }
        Ok(())
    }

    fn enable(&mut self, extensions: &[&str], version: Option<Version>, request: Request) -> Result<()> {
        let is_declared = extensions.iter().any(|&name| self.extensions.contains(name));
        if is_declared || version.is_some_and(|version| version <= self.module.version) {
            return Ok(());
        }
        // Runtimes know an extension by the name that Intel first gave it, and not yet by a later one.
        let rank = |name: &&&str| {
            std::cmp::Reverse((self.allowed.extensions.permission(name), name.starts_with("SPV_INTEL_")))
        };
        let extension =
            extensions.iter().min_by_key(rank).map(|&name| (name, self.allowed.extensions.permission(name)));
        let what = || request.cause.to_string();
        match (extension, version) {
            (None | Some((_, Permission::Never | Permission::IfNeeded)), Some(version))
                if version <= self.allowed.version =>
            {
                self.module.version = version;
            }
            (Some((name, Permission::Never)), _) => {
                return Err(self.allowed.extensions.refusal(&what(), name).about(request.culprit));
            }
            (Some((name, _)), _) => {
                if least_version(name) > self.allowed.version {
                    return Err(version_refusal(&what(), least_version(name), self.allowed).about(request.culprit));
                }
                self.module.version = self.module.version.max(least_version(name));
                self.module.section_mut(Section::Extensions).push(Op::Extension, Literal(name.as_bytes()));
                self.extensions.insert(name.to_owned());
            }
            (None, Some(version)) => return Err(version_refusal(&what(), version, self.allowed).about(request.culprit)),
            (None, None) => {}
        }
        Ok(())
    }
}
