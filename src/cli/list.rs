//! The commands that show the builtin table: `builtins` and `header`.

use crate::failure::Failure;
use crate::files;
use clap::{Args, ValueEnum};
use regex::bytes::{Regex, RegexBuilder};
use serde_json::json;
use spirv_translate::{Builtin, Language};

#[derive(Args)]
pub struct Builtins {
    /// Show only the builtins with a name or spelling that this regular expression matches
    #[arg(value_name = "REGEX", value_parser = ascii_regex)]
    filter: Option<Regex>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

/// The names are ASCII, so `\d`, `\w` and `(?i)` can do without Unicode's tables.
fn ascii_regex(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).unicode(false).build()
}

impl Builtins {
    pub fn run(self) -> Result<(), Failure> {
        let matches = |name: &&str| self.filter.as_ref().is_none_or(|filter| filter.is_match(name.as_bytes()));
        let is_wanted = |builtin: &&Builtin| matches(&builtin.name()) || builtin.spellings().iter().any(matches);
        let chosen = spirv_translate::builtins().iter().filter(is_wanted);
        files::print(if self.json {
            format!("{:#}\n", json!(chosen.collect::<Vec<_>>()))
        } else {
            chosen.map(line).collect()
        })
    }
}

fn line(builtin: &Builtin) -> String {
    let formats = format!("{} -> {}", builtin.source(), builtin.result());
    let instruction = builtin.instruction();
    let origin = if builtin.is_khronos() { "" } else { "  (not in llvm-spirv)" };
    format!("{:53}{formats:16}{instruction:33}{}{origin}\n", builtin.name(), builtin.extensions().join(","))
}

#[derive(Args)]
pub struct Header {
    /// The language of the header
    language: HeaderLanguage,
    /// Declare only the builtins and spirv_mx_ functions with a name that this regular expression matches
    #[arg(value_name = "REGEX", value_parser = ascii_regex)]
    filter: Option<Regex>,
}

#[derive(Clone, Copy, ValueEnum)]
enum HeaderLanguage {
    Opencl,
    Sycl,
}

impl Header {
    pub fn run(self) -> Result<(), Failure> {
        let language = match self.language {
            HeaderLanguage::Opencl => Language::OpenCl,
            HeaderLanguage::Sycl => Language::Sycl,
        };
        let matches = |name: &str| self.filter.as_ref().is_none_or(|filter| filter.is_match(name.as_bytes()));
        let header = spirv_translate::header_of(language, matches);
        if header == spirv_translate::header_of(language, |_| false) {
            return Err(Failure::usage(
                "no function of the header has such a name",
                "`spirv-translate builtins` lists the builtins, and `spirv_mx_` matches the rest",
            ));
        }
        files::print(header)
    }
}
