//! What the targets demand of a whole translation, besides that it ends without a panic.

use spirv_translate::{Error, ErrorKind, Options, Spirv, check, fuzzing, to_llvm_bitcode, to_llvm_text};

/// A refusal can be shown, and does not say that the translator has a fault.
fn done<T>(result: Result<T, Error>) -> Option<T> {
    if let Err(error) = &result {
        let shown = error.to_string();
        assert_ne!(error.kind(), ErrorKind::Internal, "{shown}");
    }
    result.ok()
}

/// The bytes of a `result` that was made of `input`. They pass the check, unless the input is SPIR-V that does not.
pub fn checked(input: &[u8], result: Result<Spirv, Error>) -> Option<Vec<u8>> {
    let output = done(result)?.bytes().into_owned();
    let options = Options::default();
    if let Err(error) = check(&output, &options) {
        assert!(fuzzing::decodes(input) && check(input, &options).is_err(), "{error}");
    }
    Some(output)
}

/// Translates SPIR-V to IR, as text and as bitcode. What is written must be read back.
pub fn to_ir(input: &[u8], options: &Options) {
    let Some(bitcode) = done(to_llvm_bitcode(input, options)) else { return };
    for written in [Ok(bitcode), to_llvm_text(input, options).map(String::into_bytes)] {
        if let Err(error) = written.and_then(|written| fuzzing::read_ir(&written)) {
            assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        }
    }
}
