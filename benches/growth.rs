//! Checks that ten times the input takes about ten times the time and memory, in each dimension of a module.
//!
//! `cargo bench --bench growth [-- [--instructions] DIMENSION]`. It runs the program on text, on the SPIR-V made of
//! that, and on the bitcode made of that. Debug information is kept, and matrices are emulated. With `--instructions`,
//! valgrind counts what the program executes, in place of the time.

#[path = "../tests/dimensions/mod.rs"]
mod dimensions;
mod support;

use dimensions::DIMENSIONS;
use std::process::Command;
use support::{best, peak_memory, succeeds};

fn seconds(command: &mut Command) -> f64 {
    best(3, || assert!(succeeds(command), "{:?}", command.output())).as_secs_f64()
}

fn instructions(command: &mut Command) -> f64 {
    let mut counted = Command::new("valgrind");
    counted.args(["--tool=callgrind", "--callgrind-out-file=/dev/null"]);
    let output = counted.arg(command.get_program()).args(command.get_args()).output().expect("valgrind is installed");
    assert!(output.status.success(), "{output:?}");
    let report = String::from_utf8_lossy(&output.stderr);
    report.lines().find_map(|line| line.split_once("Collected : ")?.1.parse().ok()).expect("valgrind gives a count")
}

fn main() {
    let counts = std::env::args().any(|argument| argument == "--instructions");
    let (cost, unit): (fn(&mut Command) -> f64, _) =
        if counts { (instructions, "instructions") } else { (seconds, "time") };
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir().unwrap();
    let steps = [
        ("to-spv -g --emulate=matrix", "a.ll", "a.spv"),
        ("to-builtins", "a.spv", "a.bc"),
        ("to-spv -g", "a.bc", "b.spv"),
        ("to-builtins", "a.spv", "b.ll"),
    ];
    println!("Ten times the input takes so many times the {unit} / the memory\n");
    println!("{:32}{:>15}{:>15}{:>15}{:>15}", "", "from text", "to bitcode", "from bitcode", "to text");
    for (name, size, generate) in DIMENSIONS.iter().filter(|row| row.0.contains(&filter)) {
        let [small, large] = [*size, 10 * size].map(|size| {
            std::fs::write(folder.path().join("a.ll"), format!("target triple = \"spir64\"\n{}", generate(size)))
                .unwrap();
            steps.map(|(subcommand, input, output)| {
                let mut command = Command::new(env!("CARGO_BIN_EXE_spirv-translate"));
                command.args(subcommand.split(' ')).arg(folder.path().join(input));
                command.arg("-o").arg(folder.path().join(output));
                [cost(&mut command), peak_memory(&command).unwrap_or(f64::NAN)]
            })
        });
        let cell = |(small, large): (&[f64; 2], &[f64; 2])| {
            format!("{:8.1} /{:5.1}", large[0] / small[0], large[1] / small[1])
        };
        println!("{name:32}{}", small.iter().zip(&large).map(cell).collect::<String>());
    }
}
