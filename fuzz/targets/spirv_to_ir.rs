//! The whole translation to IR.
#![no_main]

use spirv_translate::{CallNames, Options};
use spirv_translate_fuzz::to_ir;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = Options::default();
    let choice = input.len() / 4;
    options.call_names = [CallNames::Spirv, CallNames::OpenCl12, CallNames::OpenCl20][choice % 3];
    options.specialize = choice.is_multiple_of(2).then(Default::default);
    options.preserve_auxdata = true;
    to_ir(input, &options);
});
