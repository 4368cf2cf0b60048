//! The emulation of matrices in IR or SPIR-V, in one step or in two.
#![no_main]

use spirv_translate::{Emulation, Options, to_spirv};
use spirv_translate_fuzz::checked;

fn emulated(input: &[u8], emulate: Emulation) -> Option<Vec<u8>> {
    let mut options = Options::default();
    options.extensions = "+all".parse().unwrap();
    options.emulate = emulate;
    checked(input, to_spirv(input, &options))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if (input.len() / 4).is_multiple_of(2) {
        emulated(input, Emulation::ALL | Emulation::MATRIX);
    } else if let Some(module) = emulated(input, Emulation::ALL) {
        emulated(&module, Emulation::MATRIX);
    }
});
