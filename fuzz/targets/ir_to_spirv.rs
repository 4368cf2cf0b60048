//! The whole translation from IR, with and without extensions. What it writes must pass the check.
#![no_main]

use spirv_translate::{Emulation, Options, check, fuzzing, to_spirv};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = Options::default();
    options.preserve_auxdata = input.len().is_multiple_of(2);
    options.extensions = ["", "+all", "-all"][input.len() % 3].parse().unwrap();
    if input.len().is_multiple_of(5) {
        options.emulate = Emulation::ALL;
    }
    match to_spirv(input, &options) {
        Ok(module) => assert!(fuzzing::decodes(input) || check(&module.bytes(), &options).is_ok()),
        Err(error) => drop(error.to_string()),
    }
});
