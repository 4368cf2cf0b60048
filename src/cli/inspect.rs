//! The `inspect` command: a report for people, or as JSON.

use crate::failure::{Failure, escape};
use crate::{files, translate};
use clap::builder::styling::Style;
use clap::{Args, ValueHint};
use serde_json::json;
use spirv_translate::inspect::{BuiltinUse, EntryPoint, NarrowConstant, Report, Requirement, SpecConstant, Symbol};
use std::path::PathBuf;

#[derive(Args)]
pub struct Inspect {
    /// SPIR-V, or LLVM IR to see what `to-spv` makes of it; `-` is standard input
    #[arg(value_name = "IN", value_hint = ValueHint::FilePath)]
    input: PathBuf,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> Result<(), Failure> {
        let report = translate::on_file(&self.input, spirv_translate::inspect)?;
        if self.json {
            return files::print(format!("{:#}\n", json!(report)));
        }
        let is_plain = anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never;
        files::print(to_text(&report, if is_plain { Style::new() } else { Style::new().bold() }))
    }
}

fn to_text(report: &Report, heading: Style) -> String {
    let sections = [
        ("Problems", report.problems.clone()),
        ("Entry points", lines(&report.entry_points, entry_point_line)),
        ("Imports", lines(&report.imports, symbol_line)),
        ("Exports", lines(&report.exports, symbol_line)),
        ("Builtins", lines(&report.builtins, builtin_line)),
        ("Narrow constants", lines(&report.narrow_constants, narrow_constant_line)),
        ("Specialisation constants", lines(&report.spec_constants, spec_constant_line)),
        ("Capabilities", lines(&report.capabilities, requirement_line)),
        ("Extensions", lines(&report.extensions, requirement_line)),
    ];
    let mut text = format!("SPIR-V {}, {} {}\n", report.version, report.addressing_model, report.memory_model);
    for (title, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n{heading}{title}{heading:#}\n");
        text.extend(lines.iter().map(|line| format!("  {}\n", escape(line))));
    }
    text
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
    items.iter().map(line).collect()
}

fn entry_point_line(entry: &EntryPoint) -> String {
    let modes: String = entry.execution_modes.iter().map(|mode| format!(", {mode}")).collect();
    format!("{}: {}{modes}", entry.demangled, entry.execution_model)
}

fn builtin_line(builtin: &BuiltinUse) -> String {
    let counted = |(count, what): (usize, &str)| match count {
        0 => None,
        1 => Some(format!("1 {what}")),
        _ => Some(format!("{count} {what}s")),
    };
    let uses: Vec<_> =
        [(builtin.calls, "call"), (builtin.instructions, "instruction")].into_iter().filter_map(counted).collect();
    format!("{}: {}", builtin.name, if uses.is_empty() { "only declared".into() } else { uses.join(", ") })
}

fn narrow_constant_line(constant: &NarrowConstant) -> String {
    format!("%{}: {} {:#04x} = {:?}", constant.id, constant.format, constant.bits, constant.value)
}

fn spec_constant_line(constant: &SpecConstant) -> String {
    format!("{}: {}, by default {:#x}", constant.spec_id, constant.type_name, constant.default_bits)
}

fn symbol_line(symbol: &Symbol) -> String {
    let parameters =
        symbol.parameter_attributes.iter().enumerate().map(|(index, list)| (format!("parameter {index}"), list));
    let values = [("result".to_owned(), &symbol.result_attributes)].into_iter().chain(parameters);
    let attributes: String = values
        .filter(|(_, list)| !list.is_empty())
        .map(|(value, list)| format!("; {value} {}", list.join(" ")))
        .collect();
    format!("{}: {}{attributes}", symbol.demangled, symbol.signature)
}

fn requirement_line(requirement: &Requirement) -> String {
    match &requirement.needed_by {
        Some(user) => format!("{}: for {user}", requirement.name),
        None => format!("{}: for a reason that the translator has no rule for, or for none", requirement.name),
    }
}
