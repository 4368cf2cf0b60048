//! The two translating commands, `to-spv` and `to-builtins`.

use crate::failure::{self, Failure};
use crate::files;
use clap::{Args, ValueEnum, ValueHint};
use spirv_translate::{DebugInfo, Error, Library, Options, Target, Translation};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ToSpv {
    /// LLVM IR as text or bitcode, or SPIR-V; `-` is standard input
    #[arg(value_name = "IN", value_hint = ValueHint::FilePath)]
    input: PathBuf,
    /// Where to write; `-` is standard output
    #[arg(short, long, value_name = "OUT", default_value = "-", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// Pass on the intrinsics that start with PREFIX and have no translation as imports, for a runtime that knows them
    #[arg(long, value_name = "PREFIX", value_delimiter = ',')]
    allow_intrinsics: Vec<String>,
    #[command(flatten)]
    device: Device,
    #[command(flatten)]
    scrutiny: Scrutiny,
}

// What the SPIR-V is meant for. clap would take a doc comment for the description of each command that has these flags.
#[derive(Args, Default)]
pub struct Device {
    /// The extensions to allow and forbid, such as `-all,+SPV_EXT_float8` [default: those that IN cannot do without]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    ext: Vec<String>,
    /// The highest SPIR-V version to write
    #[arg(long, value_name = "X.Y")]
    max_version: Option<String>,
    /// Give imports the parameter attributes of this SPIR-V library's exports, so that the two link
    #[arg(long, value_name = "LIB.spv", value_hint = ValueHint::FilePath)]
    link_against: Vec<PathBuf>,
    /// Replace narrow types and conversions by plain code: all, or those of float8, float6, float4, e8m0, mxint8,
    /// int4, bfloat16, bfloat16-type and fp-conversions that LIST names. With `matrix`, which `all` leaves out, matrix
    /// instructions become plain sub-group code
    #[arg(long, value_name = "LIST", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    emulate: Vec<String>,
    /// Keep the debug information of IR, as ocl-100, nonsemantic-shader-100 or nonsemantic-shader-200; or only its
    /// lines, or none [default: lines; without FORMAT: ocl-100]
    #[arg(short = 'g', long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "ocl-100")]
    debug_info: Option<String>,
    /// Also write the debug information that OpenCL runtimes read although spirv-val rejects it. Implies -g
    #[arg(long)]
    debug_extras: bool,
    /// Also write the macros of debug information, on which today's OpenCL runtimes crash. Implies -g
    #[arg(long)]
    debug_macros: bool,
}

// How closely a translation is watched.
#[derive(Args, Default)]
pub struct Scrutiny {
    /// List what is dropped or rewritten, with the flag that would keep it
    #[arg(short, long)]
    verbose: bool,
    /// Do not check the output
    #[arg(long)]
    no_check: bool,
}

impl Scrutiny {
    pub fn apply(&self, options: &mut Options) {
        options.verbose = self.verbose;
        options.skip_check = self.no_check;
    }
}

impl Device {
    /// Sets what these flags say in `options`. `extensions` is a list that `--ext` goes on from.
    pub fn apply(&self, extensions: &[String], options: &mut Options) -> Result<(), Failure> {
        options.extensions = [extensions, &self.ext].concat().join(",").parse()?;
        if let Some(version) = &self.max_version {
            options.max_version = Some(version.parse()?);
        }
        if !self.emulate.is_empty() {
            options.emulate = self.emulate.join(",").parse()?;
        }
        if let Some(format) = &self.debug_info {
            options.debug_info = format.parse()?;
        } else if (self.debug_extras || self.debug_macros) && options.debug_info == DebugInfo::Lines {
            options.debug_info = DebugInfo::OpenCl100;
        }
        options.debug_extras |= self.debug_extras;
        options.debug_macros = self.debug_macros;
        for path in &self.link_against {
            options.link_against.push(Library::new(files::name(path), &files::read(path)?)?);
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct ToBuiltins {
    /// SPIR-V; `-` is standard input
    #[arg(value_name = "IN", value_hint = ValueHint::FilePath)]
    input: PathBuf,
    /// Where to write; `-` is standard output
    #[arg(short, long, value_name = "OUT", default_value = "-", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The form to write [default: by the suffix of OUT, else ll]
    #[arg(long, value_name = "FORM")]
    emit: Option<Form>,
    /// Give each value a vector lane of its own, even where the module packs them
    #[arg(long)]
    unpacked: bool,
    #[command(flatten)]
    scrutiny: Scrutiny,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    /// LLVM IR as text
    Ll,
    /// LLVM bitcode
    Bc,
    /// SPIR-V, with the builtins as imports
    Spv,
}

impl ToSpv {
    pub fn run(self) -> Result<(), Failure> {
        let mut options = Options::default();
        options.unknown_intrinsics = self.allow_intrinsics;
        self.device.apply(&[], &mut options)?;
        self.scrutiny.apply(&mut options);
        file(&self.input, &self.output, Target::Spirv, &options)
    }
}

impl ToBuiltins {
    pub fn run(self) -> Result<(), Failure> {
        let by_suffix = || Form::from_str(self.output.extension()?.to_str()?, true).ok();
        let mut options = Options::default();
        options.unpacked = self.unpacked;
        self.scrutiny.apply(&mut options);
        let form = self.emit.or_else(by_suffix).unwrap_or(Form::Ll);
        file(&self.input, &self.output, form.target(), &options)
    }
}

impl Form {
    fn target(self) -> Target {
        match self {
            Self::Ll => Target::LlvmText,
            Self::Bc => Target::LlvmBitcode,
            Self::Spv => Target::Builtins,
        }
    }
}

/// Runs a function of the library on the file `input`.
pub fn on_file<T>(input: &Path, translate: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Failure> {
    translate(&files::read(input)?).map_err(|error| error.in_input(files::name(input)).into())
}

/// Translates the file `input` to the file `output`.
pub fn file(input: &Path, output: &Path, target: Target, options: &Options) -> Result<(), Failure> {
    if target != Target::LlvmText {
        files::check_binary_output(output)?;
    }
    write(on_file(input, |bytes| spirv_translate::translate(bytes, target, options))?, output)
}

pub fn write(translation: Translation, output: &Path) -> Result<(), Failure> {
    translation.notes.iter().for_each(failure::note);
    files::write(output, &translation.output.bytes())
}
