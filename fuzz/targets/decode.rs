//! The SPIR-V decoder, and the check and the report of what it accepts.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if spirv_translate::fuzzing::decodes(input) {
        let _ = spirv_translate::check(input, &Default::default());
        let _ = spirv_translate::inspect(input);
    }
});
