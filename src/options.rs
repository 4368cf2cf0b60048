//! The options of a translation.

mod emulation;
mod names;

pub use emulation::Emulation;

use crate::error::{Error, ErrorKind};
use crate::growth::Allowance;
use crate::library::Library;
use crate::spirv::{Allowed, Extensions, Version};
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
    /// To SPIR-V: the narrow types and conversions to replace by plain code.
    pub emulate: Emulation,
    /// To SPIR-V: libraries whose exports give the imports of the same name their parameter attributes.
    pub link_against: Vec<Library>,
    /// To SPIR-V: an LLVM intrinsic that has no translation becomes an import if its name starts with one of these.
    pub unknown_intrinsics: Vec<String>,
    /// To SPIR-V: keep the hints that llvm-spirv keeps. A hint may then raise the version even without
    /// [`max_version`](Self::max_version), and fast-math flags go on comparisons, negations and calls in any version.
    pub keep_hints: bool,
    /// To SPIR-V: which kernels get the `ContractionOff` execution mode.
    pub contraction: Contraction,
    /// To SPIR-V: first turn the stack variables that are only loaded and stored into values, as `mem2reg` does.
    pub promote_variables: bool,
    /// To SPIR-V: carry `!kernel_arg_type` and `!kernel_arg_type_qual` in strings, which the way back reads.
    pub preserve_argument_types: bool,
    /// To SPIR-V, from LLVM IR: how much debug information to write, and in which format. To LLVM IR: [`DebugInfo::None`]
    /// leaves it out, and any other value keeps all that there is.
    pub debug_info: DebugInfo,
    /// To SPIR-V: also write the debug information that OpenCL runtimes read although spirv-val rejects it, such as the
    /// typedef of a struct.
    pub debug_extras: bool,
    /// To SPIR-V: also write the macros of debug information. The runtimes that are built on the Khronos translator 22
    /// or an earlier one crash on them.
    pub debug_macros: bool,
    /// Both ways: carry the attributes and metadata that SPIR-V has no form for, as `NonSemantic.AuxData`.
    pub preserve_auxdata: bool,
    /// Both ways: do not check the output. A fault of the translator, or of a builtin's call, then goes unnoticed.
    pub skip_check: bool,
    /// Both ways: list what was dropped or rewritten, in [`Translation::notes`](crate::Translation::notes).
    pub verbose: bool,
    /// Both ways: the most memory in bytes that the job may allocate, its output included. A job that may need more is
    /// refused with [`ErrorKind::Limit`] before it takes that memory.
    pub memory_budget: Option<usize>,
    /// To builtins: give each builtin one vector lane for each value, even where the module packs them.
    pub unpacked: bool,
    /// To LLVM IR: the names of the calls that stand for SPIR-V instructions.
    pub call_names: CallNames,
    /// To LLVM IR: write the images, samplers and `event_t` of OpenCL C as pointers, and not as target types.
    pub handles_as_pointers: bool,
    /// To LLVM IR: turn specialisation constants into plain ones. The map gives bit patterns by `SpecId`; a constant
    /// that it lacks takes its default. With `None` they stay specialisable.
    pub specialize: Option<BTreeMap<u32, u64>>,
    /// To LLVM IR: give each kernel `!kernel_arg_name`.
    pub argument_names: bool,
    /// To LLVM IR: the target, if it is not the SPIR one. It is another SPIR or SPIR-V target, or one for `amdgcn`.
    pub triple: Option<String>,
    /// To LLVM IR: the address space to use in place of each of SPIR's. If it is empty, the target's own hold.
    pub address_spaces: BTreeMap<u32, u32>,
    /// To LLVM IR: the address space of functions, if it is not the usual one.
    pub function_address_space: Option<u32>,
    /// To LLVM IR: put pointers to functions, and the functions whose address is taken, in SPIR's address space 9.
    pub code_section: bool,
}

impl Options {
    pub(crate) fn version_limit(&self) -> Version {
        self.max_version.unwrap_or(Version::LATEST)
    }

    pub(crate) fn allowance(&self, input: &[u8]) -> Result<Allowance, Error> {
        Allowance::new(input, self.memory_budget)
    }

    pub(crate) fn allowed(&self) -> Allowed<'_> {
        Allowed { extensions: &self.extensions, version: self.version_limit() }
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

/// How much of the debug information of LLVM IR goes to SPIR-V. None of it changes the code.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugInfo {
    /// Nothing.
    None,
    /// The source line of each instruction, as `OpLine`. Debuggers and profilers need one of the formats below.
    #[default]
    Lines,
    /// Everything, as `OpenCL.DebugInfo.100`, which the most runtimes read.
    OpenCl100,
    /// Everything, as `NonSemantic.Shader.DebugInfo.100`.
    Shader100,
    /// Everything, as `NonSemantic.Shader.DebugInfo.200`, which alone has Fortran's arrays and strings.
    Shader200,
    /// Everything, as `SPIRV.debug`, the name that early releases of llvm-spirv know.
    Legacy,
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

impl FromStr for DebugInfo {
    type Err = Error;

    /// `none`, `lines`, `ocl-100`, `nonsemantic-shader-100`, `nonsemantic-shader-200` or `legacy`.
    fn from_str(name: &str) -> Result<Self, Error> {
        let choices = [
            ("none", Self::None),
            ("lines", Self::Lines),
            ("ocl-100", Self::OpenCl100),
            ("nonsemantic-shader-100", Self::Shader100),
            ("nonsemantic-shader-200", Self::Shader200),
            ("legacy", Self::Legacy),
        ];
        choose("form of debug information", name, choices)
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
