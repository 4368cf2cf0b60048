//! The whole translations from SPIR-V to SPIR-V: raising, lowering and emulation.
#![no_main]

use spirv_translate::{Emulation, Options, fuzzing, to_builtins, to_spirv};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if !fuzzing::decodes(input) {
        return;
    }
    let mut options = Options::default();
    options.unpacked = input.len().is_multiple_of(8);
    let _ = to_spirv(input, &options);
    let _ = to_builtins(input, &options).and_then(|raised| to_spirv(&raised.bytes(), &options));
    options.emulate = Emulation::ALL;
    let _ = to_spirv(input, &options);
});
