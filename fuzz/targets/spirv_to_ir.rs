//! The whole translation to IR, as text and as bitcode. What it writes must be read back.
#![no_main]

use spirv_translate::{CallNames, ErrorKind, Options, fuzzing, to_llvm_bitcode, to_llvm_text};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = Options::default();
    let choice = input.len() / 4;
    options.call_names = [CallNames::Spirv, CallNames::OpenCl12, CallNames::OpenCl20][choice % 3];
    options.specialize = choice.is_multiple_of(2).then(Default::default);
    options.preserve_auxdata = true;
    let Ok(bitcode) = to_llvm_bitcode(input, &options) else { return };
    for written in [Ok(bitcode), to_llvm_text(input, &options).map(String::into_bytes)] {
        if let Err(error) = written.and_then(|written| fuzzing::read_ir(&written)) {
            assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        }
    }
});
