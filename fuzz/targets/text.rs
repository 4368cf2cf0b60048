//! The reader of IR as text.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| spirv_translate::fuzzing::read_ir(input));
