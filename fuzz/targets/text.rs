//! The reader of IR as text.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| drop(
    spirv_translate::fuzzing::read_ir(input).map_err(|error| error.to_string())
));
