//! Turns the data files and rspirv's grammar into static tables, so that nothing is parsed at start-up.

mod builtins;
mod classes;
mod grammar;
mod json;
mod linker;
mod pool;
mod rules;
mod signatures;
mod tables;
mod views;

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=spec-json");
    println!("cargo::rerun-if-changed=builtins");
    let mut grammar = grammar::from_rspirv();
    for file in ["additions", "previews", "versions", "aliases", "repeatable"] {
        let overlay = serde_json::from_slice(&fs::read(format!("spec-json/{file}.json"))?)?;
        grammar::merge(&mut grammar, &overlay);
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    linker::tune_program(&out)?;
    fs::write(out.join("enums.rs"), tables::enums(&grammar))?;
    fs::write(out.join("grammar.rs"), tables::grammar(&grammar))?;

    let table: serde_json::Value = serde_json::from_slice(&fs::read("spec-json/instructions.json")?)?;
    let signatures = signatures::read(&table["signatures"], &grammar["instructions"])?;
    let library = signatures::read(&table["OpenCL.std"], &grammar["OpenCL.std"])?;
    fs::write(out.join("rules.rs"), rules::tables(&table, &signatures, &library)?)?;
    fs::write(out.join("classes.rs"), classes::predicates(&table))?;
    fs::write(out.join("views.rs"), views::views(&signatures, &grammar)?)?;

    let formats = fs::read_to_string("builtins/formats.txt")?;
    let rows = fs::read_to_string("builtins/builtins.txt")?;
    fs::write(out.join("builtins.rs"), builtins::tables(&formats, &rows)?)?;
    Ok(())
}
