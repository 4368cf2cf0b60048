//! The two translating commands, `to-spv` and `to-builtins`.

use crate::failure::Failure;
use crate::files;
use clap::{Args, ValueEnum, ValueHint};
use spirv_translate::{Error, Library, Options, Spirv};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ToSpv {
    /// LLVM IR as text or bitcode, or SPIR-V; `-` is standard input
    #[arg(value_name = "IN", value_hint = ValueHint::FilePath)]
    input: PathBuf,
    /// Where to write; `-` is standard output
    #[arg(short, long, value_name = "OUT", default_value = "-", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    #[command(flatten)]
    target: Target,
}

/// What the SPIR-V is meant for.
#[derive(Args, Default)]
pub struct Target {
    /// The extensions to allow and forbid, such as `-all,+SPV_EXT_float8` [default: those that IN cannot do without]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    ext: Vec<String>,
    /// The highest SPIR-V version to write
    #[arg(long, value_name = "X.Y")]
    max_version: Option<String>,
    /// Give imports the parameter attributes of this SPIR-V library's exports, so that the two link
    #[arg(long, value_name = "LIB.spv", value_hint = ValueHint::FilePath)]
    link_against: Vec<PathBuf>,
    /// Replace narrow types and conversions by integer code: all, or those of float8, float6, float4, e8m0, mxint8,
    /// int4, bfloat16 and fp-conversions that LIST names
    #[arg(long, value_name = "LIST", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    emulate: Vec<String>,
}

impl Target {
    /// Sets what these flags say in `options`. `extensions` is a list that `--ext` goes on from.
    pub fn apply(&self, extensions: &[String], options: &mut Options) -> Result<(), Failure> {
        options.extensions = [extensions, &self.ext].concat().join(",").parse()?;
        if let Some(version) = &self.max_version {
            options.max_version = Some(version.parse()?);
        }
        if !self.emulate.is_empty() {
            options.emulate = self.emulate.join(",").parse()?;
        }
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
        self.target.apply(&[], &mut options)?;
        to_spirv(&self.input, &self.output, &options)
    }
}

impl ToBuiltins {
    pub fn run(self) -> Result<(), Failure> {
        let by_suffix = || Form::from_str(self.output.extension()?.to_str()?, true).ok();
        let mut options = Options::default();
        options.unpacked = self.unpacked;
        let form = self.emit.or_else(by_suffix).unwrap_or(Form::Ll);
        if form != Form::Ll {
            files::check_binary_output(&self.output)?;
        }
        on_file(&self.input, |bytes| form.translate(bytes, &options))?.write(&self.output)
    }
}

impl Form {
    pub fn translate(self, input: &[u8], options: &Options) -> Result<Output, Error> {
        match self {
            Self::Ll => spirv_translate::to_llvm_text(input, options).map(|text| Output::Llvm(text.into_bytes())),
            Self::Bc => spirv_translate::to_llvm_bitcode(input, options).map(Output::Llvm),
            Self::Spv => spirv_translate::to_builtins(input, options).map(Output::Spirv),
        }
    }
}

pub enum Output {
    Llvm(Vec<u8>),
    Spirv(Spirv),
}

impl Output {
    pub fn write(&self, path: &Path) -> Result<(), Failure> {
        match self {
            Self::Llvm(bytes) => files::write(path, bytes),
            Self::Spirv(spirv) => files::write(path, &spirv.bytes()),
        }
    }
}

/// Runs a function of the library on the file `input`.
pub fn on_file<T>(input: &Path, translate: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Failure> {
    translate(&files::read(input)?).map_err(|error| error.in_input(files::name(input)).into())
}

pub fn to_spirv(input: &Path, output: &Path, options: &Options) -> Result<(), Failure> {
    files::check_binary_output(output)?;
    files::write(output, &on_file(input, |bytes| spirv_translate::to_spirv(bytes, options))?.bytes())
}
