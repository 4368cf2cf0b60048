//! The flags, defaults and output names of Khronos's `llvm-spirv`.

use crate::failure::Failure;
use crate::translate::{self, Form, Target};
use crate::{files, spec_const};
use clap::Parser;
use spirv_translate::{CallNames, Options};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Flags of our own, for where a compiler driver owns the command line.
const OWN_FLAGS: &str = "SPIRV_TRANSLATE_FLAGS";

const HELP: &str = "\
spirv-translate, standing in for llvm-spirv

Usage: llvm-spirv [FLAGS] [IN]

A flag has one dash or two. IN is standard input if it is `-` or left out.

  -o OUT                             Where to write [default: IN with the suffix .spv, or .bc with -r]
  -r                                 Translate SPIR-V to LLVM bitcode
  --spirv-ext=+NAME,-NAME,...        The extensions to allow [default: none; with -r, all]
  --spirv-max-version=X.Y            The highest SPIR-V version
  --spirv-allow-unknown-intrinsics[=PREFIX,...]
                                     Import the intrinsics that have no translation
  --spirv-fp-contract=on|off|fast    Whether floating-point operations may be fused
  --spirv-preserve-auxdata           Carry attributes and metadata through SPIR-V
  --spirv-target-env=CL1.2|CL2.0|SPV-IR
                                     With -r, how calls are named [default: CL1.2]
  --spec-const='ID:TYPE:VALUE ...'   With -r, the values of specialisation constants
  --spec-const-info                  List the specialisation constants
  --spirv-debug-info-version=FORM, --spirv-allow-extra-diexpressions
                                     Accepted; the output has source lines only
  --version, --help

SPIRV_TRANSLATE_FLAGS may hold --emulate, --ext, --max-version and --link-against, as `spirv-translate to-spv` takes them.
";

/// How a flag takes its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    /// `true`, unless `=false` or `=0` follows.
    Switch,
    /// After `=`, or as the next argument.
    Value,
    /// Only after `=`.
    OptionalValue,
}

#[derive(Clone, Copy)]
enum Effect {
    Sets(fn(&mut Invocation, &str) -> Result<(), Failure>),
    /// It makes no difference to the result.
    None,
    /// We behave as with this value, and refuse any other, with this remedy.
    Fixed(&'static str, &'static str),
}

const LEAVE_OUT: &str = "leave the flag out, or use Khronos's llvm-spirv for this step";
const USE_SPIRV_TOOLS: &str = "use `spirv-dis` and `spirv-as` for SPIR-V as text";

/// Every flag of llvm-spirv but `-o`. `docs/llvm-spirv.md` has the same list.
const FLAGS: &[(&str, Takes, Effect)] = &[
    ("r", Takes::Switch, Effect::Sets(|run, on| assign(&mut run.reverse, on == "true"))),
    ("spirv-ext", Takes::Value, Effect::Sets(|run, list| add(&mut run.extensions, list))),
    (
        "spirv-max-version",
        Takes::Value,
        Effect::Sets(|run, text| assign(&mut run.options.max_version, Some(text.parse()?))),
    ),
    (
        "spirv-allow-unknown-intrinsics",
        Takes::OptionalValue,
        Effect::Sets(|run, list| add(&mut run.options.unknown_intrinsics, list)),
    ),
    ("spirv-fp-contract", Takes::Value, Effect::Sets(|run, mode| assign(&mut run.options.contraction, mode.parse()?))),
    (
        "spirv-preserve-auxdata",
        Takes::Switch,
        Effect::Sets(|run, on| assign(&mut run.options.preserve_auxdata, on == "true")),
    ),
    ("spirv-target-env", Takes::Value, Effect::Sets(|run, name| assign(&mut run.options.call_names, name.parse()?))),
    ("spec-const", Takes::Value, Effect::Sets(|run, list| assign(&mut run.spec_const, list.into()))),
    ("spec-const-info", Takes::Switch, Effect::Sets(|run, on| assign(&mut run.spec_const_info, on == "true"))),
    ("version", Takes::Switch, Effect::Sets(|run, _| assign(&mut run.text, Some(VERSION)))),
    ("help", Takes::Switch, Effect::Sets(|run, _| assign(&mut run.text, Some(HELP)))),
    ("h", Takes::Switch, Effect::Sets(|run, _| assign(&mut run.text, Some(HELP)))),
    ("spirv-debug-info-version", Takes::Value, Effect::Sets(|_, form| check_debug_info(form))),
    ("spirv-allow-extra-diexpressions", Takes::Switch, Effect::None),
    ("spirv-debug", Takes::Switch, Effect::None),
    ("spirv-verify-regularize-passes", Takes::Switch, Effect::None),
    ("color", Takes::Switch, Effect::None),
    ("spirv-ext-inst", Takes::Value, Effect::Fixed("OpenCL.std", LEAVE_OUT)),
    ("spirv-builtin-format", Takes::Value, Effect::Fixed("function", LEAVE_OUT)),
    ("spirv-replace-fmuladd-with-ocl-mad", Takes::Switch, Effect::Fixed("true", LEAVE_OUT)),
    ("spirv-lower-const-expr", Takes::Switch, Effect::Fixed("true", LEAVE_OUT)),
    ("spirv-erase-cl-md", Takes::Switch, Effect::Fixed("true", LEAVE_OUT)),
    ("spirv-expand-step", Takes::Switch, Effect::Fixed("true", LEAVE_OUT)),
    ("spirv-gen-kernel-arg-name-md", Takes::Switch, Effect::Fixed("false", LEAVE_OUT)),
    ("spirv-emit-function-ptr-addr-space", Takes::Switch, Effect::Fixed("false", LEAVE_OUT)),
    ("spirv-mem2reg", Takes::Switch, Effect::Fixed("false", "run `opt -passes=mem2reg` first")),
    (
        "spirv-use-llvm-backend-target",
        Takes::Switch,
        Effect::Fixed("false", "run `llc`, and then `spirv-translate to-spv`"),
    ),
    ("spirv-print-report", Takes::Switch, Effect::Fixed("false", "use `spirv-translate inspect`")),
    ("spirv-text", Takes::Switch, Effect::Fixed("false", USE_SPIRV_TOOLS)),
    ("spirv-tools-dis", Takes::Switch, Effect::Fixed("false", USE_SPIRV_TOOLS)),
    ("to-text", Takes::Switch, Effect::Fixed("false", USE_SPIRV_TOOLS)),
    ("to-binary", Takes::Switch, Effect::Fixed("false", USE_SPIRV_TOOLS)),
    ("s", Takes::Switch, Effect::Fixed("false", LEAVE_OUT)),
];

const VERSION: &str = concat!(
    "spirv-translate ",
    env!("CARGO_PKG_VERSION"),
    ", standing in for llvm-spirv\n  Reads the IR of LLVM 15 to 23.\n"
);

fn assign<T>(slot: &mut T, value: T) -> Result<(), Failure> {
    *slot = value;
    Ok(())
}

fn add(items: &mut Vec<String>, list: &str) -> Result<(), Failure> {
    // An empty list stands for the empty prefix, but a stray comma does not.
    items.extend(list.split(',').filter(|item| !item.is_empty() || list.is_empty()).map(String::from));
    Ok(())
}

fn check_debug_info(form: &str) -> Result<(), Failure> {
    const FORMS: [&str; 4] = ["legacy", "ocl-100", "nonsemantic-shader-100", "nonsemantic-shader-200"];
    let unknown = || {
        Failure::usage(format!("`{form}` is no form of debug information"), format!("choose from {}", FORMS.join(", ")))
    };
    FORMS.contains(&form).then_some(()).ok_or_else(unknown)
}

#[derive(Default)]
struct Invocation {
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    reverse: bool,
    extensions: Vec<String>,
    spec_const: String,
    spec_const_info: bool,
    /// What to print in place of a translation.
    text: Option<&'static str>,
    options: Options,
}

impl Invocation {
    fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Self, Failure> {
        let mut run = Self::default();
        run.options.call_names = CallNames::OpenCl12;
        let mut has_flags = true;
        while let Some(argument) = arguments.next() {
            let text = argument.to_string_lossy();
            let Some(flag) = text.strip_prefix("--").or(text.strip_prefix('-')).filter(|_| has_flags && text != "-")
            else {
                if let Some(first) = run.input.replace(argument.clone().into()) {
                    let message = format!("there are two inputs, {} and {text}", first.display());
                    return Err(Failure::usage(message, "give one input, and name the output with `-o`"));
                }
                continue;
            };
            let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let mut next = || {
                let missing = || Failure::usage(format!("`{text}` needs a value"), "`--help` describes the flags");
                value.map(OsString::from).or_else(|| arguments.next()).ok_or_else(missing)
            };
            match name {
                "" => has_flags = false,
                "o" => run.output = Some(next()?.into()),
                _ => run.flag(name, value, next)?,
            }
        }
        Ok(run)
    }

    fn flag(
        &mut self,
        name: &str,
        given: Option<&str>,
        next: impl FnOnce() -> Result<OsString, Failure>,
    ) -> Result<(), Failure> {
        let Some(&(_, takes, effect)) = FLAGS.iter().find(|row| row.0 == name) else {
            let help = format!("`--help` lists the flags; those of spirv-translate itself go in {OWN_FLAGS}");
            return Err(Failure::usage(format!("the flag `--{name}` is not supported"), help));
        };
        let value = match (takes, given) {
            (Takes::Value, _) => next()?.to_string_lossy().into_owned(),
            (Takes::OptionalValue, value) => value.unwrap_or_default().into(),
            (Takes::Switch, None | Some("" | "1" | "true" | "True" | "TRUE")) => "true".into(),
            (Takes::Switch, Some("0" | "false" | "False" | "FALSE")) => "false".into(),
            (Takes::Switch, Some(value)) => {
                return Err(Failure::usage(
                    format!("`--{name}` cannot be `{value}`"),
                    "give `true`, `false` or no value",
                ));
            }
        };
        match effect {
            Effect::Sets(set) => set(self, &value),
            Effect::Fixed(only, remedy) if value != only => {
                let shown = if value == "true" { String::new() } else { format!("={value}") };
                Err(Failure::usage(format!("the flag `--{name}{shown}` is not supported"), remedy))
            }
            Effect::Fixed(..) | Effect::None => Ok(()),
        }
    }
}

#[derive(Parser)]
#[command(name = OWN_FLAGS, no_binary_name = true, disable_help_flag = true)]
struct OwnFlags {
    #[command(flatten)]
    target: Target,
}

fn own_flags() -> Result<Target, Failure> {
    let Some(line) = std::env::var_os(OWN_FLAGS) else { return Ok(Target::default()) };
    let fault = |problem: &str| {
        Failure::usage(
            format!("in {OWN_FLAGS}: {problem}"),
            "it takes the flags of `spirv-translate to-spv`, without IN and OUT",
        )
    };
    let words = shlex::split(&line.to_string_lossy()).ok_or_else(|| fault("a quotation is not closed"))?;
    let parsed = OwnFlags::try_parse_from(words);
    let first_line = |error: clap::Error| {
        error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
    };
    parsed.map(|flags| flags.target).map_err(|error| fault(&first_line(error)))
}

/// Replaces each `@FILE` by the words in that file, as LLVM's tools do.
fn with_response_files(arguments: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Failure> {
    let mut all = Vec::new();
    for argument in arguments {
        match argument.to_str().and_then(|text| text.strip_prefix('@')).filter(|path| Path::new(path).is_file()) {
            Some(path) => {
                let text = String::from_utf8_lossy(&files::read(path.as_ref())?).replace('\r', " ");
                let unclosed = || Failure::usage(format!("in {path}: a quotation is not closed"), "close it");
                all.extend(shlex::split(&text).ok_or_else(unclosed)?.into_iter().map(OsString::from));
            }
            None => all.push(argument),
        }
    }
    Ok(all)
}

pub fn run(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    let Invocation { input, output, reverse, mut extensions, spec_const, spec_const_info, text, mut options } =
        Invocation::parse(with_response_files(arguments)?.into_iter())?;
    if let Some(text) = text {
        return files::print(text);
    }
    let input = input.unwrap_or_else(|| "-".into());
    if spec_const_info && !reverse {
        return files::print(spec_const::list(&translate::on_file(&input, spirv_translate::inspect)?.spec_constants));
    }
    let by_input = || {
        if files::is_standard(&input) {
            input.clone()
        } else {
            input.with_extension(if reverse { "bc" } else { "spv" })
        }
    };
    let output = output.unwrap_or_else(by_input);
    if !reverse {
        extensions.insert(0, "-all".into());
        own_flags()?.apply(&extensions, &mut options)?;
        return translate::to_spirv(&input, &output, &options);
    }
    files::check_binary_output(&output)?;
    let (bytes, named) = (files::read(&input)?, |error: spirv_translate::Error| error.in_input(files::name(&input)));
    let constants = if spec_const.is_empty() {
        Vec::new()
    } else {
        spirv_translate::inspect(&bytes).map_err(named)?.spec_constants
    };
    options.specialize = Some(spec_const::parse(&spec_const, &constants)?);
    options.extensions = extensions.join(",").parse()?;
    options.unpacked = true;
    Form::Bc.translate(&bytes, &options).map_err(named)?.write(&output)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_has_every_flag() {
        let manual = include_str!("../../docs/llvm-spirv.md");
        for (name, ..) in super::FLAGS {
            assert!(manual.contains(&format!("-{name}`")) || manual.contains(&format!("-{name}=")), "{name}");
        }
    }
}
