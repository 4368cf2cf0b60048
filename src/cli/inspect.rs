//! The `inspect` command: a report for people, or as JSON.

use crate::failure::{Failure, escape};
use crate::{files, translate};
use clap::builder::styling::Style;
use clap::{Args, ValueHint};
use serde_json::{Value, json};
use spirv_translate::inspect::{Report, Requirement, Symbol};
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
            return files::print(format!("{:#}\n", to_json(&report)));
        }
        let is_plain = anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never;
        files::print(to_text(&report, if is_plain { Style::new() } else { Style::new().bold() }))
    }
}

fn to_text(report: &Report, heading: Style) -> String {
    let mut text = format!("SPIR-V {}, {} {}\n", report.version, report.addressing_model, report.memory_model);
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            text += &format!("\n{heading}{title}{heading:#}\n");
            text.extend(lines.iter().map(|line| format!("  {}\n", escape(line))));
        }
    };
    section("Problems", report.problems.clone());
    section(
        "Entry points",
        lines(&report.entry_points, |entry| {
            let modes: String = entry.execution_modes.iter().map(|mode| format!(", {mode}")).collect();
            format!("{}: {}{modes}", entry.demangled, entry.execution_model)
        }),
    );
    section("Imports", lines(&report.imports, symbol_line));
    section("Exports", lines(&report.exports, symbol_line));
    section(
        "Builtins",
        lines(&report.builtins, |builtin| {
            let uses = [(builtin.calls, "call"), (builtin.instructions, "instruction")]
                .into_iter()
                .filter(|&(count, _)| count > 0);
            let uses: Vec<_> =
                uses.map(|(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" })).collect();
            format!("{}: {}", builtin.name, if uses.is_empty() { "only declared".into() } else { uses.join(", ") })
        }),
    );
    section(
        "Narrow constants",
        lines(&report.narrow_constants, |constant| {
            format!("%{}: {} {:#04x} = {:?}", constant.id, constant.format, constant.bits, constant.value)
        }),
    );
    section(
        "Specialisation constants",
        lines(&report.spec_constants, |constant| {
            format!("{}: {}, by default {:#x}", constant.spec_id, constant.type_name, constant.default_bits)
        }),
    );
    section("Capabilities", lines(&report.capabilities, requirement_line));
    section("Extensions", lines(&report.extensions, requirement_line));
    text
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
    items.iter().map(line).collect()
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

fn to_json(report: &Report) -> Value {
    fn list<T>(items: &[T], entry: impl Fn(&T) -> Value) -> Value {
        items.iter().map(entry).collect()
    }
    let symbol = |symbol: &Symbol| {
        json!({
            "name": symbol.name,
            "demangled": symbol.demangled,
            "type": symbol.signature,
            "result_attributes": symbol.result_attributes,
            "parameter_attributes": symbol.parameter_attributes,
        })
    };
    let requirement =
        |requirement: &Requirement| json!({ "name": requirement.name, "needed_by": requirement.needed_by });
    json!({
        "version": report.version.to_string(),
        "addressing_model": report.addressing_model,
        "memory_model": report.memory_model,
        "problems": report.problems,
        "entry_points": list(&report.entry_points, |entry| json!({
            "name": entry.name,
            "demangled": entry.demangled,
            "execution_model": entry.execution_model,
            "execution_modes": entry.execution_modes,
        })),
        "imports": list(&report.imports, symbol),
        "exports": list(&report.exports, symbol),
        "builtins": list(&report.builtins, |builtin| json!({
            "name": builtin.name,
            "calls": builtin.calls,
            "instructions": builtin.instructions,
        })),
        "narrow_constants": list(&report.narrow_constants, |constant| json!({
            "id": constant.id,
            "format": constant.format,
            "bits": constant.bits,
            // JSON has no number for these.
            "value": if constant.value.is_finite() { json!(constant.value) } else { json!(constant.value.to_string()) },
        })),
        "spec_constants": list(&report.spec_constants, |constant| json!({
            "spec_id": constant.spec_id,
            "type": constant.type_name,
            "width": constant.width,
            "float": constant.is_float,
            "default_bits": constant.default_bits,
        })),
        "capabilities": list(&report.capabilities, requirement),
        "extensions": list(&report.extensions, requirement),
    })
}
