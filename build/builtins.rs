//! Writes the rows of `builtins/` as the Rust that `src/builtins/table.rs` includes.

use std::error::Error;

/// The rows of a table, each of which must have `N` columns.
fn rows<const N: usize>(table: &str) -> Result<Vec<[&str; N]>, Box<dyn Error>> {
    let lines = table.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    lines
        .map(|line| {
            let columns: Vec<&str> = line.split_whitespace().collect();
            columns.try_into().map_err(|_| format!("this row does not have {N} columns: {line}").into())
        })
        .collect()
}

fn optional(cell: &str, prefix: &str) -> String {
    if matches!(cell, "-" | "any") { "None".into() } else { format!("Some({prefix}{cell})") }
}

/// A slip in such a column must not read as "no".
fn flag(cell: &str) -> Result<bool, String> {
    match cell {
        "yes" => Ok(true),
        "no" | "-" => Ok(false),
        _ => Err(format!("`{cell}` is none of `yes`, `no` and `-`")),
    }
}

/// The enum `Format`, and the tables `FORMATS` and `BUILTINS`.
pub fn tables(formats: &str, builtins: &str) -> Result<String, Box<dyn Error>> {
    let mut variants = String::new();
    let mut infos = String::new();
    for [name, class, bits, exponent, mantissa, encoding, overflow, family, matrices, same_as] in rows(formats)? {
        variants += &format!("{name}, ");
        infos += &format!(
            "FormatInfo {{ format: Format::{name}, name: {name:?}, class: Class::{class}, bits: {}, exponent: {exponent}, \
             mantissa: {mantissa}, encoding: {}, overflow: Overflow::{overflow}, family: {}, matrices: {}, same_as: {} }},\n",
            optional(bits, ""),
            optional(encoding, "FPEncoding::"),
            optional(family, "Family::"),
            flag(matrices)?,
            optional(same_as, "Format::"),
        );
    }
    let mut entries = String::new();
    for [name, from, to, instruction, clamp, origin, spellings] in rows(builtins)? {
        let full = |name: &str| format!("__builtin_spirv_{name}");
        entries += &format!(
            "Builtin {{ name: {:?}, from: Format::{from}, to: Format::{to}, op: Op::{instruction}, clamp: {}, \
             origin: Origin::{origin}, spellings: &{:?} }},\n",
            full(name),
            flag(clamp)?,
            spellings.split(',').filter(|&name| name != "-").map(full).collect::<Vec<_>>(),
        );
    }
    Ok(format!(
        "/// A number format.\n#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]\npub(crate) enum Format {{ {variants} }}\n\
         static FORMATS: &[FormatInfo] = &[\n{infos}];\nstatic BUILTINS: &[Builtin] = &[\n{entries}];\n"
    ))
}
