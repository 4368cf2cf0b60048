//! `--verbose` on the way to SPIR-V: what the notes say, and that their flags do what they promise.

use std::fs;
use std::process::Command;

use spirv_translate::{Note, Options, Target, Translation, translate};

use crate::opencl::output_of;
use crate::tools::{fixture, program};

const HINTS: &[u8] = include_bytes!("../notes/hints.ll");
const EXPECTED: &str = include_str!("../notes/hints.txt");

/// Translates with notes, under `flags` of the command line, and with `extensions` before them.
fn verbose(input: &[u8], extensions: &str, flag: Option<&str>) -> Option<Translation> {
    let mut options = Options::default();
    options.verbose = true;
    let mut extensions = extensions.to_owned();
    match flag.map(|flag| flag.split_once(['=', ' ']).unwrap()) {
        Some(("--ext", list)) => extensions = format!("{extensions},{list}"),
        Some(("--max-version", version)) => options.max_version = Some(version.parse().unwrap()),
        Some(("--emulate", list)) => options.emulate = list.parse().unwrap(),
        Some(("--debug-info", format)) => options.debug_info = format.parse().unwrap(),
        Some((other, _)) => panic!("`to-spv` has no flag {other}"),
        None => {}
    }
    options.extensions = extensions.parse().unwrap();
    translate(input, Target::Spirv, &options).ok()
}

fn lines(input: &[u8], flag: Option<&str>) -> String {
    verbose(input, "", flag).unwrap().notes.iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn the_library_lists_what_is_dropped_and_rewritten() {
    assert_eq!(lines(HINTS, None), EXPECTED);
}

#[test]
fn notes_are_made_on_request_and_leave_the_output_alone() {
    let quiet = translate(HINTS, Target::Spirv, &Options::default()).unwrap();
    assert_eq!(quiet.notes, []);
    assert_eq!(quiet.output, verbose(HINTS, "", None).unwrap().output);
}

#[test]
fn the_program_prints_the_same_list() {
    let run =
        |flags: &[&str]| program().arg("to-spv").arg(fixture("tests/notes/hints.ll")).args(flags).output().unwrap();
    let expected: String = EXPECTED.lines().map(|line| format!("note: {line}\n")).collect();
    assert_eq!(String::from_utf8(run(&["--verbose"]).stderr).unwrap(), expected);
    assert_eq!(run(&[]).stderr, b"");
}

#[test]
#[ignore = "needs llvm-as-22"]
fn bitcode_gives_the_same_list() {
    let bitcode = output_of(Command::new("llvm-as-22").arg(fixture("tests/notes/hints.ll")).args(["-o", "-"]));
    // LLVM gives the declarations of intrinsics their attributes.
    assert_eq!(lines(&bitcode, None).replace("dropped the attribute `nocallback`\n", ""), EXPECTED);
}

#[test]
fn emulation_is_listed() {
    let ir = b"declare i8 @__builtin_spirv_ConvertBF16ToE4M3EXT(bfloat)
        define i8 @f(bfloat %x) {\n %y = call i8 @__builtin_spirv_ConvertBF16ToE4M3EXT(bfloat %x)\n ret i8 %y\n}";
    assert_eq!(lines(ir, None), "");
    assert_eq!(
        lines(ir, Some("--emulate=all")),
        "rewrote `bfloat` as 16-bit integers\nrewrote `__builtin_spirv_ConvertBF16ToE4M3EXT` as plain code\n"
    );
}

#[test]
fn each_flag_keeps_what_its_note_names() {
    let snapshots = fs::read_dir(fixture("tests/snapshots")).unwrap().map(|entry| entry.unwrap().path());
    let inputs = snapshots.filter(|path| path.extension().is_some_and(|suffix| suffix == "ll"));
    let mut tried = 0;
    for input in inputs.map(|path| fs::read(path).unwrap()).chain([HINTS.to_vec()]) {
        for extensions in ["", "-all"] {
            let Some(plain) = verbose(&input, extensions, None) else { continue };
            for note in plain.notes.iter().filter(|note| note.flag.is_some()) {
                let flagged = verbose(&input, extensions, note.flag.as_deref()).unwrap_or_else(|| panic!("{note}"));
                let is_same = |other: &Note| other.construct == note.construct && other.flag.is_some();
                assert!(!flagged.notes.iter().any(is_same), "{note}");
                assert_ne!(flagged.output, plain.output, "{note}");
                tried += 1;
            }
        }
    }
    assert!(tried > 30, "{tried}");
}

#[test]
fn an_unknown_instruction_is_listed_and_is_a_problem() {
    let ir = br#"target triple = "spir64"
        declare spir_func float @_Z20__spirv_FSigmodINTELf(float)
        define spir_func float @f(float %x) {
          %y = call spir_func float @_Z20__spirv_FSigmodINTELf(float %x)
          ret float %y
        }"#;
    assert_eq!(lines(ir, None), "rewrote the unknown instruction `__spirv_FSigmodINTEL` as an import\n");
    let problems = spirv_translate::inspect(ir).unwrap().problems;
    assert!(matches!(&problems[..], [only] if only.starts_with("`__spirv_FSigmodINTEL` is an import")), "{problems:?}");
}
