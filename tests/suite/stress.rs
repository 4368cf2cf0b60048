//! Random valid IR from LLVM's own generator is either refused by name, or gives valid SPIR-V that reads back.

use crate::opencl::output_of;
use crate::tools::{run_on, validate};
use spirv_translate::{ErrorKind, Options, to_llvm_bitcode, to_spirv};
use std::process::Command;

#[test]
#[ignore = "needs llvm-stress-22, opt-22 and spirv-val"]
fn ir_from_llvm_stress() {
    let seeds = std::env::var("STRESS_SEEDS").map_or(200, |count| count.parse().unwrap());
    let mut translated = 0;
    for seed in 0..seeds {
        println!("seed {seed}");
        let flags = [format!("-seed={seed}"), format!("-size={}", 20 + seed % 10 * 30)];
        let mut ir =
            [b"target triple = \"spir64\"\n".to_vec(), output_of(Command::new("llvm-stress-22").args(flags))].concat();
        if seed % 4 == 3 {
            ir = run_on("opt-22", &["-O2", "-o", "-"], ir);
        }
        let mut options = Options::default();
        options.extensions = ["", "-all", "+all"][seed % 3].parse().unwrap();
        match to_spirv(&ir, &options) {
            Ok(module) => {
                validate(&module.bytes());
                let back =
                    to_llvm_bitcode(&module.bytes(), &Options::default()).unwrap_or_else(|error| panic!("{error}"));
                run_on("opt-22", &["-passes=verify", "-disable-output"], back);
                translated += 1;
            }
            Err(error) => {
                println!("{error}");
                assert!(error.kind() != ErrorKind::Malformed && error.to_string().contains("-->"), "{error}");
            }
        }
    }
    assert!(2 * translated > seeds, "only {translated} of {seeds} are translated");
}
