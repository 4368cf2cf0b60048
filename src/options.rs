//! The options of a translation.

mod emulation;

pub use emulation::Emulation;

use crate::error::{Error, ErrorKind};
use crate::passes::link::Library;
use crate::spirv::{Version, grammar};
use std::{collections::BTreeMap, str::FromStr};

/// How to translate. Start from [`Options::default`] and set the fields that matter.
///
/// ```
/// let mut options = spirv_translate::Options::default();
/// options.extensions = "-all,+SPV_EXT_float8".parse()?;
/// options.max_version = Some(spirv_translate::Version::V1_4);
/// # Ok::<(), spirv_translate::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The extensions that the SPIR-V may use, be it the output or the input.
    pub extensions: Extensions,
    /// The highest version that the SPIR-V may have.
    pub max_version: Option<Version>,
    /// To SPIR-V: the narrow types and conversions to replace by integer code.
    pub emulate: Emulation,
    /// To SPIR-V: libraries whose exports give the imports of the same name their parameter attributes.
    pub link_against: Vec<Library>,
    /// To SPIR-V: an LLVM intrinsic that has no translation becomes an import if its name starts with one of these.
    pub unknown_intrinsics: Vec<String>,
    /// To SPIR-V: which kernels get the `ContractionOff` execution mode.
    pub contraction: Contraction,
    /// Both ways: carry the attributes and metadata that SPIR-V has no form for, as `NonSemantic.AuxData`.
    pub preserve_auxdata: bool,
    /// To builtins: give each builtin one vector lane for each value, even where the module packs them.
    pub unpacked: bool,
    /// To LLVM IR: the names of the calls that stand for SPIR-V instructions.
    pub call_names: CallNames,
    /// To LLVM IR: turn specialisation constants into plain ones. The map gives bit patterns by `SpecId`; a constant
    /// that it lacks takes its default. With `None` they stay specialisable.
    pub specialize: Option<BTreeMap<u32, u64>>,
}

impl Options {
    pub(crate) fn version_limit(&self) -> Version {
        self.max_version.unwrap_or(Version::LATEST)
    }
}

/// Whether a runtime may fuse a kernel's floating-point operations.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contraction {
    /// Where the IR allows it.
    #[default]
    On,
    /// Never.
    Off,
    /// Always.
    Fast,
}

/// How LLVM IR names a call that stands for a SPIR-V instruction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CallNames {
    /// `__spirv_*`, the form known as SPV-IR.
    #[default]
    Spirv,
    /// The builtins of OpenCL C 1.2, where there is one.
    OpenCl12,
    /// The builtins of OpenCL C 2.0, where there is one.
    OpenCl20,
}

impl FromStr for Contraction {
    type Err = Error;

    /// `on`, `off` or `fast`.
    fn from_str(name: &str) -> Result<Self, Error> {
        choose("mode of contraction", name, [("on", Self::On), ("off", Self::Off), ("fast", Self::Fast)])
    }
}

impl FromStr for CallNames {
    type Err = Error;

    /// `SPV-IR`, `CL1.2` or `CL2.0`.
    fn from_str(name: &str) -> Result<Self, Error> {
        choose(
            "target environment",
            name,
            [("SPV-IR", Self::Spirv), ("CL1.2", Self::OpenCl12), ("CL2.0", Self::OpenCl20)],
        )
    }
}

fn choose<T: Copy, const N: usize>(what: &str, name: &str, choices: [(&str, T); N]) -> Result<T, Error> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        Error::new(ErrorKind::Options, format!("`{name}` is no {what}"))
            .with_help(format!("choose from {}", choices.map(|choice| choice.0).join(", ")))
    })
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
/// left to right: `-NAME` forbids an extension, and `+NAME` allows it for hints too.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Extensions {
    others: Permission,
    named: BTreeMap<String, Permission>,
}

impl Extensions {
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
        help.extend(Emulation::list_without(name).map(|list| format!("; if not, use `--emulate={list}`")));
        Error::new(ErrorKind::NotAllowed, format!("{what} needs the extension {name}, which is not allowed"))
            .with_help(help)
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
            if name == "all" {
                extensions = Self { others: permission, named: BTreeMap::new() };
            } else {
                check_name(name)?;
                extensions.named.insert(name.to_owned(), permission);
            }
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
    let distance = |known: &str| strsim::damerau_levenshtein(&known.to_lowercase(), &name.to_lowercase());
    match known.iter().map(|known| (distance(known), known)).min() {
        Some((distance, nearest)) if distance <= SLIP || !name.starts_with("SPV_") => {
            Err(Error::new(ErrorKind::Options, format!("unknown extension `{name}`"))
                .with_help(format!("did you mean `{nearest}`?")))
        }
        _ => Ok(()),
    }
}
