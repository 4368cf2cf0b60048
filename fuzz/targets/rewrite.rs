//! The whole translations from SPIR-V to SPIR-V: raising, lowering and emulation.
#![no_main]

use spirv_translate::{Emulation, Options, fuzzing, to_builtins, to_spirv};
use spirv_translate_fuzz::checked;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if !fuzzing::decodes(input) {
        return;
    }
    let mut options = Options::default();
    options.unpacked = input.len().is_multiple_of(8);
    checked(input, to_spirv(input, &options));
    if let Some(raised) = checked(input, to_builtins(input, &options)) {
        checked(&raised, to_spirv(&raised, &options));
    }
    options.emulate = Emulation::ALL;
    checked(input, to_spirv(input, &options));
});
