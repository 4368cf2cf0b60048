//! The whole translation to IR, as text and as bitcode.
#![no_main]

use spirv_translate::{CallNames, Options, to_llvm_bitcode, to_llvm_text};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = Options::default();
    let choice = input.len() / 4;
    options.call_names = [CallNames::Spirv, CallNames::OpenCl12, CallNames::OpenCl20][choice % 3];
    options.specialize = choice.is_multiple_of(2).then(Default::default);
    options.preserve_auxdata = true;
    if to_llvm_bitcode(input, &options).is_ok() {
        let _ = to_llvm_text(input, &options);
    }
});
