//! Whole outputs in both directions, compared with the files in `tests/snapshots/expected`.
//!
//! `UPDATE=1 cargo test` writes those files again. An input in `tests/snapshots` is IR, or the bitcode that
//! `tests/bitcode/make` compiles from the OpenCL C beside it. Every extension is allowed, unless the IR has a comment
//! `; EXT: list`. `; VERSION: 1.4` and `; EMULATE: list` set those options.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use spirv_translate::{CallNames, Options, Spirv, to_llvm_text, to_spirv};

use crate::listing::listing;
use crate::tools::{fixture, khronos_ir, run_on, validate};

/// The ways back to IR, with the suffixes of their files. A way that gives the same as the one before has no file.
const WAYS_BACK: [(CallNames, &str); 3] =
    [(CallNames::Spirv, "ll"), (CallNames::OpenCl20, "cl20.ll"), (CallNames::OpenCl12, "cl12.ll")];

/// The files in a folder of the repository that have one of these suffixes.
fn files(folder: &str, suffixes: &[&str]) -> Vec<PathBuf> {
    let paths = fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| suffixes.iter().any(|suffix| path.extension() == Some(suffix.as_ref()))).collect()
}

fn inputs() -> Vec<PathBuf> {
    files("tests/snapshots", &["ll", "bc"])
}

fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

fn translate(input: &Path) -> Spirv {
    let text = text_of(input);
    let directive = |prefix| text.lines().find_map(|line| line.strip_prefix(prefix));
    let mut options = Options::default();
    options.extensions = directive("; EXT: ").unwrap_or("+all").parse().unwrap();
    options.max_version = directive("; VERSION: ").map(|version| version.parse().unwrap());
    options.emulate = directive("; EMULATE: ").map(|list| list.parse().unwrap()).unwrap_or_default();
    to_spirv(&fs::read(input).unwrap(), &options).unwrap_or_else(|error| panic!("{}: {error}", input.display()))
}

/// What is made of each input, by the path of its snapshot.
fn outputs() -> BTreeMap<PathBuf, String> {
    let mut outputs = BTreeMap::new();
    for input in inputs() {
        let path = fixture("tests/snapshots/expected").join(input.file_name().unwrap());
        let module = translate(&input);
        outputs.insert(path.with_extension("spirv"), listing(&module));
        let mut previous = String::new();
        for (names, suffix) in WAYS_BACK {
            let mut options = Options::default();
            options.call_names = names;
            let ir = to_llvm_text(&module.bytes(), &options);
            let ir = ir.unwrap_or_else(|error| panic!("{} as {names:?}: {error}", input.display()));
            if ir != previous {
                outputs.insert(path.with_extension(suffix), ir.clone());
            }
            previous = ir;
        }
    }
    outputs
}

fn snapshots() -> BTreeMap<PathBuf, String> {
    let paths = files("tests/snapshots/expected", &["spirv", "ll"]);
    paths.into_iter().map(|path| (path.clone(), text_of(&path))).collect()
}

fn first_difference(path: &Path, expected: Option<&String>, found: Option<&String>) -> String {
    let [expected, found] = [expected, found].map(|text| text.map_or(Vec::new(), |text| text.lines().collect()));
    let line = expected.iter().zip(&found).take_while(|(expected, found)| expected == found).count();
    let [expected, found] = [expected, found].map(|lines| lines.get(line).copied().unwrap_or("(nothing)"));
    format!("{}:{}\n- {expected}\n+ {found}\n", path.display(), line + 1)
}

#[test]
fn each_output_is_its_snapshot() {
    let outputs = outputs();
    if std::env::var_os("UPDATE").is_some() {
        snapshots().keys().filter(|&path| !outputs.contains_key(path)).for_each(|path| fs::remove_file(path).unwrap());
        outputs.iter().for_each(|(path, text)| fs::write(path, text).unwrap());
    }
    let snapshots = snapshots();
    let paths: BTreeSet<_> = outputs.keys().chain(snapshots.keys()).collect();
    let changed = paths.into_iter().filter(|&path| snapshots.get(path) != outputs.get(path));
    let differences: String =
        changed.map(|path| first_difference(path, snapshots.get(path), outputs.get(path))).collect();
    assert!(differences.is_empty(), "{differences}run `UPDATE=1 cargo test`, and read what `git diff` shows");
}

#[test]
#[ignore = "needs spirv-val, khronos and opt-22"]
fn the_snapshots_are_valid() {
    for input in inputs() {
        println!("{}", input.display());
        let module = translate(&input);
        // spirv-val does not take the types of AVC for types, so the Khronos translator has to read that module.
        if input.ends_with("avc.bc") {
            khronos_ir(&module.bytes());
        } else {
            validate(&module.bytes());
        }
    }
    for path in files("tests/snapshots/expected", &["ll"]) {
        println!("{}", path.display());
        run_on("opt-22", &["-passes=verify", "-disable-output"], text_of(&path));
    }
}

/// The source of the rows of every table in `src/calls`. The tables are private and each has a type of its own, but
/// their text shows the names on both sides.
fn rows() -> String {
    let mut rows = String::new();
    for source in files("src/calls", &["rs"]).iter().map(|path| text_of(path)) {
        let code: Vec<&str> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for item in code.join("\n").split(";\n").filter(|item| item.contains("const ")) {
            rows.extend(item.split_once(" = &[").or(item.split_once(" =\n    &[")).map(|(_, rows)| rows));
        }
    }
    rows
}

#[test]
fn each_name_in_the_tables_of_calls_is_in_an_input() {
    let rows = rows();
    let mut names: Vec<&str> = rows.split('"').skip(1).step_by(2).flat_map(str::split_whitespace).collect();
    names.sort_by_key(|&name| (std::cmp::Reverse(name.len()), name));
    names.dedup();
    assert!(names.len() > 200, "the tables were not found");
    let text: String = inputs().iter().map(|input| text_of(input)).collect();
    let words: BTreeSet<&str> = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c)).collect();
    let words = Vec::from_iter(words).join(" ");
    // `sub_group_shuffle_xor` is no use of `sub_group_shuffle`.
    let is_used = |name: &str| {
        let longer = names.iter().filter(|other| other.len() > name.len() && other.contains(name));
        longer.fold(words.clone(), |words, other| words.replace(other, " ")).contains(name)
    };
    let unused: Vec<_> = names.iter().filter(|name| !is_used(name)).collect();
    assert!(unused.is_empty(), "no input in tests/snapshots has {unused:?}");
}

/// The listings have rspirv's names, and a name changes its vendor when its extension is adopted.
fn without_vendor(name: &str) -> &str {
    ["INTEL", "ALTERA", "EXT", "KHR"].iter().find_map(|vendor| name.strip_suffix(vendor)).unwrap_or(name)
}

#[test]
fn each_instruction_and_enumerant_in_the_tables_of_calls_is_in_an_output() {
    let listings: String = inputs().iter().map(|input| listing(&translate(input))).collect();
    let words = listings.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    // This instruction is deprecated, so it is only ever read.
    let words: BTreeSet<&str> = words.chain(["OpLessOrGreater"]).map(without_vendor).collect();
    let rows = rows();
    let paths = rows.split(|c: char| !c.is_ascii_alphanumeric() && !"_:".contains(c));
    let spelt = paths.filter_map(|path| match path.split_once("::")? {
        ("Op", name) => Some(format!("Op{name}")),
        ("OpenCl" | "BuiltIn" | "Decoration" | "ExecutionMode" | "GroupOperation" | "StorageClass", name) => {
            Some(name.to_owned())
        }
        _ => None,
    });
    let (used, unused): (BTreeSet<_>, BTreeSet<_>) = spelt.partition(|word| words.contains(without_vendor(word)));
    assert!(used.len() > 250, "the tables were not found");
    assert!(unused.is_empty(), "no snapshot has {unused:?}");
}
