//! Reading and showing mangled names.
#![no_main]

libfuzzer_sys::fuzz_target!(|symbol: &str| spirv_translate::fuzzing::demangle(symbol));
