//! Checks that ten times the input takes about ten times the time and memory, in each dimension of a module.
//!
//! `cargo bench --bench growth [-- DIMENSION]`. It runs the program on text, on the SPIR-V made of that, and on the
//! bitcode made of that. Debug information is kept, and matrices are emulated.

#[path = "../tests/dimensions/mod.rs"]
mod dimensions;
mod support;

use dimensions::DIMENSIONS;
use std::process::Command;
use support::{best, peak_memory, succeeds};

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir().unwrap();
    let steps = [
        ("to-spv -g --emulate=matrix", "a.ll", "a.spv"),
        ("to-builtins", "a.spv", "a.bc"),
        ("to-spv -g", "a.bc", "b.spv"),
        ("to-builtins", "a.spv", "b.ll"),
    ];
    println!("Ten times the input takes so many times the time / the memory\n");
    println!("{:32}{:>15}{:>15}{:>15}{:>15}", "", "from text", "to bitcode", "from bitcode", "to text");
    for (name, size, generate) in DIMENSIONS.iter().filter(|row| row.0.contains(&filter)) {
        let [small, large] = [*size, 10 * size].map(|size| {
            std::fs::write(folder.path().join("a.ll"), format!("target triple = \"spir64\"\n{}", generate(size)))
                .unwrap();
            steps.map(|(subcommand, input, output)| {
                let mut command = Command::new(env!("CARGO_BIN_EXE_spirv-translate"));
                command.args(subcommand.split(' ')).arg(folder.path().join(input));
                command.arg("-o").arg(folder.path().join(output));
                let time = best(3, || assert!(succeeds(&mut command), "{name}: {:?}", command.output()));
                [time.as_secs_f64(), peak_memory(&command).unwrap_or(f64::NAN)]
            })
        });
        let cell = |(small, large): (&[f64; 2], &[f64; 2])| {
            format!("{:8.1} /{:5.1}", large[0] / small[0], large[1] / small[1])
        };
        println!("{name:32}{}", small.iter().zip(&large).map(cell).collect::<String>());
    }
}
