//! Debug information in text, bitcode or SPIR-V, which goes to each format and back to IR.
#![no_main]

use spirv_translate::{DebugInfo, Options, fuzzing, to_spirv};
use spirv_translate_fuzz::{checked, to_ir};

const FORMATS: [DebugInfo; 4] = [DebugInfo::OpenCl100, DebugInfo::Shader100, DebugInfo::Shader200, DebugInfo::Legacy];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if fuzzing::decodes(input) {
        return to_ir(input, &Options::default());
    }
    let choice = input.len() / 4;
    let mut options = Options::default();
    options.debug_info = FORMATS[choice % FORMATS.len()];
    options.debug_extras = choice.is_multiple_of(3);
    options.debug_macros = true;
    options.promote_variables = choice.is_multiple_of(5);
    if let Some(module) = checked(input, to_spirv(input, &options)) {
        to_ir(&module, &Options::default());
    }
});
