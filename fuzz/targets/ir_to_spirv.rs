//! The whole translation from IR, with and without extensions.
#![no_main]

use spirv_translate::{Emulation, Options, to_spirv};
use spirv_translate_fuzz::checked;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = Options::default();
    options.preserve_auxdata = input.len().is_multiple_of(2);
    options.keep_hints = input.len().is_multiple_of(4);
    options.promote_variables = input.len().is_multiple_of(7);
    options.extensions = ["", "+all", "-all"][input.len() % 3].parse().unwrap();
    if input.len().is_multiple_of(5) {
        options.emulate = Emulation::ALL;
    }
    checked(input, to_spirv(input, &options));
});
