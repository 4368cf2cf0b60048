//! The cases of `tests/check/rules.spvasm`, whose head says how they are written.

use super::limits;
use crate::spirv::assemble::assemble;
use crate::spirv::decode::section_of;
use crate::spirv::{Module, Op, Section, Version};
use std::process::Command;

const CASES: &str = include_str!("../../../tests/check/rules.spvasm");

#[derive(Debug, Clone, Copy, PartialEq)]
enum Outcome {
    Valid,
    Warned,
    Refused,
}

struct Case {
    title: String,
    outcome: Outcome,
    /// Part of the warning or the error.
    message: String,
    module: Vec<u8>,
}

impl Case {
    fn new(title: &str, body: &str) -> Self {
        let directive = |name: &str| body.lines().find_map(|line| line.strip_prefix(&format!("; {name}: ")));
        let (outcome, message) = match (directive("REFUSED"), directive("WARNED")) {
            (Some(message), _) => (Outcome::Refused, message),
            (_, Some(message)) => (Outcome::Warned, message),
            _ => (Outcome::Valid, ""),
        };
        let version = directive("VERSION").map_or(Version::V1_4, |version| version.parse().unwrap());
        let text = if body.contains("; WHOLE") { body.to_owned() } else { in_frame(body) };
        Self { title: title.into(), outcome, message: message.into(), module: assemble(&text, version) }
    }

    fn fault(&self) -> Option<String> {
        let (outcome, said) = match Module::decode(&self.module).and_then(|module| super::module(&module)) {
            Ok(warnings) => {
                warnings.first().map_or((Outcome::Valid, String::new()), |w| (Outcome::Warned, w.to_string()))
            }
            Err(error) => (Outcome::Refused, error.to_string()),
        };
        (outcome != self.outcome || !said.contains(&self.message))
            .then(|| format!("{}: {outcome:?} {said}\n", self.title))
    }
}

/// The module that is the frame with the lines of `body`, each in its section.
fn in_frame(body: &str) -> String {
    let frame = CASES.split(";;; ").next().unwrap();
    let (code, rest): (Vec<&str>, Vec<&str>) = body.lines().partition(|line| line.starts_with(' '));
    let (globals, functions) =
        rest.split_at(rest.iter().position(|line| line.contains("= OpFunction ")).unwrap_or(rest.len()));
    let section = |line: &&str| {
        let name = line.split_whitespace().find_map(|token| token.strip_prefix("Op"));
        name.and_then(Op::named).and_then(section_of).unwrap_or(Section::Globals)
    };
    let mut lines: Vec<&str> =
        frame.lines().chain(globals.iter().copied()).filter(|line| !line.starts_with(';')).collect();
    lines.sort_by_key(section);
    lines.extend(functions);
    lines.extend(["%k = OpFunction %void None %kernel", "%p = OpFunctionParameter %global_int", "%entry = OpLabel"]);
    lines.extend(code);
    lines.extend(["OpReturn", "OpFunctionEnd"]);
    lines.join("\n")
}

/// For each universal limit that a small module can reach, a case at the limit and one past it.
fn cases_of_limits() -> impl Iterator<Item = Case> {
    type Lines = fn(usize) -> String;
    let limited: [(&str, usize, Lines); 6] = [
        ("members", limits::STRUCT_MEMBERS, |count| format!("%s = OpTypeStruct{}", " %int".repeat(count))),
        ("parameters", limits::PARAMETERS, |count| format!("%f = OpTypeFunction %void{}", " %int".repeat(count))),
        ("nested structs", limits::STRUCT_DEPTH, |count| {
            let outer = (2..=count).map(|depth| format!("%s{depth} = OpTypeStruct %s{}\n", depth - 1));
            "%s1 = OpTypeStruct %int\n".to_owned() + &outer.collect::<String>()
        }),
        ("global variables", limits::GLOBAL_VARIABLES, |count| {
            (0..count).map(|number| format!("%v{number} = OpVariable %global_int CrossWorkgroup\n")).collect()
        }),
        ("cases", limits::SWITCH_CASES, |count| {
            let cases: String = (0..count).map(|value| format!(" {value} %next")).collect();
            format!("  OpSwitch %one %next{cases}\n  %next = OpLabel")
        }),
        ("indices", limits::INDICES, |count| {
            let outer: String =
                (2..=count).map(|depth| format!("%a{depth} = OpTypeArray %a{} %one\n", depth - 1)).collect();
            let extraction = format!("  %x = OpCompositeExtract %int %whole{}", " 0".repeat(count));
            format!("%a1 = OpTypeArray %int %one\n{outer}%whole = OpConstantNull %a{count}\n{extraction}")
        }),
    ];
    limited.into_iter().flat_map(|(what, limit, body)| {
        [Case::new(what, &body(limit)), Case::new(what, &format!("; REFUSED: {what}\n{}", body(limit + 1)))]
    })
}

fn cases() -> impl Iterator<Item = Case> {
    let written = CASES.split(";;; ").skip(1).filter_map(|case| case.split_once('\n'));
    // The file is text, and cannot hold this zero.
    let overlong = ("words after the end of a name", "; REFUSED: wrong number of operands\nOpName %p \"a\0bcde\"");
    written.chain([overlong]).map(|(title, body)| Case::new(title, body)).chain(cases_of_limits())
}

#[test]
fn each_case_has_its_outcome() {
    let outcomes: Vec<Option<String>> = cases().map(|case| case.fault()).collect();
    assert!(outcomes.len() > 80);
    assert_eq!(outcomes.into_iter().flatten().collect::<String>(), "");
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_rejects_just_the_cases_that_are_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut faults = String::new();
    for case in cases() {
        std::fs::write(&file, &case.module).unwrap();
        let output = Command::new("spirv-val").arg(file.path()).output().expect("spirv-val is installed");
        let said = String::from_utf8_lossy(&output.stderr);
        if output.status.success() == (case.outcome == Outcome::Refused) {
            faults += &format!("{}: {said}\n", case.title);
        }
    }
    assert_eq!(faults, "");
}
