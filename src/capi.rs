//! The C API. `capi/spirv_translate.h` declares and documents it.

#![allow(unsafe_code, reason = "C passes raw pointers")]

use crate::error::{Error, ErrorKind, Result};
use crate::{Library, Options, Output, Target};
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// `spirv_translate_status`.
#[derive(Clone, Copy)]
#[repr(C)]
enum Status {
    Ok = 0,
    Malformed = 1,
    Unsupported = 2,
    BadBuiltin = 3,
    NotAllowed = 4,
    LinkMismatch = 5,
    PastLimit = 6,
    BadArgument = 7,
    InternalError = 8,
}

// `spirv_translate_target`. It is no Rust enum, since C may pass any number.
const TO_SPIRV: c_int = 0;
const TO_BUILTINS: c_int = 1;
const TO_LLVM_TEXT: c_int = 2;
const TO_LLVM_BITCODE: c_int = 3;
const CHECK: c_int = 4;
const INSPECT: c_int = 5;

#[derive(Clone)]
struct Failure {
    status: Status,
    message: CString,
    line: Option<usize>,
    column: Option<usize>,
    function: Option<CString>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Malformed => Status::Malformed,
            ErrorKind::Unsupported => Status::Unsupported,
            ErrorKind::Builtin => Status::BadBuiltin,
            ErrorKind::NotAllowed => Status::NotAllowed,
            ErrorKind::Link => Status::LinkMismatch,
            ErrorKind::Limit => Status::PastLimit,
            ErrorKind::Options => Status::BadArgument,
            ErrorKind::Internal => Status::InternalError,
        };
        let function = error.function().and_then(|name| CString::new(name).ok());
        Self { status, line: error.line(), column: error.column(), function, message: c_string(error) }
    }
}

/// Errors and notes print a zero byte escaped.
fn c_string(text: impl ToString) -> CString {
    CString::new(text.to_string()).unwrap_or_default()
}

/// Runs `work`, and keeps a panic from reaching C.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T, Failure> {
    let fault = |_| Failure {
        status: Status::InternalError,
        message: c"the translator has a fault; please report it with this input".into(),
        line: None,
        column: None,
        function: None,
    };
    Ok(catch_unwind(AssertUnwindSafe(work)).map_err(fault)??)
}

fn bad_argument(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Options, message).with_help("spirv_translate.h describes the arguments")
}

/// # Safety
/// `data` is null, or points to `size` bytes that stay as they are for `'a`.
unsafe fn bytes<'a>(data: *const c_void, size: usize) -> Result<&'a [u8]> {
    match size {
        0 => Ok(&[]),
        _ if data.is_null() => Err(bad_argument("a buffer is null")),
        _ => {
            Error::check_input_size(size)?;
            // SAFETY: the caller's promise.
            Ok(unsafe { std::slice::from_raw_parts(data.cast(), size) })
        }
    }
}

/// # Safety
/// `text` is null, or a C string that stays as it is for `'a`.
unsafe fn string<'a>(text: *const c_char) -> Result<&'a str> {
    if text.is_null() {
        return Err(bad_argument("a string is null"));
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| bad_argument("a string is not UTF-8"))
}

#[derive(Default)]
struct COptions {
    options: Options,
    /// The first setting that failed. Every translation reports it, so that it cannot go unnoticed.
    failure: Option<Failure>,
}

fn change(options: Option<&mut COptions>, set: impl FnOnce(&mut Options) -> Result<()>) -> Status {
    let Some(COptions { options, failure }) = options else { return Status::BadArgument };
    let Err(new) = guarded(|| set(options)) else { return Status::Ok };
    let status = new.status;
    failure.get_or_insert(new);
    status
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_options_new() -> Box<COptions> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_options_free(_options: Option<Box<COptions>>) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn spirv_translate_options_set(
    options: Option<&mut COptions>,
    name: *const c_char,
    value: *const c_char,
) -> Status {
    // SAFETY: the header asks for C strings.
    change(options, |options| unsafe { options.set(string(name)?, string(value)?) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spirv_translate_options_link_against(
    options: Option<&mut COptions>,
    name: *const c_char,
    library: *const c_void,
    size: usize,
) -> Status {
    change(options, |options| {
        // SAFETY: the header asks for a C string and for `size` bytes.
        let (name, library) = unsafe { (string(name)?, bytes(library, size)?) };
        options.link_against.push(Library::new(name, library)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_options_specialize(options: Option<&mut COptions>, spec_id: u32, bits: u64) -> Status {
    change(options, |options| {
        options.specialize.get_or_insert_default().insert(spec_id, bits);
        Ok(())
    })
}

struct Success {
    /// Text, which a report is too, ends in a zero byte that is not counted. A check has no output.
    output: Option<Output>,
    notes: Vec<CString>,
}

struct CResult(Result<Success, Failure>);

impl CResult {
    fn failure(&self) -> Option<&Failure> {
        self.0.as_ref().err()
    }

    fn bytes(&self) -> Option<&[u8]> {
        match self.0.as_ref().ok()?.output.as_ref()? {
            Output::Spirv(spirv) => Some(bytemuck::cast_slice(spirv.words())),
            Output::LlvmBitcode(bytes) => Some(bytes),
            Output::LlvmText(text) => text.strip_suffix('\0').map(str::as_bytes),
        }
    }
}

fn run(target: c_int, input: &[u8], options: &Options, named: impl Fn(Error) -> Error) -> Result<Success> {
    let target = match target {
        TO_SPIRV => Target::Spirv,
        TO_BUILTINS => Target::Builtins,
        TO_LLVM_TEXT => Target::LlvmText,
        TO_LLVM_BITCODE => Target::LlvmBitcode,
        CHECK => return check(input, options, named),
        INSPECT => return inspect(input, options),
        _ => return Err(bad_argument(format!("{target} is not a target"))),
    };
    let mut translation = crate::translate(input, target, options)?;
    if let Output::LlvmText(text) = &mut translation.output {
        text.push('\0');
    }
    Ok(Success { output: Some(translation.output), notes: translation.notes.iter().map(c_string).collect() })
}

fn check(input: &[u8], options: &Options, named: impl Fn(Error) -> Error) -> Result<Success> {
    let verdict = crate::check(input, options)?;
    let notes = verdict.warnings.iter().cloned().map(named).map(c_string).chain(verdict.caveat().map(c_string));
    Ok(Success { output: None, notes: notes.collect() })
}

#[cfg(feature = "serde")]
fn inspect(input: &[u8], options: &Options) -> Result<Success> {
    let json = format!("{}\0", serde_json::json!(crate::pipeline::inspect_with(input, options)?));
    Ok(Success { output: Some(Output::LlvmText(json)), notes: Vec::new() })
}

#[cfg(not(feature = "serde"))]
fn inspect(_: &[u8], _: &Options) -> Result<Success> {
    Err(bad_argument("this build of the library cannot write a report").with_help("build it with the feature `serde`"))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spirv_translate(
    target: c_int,
    input: *const c_void,
    size: usize,
    options: Option<&COptions>,
) -> Box<CResult> {
    // SAFETY: the header asks the same of both functions, and the name may be null.
    unsafe { spirv_translate_named(target, std::ptr::null(), input, size, options) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spirv_translate_named(
    target: c_int,
    name: *const c_char,
    input: *const c_void,
    size: usize,
    options: Option<&COptions>,
) -> Box<CResult> {
    let defaults = COptions::default();
    let COptions { options, failure } = options.unwrap_or(&defaults);
    // SAFETY: the header asks for null or a C string. It is often a path, which need not be UTF-8.
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy());
    let named = |error: Error| name.iter().fold(error, |error, name| error.in_input(name.as_ref()));
    // SAFETY: the header asks for `size` bytes.
    let translate = || run(target, unsafe { bytes(input, size)? }, options, named).map_err(named);
    Box::new(CResult(failure.clone().map_or_else(|| guarded(translate), Err)))
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_status(result: Option<&CResult>) -> Status {
    result.map_or(Status::BadArgument, |result| result.0.as_ref().map_or_else(|failure| failure.status, |_| Status::Ok))
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_error(result: Option<&CResult>) -> *const c_char {
    result.and_then(CResult::failure).map_or(std::ptr::null(), |failure| failure.message.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_line(result: Option<&CResult>) -> usize {
    result.and_then(|result| result.failure()?.line).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_column(result: Option<&CResult>) -> usize {
    result.and_then(|result| result.failure()?.column).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_function(result: Option<&CResult>) -> *const c_char {
    result.and_then(|result| result.failure()?.function.as_deref()).map_or(std::ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_data(result: Option<&CResult>) -> *const c_void {
    result.and_then(CResult::bytes).map_or(std::ptr::null(), |bytes| bytes.as_ptr().cast())
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_size(result: Option<&CResult>) -> usize {
    result.and_then(CResult::bytes).map_or(0, <[u8]>::len)
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_note(result: Option<&CResult>, index: usize) -> *const c_char {
    let note = result.and_then(|result| result.0.as_ref().ok()?.notes.get(index));
    note.map_or(std::ptr::null(), |note| note.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn spirv_translate_result_free(_result: Option<Box<CResult>>) {}

#[cfg(test)]
mod tests {
    #[test]
    fn the_header_and_the_packages_have_the_crates_version() {
        let version = concat!("Version: ", env!("CARGO_PKG_VERSION"));
        for package in [include_str!("../capi/spirv-translate.pc"), include_str!("../capi/spirv-translate-llvm.pc")] {
            assert!(package.lines().any(|line| line == version));
        }
        for definition in [
            concat!("#define SPIRV_TRANSLATE_VERSION_MAJOR ", env!("CARGO_PKG_VERSION_MAJOR")),
            concat!("#define SPIRV_TRANSLATE_VERSION_MINOR ", env!("CARGO_PKG_VERSION_MINOR")),
            concat!("#define SPIRV_TRANSLATE_VERSION_PATCH ", env!("CARGO_PKG_VERSION_PATCH")),
            concat!("#define SPIRV_TRANSLATE_VERSION \"", env!("CARGO_PKG_VERSION"), "\""),
        ] {
            assert!(include_str!("../capi/spirv_translate.h").lines().any(|line| line == definition), "{definition}");
        }
    }
}
