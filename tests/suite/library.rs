//! The parts of the Rust API that the command line does not use.

use spirv_translate::{Emulation, Error, ErrorKind, Extensions, Options, Spirv};
use spirv_translate::{inspect, to_builtins, to_llvm_text, to_spirv};

const IR: &str = r#"target triple = "spir64"
declare spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)
define spir_func half @widen(i8 %bits) {
  %value = call spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %bits)
  ret half %value
}
define spir_func half @nan() {
  %value = call spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 127)
  ret half %value
}
"#;

fn without_extensions() -> Options {
    let mut options = Options::default();
    options.extensions = Extensions::none();
    options
}

fn place(error: &Error) -> (Option<usize>, Option<usize>, Option<&str>) {
    (error.line(), error.column(), error.function())
}

#[test]
fn an_error_gives_its_place_as_data() {
    let refusal = |from, to| to_spirv(IR.replacen(from, to, 1).as_bytes(), &Options::default()).unwrap_err();
    assert_eq!(place(&refusal("ret half", "leave half")), (Some(5), Some(3), Some("widen")));
    assert_eq!(place(&refusal("ret half %value", "ret void")), (Some(5), Some(3), Some("widen")));
    assert_eq!(place(&refusal("declare", "proclaim")), (Some(2), Some(1), None));
    assert_eq!(place(&to_spirv(b"", &Options::default()).unwrap_err()), (None, None, None));

    let native = to_spirv(IR.as_bytes(), &Options::default()).unwrap();
    let calls = to_llvm_text(&native.bytes(), &Options::default()).unwrap();
    let misspelt = calls.replace("ToFP16EXT", "ToFp16EXT");
    assert_eq!(to_spirv(misspelt.as_bytes(), &Options::default()).unwrap_err().function(), Some("widen"));

    let bitcode = spirv_translate::to_llvm_bitcode(&native.bytes(), &Options::default()).unwrap();
    assert_eq!(place(&to_spirv(&bitcode, &without_extensions()).unwrap_err()), (None, None, Some("widen")));
}

#[test]
fn help_names_options_unless_it_is_for_the_command_line() {
    let error = to_spirv(IR.as_bytes(), &without_extensions()).unwrap_err();
    assert!(error.help().contains("`emulate=float8`") && !error.to_string().contains("`--"), "{error}");
    assert!(error.for_command_line().help().contains("`--emulate=float8`"));
}

#[test]
fn words_are_input_and_reports_compare() {
    let spirv = to_spirv(IR.as_bytes(), &Options::default()).unwrap();
    let report = inspect(&Spirv::from_words(spirv.words()).bytes()).unwrap();
    assert!(report.narrow_constants[0].value.is_nan());
    assert_eq!(report, inspect(IR.as_bytes()).unwrap());
    assert_ne!(report, inspect(&to_builtins(&spirv.bytes(), &Options::default()).unwrap().bytes()).unwrap());
}

#[test]
fn extensions_and_emulation_parse_from_what_they_print() {
    let all_but_one = Extensions::all().without("SPV_KHR_untyped_pointers").unwrap();
    assert_eq!(all_but_one.to_string(), "+all,-SPV_KHR_untyped_pointers");
    for extensions in [Extensions::default(), Extensions::default().with("SPV_EXT_float8").unwrap(), all_but_one] {
        assert_eq!(extensions.to_string().parse::<Extensions>().unwrap(), extensions);
    }
    assert_eq!(Extensions::none().with("SPV_EXT_float9").unwrap_err().kind(), ErrorKind::Options);
    for emulation in
        [Emulation::default(), Emulation::ALL, Emulation::BFLOAT16, Emulation::BFLOAT16_TYPE | Emulation::E8M0]
    {
        assert_eq!(emulation.to_string().parse::<Emulation>().unwrap(), emulation);
    }
}

#[test]
fn the_way_back_can_leave_debug_information_out() {
    let mut options = Options::default();
    options.set("allow-unknown-intrinsics", "").unwrap();
    for format in ["lines", "ocl-100", "nonsemantic-shader-100"] {
        options.set("debug-info", format).unwrap();
        let spirv = to_spirv(include_bytes!("../capi/kernel.ll"), &options).unwrap();
        assert!(to_llvm_text(&spirv.bytes(), &options).unwrap().contains("!DILocation(line: 12"), "{format}");
        options.set("debug-info", "none").unwrap();
        assert!(!to_llvm_text(&spirv.bytes(), &options).unwrap().contains("!DI"), "{format}");
    }
}

#[test]
fn the_type_bfloat_can_be_emulated_without_intels_conversions() {
    let ir = br#"target triple = "spir64"
        declare spir_func i16 @_Z27__spirv_ConvertFToBF16INTELf(float)
        define spir_func bfloat @narrow(float %value) {
          %bits = call spir_func i16 @_Z27__spirv_ConvertFToBF16INTELf(float %value)
          %narrow = bitcast i16 %bits to bfloat
          ret bfloat %narrow
        }"#;
    let extensions = |emulation| {
        let mut options = Options::default();
        options.emulate = emulation;
        let report = inspect(&to_spirv(ir, &options).unwrap().bytes()).unwrap();
        report.extensions.into_iter().map(|extension| extension.name).collect::<Vec<_>>()
    };
    assert_eq!(extensions(Emulation::BFLOAT16_TYPE), ["SPV_INTEL_bfloat16_conversion"]);
    assert!(extensions(Emulation::BFLOAT16).is_empty());
}
