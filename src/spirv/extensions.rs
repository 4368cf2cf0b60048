//! What a module may declare: the extensions and the version that the user allows.

use super::family::Family;
use super::grammar;
use super::version::Version;
use crate::error::{Error, ErrorKind};
use std::{collections::BTreeMap, fmt, str::FromStr};

/// The bounds within which the needs of a module are settled.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Allowed<'a> {
    pub(crate) extensions: &'a Extensions,
    pub(crate) version: Version,
}

impl Allowed<'_> {
    /// What the user has said of an extension, unless it needs a later version than is allowed.
    pub(crate) fn permission(self, name: &str) -> Permission {
        if least_version(name) <= self.version { self.extensions.permission(name) } else { Permission::Never }
    }

    /// Whether the output should use the extension even for a hint.
    pub(crate) fn wants(self, name: &str) -> bool {
        self.permission(name) == Permission::Always
    }
}

/// The version that a module with this extension must have. The grammar does not say.
pub(crate) fn least_version(extension: &str) -> Version {
    match extension {
        "SPV_KHR_float_controls2" => Version::V1_2,
        "SPV_EXT_long_vector" | "SPV_KHR_cooperative_matrix" | "SPV_KHR_subgroup_rotate" => Version::V1_3,
        _ => validated_version(extension),
    }
}

/// The part of [`least_version`] that `spirv-val` enforces. Other producers overlook the rest.
pub(super) fn validated_version(extension: &str) -> Version {
    match extension {
        "SPV_KHR_vulkan_memory_model" | "SPV_QCOM_cooperative_matrix_conversion" => Version::V1_3,
        "SPV_EXT_mesh_shader"
        | "SPV_EXT_shader_invocation_reorder"
        | "SPV_KHR_opacity_micromap"
        | "SPV_KHR_workgroup_memory_explicit_layout"
        | "SPV_NV_cluster_acceleration_structure"
        | "SPV_NV_linear_swept_spheres"
        | "SPV_NV_shader_invocation_reorder"
        | "SPV_QCOM_image_processing"
        | "SPV_QCOM_image_processing2" => Version::V1_4,
        _ => Version::V1_0,
    }
}

/// What the user has said of an extension, from the least to the most willing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Permission {
    Never,
    /// Only for what the input cannot do without: not for a hint, nor where there is a plain equivalent.
    #[default]
    IfNeeded,
    Always,
}

/// Which extensions the output may use.
///
/// By default, those that the input cannot do without. It parses from a list such as `-all,+SPV_EXT_float8`, read from
/// left to right: `-NAME` forbids an extension, and `+NAME` allows it for hints too. It prints as such a list,
/// which is empty for the default.
///
/// ```
/// let extensions = spirv_translate::Extensions::none().with("SPV_EXT_float8")?;
/// assert_eq!(extensions.to_string(), "-all,+SPV_EXT_float8");
/// # Ok::<(), spirv_translate::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Extensions {
    others: Permission,
    named: BTreeMap<String, Permission>,
}

impl Extensions {
    /// Every extension, for hints too, as `+all`.
    pub fn all() -> Self {
        Self { others: Permission::Always, named: BTreeMap::new() }
    }

    /// No extension, as `-all`.
    pub fn none() -> Self {
        Self { others: Permission::Never, named: BTreeMap::new() }
    }

    /// Allows one more extension, as `+NAME`. A name that looks like a slip is refused.
    pub fn with(self, name: &str) -> Result<Self, Error> {
        self.permit(name, Permission::Always)
    }

    /// Forbids one extension, as `-NAME`. A name that looks like a slip is refused.
    pub fn without(self, name: &str) -> Result<Self, Error> {
        self.permit(name, Permission::Never)
    }

    fn permit(mut self, name: &str, permission: Permission) -> Result<Self, Error> {
        if name == "all" {
            return Ok(Self { others: permission, named: BTreeMap::new() });
        }
        check_name(name)?;
        self.named.insert(name.to_owned(), permission);
        Ok(self)
    }

    pub(crate) fn permission(&self, name: &str) -> Permission {
        self.named.get(name).copied().unwrap_or(self.others)
    }

    /// Whether the output may use the extension for something that needs it.
    pub(crate) fn allows(&self, name: &str) -> bool {
        self.permission(name) != Permission::Never
    }

    /// Whether the output should use the extension even for a hint.
    pub(crate) fn wants(&self, name: &str) -> bool {
        self.permission(name) == Permission::Always
    }

    /// Whether the user has switched the extension on by its own name, and not through `+all`.
    pub(crate) fn names(&self, name: &str) -> bool {
        self.named.get(name) == Some(&Permission::Always)
    }

    /// The error for `what`, which needs the extension `name` that is not allowed.
    pub(crate) fn refusal(&self, what: &str, name: &str) -> Error {
        let mut help = format!("if the device has it, add `+{name}` to the list of extensions (`--ext`)");
        help.extend(Family::list_without(name).map(|list| format!("; if not, use `--emulate={list}`")));
        Error::new(ErrorKind::NotAllowed, format!("{what} needs the extension {name}, which is not allowed"))
            .with_help(help)
    }
}

impl fmt::Display for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |(name, permission): (&str, Permission)| match permission {
            Permission::Never => Some(format!("-{name}")),
            Permission::IfNeeded => None,
            Permission::Always => Some(format!("+{name}")),
        };
        let named = self.named.iter().map(|(name, &permission)| (name.as_str(), permission));
        let items: Vec<String> = [("all", self.others)].into_iter().chain(named).filter_map(item).collect();
        f.write_str(&items.join(","))
    }
}

impl FromStr for Extensions {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let mut extensions = Self::default();
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (permission, name) = match item.split_at_checked(1) {
                Some(("+", name)) => (Permission::Always, name),
                Some(("-", name)) => (Permission::Never, name),
                _ => {
                    return Err(Error::new(ErrorKind::Options, format!("`{item}` starts with neither `+` nor `-`"))
                        .with_help(format!("write `+{item}` to allow the extension, or `-{item}` to forbid it")));
                }
            };
            extensions = extensions.permit(name, permission)?;
        }
        Ok(extensions)
    }
}

/// Refuses what looks like a slip. Any other `SPV_` name passes, since compiler drivers list extensions that are
/// retired, or newer than this grammar.
fn check_name(name: &str) -> Result<(), Error> {
    /// A name this few edits from a known one is taken for a misspelling of it.
    const SLIP: usize = 2;
    let known = grammar::extensions();
    if known.contains(&name) {
        return Ok(());
    }
    // A caller may pass a retired name with each module. A full search took 0.7 ms, five times a small translation.
    let may_matter = |known: &&&str| !name.starts_with("SPV_") || known.len().abs_diff(name.len()) <= SLIP;
    let lowercase = name.to_lowercase();
    let distance = |known: &str| strsim::osa_distance(&known.to_lowercase(), &lowercase);
    match known.iter().filter(may_matter).map(|known| (distance(known), known)).min() {
        Some((distance, nearest)) if distance <= SLIP || !name.starts_with("SPV_") => {
            Err(Error::new(ErrorKind::Options, format!("unknown extension `{name}`"))
                .with_help(format!("did you mean `{nearest}`?")))
        }
        _ => Ok(()),
    }
}
