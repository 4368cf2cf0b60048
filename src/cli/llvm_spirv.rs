//! The flags, defaults and output names of Khronos's `llvm-spirv`.

use crate::failure::{self, Failure};
use crate::translate::{self, Device, Scrutiny};
use crate::{files, spec_const};
use clap::Parser;
use spirv_translate::inspect::Report;
use spirv_translate::{CallNames, DebugInfo, Options, Target};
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
  --spirv-print-report               List the version, capabilities and extensions of a module
  --spirv-mem2reg                    Turn stack variables into values first
  --preserve-ocl-kernel-arg-type-metadata-through-string
                                     Carry the types of a kernel's arguments through SPIR-V
  --spirv-gen-kernel-arg-name-md     With -r, give each kernel !kernel_arg_name
  --spirv-target-triple=TRIPLE       With -r, the target: a SPIR one, or amdgcn-amd-amdhsa
  --spirv-addrspace-map=FROM:TO,...  With -r, other numbers for SPIR's address spaces
  --spirv-function-program-addrspace=N
                                     With -r, the address space of functions
  --spirv-emit-function-ptr-addr-space
                                     With -r, function pointers are in address space 9
  --spirv-debug-info-version=FORM    ocl-100 (the default), nonsemantic-shader-100, nonsemantic-shader-200 or legacy
  --spirv-allow-extra-diexpressions  Also write the debug information that spirv-val rejects, as FORM 200 does
  --version, --help

SPIRV_TRANSLATE_FLAGS may hold --emulate, --ext, --max-version, --link-against, the --debug flags, --verbose and
--no-check, as `spirv-translate to-spv` takes them. With -r, only the last two count.
";

/// How a flag takes its value, and what it does with it.
#[derive(Clone, Copy)]
enum Flag {
    /// On, unless `=false` or `=0` follows.
    Switch(fn(&mut Invocation, bool)),
    /// Its value follows `=`, or is the next argument.
    Value(fn(&mut Invocation, &str) -> Result<(), Failure>),
    /// Its value may follow `=`.
    OptionalValue(fn(&mut Invocation, &str)),
    /// A switch that makes no difference to the result.
    Ignored,
    /// A switch that we behave as if it were on. It is refused if it is off.
    AlwaysOn,
    /// A switch that is refused, with this remedy, unless it is off.
    Refused(&'static str),
    /// We behave as with this value, and refuse any other.
    Only(&'static str),
}

const LEAVE_OUT: &str = "leave the flag out, or use Khronos's llvm-spirv for this step";
const USE_SPIRV_TOOLS: &str = "use `spirv-dis` and `spirv-as` for SPIR-V as text";

/// Every flag of llvm-spirv but `-o`. `docs/llvm-spirv.md` has the same list.
const FLAGS: &[(&str, Flag)] = &[
    ("r", Flag::Switch(|run, on| run.reverse = on)),
    ("spirv-ext", Flag::Value(Invocation::add_extensions)),
    ("spirv-max-version", Flag::Value(|run, text| assign(&mut run.options.max_version, Some(text.parse()?)))),
    ("spirv-allow-unknown-intrinsics", Flag::OptionalValue(Invocation::allow_intrinsics)),
    ("spirv-fp-contract", Flag::Value(|run, mode| assign(&mut run.options.contraction, mode.parse()?))),
    ("spirv-preserve-auxdata", Flag::Switch(|run, on| run.options.preserve_auxdata = on)),
    ("spirv-target-env", Flag::Value(|run, name| assign(&mut run.options.call_names, name.parse()?))),
    ("spec-const", Flag::Value(|run, list| assign(&mut run.spec_const, list.into()))),
    ("spec-const-info", Flag::Switch(|run, on| run.spec_const_info = on)),
    ("spirv-print-report", Flag::Switch(|run, on| run.report = on)),
    ("spirv-mem2reg", Flag::Switch(|run, on| run.options.promote_variables = on)),
    (
        "preserve-ocl-kernel-arg-type-metadata-through-string",
        Flag::Switch(|run, on| run.options.preserve_argument_types = on),
    ),
    ("spirv-gen-kernel-arg-name-md", Flag::Switch(|run, on| run.options.argument_names = on)),
    ("spirv-target-triple", Flag::Value(|run, triple| assign(&mut run.options.triple, Some(triple.into())))),
    ("spirv-addrspace-map", Flag::Value(Invocation::map_address_spaces)),
    (
        "spirv-function-program-addrspace",
        Flag::Value(|run, text| assign(&mut run.options.function_address_space, Some(address_space(text)?))),
    ),
    ("spirv-emit-function-ptr-addr-space", Flag::Switch(|run, on| run.options.code_section = on)),
    ("spirv-error-handling", Flag::Value(|_, way| check_choice("way to end", way, &["abort", "exit", "ignore"]))),
    ("version", Flag::Switch(|run, _| run.text = Some(VERSION))),
    ("help", Flag::Switch(|run, _| run.text = Some(HELP))),
    ("h", Flag::Switch(|run, _| run.text = Some(HELP))),
    ("spirv-debug-info-version", Flag::Value(|run, form| assign(&mut run.options.debug_info, form.parse()?))),
    ("spirv-allow-extra-diexpressions", Flag::Switch(|run, on| run.options.debug_extras = on)),
    ("spirv-debug", Flag::Ignored),
    ("spirv-verify-regularize-passes", Flag::Ignored),
    ("color", Flag::Ignored),
    ("spirv-ext-inst", Flag::Only("OpenCL.std")),
    ("spirv-builtin-format", Flag::Only("function")),
    ("spirv-replace-fmuladd-with-ocl-mad", Flag::AlwaysOn),
    ("spirv-lower-const-expr", Flag::AlwaysOn),
    ("spirv-erase-cl-md", Flag::AlwaysOn),
    ("spirv-expand-step", Flag::AlwaysOn),
    ("spirv-force-cooperative-matrix", Flag::Ignored),
    ("spirv-force-joint-matrix", Flag::Refused(LEAVE_OUT)),
    ("spirv-use-llvm-backend-target", Flag::Refused("run `llc`, and then `spirv-translate to-spv`")),
    ("spirv-text", Flag::Refused(USE_SPIRV_TOOLS)),
    ("spirv-tools-dis", Flag::Refused(USE_SPIRV_TOOLS)),
    ("to-text", Flag::Refused(USE_SPIRV_TOOLS)),
    ("to-binary", Flag::Refused(USE_SPIRV_TOOLS)),
    ("s", Flag::Refused(LEAVE_OUT)),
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

/// Checks a value that makes no difference to the result.
fn check_choice(what: &str, value: &str, choices: &[&str]) -> Result<(), Failure> {
    let unknown = || Failure::usage(format!("`{value}` is no {what}"), format!("choose from {}", choices.join(", ")));
    choices.contains(&value).then_some(()).ok_or_else(unknown)
}

fn address_space(text: &str) -> Result<u32, Failure> {
    text.trim().parse().map_err(|_| Failure::usage(format!("`{text}` is no address space"), "give its number"))
}

/// What `--spirv-print-report` prints, in llvm-spirv's words.
fn describe(report: &Report) -> String {
    let list = |plural: &str, label: &str, names: Vec<&String>| {
        let lines: String = names.iter().map(|name| format!("  {label}: {}\n", failure::escape(name))).collect();
        format!(" Number of {plural}: {}\n{lines}", names.len())
    };
    let Report { version, memory_model, addressing_model, .. } = report;
    [
        format!("SPIR-V module report:\n Version: {version}\n"),
        format!(" Memory model: {memory_model}\n Addressing model: {addressing_model}\n"),
        list("capabilities", "Capability", report.capabilities.iter().map(|one| &one.name).collect()),
        list("extensions", "Extension", report.extensions.iter().map(|one| &one.name).collect()),
        list("extended instruction sets", "Extended Instruction Set", report.instruction_sets.iter().collect()),
    ]
    .concat()
}

#[derive(Default)]
struct Invocation {
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    reverse: bool,
    extensions: Vec<String>,
    spec_const: String,
    spec_const_info: bool,
    report: bool,
    /// What to print in place of a translation.
    text: Option<&'static str>,
    options: Options,
}

impl Invocation {
    fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Self, Failure> {
        let mut run = Self::default();
        run.options.call_names = CallNames::OpenCl12;
        run.options.debug_info = DebugInfo::OpenCl100;
        run.options.keep_hints = true;
        // After `--`, every argument is an input.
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
            // A path after `=` would be changed, and the output would go to another file.
            if argument.to_str().is_none() {
                return Err(Failure::usage(
                    format!("`{text}` is not UTF-8"),
                    "give the path as an argument of its own",
                ));
            }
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
        // The libraries that define OpenCL C's builtins, such as PoCL's, take pointers.
        run.options.handles_as_pointers = run.options.call_names != CallNames::Spirv;
        Ok(run)
    }

    fn flag(
        &mut self,
        name: &str,
        given: Option<&str>,
        next: impl FnOnce() -> Result<OsString, Failure>,
    ) -> Result<(), Failure> {
        let Some(&(_, flag)) = FLAGS.iter().find(|row| row.0 == name) else {
            let help = format!("`--help` lists the flags; those of spirv-translate itself go in {OWN_FLAGS}");
            return Err(Failure::usage(format!("the flag `--{name}` is not supported"), help));
        };
        let is_on = || match given {
            None | Some("" | "1" | "true" | "True" | "TRUE") => Ok(true),
            Some("0" | "false" | "False" | "FALSE") => Ok(false),
            Some(value) => {
                Err(Failure::usage(format!("`--{name}` cannot be `{value}`"), "give `true`, `false` or no value"))
            }
        };
        let refuse = |value: &str, remedy: &str| {
            Err(Failure::usage(format!("the flag `--{name}{value}` is not supported"), remedy))
        };
        match flag {
            Flag::Switch(set) => set(self, is_on()?),
            Flag::Value(set) => set(self, &next()?.to_string_lossy())?,
            Flag::OptionalValue(set) => set(self, given.unwrap_or_default()),
            Flag::Ignored => _ = is_on()?,
            Flag::AlwaysOn if !is_on()? => return refuse("=false", LEAVE_OUT),
            Flag::Refused(remedy) if is_on()? => return refuse("", remedy),
            Flag::AlwaysOn | Flag::Refused(_) => {}
            Flag::Only(only) => match next()? {
                value if value == only => {}
                value => return refuse(&format!("={}", value.display()), LEAVE_OUT),
            },
        }
        Ok(())
    }

    fn add_extensions(&mut self, list: &str) -> Result<(), Failure> {
        self.extensions.push(list.into());
        Ok(())
    }

    fn map_address_spaces(&mut self, list: &str) -> Result<(), Failure> {
        for pair in list.split(',') {
            let unpaired = || Failure::usage(format!("`{pair}` is no pair of address spaces"), "write `FROM:TO,...`");
            let (from, to) = pair.split_once(':').ok_or_else(unpaired)?;
            self.options.address_spaces.insert(address_space(from)?, address_space(to)?);
        }
        Ok(())
    }

    fn allow_intrinsics(&mut self, list: &str) {
        // The empty prefix allows all. An empty list stands for it, but a stray comma does not.
        let prefixes = list.split(',').filter(|prefix| !prefix.is_empty() || list.is_empty());
        self.options.unknown_intrinsics.extend(prefixes.map(String::from));
    }
}

#[derive(Parser, Default)]
#[command(name = OWN_FLAGS, no_binary_name = true, disable_help_flag = true)]
struct OwnFlags {
    #[command(flatten)]
    device: Device,
    #[command(flatten)]
    scrutiny: Scrutiny,
}

fn own_flags() -> Result<OwnFlags, Failure> {
    let Some(line) = std::env::var_os(OWN_FLAGS) else { return Ok(OwnFlags::default()) };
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
    parsed.map_err(|error| fault(&first_line(error)))
}

/// Replaces each `@FILE` by the words in that file, as LLVM's tools do.
fn with_response_files(arguments: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Failure> {
    let mut all = Vec::new();
    for argument in arguments {
        match argument.to_str().and_then(|text| text.strip_prefix('@')).filter(|path| Path::new(path).is_file()) {
            Some(path) => {
                let not_text = |_| Failure::usage(format!("{path} is not UTF-8"), "save it in that encoding");
                let text = String::from_utf8(files::read(path.as_ref())?).map_err(not_text)?.replace('\r', " ");
                let unclosed = || Failure::usage(format!("in {path}: a quotation is not closed"), "close it");
                all.extend(shlex::split(&text).ok_or_else(unclosed)?.into_iter().map(OsString::from));
            }
            None => all.push(argument),
        }
    }
    Ok(all)
}

pub fn run(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    let Invocation { input, output, reverse, mut extensions, spec_const, spec_const_info, report, text, mut options } =
        Invocation::parse(with_response_files(arguments)?.into_iter())?;
    if let Some(text) = text {
        return files::print(text);
    }
    let input = input.unwrap_or_else(|| "-".into());
    if (spec_const_info || report) && !reverse {
        let found = translate::on_file(&input, spirv_translate::inspect)?;
        let parts =
            [spec_const_info.then(|| spec_const::list(&found.spec_constants)), report.then(|| describe(&found))];
        return files::print(parts.into_iter().flatten().collect::<String>());
    }
    let by_input = || {
        if files::is_standard(&input) {
            input.clone()
        } else {
            input.with_extension(if reverse { "bc" } else { "spv" })
        }
    };
    let output = output.unwrap_or_else(by_input);
    let own = own_flags()?;
    own.scrutiny.apply(&mut options);
    if !reverse {
        // As in llvm-spirv, a format brings its extension, and version 200 has every operation and type.
        let is_non_semantic = matches!(options.debug_info, DebugInfo::Shader100 | DebugInfo::Shader200);
        options.debug_extras |= options.debug_info == DebugInfo::Shader200;
        extensions.insert(0, if is_non_semantic { "-all,+SPV_KHR_non_semantic_info" } else { "-all" }.into());
        own.device.apply(&extensions, &mut options)?;
        return translate::file(&input, &output, Target::Spirv, &options);
    }
    files::check_binary_output(&output)?;
    let bytes = files::read(&input)?;
    let named = |error: spirv_translate::Error| error.in_input(files::name(&input));
    let constants = if spec_const.is_empty() {
        Vec::new()
    } else {
        spirv_translate::inspect(&bytes).map_err(named)?.spec_constants
    };
    options.specialize = Some(spec_const::parse(&spec_const, &constants)?);
    options.extensions = extensions.join(",").parse()?;
    options.unpacked = true;
    translate::write(spirv_translate::translate(&bytes, Target::LlvmBitcode, &options).map_err(named)?, &output)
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
