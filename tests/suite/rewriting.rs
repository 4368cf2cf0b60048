//! The builtin passes on the SPIR-V assembly in `tests/rewriting`.
//!
//! A file holds several cases, each starting at a line `;;; title`. Comments in a case are its steps, in order:
//!
//! - `; LOWER`, `; EMULATE` and `; RAISE` translate the module, whose result must be valid.
//! - `; HAS: text` and `; LACKS: text` are looked for in its disassembly, where `%_` stands for any numbered id.
//! - `; REFUSED: text` after a translation is looked for in its error. The next step has the module from before.

use crate::tools::{disassemble, fixture, run_on, validate};
use spirv_translate::{Emulation, Options, to_builtins, to_spirv};

fn with_anonymous_ids(text: &str) -> String {
    let word = |word: &str| {
        if word.strip_prefix('%').is_some_and(|id| id.parse::<u32>().is_ok()) { "%_".into() } else { word.to_owned() }
    };
    text.lines().map(|line| line.split(' ').map(word).collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn check(title: &str, source: &str) {
    let mut module = run_on("spirv-as", &["--target-env", "spv1.4", "-o", "-"], source);
    let (mut shown, mut is_refused) = (String::new(), false);
    for step in source.lines().filter_map(|line| line.strip_prefix("; ")) {
        match step.split_once(": ").unwrap_or((step, "")) {
            (direction @ ("LOWER" | "EMULATE" | "RAISE"), _) => {
                let translate = if direction == "RAISE" { to_builtins } else { to_spirv };
                let mut options = Options::default();
                options.emulate = if direction == "EMULATE" { Emulation::ALL } else { Emulation::default() };
                (shown, is_refused) = match translate(&module, &options) {
                    Ok(output) => {
                        module = output.bytes().into_owned();
                        validate(&module);
                        (with_anonymous_ids(&disassemble(&module)), false)
                    }
                    Err(error) => (error.for_command_line().to_string(), true),
                };
            }
            ("HAS", text) => assert!(!is_refused && shown.contains(text), "{title}: no `{text}` in\n{shown}"),
            ("LACKS", text) => assert!(!is_refused && !shown.contains(text), "{title}: `{text}` in\n{shown}"),
            ("REFUSED", text) => assert!(is_refused && shown.contains(text), "{title}: no `{text}` in\n{shown}"),
            _ => panic!("{title}: `{step}` is no step"),
        }
    }
    assert!(!shown.is_empty(), "{title} checks nothing");
}

#[test]
#[ignore = "needs spirv-as, spirv-dis and spirv-val"]
fn assembled_cases() {
    for entry in std::fs::read_dir(fixture("tests/rewriting")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        for (title, source) in text.split(";;; ").skip(1).map(|case| case.split_once('\n').unwrap()) {
            check(title, source);
        }
    }
}
